//! Exponential, gamma and beta variates, by the rejection methods that GNU R's help pages cite.
//!
//! The rounded constants are the papers' own: other values would accept other draws, and so change the stream.

use std::f64::consts::LN_2;

use super::Stream;

impl Stream<'_> {
    /// A standard exponential number, by Ahrens and Dieter's algorithm SA (1972).
    pub fn exponential(&mut self) -> f64 {
        let (mut whole, mut u) = (0.0, 2.0 * self.uniform());
        while u <= 1.0 {
            (whole, u) = (whole + LN_2, u + u);
        }
        u -= 1.0;
        if u <= LN_2 {
            return whole + u;
        }
        // The least of as many uniforms as it takes terms of the series of `exp(ln 2) - 1` to reach `u`.
        let (mut least, mut term, mut sum) = (self.uniform(), LN_2, LN_2);
        for count in 2..=16 {
            least = least.min(self.uniform());
            term *= LN_2 / f64::from(count);
            sum += term;
            if u <= sum {
                break;
            }
        }
        whole + least * LN_2
    }

    pub fn gamma(&mut self, shape: f64, scale: f64) -> f64 {
        match () {
            () if shape == 0.0 || scale == 0.0 => 0.0,
            () if shape < 0.0 || scale < 0.0 => f64::NAN,
            () if !(shape + scale).is_finite() => shape + scale,
            () if shape < 1.0 => scale * self.small_gamma(shape),
            () => scale * self.large_gamma(shape),
        }
    }

    pub fn chi_squared(&mut self, df: f64) -> f64 {
        if df.is_finite() { self.gamma(df / 2.0, 2.0) } else { f64::NAN }
    }

    /// Ahrens and Dieter's algorithm GS (1974).
    fn small_gamma(&mut self, shape: f64) -> f64 {
        let area = 1.0 + (-1.0_f64).exp() * shape;
        loop {
            let point = area * self.uniform();
            let x = if point < 1.0 { (point.ln() / shape).exp() } else { -((area - point) / shape).ln() };
            if self.exponential() >= if point < 1.0 { x } else { (1.0 - shape) * x.ln() } {
                return x;
            }
        }
    }

    /// Ahrens and Dieter's algorithm GD (1982), in its notation: the result is `(s + t / 2)^2` for a nearly normal `t`.
    fn large_gamma(&mut self, shape: f64) -> f64 {
        const Q: [f64; 7] = [0.04166669, 0.02083148, 0.00801191, 0.00144121, -7.388e-5, 2.4511e-4, 2.424e-4];
        const A: [f64; 7] = [0.3333333, -0.250003, 0.2000062, -0.1662921, 0.1423657, -0.1367177, 0.1233795];
        let series = |terms: [f64; 7], x: f64| terms.iter().rev().fold(0.0, |sum, term| (sum + term) * x);
        let s2 = shape - 0.5;
        let s = s2.sqrt();
        let result = |t: f64| (s + 0.5 * t) * (s + 0.5 * t);
        let log_quotient = |t: f64| match t / (s + s) {
            v if v.abs() <= 0.25 => series(Q, 1.0 / shape) + 0.5 * t * t * series(A, v),
            v => series(Q, 1.0 / shape) - s * t + 0.25 * t * t + (s2 + s2) * v.ln_1p(),
        };

        let t = self.normal();
        if t >= 0.0 {
            return result(t);
        }
        let u = self.uniform();
        if (5.656854 - 12.0 * s) * u <= t * t * t || (s + 0.5 * t > 0.0 && (1.0 - u).ln() <= log_quotient(t)) {
            return result(t);
        }
        let (centre, width, height) = match shape {
            ..=3.686 => (0.463 + s + 0.178 * s2, 1.235, 0.195 / s - 0.079 + 0.16 * s),
            ..=13.022 => (1.654 + 0.0076 * s2, 1.68 / s + 0.275, 0.062 / s + 0.024),
            _ => (1.77, 0.75, 0.1515 / s),
        };
        loop {
            let (e, u) = (self.exponential(), 2.0 * self.uniform() - 1.0);
            let t = centre + (width * e).copysign(u);
            if t >= -0.71874483771719 && height * u.abs() <= log_quotient(t).exp_m1() * (e - 0.5 * t * t).exp() {
                return result(t);
            }
        }
    }

    /// Cheng's algorithms (1978), which draw the odds `w / other` from a log-logistic envelope.
    pub fn beta(&mut self, a: f64, b: f64) -> f64 {
        let (small, large) = (a.min(b), a.max(b));
        let (w, other, is_of_a) = match () {
            () if small < 0.0 => return f64::NAN,
            () if large == 0.0 => return f64::from(self.uniform() >= 0.5),
            () if small == 0.0 || large == f64::INFINITY => return if a == b { 0.5 } else { f64::from(a > b) },
            () if !(2.0 * a * b).is_finite() => return 1.0 / (1.0 + b / a),
            () if small > 1.0 => (self.odds_bb(small, large), large, a == small),
            () => (self.odds_bc(large, small), small, a != small),
        };
        (if is_of_a { w } else { other }) / (other + w)
    }

    fn odds_bb(&mut self, a: f64, b: f64) -> f64 {
        let alpha = a + b;
        let beta = ((alpha - 2.0) / (2.0 * a * b - alpha)).sqrt();
        loop {
            let (u1, u2) = (self.uniform(), self.uniform());
            let ((v, w), z) = (log_logistic(u1, beta, a), u1 * u1 * u2);
            let r = (a + 1.0 / beta) * v - LN_4;
            let s = a + r - w;
            if s + 2.609438 >= 5.0 * z || s > z.ln() || r + alpha * (alpha / (b + w)).ln() >= z.ln() {
                return w;
            }
        }
    }

    fn odds_bc(&mut self, a: f64, b: f64) -> f64 {
        let (alpha, beta, delta) = (a + b, (1.0 / b).min(f64::MAX), 1.0 + a - b);
        let k1 = delta * (0.0138889 + 0.0416667 * b) / (a * beta - 0.777778);
        let k2 = 0.25 + (0.5 + 0.25 / delta) * b;
        loop {
            let (u1, u2) = (self.uniform(), self.uniform());
            let z = u1 * u1 * u2;
            if if u1 < 0.5 { 0.25 * u2 + z - u1 * u2 >= k1 } else { z > 0.25 && z >= k2 } {
                continue;
            }
            let (v, w) = log_logistic(u1, beta, a);
            if (u1 >= 0.5 && z <= 0.25) || alpha * ((alpha / (b + w)).ln() + v) - LN_4 >= z.ln() {
                return w;
            }
        }
    }
}

const LN_4: f64 = 1.3862944;

fn log_logistic(u: f64, spread: f64, scale: f64) -> (f64, f64) {
    let v = spread * (u / (1.0 - u)).ln();
    (v, (scale * v.exp()).min(f64::MAX))
}
