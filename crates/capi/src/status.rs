//! How a call ends: a status, and the details of the thread's last error.

use std::cell::RefCell;
use std::ffi::{CString, c_char, c_int};
use std::panic::{AssertUnwindSafe, catch_unwind};

use vecr::{Error, Limit};

/// How a call ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub enum VecrStatus {
    /// It did its work.
    VecrOk = 0,
    /// A syntax error, or an R error that the script did not catch.
    VecrScriptError,
    /// The script called `quit`.
    VecrQuit,
    /// `vecr_interrupt` stopped the evaluation.
    VecrInterrupted,
    /// The evaluation reached the time limit.
    VecrTimeLimit,
    /// The evaluation reached the memory limit.
    VecrMemoryLimit,
    /// The evaluation reached the limit on nested calls.
    VecrDepthLimit,
    /// The value is not of the type asked for.
    VecrWrongType,
    /// There is no such variable, item or attribute.
    VecrNotFound,
    /// A handle is NULL, freed, of another type or of another thread.
    VecrBadHandle,
    /// Any other argument is invalid.
    VecrBadArgument,
    /// A callback used the interpreter that had called it.
    VecrBusy,
    /// Output could not be written, or the system had no memory or thread to give.
    VecrSystemError,
    /// A bug in vecr.
    VecrPanic,
}

/// The details of an error.
#[repr(C)]
pub struct VecrError {
    /// What the call returned.
    pub status: VecrStatus,
    /// What went wrong.
    pub message: *const c_char,
    /// The first class of an R error, such as `simpleError` or `permissionError`, and otherwise empty.
    pub class_name: *const c_char,
    /// The line of the code at fault, from 1, or 0 if there is none.
    pub line: usize,
    /// The character in that line, from 1.
    pub column: usize,
    /// The first byte of the code at fault.
    pub start: usize,
    /// The byte after its last.
    pub end: usize,
    /// The status that the script gave to `quit`.
    pub exit_status: c_int,
}

/// An error, with the text that its details point to.
pub(crate) struct Failure {
    details: VecrError,
    _text: [CString; 2],
}

pub(crate) type Outcome<T = ()> = Result<T, Box<Failure>>;

/// C would take a zero byte for the end.
pub(crate) fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\\0")).unwrap_or_default()
}

impl Failure {
    pub fn new(status: VecrStatus, message: &str) -> Box<Failure> {
        Failure::classed(status, message, "")
    }

    fn classed(status: VecrStatus, message: &str, class: &str) -> Box<Failure> {
        let text = [message, class].map(c_string);
        let [message, class_name] = text.each_ref().map(|text| text.as_ptr());
        let details = VecrError { status, message, class_name, line: 0, column: 0, start: 0, end: 0, exit_status: 0 };
        Box::new(Failure { details, _text: text })
    }
}

impl From<Error> for Box<Failure> {
    fn from(error: Error) -> Box<Failure> {
        let status = match &error {
            Error::Script(script) => {
                let class = script.classes().first().map_or("", String::as_str);
                let mut failure = Failure::classed(VecrStatus::VecrScriptError, script.message(), class);
                let (details, span) = (&mut failure.details, script.span().unwrap_or_default());
                (details.line, details.column) = script.position().unwrap_or_default();
                (details.start, details.end) = (span.start, span.end);
                return failure;
            }
            Error::Quit(_) => VecrStatus::VecrQuit,
            Error::Interrupted => VecrStatus::VecrInterrupted,
            Error::Limit(Limit::Time) => VecrStatus::VecrTimeLimit,
            Error::Limit(Limit::Memory) => VecrStatus::VecrMemoryLimit,
            Error::Limit(Limit::Depth) => VecrStatus::VecrDepthLimit,
            Error::Conversion { .. } => VecrStatus::VecrWrongType,
            Error::Invalid(_) => VecrStatus::VecrBadArgument,
            _ => VecrStatus::VecrSystemError,
        };
        let mut failure = Failure::new(status, &error.to_string());
        if let Error::Quit(exit_status) = error {
            failure.details.exit_status = exit_status;
        }
        failure
    }
}

thread_local! {
    static LAST: RefCell<Option<Box<Failure>>> = const { RefCell::new(None) };
}

/// Does `work`, and turns its error or its panic into a status.
pub(crate) fn guard(work: impl FnOnce() -> Outcome) -> VecrStatus {
    let failure = match catch_unwind(AssertUnwindSafe(work)) {
        Ok(Ok(())) => return VecrStatus::VecrOk,
        Ok(Err(failure)) => failure,
        Err(panic) => {
            let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
            Failure::new(VecrStatus::VecrPanic, &format!("a bug in vecr: {}", cause.unwrap_or("no message")))
        }
    };
    let status = failure.details.status;
    // While the thread ends there is nowhere to keep the details.
    LAST.try_with(|last| last.replace(Some(failure))).ok();
    status
}

/// The last error on this thread, or NULL if there has been none. It is valid until the next.
#[unsafe(no_mangle)]
pub extern "C" fn vecr_last_error() -> *const VecrError {
    let details = LAST.try_with(|last| last.borrow().as_ref().map(|failure| &raw const failure.details));
    details.ok().flatten().unwrap_or_default()
}
