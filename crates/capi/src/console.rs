//! Passing what a script says to a C callback.

use std::ffi::{c_char, c_void};
use std::io;

use vecr::{Console, Diagnostic};

use crate::status::c_string;

/// What kind of text a script has produced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub enum VecrStream {
    /// From `print`, `cat` and top-level values.
    VecrOutput,
    /// From `message`.
    VecrMessage,
    /// The message of one warning, with no newline.
    VecrWarning,
}

/// Receives a script's text, which lasts until it returns. To return false ends the evaluation.
pub type VecrWrite =
    Option<unsafe extern "C" fn(context: *mut c_void, stream: VecrStream, text: *const c_char) -> bool>;

pub(crate) struct Callback {
    pub write: unsafe extern "C" fn(*mut c_void, VecrStream, *const c_char) -> bool,
    pub context: *mut c_void,
}

impl Callback {
    fn send(&self, stream: VecrStream, text: &str) -> io::Result<()> {
        // SAFETY: the host gave the function and its context together, and the text outlives the call.
        let is_written = unsafe { (self.write)(self.context, stream, c_string(text).as_ptr()) };
        if is_written { Ok(()) } else { Err(io::Error::other("the callback refused it")) }
    }
}

impl Console for Callback {
    fn output(&mut self, text: &str) -> io::Result<()> {
        self.send(VecrStream::VecrOutput, text)
    }

    fn message(&mut self, text: &str) -> io::Result<()> {
        self.send(VecrStream::VecrMessage, text)
    }

    fn warning(&mut self, warning: Diagnostic) -> io::Result<()> {
        self.send(VecrStream::VecrWarning, warning.message())
    }
}
