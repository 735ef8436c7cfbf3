//! The gamma function and its relatives.

use std::sync::LazyLock;

use crate::library::prelude::*;
use crate::library::recycle::map_doubles;

/// How far from a whole number a count may be, relative to its size.
const NEARLY_WHOLE: f64 = 1e-9;

pub fn is_nearly_whole(x: f64) -> bool {
    (x - x.round_ties_even()).abs() <= NEARLY_WHOLE * x.abs().max(1.0)
}

pub fn is_fraction(x: f64) -> bool {
    x.is_finite() && !is_nearly_whole(x)
}

fn is_pole(x: f64) -> bool {
    x <= 0.0 && x == x.floor()
}

fn gamma_of(x: f64) -> f64 {
    /// The last factorial is the first that overflows.
    static FACTORIALS: LazyLock<[f64; 172]> = LazyLock::new(|| std::array::from_fn(|n| pxfm::f_tgamma(n as f64 + 1.0)));
    match x as usize {
        whole @ 1.. if whole as f64 == x => FACTORIALS[whole.min(FACTORIALS.len()) - 1],
        _ if is_pole(x) => f64::NAN,
        _ => pxfm::f_tgamma(x),
    }
}

/// From here on the asymptotic series have all their digits.
const LARGE: f64 = 10.0;

pub fn log_gamma(x: f64) -> f64 {
    match x {
        _ if x > LARGE && x < 1e300 => LN_SQRT_2PI + (x - 0.5) * x.ln() - x + stirling_error(x),
        _ if is_pole(x) => f64::INFINITY,
        _ => pxfm::f_lgamma(x),
    }
}

/// The sum of `coefficient(k, B)` over `x^k`, for the Bernoulli numbers `B` of even `k`.
fn bernoulli_series(x: f64, coefficient: impl Fn(f64, f64) -> f64) -> f64 {
    const BERNOULLI: [f64; 9] =
        [1. / 6., -1. / 30., 1. / 42., -1. / 30., 5. / 66., -691. / 2730., 7. / 6., -3617. / 510., 43867. / 798.];
    let (inverse_square, terms) = (1.0 / (x * x), BERNOULLI.into_iter().enumerate());
    terms.rfold(0.0, |sum, (at, number)| (sum + coefficient(2.0 * (at as f64 + 1.0), number)) * inverse_square)
}

fn digamma_of(x: f64) -> f64 {
    match x {
        LARGE.. => x.ln() - (0.5 / x + bernoulli_series(x, |k, number| number / k)),
        _ if is_pole(x) => f64::NAN,
        _ => pxfm::f_digamma(x),
    }
}

fn trigamma_of(x: f64) -> f64 {
    match x {
        LARGE.. => (1.0 + (0.5 / x + bernoulli_series(x, |_, number| number))) / x,
        _ if is_pole(x) => f64::INFINITY,
        _ => pxfm::f_trigamma(x),
    }
}

/// Hurwitz's zeta function, the sum of `(x + k)^-power` from `k = 0`, for a `power` above one and an `x` that is no pole.
fn hurwitz_zeta(power: i32, x: f64) -> f64 {
    if x < 0.0 {
        // The sum in both directions has the period 1.
        let (mirror, fraction) = ((-1.0_f64).powi(power), x - x.floor());
        return hurwitz_zeta(power, fraction)
            + mirror * (hurwitz_zeta(power, 1.0 - fraction) - hurwitz_zeta(power, 1.0 - x));
    }
    // Term by term until the formula of Euler and Maclaurin has all its digits.
    let s = f64::from(power);
    let steps = (2.0 * LARGE + s - x).max(0.0) as u32;
    let top = x + f64::from(steps);
    let coefficient = |k: f64, number: f64| {
        (1..k as i32).map(f64::from).fold(number, |product, j| product * (s + j - 1.0) / (j + 1.0))
    };
    let rest = top.powi(1 - power) * (1.0 / (s - 1.0) + 0.5 / top + bernoulli_series(top, coefficient));
    (0..steps).rev().fold(rest, |sum, k| sum + (x + f64::from(k)).powi(-power))
}

fn polygamma(x: f64, order: f64) -> f64 {
    const HIGHEST_ORDER: f64 = 100.0;
    let is_odd = order % 2.0 == 1.0;
    match order {
        0.0 => digamma_of(x),
        1.0 => trigamma_of(x),
        _ if !(0.0..=HIGHEST_ORDER).contains(&order) => f64::NAN,
        _ if is_pole(x) => {
            if is_odd {
                f64::INFINITY
            } else {
                f64::NAN
            }
        }
        _ => gamma_of(order + 1.0) * hurwitz_zeta(order as i32 + 1, x) * if is_odd { 1.0 } else { -1.0 },
    }
}

/// `log(x!)` less Stirling's approximation to it, `log(sqrt(2 pi x) (x / e)^x)`.
pub fn stirling_error(x: f64) -> f64 {
    /// At each half from 1/2 to 10, by the recurrence from above, whose step is a series without cancellation.
    static AT_HALVES: LazyLock<[f64; 20]> = LazyLock::new(|| {
        let step = |x: f64| (1..30).rev().map(|k| (2.0 * x + 1.0).powi(-2 * k) / f64::from(2 * k + 1)).sum::<f64>();
        let at = |x: f64| (0..20).rev().fold(stirling_error(x + 20.0), |sum, up| sum + step(x + f64::from(up)));
        std::array::from_fn(|index| at((index + 1) as f64 / 2.0))
    });
    if x < LARGE {
        let halves = (2.0 * x) as usize;
        if halves > 0 && halves as f64 == 2.0 * x {
            return AT_HALVES[halves - 1];
        }
        // From where the series holds, by the factorial's recurrence. The terms are near 10, so this is good to 3e-15.
        let steps = LARGE as u32 - x as u32;
        let top = x + f64::from(steps);
        let ratio = (1..steps).fold(1.0, |product, step| product * (top / (x + f64::from(step))));
        return stirling_error(top.max(LARGE)) + (ratio.ln() + (x + 0.5) * (top / x).ln() - f64::from(steps));
    }
    if x > 1e9 { 1.0 / (12.0 * x) } else { x * bernoulli_series(x, |k, number| number / (k * (k - 1.0))) }
}

pub const LN_SQRT_2PI: f64 = 0.918_938_533_204_672_8;

pub fn log_beta(a: f64, b: f64) -> f64 {
    let (small, large) = (a.min(b), a.max(b));
    if small <= 0.0 {
        return if small == 0.0 { f64::INFINITY } else { f64::NAN };
    } else if large == f64::INFINITY {
        return f64::NEG_INFINITY;
    } else if large < LARGE {
        return log_gamma(small) + (log_gamma(large) - log_gamma(small + large));
    }
    // Stirling's formula for the two large terms, whose difference would cancel.
    let sum = small + large;
    let ratio = (large - 0.5) * (-small / sum).ln_1p() + stirling_error(large) - stirling_error(sum);
    if small < LARGE {
        log_gamma(small) + small * (1.0 - sum.ln()) + ratio
    } else {
        LN_SQRT_2PI + stirling_error(small) + small * (small / sum).ln() - 0.5 * small.ln() + ratio
    }
}

/// Below this, a product is both quicker and closer than logarithms.
const SHORT_PRODUCT: f64 = 30.0;

/// `n` choose a whole `k`.
fn binomial_coefficient(n: f64, k: f64) -> f64 {
    let is_whole = is_nearly_whole(n);
    let (n, k) = match if is_whole { n.round_ties_even() } else { n } {
        n if is_whole && n >= 0.0 => (n, k.min(n - k)),
        n => (n, k),
    };
    let size = match k {
        ..0.0 => 0.0,
        ..SHORT_PRODUCT => (1..=k as i32).map(f64::from).fold(1.0, |product, j| product * ((n - (j - 1.0)) / j)),
        _ if is_whole
            && n > 0.0
            && let Some(exact) = exact_coefficient(n, k) =>
        {
            exact
        }
        _ => {
            let negative_factors = (k - 1.0 - n.floor()).clamp(0.0, k);
            log_binomial_coefficient(n, k).exp() * if negative_factors % 2.0 == 0.0 { 1.0 } else { -1.0 }
        }
    };
    if is_whole { size.round_ties_even() } else { size }
}

/// The coefficient, if no step towards it outgrows 128 bits.
fn exact_coefficient(n: f64, k: f64) -> Option<f64> {
    let n = Some(n).filter(|&n| n < 1e9)? as u128;
    (1..=k as u128).try_fold(1_u128, |product, j| Some(product.checked_mul(n - j + 1)? / j)).map(|exact| exact as f64)
}

/// The logarithm of the size of `n` choose a whole `k`.
fn log_binomial_coefficient(n: f64, k: f64) -> f64 {
    let n = if k > 1.0 && is_nearly_whole(n) { n.round_ties_even() } else { n };
    match k {
        ..0.0 => f64::NEG_INFINITY,
        0.0 => 0.0,
        1.0 => n.abs().ln(),
        _ if n < 0.0 => log_binomial_coefficient(k - n - 1.0, k),
        _ if n == n.floor() && n - k < 2.0 => log_binomial_coefficient(n, n - k),
        _ if n < k - 1.0 => log_gamma(n + 1.0) - log_gamma(k + 1.0) - log_gamma(n - k + 1.0),
        _ => -(n + 1.0).ln() - log_beta(n - k + 1.0, k + 1.0),
    }
}

fn with_whole_k(cx: &mut Context, n: &Value, k: &Value, function: fn(f64, f64) -> f64) -> Result<Value> {
    if k.type_of() == Type::Double
        && !n.is_empty()
        && let Some(k) = k.cast::<f64>(cx)?.iter().find(|&&k| is_fraction(k))
    {
        cx.warn(&format!("'k' ({k:.2}) must be integer, rounded to {:.0}", k.round_ties_even()))?;
    }
    map_doubles(cx, [n, k], |[n, k]| function(n, k.round_ties_even()))
}

/// The gamma function: `gamma(n + 1)` is `n` factorial. It is NaN at zero and the negative whole numbers.
#[builtin("gamma(x)", primitive, group = "Math")]
fn gamma(cx: &mut Context, x: Value) -> Result<Value> {
    map_doubles(cx, [&x], |[x]| gamma_of(x))
}

/// The logarithm of the absolute value of the gamma function.
#[builtin("lgamma(x)", primitive, group = "Math")]
fn lgamma(cx: &mut Context, x: Value) -> Result<Value> {
    map_doubles(cx, [&x], |[x]| log_gamma(x))
}

/// The derivative of `lgamma`.
#[builtin("digamma(x)", primitive, group = "Math")]
fn digamma(cx: &mut Context, x: Value) -> Result<Value> {
    map_doubles(cx, [&x], |[x]| digamma_of(x))
}

/// The second derivative of `lgamma`.
#[builtin("trigamma(x)", primitive, group = "Math")]
fn trigamma(cx: &mut Context, x: Value) -> Result<Value> {
    map_doubles(cx, [&x], |[x]| trigamma_of(x))
}

/// The derivative of `digamma` of the order `deriv`, up to 100.
#[builtin("psigamma(x, deriv = 0L)")]
fn psigamma(cx: &mut Context, x: Value, order: Value) -> Result<Value> {
    map_doubles(cx, [&x, &order], |[x, order]| polygamma(x, order.round_ties_even()))
}

/// The function `name`, which is `function` for plain numbers, at `x + 1`.
fn at_next(cx: &mut Context, x: Value, name: &str, function: fn(f64) -> f64) -> Result<Value> {
    if x.is_object() || x.is_null() {
        return cx.call_base("+", [x, 1.0.into()]).and_then(|next| cx.call_base(name, [next]));
    }
    map_doubles(cx, [&x], |[x]| function(x + 1.0))
}

/// `gamma(x + 1)`: for a whole number, the product of those up to it.
#[builtin("factorial(x)")]
fn factorial(cx: &mut Context, x: Value) -> Result<Value> {
    at_next(cx, x, "gamma", gamma_of)
}

/// The logarithm of `factorial(x)`, which stays finite long after that has overflowed.
#[builtin("lfactorial(x)")]
fn lfactorial(cx: &mut Context, x: Value) -> Result<Value> {
    at_next(cx, x, "lgamma", log_gamma)
}

/// The beta function, `gamma(a) * gamma(b) / gamma(a + b)`, for arguments that are not negative.
#[builtin("beta(a, b)")]
fn beta(cx: &mut Context, a: Value, b: Value) -> Result<Value> {
    map_doubles(cx, [&a, &b], |[a, b]| {
        if a.min(b) > 0.0 && a + b < 171.0 { gamma_of(a) / gamma_of(a + b) * gamma_of(b) } else { log_beta(a, b).exp() }
    })
}

/// The logarithm of `beta(a, b)`.
#[builtin("lbeta(a, b)")]
fn lbeta(cx: &mut Context, a: Value, b: Value) -> Result<Value> {
    map_doubles(cx, [&a, &b], |[a, b]| log_beta(a, b))
}

/// The binomial coefficient: the ways to choose `k` of `n` things. `n` may be any number.
///
/// ```r
/// choose(4, 0:4)
/// #> [1] 1 4 6 4 1
/// ```
#[builtin("choose(n, k)")]
fn choose(cx: &mut Context, n: Value, k: Value) -> Result<Value> {
    with_whole_k(cx, &n, &k, binomial_coefficient)
}

/// The logarithm of the absolute value of `choose(n, k)`.
#[builtin("lchoose(n, k)")]
fn lchoose(cx: &mut Context, n: Value, k: Value) -> Result<Value> {
    with_whole_k(cx, &n, &k, log_binomial_coefficient)
}

builtins![gamma, lgamma, digamma, trigamma, psigamma, factorial, lfactorial, beta, lbeta, choose, lchoose];
