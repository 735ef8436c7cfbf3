//! Matching strings by their beginnings.

use super::Text;
use crate::library::prelude::*;
use crate::value::poll;

/// The entries of a table in order, so that those with a given start stand together.
struct Sorted<'a>(Vec<(&'a str, usize)>);

impl<'a> Sorted<'a> {
    fn new(table: &'a [Str]) -> Sorted<'a> {
        let mut entries = Vec::from_iter(table.iter().map(Str::as_str).zip(0..));
        entries.sort_unstable();
        Sorted(entries)
    }

    /// The places of the entries that equal `text`, in order, or if not `exactly` of those that start with it.
    fn matching(&self, text: &str, exactly: bool) -> impl Iterator<Item = usize> {
        let from = &self.0[self.0.partition_point(|&(entry, _)| entry < text)..];
        let fits = move |entry: &str| if exactly { entry == text } else { entry.starts_with(text) };
        from.iter().take_while(move |(entry, _)| fits(entry)).map(|&(_, at)| at)
    }
}

/// The one place among `places`. The error says whether there were several.
fn only(mut places: impl Iterator<Item = usize>) -> Result<usize, bool> {
    match (places.next(), places.next()) {
        (Some(at), None) => Ok(at),
        (first, _) => Err(first.is_some()),
    }
}

/// What `pmatch` finds, counted from zero. Exact matches are all made before any partial one.
pub fn partial_matches(x: &[Str], table: &[Str], may_reuse: bool) -> Vec<Option<usize>> {
    let (sorted, mut found, mut taken) = (Sorted::new(table), vec![None; x.len()], vec![false; table.len()]);
    for exactly in [true, false] {
        for (text, found) in x.iter().zip(&mut found).filter(|(text, found)| !text.is_empty() && found.is_none()) {
            *found = {
                let mut free = sorted.matching(text, exactly).filter(|&at| !taken[at]);
                if exactly { free.next() } else { only(free).ok() }
            };
            if let Some(at) = *found {
                taken[at] = !may_reuse;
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
fn pmatch(cx: &mut Context, x: Text, table: Text, nomatch: Value, Leading(may_reuse): Leading<bool>) -> Result<Value> {
    let nomatch: i32 = nomatch.first_or_warn(cx)?;
    Ok(partial_matches(&x, &table, may_reuse)
        .into_iter()
        .map(|found| found.map_or(nomatch, |at| at as i32 + 1))
        .collect())
}

/// Like `pmatch`, but a string that fits several entries gives 0.
#[builtin("charmatch(x, table, nomatch = NA_integer_)")]
fn charmatch(cx: &mut Context, x: Text, table: Text, nomatch: Value) -> Result<Value> {
    let nomatch: i32 = nomatch.first_or_warn(cx)?;
    let sorted = Sorted::new(&table);
    let position = |text: &Str| {
        let found = match only(sorted.matching(text, true)) {
            Err(false) => only(sorted.matching(text, false)),
            exact => exact,
        };
        found.map_or_else(|several| if several { 0 } else { nomatch }, |at| at as i32 + 1)
    };
    x.iter().map(|text| poll().map(|()| position(text))).collect()
}

builtins![pmatch, charmatch];
