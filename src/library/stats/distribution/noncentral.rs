//! Noncentral distributions, as Poisson mixtures of central ones.

use super::continuous::{Beta, Fisher, Gamma, Student};
use super::incomplete::{beta_tail, beta_term, poisson_term};
use super::invert::halving_quantile;
use super::{Distribution, Law, POSITIVE, REAL, Scale, Size, Tail};

/// The mixture has more terms as its Poisson mean grows, so a larger one gives NaN.
const LARGEST_MEAN: f64 = 1e7;

/// A central distribution, or its noncentral form.
pub enum Either<C, N> {
    Central(C),
    Shifted(N),
}

pub trait Noncentral {
    fn support(&self) -> [f64; 2];
    fn density(&self, x: f64) -> f64;
    fn probability(&self, x: f64, is_lower: bool) -> f64;
}

impl<C: Distribution, N: Noncentral> Distribution for Either<C, N> {
    fn support(&self) -> [f64; 2] {
        match self {
            Either::Central(law) => law.support(),
            Either::Shifted(law) => law.support(),
        }
    }

    fn density(&self, x: f64) -> Size {
        match self {
            Either::Central(law) => law.density(x),
            Either::Shifted(law) => Size::Plain(law.density(x).max(0.0)),
        }
    }

    fn tail(&self, x: f64) -> Tail {
        match self {
            Either::Central(law) => law.tail(x),
            Either::Shifted(law) => match law.probability(x, true) {
                lower @ ..0.5 => Tail::lower(Size::Plain(lower.max(0.0))),
                _ => Tail::upper(Size::Plain(law.probability(x, false).max(0.0))),
            },
        }
    }

    fn quantile(&self, tail: Tail) -> f64 {
        match self {
            Either::Central(law) => law.quantile(tail),
            Either::Shifted(law) => halving_quantile(|x| self.tail(x), tail, law.support()),
        }
    }
}

#[inline]
fn either<C, N>(central: Law<C>, mean: f64, shifted: N) -> Law<Either<C, N>> {
    match central {
        Law::Proper(central) if mean == 0.0 => Law::Proper(Either::Central(central)),
        Law::Certain(value) if mean == 0.0 => Law::Certain(value),
        Law::Proper(_) if (0.0..=LARGEST_MEAN).contains(&mean) => Law::Proper(Either::Shifted(shifted)),
        _ => Law::Invalid,
    }
}

/// The sum of `term` at `offset`, `offset + 1` and so on, with Poisson weights, wherever those matter.
fn mix(mean: f64, offset: f64, term: impl Fn(f64) -> f64) -> f64 {
    let reach = 10.0 * mean.sqrt() + 40.0;
    let counts = ((mean - reach) as u32..=(mean + reach) as u32).map(|count| f64::from(count) + offset);
    counts.map(|count| poisson_term(count, mean).plain() * term(count)).sum()
}

/// `part` gives the law that goes with each Poisson count, and the factor that stretches it.
struct Mixture<F> {
    mean: f64,
    support: [f64; 2],
    part: F,
}

impl<D: Distribution, F: Fn(f64) -> (Law<D>, f64)> Noncentral for Mixture<F> {
    fn support(&self) -> [f64; 2] {
        self.support
    }

    fn density(&self, x: f64) -> f64 {
        mix(self.mean, 0.0, |count| {
            let (law, stretch) = (self.part)(count);
            law.density(x / stretch, false) / stretch
        })
    }

    fn probability(&self, x: f64, is_lower: bool) -> f64 {
        mix(self.mean, 0.0, |count| {
            let (law, stretch) = (self.part)(count);
            law.probability(x / stretch, Scale { is_lower, is_log: false })
        })
    }
}

#[inline]
fn mixture<D: Distribution>(
    ncp: f64,
    support: [f64; 2],
    part: impl Fn(f64) -> (Law<D>, f64),
) -> Law<impl Distribution> {
    either(part(0.0).0, 0.5 * ncp, Mixture { mean: 0.5 * ncp, support, part })
}

pub(super) fn chi_squared(df: f64, ncp: f64) -> Law<impl Distribution> {
    mixture(ncp, POSITIVE, move |count| (Gamma::law(0.5 * df + count, 2.0), 1.0))
}

pub(super) fn beta(a: f64, b: f64, ncp: f64) -> Law<impl Distribution> {
    mixture(ncp, [0.0, 1.0], move |count| (Beta::law(a + count, b), 1.0))
}

pub(super) fn fisher(df1: f64, df2: f64, ncp: f64) -> Law<impl Distribution> {
    mixture(ncp, POSITIVE, move |count| (Fisher::law(df1 + 2.0 * count, df2), 1.0 + 2.0 * count / df1))
}

pub(super) fn student(df: f64, ncp: f64) -> Law<impl Distribution> {
    either(Student::law(df), 0.5 * ncp * ncp, ShiftedStudent { df: df.min(1e15), shift: ncp })
}

struct ShiftedStudent {
    df: f64,
    shift: f64,
}

impl ShiftedStudent {
    /// The series in beta functions of `t² / (t² + df)`. Its odd terms are negative on the side away from the shift.
    fn series(&self, t: f64, term: impl Fn(f64, f64, f64, f64) -> f64) -> f64 {
        let (square, mean) = ((t * t).clamp(1e-280, 1e280), 0.5 * self.shift * self.shift);
        let term = |count| term(count + 0.5, 0.5 * self.df, square / (square + self.df), self.df / (square + self.df));
        mix(mean, 0.0, term) + t.signum() * self.shift.signum() * mix(mean, 0.5, term)
    }
}

impl Noncentral for ShiftedStudent {
    fn support(&self) -> [f64; 2] {
        REAL
    }

    fn density(&self, t: f64) -> f64 {
        self.series(t, |a, b, x, y| beta_term(a, b, x, y).plain()) / t.abs().max(1e-140)
    }

    fn probability(&self, t: f64, is_lower: bool) -> f64 {
        let is_outwards = is_lower == t.is_sign_negative();
        let part = 0.5 * self.series(t, |a, b, x, y| beta_tail(a, b, x, y).plain(!is_outwards));
        if is_outwards { part } else { part + super::normal::standard_tail(-self.shift).plain(is_lower) }
    }
}
