//! Least squares on many rows, in two passes over them that threads share.
//!
//! Blocks of rows that fit the cache are first condensed to their triangular factors, which have the same
//! cross-products (Demmel and others, 2012). Reflections then treat every row below the top ones alike, as one linear
//! map. So it is enough to decompose the top rows with the condensed rest, and to apply that map in a second pass.

use vecr_linalg::{Factor, Qr, length, tiles};

use super::least_squares::all_finite;
use crate::library::prelude::*;

/// The cells of a block, which stay in the second-level cache.
const BLOCK_CELLS: usize = 8192;

/// Each block must shrink to a small part of itself.
fn block_rows(columns: usize) -> usize {
    (BLOCK_CELLS / columns).max(16 * columns)
}

/// Whether there are enough blocks to gain by them.
pub fn is_tall(rows: usize, columns: usize) -> bool {
    rows / block_rows(columns) >= 8
}

/// A matrix with few rows and the cross-products of `columns`, whose rows are first multiplied by `roots`.
///
/// If a cell is not finite, nor is some cell of that column of the result.
pub fn condensed(cx: &Context, columns: &[&[f64]], roots: Option<&[f64]>) -> Result<Vec<f64>> {
    let (width, rows) = (columns.len(), columns[0].len());
    let height = block_rows(width);
    let mut triangles = vec![0.0; rows.div_ceil(height) * width * width];
    cx.engine.share(triangles.chunks_mut(width * width).enumerate(), rows * width * width, |(at, triangle)| {
        let (range, mut block) = (at * height..rows.min((at + 1) * height), Vec::with_capacity(height * width));
        for column in columns.iter().map(|column| &column[range.clone()]) {
            match roots.map(|roots| &roots[range.clone()]) {
                Some(roots) => {
                    block.extend(column.iter().zip(roots).map(|(x, &root)| if root == 0.0 { 0.0 } else { x * root }))
                }
                None => block.extend_from_slice(column),
            }
        }
        if let Some(faulty) = block.chunks(range.len()).position(|column| !all_finite(column)) {
            return triangle[faulty * width] = f64::NAN;
        }
        Qr::new(&mut block, [range.len(), width], 0.0);
        for (at, (out, column)) in triangle.chunks_mut(width).zip(block.chunks(range.len())).enumerate() {
            out.iter_mut().zip(column).take(at + 1).for_each(|(out, cell)| *out = *cell);
        }
    })?;
    let column = |at: usize| triangles.chunks(width).skip(at).step_by(width).flatten().copied();
    Ok((0..width).flat_map(column).collect())
}

/// A small problem that is decomposed by the same steps as a tall one.
///
/// It has the top rows of that, the rest condensed, and a probe for each column: a row with one cell, too small to
/// affect any step, that shows what the steps make of such a row.
pub struct StandIn {
    pub cells: Vec<f64>,
    pub rows: usize,
    probes: Vec<f64>,
}

impl StandIn {
    pub fn new(cx: &Context, columns: &[&[f64]]) -> Result<StandIn> {
        let width = columns.len();
        let rest = condensed(cx, &Vec::from_iter(columns.iter().map(|column| &column[width..])), None)?;
        let (mut cells, mut probes) = (Vec::new(), Vec::new());
        for (at, (column, rest)) in columns.iter().zip(rest.chunks(rest.len() / width)).enumerate() {
            probes.push(length(rest) * f64::EPSILON * f64::EPSILON);
            cells.extend(column[..width].iter().chain(rest));
            cells.extend((0..width).map(|row| if row == at { probes[at] } else { 0.0 }));
        }
        Ok(StandIn { rows: cells.len() / width, cells, probes })
    }

    /// Turns the tall `columns`, and any spare ones after them, into what the columns of `results` are to the stand-in.
    pub fn expand(&self, cx: &Context, results: &[f64], columns: Vec<&mut [f64]>) -> Result<()> {
        let (width, rows, mut map) = (self.probes.len(), columns[0].len(), Vec::new());
        let (height, count) = (block_rows(width), columns.len());
        let mut blocks = Vec::from_iter((width..rows).step_by(height).map(|_| Vec::with_capacity(count)));
        for (column, result) in columns.into_iter().zip(results.chunks(self.rows)) {
            let probed = result[self.rows - width..].iter().zip(&self.probes);
            map.extend(probed.map(|(cell, &probe)| if probe == 0.0 { 0.0 } else { cell / probe }));
            column[..width].copy_from_slice(&result[..width]);
            blocks.iter_mut().zip(column[width..].chunks_mut(height)).for_each(|(block, piece)| block.push(piece));
        }
        Ok(cx.engine.share(blocks.into_iter(), rows * width * count, |mut block: Vec<&mut [f64]>| {
            let (height, before) =
                (block[0].len(), Vec::from_iter(block[..width].iter().map(|piece| &**piece)).concat());
            let mut after = vec![0.0; height * count];
            let factor = |cells, extents| Factor { cells, extents, is_transposed: false };
            tiles(
                &mut after,
                [factor(&before[..], [height, width]), factor(&map[..], [width, count])],
                false,
                &mut |tile| tile.run(),
            );
            block.iter_mut().zip(after.chunks(height)).for_each(|(piece, cells)| piece.copy_from_slice(cells));
        })?)
    }
}
