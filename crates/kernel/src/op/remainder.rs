//! Exact remainders and quotients of doubles.
//!
//! All rest on one fact: for a whole `q` nearest to `x / y`, or off by a rounding error, `x - q * y` is a double, and
//! a fused multiply-add finds it.

use super::double::{self, or_nan};
use crate::lanes::{Lanes, Vector};
use crate::math::two_to;

/// Below this, even a quotient estimated through a reciprocal is off by much less than 1.
const SMALL_QUOTIENT: f64 = two_to(48);

/// R takes remainders in a 64-bit significand, which shows in its warning and in its result for a tiny dividend.
const LONG_DOUBLE_LIMIT: f64 = two_to(63);
const LONG_DOUBLE_GAIN: f64 = two_to(11);

/// Whether `y` and its reciprocal both have full precision, as [`modulo_by`] needs.
pub fn has_reciprocal(y: f64) -> bool {
    y.is_normal() && y.recip().is_normal()
}

/// The reciprocal of `y`, if a product with it is the same as a division: only for a power of two.
#[inline]
pub fn exact_reciprocal(y: f64) -> Option<f64> {
    (y.to_bits() << 12 == 0 && has_reciprocal(y)).then(|| y.recip())
}

/// `x %% y`, and the lanes in which R doubts its accuracy.
#[inline(always)]
pub fn modulo<L: Lanes>(x: L, y: L) -> (L, L::Mask) {
    let quotient = x / y;
    let result = floored(reduce_once(x, y, quotient), y);
    modulo_with_exceptions(x, y, result, !quotient.abs().lt(x.splat(SMALL_QUOTIENT)) & !x.is_nan() | !is_divisor(y))
}

/// The same as [`modulo`], without a division.
#[inline(always)]
pub fn modulo_by<L: Lanes>(x: L, y: L, reciprocal: L) -> (L, L::Mask) {
    let quotient = x * reciprocal;
    let result = floored(reduce_once(x, y, quotient), y);
    modulo_with_exceptions(x, y, result, quotient.abs().ge(x.splat(SMALL_QUOTIENT)))
}

#[inline(always)]
fn modulo_with_exceptions<L: Lanes>(x: L, y: L, usual: L, unusual: L::Mask) -> (L, L::Mask) {
    let [result, doubt] = L::rare_each(
        unusual | usual.eq(y),
        [or_nan(x, usual), x.splat(0.0)],
        #[inline(always)]
        || {
            let rest = reduce(x, y);
            let result = floored(rest, y);
            let vanishes = (x * LONG_DOUBLE_GAIN + y).eq(y) & result.eq(y) & y.abs().le(y.splat(LONG_DOUBLE_LIMIT));
            let size = (x / y).abs();
            let result = L::select(size.is_infinite(), x.splat(f64::NAN), result.clear(vanishes));
            let result = L::select(y.eq(y.splat(0.0)), x.splat(f64::NAN), or_operand_nan(x, y, result));
            [result, x.splat(1.0).keep(size.gt(x.splat(LONG_DOUBLE_LIMIT)) & size.is_finite())]
        },
    );
    // Compared as bits, which the compiler can see through on the usual path.
    let doubt = doubt.to_bits();
    (result, doubt.ne(doubt.splat(0)))
}

/// `x %/% y`.
#[inline(always)]
pub fn floor_divide<L: Lanes>(x: L, y: L) -> L {
    let quotient = double::divide(x, y);
    let nearest = quotient.round_ties_even();
    // An infinite divisor leaves all of `x`.
    let rest = L::select(nearest.eq(x.splat(0.0)), x, (-nearest).mul_add(y, x));
    let too_high = opposes(rest, y) & nearest.abs().le(x.splat(two_to(53)));
    or_nan(quotient, nearest + x.splat(-1.0).keep(too_high))
}

/// The remainder with the sign of `x`.
#[inline(always)]
pub fn fmod<L: Lanes>(x: L, y: L) -> L {
    let quotient = x / y;
    let rest = L::rare(
        !quotient.abs().lt(x.splat(SMALL_QUOTIENT)) & !x.is_nan() | !is_divisor(y),
        reduce_once(x, y, quotient),
        #[inline(always)]
        || or_operand_nan(x, y, reduce(x, y)),
    );
    or_nan(x, (rest + y.copysign(x).keep(opposes(rest, x))).copysign(x))
}

/// The distance above the floor, as OpenCL defines it.
#[inline(always)]
pub fn fract<L: Lanes>(x: L) -> L {
    let distance = (x - x.floor()).min(x.splat(1f64.next_down()));
    or_nan(x, L::select(x.is_infinite() | x.eq(x.splat(0.0)), x.splat(0.0).copysign(x), distance))
}

#[inline(always)]
fn is_divisor<L: Lanes>(y: L) -> L::Mask {
    y.is_finite() & y.ne(y.splat(0.0))
}

#[inline(always)]
fn or_operand_nan<L: Lanes>(x: L, y: L, result: L) -> L {
    L::select(x.is_nan(), x, L::select(y.is_nan(), y, result))
}

/// Whether `x` is not zero and its sign is not that of `y`.
#[inline(always)]
fn opposes<L: Lanes>(x: L, y: L) -> L::Mask {
    L::from_bits(x.to_bits() ^ (y.to_bits() & (1 << 63))).lt(x.splat(0.0))
}

/// Gives `rest` the sign of `y`, and a zero the sign of +0.
#[inline(always)]
fn floored<L: Lanes>(rest: L, y: L) -> L {
    rest + y.keep(opposes(rest, y))
}

#[inline(always)]
fn reduce_once<L: Lanes>(x: L, y: L, quotient: L) -> L {
    (-quotient.round_ties_even()).mul_add(y, x)
}

/// A number of either sign, smaller than `y`, that differs from `x` by a multiple of `y`. NaN if there is none.
#[inline(always)]
fn reduce<L: Lanes>(x: L, y: L) -> L {
    let [rest] = L::repeat_while(
        [L::select(x.is_finite() & y.ne(y.splat(0.0)), x, x.splat(f64::NAN))],
        #[inline(always)]
        |[rest]| rest.abs().ge(y.abs()),
        // Each step takes off 52 bits. A multiple of `y` stands in while the quotient would overflow.
        #[inline(always)]
        |[rest]| {
            let mut divisor = y;
            for _ in 0..2 {
                divisor = L::select((rest / divisor).is_infinite(), divisor * two_to(1000), divisor);
            }
            [reduce_once(rest, divisor, rest / divisor)]
        },
    );
    rest
}
