//! Plots of factors and of tables of counts.

use super::scatter::scatter;
use crate::library::graphics::drawing::axes::Axis;
use crate::library::graphics::prelude::*;

/// Draws a factor's counts as bars, a number against it as boxes, and another factor against it as a mosaic.
#[builtin("plot.factor(x, y, ...)", invisible)]
fn plot_factor(cx: &mut Context, x: Value, y: Option<Value>, options: Options) -> Result<Value> {
    match y {
        None => cx.call_base("table", [x]).and_then(|counts| options.pass(cx, "barplot", [counts])),
        Some(y) if y.is_factor() => cx.call_base("table", [x, y]).and_then(|counts| mosaic(cx, &counts, None, options)),
        Some(y) => cx
            .call_base("split", [y, x])
            .and_then(|groups| options.or("xlab", "x").or("ylab", "y").pass(cx, "boxplot", [groups])),
    }
}

/// The counts of a table of one dimension, at the numbers that their names spell or else in order.
fn spikes(cx: &mut Context, table: &Value) -> Result<(Coordinates, Value)> {
    let names = Value::from(table.dimnames(0).unwrap_or_default().to_vec());
    let spelled = names.cast::<f64>(&mut Quietly)?.into_owned();
    let is_numeric = spelled.len() == table.len() && spelled.iter().all(|place| place.is_finite());
    let places = if is_numeric { spelled } else { grid(1.0, table.len() as f64, table.len())? };
    Ok((Coordinates::new(places, numbers(cx, table)?), names))
}

fn variable_name(table: &Value, dimension: usize) -> Option<Str> {
    table.attribute("dimnames")?.names()?.get(dimension).cloned()
}

/// Draws a table of one dimension as spikes, and one of two as a mosaic.
#[builtin("plot.table(x, ...)", invisible)]
fn plot_table(cx: &mut Context, x: Lazy, options: Options) -> Result<Value> {
    let (name, table) = (label_of(&x)?, x.force(cx)?);
    if table.dim().is_some_and(|dim| dim.len() > 1) {
        return mosaic(cx, &table, None, options.or("main", name));
    }
    let (data, names) = spikes(cx, &table)?;
    let options = options
        .or("lwd", 2)
        .or("ylim", vec![0.0, data.extents()[1][1]])
        .or("xlab", variable_name(&table, 0))
        .or("ylab", name);
    let (places, style) = (data.values[0].clone(), options.get("xaxt").cloned());
    let mut canvas = scatter(cx, data, options.with("xaxt", "n"), 'h')?;
    canvas.par.set("xaxt", &style.unwrap_or("s".into()), &canvas.palette)?;
    if canvas.has_axes()? {
        Axis::labelled(&canvas, Side::Bottom, places.clone(), Label::read(cx, &names)?).draw(cx, &canvas)?;
    }
    Ok(places.into())
}

/// Adds the counts of a table of one dimension as spikes.
#[builtin("lines.table(x, y = NULL, type = 'h', ...)", invisible, alias = "points.table")]
fn lines_table(cx: &mut Context, x: Value, y: Option<Value>, kind: Value, options: Options) -> Result<Value> {
    let data = if y.is_some() { Coordinates::read(cx, &x, y.as_ref())? } else { spikes(cx, &x)?.0 };
    Canvas::existing(cx, options.with("type", kind).or("lwd", 2))?.series(cx, &data, 'h').map(|()| Value::NULL)
}

/// The room between tiles, as a share of the plot.
const GAP: f64 = 0.02;

/// The start and end of a stretch for each count, together filling 0 to 1.
fn stretches(counts: &[f64]) -> Vec<[f64; 2]> {
    let gap = GAP.min(0.2 / counts.len() as f64);
    let scale = (1.0 - gap * (counts.len() as f64 - 1.0)) / counts.iter().sum::<f64>();
    running_sums(counts.iter().map(|count| count * scale + gap))
        .windows(2)
        .map(|ends| [ends[0], ends[1] - gap])
        .collect()
}

fn mosaic(cx: &mut Context, table: &Value, color: Option<Value>, options: Options) -> Result<Value> {
    let Some((rows, columns)) = table.matrix_dim() else {
        return Err(Error::unsupported("mosaics of other than two variables"));
    };
    let is_flag = |color: &Value| color.type_of() == Type::Logical;
    let colours = color
        .filter(|color| !is_flag(color))
        .map_or_else(|| cx.call_base("gray.colors", [Value::count(columns)]), Ok)?;
    let options = options.or("col", colours).or("xlab", variable_name(table, 0)).or("ylab", variable_name(table, 1));
    let (counts, canvas) = (
        numbers(cx, table)?,
        Canvas::chart(cx, options.or("xaxs", "i").or("yaxs", "i"), false, [[0.0, 1.0], [1.0, 0.0]])?,
    );
    let row = |row: usize| Vec::from_iter(counts.iter().copied().skip(row).step_by(rows));
    let (across, shading) =
        (stretches(&Vec::from_iter((0..rows).map(|at| row(at).iter().sum()))), canvas.shading(Colour::NONE)?);
    for (at, [left, right]) in across.iter().copied().enumerate() {
        for (column, [top, bottom]) in stretches(&row(at)).into_iter().enumerate() {
            shading.rectangle(column, [[left, bottom], [right, top]].map(|corner| canvas.view.place(corner)));
        }
    }
    let mut axes = Vec::new();
    for (axis, stretches) in [across, stretches(&if rows > 0 { row(0) } else { Vec::new() })].into_iter().enumerate() {
        let labels = table.dimnames(axis).unwrap_or_default().iter().cloned().map(Label::Plain).collect();
        let middles = stretches.iter().map(|&[from, to]| f64::midpoint(from, to)).collect();
        axes.push(Axis {
            line: Pen::NONE,
            ticks: Pen::NONE,
            ..Axis::labelled(&canvas, Side::of_axis(axis), middles, labels)
        });
    }
    canvas.finish(cx, axes, false).map(|()| Value::NULL)
}

/// Draws a table of two dimensions as tiles whose areas are its counts.
#[builtin("mosaicplot(x, ..., color = NULL, shade = FALSE)", generic, invisible)]
fn mosaicplot(cx: &mut Context, x: Lazy, options: Options, color: Option<Value>, _: Unsupported) -> Result<Value> {
    let (name, table) = (label_of(&x)?, x.force(cx)?);
    mosaic(cx, &table, color, options.unless_given("main", name))
}

builtins![plot_factor, plot_table, lines_table, mosaicplot];
