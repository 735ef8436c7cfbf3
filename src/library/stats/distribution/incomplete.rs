//! The incomplete gamma and beta functions, and the Poisson and binomial terms that lead their expansions.
//!
//! The terms follow Loader (2000): Stirling's formula and a deviance leave nothing large to cancel.

use std::f64::consts::TAU;

use super::normal::{standard_density, standard_tail};
use super::{Size, Tail};
use crate::library::base::special::{log_gamma, stirling_error};

/// Bounds the work on absurd parameters.
const MOST_TERMS: i32 = 1_000_000;

/// `x log(x / mean) + mean - x`.
fn deviance(x: f64, mean: f64) -> f64 {
    let v = 0.5 * (x - mean) / x.midpoint(mean);
    if v.abs() >= 0.25 || v.is_nan() {
        let log_ratio = if (x / mean).is_normal() { (x / mean).ln() } else { x.ln() - mean.ln() };
        return x * log_ratio + mean - x;
    }
    let series = (1..=14).rev().fold(0.0, |sum, k| (sum + 1.0 / f64::from(2 * k + 1)) * (v * v));
    (x - mean) * v + 2.0 * v * x * series
}

/// `mean^x e^-mean / x!`, for any `x` that is not negative.
pub fn poisson_term(x: f64, mean: f64) -> Size {
    match x {
        0.0 => Size::Log(-mean),
        ..0.5 => Size::Log(x * mean.ln() - mean - log_gamma(x + 1.0)),
        _ => Size::Log(-stirling_error(x) - deviance(x, mean)).times(0.25 / (TAU / 16.0 * x).sqrt()),
    }
}

/// `log(p)`, from whichever of `p` and its complement `q` has the digits.
pub fn log_of(p: f64, q: f64) -> f64 {
    if q < 0.1 { (-q).ln_1p() } else { p.ln() }
}

/// The probability of `x` successes and `y` failures, which need not be whole. `q` is `1 - p`.
pub fn binomial_term(x: f64, y: f64, p: f64, q: f64) -> Size {
    let n = x + y;
    match () {
        () if n == 0.0 => Size::Plain(1.0),
        () if x == 0.0 || y == 0.0 => {
            let (p, q) = if y == 0.0 { (p, q) } else { (q, p) };
            Size::or_log(if p == 1.0 - q && q == 1.0 - p && q >= 0.1 { p.powf(n) } else { 0.0 }, || n * log_of(p, q))
        }
        () => {
            let stirling = stirling_error(n) - stirling_error(x) - stirling_error(y);
            Size::Log(stirling - deviance(x, n * p) - deviance(y, n * q)).times((n / y / (TAU * x)).sqrt())
        }
    }
}

/// `first + a1 / (b1 + a2 / (b2 + ...))`, where `terms` gives `[a, b]`.
///
/// Wallis's recurrence needs no division in its chain, as Lentz's method does. Successive values differ by the
/// product of the numerators over that of the denominators.
fn continued_fraction(first: f64, terms: impl Fn(f64) -> [f64; 2]) -> f64 {
    let unit = first.max(1.0);
    let (shrink, mut above, mut below, mut gap) = (1.0 / unit, [1.0, first / unit], [0.0, 1.0], 1.0);
    for [a, b] in (1..MOST_TERMS).map(f64::from).map(terms) {
        let [a, b] = [a * shrink * shrink, b * shrink];
        [above, below] = [above, below].map(|[earlier, last]: [f64; 2]| [last, b * last + a * earlier]);
        gap *= a.abs();
        if gap <= f64::EPSILON / 2.0 * (above[1] * below[0]).abs() || (gap + below[1]).is_nan() {
            break;
        } else if !(1e-30..1e30).contains(&below[1].abs()) {
            let scale = 1.0 / below[1];
            ([above, below], gap) = ([above, below].map(|pair| pair.map(|term| term * scale)), gap * scale * scale);
        }
    }
    unit * (above[1] / below[1])
}

/// `1 + r1 + r1 r2 + ...`, for ratios that stay below one.
pub fn sum_of_products(ratio: impl Fn(f64) -> f64) -> f64 {
    let (mut sum, mut term) = (1.0, 1.0);
    for ratio in (1..100 * MOST_TERMS).map(f64::from).map(ratio) {
        term *= ratio;
        sum += term;
        if term <= sum * (1.0 - ratio) * f64::EPSILON / 4.0 || sum.is_nan() {
            break;
        }
    }
    sum
}

/// A tail of the gamma distribution of unit scale, at a positive `x`.
pub fn gamma_tail(shape: f64, x: f64) -> Tail {
    if x == f64::INFINITY {
        Tail::upper(Size::Plain(0.0))
    } else if shape > 1e5 && (x / shape - 1.0).abs() < 0.01 {
        nearly_normal_gamma_tail(shape, x)
    } else if shape < 0.5 && x < 1.5 {
        // As a logarithm, to all its digits even near zero, so that the small upper tail has them too.
        let series = (1..24).rev().map(f64::from).fold(0.0, |sum, n| (sum + shape / (shape + n)) * -x / n);
        let rounded = 1.0 + shape;
        let log_factorial = log_gamma(rounded) + (shape - (rounded - 1.0)) * pxfm::f_digamma(rounded);
        Tail::lower(Size::Log(shape * x.ln() - log_factorial + series.ln_1p()))
    } else if x < shape + 1.0 {
        Tail::lower(poisson_term(shape, x).times(sum_of_products(|n| x / (shape + n))))
    } else {
        let fraction = continued_fraction(x - shape + 1.0, |n| [n * (shape - n), x - shape + 1.0 + 2.0 * n]);
        Tail::upper(poisson_term(shape, x).times(shape / fraction))
    }
}

/// Temme's uniform expansion (1979), where the series would need thousands of terms.
fn nearly_normal_gamma_tail(shape: f64, x: f64) -> Tail {
    let z = (2.0 * deviance(shape, x)).sqrt().copysign(x - shape);
    let eta = z / shape.sqrt();
    let series = |terms: &[f64]| terms.iter().rev().fold(0.0, |sum, term| sum * eta + term);
    let correction = series(&[-1. / 3., 1. / 12., -2. / 135., 1. / 864., 1. / 2835., -139. / 777600.])
        + series(&[-1. / 540., -1. / 288., 1. / 378.]) / shape;
    let normal = standard_tail(z);
    let relative = (standard_density(z).ln() - normal.size.ln()).exp() * correction / shape.sqrt();
    Tail { size: normal.size.times(1.0 + normal.signed(relative)), ..normal }
}

/// `x^a y^b / beta(a, b)`, where `y` is `1 - x`.
pub fn beta_term(a: f64, b: f64, x: f64, y: f64) -> Size {
    binomial_term(a, b, x, y).times(a * (b / (a + b)))
}

/// A tail of the beta distribution at `x`, where `y` is `1 - x`.
///
/// DiDonato and Morris's form of the continued fraction (1992) does not cancel when one shape is huge.
pub fn beta_tail(a: f64, b: f64, x: f64, y: f64) -> Tail {
    let excess = b * x - a * y;
    if a.min(b) > 1e10 && excess.abs() < 1e-4 * a.min(b) {
        return nearly_normal_beta_tail(a, b, excess);
    }
    let is_lower = x * (b + 0.5) <= y * (a + 0.5);
    let (a, b, x, y) = if is_lower { (a, b, x, y) } else { (b, a, y, x) };
    if a < 2e-5 * b.min(1.0) {
        // Nearly all lies below. As a logarithm, from the power series, it leaves the other tail its digits.
        let series = (1..60).rev().map(f64::from).fold(0.0, |sum, n| (sum + a / (a + n)) * ((n - b) * x / n));
        let slope = pxfm::f_digamma(b + 0.5 * a) - pxfm::f_digamma(1.0 + 0.5 * a);
        return Tail { is_lower, size: Size::Log(a * (x.ln() + slope) + series.ln_1p()) };
    }
    let lead = 1.0 + if a > b { (a + b) * y - b } else { a - (a + b) * x };
    let fraction = continued_fraction(a / (a + 1.0) * lead, |n| {
        let below = a + (2.0 * n - 1.0);
        let shared = n * ((b - n) * x);
        [
            (a + (n - 1.0)) / below * ((a + b + (n - 1.0)) * x / below) * shared,
            n + shared / below + (a + n) / (below + 2.0) * (lead + n * (1.0 + y)),
        ]
    });
    Tail { is_lower, size: beta_term(a, b, x, y).over(fraction) }
}

/// Barndorff-Nielsen's modified signed root (1986), where the fraction would need up to the root of a shape in terms.
///
/// `excess` is `(a + b) x - a`.
fn nearly_normal_beta_tail(a: f64, b: f64, excess: f64) -> Tail {
    let precision = 1.0 / a + 1.0 / b;
    // The deviance over that of the normal law is `1 + excess * bend`. A series leaves nothing to cancel at the mean.
    let part = |shape: f64, t: f64| (-2.0 / 3.0 + t * (0.5 + t * (-0.4 + t / 3.0))) / shape / (shape * precision);
    let bend = part(a, excess / a) - part(b, -excess / b);
    let root = excess * (precision * (1.0 + excess * bend)).sqrt();
    standard_tail(root - 0.5 * bend / precision.sqrt() * (1.0 - excess * bend))
}

/// The same for at most `x` white balls among `drawn`, if its sum would need millions of terms.
pub fn nearly_normal_hypergeometric_tail(x: f64, white: f64, black: f64, drawn: f64) -> Option<Tail> {
    let total = white + black;
    if total < 1e13 {
        return None;
    }
    // The expected cells of the table of colours by draws, negated for those that fall as `x` grows.
    let (share, rest) = (drawn / total, (total - drawn) / total);
    let cells = [white * share, -white * rest, -black * share, black * rest];
    let over_cells = |term: &dyn Fn(f64) -> f64| cells.into_iter().map(term).sum::<f64>();
    let excess = x.mul_add(total, -(white * drawn)) / total - white.mul_add(drawn, -(white * drawn)) / total + 0.5;
    let precision = over_cells(&|cell| 1.0 / cell.abs());
    (precision < 1e-12 && excess.abs() * precision < 1e-4).then(|| {
        let stretch = |t: f64| 1.0 + t * (-1.0 / 3.0 + t * (1.0 / 6.0 - t / 10.0));
        let root = excess * over_cells(&|cell| stretch(excess / cell) / cell.abs()).sqrt();
        standard_tail(root + over_cells(&f64::recip) / (6.0 * precision.sqrt()))
    })
}
