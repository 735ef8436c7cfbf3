//! Where a pattern matches: `regexpr` and its kin.

use std::ops::Range;
use std::rc::Rc;

use super::pattern::resume_after;
use super::{Dialect, Flags, Pattern};
use crate::eval::FromArgument;
use crate::library::base::strings::codes::strings_of;
use crate::library::base::strings::{Ruler, Text, tabulate};
use crate::library::prelude::*;
use crate::value::{Attributes, DIMNAMES};

pub const MATCH_LENGTH: &str = "match.length";
pub const INDEX_TYPE: &str = "index.type";

/// The attributes that tell the unit, in the two orders in which GNU R prints them.
const UNIT: &[&str] = &[INDEX_TYPE, "useBytes"];
const UNIT_REVERSED: &[&str] = &["useBytes", INDEX_TYPE];

/// A start, counted from one, and a length.
type Place = (i32, i32);

const NO_MATCH: Place = (-1, -1);
const UNUSED_GROUP: Place = (0, 0);
const UNKNOWN: Place = (NA_INTEGER, NA_INTEGER);

struct Search {
    pattern: Rc<Pattern>,
    is_perl: bool,
    in_bytes: bool,
    is_ascii: bool,
}

/// The starts, with the lengths filled in among the attributes.
fn starts(places: impl Iterator<Item = Place>, blank: &Attributes) -> Result<Value> {
    let (starts, lengths): (Vec<i32>, Vec<i32>) = places.unzip();
    let mut attributes = blank.clone();
    attributes.set(MATCH_LENGTH, lengths.into());
    Value::from(starts).with_attributes(attributes)
}

/// The item of a list of results that stands for a missing string.
fn unknown() -> Result<Value> {
    starts([UNKNOWN].into_iter(), &Attributes::default())
}

impl Search {
    fn new(cx: &mut Context, pattern: &Text, texts: &[Str], flags: Flags) -> Result<Search> {
        let (mode, in_bytes) = (flags.mode(cx, pattern, texts)?, flags.usebytes);
        let source = Some(pattern.single(cx, "pattern")?).filter(|source| !source.is_na());
        let source = source.ok_or_else(|| Error::invalid("pattern"))?;
        let is_ascii = texts.iter().chain([source]).all(|text| text.is_ascii());
        Ok(Search {
            pattern: mode.compile(cx, source, texts)?,
            is_perl: mode.dialect == Dialect::Perl,
            in_bytes,
            is_ascii,
        })
    }

    /// Appends the first match, or all of them, each followed by its groups if `width` has room for them.
    fn places(&self, places: &mut Vec<Place>, text: &Str, width: usize, all: bool) -> Result<()> {
        let (mut ruler, mut from, before) = (Ruler::new(text, self.in_bytes), 0, places.len());
        let mut place = |bytes: &Range<usize>| {
            let start = ruler.position(bytes.start);
            (start as i32 + 1, (ruler.position(bytes.end) - start) as i32)
        };
        while !text.is_na() && (from < text.len() || !all) {
            crate::value::poll()?;
            let found = match width {
                1 => self.pattern.find(text, from)?.inspect(|found| places.push(place(found))),
                _ => self.pattern.groups(text, from)?.and_then(|groups| {
                    places.extend(groups.iter().map(|group| group.as_ref().map_or(UNUSED_GROUP, &mut place)));
                    groups[0].clone()
                }),
            };
            let Some(found) = found else { break };
            from = resume_after(text, from, &found);
            if !all {
                break;
            }
        }
        if places.len() == before {
            places.extend(std::iter::repeat_n(if text.is_na() { UNKNOWN } else { NO_MATCH }, width));
        }
        Ok(())
    }

    /// The attributes of a result: one for the lengths, and those of `unit`, which tell what is counted.
    fn blank(&self, unit: &[&str]) -> Attributes {
        let mut attributes = Attributes::default();
        attributes.set(MATCH_LENGTH, NA_INTEGER.into());
        for &name in unit.iter().filter(|_| self.is_ascii || self.in_bytes) {
            let counted = if self.in_bytes { "bytes" } else { "chars" };
            attributes.set(name, if name == INDEX_TYPE { counted.into() } else { true.into() });
        }
        attributes
    }

    /// How many places `regexpr` and `gregexpr` need for a match. Only Perl's patterns report their groups.
    fn width(&self) -> usize {
        1 + if self.is_perl { self.pattern.group_names.len() } else { 0 }
    }

    /// The matches among `places`, with matrices of their groups as attributes.
    fn with_captures(&self, places: &[Place], blank: &Attributes) -> Result<Value> {
        let (width, names) = (self.width(), || Value::from(self.pattern.group_names.clone()));
        let column = |group: usize| places.iter().copied().skip(group).step_by(width);
        let matches = starts(column(0), blank)?;
        if width == 1 {
            return Ok(matches);
        }
        let matrix = |cells: Vec<i32>| {
            let matrix = Value::from(cells).with_dim(&[places.len() / width, width - 1])?;
            matrix.with_attribute(DIMNAMES, Value::list(vec![Value::NULL, names()]))
        };
        let (firsts, lengths) = (1..width).flat_map(column).unzip();
        let matches = matches.with_attribute("capture.start", matrix(firsts)?)?;
        matches.with_attribute("capture.length", matrix(lengths)?)?.with_attribute("capture.names", names())
    }

    fn first_in_each(&self, cx: &mut Context, texts: &[Str]) -> Result<Value> {
        let mut places = allocate(texts.len().saturating_mul(self.width()))?;
        for text in texts {
            cx.poll()?;
            self.places(&mut places, text, self.width(), false)?;
        }
        self.with_captures(&places, &self.blank(UNIT))
    }

    fn all_in_each(&self, cx: &mut Context, texts: &[Str]) -> Result<Value> {
        let (blank, mut places) = (self.blank(UNIT), Vec::new());
        tabulate(cx, texts.len(), |at| {
            if texts[at].is_na() {
                return unknown();
            }
            places.clear();
            self.places(&mut places, &texts[at], self.width(), true)?;
            self.with_captures(&places, &blank)
        })
    }

    fn groups_in_each(&self, cx: &mut Context, texts: &[Str], all: bool) -> Result<Value> {
        let names = [&[Str::EMPTY], &self.pattern.group_names[..]].concat();
        let shown_names = Some(&names[..]).filter(|names| names.iter().any(|name| !name.is_empty()));
        let found = self.blank(if self.is_perl == all { UNIT } else { UNIT_REVERSED });
        let (not_found, mut places) = (if all { self.blank(UNIT) } else { found.clone() }, Vec::new());
        tabulate(cx, texts.len(), |at| {
            places.clear();
            self.places(&mut places, &texts[at], names.len(), all)?;
            let value = match places[0] {
                UNKNOWN if self.is_perl && !all => return starts([UNKNOWN].into_iter(), &not_found),
                UNKNOWN => return unknown(),
                NO_MATCH => return starts([NO_MATCH].into_iter(), &not_found),
                _ => starts(places.iter().copied(), &found)?,
            };
            let extents = [names.len(), places.len() / names.len()];
            if !all {
                return Ok(value.with_names(shown_names));
            }
            let dimnames = shown_names.map(|names| Value::list(vec![names.to_vec().into(), Value::NULL]));
            let matrix = |cells: Value| cells.with_dim(&extents)?.with_attribute(DIMNAMES, dimnames.clone());
            let lengths = matrix(value.attribute(MATCH_LENGTH).into())?;
            matrix(value.with_attribute(MATCH_LENGTH, lengths)?)
        })
    }
}

macro_rules! searches {
    ($($(#[$help:meta])* $name:ident: $usage:literal => $method:ident;)*) => {$(
        $(#[$help])*
        #[builtin($usage)]
        fn $name(
            cx: &mut Context,
            pattern: Text,
            texts: Text,
            #[gathers(ignore_case, perl, fixed, usebytes)] flags: Flags,
        ) -> Result<Value> {
            Search::new(cx, &pattern, &texts, flags)?.$method(cx, &texts)
        }
    )*};
}

searches! {
    /// Where the first match in each string starts, or -1. The attribute `match.length` has the lengths.
    ///
    /// Positions count characters, or bytes with `useBytes`. With `perl`, more attributes place the groups.
    ///
    /// ```r
    /// c(regexpr("a+", c("baa", "x")))
    /// #> [1]  2 -1
    /// ```
    regexpr: "regexpr(pattern, text, ignore.case = FALSE, perl = FALSE, fixed = FALSE, useBytes = FALSE)" => first_in_each;
    /// A list of the places of all the matches in each string, in the form that `regexpr` has.
    gregexpr: "gregexpr(pattern, text, ignore.case = FALSE, perl = FALSE, fixed = FALSE, useBytes = FALSE)" => all_in_each;
}

/// A list of the places of the first match in each string, followed by those of its groups.
#[builtin("regexec(pattern, text, ignore.case = FALSE, perl = FALSE, fixed = FALSE, useBytes = FALSE)")]
fn regexec(
    cx: &mut Context,
    pattern: Text,
    texts: Text,
    ignore_case: Value,
    perl: bool,
    fixed: Value,
    use_bytes: Value,
) -> Result<Value> {
    let mut flag = |value, name| match perl {
        true => bool::from_value(cx, value, name),
        false => OffIfUnclear::from_value(cx, value, name).map(|flag| flag.0),
    };
    let (ignore_case, fixed) = (flag(ignore_case, "ignore.case")?, flag(fixed, "fixed")?);
    let flags = Flags { ignore_case, perl, fixed, usebytes: flag(use_bytes, "useBytes")? };
    Search::new(cx, &pattern, &texts, flags)?.groups_in_each(cx, &texts, false)
}

/// Like `regexec`, in a matrix with a column for each match.
#[builtin("gregexec(pattern, text, ignore.case = FALSE, perl = FALSE, fixed = FALSE, useBytes = FALSE)")]
fn gregexec(
    cx: &mut Context,
    pattern: Text,
    texts: Value,
    #[gathers(ignore_case, perl, fixed, usebytes)] flags: Flags,
) -> Result<Value> {
    let (given, texts) = (texts.clone(), Text::new(cx, texts)?);
    if flags.usebytes && (flags.fixed || !flags.perl) && !given.is_factor() && !texts.iter().all(Str::is_na) {
        strings_of(&given)?;
    }
    Search::new(cx, &pattern, &texts, flags)?.groups_in_each(cx, &texts, true)
}

builtins![regexpr, gregexpr, regexec, gregexec];
