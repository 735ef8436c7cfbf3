//! The length of a plane vector, without overflow or underflow on the way.

use super::wide::Wide;
use super::{Lanes, linear, two_to, unless_nan};
use crate::lanes::{Integer, Vector};

/// `sqrt(x^2 + y^2)`. As in C, an infinity outweighs a NaN.
#[inline(always)]
pub fn hypot<L: Lanes>(x: L, y: L) -> L {
    let (a, b) = (x.abs(), y.abs());
    let (short, long) = (b.min(a), a.max(b));
    let scale = safe_scale(long);
    let (short, long) = (short * scale, long * scale);
    let (short, long) = (Wide::product(short, short), Wide::product(long, long));
    let square = Wide::ordered_sum(long.head, short.head).plus(long.tail + short.tail);

    // One step of Newton's method takes in the square's tail. The divisor's tiny term keeps 0 / 0 away.
    let root = square.head.sqrt();
    let step = ((-root).mul_add(root, square.head) + square.tail) / linear(root, [f64::MIN_POSITIVE, 2.0]);
    let length = (root + step) * power_ratio(1.0, scale);
    L::rare(
        !length.is_finite(),
        length,
        #[inline(always)]
        || L::select(a.is_infinite() | b.is_infinite(), x.splat(f64::INFINITY), unless_nan(x, y, length)),
    )
}

/// A power of two that brings a magnitude to about 2^100, where its square is finite and any number that matters
/// beside it, even as a ratio, is normal.
#[inline(always)]
pub fn safe_scale<L: Lanes>(magnitude: L) -> L {
    let exponent = magnitude.max(magnitude.splat(two_to(-900))).to_bits() & f64::INFINITY.to_bits();
    power_ratio(two_to(100), L::from_bits(exponent))
}

/// The quotient of two powers of two, by subtracting exponents.
#[inline(always)]
fn power_ratio<L: Lanes>(dividend: f64, divisor: L) -> L {
    let bits = divisor.to_bits();
    L::from_bits(bits.splat(dividend.to_bits() + 1f64.to_bits()).wrapping_sub(bits))
}
