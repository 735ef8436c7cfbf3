//! R's arithmetic, comparison and coercion of doubles.

use super::{integer, logical};
use crate::element::NA_PAYLOAD;
use crate::lanes::{Arithmetic, IntMask, Lanes, Vector};
use crate::{NA_REAL, math};

inline! {
    pub fn add<L: Lanes>(x: L, y: L) -> L { x.arithmetic(Arithmetic::Add, y) }
    pub fn subtract<L: Lanes>(x: L, y: L) -> L { x.arithmetic(Arithmetic::Subtract, y) }
    pub fn multiply<L: Lanes>(x: L, y: L) -> L { x.arithmetic(Arithmetic::Multiply, y) }
    pub fn divide<L: Lanes>(x: L, y: L) -> L { x.arithmetic(Arithmetic::Divide, y) }
}

#[inline(always)]
pub fn is_na<L: Lanes>(x: L) -> L::Mask {
    let low_word = x.to_bits() & u64::from(u32::MAX);
    x.is_nan() & low_word.eq(low_word.splat(NA_PAYLOAD.into()))
}

#[inline(always)]
pub fn is_plain_nan<L: Lanes>(x: L) -> L::Mask {
    x.is_nan() & !is_na(x)
}

/// `result`, or `x` where that is NaN: a device's own functions need not keep NA's payload.
#[inline(always)]
pub fn or_nan<L: Lanes>(x: L, result: L) -> L {
    if L::KEEPS_NAN_PAYLOAD { result } else { L::select(x.is_nan(), x, result) }
}

#[inline(always)]
pub fn truth<L: Lanes>(like: L, holds: L::Mask) -> L::Int {
    logical::from_mask(like.splat_int(0), L::to_int_mask(holds))
}

#[inline(always)]
pub fn truth_or_na<L: Lanes>(like: L, holds: L::Mask, missing: L::Mask) -> L::Int {
    logical::from_masks(like.splat_int(0), L::to_int_mask(holds), L::to_int_mask(missing))
}

#[inline(always)]
pub fn to_logical<L: Lanes>(x: L) -> L::Int {
    truth_or_na(x, x.ne(x.splat(0.0)), x.is_nan())
}

#[inline(always)]
pub fn compare<L: Lanes>(x: L, y: L, holds: L::Mask) -> L::Int {
    truth_or_na(x, holds, x.unordered(y))
}

#[inline(always)]
pub fn select<L: Lanes>(test: L::Int, yes: L, no: L) -> L {
    let chosen = L::select(L::from_int_mask(test.eq(test.splat(0))), no, yes);
    L::select(L::from_int_mask(integer::is_na(test)), yes.splat(NA_REAL), chosen)
}

#[inline(always)]
pub fn from_integer<L: Lanes>(x: L::Int) -> L {
    let wide = L::from_int(x);
    L::select(wide.eq(wide.splat(crate::NA_INTEGER.into())), wide.splat(NA_REAL), wide)
}

/// The truncated value, and the lanes that hold a number too large for it.
#[inline(always)]
pub fn to_integer<L: Lanes>(x: L) -> (L::Int, IntMask<L>) {
    let too_large = x.abs().ge(x.splat(2147483648.0));
    (integer::na_where(L::to_int_mask(too_large | x.is_nan()), x.to_int()), L::to_int_mask(too_large))
}

#[inline(always)]
pub fn sign<L: Lanes>(x: L) -> L {
    L::select(x.is_nan(), x, x.splat(1.0).copysign(x).clear(x.eq(x.splat(0.0))))
}

#[inline(always)]
pub fn arg<L: Lanes>(x: L) -> L {
    L::select(x.is_nan(), x, x.splat(std::f64::consts::PI).keep(x.lt(x.splat(0.0))))
}

#[inline(always)]
pub fn sqrt<L: Lanes>(x: L) -> (L, L::Mask) {
    (or_nan(x, x.sqrt()), x.lt(x.splat(0.0)))
}

/// A common exponent for which a few operations give the correctly rounded power, or miss it only by 2^-50 ULP.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EasyPower {
    SquareRoot,
    Reciprocal,
    Cube,
    Fourth,
}

impl EasyPower {
    pub const ALL: [Self; 4] = [Self::SquareRoot, Self::Reciprocal, Self::Cube, Self::Fourth];

    #[inline(always)]
    pub const fn exponent(self) -> f64 {
        match self {
            Self::SquareRoot => 0.5,
            Self::Reciprocal => -1.0,
            Self::Cube => 3.0,
            Self::Fourth => 4.0,
        }
    }

    #[inline(always)]
    pub fn apply<L: Lanes>(self, x: L) -> L {
        // R's powers treat -0 as 0.
        let base = x + 0.0;
        let square = base * base;
        let square_tail = base.mul_add(base, -square);
        let (factor, correction) = match self {
            Self::SquareRoot => return sqrt(base).0,
            Self::Reciprocal => return or_nan(x, (x.splat(1.0) / base).clear(x.is_infinite())),
            Self::Cube => (base, square_tail * base),
            Self::Fourth => (square, square_tail * (square + square)),
        };
        or_nan(x, square.mul_add(factor, correction.keep(correction.is_finite())))
    }
}

/// R's `^`. An easy exponent gives the bits of its own kernel, so a plan may substitute that kernel.
#[inline(always)]
pub fn power<L: Lanes>(x: L, y: L) -> L {
    // Twice each easy exponent is a small whole number, as few other exponents are.
    let maybe_easy = (y + y).eq((y + y).floor()) & y.abs().le(y.splat(4.0));
    let general = math::pow(x + 0.0, y);
    L::rare(
        maybe_easy | x.lt(x.splat(0.0)),
        general,
        #[inline(always)]
        || {
            // Where C takes a limit from the magnitude of a negative base, R has none.
            let no_limit = y.is_infinite() | (x.is_infinite() & y.floor().lt(y));
            let mut power = L::select(x.lt(x.splat(0.0)) & no_limit, x.splat(f64::NAN), general);
            power = L::select(x.is_infinite(), power + 0.0, power);
            power = L::select(y.eq(y.splat(2.0)), multiply(x, x), power);
            for easy in EasyPower::ALL {
                power = L::rare(
                    y.eq(y.splat(easy.exponent())),
                    power,
                    #[inline(always)]
                    || easy.apply(x),
                );
            }
            power
        },
    )
}
