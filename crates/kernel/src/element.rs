//! The types a vector can hold, and their missing values.

use num_complex::Complex64;

/// A missing integer or logical. The other logicals are 0 and 1.
pub const NA_INTEGER: i32 = i32::MIN;

/// A missing double: a NaN whose low word is 1954.
pub const NA_REAL: f64 = f64::from_bits(0x7ff8_0000_0000_0000 | NA_PAYLOAD as u64);

pub(crate) const NA_PAYLOAD: u32 = 1954;

/// Whether `x` is NA, as opposed to a number or any other NaN.
#[inline]
pub fn is_na_real(x: f64) -> bool {
    x.is_nan() && x.to_bits() as u32 == NA_PAYLOAD
}

/// What a [`Buffer`](crate::Buffer) can hold.
pub trait Element: bytemuck::Pod + std::fmt::Debug + Send + Sync {
    /// `start + index * step`, as a compact range defines its elements.
    fn nth(start: Self, step: Self, index: usize) -> Self;
}

impl Element for i32 {
    #[inline(always)]
    fn nth(start: i32, step: i32, index: usize) -> i32 {
        // The product may leave the integer range even though the element does not.
        start.wrapping_add(step.wrapping_mul(index as i32))
    }
}

impl Element for f64 {
    #[inline(always)]
    fn nth(start: f64, step: f64, index: usize) -> f64 {
        start + index as f64 * step
    }
}

impl Element for Complex64 {
    #[inline(always)]
    fn nth(start: Complex64, step: Complex64, index: usize) -> Complex64 {
        start + step * index as f64
    }
}
