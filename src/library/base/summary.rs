//! `summary`: a few figures that describe a vector, a list or the columns of a matrix.

use super::factor::Coding;
use super::generic::{is_numeric, select};
use super::time::show::MISSING_COUNT;
use crate::eval::FromArgument;
use crate::library::prelude::*;
use crate::value::{CLASS, DIM, DIMNAMES, LEVELS, NAMES};

builtins!(summary, summary_matrix, summary_factor, format_summary, print_summary);

const CLASSES: &[&str] = &["summaryDefault", "table"];
const MISSING: &str = "NA's";

/// Describes a value: numbers by their extremes, quartiles and mean, truth values by their counts, a list by its
/// items and a matrix by its columns. `digits` rounds the figures, and `quantile.type` is the `type` of `quantile`.
///
/// ```r
/// summary(c(1, 2, 4, 8, NA))
/// #>    Min. 1st Qu.  Median    Mean 3rd Qu.    Max.    NA's
/// #>    1.00    1.75    3.00    3.75    5.00    8.00       1
/// ```
#[builtin("summary(object, ..., digits, quantile.type = 7)", generic)]
fn summary(
    cx: &mut Context,
    object: Value,
    mut dots: LazyDots,
    digits: Option<Value>,
    quantile_type: Value,
) -> Result<Value> {
    if object.matrix_dim().is_some() {
        dots.push(Argument::named("quantile.type", quantile_type));
        dots.extend(digits.map(|digits| Argument::named("digits", digits)));
        return summary_matrix(cx, object, dots);
    } else if object.is_factor() {
        return cx.call_base("summary.factor", [object.into()].into_iter().chain(dots.0));
    }
    match object.type_of() {
        Type::Integer | Type::Double if is_numeric(cx, &object)? => of_numbers(cx, &object, digits, quantile_type)?,
        Type::Logical => of_truths(&object.cast(cx)?),
        Type::List if !object.is_empty() => of_items(&object)?,
        kind if kind.is_function() || kind == Type::Environment => bail!("object of type '{kind}' is not subsettable"),
        kind => {
            let facts =
                [("Length", Value::count(object.len())), ("Class", object.class()), ("Mode", kind.mode().into())];
            cx.call_base("c", facts.map(|(name, fact)| Argument::named(name, fact)))?
        }
    }
    .with_class(CLASSES)
}

/// The summary of each column of a matrix, as for a data frame.
#[builtin("summary.matrix(object, ...)")]
fn summary_matrix(cx: &mut Context, object: Value, dots: LazyDots) -> Result<Value> {
    let frame = cx.call_base("as.data.frame.matrix", [object])?;
    cx.call_base("summary.data.frame", [frame.into()].into_iter().chain(dots.0))
}

fn named<T: Element>(entries: impl IntoIterator<Item = (impl Into<Str>, T)>) -> Value {
    let (names, elements): (Vec<Str>, Vec<T>) = entries.into_iter().map(|(name, it)| (name.into(), it)).unzip();
    Value::from(elements).with_names((!names.is_empty()).then_some(names))
}

fn of_numbers(cx: &mut Context, numbers: &Value, digits: Option<Value>, quantile_type: Value) -> Result<Value> {
    let present: Value = numbers.cast::<f64>(cx)?.iter().copied().filter(|x| !x.is_nan()).collect();
    let arguments = [present.clone().into(), Argument::named("names", false), Argument::named("type", quantile_type)];
    let mut figures = cx.call_base("quantile", arguments)?.cast::<f64>(cx)?.into_owned();
    figures.insert(3.min(figures.len()), cx.call_base("mean", [present.clone()])?.first()?);
    let mut figures = Value::from(figures);
    if let Some(digits) = digits {
        figures = cx.call_base("signif", [figures, digits])?;
    }
    let figures =
        figures.with_attribute(NAMES, Value::strings(["Min.", "1st Qu.", "Median", "Mean", "3rd Qu.", "Max."]))?;
    match numbers.len() - present.len() {
        0 => Ok(figures),
        missing => cx.call_base("c", [figures.into(), Argument::named(MISSING, Value::count(missing))]),
    }
}

fn of_truths(truths: &[Logical]) -> Value {
    let kinds = [("FALSE", Logical::FALSE), ("TRUE", Logical::TRUE), (MISSING, Logical::NA)];
    let counts = kinds.into_iter().filter_map(|(name, kind)| {
        let count = truths.iter().filter(|&&truth| truth == kind).count();
        (count > 0).then(|| (name, Str::from(count.to_string())))
    });
    named([("Mode", Str::new("logical"))].into_iter().chain(counts))
}

fn of_items(list: &Value) -> Result<Value> {
    let items = list.as_list().unwrap_or_default();
    let width = items.iter().map(Value::len).max().unwrap_or(0).to_string().len();
    let lengths = items.iter().map(|item| Ok(format!("{:width$}", item.len()).into()));
    let classes = items.iter().map(|item| if item.is_object() { item.class().first() } else { Ok("-none-".into()) });
    let modes = items.iter().map(|item| Ok(Str::new(item.type_of().mode())));
    let dimnames = Value::list(vec![list.attribute(NAMES).into(), Value::strings(["Length", "Class", "Mode"])]);
    let facts = lengths.chain(classes).chain(modes).collect::<Result<Value>>()?;
    facts.with_dim(&[items.len(), 3])?.with_attribute(DIMNAMES, dimnames)
}

/// Counts each level of a factor. If there are more than `maxsum`, the rarest are counted together.
#[builtin("summary.factor(object, maxsum = 100, ...)")]
fn summary_factor(cx: &mut Context, object: Value, most: Value, _for_methods: LazyDots) -> Result<Value> {
    let Coding { codes, levels } = Coding::of(cx, &object)?;
    let mut counts: Vec<(Str, i32)> = levels.cast::<Str>(cx)?.iter().map(|level| (level.clone(), 0)).collect();
    let mut missing = 0;
    for code in codes {
        *counts.get_mut((code as usize).wrapping_sub(1)).map_or(&mut missing, |(_, count)| count) += 1;
    }
    let most = if missing > 0 { cx.call_base("-", [most, 1.into()])? } else { most };
    // What is not a factor has no levels, and so never too many.
    let level_count = Value::count(object.attribute(LEVELS).map_or(0, |levels| levels.len()));
    let has_too_many = cx.call_base(">", [level_count.clone(), most.clone()])?;
    if bool::from_value(cx, has_too_many, "maxsum")? {
        usize::from_value(cx, most.clone(), "maxsum")?;
        counts.sort_by_key(|&(_, count)| -count);
        let (ranked, rare) = (named(counts), cx.call_base(":", [most, level_count])?);
        let common = cx.call_base("-", [rare.clone()])?;
        let (common, others) = (select(cx, &ranked, common)?, select(cx, &ranked, rare)?);
        let others = cx.call_base("sum", [others])?.first()?;
        counts = common.names().unwrap_or_default().iter().cloned().zip(common.cast(cx)?.iter().copied()).collect();
        counts.push(("(Other)".into(), others));
    }
    Ok(named(counts.into_iter().chain((missing > 0).then(|| (MISSING.into(), missing)))))
}

/// A summary as strings. Its figures share one format, of three digits fewer than the `digits` option.
///
/// A figure is shown as zero if it lies `zdigits` digits below those shown of the largest.
#[builtin(r#"format.summaryDefault(x, digits = max(3L, getOption("digits") - 3L), zdigits = 4, ...)"#)]
fn format_summary(cx: &mut Context, x: Value, digits: Option<Value>, guard: Value, dots: LazyDots) -> Result<Value> {
    if let Some(times) = super::time::show::format_summary(cx, &x)? {
        return Ok(times);
    }
    let x = with_missing_count(cx, x)?;
    let digits = digits.unwrap_or_else(|| Value::count(summary_digits(cx)));
    let format = |cx: &mut Context, values: Value| {
        let arguments = [values.into(), Argument::named("digits", digits.clone())];
        cx.call_base("format", arguments.into_iter().chain(dots.iter().cloned()))
    };
    if !has_figures(&x) || digits.is_null() {
        return format(cx, x.with_class(&[])?);
    }
    let entries = x.cast::<f64>(cx)?;
    let (figures, missing) = entries.split_at(entries.len() - usize::from(counts_missing(&x)));
    let largest = entries.iter().filter(|x| x.is_finite()).fold(0.0, |largest, x| x.abs().max(largest));
    let kept = cx.call_base("+", [digits.clone(), guard])?;
    if kept.is_empty() {
        return Err(Error::invalid("digits"));
    }
    let decimals = cx.call_base("-", [kept, largest.log10().into()])?;
    let decimals = cx.call_base("max", [0.0.into(), decimals])?;
    let figures = cx.call_base("round", [Value::from(figures.to_vec()), decimals])?;
    let figures = if x.inherits("difftime") {
        cx.call_base(".difftime", [figures, x.attribute("units").into()])?
    } else {
        figures
    };
    let mut texts = format(cx, figures)?.cast::<Str>(cx)?.into_owned();
    texts.extend(missing.iter().map(|count| Str::from(count.to_string())));
    Value::from(texts).with_attributes(x.attributes().shape())
}

fn has_figures(summary: &Value) -> bool {
    matches!(summary.type_of(), Type::Integer | Type::Double) && !summary.is_factor()
}

/// The digits that summaries show by default.
pub fn summary_digits(cx: &Context) -> usize {
    cx.notation().digits.saturating_sub(3).max(3)
}

/// The summary of time differences has its count of missing values in an attribute. This makes it the last figure.
fn with_missing_count(cx: &mut Context, summary: Value) -> Result<Value> {
    let Some(count) = summary.attribute(MISSING_COUNT).filter(|_| summary.inherits("difftime")) else {
        return Ok(summary);
    };
    let figures = cx.call_base("c", [summary.clone().with_class(&[])?.into(), Argument::named(MISSING, count)])?;
    figures.with_attribute("units", summary.attribute("units"))?.with_attribute(CLASS, summary.attribute(CLASS))
}

fn counts_missing(summary: &Value) -> bool {
    summary.names().and_then(<[Str]>::last).is_some_and(|name| name == MISSING)
}

/// Shows a summary as a table.
#[builtin(r#"print.summaryDefault(x, digits = max(3L, getOption("digits") - 3L), zdigits = 4, ...)"#, invisible)]
fn print_summary(cx: &mut Context, x: Value, digits: Option<Value>, guard: Value, dots: LazyDots) -> Result<Value> {
    if let Some(times) = super::time::show::format_summary(cx, &x)? {
        return cx.call_base("print", [times]).map(|_| x);
    }
    let mut shown = with_missing_count(cx, x.clone())?;
    let mut arguments = dots.0;
    if x.inherits("difftime") {
        cx.output(&format!("Time differences in {}\n", Value::from(x.attribute("units")).first::<Str>()?))?;
        shown = shown.with_attribute(DIM, Value::NULL)?.with_class(CLASSES)?;
    }
    if has_figures(&x) {
        if digits.as_ref().is_some_and(Value::is_null) {
            return Err(Error::invalid("digits"));
        }
        shown = format_summary(cx, shown, digits, guard, LazyDots::default())?;
        if !arguments.iter().any(|argument| argument.is_named("right")) {
            arguments.push(Argument::named("right", true));
        }
        // Without a count of missing values, a figure that does not exist is left blank.
        if !counts_missing(&x) && !x.inherits("difftime") {
            let absent = shown.elements_mut::<Str>()?.iter_mut().filter(|text| matches!(text.trim(), "NA" | "NaN"));
            absent.for_each(|text| *text = Str::NA);
        }
    } else {
        arguments.extend(digits.map(|digits| Argument::named("digits", digits)));
    }
    cx.call_base("print.table", std::iter::once(shown.into()).chain(arguments))?;
    Ok(x)
}
