//! Reading and replacing the text at the places that `regexpr` and its kin found.

use std::ops::Range;

use super::positions::{INDEX_TYPE, MATCH_LENGTH};
use crate::eval::FromArgument;
use crate::library::base::strings::codes::strings_of;
use crate::library::base::strings::{Ruler, Text, append, modelled_on, tabulate};
use crate::library::prelude::*;
use crate::value::{Attributes, NAMES};

fn counts_bytes(places: &Value) -> bool {
    places.attribute(INDEX_TYPE).is_some_and(|unit| unit.as_string().is_some_and(|unit| unit == "bytes"))
}

/// Whether `matches` is a vector of starts alone. Without lengths they mark no text.
fn lacks_lengths(matches: &Value) -> bool {
    matches.as_list().is_none() && matches.attribute(MATCH_LENGTH).is_none()
}

/// The bytes of `text` that the matches for the string at `at` cover.
fn spans(text: &Str, matches: &Value, at: usize) -> Result<Vec<Range<usize>>> {
    let places = matches.as_list().map_or(matches, |each| &each[at]);
    if !places.type_of().is_real() {
        return Err(Error::invalid("m"));
    }
    let lengths = places.attribute(MATCH_LENGTH).filter(|lengths| lengths.len() == places.len());
    let (mut ruler, mut spans) = (Ruler::new(text, counts_bytes(places)), Vec::new());
    for at in if matches.as_list().is_some() { 0..places.len() } else { at..at + 1 } {
        let start @ 0.0.. = places.element(at)?.first::<f64>()? else { continue };
        let len = lengths.as_ref().ok_or_else(|| Error::invalid("m"))?.element(at)?.first::<i32>()?;
        spans.extend(usize::try_from(len).ok().map(|len| ruler.bytes((start as usize).saturating_sub(1), len)));
    }
    Ok(spans)
}

/// The parts of a text of `len` bytes before, between and after `spans`, with those too if `keeps_matches`.
fn around(spans: Vec<Range<usize>>, len: usize, keeps_matches: bool) -> Result<Vec<Range<usize>>> {
    let (mut parts, mut done) = (Vec::new(), 0);
    for span in spans {
        if span.start < done {
            bail!("need non-overlapping matches for ‘invert = TRUE’");
        }
        parts.push(done..span.start);
        done = span.end;
        parts.extend(keeps_matches.then_some(span));
    }
    parts.push(done..len);
    Ok(parts)
}

fn check_lengths(x: &Value, matches: &Value) -> Result<()> {
    if x.len() != matches.len() {
        bail!("‘x’ and ‘m’ must have the same length");
    }
    Ok(())
}

/// The text of the matches `m` in `x`: a vector for those of `regexpr`, and otherwise a list.
///
/// `invert = TRUE` gives the text around the matches instead, and `NA` gives both by turns.
///
/// ```r
/// x <- "a1 b22"
/// regmatches(x, gregexpr("[0-9]+", x))[[1]]
/// #> [1] "1"  "22"
/// ```
#[builtin("regmatches(x, m, invert = FALSE)")]
fn regmatches(cx: &mut Context, x: Value, matches: Value, invert: Value) -> Result<Value> {
    // Text stands for a flag only if it is NA or spells one.
    let is_missing = invert.is_na();
    let invert = Logical::from_value(cx, invert, "invert")?;
    if invert.is_na() && !is_missing {
        return Err(Error::invalid("invert"));
    }
    check_lengths(&x, &matches)?;
    if invert != Logical::FALSE && lacks_lengths(&matches) {
        return Value::list(Vec::new()).with_attribute(NAMES, x.names().map(<[Str]>::to_vec));
    } else if matches.as_list().map_or(counts_bytes(&matches), |each| each.iter().any(counts_bytes)) {
        // Only strings have bytes.
        strings_of(&x)?;
    }
    let x = Text::new(cx, x)?;
    if invert == Logical::FALSE && matches.as_list().is_none() {
        let (mut found, mut names) = (Vec::new(), x.0.names().map(|_| Vec::new()));
        for (at, text) in x.iter().enumerate() {
            if let Some(span) = spans(text, &matches, at)?.pop() {
                found.push(Str::new(&text[span]));
                names.iter_mut().zip(x.0.names()).for_each(|(names, all)| names.push(all[at].clone()));
            }
        }
        return Ok(Value::from(found).with_names(names));
    }
    let pieces = tabulate(cx, x.len(), |at| {
        let (text, spans) = (&x[at], spans(&x[at], &matches, at)?);
        let pieces = |spans: Vec<Range<usize>>| Value::strings(spans.into_iter().map(|span| &text[span]));
        match (invert.get(), matches.as_list()) {
            (Some(false), Some(each)) if each[at].len() == spans.len() => {
                modelled_on(pieces(spans), &each[at], Attributes::is_shape)
            }
            (Some(false), _) => Ok(pieces(spans)),
            _ if text.is_na() => Ok(Str::NA.into()),
            _ => Ok(pieces(around(spans, text.len(), invert.is_na())?)),
        }
    })?;
    Ok(pieces.with_names(x.0.names()))
}

/// Replaces the matches `m` in `x`, or with `invert` the text around them.
///
/// `value` has an item for each string, or for the matches of `regexpr` an element for each match.
#[builtin("`regmatches<-`(x, m, invert = FALSE, value)")]
fn set_regmatches(
    cx: &mut Context,
    x: Value,
    matches: Result<Value>,
    invert: Result<Logical>,
    value: Result<Value>,
) -> Result<Value> {
    if x.is_empty() {
        return Ok(x);
    }
    let (matches, invert, value) = (matches?, invert?, value?);
    check_lengths(&x, &matches)?;
    let x = Text::new(cx, x)?;
    // The matches of `regexpr` take a string each, and are replaced where they stand.
    let is_in_place = invert == Logical::FALSE && matches.as_list().is_none();
    let value = if is_in_place { Text::new(cx, value)?.0 } else { value };
    let items = value.cast::<Value>(cx)?.iter().map(|item| Text::new(cx, item.clone())).collect::<Result<Vec<_>>>()?;
    if items.iter().any(|item| item.iter().any(Str::is_na)) {
        bail!("missing replacement values are not allowed");
    } else if lacks_lengths(&matches) {
        return if is_in_place { Ok(x.0) } else { Err(Error::invalid("m")) };
    }
    let (mut items, mut out) = (items.iter().cycle(), String::new());
    let replaced = tabulate(cx, x.len(), |at| {
        let (text, mut spans) = (&x[at], spans(&x[at], &matches, at)?);
        if invert != Logical::FALSE {
            spans = around(spans, text.len(), invert.is_na())?;
        }
        let item = if matches.as_list().is_some() || !spans.is_empty() { items.next() } else { None };
        if spans.is_empty() {
            return Ok(text.clone());
        }
        let Some(item) = item.filter(|item| !item.is_empty()) else { bail!("must have replacements for matches") };
        out.clear();
        let separators = [""].into_iter().chain(item.iter().map(Str::as_str).cycle());
        for (replacement, kept) in separators.zip(around(spans, text.len(), false)?) {
            append(&mut out, replacement)?;
            append(&mut out, &text[kept])?;
        }
        Ok(Str::new(&out))
    })?;
    if is_in_place { modelled_on(replaced, &x.0, |_| true) } else { Ok(replaced.with_names(x.0.names())) }
}

builtins![regmatches, set_regmatches];
