//! Autoregressions whose order is chosen by AIC.

use super::process::{MOST_LAGS, Process, from_partials, lagged, partials_of_covariances};
use super::{Span, observations};
use crate::format::deparse_line;
use crate::library::base::format::Digits;
use crate::library::base::parse::parse_one;
use crate::library::base::rounding::round_to;
use crate::library::choice::choice;
use crate::library::prelude::*;
use crate::library::stats::models::least_squares::{LeastSquares, sum_of_squares};
use crate::library::stats::models::report::{Report, formatted, model_digits};
use crate::library::stats::models::{doubles, named, part};
use crate::library::stats::results::matched_call;
use crate::library::stats::sample::{mean, sum_pairs};

/// The fit of one order to a series less its mean.
#[derive(Default)]
struct Candidate {
    ar: Vec<f64>,
    variance: f64,
    criterion: f64,
    /// What is to be added to the mean.
    shift: f64,
    /// Of least squares: the intercept, and the standard errors of that and of `ar`.
    intercept: Option<f64>,
    errors: Vec<f64>,
}

fn autocovariances(cx: &mut Context, xs: &[f64], most: usize) -> Result<Vec<f64>> {
    let at = |lag: usize| {
        cx.poll()?;
        Ok(sum_pairs(&xs[lag..], &xs[..xs.len() - lag], &|a, b| a * b) / xs.len() as f64)
    };
    (0..=most).map(at).collect()
}

/// The partial autocorrelations that minimise the errors of predicting forwards and backwards (Burg, 1975).
fn burg(cx: &mut Context, xs: &[f64], most: usize) -> Result<Vec<f64>> {
    let (mut forward, mut backward, mut partials) = (xs.to_vec(), xs.to_vec(), Vec::new());
    for lag in 1..=most {
        cx.poll()?;
        let (ahead, behind) = (&mut forward[lag..], &mut backward[..xs.len() - lag]);
        let partial = 2.0 * sum_pairs(ahead, behind, &|a, b| a * b) / sum_pairs(ahead, behind, &|a, b| a * a + b * b);
        ahead.iter_mut().zip(behind).for_each(|(a, b)| (*a, *b) = (*a - partial * *b, *b - partial * *a));
        partials.push(partial);
    }
    Ok(partials)
}

fn of_partials(xs: &[f64], partials: &[f64]) -> Candidate {
    let count = xs.len() as f64;
    let variance = partials.iter().fold(sum_of_squares(xs) / count, |left, partial| left * (1.0 - partial * partial));
    let criterion = count * variance.ln() + 2.0 * partials.len() as f64;
    Candidate { ar: from_partials(partials.iter().copied()), variance, criterion, ..Candidate::default() }
}

/// `None` if the lags depend on one another.
fn least_squares(xs: &[f64], order: usize, has_intercept: bool) -> Result<Option<Candidate>> {
    let rows = xs.len() - order;
    let mut design = allocate(rows * (order + 1))?;
    design.resize(rows * usize::from(has_intercept), 1.0);
    (1..=order).for_each(|lag| design.extend(&xs[order - lag..][..rows]));
    let fit = LeastSquares::new(design, rows, xs[order..].to_vec())?;
    let (mut ar, variance) = (fit.coefficients(), fit.residual_sum_of_squares() / rows as f64);
    let errors =
        fit.triangle().unscaled_covariance()?.iter().step_by(ar.len() + 1).map(|own| (own * variance).sqrt()).collect();
    let (is_sound, criterion) = (fit.qr.rank == ar.len(), xs.len() as f64 * variance.ln() + 2.0 * order as f64);
    let intercept = has_intercept.then(|| ar.remove(0));
    Ok(is_sound.then_some(Candidate { ar, variance, criterion, shift: 0.0, intercept, errors }))
}

fn maximum_likelihood(cx: &mut Context, xs: &[f64], order: usize, has_mean: bool) -> Result<Candidate> {
    let arguments = [
        Value::from(xs.to_vec()).into(),
        Value::from(vec![order as i32, 0, 0]).into(),
        Argument::named("include.mean", has_mean),
    ];
    let fit = cx.call_base("arima", arguments.into_iter().chain([Argument::named("method", "ML")]))?;
    let mut ar = doubles(&part(&fit, "coef"))?;
    let shift = ar.pop_if(|_| has_mean).unwrap_or(0.0);
    Ok(Candidate {
        ar,
        shift,
        variance: part(&fit, "sigma2").first()?,
        criterion: part(&fit, "aic").first()?,
        ..Candidate::default()
    })
}

/// The arguments that all methods share.
struct Request {
    x: Lazy,
    chooses: bool,
    most: Option<usize>,
    na_action: Option<Function>,
    demean: bool,
    has_intercept: Option<bool>,
    series: Option<Str>,
}

fn fit(cx: &mut Context, request: Request, method: &str, call: Value) -> Result<Value> {
    let Request { x, chooses, most, na_action, demean, has_intercept, series } = request;
    let (series, x) = (series.map_or_else(|| deparse_line(x.expression()).map(Str::from), Ok)?, x.force(cx)?);
    let (is_series, (span, mut xs)) = (x.inherits("ts"), observations(cx, x, na_action.as_ref())?);
    let (count, level) = (xs.len() as f64, if demean { mean(&xs) } else { 0.0 });
    xs.iter_mut().for_each(|x| *x -= level);
    let most = most.unwrap_or((if method == "MLE" { 12.0 } else { 10.0 * count.log10() } as usize).min(xs.len() - 1));
    if !(1..xs.len().min(MOST_LAGS + 1)).contains(&most) {
        bail!("'order.max' must be from 1 to {MOST_LAGS}, and less than the number of observations");
    }
    if has_intercept == Some(true) && method != "Unconstrained LS" {
        bail!("only least squares fits an 'intercept'");
    }
    let covariances = autocovariances(cx, &xs, most)?;
    let partials = match method {
        _ if covariances[0] == 0.0 => bail!("zero-variance series"),
        "Yule-Walker" => Some(partials_of_covariances(cx, &covariances)?),
        "Burg" => Some(burg(cx, &xs, most)?),
        _ => None,
    };

    let (least, mut candidates) = (if chooses || partials.is_some() { 0 } else { most }, Vec::new());
    for order in least..=most {
        cx.poll()?;
        candidates.push(match &partials {
            Some(partials) => of_partials(&xs, &partials[..order]),
            None if method == "MLE" => maximum_likelihood(cx, &xs, order, demean)?,
            None if let Some(found) = least_squares(&xs, order, has_intercept.unwrap_or(demean))? => found,
            None => {
                cx.warn(&format!("model order {order} is singular: results are only valid below it"))?;
                break;
            }
        });
    }
    let lowest = candidates.iter().map(|own| own.criterion).fold(f64::INFINITY, f64::min);
    let excesses = Vec::from_iter(candidates.iter().map(|own| own.criterion - lowest));
    let chosen =
        candidates.into_iter().find(|own| if chooses { own.criterion == lowest } else { own.ar.len() == most });
    let Some(Candidate { ar, mut variance, shift, intercept, mut errors, .. }) = chosen else {
        bail!("no order could be fitted")
    };
    let order = ar.len();
    if method == "Yule-Walker" {
        variance *= count / (count - order as f64 - 1.0);
    }

    let constant = intercept.unwrap_or(0.0) + shift * (1.0 - ar.iter().sum::<f64>());
    let residuals = Value::from_iter(
        (0..xs.len()).map(|at| if at < order { NA_REAL } else { xs[at] - constant - lagged(&ar, &xs[..at]) }),
    );
    let is_regression = method == "Unconstrained LS";
    let mut fields = vec![
        ("order", Value::count(order)),
        ("ar", if is_regression { Value::from(ar).with_dim(&[order, 1, 1])? } else { ar.into() }),
        ("var.pred", variance.into()),
        ("x.mean", (level + shift).into()),
        ("aic", named(excesses.clone(), &Value::range(least as i32, 1, excesses.len()).labels()?)?),
        ("n.used", Value::count(xs.len())),
        ("n.obs", Value::count(xs.len())),
        ("order.max", (most as f64).into()),
        ("partialacf", partials.map(|own| Value::from(own).with_dim(&[most, 1, 1])).transpose()?.into()),
        ("resid", if is_series { span.mark(residuals)? } else { residuals }),
        ("method", Str::new(method).into()),
        ("series", series.into()),
        ("frequency", span.frequency.into()),
        ("call", call),
    ];
    if is_regression {
        let of_intercept = intercept.map_or(0.0, |_| errors.remove(0));
        fields.insert(4, ("x.intercept", intercept.into()));
        fields.push(("asy.se.coef", Value::record([("x.mean", Value::from(of_intercept)), ("ar", errors.into())])));
    } else if order > 0 {
        let information = cx
            .call_base("toeplitz", [Value::from_iter(covariances[..order].iter().map(|own| own * count / variance))])?;
        fields.push(("asy.var.coef", cx.call_base("solve", [information])?));
    }
    Value::record(fields).with_class(&["ar"])
}

/// Fits an autoregression of the order up to `order.max` that has the least AIC, or without `aic` of that order.
///
/// ```r
/// round(ar(lh)$ar, 2)
/// #> [1]  0.65 -0.06 -0.23
/// ```
#[builtin(
    "ar(x, aic = TRUE, order.max = NULL, method = c('yule-walker', 'burg', 'ols', 'mle', 'yw'), na.action = na.fail, series = NULL, demean = TRUE, intercept = demean)"
)]
fn ar(
    cx: &mut Context,
    x: Lazy,
    chooses: bool,
    most: Option<usize>,
    method: Option<Value>,
    na_action: Option<Function>,
    series: Option<Str>,
    demean: bool,
    has_intercept: Option<bool>,
) -> Result<Value> {
    let method = match choice(method, &["yule-walker", "burg", "ols", "mle", "yw"])? {
        "burg" => "Burg",
        "ols" => "Unconstrained LS",
        "mle" => "MLE",
        _ => "Yule-Walker",
    };
    let call = matched_call(cx, "ar", &BUILTIN_AR[0]);
    fit(cx, Request { x, chooses, most, na_action, demean, has_intercept, series }, method, call)
}

/// Prints the coefficients of an autoregression.
#[builtin("print.ar(x, digits = max(3, getOption('digits') - 3), ...)", invisible)]
fn print(cx: &mut Context, x: Value, digits: Option<Digits>, _: NoDots) -> Result<Value> {
    let (digits, ar) = (model_digits(cx, digits), doubles(&part(&x, "ar"))?);
    let shown = |value: Value| Ok::<_, Error>(formatted(cx, &doubles(&value)?, digits).concat());
    let (intercept, variance) = (shown(part(&x, "x.intercept"))?, shown(part(&x, "var.pred"))?);
    let error = shown(part(&part(&x, "asy.se.coef"), "x.mean"))?;
    let mut report = Report { cx, digits };
    report.call("\nCall:\n", &x)?;
    if !ar.is_empty() {
        let rounded = named(
            Value::from_iter(ar.iter().map(|&own| round_to(own, digits as f64))),
            &Value::range(1, 1, ar.len()).labels()?,
        )?;
        report.line("Coefficients:")?;
        report.cx.call_base("print", [rounded.into(), Argument::named("print.gap", 2)])?;
    }
    if !intercept.is_empty() {
        report.line(&format!("\nIntercept: {intercept} ({error}) "))?;
    }
    report.line(&format!("\nOrder selected {}  sigma^2 estimated as  {variance}", ar.len())).map(|()| x)
}

/// Forecasts the `n.ahead` values after `newdata`, which by default is the series that was fitted, found by its name.
#[builtin("predict.ar(object, newdata, n.ahead = 1L, se.fit = TRUE, ...)")]
fn predict(
    cx: &mut Context,
    object: Value,
    data: Option<Value>,
    len: usize,
    with_errors: bool,
    _: SpareDots,
) -> Result<Value> {
    let data = match data {
        Some(data) => data,
        None => {
            let (code, env) = (parse_one(&part(&object, "series").first::<Str>()?, cx)?, cx.env);
            cx.eval(&code, env)?
        }
    };
    let (past, level) = (Span::of(&data)?, part(&object, "x.mean").first::<f64>()?);
    let process = Process { ar: doubles(&part(&object, "ar"))?, ma: Vec::new(), sums: Vec::new() };
    if len == 0 || data.len() != past.len || past.len < process.ar.len() {
        bail!("'n.ahead' must be at least 1, and 'newdata' one series as long as the order");
    }
    let (intercept, mut xs) = (doubles(&part(&object, "x.intercept"))?.pop().unwrap_or(0.0), allocate(past.len + len)?);
    xs.extend(doubles(&data)?.iter().map(|x| x - level));
    (0..len).for_each(|_| xs.push(intercept + lagged(&process.ar, &xs)));
    let (span, variance, mut sum) = (past.part(past.len as f64, len), part(&object, "var.pred").first::<f64>()?, 0.0);
    let values = span.mark(xs[past.len..].iter().map(|x| x + level).collect())?;
    let errors = process.responses(len)?.into_iter().map(|response| {
        sum += response * response;
        (variance * sum).sqrt()
    });
    Ok(if with_errors { Value::record([("pred", values), ("se", span.mark(errors.collect())?)]) } else { values })
}

macro_rules! methods {
    ($($(#[$help:meta])+ $function:ident as $usage:literal, called $name:literal in $builtin:ident, by $method:literal;)*) => {
        $(
            $(#[$help])+
            #[builtin($usage)]
            fn $function(
                cx: &mut Context,
                x: Lazy,
                chooses: bool,
                most: Option<usize>,
                na_action: Option<Function>,
                demean: bool,
                has_intercept: Option<bool>,
            ) -> Result<Value> {
                let call = matched_call(cx, $name, &$builtin[0]);
                fit(cx, Request { x, chooses, most, na_action, demean, has_intercept, series: None }, $method, call)
            }
        )*
        builtins![ar, print, predict, $($function),*];
    };
}

methods! {
    /// `ar` by the Yule-Walker equations.
    ar_yw as "ar.yw(x, aic = TRUE, order.max = NULL, na.action = na.fail, demean = TRUE, intercept)",
        called "ar.yw.default" in BUILTIN_AR_YW, by "Yule-Walker";
    /// `ar` by Burg's method.
    ar_burg as "ar.burg(x, aic = TRUE, order.max = NULL, na.action = na.fail, demean = TRUE, intercept)",
        called "ar.burg.default" in BUILTIN_AR_BURG, by "Burg";
    /// `ar` by least squares.
    ar_ols as "ar.ols(x, aic = TRUE, order.max = NULL, na.action = na.fail, demean = TRUE, intercept = demean)",
        called "ar.ols" in BUILTIN_AR_OLS, by "Unconstrained LS";
    /// `ar` by maximum likelihood.
    ar_mle as "ar.mle(x, aic = TRUE, order.max = NULL, na.action = na.fail, demean = TRUE, intercept)",
        called "ar.mle" in BUILTIN_AR_MLE, by "MLE";
}
