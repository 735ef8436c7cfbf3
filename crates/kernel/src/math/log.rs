//! Logarithms: `x = 2^k * c * (1 + r)`, where `1 / c` has so few bits that `r`, below 2^-8, is exact.
//!
//! Around 1, `k` is 0 and `c` is 1, so small results need no path of their own.

use super::coefficients::{LN_2, LOG_SERIES, LOG_SERIES_LONG, LOG_START, LOG_TABLE, LOG2_E, LOG10_E};
use super::wide::Wide;
use super::{Lanes, either, polynomial, two_to};
use crate::lanes::{Integer, Vector};

/// Above this, the inverse of a number may be subnormal.
const LARGE: f64 = two_to(1021);
/// What to subtract from 2^52 plus twelve bits that hold `k - 1023` modulo 4096, to get `k`.
const K_BIAS: f64 = two_to(52) + (4096 - 1023) as f64;

/// The natural logarithm.
#[inline(always)]
pub fn log<L: Lanes>(x: L) -> L {
    log_wide(x).rounded()
}

/// The binary logarithm.
#[inline(always)]
pub fn log2<L: Lanes>(x: L) -> L {
    log_wide(x).times(LOG2_E)
}

/// The decimal logarithm.
#[inline(always)]
pub fn log10<L: Lanes>(x: L) -> L {
    log_wide(x).times(LOG10_E)
}

/// `ln(1 + x)`.
#[inline(always)]
pub fn log1p<L: Lanes>(x: L) -> L {
    let sum = Wide::sum(x, x.splat(1.0));
    // The maximum only drops the NaN that the quotient is where the logarithm is infinite.
    let usual = log_wide(sum.head).plus(x.splat(-1.0).max(sum.tail / sum.head)).rounded();
    // Close to zero the quotient is much of the result, and its rounding would show.
    L::select(x.abs().lt(x.splat(two_to(-32))), (x * -0.5).mul_add(x, x), usual)
}

/// `ln(x)` to about 2^-68 of itself.
#[inline(always)]
pub fn log_precise<L: Lanes>(x: L) -> Wide<L> {
    let (linear, r) = reduce(x);
    let quadratic = Wide::mul_add(r * -0.5, r, linear.head).plus(linear.tail);
    Wide { head: quadratic.head, tail: (r * r * r).mul_add(polynomial(r, LOG_SERIES_LONG), quadratic.tail) }
}

/// `ln(x)` to about 2^-60 of itself.
#[inline(always)]
fn log_wide<L: Lanes>(x: L) -> Wide<L> {
    let (linear, r) = reduce(x);
    let [c3, c4, c5, c6, c7] = LOG_SERIES;
    Wide { head: linear.head, tail: (r * r).mul_add(polynomial(r, [-0.5, c3, c4, c5, c6, c7]), linear.tail) }
}

/// `k ln(2) + ln(c) + r`, and `r`. Where the logarithm is infinite or undefined, the tail says so.
#[inline(always)]
fn reduce<L: Lanes>(x: L) -> (Wide<L>, L) {
    let [x, k_bias, ln_2_tail] = L::rare_each(
        x.lt(x.splat(f64::MIN_POSITIVE)) | x.gt(x.splat(LARGE)),
        [x, x.splat(K_BIAS), x.splat(LN_2[1])],
        #[inline(always)]
        || into_range(x),
    );
    let bits = x.to_bits();
    let offset = bits.wrapping_sub(bits.splat(LOG_START + 1f64.to_bits()));
    let k = L::from_bits((offset >> 52) | two_to(52).to_bits()) - k_bias;
    let [head, tail] = L::lookup(&LOG_TABLE, offset >> 44);
    // 1 / c rides in the tail, which keeps a row to one load. Scaling it rather than `x` lets a NaN through.
    let inverse = L::from_bits((tail.to_bits() << 43).wrapping_sub(offset & (0xfff << 52)));
    let r = x.mul_add(inverse, x.splat(-1.0));
    let linear = Wide::ordered_sum(k.mul_add(x.splat(LN_2[0]), head), r);
    (linear.plus(k.mul_add(ln_2_tail, tail)), r)
}

/// What [`reduce`] uses for `x`, [`K_BIAS`] and the tail of ln(2) when `x` is tiny, huge or not positive.
///
/// For zero and infinity that tail is infinite, and takes its sign from `k`: one branch serves every special case.
#[inline(always)]
fn into_range<L: Lanes>(x: L) -> [L; 3] {
    let (zero, small) = (x.splat(0.0), x.lt(x.splat(1.0)));
    let ln_2_tail = either(x, x.eq(zero) | x.is_infinite(), f64::INFINITY, LN_2[1]);
    [
        (x * either(x, small, two_to(64), two_to(-64))).min(x.splat(LARGE)),
        either(x, small, K_BIAS + 64.0, K_BIAS - 64.0),
        L::select(x.lt(zero), x.splat(f64::NAN), ln_2_tail),
    ]
}
