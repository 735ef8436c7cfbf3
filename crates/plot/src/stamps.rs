//! Puts very many marks on pixels, by rendering each kind once.

use rustc_hash::FxHashMap;
use tiny_skia::{FillRule, Mask, Path, Transform};

use crate::Mark;
use crate::dense::{Target, over, premultiplied, scaled};
use crate::raster::stroke;

/// Marks are placed and sized to this fraction of a pixel.
const STEPS: f32 = 4.0;
/// A mark that reaches further, in pixels, is not worth keeping.
const LARGEST_STAMP: f32 = 96.0;
/// The stamps are forgotten when they have this many pixels in all.
const MOST_PIXELS: usize = 1 << 21;
/// The bytes of a row are blended this many at a time.
const GROUP: usize = 16;

/// A pixel of a stamp, with how much of it the mark's inside and its lines cover.
struct Dot {
    offset: [u8; 2],
    fill: u8,
    stroke: u8,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct StampKey {
    symbol: (usize, usize),
    /// The radius, the width of lines, and the centre's place in its pixel.
    measures: [u16; 4],
    is_filled: bool,
}

/// A mark in its colours, as a rectangle whose rows are whole groups.
struct Inked {
    offset: [usize; 2],
    size: [usize; 2],
    ink: Vec<[u8; 4]>,
    /// For each byte of ink, how much of what is beneath shows through.
    clearness: Vec<[u8; 4]>,
}

impl Inked {
    fn new(dots: &[Dot], [fill, stroke]: [u32; 2]) -> Inked {
        let places = |axis: usize| dots.iter().map(move |dot| usize::from(dot.offset[axis]));
        let offset = [0, 1].map(|axis| places(axis).min().unwrap_or(0));
        let [width, height] = [0, 1].map(|axis| places(axis).max().map_or(0, |last| last + 1 - offset[axis]));
        let width = width.next_multiple_of(GROUP / 4);
        let (mut ink, mut clearness) = (vec![[0; 4]; width * height], vec![[255; 4]; width * height]);
        for dot in dots {
            let [x, y] = [0, 1].map(|axis| usize::from(dot.offset[axis]) - offset[axis]);
            let pixel = over(scaled(stroke, dot.stroke.into()), scaled(fill, dot.fill.into())).to_le_bytes();
            (ink[y * width + x], clearness[y * width + x]) = (pixel, [!pixel[3]; 4]);
        }
        Inked { offset, size: [width, height], ink, clearness }
    }

    #[inline]
    fn press(&self, target: &mut Target, corner: [isize; 2]) {
        let start = [0, 1].map(|axis| corner[axis] + self.offset[axis] as isize);
        let [columns, rows] = [0, 1].map(|axis| {
            let [low, high] = target.window[axis].map(|edge| (edge as isize - start[axis]).max(0) as usize);
            low..high.min(self.size[axis])
        });
        for row in rows.filter(|_| !columns.is_empty()) {
            let from = row * self.size[0] + columns.start;
            let to = (start[1] + row as isize) as usize * target.width + (start[0] + columns.start as isize) as usize;
            let [ink, clearness] = [&self.ink, &self.clearness].map(|all| all[from..][..columns.len()].as_flattened());
            blend_bytes(target.pixels[to..][..columns.len()].as_flattened_mut(), ink, clearness);
        }
    }
}

/// [`over`] for a run of pixels, in groups of a fixed size, which the compiler turns into SIMD.
#[inline]
fn blend_bytes(beneath: &mut [u8], ink: &[u8], clearness: &[u8]) {
    let blend = |beneath: u8, ink: u8, clearness: u8| {
        let product = u16::from(beneath) * u16::from(clearness) + 128;
        ink.wrapping_add(((product + (product >> 8)) >> 8) as u8)
    };
    let (groups, rest) = beneath.as_chunks_mut::<GROUP>();
    let [(inks, rest_of_ink), (clears, rest_of_clearness)] = [ink, clearness].map(<[u8]>::as_chunks::<GROUP>);
    for ((group, ink), clearness) in groups.iter_mut().zip(inks).zip(clears) {
        *group = std::array::from_fn(|at| blend(group[at], ink[at], clearness[at]));
    }
    for ((byte, &ink), &clearness) in rest.iter_mut().zip(rest_of_ink).zip(rest_of_clearness) {
        *byte = blend(*byte, ink, clearness);
    }
}

/// The marks that have been drawn so far, each rendered once, and inked once for each pair of colours.
#[derive(Default)]
pub struct Stamps {
    carved: FxHashMap<StampKey, Vec<Dot>>,
    inked: FxHashMap<(StampKey, [u32; 2]), Inked>,
    pixels: usize,
}

impl Stamps {
    /// Draws `mark`, or gives false if it is too large.
    #[inline]
    pub fn press(&mut self, target: &mut Target, centre: [f32; 2], mark: &Mark) -> bool {
        const FINE_STEPS: f32 = STEPS * STEPS;
        let scale = target.transform.sx;
        if mark.reach() * scale > LARGEST_STAMP {
            return false;
        }
        let [radius, width] = [mark.radius, if mark.stroke.shows() { mark.width } else { 0.0 }]
            .map(|length| (length * scale * FINE_STEPS + 0.5) as u16);
        let in_pixels = Mark { radius: f32::from(radius) / FINE_STEPS, width: f32::from(width) / FINE_STEPS, ..*mark };
        let margin = in_pixels.reach() as isize + 1;
        // Shifted so that it is positive, since a cast is quicker than `floor` without SSE4.
        let steps = target.place(centre).map(|value| ((value + 2.0 * LARGEST_STAMP) * STEPS + 0.5) as isize);
        let corner = steps.map(|steps| steps / STEPS as isize - 2 * LARGEST_STAMP as isize - margin);
        let phase = steps.map(|steps| (steps % STEPS as isize) as u16);
        let measures = [radius, width, phase[0], phase[1]];
        if self.pixels > MOST_PIXELS {
            *self = Stamps::default();
        }
        let key = StampKey { symbol: mark.symbol.identity(), measures, is_filled: mark.fill.shows() };
        let colours = [mark.fill, mark.stroke].map(premultiplied);
        let inked = self.inked.entry((key, colours)).or_insert_with(|| {
            let dots = self.carved.entry(key).or_insert_with(|| {
                let centre = phase.map(|phase| margin as f32 + f32::from(phase) / STEPS);
                carve(&in_pixels, centre, 2 * margin as u32 + 2).unwrap_or_default()
            });
            let inked = Inked::new(dots, colours);
            self.pixels += inked.ink.len() + 16;
            inked
        });
        inked.press(target, corner);
        true
    }
}

/// The pixels of a square of `side` that a mark covers.
#[cold]
fn carve(mark: &Mark, [x, y]: [f32; 2], side: u32) -> Option<Vec<Dot>> {
    let path = mark.symbol.outline([0.0; 2], mark.radius)?;
    let coverage = |path: Option<Path>| {
        let mut mask = Mask::new(side, side)?;
        if let Some(path) = path {
            mask.fill_path(&path, FillRule::Winding, true, Transform::from_row(1.0, 0.0, 0.0, -1.0, x, y));
        }
        Some(mask.take())
    };
    let lines = coverage(path.stroke(&stroke(&mark.pen()), STEPS).filter(|_| mark.width > 0.0))?;
    let inside = coverage(mark.fill.shows().then_some(path))?;
    let dots = (0..).zip(inside.into_iter().zip(lines)).filter(|(_, covers)| *covers != (0, 0));
    Some(
        dots.map(|(at, (fill, stroke))| Dot { offset: [(at % side) as u8, (at / side) as u8], fill, stroke }).collect(),
    )
}
