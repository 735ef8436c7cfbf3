//! Numbers made fit to show: round break points, noise removed, and noise added.

use super::combine::join;
use super::generic::is_numeric;
use super::rounding::round_to;
use super::sequence::whole_if;
use crate::eval::{FromArgument, Numeric};
use crate::library::prelude::*;

/// What steers the choice of round break points.
pub struct Breaks {
    pub intervals: usize,
    pub least_intervals: usize,
    /// How much to shrink the step where the range has no width.
    pub shrink: f64,
    /// The preference for a larger step, and for 5 over 2.
    pub bias: [f64; 2],
}

impl Breaks {
    /// About `intervals` steps of 1, 2 or 5 times a power of ten, that cover `low..=high`.
    pub fn cover(&self, least_step: f64, low: f64, high: f64) -> Result<Vec<f64>> {
        let (count, size) = (self.intervals.max(1) as f64, low.abs().max(high.abs()));
        let ideal = match size {
            _ if (high - low).is_infinite() => high / count - low / count,
            _ if high - low > 4.2 * f64::EPSILON * count * size => (high - low) / count,
            0.0 => self.shrink / self.least_intervals.max(1) as f64,
            _ => size.min(9.0 + size / 10.0) * self.shrink / self.least_intervals.max(1) as f64,
        };
        let ideal = ideal.max(least_step);
        let base = 10_f64.powf(ideal.log10().floor());
        let larger = [(2.0, self.bias[0]), (5.0, self.bias[1]), (10.0, self.bias[0])];
        let mut step = base;
        for (times, bias) in larger {
            if times * base - ideal >= bias * (ideal - step) {
                break;
            }
            step = times * base;
        }

        let (mut first, mut last) = ((low / step + 1e-10).floor(), (high / step - 1e-10).ceil());
        let lacking = (self.least_intervals as f64 - (last - first)).max(0.0);
        let below =
            if first >= 0.0 && size > 0.0 || size == 0.0 { (lacking / 2.0).ceil() } else { (lacking / 2.0).floor() };
        (first, last) = (first - below, last + lacking - below);
        let mut points = crate::library::stats::sample::grid(
            first * step,
            last * step,
            ((last - first) as usize).saturating_add(1),
        )?;
        points.iter_mut().filter(|point| point.abs() < 1e-14 * step).for_each(|point| *point = 0.0);
        Ok(points)
    }
}

/// The least and the greatest of the finite numbers, if there are any.
fn finite_extremes(xs: &[f64]) -> Option<(f64, f64)> {
    let (mut low, mut high) = (f64::INFINITY, f64::NEG_INFINITY);
    // Few numbers beat an extreme, so this branch is cheaper than `min` and `max`, which each wait for the last.
    for &x in xs {
        if (x < low || x > high) && x.is_finite() {
            (low, high) = (low.min(x), high.max(x));
        }
    }
    (low <= high).then_some((low, high))
}

/// The options of `pretty`, which matter only if there are numbers to cover.
struct Wishes {
    n: Value,
    min_n: Option<Value>,
    shrink_sml: Result<Leading<f64>>,
    high_u_bias: Value,
    u5_bias: Option<Value>,
}

impl Wishes {
    /// Also gives the least step.
    fn breaks(self, cx: &mut Context, f_min: Value) -> Result<(Breaks, f64)> {
        let least = self.min_n.map_or_else(|| cx.call_base("%/%", [self.n.clone(), 3.into()]), Ok)?;
        let [AsInteger(intervals), AsInteger(least)] =
            [AsInteger::from_value(cx, self.n, "n")?, AsInteger::from_value(cx, least, "min.n")?];
        let five_bias = match self.u5_bias {
            Some(bias) => bias,
            None => cx
                .call_base("*", [1.5.into(), self.high_u_bias.clone()])
                .and_then(|bias| cx.call_base("+", [0.5.into(), bias]))?,
        };
        // GNU R reads these three from one vector, so an option of another length shifts those after it.
        let factors = join(&[self.high_u_bias, five_bias, f_min], None, false, false)?;
        let (factors, shrink) = (factors.cast::<f64>(cx)?, self.shrink_sml?.0);
        let [bias, five_bias, f_min] = [0, 1, 2].map(|at| factors.get(at).copied().unwrap_or(f64::MIN_POSITIVE));
        let checks = [
            ("n", intervals >= 0),
            ("min.n", (0..=intervals).contains(&least)),
            ("shrink.sml", shrink > 0.0 && shrink.is_finite()),
            ("high.u.bias", bias >= 0.0 && bias.is_finite()),
            ("u5.bias", five_bias >= 0.0 && five_bias.is_finite()),
            ("f.min", f_min > 0.0 && f_min.is_finite()),
        ];
        if let Some((name, _)) = checks.into_iter().find(|(_, holds)| !holds) {
            return Err(Error::invalid(name));
        }
        let (intervals, least_intervals) = (intervals as usize, least as usize);
        let least_step = (f_min * f64::MIN_POSITIVE).max(0.0_f64.next_up());
        Ok((Breaks { intervals, least_intervals, shrink, bias: [bias, five_bias] }, least_step))
    }
}

/// About `n + 1` round, evenly spaced numbers that cover the range of `x`.
///
/// `eps.correct` moves an end that touches the range just outside it. `f.min` scales the least step, of about 1e-308.
///
/// ```r
/// pretty(c(3, 97))
/// #> [1]   0  20  40  60  80 100
/// ```
#[builtin(
    "pretty(x, n = 5L, min.n = n %/% 3L, shrink.sml = 0.75, high.u.bias = 1.5, u5.bias = 0.5 + 1.5 * high.u.bias, eps.correct = 0L, f.min = 9.5367431640625e-07, ...)",
    generic
)]
fn pretty(
    cx: &mut Context,
    x: Value,
    #[gathers(n, min_n, shrink_sml, high_u_bias, u5_bias)] wishes: Wishes,
    eps_correct: Value,
    f_min: Value,
    _: SpareDots,
) -> Result<Value> {
    let Some((low, high)) = finite_extremes(&x.cast(cx)?) else {
        return Ok(Vec::<f64>::new().into());
    };
    Clause::from_value(cx, eps_correct.clone(), "eps.correct")?;
    let AsInteger(correction @ 0..=2) = AsInteger::from_value(cx, eps_correct, "eps.correct")? else {
        bail!("'eps.correct' must be 0, 1, or 2");
    };
    let (breaks, least_step) = wishes.breaks(cx, f_min)?;
    let mut points = breaks.cover(least_step, low, high)?;
    if correction == 2 || (correction == 1 && high > low) {
        let (hair, last) = (|end: f64| (end.abs() * f64::EPSILON).max(f64::MIN_POSITIVE), points.len() - 1);
        points[0] = points[0].min(low - hair(low));
        points[last] = points[last].max(high + hair(high));
    }
    // GNU R gives whole numbers as integers, unless one of them is zero and there is no correction.
    let may_be_whole = correction > 0 || !points.contains(&0.0);
    whole_if(points.into(), may_be_whole)
}

/// Rounds so that numbers that are tiny beside the largest become zero. `mFUN(x, is.na(x))` says what is largest.
///
/// ```r
/// zapsmall(c(1, 1e-20))
/// #> [1] 1 0
/// ```
#[builtin("zapsmall(x, digits = getOption('digits'), mFUN, min.d = 0L)")]
fn zapsmall(
    cx: &mut Context,
    x: Value,
    digits: Result<Option<f64>>,
    measure: Option<Value>,
    least_digits: Result<f64>,
) -> Result<Value> {
    let missing = cx.call_base("is.na", [x.clone()])?;
    if !missing.cast::<Logical>(cx)?.contains(&Logical::FALSE) {
        return Ok(x);
    }
    let digits = digits?.unwrap_or(f64::from(cx.options.integer("digits")));
    let largest = match measure.map(|measure| Function::from_value(cx, measure, "mFUN")).transpose()? {
        Some(measure) => cx.apply(&measure, [x.clone(), missing])?.first::<f64>()?,
        None => cx.call_base("abs", [x.clone()])?.cast::<f64>(cx)?.iter().copied().fold(0.0, f64::max),
    };
    let digits = if largest > 0.0 && !digits.is_nan() { least_digits?.max(digits - largest.log10()) } else { digits };
    cx.call_base("round", [x, digits.into()])
}

/// Adds uniform noise of up to `amount`. By default that is a fifth of the smallest gap in `x`, times `factor`.
#[builtin("jitter(x, factor = 1, amount = NULL)")]
fn jitter(cx: &mut Context, x: Value, factor: Value, amount: Result<Option<Numeric<f64>>>) -> Result<Value> {
    if x.is_empty() {
        return Ok(x);
    } else if !is_numeric(cx, &x)? {
        bail!("'x' must be numeric");
    }
    let mut xs: Vec<f64> = x.cast::<f64>(cx)?.iter().copied().filter(|x| !x.is_nan()).collect();
    let extremes = finite_extremes(&xs);
    let range =
        extremes.map(|(low, high)| [high - low, low.abs()].into_iter().find(|&range| range != 0.0).unwrap_or(1.0));
    let amount = match (amount?.map(|Numeric(amount)| amount), range) {
        (Some(amount), _) if amount.is_nan() => return Err(Error::invalid("amount")),
        (Some(_), None) => return cx.warn("'x' has no finite values").and_then(|()| x.coerce(Type::Double, cx)),
        (None, None) => bail!("'x' has no finite values"),
        (Some(0.0), Some(range)) => cx.call_base("*", [factor, (range / 50.0).into()])?,
        (Some(amount), _) => amount.into(),
        (None, Some(range)) => {
            let digits = 3.0 - range.log10().floor();
            xs.sort_unstable_by(f64::total_cmp);
            xs.dedup();
            xs.iter_mut().for_each(|x| *x = round_to(*x, digits));
            let least_gap = xs.windows(2).map(|pair| pair[1] - pair[0]).filter(|&gap| gap > 0.0).reduce(f64::min);
            let gap = least_gap.unwrap_or(if xs[0] == 0.0 { range } else { xs[0] } / 10.0).abs();
            let fifth = cx.call_base("/", [factor, 5.0.into()])?;
            cx.call_base("*", [fifth, gap.into()])?
        }
    };
    let least = cx.call_base("-", [amount.clone()])?;
    let noise = cx.call_base("runif", [Value::count(x.len()), least, amount])?;
    cx.call_base("+", [x, noise])
}

builtins![pretty, zapsmall, jitter];
