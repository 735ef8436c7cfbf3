//! How many insertions, deletions and substitutions turn one string into another, or into a part of it.

use std::borrow::Cow;

use regex_syntax::hir::Hir;
use smallvec::SmallVec;

use super::approximate::{Edit, Scoring, best_match};
use super::levenshtein::Word;
use crate::eval::{FromArgument, FromDots};
use crate::library::base::attributes::names;
use crate::library::base::regex::syntax_tree;
use crate::library::base::strings::Text;
use crate::library::base::types::holds_numbers;
use crate::library::choice::choose;
use crate::library::prelude::*;
use crate::value::{DIMNAMES, filled};

/// Of an insertion, a deletion and a substitution.
#[derive(Clone, Copy)]
pub struct Costs(pub [f64; 3]);

impl Costs {
    pub const EVEN: Costs = Costs([1.0; 3]);
}

/// The first number of each item of `value`, which must not be negative.
pub fn amounts(cx: &mut Context, value: &Value, what: &str) -> Result<Vec<f64>> {
    let amount = |item: &Value| item.first::<f64>().ok().filter(|&amount| holds_numbers(item) && amount >= 0.0);
    let amounts = value.cast::<Value>(cx)?.iter().map(amount).collect::<Option<Vec<_>>>();
    let amounts = amounts.filter(|amounts| !amounts.is_empty() && !value.is_factor());
    amounts.ok_or_else(|| Error::new(format!("{what} components must be non-negative")))
}

impl FromArgument for Costs {
    fn from_value(cx: &mut Context, value: Value, _: &str) -> Result<Costs> {
        let (mut costs, amounts) = (Costs::EVEN, amounts(cx, &value, "cost")?);
        let Some(names) = value.names() else {
            return SpareDots::from_dots(cx, [Argument::named("costs", value)].into_iter()).map(|_| costs);
        };
        let kinds = [("insertions", 0), ("deletions", 1), ("substitutions", 2)];
        let known = names
            .iter()
            .zip(amounts)
            .filter_map(|(name, cost)| choose(&name.clone().into(), &kinds).ok().map(|kind| (kind, cost)));
        match known.map(|(kind, cost)| costs.0[kind] = cost).count() {
            0 => bail!("cost components must be named insertions, deletions or substitutions"),
            count if count < names.len() => cx.warn("unknown cost components ignored").map(|()| costs),
            _ => Ok(costs),
        }
    }
}

/// One instruction, where `f64::min` takes several to look for NaN.
fn least(a: f64, b: f64) -> f64 {
    if b < a { b } else { a }
}

impl Scoring for Costs {
    type Score = f64;

    fn perfect(&self) -> f64 {
        0.0
    }

    fn unreachable(&self) -> f64 {
        f64::INFINITY
    }

    fn improve(&self, best: &mut f64, cost: &f64, edit: Option<Edit>) {
        *best = least(*best, cost + edit.map_or(0.0, |edit| self.0[edit as usize]));
    }
}

/// What counts as a letter.
pub struct Reading {
    pub ignore_case: OffIfUnclear,
    pub usebytes: OffIfUnclear,
}

impl Reading {
    pub fn letters(&self, text: &Str) -> Option<Vec<char>> {
        let text = if self.ignore_case.0 { text.get()?.to_lowercase().into() } else { Cow::from(text.get()?) };
        Some(if self.usebytes.0 { text.bytes().map(char::from).collect() } else { text.chars().collect() })
    }

    /// The pattern that `text` spells, or if `fixed` the one that is just its letters.
    pub fn pattern(&self, text: &Str, fixed: bool) -> Result<Option<Hir>> {
        // Lower case would change what an escape such as `\W` means.
        let reading =
            Reading { ignore_case: OffIfUnclear(fixed && self.ignore_case.0), usebytes: OffIfUnclear(self.usebytes.0) };
        let Some(source) = reading.letters(text).map(String::from_iter) else { return Ok(None) };
        if fixed {
            Ok(Some(Hir::literal(source.into_bytes())))
        } else {
            syntax_tree(&source, self.ignore_case.0).map(Some)
        }
    }
}

/// Wagner and Fischer's table, whose rows go to `note` one at a time.
fn distance(
    cx: &mut Context,
    pattern: &[char],
    text: &[char],
    costs: Costs,
    mut note: impl FnMut(&[f64]),
) -> Result<f64> {
    let Costs([insertion, deletion, substitution]) = costs;
    let mut row = SmallVec::<[f64; 32]>::from_iter((0..=text.len()).map(|skipped| skipped as f64 * insertion));
    note(&row);
    for letter in pattern {
        cx.poll()?;
        let (mut diagonal, mut left) = (row[0], row[0] + deletion);
        row[0] = left;
        for (above, other) in row[1..].iter_mut().zip(text) {
            let kept = diagonal + [substitution, 0.0][usize::from(letter == other)];
            left = least(least(kept, *above + deletion), left + insertion);
            diagonal = std::mem::replace(above, left);
        }
        note(&row);
    }
    Ok(row[text.len()])
}

/// The cost of the cheapest way from `pattern` to `text`, and a letter for each of its matches and edits.
fn edits(cx: &mut Context, pattern: &[char], text: &[char], costs: Costs) -> Result<(f64, Str)> {
    let mut table = allocate((pattern.len() + 1).saturating_mul(text.len() + 1))?;
    let total = distance(cx, pattern, text, costs, |row| table.extend_from_slice(row))?;
    let (Costs([insertion, deletion, _]), cost) = (costs, |row, column| table[row * (text.len() + 1) + column]);
    let (mut row, mut column, mut edits) = (pattern.len(), text.len(), Vec::with_capacity(pattern.len() + text.len()));
    while row + column > 0 {
        let edit = match cost(row, column) {
            _ if row == 0 => 'I',
            _ if column == 0 => 'D',
            here if pattern[row - 1] == text[column - 1] && here == cost(row - 1, column - 1) => 'M',
            here if here == cost(row, column - 1) + insertion => 'I',
            here if here == cost(row - 1, column) + deletion => 'D',
            _ => 'S',
        };
        (row, column) = (row - usize::from(edit != 'I'), column - usize::from(edit != 'D'));
        edits.push(edit);
    }
    Ok((total, edits.into_iter().rev().collect::<String>().into()))
}

/// `distances` with the edits behind each, and how many there are of each kind.
fn with_edits(distances: Value, edits: Vec<Str>, names: [Value; 2]) -> Result<Value> {
    let mut counts = filled(NA_INTEGER, edits.len().saturating_mul(3))?;
    for (kind, counts) in (*b"IDS").into_iter().zip(counts.chunks_mut(edits.len().max(1))) {
        let known = counts.iter_mut().zip(&edits).filter(|(_, edits)| !edits.is_na());
        known.for_each(|(count, edits)| *count = edits.bytes().filter(|&edit| edit == kind).count() as i32);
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
/// attributes. Unless `fixed`, the strings of `x` are regular expressions, and `partial` holds.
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
    fixed: bool,
    partial: Option<Value>,
    ignore_case: Value,
    use_bytes: Value,
) -> Result<Value> {
    let mut flag = |value, name| match fixed {
        true => OffIfUnclear::from_value(cx, value, name),
        false => bool::from_value(cx, value, name).map(OffIfUnclear),
    };
    let reading = Reading { ignore_case: flag(ignore_case, "ignore.case")?, usebytes: flag(use_bytes, "useBytes")? };
    let partial = partial.unwrap_or(false.into());
    let is_logical = partial.type_of() == Type::Logical;
    let partial = match bool::from_value(cx, partial, "partial")? {
        true if !is_logical && fixed && !x.is_empty() => bail!("'partial' must be TRUE or FALSE"),
        partial => partial || !fixed,
    };
    if counts && partial {
        return Err(Error::unsupported("'counts' of partial matches"));
    }
    let y = y.unwrap_or_else(|| x.clone());
    let names = [names(x.clone())?, names(y.clone())?];
    let (x, y) = (Text::new(cx, x)?, Text::new(cx, y)?);
    let (costs, mut all_edits) = (costs.unwrap_or(Costs::EVEN), Vec::new());
    let trees = x.iter().filter(|_| partial).map(|text| reading.pattern(text, fixed)).collect::<Result<Vec<_>>>()?;
    let patterns = Vec::from_iter(x.iter().map(|text| reading.letters(text)));
    let mut distances = allocate(x.len().saturating_mul(y.len()))?;
    for text in y.iter().map(|text| reading.letters(text)) {
        let word = text.as_deref().filter(|_| costs.0 == Costs::EVEN.0).and_then(Word::new);
        for (at, pattern) in patterns.iter().enumerate() {
            cx.poll()?;
            let (cost, edits) = match (pattern.as_ref().zip(text.as_ref()), trees.get(at)) {
                (None, _) => (NA_REAL, Str::NA),
                (Some((_, text)), Some(Some(tree))) => (best_match(&costs, tree, text)?, Str::NA),
                (Some((pattern, text)), _) if counts => edits(cx, pattern, text, costs)?,
                (Some((pattern, _)), _) if let Some(word) = &word => (word.distance(pattern) as f64, Str::NA),
                (Some((pattern, text)), _) => (distance(cx, pattern, text, costs, |_| {})?, Str::NA),
            };
            distances.push(cost);
            all_edits.extend(counts.then_some(edits));
        }
    }
    let dimnames = if names.iter().all(Value::is_null) { Value::NULL } else { Value::list(names.to_vec()) };
    let distances = Value::from(distances).with_dim(&[x.len(), y.len()])?.with_attribute(DIMNAMES, dimnames)?;
    if counts { with_edits(distances, all_edits, names) } else { Ok(distances) }
}

builtins![adist];
