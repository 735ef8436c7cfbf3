//! Bessel functions of a real argument and order.
//!
//! All four come from `K` at orders near zero, by Temme's methods (1975, 1976), and from its recurrence, which is
//! stable upwards. At an imaginary argument `K` gives `J` and `Y`, and its Wronskian with `I` gives that. At high
//! orders `I` and `K` have Debye's expansions instead.

use std::f64::consts::{FRAC_2_PI, FRAC_PI_2, PI, TAU};
use std::ops::{Add, Mul};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use num_complex::ComplexFloat;

use super::special::log_gamma;
use crate::library::prelude::*;
use crate::library::recycle::{SERIES, map_costly};

builtins![bessel_j, bessel_y, bessel_i, bessel_k];

/// The work for `J` and `Y` grows with the order, so a larger one gives NaN.
const LARGEST_ORDER: f64 = 1e6;
/// Up to this argument, `I` and `J` are quicker by their own series.
const SMALL: f64 = 25.0;
/// From this order on, five terms of Debye's expansions give every digit.
const HIGH_ORDER: f64 = 500.0;

/// A real or a complex argument.
trait Number: ComplexFloat<Real = f64> + From<f64> + Add<f64, Output = Self> + Mul<f64, Output = Self> {}

impl Number for f64 {}
impl Number for Complex64 {}

/// `1 / z`, even where the square of its size would overflow.
fn inverse<T: Number>(z: T) -> T {
    let shrink = 1.0 / z.l1_norm();
    (z * shrink).recip() * shrink
}

/// `log(gamma(1 + mu) / gamma(1 - mu)) / (2 mu)`, for `mu` within a half of zero.
fn log_gamma_slope(mu: f64) -> f64 {
    /// `(zeta(k) - 1) / k` for odd `k` from 3.
    const ZETAS: [f64; 12] = [
        0.0673523010531981,
        0.007385551028673986,
        0.001192753911703261,
        0.00022315475845357939,
        4.492623673813314e-5,
        9.439488275268397e-6,
        2.039215753801366e-6,
        4.492469198764566e-7,
        1.0043224823968099e-7,
        2.2711094608943164e-8,
        5.183475041970047e-9,
        1.1921401405860912e-9,
    ];
    let stretch = if mu == 0.0 { 1.0 } else { mu.atanh() / mu };
    1.0 - stretch - std::f64::consts::EULER_GAMMA - ZETAS.iter().rfold(0.0, |sum, term| (sum + term) * mu * mu)
}

/// `K(z) e^z` at the orders `mu` and `mu + 1`, by the series about zero.
fn near_zero<T: Number>(z: T, mu: f64) -> [T; 2] {
    let (rate, size) = (-(z * 0.5).ln() + log_gamma_slope(mu), 0.5 / pxfm::f_sincpi(mu).sqrt());
    let growth = (rate * mu).exp();
    let mut f = if mu == 0.0 { rate } else { (rate * mu).sinh() * (2.0 * size / mu) };
    let (mut p, mut q, quarter_square) = (growth * size, growth.recip() * size, z * z * 0.25);
    let mut sums = [f, p];
    for k in (1..20).map(f64::from) {
        let factor = quarter_square * (1.0 / (k * (k - mu) * (k + mu)));
        (f, p, q) = ((f * k + p + q) * factor, p * factor * (k + mu), q * factor * (k - mu));
        sums = [sums[0] + f, sums[1] + p - f * k];
        if f.l1_norm() + p.l1_norm() + q.l1_norm() < 1e-18 {
            break;
        }
    }
    let scale = z.exp();
    [sums[0] * scale, sums[1] * scale * inverse(z) * 2.0]
}

/// The same further out, by recurring down through the confluent hypergeometric functions whose sum scales it.
fn further_out<T: Number>(z: T, mu: f64) -> [T; 2] {
    let coupling = |n: f64| (n + 0.5 - mu) * (n + 0.5 + mu);
    let (mut ratio, mut sum): (T, T) = (0.0.into(), 1.0.into());
    let terms = if z.abs() > 1e150 { 0 } else { 8 + (330.0 / (z.abs() + z.re())) as u32 };
    for n in (1..=terms).rev().map(f64::from) {
        ratio = ((z + n) * 2.0 - ratio * coupling(n)).recip();
        sum = ratio * sum * (coupling(n - 1.0) / n) + 1.0;
    }
    let first = (z * FRAC_2_PI).sqrt().recip() / sum;
    [first, first + first * (ratio * -coupling(0.0) + (mu + 0.5)) * inverse(z)]
}

/// `K(z) e^z` at `order` and at the next, and the logarithm of a factor that was taken out of both.
fn decaying<T: Number>(z: T, order: f64) -> ([T; 2], f64) {
    let (steps, size) = ((order + 0.5) as u32, z.abs());
    let mu = order - f64::from(steps);
    let [mut here, mut next] = if size <= 2.0 { near_zero(z, mu) } else { further_out(z, mu) };
    let (step, mut log_scale) = (inverse(z) * 2.0, 0.0);
    for n in (1..=steps).map(f64::from) {
        let height = next.l1_norm();
        if height > 1e200 * size {
            (here, next, log_scale) = (here * height.recip(), next * height.recip(), log_scale + height.ln());
            // It only grows from here on, and no scale brings it back.
            if log_scale > 2000.0 + size {
                return ([1.0.into(); 2], f64::INFINITY);
            }
        }
        (here, next) = (next, here + next * step * (mu + n));
    }
    ([here, next], log_scale)
}

/// `value e^log`, without overflow on the way.
fn scaled(value: f64, log: f64) -> f64 {
    if log.abs() < 700.0 { value * log.exp() } else { (value.abs().ln() + log).exp().copysign(value) }
}

/// `I(x) e^-x` if `sign` is 1, and `K(x) e^x / pi` if it is -1, times `e^shift`.
fn debye(x: f64, order: f64, sign: f64, shift: f64) -> f64 {
    /// The denominator of each term, and its coefficients in the square of `order / reach`.
    const TERMS: [(f64, &[f64]); 4] = [
        (24.0, &[3.0, -5.0]),
        (1152.0, &[81.0, -462.0, 385.0]),
        (414720.0, &[30375.0, -369603.0, 765765.0, -425425.0]),
        (39813120.0, &[4465125.0, -94121676.0, 349922430.0, -446185740.0, 185910725.0]),
    ];
    let reach = x.hypot(order);
    let polynomial = |coefficients: &[f64]| coefficients.iter().rfold(0.0, |sum, c| sum * (order / reach).powi(2) + c);
    let series =
        TERMS.iter().rfold(0.0, |sum, (denominator, own)| (sum + polynomial(own) / denominator) * sign / reach);
    let growth = order * (order / (reach + x) - (order / x).asinh());
    scaled((1.0 + series) / TAU.sqrt() / reach.sqrt(), sign * growth + shift)
}

/// `K(x) e^x`, times `e^shift`.
fn modified_second_kind(x: f64, order: f64, shift: f64) -> f64 {
    match x {
        0.0 => f64::INFINITY,
        f64::INFINITY => 0.0,
        _ if order >= HIGH_ORDER => PI * debye(x, order, -1.0, shift),
        _ => {
            let ([value, _], log_scale) = decaying(x, order);
            scaled(value, log_scale + shift)
        }
    }
}

/// `I(x) e^-x`, times `e^shift`.
fn modified_first_kind(x: f64, order: f64, shift: f64) -> f64 {
    if x == 0.0 {
        return f64::from(order == 0.0);
    } else if x == f64::INFINITY {
        return shift;
    } else if order >= HIGH_ORDER {
        return debye(x, order, 1.0, shift);
    } else if x <= SMALL || x * x < 100.0 * order {
        let (mut term, mut sum, mut k) = (1.0, 1.0, 0.0);
        while term > 1e-17 * sum {
            k += 1.0;
            term *= 0.25 * x * x / (k * (k + order));
            sum += term;
        }
        return scaled(sum, order * (0.5 * x).ln() - log_gamma(order + 1.0) + (shift - x));
    }
    // The ratio of `I` at the next order, recurred down from Amos's estimate (1974), which improves as `x` grows.
    let steps = (37.0 * x).sqrt().min(2000.0) as u32;
    let top = order + f64::from(steps) + 0.5;
    let estimate = x / (top + x.hypot((top * (top + 1.0)).sqrt()));
    let ratio = (1..=steps).rev().fold(estimate, |ratio, n| 1.0 / (2.0 * (order + f64::from(n)) / x + ratio));
    let ([here, next], log_scale) = decaying(x, order);
    scaled(1.0 / (next + ratio * here) / x, shift - log_scale)
}

/// Hankel's function `J + iY`. Its real part is accurate only while the order is below `x`.
fn hankel(x: f64, order: f64) -> Complex64 {
    let ([value, _], log_scale) = decaying(Complex64::new(0.0, -x), order);
    let (sin, cos) = pxfm::f_sincospi(0.5 * order);
    let value = value * Complex64::cis(x) * Complex64::new(-sin, -cos) / FRAC_PI_2;
    let overflows = log_scale == f64::INFINITY || value.is_nan();
    Complex64::new(value.re, if overflows { f64::NEG_INFINITY } else { scaled(value.im, log_scale) })
}

fn second_kind(x: f64, order: f64) -> f64 {
    match x {
        _ if order > LARGEST_ORDER => f64::NAN,
        0.0 => f64::NEG_INFINITY,
        f64::INFINITY => 0.0,
        _ => hankel(x, order).im,
    }
}

fn first_kind(x: f64, order: f64) -> f64 {
    // This bounds it, and is its first term.
    let log_bound = order * (0.5 * x).ln() - log_gamma(order + 1.0);
    match x {
        _ if order > LARGEST_ORDER => f64::NAN,
        0.0 => f64::from(order == 0.0),
        f64::INFINITY => 0.0,
        _ if x < 1e-8 || log_bound < -750.0 => log_bound.exp(),
        _ if x > SMALL && x > order => hankel(x, order).re,
        _ => miller(x, order),
    }
}

/// Miller's method: recur down from an order where `J` is negligible, then scale by Neumann's series.
fn miller(x: f64, order: f64) -> f64 {
    let (fraction, whole, reach) = (order.fract(), order as u32, x.max(order));
    let (mut above, mut here, mut wanted, mut series) = (0.0, 1.0_f64, 0.0, 0.0);
    for step in (1..(reach + 12.0 * x.cbrt() + 8.0) as u32).rev() {
        let level = f64::from(step);
        if step % 2 == 0 {
            series = (fraction + level) * here + series * ((fraction + 0.5 * level) / (0.5 * level + 1.0));
        }
        (above, here) = (here, 2.0 * (fraction + level) / x * here - above);
        if step - 1 == whole {
            wanted = here;
        }
        if here.abs() > 1e200 {
            [above, here, wanted, series] = [above, here, wanted, series].map(|term| term * 1e-200);
        }
    }
    wanted / (here + series) * (0.5 * x).powf(fraction) / log_gamma(fraction + 1.0).exp()
}

/// `function` gets the argument, the order, and whether to scale, which recycles with them. If it gives the number
/// `lost` at a positive argument, the true value is out of range.
fn map_bessel(
    cx: &mut Context,
    [x, nu]: [&Value; 2],
    scaling: Value,
    lost: Option<f64>,
    function: impl Fn(f64, f64, bool) -> f64 + Sync,
) -> Result<Value> {
    let scaling = if scaling.is_object() { cx.call_base("as.logical", [scaling])? } else { scaling };
    let scaling = scaling.coerce_bare(Type::Logical, cx)?.coerce(Type::Double, cx)?;
    let is_lost = AtomicBool::new(false);
    let checked = |[x, nu, scaling]: [f64; 3]| {
        let value = if x >= 0.0 && nu.is_finite() { function(x, nu, scaling != 0.0) } else { f64::NAN };
        if x > 0.0 && Some(value) == lost {
            is_lost.store(true, Relaxed);
        }
        value
    };
    let values = map_costly(cx, [x, nu, &scaling], SERIES, || &checked)?;
    if is_lost.into_inner() {
        cx.warn("precision lost in result")?;
    }
    Ok(values)
}

/// A function of a negative order mixes two of the positive one. One that has no share is not computed.
fn share(weight: f64, part: impl FnOnce() -> f64) -> f64 {
    if weight == 0.0 { 0.0 } else { weight * part() }
}

/// The sine and cosine of pi times the order's size, if it is negative, and otherwise of zero.
fn reflection(nu: f64) -> (f64, f64) {
    if nu < 0.0 { pxfm::f_sincospi(-nu) } else { (0.0, 1.0) }
}

/// The Bessel function of the first kind, of the order `nu`.
///
/// ```r
/// besselJ(1, 0)
/// #> [1] 0.7651977
/// ```
#[builtin("besselJ(x, nu)")]
fn bessel_j(cx: &mut Context, x: Value, nu: Value) -> Result<Value> {
    map_bessel(cx, [&x, &nu], false.into(), Some(0.0), |x, nu, _| {
        let (sin, cos) = reflection(nu);
        share(cos, || first_kind(x, nu.abs())) - share(sin, || second_kind(x, nu.abs()))
    })
}

/// The Bessel function of the second kind, of the order `nu`.
///
/// ```r
/// besselY(1, 0)
/// #> [1] 0.08825696
/// ```
#[builtin("besselY(x, nu)")]
fn bessel_y(cx: &mut Context, x: Value, nu: Value) -> Result<Value> {
    map_bessel(cx, [&x, &nu], false.into(), Some(f64::NEG_INFINITY), |x, nu, _| {
        let (sin, cos) = reflection(nu);
        share(cos, || second_kind(x, nu.abs())) + share(sin, || first_kind(x, nu.abs()))
    })
}

/// The modified Bessel function of the first kind, times `exp(-x)` if `expon.scaled`.
#[builtin("besselI(x, nu, expon.scaled = FALSE)")]
fn bessel_i(cx: &mut Context, x: Value, nu: Value, scaling: Value) -> Result<Value> {
    map_bessel(cx, [&x, &nu], scaling, Some(0.0), |x, nu, is_scaled| {
        let shift = if is_scaled { 0.0 } else { x };
        let mirrored = share(2.0 / PI * reflection(nu).0, || modified_second_kind(x, -nu, shift - 2.0 * x));
        modified_first_kind(x, nu.abs(), shift) + mirrored
    })
}

/// The modified Bessel function of the second kind, times `exp(x)` if `expon.scaled`.
#[builtin("besselK(x, nu, expon.scaled = FALSE)")]
fn bessel_k(cx: &mut Context, x: Value, nu: Value, scaling: Value) -> Result<Value> {
    map_bessel(cx, [&x, &nu], scaling, None, |x, nu, is_scaled| {
        modified_second_kind(x, nu.abs(), if is_scaled { 0.0 } else { -x })
    })
}
