//! Rank tests that two samples have one scale: Mood's, and Ansari and Bradley's.

use super::samples::{Data, Ranks, Source, pooled};
use super::{Alternative, Level, NORMAL, POSITIVE, Test};
use crate::library::prelude::*;
use crate::library::stats::sample::{numbers, refuse_instants};
use crate::library::stats::solve::brent::zero;
use crate::value::filled;

builtins![mood, mood_formula, ansari, ansari_formula];

/// Samples below this size get exact p-values.
const LARGE: usize = 50;
/// Counting takes the fourth power of the number of observations, and about a second at this.
const MOST_COUNTED: usize = 400;

/// Mood's test that two samples with one median have one scale.
///
/// ```r
/// mood.test(c(1.1, 2.5, 3.7, 8.2, 9.9, 4.4), c(3.1, 4.1, 5.2, 4.8, 3.9))$p.value
/// #> [1] 0.07755617
/// ```
#[builtin("mood.test(x, y, alternative = 'two.sided', ...)", generic)]
fn mood(cx: &mut Context, x: Data, y: Data, alternative: Alternative, _: SpareDots) -> Result<Value> {
    let (all, first) = pooled(cx, [&x, &y], "is.finite")?;
    if all.len() < 3 {
        bail!("not enough observations");
    }
    let (n, mut sorted) = (all.len() as f64, all.clone());
    sorted.sort_unstable_by(f64::total_cmp);
    // Ties share the mean of their squared distances from the middle rank (Mielke, 1967).
    let score = |x: &f64| {
        let [below, through] = [sorted.partition_point(|y| y < x), sorted.partition_point(|y| y <= x)];
        let (distance, tied) = (((below + through) as f64 - n) / 2.0, (through - below) as f64);
        distance * distance + (tied * tied - 1.0) / 12.0
    };
    let (m, sum) = (first as f64, all[..first].iter().map(score).sum::<f64>());
    // GNU R's correction for ties takes no account of where they lie, so it is not the scores' exact variance.
    let loss = |t: &f64| t * (t * t - 1.0) * (t * t - 4.0 + 15.0 * (n - t) * (n - t));
    let spread = (n + 1.0) * (n * n - 4.0) - Ranks::of(all).ties.iter().map(loss).sum::<f64>() / (n * (n - 1.0));
    let z = (sum - m * (n * n - 1.0) / 12.0) / (m * (n - m) / 180.0 * spread).sqrt();
    Test::of("Z", z)
        .with("p.value", alternative.p_value(NORMAL.tails(cx, z)?))
        .against(alternative)
        .titled("Mood two-sample test of scale", x.and(Some(&y)))
        .finish()
}

/// The ranks of Ansari and Bradley, which count from the nearer end.
fn folded(ranks: &[f64]) -> Vec<f64> {
    ranks.iter().map(|rank| rank.min(ranks.len() as f64 + 1.0 - rank)).collect()
}

/// The sum of the `first` folded ranks, in standard deviations from what a random choice would give.
fn standardised(scores: &[f64], first: usize) -> f64 {
    let (all, m) = (scores.len() as f64, first as f64);
    let mean = ((all + 1.0) * (all + 1.0) / 4.0).floor() / all;
    let squares = scores.iter().map(|score| score * score).sum::<f64>() - all * mean * mean;
    (scores[..first].iter().sum::<f64>() - m * mean) / (m * (all - m) / (all * (all - 1.0)) * squares).sqrt()
}

/// The chance of each sum of `count` of the whole `scores`, chosen at random.
fn sum_chances(cx: &mut Context, scores: &[f64], count: usize) -> Result<Vec<f64>> {
    if scores.len() > MOST_COUNTED {
        bail!("the exact Ansari-Bradley distribution is limited to {MOST_COUNTED} observations");
    }
    let width = scores.iter().sum::<f64>() as usize + 1;
    // A row for each number chosen so far, with the ways to reach each sum.
    let mut ways = filled(0.0, (count + 1) * width)?;
    ways[0] = 1.0;
    for &score in scores {
        cx.poll()?;
        for chosen in (1..=count).rev() {
            let (fewer, row) = ways[(chosen - 1) * width..].split_at_mut(width);
            row[score as usize..width].iter_mut().zip(fewer).for_each(|(ways, fewer)| *ways += *fewer);
        }
    }
    let total: f64 = ways[count * width..].iter().sum();
    Ok(ways[count * width..].iter().map(|ways| ways / total).collect())
}

/// Two samples about a median of zero, as evidence on the ratio of their scales (Bauer, 1972).
struct Scales<'a> {
    xs: &'a [f64],
    ys: &'a [f64],
}

impl Scales<'_> {
    /// The scores once the first sample is divided by `ratio`.
    fn scores(&self, ratio: f64) -> Vec<f64> {
        folded(&Ranks::of(self.xs.iter().map(|x| x / ratio).chain(self.ys.iter().copied())).ranks)
    }

    /// The ratios at which two observations change places.
    fn steps(&self) -> impl Iterator<Item = f64> {
        self.xs
            .iter()
            .flat_map(|x| self.ys.iter().map(move |y| x / y))
            .filter(|&ratio| ratio > 0.0 && ratio.is_finite())
    }

    /// The interval and the estimate, from the `chances` of the statistic. What the samples do not determine is NA.
    fn exact(
        &self,
        cx: &mut Context,
        chances: &[f64],
        alternative: Alternative,
        level: Level,
    ) -> Result<([f64; 2], f64)> {
        let mut steps = Vec::from_iter(self.steps());
        steps.sort_unstable_by(f64::total_cmp);
        let mut beyond = Vec::new();
        for (at, &step) in steps.iter().enumerate() {
            cx.poll()?;
            let scores = self.scores(steps.get(at + 1).map_or(2.0 * step, |next| next.midpoint(step)));
            beyond.push((step, scores[..self.xs.len()].iter().sum::<f64>()));
        }
        let bound = |end: usize, risk: f64| {
            let mut left = [risk, 1.0 - risk][end] - 1e-12;
            let quantile = chances.iter().take_while(|&chance| {
                left -= chance;
                left > 0.0
            });
            let quantile = quantile.count() as f64;
            let found = match end {
                0 => beyond.iter().find(|(_, statistic)| *statistic >= quantile),
                _ => beyond.iter().rfind(|(_, statistic)| *statistic == quantile + 1.0),
            };
            found.map_or(NA_REAL, |&(step, _)| step)
        };
        Ok((
            alternative.interval(level, POSITIVE, |end, risk| Ok(bound(end, risk)))?,
            bound(0, 0.5).midpoint(bound(1, 0.5)),
        ))
    }

    /// The same, from where the standardised statistic crosses the normal quantiles.
    fn approximate(&self, cx: &mut Context, alternative: Alternative, level: Level) -> Result<([f64; 2], f64)> {
        let ends = [self.steps().fold(NA_REAL, f64::min), self.steps().fold(NA_REAL, f64::max)];
        let crossing = |z: f64| {
            let excess = |ratio: f64| standardised(&self.scores(ratio), self.xs.len()) - z;
            if excess(ends[0]) * excess(ends[1]) <= 0.0 {
                zero(ends, Some(1e-4), |ratio| Ok(excess(ratio)))
            } else {
                Ok(NA_REAL)
            }
        };
        Ok((
            alternative.interval(level, POSITIVE, |end, risk| crossing(NORMAL.cutoff(cx, end, risk)?))?,
            crossing(0.0)?,
        ))
    }
}

/// The Ansari-Bradley test that two samples with one median have one scale. The p-value is exact for fewer than 50
/// observations in each, without ties. `conf.int` adds the ratio of the scales, about a median of zero.
///
/// ```r
/// ansari.test(c(1.1, 2.5, 3.7, 8.2, 9.9, 4.4), c(3.1, 4.1, 5.2, 4.8, 3.9))$p.value
/// #> [1] 0.1385281
/// ```
#[builtin(
    "ansari.test(x, y, alternative = 'two.sided', exact = NULL, conf.int = FALSE, conf.level = 0.95, ...)",
    generic
)]
fn ansari(
    cx: &mut Context,
    x: Data,
    y: Data,
    alternative: Alternative,
    exact: Option<bool>,
    wants_interval: bool,
    level: Result<Level>,
    _: SpareDots,
) -> Result<Value> {
    let (all, first) = pooled(cx, [&x, &y], "complete.cases")?;
    let (xs, ys) = all.split_at(first);
    if xs.is_empty() || ys.is_empty() {
        bail!("not enough observations");
    }
    let (Ranks { ranks, ties }, wants_exact) =
        (Ranks::of(all.iter().copied()), exact.unwrap_or(xs.len().max(ys.len()) < LARGE));
    if wants_exact && !ties.is_empty() {
        cx.warn("cannot compute exact p-value with ties")?;
    }
    let scores = folded(&ranks);
    let statistic: f64 = scores[..first].iter().sum();
    let chances = (wants_exact && ties.is_empty()).then(|| sum_chances(cx, &scores, first)).transpose()?;
    // The wider sample has the lower scores.
    let tails = match &chances {
        Some(chances) => {
            [&chances[statistic as usize..], &chances[..=statistic as usize]].map(|side| side.iter().sum())
        }
        None => NORMAL.tails(cx, -standardised(&scores, first))?,
    };
    let test = Test::of("AB", statistic)
        .with("p.value", alternative.p_value(tails))
        .named("null.value", [("ratio of scales", 1.0)])
        .against(alternative)
        .titled("Ansari-Bradley test", x.and(Some(&y)));
    if !wants_interval {
        return test.finish();
    }
    // Ranks are enough for the test, but not for a ratio.
    for (sample, name) in [(&x, "x"), (&y, "y")] {
        numbers(cx, &sample.value).and_then(|_| refuse_instants(&sample.value, name))?;
    }
    let (scales, level) = (Scales { xs, ys }, level?.uncertain()?);
    let (interval, estimate) = match &chances {
        Some(chances) => scales.exact(cx, chances, alternative, level)?,
        None => scales.approximate(cx, alternative, level)?,
    };
    let test = if interval.iter().any(|end| end.is_nan()) {
        cx.warn("samples differ in location: cannot compute confidence set, returning NA")?;
        test.interval([Logical::NA; 2], level)?
    } else {
        test.interval(interval, level)?
    };
    test.named("estimate", [("ratio of scales", estimate)]).finish()
}

/// `mood.test` on the two groups of `y ~ group`.
#[builtin("mood.test.formula(formula, data, subset, na.action, ...)")]
fn mood_formula(
    cx: &mut Context,
    formula: Value,
    #[gathers(data, subset, na_action)] source: Source,
    dots: LazyDots,
) -> Result<Value> {
    Ok(source.test(cx, "mood.test", &formula, dots)?.0)
}

/// `ansari.test` on the two groups of `y ~ group`.
#[builtin("ansari.test.formula(formula, data, subset, na.action, ...)")]
fn ansari_formula(
    cx: &mut Context,
    formula: Value,
    #[gathers(data, subset, na_action)] source: Source,
    dots: LazyDots,
) -> Result<Value> {
    Ok(source.test(cx, "ansari.test", &formula, dots)?.0)
}
