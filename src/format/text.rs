//! Text on a terminal: its width, its padding and its escapes.

use std::borrow::Cow;

use unicode_width::UnicodeWidthChar;

use crate::syntax::is_syntactic_name;
use crate::value::Str;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Justify {
    Left,
    Right,
    Centre,
    /// No padding at all.
    None,
}

/// The columns that `text` takes.
#[inline]
pub fn width(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.chars().map(char_width).sum() }
}

/// As much of the start of `text` as fits in `columns`.
pub fn truncate(text: &str, columns: usize) -> &str {
    let mut used = 0;
    let overflows = |c: char| {
        used += char_width(c);
        used > columns
    };
    &text[..text.find(overflows).unwrap_or(text.len())]
}

fn char_width(c: char) -> usize {
    c.width().unwrap_or(1)
}

#[inline]
pub fn write_spaces(out: &mut String, count: usize) {
    out.extend(std::iter::repeat_n(' ', count));
}

impl Justify {
    /// Writes `text` in a field of at least `columns`.
    #[inline]
    pub fn write(self, out: &mut String, text: &str, columns: usize) {
        self.write_padded(out, text, columns.saturating_sub(width(text)));
    }

    pub fn padded(self, text: &str, columns: usize) -> String {
        let mut out = String::new();
        self.write(&mut out, text, columns);
        out
    }

    #[inline]
    pub fn write_padded(self, out: &mut String, text: &str, spaces: usize) {
        let (before, after) = match self {
            Justify::Left => (0, spaces),
            Justify::Right => (spaces, 0),
            Justify::Centre => (spaces / 2, spaces.div_ceil(2)),
            Justify::None => (0, 0),
        };
        write_spaces(out, before);
        out.push_str(text);
        write_spaces(out, after);
    }
}

/// `text` as it would be typed: between `quote`s if there is one, with escapes for what cannot be seen.
pub fn escape(text: &str, quote: Option<char>) -> Cow<'_, str> {
    let is_invisible = |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}');
    if quote.is_none() && !text.contains(|c| c == '\\' || is_invisible(c)) {
        return text.into();
    }
    let mut out = String::with_capacity(text.len() + 2);
    out.extend(quote);
    for c in text.chars() {
        match c {
            '\x07'..='\r' => out.extend(['\\', b"abtnvfr"[c as usize - 7].into()]),
            _ if c == '\\' || Some(c) == quote => out.extend(['\\', c]),
            _ if !is_invisible(c) => out.push(c),
            _ if c.is_ascii() => out.push_str(&format!("\\{:03o}", u32::from(c))),
            _ => out.push_str(&format!("\\u{:04x}", u32::from(c))),
        }
    }
    out.extend(quote);
    out.into()
}

/// A name as code, between `quote`s if it needs them.
pub fn quote_name(name: &str, quote: char) -> Cow<'_, str> {
    if is_syntactic_name(name) { name.into() } else { escape(name, Some(quote)) }
}

pub fn join(strings: &[Str], separator: &str) -> String {
    strings.iter().map(Str::as_str).collect::<Vec<_>>().join(separator)
}
