//! Pictures as matrices of colours. Unlike other matrices, they hold their cells row by row.

use vecr_plot::Grid;

use super::lines::point_pairs;
use crate::eval::Subscripts;
use crate::library::base::subscripts::{list, with_value};
use crate::library::graphics::colour::{code, from_levels};
use crate::library::graphics::prelude::*;
use crate::value::index;

builtins![as_raster, is_raster, as_matrix, is_na, compare, print, subset, assign, draw, plot];

/// The raster of a matrix of colours.
fn from_matrix(cx: &mut Context, colours: Value) -> Result<Value> {
    let (shape, cells) = (colours.attribute("dim"), cx.call_base("t", [colours])?);
    cells.with_attributes(Default::default())?.with_attribute("dim", shape)?.with_class(&["raster"])
}

/// Colours from one layer of greys, or from three or four of red, green, blue and opacity.
fn from_layers(levels: &[f64], layers: usize, most: f64) -> Result<Value> {
    let len = levels.len() / layers;
    let colour = |at: usize| {
        let shares = [0, 1, 2, 3].map(|layer| match (layers, layer) {
            (..4, 3) => 1.0,
            _ => levels[layer % layers * len + at] / most,
        });
        match shares {
            _ if shares.iter().any(|share| share.is_nan()) => Ok(Str::NA),
            _ if shares.iter().all(|share| (0.0..=1.0).contains(share)) => Ok(code(from_levels(shares), layers == 4)),
            _ => bail!("color intensity not in [0,1]"),
        }
    };
    Ok((0..len).map(colour).collect::<Result<Vec<_>>>()?.into())
}

/// A picture, from a matrix of colours or of greys from 0 to `max`, or from an array of three or four such layers.
/// `...` gives a vector its shape, as for `matrix`.
///
/// ```r
/// as.raster(matrix(c(0, 1), 1))
/// #>      [,1]      [,2]
/// #> [1,] "#000000" "#FFFFFF"
/// ```
#[builtin("as.raster(x, max = 1, ...)", generic)]
fn as_raster(cx: &mut Context, x: Value, most: Option<f64>, dots: Dots) -> Result<Value> {
    if x.inherits("raster") {
        return Ok(x);
    }
    let most = most.unwrap_or(if x.type_of() == Type::Raw { 255.0 } else { 1.0 });
    let x = if x.dim().is_none() { cx.call_base("matrix", [x.into()].into_iter().chain(dots.0))? } else { x };
    let (shape, layers) = match *x.dim().unwrap_or_default() {
        [_, _] if x.as_strings().is_some() => return from_matrix(cx, x),
        [rows, columns] => (vec![rows, columns], 1),
        [rows, columns, layers @ (3 | 4)] => (vec![rows, columns], layers as usize),
        _ => bail!("a raster array must have exactly 3 or 4 planes"),
    };
    let colours = from_layers(&numbers(cx, &x)?, layers, most)?.with_attribute("dim", shape)?;
    from_matrix(cx, colours)
}

/// Whether `x` is a raster.
#[builtin("is.raster(x)")]
fn is_raster(x: Value) -> Result<bool> {
    Ok(x.inherits("raster"))
}

/// The colours of a raster as an ordinary matrix.
#[builtin("as.matrix.raster(x, ...)")]
fn as_matrix(cx: &mut Context, x: Value, _: SpareDots) -> Result<Value> {
    let Some((rows, columns)) = x.matrix_dim() else { return Err(Error::invalid("x")) };
    cx.call_base("t", [x.with_attributes(Default::default())?.with_dim(&[columns, rows])?])
}

/// Which cells have no colour.
#[builtin("is.na.raster(x)")]
fn is_na(cx: &mut Context, x: Value) -> Result<Value> {
    as_matrix(cx, x, SpareDots).and_then(|colours| cx.call_base("is.na", [colours]))
}

/// Compares the colours of cells, with `==` or `!=`.
#[builtin("Ops.raster(e1, e2)")]
fn compare(cx: &mut Context, left: Value, right: Value) -> Result<Value> {
    let operator = cx.generic.clone();
    if !matches!(operator.as_str(), "==" | "!=") {
        bail!("operator not meaningful for raster objects");
    }
    let [left, right] = [left, right].map(|x| if x.inherits("raster") { as_matrix(cx, x, SpareDots) } else { Ok(x) });
    cx.call_base(&operator, [left?, right?])
}

/// Prints the colours of a raster.
#[builtin("print.raster(x, ...)", invisible)]
fn print(cx: &mut Context, x: Value, dots: Dots) -> Result<Value> {
    let colours = as_matrix(cx, x.clone(), SpareDots)?;
    cx.call_base("print", [colours.into()].into_iter().chain(dots.0)).map(|_| x)
}

/// Rows and columns of a raster are a raster. One subscript gives colours.
#[builtin("`[.raster`(x, ..., drop)")]
fn subset(cx: &mut Context, x: Value, subscripts: Subscripts, _: Unsupported) -> Result<Value> {
    let part = index::subset(&as_matrix(cx, x, SpareDots)?, &list(subscripts), false)?;
    if part.matrix_dim().is_some() { from_matrix(cx, part) } else { Ok(part) }
}

/// Replaces colours of a raster.
#[builtin("`[<-.raster`(x, ..., value)")]
fn assign(cx: &mut Context, x: Value, subscripts: Subscripts, value: Option<Value>) -> Result<Value> {
    let ((subscripts, value), mut colours) = (with_value(subscripts, value)?, as_matrix(cx, x, SpareDots)?);
    index::assign_subset(&mut colours, &subscripts, &value, cx)?;
    as_raster(cx, colours, None, Dots::default())
}

/// Adds a picture to the plot, once for each pair of corners. Its cells are always drawn sharp.
#[builtin("rasterImage(image, xleft, ybottom, xright, ytop, angle = 0, interpolate = TRUE, ...)", invisible)]
fn draw(
    cx: &mut Context,
    image: Value,
    left: Value,
    bottom: Value,
    right: Value,
    top: Value,
    _angle: Unsupported,
    _hint_to_the_device: bool,
    options: Options,
) -> Result<Value> {
    let (image, canvas) = (as_raster(cx, image, None, Dots::default())?, Canvas::existing(cx, options)?);
    let Some((rows @ 1.., columns @ 1..)) = image.matrix_dim() else { bail!("Empty raster") };
    let colours = canvas.palette.read(&image)?;
    for [low, high] in point_pairs(cx, &canvas, [&left, &bottom, &right, &top])? {
        crate::value::make_room(size_of_val(&colours[..]))?;
        let edges = [grid(low[0], high[0], columns + 1)?, grid(high[1], low[1], rows + 1)?];
        canvas.page().grid(Grid { edges, colours: colours.clone() });
    }
    Ok(Value::NULL)
}

/// Draws a picture, with a unit for each of its cells.
#[builtin("plot.raster(x, ..., add = FALSE, interpolate = TRUE)", invisible)]
fn plot(cx: &mut Context, x: Value, options: Options, add: bool, interpolate: bool) -> Result<Value> {
    let (rows, columns) = x.matrix_dim().map_or((0.0, 0.0), |(rows, columns)| (rows as f64, columns as f64));
    Canvas::chart(cx, options.or("xaxs", "i").or("yaxs", "i").or("asp", 1), add, [[0.0, columns], [0.0, rows]])?;
    let [left, bottom, right, top] = [0.0, 0.0, columns, rows].map(Value::from);
    draw(cx, x, left, bottom, right, top, Unsupported, interpolate, Options::default())
}
