//! Taking a summary out of each slice of an array.

use vecr_kernel::{Binary, Fold, Lines};

use super::margins::fold_lines;
use super::slices::broadcast;
use super::{Axis, as_matrix, extents, margin_axes, product, spread, unframed};
use crate::eval::FromArgument;
use crate::library::base::generic;
use crate::library::prelude::*;
use crate::value::{Attributes, DIM};

/// The warning for `stats` that do not fit a margin of these extents.
fn misfit(stats: &Value, extents: &[usize]) -> Option<&'static str> {
    let len = stats.len();
    if len > product(extents) {
        return Some("STATS is longer than the extent of 'dim(x)[MARGIN]'");
    } else if stats.dim().is_some() {
        let long = |extents: &[usize]| Vec::from_iter(extents.iter().copied().filter(|&extent| extent > 1));
        let differs = long(extents) != long(&super::extents(stats));
        return differs.then_some("length(STATS) or dim(STATS) do not match dim(x)[MARGIN]");
    }
    let fits = (0..=extents.len())
        .map(|axes| product(&extents[..axes]))
        .all(|cells| if cells < len { len.is_multiple_of(cells) } else { cells.is_multiple_of(len) });
    (!fits && len > 0).then_some("STATS does not recycle exactly across MARGIN")
}

/// `FUN(x, s)`, where `s` repeats `STATS` so that each slice along the dimensions in `MARGIN` meets its own value.
///
/// ```r
/// sweep(matrix(1:4, nrow = 2), 2, c(1, 3))
/// #>      [,1] [,2]
/// #> [1,]    0    0
/// #> [2,]    1    1
/// ```
#[builtin("sweep(x, MARGIN, STATS, FUN = \"-\", check.margin = TRUE, ...)")]
fn sweep(
    cx: &mut Context,
    x: Value,
    margin: Value,
    stats: Value,
    function: Function,
    check_margin: bool,
    dots: LazyDots,
) -> Result<Operand> {
    let matrix = unframed(cx, x.clone())?;
    let (margin, extents) = (margin_axes(&matrix, &margin)?, extents(&matrix));
    let swept = Vec::from_iter(margin.iter().map(|&axis| extents[axis]));
    if let Some(warning) = misfit(&stats, &swept).filter(|_| check_margin) {
        cx.warn(warning)?;
    }
    let dim = matrix.attributes().filter(|name| name == DIM);
    let stats = if margin.is_sorted_by(|a, b| a + 1 == *b) && product(&swept).is_multiple_of(stats.len()) {
        spread(cx, &stats, product(&extents[..margin[0]]), matrix.len(), dim)?
    } else {
        Operand::new(broadcast(&stats, &matrix, &margin)?.with_attributes(dim)?)
    };
    if dots.is_empty() {
        return cx.apply_fused(&function, [Operand::new(x), stats]);
    }
    let operands = [x, stats.into_value(cx)?].map(Argument::from);
    cx.apply(&function, operands.into_iter().chain(dots.0)).map(Operand::new)
}

/// The root of each column's sum of squares, over one less than the number of its values that are not missing.
fn spreads(cx: &mut Context, x: &Value, columns: Lines) -> Result<Vec<f64>> {
    let mut sums_of = |op| {
        let cells =
            cx.binary(op, [Operand::new(x.clone()), Operand::new(x.clone())], x.len(), Attributes::default())?;
        let cells = cells.into_value(cx)?;
        fold_lines(cx, &cells, columns, Fold::Sum, true)
    };
    let (squares, counts) = (sums_of(Binary::Multiply)?, sums_of(Binary::Equal)?);
    Ok(squares.iter().zip(counts).map(|(squares, count)| (squares / (count - 1.0).max(1.0)).sqrt()).collect())
}

/// The means of complex columns to subtract, or their spreads, from squares and not moduli, to divide by.
fn complex_summary(cx: &mut Context, x: &Value, op: Binary) -> Result<Value> {
    let (cells, Axis { extent: rows, .. }) = (x.cast::<Complex64>(cx)?, Axis::of(x, 0));
    let summary = |column: usize| {
        let present = cells[column * rows..][..rows].iter().filter(|z| !z.is_nan());
        let count = present.clone().count() as f64;
        match op {
            Binary::Subtract => present.sum::<Complex64>() / count,
            _ => present.map(|z| z * z).sum::<Complex64>() / (count - 1.0).max(1.0),
        }
    };
    let summaries = Value::from_iter((0..Axis::of(x, 1).extent).map(summary));
    if op == Binary::Subtract { Ok(summaries) } else { cx.call_base("sqrt", [summaries]) }
}

/// Subtracts `center` from each column of `x`, and then divides it by `scale`.
///
/// TRUE stands for the column's mean, and for its root mean square once centred. FALSE skips the step.
///
/// ```r
/// scale(c(1, 2, 3))[, 1]
/// #> [1] -1  0  1
/// ```
#[builtin("scale(x, center = TRUE, scale = TRUE)", generic)]
fn scale(cx: &mut Context, x: Value, center: Value, scale: Value) -> Result<Value> {
    let (mut x, rows, count) = as_matrix(cx, x)?;
    let columns = Lines { count, len: rows, are_rows: false };
    let mut notes = Vec::new();
    for (name, given, op) in [("center", center, Binary::Subtract), ("scale", scale, Binary::Divide)] {
        let values = match given.type_of() {
            Type::Logical if !bool::from_value(cx, given.clone(), name)? => continue,
            Type::Logical if x.type_of() == Type::Complex => complex_summary(cx, &x, op)?,
            Type::Logical if !x.type_of().is_real() => bail!("'x' must be numeric"),
            Type::Logical => {
                x = x.coerce(Type::Double, cx)?;
                let values = match op {
                    Binary::Subtract => fold_lines(cx, &x, columns, Fold::Mean, true)?,
                    _ => spreads(cx, &x, columns)?,
                };
                Value::from(values).with_names(x.dimnames(1))
            }
            _ if given.len() != count => bail!("length of '{name}' must equal the number of columns of 'x'"),
            _ if generic::is_numeric(cx, &given)? => given,
            _ => given.coerce_bare(Type::Double, cx)?,
        };
        let by_column = spread(cx, &values, rows, x.len(), Attributes::default())?;
        x = cx.operator(op, Operand::new(x), by_column)?.into_value(cx)?;
        if values.type_of() != Type::Complex {
            notes.push((format!("scaled:{name}"), values));
        }
    }
    notes.into_iter().try_fold(x, |x, (name, values)| x.with_attribute(&name, values))
}

builtins![sweep, scale];
