//! Setting up an interpreter: where its words go, and what it may do.

use std::path::PathBuf;

use super::console::ConsoleHost;
use super::{Console, Interpreter, StandardStreams};
use crate::EngineOptions;
use crate::eval::{Access, Gate, Grants, Machine};

/// Sets up an [`Interpreter`].
#[derive(Default)]
pub struct Builder {
    engine: EngineOptions,
    console: Option<Box<dyn Console>>,
    command_line: Vec<String>,
    is_interactive: bool,
    grants: Grants,
    directory: Option<PathBuf>,
}

impl Builder {
    /// Chooses where vector work runs.
    pub fn engine(self, engine: EngineOptions) -> Builder {
        Builder { engine, ..self }
    }

    /// Sends what scripts say to `console` instead of the [`StandardStreams`].
    pub fn console(self, console: impl Console + 'static) -> Builder {
        Builder { console: Some(Box::new(console)), ..self }
    }

    /// Sets what `commandArgs()` gives. The words after `--args` are the script's own.
    pub fn command_line(self, command_line: Vec<String>) -> Builder {
        Builder { command_line, ..self }
    }

    /// Sets what `interactive()` gives.
    pub fn interactive(self, is_interactive: bool) -> Builder {
        Builder { is_interactive, ..self }
    }

    /// Lets scripts read the file or directory `tree`, and all under it. Links that lead out of it are refused.
    pub fn allow_read(mut self, tree: impl Into<PathBuf>) -> Builder {
        self.grants.trees.push((tree.into(), Access::Read));
        self
    }

    /// Like [`allow_read`](Self::allow_read), and lets scripts also make, change and remove files there.
    pub fn allow_write(mut self, tree: impl Into<PathBuf>) -> Builder {
        self.grants.trees.push((tree.into(), Access::Write));
        self
    }

    /// Lets scripts use `tempdir()`, a private directory that is removed when the session ends.
    pub fn allow_temporary_files(mut self) -> Builder {
        self.grants.temporary_files = true;
        self
    }

    /// Lets scripts read the environment variables, and set their own copies of them. The locale and the time zone
    /// then follow the process's; otherwise they are `C.UTF-8` and UTC.
    pub fn allow_environment(mut self) -> Builder {
        self.grants.environment = true;
        self
    }

    /// Lets scripts read the process's standard input.
    pub fn allow_input(mut self) -> Builder {
        self.grants.input = true;
        self
    }

    /// Lets scripts do all that they can under the `vecr` command. This is for code that you trust.
    pub fn allow_all(mut self) -> Builder {
        self.grants.all_files = true;
        self.allow_environment().allow_input()
    }

    /// Sets where relative paths start, instead of the process's working directory. It grants nothing.
    pub fn working_directory(self, directory: impl Into<PathBuf>) -> Builder {
        Builder { directory: Some(directory.into()), ..self }
    }

    /// Makes the interpreter. That starts no thread and opens no device.
    pub fn build(self) -> Interpreter {
        let host = ConsoleHost(self.console.unwrap_or_else(|| Box::new(StandardStreams)));
        let gate = Gate::new(self.grants, self.directory);
        let mut machine = Machine::new(crate::library::table(), self.engine, Box::new(host), gate);
        (machine.command_line, machine.is_interactive) = (self.command_line, self.is_interactive);
        Interpreter { machine }
    }
}
