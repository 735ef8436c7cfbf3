//! The percent escapes of URLs.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::eval::FromArgument;
use crate::library::base::strings::Text;
use crate::library::base::strings::codes::decode_utf8;
use crate::library::prelude::*;

/// The characters to escape: all but letters, digits and `spared`.
const fn all_but(spared: &[u8]) -> AsciiSet {
    match spared {
        [] => NON_ALPHANUMERIC.union(AsciiSet::EMPTY),
        [first, rest @ ..] => all_but(rest).remove(*first),
    }
}

static ALL_SPECIAL: AsciiSet = all_but(b"._~-");
static ALL_BUT_RESERVED: AsciiSet = all_but(b"._~-!$&'()*+,;=:/?@#[]");

/// NA counts as the text "NA".
fn strings(urls: Value) -> Result<Text> {
    if urls.as_strings().is_none() && !urls.is_empty() {
        bail!("non-character argument");
    }
    Ok(Text(urls.as_strings().unwrap_or_default().iter().map(|url| Str::new(url)).collect()))
}

/// Escapes what may not stand in a URL, and with `reserved` also its punctuation, such as `/` and `?`.
///
/// A URL that has escapes already is left alone, unless `repeated`.
///
/// ```r
/// URLencode("a b/c")
/// #> [1] "a%20b/c"
/// ```
#[builtin("URLencode(URL, reserved = FALSE, repeated = FALSE)")]
fn encode(cx: &mut Context, urls: Value, reserved: Result<bool>, repeated: Value) -> Result<Value> {
    let urls = strings(urls)?;
    if urls.is_empty() {
        return Ok(urls.0);
    }
    let spares_escapes = cx.call_base("!", [repeated])?;
    let (reserved, spares_escapes) = (reserved?, Clause::from_value(cx, spares_escapes, "repeated")?);
    urls.map(cx, |_, url| {
        if spares_escapes.and(percent_decode_str(url).count() < url.len())? {
            return Ok(url.clone());
        }
        Ok(utf8_percent_encode(url, if reserved { &ALL_SPECIAL } else { &ALL_BUT_RESERVED }).to_string().into())
    })
}

/// Turns each escape such as `%20` back into its character.
#[builtin("URLdecode(URL)")]
fn decode(cx: &mut Context, urls: Value) -> Result<Value> {
    strings(urls)?.map(cx, |_, url| decode_utf8(&percent_decode_str(url).collect::<Vec<_>>()))
}

builtins![encode, decode];
