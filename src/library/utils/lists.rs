//! Lists as records.

use crate::library::base::attributes::names;
use crate::library::base::generic::{assign, is_numeric, select};
use crate::library::base::sequence::ordinals;
use crate::library::base::sets::membership;
use crate::library::prelude::*;
use crate::value::{DIMNAMES, LEVELS, index, step_into};

/// `x` with the named items of `val` in place of its own. Lists in both are merged in the same way.
///
/// A `NULL` in `val` deletes the item, unless `keep.null` holds.
///
/// ```r
/// unlist(modifyList(list(a = 1, b = 2), list(b = NULL, c = 3)))
/// #> a c
/// #> 1 3
/// ```
#[builtin("modifyList(x, val, keep.null = FALSE)")]
fn modify_list(cx: &mut Context, mut x: Value, val: Value, keep_null: bool) -> Result<Value> {
    let is_list = |x: &Value| x.type_of() == Type::List;
    if let Some((name, _)) = [("x", &x), ("val", &val)].into_iter().find(|(_, given)| !is_list(given)) {
        bail!("is.list({name}) is not TRUE");
    }
    let changes = val.names().unwrap_or_default().iter().zip(val.as_list().unwrap_or_default());
    for (name, new) in changes.filter(|(name, _)| !name.is_empty()) {
        crate::value::poll()?;
        let name = Value::from(name.clone());
        let new = match index::extract(&x, std::slice::from_ref(&name), true)? {
            old if is_list(&old) && is_list(new) => step_into(|| modify_list(cx, old, new.clone(), keep_null))?,
            _ => new.clone(),
        };
        if x.is_object() && !keep_null {
            x = cx.call_base("[[<-", [x.into(), name.into(), Argument::named("value", new)])?;
        } else {
            assign(cx, &mut x, name, if new.is_null() && !keep_null { new } else { Value::list(vec![new]) })?;
        }
    }
    Ok(x)
}

/// For each string in `name`, whether it is exactly one of the names of `x`.
#[builtin("hasName(x, name)")]
fn has_name(x: Value, name: Value) -> Result<Vec<Logical>> {
    membership(&name, &names(x)?, true)
}

/// The inverse of `unlist`: the elements of `flesh`, in the shape of `skeleton`.
///
/// ```r
/// relist(1:3, list(a = 0, b = c(0, 0)))$b
/// #> [1] 2 3
/// ```
#[builtin(r#"relist(flesh, skeleton = attr(flesh, "skeleton"))"#)]
fn relist(cx: &mut Context, flesh: Value, skeleton: Option<Value>) -> Result<Value> {
    match skeleton.or_else(|| flesh.attribute("skeleton")).filter(|skeleton| !skeleton.is_null()) {
        None => bail!("there is no skeleton to fill"),
        Some(list) if list.type_of() == Type::List && !list.is_object() => fill(cx, &flesh, &mut 0, &list),
        Some(model) => shaped(cx, flesh, &model),
    }
}

fn fill(cx: &mut Context, flesh: &Value, used: &mut usize, skeleton: &Value) -> Result<Value> {
    if let Some(items) = skeleton.as_list() {
        let filled = items.iter().map(|item| step_into(|| fill(cx, flesh, used, item))).collect::<Result<Value>>()?;
        return filled.with_attributes(skeleton.attributes().into_owned());
    }
    *used += skeleton.len();
    let part = select(cx, flesh, ordinals(*used - skeleton.len()..*used))?;
    shaped(cx, part, skeleton)
}

/// `part` as codes of the factor `model`, as a matrix like it, or else with its names.
fn shaped(cx: &mut Context, part: Value, model: &Value) -> Result<Value> {
    if model.is_factor() {
        let labels = index::subset(&model.attribute(LEVELS).into(), &[part], true)?;
        cx.call_base("as.factor", [labels])
    } else if model.matrix_dim().is_some() && !is_numeric(cx, model)? && !model.is_object() {
        let (mut filled, cells) = (model.clone(), select(cx, &part, ordinals(0..model.len()))?);
        assign(cx, &mut filled, Value::MISSING, cells).map(|()| filled)
    } else if let Some((rows, columns)) = model.matrix_dim().filter(|_| !model.is_object()) {
        let dimnames = model.attribute(DIMNAMES).into();
        cx.call_base("matrix", [part, Value::count(rows), Value::count(columns), false.into(), dimnames])
    } else {
        cx.call_base("names<-", [part, names(model.clone())?])
    }
}

builtins![modify_list, has_name, relist];
