//! Poisson, binomial and hypergeometric variates, by the methods that GNU R's help pages cite.
//!
//! Small means search the distribution from zero. Large ones are drawn by rejection, with the papers' constants.

use super::Stream;
use crate::library::base::special::{LN_SQRT_2PI, log_gamma, stirling_error};
use crate::library::stats::distribution::{binomial_upper_quantile, poisson_term};

/// The largest count that the search of a small Poisson mean reaches.
const MOST_SEARCHED: usize = 35;

/// Draws Poisson numbers, and keeps its set-up while the mean stays the same.
pub struct Poisson {
    mean: f64,
    /// The distribution function, as far as any draw has needed it, and its last step.
    totals: [f64; MOST_SEARCHED + 1],
    known: usize,
    mass: f64,
}

impl Default for Poisson {
    fn default() -> Poisson {
        Poisson { mean: f64::NAN, totals: [0.0; MOST_SEARCHED + 1], known: 0, mass: 0.0 }
    }
}

impl Poisson {
    pub fn draw(&mut self, stream: &mut Stream, mean: f64) -> f64 {
        match mean {
            0.0 => 0.0,
            0.0..10.0 => self.search(stream, mean),
            10.0..f64::INFINITY => stream.large_poisson(mean),
            _ => f64::NAN,
        }
    }

    fn search(&mut self, stream: &mut Stream, mean: f64) -> f64 {
        if mean != self.mean {
            (self.mean, self.mass, self.known) = (mean, (-mean).exp(), 1);
            self.totals[0] = self.mass;
        }
        loop {
            let u = stream.uniform();
            // Counting is faster than stopping at the answer, since that branch cannot be predicted.
            let mut count = self.totals[..self.known].iter().filter(|&&total| total < u).count();
            while count == self.known && count <= MOST_SEARCHED {
                self.mass *= mean / count as f64;
                self.totals[count] = self.totals[count - 1] + self.mass;
                self.known += 1;
                count += usize::from(self.totals[count] < u);
            }
            if count <= MOST_SEARCHED {
                return count as f64;
            }
        }
    }
}

/// Draws binomial numbers, and keeps its set-up while the parameters stay the same.
#[derive(Default)]
pub struct Binomial {
    parameters: [f64; 2],
    method: Method,
}

enum Method {
    Certain(f64),
    Quantile,
    Search { at_zero: f64, odds: f64 },
    Reject(Envelope),
}

impl Default for Method {
    fn default() -> Method {
        Method::Certain(0.0)
    }
}

impl Binomial {
    pub fn draw(&mut self, stream: &mut Stream, size: f64, prob: f64) -> f64 {
        if self.parameters != [size, prob] {
            *self = Binomial { parameters: [size, prob], method: Method::new(size, prob) };
        }
        let rarer = match self.method {
            Method::Certain(count) => return count,
            Method::Quantile => return binomial_upper_quantile(stream.uniform(), size, prob),
            Method::Search { at_zero, odds } => {
                stream.search(at_zero, size.min(111.0), |count| odds * (size + 1.0) / count - odds)
            }
            Method::Reject(ref envelope) => envelope.draw(stream),
        };
        if prob > 0.5 { size - rarer } else { rarer }
    }
}

impl Method {
    fn new(size: f64, prob: f64) -> Method {
        let p = prob.min(1.0 - prob);
        if size < 0.0 || size.fract() != 0.0 || !(0.0..=1.0).contains(&prob) {
            Method::Certain(f64::NAN)
        } else if size == 0.0 || p == 0.0 {
            Method::Certain(size * prob)
        } else if size >= f64::from(i32::MAX) {
            Method::Quantile
        } else if size * p < 30.0 {
            Method::Search { at_zero: (1.0 - p).powi(size as i32), odds: p / (1.0 - p) }
        } else {
            Method::Reject(Envelope::new(size, p))
        }
    }
}

/// Kachitvichyanukul and Schmeiser's algorithm BTPE (1988): a triangle, parallelograms and two tails.
struct Envelope {
    n: f64,
    p: f64,
    mode: f64,
    height: f64,
    rates: [f64; 2],
    /// The running total of the four regions' areas.
    areas: [f64; 4],
}

impl Envelope {
    fn new(n: f64, p: f64) -> Envelope {
        let (q, peak) = (1.0 - p, n * p + p);
        let (mode, p1) = (peak.floor(), (2.195 * (n * p * q).sqrt() - 4.6 * q).floor() + 0.5);
        let (left, right, height) = (mode + 0.5 - p1, mode + 0.5 + p1, 0.134 + 20.5 / (15.3 + mode));
        let rates = [(peak - left) / (peak - left * p), (right - peak) / (right * q)].map(|a| a * (1.0 + 0.5 * a));
        let p2 = p1 * (1.0 + 2.0 * height);
        let p3 = p2 + height / rates[0];
        Envelope { n, p, mode, height, rates, areas: [p1, p2, p3, p3 + height / rates[1]] }
    }

    fn draw(&self, stream: &mut Stream) -> f64 {
        let &Envelope { n, p, mode, height, rates: [left_rate, right_rate], areas: [p1, p2, p3, p4] } = self;
        let middle = mode + 0.5;
        let (left, right) = (middle - p1, middle + p1);
        loop {
            let (u, v) = (stream.uniform() * p4, stream.uniform());
            let (x, v) = if u <= p1 {
                return (middle - p1 * v + u).trunc();
            } else if u <= p2 {
                let x = left + (u - p1) / height;
                (x, v * height + 1.0 - (middle - x).abs() / p1)
            } else if u <= p3 {
                (left + v.ln() / left_rate, v * (u - p2) * left_rate)
            } else {
                (right - v.ln() / right_rate, v * (u - p3) * right_rate)
            };
            let count = x.trunc() + 0.0;
            if (0.0..=n).contains(&count) && v > 0.0 && v <= 1.0 && v <= binomial_ratio(n, p, mode, count) {
                return count;
            }
        }
    }
}

impl Stream<'_> {
    /// Ahrens and Dieter's algorithm PD (1982): a rounded normal number, mended where it is too likely.
    fn large_poisson(&mut self, mean: f64) -> f64 {
        let sd = mean.sqrt();
        let normal_mass = |count: f64| {
            let b1 = 1.0 / (24.0 * mean);
            let b2 = 0.3 * b1 * b1;
            let c3 = b1 * b2 / 7.0;
            let (c2, c1, c0) = (b2 - 15.0 * c3, b1 - 6.0 * b2 + 45.0 * c3, 1.0 - b1 + 3.0 * b2 - 15.0 * c3);
            let z2 = ((count + 0.5 - mean) / sd).powi(2);
            (((c3 * z2 + c2) * z2 + c1) * z2 + c0) * (-0.5 * z2 - LN_SQRT_2PI).exp() / sd
        };
        let mass = |count| poisson_term(count, mean).plain();

        let count = (mean + sd * self.normal()).floor();
        if count >= (mean - 1.1484).floor() {
            return count;
        } else if count >= 0.0 {
            let u = self.uniform();
            if 6.0 * mean * mean * u >= (mean - count).powi(3) || normal_mass(count) * (1.0 - u) <= mass(count) {
                return count;
            }
        }
        loop {
            let (e, u) = (self.exponential(), 2.0 * self.uniform() - 1.0);
            let t = 1.8 + e.copysign(u);
            let count = (mean + sd * t).floor();
            // The masses of a vast mean differ by less than their rounding, so no test could pass.
            if t > -0.6744 && (mean > 1e15 || 0.1069 / mean * u.abs() <= (mass(count) - normal_mass(count)) * e.exp()) {
                return count;
            }
        }
    }

    /// Inversion from zero. `ratio` is a count's mass over the previous one's. A draw that passes `most` starts again.
    fn search(&mut self, at_zero: f64, most: f64, ratio: impl Fn(f64) -> f64) -> f64 {
        loop {
            let (mut u, mut mass, mut count) = (self.uniform(), at_zero, 0.0);
            while count <= most && mass > 0.0 {
                if u < mass {
                    return count;
                }
                (u, count) = (u - mass, count + 1.0);
                mass *= ratio(count);
            }
        }
    }

    /// The white balls among `drawn`. The work is done on the rarer colour and the smaller of the two heaps.
    pub fn hypergeometric(&mut self, white: f64, black: f64, drawn: f64) -> f64 {
        let total = white + black;
        if white.min(black).min(drawn) < 0.0 || drawn > total || !total.is_finite() {
            return f64::NAN;
        }
        let (rare, common, heap) = (white.min(black), white.max(black), drawn.min(total - drawn));
        let log_weight =
            |x: f64| -[x, rare - x, heap - x, common - heap + x].map(|n| log_gamma(n + 1.0)).iter().sum::<f64>();
        let ratio = |x: f64| (rare - x + 1.0) * (heap - x + 1.0) / x / (common - heap + x);
        let (mode, most) = (((heap + 1.0) * (rare + 1.0) / (total + 2.0)).floor(), rare.min(heap));
        let count = if most == 0.0 {
            0.0
        } else if most < 20.0 {
            let factors = (0..most as u8).map(|gone| 1.0 - rare.max(heap) / (total - f64::from(gone)));
            self.search(factors.product(), most, ratio)
        } else if mode < 10.0 {
            let at_zero = crate::library::stats::distribution::hypergeometric_term(0.0, rare, common, heap);
            self.search(at_zero.plain(), most, ratio)
        } else if total > 1e15 {
            f64::NAN
        } else {
            let sd = ((total - heap) * heap * rare * common / (total - 1.0)).sqrt() / total;
            self.around_mode(mode, (1.5 * sd).floor(), most, ratio, log_weight)
        };
        let in_drawn = if 2.0 * drawn >= total { rare - count } else { count };
        if white > black { drawn - in_drawn } else { in_drawn }
    }

    /// Kachitvichyanukul and Schmeiser's algorithm H2PE (1985): under a rectangle and two exponential tails.
    fn around_mode(
        &mut self,
        mode: f64,
        reach: f64,
        most: f64,
        ratio: impl Fn(f64) -> f64,
        log_weight: impl Fn(f64) -> f64,
    ) -> f64 {
        let (left, right, at_mode) = (mode - reach, mode + reach + 1.0, log_weight(mode));
        let relative = |count| (log_weight(count) - at_mode).exp();
        let (left_rate, right_rate, p1) = (ratio(left).ln(), -ratio(right).ln(), right - left);
        let p2 = p1 + relative(left) / left_rate;
        let p3 = p2 + relative(right - 1.0) / right_rate;
        loop {
            let (u, v) = (self.uniform() * p3, self.uniform());
            let (x, v) = match u {
                _ if u < p1 => (left + u, v),
                _ if u <= p2 => (left + v.ln() / left_rate, v * (u - p1) * left_rate),
                _ => (right - v.ln() / right_rate, v * (u - p2) * right_rate),
            };
            let count = x.trunc() + 0.0;
            if (0.0..=most).contains(&count) && v <= relative(count) {
                return count;
            }
        }
    }
}

/// The binomial mass at `count` over that at the mode, as BTPE reckons it.
fn binomial_ratio(n: f64, p: f64, mode: f64, count: f64) -> f64 {
    let (odds, distance) = (p / (1.0 - p), (count - mode).abs());
    if distance <= 20.0 {
        let steps = (1..=distance as i32).map(|step| odds * (n + 1.0) / (mode.min(count) + f64::from(step)) - odds);
        return if count > mode { steps.product() } else { 1.0 / steps.product::<f64>() };
    }
    // The paper adds all four of Stirling's corrections, though two should be subtracted. Its squeeze limits that.
    let [x1, f1, z, w] = [count + 1.0, mode + 1.0, n + 1.0 - mode, n + 1.0 - count];
    let stirling =
        (mode + 0.5) * (f1 / x1).ln() + (n - mode + 0.5) * (z / w).ln() + (count - mode) * (w * odds / x1).ln();
    let [at_mode, at_count] = [[f1, z], [x1, w]].map(|[a, b]| stirling_error(a) + stirling_error(b));
    let variance = n * p * (1.0 - p);
    if distance >= variance / 2.0 - 1.0 {
        return (stirling + at_mode - at_count).exp();
    }
    let normal = -distance * distance / (2.0 * variance);
    let slack = distance / variance * ((distance * (distance / 3.0 + 0.625) + 1.0 / 6.0) / variance + 0.5);
    (stirling + at_mode + at_count).max(normal - slack).min(normal + slack).exp()
}
