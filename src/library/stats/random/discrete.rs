//! Generators of the discrete distributions.

use super::counts::{Binomial, Poisson};
use super::sample::probabilities;
use super::{Count, Stream, draw, with_stream};
use crate::library::prelude::*;
use crate::library::stats::distribution::prob_or_mu;
use crate::value::DIMNAMES;

/// Each rank takes a random number, so larger samples are refused.
const MOST_RANKS: f64 = 1e6;

/// Counts are integers, unless one is too large for that.
fn as_counts(drawn: Value) -> Result<Value> {
    let fits = |count: &f64| *count <= f64::from(i32::MAX) || count.is_nan();
    match drawn.elements()? {
        Elements::Double([count]) if fits(count) => drawn.first::<i32>().map(Value::from),
        Elements::Double(counts) if counts.iter().all(fits) => drawn.coerce(Type::Integer, &mut Quietly),
        _ => Ok(drawn),
    }
}

/// Random numbers of successes in `size` trials.
///
/// ```r
/// set.seed(1)
/// rbinom(5, 10, 0.5)
/// #> [1] 4 4 5 7 4
/// ```
#[builtin("rbinom(n, size, prob)")]
fn rbinom(cx: &mut Context, n: Count, size: Value, prob: Value) -> Result<Value> {
    let mut binomial = Binomial::default();
    as_counts(draw(cx, n, [&size, &prob], |stream, [size, prob]| binomial.draw(stream, size, prob))?)
}

/// Poisson random numbers with mean `lambda`.
#[builtin("rpois(n, lambda)")]
fn rpois(cx: &mut Context, n: Count, lambda: Value) -> Result<Value> {
    let mut poisson = Poisson::default();
    as_counts(draw(cx, n, [&lambda], |stream, [lambda]| poisson.draw(stream, lambda))?)
}

/// Random numbers of failures before the first success.
#[builtin("rgeom(n, prob)")]
fn rgeom(cx: &mut Context, n: Count, prob: Value) -> Result<Value> {
    let mut poisson = Poisson::default();
    as_counts(draw(cx, n, [&prob], |stream, [prob]| {
        let mean = if prob > 0.0 && prob <= 1.0 { stream.exponential() * ((1.0 - prob) / prob) } else { f64::NAN };
        poisson.draw(stream, mean)
    })?)
}

/// Random numbers of failures before `size` successes. Give their mean `mu`, or the `prob` of a success.
#[builtin("rnbinom(n, size, prob, mu)")]
fn rnbinom(cx: &mut Context, n: Count, size: Value, prob: Option<Value>, mu: Option<Value>) -> Result<Value> {
    let mut poisson = Poisson::default();
    let (given, is_mean) = prob_or_mu(prob, mu)?;
    let drawn = draw(cx, n, [&size, &given], |stream, [size, given]| {
        let size = size.min(f64::MAX / 2.0);
        let scale = if is_mean { given / size } else { (1.0 - given) / given };
        let mean = if size > 0.0 { stream.gamma(size, scale) } else { f64::NAN };
        poisson.draw(stream, mean)
    })?;
    if is_mean { Ok(drawn) } else { as_counts(drawn) }
}

/// Random numbers of white balls among `k` drawn from `m` white and `n` black ones.
#[builtin("rhyper(nn, m, n, k)")]
fn rhyper(cx: &mut Context, nn: Count, m: Value, n: Value, k: Value) -> Result<Value> {
    as_counts(draw(cx, nn, [&m, &n, &k], |stream, [m, n, k]| {
        stream.hypergeometric(m.round_ties_even(), n.round_ties_even(), k.round_ties_even())
    })?)
}

/// A matrix whose `n` columns each share `size` trials at random among outcomes with weights `prob`.
#[builtin("rmultinom(n, size, prob)")]
fn rmultinom(cx: &mut Context, AsInteger(n): AsInteger, AsInteger(size): AsInteger, prob: Value) -> Result<Value> {
    let Ok(n) = usize::try_from(n) else { bail!("invalid first argument 'n'") };
    if size < 0 {
        bail!("invalid second argument 'size'");
    }
    // Each outcome's probability, given that none before it came up.
    // The sum keeps its rounding error, as R's in 80 bits does: a chance's last digit can move the binomial's mode.
    let (mut chances, mut rest, mut error) = (probabilities(cx, &prob, 1)?, 0.0_f64, 0.0);
    for chance in chances.iter_mut().rev().filter(|chance| **chance > 0.0) {
        let sum = rest + *chance;
        (rest, error) = (sum, error + (rest.max(*chance) - sum + rest.min(*chance)));
        let rough = *chance / rest;
        *chance = rough + (rough.mul_add(-rest, *chance) - rough * error) / rest;
    }
    let mut counts = allocate(n.saturating_mul(chances.len()))?;
    // One for each outcome, which keeps its set-up for as long as the same number of trials is left.
    let mut binomials = Vec::from_iter(chances.iter().map(|_| Binomial::default()));
    let batch = 4096_usize.div_ceil(chances.len());
    for done in (0..n).step_by(batch) {
        cx.poll()?;
        with_stream(cx, |stream| {
            for _ in 0..batch.min(n - done) {
                let mut left = f64::from(size);
                counts.extend(binomials.iter_mut().zip(&chances).map(|(binomial, &chance)| {
                    let count = binomial.draw(stream, left, chance);
                    left -= count;
                    count as i32
                }));
            }
        })?;
    }
    let dimnames = prob.names().map(|names| Value::list(vec![names.to_vec().into(), Value::NULL]));
    Value::from(counts).with_dim(&[chances.len(), n])?.with_attribute(DIMNAMES, dimnames.unwrap_or(Value::NULL))
}

/// Draws a statistic of the ranks in samples of these `sizes`. It is 0 if one is empty.
fn draw_ranks<const N: usize>(
    cx: &mut Context,
    count: Count,
    sizes: [&Value; N],
    statistic: impl Fn(&mut Stream, [u32; N]) -> f64,
) -> Result<Value> {
    let mut is_too_large = false;
    let drawn = draw(cx, count, sizes, |stream, sizes| match sizes.map(f64::round_ties_even) {
        sizes if sizes.iter().any(|&size| size < 0.0) => f64::NAN,
        sizes if sizes.contains(&0.0) => 0.0,
        sizes => {
            is_too_large |= sizes.iter().any(|&size| size > MOST_RANKS);
            if is_too_large { 0.0 } else { statistic(stream, sizes.map(|size| size as u32)) }
        }
    })?;
    if is_too_large { bail!("cannot rank a sample of more than {MOST_RANKS} observations") } else { as_counts(drawn) }
}

/// Random values of Wilcoxon's signed rank statistic for `n` observations.
#[builtin("rsignrank(nn, n)")]
fn rsignrank(cx: &mut Context, nn: Count, n: Value) -> Result<Value> {
    draw_ranks(cx, nn, [&n], |stream, [n]| {
        // A product, since a branch on each toss would be mispredicted half the time.
        (0..n).map(|below| u64::from(below + 1) * u64::from(stream.uniform() >= 0.5)).sum::<u64>() as f64
    })
}

/// Random values of Wilcoxon's rank sum statistic for samples of `m` and `n`.
#[builtin("rwilcox(nn, m, n)")]
fn rwilcox(cx: &mut Context, nn: Count, m: Value, n: Value) -> Result<Value> {
    draw_ranks(cx, nn, [&m, &n], |stream, [m, n]| {
        let mut ranks = Vec::from_iter(0..m + n);
        (0..n).map(|least| f64::from(ranks.swap_remove(stream.index(ranks.len()))) - f64::from(least)).sum()
    })
}

builtins![rsignrank, rwilcox, rbinom, rpois, rgeom, rnbinom, rhyper, rmultinom];
