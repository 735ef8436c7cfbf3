//! Seasons and trend by local regression (Cleveland, Cleveland, McRae and Terpenning, 1990).

use super::observations;
use super::seasons::seasonal_means;
use crate::library::base::arrays::{Axis, array};
use crate::library::prelude::*;
use crate::library::stats::curves::lowess::{line_height, taper, trust_after};
use crate::library::stats::results::{field, matched_call};

builtins![stl, print, summary];

/// Local regression on evenly spaced values.
#[derive(Clone, Copy)]
struct Smoother {
    window: usize,
    degree: usize,
    /// Only every so many values are fitted, and lines join them.
    jump: usize,
}

impl Smoother {
    fn new(name: char, window: usize, degree: usize, jump: Option<usize>) -> Result<Smoother> {
        if degree > 1 {
            bail!("'{name}.degree' must be 0 or 1");
        }
        Ok(Smoother { window, degree, jump: jump.unwrap_or(window.div_ceil(10)) })
    }

    /// The fit at a position, which may be just outside the values.
    fn at(self, ys: &[f64], trust: &[f64], centre: f64) -> Option<f64> {
        let window = self.window.max(3) | 1;
        let len = window.min(ys.len());
        let first = (centre as usize).saturating_sub(window / 2).min(ys.len() - len);
        let radius = (centre - first as f64).max((first + len - 1) as f64 - centre) + ((window - len) / 2) as f64;
        let point = |at: usize| [at as f64, ys[at], trust[at] * taper((at as f64 - centre).abs() / radius, 3)];
        let span = if self.degree == 0 { f64::INFINITY } else { (ys.len() - 1) as f64 };
        line_height((first..first + len).map(point), centre, span)
    }

    fn smooth(self, cx: &mut Context, ys: &[f64], trust: &[f64]) -> Result<Vec<f64>> {
        let mut fitted = Vec::<f64>::with_capacity(ys.len());
        for at in (0..ys.len() - 1).step_by(self.jump.max(1)).chain([ys.len() - 1]) {
            cx.poll()?;
            let (fit, gap) = (self.at(ys, trust, at as f64).unwrap_or(ys[at]), at + 1 - fitted.len());
            let before = fitted.last().copied().unwrap_or(fit);
            fitted.extend((1..gap).map(|step| before + (fit - before) / gap as f64 * step as f64).chain([fit]));
        }
        Ok(fitted)
    }

    /// Smooths the values of each season apart, and carries them one period further at each end.
    fn by_season(self, cx: &mut Context, ys: &[f64], trust: &[f64], period: usize) -> Result<Vec<f64>> {
        let mut cycles = vec![0.0; ys.len() + 2 * period];
        for season in 0..period {
            let [ys, trust] = [ys, trust].map(|all| Vec::from_iter(all[season..].iter().step_by(period).copied()));
            let middle = self.smooth(cx, &ys, &trust)?;
            let before = self.at(&ys, &trust, -1.0).unwrap_or(middle[0]);
            let after = self.at(&ys, &trust, ys.len() as f64).unwrap_or(middle[ys.len() - 1]);
            let fits = [before].into_iter().chain(middle).chain([after]);
            cycles[season..].iter_mut().step_by(period).zip(fits).for_each(|(slot, fit)| *slot = fit);
        }
        Ok(cycles)
    }
}

fn moving_average(xs: Vec<f64>, len: usize) -> Vec<f64> {
    let mut sum: f64 = xs[..len - 1].iter().sum();
    let next = |window: &[f64]| {
        let whole = sum + window[len - 1];
        sum = whole - window[0];
        whole / len as f64
    };
    xs.windows(len).map(next).collect()
}

fn less(xs: &[f64], ys: &[f64]) -> Vec<f64> {
    xs.iter().zip(ys).map(|(x, y)| x - y).collect()
}

/// Splits a series into seasons, a trend and a remainder. `s.window` is `"periodic"`, or the odd number of periods
/// over which seasons are smoothed. `robust` gives outliers less weight.
///
/// ```r
/// round(stl(nottem, "periodic")$time.series[1, ], 2)
/// #>  seasonal     trend remainder
/// #>     -9.35     49.68      0.27
/// ```
#[builtin(
    "stl(x, s.window, s.degree = 0, t.window = NULL, t.degree = 1, l.window = NULL, l.degree = t.degree, s.jump = ceiling(s.window / 10), t.jump = ceiling(t.window / 10), l.jump = ceiling(l.window / 10), robust = FALSE, inner = if (robust) 1 else 2, outer = if (robust) 15 else 0, na.action = na.fail)"
)]
fn stl(
    cx: &mut Context,
    x: Value,
    s_window: Value,
    s_degree: usize,
    t_window: Option<usize>,
    t_degree: usize,
    l_window: Option<usize>,
    l_degree: Option<usize>,
    s_jump: Option<usize>,
    t_jump: Option<usize>,
    l_jump: Option<usize>,
    robust: bool,
    inner: Option<usize>,
    outer: Option<usize>,
    na_action: Option<Function>,
) -> Result<Value> {
    let (call, (span, xs)) = (matched_call(cx, "stl", &BUILTIN_STL[0]), observations(cx, x, na_action.as_ref())?);
    let (period, is_periodic) = (span.frequency as usize, s_window.as_string().is_some());
    if period < 2 || xs.len() as f64 <= 2.0 * span.frequency {
        bail!("series is not periodic or has less than two periods");
    }
    let seasons = match s_window.as_string() {
        Some(name) if !name.is_empty() && "periodic".starts_with(name.as_str()) => {
            Smoother::new('s', 10 * xs.len() + 1, 0, s_jump)?
        }
        Some(_) => bail!("unknown string value for s.window"),
        None => Smoother::new('s', s_window.first::<f64>()?.min(1e9) as usize, s_degree, s_jump)?,
    };
    let usual = (1.5 * span.frequency / (1.0 - 1.5 / seasons.window as f64)).ceil() as usize | 1;
    let trends = Smoother::new('t', t_window.unwrap_or(usual), t_degree, t_jump)?;
    let drifts = Smoother::new(
        'l',
        l_window.unwrap_or(span.frequency.round() as usize | 1),
        l_degree.unwrap_or(t_degree),
        l_jump,
    )?;
    let [inner, outer] = [inner.unwrap_or(if robust { 1 } else { 2 }), outer.unwrap_or(if robust { 15 } else { 0 })];

    let [mut seasonal, mut trend, mut trust, equal] = [0.0, 0.0, 1.0, 1.0].map(|start| vec![start; xs.len()]);
    for round in 0..=outer {
        cx.poll()?;
        if round > 0 {
            trust = trust_after(&Vec::from_iter(less(&less(&xs, &trend), &seasonal).into_iter().map(f64::abs)))?;
        }
        for _ in 0..inner {
            let cycles = seasons.by_season(cx, &less(&xs, &trend), &trust, period)?;
            let drift =
                drifts.smooth(cx, &[period, period, 3].into_iter().fold(cycles.clone(), moving_average), &equal)?;
            seasonal = less(&cycles[period..], &drift);
            trend = trends.smooth(cx, &less(&xs, &seasonal), &trust)?;
        }
    }
    if is_periodic {
        seasonal = seasonal_means(&seasonal, period).into_iter().cycle().take(xs.len()).collect();
    }

    let (remainder, titles) = (less(&less(&xs, &seasonal), &trend), ["seasonal", "trend", "remainder"].map(Str::new));
    let parts =
        array([seasonal, trend, remainder].concat(), &[Axis::plain(xs.len()), Axis::labelled(3, Some(&titles))])?;
    let of_each = |setting: fn(Smoother) -> usize| {
        Value::from(Vec::from([seasons, trends, drifts].map(|own| setting(own) as f64)))
            .with_names(Some(["s", "t", "l"].map(Str::new)))
    };
    Value::record([
        ("time.series", span.mark(parts)?),
        ("weights", trust.into()),
        ("call", call),
        ("win", of_each(|own| own.window)),
        ("deg", of_each(|own| own.degree).coerce(Type::Integer, cx)?),
        ("jump", of_each(|own| own.jump)),
        ("inner", Value::count(inner)),
        ("outer", Value::count(outer)),
    ])
    .with_class(&["stl"])
}

fn begin(cx: &mut Context, x: &Value, title: &str) -> Result<()> {
    let call = crate::format::deparse(&field(x, "call")?, &Default::default())?.join("\n");
    cx.output(&format!(" Call:\n {call}\n\n{title}\n"))
}

/// Prints the parts that `stl` found.
#[builtin("print.stl(x, ...)", invisible)]
fn print(cx: &mut Context, x: Value, dots: Dots) -> Result<Value> {
    begin(cx, &x, "Components")?;
    cx.call_base("print", [field(&x, "time.series")?.into()].into_iter().chain(dots.0)).map(|_| x)
}

/// Prints how large the parts that `stl` found are, and its settings.
#[builtin("summary.stl(object, digits = getOption('digits'), ...)", invisible)]
fn summary(cx: &mut Context, x: Value, digits: Option<f64>, _: SpareDots) -> Result<Value> {
    let (parts, digits) = (super::values(&field(&x, "time.series")?)?, digits.unwrap_or(cx.notation().digits as f64));
    let with_digits = |x: Value, digits: f64| [Argument::from(x), Argument::named("digits", digits)];
    begin(cx, &x, " Time.series components:")?;
    let ranges = cx.call_base("summary", [parts.clone()])?;
    cx.call_base("print", [ranges])?;

    let whole = cx.call_base("rowSums", [parts.clone()])?;
    let all = cx.call_base("cbind", [parts, whole])?;
    let spreads = cx.call_base("apply", [all, 2.into(), "IQR".into()])?;
    let percent = cx.call_base("/", [spreads.clone(), (spreads.element(3)?.first::<f64>()? / 100.0).into()])?;
    let percent = cx.call_base("round", [percent, 1.into()])?;
    let rows =
        [cx.call_base("format", with_digits(spreads, (digits - 3.0).max(2.0)))?, cx.call_base("format", [percent])?];
    let titles = [Value::strings(["", "   %"]), Value::strings(["STL.seasonal", "STL.trend", "STL.remainder", "data"])];
    let table = cx.call_base("rbind", rows)?.with_attribute("dimnames", Value::list(titles.into()))?;
    cx.output(" IQR:\n")?;
    cx.call_base("print", [table.into(), Argument::named("quote", false)])?;

    let weights = field(&x, "weights")?;
    if weights.cast::<f64>(cx)?.iter().all(|&weight| weight == 1.0) {
        cx.output("\n Weights: all == 1\n")?;
    } else {
        let ranges = cx.call_base("summary", with_digits(weights, digits))?;
        cx.output("\n Weights:\n")?;
        cx.call_base("print", [ranges])?;
    }
    let settings = crate::value::index::subset(&x, &[vec![-1, -2, -3].into()], true)?;
    cx.output("\n Other components: ")?;
    cx.call_base("str", [settings.with_attribute("class", Value::NULL)?.into(), Argument::named("give.attr", false)])
        .map(|_| x)
}
