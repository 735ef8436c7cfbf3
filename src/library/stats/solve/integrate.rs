//! Adaptive integration with extrapolation: the QAGS scheme of Piessens and others' QUADPACK (1983).

use super::brent::DEFAULT_TOLERANCE;
use super::epsilon::Extrapolator;
use super::kronrod::{POINTS_15, POINTS_21, Piece};
use super::repeated;
use crate::library::prelude::*;
use crate::library::stats::results::{field, formatted, formatted_to, matched_call};

const TOO_MANY: &str = "maximum number of subdivisions reached";
const ROUNDOFF: &str = "roundoff error was detected";
const BAD_BEHAVIOUR: &str = "extremely bad integrand behaviour";
const TABLE_ROUNDOFF: &str = "roundoff error is detected in the extrapolation table";
const DIVERGENT: &str = "the integral is probably divergent";

struct Limits {
    absolute: f64,
    relative: f64,
    pieces: usize,
}

impl Limits {
    fn allowed(&self, area: f64) -> f64 {
        self.absolute.max(self.relative * area.abs())
    }
}

#[derive(Clone, Copy)]
struct Estimate {
    area: f64,
    error: f64,
}

/// The interval in pieces, the worst first.
struct Partition {
    pieces: Vec<Piece>,
    total: Estimate,
    /// How many splits gained nothing, before and during extrapolation, and how many made things worse.
    futile: [usize; 2],
    harmful: usize,
    fault: Option<&'static str>,
}

impl Partition {
    /// Replaces a piece by its halves, and notes any sign that going on is useless.
    fn split(&mut self, at: usize, [left, right]: [Piece; 2], is_extrapolating: bool, limits: &Limits) {
        let old = self.pieces.remove(at);
        let (area, error) = (left.area + right.area, left.error + right.error);
        self.total = Estimate { area: self.total.area + area - old.area, error: self.total.error + error - old.error };
        for half in if right.error > left.error { [right, left] } else { [left, right] } {
            self.pieces.insert(self.pieces.partition_point(|piece| piece.error > half.error), half);
        }
        if !left.is_guess && !right.is_guess {
            let is_futile = (old.area - area).abs() <= 1e-5 * area.abs() && error >= 0.99 * old.error;
            self.futile[usize::from(is_extrapolating)] += usize::from(is_futile);
            self.harmful += usize::from(self.pieces.len() > 10 && error > old.error);
        }
        let resolution = (1.0 + 100.0 * f64::EPSILON) * (right.ends[0].abs() + 1000.0 * f64::MIN_POSITIVE);
        self.fault = match () {
            () if old.ends[0].abs().max(old.ends[1].abs()) <= resolution => Some(BAD_BEHAVIOUR),
            () if self.pieces.len() >= limits.pieces => Some(TOO_MANY),
            () => (self.futile[0] + self.futile[1] >= 10 || self.harmful >= 20).then_some(ROUNDOFF),
        };
    }

    fn is_noisy(&self) -> bool {
        self.futile[1] >= 5
    }
}

/// Splits the worst piece until the error is small. When that is also among the narrowest, which suggests a
/// singularity, it first refines the wide ones, and then extrapolates the sums towards pieces of no width.
fn adapt(ends: [f64; 2], limits: &Limits, mut rule: impl FnMut([f64; 2]) -> Result<Piece>) -> Result<Partition> {
    let whole = rule(ends)?;
    let total = Estimate { area: whole.area, error: whole.error };
    let mut parts = Partition { pieces: vec![whole], total, futile: [0; 2], harmful: 0, fault: None };
    let is_met = whole.error <= limits.allowed(whole.area);
    let is_rounding = !is_met && whole.error <= 100.0 * f64::EPSILON * whole.bulk;
    parts.fault = (limits.pieces == 1).then_some(TOO_MANY).or(is_rounding.then_some(ROUNDOFF));
    if parts.fault.is_some() || (is_met && !whole.is_guess) || whole.error == 0.0 {
        return Ok(parts);
    }

    let (mut table, mut best) = (Extrapolator::default(), None::<(Estimate, f64)>);
    table.push(whole.area);
    let (mut narrow, mut wide_error, mut goal) = (0.375 * whole.width(), 0.0, 0.0);
    let (mut next, mut is_extrapolating, mut idle_rounds) = (0, false, 0);
    loop {
        let old = parts.pieces[next];
        let middle = 0.5 * (old.ends[0] + old.ends[1]);
        let halves = [rule([old.ends[0], middle])?, rule([middle, old.ends[1]])?];
        parts.split(std::mem::take(&mut next), halves, is_extrapolating, limits);
        if parts.total.error <= limits.allowed(parts.total.area) {
            return Ok(parts);
        } else if parts.fault.is_some() {
            break;
        } else if parts.pieces.len() == 2 {
            (wide_error, goal) = (parts.total.error, limits.allowed(parts.total.area));
            table.push(parts.total.area);
            continue;
        }
        wide_error += if halves[0].width() > narrow { halves[0].error + halves[1].error } else { 0.0 } - old.error;
        let worst_wide = parts.pieces.iter().position(|piece| piece.width() > narrow);
        is_extrapolating |= worst_wide != Some(0);
        if let Some(at) = worst_wide.filter(|_| !is_extrapolating || (!parts.is_noisy() && wide_error > goal)) {
            next = at;
            continue;
        } else if table.has_collapsed() {
            continue;
        }

        table.push(parts.total.area);
        let ((area, error), best_error) = (table.limit(), best.map_or(f64::MAX, |(best, _)| best.error));
        idle_rounds += 1;
        parts.fault = (idle_rounds > 5 && best_error < 1e-3 * parts.total.error).then_some(TABLE_ROUNDOFF);
        if error < best_error {
            (best, idle_rounds, goal) = (Some((Estimate { area, error }, wide_error)), 0, limits.allowed(area));
        }
        if (idle_rounds == 0 && error <= goal) || parts.fault.is_some() {
            break;
        }
        (is_extrapolating, narrow, wide_error) = (false, 0.5 * narrow, parts.total.error);
    }
    if let Some((limit, wide_error)) = best {
        prefer(&mut parts, limit, wide_error, &whole);
    }
    Ok(parts)
}

/// Takes the extrapolated `limit` in place of the plain sum, unless a fault has left it the worse of the two.
fn prefer(parts: &mut Partition, mut limit: Estimate, wide_error: f64, whole: &Piece) {
    if parts.is_noisy() {
        limit.error += wide_error;
        parts.fault = parts.fault.or(Some(ROUNDOFF));
    }
    let sum = parts.total;
    if parts.fault.is_some() && limit.error / limit.area.abs() > sum.error / sum.area.abs() {
        return;
    }
    let has_one_sign = whole.area.abs() >= (1.0 - 50.0 * f64::EPSILON) * whole.bulk;
    let cancels = !has_one_sign && limit.area.abs().max(sum.area.abs()) <= 0.01 * whole.bulk;
    if !cancels && (!(0.01..=100.0).contains(&(limit.area / sum.area)) || sum.error > sum.area.abs()) {
        parts.fault = Some(DIVERGENT);
    }
    parts.total = limit;
}

/// The integral of `f` between limits that may be infinite. `f` gets a vector, and must give a value for each element.
///
/// ```r
/// integrate(dnorm, -Inf, Inf)
/// #> 1 with absolute error < 9.4e-05
/// ```
#[builtin(
    "integrate(f, lower, upper, ..., subdivisions = 100L, rel.tol = .Machine$double.eps^0.25, abs.tol = rel.tol, stop.on.error = TRUE)"
)]
fn integrate(
    cx: &mut Context,
    f: Function,
    lower: f64,
    upper: f64,
    dots: LazyDots,
    subdivisions: usize,
    relative: Option<f64>,
    absolute: Option<f64>,
    stops: bool,
) -> Result<Value> {
    let relative = relative.unwrap_or(DEFAULT_TOLERANCE);
    let limits = Limits { absolute: absolute.unwrap_or(relative), relative, pieces: subdivisions };
    if subdivisions == 0 || (limits.absolute <= 0.0 && relative < 50.0 * f64::EPSILON) {
        bail!("invalid parameter values");
    } else if lower.is_nan() || upper.is_nan() {
        bail!("a limit is NA or NaN");
    }
    let mut function = repeated(&f, ["f", "x"], &dots);
    let mut values_at = |places: Vec<f64>| {
        let len = places.len();
        let values = function.call(cx, [places.into()])?;
        match values.cast::<f64>(cx)? {
            _ if values.len() != len => bail!("evaluation of function gave a result of wrong length"),
            _ if !matches!(values.type_of(), Type::Integer | Type::Double) => {
                bail!("evaluation of function gives a result of incorrect type")
            }
            values if values.iter().all(|y| y.is_finite()) => Ok(values.into_owned()),
            _ => bail!("non-finite function value"),
        }
    };
    let mut parts = if lower.is_finite() && upper.is_finite() {
        adapt([lower, upper], &limits, |ends| Ok(POINTS_21.apply(ends, &values_at(POINTS_21.nodes(ends))?)))?
    } else {
        // `(1 - t) / t` takes (0, 1] to a ray, from the finite limit or both ways from zero.
        let start = [lower, upper].into_iter().find(|limit| limit.is_finite()).unwrap_or(0.0);
        let rays = [(upper, 1.0), (lower, -1.0)].into_iter().filter(|(limit, _)| limit.is_infinite());
        adapt([0.0, 1.0], &limits, |ends| {
            let nodes = POINTS_15.nodes(ends);
            let mut sums = vec![0.0; nodes.len()];
            for (limit, side) in rays.clone() {
                let values = values_at(nodes.iter().map(|t| start + limit.signum() * (1.0 - t) / t).collect())?;
                sums.iter_mut().zip(values).for_each(|(sum, y)| *sum += side * limit.signum() * y);
            }
            sums.iter_mut().zip(nodes).for_each(|(sum, t)| *sum = *sum / t / t);
            Ok(POINTS_15.apply(ends, &sums))
        })?
    };
    if let Some(fault) = parts.fault.take_if(|_| stops) {
        bail!("{fault}");
    }
    let fields = [
        ("value", parts.total.area.into()),
        ("abs.error", parts.total.error.into()),
        ("subdivisions", Value::count(parts.pieces.len())),
        ("message", parts.fault.unwrap_or("OK").into()),
        ("call", matched_call(cx, "integrate", &BUILTIN_INTEGRATE[0])),
    ];
    Value::record(fields).with_class(&["integrate"])
}

/// Shows an integral and the bound on its error.
#[builtin("print.integrate(x, digits = getOption('digits'), ...)", invisible)]
fn print_integrate(cx: &mut Context, x: Value, digits: Option<Value>, _: SpareDots) -> Result<Value> {
    let line = match field(&x, "message")?.first::<Str>()? {
        message if &message == "OK" => {
            let (value, error) = (
                formatted_to(cx, field(&x, "value")?, digits.into())?,
                formatted(cx, field(&x, "abs.error")?, Some(2.0))?,
            );
            format!("{value} with absolute error < {error}\n")
        }
        message => format!("failed with message ‘{message}’\n"),
    };
    cx.output(&line).map(|()| x)
}

builtins![integrate, print_integrate];
