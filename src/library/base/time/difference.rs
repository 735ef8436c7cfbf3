//! `difftime`: lengths of time, and their units.

use vecr_kernel::Binary;

use super::arithmetic::compute;
use super::calendar::DAY;
use super::convert::{is_blank, to_seconds};
use super::{Class, UNITS, bare, extent, forward, is_difference, point_class, unmarked};
use crate::library::base::generic::is_numeric;
use crate::library::choice::choice;
use crate::library::prelude::*;
use crate::value::CLASS;

builtins![difftime, as_difftime, make_difftime, units, set_units, as_double, format, print, julian];

/// A unit's name, and its length in seconds.
#[derive(Clone, Copy, PartialEq)]
pub struct Unit(&'static str, pub f64);

impl Unit {
    pub const SECONDS: Unit = Unit("secs", 1.0);
    pub const DAYS: Unit = Unit("days", DAY as f64);
    const ALL: [Unit; 5] =
        [Unit::SECONDS, Unit("mins", 60.0), Unit("hours", 3600.0), Unit::DAYS, Unit("weeks", 7.0 * DAY as f64)];

    fn named(name: &str) -> Result<Unit> {
        Unit::ALL.into_iter().find(|unit| unit.0 == name).ok_or_else(|| Error::new("invalid units specified"))
    }

    pub fn of(x: &Value) -> Result<Unit> {
        Unit::named(&Value::from(x.attribute(UNITS)).first::<Str>()?)
    }

    /// The largest unit, up to days, in which the shortest of `seconds` is at least one.
    fn suiting(seconds: &Value) -> Result<Unit> {
        let shortest = seconds.cast::<f64>(&mut Quietly)?.iter().fold(f64::INFINITY, |least, x| least.min(x.abs()));
        let fits = |unit: &Unit| shortest >= unit.1 && shortest.is_finite();
        Ok(Unit::ALL[..4].iter().copied().rfind(fits).unwrap_or(Unit::SECONDS))
    }

    /// The numbers of the `difftime` `x`, in this unit.
    pub fn measure(self, cx: &mut Context, x: Value) -> Result<Value> {
        match Unit::of(&x)? {
            own if own == self => unmarked(x),
            own => compute(cx, Binary::Multiply, x, (own.1 / self.1).into()),
        }
    }

    /// The numbers, in this unit, of a `difftime` or of what `as.difftime` makes one of. NA needs no unit.
    pub fn read(self, cx: &mut Context, x: Value) -> Result<Value> {
        match x {
            _ if is_difference(&x) => self.measure(cx, x),
            _ if !x.is_empty() && is_blank(&x) => Ok(x),
            _ => as_difftime(cx, x, "%X".into(), self.0.into(), "UTC".into()),
        }
    }

    pub fn mark(self, numbers: Value) -> Result<Value> {
        numbers.with_attribute(CLASS, "difftime")?.with_attribute(UNITS, self.0)
    }
}

/// `later - earlier` for date-times, in a unit that suits it unless one is given.
pub fn between(cx: &mut Context, later: Value, earlier: Value, unit: Option<Unit>) -> Result<Value> {
    let seconds = compute(cx, Binary::Subtract, later, earlier)?;
    let unit = unit.map_or_else(|| Unit::suiting(&seconds), Ok)?;
    unit.mark(if unit == Unit::SECONDS { seconds } else { compute(cx, Binary::Divide, seconds, unit.1.into())? })
}

/// The time from `time2` to `time1`. Text is read in the zone `tz`.
///
/// ```r
/// difftime(as.Date("2024-03-01"), as.Date("2024-02-16"), units = "weeks")
/// #> Time difference of 2 weeks
/// ```
#[builtin("difftime(time1, time2, tz, units = c('auto', 'secs', 'mins', 'hours', 'days', 'weeks'))")]
fn difftime(
    cx: &mut Context,
    later: Value,
    earlier: Value,
    zone: Option<Value>,
    units: Option<Value>,
) -> Result<Value> {
    let unit = Unit::named(choice(units, &["auto", "secs", "mins", "hours", "days", "weeks"])?).ok();
    let [later, earlier] = [later, earlier].map(|time| match &zone {
        // Scripts often put the units here by mistake, and GNU R never looks at the zone of a date or a number.
        Some(zone) if Class::of(&time) == Some(Class::Fields) || time.as_strings().is_some() || time.is_factor() => {
            cx.call_base("as.POSIXct", [time, zone.clone()])
        }
        _ => to_seconds(cx, &time),
    });
    between(cx, later?, earlier?, unit)
}

/// Lengths of time from numbers of `units`, or from times of day read by `format`.
///
/// ```r
/// as.difftime("01:30:00", units = "mins")
/// #> Time difference of 90 mins
/// ```
#[builtin("as.difftime(tim, format = '%X', units = 'auto', tz = 'UTC')")]
fn as_difftime(cx: &mut Context, x: Value, format: Value, units: Value, zone: Value) -> Result<Value> {
    if is_difference(&x) {
        return Ok(x);
    } else if x.type_of() == Type::Character {
        let time = cx.call_base("strptime", [x, format, zone.clone()])?;
        let midnight = cx.call_base("strptime", ["0".into(), "%H".into(), zone])?;
        return difftime(cx, time, midnight, None, Some(units));
    } else if !is_numeric(cx, &x)? {
        bail!("'tim' is not character or numeric");
    }
    match units.as_string().ok_or_else(|| Error::invalid("units"))?.as_str() {
        "auto" => bail!("need explicit units for numeric conversion"),
        name => Unit::named(name)?.mark(bare(x)?.coerce(Type::Double, cx)?),
    }
}

/// Marks numbers as lengths of time.
#[builtin(".difftime(xx, units)")]
fn make_difftime(numbers: Value, units: Value) -> Result<Value> {
    numbers.with_attribute(CLASS, "difftime")?.with_attribute(UNITS, units)
}

fn check_units(generic: &str, x: &Value) -> Result<()> {
    match Class::of(x) {
        Some(Class::Difference) => Ok(()),
        _ => Err(crate::eval::no_method(generic, &x.dispatch_class())),
    }
}

/// The units of a time difference.
#[builtin("units(x)", generic)]
fn units(x: Value) -> Result<Value> {
    check_units("units", &x).map(|()| x.attribute(UNITS).into())
}

/// Converts a time difference to other units.
#[builtin("`units<-`(x, value)", generic)]
fn set_units(cx: &mut Context, x: Value, value: Value) -> Result<Value> {
    check_units("units<-", &x)?;
    let unit = Unit::named(&value.first::<Str>()?)?;
    unit.mark(unit.measure(cx, x)?)
}

/// The numbers of a time difference, in its own units or others.
#[builtin("as.double.difftime(x, units = 'auto', ...)")]
fn as_double(cx: &mut Context, x: Value, units: Str, _: SpareDots) -> Result<Value> {
    let numbers = if units == *"auto" { x } else { Unit::named(&units)?.measure(cx, x)? };
    numbers.coerce_bare(Type::Double, cx)
}

/// Time differences as text: the numbers as `format` gives them, then the units.
#[builtin("format.difftime(x, ..., with.units = TRUE)")]
fn format(cx: &mut Context, x: Value, dots: LazyDots, with_units: Result<bool>) -> Result<Value> {
    if x.is_empty() {
        return Ok(Vec::<Str>::new().into());
    }
    // As in GNU R, `units` is not an argument here, and scripts that pass it get the units of `x`.
    let options = dots.0.into_iter().filter(|option| !option.is_named("units"));
    let mut texts = forward(cx, "format", bare(x.clone())?, options)?.coerce_bare(Type::Character, cx)?;
    if with_units? {
        texts = cx.call_base("paste", [texts, units(x.clone())?])?;
    }
    Ok(texts.with_names(x.names()))
}

/// Shows time differences with their units.
#[builtin("print.difftime(x, digits = NULL, ...)", invisible)]
fn print(cx: &mut Context, x: Value, digits: Value, dots: LazyDots) -> Result<Value> {
    let name = x.attribute(UNITS).map_or(Ok(Str::EMPTY), |units| units.first::<Str>())?;
    let arguments = [unmarked(x.clone())?.into(), Argument::named("digits", digits)];
    if x.is_empty() {
        cx.output(&format!("{} of length 0\n", x.class().first::<Str>()?))?;
    } else if x.len() == 1 && x.dim().is_none() {
        let number = cx.call_base("format", arguments)?.first::<Str>()?;
        cx.output(&format!("Time difference of {number} {name}\n"))?;
    } else {
        cx.output(&format!("Time differences in {name}\n"))?;
        cx.call_base("print", arguments.into_iter().chain(dots.0))?;
    }
    Ok(x)
}

/// Days since `origin`, which is the start of 1970 unless given.
#[builtin("julian(x, origin, ...)", generic)]
fn julian(cx: &mut Context, x: Value, start: Option<Value>, _: SpareDots) -> Result<Value> {
    let is_date = point_class("julian", &x)? == Class::Date;
    let origin = start.map_or_else(|| if is_date { super::dates(0.0) } else { super::date_times(0.0, "GMT") }, Ok)?;
    let origin = if is_date { origin } else { to_seconds(cx, &origin)? };
    if extent(&origin) != 1 {
        bail!("'origin' must be of length 1");
    }
    let days = match is_date {
        true => compute(cx, Binary::Subtract, x, origin.clone())?,
        false => difftime(cx, x, origin.clone(), None, Some("days".into()))?,
    };
    days.with_attribute("origin", origin)
}
