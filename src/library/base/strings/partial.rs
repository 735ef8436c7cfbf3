//! Matching strings by their beginnings.

use std::collections::BTreeSet;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Text, tabulate};
use crate::library::prelude::*;

/// A string of a table, and its place. In order, those with a given start stand together.
type Entry<'a> = (&'a str, usize);

fn entries(table: &[Str]) -> impl Iterator<Item = Entry<'_>> {
    table.iter().map(Str::as_str).zip(0..)
}

/// The first two entries that equal `text`, or if not `exactly` that start with it.
fn candidates<'a>(entries: &BTreeSet<Entry<'a>>, text: &'a str, exactly: bool) -> [Option<Entry<'a>>; 2] {
    let fits = |(entry, _): &Entry| if exactly { *entry == text } else { entry.starts_with(text) };
    let mut fitting = entries.range((text, 0)..).copied().take_while(fits);
    [fitting.next(), fitting.next()]
}

/// The place of the first entry that equals each string, among those that no earlier string has used up.
fn exact_matches(x: &[Str], table: &[Str], may_reuse: bool) -> Vec<Option<usize>> {
    let mut firsts = FxHashMap::with_capacity_and_hasher(table.len(), FxBuildHasher);
    let mut next_equal = vec![None; table.len()];
    for (at, entry) in table.iter().enumerate().rev() {
        next_equal[at] = firsts.insert(entry.as_str(), Some(at)).flatten();
    }
    let take = |text: &Str| {
        let first = firsts.get_mut(text.as_str()).filter(|_| !text.is_empty())?;
        if may_reuse { *first } else { std::mem::replace(first, next_equal[(*first)?]) }
    };
    x.iter().map(take).collect()
}

/// What `pmatch` finds, counted from zero. Exact matches are all made before any partial one.
pub fn partial_matches(x: &[Str], table: &[Str], may_reuse: bool) -> Vec<Option<usize>> {
    let mut found = exact_matches(x, table, may_reuse);
    if !found.contains(&None) {
        return found;
    }
    let mut is_free = vec![true; table.len()];
    found.iter().flatten().for_each(|&at| is_free[at] = may_reuse);
    let mut free = entries(table).filter(|&(_, at)| is_free[at]).collect();
    for (text, found) in x.iter().zip(&mut found).filter(|(text, found)| !text.is_empty() && found.is_none()) {
        if let [Some(entry), None] = candidates(&free, text.as_str(), false) {
            *found = Some(entry.1);
            if !may_reuse {
                free.remove(&entry);
            }
        }
    }
    found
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
fn pmatch(x: Text, table: Text, AsInteger(nomatch): AsInteger, Leading(may_reuse): Leading<bool>) -> Result<Value> {
    Ok(partial_matches(&x, &table, may_reuse)
        .into_iter()
        .map(|found| found.map_or(nomatch, |at| at as i32 + 1))
        .collect())
}

/// Like `pmatch`, but a string that fits several entries gives 0.
#[builtin("charmatch(x, table, nomatch = NA_integer_)")]
fn charmatch(cx: &mut Context, x: Text, table: Text, AsInteger(nomatch): AsInteger) -> Result<Value> {
    let entries = entries(&table).collect();
    tabulate(cx, x.len(), |at| {
        Ok(match [true, false].map(|exactly| candidates(&entries, x[at].as_str(), exactly)) {
            [[Some((_, at)), None], _] | [[None, _], [Some((_, at)), None]] => at as i32 + 1,
            [_, [None, _]] => nomatch,
            _ => 0,
        })
    })
}

builtins![pmatch, charmatch];
