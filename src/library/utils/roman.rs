//! Roman numerals.

use crate::library::prelude::*;
use crate::value::index;

const LARGEST: i32 = 4999;
const NUMERALS: [&str; 13] = ["M", "CM", "D", "CD", "C", "XC", "L", "XL", "X", "IX", "V", "IV", "I"];
const WORTHS: [i32; 13] = [1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1];

pub fn spell(mut number: i32) -> Str {
    if !(1..=LARGEST).contains(&number) {
        return Str::NA;
    }
    let mut text = String::new();
    for (numeral, worth) in NUMERALS.into_iter().zip(WORTHS) {
        text += &numeral.repeat((number / worth) as usize);
        number %= worth;
    }
    text.into()
}

fn read(text: &str) -> Option<i32> {
    let upper = text.to_uppercase();
    let (mut rest, mut number) = (upper.as_str(), 0_i32);
    for (numeral, worth) in NUMERALS.into_iter().zip(WORTHS) {
        while let Some(after) = rest.strip_prefix(numeral) {
            (rest, number) = (after, number.saturating_add(worth));
        }
    }
    if rest.is_empty() { Some(number) } else { text.parse().ok() }
}

/// Whole numbers from 1 to 4999, given as such or as numerals, that are shown as Roman numerals.
///
/// ```r
/// as.roman(c(4, 1990))
/// #> [1] IV    MCMXC
/// ```
#[builtin("as.roman(x)")]
fn as_roman(cx: &mut Context, x: Value) -> Result<Value> {
    let numbers = match x.as_strings() {
        Some(texts) => {
            if let Some(odd) = texts.iter().find(|text| !text.is_na() && read(text).is_none()) {
                cx.warn(&format!("invalid roman numeral: {odd}"))?;
            }
            texts.iter().map(|text| read(text).unwrap_or(NA_INTEGER)).collect()
        }
        None if x.is_factor() || !x.type_of().is_real() => bail!("cannot coerce 'x' to roman"),
        None => x.cast::<i32>(cx)?.into_owned(),
    };
    let in_range = |number| if (1..=LARGEST).contains(&number) { number } else { NA_INTEGER };
    let numbers: Value = numbers.into_iter().map(in_range).collect();
    if x.type_of() == Type::Integer { numbers.with_attributes(x.attributes().into_owned())? } else { numbers }
        .with_class(&["roman"])
}

/// Operators work on the numbers. Arithmetic reads strings as numerals, and gives numerals.
#[builtin("Ops.roman(e1, e2)")]
fn operator(cx: &mut Context, left: Value, right: Value) -> Result<Value> {
    let generic = cx.generic.clone();
    let is_arithmetic = matches!(generic.as_str(), "+" | "-" | "*" | "/" | "^" | "%%" | "%/%");
    let mut number = |x: Value| match x.type_of() {
        Type::Character | Type::Null if is_arithmetic => as_roman(cx, x)?.with_class(&[]),
        Type::Logical | Type::Double if is_arithmetic => x.coerce_bare(Type::Integer, cx),
        _ if x.inherits("roman") => x.with_class(&[]),
        _ => Ok(x),
    };
    let operands = [number(left)?, number(right)?];
    numerals_of(cx, &generic, operands.map(Argument::from))
}

/// The result of `function`, as numerals unless it is logical.
fn numerals_of(cx: &mut Context, function: &str, arguments: impl IntoIterator<Item = Argument>) -> Result<Value> {
    match cx.call_base(function, arguments)? {
        truths if truths.type_of() == Type::Logical => Ok(truths),
        numbers => as_roman(cx, numbers),
    }
}

/// The sum, the product or the extremes of numerals, as numerals.
#[builtin("Summary.roman(..., na.rm = FALSE)")]
fn summary(cx: &mut Context, mut dots: Dots, na_rm: Value) -> Result<Value> {
    let generic = cx.generic.clone();
    for argument in dots.iter_mut().filter(|argument| argument.value.inherits("roman")) {
        argument.value = argument.value.take().with_class(&[])?;
    }
    numerals_of(cx, &generic, dots.0.into_iter().chain([Argument::named("na.rm", na_rm)]))
}

/// The numerals, repeated.
#[builtin("rep.roman(x, ...)")]
fn repeat(cx: &mut Context, x: Value, dots: LazyDots) -> Result<Value> {
    cx.call_base("rep", [x.with_class(&[])?.into()].into_iter().chain(dots.0))?.with_class(&["roman"])
}

/// The numerals as strings.
#[builtin("as.character.roman(x, ...)")]
fn roman_to_character(cx: &mut Context, x: Value, _: SpareDots) -> Result<Value> {
    Ok(x.cast::<i32>(cx)?.iter().copied().map(spell).collect())
}

/// The numerals as strings of one width.
#[builtin("format.roman(x, ...)")]
fn format_roman(cx: &mut Context, x: Value, mut dots: Dots) -> Result<Value> {
    dots.insert(0, roman_to_character(cx, x, SpareDots)?.into());
    cx.call_base("format", dots.0)
}

/// Shows the numerals.
#[builtin("print.roman(x, quote = FALSE, ...)", invisible)]
fn print_roman(cx: &mut Context, x: Value, quote: Value, dots: Dots) -> Result<Value> {
    if x.is_empty() {
        return cx.output("<0-length roman>\n").map(|()| x);
    }
    let numerals = roman_to_character(cx, x.clone(), SpareDots)?;
    cx.call_base("print", [numerals.into(), Argument::named("quote", quote)].into_iter().chain(dots.0)).map(|_| x)
}

/// Some of the numerals.
#[builtin("`[.roman`(x, i)")]
fn select_roman(x: Value, subscript: Option<Value>) -> Result<Value> {
    index::subset(&x, &[subscript.unwrap_or(Value::MISSING)], true)?.with_class(&["roman"])
}

builtins![as_roman, operator, summary, repeat, roman_to_character, format_roman, print_roman, select_roman];
