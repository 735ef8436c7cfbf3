//! How the variance of a series divides among frequencies, as Bloomfield (1976) estimates it.

use std::f64::consts::{PI, TAU};

use super::kernels::Kernel;
use super::{Real, column_names, columns, complete, drawn};
use crate::eval::FromArgument;
use crate::format::deparse_line;
use crate::library::choice::choice;
use crate::library::prelude::*;
use crate::library::stats::models::{doubles, part};
use crate::library::stats::sample::{mean, numbers};
use crate::library::stats::solve::nash::dot;
use crate::value::{Attributes, filled};

builtins![periodogram, autoregressive, spectrum, taper];

fn remove_line(xs: &mut [f64], has_slope: bool) {
    let (level, times) = (mean(xs), Vec::from_iter((0..xs.len()).map(|at| at as f64 - (xs.len() - 1) as f64 / 2.0)));
    let slope = if has_slope { dot(xs, &times) / dot(&times, &times) } else { 0.0 };
    xs.iter_mut().zip(times).for_each(|(x, time)| *x -= level + slope * time);
}

/// How many of `len` values fade at each end.
fn fading(len: usize, share: f64) -> Result<usize> {
    if (0.0..=0.5).contains(&share) {
        Ok((len as f64 * share) as usize)
    } else {
        bail!("'p' must be between 0 and 0.5")
    }
}

fn faded(mut xs: Vec<f64>, count: usize) -> Vec<f64> {
    let len = xs.len();
    for at in 0..count {
        let weight = 0.5 * (1.0 - (PI * (at as f64 + 0.5) / count as f64).cos());
        [at, len - 1 - at].into_iter().for_each(|end| xs[end] *= weight);
    }
    xs
}

/// Fades the share `p` of a series, or of each column, at each end by half a cosine.
#[builtin("spec.taper(x, p = 0.1)")]
fn taper(cx: &mut Context, x: Value, shares: Value) -> Result<Value> {
    if !x.type_of().is_vector() || x.is_factor() {
        bail!("'x' must be a vector or a matrix");
    }
    let (len, shares) = (x.matrix_dim().map_or(x.len(), |(rows, _)| rows), numbers(cx, &shares)?);
    let counts = shares.iter().map(|&share| fading(len, share)).collect::<Result<Vec<_>>>()?;
    if counts.len() != 1 && counts.len() != x.matrix_dim().map_or(1, |(_, count)| count) {
        bail!("length of 'p' must be 1 or equal the number of columns of 'x'");
    } else if counts.iter().all(|&count| count == 0) {
        return Ok(x);
    }
    let weights = counts.iter().flat_map(|&count| faded(vec![1.0; len], count)).collect();
    let cells = cx.call_base("*", [x.clone().with_attributes(Attributes::default())?, weights])?;
    cells.with_attributes(x.attributes().into_owned())
}

/// The transforms of some series, and how their products are smoothed and scaled.
struct Waves {
    each: Vec<Vec<Complex64>>,
    weights: Kernel,
    scale: f64,
}

impl Waves {
    /// One `part` of the cross-periodogram of a pair, at the frequencies above zero.
    fn product(&self, cx: &mut Context, [first, second]: [usize; 2], part: fn(Complex64) -> f64) -> Result<Vec<f64>> {
        let pairs = self.each[first].iter().zip(&self.each[second]);
        let mut raw = Vec::from_iter(pairs.map(|(a, b)| part(a * b.conj()) / self.scale));
        raw[0] = f64::midpoint(raw[1], raw[raw.len() - 1]);
        Ok(self.weights.smooth(cx, &raw, true)?[1..=raw.len() / 2].to_vec())
    }

    /// The spectrum of each series, and the squared coherency and the phase of each pair, as columns.
    fn estimates(&self, cx: &mut Context) -> Result<[Value; 3]> {
        let (count, mut coherencies, mut phases) = (self.each.len(), Vec::new(), Vec::new());
        let powers = (0..count).map(|at| self.product(cx, [at; 2], |z| z.re)).collect::<Result<Vec<_>>>()?;
        if count == 1 {
            return Ok([powers.concat().into(), Value::NULL, Value::NULL]);
        }
        for pair in (1..count).flat_map(|second| (0..second).map(move |first| [first, second])) {
            let parts = self.product(cx, pair, |z| z.re)?.into_iter().zip(self.product(cx, pair, |z| z.im)?);
            for (at, (re, im)) in parts.enumerate() {
                coherencies.push((re * re + im * im) / (powers[pair[0]][at] * powers[pair[1]][at]));
                phases.push(im.atan2(re));
            }
        }
        let rows = powers[0].len();
        let matrix = |cells: Vec<f64>| {
            let columns = cells.len() / rows;
            Value::from(cells).with_dim(&[rows, columns])
        };
        let powers = if rows == 1 { powers.concat().into() } else { matrix(powers.concat())? };
        Ok([powers, matrix(coherencies)?, matrix(phases)?])
    }
}

/// The periodogram of a series, smoothed by moving averages of the odd lengths `spans` or by a `kernel`. It is drawn
/// unless `plot` is FALSE. Several series also get the squared coherency and the phase of each pair.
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
    given_taper: Value,
    given_pad: Value,
    is_fast: bool,
    demean: Value,
    detrend: Value,
    plot: bool,
    na_action: Option<Function>,
    options: LazyDots,
) -> Result<Value> {
    let (name, x) = (deparse_line(x.expression())?, x.force(cx)?);
    let x = complete(cx, x, na_action.as_ref())?;
    let (taper, Real(pad)) =
        (f64::from_value(cx, given_taper.clone(), "taper")?, Real::from_value(cx, given_pad.clone(), "pad")?);
    let mut side = |name| cx.call_base(name, [x.clone()]).and_then(|side| columns(cx, &side));
    let ((span, all), imaginary) =
        if x.type_of() == Type::Complex { (side("Re")?, side("Im")?.1) } else { (columns(cx, &x)?, Vec::new()) };
    let smoother = match spans {
        Some(spans) if !spans.inherits("tskernel") => {
            let reaches = numbers(cx, &spans)?.iter().map(|span| (span / 2.0).floor()).collect();
            Some(cx.call_base("kernel", [Value::from("modified.daniell"), reaches])?)
        }
        spans => spans.or(given),
    };
    if span.len < 2 {
        bail!("the series must have at least two values");
    }
    let has_slope = bool::from_value(cx, detrend.clone(), "detrend")?;
    let is_centred = has_slope || bool::from_value(cx, demean.clone(), "demean")?;
    let mut len = span.len.saturating_add((span.len as f64 * pad) as usize);
    crate::value::check_room::<Complex64>(len)?;
    if is_fast {
        len = cx.call_base("nextn", [Value::from(len as f64)])?.first::<f64>()? as usize;
    }
    let mut transform = |mut xs: Vec<f64>| {
        if is_centred {
            remove_line(&mut xs, has_slope);
        }
        let mut padded = filled(0.0, len.max(span.len))?;
        padded[..span.len].copy_from_slice(&faded(xs, fading(span.len, taper)?));
        Ok(cx.call_base("fft", [Value::from(padded)])?.cast::<Complex64>(cx)?.into_owned())
    };
    let mut each = all.into_iter().map(&mut transform).collect::<Result<Vec<_>>>()?;
    for (sums, xs) in each.iter_mut().zip(imaginary) {
        sums.iter_mut().zip(transform(xs)?).for_each(|(sum, z)| *sum += Complex64::I * z);
    }
    // The mean square and the mean fourth power of the taper.
    let [second, fourth] = [1.0 - 1.25 * taper, 1.0 - 93.0 / 64.0 * taper];
    let waves = Waves {
        each,
        weights: smoother.as_ref().map_or(Ok(Kernel(vec![1.0])), Kernel::read)?,
        scale: span.len as f64 * span.frequency * second,
    };
    let ([powers, coherencies, phases], step) = (waves.estimates(cx)?, span.frequency / len as f64);
    let df = waves.weights.freedom() * second * second / fourth * span.len as f64 / len as f64;
    let method = if smoother.is_some() { "Smoothed Periodogram" } else { "Raw Periodogram" };
    let result = Value::record([
        ("freq", (0..len / 2).map(|at| step + at as f64 * step).collect()),
        ("spec", powers),
        ("coh", coherencies),
        ("phase", phases),
        ("kernel", smoother.into()),
        ("df", df.into()),
        ("bandwidth", (waves.weights.bandwidth() * step).into()),
        ("n.used", Value::count(len)),
        ("orig.n", Value::count(span.len)),
        ("series", name.into()),
        ("snames", column_names(&x)),
        ("method", method.into()),
        ("taper", given_taper),
        ("pad", given_pad),
        ("detrend", detrend),
        ("demean", demean),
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
    count: Value,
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
    if part(&fit, "x.mean").len() > 1 {
        bail!("Multivariate case not yet implemented");
    }
    let (ar, frequency) = (doubles(&part(&fit, "ar"))?, part(&fit, "frequency").first::<f64>()?);
    let cycles = cx.call_base(
        "seq.int",
        [Value::from(0.0).into(), Value::from(0.5).into(), Argument::named("length.out", count)],
    )?;
    let (cycles, level) = (doubles(&cycles)?, part(&fit, "var.pred").first::<f64>()? / frequency);
    let gain = |cycle: f64| {
        ar.iter()
            .zip(1..)
            .map(|(&weight, lag)| Complex64::from_polar(weight, TAU * cycle * f64::from(lag)))
            .sum::<Complex64>()
    };
    let powers = Value::from_iter(cycles.iter().map(|&cycle| level / (1.0 - gain(cycle)).norm_sqr()));
    let result = Value::record([
        ("freq", cycles.iter().map(|cycle| cycle * frequency).collect()),
        ("spec", if ar.is_empty() { powers } else { powers.with_dim(&[cycles.len(), 1])? }),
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
