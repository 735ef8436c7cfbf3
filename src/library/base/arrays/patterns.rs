//! Matrices that depend only on the position of each cell.

use vecr_kernel::{Binary, Buffer};

use super::{Axis, as_matrix, product, shape, spread};
use crate::library::base::generic;
use crate::library::prelude::*;
use crate::value::{DIM, Data};

/// The position, from one, of each cell along `axis`.
fn positions(cx: &mut Context, extents: [usize; 2], axis: usize) -> Result<Operand> {
    let attributes = shape(&extents.map(Axis::plain))?;
    let numbers = Data::Integer(Buffer::range(1, 1, extents[axis])).into();
    spread(cx, &numbers, product(&extents[..axis]), product(&extents), attributes)
}

fn two_extents(dim: &[i32]) -> Option<[usize; 2]> {
    if let [rows @ (0..), columns @ (0..)] = *dim { Some([rows as usize, columns as usize]) } else { None }
}

fn positions_in(cx: &mut Context, dim: &[i32], axis: usize) -> Result<Operand> {
    let Some(extents) = two_extents(dim) else {
        bail!("a matrix-like object is required as argument to '{}'", ["row", "col"][axis])
    };
    positions(cx, extents, axis)
}

fn positions_of(cx: &mut Context, x: &Value, axis: usize, as_factor: bool) -> Result<Operand> {
    let dim = generic::dim(cx, x)?;
    let positions = positions_in(cx, &dim, axis)?;
    if !as_factor {
        return Ok(positions);
    }
    let labels = cx.call_base(["rownames", "colnames"][axis], [x.clone()])?;
    let labels = (!labels.is_null()).then(|| Argument::named("labels", labels));
    let positions = positions.into_value(cx)?;
    let factor = cx.call_base("factor", [positions.into()].into_iter().chain(labels))?;
    factor.with_attribute(DIM, dim).map(Operand::new)
}

/// A matrix like `x` that holds each cell's row number, or a factor of the row names.
#[builtin("row(x, as.factor = FALSE)")]
fn row(cx: &mut Context, x: Value, as_factor: bool) -> Result<Operand> {
    positions_of(cx, &x, 0, as_factor)
}

/// A matrix like `x` that holds each cell's column number, or a factor of the column names.
#[builtin("col(x, as.factor = FALSE)")]
fn col(cx: &mut Context, x: Value, as_factor: bool) -> Result<Operand> {
    positions_of(cx, &x, 1, as_factor)
}

/// `row` of a matrix with the extents `dim`.
#[builtin(".row(dim)")]
fn bare_row(cx: &mut Context, dim: Value) -> Result<Operand> {
    positions_in(cx, &dim.cast(&mut Quietly)?, 0)
}

/// `col` of a matrix with the extents `dim`.
#[builtin(".col(dim)")]
fn bare_col(cx: &mut Context, dim: Value) -> Result<Operand> {
    positions_in(cx, &dim.cast(&mut Quietly)?, 1)
}

/// Compares each cell's row with its column.
fn triangle(cx: &mut Context, x: &Value, comparison: Binary) -> Result<Operand> {
    let extents = match two_extents(&generic::dim(cx, x)?) {
        Some(extents) => extents,
        None => as_matrix(cx, x.clone()).map(|(_, rows, columns)| [rows, columns])?,
    };
    let (rows, columns) = (positions(cx, extents, 0)?, positions(cx, extents, 1)?);
    cx.operator(comparison, rows, columns)
}

/// A matrix like `x` that is TRUE above the diagonal, and on it if `diag`.
///
/// ```r
/// m <- matrix(1:9, nrow = 3)
/// m[upper.tri(m)]
/// #> [1] 4 7 8
/// ```
#[builtin("upper.tri(x, diag = FALSE)")]
fn upper_tri(cx: &mut Context, x: Value, diag: bool) -> Result<Operand> {
    triangle(cx, &x, if diag { Binary::LessEqual } else { Binary::Less })
}

/// A matrix like `x` that is TRUE below the diagonal, and on it if `diag`.
#[builtin("lower.tri(x, diag = FALSE)")]
fn lower_tri(cx: &mut Context, x: Value, diag: bool) -> Result<Operand> {
    triangle(cx, &x, if diag { Binary::GreaterEqual } else { Binary::Greater })
}

builtins![row, col, bare_row, bare_col, upper_tri, lower_tri];
