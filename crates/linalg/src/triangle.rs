//! Triangular systems, and estimates of condition numbers.

use std::ops::Div;

use faer::Par;
use faer::linalg::triangular_solve::{solve_lower_triangular_in_place, solve_upper_triangular_in_place};
use faer::{MatMut, MatRef};
use num_complex::ComplexFloat;

use crate::{matrix, matrix_mut};

/// One triangle of the leading square of a matrix. The cells outside it are never read.
#[derive(Clone, Copy)]
pub struct Triangle<'a> {
    square: MatRef<'a, f64>,
    is_upper: bool,
}

impl<'a> Triangle<'a> {
    /// A triangle of the first `order` rows and columns of a matrix that has `rows`.
    pub fn new(cells: &'a [f64], rows: usize, order: usize, is_upper: bool) -> Self {
        Self { square: matrix(cells, rows).submatrix(0, 0, order, order), is_upper }
    }

    /// Its transpose.
    pub fn transposed(self) -> Self {
        Self { square: self.square.transpose(), is_upper: !self.is_upper }
    }

    /// Where the first zero on the diagonal is, counted from zero.
    pub fn first_zero(self) -> Option<usize> {
        (0..self.order()).find(|&at| self.square[(at, at)] == 0.0)
    }

    /// Replaces each column `b` of `columns` by the solution `x` of `self * x = b`.
    pub fn solve(self, columns: &mut [f64]) {
        let columns: MatMut<f64> = matrix_mut(columns, self.order());
        if self.is_upper {
            solve_upper_triangular_in_place(self.square, columns, Par::Seq);
        } else {
            solve_lower_triangular_in_place(self.square, columns, Par::Seq);
        }
    }

    /// An estimate of the reciprocal of the condition number in the 1-norm, or 0 if it is singular.
    pub fn reciprocal_condition(self) -> f64 {
        let solve = |x: &mut [f64], transposed| if transposed { self.transposed() } else { self }.solve(x);
        if self.first_zero().is_some() { 0.0 } else { 1.0 / inverse_norm(self.order(), &solve) / self.norm() }
    }

    /// The condition number in the 1-norm as Cline, Moler, Stewart and Wilkinson (1979) estimate it, for an upper
    /// triangle that is not singular.
    ///
    /// It solves `transpose(self) * y = e`, choosing each `e = ±1` to make `y` grow, and then `self * z = y`.
    pub fn look_ahead_condition(self) -> f64 {
        let (t, mut y, mut e) = (self.square, vec![0.0; self.order()], 1f64);
        for k in 0..y.len() {
            if y[k] != 0.0 {
                e = e.copysign(-y[k]);
            }
            let candidates = [e - y[k], -e - y[k]].map(|rest| {
                let w = rest / t[(k, k)];
                (w, rest.abs() + (k + 1..y.len()).map(|j| (y[j] + w * t[(k, j)]).abs()).sum::<f64>())
            });
            let (w, _) = candidates[usize::from(candidates[0].1 < candidates[1].1)];
            y[k] = w;
            (k + 1..y.len()).for_each(|j| y[j] += w * t[(k, j)]);
        }
        let before = magnitude(&y);
        y.iter_mut().for_each(|y| *y /= before);
        self.solve(&mut y);
        self.norm() * magnitude(&y)
    }

    fn order(self) -> usize {
        self.square.nrows()
    }

    fn norm(self) -> f64 {
        let rows = |column: usize| if self.is_upper { 0..column + 1 } else { column..self.order() };
        let sums = (0..self.order()).map(|column| rows(column).map(|row| self.square[(row, column)].abs()).sum());
        sums.fold(0.0, f64::max)
    }
}

fn magnitude<T: ComplexFloat<Real = f64>>(x: &[T]) -> f64 {
    x.iter().map(|x| x.abs()).sum()
}

/// A lower bound, nearly always within a factor of three, on the 1-norm of the inverse of a matrix, from a few
/// solutions of systems with it or its adjoint: Hager's ascent, with Higham's (1988) safeguards.
pub(crate) fn inverse_norm<T>(order: usize, solve: &dyn Fn(&mut [T], bool)) -> f64
where
    T: ComplexFloat<Real = f64> + From<f64> + Div<f64, Output = T>,
{
    let real = <T as From<f64>>::from;
    let mut x = vec![real(1.0 / order as f64); order];
    let (mut best, mut corner) = (0.0, None);
    for _ in 0..5 {
        solve(&mut x, false);
        match magnitude(&x) {
            norm if norm.is_nan() => return f64::INFINITY,
            norm if norm <= best => break,
            norm => best = norm,
        }
        x.iter_mut().for_each(|x| *x = if x.is_zero() { T::one() } else { *x / x.abs() });
        solve(&mut x, true);
        let steepest = (0..order).fold(0, |best, at| if x[at].abs() > x[best].abs() { at } else { best });
        if corner.replace(steepest).is_some_and(|last| x[last].abs() == x[steepest].abs()) {
            break;
        }
        x.fill(T::zero());
        x[steepest] = T::one();
    }
    // A vector of alternating signs catches the matrices that mislead the ascent.
    for (at, x) in x.iter_mut().enumerate() {
        *x = real((1.0 + at as f64 / (order - 1).max(1) as f64) * if at % 2 == 0 { 1.0 } else { -1.0 });
    }
    solve(&mut x, false);
    best.max(2.0 * magnitude(&x) / (3 * order) as f64)
}
