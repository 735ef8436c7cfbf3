//! Dates, date-times and time differences as vectors: parts of them keep the class, and what joins them takes it.

use super::convert::{to_dates, to_fields, to_seconds};
use super::difference::Unit;
use super::zone::name_of;
use super::{Class, ZONE, atomic, like, on_numbers};
use crate::eval::Subscripts;
use crate::library::base::combine::join;
use crate::library::base::subscripts::{list, with_value};
use crate::library::prelude::*;
use crate::value::index;

builtins![subset, extract, assign, c, as_list, rep, rep_len, unique, set_length, is_numeric];

/// Some of the times.
#[builtin("`[.Date`(x, ..., drop = TRUE)", alias = "[.POSIXct", alias = "[.difftime")]
fn subset(x: Value, subscripts: Subscripts, OnIfUnclear(drop): OnIfUnclear) -> Result<Value> {
    like(&x, index::subset(&x, &list(subscripts), drop)?)
}

/// One of the times.
#[builtin("`[[.Date`(x, ...)", alias = "[[.POSIXct")]
fn extract(x: Value, subscripts: Subscripts) -> Result<Value> {
    like(&x, index::extract(&x, &list(subscripts), true)?)
}

/// `value` in the class and units of `model`.
fn conformed(cx: &mut Context, model: &Value, value: Value) -> Result<Value> {
    match Class::of(model) {
        Some(Class::Date) => to_dates(cx, &value),
        Some(Class::Difference) if Class::of(&value) == Some(Class::Difference) => Unit::of(model)?.measure(cx, value),
        Some(Class::Difference) if !value.type_of().is_real() => value.coerce(Type::Double, cx),
        Some(Class::Seconds | Class::Fields) => to_seconds(cx, &value),
        _ => Ok(value),
    }
}

/// Replaces some of the times by `value`, which is converted to their class.
#[builtin("`[<-.Date`(x, ..., value)", alias = "[<-.POSIXct", alias = "[<-.difftime")]
fn assign(cx: &mut Context, mut x: Value, subscripts: Subscripts, value: Option<Value>) -> Result<Value> {
    let (subscripts, value) = with_value(subscripts, value)?;
    if !value.is_empty() {
        let value = conformed(cx, &x, value)?;
        index::assign_subset(&mut x, &subscripts, &value, cx)?;
    }
    Ok(x)
}

/// All the parts in the class of the first. They keep a zone or units that they share.
pub fn combine(cx: &mut Context, parts: Dots) -> Result<Value> {
    let Some(first) = parts.values().next().cloned() else { return Ok(Value::NULL) };
    let mut model = atomic(cx, first.clone())?;
    if parts.len() == 1 && parts[0].name.is_none() && model.dim().is_none() {
        return if Class::of(&first) == Some(Class::Fields) { Ok(first) } else { Ok(model) };
    }
    let class = Class::of(&model);
    if class == Some(Class::Difference) {
        let unit = Unit::of(&model)?;
        if parts.values().any(|part| Unit::of(part).is_ok_and(|own| own != unit)) {
            model = Unit::SECONDS.mark(0.0.into())?;
        }
    }
    let converted = parts.values().map(|part| conformed(cx, &model, part.clone())).collect::<Result<Vec<_>>>()?;
    let mut all = like(&model, join(&converted, Argument::names(&parts).as_deref(), false, true)?)?;
    let zone = name_of(&model);
    if zone.is_empty() || parts.values().any(|part| !part.is_null() && name_of(part) != zone) {
        all.set_attribute(ZONE, Value::NULL)?;
    }
    if Class::of(&first) == Some(Class::Fields) { to_fields(cx, &all) } else { Ok(all) }
}

/// Joins times, in the class of the first.
#[builtin("c.Date(..., recursive = FALSE)", alias = "c.POSIXct", alias = "c.POSIXlt", alias = "c.difftime")]
fn c(cx: &mut Context, parts: Dots, _no_part_is_a_list: Value) -> Result<Value> {
    combine(cx, parts)
}

/// A list of the single times.
#[builtin("as.list.Date(x, ...)", alias = "as.list.POSIXct", alias = "as.list.difftime")]
fn as_list(x: Value, _: SpareDots) -> Result<Value> {
    let items = (0..x.len()).map(|at| like(&x, x.element(at)?)).collect::<Result<_>>()?;
    Ok(Value::list(items).with_names(x.names()))
}

/// Repeats times.
#[builtin("rep.Date(x, ...)", alias = "rep.POSIXct", alias = "rep.POSIXlt", alias = "rep.difftime")]
fn rep(cx: &mut Context, x: Value, dots: Dots) -> Result<Value> {
    on_numbers(cx, "rep", x, dots.0)
}

/// Recycles times to a length.
#[builtin("rep_len.Date(x, length.out)", alias = "rep_len.POSIXt", alias = "rep_len.difftime")]
fn rep_len(cx: &mut Context, x: Value, len: Value) -> Result<Value> {
    on_numbers(cx, "rep_len", x, [len.into()])
}

/// The distinct times.
#[builtin("unique.Date(x, ...)", alias = "unique.POSIXt", alias = "unique.difftime")]
fn unique(cx: &mut Context, x: Value, dots: Dots) -> Result<Value> {
    on_numbers(cx, "unique", x, dots.0)
}

/// Truncates times, or pads them with NA.
#[builtin("`length<-.Date`(x, value)", alias = "length<-.POSIXt", alias = "length<-.difftime")]
fn set_length(cx: &mut Context, x: Value, len: Value) -> Result<Value> {
    on_numbers(cx, "length<-", x, [len.into()])
}

/// Times do not count as numbers.
#[builtin("is.numeric.Date(x)", alias = "is.numeric.POSIXt", alias = "is.numeric.difftime")]
fn is_numeric(_: Value) -> Result<bool> {
    Ok(false)
}

/// The operands of `match`, made comparable: a date matches a date, or else its text.
pub fn matchable(cx: &mut Context, operands: [Value; 2]) -> Result<[Value; 2]> {
    if !operands.iter().any(Value::is_object) {
        return Ok(operands);
    }
    let is_mixed = operands.iter().any(|x| Class::of(x).is_none());
    let [x, table] = operands.map(|x| match Class::of(&x) {
        Some(Class::Date) if is_mixed => cx.call_base("as.character", [x]),
        _ => atomic(cx, x),
    });
    Ok([x?, table?])
}
