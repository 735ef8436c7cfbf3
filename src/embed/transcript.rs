//! A console that keeps what it is told.

use std::cell::RefCell;
use std::io;
use std::rc::Rc;

use super::{Console, Diagnostic};
use crate::value::Charge;

/// A [`Console`] that keeps a script's output, messages and warnings until the host takes them. Its clones share
/// them, and they count towards the [memory limit](crate::Limits::memory).
///
/// ```
/// let transcript = vecr::Transcript::default();
/// let mut r = vecr::Interpreter::builder().console(transcript.clone()).build();
/// r.run("script.R", "6 * 7")?;
/// assert_eq!(transcript.take_output(), "[1] 42\n");
/// # Ok::<(), vecr::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Transcript(Rc<Said>);

#[derive(Default)]
struct Said {
    output: RefCell<Kept<String>>,
    messages: RefCell<Kept<String>>,
    warnings: RefCell<Kept<Vec<Diagnostic>>>,
}

#[derive(Default)]
struct Kept<T> {
    contents: T,
    bytes: usize,
    charge: Charge,
}

impl<T> Kept<T> {
    fn grow(&mut self, bytes: usize) -> &mut T {
        self.bytes += bytes;
        self.charge.resize(|| self.bytes);
        &mut self.contents
    }
}

/// Roughly what a warning takes beside its message.
const WARNING_BYTES: usize = 512;

impl Transcript {
    /// What has been printed since the last call.
    ///
    /// ```
    /// # let transcript = vecr::Transcript::default();
    /// # let mut r = vecr::Interpreter::builder().console(transcript.clone()).build();
    /// r.eval("cat('done')")?;
    /// assert_eq!([transcript.take_output(), transcript.take_output()], ["done", ""]);
    /// # Ok::<(), vecr::Error>(())
    /// ```
    pub fn take_output(&self) -> String {
        self.0.output.take().contents
    }

    /// The same for `message`.
    ///
    /// ```
    /// # let transcript = vecr::Transcript::default();
    /// # let mut r = vecr::Interpreter::builder().console(transcript.clone()).build();
    /// r.eval("message('working')")?;
    /// assert_eq!(transcript.take_messages(), "working\n");
    /// # Ok::<(), vecr::Error>(())
    /// ```
    pub fn take_messages(&self) -> String {
        self.0.messages.take().contents
    }

    /// The warnings since the last call.
    ///
    /// ```
    /// # let transcript = vecr::Transcript::default();
    /// # let mut r = vecr::Interpreter::builder().console(transcript.clone()).build();
    /// r.eval("1 + sqrt(-1)")?;
    /// let warning = &transcript.take_warnings()[0];
    /// assert_eq!((warning.message(), warning.span()), ("NaNs produced", Some(4..12)));
    /// # Ok::<(), vecr::Error>(())
    /// ```
    pub fn take_warnings(&self) -> Vec<Diagnostic> {
        self.0.warnings.take().contents
    }
}

impl Console for Transcript {
    fn output(&mut self, text: &str) -> io::Result<()> {
        self.0.output.borrow_mut().grow(text.len()).push_str(text);
        Ok(())
    }

    fn message(&mut self, text: &str) -> io::Result<()> {
        self.0.messages.borrow_mut().grow(text.len()).push_str(text);
        Ok(())
    }

    fn warning(&mut self, warning: Diagnostic) -> io::Result<()> {
        self.0.warnings.borrow_mut().grow(WARNING_BYTES + warning.message().len()).push(warning);
        Ok(())
    }
}
