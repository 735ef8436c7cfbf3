//! The roots of a polynomial, by Jenkins and Traub's three stages (1970), which fix the order they come in.
//!
//! Coefficients run from the highest power down.

use std::f64::consts::FRAC_1_SQRT_2;
use std::ops::{Add, Mul};

use vecr_kernel::complex_quotient;

use crate::library::prelude::*;

type Polynomial = Vec<Complex64>;

/// The cosine and sine of 94 degrees. Going through radians would lose the last digit.
const TURN: Complex64 = Complex64::new(-0.069_756_473_744_125_3, 0.997_564_050_259_824_2);

/// Horner's sums: the coefficients of the quotient by `x - z`, and then the value at `z`.
fn horner<T: Copy + Default + Add<Output = T> + Mul<Output = T>>(
    coefficients: impl Iterator<Item = T>,
    z: T,
) -> impl Iterator<Item = T> {
    coefficients.scan(T::default(), move |sum, coefficient| {
        *sum = *sum * z + coefficient;
        Some(*sum)
    })
}

/// A polynomial divided by `x - z`.
#[derive(Clone, Default)]
struct Division {
    quotient: Polynomial,
    value: Complex64,
}

impl Division {
    fn redo(&mut self, polynomial: &[Complex64], z: Complex64) {
        self.quotient.clear();
        self.quotient.extend(horner(polynomial.iter().copied(), z));
        self.value = self.quotient.pop().unwrap_or_default();
    }
}

/// Cauchy's lower bound on the size of the roots, to about two digits.
fn least_radius(p: &[Complex64]) -> f64 {
    let degree = p.len() - 1;
    let mut sizes = Vec::from_iter(p.iter().map(|coefficient| coefficient.norm()));
    sizes[degree] = -sizes[degree];
    // The quotient of the two ends could underflow.
    let mean = (((-sizes[degree]).ln() - sizes[0].ln()) / degree as f64).exp();
    let mut radius = mean.min(-sizes[degree] / sizes[degree - 1]);
    let value = |x: f64| horner(sizes.iter().copied(), x).last().unwrap_or_default();
    let slope = |x: f64| horner(horner(sizes[..degree].iter().copied(), x), x).last().unwrap_or_default();
    while value(0.1 * radius) > 0.0 {
        radius *= 0.1;
    }
    let mut step = radius;
    while (step / radius).abs() > 0.005 {
        step = value(radius) / slope(radius);
        radius -= step;
    }
    radius
}

/// The paper's sequence of polynomials `H`, in which the factor of the root nearest the shifts fades away.
#[derive(Clone, Default)]
struct Search<'a> {
    p: &'a [Complex64],
    h: Polynomial,
    shift: Complex64,
    /// Both by `x - shift`.
    of_p: Division,
    of_h: Division,
    /// The step from `shift` towards a root, unless `H` vanishes there.
    correction: Option<Complex64>,
}

impl Search<'_> {
    fn move_to(&mut self, shift: Complex64) {
        self.shift = shift;
        self.of_p.redo(self.p, shift);
        self.correct();
    }

    fn correct(&mut self) {
        self.of_h.redo(&self.h, self.shift);
        let noise = 10.0 * f64::EPSILON * self.h[self.h.len() - 1].norm();
        self.correction = (self.of_h.value.norm() > noise).then(|| complex_quotient(-self.of_p.value, self.of_h.value));
    }

    fn advance(&mut self) {
        let raised = [&Complex64::ZERO].into_iter().chain(&self.of_h.quotient);
        for ((next, h), p) in self.h.iter_mut().zip(raised).zip(&self.of_p.quotient) {
            *next = self.correction.map_or(*h, |step| step * h + p);
        }
        self.correct();
    }

    /// The second stage: a fixed shift, until the estimates settle twice running.
    fn fixed(mut self, shift: Complex64, rounds: usize) -> Option<Complex64> {
        self.move_to(shift);
        let (mut step, mut has_settled, mut may_leave) = (self.correction.unwrap_or_default(), false, true);
        for round in 1..=rounds {
            self.advance();
            let (old, new) = (step, self.correction);
            step = new.unwrap_or_default();
            if new.is_some() && may_leave && round < rounds {
                let settles = (step - old).norm() < 0.5 * (shift + step).norm();
                if settles && has_settled {
                    match self.clone().variable(shift + step) {
                        None => may_leave = false,
                        root => return root,
                    }
                }
                has_settled = settles;
            }
        }
        self.variable(shift + step)
    }

    /// The third stage: the shift follows the estimate, until the value is lost in rounding.
    fn variable(mut self, mut z: Complex64) -> Option<Complex64> {
        let (mut last_size, mut last_step, mut has_nudged) = (f64::INFINITY, f64::INFINITY, false);
        for _ in 0..10 {
            self.move_to(z);
            let (value, size) = (self.of_p.value, z.norm());
            let noise = self.of_p.quotient.iter().chain([&value]).fold(0.0, |noise, sum| noise * size + sum.norm());
            if value.norm() <= 20.0 * 4.0 * f64::EPSILON * noise {
                return Some(z);
            } else if !has_nudged && value.norm() >= last_size && last_step < 0.05 {
                // Stalled in a cluster: some fixed shifts from beside it let one root take the lead.
                let nudge = last_step.max(f64::EPSILON).sqrt();
                z *= Complex64::new(1.0 + nudge, nudge);
                self.move_to(z);
                (0..5).for_each(|_| self.advance());
                (last_size, has_nudged) = (f64::INFINITY, true);
            } else if 0.1 * value.norm() > last_size {
                return None;
            } else {
                last_size = value.norm();
            }
            self.advance();
            if let Some(step) = self.correction {
                (last_step, z) = (step.norm() / z.norm(), z + step);
            }
        }
        None
    }
}

/// One of the smallest roots. Each try starts 94 degrees further round the circle.
fn next_root(p: &[Complex64], bearing: &mut Complex64) -> Option<Complex64> {
    let (degree, radius) = (p.len() - 1, least_radius(p));
    let derivative = (0..degree).map(|at| p[at] * (degree - at) as f64 / degree as f64);
    let mut search = Search { p, h: derivative.collect(), ..Search::default() };
    search.move_to(Complex64::ZERO);
    (0..2).find_map(|_| {
        (0..5).for_each(|_| search.advance());
        (1..=9).find_map(|attempt| {
            *bearing *= TURN;
            search.clone().fixed(*bearing * radius, 10 * attempt)
        })
    })
}

/// The complex roots of the polynomial with coefficients `z`, constant term first.
///
/// ```r
/// Re(polyroot(c(6, -5, 1)))
/// #> [1] 2 3
/// ```
#[builtin("polyroot(z)")]
fn polyroot(cx: &mut Context, z: Value) -> Result<Value> {
    if !z.type_of().is_number() {
        bail!("invalid input type");
    }
    let mut p: Polynomial =
        z.cast::<Complex64>(cx)?.iter().rev().copied().skip_while(|c| *c == Complex64::ZERO).collect();
    if p.len() > 1 && !p.iter().all(|coefficient| coefficient.is_finite()) {
        bail!("invalid polynomial coefficient");
    }
    let (mut roots, mut bearing) = (Vec::new(), Complex64::new(FRAC_1_SQRT_2, -FRAC_1_SQRT_2));
    while p.len() > 1 {
        cx.poll()?;
        let root = match p[..] {
            [.., Complex64::ZERO] => Complex64::ZERO,
            [slope, constant] => complex_quotient(-constant, slope),
            _ => next_root(&p, &mut bearing).ok_or_else(|| Error::new("root finding failed"))?,
        };
        p = horner(p[..p.len() - 1].iter().copied(), root).collect();
        roots.push(root);
    }
    Ok(roots.into())
}

builtins![polyroot];
