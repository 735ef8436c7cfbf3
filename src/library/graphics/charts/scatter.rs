//! `plot` of points, of several series at once, and the empty plot.

use crate::library::graphics::drawing::axes::Axis;
use crate::library::graphics::engine::coordinates::columns;
use crate::library::graphics::prelude::*;

/// Draws a whole chart of `data`, in the call's `type` or else in `usual`.
pub fn scatter(cx: &mut Context, mut data: Coordinates, options: Options, usual: char) -> Result<Canvas> {
    data.omit_for(cx, options.logarithmic()?)?;
    let canvas = Canvas::chart(cx, data.titling(options), false, data.extents())?;
    canvas.series(cx, &data, usual)?;
    finish_for(cx, &canvas, &data.sources).map(|()| canvas)
}

fn finish_for(cx: &mut Context, canvas: &Canvas, [x, y]: &[Value; 2]) -> Result<()> {
    let axes = [Axis::suiting(cx, canvas, Side::Bottom, x)?, Axis::suiting(cx, canvas, Side::Left, y)?];
    canvas.finish(cx, axes, true)
}

/// Starts a plot of points, or of a function. `type` is `"p"` for points, `"l"` for a line, `"b"` or `"o"` for both,
/// `"h"` for spikes, `"s"` for steps and `"n"` for nothing. Any parameter of `par` may be given, and `main`, `sub`,
/// `xlab`, `ylab`, `xlim`, `ylim`, `log`, `asp`, `axes`, `frame.plot`, `panel.first` and `panel.last`.
///
/// ```r
/// pdf(NULL)
/// plot(1:10, (1:10)^2, type = "b", main = "Squares")
/// par("usr")
/// #> [1]   0.64  10.36  -2.96 103.96
/// ```
#[builtin("plot(x, y = NULL, ...)", generic, invisible)]
fn plot(cx: &mut Context, x: Lazy, y: Option<Lazy>, dots: LazyDots) -> Result<Value> {
    if x.force(cx)?.is_function() {
        let from = y.map(|y| Argument::named("y", y.0));
        return cx.call_base("plot.function", [x.0.into()].into_iter().chain(from).chain(dots.0));
    }
    let data = Coordinates::written(cx, &x, y.as_ref())?;
    let options = Options::read(cx, dots.0, &["type", "xlim", "ylim", "log", "main", "sub", "xlab", "ylab"])?;
    scatter(cx, data, options, 'p').map(|_| Value::NULL)
}

/// Starts an empty plot.
#[builtin("plot.new()", invisible, alias = "frame")]
fn plot_new(cx: &mut Context) -> Result<Value> {
    Canvas::open(cx, Options::default())?.advance(cx).map(|()| Value::NULL)
}

/// Sets the ranges that the plot shows.
#[builtin("plot.window(xlim, ylim, log = '', asp = NA, ...)", invisible)]
fn plot_window(cx: &mut Context, xlim: Value, ylim: Value, log: Value, asp: Value, options: Options) -> Result<Value> {
    let options = options.with("xlim", xlim).with("ylim", ylim).with("log", log).with("asp", asp);
    Canvas::open(cx, options)?.window(cx, [[NA_REAL; 2]; 2]).map(|()| Value::NULL)
}

/// The points that `plot` would make of its first two arguments.
#[builtin("xy.coords(x, y = NULL, xlab = NULL, ylab = NULL, log = NULL, recycle = FALSE)")]
fn xy_coords(
    cx: &mut Context,
    x: Value,
    y: Option<Value>,
    xlab: Option<Str>,
    ylab: Option<Str>,
    log: Value,
    recycle: bool,
) -> Result<Value> {
    let data = Coordinates::gather(cx, &x, y.as_ref(), [xlab.unwrap_or_default(), ylab.unwrap_or_default()])?;
    let mut data = if recycle { data.recycled()? } else { data.paired()? };
    data.omit_for(cx, Options::default().with("log", log).logarithmic()?)?;
    let ([x, y], [xlab, ylab]) = (data.values, data.labels.map(|label| (!label.is_empty()).then_some(label).into()));
    Ok(Value::record([("x", x.into()), ("y", y.into()), ("xlab", xlab), ("ylab", ylab)]))
}

/// Adds the points of `xy.coords` to the plot, in the way that `type` says.
#[builtin("plot.xy(xy, type, ...)", invisible)]
fn plot_xy(cx: &mut Context, points: Value, kind: Value, options: Options) -> Result<Value> {
    let data = Coordinates::read(cx, &points, None)?;
    Canvas::existing(cx, options.with("type", kind))?.series(cx, &data, 'p').map(|()| Value::NULL)
}

/// The range of `x`, widened at each end by the share `f` of it.
#[builtin("extendrange(x, r = range(x, na.rm = TRUE), f = 0.05)")]
fn extendrange(cx: &mut Context, x: Option<Value>, range: Option<Value>, shares: Value) -> Result<Vec<f64>> {
    let [low, high] = extent(&numbers(cx, &range.or(x).ok_or_else(|| Error::missing_argument("x"))?)?);
    let shares = Cycle::new(numbers(cx, &shares)?, NA_REAL);
    Ok(vec![low - shares[0] * (high - low), high + shares[1] * (high - low)])
}

/// Draws each of `series` with its own turn of the call's types, colours, lines and symbols.
pub fn overlay(cx: &mut Context, mut series: Vec<Coordinates>, options: Options, add: bool) -> Result<Value> {
    for data in &mut series {
        data.omit_for(cx, options.logarithmic()?)?;
    }
    // One string of several characters gives one to each series.
    let options = ["type", "pch"].into_iter().fold(options, |options, name| {
        match options
            .get(name)
            .and_then(Value::as_string)
            .filter(|text| !text.is_na() && !text.starts_with("line"))
            .cloned()
        {
            Some(text) => options.with(name, Value::strings(text.chars().map(String::from))),
            None => options,
        }
    });
    let limits = [0, 1].map(|axis| extent(series.iter().flat_map(|data| &data.values[axis])));
    let canvas = Canvas::chart(cx, options, add, limits)?;
    let styles = canvas.options.dealt(&["type", "lty", "lwd", "pch", "col", "cex", "bg"], series.len())?;
    for (data, style) in series.iter().zip(styles) {
        cx.poll()?;
        canvas.with(style).series(cx, data, 'p')?;
    }
    if let Some(first) = series.first().filter(|_| !add) {
        finish_for(cx, &canvas, &first.sources)?;
    }
    Ok(Value::NULL)
}

/// Plots each column of `y` against the one of `x`, each in its own colour, line type and symbol.
#[builtin("matplot(x, y, type = 'p', ..., add = FALSE)", invisible)]
fn matplot(
    cx: &mut Context,
    x: Option<Lazy>,
    y: Option<Lazy>,
    kind: Value,
    options: Options,
    add: bool,
) -> Result<Value> {
    let (x, y) = match (x, y) {
        (x, Some(y)) => (x, y),
        (Some(y), None) => (None, y),
        (None, None) => bail!("must specify at least one of 'x' and 'y'"),
    };
    let options = options.or("xlab", x.as_ref().map(label_of).transpose()?).or("ylab", label_of(&y)?);
    let (ys, _) = y.force(cx).and_then(|y| columns(cx, &y))?;
    let rows = ys.first().map_or(0, Value::len);
    let (xs, _) = x.map_or(Ok(Value::range(1, 1, rows)), |x| x.force(cx)).and_then(|x| columns(cx, &x))?;
    if xs.len() > 1 && ys.len() > 1 && xs.len() != ys.len() {
        bail!("'x' and 'y' must have only 1 or the same number of columns");
    }
    let pairs = xs.iter().cycle().zip(ys.iter().cycle()).take(xs.len().max(ys.len()));
    let series =
        pairs.map(|(x, y)| Coordinates::gather(cx, x, Some(y), Default::default())).collect::<Result<Vec<_>>>()?;
    if series.iter().any(|data| data.values[0].len() != data.values[1].len()) {
        bail!("'x' and 'y' must have same number of rows");
    }
    let letters = String::from_iter(('1'..='9').chain(['0']).chain('a'..='z').chain('A'..='Z'));
    let options = options.with("type", kind).or("lty", Value::range(1, 1, 5)).or("col", Value::range(1, 1, 6));
    overlay(cx, series, options.or("pch", letters.as_str()), add)
}

/// Adds a line for each column, as `matplot` draws them.
#[builtin("matlines(x, y, type = 'l', ...)", invisible)]
fn matlines(cx: &mut Context, x: Value, y: Option<Value>, kind: Value, options: Options) -> Result<Value> {
    options.with("type", kind).with("add", true).pass(cx, "matplot", [x].into_iter().chain(y))
}

/// Adds points for each column, as `matplot` draws them.
#[builtin("matpoints(x, y, type = 'p', ...)", invisible)]
fn matpoints(cx: &mut Context, x: Value, y: Option<Value>, kind: Value, options: Options) -> Result<Value> {
    matlines(cx, x, y, kind, options)
}

/// Adds points and a `lowess` curve through them.
#[builtin("panel.smooth(x, y, ..., col.smooth = 2, span = 2/3, iter = 3)", invisible)]
fn panel_smooth(
    cx: &mut Context,
    x: Value,
    y: Value,
    options: Options,
    colour: Value,
    span: Option<f64>,
    iter: Value,
) -> Result<Value> {
    let (data, canvas) = (Coordinates::read(cx, &x, Some(&y))?, Canvas::existing(cx, options)?);
    canvas.series(cx, &data, 'p')?;
    let finite = data.points().filter(|point| point.iter().all(|value| value.is_finite()));
    let [x, y] = [0, 1].map(|axis| Value::from_iter(finite.clone().map(|point| point[axis])));
    if !x.is_empty() {
        let curve = cx.call_base("lowess", [x, y, span.unwrap_or(2.0 / 3.0).into(), iter])?;
        let curve = Coordinates::read(cx, &curve, None)?;
        canvas.with(canvas.options.clone().with("col", colour).with("type", "l")).series(cx, &curve, 'l')?;
    }
    Ok(Value::NULL)
}

/// Plots points with a `loess` curve through them, which is drawn with the parameters in `lpars`.
#[builtin(
    "scatter.smooth(x, y = NULL, span = 2/3, degree = 1, family = 'symmetric', evaluation = 50, ..., lpars = NULL)",
    invisible
)]
fn scatter_smooth(
    cx: &mut Context,
    x: Lazy,
    y: Option<Lazy>,
    span: Option<f64>,
    degree: Value,
    family: Value,
    count: Value,
    options: Options,
    line: Value,
) -> Result<Value> {
    let data = Coordinates::written(cx, &x, y.as_ref())?;
    let settings = [span.unwrap_or(2.0 / 3.0).into(), degree, family, count];
    let curve = cx.call_base("loess.smooth", data.values.clone().map(Value::from).into_iter().chain(settings))?;
    let range = extent(data.values[1].iter().chain(&numbers(cx, &field(&curve, "y")?)?));
    scatter(cx, data, options.or("ylim", range.to_vec()), 'p')?;
    Options::listed(&line).pass(cx, "lines", [curve])
}

builtins![
    scatter_smooth,
    plot,
    plot_new,
    plot_window,
    xy_coords,
    plot_xy,
    extendrange,
    matplot,
    matlines,
    matpoints,
    panel_smooth
];
