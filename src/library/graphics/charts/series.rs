//! Plots of time series and of their autocorrelations.

use super::pairs::in_panels;
use super::scatter::{overlay, scatter};
use crate::library::choice::choice;
use crate::library::graphics::engine::coordinates::{columns, times};
use crate::library::graphics::engine::layout::Figures;
use crate::library::graphics::engine::style::Dashes;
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

/// Draws series one above another, on one axis of time.
fn stacked(cx: &mut Context, series: Vec<Coordinates>, mut options: Options) -> Result<Value> {
    let titles =
        Options::default().with("main", options.take("main")).with("xlab", options.take("xlab")).or("xlab", "Time");
    options.take("ylab");
    let (figures, count) = (Figures::even([series.len(), 1], false)?, series.len());
    in_panels(cx, figures, [0.0, 5.1, 0.0, 2.1], [6.0, 0.0, 5.0, 0.0], |cx| {
        for (at, data) in series.into_iter().enumerate() {
            scatter(
                cx,
                data,
                options.clone().with("xlab", "").or("xaxt", if at + 1 == count { "s" } else { "n" }),
                'l',
            )?;
        }
        Canvas::existing(cx, titles)?.titles(cx, None, true)
    })
}

/// Draws a series against time. Several go one above another, or with `plot.type = "single"` together.
#[builtin("plot.ts(x, y = NULL, plot.type = c('multiple', 'single'), ...)", invisible)]
fn plot_ts(cx: &mut Context, x: Lazy, y: Option<Lazy>, arrangement: Option<Value>, options: Options) -> Result<Value> {
    if y.is_some() {
        let data = Coordinates::written(cx, &x, y.as_ref())?;
        return scatter(cx, data, options, 'p').map(|_| Value::NULL);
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

/// Draws autocorrelations by lag, with the band that holds a share `ci` of those of white noise.
#[builtin("plot.acf(x, ci = 0.95, ..., ci.col = 'blue')", invisible)]
fn plot_acf(cx: &mut Context, x: Value, level: f64, options: Options, colour: Value) -> Result<Value> {
    let (kind, count) = (field(&x, "type")?.first::<Str>()?, field(&x, "n.used")?.first::<f64>()?);
    let data = Coordinates::new(numbers(cx, &field(&x, "lag")?)?, numbers(cx, &field(&x, "acf")?)?).paired()?;
    let bound = cx.call_base("qnorm", [Value::from((1.0 + level) / 2.0)])?.first::<f64>()? / count.sqrt();
    let bounds = if level > 0.0 && kind != *"covariance" { vec![-bound, bound] } else { Vec::new() };
    let label = match kind.as_str() {
        "partial" => "Partial ACF",
        "covariance" => "ACF (cov)",
        _ => "ACF",
    };
    let title = Str::from(format!("Series  {}", field(&x, "series")?.first::<Str>()?));
    let options = options.or("ylim", extent(data.values[1].iter().chain(&bounds)).to_vec()).or("main", title);
    let canvas = scatter(cx, data, options.or("xlab", "Lag").or("ylab", label), 'h')?;
    let colour = Cycle::new(canvas.palette.read(&colour)?, Colour::NONE)[0];
    canvas.rule(1, 0.0, canvas.plain_pen());
    bounds.into_iter().for_each(|bound| canvas.rule(1, bound, canvas.par.pen(colour, 1.0, Dashes::DASHED)));
    Ok(Value::NULL)
}

builtins![plot_ts, ts_plot, plot_decomposed, plot_acf];
