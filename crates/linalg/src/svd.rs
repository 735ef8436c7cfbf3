//! The singular value decomposition of a finite matrix that is not empty.

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use faer::dyn_stack::MemStack;
use faer::linalg::svd::{self as faer_svd, ComputeSvdVectors};
use faer::traits::ComplexField;
use faer::{ColMut, Par};
use num_complex::Complex64;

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

/// The matrix is `left * diagonal(values) * adjoint(right)`.
pub struct Svd<T> {
    /// The largest first.
    pub values: Vec<f64>,
    /// The left vectors, as columns.
    pub left: Vec<T>,
    /// The right vectors, as columns.
    pub right: Vec<T>,
}

fn decompose<T: ComplexField + Pod + Default>(cells: &mut [T], rows: usize, vectors: Vectors) -> Result<Svd<T>, Error> {
    let (scale, columns) = (normalise(cast_slice_mut(cells)), cells.len() / rows);
    let count = rows.min(columns);
    let (request, [lefts, rights]) = match vectors {
        Vectors::Without => (ComputeSvdVectors::No, [0, 0]),
        Vectors::Thin => (ComputeSvdVectors::Thin, [count, count]),
        Vectors::Full => (ComputeSvdVectors::Full, [rows, columns]),
    };
    let (mut values, mut left, mut right) = (zeros(count, 1)?, zeros(rows, lefts)?, zeros(columns, rights)?);
    let mut space =
        workspace(faer_svd::svd_scratch::<T>(rows, columns, request, request, Par::Seq, Default::default()))?;
    faer_svd::svd(
        matrix(cells, rows),
        ColMut::from_slice_mut(&mut values).as_diagonal_mut(),
        (lefts > 0).then(|| matrix_mut(&mut left, rows)),
        (rights > 0).then(|| matrix_mut(&mut right, columns)),
        Par::Seq,
        MemStack::new(&mut space),
        Default::default(),
    )
    .map_err(|_| Error::NoConvergence)?;
    let values = values.into_iter().map(|value| cast_slice::<T, f64>(&[value])[0] * scale).collect();
    Ok(Svd { values, left, right })
}

/// Decomposes a complex matrix that has `rows`.
pub fn complex_svd(mut cells: Vec<Complex64>, rows: usize, vectors: Vectors) -> Result<Svd<Complex64>, Error> {
    decompose(&mut cells, rows, vectors)
}

/// Decomposes a real matrix that has `rows`.
pub fn svd(mut cells: Vec<f64>, rows: usize, vectors: Vectors) -> Result<Svd<f64>, Error> {
    let (Svd { values, mut left, mut right }, columns) = (decompose(&mut cells, rows, vectors)?, cells.len() / rows);
    // The signs are arbitrary. For the first pair, this rule usually gives those of GNU R.
    let is_reflected = cells[1..rows].iter().any(|&cell| cell != 0.0) || rows < columns;
    let is_negative = columns > 1 && (cells[0] < 0.0) != is_reflected;
    if right.first().is_some_and(|&first| (first < 0.0) != is_negative) {
        negate(&mut left[..rows]);
        negate(&mut right[..columns]);
    }
    Ok(Svd { values, left, right })
}
