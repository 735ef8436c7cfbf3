//! Plots of a series by frequency, and of the kernels that smooth them.

use super::pairs::in_panels;
use super::scatter::{overlay, scatter};
use crate::library::base::rounding::round_to_significant;
use crate::library::choice::choice;
use crate::library::graphics::engine::coordinates::columns;
use crate::library::graphics::engine::layout::Figures;
use crate::library::graphics::engine::style::Dashes;
use crate::library::graphics::prelude::*;

builtins![plot_spectrum, cumulative_periodogram, plot_kernel];

/// Each column of the field `name` against the frequencies.
fn curves(cx: &mut Context, spectrum: &Value, name: &str) -> Result<Vec<Coordinates>> {
    let (frequencies, (all, _)) = (numbers(cx, &field(spectrum, "freq")?)?, columns(cx, &field(spectrum, name)?)?);
    all.iter().map(|own| Coordinates::new(frequencies.clone(), numbers(cx, own)?).paired()).collect()
}

/// A panel for the coherency or the phase of each pair of series.
fn plot_pairs(cx: &mut Context, x: &Value, is_phase: bool, options: Options) -> Result<()> {
    let (name, label, limits) = match is_phase {
        true => ("phase", "phase", vec![-std::f64::consts::PI, std::f64::consts::PI]),
        false => ("coh", "squared coherency", vec![0.0, 1.0]),
    };
    if field(x, name)?.is_null() {
        bail!("the spectrum of one series has no {label}");
    }
    let (all, options) = (curves(cx, x, name)?, options.or("ylab", label).or("ylim", limits));
    let side = (all.len() as f64).sqrt().ceil() as usize;
    let draw =
        |cx: &mut Context| all.into_iter().try_for_each(|data| scatter(cx, data, options.clone(), 'l').map(drop));
    match side {
        1 => draw(cx),
        _ => in_panels(cx, Figures::even([side; 2], false)?, [4.0, 4.0, 3.0, 1.0], [0.0; 4], draw).map(drop),
    }
}

/// Draws a spectrum, on a logarithmic scale unless `log` is `"no"` or `"dB"`. A cross shows its bandwidth and a
/// confidence interval. Of several series, `plot.type` can ask for the coherency or phase of each pair instead.
#[builtin(
    "plot.spec(x, add = FALSE, ci = 0.95, log = c('yes', 'dB', 'no'), ..., ci.col = 'blue', plot.type = c('marginal', 'coherency', 'phase'))",
    invisible
)]
fn plot_spectrum(
    cx: &mut Context,
    x: Value,
    add: bool,
    level: f64,
    scale: Option<Value>,
    options: Options,
    colour: Value,
    kind: Option<Value>,
) -> Result<Value> {
    let (scale, kind) = (choice(scale, &["yes", "dB", "no"])?, choice(kind, &["marginal", "coherency", "phase"])?);
    let title = format!("Series: {}\n{}", field(&x, "series")?.first::<Str>()?, field(&x, "method")?.first::<Str>()?);
    let labelled = |options: Options| options.or("main", title).or("xlab", "frequency");
    if kind != "marginal" {
        return plot_pairs(cx, &x, kind == "phase", labelled(options)).map(|()| x);
    }
    let mut all = curves(cx, &x, "spec")?;
    let powers = all.iter_mut().flat_map(|data| &mut data.values[1]).filter(|_| scale == "dB");
    powers.for_each(|power| *power = 10.0 * power.log10());
    let options = options.or("type", "l").or("col", Value::range(1, 1, 6)).or("lty", Value::range(1, 1, 5));
    if add {
        return overlay(cx, all, options, true).map(|_| x);
    }
    let [right, top] = [0, 1].map(|axis| extent(all.iter().flat_map(|data| &data.values[axis]))[1]);
    let bandwidth = numbers(cx, &field(&x, "bandwidth")?)?.pop();
    let options = labelled(options)
        .or("ylab", if scale == "dB" { "spectrum (dB)" } else { "spectrum" })
        .or("sub", bandwidth.map(|own| format!("bandwidth = {}", round_to_significant(own, 3.0))));
    overlay(cx, all, options.with("log", if scale == "yes" { "y" } else { "" }), false)?;
    if let Some(bandwidth) = bandwidth.filter(|_| level > 0.0 && scale != "no") {
        let tails = Value::from(vec![(1.0 + level) / 2.0, (1.0 - level) / 2.0]);
        let (df, quantiles) = (field(&x, "df")?.first::<f64>()?, cx.call_base("qchisq", [tails, field(&x, "df")?])?);
        let [high, low] = [quantiles.element(0)?.first::<f64>()?, quantiles.element(1)?.first::<f64>()?];
        let below = |ratio: f64| if scale == "dB" { top + 10.0 * ratio.log10() } else { top * ratio };
        let canvas = Canvas::existing(cx, Options::default().with("col", colour))?;
        let (pen, across) = (canvas.pens("col", canvas.par.fg)?.at(0), right - bandwidth);
        canvas.line([[across, top], [across, below(low / high)]], pen);
        canvas.line([-0.5, 0.5].map(|half| [across + half * bandwidth, below(low / df)]), pen);
    }
    Ok(x)
}

/// Draws the share of a series' variance up to each frequency, and the band that holds that of white noise 19 times
/// in 20, by Stephens's (1970) form of the Kolmogorov-Smirnov limit.
#[builtin("cpgram(ts, taper = 0.1, main = paste('Series: ', deparse1(substitute(ts))), ci.col = 'blue')", invisible)]
fn cumulative_periodogram(
    cx: &mut Context,
    x: Lazy,
    taper: Value,
    main: Option<Value>,
    colour: Value,
) -> Result<Value> {
    let (title, x) = (main.unwrap_or(format!("Series:  {}", label_of(&x)?).into()), x.force(cx)?);
    let x = cx.call_base("na.omit", [x])?;
    let settings = Options::default().with("taper", taper).with("detrend", false).with("demean", true);
    let spectrum = settings.with("fast", false).with("plot", false).pass(cx, "spec.pgram", [x])?;
    let Ok([Coordinates { values: [frequencies, powers], .. }]) = <[_; 1]>::try_from(curves(cx, &spectrum, "spec")?)
    else {
        bail!("only implemented for univariate time series");
    };
    let (sums, right) = (running_sums(powers), extent(&frequencies)[1]);
    let (root, shares) = ((sums.len() as f64).sqrt(), sums.iter().map(|sum| sum / sums[sums.len() - 1]).collect());
    let options = Options::default().with("main", title).with("xlab", "frequency").with("xaxs", "i").with("yaxs", "i");
    let mut canvas = scatter(cx, Coordinates::new([&[0.0], &*frequencies].concat(), shares), options, 's')?;
    canvas.options = Options::default().with("col", colour);
    let (pen, reach) =
        (Dashes::DASHED.apply(canvas.pens("col", canvas.par.fg)?.at(0)), 1.358 / (root + 0.12 + 0.11 / root));
    [-reach, reach].into_iter().for_each(|shift| canvas.line([[0.0, shift], [right, 1.0 + shift]], pen));
    Ok(Value::NULL)
}

/// Draws the weights of a kernel by lag.
#[builtin("plot.tskernel(x, ...)", invisible)]
fn plot_kernel(cx: &mut Context, x: Value, options: Options) -> Result<Value> {
    let half = numbers(cx, &field(&x, "coef")?)?;
    let (reach, weights) = (half.len() as f64 - 1.0, Vec::from_iter(half.iter().skip(1).rev().chain(&half).copied()));
    let options = options.or("xlab", "k").or("ylab", "W[k]").or("main", x.attribute("name"));
    scatter(cx, Coordinates::new(grid(-reach, reach, weights.len())?, weights), options, 'h').map(|_| Value::NULL)
}
