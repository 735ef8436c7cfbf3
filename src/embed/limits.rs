//! Bounding an evaluation: limits on its time, memory and depth, and a handle that stops it.

use std::sync::Arc;
use std::time::Duration;

use super::{Error, Interpreter};
use crate::eval::{Brake, Halt};
use crate::value::Polling;

/// What an evaluation may take. By default there are no limits.
///
/// Passing one ends the evaluation with [`Error::Limit`]. The script cannot catch that, its `on.exit` and `finally`
/// code does not run, and the interpreter stays usable.
///
/// ```
/// use std::time::Duration;
/// use vecr::{Error, Interpreter, Limit, Limits};
///
/// let limits = Limits { time: Some(Duration::from_millis(20)), ..Limits::default() };
/// let mut r = Interpreter::builder().limits(limits).build();
/// assert!(matches!(r.eval("repeat try(Sys.sleep(1))"), Err(Error::Limit(Limit::Time))));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    /// The time on the clock for each call that runs R code. A thread watches it, from the first such call.
    pub time: Option<Duration>,
    /// The bytes of the values that scripts have made and that anyone still holds. What the host made is free.
    pub memory: Option<usize>,
    /// The number of R calls in progress. R's own `options(expressions = 5000)` applies too.
    pub depth: Option<usize>,
}

/// One of the [`Limits`].
///
/// ```
/// assert_eq!(vecr::Error::Limit(vecr::Limit::Memory).to_string(), "the script reached its memory limit");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Limit {
    /// [`Limits::time`]
    #[error("time limit")]
    Time,
    /// [`Limits::memory`]
    #[error("memory limit")]
    Memory,
    /// [`Limits::depth`]
    #[error("limit on nested calls")]
    Depth,
}

impl From<Halt> for Error {
    fn from(halt: Halt) -> Error {
        match halt {
            Halt::Requested => Error::Interrupted,
            Halt::Time => Error::Limit(Limit::Time),
            Halt::Memory => Error::Limit(Limit::Memory),
            Halt::Depth => Error::Limit(Limit::Depth),
        }
    }
}

/// Stops an interpreter from any thread, in a way that scripts cannot catch.
///
/// ```
/// let mut r = vecr::Interpreter::new();
/// let interrupter = r.interrupter();
/// std::thread::spawn(move || interrupter.interrupt());
/// let outcome = r.eval("repeat tryCatch(repeat {}, interrupt = function(i) 'ignored')");
/// assert!(matches!(outcome, Err(vecr::Error::Interrupted)));
/// ```
#[derive(Clone, Debug)]
pub struct Interrupter(Arc<Brake>);

impl Interrupter {
    /// Ends the evaluation in progress with [`Error::Interrupted`] or, so that no request is lost, the next one.
    ///
    /// ```
    /// let mut r = vecr::Interpreter::new();
    /// r.interrupter().interrupt();
    /// assert!(r.eval("1").is_err() && r.eval("2").is_ok());
    /// ```
    pub fn interrupt(&self) {
        self.0.pull(Halt::Requested);
    }
}

impl Interpreter {
    /// Replaces the limits. Memory is counted from when it is first limited.
    ///
    /// ```
    /// let mut r = vecr::Interpreter::new();
    /// r.set_limits(vecr::Limits { memory: Some(1 << 20), ..Default::default() });
    /// assert!(r.eval("runif(1e6)").is_err() && r.eval("runif(1e3)").is_ok());
    /// ```
    pub fn set_limits(&mut self, Limits { time, memory, depth }: Limits) {
        self.machine.set_limits(time, memory, depth);
    }

    /// A handle with which another thread can stop this interpreter.
    ///
    /// ```
    /// let interrupter = vecr::Interpreter::new().interrupter();
    /// std::thread::spawn(move || interrupter.interrupt());
    /// ```
    pub fn interrupter(&self) -> Interrupter {
        Interrupter(self.machine.limiter.brake.clone())
    }

    /// Withdraws an interruption that came too late for the evaluation that it was meant for.
    ///
    /// ```
    /// let mut r = vecr::Interpreter::new();
    /// r.interrupter().interrupt();
    /// r.clear_interrupt();
    /// assert!(r.eval("1").is_ok());
    /// ```
    pub fn clear_interrupt(&mut self) {
        self.machine.limiter.brake.release();
    }

    /// Does `work` as one evaluation, under the limits.
    #[inline]
    pub(super) fn limited<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T, Error>) -> Result<T, Error> {
        /// Leaves the interpreter usable even if the host's code panics.
        struct Unfinished<'a>(&'a mut Interpreter);

        impl Drop for Unfinished<'_> {
            fn drop(&mut self) {
                self.0.machine.end_evaluation();
                self.0.machine.recover_from_halt();
            }
        }

        let _in_force = self.machine.begin_evaluation().map_err(Error::Timer)?;
        let _polling = Polling::new(self.machine.interrupt_flag());
        let unfinished = Unfinished(self);
        let outcome = work(unfinished.0);
        std::mem::forget(unfinished);
        self.machine.end_evaluation().map_or(outcome, |halt| Err(halt.into()))
    }
}
