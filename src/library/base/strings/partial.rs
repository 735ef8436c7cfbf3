//! Matching strings by their beginnings.

use std::collections::BTreeSet;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Text, tabulate};
use crate::library::prelude::*;

/// A string of a table, and its place. In order, those with a given start stand together.
type Entry<'a> = (&'a str, usize);

/// For up to so many strings, a scan of the table costs less than hashing or sorting it.
const FEW: usize = 8;

/// The entries of `table`, which may lack those that no string of `x` starts.
fn entries<'a>(x: &[Str], table: &'a [Str]) -> Vec<Entry<'a>> {
    let may_match = |(entry, _): &Entry| x.len() > FEW || x.iter().any(|text| entry.starts_with(text.as_str()));
    table.iter().map(Str::as_str).zip(0..).filter(may_match).collect()
}

/// The first two entries that equal `text`, or if not `exactly` that start with it.
fn candidates<'a>(entries: &BTreeSet<Entry<'a>>, text: &'a str, exactly: bool) -> [Option<Entry<'a>>; 2] {
    let fits = |(entry, _): &Entry| if exactly { *entry == text } else { entry.starts_with(text) };
    let mut fitting = entries.range((text, 0)..).copied().take_while(fits);
    [fitting.next(), fitting.next()]
}

/// The place of the first entry that equals each string. Unless `may_reuse`, that entry leaves `entries`.
fn exact_matches(x: &[Str], entries: &mut Vec<Entry>, may_reuse: bool) -> Vec<Option<usize>> {
    let mut firsts = FxHashMap::with_capacity_and_hasher(entries.len(), FxBuildHasher);
    let (mut next_equal, mut is_free) = (vec![None; entries.len()], vec![true; entries.len()]);
    for (at, &(entry, _)) in entries.iter().enumerate().rev() {
        next_equal[at] = firsts.insert(entry, Some(at)).flatten();
    }
    let take = |text: &Str| {
        let first = firsts.get_mut(text.as_str()).filter(|_| !text.is_empty())?;
        let at = (*first)?;
        if !may_reuse {
            (*first, is_free[at]) = (next_equal[at], false);
        }
        Some(entries[at].1)
    };
    let (found, mut is_free) = (x.iter().map(take).collect(), is_free.into_iter());
    entries.retain(|_| is_free.next() == Some(true));
    found
}

/// What `pmatch` finds, counted from zero. Exact matches are all made before any partial one.
pub fn partial_matches(x: &[Str], table: &[Str], may_reuse: bool) -> Vec<Option<usize>> {
    let mut entries = entries(x, table);
    let mut found = exact_matches(x, &mut entries, may_reuse);
    if !found.contains(&None) {
        return found;
    }
    let mut free = BTreeSet::from_iter(entries);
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
    let entries = BTreeSet::from_iter(entries(&x, &table));
    tabulate(cx, x.len(), |at| {
        Ok(match [true, false].map(|exactly| candidates(&entries, x[at].as_str(), exactly)) {
            [[Some((_, at)), None], _] | [[None, _], [Some((_, at)), None]] => at as i32 + 1,
            [_, [None, _]] => nomatch,
            _ => 0,
        })
    })
}

builtins![pmatch, charmatch];
