//! Time series: vectors and matrices whose `tsp` attribute holds their first time, last time and frequency.

pub(super) mod alignment;
pub(super) mod arima;
pub(super) mod autocorrelation;
pub(super) mod autoregression;
pub(super) mod create;
pub(super) mod forecast;
pub(super) mod holt_winters;
pub(super) mod kalman;
pub(super) mod kernels;
mod lags;
mod process;
pub(super) mod seasons;
mod several;
pub(super) mod show;
pub(super) mod spectrum;
mod square;
mod state_space;
pub(super) mod stl;
pub(super) mod stretch;
pub(super) mod structural;
pub(super) mod theory;
pub(super) mod window;

use crate::eval::{FromArgument, Numeric};
use crate::format::{DeparseOptions, deparse};
use crate::library::base::generic::{select, select_block};
use crate::library::height;
use crate::library::prelude::*;
use crate::value::CLASS;

const TSP: &str = "tsp";

/// Times that differ by less than this many steps are the same.
const FUZZ: f64 = 1e-5;

/// One number that takes part in arithmetic and comparisons, so it is neither missing, text nor complex.
#[derive(Clone, Copy)]
pub struct Real(pub f64);

impl FromArgument for Real {
    fn from_value(cx: &mut Context, value: Value, name: &str) -> Result<Real> {
        let Numeric(number) = Numeric::<f64>::from_value(cx, value, name)?;
        if number.is_nan() { Err(Error::invalid(name)) } else { Ok(Real(number)) }
    }
}

/// One number, converted as by `as.integer`, that is not negative.
pub struct Count(pub usize);

impl FromArgument for Count {
    fn from_value(cx: &mut Context, value: Value, name: &str) -> Result<Count> {
        match *value.cast::<i32>(cx)? {
            [count] if count >= 0 => Ok(Count(count as usize)),
            _ => Err(Error::invalid(name)),
        }
    }
}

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
        let len = x.dim().map_or(x.len(), |dim| dim[0] as usize);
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

    /// The times of `x`, if it is something that can have any.
    fn given_to(x: &Value) -> Result<Span> {
        if x.is_empty() {
            bail!("cannot assign 'tsp' to zero-length vector");
        } else if !x.type_of().is_vector() || height(x) != Span::of(x)?.len {
            bail!("a time series must be a vector or a matrix");
        }
        Span::of(x)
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

    /// `len` observations that end where these do.
    fn ending(self, len: usize) -> Span {
        self.part(self.len as f64 - len as f64, len)
    }

    /// A time as its unit and its season from one, if it is within `fuzz` steps of a season.
    fn unit_and_season(self, time: f64, fuzz: f64) -> Option<[f64; 2]> {
        let is_whole = |x: f64| (x - x.round()).abs() < fuzz;
        let unit = (time + fuzz).floor();
        (is_whole(time * self.frequency) && is_whole(self.frequency))
            .then(|| [unit, ((time - unit) * self.frequency + 1.001).floor()])
    }

    fn tsp(self) -> Value {
        vec![self.start, self.end(), self.frequency].into()
    }

    /// Makes `values` a series with these times.
    pub fn mark(self, values: Value) -> Result<Value> {
        if values.is_empty() {
            bail!("'ts' object must have one or more observations");
        }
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

/// `x` with the attribute `tsp`, which must have a time for each observation.
fn with_times(x: Value, tsp: Value) -> Result<Value> {
    let (given, x) = (tsp.cast::<f64>(&mut Quietly)?, x.with_attribute(TSP, tsp.clone())?);
    let span = Span::of(&x)?;
    if given.get(1).is_some_and(|end| (end - span.end()).abs() > FUZZ) {
        bail!("invalid time series parameters specified");
    }
    Ok(x)
}

/// A time, given as itself or as a unit and a season.
fn read_time(given: &Value, frequency: f64, name: &str) -> Result<f64> {
    match *given.cast::<f64>(&mut Quietly)? {
        _ if !given.type_of().is_real() => bail!("bad value for '{name}'"),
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

/// Refuses a series of flags or text, as the models do.
fn check_numeric(x: &Value) -> Result<()> {
    if matches!(x.type_of(), Type::Integer | Type::Double) { Ok(()) } else { bail!("'x' must be numeric") }
}

/// One or more series of finite values, column by column.
fn columns(cx: &mut Context, x: &Value) -> Result<(Span, Vec<Vec<f64>>)> {
    let (span, xs) = (Span::given_to(x)?, super::sample::numbers(cx, x)?);
    if !xs.iter().all(|x| x.is_finite()) {
        bail!("the series must be finite");
    }
    Ok((span, xs.chunks(span.len).map(<[f64]>::to_vec).collect()))
}

/// One series of finite values.
fn observations(cx: &mut Context, x: Value, na_action: Option<&Function>) -> Result<(Span, Vec<f64>)> {
    let x = complete(cx, x, na_action)?;
    match columns(cx, &x)? {
        (span, mut all) if all.len() == 1 => Ok((span, all.swap_remove(0))),
        _ => bail!("only univariate series are allowed"),
    }
}

/// What `change` makes of each column of `x` and its place, side by side if `x` is a matrix.
fn by_column(
    cx: &mut Context,
    x: &Value,
    mut change: impl FnMut(&mut Context, usize, &[f64]) -> Result<Vec<f64>>,
) -> Result<Value> {
    let xs = x.cast::<f64>(cx)?;
    let Some((rows, count)) = x.matrix_dim() else { return Ok(change(cx, 0, &xs)?.into()) };
    let mut cells = Vec::new();
    for at in 0..count {
        cells.append(&mut change(cx, at, &xs[at * rows..][..rows])?);
    }
    let rows = cells.len() / count.max(1);
    Value::from(cells).with_dim(&[rows, count])
}

/// The call of a fit, in lines of about 75 characters.
fn wide_call(fit: &Value) -> Result<String> {
    let options = DeparseOptions { width_cutoff: 75, ..DeparseOptions::default() };
    Ok(deparse(&super::results::field(fit, "call")?, &options)?.join("\n"))
}

fn column_names(x: &Value) -> Value {
    x.dimnames(1).map(<[Str]>::to_vec).into()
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
fn rows(cx: &mut Context, x: &Value, first: f64, stride: f64, len: usize) -> Result<Value> {
    let (height, mut ordinals) = (Span::of(x)?.len as f64, allocate(len)?);
    let place = |at: usize| Some(first + stride * at as f64).filter(|step| (0.0..height).contains(step));
    ordinals.extend((0..len).map(|at| place(at).map_or(NA_REAL, |step| step + 1.0)));
    if x.matrix_dim().is_some() {
        select_block(cx, x, &[ordinals.into(), Value::MISSING])
    } else {
        select(cx, x, ordinals)
    }
}
