//! Making names that are valid, distinct or short.

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::Text;
use crate::eval::FromArgument;
use crate::library::choice::choice;
use crate::library::prelude::*;
use crate::syntax::is_syntactic_name;
use crate::value::decimal;

/// Numbers the repeats among `names`, taking them in the given order.
pub fn make_distinct(names: &mut [Str], order: impl Iterator<Item = usize>, separator: &str) -> Result<()> {
    // Equal names share the slot in `uses` of the first of them.
    let mut taken = FxHashMap::with_capacity_and_hasher(names.len(), FxBuildHasher);
    let slots = Vec::from_iter((0..).zip(names.iter()).map(|(at, name)| *taken.entry(name.clone()).or_insert(at)));
    let (mut uses, mut text) = (vec![0_usize; names.len()], String::new());
    for at in order {
        crate::value::poll_at(at)?;
        let count = &mut uses[slots[at]];
        while *count > 0 {
            text.clear();
            text.extend([names[at].as_str(), separator]);
            decimal::write_integer(&mut text, *count);
            let numbered = Str::new(&text);
            if taken.insert(numbered.clone(), at).is_none() {
                names[at] = numbered;
                break;
            }
            *count += 1;
        }
        *count += 1;
    }
    Ok(())
}

/// Makes strings distinct by adding `sep` and a number to each repeat.
///
/// ```r
/// make.unique(c("a", "a", "a"))
/// #> [1] "a"   "a.1" "a.2"
/// ```
#[builtin(r#"make.unique(names, sep = ".")"#)]
fn make_unique(names: Value, separator: Str) -> Result<Vec<Str>> {
    let Some(mut distinct) = names.as_strings().map(Vec::from) else { bail!("'names' must be a character vector") };
    make_distinct(&mut distinct, 0..names.len(), &separator)?;
    Ok(distinct)
}

fn valid_name(name: &str, allows_underscore: bool) -> Str {
    let starts_well = match name.strip_prefix('.') {
        Some(rest) => !rest.starts_with(|c: char| c.is_ascii_digit()),
        None => name.starts_with(char::is_alphabetic),
    };
    let mut valid = String::from(if starts_well { "" } else { "X" });
    valid.extend(name.chars().map(|c| if c.is_alphanumeric() || (c == '_' && allows_underscore) { c } else { '.' }));
    // What remains wrong is a reserved word.
    valid.extend((!is_syntactic_name(&valid) && !valid.starts_with('.')).then_some('.'));
    valid.into()
}

/// Makes each string a name that needs no backticks. With `unique`, those that were valid already keep their form.
///
/// ```r
/// make.names(c("a b", "1st", "if"))
/// #> [1] "a.b"  "X1st" "if."
/// ```
#[builtin("make.names(names, unique = FALSE, allow_ = TRUE)")]
fn make_names(names: Text, unique: bool, Leading(allows_underscore): Leading<bool>) -> Result<Vec<Str>> {
    let mut valid: Vec<Str> = names.iter().map(|name| valid_name(name, allows_underscore)).collect();
    if unique {
        let (kept, changed): (Vec<usize>, Vec<usize>) = (0..names.len()).partition(|&at| names[at] == valid[at]);
        make_distinct(&mut valid, kept.into_iter().chain(changed), ".")?;
    }
    Ok(valid)
}

/// A kind of character, and whether it must end a word.
type Expendable = (fn(char) -> bool, bool);

/// What is dropped from a name, in turn.
const EXPENDABLE: [Expendable; 5] =
    [(is_vowel, true), (is_vowel, false), (char::is_lowercase, true), (char::is_lowercase, false), (|_| true, false)];

fn is_vowel(c: char) -> bool {
    matches!(c, 'a' | 'e' | 'i' | 'o' | 'u' | 'à'..='å' | 'è'..='ï' | 'ò'..='ö' | 'ø'..='ü')
}

/// Drops characters from the right, never the first of a word, until only `len` are left besides the spaces.
fn shorten(name: &str, len: usize, by_class: bool) -> Str {
    let mut kept: Vec<char> = name.chars().collect();
    let mut excess = kept.iter().filter(|c| !c.is_whitespace()).count().saturating_sub(len);
    for &(is_expendable, ends_word) in &EXPENDABLE[if by_class { 0 } else { EXPENDABLE.len() - 1 }..] {
        if excess == 0 || !kept.iter().any(|&c| is_expendable(c)) {
            continue;
        }
        let mut reversed: Vec<char> = Vec::with_capacity(kept.len());
        while let Some(c) = kept.pop() {
            let is_inner = !c.is_whitespace() && kept.last().is_some_and(|before| !before.is_whitespace());
            let is_placed = !ends_word || reversed.last().is_none_or(|after| after.is_whitespace());
            if excess > 0 && is_inner && is_placed && is_expendable(c) { excess -= 1 } else { reversed.push(c) }
        }
        kept.extend(reversed.into_iter().rev());
    }
    let keeps_spaces = kept.len() <= len;
    kept.into_iter().filter(|c| keeps_spaces || !c.is_whitespace()).collect::<String>().into()
}

fn reversed(text: &str) -> String {
    text.chars().rev().collect()
}

/// Abbreviations of distinct names. Unless `strict`, those that clash grow until they differ.
fn abbreviations(names: &[&Str], len: usize, by_class: bool, strict: bool, both_sides: bool) -> Result<Vec<Str>> {
    let mut short = Vec::from_iter(names.iter().copied().cloned());
    let mut clashing = Vec::from_iter((0..names.len()).filter(|&at| !names[at].is_na()));
    for len in len.. {
        crate::value::poll()?;
        clashing.iter().for_each(|&at| short[at] = shorten(names[at], len, by_class));
        if strict {
            break;
        } else if both_sides {
            let mut seen = FxHashSet::default();
            for at in (0..names.len()).filter(|&at| !seen.insert(&short[at])).collect::<Vec<_>>() {
                short[at] = reversed(&shorten(&reversed(names[at]), len, by_class)).into();
            }
        }
        let mut uses = FxHashMap::<&Str, usize>::default();
        short.iter().for_each(|short| *uses.entry(short).or_default() += 1);
        clashing = (0..names.len()).filter(|&at| uses[&short[at]] > 1 && short[at] != *names[at]).collect();
        if clashing.is_empty() {
            break;
        }
    }
    Ok(short)
}

/// Shortens strings to `minlength` characters, vowels first. Unless `strict`, distinct ones stay distinct: they grow,
/// or with `method = "both.sides"` first try to keep their ends.
///
/// ```r
/// abbreviate("Statistics", 5, named = FALSE)
/// #> [1] "Sttst"
/// ```
#[builtin(
    r#"abbreviate(names.arg, minlength = 4L, use.classes = TRUE, dot = FALSE, strict = FALSE, method = c("left.kept", "both.sides"), named = TRUE)"#
)]
fn abbreviate(
    cx: &mut Context,
    names: Text,
    len: Value,
    Leading(by_class): Leading<bool>,
    dot: bool,
    strict: bool,
    method: Option<Value>,
    named: bool,
) -> Result<Value> {
    let leaves_nothing = cx.call_base("<=", [len.clone(), 0.into()])?;
    if bool::from_value(cx, leaves_nothing, "minlength")? {
        return Ok(Value::strings(names.iter().map(|_| Str::EMPTY)).with_names(named.then_some(&names[..])));
    }
    let len = i32::from_value(cx, len, "minlength")? as usize;
    if names.iter().any(|name| !name.is_ascii() && name.chars().count() > len) {
        cx.warn("abbreviate used with non-ASCII chars")?;
    }
    let both_sides = !strict && choice(method, &["left.kept", "both.sides"])? == "both.sides";
    let names: Vec<Str> =
        names.iter().map(|name| name.get().map_or(Str::NA, |name| name.trim_matches(' ').into())).collect();
    let mut seen = FxHashSet::default();
    let distinct = Vec::from_iter(names.iter().filter(|&name| seen.insert(name)));
    let short = abbreviations(&distinct, len, by_class, strict, both_sides)?;
    let short: FxHashMap<&Str, Str> = distinct.into_iter().zip(short).collect();
    let mark =
        |name: &Str| if dot && short[name] != *name { format!("{}.", short[name]).into() } else { short[name].clone() };
    Ok(Value::strings(names.iter().map(mark)).with_names(named.then_some(&names[..])))
}

builtins![make_unique, make_names, abbreviate];
