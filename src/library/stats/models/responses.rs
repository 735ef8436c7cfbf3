//! Linear models of several responses, whose methods put together those of a model for each.

use super::fit::Fit;
use super::formula::changed_call;
use super::intervals::symmetric;
use super::parameters::Quantity;
use super::summary::Estimates;
use super::terms::Terms;
use super::{doubles, labelled_matrix, part};
use crate::library::base::arrays::{Axis, array};
use crate::library::prelude::*;
use crate::value::index;

/// The model of each response, with its name if it has one. There is at least one.
pub fn responses(cx: &mut Context, fit: &Value) -> Result<Vec<(Option<Str>, Fit)>> {
    let coefficients = part(fit, "coefficients");
    let Some((_, count @ 1..)) = coefficients.matrix_dim() else { return Ok(vec![(None, Fit::new(fit.clone())?)]) };
    let one = |at: usize| {
        let mut own = fit.clone().with_class(&["lm"])?;
        for name in ["coefficients", "residuals", "effects", "fitted.values"] {
            let all = part(fit, name);
            let column =
                index::subset(&all, &[Value::MISSING, Value::count(at + 1)], true)?.with_names(all.dimnames(0));
            index::assign_field(&mut own, &name.into(), &column, cx)?;
        }
        Ok((coefficients.dimnames(1).map(|names| names[at].clone()).filter(|name| !name.is_empty()), Fit::new(own)?))
    };
    (0..count).map(one).collect()
}

/// What the function `name` gives for each response, joined by the function `join`.
fn for_each(cx: &mut Context, name: &str, join: &str, fit: &Value, dots: Dots) -> Result<Value> {
    let mut results = Vec::new();
    for (label, own) in responses(cx, fit)? {
        let result = cx.call_base(name, [own.value.into()].into_iter().chain(dots.iter().cloned()))?;
        results.push(Argument { name: label, value: result });
    }
    cx.call_base(join, results)
}

/// A list of the summary of each response.
#[builtin("summary.mlm(object, ...)")]
fn summary(cx: &mut Context, object: Value, dots: Dots) -> Result<Value> {
    let mut terms = Terms::of(cx, &object, None)?;
    let (formula, mut summaries) = (terms.formula.clone(), Vec::new());
    let written = Vec::from_iter(
        formula
            .left
            .iter()
            .filter_map(Value::as_call)
            .filter(|call| call.is_call_to("cbind"))
            .flat_map(|call| call.parts().skip(1)),
    );
    let (fits, has_names) = (responses(cx, &object)?, part(&object, "coefficients").dimnames(1).is_some());
    let count = fits.len();
    for (at, (name, mut fit)) in fits.into_iter().enumerate() {
        let name = match name {
            Some(name) => name,
            None if !has_names && written.len() == count => crate::format::deparse_line(written[at])?.into(),
            None => format!("Y{}", at + 1).into(),
        };
        terms.formula.left = Some(Value::symbol(name.clone()));
        let call = changed_call(&object, [Argument::named("formula", terms.formula.code())])?;
        index::assign_field(&mut fit.value, &"terms".into(), &terms.to_value()?, cx)?;
        index::assign_field(&mut fit.value, &"call".into(), &call.into(), cx)?;
        let summary = cx.call_base("summary", [fit.value.into()].into_iter().chain(dots.iter().cloned()))?;
        summaries.push((format!("Response {name}"), summary));
    }
    Value::record(summaries).with_class(&["listof"])
}

/// Prints each item of a list under its name, or without `nl` beside it.
#[builtin("print.listof(x, nl = TRUE, ...)", invisible)]
fn print_items(cx: &mut Context, x: Value, is_spaced: Result<bool>, dots: Dots) -> Result<Value> {
    let (names, count) = (cx.call_base("names", [x.clone()])?, x.len());
    let is_spaced = count > 0 && is_spaced?;
    for at in 0..count {
        let name = names.as_strings().and_then(|names| names.get(at));
        let name = name.map_or_else(|| format!("Component {}", at + 1), Str::to_string);
        cx.output(&format!("{name} :{}", if is_spaced { "\n" } else { " " }))?;
        let item = cx.call_base("[[", [x.clone(), Value::count(at + 1)])?;
        cx.call_base("print", [item.into()].into_iter().chain(dots.iter().cloned()))?;
        cx.output(if is_spaced { "\n" } else { "" })?;
    }
    Ok(x)
}

/// The sums of squares and products of the residuals of several responses.
#[builtin("SSD(object, ...)", generic)]
fn error_products(cx: &mut Context, object: Value, _: SpareDots) -> Result<Value> {
    if !object.inherits("mlm") {
        return Err(crate::eval::no_method("SSD", &object.dispatch_class()));
    }
    let residuals = for_each(cx, "weighted.residuals", "cbind", &object, Dots::default())?;
    let responses = Axis::of(&part(&object, "residuals"), 1);
    let products = array(cx.call_base("crossprod", [residuals])?, &[responses.clone(), responses])?;
    Value::record([("SSD", products), ("call", part(&object, "call")), ("df", part(&object, "df.residual"))])
        .with_class(&["SSD"])
}

/// `object` if it is what `SSD` gives, or else what that gives for it.
pub fn as_error_products(cx: &mut Context, object: Value) -> Result<Value> {
    if object.inherits("SSD") { Ok(object) } else { error_products(cx, object, SpareDots) }
}

/// The covariances of the errors of several responses.
#[builtin("estVar(object, ...)", generic)]
fn error_covariance(cx: &mut Context, object: Value, _: SpareDots) -> Result<Value> {
    let products = as_error_products(cx, object)?;
    cx.call_base("/", ["SSD", "df"].map(|name| part(&products, name)))
}

/// The coefficients that are not aliased, one response after another, and their covariances.
fn stacked(cx: &mut Context, object: &Value) -> Result<[Value; 2]> {
    let (fits, mut names, mut values) = (responses(cx, object)?, Vec::<Str>::new(), Vec::new());
    for (response, fit) in &fits {
        let own = Estimates::of(cx, fit)?;
        names.extend(
            own.names.iter().map(|name| Str::from(format!("{}:{name}", response.as_deref().unwrap_or_default()))),
        );
        values.extend(own.values);
    }
    let factors = [error_covariance(cx, object.clone(), SpareDots)?, Estimates::of(cx, &fits[0].1)?.covariance(1.0)?];
    let covariance = labelled_matrix(doubles(&cx.call_base("kronecker", factors)?)?, &names, &names)?;
    Ok([Value::from(values).with_names(Some(names)), covariance])
}

/// The covariances of the coefficients of all responses.
#[builtin("vcov.mlm(object, ...)")]
fn vcov(cx: &mut Context, object: Value, _: NoDots) -> Result<Value> {
    stacked(cx, &object).map(|[_, covariance]| covariance)
}

/// Confidence intervals for the coefficients of all responses.
#[builtin("confint.mlm(object, parm, level = 0.95, ...)")]
fn confint(cx: &mut Context, object: Value, chosen: Option<Value>, level: Quantity, _: SpareDots) -> Result<Value> {
    let estimates = stacked(cx, &object)?;
    symmetric(cx, estimates, chosen, level, part(&object, "df.residual").first()?)
}

/// A column of predictions for each response.
#[builtin("predict.mlm(object, newdata = NULL, ...)")]
fn predict(cx: &mut Context, object: Value, data: Value, _: NoDots) -> Result<Value> {
    for_each(cx, "predict", "cbind", &object, Dots([Argument::from(data)].into_iter().collect()))
}

macro_rules! methods {
    ($($(#[$help:meta])+ $function:ident as $usage:literal joined by $join:literal;)*) => {
        $(
            $(#[$help])+
            #[builtin($usage)]
            fn $function(cx: &mut Context, object: Value, dots: Dots) -> Result<Value> {
                for_each(cx, $usage.split(".mlm").next().unwrap_or_default(), $join, &object, dots)
            }
        )*
        builtins![summary, print_items, error_products, error_covariance, vcov, confint, predict, $($function),*];
    };
}

methods! {
    /// The residual sum of squares of each response.
    deviance as "deviance.mlm(object, ...)" joined by "c";
    /// A column of standardised residuals for each response.
    rstandard as "rstandard.mlm(model, ...)" joined by "cbind";
    /// A column of studentised residuals for each response.
    rstudent as "rstudent.mlm(model, ...)" joined by "cbind";
    /// A column of Cook's distances for each response.
    cooks_distance as "cooks.distance.mlm(model, ...)" joined by "cbind";
}
