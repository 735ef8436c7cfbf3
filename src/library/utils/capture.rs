//! `capture.output`: what some code prints, as strings.

use crate::eval::Machine;
use crate::library::base::output::Destination;
use crate::library::choice::choose;
use crate::library::prelude::*;

builtins!(capture_output);

type Captures = fn(&mut Machine) -> &mut Vec<String>;

const STREAMS: &[(&str, Captures)] = &[("output", |m| &mut m.captures), ("message", |m| &mut m.message_captures)];

/// Evaluates its arguments, printing the visible ones, and gives the lines of output instead of showing them.
///
/// With `type = "message"` it takes what goes to standard error. With `file`, the lines are written there.
///
/// ```r
/// capture.output(1:2, cat("done"))
/// #> [1] "[1] 1 2" "done"   
/// ```
#[builtin(r#"capture.output(..., file = NULL, append = FALSE, type = "output", split = FALSE)"#, transparent)]
fn capture_output(
    cx: &mut Context,
    code: LazyDots,
    file: Option<Destination>,
    append: bool,
    stream: Value,
    _split: Unsupported,
) -> Result<Value> {
    let captures = choose(&stream, STREAMS)?;
    captures(cx).push(String::new());
    let result = code.values().try_for_each(|code| {
        cx.visible = true;
        let value = cx.force(code.clone())?;
        if cx.visible { cx.call_base("print", [value]).map(drop) } else { Ok(()) }
    });
    let text = captures(cx).pop().unwrap_or_default();
    result?;
    cx.visible = file.is_none();
    let lines: Vec<&str> = text.split_terminator('\n').collect();
    match file {
        Some(file) => file.write_lines(cx, &lines, "\n", append),
        None => Ok(Value::strings(lines)),
    }
}
