//! Cubic splines. Each method only chooses a slope at every knot; Hermite's cubics join them.

use super::{Knots, Locator, curve_function, even_places};
use crate::eval::Clause;
use crate::library::choice::choice;
use crate::library::prelude::*;
use crate::library::stats::sample::{has_missing, numbers, require_numeric};

const METHODS: [&str; 5] = ["fmm", "periodic", "natural", "monoH.FC", "hyman"];

/// Solves a tridiagonal system. Each row is `[below, diagonal, above, right-hand side]`.
fn solve_tridiagonal(mut rows: Vec<[f64; 4]>) -> Vec<f64> {
    for at in 1..rows.len() {
        let [_, diagonal, above, target] = rows[at - 1];
        let factor = rows[at][0] / diagonal;
        rows[at][1] -= factor * above;
        rows[at][3] -= factor * target;
    }
    let (mut solution, mut next) = (vec![0.0; rows.len()], 0.0);
    for (unknown, [_, diagonal, above, target]) in solution.iter_mut().zip(rows).rev() {
        next = (target - above * next) / diagonal;
        *unknown = next;
    }
    solution
}

/// The gaps between knots, and the slopes of the chords across them. There are at least two.
struct Chords {
    widths: Vec<f64>,
    slopes: Vec<f64>,
}

impl Chords {
    /// The slopes of the spline with two continuous derivatives. The unknowns are halves of the second.
    fn smooth(&self, method: &str) -> Vec<f64> {
        let (h, s, last) = (&self.widths, &self.slopes, self.widths.len() - 1);
        let row =
            |left: usize, right: usize| [h[left], 2.0 * (h[left] + h[right]), h[right], 3.0 * (s[right] - s[left])];
        let solve = |first, end| {
            solve_tridiagonal([first].into_iter().chain((0..last).map(|at| row(at, at + 1))).chain([end]).collect())
        };
        let pinned = |curvature| solve([0.0, 1.0, 0.0, curvature], [0.0, 1.0, 0.0, curvature]);
        let curvatures = match method {
            "natural" => pinned(0.0),
            "periodic" => {
                // The solution is linear in the curvature that both ends share, which their own equation fixes.
                let [below, diagonal, above, target] = row(last, 0);
                let residual = |c: Vec<f64>| below * c[last] + diagonal * c[0] + above * c[1] - target;
                let at_zero = residual(pinned(0.0));
                let trial = if at_zero == 0.0 { 1.0 } else { at_zero / diagonal };
                pinned(trial * at_zero / (at_zero - residual(pinned(trial))))
            }
            // Forsythe, Malcolm and Moler match the third derivative of the cubic through the four knots at each end.
            _ => {
                let second = |at: usize| (s[at + 1] - s[at]) / (h[at] + h[at + 1]);
                let third = |at: usize| 3.0 * (second(at + 1) - second(at)) / (h[at] + h[at + 1] + h[at + 2]);
                let [first, end] = if last > 1 { [third(0) * h[0], third(last - 2) * h[last]] } else { [0.0; 2] };
                solve([0.0, -1.0, 1.0, first], [-1.0, 1.0, 0.0, end])
            }
        };
        let leaving = (0..=last).map(|at| s[at] - h[at] * (2.0 * curvatures[at] + curvatures[at + 1]) / 3.0);
        leaving.chain([s[last] + h[last] * (curvatures[last] + 2.0 * curvatures[last + 1]) / 3.0]).collect()
    }

    /// The slopes of the chords on each side of a knot.
    fn around(&self, knot: usize) -> [f64; 2] {
        [knot.saturating_sub(1), knot.min(self.slopes.len() - 1)].map(|at| self.slopes[at])
    }

    /// Fritsch and Carlson's slopes (1980), which keep monotone data so.
    fn fritsch_carlson(&self) -> Vec<f64> {
        let mut slopes: Vec<_> =
            (0..=self.slopes.len()).map(|knot| self.around(knot)).map(|[a, b]| a.midpoint(b)).collect();
        for (at, &chord) in self.slopes.iter().enumerate() {
            let (alpha, beta) = (slopes[at] / chord, slopes[at + 1] / chord);
            let (first, second) = (2.0 * alpha + beta - 3.0, alpha + 2.0 * beta - 3.0);
            if chord == 0.0 {
                slopes[at..=at + 1].fill(0.0);
            } else if first > 0.0 && second > 0.0 && alpha * (first + second) < first * first {
                slopes[at..=at + 1].iter_mut().for_each(|slope| *slope *= 3.0 / alpha.hypot(beta));
            }
        }
        slopes
    }

    /// Hyman's filter (1983) on the smooth slopes.
    fn hyman(&self) -> Result<Vec<f64>> {
        let is_rising = self.slopes.iter().all(|&slope| slope >= 0.0);
        if !is_rising && !self.slopes.iter().all(|&slope| slope <= 0.0) {
            bail!("'y' must be increasing or decreasing");
        }
        let filtered = self.smooth("fmm").into_iter().enumerate().map(|(knot, slope)| {
            let [before, after] = self.around(knot);
            if is_rising {
                slope.max(0.0).min(3.0 * before.min(after))
            } else {
                slope.min(0.0).max(3.0 * before.max(after))
            }
        });
        Ok(filtered.collect())
    }
}

fn fit(cx: &mut Context, Knots { x, y }: &mut Knots, method: &str) -> Result<Vec<f64>> {
    let Some(last) = x.len().checked_sub(1) else { bail!("zero non-NA points") };
    if method == "periodic" && y[0] != y[last] {
        cx.warn("spline: first and last y values differ - using y[1] for both")?;
        y[last] = y[0];
    }
    let widths: Vec<_> = x.windows(2).map(|pair| pair[1] - pair[0]).collect();
    let chords = Chords { slopes: y.windows(2).zip(&widths).map(|(y, width)| (y[1] - y[0]) / width).collect(), widths };
    match method {
        "monoH.FC" if last == 0 => bail!("need at least two points"),
        _ if last < 2 => Ok(vec![chords.slopes.first().copied().unwrap_or(0.0); x.len()]),
        "monoH.FC" => Ok(chords.fritsch_carlson()),
        "hyman" => chords.hyman(),
        _ => Ok(chords.smooth(method)),
    }
}

/// A derivative of the spline at each of `places`. `method` says how it goes on beyond its ends.
fn evaluate([xs, ys, slopes]: [&[f64]; 3], method: &str, places: &[f64], derivative: i32) -> Value {
    let (last, is_periodic) = (xs.len() - 1, method == "periodic");
    let ends_straight = last == 0 || matches!(method, "natural" | "linear");
    let mut locator = Locator::new(xs);
    let at = |&v: &f64| {
        let v = if is_periodic && last > 0 { xs[0] + (v - xs[0]).rem_euclid(xs[last] - xs[0]) } else { v };
        let (knot, c, d) = match locator.up_to(v) {
            0 if ends_straight => (0, 0.0, 0.0),
            after if ends_straight && after > last => (last, 0.0, 0.0),
            after => {
                let knot = after.clamp(1, last) - 1;
                let width = xs[knot + 1] - xs[knot];
                let [start, end] = [knot, knot + 1].map(|at| slopes[at] - (ys[knot + 1] - ys[knot]) / width);
                (knot, -(2.0 * start + end) / width, (start + end) / (width * width))
            }
        };
        let (b, t) = (slopes[knot], v - xs[knot]);
        match derivative {
            0 if v == xs[last] => ys[last],
            0 => ys[knot] + t * (b + t * (c + t * d)),
            1 => b + t * (2.0 * c + t * 3.0 * d),
            2 => 2.0 * c + t * 6.0 * d,
            _ => 6.0 * d + 0.0 * t,
        }
    };
    places.iter().map(at).collect()
}

/// Does the work of the functions that `splinefunH` makes.
#[builtin(".splinefunH(knots, heights, slopes, extrapol, x, deriv)")]
fn joined_by_slopes(
    cx: &mut Context,
    knots: Value,
    heights: Value,
    slopes: Value,
    beyond: Value,
    x: Value,
    deriv: i32,
) -> Result<Value> {
    let (beyond, shape) = (choice(Some(beyond), &["linear", "cubic"])?, x.attributes().shape());
    splined(cx, knots, heights, slopes, beyond.into(), x, deriv)?.with_attributes(shape)
}

/// Does the work of the functions that `splinefun` makes.
#[builtin(".splinefun(knots, heights, slopes, method, x, deriv)")]
fn splined(
    cx: &mut Context,
    knots: Value,
    heights: Value,
    slopes: Value,
    method: Str,
    x: Value,
    deriv: i32,
) -> Result<Value> {
    if !(0..=3).contains(&deriv) {
        bail!("'deriv' must be between 0 and 3");
    } else if knots.is_empty() || heights.len() != knots.len() || slopes.len() != knots.len() {
        return Err(Error::invalid("knots"));
    }
    Ok(evaluate([&knots.cast(cx)?, &heights.cast(cx)?, &slopes.cast(cx)?], &method, &x.cast(cx)?, deriv))
}

/// A cubic spline through points, at `xout` or at `n` even steps. The methods are those of `splinefun`, less `"monoH.FC"`.
///
/// ```r
/// spline(1:4, (1:4)^3, xout = 2.5)$y
/// #> [1] 15.625
/// ```
#[builtin("spline(x, y = NULL, n = 3 * length(x), method = 'fmm', xmin = min(x), xmax = max(x), xout, ties = mean)")]
fn spline(
    cx: &mut Context,
    x: Value,
    First(y): First<Option<Value>>,
    n: Option<Value>,
    method: Value,
    xmin: Option<Value>,
    xmax: Option<Value>,
    xout: Option<Value>,
    ties: Option<Value>,
) -> Result<Value> {
    let (method, mut knots) = (
        choice(Some(method), &["fmm", "periodic", "natural", "hyman"])?,
        Knots::read(cx, x, y, ties, Clause(Logical::TRUE))?,
    );
    let (slopes, len) = (fit(cx, &mut knots, method)?, knots.x.len());
    let places = match xout {
        Some(xout) if xout.is_empty() => bail!("'xout' must not be empty"),
        Some(xout) => xout,
        None => {
            let [from, to] = [(xmin, 0), (xmax, len - 1)].map(|(end, at)| end.unwrap_or(knots.x[at].into()));
            even_places(cx, from, to, n.unwrap_or(Value::count(3 * len)))?
        }
    };
    let places = places.cast(cx)?.into_owned();
    let heights = evaluate([&knots.x, &knots.y, &slopes], method, &places, 0);
    Ok(Value::record([("x", places.into()), ("y", heights)]))
}

/// The function `f(x, deriv = 0)` of a cubic spline through points. `"fmm"` fits a cubic to the four points at each
/// end, `"natural"` goes on straight, and `"monoH.FC"` and `"hyman"` keep monotone data monotone.
#[builtin("splinefun(x, y = NULL, method = c('fmm', 'periodic', 'natural', 'monoH.FC', 'hyman'), ties = mean)")]
fn splinefun(
    cx: &mut Context,
    x: Value,
    First(y): First<Option<Value>>,
    method: Option<Value>,
    ties: Option<Value>,
) -> Result<Value> {
    let (method, mut knots) = (choice(method, &METHODS)?, Knots::read(cx, x, y, ties, Clause(Logical::TRUE))?);
    let slopes = fit(cx, &mut knots, method)?;
    spline_function(cx, knots, slopes, Some(method).filter(|&method| method != "monoH.FC"))
}

/// Without a `method`, the function lets its caller choose how the curve goes on beyond its ends.
fn spline_function(cx: &Context, knots: Knots, slopes: Vec<f64>, method: Option<&'static str>) -> Result<Value> {
    let mut fields = vec![("knots", knots.x.into()), ("heights", knots.y.into()), ("slopes", slopes.into())];
    let mut parameters = vec![("x", Value::MISSING), ("deriv", 0.into())];
    let (worker, beyond) = if let Some(method) = method {
        fields.push(("method", method.into()));
        (".splinefun", "method")
    } else {
        parameters.push(("extrapol", Value::call("c", ["linear", "cubic"].map(Value::from))));
        (".splinefunH", "extrapol")
    };
    curve_function(cx, Value::record(parameters), worker, &["knots", "heights", "slopes", beyond, "x", "deriv"], fields)
}

/// The function of the cubics that go through the points with the slopes `m`.
#[builtin("splinefunH(x, y, m)")]
fn hermite_function(cx: &mut Context, x: Value, y: Value, slopes: Value) -> Result<Value> {
    [(&x, "x"), (&y, "y"), (&slopes, "m")].into_iter().try_for_each(|(own, name)| require_numeric(cx, own, name))?;
    let (xs, ys, slopes) = (numbers(cx, &x)?, numbers(cx, &y)?, numbers(cx, &slopes)?);
    if ys.len() != xs.len() || slopes.len() != xs.len() || (xs.len() > 1 && has_missing(&xs)) {
        bail!("'x', 'y' and 'm' must be equally long, and 'x' must have an order");
    }
    let mut order = Vec::from_iter(0..xs.len());
    order.sort_by(|&a, &b| xs[a].total_cmp(&xs[b]));
    let [x, y, slopes] = [xs, ys, slopes].map(|own| order.iter().map(|&at| own[at]).collect());
    spline_function(cx, Knots { x, y }, slopes, None)
}

builtins![splined, joined_by_slopes, spline, splinefun, hermite_function];
