//! Testing strings against a pattern, and splitting them at it.

use std::rc::Rc;

use super::{Flags, Pattern};
use crate::library::base::attributes::names;
use crate::library::base::strings::{Text, tabulate};
use crate::library::prelude::*;

/// Whether each string matches.
fn test(cx: &mut Context, pattern: &Text, x: &Text, flags: Flags) -> Result<Value> {
    let mode = flags.mode(cx, pattern, x)?;
    let source = pattern.single(cx, "pattern")?;
    if source.is_na() {
        return tabulate(cx, x.len(), |_| Ok(Logical::NA));
    }
    let pattern = mode.compile(cx, source, x)?;
    tabulate(cx, x.len(), |at| Ok(Logical::from(!x[at].is_na() && pattern.is_match(&x[at])?)))
}

/// Whether each string has a match of `pattern`.
///
/// The pattern is a POSIX extended regular expression, or with `perl` one of Perl's, or with `fixed` plain text.
///
/// ```r
/// grepl("^[a-c]", c("apple", "kiwi", NA))
/// #> [1]  TRUE FALSE FALSE
/// ```
#[builtin("grepl(pattern, x, ignore.case = FALSE, perl = FALSE, fixed = FALSE, useBytes = FALSE)")]
fn grepl(
    cx: &mut Context,
    pattern: Text,
    First(x): First<Text>,
    #[gathers(ignore_case, perl, fixed, usebytes)] flags: Flags,
) -> Result<Value> {
    test(cx, &pattern, &x, flags)
}

/// The positions of the strings that `grepl` accepts, or with `invert` of the others. `value` gives the strings.
#[builtin(
    "grep(pattern, x, ignore.case = FALSE, perl = FALSE, value = FALSE, fixed = FALSE, useBytes = FALSE, invert = FALSE)"
)]
fn grep(
    cx: &mut Context,
    pattern: Text,
    x: Value,
    #[gathers(ignore_case, perl, fixed, usebytes)] flags: Flags,
    value: bool,
    invert: bool,
) -> Result<Value> {
    let strings = Text::new(cx, x.clone())?;
    let answers = test(cx, &pattern, &strings, flags)?;
    let answers = answers.cast::<Logical>(cx)?;
    let kept = || (0..answers.len()).filter(|&at| answers[at].get() != Some(invert));
    if !value {
        return Ok(kept().map(|at| if answers[at].is_na() { NA_INTEGER } else { at as i32 + 1 }).collect());
    }
    let names = names(x)?;
    let names = names.as_strings().map(|names| kept().map(|at| names[at].clone()).collect::<Vec<_>>());
    Ok(Value::strings(kept().map(|at| if answers[at].is_na() { Str::NA } else { strings[at].clone() }))
        .with_names(names))
}

/// `grep` that gives the strings unless told otherwise.
#[builtin(
    "grepv(pattern, x, ignore.case = FALSE, perl = FALSE, value = TRUE, fixed = FALSE, useBytes = FALSE, invert = FALSE)"
)]
fn grepv(
    cx: &mut Context,
    pattern: Text,
    x: Value,
    #[gathers(ignore_case, perl, fixed, usebytes)] flags: Flags,
    value: bool,
    invert: bool,
) -> Result<Value> {
    grep(cx, pattern, x, flags, value, invert)
}

enum Separator {
    Never,
    EveryCharacter,
    Pattern(Rc<Pattern>),
}

impl Separator {
    fn split(&self, text: &Str) -> Result<Value> {
        let pattern = match self {
            Separator::Pattern(pattern) if !text.is_na() => pattern,
            Separator::EveryCharacter if !text.is_na() => {
                let mut characters = allocate(text.chars().count())?;
                for c in text.chars() {
                    crate::value::poll_at(characters.len())?;
                    characters.push(Str::new(c.encode_utf8(&mut [0; 4])));
                }
                return Ok(characters.into());
            }
            _ => return Ok(text.clone().into()),
        };
        // As in GNU R each search starts afresh on what is left, so `^` can match again.
        let (mut pieces, mut rest) = (Vec::new(), text.as_str());
        while let Some(first) = rest.chars().next() {
            crate::value::poll_at(pieces.len())?;
            let found = match pattern.find(rest, 0)? {
                Some(found) if found.end == 0 => first.len_utf8()..first.len_utf8(),
                found => found.unwrap_or(rest.len()..rest.len()),
            };
            pieces.push(Str::new(&rest[..found.start]));
            rest = &rest[found.end..];
        }
        Ok(pieces.into())
    }
}

/// A list of the pieces of each string between the matches of `split`. An empty `split` gives the characters.
///
/// ```r
/// strsplit("a, b,c", ", *")[[1]]
/// #> [1] "a" "b" "c"
/// ```
#[builtin("strsplit(x, split, fixed = FALSE, perl = FALSE, useBytes = FALSE)")]
fn strsplit(cx: &mut Context, x: Value, split: Text, fixed: bool, perl: bool, usebytes: bool) -> Result<Value> {
    let Some(strings) = x.as_strings() else { bail!("non-character argument") };
    let mode = Flags { ignore_case: false, perl, fixed, usebytes }.mode(cx, &split, strings)?;
    let separator = |source: &Str| match source.get() {
        None => Ok(Separator::Never),
        Some("") => Ok(Separator::EveryCharacter),
        Some(_) => mode.compile(cx, source, strings).map(Separator::Pattern),
    };
    let separators = split.iter().map(separator).collect::<Result<Vec<_>>>()?;
    let mut separators = separators.iter().cycle();
    let pieces = |at: usize| separators.next().unwrap_or(&Separator::EveryCharacter).split(&strings[at]);
    Ok(tabulate(cx, strings.len(), pieces)?.with_names(x.names()))
}

/// The regular expression for a wildcard pattern, in which `*` is any text and `?` any character.
///
/// ```r
/// glob2rx("data_??.*")
/// #> [1] "^data_..\\."
/// ```
#[builtin("glob2rx(pattern, trim.head = FALSE, trim.tail = TRUE)")]
fn glob2rx(patterns: Text, trim_head: Result<bool>, trim_tail: Result<bool>) -> Result<Vec<Str>> {
    if patterns.is_empty() {
        return Ok(Vec::new());
    }
    let (trim_head, trim_tail) = (trim_head?, trim_tail?);
    let convert = |glob: &Str| {
        let mut regex = String::from("^");
        for c in glob.chars() {
            match c {
                '*' => regex.push_str(".*"),
                '?' => regex.push('.'),
                '.' | '(' | '[' | '{' => regex.extend(['\\', c]),
                _ => regex.push(c),
            }
        }
        regex.push('$');
        let regex = regex.strip_suffix(".*$").filter(|_| trim_tail).unwrap_or(&regex);
        Str::new(regex.strip_prefix("^.*").filter(|_| trim_head).unwrap_or(regex))
    };
    Ok(patterns.iter().map(convert).collect())
}

builtins![grepl, grep, grepv, strsplit, glob2rx];
