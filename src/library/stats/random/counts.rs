//! Poisson, binomial and hypergeometric variates, by the methods that GNU R's help pages cite.
//!
//! Small means search the distribution from zero. Large ones are drawn by rejection, with the papers' constants.

use super::Stream;
use crate::library::base::special::{LN_SQRT_2PI, log_gamma, stirling_error};
use crate::library::stats::distribution::{binomial_upper_quantile, poisson_term};

impl Stream<'_> {
    pub fn poisson(&mut self, mean: f64) -> f64 {
        match mean {
            0.0 => 0.0,
            0.0..10.0 => self.small_poisson(mean),
            10.0..f64::INFINITY => self.large_poisson(mean),
            _ => f64::NAN,
        }
    }

    fn small_poisson(&mut self, mean: f64) -> f64 {
        let at_zero = (-mean).exp();
        loop {
            let (u, mut mass, mut total) = (self.uniform(), at_zero, at_zero);
            for count in (0..=35).map(f64::from) {
                if u <= total {
                    return count;
                }
                mass *= mean / (count + 1.0);
                total += mass;
            }
        }
    }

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

    pub fn binomial(&mut self, size: f64, prob: f64) -> f64 {
        if size < 0.0 || size.fract() != 0.0 || !(0.0..=1.0).contains(&prob) {
            return f64::NAN;
        } else if size == 0.0 || prob == 0.0 || prob == 1.0 {
            return size * prob;
        } else if size >= f64::from(i32::MAX) {
            return binomial_upper_quantile(self.uniform(), size, prob);
        }
        let p = prob.min(1.0 - prob);
        let rarer = if size * p < 30.0 { self.small_binomial(size, p) } else { self.large_binomial(size, p) };
        if prob > 0.5 { size - rarer } else { rarer }
    }

    fn small_binomial(&mut self, n: f64, p: f64) -> f64 {
        let (at_zero, odds) = ((1.0 - p).powi(n as i32), p / (1.0 - p));
        self.search(at_zero, 111.0_f64.min(n), |count| odds * (n + 1.0) / count - odds)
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

    /// Kachitvichyanukul and Schmeiser's algorithm BTPE (1988): under a triangle, parallelograms and two tails.
    fn large_binomial(&mut self, n: f64, p: f64) -> f64 {
        let (q, peak) = (1.0 - p, n * p + p);
        let (mode, variance) = (peak.floor(), n * p * q);
        let (middle, p1) = (mode + 0.5, (2.195 * variance.sqrt() - 4.6 * q).floor() + 0.5);
        let (left, right, height) = (middle - p1, middle + p1, 0.134 + 20.5 / (15.3 + mode));
        let [left_rate, right_rate] =
            [(peak - left) / (peak - left * p), (right - peak) / (right * q)].map(|a| a * (1.0 + 0.5 * a));
        let p2 = p1 * (1.0 + 2.0 * height);
        let p3 = p2 + height / left_rate;
        let p4 = p3 + height / right_rate;
        loop {
            let (u, v) = (self.uniform() * p4, self.uniform());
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

    /// The white balls among `drawn`. The work is done on the rarer colour and the smaller of the two heaps.
    pub fn hypergeometric(&mut self, white: f64, black: f64, drawn: f64) -> f64 {
        let total = white + black;
        if white.min(black).min(drawn) < 0.0 || drawn > total || total > 1e15 {
            return f64::NAN;
        }
        let (rare, common, heap) = (white.min(black), white.max(black), drawn.min(total - drawn));
        let log_weight =
            |x: f64| -[x, rare - x, heap - x, common - heap + x].map(|n| log_gamma(n + 1.0)).iter().sum::<f64>();
        let ratio = |x: f64| (rare - x + 1.0) * (heap - x + 1.0) / x / (common - heap + x);
        let (mode, most) = (((heap + 1.0) * (rare + 1.0) / (total + 2.0)).floor(), rare.min(heap));
        let count = if most == 0.0 {
            0.0
        } else if mode < 10.0 {
            let at_zero = crate::library::stats::distribution::hypergeometric_term(0.0, rare, common, heap);
            self.search(at_zero.plain(), most, ratio)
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
