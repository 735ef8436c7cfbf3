//! The exponential and its kin: `e^x = 2^(k / 256) * e^r`, with `k` whole and `|r| <= ln(2) / 512`.

use super::coefficients::{EXP_SERIES, EXP_STEP, EXP_TABLE};
use super::wide::Wide;
use super::{Lanes, nearest_whole, polynomial, two_to};
use crate::lanes::{Integer, Vector};

/// Up to this magnitude of `x`, `e^x` is a normal double.
pub const NORMAL_LIMIT: f64 = 708.0;
/// Beyond this magnitude of `x`, `e^x` rounds to zero or infinity.
const FINITE_LIMIT: f64 = 746.0;

/// The power `2^(k / 256)` nearest to some `e^x`.
#[derive(Clone, Copy)]
pub struct Anchor<L: Lanes> {
    /// `k`.
    pub steps: L,
    /// The power's bits. Beyond [`NORMAL_LIMIT`] their exponent has wrapped around.
    bits: L::Bits,
    /// What the rounded power lacks, relative to it.
    error: L,
}

impl<L: Lanes> Anchor<L> {
    #[inline(always)]
    pub fn near(x: L) -> Self {
        let (steps, index) = nearest_whole(x, 1.0 / (EXP_STEP[0] + EXP_STEP[1]));
        let [power, error] = L::lookup(&EXP_TABLE, index.to_bits());
        Self { steps, bits: power.to_bits().wrapping_add(index.to_bits() << 44), error }
    }

    /// The power times `e^r`, within [`NORMAL_LIMIT`].
    #[inline(always)]
    pub fn times_exp(self, r: L) -> L {
        let power = L::from_bits(self.bits);
        power.mul_add(self.growth(r), power)
    }

    /// The power times `e^r`, where `x` is beyond [`NORMAL_LIMIT`].
    #[inline(always)]
    pub fn times_exp_extreme(self, r: L, x: L) -> L {
        let (growth, one) = (self.growth(r), x.splat(1.0));
        let power = self.scaled(-512);
        let huge = L::select(x.gt(x.splat(FINITE_LIMIT)), x.splat(f64::MAX), power.mul_add(growth, power));

        // Adding 1 rounds at a subnormal's last place, so that the scaling does not round a second time.
        let power = self.scaled(1022);
        let normal = power.mul_add(growth, power);
        let lifted = Wide::ordered_sum(one, power);
        let subnormal = (lifted.head + power.mul_add(growth, lifted.tail)) - one;
        let tiny = L::select(normal.lt(one), subnormal, normal);
        let tiny = L::select(x.lt(x.splat(-FINITE_LIMIT)), x.splat(0.0), tiny);

        L::select(x.gt(one), huge * two_to(512), tiny * two_to(-1022))
    }

    /// What the rounded power must grow by, relative to it.
    #[inline(always)]
    fn growth(self, r: L) -> L {
        (r * r).mul_add(polynomial(r, EXP_SERIES), r + self.error)
    }

    #[inline(always)]
    fn scaled(self, exponent: i64) -> L {
        L::from_bits(self.bits.wrapping_add(self.bits.splat((exponent << 52).cast_unsigned())))
    }
}

/// `e^x`.
#[inline(always)]
pub fn exp<L: Lanes>(x: L) -> L {
    let anchor = Anchor::near(x);
    let r = anchor.steps.mul_add(x.splat(-EXP_STEP[0]), x);
    let r = anchor.steps.mul_add(x.splat(-EXP_STEP[1]), r);
    L::rare(
        x.abs().gt(x.splat(NORMAL_LIMIT)),
        anchor.times_exp(r),
        #[inline(always)]
        || anchor.times_exp_extreme(r, x),
    )
}

/// `e^x - 1`.
#[inline(always)]
pub fn expm1<L: Lanes>(x: L) -> L {
    // Below -40 the result rounds to -1. It always has the sign of `x`, which matters for a zero.
    let usual = expm1_wide(x.max(x.splat(-40.0))).rounded().copysign(x);
    L::rare(
        x.gt(x.splat(NORMAL_LIMIT)),
        usual,
        #[inline(always)]
        || exp(x),
    )
}

/// The hyperbolic tangent, as `(e^2x - 1) / (e^2x + 1)`.
#[inline(always)]
pub fn tanh<L: Lanes>(x: L) -> L {
    // Above 20 the result rounds to 1.
    let above = expm1_wide(x.abs().min(x.splat(20.0)) * 2.0).normalized();
    let below = Wide::sum(above.head, x.splat(2.0)).plus(above.tail);
    above.over(below).rounded().copysign(x)
}

/// `e^x - 1`, within [`NORMAL_LIMIT`].
#[inline(always)]
fn expm1_wide<L: Lanes>(x: L) -> Wide<L> {
    let anchor = Anchor::near(x);
    let power = L::from_bits(anchor.bits);
    let r = Wide { head: anchor.steps.mul_add(x.splat(-EXP_STEP[0]), x), tail: anchor.steps * -EXP_STEP[1] };
    let whole = r.rounded();
    let small = (whole * whole).mul_add(polynomial(whole, EXP_SERIES), r.tail);
    let small = small + anchor.error.mul_add(whole, anchor.error);
    let start = Wide::sum(power, x.splat(-1.0));
    Wide::mul_add(power, r.head, start.head).plus(power.mul_add(small, start.tail))
}
