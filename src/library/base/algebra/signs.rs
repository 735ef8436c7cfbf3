//! The signs of singular vectors. They are arbitrary, but scripts print them, as the loadings of `prcomp`.
//!
//! GNU R gets those that fall out of Householder's reduction and the QR sweeps of Demmel and Kahan (1990), which it
//! uses up to 25 columns. The same steps are taken here, roughly, only to see which way each vector points.

use crate::library::stats::sample::sum_pairs;

const MOST_COLUMNS: usize = 25;
const TOLERANCE: f64 = 50.0 * f64::EPSILON;

/// Negates the pairs of singular vectors of the matrix `cells` that GNU R has the other way round.
pub fn orient(cells: &[f64], rows: usize, left: &mut [f64], right: &mut [f64]) {
    let width = cells.len() / rows.max(1);
    if right.is_empty() || !(2..=MOST_COLUMNS.min(rows)).contains(&width) {
        return;
    }
    let mut lefts = left.chunks_mut(rows);
    for (guide, right) in Bidiagonal::of(cells, rows).right_vectors().iter().zip(right.chunks_mut(width)) {
        let left = lefts.next().unwrap_or_default();
        if dot(guide, right) < 0.0 {
            left.iter_mut().chain(right).for_each(|x| *x = -*x);
        }
    }
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    sum_pairs(a, b, &|a, b| a * b)
}

/// The reflection that takes a vector onto its first axis, on the side away from its first element.
struct Reflection {
    normal: Vec<f64>,
    factor: f64,
    image: f64,
}

impl Reflection {
    fn of(x: &[f64]) -> Reflection {
        let mut normal = x.to_vec();
        if x[1..].iter().all(|&it| it == 0.0) {
            return Reflection { normal, factor: 0.0, image: x[0] };
        }
        let image = -dot(x, x).sqrt().copysign(x[0]);
        normal[0] -= image;
        Reflection { factor: 1.0 / (image * normal[0]), normal, image }
    }

    /// Reflects the end of `x`.
    fn apply(&self, x: &mut [f64]) {
        let start = x.len() - self.normal.len();
        let along = self.factor * dot(&self.normal, &x[start..]);
        x[start..].iter_mut().zip(&self.normal).for_each(|(x, normal)| *x += along * normal);
    }

    /// Reflects the end of each row of a matrix.
    fn apply_across(&self, columns: &mut [Vec<f64>]) {
        for row in 0..columns[0].len() {
            let mut cells: Vec<f64> = columns.iter().map(|column| column[row]).collect();
            self.apply(&mut cells);
            columns.iter_mut().zip(cells).for_each(|(column, cell)| column[row] = cell);
        }
    }
}

/// Clears a column below the diagonal.
fn eliminate(columns: &mut [Vec<f64>], at: usize) {
    let reflection = Reflection::of(&columns[at][at..]);
    columns[at + 1..].iter_mut().for_each(|column| reflection.apply(column));
    columns[at][at..].fill(0.0);
    columns[at][at] = reflection.image;
}

/// The cosine, which is never negative, and the sine that take `(f, g)` to `(r, 0)`, and `r`.
fn rotation(f: f64, g: f64) -> [f64; 3] {
    let r = f.hypot(g).copysign(if f == 0.0 { 1.0 } else { f });
    if r == 0.0 { [1.0, 0.0, 0.0] } else { [f / r, g / r, r] }
}

fn rotate(vectors: &mut [Vec<f64>], at: usize, cos: f64, sin: f64) {
    let [xs, ys, ..] = &mut vectors[at..] else { return };
    xs.iter_mut().zip(ys).for_each(|(x, y)| (*x, *y) = (cos * *x + sin * *y, cos * *y - sin * *x));
}

/// The larger singular value of `[f g; 0 h]`.
fn larger_value(f: f64, g: f64, h: f64) -> f64 {
    (f.abs() + h.abs()).hypot(g).midpoint((f.abs() - h.abs()).hypot(g))
}

/// One shifted QR step down a block. `vectors` take its right rotations, or if the block is reversed its left ones.
fn sweep(d: &mut [f64], e: &mut [f64], vectors: &mut [Vec<f64>], is_reversed: bool) {
    let last = e.len();
    let shift = (d[last - 1] * d[last]).abs() / larger_value(d[last - 1], e[last - 1], d[last]);
    let (mut f, mut g) = (if d[0] == 0.0 { 0.0 } else { d[0] - shift * shift / d[0] }, e[0]);
    for at in 0..last {
        let [cos, sin, r] = rotation(f, g);
        if at > 0 {
            e[at - 1] = r;
        }
        let (above, below) = (cos * e[at] - sin * d[at], cos * d[at + 1]);
        let [left_cos, left_sin, r] = rotation(cos * d[at] + sin * e[at], sin * d[at + 1]);
        (d[at], f, d[at + 1]) = (r, left_cos * above + left_sin * below, left_cos * below - left_sin * above);
        if let Some(next) = e.get_mut(at + 1) {
            (g, *next) = (left_sin * *next, left_cos * *next);
        }
        if is_reversed { rotate(vectors, at, left_cos, left_sin) } else { rotate(vectors, at, cos, sin) }
    }
    e[last - 1] = f;
}

struct Bidiagonal {
    diagonal: Vec<f64>,
    above: Vec<f64>,
    /// What has been applied from the right, by columns.
    vectors: Vec<Vec<f64>>,
}

impl Bidiagonal {
    fn of(cells: &[f64], rows: usize) -> Bidiagonal {
        let scale = cells.iter().fold(f64::MIN_POSITIVE, |most, x| x.abs().max(most));
        let mut columns: Vec<Vec<f64>> =
            cells.chunks(rows).map(|column| column.iter().map(|x| x / scale).collect()).collect();
        let width = columns.len();
        // A tall matrix is first made triangular, which changes the signs.
        if rows >= width * 11 / 6 {
            (0..width).for_each(|at| eliminate(&mut columns, at));
            columns.iter_mut().for_each(|column| column.truncate(width));
        }
        let mut vectors: Vec<Vec<f64>> = (0..width).map(|j| (0..width).map(|i| f64::from(i == j)).collect()).collect();
        for at in 0..width {
            eliminate(&mut columns, at);
            if at + 1 < width {
                let reflection = Reflection::of(&Vec::from_iter(columns[at + 1..].iter().map(|column| column[at])));
                reflection.apply_across(&mut columns);
                reflection.apply_across(&mut vectors);
            }
        }
        let (diagonal, above) = ((0..width).map(|at| columns[at][at]), (1..width).map(|at| columns[at][at - 1]));
        Bidiagonal { diagonal: diagonal.collect(), above: above.collect(), vectors }
    }

    /// In order of falling singular values.
    fn right_vectors(self) -> Vec<Vec<f64>> {
        let Bidiagonal { diagonal: mut d, above: mut e, mut vectors } = self;
        let (mut swept, mut is_reversed) = (0..0, false);
        // A singular matrix may never settle, and then its signs are left to chance, as they are in GNU R.
        for _ in 0..10 * d.len() {
            let is_live = |at: &usize| e[*at].abs() > TOLERANCE * d[*at].abs().min(d[*at + 1].abs());
            let Some(last) = (0..e.len()).rfind(is_live).map(|at| at + 1) else { break };
            let first = (0..last).rfind(|at| !is_live(at)).map_or(0, |at| at + 1);
            let (d, e, vectors) = (&mut d[first..=last], &mut e[first..last], &mut vectors[first..=last]);
            if let ([f, h], [g]) = (&mut *d, &mut *e) {
                let (sin, cos) = ((2.0 * *f * *g).atan2(*f * *f - *g * *g - *h * *h) / 2.0).sin_cos();
                let (larger, turn) = if f.abs() >= h.abs() { (*f, 1.0) } else { (*h, sin.signum()) };
                rotate(vectors, 0, turn * cos, turn * sin);
                let larger = larger_value(*f, *g, *h).copysign(larger);
                (*f, *g, *h) = (larger, 0.0, *f * *h / larger);
                continue;
            }
            // A new block is swept from its larger end to its smaller.
            if first >= swept.end || last < swept.start {
                is_reversed = d[0].abs() < d[last - first].abs();
            }
            swept = first..last + 1;
            let turn = |d: &mut [f64], e: &mut [f64], vectors: &mut [Vec<f64>]| {
                if is_reversed {
                    [d, e].into_iter().for_each(<[f64]>::reverse);
                    vectors.reverse();
                }
            };
            turn(d, e, vectors);
            sweep(d, e, vectors, is_reversed);
            turn(d, e, vectors);
        }
        let mut pairs: Vec<(f64, Vec<f64>)> = d.into_iter().zip(vectors).collect();
        pairs.sort_by(|a, b| b.0.abs().total_cmp(&a.0.abs()));
        pairs.into_iter().map(|(value, vector)| vector.into_iter().map(|x| x * value.signum()).collect()).collect()
    }
}
