//! Model frames as scripts make and read them.

use super::frame::{ModelFrame, Request};
use super::terms::{Terms, stored_terms};
use super::{component, named, part};
use crate::library::prelude::*;

/// A data frame of the variables in a formula, or the one that a model was fitted to.
///
/// Variables are looked for in `data` and then where the formula was written, and so are `subset` and the further
/// columns in `...`. Rows with missing values are dropped unless `na.action` says otherwise.
///
/// ```r
/// names(model.frame(y ~ log(x), list(x = 1:3, y = c(2, NA, 5))))
/// #> [1] "y"      "log(x)"
/// ```
#[builtin(
    "model.frame(formula, data = NULL, subset = NULL, na.action, drop.unused.levels = FALSE, xlev = NULL, ...)",
    generic
)]
fn make_model_frame(
    cx: &mut Context,
    formula: Value,
    data: Option<Value>,
    subset: Option<Lazy>,
    na_action: Option<Value>,
    drops_unused_levels: bool,
    levels: Value,
    dots: LazyDots,
) -> Result<Value> {
    if data.is_none() && formula.as_list().is_some() && stored_terms(&formula).is_some() {
        let kept = if formula.inherits("data.frame") { formula.clone() } else { part(&formula, "model") };
        return if kept.is_null() { ModelFrame::of_fit(cx, &formula)?.to_value() } else { Ok(kept) };
    }
    let data = data.or(formula.inherits("data.frame").then(|| formula.clone()));
    let extra = |dot: &Argument| (dot.name.clone().unwrap_or_default(), dot.value.expression().clone());
    let extras = dots.iter().map(extra).collect();
    ModelFrame::of(cx, &formula, Request { data, subset, extras, na_action, drops_unused_levels, levels })?.to_value()
}

fn read_frame(cx: &mut Context, stored: &Value) -> Result<ModelFrame> {
    let Some(terms) = stored_terms(stored) else { bail!("the data are not a model frame: they have no terms") };
    ModelFrame::read(Terms::of(cx, &terms, None)?, stored)
}

/// The response in a model frame, named by row. `type = "numeric"` makes it a double.
#[builtin("model.response(data, type = 'any')")]
fn model_response(cx: &mut Context, data: Value, kind: Str) -> Result<Value> {
    let frame = read_frame(cx, &data)?;
    let Some(mut response) = frame.response().cloned() else { return Ok(Value::NULL) };
    match kind.as_str() {
        "any" => {}
        "numeric" | "double" if response.is_factor() => cx.warn(FACTOR_RESPONSE)?,
        "numeric" | "double" => response = response.coerce(Type::Double, cx)?,
        _ => bail!("invalid response type"),
    }
    match response.matrix_dim() {
        Some((_, 2..)) => cx.call_base("rownames<-", [response, frame.row_labels()?]),
        _ => named(response.with_attribute("dim", Value::NULL)?, &frame.row_labels()?),
    }
}

const FACTOR_RESPONSE: &str = "using type = \"numeric\" with a factor response will be ignored";

/// The weights in a model frame, or `NULL`.
#[builtin("model.weights(x)")]
fn model_weights(cx: &mut Context, x: Value) -> Result<Value> {
    component(cx, &x, "(weights)")
}

/// The sum of the offsets in a model frame, or `NULL`.
#[builtin("model.offset(x)")]
fn model_offset(cx: &mut Context, x: Value) -> Result<Value> {
    if stored_terms(&x).is_some() {
        read_frame(cx, &x)?.offset().map(Value::from)
    } else {
        component(cx, &x, "(offset)")
    }
}

builtins![make_model_frame, model_response, model_weights, model_offset];
