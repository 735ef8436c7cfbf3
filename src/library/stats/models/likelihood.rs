//! Log-likelihoods, and the criteria that compare models by them.

use super::doubles;
use super::fit::Fit;
use super::parameters::FormatDigits;
use super::report::formatted;
use crate::eval::FromArgument;
use crate::library::base::data_frame::data_frame;
use crate::library::base::format::Digits;
use crate::library::prelude::*;

builtins![
    log_likelihood_itself,
    likelihood_column,
    describe_log_likelihood,
    log_likelihood_lm,
    log_likelihood_glm,
    print_log_likelihood,
    aic,
    bic
];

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

/// The log-likelihood of a linear model, with the number of its parameters as `df`. `REML` gives that of its residuals.
#[builtin("logLik.lm(object, REML = FALSE, ...)")]
fn log_likelihood_lm(cx: &mut Context, fit: Fit, is_restricted: bool, _: SpareDots) -> Result<Value> {
    let (spent, count) = (if is_restricted { fit.rank } else { 0 }, fit.observations() as usize);
    let mut value = normal_log_likelihood(fit.residual_sum_of_squares()?, &fit.by_row("weights", 1.0)?, spent);
    if spent > 0 {
        let r = fit.decomposition(cx)?.r(spent)?;
        value -= r.iter().step_by(spent + 1).take(spent).map(|pivot| pivot.abs().ln()).sum::<f64>();
    }
    log_likelihood_value(value, count, (fit.rank as f64 + 1.0).into())?
        .with_attribute("nobs", Value::count(count.saturating_sub(spent)))
}

/// The log-likelihood of a generalised linear model. Its `df` counts a dispersion that has been estimated.
#[builtin("logLik.glm(object, ...)")]
fn log_likelihood_glm(cx: &mut Context, fit: Fit, others: LazyDots) -> Result<Value> {
    if !others.is_empty() {
        cx.warn("extra arguments discarded")?;
    }
    let df = if fit.fixed_dispersion().is_some() { Value::count(fit.rank) } else { (fit.rank as f64 + 1.0).into() };
    log_likelihood_value(df.first::<f64>()? - fit.number("aic")? / 2.0, fit.rows, df)?
        .with_attribute("nall", Value::NULL)
}

/// A log-likelihood as it is.
#[builtin("logLik.logLik(object, ...)")]
fn log_likelihood_itself(object: Value, _: SpareDots) -> Result<Value> {
    Ok(object)
}

/// A data frame of the bare number.
#[builtin("as.data.frame.logLik(x, ...)")]
fn likelihood_column(cx: &mut Context, x: Value, mut dots: LazyDots) -> Result<Value> {
    let number = cx.call_base("c", [x])?;
    dots.insert(0, Value::forced(Value::call("c", [Value::symbol("x")]), number).into());
    cx.call_base("as.data.frame", dots.0)
}

/// Prints a log-likelihood.
#[builtin("print.logLik(x, digits = getOption('digits'), ...)", invisible)]
fn print_log_likelihood(cx: &mut Context, x: Value, digits: Option<FormatDigits>, _: SpareDots) -> Result<Value> {
    let text = summarised(cx, &x, Digits::apply(digits.map(Digits::from), cx.notation()).digits, x.len())?;
    cx.output(&format!("'log Lik.' {text}\n")).map(|()| x)
}

/// Describes a log-likelihood in one line, with at most `vec.len` of its values.
#[builtin("str.logLik(object, digits = max(2, getOption('digits') - 3), vec.len = 4, ...)", invisible)]
fn describe_log_likelihood(
    cx: &mut Context,
    x: Value,
    digits: Option<FormatDigits>,
    most: Value,
    _: LazyDots,
) -> Result<Value> {
    let is_cut = cx.call_base(">", [Value::count(x.len()), most.clone()])?;
    let count =
        if bool::from_value(cx, is_cut, "vec.len")? { usize::from_value(cx, most, "vec.len")? } else { x.len() };
    let text =
        summarised(cx, &x, digits.map_or(cx.notation().digits.saturating_sub(3).max(2), |given| given.0.0), count)?;
    cx.output(&format!("Class 'logLik' : {text}\n")).map(|()| Value::NULL)
}

/// The first `count` values, and the degrees of freedom.
fn summarised(cx: &Context, x: &Value, digits: usize, count: usize) -> Result<String> {
    let shown = formatted(cx, &Vec::from_iter(doubles(x)?.into_iter().take(count)), digits).join(", ");
    let rest = if count < x.len() { ", ..." } else { "" };
    Ok(format!("{shown}{rest} (df={})", Value::from(x.attribute("df")).first::<Str>()?))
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
