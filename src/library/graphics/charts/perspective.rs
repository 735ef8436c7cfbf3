//! A surface seen in perspective.

use super::image::Surface;
use crate::library::choice::choice;
use crate::library::graphics::drawing::axes::numerals;
use crate::library::graphics::drawing::lines::arrow_head;
use crate::library::graphics::engine::style::Dashes;
use crate::library::graphics::prelude::*;

type Place = [f64; 3];

struct Camera {
    limits: [[f64; 2]; 3],
    /// What makes the box span -1 to 1, or less.
    scales: Place,
    /// Around the upright axis, and above the level, in radians.
    angles: [f64; 2],
    distance: f64,
    strength: f64,
}

impl Camera {
    /// On homogeneous coordinates, so it is linear.
    fn transform(&self, place: Place, weight: f64) -> [f64; 4] {
        let [x, y, z] = [0, 1, 2].map(|axis| {
            (place[axis] - weight * f64::midpoint(self.limits[axis][0], self.limits[axis][1])) * self.scales[axis]
        });
        let [(sin, cos), (rise, level)] = self.angles.map(f64::sin_cos);
        let (across, away) = (x * cos + y * sin, y * cos - x * sin);
        let toward = z * rise - away * level - weight * (self.distance + self.strength);
        [across, away * rise + z * level, toward, weight - toward / self.strength]
    }

    fn project(&self, place: Place) -> Point {
        let [x, y, _, weight] = self.transform(place, 1.0);
        [x / weight, y / weight]
    }

    fn depth(&self, place: Place) -> f64 {
        self.transform(place, 1.0)[3]
    }

    /// The corner of the box whose number has a bit set for each axis on which it is at the upper limit.
    fn corner(&self, number: usize) -> Place {
        [0, 1, 2].map(|axis| self.limits[axis][number >> axis & 1])
    }

    fn matrix(&self) -> Result<Value> {
        let rows =
            [0, 1, 2, 3].map(|row| self.transform([0, 1, 2].map(|axis| f64::from(axis == row)), f64::from(row == 3)));
        Value::from_iter((0..16).map(|at| rows[at % 4][at / 4])).with_dim(&[4, 4])
    }

    /// How much light from these angles falls on the facet with these corners, from 0 to 1.
    fn lighting(&self, corners: [Place; 4], [around, above]: [f64; 2]) -> f64 {
        let [u, v] = [0, 1]
            .map(|from| [0, 1, 2].map(|axis| (corners[from + 2][axis] - corners[from][axis]) * self.scales[axis]));
        let normal =
            [0, 1, 2].map(|axis| u[(axis + 1) % 3] * v[(axis + 2) % 3] - u[(axis + 2) % 3] * v[(axis + 1) % 3]);
        let light = [around.sin() * above.cos(), -around.cos() * above.cos(), above.sin()];
        let along: f64 = (0..3).map(|axis| normal[axis] * light[axis]).sum();
        0.5 + 0.5 * along / normal[0].hypot(normal[1]).hypot(normal[2])
    }
}

fn draw_box(canvas: &Canvas, camera: &Camera, is_near: bool) {
    let nearest =
        (0..8).min_by(|&a, &b| camera.depth(camera.corner(a)).total_cmp(&camera.depth(camera.corner(b)))).unwrap_or(0);
    let edges = (0..8).flat_map(|from| [1, 2, 4].map(|bit| [from, from | bit])).filter(|[from, to]| from != to);
    let pen = canvas.par.pen(canvas.par.fg, 1.0, if is_near { Dashes::DOTTED } else { Dashes::SOLID });
    for edge in edges.filter(|edge| edge.contains(&nearest) == is_near) {
        canvas.line(edge.map(|corner| camera.project(camera.corner(corner))), pen);
    }
}

/// Draws an axis along the lowest edge in its direction, or for heights the leftmost: an arrow, or so many `ticks`.
fn draw_axis(
    cx: &mut Context,
    canvas: &Canvas,
    camera: &Camera,
    axis: usize,
    title: &Value,
    ticks: Option<&Value>,
) -> Result<()> {
    let on_page = |place: Place| canvas.view.place(camera.project(place));
    let rank = |from: usize| {
        [from, from | 1 << axis].map(|corner| on_page(camera.corner(corner))[usize::from(axis < 2)]).iter().sum::<f64>()
    };
    let from = (0..4).filter(|from| from >> axis & 1 == 0).min_by(|&a, &b| rank(a).total_cmp(&rank(b))).unwrap_or(0);
    let ([start, end], centre) =
        ([from, from | 1 << axis].map(|corner| on_page(camera.corner(corner))), canvas.view.place([0.0; 2]));
    let direction = ((end[1] - start[1]) / (end[0] - start[0])).atan();
    let normal = [-direction.sin(), direction.cos()];
    let outward = (0..2).map(|at| normal[at] * (start[at] - centre[at])).sum::<f64>().signum() * canvas.view.line;
    let out = |point: Point, lines: f64| [0, 1].map(|at| point[at] + normal[at] * outward * lines);
    let along = |share: f64| [0, 1].map(|at| start[at] + share * (end[at] - start[at]));
    if let Some(count) = ticks {
        let [low, high] = camera.limits[axis];
        let mut values =
            cx.call_base("pretty", [vec![low, high].into(), count.clone()]).and_then(|values| numbers(cx, &values))?;
        values.retain(|value| (low..=high).contains(value));
        for (&value, numeral) in values.iter().zip(numerals(&values, cx.notation())) {
            let mut place = camera.corner(from);
            place[axis] = value;
            canvas.margins().line(vec![on_page(place), out(on_page(place), 0.4)], canvas.plain_pen());
            canvas.lettering(Role::Axis).draw(&mut canvas.margins(), out(on_page(place), 1.3), &Label::Plain(numeral));
        }
    } else {
        let [tail, tip] = [0.1, 0.9].map(|share| out(along(share), 0.5));
        canvas
            .margins()
            .line([vec![tail, tip, [NA_REAL; 2]], arrow_head(tail, tip, 7.0, 15.0)].concat(), canvas.plain_pen());
    }
    let lettering = Lettering { degrees: direction.to_degrees(), ..canvas.lettering(Role::AxisTitle) };
    for label in Label::read(cx, title)?.iter().take(1) {
        lettering.draw(&mut canvas.margins(), out(along(0.5), if ticks.is_some() { 2.8 } else { 1.3 }), label);
    }
    Ok(())
}

/// Draws a matrix as a surface, turned by `theta` and tilted by `phi` degrees. Gives the matrix for `trans3d`.
#[builtin(
    "persp(x, y, z, zlim = range(z), zlab = NULL, theta = 0, phi = 15, r = sqrt(3), d = 1, scale = TRUE, expand = 1, \
     ltheta = -135, lphi = 0, shade = NA, box = TRUE, nticks = 5, ticktype = 'simple', ...)",
    generic,
    invisible
)]
fn persp(
    cx: &mut Context,
    x: Option<Lazy>,
    y: Option<Lazy>,
    z: Option<Lazy>,
    range: Option<Value>,
    zlab: Option<Value>,
    theta: f64,
    phi: f64,
    distance: Option<f64>,
    strength: f64,
    is_scaled: bool,
    expand: f64,
    ltheta: f64,
    lphi: f64,
    shade: f64,
    has_box: bool,
    ticks: Value,
    tick_kind: Value,
    mut options: Options,
) -> Result<Value> {
    let surface = Surface::read(cx, [x, y, z], false)?.with_area()?;
    let [across, away] = [0, 1].map(|axis| {
        options
            .take(["xlim", "ylim"][axis])
            .map_or(Ok(surface.extents()[axis]), |given| numbers(cx, &given).map(|given| extent(&given)))
    });
    let limits = [across?, away?, surface.range(cx, range)?];
    if let Some(axis) = limits.iter().position(|[low, high]| low >= high) {
        bail!("invalid '{}' limits", ["x", "y", "z"][axis]);
    }
    let halves = limits.map(|[low, high]| high / 2.0 - low / 2.0);
    let scales =
        [0, 1, 2].map(|axis| [1.0, 1.0, expand][axis] / if is_scaled { halves[axis] } else { extent(&halves)[1] });
    let camera = Camera {
        limits,
        scales,
        angles: [theta, phi].map(f64::to_radians),
        distance: distance.unwrap_or(3_f64.sqrt()),
        strength,
    };
    let outline =
        [0, 1].map(|axis| extent(&Vec::from_iter((0..8).map(|corner| camera.project(camera.corner(corner))[axis]))));
    let titles = [options.take("xlab"), options.take("ylab"), zlab];
    let canvas = Canvas::chart(cx, options.or("asp", 1), false, outline)?;
    if has_box {
        draw_box(&canvas, &camera, false);
        let (ticks, has_axes) =
            ((choice(Some(tick_kind), &["simple", "detailed"])? == "detailed").then_some(&ticks), canvas.has_axes()?);
        for (axis, title) in titles.into_iter().enumerate().filter(|_| has_axes) {
            let written = Some(surface.labels[axis].clone())
                .filter(|label| !label.is_empty())
                .unwrap_or(["X", "Y", "Z"][axis].into());
            draw_axis(cx, &canvas, &camera, axis, &title.unwrap_or(written.into()), ticks)?;
        }
    }
    let rows = surface.shape[0] - 1;
    let facet = |at: usize| {
        [[0, 0], [1, 0], [1, 1], [0, 1]]
            .map(|[down, on]| [at % rows + down, at / rows + on])
            .map(|node| [surface.places[0][node[0]], surface.places[1][node[1]], surface.height(node)])
    };
    // The painter's order. Height is left out, since a facet can hide only those behind it on the ground.
    let mut order = Vec::from_iter(
        (0..rows * (surface.shape[1] - 1)).map(|at| (camera.depth([facet(at)[0][0], facet(at)[0][1], 0.0]), at)),
    );
    order.sort_by(|a, b| b.0.total_cmp(&a.0));
    let (fills, borders) = (canvas.colours("col", Colour::WHITE)?, canvas.shading(Colour::WHITE)?.borders);
    for (_, at) in order.into_iter().filter(|&(_, at)| facet(at).iter().all(|corner| corner[2].is_finite())) {
        let light = if shade.is_nan() {
            1.0
        } else {
            camera.lighting(facet(at), [ltheta, lphi].map(f64::to_radians)).powf(shade)
        };
        let mut fill = fills[at];
        fill.0[..3].iter_mut().for_each(|level| *level = (f64::from(*level) * light) as u8);
        // Without a border, neighbours would show a seam.
        let pen =
            Some(borders.at(at)).filter(|pen| pen.colour.shows() || fill.alpha() < 255).unwrap_or(Pen::new(fill, 0.5));
        canvas.page().polygon(facet(at).map(|corner| canvas.view.place(camera.project(corner))).into(), fill, pen);
    }
    if has_box {
        draw_box(&canvas, &camera, true);
    }
    canvas.titles(cx, None, false).and_then(|()| camera.matrix())
}

/// Where points in space are on the plot for which `persp` gave `pmat`.
#[builtin("trans3d(x, y, z, pmat)")]
fn trans3d(cx: &mut Context, x: Value, y: Value, z: Value, matrix: Value) -> Result<Value> {
    let places = cx.call_base("cbind", [x, y, z, 1.0.into()])?;
    let seen = cx.call_base("%*%", [places, matrix]).and_then(|seen| numbers(cx, &seen))?;
    let column = |at: usize| seen.iter().skip(at * (seen.len() / 4)).take(seen.len() / 4);
    Ok(Value::record(
        [("x", 0), ("y", 1)]
            .map(|(name, at)| (name, column(at).zip(column(3)).map(|(part, weight)| part / weight).collect())),
    ))
}

builtins![persp, trans3d];
