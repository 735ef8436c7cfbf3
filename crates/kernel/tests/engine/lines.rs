//! Folding all rows or columns at once agrees with folding each alone.

use proptest::prelude::*;
use vecr_kernel::{Fold, Folded, Lines, NA_REAL, Scalar, Slice};

use crate::{engines, same, seeded};

/// Numbers whose sums are exact in any order, and the special ones.
fn cell() -> impl Strategy<Value = f64> {
    let special = prop::sample::select(vec![0.0, -0.0, NA_REAL, f64::NAN, f64::INFINITY, f64::NEG_INFINITY]);
    prop_oneof![60 => (-999..999).prop_map(|x| f64::from(x) / 8.0), 1 => special]
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn lines_fold_as_vectors_do(
        count in prop_oneof![0..20usize, 510..520usize],
        len in 0..70usize,
        pattern in prop::collection::vec(cell(), 1..300),
        fold in prop::sample::select(vec![Fold::Sum, Fold::Mean, Fold::Min, Fold::Max]),
        are_rows: bool,
        na_rm: bool,
    ) {
        let cells = Vec::from_iter(pattern.iter().copied().cycle().take(count * len));
        for (name, engine) in engines() {
            let answers = engine.fold_lines(Slice::Double(&cells), Lines { count, len, are_rows }, fold, na_rm).unwrap();
            prop_assert_eq!(answers.len(), count);
            for (line, answer) in answers.into_iter().enumerate() {
                let alone = Vec::from_iter((0..len).map(|at| cells[if are_rows { line + at * count } else { at + line * len }]));
                let expected = match engine.fold_slice(Slice::Double(&alone), fold, na_rm).unwrap() {
                    Folded::Value(expected) => expected,
                    _ => Scalar::Double(if fold == Fold::Min { f64::INFINITY } else { f64::NEG_INFINITY }),
                };
                prop_assert!(same(answer.into(), expected), "{name}, line {line}: {answer} is not {expected}");
            }
        }
    }
}
