//! The studentized range. Both of its integrands are smooth and die away fast, which suits the trapezoid rule.

use super::invert::halving_quantile;
use super::normal::{standard_density, standard_tail};
use super::{POSITIVE, Scale, Size, Tail};
use crate::library::prelude::*;
use crate::library::recycle::map_doubles;

/// The lower tail of the largest of `ranges` ranges of `means` normal values each, over an estimate of their spread.
fn lower_tail([means, df, ranges]: [f64; 3]) -> Option<impl Fn(f64) -> Tail> {
    const STEP: f64 = 0.125;
    if df < 2.0 || means < 2.0 || ranges < 1.0 {
        return None;
    }
    let below = |z: f64| standard_tail(z).plain(true);
    let tops =
        Vec::from_iter((-68..=68).map(|k| f64::from(k) * STEP).map(|z| [z, standard_density(z).plain(), below(z)]));
    let range_within = move |width: f64| {
        let terms =
            tops.iter().map(|[z, density, mass]| density * (mass - below(z - width)).max(0.0).powf(means - 1.0));
        (means * STEP * terms.sum::<f64>()).powf(ranges)
    };
    // The outer integral is over the logarithm of the estimate.
    let df = df.min(1e12);
    let logs = (-250..=40).map(|k| f64::from(k) * (0.35 / df.sqrt()).min(0.08));
    let weighted = logs.map(|log| [log.exp(), (df * (log - 0.5 * (2.0 * log).exp_m1())).exp()]);
    let spreads = Vec::from_iter(weighted.filter(|[_, weight]| *weight > 1e-17));
    let total: f64 = spreads.iter().map(|[_, weight]| weight).sum();
    Some(move |q: f64| {
        let sum: f64 = spreads.iter().map(|[spread, weight]| weight * range_within(q * spread)).sum();
        Tail::lower(Size::Plain((sum / total).min(1.0)))
    })
}

/// The distribution function of the range of `nmeans` normal values, over their estimated standard deviation.
#[builtin("ptukey(q, nmeans, df, nranges = 1, lower.tail = TRUE, log.p = FALSE)")]
fn ptukey(
    cx: &mut Context,
    q: Value,
    means: Value,
    df: Value,
    ranges: Value,
    Nonzero(is_lower): Nonzero,
    Nonzero(is_log): Nonzero,
) -> Result<Value> {
    map_doubles(cx, [&q, &means, &df, &ranges], |[q, shape @ ..]| {
        lower_tail(shape).map_or(f64::NAN, |tail| tail(q).on(Scale { is_lower, is_log }))
    })
}

/// The quantiles of the studentized range.
#[builtin("qtukey(p, nmeans, df, nranges = 1, lower.tail = TRUE, log.p = FALSE)")]
fn qtukey(
    cx: &mut Context,
    p: Value,
    means: Value,
    df: Value,
    ranges: Value,
    Nonzero(is_lower): Nonzero,
    Nonzero(is_log): Nonzero,
) -> Result<Value> {
    map_doubles(cx, [&p, &means, &df, &ranges], |[p, shape @ ..]| {
        match lower_tail(shape).zip(Tail::read(p, Scale { is_lower, is_log })) {
            Some((_, target)) if target.is_empty() => POSITIVE[usize::from(!target.is_lower)],
            Some((tail, target)) => halving_quantile(tail, target, POSITIVE),
            None => f64::NAN,
        }
    })
}

builtins![ptukey, qtukey];
