//! Making dates and date-times from numbers and from each other. Text goes on to `text`.

use vecr_kernel::Binary;

use super::arithmetic::compute;
use super::calendar::{DAY, days};
use super::times::{Moment, Times};
use super::zone::{AskedZone, Zone, ZoneLabel};
use super::{Class, ZONE, date_times, dates, fields, forward, is_date, is_point, unmarked};
use crate::eval::FromArgument;
use crate::format::deparse_line;
use crate::library::base::generic::length;
use crate::library::base::paste::writable;
use crate::library::base::strings::{longer, recycled};
use crate::library::prelude::*;

builtins![
    as_date,
    number_as_date,
    factor_as_date,
    seconds_as_date,
    fields_as_date,
    as_seconds,
    number_as_seconds,
    date_as_seconds,
    fields_as_seconds,
    as_fields,
    number_as_fields,
    factor_as_fields,
    date_as_fields,
    seconds_as_fields,
    from_parts,
    from_date_parts,
    make_dates,
    make_date_times
];

/// Whether `x` is nothing, or only the plain NA, which belong to any class.
pub fn is_blank(x: &Value) -> bool {
    x.is_null() || matches!(x.elements(), Ok(Elements::Logical(truths)) if truths.iter().all(Element::is_na))
}

/// The method of `as.{class}` for text or plain numbers, which dispatch does not look for among the library's. As in
/// GNU R, the default method takes neither.
fn method_by_type(cx: &Context, class: &str, x: &Value) -> Option<String> {
    let kind = match x.type_of() {
        Type::Character => "character",
        Type::Integer | Type::Double if !x.is_object() => "numeric",
        _ => return None,
    };
    let method = cx.call.name().and_then(|name| name.strip_prefix("as.")?.strip_prefix(class));
    (method != Some(".default")).then(|| format!("as.{class}.{kind}"))
}

fn cannot_convert(x: &Value, class: &str) -> Result<Value> {
    let name = if x.len() == 1 { deparse_line(x)? } else { "x".into() };
    bail!("do not know how to convert '{name}' to class “{class}”")
}

/// `as.Date(x)`
pub fn to_dates(cx: &mut Context, x: &Value) -> Result<Value> {
    if is_date(x) { Ok(x.clone()) } else { cx.call_base("as.Date", [x.clone()]) }
}

/// `as.POSIXct(x)`
pub fn to_seconds(cx: &mut Context, x: &Value) -> Result<Value> {
    match Class::of(x) {
        Some(Class::Seconds) => Ok(x.clone()),
        Some(Class::Fields) => Times::of(cx, x, None)?.into_seconds(),
        _ => cx.call_base("as.POSIXct", [x.clone()]),
    }
}

/// `as.POSIXlt(x)`, for a date or a date-time.
pub fn to_fields(cx: &mut Context, x: &Value) -> Result<Value> {
    Times::of(cx, x, None)?.into_fields()
}

/// `x` if it is a date or a date-time, or else `as.POSIXlt(x)`.
pub fn to_point(cx: &mut Context, x: Value) -> Result<Value> {
    if is_point(&x) { Ok(x) } else { cx.call_base("as.POSIXlt", [x]) }
}

/// The labels of a factor, with its names.
fn spelled(cx: &mut Context, x: &Value) -> Result<Value> {
    Ok(cx.call_base("as.character", [x.clone()])?.with_names(x.names()))
}

/// The arguments of a method, with the zone first if one was given.
fn zoned(zone: Option<impl Into<Value>>, dots: LazyDots) -> impl Iterator<Item = Argument> {
    zone.map(|zone| Argument::named("tz", zone)).into_iter().chain(dots.0)
}

/// Dates from text, from days since 1970, or from date-times. `?as.Date.character` tells how text is read.
///
/// ```r
/// as.Date("2024-02-28") + 0:1
/// #> [1] "2024-02-28" "2024-02-29"
/// ```
#[builtin("as.Date(x, ...)", generic)]
fn as_date(cx: &mut Context, x: Value, dots: LazyDots) -> Result<Value> {
    match x {
        _ if is_date(&x) => Ok(x),
        _ if is_blank(&x) => dates(x.cast::<f64>(cx)?.into_owned()),
        _ if let Some(method) = method_by_type(cx, "Date", &x) => forward(cx, &method, x, dots.0),
        _ => cannot_convert(&x, "Date"),
    }
}

/// The dates `x` days after `origin`, which is the start of 1970 unless given.
#[builtin("as.Date.numeric(x, origin, ...)")]
fn number_as_date(cx: &mut Context, x: Value, origin: Option<Value>, dots: LazyDots) -> Result<Value> {
    let Some(origin) = origin else { return dates(x) };
    let origin = forward(cx, "as.Date", origin, dots.0)?;
    cx.call_base("+", [origin, x])
}

/// Reads the labels of a factor as dates.
#[builtin("as.Date.factor(x, ...)")]
fn factor_as_date(cx: &mut Context, x: Value, dots: LazyDots) -> Result<Value> {
    spelled(cx, &x).and_then(|texts| forward(cx, "as.Date", texts, dots.0))
}

/// The dates that date-times fall on in the zone `tz`.
#[builtin("as.Date.POSIXct(x, tz = 'UTC', ...)")]
fn seconds_as_date(cx: &mut Context, x: Value, zone: Str, _for_other_methods: LazyDots) -> Result<Value> {
    if zone == *"UTC" {
        let days = compute(cx, Binary::Divide, x, (DAY as f64).into())?;
        return dates(cx.call_base("floor", [days])?);
    }
    let x = if is_point(&x) { x } else { cx.call_base("as.POSIXlt", [x, zone.clone().into()])? };
    Times::of(cx, &x, Some(zone))?.into_dates()
}

/// The dates that the fields show.
#[builtin("as.Date.POSIXlt(x, ...)")]
fn fields_as_date(x: Value, _for_other_methods: LazyDots) -> Result<Value> {
    fields::unpack(&x, Zone::UTC)?.into_dates()
}

/// Date-times as seconds since 1970, to be shown in the zone `tz`. Text is read as `?as.POSIXlt.character` tells, and
/// numbers count seconds from `origin`. A zone is one of `OlsonNames()` or a POSIX rule, and never a file. Any
/// other name is read as UTC, and reported once.
///
/// ```r
/// as.POSIXct("2024-07-01 12:30", tz = "Europe/Paris")
/// #> [1] "2024-07-01 12:30:00 CEST"
/// ```
#[builtin("as.POSIXct(x, tz = '', ...)", generic)]
fn as_seconds(cx: &mut Context, x: Value, zone: Option<ZoneLabel>, dots: LazyDots) -> Result<Value> {
    let zone = zone.map(|ZoneLabel(zone)| zone);
    match Class::of(&x) {
        Some(Class::Seconds) if zone.is_none() => Ok(x),
        Some(Class::Seconds) => x.with_attribute(ZONE, zone),
        _ if x.is_factor() || x.type_of() == Type::Character => {
            forward(cx, "as.POSIXct.character", x, zoned(zone, dots))
        }
        _ if x.is_null() => date_times(Vec::<i32>::new(), zone.unwrap_or("".into())),
        _ if is_blank(&x) => date_times(x.cast::<f64>(cx)?.into_owned(), zone.unwrap_or("".into())),
        _ if let Some(method) = method_by_type(cx, "POSIXct", &x) => forward(cx, &method, x, zoned(zone, dots)),
        _ => cannot_convert(&x, "POSIXct"),
    }
}

/// The date-times `x` seconds after `origin`, which is the start of 1970 unless given.
#[builtin("as.POSIXct.numeric(x, tz = '', origin, ...)")]
fn number_as_seconds(
    cx: &mut Context,
    x: Value,
    ZoneLabel(zone): ZoneLabel,
    origin: Option<Value>,
    dots: LazyDots,
) -> Result<Value> {
    let Some(origin) = origin else { return date_times(x, zone) };
    let start = forward(cx, "as.POSIXct", origin, zoned(Some("GMT"), dots))?;
    date_times(cx.call_base("+", [start, x])?, zone)
}

/// The midnights in UTC that start the dates, to be shown in the zone `tz`.
#[builtin("as.POSIXct.Date(x, tz = 'UTC', ...)")]
fn date_as_seconds(
    cx: &mut Context,
    x: Value,
    ZoneLabel(zone): ZoneLabel,
    _for_other_methods: LazyDots,
) -> Result<Value> {
    date_times(cx.call_base("*", [unmarked(x)?, (DAY as f64).into()])?, zone)
}

/// The times at which clocks in the zone `tz`, or else in that of `x`, show the fields.
#[builtin("as.POSIXct.POSIXlt(x, tz = '', ...)")]
fn fields_as_seconds(cx: &mut Context, x: Value, zone: Option<Str>, _for_other_methods: LazyDots) -> Result<Value> {
    fields::unpack(&x, Zone::of(cx, &x, zone)?)?.into_seconds()
}

/// Like `as.POSIXct`, but a list of the fields `sec`, `min`, `hour`, `mday`, `mon` (from zero), `year` (from 1900),
/// `wday`, `yday`, `isdst`, `zone` and `gmtoff`.
///
/// ```r
/// as.POSIXlt("2024-03-05", tz = "UTC")$yday
/// #> [1] 64
/// ```
#[builtin("as.POSIXlt(x, tz = '', ...)", generic)]
fn as_fields(cx: &mut Context, x: Value, zone: Option<ZoneLabel>, dots: LazyDots) -> Result<Value> {
    let zone = zone.map(|ZoneLabel(zone)| zone);
    match Class::of(&x) {
        Some(Class::Fields) if zone.is_none() => Ok(x),
        Some(Class::Fields) => x.with_attribute(ZONE, zone),
        _ if x.is_null() => unknown_fields(cx, 0, zone),
        _ if is_blank(&x) => date_times(x.cast::<f64>(cx)?.into_owned(), zone).and_then(|x| to_fields(cx, &x)),
        _ if let Some(method) = method_by_type(cx, "POSIXlt", &x) => forward(cx, &method, x, zoned(zone, dots)),
        _ if is_optional(cx, &dots)? => length(cx, &x).and_then(|len| unknown_fields(cx, len, zone)),
        _ => cannot_convert(&x, "POSIXlt"),
    }
}

/// The `optional` argument, which only some methods have: the first after the zone.
fn is_optional(cx: &mut Context, dots: &LazyDots) -> Result<bool> {
    let given = dots.iter().find(|it| it.is_named("optional")).or_else(|| dots.iter().find(|it| it.name.is_none()));
    let Some(given) = given else { return Ok(false) };
    let value = cx.force(given.value.clone())?;
    bool::from_value(cx, value, "optional")
}

fn unknown_fields(cx: &mut Context, len: usize, zone: Option<Value>) -> Result<Value> {
    fields::labelled(Times::unknown(cx, len, None)?.into_fields()?, zone.unwrap_or("".into()))
}

/// Like `as.POSIXct.numeric`, as fields.
#[builtin("as.POSIXlt.numeric(x, tz = '', origin, ...)")]
fn number_as_fields(cx: &mut Context, x: Value, zone: Str, origin: Option<Value>, dots: LazyDots) -> Result<Value> {
    let seconds = number_as_seconds(cx, x, ZoneLabel(zone.into()), origin, dots)?;
    to_fields(cx, &seconds)
}

/// Reads the labels of a factor as date-times.
#[builtin("as.POSIXlt.factor(x, ...)")]
fn factor_as_fields(cx: &mut Context, x: Value, dots: LazyDots) -> Result<Value> {
    let texts = spelled(cx, &x)?;
    forward(cx, "as.POSIXlt", texts, dots.0)?.with_attribute(fields::BALANCED, Logical::NA)
}

/// The fields of the midnights that start the dates, said to be in the zone `tz`.
#[builtin("as.POSIXlt.Date(x, tz = 'UTC', ...)")]
fn date_as_fields(cx: &mut Context, x: Value, zone: Str, _for_other_methods: LazyDots) -> Result<Value> {
    fields::of_dates(cx, &if is_date(&x) { x } else { dates(x)? }, zone)
}

/// What clocks in the zone `tz`, or else in that of `x`, show at the times.
#[builtin("as.POSIXlt.POSIXct(x, tz = '', ...)")]
fn seconds_as_fields(
    cx: &mut Context,
    x: Value,
    AskedZone(zone): AskedZone,
    _for_other_methods: LazyDots,
) -> Result<Value> {
    let zone = Zone::of(cx, &x, zone)?;
    Times::of(cx, &unmarked(x)?, Some(zone.name))?.into_fields()
}

/// Date-times from their parts, which recycle. One that does not exist is NA, but impossible seconds count as zero.
///
/// ```r
/// ISOdatetime(2023, 2, 28:29, 6, 30, 0, tz = "UTC")
/// #> [1] "2023-02-28 06:30:00 UTC" NA
/// ```
#[builtin("ISOdatetime(year, month, day, hour, min, sec, tz = '')")]
fn from_parts(
    cx: &mut Context,
    year: Value,
    month: Value,
    day: Value,
    hour: Value,
    minute: Value,
    second: Value,
    zone: Value,
) -> Result<Value> {
    let parts = [year, month, day, hour, minute, second];
    if parts.iter().any(Value::is_empty) {
        return date_times(Vec::<i32>::new(), zone);
    }
    let numbers = |part: Value| {
        let is_plain = matches!(part.type_of(), Type::Integer | Type::Double) && !part.is_object();
        let part = if is_plain { part } else { writable(cx, &part)?.coerce_bare(Type::Character, cx)? };
        Ok(part.cast(&mut Quietly)?.into_owned())
    };
    let parts = parts.map(numbers).into_iter().collect::<Result<Vec<Vec<f64>>>>()?;
    let len = parts.iter().map(Vec::len).fold(1, longer);
    let zone = Zone::named(cx, zone.as_string().cloned().ok_or_else(|| Error::invalid("tz"))?)?;
    let moment = |at: usize| {
        let part = |which: usize, most: f64| {
            Some(*recycled(&parts[which], at))
                .filter(|x| (0.0..=most).contains(x) && x.fract() == 0.0)
                .map(|x| x as i64)
        };
        let second =
            Moment::new(Some(*recycled(&parts[5], at)).filter(|second| (0.0..62.0).contains(second)).unwrap_or(0.0));
        let clock = part(3, 24.0)? * 3600 + part(4, 59.0)? * 60 + second.whole()?;
        let local = days(part(0, 9999.0)?, part(1, 12.0)? - 1, part(2, 31.0)?)? * DAY + clock;
        Some(Moment { second: zone.moment(local, false) as f64, ..second })
    };
    let moments = (0..len).map(|at| moment(at).unwrap_or(Moment::NA)).collect();
    Times::new(moments, zone, None).into_seconds()
}

/// `ISOdatetime`, at noon in GMT unless told otherwise.
#[builtin("ISOdate(year, month, day, hour = 12, min = 0, sec = 0, tz = 'GMT')")]
fn from_date_parts(
    cx: &mut Context,
    year: Value,
    month: Value,
    day: Value,
    hour: Value,
    minute: Value,
    second: Value,
    zone: Value,
) -> Result<Value> {
    from_parts(cx, year, month, day, hour, minute, second, zone)
}

/// Marks numbers as days since 1970.
#[builtin(".Date(xx)")]
fn make_dates(days: Value) -> Result<Value> {
    dates(days)
}

/// Marks numbers as seconds since 1970.
#[builtin(".POSIXct(xx, tz = NULL)")]
fn make_date_times(seconds: Value, zone: Value) -> Result<Value> {
    date_times(seconds, zone)
}
