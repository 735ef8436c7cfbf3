//! Steers the caches: prefetches, and stores that go past them.
//!
//! Only x86-64 needs this. Arm cores notice a run of whole-line writes by themselves.

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::{__m256i, _MM_HINT_T0, _mm_prefetch, _mm_sfence, _mm256_stream_si256};

/// The bytes of a cache line.
pub const LINE: usize = 64;

/// Where a kernel writes its results.
#[derive(Clone, Copy)]
pub struct Out {
    pub start: *mut u8,
    /// Whether whole registers go past the caches, which saves reading each line before it is overwritten.
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
    streams: bool,
}

impl Out {
    /// If it `streams`, the thread must call [`fence`] before anything else touches the results.
    #[inline(always)]
    pub fn new(start: *mut u8, streams: bool) -> Self {
        Self { start, streams: streams && start.addr().is_multiple_of(32) }
    }

    /// Moves on by a whole number of stores.
    #[inline(always)]
    pub fn skip(self, bytes: usize) -> Self {
        Self { start: self.start.wrapping_add(bytes), ..self }
    }

    /// # Safety
    /// There must be room for the value. One of 32 bytes or more must be a multiple of that, and come from AVX code.
    #[inline(always)]
    pub unsafe fn store<T: Copy>(self, value: T) {
        #[cfg(target_arch = "x86_64")]
        if size_of::<T>() >= 32 && self.streams {
            for part in 0..size_of::<T>() / 32 {
                // SAFETY: the caller's promises; the start was aligned, and has moved only by such values.
                unsafe {
                    let bits = (&raw const value).cast::<__m256i>().add(part).read_unaligned();
                    _mm256_stream_si256(self.start.cast::<__m256i>().add(part), bits);
                }
            }
            return;
        }
        // SAFETY: the caller's promise.
        unsafe { self.start.cast::<T>().write(value) }
    }
}

/// Orders this thread's streaming stores before its later ones.
#[inline]
pub fn fence() {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: SSE is part of x86-64.
    unsafe {
        _mm_sfence();
    }
}

/// Starts fetching the line at an address, which need not be valid.
#[inline(always)]
pub fn prefetch(_address: *const u8) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: as above; a prefetch never faults.
    unsafe {
        _mm_prefetch::<_MM_HINT_T0>(_address.cast());
    }
}
