//! The prompt.

use std::sync::atomic::Ordering;

use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;
use vecr::{Error, Interpreter};

/// Reads and runs statements until the input ends or one of them ends the session.
pub fn run(r: &mut Interpreter) -> rustyline::Result<Result<(), Error>> {
    let mut editor = DefaultEditor::new()?;
    println!("vecr {}. Ctrl-C stops a computation; q() or Ctrl-D leaves.", env!("CARGO_PKG_VERSION"));
    while let Some(code) = read_statements(&mut editor)? {
        editor.add_history_entry(code.trim_end())?;
        r.interrupt_flag().store(false, Ordering::Relaxed);
        match r.run("<prompt>", &code) {
            Ok(()) => {}
            Err(ending @ (Error::Quit(_) | Error::Output(_))) => return Ok(Err(ending)),
            Err(error) => crate::show(&error.into()),
        }
    }
    Ok(Ok(()))
}

/// Reads lines until they are complete. Ctrl-C starts afresh.
fn read_statements(editor: &mut DefaultEditor) -> rustyline::Result<Option<String>> {
    let mut code = String::new();
    loop {
        match editor.readline(if code.is_empty() { "> " } else { "+ " }) {
            Ok(line) => code.extend([&line, "\n"]),
            Err(ReadlineError::Interrupted) => code.clear(),
            Err(ReadlineError::Eof) => return Ok(None),
            Err(error) => return Err(error),
        }
        if !code.is_empty() && vecr::is_complete(&code) {
            return Ok(Some(code));
        }
    }
}
