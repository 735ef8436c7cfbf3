//! How a series goes with its own past, or with that of another.

use super::Span;
use super::stretch::aligned;
use crate::format::deparse_line;
use crate::library::choice::choice;
use crate::library::prelude::*;
use crate::library::stats::results::field;
use crate::library::stats::sample::{has_missing, mean, sum_pairs, unframed};

builtins![acf, pacf, ccf, print_acf];

/// The observations of one series, less their mean.
struct Deviations {
    xs: Vec<f64>,
    frequency: f64,
}

impl Deviations {
    fn of(cx: &mut Context, x: Value, na_action: Option<&Function>, demean: bool) -> Result<Deviations> {
        let mut x = unframed(cx, x)?;
        if let Some(action) = na_action {
            x = cx.apply(action, [x])?;
        }
        if x.matrix_dim().is_some_and(|(_, columns)| columns != 1) {
            return Err(Error::unsupported("autocorrelations of several series"));
        }
        let mut xs = x.cast::<f64>(cx)?.into_owned();
        if xs.is_empty() || (na_action.is_none() && has_missing(&xs)) {
            bail!("missing values in object");
        } else if demean {
            let level = mean(&Vec::from_iter(xs.iter().copied().filter(|x| !x.is_nan())));
            xs.iter_mut().for_each(|x| *x -= level);
        }
        Ok(Deviations { xs, frequency: Span::of(&x)?.frequency })
    }

    /// With `other` as it was `lag` steps before. A pair with a missing value is left out of the count too.
    fn covariance(&self, cx: &mut Context, other: &Deviations, lag: usize) -> Result<f64> {
        cx.poll()?;
        let (later, earlier) = (&self.xs[lag..], &other.xs[..self.xs.len() - lag]);
        let sum = sum_pairs(later, earlier, &|a, b| a * b);
        if !sum.is_nan() {
            return Ok(sum / self.xs.len() as f64);
        }
        let products = later.iter().zip(earlier).map(|(a, b)| a * b).filter(|product| !product.is_nan());
        Ok(products.clone().sum::<f64>() / (products.count() + lag) as f64)
    }

    fn longest_lag(&self, asked: Option<usize>, series: f64) -> usize {
        asked.unwrap_or((10.0 * (self.xs.len() as f64 / series).log10()) as usize).min(self.xs.len() - 1)
    }

    /// The `acf` object for `values` from the lag `first` on. With `plot` it is drawn, and not printed.
    fn report(
        &self,
        cx: &mut Context,
        values: Vec<f64>,
        first: f64,
        [kind, name]: [&str; 2],
        plot: Option<LazyDots>,
    ) -> Result<Value> {
        let shape = [values.len(), 1, 1];
        let lags: Value = (0..values.len()).map(|at| (first + at as f64) / self.frequency).collect();
        let result = Value::record([
            ("acf", Value::from(values).with_dim(&shape)?),
            ("type", kind.into()),
            ("n.used", Value::count(self.xs.len())),
            ("lag", lags.with_dim(&shape)?),
            ("series", name.into()),
            ("snames", Value::NULL),
        ])
        .with_class(&["acf"])?;
        let is_drawn = plot.is_some();
        if let Some(options) = plot {
            cx.call_base("plot", std::iter::once(result.clone().into()).chain(options.0))?;
        }
        cx.visible = !is_drawn;
        Ok(result)
    }
}

/// Partial autocorrelations from the autocorrelations at lags 0, 1, 2 and so on, by the Durbin-Levinson recursion.
fn partial(cx: &mut Context, correlations: &[f64]) -> Result<Vec<f64>> {
    let (mut weights, mut partials) = (Vec::<f64>::new(), Vec::new());
    for lag in 1..correlations.len() {
        cx.poll()?;
        let predicted: f64 = weights.iter().zip(correlations[..lag].iter().rev()).map(|(w, r)| w * r).sum();
        let explained: f64 = weights.iter().zip(&correlations[1..]).map(|(w, r)| w * r).sum();
        let last = (correlations[lag] - predicted) / (1.0 - explained);
        weights =
            weights.iter().zip(weights.iter().rev()).map(|(w, mirrored)| w - last * mirrored).chain([last]).collect();
        partials.push(last);
    }
    Ok(partials)
}

/// The autocorrelations, autocovariances or partial autocorrelations of one series, which are drawn unless `plot` is
/// FALSE.
///
/// ```r
/// c(acf(1:4, lag.max = 1, plot = FALSE)$acf)
/// #> [1] 1.00 0.25
/// ```
#[builtin(
    "acf(x, lag.max = NULL, type = c('correlation', 'covariance', 'partial'), plot = TRUE, na.action = na.fail, demean = TRUE, ...)",
    transparent
)]
fn acf(
    cx: &mut Context,
    x: Lazy,
    most: Option<usize>,
    kind: Option<Value>,
    plot: bool,
    na_action: Option<Function>,
    demean: bool,
    options: LazyDots,
) -> Result<Value> {
    let (name, x) = (deparse_line(x.expression())?, x.force(cx)?);
    let (kind, x) =
        (choice(kind, &["correlation", "covariance", "partial"])?, Deviations::of(cx, x, na_action.as_ref(), demean)?);
    let mut values = (0..=x.longest_lag(most, 1.0)).map(|lag| x.covariance(cx, &x, lag)).collect::<Result<Vec<_>>>()?;
    if kind != "covariance" {
        values = values.iter().map(|covariance| covariance / values[0]).collect();
    }
    let (values, first) = if kind == "partial" { (partial(cx, &values)?, 1.0) } else { (values, 0.0) };
    x.report(cx, values, first, [kind, &name], plot.then_some(options))
}

/// The partial autocorrelations of one series.
#[builtin("pacf(x, lag.max = NULL, plot = TRUE, na.action = na.fail, ...)", transparent)]
fn pacf(
    cx: &mut Context,
    x: Lazy,
    most: Option<usize>,
    plot: bool,
    na_action: Option<Function>,
    options: LazyDots,
) -> Result<Value> {
    acf(cx, x, most, Some("partial".into()), plot, na_action, true, options)
}

/// The correlations or covariances of `x` with `y` at each lag, over the times that both cover.
#[builtin(
    "ccf(x, y, lag.max = NULL, type = c('correlation', 'covariance'), plot = TRUE, na.action = na.fail, ...)",
    transparent
)]
fn ccf(
    cx: &mut Context,
    x: Value,
    y: Value,
    most: Option<usize>,
    kind: Option<Value>,
    plot: bool,
    na_action: Option<Function>,
    options: LazyDots,
) -> Result<Value> {
    let (kind, both) =
        (choice(kind, &["correlation", "covariance"])?, [cx.call_base("as.ts", [x])?, cx.call_base("as.ts", [y])?]);
    let Some((span, parts)) = aligned(&both, false)? else { bail!("non-intersecting series") };
    let mut series = parts.into_iter().map(|part| Deviations::of(cx, span.mark(part)?, na_action.as_ref(), true));
    let (Some(x), Some(y)) = (series.next().transpose()?, series.next().transpose()?) else {
        bail!("no time series supplied")
    };
    if x.xs.len() != y.xs.len() {
        bail!("missing values in object");
    }
    let longest = x.longest_lag(most, 2.0);
    let scale = if kind == "correlation" { (x.covariance(cx, &x, 0)? * y.covariance(cx, &y, 0)?).sqrt() } else { 1.0 };
    let pairs = (1..=longest).rev().map(|lag| (&y, &x, lag)).chain((0..=longest).map(|lag| (&x, &y, lag)));
    let values =
        pairs.map(|(later, earlier, lag)| Ok(later.covariance(cx, earlier, lag)? / scale)).collect::<Result<_>>()?;
    x.report(cx, values, -(longest as f64), [kind, "X"], plot.then_some(options))
}

/// Shows autocorrelations by lag.
#[builtin("print.acf(x, digits = 3, ...)", invisible)]
fn print_acf(cx: &mut Context, x: Value, digits: Value, _: NoDots) -> Result<Value> {
    let (kind, series) = (field(&x, "type")?.first::<Str>()?, field(&x, "series")?.first::<Str>()?);
    let title = if kind == *"partial" { "Partial autocorrelation".into() } else { format!("Auto{kind}") };
    cx.output(&format!("\n{title}s of series ‘{series}’, by lag\n\n"))?;
    let mut values = cx.call_base("c", [field(&x, "acf")?])?;
    if kind != *"covariance" {
        values = cx.call_base("round", [values, digits.clone()])?;
    }
    let lags = cx
        .call_base("format", [field(&x, "lag")?.into(), Argument::named("digits", 3), Argument::named("trim", true)])?;
    let values = cx.call_base("setNames", [values, lags])?;
    cx.call_base("print", [values.into(), Argument::named("digits", digits)]).map(|_| x)
}
