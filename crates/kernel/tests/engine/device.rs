//! An OpenCL device gives the CPU's bits and flags. Building a kernel is slow, so each one here checks many steps.

use std::array::from_fn;

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use vecr_kernel::{
    Backend, Binary, Buffer, Complex32, Complex64, Engine, Fold, NA_INTEGER, NA_REAL, Node, Numbers, Options, Plan,
    Scalar, Type, Unary, View,
};

use crate::identity::{BINARY, FOLDS, UNARY, assert_same, awkward, check_random_plans, collect, same_fold};
use crate::seeded;
use crate::skip::no_device;

fn engine(backend: Backend) -> Engine {
    Engine::new(Options { backend, opencl_min: 1, ..Options::default() })
}

/// The device and the CPU, unless the test is to be skipped.
fn both() -> Option<(Engine, Engine)> {
    (!no_device()).then(|| (engine(Backend::OpenCl), engine(Backend::Cpu)))
}

fn sample<T: std::fmt::Debug>(strategy: impl Strategy<Value = T>, len: usize) -> Vec<T> {
    proptest::collection::vec(strategy, len).new_tree(&mut TestRunner::new(seeded(1))).unwrap().current()
}

fn check_maps(plan: &Plan, roots: &[Node], (device, cpu): &(Engine, Engine)) {
    for batch in roots.chunks(12) {
        let roots: [Node; 12] = from_fn(|index| batch[index % batch.len()]);
        let [(found, flags), (expected, expected_flags)] = [device, cpu].map(|on| on.map_many(plan, roots).unwrap());
        assert!((0..12).all(|index| !matches!(&found[index], Numbers::Double(x) if x.on_host().is_some())));
        (0..12).for_each(|index| assert_same(&found[index], &expected[index], &format!("{} of {plan}", roots[index])));
        assert_eq!(flags, expected_flags, "{plan}");
    }
}

/// On every pair of awkward values, and then on random ones of every size.
fn check_every_operation(ty: Type, random: impl Strategy<Value = Scalar>) {
    let Some(engines) = both() else { return };
    let (edges, random) = (awkward(ty), sample(random, 4000));
    let xs = collect(ty, edges.repeat(edges.len()).into_iter().chain(random.iter().copied()));
    let ys = collect(ty, edges.iter().flat_map(|&y| vec![y; edges.len()]).chain(random.into_iter().rev()));
    let mut plan = Plan::new(edges.len().pow(2) + 4000);
    let (x, y) = (plan.numbers(&xs), plan.numbers(&ys));
    // What integers are cast to double for is checked on doubles.
    let is_own = |result: Option<Type>| result.is_some_and(|result| ty > Type::Integer || result <= Type::Integer);
    let mut roots = vec![plan.select(x, y, x).unwrap(), plan.unary(Unary::AsDouble, x).unwrap()];
    roots.extend(UNARY.iter().filter(|op| is_own(op.result_type(ty))).map(|&op| plan.unary(op, x).unwrap()));
    roots.extend(BINARY.iter().filter(|op| is_own(op.result_type(ty, ty))).map(|&op| plan.binary(op, x, y).unwrap()));
    for exponent in [0.5, -1.0, 3.0, 4.0].into_iter().filter(|_| ty == Type::Double) {
        let exponent = plan.scalar(exponent);
        roots.push(plan.binary(Binary::Power, x, exponent).unwrap());
    }
    check_maps(&plan, &roots, &engines);
}

fn double() -> impl Strategy<Value = f64> {
    prop_oneof![-1.0..1.0, -800.0..800.0, (-20..20).prop_map(f64::from), any::<u64>().prop_map(f64::from_bits)]
}

#[test]
fn every_operation_on_integers() {
    check_every_operation(Type::Integer, prop_oneof![-50..50, -70_000..70_000, any::<i32>()].prop_map(Scalar::from));
}

#[test]
fn every_operation_on_doubles() {
    check_every_operation(Type::Double, double().prop_map(Scalar::from));
}

#[test]
fn every_operation_on_complex_numbers() {
    check_every_operation(Type::Complex, (double(), double()).prop_map(|(re, im)| Complex64::new(re, im).into()));
}

#[test]
fn random_plans() {
    if !no_device() {
        check_random_plans(&[("OpenCL".into(), engine(Backend::OpenCl))], 8);
    }
}

#[test]
fn every_kind_of_view_at_lengths_around_a_load() {
    let Some(engines) = both() else { return };
    let (doubles, ints) = (Buffer::from(sample(double(), 300)), Buffer::from(sample(any::<i32>(), 300)));
    let (counter, steps) = (Buffer::range(i32::MAX, -14_000_000, 300), Buffer::range(0.1, -0.7, 300));
    for len in [15, 16, 17, 63, 257] {
        let mut plan = Plan::new(len);
        let views = [View::window(16, len), View::window(300 - len, len), View { offset: 1, len: 4, each: 3 }];
        let read = |view| {
            [plan.view(&doubles, view), plan.view(&ints, view), plan.view(&counter, view), plan.view(&steps, view)]
        };
        let roots = views.map(read);
        check_maps(&plan, roots.as_flattened(), &engines);
    }
}

#[test]
fn each_of_many_steps_has_its_own_flag() {
    let Some(engines) = both() else { return };
    let x = Buffer::from(vec![1, 2, 3]);
    let mut plan = Plan::new(3);
    let x = plan.input(&x);
    let mut least = x;
    for step in 0..20 {
        let addend = plan.scalar(if step % 3 == 0 { i32::MAX - 2 } else { 0 });
        let sum = plan.binary(Binary::Add, x, addend).and_then(|sum| plan.binary(Binary::Add, sum, x)).unwrap();
        least = plan.binary(Binary::PminNaRm, least, sum).unwrap();
    }
    check_maps(&plan, &[least], &engines);
}

#[test]
fn every_fold_at_lengths_around_a_chunk() {
    let Some((device, cpu)) = both() else { return };
    let plain = sample(-2.7..2.7, 70_001);
    let spoilers: [&[f64]; 4] = [&[], &[f64::NAN, NA_REAL], &[1e308, 1e308, -1e308], &[0.0, -0.0, 5e-324]];
    let masks = Buffer::from(sample(prop_oneof![50 => 0..2, 1 => Just(NA_INTEGER)], 1001));
    for (len, spoilers) in [3, 31, 33, 8191, 8193, 70_001].into_iter().flat_map(|len| spoilers.map(|bad| (len, bad))) {
        let x = Buffer::from([&plain[..len - spoilers.len()], spoilers].concat());
        let mut plan = Plan::new(len);
        let (x, mask) = (plan.input(&x), plan.logical_view(&masks, View { offset: 0, len: 1001, each: 2 }));
        for fold in FOLDS.into_iter().filter(|fold| !matches!(fold, Fold::Any | Fold::All)) {
            for (na_rm, mask) in [(false, None), (true, Some(mask))] {
                let [found, expected] = [&device, &cpu].map(|on| on.fold(&plan, x, fold, na_rm, mask).unwrap().0);
                assert!(same_fold(found, expected), "{fold:?} of {len} with {spoilers:?}: {found:?}, not {expected:?}");
            }
        }
        for fold in [Fold::Sum, Fold::Any, Fold::All] {
            assert_eq!(device.fold(&plan, mask, fold, false, None), cpu.fold(&plan, mask, fold, false, None));
        }
    }
}

fn check_single_precision(engine: &Engine) {
    let bits = |x: &[f32]| x.iter().map(|x| if x.is_nan() { 0 } else { x.to_bits() }).collect::<Vec<_>>();
    let mut values = sample(prop_oneof![-9f32..9.0, any::<u32>().prop_map(f32::from_bits)], 1199);
    values.extend([-1e-20, -1e-45, 1e-45, -0.0, f32::INFINITY, f32::NAN, f32::MAX]);
    let x = Buffer::from(values.clone());
    let expect = |rule: &dyn Fn(usize, f32) -> f32| -> Vec<u32> {
        bits(&values.iter().enumerate().map(|(index, &x)| rule(index, x)).collect::<Vec<_>>())
    };

    for divisor in [0.1, -7.5, 1e-42, 0.0] {
        let (mut in_place, mut output) = (x.clone(), Buffer::from(vec![0.0; x.len()]));
        engine.fmod_in_place(&mut in_place, divisor).unwrap();
        engine.fmod_into(&x, divisor, &mut output).unwrap();
        assert_eq!(bits(in_place.host().unwrap()), expect(&|_, x| x % divisor));
        assert_eq!(bits(output.host().unwrap()), expect(&|_, x| x % divisor));
    }

    let (mut array, divisors) = (x.clone(), Buffer::from(vec![0.5, 2.0, 3.0]));
    assert!(engine.fmod_along(&mut array, &[2, 3, 200], 1, &divisors).is_err());
    assert!(engine.fmod_along(&mut array, &[2, 3, 201], 0, &divisors).is_err());
    engine.fmod_along(&mut array, &[2, 3, 201], 1, &divisors).unwrap();
    assert_eq!(bits(array.host().unwrap()), expect(&|index, x| x % [0.5, 2.0, 3.0][index / 2 % 3]));

    let (fraction, floor) = engine.fract(&x).unwrap();
    let distance = |x: f32| if x == 0.0 || x.is_infinite() { 0f32.copysign(x) } else { x - x.floor() };
    assert_eq!(bits(fraction.host().unwrap()), expect(&|_, x| distance(x).clamp(-0.0, 1f32.next_down())));
    assert_eq!(bits(floor.host().unwrap()), expect(&|_, x| x.floor()));

    let mut z = Buffer::from(vec![Complex32::new(7.5, -5.25); 9]);
    engine.fmod_in_place(&mut z, Complex32::new(2.0, 1.0)).unwrap();
    let sum = engine.fold_buffer(&z, Fold::Sum, false).unwrap();
    assert_eq!(sum, vecr_kernel::Folded::Value(Complex64::new(9.0 * 2.5, 9.0 * -0.25).into()));
}

#[test]
fn single_precision_on_the_cpu() {
    check_single_precision(&engine(Backend::Cpu));
}

#[test]
fn single_precision_on_the_device() {
    if !no_device() {
        check_single_precision(&engine(Backend::OpenCl));
    }
}
