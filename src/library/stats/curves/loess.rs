//! Local regression on one predictor. As in Cleveland and Grosse (1991), polynomials are fitted only at the corners
//! of cells that hold few points each, and cubics join their heights and slopes.

use crate::library::prelude::*;
use crate::library::stats::hypothesis::samples::Source;
use crate::library::stats::results::{field, matched_call};
use crate::library::stats::sample::numbers;

builtins![loess, predict, print];

/// The share of a neighbourhood that a cell may hold.
const CELL: f64 = 0.2;

/// The corners of the cells, in order. Each cut is as near the median of its sorted points as ties allow.
fn corners(points: &[(f64, f64)], most: usize) -> Vec<f64> {
    let (low, high) = (points[0].0, points[points.len() - 1].0);
    let margin = 0.005 * (high - low).max(1e-10 * low.abs().max(high.abs()) + 1e-30);
    let whole = [low - margin, high + margin];
    let (mut corners, mut cells) = (whole.to_vec(), vec![(points, whole)]);
    while let Some((cell, sides)) = cells.pop() {
        if cell.len() <= most.max(1) {
            continue;
        }
        let middle = cell.len().div_ceil(2);
        let mut nearest = (0..middle).flat_map(|offset| [middle + offset, middle - offset]);
        let at = nearest.find(|&at| at == cell.len() || cell[at - 1].0 < cell[at].0);
        let at = at.filter(|&at| at < cell.len()).unwrap_or(middle);
        let cut = cell[at - 1].0;
        if !sides.contains(&cut) {
            corners.push(cut);
            cells.extend([(&cell[..at], [sides[0], cut]), (&cell[at..], [cut, sides[1]])]);
        }
    }
    corners.sort_by(f64::total_cmp);
    corners
}

/// The height and slope at `centre` of the polynomial that fits the nearest `span` of the points, by tricube weights.
fn local_fit(points: &[(f64, f64)], centre: f64, span: f64, degree: usize) -> Result<[f64; 2]> {
    let mut distances = Vec::from_iter(points.iter().map(|point| (point.0 - centre).abs()));
    let neighbours = ((points.len() as f64 * span + 1e-5) as usize).clamp(1, points.len());
    let radius = *distances.select_nth_unstable_by(neighbours - 1, f64::total_cmp).1 * span.max(1.0).sqrt();
    // The normal equations, in units of the radius, with their right side last.
    let mut equations = [[0.0; 4]; 3];
    for (u, y) in points.iter().map(|&(x, y)| ((x - centre) / radius, y)).filter(|(u, _)| u.abs() < 1.0) {
        let (weight, terms) = ((1.0 - u.abs().powi(3)).powi(3), [1.0, u, u * u, y]);
        for (equation, term) in equations.iter_mut().zip(terms) {
            *equation = std::array::from_fn(|at| equation[at] + weight * term * terms[at]);
        }
    }
    let negligible = 1e-13 * equations[0][0];
    for at in 0..=degree {
        if equations[at][at] <= negligible {
            bail!("span too small: a neighbourhood has too few distinct values");
        }
        let pivot = equations[at].map(|it| it / equations[at][at]);
        equations =
            equations.map(|equation| std::array::from_fn(|column| equation[column] - equation[at] * pivot[column]));
        equations[at] = pivot;
    }
    Ok([equations[0][3], if degree > 0 { equations[1][3] / radius } else { 0.0 }])
}

/// The curve at `x`, from two or more corners and the height and slope at each.
fn blend(corners: &[f64], fits: &[[f64; 2]], x: f64) -> f64 {
    let at = corners.partition_point(|&corner| corner < x).clamp(1, corners.len() - 1);
    let (width, [left, right]) = (corners[at] - corners[at - 1], [fits[at - 1], fits[at]]);
    let (u, v) = ((x - corners[at - 1]) / width, (corners[at] - x) / width);
    v * v * (left[0] * (1.0 + 2.0 * u) + left[1] * u * width)
        + u * u * (right[0] * (1.0 + 2.0 * v) - right[1] * v * width)
}

/// Smooths a response against one predictor, by polynomials of `degree` 0 to 2 fitted to the nearest `span` of the
/// data. Use the result with `predict`, `fitted` and `residuals`.
///
/// ```r
/// predict(loess(dist ~ speed, cars), 15)
/// #> [1] 41.20523
/// ```
#[builtin("loess(formula, data, weights, subset, na.action, span = 0.75, degree = 2L, family = 'gaussian')")]
fn loess(
    cx: &mut Context,
    formula: Value,
    data: Option<Value>,
    _weights: Unsupported,
    subset: Option<Lazy>,
    na_action: Option<Value>,
    span: f64,
    degree: usize,
    _family: Unsupported,
) -> Result<Value> {
    let call = matched_call(cx, "loess", &BUILTIN_LOESS[0]);
    let frame = Source { data, subset, na_action }.model_frame(cx, &formula)?;
    let ([y, x], 3) = (frame.as_list().unwrap_or_default(), formula.len()) else {
        return Err(Error::unsupported("loess() without exactly one response and one predictor"));
    };
    let (xs, ys) = (numbers(cx, x)?, numbers(cx, y)?);
    if degree > 2 {
        bail!("'degree' must be 0, 1 or 2");
    } else if xs.is_empty() || xs.len() != ys.len() || !xs.iter().chain(ys.iter()).all(|it| it.is_finite()) {
        bail!("the response and the predictor must be vectors of finite numbers");
    } else if span.is_nan() || span <= 0.0 {
        return Err(Error::invalid("span"));
    }
    let mut points = Vec::from_iter(xs.iter().copied().zip(ys.iter().copied()));
    points.sort_by(|a, b| a.0.total_cmp(&b.0));
    let corners = corners(&points, (xs.len() as f64 * span * CELL) as usize);
    let fits = corners.iter().map(|&corner| {
        cx.poll()?;
        local_fit(&points, corner, span, degree)
    });
    let fits = fits.collect::<Result<Vec<_>>>()?;
    let fitted = Vec::from_iter(xs.iter().map(|&x| blend(&corners, &fits, x)));
    let residuals: Value = ys.iter().zip(&fitted).map(|(y, fit)| y - fit).collect();
    let rows = cx.call_base("row.names", [frame.clone()])?.as_strings().map(<[Str]>::to_vec);
    let labels = Value::list(vec![rows.clone().into(), frame.names().map(|names| names[1..].to_vec()).into()]);
    let fields = [
        ("n", Value::count(xs.len())),
        ("fitted", fitted.into()),
        ("residuals", residuals.with_names(rows.clone())),
        ("pars", Value::record([("span", Value::from(span)), ("degree", Value::count(degree))])),
        ("kd", Value::record([("corners", Value::from(corners)), ("fits", fits.concat().into())])),
        ("call", call),
        ("terms", frame.attribute("terms").into()),
        ("x", Value::from(xs.to_vec()).with_dim(&[xs.len(), 1])?.with_attribute("dimnames", labels)?),
        ("y", Value::from(ys.to_vec()).with_names(rows)),
    ];
    let dropped = frame.attribute("na.action").map(|rows| ("na.action", rows));
    Value::record(fields.into_iter().chain(dropped)).with_class(&["loess"])
}

/// The curve at `newdata`, a data frame or a vector. It is `NA` outside the range that was fitted.
#[builtin("predict.loess(object, newdata = NULL, se = FALSE, ...)")]
fn predict(cx: &mut Context, object: Value, data: Option<Value>, _se: Unsupported, _: SpareDots) -> Result<Value> {
    let Some(mut data) = data else { return cx.call_base("fitted", [object]) };
    let mut names = data.names().map(<[Str]>::to_vec);
    if data.inherits("data.frame") {
        let terms = cx.call_base("delete.response", [field(&object, "terms")?])?;
        let frame =
            cx.call_base("model.frame", [terms.into(), data.into(), Argument::named("na.action", "na.pass")])?;
        data = frame.element(0)?;
        names = cx.call_base("row.names", [frame])?.as_strings().map(<[Str]>::to_vec);
    }
    let cells = field(&object, "kd")?;
    let (corners, fits, seen) = (field(&cells, "corners")?, field(&cells, "fits")?, field(&object, "x")?);
    let (corners, fits, seen) = (numbers(cx, &corners)?, numbers(cx, &fits)?, numbers(cx, &seen)?);
    if corners.len() < 2 || fits.len() != 2 * corners.len() {
        return Err(Error::invalid("object"));
    }
    let range = seen.iter().copied().fold(NA_REAL, f64::min)..=seen.iter().copied().fold(NA_REAL, f64::max);
    let height = |x: &f64| if range.contains(x) { blend(&corners, fits.as_chunks().0, *x) } else { NA_REAL };
    Ok(numbers(cx, &data)?.iter().map(height).collect::<Value>().with_names(names))
}

/// Refused, since it would show GNU R's approximate degrees of freedom, which vecr does not compute.
#[builtin("print.loess(x, ...)", alias = "summary.loess")]
fn print(_x: Value, _: LazyDots) -> Result<Value> {
    Err(Error::unsupported("printing or summarising a loess() fit"))
}
