//! Where a script's output, messages and warnings go.

use std::io::{self, Write};

use super::Diagnostic;
use crate::eval::{Host, Report};

/// Receives what a script says. An error from a method ends the evaluation with [`Error::Output`](crate::Error).
///
/// ```
/// use std::io;
///
/// /// Takes any warning for a failure.
/// struct Strict;
///
/// impl vecr::Console for Strict {
///     fn output(&mut self, _: &str) -> io::Result<()> { Ok(()) }
///     fn message(&mut self, _: &str) -> io::Result<()> { Ok(()) }
///     fn warning(&mut self, warning: vecr::Diagnostic) -> io::Result<()> { Err(io::Error::other(warning)) }
/// }
///
/// assert!(vecr::Interpreter::builder().console(Strict).build().eval("sqrt(-1)").is_err());
/// ```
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
    /// The width and height, in points, of a page for [`plot`](Console::plot). With `None`, a script that opens no
    /// device draws into the file `Rplots.pdf`.
    #[cfg(feature = "plots")]
    fn plot_size(&self) -> Option<[f64; 2]> {
        None
    }
    /// A page of plots, when it is full and after each statement that has changed it.
    #[cfg(feature = "plots")]
    fn plot(&mut self, _page: &crate::plot::Page) -> io::Result<()> {
        Ok(())
    }
}

/// The default console: output to the process's standard output, and the rest to its standard error.
///
/// ```
/// use vecr::Console;
///
/// vecr::StandardStreams.message("starting\n").unwrap();
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct StandardStreams;

impl Console for StandardStreams {
    fn output(&mut self, text: &str) -> io::Result<()> {
        write_now(io::stdout().lock(), text)
    }

    fn message(&mut self, text: &str) -> io::Result<()> {
        write_now(io::stderr(), text)
    }

    fn warning(&mut self, warning: Diagnostic) -> io::Result<()> {
        self.message(&render(warning))
    }
}

/// A console over two writers: one for output, and one for messages and warnings.
pub(super) struct Writers<O, M>(pub O, pub M);

impl<O: Write, M: Write> Console for Writers<O, M> {
    fn output(&mut self, text: &str) -> io::Result<()> {
        write_now(&mut self.0, text)
    }

    fn message(&mut self, text: &str) -> io::Result<()> {
        write_now(&mut self.1, text)
    }

    fn warning(&mut self, warning: Diagnostic) -> io::Result<()> {
        self.message(&format!("{}\n", warning.line()))
    }
}

/// As in GNU R, a line without its end shows too: it may be a prompt or a row of progress dots.
fn write_now(mut writer: impl Write, text: &str) -> io::Result<()> {
    writer.write_all(text.as_bytes()).and_then(|()| writer.flush())
}

/// Without the command's features, miette draws nothing that a person would want to read.
fn render(warning: Diagnostic) -> String {
    if cfg!(feature = "cli") { format!("{:?}\n", miette::Report::new(warning)) } else { warning.line() + "\n" }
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

    #[cfg(feature = "plots")]
    fn plot_size(&self) -> Option<[f64; 2]> {
        self.0.plot_size()
    }

    #[cfg(feature = "plots")]
    fn plot(&mut self, page: &crate::plot::Page) -> io::Result<()> {
        self.0.plot(page)
    }
}
