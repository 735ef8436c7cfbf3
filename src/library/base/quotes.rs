//! Putting strings in quotes: for R, for readers and for shells.

use super::format::field_width;
use super::paste::writable;
use super::strings::Text;
use crate::eval::FromArgument;
use crate::format::each_text;
use crate::format::text::{self, Justify};
use crate::library::choice::choice;
use crate::library::prelude::*;
use crate::value::CLASS;

builtins!(encode_string, single_quote, double_quote, shell_quote);

fn as_strings(cx: &mut Context, x: &Value) -> Result<Vec<Str>> {
    Ok(writable(cx, x)?.cast(cx)?.into_owned())
}

/// Strings as `print` shows them: with escapes, between `quote`s, and padded to `width` (NA for the widest).
/// A missing string stays missing unless `na.encode`.
///
/// ```r
/// writeLines(encodeString("a\tb", quote = '"'))
/// #> "a\tb"
/// ```
#[builtin(r#"encodeString(x, width = 0L, quote = "", na.encode = TRUE, justify = "left")"#)]
fn encode_string(
    cx: &mut Context,
    x: Value,
    width: Value,
    quote: Str,
    Leading(encode_na): Leading<bool>,
    justify: Justify,
) -> Result<Value> {
    if x.is_factor() {
        bail!("a factor cannot be encoded; use as.character() first");
    } else if quote.chars().count() > 1 {
        cx.warn("only the first character of 'quote' will be used")?;
    }
    let quote = quote.chars().next();
    let na = encode_na.then_some(if quote.is_some() { "NA" } else { "<NA>" });
    let strings = as_strings(cx, &x)?;
    let encoded: Vec<_> =
        strings.iter().map(|it| it.get().map(|it| text::escape(it, quote)).or(na.map(Into::into))).collect();
    let width = match width.first_or_warn::<i32>(cx)? {
        NA_INTEGER => encoded.iter().flatten().map(|it| text::width(it)).max().unwrap_or(0),
        width @ 0.. => field_width(width as usize)?,
        _ => bail!("invalid 'width' value"),
    };
    let padded = encoded.iter().map(|it| it.as_ref().map_or(Str::NA, |it| justify.padded(it, width).into()));
    padded.collect::<Value>().with_attributes(x.attributes().filter(|name| name != CLASS))
}

/// The marks of one kind of quote, in each style.
struct QuoteMarks {
    plain: [&'static str; 2],
    fancy: [&'static str; 2],
    tex: [&'static str; 2],
    /// Where they stand among four marks that the script gives.
    offset: usize,
}

const SINGLE: QuoteMarks = QuoteMarks { plain: ["'", "'"], fancy: ["‘", "’"], tex: ["`", "'"], offset: 0 };
const DOUBLE: QuoteMarks = QuoteMarks { plain: ["\"", "\""], fancy: ["“", "”"], tex: ["``", "''"], offset: 2 };

fn quoted(cx: &mut Context, x: &Value, style: Option<Value>, marks: &QuoteMarks) -> Result<Value> {
    let style = style.or_else(|| Some(cx.options.get("useFancyQuotes")).filter(|option| !option.is_null()));
    let style = style.unwrap_or(true.into());
    let [open, close] = match style.as_strings() {
        Some([name]) if name == "TeX" => marks.tex,
        Some([name]) if name == "UTF-8" => marks.fancy,
        Some(own @ [_, _, _, _, ..]) => [&*own[marks.offset], &*own[marks.offset + 1]],
        _ if IsTrue::from_value(cx, style.clone(), "q")?.0 => marks.fancy,
        _ => marks.plain,
    };
    Ok(each_text(as_strings(cx, x)?.iter(), |out, text| out.extend([open, text, close]))?.into())
}

/// Puts text in single quotes: curly ones, or straight if `q` is `FALSE`. `q` may also be `"TeX"`, or four marks.
///
/// ```r
/// sQuote("x", FALSE)
/// #> [1] "'x'"
/// ```
#[builtin(r#"sQuote(x, q = getOption("useFancyQuotes"))"#)]
fn single_quote(cx: &mut Context, x: Value, q: Option<Value>) -> Result<Value> {
    quoted(cx, &x, q, &SINGLE)
}

/// Puts text in double quotes, in the styles of `sQuote`.
///
/// ```r
/// dQuote("x")
/// #> [1] "“x”"
/// ```
#[builtin(r#"dQuote(x, q = getOption("useFancyQuotes"))"#)]
fn double_quote(cx: &mut Context, x: Value, q: Option<Value>) -> Result<Value> {
    quoted(cx, &x, q, &DOUBLE)
}

/// `text` with `escape` before each of the characters `special`.
fn escaped(text: &str, escape: char, special: &str) -> String {
    text.chars().flat_map(|c| special.contains(c).then_some(escape).into_iter().chain([c])).collect()
}

/// A word for a program on Windows, where backslashes are special only before a quote.
fn windows_word(text: &str) -> String {
    let doubled = |part: &str| [part, &part[part.trim_end_matches('\\').len()..]].concat();
    format!("\"{}\"", text.split('"').map(doubled).collect::<Vec<_>>().join("\\\""))
}

/// Quotes each string so that a shell takes it as one word, with nothing in it expanded.
///
/// `type` is `"sh"`, `"csh"`, `"cmd"` for a program on Windows, or `"cmd2"` for the interpreter that starts it.
///
/// ```r
/// writeLines(shQuote("my file"))
/// #> 'my file'
/// ```
#[builtin(r#"shQuote(string, type = c("sh", "csh", "cmd", "cmd2"))"#)]
fn shell_quote(cx: &mut Context, string: Value, shell: Option<Value>) -> Result<Value> {
    let strings = as_strings(cx, &string)?;
    let any_has = |special: &[char]| strings.iter().any(|text| special.iter().any(|&c| text.contains(c)));
    let quote: fn(&str) -> String = match choice(shell, &["sh", "csh", "cmd", "cmd2"])? {
        "cmd" => windows_word,
        "cmd2" => return Text::new(cx, string)?.map(cx, |_, text| Ok(escaped(text, '^', "()%!^\"<>&|").into())),
        "sh" if any_has(&['\'']) => |text| format!("\"{}\"", escaped(text, '\\', "\"$`\\")),
        "csh" if any_has(&['\'']) && !any_has(&['$', '`', '"']) => |text| format!("\"{}\"", escaped(text, '\\', "!")),
        _ if any_has(&['\'']) => |text| format!("'{}'", text.replace('\'', r#"'"'"'"#)),
        _ => return quoted(cx, &string, Some(false.into()), &SINGLE),
    };
    Ok(each_text(strings.iter(), |out, text| out.push_str(&quote(text)))?.into())
}
