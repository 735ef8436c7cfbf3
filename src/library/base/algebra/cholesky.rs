//! The Cholesky factor, and systems with a triangular matrix.

use vecr_linalg::{Triangle, cholesky, pivoted_cholesky};

use super::product::{Transposed, multiply};
use super::{Defunct, abandonable, columns_of, copy_of, identity, matrix, right_side, solve_columns, steps};
use crate::library::base::arrays::{Axis, array, as_matrix};
use crate::library::prelude::*;
use crate::value::index::{Positions, gather};

/// The upper triangular `r` for which `t(r) %*% r` is the positive definite `x`, of which it reads the upper triangle.
///
/// With `pivot`, `x` may be semi-definite: the attributes `pivot` and `rank` give the order of its columns, and how
/// many pivots were above `tol`. A negative `tol` stands for the size of rounding errors.
#[builtin("chol(x, pivot = FALSE, LINPACK = FALSE, tol = -1, ...)", generic)]
fn chol(
    cx: &mut Context,
    x: Value,
    Leading(pivot): Leading<i32>,
    _: Option<Defunct>,
    Leading(tol): Leading<f64>,
    _: SpareDots,
) -> Result<Value> {
    let (x, order, columns) = as_matrix(cx, x)?;
    match x.type_of() {
        Type::Complex => bail!("complex matrices not permitted at present"),
        _ if order != columns => bail!("'a' must be a square matrix"),
        _ if order == 0 => bail!("'a' must have dims > 0"),
        _ if !matches!(pivot, 0 | 1) => return Err(Error::invalid("pivot")),
        _ => {}
    }
    let mut cells = copy_of(cx, &x)?;
    if pivot == 0 {
        let cells = abandonable(steps(order, order), move || cholesky(&mut cells, order).map(|()| cells))??;
        return Value::from(cells).with_attributes(x.attributes().into_owned());
    }
    let factorise = move || (pivoted_cholesky(&mut cells, order, (tol >= 0.0).then_some(tol)), cells);
    let ((pivots, rank), cells) = abandonable(steps(order, order), factorise)?;
    if rank < order {
        cx.warn("the matrix is either rank-deficient or not positive definite")?;
    }
    let ordinals = Value::from_iter(pivots.iter().map(|&at| at as i32 + 1));
    let moved = Axis { labels: gather(&Axis::of(&x, 1).labels, &Positions::listed(pivots))?, ..Axis::of(&x, 1) };
    array(cells, &[Axis::of(&x, 0), moved])?.with_attribute("pivot", ordinals)?.with_attribute("rank", rank as i32)
}

/// The inverse of `t(r) %*% r`, where `r` is the upper triangle of the first `size` columns of `x`.
#[builtin("chol2inv(x, size = NCOL(x))")]
fn chol2inv(cx: &mut Context, x: Value, size: Option<Leading<usize>>) -> Result<Value> {
    let (rows, columns) = columns_of(&x);
    let order = match size.map_or(columns, |size| size.0) {
        _ if !x.type_of().is_real() || x.is_factor() => bail!("'a' must be a numeric matrix"),
        _ if x.matrix_dim().is_none() && x.type_of() != Type::Double => bail!("'a' must be a numeric matrix"),
        0 => bail!("'size' argument must be a positive integer"),
        size if size > columns => bail!("'size' cannot exceed ncol(x) = {columns}"),
        size if size > rows => bail!("'size' cannot exceed nrow(x) = {rows}"),
        size => size,
    };
    let (cells, mut inverse) = (x.cast(cx)?, identity(order, order)?);
    let triangle = Triangle::new(&cells, rows, order, true);
    if let Some(at) = triangle.first_zero() {
        bail!("element ({0}, {0}) is zero, so the inverse cannot be computed", at + 1);
    }
    solve_columns(cx, &mut inverse, order, |columns| triangle.solve(columns))?;
    matrix(multiply(cx, [&inverse; 2], [[order; 2]; 2], Transposed::Right)?, order, order)
}

/// Solves the system whose matrix is a triangle of the first `k` rows and columns of `r`, or its transpose, for the
/// right side `x`.
#[builtin("backsolve(r, x, k = ncol(r), upper.tri = TRUE, transpose = FALSE)")]
fn backsolve(
    cx: &mut Context,
    r: Value,
    x: Value,
    k: Option<AsInteger>,
    Leading(is_upper): Leading<bool>,
    Leading(transpose): Leading<bool>,
) -> Result<Value> {
    let (is_matrix, x) = (x.matrix_dim().is_some(), right_side(cx, x)?);
    let ((r, rows, columns), (given, count)) = (as_matrix(cx, r)?, columns_of(&x));
    let order = k.map_or(columns, |k| k.0.max(0) as usize);
    if !(1..=rows.min(columns).min(given)).contains(&order) {
        return Err(Error::invalid("k"));
    }
    let (cells, mut solved) = (r.cast(cx)?, allocate(order * count)?);
    x.cast::<f64>(cx)?.chunks(given).for_each(|column| solved.extend_from_slice(&column[..order]));
    let triangle = Triangle::new(&cells, rows, order, is_upper);
    if let Some(at) = triangle.first_zero() {
        bail!("singular matrix in 'backsolve'. First zero in diagonal [{}]", at + 1);
    }
    let triangle = if transpose { triangle.transposed() } else { triangle };
    solve_columns(cx, &mut solved, order, |columns| triangle.solve(columns))?;
    if is_matrix || order.min(count) > 1 { matrix(solved, order, count) } else { Ok(solved.into()) }
}

/// As `backsolve`, but by default for the lower triangle.
#[builtin("forwardsolve(l, x, k = ncol(l), upper.tri = FALSE, transpose = FALSE)")]
fn forwardsolve(
    cx: &mut Context,
    l: Value,
    x: Value,
    k: Option<AsInteger>,
    is_upper: Leading<bool>,
    transpose: Leading<bool>,
) -> Result<Value> {
    backsolve(cx, l, x, k, is_upper, transpose)
}

builtins![chol, chol2inv, backsolve, forwardsolve];
