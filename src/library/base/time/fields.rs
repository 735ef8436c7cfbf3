//! `POSIXlt`: times as a list of calendar fields, which nevertheless acts as a vector of times.
//!
//! A script may change a field to any number or length, so reading recycles the fields and carries their excess.

use std::slice;

use super::calendar::{DAY, FARTHEST, days_carried};
use super::convert::{to_fields, to_seconds};
use super::times::{Local, Moment, Times};
use super::zone::Zone;
use super::{ZONE, atomic, forward};
use crate::eval::Subscripts;
use crate::library::base::repeat::recycle;
use crate::library::base::sequence::ordinals;
use crate::library::base::strings::recycled;
use crate::library::base::subscripts::{list, with_value};
use crate::library::base::types::has_na;
use crate::library::prelude::*;
use crate::value::{NAMES, index};

builtins![
    length,
    names,
    set_names,
    set_field,
    subset,
    extract,
    assign,
    assign_one,
    balance,
    as_list,
    as_double,
    is_na,
    is_finite,
    is_infinite,
    any_na,
    duplicated
];

const FIELDS: [&str; 11] = ["sec", "min", "hour", "mday", "mon", "year", "wday", "yday", "isdst", "zone", "gmtoff"];
const YEAR: usize = 5;
const IS_SUMMER: usize = 8;
const ABBREVIATION: usize = 9;
/// An attribute that GNU R trusts: TRUE if the fields are in range and equally long, and NA if only the latter is known.
pub const BALANCED: &str = "balanced";
const FIRST_YEAR: i64 = 1900;

fn parts(x: &Value) -> Result<&[Value]> {
    let is_sound = |parts: &&[Value]| parts.len() > IS_SUMMER && parts.iter().all(|part| part.type_of().is_atomic());
    x.as_list().filter(is_sound).ok_or_else(|| Error::new("invalid \"POSIXlt\" object"))
}

pub fn count(parts: &[Value]) -> usize {
    parts.iter().take(FIELDS.len()).map(Value::len).max().unwrap_or(0)
}

pub fn unpack(x: &Value, zone: Zone) -> Result<Times> {
    let parts = parts(x)?;
    let len = count(parts);
    if len > 0 && parts[..=IS_SUMMER].iter().any(Value::is_empty) {
        bail!("zero-length component in non-empty \"POSIXlt\" structure");
    }
    let seconds = parts[0].cast::<f64>(&mut Quietly)?;
    let whole = parts[1..=IS_SUMMER].iter().map(|part| part.cast::<i32>(&mut Quietly)).collect::<Result<Vec<_>>>()?;
    let moment = |at: usize| {
        let second = Moment::new(*recycled(&seconds, at));
        let numbers: [i32; 5] = std::array::from_fn(|field| *recycled(&whole[field], at));
        let Some(extra) = second.whole() else { return second };
        let [minute, hour, day, month, year] = numbers.map(i64::from);
        let local = days_carried(year + FIRST_YEAR, month, day) * DAY + hour * 3600 + minute * 60 + extra;
        if numbers.contains(&NA_INTEGER) || local.abs() as f64 >= FARTHEST {
            return Moment::NA;
        }
        Moment { second: zone.moment(local, *recycled(&whole[IS_SUMMER - 1], at) == 0) as f64, ..second }
    };
    let mut moments = allocate(len)?;
    moments.extend((0..len).map(moment));
    Ok(Times { moments, names: parts[YEAR].names().filter(|names| names.len() == len).map(<[Str]>::to_vec), zone })
}

impl Times {
    pub fn into_fields(self) -> Result<Value> {
        let len = self.moments.len();
        let (mut seconds, mut abbreviations) = (allocate(len)?, allocate(len)?);
        let mut columns = (0..9).map(|_| allocate::<i32>(len)).collect::<Result<Vec<_>>>()?;
        for moment in &self.moments {
            let mut numbers = [NA_INTEGER.into(); 9];
            if let Some(second) = moment.whole() {
                let regime = self.zone.regime(second);
                let local = Local(second + regime.offset);
                let (day, [hour, minute, second]) = (local.day(), local.clock());
                let (year, is_summer) = (day.year() - FIRST_YEAR, regime.is_summer.into());
                let (weekday, yearday) = (day.of_week(), day.of_year());
                numbers = [minute, hour, day.of_month(), day.month(), year, weekday, yearday, is_summer, regime.offset];
                seconds.push(second as f64 + moment.fraction);
                abbreviations.push(regime.abbreviation);
            } else {
                let (abbreviation, offset) = self.zone.for_unknown_time();
                (numbers[IS_SUMMER - 1], numbers[IS_SUMMER]) = (-1, offset);
                seconds.push(moment.second);
                abbreviations.push(abbreviation);
            }
            columns.iter_mut().zip(numbers).for_each(|(column, number)| column.push(number as i32));
        }
        let mut parts: Vec<Value> =
            std::iter::once(seconds.into()).chain(columns.into_iter().map(Value::from)).collect();
        parts.insert(ABBREVIATION, abbreviations.into());
        parts[YEAR] = parts[YEAR].take().with_names(self.names);
        Value::record(FIELDS.into_iter().zip(parts))
            .with_class(&["POSIXlt", "POSIXt"])?
            .with_attribute(ZONE, self.zone.description())?
            .with_attribute(BALANCED, true)
    }
}

/// The midnights of `dates` as fields, which are said to be in `zone`.
pub fn of_dates(cx: &mut Context, dates: &Value, zone: Str) -> Result<Value> {
    let mut fields = to_fields(cx, dates)?;
    fields.elements_mut::<Value>()?[ABBREVIATION] = recycle(&zone.clone().into(), dates.len())?;
    fields.with_attribute(ZONE, zone)
}

/// The number of times.
#[builtin("length.POSIXlt(x)")]
fn length(x: Value) -> Result<Value> {
    Ok(Value::count(count(parts(&x)?)))
}

/// The names of the times, not of the fields.
#[builtin("names.POSIXlt(x)")]
fn names(x: Value) -> Result<Value> {
    Ok(parts(&x)?[YEAR].attribute(NAMES).into())
}

/// Names the times.
#[builtin("`names<-.POSIXlt`(x, value)")]
fn set_names(cx: &mut Context, x: Value, value: Value) -> Result<Value> {
    let year = cx.call_base("names<-", [parts(&x)?[YEAR].clone(), value])?;
    with_field(x, &FIELDS[YEAR].into(), &year)
}

/// Sets a field, to any numbers: what passes its range carries into the next.
#[builtin("`$<-.POSIXlt`(x, name, value)")]
fn set_field(x: Value, name: Lazy, value: Value) -> Result<Value> {
    let Some(name) = name.expression().as_name() else { return Err(Error::invalid("name")) };
    with_field(x, &name.clone().into(), &value)
}

fn with_field(mut x: Value, name: &Value, value: &Value) -> Result<Value> {
    index::assign_element(&mut x, slice::from_ref(name), value, &mut Quietly)?;
    let fields = x.as_list().unwrap_or_default();
    let is_even = fields.iter().all(|field| field.len() == value.len());
    x.with_attribute(BALANCED, is_even.then_some(Logical::NA))
}

/// The numbers of the times, with their names, for a subscript to choose among.
fn numbered(x: &Value) -> Result<Value> {
    let (parts, len) = (parts(x)?, count(parts(x)?));
    Ok(ordinals(0..len).with_names(parts[YEAR].names().filter(|names| names.len() == len)))
}

fn times_at(x: &Value, places: &Value) -> Result<Value> {
    let (parts, len) = (parts(x)?, count(parts(x)?));
    let take = |part: &Value| {
        let whole = if part.len() == len { part.clone() } else { recycle(part, len)? };
        index::subset(&whole, slice::from_ref(places), true)
    };
    let taken = Value::list(parts.iter().map(take).collect::<Result<_>>()?);
    let taken = taken.with_attributes(x.attributes().into_owned())?;
    if has_na(places, false)? { taken.with_attribute(BALANCED, Logical::NA) } else { Ok(taken) }
}

/// Some of the times, or with a second subscript one field of those.
#[builtin("`[.POSIXlt`(x, ..., drop = TRUE)")]
fn subset(x: Value, subscripts: Subscripts, _no_dimensions: Value) -> Result<Value> {
    let mut subscripts = list(subscripts);
    let field = (subscripts.len() == 2).then(|| subscripts.remove(1)).filter(|field| !field.is_missing());
    let taken = times_at(&x, &index::subset(&numbered(&x)?, &subscripts, true)?)?;
    match field {
        None => Ok(taken),
        Some(field) if field.as_string().is_some() => index::extract(&taken, &[field], true),
        Some(_) => bail!("component subscript must be a character string"),
    }
}

/// One of the times.
#[builtin("`[[.POSIXlt`(x, i)")]
fn extract(cx: &mut Context, x: Value, subscript: Value) -> Result<Value> {
    let advice = || subscript.as_string().map(|name| format!("a field is x${name}"));
    let place = index::extract(&numbered(&x)?, slice::from_ref(&subscript), true).map_err(|e| e.hint(advice()))?;
    let mut time = times_at(&x, &place)?;
    let year = &mut time.elements_mut::<Value>()?[YEAR];
    *year = year.coerce_bare(year.type_of(), cx)?;
    Ok(time)
}

/// Replaces some of the times, or with a second subscript one field of those.
#[builtin("`[<-.POSIXlt`(x, ..., value)")]
fn assign(cx: &mut Context, x: Value, subscripts: Subscripts, value: Option<Value>) -> Result<Value> {
    let (subscripts, value) = with_value(subscripts, value)?;
    if let [places, name] = &subscripts[..]
        && name.as_string().is_some()
    {
        let mut field = index::extract(&x, slice::from_ref(name), true)?;
        index::assign_subset(&mut field, slice::from_ref(places), &value, cx)?;
        return with_field(x, name, &field);
    }
    let (mut seconds, value) = (to_seconds(cx, &x)?, to_seconds(cx, &value)?);
    index::assign_subset(&mut seconds, &subscripts, &value, cx)?;
    to_fields(cx, &seconds)
}

/// Replaces one of the times.
#[builtin("`[[<-.POSIXlt`(x, i, value)")]
fn assign_one(cx: &mut Context, x: Value, subscript: Value, value: Value) -> Result<Value> {
    let (mut seconds, value) = (to_seconds(cx, &x)?, to_seconds(cx, &value)?);
    index::assign_element(&mut seconds, &[subscript], &value, cx)?;
    to_fields(cx, &seconds)
}

/// The same times, with every field in its range and of full length.
#[builtin("balancePOSIXlt(x, fill.only = FALSE, classed = TRUE)")]
fn balance(cx: &mut Context, x: Value, _: Unsupported, _: Unsupported) -> Result<Value> {
    parts(&x)?;
    to_fields(cx, &x)
}

/// A list of the single times.
#[builtin("as.list.POSIXlt(x, ...)")]
fn as_list(cx: &mut Context, x: Value, _: SpareDots) -> Result<Value> {
    let Times { moments, zone, names } = Times::of(cx, &x, None)?;
    let single = |moment| {
        Times { moments: vec![moment], zone: zone.clone(), names: None }
            .into_fields()?
            .with_attribute(BALANCED, Value::NULL)
    };
    Ok(Value::list(moments.into_iter().map(single).collect::<Result<_>>()?).with_names(names))
}

fn via_seconds(cx: &mut Context, function: &str, x: Value, more: Dots) -> Result<Value> {
    let seconds = atomic(cx, x)?.with_class(&[])?;
    forward(cx, function, seconds, more.0)
}

/// Seconds since the start of 1970.
#[builtin("as.double.POSIXlt(x, ...)", alias = "xtfrm.POSIXlt")]
fn as_double(cx: &mut Context, x: Value, dots: Dots) -> Result<Value> {
    via_seconds(cx, "as.double", x, dots)
}

/// Which times are missing.
#[builtin("is.na.POSIXlt(x)")]
fn is_na(cx: &mut Context, x: Value) -> Result<Value> {
    via_seconds(cx, "is.na", x, Dots::default())
}

/// Which times are neither missing nor infinite.
#[builtin("is.finite.POSIXlt(x)")]
fn is_finite(cx: &mut Context, x: Value) -> Result<Value> {
    via_seconds(cx, "is.finite", x, Dots::default())
}

/// Which times are infinite.
#[builtin("is.infinite.POSIXlt(x)")]
fn is_infinite(cx: &mut Context, x: Value) -> Result<Value> {
    via_seconds(cx, "is.infinite", x, Dots::default())
}

/// Whether any time is missing.
#[builtin("anyNA.POSIXlt(x, ...)")]
fn any_na(cx: &mut Context, x: Value, dots: Dots) -> Result<Value> {
    via_seconds(cx, "anyNA", x, dots)
}

/// Which times repeat an earlier one.
#[builtin("duplicated.POSIXlt(x, ...)")]
fn duplicated(cx: &mut Context, x: Value, dots: Dots) -> Result<Value> {
    via_seconds(cx, "duplicated", x, dots)
}
