//! Linear filters and running medians of a series.

use super::quantile::median_of;
use super::sample::{has_missing, numbers, unframed};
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
    sides: i32,
    circular: Result<bool>,
    init: Option<Value>,
) -> Result<Value> {
    let is_recursive = choice(method, &["convolution", "recursive"])? == "recursive";
    let (x, circular) = (unframed(cx, x)?, !is_recursive && circular?);
    let (xs, weights) = (x.cast::<f64>(cx)?, weights.cast::<f64>(cx)?);
    let (rows, columns) = x.matrix_dim().unwrap_or((x.len(), 1));
    let start = init
        .filter(|_| is_recursive)
        .map_or_else(|| filled(0.0, weights.len()), |init| init.cast(cx).map(Vec::from))?;
    match () {
        () if xs.is_empty() => bail!("'ts' object must have one or more observations"),
        () if weights.is_empty() || has_missing(&weights) => bail!("missing values in 'filter'"),
        () if !is_recursive && weights.len() > rows => bail!("'filter' is longer than time series"),
        () if !(1..=2).contains(&sides) => bail!("argument 'sides' must be 1 or 2"),
        () if ![1, columns].map(|count| count * weights.len()).contains(&start.len()) => {
            bail!("length of 'init' must equal length of 'filter'")
        }
        () => {}
    }
    let mut results = filled(NA_REAL, xs.len())?;
    for ((xs, out), start) in xs.chunks(rows).zip(results.chunks_mut(rows)).zip(start.chunks(weights.len()).cycle()) {
        if is_recursive {
            feedback(cx, xs, &weights, start, out)?;
        } else {
            moving_sum(cx, xs, &weights, if sides == 2 { weights.len() / 2 } else { 0 }, circular, out)?;
        }
    }
    let series =
        if x.matrix_dim().is_some() { Value::from(results).with_dim(&[rows, columns])? } else { results.into() };
    Span::of(&x)?.mark(series)
}

/// Smooths the start of running medians by ever shorter windows, and the first by Tukey's end-point rule.
fn smooth_start(ys: &[f64], half: usize) -> Result<Vec<f64>> {
    let mut start = (0..half.max(3))
        .map(|at| if at < half.max(2) { median_of(&ys[..=2 * at]) } else { Ok(ys[at]) })
        .collect::<Result<Vec<_>>>()?;
    start[0] = median_of(&[ys[0], start[1], start[1] - 2.0 * (start[2] - start[1])])?;
    start.truncate(half.max(2));
    Ok(start)
}

/// The median of the `k` elements around each. Near the ends, `"median"` uses shorter windows, `"keep"` the data and
/// `"constant"` the nearest full window. Missing values count as very high and very low in turn.
#[builtin(
    "runmed(x, k, endrule = c('median', 'keep', 'constant'), algorithm = NULL, \
     na.action = c('+Big_alternate', '-Big_alternate', 'fail'))"
)]
fn runmed(
    cx: &mut Context,
    x: Value,
    k: usize,
    endrule: Option<Value>,
    algorithm: Option<Value>,
    na_action: Option<Value>,
) -> Result<Value> {
    const BIG: f64 = 8.9e300;
    // GNU R's two algorithms give the same medians.
    choice(algorithm, &["Stuetzle", "Turlach"])?;
    let (endrule, given) = (choice(endrule, &["median", "keep", "constant"])?, numbers(cx, &x)?);
    let mut stand_in = match choice(na_action, &["+Big_alternate", "-Big_alternate", "fail"])? {
        "fail" if has_missing(&given) => bail!("runmed(x, .., na.action=\"na.fail\"): have NAs in x"),
        "-Big_alternate" => BIG,
        _ => -BIG,
    };
    let mut xs = given.to_vec();
    for missing in xs.iter_mut().filter(|x| x.is_nan()) {
        stand_in = -stand_in;
        *missing = stand_in;
    }
    let (len, half) = (xs.len(), (k / 2).min(xs.len().saturating_sub(1) / 2));
    let width = 2 * half + 1;
    if k.is_multiple_of(2) {
        cx.warn(&format!("'k' must be odd!  Changing 'k' to {}", k + 1))?;
    } else if k > len && len > 0 {
        cx.warn(&format!("'k' is bigger than 'n'!  Changing 'k' to {width}"))?;
    }
    let mut medians = xs.to_vec();
    if half > 0 {
        let mut window = xs[..width - 1].to_vec();
        window.sort_by(f64::total_cmp);
        for at in half..len - half {
            cx.poll()?;
            window.insert(window.partition_point(|&x| x < xs[at + half]), xs[at + half]);
            medians[at] = window[half];
            window.remove(window.partition_point(|&x| x < xs[at - half]));
        }
        let unsmoothed = medians.clone();
        for ys in [unsmoothed.iter().rev().copied().collect(), unsmoothed] {
            medians.reverse();
            match endrule {
                "median" => medians.iter_mut().zip(smooth_start(&ys, half)?).for_each(|(old, new)| *old = new),
                "constant" => medians[..half].fill(ys[half]),
                _ => {}
            }
        }
    }
    for (median, &x) in medians.iter_mut().zip(given.iter()).filter(|(median, x)| x.is_nan() && median.abs() == BIG) {
        *median = x;
    }
    Value::from(medians).with_attribute("k", Value::count(width))
}

builtins![filter, runmed];
