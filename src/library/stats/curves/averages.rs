//! Curves of averages: of neighbours by a kernel, or of runs that must rise.

use std::cmp::Ordering::Greater;

use super::{finite, points};
use crate::library::base::generic::select;
use crate::library::choice::choice;
use crate::library::prelude::*;
use crate::library::stats::models::report::code_text;
use crate::library::stats::models::{doubles, part};
use crate::library::stats::results::matched_call;
use crate::library::stats::sample::evenly_spaced;
use crate::value::index;

builtins![kernel_smooth, isotonic, fitted, residuals, as_steps, print];

/// The Nadaraya-Watson estimate of `y` at `x.points`. The quartiles of the kernel are `bandwidth / 2` apart.
#[builtin(
    "ksmooth(x, y, kernel = c('box', 'normal'), bandwidth = 0.5, range.x = range(x), n.points = max(100L, length(x)), x.points)"
)]
fn kernel_smooth(
    cx: &mut Context,
    x: Value,
    First(y): First,
    kernel: Option<Value>,
    bandwidth: Value,
    range: Option<Value>,
    count: Option<Value>,
    places: Option<Value>,
) -> Result<Value> {
    let is_box = choice(kernel, &["box", "normal"])? == "box";
    if y.is_null() {
        bail!("numeric y must be supplied.\nFor density estimation use density()");
    }
    let shown = if let Some(places) = places {
        cx.call_base("sort", [places])?
    } else {
        let range = range.map_or_else(|| cx.call_base("range", [x.clone()]), Ok)?;
        let (from, to) = (select(cx, &range, 1)?, select(cx, &range, 2)?);
        evenly_spaced(cx, from, to, count.unwrap_or(Value::count(x.len().max(100))))?
    };
    let shown = shown.coerce(Type::Double, cx)?;
    // The order of `x` picks from `y`, whatever its length.
    let order = cx.call_base("order", [x.clone()])?;
    let (x, y) = (select(cx, &x, order.clone())?, select(cx, &y, order)?);
    let (xs, ys, places) = (x.cast::<f64>(cx)?, y.cast::<f64>(cx)?, shown.cast::<f64>(cx)?);
    let bandwidth: f64 = bandwidth.first_or_warn(cx)?;
    let deviation = 0.370_650_6 * bandwidth;
    let reach = if is_box { bandwidth / 2.0 } else { 4.0 * deviation };
    let height = |&place: &f64| {
        cx.poll()?;
        // What is missing cannot be told to lie out of reach.
        let first = xs.partition_point(|&x| x < place - reach);
        let near = xs
            .iter()
            .zip(ys.iter())
            .skip(first)
            .take_while(|(x, _)| (**x).partial_cmp(&(place + reach)) != Some(Greater));
        let weighted =
            near.map(|(x, y)| (if is_box { 1.0 } else { (-0.5 * ((x - place) / deviation).powi(2)).exp() }, y));
        let (sum, total) = weighted.fold((0.0, 0.0), |(sum, total), (weight, y)| (sum + weight * y, total + weight));
        Ok(if total > 0.0 { sum / total } else { NA_REAL })
    };
    let heights = places.iter().map(height).collect::<Result<Vec<f64>>>()?;
    Ok(Value::record([("x", shown.clone()), ("y", heights.into())]))
}

/// The rising steps that fit `y` best, by pooling neighbours that fall. `yf` has them in the order of `x`.
///
/// ```r
/// isoreg(c(1, 3, 2, 4))$yf
/// #> [1] 1.0 2.5 2.5 4.0
/// ```
#[builtin("isoreg(x, y = NULL)")]
fn isotonic(cx: &mut Context, x: Value, First(y): First<Option<Value>>) -> Result<Value> {
    let (call, points) = (matched_call(cx, "isoreg", &BUILTIN_ISOTONIC[0]), finite(points(cx, x, y)?)?);
    let [xs, ys, falling] = [(0, 1.0), (1, 1.0), (1, -1.0)]
        .map(|(axis, sign)| Value::from_iter(points.iter().map(|point| sign * point[axis])));
    let (is_sorted, order) = (points.is_sorted_by(|a, b| a[0] < b[0]), cx.call_base("order", [xs.clone(), falling])?);
    // The steps end at the corners of the lower hull of the running sums.
    let (mut sums, mut ends) = (vec![0.0], vec![0]);
    let slope = |sums: &[f64], from: usize, to: usize| (sums[to] - sums[from]) / (to - from) as f64;
    for (at, &own) in order.cast::<i32>(cx)?.iter().enumerate() {
        sums.push(sums[at] + points[own as usize - 1][1]);
        while ends.last_chunk::<2>().is_some_and(|&[from, to]| slope(&sums, from, to) > slope(&sums, from, at + 1)) {
            ends.pop();
        }
        ends.push(at + 1);
    }
    let steps = ends
        .windows(2)
        .flat_map(|pair| std::iter::repeat_n(slope(&sums, pair[0], pair[1]), pair[1] - pair[0]))
        .collect();
    Value::record([
        ("x", xs),
        ("y", ys),
        ("yf", steps),
        ("yc", sums.into()),
        ("iKnots", ends[1..].iter().map(|&end| end as i32).collect()),
        ("isOrd", is_sorted.into()),
        ("ord", (!is_sorted).then_some(order).into()),
        ("call", call),
    ])
    .with_class(&["isoreg"])
}

/// The steps of an isotonic regression, in the order of the observations.
#[builtin("fitted.isoreg(object, ...)")]
fn fitted(cx: &mut Context, object: Value, _: SpareDots) -> Result<Value> {
    match part(&object, "ord") {
        order if order.is_null() => Ok(part(&object, "yf")),
        order => index::subset(&part(&object, "yf"), &[cx.call_base("order", [order])?], true),
    }
}

/// How far each observation is above an isotonic regression.
#[builtin("residuals.isoreg(object, ...)")]
fn residuals(cx: &mut Context, object: Value, _: SpareDots) -> Result<Value> {
    let operands = [part(&object, "y"), fitted(cx, object, SpareDots)?];
    cx.call_base("-", operands)
}

/// An isotonic regression as a step function.
#[builtin("as.stepfun.isoreg(x, ...)")]
fn as_steps(cx: &mut Context, x: Value, _: SpareDots) -> Result<Value> {
    let (places, ends) = (cx.call_base("sort", [part(&x, "x")])?, [part(&x, "iKnots")]);
    let mut heights = doubles(&index::subset(&part(&x, "yf"), &ends, true)?)?;
    heights.extend(heights.last().copied());
    let arguments = [index::subset(&places, &ends, true)?, heights.into()].map(Argument::from);
    let steps = cx.call_base("stepfun", arguments.into_iter().chain([Argument::named("right", true)]))?;
    steps.with_attribute("call", part(&x, "call"))
}

/// Prints where an isotonic regression steps.
#[builtin("print.isoreg(x, ...)", invisible)]
fn print(cx: &mut Context, x: Value, _: NoDots) -> Result<Value> {
    let (call, knots, order) = (code_text(&part(&x, "call"), "")?, part(&x, "iKnots"), part(&x, "ord"));
    cx.output(&format!("Isotonic regression from {call},\n  with {} knots / breaks at obs.nr. ", knots.len()))?;
    cx.call_base("cat", [knots, ";\n".into()])?;
    cx.output(if order.is_null() { "  initially ordered 'x'\n" } else { "  (x,y) ordering:" })?;
    if !order.is_null() {
        cx.call_base("str", [order])?;
    }
    cx.output("  and further components ")?;
    let shown = index::subset(&x, &[Value::range(1, 1, 4)], true)?.with_attribute("class", Value::NULL)?;
    cx.call_base("str", [shown]).map(|_| x)
}
