//! Numbers made fit to show: round break points, noise removed, and noise added.

use super::generic::is_numeric;
use super::rounding::round_to;
use super::sequence::whole_if;
use crate::eval::FromArgument;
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
        let prefer = |step: f64, (times, bias): (f64, f64)| {
            if times * base - ideal < bias * (ideal - step) { times * base } else { step }
        };
        let step = larger.into_iter().fold(base, prefer);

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

/// The options of `pretty`, which matter only if there are numbers to cover.
struct Wishes {
    n: Result<Leading<usize>>,
    min_n: Option<Result<Leading<usize>>>,
    shrink_sml: Result<Leading<f64>>,
    high_u_bias: Result<Leading<f64>>,
    u5_bias: Option<Result<Leading<f64>>>,
}

impl Wishes {
    fn breaks(self) -> Result<Breaks> {
        let (intervals, shrink, bias) = (self.n?.0, self.shrink_sml?.0, self.high_u_bias?.0);
        let least_intervals = self.min_n.transpose()?.map_or(intervals / 3, |least| least.0);
        let five_bias = self.u5_bias.transpose()?.map_or(0.5 + 1.5 * bias, |bias| bias.0);
        let checks = [
            ("min.n", least_intervals <= intervals),
            ("shrink.sml", shrink > 0.0 && shrink.is_finite()),
            ("high.u.bias", bias >= 0.0 && bias.is_finite()),
            ("u5.bias", five_bias >= 0.0 && five_bias.is_finite()),
        ];
        match checks.into_iter().find(|(_, holds)| !holds) {
            Some((name, _)) => Err(Error::invalid(name)),
            None => Ok(Breaks { intervals, least_intervals, shrink, bias: [bias, five_bias] }),
        }
    }
}

/// The finite numbers of `x`, in ascending order.
fn sorted_finite(cx: &mut Context, x: &Value) -> Result<Vec<f64>> {
    let mut xs: Vec<f64> = x.cast::<f64>(cx)?.iter().copied().filter(|x| x.is_finite()).collect();
    xs.sort_unstable_by(f64::total_cmp);
    Ok(xs)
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
    eps_correct: Result<Leading<usize>>,
    f_min: Result<Leading<f64>>,
    _: SpareDots,
) -> Result<Value> {
    let xs = x.cast::<f64>(cx)?;
    let finite = || xs.iter().copied().filter(|x| x.is_finite());
    let Some((low, high)) = finite().reduce(f64::min).zip(finite().reduce(f64::max)) else {
        return Ok(Vec::<f64>::new().into());
    };
    let (least_step, correction) = (f_min?.0 * f64::MIN_POSITIVE, eps_correct?.0);
    if least_step <= 0.0 || !least_step.is_finite() {
        return Err(Error::invalid("f.min"));
    } else if correction > 2 {
        return Err(Error::invalid("eps.correct"));
    }
    let mut points = wishes.breaks()?.cover(least_step, low, high)?;
    if correction == 2 || (correction == 1 && high > low) {
        let (hair, last) = (|end: f64| (end.abs() * f64::EPSILON).max(f64::MIN_POSITIVE), points.len() - 1);
        points[0] = points[0].min(low - hair(low));
        points[last] = points[last].max(high + hair(high));
    }
    // GNU R gives whole numbers as integers, unless one of them is zero.
    let lacks_zero = !points.contains(&0.0);
    whole_if(points.into(), lacks_zero)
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
    let digits = if largest > 0.0 { least_digits?.max(digits - largest.log10()) } else { digits };
    cx.call_base("round", [x, digits.into()])
}

/// Adds uniform noise of up to `amount`. By default that is a fifth of the smallest gap in `x`, times `factor`.
#[builtin("jitter(x, factor = 1, amount = NULL)")]
fn jitter(cx: &mut Context, x: Value, factor: Result<f64>, amount: Option<f64>) -> Result<Value> {
    if x.is_empty() {
        return Ok(x);
    } else if !is_numeric(cx, &x)? {
        bail!("'x' must be numeric");
    } else if amount.is_some_and(f64::is_nan) {
        return Err(Error::invalid("amount"));
    }
    let xs = sorted_finite(cx, &x)?;
    let (Some(&low), Some(&high)) = (xs.first(), xs.last()) else { return Ok(x) };
    let range = [high - low, low.abs()].into_iter().find(|&range| range != 0.0).unwrap_or(1.0);
    let amount = match amount {
        Some(0.0) => factor? * (range / 50.0),
        Some(amount) => amount,
        None => {
            let rounded: Vec<_> = xs.iter().map(|&x| round_to(x, 3.0 - range.log10().floor())).collect();
            let least_gap = rounded.windows(2).map(|pair| pair[1] - pair[0]).filter(|&gap| gap > 0.0).reduce(f64::min);
            factor? / 5.0 * least_gap.unwrap_or(if rounded[0] == 0.0 { range } else { rounded[0] } / 10.0).abs()
        }
    };
    let noise = cx.call_base("runif", [Value::count(x.len()), (-amount).into(), amount.into()])?;
    cx.call_base("+", [x, noise])
}

builtins![pretty, zapsmall, jitter];
