//! Curves through points: what step functions, straight lines and splines share.

pub mod averages;
pub mod hull;
pub mod linear;
pub mod loess;
pub mod lowess;
pub mod resistant;
pub mod smoothing;
pub mod spline;
pub mod splines;
pub mod steps;

use std::rc::Rc;

use super::sample::mean;
use crate::eval::FromArgument;
use crate::library::prelude::*;
use crate::value::Definition;

/// Points in ascending order of `x`.
#[derive(Default)]
struct Knots {
    x: Vec<f64>,
    y: Vec<f64>,
}

/// The two coordinates, which `x` may hold both of. A vector alone is plotted against its positions.
fn coordinates(cx: &mut Context, x: Value, y: Option<Value>) -> Result<[Value; 2]> {
    let field = |name| super::results::field(&x, name);
    match (y, x.as_list(), x.matrix_dim()) {
        (Some(y), ..) => Ok([x, y]),
        (_, Some([first, second, ..]), _) if x.inherits("data.frame") => Ok([first.clone(), second.clone()]),
        (_, Some(_), _) => Ok([field("x")?, field("y")?]),
        _ if x.type_of() == Type::Complex => Ok([cx.call_base("Re", [x.clone()])?, cx.call_base("Im", [x.clone()])?]),
        (_, _, Some((rows, 2..))) => x.cast::<f64>(cx).map(|xs| [0, rows].map(|at| xs[at..][..rows].to_vec().into())),
        _ => Ok([(1..=x.len()).map(|at| at as f64).collect(), x]),
    }
}

fn finite_points(cx: &mut Context, x: Value, y: Option<Value>) -> Result<Vec<[f64; 2]>> {
    let [x, y] = coordinates(cx, x, y)?;
    if x.len() != y.len() {
        bail!("'x' and 'y' lengths differ");
    }
    let points: Vec<_> = x.cast::<f64>(cx)?.iter().zip(&*y.cast::<f64>(cx)?).map(|(&x, &y)| [x, y]).collect();
    if !points.as_flattened().iter().all(|coordinate| coordinate.is_finite()) {
        bail!("finite coordinates are needed");
    }
    Ok(points)
}

impl Knots {
    /// Sorts the points, and merges those of equal `x` by the function `ties`, unless that is `"ordered"`.
    fn read(cx: &mut Context, x: Value, y: Option<Value>, ties: Option<Value>, na_rm: bool) -> Result<Knots> {
        let [x, y] = coordinates(cx, x, y)?;
        if x.len() != y.len() {
            bail!("'x' and 'y' lengths differ");
        }
        let (xs, ys) = (x.cast::<f64>(cx)?, y.cast::<f64>(cx)?);
        let mut points: Vec<(f64, f64)> = xs.iter().copied().zip(ys.iter().copied()).collect();
        if na_rm {
            points.retain(|(x, y)| !x.is_nan() && !y.is_nan());
        } else if points.iter().any(|(x, _)| x.is_nan()) {
            bail!("approx(x,y, .., na.rm=FALSE): NA values in x are not allowed");
        }
        if ties.as_ref().and_then(Value::as_string).is_some_and(|ties| ties == "ordered") {
            let (x, y) = points.into_iter().unzip();
            return Ok(Knots { x, y });
        }
        points.sort_by(|a, b| a.0.total_cmp(&b.0));
        let merge = ties.map(|ties| Function::from_value(cx, ties, "ties")).transpose()?;
        let mut knots = Knots::default();
        for tied in points.chunk_by(|a, b| a.0 == b.0) {
            let heights = || tied.iter().map(|point| point.1).collect::<Vec<_>>();
            knots.x.push(tied[0].0);
            knots.y.push(match (tied, &merge) {
                ([(_, y)], _) => *y,
                (_, Some(merge)) => cx.apply(merge, [Value::from(heights())])?.first()?,
                (_, None) => mean(&heights()),
            });
        }
        if merge.is_none() && knots.x.len() < points.len() {
            cx.warn("collapsing to unique 'x' values")?;
        }
        Ok(knots)
    }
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
