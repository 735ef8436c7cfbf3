//! Elementary functions, written once over [`Lanes`], so with the same bits on every back end.
//!
//! Each one reduces its argument to a table's nearest point, evaluates a short polynomial there, and carries the
//! leading terms in two doubles, so that only the last addition rounds noticeably. A result that is a double
//! therefore comes out exactly. Special values follow C; NA gives NA, and the left operand's NaN wins. NA takes the
//! usual path, except through a few selections in `pow` and `hypot`.
//!
//! Measured against mpmath, on a million random arguments in each of two to four ranges, the hardest included:
//!
//! | Functions | Worst error, ULP | Not correctly rounded, in the worst range |
//! |---|---|---|
//! | `sin`, `cos`, `tan`, `atan` | 0.501 | 0.004% |
//! | `log`, `log2`, `log10`, `log1p` | 0.508 | 0.02% |
//! | `exp`, `expm1`, `tanh` | 0.504 | 0.05% |
//! | `pow` | 0.518 | 0.14% |
//! | `asin`, `acos` | 0.60 | 3.1% |
//! | `atan2`, `hypot` | 0.501; 0.75 near underflow | 0.001%; 1% near underflow |

mod arc;
#[rustfmt::skip]
mod coefficients;
mod exp;
mod hypot;
mod log;
mod normal;
mod pow;
#[cfg(test)]
mod tests;
mod trig;
mod wide;

pub use arc::{acos, asin, atan, atan2};
pub use exp::{exp, expm1, tanh};
pub use hypot::hypot;
pub use log::{log, log1p, log2, log10};
pub use normal::{pnorm, qnorm};
pub use pow::pow;
pub use trig::{cos, sin, tan};
pub use wide::Wide;

use crate::lanes::Lanes;

/// Adding this rounds a number below 2^51 to a whole one, which the low bits of the sum then hold.
const ROUNDER: f64 = 1.5 * two_to(52);

pub(crate) const fn two_to(exponent: i32) -> f64 {
    f64::from_bits(((1023 + exponent) as u64) << 52)
}

/// The whole number nearest to `x * factor`, and that number plus [`ROUNDER`], whose bits index a table.
#[inline(always)]
fn nearest_whole<L: Lanes>(x: L, factor: f64) -> (L, L) {
    let index = x.mul_add(x.splat(factor), x.splat(ROUNDER));
    (index - ROUNDER, index)
}

/// A polynomial, lowest degree first, by Horner's rule over pairs of terms, which halves the dependent steps.
#[inline(always)]
fn polynomial<L: Lanes, const N: usize>(x: L, coefficients: [f64; N]) -> L {
    if let [constant, slope, top] = coefficients[..] {
        return linear(x, [slope, top]).mul_add(x, x.splat(constant));
    }
    let (pairs, odd) = coefficients.as_chunks();
    let (mut sum, pairs) = match (pairs, odd) {
        ([lower @ .., top], []) => (linear(x, *top), lower),
        _ => (x.splat(coefficients[N - 1]), pairs),
    };
    let square = x * x;
    for &pair in pairs.iter().rev() {
        sum = sum.mul_add(square, linear(x, pair));
    }
    sum
}

#[inline(always)]
fn linear<L: Lanes>(x: L, [intercept, slope]: [f64; 2]) -> L {
    x.mul_add(x.splat(slope), x.splat(intercept))
}

/// `yes` in the lanes of `mask`, `no` in the others. `like` only names the instance.
#[inline(always)]
fn either<L: Lanes>(like: L, mask: L::Mask, yes: f64, no: f64) -> L {
    L::select(mask, like.splat(yes), like.splat(no))
}

/// `value`, unless `x` or else `y` is NaN.
#[inline(always)]
fn unless_nan<L: Lanes>(x: L, y: L, value: L) -> L {
    L::select(x.is_nan(), x, L::select(y.is_nan(), y, value))
}
