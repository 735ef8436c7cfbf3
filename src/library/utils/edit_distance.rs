//! How many insertions, deletions and substitutions turn one string into another, or into a part of it.

use crate::eval::FromArgument;
use crate::library::base::strings::Text;
use crate::library::choice::choose;
use crate::library::prelude::*;
use crate::value::index::{Positions, gather_named};
use crate::value::{DIMNAMES, NAMES};

/// Of an insertion, a deletion and a substitution.
#[derive(Clone, Copy)]
struct Costs([f64; 3]);

impl Costs {
    const EVEN: Costs = Costs([1.0; 3]);
}

impl FromArgument for Costs {
    fn from_value(cx: &mut Context, value: Value, _: &str) -> Result<Costs> {
        let mut costs = Costs::EVEN;
        if value.names().is_none() {
            cx.warn("costs without names are not used: name them ins, del and sub")?;
        }
        for (name, &cost) in value.names().unwrap_or_default().iter().zip(value.cast::<f64>(cx)?.iter()) {
            costs.0[choose(&name.clone().into(), &[("insertions", 0), ("deletions", 1), ("substitutions", 2)])?] = cost;
        }
        if costs.0.iter().all(|&cost| cost >= 0.0) { Ok(costs) } else { bail!("cost components must be non-negative") }
    }
}

fn letters(text: &Str, ignore_case: bool) -> Option<Vec<char>> {
    text.get().map(|text| if ignore_case { text.to_lowercase().chars().collect() } else { text.chars().collect() })
}

/// Wagner and Fischer's table, a row at a time. With `partial`, both ends of `text` are skipped for free.
fn distance(cx: &mut Context, pattern: &[char], text: &[char], costs: Costs, partial: bool) -> Result<f64> {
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
            diagonal = std::mem::replace(&mut row[at + 1], cost);
        }
    }
    Ok(if partial { row.into_iter().fold(f64::INFINITY, f64::min) } else { row[text.len()] })
}

/// The matrix of edit distances from each string of `x` to each of `y`, or with `partial` to its closest part.
///
/// `costs` weighs insertions, deletions and substitutions, by the starts of those names.
///
/// ```r
/// c(adist("kitten", "sitting"))
/// #> [1] 3
/// ```
#[builtin("adist(x, y = NULL, costs = NULL, counts = FALSE, fixed = TRUE, partial = FALSE, ignore.case = FALSE)")]
fn adist(
    cx: &mut Context,
    x: Text,
    y: Option<Text>,
    costs: Option<Costs>,
    _: Unsupported,
    _: Unsupported,
    partial: bool,
    ignore_case: bool,
) -> Result<Value> {
    let y = y.as_ref().unwrap_or(&x);
    let patterns: Vec<_> = x.iter().map(|text| letters(text, ignore_case)).collect();
    let mut distances = allocate(x.len().saturating_mul(y.len()))?;
    for text in y.iter().map(|text| letters(text, ignore_case)) {
        for pattern in &patterns {
            distances.push(match (pattern, &text) {
                (Some(pattern), Some(text)) => distance(cx, pattern, text, costs.unwrap_or(Costs::EVEN), partial)?,
                _ => NA_REAL,
            });
        }
    }
    let names = [&x, y].map(|side| Value::from(side.0.attribute(NAMES)));
    let dimnames = if names.iter().all(Value::is_null) { Value::NULL } else { Value::list(names.to_vec()) };
    Value::from(distances).with_dim(&[x.len(), y.len()])?.with_attribute(DIMNAMES, dimnames)
}

/// Whether each string has a part within `max.distance` edits of `pattern`. A number below 1 is a share of its length.
#[builtin("agrepl(pattern, x, max.distance = 0.1, costs = NULL, ignore.case = FALSE)")]
fn agrepl(cx: &mut Context, pattern: Text, x: Text, most: Value, _: Unsupported, fold: bool) -> Result<Vec<Logical>> {
    if most.len() != 1 || most.names().is_some_and(|names| names[0] != *"all") {
        return Err(Error::unsupported("separate bounds in 'max.distance'"));
    }
    let Some(pattern) = letters(pattern.single(cx, "pattern")?, fold).filter(|pattern| !pattern.is_empty()) else {
        bail!("'pattern' must be a non-empty character string");
    };
    let most = most.first::<f64>()?;
    let most = if most < 1.0 { (most * pattern.len() as f64).ceil() } else { most };
    let is_close = |text| match letters(text, fold) {
        Some(text) => Ok((distance(cx, &pattern, &text, Costs::EVEN, true)? <= most).into()),
        None => Ok(Logical::FALSE),
    };
    x.iter().map(is_close).collect()
}

/// The positions at which `agrepl` holds, or with `value` the strings there.
#[builtin("agrep(pattern, x, max.distance = 0.1, costs = NULL, ignore.case = FALSE, value = FALSE)")]
fn agrep(
    cx: &mut Context,
    pattern: Text,
    x: Text,
    most: Value,
    costs: Unsupported,
    ignore_case: bool,
    value: bool,
) -> Result<Value> {
    let found = agrepl(cx, pattern, Text(x.0.clone()), most, costs, ignore_case)?;
    let places: Vec<i32> =
        (1..).zip(found).filter(|&(_, is_close)| is_close == Logical::TRUE).map(|(at, _)| at).collect();
    if value { gather_named(&x.0, &Positions::ordinals(&places)) } else { Ok(places.into()) }
}

builtins![adist, agrepl, agrep];
