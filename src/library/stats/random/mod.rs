//! Random numbers, with GNU R's streams: one loop recycles the parameters of every generator.

pub mod combined;
pub mod continuous;
mod counts;
pub mod discrete;
mod gamma;
pub mod sample;
pub mod seed;
mod stream;

pub use stream::{Stream, with_stream};

use crate::library::prelude::*;
use crate::library::recycle::scalars;

/// How many numbers are drawn between two looks at the interrupt flag.
const BATCH: usize = 1024;

/// How many numbers to draw: the value of `n`, or its length if that is not one.
#[derive(Clone, Copy)]
pub struct Count(usize);

impl crate::eval::FromArgument for Count {
    #[inline]
    fn from_value(cx: &mut Context, n: Value, name: &str) -> Result<Count> {
        match n.len() {
            1 if n.type_of() == Type::Complex => {
                n.coerce(Type::Double, cx).and_then(|n| Count::from_value(cx, n, name))
            }
            1 => usize::from_value(cx, n, name).map(Count).map_err(|_| invalid_arguments()),
            len if n.type_of().is_vector() => Ok(Count(len)),
            _ => Err(invalid_arguments()),
        }
    }
}

fn invalid_arguments() -> Error {
    Error::new("invalid arguments")
}

/// `count` elements, of which `extend` adds as many as it is told to.
fn in_batches<T>(
    cx: &mut Context,
    count: usize,
    mut extend: impl FnMut(&mut Stream, &mut Vec<T>, usize),
) -> Result<Vec<T>> {
    let mut drawn = allocate(count)?;
    while drawn.len() < count {
        cx.poll()?;
        let wanted = BATCH.min(count - drawn.len());
        with_stream(cx, |stream| extend(stream, &mut drawn, wanted))?;
    }
    Ok(drawn)
}

/// Draws with recycled parameters. `variate` gives NaN for parameters that make no sense, and is not asked about NA.
#[inline(always)]
fn draw<const N: usize>(
    cx: &mut Context,
    Count(count): Count,
    parameters: [&Value; N],
    mut variate: impl FnMut(&mut Stream, [f64; N]) -> f64,
) -> Result<Value> {
    let mut variate =
        |stream: &mut Stream, x: [f64; N]| if x.iter().any(|x| x.is_nan()) { f64::NAN } else { variate(stream, x) };
    if count == 1
        && let Some(parameters) = scalars(parameters)
    {
        let drawn = with_stream(cx, |stream| variate(stream, parameters))?;
        return warn_if(cx, drawn.is_nan()).map(|()| drawn.into());
    }
    draw_many(cx, count, parameters, variate)
}

#[inline(never)]
fn draw_many<const N: usize>(
    cx: &mut Context,
    count: usize,
    parameters: [&Value; N],
    mut variate: impl FnMut(&mut Stream, [f64; N]) -> f64,
) -> Result<Value> {
    if parameters.iter().any(|parameter| !parameter.type_of().is_real() || parameter.is_factor()) {
        return Err(invalid_arguments());
    }
    let columns = parameters.iter().map(|parameter| parameter.cast::<f64>(cx)).collect::<Result<Vec<_>>>()?;
    if columns.iter().any(|column| column.is_empty()) {
        warn_if(cx, count > 0)?;
        return crate::value::filled(NA_REAL, count).map(Value::from);
    }
    let mut columns: [_; N] = std::array::from_fn(|at| columns[at].iter().cycle());
    let drawn = in_batches(cx, count, |stream, drawn, wanted| {
        let mut next = || columns.each_mut().map(|column| column.next().copied().unwrap_or(NA_REAL));
        drawn.extend((0..wanted).map(|_| variate(stream, next())));
    })?;
    warn_if(cx, drawn.iter().any(|x| x.is_nan()))?;
    Ok(drawn.into())
}

fn warn_if(cx: &mut Context, made_nan: bool) -> Result<()> {
    if made_nan { cx.warn("NAs produced") } else { Ok(()) }
}
