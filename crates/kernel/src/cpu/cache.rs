//! Steers the caches: prefetches, and stores that go past them.
//!
//! Only x86-64 needs this. Arm cores notice a run of whole-line writes by themselves.

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::{__m128i, _MM_HINT_T0, _mm_prefetch, _mm_sfence, _mm_stream_si128};

/// The bytes of a cache line.
pub const LINE: usize = 64;

/// Whether [`stream`] is more than a copy.
pub const CAN_STREAM: bool = cfg!(target_arch = "x86_64");

/// Copies, past the caches if `to` starts a line.
///
/// # Safety
/// As for `copy_nonoverlapping`; and the thread must call [`fence`] before anything else touches the copy.
#[inline]
pub unsafe fn stream(from: *const u8, to: *mut u8, bytes: usize) {
    let streamed = if CAN_STREAM && to.addr().is_multiple_of(LINE) { bytes - bytes % LINE } else { 0 };
    // SAFETY: the streaming stores are aligned and within `bytes`. SSE2 is part of x86-64.
    unsafe {
        #[cfg(target_arch = "x86_64")]
        for line in (0..streamed).step_by(LINE) {
            let quarters = from.add(line).cast::<[__m128i; 4]>().read_unaligned();
            for (index, quarter) in quarters.into_iter().enumerate() {
                _mm_stream_si128(to.add(line).cast::<__m128i>().add(index), quarter);
            }
        }
        if streamed < bytes {
            to.add(streamed).copy_from_nonoverlapping(from.add(streamed), bytes - streamed);
        }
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
