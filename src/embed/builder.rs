//! Setting up an interpreter: where its words go, and what it may do.

use std::io::{self, Write};
use std::path::PathBuf;

use super::console::{ConsoleHost, Writers};
use super::{Console, Interpreter, Limits, StandardStreams};
use crate::EngineOptions;
use crate::eval::{Access, Gate, Grants, Machine};

/// Sets up an [`Interpreter`].
///
/// What no `allow_` method grants is an R error of class `permissionError`. No script can start a process.
///
/// ```
/// let mut r = vecr::Interpreter::builder().allow_read("data").output(std::io::sink()).build();
/// assert!(r.eval("cat(1, file = 'data/overwritten.csv')").is_err());
/// ```
#[derive(Default)]
pub struct Builder {
    engine: EngineOptions,
    console: Option<Box<dyn Console>>,
    command_line: Vec<String>,
    is_interactive: bool,
    grants: Grants,
    limits: Limits,
    directory: Option<PathBuf>,
}

impl Builder {
    /// Chooses where vector work runs.
    ///
    /// ```
    /// let one_core = vecr::EngineOptions { threads: Some(std::num::NonZero::<usize>::MIN), ..Default::default() };
    /// let r = vecr::Interpreter::builder().engine(one_core).build();
    /// ```
    pub fn engine(self, engine: EngineOptions) -> Builder {
        Builder { engine, ..self }
    }

    /// Sends what scripts say to `console` instead of the [`StandardStreams`].
    ///
    /// ```
    /// let transcript = vecr::Transcript::default();
    /// let r = vecr::Interpreter::builder().console(transcript.clone()).build();
    /// ```
    pub fn console(self, console: impl Console + 'static) -> Builder {
        Builder { console: Some(Box::new(console)), ..self }
    }

    /// Sets a console that writes a script's output to `output`, and the rest to standard error.
    ///
    /// ```
    /// let (reader, writer) = std::io::pipe().unwrap();
    /// vecr::Interpreter::builder().output(writer).build().run("script.R", "1:3")?;
    /// assert_eq!(std::io::read_to_string(reader).unwrap(), "[1] 1 2 3\n");
    /// # Ok::<(), vecr::Error>(())
    /// ```
    pub fn output(self, output: impl Write + 'static) -> Builder {
        self.writers(output, io::stderr())
    }

    /// Sets a console that writes a script's output to `output`, and its messages and warnings to `messages`. Each
    /// is flushed as it is written.
    ///
    /// ```
    /// let silent = vecr::Interpreter::builder().writers(std::io::sink(), std::io::sink()).build();
    /// ```
    pub fn writers(self, output: impl Write + 'static, messages: impl Write + 'static) -> Builder {
        self.console(Writers(output, messages))
    }

    /// Limits the time, memory and depth of evaluations.
    ///
    /// ```
    /// let mut r = vecr::Interpreter::builder().limits(vecr::Limits { depth: Some(50), ..Default::default() }).build();
    /// assert!(matches!(r.eval("f <- function() try(f()); f()"), Err(vecr::Error::Limit(_))));
    /// ```
    pub fn limits(self, limits: Limits) -> Builder {
        Builder { limits, ..self }
    }

    /// Sets what `commandArgs()` gives. The words after `--args` are the script's own.
    ///
    /// ```
    /// let mut r = vecr::Interpreter::builder().command_line(vec!["--args".into(), "fast".into()]).build();
    /// assert_eq!(String::try_from(r.eval("commandArgs(TRUE)")?)?, "fast");
    /// # Ok::<(), vecr::Error>(())
    /// ```
    pub fn command_line(self, command_line: Vec<String>) -> Builder {
        Builder { command_line, ..self }
    }

    /// Sets what `interactive()` gives.
    ///
    /// ```
    /// let mut r = vecr::Interpreter::builder().interactive(true).build();
    /// assert!(bool::try_from(r.eval("interactive()")?)?);
    /// # Ok::<(), vecr::Error>(())
    /// ```
    pub fn interactive(self, is_interactive: bool) -> Builder {
        Builder { is_interactive, ..self }
    }

    /// Lets scripts read the file or directory `tree`, and all under it. Links that lead out of it are refused.
    ///
    /// ```
    /// let mut r = vecr::Interpreter::builder().allow_read("data").build();
    /// assert!(r.eval("file.exists('data/prices.csv')").is_ok());
    /// assert!(r.eval("file.exists('data/../secret.txt')").is_err());
    /// ```
    pub fn allow_read(mut self, tree: impl Into<PathBuf>) -> Builder {
        self.grants.trees.push((tree.into(), Access::Read));
        self
    }

    /// Like [`allow_read`](Self::allow_read), and lets scripts also make, change and remove files there.
    ///
    /// ```
    /// let results = tempfile::tempdir().unwrap();
    /// let mut r = vecr::Interpreter::builder().allow_write(results.path()).build();
    /// r.set("file", results.path().join("answer.txt").to_str());
    /// r.eval("cat(42, file = file)")?;
    /// # Ok::<(), vecr::Error>(())
    /// ```
    pub fn allow_write(mut self, tree: impl Into<PathBuf>) -> Builder {
        self.grants.trees.push((tree.into(), Access::Write));
        self
    }

    /// Lets scripts use `tempdir()`, a private directory that is removed when the session ends.
    ///
    /// ```
    /// let mut r = vecr::Interpreter::builder().allow_temporary_files().build();
    /// r.eval("cat(42, file = tempfile())")?;
    /// # Ok::<(), vecr::Error>(())
    /// ```
    pub fn allow_temporary_files(mut self) -> Builder {
        self.grants.temporary_files = true;
        self
    }

    /// Lets scripts read the environment variables, and set their own copies of them. The locale and the time zone
    /// then follow the process's; otherwise they are `C.UTF-8` and UTC.
    ///
    /// ```
    /// let mut r = vecr::Interpreter::builder().allow_environment().build();
    /// r.eval("Sys.setenv(STAGE = 'test')")?;
    /// assert!(std::env::var("STAGE").is_err());
    /// # Ok::<(), vecr::Error>(())
    /// ```
    pub fn allow_environment(mut self) -> Builder {
        self.grants.environment = true;
        self
    }

    /// Lets scripts read the process's standard input.
    ///
    /// ```
    /// let filter = vecr::Interpreter::builder().allow_input().build();
    /// ```
    pub fn allow_input(mut self) -> Builder {
        self.grants.input = true;
        self
    }

    /// Lets scripts do all that they can under the `vecr` command. This is for code that you trust.
    ///
    /// ```
    /// vecr::Interpreter::builder().allow_all().build().eval("list.files()")?;
    /// # Ok::<(), vecr::Error>(())
    /// ```
    pub fn allow_all(mut self) -> Builder {
        self.grants.all_files = true;
        self.allow_environment().allow_input()
    }

    /// Sets where relative paths start, instead of the process's working directory. It grants nothing.
    ///
    /// ```
    /// let mut r = vecr::Interpreter::builder().allow_read("data").working_directory("data").build();
    /// assert!(r.eval("file.exists('prices.csv')").is_ok());
    /// ```
    pub fn working_directory(self, directory: impl Into<PathBuf>) -> Builder {
        Builder { directory: Some(directory.into()), ..self }
    }

    /// Makes the interpreter. That starts no thread and opens no device.
    ///
    /// ```
    /// vecr::Builder::default().build().eval("1")?;
    /// # Ok::<(), vecr::Error>(())
    /// ```
    pub fn build(self) -> Interpreter {
        let host = ConsoleHost(self.console.unwrap_or_else(|| Box::new(StandardStreams)));
        let gate = Gate::new(self.grants, self.directory);
        let mut machine = Machine::new(crate::library::table(), self.engine, Box::new(host), gate);
        (machine.command_line, machine.is_interactive) = (self.command_line, self.is_interactive);
        let mut interpreter = Interpreter { machine };
        interpreter.set_limits(self.limits);
        interpreter
    }
}
