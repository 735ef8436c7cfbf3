//! Householder reflections with the signs that LAPACK chooses, and the QR decomposition that always pivots.

use vecr_linalg::length;

use crate::library::prelude::*;
use crate::library::stats::sample::sum_pairs;

pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    sum_pairs(a, b, &|a, b| a * b)
}

/// The reflection that takes a vector onto its first axis, on the side away from its first element. A vector that lies
/// there already stays as it is.
pub struct Reflection {
    /// Its first element is one.
    normal: Vec<f64>,
    factor: f64,
    /// The first element of the result.
    pub image: f64,
}

impl Reflection {
    pub fn of(x: &[f64]) -> Reflection {
        if x[1..].iter().all(|&it| it == 0.0) {
            return Reflection { normal: vec![0.0; x.len()], factor: 0.0, image: x[0] };
        }
        let image = -length(x).copysign(x[0]);
        let mut normal = Vec::from_iter(x.iter().map(|it| it / (x[0] - image)));
        normal[0] = 1.0;
        Reflection { normal, factor: (image - x[0]) / image, image }
    }

    /// Reflects the end of `x`.
    pub fn apply(&self, x: &mut [f64]) {
        let start = x.len() - self.normal.len();
        let along = self.factor * dot(&self.normal, &x[start..]);
        x[start..].iter_mut().zip(&self.normal).for_each(|(x, normal)| *x -= along * normal);
    }
}

/// Overwrites a matrix with R, and below that with the normals, taking the longest remaining column at each step.
/// Gives the factor of each reflection, and the original column at each place.
pub fn pivoted_qr(cells: &mut [f64], rows: usize, columns: usize) -> Result<(Vec<f64>, Vec<usize>)> {
    let (mut factors, mut pivots) = (Vec::new(), Vec::from_iter(0..columns));
    for step in 0..rows.min(columns) {
        crate::value::poll()?;
        let squares = cells.chunks(rows).map(|column| dot(&column[step..], &column[step..])).enumerate().skip(step);
        let longest =
            squares.reduce(|best, next| if next.1 > best.1 { next } else { best }).map_or(step, |best| best.0);
        (0..rows).for_each(|row| cells.swap(step * rows + row, longest * rows + row));
        pivots.swap(step, longest);

        let (column, later) = cells[step * rows..].split_at_mut(rows);
        let reflection = Reflection::of(&column[step..]);
        later.chunks_mut(rows).for_each(|column| reflection.apply(column));
        column[step..].copy_from_slice(&reflection.normal);
        column[step] = reflection.image;
        factors.push(reflection.factor);
    }
    Ok((factors, pivots))
}
