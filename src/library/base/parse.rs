//! Text as code.

use std::sync::Arc;

use super::strings::Text;
use crate::library::prelude::*;
use crate::syntax::{Statements, SyntaxError};
use crate::value::{Data, Source};

const ORIGIN: &str = "<text>";

/// The first `most` statements in `text`, and the parser's warnings.
pub fn statements(text: String, most: usize, sink: &mut dyn Warn) -> Result<Vec<Value>> {
    let source = Arc::new(Source { name: ORIGIN.into(), text });
    let mut parser = Statements::new(&source.text);
    let parsed = parser.by_ref().take(most).map(|statement| match statement {
        Ok(expr) => Ok(Value::from_syntax(&expr, &source)),
        Err(error) => Err(Error::new(describe(&error, &source.text)).hint(error.hint)),
    });
    let parsed = parsed.collect::<Result<_>>()?;
    parser.take_warnings().iter().try_for_each(|warning| sink.warn(&warning.message))?;
    Ok(parsed)
}

/// The one statement in `text`.
pub fn parse_one(text: &str, sink: &mut dyn Warn) -> Result<Value> {
    match <[Value; 1]>::try_from(statements(text.into(), usize::MAX, sink)?) {
        Ok([statement]) => Ok(statement),
        Err(all) => bail!("parsing result not of length one, but {}", all.len()),
    }
}

/// The place and the message, then the last two lines up to the fault, with a caret near it.
fn describe(error: &SyntaxError, text: &str) -> String {
    let span = error.span.range();
    let (start, end) = if error.incomplete { (text.len(), text.len()) } else { (span.start, span.end) };
    let line = text[..start].split('\n').count();
    let column = text[..start].chars().rev().take_while(|&c| c != '\n').count();
    let (line, column) = if error.incomplete { (line + 1, 0) } else { (line, column + 1) };
    let lines: Vec<String> =
        text[..end].split('\n').zip(1..).map(|(text, number)| format!("{number}: {text}")).collect();
    let shown = &lines[lines.len().saturating_sub(2)..];
    let indent = format!("{}: ", lines.len()).len() + column + 1 - shown.len();
    format!("{ORIGIN}:{line}:{column}: {}\n{}\n{}^", error.message, shown.join("\n"), " ".repeat(indent))
}

fn parse_lines(cx: &mut Context, lines: &[Str], most: usize) -> Result<Value> {
    let text = lines.iter().map(Str::as_str).collect::<Vec<_>>().join("\n");
    Ok(Value::boxed(Data::Expression(statements(text, most, cx)?)))
}

/// An expression vector of the statements in the lines of `text`, or of the first `n` of them.
///
/// ```r
/// eval(parse(text = "a <- 2; a * 3"))
/// #> [1] 6
/// ```
#[builtin(r#"parse(file = "", n = NULL, text = NULL, keep.source = FALSE)"#)]
fn parse(cx: &mut Context, _: Unsupported, n: Option<i32>, text: Option<Text>, _: Unsupported) -> Result<Value> {
    let text = text.ok_or_else(|| Error::unsupported("parse() without 'text'"))?;
    parse_lines(cx, &text, n.and_then(|n| n.try_into().ok()).unwrap_or(usize::MAX))
}

/// An expression vector of the statements in the lines of `text`.
#[builtin("str2expression(text)")]
fn str2expression(cx: &mut Context, text: Value) -> Result<Value> {
    let Some(lines) = text.as_strings() else { bail!("argument must be character") };
    parse_lines(cx, lines, usize::MAX)
}

/// The one call, name or constant that a string spells.
#[builtin("str2lang(s)")]
fn str2lang(cx: &mut Context, text: Value) -> Result<Value> {
    let Some(text) = text.as_string() else { bail!("argument must be a character string") };
    parse_one(text, cx)
}

builtins![parse, str2expression, str2lang];
