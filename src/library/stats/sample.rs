//! Reading a sample of numbers, and the sums that several statistics need.

use std::borrow::Cow;

use crate::library::base::generic::is_numeric;
use crate::library::prelude::*;

/// The elements of a numeric or logical vector.
pub fn numbers<'a>(cx: &mut Context, x: &'a Value) -> Result<Cow<'a, [f64]>> {
    if x.is_factor() || !(x.type_of().is_real() || x.is_null()) {
        bail!("need numeric data");
    }
    x.cast(cx)
}

/// `numbers`, for a function that also takes text, bytes and complex numbers as `as.numeric` does.
pub fn coerced<'a>(cx: &mut Context, x: &'a Value) -> Result<Cow<'a, [f64]>> {
    if x.type_of().is_atomic() && !x.is_factor() { x.cast(cx) } else { numbers(cx, x) }
}

pub fn has_missing(xs: &[f64]) -> bool {
    // Whole blocks, which vectorise where an early exit would not.
    xs.chunks(256).any(|block| block.iter().fold(false, |found, x| found | x.is_nan()))
}

/// The numbers that are not missing, or `None` if some are and `na_rm` is false.
pub fn present<'a>(cx: &mut Context, x: &'a Value, na_rm: bool) -> Result<Option<Cow<'a, [f64]>>> {
    let mut xs = numbers(cx, x)?;
    if has_missing(&xs) {
        if !na_rm {
            return Ok(None);
        }
        xs.to_mut().retain(|x| !x.is_nan());
    }
    Ok(Some(xs))
}

/// The sum of `term` over pairs, pairwise and in several lanes: quick, and close to R's sum in 80 bits.
pub fn sum_pairs(xs: &[f64], ys: &[f64], term: &impl Fn(f64, f64) -> f64) -> f64 {
    if xs.len() > 1024 {
        let half = xs.len() / 2;
        return sum_pairs(&xs[..half], &ys[..half], term) + sum_pairs(&xs[half..], &ys[half..], term);
    }
    let ((x_blocks, x_rest), (y_blocks, y_rest), mut lanes) = (xs.as_chunks::<8>(), ys.as_chunks::<8>(), [0.0; 8]);
    for (xs, ys) in x_blocks.iter().zip(y_blocks) {
        lanes = std::array::from_fn(|lane| lanes[lane] + term(xs[lane], ys[lane]));
    }
    lanes.iter().sum::<f64>() + x_rest.iter().zip(y_rest).map(|(&x, &y)| term(x, y)).sum::<f64>()
}

/// The mean, corrected by a second pass so that a constant sample deviates by exactly zero.
pub fn mean(xs: &[f64]) -> f64 {
    let rough = sum_pairs(xs, xs, &|x, _| x) / xs.len() as f64;
    if rough.is_finite() { rough + sum_pairs(xs, xs, &|x, _| x - rough) / xs.len() as f64 } else { rough }
}

/// `count` evenly spaced numbers from `from` to `to`.
pub fn grid(from: f64, to: f64, count: usize) -> Result<Vec<f64>> {
    let (mut points, step) = (allocate(count)?, (to - from) / (count as f64 - 1.0));
    points.extend((0..count).map(|at| match at {
        0 => from,
        _ if at + 1 == count => to,
        _ if step.is_infinite() => {
            let share = at as f64 / (count as f64 - 1.0);
            from * (1.0 - share) + to * share
        }
        _ => from + at as f64 * step,
    }));
    Ok(points)
}

/// `grid` for a script to see. It reads its arguments as `seq.int` does, and like it gives integers where it can.
pub fn evenly_spaced(cx: &mut Context, from: impl Into<Value>, to: impl Into<Value>, count: Value) -> Result<Value> {
    cx.call_base("seq.int", [from.into().into(), to.into().into(), Argument::named("length.out", count)])
}

/// Refuses what `is.numeric` does: logicals and dates, too.
pub fn require_numeric(cx: &mut Context, x: &Value, name: &str) -> Result<()> {
    if is_numeric(cx, x)? { Ok(()) } else { bail!("'{name}' must be numeric") }
}

pub fn is_time(x: &Value) -> bool {
    ["Date", "POSIXt", "difftime"].into_iter().any(|class| x.inherits(class))
}

/// Refuses dates and times where they would have to be multiplied or divided.
pub fn refuse_instants(x: &Value, name: &str) -> Result<()> {
    if x.inherits("Date") || x.inherits("POSIXt") { bail!("'{name}' must not be dates or times") } else { Ok(()) }
}

/// `!is.na(x)`
pub fn are_present(cx: &mut Context, x: &Value) -> Result<Value> {
    cx.call_base("is.na", [x.clone()]).and_then(|is_missing| cx.call_base("!", [is_missing]))
}

/// `x[!is.na(x)]`
pub fn without_missing(cx: &mut Context, x: Value) -> Result<Value> {
    let is_present = are_present(cx, &x)?;
    cx.call_base("[", [x, is_present])
}

/// A data frame as a matrix, and anything else as it is.
pub fn unframed(cx: &mut Context, x: Value) -> Result<Value> {
    if x.inherits("data.frame") { cx.call_base("as.matrix", [x]) } else { Ok(x) }
}
