//! Tests of association across several groups of counts: strata, and proportions in order.

use super::fisher::{FirstCell, exact_odds};
use super::samples::Data;
use super::{Alternative, Given, Level, NORMAL, OUTWARD, POSITIVE, Test};
use crate::eval::Clause;
use crate::library::prelude::*;
use crate::library::stats::sample::numbers;
use crate::value::filled;

builtins![mantel_haenszel, trend];

/// The departures from independence of all but the last row and column, summed over strata, and their covariances.
fn departures(cx: &mut Context, cells: &[f64], rows: usize, columns: usize) -> Result<(Vec<f64>, Vec<f64>)> {
    let free = Vec::from_iter((0..columns - 1).flat_map(|column| (0..rows - 1).map(move |row| (row, column))));
    let (mut gaps, mut covariances) = (vec![0.0; free.len()], filled(0.0, free.len().saturating_mul(free.len()))?);
    for stratum in cells.chunks(rows * columns) {
        cx.poll()?;
        let across = Vec::from_iter((0..rows).map(|row| stratum.iter().skip(row).step_by(rows).sum::<f64>()));
        let down = Vec::from_iter(stratum.chunks(rows).map(|column| column.iter().sum::<f64>()));
        let total = down.iter().sum::<f64>();
        if total < 2.0 {
            bail!("sample size in each stratum must be > 1");
        }
        let shared = |sums: &[f64], a: usize, b: usize| sums[a] * (if a == b { total } else { 0.0 } - sums[b]) / total;
        for ((gap, line), &(row, column)) in gaps.iter_mut().zip(covariances.chunks_mut(free.len())).zip(&free) {
            *gap += stratum[column * rows + row] - across[row] * down[column] / total;
            for (covariance, other) in line.iter_mut().zip(&free) {
                *covariance += shared(&across, row, other.0) * shared(&down, column, other.1) / (total - 1.0);
            }
        }
    }
    Ok((gaps, covariances))
}

/// The common odds ratio of 2 by 2 tables, and the standard error of its logarithm (Robins, Breslow and Greenland).
fn common_odds(cells: &[f64]) -> (f64, f64) {
    let (mut alike, mut unlike, mut terms) = (0.0, 0.0, [0.0; 3]);
    for &[a, b, c, d] in cells.as_chunks::<4>().0 {
        let total = a + b + c + d;
        let (r, s, p, q) = (a * d / total, b * c / total, (a + d) / total, (b + c) / total);
        (alike, unlike, terms) =
            (alike + r, unlike + s, [terms[0] + p * r, terms[1] + p * s + q * r, terms[2] + q * s]);
    }
    let variance = (terms[0] / (alike * alike) + terms[1] / (alike * unlike) + terms[2] / (unlike * unlike)) / 2.0;
    (alike / unlike, variance.sqrt())
}

/// Fisher's test, on the sum of the first cells of 2 by 2 tables.
fn exact_in_strata(
    cx: &mut Context,
    cells: &[f64],
    alternative: Alternative,
    level: Level,
    name: String,
) -> Result<Value> {
    if !cells.iter().all(|count| count.fract() == 0.0 && *count >= 0.0) {
        bail!("an exact test needs counts that are whole and not negative");
    }
    let (mut sum, mut seen) = (FirstCell::new([0.0; 4])?, 0.0);
    for &stratum in cells.as_chunks::<4>().0 {
        (sum, seen) = (sum.plus(cx, &FirstCell::new(stratum)?)?, seen + stratum[0]);
    }
    exact_odds(
        Test::of("S", seen),
        (&sum, seen),
        ("common odds ratio", &Given { number: 1.0, value: 1.0.into() }),
        alternative,
        Some(level),
    )?
    .against(alternative)
    .titled("Exact conditional test of independence in 2 x 2 x k tables", name)
    .finish()
}

/// Tests that two factors are independent within each level of a third. `x` is their table, or the first of them.
/// For 2 by 2 tables the test can be `exact`.
///
/// ```r
/// mantelhaen.test(UCBAdmissions)$p.value
/// #> [1] 0.2322635
/// ```
#[builtin(
    "mantelhaen.test(x, y = NULL, z = NULL, alternative = 'two.sided', correct = TRUE, exact = FALSE, conf.level = 0.95)"
)]
fn mantel_haenszel(
    cx: &mut Context,
    x: Data,
    y: Option<Data>,
    z: Option<Data>,
    alternative: Alternative,
    corrects: Result<Clause>,
    is_exact: Result<bool>,
    level: Result<Level>,
) -> Result<Value> {
    let (table, name) = match y.zip(z) {
        Some((y, z)) if x.value.dim().is_none() => {
            let name = format!("{} and {}", x.and(Some(&y)), z.name);
            let factors = [x, y, z].map(|data| cx.call_base("factor", [data.value]));
            (cx.call_base("table", factors.into_iter().collect::<Result<Vec<_>>>()?)?, name)
        }
        _ => (x.value, x.name),
    };
    let Some(&[rows @ 2..=i32::MAX, columns @ 2..=i32::MAX, 2..=i32::MAX]) = table.dim() else {
        bail!("'x' must be a 3-dimensional array, with each dimension >= 2");
    };
    let cells = numbers(cx, &table)?;
    if cells.iter().any(|count| count.is_nan()) {
        bail!("NAs are not allowed");
    }
    let (gaps, covariances) = departures(cx, &cells, rows as usize, columns as usize)?;
    let &[gap] = &gaps[..] else {
        let covariances = Value::from(covariances).with_dim(&[gaps.len(); 2])?;
        let solved = cx.call_base("solve", [covariances, gaps.clone().into()])?;
        let statistic = solved.cast::<f64>(cx)?.iter().zip(&gaps).map(|(a, b)| a * b).sum();
        let test = Test::chi_squared(cx, "Cochran-Mantel-Haenszel M^2", statistic, (gaps.len() as f64).into())?;
        return test.titled("Cochran-Mantel-Haenszel test", name).finish();
    };
    let level = level?;
    if is_exact? {
        return exact_in_strata(cx, &cells, alternative, level, name);
    }
    let (correction, with) = if corrects?.and(gap.abs() >= 0.5)? { (0.5, "with") } else { (0.0, "without") };
    let score = (gap - correction * gap.signum()) / covariances[0].sqrt();
    let (odds, error) = common_odds(&cells);
    let ends = alternative
        .interval(level, POSITIVE, |end, risk| Ok(odds * (OUTWARD[end] * NORMAL.cutoff(cx, 1, risk)? * error).exp()))?;
    Test::of("Mantel-Haenszel X-squared", score * score)
        .named("parameter", [("df", 1.0)])
        .with("p.value", alternative.p_value(NORMAL.tails(cx, score)?))
        .interval(ends, level)?
        .named("estimate", [("common odds ratio", odds)])
        .named("null.value", [("common odds ratio", 1.0)])
        .against(alternative)
        .titled(format!("Mantel-Haenszel chi-squared test {with} continuity correction"), name)
        .finish()
}

/// Tests whether the proportions `x / n` rise or fall with `score`.
#[builtin("prop.trend.test(x, n, score = seq_along(x))")]
fn trend(cx: &mut Context, x: Data, n: Data, scores: Option<Value>) -> Result<Value> {
    let scores = scores.unwrap_or_else(|| Value::range(1, 1, x.value.len()));
    let listed = cx.call_base("paste", [scores.clone().into(), Argument::named("collapse", " ")])?.first::<Str>()?;
    let (events, trials) = (numbers(cx, &x.value)?, numbers(cx, &n.value)?);
    let share = events.iter().sum::<f64>() / trials.iter().sum::<f64>();
    // The statistic is what the scores explain of the proportions, each weighted by one over its variance.
    let weights = Value::from_iter(trials.iter().map(|count| count / share / (1.0 - share)));
    let proportions = cx.call_base("/", [events, trials].map(|counts| Value::from(counts.into_owned())))?;
    let data = Value::record([("proportion", proportions), ("score", cx.call_base("as.vector", [scores])?)]);
    let model = [("formula", "proportion ~ score".into()), ("data", data), ("weights", weights)];
    let fit = cx.call_base("lm", model.map(|(name, value)| Argument::named(name, value)))?;
    let table = cx.call_base("anova", [fit])?;
    let statistic = cx.call_base("[", [table, "score".into(), "Sum Sq".into()])?.first()?;
    let name = format!("{} out of {} ,\n using scores: {listed}", x.name, n.name);
    Test::chi_squared(cx, "X-squared", statistic, 1.0.into())?
        .titled("Chi-squared Test for Trend in Proportions", name)
        .finish()
}
