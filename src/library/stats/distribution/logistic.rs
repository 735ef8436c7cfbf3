//! The logistic distribution. Models take its `p` and `q` functions of long vectors, so those join the fused engine.

use vecr_kernel::{Binary, Unary};

use super::continuous::{Placed, Symmetric};
use super::normal::{chain, flags, fusable};
use super::{REAL, Scale, Size, flag};
use crate::eval::Keep;
use crate::library::prelude::*;
use crate::library::recycle::map_doubles;
use crate::library::stats::on_double;

builtins![dlogis, plogis, qlogis];

struct Logistic;

impl Symmetric for Logistic {
    fn height(&self, z: f64) -> Size {
        let odds = (-z).exp();
        Size::or_log(odds / ((1.0 + odds) * (1.0 + odds)), || -z)
    }

    fn beyond(&self, z: f64) -> Size {
        Size::or_log(1.0 / (1.0 + z.exp()), || -z)
    }

    fn distance(&self, beyond: Size) -> f64 {
        match beyond.plain() {
            ..1e-20 => -beyond.ln(),
            p => ((1.0 - 2.0 * p) / p).ln_1p(),
        }
    }
}

/// The density of the logistic distribution.
#[builtin("dlogis(x, location = 0, scale = 1, log = FALSE)")]
fn dlogis(cx: &mut Context, x: Value, location: Value, scale: Value, log: Value) -> Result<Value> {
    let log = flag(cx, log, &[&x, &location, &scale])?;
    map_doubles(cx, [&x, &location, &scale], |[x, location, scale]| {
        Placed::law(Logistic, location, scale).density(x, log)
    })
}

/// The probability of a value up to `q`, or beyond it, under the logistic distribution: the inverse of the logit.
#[builtin("plogis(q, location = 0, scale = 1, lower.tail = TRUE, log.p = FALSE)")]
fn plogis(
    cx: &mut Context,
    mut q: Operand,
    location: Value,
    scale: Value,
    lower_tail: Value,
    log_p: Value,
) -> Result<Operand> {
    let [is_lower, is_log] = flags(cx, [lower_tail, log_p], &mut q, [&location, &scale])?;
    let sign = if is_lower { -1.0 } else { 1.0 };
    if !is_log && let Some([location, scale]) = fusable(cx, &mut q, [&location, &scale])? {
        let exponent = chain(cx, q, [(Binary::Subtract, location), (Binary::Divide, sign * scale)])?;
        let odds = cx.unary(Unary::Exp, exponent, Keep::All)?;
        let total = chain(cx, odds, [(Binary::Add, 1.0)])?;
        return cx.recycled(Binary::Divide, Operand::new(1.0), total, Keep::All);
    }
    let probability = |[q, location, scale]: [f64; 3]| match (q - location) / (sign * scale) {
        exponent if !is_log && scale > 0.0 => 1.0 / (on_double(Unary::Exp, exponent) + 1.0),
        _ => Placed::law(Logistic, location, scale).probability(q, Scale { is_lower, is_log }),
    };
    let q = q.into_value(cx)?;
    map_doubles(cx, [&q, &location, &scale], probability).map(Operand::new)
}

/// The quantiles of the logistic distribution: the logit.
#[builtin("qlogis(p, location = 0, scale = 1, lower.tail = TRUE, log.p = FALSE)")]
fn qlogis(
    cx: &mut Context,
    p: Value,
    location: Value,
    scale: Value,
    lower_tail: Value,
    log_p: Value,
) -> Result<Operand> {
    let Scale { is_lower, is_log } = Scale::read(cx, [lower_tail, log_p], &[&p, &location, &scale])?;
    let sign = if is_lower { 1.0 } else { -1.0 };
    if !is_log && let Some([location, scale]) = fusable(cx, &mut Operand::new(p.clone()), [&location, &scale])? {
        let rest = cx.recycled(Binary::Subtract, Operand::new(1.0), Operand::new(p.clone()), Keep::All)?;
        let odds = cx.recycled(Binary::Divide, Operand::new(p), rest, Keep::All)?;
        let logit = cx.unary(Unary::Log, odds, Keep::All)?;
        return chain(cx, logit, [(Binary::Multiply, sign * scale), (Binary::Add, location)]);
    }
    let quantile = |[p, location, scale]: [f64; 3]| match scale {
        _ if !is_log && scale > 0.0 && 0.0 < p && p < 1.0 => {
            on_double(Unary::Log, p / (1.0 - p)) * (sign * scale) + location
        }
        _ => Placed::or_point(Logistic, location, scale).spanning(REAL).quantile(p, Scale { is_lower, is_log }),
    };
    map_doubles(cx, [&p, &location, &scale], quantile).map(Operand::new)
}
