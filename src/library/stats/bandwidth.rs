//! Bandwidths for a density estimate that are chosen from the distances between all pairs of points.

use std::f64::consts::PI;

use super::quantile::{LINEAR, interquartile};
use super::sample::{numbers, require_numeric};
use super::solve::brent::{minimum, zero};
use crate::eval::{FromArgument, Numeric};
use crate::library::choice::choice;
use crate::library::prelude::*;
use crate::value::filled;

builtins![sheather_jones, unbiased, biased];

/// Where a script wants the bandwidth sought, and how closely.
struct Limits {
    lower: Result<Option<Numeric<f64>>>,
    upper: Result<Option<Numeric<f64>>>,
    tol: Option<Value>,
}

/// How many pairs of points lie each number of bins apart.
struct Pairs {
    counts: Vec<f64>,
    bin_width: f64,
    size: f64,
    deviation: f64,
}

fn ascending([a, b]: [f64; 2]) -> [f64; 2] {
    [a.min(b), a.max(b)]
}

impl Pairs {
    fn count(cx: &mut Context, x: &Value, bins: usize) -> Result<Pairs> {
        let xs = require_numeric(cx, x, "x").and_then(|()| numbers(cx, x))?;
        let deviation = cx.call_base("sd", [x.clone()])?.first::<f64>()?;
        if xs.len() < 2 {
            bail!("need at least 2 data points");
        } else if bins == 0 {
            return Err(Error::invalid("nb"));
        } else if !deviation.is_normal() {
            bail!("'x' must be finite and not constant");
        }
        let (low, high) = xs.iter().fold((xs[0], xs[0]), |(low, high), &x| (x.min(low), x.max(high)));
        let (bin_width, mut heights) = ((high - low) * 1.01 / bins as f64, filled(0.0, bins + 1)?);
        for x in xs.iter() {
            heights[(((x / bin_width).trunc() - (low / bin_width).trunc()) as usize).min(bins)] += 1.0;
        }
        // With few bins the greatest points can fall past the last, and GNU R then drops those of a large sample.
        if xs.len() > bins / 2 {
            heights[bins] = 0.0;
        }
        let (size, mut counts) = (xs.len() as f64, filled(0.0, bins)?);
        for (bin, height) in heights.iter().enumerate().filter(|(_, height)| **height > 0.0) {
            cx.poll()?;
            counts.iter_mut().zip(&heights[bin..]).for_each(|(count, other)| *count += height * other);
        }
        counts[0] = (counts[0] - heights.iter().sum::<f64>()) / 2.0;
        Ok(Pairs { counts, bin_width, size, deviation })
    }

    /// The sum over pairs of `term`, which takes their squared distance in bandwidths.
    fn sum(&self, bandwidth: f64, term: impl Fn(f64) -> f64) -> f64 {
        let squares = (0..self.counts.len()).map(|lag| (lag as f64 * self.bin_width / bandwidth).powi(2));
        squares
            .zip(&self.counts)
            .take_while(|(square, _)| *square < 1e3)
            .filter(|(_, count)| **count > 0.0)
            .map(|(square, count)| term(square) * count)
            .sum()
    }

    /// Estimates the integral of the density times its derivative of an `order`, whose Hermite polynomial is given.
    fn roughness(&self, bandwidth: f64, order: i32, hermite: fn(f64) -> f64) -> f64 {
        let sum =
            2.0 * self.sum(bandwidth, |square| (-square / 2.0).exp() * hermite(square)) + self.size * hermite(0.0);
        sum / (self.size * (self.size - 1.0) * bandwidth.powi(order + 1) * (2.0 * PI).sqrt())
    }

    /// Where to search, and how closely.
    fn search(&self, spread: f64, Limits { lower, upper, tol }: Limits) -> Result<([f64; 2], f64)> {
        let widest = 1.144 * spread * self.size.powf(-0.2);
        let (lower, upper) = (lower?.map_or(0.1 * widest, |end| end.0), upper?.map_or(widest, |end| end.0));
        let tolerance = tol.map_or(Ok(0.1 * lower), |tol| tol.first())?;
        if ![lower, upper, (upper - lower).abs(), tolerance].iter().all(|&it| it > 0.0 && it.is_finite()) {
            bail!("'lower', 'upper' and 'tol' must be positive, and 'lower' not 'upper'");
        }
        Ok(([lower, upper], tolerance))
    }

    /// The bandwidth with the least estimated error, to which each pair adds `term`.
    fn validate(cx: &mut Context, x: &Value, bins: usize, limits: Limits, term: fn(f64) -> f64) -> Result<f64> {
        let pairs = Pairs::count(cx, x, bins)?;
        if x.matrix_dim().is_some_and(|(_, columns)| columns > 1) && matches!(limits.lower, Ok(None)) {
            bail!("'x' must be one variable, whose variance limits the search");
        } else if let Some(tol) = &limits.tol {
            Numeric::<f64>::from_value(cx, tol.clone(), "tol")?;
        }
        let (ends, tolerance) = pairs.search(pairs.deviation, limits)?;
        let error = |width: f64| (0.5 + pairs.sum(width, term) / pairs.size) / (pairs.size * width * PI.sqrt());
        let best = minimum(ascending(ends), tolerance, |width| {
            cx.poll()?;
            Ok(error(width))
        })?;
        if best < ends[0] + tolerance || best > ends[1] - tolerance {
            cx.warn("minimum occurred at one end of the range")?;
        }
        Ok(best)
    }
}

/// Sheather and Jones's (1991) bandwidth, by solving their equation (`"ste"`) or by plugging in a pilot estimate
/// (`"dpi"`). Distances are counted in `nb` bins.
///
/// ```r
/// round(bw.SJ(precip), 2)
/// #> [1] 3.93
/// ```
#[builtin("bw.SJ(x, nb = 1000L, lower = 0.1 * hmax, upper = hmax, method = c('ste', 'dpi'), tol = 0.1 * lower)")]
fn sheather_jones(
    cx: &mut Context,
    x: Value,
    bins: usize,
    #[gathers(lower, upper, tol)] limits: Limits,
    method: Option<Value>,
) -> Result<f64> {
    let pairs = Pairs::count(cx, &x, bins)?;
    let (size, spread) = (pairs.size, pairs.deviation.min(interquartile(&numbers(cx, &x)?, LINEAR)? / 1.349));
    let second = |width| pairs.roughness(width, 4, |square| square * square - 6.0 * square + 3.0);
    let third = -pairs.roughness(1.23 * spread * size.powf(-1.0 / 9.0), 6, |square| {
        ((square - 15.0) * square + 45.0) * square - 15.0
    });
    if !third.is_finite() || third <= 0.0 {
        bail!("sample is too sparse to find TD");
    }
    let best_given = |pilot| (1.0 / (2.0 * PI.sqrt() * size * second(pilot))).powf(0.2);
    if choice(method, &["ste", "dpi"])? == "dpi" {
        return Ok(best_given((2.394 / (size * third)).powf(1.0 / 7.0)));
    }
    let factor = 1.357 * (second(1.24 * spread * size.powf(-1.0 / 7.0)) / third).powf(1.0 / 7.0);
    let excess = |width: f64| best_given(factor * width.powf(5.0 / 7.0)) - width;
    let tolerance = limits.tol.as_ref().map(Value::first).transpose()?;
    let (mut ends, _) = pairs.search(spread, limits)?;
    for attempt in 0..100 {
        if excess(ends[0]) * excess(ends[1]) <= 0.0 {
            return zero(ascending(ends), tolerance.or(Some(0.1 * ends[0])), |width| Ok(excess(width)));
        }
        ends = if attempt % 2 == 0 { [ends[0], ends[1] * 1.2] } else { [ends[0] / 1.2, ends[1]] };
    }
    bail!("no solution in the specified range of bandwidths")
}

/// The bandwidth that unbiased cross-validation chooses.
#[builtin("bw.ucv(x, nb = 1000L, lower = 0.1 * hmax, upper = hmax, tol = 0.1 * lower)")]
fn unbiased(cx: &mut Context, x: Value, bins: usize, #[gathers(lower, upper, tol)] limits: Limits) -> Result<f64> {
    let term = |square: f64| (-square / 4.0).exp() - 8.0_f64.sqrt() * (-square / 2.0).exp();
    Pairs::validate(cx, &x, bins, limits, term)
}

/// The bandwidth that biased cross-validation chooses.
#[builtin("bw.bcv(x, nb = 1000L, lower = 0.1 * hmax, upper = hmax, tol = 0.1 * lower)")]
fn biased(cx: &mut Context, x: Value, bins: usize, #[gathers(lower, upper, tol)] limits: Limits) -> Result<f64> {
    let term = |square: f64| (-square / 4.0).exp() * (square * square - 12.0 * square + 12.0) / 64.0;
    Pairs::validate(cx, &x, bins, limits, term)
}
