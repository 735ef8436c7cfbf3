//! Dates, date-times and time differences as vectors: parts of them keep the class, and what joins them takes it.

use super::convert::{to_dates, to_seconds};
use super::difference::Unit;
use super::{Class, Classed, Timed, UNITS, ZONE, atomic, extent, forward, is_difference, like, on_numbers};
use crate::eval::Subscripts;
use crate::library::base::combine::join;
use crate::library::base::subscripts::{list, with_value};
use crate::library::prelude::*;
use crate::value::index;

builtins![
    subset,
    extract,
    assign_dates,
    assign_date_times,
    assign_differences,
    join_dates,
    join_seconds,
    join_fields,
    join_differences,
    as_list,
    rep,
    rep_differences,
    rep_len,
    unique,
    set_length,
    is_numeric
];

/// Some of the times.
#[builtin("`[.Date`(x, ..., drop = TRUE)", alias = "[.POSIXct", alias = "[.difftime")]
fn subset(cx: &mut Context, x: Value, subscripts: Subscripts, drop: Option<Value>) -> Result<Value> {
    if x.type_of().is_list() && x.inherits("data.frame") {
        return forward(
            cx,
            "[.data.frame",
            x,
            subscripts.0.into_iter().chain(drop.map(|it| Argument::named("drop", it))),
        );
    }
    let Timed(x) = Timed::new(cx, x, "x")?;
    let drops = drop.map_or(Ok(Logical::TRUE), |drop| drop.first())? != Logical::FALSE;
    like(&x, index::subset(&x, &list(subscripts), drops)?)
}

/// One of the times.
#[builtin("`[[.Date`(x, ...)", alias = "[[.POSIXct")]
fn extract(Classed(x): Classed, subscripts: Subscripts) -> Result<Value> {
    like(&x, index::extract(&x, &list(subscripts), true)?)
}

/// Nothing is replaced by no times.
fn assign(cx: &mut Context, class: Class, mut x: Value, subscripts: Subscripts, value: Option<Value>) -> Result<Value> {
    let (subscripts, value) = with_value(subscripts, value)?;
    if extent(&value) > 0 {
        x = class.receive(cx, x)?;
        let value = if class == Class::Date { to_dates(cx, &value) } else { to_seconds(cx, &value) }?;
        index::assign_subset(&mut x, &subscripts, &value, cx)?;
    }
    Ok(x)
}

/// Replaces some of the dates by `as.Date(value)`.
#[builtin("`[<-.Date`(x, ..., value)")]
fn assign_dates(cx: &mut Context, x: Value, subscripts: Subscripts, value: Option<Value>) -> Result<Value> {
    assign(cx, Class::Date, x, subscripts, value)
}

/// Replaces some of the date-times by `as.POSIXct(value)`.
#[builtin("`[<-.POSIXct`(x, ..., value)")]
fn assign_date_times(cx: &mut Context, x: Value, subscripts: Subscripts, value: Option<Value>) -> Result<Value> {
    assign(cx, Class::Seconds, x, subscripts, value)
}

/// Replaces some of the time differences, in their own units.
#[builtin("`[<-.difftime`(x, ..., value)")]
fn assign_differences(cx: &mut Context, x: Value, subscripts: Subscripts, value: Option<Value>) -> Result<Value> {
    let mut x = Class::Difference.receive(cx, x)?;
    let (subscripts, value) = with_value(subscripts, value)?;
    if subscripts.len() > 1 {
        bail!("time differences are replaced by one subscript");
    }
    let value = if is_difference(&value) { Unit::of(&x)?.measure(cx, value)? } else { value };
    index::assign_subset(&mut x, &subscripts, &value, cx).map(|()| x)
}

/// The parts in one vector of the `class`. They keep a zone or units that they share.
pub(super) fn combine(cx: &mut Context, class: Class, parts: &Dots) -> Result<Value> {
    let names =
        Argument::names(parts).filter(|_| parts.iter().any(|part| part.name.is_some() && !part.value.is_null()));
    let unit = (class == Class::Difference).then(|| shared_unit(parts)).transpose()?;
    let convert = |part: &Value| match unit {
        _ if part.is_null() => Ok(Value::NULL),
        Some(unit) => unit.read(cx, part.clone()),
        None if class == Class::Date => to_dates(cx, part),
        None => to_seconds(cx, part),
    };
    let converted = parts.values().map(convert).collect::<Result<Vec<_>>>()?;
    let all = match join(&converted, names.as_deref(), false, true)? {
        nothing if nothing.is_null() => Vec::<f64>::new().into(),
        all => all,
    };
    if let Some(unit) = unit {
        return unit.mark(all);
    }
    let mut zones = converted
        .iter()
        .filter(|part| !part.is_null())
        .map(|part| part.attribute(ZONE).and_then(|zone| zone.as_strings()?.first().cloned()));
    let zone = zones.next().flatten().filter(|first| zones.all(|other| other.as_ref() == Some(first)));
    class.mark(cx, all, &Value::from(0.0).with_attribute(ZONE, zone)?)
}

/// The units of the first part, or seconds if another has different ones.
fn shared_unit(parts: &Dots) -> Result<Unit> {
    let unit = Unit::of(parts.values().next().unwrap_or(&Value::NULL))?;
    let differs = |part: &Value| Unit::of(part).is_ok_and(|own| own != unit);
    Ok(if parts.values().any(differs) { Unit::SECONDS } else { unit })
}

/// Joins dates, and what `as.Date` can convert.
#[builtin("c.Date(..., recursive = FALSE)")]
fn join_dates(cx: &mut Context, parts: Dots, _no_part_is_a_list: Value) -> Result<Value> {
    combine(cx, Class::Date, &parts)
}

/// Joins date-times, and what `as.POSIXct` can convert.
#[builtin("c.POSIXct(..., recursive = FALSE)")]
fn join_seconds(cx: &mut Context, parts: Dots, _no_part_is_a_list: Value) -> Result<Value> {
    combine(cx, Class::Seconds, &parts)
}

/// Like `c.POSIXct`, as fields.
#[builtin("c.POSIXlt(..., recursive = FALSE)")]
fn join_fields(cx: &mut Context, parts: Dots, _no_part_is_a_list: Value) -> Result<Value> {
    combine(cx, Class::Fields, &parts)
}

/// Joins time differences, and what `as.difftime` can convert: in seconds, if their units differ.
#[builtin("c.difftime(..., recursive = FALSE)")]
fn join_differences(cx: &mut Context, parts: Dots, _no_part_is_a_list: Value) -> Result<Value> {
    let all = combine(cx, Class::Difference, &parts)?;
    let unit = Unit::of(&all)?;
    // Units that every part has are those of the first, and carry its name.
    let is_own = parts.values().all(|part| Unit::of(part).map_or(true, |own| own == unit));
    let name = Argument::names(&parts).filter(|_| is_own).map(|names| vec![names[0].clone()]);
    let units = Value::from(all.attribute(UNITS)).with_names(name);
    all.with_attribute(UNITS, units)
}

/// A list of the single times.
#[builtin("as.list.Date(x, ...)", alias = "as.list.POSIXct", alias = "as.list.difftime")]
fn as_list(cx: &mut Context, x: Value, _: SpareDots) -> Result<Value> {
    if !x.type_of().is_vector() {
        return cx.call_base("as.list", [x]);
    }
    let items = (0..x.len()).map(|at| like(&x, x.element(at)?)).collect::<Result<_>>()?;
    Ok(Value::list(items).with_names(x.names()))
}

/// Repeats times.
#[builtin("rep.Date(x, ...)", alias = "rep.POSIXct")]
fn rep(cx: &mut Context, Timed(x): Timed, dots: Dots) -> Result<Value> {
    on_numbers(cx, "rep", x, dots.0)
}

/// Repeats time differences.
#[builtin("rep.difftime(x, ...)")]
fn rep_differences(cx: &mut Context, Classed(x): Classed, dots: Dots) -> Result<Value> {
    on_numbers(cx, "rep", x, dots.0)
}

/// Recycles times to a length.
#[builtin("rep_len.Date(x, length.out)", alias = "rep_len.POSIXct", alias = "rep_len.difftime")]
fn rep_len(cx: &mut Context, x: Value, len: Value) -> Result<Value> {
    on_numbers(cx, "rep_len", x, [len.into()])
}

/// The distinct times.
#[builtin("unique.Date(x, ...)", alias = "unique.POSIXct", alias = "unique.difftime")]
fn unique(cx: &mut Context, x: Value, dots: Dots) -> Result<Value> {
    on_numbers(cx, "unique", x, dots.0)
}

/// Truncates times, or pads them with NA.
#[builtin("`length<-.Date`(x, value)", alias = "length<-.POSIXct", alias = "length<-.difftime")]
fn set_length(cx: &mut Context, Timed(x): Timed, len: Value) -> Result<Value> {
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
