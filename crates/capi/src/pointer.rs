//! Reading and writing through C's pointers, with every check that can be made.

use std::ffi::{CStr, c_char};

use crate::handle::{Object, issue};
use crate::status::{Failure, Outcome, VecrStatus, guard};

pub(crate) fn bad_argument(message: &str) -> Box<Failure> {
    Failure::new(VecrStatus::VecrBadArgument, message)
}

/// `None` for NULL.
///
/// # Safety
/// `text` must be NULL, or end in a zero byte and outlive the result.
pub(crate) unsafe fn optional_text<'a>(text: *const c_char) -> Outcome<Option<&'a str>> {
    // SAFETY: the caller's promise.
    let text = (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) });
    text.map(CStr::to_str).transpose().map_err(|_| bad_argument("text is not valid UTF-8"))
}

/// # Safety
/// As for `optional_text`.
pub(crate) unsafe fn text<'a>(text: *const c_char) -> Outcome<&'a str> {
    // SAFETY: the caller's promise.
    unsafe { optional_text(text) }?.ok_or_else(|| bad_argument("text is NULL"))
}

/// # Safety
/// `start` must be NULL, or point to `len` elements that outlive the result.
pub(crate) unsafe fn array<'a, T>(start: *const T, len: usize) -> Outcome<&'a [T]> {
    match len {
        0 => Ok(&[]),
        _ if start.is_null() || !start.is_aligned() => Err(bad_argument("an array is NULL or misaligned")),
        // A negative length in C comes here.
        _ if len > isize::MAX as usize / size_of::<T>() => Err(bad_argument("an array is impossibly long")),
        // SAFETY: the caller's promise, and the checks above.
        _ => Ok(unsafe { std::slice::from_raw_parts(start, len) }),
    }
}

/// Stores a result.
///
/// # Safety
/// `place` must be NULL or writable.
pub(crate) unsafe fn put<T>(place: *mut T, result: T) -> Outcome {
    if place.is_null() {
        return Err(bad_argument("the place for a result is NULL"));
    }
    // SAFETY: the caller's promise.
    unsafe { place.write(result) };
    Ok(())
}

/// Stores a handle to what `make` gives, or NULL if it fails.
///
/// # Safety
/// `place` must be NULL or writable.
pub(crate) unsafe fn give<T: Object>(place: *mut *mut T, make: impl FnOnce() -> Outcome<T>) -> VecrStatus {
    // SAFETY: the caller's promise.
    let store = |handle| unsafe { put(place, handle) };
    guard(|| store(std::ptr::null_mut()).and_then(|()| store(issue(make()?))))
}

/// Like `give`, but with NULL for `place` the object is made and dropped.
///
/// # Safety
/// As for `give`.
pub(crate) unsafe fn offer<T: Object>(place: *mut *mut T, make: impl FnOnce() -> Outcome<T>) -> VecrStatus {
    // SAFETY: the caller's promise.
    if place.is_null() { guard(|| make().map(drop)) } else { unsafe { give(place, make) } }
}
