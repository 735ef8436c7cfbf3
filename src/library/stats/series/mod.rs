//! Time series: vectors and matrices whose `tsp` attribute holds their first time, last time and frequency.

pub(super) mod arima;
pub(super) mod autocorrelation;
pub(super) mod autoregression;
pub(super) mod create;
pub(super) mod forecast;
pub(super) mod holt_winters;
pub(super) mod kernels;
mod process;
pub(super) mod seasons;
pub(super) mod show;
pub(super) mod spectrum;
pub(super) mod stl;
pub(super) mod stretch;
pub(super) mod theory;

use crate::library::prelude::*;
use crate::value::{CLASS, index};

const TSP: &str = "tsp";

/// Times that differ by less than this many steps are the same.
const FUZZ: f64 = 1e-5;

/// The times of a series.
#[derive(Clone, Copy)]
pub struct Span {
    start: f64,
    len: usize,
    /// Observations in each unit of time.
    pub frequency: f64,
}

impl Span {
    /// Without a `tsp`, the times are 1, 2, 3 and so on.
    pub fn of(x: &Value) -> Result<Span> {
        let len = match x.dim() {
            Some([_, _, _, ..]) => bail!("a time series must be a vector or a matrix"),
            dim => dim.map_or(x.len(), |dim| dim[0] as usize),
        };
        let Some(tsp) = x.attribute(TSP) else { return Ok(Span { start: 1.0, len, frequency: 1.0 }) };
        match *tsp.cast::<f64>(&mut Quietly)? {
            [start, end, frequency]
                if frequency > 0.0 && ((end - start) * frequency + 1.0 - len as f64).abs() < 0.5 =>
            {
                Ok(Span { start, len, frequency })
            }
            _ => bail!("invalid time series parameters specified"),
        }
    }

    /// The time of the observation `step` places after the first.
    fn time(self, step: f64) -> f64 {
        self.start + step / self.frequency
    }

    fn end(self) -> f64 {
        self.time(self.len as f64 - 1.0)
    }

    /// How many places after the first observation `time` is.
    fn step(self, time: f64) -> f64 {
        (time - self.start) * self.frequency
    }

    /// `len` observations from the one that is `step` places after the first.
    fn part(self, step: f64, len: usize) -> Span {
        Span { start: self.time(step), len, ..self }
    }

    /// A time as its unit and its season from one, if it falls on a season.
    fn unit_and_season(self, time: f64) -> Option<[f64; 2]> {
        let (steps, frequency) = ((time * self.frequency).round(), self.frequency.round());
        let is_whole = (time * self.frequency - steps).abs() < FUZZ && (self.frequency - frequency).abs() < FUZZ;
        is_whole.then(|| [steps.div_euclid(frequency), steps.rem_euclid(frequency) + 1.0])
    }

    fn tsp(self) -> Value {
        vec![self.start, self.end(), self.frequency].into()
    }

    /// Makes `values` a series with these times.
    pub fn mark(self, values: Value) -> Result<Value> {
        let is_multiple = values.matrix_dim().is_some_and(|(_, columns)| columns > 1);
        values.with_attribute(TSP, self.tsp())?.with_class(if is_multiple {
            &["mts", "ts", "matrix", "array"]
        } else {
            &["ts"]
        })
    }

    /// Gives `values` these times, and makes them a series if `model` is one.
    fn mark_like(self, model: &Value, values: Value) -> Result<Value> {
        if model.inherits("ts") { self.mark(values) } else { values.with_attribute(TSP, self.tsp()) }
    }
}

/// A time, given as itself or as a unit and a season.
fn read_time(given: &Value, frequency: f64, name: &str) -> Result<f64> {
    match *given.cast::<f64>(&mut Quietly)? {
        [time] if time.is_finite() => Ok(time),
        [unit, season, ..] if (unit + season).is_finite() => Ok(unit + (season - 1.0) / frequency),
        _ => bail!("bad value for '{name}'"),
    }
}

/// `x` as a series, after `na_action`. Without one, a missing value is an error.
fn complete(cx: &mut Context, x: Value, na_action: Option<&Function>) -> Result<Value> {
    let x = cx.call_base("as.ts", [x])?;
    match na_action {
        Some(action) => cx.apply(action, [x]),
        None => cx.call_base("na.fail", [x]),
    }
}

/// One series of finite values.
fn observations(cx: &mut Context, x: Value, na_action: Option<&Function>) -> Result<(Span, Vec<f64>)> {
    let x = complete(cx, x, na_action)?;
    let (span, xs) = (Span::of(&x)?, super::sample::numbers(cx, &x)?.into_owned());
    if xs.len() != span.len {
        return Err(Error::unsupported("this for several series"));
    } else if !xs.iter().all(|x| x.is_finite()) {
        bail!("the series must be finite");
    }
    Ok((span, xs))
}

/// Draws `result` with the options of `plot`, if there are any, and has it printed if not.
fn drawn(cx: &mut Context, result: Value, plot: Option<LazyDots>) -> Result<Value> {
    let is_drawn = plot.is_some();
    if let Some(options) = plot {
        cx.call_base("plot", std::iter::once(result.clone().into()).chain(options.0))?;
    }
    cx.visible = !is_drawn;
    Ok(result)
}

/// The observations without their times.
fn values(x: &Value) -> Result<Value> {
    x.clone().with_attributes(x.attributes().filter(|name| name != TSP && name != CLASS))
}

/// The elements or rows of `x` at `len` steps from `first`, which counts from zero. Those outside it are NA.
fn rows(x: &Value, first: f64, stride: f64, len: usize) -> Result<Value> {
    let (height, mut ordinals) = (x.dim().map_or(x.len() as f64, |dim| dim[0].into()), allocate(len)?);
    let place = |at: usize| Some(first + stride * at as f64).filter(|step| (0.0..height).contains(step));
    ordinals.extend((0..len).map(|at| place(at).map_or(NA_REAL, |step| step + 1.0)));
    index::subset(x, &[ordinals.into(), Value::MISSING][..if x.matrix_dim().is_some() { 2 } else { 1 }], false)
}
