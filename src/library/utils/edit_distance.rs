//! How many insertions, deletions and substitutions turn one string into another, or into a part of it.

use crate::library::base::strings::Text;
use crate::library::prelude::*;
use crate::value::{DIMNAMES, NAMES};

fn letters(text: &Str, ignore_case: bool) -> Option<Vec<char>> {
    text.get().map(|text| if ignore_case { text.to_lowercase().chars().collect() } else { text.chars().collect() })
}

/// Wagner and Fischer's table, a row at a time. With `partial`, both ends of `text` are skipped for free.
fn distance(cx: &mut Context, pattern: &[char], text: &[char], partial: bool) -> Result<usize> {
    let mut row = Vec::from_iter((0..=text.len()).map(|skipped| if partial { 0 } else { skipped }));
    for letter in pattern {
        cx.poll()?;
        let mut diagonal = row[0];
        row[0] += 1;
        for (at, other) in text.iter().enumerate() {
            let cost = (diagonal + usize::from(letter != other)).min(row[at].min(row[at + 1]) + 1);
            diagonal = std::mem::replace(&mut row[at + 1], cost);
        }
    }
    Ok(if partial { row.into_iter().min().unwrap_or(0) } else { row[text.len()] })
}

/// The matrix of edit distances from each string of `x` to each of `y`, or with `partial` to its closest part.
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
    _: Unsupported,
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
                (Some(pattern), Some(text)) => distance(cx, pattern, text, partial)? as f64,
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
fn agrepl(cx: &mut Context, pattern: Str, x: Text, most: Value, _: Unsupported, fold: bool) -> Result<Vec<Logical>> {
    if most.len() != 1 || most.names().is_some_and(|names| names[0] != *"all") {
        return Err(Error::unsupported("separate bounds in 'max.distance'"));
    }
    let Some(pattern) = letters(&pattern, fold).filter(|pattern| !pattern.is_empty()) else {
        bail!("'pattern' must be a non-empty character string");
    };
    let most = most.first::<f64>()?;
    let most = if most < 1.0 { (most * pattern.len() as f64).ceil() } else { most };
    let is_close = |text| match letters(text, fold) {
        Some(text) => Ok((distance(cx, &pattern, &text, true)? as f64 <= most).into()),
        None => Ok(Logical::NA),
    };
    x.iter().map(is_close).collect()
}

/// The positions at which `agrepl` holds, or with `value` the strings there.
#[builtin("agrep(pattern, x, max.distance = 0.1, costs = NULL, ignore.case = FALSE, value = FALSE)")]
fn agrep(
    cx: &mut Context,
    pattern: Str,
    x: Text,
    most: Value,
    costs: Unsupported,
    ignore_case: bool,
    value: bool,
) -> Result<Value> {
    let found = agrepl(cx, pattern, Text(x.0.clone()), most, costs, ignore_case)?;
    let positions = (0..found.len()).filter(|&at| found[at] == Logical::TRUE);
    Ok(if value { positions.map(|at| x[at].clone()).collect() } else { positions.map(|at| at as i32 + 1).collect() })
}

builtins![adist, agrepl, agrep];
