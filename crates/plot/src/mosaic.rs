//! A page as characters for a terminal: shapes in braille dots on coloured cells, and labels as plain text.

use crate::raster::Raster;
use crate::{Colour, Error, Page, Point, Text};

/// The width and height on the page of one character. A line of 12-point text takes one row.
pub const CELL: Point = [7.2, 14.4];

/// One character of a picture. White stands for the terminal's background and black for its text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cell {
    /// What it shows. It is never a control character.
    pub letter: char,
    /// The colour of the letter.
    pub ink: Colour,
    /// The colour behind it.
    pub paper: Colour,
}

/// The pixels along the side of one dot.
const DOT: usize = 4;
/// The bit of a braille character for each dot, by row and column.
const BRAILLE: [[u32; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];
/// A pixel that is nearer the paper's colour than this makes no dot.
const LEAST_CONTRAST: u32 = 60;

fn contrast(a: Colour, b: Colour) -> u32 {
    a.0.into_iter().zip(b.0).map(|(a, b)| u32::from(a.abs_diff(b))).sum()
}

/// The cell for pixels given with their dots. Without `fills` the paper is white, for a terminal without colour.
fn cell(pixels: &mut [(Colour, u32)], fills: bool) -> Cell {
    pixels.sort_unstable_by_key(|(colour, _)| colour.0);
    let commonest = pixels.chunk_by(|a, b| a.0 == b.0).max_by_key(|same| same.len()).map(|same| same[0].0);
    let paper = commonest.filter(|&colour| fills && colour != Colour::BLACK).unwrap_or(Colour::WHITE);
    let ink = pixels.iter().map(|pixel| pixel.0).max_by_key(|&colour| contrast(colour, paper)).unwrap_or(paper);
    let least = LEAST_CONTRAST.max(contrast(ink, paper) / 2);
    let dots = pixels.iter().filter(|pixel| contrast(pixel.0, paper) >= least).fold(0, |dots, pixel| dots | pixel.1);
    // A fine black line is grey once smoothed.
    let is_black = paper == Colour::WHITE && ink.0[..3].iter().all(|&level| level == ink.0[0] && level < 150);
    let letter = char::from_u32(0x2800 + dots).filter(|_| dots != 0).unwrap_or(' ');
    Cell { letter, ink: if is_black { Colour::BLACK } else { ink }, paper }
}

/// Writes a label, centred where it would be drawn. One that runs up the page is written level if it is a number.
fn write(rows: &mut [Vec<Cell>], height: f64, text: &Text) {
    let (sin, cos) = text.degrees.to_radians().sin_cos();
    for line in text.runs.chunk_by(|a, b| (a.offset[1] - b.offset[1]).abs() < a.font.size.max(b.font.size)) {
        let letters = String::from_iter(line.iter().map(|run| run.text.as_str()));
        let (first, last, count) = (&line[0], &line[line.len() - 1], letters.chars().count() as f64);
        let along = (first.offset[0] + last.offset[0] + last.font.width(&last.text)) / 2.0;
        let across = first.offset[1] + first.font.height() / 2.0;
        let column = (text.anchor[0] + along * cos - across * sin) / CELL[0];
        let row = (height - text.anchor[1] - along * sin - across * cos) / CELL[1];
        let (start, step) = match sin.abs() > 0.9 {
            false => ([column - count / 2.0 + 0.5, row], [1.0, 0.0]),
            true if letters.parse::<f64>().is_err() => ([column, row - count / 2.0 + 0.5], [0.0, 1.0]),
            true if text.anchor[0] < rows[0].len() as f64 * CELL[0] * 0.75 => ([column - count + 1.5, row], [1.0, 0.0]),
            true => ([column, row], [1.0, 0.0]),
        };
        for (at, letter) in letters.chars().enumerate() {
            let [column, row] = [0, 1].map(|axis| (start[axis] + at as f64 * step[axis]).floor() as isize as usize);
            if let Some(cell) = rows.get_mut(row).and_then(|row| row.get_mut(column)) {
                (cell.letter, cell.ink) = (letter, text.colour);
            }
        }
    }
}

impl Page {
    /// The rows of characters that show the page, from the top. Without `fills`, coloured areas are dots too.
    pub fn mosaic(&self, fills: bool) -> Result<Vec<Vec<Cell>>, Error> {
        let mut raster = Raster::new(self.area, 2.0 * DOT as f64 / CELL[0])?;
        raster.wash(Colour::WHITE, self.background);
        self.layers.iter().for_each(|layer| raster.shapes(layer));
        let (width, (pixels, _)) = (raster.image.width() as usize, raster.image.data().as_chunks::<4>());
        let cell_at = |band: &[[u8; 4]], column: usize| {
            let places = (0..4 * DOT).flat_map(|y| (0..2 * DOT).map(move |x| (x, y)));
            let dotted =
                places.map(|(x, y)| (Colour(band[y * width + 2 * DOT * column + x]), BRAILLE[y / DOT][x / DOT]));
            cell(&mut Vec::from_iter(dotted), fills)
        };
        let bands = pixels.chunks_exact(4 * DOT * width);
        let mut rows: Vec<Vec<_>> =
            bands.map(|band| (0..width / (2 * DOT)).map(|at| cell_at(band, at)).collect()).collect();
        if !rows.is_empty() {
            self.layers.iter().flat_map(|layer| &layer.labels).for_each(|text| write(&mut rows, self.size()[1], text));
        }
        Ok(rows)
    }
}
