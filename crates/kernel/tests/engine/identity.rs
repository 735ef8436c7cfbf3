//! Fusion must not show: a plan, direct calls and scalar calls agree in bits and flags on every engine.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::TestRunner;
use vecr_kernel::{
    Binary, Complex64, Engine, Flag, Flags, Fold, Folded, NA_INTEGER, NA_REAL, Node, Numbers, Plan, Scalar, Type, Unary,
};

use crate::{engines, same, scalars, seeded};

#[rustfmt::skip]
pub const UNARY: [Unary; 38] = {
    use Unary::*;
    [
        Negate, Not, Abs, Sign, Sqrt, Floor, Ceiling, Trunc, Round, Fract, Exp, Expm1, Log, Log2, Log10, Log1p, Sin,
        Cos, Tan, Asin, Acos, Atan, Tanh, IsNa, IsNan, IsFinite, IsInfinite, AsLogical, AsInteger, AsDouble, AsComplex,
        Re, Im, Conj, Mod, Arg, Pnorm, Qnorm,
    ]
};

#[rustfmt::skip]
pub const BINARY: [Binary; 21] = {
    use Binary::*;
    [
        Add, Subtract, Multiply, Divide, Power, Modulo, FloorDivide, Fmod, Less, LessEqual, Greater, GreaterEqual,
        Equal, NotEqual, And, Or, Pmin, Pmax, PminNaRm, PmaxNaRm, Atan2,
    ]
};

#[rustfmt::skip]
pub const FOLDS: [Fold; 11] = {
    use Fold::*;
    [Sum, Product, Mean, Variance, Min, Max, Range, Any, All, WhichMin, WhichMax]
};

const LOGICALS: [i32; 3] = [0, 1, NA_INTEGER];
const INTEGERS: [i32; 14] = [0, 1, -1, 2, 3, -3, 7, 64, 46341, -65536, 1 << 30, i32::MAX, -i32::MAX, NA_INTEGER];

#[rustfmt::skip]
const DOUBLES: [f64; 27] = [
    0.0, -0.0, 1.0, -1.0, 0.5, 2.0, 3.0, 4.0, -2.5, 0.1, 7.5, -360.0, 710.0, 2147483647.5, -2147483648.0, 1e17, -1e22,
    1e154, f64::MAX, -1e-20, 1e-160, f64::MIN_POSITIVE, -5e-324, f64::INFINITY, f64::NEG_INFINITY, f64::NAN, NA_REAL,
];

/// Mostly around the edges of lanes, blocks and chunks.
const LENGTHS: [usize; 16] = [1, 2, 7, 8, 9, 31, 33, 100, 511, 513, 2049, 4100, 8191, 8193, 20_011, 33_000];

#[derive(Clone, Debug)]
enum Step {
    Unary(Unary, Index),
    Binary(Binary, Index, Index),
    Select([Index; 3]),
}

/// An expression under construction three ways at once.
struct Expression<'a> {
    plan: Plan<'a>,
    /// Each step, with its values from direct calls.
    steps: Vec<(Node, Numbers)>,
    flags: Flags,
    direct: Engine,
}

impl<'a> Expression<'a> {
    /// An input of one element becomes a scalar.
    fn new(len: usize, inputs: &'a [Numbers]) -> Self {
        let (mut plan, direct) = (Plan::new(len), Engine::default());
        let mut read = |input: &'a Numbers| {
            let elements = scalars(input.host().unwrap());
            let node = if let [only] = elements[..] { plan.scalar(only) } else { plan.numbers(input) };
            (node, collect(elements[0].ty(), elements.iter().copied().cycle().take(len)))
        };
        let steps = inputs.iter().map(&mut read).collect();
        Self { plan, steps, flags: Flags::new(), direct }
    }

    fn unary(&mut self, op: Unary, x: usize) {
        let (node, x) = (self.plan.unary(op, self.steps[x].0), self.steps[x].1.host().unwrap());
        assert_eq!(node.as_ref().ok().map(|&node| self.plan.ty(node)), op.result_type(x.ty()));
        let Ok(node) = node else { return };
        let direct = self.direct.unary(op, x).unwrap();
        assert!(direct.1.is_none() || op.can_flag(x.ty()));
        check_scalars(&direct, |at| (op.on_scalar(x.get(at).unwrap()).unwrap(), format!("{op:?} {:?}", x.get(at))));
        self.push(node, direct);
    }

    fn binary(&mut self, op: Binary, x: usize, y: usize) {
        let node = self.plan.binary(op, self.steps[x].0, self.steps[y].0);
        let [x, y] = [x, y].map(|step| self.steps[step].1.host().unwrap());
        assert_eq!(node.as_ref().ok().map(|&node| self.plan.ty(node)), op.result_type(x.ty(), y.ty()));
        let Ok(node) = node else { return };
        let direct = self.direct.binary(op, x, y).unwrap();
        assert!(direct.1.is_none() || op.can_flag(x.ty(), y.ty()));
        check_scalars(&direct, |at| {
            let result = match (x.get(at).unwrap(), y.get(at).unwrap()) {
                (Scalar::Double(x), Scalar::Double(y)) => op.on_doubles(x, y),
                (Scalar::Integer(x) | Scalar::Logical(x), Scalar::Integer(y) | Scalar::Logical(y)) => op.on_ints(x, y),
                (x, y) => op.on_scalars(x, y).unwrap(),
            };
            (result, format!("{op:?} {:?} {:?}", x.get(at), y.get(at)))
        });
        self.push(node, direct);
    }

    fn select(&mut self, operands: [usize; 3]) {
        let [test, yes, no] = operands.map(|step| self.steps[step].0);
        let node = self.plan.select(test, yes, no).unwrap();
        let [test, yes, no] = operands.map(|step| self.steps[step].1.host().unwrap());
        self.push(node, (self.direct.select(test, yes, no).unwrap(), None));
    }

    fn push(&mut self, node: Node, (values, flag): (Numbers, Option<Flag>)) {
        self.flags.extend(flag.map(|flag| (node, flag)));
        self.steps.push((node, values));
    }

    /// Runs the plan to `step`, and returns the flags, which must not depend on the engine.
    fn check_map(&self, step: usize, engines: &[(String, Engine)]) -> Flags {
        let (root, expected) = &self.steps[step];
        let mut flags = engines.iter().map(|(name, engine)| {
            let (values, flags) = engine.map(&self.plan, *root).unwrap();
            assert_same(&values, expected, &format!("{root} of {} with {name}", self.plan));
            flags
        });
        let first = flags.next().unwrap();
        flags.for_each(|other| assert_eq!(other, first));
        assert!(first.iter().all(|flag| self.flags.contains(flag)));
        assert!(self.flags.iter().all(|flag| flag.0 != *root || first.contains(flag)));
        first
    }
}

/// Compares the first values of a direct call with those of the scalar entry point.
fn check_scalars((values, flag): &(Numbers, Option<Flag>), at: impl Fn(usize) -> ((Scalar, Option<Flag>), String)) {
    let values = scalars(values.host().unwrap());
    let mut any_flag = None;
    for (index, &value) in values.iter().enumerate().take(DOUBLES.len().pow(2)) {
        let ((scalar, scalar_flag), call) = at(index);
        assert!(same(scalar, value), "{call} is {scalar:?} alone and {value:?} in a vector");
        any_flag = any_flag.or(scalar_flag);
    }
    assert!(any_flag == *flag || (any_flag.is_none() && values.len() > DOUBLES.len().pow(2)));
}

pub fn assert_same(actual: &Numbers, expected: &Numbers, context: &str) {
    let [actual, expected] = [actual, expected].map(|numbers| scalars(numbers.host().unwrap()));
    assert_eq!(actual.len(), expected.len(), "{context}");
    if let Some(at) = actual.iter().zip(&expected).position(|(&a, &b)| !same(a, b)) {
        panic!("{context}: element {at} is {:?}, not {:?}", actual[at], expected[at]);
    }
}

pub fn same_fold(a: Folded, b: Folded) -> bool {
    match (a, b) {
        (Folded::Value(a), Folded::Value(b)) => same(a, b),
        (Folded::Range(a, c), Folded::Range(b, d)) => same(a, b) && same(c, d),
        _ => a == b,
    }
}

pub fn collect(ty: Type, elements: impl Iterator<Item = Scalar>) -> Numbers {
    let (mut ints, mut doubles, mut complexes) = (vec![], vec![], vec![]);
    elements.for_each(|element| match element {
        Scalar::Logical(x) | Scalar::Integer(x) => ints.push(x),
        Scalar::Double(x) => doubles.push(x),
        Scalar::Complex(z) => complexes.push(z),
    });
    match ty {
        Type::Logical => Numbers::Logical(ints.into()),
        Type::Integer => Numbers::Integer(ints.into()),
        Type::Double => Numbers::Double(doubles.into()),
        Type::Complex => Numbers::Complex(complexes.into()),
    }
}

pub fn awkward(ty: Type) -> Vec<Scalar> {
    let parts = [0.0, -0.0, 2.0, -0.5, 1e308, f64::NEG_INFINITY, f64::NAN, NA_REAL];
    match ty {
        Type::Logical => LOGICALS.map(Scalar::Logical).into(),
        Type::Integer => INTEGERS.map(Scalar::Integer).into(),
        Type::Double => DOUBLES.map(Scalar::Double).into(),
        Type::Complex => parts.iter().flat_map(|&re| parts.map(|im| Complex64::new(re, im).into())).collect(),
    }
}

const TYPES: [Type; 4] = [Type::Logical, Type::Integer, Type::Double, Type::Complex];

#[test]
fn every_operation_on_every_awkward_pair() {
    let engines = engines();
    for (left, right) in TYPES.into_iter().flat_map(|left| TYPES.map(|right| (left, right))) {
        let (xs, ys) = (awkward(left), awkward(right));
        let mut inputs = vec![collect(left, xs.iter().copied())];
        inputs.push(collect(right, ys.iter().flat_map(|&y| xs.iter().map(move |_| y))));
        // As scalars too, which may choose other kernels.
        inputs.extend(
            ys.iter().filter(|_| left == right && right != Type::Complex).map(|&y| collect(right, [y].into_iter())),
        );
        let mut expression = Expression::new(xs.len() * ys.len(), &inputs);
        UNARY.into_iter().filter(|_| left == right).for_each(|op| expression.unary(op, 0));
        BINARY.into_iter().for_each(|op| (1..inputs.len()).for_each(|y| expression.binary(op, 0, y)));
        expression.select([0, 1, 0]);
        (0..expression.steps.len()).for_each(|step| _ = expression.check_map(step, &engines));
    }
}

fn input() -> impl Strategy<Value = Numbers> {
    let double = |rarity| prop_oneof![1 => select(&DOUBLES[..]), rarity => -100.0..100.0];
    let elements = (select(vec![1, 1, 3, 40, 601]), select(vec![1, 1000]));
    elements.prop_flat_map(move |(len, rarity)| {
        let complex = (double(rarity), double(rarity)).prop_map(|(re, im)| Complex64::new(re, im));
        prop_oneof![
            1 => vec(select(&LOGICALS[..2 + usize::from(rarity == 1)]), len).prop_map(|x| Numbers::Logical(x.into())),
            2 => vec(prop_oneof![1 => select(&INTEGERS[..]), rarity => -999..999], len).prop_map(|x| Numbers::Integer(x.into())),
            8 => vec(double(rarity), len).prop_map(|x| Numbers::Double(x.into())),
            1 => vec(complex, len).prop_map(|z| Numbers::Complex(z.into())),
        ]
    })
}

fn step() -> impl Strategy<Value = Step> {
    let binary = prop_oneof![select(&BINARY[..4]), select(&BINARY[..])];
    prop_oneof![
        2 => (select(&UNARY[..]), any::<Index>()).prop_map(|(op, x)| Step::Unary(op, x)),
        8 => (binary, any::<[Index; 2]>()).prop_map(|(op, [x, y])| Step::Binary(op, x, y)),
        1 => any::<[Index; 3]>().prop_map(Step::Select),
    ]
}

#[test]
fn random_plans() {
    check_random_plans(&engines(), 400);
}

pub fn check_random_plans(engines: &[(String, Engine)], count: u32) {
    let cases =
        (select(&LENGTHS[..]), vec(input(), 1..4), vec(step(), 0..9), select(&FOLDS[..]), any::<(bool, Index)>());
    let outcome = TestRunner::new(seeded(count)).run(&cases, |(len, inputs, steps, fold, (na_rm, mask))| {
        let mut expression = Expression::new(len, &inputs);
        for step in steps {
            let count = expression.steps.len();
            // Half of all choices are the latest step, which makes deep expressions.
            let pick = |index: Index| index.index(2 * count).min(count - 1);
            match step {
                Step::Unary(op, x) => expression.unary(op, pick(x)),
                Step::Binary(op, x, y) => expression.binary(op, pick(x), pick(y)),
                Step::Select(operands) => expression.select(operands.map(pick)),
            }
        }
        let last = expression.steps.len() - 1;
        let flags = expression.check_map(last, engines);
        expression.unary(Unary::AsLogical, mask.index(last + 1));
        let Expression { plan, steps, direct, .. } = &expression;
        let ((root, values), (mask, selectors)) = (&steps[last], &steps[last + 1]);

        let ty = plan.ty(*root);
        let na = *awkward(ty).last().unwrap();
        let pairs = scalars(values.host()?).into_iter().zip(scalars(selectors.host()?));
        let kept = pairs.filter(|pair| pair.1 != Scalar::Logical(0));
        let selected = collect(ty, kept.map(|(x, selector)| if selector == Scalar::Logical(1) { x } else { na }));
        let whole = direct.fold_slice(values.host()?, fold, na_rm).ok();
        // A masked sum keeps the original positions, so only the other folds must match the filtered vector's.
        let masked = match fold {
            Fold::Sum | Fold::Product | Fold::Mean | Fold::Variance => {
                direct.fold(plan, *root, fold, na_rm, Some(*mask)).ok().map(|(folded, _)| folded)
            }
            _ => direct.fold_slice(selected.host()?, fold, na_rm).ok(),
        };
        for (name, engine) in engines {
            let context = format!("{fold:?} of {root}[{mask}] of {plan} with {name}");
            assert_same(&engine.filter(plan, *root, *mask)?.0, &selected, &context);
            for (mask, expected) in [(None, whole), (Some(*mask), masked)] {
                let Ok((folded, fold_flags)) = engine.fold(plan, *root, fold, na_rm, mask) else {
                    assert!(expected.is_none() && ty == Type::Complex, "{context}");
                    continue;
                };
                assert!(same_fold(folded, expected.unwrap()), "{context}: {folded:?}, not {expected:?}");
                assert!(mask.is_some() || fold_flags == flags, "{context}");
            }
        }
        Ok(())
    });
    outcome.unwrap();
}
