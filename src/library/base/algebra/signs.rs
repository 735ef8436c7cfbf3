//! The signs of singular vectors. They are arbitrary, but scripts print them, as the loadings of `prcomp`.
//!
//! GNU R gets those that fall out of Householder's reduction and the QR sweeps of Demmel and Kahan (1990), which it
//! uses up to 25 singular values. The same steps are taken here, roughly, only to see which way each vector points.

use super::reflection::Reflection;
use super::scalar::Scalar;
use crate::value::Type;

const MOST_VALUES: usize = 25;
const TOLERANCE: f64 = 50.0 * f64::EPSILON;

/// A matrix, by columns.
type Columns<T> = Vec<Vec<T>>;

/// Turns each pair of singular vectors of the matrix `cells` the way that GNU R has it.
pub fn orient<T: Scalar>(cells: &[T], rows: usize, left: &mut [T], right: &mut [T]) {
    let width = cells.len() / rows.max(1);
    if right.is_empty() || width.min(rows) > MOST_VALUES {
        return;
    }
    let scale = cells.iter().fold(f64::MIN_POSITIVE, |most, x| x.l1_norm().max(most));
    let columns: Columns<T> = cells.chunks(rows).map(|column| column.iter().map(|&x| x / scale).collect()).collect();
    let is_wide = rows < width;
    let guides = if is_wide { Bidiagonal::of_wide(&columns) } else { Bidiagonal::of_tall(columns) }.swept_vectors();
    for (guide, (left, right)) in guides.iter().zip(left.chunks_mut(rows).zip(right.chunks_mut(width))) {
        let overlap = T::dot(if is_wide { &*left } else { &*right }, guide);
        if overlap.abs() > 0.0 {
            let turn = overlap / overlap.abs();
            left.iter_mut().chain(right).for_each(|x| *x = *x * turn);
        }
    }
}

fn adjoint<T: Scalar>(columns: &[Vec<T>]) -> Columns<T> {
    (0..columns[0].len()).map(|row| columns.iter().map(|column| column[row].conj()).collect()).collect()
}

fn identity<T: Scalar>(order: usize) -> Columns<T> {
    (0..order).map(|j| (0..order).map(|i| T::real(f64::from(i == j))).collect()).collect()
}

/// Reflects the end of each row of a matrix.
fn reflect_rows<T: Scalar>(reflection: &Reflection<T>, columns: &mut Columns<T>) {
    let mut rows = adjoint(columns);
    rows.iter_mut().for_each(|row| reflection.apply(row));
    *columns = adjoint(&rows);
}

/// Leaves the triangular factor, if the matrix is so tall that GNU R starts from that. Says whether it is.
fn triangular_if_tall<T: Scalar>(columns: &mut Columns<T>) -> bool {
    let width = columns.len();
    let is_tall = columns[0].len() >= if T::TYPE == Type::Complex { width * 17 / 9 } else { width * 11 / 6 };
    if is_tall {
        (0..width).for_each(|at| eliminate(columns, at));
        columns.iter_mut().for_each(|column| column.truncate(width));
    }
    is_tall
}

/// Clears a column below the diagonal.
fn eliminate<T: Scalar>(columns: &mut [Vec<T>], at: usize) {
    let reflection = Reflection::of(&columns[at][at..]);
    columns[at + 1..].iter_mut().for_each(|column| reflection.apply(column));
    columns[at][at..].fill(T::zero());
    columns[at][at] = T::real(reflection.image);
}

/// The cosine, which is never negative, and the sine that take `(f, g)` to `(r, 0)`, and `r`.
fn rotation(f: f64, g: f64) -> [f64; 3] {
    let r = f.hypot(g).copysign(if f == 0.0 { 1.0 } else { f });
    if r == 0.0 { [1.0, 0.0, 0.0] } else { [f / r, g / r, r] }
}

fn rotate<T: Scalar>(vectors: &mut [Vec<T>], at: usize, cos: f64, sin: f64) {
    let [xs, ys, ..] = &mut vectors[at..] else { return };
    xs.iter_mut().zip(ys).for_each(|(x, y)| (*x, *y) = (*x * cos + *y * sin, *y * cos - *x * sin));
}

/// The larger singular value of `[f g; 0 h]`.
fn larger_value(f: f64, g: f64, h: f64) -> f64 {
    (f.abs() + h.abs()).hypot(g).midpoint((f.abs() - h.abs()).hypot(g))
}

/// One shifted QR step down a block. `vectors` take its right rotations, or if the block is reversed its left ones.
fn sweep<T: Scalar>(d: &mut [f64], e: &mut [f64], vectors: &mut [Vec<T>], is_reversed: bool) {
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

struct Bidiagonal<T> {
    diagonal: Vec<f64>,
    above: Vec<f64>,
    /// A matrix that takes every reflection and rotation from the right too.
    vectors: Columns<T>,
}

impl<T: Scalar> Bidiagonal<T> {
    fn new(mut columns: Columns<T>, mut vectors: Columns<T>) -> Self {
        let width = columns.len();
        for at in 0..width {
            eliminate(&mut columns, at);
            if at + 1 < width {
                let reflection = Reflection::of(&Vec::from_iter(columns[at + 1..].iter().map(|it| it[at].conj())));
                reflect_rows(&reflection, &mut columns);
                reflect_rows(&reflection, &mut vectors);
            }
        }
        let diagonal = (0..width).map(|at| columns[at][at].re());
        let above = (1..width).map(|at| columns[at][at - 1].re());
        Bidiagonal { diagonal: diagonal.collect(), above: above.collect(), vectors }
    }

    /// Its vectors end as the right singular vectors.
    fn of_tall(mut columns: Columns<T>) -> Self {
        triangular_if_tall(&mut columns);
        let start = identity(columns.len());
        Bidiagonal::new(columns, start)
    }

    /// Its vectors end as multiples of the left singular vectors, since they start as a square factor of the matrix.
    fn of_wide(columns: &[Vec<T>]) -> Self {
        let mut rows = adjoint(columns);
        if triangular_if_tall(&mut rows) {
            return Bidiagonal::new(adjoint(&rows), adjoint(&rows));
        }
        // The transpose of this reduction has its second diagonal below the first. Rotations move it above.
        let start = identity(rows.len());
        let Bidiagonal { diagonal: mut d, above: mut e, mut vectors } = Bidiagonal::new(rows, start);
        for at in 0..d.len() {
            let (below, next) = e.get(at).map_or((0.0, at), |&below| (below, at + 1));
            vectors[at] = vectors[at].iter().zip(&vectors[next]).map(|(&x, &y)| x * d[at] + y * below).collect();
        }
        for at in 0..e.len() {
            let [cos, sin, r] = rotation(d[at], e[at]);
            (d[at], e[at], d[at + 1]) = (r, sin * d[at + 1], cos * d[at + 1]);
        }
        Bidiagonal { diagonal: d, above: e, vectors }
    }

    /// In order of falling singular values.
    fn swept_vectors(self) -> Columns<T> {
        let Bidiagonal { diagonal: mut d, above: mut e, mut vectors } = self;
        if e.is_empty() {
            // A lone value gives its sign to the left vector.
            return vectors;
        }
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
            let turn = |d: &mut [f64], e: &mut [f64], vectors: &mut [Vec<T>]| {
                if is_reversed {
                    [d, e].into_iter().for_each(<[f64]>::reverse);
                    vectors.reverse();
                }
            };
            turn(d, e, vectors);
            sweep(d, e, vectors, is_reversed);
            turn(d, e, vectors);
        }
        let mut pairs: Vec<(f64, Vec<T>)> = d.into_iter().zip(vectors).collect();
        pairs.sort_by(|a, b| b.0.abs().total_cmp(&a.0.abs()));
        pairs.into_iter().map(|(value, vector)| vector.into_iter().map(|x| x * value.signum()).collect()).collect()
    }
}
