//! Converting positions and lengths among the coordinates of the data, the plot, the figure and the page.

use crate::library::choice::choice;
use crate::library::graphics::engine::INCH;
use crate::library::graphics::prelude::*;

builtins![convert_x, convert_y, x_inches, y_inches, both_inches, centimetres];

const SYSTEMS: [&str; 9] = ["user", "device", "ndc", "nic", "nfc", "npc", "inches", "lines", "chars"];

/// Where 0 is on the page, and how long 1 is. `None` for the data, whose scale may be logarithmic.
fn ruler(canvas: &Canvas, system: &str, axis: usize) -> Option<[f64; 2]> {
    let (view, of) = (canvas.view, |area: Area| [area.low[axis], area.size()[axis]]);
    Some(match system {
        "user" => return None,
        "ndc" => of(view.page),
        "nic" => of(view.inner),
        "nfc" => of(view.figure),
        "npc" => of(view.plot),
        "inches" => [0.0, INCH],
        "lines" => [0.0, view.line],
        "chars" => [0.0, canvas.character()[1]],
        _ => [0.0, 1.0],
    })
}

fn convert(cx: &mut Context, axis: usize, values: &Value, [from, to]: [Value; 2]) -> Result<Vec<f64>> {
    let canvas = Canvas::open(cx, Options::default())?;
    let [from, to] =
        [choice(Some(from), &SYSTEMS)?, choice(Some(to), &SYSTEMS)?].map(|system| ruler(&canvas, system, axis));
    let on_page = |value: f64| from.map_or_else(|| canvas.view.along(axis, value), |[zero, unit]| zero + value * unit);
    let read = |place: f64| to.map_or_else(|| canvas.view.value(axis, place), |[zero, unit]| (place - zero) / unit);
    Ok(numbers(cx, values)?.into_iter().map(on_page).map(read).collect())
}

/// Converts positions across the page among `"user"`, `"npc"` (shares of the plot), `"nfc"` (of the figure), `"nic"`
/// (of the inner region), `"ndc"` (of the page), `"inches"`, `"lines"`, `"chars"` and `"device"` (points).
#[builtin("grconvertX(x, from = 'user', to = 'user')")]
fn convert_x(cx: &mut Context, x: Value, from: Value, to: Value) -> Result<Vec<f64>> {
    convert(cx, 0, &x, [from, to])
}

/// Like `grconvertX`, for positions up the page.
#[builtin("grconvertY(y, from = 'user', to = 'user')")]
fn convert_y(cx: &mut Context, y: Value, from: Value, to: Value) -> Result<Vec<f64>> {
    convert(cx, 1, &y, [from, to])
}

fn from_inches(cx: &mut Context, axis: usize, inches: Value) -> Result<Value> {
    let unit = Canvas::open(cx, Options::default())?.view.user_length(axis, INCH);
    cx.call_base("*", [inches, unit.into()])
}

/// Inches in the units of the x axis.
#[builtin("xinch(x = 1)")]
fn x_inches(cx: &mut Context, inches: Value) -> Result<Value> {
    from_inches(cx, 0, inches)
}

/// Inches in the units of the y axis.
#[builtin("yinch(y = 1)")]
fn y_inches(cx: &mut Context, inches: Value) -> Result<Value> {
    from_inches(cx, 1, inches)
}

/// Inches in the units of the two axes.
#[builtin("xyinch(xy = 1)")]
fn both_inches(cx: &mut Context, inches: Value) -> Result<Value> {
    let view = Canvas::open(cx, Options::default())?.view;
    cx.call_base("*", [inches, (0..2).map(|axis| view.user_length(axis, INCH)).collect()])
}

/// Inches as centimetres.
#[builtin("cm(x)")]
fn centimetres(cx: &mut Context, inches: Value) -> Result<Value> {
    cx.call_base("*", [2.54.into(), inches])
}
