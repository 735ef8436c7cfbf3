//! Running medians of a series, and the smoothing of their ends.

use std::borrow::Cow;

use super::quantile::median_of;
use super::sample::has_missing;
use super::series::Count;
use crate::library::choice::choice;
use crate::library::prelude::*;

fn median_of_known(xs: &[f64]) -> Result<f64> {
    median_of(&Vec::from_iter(xs.iter().copied().filter(|x| !x.is_nan())))
}

/// The medians of the first one, three, five and so on of `ys`. Missing values are passed over, and of an even number
/// beyond two the lower middle one counts.
fn growing_medians(ys: &[f64]) -> Result<Vec<f64>> {
    let (mut sorted, mut medians) = (Vec::new(), Vec::new());
    for (at, &y) in ys.iter().enumerate() {
        if !y.is_nan() {
            sorted.insert(sorted.partition_point(|&own| own < y), y);
        }
        match at {
            0 => medians.push(y),
            2 => medians.push(median_of(&sorted)?),
            _ if at % 2 == 0 => {
                medians.push(sorted.get(sorted.len().saturating_sub(1) / 2).copied().unwrap_or(NA_REAL))
            }
            _ => {}
        }
    }
    Ok(medians)
}

/// Smooths the ends of at least three running medians by ever shorter windows, and the outermost by Tukey's
/// end-point rule.
fn smooth_both_ends(ys: &mut [f64], half: usize) -> Result<()> {
    let half = half.min((ys.len() / 2).max(2));
    mend_ends(ys, 2 * half, |ys| growing_medians(&ys[..2 * half - 1]))?;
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
    if endrule == "constant" {
        mend_ends(&mut medians, half + 1, |ys| Ok(vec![ys[half]; half]))?;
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
    if endrule == "median" && half > 0 && !medians.is_empty() {
        smooth_both_ends(&mut medians, half)?;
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

builtins![runmed, smooth_ends];
