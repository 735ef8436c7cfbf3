//! `POSIXlt`: times as a list of calendar fields, which nevertheless acts as a vector of times.
//!
//! A script may change a field to any number or length, so reading recycles the fields and carries their excess.

use super::calendar::{DAY, FARTHEST, days_carried};
use super::convert::{to_fields, to_seconds};
use super::times::{Local, Moment, Times};
use super::zone::Zone;
use super::{ZONE, atomic};
use crate::eval::Subscripts;
use crate::library::base::repeat::recycle;
use crate::library::base::strings::recycled;
use crate::library::base::subscripts::{list, with_value};
use crate::library::prelude::*;
use crate::value::{NAMES, index};

builtins![length, names, set_names, subset, assign, as_list, as_double, is_na, is_finite, any_na, duplicated];

const FIELDS: [&str; 11] = ["sec", "min", "hour", "mday", "mon", "year", "wday", "yday", "isdst", "zone", "gmtoff"];
const YEAR: usize = 5;
const IS_SUMMER: usize = 8;
const FIRST_YEAR: i64 = 1900;

fn parts(x: &Value) -> Result<&[Value]> {
    let is_sound = |parts: &&[Value]| parts.len() > IS_SUMMER && parts.iter().all(|part| part.type_of().is_atomic());
    x.as_list().filter(is_sound).ok_or_else(|| Error::new("invalid \"POSIXlt\" object"))
}

fn count(parts: &[Value]) -> usize {
    parts.iter().map(Value::len).max().unwrap_or(0)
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
                numbers[IS_SUMMER - 1] = -1;
                seconds.push(moment.second);
                abbreviations.push(Str::EMPTY);
            }
            columns.iter_mut().zip(numbers).for_each(|(column, number)| column.push(number as i32));
        }
        let mut parts: Vec<Value> =
            std::iter::once(seconds.into()).chain(columns.into_iter().map(Value::from)).collect();
        parts.insert(IS_SUMMER + 1, abbreviations.into());
        parts[YEAR] = parts[YEAR].take().with_names(self.names);
        Value::record(FIELDS.into_iter().zip(parts))
            .with_class(&["POSIXlt", "POSIXt"])?
            .with_attribute(ZONE, self.zone.description())?
            .with_attribute("balanced", true)
    }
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
fn set_names(mut x: Value, value: Value) -> Result<Value> {
    let year = parts(&x)?[YEAR].clone().with_attribute(NAMES, value)?;
    x.elements_mut::<Value>()?[YEAR] = year;
    Ok(x)
}

/// Some of the times, or with `j` one field of those.
#[builtin("`[.POSIXlt`(x, ...)", alias = "[[.POSIXlt")]
fn subset(x: Value, subscripts: Subscripts) -> Result<Value> {
    let (parts, mut subscripts) = (parts(&x)?, list(subscripts));
    let field = (subscripts.len() == 2).then(|| subscripts.remove(1));
    if let [name] = &subscripts[..]
        && let Some(wanted) = name.as_strings()
    {
        let Some(names) = parts[YEAR].names() else { return index::extract(&x, &subscripts, true) };
        let place = |name| names.iter().position(|own| own == name).map_or(NA_INTEGER, |at| at as i32 + 1);
        subscripts[0] = wanted.iter().map(place).collect();
    }
    let take = |part: &Value| match count(parts) {
        len if len == part.len() => index::subset(part, &subscripts, true),
        len => index::subset(&recycle(part, len)?, &subscripts, true),
    };
    let taken =
        Value::list(parts.iter().map(take).collect::<Result<_>>()?).with_attributes(x.attributes().into_owned())?;
    field.map_or_else(|| Ok(taken.clone()), |field| index::extract(&taken, &[field], true))
}

/// Replaces some of the times.
#[builtin("`[<-.POSIXlt`(x, ..., value)", alias = "[[<-.POSIXlt")]
fn assign(cx: &mut Context, x: Value, subscripts: Subscripts, value: Option<Value>) -> Result<Value> {
    let (subscripts, value) = with_value(subscripts, value)?;
    let (mut seconds, value) = (to_seconds(cx, &x)?, to_seconds(cx, &value)?);
    index::assign_subset(&mut seconds, &subscripts, &value, cx)?;
    to_fields(cx, &seconds)
}

/// A list of the single times.
#[builtin("as.list.POSIXlt(x, ...)")]
fn as_list(cx: &mut Context, x: Value, _: SpareDots) -> Result<Value> {
    let Times { moments, zone, names } = Times::of(cx, &x, None)?;
    let single = |moment| Times { moments: vec![moment], zone: zone.clone(), names: None }.into_fields();
    Ok(Value::list(moments.into_iter().map(single).collect::<Result<_>>()?).with_names(names))
}

fn via_seconds(cx: &mut Context, function: &str, x: Value, more: Dots) -> Result<Value> {
    let seconds = atomic(cx, x)?.with_class(&[])?;
    cx.call_base(function, std::iter::once(seconds.into()).chain(more.0))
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
