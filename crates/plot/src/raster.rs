//! A page as pixels, and pixels as PNG or JPEG.

use tiny_skia::{FillRule, LineCap, LineJoin, Mask, Paint, Path, Pixmap, Stroke, StrokeDash, Transform};

use crate::dense::{Target, Tracer};
use crate::page::{Layer, Shape};
use crate::stamps::Stamps;
use crate::vector::outline;
use crate::{Area, Colour, Fill, Page, Pen, Point, Text};

/// Why a page could not be turned into pixels.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The size is out of range.
    #[error("an image must have from 1 to {LONGEST_SIDE} pixels a side, and at most {MOST_PIXELS} in all")]
    Size,
    /// The encoder's own message.
    #[error("{0}")]
    Encoding(String),
}

const LONGEST_SIDE: f64 = 32767.0;
const MOST_PIXELS: f64 = 2e8;
/// tiny-skia strokes a line that crosses itself in more than linear time.
const LONG_LINE: usize = 1000;

/// The width and height of the image of a page of `size`, at `scale` pixels to the point.
pub fn pixels(size: Point, scale: f64) -> Result<[u32; 2], Error> {
    let sides = size.map(|side| (side * scale).round());
    let fits = sides.iter().all(|side| (1.0..=LONGEST_SIDE).contains(side)) && sides[0] * sides[1] <= MOST_PIXELS;
    if fits { Ok(sides.map(|side| side as u32)) } else { Err(Error::Size) }
}

impl Page {
    /// A PNG file at `scale` pixels to the point.
    pub fn png(&self, scale: f64) -> Result<Vec<u8>, Error> {
        self.paint(scale, Colour::NONE)?.encode_png().map_err(|error| Error::Encoding(error.to_string()))
    }

    /// A JPEG file at `scale` pixels to the point, with a `quality` from 1 to 100.
    pub fn jpeg(&self, scale: f64, quality: u8) -> Result<Vec<u8>, Error> {
        let (image, mut file) = (self.paint(scale, Colour::WHITE)?, Vec::new());
        jpeg_encoder::Encoder::new(&mut file, quality)
            .encode(image.data(), image.width() as u16, image.height() as u16, jpeg_encoder::ColorType::Rgba)
            .map_err(|error| Error::Encoding(error.to_string()))?;
        Ok(file)
    }

    fn paint(&self, scale: f64, paper: Colour) -> Result<Pixmap, Error> {
        let mut raster = Raster::new(self.area, scale)?;
        raster.wash(paper, self.background);
        for layer in &self.layers {
            raster.shapes(layer);
            layer.labels.iter().for_each(|label| raster.text(label));
        }
        Ok(raster.image)
    }
}

pub(crate) struct Raster {
    pub image: Pixmap,
    /// From the page to pixels.
    transform: Transform,
    /// The columns and the rows that may be drawn on.
    window: [[usize; 2]; 2],
    /// The same for tiny-skia, unless that is everything.
    mask: Option<Mask>,
    stamps: Stamps,
    tracer: Tracer,
}

fn paint(Colour([red, green, blue, alpha]): Colour) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, alpha);
    paint
}

pub(crate) fn stroke(pen: &Pen) -> Stroke {
    Stroke {
        width: pen.width,
        miter_limit: pen.mitre,
        line_cap: [LineCap::Round, LineCap::Butt, LineCap::Square][pen.cap as usize],
        line_join: [LineJoin::Round, LineJoin::Miter, LineJoin::Bevel][pen.join as usize],
        dash: StrokeDash::new(pen.dash_lengths().collect(), 0.0),
    }
}

impl Raster {
    /// A clear image of `area` of a page.
    pub fn new(area: Area, scale: f64) -> Result<Raster, Error> {
        let [width, height] = pixels(area.size(), scale)?;
        let [left, top, scale] = [-area.low[0] * scale, area.high[1] * scale, scale].map(|value| value as f32);
        Ok(Raster {
            image: Pixmap::new(width, height).ok_or(Error::Size)?,
            transform: Transform::from_row(scale, 0.0, 0.0, -scale, left, top),
            window: [[0, width as usize], [0, height as usize]],
            mask: None,
            stamps: Stamps::default(),
            tracer: Tracer::default(),
        })
    }

    /// Covers everything with `background` on `paper`.
    pub fn wash(&mut self, paper: Colour, background: Colour) {
        let mut target = self.target();
        target.blend(0, paper, 255);
        target.blend(0, background, 255);
        let first = target.pixels[0];
        target.pixels.fill(first);
    }

    fn target(&mut self) -> Target<'_> {
        Target::new(&mut self.image, self.transform, self.window)
    }

    fn clip(&mut self, area: Area) {
        let (width, height) = (self.image.width(), self.image.height());
        let [low, high] = [area.low, area.high].map(|corner| self.target().place(corner.map(|value| value as f32)));
        let span =
            |from: f32, to: f32, most: u32| [from.floor(), to.ceil()].map(|edge| (edge as u32).min(most) as usize);
        let window = [span(low[0], high[0], width), span(high[1], low[1], height)];
        if std::mem::replace(&mut self.window, window) != window {
            let [[left, right], [top, bottom]] = window;
            self.mask = Mask::new(width, height).filter(|_| window != [[0, width as usize], [0, height as usize]]);
            let rows = self.mask.iter_mut().flat_map(|mask| mask.data_mut().chunks_mut(width as usize));
            rows.take(bottom).skip(top).for_each(|row| row[left..right].fill(255));
        }
    }

    pub fn shapes(&mut self, layer: &Layer) {
        self.clip(layer.clip);
        for shape in &layer.shapes {
            let mut target = Target::new(&mut self.image, self.transform, self.window);
            match shape {
                Shape::Path(points, None, pen) if pen.is_solid() && (layer.is_dense() || points.len() > LONG_LINE) => {
                    self.tracer.line(&mut target, points, pen);
                }
                Shape::Path(points, fill, pen) => self.straight_path(points, *fill, pen),
                Shape::Marks(marks) => {
                    for (centre, mark) in marks {
                        if !self.stamps.press(
                            &mut Target::new(&mut self.image, self.transform, self.window),
                            *centre,
                            mark,
                        ) && let Some(path) = mark.symbol.outline(*centre, mark.radius)
                        {
                            self.path(&path, mark.fill.into(), &mark.pen());
                        }
                    }
                }
                Shape::Grid(grid) => target.grid(grid),
            }
        }
    }

    /// Lines that are all level or upright, as those of axes and bars are, move onto whole pixels to stay sharp.
    fn straight_path(&mut self, points: &[[f32; 2]], fill: Option<Fill>, pen: &Pen) {
        let (mut points, mut pen, t) = (points.to_vec(), *pen, self.transform);
        if pen.shows() && points.len() <= 5 && points.windows(2).all(|p| p[0][0] == p[1][0] || p[0][1] == p[1][1]) {
            let pixels_wide = (pen.width * t.sx).round().max(1.0);
            let half = pixels_wide / 2.0;
            let snap =
                |value: f32, scale: f32, shift: f32| ((value * scale + shift - half).round() + half - shift) / scale;
            points.iter_mut().for_each(|[x, y]| (*x, *y) = (snap(*x, t.sx, t.tx), snap(*y, t.sy, t.ty)));
            if pen.is_solid() && pixels_wide > 1.0 {
                pen.width = pixels_wide / t.sx;
            }
        }
        if let Some(path) = outline(&points, fill.is_some()) {
            self.path(&path, fill.unwrap_or(Colour::NONE.into()), &pen);
        }
    }

    fn path(&mut self, path: &Path, fill: Fill, pen: &Pen) {
        let (transform, mask) = (self.transform, self.mask.as_ref());
        if fill.colour.shows() {
            let rule = if fill.even_odd { FillRule::EvenOdd } else { FillRule::Winding };
            self.image.fill_path(path, &paint(fill.colour), rule, transform, mask);
        }
        if pen.shows() {
            // tiny-skia draws a finer line in a way that leaves its dots too faint.
            let least = if pen.is_solid() { 0.0 } else { 1.01 / transform.sx };
            let pen = Pen { width: pen.width.max(least), ..*pen };
            self.image.stroke_path(path, &paint(pen.colour), &stroke(&pen), transform, mask);
        }
    }

    fn text(&mut self, text: &Text) {
        for run in &text.runs {
            if let Some(path) = run.font.outline(&run.text).and_then(|path| path.transform(text.placing(run))) {
                self.path(&path, text.colour.into(), &Pen::NONE);
            }
        }
    }
}
