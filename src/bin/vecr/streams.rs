//! Standard output and standard error, as scripts write to them.
//!
//! Output waits in a buffer, since a system call for each `cat` would cost more than all else. It leaves before
//! anything goes to standard error, before a question, at the end, and otherwise within one tick of a thread.

use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use vecr::{Console, Diagnostic, Progress};

use crate::meter::Meter;

const BUFFER_BYTES: usize = 64 << 10;
const TICK: Duration = Duration::from_millis(20);
/// This many writes go out at once, so that a short script starts no thread.
const DIRECT_WRITES: usize = 16;
/// A longer unfinished line is no question.
const LONGEST_OPEN_LINE: usize = 1 << 10;

#[derive(Clone)]
pub struct Streams(Arc<Mutex<State>>);

struct State {
    output: BufWriter<Stdout>,
    /// What went wrong on a tick, for the next write to report.
    failure: Option<io::Error>,
    direct_writes: usize,
    is_ticking: bool,
    /// Whether standard output and standard error are terminals.
    on_screen: [bool; 2],
    /// What stands on the cursor's line.
    open_line: String,
    meter: Option<Meter>,
}

impl State {
    fn flush(&mut self) -> io::Result<()> {
        self.failure.take().map_or_else(|| self.output.flush(), Err)
    }

    /// Notes text that is about to appear on the terminal.
    fn make_room(&mut self, text: &str) {
        self.meter.iter_mut().for_each(Meter::give_way);
        let (ended, rest) = text.split_at(text.rfind('\n').map_or(0, |end| end + 1));
        if !ended.is_empty() {
            self.open_line.clear();
        }
        if self.open_line.len() < LONGEST_OPEN_LINE {
            self.open_line.push_str(rest);
        }
    }

    fn tick(&mut self) {
        self.failure = self.flush().err();
        if self.open_line.is_empty() {
            self.meter.iter_mut().for_each(Meter::update);
        }
    }
}

impl Streams {
    pub fn new() -> Streams {
        Streams(Arc::new(Mutex::new(State {
            output: BufWriter::with_capacity(BUFFER_BYTES, io::stdout()),
            failure: None,
            direct_writes: 0,
            is_ticking: false,
            on_screen: [io::stdout().is_terminal(), io::stderr().is_terminal()],
            open_line: String::new(),
            meter: None,
        })))
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn start_ticking(&self, state: &mut State) {
        let shared = Arc::downgrade(&self.0);
        let tick = move || {
            while let Some(shared) = shared.upgrade() {
                Streams(shared).state().tick();
                thread::sleep(TICK);
            }
        };
        state.is_ticking = state.is_ticking || thread::Builder::new().name("vecr-output".into()).spawn(tick).is_ok();
    }

    pub fn show_progress(&self, progress: Progress) {
        let mut state = self.state();
        state.meter = Some(Meter::new(progress));
        self.start_ticking(&mut state);
    }

    pub fn flush(&self) -> io::Result<()> {
        self.aside(|_| Ok(()))
    }

    /// Lends the terminal to `body`, with all output written and no progress bar. It is given the unfinished line
    /// that the cursor is on, and clears that if it moves on.
    pub fn aside<T>(&self, body: impl FnOnce(&mut String) -> io::Result<T>) -> io::Result<T> {
        let mut state = self.state();
        state.make_room("");
        state.flush()?;
        body(&mut state.open_line)
    }

    /// Writes the command's own words to standard error. If that is gone, there is nobody left to tell.
    pub fn tell(&self, text: &str) {
        let is_midline = !self.state().open_line.is_empty();
        self.write_message(&format!("{}{text}", if is_midline { "\n" } else { "" })).ok();
    }

    pub fn report(&self, error: impl Into<miette::Report>) {
        self.tell(&format!("{:?}\n", error.into()));
    }

    fn write_message(&self, text: &str) -> io::Result<()> {
        let mut state = self.state();
        if state.on_screen[1] {
            state.make_room(text);
        }
        // The message may well be about that failure, so it goes out regardless.
        state.failure = state.flush().err();
        io::stderr().write_all(text.as_bytes())
    }
}

impl Console for Streams {
    fn output(&mut self, text: &str) -> io::Result<()> {
        let mut state = self.state();
        if state.on_screen[0] {
            state.make_room(text);
        }
        state.failure.take().map_or_else(|| state.output.write_all(text.as_bytes()), Err)?;
        if state.is_ticking {
            return Ok(());
        }
        state.direct_writes += 1;
        if state.direct_writes == DIRECT_WRITES {
            self.start_ticking(&mut state);
        }
        state.flush()
    }

    fn message(&mut self, text: &str) -> io::Result<()> {
        self.write_message(text)
    }

    fn warning(&mut self, warning: Diagnostic) -> io::Result<()> {
        self.report(warning);
        Ok(())
    }
}

impl Drop for Streams {
    /// A panic, which is a bug, must not take the output with it.
    fn drop(&mut self) {
        if thread::panicking() {
            self.flush().ok();
        }
    }
}
