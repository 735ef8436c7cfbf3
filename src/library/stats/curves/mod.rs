//! Curves through points: what step functions, straight lines and splines share.

pub mod averages;
pub mod hull;
pub mod linear;
pub mod loess;
pub mod lowess;
mod penalised;
pub mod resistant;
pub mod smoothing;
pub mod spline;
pub mod splines;
pub mod steps;

use std::rc::Rc;

use super::sample::{evenly_spaced, mean};
use crate::eval::{Clause, FromArgument};
use crate::library::prelude::*;
use crate::value::Definition;

/// Points in ascending order of `x`.
#[derive(Default)]
struct Knots {
    x: Vec<f64>,
    y: Vec<f64>,
}

/// The two coordinates, which `x` may hold both of. A vector alone is plotted against its times or its positions.
fn coordinates(cx: &mut Context, x: Value, y: Option<Value>) -> Result<[Value; 2]> {
    let field = |name| match super::results::field(&x, name)? {
        absent if absent.is_null() => bail!("'x' is a list, but does not have components 'x' and 'y'"),
        found => Ok(found),
    };
    match (y, x.as_list(), x.matrix_dim()) {
        (Some(y), ..) => Ok([x, y]),
        _ if x.inherits("formula") => sides(cx, &x),
        _ if x.inherits("ts") => {
            let first = x.cast::<f64>(cx)?[..crate::library::height(&x)].to_vec();
            Ok([cx.call_base("time", [x])?, first.into()])
        }
        _ if x.inherits("data.frame") => {
            cx.call_base("data.matrix", [x.clone()]).and_then(|x| coordinates(cx, x, None))
        }
        (_, Some(_), _) => Ok([field("x")?, field("y")?]),
        _ if x.type_of() == Type::Complex => Ok([cx.call_base("Re", [x.clone()])?, cx.call_base("Im", [x.clone()])?]),
        (_, _, Some((rows, 2..))) => x.cast::<f64>(cx).map(|xs| [0, rows].map(|at| xs[at..][..rows].to_vec().into())),
        _ => Ok([(1..=x.len()).map(|at| at as f64).collect(), x]),
    }
}

/// The values of `x` and `y` in `y ~ x`.
fn sides(cx: &mut Context, formula: &Value) -> Result<[Value; 2]> {
    let env = Env::from_value(cx, formula.attribute(".Environment").into(), "x")?;
    let Some([y, x]) = formula.as_call().map(|call| &call.arguments[..]) else { bail!("invalid first argument") };
    Ok([cx.eval(&x.value, &env)?, cx.eval(&y.value, &env)?])
}

fn points(cx: &mut Context, x: Value, y: Option<Value>) -> Result<Vec<[f64; 2]>> {
    let [x, y] = coordinates(cx, x, y)?;
    if x.len() != y.len() {
        bail!("'x' and 'y' lengths differ");
    }
    Ok(x.cast::<f64>(cx)?.iter().zip(&*y.cast::<f64>(cx)?).map(|(&x, &y)| [x, y]).collect())
}

fn finite(points: Vec<[f64; 2]>) -> Result<Vec<[f64; 2]>> {
    if !points.as_flattened().iter().all(|coordinate| coordinate.is_finite()) {
        bail!("finite coordinates are needed");
    }
    Ok(points)
}

fn is_complete(point: &[f64; 2]) -> bool {
    !point[0].is_nan() && !point[1].is_nan()
}

impl Knots {
    /// Sorts the points, and merges those of equal `x` by the function `ties`. If that is `"ordered"` it does neither,
    /// and with `list("ordered", f)` it only merges.
    fn read(cx: &mut Context, x: Value, y: Option<Value>, ties: Option<Value>, na_rm: Clause) -> Result<Knots> {
        let mut points = points(cx, x, y)?;
        if na_rm.or(points.iter().all(is_complete))? {
            points.retain(is_complete);
        } else if points.iter().any(|[x, _]| x.is_nan()) {
            bail!("approx(x,y, .., na.rm=FALSE): NA values in x are not allowed");
        }
        let is_ordered = |ties: &Value| ties.as_string().is_some_and(|ties| ties == "ordered");
        if ties.as_ref().is_some_and(is_ordered) {
            let (x, y) = points.into_iter().map(<(f64, f64)>::from).unzip();
            return Ok(Knots { x, y });
        } else if let Some([order, merge]) = ties.as_ref().and_then(Value::as_list)
            && is_ordered(order)
        {
            return Knots::merged(cx, &points, Some(merge.clone()));
        } else if ties.as_ref().is_some_and(|ties| !ties.is_function() && ties.type_of() != Type::Character) {
            bail!("'ties' is not \"ordered\", a function, or list(<string>, <function>)");
        }
        points.sort_by(|a, b| a[0].total_cmp(&b[0]));
        Knots::merged(cx, &points, ties)
    }

    fn merged(cx: &mut Context, points: &[[f64; 2]], merge: Option<Value>) -> Result<Knots> {
        let mut knots = Knots { x: allocate(points.len())?, y: allocate(points.len())? };
        for tied in points.chunk_by(|a, b| a[0] == b[0]) {
            let heights = || Vec::from_iter(tied.iter().map(|point| point[1]));
            knots.x.push(tied[0][0]);
            knots.y.push(match (tied, &merge) {
                ([[_, y]], _) => *y,
                (_, Some(merge)) => {
                    let merge = Function::from_value(cx, merge.clone(), "ties")?;
                    cx.apply(&merge, [Value::from(heights())])?.first()?
                }
                (_, None) => mean(&heights()),
            });
        }
        if merge.is_none() && knots.x.len() < points.len() {
            cx.warn("collapsing to unique 'x' values")?;
        }
        Ok(knots)
    }
}

/// Counts the knots at or below each of a run of places. It first tries its last answer, as places often come in order.
struct Locator<'a> {
    knots: &'a [f64],
    count: usize,
}

impl<'a> Locator<'a> {
    fn new(knots: &'a [f64]) -> Locator<'a> {
        Locator { knots, count: 0 }
    }

    fn up_to(&mut self, place: f64) -> usize {
        let is_count = |count: usize| matches!(self.knots.get(count.wrapping_sub(1)..=count), Some(&[low, high]) if (low <= place) & (place < high));
        let near = [self.count, self.count + 1].into_iter().find(|&count| is_count(count));
        self.count = near.unwrap_or_else(|| self.knots.partition_point(|&knot| knot <= place));
        self.count
    }
}

/// Where a curve is read if the script names no places.
fn even_places(cx: &mut Context, from: Value, to: Value, count: Value) -> Result<Value> {
    if f64::from_value(cx, count.clone(), "n")? <= 0.0 {
        bail!("'n' must be at least 1");
    }
    evenly_spaced(cx, from, to, count)
}

/// An R function of `parameters` that passes `arguments` to the builtin `worker`, and that holds `fields`.
fn curve_function(
    cx: &Context,
    parameters: Value,
    worker: &str,
    arguments: &[&str],
    fields: impl IntoIterator<Item = (&'static str, Value)>,
) -> Result<Value> {
    let env = Env::new(&cx.base);
    fields.into_iter().try_for_each(|(name, value)| env.set(&Str::new(name), value))?;
    let body = Value::call(worker, arguments.iter().copied().map(Value::symbol));
    Ok(Value::closure(Rc::new(Definition::new(&parameters, body)?), env))
}
