//! Making dates and date-times from numbers and from each other. Text goes on to `text`.

use vecr_kernel::Binary;

use super::arithmetic::compute;
use super::calendar::{DAY, days};
use super::times::{Moment, Times};
use super::zone::{Zone, ZoneName, name_of};
use super::{Class, ZONE, bare, date_times, dates, fields, forward};
use crate::format::deparse_line;
use crate::library::base::strings::{longer, recycled};
use crate::library::prelude::*;

builtins![
    as_date,
    number_as_date,
    seconds_as_date,
    as_seconds,
    number_as_seconds,
    as_fields,
    from_parts,
    from_date_parts,
    make_dates,
    make_date_times
];

fn is_text(x: &Value) -> bool {
    x.type_of() == Type::Character || x.is_factor()
}

/// Whether `x` is numbers, NA or nothing.
fn is_count(x: &Value) -> Result<bool> {
    Ok(match x.elements() {
        Ok(Elements::Logical(truths)) => truths.iter().all(Element::is_na),
        _ => x.type_of().is_real() && !x.is_factor(),
    })
}

fn unconvertible(x: &Value, class: &str) -> Result<Value> {
    let name = if x.len() == 1 { deparse_line(x)? } else { "x".into() };
    bail!("do not know how to convert '{name}' to class “{class}”")
}

/// `as.Date(x)`
pub fn to_dates(cx: &mut Context, x: &Value) -> Result<Value> {
    if Class::of(x) == Some(Class::Date) { Ok(x.clone()) } else { cx.call_base("as.Date", [x.clone()]) }
}

/// `as.POSIXct(x)`
pub fn to_seconds(cx: &mut Context, x: &Value) -> Result<Value> {
    as_seconds(cx, x.clone(), None, LazyDots::default())
}

/// `as.POSIXlt(x)`
pub fn to_fields(cx: &mut Context, x: &Value) -> Result<Value> {
    Times::of(cx, x, None)?.into_fields()
}

/// Dates from text, from days since 1970, or from date-times. `?as.Date.character` tells how text is read.
///
/// ```r
/// as.Date("2024-02-28") + 0:1
/// #> [1] "2024-02-28" "2024-02-29"
/// ```
#[builtin("as.Date(x, ...)", generic, alias = "as.Date.factor", alias = "as.Date.POSIXlt")]
fn as_date(cx: &mut Context, x: Value, dots: LazyDots) -> Result<Value> {
    let method = match Class::of(&x) {
        Some(Class::Date) => return Ok(x),
        Some(Class::Fields) => return Times::of(cx, &x, None)?.into_dates(),
        _ if is_text(&x) => "as.Date.character",
        _ if x.type_of() <= Type::Logical && is_count(&x)? => return dates(x.cast::<f64>(cx)?.into_owned()),
        _ if is_count(&x)? => "as.Date.numeric",
        _ => return unconvertible(&x, "Date"),
    };
    forward(cx, method, x, dots.0)
}

/// The dates `x` days after `origin`, which is the start of 1970 unless given.
#[builtin("as.Date.numeric(x, origin, ...)")]
fn number_as_date(cx: &mut Context, x: Value, origin: Option<Value>, dots: LazyDots) -> Result<Value> {
    let Some(origin) = origin else { return dates(bare(x)?) };
    let origin = forward(cx, "as.Date", origin, dots.0)?;
    cx.call_base("+", [origin, bare(x)?])
}

/// The dates that date-times fall on in the zone `tz`.
#[builtin("as.Date.POSIXct(x, tz = 'UTC', ...)")]
fn seconds_as_date(
    cx: &mut Context,
    x: Value,
    ZoneName(zone): ZoneName,
    _for_other_methods: LazyDots,
) -> Result<Value> {
    if zone == *"UTC" {
        let days = compute(cx, Binary::Divide, x, (DAY as f64).into())?;
        return dates(cx.call_base("floor", [days])?);
    }
    Times::of(cx, &x, Some(zone))?.into_dates()
}

/// Date-times as seconds since 1970, to be shown in the zone `tz`. Text is read as `?as.POSIXlt.character` tells, and
/// numbers count seconds from `origin`. A zone is one of `OlsonNames()` or a POSIX rule, and never a file.
///
/// ```r
/// as.POSIXct("2024-07-01 12:30", tz = "Europe/Paris")
/// #> [1] "2024-07-01 12:30:00 CEST"
/// tryCatch(as.POSIXct(0, tz = "/etc/hosts"), error = function(e) "unknown")
/// #> [1] "unknown"
/// ```
#[builtin("as.POSIXct(x, tz = '', ...)", generic, alias = "as.POSIXct.Date", alias = "as.POSIXct.POSIXlt")]
fn as_seconds(cx: &mut Context, x: Value, zone: Option<ZoneName>, dots: LazyDots) -> Result<Value> {
    let zone = zone.map(|ZoneName(name)| Zone::named(cx, name).map(|zone| zone.name)).transpose()?;
    let method = match Class::of(&x) {
        Some(Class::Seconds) if zone.is_none() => return Ok(x),
        Some(Class::Seconds) => return x.with_attribute(ZONE, zone),
        Some(Class::Fields) => return Times::of(cx, &x, zone)?.into_seconds(),
        Some(Class::Date) => {
            let seconds = cx.call_base("*", [bare(x)?, (DAY as f64).into()])?;
            return date_times(seconds, zone.unwrap_or("UTC".into()));
        }
        None if is_text(&x) => "as.POSIXct.character",
        None if is_count(&x)? => "as.POSIXct.numeric",
        _ => return unconvertible(&x, "POSIXct"),
    };
    forward(cx, method, x, std::iter::once(Argument::named("tz", zone)).chain(dots.0))
}

/// The date-times `x` seconds after `origin`, which is the start of 1970 unless given.
#[builtin("as.POSIXct.numeric(x, tz = '', origin, ...)")]
fn number_as_seconds(
    cx: &mut Context,
    x: Value,
    ZoneName(zone): ZoneName,
    origin: Option<Value>,
    dots: LazyDots,
) -> Result<Value> {
    let mut seconds = match x.type_of() {
        Type::Null => Vec::<i32>::new().into(),
        Type::Integer => bare(x)?,
        _ => bare(x.coerce(Type::Double, cx)?)?,
    };
    if let Some(origin) = origin {
        let start = as_seconds(cx, origin, Some(ZoneName("GMT".into())), dots)?;
        seconds = cx.call_base("+", [bare(start)?, seconds])?;
    }
    date_times(seconds, zone)
}

/// Like `as.POSIXct`, but a list of the fields `sec`, `min`, `hour`, `mday`, `mon` (from zero), `year` (from 1900),
/// `wday`, `yday`, `isdst`, `zone` and `gmtoff`.
///
/// ```r
/// as.POSIXlt("2024-03-05", tz = "UTC")$yday
/// #> [1] 64
/// ```
#[builtin("as.POSIXlt(x, tz = '', ...)", generic, alias = "as.POSIXlt.Date", alias = "as.POSIXlt.POSIXct")]
fn as_fields(cx: &mut Context, x: Value, zone: Option<ZoneName>, dots: LazyDots) -> Result<Value> {
    let zone = zone.map(|ZoneName(name)| name);
    match Class::of(&x) {
        Some(Class::Fields) => Ok(x),
        Some(Class::Date) => fields::of_dates(cx, &x, zone.filter(|zone| !zone.is_empty()).unwrap_or("UTC".into())),
        _ if is_text(&x) => {
            forward(cx, "as.POSIXlt.character", x, std::iter::once(Argument::named("tz", zone)).chain(dots.0))
        }
        _ => {
            let zone = zone.filter(|zone| !zone.is_empty()).unwrap_or_else(|| name_of(&x));
            as_seconds(cx, x, Some(ZoneName(zone)), dots).and_then(|seconds| to_fields(cx, &seconds))
        }
    }
}

/// Date-times from their parts, which recycle. One that does not exist is NA.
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
    zone: Str,
) -> Result<Value> {
    let numbers =
        |part: Value| Ok(if part.is_factor() { part.labels()? } else { part }.cast(&mut Quietly)?.into_owned());
    let parts = [year, month, day, hour, minute, second].map(numbers).into_iter().collect::<Result<Vec<Vec<f64>>>>()?;
    let (len, zone) = (parts.iter().map(Vec::len).fold(1, longer), Zone::named(cx, zone)?);
    let moment = |at: usize| {
        let part = |which: usize, most: f64| {
            Some(*recycled(&parts[which], at))
                .filter(|x| (0.0..=most).contains(x) && x.fract() == 0.0)
                .map(|x| x as i64)
        };
        let second = Moment::new(Some(*recycled(&parts[5], at)).filter(|second| (0.0..62.0).contains(second))?);
        let clock = part(3, 24.0)? * 3600 + part(4, 59.0)? * 60 + second.whole()?;
        let local = days(part(0, 9999.0)?, part(1, 12.0)? - 1, part(2, 31.0)?)? * DAY + clock;
        Some(Moment { second: zone.moment(local, false) as f64, ..second })
    };
    let moments = (0..len).map(|at| moment(at).unwrap_or(Moment::NA)).collect();
    Times { moments, zone, names: None }.into_seconds()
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
    zone: Str,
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
