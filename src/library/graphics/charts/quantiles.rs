//! Quantiles against quantiles.

use super::scatter::scatter;
use crate::library::graphics::engine::view::oriented;
use crate::library::graphics::prelude::*;

/// For each value, the normal quantile of its rank. NA stays.
pub fn normal_scores(cx: &mut Context, values: &[f64]) -> Result<Vec<f64>> {
    let mut order = Vec::from_iter((0..values.len()).filter(|&at| !values[at].is_nan()));
    if order.is_empty() {
        bail!("y is empty or has only NAs");
    }
    order.sort_by(|&a, &b| (values[a] + 0.0).total_cmp(&(values[b] + 0.0)));
    let quantiles =
        cx.call_base("ppoints", [Value::count(order.len())]).and_then(|shares| cx.call_base("qnorm", [shares]))?;
    let mut scores = values.to_vec();
    order.into_iter().zip(numbers(cx, &quantiles)?).for_each(|(at, quantile)| scores[at] = quantile);
    Ok(scores)
}

fn shown(cx: &mut Context, [x, y]: [Value; 2], draws: bool, options: Options) -> Result<Value> {
    if draws {
        let data = Coordinates::read(cx, &x, Some(&y))?;
        scatter(cx, data, options, 'p')?;
    }
    Ok(Value::record([("x", x), ("y", y)]))
}

/// Plots a sample against the quantiles of the normal distribution, and gives the points.
#[builtin("qqnorm(y, ..., plot.it = TRUE, datax = FALSE)", generic, invisible)]
fn qqnorm(cx: &mut Context, y: Value, mut options: Options, draws: bool, datax: bool) -> Result<Value> {
    let scores = numbers(cx, &y).and_then(|values| normal_scores(cx, &values))?;
    let titles = [
        options.take("xlab").unwrap_or("Theoretical Quantiles".into()),
        options.take("ylab").unwrap_or("Sample Quantiles".into()),
    ];
    let [xlab, ylab] = oriented(titles, datax);
    let options = options.unless_given("main", "Normal Q-Q Plot").with("xlab", xlab).with("ylab", ylab);
    shown(cx, oriented([scores.into(), y], datax), draws, options)
}

/// Adds the line through two quantiles of a sample and of a distribution, by default the quartiles of the normal.
#[builtin("qqline(y, datax = FALSE, distribution = qnorm, probs = c(0.25, 0.75), qtype = 7, ...)", invisible)]
fn qqline(
    cx: &mut Context,
    y: Value,
    datax: bool,
    distribution: Option<Function>,
    probs: Option<Value>,
    kind: Value,
    options: Options,
) -> Result<Value> {
    let probs = probs.unwrap_or(vec![0.25, 0.75].into());
    let sample = Options::default().with("type", kind).with("na.rm", true).pass(cx, "quantile", [y, probs.clone()])?;
    let theory = distribution.map_or_else(|| Ok(None), |function| cx.apply(&function, [probs.clone()]).map(Some))?;
    let theory = theory.map_or_else(|| cx.call_base("qnorm", [probs]), Ok)?;
    let [xs, ys] = oriented([numbers(cx, &theory)?, numbers(cx, &sample)?], datax);
    let (&[x0, x1], &[y0, y1]) = (&xs[..], &ys[..]) else { bail!("length(probs) == 2 is not TRUE") };
    let slope = (y1 - y0) / (x1 - x0);
    options.pass(cx, "abline", [y0 - slope * x0, slope].map(Value::from))
}

/// Plots the quantiles of two samples against each other, and gives the points.
#[builtin("qqplot(x, y, plot.it = TRUE, ...)", invisible)]
fn qqplot(cx: &mut Context, x: Lazy, y: Lazy, draws: bool, options: Options) -> Result<Value> {
    let options = options.or("xlab", label_of(&x)?).or("ylab", label_of(&y)?);
    let [x, y] = [x, y].map(|sample| sample.force(cx).and_then(|sample| cx.call_base("sort", [sample])));
    let mut samples = [x?, y?];
    let count = samples[0].len().min(samples[1].len());
    for sample in samples.iter_mut().filter(|sample| sample.len() > count) {
        let knots = [Value::range(1, 1, sample.len()), sample.clone()];
        *sample = field(&Options::default().with("n", Value::count(count)).pass(cx, "approx", knots)?, "y")?;
    }
    shown(cx, samples, draws, options)
}

builtins![qqnorm, qqline, qqplot];
