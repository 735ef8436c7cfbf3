//! Integer arithmetic, where NA spreads and a result outside the range becomes NA.

use super::logical;
use crate::NA_INTEGER;
use crate::lanes::{IntMask, Integer, Lanes, Vector};

#[inline(always)]
pub fn is_na<I: Integer<Element = i32>>(x: I) -> I::Mask {
    x.eq(x.splat(NA_INTEGER))
}

#[inline(always)]
pub fn na_where<I: Integer<Element = i32>>(mask: I::Mask, x: I) -> I {
    I::select(mask, x.splat(NA_INTEGER), x)
}

/// NA is its own negation.
#[inline(always)]
pub fn negate<I: Integer<Element = i32>>(x: I) -> I {
    x.splat(0).wrapping_sub(x)
}

#[inline(always)]
pub fn abs<I: Integer<Element = i32>>(x: I) -> I {
    x.max(negate(x))
}

#[inline(always)]
pub fn pmax<I: Integer<Element = i32>>(x: I, y: I) -> I {
    negate(negate(x).min(negate(y)))
}

#[inline(always)]
pub fn pmin_present<I: Integer<Element = i32>>(x: I, y: I) -> I {
    negate(negate(x).max(negate(y)))
}

#[inline(always)]
pub fn to_logical<I: Integer<Element = i32>>(x: I) -> I {
    compare(x, x, x.ne(x.splat(0)))
}

#[inline(always)]
pub fn compare<I: Integer<Element = i32>>(x: I, y: I, holds: I::Mask) -> I {
    logical::from_masks(x, holds, is_na(x.min(y)))
}

#[inline(always)]
pub fn select<I: Integer<Element = i32>>(test: I, yes: I, no: I) -> I {
    na_where(is_na(test), I::select(test.eq(test.splat(0)), no, yes))
}

/// The sum, and the lanes that overflowed.
#[inline(always)]
pub fn add<I: Integer<Element = i32>>(x: I, y: I) -> (I, I::Mask) {
    let sum = x.wrapping_add(y);
    let wrapped = ((x ^ sum) & (y ^ sum)).lt(x.splat(0));
    let missing = is_na(x.min(y));
    (na_where(missing | wrapped, sum), (wrapped | is_na(sum)) & !missing)
}

/// The product, and the lanes that overflowed.
#[inline(always)]
pub fn multiply<L: Lanes>(x: L::Int, y: L::Int) -> (L::Int, IntMask<L>) {
    let wide = L::from_int(x) * L::from_int(y);
    let outside = L::to_int_mask(wide.abs().gt(wide.splat(i32::MAX.into())));
    let missing = is_na(x.min(y));
    (na_where(missing | outside, x.wrapping_mul(y)), outside & !missing)
}

/// The three results of a division; the compiler drops those that go unused.
pub struct Division<I> {
    pub floor: I,
    pub modulo: I,
    pub fmod: I,
}

#[inline(always)]
pub fn divide<L: Lanes>(x: L::Int, y: L::Int) -> Division<L::Int> {
    let zero = x.splat(0);
    let missing = is_na(x.min(y)) | y.eq(zero);
    let quotient = L::truncated_quotient(x, L::Int::select(missing, x.splat(1), y));
    let fmod = x.wrapping_sub(quotient.wrapping_mul(y));
    let rounded_up = fmod.ne(zero) & (fmod ^ y).lt(zero);
    Division {
        floor: na_where(missing, quotient.wrapping_sub(logical::from_mask(x, rounded_up))),
        modulo: na_where(missing, fmod.wrapping_add(y.keep(rounded_up))),
        fmod: na_where(missing, fmod),
    }
}
