//! The bundled fonts, and text set in them. Each character is one glyph: there is no shaping.

use std::sync::OnceLock;

use tiny_skia::{Path, PathBuilder, Transform};
use ttf_parser::{Face, GlyphId, OutlineBuilder};

use crate::{Colour, Point};

/// A typeface.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// With the widths of Helvetica.
    Sans,
    /// With the widths of Times.
    Serif,
    /// With the widths of Courier.
    Mono,
}

/// A typeface in one style and size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Font {
    /// The typeface.
    pub family: Family,
    /// Whether it is bold.
    pub bold: bool,
    /// Whether it is slanted.
    pub italic: bool,
    /// The height of its em square.
    pub size: f64,
}

macro_rules! files {
    ($($name:literal),*) => { [$(($name, include_bytes!(concat!("../fonts/", $name, ".ttf")))),*] };
}

/// The name and the file of each face.
pub(crate) static FACES: [(&str, &[u8]); 6] = files!(
    "PlotSans-Regular",
    "PlotSans-Bold",
    "PlotSerif-Regular",
    "PlotSerif-Bold",
    "PlotMono-Regular",
    "PlotMono-Bold"
);

pub(crate) fn face(number: usize) -> &'static Face<'static> {
    static PARSED: [OnceLock<Face>; 6] = [const { OnceLock::new() }; 6];
    PARSED[number].get_or_init(|| Face::parse(FACES[number].1, 0).expect("the bundled fonts are valid"))
}

/// The glyph for `letter`, or the box that stands for a missing one, and its width in ems.
pub(crate) fn glyph(face: &Face, letter: char) -> (GlyphId, f64) {
    let id = face.glyph_index(letter).unwrap_or_default();
    (id, f64::from(face.glyph_hor_advance(id).unwrap_or(0)) / f64::from(face.units_per_em()))
}

impl Font {
    /// The upright sans-serif font.
    pub const fn plain(size: f64) -> Font {
        Font { family: Family::Sans, bold: false, italic: false, size }
    }

    /// How far `text` advances.
    pub fn width(self, text: &str) -> f64 {
        let face = face(self.face_number());
        text.chars().map(|letter| glyph(face, letter).1).fold(0.0, |sum, width| sum + width) * self.size
    }

    /// The height of a capital letter, the same in every face so that text lines up.
    pub fn height(self) -> f64 {
        0.718 * self.size
    }

    pub(crate) fn face_number(self) -> usize {
        2 * self.family as usize + usize::from(self.bold)
    }

    pub(crate) fn outline(self, text: &str) -> Option<Path> {
        let face = face(self.face_number());
        let units = f32::from(face.units_per_em());
        let mut outline = Outline { path: PathBuilder::new(), advance: 0.0 };
        for (id, width) in text.chars().map(|letter| glyph(face, letter)) {
            face.outline_glyph(id, &mut outline);
            outline.advance += width as f32 * units;
        }
        let scale = self.size as f32 / units;
        outline.path.finish()?.transform(Transform::from_scale(scale, scale))
    }
}

struct Outline {
    path: PathBuilder,
    advance: f32,
}

impl OutlineBuilder for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(x + self.advance, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(x + self.advance, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.quad_to(x1 + self.advance, y1, x + self.advance, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.path.cubic_to(x1 + self.advance, y1, x2 + self.advance, y2, x + self.advance, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}

/// Characters in one font on one baseline.
#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    /// The characters.
    pub text: String,
    /// Their font.
    pub font: Font,
    /// Where their baseline starts, from the anchor, along and across the text's direction.
    pub offset: Point,
}

/// A label.
#[derive(Clone, Debug, PartialEq)]
pub struct Text {
    /// The point that it turns about.
    pub anchor: Point,
    /// Its direction, anticlockwise from left to right.
    pub degrees: f64,
    /// Its colour.
    pub colour: Colour,
    /// Its parts.
    pub runs: Vec<Run>,
}

/// The tangent of the 12 degrees by which italics lean.
const SLANT: f32 = 0.21;

impl Text {
    /// From the start of the baseline of `run`, with upright letters, to the page.
    pub(crate) fn placing(&self, run: &Run) -> Transform {
        Transform::from_translate(self.anchor[0] as f32, self.anchor[1] as f32)
            .pre_rotate(self.degrees as f32)
            .pre_translate(run.offset[0] as f32, run.offset[1] as f32)
            .pre_concat(Transform::from_skew(if run.font.italic { SLANT } else { 0.0 }, 0.0))
    }
}
