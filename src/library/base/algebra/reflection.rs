//! Householder reflections with the signs that LAPACK chooses, and the QR decomposition that always pivots.

use super::scalar::{Scalar, length};
use crate::library::prelude::*;

/// The reflection that takes a vector onto its first real axis, on the side away from its first element. A vector that
/// lies there already stays as it is.
pub struct Reflection<T> {
    /// Its first element is one.
    normal: Vec<T>,
    factor: T,
    /// The first element of the result.
    pub image: f64,
}

impl<T: Scalar> Reflection<T> {
    pub fn of(x: &[T]) -> Self {
        if x[0].im() == 0.0 && x[1..].iter().all(T::is_zero) {
            return Reflection { normal: vec![T::zero(); x.len()], factor: T::zero(), image: x[0].re() };
        }
        let image = -length(x).copysign(x[0].re());
        let shift = x[0] - T::real(image);
        let mut normal = Vec::from_iter(x.iter().map(|it| if image.is_nan() { T::na() } else { it.over(shift) }));
        normal[0] = T::one();
        Reflection { normal, factor: -shift / image, image }
    }

    /// One that `pivoted_qr` has left in a `column`, from the diagonal down.
    pub fn stored(column: &[T], factor: T) -> Self {
        let normal = [T::one()].iter().chain(&column[1..]).copied().collect();
        Reflection { normal, factor, image: column[0].re() }
    }

    /// The one that undoes it. A real reflection undoes itself.
    pub fn inverse(self) -> Self {
        Reflection { factor: self.factor.conj(), ..self }
    }

    /// Reflects the end of `x`.
    pub fn apply(&self, x: &mut [T]) {
        if self.factor.is_zero() {
            return;
        }
        let start = x.len() - self.normal.len();
        let along = self.factor.conj() * T::dot(&self.normal, &x[start..]);
        x[start..].iter_mut().zip(&self.normal).for_each(|(x, &normal)| *x = *x - along * normal);
    }
}

/// Overwrites a matrix with R, and below that with the normals, taking the longest remaining column at each step.
/// Gives the factor of each reflection, and the original column at each place.
pub fn pivoted_qr<T: Scalar>(cells: &mut [T], rows: usize, columns: usize) -> Result<(Vec<T>, Vec<usize>)> {
    let (mut factors, mut pivots) = (Vec::new(), Vec::from_iter(0..columns));
    for step in 0..rows.min(columns) {
        crate::value::poll()?;
        let lengths = cells.chunks(rows).enumerate().skip(step).map(|(at, column)| (at, length(&column[step..])));
        let longest = lengths.reduce(|best, next| if next.1 > best.1 { next } else { best });
        let longest = longest.map_or(step, |best| best.0);
        (0..rows).for_each(|row| cells.swap(step * rows + row, longest * rows + row));
        pivots.swap(step, longest);

        let (column, later) = cells[step * rows..].split_at_mut(rows);
        let reflection = Reflection::of(&column[step..]);
        later.chunks_mut(rows).for_each(|column| reflection.apply(column));
        column[step..].copy_from_slice(&reflection.normal);
        column[step] = T::real(reflection.image);
        factors.push(reflection.factor);
    }
    Ok((factors, pivots))
}
