//! `str` and `summary` of times.

use super::convert::to_seconds;
use super::show::{MISSING_COUNT, MISSING_LABEL};
use super::{Class, UNITS, ZONE, forward, unmarked};
use crate::eval::FromArgument;
use crate::library::base::generic::{length, select};
use crate::library::base::sequence::ordinals;
use crate::library::prelude::*;
use crate::value::{CLASS, NAMES};

builtins![structure_of, summary_of_dates, summary_of_seconds, summary_of_fields, summary_of_differences];

/// The value of the option `name` of `str`, if it is given.
fn option<T: FromArgument>(cx: &mut Context, options: &Dots, name: &str) -> Result<Option<T>> {
    let given = options.iter().find(|option| option.is_named(name));
    given.map(|option| T::from_value(cx, option.value.clone(), name)).transpose()
}

/// How many times are shown of a part of something else, for which `str` says where it stands.
fn room_in_part(cx: &mut Context, options: &Dots) -> Result<Option<f64>> {
    /// The columns kept for the heading, and those for each time.
    const HEADING: f64 = 31.0;
    const TIME: f64 = 19.0;
    if !options.iter().any(|option| option.is_named("nest.lev")) {
        return Ok(None);
    }
    let (Some(most), Some(indent)) = (option(cx, options, "vec.len")?, option::<Value>(cx, options, "indent.str")?)
    else {
        return Ok(None);
    };
    let width = option(cx, options, "width")?.unwrap_or(cx.print_options().width as f64);
    Ok(Some(((width - HEADING - indent.first::<Str>()?.len() as f64) / TIME).floor().max(0.0).min(most)))
}

/// The class and the length of dates or date-times, and then what `str` shows of their text, by its options.
#[builtin("str.POSIXt(object, ...)", alias = "str.Date", invisible)]
fn structure_of(cx: &mut Context, object: Value, mut options: Dots) -> Result<Value> {
    /// These decide the format of the few that are shown.
    const SAMPLE: usize = 1000;
    let (class, len) = (object.class().first::<Str>()?, length(cx, &object)?);
    if len == 0 {
        let others = object.attributes().filter(|name| name != NAMES);
        let is_fields = Class::of(&object) == Some(Class::Fields);
        let nothing = if is_fields { Value::list(Vec::new()).with_attributes(others)? } else { object };
        return forward(cx, "str.default", nothing, options.0);
    }
    let gives_length = match option(cx, &options, "give.length")? {
        None => option(cx, &options, "give.head")?.unwrap_or(true),
        Some(given) => given,
    };
    let room = room_in_part(cx, &options)?;
    options.retain(|it| {
        !(it.is_named("give.head") || it.is_named("give.length") || room.is_some() && it.is_named("vec.len"))
    });
    options.push(Argument::named("give.head", false));
    options.extend(room.map(|room| Argument::named("vec.len", room)));
    let sample = select(cx, &object, ordinals(0..len.min(SAMPLE)))?;
    let texts = cx.call_base("format", [sample])?;
    let extent = if gives_length { format!("[1:{len}]") } else { String::new() };
    cx.output(&format!(" {class}{extent}, format: "))?;
    forward(cx, "str.default", texts, options.0)
}

/// `kept` names the attributes that the figures need, beside the class.
fn summary(cx: &mut Context, object: &Value, kept: &[&str], digits: Value, dots: LazyDots) -> Result<Value> {
    let options = std::iter::once(Argument::named("digits", digits)).chain(dots.0);
    let mut figures = forward(cx, "summary.default", unmarked(object.clone())?, options)?.with_class(&[])?;
    let count_at = figures.names().and_then(|names| names.iter().position(|name| name == MISSING_LABEL));
    if let Some(at) = count_at {
        let missing = figures.element(at)?.first::<i32>()?;
        figures = select(cx, &figures, ordinals(0..at))?.with_attribute(MISSING_COUNT, missing)?;
    }
    let classes = cx.call_base("c", [Value::from("summaryDefault"), object.attribute(CLASS).into()])?;
    kept.iter().try_fold(figures.with_attribute(CLASS, classes)?, |figures, &name| {
        figures.with_attribute(name, object.attribute(name))
    })
}

/// The extremes, quartiles and mean of dates, to `digits` significant digits of their days since 1970.
#[builtin("summary.Date(object, digits = 12L, ...)")]
fn summary_of_dates(cx: &mut Context, object: Value, digits: Value, dots: LazyDots) -> Result<Value> {
    summary(cx, &object, &[], digits, dots)
}

/// Like `summary.Date`, for date-times and their seconds since 1970.
#[builtin("summary.POSIXct(object, digits = 15L, ...)")]
fn summary_of_seconds(cx: &mut Context, object: Value, digits: Value, dots: LazyDots) -> Result<Value> {
    summary(cx, &object, &[ZONE], digits, dots)
}

/// The summary of `as.POSIXct(object)`.
#[builtin("summary.POSIXlt(object, digits = 15L, ...)")]
fn summary_of_fields(cx: &mut Context, object: Value, digits: Value, dots: LazyDots) -> Result<Value> {
    to_seconds(cx, &object).and_then(|object| summary(cx, &object, &[ZONE], digits, dots))
}

/// The extremes, quartiles and mean of time differences, to `digits` significant digits.
#[builtin("summary.difftime(object, digits = getOption('digits'), ...)")]
fn summary_of_differences(cx: &mut Context, object: Value, digits: Option<Value>, dots: LazyDots) -> Result<Value> {
    let digits = digits.unwrap_or_else(|| Value::count(cx.notation().digits));
    summary(cx, &object, &[UNITS], digits, dots)
}
