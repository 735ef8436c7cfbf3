//! How a series goes with its own past.

use super::results::field;
use super::sample::{has_missing, mean, sum_pairs};
use crate::library::choice::choice;
use crate::library::prelude::*;

/// The autocorrelations or autocovariances of one series. Nothing can be drawn, so `plot` must be FALSE.
///
/// ```r
/// c(acf(1:4, lag.max = 1, plot = FALSE)$acf)
/// #> [1] 1.00 0.25
/// ```
#[builtin("acf(x, lag.max = NULL, type = c('correlation', 'covariance'), plot = TRUE, na.action, demean = TRUE)")]
fn acf(
    cx: &mut Context,
    x: Lazy,
    most: Option<usize>,
    kind: Option<Value>,
    plot: bool,
    _: Unsupported,
    demean: bool,
) -> Result<Value> {
    let (name, x) = (cx.call_base("deparse1", [x.expression().clone()])?, x.force(cx)?);
    if plot {
        return Err(Error::unsupported("plots, so acf() needs plot = FALSE"));
    } else if x.matrix_dim().is_some_and(|(_, columns)| columns != 1) {
        return Err(Error::unsupported("acf() of several series"));
    }
    let (kind, xs) = (choice(kind, &["correlation", "covariance"])?, x.cast::<f64>(cx)?);
    if has_missing(&xs) || xs.is_empty() {
        bail!("missing values in object");
    }
    let (count, level) = (xs.len(), if demean { mean(&xs) } else { 0.0 });
    let centred = Vec::from_iter(xs.iter().map(|x| x - level));
    let product = |lag: usize| sum_pairs(&centred[lag..], &centred[..count - lag], &|a, b| a * b);
    let divisor = if kind == "correlation" { product(0) } else { count as f64 };
    let lags = 0..most.unwrap_or((10.0 * (count as f64).log10()) as usize).min(count - 1) + 1;
    let values = lags.clone().map(|lag| Ok(cx.poll().map(|()| product(lag) / divisor)?)).collect::<Result<Value>>()?;
    let shape = [lags.len(), 1, 1];
    Value::record([
        ("acf", values.with_dim(&shape)?),
        ("type", kind.into()),
        ("n.used", Value::count(count)),
        ("lag", lags.map(|lag| lag as f64).collect::<Value>().with_dim(&shape)?),
        ("series", name),
        ("snames", Value::NULL),
    ])
    .with_class(&["acf"])
}

/// Shows the values by lag.
#[builtin("print.acf(x, digits = 3, ...)", invisible)]
fn print_acf(cx: &mut Context, x: Value, digits: Value, _: NoDots) -> Result<Value> {
    let (kind, series) = (field(&x, "type")?.first::<Str>()?, field(&x, "series")?.first::<Str>()?);
    cx.output(&format!("\nAuto{kind}s of series ‘{series}’, by lag\n\n"))?;
    let mut values = cx.call_base("c", [field(&x, "acf")?])?;
    if kind == *"correlation" {
        values = cx.call_base("round", [values, digits.clone()])?;
    }
    let values = cx.call_base("setNames", [values, field(&x, "lag")?])?;
    cx.call_base("print", [values.into(), Argument::named("digits", digits)]).map(|_| x)
}

builtins![acf, print_acf];
