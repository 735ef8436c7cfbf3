//! Canonical correlations, by the QR and singular value decompositions (Björck and Golub, 1973).

use crate::library::base::arrays::as_matrix;
use crate::library::base::sequence::ordinals;
use crate::library::prelude::*;
use crate::library::stats::models::part;
use crate::value::index::subset;

builtins![cancor];

/// An orthonormal basis of the centred columns, the triangle that leads back to them, and their centres.
fn factored(cx: &mut Context, x: Value, centre: Value) -> Result<[Value; 3]> {
    let (x, _, columns) = as_matrix(cx, x)?;
    let centre = match centre.type_of() {
        Type::Logical => centre,
        Type::Integer | Type::Double => cx.call_base("rep_len", [centre, Value::count(columns)])?,
        _ => bail!("a centre must be TRUE, FALSE or numbers"),
    };
    let centred = cx.call_base("scale", [x, centre, false.into()])?;
    let (centre, qr) =
        (centred.attribute("scaled:center").unwrap_or(vec![0.0; columns].into()), cx.call_base("qr", [centred])?);
    let kept = match part(&qr, "rank").first::<i32>()? {
        0 => bail!("a matrix has rank 0"),
        rank => ordinals(0..rank as usize),
    };
    let basis = subset(&cx.call_base("qr.Q", [qr.clone()])?, &[Value::MISSING, kept.clone()], false)?;
    Ok([basis, subset(&cx.call_base("qr.R", [qr])?, &[kept.clone(), kept], false)?, centre])
}

/// The correlations of the combinations of the columns of `x` and of `y` that agree best, and their coefficients.
#[builtin("cancor(x, y, xcenter = TRUE, ycenter = TRUE)")]
fn cancor(cx: &mut Context, x: Value, y: Value, x_centre: Value, y_centre: Value) -> Result<Value> {
    let ([x_basis, x_triangle, x_centre], [y_basis, y_triangle, y_centre]) =
        (factored(cx, x, x_centre)?, factored(cx, y, y_centre)?);
    let (cosines, [left, right]) = (
        cx.call_base("crossprod", [x_basis, y_basis])?,
        [&x_triangle, &y_triangle].map(|own| Value::count(own.len().isqrt())),
    );
    let svd = cx.call_base("svd", [cosines, left, right])?;
    let mut coefficients = |triangle: Value, side: &str| {
        let names = Value::from(triangle.dimnames(1).map(<[Str]>::to_vec));
        let solved = cx.call_base("backsolve", [triangle, part(&svd, side)])?;
        cx.call_base("rownames<-", [solved, names])
    };
    let (x, y) = (coefficients(x_triangle, "u")?, coefficients(y_triangle, "v")?);
    Ok(Value::record([
        ("cor", part(&svd, "d")),
        ("xcoef", x),
        ("ycoef", y),
        ("xcenter", x_centre),
        ("ycenter", y_centre),
    ]))
}
