//! Norms of matrices, and condition numbers.

use vecr_linalg::{Triangle, length};

use super::qr::{TOLERANCE, qr, qr_r};
use super::spectral::singular_values;
use super::{as_blocks, columns_of, copy_of, lu};
use crate::eval::FromArgument;
use crate::library::base::arrays::as_matrix;
use crate::library::base::sequence::ordinals;
use crate::library::base::types::has_na;
use crate::library::choice::choice;
use crate::library::prelude::*;
use crate::library::stats::sample::sum_pairs;
use crate::value::filled;
use crate::value::index::subset;

#[derive(Clone, Copy, PartialEq)]
enum Norm {
    One,
    Infinity,
    Frobenius,
    Largest,
    Spectral,
}

impl Norm {
    fn named(name: &Value) -> Result<Norm> {
        let name = name.first::<Str>()?;
        Ok(match name.to_ascii_uppercase().as_str() {
            "O" | "1" => Norm::One,
            "I" => Norm::Infinity,
            "F" | "E" => Norm::Frobenius,
            "M" => Norm::Largest,
            "2" => Norm::Spectral,
            _ => bail!("argument type[1]='{name}' must be one of 'M','1','O','I','F' or 'E'"),
        })
    }

    fn of(self, cx: &mut Context, x: Value) -> Result<f64> {
        if self == Norm::Spectral {
            return Ok(match x {
                _ if x.is_empty() => 0.0,
                _ if has_na(&x, false)? => NA_REAL,
                x => singular_values(cx, x)?[0],
            });
        }
        let Some((rows, _)) = x.matrix_dim().filter(|_| x.type_of().is_number()) else {
            bail!("'A' must be a numeric matrix")
        };
        let cells = match x.elements()? {
            Elements::Complex(cells) => cells.iter().map(|z| z.norm()).collect(),
            _ => x.cast::<f64>(cx)?,
        };
        Ok(match self {
            _ if has_na(&x, false)? => cells.iter().copied().find(|x| x.is_nan()).unwrap_or(NA_REAL),
            Norm::One => one_norm(&cells, rows),
            Norm::Infinity => infinity_norm(&cells, rows)?,
            Norm::Frobenius => length(&cells),
            _ => largest(cells.iter().map(|x| x.abs())),
        })
    }
}

/// A NaN wins.
fn largest(magnitudes: impl Iterator<Item = f64>) -> f64 {
    magnitudes.fold(0.0, |largest, x| if x > largest || x.is_nan() { x } else { largest })
}

pub(super) fn one_norm(cells: &[f64], rows: usize) -> f64 {
    largest(cells.chunks(rows.max(1)).map(|column| sum_pairs(column, column, &|x, _| x.abs())))
}

fn infinity_norm(cells: &[f64], rows: usize) -> Result<f64> {
    let mut sums = filled(0.0, rows)?;
    cells.chunks(rows.max(1)).for_each(|column| sums.iter_mut().zip(column).for_each(|(sum, x)| *sum += x.abs()));
    Ok(largest(sums.into_iter()))
}

/// The size of a matrix: its largest column sum (`"O"`) or row sum (`"I"`) of magnitudes, its Euclidean length
/// (`"F"`), its largest magnitude (`"M"`) or its largest singular value (`"2"`).
///
/// ```r
/// norm(cbind(3, 4), "F")
/// #> [1] 5
/// ```
#[builtin("norm(x, type = \"O\")")]
fn norm(cx: &mut Context, x: Value, kind: Value) -> Result<f64> {
    if kind.type_of() != Type::Character {
        bail!("'type' must be a character string");
    }
    Norm::named(&kind)?.of(cx, x)
}

/// The square triangular factor of `x`, or of its transpose if it is wide.
fn triangular_factor(cx: &mut Context, x: Value) -> Result<Value> {
    let decomposed = match x.inherits("qr") {
        true => x,
        false => {
            let (x, rows, columns) = as_matrix(cx, x)?;
            let tall = if rows < columns { cx.call_base("t", [x])? } else { x };
            qr(cx, tall, TOLERANCE.into(), Ok(false), SpareDots)?
        }
    };
    let r = qr_r(cx, decomposed, false)?;
    subset(&r, &[Value::MISSING, ordinals(0..columns_of(&r).0)], false)
}

/// Whether only one triangle of a square matrix counts, and which.
struct Part {
    triangular: Result<bool>,
    uplo: Result<Str>,
}

impl Part {
    /// Whether it is the upper triangle, if it is a triangle at all.
    fn triangle(self) -> Result<Option<bool>> {
        if !self.triangular? {
            return Ok(None);
        }
        match self.uplo?.as_str() {
            letter @ ("U" | "L") => Ok(Some(letter == "U")),
            _ => bail!("'uplo' must be \"U\" or \"L\""),
        }
    }
}

/// Of a square matrix, or of its upper or lower `triangle`.
fn reciprocal_condition(cx: &mut Context, mut x: Value, norm: Norm, triangle: Option<bool>) -> Result<f64> {
    let (order, is_transposed) = (columns_of(&x).0, norm == Norm::Infinity);
    let inverse_norm = match (x.type_of(), triangle) {
        _ if !matches!(norm, Norm::One | Norm::Infinity) => bail!("'norm' must be \"O\", \"1\" or \"I\""),
        _ if order == 0 => return Ok(f64::INFINITY),
        (Type::Complex, _) => {
            let cells = x.elements_mut::<Complex64>()?;
            for (at, column) in cells.chunks_mut(order).enumerate().filter(|_| triangle.is_some()) {
                if triangle == Some(true) { &mut column[at + 1..] } else { &mut column[..at] }.fill(Complex64::ZERO);
            }
            lu(as_blocks(cells, order)?, 2 * order)?.complex_inverse_norm(is_transposed)
        }
        (_, Some(is_upper)) => {
            let cells = x.cast(cx)?;
            let triangle = Triangle::new(&cells, order, order, is_upper);
            return Ok(if is_transposed { triangle.transposed() } else { triangle }.reciprocal_condition());
        }
        (_, None) => {
            x = x.coerce(Type::Double, cx)?;
            lu(copy_of(cx, &x)?, order)?.inverse_norm(is_transposed)
        }
    };
    match norm.of(cx, x)? {
        norm if !norm.is_finite() && triangle.is_none() => bail!("infinite or missing values in 'x'"),
        _ if inverse_norm == f64::INFINITY => Ok(0.0),
        norm => Ok(1.0 / inverse_norm / norm),
    }
}

/// An estimate of the reciprocal of the condition number, in the norm `"O"` or `"I"`. It is 0 for a singular matrix.
#[builtin("rcond(x, norm = \"O\", triangular = FALSE, uplo = \"U\", ...)")]
fn rcond(
    cx: &mut Context,
    x: Value,
    norm: Option<Value>,
    #[gathers(triangular, uplo)] part: Part,
    _: SpareDots,
) -> Result<f64> {
    let norm = if choice(norm, &["O", "I", "1"])? == "I" { Norm::Infinity } else { Norm::One };
    match x.matrix_dim() {
        Some((rows, columns)) if rows == columns => reciprocal_condition(cx, x, norm, part.triangle()?),
        Some(_) => triangular_factor(cx, x).and_then(|r| reciprocal_condition(cx, r, norm, None)),
        None => bail!("'x' must be a matrix"),
    }
}

/// The condition number: if `exact`, by default the ratio of the extreme singular values. Otherwise it is an
/// estimate, from the triangular factor of `z` or, with `method = "direct"`, by `rcond`, which
/// `triangular` and `uplo` are for. `z` may be a QR decomposition or a linear model.
#[builtin(
    "kappa(z, exact = FALSE, norm = NULL, method = c(\"qr\", \"direct\"), inv_z = solve(z), triangular = FALSE, uplo = \"U\", ...)",
    generic
)]
fn kappa(
    cx: &mut Context,
    z: Value,
    exact: Result<bool>,
    norm: Option<Value>,
    method: Option<Value>,
    inverse: Option<Value>,
    #[gathers(triangular, uplo)] part: Part,
    _: SpareDots,
) -> Result<f64> {
    let z = if z.inherits("lm") { cx.field(&z, &"qr".into())? } else { z };
    let z = if z.inherits("qr") { triangular_factor(cx, z)? } else { as_matrix(cx, z)?.0 };
    if z.is_empty() {
        return Ok(0.0);
    }
    let (exact, (rows, columns)) = (exact?, columns_of(&z));
    let is_direct = !exact && choice(method, &["qr", "direct"])? == "direct" && rows == columns;
    let triangle = if is_direct { part.triangle()? } else { Some(true) };
    let norm =
        match norm.map(|norm| Str::from_value(cx, norm.coerce(Type::Character, &mut Quietly)?, "norm")).transpose()? {
            None if exact => Norm::Spectral,
            None => Norm::One,
            Some(name) => match Norm::named(&name.clone().into()) {
                Ok(norm @ (Norm::One | Norm::Infinity)) => norm,
                norm if exact || triangle.is_none() || name.is_na() => norm?,
                _ => cx
                    .warn(&format!("norm '{name}' needs exact = TRUE, so the 1-norm is estimated"))
                    .map(|()| Norm::One)?,
            },
        };
    if exact && norm == Norm::Spectral {
        let values = singular_values(cx, z)?;
        return Ok(if values.contains(&0.0) { f64::INFINITY } else { values[0] / values[values.len() - 1] });
    } else if exact {
        let inverse = inverse.map_or_else(|| cx.call_base("solve", [z.clone()]), Ok)?;
        return Ok(norm.of(cx, z)? * norm.of(cx, inverse)?);
    }
    let square = if is_direct { z } else { triangular_factor(cx, z)? };
    if norm != Norm::One || triangle != Some(true) || square.type_of() == Type::Complex {
        return Ok(1.0 / reciprocal_condition(cx, square, norm, triangle)?);
    }
    let (cells, order) = (square.cast(cx)?, rows.min(columns));
    let triangle = Triangle::new(&cells, order, order, true);
    Ok(if triangle.first_zero().is_some() { f64::INFINITY } else { triangle.look_ahead_condition() })
}

builtins![norm, rcond, kappa];
