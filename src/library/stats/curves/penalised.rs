//! Cubic B-splines on (0, 1), fitted by least squares with a penalty on their curvature.
//!
//! A stiff fit keeps about seven digits, and the search for a stiffness follows the noise in the rest. So the order of
//! the operations here is the one, found by trial, that gives GNU R's bits: do not simplify it.

use super::splines::{nonzero, piece};

/// A symmetric or triangular matrix, as each diagonal cell with the three to its right.
type Band = Vec<[f64; 4]>;

/// GNU R takes the leverage of the last point this far along.
const NEARLY_ONE: f64 = 1.0 - 1e-11;

/// The coefficients of a derivative of the piece whose B-splines start at `first`. They are the last `4 - order`.
fn differenced(knots: &[f64], first: usize, mut own: [f64; 4], order: usize) -> [f64; 4] {
    for step in 1..=order {
        for at in (step..4).rev() {
            own[at] =
                (own[at] - own[at - 1]) * ((4 - step) as f64 / (knots[first + at + 4 - step] - knots[first + at]));
        }
    }
    own
}

/// A derivative of a spline at `x`, by de Boor's algorithm. `order` is at most 3.
pub fn evaluate(knots: &[f64], coefficients: &[f64], x: f64, order: usize) -> f64 {
    evaluate_piece(knots, piece(knots, 3, x), coefficients, x, order)
}

#[inline]
fn evaluate_piece(knots: &[f64], first: usize, coefficients: &[f64], x: f64, order: usize) -> f64 {
    let mut own = differenced(knots, first, std::array::from_fn(|at| coefficients[first + at]), order);
    for step in order + 1..4 {
        for at in (step..4).rev() {
            let (behind, ahead) = (x - knots[first + at], knots[first + at + 4 - step] - x);
            own[at] = (own[at] * behind + own[at - 1] * ahead) / (behind + ahead);
        }
    }
    own[3]
}

fn upper_cells() -> impl Iterator<Item = (usize, usize)> {
    (0..4).flat_map(|i| (i..4).map(move |j| (i, j)))
}

/// The integrals of the products of the B-splines' second derivatives.
fn penalty(knots: &[f64]) -> Band {
    let mut band = vec![[0.0; 4]; knots.len() - 4];
    for (first, ends) in knots[3..knots.len() - 3].windows(2).enumerate() {
        let width = ends[1] - ends[0];
        // The height of a linear B-spline at its knot, as the recurrence rounds it.
        let peak = width * (1.0 / width);
        let lines =
            [0, 1, 2, 3].map(|own| differenced(knots, first, std::array::from_fn(|at| f64::from(at == own)), 2));
        let (bends, rises) = (lines.map(|line| line[2] * peak), lines.map(|line| line[3] * peak - line[2] * peak));
        for (i, j) in upper_cells() {
            // GNU R's answers need 0.333 for the third.
            let crossed = 0.5 * (bends[i] * rises[j] + bends[j] * rises[i]);
            band[first + i][j - i] += width * (bends[i] * bends[j] + crossed + rises[i] * rises[j] * 0.333);
        }
    }
    band
}

/// Cholesky's upper triangle.
fn factor(mut band: Band) -> Band {
    for at in 0..band.len() {
        for offset in 0..(band.len() - at).min(4) {
            let above =
                ((at + offset).saturating_sub(3)..at).map(|row| band[row][at - row] * band[row][at + offset - row]);
            let rest = band[at][offset] - above.sum::<f64>();
            band[at][offset] = if offset == 0 { rest.sqrt() } else { rest / band[at][0] };
        }
    }
    band
}

fn solve(root: &Band, mut sides: Vec<f64>) -> Vec<f64> {
    let above = |at: usize| at.saturating_sub(3)..at;
    for at in 0..root.len() {
        sides[at] = (sides[at] - above(at).map(|row| root[row][at - row] * sides[row]).sum::<f64>()) / root[at][0];
    }
    for at in (0..root.len()).rev() {
        sides[at] /= root[at][0];
        above(at).for_each(|row| sides[row] -= sides[at] * root[row][at - row]);
    }
    sides
}

/// The band of the inverse, from Cholesky's triangle (Hutchinson and de Hoog, 1985).
fn inverse(root: &Band) -> Band {
    let mut band = vec![[0.0; 4]; root.len() + 3];
    for (at, row) in root.iter().enumerate().rev() {
        let scale = 1.0 / row[0];
        let (ratios, later) = (row.map(|cell| cell * scale), |i: usize, j: usize| band[at + i.min(j)][i.abs_diff(j)]);
        let beside = |j: usize| [3, 2, 1].iter().fold(0.0, |sum, &i| sum - ratios[i] * later(i, j));
        let square = |sum: f64, (i, j): (usize, usize)| sum + both_ways(i, j) * ratios[i] * ratios[j] * later(i, j);
        let own = [(3, 3), (3, 2), (3, 1), (2, 2), (2, 1), (1, 1)].into_iter().fold(scale * scale, square);
        band[at] = [own, beside(1), beside(2), beside(3)];
    }
    band
}

/// How many cells of a symmetric matrix one stands for.
fn both_ways(i: usize, j: usize) -> f64 {
    if i == j { 1.0 } else { 2.0 }
}

/// The term of a quadratic form for one cell.
fn term(cell: f64, values: &[f64; 4], i: usize, j: usize) -> f64 {
    if i == j { cell * (values[i] * values[i]) } else { cell * values[i] * values[j] }
}

/// The normal equations of weighted points.
pub struct Equations<'a> {
    knots: &'a [f64],
    places: &'a [f64],
    /// The square roots of the weights.
    roots: &'a [f64],
    /// At each point, the first B-spline that is not zero, and the values from it on.
    rows: Vec<(usize, [f64; 4])>,
    products: Band,
    bends: Band,
    sides: Vec<f64>,
}

pub struct Solution {
    pub coefficients: Vec<f64>,
    pub heights: Vec<f64>,
    pub leverages: Vec<f64>,
}

impl<'a> Equations<'a> {
    pub fn new(knots: &'a [f64], places: &'a [f64], heights: &[f64], roots: &'a [f64]) -> Equations<'a> {
        let (mut rows, bends) = (Vec::from_iter(places.iter().map(|&x| nonzero(knots, 3, x, 0))), penalty(knots));
        let (mut products, mut sides) = (vec![[0.0; 4]; bends.len()], vec![0.0; bends.len()]);
        for (((first, values), root), y) in rows.iter().zip(roots).zip(heights) {
            upper_cells().for_each(|(i, j)| products[first + i][j - i] += term(root * root, values, i, j));
            (0..4).for_each(|i| sides[first + i] += root * root * y * values[i]);
        }
        if let Some(last) = rows.last_mut().filter(|_| knots.last() == Some(&1.0)) {
            *last = nonzero(knots, 3, NEARLY_ONE, 0);
        }
        Equations { knots, places, roots, rows, products, bends, sides }
    }

    /// The weight of the penalty at which it is as large as the rest of the equations. NaN with under four knots.
    pub fn balance(&self) -> f64 {
        let trace = |band: &Band| band[..band.len() - 3].iter().skip(2).map(|row| row[0]).sum::<f64>();
        trace(&self.products) / trace(&self.bends)
    }

    pub fn solution(&self, lambda: f64) -> Solution {
        let band = self.products.iter().zip(&self.bends).map(|(a, b)| std::array::from_fn(|at| a[at] + lambda * b[at]));
        let root = factor(band.collect());
        let (coefficients, inverse) = (solve(&root, self.sides.clone()), inverse(&root));
        let leverage = |((first, values), root): (&(usize, [f64; 4]), &f64)| {
            let terms = upper_cells().map(|(i, j)| both_ways(i, j) * term(inverse[first + i][j - i], values, i, j));
            terms.sum::<f64>() * (root * root)
        };
        let height = |(&(first, _), &x): (&(usize, _), &f64)| evaluate_piece(self.knots, first, &coefficients, x, 0);
        Solution {
            leverages: self.rows.iter().zip(self.roots).map(leverage).collect(),
            heights: self.rows.iter().zip(self.places).map(height).collect(),
            coefficients,
        }
    }
}
