//! The noncentral chi-squared, beta, F and t distributions.

use super::continuous::{Beta, Fisher, Gamma, Student};
use super::invert::positive_quantile;
use super::mixture::{Mixture, Place};
use super::normal::{standard_density, standard_quantile, standard_tail};
use super::{Distribution, Law, REAL, Size, Tail};

/// The first shape of a chi-squared mixture with no degrees of freedom, whose first part lies all at zero.
const NO_SHAPE: f64 = f64::MIN_POSITIVE;

/// A central distribution, or its noncentral form.
pub enum Either<C, N> {
    Central(C),
    Shifted(N),
}

impl<C: Distribution, N: Distribution> Distribution for Either<C, N> {
    fn support(&self) -> [f64; 2] {
        match self {
            Either::Central(law) => law.support(),
            Either::Shifted(law) => law.support(),
        }
    }

    fn density(&self, x: f64) -> Size {
        match self {
            Either::Central(law) => law.density(x),
            Either::Shifted(law) => law.density(x),
        }
    }

    fn tail(&self, x: f64) -> Tail {
        match self {
            Either::Central(law) => law.tail(x),
            Either::Shifted(law) => law.tail(x),
        }
    }

    fn quantile(&self, tail: Tail) -> f64 {
        match self {
            Either::Central(law) => law.quantile(tail),
            Either::Shifted(law) => law.quantile(tail),
        }
    }

    fn mass_of_least(&self) -> Size {
        match self {
            Either::Central(law) => law.mass_of_least(),
            Either::Shifted(law) => law.mass_of_least(),
        }
    }
}

/// `shifted` gives the noncentral form of the central law, if there is one.
#[inline]
fn either<C, N>(central: Law<C>, ncp: f64, shifted: impl FnOnce(C) -> Option<N>) -> Law<Either<C, N>> {
    match central {
        Law::Proper(central) if ncp == 0.0 => Law::Proper(Either::Central(central)),
        Law::Certain(value) if ncp == 0.0 => Law::Certain(value),
        Law::Limit(value, support) if ncp == 0.0 => Law::Limit(value, support),
        Law::Proper(central) => shifted(central).map_or(Law::Invalid, |law| Law::Proper(Either::Shifted(law))),
        _ => Law::Invalid,
    }
}

/// A distribution whose noncentral form mixes gamma or beta distributions.
pub trait Mixable: Distribution {
    /// The first part's shape, where `x` falls for the parts, and what divides their flux to give the density.
    fn parts(&self, x: f64) -> (f64, Place, f64);
    /// A value in the bulk of the mixture with this Poisson mean.
    fn typical(&self, mean: f64) -> f64;
}

pub struct Mixed<D> {
    central: D,
    mean: f64,
}

impl<D: Mixable> Mixed<D> {
    #[inline]
    fn law(central: Law<D>, ncp: f64) -> Law<Either<D, Self>> {
        let mean = 0.5 * ncp;
        either(central, ncp, |central| (0.0..f64::INFINITY).contains(&mean).then_some(Mixed { central, mean }))
    }

    fn at(&self, x: f64) -> (Mixture, f64) {
        let (shape, place, divisor) = self.central.parts(x);
        (Mixture { mean: self.mean, first: 0.0, shape, place }, divisor)
    }
}

impl<D: Mixable> Distribution for Mixed<D> {
    fn support(&self) -> [f64; 2] {
        self.central.support()
    }

    fn density(&self, x: f64) -> Size {
        match self.at(x) {
            // At the origin only the first part has any density.
            _ if x == 0.0 => self.central.density(x).and(Size::Log(-self.mean)),
            (Mixture { shape, place: Place::Beta { b: 1.0, .. }, .. }, 0.0) => Size::Plain(shape + self.mean),
            (_, 0.0) => self.central.density(x),
            (mixture, divisor) => mixture.flux().over(divisor),
        }
    }

    fn tail(&self, x: f64) -> Tail {
        self.at(x).0.tail()
    }

    fn quantile(&self, tail: Tail) -> f64 {
        let is_at_zero = tail.ln(true) <= self.mass_of_least().ln();
        if is_at_zero { 0.0 } else { positive_quantile(self, tail, self.central.typical(self.mean)) }
    }

    fn mass_of_least(&self) -> Size {
        if self.central.parts(0.0).0 == NO_SHAPE { Size::Log(-self.mean) } else { Size::Plain(0.0) }
    }
}

#[inline]
pub(super) fn chi_squared(df: f64, ncp: f64) -> Law<impl Distribution> {
    // With no degrees of freedom there is still a noncentral form, which has some of its weight at zero.
    let shape = if df == 0.0 && ncp > 0.0 { NO_SHAPE } else { 0.5 * df };
    Mixed::law(Gamma::law(shape, 2.0), ncp)
}

#[inline]
pub(super) fn beta(a: f64, b: f64, ncp: f64) -> Law<impl Distribution> {
    Mixed::law(Beta::law(a, b), ncp)
}

#[inline]
pub(super) fn fisher(df1: f64, df2: f64, ncp: f64) -> Law<impl Distribution> {
    Mixed::law(Fisher::law(df1, df2), ncp)
}

#[inline]
pub(super) fn student(df: f64, shift: f64) -> Law<impl Distribution> {
    either(Student::law(df), shift, |_| Some(ShiftedStudent { df, shift }))
}

struct ShiftedStudent {
    df: f64,
    shift: f64,
}

impl ShiftedStudent {
    /// Beyond these limits GNU R takes the distribution to be normal, and scripts expect its answers.
    fn is_nearly_normal(&self) -> bool {
        self.shift.abs() > 37.62 || self.df > 4e5
    }

    /// The normal deviate of `t` (Abramowitz and Stegun, 26.7.10), and its derivative.
    fn deviate(&self, t: f64) -> [f64; 2] {
        let (shrink, spread) = (1.0 - 0.25 / self.df, (t / (2.0 * self.df).sqrt()).hypot(1.0));
        [(t * shrink - self.shift) / spread, (shrink + self.shift * (t / (2.0 * self.df))).abs() / spread.powi(3)]
    }

    /// Lenth's series (1989) in beta functions of `t² / (t² + df)`. Its odd terms are negative on the side away
    /// from the shift.
    fn series(&self, t: f64, sum: impl Fn(Mixture) -> f64) -> f64 {
        let (square, mean) = ((t * t).clamp(1e-280, 1e280), (0.5 * self.shift * self.shift).max(1e-280));
        let place = Place::Beta { b: 0.5 * self.df, x: square / (square + self.df), y: self.df / (square + self.df) };
        let [even, odd] = [0.0, 0.5].map(|first| sum(Mixture { mean, first, shape: 0.5, place }));
        (even + t.signum() * self.shift.signum() * odd).max(0.0)
    }
}

impl Distribution for ShiftedStudent {
    fn support(&self) -> [f64; 2] {
        REAL
    }

    fn density(&self, t: f64) -> Size {
        if self.is_nearly_normal() {
            let [z, slope] = self.deviate(t);
            return standard_density(z).times(slope.min(f64::MAX));
        }
        Size::Plain(self.series(t, |mixture| mixture.flux().plain()) / t.abs().max(1e-140))
    }

    fn tail(&self, t: f64) -> Tail {
        if self.is_nearly_normal() {
            return standard_tail(self.deviate(t)[0]);
        }
        // Past the shift the outer tail is the smaller. Before it, the inner one takes in all beyond zero.
        let is_outer = t.abs() >= self.shift * t.signum();
        let is_lower = is_outer == t.is_sign_negative();
        let beyond_zero = if is_outer { 0.0 } else { standard_tail(-self.shift).plain(is_lower) };
        Tail { is_lower, size: Size::Plain(beyond_zero + 0.5 * self.series(t, |mixture| mixture.side(!is_outer))) }
    }

    fn quantile(&self, tail: Tail) -> f64 {
        let guess = self.shift + standard_quantile(tail);
        match guess {
            0.0 => 0.0,
            _ if !guess.is_finite() => guess,
            ..0.0 => -ShiftedStudent { shift: -self.shift, ..*self }.quantile(tail.flipped()),
            _ => positive_quantile(self, tail, guess),
        }
    }
}
