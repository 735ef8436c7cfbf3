//! A page as the few operations that SVG and PDF share. A dense layer's shapes become one image.

use tiny_skia::{Path, PathBuilder, PathSegment, Pixmap};

use crate::mark::trace;
use crate::page::{Layer, Shape};
use crate::raster::Raster;
use crate::{Area, Colour, Fill, Grid, Page, Pen, Text};

/// Pixels to the point in the image of a dense layer: 180 to the inch.
const DENSE_SCALE: f64 = 2.5;
const LONGEST_DENSE_SIDE: f64 = 4096.0;

pub trait Surface {
    /// Replaces the clip.
    fn clip(&mut self, area: Area);
    fn path(&mut self, steps: impl Iterator<Item = Step>, fill: Fill, pen: &Pen);
    fn text(&mut self, text: &Text);
    fn image(&mut self, area: Area, image: Pixmap);
}

pub enum Step {
    Move([f32; 2]),
    Line([f32; 2]),
    Cubic([[f32; 2]; 3]),
    Close,
}

pub fn outline(points: &[[f32; 2]], is_closed: bool) -> Option<Path> {
    let mut path = PathBuilder::new();
    trace(&mut path, points, is_closed);
    path.finish()
}

/// PDF has no quadratic curves, so they are raised to cubic ones. Hundredths of a point keep the files short.
fn steps(path: &Path) -> impl Iterator<Item = Step> {
    let short = |point: tiny_skia::Point| [point.x, point.y].map(|value| (value * 100.0).round() / 100.0);
    path.segments().scan(tiny_skia::Point::zero(), move |here, segment| {
        let toward = |mut end: tiny_skia::Point, control: tiny_skia::Point| {
            end += control + control;
            end.scale(1.0 / 3.0);
            end
        };
        let (step, end) = match segment {
            PathSegment::MoveTo(end) => (Step::Move(short(end)), end),
            PathSegment::LineTo(end) => (Step::Line(short(end)), end),
            PathSegment::QuadTo(via, end) => (Step::Cubic([toward(*here, via), toward(end, via), end].map(short)), end),
            PathSegment::CubicTo(first, second, end) => (Step::Cubic([first, second, end].map(short)), end),
            PathSegment::Close => (Step::Close, *here),
        };
        *here = end;
        Some(step)
    })
}

fn draw(surface: &mut impl Surface, path: Option<Path>, fill: Fill, pen: &Pen) {
    if let Some(path) = path.filter(|_| fill.colour.shows() || pen.shows()) {
        surface.path(steps(&path), fill, pen);
    }
}

fn rectangle(surface: &mut impl Surface, area: Area, colour: Colour) {
    let corners = area.corners().map(|corner| corner.map(|value| value as f32));
    draw(surface, outline(&corners, true), colour.into(), &Pen::NONE);
}

/// A cell reaches under the opaque ones that are drawn after it, or viewers would show seams.
fn grid(surface: &mut impl Surface, grid: &Grid) {
    let row_length = grid.edges[0].len() - 1;
    for (at, &colour) in grid.colours.iter().enumerate() {
        let (place, next) = ([at % row_length, at / row_length], [at + 1, at + row_length]);
        let far_edge = |axis: usize| match grid.edges[axis][place[axis] + 1..] {
            [edge, beyond, ..] if grid.colours[next[axis]].alpha() == 255 => edge + (beyond - edge).clamp(-1.0, 1.0),
            _ => grid.edges[axis][place[axis] + 1],
        };
        let low = [0, 1].map(|axis| grid.edges[axis][place[axis]]);
        rectangle(surface, Area { low, high: [0, 1].map(far_edge) }, colour);
    }
}

fn shapes(surface: &mut impl Surface, layer: &Layer) {
    let [width, height] = layer.clip.size();
    let scale = DENSE_SCALE.min(LONGEST_DENSE_SIDE / width.max(height));
    if let Some(Ok(mut raster)) = layer.is_dense().then(|| Raster::new(layer.clip, scale)) {
        raster.shapes(layer);
        return surface.image(layer.clip, raster.image);
    }
    for shape in &layer.shapes {
        match shape {
            Shape::Path(points, fill, pen) => {
                draw(surface, outline(points, fill.is_some()), fill.unwrap_or(Colour::NONE.into()), pen);
            }
            Shape::Marks(marks) => {
                for (centre, mark) in marks {
                    draw(surface, mark.symbol.outline(*centre, mark.radius), mark.fill.into(), &mark.pen());
                }
            }
            Shape::Grid(cells) => grid(surface, cells),
        }
    }
}

pub fn play(page: &Page, surface: &mut impl Surface) {
    let mut clip = page.area;
    surface.clip(clip);
    rectangle(surface, page.area, page.background);
    for layer in &page.layers {
        if std::mem::replace(&mut clip, layer.clip) != layer.clip {
            surface.clip(clip);
        }
        shapes(surface, layer);
        layer.labels.iter().for_each(|label| surface.text(label));
    }
}
