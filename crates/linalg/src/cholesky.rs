//! The upper triangle `r` for which `transpose(r) * r` is a given symmetric matrix.
//!
//! Both functions read only the upper triangle of the matrix, and write `r` over all of it.

use faer::Par;
use faer::dyn_stack::MemStack;
use faer::linalg::cholesky::llt::factor::{LltError, cholesky_in_place, cholesky_in_place_scratch};
use faer::perm::{swap_cols_idx, swap_rows_idx};

use crate::{Error, matrix_mut, mirror_lower, workspace};

fn mirror_upper(cells: &mut [f64], order: usize) {
    for column in 0..order {
        (column + 1..order).for_each(|row| cells[row + column * order] = cells[column + row * order]);
    }
}

/// Replaces a lower triangle by its transpose.
fn lower_to_upper(cells: &mut [f64], order: usize) {
    mirror_lower(cells, order);
    (0..order).for_each(|column| cells[column * order..][column + 1..order].fill(0.0));
}

/// Completes one column of the lower triangle, given its `pivot` and the columns before it.
fn eliminate(cells: &mut [f64], order: usize, at: usize, pivot: f64) {
    let (done, column) = cells[..(at + 1) * order].split_at_mut(at * order);
    for earlier in done.chunks_exact(order) {
        column.iter_mut().zip(earlier).skip(at + 1).for_each(|(cell, above)| *cell -= above * earlier[at]);
    }
    let root = pivot.sqrt();
    column[at] = root;
    column[at + 1..].iter_mut().for_each(|cell| *cell /= root);
}

/// Column by column, which carries infinities and NaNs along where faer stops at them.
fn plain_cholesky(cells: &mut [f64], order: usize) -> Result<(), Error> {
    for at in 0..order {
        let pivot = (0..at).fold(cells[at + at * order], |left, earlier| left - cells[at + earlier * order].powi(2));
        if pivot <= 0.0 {
            return Err(Error::NotPositive(at + 1));
        }
        eliminate(cells, order, at, pivot);
    }
    lower_to_upper(cells, order);
    Ok(())
}

/// For a positive definite matrix.
pub fn cholesky(cells: &mut [f64], order: usize) -> Result<(), Error> {
    mirror_upper(cells, order);
    if !cells.iter().fold(true, |all, cell| all & cell.is_finite()) {
        return plain_cholesky(cells, order);
    }
    let mut space = workspace(cholesky_in_place_scratch::<f64>(order, Par::Seq, Default::default()))?;
    let stack = MemStack::new(&mut space);
    cholesky_in_place(matrix_mut(cells, order), Default::default(), Par::Seq, stack, Default::default())
        .map_err(|LltError::NonPositivePivot { index }| Error::NotPositive(index + 1))?;
    lower_to_upper(cells, order);
    Ok(())
}

/// For a semi-definite matrix, taking the largest pivot first and stopping at a later one of at most `tolerance`, which
/// by default is the size of rounding errors. Gives the original column at each place, and the rank.
pub fn pivoted_cholesky(cells: &mut [f64], order: usize, tolerance: Option<f64>) -> (Vec<usize>, usize) {
    mirror_upper(cells, order);
    let (mut pivots, mut rank) = (Vec::from_iter(0..order), 0);
    let mut remaining = Vec::from_iter(cells.iter().copied().step_by(order + 1));
    let largest = remaining.iter().copied().fold(0.0, f64::max);
    let tolerance = tolerance.unwrap_or(order as f64 * f64::EPSILON / 2.0 * largest);
    let best = |remaining: &[f64], from: usize| {
        (from..order).reduce(|best, at| if remaining[at] > remaining[best] { at } else { best })
    };
    while let Some(next) = best(&remaining, rank)
        && remaining[next] > if rank == 0 { 0.0 } else { tolerance }
    {
        swap_rows_idx(matrix_mut(cells, order), rank, next);
        swap_cols_idx(matrix_mut(cells, order), rank, next);
        pivots.swap(rank, next);
        remaining.swap(rank, next);
        eliminate(cells, order, rank, remaining[rank]);
        (rank + 1..order).for_each(|row| remaining[row] -= cells[row + rank * order].powi(2));
        rank += 1;
    }
    cells[rank * order..].fill(0.0);
    if let Some(refused) = best(&remaining, rank) {
        // It shows how far from semi-definite the matrix is.
        cells[rank + rank * order] = remaining[refused];
    }
    lower_to_upper(cells, order);
    (pivots, rank)
}
