//! Wilcoxon's signed rank and rank sum tests, with the estimates of Hodges and Lehmann.

use super::rank_laws::Symmetric;
use super::samples::{Data, Ranks, Source};
use super::{Alternative, Given, Level, NORMAL, REAL, Test};
use crate::library::base::rounding::round_to_significant;
use crate::library::prelude::*;
use crate::library::stats::quantile::median_of;
use crate::library::stats::sample::require_numeric;
use crate::library::stats::solve::brent::zero;

builtins![wilcoxon, wilcoxon_formula];

/// Samples below this size get exact p-values.
const LARGE: usize = 50;

/// One sample, or two.
struct Samples {
    xs: Vec<f64>,
    ys: Option<Vec<f64>>,
    /// Numbers that agree to this many digits are tied.
    digits: Option<f64>,
}

struct Statistic {
    value: f64,
    mean: f64,
    variance: f64,
    has_ties: bool,
}

impl Statistic {
    /// With `correction`, it is moved half a step towards the null hypothesis.
    fn standardised(&self, correction: Option<Alternative>) -> f64 {
        let excess = self.value - self.mean;
        let step = match correction {
            Some(Alternative::Greater) => 0.5,
            Some(Alternative::Less) => -0.5,
            Some(Alternative::TwoSided) if excess != 0.0 => 0.5_f64.copysign(excess),
            _ => 0.0,
        };
        (excess - step) / self.variance.sqrt()
    }
}

impl Samples {
    /// The statistic for the hypothesis that the shift is `mu`.
    fn statistic(&self, mu: f64) -> Statistic {
        let rounded = |x: f64| self.digits.map_or(x, |digits| round_to_significant(x, digits));
        let shifted = self.xs.iter().map(|x| x - mu);
        let Some(ys) = &self.ys else {
            let signed = shifted.filter(|&x| x != 0.0);
            let ranks = Ranks::of(signed.clone().map(|x| rounded(x.abs())));
            let n = ranks.ranks.len() as f64;
            return Statistic {
                value: signed.zip(&ranks.ranks).fold(0.0, |sum, (x, rank)| if x > 0.0 { sum + rank } else { sum }),
                mean: n * (n + 1.0) / 4.0,
                variance: n * (n + 1.0) * (2.0 * n + 1.0) / 24.0 - ranks.tie_loss() / 48.0,
                has_ties: !ranks.ties.is_empty(),
            };
        };
        let (ranks, m, n) =
            (Ranks::of(shifted.chain(ys.iter().copied()).map(rounded)), self.xs.len() as f64, ys.len() as f64);
        Statistic {
            value: ranks.ranks[..self.xs.len()].iter().sum::<f64>() - m * (m + 1.0) / 2.0,
            mean: m * n / 2.0,
            variance: m * n / 12.0 * (m + n + 1.0 - ranks.tie_loss() / ((m + n) * (m + n - 1.0))),
            has_ties: !ranks.ties.is_empty(),
        }
    }

    fn law(&self) -> Result<Symmetric> {
        self.ys
            .as_ref()
            .map_or_else(|| Symmetric::signed_rank(self.xs.len()), |ys| Symmetric::rank_sum(self.xs.len(), ys.len()))
    }

    /// The shifts at which the statistic changes, in order.
    fn steps(&self) -> Vec<f64> {
        let xs = &self.xs;
        let mut steps: Vec<f64> = match &self.ys {
            Some(ys) => xs.iter().flat_map(|x| ys.iter().map(move |y| x - y)).collect(),
            None => (0..xs.len()).flat_map(|at| xs[at..].iter().map(move |x| (xs[at] + x) / 2.0)).collect(),
        };
        steps.sort_unstable_by(f64::total_cmp);
        steps
    }

    fn exact_shift(&self, cx: &mut Context, law: &Symmetric, alternative: Alternative, level: Level) -> Result<Shift> {
        let (steps, risk) = (self.steps(), alternative.risk(level));
        let depth = (law.quantile(risk) as usize).clamp(1, steps.len());
        let interval = alternative.interval(level, REAL, |end, _| Ok(steps[[depth - 1, steps.len() - depth][end]]))?;
        let achieved = law.at_most(depth as f64 - 1.0) / risk;
        let reached = 1.0 - round_to_significant(achieved * (1.0 - level.0), 2.0);
        let level = if achieved > 1.5 { unachievable(cx, reached)? } else { level };
        Ok(Shift { estimate: median_of(&steps)?, interval, level })
    }

    /// Finds where the standardised statistic, which falls as the shift grows, crosses each quantile.
    fn approximate_shift(
        &self,
        cx: &mut Context,
        alternative: Alternative,
        correction: Option<Alternative>,
        mut level: Level,
        tolerance: f64,
    ) -> Result<Shift> {
        let range = |xs: &[f64]| xs.iter().fold([REAL[1], REAL[0]], |[low, high], &x| [low.min(x), high.max(x)]);
        let ([low, high], [least, most]) = (range(&self.xs), self.ys.as_deref().map_or([0.0; 2], range));
        let ends = [low - most, high - least];
        let at_ends = ends.map(|shift| self.statistic(shift).standardised(correction));
        if !at_ends.iter().all(|z| z.is_finite()) {
            cx.warn("cannot compute confidence interval when all observations are zero or tied")?;
            return Ok(Shift { estimate: ends[0].midpoint(ends[1]), interval: [f64::NAN; 2], level: Level(0.0) });
        }
        // One sample gives up confidence until the interval lies within its range.
        let asked = level.0;
        while self.ys.is_none() && level.0 > 0.0 {
            // For an upper bound alone, GNU R asks as much room as a two-sided interval needs.
            let sides = if alternative == Alternative::Less { Alternative::TwoSided } else { alternative };
            let z = NORMAL.cutoff(cx, 1, sides.risk(level))?;
            let is_short = [
                alternative != Alternative::Less && at_ends[0] < z,
                alternative != Alternative::Greater && at_ends[1] > -z,
            ];
            if !is_short.contains(&true) {
                break;
            }
            level.0 = 1.0 - 2.0 * (1.0 - level.0).max(f64::EPSILON);
        }
        if level.0 < asked {
            level = unachievable(cx, level.0.max(0.0))?;
        }
        let crossing = |z: f64, correction| match at_ends {
            [first, _] if first <= z => Ok(ends[0]),
            [_, last] if last >= z => Ok(ends[1]),
            _ => zero(ends, Some(tolerance), |shift| Ok(self.statistic(shift).standardised(correction) - z)),
        };
        let interval =
            alternative.interval(level, REAL, |end, risk| crossing(NORMAL.cutoff(cx, 1 - end, risk)?, correction))?;
        Ok(Shift { estimate: crossing(0.0, None)?, interval, level })
    }
}

struct Shift {
    estimate: f64,
    interval: [f64; 2],
    level: Level,
}

fn unachievable(cx: &mut Context, level: f64) -> Result<Level> {
    cx.warn("requested conf.level not achievable").map(|()| Level(level))
}

/// Wilcoxon's test that `x` is symmetric about `mu`, or that it is `y` shifted by `mu` (the Mann-Whitney test). The
/// p-value is exact for fewer than 50 observations without ties. `wilcox.test(y ~ group, data)` compares two groups.
///
/// ```r
/// wilcox.test(c(1.1, 2.2, 3.3), c(4.4, 5.5, 6.6))$p.value
/// #> [1] 0.1
/// ```
#[builtin(
    "wilcox.test(x, y = NULL, alternative = 'two.sided', mu = 0, paired = FALSE, exact = NULL, correct = TRUE, conf.int = FALSE, conf.level = 0.95, tol.root = 1e-4, digits.rank = Inf, ...)",
    generic
)]
fn wilcoxon(
    cx: &mut Context,
    x: Data,
    y: Option<Data>,
    alternative: Alternative,
    Given { number: mu, value: given }: Given,
    is_paired: bool,
    exact: Option<bool>,
    corrects: Result<bool>,
    wants_interval: bool,
    level: Result<Level>,
    tolerance: Result<f64>,
    digits: Option<f64>,
    _for_methods: LazyDots,
) -> Result<Value> {
    require_numeric(cx, &x.value, "x")?;
    y.iter().try_for_each(|y| require_numeric(cx, &y.value, "y"))?;
    if mu.is_infinite() {
        bail!("'mu' must be a single number");
    }
    let xs = if is_paired { x.minus(cx, y.as_ref())? } else { x.present(cx)? };
    let ys = y.as_ref().filter(|_| !is_paired).map(|y| y.present(cx)).transpose()?;
    if xs.is_empty() {
        bail!("not enough (non-missing) 'x' observations");
    } else if ys.as_ref().is_some_and(Vec::is_empty) {
        bail!("not enough 'y' observations");
    }
    let (is_signed, count) = (ys.is_none(), xs.len());
    let mut samples = Samples { xs, ys, digits: digits.filter(|digits| digits.is_finite()) };
    samples.xs.retain(|&x| !is_signed || x != mu);
    let statistic = samples.statistic(mu);
    let mut is_exact = exact.unwrap_or(samples.xs.len().max(samples.ys.as_ref().map_or(0, Vec::len)) < LARGE);
    let obstacles = [("ties", statistic.has_ties), ("zeroes", samples.xs.len() < count)];
    for (obstacle, _) in obstacles.into_iter().filter(move |&(_, is_there)| is_exact && is_there) {
        is_exact = false;
        cx.warn(&format!("cannot compute exact p-value with {obstacle}"))?;
        if wants_interval {
            cx.warn(&format!(
                "cannot compute exact confidence interval{} with {obstacle}",
                if is_signed { "" } else { "s" }
            ))?;
        }
    }
    let corrects = !is_exact && corrects?;
    let (law, correction) = (is_exact.then(|| samples.law()).transpose()?, corrects.then_some(alternative));
    let (tails, manner) = match &law {
        Some(law) => (law.tails(statistic.value), "exact test"),
        None => (
            NORMAL.tails(cx, statistic.standardised(correction))?,
            if corrects { "test with continuity correction" } else { "test" },
        ),
    };
    let [letter, kind, estimate] =
        if is_signed { ["V", "signed rank", "(pseudo)median"] } else { ["W", "rank sum", "difference in location"] };
    let test = Test::of(letter, statistic.value)
        .with("parameter", Value::NULL)
        .with("p.value", alternative.p_value(tails))
        .labelled("null.value", if y.is_some() { "location shift" } else { "location" }, &given)?
        .against(alternative)
        .titled(format!("Wilcoxon {kind} {manner}"), x.and(y.as_ref()));
    let shift = match &law {
        _ if !wants_interval => return test.finish(),
        Some(law) => samples.exact_shift(cx, law, alternative, level?.uncertain()?)?,
        None => samples.approximate_shift(cx, alternative, correction, level?.uncertain()?, tolerance?)?,
    };
    let estimate = if is_signed && shift.interval[0].is_nan() { "midrange" } else { estimate };
    test.interval(shift.interval, shift.level)?.named("estimate", [(estimate, shift.estimate)]).finish()
}

/// `wilcox.test` on the two groups of `y ~ group`, the one sample of `y ~ 1`, or the pairs of `Pair(x, y) ~ 1`.
#[builtin("wilcox.test.formula(formula, data, subset, na.action, ...)")]
fn wilcoxon_formula(
    cx: &mut Context,
    formula: Value,
    #[gathers(data, subset, na_action)] source: Source,
    dots: LazyDots,
) -> Result<Value> {
    Ok(source.test(cx, "wilcox.test", &formula, dots)?.0)
}
