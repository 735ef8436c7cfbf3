//! `[`, `[[`, `$` and their replacement forms, as functions.

use smallvec::SmallVec;

use crate::eval::Subscripts;
use crate::library::prelude::*;
use crate::value::index;

pub fn list(subscripts: Subscripts) -> SmallVec<[Value; 4]> {
    subscripts.0.into_iter().map(|subscript| subscript.value).collect()
}

/// The subscripts and the value of a replacement, whose last argument need not be named.
pub fn with_value(subscripts: Subscripts, value: Option<Value>) -> Result<(SmallVec<[Value; 4]>, Value)> {
    let mut subscripts = list(subscripts);
    let value = value.or_else(|| subscripts.pop()).filter(|value| !value.is_missing());
    Ok((subscripts, value.ok_or_else(|| Error::missing_argument("value"))?))
}

fn field_name(name: &Lazy) -> Result<&Str> {
    let name = name.expression();
    name.as_name().ok_or_else(|| Error::new(format!("invalid subscript type '{}'", name.type_of())))
}

/// Selects elements by position, by exclusion (negative positions), by name or by a logical mask. An array takes
/// one subscript for each dimension, and loses those of extent one unless `drop` is FALSE.
///
/// ```r
/// c(a = 1, b = 2, c = 3)[-2]
/// #> a c
/// #> 1 3
/// ```
#[builtin("`[`(x, ..., drop = TRUE)", primitive, generic)]
pub fn subset(cx: &mut Context, x: Value, subscripts: Subscripts, OnIfUnclear(drop): OnIfUnclear) -> Result<Value> {
    index::subset_for_script(&x, &mut list(subscripts), drop, cx)
}

/// `[` without its methods.
#[builtin(".subset(x, ..., drop = TRUE)", primitive)]
fn subset_plainly(cx: &mut Context, x: Value, subscripts: Subscripts, drop: OnIfUnclear) -> Result<Value> {
    subset(cx, x, subscripts, drop)
}

/// One element of a vector or list, or one variable of an environment.
#[builtin("`[[`(x, ..., exact = TRUE)", primitive, generic)]
fn extract(cx: &mut Context, x: Value, subscripts: Subscripts, OffIfUnclear(exact): OffIfUnclear) -> Result<Value> {
    if subscripts.0.is_empty() {
        bail!("no index specified");
    }
    cx.extract(&x, &list(subscripts), exact)
}

/// `[[` without its methods.
#[builtin(".subset2(x, ..., exact = TRUE)", primitive)]
fn extract_plainly(cx: &mut Context, x: Value, subscripts: Subscripts, exact: OffIfUnclear) -> Result<Value> {
    extract(cx, x, subscripts, exact)
}

/// The same as `object[[name]]`.
#[builtin("getElement(object, name)")]
fn get_element(cx: &mut Context, object: Value, name: Value) -> Result<Value> {
    cx.call_base("[[", [object, name])
}

/// An item of a list by its name or the start of it, or a variable of an environment.
#[builtin("`$`(x, name)", primitive, generic)]
fn field(cx: &mut Context, x: Value, name: Lazy) -> Result<Value> {
    cx.field(&x, field_name(&name)?)
}

/// Replaces the elements that `[` would select, recycling `value`. The vector grows or changes type as needed.
#[builtin("`[<-`(x, ..., value)", primitive, generic)]
fn assign_subset(cx: &mut Context, mut x: Value, subscripts: Subscripts, value: Option<Value>) -> Result<Value> {
    let (subscripts, value) = with_value(subscripts, value)?;
    index::assign_subset(&mut x, &subscripts, &value, cx).map(|()| x)
}

/// Replaces one element. In a list, `NULL` deletes it.
#[builtin("`[[<-`(x, ..., value)", primitive, generic)]
fn assign_element(cx: &mut Context, mut x: Value, subscripts: Subscripts, value: Option<Value>) -> Result<Value> {
    let (subscripts, value) = with_value(subscripts, value)?;
    cx.assign_element(&mut x, &subscripts, &value).map(|()| x)
}

/// Sets a named item of a list, or a variable of an environment. In a list, `NULL` deletes it.
#[builtin("`$<-`(x, name, value)", primitive, generic)]
fn assign_field(cx: &mut Context, mut x: Value, name: Lazy, value: Value) -> Result<Value> {
    cx.assign_field(&mut x, field_name(&name)?, &value).map(|()| x)
}

builtins![
    subset,
    subset_plainly,
    extract,
    extract_plainly,
    get_element,
    field,
    assign_subset,
    assign_element,
    assign_field
];
