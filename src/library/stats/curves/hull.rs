//! The convex hull of points in the plane.

use super::{coordinates, finite};
use crate::library::prelude::*;

/// The positions of the corners of the points' convex hull, clockwise.
///
/// ```r
/// chull(c(0, 1, 1, 0, 0.5), c(0, 0, 1, 1, 0.5))
/// #> [1] 2 1 4 3
/// ```
#[builtin("chull(x, y = NULL)")]
fn chull(cx: &mut Context, x: Value, y: Option<Value>) -> Result<Value> {
    let [x, y] = coordinates(cx, x, y)?;
    let (xs, ys) = (x.cast::<f64>(cx)?, y.cast::<f64>(cx)?);
    if xs.is_empty() != ys.is_empty() {
        bail!("'x' and 'y' lengths differ");
    }
    let recycled = xs.iter().cycle().zip(ys.iter().cycle()).take(xs.len().max(ys.len()));
    let points = finite(recycled.map(|(&x, &y)| [x, y]).collect())?;
    let mut order = Vec::from_iter(0..points.len());
    order.sort_by(|&a, &b| points[a].partial_cmp(&points[b]).unwrap_or(std::cmp::Ordering::Equal));
    order.dedup_by_key(|at| points[*at]);
    let mut corners = order.clone();
    if order.len() > 2 {
        corners = [chain(&points, order.iter()), chain(&points, order.iter().rev())].concat();
    }
    let mean = |axis: usize| corners.iter().map(|&at| points[at][axis]).sum::<f64>() / corners.len() as f64;
    let centre = [mean(0), mean(1)];
    let angle = |at: usize| (points[at][1] - centre[1]).atan2(centre[0] - points[at][0]);
    corners.sort_by(|&a, &b| angle(a).total_cmp(&angle(b)));
    Ok(corners.into_iter().map(|at| at as i32 + 1).collect())
}

/// One side of the hull by Andrew's monotone chain, without its last corner.
fn chain<'a>(points: &[[f64; 2]], order: impl Iterator<Item = &'a usize>) -> Vec<usize> {
    let turns_left = |[a, b, c]: [[f64; 2]; 3]| (b[0] - a[0]) * (c[1] - a[1]) > (b[1] - a[1]) * (c[0] - a[0]);
    let mut side = Vec::new();
    for &next in order {
        while let [.., before, last] = side[..]
            && !turns_left([before, last, next].map(|at: usize| points[at]))
        {
            side.pop();
        }
        side.push(next);
    }
    side.pop();
    side
}

builtins![chull];
