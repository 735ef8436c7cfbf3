//! Brent's methods (1973) for a root and for a minimum of a function of one number.

use super::{Setting, repeated};
use crate::eval::{Numeric, Repeated};
use crate::format::Conversion;
use crate::library::choice::choice;
use crate::library::prelude::*;
use crate::value::make_space;

/// The fourth root of the machine's epsilon.
pub const DEFAULT_TOLERANCE: f64 = 1.0 / 8192.0;

/// A place, and the function's value there.
#[derive(Clone, Copy)]
struct Point {
    x: f64,
    y: f64,
}

/// The function's value, with the largest double in place of anything that is not finite.
fn finite_value(cx: &mut Context, function: &mut Repeated, x: f64, caller: &str) -> Result<f64> {
    let value = function.call(cx, [x.into()])?;
    if value.len() != 1 || !matches!(value.type_of(), Type::Integer | Type::Double) {
        bail!("invalid function value in '{caller}'");
    }
    match value.first::<f64>()? {
        y if y.is_finite() => Ok(y),
        f64::NEG_INFINITY => cx.warn("-Inf replaced by maximally negative value").map(|()| f64::MIN),
        f64::INFINITY => cx.warn("Inf replaced by maximum positive value").map(|()| f64::MAX),
        _ => cx.warn("NA/NaN replaced by maximum positive value").map(|()| f64::MAX),
    }
}

fn ends(cx: &mut Context, interval: Option<Value>, lower: Option<Setting>, upper: Option<Setting>) -> Result<[f64; 2]> {
    let mut end = |given: Option<Setting>, extreme: &str| match (given, &interval) {
        (Some(Setting(place)), _) => Ok(place),
        (None, Some(interval)) => cx.call_base(extreme, [interval.clone()])?.first_or_warn(cx),
        (None, None) => Err(Error::missing_argument("interval")),
    };
    Ok([end(lower, "min")?, end(upper, "max")?])
}

struct Root {
    x: f64,
    /// How many values it took, if it converged.
    steps: Option<usize>,
    /// The width of the last bracket.
    precision: f64,
}

/// `best` and `opposite` bracket the root. Steps interpolate where that is safe, and otherwise bisect.
fn root(
    [mut previous, mut best]: [Point; 2],
    tolerance: f64,
    most: usize,
    mut f: impl FnMut(f64) -> Result<f64>,
) -> Result<Root> {
    if let Some(exact) = [previous, best].iter().find(|end| end.y == 0.0) {
        return Ok(Root { x: exact.x, steps: Some(0), precision: 0.0 });
    }
    let mut opposite = previous;
    for steps in 0..=most {
        let last_step = best.x - previous.x;
        if opposite.y.abs() < best.y.abs() {
            (previous, best, opposite) = (best, opposite, best);
        }
        let (least_step, width) = (2.0 * f64::EPSILON * best.x.abs() + tolerance / 2.0, opposite.x - best.x);
        let mut step = width / 2.0;
        if step.abs() <= least_step || best.y == 0.0 {
            return Ok(Root { x: best.x, steps: Some(steps), precision: width.abs() });
        }
        if last_step.abs() >= least_step && previous.y.abs() > best.y.abs() {
            let s = best.y / previous.y;
            let (p, q) = if previous.x == opposite.x {
                (width * s, 1.0 - s)
            } else {
                let (q, r) = (previous.y / opposite.y, best.y / opposite.y);
                (s * (width * q * (q - r) - (best.x - previous.x) * (r - 1.0)), (q - 1.0) * (r - 1.0) * (s - 1.0))
            };
            let (p, q) = (p.abs(), if p > 0.0 { -q } else { q });
            if p < 0.75 * width * q - (least_step * q).abs() / 2.0 && p < (last_step * q / 2.0).abs() {
                step = p / q;
            }
        }
        let x = best.x + step.abs().max(least_step) * if step > 0.0 { 1.0 } else { -1.0 };
        (previous, best) = (best, Point { x, y: f(x)? });
        if best.y != 0.0 && (best.y > 0.0) == (opposite.y > 0.0) {
            opposite = previous;
        }
    }
    Ok(Root { x: best.x, steps: None, precision: (opposite.x - best.x).abs() })
}

/// A root of `f` between two `ends`, by the same steps as `uniroot`.
pub fn zero(ends: [f64; 2], tolerance: Option<f64>, f: impl FnMut(f64) -> Result<f64>) -> Result<f64> {
    zero_near(ends, "no", tolerance, f)
}

/// `zero`, where the ends may move outwards as `extendInt` says.
pub fn zero_near(
    ends: [f64; 2],
    extension: &str,
    tolerance: Option<f64>,
    mut f: impl FnMut(f64) -> Result<f64>,
) -> Result<f64> {
    const MOST_STEPS: usize = 1000;
    let mut ends = [Point { x: ends[0], y: f(ends[0])? }, Point { x: ends[1], y: f(ends[1])? }];
    extend(&mut ends, extension, MOST_STEPS, &mut Vec::new(), &mut f)?;
    if (ends[0].y * ends[1].y).partial_cmp(&0.0).is_none_or(std::cmp::Ordering::is_gt) {
        bail!("f() values at end points not of opposite sign");
    }
    Ok(root(ends, tolerance.unwrap_or(DEFAULT_TOLERANCE), MOST_STEPS, f)?.x)
}

/// Which ends a step moved, and where both then were.
type Move = (&'static [usize], [f64; 2]);

/// What `uniroot` tells of the `moves` from its first ends: at level 1 their outcome, and at level 2 each.
fn trace_of(moves: &[Move], first: [f64; 2], level: f64) -> String {
    let shown = |ends: [f64; 2]| {
        ends.map(|x| {
            let mut text = String::new();
            Conversion { letter: 'g', ..Conversion::default() }.write_double(&mut text, x);
            text
        })
    };
    let line = |&(sides, ends): &Move| match (sides, shown(ends)) {
        ([0], [lower, _]) => format!(" .. modified lower: {lower}\n"),
        ([1], [_, upper]) => format!(" .. modified upper: {upper}\n"),
        (_, [lower, upper]) => format!(" .. modified lower,upper: ({lower:>15},{upper:>15})\n"),
    };
    let (start, last) = (shown(first).join(","), shown(moves.last().map_or(first, |last| last.1)).join(", "));
    match level {
        0.0 => String::new(),
        2.0.. => format!("search in [{start}]\n{}", String::from_iter(moves.iter().map(line))),
        _ => format!("search in [{start}] ... extended to [{last}] in {} steps\n", moves.len()),
    }
}

/// Moves the ends outwards by doubling steps until the function changes sign, and notes each step in `moves`.
fn extend(
    ends: &mut [Point; 2],
    how: &str,
    most: usize,
    moves: &mut Vec<Move>,
    mut f: impl FnMut(f64) -> Result<f64>,
) -> Result<()> {
    let rising = if how == "upX" { 1.0 } else { -1.0 };
    let mut strides = [(ends[0], -0.01), (ends[1], 0.01)].map(|(end, share)| share * end.x.abs().max(1e-4));
    for _ in 0..=most {
        let sides: &[usize] = match how {
            "yes" if ends[0].y * ends[1].y > 0.0 => &[0, 1],
            "upX" | "downX" if rising * ends[0].y > 0.0 => &[0],
            "upX" | "downX" if rising * ends[1].y < 0.0 => &[1],
            _ => return Ok(()),
        };
        for &side in sides {
            let x = ends[side].x + strides[side];
            match f(x)? {
                y if y.is_nan() => strides[side] /= 2.0,
                y => (ends[side], strides[side]) = (Point { x, y }, 2.0 * strides[side]),
            }
        }
        make_space(moves, 1)?;
        moves.push((sides, ends.map(|end| end.x)));
    }
    bail!("no sign change found in {most} iterations")
}

/// A root of `f` in an interval at whose ends it has opposite signs, to within `tol`. `extendInt` lets the
/// interval grow until it has, and `trace` shows how.
///
/// ```r
/// uniroot(function(x) x^2 - 2, c(0, 2), tol = 1e-9)$root
/// #> [1] 1.414214
/// ```
#[builtin(
    "uniroot(f, interval, ..., lower = min(interval), upper = max(interval), f.lower = f(lower, ...), f.upper = f(upper, ...), extendInt = c('no', 'yes', 'downX', 'upX'), check.conv = FALSE, tol = .Machine$double.eps^0.25, maxiter = 1000, trace = 0)"
)]
fn uniroot(
    cx: &mut Context,
    f: Value,
    interval: Option<Value>,
    dots: LazyDots,
    lower: Option<Numeric<f64>>,
    upper: Option<Numeric<f64>>,
    f_lower: Option<f64>,
    f_upper: Option<f64>,
    extension: Option<Value>,
    check_convergence: bool,
    tolerance: Option<Setting>,
    Leading(most): Leading<usize>,
    trace: Result<Numeric<f64>>,
) -> Result<Value> {
    let tolerance = tolerance.map_or(DEFAULT_TOLERANCE, |given| given.0);
    let [lower, upper] = [lower, upper].map(|end| end.map(|Numeric(place)| Setting(place)));
    if interval.as_ref().is_some_and(|interval| interval.len() != 2) {
        bail!("'interval' must be a vector of length 2");
    }
    let ([lower, upper], extension) =
        (ends(cx, interval, lower, upper)?, choice(extension, &["no", "yes", "downX", "upX"])?);
    if lower >= upper || !(lower - upper).is_finite() {
        bail!("lower < upper  is not fulfilled");
    } else if tolerance <= 0.0 || tolerance.is_infinite() || most == 0 {
        bail!("'tol' and 'maxiter' must be positive");
    }
    let mut function = repeated(&f, ["f", "x"], &dots);
    let mut end =
        |x: f64, known: Option<f64>, name| match known.map_or_else(|| function.call(cx, [x.into()])?.first(), Ok)? {
            y if y.is_nan() => bail!("f.{name} = f({name}) is NA"),
            y => Ok(Point { x, y }),
        };
    let mut ends = [end(lower, f_lower, "lower")?, end(upper, f_upper, "upper")?];
    let mut moves = Vec::new();
    let extended = extend(&mut ends, extension, most, &mut moves, |x| function.call(cx, [x.into()])?.first());
    if !moves.is_empty() {
        cx.output(&trace_of(&moves, [lower, upper], trace?.0))?;
    }
    let extensions = extended.map(|()| Some(moves.len()).filter(|&count| count > 0))?;
    if ends[0].y != 0.0 && ends[1].y != 0.0 && (ends[0].y > 0.0) == (ends[1].y > 0.0) {
        bail!("f() values at end points not of opposite sign");
    }
    let ends = ends.map(|end| Point { y: end.y.clamp(f64::MIN, f64::MAX), ..end });
    let found = root(ends, tolerance, most, |x| finite_value(cx, &mut function, x, "zeroin"))?;
    match format!("_NOT_ converged in {most} iterations") {
        _ if found.steps.is_some() => {}
        failure if check_convergence => bail!("{failure}"),
        failure => cx.warn(&failure)?,
    }
    Ok(Value::record([
        ("root", found.x.into()),
        ("f.root", function.call(cx, [found.x.into()])?),
        ("iter", Value::count(found.steps.unwrap_or(most) + extensions.unwrap_or(0))),
        ("init.it", extensions.map_or(NA_INTEGER.into(), Value::count)),
        ("estim.prec", found.precision.into()),
    ]))
}

/// Where `f` is least between `low` and `high`: by parabolas through the three best points, or golden sections.
pub fn minimum(ends: [f64; 2], tolerance: f64, f: impl FnMut(f64) -> Result<f64>) -> Result<f64> {
    minimum_by([(3.0 - 5.0_f64.sqrt()) * 0.5, f64::EPSILON.sqrt()], ends, tolerance, f)
}

/// `minimum`, given the golden section and the relative precision, whose last bits steer a search through noise.
pub fn minimum_by(
    [golden, precision]: [f64; 2],
    [mut low, mut high]: [f64; 2],
    tolerance: f64,
    mut f: impl FnMut(f64) -> Result<f64>,
) -> Result<f64> {
    if !(high - low).is_finite() {
        bail!("the interval is too wide");
    }
    let start = low + golden * (high - low);
    let [mut best, mut second, mut third] = [Point { x: start, y: f(start)? }; 3];
    let (mut step, mut earlier_step) = (0.0_f64, 0.0_f64);
    loop {
        let (middle, least_step) = (f64::midpoint(low, high), precision * best.x.abs() + tolerance / 3.0);
        if (best.x - middle).abs() <= 2.0 * least_step - (high - low) * 0.5 {
            return Ok(best.x);
        }
        let (r, q) = ((best.x - second.x) * (best.y - third.y), (best.x - third.x) * (best.y - second.y));
        let (p, q) = ((best.x - third.x) * q - (best.x - second.x) * r, (q - r) * 2.0);
        let (p, q) = (if q > 0.0 { -p } else { p }, q.abs());
        let is_shrinking = earlier_step.abs() > least_step && p.abs() < (q * 0.5 * earlier_step).abs();
        if is_shrinking && p > q * (low - best.x) && p < q * (high - best.x) {
            (earlier_step, step) = (step, p / q);
            if (best.x + step - low).min(high - (best.x + step)) < 2.0 * least_step {
                step = if best.x < middle { least_step } else { -least_step };
            }
        } else {
            earlier_step = if best.x < middle { high } else { low } - best.x;
            step = golden * earlier_step;
        }
        let x = best.x + step.abs().max(least_step) * if step > 0.0 { 1.0 } else { -1.0 };
        let new = Point { x, y: f(x)? };
        if new.y <= best.y {
            *(if x < best.x { &mut high } else { &mut low }) = best.x;
            (third, second, best) = (second, best, new);
        } else {
            *(if x < best.x { &mut low } else { &mut high }) = x;
            if new.y <= second.y || second.x == best.x {
                (third, second) = (second, new);
            } else if new.y <= third.y || third.x == best.x || third.x == second.x {
                third = new;
            }
        }
    }
}

/// A local minimum, or maximum, of `f` in an interval, to within `tol`.
#[builtin(
    "optimize(f, interval, ..., lower = min(interval), upper = max(interval), maximum = FALSE, tol = .Machine$double.eps^0.25)",
    alias = "optimise"
)]
fn optimize(
    cx: &mut Context,
    f: Value,
    interval: Option<Value>,
    dots: LazyDots,
    lower: Option<Setting>,
    upper: Option<Setting>,
    maximum: bool,
    tolerance: Option<Setting>,
) -> Result<Value> {
    let (ends, tolerance) = (ends(cx, interval, lower, upper)?, tolerance.map_or(DEFAULT_TOLERANCE, |given| given.0));
    match [("xmin", ends[0]), ("xmax", ends[1]), ("tol", tolerance)].iter().find(|(_, x)| !x.is_finite()) {
        Some((name, _)) => bail!("invalid '{name}' value"),
        None if ends[0] >= ends[1] => bail!("'xmin' not less than 'xmax'"),
        None if tolerance <= 0.0 => bail!("invalid 'tol' value"),
        None => {}
    }
    let mut function = repeated(&f, ["f", "arg"], &dots);
    let x = minimum(ends, tolerance, |x| {
        let y = finite_value(cx, &mut function, x, "optimize")?;
        // A missing value is the worst in both directions.
        Ok(if maximum && y != f64::MAX { -y } else { y })
    })?;
    let objective = function.call(cx, [x.into()])?;
    Ok(Value::record([(if maximum { "maximum" } else { "minimum" }, x.into()), ("objective", objective)]))
}

builtins![uniroot, optimize];

#[cfg(test)]
mod tests {
    use super::minimum;

    #[test]
    fn a_search_among_the_largest_numbers_ends() {
        let best = minimum([1e307, 1.7e308], 1e-4, |x| Ok(-x.ln())).unwrap();
        assert!(best > 1.69e308);
        assert!(minimum([-1e308, 1e308], 1e-4, Ok).is_err());
    }
}
