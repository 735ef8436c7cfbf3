//! Symmetric weights for smoothing a series or a periodogram.

use std::f64::consts::PI;

use super::{Span, by_column};
use crate::library::base::format::Digits;
use crate::library::choice::choice;
use crate::library::prelude::*;
use crate::library::stats::models::parameters::is_numeric;
use crate::library::stats::models::report::{formatted, model_digits};
use crate::library::stats::models::{doubles, part};
use crate::library::stats::solve::nash::dot;
use crate::value::{DIMNAMES, filled, index};

builtins![kernel, is_kernel, print, weights_at, bandwidth, freedom, apply];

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

    /// The standard deviation of the lags, with each spread evenly over its step.
    pub fn bandwidth(&self) -> f64 {
        let spread = |(at, weight): (usize, &f64)| weight * (1.0 / 12.0 + at.abs_diff(self.reach()).pow(2) as f64);
        self.0.iter().enumerate().map(spread).sum::<f64>().sqrt()
    }

    pub fn freedom(&self) -> f64 {
        2.0 / dot(&self.0, &self.0)
    }

    /// The kernel that does the work of both.
    fn after(&self, cx: &mut Context, first: &Kernel) -> Result<Kernel> {
        let margin = vec![0.0; 2 * self.reach()];
        self.smooth(cx, &[&margin[..], &first.0, &margin].concat(), false).map(Kernel)
    }

    fn into_value(mut self, name: Value) -> Result<Value> {
        if !(..1e-10).contains(&(self.0.iter().sum::<f64>() - 1.0).abs()) {
            bail!("coefficients do not add to 1");
        }
        let reach = self.reach();
        let fields = [("coef", self.0.split_off(reach).into()), ("m", Value::count(reach))];
        Value::record(fields).with_attribute("name", name)?.with_class(&["tskernel"])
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

/// Moving averages of so many values to each side, one after another. Unless `is_even`, their ends count half.
fn daniell(cx: &mut Context, reaches: &[f64], is_even: bool) -> Result<Kernel> {
    reaches.iter().map(|&reach| reach as usize).try_fold(Kernel(vec![1.0]), |so_far, reach| {
        let mut half = filled(1.0 / (2 * reach + usize::from(is_even)) as f64, reach + 1)?;
        half[reach] /= if is_even { 1.0 } else { 2.0 };
        Kernel::of_half(&half).after(cx, &so_far)
    })
}

/// The kernel of Dirichlet, or its square, which is that of Fejér, at the Fourier frequencies of its length.
fn trigonometric(reach: usize, waves: f64, power: i32) -> Kernel {
    let height = |at: usize| {
        let angle = PI * at as f64 / (2 * reach + 1) as f64;
        if at == 0 { waves } else { (waves * angle).sin() / angle.sin() }.powi(power)
    };
    let Kernel(heights) = Kernel::of_half(&Vec::from_iter((0..=reach).map(height)));
    let total: f64 = heights.iter().sum();
    Kernel(heights.iter().map(|height| height / total).collect())
}

/// Weights for smoothing: those of `coef` from the middle outwards, or a moving average of `m` values to each side,
/// repeated for each `m`. `"daniell"` is even, and `"modified.daniell"` halves its ends. `"dirichlet"` and `"fejer"`
/// have the order `r`.
#[builtin("kernel(coef, m = 2, r, name = 'unknown')")]
fn kernel(cx: &mut Context, given: Value, reaches: Value, order: Result<f64>, name: Value) -> Result<Value> {
    let (are_numbers, reaches) = (is_numeric(cx, &reaches)?, doubles(&reaches)?);
    if !are_numbers || reaches.is_empty() || !reaches.iter().all(|reach| *reach >= 0.0 && reach.fract() == 0.0) {
        bail!("'m' must be numeric with non-negative integers");
    } else if is_numeric(cx, &given)? {
        let mut kernel = Kernel::of_half(&doubles(&given)?).into_value(name)?;
        return index::assign_field(&mut kernel, &"coef".into(), &given, cx).map(|()| kernel);
    } else if given.as_strings().is_none() {
        bail!("'coef' must be numbers, or the name of a kernel");
    } else if reaches.iter().sum::<f64>() > MOST_REACH {
        bail!("'m' must add up to at most {MOST_REACH}");
    }
    let kind = choice(Some(given), &["daniell", "dirichlet", "fejer", "modified.daniell"])?;
    let listed = Vec::from_iter(reaches.iter().map(f64::to_string)).join(",");
    let (weights, name) = match (kind, &reaches[..], order) {
        ("daniell", ..) => (daniell(cx, &reaches, true)?, format!("Daniell({listed})")),
        ("modified.daniell", ..) => (daniell(cx, &reaches, false)?, format!("mDaniell({listed})")),
        ("fejer", &[reach], Ok(order @ 1.0..)) => {
            (trigonometric(reach as usize, order, 2), format!("Fejer({listed},{order})"))
        }
        ("dirichlet", &[reach], Ok(order @ 0.0..)) => {
            (trigonometric(reach as usize, 2.0 * order + 1.0, 1), format!("Dirichlet({listed},{order})"))
        }
        _ => bail!("the {kind} kernel needs one 'm' and an order 'r'"),
    };
    weights.into_value(name.into())
}

/// Whether `k` is a kernel.
#[builtin("is.tskernel(k)")]
fn is_kernel(x: Value) -> Result<bool> {
    Ok(x.inherits("tskernel"))
}

/// Prints each weight of a kernel.
#[builtin("print.tskernel(x, digits = max(3, getOption('digits') - 3), ...)", invisible)]
fn print(cx: &mut Context, x: Value, digits: Option<Digits>, _: SpareDots) -> Result<Value> {
    let kernel = Kernel::read(&x)?;
    let first = -(kernel.reach() as i64);
    let (width, weights) = (first.to_string().len(), formatted(cx, &kernel.0, model_digits(cx, digits)));
    let lines =
        String::from_iter((first..).zip(weights).map(|(lag, weight)| format!("coef[{lag:>width$}] = {weight}\n")));
    cx.call_base("cat", [x.attribute("name").into(), Value::from(format!("\n{lines}"))]).map(|_| x)
}

/// The weights at the lags `i`, which may be negative.
#[builtin("`[.tskernel`(x, i)")]
fn weights_at(x: Value, lags: Value) -> Result<Value> {
    let kernel = Kernel::read(&x)?;
    let lags = doubles(&lags)?.into_iter().filter(|lag| lag.abs() <= kernel.reach() as f64);
    Ok(lags.map(|lag| kernel.0[kernel.reach() + lag.abs() as usize]).collect())
}

/// The standard deviation of a kernel, in steps.
#[builtin("bandwidth.kernel(k)")]
fn bandwidth(kernel: Value) -> Result<f64> {
    Ok(Kernel::read(&kernel)?.bandwidth())
}

/// The degrees of freedom of a periodogram that a kernel has smoothed.
#[builtin("df.kernel(k)")]
fn freedom(kernel: Value) -> Result<f64> {
    Ok(Kernel::read(&kernel)?.freedom())
}

/// Smooths a series, each column of a matrix, or another kernel. The ends are lost, unless they are `circular`.
#[builtin("kernapply(x, k, circular = FALSE, ...)", generic)]
fn apply(cx: &mut Context, x: Value, kernel: Value, is_circular: bool, _: SpareDots) -> Result<Value> {
    let kernel = Kernel::read(&kernel)?;
    if x.inherits("tskernel") {
        return kernel.after(cx, &Kernel::read(&x)?)?.into_value("unknown".into());
    }
    let smoothed = |cx: &mut Context, x: &Value| by_column(cx, x, |cx, _, xs| kernel.smooth(cx, xs, is_circular));
    let mut smooth = if x.type_of() == Type::Complex {
        let mut part = |name| cx.call_base(name, [x.clone()]).and_then(|part| smoothed(cx, &part));
        let (real, imaginary) = (part("Re")?, part("Im")?);
        let imaginary = cx.call_base("*", [imaginary, Complex64::I.into()])?;
        cx.call_base("+", [real, imaginary])?
    } else {
        smoothed(cx, &x)?
    };
    if let Some(names) = x.dimnames(1) {
        smooth.set_attribute(DIMNAMES, Value::list(vec![Value::NULL, names.to_vec().into()]))?;
    }
    if x.inherits("ts") { Span::of(&x)?.ending(Span::of(&smooth)?.len).mark(smooth) } else { Ok(smooth) }
}
