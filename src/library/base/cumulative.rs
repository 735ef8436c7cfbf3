//! Running totals and extremes.

use std::cmp::Ordering;

use crate::library::prelude::*;
use crate::value::{Convert, is_na_real};

/// Each element replaced by what `step` makes of it, in order. Only names are kept.
#[inline(always)]
fn scan<T: Convert>(cx: &mut Context, x: &Value, mut step: impl FnMut(T) -> T) -> Result<Value> {
    if let Some(function) = cx.call.name().filter(|_| x.is_factor()) {
        bail!("‘{function}’ not meaningful for factors");
    }
    let (elements, mut results) = (x.cast::<T>(cx)?, allocate(x.len())?);
    results.extend_from_slice(&elements);
    let to_replace = &mut results[..];
    cx.engine.with_instructions(
        #[inline(always)]
        move || {
            for element in to_replace {
                *element = step(element.clone());
            }
        },
    );
    Ok(Value::from(results).with_names(x.names()))
}

/// A double and the rounding error that it has gathered. GNU R keeps its running totals in 80 bits.
struct Compensated {
    value: f64,
    error: f64,
}

impl Compensated {
    #[inline(always)]
    fn add(&mut self, x: f64) -> f64 {
        let sum = self.value + x;
        if self.value.abs() >= x.abs() {
            self.error += (self.value - sum) + x;
        } else {
            std::hint::cold_path();
            self.error += (x - sum) + self.value;
        }
        self.settle(sum, x)
    }

    #[inline(always)]
    fn multiply(&mut self, x: f64) -> f64 {
        let product = self.value * x;
        self.error = self.error * x + self.value.mul_add(x, -product);
        self.settle(product, x)
    }

    #[inline(always)]
    fn settle(&mut self, result: f64, x: f64) -> f64 {
        // As bits, the test for a finite number other than zero keeps out of the way of the arithmetic.
        if (result.to_bits() << 1).wrapping_sub(1) < (f64::INFINITY.to_bits() << 1) - 1 {
            self.value = result;
            return result + self.error;
        }
        std::hint::cold_path();
        if result == 0.0 {
            self.value = result;
            return if self.error == 0.0 { result } else { self.error };
        }
        *self = Compensated { value: na_first(self.value, x, result), error: 0.0 };
        self.value
    }
}

/// `result`, unless one of the two operands is NA.
fn na_first(x: f64, y: f64, result: f64) -> f64 {
    if is_na_real(x) || is_na_real(y) { NA_REAL } else { result }
}

/// The sum of the elements up to each position.
///
/// ```r
/// cumsum(1:4)
/// #> [1]  1  3  6 10
/// ```
#[builtin("cumsum(x)", primitive, group = "Math")]
fn cumsum(cx: &mut Context, x: Value) -> Result<Value> {
    let [mut real, mut imaginary] = [const { Compensated { value: 0.0, error: 0.0 } }; 2];
    match x.type_of() {
        Type::Logical | Type::Integer => {
            let (mut total, mut overflowed) = (Some(0_i32), false);
            let totals = scan(cx, &x, |x: i32| {
                let before = total.filter(|_| !x.is_na());
                total = before.and_then(|before| before.checked_add(x)).filter(|total| !total.is_na());
                overflowed |= before.is_some() && total.is_none();
                total.unwrap_or(NA_INTEGER)
            })?;
            if overflowed {
                cx.warn("integer overflow in 'cumsum'; use 'cumsum(as.numeric(.))'")?;
            }
            Ok(totals)
        }
        Type::Complex => scan(cx, &x, |z: Complex64| Complex64::new(real.add(z.re), imaginary.add(z.im))),
        _ => scan(cx, &x, move |x| real.add(x)),
    }
}

/// The product of the elements up to each position.
#[builtin("cumprod(x)", primitive, group = "Math")]
fn cumprod(cx: &mut Context, x: Value) -> Result<Value> {
    let (mut real, mut complex) = (Compensated { value: 1.0, error: 0.0 }, Complex64::ONE);
    match x.type_of() {
        Type::Complex => scan(cx, &x, |z: Complex64| {
            complex *= z;
            complex
        }),
        _ => scan(cx, &x, move |x| real.multiply(x)),
    }
}

/// `winner` is how a new element compares with the extreme so far if it replaces it.
#[inline(always)]
fn running_extreme(cx: &mut Context, x: &Value, name: &str, winner: Ordering) -> Result<Value> {
    match x.type_of() {
        Type::Complex => bail!("'{name}' not defined for complex numbers"),
        Type::Logical | Type::Integer => {
            let mut best = if winner == Ordering::Greater { -i32::MAX } else { i32::MAX };
            scan(cx, x, move |x: i32| {
                if !best.is_na() && (x.is_na() || x.cmp(&best) == winner) {
                    std::hint::cold_path();
                    best = x;
                }
                best
            })
        }
        _ => {
            let mut best = if winner == Ordering::Greater { f64::NEG_INFINITY } else { f64::INFINITY };
            scan(cx, x, move |x: f64| {
                if x.is_nan() || best.is_nan() {
                    std::hint::cold_path();
                    best = na_first(best, x, f64::NAN);
                } else if x.partial_cmp(&best) == Some(winner) {
                    best = x;
                }
                best
            })
        }
    }
}

/// The largest of the elements up to each position.
#[builtin("cummax(x)", primitive, group = "Math")]
fn cummax(cx: &mut Context, x: Value) -> Result<Value> {
    running_extreme(cx, &x, "cummax", Ordering::Greater)
}

/// The smallest of the elements up to each position.
#[builtin("cummin(x)", primitive, group = "Math")]
fn cummin(cx: &mut Context, x: Value) -> Result<Value> {
    running_extreme(cx, &x, "cummin", Ordering::Less)
}

builtins![cumsum, cumprod, cummax, cummin];
