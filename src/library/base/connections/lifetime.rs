//! Making, opening, describing and closing connections.

use super::{Connection, FIRST_NUMBER, Handle, Lines, Mode, Output, Place, STDERR, STDIN, STDOUT, State, Table};
use crate::library::base::files::{Charset, Codec, Input};
use crate::library::prelude::*;

builtins!(
    stdin,
    stdout,
    stderr,
    file,
    gzfile,
    bzfile,
    xzfile,
    text_connection,
    raw_connection,
    connection_value,
    open,
    close,
    close_all_connections,
    flush,
    is_open,
    summary_connection,
    show_connections,
    print_connection
);

fn terminal(number: i32) -> Result<Value> {
    Value::from(number).with_class(&["terminal", "connection"])
}

/// The connection to standard input.
#[builtin("stdin()")]
fn stdin() -> Result<Value> {
    terminal(STDIN)
}

/// The connection to standard output, where printed values go.
#[builtin("stdout()")]
fn stdout() -> Result<Value> {
    terminal(STDOUT)
}

/// The connection to standard error, where messages and warnings go.
#[builtin("stderr()")]
fn stderr() -> Result<Value> {
    terminal(STDERR)
}

impl State {
    pub(super) fn reading(class: &'static str, input: Input) -> State {
        let closed = State::new(class, input.name.clone(), Place::Memory);
        State { mode: Some(Mode("r".into())), input: Some(input), ..closed }
    }

    pub(super) fn writing(class: &'static str, description: Str, output: Output) -> State {
        State { mode: Some(Mode("w".into())), output: Some(output), ..State::new(class, description, Place::Memory) }
    }
}

fn connect(cx: &mut Context, state: State, mode: Str) -> Result<Value> {
    let connection = Connection::new(state);
    if !mode.is_empty() {
        connection.open(cx, Mode::new(mode)?)?;
    }
    connection.register(cx)
}

/// A connection to a file, or with `"stdin"` to standard input, or with `""` to a scratch file.
///
/// `open` is `"r"` to read, `"w"` to write or `"a"` to append, with `"b"` added for bytes, or `"+"` to read what is
/// written. A connection that is not open is opened afresh by each function that uses it. Text that was compressed
/// is unpacked.
///
/// ```r
/// con <- file()
/// writeLines("noted", con)
/// readLines(con)
/// #> [1] "noted"
/// close(con)
/// ```
#[builtin("file(description = '', open = '', blocking = TRUE, encoding = '', raw = FALSE)")]
fn file(
    cx: &mut Context,
    description: Str,
    mode: Str,
    _: Unsupported,
    charset: Charset,
    _: Unsupported,
) -> Result<Value> {
    let (path, mode) = match description.is_empty() {
        true => (
            cx.call_base("tempfile", [Value::from("scratch")])?.first()?,
            if mode.contains('b') { "w+b" } else { "w+" }.into(),
        ),
        false => (description.clone(), mode),
    };
    connect(cx, State { charset, ..State::new("file", description, Place::named(&path, None)?) }, mode)
}

struct Compressed {
    description: Str,
    open: Str,
    encoding: Charset,
    compression: usize,
}

impl Compressed {
    fn connect(self, cx: &mut Context, class: &'static str, codec: Codec) -> Result<Value> {
        if self.compression > 9 {
            return Err(Error::invalid("compress"));
        }
        let place = Place::named(&self.description, Some(codec.at(self.compression)))?;
        connect(cx, State { charset: self.encoding, ..State::new(class, self.description, place) }, self.open)
    }
}

/// Like `file`, but what is written is compressed with gzip, at a level from 0 to 9.
#[builtin("gzfile(description, open = '', encoding = '', compression = 6)")]
fn gzfile(cx: &mut Context, #[gathers(description, open, encoding, compression)] file: Compressed) -> Result<Value> {
    file.connect(cx, "gzfile", Codec::Gzip)
}

/// Like `gzfile`, with bzip2.
#[builtin("bzfile(description, open = '', encoding = '', compression = 9)")]
fn bzfile(cx: &mut Context, #[gathers(description, open, encoding, compression)] file: Compressed) -> Result<Value> {
    file.connect(cx, "bzfile", Codec::Bzip2)
}

/// Like `gzfile`, with xz.
#[builtin("xzfile(description, open = '', encoding = '', compression = 6)")]
fn xzfile(cx: &mut Context, #[gathers(description, open, encoding, compression)] file: Compressed) -> Result<Value> {
    file.connect(cx, "xzfile", Codec::Xz)
}

fn written_as(argument: &Lazy) -> Result<Str> {
    // A constant may be a long vector that `do.call` put there.
    let is_short = argument.expression().len() <= 16;
    Ok(if is_short { crate::format::deparse_line(argument.expression())?.into() } else { "text".into() })
}

/// A connection that reads the lines in `object`. With `open = "w"` or `"a"` it collects lines instead, in the
/// variable that `object` names, which is global unless `local`. Strings are always UTF-8, whatever `encoding` says.
///
/// ```r
/// con <- textConnection(c("first", "second"))
/// readLines(con, 1)
/// #> [1] "first"
/// ```
#[builtin("textConnection(object, open = 'r', local = FALSE, name = deparse1(substitute(object)), encoding = '')")]
fn text_connection(
    cx: &mut Context,
    object: Lazy,
    mode: Str,
    is_local: bool,
    name: Option<Str>,
    _: Charset,
) -> Result<Value> {
    let (value, mode) = (object.force(cx)?, Mode::new(if mode.is_empty() { "r".into() } else { mode })?);
    if !mode.writes() {
        let lines = value.as_strings().ok_or_else(|| Error::invalid("text"))?;
        let input = Input::of_lines(name.map_or_else(|| written_as(&object), Ok)?, lines);
        return Connection::new(State::reading("textConnection", input)).register(cx);
    }
    let env = if is_local { cx.env.clone() } else { cx.global.clone() };
    let variable = match value.as_string() {
        _ if value.is_null() => None,
        Some(name) if !name.is_empty() => Some(name.clone()),
        _ => return Err(Error::invalid("text")),
    };
    let earlier = variable.as_ref().filter(|_| mode.appends()).map(|name| cx.get(&env, name)).transpose()?.flatten();
    let earlier = earlier.as_ref().and_then(Value::as_strings).unwrap_or_default().to_vec();
    let description = variable.clone().unwrap_or("NULL".into());
    let lines = Lines::new(earlier, variable.map(|name| (env, name)))?;
    Connection::new(State::writing("textConnection", description, Output::Lines(lines))).register(cx)
}

/// A connection that reads the bytes in `object`, or with `open = "w"` or `"a"` collects bytes.
#[builtin("rawConnection(object, open = 'r')")]
fn raw_connection(cx: &mut Context, object: Lazy, mode: Str) -> Result<Value> {
    let (value, mode, name) = (object.force(cx)?, Mode::new(mode)?, written_as(&object)?);
    if value.type_of() != Type::Raw {
        return Err(Error::invalid("raw"));
    }
    let bytes = value.cast::<u8>(cx)?.into_owned();
    let state = match mode.writes() {
        true if mode.reads() && !bytes.is_empty() => {
            return Err(Error::unsupported("changing bytes in a raw connection"));
        }
        true => {
            State::writing("rawConnection", name, Output::Bytes(if mode.appends() { bytes } else { Vec::new() }.into()))
        }
        false => {
            let mut input = Input::of_bytes(name, bytes);
            input.is_binary = true;
            State::reading("rawConnection", input)
        }
    };
    Connection::new(state).register(cx)
}

/// The lines or the bytes that a text or raw connection has collected so far.
#[builtin("textConnectionValue(con)", alias = "rawConnectionValue")]
fn connection_value(con: Handle) -> Result<Value> {
    let Handle::Other(connection) = con else { bail!("'con' is not a textConnection") };
    match &connection.0.borrow().output {
        Some(Output::Lines(lines)) => Ok(lines.whole.clone()),
        Some(Output::Bytes(bytes)) => Ok(bytes.clone()),
        _ => bail!("'con' is not an output textConnection or rawConnection"),
    }
}

/// Opens a connection, so that it keeps its place between uses. See `file` for the modes.
#[builtin("open(con, open = 'r', blocking = TRUE, ...)", generic, invisible)]
fn open(cx: &mut Context, con: Handle, mode: Str, _: Unsupported, _: SpareDots) -> Result<Value> {
    match con {
        Handle::Terminal(_) => bail!("cannot open standard connections"),
        Handle::Other(connection) if connection.is_open() => cx.warn("connection is already open")?,
        Handle::Other(connection) => connection.open(cx, Mode::new(mode)?)?,
    }
    Ok(Value::NULL)
}

/// Writes what a connection still holds, and ends it. Scripts can add methods for their own classes.
#[builtin("close(con, ...)", generic, invisible)]
fn close(cx: &mut Context, con: Handle, _: SpareDots) -> Result<Value> {
    let Handle::Other(connection) = con else { bail!("cannot close standard connections") };
    let gives_status = connection.is_open() && connection.0.borrow().class == "file";
    connection.destroy(cx).map(|()| gives_status.then(|| Value::from(0)).into())
}

/// Ends every `sink` and closes every connection.
#[builtin("closeAllConnections()", invisible)]
fn close_all_connections(cx: &mut Context) -> Result<Value> {
    super::close_all(cx).map(|()| Value::NULL)
}

/// Writes what a connection holds in its buffer.
#[builtin("flush(con)", generic, invisible)]
fn flush(con: Handle) -> Result<Value> {
    if let Handle::Other(connection) = con {
        connection.flush()?;
    }
    Ok(Value::NULL)
}

/// What `summary` tells of a connection.
struct Description {
    name: Str,
    class: &'static str,
    mode: Option<Mode>,
}

impl Handle {
    fn describe(&self) -> Description {
        let (name, mode) = match self {
            Handle::Terminal(STDIN) => ("stdin", "r"),
            Handle::Terminal(STDOUT) => ("stdout", "w"),
            Handle::Terminal(_) => ("stderr", "w"),
            Handle::Other(connection) => {
                let state = connection.0.borrow();
                return Description { name: state.description.clone(), class: state.class, mode: state.mode.clone() };
            }
        };
        Description { name: name.into(), class: "terminal", mode: Some(Mode(mode.into())) }
    }

    fn summary(&self) -> [(&'static str, Str); 7] {
        let Description { name, class, mode } = self.describe();
        let answer = |can: fn(&Mode) -> bool| if mode.as_ref().is_none_or(can) { "yes" } else { "no" }.into();
        let is_binary = class == "rawConnection" || mode.as_ref().is_some_and(Mode::is_binary);
        [
            ("description", name),
            ("class", class.into()),
            ("mode", mode.clone().map_or(if class == "gzfile" { "rb" } else { "r" }.into(), |mode| mode.0)),
            ("text", if is_binary { "binary" } else { "text" }.into()),
            ("opened", if mode.is_some() { "opened" } else { "closed" }.into()),
            ("can read", answer(Mode::reads)),
            ("can write", answer(Mode::writes)),
        ]
    }
}

/// Whether a connection is open, and if `rw` is `"read"` or `"write"`, open for that.
#[builtin("isOpen(con, rw = '')")]
fn is_open(con: Handle, purpose: Str) -> Result<bool> {
    let suits: fn(&Mode) -> bool = match &*purpose {
        "" => |_| true,
        start if "read".starts_with(start) => Mode::reads,
        start if "write".starts_with(start) => Mode::writes,
        // Scripts pass a mode such as "rt", which in GNU R asks only whether it is open.
        _ => |_| true,
    };
    Ok(con.describe().mode.as_ref().is_some_and(suits))
}

/// A list of a connection's description, class, mode and state.
#[builtin("summary.connection(object, ...)")]
fn summary_connection(con: Handle, _: NoDots) -> Result<Value> {
    Ok(Value::record(con.summary().map(|(name, fact)| (name, fact.into()))))
}

/// A character matrix with a row for each connection that the script has open, or with `all` for every one.
#[builtin("showConnections(all = FALSE)")]
fn show_connections(cx: &mut Context, shows_all: bool) -> Result<Value> {
    let terminals = (STDIN..=STDERR).filter(|_| shows_all).map(|number| (number, Handle::Terminal(number)));
    let slots =
        (FIRST_NUMBER..).zip(&cx.state::<Table>().0).filter_map(|(number, slot)| Some((number, slot.as_ref()?)));
    let others = slots.filter(|(_, slot)| !slot.is_forgotten() && (shows_all || slot.connection.is_open()));
    let handles = terminals.chain(others.map(|(number, slot)| (number, Handle::Other(slot.connection.clone()))));
    let (numbers, rows): (Vec<Str>, Vec<_>) =
        handles.map(|(number, handle)| (Str::from(number.to_string()), handle.summary())).unzip();
    let titles = Handle::Terminal(STDIN).summary().map(|(title, _)| if title == "opened" { "isopen" } else { title });
    let facts = Value::strings((0..titles.len()).flat_map(|column| rows.iter().map(move |row| row[column].1.clone())));
    let names = Value::list(vec![numbers.into(), Value::strings(titles)]);
    facts.with_dim(&[rows.len(), titles.len()])?.with_attribute("dimnames", names)
}

/// Prints a connection's description, class, mode and state.
#[builtin("print.connection(x, ...)", invisible)]
fn print_connection(cx: &mut Context, x: Value, _: NoDots) -> Result<Value> {
    let summary = <Handle as crate::eval::FromArgument>::from_value(cx, x.clone(), "x")?.summary();
    let titles = Value::list(vec![Value::strings(summary.iter().map(|(name, _)| *name)), "".into()]);
    let facts = Value::strings(summary.map(|(_, fact)| fact)).with_dim(&[7, 1])?.with_attribute("dimnames", titles)?;
    cx.output("A connection with")?;
    cx.call_base("print", [facts]).map(|_| x)
}
