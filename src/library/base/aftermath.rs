//! Looking back at the warnings and the error of an earlier statement.

use std::rc::Rc;

use crate::eval::Aftermath;
use crate::format::{DeparseOptions, deparse};
use crate::library::prelude::*;
use crate::value::Call;

/// The warnings of the last top-level statement that gave any: a list of their calls, named by their messages.
#[builtin("warnings(...)")]
fn warnings(cx: &mut Context, _: NoDots) -> Result<Value> {
    let given = cx.state::<Aftermath>().warnings.clone();
    let list = if given.is_empty() { Value::list(Vec::new()) } else { Value::record(given) };
    list.with_attribute("dots", Value::list(Vec::new()))?.with_class(&["warnings"])
}

/// Shows each warning with the call that it blames.
#[builtin("print.warnings(x, ...)", invisible)]
fn print_warnings(cx: &mut Context, x: Value, _: NoDots) -> Result<Value> {
    const LONGEST_LINE: usize = 75;
    let (Some(calls @ [_, ..]), Some(messages)) = (x.as_list(), x.names()) else { return Ok(x) };
    let mut text = String::from(if calls.len() == 1 { "Warning message:\n" } else { "Warning messages:\n" });
    for (number, (call, message)) in (1..).zip(calls.iter().zip(messages)) {
        let mut head = if calls.len() == 1 { String::new() } else { format!("{number}: ") };
        if !call.is_null() {
            let lines = deparse(call, &DeparseOptions::default())?;
            head +=
                &format!("In {}{} :", lines.first().map_or("", |line| line), if lines.len() > 1 { " ..." } else { "" });
            let width = head.chars().count() + message.lines().next().unwrap_or_default().chars().count();
            head += if width > LONGEST_LINE { "\n  " } else { " " };
        }
        text += &format!("{head}{message}\n");
    }
    cx.output(&text).map(|()| x)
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
        let lines =
            crate::format::text::join(call.as_strings().unwrap_or_default(), &format!("\n{:1$}", "", label.len()));
        cx.output(&format!("{label}{lines}\n"))?;
    }
    Ok(Value::list(calls))
}

builtins![warnings, print_warnings, traceback];
