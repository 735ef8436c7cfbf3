//! Sums, means and maxima along the rows or columns of a matrix.

use std::hint::select_unpredictable;

use vecr_kernel::math::Wide;
use vecr_kernel::{Fold, Lines};

use super::{Axis, array, as_matrix, dropped_shape, extents, product, unframed};
use crate::eval::{Numeric, slice};
use crate::library::choice::choice;
use crate::library::prelude::*;
use crate::value::filled;

const ROWS: bool = true;
const COLUMNS: bool = false;

pub(super) fn fold_lines(cx: &Context, x: &Value, lines: Lines, fold: Fold, na_rm: bool) -> Result<Vec<f64>> {
    Ok(cx.engine.fold_lines(slice(x)?, lines, fold, na_rm)?)
}

fn fold_matrix(
    cx: &mut Context,
    x: &Value,
    [m, n]: [usize; 2],
    are_rows: bool,
    fold: Fold,
    na_rm: bool,
) -> Result<Value> {
    let lines = if are_rows { Lines { count: m, len: n, are_rows } } else { Lines { count: n, len: m, are_rows } };
    match x.elements()? {
        _ if !x.type_of().is_number() || x.is_factor() => bail!("'x' must be numeric or complex"),
        _ if m.saturating_mul(n) > x.len() => bail!("'x' is too short"),
        Elements::Complex(cells) => {
            let part = |of: fn(&Complex64) -> f64| fold_lines(cx, &cells.iter().map(of).collect(), lines, fold, na_rm);
            Ok(part(|z| z.re)?.into_iter().zip(part(|z| z.im)?).map(|(re, im)| Complex64::new(re, im)).collect())
        }
        _ => fold_lines(cx, x, lines, fold, na_rm).map(Value::from),
    }
}

/// Folds an array as a matrix whose rows run through its first `dims` dimensions.
fn fold_array(cx: &mut Context, x: Value, dims: f64, are_rows: bool, fold: Fold, na_rm: bool) -> Result<Value> {
    let x = unframed(cx, x)?;
    let extents = extents(&x);
    if extents.len() < 2 {
        bail!("'x' must be an array of at least two dimensions");
    } else if !(1.0..=(extents.len() - 1) as f64).contains(&dims) {
        bail!("invalid 'dims'");
    }
    let (axes, dims) = (Axis::all(&x), dims as usize);
    let answers = fold_matrix(cx, &x, [product(&extents[..dims]), product(&extents[dims..])], are_rows, fold, na_rm)?;
    answers.with_attributes(dropped_shape(if are_rows { &axes[..dims] } else { &axes[dims..] })?)
}

macro_rules! folds {
    ($($(#[$help:meta])* $fold:ident of $lines:ident: $full:ident as $usage:literal, $bare:ident as $bare_usage:literal;)*) => {$(
        $(#[$help])*
        ///
        /// The first `dims` dimensions of an array count as its rows, and the others as its columns.
        #[builtin($usage)]
        fn $full(cx: &mut Context, x: Value, Leading(na_rm): Leading<bool>, Numeric(dims): Numeric<f64>) -> Result<Value> {
            fold_array(cx, x, dims, $lines, Fold::$fold, na_rm)
        }

        /// As the function without the dot, for the cells `x` of an `m` by `n` matrix. The result has no names.
        #[builtin($bare_usage)]
        fn $bare(cx: &mut Context, x: Value, m: usize, n: usize, na_rm: bool) -> Result<Value> {
            fold_matrix(cx, &x, [m, n], $lines, Fold::$fold, na_rm)
        }
    )*};
}

folds! {
    /// The sum of each row.
    Sum of ROWS: row_sums as "rowSums(x, na.rm = FALSE, dims = 1L)", bare_row_sums as ".rowSums(x, m, n, na.rm = FALSE)";
    /// The sum of each column.
    Sum of COLUMNS: col_sums as "colSums(x, na.rm = FALSE, dims = 1L)",
        bare_col_sums as ".colSums(x, m, n, na.rm = FALSE)";
    /// The mean of each row.
    Mean of ROWS: row_means as "rowMeans(x, na.rm = FALSE, dims = 1L)",
        bare_row_means as ".rowMeans(x, m, n, na.rm = FALSE)";
    /// The mean of each column.
    Mean of COLUMNS: col_means as "colMeans(x, na.rm = FALSE, dims = 1L)",
        bare_col_means as ".colMeans(x, m, n, na.rm = FALSE)";
}

/// The sums of each column of `x` within each `group` of rows. The groups are sorted, or else in order of appearance.
///
/// ```r
/// rowsum(1:3, c("b", "a", "b"))
/// #>   [,1]
/// #> a    2
/// #> b    4
/// ```
#[builtin("rowsum(x, group, reorder = TRUE, na.rm = FALSE, ...)", generic)]
fn rowsum(
    cx: &mut Context,
    x: Value,
    group: Value,
    reorder: bool,
    Leading(na_rm): Leading<bool>,
    _: SpareDots,
) -> Result<Value> {
    if !matches!(x.type_of(), Type::Integer | Type::Double) || x.is_factor() {
        bail!("'x' must be numeric");
    }
    let (x, rows, columns) = as_matrix(cx, x)?;
    if group.len() != rows {
        bail!("incorrect length for 'group'");
    } else if cx.call_base("anyNA", [group.clone()])?.first::<Logical>()? == Logical::TRUE {
        cx.warn("missing values for 'group'")?;
    }
    let group = group.with_attribute(crate::value::DIM, Value::NULL)?;
    let mut groups = cx.call_base("unique", [group.clone()])?;
    if reorder {
        groups = cx.call_base("sort", [groups.into(), Argument::named("na.last", true)])?;
    }
    let (places, count) = (cx.call_base("match", [group, groups.clone()])?, groups.len());
    let (places, cells) = (places.cast::<i32>(cx)?, x.cast::<f64>(cx)?);
    let mut sums = filled(Wide { head: 0.0, tail: 0.0 }, count * columns)?;
    for (sums, column) in sums.chunks_mut(count.max(1)).zip(cells.chunks(rows.max(1))) {
        for (&place, &cell) in places.iter().zip(column).filter(|(_, cell)| !(na_rm && cell.is_nan())) {
            if let Some(sum) = sums.get_mut((place as usize).wrapping_sub(1)) {
                *sum = Wide::sum(sum.head, cell).plus(sum.tail);
            }
        }
    }
    let sums =
        Value::from_iter(sums.iter().map(|sum| if sum.head.is_finite() { sum.head + sum.tail } else { sum.head }));
    let labels = cx.call_base("as.character", [groups])?;
    let axes =
        [Axis::labelled(count, labels.as_strings().filter(|all| all.len() == count)), Axis::of(&x, 1).untitled()];
    array(sums.coerce(x.type_of(), &mut Quietly)?, &axes)
}

/// The column of the largest value in each row, or NA for a row with one.
///
/// With `ties.method = "random"`, values tie if they differ by at most 1e-5 of the row's largest magnitude.
#[builtin("max.col(m, ties.method = c(\"random\", \"first\", \"last\"))")]
fn max_col(cx: &mut Context, m: Value, ties: Option<Value>) -> Result<Vec<i32>> {
    let ties = choice(ties, &["random", "first", "last"])?;
    let (m, rows, columns) = as_matrix(cx, m)?;
    let cells = m.cast::<f64>(cx)?;
    let mut winners = filled(if columns == 0 { NA_INTEGER } else { 1 }, rows)?;
    if ties == "random" {
        for (row, winner) in winners.iter_mut().enumerate().filter(|_| columns > 0) {
            *winner = random_winner(cx, cells[row..].iter().copied().step_by(rows))?;
        }
        return Ok(winners);
    }
    // Column by column and without branches, since the winner is unpredictable. A NaN stays the best.
    let (mut bests, takes_last) = (filled(f64::NEG_INFINITY, rows)?, ties == "last");
    for (cells, column) in cells.chunks(rows.max(1)).zip(1..) {
        for ((winner, best), &x) in winners.iter_mut().zip(&mut bests).zip(cells) {
            let wins = (x > *best) | (takes_last & (x == *best)) | x.is_nan();
            *winner = select_unpredictable(x.is_nan(), NA_INTEGER, select_unpredictable(wins, column, *winner));
            *best = select_unpredictable(wins, x, *best);
        }
    }
    Ok(winners)
}

/// The position, from one, of one of the nearly largest values, each being as likely.
fn random_winner(cx: &mut Context, line: impl Iterator<Item = f64> + Clone) -> Result<i32> {
    if line.clone().any(f64::is_nan) {
        return Ok(NA_INTEGER);
    }
    let slack = 1e-5 * line.clone().filter(|x| x.is_finite()).fold(0.0, |largest, x| x.abs().max(largest));
    let (mut winner, mut best, mut tied) = (0, 0.0, 1.0);
    for (x, position) in line.zip(1..) {
        if position == 1 || x > best + slack {
            (winner, best, tied) = (position, x, 1.0);
        } else if x >= best - slack {
            tied += 1.0;
            if tied * cx.call_base("runif", [Value::from(1)])?.first::<f64>()? < 1.0 {
                winner = position;
            }
        }
    }
    Ok(winner)
}

builtins![
    row_sums,
    col_sums,
    row_means,
    col_means,
    bare_row_sums,
    bare_col_sums,
    bare_row_means,
    bare_col_means,
    rowsum,
    max_col
];
