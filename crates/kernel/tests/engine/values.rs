//! Element-wise results, against GNU R's answers and against exact arithmetic.

use proptest::prelude::*;
use vecr_kernel::Binary::*;
use vecr_kernel::{Binary, Buffer, Complex64, Engine, Flag, NA_INTEGER, NA_REAL, Plan, Scalar, Slice, Unary};

use crate::{same, seeded};

const INF: f64 = f64::INFINITY;
const NAN: f64 = f64::NAN;

#[track_caller]
fn check<T: Into<Scalar> + Copy + std::fmt::Debug>(op: Binary, cases: &[[T; 3]]) {
    for &[x, y, expected] in cases {
        let (result, _) = op.on_scalars(x.into(), y.into()).unwrap();
        assert!(same(result, expected.into()), "{op:?} of {x:?} and {y:?} is {result:?}, not {expected:?}");
    }
}

#[test]
fn remainders_of_doubles() {
    check(Modulo, &[[-5.5, 2.0, 0.5], [5.5, -2.0, -0.5], [-6.0, -3.0, 0.0], [-5.0, INF, INF], [5.0, INF, 5.0]]);
    check(Modulo, &[[INF, 3.0, NAN], [NA_REAL, 0.0, NAN], [5.0, NA_REAL, NA_REAL], [1e308, 1e-10, NAN]]);
    check(Modulo, &[[-1e-20, 1.0, 0.0], [-1e-17, 1.0, 1.0], [-1e-15, 360.0, 360.0], [-1.0, 1e30, 1e30]]);
    check(FloorDivide, &[[1.0, 0.1, 9.0], [-5.0, INF, -1.0], [0.0, -3.0, 0.0], [-5e-324, 10.0, -1.0], [5.0, 0.0, INF]]);
    check(Fmod, &[[-6.0, 3.0, -0.0], [1e22, 7.0, 4.0], [-5.0, INF, -5.0], [INF, 2.0, NAN], [NA_REAL, 0.0, NA_REAL]]);
    let flag = |x| Modulo.on_doubles(x, 1.0).1;
    assert_eq!([2f64.powi(63), 1e19, INF].map(flag), [None, Some(Flag::ModulusAccuracy), None]);
}

#[test]
fn powers_follow_r_and_not_c() {
    check(Power, &[[1.0, NA_REAL, 1.0], [NA_REAL, 0.0, 1.0], [2.0, NA_REAL, NA_REAL], [-0.0, -1.0, INF]]);
    check(Power, &[[-INF, 0.5, NAN], [-INF, 3.0, -INF], [-INF, -3.0, 0.0], [-0.5, INF, NAN], [-8.0, 1.0 / 3.0, NAN]]);
    check(Power, &[[-0.0, 3.0, 0.0], [1e200, 4.0, INF], [-1e200, 3.0, -INF], [-8.0, -1.0, -0.125], [9.0, 0.5, 3.0]]);
}

#[test]
fn the_left_nan_wins() {
    for op in [Add, Subtract, Multiply, Divide, FloorDivide] {
        check(op, &[[NA_REAL, NAN, NA_REAL], [NAN, NA_REAL, NAN]]);
    }
}

#[test]
fn integers_overflow_to_na() {
    let overflow = (Scalar::Integer(NA_INTEGER), Some(Flag::IntegerOverflow));
    for (op, x, y) in
        [(Add, i32::MAX, 1), (Subtract, -i32::MAX, 1), (Multiply, -65536, 32768), (Multiply, 46341, 46341)]
    {
        assert_eq!(op.on_ints(x, y), overflow);
        assert_eq!(op.on_ints(NA_INTEGER, y), (overflow.0, None));
    }
    assert_eq!(Modulo.on_ints(5, 0), (overflow.0, None));
    assert_eq!(Unary::AsInteger.on_double(-2147483648.0), (overflow.0, Some(Flag::IntegerRange)));
    assert_eq!(Unary::AsInteger.on_double(2147483647.5), (Scalar::Integer(i32::MAX), None));
}

#[test]
fn complex_special_cases() {
    let z = Complex64::new;
    check(Divide, &[[z(1.0, 1.0), z(0.0, 0.0), z(INF, INF)], [z(1.0, 1.0), z(INF, INF), z(0.0, 0.0)]]);
    check(Divide, &[[z(1e308, 1e308), z(1e308, 1e308), z(1.0, 0.0)], [z(4.0, 2.0), z(1.0, 1.0), z(3.0, -1.0)]]);
    check(Multiply, &[[z(INF, NAN), z(1.0, 1.0), z(INF, INF)], [z(NA_REAL, 0.0), z(0.0, 1.0), z(NA_REAL, NA_REAL)]]);
    check(Power, &[[z(0.0, 1.0), z(2.0, 0.0), z(-1.0, 0.0)], [z(0.0, 0.0), z(-1.0, 0.0), z(INF, 0.0)]]);
    check(Fmod, &[[z(7.0, 5.0), z(2.0, 0.0), z(1.0, 1.0)], [z(10.0, 3.0), z(3.0, 1.0), z(1.0, 0.0)]]);
    let unary = |op: Unary, x: Complex64| op.on_scalar(x.into()).unwrap().0;
    assert_eq!(unary(Unary::Sqrt, z(-4.0, -0.0)), z(0.0, -2.0).into());
    assert_eq!(unary(Unary::Log, z(1.0, 1e-10)), z(5.0000000000000005e-21, 1e-10).into());
    assert_eq!(unary(Unary::Exp, z(1000.0, 0.0)), z(INF, 0.0).into());
    assert_eq!(unary(Unary::Sin, z(0.0, 1000.0)), z(0.0, INF).into());
}

#[test]
fn fract_stays_below_one() {
    for [x, expected] in [[-2.75, 0.25], [-1e-20, 1f64.next_down()], [-INF, -0.0], [-0.0, -0.0], [NA_REAL, NA_REAL]] {
        assert!(same(Unary::Fract.on_double(x).0, expected.into()), "fract({x})");
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    /// Rust's `%` is exact.
    #[test]
    fn remainders_are_exact(x: f64, far: f64, near in -99.0..99f64, multiple in -99..99, nudge in -1i64..2) {
        let edge = f64::from_bits((near * f64::from(multiple)).to_bits().wrapping_add_signed(nudge));
        for (x, y) in [(x, far), (x, near), (edge, near)] {
            let rest = x % y;
            prop_assert!(same(Fmod.on_doubles(x, y).0, rest.into()), "fmod({x}, {y})");
            let floored = if rest != 0.0 && (rest < 0.0) != (y < 0.0) { rest + y } else { rest + 0.0 };
            if (x / y).is_finite() && (x / y).abs() > 1e-18 {
                prop_assert!(same(Modulo.on_doubles(x, y).0, floored.into()), "{x} %% {y}");
            }
        }
    }

    #[test]
    fn division_by_a_constant_integer_is_exact(x: [i32; 12], bits in 1..i32::MAX, shift in 0..31u32, power in 0..8u32) {
        let divisor = (((bits >> shift) >> power) << power).max(1);
        let multiple = i32::MAX / divisor * divisor;
        let x = [&x.map(|x| x.max(-i32::MAX))[..], &[multiple, multiple - 1, -multiple, 1 - multiple, i32::MAX, -i32::MAX]].concat();
        let buffer = Buffer::from(x.clone());
        let mut plan = Plan::new(x.len());
        let (input, by) = (plan.input(&buffer), plan.scalar(divisor));
        let [floor, rest, tested] = [FloorDivide, Modulo, Modulo].map(|op| plan.binary(op, input, by).unwrap());
        let mut cases = vec![
            (floor, x.iter().map(|x| x.div_euclid(divisor)).collect::<Vec<_>>()),
            (rest, x.iter().map(|x| x.rem_euclid(divisor)).collect()),
        ];
        for wanted in [0, x[0].rem_euclid(divisor), i32::MAX % divisor, (-i32::MAX).rem_euclid(divisor), divisor] {
            let scalar = plan.scalar(wanted);
            for op in [Equal, NotEqual] {
                let expected = x.iter().map(|x| ((x.rem_euclid(divisor) == wanted) == (op == Equal)).into()).collect();
                cases.push((plan.binary(op, tested, scalar)?, expected));
            }
        }
        let engine = Engine::default();
        for (root, expected) in cases {
            let (result, _) = engine.map(&plan, root)?;
            prop_assert!(matches!(result.host()?, Slice::Integer(x) | Slice::Logical(x) if x == expected), "{root} of {plan}");
        }
    }
}
