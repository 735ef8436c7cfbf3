//! Making a time series, and asking for its times.

use super::{FUZZ, Span, TSP, read_time, values};
use crate::library::prelude::*;

use crate::value::{DIMNAMES, index};

builtins![ts, as_ts, is_ts, is_mts, tsp, set_tsp, start, end, frequency, deltat, time, cycle];

/// A time series of `frequency` observations in each unit of time, or a matrix of them. `start` and `end` are times,
/// or units and seasons. Given both, the data are recycled or cut to fit.
///
/// ```r
/// ts(1:5, start = c(2024, 2), frequency = 4)
/// #>      Qtr1 Qtr2 Qtr3 Qtr4
/// #> 2024         1    2    3
/// #> 2025    4    5
/// ```
#[builtin("ts(data = NA, start, end, frequency, deltat = 1, names)")]
fn ts(
    cx: &mut Context,
    data: Value,
    start: Option<Value>,
    end: Option<Value>,
    frequency: Option<f64>,
    interval: f64,
    names: Option<Value>,
) -> Result<Value> {
    let mut data = values(&if data.inherits("data.frame") { cx.call_base("data.matrix", [data])? } else { data })?;
    let frequency = frequency.unwrap_or(1.0 / interval);
    let frequency =
        if frequency > 1.0 && (frequency - frequency.round()).abs() < FUZZ { frequency.round() } else { frequency };
    let mut span = Span { frequency, ..Span::of(&data)? };
    if span.len == 0 {
        bail!("'ts' object must have one or more observations");
    } else if !(frequency > 0.0 && frequency.is_finite()) {
        bail!("invalid time series parameters specified");
    }
    let end = end.map(|end| read_time(&end, frequency, "end")).transpose()?;
    match (start, end) {
        (None, None) => {}
        (None, Some(end)) => span.start = end - (span.len as f64 - 1.0) / frequency,
        (Some(start), None) => span.start = read_time(&start, frequency, "start")?,
        (Some(start), Some(end)) => {
            span.start = read_time(&start, frequency, "start")?;
            if span.start > end {
                bail!("'start' cannot be after 'end'");
            }
            let len = (span.step(end) + 1.01) as usize;
            let places =
                cx.call_base("rep_len", [crate::library::base::sequence::ordinals(0..span.len), Value::count(len)])?;
            data = index::subset(
                &data,
                &[places, Value::MISSING][..if data.matrix_dim().is_some() { 2 } else { 1 }],
                false,
            )?;
            span.len = len;
        }
    }
    if let Some((_, columns)) = data.matrix_dim() {
        let own = || data.dimnames(1).map(|names| Value::from(names.to_vec()));
        let names =
            names.or_else(own).unwrap_or_else(|| Value::strings((1..=columns).map(|at| format!("Series {at}"))));
        data.set_attribute(DIMNAMES, Value::list(vec![Value::NULL, names]))?;
    }
    span.mark(data)
}

/// `x` as a time series, at the times 1, 2, 3 and so on unless it has its own.
#[builtin("as.ts(x, ...)", generic)]
fn as_ts(cx: &mut Context, x: Value, _: SpareDots) -> Result<Value> {
    if x.attribute(TSP).is_some() { Span::of(&x)?.mark(x) } else { ts(cx, x, None, None, None, 1.0, None) }
}

/// Whether `x` is a time series.
#[builtin("is.ts(x)")]
fn is_ts(x: Value) -> Result<bool> {
    Ok(x.inherits("ts") && !x.is_empty())
}

/// Whether `x` is several time series.
#[builtin("is.mts(x)")]
fn is_mts(x: Value) -> Result<bool> {
    Ok(x.inherits("mts"))
}

/// The first time, the last time and the frequency of a series.
#[builtin("tsp(x)")]
fn tsp(x: Value) -> Result<Value> {
    Ok(x.attribute(TSP).into())
}

/// Sets the first time, the last time and the frequency. With `NULL`, `x` is no longer a series.
#[builtin("`tsp<-`(x, value)")]
fn set_tsp(x: Value, value: Value) -> Result<Value> {
    let x = if value.is_null() && x.inherits("ts") { values(&x)? } else { x.with_attribute(TSP, value)? };
    Span::of(&x).map(|_| x)
}

fn reported(span: Span, time: f64) -> Value {
    span.unit_and_season(time).map_or(time.into(), |pair| pair.to_vec().into())
}

/// The unit and season of the first observation, or its time if that is between seasons.
#[builtin("start(x, ...)", generic)]
fn start(x: Value, _: SpareDots) -> Result<Value> {
    Span::of(&x).map(|span| reported(span, span.start))
}

/// The unit and season of the last observation, or its time if that is between seasons.
#[builtin("end(x, ...)", generic)]
fn end(x: Value, _: SpareDots) -> Result<Value> {
    Span::of(&x).map(|span| reported(span, span.end()))
}

/// The number of observations in each unit of time.
#[builtin("frequency(x, ...)", generic)]
fn frequency(x: Value, _: SpareDots) -> Result<f64> {
    Ok(Span::of(&x)?.frequency)
}

/// The time between observations.
#[builtin("deltat(x, ...)", generic)]
fn deltat(x: Value, _: SpareDots) -> Result<f64> {
    Ok(1.0 / Span::of(&x)?.frequency)
}

/// The time of each observation, `offset` steps later.
#[builtin("time(x, offset = 0, ...)", generic)]
fn time(x: Value, offset: f64, _: NoDots) -> Result<Value> {
    let span = Span::of(&x)?;
    // Rounding must not put January in the year before.
    let snapped = |time: f64| if (time - time.round()).abs() * span.frequency < FUZZ { time.round() } else { time };
    span.mark_like(&x, (0..span.len).map(|step| snapped(span.time(step as f64 + offset))).collect())
}

/// The season of each observation, from one.
#[builtin("cycle(x, ...)", generic)]
fn cycle(x: Value, _: SpareDots) -> Result<Value> {
    let span = Span::of(&x)?;
    let first = (span.start.rem_euclid(1.0) * span.frequency).round();
    span.mark_like(&x, (0..span.len).map(|step| (first + step as f64) % span.frequency + 1.0).collect())
}
