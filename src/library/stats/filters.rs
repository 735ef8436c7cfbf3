//! Linear filters and running medians of a series.

use std::borrow::Cow;

use super::quantile::median_of;
use super::sample::has_missing;
use super::series::{Count, Span};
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

fn median_of_known(xs: &[f64]) -> Result<f64> {
    median_of(&Vec::from_iter(xs.iter().copied().filter(|x| !x.is_nan())))
}

/// Smooths the ends of at least three running medians by ever shorter windows, and the outermost by Tukey's
/// end-point rule.
fn smooth_both_ends(ys: &mut [f64], half: usize) -> Result<()> {
    let half = half.min((ys.len() / 2).max(2));
    let shorter = |ys: &[f64], at: usize| if at == 0 { Ok(ys[0]) } else { median_of_known(&ys[..=2 * at]) };
    mend_ends(ys, 2 * half, |ys| (0..half).map(|at| shorter(ys, at)).collect())?;
    mend_ends(ys, 3, |ys| Ok(vec![median_of_known(&[ys[0], ys[1], ys[1] - 2.0 * (ys[2] - ys[1])])?]))
}

/// Replaces each end by what `mended` makes of the `reach` values, as they were, from that end on.
fn mend_ends(ys: &mut [f64], reach: usize, mended: impl Fn(&[f64]) -> Result<Vec<f64>>) -> Result<()> {
    let (start, end) = (mended(ys)?, mended(&Vec::from_iter(ys.iter().rev().take(reach).copied()))?);
    ys.iter_mut().rev().zip(end).for_each(|(old, new)| *old = new);
    ys[..start.len()].copy_from_slice(&start);
    Ok(())
}

/// Puts `new` in place of `old`, which is among the `sorted`, and keeps them so.
fn exchange(sorted: &mut [f64], old: f64, new: f64) {
    const FEW: usize = 64;
    if sorted.len() <= FEW {
        // No branch here depends on the data, so none is mispredicted.
        let (mut below, last) = (f64::NEG_INFINITY, sorted.len() - 1);
        for at in 0..last {
            let kept = sorted[at + usize::from(sorted[at] >= old)];
            let lower = if kept < new { kept } else { new };
            (sorted[at], below) = (if below > lower { below } else { lower }, kept);
        }
        sorted[last] = below.max(new);
        return;
    }
    let [from, to] = [old, new].map(|own| sorted.partition_point(|&x| x < own));
    if to > from {
        sorted.copy_within(from + 1..to, from);
        sorted[to - 1] = new;
    } else {
        sorted.copy_within(to..from, to + 1);
        sorted[to] = new;
    }
}

/// The median of each element and the `half` on each side. There are more than `2 * half`, and none is missing.
fn running_medians(cx: &mut Context, xs: &[f64], half: usize, endrule: &str) -> Result<Vec<f64>> {
    let (mut medians, mut window) = (xs.to_vec(), xs[..=2 * half].to_vec());
    window.sort_by(f64::total_cmp);
    medians[half] = window[half];
    for (median, (&old, &new)) in medians[half + 1..].iter_mut().zip(xs.iter().zip(&xs[2 * half + 1..])) {
        cx.poll()?;
        exchange(&mut window, old, new);
        *median = window[half];
    }
    match endrule {
        "median" => smooth_both_ends(&mut medians, half)?,
        "constant" => mend_ends(&mut medians, half + 1, |ys| Ok(vec![ys[half]; half]))?,
        _ => {}
    }
    Ok(medians)
}

/// The median of the `k` elements around each. Near the ends, `"median"` uses shorter windows, `"keep"` the data and
/// `"constant"` the nearest full window. Missing values count as very high and very low in turn, or with
/// `"na.omit"` are passed over.
#[builtin(
    "runmed(x, k, endrule = c('median', 'keep', 'constant'), algorithm = NULL, \
     na.action = c('+Big_alternate', '-Big_alternate', 'na.omit', 'fail'))"
)]
fn runmed(
    cx: &mut Context,
    x: Value,
    Count(k): Count,
    endrule: Option<Value>,
    algorithm: Option<Value>,
    na_action: Option<Value>,
) -> Result<Value> {
    const BIG: f64 = 8.9e300;
    // GNU R's two algorithms give the same medians.
    choice(algorithm.filter(|_| !x.is_empty()), &["Stuetzle", "Turlach"])?;

    let (endrule, given) = (choice(endrule, &["median", "keep", "constant"])?, x.cast::<f64>(cx)?);
    let has_gaps = has_missing(&given);
    let na_action = na_action.filter(|_| has_gaps);
    let (mut stand_in, omits) = match choice(na_action, &["+Big_alternate", "-Big_alternate", "na.omit", "fail"])? {
        "fail" => bail!("runmed(x, .., na.action=\"na.fail\"): have NAs in x"),
        action => (if action == "-Big_alternate" { BIG } else { -BIG }, action == "na.omit"),
    };
    let mut xs = Cow::Borrowed(&given[..]);
    if has_gaps {
        xs.to_mut().retain(|x| !(omits && x.is_nan()));
        for missing in xs.to_mut().iter_mut().filter(|x| x.is_nan()) {
            stand_in = -stand_in;
            *missing = stand_in;
        }
    }
    let half = if given.is_empty() { k / 2 } else { (k / 2).min(xs.len().saturating_sub(1) / 2) };
    if k.is_multiple_of(2) {
        cx.warn(&format!("'k' must be odd!  Changing 'k' to {}", k + 1))?;
    } else if k > xs.len() && !xs.is_empty() {
        cx.warn(&format!("'k' is bigger than 'n'!  Changing 'k' to {}", 2 * half + 1))?;
    }
    let mut medians =
        if half > 0 && !xs.is_empty() { running_medians(cx, &xs, half, endrule)? } else { xs.into_owned() };
    if has_gaps {
        let mut found = medians.into_iter();
        let restored = given.iter().map(|&x| {
            let median = if omits && x.is_nan() { None } else { found.next() };
            median.filter(|median| !(x.is_nan() && median.abs() == BIG)).unwrap_or(x)
        });
        medians = restored.collect();
    }
    Value::from(medians).with_attribute("k", Value::count(2 * half + 1))
}

/// Smooths the ends of running medians of `k` values, as `runmed` does by default.
#[builtin("smoothEnds(y, k = 3)")]
fn smooth_ends(cx: &mut Context, y: Value, Count(k): Count) -> Result<Value> {
    if k.is_multiple_of(2) {
        bail!("bandwidth 'k' must be >= 1 and odd!");
    } else if k == 1 {
        return Ok(y);
    } else if y.len() < 3 {
        bail!("'y' must have at least three values");
    }
    if !y.type_of().is_number() {
        bail!("'y' must be numeric");
    }
    let mut ys = y.cast::<f64>(cx)?.into_owned();
    // Beside a missing value, a median is the mean of two.
    let ty = if has_missing(&ys) { Type::Double } else { y.type_of() };
    smooth_both_ends(&mut ys, k / 2)?;
    Value::from(ys).coerce(ty, cx)?.with_attributes(y.attributes().into_owned())
}

builtins![filter, runmed, smooth_ends];
