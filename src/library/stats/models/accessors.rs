//! The generics that read a fitted model, with their methods for the models that vecr fits.

use super::fit::Fit;
use super::linear::rows_with_weight;
use super::missing_rows::padded;
use super::parameters::applies;
use super::summary::{Estimates, aliased};
use super::{component, doubles, labelled_matrix, part, unless_null};
use crate::library::choice::choice;
use crate::library::prelude::*;
use crate::value::index;

/// The coefficients of a fitted model: by default, its field of that name. Unless `complete`, those that are NA go.
#[builtin("coef(object, complete = !inherits(object, 'aov'), ...)", generic, alias = "coefficients")]
fn coef(cx: &mut Context, object: Value, complete: Option<bool>, _: SpareDots) -> Result<Value> {
    let all = component(cx, &object, "coefficients")?;
    if complete.unwrap_or(!object.inherits("aov")) || all.dim().is_some() {
        return Ok(all);
    }
    let known = all.cast::<f64>(cx)?.iter().map(|x| Logical::from(!x.is_nan())).collect();
    index::subset(&all, &[known], true)
}

/// A component that has a row for each observation, with those that `na.exclude` took out put back.
pub fn by_observation(cx: &mut Context, object: &Value, name: &str) -> Result<Value> {
    padded(component(cx, object, name)?, &part(object, "na.action"))
}

/// The values that a model gives for the rows that it was fitted to.
#[builtin("fitted(object, ...)", generic, alias = "fitted.values")]
fn fitted(cx: &mut Context, object: Value, _: SpareDots) -> Result<Value> {
    by_observation(cx, &object, "fitted")
}

/// What a model leaves of its response.
#[builtin("residuals(object, ...)", generic, alias = "resid")]
fn residuals(cx: &mut Context, object: Value, _: SpareDots) -> Result<Value> {
    by_observation(cx, &object, "residuals")
}

/// The residuals of a linear model. The Pearson and deviance ones are multiplied by the roots of their weights.
#[builtin("residuals.lm(object, type = c('working', 'response', 'deviance', 'pearson', 'partial'), ...)")]
fn residuals_lm(cx: &mut Context, object: Value, kind: Option<Value>, _: SpareDots) -> Result<Value> {
    let kind = choice(kind, &["working", "response", "deviance", "pearson", "partial"])?;
    let (plain, weights) = (by_observation(cx, &object, "residuals")?, by_observation(cx, &object, "weights")?);
    match kind {
        "partial" => partial_residuals(cx, object),
        "deviance" | "pearson" if !weights.is_null() => {
            let roots = cx.call_base("sqrt", [weights])?;
            cx.call_base("*", [plain, roots])
        }
        _ => Ok(plain),
    }
}

/// The working residuals plus the share of each term.
pub fn partial_residuals(cx: &mut Context, fit: Value) -> Result<Value> {
    let shares = cx.call_base("predict", [fit.clone().into(), Argument::named("type", "terms")])?;
    let working = by_observation(cx, &fit, "residuals")?;
    cx.call_base("+", [working, shares])
}

/// The deviance residuals of a model: for a linear one, the residuals times the roots of their weights. With `drop0`,
/// rows of no weight are left out.
#[builtin("weighted.residuals(obj, drop0 = TRUE)")]
fn weighted_residuals(cx: &mut Context, object: Value, drops: Value) -> Result<Value> {
    let kind = (object.is_object() && !object.inherits("data.frame")).then(|| Argument::named("type", "deviance"));
    let weights = cx.call_base("weights", [object.clone()])?;
    let all = cx.call_base("residuals", [object.into()].into_iter().chain(kind))?;
    if applies(cx, drops, "drop0", !weights.is_null())? { rows_with_weight(&all, &doubles(&weights)?) } else { Ok(all) }
}

/// The response of a linear model along the axes of its QR decomposition. With `set.sign`, the effects of the columns
/// have the signs of their coefficients.
#[builtin("effects.lm(object, set.sign = FALSE, ...)")]
fn effects_lm(object: Value, sets_signs: bool, _: SpareDots) -> Result<Value> {
    let Some(mut effects) = unless_null(part(&object, "effects")) else { bail!("'object' has no 'effects' component") };
    if sets_signs {
        for (effect, coefficient) in
            effects.elements_mut::<f64>()?.iter_mut().zip(Fit::new(object.clone())?.coefficients)
        {
            *effect = if coefficient.is_nan() { coefficient } else { effect.copysign(coefficient) };
        }
    }
    effects.with_attribute("assign", part(&object, "assign"))?.with_class(&["coef"])
}

/// The QR decomposition that a linear model was fitted by.
#[builtin("qr.lm(x, ...)")]
fn qr_lm(x: Value, _: SpareDots) -> Result<Value> {
    unless_null(part(&x, "qr")).ok_or_else(|| Error::new(super::fit::NO_DECOMPOSITION))
}

/// The names of a model's coefficients, or of the columns of anything else.
#[builtin("variable.names(object, ...)", generic)]
fn variable_names(cx: &mut Context, object: Value, _: SpareDots) -> Result<Value> {
    cx.call_base("colnames", [object])
}

/// The names of a linear model's coefficients that are not aliased, and if `full` then those of the others.
#[builtin("variable.names.lm(object, full = FALSE, ...)")]
fn variable_names_lm(cx: &mut Context, fit: Fit, is_full: bool, _: SpareDots) -> Result<Vec<Str>> {
    let qr = fit.decomposition(cx)?.qr;
    Ok(qr.pivots.iter().take(if is_full { usize::MAX } else { qr.rank }).map(|&at| fit.names[at].clone()).collect())
}

/// The names of the rows that a model was fitted to, or of the rows of anything else.
#[builtin("case.names(object, ...)", generic)]
fn case_names(cx: &mut Context, object: Value, _: SpareDots) -> Result<Value> {
    cx.call_base("rownames", [object])
}

/// The names of the rows that a linear model was fitted to. Unless `full`, those of no weight are left out.
#[builtin("case.names.lm(object, full = FALSE, ...)")]
fn case_names_lm(cx: &mut Context, object: Value, is_full: Value, _: SpareDots) -> Result<Value> {
    let has_weights = !part(&object, "weights").is_null();
    let is_full = cx.call_base("||", [is_full, (!has_weights).into()])?;
    let drops = cx.call_base("!", [is_full])?;
    Ok(weighted_residuals(cx, object, drops)?.attribute("names").into())
}

/// The weights that a model was given.
#[builtin("weights(object, ...)", generic)]
fn weights(cx: &mut Context, object: Value, _: SpareDots) -> Result<Value> {
    by_observation(cx, &object, "weights")
}

/// The weights that a generalised linear model was given, or those of its last iteration.
#[builtin("weights.glm(object, type = c('prior', 'working'), ...)")]
fn weights_glm(cx: &mut Context, object: Value, kind: Option<Value>, _: SpareDots) -> Result<Value> {
    let is_prior = choice(kind, &["prior", "working"])? == "prior";
    by_observation(cx, &object, if is_prior { "prior.weights" } else { "weights" })
}

/// The deviance of a model, which for a linear one is its residual sum of squares.
#[builtin("deviance(object, ...)", generic)]
fn deviance(cx: &mut Context, object: Value, _: SpareDots) -> Result<Value> {
    match object.inherits("lm") {
        true => Fit::new(object)?.deviance().map(Value::from),
        false => component(cx, &object, "deviance"),
    }
}

/// The residual degrees of freedom of a model.
#[builtin("df.residual(object, ...)", generic)]
fn df_residual(cx: &mut Context, object: Value, _: SpareDots) -> Result<Value> {
    component(cx, &object, "df.residual")
}

/// The number of observations that a model was fitted to, without those of no weight. With `use.fallback`, a model
/// that does not say has its weights or its residuals counted.
#[builtin("nobs(object, use.fallback = FALSE, ...)", generic)]
fn nobs(cx: &mut Context, object: Value, falls_back: Result<bool>, _: SpareDots) -> Result<Value> {
    const UNKNOWN: &str = "no 'nobs' method is available";
    let stored = |name| unless_null(part(&object, name));
    if let Some(count) = stored("nobs").or(stored("n.obs")).or(object.attribute("nobs")) {
        return Ok(count);
    } else if object.inherits("lm") {
        return cx.call_base("+", ["df.residual", "rank"].map(|name| part(&object, name)));
    } else if !falls_back? {
        bail!("{UNKNOWN}");
    }
    match (unless_null(component(cx, &object, "weights")?), stored("residuals")) {
        (Some(weights), _) => Ok(Value::count(doubles(&weights)?.iter().filter(|&&weight| weight != 0.0).count())),
        (None, Some(residuals)) => Ok(Value::count(crate::library::height(&residuals))),
        (None, None) => cx.warn(UNKNOWN).map(|()| Value::count(0)),
    }
}

/// The estimated standard deviation of a model's errors, or the root of a generalised linear model's dispersion.
#[builtin("sigma(object, use.fallback = TRUE, ...)", generic)]
fn sigma(cx: &mut Context, object: Value, falls_back: Value, _: SpareDots) -> Result<Value> {
    if object.inherits("glm") {
        return Ok(Fit::new(object)?.dispersion()?.sqrt().into());
    }
    let (deviance, mut df) =
        (cx.call_base("deviance", [object.clone()])?, cx.call_base("df.residual", [object.clone()])?);
    if df.is_null() {
        let count = cx.call_base("nobs", [object.clone().into(), Argument::named("use.fallback", falls_back)])?;
        let known = doubles(&cx.call_base("coef", [object])?)?.iter().filter(|x| !x.is_nan()).count();
        df = cx.call_base("-", [count, Value::count(known)])?;
    }
    let variance = cx.call_base("/", [deviance, df])?;
    cx.call_base("sqrt", [variance])
}

/// The covariance of a linear or generalised linear model's coefficients. If `complete`, aliased ones have NA. The
/// arguments in `...`, such as `dispersion`, go to `summary`.
#[builtin("vcov.lm(object, complete = !inherits(object, 'aov'), ...)", alias = "vcov.glm")]
fn vcov_lm(cx: &mut Context, fit: Fit, complete: Option<Value>, dots: LazyDots) -> Result<Value> {
    let complete = complete.unwrap_or((!fit.value.inherits("aov")).into());
    if dots.is_empty() {
        let known = Estimates::of(cx, &fit)?.covariance(fit.dispersion()?)?;
        return with_aliased(cx, known, &aliased(&fit), complete);
    }
    let method = if fit.value.inherits("glm") { "summary.glm" } else { "summary.lm" };
    let summary = cx.call_base(method, [fit.value.into()].into_iter().chain(dots.0))?;
    vcov_summary(cx, summary, complete, SpareDots)
}

/// Covariances with, if `complete`, a row and a column of NA for each coefficient that is `aliased`.
fn with_aliased(cx: &mut Context, known: Value, aliased: &Value, complete: Value) -> Result<Value> {
    if !applies(cx, complete, "complete", doubles(aliased)?.contains(&1.0))? {
        return Ok(known);
    }
    let (mut next, names) = (1.., aliased.names().unwrap_or_default());
    let ordinals = Value::from_iter(
        doubles(aliased)?.iter().map(|&flag| if flag == 0.0 { next.next() } else { None }.unwrap_or(NA_INTEGER)),
    );
    let all = index::subset(&known, &[ordinals.clone(), ordinals], false)?;
    labelled_matrix(all.with_attributes(Default::default())?, names, names)
}

/// The covariance of the coefficients that a summary lists.
#[builtin("vcov.summary.lm(object, complete = TRUE, ...)", alias = "vcov.summary.glm")]
fn vcov_summary(cx: &mut Context, summary: Value, complete: Value, _: SpareDots) -> Result<Value> {
    let known = match unless_null(part(&summary, "cov.scaled")) {
        Some(scaled) => scaled,
        None => {
            cx.call_base("*", [part(&summary, "cov.unscaled"), part(&summary, "sigma").first::<f64>()?.powi(2).into()])?
        }
    };
    with_aliased(cx, known, &part(&summary, "aliased"), complete)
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
            coef, fitted, residuals, residuals_lm, weights, weights_glm, deviance, df_residual, nobs, sigma, vcov_lm,
            vcov_summary, weighted_residuals, effects_lm, qr_lm, variable_names, variable_names_lm,
            case_names, case_names_lm, $($function),*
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
