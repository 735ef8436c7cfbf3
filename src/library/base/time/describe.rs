//! `str` and `summary` of times.

use super::convert::to_seconds;
use super::show::{MISSING_COUNT, MISSING_LABEL};
use super::{forward, like, unmarked};
use crate::eval::Numeric;
use crate::format::text;
use crate::library::base::generic::{length, select};
use crate::library::base::sequence::ordinals;
use crate::library::prelude::*;
use crate::value::CLASS;

builtins![structure_of, summary_of_dates, summary_of_seconds, summary_of_fields, summary_of_differences];

/// How many times `str` has room for.
struct Room {
    vec_len: Option<Leading<f64>>,
    nest_lev: Numeric<Leading<f64>>,
    width: Option<usize>,
}

impl Room {
    fn count(&self, cx: &Context, texts: &[Str]) -> usize {
        if let Some(Leading(count)) = self.vec_len {
            return count as usize;
        }
        let mut room = self.width.unwrap_or(cx.print_options().width) as f64 - 10.0 - 5.0 * self.nest_lev.0.0;
        let fits = |text: &&Str| {
            room -= text.len() as f64 + 1.0;
            room >= 0.0
        };
        texts.iter().take_while(fits).count()
    }
}

fn quoted(texts: &[Str]) -> Vec<Str> {
    texts.iter().map(|text| text.get().map_or(Str::new("NA"), |text| format!("\"{text}\"").into())).collect()
}

/// One line with the class, the length and the first dates or date-times, and one with their names.
#[builtin(
    "str.POSIXt(object, ..., give.head = TRUE, give.length = give.head, give.attr = TRUE, indent.str = ' ', \
     vec.len = NULL, nest.lev = 0, width = getOption('width'))",
    alias = "str.Date",
    invisible
)]
fn structure_of(
    cx: &mut Context,
    object: Value,
    _for_other_methods: LazyDots,
    give_head: Result<bool>,
    give_length: Option<bool>,
    give_attributes: bool,
    indent: Option<Str>,
    #[gathers(vec_len, nest_lev, width)] room: Room,
) -> Result<Value> {
    /// These decide the format of the few that are shown.
    const SAMPLE: usize = 1000;
    /// So many are shown of times that are a part of something else.
    const FEW: usize = 2;
    let (class, len) = (object.class().first::<Str>()?, length(cx, &object)?);
    let (give_length, is_part) = (give_length.map_or(give_head, Ok)?, indent.is_some());
    let indent = indent.unwrap_or(" ".into());
    if len == 0 {
        let options =
            [("give.length", give_length.into()), ("give.attr", give_attributes.into()), ("indent.str", indent.into())];
        return forward(
            cx,
            "str.default",
            object,
            options.map(|(name, value): (_, Value)| Argument::named(name, value)),
        );
    }
    let sample = select(cx, &object, ordinals(0..len.min(SAMPLE)))?;
    let sample = cx.call_base("format", [sample])?;
    let texts = quoted(sample.as_strings().unwrap_or_default());
    let count = match room.vec_len {
        Some(Leading(most)) if is_part => FEW.min(most as usize).max(1),
        None if is_part => FEW,
        _ => room.count(cx, &texts).max(1),
    };
    let line =
        |texts: &[Str]| text::join(&texts[..count.min(texts.len())], " ") + if count < len { " ..." } else { "" };
    let extent = if give_length { format!("[1:{len}]") } else { String::new() };
    cx.output(&format!(" {class}{extent}, format: {}\n", line(&texts)))?;
    if let Some(names) = sample.names().filter(|_| give_attributes) {
        cx.output(&format!("{indent}- attr(*, \"names\")={}\n", line(&quoted(names))))?;
    }
    Ok(Value::NULL)
}

fn summary(cx: &mut Context, object: &Value, digits: Value, dots: LazyDots) -> Result<Value> {
    let options = std::iter::once(Argument::named("digits", digits)).chain(dots.0);
    let mut figures = forward(cx, "summary.default", unmarked(object.clone())?, options)?.with_class(&[])?;
    let count_at = figures.names().and_then(|names| names.iter().position(|name| name == MISSING_LABEL));
    if let Some(at) = count_at {
        let missing = figures.element(at)?.first::<i32>()?;
        figures = select(cx, &figures, ordinals(0..at))?.with_attribute(MISSING_COUNT, missing)?;
    }
    let classes = cx.call_base("c", [Value::from("summaryDefault"), object.attribute(CLASS).into()])?;
    like(object, figures)?.with_attribute(CLASS, classes)
}

/// The extremes, quartiles and mean of dates, to `digits` significant digits of their days since 1970.
#[builtin("summary.Date(object, digits = 12L, ...)")]
fn summary_of_dates(cx: &mut Context, object: Value, digits: Value, dots: LazyDots) -> Result<Value> {
    summary(cx, &object, digits, dots)
}

/// Like `summary.Date`, for date-times and their seconds since 1970.
#[builtin("summary.POSIXct(object, digits = 15L, ...)")]
fn summary_of_seconds(cx: &mut Context, object: Value, digits: Value, dots: LazyDots) -> Result<Value> {
    summary(cx, &object, digits, dots)
}

/// The summary of `as.POSIXct(object)`.
#[builtin("summary.POSIXlt(object, digits = 15L, ...)")]
fn summary_of_fields(cx: &mut Context, object: Value, digits: Value, dots: LazyDots) -> Result<Value> {
    to_seconds(cx, &object).and_then(|object| summary(cx, &object, digits, dots))
}

/// The extremes, quartiles and mean of time differences, to `digits` significant digits.
#[builtin("summary.difftime(object, digits = getOption('digits'), ...)")]
fn summary_of_differences(cx: &mut Context, object: Value, digits: Option<Value>, dots: LazyDots) -> Result<Value> {
    let digits = digits.unwrap_or_else(|| Value::count(cx.notation().digits));
    summary(cx, &object, digits, dots)
}
