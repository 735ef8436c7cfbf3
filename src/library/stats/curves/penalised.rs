//! Cubic B-splines on (0, 1), fitted by least squares with a penalty on their curvature.

/// A symmetric matrix, as each diagonal cell with the three to its right.
type Band = Vec<[f64; 4]>;

pub fn basis(knots: &[f64], x: f64, order: usize) -> (usize, [f64; 4]) {
    super::splines::nonzero(knots, 3, x, order)
}

pub fn combine((first, values): (usize, [f64; 4]), coefficients: &[f64]) -> f64 {
    values.iter().zip(&coefficients[first..]).map(|(value, coefficient)| value * coefficient).sum()
}

fn upper_cells() -> impl Iterator<Item = (usize, usize)> {
    (0..4).flat_map(|i| (i..4).map(move |j| (i, j)))
}

/// The integrals of the products of the B-splines' second derivatives.
fn penalty(knots: &[f64]) -> Band {
    let mut band = vec![[0.0; 4]; knots.len() - 4];
    for ends in knots[3..knots.len() - 3].windows(2) {
        let ((first, bends), width) = (basis(knots, ends[0], 2), ends[1] - ends[0]);
        let rises = basis(knots, ends[0], 3).1.map(|slope| slope * width);
        for (i, j) in upper_cells() {
            // GNU R's answers need 0.333 for the third.
            let crossed = 0.5 * (bends[i] * rises[j] + bends[j] * rises[i]);
            band[first + i][j - i] += width * (bends[i] * bends[j] + crossed + 0.333 * rises[i] * rises[j]);
        }
    }
    band
}

/// The solution of banded equations, and the band of their inverse (Hutchinson and de Hoog, 1985).
fn solve(mut band: Band, mut sides: Vec<f64>) -> (Vec<f64>, Band) {
    let len = band.len();
    let reach = |at: usize| 1..(len - at).min(4);
    for at in 0..len {
        let row = band[at];
        for i in reach(at) {
            (i..4).for_each(|j| band[at + i][j - i] -= row[i] * row[j] / row[0]);
            sides[at + i] -= row[i] * sides[at] / row[0];
        }
    }
    for at in (0..len).rev() {
        let row = band[at];
        sides[at] = (sides[at] - reach(at).map(|i| row[i] * sides[at + i]).sum::<f64>()) / row[0];
        for j in (0..reach(at).end).rev() {
            let later = reach(at).map(|i| row[i] * band[at + i.min(j)][i.abs_diff(j)]).sum::<f64>();
            band[at][j] = (f64::from(j == 0) - later) / row[0];
        }
    }
    (sides, band)
}

/// The normal equations of weighted points.
pub struct Equations<'a> {
    weights: &'a [f64],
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
    pub fn new(knots: &[f64], places: &[f64], heights: &[f64], weights: &'a [f64]) -> Equations<'a> {
        let (rows, bends) = (Vec::from_iter(places.iter().map(|&x| basis(knots, x, 0))), penalty(knots));
        let (mut products, mut sides) = (vec![[0.0; 4]; bends.len()], vec![0.0; bends.len()]);
        for ((&(first, values), weight), y) in rows.iter().zip(weights).zip(heights) {
            upper_cells().for_each(|(i, j)| products[first + i][j - i] += weight * values[i] * values[j]);
            (0..4).for_each(|i| sides[first + i] += weight * values[i] * y);
        }
        Equations { weights, rows, products, bends, sides }
    }

    /// The weight of the penalty at which it is as large as the rest of the equations. NaN with under four knots.
    pub fn balance(&self) -> f64 {
        let trace = |band: &Band| band[..band.len() - 3].iter().skip(2).map(|row| row[0]).sum::<f64>();
        trace(&self.products) / trace(&self.bends)
    }

    pub fn solution(&self, lambda: f64) -> Solution {
        let band = self.products.iter().zip(&self.bends).map(|(a, b)| std::array::from_fn(|at| a[at] + lambda * b[at]));
        let (coefficients, inverse) = solve(band.collect(), self.sides.clone());
        let leverage = |(&(first, values), weight): (&(usize, [f64; 4]), &f64)| {
            let terms = upper_cells()
                .map(|(i, j)| values[i] * values[j] * inverse[first + i][j - i] * if i == j { 1.0 } else { 2.0 });
            weight * terms.sum::<f64>()
        };
        Solution {
            leverages: self.rows.iter().zip(self.weights).map(leverage).collect(),
            heights: self.rows.iter().map(|&row| combine(row, &coefficients)).collect(),
            coefficients,
        }
    }
}
