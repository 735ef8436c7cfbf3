//! New vectors for results, which kernels fill without their being zeroed first.

use std::rc::Rc;

use crate::memory::Pool;
use crate::{Buffer, Error, Numbers, Type, try_vec};

/// A vector of `len` elements that are yet to be written.
pub struct Fresh {
    /// Empty, with the capacity.
    numbers: Numbers,
    len: usize,
    pub start: *mut u8,
}

impl Fresh {
    pub fn new(ty: Type, len: usize, pool: &Rc<Pool>) -> Result<Self, Error> {
        let mut start = std::ptr::null_mut();
        // SAFETY: no elements are claimed.
        let numbers = unsafe { allocate(ty, len, 0, pool, |room| start = room)? };
        Ok(Self { numbers, len, start })
    }

    /// # Safety
    /// Every element must have been written.
    pub unsafe fn finish(mut self) -> Result<Numbers, Error> {
        // SAFETY: the vector has the capacity, and the caller wrote the elements.
        unsafe {
            match &mut self.numbers {
                Numbers::Logical(buffer) | Numbers::Integer(buffer) => buffer.host_mut()?.set_len(self.len),
                Numbers::Double(buffer) => buffer.host_mut()?.set_len(self.len),
                Numbers::Complex(buffer) => buffer.host_mut()?.set_len(self.len),
            }
        }
        Ok(self.numbers)
    }
}

/// A new vector of `len` elements.
///
/// # Safety
/// `fill` must write them all.
#[inline(always)]
pub unsafe fn filled(ty: Type, len: usize, pool: &Rc<Pool>, fill: impl FnOnce(*mut u8)) -> Result<Numbers, Error> {
    // SAFETY: the caller's promise.
    unsafe { allocate(ty, len, len, pool, fill) }
}

/// # Safety
/// `fill` must write the first `len` elements, of at most `capacity`.
#[inline(always)]
unsafe fn allocate(
    ty: Type,
    capacity: usize,
    len: usize,
    pool: &Rc<Pool>,
    fill: impl FnOnce(*mut u8),
) -> Result<Numbers, Error> {
    macro_rules! buffer {
        () => {{
            let pooled = capacity >= Pool::MIN_BYTES / ty.size();
            let mut vec: Vec<_> = if pooled { pool.take(capacity)? } else { try_vec(capacity)? };
            fill(<*mut _>::cast(vec.as_mut_ptr()));
            // SAFETY: the caller's promise.
            unsafe { vec.set_len(len) };
            if pooled { Buffer::pooled(vec, pool) } else { Buffer::from(vec) }
        }};
    }
    Ok(match ty {
        Type::Logical => Numbers::Logical(buffer!()),
        Type::Integer => Numbers::Integer(buffer!()),
        Type::Double => Numbers::Double(buffer!()),
        Type::Complex => Numbers::Complex(buffer!()),
    })
}
