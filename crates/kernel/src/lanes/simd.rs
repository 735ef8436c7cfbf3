//! Eight lanes, at any SIMD level: one AVX-512 register of doubles, two of AVX2 or four of NEON.
//!
//! One width for all types makes conversions simple, and several registers per value hide latency.

use std::hint::{black_box, cold_path};

use fearless_simd::{
    Bytes, Select, Simd, SimdBase, SimdCombine, SimdFloat, SimdFrom, SimdMask, SimdNarrow, SimdSplit, f64x2, f64x8,
    i32x8, mask32x8, mask64x8, u64x8,
};

use super::{Arithmetic, Integer, Lanes, Vector};

macro_rules! vector {
    ($($vector:ident: $element:ty, $mask:ident, $bits:ident;)*) => {$(
        impl<S: Simd> Vector for $vector<S> {
            type Element = $element;
            type Mask = $mask<S>;

            inline! {
                fn splat(self, value: $element) -> Self { Self::simd_from(self.simd, value) }
                fn lt(self, other: Self) -> Self::Mask { self.simd_lt(other) }
                fn le(self, other: Self) -> Self::Mask { self.simd_le(other) }
                fn eq(self, other: Self) -> Self::Mask { self.simd_eq(other) }
                fn ne(self, other: Self) -> Self::Mask { self.simd_ne(other) }
                fn select(mask: Self::Mask, yes: Self, no: Self) -> Self { mask.select(yes, no) }
                fn min(self, other: Self) -> Self { $bits!(min, self, other, Vector::lt(other, self)) }
                fn max(self, other: Self) -> Self { $bits!(max, self, other, Vector::lt(self, other)) }
                fn keep(self, mask: Self::Mask) -> Self {
                    let bits = mask.to_vector();
                    (bits & bits_like(self, bits)).bitcast()
                }
            }
        }
    )*};
}

macro_rules! whole {
    ($extreme:ident, $x:expr, $y:expr, $y_wins:expr) => {
        SimdBase::$extreme($x, $y)
    };
}

/// The x86 instructions give their second operand for NaN and for a tie, which is the rule of [`Vector::min`].
macro_rules! float {
    ($extreme:ident, $x:expr, $y:expr, $y_wins:expr) => {
        if cfg!(target_arch = "x86_64") { SimdBase::$extreme($y, $x) } else { $y_wins.select($y, $x) }
    };
}

vector! {
    f64x8: f64, mask64x8, float;
    u64x8: u64, mask64x8, whole;
    i32x8: i32, mask32x8, whole;
}

#[inline(always)]
fn bits_like<A: Bytes, B: Bytes<Bytes = A::Bytes>>(value: A, _: B) -> B {
    value.bitcast()
}

macro_rules! integer {
    ($($vector:ident),*) => {$(
        impl<S: Simd> Integer for $vector<S> {
            inline! {
                fn wrapping_add(self, other: Self) -> Self { self + other }
                fn wrapping_sub(self, other: Self) -> Self { self - other }
                fn wrapping_mul(self, other: Self) -> Self { self * other }
            }
        }
    )*};
}
integer!(i32x8, u64x8);

impl<S: Simd> Lanes for f64x8<S> {
    type Bits = u64x8<S>;
    type Int = i32x8<S>;

    const KEEPS_NAN_PAYLOAD: bool = true;

    inline! {
        fn mul_add(self, factor: Self, addend: Self) -> Self { self.mul_add_precise(factor, addend) }
        fn sqrt(self) -> Self { SimdFloat::sqrt(self) }
        fn abs(self) -> Self { SimdBase::abs(self) }
        fn floor(self) -> Self { SimdFloat::floor(self) }
        fn ceil(self) -> Self { SimdFloat::ceil(self) }
        fn trunc(self) -> Self { SimdFloat::trunc(self) }
        fn round_ties_even(self) -> Self { SimdFloat::round_ties_even(self) }
        fn to_bits(self) -> u64x8<S> { self.bitcast() }
        fn from_bits(bits: u64x8<S>) -> Self { bits.bitcast() }
        fn splat_int(self, value: i32) -> i32x8<S> { i32x8::simd_from(self.simd, value) }
        fn to_int_mask(mask: mask64x8<S>) -> mask32x8<S> { mask.into() }
        fn from_int_mask(mask: mask32x8<S>) -> mask64x8<S> { mask.into() }
    }

    #[inline(always)]
    fn arithmetic(self, op: Arithmetic, other: Self) -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(result) = super::x86::arithmetic(self, op, other) {
            return result;
        }
        op.apply(self, other.clear(Lanes::is_nan(self)))
    }

    #[inline(always)]
    fn unordered(self, other: Self) -> mask64x8<S> {
        #[cfg(target_arch = "x86_64")]
        if let Some(mask) = super::x86::unordered(self, other) {
            return mask;
        }
        Lanes::is_nan(self) | Lanes::is_nan(other)
    }

    #[inline(always)]
    fn to_int(self) -> i32x8<S> {
        // The sum's low word holds the whole number.
        let (low, high) = Lanes::to_bits(Lanes::trunc(self) + 1.5 / f64::EPSILON).split();
        low.narrow(high).bitcast()
    }

    #[inline(always)]
    fn from_int(int: i32x8<S>) -> Self {
        let [a, b, c, d, e, f, g, h] = *int;
        Self::simd_from(int.simd, [a as f64, b as f64, c as f64, d as f64, e as f64, f as f64, g as f64, h as f64])
    }

    #[inline(always)]
    fn lookup<const ROWS: usize, const N: usize>(table: &'static [[f64; N]; ROWS], index: u64x8<S>) -> [Self; N] {
        const { assert!(N.is_multiple_of(2)) };
        // Whole pairs are loaded, by indices read back from memory: on AVX2, `exp` and `log` run a tenth slower with
        // single elements and indices moved out of registers.
        let rows: &[u64; 8] = black_box(&*index);
        let mut columns = [Self::simd_from(index.simd, 0.0); N];
        for column in (0..N).step_by(2) {
            let mut pairs = [f64x2::simd_from(index.simd, 0.0); 8];
            for (pair, &row) in pairs.iter_mut().zip(rows) {
                *pair = f64x2::from_slice(index.simd, &table[row as usize % ROWS][column..column + 2]);
            }
            let [a, b, c, d, e, f, g, h] = pairs;
            let (low, high) = (a.combine(b).combine(c.combine(d)), e.combine(f).combine(g.combine(h)));
            (columns[column], columns[column + 1]) = low.deinterleave(high);
        }
        columns
    }

    #[inline(always)]
    fn rare_each<const N: usize>(mask: mask64x8<S>, usual: [Self; N], slow: impl FnOnce() -> [Self; N]) -> [Self; N] {
        if mask.any_true() {
            cold_path();
            return select_each(mask, slow(), usual);
        }
        usual
    }

    #[inline(always)]
    fn repeat_while<const N: usize>(
        mut state: [Self; N],
        unfinished: impl Fn([Self; N]) -> mask64x8<S>,
        step: impl Fn([Self; N]) -> [Self; N],
    ) -> [Self; N] {
        loop {
            let going = unfinished(state);
            if !going.any_true() {
                return state;
            }
            state = select_each(going, step(state), state);
        }
    }

    #[inline(always)]
    fn out_of_line(self, body: impl FnOnce() -> Self) -> Self {
        #[inline(never)]
        fn call<S: Simd>(simd: S, body: impl FnOnce() -> f64x8<S>) -> f64x8<S> {
            simd.vectorize(body)
        }
        call(self.simd, body)
    }
}

#[inline(always)]
fn select_each<S: Simd, const N: usize>(mask: mask64x8<S>, yes: [f64x8<S>; N], mut no: [f64x8<S>; N]) -> [f64x8<S>; N] {
    for index in 0..N {
        no[index] = mask.select(yes[index], no[index]);
    }
    no
}
