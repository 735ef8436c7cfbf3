//! Connections, and the table that their numbers stand for.
//!
//! `Origin` is an argument that says where to read, and `Destination` one that says where to write. Either can be a
//! path or a connection, so no builtin needs to know which it has.

pub mod binary;
mod destination;
pub mod lifetime;
mod lines;
mod origin;
pub mod position;
pub mod sink;
pub mod text;

use std::cell::RefCell;
use std::rc::Rc;

pub use self::destination::Destination;
use self::lines::Lines;
pub use self::origin::Origin;
use super::files::{Charset, Compression, Input, Manner, OutputFile, StandardInput};
use crate::eval::{FromArgument, Sink};
use crate::library::prelude::*;

const STDIN: i32 = 0;
const STDOUT: i32 = 1;
const STDERR: i32 = 2;
const FIRST_NUMBER: i32 = 3;

/// An `open` argument.
#[derive(Clone)]
struct Mode(Str);

impl Mode {
    fn new(text: Str) -> Result<Mode> {
        match text.as_bytes() {
            [b'r' | b'w' | b'a', rest @ ..] if rest.iter().all(|letter| b"tb+".contains(letter)) => Ok(Mode(text)),
            _ => Err(Error::invalid("open")),
        }
    }

    fn reads(&self) -> bool {
        self.0.contains(['r', '+'])
    }

    fn writes(&self) -> bool {
        self.0.contains(['w', 'a', '+'])
    }

    fn appends(&self) -> bool {
        self.0.starts_with('a')
    }

    fn is_binary(&self) -> bool {
        self.0.contains('b')
    }
}

/// What a connection leads to.
#[derive(Clone)]
enum Place {
    /// With how to compress what is written.
    File(Str, Option<Compression>),
    StandardInput,
    Memory,
}

enum Output {
    File(OutputFile),
    Lines(Lines),
    /// A raw vector.
    Bytes(Value),
}

fn add_bytes(bytes: &mut Value, more: &[u8]) -> Result<()> {
    let count = bytes.len();
    bytes.vector_mut()?.resize(count + more.len())?;
    bytes.elements_mut()?[count..].copy_from_slice(more);
    Ok(())
}

struct State {
    class: &'static str,
    description: Str,
    place: Place,
    charset: Charset,
    /// Present while it is open.
    mode: Option<Mode>,
    /// Absent also while a builtin has borrowed it.
    input: Option<Input>,
    output: Option<Output>,
}

impl State {
    fn new(class: &'static str, description: Str, place: Place) -> State {
        State { class, description, place, charset: Charset::default(), mode: None, input: None, output: None }
    }
}

/// Invariant: the state is never borrowed while R code can run.
#[derive(Clone)]
pub struct Connection(Rc<RefCell<State>>);

impl Place {
    fn is_compressed(&self) -> bool {
        matches!(self, Place::File(_, Some(_)))
    }

    fn input(&self, cx: &mut Context, charset: Charset) -> Result<Input> {
        let mut input = match self {
            Place::File(name, _) => Input::of_file(cx, name)?,
            Place::StandardInput => {
                let stdin = cx.gate.input()?;
                if std::io::IsTerminal::is_terminal(&stdin) {
                    cx.observers.progress.retire();
                }
                Input::new("stdin".into(), StandardInput(stdin), None)
            }
            Place::Memory => bail!("cannot read from this connection"),
        };
        input.prefer(charset);
        Ok(input)
    }

    fn output(&self, cx: &mut Context, manner: Manner, charset: Charset) -> Result<OutputFile> {
        let Place::File(name, compression) = self else { bail!("cannot write to this connection") };
        let mut file = OutputFile::open(cx, name, manner, *compression)?;
        file.charset = charset;
        Ok(file)
    }

    /// What a script means by `description`, where a path is expected.
    fn named(description: &Str, compression: Option<Compression>) -> Result<Place> {
        if ["http://", "https://", "ftp://", "ftps://"].iter().any(|scheme| description.starts_with(scheme)) {
            return Err(Error::unsupported("URLs").hint("download the file first, and give its path".to_owned()));
        }
        Ok(match description.get() {
            None => return Err(Error::invalid("description")),
            Some("stdin" | "/dev/stdin") => Place::StandardInput,
            Some("clipboard") => return Err(Error::unsupported("the clipboard")),
            Some(path) => Place::File(path.strip_prefix("file://").unwrap_or(path).into(), compression),
        })
    }
}

impl Connection {
    fn new(state: State) -> Connection {
        Connection(Rc::new(RefCell::new(state)))
    }

    fn is_open(&self) -> bool {
        self.0.borrow().mode.is_some()
    }

    /// Where it leads, and in which encoding, for opening it.
    fn address(&self) -> (Place, Charset) {
        let state = self.0.borrow();
        (state.place.clone(), state.charset)
    }

    fn open(&self, cx: &mut Context, mode: Mode) -> Result<()> {
        if mode.0.starts_with('r') && mode.writes() {
            return Err(Error::unsupported("opening a file with \"r+\""));
        }
        let ((place, charset), manner) = (self.address(), Manner::Stream { appends: mode.appends() });
        let output = mode.writes().then(|| place.output(cx, manner, charset)).transpose()?;
        let mut input = mode.reads().then(|| place.input(cx, charset)).transpose()?;
        if let Some(input) = input.as_mut().filter(|_| mode.is_binary()) {
            (input.is_binary, input.may_be_compressed) = (true, place.is_compressed());
        }
        let mut state = self.0.borrow_mut();
        (state.mode, state.input, state.output) = (Some(mode), input, output.map(Output::File));
        Ok(())
    }

    fn close(&self) -> Result<()> {
        let mut state = self.0.borrow_mut();
        (state.mode, state.input) = (None, None);
        match state.output.take() {
            Some(Output::File(file)) => file.finish(),
            Some(Output::Lines(lines)) => lines.finish(),
            Some(Output::Bytes(_)) | None => Ok(()),
        }
    }

    fn write_text(&self, text: &str) -> Result<()> {
        match &mut self.0.borrow_mut().output {
            Some(Output::File(file)) => file.write_text(text),
            Some(Output::Lines(lines)) => lines.add(text),
            Some(Output::Bytes(bytes)) => add_bytes(bytes, text.as_bytes()),
            None => bail!("cannot write to this connection"),
        }
    }

    fn write_bytes(&self, more: &[u8]) -> Result<()> {
        match &mut self.0.borrow_mut().output {
            Some(Output::File(file)) => file.write(more),
            Some(Output::Bytes(bytes)) => add_bytes(bytes, more),
            Some(Output::Lines(_)) => bail!("can only write to a binary connection"),
            None => bail!("cannot write to this connection"),
        }
    }

    fn flush(&self) -> Result<()> {
        if let Some(Output::File(file)) = &mut self.0.borrow_mut().output { file.flush() } else { Ok(()) }
    }

    /// Makes it the connection with the lowest free number, and gives the value that stands for it.
    fn register(self, cx: &mut Context) -> Result<Value> {
        cx.at_end(close_all);
        let Table(slots) = cx.state();
        for slot in slots.iter_mut() {
            if let Some(Slot { connection, .. }) = slot.take_if(|slot| slot.is_forgotten()) {
                connection.close()?;
            }
        }
        let free = slots.iter().position(Option::is_none).unwrap_or(slots.len());
        slots.resize_with(slots.len().max(free + 1), || None);
        let (class, token) = (self.0.borrow().class, Value::from(Vec::<u8>::new()));
        slots[free] = Some(Slot { connection: self, token: token.clone() });
        Value::from(free as i32 + FIRST_NUMBER).with_class(&[class, "connection"])?.with_attribute("conn_id", token)
    }

    /// Closes it and frees its number.
    fn destroy(&self, cx: &mut Context) -> Result<()> {
        for slot in &mut cx.state::<Table>().0 {
            slot.take_if(|slot| Rc::ptr_eq(&slot.connection.0, &self.0));
        }
        self.close()
    }
}

impl Sink for Connection {
    fn receive(&self, text: &str) -> Result<()> {
        self.write_text(text).and_then(|()| self.flush())
    }
}

#[derive(Default)]
struct Table(Vec<Option<Slot>>);

struct Slot {
    connection: Connection,
    /// Every value that stands for the connection shares this, which shows when there is none left.
    token: Value,
}

impl Slot {
    fn is_forgotten(&self) -> bool {
        self.token.is_unique() && Rc::strong_count(&self.connection.0) == 1
    }
}

fn close_all(cx: &mut Context) -> Result<()> {
    cx.output_diversions.clear();
    cx.message_diversions.clear();
    let slots = std::mem::take(&mut cx.state::<Table>().0);
    // One that fails must not keep the others from being written.
    let outcomes = Vec::from_iter(slots.into_iter().flatten().map(|slot| slot.connection.close()));
    outcomes.into_iter().collect()
}

/// An argument that is a connection.
enum Handle {
    /// One of the three standard streams.
    Terminal(i32),
    Other(Connection),
}

impl FromArgument for Handle {
    fn from_value(cx: &mut Context, value: Value, name: &str) -> Result<Handle> {
        if !value.inherits("connection") {
            bail!("'{name}' is not a connection");
        }
        match value.first::<i32>()? {
            number @ STDIN..=STDERR => Ok(Handle::Terminal(number)),
            number @ FIRST_NUMBER..
                if let Some(Some(slot)) = cx.state::<Table>().0.get((number - FIRST_NUMBER) as usize) =>
            {
                Ok(Handle::Other(slot.connection.clone()))
            }
            _ => bail!("invalid connection"),
        }
    }
}
