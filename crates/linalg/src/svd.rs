//! The singular value decomposition of a finite matrix that is not empty.

use faer::dyn_stack::MemStack;
use faer::linalg::svd::{self as faer_svd, ComputeSvdVectors};
use faer::{ColMut, Par};

use crate::{Error, matrix, matrix_mut, negate, normalise, workspace, zeros};

/// How many singular vectors to find on each side.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Vectors {
    /// None.
    Without,
    /// One for each value.
    Thin,
    /// A whole basis.
    Full,
}

/// The matrix is `left * diagonal(values) * transpose(right)`.
pub struct Svd {
    /// The largest first.
    pub values: Vec<f64>,
    /// The left vectors, as columns.
    pub left: Vec<f64>,
    /// The right vectors, as columns.
    pub right: Vec<f64>,
}

/// Decomposes a matrix that has `rows`.
pub fn svd(mut cells: Vec<f64>, rows: usize, vectors: Vectors) -> Result<Svd, Error> {
    let (scale, columns) = (normalise(&mut cells), cells.len() / rows);
    let count = rows.min(columns);
    let (request, [lefts, rights]) = match vectors {
        Vectors::Without => (ComputeSvdVectors::No, [0, 0]),
        Vectors::Thin => (ComputeSvdVectors::Thin, [count, count]),
        Vectors::Full => (ComputeSvdVectors::Full, [rows, columns]),
    };
    let (mut values, mut left, mut right) = (zeros(count, 1)?, zeros(rows, lefts)?, zeros(columns, rights)?);
    let mut space =
        workspace(faer_svd::svd_scratch::<f64>(rows, columns, request, request, Par::Seq, Default::default()))?;
    faer_svd::svd(
        matrix(&cells, rows),
        ColMut::from_slice_mut(&mut values).as_diagonal_mut(),
        (lefts > 0).then(|| matrix_mut(&mut left, rows)),
        (rights > 0).then(|| matrix_mut(&mut right, columns)),
        Par::Seq,
        MemStack::new(&mut space),
        Default::default(),
    )
    .map_err(|_| Error::NoConvergence)?;
    values.iter_mut().for_each(|value| *value *= scale);
    // The signs are arbitrary. For the first pair, this rule usually gives those of GNU R.
    let is_reflected = cells[1..rows].iter().any(|&cell| cell != 0.0) || rows < columns;
    let is_negative = columns > 1 && (cells[0] < 0.0) != is_reflected;
    if right.first().is_some_and(|&first| (first < 0.0) != is_negative) {
        negate(&mut left[..rows]);
        negate(&mut right[..columns]);
    }
    Ok(Svd { values, left, right })
}
