//! Tables as tiles whose areas are their counts (Hartigan and Kleiner, 1981), or as their residuals.

use super::formula::read;
use super::tables::variable_name;
use crate::library::graphics::drawing::axes::Axis;
use crate::library::graphics::prelude::*;

builtins![mosaicplot, mosaicplot_formula, assocplot];

/// The start and end of a stretch for each count, which with a `gap` between them fill `from` to `to`.
pub fn stretches(counts: &[f64], [from, to]: [f64; 2], gap: f64) -> Vec<[f64; 2]> {
    let (gap, total) = (gap.min(0.2 * (to - from) / counts.len() as f64), counts.iter().sum::<f64>());
    let room = to - from - gap * (counts.len() as f64 - 1.0);
    let length = |count: &f64| gap + room * if total > 0.0 { count / total } else { 1.0 / counts.len() as f64 };
    running_sums(counts.iter().map(length)).windows(2).map(|ends| [from + ends[0], from + ends[1] - gap]).collect()
}

pub fn middles(stretches: &[[f64; 2]]) -> Vec<f64> {
    stretches.iter().map(|&[from, to]| f64::midpoint(from, to)).collect()
}

/// Labels along a side, with no line or ticks.
pub fn bare_axis(canvas: &Canvas, side: Side, at: Vec<f64>, labels: &[Str]) -> Axis {
    let labels = labels.iter().cloned().map(Label::Plain).collect();
    Axis { line: Pen::NONE, ticks: Pen::NONE, ..Axis::labelled(canvas, side, at, labels) }
}

/// The counts of a table of at least one cell, and its extents.
fn counts_of(cx: &mut Context, table: &Value) -> Result<(Vec<f64>, Vec<usize>)> {
    let (counts, extents) = (
        numbers(cx, table)?,
        table.dim().map_or(vec![table.len()], |dim| dim.iter().map(|&own| own as usize).collect()),
    );
    if counts.is_empty() || !counts.iter().all(|count| (0.0..f64::INFINITY).contains(count)) {
        bail!("all entries of 'x' must be nonnegative and finite");
    }
    Ok((counts, extents))
}

/// The counts that the margins would give if all variables were independent.
fn expected(counts: &[f64], extents: &[usize]) -> Vec<f64> {
    let (total, mut stride) = (counts.iter().sum::<f64>(), 1);
    let mut cells = vec![total; counts.len()];
    for &extent in extents {
        let mut margin = vec![0.0; extent];
        counts.iter().enumerate().for_each(|(at, count)| margin[at / stride % extent] += count / total);
        cells.iter_mut().enumerate().for_each(|(at, cell)| *cell *= margin[at / stride % extent]);
        stride *= extent;
    }
    cells
}

fn residual_colour(count: f64, expected: f64) -> &'static str {
    const SHADES: [&str; 5] = ["#FF0000", "#FF8080", "#FFFFFF", "#8080FF", "#0000FF"];
    SHADES[[-4.0, -2.0, 2.0, 4.0].partition_point(|&limit| limit < (count - expected) / expected.sqrt())]
}

/// Draws a table as tiles, split across by its first variable, down by its second, and so on in turn. `color` tells
/// the levels of the last apart; `shade` marks Pearson residuals beyond 2 and 4, in blue if the count is high.
#[builtin("mosaicplot(x, ..., color = NULL, shade = FALSE, off = NULL, dir = NULL)", generic, invisible)]
fn mosaicplot(
    cx: &mut Context,
    x: Lazy,
    options: Options,
    color: Option<Value>,
    shades: bool,
    gaps: Value,
    ways: Value,
) -> Result<Value> {
    let (name, mut table) = (label_of(&x)?, x.force(cx)?);
    if table.inherits("data.frame") {
        table = cx.call_base("data.matrix", [table])?;
    }
    let (counts, extents) = counts_of(cx, &table)?;
    let levels = extents[extents.len() - 1];
    let colours = match color {
        _ if shades => Value::strings(
            counts.iter().zip(expected(&counts, &extents)).map(|(&count, usual)| residual_colour(count, usual)),
        ),
        Some(color) if color.type_of() != Type::Logical => color,
        Some(flag) if flag.first::<Logical>()? == Logical::TRUE => {
            cx.call_base("gray.colors", [Value::count(levels)])?
        }
        _ => "grey".into(),
    };
    let options =
        options.unless_given("main", name).or("xlab", variable_name(&table, 0)).or("ylab", variable_name(&table, 1));
    let options = options.or("col", colours).or("xaxs", "i").or("yaxs", "i").or("cex.axis", 0.66);
    let canvas = Canvas::chart(cx, options, false, [[0.0, 1.0], [1.0, 0.0]])?;

    // Each tile has the first of its cells, which come every `stride`.
    let (mut tiles, mut stride, mut axes, gaps) = (vec![(0, [[0.0, 1.0]; 2])], 1, Vec::new(), numbers(cx, &gaps)?);
    for (variable, &extent) in extents.iter().enumerate() {
        let axis =
            ways.as_strings().and_then(|ways| ways.get(variable)).map_or(variable % 2, |way| usize::from(way == "h"));
        let gap = gaps
            .get(variable % gaps.len().max(1))
            .map_or(0.02 / (1 + variable / 2) as f64, |percent| percent / 100.0 / extent as f64);
        let (wholes, mut labelled) = (std::mem::take(&mut tiles), Vec::new());
        for (first, sides) in wholes {
            let firsts = (0..extent).map(|level| first + level * stride);
            let sums = Vec::from_iter(
                firsts.clone().map(|first| counts[first..].iter().step_by(stride * extent).sum::<f64>()),
            );
            let pieces = stretches(&sums, sides[axis], gap);
            if sides[1 - axis][0] == 0.0 {
                labelled.extend(middles(&pieces));
            }
            tiles.extend(
                firsts
                    .zip(pieces)
                    .map(|(first, piece)| (first, [0, 1].map(|own| if own == axis { piece } else { sides[own] }))),
            );
        }
        let names =
            Vec::from_iter(table.dimnames(variable).unwrap_or_default().iter().cycle().take(labelled.len()).cloned());
        let mut labels = bare_axis(&canvas, [Side::Top, Side::Left][axis], labelled, &names);
        labels.margin.line = 0.8 * ((extents.len() - 1 - variable) / 2) as f64 - 0.9;
        axes.push(labels);
        stride *= extent;
    }
    let shading = canvas.shading(Colour::NONE)?;
    for (cell, [across, down]) in tiles {
        shading.rectangle(
            if shades { cell } else { cell / (stride / levels) },
            [0, 1].map(|end| canvas.view.place([across[end], down[end]])),
        );
    }
    canvas.finish(cx, axes, false).map(|()| Value::NULL)
}

/// Draws the mosaic of some variables of a data frame, or of some margins of a table.
#[builtin("mosaicplot.formula(formula, data = NULL, ...)", invisible)]
fn mosaicplot_formula(cx: &mut Context, formula: Value, data: Option<Lazy>, dots: LazyDots) -> Result<Value> {
    let (name, data) = (data.as_ref().map(label_of).transpose()?, data.map(|data| data.force(cx)).transpose()?);
    let (table, options) = match data {
        Some(table) if table.dim().is_some() => {
            let margins = cx.call_base("all.vars", [formula])?;
            let is_whole = margins.as_string().is_some_and(|only| only == ".");
            (
                if is_whole { table } else { cx.call_base("marginSums", [table, margins])? },
                Options::read(cx, dots.0, &[])?,
            )
        }
        data => {
            let (variables, options) = read(cx, &formula, data, dots)?;
            (
                cx.call_base("table", variables.into_iter().map(|(name, column)| Argument::named(&name, column)))?,
                options,
            )
        }
    };
    options.unless_given("main", name).pass(cx, "mosaicplot", [table])
}

/// Cohen's (1980) plot of a table: a bar for each cell, as high as its Pearson residual and as large as its excess.
#[builtin("assocplot(x, col = c('black', 'red'), space = 0.3, ...)", invisible)]
fn assocplot(cx: &mut Context, x: Value, colours: Option<Value>, space: f64, options: Options) -> Result<Value> {
    let (counts, extents) = counts_of(cx, &x)?;
    let [rows, columns] = extents[..] else { bail!("'x' must be a 2-d contingency table") };
    let widths = Vec::from_iter(expected(&counts, &extents).into_iter().map(f64::sqrt));
    let heights = Vec::from_iter(counts.iter().zip(&widths).map(|(count, width)| count / width - width));
    let across = Vec::from_iter((0..rows).map(|row| extent(widths[row..].iter().step_by(rows))[1]));
    let reaches = Vec::from_iter(heights.chunks(rows).map(|own| extent(own.iter().chain(&[0.0]))));
    let down = Vec::from_iter(reaches.iter().map(|[low, high]| high - low));
    let [across, down] = [across, down].map(|sizes| {
        let gap = space * sizes.iter().sum::<f64>() / sizes.len() as f64;
        running_sums(sizes.iter().map(|size| size + gap))
    });
    let options = options.with("col", colours.unwrap_or(Value::strings(["black", "red"])));
    let options = options.or("xlab", variable_name(&x, 0)).or("ylab", variable_name(&x, 1));
    let canvas = Canvas::chart(cx, options, false, [[0.0, across[rows]], [down[columns], 0.0]])?;
    let (shading, centres) =
        (canvas.shading(Colour::NONE)?, Vec::from_iter(across.windows(2).map(|ends| f64::midpoint(ends[0], ends[1]))));
    let levels = Vec::from_iter(down.iter().zip(&reaches).map(|(top, [_, high])| top + high));
    levels.iter().for_each(|&level| canvas.rule(1, level, canvas.plain_pen()));
    for (at, (width, height)) in widths.iter().zip(heights).enumerate() {
        let (x, y) = (centres[at % rows], levels[at / rows]);
        shading.rectangle(
            usize::from(height < 0.0),
            [[x - width / 2.0, y], [x + width / 2.0, y - height]].map(|corner| canvas.view.place(corner)),
        );
    }
    let axes = [(0, centres), (1, levels)]
        .map(|(axis, at)| bare_axis(&canvas, Side::of_axis(axis), at, x.dimnames(axis).unwrap_or_default()));
    canvas.finish(cx, axes, false).map(|()| Value::NULL)
}
