//! Matrix products, cut into tiles that threads can share.
//!
//! Invariant: the tiles depend only on the extents, so the number of threads does not change a result.

use faer::linalg::matmul::triangular::BlockStructure::{Rectangular, TriangularLower};
use faer::linalg::matmul::{matmul, triangular};
use faer::{Accum, MatMut, MatRef, Par};
use num_complex::Complex64;

/// A matrix that takes part in a product.
#[derive(Clone, Copy)]
pub struct Factor<'a, T> {
    /// The cells, column by column.
    pub cells: &'a [T],
    /// The rows and columns of the factor, after any transposition.
    pub extents: [usize; 2],
    /// Whether `cells` are those of its transpose.
    pub is_transposed: bool,
}

impl<'a, T> Factor<'a, T> {
    fn view(&self) -> MatRef<'a, T> {
        let [rows, columns] = self.extents;
        // A single row is both, but only by rows does it get the kernel for inner products.
        let is_by_rows = self.is_transposed || rows == 1;
        let read = if is_by_rows { MatRef::from_row_major_slice } else { MatRef::from_column_major_slice };
        read(self.cells, rows, columns)
    }
}

/// A part of a product that is still to compute.
pub struct Tile<'a> {
    out: MatMut<'a, f64>,
    left: MatRef<'a, f64>,
    right: MatRef<'a, f64>,
    only_lower: bool,
}

impl Tile<'_> {
    /// Computes it.
    pub fn run(self) {
        let Tile { out, left, right, only_lower } = self;
        if only_lower {
            let replace = Accum::Replace;
            triangular::matmul(out, TriangularLower, replace, left, Rectangular, right, Rectangular, 1.0, Par::Seq);
        } else {
            matmul(out, Accum::Replace, left, right, 1.0, Par::Seq);
        }
    }
}

/// The even share of `extent`, in whole register blocks, that is at most about `most`.
fn share(extent: usize, most: usize) -> usize {
    extent.div_ceil(extent.div_ceil(most).max(1)).next_multiple_of(24)
}

/// Gives `each` the tiles that write `left * right` to `out`: with `only_lower`, just its lower triangle.
pub fn tiles<'a>(
    out: &'a mut [f64],
    [left, right]: [Factor<'a, f64>; 2],
    only_lower: bool,
    each: &mut dyn FnMut(Tile<'a>),
) {
    let (left, right) = (left.view(), right.view());
    let (rows, columns) = (left.nrows(), right.ncols());
    // Each tile repacks its factors, which costs a few percent at these sizes.
    let width = share(columns, (columns / 2).clamp(48, 216));
    let height = share(rows, if columns <= 48 { 4096 } else { 864 });
    let mut rest = MatMut::from_column_major_slice_mut(out, rows, columns);
    for first in (0..columns).step_by(width.max(1)) {
        let (mut panel, later) = rest.split_at_col_mut(width.min(columns - first));
        let (right, mut top) = (right.subcols(first, panel.ncols()), if only_lower { first } else { 0 });
        (rest, panel) = (later, panel.split_at_row_mut(top).1);
        while top < rows {
            let only_lower = only_lower && top == first;
            let (out, below) = panel.split_at_row_mut(if only_lower { right.ncols() } else { height.min(rows - top) });
            let left = left.subrows(top, out.nrows());
            (panel, top) = (below, top + out.nrows());
            each(Tile { out, left, right, only_lower });
        }
    }
}

/// Copies the lower triangle of a square matrix to the upper.
pub fn mirror_lower(cells: &mut [f64], order: usize) {
    const BAND: usize = 16;
    for first in (0..order).step_by(BAND) {
        for column in first..order {
            for row in first..column.min(first + BAND) {
                cells[row + column * order] = cells[column + row * order];
            }
        }
    }
}

/// Writes `left * right` to `out`.
pub fn complex_product(out: &mut [Complex64], [left, right]: [Factor<Complex64>; 2]) {
    let out = MatMut::from_column_major_slice_mut(out, left.extents[0], right.extents[1]);
    matmul(out, Accum::Replace, left.view(), right.view(), Complex64::ONE, Par::Seq);
}
