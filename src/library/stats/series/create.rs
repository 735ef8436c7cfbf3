//! Making a time series, and asking for its times.

use super::{Real, Span, TSP, read_time, values, with_times};
use crate::library::base::sequence::ordinals;
use crate::library::prelude::*;
use crate::library::stats::models::least_squares::all_finite;
use crate::library::stats::sample::numbers;
use crate::value::{CLASS, DIMNAMES, LEVELS, NAMES, index};

builtins![ts, as_ts, is_ts, is_mts, tsp, has_tsp, set_tsp, start, end, frequency, deltat, time, cycle];

/// A time series of `frequency` observations in each unit of time, or a matrix of them. `start` and `end` are times,
/// or units and seasons. Given both, the data are recycled or cut to fit.
///
/// ```r
/// ts(1:5, start = c(2024, 2), frequency = 4)
/// #>      Qtr1 Qtr2 Qtr3 Qtr4
/// #> 2024         1    2    3
/// #> 2025    4    5
/// ```
#[builtin("ts(data = NA, start, end, frequency, deltat = 1, ts.eps = 1e-05, class, names)")]
fn ts(
    cx: &mut Context,
    data: Value,
    start: Option<Value>,
    end: Option<Value>,
    frequency: Option<Real>,
    interval: Result<Real>,
    Real(fuzz): Real,
    class: Option<Value>,
    names: Option<Value>,
) -> Result<Value> {
    let mut data = values(&if data.inherits("data.frame") { cx.call_base("data.matrix", [data])? } else { data })?;
    let frequency = frequency.map_or_else(|| interval.map(|Real(interval)| 1.0 / interval), |given| Ok(given.0))?;
    let is_nearly_whole = frequency > 1.0 && frequency.fract() != 0.0 && (frequency - frequency.round()).abs() < fuzz;
    let frequency = if is_nearly_whole { frequency.round() } else { frequency };
    if data.is_empty() {
        bail!("'ts' object must have one or more observations");
    } else if !(frequency > 0.0 && frequency.is_finite()) || data.dim().is_some_and(|dim| dim.len() > 2) {
        bail!("invalid time series parameters specified");
    }
    let mut span = Span { frequency, ..Span::given_to(&data)? };
    let end = end.map(|end| read_time(&end, frequency, "end")).transpose()?;
    match (start, end) {
        (None, None) => {}
        (None, Some(end)) => span.start = end - (span.len as f64 - 1.0) / frequency,
        (Some(start), None) => span.start = read_time(&start, frequency, "start")?,
        (Some(start), Some(end)) => {
            span.start = read_time(&start, frequency, "start")?;
            let steps = span.step(end);
            if span.start > end {
                bail!("'start' cannot be after 'end'");
            } else if (steps - steps.round()).abs() > fuzz * steps.max(1.0) {
                bail!("'end' must be a whole number of cycles after 'start'");
            }
            let len = (steps + 1.01) as usize;
            if (span.part(0.0, len).end() - end).abs() > fuzz {
                bail!("invalid time series parameters specified");
            } else if len > span.len && data.dim().is_none() {
                data.set_attribute(NAMES, Value::NULL)?;
            }
            let levels = data.attribute(LEVELS);
            let places = cx.call_base("rep_len", [ordinals(0..span.len), Value::count(len)])?;
            data = index::subset(&data, &[places, Value::MISSING][..data.dim().map_or(1, <[i32]>::len)], false)?;
            data.set_attribute(LEVELS, levels.into())?;
            span.len = len;
        }
    }
    if let Some((_, columns)) = data.matrix_dim() {
        let own = || data.dimnames(1).map(|names| Value::from(names.to_vec()));
        let names =
            names.or_else(own).unwrap_or_else(|| Value::strings((1..=columns).map(|at| format!("Series {at}"))));
        data.set_attribute(DIMNAMES, Value::list(vec![Value::NULL, names]))?;
    }
    match class {
        None => span.mark(data),
        Some(class) if class.as_string().is_some_and(|class| class == "none") => data.with_attribute(TSP, span.tsp()),
        Some(class) => data.with_attribute(TSP, span.tsp())?.with_attribute(CLASS, class),
    }
}

/// `x` as a time series, at the times 1, 2, 3 and so on unless it has its own.
#[builtin("as.ts(x, ...)", generic)]
fn as_ts(cx: &mut Context, x: Value, _: SpareDots) -> Result<Value> {
    if x.attribute(TSP).is_some() { Span::of(&x)?.mark(x) } else { cx.call_base("ts", [x]) }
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

/// `x` with the times 1, 2, 3 and so on as its `tsp`, unless it has its own.
#[builtin("hasTsp(x)")]
fn has_tsp(x: Value) -> Result<Value> {
    let times = Span::given_to(&x)?.tsp();
    if x.attribute(TSP).is_some() { Ok(x) } else { x.with_attribute(TSP, times) }
}

/// Sets the first time, the last time and the frequency. With `NULL`, `x` is no longer a series.
#[builtin("`tsp<-`(x, value)")]
fn set_tsp(x: Value, value: Value) -> Result<Value> {
    if value.is_null() && x.inherits("ts") { values(&x) } else { with_times(x, value) }
}

fn reported(span: Span, time: f64, Real(fuzz): Real) -> Value {
    span.unit_and_season(time, fuzz).map_or(time.into(), |pair| pair.to_vec().into())
}

/// The unit and season of the first observation, or its time if that is between seasons.
#[builtin("start(x, ts.eps = 1e-05, ...)", generic)]
fn start(x: Value, fuzz: Real, _: SpareDots) -> Result<Value> {
    Span::given_to(&x).map(|span| reported(span, span.start, fuzz))
}

/// The unit and season of the last observation, or its time if that is between seasons.
#[builtin("end(x, ts.eps = 1e-05, ...)", generic)]
fn end(x: Value, fuzz: Real, _: SpareDots) -> Result<Value> {
    Span::given_to(&x).map(|span| reported(span, span.end(), fuzz))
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
#[builtin("time(x, offset = 0, ts.eps = 1e-05, ...)", generic)]
fn time(cx: &mut Context, x: Value, offset: Value, Real(fuzz): Real, _: SpareDots) -> Result<Value> {
    let span = Span::given_to(&x)?;
    let shifts = cx.call_base("/", [offset, span.frequency.into()])?;
    let shifted = cx.call_base("+", [(0..span.len).map(|step| span.time(step as f64)).collect(), shifts])?;
    let times = numbers(cx, &shifted)?;
    if times.len() != span.len || (span.len > 1 && !all_finite(&times)) {
        return Err(Error::invalid("offset"));
    }
    // Rounding must not put January in the year before.
    let snapped = |&time: &f64| Some(time.round_ties_even()).filter(|unit| (unit - time).abs() < fuzz).unwrap_or(time);
    span.mark_like(&x, times.iter().map(snapped).collect::<Value>().with_attributes(shifted.attributes().into_owned())?)
}

/// The season of each observation, from one.
#[builtin("cycle(x, ...)", generic)]
fn cycle(x: Value, _: SpareDots) -> Result<Value> {
    let span = Span::given_to(&x)?;
    let first = (span.start.rem_euclid(1.0) * span.frequency).round();
    span.mark_like(&x, (0..span.len).map(|step| (first + step as f64) % span.frequency + 1.0).collect())
}
