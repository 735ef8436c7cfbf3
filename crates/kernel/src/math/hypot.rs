//! The length of a plane vector, without overflow or underflow on the way.

use super::wide::Wide;
use super::{Lanes, two_to, unless_nan};
use crate::lanes::{Integer, Vector};

/// `sqrt(x^2 + y^2)`. As in C, an infinity outweighs a NaN.
#[inline(always)]
pub fn hypot<L: Lanes>(x: L, y: L) -> L {
    let (a, b) = (x.abs(), y.abs());
    let (short, long) = (b.min(a), a.max(b));
    let scale = unit_scale(long);
    let (short, long) = (short * scale, long * scale);
    let (short, long) = (Wide::product(short, short), Wide::product(long, long));
    let square = Wide::ordered_sum(long.head, short.head).plus(long.tail + short.tail);

    // One step of Newton's method takes in the square's tail. The floor on the divisor keeps 0 / 0 away.
    let root = square.head.sqrt();
    let step = ((-root).mul_add(root, square.head) + square.tail) / (root + root).max(x.splat(f64::MIN_POSITIVE));
    let length = (root + step) * power_inverse(scale);
    L::rare(
        !length.is_finite(),
        length,
        #[inline(always)]
        || L::select(a.is_infinite() | b.is_infinite(), x.splat(f64::INFINITY), unless_nan(x, y, length)),
    )
}

/// A power of two that brings a magnitude near enough to 1 for its square to be safe.
#[inline(always)]
pub fn unit_scale<L: Lanes>(magnitude: L) -> L {
    let clamped = magnitude.max(magnitude.splat(two_to(-1000))).min(magnitude.splat(two_to(1000)));
    power_inverse(L::from_bits(clamped.to_bits() & f64::INFINITY.to_bits()))
}

/// `1 / power`, by negating the exponent.
#[inline(always)]
fn power_inverse<L: Lanes>(power: L) -> L {
    let bits = power.to_bits();
    L::from_bits(bits.splat(2 * 1f64.to_bits()).wrapping_sub(bits))
}
