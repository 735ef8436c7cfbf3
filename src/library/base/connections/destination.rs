//! Where to write to, and text or bytes on their way there.

use super::{Connection, Handle, Place, STDERR, STDOUT};
use crate::eval::FromArgument;
use crate::library::base::files::{Charset, Compression, Manner, OutputFile};
use crate::library::prelude::*;

/// Long output goes out in pieces of about this many bytes.
const PIECE_BYTES: usize = 64 << 10;

/// A `file` or `con` argument: a path, a connection, or `""` for standard output.
#[derive(Default)]
pub enum Destination {
    #[default]
    Output,
    Messages,
    File(Str),
    Connection(Connection),
}

impl FromArgument for Destination {
    fn from_value(cx: &mut Context, value: Value, name: &str) -> Result<Destination> {
        match value.as_strings().map(|paths| if let [path] = paths { path.get() } else { None }) {
            // Opened as files, these would keep a position of their own, and overwrite what is redirected.
            Some(Some("" | "/dev/stdout")) => Ok(Destination::Output),
            Some(Some("/dev/stderr")) => Ok(Destination::Messages),
            Some(Some(command)) if command.starts_with('|') => Err(Error::unsupported("writing to a pipe")),
            Some(Some(path)) => Ok(Destination::File(path.into())),
            Some(None) => Err(Error::invalid("description")),
            None => match Handle::from_value(cx, value, name)? {
                Handle::Terminal(STDOUT) => Ok(Destination::Output),
                Handle::Terminal(STDERR) => Ok(Destination::Messages),
                Handle::Terminal(_) => bail!("cannot write to this connection"),
                Handle::Other(connection) => Ok(Destination::Connection(connection)),
            },
        }
    }
}

enum Target {
    Output,
    Messages,
    File(Box<OutputFile>),
    Open(Connection),
}

/// What one call writes. A file that it opened stays as it was until `finish`.
pub struct Writer {
    target: Target,
    pub text: String,
}

impl Destination {
    pub fn writer(self, cx: &mut Context, append: bool) -> Result<Writer> {
        self.writer_with(cx, append, Charset::default(), None)
    }

    /// `charset` and `compression` apply to a path. A connection has its own.
    pub fn writer_with(
        self,
        cx: &mut Context,
        append: bool,
        charset: Charset,
        compression: Option<Compression>,
    ) -> Result<Writer> {
        let mut file = |(place, charset): (Place, Charset)| {
            let file = place.output(cx, if append { Manner::Append } else { Manner::Replace }, charset)?;
            Ok::<_, Error>(Target::File(file.into()))
        };
        let target = match self {
            Destination::Output => Target::Output,
            Destination::Messages => Target::Messages,
            Destination::File(path) => file((Place::named(&path, compression)?, charset))?,
            Destination::Connection(connection) if connection.is_open() => Target::Open(connection),
            Destination::Connection(connection) => file(connection.address())?,
        };
        Ok(Writer { target, text: String::with_capacity(128) })
    }

    pub fn write_lines(self, cx: &mut Context, lines: &[impl AsRef<str>], end: &str, append: bool) -> Result<Value> {
        let mut out = self.writer(cx, append)?;
        for line in lines {
            out.text.extend([line.as_ref(), end]);
            out.send_if_long(cx)?;
        }
        out.finish(cx)
    }
}

impl Writer {
    #[inline]
    pub fn send_if_long(&mut self, cx: &mut Context) -> Result<()> {
        if self.text.len() < PIECE_BYTES { Ok(()) } else { self.send(cx).and_then(|()| Ok(cx.poll()?)) }
    }

    pub fn send(&mut self, cx: &mut Context) -> Result<()> {
        match &mut self.target {
            Target::Output => cx.output(&self.text)?,
            Target::Messages => cx.message(&self.text)?,
            Target::File(file) => file.write_text(&self.text)?,
            Target::Open(connection) => connection.write_text(&self.text)?,
        }
        self.text.clear();
        Ok(())
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) -> Result<()> {
        match &mut self.target {
            Target::Output | Target::Messages => Err(Error::new("can only write to a binary connection")
                .hint("for bytes on standard output, use file(\"/dev/stdout\", \"ab\")".to_owned())),
            Target::File(file) => file.write(bytes),
            Target::Open(connection) => connection.write_bytes(bytes),
        }
    }

    /// Gives `NULL`, as the functions that write do.
    pub fn finish(mut self, cx: &mut Context) -> Result<Value> {
        self.send(cx)?;
        if let Target::File(file) = self.target {
            file.finish()?;
        }
        Ok(Value::NULL)
    }

    /// `finish`, after which even an open connection has nothing in its buffer.
    pub fn finish_and_flush(mut self, cx: &mut Context) -> Result<Value> {
        let Target::Open(connection) = &self.target else { return self.finish(cx) };
        let connection = connection.clone();
        self.send(cx).and_then(|()| connection.flush()).map(|()| Value::NULL)
    }
}
