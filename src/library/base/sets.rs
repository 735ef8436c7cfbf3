//! Looking values up in others, and vectors as sets.

use super::combine::concatenate;
use super::convert::plain;
use super::generic::select;
use super::hashing::find;
use super::identical::same;
use super::time::vectors::matchable;
use super::unique::distinct;
use crate::format::to_strings;
use crate::library::prelude::*;
use crate::value::index;

/// For each element of `x`, the position of its first match in `table`, or `nomatch`.
///
/// Both are converted to a common type, and factors to their labels. What is in `incomparables` matches nothing.
///
/// ```r
/// match(c("b", "z"), c("a", "b"))
/// #> [1]  2 NA
/// ```
#[builtin("match(x, table, nomatch = NA_integer_, incomparables = NULL)")]
fn r#match(cx: &mut Context, x: Value, table: Value, nomatch: Value, incomparables: Value) -> Result<Value> {
    let [x, table] = matchable(cx, [x, table])?;
    let absent = nomatch.first_or_warn(cx)?;
    let mut found = Value::from(positions(&x, &table, absent)?);
    if has_incomparables(&incomparables)? {
        let ty = x.type_of().max(table.type_of());
        let incomparables =
            if ty.is_number() && !x.is_factor() { incomparables.coerce_bare(ty, cx)? } else { incomparables };
        let barred = membership(&x, &incomparables, true)?.into();
        index::assign_subset(&mut found, &[barred], &absent.into(), &mut Quietly)?;
    }
    Ok(found)
}

/// `FALSE` stands for none.
pub fn has_incomparables(incomparables: &Value) -> Result<bool> {
    let is_flag = incomparables.type_of() == Type::Logical && incomparables.len() == 1;
    Ok(!(incomparables.is_empty() || is_flag && incomparables.first::<Logical>()? == Logical::FALSE))
}

/// For each element of `x`, whether `table` has it. The answer is never NA.
#[builtin("`%in%`(x, table)", quick = quick_is_in)]
fn is_in(cx: &mut Context, x: Value, table: Value) -> Result<Vec<Logical>> {
    let [x, table] = matchable(cx, [x, table])?;
    membership(&x, &table, true)
}

/// The same as `el %in% set`.
#[builtin("is.element(el, set)", quick = quick_is_in)]
fn is_element(cx: &mut Context, element: Value, set: Value) -> Result<Vec<Logical>> {
    is_in(cx, element, set)
}

fn quick_is_in(arguments: &[Value]) -> Option<Value> {
    let [x, table] = arguments else { return None };
    let number = || x.copy_inline()?.first::<f64>().ok().filter(|x| !x.is_nan() && !table.is_object());
    Some(Value::from(match table.elements().ok()? {
        Elements::Character(strings) if let Kind::String(text) = x.kind() => strings.contains(text),
        Elements::Double(numbers) => numbers.contains(&number()?),
        Elements::Integer(numbers) => {
            number().map(|x| f64::from(x as i32) == x && !(x as i32).is_na() && numbers.contains(&(x as i32)))?
        }
        _ => return None,
    }))
}

/// `match(x, table, nomatch = absent)`
pub fn positions(x: &Value, table: &Value, absent: i32) -> Result<Vec<i32>> {
    let is_mixed = x.type_of() != table.type_of();
    let comparable = |value: &Value| match value.type_of() {
        ty if value.is_factor() || (ty == Type::Raw && is_mixed) => value.labels(),
        Type::List | Type::Expression => Ok(to_strings(value, Default::default())?.into_owned().into()),
        ty if ty < Type::List => Ok(value.clone()),
        _ => bail!("'match' requires vector arguments"),
    };
    let (x, table) = (comparable(x)?, comparable(table)?);
    find(&x, &table, x.type_of().max(table.type_of()), absent)
}

/// Whether each element of `x` is in `table`, or if that is not `wanted` whether it is not.
pub fn membership(x: &Value, table: &Value, wanted: bool) -> Result<Vec<Logical>> {
    Ok(positions(x, table, NA_INTEGER)?.into_iter().map(|at| Logical::from((at > 0) == wanted)).collect())
}

/// The values that are in `x` or `y`, each once.
#[builtin("union(x, y)")]
fn union(cx: &mut Context, x: Value, y: Value) -> Result<Value> {
    let [x, mut y] = as_sets(cx, x, y)?;
    if x.type_of().max(y.type_of()) > Type::Expression {
        bail!("unique() applies only to vectors");
    }
    if x.type_of().is_list() || y.type_of().is_list() {
        // The items of one list differ by type too, but between two sets only by their text.
        y = select(cx, &y, membership(&y, &x, false)?)?;
    }
    let both = concatenate(cx, &[x, y])?;
    distinct(cx, &both)
}

/// The values that are in both `x` and `y`, each once.
#[builtin("intersect(x, y)")]
fn intersect(cx: &mut Context, x: Value, y: Value) -> Result<Value> {
    if x.is_null() || y.is_null() {
        return Ok(Value::NULL);
    }
    let [x, y] = as_sets(cx, x, y)?;
    // An empty part of `y` brings its type, or its levels.
    let parts = [select(cx, &x, membership(&x, &y, true)?)?, select(cx, &y, 0)?];
    let common = concatenate(cx, &parts)?;
    distinct(cx, &common)
}

/// The values of `x` that are not in `y`, each once.
#[builtin("setdiff(x, y)")]
fn setdiff(cx: &mut Context, x: Value, y: Value) -> Result<Value> {
    let [x, y] = as_sets(cx, x, y)?;
    let rest = select(cx, &x, membership(&x, &y, false)?)?;
    distinct(cx, &rest)
}

/// Whether `x` and `y` have the same values, in any order and any number of times.
#[builtin("setequal(x, y)")]
fn setequal(x: Value, y: Value) -> Result<bool> {
    Ok(!positions(&x, &y, 0)?.contains(&0) && !positions(&y, &x, 0)?.contains(&0))
}

/// Two values keep their class only if they share it.
fn as_sets(cx: &mut Context, x: Value, y: Value) -> Result<[Value; 2]> {
    let alike = x.is_factor() && y.is_factor() || x.is_object() && x.dim().is_none() && same(&x.class(), &y.class())?;
    let mut set = |x: Value| match x.inherits("data.frame") {
        true => cx.call_base("as.vector", [x]),
        false if alike => Ok(x),
        false => plain(x),
    };
    Ok([set(x)?, set(y)?])
}

builtins![r#match, is_in, is_element, union, intersect, setdiff, setequal];
