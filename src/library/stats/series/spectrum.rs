//! How the variance of a series divides among frequencies, as Bloomfield (1976) estimates it.

use std::f64::consts::{PI, TAU};

use super::kernels::{Kernel, kernel};
use super::{drawn, observations};
use crate::format::deparse_line;
use crate::library::choice::choice;
use crate::library::prelude::*;
use crate::library::stats::models::{doubles, part};
use crate::library::stats::sample::{grid, mean};
use crate::library::stats::solve::nash::dot;
use crate::value::filled;

builtins![periodogram, autoregressive, spectrum, taper];

fn remove_line(xs: &mut [f64], has_slope: bool) {
    let (level, times) = (mean(xs), Vec::from_iter((0..xs.len()).map(|at| at as f64 - (xs.len() - 1) as f64 / 2.0)));
    let slope = if has_slope { dot(xs, &times) / dot(&times, &times) } else { 0.0 };
    xs.iter_mut().zip(times).for_each(|(x, time)| *x -= level + slope * time);
}

fn fade(xs: &mut [f64], share: f64) -> Result<()> {
    if !(0.0..=0.5).contains(&share) {
        bail!("'p' must be between 0 and 0.5");
    }
    let (len, count) = (xs.len(), (xs.len() as f64 * share) as usize);
    for at in 0..count {
        let weight = 0.5 * (1.0 - (PI * (at as f64 + 0.5) / count as f64).cos());
        [at, len - 1 - at].into_iter().for_each(|end| xs[end] *= weight);
    }
    Ok(())
}

/// Fades the share `p` of a series at each end by half a cosine.
#[builtin("spec.taper(x, p = 0.1)")]
fn taper(x: Value, share: f64) -> Result<Value> {
    let (mut xs, rows) = (doubles(&x)?, super::Span::of(&x)?.len);
    xs.chunks_mut(rows.max(1)).try_for_each(|column| fade(column, share))?;
    Value::from(xs).with_attributes(x.attributes().into_owned())
}

/// The periodogram of a series, smoothed by moving averages of the odd lengths `spans` or by a `kernel`. It is drawn
/// unless `plot` is FALSE.
///
/// ```r
/// s <- spec.pgram(nottem, plot = FALSE)
/// s$freq[which.max(s$spec)]
/// #> [1] 1
/// ```
#[builtin(
    "spec.pgram(x, spans = NULL, kernel = NULL, taper = 0.1, pad = 0, fast = TRUE, demean = FALSE, detrend = TRUE, plot = TRUE, na.action = na.fail, ...)",
    transparent
)]
fn periodogram(
    cx: &mut Context,
    x: Lazy,
    spans: Option<Value>,
    given: Option<Value>,
    taper: f64,
    pad: f64,
    is_fast: bool,
    demean: bool,
    detrend: bool,
    plot: bool,
    na_action: Option<Function>,
    options: LazyDots,
) -> Result<Value> {
    let (name, x) = (deparse_line(x.expression())?, x.force(cx)?);
    let (span, mut xs) = observations(cx, x, na_action.as_ref())?;
    let smoother = match spans {
        Some(spans) if !spans.inherits("tskernel") => {
            let reaches = doubles(&spans)?.iter().map(|span| (span / 2.0).floor()).collect();
            Some(kernel(cx, "modified.daniell".into(), reaches, Unsupported, Str::EMPTY)?)
        }
        spans => spans.or(given),
    };
    if xs.len() < 2 {
        bail!("the series must have at least two values");
    } else if detrend || demean {
        remove_line(&mut xs, detrend);
    }
    fade(&mut xs, taper)?;
    let mut padded = filled(0.0, xs.len().saturating_add((xs.len() as f64 * pad) as usize))?;
    if is_fast {
        padded.resize(cx.call_base("nextn", [Value::count(padded.len())])?.first::<f64>()? as usize, 0.0);
    }
    padded[..xs.len()].copy_from_slice(&xs);

    // The mean square and the mean fourth power of the taper.
    let (len, [second, fourth]) = (padded.len(), [1.0 - 1.25 * taper, 1.0 - 93.0 / 64.0 * taper]);
    let (waves, scale) = (cx.call_base("fft", [Value::from(padded)])?, xs.len() as f64 * span.frequency * second);
    let mut powers = Vec::from_iter(waves.cast::<Complex64>(cx)?.iter().map(|wave| wave.norm_sqr() / scale));
    powers[0] = f64::midpoint(powers[1], powers[len - 1]);
    let weights = smoother.as_ref().map_or(Ok(Kernel(vec![1.0])), Kernel::read)?;
    let (powers, step) = (weights.smooth(cx, &powers, true)?, span.frequency / len as f64);
    let spread = weights
        .0
        .iter()
        .enumerate()
        .map(|(at, weight)| weight * (1.0 / 12.0 + at.abs_diff(weights.reach()).pow(2) as f64));
    let df = 2.0 / dot(&weights.0, &weights.0) * second * second / fourth * xs.len() as f64 / len as f64;
    let method = if smoother.is_some() { "Smoothed Periodogram" } else { "Raw Periodogram" };
    let result = Value::record([
        ("freq", (0..len / 2).map(|at| step + at as f64 * step).collect()),
        ("spec", powers[1..=len / 2].to_vec().into()),
        ("coh", Value::NULL),
        ("phase", Value::NULL),
        ("kernel", smoother.into()),
        ("df", df.into()),
        ("bandwidth", (spread.sum::<f64>().sqrt() * step).into()),
        ("n.used", Value::count(len)),
        ("orig.n", Value::count(xs.len())),
        ("series", name.into()),
        ("snames", Value::NULL),
        ("method", method.into()),
        ("taper", taper.into()),
        ("pad", pad.into()),
        ("detrend", detrend.into()),
        ("demean", demean.into()),
    ]);
    drawn(cx, result.with_class(&["spec"])?, plot.then_some(options))
}

/// The spectrum of an autoregression, which is fitted to `x` unless `x` is one.
#[builtin(
    "spec.ar(x, n.freq = 500, order = NULL, plot = TRUE, na.action = na.fail, method = 'yule-walker', ...)",
    transparent
)]
fn autoregressive(
    cx: &mut Context,
    x: Lazy,
    count: usize,
    order: Value,
    plot: bool,
    na_action: Option<Value>,
    method: Value,
    options: LazyDots,
) -> Result<Value> {
    let (name, mut fit) = (deparse_line(x.expression())?, x.force(cx)?);
    if !fit.inherits("ar") {
        fit = cx.call_base(
            "ar",
            [fit, order.is_null().into(), order, method, na_action.unwrap_or(Value::MISSING), name.into()],
        )?;
    }
    let (ar, frequency) = (doubles(&part(&fit, "ar"))?, part(&fit, "frequency").first::<f64>()?);
    let (cycles, level) = (grid(0.0, 0.5, count)?, part(&fit, "var.pred").first::<f64>()? / frequency);
    let gain = |cycle: f64| {
        ar.iter()
            .zip(1..)
            .map(|(&weight, lag)| Complex64::from_polar(weight, TAU * cycle * f64::from(lag)))
            .sum::<Complex64>()
    };
    let result = Value::record([
        ("freq", cycles.iter().map(|cycle| cycle * frequency).collect()),
        (
            "spec",
            Value::from_iter(cycles.iter().map(|&cycle| level / (1.0 - gain(cycle)).norm_sqr()))
                .with_dim(&[count, 1])?,
        ),
        ("coh", Value::NULL),
        ("phase", Value::NULL),
        ("n.used", Value::NULL),
        ("series", part(&fit, "series")),
        ("method", format!("AR ({}) spectrum ", ar.len()).into()),
    ]);
    drawn(cx, result.with_class(&["spec"])?, plot.then_some(options))
}

/// The spectrum of a series, by `spec.pgram` or by `spec.ar`.
#[builtin("spectrum(x, ..., method = c('pgram', 'ar'))", transparent)]
fn spectrum(cx: &mut Context, x: Value, dots: LazyDots, method: Option<Value>) -> Result<Value> {
    let function = format!("spec.{}", choice(method, &["pgram", "ar"])?);
    let named_x = Value::forced(Value::symbol("x"), x);
    cx.call_base(&function, [named_x.into()].into_iter().chain(dots.0))
}
