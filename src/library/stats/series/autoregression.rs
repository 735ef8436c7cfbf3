//! Autoregressions whose order is chosen by AIC.

use super::lags::Lags;
use super::process::{Errors, MOST_LAGS, Process, from_partials, lagged, partials_of_covariances};
use super::{Span, check_numeric, columns, complete, several};
use crate::eval::FromArgument;
use crate::format::deparse_line;
use crate::library::base::format::Digits;
use crate::library::base::parse::parse_one;
use crate::library::base::rounding::round_to;
use crate::library::choice::choice;
use crate::library::prelude::*;
use crate::library::stats::models::least_squares::sum_of_squares;
use crate::library::stats::models::report::{Report, code_text, formatted, model_digits};
use crate::library::stats::models::{doubles, named, part};
use crate::library::stats::results::matched_call;
use crate::library::stats::sample::{mean, sum_pairs};
use crate::library::stats::solve::optim::Search;
use crate::value::{Attributes, index};

builtins![ar, print, predict, ar_yw, ar_burg, ar_ols, ar_mle];

/// The fit of one order to a series less its mean.
#[derive(Default)]
pub struct Candidate {
    pub ar: Vec<f64>,
    variance: f64,
    criterion: f64,
    /// What is to be added to the mean.
    shift: f64,
    /// Of least squares: the intercept, and the standard errors of that and of `ar`.
    pub intercept: Option<f64>,
    pub errors: Vec<f64>,
}

/// The orders to fit, of which the one with the least AIC is taken if it `chooses`, and otherwise the highest.
#[derive(Clone, Copy)]
pub struct Selection {
    chooses: bool,
    least: usize,
    pub most: usize,
}

impl Selection {
    /// The fits up to the first order that has none.
    pub fn each<T>(self, cx: &mut Context, fit: impl Fn(&mut Context, usize) -> Result<Option<T>>) -> Result<Vec<T>> {
        let mut fits = Vec::new();
        for order in self.least..=self.most {
            cx.poll()?;
            let Some(found) = fit(cx, order)? else {
                cx.warn(&format!("model order {order} is singular: results are only valid below it"))?;
                break;
            };
            fits.push(found);
        }
        Ok(fits)
    }

    /// The place of the fit that is taken, and by how much each order's AIC exceeds the least.
    pub fn choose(self, criteria: &[f64]) -> Result<(usize, Value)> {
        let (lowest, count) = (criteria.iter().copied().fold(f64::INFINITY, f64::min), self.most - self.least + 1);
        let best = if self.chooses { criteria.iter().position(|&own| own == lowest) } else { Some(count - 1) };
        let Some(best) = best.filter(|&at| at < criteria.len()) else { bail!("no order could be fitted") };
        let mut excesses = Vec::from_iter(criteria.iter().map(|&own| if own == lowest { 0.0 } else { own - lowest }));
        excesses.resize(count, f64::INFINITY);
        Ok((best, named(excesses, &Value::range(self.least as i32, 1, count).labels()?)?))
    }
}

fn autocovariances(cx: &mut Context, xs: &[f64], most: usize) -> Result<Vec<f64>> {
    let at = |lag: usize| {
        cx.poll()?;
        Ok(sum_pairs(&xs[lag..], &xs[..xs.len() - lag], &|a, b| a * b) / xs.len() as f64)
    };
    (0..=most).map(at).collect()
}

/// The partial autocorrelations that minimise the errors of predicting forwards and backwards (Burg, 1975), and the
/// mean square of those errors at each order from 0.
fn burg(cx: &mut Context, xs: &[f64], most: usize) -> Result<[Vec<f64>; 2]> {
    let (mut forward, mut backward) = (xs.to_vec(), xs.to_vec());
    let (mut partials, mut squares) = (Vec::new(), vec![sum_of_squares(xs) / xs.len() as f64]);
    for lag in 1..=most {
        cx.poll()?;
        let (ahead, behind) = (&mut forward[lag..], &mut backward[..xs.len() - lag]);
        let total = sum_pairs(ahead, behind, &|a, b| a * a + b * b);
        let partial = 2.0 * sum_pairs(ahead, behind, &|a, b| a * b) / total;
        squares.push((1.0 - partial * partial) * total / (2 * ahead.len()) as f64);
        ahead.iter_mut().zip(behind).for_each(|(a, b)| (*a, *b) = (*a - partial * *b, *b - partial * *a));
        partials.push(partial);
    }
    Ok([partials, squares])
}

/// The variance that each order from 0 leaves of `xs`, by the Durbin-Levinson recursion.
fn variances_left(xs: &[f64], partials: &[f64]) -> Vec<f64> {
    let mut variances = vec![sum_of_squares(xs) / xs.len() as f64];
    for (order, partial) in partials.iter().enumerate() {
        variances.push(variances[order] * (1.0 - partial * partial));
    }
    variances
}

fn of_partials(count: f64, partials: &[f64], variance: f64) -> Candidate {
    let criterion = count * variance.ln() + 2.0 * partials.len() as f64;
    Candidate { ar: from_partials(partials.iter().copied()), variance, criterion, ..Candidate::default() }
}

/// Of one of the series of `lags`. `None` if the lags depend on one another.
pub fn least_squares(lags: &Lags, series: usize, order: usize) -> Result<Option<Candidate>> {
    let (fit, rows) = lags.regression(series, order)?;
    let (mut ar, variance) = (fit.coefficients(), fit.residual_sum_of_squares() / rows as f64);
    let errors =
        fit.triangle().unscaled_covariance()?.iter().step_by(ar.len() + 1).map(|own| (own * variance).sqrt()).collect();
    let (is_sound, criterion) = (fit.qr.rank == ar.len(), (rows + order) as f64 * variance.ln() + 2.0 * order as f64);
    let intercept = lags.has_intercept.then(|| ar.remove(0));
    Ok(is_sound.then_some(Candidate { ar, variance, criterion, shift: 0.0, intercept, errors }))
}

/// The search starts from white noise, and keeps the process stationary as `arima` does.
fn maximum_likelihood(cx: &mut Context, xs: &[f64], order: usize, has_mean: bool) -> Result<Candidate> {
    let count = xs.len() as f64;
    let fit = |cx: &mut Context, point: &[f64]| {
        let (ar, shift) =
            (from_partials(point[..order].iter().map(|x| x.tanh())), point.get(order).map_or(0.0, |x| *x));
        let process = Process { ar, ma: Vec::new(), sums: Vec::new() };
        let errors = process.errors(cx, &Vec::from_iter(xs.iter().map(|x| x - shift)), 0.0, f64::INFINITY)?;
        Ok::<_, Error>((process.ar, shift, errors))
    };
    let mut scales = vec![1.0; order];
    scales.extend((has_mean && order > 0).then(|| (sum_of_squares(xs) / (count - 1.0) / count).sqrt()));
    let (start, search) = (vec![0.0; scales.len()], Search { method: "BFGS", scales, control: None, bounds: None });
    let found = search.minimum(cx, &|cx, point| Ok(fit(cx, point)?.2.loss), None, &start)?;
    if found.code > 0 {
        cx.warn(&format!("possible convergence problem: optim gave code = {}", found.code))?;
    }
    let (ar, shift, Errors { variance, loss, .. }) = fit(cx, &found.point)?;
    Ok(Candidate { ar, shift, variance, criterion: 2.0 * (count * loss + order as f64), ..Candidate::default() })
}

/// The arguments that all methods share.
struct Request {
    x: Lazy,
    aic: bool,
    order_max: Option<f64>,
    na_action: Option<Function>,
    demean: bool,
    series: Option<Value>,
}

const REGRESSION: &str = "Unconstrained LS";

/// Burg's method with the variances of the recursion, and with those of the errors.
const BURG: [&str; 2] = ["Burg", "Burg2"];

/// The order of a fit's fields.
const FIELDS: &str = "order ar var.pred x.mean x.intercept aic n.used n.obs order.max partialacf resid method series \
                      frequency call asy.se.coef asy.var.coef";

fn fit(cx: &mut Context, request: Request, method: &str, has_intercept: bool, call: Value) -> Result<Value> {
    let Request { x, aic: chooses, order_max: most, na_action, demean, series } = request;
    let (series, x) = (series.map_or_else(|| deparse_line(x.expression()).map(Value::from), Ok)?, x.force(cx)?);
    let (is_series, mut x) = (x.inherits("ts"), complete(cx, x, na_action.as_ref())?);
    let is_recursive = method == "Yule-Walker" || BURG.contains(&method);
    if !BURG.contains(&method) {
        check_numeric(&x)?;
    } else if !is_series {
        // Burg's method takes only an `mts` for several series, and any other matrix for one.
        x = x.with_attributes(Attributes::default())?;
    }
    if method == "MLE" && x.dim().is_some() {
        bail!("MLE only implemented for univariate series");
    }
    let (span, mut all) = columns(cx, &x)?;
    let levels = Vec::from_iter(all.iter().map(|xs| if demean { mean(xs) } else { 0.0 }));
    all.iter_mut().zip(&levels).for_each(|(xs, level)| xs.iter_mut().for_each(|x| *x -= level));
    let usual = if method == "MLE" { 12 } else { (10.0 * (span.len as f64).log10()) as usize };
    let most =
        most.map_or(usual.min(span.len - 1) as f64, if is_recursive { f64::trunc } else { f64::round_ties_even });
    let least = usize::from(is_recursive);
    if span.len < 2 && method == REGRESSION {
        bail!("the series must have at least two values");
    } else if !(least as f64..span.len.min(MOST_LAGS + 1) as f64).contains(&most) {
        bail!("'order.max' must be from {least} to {MOST_LAGS}, and less than the number of observations");
    }
    let most = most as usize;
    let selection = Selection { chooses, least: if chooses || is_recursive { 0 } else { most }, most };
    let shape = if is_series { x.clone() } else { super::values(&x)? };
    let mut fields = match (all.len(), method) {
        (1, _) => {
            let span = is_series.then_some(span);
            fit_one(cx, (&all, levels[0], x.type_of()), span, selection, method, (demean, has_intercept))?
        }
        (_, "Yule-Walker") => several::fit(cx, &shape, (&all, levels), selection, None)?,
        (_, REGRESSION) => several::fit(cx, &shape, (&all, levels), selection, Some(has_intercept))?,
        _ => return Err(Error::unsupported(format_args!("the {method} method for several series"))),
    };
    fields.extend([
        ("n.used", Value::count(span.len)),
        ("n.obs", Value::count(span.len)),
        ("order.max", (most as f64).into()),
        ("method", Str::new(method).into()),
        ("series", series),
        ("frequency", span.frequency.into()),
        ("call", call),
    ]);
    fields.sort_by_key(|(name, _)| FIELDS.split(' ').position(|known| known == *name));
    Value::record(fields).with_class(&["ar"])
}

/// The fields that `several::fit` gives, for the only one of `columns`. The residuals have the times `span`, if any.
fn fit_one(
    cx: &mut Context,
    (columns, level, ty): (&[Vec<f64>], f64, Type),
    span: Option<Span>,
    selection: Selection,
    method: &str,
    (has_mean, has_intercept): (bool, bool),
) -> Result<Vec<(&'static str, Value)>> {
    let (xs, count) = (&columns[0], columns[0].len() as f64);
    // The precision of the coefficients comes from deviations, even if the fit does not.
    let centre = if has_mean || method == "Yule-Walker" { 0.0 } else { mean(xs) };
    let covariances = autocovariances(cx, &Vec::from_iter(xs.iter().map(|x| x - centre)), selection.most)?;
    let (partials, mut variances) = match method {
        _ if xs.iter().all(|&x| x == 0.0) => bail!("zero-variance series"),
        "Yule-Walker" => (Some(partials_of_covariances(cx, &covariances)?), Vec::new()),
        "Burg" | "Burg2" => burg(cx, xs, selection.most).map(|[partials, squares]| (Some(partials), squares))?,
        _ => (None, Vec::new()),
    };
    if let Some(partials) = partials.as_ref().filter(|_| method != "Burg2") {
        variances = variances_left(xs, partials);
    }
    if selection.chooses && variances.contains(&0.0) {
        bail!("an autoregression fits the series exactly, so AIC cannot choose the order");
    }
    let lags = (method == REGRESSION).then(|| Lags::new(cx, columns, selection.most, has_intercept)).transpose()?;
    let mut candidates = selection.each(cx, |cx, order| match (&partials, &lags) {
        (Some(partials), _) => Ok(Some(of_partials(count, &partials[..order], variances[order]))),
        (_, Some(lags)) => least_squares(lags, 0, order),
        _ => maximum_likelihood(cx, xs, order, has_mean).map(Some),
    })?;
    let (at, excesses) = selection.choose(&Vec::from_iter(candidates.iter().map(|own| own.criterion)))?;
    let Candidate { ar, mut variance, shift, intercept, mut errors, .. } = candidates.swap_remove(at);
    let order = ar.len();
    if method == "Yule-Walker" {
        variance *= count / (count - order as f64 - 1.0);
    }

    let constant = intercept.unwrap_or(0.0) + shift * (1.0 - ar.iter().sum::<f64>());
    let residuals = Value::from_iter(
        (0..xs.len()).map(|at| if at < order { NA_REAL } else { xs[at] - constant - lagged(&ar, &xs[..at]) }),
    );
    let is_untouched = method == "Yule-Walker" && order == 0 && !has_mean;
    let residuals = if is_untouched { residuals.coerce(ty, cx)? } else { residuals };
    // Maximum likelihood of a given order names its estimates as `arima` does.
    let is_named = method == "MLE" && !selection.chooses && order > 0;
    let names = is_named.then(|| Vec::from_iter((1..=order).map(|lag| Str::from(format!("ar{lag}")))));
    let mut fields = vec![
        ("order", if selection.chooses { Value::count(order) } else { (order as f64).into() }),
        (
            "ar",
            if method == REGRESSION {
                Value::from(ar).with_dim(&[order, 1, 1])?
            } else {
                Value::from(ar).with_names(names)
            },
        ),
        ("var.pred", variance.into()),
        ("x.mean", Value::from(level + shift).with_names((is_named && has_mean).then(|| [Str::new("intercept")]))),
        ("aic", excesses),
        ("partialacf", partials.map(|own| Value::from(own).with_dim(&[selection.most, 1, 1])).transpose()?.into()),
        ("resid", if let Some(span) = span { span.mark(residuals)? } else { residuals }),
    ];
    if method == REGRESSION {
        let of_intercept = intercept.map_or(0.0, |_| errors.remove(0));
        fields.push(("x.intercept", intercept.into()));
        fields.push(("asy.se.coef", Value::record([("x.mean", Value::from(of_intercept)), ("ar", errors.into())])));
    } else if order > 0 {
        let information = cx.call_base("toeplitz", [Value::from(covariances[..order].to_vec())])?;
        let inverse = cx.call_base("solve", [information])?;
        fields.push(("asy.var.coef", cx.call_base("*", [inverse, (variance / count).into()])?));
    }
    Ok(fields)
}

/// Fits an autoregression of the order up to `order.max` that has the least AIC, or without `aic` of that order.
///
/// ```r
/// round(ar(lh)$ar, 2)
/// #> [1]  0.65 -0.06 -0.23
/// ```
#[builtin(
    "ar(x, aic = TRUE, order.max = NULL, method = c('yule-walker', 'burg', 'ols', 'mle', 'yw'), na.action = na.fail, series = NULL, ...)"
)]
fn ar(
    cx: &mut Context,
    x: Lazy,
    chooses: Value,
    most: Value,
    method: Option<Value>,
    na_action: Option<Value>,
    series: Value,
    dots: LazyDots,
) -> Result<Value> {
    let method = choice(method, &["yule-walker", "burg", "ols", "mle", "yw"])?.replace("yule-walker", "yw");
    let call = matched_call(cx, "ar", &BUILTIN_AR[0]);
    let shared = [x.0, chooses, most, na_action.unwrap_or(Value::MISSING)].map(Argument::from);
    let arguments = shared.into_iter().chain([Argument::named("series", series)]).chain(dots.0);
    let mut fit = cx.call_base(&format!("ar.{method}"), arguments)?;
    index::assign_field(&mut fit, &"call".into(), &call, cx).map(|()| fit)
}

/// Prints the coefficients of an autoregression.
#[builtin("print.ar(x, digits = max(3, getOption('digits') - 3), ...)", invisible)]
fn print(cx: &mut Context, x: Value, digits: Option<Digits>, _: SpareDots) -> Result<Value> {
    let (digits, ar) = (model_digits(cx, digits), doubles(&part(&x, "ar"))?);
    let shown = |value: Value| Ok::<_, Error>(formatted(cx, &doubles(&value)?, digits).concat());
    let (intercept, variance) = (shown(part(&x, "x.intercept"))?, shown(part(&x, "var.pred"))?);
    let error = shown(part(&part(&x, "asy.se.coef"), "x.mean"))?;
    let mut report = Report { cx, digits };
    report.line(&format!("\nCall:\n{}\n", code_text(&part(&x, "call"), "")?))?;
    if part(&x, "x.mean").len() > 1 {
        return several::print(cx, &x, digits).map(|()| x);
    } else if !ar.is_empty() {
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
    if part(&object, "x.mean").len() > 1 {
        let values = several::forecasts(&object, &data, len)?;
        if with_errors {
            cx.warn("'se.fit' not yet implemented for multivariate models")?;
        }
        let blank = Value::from(vec![Logical::NA; values.len()]).with_attribute("dim", values.attribute("dim"))?;
        let lacking = Span::of(&values)?.mark(cx.call_base("ts", [blank])?)?;
        return Ok(if with_errors { Value::record([("pred", values), ("se", lacking)]) } else { values });
    }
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

/// `ar` by the Yule-Walker equations.
#[builtin("ar.yw(x, aic = TRUE, order.max = NULL, na.action = na.fail, demean = TRUE, series = NULL, ...)")]
fn ar_yw(
    cx: &mut Context,
    #[gathers(x, aic, order_max, na_action, demean, series)] request: Request,
    _: SpareDots,
) -> Result<Value> {
    fit(cx, request, "Yule-Walker", false, matched_call(cx, "ar.yw.default", &BUILTIN_AR_YW[0]))
}

/// `ar` by Burg's method. With `var.method = 2` the variance is the mean square of the errors forwards and backwards.
#[builtin(
    "ar.burg(x, aic = TRUE, order.max = NULL, na.action = na.fail, demean = TRUE, series = NULL, var.method = 1L, ...)"
)]
fn ar_burg(
    cx: &mut Context,
    #[gathers(x, aic, order_max, na_action, demean, series)] request: Request,
    variance_method: Value,
    _: SpareDots,
) -> Result<Value> {
    let is_second = cx.call_base("!=", [variance_method, 1.into()])?;
    let method = BURG[usize::from(bool::from_value(cx, is_second, "var.method")?)];
    fit(cx, request, method, false, matched_call(cx, "ar.burg.default", &BUILTIN_AR_BURG[0]))
}

/// `ar` by least squares.
#[builtin(
    "ar.ols(x, aic = TRUE, order.max = NULL, na.action = na.fail, demean = TRUE, intercept = demean, series = NULL, ...)"
)]
fn ar_ols(
    cx: &mut Context,
    #[gathers(x, aic, order_max, na_action, demean, series)] request: Request,
    has_intercept: Option<bool>,
    _: SpareDots,
) -> Result<Value> {
    let has_intercept = has_intercept.unwrap_or(request.demean);
    fit(cx, request, REGRESSION, has_intercept, matched_call(cx, "ar.ols", &BUILTIN_AR_OLS[0]))
}

/// `ar` by maximum likelihood.
#[builtin("ar.mle(x, aic = TRUE, order.max = NULL, na.action = na.fail, demean = TRUE, series = NULL, ...)")]
fn ar_mle(
    cx: &mut Context,
    #[gathers(x, aic, order_max, na_action, demean, series)] request: Request,
    _: SpareDots,
) -> Result<Value> {
    fit(cx, request, "MLE", false, matched_call(cx, "ar.mle", &BUILTIN_AR_MLE[0]))
}
