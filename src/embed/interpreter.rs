//! An R session, and the loop that runs source text in it.

use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::{Builder, Diagnostic, Error, Value};
use crate::EngineError;
use crate::eval::{Eval, Flow, Jump, Machine, Severity, Statement};
use crate::syntax::{Span, Statements};
use crate::value::{self, Call, Location, Source, Str};

/// An R session: a global environment and the means to run code in it. Interpreters share nothing.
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
    pub fn new() -> Interpreter {
        Interpreter::builder().build()
    }

    /// Starts to set up an interpreter.
    pub fn builder() -> Builder {
        Builder::default()
    }

    /// Opens the OpenCL device now if the [`EngineOptions`](crate::EngineOptions) insist on one, so that a missing one is reported at once.
    pub fn open_device(&self) -> Result<(), EngineError> {
        self.machine.engine.open_device()
    }

    /// Sets a global variable, even one that a script has locked.
    pub fn set(&mut self, name: &str, value: impl Into<Value>) {
        self.machine.global.set_regardless(&Str::new(name), value.into().0);
    }

    /// The value of a global variable, or `None` if there is none.
    pub fn get(&mut self, name: &str) -> Result<Option<Value>, Error> {
        let global = self.machine.global.clone();
        let found = self.machine.get_local(&global, &Str::new(name));
        Ok(self.conclude(found)?.map(Value))
    }

    /// Runs `code` and gives the value of its last statement. Values are not printed.
    pub fn eval(&mut self, code: &str) -> Result<Value, Error> {
        self.run_statements("<eval>", code, false).map(Value)
    }

    /// Runs `code` as a script, printing each visible top-level value. Reports call the source `name`.
    ///
    /// Each statement runs before the next is parsed, so those before a syntax error take effect.
    pub fn run(&mut self, name: &str, code: &str) -> Result<(), Error> {
        self.run_statements(name, code, true).map(drop)
    }

    /// A flag that any thread or signal handler can raise to stop the evaluation with [`Error::Interrupted`].
    /// Stopping lowers it again.
    pub fn interrupt_flag(&self) -> Arc<AtomicBool> {
        self.machine.interrupt_flag().clone()
    }

    /// Ends the session's work: writes open plots, flushes connections and removes temporary files. Dropping the
    /// interpreter does this too, but cannot report an error. All the work is tried, and the first error is given.
    pub fn finish(&mut self) -> Result<(), Error> {
        let mut outcome = Ok(());
        while let Some(result) = self.machine.next_chore() {
            outcome = outcome.and(self.conclude(result));
        }
        outcome
    }

    fn run_statements(&mut self, name: &str, code: &str, prints: bool) -> Result<value::Value, Error> {
        let source = Arc::new(Source { name: name.into(), text: code.into() });
        let (mut statements, mut last) = (Statements::new(code), value::Value::NULL);
        let _polling = value::Polling::new(self.machine.interrupt_flag());
        let (keeps_last, mut resumes_at) = (self.machine.wants_last_value(code), 0);
        while let Some(statement) = statements.next() {
            for warning in statements.take_warnings() {
                let warning = Diagnostic::of_syntax(Severity::Warning, warning.message, &source, warning.span, None);
                self.machine.host.warning(warning.into_report()).map_err(Error::Output)?;
            }
            let statement = statement.map_err(|error| {
                Error::Script(Diagnostic::of_syntax(Severity::Error, error.message, &source, error.span, error.hint))
            })?;
            let Range { start, end } = statement.span.range();
            if start < resumes_at {
                continue;
            }
            // Holding the last value would make the next statement copy it to change it.
            drop(last);
            let result =
                self.run_statement(&value::Value::from_syntax(&statement, &source), &source, statement.span, prints);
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

    fn run_statement(&mut self, expression: &value::Value, source: &Arc<Source>, span: Span, prints: bool) -> Eval {
        let (m, location) = (&mut self.machine, Location { source: source.clone(), span });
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

    /// Ends a top-level evaluation: gives its warnings, and turns a jump that nothing caught into an error.
    fn conclude<T>(&mut self, result: Flow<T>) -> Result<T, Error> {
        let jump = self.machine.jump.take();
        let flushed = self.machine.explain().and_then(|()| self.machine.flush_warnings());
        result.and_then(|value| flushed.map(|()| value)).map_err(|_| match self.machine.jump.take().or(jump) {
            Some(Jump::Error(report)) => Error::Script((*report).into()),
            Some(Jump::Interrupt) => Error::Interrupted,
            Some(Jump::Quit(status)) => Error::Quit(status),
            Some(Jump::OutputFailed(error)) => Error::Output(error),
            _ => Error::Script(self.machine.stray_jump().into()),
        })
    }
}
