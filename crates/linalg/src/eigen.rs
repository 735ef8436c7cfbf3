//! Eigenvalues and eigenvectors of finite matrices that are not empty, in R's order and scale.
//!
//! The sign of a vector is arbitrary, but scripts print it. For a symmetric matrix, the rules here usually give the
//! sign that GNU R gives; rounding errors decide the rest.

use bytemuck::cast_slice_mut;
use faer::dyn_stack::MemStack;
use faer::linalg::evd::tridiag::tridiag_in_place;
use faer::linalg::evd::{self, ComputeEigenvectors, EvdError};
use faer::linalg::householder::apply_block_householder_sequence_on_the_left_in_place_with_conj as apply_reflections;
use faer::linalg::qr::no_pivoting::factor::recommended_block_size;
use faer::traits::ComplexField;
use faer::{ColMut, Conj, Mat, Par};
use num_complex::Complex64;

use crate::{Error, last_largest, length, matrix, matrix_mut, negate, normalise, workspace, zeros};

/// The largest value comes first.
pub struct Eigen<T> {
    /// The values.
    pub values: Vec<T>,
    /// A column of length one for each value, or nothing if they were not wanted.
    pub vectors: Vec<T>,
}

impl From<EvdError> for Error {
    fn from(EvdError::NoConvergence: EvdError) -> Error {
        Error::NoConvergence
    }
}

fn request(with_vectors: bool) -> ComputeEigenvectors {
    if with_vectors { ComputeEigenvectors::Yes } else { ComputeEigenvectors::No }
}

impl<T: Copy + Default> Eigen<T> {
    fn blank(order: usize, with_vectors: bool) -> Result<Self, Error> {
        Ok(Eigen { values: zeros(order, 1)?, vectors: zeros(order, if with_vectors { order } else { 0 })? })
    }

    fn reverse(&mut self) {
        self.values.reverse();
        self.vectors.reverse();
        self.vectors.chunks_mut(self.values.len()).for_each(<[T]>::reverse);
    }
}

/// Reduces a self-adjoint matrix to a tridiagonal one, whose vectors `orient` may change before they are carried back.
fn self_adjoint<T: ComplexField + Copy + Default>(
    cells: &mut [T],
    order: usize,
    with_vectors: bool,
    orient: fn(&mut [T]),
) -> Result<Eigen<T>, Error> {
    let mut eigen = Eigen::blank(order, with_vectors)?;
    let needed = evd::self_adjoint_evd_scratch::<T>(order, request(with_vectors), Par::Seq, Default::default());
    let mut space = workspace(needed)?;
    let stack = MemStack::new(&mut space);
    let mut factors = Mat::zeros(recommended_block_size::<T>(order, order), order - 1);
    tridiag_in_place(matrix_mut(cells, order), factors.as_mut(), Par::Seq, stack, Default::default());

    let reduced = matrix(cells, order);
    let below = reduced.submatrix(1, 0, order - 1, order - 1);
    let values = ColMut::from_slice_mut(&mut eigen.values).as_diagonal_mut();
    let vectors = with_vectors.then(|| matrix_mut(&mut eigen.vectors, order));
    let (diagonal, beside) = (reduced.diagonal(), below.diagonal());
    evd::tridiagonal_self_adjoint_evd(diagonal, beside, values, vectors, Par::Seq, stack, Default::default())?;
    if with_vectors {
        eigen.vectors.chunks_mut(order).for_each(orient);
        let moved = matrix_mut(&mut eigen.vectors, order).subrows_mut(1, order - 1);
        apply_reflections(below, factors.as_ref(), Conj::No, moved, Par::Seq, stack);
    }
    eigen.reverse();
    Ok(eigen)
}

/// Of a symmetric matrix, given by its lower triangle.
pub fn symmetric_eigen(mut cells: Vec<f64>, order: usize, with_vectors: bool) -> Result<Eigen<f64>, Error> {
    let scale = normalise(&mut cells);
    let corners = (cells[0], cells[cells.len() - 1]);
    let largest_positive = |vector: &mut [f64]| {
        if vector[last_largest(vector)] < 0.0 {
            negate(vector);
        }
    };
    let mut eigen = self_adjoint(&mut cells, order, with_vectors, largest_positive)?;
    if let Ok(vectors) = eigen.vectors.as_mut_slice().try_into() {
        orient_pair(vectors, corners);
    }
    eigen.values.iter_mut().for_each(|value| *value *= scale);
    Ok(eigen)
}

/// The signs for a matrix of order two with this diagonal.
fn orient_pair(vectors: &mut [f64; 4], (first, last): (f64, f64)) {
    let turn = if first + last < 0.0 { -1.0 } else { 1.0 };
    let wanted_positive = match first.partial_cmp(&last) {
        Some(std::cmp::Ordering::Greater) => -vectors[0],
        Some(std::cmp::Ordering::Less) => turn * vectors[1],
        _ => vectors[1],
    };
    if wanted_positive < 0.0 {
        negate(vectors);
    }
    [vectors[2], vectors[3]] = [0.0 - turn * vectors[1], 0.0 + turn * vectors[0]];
}

/// Of a Hermitian matrix, given by its lower triangle.
pub fn hermitian_eigen(mut cells: Vec<Complex64>, order: usize, with_vectors: bool) -> Result<Eigen<Complex64>, Error> {
    let scale = normalise(cast_slice_mut(&mut cells));
    let mut eigen = self_adjoint(&mut cells, order, with_vectors, |_| ())?;
    eigen.values.iter_mut().for_each(|value| *value *= scale);
    Ok(eigen)
}

/// Of any real matrix. A real value has a real vector.
pub fn real_eigen(mut cells: Vec<f64>, order: usize, with_vectors: bool) -> Result<Eigen<Complex64>, Error> {
    let scale = normalise(&mut cells);
    let (mut packed, mut imaginary) = (Eigen::blank(order, with_vectors)?, vec![0.0; order]);
    let needed = evd::evd_scratch::<f64>(order, request(false), request(with_vectors), Par::Seq, Default::default());
    let [re, im] = [&mut packed.values, &mut imaginary].map(|parts| ColMut::from_slice_mut(parts).as_diagonal_mut());
    let (vectors, mut space) = (with_vectors.then(|| matrix_mut(&mut packed.vectors, order)), workspace(needed)?);
    let stack = MemStack::new(&mut space);
    evd::evd_real(matrix(&cells, order), re, im, None, vectors, Par::Seq, stack, Default::default())?;

    // A conjugate pair has the real part of its vectors in one column, and the imaginary part in the next.
    let mut eigen = Eigen::blank(order, with_vectors)?;
    for (at, (&re, &im)) in packed.values.iter().zip(&imaginary).enumerate() {
        eigen.values[at] = Complex64::new(re, im);
        for row in (0..order).filter(|_| with_vectors) {
            let part = |column: usize| packed.vectors[row + column * order];
            eigen.vectors[row + at * order] = match im {
                0.0 => part(at).into(),
                _ if im > 0.0 => Complex64::new(part(at), part(at + 1)),
                _ => Complex64::new(part(at - 1), -part(at)),
            };
        }
    }
    by_modulus(eigen, scale)
}

/// Of any complex matrix.
pub fn complex_eigen(mut cells: Vec<Complex64>, order: usize, with_vectors: bool) -> Result<Eigen<Complex64>, Error> {
    let (scale, wanted) = (normalise(cast_slice_mut(&mut cells)), request(with_vectors));
    let mut eigen = Eigen::blank(order, with_vectors)?;
    let mut space =
        workspace(evd::evd_scratch::<Complex64>(order, request(false), wanted, Par::Seq, Default::default()))?;
    let values = ColMut::from_slice_mut(&mut eigen.values).as_diagonal_mut();
    let (vectors, stack) = (with_vectors.then(|| matrix_mut(&mut eigen.vectors, order)), MemStack::new(&mut space));
    evd::evd_cplx(matrix(&cells, order), values, None, vectors, Par::Seq, stack, Default::default())?;
    by_modulus(eigen, scale)
}

/// Sorts and rescales the values, and gives each vector length one and a largest element that is real.
fn by_modulus(mut eigen: Eigen<Complex64>, scale: f64) -> Result<Eigen<Complex64>, Error> {
    let order = eigen.values.len();
    for vector in eigen.vectors.chunks_mut(order) {
        let at = (0..order).fold(0, |best, at| if vector[at].norm_sqr() > vector[best].norm_sqr() { at } else { best });
        let (largest, length) = (vector[at], length(cast_slice_mut(vector)));
        let turn = largest.conj() / if largest.re < 0.0 { -largest.norm() } else { largest.norm() };
        vector.iter_mut().for_each(|z| *z = *z * turn / length);
        vector[at].im = 0.0;
    }
    let mut places = Vec::from_iter(0..order);
    places.sort_by(|&a, &b| eigen.values[b].norm().total_cmp(&eigen.values[a].norm()));
    let mut sorted = Eigen::blank(order, !eigen.vectors.is_empty())?;
    sorted.values.iter_mut().zip(&places).for_each(|(value, &at)| *value = eigen.values[at] * scale);
    for (vector, at) in sorted.vectors.chunks_mut(order).zip(places) {
        vector.copy_from_slice(&eigen.vectors[at * order..][..order]);
    }
    Ok(sorted)
}
