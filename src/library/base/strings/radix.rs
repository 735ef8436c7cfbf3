//! Integers written in other bases: `strtoi`, and the classes `hexmode` and `octmode`.

use super::{Text, modelled_on, tabulate};
use crate::library::base::format::field_width;
use crate::library::prelude::*;
use crate::value::{Attributes, CLASS};

/// Reads as C's `strtol` does, but nothing may follow the number.
fn parse_integer(text: &Str, base: u32) -> Option<i32> {
    let text = text.get()?.trim_ascii_start();
    let digits = text.strip_prefix(['+', '-']).unwrap_or(text);
    let (digits, base) = match (digits.strip_prefix("0x").or(digits.strip_prefix("0X")), base) {
        (Some(digits), 0 | 16) => (digits, 16),
        (_, 0) => (digits, if digits.starts_with('0') { 8 } else { 10 }),
        _ => (digits, base),
    };
    let size = i32::from_str_radix(digits, base).ok().filter(|_| !digits.starts_with(['+', '-']))?;
    Some(if text.starts_with('-') { -size } else { size })
}

/// The integers that strings spell in a `base` from 2 to 36, or NA. Base 0 reads `0x1F` and `017` as C does.
///
/// ```r
/// strtoi(c("101", "2"), base = 2)
/// #> [1]  5 NA
/// ```
#[builtin("strtoi(x, base = 0L)")]
fn strtoi(cx: &mut Context, x: Text, Leading(base): Leading<i32>) -> Result<Value> {
    let base @ (0 | 2..=36) = base as u32 else { return Err(Error::invalid("base")) };
    tabulate(cx, x.len(), |at| Ok(parse_integer(&x[at], base).unwrap_or(NA_INTEGER)))
}

/// A class of integers that print in another base.
#[derive(Clone, Copy)]
struct Radix {
    class: &'static str,
    base: u32,
    spell: fn(i32) -> String,
}

const HEXADECIMAL: Radix = Radix { class: "hexmode", base: 16, spell: |x| format!("{x:x}") };
const OCTAL: Radix = Radix { class: "octmode", base: 8, spell: |x| format!("{x:o}") };

impl Radix {
    fn of(x: &Value) -> Radix {
        if x.inherits(OCTAL.class) { OCTAL } else { HEXADECIMAL }
    }

    fn convert(self, x: &Value) -> Result<Value> {
        let whole =
            |x: &f64| if x.is_nan() { Some(NA_INTEGER) } else { Some(*x as i32).filter(|&int| f64::from(int) == *x) };
        let integers: Option<Value> = match x.elements()? {
            Elements::Integer(_) if !x.is_factor() => Some(x.clone()),
            Elements::Double(xs) => xs.iter().map(whole).collect(),
            Elements::Character(strings) => strings.iter().map(|text| parse_integer(text, self.base)).collect(),
            _ => None,
        };
        let Some(integers) = integers else { bail!("'x' cannot be coerced to class \"{}\"", self.class) };
        integers.with_class(&[self.class])
    }
}

/// Integers that print in hexadecimal, from whole numbers or from their digits.
///
/// ```r
/// as.hexmode(c(10, 255))
/// #> [1] "0a" "ff"
/// ```
#[builtin("as.hexmode(x)")]
fn as_hexmode(x: Value) -> Result<Value> {
    HEXADECIMAL.convert(&x)
}

/// Integers that print in octal, from whole numbers or from their digits.
#[builtin("as.octmode(x)")]
fn as_octmode(x: Value) -> Result<Value> {
    OCTAL.convert(&x)
}

/// The digits of each number. `keepStr` keeps the names and dimensions.
#[builtin("as.character.hexmode(x, keepStr = FALSE, ...)", alias = "as.character.octmode")]
fn digits(cx: &mut Context, x: Value, keeps_shape: bool, _: SpareDots) -> Result<Value> {
    let spell = Radix::of(&x).spell;
    let digits = x.cast::<i32>(cx)?.iter().map(|&x| if x.is_na() { Str::NA } else { spell(x).into() }).collect();
    if keeps_shape { modelled_on(digits, &x, Attributes::is_shape) } else { Ok(digits) }
}

/// The digits of each number, padded with zeros to `width`, or else to match the widest.
#[builtin("format.hexmode(x, width = NULL, upper.case = FALSE, ...)")]
fn format(cx: &mut Context, x: Value, width: Option<usize>, upper_case: bool, _: SpareDots) -> Result<Value> {
    let digits = Text(digits(cx, x, true, SpareDots)?);
    let width = field_width(width.or_else(|| digits.iter().filter_map(Str::get).map(str::len).max()).unwrap_or(0))?;
    digits.map(cx, |_, digits| {
        let padded = "0".repeat(width.saturating_sub(digits.len())) + digits;
        Ok(if upper_case { padded.to_uppercase() } else { padded }.into())
    })
}

/// The digits of each number, padded with zeros to `width`, or else to match the widest.
#[builtin("format.octmode(x, width = NULL, ...)")]
fn format_octal(cx: &mut Context, x: Value, width: Option<usize>, dots: SpareDots) -> Result<Value> {
    format(cx, x, width, false, dots)
}

/// Prints the numbers as `format` gives them.
#[builtin("print.hexmode(x, ...)", alias = "print.octmode", invisible)]
fn print(cx: &mut Context, x: Value, dots: Dots) -> Result<Value> {
    if x.is_empty() {
        cx.output(&format!("<0-length {}>\n", Radix::of(&x).class))?;
    } else {
        let digits = format(cx, x.clone(), None, false, SpareDots)?;
        cx.call_base("print", [digits.into()].into_iter().chain(dots.0))?;
    }
    Ok(x)
}

/// Some of the numbers, with their class.
#[builtin("`[.hexmode`(x, i)", alias = "[.octmode")]
fn subset(x: Value, subscript: Option<Value>) -> Result<Value> {
    crate::value::index::subset(&x, &[subscript.unwrap_or(Value::MISSING)], true)?
        .with_attribute(CLASS, x.attribute(CLASS))
}

/// Works on the bits of the numbers.
#[builtin(
    "`&.hexmode`(...)",
    alias = "|.hexmode",
    alias = "!.hexmode",
    alias = "&.octmode",
    alias = "|.octmode",
    alias = "!.octmode"
)]
fn bitwise(cx: &mut Context, operands: Dots) -> Result<Value> {
    let radix = operands.values().find(|operand| operand.is_object()).map_or(HEXADECIMAL, Radix::of);
    let function = match cx.generic.as_str() {
        "&" => "bitwAnd",
        "|" => "bitwOr",
        _ => "bitwNot",
    };
    let integers = operands.values().map(|operand| radix.convert(operand)?.with_attributes(Attributes::default()));
    radix.convert(&cx.call_base(function, integers.collect::<Result<Vec<_>>>()?)?)
}

builtins![strtoi, as_hexmode, as_octmode, digits, format, format_octal, print, subset, bitwise];
