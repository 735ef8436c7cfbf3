//! Poisson mixtures of gamma or beta distributions whose shapes differ by whole steps.
//!
//! Neighbouring parts differ in their tails by one term, and neighbouring terms by a simple ratio, so only one part
//! needs a special function. Each sum runs in the direction in which nothing cancels, over the counts around its
//! largest term, which in a far tail lies far from the Poisson mean.

use super::incomplete::{beta_tail, beta_term, gamma_tail, poisson_term};
use super::{Size, Tail};

/// Around a larger count the terms vary so smoothly that a few dozen, far apart, stand for all.
const LARGEST_PEAK: f64 = 1e5;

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
        let half = 0.5 * (self.shape - self.mean * q);
        let side = self.mean.sqrt() * (p.max(q) + q * (self.shape - 1.0)).sqrt();
        let root = half.hypot(side);
        f64::MAX.min(if half > 0.0 { side * (side / (half + root)) } else { root - half })
    }

    /// The weighted sum of the `part` of each count, by the trapezoid rule around a large `peak`.
    ///
    /// Poisson weights about the peak sum to one, which measures the stride even where counts have no digits for it.
    fn sampled(&self, peak: f64, part: impl Fn(f64) -> Size) -> Size {
        // With a power of two, the counts are evenly spaced in spite of rounding.
        let stride = (0.55 * peak.sqrt()).log2().floor().exp2();
        let (centre, reach) = ((peak / stride).round() * stride, (8.6 * peak.sqrt() / stride) as i32 + 1);
        let counts = (-reach..=reach).map(|step| centre + f64::from(step) * stride);
        let logs = Vec::from_iter(counts.clone().map(|count| self.weight(count).ln() + part(count).ln()));
        let unit = logs.iter().copied().fold(f64::MIN, f64::max);
        let sum: f64 = logs.iter().map(|log| (log - unit).exp()).sum();
        Size::Log(unit + (sum / counts.map(|count| poisson_term(count, centre).plain()).sum::<f64>()).ln())
    }

    /// The lowest count that matters around `peak`, and the number of steps up to the highest. The terms fall off at
    /// least as fast as Poisson weights of that mean.
    fn around(&self, peak: f64) -> (f64, u32) {
        let reach = 8.6 * peak.sqrt();
        let lowest = (peak - reach - 2.0).max(0.0) as u64 as f64;
        (lowest + self.first, (peak + reach + 13.0 - lowest) as u32)
    }

    /// The density, times `x` for gamma parts and `x y` for beta parts.
    pub fn flux(&self) -> Size {
        let peak = self.peak();
        if peak > LARGEST_PEAK {
            return self.sampled(peak, |count| self.term(count).times(self.shape + count));
        }
        let (lowest, steps) = self.around(peak);
        let counts = (0..steps).rev().map(|step| lowest + f64::from(step));
        let sum =
            counts.fold(0.0, |sum, count| self.shape + count + self.weight_ratio(count) * self.term_ratio(count) * sum);
        self.weight(lowest).and(self.term(lowest)).times(sum.min(f64::MAX))
    }

    /// Sums downwards, always in units of the current term.
    fn below(&self) -> Size {
        let peak = self.peak().min(self.mean);
        if peak > LARGEST_PEAK {
            return self.sampled(peak, |count| Size::Log(self.tail_of(count).ln(true)));
        }
        let (lowest, steps) = self.around(peak);
        let highest = lowest + f64::from(steps);
        let mut tail = (self.tail_of(highest).ln(true) - self.term(highest).ln()).exp().max(1.0);
        // Logarithms of a huge shape have no digits left for their difference.
        tail = tail.min(1e100);
        let sum = (0..steps).rev().map(|step| lowest + f64::from(step)).fold(tail, |sum, count| {
            let ratio = self.term_ratio(count);
            tail = 1.0 + ratio * tail;
            tail + ratio * self.weight_ratio(count) * sum
        });
        self.weight(lowest).and(self.term(lowest)).times(sum)
    }

    /// Sums upwards, in units of the larger of the first tail and the first term.
    fn above(&self) -> Size {
        let peak = self.peak().max(self.mean);
        if peak > LARGEST_PEAK {
            return self.sampled(peak, |count| Size::Log(self.tail_of(count).ln(false)));
        }
        let (lowest, steps) = self.around(peak);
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
