//! Matrix products, factorisations and Fourier transforms, on slices that hold matrices column by column.
//!
//! No public function is generic, so faer and rustfft are compiled once, in this crate. None starts a thread: work that
//! threads can share is handed back in pieces. A slice whose length does not suit its extents is a caller's bug, and
//! panics.

mod cholesky;
mod eigen;
mod fourier;
mod lu;
mod product;
mod qr;
mod svd;
mod triangle;

use faer::dyn_stack::{MemBuffer, StackReq};
use faer::{MatMut, MatRef};

pub use cholesky::{cholesky, pivoted_cholesky};
pub use eigen::{Eigen, complex_eigen, hermitian_eigen, real_eigen, symmetric_eigen};
pub use fourier::Fourier;
pub use lu::Lu;
pub use product::{Factor, Tile, complex_product, mirror_lower, tiles};
pub use qr::{Qr, Reflections};
pub use svd::{Svd, Vectors, complex_svd, svd};
pub use triangle::Triangle;

/// Why a factorisation has no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The allocator refused.
    #[error("cannot allocate the workspace of a matrix factorisation")]
    OutOfMemory,
    /// An iteration did not settle.
    #[error("the matrix factorisation did not converge")]
    NoConvergence,
    /// The leading minor of this order shows that the matrix is not positive definite.
    #[error("the leading minor of order {0} is not positive")]
    NotPositive(usize),
}

/// The Euclidean length, which does not overflow on the way.
pub fn length(x: &[f64]) -> f64 {
    faer::ColRef::from_slice(x).norm_l2()
}

fn zeros<T: Clone + Default>(rows: usize, columns: usize) -> Result<Vec<T>, Error> {
    let (mut cells, len) = (Vec::new(), rows.saturating_mul(columns));
    cells.try_reserve_exact(len).map_err(|_| Error::OutOfMemory)?;
    cells.resize(len, T::default());
    Ok(cells)
}

fn workspace(needed: StackReq) -> Result<MemBuffer, Error> {
    MemBuffer::try_new(needed).map_err(|_| Error::OutOfMemory)
}

fn matrix<T>(cells: &[T], rows: usize) -> MatRef<'_, T> {
    MatRef::from_column_major_slice(cells, rows, cells.len() / rows.max(1))
}

fn matrix_mut<T>(cells: &mut [T], rows: usize) -> MatMut<'_, T> {
    let columns = cells.len() / rows.max(1);
    MatMut::from_column_major_slice_mut(cells, rows, columns)
}

/// Scales finite numbers exactly so that the largest is near one, and gives the factor that undoes it.
///
/// faer's iterations square their entries, and compare some with absolute bounds.
fn normalise(cells: &mut [f64]) -> f64 {
    let largest = cells.iter().fold(0.0, |largest, x| x.abs().max(largest)).clamp(1e-300, 1e300);
    let scale = f64::from_bits(largest.to_bits() & f64::INFINITY.to_bits());
    cells.iter_mut().for_each(|cell| *cell /= scale);
    scale
}

/// Where the last of the largest magnitudes is, if rounding errors are ignored.
fn last_largest(x: &[f64]) -> usize {
    let largest = x.iter().fold(0.0, |largest, x| x.abs().max(largest));
    x.iter().rposition(|x| x.abs() >= largest * (1.0 - 1e-12)).unwrap_or(0)
}

fn negate(x: &mut [f64]) {
    x.iter_mut().for_each(|x| *x = 0.0 - *x);
}
