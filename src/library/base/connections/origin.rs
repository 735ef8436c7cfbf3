//! Where to read from.

use super::{Connection, Handle, Place, STDIN, State};
use crate::eval::FromArgument;
use crate::library::base::files::{Charset, Input};
use crate::library::base::strings::Text;
use crate::library::prelude::*;

/// A `file` or `con` argument: a path, or a connection.
pub struct Origin(Connection);

/// The one reader of standard input that `stdin()` and `""` stand for, so that what is pushed back stays there.
#[derive(Default)]
struct Terminal(Option<Connection>);

impl FromArgument for Origin {
    fn from_value(cx: &mut Context, value: Value, name: &str) -> Result<Origin> {
        let handle = match value.as_strings() {
            Some([path]) if path.is_empty() => Handle::Terminal(STDIN),
            Some([path]) => {
                return Ok(Origin(Connection::new(State::new("file", path.clone(), Place::named(path, None)?))));
            }
            Some(_) => return Err(Error::invalid("description")),
            None => Handle::from_value(cx, value, name)?,
        };
        match handle {
            Handle::Terminal(STDIN) => Origin::standard_input(cx),
            Handle::Terminal(_) => bail!("cannot read from this connection"),
            Handle::Other(connection) => Ok(Origin(connection)),
        }
    }
}

impl Origin {
    pub fn standard_input(cx: &mut Context) -> Result<Origin> {
        if let Some(connection) = &cx.state::<Terminal>().0 {
            return Ok(Origin(connection.clone()));
        }
        let Origin(connection) = Origin::from(Place::StandardInput.input(cx, Charset::default())?);
        Ok(Origin(cx.state::<Terminal>().0.insert(connection).clone()))
    }

    /// The `file` of a function that can take `text` in its place.
    pub fn file_or_text(cx: &mut Context, file: Option<Origin>, text: Option<Text>) -> Result<Origin> {
        match (file, text) {
            (Some(_), Some(_)) => bail!("give either 'file' or 'text', not both"),
            (Some(file), None) => Ok(file),
            (None, Some(text)) => Ok(Input::of_lines("text".into(), &text).into()),
            (None, None) => Origin::standard_input(cx),
        }
    }

    /// An argument that can also be a raw vector.
    pub fn or_bytes(cx: &mut Context, value: Value, name: &str) -> Result<Origin> {
        if value.type_of() != Type::Raw {
            return Origin::from_value(cx, value, name);
        }
        Ok(Input::of_bytes("raw vector".into(), value.cast::<u8>(cx)?.into_owned()).into())
    }

    pub(super) fn is_open(&self) -> bool {
        self.0.is_open()
    }

    /// Its path, if it has one.
    pub fn path(&self) -> Option<Str> {
        if let (Place::File(path, _), _) = self.0.address() { Some(path) } else { None }
    }

    /// Whether this is `stdin()`, at which a person may be typing.
    pub fn is_terminal(&self, cx: &mut Context) -> bool {
        cx.state::<Terminal>().0.as_ref().is_some_and(|terminal| std::rc::Rc::ptr_eq(&terminal.0, &self.0.0))
    }

    /// Like `read`, but only a connection made for compressed files unpacks them.
    pub fn read_as_stored<T>(&self, cx: &mut Context, body: impl FnOnce(&mut Input) -> Result<T>) -> Result<T> {
        let unpacks = self.0.address().0.is_compressed();
        self.read(cx, |_, input| {
            input.may_be_compressed &= unpacks;
            body(input)
        })
    }

    /// Runs `body` on the input. An open connection goes on from where it was, and anything else from its start.
    pub fn read<T>(&self, cx: &mut Context, body: impl FnOnce(&mut Context, &mut Input) -> Result<T>) -> Result<T> {
        let Origin(connection) = self;
        if !connection.is_open() {
            let (place, charset) = connection.address();
            let mut input = place.input(cx, charset)?;
            input.report_progress(cx);
            return body(cx, &mut input);
        }
        connection.flush()?;
        let Some(mut input) = connection.0.borrow_mut().input.take() else { bail!("cannot read from this connection") };
        let result = body(cx, &mut input);
        if connection.is_open() {
            connection.0.borrow_mut().input = Some(input);
        }
        result
    }
}

impl From<Input> for Origin {
    fn from(input: Input) -> Origin {
        Origin(Connection::new(State::reading("textConnection", input)))
    }
}
