//! Linear filters of a series.

use super::sample::has_missing;
use super::series::Span;
use crate::library::choice::choice;
use crate::library::prelude::*;
use crate::value::filled;

/// Each result weighs a window that ends `ahead` places after it, latest element first.
fn moving_sum(
    cx: &mut Context,
    xs: &[f64],
    weights: &[f64],
    ahead: usize,
    circular: bool,
    out: &mut [f64],
) -> Result<()> {
    let (len, behind) = (xs.len(), weights.len() - 1 - ahead);
    let wrapped = if circular { [&xs[len - behind..], xs, &xs[..ahead]].concat() } else { Vec::new() };
    let (xs, out) = if circular { (&wrapped[..], out) } else { (xs, &mut out[behind..len - ahead]) };
    // A weight at a time across a block keeps R's order of addition, and vectorises.
    for (block, sums) in out.chunks_mut(1024).enumerate() {
        cx.poll()?;
        sums.fill(0.0);
        for (offset, weight) in weights.iter().rev().enumerate().rev() {
            sums.iter_mut().zip(&xs[block * 1024 + offset..]).for_each(|(sum, x)| *sum += weight * x);
        }
    }
    Ok(())
}

/// Each result is its element plus the weighted results before it. `start` holds those, latest first.
fn feedback(cx: &mut Context, xs: &[f64], weights: &[f64], start: &[f64], out: &mut [f64]) -> Result<()> {
    for (at, &x) in xs.iter().enumerate() {
        cx.poll()?;
        let earlier = out[..at].iter().rev().chain(start);
        out[at] = weights.iter().zip(earlier).fold(x, |sum, (weight, y)| sum + weight * y);
    }
    Ok(())
}

/// A moving weighted sum of a series, or of each column; or, if `"recursive"`, of the results so far. With `sides = 1`
/// the window ends at each element rather than being centred on it.
///
/// ```r
/// as.numeric(filter(c(2, 4, 8), c(0.5, 0.5), sides = 1))
/// #> [1] NA  3  6
/// ```
#[builtin("filter(x, filter, method = c('convolution', 'recursive'), sides = 2L, circular = FALSE, init = NULL)")]
fn filter(
    cx: &mut Context,
    x: Value,
    weights: Value,
    method: Option<Value>,
    sides: Result<i32>,
    circular: Result<bool>,
    init: Option<Value>,
) -> Result<Value> {
    let is_recursive = choice(method, &["convolution", "recursive"])? == "recursive";
    let x = if x.inherits("data.frame") { cx.call_base("as.ts", [x])? } else { x };
    let circular = !is_recursive && circular?;
    let (mut xs, weights, sides) =
        (x.cast::<f64>(cx)?, weights.cast::<f64>(cx)?, if is_recursive { 1 } else { sides? });
    if has_missing(&xs) {
        xs.to_mut().iter_mut().filter(|x| x.is_nan()).for_each(|x| *x = NA_REAL);
    }
    let (rows, columns) = x.matrix_dim().unwrap_or((x.len(), 1));
    let start = init
        .filter(|_| is_recursive)
        .map_or_else(|| filled(0.0, weights.len()), |init| init.cast(cx).map(Vec::from))?;
    match () {
        () if xs.is_empty() => bail!("'ts' object must have one or more observations"),
        () if (is_recursive && weights.is_empty()) || has_missing(&weights) => bail!("missing values in 'filter'"),
        () if !is_recursive && weights.len() > rows => bail!("'filter' is longer than time series"),
        () if !(1..=2).contains(&sides) => bail!("argument 'sides' must be 1 or 2"),
        () if ![1, columns].map(|count| count * weights.len()).contains(&start.len()) => {
            bail!("length of 'init' must equal length of 'filter'")
        }
        () => {}
    }
    let mut results = filled(if weights.is_empty() { 0.0 } else { NA_REAL }, xs.len())?;
    let starts = start.chunks(weights.len().max(1)).cycle();
    for ((xs, out), start) in xs.chunks(rows).zip(results.chunks_mut(rows)).zip(starts) {
        if is_recursive {
            feedback(cx, xs, &weights, start, out)?;
        } else {
            moving_sum(cx, xs, &weights, if sides == 2 { weights.len() / 2 } else { 0 }, circular, out)?;
        }
    }
    let series =
        if x.matrix_dim().is_some() { Value::from(results).with_dim(&[rows, columns])? } else { results.into() };
    Span::of(&x)?.mark(series)?.with_class(if columns > 1 { &["mts", "ts"] } else { &["ts"] })
}

builtins![filter];
