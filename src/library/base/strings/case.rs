//! Exchanging characters for others: case, and `chartr`.

use rustc_hash::FxHashMap;

use super::Text;
use crate::library::prelude::*;

#[derive(Clone, Copy)]
pub enum Case {
    Lower,
    Upper,
}

impl Case {
    /// One character always gives one, so `ß` has no upper case.
    pub fn write(self, out: &mut String, text: &str) {
        let start = out.len();
        match (self, text.is_ascii()) {
            (Case::Lower, false) => out.extend(text.chars().map(|c| c.to_lowercase().next().unwrap_or(c))),
            (Case::Upper, false) => {
                out.extend(
                    text.chars().map(|c| c.to_uppercase().next().filter(|_| c.to_uppercase().len() == 1).unwrap_or(c)),
                );
            }
            (_, true) => {
                out.push_str(text);
                let added = &mut out[start..];
                if let Case::Upper = self { added.make_ascii_uppercase() } else { added.make_ascii_lowercase() }
            }
        }
    }
}

/// The strings in lower case, or in upper case with `upper`.
#[builtin("casefold(x, upper = FALSE)")]
fn casefold(cx: &mut Context, x: Text, upper: bool) -> Result<Value> {
    x.map(cx, |out, text| {
        if upper { Case::Upper } else { Case::Lower }.write(out, text);
        Ok(Str::new(out))
    })
}

/// The strings in lower case.
#[builtin("tolower(x)")]
fn tolower(cx: &mut Context, x: Text) -> Result<Value> {
    casefold(cx, x, false)
}

/// The strings in upper case.
#[builtin("toupper(x)")]
fn toupper(cx: &mut Context, x: Text) -> Result<Value> {
    casefold(cx, x, true)
}

/// The characters of `listing`, in which `a-c` stands for `abc`.
fn expand_ranges(listing: &str) -> Result<Vec<char>> {
    let (listing, mut expanded) = (Vec::from_iter(listing.chars()), Vec::new());
    let mut rest = &listing[..];
    while !rest.is_empty() {
        let (first, last, used) =
            if let [first, '-', last, ..] = *rest { (first, last, 3) } else { (rest[0], rest[0], 1) };
        if last < first {
            bail!("decreasing range specification ('{first}-{last}')");
        }
        expanded.extend(first..=last);
        rest = &rest[used..];
    }
    Ok(expanded)
}

/// Changes each character listed in `old` to the one at the same place in `new`. Both may have ranges, as `a-f`.
///
/// ```r
/// chartr("ACGT", "TGCA", "GATTACA")
/// #> [1] "CTAATGT"
/// ```
#[builtin("chartr(old, new, x)")]
fn chartr(cx: &mut Context, old: Value, new: Value, x: Text) -> Result<Value> {
    let mut listed = |listing: Value, name| {
        expand_ranges(Text(listing).single(cx, name)?.get().ok_or_else(|| Error::invalid(name))?)
    };
    let (old, new) = (listed(old, "old")?, listed(new, "new")?);
    if old.len() > new.len() {
        bail!("'old' is longer than 'new'");
    }
    let changes: FxHashMap<char, char> = old.into_iter().zip(new).collect();
    let change = |c: char| changes.get(&c).copied().unwrap_or(c);
    let ascii: [char; 128] = std::array::from_fn(|code| change((code as u8).into()));
    x.map(cx, |out, text| {
        out.extend(text.chars().map(|c| ascii.get(c as usize).copied().unwrap_or_else(|| change(c))));
        Ok(Str::new(out))
    })
}

/// Put in lower case, unless they open the title or follow a colon.
const MINOR_WORDS: &str = "a an and are as at be but by en for from if in into is nor not of on or per so than that the to v v. via vs vs. with";
/// Left as they are written.
const FREE_WORDS: &str = "above after all along also among any both can few ggplot2 i.e. it less log many may more over some \
                          their then this under until using von when where which will without yet you your";

/// English titles with their principal words capitalised. Words in single quotes, or with a capital inside, stay as they are.
///
/// ```r
/// tools::toTitleCase("the lord of the rings")
/// #> [1] "The Lord of the Rings"
/// ```
#[builtin("toTitleCase(text)")]
fn to_title_case(cx: &mut Context, titles: Value) -> Result<Value> {
    const BREAKS: [char; 9] = [' ', '-', '/', '(', ')', '"', '\n', '\t', ','];
    let is_among = |words: &str, word: &str| words.split(' ').any(|listed| listed == word);
    if titles.type_of() != Type::Character {
        bail!("'text' must be a character vector");
    }
    Text(titles.labels()?).map(cx, |out, title| {
        for piece in title.split_inclusive(BREAKS) {
            if matches!(piece.trim_end_matches(BREAKS).as_bytes(), [b'\'', .., b'\'']) {
                out.push_str(piece);
                continue;
            }
            let (opening, piece) = piece.split_at(usize::from(piece.starts_with('\'')));
            out.push_str(opening);
            let word = piece.trim_end_matches(BREAKS);
            // A comma counts as a letter of the word before it, which is then in no list.
            let listed = if piece.ends_with(',') { piece } else { word };
            let (initial, rest) = word.split_at(word.ceil_char_boundary(1));
            let opens = out.is_empty() || out.ends_with(": ") || out.ends_with("- ") || out.ends_with('"');
            if !opens && is_among(MINOR_WORDS, &listed.to_lowercase()) {
                Case::Lower.write(out, piece);
            } else if rest.is_empty() || is_among(FREE_WORDS, listed) || rest.contains(char::is_uppercase) {
                out.push_str(piece);
            } else {
                Case::Upper.write(out, initial);
                out.push_str(&piece[initial.len()..]);
            }
        }
        Ok(Str::new(out))
    })
}

builtins![casefold, tolower, toupper, chartr, to_title_case];
