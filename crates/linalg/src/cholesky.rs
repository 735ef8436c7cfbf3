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

/// For a positive definite matrix.
pub fn cholesky(cells: &mut [f64], order: usize) -> Result<(), Error> {
    mirror_upper(cells, order);
    let mut space = workspace(cholesky_in_place_scratch::<f64>(order, Par::Seq, Default::default()))?;
    let stack = MemStack::new(&mut space);
    cholesky_in_place(matrix_mut(cells, order), Default::default(), Par::Seq, stack, Default::default())
        .map_err(|LltError::NonPositivePivot { index }| Error::NotPositive(index + 1))?;
    lower_to_upper(cells, order);
    Ok(())
}

/// For a semi-definite matrix, taking the largest pivot first and stopping at one of at most `tolerance`, which by
/// default is the size of rounding errors. Gives the original column at each place, and the rank.
pub fn pivoted_cholesky(cells: &mut [f64], order: usize, tolerance: Option<f64>) -> (Vec<usize>, usize) {
    mirror_upper(cells, order);
    let (mut pivots, mut rank) = (Vec::from_iter(0..order), 0);
    let mut remaining = Vec::from_iter(cells.iter().copied().step_by(order + 1));
    let largest = remaining.iter().copied().fold(0.0, f64::max);
    let tolerance = tolerance.unwrap_or(order as f64 * f64::EPSILON / 2.0 * largest);
    while let Some(next) = (rank..order).reduce(|best, at| if remaining[at] > remaining[best] { at } else { best })
        && remaining[next] > tolerance
    {
        swap_rows_idx(matrix_mut(cells, order), rank, next);
        swap_cols_idx(matrix_mut(cells, order), rank, next);
        pivots.swap(rank, next);
        remaining.swap(rank, next);
        let (done, column) = cells[..(rank + 1) * order].split_at_mut(rank * order);
        for earlier in done.chunks_exact(order) {
            column.iter_mut().zip(earlier).skip(rank + 1).for_each(|(cell, above)| *cell -= above * earlier[rank]);
        }
        column[rank] = remaining[rank].sqrt();
        for row in rank + 1..order {
            column[row] /= column[rank];
            remaining[row] -= column[row] * column[row];
        }
        rank += 1;
    }
    cells[rank * order..].fill(0.0);
    lower_to_upper(cells, order);
    (pivots, rank)
}
