//! Converting text from one encoding to another.

use super::{Text, append, modelled_on, tabulate};
use crate::library::prelude::*;

/// An encoding, by the last character that it has.
#[derive(Clone, Copy, PartialEq)]
struct Encoding(char);

impl Encoding {
    const UTF8: Encoding = Encoding(char::MAX);

    fn named(name: &str) -> Option<Encoding> {
        match name.to_ascii_uppercase().replace(['-', '_'], "").as_str() {
            "" | "UTF8" => Some(Encoding::UTF8),
            "LATIN1" | "ISO88591" => Some(Encoding('\u{ff}')),
            "ASCII" | "USASCII" => Some(Encoding('\x7f')),
            _ => None,
        }
    }

    fn bytes(self, text: &str) -> Vec<u8> {
        if self == Encoding::UTF8 { text.into() } else { text.chars().map(|c| c as u8).collect() }
    }
}

struct Conversion {
    from: Encoding,
    to: Encoding,
    /// What stands in for a character that either encoding lacks, unless it is NA.
    substitute: Str,
}

impl Conversion {
    fn apply(&self, bytes: &[u8]) -> Result<Option<String>> {
        let read = match self.from {
            Encoding::UTF8 if let Ok(text) = str::from_utf8(bytes) => text.to_owned(),
            Encoding::UTF8 => return Ok(None),
            _ => bytes.iter().copied().map(char::from).collect(),
        };
        let mut out = String::new();
        for c in read.chars() {
            let bytes = || self.from.bytes(&c.to_string()).into_iter();
            match self.substitute.get() {
                _ if c <= self.from.0.min(self.to.0) => out.push(c),
                None => return Ok(None),
                Some("Unicode") if c > '\u{ffff}' => out += &format!("<U+{:08X}>", c as u32),
                Some("Unicode") => out += &format!("<U+{:04X}>", c as u32),
                Some("byte") => out.extend(bytes().map(|byte| format!("<{byte:02x}>"))),
                Some(substitute) => bytes().try_for_each(|_| append(&mut out, substitute))?,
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

/// Converts strings, or a list of raw vectors, among `"UTF-8"`, `"latin1"` and `"ASCII"`. One with a character that `to`
/// lacks gives NA.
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
    let (Some(from), Some(to)) = (Encoding::named(&from), Encoding::named(&to)) else {
        bail!("unsupported conversion from '{from}' to '{to}'")
    };
    let [substitute] = &sub[..] else { return Err(Error::invalid("sub")) };
    let conversion = Conversion { from, to, substitute: substitute.clone() };
    let is_list = x.type_of() == Type::List && !x.is_object();
    let x = if is_list { x } else { Text::new(cx, x)?.0 };
    let convert = |at: usize| conversion.apply_to(&x.element(at)?, is_list);
    let converted = match to_raw {
        true => tabulate(cx, x.len(), |at| Ok(Value::from(convert(at)?.map(|text| to.bytes(&text)))))?,
        false => tabulate(cx, x.len(), |at| Ok(convert(at)?.map_or(Str::NA, Str::from)))?,
    };
    modelled_on(converted, &x, |_| true)
}

builtins![iconv];
