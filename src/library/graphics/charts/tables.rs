//! Plots of factors and of tables of counts.

use super::scatter::scatter;
use crate::library::graphics::drawing::axes::Axis;
use crate::library::graphics::prelude::*;

/// Draws a factor's counts as bars, a number against it as boxes, and another factor against it as spines.
#[builtin("plot.factor(x, y, ...)", invisible)]
fn plot_factor(cx: &mut Context, x: Value, y: Option<Value>, options: Options) -> Result<Value> {
    match y {
        None => cx.call_base("table", [x]).and_then(|counts| options.pass(cx, "barplot", [counts])),
        Some(y) if y.is_factor() => options.or("xlab", "x").or("ylab", "y").pass(cx, "spineplot", [x, y]),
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

pub fn variable_name(table: &Value, dimension: usize) -> Option<Str> {
    table.attribute("dimnames")?.names()?.get(dimension).cloned()
}

/// Draws a table of one dimension as spikes, and one of more as a mosaic.
#[builtin("plot.table(x, ...)", invisible)]
fn plot_table(cx: &mut Context, x: Lazy, options: Options) -> Result<Value> {
    let (name, table) = (label_of(&x)?, x.force(cx)?);
    if table.dim().is_some_and(|dim| dim.len() > 1) {
        return options.or("main", name).pass(cx, "mosaicplot", [table]);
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

builtins![plot_factor, plot_table, lines_table];
