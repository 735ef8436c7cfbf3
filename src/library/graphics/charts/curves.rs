//! Plots of functions: smooth ones, densities and steps.

use super::scatter::scatter;
use crate::format::deparse_line;
use crate::library::graphics::colour::GREY;
use crate::library::graphics::engine::style::Dashes;
use crate::library::graphics::prelude::*;

/// Draws `function` of `count` values between `ends`. Those that are not given come from `xlim` or the last plot.
fn draw_function(
    cx: &mut Context,
    ends: [Option<f64>; 2],
    count: usize,
    add: Logical,
    options: Options,
    function: impl FnOnce(&mut Context, Value) -> Result<Value>,
) -> Result<Value> {
    let last = Canvas::open(cx, Options::default())?;
    let add = add.get().unwrap_or(last.device.borrow().has_plot);
    let (scale, limits) = (last.view.scales[0], options.numbers("xlim", NA_REAL)?);
    let room = if last.par.xaxs == 'r' { 1.0 / 27.0 } else { 0.0 };
    let usual = match *limits.values() {
        [from, to] => [from, to],
        _ if add => {
            let ([from, to], unlog) = (scale.edges, |edge: f64| if scale.is_log { 10_f64.powf(edge) } else { edge });
            [from + room * (to - from), to - room * (to - from)].map(unlog)
        }
        _ => [0.0, 1.0],
    };
    let [from, to] = [0, 1].map(|end| ends[end].unwrap_or(usual[end]));
    let ends = [from, to].map(Value::from);
    let x: Value = match options.logarithmic()?[0] || (add && scale.is_log) {
        true if from <= 0.0 || to <= 0.0 => bail!("'from' and 'to' must be > 0 with log=\"x\""),
        true => grid(from.ln(), to.ln(), count)?.into_iter().map(f64::exp).collect(),
        false => Options::default().with("length.out", Value::count(count)).pass(cx, "seq.int", ends)?,
    };
    let y = function(cx, x.clone())?;
    if y.len() != count {
        bail!("'expr' did not evaluate to an object of length 'n'");
    }
    let data = Coordinates::new(numbers(cx, &x)?, numbers(cx, &y)?);
    if add {
        Canvas::existing(cx, options)?.series(cx, &data, 'l')?
    } else {
        drop(scatter(cx, data, options, 'l')?)
    }
    Ok(Value::record([("x", x), ("y", y)]))
}

/// Draws an expression in `x`, or a function given by its name, and gives the points.
///
/// ```r
/// pdf(NULL)
/// curve(x^2, 0, 2, n = 3)$y
/// #> [1] 0 1 4
/// ```
#[builtin("curve(expr, from = NULL, to = NULL, n = 101, add = FALSE, type = 'l', xname = 'x', ...)", invisible)]
fn curve(
    cx: &mut Context,
    expr: Lazy,
    from: Option<f64>,
    to: Option<f64>,
    count: usize,
    add: Logical,
    kind: Value,
    variable: Str,
    options: Options,
) -> Result<Value> {
    let (env, mut body) = (expr.env().unwrap_or_else(|| cx.env.clone()), expr.expression().clone());
    if body.as_symbol().is_some() || body.is_function() {
        body = crate::value::Call::new(body, vec![Value::symbol(variable.clone()).into()]).into();
    } else if !cx.call_base("all.vars", [body.clone()])?.as_strings().is_some_and(|names| names.contains(&variable)) {
        bail!("'expr' must be a function, or a call or an expression containing '{variable}'");
    }
    let options = options.with("type", kind).or("xlab", variable.clone()).or("ylab", Str::from(deparse_line(&body)?));
    draw_function(cx, [from, to], count, add, options, |cx, x| {
        cx.call_base("eval", [body, Value::record([(variable, x)]), env.into()])
    })
}

/// Draws a function of one vector, by default from 0 to 1, and gives the points.
#[builtin("plot.function(x, y = NULL, to = NULL, from = y, ..., n = 101, add = FALSE)", invisible)]
fn plot_function(
    cx: &mut Context,
    x: Lazy,
    y: Option<Value>,
    to: Option<Value>,
    from: Option<Value>,
    options: Options,
    count: usize,
    add: Logical,
) -> Result<Value> {
    let [from, to] = [from.or(y), to].map(|end| end.and_then(|end| end.first().ok()));
    let (options, function) = (options.or("xlab", "x").or("ylab", label_of(&x)?), x.force(cx)?);
    draw_function(cx, [from, to], count, add, options, |cx, x| cx.apply(&function, [x]))
}

/// Draws a density estimate.
#[builtin("plot.density(x, ..., zero.line = TRUE)", invisible)]
fn plot_density(cx: &mut Context, x: Value, options: Options, has_zero_line: bool) -> Result<Value> {
    let width: Str = cx.call_base("formatC", [field(&x, "bw")?])?.first()?;
    let note = format!("N = {}   Bandwidth = {width}", field(&x, "n")?.first::<Str>()?);
    let options = options
        .or("main", Str::from(deparse_line(&field(&x, "call")?)?))
        .or("xlab", Str::from(note))
        .or("ylab", "Density");
    let data = Coordinates::read(cx, &x, None)?;
    let canvas = scatter(cx, data, options, 'l')?;
    if has_zero_line {
        canvas.rule(1, 0.0, canvas.par.pen(GREY, 0.25, Dashes::SOLID));
    }
    Ok(Value::NULL)
}

/// Draws a step function, and gives the ends `t` and heights `y` of its steps.
#[builtin(
    "plot.stepfun(x, add = FALSE, verticals = TRUE, do.points = n < 1000, ..., col.points = col, cex.points = 1, \
     col.hor = col, col.vert = col)",
    invisible
)]
fn plot_stepfun(
    cx: &mut Context,
    x: Value,
    add: bool,
    verticals: bool,
    has_points: Option<bool>,
    options: Options,
    point_colour: Option<Value>,
    point_size: Value,
    level_colour: Option<Value>,
    upright_colour: Option<Value>,
) -> Result<Value> {
    let knots = cx.call_base("knots", [x.clone()]).and_then(|knots| numbers(cx, &knots))?;
    let [low, high] = extent(&knots);
    let gaps = Value::from_iter(knots.windows(2).map(|pair| pair[1] - pair[0]));
    let room = if gaps.is_empty() {
        low.abs() / 16.0
    } else {
        cx.call_base("median", [gaps])?.first::<f64>()?.max(0.08 * (high - low))
    };
    let [left, right] = options.numbers("xlim", 0.0)?.values().try_into().unwrap_or([low - room, high + room]);
    let (before, after) = (left - (right - left) / 3.0, right + (right - left) / 3.0);
    let knots = Vec::from_iter(knots.into_iter().filter(|knot| (before..=after).contains(knot)));
    let ends = [&[before], &knots[..], &[after]].concat();
    let mut at = |places: Value| cx.apply(&x, [places]).and_then(|heights| numbers(cx, &heights));
    let (heights, tops) =
        (at(ends.windows(2).map(|pair| 0.5 * (pair[0] + pair[1])).collect())?, at(knots.clone().into())?);
    let call = Str::from(deparse_line(&x.attribute("call").unwrap_or_default())?);
    let options = options.or("main", call).or("xlab", "x").or("ylab", "f(x)");
    let canvas = Canvas::chart(cx, options, add, [[left, right], extent(heights.iter().chain(&tops))])?;
    let coloured = |colour: Option<Value>| {
        canvas.with(canvas.options.clone().with("col", colour.or(canvas.options.get("col").cloned())))
    };
    let (level, upright) =
        (coloured(level_colour).pens("col", canvas.par.col)?, coloured(upright_colour).pens("col", canvas.par.col)?);
    for (at, (pair, &height)) in ends.windows(2).zip(&heights).enumerate() {
        canvas.line([[pair[0], height], [pair[1], height]], level.at(at));
        if let Some(&next) = heights.get(at + 1).filter(|_| verticals) {
            canvas.line([[pair[1], height], [pair[1], next]], upright.at(at));
        }
    }
    if has_points.unwrap_or(knots.len() < 1000) {
        let marks = canvas.with(coloured(point_colour).options.or("cex", point_size));
        marks.mark(Coordinates::new(knots, tops).points().map(|point| canvas.view.place(point)))?;
    }
    if !add {
        canvas.finish(cx, canvas.axes(), true)?;
    }
    Ok(Value::record([("t", ends.into()), ("y", heights.into())]))
}

/// Draws an empirical distribution function.
#[builtin("plot.ecdf(x, verticals = FALSE, ..., col.01line = 'gray70')", invisible)]
fn plot_ecdf(cx: &mut Context, x: Value, verticals: bool, options: Options, colour: Value) -> Result<Value> {
    options.or("ylab", "Fn(x)").with("verticals", verticals).or("pch", 19).pass(cx, "plot.stepfun", [x])?;
    Options::default().with("h", vec![0.0, 1.0]).with("col", colour).with("lty", 2).pass(cx, "abline", None::<Value>)
}

/// Adds a step function to the plot.
#[builtin("lines.stepfun(x, ...)", invisible)]
fn lines_stepfun(cx: &mut Context, x: Value, options: Options) -> Result<Value> {
    options.with("add", true).pass(cx, "plot", [x])
}

builtins![curve, plot_function, plot_density, plot_stepfun, plot_ecdf, lines_stepfun];
