//! Elementary functions of complex numbers, from those of their parts.

use super::complex::{self, Complex};
use crate::NA_REAL;
use crate::lanes::Lanes;
use crate::math::{self, Wide};

/// One out-of-line copy of each real function, shared by all its uses here: inlining them triples the build time.
mod real {
    use super::{Lanes, math};

    macro_rules! shared {
        ($($name:ident($($x:ident),+);)*) => {$(
            #[inline(always)]
            pub fn $name<L: Lanes>($($x: L),+) -> L {
                [$($x),+][0].out_of_line(#[inline(always)] move || math::$name($($x),+))
            }
        )*};
    }

    shared! { exp(x); expm1(x); log(x); sin(x); cos(x); atan2(y, x); hypot(x, y); }
}

/// A little less than the logarithm of the largest double.
const EXP_LIMIT: f64 = 709.0;

#[inline(always)]
pub fn modulus<L: Lanes>(z: Complex<L>) -> L {
    L::select(z.is_na(), z.re.splat(NA_REAL), math::hypot(z.re, z.im))
}

#[inline(always)]
pub fn arg<L: Lanes>(z: Complex<L>) -> L {
    real::atan2(z.im, z.re)
}

#[inline(always)]
pub fn sqrt<L: Lanes>(z: Complex<L>) -> Complex<L> {
    let (zero, one) = (z.re.splat(0.0), z.re.splat(1.0));
    // An even power of two keeps the sum below from overflowing, and its half from losing bits.
    let size = z.re.abs().max(z.im.abs());
    let shrink = L::select(size.gt(one.splat(f64::MAX / 4.0)), one.splat(0.5), one);
    let root_scale = L::select(size.lt(one.splat(1e-300)), one.splat(1.0 / f64::EPSILON), shrink);
    let Complex { re, im } = z.scaled(root_scale * root_scale);
    let large = ((real::hypot(re, im) + re.abs()) * 0.5).sqrt();
    let small = L::select(re.eq(zero), large, (im.abs() / large) * 0.5);
    let left = re.lt(zero);
    let root = Complex {
        re: L::select(left, small, large),
        im: L::select(left, large, small).copysign(im.clear(im.is_nan())),
    };
    let root = Complex::select(im.is_infinite(), Complex { re: im.abs(), im }, root.scaled(one / root_scale));
    complex::checked(z, root).0
}

/// `x * y`, where an exact zero `x` outweighs an infinite or NaN `y`.
#[inline(always)]
fn weighted<L: Lanes>(x: L, y: L) -> L {
    x * L::select(x.eq(x.splat(0.0)), x.splat(1.0).copysign(y.clear(y.is_nan())), y)
}

/// `exp(x)` as two factors, of which the second is 1 unless the whole would overflow.
#[inline(always)]
fn exp_factors<L: Lanes>(x: L) -> (L, L) {
    let split = x.gt(x.splat(EXP_LIMIT));
    let first = real::exp(L::select(split, x * 0.5, x));
    (first, L::select(split, first, x.splat(1.0)))
}

#[inline(always)]
pub fn exp<L: Lanes>(z: Complex<L>) -> Complex<L> {
    let (first, second) = exp_factors(z.re);
    let no_angle = z.re.is_infinite() & !z.im.is_finite();
    let (cos, sin) = (L::select(no_angle, z.re.splat(1.0), real::cos(z.im)), real::sin(z.im));
    let im = weighted(weighted(sin, first), second).clear(no_angle & z.re.lt(z.re.splat(0.0)));
    Complex { re: first * cos * second, im }
}

#[inline(always)]
pub fn log<L: Lanes>(z: Complex<L>) -> Complex<L> {
    let (a, b) = (Wide::product(z.re, z.re), Wide::product(z.im, z.im));
    let square = Wide::sum(a.head, b.head).plus(a.tail + b.tail).normalized();
    // The tail matters on the unit circle, where the logarithm of the head alone is mostly rounding error.
    let re = L::rare(
        !(square.head.gt(z.re.splat(1e-280)) & square.head.is_finite()),
        (real::log(square.head) + square.tail / square.head) * 0.5,
        #[inline(always)]
        || {
            let halved = z.re.abs().max(z.im.abs()).gt(z.re.splat(f64::MAX / 2.0));
            let Complex { re, im } = z.scaled(L::select(halved, z.re.splat(0.5), z.re.splat(1.0)));
            real::log(real::hypot(re, im)) + z.re.splat(std::f64::consts::LN_2).keep(halved)
        },
    );
    Complex { re, im: arg(z) }
}

#[inline(always)]
pub fn log_base<L: Lanes>(z: Complex<L>, log_of_base: f64) -> Complex<L> {
    let Complex { re, im } = log(z);
    complex::checked(z, Complex { re: re / log_of_base, im: im / log_of_base }).0
}

/// `even * cosh(x) + odd * sinh(x) * i`.
#[inline(always)]
fn hyperbolic<L: Lanes>(even: L, odd: L, x: L) -> Complex<L> {
    let (first, second) = exp_factors(x.abs());
    let cosh = first * 0.5 + x.splat(0.5) / first;
    let excess = real::expm1(x.abs());
    let sinh = L::select(x.abs().lt(x.splat(20.0)), (excess + excess / (excess + 1.0)) * 0.5, cosh).copysign(x);
    let im = L::select(x.eq(x.splat(0.0)), weighted(x, odd), weighted(odd, sinh));
    Complex { re: weighted(weighted(even, cosh), second), im: weighted(im, second) }
}

#[inline(always)]
pub fn sin<L: Lanes>(z: Complex<L>) -> Complex<L> {
    hyperbolic(real::sin(z.re), real::cos(z.re), z.im)
}

#[inline(always)]
pub fn cos<L: Lanes>(z: Complex<L>) -> Complex<L> {
    hyperbolic(real::cos(z.re), -real::sin(z.re), z.im)
}

/// R's `^`: repeated squaring for a whole exponent up to 65536, which makes `1i^2` exactly -1.
#[inline(always)]
pub fn power<L: Lanes>(z: Complex<L>, w: Complex<L>) -> Complex<L> {
    let (zero, one) = (z.re.splat(0.0), z.re.splat(1.0));
    let real = w.im.eq(zero);
    let whole = real & w.re.eq(w.re.floor()) & w.re.abs().le(one.splat(65536.0));
    let mut power = whole_power(z, w.re.abs().keep(whole));
    power = Complex::select(w.re.eq(one), z, power);
    power = Complex::rare(
        whole & w.re.lt(zero),
        power,
        #[inline(always)]
        || complex::divide(Complex::real(one), power),
    );
    power = Complex::rare(
        !whole,
        power,
        #[inline(always)]
        || exp(complex::multiply(w, log(z))),
    );
    let of_zero = L::select(w.re.is_nan(), w.re, one.splat(f64::INFINITY).keep(w.re.lt(zero)));
    let nan = one.splat(f64::NAN);
    let of_zero = Complex::select(real, Complex::real(of_zero), Complex { re: nan, im: nan });
    Complex::select(z.is_zero() & !w.is_zero(), of_zero, power).with_nans(z.is_na() | w.is_na())
}

#[inline(always)]
fn whole_power<L: Lanes>(z: Complex<L>, count: L) -> Complex<L> {
    let (zero, one) = (z.re.splat(0.0), z.re.splat(1.0));
    let [re, im, ..] = L::repeat_while(
        [one, zero, z.re, z.im, count],
        #[inline(always)]
        |[.., count]| count.gt(zero),
        #[inline(always)]
        |[re, im, base_re, base_im, count]| {
            let (product, base) = (Complex { re, im }, Complex { re: base_re, im: base_im });
            let half = (count * 0.5).floor();
            let product = Complex::select((half + half).lt(count), complex::multiply(product, base), product);
            let square = complex::multiply(base, base);
            [product.re, product.im, square.re, square.im, half]
        },
    );
    Complex { re, im }
}
