//! The QR decomposition, and least squares by it.

use vecr_linalg::{Qr, Reflections, Triangle};

use super::reflection::pivoted_qr;
use super::{columns_of, copy_of, identity, matrix, require_real, solutions, solve_columns};
use crate::library::base::arrays::{Axis, array, as_matrix};
use crate::library::prelude::*;
use crate::value::filled;
use crate::value::index::{Positions, field, gather};

/// Below this share of its length, what is left of a column is taken for rounding error.
pub const TOLERANCE: f64 = 1e-7;

/// Marks a decomposition that has the form of `pivoted_qr`.
const USE_LAPACK: &str = "useLAPACK";

const NOT_QR: &str = "argument is not a QR decomposition";
const FIRST_NOT_QR: &str = "first argument must be a QR decomposition";

/// What an object of class `qr` holds.
pub struct Decomposition {
    /// A matrix of doubles.
    pub compact: Value,
    pub rows: usize,
    pub columns: usize,
    pub qr: Qr,
}

impl Decomposition {
    pub fn new(cx: &mut Context, x: Value, tolerance: f64) -> Result<Decomposition> {
        let (x, rows, columns) = as_matrix(cx, x)?;
        require_real(&x, "qr")?;
        let mut cells = copy_of::<f64>(cx, &x)?;
        if !tolerance.is_finite() {
            return Err(Error::invalid("tol"));
        } else if !cells.iter().all(|cell| cell.is_finite()) {
            bail!("NA/NaN/Inf in foreign function call (arg 1)");
        }
        let factorise = move || (Qr::new(&mut cells, [rows, columns], tolerance), cells);
        let (qr, cells) = super::abandonable(super::steps(rows, columns), factorise)?;
        let compact = array(cells, &[Axis::of(&x, 0), reordered(Axis::of(&x, 1), qr.pivots.clone())?])?;
        Ok(Decomposition { compact, rows, columns, qr })
    }

    /// Reads an object, which a script may have changed.
    pub fn read(cx: &mut Context, object: &Value, complaint: &str) -> Result<Decomposition> {
        if !object.inherits("qr") || object.as_list().is_none() {
            bail!("{complaint}");
        }
        let part = |name: &str| field(object, &name.into());
        let (mut compact, mut heads) = (part("qr")?.coerce(Type::Double, cx)?, copy_of::<f64>(cx, &part("qraux")?)?);
        let pivots = Vec::from_iter(part("pivot")?.cast::<i32>(cx)?.iter().map(|&at| (at as usize).wrapping_sub(1)));
        let (rank, (rows, columns)) = (part("rank")?.first::<i32>()? as usize, columns_of(&compact));
        if object.attribute(USE_LAPACK).is_some() {
            // A normal times its factor is the vector that the other form keeps, and the factor is its head.
            heads.resize(columns, 0.0);
            for (at, (column, head)) in compact.elements_mut::<f64>()?.chunks_mut(rows.max(1)).zip(&heads).enumerate() {
                column.iter_mut().skip(at + 1).for_each(|cell| *cell *= head);
            }
        }
        let fits = [heads.len(), pivots.len()] == [columns; 2] && pivots.iter().all(|&at| at < columns);
        if !fits || rank > rows.min(columns) || compact.matrix_dim().is_none() {
            bail!("{complaint}");
        }
        Ok(Decomposition { compact, rows, columns, qr: Qr { heads, pivots, rank } })
    }

    /// The first `rows` of the triangular factor.
    pub fn r(&self, rows: usize) -> Result<Vec<f64>> {
        let mut r = allocate(rows * self.columns)?;
        for (at, column) in self.compact.cast::<f64>(&mut Quietly)?.chunks(self.rows.max(1)).enumerate() {
            r.extend((0..rows).map(|row| if row <= at { column[row] } else { 0.0 }));
        }
        Ok(r)
    }

    /// Multiplies `columns` by the first `count` reflections of Q, or by their transpose.
    pub fn reflect(&self, cx: &Context, columns: &mut [f64], count: usize, transposed: bool) -> Result<()> {
        let cells = self.compact.cast(&mut Quietly)?;
        let reflections = Reflections { cells: &cells, rows: self.rows, heads: &self.qr.heads[..count] };
        solve_columns(cx, columns, self.rows, |columns| reflections.apply(columns, transposed))
    }

    /// `Q %*% y`, or the same with its transpose.
    fn times(&self, cx: &mut Context, y: &Value, count: usize, transposed: bool) -> Result<Vec<f64>> {
        require_real(y, "qr")?;
        if columns_of(y).0 != self.rows {
            bail!("'qr' and 'y' must have the same number of rows");
        }
        let mut columns = copy_of::<f64>(cx, y)?;
        if !columns.iter().all(|cell| cell.is_finite()) {
            bail!("NA/NaN/Inf in foreign function call (arg 6)");
        }
        self.reflect(cx, &mut columns, count, transposed)?;
        Ok(columns)
    }

    /// The part of `y` that the first `count` columns explain, or the part that they do not.
    fn project(&self, cx: &mut Context, y: &Value, count: usize, explained: bool) -> Result<Value> {
        let mut effects = self.times(cx, y, count, true)?;
        for column in effects.chunks_mut(self.rows.max(1)) {
            if explained { &mut column[count..] } else { &mut column[..count] }.fill(0.0);
        }
        self.reflect(cx, &mut effects, count, false)?;
        like(effects, y)
    }

    /// The least-squares coefficients, with `aliased` for a column that depends on others.
    fn coefficients(&self, cx: &mut Context, y: &Value, aliased: f64) -> Result<Value> {
        let Qr { ref pivots, rank, .. } = self.qr;
        let (mut effects, cells) = (self.times(cx, y, rank, true)?, self.compact.cast(cx)?);
        let mut coefficients = filled(aliased, self.columns.saturating_mul(columns_of(y).1))?;
        if rank > 0 {
            let r = Triangle::new(&cells, self.rows, rank, true);
            if r.first_zero().is_some() {
                bail!("exact singularity in 'qr.coef'");
            }
            for (effects, out) in effects.chunks_mut(self.rows).zip(coefficients.chunks_mut(self.columns)) {
                r.solve(&mut effects[..rank]);
                pivots.iter().zip(&effects[..rank]).for_each(|(&at, &coefficient)| out[at] = coefficient);
            }
        }
        solutions(coefficients, reordered(Axis::of(&self.compact, 1), self.places())?, y)
    }

    /// The place of each original column.
    fn places(&self) -> Vec<usize> {
        crate::library::base::arrays::slices::inverse(&self.qr.pivots)
    }

    fn solve(&self, cx: &mut Context, b: Option<Value>, name: &str) -> Result<Value> {
        if self.qr.rank < self.rows.min(self.columns) {
            bail!("singular matrix 'a' in {name}");
        }
        let b = match b {
            Some(b) => b,
            None if self.rows != self.columns => bail!("only square matrices can be inverted"),
            None => matrix(identity(self.rows, self.rows)?, self.rows, self.rows)?,
        };
        self.coefficients(cx, &b, 0.0)
    }
}

fn parts(compact: Value, Qr { heads, pivots, rank }: Qr) -> Value {
    let pivot = pivots.iter().map(|&at| at as i32 + 1).collect();
    Value::record([("qr", compact), ("rank", Value::count(rank)), ("qraux", heads.into()), ("pivot", pivot)])
}

fn reordered(axis: Axis, places: Vec<usize>) -> Result<Axis> {
    Ok(Axis { extent: places.len(), labels: gather(&axis.labels, &Positions::listed(places))?, ..axis })
}

fn like(cells: Vec<f64>, y: &Value) -> Result<Value> {
    Value::from(cells).with_attributes(y.attributes().into_owned())
}

/// The QR decomposition of `x`, for the `qr.` functions to use.
///
/// A column of which less than `tol` is independent of those before it moves to the end. `rank` counts the others,
/// and `pivot` gives the new order. With `LAPACK`, each step takes the longest column left, and the rank is full.
///
/// ```r
/// qr(cbind(1, 2, 1:3))$pivot
/// #> [1] 1 3 2
/// ```
#[builtin("qr(x, tol = 1e-07, LAPACK = FALSE, ...)", generic)]
fn qr(cx: &mut Context, x: Value, tol: Result<Leading<f64>>, always_pivots: bool, _: SpareDots) -> Result<Value> {
    if !always_pivots {
        let Decomposition { compact, qr, .. } = Decomposition::new(cx, x, tol?.0)?;
        return parts(compact, qr).with_class(&["qr"]);
    }
    let (x, rows, columns) = as_matrix(cx, x)?;
    require_real(&x, "qr")?;
    let mut cells = copy_of::<f64>(cx, &x)?;
    let (heads, pivots) = pivoted_qr(&mut cells, rows, columns)?;
    let compact = array(cells, &[Axis::of(&x, 0), reordered(Axis::of(&x, 1), pivots.clone())?])?;
    parts(compact, Qr { rank: heads.len(), heads, pivots }).with_attribute(USE_LAPACK, true)?.with_class(&["qr"])
}

/// Whether `x` is a QR decomposition.
#[builtin("is.qr(x)")]
fn is_qr(x: Value) -> Result<bool> {
    Ok(x.as_list().is_some() && x.inherits("qr"))
}

/// The orthogonal factor: its leading columns, or all if `complete`, each multiplied by an element of `Dvec`.
#[builtin("qr.Q(qr, complete = FALSE, Dvec = ones)")]
fn qr_q(cx: &mut Context, qr: Value, complete: bool, scales: Option<Value>) -> Result<Value> {
    let qr @ Decomposition { rows, .. } = Decomposition::read(cx, &qr, NOT_QR)?;
    let columns = if complete { rows } else { rows.min(qr.columns) };
    let mut q = identity(rows, columns)?;
    if let Some(scales) = scales {
        q.iter_mut().step_by(rows + 1).zip(scales.cast::<f64>(cx)?.iter().cycle()).for_each(|(cell, &x)| *cell = x);
    }
    qr.reflect(cx, &mut q, qr.qr.rank, false)?;
    matrix(q, rows, columns)
}

/// The triangular factor, with rows of zeros below it if `complete`.
#[builtin("qr.R(qr, complete = FALSE)")]
fn qr_r(cx: &mut Context, qr: Value, complete: bool) -> Result<Value> {
    let qr = Decomposition::read(cx, &qr, NOT_QR)?;
    let rows = if complete { qr.rows } else { qr.rows.min(qr.columns) };
    array(qr.r(rows)?, &[reordered(Axis::of(&qr.compact, 0), (0..rows).collect())?, Axis::of(&qr.compact, 1)])
}

/// The first `ncol` columns of the matrix that was decomposed, followed by further columns of Q if it has too few.
#[builtin("qr.X(qr, complete = FALSE, ncol = if (complete) nrow(R) else min(dim(R)))")]
fn qr_x(cx: &mut Context, qr: Value, complete: bool, ncol: Option<usize>) -> Result<Value> {
    let qr @ Decomposition { rows, columns, .. } = Decomposition::read(cx, &qr, NOT_QR)?;
    let (count, places) = (ncol.unwrap_or(if complete { rows } else { rows.min(columns) }), qr.places());
    if count < columns && !places.is_sorted() {
        bail!("need larger value of 'ncol' as pivoting occurred");
    }
    let (mut x, r) = (identity(rows, count)?, qr.r(rows)?);
    x.chunks_mut(rows.max(1)).zip(&places).for_each(|(column, at)| column.copy_from_slice(&r[at * rows..][..rows]));
    qr.reflect(cx, &mut x, qr.qr.rank, false)?;
    let order = places.into_iter().chain(columns..).take(count).collect();
    array(x, &[Axis::of(&qr.compact, 0), reordered(Axis::of(&qr.compact, 1), order)?])
}

/// The coefficients that fit `y` best by least squares. That of a column that depends on others is NA.
#[builtin("qr.coef(qr, y)")]
fn qr_coef(cx: &mut Context, qr: Value, y: Value) -> Result<Value> {
    Decomposition::read(cx, &qr, FIRST_NOT_QR)?.coefficients(cx, &y, NA_REAL)
}

/// The least-squares fit of `y` by the first `k` columns.
#[builtin("qr.fitted(qr, y, k = qr$rank)")]
fn qr_fitted(cx: &mut Context, qr: Value, y: Value, k: Option<usize>) -> Result<Value> {
    let qr = Decomposition::read(cx, &qr, NOT_QR)?;
    match k.unwrap_or(qr.qr.rank) {
        k if k > qr.qr.rank => bail!("'k' is too large"),
        k => qr.project(cx, &y, k, true),
    }
}

/// What the least-squares fit leaves of `y`.
#[builtin("qr.resid(qr, y)")]
fn qr_resid(cx: &mut Context, qr: Value, y: Value) -> Result<Value> {
    let qr = Decomposition::read(cx, &qr, NOT_QR)?;
    qr.project(cx, &y, qr.qr.rank, false)
}

/// `Q %*% y`, for the complete orthogonal factor.
#[builtin("qr.qy(qr, y)")]
fn qr_qy(cx: &mut Context, qr: Value, y: Value) -> Result<Value> {
    rotated(cx, &qr, y, false)
}

/// `t(Q) %*% y`, for the complete orthogonal factor.
#[builtin("qr.qty(qr, y)")]
fn qr_qty(cx: &mut Context, qr: Value, y: Value) -> Result<Value> {
    rotated(cx, &qr, y, true)
}

fn rotated(cx: &mut Context, object: &Value, y: Value, transposed: bool) -> Result<Value> {
    let qr = Decomposition::read(cx, object, NOT_QR)?;
    let y = if object.attribute(USE_LAPACK).is_some() { as_matrix(cx, y)?.0 } else { y };
    like(qr.times(cx, &y, qr.qr.rank, transposed)?, &y)
}

/// The least-squares solution of `a %*% x = b`, or the inverse of `a`, which may be given decomposed.
#[builtin("qr.solve(a, b = identity, tol = 1e-07)")]
fn qr_solve(cx: &mut Context, a: Value, b: Option<Value>, Leading(tol): Leading<f64>) -> Result<Value> {
    if a.inherits("qr") { Decomposition::read(cx, &a, NOT_QR)? } else { Decomposition::new(cx, a, tol)? }
        .solve(cx, b, "solve")
}

/// `solve` for a QR decomposition.
#[builtin("solve.qr(a, b = identity, ...)")]
fn solve_qr(cx: &mut Context, a: Value, b: Option<Value>, _: SpareDots) -> Result<Value> {
    Decomposition::read(cx, &a, NOT_QR)?.solve(cx, b, "'solve'")
}

builtins![qr, is_qr, qr_q, qr_r, qr_x, qr_coef, qr_fitted, qr_resid, qr_qy, qr_qty, qr_solve, solve_qr];
