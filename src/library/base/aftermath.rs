//! Looking back at the warnings and the error of an earlier statement.

use std::rc::Rc;

use indexmap::IndexMap;

use crate::eval::Aftermath;
use crate::format::{DeparseOptions, deparse, deparse_line, text};
use crate::library::prelude::*;
use crate::value::Call;

/// The warnings of the last top-level statement that gave any: a list of their calls, named by their messages.
#[builtin("warnings(...)")]
fn warnings(cx: &mut Context, _: NoDots) -> Result<Value> {
    let given = cx.state::<Aftermath>().warnings.clone();
    let list = if given.is_empty() { Value::list(Vec::new()) } else { Value::record(given) };
    list.with_attribute("dots", Value::list(Vec::new()))?.with_class(&["warnings"])
}

/// One warning after its `label`, with a long message on a line of its own.
fn entry(label: &str, call: &Value, message: &str) -> Result<String> {
    const LONGEST_LINE: usize = 75;
    if call.is_null() {
        return Ok(format!("{label}{message}\n"));
    }
    let lines = deparse(call, &DeparseOptions { width_cutoff: 50, ..DeparseOptions::default() })?;
    let (call, more) = (lines.first().map_or("", String::as_str), if lines.len() > 1 { " ..." } else { "" });
    let width: usize = [label, call, message.lines().next().unwrap_or_default()].into_iter().map(text::width).sum();
    Ok(format!("{label}In {call}{more} :{}{message}\n", if width > LONGEST_LINE { "\n  " } else { " " }))
}

/// The message and the call of each warning.
fn messages_and_calls(x: &Value) -> Result<Vec<(Str, Value)>> {
    if x.names().is_none() && !x.is_empty() && !x.inherits("warnings") {
        bail!("warnings must be named by their messages");
    }
    let message = |at: usize| x.names().map_or(Str::EMPTY, |messages| messages[at].clone());
    (0..x.len()).map(|at| Ok((message(at), x.element(at)?))).collect()
}

/// Shows each warning with the call that it blames, after its tag, and all under `header`.
#[builtin(
    r#"print.warnings(x, tags, header = ngettext(n, "Warning message:\n", "Warning messages:\n"), ...)"#,
    invisible
)]
fn print_warnings(
    cx: &mut Context,
    x: Value,
    tags: Option<Value>,
    header: Option<Value>,
    _: SpareDots,
) -> Result<Value> {
    let warnings = messages_and_calls(&x)?;
    let (usual_header, usual_tags) = match warnings.len() {
        0 => return Ok(x),
        1 => ("Warning message:\n", "".into()),
        count => ("Warning messages:\n", Value::strings((1..=count).map(|number| format!("{number}: ")))),
    };
    cx.call_base("cat", [header.unwrap_or(usual_header.into())])?;
    let tags = cx.call_base("as.character", [tags.filter(|tags| !tags.is_empty()).unwrap_or(usual_tags)])?;
    let Some(tags) = tags.as_strings().filter(|tags| tags.len() == warnings.len()) else {
        bail!("'tags' must be a character vector of the same length as 'x'")
    };
    for (tag, (message, call)) in tags.iter().zip(&warnings) {
        cx.output(&entry(tag, call, message)?)?;
    }
    Ok(x)
}

/// The different ones among some warnings, with their `counts` as an attribute.
#[builtin("summary.warnings(object, ...)")]
fn summary_warnings(cx: &mut Context, object: Value, _: SpareDots) -> Result<Value> {
    let mut distinct = IndexMap::new();
    for at in 0..object.len() {
        let message = object.names().map(|messages| messages[at].clone());
        distinct.entry((message, deparse_line(&object.element(at)?)?)).or_insert((at as i32 + 1, 0)).1 += 1;
    }
    let (firsts, counts): (Vec<i32>, Vec<i32>) = distinct.into_values().unzip();
    let object = if object.is_null() { Value::list(Vec::new()) } else { object };
    super::generic::select(cx, &object, firsts)?.with_attribute("counts", counts)?.with_class(&["summary.warnings"])
}

/// Shows each different warning once, with its count.
#[builtin("print.summary.warnings(x, ...)", invisible)]
fn print_summary_warnings(cx: &mut Context, x: Value, _: SpareDots) -> Result<Value> {
    let counts = x.attribute("counts").unwrap_or_default().cast::<f64>(cx)?.into_owned();
    let total = counts.iter().fold(0.0, |total, count| total + count);
    cx.output(&match x.len() {
        0 => "No warnings\n".into(),
        1 => format!("{total} identical warnings:\n"),
        _ => format!("Summary of (a total of {total}) warning messages:\n"),
    })?;
    let warnings = messages_and_calls(&x)?;
    let digits = counts.iter().map(|count| count.to_string().len()).max().unwrap_or(0);
    for (at, (message, call)) in warnings.iter().enumerate() {
        let label = match counts.get(at) {
            _ if warnings.len() == 1 => String::new(),
            Some(count) => format!("{count:digits$}x : "),
            None => bail!("each warning must have a count"),
        };
        cx.output(&entry(&label, call, message)?)?;
    }
    Ok(x)
}

/// Each call as lines of text, innermost first.
fn deparsed(calls: &[Rc<Call>], most_lines: i32) -> Result<Vec<Value>> {
    let lines = |call: &Rc<Call>| {
        let mut lines = deparse(&call.clone().into(), &DeparseOptions::default())?;
        if let Ok(most @ 1..) = usize::try_from(most_lines)
            && lines.len() > most
        {
            lines.splice(most.., [" ...".into()]);
        }
        Ok(Value::strings(lines))
    };
    calls.iter().rev().map(lines).collect()
}

/// Shows the calls that were in progress at the last error that nothing caught, innermost first, and gives them as
/// text. With a number for `x`, it shows the calls in progress now, without that many of the innermost.
///
/// ```r
/// inner <- function() traceback(2)
/// outer <- function(x) inner()
/// outer(1 + 2)
/// #> 2: inner()
/// #> 1: outer(1 + 2)
/// ```
#[builtin("traceback(x = NULL, max.lines = -1L)", invisible)]
fn traceback(cx: &mut Context, skipped: Option<usize>, most_lines: i32) -> Result<Value> {
    // GNU R counts two calls for this function itself.
    const OWN_CALLS: usize = 2;
    let calls = match skipped {
        None => cx.state::<Aftermath>().traceback.clone(),
        Some(skipped) => {
            let mut calls = cx.call_stack();
            calls.extend((skipped < OWN_CALLS).then(|| cx.call.clone()));
            calls.truncate(calls.len().saturating_sub(skipped.saturating_sub(OWN_CALLS)));
            calls
        }
    };
    if calls.is_empty() {
        return cx.output("No traceback available \n").map(|()| Value::NULL);
    }
    let calls = deparsed(&calls, most_lines)?;
    for (call, number) in calls.iter().zip((1..=calls.len()).rev()) {
        let label = format!("{number}: ");
        let lines = text::join(call.as_strings().unwrap_or_default(), &format!("\n{:1$}", "", label.len()));
        cx.output(&format!("{label}{lines}\n"))?;
    }
    Ok(Value::list(calls))
}

/// The warnings that differ in their message or their call.
#[builtin("unique.warnings(x, ...)")]
fn unique_warnings(cx: &mut Context, x: Value, dots: Dots) -> Result<Value> {
    let parts = [cx.call_base("names", [x.clone()])?, cx.call_base("as.character", [x.clone()])?];
    let texts = cx.call_base("paste", parts)?;
    let repeats = cx.call_base("duplicated", [texts.into()].into_iter().chain(dots.0))?;
    let firsts = cx.call_base("!", [repeats])?;
    cx.call_base("[", [x, firsts])
}

builtins![warnings, unique_warnings, print_warnings, summary_warnings, print_summary_warnings, traceback];
