//! Plots of time series against time, and of the models fitted to them.

use super::pairs::in_panels;
use super::scatter::{overlay, scatter};
use crate::library::choice::choice;
use crate::library::graphics::engine::coordinates::{columns, times};
use crate::library::graphics::engine::layout::Figures;
use crate::library::graphics::parameters::fixed;
use crate::library::graphics::prelude::*;

/// Each column of `x` against its times, labelled with its name.
fn series(cx: &mut Context, x: &Value) -> Result<Vec<Coordinates>> {
    let (columns, names) = columns(cx, x)?;
    let one = |(at, column): (usize, &Value)| {
        let times = times(cx, x, column.len())?.map_or_else(|| grid(1.0, column.len() as f64, column.len()), Ok)?;
        let name = names.as_ref().map_or_else(|| format!("Series {}", at + 1).into(), |names| names[at].clone());
        Ok(Coordinates { labels: ["Time".into(), name], ..Coordinates::new(times, numbers(cx, column)?) })
    };
    columns.iter().enumerate().map(one).collect()
}

/// Draws series one above another in `nc` columns. With `yax.flip`, every other has its axis on the right.
fn stacked(cx: &mut Context, series: Vec<Coordinates>, mut options: Options) -> Result<Value> {
    let titles =
        Options::default().with("main", options.take("main")).with("xlab", options.take("xlab")).or("xlab", "Time");
    options.take("ylab");
    let wide =
        options.take("nc").map_or(Ok(if series.len() > 4 { 2 } else { 1 }), |own| own.first::<i32>())?.max(1) as usize;
    let (high, count) = (series.len().div_ceil(wide), series.len());
    let (figures, flips) = (
        Figures::even([high, wide], true)?,
        options.take("yax.flip").is_some_and(|own| own.first::<f64>().is_ok_and(|flag| flag == 1.0)),
    );
    let mut lines = |name, usual: [f64; 4]| options.take(name).map_or(Ok(usual), |given| fixed(name, &given, 0.0));
    let (margins, outer) = (lines("mar.multi", [0.0, 5.1, 0.0, 2.1])?, lines("oma.multi", [6.0, 0.0, 5.0, 0.0])?);
    let panel = options.take("panel");
    in_panels(cx, figures, margins, outer, |cx| {
        for (at, data) in series.into_iter().enumerate() {
            let (is_lowest, is_flipped) = (at + 1 == count || (at + 1) % high == 0, flips && at % 2 == 1);
            let own = options
                .clone()
                .with("xlab", "")
                .or("xaxt", if is_lowest { "s" } else { "n" })
                .or("yaxt", is_flipped.then_some("n"));
            let points = data.values.clone().map(|own| Argument::from(Value::from(own)));
            scatter(cx, data, if panel.is_some() { own.with("type", "n") } else { own }, 'l')?;
            let styles = ["col", "bg", "pch", "type"]
                .map(|name| options.get(name).map(|own| Argument::named(name, own.clone())));
            panel
                .as_ref()
                .map(|panel| cx.apply(panel, points.into_iter().chain(styles.into_iter().flatten())))
                .transpose()?;
            is_flipped.then(|| cx.call_base("axis", [Value::from(4)])).transpose()?;
        }
        Canvas::existing(cx, titles)?.titles(cx, None, true)
    })
}

/// Draws a series against time. Several go one above another, or with `plot.type = "single"` together.
#[builtin(
    "plot.ts(x, y = NULL, plot.type = c('multiple', 'single'), xy.labels = length(x) <= 150, xy.lines = xy.labels, ...)",
    invisible
)]
fn plot_ts(
    cx: &mut Context,
    x: Lazy,
    y: Option<Lazy>,
    arrangement: Option<Value>,
    is_numbered: Option<bool>,
    joins: Option<bool>,
    options: Options,
) -> Result<Value> {
    if y.is_some() {
        let data = Coordinates::written(cx, &x, y.as_ref())?;
        let is_numbered = is_numbered.unwrap_or(data.values[0].len() <= 150);
        return super::seasons::path(cx, data, options, joins.unwrap_or(is_numbered), is_numbered)
            .map(|()| Value::NULL);
    }
    let (name, all) = (label_of(&x)?, x.force(cx).and_then(|x| series(cx, &x))?);
    match choice(arrangement, &["multiple", "single"])? {
        "multiple" if all.len() > 10 => bail!("cannot plot more than 10 series as \"multiple\""),
        "multiple" if all.len() > 1 => stacked(cx, all, options.or("main", name)),
        _ => overlay(cx, all, options.or("type", "l").or("xlab", "Time").or("ylab", name), false),
    }
}

/// Draws several series together.
#[builtin("ts.plot(..., gpars = list())", invisible)]
fn ts_plot(cx: &mut Context, dots: LazyDots, parameters: Option<Value>) -> Result<Value> {
    let (named, unnamed): (Vec<_>, Vec<_>) = dots.0.into_iter().partition(|argument| argument.name.is_some());
    let (mut options, mut all, parameters) =
        (Options::read(cx, named, &[])?, Vec::new(), parameters.unwrap_or_default());
    options.0.extend(Options::listed(&parameters).0);
    for given in unnamed.iter().map(|argument| Lazy(argument.value.clone())) {
        options = options.or("ylab", (unnamed.len() == 1).then(|| label_of(&given)).transpose()?);
        all.extend(given.force(cx).and_then(|x| series(cx, &x))?);
    }
    overlay(cx, all, options.or("type", "l").or("xlab", "Time"), false)
}

/// Draws the parts that `decompose` found.
#[builtin("plot.decomposed.ts(x, ...)", invisible)]
fn plot_decomposed(cx: &mut Context, x: Value, options: Options) -> Result<Value> {
    let mut all = Vec::new();
    for (name, label) in [("x", "observed"), ("trend", "trend"), ("seasonal", "seasonal"), ("random", "random")] {
        let parts = series(cx, &field(&x, name)?)?.into_iter();
        all.extend(parts.map(|part| Coordinates { labels: [Str::EMPTY, label.into()], ..part }));
    }
    let title = format!("Decomposition of {} time series", field(&x, "type")?.first::<Str>()?);
    stacked(cx, all, options.or("main", Str::from(title)))
}

/// Draws a series above the parts that `stl` found.
#[builtin("plot.stl(x, ...)", invisible)]
fn plot_stl(cx: &mut Context, x: Value, options: Options) -> Result<Value> {
    let mut parts = series(cx, &field(&x, "time.series")?)?;
    let times = parts.first().map(|part| part.values[0].clone()).unwrap_or_default();
    let sums = (0..times.len()).map(|at| parts.iter().filter_map(|part| part.values[1].get(at)).sum::<f64>()).collect();
    parts.insert(0, Coordinates { labels: [Str::EMPTY, "data".into()], ..Coordinates::new(times, sums) });
    stacked(cx, parts, options)
}

/// Draws a series with its Holt-Winters fit, and any `predicted.values` with their limits.
#[builtin(
    "plot.HoltWinters(x, predicted.values = NA, ..., col.predicted = 2, col.intervals = 4, lty.predicted = 1, lty.intervals = 1)",
    invisible
)]
fn plot_holt_winters(
    cx: &mut Context,
    x: Value,
    predicted: Value,
    mut options: Options,
    fit_colour: Value,
    limit_colour: Value,
    fit_line: Value,
    limit_line: Value,
) -> Result<Value> {
    let mut all = series(cx, &field(&x, "x")?)?;
    all.extend(series(cx, &field(&x, "fitted")?)?.into_iter().take(1));
    if predicted.inherits("ts") {
        all.extend(series(cx, &predicted)?);
    }
    for (name, fit, limit) in [("col", fit_colour, limit_colour), ("lty", fit_line, limit_line)] {
        let each = [options.take(name).unwrap_or(1.into()), fit.clone(), fit, limit.clone(), limit];
        options = options.with(name, cx.call_base("c", each)?);
    }
    let options = options.or("type", "l").or("main", "Holt-Winters filtering");
    overlay(cx, all, options.or("xlab", "Time").or("ylab", "Observed / Fitted"), false)
}

/// Draws the standardised residuals of a fitted series, their autocorrelations, and Ljung-Box tests up to `gof.lag`.
#[builtin("tsdiag.Arima(object, gof.lag = 10, ...)", invisible, alias = "tsdiag.StructTS")]
fn diagnose(cx: &mut Context, fit: Value, most: usize, _: SpareDots) -> Result<Value> {
    let (residuals, deviation) =
        (field(&fit, "residuals")?, numbers(cx, &field(&fit, "sigma2")?)?.pop().map_or(1.0, f64::sqrt));
    let titled = |main: &'static str, ylab: &'static str| Options::default().with("main", main).with("ylab", ylab);
    in_panels(cx, Figures::even([3, 1], false)?, [5.1, 4.1, 4.1, 2.1], [0.0; 4], |cx| {
        let standard = cx.call_base("/", [residuals.clone(), deviation.into()])?;
        titled("Standardized Residuals", "").with("type", "h").pass(cx, "plot", [standard])?;
        Options::default().with("h", 0).pass(cx, "abline", [] as [Value; 0])?;
        titled("ACF of Residuals", "ACF").with("na.action", "na.pass").pass(cx, "acf", [residuals.clone()])?;
        let test = |lag| {
            field(&cx.call_base("Box.test", [residuals.clone(), Value::count(lag), "Ljung-Box".into()])?, "p.value")?
                .first()
        };
        let tails = (1..=most.min(residuals.len())).map(test).collect::<Result<Vec<f64>>>()?;
        let options =
            titled("p values for Ljung-Box statistic", "p value").with("xlab", "lag").with("ylim", vec![0.0, 1.0]);
        options.pass(cx, "plot", [Value::from(tails)])?;
        Options::default()
            .with("h", 0.05)
            .with("lty", 2)
            .with("col", "blue")
            .pass(cx, "abline", [] as [Value; 0])
            .map(drop)
    })
}

builtins![plot_ts, ts_plot, plot_decomposed, plot_stl, plot_holt_winters, diagnose];
