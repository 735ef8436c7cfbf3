//! `formatC`: each element by itself, in one of C's formats.

use super::format::{MarkOptions, field_width, padded_strings};
use super::strings::Text;
use crate::eval::{FromArgument, Numeric};
use crate::format::{Conversion, Preserve, each_text};
use crate::library::prelude::*;
use crate::value::decimal::Rounded;
use crate::value::{CLASS, number};

builtins!(format_c);

/// The digits of a number for which none are asked.
const DEFAULT_DIGITS: usize = 4;
const DEFAULT_WHOLE_DIGITS: usize = 2;
/// What negative `digits` stand for: the default of C.
const C_DIGITS: usize = 6;
/// More significant digits are cut down to so many, and so are more decimals.
const MOST_DIGITS: usize = 50;
const MOST_DECIMALS: usize = 324;

/// Formats each element as C would. Attributes other than the class are kept.
///
/// `format` is `"d"` for integers; `"f"`, `"e"`, `"E"`, `"g"` or `"G"` for doubles; `"fg"` for fixed notation with
/// `digits` significant digits; or `"s"` for strings. `width` is the least width, one more than `digits` if only
/// that is given; a negative one aligns on the left. `flag` holds any of `0`, `-`, `+`, a space and `#`. `mode`
/// converts `x` first. The marks are those of `prettyNum`.
///
/// ```r
/// formatC(c(3.14159, 42), width = 8, digits = 2, format = "f", flag = "0")
/// #> [1] "00003.14" "00042.00"
/// ```
#[builtin(
    r#"formatC(x, digits = NULL, width = NULL, format = NULL, flag = "", mode = NULL, big.mark = "", big.interval = 3L, small.mark = "", small.interval = 5L, decimal.mark = getOption("OutDec"), preserve.width = "individual", zero.print = NULL, replace.zero = TRUE, drop0trailing = FALSE)"#
)]
fn format_c(
    cx: &mut Context,
    x: Value,
    digits: Option<Value>,
    width: Option<Result<i32>>,
    format: Option<Result<Str>>,
    flags: Text,
    mode: Option<Result<Str>>,
    #[gathers(big_mark, big_interval, small_mark, small_interval, decimal_mark, zero_print, drop0trailing)]
    marks: MarkOptions,
    preserve: Result<Preserve>,
    replace_zero: Result<bool>,
) -> Result<Value> {
    if x.is_empty() {
        return Ok(Vec::<Str>::new().into());
    }
    let kind = match mode.transpose()?.as_deref() {
        None => x.type_of(),
        Some("double" | "real") => Type::Double,
        Some("integer") => Type::Integer,
        Some("character") => Type::Character,
        Some(_) => bail!(r#"'mode' must be "double" ("real"), "integer" or "character""#),
    };
    let format = format.filter(|_| kind != Type::Character).transpose()?;
    let is_text = kind == Type::Character || format.as_deref() == Some("s");
    let is_whole = format.as_deref().map_or(kind == Type::Integer, |format| format == "d");
    let (digits, width) = (digits.filter(|_| !is_text), width.transpose()?);
    let most = if format.as_deref() == Some("f") { MOST_DECIMALS } else { MOST_DIGITS };
    let digits = digits.map(|digits| precision(cx, digits, most)).transpose()?;
    let mut conversion = Conversion { precision: digits, ..Conversion::default() };
    conversion.set_width(width.unwrap_or(0));
    conversion.width = match width {
        _ if is_text => conversion.width,
        None => digits.map_or(0, |digits| digits + 1),
        Some(0) => digits.unwrap_or(if is_whole { DEFAULT_WHOLE_DIGITS } else { DEFAULT_DIGITS }),
        Some(_) => conversion.width,
    };
    field_width(conversion.width)?;
    if flags.is_empty() {
        bail!("'flag' must be a character string");
    }
    // The last two ask for the locale's grouping and digits, and the C locale has none.
    if !flags.iter().flat_map(|flags| flags.chars()).all(|flag| conversion.set_flag(flag) || matches!(flag, '\'' | 'I'))
    {
        bail!("'flag' should contain only characters from [0+- #'I]");
    }
    let texts = Value::from(if is_text {
        if kind != Type::Character {
            cx.warn("coercing argument to \"character\" for format=\"s\"")?;
        }
        padded_strings(&x.cast(cx)?, conversion.justify(), conversion.width, true)?
    } else {
        let numbers = numbers(cx, &x, format.as_deref(), kind, conversion)?;
        marks.marks(cx, preserve, replace_zero)?.apply(numbers, cx)?
    });
    texts.with_attributes(x.attributes().filter(|name| name != CLASS))
}

fn precision(cx: &mut Context, digits: Value, most: usize) -> Result<usize> {
    let are_too_many = cx.call_base(">", [digits.clone(), Value::count(most)])?;
    if bool::from_value(cx, are_too_many, "digits")? {
        return cx.warn(&format!("'digits' reduced to {most}")).map(|()| most);
    }
    let Numeric::<f64>(digits) = Numeric::from_value(cx, digits, "digits")?;
    Ok(if digits <= -1.0 { C_DIGITS } else { digits as usize })
}

fn numbers(cx: &mut Context, x: &Value, format: Option<&str>, kind: Type, conversion: Conversion) -> Result<Vec<Str>> {
    let format = match (format, kind) {
        (Some(format), _) if kind.is_real() => format,
        (None, Type::Integer) => "d",
        (None, Type::Double) => "g",
        _ => bail!("unsupported type "),
    };
    if !matches!(format, "d" | "f" | "e" | "E" | "g" | "G" | "fg") {
        bail!(r#"'format' must be one of {{"f","e","E","g","G", "fg", "s"}}"#);
    }
    let letter = format.chars().next_back().unwrap_or('g');
    if letter == 'd' {
        let conversion = Conversion { letter, precision: None, ..conversion };
        return each_text(x.cast::<i32>(cx)?.iter(), |out, &x| conversion.write_integer(out, x));
    }
    let conversion = Conversion { letter, precision: conversion.precision.or(Some(DEFAULT_DIGITS)), ..conversion };
    let xs = x.cast::<f64>(cx)?;
    let special_width =
        xs.iter().filter_map(|&x| number::special_name(x)).map(str::len).fold(conversion.width, usize::max);
    each_text(xs.iter(), |out, &x| match number::special_name(x) {
        Some(name) => conversion.justify().write(out, name, special_width),
        None if format == "fg" => write_fixed_significant(out, conversion, x),
        None => conversion.write_double(out, x),
    })
}

/// Writes `x` as `%g` would, but never with an exponent. GNU R pads no tiny number.
fn write_fixed_significant(out: &mut String, general: Conversion, x: f64) {
    if x == 0.0 {
        return out.push('0');
    }
    let digits = general.precision.unwrap_or(DEFAULT_DIGITS).max(1);
    let rounded = Rounded::new(x, digits);
    let shown = if general.alternate { Rounded { significant: digits, ..rounded } } else { rounded };
    let width = if shown.exponent < -4 { 0 } else { general.width };
    // Whole digits are not rounded away, except into a power of ten.
    let x = x.abs().max(10_f64.powi(shown.exponent)).copysign(x);
    Conversion { letter: 'f', precision: Some(shown.decimals()), width, ..general }.write_double(out, x);
}
