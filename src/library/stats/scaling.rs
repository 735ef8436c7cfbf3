//! Classical multidimensional scaling: points from the distances between them.

use super::results::field;
use super::sample::{has_missing, mean};
use crate::library::prelude::*;
use crate::value::{DIMNAMES, filled};

builtins![cmdscale];

/// Minus half of a symmetric matrix, with the means of its rows and columns taken out.
fn doubly_centred(cells: impl Iterator<Item = f64>, size: usize) -> Vec<f64> {
    let halves = Vec::from_iter(cells.map(|cell| -0.5 * cell));
    let means = Vec::from_iter(halves.chunks(size).map(mean));
    let grand = mean(&means);
    (0..halves.len()).map(|at| halves[at] - means[at % size] - means[at / size] + grand).collect()
}

/// The least constant that makes the distances Euclidean when it is added to them (Cailliez, 1983).
fn additive_constant(cx: &mut Context, distances: &[f64], size: usize) -> Result<f64> {
    let of_squares = doubly_centred(distances.iter().map(|d| d * d), size);
    let of_distances = doubly_centred(distances.iter().copied(), size);
    let mut blocks = filled(0.0, 4 * size * size)?;
    let (left, right) = blocks.split_at_mut(2 * size * size);
    left.iter_mut().skip(size).step_by(2 * size + 1).for_each(|cell| *cell = -1.0);
    for (at, (square, distance)) in of_squares.into_iter().zip(of_distances).enumerate() {
        let top = at + at / size * size;
        (right[top], right[top + size]) = (2.0 * square, -4.0 * distance);
    }
    let roots = cx.call_base("eigen", [Value::from(blocks).with_dim(&[2 * size; 2])?, false.into(), true.into()])?;
    Ok(field(&roots, "values")?.cast::<Complex64>(cx)?.iter().map(|root| root.re).fold(f64::NEG_INFINITY, f64::max))
}

/// Points in `k` dimensions whose distances come close to `d`, by classical scaling. With `add`, a constant is first
/// added to the distances to make them Euclidean.
///
/// The list form has the `points`, all eigenvalues if `eig`, the doubly centred squared distances if `x.ret`, the
/// constant and the goodness of fit.
#[builtin("cmdscale(d, k = 2, eig = FALSE, add = FALSE, x.ret = FALSE, list. = eig || add || x.ret)")]
fn cmdscale(
    cx: &mut Context,
    d: Value,
    k: usize,
    with_values: bool,
    adds: bool,
    with_matrix: bool,
    as_list: Option<bool>,
) -> Result<Value> {
    let labels = Value::from(d.attribute("Labels").or(d.dimnames(0).map(|labels| labels.to_vec().into())));
    let d = cx.call_base("as.matrix", [d])?;
    let Some((size, _)) = d.matrix_dim().filter(|(rows, columns)| rows == columns) else {
        bail!("distances must be result of 'dist' or a square matrix");
    };
    let distances = d.cast::<f64>(cx)?;
    if has_missing(&distances) {
        bail!("NA values not allowed in 'd'");
    } else if !(1..size).contains(&k) {
        bail!("'k' must be in {{1, 2, ..  n - 1}}");
    }
    let constant = if adds { additive_constant(cx, &distances, size)? } else { 0.0 };
    let shifted = distances.iter().enumerate().map(|(at, d)| if at % (size + 1) == 0 { *d } else { d + constant });
    let centred = Value::from(doubly_centred(shifted.map(|d| d * d), size)).with_dim(&[size, size])?;
    let axes = cx.call_base("eigen", [centred.clone(), true.into()])?;
    let (values, vectors) = (field(&axes, "values")?, field(&axes, "vectors")?);
    let (values, vectors) = (values.cast::<f64>(cx)?, vectors.cast::<f64>(cx)?);
    let kept = values.iter().take(k).filter(|&&value| value > 0.0).count();
    if kept < k {
        cx.warn(&format!("only {kept} of the first {k} eigenvalues are > 0"))?;
    }
    let points: Value = (0..kept * size).map(|at| vectors[at] * values[at / size].sqrt()).collect();
    let points = points.with_dim(&[size, kept])?.with_attribute(DIMNAMES, Value::list(vec![labels, Value::NULL]))?;
    if !as_list.unwrap_or(with_values || adds || with_matrix) {
        return Ok(points);
    }
    let share = |size: fn(&f64) -> f64| values[..kept].iter().sum::<f64>() / values.iter().map(size).sum::<f64>();
    Ok(Value::record([
        ("points", points),
        ("eig", if with_values { values.to_vec().into() } else { Value::NULL }),
        ("x", if with_matrix { cx.call_base("*", [centred, (-2.0).into()])? } else { Value::NULL }),
        ("ac", constant.into()),
        ("GOF", vec![share(|value| value.abs()), share(|value| value.max(0.0))].into()),
    ]))
}
