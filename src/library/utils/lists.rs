//! Lists as records.

use crate::library::base::attributes::names;
use crate::library::base::factor::with_levels_of;
use crate::library::base::repeat::recycle;
use crate::library::base::sequence::ordinals;
use crate::library::base::sets::membership;
use crate::library::prelude::*;
use crate::value::{NAMES, index, step_into};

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
fn modify_list(mut x: Value, val: Value, keep_null: bool) -> Result<Value> {
    let is_list = |x: &Value| x.type_of() == Type::List;
    if let Some((name, _)) = [("x", &x), ("val", &val)].into_iter().find(|(_, given)| !is_list(given)) {
        bail!("is.list({name}) is not TRUE");
    }
    let changes = val.names().unwrap_or_default().iter().zip(val.as_list().unwrap_or_default());
    for (name, new) in changes.filter(|(name, _)| !name.is_empty()) {
        crate::value::poll()?;
        let name = [Value::from(name.clone())];
        let new = match index::extract(&x, &name, true)? {
            old if is_list(&old) && is_list(new) => step_into(|| modify_list(old, new.clone(), keep_null))?,
            _ => new.clone(),
        };
        let item = if new.is_null() && !keep_null { new } else { Value::list(vec![new]) };
        index::assign_subset(&mut x, &name, &item, &mut Quietly)?;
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
#[builtin("relist(flesh, skeleton)")]
fn relist(flesh: Value, skeleton: Value) -> Result<Value> {
    if skeleton.is_null() {
        bail!("there is no skeleton to fill");
    }
    if skeleton.as_list().is_some() { fill(&flesh, &mut 0, &skeleton) } else { shaped(flesh, &skeleton) }
}

fn fill(flesh: &Value, used: &mut usize, skeleton: &Value) -> Result<Value> {
    if let Some(items) = skeleton.as_list() {
        let filled = items.iter().map(|item| step_into(|| fill(flesh, used, item))).collect::<Result<Value>>()?;
        return filled.with_attributes(skeleton.attributes().into_owned());
    }
    *used += skeleton.len();
    shaped(index::subset(flesh, &[ordinals(*used - skeleton.len()..*used)], true)?, skeleton)
}

/// `part` with the names, the dimensions or the levels of `model`.
fn shaped(part: Value, model: &Value) -> Result<Value> {
    if model.is_factor() {
        with_levels_of(model, part.coerce_bare(Type::Integer, &mut Quietly)?)
    } else if model.dim().is_some() {
        recycle(&part.coerce_bare(part.type_of(), &mut Quietly)?, model.len())?
            .with_attributes(model.attributes().shape())
    } else {
        part.with_attribute(NAMES, model.attribute(NAMES))
    }
}

builtins![modify_list, has_name, relist];
