//! Formatting and printing dates and date-times.

use super::convert::to_point;
use super::pattern::MOST_DECIMALS;
use super::times::Times;
use super::zone::AskedZone;
use super::{Class, forward, is_date, is_point, point_class};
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
    /// Read only if the format has a use for it.
    digits: Result<Option<f64>>,
}

impl Style {
    fn write(self, cx: &mut Context, x: &Value, zone: Option<Str>) -> Result<Value> {
        let Some(formats) = self.format.as_strings().filter(|all| !all.is_empty() && !all.iter().any(Str::is_na))
        else {
            return Err(Error::invalid("format"));
        };
        let has_decimals = formats.iter().any(|format| format.is_empty() || format.contains("%OS"));
        let decimals = match if has_decimals { self.digits? } else { Some(0.0) } {
            Some(digits) if digits.is_nan() => return Err(Error::invalid("digits")),
            Some(digits) => digits as usize,
            None => cx.options.get("digits.secs").first::<i32>().unwrap_or(0).max(0) as usize,
        };
        Times::shown(cx, x, zone)?.format(cx, formats, self.usetz.0, decimals.min(MOST_DECIMALS))
    }
}

/// Dates or date-times as text, in their own zone and with whole seconds.
pub fn written(cx: &mut Context, x: &Value, format: impl Into<Value>) -> Result<Value> {
    Style { format: format.into(), usetz: Leading(false), digits: Ok(Some(0.0)) }.write(cx, x, None)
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
    Style { format, usetz, digits: Ok(Some(0.0)) }.write(cx, &x, None)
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
        (_, zone) => forward(cx, "as.POSIXlt", x, zone.map(Argument::from)).and_then(|x| style.write(cx, &x, None)),
    }
}

/// Each date or date-time as the shortest text that tells it, to `digits` decimals after the mark `OutDec`.
#[builtin("as.character.POSIXt(x, digits = 6, OutDec = '.', ..., format = NULL)", alias = "as.character.Date")]
fn as_character(
    cx: &mut Context,
    x: Value,
    digits: Option<Value>,
    mark: Result<Str>,
    _: SpareDots,
    format: Option<Value>,
) -> Result<Value> {
    if format.is_some() {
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
    if times.moments.iter().all(|moment| moment.whole().is_none()) {
        return times.texts(cx, 0, "");
    }
    // Seconds since 1970 have fewer decimals to give than seconds since the minute began.
    let usual = if Class::of(&x) == Some(Class::Fields) { 14.0 } else { 6.0 };
    let digits = digits.map_or(Ok(usual), |digits| digits.first::<f64>())?;
    if digits.is_finite() { times.texts(cx, digits.round() as usize, &mark?) } else { Err(Error::invalid("digits")) }
}

/// Shows what `format` makes of the first `most` times, given the `options`.
fn show(
    cx: &mut Context,
    x: Value,
    most: Option<usize>,
    options: impl IntoIterator<Item = Argument>,
    dots: LazyDots,
) -> Result<Value> {
    let len = length(cx, &x)?;
    if len == 0 {
        return cx.output(&format!("{} of length 0\n", x.class().first::<Str>()?)).map(|()| x);
    }
    let most = most.unwrap_or(cx.options.integer("max.print") as usize);
    let shown = if len > most { select(cx, &x, ordinals(0..most))? } else { x.clone() };
    let texts = forward(cx, "format", shown, options)?;
    let room = if len > most { most + 1 } else { most };
    forward(cx, "print", texts, std::iter::once(Argument::named("max", Value::count(room))).chain(dots.0))?;
    if len > most {
        cx.output(&format!(" [ reached 'max' / getOption(\"max.print\") -- omitted {} entries ]\n", len - most))?;
    }
    Ok(x)
}

/// Shows dates, at most `max` of them.
#[builtin("print.Date(x, max = NULL, ...)", invisible)]
fn print_dates(cx: &mut Context, x: Value, most: Option<usize>, dots: LazyDots) -> Result<Value> {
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
    most: Option<usize>,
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
