//! `POSIXlt`: times as a list of calendar fields.
//!
//! A script may change a field to any number or length, so reading recycles the fields and carries their excess.

use super::ZONE;
use super::calendar::{DAY, FARTHEST, HOUR, days_carried};
use super::times::{Local, Moment, Times};
use super::zone::{Regime, Zone, check_label};
use crate::library::base::repeat::recycle;
use crate::library::base::strings::recycled;
use crate::library::prelude::*;

pub const FIELDS: [&str; 11] = ["sec", "min", "hour", "mday", "mon", "year", "wday", "yday", "isdst", "zone", "gmtoff"];
pub const YEAR: usize = 5;
pub const IS_SUMMER: usize = 8;
const ABBREVIATION: usize = 9;
pub const OFFSET: usize = 10;
/// An attribute that GNU R trusts: TRUE if the fields are in range and equally long, and NA if only the latter is known.
pub const BALANCED: &str = "balanced";
const FIRST_YEAR: i64 = 1900;

pub fn parts(x: &Value) -> Result<&[Value]> {
    let are_atomic = |parts: &[Value]| parts.iter().take(FIELDS.len()).all(|part| part.type_of().is_atomic());
    let sound = x.as_list().filter(|parts| parts.len() > IS_SUMMER && are_atomic(parts));
    sound.ok_or_else(|| Error::new("invalid \"POSIXlt\" object"))
}

/// Whether `x` says that its fields are equally long and have nothing to carry.
pub fn are_in_range(x: &Value) -> bool {
    x.attribute(BALANCED).is_some_and(|it| it.first::<Logical>().is_ok_and(|it| it == Logical::TRUE))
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
        let local = days_carried(year + FIRST_YEAR, month, day) * DAY + hour * HOUR + minute * 60 + extra;
        if numbers.contains(&NA_INTEGER) || local.abs() as f64 >= FARTHEST {
            return Moment::NA;
        }
        let whole = match *recycled(&whole[IS_SUMMER - 1], at) {
            ..0 => zone.moment(local, false),
            season => zone.moment_in_season(local, season > 0),
        };
        Moment { second: whole as f64, ..second }
    };
    let mut moments = allocate(len)?;
    moments.extend((0..len).map(moment));
    Ok(Times::new(moments, zone, parts[YEAR].names().filter(|names| names.len() == len).map(<[Str]>::to_vec)))
}

/// The times of `x` with the clocks, abbreviations and offsets that it states. Its zone only fills in what is lacking.
pub fn as_stated(cx: &mut Context, x: &Value) -> Result<Times> {
    let (mut times, parts) = (unpack(x, Zone::UTC)?, parts(x)?);
    let stated = |field: usize| parts.get(field).filter(|part| !part.is_empty());
    let abbreviations = stated(ABBREVIATION).and_then(Value::as_strings);
    let offsets = stated(OFFSET).map_or(Ok(vec![NA_INTEGER].into()), |part| part.cast::<i32>(cx))?;
    let seasons = parts[IS_SUMMER].cast::<i32>(cx)?;
    // Where the season is left open, as by `trunc`, the offset may be that of another time of day.
    let offset_at = |at: usize| if *recycled(&seasons, at) < 0 { NA_INTEGER } else { *recycled(&offsets, at) };
    let is_complete = abbreviations.is_some() && (0..times.moments.len()).all(|at| offset_at(at) != NA_INTEGER);
    let zone = if is_complete { check_label(x).map(|()| Zone::UTC) } else { Zone::of(cx, x, None) }?;
    let mut regimes = allocate(times.moments.len())?;
    for (at, moment) in times.moments.iter_mut().enumerate() {
        let local = moment.whole().unwrap_or(0);
        let is_summer = *recycled(&seasons, at) > 0;
        let offset = match offset_at(at) {
            NA_INTEGER => local - zone.moment(local, *recycled(&seasons, at) == 0),
            offset => offset.into(),
        };
        let abbreviation =
            abbreviations.map_or_else(|| zone.regime(local - offset).abbreviation, |all| recycled(all, at).clone());
        moment.second -= offset as f64;
        regimes.push(Regime { offset, is_summer, abbreviation });
    }
    Ok(Times { regimes: Some(regimes), ..times })
}

impl Times {
    pub fn into_fields(self) -> Result<Value> {
        let len = self.moments.len();
        let (mut seconds, mut abbreviations) = (allocate(len)?, allocate(len)?);
        let mut columns: [Vec<i32>; 9] = Default::default();
        for column in &mut columns {
            *column = allocate(len)?;
        }
        // Neighbours often share a day, which spares them the calendar.
        let mut last_day = (i64::MIN, [0; 5]);
        for (at, moment) in self.moments.iter().enumerate() {
            let mut numbers = [NA_INTEGER.into(); 9];
            if let Some(second) = moment.whole() {
                let Regime { offset, is_summer, abbreviation } = self.regime(at);
                let local = Local(second + offset);
                if last_day.0 != local.days() {
                    let day = local.day();
                    let year = day.year() - FIRST_YEAR;
                    last_day = (local.days(), [day.of_month(), day.month(), year, day.of_week(), day.of_year()]);
                }
                let ([hour, minute, second], [day, month, year, weekday, yearday]) = (local.clock(), last_day.1);
                numbers = [minute, hour, day, month, year, weekday, yearday, is_summer.into(), offset];
                seconds.push(second as f64 + moment.fraction);
                abbreviations.push(abbreviation);
            } else {
                let (abbreviation, offset) = self.zone.for_unknown_time();
                (numbers[IS_SUMMER - 1], numbers[IS_SUMMER]) = (-1, offset);
                seconds.push(moment.second);
                abbreviations.push(abbreviation);
            }
            columns.iter_mut().zip(numbers).for_each(|(column, number)| column.push(number as i32));
        }
        let [minutes, hours, days, months, years, weekdays, yeardays, seasons, offsets] = columns.map(Value::from);
        let (seconds, years, zones) = (seconds.into(), years.with_names(self.names), abbreviations.into());
        let parts = [seconds, minutes, hours, days, months, years, weekdays, yeardays, seasons, zones, offsets];
        Value::record(FIELDS.into_iter().zip(parts))
            .with_class(&["POSIXlt", "POSIXt"])?
            .with_attribute(ZONE, self.zone.description())?
            .with_attribute(BALANCED, true)
    }
}

/// The midnights of `dates` as fields, which are said to be in `zone`.
pub fn of_dates(cx: &mut Context, dates: &Value, zone: Str) -> Result<Value> {
    let mut fields = Times::of(cx, dates, None)?.into_fields()?;
    if !zone.is_empty() {
        fill(&mut fields, ABBREVIATION, zone.as_str())?;
    }
    fields.with_attribute(ZONE, zone)
}

/// `fields` with `zone` alone for their `tzone`, unless it stands for the current zone.
pub fn labelled(fields: Value, zone: Value) -> Result<Value> {
    match zone.as_string() {
        Some(name) if name.is_empty() => Ok(fields),
        None if zone.len() != 1 || !zone.type_of().is_vector() || zone.is_factor() => Err(Error::invalid("tz")),
        _ => fields.with_attribute(ZONE, zone),
    }
}

/// Gives a field the same value for every time.
pub fn fill(x: &mut Value, field: usize, value: impl Into<Value>) -> Result<()> {
    let len = count(parts(x)?);
    x.elements_mut::<Value>()?[field] = recycle(&value.into(), len)?;
    Ok(())
}
