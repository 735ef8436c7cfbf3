//! Tests that a sample comes from a distribution: Shapiro-Wilk and Kolmogorov-Smirnov.

use std::f64::consts::PI;

use super::samples::{Data, Moments, Ranks, Source, complete_rows, pooled};
use super::tables::{NEARLY, simulate};
use super::{Alternative, Law, Test};
use crate::eval::FromArgument;
use crate::format::deparse_line;
use crate::library::base::generic::is_numeric;
use crate::library::base::special::log_beta;
use crate::library::prelude::*;
use crate::library::stats::results::field;
use crate::library::stats::sample::{has_missing, require_numeric};
use crate::value::index::assign_field;

builtins![shapiro, kolmogorov_smirnov, kolmogorov_smirnov_formula];

fn polynomial(coefficients: &[f64], x: f64) -> f64 {
    coefficients.iter().rfold(0.0, |sum, coefficient| sum * x + coefficient)
}

/// The weights of the largest half of `n` ordered observations, largest first, by Royston's approximation (1992).
fn shapiro_weights(cx: &mut Context, n: usize) -> Result<Vec<f64>> {
    const CORRECTIONS: [[f64; 6]; 2] = [
        [0.0, 0.221157, -0.147981, -2.07119, 4.434685, -2.706056],
        [0.0, 0.042981, -0.293762, -1.752461, 5.682633, -3.582633],
    ];
    if n == 3 {
        return Ok(vec![0.5_f64.sqrt()]);
    }
    let chances: Value = (0..n / 2).map(|at| (at as f64 + 0.625) / (n as f64 + 0.25)).collect();
    let mut weights: Vec<f64> = cx.call_base("qnorm", [chances])?.cast::<f64>(cx)?.iter().map(|score| -score).collect();
    let squares = |scores: &[f64]| 2.0 * scores.iter().map(|score| score * score).sum::<f64>();
    let norm = squares(&weights).sqrt();
    let (outer, inner) = weights.split_at_mut(if n > 5 { 2 } else { 1 });
    for (weight, correction) in outer.iter_mut().zip(CORRECTIONS) {
        *weight = *weight / norm + polynomial(&correction, (n as f64).sqrt().recip());
    }
    let scale = ((1.0 - squares(outer)) / squares(inner)).sqrt();
    inner.iter_mut().for_each(|weight| *weight *= scale);
    Ok(weights)
}

/// The Shapiro-Wilk test that 3 to 5000 numbers are normal, with Royston's p-value (1995).
#[builtin("shapiro.test(x)")]
fn shapiro(cx: &mut Context, x: Data) -> Result<Value> {
    require_numeric(cx, &x.value, "x")?;
    let [value] = complete_rows(cx, [&x.value])?;
    let x = Data { value, ..x };
    let mut xs = x.present(cx)?;
    xs.sort_unstable_by(f64::total_cmp);
    if !(3..=5000).contains(&xs.len()) {
        bail!("sample size must be between 3 and 5000");
    } else if xs.first() == xs.last() {
        bail!("all 'x' values are identical");
    }
    let spreads = xs.iter().rev().zip(&xs).map(|(high, low)| high - low);
    let slope: f64 = shapiro_weights(cx, xs.len())?.iter().zip(spreads).map(|(weight, spread)| weight * spread).sum();
    let (w, n) = ((slope * slope / Moments::of(&xs).squares()).clamp(0.0, 1.0), xs.len() as f64);
    let p = match (xs.len(), (1.0 - w).ln()) {
        (3, _) => (6.0 / PI * (w.sqrt().asin() - PI / 3.0)).clamp(0.0, 1.0),
        (..=11, log) => {
            let mean = polynomial(&[0.544, -0.39978, 0.025054, -6.714e-4], n);
            let sd = polynomial(&[1.3822, -0.77857, 0.062767, -0.0020322], n).exp();
            Law("norm", [mean, sd]).above(cx, -(0.459 * n - 2.273 - log).ln())?
        }
        (_, log) => {
            let mean = polynomial(&[-1.5861, -0.31082, -0.083751, 0.0038915], n.ln());
            Law("norm", [mean, polynomial(&[-0.4803, -0.082676, 0.0030302], n.ln()).exp()]).above(cx, log)?
        }
    };
    Test::of("W", w).with("p.value", p).titled("Shapiro-Wilk normality test", x.name).finish()
}

/// The chance that the scaled distance `x` is exceeded, in a large sample.
fn limiting_above(x: f64, is_two_sided: bool) -> f64 {
    let term = |k: f64| (-2.0 * k * k * x * x).exp();
    match x {
        _ if !is_two_sided => term(1.0),
        ..=0.0 => 1.0,
        // GNU R stops this series at its first term, which leaves up to 4e-5.
        ..1.0 => 1.0 - (2.0 * PI).sqrt() / x * (-PI * PI / (8.0 * x * x)).exp(),
        _ => 2.0 * [1.0, 3.0, 5.0].into_iter().map(|k| term(k) - term(k + 1.0)).sum::<f64>(),
    }
}

/// The chance of a one-sided distance of at least `d` in a sample of `n`, by Birnbaum and Tingey (1951).
fn one_sided_above(n: f64, d: f64) -> f64 {
    let term = |j: f64| {
        let log_choose = -(n + 1.0).ln() - log_beta(n - j + 1.0, j + 1.0);
        (log_choose + (n - j) * (1.0 - d - j / n).max(0.0).ln() + (j - 1.0) * (d + j / n).ln()).exp()
    };
    if d <= 0.0 { 1.0 } else { d * (0..=(n * (1.0 - d)) as usize).map(|j| term(j as f64)).sum::<f64>() }
}

/// The chance of a two-sided distance below `d`: one element of the `n`th power of Durbin's matrix, as Marsaglia,
/// Tsang and Wang (2003) give it.
fn two_sided_below(cx: &mut Context, n: usize, d: f64) -> Result<f64> {
    let k = (n as f64 * d) as usize + 1;
    let (size, h) = (2 * k - 1, k as f64 - n as f64 * d);
    let reciprocals: Vec<f64> = (1..=size + 1).scan(1.0, |it, j| Some(std::mem::replace(it, *it / j as f64))).collect();
    let entry = |i: usize, j: usize| {
        let edges = f64::from(j == 0) + f64::from(i + 1 == size);
        let corner = if edges == 2.0 { (2.0 * h - 1.0).max(0.0).powi(size as i32) } else { 0.0 };
        (1.0 - if edges > 0.0 { edges * h.powi((i + 1 - j) as i32) - corner } else { 0.0 }) * reciprocals[i + 1 - j]
    };
    let (mut column, mut log_scale) = (Vec::from_iter((1..=size).map(|i| f64::from(i == k))), 0.0);
    for step in 1..=n {
        cx.poll()?;
        column = (0..size).map(|i| (0..size.min(i + 2)).map(|j| entry(i, j) * column[j]).sum()).collect();
        let scale = column.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
        column.iter_mut().for_each(|x| *x /= scale);
        log_scale += (scale * step as f64 / n as f64).ln();
    }
    Ok(column[k - 1] * log_scale.exp())
}

/// How far one distribution function lies from another that it exceeds by `excess`.
fn distance(alternative: Alternative, excess: f64) -> f64 {
    match alternative {
        Alternative::TwoSided => excess.abs(),
        Alternative::Greater => excess,
        Alternative::Less => -excess,
    }
}

/// How a p-value was found.
#[derive(Clone, Copy, PartialEq)]
enum Manner {
    Exact,
    Asymptotic,
    /// With this many random splits of the two samples.
    Simulated(usize),
}

/// The distance, its p-value, and how that was found.
type Outcome = (f64, f64, Manner);

fn one_sample(
    cx: &mut Context,
    chances: &[f64],
    has_ties: bool,
    alternative: Alternative,
    exact: Option<bool>,
) -> Result<Outcome> {
    if has_ties {
        cx.warn("ties should not be present for the one-sample Kolmogorov-Smirnov test")?;
    }
    let (n, is_two_sided) = (chances.len() as f64, alternative == Alternative::TwoSided);
    let excesses = chances.iter().enumerate().flat_map(|(at, p)| [at as f64 / n - p, (at as f64 + 1.0) / n - p]);
    let d = excesses.map(|excess| distance(alternative, excess)).fold(0.0, f64::max);
    let is_exact = exact.unwrap_or(n < 100.0 && !has_ties);
    let p = match is_exact {
        false => limiting_above(n.sqrt() * d, is_two_sided),
        true if !is_two_sided => one_sided_above(n, d),
        // This far out both sides are all but never exceeded, and the matrix would leave no digits.
        true if n * d * d > 4.0 || d >= 1.0 => 2.0 * one_sided_above(n, d),
        true => 1.0 - two_sided_below(cx, chances.len(), d)?,
    };
    Ok((d, p, if is_exact { Manner::Exact } else { Manner::Asymptotic }))
}

fn two_samples(cx: &mut Context, xs: &[f64], ys: &[f64], alternative: Alternative, manner: Manner) -> Result<Outcome> {
    let (m, n) = (xs.len() as f64, ys.len() as f64);
    let mut pooled: Vec<(f64, bool)> = xs.iter().map(|&x| (x, true)).chain(ys.iter().map(|&y| (y, false))).collect();
    pooled.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    // The distance after `i` of one sample and `j` of the other, which does not count in the midst of a tie.
    let ends_run = |count: usize| count == 0 || count == pooled.len() || pooled[count - 1].0 != pooled[count].0;
    let gap =
        |i: usize, j: usize| if ends_run(i + j) { distance(alternative, i as f64 * n - j as f64 * m) } else { 0.0 };
    let mut i = 0;
    let widest = pooled.iter().enumerate().fold(0.0, |widest: f64, (at, &(_, is_x))| {
        i += usize::from(is_x);
        widest.max(gap(i, at + 1 - i))
    });
    let d = widest / (m * n);
    if let Manner::Simulated(count) = manner {
        let runs = Vec::from_iter(pooled.chunk_by(|a, b| a.0 == b.0).map(|run| run.len() as f64));
        let p = simulate(cx, [&runs, &[m, n]], count, |cells| {
            let steps = cells.iter().zip(&cells[runs.len()..]).map(|(i, j)| i * n - j * m);
            let mut excesses = steps.scan(0.0, |sum, step| Some(*sum + step).inspect(|&next| *sum = next));
            excesses.any(|excess| distance(alternative, excess) >= widest * (1.0 - NEARLY))
        })?;
        return Ok((d, p, manner));
    } else if manner == Manner::Asymptotic {
        if !(1..pooled.len()).all(ends_run) {
            cx.warn("p-value will be approximate in the presence of ties")?;
        }
        return Ok((d, limiting_above((m * n / (m + n)).sqrt() * d, alternative == Alternative::TwoSided), manner));
    }
    if widest <= 0.0 {
        return Ok((d, 1.0, manner));
    }
    // The share of the lattice paths to each point that have been as far out.
    let mut shares = vec![0.0; ys.len() + 1];
    for i in 0..=xs.len() {
        cx.poll()?;
        for j in 0..=ys.len() {
            let mean = (i as f64 * shares[j] + j as f64 * shares[j.saturating_sub(1)]) / (i + j).max(1) as f64;
            shares[j] = if gap(i, j) >= widest { 1.0 } else { mean };
        }
    }
    Ok((d, shares[ys.len()], manner))
}

/// The Kolmogorov-Smirnov test that `x` has the distribution of the sample `y`, or the distribution function `y`, whose
/// parameters follow. For two samples the p-value can be simulated from `B` random splits.
///
/// ```r
/// ks.test(c(0.1, 0.4, 0.7), "punif")$statistic
/// #>   D
/// #> 0.3
/// ```
#[builtin("ks.test(x, y, ..., alternative = 'two.sided', exact = NULL, simulate.p.value = FALSE, B = 2000)", generic)]
fn kolmogorov_smirnov(
    cx: &mut Context,
    x: Data,
    y: Data,
    parameters: LazyDots,
    alternative: Alternative,
    given: Option<Value>,
    simulates: Result<bool>,
    count: Result<usize>,
) -> Result<Value> {
    let [x, y] = [x, y].map(|data| match data.value.inherits("ordered") {
        true => data.value.coerce_bare(Type::Double, cx).map(|value| Data { value, ..data }),
        false => Ok(data),
    });
    let (x, y, exact) = (x?, y?, given.clone().map(|exact| bool::from_value(cx, exact, "exact")).transpose()?);
    let is_two = is_numeric(cx, &y.value)?;
    let (mut xs, ys) = match x.present(cx) {
        Ok(xs) if is_two => (xs, y.present(cx)?),
        Err(_) if is_two => pooled(cx, [&x, &y], "complete.cases").map(|(mut all, first)| {
            let ys = all.split_off(first);
            (all, ys)
        })?,
        xs => (xs?, Vec::new()),
    };
    if xs.is_empty() {
        bail!("not enough 'x' data");
    }
    let mut is_exact = false;
    let (d, p, manner) = if is_two {
        if ys.is_empty() {
            bail!("not enough 'y' data");
        } else if !parameters.is_empty() {
            cx.warn("Parameter(s) ignored")?;
        }
        is_exact = exact.unwrap_or(xs.len().saturating_mul(ys.len()) < 10_000);
        if is_exact && x.value.type_of() == Type::Character && !Ranks::of([&xs[..], &ys].concat()).ties.is_empty() {
            bail!("with ties, an exact p-value needs numeric data");
        }

        let manner = match is_exact {
            _ if simulates? => Manner::Simulated(count?),
            true => Manner::Exact,
            false => Manner::Asymptotic,
        };
        two_samples(cx, &xs, &ys, alternative, manner)?
    } else {
        xs.sort_unstable_by(f64::total_cmp);
        let (function, has_ties) =
            (Function::from_value(cx, y.value.clone(), "y")?, xs.windows(2).any(|pair| pair[0] == pair[1]));
        let chances = cx
            .apply(&function, std::iter::once(Value::from(xs).into()).chain(parameters.0))?
            .cast::<f64>(cx)?
            .into_owned();
        if chances.is_empty() || has_missing(&chances) {
            bail!("'y' must give probabilities");
        }
        one_sample(cx, &chances, has_ties, alternative, exact)?
    };
    let (count, other) = if is_two { ("two", "that of y") } else { ("one", "the null hypothesis") };
    let (letter, hypothesis) = match alternative {
        Alternative::TwoSided => ("D", "two-sided".into()),
        Alternative::Greater => ("D^+", format!("the CDF of x lies above {other}")),
        Alternative::Less => ("D^-", format!("the CDF of x lies below {other}")),
    };
    let (is_exact, manner) = match manner {
        Manner::Exact => (true, "Exact"),
        Manner::Asymptotic => (false, "Asymptotic"),
        Manner::Simulated(_) => (is_exact, "Monte-Carlo"),
    };
    let method = format!("{manner} {count}-sample Kolmogorov-Smirnov test");
    let test = Test::of(letter, d).with("p.value", p.clamp(0.0, 1.0)).with("alternative", hypothesis);
    test.titled(method, x.and(is_two.then_some(&y)))
        .with("exact", given.unwrap_or(is_exact.into()))
        .finish()?
        .with_class(&["ks.test", "htest"])
}

/// `ks.test` on the two groups of `y ~ group`.
#[builtin("ks.test.formula(formula, data, subset, na.action, ...)")]
fn kolmogorov_smirnov_formula(
    cx: &mut Context,
    formula: Value,
    #[gathers(data, subset, na_action)] source: Source,
    dots: LazyDots,
) -> Result<Value> {
    let (mut test, labels) = source.test(cx, "ks.test", &formula, dots)?;
    if let [first, second] = &labels[..] {
        let hypothesis = field(&test, "alternative")?.first::<Str>()?;
        let hypothesis = match hypothesis.strip_prefix("the CDF of x").and_then(|rest| rest.strip_suffix('y')) {
            Some(relation) => format!("the CDF of {first}{relation}{second}"),
            None => hypothesis.to_string(),
        };
        let response = Value::from(deparse_line(&cx.call_base("[[", [formula, 2.into()])?)?);
        for (name, value) in
            [("alternative", hypothesis.into()), ("response", response), ("groups", labels.clone().into())]
        {
            assign_field(&mut test, &name.into(), &value, cx)?;
        }
    }
    Ok(test)
}
