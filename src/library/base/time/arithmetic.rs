//! Operators, mathematical functions and summaries on dates, date-times and time differences.

use vecr_kernel::Binary;

use super::convert::{to_dates, to_seconds};
use super::difference::{Unit, between};
use super::vectors::combine;
use super::zone::leading_zone;
use super::{Class, ZONE, atomic, bare, date_times, dates, on_numbers};
use crate::library::base::generic::{length, select};
use crate::library::base::sequence::ordinals;
use crate::library::prelude::*;

builtins![
    add,
    subtract,
    compare,
    on_differences,
    math,
    summary,
    range,
    mean,
    weighted_mean,
    quantile,
    diff,
    diff_of_differences
];

/// An operator on the numbers of its operands, whatever their classes.
pub fn compute(cx: &mut Context, op: Binary, left: Value, right: Value) -> Result<Value> {
    bare(cx.operator(op, Operand::new(left), Operand::new(right))?.into_value(cx)?)
}

fn comparison(generic: &str) -> Option<Binary> {
    Some(match generic {
        "==" => Binary::Equal,
        "!=" => Binary::NotEqual,
        "<" => Binary::Less,
        "<=" => Binary::LessEqual,
        ">" => Binary::Greater,
        ">=" => Binary::GreaterEqual,
        _ => return None,
    })
}

fn is_difference(x: &Value) -> bool {
    Class::of(x) == Some(Class::Difference)
}

fn is_point(x: &Value) -> bool {
    Class::of(x).is_some_and(|class| class != Class::Difference)
}

fn family(x: &Value) -> &'static str {
    if Class::of(x) == Some(Class::Date) { "Date" } else { "POSIXt" }
}

/// Moves dates by days, or date-times by seconds, or either by a time difference.
fn shift(cx: &mut Context, op: Binary, point: Value, mut step: Value) -> Result<Value> {
    if Class::of(&point) == Some(Class::Date) {
        if is_difference(&step) {
            step = Unit::DAYS.measure(cx, step).and_then(|days| cx.call_base("round", [days]))?;
        }
        return dates(compute(cx, op, point, step)?);
    }
    let step = if is_difference(&step) { Unit::SECONDS.measure(cx, step)? } else { step };
    let point = atomic(cx, point)?;
    let zone = point.attribute(ZONE);
    date_times(compute(cx, op, point, step)?, zone)
}

/// Adds days to dates, seconds to date-times, or a time difference to either.
#[builtin("`+.Date`(e1, e2)", alias = "+.POSIXt")]
fn add(cx: &mut Context, left: Value, right: Option<Value>) -> Result<Value> {
    match right {
        None => Ok(left),
        Some(right) if !is_point(&right) => shift(cx, Binary::Add, left, right),
        Some(right) if !is_point(&left) => shift(cx, Binary::Add, right, left),
        _ if family(&left) == "Date" => bail!("binary + is not defined for \"Date\" objects"),
        _ => bail!("binary '+' is not defined for \"POSIXt\" objects"),
    }
}

/// The time between two dates or date-times, or the opposite of adding.
#[builtin("`-.Date`(e1, e2)", alias = "-.POSIXt")]
fn subtract(cx: &mut Context, left: Value, right: Option<Value>) -> Result<Value> {
    match right {
        None => bail!("unary - is not defined for \"{}\" objects", family(&left)),
        Some(right) if !is_point(&left) => bail!("can only subtract from \"{}\" objects", family(&right)),
        Some(right) if !is_point(&right) => shift(cx, Binary::Subtract, left, right),
        Some(right) if family(&left) == "Date" => Unit::DAYS.mark(compute(cx, Binary::Subtract, left, right)?),
        Some(right) => {
            let (later, earlier) = (atomic(cx, left)?, atomic(cx, right)?);
            between(cx, later, earlier, None)
        }
    }
}

/// Compares dates or date-times, with each other or with text.
#[builtin("Ops.Date(e1, e2)", alias = "Ops.POSIXt")]
fn compare(cx: &mut Context, left: Value, right: Option<Value>) -> Result<Value> {
    let class = Class::of(&left).or(right.as_ref().and_then(Class::of)).unwrap_or(Class::Date);
    let (Some(op), Some(right)) = (comparison(&cx.generic), right) else { return Err(class.refuse(&cx.generic)) };
    let [left, right] = [left, right].map(|x| match x.type_of() {
        Type::Character if class == Class::Date => to_dates(cx, &x),
        Type::Character => to_seconds(cx, &x),
        _ => atomic(cx, x),
    });
    let (left, right) = (left?, right?);
    leading_zone(cx, [&left, &right])?;
    compute(cx, op, left, right)
}

/// Time differences add, subtract and compare, in seconds if their units differ. They scale by numbers, and one
/// divided by another is a number.
#[builtin("Ops.difftime(e1, e2)")]
fn on_differences(cx: &mut Context, mut left: Value, right: Option<Value>) -> Result<Value> {
    let generic = cx.generic.clone();
    let Some(mut right) = right else {
        return match generic.as_str() {
            "+" | "-" => on_numbers(cx, &generic, left, []),
            _ => Err(Class::Difference.refuse(&generic)),
        };
    };
    let sides = [&left, &right].map(is_difference);
    let mut unit = Unit::of(if sides[0] { &left } else { &right })?;
    if sides == [true; 2] && Unit::of(&right)? != unit {
        unit = Unit::SECONDS;
        (left, right) = (unit.measure(cx, left)?, unit.measure(cx, right)?);
    }
    let op = match (generic.as_str(), sides) {
        ("*", [true, true]) => bail!("both arguments of * cannot be \"difftime\" objects"),
        ("/", [false, true]) => bail!("second argument of / cannot be a \"difftime\" object"),
        ("/", [true, true]) => return compute(cx, Binary::Divide, left, right),
        ("+", _) => Binary::Add,
        ("-", _) => Binary::Subtract,
        ("*", _) => Binary::Multiply,
        ("/", _) => Binary::Divide,
        _ => return compute(cx, comparison(&generic).ok_or_else(|| Class::Difference.refuse(&generic))?, left, right),
    };
    unit.mark(compute(cx, op, left, right)?)
}

/// Time differences can be rounded, and have `abs` and `sign`. Dates round to whole days. No other mathematical
/// function applies to times.
#[builtin("Math.difftime(x, ...)", alias = "Math.Date", alias = "Math.POSIXt")]
fn math(cx: &mut Context, x: Value, dots: LazyDots) -> Result<Value> {
    let generic = cx.generic.clone();
    match (Class::of(&x).unwrap_or(Class::Seconds), generic.as_str()) {
        (Class::Difference, "abs" | "sign" | "floor" | "ceiling" | "trunc" | "round" | "signif")
        | (Class::Date, "round") => on_numbers(cx, &generic, x, dots.0),
        (class, _) => Err(class.refuse(&generic)),
    }
}

/// Times have a `min` and a `max`, and time differences a `sum` too.
#[builtin(
    "Summary.Date(..., na.rm = FALSE)",
    alias = "Summary.POSIXct",
    alias = "Summary.POSIXlt",
    alias = "Summary.difftime"
)]
fn summary(cx: &mut Context, dots: Dots, na_rm: Value) -> Result<Value> {
    let generic = cx.generic.clone();
    let zone = leading_zone(cx, dots.values())?;
    let summary = summarise(cx, &generic, dots, [Argument::named("na.rm", na_rm)])?;
    let takes_zone = Class::of(&summary) == Some(Class::Seconds) && zone.is_some();
    if takes_zone { summary.with_attribute(ZONE, zone) } else { Ok(summary) }
}

/// The first and the last of the times.
#[builtin(
    "range.Date(..., na.rm = FALSE, finite = FALSE)",
    alias = "range.POSIXct",
    alias = "range.POSIXlt",
    alias = "range.difftime"
)]
fn range(cx: &mut Context, dots: Dots, na_rm: Value, finite: Value) -> Result<Value> {
    summarise(cx, "range", dots, [Argument::named("na.rm", na_rm), Argument::named("finite", finite)])
}

fn summarise(
    cx: &mut Context,
    generic: &str,
    dots: Dots,
    options: impl IntoIterator<Item = Argument>,
) -> Result<Value> {
    let all = combine(cx, dots)?;
    let class = Class::of(&all).unwrap_or(Class::Date);
    if !matches!((class, generic), (_, "min" | "max" | "range") | (Class::Difference, "sum")) {
        return Err(class.refuse(generic));
    }
    on_numbers(cx, generic, all, options)
}

/// The mean time.
#[builtin("mean.Date(x, ...)", alias = "mean.POSIXct", alias = "mean.POSIXlt", alias = "mean.difftime")]
fn mean(cx: &mut Context, x: Value, dots: LazyDots) -> Result<Value> {
    on_numbers(cx, "mean", x, dots.0)
}

/// The weighted mean time.
#[builtin("weighted.mean.Date(x, ...)", alias = "weighted.mean.POSIXt", alias = "weighted.mean.difftime")]
fn weighted_mean(cx: &mut Context, x: Value, dots: LazyDots) -> Result<Value> {
    on_numbers(cx, "weighted.mean", x, dots.0)
}

/// Quantiles of times.
#[builtin("quantile.POSIXt(x, ...)", alias = "quantile.Date", alias = "quantile.difftime")]
fn quantile(cx: &mut Context, x: Value, dots: LazyDots) -> Result<Value> {
    let x = atomic(cx, x)?;
    on_numbers(cx, "quantile", x, dots.0)
}

/// The time differences between elements that are `lag` apart.
#[builtin("diff.Date(x, lag = 1L, differences = 1L, ...)", alias = "diff.POSIXt")]
fn diff(cx: &mut Context, x: Value, lag: usize, differences: usize, _for_other_methods: LazyDots) -> Result<Value> {
    if lag == 0 || differences == 0 {
        bail!("'lag' and 'differences' must be integers >= 1");
    }
    let mut x = atomic(cx, x)?;
    if lag.saturating_mul(differences) >= x.len() {
        let unit = if Class::of(&x) == Some(Class::Date) { Unit::DAYS } else { Unit::SECONDS };
        return unit.mark(Vec::<f64>::new().into());
    }
    for _ in 0..differences {
        let len = length(cx, &x)?;
        let runs =
            [select(cx, &x, ordinals(lag.min(len)..len))?, select(cx, &x, ordinals(0..len.saturating_sub(lag)))?];
        x = cx.call_base("-", runs)?;
    }
    Ok(x)
}

/// The differences between time differences.
#[builtin("diff.difftime(x, ...)")]
fn diff_of_differences(cx: &mut Context, x: Value, dots: LazyDots) -> Result<Value> {
    on_numbers(cx, "diff", x, dots.0)
}
