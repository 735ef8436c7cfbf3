//! The prompt: reads a statement in a line editor, runs it, and keeps the history.

mod assistant;
mod conversation;
mod highlight;
mod keys;
#[cfg(feature = "plots")]
mod picture;

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::Ordering;

use console::Term;
use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{CompletionType, Config, Editor};
use vecr::{Error, Interpreter};

use self::assistant::Assistant;
pub use self::conversation::Conversation;
use crate::streams::Streams;

const PROMPT: &str = "> ";
const GREETING: &str =
    concat!("vecr ", env!("CARGO_PKG_VERSION"), ". Tab completes, ?sum explains, Ctrl-C interrupts, Ctrl-D leaves.\n");
const HISTORY_ENTRIES: usize = 10_000;

/// Reads and runs statements until the input ends or one of them ends the session.
pub fn run(r: &mut Interpreter, streams: &Streams, is_quiet: bool) -> Result<(), Error> {
    let mut editor = editor(r).map_err(|error| Error::Output(into_io(error)))?;
    let mut history = History::open(&mut editor).inspect_err(|error| lose_history(streams, error)).ok().flatten();
    if !is_quiet {
        streams.tell(GREETING);
    }
    let mut columns = None;
    while let Some(code) = read(&mut editor, streams).map_err(Error::Output)? {
        // Saved before it runs, so that it outlasts whatever it does.
        if let Some(Err(error)) = history.as_ref().map(|history| history.save(&mut editor)) {
            lose_history(streams, &error);
            history = None;
        }
        let r = &mut editor.helper_mut().expect("the editor was made with one").r;
        // A width that the user chose stands until the window changes.
        if let Some(now) = terminal_columns().filter(|&now| columns.replace(now) != Some(now)) {
            r.set_width(now);
        }
        r.interrupt_flag().store(false, Ordering::Relaxed);
        match r.run("<prompt>", &code) {
            Ok(()) => {}
            Err(ending @ (Error::Quit(_) | Error::Output(_))) => return Err(ending),
            // This covers the `^C` that the terminal has echoed.
            Err(Error::Interrupted) => streams.tell("\rinterrupted\n"),
            Err(error) => streams.report(error),
        }
    }
    Ok(())
}

type LineEditor<'r> = Editor<Assistant<'r>, FileHistory>;

fn editor(r: &mut Interpreter) -> rustyline::Result<LineEditor<'_>> {
    let config = Config::builder().max_history_size(HISTORY_ENTRIES)?.auto_add_history(true).history_ignore_space(true);
    let config = config.completion_type(CompletionType::List).completion_show_all_if_ambiguous(true);
    let mut editor = Editor::with_config(config.build())?;
    editor.set_helper(Some(Assistant::new(r)));
    keys::bind(&mut editor);
    Ok(editor)
}

/// One or more whole statements, or `None` at the end of the input. Ctrl-C starts afresh.
fn read(editor: &mut LineEditor, streams: &Streams) -> io::Result<Option<String>> {
    streams.aside(|open_line| {
        // The editor would draw over an unfinished line.
        if !std::mem::take(open_line).is_empty() {
            writeln!(io::stdout())?;
        }
        match editor.readline(PROMPT) {
            Ok(code) => Ok(Some(code)),
            Err(ReadlineError::Interrupted) => Ok(Some(String::new())),
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                writeln!(io::stderr(), "the terminal sent text that is not UTF-8").map(|()| Some(String::new()))
            }
            Err(ReadlineError::Eof) => Ok(None),
            Err(error) => Err(into_io(error)),
        }
    })
}

fn into_io(error: ReadlineError) -> io::Error {
    match error {
        ReadlineError::Io(error) => error,
        ReadlineError::Interrupted => io::ErrorKind::Interrupted.into(),
        other => io::Error::other(other),
    }
}

fn terminal_columns() -> Option<usize> {
    Term::stdout().size_checked().map(|(_, columns)| columns.into())
}

/// The file that sessions add their statements to. rustyline locks it, and lets only its owner read it.
struct History(PathBuf);

impl History {
    /// `VECR_HISTORY` names another file or, if it is empty, none.
    fn open(editor: &mut LineEditor) -> rustyline::Result<Option<History>> {
        let usual = || Some(dirs::state_dir().or_else(dirs::data_local_dir)?.join("vecr").join("history"));
        let chosen = std::env::var_os("VECR_HISTORY").map(PathBuf::from).or_else(usual);
        let Some(path) = chosen.filter(|path| !path.as_os_str().is_empty()) else { return Ok(None) };
        if path.exists() {
            editor.load_history(&path)?;
        } else if let Some(directory) = path.parent() {
            std::fs::create_dir_all(directory)?;
        }
        Ok(Some(History(path)))
    }

    fn save(&self, editor: &mut LineEditor) -> rustyline::Result<()> {
        editor.append_history(&self.0)
    }
}

fn lose_history(streams: &Streams, error: &ReadlineError) {
    streams.tell(&format!("The history of this session will not be kept: {error}\n"));
}
