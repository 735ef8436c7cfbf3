//! Text as code.

use std::sync::Arc;

use super::connections::Origin;
use super::files::Charset;
use crate::eval::condition;
use crate::format::to_strings;
use crate::library::prelude::*;
use crate::syntax::{Statements, SyntaxError};
use crate::value::{Data, Location, Source};

/// Statements, each with its place.
type Placed = Vec<(Value, Location)>;

/// The first `most` statements of `source`, and the parser's warnings.
fn located(source: &Arc<Source>, most: usize, sink: &mut dyn Warn) -> Result<Result<Placed, SyntaxError>> {
    let mut parser = Statements::new(&source.text);
    let place = |span| Location { source: source.clone(), span };
    let parsed =
        parser.by_ref().take(most).map(|expr| expr.map(|expr| (Value::from_syntax(&expr, source), place(expr.span))));
    let parsed = parsed.collect();
    parser.take_warnings().iter().try_for_each(|warning| sink.warn(&warning.message))?;
    Ok(parsed)
}

/// What errors call code that comes from no file.
const TEXT: &str = "<text>";

pub fn statements(text: String, sink: &mut dyn Warn) -> Result<Vec<Value>> {
    first_statements(Source { name: TEXT.into(), text }, usize::MAX, sink)
}

/// The first `most` statements in `source`.
fn first_statements(source: Source, most: usize, sink: &mut dyn Warn) -> Result<Vec<Value>> {
    let source = Arc::new(source);
    let parsed =
        located(&source, most, sink)?.map_err(|error| Error::new(describe(&error, &source)).hint(error.hint))?;
    Ok(parsed.into_iter().map(|(statement, _)| statement).collect())
}

/// The first `most` statements in a file. The report of a syntax error points into it.
pub fn parse_file(cx: &mut Context, file: &Origin, charset: Charset, most: usize) -> Result<Placed> {
    let source = file.read(cx, |_, input| {
        input.prefer(charset);
        Ok(Arc::new(Source { name: input.name.to_string(), text: input.rest()? }))
    })?;
    located(&source, most, cx)?.map_err(|error| {
        let fault = condition(&["simpleError", "error"], describe(&error, &source), cx.call.clone().into());
        cx.stop(&fault, Some(&Location { source, span: error.span }), error.hint).into()
    })
}

/// The one statement in `text`.
pub fn parse_one(text: &str, sink: &mut dyn Warn) -> Result<Value> {
    match <[Value; 1]>::try_from(statements(text.into(), sink)?) {
        Ok([statement]) => Ok(statement),
        Err(all) => bail!("parsing result not of length one, but {}", all.len()),
    }
}

/// The place and the message, then the last two lines up to the fault, with a caret near it.
fn describe(error: &SyntaxError, Source { name, text }: &Source) -> String {
    let span = error.span.range();
    let (start, end) = if error.incomplete { (text.len(), text.len()) } else { (span.start, span.end) };
    let line = text[..start].split('\n').count();
    let column = text[..start].chars().rev().take_while(|&c| c != '\n').count();
    let (line, column) = if error.incomplete { (line + 1, 0) } else { (line, column + 1) };
    let lines: Vec<String> =
        text[..end].split('\n').zip(1..).map(|(text, number)| format!("{number}: {text}")).collect();
    let shown = &lines[lines.len().saturating_sub(2)..];
    let indent = format!("{}: ", lines.len()).len() + column + 1 - shown.len();
    format!("{name}:{line}:{column}: {}\n{}\n{}^", error.message, shown.join("\n"), " ".repeat(indent))
}

fn parse_lines(cx: &mut Context, name: &str, lines: &[Str], most: usize) -> Result<Value> {
    let text = lines.iter().map(Str::as_str).collect::<Vec<_>>().join("\n");
    Ok(Value::boxed(Data::Expression(first_statements(Source { name: name.into(), text }, most, cx)?)))
}

/// An expression vector of the statements in a file or in the lines of `text`, or of the first `n` of them. A string
/// as `srcfile` is what errors call the text.
///
/// ```r
/// eval(parse(text = "a <- 2; a * 3"))
/// #> [1] 6
/// ```
#[builtin("parse(file = '', n = NULL, text = NULL, keep.source = FALSE, srcfile = NULL, encoding = 'unknown')")]
fn parse(
    cx: &mut Context,
    file: Option<Origin>,
    n: Option<AsInteger>,
    text: Option<Value>,
    IsTrue(keeps_source): IsTrue,
    name: Value,
    charset: Result<Charset>,
) -> Result<Value> {
    let most = n.and_then(|n| usize::try_from(n.0).ok()).unwrap_or(usize::MAX);
    let parsed = match text {
        Some(text) => {
            parse_lines(cx, name.as_string().map_or(TEXT, Str::as_str), &to_strings(&text, cx.notation())?, most)?
        }
        None => {
            let file = Origin::file_or_text(cx, file, None)?;
            let parsed = parse_file(cx, &file, charset?, most)?;
            Value::boxed(Data::Expression(parsed.into_iter().map(|(statement, _)| statement).collect()))
        }
    };
    if keeps_source && !parsed.is_empty() {
        return Err(Error::unsupported("keep.source = TRUE"));
    }
    Ok(parsed)
}

/// An expression vector of the statements in the lines of `text`.
#[builtin("str2expression(text)")]
fn str2expression(cx: &mut Context, text: Value) -> Result<Value> {
    let Some(lines) = text.as_strings() else { bail!("argument must be character") };
    parse_lines(cx, TEXT, lines, usize::MAX)
}

/// The one call, name or constant that a string spells.
#[builtin("str2lang(s)")]
fn str2lang(cx: &mut Context, text: Value) -> Result<Value> {
    let Some(text) = text.as_string() else { bail!("argument must be a character string") };
    parse_one(text, cx)
}

builtins![parse, str2expression, str2lang];
