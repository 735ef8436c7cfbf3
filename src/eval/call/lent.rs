//! A handle that the call stack borrows from the Rust frame that runs the call.
#![allow(unsafe_code)]

use std::mem::ManuallyDrop;
use std::ops::Deref;

/// A copy of a reference-counted handle that is not counted. It spares each call eight updates of
/// counts, which shows in the `fibonacci` and `tree` benchmarks.
pub struct Lent<T>(ManuallyDrop<T>);

impl<T> Lent<T> {
    /// # Safety
    /// `T` must be a handle with no state of its own, and the copy must not be used once `handle` is gone.
    #[inline(always)]
    pub(super) unsafe fn new(handle: &T) -> Lent<T> {
        // SAFETY: the copy is never dropped, and gives only shared access.
        Lent(ManuallyDrop::new(unsafe { std::ptr::read(handle) }))
    }
}

impl<T> Deref for Lent<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        &self.0
    }
}
