//! Shapes with an inside, which is filled or hatched.

use std::f64::consts::TAU;

use vecr_plot::{Fill, hatch};

use super::lines::point_pairs;
use crate::library::choice::choose;
use crate::library::graphics::engine::INCH;
use crate::library::graphics::engine::style::Pens;
use crate::library::graphics::prelude::*;

/// How a call's shapes are painted, in turn: by its `col`, `border`, `density` and `angle`.
pub struct Shading<'a> {
    canvas: &'a Canvas,
    pub fills: Cycle<Colour>,
    pub borders: Pens,
    /// Hatching lines to the inch.
    densities: Cycle<f64>,
    angles: Cycle<f64>,
    pub even_odd: bool,
}

impl Shading<'_> {
    /// Draws shape number `at`, whose corners are on the page.
    pub fn draw(&self, at: usize, corners: Vec<Point>) {
        let (mut page, mut colour, density) = (self.canvas.page(), self.fills[at], self.densities[at]);
        if density > 0.0 && corners.as_flattened().iter().all(|value| value.is_finite()) {
            let pen = Pen { colour: if colour.shows() { colour } else { self.canvas.par.fg }, ..self.borders.at(at) };
            let strokes = hatch(corners.clone(), self.canvas.view.page, INCH / density, self.angles[at]);
            strokes.into_iter().for_each(|ends| page.line(ends.into(), pen));
        }
        if density >= 0.0 {
            colour = Colour::NONE;
        }
        page.polygon(corners, Fill { colour, even_odd: self.even_odd }, self.borders.at(at));
    }

    /// Draws the rectangle between opposite corners on the page.
    pub fn rectangle(&self, at: usize, [low, high]: [Point; 2]) {
        if !low.iter().chain(&high).any(|value| value.is_nan()) {
            // An infinite side stands at the edge of the page.
            let near =
                |corner: Point| [0, 1].map(|axis| corner[axis].max(-INCH).min(self.canvas.view.page.high[axis] + INCH));
            self.draw(at, Area { low: near(low), high: near(high) }.corners().into());
        }
    }
}

impl Canvas {
    pub fn shading(&self, usual_fill: Colour) -> Result<Shading<'_>> {
        let mut borders = self.pens("border", self.par.fg)?;
        if let Some(flag) =
            self.options.get("border").filter(|border| border.type_of() == Type::Logical && border.len() == 1)
        {
            let colour = if flag.first::<Logical>()? == Logical::TRUE { self.par.fg } else { Colour::NONE };
            borders.colours = Cycle::new(Vec::new(), colour);
        }
        let (densities, angles) = (self.options.numbers("density", NA_REAL)?, self.options.numbers("angle", 45.0)?);
        Ok(Shading {
            canvas: self,
            fills: self.colours("col", usual_fill)?,
            borders,
            densities,
            angles,
            even_odd: false,
        })
    }
}

fn painted(options: Options, [density, angle, col, border]: [Value; 4]) -> Options {
    options.with("density", density).with("angle", angle).with("col", col).with("border", border)
}

fn outlines(corners: &[Point]) -> impl Iterator<Item = &[Point]> {
    corners.split(|corner| !corner.iter().all(|value| value.is_finite())).filter(|corners| corners.len() > 1)
}

/// Adds polygons. NA ends one and starts the next.
#[builtin(
    "polygon(x, y = NULL, density = NULL, angle = 45, border = NULL, col = NA, ..., fillOddEven = FALSE)",
    invisible
)]
fn polygon(
    cx: &mut Context,
    x: Value,
    y: Option<Value>,
    density: Value,
    angle: Value,
    border: Value,
    col: Value,
    options: Options,
    even_odd: bool,
) -> Result<Value> {
    let data = Coordinates::read(cx, &x, y.as_ref())?;
    let canvas = Canvas::existing(cx, painted(options, [density, angle, col, border]))?;
    let shading = Shading { even_odd, ..canvas.shading(Colour::NONE)? };
    let corners = Vec::from_iter(data.points().map(|point| canvas.view.place(point)));
    outlines(&corners).enumerate().for_each(|(at, corners)| shading.draw(at, corners.to_vec()));
    Ok(Value::NULL)
}

/// Adds one shape, of outlines that NA separates. Those within others make holes, as `rule` says.
#[builtin("polypath(x, y = NULL, border = NULL, col = NA, ..., rule = 'winding')", invisible)]
fn polypath(
    cx: &mut Context,
    x: Value,
    y: Option<Value>,
    border: Value,
    col: Value,
    options: Options,
    rule: Value,
) -> Result<Value> {
    let (data, even_odd) =
        (Coordinates::read(cx, &x, y.as_ref())?, choose(&rule, &[("winding", false), ("evenodd", true)])?);
    let canvas = Canvas::existing(cx, options.with("col", col).with("border", border))?;
    let (shading, corners) =
        (canvas.shading(Colour::NONE)?, Vec::from_iter(data.points().map(|point| canvas.view.place(point))));
    // Going to each outline and back the same way encloses nothing more.
    let tour = outlines(&corners)
        .flat_map(|own| own.iter().chain([&own[0]]).chain(outlines(&corners).next().map(|first| &first[0])));
    let (pen, fill) = (shading.borders.at(0), Fill { colour: shading.fills[0], even_odd });
    canvas.page().polygon(tour.copied().collect(), fill, Pen { colour: Colour::NONE, ..pen });
    canvas.page().polygon(corners, Colour::NONE, pen);
    Ok(Value::NULL)
}

/// Shows what is drawn from now on only within a rectangle, until the next plot.
#[builtin("clip(x1, x2, y1, y2)", invisible)]
fn clip(cx: &mut Context, left: f64, right: f64, bottom: f64, top: f64) -> Result<Value> {
    let canvas = Canvas::existing(cx, Options::default())?;
    let corners = [[left, bottom], [right, top]].map(|corner| canvas.view.place(corner));
    if !corners.as_flattened().iter().all(|place| place.is_finite()) {
        bail!("invalid limits for clipping");
    }
    let [across, up] = [0, 1].map(|axis| extent(corners.iter().map(|corner| &corner[axis])));
    canvas.device.borrow_mut().view.clip = Area { low: [across[0], up[0]], high: [across[1], up[1]] };
    Ok(Value::NULL)
}

/// Adds rectangles.
#[builtin("rect(xleft, ybottom, xright, ytop, density = NULL, angle = 45, col = NA, border = NULL, ...)", invisible)]
fn rect(
    cx: &mut Context,
    left: Value,
    bottom: Value,
    right: Value,
    top: Value,
    density: Value,
    angle: Value,
    col: Value,
    border: Value,
    options: Options,
) -> Result<Value> {
    let canvas = Canvas::existing(cx, painted(options, [density, angle, col, border]))?;
    let (pairs, shading) = (point_pairs(cx, &canvas, [&left, &bottom, &right, &top])?, canvas.shading(Colour::NONE)?);
    pairs.into_iter().enumerate().for_each(|(at, corners)| shading.rectangle(at, corners));
    Ok(Value::NULL)
}

/// `pieces + 1` points of a circle, between two numbers of turns anticlockwise from the right.
pub fn arc(centre: Point, radius: f64, [from, to]: [f64; 2], pieces: usize) -> impl Iterator<Item = Point> {
    let angles = (0..=pieces).map(move |at| TAU * (from + (to - from) * at as f64 / pieces.max(1) as f64));
    angles.map(move |angle| [centre[0] + radius * angle.cos(), centre[1] + radius * angle.sin()])
}

/// Draws circles of given radii, squares of given sides, or rectangles of the widths and heights in a matrix. The
/// largest measures `inches`; with FALSE they are in the units of the x axis.
#[builtin(
    "symbols(x, y = NULL, circles, squares, rectangles, stars, thermometers, boxplots, inches = TRUE, add = FALSE, \
     fg = par('col'), bg = NA, ...)",
    invisible
)]
fn symbols(
    cx: &mut Context,
    x: Lazy,
    y: Option<Lazy>,
    circles: Option<Value>,
    squares: Option<Value>,
    rectangles: Option<Value>,
    _stars: Unsupported,
    _thermometers: Unsupported,
    _boxplots: Unsupported,
    inches: f64,
    add: bool,
    fg: Option<Value>,
    bg: Value,
    options: Options,
) -> Result<Value> {
    let is_round = circles.is_some();
    let rows =
        rectangles.as_ref().map(|sides| sides.matrix_dim().filter(|&(_, count)| count == 2).map(|(rows, _)| rows));
    let rows = rows.map(|rows| rows.ok_or_else(|| Error::invalid("rectangles"))).transpose()?;
    let Ok([sizes]) = <[Value; 1]>::try_from(Vec::from_iter([circles, squares, rectangles].into_iter().flatten()))
    else {
        bail!("exactly one symbol type must be specified");
    };
    let (data, sizes) = (Coordinates::written(cx, &x, y.as_ref())?, Cycle::new(numbers(cx, &sizes)?, NA_REAL));
    let largest = extent(sizes.values())[1];
    let room = |[low, high]: [f64; 2]| if inches > 0.0 { 0.1 * (high - low) } else { largest };
    let limits = data.extents().map(|limits| [limits[0] - room(limits), limits[1] + room(limits)]);
    let canvas = Canvas::chart(cx, data.titling(options).with("border", fg).with("col", bg), add, limits)?;
    let unit = if inches > 0.0 { inches * INCH / largest } else { canvas.view.user_length(0, 1.0).recip() };
    let upward = if inches > 0.0 { unit } else { canvas.view.user_length(1, 1.0).recip() };
    let shading = canvas.shading(Colour::NONE)?;
    for (at, centre) in data.points().map(|point| canvas.view.place(point)).enumerate() {
        match sizes[at] * unit {
            radius if is_round => shading.draw(at, arc(centre, radius, [0.0, 1.0], 90).collect()),
            width => {
                let height = rows.map_or(width, |rows| sizes[rows + at] * upward);
                shading.rectangle(at, [-0.5, 0.5].map(|half| [centre[0] + half * width, centre[1] + half * height]));
            }
        }
    }
    if !add {
        canvas.finish(cx, canvas.axes(), true)?;
    }
    Ok(Value::NULL)
}

builtins![polygon, polypath, clip, rect, symbols];
