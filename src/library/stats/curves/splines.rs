//! B-splines by de Boor's recurrence, and the bases for regression of R's splines package.

use crate::library::base::arrays::array;
use crate::library::prelude::*;
use crate::library::stats::models::least_squares::{LeastSquares, all_finite};
use crate::library::stats::models::{axis, doubles};
use crate::library::stats::sample::{grid, numbers};
use crate::value::{NAMES, filled};

builtins![b_splines, natural_splines, design, predict];

const MOST_DEGREE: usize = 15;

/// The first of the B-splines that are not zero at `x`.
pub fn piece(knots: &[f64], degree: usize, x: f64) -> usize {
    let last = knots.partition_point(|&knot| knot < knots[knots.len() - 1]).min(knots.len() - degree - 1);
    knots.partition_point(|&knot| knot <= x).min(last).max(degree + 1) - 1 - degree
}

/// The first of the B-splines that are not zero at `x`, and their derivatives of some `order`. `N` is above `degree`.
pub fn nonzero<const N: usize>(knots: &[f64], degree: usize, x: f64, order: usize) -> (usize, [f64; N]) {
    let (left, mut values) = (piece(knots, degree, x) + degree, [0.0; N]);
    values[0] = 1.0;
    for step in 1..=degree {
        let lower = std::mem::replace(&mut values, [0.0; N]);
        for (at, value) in lower.into_iter().take(step).enumerate() {
            let (start, end) = (knots[left + at + 1 - step], knots[left + at + 1]);
            let [down, up] = if step + order > degree { [-(step as f64), step as f64] } else { [end - x, x - start] };
            let share = value / ((end - x) + (x - start));
            values[at] += share * down;
            values[at + 1] += share * up;
        }
    }
    (left - degree, values)
}

/// The splines of a basis, before those that its ends rule out are taken away.
struct Basis {
    degree: usize,
    inner: Value,
    ends: [f64; 2],
    knots: Vec<f64>,
    has_intercept: bool,
}

/// What `bs` and `ns` are both given.
struct Layout {
    x: Value,
    df: Option<usize>,
    knots: Option<Value>,
    intercept: bool,
    boundary_knots: Option<Value>,
}

impl Basis {
    /// `constraints` is how many splines the ends will rule out.
    fn new(cx: &mut Context, layout: &Layout, degree: usize, constraints: usize) -> Result<Basis> {
        let known = Value::from_iter(numbers(cx, &layout.x)?.iter().copied().filter(|x| !x.is_nan()));
        let ends = match doubles(&cx.call_base("range", [layout.boundary_knots.clone().unwrap_or(known.clone())])?)?[..]
        {
            [low, high] if low < high && (high - low).is_finite() => [low, high],
            _ => return Err(Error::invalid("Boundary.knots")),
        };
        let least = degree + usize::from(layout.intercept) - constraints;
        let inner = match (&layout.knots, layout.df) {
            (Some(knots), _) => knots.clone(),
            (None, df) => {
                if df.is_some_and(|df| df < least) {
                    cx.warn(&format!("'df' was too small; have used {least}"))?;
                }
                let shares = grid(0.0, 1.0, df.unwrap_or(0).saturating_sub(least) + 2)?;
                let inside = Value::from_iter(doubles(&known)?.into_iter().filter(|x| (ends[0]..=ends[1]).contains(x)));
                let arguments = [
                    inside.into(),
                    Value::from(shares[1..shares.len() - 1].to_vec()).into(),
                    Argument::named("names", false),
                ];
                cx.call_base("quantile", arguments)?
            }
        };
        let mut knots = [doubles(&inner)?, ends.repeat(degree + 1)].concat();
        knots.sort_by(f64::total_cmp);
        Ok(Basis { degree, inner, ends, knots, has_intercept: layout.intercept })
    }

    fn len(&self) -> usize {
        self.knots.len() - self.degree - 1 - usize::from(!self.has_intercept)
    }

    /// Adds `weight` times a derivative of each spline at `x` to a row.
    fn add(&self, row: &mut [f64], x: f64, order: usize, weight: f64) {
        let (first, values) = nonzero::<{ MOST_DEGREE + 1 }>(&self.knots, self.degree, x, order);
        for (at, value) in (first..=first + self.degree).zip(values) {
            at.checked_sub(usize::from(!self.has_intercept)).into_iter().for_each(|at| row[at] += weight * value);
        }
    }

    /// A row for each of `x`, one after another.
    fn rows(&self, x: &Value, fill: impl Fn(&mut [f64], f64)) -> Result<Vec<f64>> {
        let mut cells = filled(0.0, x.len().saturating_mul(self.len()))?;
        for (row, x) in cells.chunks_mut(self.len()).zip(doubles(x)?) {
            if x.is_nan() { row.fill(NA_REAL) } else { fill(row, x) }
        }
        Ok(cells)
    }

    /// The matrix of the `rows`, each without its first `skipped` cells.
    fn matrix(self, x: &Value, rows: &[f64], skipped: usize, class: &str) -> Result<Value> {
        let (cells, count) = (
            Value::from_iter((skipped..self.len()).flat_map(|at| rows.iter().skip(at).step_by(self.len()).copied())),
            self.len() - skipped,
        );
        array(cells, &[axis(x.len(), &x.attribute(NAMES).into()), axis(count, &Value::range(1, 1, count).labels()?)])?
            .with_attribute("degree", Value::count(self.degree))?
            .with_attribute("knots", self.inner)?
            .with_attribute("Boundary.knots", self.ends.to_vec())?
            .with_attribute("intercept", self.has_intercept)?
            .with_class(&[class, "basis", "matrix"])
    }
}

/// The B-splines of some `degree` at `x`, with the given `knots`, or with enough at quantiles to make `df` columns.
#[builtin(
    "bs(x, df = NULL, knots = NULL, degree = 3, intercept = FALSE, Boundary.knots = range(x), warn.outside = TRUE)"
)]
fn b_splines(
    cx: &mut Context,
    #[gathers(x, df, knots, intercept, boundary_knots)] layout: Layout,
    degree: usize,
    warns: bool,
) -> Result<Value> {
    if !(1..=MOST_DEGREE).contains(&degree) {
        bail!("'degree' must be from 1 to {MOST_DEGREE}");
    }
    let basis = Basis::new(cx, &layout, degree, 0)?;
    if warns && doubles(&layout.x)?.iter().any(|&x| x < basis.ends[0] || x > basis.ends[1]) {
        cx.warn("some 'x' values beyond boundary knots may cause ill-conditioned bases")?;
    }
    let rows = basis.rows(&layout.x, |row, x| basis.add(row, x, 0, 1.0))?;
    basis.matrix(&layout.x, &rows, 0, "bs")
}

/// Like `bs`, for cubic splines that go on straight beyond the boundary knots.
#[builtin("ns(x, df = NULL, knots = NULL, intercept = FALSE, Boundary.knots = range(x))")]
fn natural_splines(
    cx: &mut Context,
    #[gathers(x, df, knots, intercept, boundary_knots)] layout: Layout,
) -> Result<Value> {
    let basis = Basis::new(cx, &layout, 3, 2)?;
    let mut rows = basis.rows(&layout.x, |row, x| {
        let nearest = x.clamp(basis.ends[0], basis.ends[1]);
        basis.add(row, nearest, 0, 1.0);
        basis.add(row, nearest, 1, x - nearest);
    })?;
    let bends = basis.rows(&basis.ends.to_vec().into(), |row, x| basis.add(row, x, 2, 1.0))?;
    LeastSquares::new(bends, basis.len(), Vec::new())?.reflections().apply(&mut rows, true);
    basis.matrix(&layout.x, &rows, 2, "ns")
}

/// A column for each B-spline of order `ord` on `knots`, with its derivatives `derivs` at `x`. With `outer.ok`, `x` may
/// be where the splines do not add up to one.
#[builtin("splineDesign(knots, x, ord = 4L, derivs = 0L, outer.ok = FALSE)")]
fn design(
    cx: &mut Context,
    knots: Value,
    x: Value,
    order: usize,
    derivatives: Value,
    reaches_out: bool,
) -> Result<Value> {
    let (mut knots, xs, derivatives) =
        (numbers(cx, &knots)?.into_owned(), numbers(cx, &x)?, numbers(cx, &derivatives)?);
    knots.sort_by(f64::total_cmp);
    if !(1..=MOST_DEGREE + 1).contains(&order) || knots.len() <= order || !all_finite(&knots) || !all_finite(&xs) {
        bail!("'ord' must be from 1 to {} and below the number of knots, and all numbers finite", MOST_DEGREE + 1);
    } else if derivatives.is_empty() || !derivatives.iter().all(|own| (0.0..order as f64).contains(own)) {
        bail!("'derivs' must be from 0 to {}", order - 1);
    }
    let (degree, count, [first, last]) = (order - 1, knots.len() - order, [knots[0], knots[knots.len() - 1]]);
    let is_inner = |x: &f64| (knots[degree]..=knots[count]).contains(x);
    if !reaches_out && !xs.iter().all(is_inner) {
        bail!(
            "the 'x' data must be in the range {} to {} unless you set 'outer.ok = TRUE'",
            knots[degree],
            knots[count]
        );
    }
    // More knots at the ends add splines, and leave these as they are.
    let added = if xs.iter().all(is_inner) { 0 } else { degree };
    let (padded, mut cells) =
        ([&vec![first; added][..], &knots, &vec![last; added]].concat(), filled(0.0, xs.len().saturating_mul(count))?);
    let rows = xs.iter().zip(derivatives.iter().cycle()).enumerate();
    for (row, (&x, &derivative)) in rows.filter(|(_, (x, _))| (first..=last).contains(*x)) {
        let (start, values) = nonzero::<{ MOST_DEGREE + 1 }>(&padded, degree, x, derivative as usize);
        for (at, value) in (start..start + order).zip(values).filter(|(at, _)| (added..added + count).contains(at)) {
            cells[(at - added) * xs.len() + row] = value;
        }
    }
    Value::from(cells).with_dim(&[xs.len(), count])
}

/// The splines that `bs` or `ns` made, at other points.
#[builtin("predict.bs(object, newx, ...)", alias = "predict.ns")]
fn predict(cx: &mut Context, object: Value, x: Option<Value>, _: SpareDots) -> Result<Value> {
    let (Some(x), is_natural) = (x, object.inherits("ns")) else { return Ok(object) };
    let names = ["degree", "knots", "Boundary.knots", "intercept"].into_iter().skip(usize::from(is_natural));
    let settings = names.map(|name| Argument::named(name, object.attribute(name)));
    cx.call_base(if is_natural { "ns" } else { "bs" }, [x.into()].into_iter().chain(settings))
}
