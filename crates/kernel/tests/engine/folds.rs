//! Folds, against GNU R's answers and against exact arithmetic.

use proptest::collection::vec;
use proptest::prelude::*;
use vecr_kernel::Fold::*;
use vecr_kernel::{Buffer, Complex64, Engine, Fold, Folded, NA_INTEGER, NA_REAL, Plan, Scalar, Slice};

use crate::{same, seeded};

const INF: f64 = f64::INFINITY;
const NAN: f64 = f64::NAN;

fn fold(fold: Fold, x: Slice, na_rm: bool) -> Folded {
    Engine::default().fold_slice(x, fold, na_rm).unwrap()
}

#[track_caller]
fn check(op: Fold, x: &[f64], expected: f64) {
    let folded = fold(op, Slice::Double(x), false);
    assert!(
        matches!(folded, Folded::Value(value) if same(value, expected.into())),
        "{op:?} is {folded:?}, not {expected}"
    );
}

/// Puts each value in a chunk of its own, among copies of `filler`.
fn spread(values: &[f64], filler: f64) -> Vec<f64> {
    values.iter().flat_map(|&value| [value].into_iter().chain([filler; 9000])).collect()
}

#[test]
fn special_values() {
    let cases: [(Fold, f64, &[f64], f64); 13] = [
        (Sum, 0.0, &[1e308, 1e308, -1e308], 1e308),
        (Sum, 0.0, &[1e308, 1e308], INF),
        (Sum, 0.0, &[INF, -INF], NAN),
        (Sum, 0.0, &[NAN, NA_REAL], NAN),
        (Sum, 0.0, &[1.0, NA_REAL, NAN], NA_REAL),
        (Sum, -0.0, &[-0.0], 0.0),
        (Product, 1.0, &[1e308, 1e308, 1e-308], 1e308),
        (Product, 1.0, &[-2.0, 0.0], -0.0),
        (Product, 1.0, &[0.0, INF], NAN),
        (Product, 1.0, &[5e-324, 4.0, -0.5], -1e-323),
        (Max, -1.0, &[NAN, 1.0, NA_REAL, NAN], NA_REAL),
        (Max, -1.0, &[-0.0, 0.0], -0.0),
        (Min, 1.0, &[0.0, -0.0], 0.0),
    ];
    for (op, filler, x, expected) in cases {
        check(op, x, expected);
        check(op, &spread(x, filler), expected);
    }
    check(Mean, &[1e308, 1e308], 1e308);
    check(Mean, &[], NAN);
    check(Product, &(1..=170).map(f64::from).collect::<Vec<_>>(), 7.257415615307999e306);
}

#[test]
fn awkward_variances() {
    check(Variance, &[1.0], NA_REAL);
    check(Variance, &[1.0, NAN], NA_REAL);
    check(Variance, &[1.0, INF], NAN);
    check(Variance, &[0.1; 1000], 0.0);
    check(Variance, &[0.0; 3], 0.0);
    check(Variance, &[1e15 + 1.0, 1e15 + 2.0, 1e15 + 3.0], 1.0);
    check(Variance, &[1e154, -1e154, 0.0, 0.0, 0.0], 5e307);
    check(Variance, &[1e308, -1e308], INF);
}

#[test]
fn what_is_left_after_removing() {
    assert_eq!(fold(Max, Slice::Double(&[NA_REAL, NAN]), true), Folded::Nothing);
    assert_eq!(fold(Max, Slice::Double(&[NA_REAL, -INF]), true), Folded::Value((-INF).into()));
    assert_eq!(fold(WhichMax, Slice::Double(&spread(&[NA_REAL, 5.0, 5.0], 1.0)), false), Folded::Position(9001));
    assert_eq!(fold(Mean, Slice::Integer(&[1, NA_INTEGER, 4]), true), Folded::Value(2.5.into()));
    assert_eq!(
        fold(Range, Slice::Integer(&[i32::MAX, NA_INTEGER]), true),
        Folded::Range(i32::MAX.into(), i32::MAX.into())
    );
    let z = [Complex64::new(1.0, NA_REAL), Complex64::new(1.0, 1.0), Complex64::new(1.0, -1.0)];
    for op in [Sum, Product] {
        assert_eq!(fold(op, Slice::Complex(&z), true), Folded::Value(Complex64::from(2.0).into()));
    }
    let logical = |op, x, na_rm| fold(op, Slice::Logical(&[x, NA_INTEGER]), na_rm);
    let answers = [logical(Any, 1, false), logical(Any, 0, false), logical(All, 0, false), logical(All, 1, true)];
    assert_eq!(answers, [1, NA_INTEGER, 0, 1].map(|x| Folded::Value(Scalar::Logical(x))));
}

#[test]
fn a_huge_range_is_summed_without_visiting_it() {
    let range = Buffer::range(1.0, 1.0, 1_000_000_000_000_000);
    let mut plan = Plan::new(range.len());
    let root = plan.input(&range);
    let (sum, _) = Engine::default().fold(&plan, root, Sum, false, None).unwrap();
    assert_eq!(sum, Folded::Value(5.000000000000005e29.into()));
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn sums_are_correctly_rounded(terms in vec(any::<i64>(), 0..200), copies in 1..200usize, unsigned: bool) {
        let x: Vec<f64> = terms.iter().map(|&x| ((if unsigned { x & i64::MAX } else { x }) >> (x & 15)) as f64).collect();
        for x in [x.repeat(copies), x] {
            check(Sum, &x, x.iter().map(|&x| x as i128).sum::<i128>() as f64);
        }
    }

    #[test]
    fn integer_sums_are_exact(terms in vec(-i32::MAX.., 0..200), copies in 1..200usize) {
        let x = terms.repeat(copies);
        prop_assert_eq!(fold(Sum, Slice::Integer(&x), false), Folded::IntegerSum(x.iter().map(|&x| i128::from(x)).sum()));
    }

    #[test]
    fn variances_are_correctly_rounded(terms in vec(-9999..9999i64, 2..99), shift in 0..50) {
        let (count, sum) = (terms.len() as i64, terms.iter().sum::<i64>());
        let squares: i64 = terms.iter().map(|x| x * x).sum();
        let x: Vec<f64> = terms.iter().map(|x| (x + (1i64 << shift)) as f64).collect();
        check(Variance, &x, (count * squares - sum * sum) as f64 / (count * (count - 1)) as f64);
    }
}
