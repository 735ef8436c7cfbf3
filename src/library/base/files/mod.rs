//! The file system. Every path here comes from the interpreter's gate.
//!
//! `input` reads bytes and text and `output` writes them, both through `compression`. The rest are the builtins on files
//! and directories.
#![allow(clippy::disallowed_methods)]

pub mod changes;
mod compression;
pub mod facts;
mod input;
pub mod listing;
mod output;
pub mod places;

use std::borrow::Cow;
use std::fs::{self, File, Metadata};
use std::io;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

pub use self::compression::{Codec, Compression};
pub use self::input::{Input, StandardInput};
#[cfg(feature = "plots")]
pub use self::output::write_file;
pub use self::output::{Manner, OutputFile};
use crate::eval::{Access, FromArgument};
use crate::library::prelude::*;

/// The system's words for a failure, as GNU R quotes them.
pub fn reason(cause: &io::Error) -> String {
    let text = cause.to_string();
    text.split(" (os error").next().unwrap_or(&text).into()
}

/// GNU R's way to report a file that does not open: a warning that says why, then an error.
fn opened<T>(cx: &mut Context, name: &str, attempt: io::Result<T>) -> Result<T> {
    attempt.or_else(|cause| {
        cx.warn(&format!("cannot open file '{name}': {}", reason(&cause)))?;
        let directory = cx.gate.working_directory().ok().filter(|_| std::path::Path::new(name).is_relative());
        let hint = directory.map(|directory| format!("the working directory is {}", directory.display()));
        Err(Error::new("cannot open the connection").hint(hint))
    })
}

/// Whether `attempt` worked. If not, there is a warning that `what` cannot be done.
fn succeeded(cx: &mut Context, attempt: io::Result<()>, what: std::fmt::Arguments) -> Result<bool> {
    if let Err(cause) = &attempt {
        cx.warn(&format!("cannot {what}, reason '{}'", reason(cause)))?;
    }
    Ok(attempt.is_ok())
}

pub fn open_file(cx: &mut Context, name: &str) -> Result<File> {
    let file = File::open(cx.gate.path(name, Access::Read)?).and_then(|file| match file.metadata()?.is_dir() {
        true => Err(io::Error::other("it is a directory")),
        false => Ok(file),
    });
    opened(cx, name, file)
}

/// What is known of the file that `name` leads to, if there is one.
fn metadata(cx: &Context, name: &Str) -> Result<Option<Metadata>> {
    let Some(name) = name.get().filter(|name| !name.is_empty()) else { return Ok(None) };
    Ok(fs::metadata(cx.gate.path(name, Access::Read)?).ok())
}

/// An argument that holds paths, none of them NA unless the function allows for that.
pub struct Paths(pub Vec<Str>);

impl Paths {
    /// The paths in a `...`, end to end.
    fn of_dots(cx: &mut Context, dots: Dots) -> Result<Paths> {
        let joined = cx.call_base("c", dots.0)?;
        Paths::from_value(cx, joined, "file")
    }

    fn map<T: Element>(
        &self,
        cx: &mut Context,
        mut each: impl FnMut(&mut Context, &Str) -> Result<T>,
    ) -> Result<Vec<T>> {
        self.0.iter().map(|name| cx.poll().map_err(Error::from).and_then(|()| each(cx, name))).collect()
    }
}

impl FromArgument for Paths {
    fn from_value(_: &mut Context, value: Value, name: &str) -> Result<Paths> {
        Ok(Paths(value.as_strings().ok_or_else(|| Error::invalid(name))?.to_vec()))
    }
}

/// An `encoding` or `fileEncoding` argument. It is `None` if the script leaves the choice open.
#[derive(Clone, Copy, Default)]
pub struct Charset(pub Option<&'static Encoding>);

impl Charset {
    pub fn or(self, other: Charset) -> Charset {
        Charset(self.0.or(other.0))
    }

    pub fn named(given: &str) -> Option<Charset> {
        // These are the names that R scripts use and the Encoding Standard lacks.
        let label = match given.to_ascii_lowercase().as_str() {
            "" | "unknown" | "native.enc" | "bytes" => return Some(Charset(None)),
            "utf-8-bom" => "utf-8",
            "ucs-2le" => "utf-16le",
            "ucs-2be" => "utf-16be",
            "latin-1" => "latin1",
            "latin-9" | "latin9" => "l9",
            "macroman" => "macintosh",
            "cp932" => "sjis",
            "cp936" => "gbk",
            "cp949" => "euc-kr",
            "cp950" => "big5",
            _ => given,
        };
        Encoding::for_label_no_replacement(label.as_bytes()).map(|encoding| Charset(Some(encoding)))
    }

    /// The encoding, which is UTF-8 unless another was chosen.
    pub fn encoding(self) -> &'static Encoding {
        self.0.unwrap_or(UTF_8)
    }

    /// The bytes of `text`, unless it has a character that the encoding lacks.
    #[inline]
    pub fn encode(self, text: &str) -> Option<Cow<'_, [u8]>> {
        let in_pairs = |pair: fn(u16) -> [u8; 2]| Some(text.encode_utf16().flat_map(pair).collect());
        match self.encoding() {
            encoding if encoding == UTF_8 => Some(text.as_bytes().into()),
            encoding if encoding == UTF_16LE => in_pairs(u16::to_le_bytes),
            encoding if encoding == UTF_16BE => in_pairs(u16::to_be_bytes),
            encoding => {
                let (bytes, _, lacks_some) = encoding.encode(text);
                (!lacks_some).then_some(bytes)
            }
        }
    }
}

impl FromArgument for Charset {
    fn from_value(cx: &mut Context, value: Value, name: &str) -> Result<Charset> {
        let given = Str::from_value(cx, value, name)?;
        Charset::named(&given).ok_or_else(|| Error::unsupported(format_args!("the encoding '{given}'")))
    }
}
