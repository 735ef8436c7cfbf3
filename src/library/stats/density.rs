//! Kernel density estimates.

use std::f64::consts::PI;

use super::curves::linear::Joining;
use super::quantile::{LINEAR, interquartile};
use super::results::{field, matched_call};
use super::sample::{
    coerced, evenly_spaced, grid, has_missing, mean, numbers, refuse_instants, require_numeric, sum_pairs,
};
use crate::eval::{FromArgument, Numeric};
use crate::format::{deparse_line, text};
use crate::library::base::generic::is_numeric;
use crate::library::choice::choice;
use crate::library::prelude::*;
use crate::value::filled;

/// A kernel: its name, the distance in standard deviations at which it ends, and its height across (-1, 1).
type Kernel = (&'static str, fn() -> f64, fn(f64) -> f64);

const KERNELS: [Kernel; 7] = [
    // Beyond nine standard deviations the Gaussian adds nothing to a double.
    ("gaussian", || 9.0, |u| 9.0 * (-40.5 * u * u).exp() / (2.0 * PI).sqrt()),
    ("epanechnikov", || 5.0_f64.sqrt(), |u| 0.75 * (1.0 - u * u)),
    ("rectangular", || 3.0_f64.sqrt(), |_| 0.5),
    ("triangular", || 6.0_f64.sqrt(), |u| 1.0 - u),
    ("biweight", || 7.0_f64.sqrt(), |u| 15.0 / 16.0 * (1.0 - u * u).powi(2)),
    ("cosine", || 1.0 / (1.0 / 3.0 - 2.0 / (PI * PI)).sqrt(), |u| (1.0 + (PI * u).cos()) / 2.0),
    ("optcosine", || 1.0 / (1.0 - 8.0 / (PI * PI)).sqrt(), |u| PI / 4.0 * (PI * u / 2.0).cos()),
];

/// Adding up each lag leaves no noise in the tails, but its time grows with the square of the grid.
const MOST_DIRECT_LAGS: usize = 512;

/// The integral of a kernel's square, by the midpoint rule.
fn roughness((_, reach, height): Kernel) -> f64 {
    const STEPS: i32 = 100_000;
    let squares = (0..STEPS).map(|step| height((f64::from(step) + 0.5) / f64::from(STEPS)).powi(2));
    2.0 * squares.sum::<f64>() / f64::from(STEPS) / reach()
}

/// A rule of thumb: `factor` times a robust spread, over the fifth root of the sample's size.
fn bandwidth(xs: &[f64], factor: f64, avoids_zero: bool) -> Result<f64> {
    if xs.len() < 2 {
        bail!("need at least 2 data points");
    } else if has_missing(xs) {
        bail!("'x' contains missing values");
    }
    let (centre, n) = (mean(xs), xs.len() as f64);
    let sd = (sum_pairs(xs, xs, &|x, _| (x - centre) * (x - centre)) / (n - 1.0)).sqrt();
    if sd.is_nan() {
        return if avoids_zero { bail!("'x' must be finite") } else { Ok(sd) };
    }
    let spreads = [sd.min(interquartile(xs, LINEAR)? / 1.34), sd, xs[0].abs()];
    Ok(factor * spreads.into_iter().find(|&spread| spread != 0.0 || !avoids_zero).unwrap_or(1.0) * n.powf(-0.2))
}

/// Silverman's rule of thumb for the bandwidth of a density estimate.
#[builtin("bw.nrd0(x)")]
fn bw_nrd0(cx: &mut Context, x: Value) -> Result<f64> {
    bandwidth(&coerced(cx, &x)?, 0.9, true)
}

/// Scott's variant of `bw.nrd0`, which is a little wider.
#[builtin("bw.nrd(x)")]
fn bw_nrd(cx: &mut Context, x: Value) -> Result<f64> {
    refuse_instants(&x, "x")?;
    bandwidth(&numbers(cx, &x)?, 1.06, false)
}

/// The estimate on an even grid. Each point first shares its weight between the two nearest places.
fn smooth(
    cx: &mut Context,
    points: &[(f64, f64)],
    places: &[f64],
    kernel: Kernel,
    bw: f64,
    is_old: bool,
) -> Result<Vec<f64>> {
    let len = places.len();
    let (step, reach) = ((places[len - 1] - places[0]) / (len - 1) as f64, kernel.1() * bw);
    // A spare bin at each end takes what falls just outside.
    let mut bins = filled(0.0, len + 2)?;
    for &(x, weight) in points {
        let place = (x - places[0]) / step + 1.0;
        if (0.0..(len + 1) as f64).contains(&place) {
            let (bin, share) = (place as usize, place - place as usize as f64);
            bins[bin] += weight * (1.0 - share);
            bins[bin + 1] += weight * share;
        }
    }

    // Before version 4.4, GNU R took the kernel's heights on a grid that is slightly too fine.
    let spacing = if is_old { step * (1.0 - 1.0 / (2 * len - 1) as f64) } else { step };
    let distances = (0..len).map(|lag| lag as f64 * spacing / reach).take_while(|&u| u < 1.0);
    let weights = Vec::from_iter(distances.map(|u| kernel.2(u) / reach));
    if weights.len() > MOST_DIRECT_LAGS {
        blur_by_transform(cx, &bins[1..=len], &weights)
    } else {
        blur(cx, &bins[1..=len], &weights)
    }
}

/// Spreads each of the `bins` to both sides, with the `weights` of each lag.
fn blur(cx: &mut Context, bins: &[f64], weights: &[f64]) -> Result<Vec<f64>> {
    let mut heights = filled(0.0, bins.len())?;
    for (lag, weight) in weights.iter().enumerate() {
        cx.poll()?;
        let weight = weight * if lag == 0 { 0.5 } else { 1.0 };

        heights[lag..].iter_mut().zip(bins).for_each(|(height, bin)| *height += weight * bin);
        heights.iter_mut().zip(&bins[lag..]).for_each(|(height, bin)| *height += weight * bin);
    }
    Ok(heights)
}

/// `blur` as a circular convolution, with as much room again so that the ends do not meet.
fn blur_by_transform(cx: &mut Context, bins: &[f64], weights: &[f64]) -> Result<Vec<f64>> {
    let len = 2 * bins.len();
    let (mut padded, mut ring) = (filled(0.0, len)?, filled(0.0, len)?);
    padded[..bins.len()].copy_from_slice(bins);
    for (lag, &weight) in weights.iter().enumerate() {
        (ring[lag], ring[(len - lag) % len]) = (weight, weight);
    }
    let heights = cx.call_base("convolve", [padded, ring].map(Value::from))?;
    // Rounding noise must not make a density negative.
    Ok(heights.cast::<f64>(cx)?[..bins.len()].iter().map(|height| height.max(0.0)).collect())
}

/// The bandwidth that the rule `name` gives.
fn by_rule(cx: &mut Context, name: &str, xs: &[f64]) -> Result<f64> {
    match name.to_lowercase().as_str() {
        _ if xs.len() < 2 => bail!("need at least 2 points to select a bandwidth automatically"),
        "nrd0" => bandwidth(xs, 0.9, true),
        "nrd" => bandwidth(xs, 1.06, false),
        rule @ ("ucv" | "bcv") => cx.call_base(&format!("bw.{rule}"), [Value::from(xs.to_vec())])?.first(),
        rule @ ("sj" | "sj-ste" | "sj-dpi") => {
            let method = Argument::named("method", rule.strip_prefix("sj-").unwrap_or("ste"));
            cx.call_base("bw.SJ", [Value::from(xs.to_vec()).into(), method])?.first()
        }
        _ => bail!("unknown bandwidth rule"),
    }
}

/// The weight of each of `xs`. If they sum to one, then so do those of the numbers that are not missing.
fn checked_weights(cx: &mut Context, xs: &[f64], weights: &Value, may_fall_short: Result<bool>) -> Result<Vec<f64>> {
    let mut weights = weights.cast::<f64>(cx)?.into_owned();
    if weights.len() != xs.len() {
        bail!("'x' and 'weights' have unequal length");
    } else if !weights.iter().all(|weight| (0.0..f64::INFINITY).contains(weight)) {
        bail!("'weights' must all be finite and not negative");
    }
    let is_one = |sum: f64| (sum - 1.0).abs() < 1.5e-8;
    let kept = sum_pairs(xs, &weights, &|x, weight| if x.is_nan() { 0.0 } else { weight });
    if is_one(weights.iter().sum()) {
        weights.iter_mut().for_each(|weight| *weight /= kept);
    } else if !may_fall_short? && !is_one(kept) {
        cx.warn("sum(weights) != 1  -- will not get true density")?;
    }
    Ok(weights)
}

/// Estimates the density that `x` came from, at `n` places, as a sum of kernels with standard deviation `bw`.
/// That is a number, or one of the rules `"nrd0"`, `"nrd"`, `"SJ"`, `"SJ-dpi"`, `"ucv"` and `"bcv"`. `window` is
/// another name for `kernel`, and `width` sets the kernel's whole width. `give.Rkern` asks only for the integral of
/// the kernel's square.
#[builtin(
    "density(x, bw = 'nrd0', adjust = 1, kernel = 'gaussian', weights = NULL, window = kernel, width, \
     give.Rkern = FALSE, subdensity = FALSE, warnWbw = var(weights) > 0, n = 512, from, to, cut = 3, ext = 4, \
     old.coords = FALSE, na.rm = FALSE, ...)",
    generic
)]
fn density(
    cx: &mut Context,
    x: Result<Value>,
    bw: Option<Value>,
    adjust: Result<f64>,
    kernel: Option<Value>,
    weights: Option<Value>,
    window: Option<Value>,
    width: Option<Value>,
    gives_roughness: bool,
    may_fall_short: Result<bool>,
    warns_of_weights: Result<Option<bool>>,
    n: Value,
    from: Result<Option<Numeric<f64>>>,
    to: Result<Option<Numeric<f64>>>,
    cut: Result<f64>,
    ext: Result<f64>,
    has_old_grid: bool,
    na_rm: Result<bool>,
    extras: LazyDots,
) -> Result<Value> {
    for extra in extras.iter() {
        cx.warn(&format!("extra argument ‘{}’ will be disregarded", extra.name.as_ref().map_or("", Str::as_str)))?;
    }
    let name = choice(kernel.or(window), &KERNELS.map(|kernel| kernel.0))?;
    let kernel = KERNELS.into_iter().find(|kernel| kernel.0 == name).unwrap_or(KERNELS[0]);
    if gives_roughness {
        return Ok(roughness(kernel).into());
    }
    let (x, adjust, from, to, cut, ext) = (x?, adjust?, from?.map(|it| it.0), to?.map(|it| it.0), cut?, ext?);
    let all = require_numeric(cx, &x, "x").and_then(|()| numbers(cx, &x))?;
    let count = all.iter().filter(|x| !x.is_nan()).count();
    if count < all.len() && !na_rm? {
        bail!("'x' contains missing values");
    }
    let is_weighted = weights.is_some();
    let weights = match weights {
        Some(weights) => checked_weights(cx, &all, &weights, may_fall_short)?,
        None => filled(1.0 / count as f64, all.len())?,
    };
    let points: Vec<_> = all.iter().copied().zip(weights).filter(|(x, _)| x.is_finite()).collect();
    let xs: Vec<_> = points.iter().map(|point| point.0).collect();
    // The width of a Gaussian counts as four standard deviations.
    let (bw, per_deviation) = match (bw, width) {
        (None, Some(width)) if width.type_of() == Type::Character || is_numeric(cx, &width)? => {
            (width, if name == "gaussian" { 4.0 } else { 2.0 * kernel.1() })
        }
        (bw, _) => (bw.unwrap_or_else(|| "nrd0".into()), 1.0),
    };
    let bw = match bw.as_string() {
        None => adjust * f64::from_value(cx, bw.clone(), "bw")? / per_deviation,
        Some(rule) => {
            if is_weighted && warns_of_weights?.unwrap_or_else(|| points.windows(2).any(|pair| pair[0].1 != pair[1].1))
            {
                cx.warn("Selecting bandwidth *not* using 'weights'")?;
            }
            adjust * by_rule(cx, rule, &xs)?
        }
    };
    let from = from.unwrap_or_else(|| xs.iter().copied().fold(f64::INFINITY, f64::min) - cut * bw);
    let to = to.unwrap_or_else(|| xs.iter().copied().fold(f64::NEG_INFINITY, f64::max) + cut * bw);
    match [("bw", bw), ("from", from), ("to", to)].iter().find(|(_, x)| !x.is_finite()) {
        Some((name, _)) => bail!("non-finite '{name}'"),
        None if bw <= 0.0 => bail!("'bw' is not positive."),
        None => {}
    }

    let (places, [low, high]) = (evenly_spaced(cx, from, to, n)?, [from - ext * bw, to + ext * bw]);
    if !(2.0 * (high - low)).is_finite() {
        bail!("'bw' is too wide");
    }
    let fine = grid(low, high, places.len().max(512).next_power_of_two())?;
    let heights = smooth(cx, &points, &fine, kernel, bw, has_old_grid)?;
    let heights = Joining { step: None, outside: [NA_REAL; 2] }.across(&fine, &heights, &places.cast(cx)?);
    let call = matched_call(cx, "density.default", &BUILTIN_DENSITY[0]);
    let data =
        call.as_call().and_then(|call| call.arguments.first()).map(|data| deparse_line(&data.value)).transpose()?;
    let fields = [
        ("x", places),
        ("y", heights),
        ("bw", bw.into()),
        ("n", Value::count(count)),
        ("old.coords", has_old_grid.into()),
        ("call", call),
        ("data.name", data.unwrap_or_default().into()),
        ("has.na", false.into()),
    ];
    Value::record(fields).with_class(&["density"])
}

/// Shows how a density was estimated, and a summary of its coordinates.
#[builtin("print.density(x, digits = NULL, ...)", invisible)]
fn print_density(cx: &mut Context, x: Value, digits: Option<Value>, dots: Dots) -> Result<Value> {
    let call = text::join(&cx.call_base("deparse", [field(&x, "call")?])?.cast::<Str>(cx)?, "");
    let (data, count) = (field(&x, "data.name")?.first::<Str>()?, field(&x, "n")?.first::<Str>()?);
    let bw = cx
        .call_base("formatC", [field(&x, "bw")?.into(), Argument::named("digits", digits.clone())])?
        .first::<Str>()?;
    cx.output(&format!("\nCall:\n\t{call}\n\nData: {data} ({count} obs.);\tBandwidth 'bw' = {bw}\n\n"))?;
    let coordinates =
        cx.call_base("cbind", [Argument::named("x", field(&x, "x")?), Argument::named("y", field(&x, "y")?)])?;
    let digits = digits.map(|digits| Argument::named("digits", digits));
    let summary = cx.call_base("summary", [coordinates])?;
    cx.call_base("print", std::iter::once(summary.into()).chain(digits).chain(dots.0)).map(|_| x)
}

builtins![bw_nrd0, bw_nrd, density, print_density];
