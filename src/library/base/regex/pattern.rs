//! A compiled pattern, on the cheapest engine that can run it.
//!
//! Fast paths: plain text, and one class of ASCII characters with or without `+`. An automaton takes time in
//! proportion to the text. Only back references, look-around and the like need the backtracker, which gives up
//! with an error rather than run for ever.

use std::cell::RefCell;
use std::ops::Range;

use memchr::memmem::Finder;
use regex_automata::meta::{Cache, Regex};
use regex_automata::util::primitives::NonMaxUsize;
use regex_automata::{Anchored, Input, MatchKind};
use regex_syntax::hir::{Class, Hir, HirKind, Repetition};
use smallvec::{SmallVec, smallvec};

use super::translate::{SKIP_MARK, Target, translate};
use super::{Dialect, Mode};
use crate::value::{Error, Result, Str};

/// The bytes of a match, then of each group that took part in it.
pub type Groups = SmallVec<[Option<Range<usize>>; 10]>;

/// The count covers every place where a search starts, so it must leave room for a long text.
const MOST_BACKTRACKS: usize = 100_000_000;

pub struct Pattern {
    engine: Engine,
    /// Takes over for text that ends in a newline.
    before_newline: Option<Engine>,
    /// One for each group, empty if it has none.
    pub group_names: Vec<Str>,
}

enum Engine {
    Text(Box<Finder<'static>>),
    Class {
        members: Box<[bool; 256]>,
        repeats: bool,
    },
    Automaton {
        first: Automaton,
        longest: Option<Automaton>,
    },
    Backtracker(Box<fancy_regex::Regex>),
    /// Passes over the matches in which a mark of `(*SKIP)(*FAIL)` takes part.
    Skipping(Box<Pattern>),
}

fn is_skip_mark(name: &Str) -> bool {
    name.starts_with(SKIP_MARK)
}

/// With a cache of its own, which spares each search the pool that threads would share.
struct Automaton(Regex, Box<RefCell<Cache>>);

impl Automaton {
    fn new(hir: &Hir, kind: MatchKind) -> Result<Automaton, String> {
        let config = Regex::config().match_kind(kind);
        let regex = Regex::builder().configure(config).build_from_hir(hir).map_err(|error| error.to_string())?;
        let cache = Box::new(regex.create_cache().into());
        Ok(Automaton(regex, cache))
    }

    #[inline]
    fn find(&self, input: &Input) -> Option<Range<usize>> {
        self.0.search_with(&mut self.1.borrow_mut(), input).map(|found| found.range())
    }

    fn groups(&self, input: &Input) -> Option<Groups> {
        let mut slots: SmallVec<[Option<NonMaxUsize>; 20]> = smallvec![None; self.0.group_info().slot_len()];
        self.0.search_slots_with(&mut self.1.borrow_mut(), input, &mut slots)?;
        Some(slots.chunks(2).map(|ends| Some(ends[0]?.get()..ends[1]?.get())).collect())
    }
}

impl Engine {
    fn text(text: &[u8]) -> Engine {
        Engine::Text(Box::new(Finder::new(text).into_owned()))
    }

    fn class(hir: &Hir, repeats: bool) -> Option<Engine> {
        let HirKind::Class(Class::Unicode(class)) = hir.kind() else { return None };
        let mut members = Box::new([false; 256]);
        for range in class.to_byte_class()?.iter() {
            members[usize::from(range.start())..=usize::from(range.end())].fill(true);
        }
        Some(Engine::Class { members, repeats })
    }

    fn regular(hir: &Hir, wants_longest: bool) -> Result<Engine, String> {
        Ok(match hir.kind() {
            HirKind::Literal(literal) => Engine::text(&literal.0),
            HirKind::Repetition(Repetition { min: 1, max: None, greedy: true, sub })
                if let Some(run) = Engine::class(sub, true) =>
            {
                run
            }
            _ if let Some(single) = Engine::class(hir, false) => single,
            _ => Engine::Automaton {
                first: Automaton::new(hir, MatchKind::LeftmostFirst)?,
                longest: wants_longest.then(|| Automaton::new(hir, MatchKind::All)).transpose()?,
            },
        })
    }

    fn backtracker(source: &str, mode: Mode) -> Result<Engine, String> {
        let translation = translate(source, mode, Target::Backtracker)?;
        let mut builder = fancy_regex::RegexBuilder::new(&translation.text);
        builder.case_insensitive(mode.ignore_case).leftmost_longest(translation.wants_longest);
        builder.backtrack_limit(MOST_BACKTRACKS);
        Ok(Engine::Backtracker(Box::new(builder.build().map_err(|error| error.to_string())?)))
    }

    fn group_names(&self) -> Vec<Str> {
        let name = |name: Option<&str>| Str::new(name.unwrap_or_default());
        match self {
            Engine::Automaton { first, .. } => {
                first.0.group_info().all_names().skip(1).map(|all| name(all.2)).collect()
            }
            Engine::Backtracker(regex) => regex.capture_names().skip(1).map(name).collect(),
            _ => Vec::new(),
        }
    }
}

#[cold]
fn gave_up(error: fancy_regex::Error) -> Error {
    Error::new("the regular expression takes too much backtracking").hint(error.to_string())
}

fn starting_at(text: &str, start: usize) -> Input<'_> {
    Input::new(text).range(start..).anchored(Anchored::Yes)
}

impl Pattern {
    /// The error is the reason why `source` is invalid.
    pub fn new(source: &str, mode: Mode) -> Result<Pattern, String> {
        if mode.dialect == Dialect::Fixed && !source.is_empty() {
            return Ok(Pattern {
                engine: Engine::text(source.as_bytes()),
                before_newline: None,
                group_names: Vec::new(),
            });
        }
        let (engine, before_newline) = match mode.parse(source) {
            Ok((hir, translation)) => (
                Engine::regular(&hir, translation.wants_longest)?,
                translation.has_soft_end.then(|| Engine::backtracker(source, mode)).transpose()?,
            ),
            _ => (Engine::backtracker(source, mode)?, None),
        };
        let pattern = Pattern { group_names: engine.group_names(), engine, before_newline };
        if !pattern.group_names.iter().any(is_skip_mark) {
            return Ok(pattern);
        }
        let group_names = pattern.group_names.iter().filter(|name| !is_skip_mark(name)).cloned().collect();
        Ok(Pattern { engine: Engine::Skipping(Box::new(pattern)), before_newline: None, group_names })
    }

    /// Like `groups`, but of the first match that is not to be skipped, and without the marks.
    #[cold]
    fn unskipped(&self, text: &str, mut from: usize) -> Result<Option<Groups>> {
        let is_mark = |group: usize| group > 0 && is_skip_mark(&self.group_names[group - 1]);
        while from <= text.len()
            && let Some(groups) = self.groups(text, from)?
        {
            let is_skipped = groups.iter().enumerate().any(|(at, group)| group.is_some() && is_mark(at));
            let Some(skipped) = groups[0].as_ref().filter(|_| is_skipped) else {
                let kept = groups.iter().enumerate().filter(|(at, _)| !is_mark(*at));
                return Ok(Some(kept.map(|(_, group)| group.clone()).collect()));
            };
            from = resume_after(text, from, skipped);
        }
        Ok(None)
    }

    #[inline]
    fn engine_for(&self, text: &str) -> &Engine {
        self.before_newline.as_ref().filter(|_| text.ends_with('\n')).unwrap_or(&self.engine)
    }

    #[inline]
    pub fn is_match(&self, text: &str) -> Result<bool> {
        match self.engine_for(text) {
            Engine::Automaton { first: Automaton(regex, cache), .. } => {
                Ok(regex.search_half_with(&mut cache.borrow_mut(), &Input::new(text).earliest(true)).is_some())
            }
            _ => Ok(self.find(text, 0)?.is_some()),
        }
    }

    /// The first match at or after byte `from`. Anchors and look-behind see the whole of `text`.
    #[inline]
    pub fn find(&self, text: &str, from: usize) -> Result<Option<Range<usize>>> {
        let bytes = text.as_bytes();
        Ok(match self.engine_for(text) {
            Engine::Text(finder) => finder.find(&bytes[from..]).map(|at| from + at..from + at + finder.needle().len()),
            Engine::Class { members, repeats } => {
                let is_member = |byte: &u8| members[usize::from(*byte)];
                let run = |start: usize| bytes[start..].iter().take_while(|byte| is_member(byte)).count();
                let start = bytes[from..].iter().position(is_member).map(|at| from + at);
                start.map(|start| start..start + if *repeats { run(start) } else { 1 })
            }
            Engine::Automaton { first, longest } => match (first.find(&Input::new(text).range(from..)), longest) {
                (Some(found), Some(longest)) => longest.find(&starting_at(text, found.start)),
                (found, _) => found,
            },
            Engine::Backtracker(regex) => regex.find_from_pos(text, from).map_err(gave_up)?.map(|found| found.range()),
            Engine::Skipping(marked) => marked.unskipped(text, from)?.and_then(|groups| groups[0].clone()),
        })
    }

    /// Like `find`, with the groups.
    pub fn groups(&self, text: &str, from: usize) -> Result<Option<Groups>> {
        Ok(match self.engine_for(text) {
            Engine::Automaton { first, longest } if !self.group_names.is_empty() => {
                let groups = first.groups(&Input::new(text).range(from..));
                match (groups.as_ref().and_then(|groups| groups[0].clone()), longest) {
                    (Some(found), Some(longest)) => {
                        let input = starting_at(text, found.start);
                        if longest.find(&input) == Some(found) { groups } else { longest.groups(&input) }
                    }
                    _ => groups,
                }
            }
            Engine::Backtracker(regex) => {
                let found = regex.captures_from_pos(text, from).map_err(gave_up)?;
                found.map(|groups| groups.iter().map(|group| Some(group?.range())).collect())
            }
            Engine::Skipping(marked) => marked.unskipped(text, from)?,
            _ => self.find(text, from)?.map(|found| smallvec![Some(found)]),
        })
    }
}

/// Where a search that began at `from` goes on. It always advances, even if `\K` puts `found` behind it.
#[inline]
pub fn resume_after(text: &str, from: usize, found: &Range<usize>) -> usize {
    let stands_still = found.is_empty() || found.end == from;
    found.end + if stands_still { text[found.end..].chars().next().map_or(1, char::len_utf8) } else { 0 }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_search_advances_past_a_match_that_lies_behind_it() {
        assert_eq!(super::resume_after("aéa", 1, &(0..1)), 3);
    }
}
