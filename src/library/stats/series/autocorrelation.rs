//! How a series goes with its own past, or with that of another.

use super::alignment::aligned;
use super::process::partials_of_covariances;
use super::{Span, check_numeric, complete, drawn, several};
use crate::eval::FromDots;
use crate::format::deparse_line;
use crate::library::choice::choice;
use crate::library::prelude::*;
use crate::library::stats::results::field;
use crate::library::stats::sample::{mean, numbers, sum_pairs};
use crate::value::index;

builtins![subset, acf, pacf, ccf, print_acf];

/// The observations of one series, less their mean. There is at least one.
struct Deviations {
    xs: Vec<f64>,
    frequency: f64,
}

impl Deviations {
    /// Those of each column of `x`, of which there is at least one.
    fn of(cx: &mut Context, x: Value, na_action: Option<&Function>, demean: bool) -> Result<Vec<Deviations>> {
        let x = complete(cx, x, na_action)?;
        check_numeric(&x)?;
        let (span, all) = (Span::of(&x)?, numbers(cx, &x)?);
        let one = |xs: &[f64]| {
            let level = if demean { mean(&Vec::from_iter(xs.iter().copied().filter(|x| !x.is_nan()))) } else { 0.0 };
            Deviations { xs: xs.iter().map(|x| x - level).collect(), frequency: span.frequency }
        };
        if all.is_empty() {
            bail!("'ts' object must have one or more observations")
        } else {
            Ok(all.chunks(span.len).map(one).collect())
        }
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
        let count = products.clone().count();
        Ok(if count == 0 { NA_REAL } else { products.sum::<f64>() / (count + lag) as f64 })
    }

    /// What covariances with `other` are divided by.
    fn scale(&self, cx: &mut Context, other: &Deviations, kind: &str) -> Result<f64> {
        Ok(if kind == "covariance" || self.xs.len() == 1 {
            1.0
        } else {
            (self.covariance(cx, self, 0)? * other.covariance(cx, other, 0)?).sqrt()
        })
    }

    fn longest_lag(&self, cx: &mut Context, asked: Option<Value>, series: f64) -> Result<usize> {
        let asked = asked.unwrap_or((10.0 * (self.xs.len() as f64 / series).log10()).into());
        match cx.call_base("min", [asked, Value::count(self.xs.len() - 1)])?.first::<f64>()? {
            most @ 0.0.. => Ok((most as usize).min(self.xs.len() - 1)),
            _ => bail!("'lag.max' must be at least 0"),
        }
    }
}

/// The `acf` object for `values` at `lags`, which run through each pair of `count` series.
fn report(
    first: &Deviations,
    values: Value,
    lags: Vec<f64>,
    count: usize,
    [kind, name]: [&str; 2],
    names: Value,
) -> Result<Value> {
    let shape = [values.len() / (count * count), count, count];
    Value::record([
        ("acf", if values.dim().is_some() { values } else { values.with_dim(&shape)? }),
        ("type", Str::new(kind).into()),
        ("n.used", Value::count(first.xs.len())),
        ("lag", Value::from(lags).with_dim(&shape)?),
        ("series", Str::new(name).into()),
        ("snames", names),
    ])
    .with_class(&["acf"])
}

/// The autocorrelations, autocovariances or partial autocorrelations of a series, or of the columns of a matrix, which are drawn unless `plot` is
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
    most: Option<Value>,
    kind: Option<Value>,
    plot: bool,
    na_action: Option<Function>,
    demean: bool,
    options: LazyDots,
) -> Result<Value> {
    let (name, x) = (deparse_line(x.expression())?, x.force(cx)?);
    let (kind, x) = (choice(kind, &["correlation", "covariance", "partial"])?, cx.call_base("as.ts", [x])?);
    let names = Value::from(x.dimnames(1).map(<[Str]>::to_vec));
    if kind == "partial" && !demean {
        SpareDots::from_dots(cx, [Argument::named("demean", demean)].into_iter())?;
    }
    let all = Deviations::of(cx, x, na_action.as_ref(), demean || kind == "partial")?;
    let longest = all[0].longest_lag(cx, most, all.len() as f64)?;
    let size = all.len().pow(2).saturating_mul(longest + 1);
    let (mut values, mut lags) = (allocate(size)?, allocate(size)?);
    for (row, column) in (0..all.len().pow(2)).map(|at| (at % all.len(), at / all.len())) {
        let (later, earlier) = (&all[row], &all[column]);
        let scale = later.scale(cx, earlier, kind)?;
        for lag in 0..=longest {
            values.push(if later.xs.len() == 1 && kind != "covariance" {
                f64::from(row == column)
            } else {
                later.covariance(cx, earlier, lag)? / scale
            });
            lags.push(if row > column { 0.0 - lag as f64 } else { lag as f64 } / later.frequency);
        }
    }
    if kind == "partial" && longest == 0 {
        bail!("'lag.max' must be at least 1");
    }
    let values = match (kind, all.len()) {
        ("partial", 1) => partials_of_covariances(cx, &values)?.into(),
        ("partial", _) => {
            let columns = Vec::from_iter(all.iter().map(|own| own.xs.clone()));
            several::partials(&several::yule_walker(cx, &columns, longest)?, &names)?
        }
        _ => values.into(),
    };
    lags.retain(|&lag| kind != "partial" || lag != 0.0);
    drawn(cx, report(&all[0], values, lags, all.len(), [kind, &name], names)?, plot.then_some(options))
}

/// The partial autocorrelations of a series, or of the columns of a matrix.
#[builtin("pacf(x, lag.max = NULL, plot = TRUE, na.action = na.fail, ...)", transparent)]
fn pacf(
    cx: &mut Context,
    x: Lazy,
    most: Option<Value>,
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
    x: Lazy,
    y: Lazy,
    most: Option<Value>,
    kind: Option<Value>,
    plot: bool,
    na_action: Option<Function>,
    options: LazyDots,
) -> Result<Value> {
    let name = format!("{} & {}", deparse_line(x.expression())?, deparse_line(y.expression())?);
    let (x, y) = (x.force(cx)?, y.force(cx)?);
    let (kind, both) =
        (choice(kind, &["correlation", "covariance"])?, [cx.call_base("as.ts", [x])?, cx.call_base("as.ts", [y])?]);
    let Some((span, parts)) = aligned(cx, &both, false)? else { bail!("non-intersecting series") };
    let both = span.mark(cx.call_base("cbind", parts)?)?;
    let [x, y] = &Deviations::of(cx, both, na_action.as_ref(), true)?[..] else { bail!("univariate time series only") };
    let longest = x.longest_lag(cx, most, 2.0)?;
    let scale = x.scale(cx, y, kind)?;
    let pairs = (1..=longest).rev().map(|lag| (y, x, lag)).chain((0..=longest).map(|lag| (x, y, lag)));
    let values = pairs
        .map(|(later, earlier, lag)| Ok(later.covariance(cx, earlier, lag)? / scale))
        .collect::<Result<Vec<_>>>()?;
    let lags = (0..=2 * longest).map(|at| (at as f64 - longest as f64) / x.frequency).collect();
    drawn(cx, report(x, values.into(), lags, 1, [kind, "X"], name.into())?, plot.then_some(options))
}

/// The autocorrelations at the lags `i`, among the series `j`.
#[builtin("`[.acf`(x, i, j)")]
fn subset(cx: &mut Context, mut x: Value, lags: Option<Value>, series: Option<Value>) -> Result<Value> {
    let all = index::subset(&field(&x, "lag")?, &[Value::MISSING, 1.into(), 1.into()], true)?;
    let rows = lags.map_or(Ok(Value::MISSING), |lags| cx.call_base("match", [lags, all]))?;
    let series = series.unwrap_or(Value::MISSING);
    for name in ["acf", "lag"] {
        let kept = index::subset(&field(&x, name)?, &[rows.clone(), series.clone(), series.clone()], false)?;
        index::assign_field(&mut x, &name.into(), &kept, cx)?;
    }
    Ok(x)
}

/// Shows autocorrelations by lag.
#[builtin("print.acf(x, digits = 3, ...)", invisible)]
fn print_acf(cx: &mut Context, x: Value, digits: Value, options: LazyDots) -> Result<Value> {
    let (kind, series) = (field(&x, "type")?.first::<Str>()?, field(&x, "series")?.first::<Str>()?);
    let title = if kind == *"partial" { "Partial autocorrelation".into() } else { format!("Auto{kind}") };
    cx.output(&format!("\n{title}s of series ‘{series}’, by lag\n\n"))?;
    let mut values = cx.call_base("c", [field(&x, "acf")?])?;
    if kind != *"covariance" {
        values = cx.call_base("round", [values, digits.clone()])?;
    }
    let lags = cx
        .call_base("format", [field(&x, "lag")?.into(), Argument::named("digits", 3), Argument::named("trim", true)])?;
    if let Some(&[len, count @ (0 | 2..), _]) = lags.dim() {
        let padded =
            |cx: &mut Context, numbers: Value| cx.call_base("format", [numbers.into(), Argument::named("digits", 3)]);
        let pieces = [padded(cx, values)?, " (".into(), padded(cx, field(&x, "lag")?)?, ")".into()];
        let pieces = pieces.map(Argument::from).into_iter().chain([Argument::named("recycle0", true)]);
        let names = vec![vec![Str::EMPTY; len as usize].into(), field(&x, "snames")?, field(&x, "snames")?];
        let table = cx.call_base("paste0", pieces)?.with_attribute("dim", vec![len, count, count])?;
        let table = table.with_attribute("dimnames", Value::list(names))?;
        return cx
            .call_base("print", [table.into(), Argument::named("quote", false)].into_iter().chain(options.0))
            .map(|_| x);
    }
    let values = cx.call_base("setNames", [values, lags])?;
    cx.call_base("print", [values.into(), Argument::named("digits", digits)].into_iter().chain(options.0)).map(|_| x)
}
