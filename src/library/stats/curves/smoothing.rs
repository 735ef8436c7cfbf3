//! Smoothing splines: cubic B-splines on (0, 1), fitted by least squares with a penalty on their curvature.

use crate::library::prelude::*;
use crate::library::stats::models::doubles;
use crate::library::stats::quantile::{LINEAR, interquartile};
use crate::library::stats::results::{field, formatted, matched_call};
use crate::library::stats::sample::{grid, mean, numbers};
use crate::library::stats::solve::brent::minimum;

builtins![smooth_spline, predict, fitted, residuals, print];

/// A symmetric matrix, as each diagonal cell with the three to its right.
type Band = Vec<[f64; 4]>;

fn basis(knots: &[f64], x: f64, order: usize) -> (usize, [f64; 4]) {
    super::splines::nonzero(knots, 3, x, order)
}

fn combine((first, values): (usize, [f64; 4]), coefficients: &[f64]) -> f64 {
    values.iter().zip(&coefficients[first..]).map(|(value, coefficient)| value * coefficient).sum()
}

fn upper_cells() -> impl Iterator<Item = (usize, usize)> {
    (0..4).flat_map(|i| (i..4).map(move |j| (i, j)))
}

/// The integrals of the products of the B-splines' second derivatives.
fn penalty(knots: &[f64]) -> Band {
    let mut band = vec![[0.0; 4]; knots.len() - 4];
    for ends in knots[3..knots.len() - 3].windows(2) {
        let ((first, bends), width) = (basis(knots, ends[0], 2), ends[1] - ends[0]);
        let rises = basis(knots, ends[0], 3).1.map(|slope| slope * width);
        for (i, j) in upper_cells() {
            // GNU R's answers need 0.333 for the third.
            let crossed = 0.5 * (bends[i] * rises[j] + bends[j] * rises[i]);
            band[first + i][j - i] += width * (bends[i] * bends[j] + crossed + 0.333 * rises[i] * rises[j]);
        }
    }
    band
}

/// The solution of banded equations, and the band of their inverse (Hutchinson and de Hoog, 1985).
fn solve(mut band: Band, mut sides: Vec<f64>) -> (Vec<f64>, Band) {
    let len = band.len();
    let reach = |at: usize| 1..(len - at).min(4);
    for at in 0..len {
        let row = band[at];
        for i in reach(at) {
            (i..4).for_each(|j| band[at + i][j - i] -= row[i] * row[j] / row[0]);
            sides[at + i] -= row[i] * sides[at] / row[0];
        }
    }
    for at in (0..len).rev() {
        let row = band[at];
        sides[at] = (sides[at] - reach(at).map(|i| row[i] * sides[at + i]).sum::<f64>()) / row[0];
        for j in (0..reach(at).end).rev() {
            let later = reach(at).map(|i| row[i] * band[at + i.min(j)][i.abs_diff(j)]).sum::<f64>();
            band[at][j] = (f64::from(j == 0) - later) / row[0];
        }
    }
    (sides, band)
}

/// The usual number of knots, which grows ever more slowly with the number of distinct points.
fn knot_count(points: usize) -> usize {
    let (n, anchors) = (points as f64, [(50.0, 50.0_f64), (200.0, 100.0), (800.0, 140.0), (3200.0, 200.0)]);
    match anchors.iter().position(|anchor| n < anchor.0) {
        Some(0) => points,
        Some(at) => {
            let ((from, few), (to, many)) = (anchors[at - 1], anchors[at]);
            2.0_f64.powf(few.log2() + (many.log2() - few.log2()) * (n - from) / (to - from)) as usize
        }
        None => (200.0 + (n - 3200.0).powf(0.2)) as usize,
    }
}

/// Fits a smooth curve. Its stiffness is `lambda`, or `spar` on a scale of about 0 to 1, or whatever gives `df`
/// degrees of freedom. Without any of these, cross-validation chooses: the generalised kind, or with `cv` that
/// which leaves out one point at a time.
///
/// ```r
/// round(predict(smooth.spline(cars$speed, cars$dist, df = 4), 10)$y, 1)
/// #> [1] 22.1
/// ```
#[builtin(
    "smooth.spline(x, y = NULL, w = NULL, df, spar = NULL, lambda = NULL, cv = FALSE, all.knots = FALSE, nknots = NULL)"
)]
fn smooth_spline(
    cx: &mut Context,
    x: Value,
    y: Option<Value>,
    given_weights: Option<Value>,
    wanted_df: Option<f64>,
    spar: Option<f64>,
    lambda: Option<f64>,
    leaves_out: bool,
    has_all_knots: bool,
    knots: Option<usize>,
) -> Result<Value> {
    let call = matched_call(cx, "smooth.spline", &BUILTIN_SMOOTH_SPLINE[0]);
    let data = cx.call_base("xy.coords", [x, y.into()])?;
    let (x, y) = (field(&data, "x")?, field(&data, "y")?);
    let (xs, ys) = (numbers(cx, &x)?, numbers(cx, &y)?);
    if !xs.iter().chain(ys.iter()).all(|it| it.is_finite()) {
        bail!("missing or infinite values in inputs are not allowed");
    }
    let (centre, grain) = (mean(&xs), 1e-6 * interquartile(&xs, LINEAR)?);
    let mut masses = given_weights.as_ref().map_or(Ok(vec![1.0; xs.len()]), doubles)?;
    let count = masses.iter().filter(|&&mass| mass > 0.0).count() as f64;
    let usual = masses.iter().sum::<f64>() / count;
    if masses.len() != xs.len() || !usual.is_normal() || masses.iter().any(|&mass| mass < 0.0) {
        bail!("'w' must have a weight for each point: none negative, and some positive");
    }
    masses.iter_mut().for_each(|mass| *mass /= usual);
    let mut points = Vec::from_iter((0..xs.len()).map(|at| (xs[at], ys[at], masses[at])));
    points.sort_by(|a, b| a.0.total_cmp(&b.0));
    let ties =
        Vec::from_iter(points.chunk_by(|a, b| ((a.0 - centre) / grain).round() == ((b.0 - centre) / grain).round()));
    let (mut places, mut weights, mut means, mut scatter) = (Vec::new(), Vec::new(), Vec::new(), 0.0);
    for tied in &ties {
        let weight: f64 = tied.iter().map(|point| point.2).sum();
        let middle = if weight > 0.0 { tied.iter().map(|point| point.1 * point.2).sum::<f64>() / weight } else { 0.0 };
        scatter += tied.iter().map(|point| point.2 * (point.1 - middle).powi(2)).sum::<f64>();
        places.push(tied[0].0);
        weights.push(weight);
        means.push(middle);
    }
    if leaves_out && places.len() < xs.len() {
        cx.warn("cross-validation with non-unique 'x' values seems doubtful")?;
    }
    let knots = if has_all_knots { places.len() } else { knots.unwrap_or(knot_count(places.len())) };
    if places.len() < 4 || !grain.is_normal() {
        bail!("need at least four unique 'x' values, and quartiles that differ");
    } else if !(2..=places.len()).contains(&knots) {
        return Err(Error::invalid("nknots"));
    } else if lambda.is_some_and(|lambda| lambda < 0.0) {
        return Err(Error::invalid("lambda"));
    } else if wanted_df.is_some_and(|df| !(df > 1.0 && df <= places.len() as f64)) {
        bail!("'df' must be above 1 and at most the number of unique 'x' values");
    }
    let (low, range) = (places[0], places[places.len() - 1] - places[0]);
    let inner = grid(1.0, places.len() as f64, knots)?;
    let inner = inner.iter().map(|&ordinal| (places[ordinal as usize - 1] - low) / range);
    let knots = Vec::from_iter([0.0; 3].into_iter().chain(inner).chain([1.0; 3]));
    let (rows, bends) = (Vec::from_iter(places.iter().map(|x| basis(&knots, (x - low) / range, 0))), penalty(&knots));
    let (mut products, mut sides) = (vec![[0.0; 4]; bends.len()], vec![0.0; bends.len()]);
    for ((&(first, values), weight), y) in rows.iter().zip(&weights).zip(&means) {
        upper_cells().for_each(|(i, j)| products[first + i][j - i] += weight * values[i] * values[j]);
        (0..4).for_each(|i| sides[first + i] += weight * values[i] * y);
    }
    let trace = |band: &Band| band[2..band.len() - 3].iter().map(|row| row[0]).sum::<f64>();
    let stiffness = |spar: f64| trace(&products) / trace(&bends) * 256.0_f64.powf(3.0 * spar - 1.0);
    let fit = |lambda: f64| {
        let band = products.iter().zip(&bends).map(|(a, b)| std::array::from_fn(|at| a[at] + lambda * b[at]));
        let (coefficients, inverse) = solve(band.collect(), sides.clone());
        let leverage = |(&(first, values), weight): (&(usize, [f64; 4]), &f64)| {
            let terms = upper_cells()
                .map(|(i, j)| values[i] * values[j] * inverse[first + i][j - i] * if i == j { 1.0 } else { 2.0 });
            weight * terms.sum::<f64>()
        };
        let leverages = Vec::from_iter(rows.iter().zip(&weights).map(leverage));
        let df: f64 = leverages.iter().sum();
        let heights = Vec::from_iter(rows.iter().map(|&row| combine(row, &coefficients)));
        let squares = heights.iter().zip(&means).zip(&weights).map(|((a, b), w)| w * (a - b).powi(2)).sum::<f64>();
        let left_out = |at: usize| weights[at] * ((heights[at] - means[at]) / (1.0 - leverages[at])).powi(2);
        let error = match leaves_out {
            true => ((0..places.len()).map(left_out).sum::<f64>() + scatter) / places.len() as f64,
            false => (squares + scatter) / count / (1.0 - df / count).powi(2),
        };
        ([coefficients, heights, leverages], [df, squares, error])
    };
    // As in GNU R, the fit is that of the search's last trial, and `spar` that of its best.
    let (mut last, mut steps, mut spar) = (lambda.or(spar.map(stiffness)), 0, spar);
    if last.is_none() {
        let loss = |spar: f64| {
            cx.poll()?;
            (last, steps) = (Some(stiffness(spar)), steps + 1);
            let [df, _, error] = fit(stiffness(spar)).1;
            Ok(wanted_df.map_or(error, |wanted| 3.0 + (wanted - df).powi(2)))
        };
        spar = Some(minimum([-1.5, 1.5], 1e-4, loss)?);
    }
    let ([coefficients, heights, leverages], [df, squares, mut error]) = fit(last.unwrap_or(NA_REAL));
    if leaves_out {
        let each = ties
            .iter()
            .enumerate()
            .flat_map(|(at, tied)| tied.iter().filter(|point| point.2 > 0.0).map(move |point| (at, point)));
        error = each
            .map(|(at, &(_, y, mass))| mass * ((y - heights[at]) / (1.0 - leverages[at] * mass / weights[at])).powi(2))
            .sum::<f64>()
            / count;
    }
    if !(df > 0.0 && squares.is_finite()) {
        bail!("smoothing parameter value too small or too large");
    }
    let curve =
        [("knot", Value::from(knots)), ("min", low.into()), ("range", range.into()), ("coef", coefficients.into())];
    Value::record([
        ("x", Value::from(places)),
        ("y", heights.into()),
        ("w", weights.into()),
        ("yin", means.into()),
        ("data", Value::record([("x", x.clone()), ("y", y.clone())])),
        ("no.weights", given_weights.is_none().into()),
        ("lev", leverages.into()),
        ("cv", leaves_out.into()),
        ("cv.crit", error.into()),
        ("pen.crit", squares.into()),
        ("df", df.into()),
        ("spar", spar.unwrap_or(NA_REAL).into()),
        ("lambda", last.unwrap_or(NA_REAL).into()),
        ("iparms", Value::count(steps).with_names(Some([Str::new("niter")]))),
        ("fit", Value::record(curve)),
        ("call", call),
    ])
    .with_class(&["smooth.spline"])
}

/// A derivative of the curve, which goes on straight beyond its ends.
fn curve_at(cx: &mut Context, object: &Value, x: &Value, order: usize) -> Result<Value> {
    let curve = field(object, "fit")?;
    let (low, range) = (field(&curve, "min")?.first::<f64>()?, field(&curve, "range")?.first::<f64>()?);
    let (knots, coefficients) = (field(&curve, "knot")?, field(&curve, "coef")?);
    let (knots, coefficients) = (numbers(cx, &knots)?, numbers(cx, &coefficients)?);
    if coefficients.len() < 4 || knots.len() != coefficients.len() + 4 {
        return Err(Error::invalid("object"));
    }
    let height = |x: &f64| {
        let place = (x - low) / range;
        let inside = |order| combine(basis(&knots, place.clamp(0.0, 1.0), order), &coefficients);
        match (order, place - place.clamp(0.0, 1.0)) {
            (0, beyond) => inside(0) + beyond * inside(1),
            (1, _) | (2 | 3, 0.0) => inside(order) / range.powi(order as i32),
            _ => 0.0,
        }
    };
    Ok(numbers(cx, x)?.iter().map(height).collect())
}

/// The points of a smoothing spline, or of its derivative `deriv`, at `x`.
#[builtin("predict.smooth.spline(object, x, deriv = 0L, ...)")]
fn predict(cx: &mut Context, object: Value, x: Option<Value>, order: usize, _: SpareDots) -> Result<Value> {
    let x = x.map_or_else(|| field(&object, "x"), Ok)?;
    let y = curve_at(cx, &object, &x, order)?;
    Ok(Value::record([("x", x), ("y", y)]))
}

/// A smoothing spline's height at each observation.
#[builtin("fitted.smooth.spline(object, ...)")]
fn fitted(cx: &mut Context, object: Value, _: SpareDots) -> Result<Value> {
    curve_at(cx, &object, &field(&field(&object, "data")?, "x")?, 0)
}

/// How far each observation is above a smoothing spline.
#[builtin("residuals.smooth.spline(object, ...)")]
fn residuals(cx: &mut Context, object: Value, _: NoDots) -> Result<Value> {
    let (y, heights) = (field(&field(&object, "data")?, "y")?, fitted(cx, object, SpareDots)?);
    cx.call_base("-", [y, heights])
}

/// Shows how stiff a smoothing spline is, and how well it fits.
#[builtin("print.smooth.spline(x, digits = getOption('digits'), ...)", invisible)]
fn print(cx: &mut Context, x: Value, digits: Option<f64>, _: NoDots) -> Result<Value> {
    cx.output("Call:\n")?;
    cx.call_base("print", [field(&x, "call")?])?;
    let [spar, lambda, steps, df, squares, error] =
        ["spar", "lambda", "iparms", "df", "pen.crit", "cv.crit"].map(|name| formatted(cx, field(&x, name)?, digits));
    let steps = steps.map(|steps| if steps == "0" { String::new() } else { format!(" ({steps} iterations)") })?;
    cx.output(&format!("\nSmoothing Parameter  spar= {}  lambda= {}{steps}\n", spar?, lambda?))?;
    cx.output(&format!("Equivalent Degrees of Freedom (Df): {}\n", df?))?;
    let is_set = |name| Ok::<_, Error>(doubles(&field(&x, name)?)? == [1.0]);
    let (kind, criterion) =
        (if is_set("no.weights")? { "" } else { "weighted " }, if is_set("cv")? { "PRESS(l.o.o. CV)" } else { "GCV" });
    cx.output(&format!("Penalized Criterion ({kind}RSS): {}\n{criterion}: {}\n", squares?, error?)).map(|()| x)
}
