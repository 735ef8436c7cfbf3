//! Generators of the continuous distributions.

use vecr_kernel::{Binary, Unary};

use super::stream::to_uniform;
use super::{BATCH, Count, Stream, draw, in_batches, scalars};
use crate::eval::Keep;
use crate::library::prelude::*;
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
fn fine_uniform(coarse: u32, fine: u32) -> f64 {
    (f64::from((coarse >> 5).cast_signed()) + to_uniform(fine)) / f64::from(1 << 27)
}

impl Stream<'_> {
    /// A standard normal number, by inversion.
    #[inline]
    pub fn normal(&mut self) -> f64 {
        on_double(Unary::Qnorm, fine_uniform(self.word(), self.word()))
    }

    #[inline]
    fn scaled_normal(&mut self, mean: f64, sd: f64) -> f64 {
        match () {
            () if !sd.is_finite() || sd < 0.0 => f64::NAN,
            () if sd == 0.0 || !mean.is_finite() => mean,
            () => mean + sd * self.normal(),
        }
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
            stream.fill(words[..wanted].as_flattened_mut());
            drawn.extend(words[..wanted].iter().map(|&[coarse, fine]| fine_uniform(coarse, fine)));
        })?;
        // Only the stream is serial. The inversion, which is most of the work, runs in the engine.
        let standard = cx.unary(Unary::Qnorm, Operand::new(probabilities), Keep::All)?;
        let scaled = cx.recycled(Binary::Multiply, Operand::new(sd), standard, Keep::All)?;
        return cx.recycled(Binary::Add, Operand::new(mean), scaled, Keep::All)?.into_value(cx);
    }
    draw(cx, n, [&mean, &sd], |stream, [mean, sd]| stream.scaled_normal(mean, sd))
}

builtins![runif, rnorm];
