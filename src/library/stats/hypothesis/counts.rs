//! Tests on counts of successes and of events.

use super::samples::Data;
use super::{ALIKE, Alternative, Given, Law, Level, NORMAL, OUTWARD, POSITIVE, Test};
use crate::eval::FromArgument;
use crate::library::prelude::*;
use crate::library::stats::sample::has_missing;

builtins![proportion_test, binomial_test, poisson_test];

fn counts(cx: &mut Context, data: &Data, name: char) -> Result<Vec<f64>> {
    let counts = data.counts(cx)?;
    if counts.iter().any(|x| !x.is_finite() || *x < 0.0 || (x - x.round()).abs() > 1e-7) {
        bail!("'{name}' must be nonnegative and integer");
    }
    Ok(counts.into_iter().map(f64::round).collect())
}

/// The p-value of the count `x`. Two-sided, it is the chance of all counts that are no likelier.
fn exact_p_value<const N: usize>(
    cx: &mut Context,
    law: Law<N>,
    mean: f64,
    x: f64,
    alternative: Alternative,
) -> Result<f64> {
    if mean.is_nan() || (mean.is_infinite() && alternative == Alternative::TwoSided) {
        bail!("the expected count must be a finite number");
    }
    let tails = [law.below(cx, x)?, law.above(cx, x - 1.0)?];
    if alternative != Alternative::TwoSided {
        return Ok(alternative.p_value(tails));
    } else if x == mean {
        return Ok(1.0);
    }
    // Past the mean the density only falls, so the other tail's start can be found by doubling and halving.
    let (limit, direction) = (law.density(cx, x)? * ALIKE, (mean - x).signum());
    let start = if x < mean { mean.ceil() } else { mean.floor() };
    let (mut likelier, mut rarer) = (-1.0, 0.0);
    while law.density(cx, start + direction * rarer)? > limit {
        (likelier, rarer) = (rarer, 2.0 * rarer + 1.0);
    }
    while let middle = f64::midpoint(likelier, rarer).floor()
        && likelier < middle
        && middle < rarer
    {
        *(if law.density(cx, start + direction * middle)? > limit { &mut likelier } else { &mut rarer }) = middle;
    }
    let far = start + direction * rarer;
    Ok((if x < mean { tails[0] + law.above(cx, far - 1.0)? } else { tails[1] + law.below(cx, far)? }).min(1.0))
}

/// The p-value of `x`, the first of `counts`, which can be `most` at most. GNU R's is logical where the hypothesis
/// allows only one count, and has the name of `x` if that took part in its arithmetic.
fn reported_p_value<const N: usize>(
    cx: &mut Context,
    law: Law<N>,
    [mean, most]: [f64; 2],
    (x, counts): (f64, &Value),
    alternative: Alternative,
) -> Result<Value> {
    let name = counts.names().and_then(|names| names.get(..1));
    Ok(match exact_p_value(cx, law, mean, x, alternative)? {
        _ if alternative == Alternative::TwoSided && (mean == 0.0 || mean == most) => {
            Value::from(x == mean).with_names(name)
        }
        p if alternative == Alternative::TwoSided && x == mean => p.into(),
        p => Value::from(p).with_names(name),
    })
}

/// A label, followed by the name of the first of `numbers` if it has one.
fn qualified(label: &str, numbers: &Value) -> String {
    match numbers.names().and_then(<[Str]>::first) {
        Some(name) if !name.is_empty() => format!("{label}.{name}"),
        _ => label.into(),
    }
}

/// The interval of Clopper and Pearson.
fn binomial_interval(cx: &mut Context, x: f64, n: f64, alternative: Alternative, level: Level) -> Result<[f64; 2]> {
    alternative.interval(level, [0.0, 1.0], |end, risk| match end {
        0 if x == 0.0 => Ok(0.0),
        1 if x == n => Ok(1.0),
        _ => Law("beta", [x + end as f64, n - x + 1.0 - end as f64]).cutoff(cx, end, risk),
    })
}

/// The exact test that `x` successes in `n` trials came with probability `p`. `x` may be successes and failures.
///
/// ```r
/// binom.test(7, 20)$p.value
/// #> [1] 0.263176
/// ```
#[builtin("binom.test(x, n, p = 0.5, alternative = 'two.sided', conf.level = 0.95)")]
fn binomial_test(
    cx: &mut Context,
    x: Data,
    n: Option<Data>,
    Given { number: p, value: given }: Given,
    alternative: Alternative,
    level: Level,
) -> Result<Value> {
    let (successes, trials, name) = match (&counts(cx, &x, 'x')?[..], &n) {
        (&[successes, failures], _) => (successes, successes + failures, x.name.clone()),
        (&[successes], Some(n)) => match counts(cx, n, 'n').as_deref() {
            Ok(&[trials]) if trials >= successes.max(1.0) => (successes, trials, x.and(Some(n))),
            _ => bail!("'n' must be a positive integer >= 'x'"),
        },
        ([_], None) => return Err(Error::missing_argument("n")),
        _ => bail!("incorrect length of 'x'"),
    };
    if !(0.0..=1.0).contains(&p) {
        bail!("'p' must be a single number between 0 and 1");
    }
    let (p_value, level) = (
        reported_p_value(cx, Law("binom", [trials, p]), [trials * p, trials], (successes, &x.value), alternative)?,
        level.uncertain()?,
    );
    Test::of("number of successes", successes)
        .named("parameter", [("number of trials", trials)])
        .with("p.value", p_value)
        .interval(binomial_interval(cx, successes, trials, alternative, level)?, level)?
        .named("estimate", [("probability of success", successes / trials)])
        .labelled("null.value", "probability of success", &given)?
        .against(alternative)
        .titled("Exact binomial test", name)
        .finish()
}

/// The interval for the rate of `count` events. GNU R does not check these `levels`, and gives ends for each.
fn rate_interval(cx: &mut Context, count: f64, time: f64, alternative: Alternative, levels: Value) -> Result<Value> {
    let risks = cx.call_base("-", [1.0.into(), levels.clone()])?;
    let risks = cx.call_base("*", [risks, alternative.risk(Level(0.0)).into()])?;
    let is_open = [alternative == Alternative::Less || count == 0.0, alternative == Alternative::Greater];
    let mut bound = |end: usize| {
        let arguments =
            [risks.clone().into(), Value::from(count + end as f64).into(), Argument::named("lower.tail", end == 0)];
        if is_open[end] { Ok(POSITIVE[end].into()) } else { cx.call_base("qgamma", arguments) }
    };
    let ends = [bound(0)?, bound(1)?];
    cx.call_base("c", ends)
        .and_then(|ends| cx.call_base("/", [ends, time.into()]))?
        .with_attribute("conf.level", levels)
}

/// The exact test that `x` events in the time `T` came at the rate `r`, or for two counts that their rates are in
/// that ratio.
#[builtin("poisson.test(x, T = 1, r = 1, alternative = 'two.sided', conf.level = 0.95)")]
fn poisson_test(
    cx: &mut Context,
    x: Data,
    time: Data,
    Given { number: rate, value: given }: Given,
    alternative: Alternative,
    level: Value,
) -> Result<Value> {
    let (events, times) = (counts(cx, &x, 'x')?, time.numbers(cx)?);
    if times.iter().any(|time| !(time.is_finite() && *time >= 0.0)) {
        bail!("'T' must be nonnegative");
    } else if !(rate.is_finite() && rate >= 0.0) {
        bail!("'r' must be a single positive number");
    }
    let (test, (quantity, estimate), method) = match (&events[..], &times[..]) {
        (&[count], &[length]) => {
            let mean = rate * length;
            let p = reported_p_value(cx, Law("pois", [mean]), [mean, f64::INFINITY], (count, &x.value), alternative)?;
            let test = Test::of("number of events", count)
                .labelled("parameter", "time base", &time.value)?
                .with("p.value", p)
                .with("conf.int", rate_interval(cx, count, length, alternative, level)?);
            (test, ("event rate", count / length), "Exact Poisson test")
        }
        (&[first, second], [_] | [_, _]) => {
            let (total, exposure) = (first + second, times[0] / times[times.len() - 1]);
            let share = rate * exposure / (rate * exposure + 1.0);
            let (law, level) = (Law("binom", [total, share]), Level::from_value(cx, level, "conf.level")?.uncertain()?);
            let p = reported_p_value(cx, law, [total * share, total], (first, &x.value), alternative)?;
            let interval = binomial_interval(cx, first, total, alternative, level)?.map(|p| p / (1.0 - p) / exposure);
            let test = Test::of(&qualified("count1", &x.value), first)
                .named("parameter", [(qualified("expected count1", &time.value), total * share)])
                .with("p.value", p);
            (test.interval(interval, level)?, ("rate ratio", first / second / exposure), "Comparison of Poisson rates")
        }
        _ => bail!("'x' must be one count or two, and 'T' one time or one for each"),
    };
    let source = if x.value.names().is_some() { &x.value } else { &time.value };
    test.named("estimate", [(if events.len() == 2 { qualified(quantity, source) } else { quantity.into() }, estimate)])
        .labelled("null.value", quantity, &given)?
        .against(alternative)
        .titled(method, format!("{} time base: {}", x.name, time.name))
        .finish()
}

/// Successes and trials for each sample, which may be missing, and the name of the data.
fn trials(cx: &mut Context, x: Data, n: Option<Data>) -> Result<(Vec<[f64; 2]>, String)> {
    let numbers = x.counts(cx)?;
    let (samples, name): (Vec<[f64; 2]>, _) = match (x.value.dim(), n) {
        (Some([2]), _) if x.value.inherits("table") => (vec![[numbers[0], numbers[0] + numbers[1]]], x.name),
        (Some(&[rows, 2]), _) => {
            (numbers.iter().zip(&numbers[rows as usize..]).map(|(&x, y)| [x, x + y]).collect(), x.name)
        }
        (Some([_, _]), _) => bail!("'x' must have 2 columns"),
        (_, None) => return Err(Error::missing_argument("n")),
        (_, Some(n)) if n.value.len() != numbers.len() => bail!("'x' and 'n' must have the same length"),
        (_, Some(n)) => {
            (numbers.into_iter().zip(n.numbers(cx)?).map(Into::into).collect(), format!("{} out of {}", x.name, n.name))
        }
    };
    let known = || samples.iter().filter(|sample| !has_missing(*sample));
    match () {
        () if known().next().is_none() => bail!("not enough data"),
        () if known().any(|&[_, n]| n <= 0.0) => bail!("elements of 'n' must be positive"),
        () if known().any(|&[x, _]| x < 0.0) => bail!("elements of 'x' must be nonnegative"),
        () if known().any(|[x, n]| x > n) => bail!("elements of 'x' must not be greater than those of 'n'"),
        () => Ok((samples, name)),
    }
}

/// Of the probabilities for `count` samples, those at the `places` of the samples that are complete.
fn null_probabilities(cx: &mut Context, p: &Data, count: usize, places: &[usize]) -> Result<Vec<f64>> {
    let all = p.numbers(cx)?;
    if all.len() != count {
        bail!("'p' must have the same length as 'x' and 'n'");
    }
    let kept = Vec::from_iter(places.iter().map(|&at| all[at]));
    if kept.iter().all(|&p| 0.0 < p && p < 1.0) { Ok(kept) } else { bail!("elements of 'p' must be in (0,1)") }
}

/// Wilson's bound for the proportion `p` of `n`, `z` deviations away.
fn score_bound(p: f64, n: f64, z: f64) -> f64 {
    let shift = z * z / (2.0 * n);
    match p {
        ..=0.0 if z < 0.0 => 0.0,
        1.0.. if z > 0.0 => 1.0,
        _ => ((p + shift + z * (p * (1.0 - p) / n + shift / (2.0 * n)).sqrt()) / (1.0 + 2.0 * shift)).clamp(0.0, 1.0),
    }
}

/// The chi-squared test that `x` successes in `n` trials come with one probability in all samples, or with those in
/// `p`. `x` may be a table of successes and failures.
#[builtin("prop.test(x, n, p = NULL, alternative = 'two.sided', conf.level = 0.95, correct = TRUE)")]
fn proportion_test(
    cx: &mut Context,
    x: Data,
    n: Option<Data>,
    p: Option<Data>,
    alternative: Alternative,
    level: Level,
    corrects: bool,
) -> Result<Value> {
    let (all, mut name) = trials(cx, x, n)?;
    let (places, samples): (Vec<usize>, Vec<_>) =
        all.iter().copied().enumerate().filter(|(_, own)| !has_missing(own)).unzip();
    let (k, level) = (samples.len(), level.uncertain()?);
    let p = p.or_else(|| (k == 1).then(|| Data { value: 0.5.into(), name: "0.5".into() }));
    let given = p.as_ref().map(|p| null_probabilities(cx, p, all.len(), &places)).transpose()?;
    if let Some(p) = p {
        name += &format!(", null {} {}", if k == 1 { "probability" } else { "probabilities" }, p.name);
    }
    let pooled = samples.iter().map(|[x, _]| x).sum::<f64>() / samples.iter().map(|[_, n]| n).sum::<f64>();
    let (nulls, shares) =
        (given.clone().unwrap_or(vec![pooled; k]), Vec::from_iter(samples.iter().map(|[x, n]| x / n)));
    // The difference that a one-sided test is about, if there is one, and how much one success changes it.
    let effect = match samples[..] {
        [[_, n]] => Some((shares[0] - nulls[0], 1.0 / n)),
        [[_, m], [_, n]] if given.is_none() => Some((shares[0] - shares[1], 1.0 / m + 1.0 / n)),
        _ => None,
    };
    let yates = match samples[..] {
        _ if k > 2 || !corrects => 0.0,
        [[x, n]] => (x - n * nulls[0]).abs().min(0.5),
        _ => effect.map_or(0.5, |(size, step)| (size.abs() / step).min(0.5)),
    };
    let cells = samples.iter().zip(&nulls).flat_map(|(&[x, n], p)| [(x, n * p), (n - x, n * (1.0 - p))]);
    if cells.clone().any(|(_, expected)| expected < 5.0) {
        cx.warn("Chi-squared approximation may be incorrect")?;
    }
    let statistic: f64 = cells.map(|(seen, expected)| ((seen - expected).abs() - yates).powi(2) / expected).sum();
    let (df, alternative) = (k - usize::from(given.is_none()), effect.map_or(Alternative::TwoSided, |_| alternative));
    let p_value = match effect {
        Some((size, _)) if alternative != Alternative::TwoSided => {
            alternative.p_value(NORMAL.tails(cx, statistic.sqrt().copysign(size))?)
        }
        _ => Law("chisq", [df as f64]).above(cx, statistic)?,
    };
    let labelled = |numbers: Vec<f64>| {
        places.iter().map(|at| if k == 1 { "p".into() } else { format!("prop {}", at + 1) }).zip(numbers)
    };
    let df = if given.is_some() { Value::count(df) } else { Value::from(df as f64) };
    let mut test = Test::of("X-squared", statistic)
        .with("parameter", df.with_names(Some([Str::new("df")])))
        .with("p.value", p_value)
        .named("estimate", labelled(shares.clone()));
    let hypothesis = match given {
        _ if k == 1 => "proportions test",
        Some(_) => "test for given proportions",
        None => "test for equality of proportions",
    };
    test = if let Some(given) = given {
        test.named("null.value", labelled(given))
    } else {
        test.with("null.value", Value::NULL)
    };
    test = match effect {
        None => test.with("conf.int", Value::NULL),
        Some((size, step)) => {
            let error = samples.iter().zip(&shares).map(|([_, n], p)| p * (1.0 - p) / n).sum::<f64>().sqrt();
            let bound = |end: usize, risk| {
                let (z, margin) = (OUTWARD[end] * NORMAL.cutoff(cx, 1, risk)?, OUTWARD[end] * yates * step);
                Ok(if k == 1 {
                    score_bound(shares[0] + margin, samples[0][1], z)
                } else {
                    (size + z * error + margin).clamp(-1.0, 1.0)
                })
            };
            test.interval(alternative.interval(level, [if k == 1 { 0.0 } else { -1.0 }, 1.0], bound)?, level)?
        }
    };
    let correction = if yates > 0.0 { "with" } else { "without" };
    test.against(alternative)
        .titled(format!("{k}-sample {hypothesis} {correction} continuity correction"), name)
        .finish()
}
