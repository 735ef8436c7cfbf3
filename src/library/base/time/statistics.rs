//! Extremes, means, quantiles and lagged differences of times.

use super::convert::{to_fields, to_seconds};
use super::difference::Unit;
use super::vectors::combine;
use super::zone::leading_zone;
use super::{Class, Classed, ZONE, atomic, forward, is_difference, is_point, on_numbers, remark, unmarked};
use crate::eval::{Arguments, Numeric};
use crate::library::base::generic::{select, select_block};
use crate::library::base::sequence::ordinals;
use crate::library::prelude::*;

builtins![
    summary,
    range,
    mean_date,
    mean_seconds,
    mean_fields,
    mean_difference,
    weighted_mean,
    quantile,
    diff_of_dates,
    diff_of_date_times,
    diff_of_differences
];

/// Times have a `min` and a `max`, and time differences a `sum` too.
#[builtin(
    "Summary.Date(..., na.rm = FALSE)",
    alias = "Summary.POSIXct",
    alias = "Summary.POSIXlt",
    alias = "Summary.difftime"
)]
fn summary(cx: &mut Context, dots: Dots, na_rm: Value) -> Result<Value> {
    let generic = cx.generic.clone();
    summarise(cx, &generic, &dots, [Argument::named("na.rm", na_rm)])
}

/// The first and the last of the times.
#[builtin(
    "range.Date(..., na.rm = FALSE, finite = FALSE)",
    alias = "range.POSIXct",
    alias = "range.POSIXlt",
    alias = "range.difftime"
)]
fn range(cx: &mut Context, dots: Dots, na_rm: Value, finite: Value) -> Result<Value> {
    summarise(cx, "range", &dots, [Argument::named("na.rm", na_rm), Argument::named("finite", finite)])
}

fn summarise(
    cx: &mut Context,
    generic: &str,
    dots: &Dots,
    options: impl IntoIterator<Item = Argument>,
) -> Result<Value> {
    let first = dots.values().next().cloned().unwrap_or(Value::NULL);
    let Some(class) = Class::of(&first) else {
        let default = if generic == "range" { "range.default" } else { generic };
        return cx.call_base(default, dots.iter().cloned().chain(options));
    };
    if !matches!((class, generic), (_, "min" | "max" | "range") | (Class::Difference, "sum")) {
        return Err(class.refuse(generic));
    } else if class == Class::Difference && !dots.values().all(is_difference) {
        bail!("'{generic}' of a time difference needs units for every argument: use as.difftime()");
    }
    let flat = if class == Class::Fields { Class::Seconds } else { class };
    // `range` converts all its arguments, and the others take as it is whatever is not a time.
    let is_joined = |part: &Argument| {
        generic == "range" || matches!(class, Class::Fields | Class::Difference) || is_point(&part.value)
    };
    let (times, mut others): (Arguments, Arguments) = dots.iter().cloned().partition(is_joined);
    if others.iter().any(|other| other.value.type_of() == Type::Character) {
        remark(cx, format!("'{generic}' does not read text as a time, here or in GNU R: convert it first"))?;
    }
    for option in options {
        match class {
            Class::Fields | Class::Difference => others.extend(spliced(cx, option)?),
            Class::Date | Class::Seconds => others.push(option),
        }
    }
    let mut all = if times.len() == 1 { atomic(cx, first)? } else { combine(cx, flat, &Dots(times))? };
    let is_zoned = class == Class::Fields || (class == Class::Seconds && generic != "range");
    let zone = if is_zoned { Some(leading_zone(cx, dots.values())?) } else { None };
    all = on_numbers(cx, generic, all, others)?;
    if let Some(zone) = zone {
        all.set_attribute(ZONE, zone.into())?;
    }
    if class == Class::Fields { to_fields(cx, &all) } else { Ok(all) }
}

/// An option as `c` would add it to a list of arguments, which is how some of GNU R's methods pass theirs on: an
/// argument for each element.
fn spliced(cx: &mut Context, option: Argument) -> Result<Arguments> {
    if option.value.type_of() == Type::Logical && option.value.len() == 1 && option.value.names().is_none() {
        return Ok([option].into_iter().collect());
    }
    let all = cx.call_base("c", [Value::list(Vec::new()).into(), option])?;
    let elements = all.names().unwrap_or_default().iter().zip(all.as_list().unwrap_or_default());
    Ok(elements.map(|(name, value)| Argument::named(name.as_str(), value.clone())).collect())
}

fn mean_as(cx: &mut Context, class: Class, x: &Value, dots: LazyDots) -> Result<Value> {
    let mean = forward(cx, "mean", unmarked(x.clone())?, dots.0)?;
    class.mark(cx, mean, x)
}

/// The mean date.
#[builtin("mean.Date(x, ...)")]
fn mean_date(cx: &mut Context, x: Value, dots: LazyDots) -> Result<Value> {
    mean_as(cx, Class::Date, &x, dots)
}

/// The mean date-time.
#[builtin("mean.POSIXct(x, ...)")]
fn mean_seconds(cx: &mut Context, x: Value, dots: LazyDots) -> Result<Value> {
    mean_as(cx, Class::Seconds, &x, dots)
}

/// The mean date-time, as fields.
#[builtin("mean.POSIXlt(x, ...)")]
fn mean_fields(cx: &mut Context, x: Value, dots: LazyDots) -> Result<Value> {
    to_seconds(cx, &x).and_then(|x| mean_as(cx, Class::Fields, &x, dots))
}

/// The mean time difference.
#[builtin("mean.difftime(x, ...)")]
fn mean_difference(cx: &mut Context, x: Value, dots: LazyDots) -> Result<Value> {
    mean_as(cx, Class::Difference, &x, dots)
}

/// The weighted mean time.
#[builtin("weighted.mean.Date(x, ...)", alias = "weighted.mean.POSIXt", alias = "weighted.mean.difftime")]
fn weighted_mean(cx: &mut Context, x: Value, dots: LazyDots) -> Result<Value> {
    on_numbers(cx, "weighted.mean", x, dots.0)
}

/// Quantiles of times.
#[builtin("quantile.POSIXt(x, ...)", alias = "quantile.Date", alias = "quantile.difftime")]
fn quantile(cx: &mut Context, x: Value, dots: LazyDots) -> Result<Value> {
    let flat = atomic(cx, x.clone())?;
    on_numbers(cx, "quantile", flat, dots.0)?.with_attribute(ZONE, x.attribute(ZONE))
}

/// If no elements are far enough apart, the result is empty and in `unit`.
fn diff(cx: &mut Context, mut x: Value, lag: f64, differences: f64, unit: Unit) -> Result<Value> {
    if !(lag >= 1.0 && differences >= 1.0) {
        bail!("'lag' and 'differences' must be integers >= 1");
    }
    let mut len = x.matrix_dim().map_or(x.len(), |(rows, _)| rows);
    if lag * differences >= len as f64 {
        return unit.mark(Vec::<f64>::new().into());
    }
    for _ in 0..differences as usize {
        let [later, earlier] = [lag as usize..len, 0..len - lag as usize].map(|run| match x.matrix_dim() {
            Some(_) => select_block(cx, &x, &[ordinals(run), Value::MISSING]),
            None => select(cx, &x, ordinals(run)),
        });
        (x, len) = (cx.call_base("-", [later?, earlier?])?, len - lag as usize);
    }
    Ok(x)
}

/// The days between dates that are `lag` apart.
#[builtin("diff.Date(x, lag = 1L, differences = 1L, ...)")]
fn diff_of_dates(
    cx: &mut Context,
    x: Value,
    Numeric(lag): Numeric<f64>,
    Numeric(differences): Numeric<f64>,
    _for_other_methods: LazyDots,
) -> Result<Value> {
    diff(cx, x, lag, differences, Unit::DAYS)
}

/// The time differences between date-times that are `lag` apart.
#[builtin("diff.POSIXt(x, lag = 1L, differences = 1L, ...)")]
fn diff_of_date_times(
    cx: &mut Context,
    x: Value,
    Numeric(lag): Numeric<f64>,
    Numeric(differences): Numeric<f64>,
    _for_other_methods: LazyDots,
) -> Result<Value> {
    atomic(cx, x).and_then(|x| diff(cx, x, lag, differences, Unit::SECONDS))
}

/// The differences between time differences.
#[builtin("diff.difftime(x, ...)")]
fn diff_of_differences(cx: &mut Context, Classed(x): Classed, dots: LazyDots) -> Result<Value> {
    on_numbers(cx, "diff", x, dots.0)
}
