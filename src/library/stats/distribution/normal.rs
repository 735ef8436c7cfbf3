//! The normal distribution. With ordinary parameters its functions of a vector join the fused engine.

use vecr_kernel::{Binary, Unary};

use super::{Distribution, Law, REAL, Scale, Size, Tail, flag};
use crate::eval::{Keep, on_few};
use crate::library::base::special::LN_SQRT_2PI;
use crate::library::prelude::*;
use crate::library::recycle::{map_doubles, scalars};
use crate::library::stats::on_double;

const PEAK: f64 = 0.398_942_280_401_432_7;

pub fn standard_density(z: f64) -> Size {
    Size::Log(-(LN_SQRT_2PI + 0.5 * z * z))
}

pub fn standard_tail(z: f64) -> Tail {
    let distance = z.abs();
    // Where the tail underflows, Laplace's continued fraction has converged within eight terms.
    let fraction = || (1..=8).rev().fold(distance, |rest, n| distance + f64::from(n) / rest);
    let size = Size::or_log(on_double(Unary::Pnorm, -distance), || standard_density(z).ln() - fraction().ln());
    Tail { is_lower: z <= 0.0, size }
}

pub fn standard_quantile(tail: Tail) -> f64 {
    tail.signed(match tail.size {
        Size::Log(log) if log < -700.0 => {
            let start = std::f64::consts::SQRT_2 * (-log).sqrt();
            let newton = |z: f64| z + (standard_tail(z).size.ln() - log) / (z + 1.0 / z);
            if log < -1e18 { start } else { (0..4).fold(start, |z, _| newton(z)) }
        }
        size => -on_double(Unary::Qnorm, size.plain()),
    })
}

/// `qnorm(p)`
pub fn standard_lower_quantile(p: f64) -> f64 {
    on_double(Unary::Qnorm, p)
}

struct Normal {
    mean: f64,
    sd: f64,
}

impl Normal {
    fn law(mean: f64, sd: f64) -> Law<Normal> {
        if sd == 0.0 { Law::Limit(mean, REAL) } else { Law::proper_if(sd > 0.0, Normal { mean, sd }) }
    }
}

impl Distribution for Normal {
    fn support(&self) -> [f64; 2] {
        REAL
    }

    fn density(&self, x: f64) -> Size {
        let z = (x - self.mean) / self.sd;
        Size::Log(-(LN_SQRT_2PI + 0.5 * z * z + self.sd.ln()))
    }

    fn tail(&self, x: f64) -> Tail {
        standard_tail((x - self.mean) / self.sd)
    }

    fn quantile(&self, tail: Tail) -> f64 {
        self.mean + self.sd * standard_quantile(tail)
    }

    fn is_undefined_at(&self, x: f64) -> bool {
        x.is_infinite() && x == self.mean
    }
}

/// `x`, then each operation with its constant on the right. Those that would change nothing are left out.
pub fn chain<const N: usize>(cx: &mut Context, x: Operand, steps: [(Binary, f64); N]) -> Result<Operand> {
    steps.into_iter().try_fold(x, |x, step| match step {
        (Binary::Add | Binary::Subtract, 0.0) | (Binary::Multiply | Binary::Divide, 1.0) => Ok(x),
        (op, constant) => cx.recycled(op, x, Operand::new(constant), Keep::All),
    })
}

/// The location and scale, if they are ordinary numbers and `x` is long enough for the engine.
pub fn fusable(cx: &mut Context, x: &mut Operand, parameters: [&Value; 2]) -> Result<Option<[f64; 2]>> {
    let is_long = x.type_of().is_real() && !x.is_factor() && x.len(cx)? >= 32;
    Ok(scalars(parameters).filter(|[mean, sd]| is_long && *sd > 0.0 && (mean + sd).is_finite()))
}

/// `flag`, for a function whose first argument may be pending.
#[inline]
pub fn flags<const N: usize>(
    cx: &mut Context,
    given: [Value; N],
    x: &mut Operand,
    parameters: [&Value; 2],
) -> Result<[bool; N]> {
    let mut flags = [false; N];
    if x.len(cx)? > 0 {
        for (read, given) in flags.iter_mut().zip(given) {
            *read = flag(cx, given, &parameters)?;
        }
    }
    Ok(flags)
}

/// The density of the normal distribution.
#[builtin("dnorm(x, mean = 0, sd = 1, log = FALSE)")]
fn dnorm(cx: &mut Context, mut x: Operand, mean: Value, sd: Value, log: Value) -> Result<Operand> {
    use Binary::{Divide, Multiply, Power, Subtract};
    let [log] = flags(cx, [log], &mut x, [&mean, &sd])?;
    // A likelihood often has a mean for each observation.
    let is_paired = mean.len() > 1 && mean.len() == x.len(cx)? && mean.type_of() == Type::Double;
    let zero = Value::from(0.0);
    if let Some([centre, sd]) = fusable(cx, &mut x, [if is_paired { &zero } else { &mean }, &sd])? {
        if is_paired {
            let (len, attributes) = (mean.len(), x.attributes().clone());
            x = cx.binary(Subtract, [x, Operand::new(mean)], len, attributes)?;
        }
        let exponent = chain(cx, x, [(Subtract, centre), (Divide, sd), (Power, 2.0), (Multiply, -0.5)])?;
        if log {
            return chain(cx, exponent, [(Subtract, LN_SQRT_2PI), (Subtract, sd.ln())]);
        }
        let gaussian = cx.unary(Unary::Exp, exponent, Keep::All)?;
        return chain(cx, gaussian, [(Multiply, PEAK), (Divide, sd)]);
    }
    let x = x.into_value(cx)?;
    let density = |[x, mean, sd]: [f64; 3]| match (x - mean) / sd {
        z if !log && sd > 0.0 && !z.is_nan() => on_double(Unary::Exp, -0.5 * (z * z)) * PEAK / sd,
        _ => Normal::law(mean, sd).density(x, log),
    };
    map_doubles(cx, [&x, &mean, &sd], density).map(Operand::new)
}

/// The normal distribution function: the probability of a value up to `q`, or beyond it.
///
/// ```r
/// pnorm(c(-1.96, 0))
/// #> [1] 0.0249979 0.5000000
/// ```
#[builtin("pnorm(q, mean = 0, sd = 1, lower.tail = TRUE, log.p = FALSE)", quick = |x| on_few(Unary::Pnorm, x.first().filter(|_| x.len() == 1)?))]
fn pnorm(cx: &mut Context, mut q: Operand, mean: Value, sd: Value, lower_tail: Value, log_p: Value) -> Result<Operand> {
    let [is_lower, is_log] = flags(cx, [lower_tail, log_p], &mut q, [&mean, &sd])?;
    if !is_log && let Some([mean, sd]) = fusable(cx, &mut q, [&mean, &sd])? {
        let z = chain(cx, q, [(Binary::Subtract, mean), (Binary::Divide, if is_lower { sd } else { -sd })])?;
        return cx.unary(Unary::Pnorm, z, Keep::All);
    }
    let (q, scale) = (q.into_value(cx)?, Scale { is_lower, is_log });
    map_doubles(cx, [&q, &mean, &sd], |[q, mean, sd]| Normal::law(mean, sd).probability(q, scale)).map(Operand::new)
}

/// The quantiles of the normal distribution: the inverse of `pnorm`.
#[builtin("qnorm(p, mean = 0, sd = 1, lower.tail = TRUE, log.p = FALSE)")]
fn qnorm(cx: &mut Context, mut p: Operand, mean: Value, sd: Value, lower_tail: Value, log_p: Value) -> Result<Operand> {
    let [is_lower, is_log] = flags(cx, [lower_tail, log_p], &mut p, [&mean, &sd])?;
    if !is_log && let Some([mean, sd]) = fusable(cx, &mut p, [&mean, &sd])? {
        let z = cx.unary(Unary::Qnorm, p, Keep::All)?;
        return chain(cx, z, [(Binary::Multiply, if is_lower { sd } else { -sd }), (Binary::Add, mean)]);
    }
    let (p, scale) = (p.into_value(cx)?, Scale { is_lower, is_log });
    map_doubles(cx, [&p, &mean, &sd], |[p, mean, sd]| Normal::law(mean, sd).spanning(REAL).quantile(p, scale))
        .map(Operand::new)
}

builtins![dnorm, pnorm, qnorm];
