//! Model frames as scripts make and read them.

use super::formula::{Formula, changed_call, to_formula, variables_in, with_arguments};
use super::frame::{ModelFrame, Request, data_class, scope_of, usable_data};
use super::predict::check_classes;
use super::terms::{Terms, stored_terms};
use super::{component, named, part, unless_null};
use crate::eval::FromArgument;

use crate::library::base::data_frame::{Frame, data_frame};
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
    if data.is_none()
        && subset.is_none()
        && na_action.is_none()
        && formula.as_list().is_some()
        && stored_terms(&formula).is_some()
    {
        let kept = if formula.inherits("data.frame") { formula.clone() } else { part(&formula, "model") };
        return if kept.is_null() { ModelFrame::of_fit(cx, &formula)?.to_value() } else { Ok(kept) };
    }
    let data = data.or(formula.inherits("data.frame").then(|| formula.clone()));
    let extras = extras(&dots);
    ModelFrame::of(cx, &formula, Request { data, subset, extras, na_action, drops_unused_levels, levels })?.to_value()
}

fn extras(dots: &LazyDots) -> Vec<(Str, Value)> {
    dots.iter().map(|dot| (dot.name.clone().unwrap_or_default(), dot.value.expression().clone())).collect()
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

/// The `response`, the `offset` or a further column of a model frame, such as its `weights`, named by row.
#[builtin("model.extract(frame, component)")]
fn model_extract(cx: &mut Context, frame: Value, name: Lazy) -> Result<Value> {
    let name = cx.call_base("as.character", [name.expression().clone()])?;
    let name = Str::from_value(cx, name, "component")?;
    let found = match name.as_str() {
        "response" => return model_response(cx, frame, "any".into()),
        "offset" => model_offset(cx, frame.clone())?,
        name => component(cx, &frame, &format!("({name})"))?,
    };
    if found.is_null() {
        return Ok(found);
    }
    let labels = cx.call_base("row.names", [frame])?;
    if found.matrix_dim().is_some() { cx.call_base("rownames<-", [found, labels]) } else { named(found, &labels) }
}

/// A data frame of the variables that a formula names, untransformed and with all their rows.
///
/// ```r
/// names(get_all_vars(mpg ~ log(wt), mtcars))
/// #> [1] "mpg" "wt"
/// ```
#[builtin("get_all_vars(formula, data = NULL, ...)")]
fn all_variables(cx: &mut Context, formula: Value, data: Option<Value>, dots: LazyDots) -> Result<Value> {
    let data = usable_data(cx, data.or(formula.inherits("data.frame").then(|| formula.clone())))?;
    let Terms { formula, .. } = Terms::of(cx, &formula, data.as_ref())?;
    let (scope, mut columns) = (scope_of(data.as_ref(), &formula.env)?, vec![Argument::named("check.names", false)]);
    let variables = variables_in(&formula.code()).into_iter().map(|name| (name.clone(), Value::symbol(name)));
    for (name, code) in variables.chain(extras(&dots)) {
        columns.push(match cx.eval(&code, &scope)? {
            frame if frame.inherits("data.frame") => frame.into(),
            // `data.frame` would split a matrix that came alone.
            matrix if matrix.matrix_dim().is_some() => data_frame(vec![name], vec![matrix], None)?.into(),
            unnamed if name.is_empty() => data_frame(vec![Str::NA], vec![unnamed], None)?.into(),
            vector => Argument::named(&name, vector),
        });
    }
    let row_names = data.as_ref().and_then(Frame::of).and_then(|source| source.chosen_row_names());
    cx.call_base("data.frame", columns.into_iter().chain(row_names.map(|names| Argument::named("row.names", names))))
}

/// The frame of a model with the variables in `extras` too. With `na.expand` it has just the rows that were fitted.
#[builtin("expand.model.frame(model, extras, envir = environment(formula(model)), na.expand = FALSE)")]
fn expand_frame(cx: &mut Context, fit: Value, extras: Value, env: Option<Env>, keeps_rows: bool) -> Result<Value> {
    let (own, call) = (to_formula(cx, &fit, cx.env)?, changed_call(&fit, [])?.to_list());
    let extras = if extras.as_strings().is_some() { cx.call_base("reformulate", [extras])? } else { extras };
    let right = Value::call("+", [own.right, to_formula(cx, &extras, cx.env)?.right]);
    let formula = Formula { left: own.left, right, env: env.unwrap_or(own.env) };
    let request = Request {
        data: Some(cx.eval(&part(&call, "data"), &formula.env)?),
        subset: unless_null(part(&call, "subset")).map(Lazy),
        na_action: Some(if keeps_rows { Value::NULL } else { cx.eval(&part(&call, "na.action"), &formula.env)? }),
        ..Request::default()
    };
    let expanded = ModelFrame::of(cx, &formula.to_value()?, request)?.to_value()?;
    if !keeps_rows {
        return Ok(expanded);
    }
    let fitted = ModelFrame::of_fit(cx, &fit)?.row_labels()?;
    cx.call_base("[", [expanded, fitted, Value::MISSING])
}

/// The levels of the factors among the predictors in a model frame, as a fit keeps them in `xlevels`.
#[builtin(".getXlevels(Terms, m)")]
fn factor_levels(cx: &mut Context, terms: Value, frame: Value) -> Result<Value> {
    ModelFrame::read(Terms::of(cx, &terms, None)?, &frame)?.levels(cx)
}

/// Stops if a column of the model frame `m` is not of the kind that `cl`, the `dataClasses` of some terms, says.
#[builtin(".checkMFClasses(cl, m)", invisible)]
fn check_frame(classes: Value, frame: Value) -> Result<Value> {
    let supplied = Value::strings(frame.as_list().unwrap_or_default().iter().map(data_class));
    check_classes(&classes, &supplied.with_names(frame.names())).map(|()| Value::NULL)
}

/// The code for a variable of a model, changed to hold on to what `poly`, `scale` or a spline basis learnt from the
/// data, so that `predict` treats new data alike. Methods do the same for other classes of `var`.
#[builtin("makepredictcall(var, call)", generic)]
fn prediction_code(cx: &mut Context, column: Value, code: Value) -> Result<Value> {
    let Some(call) = code.as_call() else {
        let first = if code.type_of().is_atomic() && !code.is_empty() { code.element(0)? } else { code.clone() };
        let has_text = !cx.call_base("as.character", [first])?.first::<Str>()?.is_na();
        return if has_text { Ok(code) } else { Err(Error::invalid("call")) };
    };
    // The function may be written with its package, as in `splines::ns`.
    let function = call.function.as_call().filter(|own| own.is_call_to("::")).and_then(|own| own.parts().last());
    let learnt: &[_] = match function.unwrap_or(&call.function).as_symbol().map(Str::as_str) {
        Some("poly" | "polym") => &[("coefs", "coefs")],
        Some("scale") => &[("center", "scaled:center"), ("scale", "scaled:scale")],
        Some("bs" | "ns") if column.inherits("basis") => &[("knots", "knots"), ("Boundary.knots", "Boundary.knots")],
        _ => return Ok(code),
    };
    let settings =
        learnt.iter().filter_map(|(name, attribute)| Some(Argument::named(name, column.attribute(attribute)?)));
    with_arguments(&code, settings).map(Value::from)
}

builtins![
    make_model_frame,
    model_response,
    model_weights,
    model_offset,
    model_extract,
    all_variables,
    expand_frame,
    factor_levels,
    check_frame,
    prediction_code
];
