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
fn chull(cx: &mut Context, x: Value, First(y): First<Option<Value>>) -> Result<Value> {
    let [x, y] = coordinates(cx, x, y)?;
    let (xs, ys) = (x.cast::<f64>(cx)?, y.cast::<f64>(cx)?);
    if xs.is_empty() != ys.is_empty() {
        bail!("'x' and 'y' lengths differ");
    }
    let recycled = xs.iter().cycle().zip(ys.iter().cycle()).take(xs.len().max(ys.len()));
    let points = finite(recycled.map(|(&x, &y)| [x, y]).collect())?;
    let mut order = candidates(&points);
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

fn turns_left([a, b, c]: [[f64; 2]; 3]) -> bool {
    (b[0] - a[0]) * (c[1] - a[1]) > (b[1] - a[1]) * (c[0] - a[0])
}

/// The positions of the points that are not inside the outermost on the four diagonals, which spares most of them the
/// sort (Akl and Toussaint, 1978).
fn candidates(points: &[[f64; 2]]) -> Vec<usize> {
    let [width, height] = [0, 1].map(|axis| {
        let along = points.iter().map(|point| point[axis]);
        along.clone().fold(f64::MIN, f64::max) - along.fold(f64::MAX, f64::min)
    });
    let outermost = |[across, up]: [f64; 2]| {
        let reaches = points.iter().map(|&point @ [x, y]| (across * x + up * y, point));
        reaches.reduce(|best, own| if own.0 > best.0 { own } else { best }).unwrap_or_default().1
    };
    let [a, b, c, d] = [[-height, -width], [height, -width], [height, width], [-height, width]].map(outermost);
    let edges = [[a, b], [b, c], [c, d], [d, a]];
    // One point can be outermost in two directions, and then there is no edge between them.
    let is_inside = |point| a != c && edges.iter().all(|&[from, to]| from == to || turns_left([from, to, point]));
    (0..points.len()).filter(|&at| !is_inside(points[at])).collect()
}

/// One side of the hull by Andrew's monotone chain, without its last corner.
fn chain<'a>(points: &[[f64; 2]], order: impl Iterator<Item = &'a usize>) -> Vec<usize> {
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
