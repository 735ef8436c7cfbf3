//! The QR decomposition that R reports: Householder reflections, which keep the columns in their order except that
//! one that depends on those before it moves to the end.
//!
//! faer's own either never pivots or always does, and stores its reflections in another form.

use faer::linalg::matmul::matmul;
use faer::{Accum, Par};
use fearless_simd::{Level, dispatch};

use crate::{matrix, matrix_mut};

/// Up to this many cells are rounded step by step as GNU R rounds them on OpenBLAS, which shows in print: sums of
/// squares of decimal data often fall on a tie, such as 14.415.
const SMALL: usize = 2048;
/// In a small problem, whole blocks of this many elements are multiplied and added in one rounding.
const BLOCK: usize = 16;

/// The decomposition, but for the matrix that [`Qr::new`] overwrote.
pub struct Qr<T = f64> {
    /// The first element of each reflection's vector. It is also half the vector's squared length.
    pub heads: Vec<T>,
    /// The original column at each place.
    pub pivots: Vec<usize>,
    /// How many columns did not move.
    pub rank: usize,
}

impl Qr {
    /// Overwrites a finite matrix with R on and above its diagonal, and the rest of each reflection's vector below.
    ///
    /// A column is dependent if less than `tolerance` of its length is left.
    pub fn new(cells: &mut [f64], [rows, columns]: [usize; 2], tolerance: f64) -> Qr {
        let lengths = Vec::from_iter(cells.chunks_exact(rows.max(1)).map(length));
        let (mut heads, mut pivots, mut rank) = (vec![0.0; columns], Vec::from_iter(0..columns), columns);
        for step in 0..rows.min(columns) {
            let rest = &mut cells[step * rows..];
            let mut left = length(&rest[step..rows]);
            while step < rank && (left < tolerance * lengths[pivots[step]] || (left == 0.0 && tolerance > 0.0)) {
                rest.rotate_left(rows);
                pivots[step..].rotate_left(1);
                (rank, left) = (rank - 1, length(&rest[step..rows]));
            }
            if step + 1 == rows {
                heads[step..].iter_mut().zip(rest.chunks(rows)).for_each(|(head, column)| *head = column[step].abs());
            } else if left > 0.0 {
                let (column, later) = rest.split_at_mut(rows);
                let vector = &mut column[step..];
                let signed = if vector[0] < 0.0 { -left } else { left };
                match signed.recip() {
                    factor if factor.is_normal() => vector.iter_mut().for_each(|x| *x *= factor),
                    _ => vector.iter_mut().for_each(|x| *x /= signed),
                }
                vector[0] += 1.0;
                reflect(vector, later, rows);
                heads[step] = std::mem::replace(&mut vector[0], -signed);
            }
        }
        Qr { heads, pivots, rank: rank.min(rows) }
    }
}

/// Correctly rounded, for a short vector of ordinary size.
fn length(x: &[f64]) -> f64 {
    if x.len() > SMALL / 8 {
        return crate::length(x);
    }
    // Outside `dispatch!`, each `mul_add` is a call.
    dispatch!(Level::new(), _ => short_length(x)).unwrap_or_else(|| crate::length(x))
}

#[inline(always)]
fn short_length(x: &[f64]) -> Option<f64> {
    let (mut sum, mut lost) = (0.0_f64, 0.0);
    for &x in x {
        let square = x * x;
        (sum, lost) =
            (sum + square, lost + (sum.max(square) - (sum + square) + sum.min(square)) + x.mul_add(x, -square));
    }
    let root = sum.sqrt();
    (1e-280..1e280).contains(&sum).then_some(root + (root.mul_add(-root, sum) + lost) / (2.0 * root))
}

#[inline(always)]
fn reflect_small(vector: &[f64], column: &mut [f64]) {
    let ((blocks, rest), (own_blocks, own_rest)) = (vector.as_chunks::<BLOCK>(), column.as_chunks_mut::<BLOCK>());
    let mut lanes = [0.0; BLOCK];
    for (v, x) in blocks.iter().zip(&*own_blocks) {
        for at in 0..BLOCK {
            lanes[at] = v[at].mul_add(x[at], lanes[at]);
        }
    }
    let pair = |at: usize| lanes[at] + lanes[at + 2];
    let half = |at: usize| (pair(at) + pair(at + 4)) + (pair(at + 8) + pair(at + 12));
    let dot = rest.iter().zip(&*own_rest).fold(half(0) + half(1), |sum, (v, x)| sum + v * x);
    let share = -dot / vector[0];
    for (v, x) in blocks.as_flattened().iter().zip(own_blocks.as_flattened_mut()) {
        *x = v.mul_add(share, *x);
    }
    rest.iter().zip(own_rest).for_each(|(v, x)| *x += v * share);
}

/// Reflects the last rows of each column, a few columns at a time so that they stay in the cache.
fn reflect(vector: &[f64], columns: &mut [f64], rows: usize) {
    const PANEL: usize = 8;
    if columns.len() <= SMALL && rows <= SMALL / 8 {
        return dispatch!(Level::new(), _ => for column in columns.chunks_mut(rows) {
            reflect_small(vector, &mut column[rows - vector.len()..]);
        });
    }
    let (along, mut dots) = (matrix(vector, vector.len()), [0.0; PANEL]);
    for panel in columns.chunks_mut(PANEL * rows) {
        let dots = &mut dots[..panel.len() / rows];
        let panel = matrix_mut(panel, rows).subrows_mut(rows - vector.len(), vector.len());
        let count = dots.len();
        matmul(matrix_mut(dots, count), Accum::Replace, panel.as_ref().transpose(), along, 1.0, Par::Seq);
        dots.iter_mut().for_each(|dot| *dot /= -vector[0]);
        matmul(panel, Accum::Add, along, matrix(dots, count).transpose(), 1.0, Par::Seq);
    }
}

/// The orthogonal factor Q of a [`Qr`].
#[derive(Clone, Copy)]
pub struct Reflections<'a> {
    /// The matrix that [`Qr::new`] overwrote.
    pub cells: &'a [f64],
    /// Its rows.
    pub rows: usize,
    /// The heads of the reflections to use.
    pub heads: &'a [f64],
}

impl Reflections<'_> {
    /// Multiplies each of `columns` by Q, or by its transpose.
    pub fn apply(self, columns: &mut [f64], transposed: bool) {
        let (count, mut vector) = (self.heads.len().min(self.rows.saturating_sub(1)), Vec::new());
        let steps = (0..count).map(|turn| if transposed { turn } else { count - 1 - turn });
        for step in steps.filter(|&step| self.heads[step] != 0.0) {
            self.cells[step * self.rows..][step..self.rows].clone_into(&mut vector);
            vector[0] = self.heads[step];
            reflect(&vector, columns, self.rows);
        }
    }
}
