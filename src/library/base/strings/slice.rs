//! Parts of strings by position, their ends, and their repetition.

use std::ops::Range;

use super::measure::characters;
use super::{Ruler, Text, longer, modelled_on, recycled, repeated, tabulate};
use crate::format::text::truncate;
use crate::library::prelude::*;
use crate::value::NAMES;

/// The bytes from character `first` to `last`, unless either is NA.
#[inline]
fn between(ruler: &mut Ruler, first: i32, last: i32) -> Option<Range<usize>> {
    let skipped = first.max(1) as usize - 1;
    (!first.is_na() && !last.is_na()).then(|| ruler.bytes(skipped, (last.max(0) as usize).saturating_sub(skipped)))
}

#[inline]
fn part(text: &Str, ruler: &mut Ruler, first: i32, last: i32) -> Str {
    between(ruler, first, last)
        .filter(|_| !text.is_na())
        .map_or(Str::NA, |bytes| if bytes.len() == text.len() { text.clone() } else { Str::new(&text[bytes]) })
}

/// `len` strings, made by `make` from a position and the bounds for it.
fn with_bounds(
    cx: &mut Context,
    x: &Text,
    len: usize,
    bounds: [&Value; 2],
    mut make: impl FnMut(usize, i32, i32) -> Str,
) -> Result<Value> {
    let (firsts, lasts) = (bounds[0].cast::<i32>(cx)?, bounds[1].cast::<i32>(cx)?);
    if len > 0 && (firsts.is_empty() || lasts.is_empty()) {
        bail!("invalid substring arguments");
    }
    let strings = tabulate(cx, len, |at| Ok(make(at, *recycled(&firsts, at), *recycled(&lasts, at))))?;
    if len == x.len() { modelled_on(strings, &x.0, |_| true) } else { Ok(strings) }
}

fn parts(cx: &mut Context, x: &Text, len: usize, bounds: [&Value; 2]) -> Result<Value> {
    let none = Str::EMPTY;
    let mut ruler = Ruler::new(x.first().unwrap_or(&none), false);
    with_bounds(cx, x, len, bounds, |at, first, last| {
        let text = recycled(x, at);
        if x.len() > 1 {
            ruler = Ruler::new(text, false);
        }
        part(text, &mut ruler, first, last)
    })
}

fn quick_substr(arguments: &[Value]) -> Option<Value> {
    let [text, first, last] = arguments else { return None };
    let Kind::String(text) = text.kind() else { return None };
    let position = |x: &Value| x.copy_inline()?.first::<i32>().ok().filter(|position| !position.is_na());
    Some(part(text, &mut Ruler::new(text, false), position(first)?, position(last)?).into())
}

/// The characters of each string from position `start` to `stop`.
///
/// ```r
/// substr("abcdef", 2, 4)
/// #> [1] "bcd"
/// ```
#[builtin("substr(x, start, stop)", quick = quick_substr)]
fn substr(cx: &mut Context, x: Text, first: Value, last: Value) -> Result<Value> {
    parts(cx, &x, x.len(), [&first, &last])
}

/// Like `substr`, but the strings are recycled to the number of positions.
#[builtin("substring(text, first, last = 1000000L)", quick = quick_substr)]
fn substring(cx: &mut Context, x: Text, first: Value, last: Value) -> Result<Value> {
    parts(cx, &x, longer(x.len(), first.len().max(last.len()).max(1)), [&first, &last])
}

/// Overwrites the characters from `start` to `stop`, or as many as `value` has. No string changes its length.
#[builtin("`substr<-`(x, start, stop, value)")]
fn set_substr(cx: &mut Context, x: Value, first: Value, last: Value, value: Value) -> Result<Value> {
    if x.type_of() != Type::Character {
        bail!("replacing substrings in a non-character object");
    } else if x.is_empty() {
        return Ok(x);
    }
    let x = Text(x);
    let Some(values) = value.as_strings().filter(|values| !values.is_empty()) else { bail!("invalid value") };
    with_bounds(cx, &x, x.len(), [&first, &last], |at, first, last| {
        let (text, value) = (&x[at], recycled(values, at));
        let covered = first.max(1).saturating_add(characters(value) as i32 - 1);
        let bytes = between(&mut Ruler::new(text, false), first, last.min(covered));
        bytes.filter(|_| !text.is_na() && !value.is_na()).map_or(Str::NA, |bytes| {
            let used = Ruler::new(value, false).bytes(0, text[bytes.clone()].chars().count());
            [&text[..bytes.start], &value[used], &text[bytes.end..]].concat().into()
        })
    })
}

/// Like `substr<-`.
#[builtin("`substring<-`(text, first, last = 1000000L, value)")]
fn set_substring(cx: &mut Context, x: Value, first: Value, last: Value, value: Value) -> Result<Value> {
    set_substr(cx, x, first, last, value)
}

/// As much of the start of each string as fits in `width` columns.
#[builtin("strtrim(x, width)")]
fn strtrim(cx: &mut Context, x: Text, width: Value) -> Result<Value> {
    if x.is_empty() {
        return Ok(x.0);
    }
    let widths = width.cast::<i32>(cx)?;
    let fits = !widths.is_empty() && (widths.len() > x.len() || x.len().is_multiple_of(widths.len()));
    if !fits || widths.iter().any(|&width| width < 0) {
        return Err(Error::invalid("width"));
    }
    let trim =
        |at: usize| Ok(x[at].get().map_or(Str::NA, |text| truncate(text, *recycled(&widths, at) as usize).into()));
    modelled_on(tabulate(cx, x.len(), trim)?, &x.0, |_| true)
}

fn test_ends(cx: &mut Context, x: &Value, ends: &Value, part: impl Fn(&[u8], usize) -> Option<&[u8]>) -> Result<Value> {
    let (Some(x), Some(ends)) = (x.as_strings(), ends.as_strings()) else { bail!("non-character object(s)") };
    // Ends are short, and most differ early, so a loop beats a call of `memcmp`.
    let test = |text: &Str, end: Option<&str>| {
        let has = |(text, end): (&str, &str)| {
            part(text.as_bytes(), end.len()).is_some_and(|part| end.bytes().eq(part.iter().copied()))
        };
        Logical::from(text.get().zip(end).map(has))
    };
    match (x, ends.first().map(Str::get)) {
        ([_, _, ..], Some(only)) if ends.len() == 1 => Ok(x.iter().map(|text| test(text, only)).collect()),
        _ => tabulate(cx, longer(x.len(), ends.len()), |at| Ok(test(recycled(x, at), recycled(ends, at).get()))),
    }
}

/// Whether each string starts with the text `prefix`.
#[builtin("startsWith(x, prefix)")]
fn starts_with(cx: &mut Context, x: Value, prefix: Value) -> Result<Value> {
    test_ends(cx, &x, &prefix, |text, len| text.get(..len))
}

/// Whether each string ends with the text `suffix`.
#[builtin("endsWith(x, suffix)")]
fn ends_with(cx: &mut Context, x: Value, suffix: Value) -> Result<Value> {
    test_ends(cx, &x, &suffix, |text, len| text.get(text.len().checked_sub(len)?..))
}

/// Each string repeated `times` times.
///
/// ```r
/// strrep("ab", 1:2)
/// #> [1] "ab"   "abab"
/// ```
#[builtin("strrep(x, times)")]
fn strrep(cx: &mut Context, x: Text, times: Value) -> Result<Value> {
    let counts = times.cast::<i32>(cx)?;
    let len = longer(x.len(), counts.len());
    let strings = tabulate(cx, len, |at| match (recycled(&x, at).get(), *recycled(&counts, at)) {
        (None, _) | (_, NA_INTEGER) => Ok(Str::NA),
        (_, ..0) => bail!("invalid 'times' value"),
        (Some(text), count) => repeated(text, count as usize).map(Str::from),
    })?;
    if len == x.len() { modelled_on(strings, &x.0, |name| name == NAMES) } else { Ok(strings) }
}

builtins![substr, substring, set_substr, set_substring, strtrim, starts_with, ends_with, strrep];
