//! Where a script's output, messages and warnings go.

use std::io::{self, Write};

use super::Diagnostic;
use crate::eval::{Host, Report};

/// Receives what a script says. An error from a method ends the evaluation with [`Error::Output`](crate::Error).
pub trait Console {
    /// Text from `print`, `cat` and top-level values.
    fn output(&mut self, text: &str) -> io::Result<()>;
    /// Text from `message`.
    fn message(&mut self, text: &str) -> io::Result<()>;
    /// A warning that the script did not handle, or an error after which `options(error)` lets it go on.
    fn warning(&mut self, warning: Diagnostic) -> io::Result<()>;
    /// The answer to `readline` or `menu` in an [interactive](crate::Builder::interactive) session, or `None` if there
    /// is none to be had. An error of the kind [`Interrupted`](io::ErrorKind::Interrupted) acts as Ctrl-C does.
    fn read_line(&mut self, prompt: &str) -> io::Result<Option<String>> {
        self.output(&format!("{prompt}\n")).map(|()| None)
    }
}

/// The default console: output to the process's standard output, and the rest to its standard error.
#[derive(Clone, Copy, Debug, Default)]
pub struct StandardStreams;

impl Console for StandardStreams {
    fn output(&mut self, text: &str) -> io::Result<()> {
        let mut stdout = io::stdout().lock();
        stdout.write_all(text.as_bytes())?;
        // As in GNU R, a line without its end shows too: it may be a prompt or a row of progress dots.
        stdout.flush()
    }

    fn message(&mut self, text: &str) -> io::Result<()> {
        io::stderr().write_all(text.as_bytes())
    }

    fn warning(&mut self, warning: Diagnostic) -> io::Result<()> {
        self.message(&format!("{:?}\n", miette::Report::new(warning)))
    }
}

pub(super) struct ConsoleHost(pub Box<dyn Console>);

impl Host for ConsoleHost {
    fn output(&mut self, text: &str) -> io::Result<()> {
        self.0.output(text)
    }

    fn message(&mut self, text: &str) -> io::Result<()> {
        self.0.message(text)
    }

    fn warning(&mut self, warning: Report) -> io::Result<()> {
        self.0.warning(warning.into())
    }

    fn read_line(&mut self, prompt: &str) -> io::Result<Option<String>> {
        self.0.read_line(prompt)
    }
}
