//! Quick ways to put very many line segments or cells on pixels, where tiny-skia needs microseconds for each.

use std::ops::Range;

use tiny_skia::{Pixmap, Transform};

use crate::{Colour, Grid, Pen};

/// Premultiplied pixels, and the window on them that may be drawn on.
pub struct Target<'a> {
    pub pixels: &'a mut [[u8; 4]],
    pub width: usize,
    pub transform: Transform,
    pub window: [[usize; 2]; 2],
}

/// Each of four bytes times `factor` / 255, rounded.
#[inline]
pub fn scaled(bytes: u32, factor: u32) -> u32 {
    const LANES: u64 = 0x00FF_00FF_00FF_00FF;
    let products = ((u64::from(bytes) << 24 | u64::from(bytes)) & LANES) * u64::from(factor) + 0x0080_0080_0080_0080;
    let quotients = (products + (products >> 8 & LANES)) >> 8 & LANES;
    (quotients >> 24 | quotients) as u32
}

#[inline]
pub fn premultiplied(Colour([red, green, blue, alpha]): Colour) -> u32 {
    scaled(u32::from_le_bytes([red, green, blue, 255]), alpha.into())
}

#[inline]
pub fn over(top: u32, bottom: u32) -> u32 {
    top + scaled(bottom, 255 - (top >> 24))
}

impl Target<'_> {
    #[inline]
    pub fn new(image: &mut Pixmap, transform: Transform, window: [[usize; 2]; 2]) -> Target<'_> {
        Target { width: image.width() as usize, pixels: image.data_mut().as_chunks_mut().0, transform, window }
    }

    #[inline]
    pub fn place(&self, [x, y]: [f32; 2]) -> [f32; 2] {
        [x * self.transform.sx + self.transform.tx, y * self.transform.sy + self.transform.ty]
    }

    #[inline]
    pub fn blend(&mut self, pixel: usize, colour: Colour, coverage: u8) {
        let top = scaled(premultiplied(colour), coverage.into());
        self.pixels[pixel] = over(top, u32::from_le_bytes(self.pixels[pixel])).to_le_bytes();
    }

    /// The columns or rows in the window whose centres lie between `from` and `to`.
    #[inline]
    fn between(&self, axis: usize, from: f32, to: f32) -> Range<usize> {
        ((from + 0.5) as usize).max(self.window[axis][0])..((to + 0.5) as usize).min(self.window[axis][1])
    }

    /// Gives each pixel the colour of the cell that its centre is in.
    pub fn grid(&mut self, grid: &Grid) {
        let [columns, rows] = [0, 1].map(|axis| {
            let cells = grid.edges[axis].windows(2).enumerate().flat_map(|(cell, edges)| {
                let [a, b] = [edges[0], edges[1]].map(|edge| self.place([edge as f32; 2])[axis]);
                self.between(axis, a.min(b), a.max(b)).map(move |pixel| (pixel, cell))
            });
            Vec::from_iter(cells)
        });
        let row_length = grid.edges[0].len() - 1;
        for (y, row) in rows {
            for &(x, column) in &columns {
                self.blend(y * self.width + x, grid.colours[row * row_length + column], 255);
            }
        }
    }
}

/// Draws solid lines with round ends and corners, covering each pixel by its distance from the nearest segment.
#[derive(Default)]
pub struct Tracer {
    /// All zero between lines.
    coverage: Vec<u8>,
    touched: Vec<u32>,
}

impl Tracer {
    pub fn line(&mut self, target: &mut Target, points: &[[f32; 2]], pen: &Pen) {
        self.coverage.resize(target.pixels.len(), 0);
        for pair in points.windows(2) {
            self.segment(target, target.place(pair[0]), target.place(pair[1]), pen.width * target.transform.sx);
        }
        for pixel in self.touched.drain(..) {
            target.blend(pixel as usize, pen.colour, std::mem::take(&mut self.coverage[pixel as usize]));
        }
    }

    fn segment(&mut self, target: &Target, from: [f32; 2], to: [f32; 2], width: f32) {
        // A line finer than a pixel is paler, but the usual one, of three quarters, must still make a solid mass.
        let (reach, full) = (width.max(1.0) / 2.0 + 0.5, (255.0 * width / 0.75) as u8);
        let along = usize::from((to[1] - from[1]).abs() > (to[0] - from[0]).abs());
        let ([start, side], strides) = ([from[along], from[1 - along]], [1, target.width]);
        let (run, rise) = (to[along] - start, to[1 - along] - side);
        let (slope, per_square) = if run == 0.0 { (0.0, 0.0) } else { (rise / run, 1.0 / (run * run + rise * rise)) };
        let spread = reach * (1.0 + slope * slope).sqrt();
        for step in target.between(along, start.min(to[along]) - reach, start.max(to[along]) + reach) {
            let u = step as f32 + 0.5 - start;
            let middle = side + u * slope;
            for across in target.between(1 - along, middle - spread, middle + spread) {
                let pixel = step * strides[along] + across * strides[1 - along];
                let before = self.coverage[pixel];
                if before == full {
                    continue;
                }
                let v = across as f32 + 0.5 - side;
                let share = ((u * run + v * rise) * per_square).clamp(0.0, 1.0);
                let distance = ((u - share * run).powi(2) + (v - share * rise).powi(2)).sqrt();
                let coverage = ((reach - distance).min(1.0) * f32::from(full)) as u8;
                if coverage > before {
                    self.coverage[pixel] = coverage;
                    self.touched.extend((before == 0).then_some(pixel as u32));
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn scaling_rounds_each_byte() {
        for (byte, factor) in (0..=255_u8).flat_map(|byte| (0..=255).map(move |factor| (byte, factor))) {
            let bytes = [byte, !byte, byte / 2, 255];
            let expected = bytes.map(|byte| (f64::from(byte) * f64::from(factor) / 255.0).round() as u8);
            assert_eq!(super::scaled(u32::from_le_bytes(bytes), factor).to_le_bytes(), expected);
        }
    }
}
