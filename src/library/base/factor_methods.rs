//! How factors take part in indexing, comparison and the other primitives.

use super::combine::concatenate;
use super::factor::{Coding, recode, used_levels, with_levels_of};
use super::generic::require_class;
use super::sets::positions;
use super::subscripts::{list, with_value};
use super::types::has_na;
use crate::eval::Subscripts;
use crate::library::prelude::*;
use crate::value::{Attributes, LEVELS, filled, index};

/// Part of a factor, with all its levels, or with `drop` those that occur in the part.
#[builtin("`[.factor`(x, ..., drop = FALSE)")]
fn subset(cx: &mut Context, x: Value, subscripts: Subscripts, drop: bool) -> Result<Value> {
    require_class(&x, "factor")?;
    let part = with_levels_of(&x, index::subset(&x, &list(subscripts), true)?)?;
    if drop { used_levels(cx, part, None, SpareDots) } else { Ok(part) }
}

/// One element of a factor, with all its levels.
#[builtin("`[[.factor`(x, ...)")]
fn extract(x: Value, subscripts: Subscripts) -> Result<Value> {
    require_class(&x, "factor")?;
    with_levels_of(&x, index::extract(&x, &list(subscripts), true)?)
}

/// Replaces part of a factor by the levels that `value` names. Anything else gives NA, with a warning.
#[builtin("`[<-.factor`(x, ..., value)")]
fn assign_subset(cx: &mut Context, mut x: Value, subscripts: Subscripts, value: Option<Value>) -> Result<Value> {
    let (subscripts, value) = with_value(subscripts, value)?;
    let codes = codes_for(cx, &x, &value)?;
    index::assign_subset(&mut x, &subscripts, &codes, cx).map(|()| x)
}

/// Replaces one element of a factor by the level that `value` names.
#[builtin("`[[<-.factor`(x, ..., value)")]
fn assign_element(cx: &mut Context, mut x: Value, subscripts: Subscripts, value: Option<Value>) -> Result<Value> {
    let (subscripts, value) = with_value(subscripts, value)?;
    let codes = codes_for(cx, &x, &value)?;
    index::assign_element(&mut x, &subscripts, &codes, cx).map(|()| x)
}

fn codes_for(cx: &mut Context, x: &Value, value: &Value) -> Result<Value> {
    let codes = positions(value, &x.attribute(LEVELS).into(), NA_INTEGER)?;
    let is_lost = |(at, code): (usize, &i32)| code.is_na() && value.element(at).is_ok_and(|given| !given.is_na());
    if codes.iter().enumerate().any(is_lost) {
        cx.warn("invalid factor level, NA generated")?;
    }
    Ok(codes.into())
}

/// Factors compare for equality by their labels, and ordered ones for order by their levels. Any other operator
/// gives NA, with a warning.
#[builtin("Ops.factor(e1, e2)")]
fn operator(cx: &mut Context, left: Value, right: Option<Value>) -> Result<Value> {
    let generic = cx.generic.clone();
    if right.is_none() && matches!(generic.as_str(), "==" | "!=") {
        return Err(Error::missing_argument("e2"));
    }
    let right = Value::from(right);
    require_class(if right.is_factor() { &right } else { &left }, "factor")?;
    let ordered = [&left, &right].into_iter().find(|x| x.inherits("ordered"));
    let operands = match (generic.as_str(), ordered) {
        ("==" | "!=", _) => return compare_labels(cx, &generic, left, right),
        ("<" | "<=" | ">" | ">=", Some(ordered)) => {
            let levels = Value::from(ordered.attribute(LEVELS));
            [&left, &right].map(|x| match x.attribute(LEVELS) {
                Some(own) if own.as_strings() != levels.as_strings() => bail!("level sets of factors are different"),
                Some(_) => x.clone().with_attributes(Attributes::default()),
                None => Ok(positions(x, &levels, NA_INTEGER)?.into()),
            })
        }
        _ => {
            cx.warn(&match ordered {
                Some(_) => format!("'{generic}' is not meaningful for ordered factors"),
                None => format!("‘{generic}’ not meaningful for factors"),
            })?;
            return Ok(filled(Logical::NA, left.len().max(right.len()))?.into());
        }
    };
    let [left, right] = operands;
    cx.call_base(&generic, [left?, right?])
}

/// `==` or `!=`. A level that is NA is a label like any other.
fn compare_labels(cx: &mut Context, operator: &str, left: Value, right: Value) -> Result<Value> {
    let (factor, other) = if left.is_factor() { (left, right) } else { (right, left) };
    let Coding { codes, levels } = Coding::of_factor(&factor)?;
    if other.is_factor() {
        let theirs = Coding::of_factor(&other)?;
        let places = positions(&theirs.levels, &levels, NA_INTEGER)?;
        if places.len() != levels.len() || places.contains(&NA_INTEGER) {
            bail!("level sets of factors are different");
        }
        return cx.call_base(operator, [codes, recode(theirs.codes, &places)].map(Value::from));
    }
    let labels: Value =
        levels.cast::<Str>(cx)?.iter().map(|level| level.get().map_or("<NA>".into(), |_| level.clone())).collect();
    let codes = Value::from(codes);
    // NaN is missing, though as text it would not be.
    let other = if other.type_of() == Type::Double && has_na(&other, false)? {
        let missing = cx.call_base("is.na", [other.clone()])?;
        cx.call_base("replace", [other, missing, NA_REAL.into()])?
    } else {
        other
    };
    // One label is compared with each level, and not with each element.
    if other.len() == 1 && other.attributes().is_empty() {
        return index::subset(&cx.call_base(operator, [labels, other])?, &[codes], true);
    }
    cx.call_base(operator, [index::subset(&labels, &[codes], true)?, other])
}

/// Mathematical functions do not apply to factors.
#[builtin("Math.factor(x, ...)")]
fn math(cx: &mut Context, _: Value, _: LazyDots) -> Result<Value> {
    bail!("‘{}’ not meaningful for factors", cx.generic.clone())
}

/// Ordered factors have a `min`, a `max` and a `range`. No other summary applies to factors.
#[builtin("Summary.factor(..., na.rm = FALSE)")]
fn summary(cx: &mut Context, dots: Dots, na_rm: Value) -> Result<Value> {
    let generic = cx.generic.clone();
    let all = concatenate(cx, &Vec::from_iter(dots.values().cloned()))?;
    match generic.as_str() {
        _ if !dots.values().all(|x| x.inherits("ordered")) => bail!("‘{generic}’ not meaningful for factors"),
        "min" | "max" | "range" if !all.inherits("ordered") => {
            bail!("'{generic}' is only meaningful for ordered factors if all arguments have the same level sets")
        }
        "min" | "max" | "range" => {
            let codes = all.coerce_bare(Type::Integer, cx)?;
            let extremes = cx.call_base(&generic, [codes.into(), Argument::named("na.rm", na_rm)])?;
            with_levels_of(&all, extremes.coerce(Type::Integer, &mut Quietly)?)
        }
        _ => bail!("'{generic}' not defined for ordered factors"),
    }
}

/// Marks elements as missing, even if NA is one of the levels.
#[builtin("`is.na<-.factor`(x, value)")]
fn set_na(cx: &mut Context, mut x: Value, subscript: Option<Value>) -> Result<Value> {
    index::assign_subset(&mut x, &[subscript.unwrap_or(Value::MISSING)], &NA_INTEGER.into(), cx).map(|()| x)
}

builtins![subset, extract, assign_subset, assign_element, set_na, operator, math, summary];
