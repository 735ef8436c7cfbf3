//! The console of an interactive session, where code can ask questions too.

use std::io::{self, Write};

use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;
use vecr::{Console, Diagnostic};

use super::into_io;
use crate::streams::Streams;

pub struct Conversation {
    streams: Streams,
    /// Answers are not code, and may be secret, so they have an editor of their own and no history.
    editor: Option<DefaultEditor>,
}

impl Conversation {
    pub fn new(streams: Streams) -> Conversation {
        Conversation { streams, editor: None }
    }
}

impl Console for Conversation {
    fn output(&mut self, text: &str) -> io::Result<()> {
        self.streams.output(text)
    }

    fn message(&mut self, text: &str) -> io::Result<()> {
        self.streams.message(text)
    }

    fn warning(&mut self, warning: Diagnostic) -> io::Result<()> {
        self.streams.warning(warning)
    }

    #[cfg(feature = "plots")]
    fn plot_size(&self) -> Option<[f64; 2]> {
        super::picture::size()
    }

    #[cfg(feature = "plots")]
    fn plot(&mut self, page: &vecr::plot::Page) -> io::Result<()> {
        self.streams.aside(|open_line| {
            if !std::mem::take(open_line).is_empty() {
                writeln!(io::stdout())?;
            }
            super::picture::show(page)
        })
    }

    fn read_line(&mut self, prompt: &str) -> io::Result<Option<String>> {
        let editor = match &mut self.editor {
            Some(editor) => editor,
            none => none.insert(DefaultEditor::new().map_err(into_io)?),
        };
        self.streams.aside(|open_line| {
            // The editor redraws the whole line, with any question that `cat` has left on it.
            write!(io::stdout(), "\r").and_then(|()| io::stdout().flush())?;
            match editor.readline(&(std::mem::take(open_line) + prompt)) {
                Err(ReadlineError::Eof) => Ok(None),
                answer => answer.map(Some).map_err(into_io),
            }
        })
    }
}
