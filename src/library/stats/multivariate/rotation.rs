//! Rotating loadings until each variable depends on few factors.

use crate::library::base::algebra::identity;
use crate::library::prelude::*;
use crate::library::stats::models::least_squares::{LeastSquares, sum_of_squares};
use crate::library::stats::models::parameters::Quantity;
use crate::library::stats::models::{doubles, part};

builtins![varimax, promax];

fn rotated(cx: &mut Context, x: &Value, turn: &Value) -> Result<Value> {
    cx.call_base("%*%", [x.clone(), turn.clone()])?.with_attributes(x.attributes().shape())?.with_class(&["loadings"])
}

/// Kaiser's (1958) rotation, which makes the squared loadings of each factor vary most. `normalize` weighs all
/// variables alike.
#[builtin("varimax(x, normalize = TRUE, eps = 1e-05)")]
fn varimax(cx: &mut Context, x: Value, normalises: Result<bool>, tolerance: Result<Quantity>) -> Result<Value> {
    if cx.call_base("ncol", [x.clone()])?.first::<f64>()? < 2.0 {
        return Ok(x);
    }
    let Some((rows, count)) = x.matrix_dim() else { bail!("'x' must be a matrix") };
    let (normalises, Quantity(tolerance)) = (normalises?, tolerance?);
    if !tolerance.is_finite() {
        return Err(Error::invalid("eps"));
    }
    let mut cells = doubles(&x)?;
    for row in (0..rows).filter(|_| normalises) {
        let length = cells[row..].iter().step_by(rows).map(|it| it * it).sum::<f64>().sqrt();
        cells[row..].iter_mut().step_by(rows).for_each(|it| *it /= length);
    }
    let scaled = Value::from(cells).with_dim(&[rows, count])?;
    let (mut turn, mut before) = (Value::from(identity(count, count)?).with_dim(&[count; 2])?, 0.0);
    for _ in 0..1000 {
        let mut slopes = doubles(&rotated(cx, &scaled, &turn)?)?;
        for column in slopes.chunks_mut(rows.max(1)) {
            let mean_square = sum_of_squares(column) / rows as f64;
            column.iter_mut().for_each(|it| *it *= *it * *it - mean_square);
        }
        let target = cx.call_base("crossprod", [scaled.clone(), Value::from(slopes).with_dim(&[rows, count])?])?;
        let svd = cx.call_base("svd", [target])?;
        turn = cx.call_base("tcrossprod", [part(&svd, "u"), part(&svd, "v")])?;
        let criterion: f64 = doubles(&part(&svd, "d"))?.iter().sum();
        if criterion < std::mem::replace(&mut before, criterion) * (1.0 + tolerance) {
            break;
        }
    }
    Ok(Value::record([("loadings", rotated(cx, &x, &turn)?), ("rotmat", turn)]))
}

/// The oblique rotation of Hendrickson and White (1964), towards the varimax loadings raised to the power `m`.
#[builtin("promax(x, m = 4)")]
fn promax(cx: &mut Context, x: Value, power: Value) -> Result<Value> {
    let first = varimax(cx, x.clone(), Ok(true), Ok(Quantity(1e-5)))?;
    let Some((rows, count @ 2..)) = x.matrix_dim() else { return Ok(x) };
    let loadings = part(&first, "loadings");
    let (sizes, power) = (cx.call_base("abs", [loadings.clone()])?, cx.call_base("-", [power, 1.0.into()])?);
    let factors = cx.call_base("^", [sizes, power])?;
    let target = doubles(&cx.call_base("*", [loadings.clone(), factors])?)?;
    let mut second = LeastSquares::new(doubles(&loadings)?, rows, target)?.coefficients();
    let triangle = LeastSquares::new(second.clone(), count, Vec::new())?.triangle();
    if triangle.rank() < count || second.len() != count * count {
        bail!("the rotation is singular");
    }
    let inverse = triangle.unscaled_covariance()?;
    for (column, own) in second.chunks_mut(count).zip(inverse.iter().step_by(count + 1)) {
        column.iter_mut().for_each(|it| *it *= own.sqrt());
    }
    let turn = cx.call_base("%*%", [part(&first, "rotmat"), Value::from(second).with_dim(&[count; 2])?])?;
    Ok(Value::record([("loadings", rotated(cx, &x, &turn)?), ("rotmat", turn)]))
}
