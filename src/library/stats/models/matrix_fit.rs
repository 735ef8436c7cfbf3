//! Least squares on matrices, without a formula.

use super::least_squares::{LeastSquares, combination};
use super::linear::{Problem, check_method, disregard};
use super::missing_rows::incomplete_rows;
use super::{doubles, named, present_fields};
use crate::eval::FromArgument;
use crate::library::base::arrays::{Axis, as_matrix};
use crate::library::prelude::*;
use crate::value::{DIMNAMES, filled, index};

builtins![bare_fit, lm_fit, lm_wfit, lsfit];

/// No column is independent enough for a tolerance that is NA.
fn tolerance_of(cx: &mut Context, given: &Value) -> Result<f64> {
    let tolerance = if given.type_of().is_atomic() { given.first_or_warn(cx)? } else { NA_REAL };
    Ok(if tolerance.is_nan() { f64::INFINITY } else { tolerance })
}

/// The least-squares fit of `y` by the columns of the matrix `x`.
#[builtin("lm.fit(x, y, offset = NULL, method = 'qr', tol = 1e-07, singular.ok = TRUE, ...)")]
fn lm_fit(
    cx: &mut Context,
    x: Value,
    y: Value,
    offset: Option<Value>,
    method: Value,
    tolerance: f64,
    allows_aliasing: bool,
    extras: LazyDots,
) -> Result<Value> {
    check_method(cx, method)?;
    disregard(cx, &extras)?;
    Problem::of_matrix(&x, y, None, offset)?.solve(cx, tolerance, allows_aliasing).map(Value::record)
}

/// The least-squares fit of `y` by the columns of the matrix `x`, with the weights `w`.
#[builtin("lm.wfit(x, y, w, offset = NULL, method = 'qr', tol = 1e-07, singular.ok = TRUE, ...)")]
fn lm_wfit(
    cx: &mut Context,
    x: Value,
    y: Value,
    w: Value,
    offset: Option<Value>,
    method: Value,
    tolerance: f64,
    allows_aliasing: bool,
    extras: LazyDots,
) -> Result<Value> {
    check_method(cx, method)?;
    disregard(cx, &extras)?;
    Problem::of_matrix(&x, y, Some(w), offset)?.solve(cx, tolerance, allows_aliasing).map(Value::record)
}

/// The least-squares fit of `y` by the columns of the matrix `x`, with nothing derived from it. The coefficients are in
/// the order of `pivot`, and zero for the columns that depend on earlier ones.
///
/// ```r
/// .lm.fit(cbind(1, 1:4), c(3, 5, 6, 9))$coefficients
/// #> [1] 1.0 1.9
/// ```
#[builtin(".lm.fit(x, y, tol = 1e-07)")]
fn bare_fit(cx: &mut Context, x: Value, y: Value, given_tolerance: Value) -> Result<Value> {
    let tolerance = tolerance_of(cx, &given_tolerance)?;
    let Some((rows, width)) = x.matrix_dim() else { bail!("'x' is not a matrix") };
    if !y.len().is_multiple_of(rows) || y.is_empty() {
        bail!("dimensions of 'x' ({rows},{width}) and 'y' ({}) do not match", y.len());
    }
    let (solution, residuals) = LeastSquares::complete(cx, doubles(&x)?, rows, doubles(&y)?, tolerance)?;
    let (all, LeastSquares { cells, qr, effects, .. }) = (solution.coefficients(), solution);
    let in_order = all
        .chunks(width.max(1))
        .flat_map(|own| qr.pivots.iter().map(|&at| if own[at].is_nan() { 0.0 } else { own[at] }));
    let (coefficients, responses) = (Value::from_iter(in_order), y.len() / rows);
    let like = |model: &Value, cells: Vec<f64>| Value::from(cells).with_attributes(model.attributes().into_owned());
    Ok(Value::record([
        ("qr", like(&x, cells)?),
        ("coefficients", if responses > 1 { coefficients.with_dim(&[width, responses])? } else { coefficients }),
        ("residuals", like(&y, residuals)?),
        ("effects", like(&y, effects)?),
        ("rank", Value::count(qr.rank)),
        ("pivot", qr.pivots.iter().map(|&at| at as i32 + 1).collect()),
        ("qraux", qr.heads.into()),
        ("tol", given_tolerance),
        ("pivoted", (!qr.pivots.is_sorted()).into()),
    ]))
}

/// The labels of a matrix's columns, or else `stem`, numbered if there are several.
fn titles(matrix: &Value, stem: &str) -> Vec<Str> {
    let width = Axis::of(matrix, 1).extent;
    let numbered =
        || (1..=width).map(|at| if width == 1 { stem.into() } else { format!("{stem}{at}").into() }).collect();
    matrix.dimnames(1).map_or_else(numbered, <[Str]>::to_vec)
}

/// The rows at `ordinals`, as doubles.
fn rows_at(cx: &mut Context, matrix: &Value, ordinals: &[i32]) -> Result<Value> {
    index::subset(matrix, &[ordinals.to_vec().into(), Value::MISSING], false)?.coerce(Type::Double, cx)
}

/// The least-squares fit of `y` by a vector or the columns of a matrix, after an intercept. Rows with missing values
/// are left out, and a column that depends on earlier ones gets zero for its coefficient.
#[builtin("lsfit(x, y, wt = NULL, intercept = TRUE, tolerance = 1e-07, yname = NULL)")]
fn lsfit(
    cx: &mut Context,
    x: Value,
    y: Value,
    weights: Option<Value>,
    intercept: Value,
    given_tolerance: Value,
    response_names: Option<Value>,
) -> Result<Value> {
    let ((x, rows, _), (y, height, responses)) = (as_matrix(cx, x)?, as_matrix(cx, y)?);
    let tolerance = tolerance_of(cx, &given_tolerance)?;
    let has_intercept = bool::from_value(cx, intercept.clone(), "intercept")?;
    if height != rows || weights.as_ref().is_some_and(|weights| weights.len() != rows) {
        bail!("'x', 'y' and 'wt' must have the same number of cases");
    }
    let dropped = incomplete_rows(&Vec::from_iter([x.clone(), y.clone()].into_iter().chain(weights.clone())), rows)?;
    if let count @ 1.. = dropped.len() {
        cx.warn(&format!("{count} missing value{} deleted", if count == 1 { "" } else { "s" }))?;
    }
    let kept = Vec::from_iter((1..=rows as i32).filter(|ordinal| dropped.binary_search(ordinal).is_err()));
    let names = [Vec::from_iter(has_intercept.then(|| Str::new("Intercept"))), titles(&x, "X")].concat();
    let (x, y, used) = (rows_at(cx, &x, &kept)?, rows_at(cx, &y, &kept)?, kept.len());
    let all_weights = weights.as_ref().map_or_else(|| filled(1.0, rows), doubles)?;
    let roots = Vec::from_iter(kept.iter().map(|&ordinal| all_weights[ordinal as usize - 1].sqrt()));
    if used < names.len() {
        bail!("only {used} cases, but {} variables", names.len());
    } else if roots.iter().any(|root| root.is_nan()) {
        bail!("negative weights not allowed");
    }

    let (cells, targets) = ([vec![1.0; used * usize::from(has_intercept)], doubles(&x)?].concat(), doubles(&y)?);
    let scaled = |cells: &[f64]| cells.iter().zip(roots.iter().cycle()).map(|(cell, root)| cell * root).collect();
    let solution = LeastSquares::with_tolerance(scaled(&cells), used, scaled(&targets), tolerance)?;
    let is_collinear = solution.qr.rank < names.len();
    if is_collinear {
        cx.warn("'X' matrix was collinear")?;
    }
    let coefficients = Vec::from_iter(solution.coefficients().into_iter().map(|x| if x.is_nan() { 0.0 } else { x }));
    let explained = coefficients.chunks(names.len().max(1)).flat_map(|own| combination(&cells, used, own));
    let mut residuals = filled(NA_REAL, rows * responses)?;
    for (at, (left, explained)) in solution.residuals().into_iter().zip(explained).enumerate() {
        let (root, place) = (roots[at % used], at / used * rows + kept[at % used] as usize - 1);
        residuals[place] = if root > 0.0 { left / root } else { targets[at] - explained };
    }

    let is_matrix = responses > 1 || response_names.is_some();
    let response_names = response_names.map_or_else(|| Ok(titles(&y, "Y").into()), |given| given.labels())?;
    if ![0, responses].contains(&response_names.len()) {
        bail!("'yname' must have a name for each response");
    }
    let shaped = |cells: Vec<f64>, extent: usize, labels: &Value| match is_matrix {
        true => Value::from(cells)
            .with_dim(&[extent, responses])?
            .with_attribute(DIMNAMES, Value::list(vec![labels.clone(), response_names.clone()])),
        false => named(cells, labels),
    };
    let labels = [if is_collinear { Value::NULL } else { Axis::of(&x, 0).labels }, names.into()];
    let (mut qr, effects) = solution.into_parts(&labels, tolerance, ["qr", "qraux", "rank", "pivot", "tol"])?;
    qr.elements_mut::<Value>()?[4] = given_tolerance;
    let rows_used = Axis::of(&y, 0).labels;
    let effects = Value::record([(
        "qt",
        if responses > 1 { shaped(effects, used, &rows_used)? } else { named(effects, &rows_used)? },
    )]);
    let weights = weights.map(|_| {
        let is_kept = |ordinal: i32| dropped.binary_search(&ordinal).is_err();
        Value::from_iter(
            all_weights.iter().zip(1..).map(|(&weight, ordinal)| if is_kept(ordinal) { weight } else { NA_REAL }),
        )
    });
    Ok(present_fields([
        ("coefficients", shaped(coefficients, labels[1].len(), &labels[1])?),
        ("residuals", shaped(residuals, rows, &Value::NULL)?),
        ("wt", weights.into()),
        ("intercept", intercept),
        ("qr", cx.call_base("c", [effects, qr])?.with_class(&["qr"])?),
    ]))
}
