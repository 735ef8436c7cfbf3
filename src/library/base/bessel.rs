//! Bessel functions of a real argument and order.

use std::f64::consts::PI;

use super::special::log_gamma;
use crate::library::prelude::*;
use crate::library::recycle::map_doubles;

/// The work grows with the argument and the order, so larger ones give NaN.
const LARGEST: f64 = 1e5;

fn in_range(x: f64, order: f64) -> bool {
    (0.0..=LARGEST).contains(&x) && order.abs() <= LARGEST
}

/// The Bessel function of the first kind, of an order `nu` that is whole or not negative.
///
/// ```r
/// besselJ(1, 0)
/// #> [1] 0.7651977
/// ```
#[builtin("besselJ(x, nu)")]
fn bessel_j(cx: &mut Context, x: Value, nu: Value) -> Result<Value> {
    if nu.cast::<f64>(cx)?.iter().any(|nu| nu.fract() < 0.0) {
        return Err(Error::unsupported("besselJ() of a negative, fractional order"));
    }
    map_doubles(cx, [&x, &nu], |[x, nu]| match in_range(x, nu) {
        true if nu % 2.0 == -1.0 => -first_kind(x, -nu),
        true => first_kind(x, nu.abs()),
        false => f64::NAN,
    })
}

/// Miller's method: recur down from an order where the function is negligible, then scale by Neumann's series.
fn first_kind(x: f64, order: f64) -> f64 {
    if x < 1e-8 {
        return (0.5 * x).powf(order) * (-log_gamma(order + 1.0)).exp();
    }
    let (fraction, reach) = (order.fract(), x.max(order));
    let (mut above, mut here, mut wanted, mut series) = (0.0, 1.0_f64, 0.0, 0.0);
    for step in (1..(reach + 15.0 * reach.cbrt() + 20.0) as u32).rev() {
        let level = f64::from(step);
        if step % 2 == 0 {
            series = (fraction + level) * here + series * (fraction + 0.5 * level) / (0.5 * level + 1.0);
        }
        (above, here) = (here, 2.0 * (fraction + level) / x * here - above);
        if level - 1.0 == order.trunc() {
            wanted = here;
        }
        if here.abs() > 1e200 {
            [above, here, wanted, series] = [above, here, wanted, series].map(|term| term * 1e-200);
        }
    }
    wanted / (here + series) * (0.5 * x).powf(fraction) / log_gamma(fraction + 1.0).exp()
}

/// The modified Bessel function of the first kind, times `exp(-x)` if `expon.scaled`.
#[builtin("besselI(x, nu, expon.scaled = FALSE)")]
fn bessel_i(cx: &mut Context, x: Value, nu: Value, is_scaled: bool) -> Result<Value> {
    map_doubles(cx, [&x, &nu], |[x, nu]| {
        if !in_range(x, nu) {
            return f64::NAN;
        }
        let shift = if is_scaled { x } else { 0.0 };
        let mirrored = if nu.fract() < 0.0 { -2.0 / PI * (nu * PI).sin() * decaying(x, -nu, -shift) } else { 0.0 };
        growing(x, nu.abs(), -shift) + mirrored
    })
}

/// `I(x) e^shift`, by the power series, whose terms are all positive.
fn growing(x: f64, order: f64, shift: f64) -> f64 {
    if x == 0.0 {
        return f64::from(order == 0.0);
    }
    let (mut term, mut sum, mut k) = (1.0, 1.0, 0.0);
    let mut log_scale = order * (0.5 * x).ln() - log_gamma(order + 1.0) + shift;
    while term > 1e-17 * sum {
        k += 1.0;
        term *= 0.25 * x * x / (k * (k + order));
        sum += term;
        if sum > 1e200 {
            (term, log_scale, sum) = (term / sum, log_scale + f64::ln(sum), 1.0);
        }
    }
    (log_scale + f64::ln(sum)).exp()
}

/// The modified Bessel function of the second kind, times `exp(x)` if `expon.scaled`.
#[builtin("besselK(x, nu, expon.scaled = FALSE)")]
fn bessel_k(cx: &mut Context, x: Value, nu: Value, is_scaled: bool) -> Result<Value> {
    let shift = |x| if is_scaled { x } else { 0.0 };
    map_doubles(cx, [&x, &nu], |[x, nu]| if in_range(x, nu) { decaying(x, nu.abs(), shift(x)) } else { f64::NAN })
}

/// `K(x) e^shift`, as the integral of `exp(-x cosh t) cosh(order t)`, on which the trapezoid rule converges fast.
fn decaying(x: f64, order: f64, shift: f64) -> f64 {
    if x < 1e-300 {
        return f64::INFINITY;
    }
    let exponent = |t: f64| order * t - 2.0 * x * (0.5 * t).sinh().powi(2);
    let (peak, step) = ((order / x).asinh(), (0.5 / x.hypot(order).sqrt()).min(0.15));
    let top = exponent(peak);
    let nodes = (1..).map(|k| f64::from(k) * step).take_while(|&t| t < peak || exponent(t) > top - 40.0);
    let sum: f64 = nodes.map(|t| (exponent(t) - top).exp() + (exponent(-t) - top).exp()).sum();
    0.5 * step * (sum + (-top).exp()) * (top + (shift - x)).exp()
}

builtins![bessel_j, bessel_i, bessel_k];
