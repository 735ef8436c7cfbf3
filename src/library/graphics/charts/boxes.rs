//! Box plots.

use crate::library::base::generic::select;
use crate::library::graphics::drawing::axes::Axis;
use crate::library::graphics::engine::coordinates::columns;
use crate::library::graphics::engine::view::oriented;
use crate::library::graphics::prelude::*;

/// The parts whose own `col`, `lty` and `lwd` can be given, as in `medcol` or `whisklty`.
const PARTS: [&str; 5] = ["box", "med", "whisk", "staple", "out"];

/// The samples in a list or matrix, or a vector as one, and their names.
pub fn samples(cx: &mut Context, x: &Value) -> Result<(Vec<Value>, Value)> {
    let (samples, names) = columns(cx, x)?;
    let names = names.map_or_else(|| Value::strings((1..=samples.len()).map(|number| number.to_string())), Value::from);
    Ok((samples, names))
}

/// The places of `count` samples.
pub fn places(cx: &mut Context, at: Option<Value>, count: usize) -> Result<Vec<f64>> {
    match numbers(cx, &at.unwrap_or(Value::range(1, 1, count)))? {
        places if places.len() == count => Ok(places),
        _ => bail!("'at' must have same length as 'z$n', i.e. {count}"),
    }
}

/// Draws a box and whiskers for each sample, and gives the figures behind them. Samples are vectors, the columns of
/// a matrix or the members of a list. It takes the arguments of `bxp` too.
///
/// ```r
/// boxplot(c(1:5, 20), plot = FALSE)$out
/// #> [1] 20
/// ```
#[builtin("boxplot(x, ..., range = 1.5, names, plot = TRUE, col = 'lightgray', use.cols = TRUE)", generic, transparent)]
fn boxplot(
    cx: &mut Context,
    x: Value,
    dots: LazyDots,
    range: Value,
    names: Option<Value>,
    plot: bool,
    col: Value,
    by_column: bool,
) -> Result<Value> {
    let (named, more): (Vec<_>, Vec<_>) = dots.0.into_iter().partition(|argument| argument.name.is_some());
    let more = more
        .into_iter()
        .filter(|more| !more.value.is_missing())
        .map(|more| Ok(cx.force(more.value)?))
        .collect::<Result<Vec<_>>>()?;
    let x = if !by_column && x.matrix_dim().is_some() { cx.call_base("t", [x])? } else { x };
    let x = if more.is_empty() { x } else { Value::list([vec![x], more].concat()) };
    let (samples, own_names) = samples(cx, &x)?;
    let mut parts = [(); 5].map(|()| Vec::new());
    for (number, sample) in samples.iter().enumerate() {
        if sample.as_strings().is_some() {
            bail!("non-numeric argument to binary operator");
        }
        let bare = Value::from(numbers(cx, sample)?).with_names(sample.names());
        let figures = cx.call_base("boxplot.stats", [bare, range.clone()])?;
        let [stats, count, notch, outliers] =
            ["stats", "n", "conf", "out"].map(|name| field(&figures, name).unwrap_or_default());
        let group = Value::from(vec![(number + 1) as f64; outliers.len()]);
        let figures = [stats, count.first::<f64>()?.into(), notch, outliers, group];
        parts.iter_mut().zip(figures).for_each(|(all, part)| all.push(part));
    }
    if samples.is_empty() {
        bail!("invalid first argument");
    }
    let [stats, counts, notches, outliers, groups] = parts.map(|part| cx.call_base("c", part));
    let figures = Value::record([
        ("stats", stats?.with_dim(&[5, samples.len()])?),
        ("n", counts?),
        ("conf", notches?.with_dim(&[2, samples.len()])?),
        ("out", outliers?),
        ("group", groups?),
        ("names", names.unwrap_or(own_names)),
    ]);
    if plot {
        Options::read(cx, named, &[])?.or("boxfill", col).pass(cx, "bxp", [figures.clone()])?;
    }
    cx.visible = !plot;
    Ok(figures)
}

/// Takes out the arguments of each of the `PARTS`, under their plain names.
fn part_options(options: &mut Options) -> [Options; 5] {
    let shared = [("col", options.take("border")), ("lwd", options.take("lwd")), ("lty", options.take("lty"))];
    let of_marks = ["pch", "cex", "bg"].map(|name| (name, options.take(name)));
    PARTS.map(|part| {
        let names = ["col", "lty", "lwd", "pch", "cex", "bg", "wex", "fill"];
        let own = Options(
            names.into_iter().filter_map(|name| Some((name.into(), options.take(&format!("{part}{name}"))?))).collect(),
        );
        shared.iter().chain(&of_marks).fold(own, |own, (name, value)| own.or(name, value.clone()))
    })
}

/// Draws the figures that `boxplot` gave, and gives their places. `boxfill`, `boxwex`, `medcol`, `whisklty`,
/// `staplewex`, `outpch` and their kin style the parts.
#[builtin(
    "bxp(z, notch = FALSE, width = NULL, varwidth = FALSE, outline = TRUE, horizontal = FALSE, ..., pars = NULL, \
     add = FALSE, at = NULL, show.names = NULL)",
    invisible
)]
fn bxp(
    cx: &mut Context,
    z: Value,
    notch: bool,
    width: Option<Value>,
    varwidth: bool,
    outline: bool,
    horizontal: bool,
    options: Options,
    pars: Value,
    add: bool,
    at: Option<Value>,
    show_names: Option<bool>,
) -> Result<Vec<f64>> {
    let mut options =
        Options::listed(&pars).0.into_iter().fold(options, |options, (name, value)| options.or(&name, value));
    let thick = 3.0 * options.numbers("lwd", 1.0)?[0];
    options = options.or("medlwd", thick);
    let [stats, counts, notches, outliers, groups] =
        ["stats", "n", "conf", "out", "group"].map(|name| field(&z, name).and_then(|part| numbers(cx, &part)));
    let (stats, counts, notches, groups) = (stats?, counts?, Cycle::new(notches?, NA_REAL), groups?);
    let (outliers, (boxes, _)) = (if outline { outliers? } else { Vec::new() }, stats.as_chunks::<5>());
    let (at, [body, median, whisker, staple, mut out]) = (places(cx, at, boxes.len())?, part_options(&mut options));
    let weights = width
        .map_or(Ok(counts.iter().map(|count| if varwidth { count.sqrt() } else { 1.0 }).collect()), |width| {
            numbers(cx, &width)
        })?;
    let (widest, weights) = (extent(&weights)[1], Cycle::new(weights, 1.0));
    let nearest = extent(&Vec::from_iter(at.windows(2).map(|pair| (pair[1] - pair[0]).abs())))[0];
    let usual = 0.8 * if boxes.len() == 1 { 0.5 } else { nearest.min(1.0) };
    let (scales, staples) = (body.numbers("wex", usual)?, staple.numbers("wex", 0.5)?);
    let reach = extent(stats.iter().chain(&outliers).chain(notches.values().iter().filter(|_| notch)));
    let is_folded =
        |(number, own): (usize, &[f64; 5])| notches[2 * number] < own[1] || notches[2 * number + 1] > own[3];
    if notch && boxes.iter().enumerate().any(is_folded) {
        cx.warn("some notches went outside hinges ('box'): maybe set notch=FALSE")?;
    }
    let [first, last] = extent(&at);
    // `ylim` is of the values, whichever way they run.
    let [xlim, ylim] = oriented([options.take("xlim"), options.take("ylim")], horizontal);
    let canvas = Canvas::chart(
        cx,
        options.with("xlim", xlim).with("ylim", ylim),
        add,
        oriented([[first - 0.5, last + 0.5], reach], horizontal),
    )?;

    let (fg, place) = (canvas.par.fg, |point: Point| canvas.view.place(oriented(point, horizontal)));
    let fills = canvas.with(body.clone()).colours("fill", Colour::NONE)?;
    let [body, median, whisker, staple] =
        [body, median, whisker.or("lty", 2), staple].map(|part| canvas.with(part).pens("col", fg));
    let (body, median, whisker, staple) = (body?, median?, whisker?, staple?);
    for (number, (&[low, lower, middle, upper, high], &x)) in boxes.iter().zip(&at).enumerate() {
        let half = scales[number] * weights[number] / widest / 2.0;
        let (waist, [below, above]) =
            if notch { (half / 2.0, [0, 1].map(|end| notches[2 * number + end])) } else { (half, [middle; 2]) };
        let right = [[half, lower], [half, below], [waist, middle], [half, above], [half, upper]];
        let right = if notch { &right[..] } else { &[right[0], right[4]] };
        let corners =
            right.iter().map(|&[out, y]| [x + out, y]).chain(right.iter().rev().map(|&[out, y]| [x - out, y]));
        let mut page = canvas.page();
        page.polygon(corners.map(place).collect(), fills[number], body.at(number));
        page.line(
            vec![place([x - waist, middle]), place([x + waist, middle])],
            Pen { cap: vecr_plot::Cap::Butt, ..median.at(number) },
        );
        for (end, hinge) in [(low, lower), (high, upper)] {
            page.line(vec![place([x, end]), place([x, hinge])], whisker.at(number));
            page.line([-half, half].map(|out| place([x + out * staples[number], end])).into(), staple.at(number));
        }
    }
    // Each outlier is styled as its box is.
    for (_, style) in out.0.iter_mut().filter(|(_, style)| style.len() > 1) {
        let turns = Value::from_iter(groups.iter().map(|group| (group - 1.0) % style.len() as f64 + 1.0));
        *style = select(cx, style, turns)?;
    }
    let place_of = |group: f64| at.get((group as usize).wrapping_sub(1)).copied().unwrap_or(NA_REAL);
    canvas.with(out).mark(groups.iter().zip(&outliers).map(|(&group, &value)| place([place_of(group), value])))?;

    let [name_side, value_side] = oriented([Side::Bottom, Side::Left], horizontal);
    let names = Axis::labelled(&canvas, name_side, at.clone(), Label::read(cx, &field(&z, "names")?)?);
    let names = show_names.unwrap_or(boxes.len() > 1).then_some(names);
    canvas.finish(cx, names.into_iter().chain([Axis::new(&canvas, value_side)]), true).map(|()| at)
}

builtins![boxplot, bxp];
