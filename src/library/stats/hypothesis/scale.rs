//! Rank tests that two samples have one scale: Mood's, and Ansari and Bradley's.

use super::samples::{Data, Ranks, Source};
use super::{Alternative, NORMAL, Test};
use crate::library::prelude::*;
use crate::value::filled;

builtins![mood, mood_formula, ansari, ansari_formula];

/// Samples below this size get exact p-values.
const LARGE: usize = 50;
/// Counting takes the fourth power of the number of observations, and about a second at this.
const MOST_COUNTED: usize = 400;

/// Two samples, one after the other, and the size of the first.
fn pooled(xs: Vec<f64>, ys: Vec<f64>) -> Result<(Vec<f64>, usize)> {
    if xs.is_empty() || ys.is_empty() {
        bail!("not enough observations");
    }
    Ok(([&xs[..], &ys[..]].concat(), xs.len()))
}

/// The sum of the `first` scores, in standard deviations from what a random choice would give.
fn standardised(scores: &[f64], first: usize, mean: f64) -> f64 {
    let (all, m) = (scores.len() as f64, first as f64);
    let squares = scores.iter().map(|score| score * score).sum::<f64>() - all * mean * mean;
    (scores[..first].iter().sum::<f64>() - m * mean) / (m * (all - m) / (all * (all - 1.0)) * squares).sqrt()
}

/// Mood's test that two samples with one median have one scale.
///
/// ```r
/// mood.test(c(1.1, 2.5, 3.7, 8.2, 9.9, 4.4), c(3.1, 4.1, 5.2, 4.8, 3.9))$p.value
/// #> [1] 0.07755617
/// ```
#[builtin("mood.test(x, y, alternative = 'two.sided', ...)", generic)]
fn mood(cx: &mut Context, x: Data, y: Data, alternative: Alternative, _: SpareDots) -> Result<Value> {
    let (all, first) = pooled(x.present(cx)?, y.present(cx)?)?;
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
    let z = standardised(&Vec::from_iter(all.iter().map(score)), first, (n * n - 1.0) / 12.0);
    Test::of("Z", z)
        .with("p.value", alternative.p_value(NORMAL.tails(cx, z)?))
        .against(alternative)
        .titled("Mood two-sample test of scale", x.and(Some(&y)))
        .finish()
}

/// The chances that `count` of the whole `scores`, chosen at random, sum to at least `seen` and to at most that.
fn exact_tails(cx: &mut Context, scores: &[f64], count: usize, seen: usize) -> Result<[f64; 2]> {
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
    let ways = &ways[count * width..];
    Ok([&ways[seen..], &ways[..=seen]].map(|side| side.iter().sum::<f64>() / ways.iter().sum::<f64>()))
}

/// The Ansari-Bradley test that two samples with one median have one scale. The p-value is exact for fewer than 50
/// observations in each, without ties.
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
    _interval: Unsupported,
    _level: Unsupported,
    _: SpareDots,
) -> Result<Value> {
    let (all, first) = pooled(x.present(cx)?, y.present(cx)?)?;
    let (n, wants_exact) = (all.len(), exact.unwrap_or(first.max(all.len() - first) < LARGE));
    let Ranks { ranks, ties } = Ranks::of(all);
    let scores = Vec::from_iter(ranks.iter().map(|rank| rank.min(n as f64 + 1.0 - rank)));
    let statistic: f64 = scores[..first].iter().sum();
    // The wider sample has the lower scores.
    let tails = if wants_exact && ties.is_empty() {
        exact_tails(cx, &scores, first, statistic as usize)?
    } else {
        if wants_exact {
            cx.warn("cannot compute exact p-value with ties")?;
        }
        NORMAL.tails(cx, -standardised(&scores, first, ((n + 1) * (n + 1) / 4) as f64 / n as f64))?
    };
    Test::of("AB", statistic)
        .with("p.value", alternative.p_value(tails))
        .named("null.value", [("ratio of scales", 1.0)])
        .against(alternative)
        .titled("Ansari-Bradley test", x.and(Some(&y)))
        .finish()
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
