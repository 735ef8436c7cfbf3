//! Three-valued logic, on the bits of 0, 1 and NA (the sign bit alone).

use crate::NA_INTEGER;
use crate::lanes::Integer;

#[inline(always)]
pub fn from_mask<I: Integer<Element = i32>>(like: I, mask: I::Mask) -> I {
    like.splat(1).keep(mask)
}

/// NA in the lanes of `missing`, and otherwise whether `holds`.
#[inline(always)]
pub fn from_masks<I: Integer<Element = i32>>(like: I, holds: I::Mask, missing: I::Mask) -> I {
    I::select(missing, like.splat(NA_INTEGER), from_mask(like, holds))
}

#[inline(always)]
pub fn not<I: Integer<Element = i32>>(x: I) -> I {
    (x & NA_INTEGER) | from_mask(x, x.eq(x.splat(0)))
}

#[inline(always)]
pub fn and<I: Integer<Element = i32>>(x: I, y: I) -> I {
    let zero = x.splat(0);
    x.min(y).clear(x.eq(zero) | y.eq(zero))
}

#[inline(always)]
pub fn or<I: Integer<Element = i32>>(x: I, y: I) -> I {
    // Shifting left moves a true bit onto the NA bit, which it cancels.
    let either = x | y;
    either & !(either << 31)
}
