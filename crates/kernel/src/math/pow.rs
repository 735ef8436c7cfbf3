//! Powers: `x^y = e^(y ln|x|)`, with the logarithm long enough that an exponent of 700 does not expose its error.

use super::coefficients::EXP_STEP;
use super::exp::{Anchor, NORMAL_LIMIT};
use super::log::log_precise;
use super::{Lanes, unless_nan};

/// `x^y`, with the special cases of C's `pow`.
#[inline(always)]
pub fn pow<L: Lanes>(x: L, y: L) -> L {
    let log = log_precise(x.abs());
    let exponent = y * log.rounded();
    let anchor = Anchor::near(exponent);
    let r = y.mul_add(log.head, anchor.steps * -EXP_STEP[0]) + y.mul_add(log.tail, anchor.steps * -EXP_STEP[1]);
    let usual = anchor.times_exp(r);
    let limit = x.splat(NORMAL_LIMIT);
    L::rare(
        x.le(x.splat(0.0)) | !exponent.abs().le(limit),
        usual,
        #[inline(always)]
        || {
            let magnitude = L::rare(
                exponent.abs().gt(limit),
                usual,
                #[inline(always)]
                || anchor.times_exp_extreme(r, exponent),
            );
            special_cases(x, y, magnitude)
        },
    )
}

/// `x^y`, given `e^(y ln|x|)`. Kept to a few selections, since negative bases and NA are common.
#[inline(always)]
fn special_cases<L: Lanes>(x: L, y: L, magnitude: L) -> L {
    let (zero, one, base) = (x.splat(0.0), x.splat(1.0), x.abs());
    let magnitude = L::select(base.eq(one), one, magnitude);
    let whole = y.floor().eq(y);
    let odd = whole & (y * 0.5).floor().ne(y * 0.5);
    let signed = L::select(odd, magnitude.copysign(x), magnitude);
    let real = L::select(x.lt(zero) & !whole & x.is_finite(), x.splat(f64::NAN), signed);
    L::select(x.eq(one) | y.eq(zero), one, unless_nan(x, y, real))
}
