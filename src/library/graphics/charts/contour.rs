//! Lines of equal height, by marching squares.

use std::collections::BTreeMap;

use super::image::Surface;
use crate::library::graphics::drawing::axes::numerals;
use crate::library::graphics::prelude::*;

/// The side of a cell: the node that it starts from, and the axis that it runs along.
type Edge = ([usize; 2], usize);

/// For each edge that the contour crosses into a cell, the one by which it leaves, with higher ground on its left.
fn crossings(surface: &Surface, level: f64) -> BTreeMap<Edge, Edge> {
    let mut exits = BTreeMap::new();
    for (row, column) in
        (0..surface.shape[1] - 1).flat_map(|column| (0..surface.shape[0] - 1).map(move |row| (row, column)))
    {
        let nodes = [[row, column], [row + 1, column], [row + 1, column + 1], [row, column + 1]];
        let heights = nodes.map(|node| surface.height(node));
        let is_above = heights.map(|height| height >= level);
        if is_above == [is_above[0]; 4] || !heights.iter().all(|height| height.is_finite()) {
            continue;
        }
        let edges = [(nodes[0], 0), (nodes[1], 1), (nodes[3], 0), (nodes[0], 1)];
        // At a saddle, the height in the middle decides which way the lines turn.
        let turns = if heights.iter().sum::<f64>() >= 4.0 * level { [1, 2, 3] } else { [3, 2, 1] };
        for entry in (0..4).filter(|&side| is_above[side] && !is_above[(side + 1) % 4]) {
            let exit = turns
                .map(|turn| (entry + turn) % 4)
                .into_iter()
                .find(|&side| !is_above[side] && is_above[(side + 1) % 4]);
            exits.extend(exit.map(|exit| (edges[entry], edges[exit])));
        }
    }
    exits
}

fn contours(surface: &Surface, level: f64) -> Vec<Vec<Point>> {
    let point = |(node, axis): Edge| {
        let mut next = node;
        next[axis] += 1;
        let share = (level - surface.height(node)) / (surface.height(next) - surface.height(node));
        [0, 1].map(|axis| {
            surface.places[axis][node[axis]]
                + share * (surface.places[axis][next[axis]] - surface.places[axis][node[axis]])
        })
    };
    let mut exits = crossings(surface, level);
    let reached = std::collections::BTreeSet::from_iter(exits.values().copied());
    // Lines with ends first, so that each is followed from its start. What is left are loops.
    let (middles, starts): (Vec<Edge>, Vec<Edge>) = exits.keys().partition(|edge| reached.contains(edge));
    let follow = |start| Vec::from_iter(std::iter::successors(Some(start), |edge| exits.remove(edge)).map(point));
    starts.into_iter().chain(middles).map(follow).filter(|line| line.len() > 1).collect()
}

/// Draws `line`, with `label` in a gap at a share `along` of its length if it is long enough.
fn draw_labelled(canvas: &Canvas, line: Vec<Point>, pen: Pen, label: &Label, lettering: Lettering, along: f64) {
    let distance = |a: Point, b: Point| (b[0] - a[0]).hypot(b[1] - a[1]);
    let steps = line.windows(2).map(|pair| distance(pair[0], pair[1]));
    let reached = running_sums(steps);
    let (length, width, mut page) = (reached[line.len() - 1], lettering.set(label).size[0], canvas.page());
    if width == 0.0 || !length.is_finite() || length < 4.0 * width + 20.0 {
        return page.line(line, pen);
    }
    let [(before, from), (after, to)] = [-0.5, 0.5].map(|half| {
        let goal = along * length + half * (width + 4.0);
        let at = reached.partition_point(|&sum| sum < goal).clamp(1, line.len() - 1);
        let share = (goal - reached[at - 1]) / (reached[at] - reached[at - 1]);
        (at, [0, 1].map(|axis| line[at - 1][axis] + share * (line[at][axis] - line[at - 1][axis])))
    });
    page.line([&line[..before], &[from, [NA_REAL; 2], to], &line[after..]].concat(), pen);
    let degrees = ((to[1] - from[1]) / (to[0] - from[0])).atan().to_degrees();
    Lettering { degrees, colour: pen.colour, ..lettering }.draw(
        &mut page,
        [0, 1].map(|axis| f64::midpoint(from[axis], to[axis])),
        label,
    );
}

/// Draws the lines along which a matrix has each of `levels`.
#[builtin(
    "contour(x, y, z, nlevels = 10, levels = pretty(zlim, nlevels), labels = NULL, zlim = range(z), \
     drawlabels = TRUE, add = FALSE, ..., labcex = 0.6, method = c('flattest', 'edge', 'simple'))",
    generic,
    invisible
)]
fn contour(
    cx: &mut Context,
    x: Option<Lazy>,
    y: Option<Lazy>,
    z: Option<Lazy>,
    count: usize,
    levels: Option<Value>,
    labels: Value,
    range: Option<Value>,
    has_labels: bool,
    add: bool,
    options: Options,
    label_size: f64,
    method: Option<Value>,
) -> Result<Value> {
    let surface = Surface::read(cx, [x, y, z], false)?.with_area()?;
    let (levels, labels) = (surface.levels(cx, levels, range, count)?, Label::read(cx, &labels)?);
    let canvas = Canvas::chart(cx, options, add, surface.extents())?;
    // Neighbouring levels have their labels in different places, unless those are to be near the ends of the lines.
    let places = if crate::library::choice::choice(method, &["flattest", "edge", "simple"])? == "flattest" {
        [0.3, 0.5, 0.7]
    } else {
        [0.15; 3]
    };
    let pens = canvas.pens("col", canvas.par.fg)?;
    let lettering = Lettering { font: canvas.par.font(label_size, 1), ..canvas.lettering(Role::Body) };
    for (at, &level) in levels.iter().enumerate() {
        cx.poll()?;
        let numeral = if has_labels { numerals(&[level], cx.notation()).remove(0) } else { Str::NA };
        let label = labels.get(at).filter(|_| has_labels).cloned().unwrap_or(Label::Plain(numeral));
        for line in contours(&surface, level) {
            let (line, along) = (line.into_iter().map(|point| canvas.view.place(point)).collect(), places[at % 3]);
            draw_labelled(&canvas, line, pens.at(at), &label, lettering, along);
        }
    }
    if !add {
        canvas.finish(cx, canvas.axes(), true)?;
    }
    Ok(Value::NULL)
}

/// The lines that `contour` would draw, each a list of its `level`, `x` and `y`.
#[builtin("contourLines(x, y, z, nlevels = 10, levels = pretty(range(z), nlevels))")]
fn contour_lines(
    cx: &mut Context,
    x: Option<Lazy>,
    y: Option<Lazy>,
    z: Option<Lazy>,
    count: usize,
    levels: Option<Value>,
) -> Result<Value> {
    let (surface, mut lines) = (Surface::read(cx, [x, y, z], false)?.with_area()?, Vec::new());
    for level in surface.levels(cx, levels, None, count)? {
        cx.poll()?;
        for line in contours(&surface, level) {
            let [x, y] = [0, 1].map(|axis| line.iter().map(|point| point[axis]).collect());
            lines.push(Value::record([("level", level.into()), ("x", x), ("y", y)]));
        }
    }
    Ok(Value::list(lines))
}

builtins![contour, contour_lines];
