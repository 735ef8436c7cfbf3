//! The QR decomposition, and least squares by it.

pub use super::decomposition::Decomposition;
use super::decomposition::{Cell, USE_LAPACK, reordered, require_finite};
use super::scalar::{Scalar, with_scalar};
use super::{identity, matrix, ones_on_diagonal, right_side};
use crate::library::base::arrays::{Axis, array, as_matrix};
use crate::library::base::types::has_na;
use crate::library::prelude::*;
use crate::value::index::field;

/// Below this share of its length, what is left of a column is taken for rounding error.
pub const TOLERANCE: f64 = 1e-7;

const NOT_QR: &str = "argument is not a QR decomposition";
const FIRST_NOT_QR: &str = "first argument must be a QR decomposition";

/// The matrix within a decomposition, or `NULL` for anything else.
pub(super) fn compact(qr: &Value) -> Result<Value> {
    if qr.as_list().is_some() { field(qr, &"qr".into()) } else { Ok(Value::NULL) }
}

fn like<T: Scalar>(cells: Vec<T>, y: &Value) -> Result<Value> {
    Value::from(cells).with_attributes(y.attributes().into_owned())
}

/// The QR decomposition of `x`, for the `qr.` functions to use.
///
/// A column of which less than `tol` is independent of those before it moves to the end. `rank` counts the others,
/// and `pivot` gives the new order. With `LAPACK`, or for a complex matrix, each step takes the longest column left,
/// and the rank is full.
///
/// ```r
/// qr(cbind(1, 2, 1:3))$pivot
/// #> [1] 1 3 2
/// ```
#[builtin("qr(x, tol = 1e-07, LAPACK = FALSE, ...)", generic)]
pub(super) fn qr(cx: &mut Context, x: Value, tol: Value, always_pivots: Result<bool>, _: SpareDots) -> Result<Value> {
    let (x, ..) = as_matrix(cx, x)?;
    let parts = if x.type_of() == Type::Complex {
        Decomposition::<Complex64>::pivoted(cx, x)?.into_parts()
    } else if always_pivots? {
        Decomposition::<f64>::pivoted(cx, x)?.into_parts().with_attribute(USE_LAPACK, true)?
    } else {
        let tol = tol.cast::<f64>(cx)?;
        require_finite(&tol, 5)?;
        Decomposition::new(cx, x, tol.first().copied().unwrap_or(TOLERANCE))?.into_parts()
    };
    parts.with_class(&["qr"])
}

/// Whether `x` is a QR decomposition.
#[builtin("is.qr(x)")]
fn is_qr(x: Value) -> Result<bool> {
    Ok(x.as_list().is_some() && x.inherits("qr"))
}

/// The orthogonal factor: its leading columns, or all if `complete`, each multiplied by an element of `Dvec`.
#[builtin("qr.Q(qr, complete = FALSE, Dvec = ones)")]
fn qr_q(cx: &mut Context, qr: Value, complete: bool, scales: Option<Value>) -> Result<Value> {
    with_scalar!(compact(&qr)?, T => {
        let qr @ Decomposition { rows, .. } = Decomposition::<T>::read(cx, &qr, NOT_QR)?;
        let columns = if complete { rows } else { rows.min(qr.columns) };
        let mut q = ones_on_diagonal(rows, columns)?;
        if let Some(scales) = scales {
            q.iter_mut().step_by(rows + 1).zip(scales.cast::<T>(cx)?.iter().cycle()).for_each(|(cell, &x)| *cell = x);
        }
        qr.reflect(cx, &mut q, qr.qr.rank, false)?;
        matrix(q, rows, columns)
    })
}

/// The triangular factor, with rows of zeros below it if `complete`.
#[builtin("qr.R(qr, complete = FALSE)")]
pub(super) fn qr_r(cx: &mut Context, qr: Value, complete: bool) -> Result<Value> {
    with_scalar!(compact(&qr)?, T => {
        let qr = Decomposition::<T>::read(cx, &qr, NOT_QR)?;
        let rows = if complete { qr.rows } else { qr.rows.min(qr.columns) };
        array(qr.r(rows)?, &[reordered(Axis::of(&qr.compact, 0), (0..rows).collect())?, Axis::of(&qr.compact, 1)])
    })
}

/// The first `ncol` columns of the matrix that was decomposed, followed by further columns of Q if it has too few.
#[builtin("qr.X(qr, complete = FALSE, ncol = if (complete) nrow(R) else min(dim(R)))")]
fn qr_x(cx: &mut Context, qr: Value, complete: bool, ncol: Option<usize>) -> Result<Value> {
    with_scalar!(compact(&qr)?, T => restored::<T>(cx, &qr, complete, ncol))
}

fn restored<T: Cell>(cx: &mut Context, qr: &Value, complete: bool, ncol: Option<usize>) -> Result<Value> {
    let qr @ Decomposition { rows, columns, .. } = Decomposition::<T>::read(cx, qr, NOT_QR)?;
    let (count, places) = (ncol.unwrap_or(if complete { rows } else { rows.min(columns) }), qr.places());
    if count < columns && !places.is_sorted() {
        bail!("need larger value of 'ncol' as pivoting occurred");
    }
    let (mut x, r) = (ones_on_diagonal(rows, count)?, qr.r(rows)?);
    x.chunks_mut(rows.max(1)).zip(&places).for_each(|(column, at)| column.copy_from_slice(&r[at * rows..][..rows]));
    qr.reflect(cx, &mut x, qr.qr.rank, false)?;
    let order = places.into_iter().chain(columns..).take(count).collect();
    array(x, &[Axis::of(&qr.compact, 0), reordered(Axis::of(&qr.compact, 1), order)?])
}

/// The coefficients that fit `y` best by least squares. That of a column that depends on others is NA.
#[builtin("qr.coef(qr, y)")]
fn qr_coef(cx: &mut Context, qr: Value, y: Value) -> Result<Value> {
    let y = right_side(cx, y)?;
    with_scalar!(compact(&qr)?, T => Decomposition::read(cx, &qr, FIRST_NOT_QR)?.coefficients(cx, &y, T::na()))
}

/// The part of `y` that the first `count` columns explain, or the part that they do not.
fn project(cx: &mut Context, qr: &Value, y: &Value, count: Option<usize>, explained: bool) -> Result<Value> {
    if compact(qr)?.type_of() == Type::Complex {
        bail!("not implemented for complex 'qr'");
    }
    let qr = Decomposition::<f64>::read(cx, qr, NOT_QR)?;
    let (count, mut effects) = (count.unwrap_or(qr.qr.rank), qr.conforming(cx, y)?);
    if count > qr.qr.rank {
        bail!("'k' is too large");
    }
    require_finite(&effects, 6)?;
    qr.reflect(cx, &mut effects, count, true)?;
    for column in effects.chunks_mut(qr.rows.max(1)) {
        if explained { &mut column[count..] } else { &mut column[..count] }.fill(0.0);
    }
    qr.reflect(cx, &mut effects, count, false)?;
    like(effects, y)
}

/// The least-squares fit of `y` by the first `k` columns.
#[builtin("qr.fitted(qr, y, k = qr$rank)")]
fn qr_fitted(cx: &mut Context, qr: Value, y: Value, k: Option<usize>) -> Result<Value> {
    project(cx, &qr, &y, k, true)
}

/// What the least-squares fit leaves of `y`.
#[builtin("qr.resid(qr, y)")]
fn qr_resid(cx: &mut Context, qr: Value, y: Value) -> Result<Value> {
    project(cx, &qr, &y, None, false)
}

/// `Q %*% y`, for the complete orthogonal factor.
#[builtin("qr.qy(qr, y)")]
fn qr_qy(cx: &mut Context, qr: Value, y: Value) -> Result<Value> {
    rotated(cx, &qr, y, false)
}

/// `Conj(t(Q)) %*% y`, for the complete orthogonal factor.
#[builtin("qr.qty(qr, y)")]
fn qr_qty(cx: &mut Context, qr: Value, y: Value) -> Result<Value> {
    rotated(cx, &qr, y, true)
}

fn rotated(cx: &mut Context, object: &Value, y: Value, adjoint: bool) -> Result<Value> {
    with_scalar!(compact(object)?, T => {
        let qr = Decomposition::<T>::read(cx, object, NOT_QR)?;
        let is_pivoted = T::TYPE == Type::Complex || object.attribute(USE_LAPACK).is_some();
        let y = if is_pivoted { as_matrix(cx, y)?.0 } else { y };
        let mut columns = qr.conforming(cx, &y)?;
        if !is_pivoted {
            require_finite(&columns, 6)?;
        }
        qr.reflect(cx, &mut columns, qr.qr.rank, adjoint)?;
        like(columns, &y)
    })
}

fn solved<T: Cell>(cx: &mut Context, qr: &Value, b: Option<Value>, name: &str) -> Result<Value> {
    let qr @ Decomposition { rows, columns, .. } = Decomposition::<T>::read(cx, qr, NOT_QR)?;
    let b = match b {
        _ if qr.qr.rank < rows.min(columns) => bail!("singular matrix 'a' in {name}"),
        Some(b) => right_side(cx, b)?,
        None if rows != columns => bail!("only square matrices can be inverted"),
        None => matrix(identity(rows, rows)?, rows, rows)?,
    };
    match qr.coefficients(cx, &b, T::zero())? {
        // GNU R takes these for the coefficients of aliased columns, and answers 0.
        solution if has_na(&solution, false)? => bail!("missing values in the system to solve"),
        solution => Ok(solution),
    }
}

/// The least-squares solution of `a %*% x = b`, or the inverse of `a`, which may be given decomposed.
#[builtin("qr.solve(a, b = identity, tol = 1e-07)")]
fn qr_solve(cx: &mut Context, a: Value, b: Option<Value>, tol: Value) -> Result<Value> {
    let a = if a.inherits("qr") { a } else { qr(cx, a, tol, Ok(false), SpareDots)? };
    with_scalar!(compact(&a)?, T => solved::<T>(cx, &a, b, "solve"))
}

/// `solve` for a QR decomposition.
#[builtin("solve.qr(a, b = identity, ...)")]
fn solve_qr(cx: &mut Context, a: Value, b: Option<Value>, _: SpareDots) -> Result<Value> {
    with_scalar!(compact(&a)?, T => solved::<T>(cx, &a, b, "'solve'"))
}

builtins![qr, is_qr, qr_q, qr_r, qr_x, qr_coef, qr_fitted, qr_resid, qr_qy, qr_qty, qr_solve, solve_qr];
