//! The seasons of a time series: summing over them, and separating them from the trend.

use super::{Real, Span, rows, values};
use crate::library::choice::choice;
use crate::library::prelude::*;
use crate::library::stats::sample::mean;
use crate::value::{DIMNAMES, filled};

builtins![aggregate, decompose];

/// A series of lower frequency, with `FUN` of each whole block of observations.
#[builtin("aggregate.ts(x, nfrequency, FUN = sum, ndeltat = 1, ts.eps = 1e-05, ...)")]
fn aggregate(
    cx: &mut Context,
    x: Value,
    frequency: Option<Real>,
    function: Option<Function>,
    interval: Result<Real>,
    fuzz: Result<Real>,
    dots: LazyDots,
) -> Result<Value> {
    let x = cx.call_base("as.ts", [x])?;
    let frequency = frequency.map_or_else(|| interval.map(|Real(interval)| 1.0 / interval), |given| Ok(given.0))?;
    let span = Span::of(&x)?;
    let ratio = span.frequency / frequency;
    if ratio == 1.0 {
        return Ok(x);
    }
    let Real(fuzz) = fuzz?;
    let (block, columns) = ((ratio + fuzz) as usize, x.matrix_dim().map(|(_, columns)| columns));
    if block == 0 || frequency <= 0.0 || (ratio - ratio.round()).abs() > fuzz {
        bail!("cannot change frequency from {} to {frequency}", span.frequency);
    }
    let len = span.len / block;
    let blocks = rows(cx, &x, 0.0, 1.0, len * block)?.with_dim(&[block, len * columns.unwrap_or(1)])?;
    let arguments = [blocks, 2.into(), function.map_or("sum".into(), |function| function.0)].map(Argument::from);
    let results = cx.call_base("apply", arguments.into_iter().chain(dots.0))?.with_attribute("dim", Value::NULL)?;
    let len = results.len() / columns.unwrap_or(1);
    let results = match columns {
        Some(columns) => results.with_dim(&[len, columns])?.with_attribute(DIMNAMES, x.attribute(DIMNAMES))?,
        None => results,
    };
    Span { len, frequency, ..span }.mark(results)
}

/// The mean of the values that are not missing in each season, from that of the first.
pub fn seasonal_means(xs: &[f64], period: usize) -> Vec<f64> {
    let present = |season: usize| Vec::from_iter(xs[season..].iter().step_by(period).copied().filter(|x| !x.is_nan()));
    (0..period).map(|season| mean(&present(season))).collect()
}

/// Splits a series into a trend, which is its moving average over one period, a seasonal figure, and the rest.
#[builtin("decompose(x, type = c('additive', 'multiplicative'), filter = NULL)")]
fn decompose(cx: &mut Context, x: Value, kind: Option<Value>, weights: Option<Value>) -> Result<Value> {
    let (kind, span, xs) = (choice(kind, &["additive", "multiplicative"])?, Span::of(&x)?, x.cast::<f64>(cx)?);
    let period = span.frequency as usize;
    if period <= 1 || xs.iter().filter(|x| !x.is_nan()).count() / 2 < period {
        bail!("time series has no or less than 2 periods");
    } else if xs.len() != span.len {
        return Err(Error::unsupported("decompose() of several series"));
    }
    // An even period is centred by halving the weights at its two ends.
    let mut average = filled(1.0 / period as f64, period | 1)?;
    if period.is_multiple_of(2) {
        [0, period].into_iter().for_each(|end| average[end] /= 2.0);
    }
    let trend = cx.call_base("filter", [values(&x)?, weights.unwrap_or(average.into())])?.cast::<f64>(cx)?.into_owned();
    let remove = |x: f64, part: f64| if kind == "additive" { x - part } else { x / part };
    let detrended: Vec<f64> = xs.iter().zip(&trend).map(|(&x, &trend)| remove(x, trend)).collect();
    let means = seasonal_means(&detrended, period);
    let figure: Vec<f64> = means.iter().map(|&it| remove(it, mean(&means))).collect();
    let seasonal: Vec<f64> = figure.iter().copied().cycle().take(span.len).collect();
    let random: Value =
        xs.iter().zip(&seasonal).zip(&trend).map(|((&x, &season), &trend)| remove(remove(x, season), trend)).collect();
    Value::record([
        ("x", x.clone()),
        ("seasonal", span.mark(seasonal.into())?),
        ("trend", span.mark(trend.into())?),
        ("random", span.mark(random)?),
        ("figure", figure.into()),
        ("type", kind.into()),
    ])
    .with_class(&["decomposed.ts"])
}
