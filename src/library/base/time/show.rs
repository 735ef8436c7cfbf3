//! Formatting and printing dates and date-times.

use super::convert::to_point;
use super::pattern::MOST_DECIMALS;
use super::times::Times;
use super::zone::AskedZone;
use super::{Class, forward, is_date, is_point, point_class};
use crate::eval::{FromArgument, FromDots};
use crate::library::base::generic::{is_numeric, length, select};
use crate::library::base::sequence::ordinals;
use crate::library::prelude::*;
use crate::value::{Attributes, NAMES};

builtins![
    format_dates,
    format_date_times,
    format_fields,
    strftime,
    as_character,
    print,
    print_dates,
    weekdays,
    months,
    quarters
];

/// The attribute in which a summary of times counts the missing ones, since a count is not a time.
pub const MISSING_COUNT: &str = "NAs";
pub const MISSING_LABEL: &str = "NA's";

/// The arguments that say how to write times.
struct Style {
    format: Value,
    usetz: Leading<bool>,
    digits: Option<Value>,
}

impl Style {
    fn write(self, cx: &mut Context, x: &Value, zone: Option<Str>) -> Result<Value> {
        let Some(formats) = self.format.as_strings().filter(|all| !all.is_empty() && !all.iter().any(Str::is_na))
        else {
            return Err(Error::invalid("format"));
        };
        let digits = self.digits.unwrap_or_else(|| cx.options.get("digits.secs"));
        let decimals = if digits.is_null() { 0.0 } else { decimals(cx, &digits, formats)? };
        Times::shown(cx, x, zone)?.format(cx, formats, self.usetz.0, decimals)
    }
}

/// The most decimals that `digits` allows the seconds. It must be a number only if one of the `formats` has a use for it.
fn decimals(cx: &mut Context, digits: &Value, formats: &[Str]) -> Result<f64> {
    let is_used = formats.iter().any(|format| format.is_empty() || format.contains("%OS"));
    let most = if digits.is_empty() { f64::INFINITY } else { digits.first()? };
    let is_number = digits.type_of().is_real() && !most.is_nan();
    let is_text = digits.as_strings().is_some_and(|texts| !texts.iter().any(Str::is_na));
    if digits.is_function() || digits.type_of().is_vector() && digits.len() > 1 || is_used && !is_number && !is_text {
        return Err(Error::invalid("digits"));
    }
    digits.first_or_warn::<i32>(cx)?;
    Ok(most.min(MOST_DECIMALS as f64))
}

/// Dates or date-times as text, in their own zone and with whole seconds.
pub fn written(cx: &mut Context, x: &Value, format: impl Into<Value>) -> Result<Value> {
    Style { format: format.into(), usetz: Leading(false), digits: Some(0.into()) }.write(cx, x, None)
}

/// The summary of dates or date-times as text, or `None` for any other summary.
pub fn format_summary(cx: &mut Context, summary: &Value) -> Result<Option<Value>> {
    if !is_point(summary) {
        return Ok(None);
    }
    let figures = written(cx, summary, "")?;
    let Some(missing) = summary.attribute(MISSING_COUNT) else { return Ok(Some(figures)) };
    cx.call_base("c", [figures.into(), Argument::named(MISSING_LABEL, missing)]).map(Some)
}

/// Dates as text, by the conversions of `strftime`.
#[builtin("format.Date(x, format = '%Y-%m-%d', usetz = FALSE, ...)")]
fn format_dates(
    cx: &mut Context,
    x: Value,
    format: Value,
    usetz: Leading<bool>,
    _for_other_methods: LazyDots,
) -> Result<Value> {
    let x = to_point(cx, x)?;
    Style { format, usetz, digits: Some(0.into()) }.write(cx, &x, None)
}

/// Date-times as text in the zone `tz`, by the conversions of `strftime`. Without a format, times are left out if all
/// are midnight, and seconds have up to `digits` decimals.
#[builtin("format.POSIXct(x, format = '', tz = '', usetz = FALSE, digits = NULL, ...)")]
fn format_date_times(
    cx: &mut Context,
    x: Value,
    #[gathers(format, usetz, digits)] style: Style,
    AskedZone(zone): AskedZone,
    _for_other_methods: LazyDots,
) -> Result<Value> {
    style.write(cx, &Class::Seconds.require(x)?, zone)
}

/// Like `format.POSIXct`, but of the clocks and zones that the fields state.
#[builtin("format.POSIXlt(x, format = '', usetz = FALSE, digits = NULL, ...)")]
fn format_fields(
    cx: &mut Context,
    x: Value,
    #[gathers(format, usetz, digits)] style: Style,
    _for_other_methods: LazyDots,
) -> Result<Value> {
    style.write(cx, &Class::Fields.require(x)?, None)
}

/// Dates or date-times as text. Names are English.
///
/// | Part | Conversions |
/// |---|---|
/// | Year | `%Y`, `%y` (two digits), `%C` (century), `%G` and `%g` (of the ISO week) |
/// | Month | `%m`, `%B` (name), `%b` (short name) |
/// | Week | `%U` (from Sunday), `%W` (from Monday), `%V` (ISO) |
/// | Day | `%d`, `%e`, `%j` (of the year), `%A` and `%a` (name), `%u` (Monday is 1), `%w` (Sunday is 0) |
/// | Time | `%H`, `%I` with `%p`, `%M`, `%S`, `%OS3` (with decimals), `%s` (since 1970) |
/// | Zone | `%z` (offset), `%Z` (abbreviation) |
/// | Shorthand | `%F` (date), `%T` (time), `%R`, `%D`, `%c`, `%x`, `%X` |
///
/// ```r
/// strftime(as.Date("2024-03-05"), "%A %-d %B, week %V")
/// #> [1] "Tuesday 5 March, week 10"
/// ```
#[builtin("strftime(x, format = '', tz = '', usetz = FALSE, digits = NULL, ...)")]
fn strftime(
    cx: &mut Context,
    x: Value,
    #[gathers(format, usetz, digits)] style: Style,
    zone: Option<Value>,
    _: SpareDots,
) -> Result<Value> {
    // Fields are made only where they add something, since they cost more than the text.
    match (Class::of(&x), zone) {
        (Some(Class::Date | Class::Seconds | Class::Fields), None) => style.write(cx, &x, None),
        (Some(Class::Seconds), Some(zone)) if zone.as_string().is_some() => style.write(cx, &x, Some(zone.first()?)),
        (None, None) if matches!(x.type_of(), Type::Integer | Type::Double) && !x.is_object() => {
            style.write(cx, &x, Some(Str::EMPTY))
        }
        (_, zone) => forward(cx, "as.POSIXlt", x, zone.map(Argument::from)).and_then(|x| style.write(cx, &x, None)),
    }
}

/// Each date or date-time as the shortest text that tells it, to `digits` decimals after the mark `OutDec`.
#[builtin("as.character.POSIXt(x, digits = 6, OutDec = '.', ...)", alias = "as.character.Date")]
fn as_character(
    cx: &mut Context,
    x: Value,
    digits: Option<Value>,
    mark: Result<Str>,
    Dots(others): Dots,
) -> Result<Value> {
    let (formats, spare): (Vec<_>, Vec<_>) = others.into_iter().partition(|other| other.is_named("format"));
    SpareDots::from_dots(cx, spare.into_iter())?;
    if !formats.is_empty() {
        cx.warn("as.character(td, ..) no longer obeys a 'format' argument; use format(td, ..) ?")?;
    }
    if digits.as_ref().map(|digits| is_numeric(cx, digits)).transpose()? == Some(false) {
        bail!("'digits' must be numeric, integer valued");
    }
    let x = to_point(cx, x)?;
    if is_date(&x) {
        return written(cx, &x, "%F")?.with_attributes(Attributes::default());
    }
    let times = Times::shown(cx, &x, None)?;
    if !times.has_clocks() {
        return times.texts(cx, &[0], "");
    }
    // Seconds since 1970 have fewer decimals to give than seconds since the minute began.
    let usual = if Class::of(&x) == Some(Class::Fields) { 14 } else { 6 };
    let digits = digits.unwrap_or(usual.into());
    let digits = digits.cast::<f64>(cx)?;
    if digits.is_empty() || !digits.iter().all(|&count| count <= i32::MAX.into()) {
        return Err(Error::invalid("digits"));
    }
    let digits = Vec::from_iter(digits.iter().map(|count| count.round() as i32));
    let mark = mark?;
    if mark.get().ok_or_else(|| Error::invalid("OutDec"))?.chars().count() != 1 {
        cx.warn("'OutDec' must be a string of one character")?;
    }
    times.texts(cx, &digits, &mark)
}

/// Shows what `format` makes of the first `most` times, given the `options`.
fn show(
    cx: &mut Context,
    x: Value,
    most: Option<Value>,
    options: impl IntoIterator<Item = Argument>,
    dots: LazyDots,
) -> Result<Value> {
    let most = match most {
        Some(most) if most.type_of() == Type::Complex => return Err(Error::invalid("max")),
        Some(most) => f64::from_value(cx, most, "max")?,
        None => cx.options.integer("max.print").into(),
    };
    let len = length(cx, &x)?;
    if most.is_nan() || most < 0.0 || len > 0 && most > i32::MAX.into() {
        return Err(Error::invalid("max"));
    } else if len == 0 {
        return cx.output(&format!("{} of length 0\n", x.class().first::<Str>()?)).map(|()| x);
    }
    let omitted = len as f64 - most;
    let shown = if omitted > 0.0 { select(cx, &x, ordinals(0..most as usize))? } else { x.clone() };
    let texts = forward(cx, "format", shown, options)?;
    let room = if omitted > 0.0 { most + 1.0 } else { most };
    forward(cx, "print", texts, std::iter::once(Argument::named("max", room)).chain(dots.0))?;
    if omitted > 0.0 {
        let count = cx.call_base("format", [Value::from(omitted).into(), Argument::named("scientific", false)])?;
        let count = count.first::<Str>()?;
        cx.output(&format!(" [ reached 'max' / getOption(\"max.print\") -- omitted {count} entries ]\n"))?;
    }
    Ok(x)
}

/// Shows dates, at most `max` of them.
#[builtin("print.Date(x, max = NULL, ...)", invisible)]
fn print_dates(cx: &mut Context, x: Value, most: Option<Value>, dots: LazyDots) -> Result<Value> {
    show(cx, x, most, [], dots)
}

/// Shows date-times, at most `max` of them. `tz` applies to a `POSIXct`.
#[builtin(
    "print.POSIXct(x, tz = '', usetz = TRUE, max = NULL, digits = NULL, ...)",
    alias = "print.POSIXlt",
    invisible
)]
fn print(
    cx: &mut Context,
    x: Value,
    zone: Option<Value>,
    usetz: Value,
    most: Option<Value>,
    digits: Value,
    dots: LazyDots,
) -> Result<Value> {
    let options = [Argument::named("usetz", usetz), Argument::named("digits", digits)];
    show(cx, x, most, options.into_iter().chain(zone.map(|zone| Argument::named("tz", zone))), dots)
}

/// The names of a part of each time, by the first of `formats` or, where `abbreviate` says so, the second.
fn named_part(cx: &mut Context, generic: &str, x: &Value, abbreviate: &Value, formats: [&str; 2]) -> Result<Value> {
    point_class(generic, x)?;
    let format = |short: &Logical| short.get().map(|short| formats[usize::from(short)]);
    let formats = abbreviate.cast::<Logical>(cx)?.iter().map(format).collect::<Option<Vec<_>>>();
    written(cx, x, Value::strings(formats.ok_or_else(|| Error::invalid("abbreviate"))?))
}

/// The names of the days of the week.
///
/// ```r
/// weekdays(as.Date("2024-03-05"))
/// #> [1] "Tuesday"
/// ```
#[builtin("weekdays(x, abbreviate = FALSE)", generic)]
fn weekdays(cx: &mut Context, x: Value, abbreviate: Value) -> Result<Value> {
    named_part(cx, "weekdays", &x, &abbreviate, ["%A", "%a"])
}

/// The names of the months.
#[builtin("months(x, abbreviate = FALSE)", generic)]
fn months(cx: &mut Context, x: Value, abbreviate: Value) -> Result<Value> {
    named_part(cx, "months", &x, &abbreviate, ["%B", "%b"])
}

/// The quarters of the year, from `"Q1"` to `"Q4"`.
#[builtin("quarters(x, ...)", generic)]
fn quarters(cx: &mut Context, x: Value, _: SpareDots) -> Result<Value> {
    point_class("quarters", &x)?;
    let months = written(cx, &x, "%m")?.with_attribute(NAMES, Value::NULL)?;
    let quarter = |month: &i32| ["Q1", "Q2", "Q3", "Q4"].get((month.wrapping_sub(1) / 3) as usize).unwrap_or(&"QNA");
    Ok(Value::strings(months.cast::<i32>(&mut Quietly)?.iter().map(quarter).copied()))
}
