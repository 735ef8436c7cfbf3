//! Making, limiting and stopping an interpreter, and running code in it.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ffi::{c_char, c_void};
use std::num::NonZero;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use vecr::{Builder, EngineOptions, Interpreter, Interrupter, Limits, Program};

use crate::console::{Callback, VecrWrite};
use crate::handle::{Object, bad_handle, resolve};
use crate::pointer::{array, bad_argument, give, offer, optional_text, text};
use crate::status::{Failure, Outcome, VecrStatus, guard};
use crate::value::{VecrValue, not_found, value_of};

/// An R session. Interpreters share nothing, so each thread can have its own.
pub struct VecrInterpreter(RefCell<Interpreter>);

impl Object for VecrInterpreter {
    const NAME: &str = "an interpreter";
}

/// Code that is parsed and ready to run.
pub struct VecrProgram(Program);

impl Object for VecrProgram {
    const NAME: &str = "a program";
}

/// How to set up an interpreter. With all zeros, scripts can reach nothing outside it.
#[repr(C)]
pub struct VecrOptions {
    /// Receives what scripts say. If NULL, that goes to standard output and standard error.
    pub write: VecrWrite,
    /// Passed to `write`.
    pub context: *mut c_void,
    /// A directory that scripts may read, with all that is under it, or NULL.
    pub read_directory: *const c_char,
    /// One that they may read and write, or NULL.
    pub write_directory: *const c_char,
    /// Where relative paths start. If NULL, in the process's working directory.
    pub working_directory: *const c_char,
    /// Whether scripts may use a private `tempdir()`.
    pub allow_temporary_files: bool,
    /// Whether they may read the environment variables.
    pub allow_environment: bool,
    /// Whether they may read standard input.
    pub allow_input: bool,
    /// Whether they may do all of that, with any file.
    pub allow_all: bool,
    /// The most threads for vector work. If 0, one for each core.
    pub threads: usize,
}

impl VecrOptions {
    /// # Safety
    /// Its text must be valid.
    unsafe fn builder(&self) -> Outcome<Builder> {
        let threads = NonZero::new(self.threads);
        let mut builder = Builder::default().engine(EngineOptions { threads, ..EngineOptions::default() });
        if let Some(write) = self.write {
            builder = builder.console(Callback { write, context: self.context });
        }
        let paths = [
            (self.read_directory, Builder::allow_read as fn(Builder, String) -> Builder),
            (self.write_directory, Builder::allow_write),
            (self.working_directory, Builder::working_directory),
        ];
        for (path, set) in paths {
            // SAFETY: the caller's promise.
            if let Some(path) = unsafe { optional_text(path) }? {
                builder = set(builder, path.into());
            }
        }
        let grants = [
            (self.allow_temporary_files, Builder::allow_temporary_files as fn(Builder) -> Builder),
            (self.allow_environment, Builder::allow_environment),
            (self.allow_input, Builder::allow_input),
            (self.allow_all, Builder::allow_all),
        ];
        Ok(grants.into_iter().filter(|(is_granted, _)| *is_granted).fold(builder, |builder, (_, grant)| grant(builder)))
    }
}

/// By handle, for all threads.
fn interrupters() -> MutexGuard<'static, BTreeMap<usize, Interrupter>> {
    static ALL: Mutex<BTreeMap<usize, Interrupter>> = Mutex::new(BTreeMap::new());
    ALL.lock().unwrap_or_else(PoisonError::into_inner)
}

impl VecrInterpreter {
    pub(crate) fn close(&self, handle: usize) -> Outcome {
        interrupters().remove(&handle);
        // One that a callback frees is finished when its evaluation ends.
        Ok(self.0.try_borrow_mut().map_or(Ok(()), |mut r| r.finish())?)
    }
}

fn with<T>(r: *const VecrInterpreter, work: impl FnOnce(&mut Interpreter) -> Outcome<T>) -> Outcome<T> {
    let r = resolve(r)?;
    let mut r = r.0.try_borrow_mut().map_err(|_| Failure::new(VecrStatus::VecrBusy, "the interpreter is running"))?;
    work(&mut r)
}

/// Makes an interpreter. `options` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vecr_new(options: *const VecrOptions, r: *mut *mut VecrInterpreter) -> VecrStatus {
    let mut interrupter = None;
    // SAFETY: the header's rules for pointers. On success `r` holds the handle.
    unsafe {
        let status = give(r, || {
            let made = options.as_ref().map_or(Ok(Builder::default()), |options| options.builder())?.build();
            interrupter = Some(made.interrupter());
            Ok(VecrInterpreter(made.into()))
        });
        interrupters().extend(interrupter.map(|interrupter| (r.read().addr(), interrupter)));
        status
    }
}

/// Limits the time of each evaluation, the memory that scripts hold, and their nested calls. 0 is no limit.
///
/// A script cannot catch the error, and the interpreter stays usable.
#[unsafe(no_mangle)]
pub extern "C" fn vecr_limit(r: *mut VecrInterpreter, seconds: f64, bytes: usize, depth: usize) -> VecrStatus {
    guard(|| {
        with(r, |r| {
            let time = Duration::try_from_secs_f64(seconds).map_err(|_| bad_argument("seconds is not a time"))?;
            let [memory, depth] = [bytes, depth].map(|limit| (limit > 0).then_some(limit));
            r.set_limits(Limits { time: (seconds > 0.0).then_some(time), memory, depth });
            Ok(())
        })
    })
}

/// Stops the evaluation in progress or, if there is none, the next. Any thread may call it, but no signal handler.
#[unsafe(no_mangle)]
pub extern "C" fn vecr_interrupt(r: *mut VecrInterpreter) -> VecrStatus {
    guard(|| interrupters().get(&r.addr()).map(Interrupter::interrupt).ok_or_else(|| bad_handle(VecrInterpreter::NAME)))
}

/// Withdraws an interruption that came too late for the evaluation that it was meant for.
#[unsafe(no_mangle)]
pub extern "C" fn vecr_clear_interrupt(r: *mut VecrInterpreter) -> VecrStatus {
    guard(|| {
        with(r, |r| {
            Interpreter::clear_interrupt(r);
            Ok(())
        })
    })
}

/// Sets a global variable. The value is shared, not copied, and its handle is still the caller's to free.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vecr_set(r: *mut VecrInterpreter, name: *const c_char, value: *const VecrValue) -> VecrStatus {
    // SAFETY: the header's rules for pointers.
    guard(|| with(r, |r| unsafe { text(name) }.and_then(|name| value_of(value).map(|value| r.set(name, value)))))
}

/// Sets a global variable to one number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vecr_set_double(r: *mut VecrInterpreter, name: *const c_char, number: f64) -> VecrStatus {
    // SAFETY: the header's rules for pointers.
    guard(|| with(r, |r| unsafe { text(name) }.map(|name| r.set(name, number))))
}

/// Gives the value of a global variable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vecr_get(
    r: *mut VecrInterpreter,
    name: *const c_char,
    value: *mut *mut VecrValue,
) -> VecrStatus {
    // SAFETY: the header's rules for pointers.
    unsafe { give(value, || with(r, |r| Ok(r.get(text(name)?)?.ok_or_else(|| not_found("variable"))?.into()))) }
}

/// Runs `code` and gives the value of its last statement, unless `result` is NULL. Values are not printed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vecr_eval(
    r: *mut VecrInterpreter,
    code: *const c_char,
    result: *mut *mut VecrValue,
) -> VecrStatus {
    // SAFETY: the header's rules for pointers.
    unsafe { offer(result, || with(r, |r| Ok(r.eval(text(code)?)?.into()))) }
}

/// Runs `code` as a script, printing each visible top-level value.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vecr_run(r: *mut VecrInterpreter, code: *const c_char) -> VecrStatus {
    // SAFETY: the header's rules for pointers.
    guard(|| with(r, |r| Ok(r.run("<script>", unsafe { text(code) }?)?)))
}

/// Parses `code`, to run many times.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vecr_prepare(
    r: *mut VecrInterpreter,
    code: *const c_char,
    program: *mut *mut VecrProgram,
) -> VecrStatus {
    // SAFETY: the header's rules for pointers.
    unsafe { give(program, || with(r, |r| Ok(VecrProgram(r.prepare(text(code)?)?)))) }
}

/// Like `vecr_eval`, for a program.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vecr_execute(
    r: *mut VecrInterpreter,
    program: *const VecrProgram,
    result: *mut *mut VecrValue,
) -> VecrStatus {
    // SAFETY: the header's rules for pointers.
    unsafe { offer(result, || with(r, |r| Ok(r.execute(&resolve(program)?.0)?.into()))) }
}

/// Like `vecr_execute`, among the columns of a data frame or the items of a named list, as R's `with` does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vecr_execute_with(
    r: *mut VecrInterpreter,
    program: *const VecrProgram,
    data: *const VecrValue,
    result: *mut *mut VecrValue,
) -> VecrStatus {
    // SAFETY: the header's rules for pointers.
    unsafe { offer(result, || with(r, |r| Ok(r.execute_with(&resolve(program)?.0, value_of(data)?)?.into()))) }
}

/// Calls the R function `name` on `count` arguments, and gives its value unless `result` is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vecr_call(
    r: *mut VecrInterpreter,
    name: *const c_char,
    arguments: *const *mut VecrValue,
    count: usize,
    result: *mut *mut VecrValue,
) -> VecrStatus {
    // SAFETY: the header's rules for pointers.
    unsafe {
        offer(result, || {
            let arguments = array(arguments, count)?.iter().map(|&value| value_of(value));
            with(r, |r| Ok(r.call(text(name)?, arguments.collect::<Outcome<Vec<_>>>()?)?.into()))
        })
    }
}
