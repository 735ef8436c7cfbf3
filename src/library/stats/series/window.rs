//! The part of a series that lies between two times.

use super::{FUZZ, Real, Span, read_time, rows};
use crate::library::prelude::*;
use crate::value::index;

builtins![window, set_window];

/// The times that a script asks for.
struct Request {
    start: Option<Value>,
    end: Option<Value>,
    frequency: Option<Real>,
    deltat: Option<Real>,
}

/// Every `stride`th step of a series from `first` to `last`, which count from zero and may lie outside it.
#[derive(Clone, Copy)]
struct Steps {
    first: f64,
    last: f64,
    stride: f64,
}

impl Request {
    fn steps(self, cx: &mut Context, span: Span) -> Result<Steps> {
        let frequency = match (self.frequency, self.deltat) {
            (Some(Real(frequency)), Some(Real(interval))) if (frequency * interval - 1.0).abs() > FUZZ => {
                bail!("'frequency' and 'deltat' are both supplied and are inconsistent")
            }
            (Some(Real(frequency)), _) => frequency,
            (None, interval) => interval.map_or(span.frequency, |Real(interval)| 1.0 / interval),
        };
        let mut stride = span.frequency / frequency;
        if !(stride > 0.5 && (stride - stride.round()).abs() < FUZZ) {
            stride = cx.warn("'frequency' not changed").map(|()| 1.0)?;
        }
        let step = |time: Option<Value>, name, usual| match time {
            Some(time) if time.len() > 2 => bail!("bad value for '{name}'"),
            Some(time) => read_time(&time, span.frequency, name).map(|time| span.step(time)),
            None => Ok(usual),
        };
        let (first, last) = (step(self.start, "start", 0.0)?, step(self.end, "end", span.len as f64 - 1.0)?);
        Ok(Steps { first: (first - FUZZ).ceil(), last: (last + FUZZ).floor(), stride: stride.round() })
    }
}

impl Steps {
    fn len(self) -> Result<usize> {
        if self.first > self.last {
            bail!("'start' cannot be after 'end'");
        }
        Ok((((self.last - self.first) / self.stride) as usize).saturating_add(1))
    }
}

/// The part of a series from `start` to `end`, thinned to a lower `frequency` if one is given. With `extend`, times
/// outside the series are NA.
#[builtin("window(x, start = NULL, end = NULL, frequency = NULL, deltat = NULL, extend = FALSE, ...)", generic)]
fn window(
    cx: &mut Context,
    x: Value,
    #[gathers(start, end, frequency, deltat)] request: Request,
    extends: bool,
    _: SpareDots,
) -> Result<Value> {
    let span = Span::given_to(&x)?;
    let mut steps = request.steps(cx, span)?;
    if steps.first < 0.0 && !extends {
        steps.first = cx.warn("'start' value not changed").map(|()| 0.0)?;
    }
    if steps.last >= span.len as f64 && !extends {
        steps.last = cx.warn("'end' value not changed").map(|()| span.len as f64 - 1.0)?;
    }
    let (Steps { first, stride, .. }, len) = (steps, steps.len()?);
    Span { frequency: span.frequency / stride, ..span.part(first, len) }
        .mark_like(&x, rows(cx, &x, first, stride, len)?)
}

/// Replaces what `window` would give, and lengthens the series if that lies outside it.
#[builtin("`window<-`(x, start = NULL, end = NULL, frequency = NULL, deltat = NULL, ..., value)", generic)]
fn set_window(
    cx: &mut Context,
    x: Value,
    #[gathers(start, end, frequency, deltat)] request: Request,
    _: SpareDots,
    value: Value,
) -> Result<Value> {
    if !x.inherits("ts") {
        bail!("only the window of a time series can be replaced");
    }
    let span = Span::of(&x)?;
    let steps = request.steps(cx, span)?;
    let (count, given) = (steps.len()?, crate::library::height(&value));
    let (from, to) = (steps.first.min(0.0), steps.last.max(span.len as f64 - 1.0));
    if given == 0 || !count.is_multiple_of(given) {
        bail!("number of values supplied is not a sub-multiple of the number of values to be replaced");
    } else if to - from >= span.len as f64 {
        cx.warn("extending time series when replacing values")?;
    }
    let len = (to - from + 1.0) as usize;
    let mut all = rows(cx, &x, from, 1.0, len)?;
    let places = (0..count).map(|at| steps.first - from + 1.0 + steps.stride * at as f64).collect();
    index::assign_subset(
        &mut all,
        &[places, Value::MISSING][..if x.matrix_dim().is_some() { 2 } else { 1 }],
        &value,
        cx,
    )?;
    span.part(from, len).mark(all)
}
