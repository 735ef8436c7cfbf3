//! Operators and mathematical functions on dates, date-times and time differences.

use vecr_kernel::Binary;

use super::convert::{to_dates, to_seconds};
use super::difference::{Unit, between};
use super::zone::leading_zone;
use super::{Class, ZONE, atomic, date_times, dates, is_date, is_difference, is_point, on_numbers, unmarked};
use crate::library::prelude::*;

builtins![
    add_to_dates,
    add_to_date_times,
    subtract_from_dates,
    subtract_from_date_times,
    compare,
    on_differences,
    math
];

/// An operator on the numbers of its operands, whatever their classes.
pub fn compute(cx: &mut Context, op: Binary, left: Value, right: Value) -> Result<Value> {
    unmarked(cx.operator(op, Operand::new(left), Operand::new(right))?.into_value(cx)?)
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

fn is_date_time(x: &Value) -> bool {
    is_point(x) && !is_date(x)
}

/// Moves dates by days, or by a time difference rounded to days.
fn shift_dates(cx: &mut Context, op: Binary, operands: [Value; 2]) -> Result<Value> {
    let [left, right] = operands.map(|x| match is_difference(&x) {
        true => Unit::DAYS.measure(cx, x).and_then(|days| cx.call_base("round", [days])),
        false => Ok(x),
    });
    dates(compute(cx, op, left?, right?)?)
}

/// Moves date-times by seconds, or by a time difference.
fn shift_date_times(cx: &mut Context, op: Binary, operands: [Value; 2]) -> Result<Value> {
    let [left, right] = operands.map(|x| if is_difference(&x) { Unit::SECONDS.measure(cx, x) } else { atomic(cx, x) });
    let (left, right) = (left?, right?);
    let zone = left.attribute(ZONE).or_else(|| right.attribute(ZONE));
    date_times(compute(cx, op, left, right)?, zone)
}

/// Adds days or a time difference to dates.
#[builtin("`+.Date`(e1, e2)")]
fn add_to_dates(cx: &mut Context, left: Value, right: Option<Value>) -> Result<Value> {
    match right {
        None => Ok(left),
        Some(right) if is_date(&left) && is_date(&right) => bail!("binary + is not defined for \"Date\" objects"),
        Some(right) => shift_dates(cx, Binary::Add, [left, right]),
    }
}

/// Adds seconds or a time difference to date-times.
#[builtin("`+.POSIXt`(e1, e2)")]
fn add_to_date_times(cx: &mut Context, left: Value, right: Option<Value>) -> Result<Value> {
    match right {
        None => Ok(left),
        Some(right) if is_date_time(&left) && is_date_time(&right) => {
            bail!("binary '+' is not defined for \"POSIXt\" objects")
        }
        Some(right) => shift_date_times(cx, Binary::Add, [left, right]),
    }
}

/// The days between dates, or the opposite of adding.
#[builtin("`-.Date`(e1, e2)")]
fn subtract_from_dates(cx: &mut Context, left: Value, right: Option<Value>) -> Result<Value> {
    match right {
        _ if !is_date(&left) => bail!("can only subtract from \"Date\" objects"),
        None => bail!("unary - is not defined for \"Date\" objects"),
        Some(right) if is_date(&right) => {
            let later = if left.type_of() == Type::Integer { left.coerce(Type::Double, cx)? } else { left };
            Unit::DAYS.mark(compute(cx, Binary::Subtract, later, right)?)
        }
        Some(right) if right.is_object() && !is_difference(&right) => {
            bail!("can only subtract numbers from \"Date\" objects")
        }
        Some(right) => shift_dates(cx, Binary::Subtract, [left, right]),
    }
}

/// The time between date-times, or the opposite of adding.
#[builtin("`-.POSIXt`(e1, e2)")]
fn subtract_from_date_times(cx: &mut Context, left: Value, right: Option<Value>) -> Result<Value> {
    match right {
        _ if !is_date_time(&left) => bail!("can only subtract from \"POSIXt\" objects"),
        None => bail!("unary - is not defined for \"POSIXt\" objects"),
        Some(right) if is_date_time(&right) => {
            let (later, earlier) = (atomic(cx, left)?, atomic(cx, right)?);
            between(cx, later, earlier, None)
        }
        Some(right) if right.is_object() && !is_difference(&right) => {
            bail!("can only subtract numbers from \"POSIXt\" objects")
        }
        Some(right) => shift_date_times(cx, Binary::Subtract, [left, right]),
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
