//! R's line types and plotting symbols, and the pens and marks that a call's arguments ask for.

use vecr_plot::Figure::{Circle, Line, Polygon};
use vecr_plot::{Figure, Mark, Symbol};

use super::par::{LINE_WIDTH, Par};
use crate::library::graphics::prelude::*;

/// A value of `lty`: the lengths of dashes and gaps as hexadecimal digits, or `None` for no line.
#[derive(Clone, Copy, PartialEq)]
pub struct Dashes(Option<u32>);

const LINE_TYPES: [(&str, Dashes); 7] = [
    ("blank", Dashes::BLANK),
    ("solid", Dashes::SOLID),
    ("dashed", Dashes::DASHED),
    ("dotted", Dashes::DOTTED),
    ("dotdash", Dashes(Some(0x1343))),
    ("longdash", Dashes(Some(0x73))),
    ("twodash", Dashes(Some(0x2262))),
];

impl Dashes {
    pub const BLANK: Dashes = Dashes(None);
    pub const SOLID: Dashes = Dashes(Some(0));
    pub const DASHED: Dashes = Dashes(Some(0x44));
    pub const DOTTED: Dashes = Dashes(Some(0x13));

    fn numbered(number: i32) -> Dashes {
        if number > 0 { LINE_TYPES[1 + (number as usize - 1) % 6].1 } else { Dashes::BLANK }
    }

    fn named(text: &Str) -> Result<Dashes> {
        match (LINE_TYPES.iter().find(|known| text == known.0), u32::from_str_radix(text, 16)) {
            (Some(known), _) => Ok(known.1),
            _ if text.is_na() => Ok(Dashes::BLANK),
            _ if ![2, 4, 6, 8].contains(&text.len()) => bail!("invalid line type: must be length 2, 4, 6 or 8"),
            _ if text.contains('0') => bail!("invalid line type: zeroes are not allowed"),
            (None, Ok(digits)) => Ok(Dashes(Some(digits))),
            (None, Err(_)) => bail!("invalid hex digit in 'color' or 'lty'"),
        }
    }

    pub fn read(value: &Value) -> Result<Vec<Dashes>> {
        match value.as_strings() {
            Some(texts) => texts.iter().map(Dashes::named).collect(),
            None => Ok(value.cast::<i32>(&mut Quietly)?.iter().copied().map(Dashes::numbered).collect()),
        }
    }

    pub fn name(self) -> Str {
        let known = LINE_TYPES.iter().find(|known| known.1 == self);
        known.map_or_else(|| format!("{:X}", self.0.unwrap_or(0)).into(), |known| known.0.into())
    }

    pub fn apply(self, pen: Pen) -> Pen {
        let Some(digits) = self.0 else { return Pen::NONE };
        let leading = digits.unbounded_shl(digits.leading_zeros() / 4 * 4);
        Pen { dashes: std::array::from_fn(|at| (leading >> (28 - 4 * at) & 0xF) as u8), ..pen }
    }
}

/// Values of `pch`: below 26 a symbol, from 32 a character, and NA for nothing.
pub fn symbol_codes(value: &Value) -> Result<Vec<i32>> {
    let code = |text: &Str| text.get().and_then(|text| text.chars().next()).map_or(NA_INTEGER, |letter| letter as i32);
    match value.as_strings() {
        Some(texts) => Ok(texts.iter().map(code).collect()),
        None => Ok(value.cast::<i32>(&mut Quietly)?.iter().map(|code| code.wrapping_abs()).collect()),
    }
}

/// Which colours a symbol takes for its lines and its inside.
enum Inking {
    Outline,
    Solid,
    SolidOutlined,
    Background,
}

const ROOT_2: f32 = std::f32::consts::SQRT_2;
/// The radius of a triangle with the area of the unit circle, and half its side.
const TIP: [f32; 2] = [1.555, 1.347];

macro_rules! corners {
    (square $half:expr) => {
        Polygon(&[[-$half, -$half], [$half, -$half], [$half, $half], [-$half, $half]])
    };
    (diamond $half:expr) => {
        Polygon(&[[-$half, 0.0], [0.0, -$half], [$half, 0.0], [0.0, $half]])
    };
    (triangle $tip:expr, $base:expr) => {
        Polygon(&[[0.0, $tip], [-TIP[1], $base], [TIP[1], $base]])
    };
}

const CIRCLE: Figure = Circle(1.0);
const SQUARE: Figure = corners!(square 1.0);
const DIAMOND: Figure = corners!(diamond ROOT_2);
const UP: Figure = corners!(triangle TIP[0], -TIP[0] / 2.0);
const DOWN: Figure = corners!(triangle - TIP[0], TIP[0] / 2.0);
const RISING: Figure = Line([-1.0, -1.0], [1.0, 1.0]);
const FALLING: Figure = Line([-1.0, 1.0], [1.0, -1.0]);

const fn level(half: f32) -> Figure {
    Line([-half, 0.0], [half, 0.0])
}

const fn upright(half: f32) -> Figure {
    Line([0.0, -half], [0.0, half])
}

static SYMBOLS: [(&[Figure], Inking); 26] = {
    use Inking::*;
    [
        (&[SQUARE], Outline),
        (&[CIRCLE], Outline),
        (&[UP], Outline),
        (&[level(ROOT_2), upright(ROOT_2)], Outline),
        (&[RISING, FALLING], Outline),
        (&[DIAMOND], Outline),
        (&[DOWN], Outline),
        (&[SQUARE, RISING, FALLING], Outline),
        (&[RISING, FALLING, level(ROOT_2), upright(ROOT_2)], Outline),
        (&[DIAMOND, level(ROOT_2), upright(ROOT_2)], Outline),
        (&[CIRCLE, level(1.0), upright(1.0)], Outline),
        (&[corners!(triangle TIP[0], -1.166), corners!(triangle - TIP[0], 1.166)], Outline),
        (&[SQUARE, level(1.0), upright(1.0)], Outline),
        (&[CIRCLE, RISING, FALLING], Outline),
        (&[SQUARE, Polygon(&[[0.0, 1.0], [-1.0, -1.0], [1.0, -1.0]])], Outline),
        (&[SQUARE], Solid),
        (&[CIRCLE], Solid),
        (&[UP], Solid),
        (&[corners!(diamond 1.0)], Solid),
        (&[CIRCLE], SolidOutlined),
        (&[Circle(2.0 / 3.0)], SolidOutlined),
        (&[CIRCLE], Background),
        (&[corners!(square 0.886)], Background),
        (&[corners!(diamond 1.253)], Background),
        (&[UP], Background),
        (&[DOWN], Background),
    ]
};

/// A symbol's radius, as a share of the size of text.
const RADIUS: f64 = 0.225;

/// The pens of a call's lines, in turn.
pub struct Pens {
    par: Par,
    pub colours: Cycle<Colour>,
    pub widths: Cycle<f64>,
    pub dashes: Cycle<Dashes>,
}

impl Pens {
    pub fn at(&self, at: usize) -> Pen {
        self.par.pen(self.colours[at], self.widths[at], self.dashes[at])
    }
}

/// The marks of a call's points, in turn.
pub struct Marks {
    text_size: f64,
    pub codes: Cycle<i32>,
    pub colours: Cycle<Colour>,
    pub backgrounds: Cycle<Colour>,
    pub sizes: Cycle<f64>,
    pub widths: Cycle<f64>,
}

impl Marks {
    #[inline]
    pub fn at(&self, at: usize) -> Option<Mark> {
        let (size, colour) = (self.text_size * self.sizes[at], self.colours[at]);
        let (symbol, radius, inking) = match self.codes[at] {
            code @ 0..26 => (Symbol::Figures(SYMBOLS[code as usize].0), RADIUS * size, &SYMBOLS[code as usize].1),
            // A full stop is a square of about one pixel.
            46 => (Symbol::Figures(SYMBOLS[0].0), self.sizes[at] / 2.0, &Inking::Solid),
            code @ 32.. => (Symbol::Letter(char::from_u32(code as u32)?), size / 2.0, &Inking::Solid),
            _ => return None,
        };
        let (stroke, fill) = match inking {
            Inking::Outline => (colour, Colour::NONE),
            Inking::Solid => (Colour::NONE, colour),
            Inking::SolidOutlined => (colour, colour),
            Inking::Background => (colour, self.backgrounds[at]),
        };
        Some(Mark { symbol, radius: radius as f32, fill, stroke, width: (LINE_WIDTH * self.widths[at]) as f32 })
    }
}

impl Canvas {
    pub fn colours(&self, name: &str, default: Colour) -> Result<Cycle<Colour>> {
        self.options.cycle(name, default, |value| self.palette.read(value))
    }

    /// Takes the colours from the argument `name`.
    pub fn pens(&self, name: &str, default: Colour) -> Result<Pens> {
        let (widths, dashes) =
            (self.options.numbers("lwd", self.par.lwd)?, self.options.cycle("lty", self.par.lty, Dashes::read)?);
        Ok(Pens { par: self.par, colours: self.colours(name, default)?, widths, dashes })
    }

    /// A line as `par` has it, whatever the call asks for its data.
    pub fn plain_pen(&self) -> Pen {
        self.par.pen(self.par.fg, self.par.lwd, Dashes::SOLID)
    }

    pub fn marks(&self) -> Result<Marks> {
        Ok(Marks {
            text_size: self.par.font(1.0, 1).size,
            codes: self.options.cycle("pch", self.par.pch.0, symbol_codes)?,
            colours: self.colours("col", self.par.col)?,
            backgrounds: self.colours("bg", Colour::NONE)?,
            sizes: self.options.numbers("cex", 1.0)?,
            widths: self.options.numbers("lwd", self.par.lwd)?,
        })
    }
}
