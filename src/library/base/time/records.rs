//! The methods by which a `POSIXlt`, though a list of fields, acts as a vector of times.

use std::slice;

use smallvec::SmallVec;

use super::convert::to_seconds;
use super::fields::{self, BALANCED, FIELDS, IS_SUMMER, YEAR, count, parts};
use super::zone::Zone;
use super::{Classed, extent, forward};
use crate::eval::{Numeric, Subscripts};
use crate::library::base::repeat::recycle;
use crate::library::base::sequence::ordinals;
use crate::library::base::subscripts::{list, with_value};
use crate::library::base::types::has_na;
use crate::library::prelude::*;
use crate::value::{CLASS, NAMES, index};

builtins![
    length,
    set_length,
    names,
    set_names,
    set_field,
    subset,
    extract,
    assign,
    assign_one,
    rep,
    rep_len,
    unique,
    balance,
    filled_fields,
    as_list,
    as_vector,
    as_matrix,
    as_double,
    xtfrm,
    is_na,
    is_nan,
    is_finite,
    is_infinite,
    any_na,
    duplicated
];

/// The number of times, which is the length of the longest field.
#[builtin("length.POSIXlt(x)")]
fn length(cx: &mut Context, x: Value) -> Result<Value> {
    match x.as_list() {
        Some(parts @ [_, ..]) => Ok(Value::count(parts.iter().map(Value::len).fold(0, usize::max))),
        _ => cx.call_base("lengths", [x.with_class(&[])?]).and_then(|all| cx.call_base("max", [all])),
    }
}

/// The names of the times, not of the fields.
#[builtin("names.POSIXlt(x)")]
fn names(x: Value) -> Result<Value> {
    Ok(index::field(&x, &FIELDS[YEAR].into())?.attribute(NAMES).into())
}

/// Names the times.
#[builtin("`names<-.POSIXlt`(x, value)")]
fn set_names(cx: &mut Context, x: Value, value: Value) -> Result<Value> {
    let year = cx.call_base("names<-", [parts(&x)?[YEAR].clone(), value])?;
    with_field(x, FIELDS[YEAR], &year)
}

/// Sets a field, to any numbers: what passes its range carries into the next.
#[builtin("`$<-.POSIXlt`(x, name, value)")]
fn set_field(Classed(x): Classed, name: Lazy, value: Value) -> Result<Value> {
    let name = name.expression().as_name().filter(|name| !name.is_empty());
    with_field(x, name.ok_or_else(|| Error::invalid("name"))?, &value)
}

fn with_field(mut x: Value, name: &str, value: &Value) -> Result<Value> {
    index::assign_element(&mut x, &[name.into()], value, &mut Quietly)?;
    let fields = x.as_list().unwrap_or_default();
    let is_even = fields.iter().all(|field| field.len() == value.len());
    x.with_attribute(BALANCED, is_even.then_some(Logical::NA))
}

/// The numbers of the times, with their names, for a subscript to choose among.
fn numbered(x: &Value) -> Result<Value> {
    let (parts, len) = (parts(x)?, count(parts(x)?));
    Ok(ordinals(0..len).with_names(parts[YEAR].names().filter(|names| names.len() == len)))
}

fn filled(field: &Value, len: usize) -> Result<Value> {
    if field.len() == len { Ok(field.clone()) } else { recycle(field, len) }
}

/// `x` with each field recycled to full length, and then changed by `change`, which also gets the field's place.
fn map_fields(x: &Value, mut change: impl FnMut(usize, Value) -> Result<Value>) -> Result<Value> {
    let (parts, len) = (parts(x)?, count(parts(x)?));
    let changed = |(at, part): (usize, &Value)| change(at, filled(part, len)?);
    let fields = Value::list(parts.iter().enumerate().map(changed).collect::<Result<_>>()?);
    fields.with_attributes(x.attributes().into_owned())
}

fn times_at(x: &Value, places: &Value) -> Result<Value> {
    let taken = map_fields(x, |_, field| index::subset(&field, slice::from_ref(places), true))?;
    if has_na(places, false)? { taken.with_attribute(BALANCED, Logical::NA) } else { Ok(taken) }
}

/// Takes the second of two subscripts, which names a field.
fn field_among(subscripts: &mut SmallVec<[Value; 4]>) -> Result<Option<Value>> {
    match (subscripts.len() == 2).then(|| subscripts.remove(1)).filter(|field| !field.is_missing()) {
        Some(field) if field.as_string().is_none() => bail!("component subscript must be a character string"),
        field => Ok(field),
    }
}

fn chooses_all(subscripts: &[Value]) -> bool {
    subscripts.len() <= 1 && subscripts.iter().all(Value::is_missing)
}

/// Some of the times, or with a second subscript one field of those.
#[builtin("`[.POSIXlt`(x, ..., drop = TRUE)")]
fn subset(x: Value, subscripts: Subscripts, _no_dimensions: Value) -> Result<Value> {
    let mut subscripts = list(subscripts);
    let field = field_among(&mut subscripts)?;
    if field.as_ref().and_then(Value::as_string).is_some_and(|name| !x.names().unwrap_or_default().contains(name)) {
        return Ok(Value::NULL);
    }
    let field = field.map(|field| index::extract(&x, &[field], true)).transpose()?;
    if chooses_all(&subscripts) {
        return Ok(field.unwrap_or(x));
    }
    let places = index::subset(&numbered(&x)?, &subscripts, true)?;
    match field {
        Some(field) => index::subset(&filled(&field, count(parts(&x)?))?, &[places], true),
        None => times_at(&x, &places),
    }
}

fn time_at(x: &Value, place: &Value) -> Result<Value> {
    map_fields(x, |_, field| index::extract(&field, slice::from_ref(place), true))
}

/// One of the times.
#[builtin("`[[.POSIXlt`(x, i, drop = TRUE)")]
fn extract(x: Value, subscript: Value, _no_dimensions: Value) -> Result<Value> {
    let advice = || subscript.as_string().map(|name| format!("a field is x${name}"));
    let place = index::extract(&numbered(&x)?, slice::from_ref(&subscript), true).map_err(|e| e.hint(advice()))?;
    time_at(&x, &place)
}

/// `x` after `put` has put each field of `value` into its own. As in GNU R, a time of another zone keeps its clock.
fn replaced(
    cx: &mut Context,
    x: &Value,
    subscripts: &[Value],
    value: Value,
    put: impl Fn(&mut Value, &Value, &mut Context) -> Result<()>,
) -> Result<Value> {
    let value = cx.call_base("as.POSIXlt", [value])?;
    let (new, names) = (parts(&value)?, numbered(x)?.attribute(NAMES));
    let is_by_name = subscripts.iter().any(|subscript| subscript.as_strings().is_some());
    map_fields(x, |at, mut field| {
        if is_by_name {
            field.set_attribute(NAMES, names.clone().into())?;
        }
        new.get(at).map_or(Ok(()), |new| put(&mut field, new, cx)).map(|()| field)
    })
}

/// Replaces some of the times, or with a second subscript one field of those. As in GNU R, without a first subscript
/// `value` takes the place of the whole, whatever its length.
#[builtin("`[<-.POSIXlt`(x, ..., value)")]
fn assign(cx: &mut Context, mut x: Value, subscripts: Subscripts, value: Option<Value>) -> Result<Value> {
    let (mut subscripts, value) = with_value(subscripts, value)?;
    let name = field_among(&mut subscripts)?;
    if extent(&value) == 0 {
        return Ok(x);
    }
    let Some(name) = name else {
        if chooses_all(&subscripts) {
            return cx.call_base("as.POSIXlt", [value]);
        }
        return replaced(cx, &x, &subscripts, value, |field, new, cx| {
            index::assign_subset(field, &subscripts, new, cx)
        });
    };
    let mut field = index::extract(&x, slice::from_ref(&name), true)?;
    match &subscripts[0] {
        all if all.is_missing() => field = value,
        places => {
            if places.as_strings().is_some() && !field.is_null() {
                field.set_attribute(NAMES, numbered(&x)?.attribute(NAMES).into())?;
            }
            index::assign_subset(&mut field, &subscripts, &value, cx)?;
        }
    }
    index::assign_element(&mut x, &[name], &field, cx).map(|()| x)
}

/// Replaces one of the times.
#[builtin("`[[<-.POSIXlt`(x, i, value)")]
fn assign_one(cx: &mut Context, x: Value, subscript: Value, value: Value) -> Result<Value> {
    let subscripts = [subscript];
    replaced(cx, &x, &subscripts, value, |field, new, cx| index::assign_element(field, &subscripts, new, cx))
}

/// The times at the places that the library's `function` makes of all their places.
fn rearranged(cx: &mut Context, function: &str, x: &Value, more: impl IntoIterator<Item = Argument>) -> Result<Value> {
    times_at(x, &forward(cx, function, numbered(x)?, more)?)
}

/// Repeats times.
#[builtin("rep.POSIXlt(x, ...)")]
fn rep(cx: &mut Context, x: Value, dots: Dots) -> Result<Value> {
    rearranged(cx, "rep", &x, dots.0)
}

/// Recycles times to a length.
#[builtin("rep_len.POSIXlt(x, length.out)")]
fn rep_len(cx: &mut Context, x: Value, len: Value) -> Result<Value> {
    rearranged(cx, "rep_len", &x, [len.into()])
}

/// Truncates times, or pads them with NA.
#[builtin("`length<-.POSIXlt`(x, value)")]
fn set_length(cx: &mut Context, x: Value, Numeric(len): Numeric<Value>) -> Result<Value> {
    let places = cx.call_base("length<-", [numbered(&x)?, len])?;
    let resized = times_at(&x, &places)?;
    if places.names().is_none() {
        return Ok(resized);
    }
    map_fields(&resized, |at, field| Ok(if at == YEAR { field.with_names(places.names()) } else { field }))
}

/// The distinct times.
#[builtin("unique.POSIXlt(x, ...)")]
fn unique(cx: &mut Context, x: Value, dots: Dots) -> Result<Value> {
    let repeats = forward(cx, "duplicated", x.clone(), dots.0)?;
    let firsts = cx.call_base("!", [repeats])?;
    cx.call_base("[", [x, firsts])
}

/// The same times, with every field of full length and, unless `fill.only`, in its range.
#[builtin("balancePOSIXlt(x, fill.only = FALSE, classed = TRUE)")]
fn balance(x: Value, only_fills: bool, keeps_class: bool) -> Result<Value> {
    let balanced = if fields::are_in_range(&x) {
        x
    } else if only_fills {
        map_fields(&x, |_, field| Ok(field))?.with_attribute(BALANCED, Logical::NA)?
    } else {
        let clocks = fields::unpack(&x, Zone::UTC)?.into_fields()?;
        let clocks = &parts(&clocks)?[..IS_SUMMER];
        map_fields(&x, |at, field| Ok(clocks.get(at).cloned().unwrap_or(field)))?.with_attribute(BALANCED, true)?
    };
    if keeps_class { Ok(balanced) } else { balanced.with_attribute(CLASS, Value::NULL) }
}

/// The fields, each of full length, as a plain list.
#[builtin("unCfillPOSIXlt(x)")]
fn filled_fields(x: Value) -> Result<Value> {
    balance(x, true, false)
}

/// A list of the single times.
#[builtin("as.list.POSIXlt(x, ...)")]
fn as_list(x: Value, _: SpareDots) -> Result<Value> {
    let places = numbered(&x)?;
    let x = map_fields(&x, |_, field| Ok(field))?.with_attribute(BALANCED, Value::NULL)?;
    let singles = (0..places.len()).map(|at| time_at(&x, &Value::count(at + 1)));
    Ok(Value::list(singles.collect::<Result<_>>()?).with_names(places.names()))
}

/// Like `as.vector` of the list of single times.
#[builtin(r#"as.vector.POSIXlt(x, mode = "any")"#)]
fn as_vector(cx: &mut Context, x: Value, mode: Value) -> Result<Value> {
    cx.call_base("as.list", [x]).and_then(|times| cx.call_base("as.vector", [times, mode]))
}

/// A matrix with a row for each time and a column for each field.
#[builtin("as.matrix.POSIXlt(x, ...)")]
fn as_matrix(cx: &mut Context, x: Value, dots: Dots) -> Result<Value> {
    let fields = Value::forced(Value::call("unclass", [Value::symbol("x")]), super::bare(x)?);
    let fields = cx.call_base("as.data.frame", [fields])?;
    super::forward(cx, "as.matrix", fields, dots.0)
}

fn via_seconds(cx: &mut Context, function: &str, x: &Value, more: Dots) -> Result<Value> {
    let seconds = to_seconds(cx, x)?.with_class(&[])?;
    forward(cx, function, seconds, more.0)
}

/// Seconds since the start of 1970.
#[builtin("as.double.POSIXlt(x, ...)")]
fn as_double(cx: &mut Context, x: Value, dots: Dots) -> Result<Value> {
    via_seconds(cx, "as.double", &x, dots)
}

/// Numbers that sort as the times do.
#[builtin("xtfrm.POSIXlt(x)")]
fn xtfrm(cx: &mut Context, x: Value) -> Result<Value> {
    cx.call_base("as.double", [x])
}

/// Which times are missing.
#[builtin("is.na.POSIXlt(x)")]
fn is_na(cx: &mut Context, x: Value) -> Result<Value> {
    via_seconds(cx, "is.na", &x, Dots::default())
}

/// Which times are NaN.
#[builtin("is.nan.POSIXlt(x)")]
fn is_nan(cx: &mut Context, x: Value) -> Result<Value> {
    via_seconds(cx, "is.nan", &x, Dots::default())
}

/// Which times are neither missing nor infinite.
#[builtin("is.finite.POSIXlt(x)")]
fn is_finite(cx: &mut Context, x: Value) -> Result<Value> {
    via_seconds(cx, "is.finite", &x, Dots::default())
}

/// Which times are infinite.
#[builtin("is.infinite.POSIXlt(x)")]
fn is_infinite(cx: &mut Context, x: Value) -> Result<Value> {
    via_seconds(cx, "is.infinite", &x, Dots::default())
}

/// Whether any time is missing.
#[builtin("anyNA.POSIXlt(x, ...)")]
fn any_na(cx: &mut Context, x: Value, dots: Dots) -> Result<Value> {
    via_seconds(cx, "anyNA", &x, dots)
}

/// Which times repeat an earlier one.
#[builtin("duplicated.POSIXlt(x, ...)")]
fn duplicated(cx: &mut Context, Classed(x): Classed, dots: Dots) -> Result<Value> {
    via_seconds(cx, "duplicated", &x, dots)
}
