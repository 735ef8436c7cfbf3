//! The diagonal of a matrix, and symmetry about it.

use super::{Axis, array, is_bare_vector, product};
use crate::eval::no_method;
use crate::library::base::array::extent;
use crate::library::base::generic;
use crate::library::base::repeat::recycle;
use crate::library::base::sequence::ordinals;
use crate::library::prelude::*;
use crate::value::index::{self, Positions, gather};
use crate::value::{Convert, filled};

/// Writes `values`, recycled, along the diagonal of a matrix with this many rows.
fn write<T: Clone>(cells: &mut [T], rows: usize, values: &[T]) {
    let diagonal = cells.iter_mut().step_by(rows + 1).take(rows);
    diagonal.zip(values.iter().cycle()).for_each(|(cell, value)| *cell = value.clone());
}

fn diagonal_matrix<T: Convert>(cx: &mut Context, x: &Value, rows: usize, columns: usize) -> Result<Value> {
    let mut cells = filled(T::default(), product(&[rows, columns]))?;
    write(&mut cells, rows, &x.cast(cx)?);
    array(cells, &[Axis::plain(rows), Axis::plain(columns)])
}

/// An extent of any atomic type, as an integer.
fn whole(cx: &mut Context, extent: Value) -> Result<Value> {
    if extent.type_of().is_atomic() { extent.coerce_bare(Type::Integer, cx) } else { Ok(extent) }
}

/// The diagonal of a matrix; or the identity matrix of size `x`, if that is one number and the only argument; or else
/// a matrix with `x` along its diagonal.
///
/// ```r
/// diag(c(3, 4))
/// #>      [,1] [,2]
/// #> [1,]    3    0
/// #> [2,]    0    4
/// ```
#[builtin("diag(x = 1, nrow = length(x), ncol = nrow, names = TRUE)")]
fn diag(
    cx: &mut Context,
    x: Value,
    nrow: Option<Value>,
    ncol: Option<Value>,
    names: Option<Result<bool>>,
) -> Result<Value> {
    let has_extents = nrow.is_some() || ncol.is_some();
    let (nrow, ncol) = (nrow.map(|n| whole(cx, n)).transpose()?, ncol.map(|n| whole(cx, n)).transpose()?);
    let (x, rows) = match (x.dim(), extent(nrow, "nrow")?) {
        (Some([_, _]), _) if has_extents => bail!("'nrow' or 'ncol' cannot be specified when 'x' is a matrix"),
        (Some(&[rows, columns]), _) => {
            let len = rows.min(columns) as usize;
            let [across, down] = [0, 1].map(|axis| x.dimnames(axis).map(|labels| &labels[..len]));
            let diagonal = gather(&x, &Positions::stride(0, rows as isize + 1, len))?;
            let is_named = names.unwrap_or(Ok(true))? && across == down;
            return Ok(diagonal.with_names(across.filter(|_| is_named)));
        }
        (Some([_, _, ..]), _) => bail!("'x' is an array, but not one-dimensional."),
        (_, Some(rows)) => (x, rows),
        _ if x.len() == 1 && !has_extents && names.is_none() => {
            (1.0.into(), extent(Some(x.coerce_bare(Type::Integer, cx)?), "nrow")?.unwrap_or(1))
        }
        _ => (x.clone(), x.len()),
    };
    let columns = extent(ncol, "ncol")?.unwrap_or(rows);
    if x.is_empty() && rows.min(columns) > 0 {
        bail!("'x' must have positive length");
    }
    let ty = if (Type::Raw..=Type::Complex).contains(&x.type_of()) { x.type_of() } else { Type::Double };
    with_type!(ty, T => diagonal_matrix::<T>(cx, &x, rows, columns))
}

/// Replaces the diagonal of the matrix `x` by one value, or by one for each cell.
#[builtin("`diag<-`(x, value)")]
fn set_diag(cx: &mut Context, mut x: Value, value: Value) -> Result<Value> {
    let [rows, columns] = generic::dim(cx, &x)?[..] else { bail!("only matrix diagonals can be replaced") };
    let len = rows.min(columns).max(0) as usize;
    if value.len() != 1 && value.len() != len {
        bail!("replacement diagonal has wrong length");
    }
    if x.is_object() || !value.type_of().is_atomic() {
        let cells = recycle(&ordinals(0..len), 2 * len)?.with_dim(&[len, 2])?;
        return generic::assign(cx, &mut x, cells, value).map(|()| x);
    }
    with_type!(x.type_of().max(value.type_of()), T => write(x.elements_mut::<T>()?, rows as usize, &value.cast(cx)?));
    Ok(x)
}

/// The matrix with first column `x` and first row `r` that is constant along each diagonal.
#[builtin("toeplitz(x, r = NULL, symmetric = is.null(r))")]
fn toeplitz(cx: &mut Context, x: Value, r: Option<Value>, symmetric: Option<bool>) -> Result<Value> {
    let is_symmetric = symmetric.unwrap_or(r.is_none());
    let r = if is_symmetric { x.clone() } else { r.unwrap_or_default() };
    if !is_bare_vector(&x) || !is_bare_vector(&r) {
        bail!("'x' and 'r' must be vectors");
    }
    let (rows, columns) = (x.len(), r.len());
    if !is_symmetric && rows.min(columns) > 0 {
        let corners = [generic::select(cx, &x, 1)?, generic::select(cx, &r, 1)?];
        match cx.call_base("!=", corners)?.first::<Logical>()?.get() {
            Some(true) => cx.warn("x[1] != r[1]; using x[1] for diagonal")?,
            Some(false) => {}
            None => bail!("the first elements of 'x' and 'r' cannot be compared"),
        }
    }
    let mut places = allocate(product(&[rows, columns]))?;
    for j in 0..columns {
        places.extend((0..rows).map(|i| if i >= j { i - j } else { rows + j - i }));
    }
    let both = if columns > 1 { crate::library::base::combine::join(&[x, r], None, false, false)? } else { x };
    array(gather(&both, &Positions::listed(places))?, &[Axis::plain(rows), Axis::plain(columns)])
}

/// Whether `object` is symmetric. There is a method for matrices.
#[builtin("isSymmetric(object, ...)", generic)]
fn is_symmetric(object: Value, _: LazyDots) -> Result<bool> {
    Err(no_method("isSymmetric", &object.dispatch_class()))
}

/// Whether a matrix equals its transpose, names included, as `all.equal` judges with tolerance `tol` and `...`.
///
/// The first two and the last two rows must also each match within `tol1`. A complex transpose is conjugated unless
/// `trans` is `"T"`.
#[builtin("isSymmetric.matrix(object, tol = 100 * .Machine$double.eps, tol1 = 8 * tol, trans = \"C\", ...)")]
fn is_symmetric_matrix(
    cx: &mut Context,
    x: Value,
    tol: Option<Value>,
    tol1: Option<Value>,
    trans: Result<Str>,
    dots: LazyDots,
) -> Result<bool> {
    let Some((rows, _)) = x.matrix_dim().filter(|(rows, columns)| rows == columns) else { return Ok(false) };
    let conjugates = x.type_of() == Type::Complex && trans? == *"C";
    let tol = tol.unwrap_or_else(|| (100.0 * f64::EPSILON).into());
    let tol1 = tol1.map_or_else(|| cx.call_base("*", [8.0.into(), tol.clone()]), Ok)?;
    let are_close = |cx: &mut Context, own: Value, mut mirrored: Value, tolerance: Value| -> Result<bool> {
        if conjugates {
            mirrored.elements_mut::<Complex64>()?.iter_mut().for_each(|z| *z = z.conj());
        }
        let arguments =
            [own, mirrored].map(Argument::from).into_iter().chain([Argument::named("tolerance", tolerance)]);
        Ok(cx.call_base("all.equal", arguments.chain(dots.iter().cloned()))?.type_of() == Type::Logical)
    };
    for row in [1, 2, rows.saturating_sub(1), rows].into_iter().filter(|_| rows > 1 && !tol1.is_empty()) {
        let across = index::subset(&x, &[Value::count(row), Value::MISSING], true)?;
        let down = index::subset(&x, &[Value::MISSING, Value::count(row)], true)?;
        if !are_close(cx, across, down, tol1.clone())? {
            return Ok(false);
        }
    }
    let mirrored = cx.call_base("t", [x.clone()])?;
    are_close(cx, x, mirrored, tol)
}

builtins![diag, set_diag, toeplitz, is_symmetric, is_symmetric_matrix];
