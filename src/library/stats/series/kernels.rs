//! Symmetric weights for smoothing a series or a periodogram.

use super::{Span, values};
use crate::library::choice::choice;
use crate::library::prelude::*;
use crate::library::stats::models::report::{formatted, model_digits};
use crate::library::stats::models::{doubles, part};
use crate::library::stats::solve::nash::dot;
use crate::value::filled;

builtins![kernel, print, apply];

/// The widest half of a kernel. Making one takes time in its square.
const MOST_REACH: f64 = 1e4;

/// An odd number of weights that add up to one.
pub struct Kernel(pub Vec<f64>);

impl Kernel {
    fn of_half(half: &[f64]) -> Kernel {
        Kernel(half.iter().skip(1).rev().chain(half).copied().collect())
    }

    pub fn read(object: &Value) -> Result<Kernel> {
        let half = doubles(&part(object, "coef"))?;
        if object.inherits("tskernel") && !half.is_empty() {
            Ok(Kernel::of_half(&half))
        } else {
            bail!("'k' is not a kernel")
        }
    }

    pub fn reach(&self) -> usize {
        self.0.len() / 2
    }

    /// The average around each value that has all its neighbours. If `is_circular`, the ends are neighbours.
    pub fn smooth(&self, cx: &mut Context, xs: &[f64], is_circular: bool) -> Result<Vec<f64>> {
        if xs.len() < self.0.len() {
            bail!("'x' is shorter than kernel 'k'");
        }
        let extra = if is_circular { self.reach() } else { 0 };
        let average = |window: &[f64]| {
            cx.poll()?;
            Ok(dot(window, &self.0))
        };
        [&xs[xs.len() - extra..], xs, &xs[..extra]].concat().windows(self.0.len()).map(average).collect()
    }
}

/// Weights for smoothing: those of `coef` from the middle outwards, or a moving average of `m` values to each side,
/// repeated for each `m`. `"daniell"` is even, and `"modified.daniell"` halves its ends.
#[builtin("kernel(coef, m = 2, r, name = 'unknown')")]
pub fn kernel(cx: &mut Context, given: Value, reaches: Value, _: Unsupported, mut name: Str) -> Result<Value> {
    let half = if given.as_strings().is_none() {
        doubles(&given)?
    } else {
        let (is_even, reaches) =
            (choice(Some(given), &["daniell", "modified.daniell"])? == "daniell", doubles(&reaches)?);
        if reaches.is_empty()
            || !reaches.iter().all(|reach| *reach >= 0.0 && reach.fract() == 0.0)
            || reaches.iter().sum::<f64>() > MOST_REACH
        {
            bail!("'m' must be whole numbers that add up to at most {MOST_REACH}");
        }
        let mut weights = vec![1.0];
        for reach in reaches.iter().map(|&reach| reach as usize).filter(|&reach| reach > 0) {
            let mut half = filled(1.0 / (2 * reach + usize::from(is_even)) as f64, reach + 1)?;
            half[reach] /= if is_even { 1.0 } else { 2.0 };
            let margin = vec![0.0; 2 * reach];
            weights = Kernel::of_half(&half).smooth(cx, &[&margin[..], &weights, &margin].concat(), false)?;
        }
        let reaches = Vec::from_iter(reaches.iter().map(f64::to_string)).join(",");
        name = format!("{}Daniell({reaches})", if is_even { "" } else { "m" }).into();
        weights.split_off(weights.len() / 2)
    };
    if !(..1e-10).contains(&(Kernel::of_half(&half).0.iter().sum::<f64>() - 1.0).abs()) {
        bail!("coefficients do not add to 1");
    }
    let reach = Value::count(half.len() - 1);
    Value::record([("coef", half.into()), ("m", reach)]).with_attribute("name", name)?.with_class(&["tskernel"])
}

/// Prints each weight of a kernel.
#[builtin("print.tskernel(x, ...)", invisible)]
fn print(cx: &mut Context, x: Value, _: NoDots) -> Result<Value> {
    let (kernel, name) = (Kernel::read(&x)?, Value::from(x.attribute("name")).first::<Str>()?);
    let first = -(kernel.reach() as i64);
    let (width, weights) = (first.to_string().len(), formatted(cx, &kernel.0, model_digits(cx, None)));
    let lines =
        String::from_iter((first..).zip(weights).map(|(lag, weight)| format!("coef[{lag:>width$}] = {weight}\n")));
    cx.output(&format!("{name} \n{lines}")).map(|()| x)
}

/// Smooths a series by a kernel. Its ends are lost, unless it is taken for `circular`.
#[builtin("kernapply(x, k, circular = FALSE, ...)", generic)]
fn apply(cx: &mut Context, x: Value, kernel: Value, is_circular: bool, _: SpareDots) -> Result<Value> {
    if x.dim().is_some() {
        return Err(Error::unsupported("kernapply() of a matrix"));
    }
    let (span, smooth) = (Span::of(&x)?, Kernel::read(&kernel)?.smooth(cx, &doubles(&values(&x)?)?, is_circular)?);
    let kept = span.part((span.len - smooth.len()) as f64, smooth.len());
    if x.inherits("ts") { kept.mark(smooth.into()) } else { Ok(smooth.into()) }
}
