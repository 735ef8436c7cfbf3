//! Logarithms: `x = 2^k * c * (1 + r)`, where `1 / c` has so few bits that `r`, below 2^-8, is exact.
//!
//! Around 1, `k` is 0 and `c` is 1, so small results need no path of their own.

use super::coefficients::{LN_2, LOG_SERIES, LOG_SERIES_LONG, LOG_START, LOG_TABLE, LOG2_E, LOG10_E};
use super::wide::Wide;
use super::{Lanes, either, polynomial, two_to};
use crate::lanes::{Integer, Vector};

/// The natural logarithm.
#[inline(always)]
pub fn log<L: Lanes>(x: L) -> L {
    at_limits(x, log_wide(x).rounded())
}

/// The binary logarithm.
#[inline(always)]
pub fn log2<L: Lanes>(x: L) -> L {
    at_limits(x, log_wide(x).times(LOG2_E))
}

/// The decimal logarithm.
#[inline(always)]
pub fn log10<L: Lanes>(x: L) -> L {
    at_limits(x, log_wide(x).times(LOG10_E))
}

/// `ln(1 + x)`.
#[inline(always)]
pub fn log1p<L: Lanes>(x: L) -> L {
    let sum = Wide::sum(x, x.splat(1.0));
    let usual = at_limits(sum.head, log_wide(sum.head).plus(sum.tail / sum.head).rounded());
    // Close to zero the quotient is much of the result, and its rounding would show.
    L::select(x.abs().lt(x.splat(two_to(-32))), (x * -0.5).mul_add(x, x), usual)
}

/// `ln(x)` to about 2^-68 of itself, for a positive finite `x`.
#[inline(always)]
pub fn log_precise<L: Lanes>(x: L) -> Wide<L> {
    let (linear, r) = reduce(x);
    let quadratic = Wide::mul_add(r * -0.5, r, linear.head).plus(linear.tail);
    Wide { head: quadratic.head, tail: (r * r * r).mul_add(polynomial(r, LOG_SERIES_LONG), quadratic.tail) }
}

/// `ln(x)` to about 2^-60 of itself, for a positive finite `x`.
#[inline(always)]
fn log_wide<L: Lanes>(x: L) -> Wide<L> {
    let (linear, r) = reduce(x);
    let [c3, c4, c5, c6, c7] = LOG_SERIES;
    Wide { head: linear.head, tail: (r * r).mul_add(polynomial(r, [-0.5, c3, c4, c5, c6, c7]), linear.tail) }
}

/// `k ln(2) + ln(c) + r`, and `r`.
#[inline(always)]
fn reduce<L: Lanes>(x: L) -> (Wide<L>, L) {
    // The top twelve bits of `offset` are k - 1023, modulo 4096, and become the low bits of 2^52.
    const K_BIAS: f64 = two_to(52) + (4096 - 1023) as f64;
    let [x, k_bias] = L::rare_each(
        is_extreme(x),
        [x, x.splat(K_BIAS)],
        #[inline(always)]
        || {
            let small = x.lt(x.splat(1.0));
            [x * either(x, small, two_to(64), two_to(-64)), either(x, small, K_BIAS + 64.0, K_BIAS - 64.0)]
        },
    );
    let bits = x.to_bits();
    let offset = bits.wrapping_sub(bits.splat(LOG_START + 1f64.to_bits()));
    let k = L::from_bits((offset >> 52) | two_to(52).to_bits()) - k_bias;
    let [head, tail] = L::lookup(&LOG_TABLE, offset >> 44);
    // 1 / c rides in the tail, which keeps a row to one load. Scaling it rather than `x` lets a NaN through.
    let inverse = L::from_bits((tail.to_bits() << 43).wrapping_sub(offset & (0xfff << 52)));
    let r = x.mul_add(inverse, x.splat(-1.0));
    let linear = Wide::ordered_sum(k.mul_add(x.splat(LN_2[0]), head), r);
    (linear.plus(k.mul_add(x.splat(LN_2[1]), tail)), r)
}

/// Whether `x` or its inverse is not a positive normal number. False for NaN.
#[inline(always)]
fn is_extreme<L: Lanes>(x: L) -> L::Mask {
    x.lt(x.splat(f64::MIN_POSITIVE)) | x.gt(x.splat(two_to(1021)))
}

/// Corrects a logarithm of `x` where that is negative, zero or infinite.
#[inline(always)]
fn at_limits<L: Lanes>(x: L, logarithm: L) -> L {
    L::rare(
        is_extreme(x),
        logarithm,
        #[inline(always)]
        || {
            let zero = x.splat(0.0);
            let positive = L::select(x.is_finite(), logarithm, x);
            L::select(x.gt(zero), positive, either(x, x.eq(zero), f64::NEG_INFINITY, f64::NAN))
        },
    )
}
