//! The types a vector can hold, and their missing values.

use std::ptr::from_ref;

use crate::{Buffer, Complex32, Complex64, Type};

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

/// What a [`Buffer`] can hold.
///
/// Single precision is a way to store numbers: they are widened when read and rounded once when written. For the
/// arithmetic operators, square roots and remainders, that is exactly single-precision arithmetic.
pub trait Element: bytemuck::Pod + std::fmt::Debug + Send + Sync {
    /// The type of the elements once a plan has read them.
    const TYPE: Type;

    /// `start + index * step`, as a compact range defines its elements.
    fn nth(start: Self, step: Self, index: usize) -> Self;

    /// Forgets the element type, which also keeps other crates from implementing this trait.
    #[doc(hidden)]
    fn erase(buffer: &Buffer<Self>) -> Data<'_>;
}

/// A buffer of any element type.
#[derive(Clone, Copy)]
pub enum Data<'a> {
    Int(&'a Buffer<i32>),
    Double(&'a Buffer<f64>),
    Complex(&'a Buffer<Complex64>),
    Single(&'a Buffer<f32>),
    ComplexSingle(&'a Buffer<Complex32>),
}

impl Data<'_> {
    /// Tells one buffer from another.
    pub(crate) fn address(self) -> *const () {
        match self {
            Data::Int(buffer) => from_ref(buffer).cast(),
            Data::Double(buffer) => from_ref(buffer).cast(),
            Data::Complex(buffer) => from_ref(buffer).cast(),
            Data::Single(buffer) => from_ref(buffer).cast(),
            Data::ComplexSingle(buffer) => from_ref(buffer).cast(),
        }
    }
}

macro_rules! elements {
    ($($element:ty: $data:ident, $ty:ident, |$start:ident, $step:ident, $index:ident| $nth:expr;)*) => {$(
        impl Element for $element {
            const TYPE: Type = Type::$ty;

            #[inline(always)]
            fn nth($start: Self, $step: Self, $index: usize) -> Self {
                $nth
            }

            #[inline(always)]
            fn erase(buffer: &Buffer<Self>) -> Data<'_> {
                Data::$data(buffer)
            }
        }
    )*};
}

elements! {
    // The product may leave the integer range even though the element does not.
    i32: Int, Integer, |start, step, index| start.wrapping_add(step.wrapping_mul(index as i32));
    f64: Double, Double, |start, step, index| start + step * index as f64;
    f32: Single, Double, |start, step, index| start + step * index as f32;
    Complex64: Complex, Complex, |start, step, index| start + step * index as f64;
    Complex32: ComplexSingle, Complex, |start, step, index| start + step * index as f32;
}
