//! Generators of the continuous distributions.

use vecr_kernel::{Binary, Unary};

use super::counts::Poisson;
use super::stream::to_uniform;
use super::{BATCH, Count, Stream, draw, in_batches, with_stream};
use crate::eval::Keep;
use crate::library::prelude::*;
use crate::library::recycle::scalars;
use crate::library::stats::distribution::{gamma_scale, reciprocal};
use crate::library::stats::on_double;

/// From this many numbers on, it pays to make them in blocks.
const BULK: usize = 16;

/// Uniform random numbers between `min` and `max`.
#[builtin("runif(n, min = 0, max = 1)")]
fn runif(cx: &mut Context, n: Count, min: Value, max: Value) -> Result<Value> {
    if n.0 >= BULK
        && let Some([min, max]) = scalars([&min, &max]).filter(|[min, max]| min < max && (max - min).is_finite())
    {
        let mut words = [0; BATCH];
        let drawn = in_batches(cx, n.0, |stream, drawn, wanted| {
            if !stream.is_of_words() {
                return drawn.extend((0..wanted).map(|_| min + (max - min) * stream.uniform()));
            }
            stream.fill(&mut words[..wanted]);
            drawn.extend(words[..wanted].iter().map(|&word| min + (max - min) * to_uniform(word)));
        });
        return drawn.map(Value::from);
    }
    draw(cx, n, [&min, &max], |stream, [min, max]| match () {
        () if !min.is_finite() || !max.is_finite() || max < min => f64::NAN,
        () if min == max => min,
        () => min + (max - min) * stream.uniform(),
    })
}

/// A probability of 59 bits, since one word would not reach far into the tails.
#[inline(always)]
fn fine_uniform(coarse: u32, fine: f64) -> f64 {
    (f64::from((coarse >> 5).cast_signed()) + fine) / f64::from(1 << 27)
}

impl Stream<'_> {
    /// A standard normal number, by inversion.
    #[inline]
    pub fn normal(&mut self) -> f64 {
        on_double(Unary::Qnorm, fine_uniform(self.word(), self.uniform()))
    }

    /// A `standard` number, shifted and stretched. Nothing is drawn if the result is certain.
    #[inline]
    fn placed(&mut self, [location, scale]: [f64; 2], standard: impl FnOnce(&mut Self) -> f64) -> f64 {
        match () {
            () if !scale.is_finite() || scale < 0.0 => f64::NAN,
            () if scale == 0.0 || !location.is_finite() => location,
            () => location + scale * standard(self),
        }
    }

    /// A chi-squared number over its degrees of freedom, which tends to 1.
    fn mean_square(&mut self, df: f64) -> f64 {
        if df == f64::INFINITY { 1.0 } else { self.chi_squared(df) / df }
    }
}

/// Normal random numbers.
#[builtin("rnorm(n, mean = 0, sd = 1)")]
fn rnorm(cx: &mut Context, n: Count, mean: Value, sd: Value) -> Result<Value> {
    if n.0 >= BULK
        && let Some([mean, sd]) = scalars([&mean, &sd]).filter(|[mean, sd]| *sd > 0.0 && (mean + sd).is_finite())
    {
        let mut words = [[0; 2]; BATCH];
        let probabilities = in_batches(cx, n.0, |stream, drawn, wanted| {
            if !stream.is_of_words() {
                return drawn.extend((0..wanted).map(|_| fine_uniform(stream.word(), stream.uniform())));
            }
            stream.fill(words[..wanted].as_flattened_mut());
            drawn.extend(words[..wanted].iter().map(|&[coarse, fine]| fine_uniform(coarse, to_uniform(fine))));
        })?;
        // Only the stream is serial. The inversion, which is most of the work, runs in the engine.
        let standard = cx.unary(Unary::Qnorm, Operand::new(probabilities), Keep::All)?;
        let scaled = cx.recycled(Binary::Multiply, Operand::new(sd), standard, Keep::All)?;
        return cx.recycled(Binary::Add, Operand::new(mean), scaled, Keep::All)?.into_value(cx);
    }
    draw(cx, n, [&mean, &sd], |stream, place| stream.placed(place, Stream::normal))
}

/// Random numbers whose logarithm is normal.
#[builtin("rlnorm(n, meanlog = 0, sdlog = 1)")]
fn rlnorm(cx: &mut Context, n: Count, meanlog: Value, sdlog: Value) -> Result<Operand> {
    let logarithms = rnorm(cx, n, meanlog, sdlog)?;
    cx.unary(Unary::Exp, Operand::new(logarithms), Keep::All)
}

/// Exponential random numbers with mean `1 / rate`.
#[builtin("rexp(n, rate = 1)")]
fn rexp(cx: &mut Context, n: Count, rate: Value) -> Result<Value> {
    let mean = reciprocal(cx, rate)?;
    draw(cx, n, [&mean], |stream, [mean]| stream.placed([0.0, mean], Stream::exponential))
}

/// Gamma random numbers with mean `shape * scale`.
#[builtin("rgamma(n, shape, rate = 1, scale = 1 / rate)")]
fn rgamma(cx: &mut Context, n: Count, shape: Value, rate: Option<Value>, scale: Option<Value>) -> Result<Value> {
    let scale = gamma_scale(cx, rate, scale)?;
    draw(cx, n, [&shape, &scale], |stream, [shape, scale]| stream.gamma(shape, scale))
}

/// Beta random numbers, between 0 and 1 with mean `shape1 / (shape1 + shape2)` unless there is a non-centrality `ncp`.
#[builtin("rbeta(n, shape1, shape2, ncp = 0)")]
fn rbeta(cx: &mut Context, n: Count, shape1: Value, shape2: Value, ncp: Option<Value>) -> Result<Value> {
    let Some(ncp) = ncp else { return draw(cx, n, [&shape1, &shape2], |stream, [a, b]| stream.beta(a, b)) };
    let (df1, df2) = (cx.call_base("*", [shape1, 2.0.into()])?, cx.call_base("*", [shape2, 2.0.into()])?);
    let (first, second) = (rchisq(cx, n, df1, Some(ncp))?, rchisq(cx, n, df2, None)?);
    let both = cx.call_base("+", [first.clone(), second])?;
    cx.call_base("/", [first, both])
}

/// Chi-squared numbers over their degrees of freedom.
fn mean_squares(cx: &mut Context, n: Count, df: Value, ncp: Option<Value>) -> Result<Value> {
    let squares = rchisq(cx, n, df.clone(), ncp)?;
    cx.call_base("/", [squares, df])
}

/// Chi-squared random numbers, with non-centrality `ncp`.
#[builtin("rchisq(n, df, ncp = 0)")]
fn rchisq(cx: &mut Context, n: Count, df: Value, ncp: Option<Value>) -> Result<Value> {
    let Some(ncp) = ncp else { return draw(cx, n, [&df], |stream, [df]| stream.chi_squared(df)) };
    let mut poisson = Poisson::default();
    draw(cx, n, [&df, &ncp], |stream, [df, ncp]| {
        if df < 0.0 || !(0.0..f64::INFINITY).contains(&ncp) {
            return f64::NAN;
        }
        let extra_df = 2.0 * poisson.draw(stream, ncp / 2.0);
        stream.chi_squared(extra_df) + stream.gamma(df / 2.0, 2.0)
    })
}

/// Random numbers from Student's t distribution, with non-centrality `ncp`.
#[builtin("rt(n, df, ncp)")]
fn rt(cx: &mut Context, n: Count, df: Value, ncp: Option<Value>) -> Result<Value> {
    if let Some(ncp) = ncp {
        let (normal, squares) = (rnorm(cx, n, ncp, 1.0.into())?, mean_squares(cx, n, df, None)?);
        return cx.call_base("sqrt", [squares]).and_then(|spread| cx.call_base("/", [normal, spread]));
    }
    draw(cx, n, [&df], |stream, [df]| if df > 0.0 { stream.normal() / stream.mean_square(df).sqrt() } else { f64::NAN })
}

/// Random numbers from the F distribution, with non-centrality `ncp`.
#[builtin("rf(n, df1, df2, ncp)")]
fn rf(cx: &mut Context, n: Count, df1: Value, df2: Value, ncp: Option<Value>) -> Result<Value> {
    if let Some(ncp) = ncp {
        let squares = [mean_squares(cx, n, df1, Some(ncp))?, mean_squares(cx, n, df2, None)?];
        return cx.call_base("/", squares);
    }
    draw(cx, n, [&df1, &df2], |stream, [df1, df2]| {
        if df1.min(df2) > 0.0 { stream.mean_square(df1) / stream.mean_square(df2) } else { f64::NAN }
    })
}

/// Weibull random numbers.
#[builtin("rweibull(n, shape, scale = 1)")]
fn rweibull(cx: &mut Context, n: Count, shape: Value, scale: Value) -> Result<Value> {
    draw(cx, n, [&shape, &scale], |stream, [shape, scale]| {
        let scale = if shape > 0.0 && shape.is_finite() { scale } else { f64::NAN };
        stream.placed([0.0, scale], |stream| (-stream.uniform().ln()).powf(1.0 / shape))
    })
}

/// Logistic random numbers.
#[builtin("rlogis(n, location = 0, scale = 1)")]
fn rlogis(cx: &mut Context, n: Count, location: Value, scale: Value) -> Result<Value> {
    let logit = |u: f64| (u / (1.0 - u)).ln();
    draw(cx, n, [&location, &scale], |stream, [location, scale]| {
        // The law is symmetric, and GNU R takes a negative scale for its mirror image.
        stream.placed([location, scale.abs()], |stream| scale.signum() * logit(stream.uniform()))
    })
}

/// Cauchy random numbers.
#[builtin("rcauchy(n, location = 0, scale = 1)")]
fn rcauchy(cx: &mut Context, n: Count, location: Value, scale: Value) -> Result<Value> {
    let standard = |stream: &mut Stream| (std::f64::consts::PI * stream.uniform()).tan();
    draw(cx, n, [&location, &scale], |stream, place| stream.placed(place, standard))
}

/// An array of `n` random matrices from the Wishart distribution, by Bartlett's decomposition.
#[builtin("rWishart(n, df, Sigma)")]
fn rwishart(cx: &mut Context, AsInteger(n): AsInteger, Leading(df): Leading<f64>, sigma: Value) -> Result<Value> {
    let Some((size, _)) = sigma.matrix_dim().filter(|(rows, columns)| rows == columns && sigma.type_of().is_real())
    else {
        bail!("'Sigma' must be a square, real matrix")
    };
    if df < size as f64 || size == 0 {
        bail!("inconsistent degrees of freedom and dimension");
    }
    let (root, n) = (cx.call_base("chol", [sigma])?, n.max(1) as usize);
    let mut matrices = allocate(n.saturating_mul(size * size))?;
    for _ in 0..n {
        cx.poll()?;
        let mut factor = vec![0.0; size * size];
        with_stream(cx, |stream| {
            for (at, column) in factor.chunks_mut(size).enumerate() {
                column[at] = stream.chi_squared(df - at as f64).sqrt();
                column[..at].fill_with(|| stream.normal());
            }
        })?;
        let half = cx.call_base("%*%", [Value::from(factor).with_dim(&[size, size])?, root.clone()])?;
        cx.call_base("crossprod", [half])?.append_to::<f64>(&mut matrices, cx)?;
    }
    Value::from(matrices).with_dim(&[size, size, n])
}

builtins![rwishart, runif, rnorm, rlnorm, rexp, rgamma, rbeta, rchisq, rt, rf, rweibull, rlogis, rcauchy];
