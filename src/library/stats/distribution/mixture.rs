//! Poisson mixtures of gamma or beta distributions whose shapes differ by whole steps.
//!
//! Neighbouring parts differ in their tails by one term, and neighbouring terms by a simple ratio, so only one part
//! needs a special function. Each sum runs in the direction in which nothing cancels, over the counts around its
//! largest term, which in a far tail lies far from the Poisson mean.

use super::incomplete::{beta_tail, beta_term, gamma_tail, poisson_term};
use super::{Size, Tail};

/// Only tails too small for a double need more steps on each side of their largest term.
const MOST_STEPS: f64 = 5e4;
/// Beyond this a count loses its unit steps.
const LARGEST_COUNT: f64 = 1e14;

/// Where the parts are taken.
#[derive(Clone, Copy)]
pub enum Place {
    Gamma {
        x: f64,
    },
    /// `b` is the second shape, and `y` is `1 - x`.
    Beta {
        b: f64,
        x: f64,
        y: f64,
    },
}

/// The part of a count has the shape `shape + count`. The counts are `first`, `first + 1` and so on.
#[derive(Clone, Copy)]
pub struct Mixture {
    pub mean: f64,
    pub first: f64,
    pub shape: f64,
    pub place: Place,
}

impl Mixture {
    fn tail_of(&self, count: f64) -> Tail {
        match self.place {
            Place::Gamma { x } => gamma_tail(self.shape + count, x),
            Place::Beta { b, x, y } => beta_tail(self.shape + count, b, x, y),
        }
    }

    /// How much more of the part of `count` than of the next lies below the place.
    fn term(&self, count: f64) -> Size {
        match (self.place, self.shape + count) {
            (Place::Gamma { x }, shape) => poisson_term(shape, x),
            (Place::Beta { b, x, y }, shape) => beta_term(shape, b, x, y).over(shape),
        }
    }

    /// The ratio of terms is `(p + q shape) / (shape + 1)`.
    fn coefficients(&self) -> [f64; 2] {
        match self.place {
            Place::Gamma { x } => [x, 0.0],
            Place::Beta { b, x, .. } => [x * b, x],
        }
    }

    /// The next term over that of `count`.
    #[inline]
    fn term_ratio(&self, count: f64) -> f64 {
        let ([p, q], shape) = (self.coefficients(), self.shape + count);
        (p + q * shape) / (shape + 1.0)
    }

    #[inline]
    fn weight_ratio(&self, count: f64) -> f64 {
        self.mean / (count + 1.0)
    }

    fn weight(&self, count: f64) -> Size {
        poisson_term(count, self.mean)
    }

    /// The count at which weight times term is largest: where the two ratios multiply to one.
    fn peak(&self) -> f64 {
        let [p, q] = self.coefficients();
        let (half, product) = (0.5 * (self.shape - self.mean * q), self.mean * (p.max(q) + q * (self.shape - 1.0)));
        let root = (half * half + product).sqrt();
        LARGEST_COUNT.min(if half > 0.0 { product / (half + root) } else { root - half })
    }

    /// The lowest count that matters around `peak`, and the number of steps up to the highest. The terms fall off at
    /// least as fast as Poisson weights of that mean.
    fn around(&self, peak: f64) -> (f64, u32) {
        let reach = (8.6 * peak.sqrt()).min(MOST_STEPS);
        let lowest = (peak - reach - 2.0).max(0.0) as u64 as f64;
        (lowest + self.first, (peak + reach + 13.0 - lowest) as u32)
    }

    /// The density, times `x` for gamma parts and `x y` for beta parts.
    pub fn flux(&self) -> Size {
        let (lowest, steps) = self.around(self.peak());
        let counts = (0..steps).rev().map(|step| lowest + f64::from(step));
        let sum =
            counts.fold(0.0, |sum, count| self.shape + count + self.weight_ratio(count) * self.term_ratio(count) * sum);
        self.weight(lowest).and(self.term(lowest)).times(sum.min(f64::MAX))
    }

    /// Sums downwards, always in units of the current term.
    fn below(&self) -> Size {
        let (lowest, steps) = self.around(self.peak().min(self.mean));
        let highest = lowest + f64::from(steps);
        let mut tail = (self.tail_of(highest).ln(true) - self.term(highest).ln()).exp().max(1.0);
        let sum = (0..steps).rev().map(|step| lowest + f64::from(step)).fold(tail, |sum, count| {
            let ratio = self.term_ratio(count);
            tail = 1.0 + ratio * tail;
            tail + ratio * self.weight_ratio(count) * sum
        });
        self.weight(lowest).and(self.term(lowest)).times(sum)
    }

    /// Sums upwards, in units of the larger of the first tail and the first term.
    fn above(&self) -> Size {
        let (lowest, steps) = self.around(self.peak().max(self.mean));
        let [log_tail, log_term] = [self.tail_of(lowest).ln(false), self.term(lowest).ln()];
        let unit = log_tail.max(log_term);
        if unit == f64::NEG_INFINITY {
            return Size::Plain(0.0);
        }
        let [mut tail, mut term] = [log_tail, log_term].map(|log| (log - unit).exp());
        let sum = (0..steps).map(|step| lowest + f64::from(step)).fold(tail, |sum, count| {
            let ratio = self.weight_ratio(count);
            (tail, term) = ((tail + term) * ratio, term * (ratio * self.term_ratio(count)));
            sum + tail
        });
        self.weight(lowest).and(Size::Log(unit)).times(sum.min(f64::MAX))
    }

    /// A tail that is not close to all of the weight.
    pub fn tail(&self) -> Tail {
        match (self.term_ratio(self.mean) < 1.0).then(|| self.below()) {
            Some(below) if below.plain() < 0.9 => Tail::lower(below),
            _ => Tail::upper(self.above()),
        }
    }

    /// The weight on one side. All of it is less than one if the counts are not whole.
    pub fn side(&self, is_lower: bool) -> f64 {
        let tail = self.tail();
        match tail.size.plain() {
            size if tail.is_lower == is_lower => size,
            size if self.first == 0.0 => 1.0 - size,
            size => gamma_tail(self.first, self.mean).plain(true) - size,
        }
    }
}
