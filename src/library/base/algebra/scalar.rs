//! What real and complex cells have in common, so that an algorithm for both is written once.

use std::ops::{Div, Mul};

use num_complex::ComplexFloat;

use crate::library::prelude::*;
use crate::library::stats::sample::sum_pairs;
use crate::value::Convert;

pub trait Scalar:
    Convert + ComplexFloat<Real = f64> + bytemuck::Pod + Send + Mul<f64, Output = Self> + Div<f64, Output = Self>
{
    fn real(x: f64) -> Self;
    /// The inner product, with `a` conjugated.
    fn dot(a: &[Self], b: &[Self]) -> Self;
    /// A quotient that does not overflow on the way.
    fn over(self, divisor: Self) -> Self;
}

impl Scalar for f64 {
    fn real(x: f64) -> f64 {
        x
    }

    fn dot(a: &[f64], b: &[f64]) -> f64 {
        sum_pairs(a, b, &|a, b| a * b)
    }

    fn over(self, divisor: f64) -> f64 {
        self / divisor
    }
}

impl Scalar for Complex64 {
    fn real(x: f64) -> Complex64 {
        x.into()
    }

    fn dot(a: &[Complex64], b: &[Complex64]) -> Complex64 {
        a.iter().zip(b).map(|(a, b)| a.conj() * b).sum()
    }

    fn over(self, divisor: Complex64) -> Complex64 {
        vecr_kernel::complex_quotient(self, divisor)
    }
}

/// The Euclidean length, or the first NaN, which may be NA.
pub fn length<T: Scalar>(x: &[T]) -> f64 {
    let parts: &[f64] = bytemuck::cast_slice(x);
    match vecr_linalg::length(parts) {
        length if length.is_normal() => length,
        length => parts.iter().copied().find(|part| part.is_nan()).unwrap_or(length),
    }
}

/// Evaluates `body` with `T` as the type of the cells of the matrix `x`, which are real unless they are complex.
macro_rules! with_scalar {
    ($x:expr, $T:ident => $body:expr) => {
        if $x.type_of() == Type::Complex {
            type $T = Complex64;
            $body
        } else {
            type $T = f64;
            $body
        }
    };
}
pub(super) use with_scalar;
