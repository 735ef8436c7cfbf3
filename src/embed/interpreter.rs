//! An R session, and the loop that runs source text in it.

use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::program::Parser;
use super::{Builder, Error, Value};
use crate::EngineError;
use crate::eval::{Eval, Flow, InlineData, Jump, Machine, Report, Statement};
use crate::syntax::Statements;
use crate::value::{self, Call, Location, Str};

/// An R session: a global environment and the means to run code in it.
///
/// Interpreters share nothing, so any number can run at once, each on the thread that made it. Until its [`Builder`]
/// allows more, a script can reach no file, environment variable, input or process.
///
/// ```
/// let mut r = vecr::Interpreter::new();
/// r.set("x", vec![1.5, 7.0, -2.0]);
/// let total: f64 = r.eval("sum(x %% 4)")?.try_into()?;
/// assert_eq!(total, 6.5);
/// # Ok::<(), vecr::Error>(())
/// ```
pub struct Interpreter {
    pub(super) machine: Machine,
}

/// Whether `code` is ready to run or plainly wrong, and not just the start of a statement.
///
/// ```
/// assert!(vecr::is_complete("1 + 2") && !vecr::is_complete("1 +"));
/// ```
pub fn is_complete(code: &str) -> bool {
    !Statements::new(code).any(|statement| statement.is_err_and(|error| error.incomplete))
}

impl Default for Interpreter {
    fn default() -> Interpreter {
        Interpreter::new()
    }
}

impl Drop for Interpreter {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            self.finish().ok();
        }
    }
}

impl Interpreter {
    /// An interpreter with the default settings.
    ///
    /// ```
    /// let mut r = vecr::Interpreter::new();
    /// assert!(r.eval("1 + 1").is_ok() && r.eval("Sys.getenv('HOME')").is_err());
    /// ```
    pub fn new() -> Interpreter {
        Interpreter::builder().build()
    }

    /// Starts to set up an interpreter.
    ///
    /// ```
    /// let mut r = vecr::Interpreter::builder().allow_environment().build();
    /// assert!(r.eval("Sys.getenv('HOME')").is_ok());
    /// ```
    pub fn builder() -> Builder {
        Builder::default()
    }

    /// Opens the OpenCL device now if the [`EngineOptions`](crate::EngineOptions) insist on one, so that a missing one is reported at once.
    ///
    /// ```
    /// assert!(vecr::Interpreter::new().open_device().is_ok());
    /// ```
    pub fn open_device(&self) -> Result<(), EngineError> {
        self.machine.engine.open_device()
    }

    /// Sets a global variable, even one that a script has locked.
    ///
    /// ```
    /// let mut r = vecr::Interpreter::new();
    /// r.set("unit", "kg");
    /// assert_eq!(String::try_from(r.eval("paste(3, unit)")?)?, "3 kg");
    /// # Ok::<(), vecr::Error>(())
    /// ```
    #[inline]
    pub fn set(&mut self, name: &str, value: impl Into<Value>) {
        self.machine.global.set_regardless(&Str::new(name), value.into().0);
    }

    /// The value of a global variable, or `None` if there is none.
    ///
    /// ```
    /// let mut r = vecr::Interpreter::new();
    /// r.eval("answer <- 42L")?;
    /// assert_eq!(r.get("answer")?.map(i32::try_from).transpose()?, Some(42));
    /// # Ok::<(), vecr::Error>(())
    /// ```
    pub fn get(&mut self, name: &str) -> Result<Option<Value>, Error> {
        Ok(self.enter(|m| m.get_local(&m.global.clone(), &Str::new(name)))?.map(Value))
    }

    /// Runs `code` and gives the value of its last statement. Values are not printed.
    ///
    /// ```
    /// let mut r = vecr::Interpreter::new();
    /// assert_eq!(f64::try_from(r.eval("x <- 3; x^2")?)?, 9.0);
    /// # Ok::<(), vecr::Error>(())
    /// ```
    pub fn eval(&mut self, code: &str) -> Result<Value, Error> {
        self.limited(|r| r.run_statements("<eval>", code, false)).map(Value)
    }

    /// Runs `code` as a script, printing each visible top-level value. Reports call the source `name`.
    ///
    /// Each statement runs before the next is parsed, so those before a syntax error take effect.
    ///
    /// ```
    /// vecr::Interpreter::new().run("hello.R", "paste('Hello from', 'R')")?;
    /// # Ok::<(), vecr::Error>(())
    /// ```
    pub fn run(&mut self, name: &str, code: &str) -> Result<(), Error> {
        self.limited(|r| r.run_statements(name, code, true)).map(drop)
    }

    /// A flag that any thread or signal handler can raise to do what Ctrl-C does in R: signal an `interrupt`
    /// condition and, unless the script catches it, stop with [`Error::Interrupted`]. That lowers the flag again. To
    /// stop a script whether it likes it or not, use an [`Interrupter`](crate::Interrupter).
    ///
    /// ```
    /// let mut r = vecr::Interpreter::new();
    /// r.interrupt_flag().store(true, std::sync::atomic::Ordering::Relaxed);
    /// assert!(matches!(r.eval("repeat {}"), Err(vecr::Error::Interrupted)));
    /// ```
    pub fn interrupt_flag(&self) -> Arc<AtomicBool> {
        self.machine.interrupt_flag().clone()
    }

    /// Ends the session's work: writes open plots, flushes connections and removes temporary files. Dropping the
    /// interpreter does this too, but cannot report an error. All the work is tried, and the first error is given.
    ///
    /// ```
    /// let mut r = vecr::Interpreter::builder().allow_temporary_files().build();
    /// let scratch: String = r.eval("tempdir()")?.try_into()?;
    /// r.finish()?;
    /// assert!(!std::path::Path::new(&scratch).exists());
    /// # Ok::<(), vecr::Error>(())
    /// ```
    pub fn finish(&mut self) -> Result<(), Error> {
        self.clear_interrupt();
        let mut outcome = Ok(());
        while let Some(result) = self.machine.next_chore() {
            outcome = outcome.and(self.conclude(result));
        }
        outcome
    }

    fn run_statements(&mut self, name: &str, code: &str, prints: bool) -> Result<value::Value, Error> {
        let (mut parser, mut last) = (Parser::new(name, code), value::Value::NULL);
        *self.machine.state() = InlineData::default();
        let (keeps_last, mut resumes_at) = (self.machine.wants_last_value(code), 0);
        while let Some((expression, location)) = parser.next(&mut self.machine)? {
            let Range { start, end } = location.span.range();
            if start < resumes_at {
                continue;
            }
            // Holding the last value would make the next statement copy it to change it.
            drop(last);
            self.machine.state::<InlineData>().statement = prints.then(|| location.clone());
            let result = self.run_statement(&expression, location, prints);
            if let Some(after_data) = self.machine.state::<InlineData>().finish() {
                parser.skip_to(after_data);
            }
            if self.machine.has_recovered() {
                // As in GNU R, the rest of the line is dropped.
                (last, resumes_at) = (value::Value::NULL, code[end..].find('\n').map_or(code.len(), |rest| end + rest));
                self.conclude(Ok(()))?;
                continue;
            }
            last = self.conclude(result)?;
            if keeps_last {
                self.machine.keep_last_value(&last);
            }
        }
        Ok(last)
    }

    fn run_statement(&mut self, expression: &value::Value, location: Location, prints: bool) -> Eval {
        let m = &mut self.machine;
        let global = m.global.clone();
        m.poll()?;
        let value = Statement::new(m, expression, location.clone()).eval(m, &global)?;
        if prints && m.visible {
            let call =
                Rc::new(Call::new(value::Value::symbol("print"), vec![value::Value::symbol("x").into()]).at(location));
            m.attempt(&global, &call, |cx| cx.call_base("print", [value.clone()]))?;
        }
        Ok(value)
    }

    /// Does `work`, which may run R code, as one evaluation.
    #[inline]
    pub(super) fn enter<T>(&mut self, work: impl FnOnce(&mut Machine) -> Flow<T>) -> Result<T, Error> {
        self.limited(|r| {
            let result = work(&mut r.machine);
            r.conclude(result)
        })
    }

    /// Ends a top-level statement: gives its warnings, and turns a jump that nothing caught into an error.
    #[inline]
    fn conclude<T>(&mut self, result: Flow<T>) -> Result<T, Error> {
        let jump = self.machine.jump.take();
        let flushed = self.machine.explain().and_then(|()| self.machine.flush_warnings());
        #[cfg(feature = "plots")]
        let flushed = flushed.and_then(|()| crate::library::show_plot(&mut self.machine));
        result.and_then(|value| flushed.map(|()| value)).map_err(|_| self.failure(jump))
    }

    #[cold]
    fn failure(&mut self, jump: Option<Jump>) -> Error {
        match self.machine.jump.take().or(jump) {
            Some(Jump::Error(report)) => Error::Script((*report).into()),
            Some(Jump::Recovered) => {
                let message = "stopped at an error that options(error) has dealt with".into();
                Error::Script(Report { message, ..self.machine.stray_jump() }.into())
            }
            Some(Jump::Interrupt) => Error::Interrupted,
            Some(Jump::Quit(status)) => Error::Quit(status),
            Some(Jump::Halt(halt)) => halt.into(),
            Some(Jump::Panic(panic)) => std::panic::resume_unwind(panic),
            Some(Jump::OutputFailed(error)) => Error::Output(error),
            _ => Error::Script(self.machine.stray_jump().into()),
        }
    }
}
