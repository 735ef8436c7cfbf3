//! The ways of vectors, for series: subscripts, shifts and differences, and leaving out what is missing.

use std::ops::Range;

use super::{Count, Real, Span, by_column, rows, values, with_times};
use crate::eval::Subscripts;
use crate::library::base::arrays::is_bare_vector;
use crate::library::base::subscripts::{list, with_value};
use crate::library::prelude::*;
use crate::value::{filled, index};

builtins![head, tail, subset, assign, lag, diff, undo_diff, transpose, na_omit, longest_complete];

/// The first `n` observations, with their times.
#[builtin("head.ts(x, n = 6L, ...)")]
fn head(cx: &mut Context, x: Value, n: Value, _: SpareDots) -> Result<Value> {
    let part = cx.call_base("head", [values(&x)?, n])?;
    Span::of(&x)?.part(0.0, Span::of(&part)?.len).mark(part)
}

/// The last `n` observations, with their times.
#[builtin("tail.ts(x, n = 6L, ...)")]
fn tail(cx: &mut Context, x: Value, n: Value, _: SpareDots) -> Result<Value> {
    let part = cx.call_base("tail", [values(&x)?, n, false.into()])?;
    Span::of(&x)?.ending(Span::of(&part)?.len).mark(part)
}

/// Whole columns are still series. Any other part has no times.
#[builtin("`[.ts`(x, ..., drop = TRUE)")]
fn subset(x: Value, subscripts: Subscripts, OnIfUnclear(drop): OnIfUnclear) -> Result<Value> {
    let (subscripts, span) = (list(subscripts), Span::of(&x));
    let part = index::subset(&x, &subscripts, drop)?;
    match &subscripts[..] {
        [rows, _] if rows.is_missing() && !part.is_empty() && x.dim().is_some_and(|dim| dim[0] > 1) => span?.mark(part),
        _ => Ok(part),
    }
}

/// Replaces observations. A series cannot grow this way.
#[builtin("`[<-.ts`(x, ..., value)")]
fn assign(cx: &mut Context, mut x: Value, subscripts: Subscripts, value: Option<Value>) -> Result<Value> {
    let ((subscripts, value), len) = (with_value(subscripts, value)?, Span::of(&x)?.len);
    index::assign_subset(&mut x, &subscripts, &value, cx)?;
    if crate::library::height(&x) == len { Ok(x) } else { bail!("only replacement of elements is allowed") }
}

/// The same observations, `k` steps earlier.
#[builtin("lag(x, k = 1, ...)", generic)]
fn lag(cx: &mut Context, x: Value, Real(k): Real, _: SpareDots) -> Result<Value> {
    if !k.is_finite() {
        return Err(Error::invalid("k"));
    } else if k.fract() != 0.0 {
        cx.warn("'k' is not an integer")?;
    }
    let span = Span::given_to(&x)?;
    with_times(x, span.part(-k.round_ties_even(), span.len).tsp())
}

/// Differences, each at the time of its later observation.
#[builtin("diff.ts(x, ...)")]
fn diff(cx: &mut Context, x: Value, dots: Dots) -> Result<Value> {
    let (span, differences) = (Span::of(&x)?, cx.call_base("diff", std::iter::once(values(&x)?.into()).chain(dots.0))?);
    match Span::of(&differences)?.len {
        0 => Ok(differences),
        len => span.ending(len).mark(differences),
    }
}

/// The values that start with `first` and whose differences, taken `first.len() / lag` times, are `changes`.
fn summed(cx: &mut Context, mut first: Vec<f64>, changes: &[f64], lag: usize) -> Result<Vec<f64>> {
    let added = first.len();
    // Each block of `lag` becomes the start of one more difference.
    for start in (lag..added).step_by(lag) {
        cx.poll()?;
        (start..added).rev().for_each(|at| first[at] -= first[at - lag]);
    }
    first.extend_from_slice(changes);
    for start in (1..=added / lag).rev().map(|block| block * lag) {
        cx.poll()?;
        (start..first.len()).for_each(|at| first[at] += first[at - lag]);
    }
    Ok(first)
}

/// Undoes `diff` of a vector or of each column, from the first values `xi`.
#[builtin("diffinv(x, lag = 1, differences = 1, xi, ...)", generic)]
fn undo_diff(
    cx: &mut Context,
    x: Value,
    Count(lag): Count,
    Count(times): Count,
    first: Option<Value>,
    _: SpareDots,
) -> Result<Value> {
    let (added, count) = (lag.saturating_mul(times), x.matrix_dim().map_or(1, |(_, count)| count));
    if x.matrix_dim().is_none() && !is_bare_vector(&x) && !x.inherits("ts") {
        bail!("'x' is not a vector or matrix");
    } else if added == 0 {
        bail!("bad value for 'lag' or 'differences'");
    } else if first.as_ref().is_some_and(|first| crate::library::height(first) != added || first.len() != added * count)
    {
        bail!("'xi' must have 'lag' times 'differences' values for each series");
    }
    let first =
        first.map_or_else(|| filled(0.0, added.saturating_mul(count)), |first| Ok(first.cast(cx)?.into_owned()))?;
    let sums = by_column(cx, &x, |cx, at, changes| summed(cx, first[at * added..][..added].to_vec(), changes, lag))?;
    if !x.inherits("ts") {
        return Ok(sums);
    }
    let span = Span::of(&x)?;
    span.ending(span.len + added).mark(cx.call_base("ts", [sums])?)
}

/// The transpose, which has no times.
#[builtin("t.ts(x)")]
fn transpose(cx: &mut Context, x: Value) -> Result<Value> {
    cx.call_base("t", [values(&x)?])
}

/// The runs of observations that miss no value.
fn complete_runs(cx: &mut Context, x: &Value) -> Result<Vec<Range<usize>>> {
    let (len, gaps) = (Span::given_to(x)?.len, cx.call_base("is.na", [x.clone()])?);
    let (gaps, mut runs) = (gaps.cast::<Logical>(cx)?, Vec::<Range<usize>>::new());
    for at in (0..len).filter(|&at| gaps.iter().skip(at).step_by(len).all(|&gap| gap == Logical::FALSE)) {
        match runs.last_mut() {
            Some(run) if run.end == at => run.end += 1,
            _ => runs.push(at..at + 1),
        }
    }
    Ok(runs)
}

/// The observations that are `kept`, with a note of the others. Those of a series have their times, as do any if `is_timed`.
fn only(cx: &mut Context, x: Value, kept: Option<&Range<usize>>, is_timed: Result<bool>) -> Result<Value> {
    let (span, Some(kept)) = (Span::of(&x)?, kept) else { bail!("all times contain an NA") };
    if kept.len() == span.len {
        return Ok(x);
    }
    let omitted = Value::from_iter((0..kept.start).chain(kept.end..span.len).map(|at| at as i32 + 1));
    let part = rows(cx, &x, kept.start as f64, 1.0, kept.len())?;
    let part = part.with_attribute("na.action", omitted.with_class(&["omit"])?)?;
    if is_timed? || x.inherits("ts") { span.part(kept.start as f64, kept.len()).mark_like(&x, part) } else { Ok(part) }
}

/// A series without the missing values at its ends. One in its midst is an error.
#[builtin("na.omit.ts(object, ...)")]
fn na_omit(cx: &mut Context, x: Value, _: SpareDots) -> Result<Value> {
    match &complete_runs(cx, &x)?[..] {
        [_, _, ..] => bail!("time series contains internal NAs"),
        runs => only(cx, x, runs.first(), Ok(true)),
    }
}

/// The first of the longest stretches of a series that have no missing values. With `doTsp`, that of a plain vector
/// gets its times too.
#[builtin("na.contiguous(object, doTsp = FALSE, ...)", generic)]
fn longest_complete(cx: &mut Context, x: Value, is_timed: Result<bool>, _: SpareDots) -> Result<Value> {
    if x.is_empty() {
        return Ok(x);
    }
    let runs = complete_runs(cx, &x)?;
    only(cx, x, runs.iter().rev().max_by_key(|run| run.len()), is_timed)
}
