//! The standard normal distribution function and its inverse.

#![expect(clippy::excessive_precision, reason = "the coefficients stand as published")]

use super::coefficients::{NORMAL_TAIL_ABOVE, NORMAL_TAIL_BELOW};
use super::wide::Wide;
use super::{Lanes, exp, log, polynomial};

/// The probability below `x`: the Gaussian times a rational function gives the tail beyond `|x|`.
#[inline(always)]
pub fn pnorm<L: Lanes>(x: L) -> L {
    // Beyond 40 the tail rounds to zero.
    let distance = x.abs().min(x.splat(40.0));
    let exponent = Wide::product(distance * -0.5, distance);
    let ratio = polynomial(distance, NORMAL_TAIL_ABOVE) / polynomial(distance, NORMAL_TAIL_BELOW);
    let tail = ratio.mul_add(exponent.tail, ratio) * exp(exponent.head);
    L::select(x.gt(x.splat(0.0)), x.splat(1.0) - tail, tail)
}

/// The number below which the probability is `p`, by Wichura's algorithm AS 241 (1988).
///
/// Seeded normal numbers come from this, so it rounds where GNU R does: it fuses no multiplication.
#[inline(always)]
pub fn qnorm<L: Lanes>(p: L) -> L {
    let centred = p - 0.5;
    let [above, below] = rational(p.splat(0.180625) - centred * centred, &CENTRE);
    let [above, below] = L::rare_each(
        centred.abs().gt(p.splat(0.425)),
        [centred * above, below],
        #[inline(always)]
        || {
            let depth = (-log(p.min(p.splat(1.0) - p))).sqrt();
            let [above, below] = L::rare_each(
                depth.gt(p.splat(5.0)),
                rational(depth - 1.6, &TAIL),
                #[inline(always)]
                || {
                    let [above, below] = rational(depth - 5.0, &FAR_TAIL);
                    [above, below.keep(depth.is_finite())]
                },
            );
            [above.copysign(centred), below]
        },
    );
    above / below
}

/// A numerator and a denominator, lowest degree first.
type Rational = [[f64; 8]; 2];

#[inline(always)]
fn rational<L: Lanes>(x: L, [numerator, denominator]: &Rational) -> [L; 2] {
    let (mut above, mut below) = (x.splat(numerator[7]), x.splat(denominator[7]));
    for degree in (0..7).rev() {
        (above, below) = (above * x + numerator[degree], below * x + denominator[degree]);
    }
    [above, below]
}

#[rustfmt::skip]
const CENTRE: Rational = [
    [3.3871328727963666080, 133.14166789178437745, 1971.5909503065514427, 13731.693765509461125,
     45921.953931549871457, 67265.770927008700853, 33430.575583588128105, 2509.0809287301226727],
    [1.0, 42.313330701600911252, 687.18700749205790830, 5394.1960214247511077,
     21213.794301586595867, 39307.895800092710610, 28729.085735721942674, 5226.4952788528545610],
];

#[rustfmt::skip]
const TAIL: Rational = [
    [1.42343711074968357734, 4.63033784615654529590, 5.76949722146069140550, 3.64784832476320460504,
     1.27045825245236838258, 2.41780725177450611770e-1, 2.27238449892691845833e-2, 7.74545014278341407640e-4],
    [1.0, 2.05319162663775882187, 1.67638483018380384940, 6.89767334985100004550e-1,
     1.48103976427480074590e-1, 1.51986665636164571966e-2, 5.47593808499534494600e-4, 1.05075007164441684324e-9],
];

#[rustfmt::skip]
const FAR_TAIL: Rational = [
    [6.65790464350110377720, 5.46378491116411436990, 1.78482653991729133580, 2.96560571828504891230e-1,
     2.65321895265761230930e-2, 1.24266094738807843860e-3, 2.71155556874348757815e-5, 2.01033439929228813265e-7],
    [1.0, 5.99832206555887937690e-1, 1.36929880922735805310e-1, 1.48753612908506148525e-2,
     7.86869131145613259100e-4, 1.84631831751005468180e-5, 1.42151175831644588870e-7, 2.04426310338993978564e-15],
];
