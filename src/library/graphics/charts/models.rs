//! Plots that help to judge a fitted model.

use super::quantiles::normal_scores;
use super::scatter::scatter;
use crate::library::base::generic::{select, select_block};
use crate::library::graphics::colour::GREY;
use crate::library::graphics::drawing::axes::Axis;
use crate::library::graphics::engine::label::Margin;
use crate::library::graphics::engine::style::Dashes;
use crate::library::graphics::prelude::*;

/// One of the diagnostic plots.
struct Diagnostic {
    caption: &'static str,
    data: Coordinates,
    /// The points for which this is largest are labelled.
    notability: Vec<f64>,
}

fn diagnostic(cx: &mut Context, fit: &Value, which: i32) -> Result<Diagnostic> {
    let mut of_fit = |function: &str| cx.call_base(function, [fit.clone()]).and_then(|values| numbers(cx, &values));
    let sizes = |values: &[f64]| Vec::from_iter(values.iter().map(|value| value.abs()));
    let (caption, titles, x, y) = match which {
        1 => ("Residuals vs Fitted", ["Fitted values", "Residuals"], of_fit("predict")?, of_fit("residuals")?),
        2 => {
            let residuals = of_fit("rstandard")?;
            (
                "Q-Q Residuals",
                ["Theoretical Quantiles", "Standardized residuals"],
                normal_scores(cx, &residuals)?,
                residuals,
            )
        }
        3 => {
            let roots = sizes(&of_fit("rstandard")?).into_iter().map(f64::sqrt).collect();
            ("Scale-Location", ["Fitted values", "√|Standardized residuals|"], of_fit("predict")?, roots)
        }
        4 => {
            let distances = of_fit("cooks.distance")?;
            (
                "Cook's distance",
                ["Obs. number", "Cook's distance"],
                grid(1.0, distances.len() as f64, distances.len())?,
                distances,
            )
        }
        5 => (
            "Residuals vs Leverage",
            ["Leverage", "Standardized residuals"],
            of_fit("hatvalues")?,
            of_fit("rstandard")?,
        ),
        6 => (
            "Cook's dist vs Leverage",
            ["Leverage", "Cook's distance"],
            of_fit("hatvalues")?,
            of_fit("cooks.distance")?,
        ),
        _ => bail!("'which' must be in 1:6"),
    };
    let notability = if which == 5 {
        cx.call_base("cooks.distance", [fit.clone()]).and_then(|values| numbers(cx, &values))?
    } else {
        sizes(&y)
    };
    Ok(Diagnostic {
        caption,
        notability,
        data: Coordinates { labels: titles.map(Str::new), ..Coordinates::new(x, y) }.paired()?,
    })
}

/// Draws where Cook's distance has each of the `levels`.
fn cook_contours(canvas: &Canvas, levels: &[f64], rank: f64) -> Result<()> {
    for (distance, sign) in levels.iter().flat_map(|level| [(level, -1.0), (level, 1.0)]) {
        let leverages = grid(1e-3, canvas.view.scales[0].value(1.0).min(1.0), 100)?.into_iter();
        let curve = leverages.map(|leverage| [leverage, sign * (distance * rank * (1.0 - leverage) / leverage).sqrt()]);
        canvas.line(curve, canvas.par.pen(GREY, 1.0, Dashes::DASHED));
    }
    Ok(())
}

/// Draws diagnostics of a linear model: residuals against fitted values (1), against normal quantiles (2), their
/// spread (3), Cook's distances (4), and against leverage the residuals (5) and the distances (6).
#[builtin(
    "plot.lm(x, which = c(1, 2, 3, 5), caption, ..., sub.caption = NULL, ask = FALSE, id.n = 3, labels.id = NULL, cex.id = 0.75, qqline = TRUE, cook.levels = c(0.5, 1), add.smooth = TRUE)",
    invisible
)]
fn plot_lm(
    cx: &mut Context,
    fit: Value,
    which: Option<Value>,
    captions: Option<Value>,
    options: Options,
    subtitle: Value,
    _no_device_waits: bool,
    labelled: Value,
    names: Option<Value>,
    label_size: f64,
    has_qqline: bool,
    levels: Option<Value>,
    smooths: bool,
) -> Result<Value> {
    let (mut chosen, labelled) = (
        which.unwrap_or(vec![1, 2, 3, 5].into()).cast::<i32>(cx)?.into_owned(),
        labelled.first::<f64>().unwrap_or(0.0),
    );
    chosen.sort_unstable();
    let names = names.unwrap_or(cx.call_base("residuals", [fit.clone()])?.attribute("names").into());
    let (names, levels) = (Label::read(cx, &names)?, numbers(cx, &levels.unwrap_or(vec![0.5, 1.0].into()))?);
    let (captions, options) = (captions.map(|own| Label::read(cx, &own)).transpose()?, options.or("sub", subtitle));
    for which in chosen {
        let Diagnostic { caption, data, notability } = diagnostic(cx, &fit, which)?;
        let (points, [x, y], [[_, right], [low, high]]) =
            (Vec::from_iter(data.points()), data.values.clone().map(Value::from), data.extents());
        let room = 0.08 * (high - low);
        let mut options =
            options.clone().or("ylim", vec![if matches!(which, 3 | 4 | 6) { 0.0 } else { low - room }, high + room]);
        options = options.or("xlim", (which >= 5).then(|| vec![0.0, right]));
        let is_smoothed = smooths && !matches!(which, 2 | 4);
        let canvas = scatter(
            cx,
            data,
            options.clone(),
            if which == 4 {
                'h'
            } else if is_smoothed {
                'n'
            } else {
                'p'
            },
        )?;
        if is_smoothed {
            options.pass(cx, "panel.smooth", [x, y.clone()])?;
        }
        match which {
            1 | 5 => canvas.rule(1, 0.0, canvas.par.pen(GREY, 1.0, Dashes::DOTTED)),
            2 if has_qqline => drop(Options::default().with("lty", 3).with("col", "gray50").pass(cx, "qqline", [y])?),
            _ => {}
        }
        if which == 5 {
            cook_contours(&canvas, &levels, field(&fit, "rank")?.first()?)?;
        }
        let (mut lettering, middle) =
            (canvas.lettering(Role::Body), canvas.view.plot.low[0] + canvas.view.plot.size()[0] / 2.0);
        canvas.write_in(
            Margin::new(Side::Top, 0.25, 0),
            middle,
            &captions.as_ref().map_or(Label::Plain(caption.into()), |own| {
                own.get(which as usize - 1).cloned().unwrap_or(Label::Plain(Str::NA))
            }),
            lettering.adjusted([0.5, 0.0]),
        );
        lettering.font.size *= label_size;
        let mut order =
            Vec::from_iter((0..points.len().min(notability.len())).filter(|&at| notability[at].is_finite()));
        order.sort_by(|&a, &b| notability[b].total_cmp(&notability[a]));
        for at in order.into_iter().take(labelled as usize) {
            let ([x, y], name) = (
                canvas.view.place(points[at]),
                names.get(at).cloned().unwrap_or_else(|| Label::Plain((at + 1).to_string().into())),
            );
            let (shift, adjust) = if x > middle { (-4.0, 1.0) } else { (4.0, 0.0) };
            lettering.adjusted([adjust, 0.5]).draw(&mut canvas.margins(), [x + shift, y], &name);
        }
    }
    Ok(Value::NULL)
}

/// Draws the variances of the first principal components.
#[builtin(
    "screeplot(x, npcs = 10, type = c('barplot', 'lines'), ...)",
    invisible,
    alias = "plot.prcomp",
    alias = "plot.princomp"
)]
fn screeplot(cx: &mut Context, x: Lazy, count: usize, kind: Option<Value>, options: Options) -> Result<Value> {
    let (options, x) = (options.unless_given("main", label_of(&x)?).or("ylab", "Variances"), x.force(cx)?);
    let variances =
        Value::from_iter(numbers(cx, &field(&x, "sdev")?)?.into_iter().take(count).map(|spread| spread * spread));
    match crate::library::choice::choice(kind, &["barplot", "lines"])? {
        "barplot" => options.pass(cx, "barplot", [variances]),
        _ => options.with("type", "b").or("xlab", "").pass(cx, "plot", [variances]),
    }
    .map(|_| Value::NULL)
}

/// Draws the observations and, as arrows, the variables on two principal components.
#[builtin("biplot.prcomp(x, choices = 1:2, scale = 1, pc.biplot = FALSE, ...)", alias = "biplot.princomp", invisible)]
fn components_biplot(
    cx: &mut Context,
    x: Value,
    choices: Option<Value>,
    scale: f64,
    is_standardised: bool,
    dots: LazyDots,
) -> Result<Value> {
    let [scores, loadings] = if x.inherits("princomp") { ["scores", "loadings"] } else { ["x", "rotation"] };
    let (choices, count) =
        (choices.unwrap_or(Value::range(1, 1, 2)), field(&x, scores)?.matrix_dim().map_or(0, |shape| shape.0));
    let spreads = select(cx, &field(&x, "sdev")?, choices.clone()).and_then(|spreads| numbers(cx, &spreads))?;
    let root = (count as f64).sqrt();
    let mut scaled = |name: &str, power: f64| {
        let matrix = select_block(cx, &field(&x, name)?, &[Value::MISSING, choices.clone()])?;
        let divisor = if is_standardised { root.powf(power.signum()) } else { 1.0 };
        let factors = spreads.iter().map(|spread| (spread * root).powf(power) / divisor).collect();
        cx.call_base("sweep", [matrix, 2.into(), factors, "*".into()])
    };
    let layers = [scaled(scores, -scale)?, scaled(loadings, scale)?];
    cx.call_base("biplot", layers.map(Argument::from).into_iter().chain(dots.0))
}

/// Shows the rows of two matrices of two columns on one plot, each on axes of its own, and those of `y` as arrows.
#[builtin("biplot(x, y, var.axes = TRUE, ..., xlabs, ylabs, expand = 1, arrow.len = 0.1)", generic, invisible)]
fn biplot(
    cx: &mut Context,
    x: Value,
    y: Value,
    has_arrows: bool,
    options: Options,
    row_labels: Option<Value>,
    column_labels: Option<Value>,
    expansion: f64,
    head: Value,
) -> Result<Value> {
    let mut layer = |matrix: Value, labels: Option<Value>| -> Result<(Coordinates, Value)> {
        let data = Coordinates::read(cx, &matrix, None)?;
        let names = matrix.dimnames(0).map_or(Value::range(1, 1, data.values[0].len()), |names| names.to_vec().into());
        Ok((data, labels.unwrap_or(names)))
    };
    let layers = [layer(x, row_labels)?, layer(y, column_labels)?];
    let styles = layers[0].0.titling(options).or("col", Value::range(1, 1, 2)).dealt(&["col", "cex"], 2)?;
    let mut canvas = Canvas::open(cx, styles[0].clone().or("asp", 1))?;
    canvas.advance(cx)?;
    for (layer, ((data, labels), style)) in layers.into_iter().zip(styles).enumerate() {
        let [low, high] = extent(data.values.iter().flatten());
        canvas.window(cx, [[-1.1, 1.1].map(|side| side * high.max(-low) / [1.0, expansion][layer]); 2])?;
        let places = data.values.clone().map(Value::from);
        style.clone().with("labels", labels).pass(cx, "text", places)?;
        if layer == 0 {
            canvas.finish(cx, canvas.axes(), true)?;
        } else {
            let [x, y] = data.values.map(|values| Value::from_iter(values.iter().map(|value| 0.8 * value)));
            if has_arrows {
                style.with("length", head.clone()).pass(cx, "arrows", [Value::from(0.0), Value::from(0.0), x, y])?;
            }
            Axis::new(&canvas, Side::Top).draw(cx, &canvas)?;
            Axis::new(&canvas, Side::Right).draw(cx, &canvas)?;
        }
    }
    Ok(Value::NULL)
}

/// Draws the mean `response` at each level of one factor, with a line for each level of another.
#[builtin(
    "interaction.plot(x.factor, trace.factor, response, fun = mean, type = 'l', legend = TRUE, trace.label, fixed = FALSE, ..., leg.bty = 'n', leg.bg = NULL)",
    invisible
)]
fn interaction_plot(
    cx: &mut Context,
    across: Lazy,
    traces: Lazy,
    response: Lazy,
    summary: Option<Value>,
    kind: Value,
    has_legend: bool,
    title: Option<Value>,
    is_fixed: bool,
    options: Options,
    key_box: Value,
    key_fill: Value,
) -> Result<Value> {
    let options = options.or("xlab", label_of(&across)?).or("ylab", label_of(&response)?);
    let title = title.unwrap_or(label_of(&traces)?.into());
    let arguments = [
        response.force(cx)?,
        Value::list(vec![across.force(cx)?, traces.force(cx)?]),
        summary.unwrap_or("mean".into()),
    ];
    let cells = cx.call_base("tapply", arguments)?;
    let [levels, names] = [0, 1].map(|dimension| Value::from(cells.dimnames(dimension).unwrap_or_default().to_vec()));
    let (places, right) = (Value::range(1, 1, levels.len()), levels.len() as f64 * if has_legend { 1.2 } else { 1.0 });
    let options =
        options.or("lty", Value::range(names.len() as i32, -1, names.len())).or("col", 1).or("xlim", vec![1.0, right]);
    // Unless it is fixed, the key lists the lines as they end, from the top.
    let ends = select_block(cx, &cells, &[Value::count(levels.len()), Value::MISSING])?;
    let order = if is_fixed {
        Value::range(1, 1, names.len())
    } else {
        Options::default().with("decreasing", true).pass(cx, "order", [ends])?
    };
    let mut key = Options::default().with("title", title).with("bty", key_box).with("bg", key_fill);
    for (name, style) in options.0.iter().filter(|(name, _)| ["lty", "col", "pch", "lwd"].contains(&name.as_str())) {
        let each = cx.call_base("rep_len", [style.clone(), Value::count(names.len())])?;
        key = key.with(name, select(cx, &each, order.clone())?);
    }
    options.with("type", kind).with("xaxt", "n").pass(cx, "matplot", [places.clone(), cells])?;
    cx.call_base("axis", [Value::from(1), places, levels])?;
    if has_legend {
        let names = select(cx, &names, order)?;
        key.pass(cx, "legend", [Value::from("topright"), names])?;
    }
    Ok(Value::NULL)
}

/// Draws the interval for each difference of means, in a plot for each factor.
#[builtin("plot.TukeyHSD(x, ...)", invisible)]
fn plot_tukey(cx: &mut Context, x: Value, options: Options) -> Result<Value> {
    let level = 100.0 * x.attribute("conf.level").map_or(Ok(0.95), |level| level.first::<f64>())?;
    let options = options.or("main", Str::from(format!("{}% family-wise confidence level", level as f32)));
    for (factor, table) in Options::listed(&x).0 {
        let (figures, names) = (numbers(cx, &table)?, table.dimnames(0).unwrap_or_default());
        let count = names.len();
        let Some(bounds) = figures.get(count..3 * count) else { return Err(Error::invalid("x")) };
        let options = options.clone().or("xlab", Str::from(format!("Differences in mean levels of {factor}")));
        let canvas = Canvas::chart(cx, options, false, [extent(bounds), [count as f64 + 0.5, 0.5]])?;
        let (pens, heights) = (canvas.pens("col", canvas.par.col)?, grid(1.0, count as f64, count)?);
        for (at, &height) in heights.iter().enumerate() {
            let marks = [bounds[at], figures[at], bounds[count + at]];
            canvas.line(marks.map(|mark| [mark, height]), pens.at(at));
            for mark in marks {
                canvas.line([[mark, height - 0.1], [mark, height + 0.1]], pens.at(at));
            }
        }
        canvas.rule(0, 0.0, canvas.par.pen(GREY, 1.0, Dashes::DASHED));
        let pairs = Axis::labelled(&canvas, Side::Left, heights, names.iter().cloned().map(Label::Plain).collect());
        canvas.finish(cx, [Axis::new(&canvas, Side::Bottom), pairs], true)?;
    }
    Ok(Value::NULL)
}

builtins![plot_tukey, plot_lm, screeplot, biplot, components_biplot, interaction_plot];
