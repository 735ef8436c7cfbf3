//! Formatting, printing and describing dates and date-times.

use super::times::Times;
use super::zone::ZoneName;
use super::{Class, atomic, forward, like, point_class};
use crate::format::text;
use crate::library::base::generic::{length, select};
use crate::library::base::sequence::ordinals;
use crate::library::prelude::*;
use crate::value::{Attributes, CLASS, NAMES};

builtins![
    format_dates,
    format_date_times,
    format_fields,
    strftime,
    as_character,
    print,
    print_dates,
    structure_of,
    summary,
    weekdays,
    months,
    quarters
];

const MISSING_COUNT: &str = "NAs";

fn format_in(
    cx: &mut Context,
    x: &Value,
    format: &Value,
    zone: Option<Str>,
    with_zone: bool,
    decimals: Option<usize>,
) -> Result<Value> {
    let Some(formats) = format.as_strings().filter(|all| !all.is_empty() && !all.iter().any(Str::is_na)) else {
        return Err(Error::invalid("format"));
    };
    let decimals =
        decimals.unwrap_or_else(|| cx.options.get("digits.secs").first::<i32>().unwrap_or(0).max(0) as usize);
    Times::of(cx, x, zone)?.format(cx, formats, with_zone, decimals)
}

/// Dates as text, by the conversions of `strftime`.
#[builtin("format.Date(x, format = '%Y-%m-%d', ..., usetz = FALSE)")]
fn format_dates(cx: &mut Context, x: Value, format: Value, _for_other_methods: LazyDots, usetz: bool) -> Result<Value> {
    let x = if Class::of(&x).is_none() { cx.call_base("as.Date", [x])? } else { x };
    format_in(cx, &x, &format, None, usetz, Some(0))
}

/// Date-times as text in the zone `tz`, by the conversions of `strftime`. Without a format, times are left out if all
/// are midnight, and seconds have up to `digits` decimals.
#[builtin("format.POSIXct(x, format = '', tz = '', usetz = FALSE, digits = NULL, ...)")]
fn format_date_times(
    cx: &mut Context,
    x: Value,
    format: Value,
    ZoneName(zone): ZoneName,
    usetz: bool,
    digits: Option<usize>,
    _for_other_methods: LazyDots,
) -> Result<Value> {
    format_in(cx, &x, &format, Some(zone).filter(|zone| !zone.is_empty()), usetz, digits)
}

/// Like `format.POSIXct`, always in the zone of `x`.
#[builtin("format.POSIXlt(x, format = '', usetz = FALSE, digits = NULL, ...)")]
fn format_fields(
    cx: &mut Context,
    x: Value,
    format: Value,
    usetz: bool,
    digits: Option<usize>,
    _for_other_methods: LazyDots,
) -> Result<Value> {
    format_in(cx, &x, &format, None, usetz, digits)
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
    format: Value,
    zone: ZoneName,
    usetz: bool,
    digits: Option<usize>,
    _: NoDots,
) -> Result<Value> {
    match Class::of(&x) {
        Some(Class::Date | Class::Fields) => format_in(cx, &x, &format, None, usetz, digits),
        Some(Class::Seconds) => format_date_times(cx, x, format, zone, usetz, digits, LazyDots::default()),
        _ => {
            cx.call_base("as.POSIXlt", [x, zone.0.into()]).and_then(|x| format_in(cx, &x, &format, None, usetz, digits))
        }
    }
}

/// Each date or date-time as the shortest text that tells it, to `digits` decimals after the mark `OutDec`.
#[builtin("as.character.POSIXt(x, digits = 6, OutDec = '.', ..., format = NULL)", alias = "as.character.Date")]
fn as_character(
    cx: &mut Context,
    x: Value,
    digits: Result<usize>,
    mark: Result<Str>,
    _: SpareDots,
    format: Option<Value>,
) -> Result<Value> {
    if format.is_some() {
        cx.warn("as.character(td, ..) no longer obeys a 'format' argument; use format(td, ..) ?")?;
    }
    if Class::of(&x) == Some(Class::Date) {
        return format_in(cx, &x, &"%F".into(), None, false, Some(0))?.with_attributes(Attributes::default());
    }
    Times::of(cx, &x, None)?.texts(cx, digits?.min(15), &mark?)
}

/// Shows dates, at most `max` of them.
#[builtin("print.Date(x, max = NULL, ...)", invisible)]
fn print_dates(cx: &mut Context, x: Value, most: Option<usize>, dots: LazyDots) -> Result<Value> {
    print(cx, x, ZoneName(Str::EMPTY), false, most, None, dots)
}

/// Shows date-times, at most `max` of them.
#[builtin(
    "print.POSIXct(x, tz = '', usetz = TRUE, max = NULL, digits = NULL, ...)",
    alias = "print.POSIXlt",
    invisible
)]
fn print(
    cx: &mut Context,
    x: Value,
    ZoneName(zone): ZoneName,
    usetz: bool,
    most: Option<usize>,
    digits: Option<usize>,
    dots: LazyDots,
) -> Result<Value> {
    let (class, len) = (Class::of(&x).unwrap_or(Class::Seconds), length(cx, &x)?);
    if len == 0 {
        return cx.output(&format!("{} of length 0\n", class.name())).map(|()| x);
    }
    let most = most.unwrap_or(cx.options.integer("max.print") as usize);
    let shown = if len > most { select(cx, &x, ordinals(0..most))? } else { x.clone() };
    let zone = Some(zone).filter(|zone| class == Class::Seconds && !zone.is_empty());
    let texts = format_in(cx, &shown, &"".into(), zone, usetz, digits)?;
    cx.call_base("print", [texts.into(), Argument::named("max", most as f64 + 1.0)].into_iter().chain(dots.0))?;
    if len > most {
        cx.output(&format!(" [ reached 'max' / getOption(\"max.print\") -- omitted {} entries ]\n", len - most))?;
    }
    Ok(x)
}

/// One line with the class, the length and the first dates or date-times.
#[builtin(
    "str.POSIXt(object, ..., give.head = TRUE, give.length = give.head, nest.lev = 0)",
    alias = "str.Date",
    invisible
)]
fn structure_of(
    cx: &mut Context,
    object: Value,
    _for_other_methods: LazyDots,
    give_head: bool,
    give_length: Option<bool>,
    level: usize,
) -> Result<Value> {
    /// These decide the format of the few that are shown.
    const SAMPLE: usize = 1000;
    let (class, len) = (object.class().first::<Str>()?, length(cx, &object)?);
    if len == 0 {
        return cx.output(&format!(" '{class}' num(0) \n")).map(|()| Value::NULL);
    }
    let sample = select(cx, &object, ordinals(0..len.min(SAMPLE)))?;
    let texts = format_in(cx, &sample, &"".into(), None, false, None)?;
    let quote = |text: &Str| text.get().map_or(Str::new("NA"), |text| format!("\"{text}\"").into());
    let (mut used, width) = (" ...".len(), cx.print_options().width);
    let fitting = texts.as_strings().unwrap_or_default().iter().map(quote).enumerate().take_while(|(at, text)| {
        used += text.len() + 1;
        if level > 0 { *at < 2 } else { *at == 0 || used < width }
    });
    let shown: Vec<Str> = fitting.map(|(_, text)| text).collect();
    let extent = if give_length.unwrap_or(give_head) { format!("[1:{len}]") } else { String::new() };

    let more = if shown.len() < len { " ..." } else { "" };
    cx.output(&format!(" {class}{extent}, format: {}{more}\n", text::join(&shown, " "))).map(|()| Value::NULL)
}

/// The extremes, quartiles and mean of times.
#[builtin(
    "summary.Date(object, ...)",
    alias = "summary.POSIXct",
    alias = "summary.POSIXlt",
    alias = "summary.difftime"
)]
fn summary(cx: &mut Context, object: Value, dots: LazyDots) -> Result<Value> {
    let object = atomic(cx, object)?;
    let is_difference = Class::of(&object) == Some(Class::Difference);
    // Significant digits mean nothing in a count from 1970.
    let options = dots.0.into_iter().filter(|option| is_difference || !option.is_named("digits"));
    let numbers = object.coerce_bare(Type::Double, cx)?;
    let mut figures = forward(cx, "summary.default", numbers, options)?.with_class(&[])?;
    if figures.len() > 6 && !is_difference {
        let missing = figures.element(6)?.first::<i32>()?;
        figures = select(cx, &figures, ordinals(0..6))?.with_attribute(MISSING_COUNT, missing)?;
    }
    let classes = cx.call_base("c", ["summaryDefault".into(), object.class()])?;
    like(&object, figures)?.with_attribute(CLASS, classes)
}

/// The summary of dates or date-times as text, or `None` for any other summary.
pub fn format_summary(cx: &mut Context, summary: &Value) -> Result<Option<Value>> {
    if !matches!(Class::of(summary), Some(Class::Date | Class::Seconds)) {
        return Ok(None);
    }
    let texts = format_in(cx, summary, &"".into(), None, false, Some(0))?;
    let Some(missing) = summary.attribute(MISSING_COUNT) else { return Ok(Some(texts)) };
    cx.call_base("c", [texts.into(), Argument::named("NA's", missing)]).map(Some)
}

fn named_part(cx: &mut Context, generic: &str, x: &Value, format: &str) -> Result<Value> {
    point_class(generic, x)?;
    format_in(cx, x, &format.into(), None, false, Some(0))
}

/// The names of the days of the week.
///
/// ```r
/// weekdays(as.Date("2024-03-05"))
/// #> [1] "Tuesday"
/// ```
#[builtin("weekdays(x, abbreviate = FALSE)", generic)]
fn weekdays(cx: &mut Context, x: Value, abbreviate: bool) -> Result<Value> {
    named_part(cx, "weekdays", &x, if abbreviate { "%a" } else { "%A" })
}

/// The names of the months.
#[builtin("months(x, abbreviate = FALSE)", generic)]
fn months(cx: &mut Context, x: Value, abbreviate: bool) -> Result<Value> {
    named_part(cx, "months", &x, if abbreviate { "%b" } else { "%B" })
}

/// The quarters of the year, from `"Q1"` to `"Q4"`.
#[builtin("quarters(x, ...)", generic)]
fn quarters(cx: &mut Context, x: Value, _: NoDots) -> Result<Value> {
    let months = named_part(cx, "quarters", &x, "%m")?.with_attribute(NAMES, Value::NULL)?;
    let quarter = |month: &i32| ["Q1", "Q2", "Q3", "Q4"].get((month.wrapping_sub(1) / 3) as usize).unwrap_or(&"QNA");
    Ok(Value::strings(months.cast::<i32>(&mut Quietly)?.iter().map(quarter).copied()))
}
