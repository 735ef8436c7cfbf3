//! A page: what has been drawn, in order.
//!
//! Invariant: every number kept is finite and near the page, whatever was asked for, so no format has to check.

use crate::geometry::{column, confine, thin};
use crate::{Area, Colour, Fill, Mark, Pen, Point, Text};

/// A picture.
#[derive(Clone, Debug)]
pub struct Page {
    pub(crate) area: Area,
    pub(crate) background: Colour,
    pub(crate) layers: Vec<Layer>,
    clip: Area,
    bytes: usize,
}

/// Shapes and then labels that were drawn one after another under one clip.
#[derive(Clone, Debug)]
pub(crate) struct Layer {
    pub clip: Area,
    pub shapes: Vec<Shape>,
    pub labels: Vec<Text>,
    /// About how many points it takes to write the shapes as outlines.
    weight: usize,
}

#[derive(Clone, Debug)]
pub(crate) enum Shape {
    /// A line, or with a fill a polygon.
    Path(Vec<[f32; 2]>, Option<Fill>, Pen),
    Marks(Vec<([f32; 2], Mark)>),
    Grid(Box<Grid>),
}

/// Coloured rectangles in rows and columns.
#[derive(Clone, Debug)]
pub struct Grid {
    /// For each direction the cells' edges, which ascend or descend.
    pub edges: [Vec<f64>; 2],
    /// The colours, a row at a time.
    pub colours: Vec<Colour>,
}

const MARK_WEIGHT: usize = 5;
/// A file with more outlines than this takes seconds to open.
const DENSE_WEIGHT: usize = 100_000;
/// No line is wider and no mark or letter larger.
const LARGEST: f32 = 2000.0;

impl Layer {
    pub fn is_dense(&self) -> bool {
        self.weight > DENSE_WEIGHT
    }
}

fn bounded(length: f32) -> f32 {
    if length > 0.0 { length.min(LARGEST) } else { 0.0 }
}

impl Page {
    /// An empty page of this width and height.
    pub fn new(size: Point, background: Colour) -> Page {
        let area = Area { low: [0.0; 2], high: size };
        Page { area, background, layers: Vec::new(), clip: area, bytes: 0 }
    }

    /// Its width and height.
    pub fn size(&self) -> Point {
        self.area.size()
    }

    /// The same drawing on a page of another size. Text, marks and the widths of lines keep their sizes.
    pub fn stretched(mut self, size: Point) -> Page {
        let factors = [0, 1].map(|axis| size[axis] / self.size()[axis]);
        let moved = |point: Point| [point[0] * factors[0], point[1] * factors[1]];
        let shift = |point: &mut [f32; 2]| *point = moved(point.map(f64::from)).map(|value| value as f32);
        for layer in &mut self.layers {
            layer.clip = Area { low: moved(layer.clip.low), high: moved(layer.clip.high) };
            layer.labels.iter_mut().for_each(|label| label.anchor = moved(label.anchor));
            for shape in &mut layer.shapes {
                match shape {
                    Shape::Path(points, ..) => points.iter_mut().for_each(shift),
                    Shape::Marks(marks) => marks.iter_mut().for_each(|(centre, _)| shift(centre)),
                    Shape::Grid(grid) => grid
                        .edges
                        .iter_mut()
                        .zip(factors)
                        .for_each(|(edges, factor)| edges.iter_mut().for_each(|edge| *edge *= factor)),
                }
            }
        }
        Page { layers: self.layers, bytes: self.bytes, ..Page::new(size, self.background) }
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// What is drawn from now on shows only inside `area`.
    pub fn clip(&mut self, area: Area) {
        self.clip = area.within(self.area);
    }

    /// Joins the points in order. One that is not finite breaks the line.
    pub fn line(&mut self, points: Vec<Point>, pen: Pen) {
        self.path(points, None, pen);
    }

    /// Fills and outlines a polygon. A point that is not finite ends it and starts another.
    pub fn polygon(&mut self, points: Vec<Point>, fill: impl Into<Fill>, pen: Pen) {
        self.path(points, Some(fill.into()), pen);
    }

    fn path(&mut self, points: Vec<Point>, fill: Option<Fill>, pen: Pen) {
        let is_gap = |point: &Point| !point.iter().all(|value| value.is_finite());
        if points.iter().any(is_gap) {
            return points.split(is_gap).for_each(|part| self.path(part.to_vec(), fill, pen));
        }
        let pen = Pen { width: bounded(pen.width), mitre: bounded(pen.mitre).max(1.0), ..pen };
        let points = thin(&confine(points, self.clip.grown(f64::from(pen.width * pen.mitre) + 2.0), fill.is_some()));
        if points.len() < 2 || !(pen.shows() || fill.is_some_and(|fill| fill.colour.shows())) {
            return;
        }
        let layer = self.shape_layer();
        if let (None, Some(Shape::Path(last, None, last_pen))) = (fill, layer.shapes.last_mut())
            && (*last_pen == pen && pen.is_solid() && pen.colour.alpha() == 255)
            && absorb_spike(last, &points)
        {
            return;
        }
        let count = points.len();
        self.push(Shape::Path(points, fill, pen), count, size_of::<Shape>() + 8 * count);
    }

    /// Draws marks at points.
    pub fn marks(&mut self, marks: impl Iterator<Item = (Point, Mark)>) {
        let (clip, layer) = (self.clip, self.shape_layer());
        let mut kept = match layer.shapes.pop_if(|shape| matches!(shape, Shape::Marks(_))) {
            Some(Shape::Marks(earlier)) => earlier,
            _ => Vec::new(),
        };
        let before = kept.len();
        kept.reserve(marks.size_hint().1.unwrap_or(0));
        for (centre, mark) in marks {
            let mark = Mark { radius: bounded(mark.radius), width: bounded(mark.width), ..mark };
            if mark.radius > 0.0 && clip.grown(mark.reach().into()).contains(centre) {
                kept.push((centre.map(|value| value as f32), mark));
            }
        }
        let count = kept.len() - before;
        self.push(Shape::Marks(kept), MARK_WEIGHT * count, (8 + size_of::<Mark>()) * count);
    }

    /// Draws a grid, unless an edge is NaN or its colours are not one for each cell.
    pub fn grid(&mut self, mut grid: Grid) {
        let cells: usize = grid.edges.iter().map(|edges| edges.len().saturating_sub(1)).product();
        if cells == 0 || cells != grid.colours.len() || grid.edges.iter().flatten().any(|edge| edge.is_nan()) {
            return;
        }
        for (axis, edges) in grid.edges.iter_mut().enumerate() {
            edges.iter_mut().for_each(|edge| *edge = edge.max(self.clip.low[axis]).min(self.clip.high[axis]));
        }
        self.push(Shape::Grid(Box::new(grid)), 2 * cells, size_of::<Colour>() * cells);
    }

    /// Draws a label. A tab is a space, and other control characters are left out.
    pub fn text(&mut self, mut text: Text) {
        let near = self.area.grown(1e5);
        for run in &mut text.runs {
            run.text = run.text.replace('\t', " ");
            // XML has no way to write the last two.
            run.text.retain(|letter| !letter.is_control() && !matches!(letter, '\u{FFFE}' | '\u{FFFF}'));
            run.font.size = run.font.size.min(LARGEST.into());
        }
        text.runs.retain(|run| !run.text.is_empty() && run.font.size > 0.0 && near.contains(run.offset));
        if near.contains(text.anchor) && text.degrees.is_finite() && text.colour.shows() && !text.runs.is_empty() {
            text.degrees = text.degrees.rem_euclid(360.0);
            self.bytes += text.runs.iter().map(|run| 2 * size_of_val(run) + run.text.len()).sum::<usize>();
            self.layer(|_| true).labels.push(text);
        }
    }

    fn push(&mut self, shape: Shape, weight: usize, bytes: usize) {
        self.bytes += bytes;
        let layer = self.shape_layer();
        layer.weight += weight;
        layer.shapes.push(shape);
    }

    fn shape_layer(&mut self) -> &mut Layer {
        self.layer(|layer| layer.labels.is_empty())
    }

    fn layer(&mut self, is_open: impl Fn(&Layer) -> bool) -> &mut Layer {
        if !self.layers.last().is_some_and(|layer| layer.clip == self.clip && is_open(layer)) {
            self.layers.push(Layer { clip: self.clip, shapes: Vec::new(), labels: Vec::new(), weight: 0 });
        }
        self.layers.last_mut().expect("there is one now")
    }
}

/// Lengthens the upright line `last` to cover `next`, if they overlap in one column.
fn absorb_spike(last: &mut [[f32; 2]], next: &[[f32; 2]]) -> bool {
    let ([a, b], [c, d]) = match (last, next) {
        ([a, b], [c, d]) if a[0] == b[0] && c[0] == d[0] && column(a[0].into()) == column(c[0].into()) => {
            ([a, b], [c, d])
        }
        _ => return false,
    };
    let (lows, highs) = ([a[1].min(b[1]), c[1].min(d[1])], [a[1].max(b[1]), c[1].max(d[1])]);
    let overlap = lows[0].max(lows[1]) <= highs[0].min(highs[1]);
    if overlap {
        (a[1], b[1]) = (lows[0].min(lows[1]), highs[0].max(highs[1]));
    }
    overlap
}
