//! The continuous distributions, apart from the normal.

use std::f64::consts::PI;

use super::incomplete::{beta_tail, beta_term, gamma_tail, poisson_term};
use super::invert::positive_quantile;
use super::mixture::Place;
use super::noncentral::Mixable;
use super::normal::{standard_density, standard_quantile, standard_tail};
use super::{Distribution, Law, POSITIVE, REAL, Size, Tail};
use crate::library::base::special::{LN_SQRT_2PI, stirling_error};

/// From this many degrees of freedom on, a distribution equals its limit to the last digit.
const MOST_DF: f64 = 1e25;

/// The density at zero of a distribution that begins like `x^(shape - 1)`.
fn at_origin(shape: f64, if_flat: f64) -> Size {
    Size::Plain(if shape == 1.0 { if_flat } else { 0.0_f64.powf(shape - 1.0) })
}

pub struct Uniform([f64; 2]);

impl Uniform {
    pub fn law(min: f64, max: f64) -> Law<Self> {
        if min == max { Law::Certain(min) } else { Law::proper_if(min < max, Self([min, max])) }
    }
}

impl Distribution for Uniform {
    fn support(&self) -> [f64; 2] {
        self.0
    }

    fn density(&self, _: f64) -> Size {
        Size::Plain(1.0 / (self.0[1] - self.0[0]))
    }

    fn tail(&self, x: f64) -> Tail {
        let [below, above] = [x - self.0[0], self.0[1] - x].map(|length| length / (self.0[1] - self.0[0]));
        Tail { is_lower: below <= above, size: Size::Plain(if below <= above { below } else { above }) }
    }

    fn quantile(&self, tail: Tail) -> f64 {
        self.0[0] + tail.plain(true) * (self.0[1] - self.0[0])
    }
}

/// With shape 1, it is the exponential distribution.
pub struct Weibull {
    shape: f64,
    scale: f64,
}

impl Weibull {
    pub fn law(shape: f64, scale: f64) -> Law<Self> {
        Law::proper_if(shape > 0.0 && scale > 0.0, Self { shape, scale })
    }

    pub fn exponential(mean: f64) -> Law<Self> {
        if mean == 0.0 && mean.is_sign_positive() { Law::Limit(0.0, POSITIVE) } else { Self::law(1.0, mean) }
    }

    fn power(x: f64, exponent: f64) -> f64 {
        if exponent == 1.0 { x } else { x.powf(exponent) }
    }
}

impl Distribution for Weibull {
    fn support(&self) -> [f64; 2] {
        POSITIVE
    }

    fn density(&self, x: f64) -> Size {
        let hazard = Self::power(x / self.scale, self.shape);
        match x {
            0.0 => at_origin(self.shape, 1.0 / self.scale),
            _ if self.shape == 1.0 => Size::Log(-hazard).over(self.scale),
            _ => Size::Log((self.shape - 1.0) * (x / self.scale).ln() - hazard + (self.shape / self.scale).ln()),
        }
    }

    fn tail(&self, x: f64) -> Tail {
        Tail::upper(Size::Log(-Self::power(x / self.scale, self.shape)))
    }

    fn quantile(&self, tail: Tail) -> f64 {
        self.scale * Self::power(-tail.ln(false), 1.0 / self.shape)
    }
}

pub struct LogNormal {
    mean: f64,
    sd: f64,
}

impl LogNormal {
    pub fn law(mean: f64, sd: f64) -> Law<Self> {
        if sd == 0.0 { Law::Limit(mean.exp(), POSITIVE) } else { Law::proper_if(sd > 0.0, Self { mean, sd }) }
    }
}

impl Distribution for LogNormal {
    fn support(&self) -> [f64; 2] {
        POSITIVE
    }

    fn density(&self, x: f64) -> Size {
        if x == 0.0 { Size::Plain(0.0) } else { standard_density((x.ln() - self.mean) / self.sd).over(x * self.sd) }
    }

    fn tail(&self, x: f64) -> Tail {
        standard_tail((x.ln() - self.mean) / self.sd)
    }

    fn quantile(&self, tail: Tail) -> f64 {
        (self.mean + self.sd * standard_quantile(tail)).exp()
    }

    fn is_undefined_at(&self, x: f64) -> bool {
        x == f64::INFINITY && x == self.mean
    }
}

/// A shape that is symmetric about zero, as functions of the distance from there.
pub trait Symmetric {
    fn height(&self, distance: f64) -> Size;
    fn beyond(&self, distance: f64) -> Size;
    fn distance(&self, beyond: Size) -> f64;
}

/// A symmetric shape, shifted and stretched.
pub struct Placed<S> {
    shape: S,
    location: f64,
    scale: f64,
}

impl<S: Symmetric> Placed<S> {
    pub fn law(shape: S, location: f64, scale: f64) -> Law<Self> {
        Law::proper_if(scale > 0.0, Self { shape, location, scale })
    }

    /// For quantiles, which a scale of zero has too.
    pub fn or_point(shape: S, location: f64, scale: f64) -> Law<Self> {
        if scale == 0.0 { Law::Certain(location) } else { Self::law(shape, location, scale) }
    }
}

impl<S: Symmetric> Distribution for Placed<S> {
    fn support(&self) -> [f64; 2] {
        REAL
    }

    fn density(&self, x: f64) -> Size {
        self.shape.height((x - self.location).abs() / self.scale).over(self.scale)
    }

    fn tail(&self, x: f64) -> Tail {
        Tail { is_lower: x <= self.location, size: self.shape.beyond((x - self.location).abs() / self.scale) }
    }

    fn quantile(&self, tail: Tail) -> f64 {
        let distance = if tail.size.plain() == 0.5 { 0.0 } else { self.shape.distance(tail.size) };
        self.location + self.scale * tail.signed(distance)
    }

    fn is_undefined_at(&self, x: f64) -> bool {
        x.is_infinite() && ((x - self.location) / self.scale).is_nan()
    }
}

pub struct Cauchy;

impl Symmetric for Cauchy {
    fn height(&self, z: f64) -> Size {
        Size::or_log(1.0 / (PI * (1.0 + z * z)), || -PI.ln() - 2.0 * z.ln())
    }

    fn beyond(&self, z: f64) -> Size {
        Size::Plain((1.0 / z).atan() / PI)
    }

    fn distance(&self, beyond: Size) -> f64 {
        1.0 / pxfm::f_tanpi(beyond.plain())
    }
}

#[derive(Clone, Copy)]
pub struct Student(f64);

impl Student {
    pub fn law(df: f64) -> Law<Placed<Self>> {
        if df > 0.0 { Placed::law(Self(df.min(MOST_DF)), 0.0, 1.0) } else { Law::Invalid }
    }
}

impl Symmetric for Student {
    fn height(&self, t: f64) -> Size {
        let df = self.0;
        let log_base = if t < 1e100 { (t * t / df).ln_1p() } else { 2.0 * t.ln() - df.ln() };
        // The ratio of gamma functions, by Stirling's formula, of which nothing large is left.
        let stirling = stirling_error(0.5 * (df + 1.0)) - stirling_error(0.5 * df);
        let log_peak = stirling + (0.5 * df * (1.0 / df).ln_1p() - 0.5) - LN_SQRT_2PI;
        Size::Log(log_peak - 0.5 * (df + 1.0) * log_base)
    }

    fn beyond(&self, t: f64) -> Size {
        let (df, square) = (self.0, t * t);
        if t >= 1e100 {
            return self.height(t).times(t / df);
        }
        match beta_tail(0.5 * df, 0.5, df / (df + square), square / (df + square)) {
            Tail { is_lower: true, size } => size.times(0.5),
            within => Size::Plain(0.5 * within.plain(true)),
        }
    }

    fn distance(&self, beyond: Size) -> f64 {
        let (tail, standard) = (Tail::upper(beyond), Placed { shape: *self, location: 0.0, scale: 1.0 });
        let z = standard_quantile(tail);
        positive_quantile(&standard, tail, z + z * (z * z + 1.0) / (4.0 * self.0))
    }
}

pub struct Gamma {
    shape: f64,
    scale: f64,
}

impl Gamma {
    pub fn law(shape: f64, scale: f64) -> Law<Self> {
        match shape {
            0.0 if scale > 0.0 => Law::Limit(0.0, POSITIVE),
            f64::INFINITY if scale > 0.0 => Law::Certain(shape),
            _ => Law::proper_if(shape > 0.0 && scale > 0.0, Self { shape, scale }),
        }
    }
}

impl Distribution for Gamma {
    fn support(&self) -> [f64; 2] {
        POSITIVE
    }

    fn density(&self, x: f64) -> Size {
        match x {
            0.0 => at_origin(self.shape, 1.0 / self.scale),
            _ if self.shape >= 1.0 => poisson_term(self.shape - 1.0, x / self.scale).over(self.scale),
            _ => poisson_term(self.shape, x / self.scale).times(self.shape).over(x),
        }
    }

    fn tail(&self, x: f64) -> Tail {
        gamma_tail(self.shape, x / self.scale)
    }

    fn quantile(&self, tail: Tail) -> f64 {
        // Wilson and Hilferty's approximation: the cube root is nearly normal.
        let variance = 1.0 / (9.0 * self.shape);
        let root = 1.0 - variance + variance.sqrt() * standard_quantile(tail);
        self.scale * positive_quantile(&Gamma { scale: 1.0, ..*self }, tail, self.shape * root.max(0.1).powi(3))
    }
}

impl Mixable for Gamma {
    fn parts(&self, x: f64) -> (f64, Place, f64) {
        (self.shape, Place::Gamma { x: x / self.scale }, x)
    }

    fn typical(&self, mean: f64) -> f64 {
        self.scale * (self.shape + mean)
    }
}

#[derive(Clone, Copy)]
pub struct Beta(f64, f64);

impl Beta {
    pub fn law(a: f64, b: f64) -> Law<Self> {
        match (a.min(b), a.max(b)) {
            // Half of it lies at each end.
            (0.0, 0.0) => Law::Proper(Self(0.0, 0.0)),
            (0.0, _) | (0.0.., f64::INFINITY) => Law::Certain(if a == b { 0.5 } else { f64::from(a > b) }),
            (least, _) => Law::proper_if(least > 0.0, Self(a, b)),
        }
    }

    /// The quantile and one minus it, each with all its digits.
    fn split(&self, tail: Tail) -> [f64; 2] {
        let (Self(a, b), z) = (*self, standard_quantile(tail));
        let guess = a / (a + b) * (z * (b / a / (a + b + 1.0)).sqrt()).exp();
        if tail.signed(tail.size.ln() - self.tail(0.5).ln(tail.is_lower)) >= 0.0 {
            let x = positive_quantile(self, tail, guess.min(0.5));
            [x, 1.0 - x]
        } else {
            let y = positive_quantile(&Self(b, a), tail.flipped(), (1.0 - guess).clamp(0.01, 0.5));
            [1.0 - y, y]
        }
    }
}

impl Distribution for Beta {
    fn support(&self) -> [f64; 2] {
        [0.0, 1.0]
    }

    fn density(&self, x: f64) -> Size {
        match *self {
            Self(a, b) if x == 0.0 => at_origin(a, b),
            Self(a, b) if x == 1.0 => at_origin(b, a),
            Self(0.0, _) => Size::Plain(0.0),
            Self(1.0, 1.0) => Size::Plain(1.0),
            Self(a, b) => beta_term(a, b, x, 1.0 - x).over(x * (1.0 - x)),
        }
    }

    fn tail(&self, x: f64) -> Tail {
        if self.0 == 0.0 { Tail::lower(self.mass_of_least()) } else { beta_tail(self.0, self.1, x, 1.0 - x) }
    }

    fn quantile(&self, tail: Tail) -> f64 {
        match self.0 {
            0.0 if tail.size.plain() == 0.5 => 0.5,
            0.0 => f64::from(!tail.is_lower),
            _ => self.split(tail)[0],
        }
    }

    fn mass_of_least(&self) -> Size {
        Size::Plain(if self.0 == 0.0 { 0.5 } else { 0.0 })
    }
}

impl Mixable for Beta {
    fn parts(&self, x: f64) -> (f64, Place, f64) {
        (self.0, Place::Beta { b: self.1, x, y: 1.0 - x }, x * (1.0 - x))
    }

    fn typical(&self, mean: f64) -> f64 {
        (self.0 + mean) / (self.0 + mean + self.1)
    }
}

/// The F distribution: the odds of a beta variable, scaled.
pub struct Fisher(Beta);

impl Fisher {
    pub fn law(df1: f64, df2: f64) -> Law<Self> {
        Law::proper_if(df1.min(df2) > 0.0, Self(Beta(0.5 * df1.min(MOST_DF), 0.5 * df2.min(MOST_DF))))
    }

    /// The arguments of the beta functions at `x`.
    fn as_beta(&self, x: f64) -> [f64; 4] {
        let Beta(a, b) = self.0;
        [a, b, x / (x + b / a), b / a / (x + b / a)]
    }
}

impl Distribution for Fisher {
    fn support(&self) -> [f64; 2] {
        POSITIVE
    }

    fn density(&self, x: f64) -> Size {
        let [a, b, p, q] = self.as_beta(x);
        if x == 0.0 { at_origin(a, 1.0) } else { beta_term(a, b, p, q).over(x) }
    }

    fn tail(&self, x: f64) -> Tail {
        let [a, b, p, q] = self.as_beta(x);
        beta_tail(a, b, p, q)
    }

    fn quantile(&self, tail: Tail) -> f64 {
        let (Beta(a, b), [p, q]) = (self.0, self.0.split(tail));
        p / q * (b / a)
    }
}

impl Mixable for Fisher {
    fn parts(&self, x: f64) -> (f64, Place, f64) {
        let [a, b, p, q] = self.as_beta(x);
        (a, Place::Beta { b, x: p, y: q }, x)
    }

    fn typical(&self, mean: f64) -> f64 {
        1.0 + mean / self.0.0
    }
}
