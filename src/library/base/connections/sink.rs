//! Diverting output: `sink` and `capture.output`.

use std::rc::Rc;

use super::{Connection, Destination, Lines, Mode, Output, Place, State};
use crate::eval::{Diversion, Machine, Sink};
use crate::library::choice::choose;
use crate::library::prelude::*;

builtins!(sink, sink_number, capture_output);

type Stream = fn(&mut Machine) -> &mut Vec<Diversion>;

const STREAMS: &[(&str, Stream)] =
    &[("output", |m| &mut m.output_diversions), ("message", |m| &mut m.message_diversions)];

/// A connection that was opened for a diversion, and is closed with it.
struct Lent(Connection);

impl Sink for Lent {
    fn receive(&self, text: &str) -> Result<()> {
        self.0.receive(text)
    }
}

fn divert_to(cx: &mut Context, file: Destination, append: bool, is_split: bool) -> Result<Diversion> {
    let connection = match file {
        Destination::Connection(open) if open.is_open() => {
            open.write_text("")?;
            return Ok(Diversion { sink: Rc::new(open), is_split });
        }
        Destination::Connection(connection) => connection,
        Destination::File(path) => Connection::new(State::new("file", path.clone(), Place::named(&path, None)?)),
        Destination::Output | Destination::Messages => return Err(Error::unsupported("a sink to a standard stream")),
    };
    connection.open(cx, Mode(if append { "a" } else { "w" }.into()))?;
    Ok(Diversion { sink: Rc::new(Lent(connection)), is_split })
}

fn end(diversion: Diversion) -> Result<()> {
    let sink: &dyn std::any::Any = &*diversion.sink;
    sink.downcast_ref().map_or(Ok(()), |Lent(connection)| connection.close())
}

/// Sends what is printed to a file or a connection, until `sink()` ends that. With `split` it is shown as well, and
/// with `type = "message"` it is messages that are sent.
#[builtin("sink(file = NULL, append = FALSE, type = 'output', split = FALSE)", invisible)]
fn sink(cx: &mut Context, file: Option<Destination>, append: bool, kind: Value, is_split: bool) -> Result<Value> {
    let (stream, is_output) = (choose(&kind, STREAMS)?, choose(&kind, &[("output", true), ("message", false)])?);
    let file = file.filter(|file| is_output || !matches!(file, Destination::Messages));
    let diversion = file.map(|file| divert_to(cx, file, append, is_split)).transpose()?;
    // Diversions of output nest, but messages have only one.
    if diversion.is_none() || !is_output {
        match stream(cx).pop() {
            Some(old) => end(old)?,
            None if is_output => cx.warn("no sink to remove")?,
            None => {}
        }
    }
    stream(cx).extend(diversion);
    Ok(Value::NULL)
}

/// How many diversions of output there are. For `"message"` it is 2 if there is none, and otherwise more.
#[builtin("sink.number(type = 'output')")]
fn sink_number(cx: &mut Context, kind: Value) -> Result<Value> {
    let least = choose(&kind, &[("output", 0), ("message", 2)])?;
    Ok(Value::count(least + choose(&kind, STREAMS)?(cx).len()))
}

/// Evaluates its arguments, printing the visible ones, and gives the lines of output instead of showing them.
///
/// With `type = "message"` it takes what goes to standard error. With `file`, the output is written there, and with
/// `split` it is shown as well.
///
/// ```r
/// capture.output(1:2, cat("done"))
/// #> [1] "[1] 1 2" "done"   
/// ```
#[builtin("capture.output(..., file = NULL, append = FALSE, type = 'output', split = FALSE)", transparent)]
fn capture_output(
    cx: &mut Context,
    code: LazyDots,
    file: Option<Destination>,
    append: bool,
    kind: Value,
    is_split: bool,
) -> Result<Value> {
    let (stream, is_kept) = (choose(&kind, STREAMS)?, file.is_none());
    let show_each = |cx: &mut Context| {
        code.values().try_for_each(|code| {
            cx.visible = true;
            let value = cx.force(code.clone())?;
            if cx.visible { cx.call_base("print", [value]).map(drop) } else { Ok(()) }
        })
    };
    let lines = match file {
        Some(file) => {
            let diversion = divert_to(cx, file, append, is_split)?;
            diverted(cx, stream, diversion, show_each).map(|()| Value::NULL)?
        }
        None => lines_of(cx, stream, is_split, show_each)?,
    };
    cx.visible = is_kept;
    Ok(lines)
}

/// The lines that `body` prints.
pub fn captured(cx: &mut Context, body: impl FnOnce(&mut Context) -> Result<()>) -> Result<Value> {
    lines_of(cx, STREAMS[0].1, false, body)
}

fn lines_of(
    cx: &mut Context,
    stream: Stream,
    is_split: bool,
    body: impl FnOnce(&mut Context) -> Result<()>,
) -> Result<Value> {
    let memory =
        Connection::new(State::writing("textConnection", Str::EMPTY, Output::Lines(Lines::new(Vec::new(), None)?)));
    let diversion = divert_to(cx, Destination::Connection(memory.clone()), false, is_split)?;
    diverted(cx, stream, diversion, body)?;
    match &mut memory.0.borrow_mut().output {
        Some(Output::Lines(lines)) => lines.end_line().map(|()| lines.whole.clone()),
        _ => Ok(Value::NULL),
    }
}

fn diverted(
    cx: &mut Context,
    stream: Stream,
    diversion: Diversion,
    body: impl FnOnce(&mut Context) -> Result<()>,
) -> Result<()> {
    let depth = stream(cx).len();
    stream(cx).push(diversion);
    let result = body(cx);
    let depth = depth.min(stream(cx).len());
    result.and(stream(cx).drain(depth..).try_for_each(end))
}
