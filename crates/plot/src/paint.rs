//! What shapes are drawn with.

/// Red, green, blue and opacity, in sRGB and not premultiplied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub [u8; 4]);

impl Colour {
    /// Opaque black.
    pub const BLACK: Colour = Colour([0, 0, 0, 255]);
    /// Opaque white.
    pub const WHITE: Colour = Colour([255; 4]);
    /// Draws nothing.
    pub const NONE: Colour = Colour([255, 255, 255, 0]);

    /// The opaque colour with the code `0xRRGGBB`.
    pub const fn rgb(code: u32) -> Colour {
        Colour((code << 8 | 0xFF).to_be_bytes())
    }

    /// 0 for none and 255 for opaque.
    pub fn alpha(self) -> u8 {
        self.0[3]
    }

    /// Whether drawing with it changes anything.
    pub fn shows(self) -> bool {
        self.alpha() > 0
    }
}

/// The shape of a line's ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cap {
    /// A half circle.
    Round,
    /// Cut off at the end.
    Butt,
    /// Cut off half a width past the end.
    Square,
}

/// The shape of a line's corners.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Join {
    /// An arc.
    Round,
    /// A point.
    Mitre,
    /// Cut off.
    Bevel,
}

/// How a line is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pen {
    /// Its colour.
    pub colour: Colour,
    /// Its width.
    pub width: f32,
    /// The lengths of dashes and gaps in turn, in widths, up to the first zero.
    pub dashes: [u8; 8],
    /// Its ends.
    pub cap: Cap,
    /// Its corners.
    pub join: Join,
    /// A mitre longer than this many widths is cut off.
    pub mitre: f32,
}

/// The dashes of a finer line are those of this width, so that they can still be told apart.
const LEAST_DASH_UNIT: f32 = 0.75;

impl Pen {
    /// Draws nothing.
    pub const NONE: Pen = Pen::new(Colour::NONE, 0.0);

    /// A solid line with round ends and corners.
    pub const fn new(colour: Colour, width: f32) -> Pen {
        Pen { colour, width, dashes: [0; 8], cap: Cap::Round, join: Join::Round, mitre: 10.0 }
    }

    pub(crate) fn shows(&self) -> bool {
        self.colour.shows() && self.width > 0.0
    }

    pub(crate) fn is_solid(&self) -> bool {
        self.dashes[0] == 0
    }

    pub(crate) fn dash_lengths(&self) -> impl Iterator<Item = f32> {
        let unit = self.width.max(LEAST_DASH_UNIT);
        self.dashes.into_iter().take_while(|&length| length > 0).map(move |length| f32::from(length) * unit)
    }
}

/// How the inside of a shape is painted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fill {
    /// Its colour.
    pub colour: Colour,
    /// Whether what the outline winds around twice is outside.
    pub even_odd: bool,
}

impl From<Colour> for Fill {
    fn from(colour: Colour) -> Fill {
        Fill { colour, even_odd: false }
    }
}
