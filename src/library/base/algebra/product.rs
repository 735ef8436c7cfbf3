//! Matrix products, and the shape that a vector takes in one.

use smallvec::SmallVec;
use vecr_linalg::{Factor, complex_product, mirror_lower, tiles};

use crate::library::base::arrays::{Axis, array};
use crate::library::prelude::*;
use crate::value::filled;

/// How many multiplications of a matrix product take as long as one addition of a vector operation.
pub(super) const PRODUCTS_PER_ADDITION: usize = 4;

/// Up to this many multiplications, a plain loop beats choosing a kernel.
const TINY: usize = 64;

/// Which factor is transposed first.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Transposed {
    Neither,
    Left,
    Right,
}

/// The extents of both factors after any transposition, with a vector as a row or a column as R decides it.
fn conform(x: &Value, y: &Value, transposed: Transposed) -> [[usize; 2]; 2] {
    let extents = |x: &Value, side| x.matrix_dim().map(|(m, n)| if transposed == side { [n, m] } else { [m, n] });
    let lying = |x: &Value, is_row: bool| if is_row { [1, x.len()] } else { [x.len(), 1] };
    match (extents(x, Transposed::Left), extents(y, Transposed::Right)) {
        (Some(left), Some(right)) => [left, right],
        (None, Some(right)) => [lying(x, x.len() == right[0] || transposed == Transposed::Left), right],
        (Some(left), None) if transposed == Transposed::Right => [left, lying(y, left[0] != 1)],
        (Some(left), None) => [left, lying(y, y.len() != left[1])],
        (None, None) if transposed == Transposed::Right => [lying(x, false), lying(y, true)],
        (None, None) => [lying(x, true), lying(y, x.len() == 1)],
    }
}

#[inline(always)]
fn by_loops(out: &mut [f64], [left, right]: [Factor<f64>; 2]) {
    let at = |factor: &Factor<f64>, row: usize, column: usize| {
        let [rows, columns] = factor.extents;
        factor.cells[if factor.is_transposed { row * columns + column } else { row + column * rows }]
    };
    let [rows, inner] = left.extents;
    for (column, out) in out.chunks_mut(rows.max(1)).enumerate() {
        for (row, cell) in out.iter_mut().enumerate() {
            for k in 0..inner {
                *cell = at(&left, row, k).mul_add(at(&right, k, column), *cell);
            }
        }
    }
}

fn factors<T>(cells: [&[T]; 2], extents: [[usize; 2]; 2], transposed: Transposed) -> [Factor<'_, T>; 2] {
    let sides = [Transposed::Left, Transposed::Right];
    [0, 1].map(|at| Factor { cells: cells[at], extents: extents[at], is_transposed: transposed == sides[at] })
}

/// The product of real matrices whose `extents` conform.
pub(super) fn multiply(
    cx: &Context,
    cells: [&[f64]; 2],
    extents: [[usize; 2]; 2],
    transposed: Transposed,
) -> Result<Vec<f64>> {
    let ([[rows, inner], [_, columns]], factors) = (extents, factors(cells, extents, transposed));
    let mut out = filled(0.0, rows.saturating_mul(columns))?;
    let products = out.len().saturating_mul(inner);
    if products <= TINY {
        cx.engine.with_instructions(
            #[inline(always)]
            || by_loops(&mut out, factors),
        );
        return Ok(out);
    }
    let is_symmetric =
        transposed != Transposed::Neither && std::ptr::eq(cells[0], cells[1]) && rows == columns && rows > 1;
    let mut pieces = SmallVec::<[_; 2]>::new();
    tiles(&mut out, factors, is_symmetric, &mut |tile| pieces.push(tile));
    cx.engine.share(pieces.into_iter(), products / PRODUCTS_PER_ADDITION, |tile| tile.run())?;
    if is_symmetric {
        mirror_lower(&mut out, rows);
    }
    Ok(out)
}

fn product(cx: &mut Context, x: &Value, y: &Value, transposed: Transposed) -> Result<Value> {
    if [x, y].iter().any(|factor| !factor.type_of().is_number() || factor.is_factor()) {
        bail!("requires numeric/complex matrix/vector arguments");
    }
    let extents @ [[rows, inner], [other_inner, columns]] = conform(x, y, transposed);
    if inner != other_inner {
        bail!("non-conformable arguments");
    }
    let cells = if x.type_of().max(y.type_of()) == Type::Complex {
        let mut out = filled(Complex64::ZERO, rows.saturating_mul(columns))?;
        let (left, right) = (super::copy_of(cx, x)?, super::copy_of(cx, y)?);
        Value::from(super::abandonable(4.0 * out.len() as f64 * inner as f64, move || {
            complex_product(&mut out, factors([&left, &right], extents, transposed));
            out
        })?)
    } else {
        let left = x.cast(cx)?;
        let right = if std::ptr::eq(x, y) { left.as_ref().into() } else { y.cast(cx)? };
        multiply(cx, [&left, &right], extents, transposed)?.into()
    };
    let kept = |factor: &Value, axis: usize, extent: usize| match factor.dim() {
        Some([_, _]) => Axis::of(factor, axis),
        Some([_]) if inner == 1 && factor.len() == extent && transposed != Transposed::Right => Axis::of(factor, 0),
        _ => Axis::plain(extent),
    };
    let (row_axis, column_axis) =
        (usize::from(transposed == Transposed::Left), usize::from(transposed != Transposed::Right));
    array(cells, &[kept(x, row_axis, rows), kept(y, column_axis, columns)])
}

/// The matrix product. A vector counts as a row or a column, whichever fits, and two give their inner product.
///
/// ```r
/// matrix(1:4, nrow = 2) %*% c(1, 10)
/// #>      [,1]
/// #> [1,]   31
/// #> [2,]   42
/// ```
#[builtin("`%*%`(x, y)", primitive, group = "matrixOps")]
fn matrix_product(cx: &mut Context, x: Value, y: Value) -> Result<Value> {
    product(cx, &x, &y, Transposed::Neither)
}

/// The argument after the first, whatever its name, unless it is `NULL`.
fn second(cx: &mut Context, y: Option<Value>, extras: Dots) -> Result<Option<Value>> {
    let mut given = y.into_iter().chain(extras.values().cloned());
    let second = given.next().filter(|y| !y.is_null());
    if given.next().is_some() {
        cx.warn("more than 2 arguments passed to the default method")?;
    }
    Ok(second)
}

/// `t(x) %*% y`, without making the transpose. `y` is `x` unless it is given.
#[builtin("crossprod(x, y = NULL, ...)", primitive, group = "matrixOps")]
fn crossprod(cx: &mut Context, x: Value, y: Option<Value>, extras: Dots) -> Result<Value> {
    let y = second(cx, y, extras)?;
    product(cx, &x, y.as_ref().unwrap_or(&x), Transposed::Left)
}

/// `x %*% t(y)`, without making the transpose. `y` is `x` unless it is given.
#[builtin("tcrossprod(x, y = NULL, ...)", primitive, group = "matrixOps")]
fn tcrossprod(cx: &mut Context, x: Value, y: Option<Value>, extras: Dots) -> Result<Value> {
    let y = second(cx, y, extras)?;
    product(cx, &x, y.as_ref().unwrap_or(&x), Transposed::Right)
}

builtins![matrix_product, crossprod, tcrossprod];
