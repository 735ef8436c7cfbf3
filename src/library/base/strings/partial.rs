//! Matching strings by their beginnings.

use super::Text;
use crate::library::prelude::*;
use crate::value::poll;

/// The place of the only candidate that passes `test`. The error says whether there were several.
fn only<'a>(candidates: impl Iterator<Item = (usize, &'a Str)>, test: impl Fn(&str) -> bool) -> Result<usize, bool> {
    let mut passing = candidates.filter(|(_, text)| test(text));
    match (passing.next(), passing.next()) {
        (Some((at, _)), None) => Ok(at),
        (first, _) => Err(first.is_some()),
    }
}

/// What `pmatch` finds, counted from zero. Exact matches are all made before any partial one.
pub fn partial_matches(x: &[Str], table: &[Str], may_reuse: bool) -> Result<Vec<Option<usize>>> {
    let (mut found, mut taken) = (vec![None; x.len()], vec![false; table.len()]);
    for exactly in [true, false] {
        for (text, found) in x.iter().zip(&mut found).filter(|(text, found)| !text.is_empty() && found.is_none()) {
            poll()?;
            let mut free = table.iter().enumerate().filter(|&(at, _)| !taken[at]);
            *found = match exactly {
                true => free.find(|(_, entry)| entry.as_str() == text.as_str()).map(|(at, _)| at),
                false => only(free, |entry| entry.starts_with(text.as_str())).ok(),
            };
            if let Some(at) = *found {
                taken[at] = !may_reuse;
            }
        }
    }
    Ok(found)
}

/// For each string, the position of the entry of `table` that it equals, or else of the only one that it starts.
///
/// An entry is matched once, unless `duplicates.ok`.
///
/// ```r
/// pmatch(c("me", "med"), c("mean", "median"))
/// #> [1] NA  2
/// ```
#[builtin("pmatch(x, table, nomatch = NA_integer_, duplicates.ok = FALSE)")]
fn pmatch(cx: &mut Context, x: Text, table: Text, nomatch: Value, Leading(may_reuse): Leading<bool>) -> Result<Value> {
    let nomatch: i32 = nomatch.first_or_warn(cx)?;
    Ok(partial_matches(&x, &table, may_reuse)?
        .into_iter()
        .map(|found| found.map_or(nomatch, |at| at as i32 + 1))
        .collect())
}

/// Like `pmatch`, but a string that fits several entries gives 0.
#[builtin("charmatch(x, table, nomatch = NA_integer_)")]
fn charmatch(cx: &mut Context, x: Text, table: Text, nomatch: Value) -> Result<Value> {
    let nomatch: i32 = nomatch.first_or_warn(cx)?;
    let position = |text: &Str| {
        let found = match only(table.iter().enumerate(), |entry| entry == text.as_str()) {
            Err(false) => only(table.iter().enumerate(), |entry| entry.starts_with(text.as_str())),
            exact => exact,
        };
        found.map_or_else(|several| if several { 0 } else { nomatch }, |at| at as i32 + 1)
    };
    x.iter().map(|text| poll().map(|()| position(text))).collect()
}

builtins![pmatch, charmatch];
