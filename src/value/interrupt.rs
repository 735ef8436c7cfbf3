//! Lets long work on values notice an interrupt, although it has no interpreter at hand.
//!
//! Invariant: the flag is that of the interpreter which is running on this thread, and is only ever read here.

use std::cell::RefCell;
use std::mem::ManuallyDrop;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::{Result, with_stack};

thread_local! {
    // With no destructor, it still works for an interpreter that is dropped while its thread ends.
    static FLAG: ManuallyDrop<RefCell<Option<Arc<AtomicBool>>>> = const { ManuallyDrop::new(RefCell::new(None)) };
}

/// While this lives, `poll` on this thread answers to one interpreter's flag.
pub struct Polling(Option<Arc<AtomicBool>>);

impl Polling {
    pub fn new(flag: &Arc<AtomicBool>) -> Polling {
        Polling(FLAG.with(|current| current.replace(Some(flag.clone()))))
    }
}

impl Drop for Polling {
    fn drop(&mut self) {
        FLAG.with(|current| current.replace(self.0.take()));
    }
}

/// Fails if the user has interrupted. The error must be passed on, never taken for an answer.
pub fn poll() -> Result<()> {
    let is_raised = FLAG.with(|flag| flag.borrow().as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed)));
    if is_raised { Err(vecr_kernel::Error::Interrupted.into()) } else { Ok(()) }
}

/// `poll`, for the step numbered `at` of a loop whose steps are short.
#[inline(always)]
pub fn poll_at(at: usize) -> Result<()> {
    const STEPS: usize = 4096;
    if at % STEPS == STEPS - 1 { poll() } else { Ok(()) }
}

/// One step of a walk over a nested value, with stack to spare. A small value that shares its parts can take for ever.
#[inline]
pub fn step_into<T>(part: impl FnOnce() -> Result<T>) -> Result<T> {
    poll()?;
    with_stack(part)
}
