//! One lane: plain `f64`, `i32` and `u64`.

use std::hint::cold_path;

use super::{Arithmetic, Integer, Lanes, Vector};

macro_rules! vector {
    ($($type:ty),*) => {$(
        impl Vector for $type {
            type Element = Self;
            type Mask = bool;

            inline! {
                fn splat(self, value: Self) -> Self { value }
                fn lt(self, other: Self) -> bool { self < other }
                fn le(self, other: Self) -> bool { self <= other }
                fn eq(self, other: Self) -> bool { self == other }
                fn select(mask: bool, yes: Self, no: Self) -> Self { if mask { yes } else { no } }
            }
        }
    )*};
}
vector!(f64, i32, u64);

macro_rules! integer {
    ($($type:ty),*) => {$(
        impl Integer for $type {
            inline! {
                fn wrapping_add(self, other: Self) -> Self { <$type>::wrapping_add(self, other) }
                fn wrapping_sub(self, other: Self) -> Self { <$type>::wrapping_sub(self, other) }
                fn wrapping_mul(self, other: Self) -> Self { <$type>::wrapping_mul(self, other) }
            }
        }
    )*};
}
integer!(i32, u64);

impl Lanes for f64 {
    type Bits = u64;
    type Int = i32;

    const KEEPS_NAN_PAYLOAD: bool = true;

    inline! {
        fn mul_add(self, factor: f64, addend: f64) -> f64 { f64::mul_add(self, factor, addend) }
        fn sqrt(self) -> f64 { f64::sqrt(self) }
        fn abs(self) -> f64 { f64::abs(self) }
        fn floor(self) -> f64 { f64::floor(self) }
        fn ceil(self) -> f64 { f64::ceil(self) }
        fn trunc(self) -> f64 { f64::trunc(self) }
        fn round_ties_even(self) -> f64 { f64::round_ties_even(self) }
        fn to_bits(self) -> u64 { f64::to_bits(self) }
        fn from_bits(bits: u64) -> f64 { f64::from_bits(bits) }
        fn to_int(self) -> i32 { self as i32 }
        fn from_int(int: i32) -> f64 { int.into() }
        fn truncated_quotient(x: i32, y: i32) -> i32 { x.wrapping_div(y) }
        fn to_int_mask(mask: bool) -> bool { mask }
        fn from_int_mask(mask: bool) -> bool { mask }
    }

    #[inline(always)]
    fn lookup<const ROWS: usize, const N: usize>(table: &'static [[f64; N]; ROWS], index: u64) -> [f64; N] {
        table[index as usize % ROWS]
    }

    #[inline(always)]
    fn rare_each<const N: usize>(mask: bool, usual: [f64; N], slow: impl FnOnce() -> [f64; N]) -> [f64; N] {
        if mask {
            cold_path();
            return slow();
        }
        usual
    }

    #[inline(always)]
    fn repeat_while<const N: usize>(
        mut state: [f64; N],
        unfinished: impl Fn([f64; N]) -> bool,
        step: impl Fn([f64; N]) -> [f64; N],
    ) -> [f64; N] {
        while unfinished(state) {
            state = step(state);
        }
        state
    }

    /// A predicted branch keeps the test off the chain of dependent operations.
    #[inline(always)]
    fn arithmetic(self, op: Arithmetic, other: f64) -> f64 {
        if f64::is_nan(self) {
            cold_path();
            return self;
        }
        op.apply(self, other)
    }
}
