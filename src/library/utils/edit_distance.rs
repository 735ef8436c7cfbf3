//! How many insertions, deletions and substitutions turn one string into another, or into a part of it.

use std::borrow::Cow;

use crate::eval::{FromArgument, FromDots};
use crate::library::base::strings::Text;
use crate::library::base::types::holds_numbers;
use crate::library::choice::choose;
use crate::library::prelude::*;
use crate::value::{DIMNAMES, NAMES, filled};

/// Of an insertion, a deletion and a substitution.
#[derive(Clone, Copy)]
pub struct Costs(pub [f64; 3]);

impl Costs {
    pub const EVEN: Costs = Costs([1.0; 3]);
}

impl FromArgument for Costs {
    fn from_value(cx: &mut Context, value: Value, _: &str) -> Result<Costs> {
        let mut costs = Costs::EVEN;
        if !holds_numbers(&value) && value.as_list().is_none() {
            return Err(Error::invalid("costs"));
        } else if !value.cast::<f64>(cx)?.iter().all(|&cost| cost >= 0.0) {
            bail!("cost components must be non-negative");
        } else if value.names().is_none() {
            SpareDots::from_dots(cx, [Argument::named("costs", value.clone())].into_iter())?;
        }
        for (name, &cost) in value.names().unwrap_or_default().iter().zip(value.cast::<f64>(cx)?.iter()) {
            costs.0[choose(&name.clone().into(), &[("insertions", 0), ("deletions", 1), ("substitutions", 2)])?] = cost;
        }
        Ok(costs)
    }
}

/// What counts as a letter.
pub struct Reading {
    pub fixed: OnIfUnclear,
    pub ignore_case: OffIfUnclear,
    pub usebytes: OffIfUnclear,
}

impl Reading {
    pub fn letters(&self, text: &Str) -> Option<Vec<char>> {
        let text = if self.ignore_case.0 { text.get()?.to_lowercase().into() } else { Cow::from(text.get()?) };
        Some(if self.usebytes.0 { text.bytes().map(char::from).collect() } else { text.chars().collect() })
    }

    /// A regular expression will do only if it stands for itself.
    pub fn pattern(&self, text: &Str) -> Result<Option<Vec<char>>> {
        if !self.fixed.0 && text.contains(|letter| r".\|()[]{}^$*+?".contains(letter)) {
            return Err(Error::unsupported("approximate matching of regular expressions"));
        }
        Ok(self.letters(text))
    }
}

/// With `partial`, both ends of `text` are skipped for free.
pub fn distance(cx: &mut Context, pattern: &[char], text: &[char], costs: Costs, partial: bool) -> Result<f64> {
    distance_noting(cx, pattern, text, costs, partial, |_| {})
}

/// Wagner and Fischer's table, a row at a time. `note` hears of the last edit of each cell.
fn distance_noting(
    cx: &mut Context,
    pattern: &[char],
    text: &[char],
    costs: Costs,
    partial: bool,
    mut note: impl FnMut(u8),
) -> Result<f64> {
    let Costs([insertion, deletion, substitution]) = costs;
    let mut row =
        Vec::from_iter((0..=text.len()).map(|skipped| if partial { 0.0 } else { skipped as f64 * insertion }));
    for letter in pattern {
        cx.poll()?;
        let mut diagonal = row[0];
        row[0] += deletion;
        for (at, other) in text.iter().enumerate() {
            let kept = if letter == other { diagonal } else { diagonal + substitution };
            let cost = kept.min(row[at] + insertion).min(row[at + 1] + deletion);
            note(match cost {
                _ if letter == other && cost == kept => b'M',
                _ if cost == row[at] + insertion => b'I',
                _ if cost == row[at + 1] + deletion => b'D',
                _ => b'S',
            });
            diagonal = std::mem::replace(&mut row[at + 1], cost);
        }
    }
    Ok(if partial { row.into_iter().fold(f64::INFINITY, f64::min) } else { row[text.len()] })
}

/// The cheapest way from `pattern` to `text`: a letter for each match, insertion, deletion and substitution.
fn edits(cx: &mut Context, pattern: &[char], text: &[char], costs: Costs) -> Result<Str> {
    let mut table = allocate(pattern.len().saturating_mul(text.len()))?;
    distance_noting(cx, pattern, text, costs, false, |edit| table.push(edit))?;
    let (mut row, mut column, mut edits) = (pattern.len(), text.len(), Vec::new());
    while row + column > 0 {
        let edit = match (row, column) {
            (0, _) => b'I',
            (_, 0) => b'D',
            _ => table[(row - 1) * text.len() + column - 1],
        };
        (row, column) = (row - usize::from(edit != b'I'), column - usize::from(edit != b'D'));
        edits.push(char::from(edit));
    }
    Ok(edits.into_iter().rev().collect::<String>().into())
}

/// `distances` with the edits behind each, and how many there are of each kind.
fn with_edits(distances: Value, edits: Vec<Str>, names: [Value; 2]) -> Result<Value> {
    let mut counts = filled(NA_INTEGER, edits.len().saturating_mul(3))?;
    for (kind, counts) in ['I', 'D', 'S'].into_iter().zip(counts.chunks_mut(edits.len().max(1))) {
        let known = counts.iter_mut().zip(&edits).filter(|(_, edits)| !edits.is_na());
        known.for_each(|(count, edits)| *count = edits.matches(kind).count() as i32);
    }
    let (rows, columns) = distances.matrix_dim().unwrap_or_default();
    let dimnames = Value::list(names.into_iter().chain([Value::strings(["ins", "del", "sub"])]).collect());
    let counts = Value::from(counts).with_dim(&[rows, columns, 3])?.with_attribute(DIMNAMES, dimnames)?;
    let edits = Value::from(edits).with_attributes(distances.attributes().shape())?;
    distances.with_attribute("counts", counts)?.with_attribute("trafos", edits)
}

/// The matrix of edit distances from each string of `x` to each of `y`, or with `partial` to its closest part.
///
/// `costs` weighs insertions, deletions and substitutions, by the starts of those names. `counts` adds the edits, in
/// attributes.
///
/// ```r
/// c(adist("kitten", "sitting"))
/// #> [1] 3
/// ```
#[builtin(
    "adist(x, y = NULL, costs = NULL, counts = FALSE, fixed = TRUE, partial = !fixed, ignore.case = FALSE, useBytes = FALSE)"
)]
fn adist(
    cx: &mut Context,
    x: Value,
    y: Option<Value>,
    costs: Option<Costs>,
    counts: bool,
    #[gathers(fixed, ignore_case, usebytes)] reading: Reading,
    partial: Option<bool>,
) -> Result<Value> {
    let partial = partial.unwrap_or(false) || !reading.fixed.0;
    if counts && partial {
        return Err(Error::unsupported("'counts' of partial matches"));
    }
    let y = y.unwrap_or_else(|| x.clone());
    let names = [&x, &y].map(|side| Value::from(side.attribute(NAMES)));
    let (x, y) = (Text::new(cx, x)?, Text::new(cx, y)?);
    let (costs, mut all_edits) = (costs.unwrap_or(Costs::EVEN), Vec::new());
    let patterns = x.iter().map(|text| reading.pattern(text)).collect::<Result<Vec<_>>>()?;
    let mut distances = allocate(x.len().saturating_mul(y.len()))?;
    for text in y.iter().map(|text| reading.letters(text)) {
        for pattern in &patterns {
            let pair = pattern.as_ref().zip(text.as_ref());
            distances.push(pair.map_or(Ok(NA_REAL), |(pattern, text)| distance(cx, pattern, text, costs, partial))?);
            if counts {
                all_edits.push(pair.map_or(Ok(Str::NA), |(pattern, text)| edits(cx, pattern, text, costs))?);
            }
        }
    }
    let dimnames = if names.iter().all(Value::is_null) { Value::NULL } else { Value::list(names.to_vec()) };
    let distances = Value::from(distances).with_dim(&[x.len(), y.len()])?.with_attribute(DIMNAMES, dimnames)?;
    if counts { with_edits(distances, all_edits, names) } else { Ok(distances) }
}

builtins![adist];
