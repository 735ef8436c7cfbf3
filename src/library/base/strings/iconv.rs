//! Converting text from one encoding to another.

use std::borrow::Cow;

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

use super::{Text, append, modelled_on, tabulate};
use crate::library::base::files::Charset;
use crate::library::prelude::*;

#[derive(Clone, Copy)]
enum Encoding {
    /// A byte for each character up to this one. The Encoding Standard takes both such names for Windows-1252.
    UpTo(char),
    Standard(Charset),
}

impl Encoding {
    fn named(name: &str) -> Option<Encoding> {
        match name.to_ascii_uppercase().replace(['-', '_'], "").as_str() {
            "LATIN1" | "ISO88591" => Some(Encoding::UpTo('\u{ff}')),
            "ASCII" | "USASCII" => Some(Encoding::UpTo('\x7f')),
            // The order of their bytes differs from one system to the next.
            "UTF16" | "UCS2" | "UNICODE" => None,
            _ => Charset::named(name).map(Encoding::Standard),
        }
    }

    fn is_wide(self) -> bool {
        matches!(self, Encoding::Standard(charset) if [UTF_16LE, UTF_16BE].contains(&charset.encoding()))
    }

    fn extends_ascii(self) -> bool {
        !matches!(self, Encoding::Standard(charset) if !charset.encoding().is_ascii_compatible())
    }

    /// `None` if it lacks a character of `text`.
    fn bytes(self, text: &str) -> Option<Cow<'_, [u8]>> {
        match self {
            Encoding::UpTo(_) if text.is_ascii() => Some(text.as_bytes().into()),
            Encoding::UpTo(last) => {
                text.chars().map(|c| (c <= last).then_some(c as u8)).collect::<Option<Vec<_>>>().map(Cow::from)
            }
            Encoding::Standard(charset) => charset.encode(text),
        }
    }

    /// Each character that `bytes` spell, or else a byte that is part of none. `None` if such bytes cannot be told.
    fn characters(self, bytes: &[u8]) -> Option<Vec<Result<char, u8>>> {
        Some(match self {
            Encoding::UpTo(last) => {
                bytes.iter().map(|&byte| Some(byte.into()).filter(|&c| c <= last).ok_or(byte)).collect()
            }
            Encoding::Standard(charset) if charset.encoding() == UTF_8 => {
                let chunks = bytes.utf8_chunks();
                chunks
                    .flat_map(|chunk| chunk.valid().chars().map(Ok).chain(chunk.invalid().iter().copied().map(Err)))
                    .collect()
            }
            Encoding::Standard(charset) => {
                charset.encoding().decode_without_bom_handling_and_without_replacement(bytes)?.chars().map(Ok).collect()
            }
        })
    }
}

struct Conversion {
    from: Encoding,
    to: Encoding,
    /// What stands in for a character that either encoding lacks, unless it is NA.
    substitute: Str,
}

impl Conversion {
    fn substitute_for(&self, bytes: &[u8], out: &mut String) -> Result<()> {
        bytes.iter().try_for_each(|byte| match self.substitute.as_str() {
            "byte" | "Unicode" => append(out, &format!("<{byte:02x}>")),
            substitute => append(out, substitute),
        })
    }

    fn apply(&self, bytes: &[u8]) -> Result<Option<String>> {
        let Some(characters) = self.from.characters(bytes) else { return Ok(None) };
        let (mut out, mut buffer) = (String::new(), [0; 4]);
        for character in characters {
            match (character, self.substitute.get()) {
                (Ok(c), _) if c.is_ascii() || self.to.bytes(c.encode_utf8(&mut buffer)).is_some() => out.push(c),
                (_, None) => return Ok(None),
                (Ok(c), Some("Unicode")) if c > '\u{ffff}' => out += &format!("<U+{:08X}>", c as u32),
                (Ok(c), Some("Unicode")) => out += &format!("<U+{:04X}>", c as u32),
                (Ok(c), _) => {
                    self.substitute_for(&self.from.bytes(c.encode_utf8(&mut buffer)).unwrap_or_default(), &mut out)?
                }
                (Err(byte), _) => self.substitute_for(&[byte], &mut out)?,
            }
        }
        Ok(Some(out))
    }

    /// Converts a string or a raw vector. NA and `NULL` give nothing.
    fn apply_to(&self, item: &Value, is_in_list: bool) -> Result<Option<String>> {
        match item.elements() {
            Ok(Elements::Raw(bytes)) => self.apply(bytes),
            Ok(Elements::Character([text])) if !is_in_list => {
                text.get().map_or(Ok(None), |text| self.apply(text.as_bytes()))
            }
            _ if item.is_null() => Ok(None),
            _ => bail!("'x' must be a character vector or a list of NULL or raw vectors"),
        }
    }
}

/// Converts strings, or a list of raw vectors, between encodings. One with a character that `to` lacks gives NA,
/// unless `to` ends in `//IGNORE`, which drops the character.
///
/// `sub` stands in for each byte of such a character: `"byte"` shows its value, and `"Unicode"` the code point. `toRaw`
/// gives a list of the bytes. Strings carry no mark of their encoding, so `mark` has no bearing.
///
/// ```r
/// iconv("né", "UTF-8", "ASCII", sub = "byte")
/// #> [1] "n<c3><a9>"
/// ```
#[builtin(r#"iconv(x, from = "", to = "", sub = NA, mark = TRUE, toRaw = FALSE)"#)]
fn iconv(
    cx: &mut Context,
    x: Value,
    from: Str,
    to: Str,
    sub: Text,
    _mark: Leading<bool>,
    Leading(to_raw): Leading<bool>,
) -> Result<Value> {
    let dropping = to.strip_suffix("//IGNORE");
    let (Some(from), Some(to)) = (Encoding::named(&from), Encoding::named(dropping.unwrap_or(&to))) else {
        bail!("unsupported conversion from '{from}' to '{to}'")
    };
    let [substitute] = &sub[..] else { return Err(Error::invalid("sub")) };
    if to.is_wide() && !to_raw {
        bail!("a string cannot hold the zero bytes of UTF-16: use toRaw = TRUE");
    }
    let conversion =
        Conversion { from, to, substitute: if dropping.is_some() { Str::EMPTY } else { substitute.clone() } };
    let is_list = x.type_of() == Type::List && !x.is_object();
    let x = if is_list { x } else { Text::new(cx, x)?.0 };
    let convert = |at: usize| conversion.apply_to(&x.element(at)?, is_list);
    let unchanged = |at: usize| Some(&x.as_strings()?[at]).filter(|text| text.is_ascii() && from.extends_ascii());
    let converted = match to_raw {
        true => tabulate(cx, x.len(), |at| {
            Ok(Value::from(convert(at)?.and_then(|text| to.bytes(&text).map(Cow::into_owned))))
        })?,
        false => tabulate(cx, x.len(), |at| match unchanged(at) {
            Some(text) => Ok(text.clone()),
            None => Ok(convert(at)?.map_or(Str::NA, Str::from)),
        })?,
    };
    modelled_on(converted, &x, |_| true)
}

builtins![iconv];
