//! R's string element, also used for names: immutable text or NA, in one word.
//!
//! Up to seven bytes live in the word itself, so most names need no allocation and compare in one
//! instruction. Longer text is reference-counted. One word is what lets a `Value` hold a string and
//! still return in registers.
//!
//! Invariant: text that fits the word is always stored there, so equal short strings have equal words.
#![allow(unsafe_code)]

use std::alloc::{self, Layout};
use std::cell::Cell;
use std::hash::{Hash, Hasher};
use std::num::NonZero;
use std::ops::Deref;
use std::ptr::NonNull;
use std::{fmt, slice, str};

use super::Charge;

const _: () = assert!(cfg!(target_endian = "little") && size_of::<usize>() == 8);

// The first byte of an inline string. Headers are aligned, so a pointer never has `INLINE` set.
const INLINE: u8 = 0b1;
const LENGTH: u8 = 0b1110;
const MISSING: u8 = 0b1_0000;
const INLINE_CAPACITY: usize = 7;

/// Precedes the bytes of a long string.
#[repr(C)]
struct Header {
    owners: Cell<usize>,
    /// Twice the length, plus one if the text is ASCII.
    size: usize,
    _charge: Charge,
}

impl Header {
    #[inline]
    fn len(&self) -> usize {
        self.size >> 1
    }
}

/// Text or NA. As a `str`, NA reads "NA", which is what pasting it gives.
#[repr(transparent)]
pub struct Str(NonNull<Header>);

impl Str {
    pub const NA: Str = Str::inline(b"NA", MISSING);
    pub const EMPTY: Str = Str::short("");

    /// A constant of at most seven bytes.
    #[inline(always)]
    pub const fn short(text: &str) -> Str {
        Str::inline(text.as_bytes(), 0)
    }

    #[inline]
    pub fn new(text: &str) -> Str {
        if text.len() <= INLINE_CAPACITY { Str::short(text) } else { Str::allocate(text) }
    }

    #[inline]
    pub fn is_na(&self) -> bool {
        self.word() == Str::NA.word()
    }

    /// The text, unless this is NA.
    #[inline]
    pub fn get(&self) -> Option<&str> {
        (!self.is_na()).then(|| self.as_str())
    }

    #[inline]
    pub fn as_str(&self) -> &str {
        let (start, len) = match self.header() {
            // SAFETY: `allocate` put the bytes right after the header, in the same allocation.
            Some(header) => (unsafe { self.0.add(1) }.cast::<u8>().as_ptr().cast_const(), header.len()),
            None => ((&raw const self.0).cast::<u8>().wrapping_add(1), usize::from(self.word() as u8 & LENGTH) >> 1),
        };
        // SAFETY: both places hold `len` bytes copied from a `str`, and live as long as `self`.
        unsafe { str::from_utf8_unchecked(slice::from_raw_parts(start, len)) }
    }

    /// Takes no pass over the text, so a loop over the positions in a long string stays linear.
    #[inline]
    pub fn is_ascii(&self) -> bool {
        self.header().map_or(self.word() & 0x8080_8080_8080_8000 == 0, |header| header.size & 1 == 1)
    }

    #[inline(always)]
    const fn inline(bytes: &[u8], flags: u8) -> Str {
        assert!(bytes.len() <= INLINE_CAPACITY);
        let mut word = (INLINE | flags | (bytes.len() as u8) << 1) as usize;
        let mut at = 0;
        while at < bytes.len() {
            word |= (bytes[at] as usize) << (8 * (at + 1));
            at += 1;
        }
        Str(NonNull::without_provenance(NonZero::new(word).expect("the inline bit is set")))
    }

    fn allocate(text: &str) -> Str {
        let layout = Str::layout(text.len());
        // SAFETY: the layout is not empty, and has room for the header followed by the text.
        unsafe {
            let Some(header) = NonNull::new(alloc::alloc(layout).cast::<Header>()) else {
                alloc::handle_alloc_error(layout)
            };
            let size = text.len() << 1 | usize::from(text.is_ascii());
            header.write(Header { owners: Cell::new(1), size, _charge: Charge::new(|| layout.size()) });
            header.add(1).cast::<u8>().as_ptr().copy_from_nonoverlapping(text.as_ptr(), text.len());
            Str(header)
        }
    }

    /// # Safety
    /// `header` must come from `allocate`, and not be used again.
    unsafe fn free(header: NonNull<Header>) {
        // SAFETY: the header is read this once, and `allocate` used the same layout.
        unsafe { alloc::dealloc(header.as_ptr().cast(), Str::layout(header.read().len())) }
    }

    fn layout(len: usize) -> Layout {
        Layout::from_size_align(size_of::<Header>() + len, align_of::<Header>()).expect("the text is in memory")
    }

    #[inline]
    fn word(&self) -> usize {
        self.0.addr().get()
    }

    #[inline]
    fn header(&self) -> Option<&Header> {
        if self.word() as u8 & INLINE != 0 {
            return None;
        }
        // SAFETY: without the inline bit the word points at a header that this string co-owns.
        Some(unsafe { self.0.as_ref() })
    }
}

impl Clone for Str {
    #[inline]
    fn clone(&self) -> Str {
        if let Some(header) = self.header() {
            header.owners.update(|owners| owners + 1);
        }
        Str(self.0)
    }
}

impl Drop for Str {
    #[inline]
    fn drop(&mut self) {
        let Some(header) = self.header() else { return };
        header.owners.update(|owners| owners - 1);
        if header.owners.get() == 0 {
            // SAFETY: this was the last owner.
            unsafe { Str::free(self.0) }
        }
    }
}

impl PartialEq for Str {
    #[inline]
    fn eq(&self, other: &Str) -> bool {
        self.word() == other.word()
            || ((self.word() | other.word()) as u8 & INLINE == 0 && self.as_str() == other.as_str())
    }
}

impl Eq for Str {}

impl PartialEq<str> for Str {
    #[inline]
    fn eq(&self, other: &str) -> bool {
        self.get() == Some(other)
    }
}

impl Hash for Str {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self.header() {
            Some(_) => state.write(self.as_bytes()),
            None => state.write_usize(self.word()),
        }
    }
}

impl Default for Str {
    fn default() -> Str {
        Str::EMPTY
    }
}

impl Deref for Str {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        self.as_str()
    }
}

impl AsRef<str> for Str {
    #[inline]
    fn as_ref(&self) -> &str {
        self
    }
}

impl From<&str> for Str {
    #[inline]
    fn from(text: &str) -> Str {
        Str::new(text)
    }
}

impl From<String> for Str {
    fn from(text: String) -> Str {
        Str::new(&text)
    }
}

impl fmt::Display for Str {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self)
    }
}

impl fmt::Debug for Str {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.get() {
            Some(text) => text.fmt(f),
            None => f.write_str("NA"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_survives_on_both_sides_of_the_inline_limit() {
        let alphabet = "abcdé数ghijklmnopqrstuvwxyz";
        for (end, _) in alphabet.char_indices() {
            let text = &alphabet[..end];
            let copy = Str::new(text).clone();
            assert_eq!(copy.get(), Some(text));
            assert_eq!(copy, Str::new(text));
            assert_eq!(copy.is_ascii(), text.is_ascii());
            assert_ne!(copy, Str::new(alphabet));
        }
    }

    #[test]
    fn na_is_not_the_text_na() {
        assert_ne!(Str::NA, Str::new("NA"));
        assert_eq!((Str::NA.as_str(), Str::NA.get()), ("NA", None));
    }
}
