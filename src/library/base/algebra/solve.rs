//! Square linear systems and determinants.

use super::norms::one_norm;
use super::{Defunct, as_blocks, columns_of, copy_of, identity, lu, solutions, solve_columns};
use crate::eval::no_method;
use crate::format::Conversion;
use crate::library::base::arrays::{Axis, array, as_matrix};
use crate::library::prelude::*;

/// Overwrites the right side `b` with the solution, unless `a` is singular or nearly so. The system stands for one of
/// type `ty`.
fn solve_real(cx: &mut Context, a: Vec<f64>, order: usize, b: &mut [f64], tol: f64, ty: Type) -> Result<()> {
    let (norm, lu) = (one_norm(&a, order), lu(a, order)?);
    if let Some(at) = lu.upper().first_zero() {
        let (routine, at) = if ty == Type::Complex { ("zgesv", at / 2 + 1) } else { ("dgesv", at + 1) };
        bail!("Lapack routine {routine}: system is exactly singular: U[{at},{at}] = 0");
    }
    if tol > 0.0
        && norm.is_finite()
        && let reciprocal = 1.0 / lu.inverse_norm(false) / norm
        && reciprocal < tol
    {
        let mut number = String::new();
        Conversion { letter: 'g', ..Conversion::default() }.write_double(&mut number, reciprocal);
        bail!("system is computationally singular: reciprocal condition number = {number}");
    }
    solve_columns(cx, b, order, |columns| lu.solve(columns))
}

/// The `x` for which `a %*% x` is `b`, or the inverse of `a`.
///
/// It is an error if the reciprocal of the condition number is below `tol`.
///
/// ```r
/// solve(matrix(c(2, 0, 1, 4), nrow = 2), c(4, 8))
/// #> [1] 1 2
/// ```
#[builtin("solve(a, b = identity, tol = .Machine$double.eps, LINPACK = FALSE, ...)", generic)]
fn solve(
    cx: &mut Context,
    a: Value,
    b: Option<Value>,
    tol: Option<Value>,
    _: Option<Defunct>,
    _: SpareDots,
) -> Result<Value> {
    let (a, order, columns) = as_matrix(cx, a)?;
    if !a.type_of().is_number() {
        bail!("'a' must be a numeric matrix");
    } else if order == 0 {
        bail!("'a' is 0-diml");
    } else if order != columns {
        bail!("'a' ({order} x {columns}) must be square");
    }
    let b = match b {
        Some(b) => b,
        None => array(identity(order, order)?, &[Axis::plain(order), Axis::of(&a, 0)])?,
    };
    let (tol, (rows, count)) = (tol.map_or(Ok(f64::EPSILON), |tol| tol.first_or_warn(cx))?, columns_of(&b));
    if count == 0 {
        bail!("no right-hand side in 'b'");
    } else if rows != order {
        bail!("'b' ({rows} x {count}) must be compatible with 'a' ({order} x {order})");
    }
    if a.type_of() == Type::Complex || b.type_of() == Type::Complex {
        let (cells, mut x) = (as_blocks(&a.cast(cx)?, order)?, copy_of::<Complex64>(cx, &b)?);
        solve_real(cx, cells, 2 * order, bytemuck::cast_slice_mut(&mut x), tol, Type::Complex)?;
        return solutions(x, Axis::of(&a, 1), &b);
    }
    let (cells, mut x) = (copy_of(cx, &a)?, copy_of(cx, &b)?);
    solve_real(cx, cells, order, &mut x, tol, Type::Double)?;
    solutions(x, Axis::of(&a, 1), &b)
}

/// The determinant's magnitude, or the logarithm of that, and its sign.
fn modulus_and_sign(cx: &mut Context, x: &Value, logarithm: bool) -> Result<(f64, i32)> {
    let order = match x.matrix_dim() {
        None => return Err(no_method("determinant", &x.dispatch_class())),
        Some((rows, columns)) if rows != columns => bail!("'x' must be a square matrix"),
        _ if x.type_of() == Type::Complex => bail!("'determinant' not currently defined for complex matrices"),
        Some((order, _)) => order,
    };
    let lu = lu(copy_of(cx, x)?, order)?;
    if lu.upper().first_zero().is_some() {
        return Ok((if logarithm { f64::NEG_INFINITY } else { 0.0 }, 1));
    }
    let magnitudes = lu.determinant_factors().map(f64::abs);
    let modulus = if logarithm { magnitudes.fold(0.0, |sum, x| sum + x.ln()) } else { magnitudes.product() };
    Ok((modulus, lu.determinant_factors().fold(1, |sign, x| if x < 0.0 { -sign } else { sign })))
}

/// The determinant of a square matrix, as its `modulus`, by default as a logarithm, and its `sign`.
#[builtin("determinant(x, logarithm = TRUE, ...)", generic)]
fn determinant(cx: &mut Context, x: Value, Leading(logarithm): Leading<bool>, _: SpareDots) -> Result<Value> {
    let (modulus, sign) = modulus_and_sign(cx, &x, logarithm)?;
    let modulus = Value::from(modulus).with_attribute("logarithm", logarithm)?;
    Value::record([("modulus", modulus), ("sign", sign.into())]).with_class(&["det"])
}

/// The determinant of a square matrix.
///
/// ```r
/// det(matrix(1:4, nrow = 2))
/// #> [1] -2
/// ```
#[builtin("det(x, ...)")]
fn det(cx: &mut Context, x: Value, _: SpareDots) -> Result<f64> {
    modulus_and_sign(cx, &x, true).map(|(modulus, sign)| f64::from(sign) * modulus.exp())
}

builtins![solve, determinant, det];
