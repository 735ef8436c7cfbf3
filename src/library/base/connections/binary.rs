//! Numbers and strings as bytes.

use super::{Destination, Origin};
use crate::eval::FromArgument;
use crate::library::base::files::Input;
use crate::library::base::strings::recycled;
use crate::library::prelude::*;

builtins!(read_bin, write_bin, read_char, write_char);

/// The bits of `x` as GNU R has them. Its NA is a signalling NaN, and ours a quiet one.
#[inline]
pub fn stored_bits(x: f64) -> u64 {
    if crate::value::is_na_real(x) { 0x7FF0_0000_0000_07A2 } else { x.to_bits() }
}

/// How one number is laid out.
struct Layout {
    size: usize,
    is_big_endian: bool,
}

impl Layout {
    fn new(kind: Type, size: Option<f64>, endian: Option<Str>) -> Result<Layout> {
        let sizes: &[usize] = match kind {
            Type::Logical | Type::Integer => &[4, 1, 2, 8],
            Type::Double => &[8, 4],
            Type::Complex => &[16],
            _ => &[1],
        };
        let size = size.filter(|size| !size.is_nan() && kind != Type::Character).map_or(sizes[0], |size| size as usize);
        if !sizes.contains(&size) {
            bail!("size {size} is unknown on this machine");
        }
        let is_big_endian = match endian.as_deref() {
            None | Some("little") => false,
            Some("big" | "swap") => true,
            Some(_) => return Err(Error::invalid("endian")),
        };
        // A complex number is two doubles, each in that order.
        Ok(Layout { size: size.min(8), is_big_endian })
    }

    /// Turns this layout's order of bytes into little-endian, or back.
    fn reorder(&self, bytes: &mut [u8]) {
        if self.is_big_endian {
            bytes.chunks_exact_mut(self.size).for_each(<[u8]>::reverse);
        }
    }

    fn words(&self, bytes: &[u8]) -> impl Iterator<Item = u64> {
        bytes.chunks_exact(self.size).map(|bytes| bytes.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)))
    }

    fn bytes(&self, words: impl Iterator<Item = u64>) -> Vec<u8> {
        let mut bytes = Vec::new();
        words.for_each(|word| bytes.extend_from_slice(&word.to_le_bytes()[..self.size]));
        self.reorder(&mut bytes);
        bytes
    }
}

fn text_of(bytes: &[u8]) -> Result<Str> {
    str::from_utf8(bytes).map(Str::new).map_err(|_| Error::new("the bytes read are not valid UTF-8 text"))
}

/// The next string, up to a zero byte or the end.
fn read_string(input: &mut Input) -> Result<Option<Str>> {
    let mut bytes = Vec::new();
    while let ready @ [_, ..] = input.peek()?
        && let count = memchr::memchr(0, ready).map_or(ready.len(), |at| at + 1)
    {
        input.take_bytes(count, &mut bytes)?;
        if let Some(text) = bytes.strip_suffix(&[0]) {
            return text_of(text).map(Some);
        }
    }
    (!bytes.is_empty()).then(|| text_of(&bytes)).transpose()
}

/// Up to `n` values of the type that `what` has or names, from a file, a binary connection or a raw vector.
///
/// `size` is the bytes of each number, and `endian` their order, `"little"` or `"big"`. Integers of one or two bytes
/// may be unsigned. A string ends with a zero byte.
///
/// ```r
/// readBin(as.raw(c(1, 0, 0, 1)), "integer", n = 2, size = 2)
/// #> [1]   1 256
/// ```
#[builtin("readBin(con, what, n = 1L, size = NA_integer_, signed = TRUE, endian = .Platform$endian)")]
fn read_bin(
    cx: &mut Context,
    con: Value,
    what: Value,
    count: usize,
    size: Option<f64>,
    is_signed: bool,
    endian: Option<Str>,
) -> Result<Value> {
    let named = what.as_string().and_then(|name| Type::of_vector_mode(if name == "int" { "integer" } else { name }));
    let kind =
        Some(named.unwrap_or(what.type_of())).filter(|kind| kind.is_atomic()).ok_or_else(|| Error::invalid("what"))?;
    let layout = Layout::new(kind, size, endian)?;
    if !is_signed && (kind != Type::Integer || layout.size > 2) {
        cx.warn("'signed = FALSE' is only valid for integers of sizes 1 and 2")?;
    }
    Origin::or_bytes(cx, con, "con")?.read_as_stored(cx, |input| {
        if kind == Type::Character {
            return (0..count).map_while(|_| read_string(input).transpose()).collect();
        }
        let mut bytes = Vec::new();
        input.take_bytes(count * if kind == Type::Complex { 16 } else { layout.size }, &mut bytes)?;
        layout.reorder(&mut bytes);
        let unused = 64 - 8 * layout.size;
        let whole = |word: u64| if is_signed { ((word << unused) as i64 >> unused) as i32 } else { word as i32 };
        let words = layout.words(&bytes);
        Ok(match kind {
            Type::Integer => words.map(whole).collect(),
            Type::Logical => words.map(whole).map(|x| Logical::from((!x.is_na()).then_some(x != 0))).collect(),
            Type::Double if layout.size == 4 => words.map(|word| f64::from(f32::from_bits(word as u32))).collect(),
            Type::Double => words.map(f64::from_bits).collect(),
            Type::Complex => Vec::from_iter(words.map(f64::from_bits))
                .as_chunks()
                .0
                .iter()
                .map(|&[re, im]| Complex64::new(re, im))
                .collect(),
            _ => {
                drop(words);
                bytes.into()
            }
        })
    })
}

/// Writes `bytes` to `con`, or gives them if that is a raw vector.
fn deliver(cx: &mut Context, bytes: Vec<u8>, con: Value) -> Result<Value> {
    cx.visible = con.type_of() == Type::Raw;
    if cx.visible {
        return Ok(bytes.into());
    }
    let mut out = Destination::from_value(cx, con, "con")?.writer(cx, false)?;
    out.send_bytes(&bytes)?;
    out.finish(cx)
}

/// Writes a vector's elements as bytes, as `readBin` reads them. With a raw vector for `con`, it gives the bytes.
/// Strings are always UTF-8, so `useBytes` changes nothing.
///
/// ```r
/// writeBin(258L, raw(), endian = "big")
/// #> [1] 00 00 01 02
/// ```
#[builtin("writeBin(object, con, size = NA_integer_, endian = .Platform$endian, useBytes = FALSE)", transparent)]
fn write_bin(cx: &mut Context, x: Value, con: Value, size: Option<f64>, endian: Option<Str>, _: bool) -> Result<Value> {
    if !x.type_of().is_atomic() || x.attributes().iter().any(|(name, _)| name != "names") {
        bail!("can only write vector objects");
    }
    let layout = Layout::new(x.type_of(), size, endian)?;
    let bytes = match x.elements()? {
        Elements::Raw(bytes) => bytes.to_vec(),
        Elements::Character(strings) => strings.iter().flat_map(|text| text.bytes().chain([0])).collect(),
        Elements::Double(xs) if layout.size == 4 => layout.bytes(xs.iter().map(|&x| (x as f32).to_bits().into())),
        Elements::Double(xs) => layout.bytes(xs.iter().map(|&x| stored_bits(x))),
        Elements::Complex(zs) => layout.bytes(zs.iter().flat_map(|z| [z.re, z.im].map(stored_bits))),
        _ => layout.bytes(x.cast::<i32>(cx)?.iter().map(|&x| i64::from(x) as u64)),
    };
    deliver(cx, bytes, con)
}

fn counts(cx: &mut Context, given: &Value) -> Result<Vec<usize>> {
    (0..given.len()).map(|at| usize::from_value(cx, given.element(at)?, "nchars")).collect()
}

/// Strings of `nchars` characters, or with `useBytes` of that many bytes, from a file, a connection or a raw vector.
/// Line ends stay as they are.
///
/// ```r
/// readChar(charToRaw("abcde"), c(2, 3))
/// #> [1] "ab"  "cde"
/// ```
#[builtin("readChar(con, nchars, useBytes = FALSE)")]
fn read_char(cx: &mut Context, con: Value, lengths: Value, counts_bytes: bool) -> Result<Vec<Str>> {
    let lengths = counts(cx, &lengths)?;
    let begins_character = |byte: &&u8| counts_bytes || **byte & 0xC0 != 0x80;
    let read_one = |input: &mut Input, mut wanted: usize| {
        let (mut bytes, is_empty) = (Vec::new(), wanted == 0);
        while let ready @ [_, ..] = input.peek()? {
            let mut starts = ready.iter().enumerate().filter(|(_, byte)| begins_character(byte));
            let (len, end) = (ready.len(), starts.nth(wanted).map(|(at, _)| at));
            wanted = wanted.saturating_sub(ready.iter().take(end.unwrap_or(len)).filter(begins_character).count());
            input.take_bytes(end.unwrap_or(len), &mut bytes)?;
            if end.is_some() {
                break;
            }
        }
        let text = bytes.split(|&byte| byte == 0).next().filter(|_| is_empty || !bytes.is_empty());
        text.map(text_of).transpose()
    };
    Origin::or_bytes(cx, con, "con")?
        .read_as_stored(cx, |input| lengths.iter().map_while(|&wanted| read_one(input, wanted).transpose()).collect())
}

/// Writes the first `nchars` characters of each string, followed by `eos` and a zero byte unless `eos` is `NULL`.
#[builtin("writeChar(object, con, nchars = nchar(object), eos = '', useBytes = FALSE)", transparent)]
fn write_char(
    cx: &mut Context,
    x: Value,
    con: Value,
    lengths: Option<Value>,
    end: Value,
    counts_bytes: bool,
) -> Result<Value> {
    let Some(strings) = x.as_strings() else { bail!("can only write character objects") };
    let lengths = lengths.map(|lengths| counts(cx, &lengths)).transpose()?.filter(|lengths| !lengths.is_empty());
    let mut bytes = Vec::new();
    for (at, text) in strings.iter().enumerate() {
        let own = if counts_bytes { text.len() } else { text.chars().count() };
        let wanted = lengths.as_ref().map_or(own, |lengths| *recycled(lengths, at));
        let cut = if counts_bytes {
            wanted.min(own)
        } else {
            text.char_indices().nth(wanted).map_or(text.len(), |(at, _)| at)
        };
        bytes.extend_from_slice(&text.as_bytes()[..cut]);
        if wanted > own {
            cx.warn("writeChar: more characters requested than are in the string - will zero-pad")?;
            bytes.extend(crate::value::filled(0_u8, wanted - own)?);
        }
        bytes.extend(end.as_string().into_iter().flat_map(|end| end.bytes().chain([0])));
    }
    deliver(cx, bytes, con)
}
