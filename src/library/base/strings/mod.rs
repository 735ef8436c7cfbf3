//! Strings, and what the functions on them share. All text is UTF-8, and positions count characters.

pub mod case;
pub mod codes;
pub mod iconv;
pub mod measure;
pub mod names;
pub mod partial;
pub mod paths;
pub mod radix;
pub mod slice;
pub mod wrap;

use std::ops::{Deref, Range};

use crate::eval::FromArgument;
use crate::library::prelude::*;

/// R's limit, in bytes.
pub const LONGEST_STRING: usize = i32::MAX as usize;

/// An argument that is made character, as by `as.character`, unless it is already.
pub struct Text(pub Value);

impl Text {
    #[inline]
    pub fn new(cx: &mut Context, value: Value) -> Result<Text> {
        Ok(Text(if value.type_of() == Type::Character { value } else { cx.call_base("as.character", [value])? }))
    }

    /// The string of an argument called `name` that should have just one.
    #[inline]
    pub fn single(&self, cx: &mut Context, name: &str) -> Result<&Str> {
        if self.len() > 1 {
            cx.warn(&format!("argument '{name}' has length > 1 and only the first element will be used"))?;
        }
        self.first().ok_or_else(|| Error::invalid(name))
    }

    /// Changes each string that is not NA, keeping the attributes. `change` is lent an empty buffer.
    #[inline]
    pub fn map(&self, cx: &mut Context, mut change: impl FnMut(&mut String, &Str) -> Result<Str>) -> Result<Value> {
        let mut buffer = String::new();
        let changed = tabulate(cx, self.len(), |at| {
            buffer.clear();
            if self[at].is_na() { Ok(Str::NA) } else { change(&mut buffer, &self[at]) }
        })?;
        modelled_on(changed, &self.0, |_| true)
    }
}

impl FromArgument for Text {
    #[inline]
    fn from_value(cx: &mut Context, value: Value, _: &str) -> Result<Text> {
        Text::new(cx, value)
    }
}

impl Deref for Text {
    type Target = [Str];

    #[inline]
    fn deref(&self) -> &[Str] {
        self.0.as_strings().unwrap_or_default()
    }
}

/// The vector of `make` of each position below `len`. One element is made without allocating.
#[inline]
pub fn tabulate<T: Element>(cx: &mut Context, len: usize, mut make: impl FnMut(usize) -> Result<T>) -> Result<Value> {
    if len == 1 && T::TYPE.is_atomic() {
        return Ok(make(0)?.into_value());
    }
    let mut results = allocate(len)?;
    for at in 0..len {
        cx.poll()?;
        results.push(make(at)?);
    }
    Ok(results.into())
}

/// `result`, with those attributes of `model` whose name passes `keep`.
#[inline]
pub fn modelled_on(result: Value, model: &Value, keep: fn(&str) -> bool) -> Result<Value> {
    match model.as_vector() {
        Some(vector) if !vector.attributes.is_empty() => result.with_attributes(vector.attributes.filter(keep)),
        _ => Ok(result),
    }
}

/// The element for position `at` of a vector that is recycled, and not empty.
#[inline]
pub fn recycled<T>(elements: &[T], at: usize) -> &T {
    match elements {
        [only] => only,
        _ => elements.get(at).unwrap_or_else(|| &elements[at % elements.len()]),
    }
}

/// The length of the result of recycling vectors of two lengths.
pub fn longer(a: usize, b: usize) -> usize {
    if a == 0 || b == 0 { 0 } else { a.max(b) }
}

#[inline]
pub fn check_size(bytes: usize) -> Result<()> {
    if bytes > LONGEST_STRING {
        bail!("R character strings are limited to 2^31-1 bytes");
    }
    crate::value::make_room(bytes)
}

/// `text`, `count` times over.
pub fn repeated(text: &str, count: usize) -> Result<String> {
    let bytes = text.len().saturating_mul(count);
    check_size(bytes)?;
    if bytes > 1 << 24 {
        // Neither this string nor its copy as an element can fail gently, so the room for both is tried first.
        crate::value::check_room::<u8>(2 * bytes)?;
    }
    Ok(text.repeat(count))
}

/// Adds to a string whose size a script controls.
#[inline]
pub fn append(out: &mut String, text: &str) -> Result<()> {
    check_size(out.len() + text.len()).map(|()| out.push_str(text))
}

/// Converts between positions and bytes in one string. It walks from where it last was, so a pass is linear.
pub struct Ruler<'a> {
    text: &'a str,
    counts_bytes: bool,
    position: usize,
    byte: usize,
}

impl<'a> Ruler<'a> {
    #[inline]
    pub fn new(text: &'a Str, counts_bytes: bool) -> Ruler<'a> {
        Ruler { text, counts_bytes: counts_bytes || text.is_ascii(), position: 0, byte: 0 }
    }

    /// How many characters come before `byte`.
    pub fn position(&mut self, byte: usize) -> usize {
        self.position = match byte < self.byte {
            _ if self.counts_bytes => byte,
            true => self.position - self.text[byte..self.byte].chars().count(),
            false => self.position + self.text[self.byte..byte].chars().count(),
        };
        self.byte = byte;
        self.position
    }

    /// The bytes of up to `len` characters after the first `skipped`.
    #[inline]
    pub fn bytes(&mut self, skipped: usize, len: usize) -> Range<usize> {
        self.seek(skipped)..self.seek(skipped.saturating_add(len))
    }

    #[inline]
    fn seek(&mut self, position: usize) -> usize {
        if self.counts_bytes {
            return self.text.floor_char_boundary(position);
        }
        while self.position > position {
            (self.position, self.byte) = (self.position - 1, self.text.floor_char_boundary(self.byte - 1));
        }
        while self.position < position && self.byte < self.text.len() {
            (self.position, self.byte) = (self.position + 1, self.text.ceil_char_boundary(self.byte + 1));
        }
        self.byte
    }
}
