//! Complex arithmetic, with the infinities of C's Annex G, as R has them.

use super::double::{self, or_nan};
use crate::NA_REAL;
use crate::lanes::{Lanes, Vector};

/// Complex numbers, with the parts in separate lanes.
#[derive(Clone, Copy)]
pub(crate) struct Complex<L> {
    pub re: L,
    pub im: L,
}

impl<L: Lanes> Complex<L> {
    #[inline(always)]
    pub fn real(re: L) -> Self {
        Self { re, im: re.splat(0.0) }
    }

    #[inline(always)]
    pub fn select(mask: L::Mask, yes: Self, no: Self) -> Self {
        Self { re: L::select(mask, yes.re, no.re), im: L::select(mask, yes.im, no.im) }
    }

    /// [`Lanes::rare`] for both parts.
    #[inline(always)]
    pub fn rare(mask: L::Mask, usual: Self, slow: impl FnOnce() -> Self) -> Self {
        let [re, im] = L::rare_each(
            mask,
            [usual.re, usual.im],
            #[inline(always)]
            || {
                let z = slow();
                [z.re, z.im]
            },
        );
        Self { re, im }
    }

    #[inline(always)]
    pub fn scaled(self, factor: L) -> Self {
        Self { re: self.re * factor, im: self.im * factor }
    }

    #[inline(always)]
    pub fn eq(self, other: Self) -> L::Mask {
        self.re.eq(other.re) & self.im.eq(other.im)
    }

    #[inline(always)]
    pub fn is_zero(self) -> L::Mask {
        self.eq(Self::real(self.re.splat(0.0)))
    }

    #[inline(always)]
    pub fn is_nan(self) -> L::Mask {
        self.re.unordered(self.im)
    }

    #[inline(always)]
    pub fn is_na(self) -> L::Mask {
        double::is_na(self.re) | double::is_na(self.im)
    }

    #[inline(always)]
    pub fn is_finite(self) -> L::Mask {
        self.re.is_finite() & self.im.is_finite()
    }

    #[inline(always)]
    pub fn is_infinite(self) -> L::Mask {
        self.re.is_infinite() | self.im.is_infinite()
    }

    /// Makes each NaN part NA in the lanes of `na` and plain in the others, whichever operand it came from.
    #[inline(always)]
    pub fn with_nans(self, na: L::Mask) -> Self {
        let nan = L::select(na, self.re.splat(NA_REAL), self.re.splat(f64::NAN));
        Self { re: L::select(self.re.is_nan(), nan, self.re), im: L::select(self.im.is_nan(), nan, self.im) }
    }

    /// The direction of an infinite number, in parts of 0 and ±1. A finite one stays, with zero for a NaN part.
    #[inline(always)]
    fn direction(self) -> Self {
        let infinite = self.is_infinite();
        Self { re: direction(self.re, infinite), im: direction(self.im, infinite) }
    }
}

#[inline(always)]
fn direction<L: Lanes>(part: L, infinite: L::Mask) -> L {
    L::select(
        infinite | part.is_nan(),
        part.splat(1.0).keep(part.is_infinite()).copysign(part.clear(part.is_nan())),
        part,
    )
}

/// The `result` of a function of `z`, which is NA for NA, and the lanes in which it is a new NaN.
#[inline(always)]
pub fn checked<L: Lanes>(z: Complex<L>, result: Complex<L>) -> (Complex<L>, L::Mask) {
    let na = z.re.splat(NA_REAL);
    (Complex::select(z.is_na(), Complex { re: na, im: na }, result), result.is_nan() & !z.is_nan())
}

/// The real part, and the lanes in which that loses something.
#[inline(always)]
pub fn to_double<L: Lanes>(z: Complex<L>) -> (L, L::Mask) {
    (L::select(z.is_nan(), z.re.splat(NA_REAL), z.re), z.im.ne(z.im.splat(0.0)) & !z.is_nan())
}

#[inline(always)]
pub fn select<L: Lanes>(test: L::Int, yes: Complex<L>, no: Complex<L>) -> Complex<L> {
    let chosen = Complex::select(L::from_int_mask(test.eq(test.splat(0))), no, yes);
    Complex::select(L::from_int_mask(super::integer::is_na(test)), Complex::real(yes.re.splat(NA_REAL)), chosen)
}

#[inline(always)]
pub fn round<L: Lanes>(z: Complex<L>) -> Complex<L> {
    checked(z, Complex { re: z.re.round_ties_even(), im: z.im.round_ties_even() }).0
}

#[inline(always)]
pub fn add<L: Lanes>(z: Complex<L>, w: Complex<L>) -> Complex<L> {
    Complex { re: double::add(z.re, w.re), im: double::add(z.im, w.im) }
}

#[inline(always)]
pub fn subtract<L: Lanes>(z: Complex<L>, w: Complex<L>) -> Complex<L> {
    Complex { re: double::subtract(z.re, w.re), im: double::subtract(z.im, w.im) }
}

#[inline(always)]
fn plain_product<L: Lanes>(z: Complex<L>, w: Complex<L>) -> Complex<L> {
    Complex { re: z.re * w.re - z.im * w.im, im: z.re * w.im + z.im * w.re }
}

#[inline(always)]
pub fn multiply<L: Lanes>(z: Complex<L>, w: Complex<L>) -> Complex<L> {
    let product = plain_product(z, w);
    Complex::rare(
        product.is_nan(),
        product,
        #[inline(always)]
        || {
            let direction = plain_product(z.direction(), w.direction());
            let infinite = z.is_infinite() | w.is_infinite() | direction.is_infinite();
            let recovered = direction.scaled(z.re.splat(f64::INFINITY));
            let lost = product.re.is_nan() & product.im.is_nan();
            Complex::select(lost & infinite, recovered, product).with_nans(z.is_na() | w.is_na())
        },
    )
}

/// Smith's method: dividing through by the larger part of `w` keeps the products from overflowing.
#[inline(always)]
pub fn divide<L: Lanes>(z: Complex<L>, w: Complex<L>) -> Complex<L> {
    let (one, zero) = (z.re.splat(1.0), z.re.splat(0.0));
    let scale = L::select(w.re.abs().max(w.im.abs()).ge(one.splat(f64::MAX / 2.0)), one.splat(0.5), one);
    let (Complex { re: a, im: b }, Complex { re: c, im: d }) = (z.scaled(scale), w.scaled(scale));
    let steep = c.abs().lt(d.abs());
    let (small, large) = (L::select(steep, c, d), L::select(steep, d, c));
    let ratio = small / large;
    let divisor = small * ratio + large;
    let (a_ratio, b_ratio) = (a * ratio, b * ratio);
    let quotient = Complex {
        re: L::select(steep, a_ratio + b, b_ratio + a) / divisor,
        im: L::select(steep, b_ratio - a, b - a_ratio) / divisor,
    };
    Complex::rare(
        quotient.is_nan(),
        quotient,
        #[inline(always)]
        || {
            let infinity = one.splat(f64::INFINITY);
            let toward = w.direction();
            let direction = plain_product(z.direction(), Complex { re: toward.re, im: -toward.im });
            let mut limit = Complex::select(w.is_infinite() & z.is_finite(), direction.scaled(zero), quotient);
            limit = Complex::select(z.is_infinite() & w.is_finite(), direction.scaled(infinity), limit);
            limit = Complex::select(w.is_zero(), z.scaled(infinity.copysign(w.re)), limit);
            let lost = quotient.re.is_nan() & quotient.im.is_nan();
            Complex::select(lost, limit, quotient).with_nans(z.is_na() | w.is_na())
        },
    )
}

/// `z - w * trunc(z / w)`, truncating each part.
#[inline(always)]
pub fn fmod<L: Lanes>(z: Complex<L>, w: Complex<L>) -> Complex<L> {
    let Complex { re, im } = divide(z, w);
    subtract(z, multiply(w, Complex { re: or_nan(re, re.trunc()), im: or_nan(im, im.trunc()) }))
}
