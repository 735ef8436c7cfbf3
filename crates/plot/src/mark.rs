//! The symbols that stand for points.

use tiny_skia::{Path, PathBuilder, Transform};

use crate::{Colour, Font, Pen};

/// A part of a symbol, measured in the mark's radii from its centre.
#[derive(Debug)]
pub enum Figure {
    /// A circle of this radius.
    Circle(f32),
    /// A closed outline.
    Polygon(&'static [[f32; 2]]),
    /// A straight line.
    Line([f32; 2], [f32; 2]),
}

/// The shape of a mark.
#[derive(Clone, Copy, Debug)]
pub enum Symbol {
    /// Figures drawn together.
    Figures(&'static [Figure]),
    /// The outline of a character, centred, in the font whose size is twice the radius.
    Letter(char),
}

impl Symbol {
    /// Equal only for symbols that look the same, and quicker to hash than they are.
    pub(crate) fn identity(self) -> (usize, usize) {
        match self {
            Symbol::Figures(figures) => (figures.as_ptr().addr(), figures.len()),
            Symbol::Letter(letter) => (0, letter as usize),
        }
    }

    pub(crate) fn outline(self, [x, y]: [f32; 2], radius: f32) -> Option<Path> {
        let figures = match self {
            Symbol::Figures(figures) => figures,
            Symbol::Letter(letter) => {
                let path = Font::plain(2.0 * f64::from(radius)).outline(letter.encode_utf8(&mut [0; 4]))?;
                let ink = path.bounds();
                let centre = [ink.left() + ink.width() / 2.0, ink.top() + ink.height() / 2.0];
                return path.transform(Transform::from_translate(x - centre[0], y - centre[1]));
            }
        };
        let mut path = PathBuilder::new();
        for figure in figures {
            match figure {
                Figure::Circle(size) => path.push_circle(0.0, 0.0, *size),
                Figure::Polygon(corners) => trace(&mut path, corners, true),
                Figure::Line(from, to) => trace(&mut path, &[*from, *to], false),
            }
        }
        path.finish()?.transform(Transform::from_row(radius, 0.0, 0.0, radius, x, y))
    }
}

pub(crate) fn trace(path: &mut PathBuilder, points: &[[f32; 2]], is_closed: bool) {
    let Some((&[x, y], rest)) = points.split_first() else { return };
    path.move_to(x, y);
    rest.iter().for_each(|&[x, y]| path.line_to(x, y));
    if is_closed {
        path.close();
    }
}

/// How a point is shown.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    /// Its shape.
    pub symbol: Symbol,
    /// Its size.
    pub radius: f32,
    /// The colour of its inside.
    pub fill: Colour,
    /// The colour of its lines.
    pub stroke: Colour,
    /// The width of its lines.
    pub width: f32,
}

impl Mark {
    pub(crate) fn pen(&self) -> Pen {
        Pen::new(self.stroke, self.width)
    }

    /// A distance from the centre beyond which nothing is drawn.
    pub(crate) fn reach(&self) -> f32 {
        2.0 * self.radius + self.width
    }
}
