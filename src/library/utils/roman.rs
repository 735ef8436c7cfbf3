//! Roman numerals.

use crate::eval::Subscripts;
use crate::library::base::subscripts::list;
use crate::library::prelude::*;
use crate::value::index;

const LARGEST: i32 = 4999;
const NUMERALS: [&str; 13] = ["M", "CM", "D", "CD", "C", "XC", "L", "XL", "X", "IX", "V", "IV", "I"];
const WORTHS: [i32; 13] = [1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1];

fn spell(mut number: i32) -> Str {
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
        None if x.is_factor() || x.as_list().is_some() => bail!("cannot coerce 'x' to roman"),
        None => x.cast::<i32>(cx)?.into_owned(),
    };
    let in_range = |number| if (1..=LARGEST).contains(&number) { number } else { NA_INTEGER };
    numbers.into_iter().map(in_range).collect::<Value>().with_class(&["roman"])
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
    let numerals = roman_to_character(cx, x.clone(), SpareDots)?.with_names(x.names());
    cx.call_base("print", [numerals.into(), Argument::named("quote", quote)].into_iter().chain(dots.0)).map(|_| x)
}

/// Some of the numerals.
#[builtin("`[.roman`(x, ...)")]
fn select_roman(x: Value, subscripts: Subscripts) -> Result<Value> {
    index::subset(&x, &list(subscripts), true)?.with_class(&["roman"])
}

builtins![as_roman, roman_to_character, format_roman, print_roman, select_roman];
