//! Gaussian elimination with partial pivoting.

use faer::Par;
use faer::dyn_stack::MemStack;
use faer::linalg::lu::partial_pivoting::factor::{lu_in_place, lu_in_place_scratch};
use faer::linalg::triangular_solve::{solve_unit_lower_triangular_in_place, solve_unit_upper_triangular_in_place};
use num_complex::Complex64;

use crate::triangle::inverse_norm;
use crate::{Error, Triangle, matrix, matrix_mut, workspace};

/// A square matrix, as the product of a permutation, a unit lower triangle and an upper one.
pub struct Lu {
    factors: Vec<f64>,
    order: usize,
    /// The original row at each place, and then the place of each original row.
    permutations: Vec<usize>,
    swaps: usize,
}

impl Lu {
    /// Factorises the matrix. After a zero pivot, which [`Triangle::first_zero`] finds, the rest is meaningless.
    pub fn new(mut factors: Vec<f64>, order: usize) -> Result<Lu, Error> {
        let mut permutations = vec![0; 2 * order];
        let (forward, backward) = permutations.split_at_mut(order);
        let mut space = workspace(lu_in_place_scratch::<usize, f64>(order, order, Par::Seq, Default::default()))?;
        let (cells, stack) = (matrix_mut(&mut factors, order), MemStack::new(&mut space));
        let swaps = lu_in_place(cells, forward, backward, Par::Seq, stack, Default::default()).0.transposition_count;
        Ok(Lu { factors, order, permutations, swaps })
    }

    /// The upper triangle.
    pub fn upper(&self) -> Triangle<'_> {
        Triangle::new(&self.factors, self.order, self.order, true)
    }

    /// Numbers whose product is the determinant, if none is zero.
    pub fn determinant_factors(&self) -> impl Iterator<Item = f64> + Clone {
        self.factors.iter().copied().step_by(self.order + 1).chain((self.swaps % 2 == 1).then_some(-1.0))
    }

    /// Replaces each column `b` of `columns` by the solution `x` of `self * x = b`.
    pub fn solve(&self, columns: &mut [f64]) {
        let order = self.order;
        permute(columns, &self.permutations[..order]);
        solve_unit_lower_triangular_in_place(matrix(&self.factors, order), matrix_mut(columns, order), Par::Seq);
        self.upper().solve(columns);
    }

    fn solve_transposed(&self, columns: &mut [f64]) {
        let (order, transposed) = (self.order, matrix(&self.factors, self.order).transpose());
        self.upper().transposed().solve(columns);
        solve_unit_upper_triangular_in_place(transposed, matrix_mut(columns, order), Par::Seq);
        permute(columns, &self.permutations[order..]);
    }

    /// An estimate of the 1-norm of the inverse, or of the inverse's transpose.
    pub fn inverse_norm(&self, of_transpose: bool) -> f64 {
        let solve = |x: &mut [f64], transposed| self.solve_either(x, transposed != of_transpose);
        if self.upper().first_zero().is_some() { f64::INFINITY } else { inverse_norm(self.order, &solve) }
    }

    /// The same for the complex matrix of half the order, of which each `x + iy` is a block `[x, -y; y, x]` here.
    pub fn complex_inverse_norm(&self, of_transpose: bool) -> f64 {
        let solve =
            |z: &mut [Complex64], adjoint| self.solve_either(bytemuck::cast_slice_mut(z), adjoint != of_transpose);
        if self.upper().first_zero().is_some() { f64::INFINITY } else { inverse_norm(self.order / 2, &solve) }
    }

    fn solve_either(&self, columns: &mut [f64], transposed: bool) {
        if transposed { self.solve_transposed(columns) } else { self.solve(columns) }
    }
}

fn permute(columns: &mut [f64], sources: &[usize]) {
    if sources.is_sorted() {
        return;
    }
    let mut original = vec![0.0; sources.len()];
    for column in columns.chunks_exact_mut(sources.len()) {
        original.copy_from_slice(column);
        column.iter_mut().zip(sources).for_each(|(cell, &source)| *cell = original[source]);
    }
}
