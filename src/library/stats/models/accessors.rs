//! The generics that read a fitted model, with their methods for the models that vecr fits.

use super::fit::Fit;
use super::linear::rows_with_weight;
use super::missing_rows::padded;
use super::report::formatted;
use super::summary::{Estimates, aliased};
use super::{doubles, labelled_matrix, part, unless_null};
use crate::library::base::data_frame::data_frame;
use crate::library::base::format::Digits;
use crate::library::choice::choice;
use crate::library::prelude::*;
use crate::library::stats::results::field;
use crate::value::index;

/// The coefficients of a fitted model: by default, its field of that name. Unless `complete`, those that are NA go.
#[builtin("coef(object, complete = !inherits(object, 'aov'), ...)", generic, alias = "coefficients")]
fn coef(cx: &mut Context, object: Value, complete: Option<bool>, _: SpareDots) -> Result<Value> {
    let all = field(&object, "coefficients")?;
    if complete.unwrap_or(!object.inherits("aov")) || all.dim().is_some() {
        return Ok(all);
    }
    let known = all.cast::<f64>(cx)?.iter().map(|x| Logical::from(!x.is_nan())).collect();
    index::subset(&all, &[known], true)
}

/// The values that a model gives for the rows that it was fitted to.
#[builtin("fitted(object, ...)", generic, alias = "fitted.values")]
fn fitted(object: Value, _: SpareDots) -> Result<Value> {
    padded(field(&object, "fitted")?, &part(&object, "na.action"))
}

/// What a model leaves of its response.
#[builtin("residuals(object, ...)", generic, alias = "resid")]
fn residuals(object: Value, _: SpareDots) -> Result<Value> {
    padded(field(&object, "residuals")?, &part(&object, "na.action"))
}

/// The residuals of a linear model. The Pearson and deviance ones are multiplied by the roots of their weights.
#[builtin("residuals.lm(object, type = c('working', 'response', 'deviance', 'pearson', 'partial'), ...)")]
fn residuals_lm(cx: &mut Context, object: Value, kind: Option<Value>, _: SpareDots) -> Result<Value> {
    match choice(kind, &["working", "response", "deviance", "pearson", "partial"])? {
        "working" | "response" => residuals(object, SpareDots),
        "partial" => partial_residuals(cx, object),
        _ => weighted_residuals(Fit::new(object)?, false),
    }
}

/// The working residuals plus the share of each term.
pub fn partial_residuals(cx: &mut Context, fit: Value) -> Result<Value> {
    let shares = cx.call_base("predict", [fit.clone().into(), Argument::named("type", "terms")])?;
    cx.call_base("+", [residuals(fit, SpareDots)?, shares])
}

/// The residuals of a linear model times the roots of their weights. With `drop0`, rows of no weight are left out.
#[builtin("weighted.residuals(obj, drop0 = TRUE)")]
fn weighted_residuals(fit: Fit, drops: bool) -> Result<Value> {
    let all = fit.named_by_row(fit.weighted_residuals()?)?;
    let kept = if drops { rows_with_weight(&all, &fit.by_row("weights", 1.0)?)? } else { all };
    padded(kept, &fit.part("na.action"))
}

/// The response of a linear model along the axes of its QR decomposition.
#[builtin("effects.lm(object, ...)")]
fn effects_lm(object: Value, _: NoDots) -> Result<Value> {
    part(&object, "effects").with_attribute("assign", part(&object, "assign"))?.with_class(&["coef"])
}

/// The QR decomposition that a linear model was fitted by.
#[builtin("qr.lm(x, ...)")]
fn qr_lm(x: Value, _: SpareDots) -> Result<Value> {
    field(&x, "qr")
}

/// The names of a model's coefficients that are not aliased, or of the columns of anything else.
#[builtin("variable.names(object, ...)", generic)]
fn variable_names(cx: &mut Context, object: Value, _: NoDots) -> Result<Value> {
    if !object.inherits("lm") {
        return cx.call_base("colnames", [object]);
    }
    Ok(Estimates::of(cx, &Fit::new(object)?)?.names.into())
}

/// The names of the rows that a model was fitted to, or of the rows of anything else.
#[builtin("case.names(object, ...)", generic)]
fn case_names(cx: &mut Context, object: Value, _: NoDots) -> Result<Value> {
    if !object.inherits("lm") {
        return cx.call_base("rownames", [object]);
    }
    Ok(weighted_residuals(Fit::new(object)?, true)?.attribute("names").into())
}

/// The weights that a model was given, or with `type = "working"` those of its last iteration.
#[builtin("weights(object, type = c('prior', 'working'), ...)", generic)]
fn weights(object: Value, kind: Option<Value>, _: SpareDots) -> Result<Value> {
    let is_prior = choice(kind, &["prior", "working"])? == "prior" && object.inherits("glm");
    padded(field(&object, if is_prior { "prior.weights" } else { "weights" })?, &part(&object, "na.action"))
}

/// The deviance of a model, which for a linear one is its residual sum of squares.
#[builtin("deviance(object, ...)", generic)]
fn deviance(object: Value, _: SpareDots) -> Result<Value> {
    if object.inherits("lm") { Fit::new(object)?.deviance().map(Value::from) } else { field(&object, "deviance") }
}

/// The residual degrees of freedom of a model.
#[builtin("df.residual(object, ...)", generic)]
fn df_residual(object: Value, _: SpareDots) -> Result<Value> {
    field(&object, "df.residual")
}

/// The number of observations that a model was fitted to, without those of no weight.
#[builtin("nobs(object, ...)", generic)]
fn nobs(cx: &mut Context, object: Value, _: SpareDots) -> Result<Value> {
    match unless_null(part(&object, "nobs")).or(object.attribute("nobs")) {
        Some(count) => Ok(count),
        None if object.inherits("lm") => cx.call_base("+", ["df.residual", "rank"].map(|name| part(&object, name))),
        None => bail!("no 'nobs' method is available"),
    }
}

/// The estimated standard deviation of a model's errors.
#[builtin("sigma(object, ...)", generic)]
fn sigma(cx: &mut Context, object: Value, _: SpareDots) -> Result<Value> {
    let operands = [cx.call_base("deviance", [object.clone()])?, cx.call_base("df.residual", [object])?];
    let variance = cx.call_base("/", operands)?;
    cx.call_base("sqrt", [variance])
}

/// The covariance of a linear or generalised linear model's coefficients. If `complete`, aliased ones have NA.
#[builtin("vcov.lm(object, complete = !inherits(object, 'aov'), ...)")]
fn vcov_lm(cx: &mut Context, fit: Fit, complete: Option<bool>, _: SpareDots) -> Result<Value> {
    let triangle = fit.triangle(cx)?;
    let known = Estimates::new(&triangle, &fit.coefficients, &fit.names)?.covariance(fit.dispersion()?)?;
    if complete.unwrap_or(!fit.value.inherits("aov")) { with_aliased(known, &aliased(&fit)) } else { Ok(known) }
}

/// Covariances with a row and a column of NA for each coefficient that is `aliased`.
fn with_aliased(known: Value, aliased: &Value) -> Result<Value> {
    let (mut next, names) = (1.., aliased.names().unwrap_or_default());
    let ordinals = Value::from_iter(
        doubles(aliased)?.iter().map(|&flag| if flag == 0.0 { next.next() } else { None }.unwrap_or(NA_INTEGER)),
    );
    labelled_matrix(doubles(&index::subset(&known, &[ordinals.clone(), ordinals], false)?)?, names, names)
}

/// The covariance of the coefficients that a summary lists.
#[builtin("vcov.summary.lm(object, complete = TRUE, ...)", alias = "vcov.summary.glm")]
fn vcov_summary(cx: &mut Context, summary: Value, complete: bool, _: SpareDots) -> Result<Value> {
    let known = match unless_null(part(&summary, "cov.scaled")) {
        Some(scaled) => scaled,
        None => {
            cx.call_base("*", [part(&summary, "cov.unscaled"), part(&summary, "sigma").first::<f64>()?.powi(2).into()])?
        }
    };
    if complete { with_aliased(known, &part(&summary, "aliased")) } else { Ok(known) }
}

/// The log-likelihood of normal errors with these weights, at the variance that maximises it, after `spent` of them.
pub fn normal_log_likelihood(sum_of_squares: f64, weights: &[f64], spent: usize) -> f64 {
    let weights = weights.iter().filter(|&&weight| weight != 0.0);
    let (count, logs) = (weights.clone().count() as f64 - spent as f64, weights.map(|weight| weight.ln()).sum::<f64>());
    0.5 * (logs - count * (std::f64::consts::TAU.ln() + 1.0 - count.ln() + sum_of_squares.ln()))
}

pub fn log_likelihood_value(value: f64, observations: usize, df: Value) -> Result<Value> {
    let count = Value::count(observations);
    let value = Value::from(value).with_attribute("nall", count.clone())?.with_attribute("nobs", count)?;
    value.with_attribute("df", df)?.with_class(&["logLik"])
}

/// The log-likelihood of a linear or generalised linear model, with the number of its parameters as `df`.
/// `REML` gives that of the residuals of a linear one.
#[builtin("logLik.lm(object, REML = FALSE, ...)")]
fn log_likelihood_lm(cx: &mut Context, fit: Fit, is_restricted: bool, _: SpareDots) -> Result<Value> {
    let is_quasi = part(&fit.part("family"), "family").as_string().is_some_and(|name| name.starts_with("quasi"));
    let df = fit.rank as f64 + f64::from(fit.fixed_dispersion().is_none() && !is_quasi);
    let spent = if is_restricted && !fit.is_glm() { fit.rank } else { 0 };
    let mut value = match fit.is_glm() {
        true => df - fit.number("aic")? / 2.0,
        false => normal_log_likelihood(fit.residual_sum_of_squares()?, &fit.by_row("weights", 1.0)?, spent),
    };
    if spent > 0 {
        value -= fit
            .decomposition(cx)?
            .r(spent)?
            .iter()
            .step_by(spent + 1)
            .take(spent)
            .map(|pivot| pivot.abs().ln())
            .sum::<f64>();
    }
    log_likelihood_value(value, fit.observations() as usize, df.into())?
        .with_attribute("nobs", fit.observations() - spent as f64)
}

/// Prints a log-likelihood.
#[builtin("print.logLik(x, digits = getOption('digits'), ...)", invisible)]
fn print_log_likelihood(cx: &mut Context, x: Value, digits: Option<Digits>, _: NoDots) -> Result<Value> {
    let values = formatted(cx, &doubles(&x)?, Digits::apply(digits, cx.notation()).digits).join(", ");
    cx.output(&format!("'log Lik.' {values} (df={})\n", Value::from(x.attribute("df")).first::<Str>()?))?;
    Ok(x)
}

/// The criterion of one model, or a table of those of several. `penalty` is per parameter, and by default `log(n)`.
fn criteria(cx: &mut Context, name: &str, first: Lazy, others: LazyDots, penalty: Option<f64>) -> Result<Value> {
    let (mut labels, mut dfs, mut values, mut counts) = (Vec::<Str>::new(), Vec::new(), Vec::new(), Vec::new());
    for model in [first].into_iter().chain(others.values().cloned().map(Lazy)) {
        let mut likelihood = model.force(cx)?;
        if !likelihood.inherits("logLik") {
            likelihood = cx.call_base("logLik", [likelihood])?;
        }
        let [df, count] = ["df", "nobs"].map(|name| Value::from(likelihood.attribute(name)).first().unwrap_or(NA_REAL));
        values.push(-2.0 * likelihood.first::<f64>()? + penalty.unwrap_or(count.ln()) * df);
        labels.extend(
            (!others.is_empty()).then(|| crate::format::deparse_line(model.expression())).transpose()?.map(Str::from),
        );
        dfs.push(df);
        counts.push(count);
    }
    if others.is_empty() {
        return Ok(values.into());
    } else if counts.iter().any(|count| (count - counts[0]).abs() > 0.0) {
        cx.warn("models are not all fitted to the same number of observations")?;
    }
    data_frame(vec!["df".into(), name.into()], vec![dfs.into(), values.into()], Some(labels.into()))
}

/// Akaike's criterion, `-2 logLik + k df`. For several models, a table.
#[builtin("AIC(object, ..., k = 2)", generic)]
fn aic(cx: &mut Context, object: Lazy, others: LazyDots, penalty: f64) -> Result<Value> {
    criteria(cx, "AIC", object, others, Some(penalty))
}

/// Schwarz's criterion, `-2 logLik + log(n) df`. For several models, a table.
#[builtin("BIC(object, ...)", generic)]
fn bic(cx: &mut Context, object: Lazy, others: LazyDots) -> Result<Value> {
    criteria(cx, "BIC", object, others, None)
}

macro_rules! generics {
    ($($(#[$help:meta])+ $function:ident as $usage:literal;)*) => {
        $(
            $(#[$help])+
            #[builtin($usage, generic)]
            fn $function(object: Value, _: LazyDots) -> Result<Value> {
                let generic = $usage.split('(').next().unwrap_or_default();
                Err(crate::eval::no_method(generic, &object.dispatch_class()))
            }
        )*
        builtins![
            coef, fitted, residuals, residuals_lm, weights, deviance, df_residual, nobs, sigma, vcov_lm,
            vcov_summary, log_likelihood_lm, print_log_likelihood, aic, bic, weighted_residuals, effects_lm, qr_lm, variable_names,
            case_names, $($function),*
        ];
    };
}

generics! {
    /// The analysis of variance or deviance of a model, or a comparison of several. See `anova.lm` and `anova.glm`.
    anova as "anova(object, ...)";
    /// Predictions from a model. See `predict.lm`, `predict.glm` and `predict.nls`.
    predict as "predict(object, ...)";
    /// The covariance of a model's estimates.
    vcov as "vcov(object, ...)";
    /// The log-likelihood of a model.
    log_likelihood as "logLik(object, ...)";
    /// The fit of an `lm` along the axes of its QR decomposition.
effects as "effects(object, ...)";
/// Draws checks of the residuals of a time series model.
tsdiag as "tsdiag(object, ...)";
}
