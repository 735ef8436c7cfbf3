//! Strings as code points and as bytes, and their encodings.

use super::{modelled_on, recycled, tabulate};
use crate::library::prelude::*;

fn only_string<'a>(cx: &mut Context, x: &'a Value) -> Result<&'a Str> {
    let Some([first, rest @ ..]) = x.as_strings() else { bail!("argument must be a character vector of length 1") };
    if !rest.is_empty() {
        cx.warn("argument should be a character vector of length 1\nall but the first element will be ignored")?;
    }
    Ok(first)
}

/// The code points of one string.
///
/// ```r
/// utf8ToInt("Aé")
/// #> [1]  65 233
/// ```
#[builtin("utf8ToInt(x)")]
fn utf8_to_int(cx: &mut Context, x: Value) -> Result<Value> {
    let Some(text) = only_string(cx, &x)?.get() else { return Ok(NA_INTEGER.into()) };
    let mut codes = text.chars();
    tabulate(cx, text.chars().count(), |_| Ok(codes.next().unwrap_or_default() as i32))
}

/// The string with the given code points, or with `multiple` a string for each. Zeros are dropped.
///
/// With `allow_surrogate_pairs`, two codes of UTF-16 can stand for one character of the one string.
#[builtin("intToUtf8(x, multiple = FALSE, allow_surrogate_pairs = FALSE)")]
fn int_to_utf8(
    cx: &mut Context,
    x: Value,
    Leading(multiple): Leading<bool>,
    Leading(joins_pairs): Leading<bool>,
) -> Result<Value> {
    if x.is_factor() {
        bail!("argument 'x' must be an integer vector");
    }
    let mut codes = x.cast::<i32>(cx)?;
    if joins_pairs && multiple {
        cx.warn("allow_surrogate_pairs = TRUE is incompatible with multiple = TRUE and will be ignored")?;
    } else if joins_pairs {
        let is_pair = |high: &i32, low: &i32| (high >> 10, low >> 10) == (0xd800 >> 10, 0xdc00 >> 10);
        let joined =
            |run: &[i32]| if let [high, low] = *run { 0x10000 + ((high & 0x3ff) << 10 | low & 0x3ff) } else { run[0] };
        codes = codes.chunk_by(is_pair).map(joined).collect();
    }
    let decode = |codes: &[i32]| {
        let text = codes.iter().filter(|&&code| code != 0).map(|&code| char::from_u32(code as u32));
        text.collect::<Option<String>>().map_or(Str::NA, Str::from)
    };
    if multiple { tabulate(cx, codes.len(), |at| Ok(decode(&codes[at..=at]))) } else { Ok(decode(&codes).into()) }
}

/// The bytes of one string in UTF-8.
#[builtin("charToRaw(x)")]
fn char_to_raw(cx: &mut Context, x: Value) -> Result<Vec<u8>> {
    Ok(only_string(cx, &x)?.as_bytes().to_vec())
}

pub fn decode_utf8(bytes: &[u8]) -> Result<Str> {
    let Ok(text) = str::from_utf8(bytes) else { return Err(Error::unsupported("strings that are not valid UTF-8")) };
    let text = text.trim_end_matches('\0');
    if text.contains('\0') {
        bail!("embedded nul in string: '{}'", text.replace('\0', r"\0"));
    }
    Ok(text.into())
}

/// The string with the given bytes, or with `multiple` a string for each. They must be UTF-8.
#[builtin("rawToChar(x, multiple = FALSE)")]
fn raw_to_char(cx: &mut Context, x: Value, Leading(multiple): Leading<bool>) -> Result<Value> {
    let Ok(Elements::Raw(bytes)) = x.elements() else { bail!("argument 'x' must be a raw vector") };
    if multiple { tabulate(cx, bytes.len(), |at| decode_utf8(&bytes[at..=at])) } else { Ok(decode_utf8(bytes)?.into()) }
}

pub fn strings_of(x: &Value) -> Result<&[Str]> {
    x.as_strings().ok_or_else(|| Error::new("a character vector argument expected"))
}

/// `"unknown"` for each string in ASCII, and `"UTF-8"` for the others.
#[builtin("Encoding(x)")]
fn encoding(x: Value) -> Result<Value> {
    Ok(Value::strings(strings_of(&x)?.iter().map(|text| if text.is_ascii() { "unknown" } else { "UTF-8" })))
}

/// Declares the encoding of each string. Only `"latin1"` changes one, by making a character of each of its bytes.
#[builtin("`Encoding<-`(x, value)")]
fn set_encoding(cx: &mut Context, x: Value, value: Value) -> Result<Value> {
    let Some(names @ [_, ..]) = value.as_strings() else { bail!("a character vector 'value' expected") };
    let strings = strings_of(&x)?;
    let declared = tabulate(cx, strings.len(), |at| match recycled(names, at).as_str() {
        _ if strings[at].is_ascii() => Ok(strings[at].clone()),
        "latin1" => Ok(Str::from(strings[at].bytes().map(char::from).collect::<String>())),
        "bytes" => Err(Error::unsupported("strings in the encoding 'bytes'")),
        _ => Ok(strings[at].clone()),
    })?;
    modelled_on(declared, &x, |_| true)
}

/// Its argument, since all strings are in UTF-8.
#[builtin("enc2utf8(x)", primitive, alias = "enc2native")]
fn enc2utf8(x: Value) -> Result<Value> {
    strings_of(&x)?;
    Ok(x)
}

/// TRUE for each string, since no other kind can be made.
#[builtin("validUTF8(x)", alias = "validEnc")]
fn valid_utf8(x: Value) -> Result<Value> {
    Ok(strings_of(&x)?.iter().map(|_| Logical::TRUE).collect())
}

builtins![utf8_to_int, int_to_utf8, char_to_raw, raw_to_char, encoding, set_encoding, enc2utf8, valid_utf8];
