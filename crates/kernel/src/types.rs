//! Numbers whose type is known only at run time: one, a borrowed run, or a whole result.

use std::fmt;

use crate::{Buffer, Complex64, NA_INTEGER, is_na_real};

/// R's numeric types, in the order of coercion.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Type {
    /// 0, 1 or [`NA_INTEGER`], in an `i32`.
    Logical,
    /// An `i32`, or [`NA_INTEGER`].
    Integer,
    /// An `f64`.
    Double,
    /// A [`Complex64`].
    Complex,
}

impl Type {
    /// The bytes of one element.
    #[inline]
    pub const fn size(self) -> usize {
        match self {
            Type::Logical | Type::Integer => 4,
            Type::Double => 8,
            Type::Complex => 16,
        }
    }

    /// Whether elements of this type need no cast to be read as `other`.
    #[inline]
    pub(crate) fn serves_as(self, other: Type) -> bool {
        self == other || (self, other) == (Type::Logical, Type::Integer)
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Type::Logical => "logical",
            Type::Integer => "integer",
            Type::Double => "double",
            Type::Complex => "complex",
        })
    }
}

/// One number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scalar {
    /// 0, 1 or [`NA_INTEGER`].
    Logical(i32),
    /// An integer.
    Integer(i32),
    /// A double.
    Double(f64),
    /// A complex number.
    Complex(Complex64),
}

impl Scalar {
    /// The number's type.
    #[inline]
    pub fn ty(self) -> Type {
        self.as_slice().ty()
    }

    /// The number as a run of one.
    #[inline]
    pub fn as_slice(&self) -> Slice<'_> {
        use std::slice::from_ref;
        match self {
            Scalar::Logical(x) => Slice::Logical(from_ref(x)),
            Scalar::Integer(x) => Slice::Integer(from_ref(x)),
            Scalar::Double(x) => Slice::Double(from_ref(x)),
            Scalar::Complex(x) => Slice::Complex(from_ref(x)),
        }
    }
}

impl From<i32> for Scalar {
    fn from(x: i32) -> Self {
        Scalar::Integer(x)
    }
}

impl From<f64> for Scalar {
    fn from(x: f64) -> Self {
        Scalar::Double(x)
    }
}

impl From<Complex64> for Scalar {
    fn from(x: Complex64) -> Self {
        Scalar::Complex(x)
    }
}

impl fmt::Display for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Scalar::Logical(NA_INTEGER) | Scalar::Integer(NA_INTEGER) => f.write_str("NA"),
            Scalar::Double(x) if is_na_real(x) => f.write_str("NA"),
            Scalar::Logical(x) => f.write_str(if x == 0 { "FALSE" } else { "TRUE" }),
            Scalar::Integer(x) => write!(f, "{x}L"),
            Scalar::Double(x) => write!(f, "{x:?}"),
            Scalar::Complex(z) => write!(f, "({z})"),
        }
    }
}

/// Borrowed numbers on the host.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slice<'a> {
    /// Each 0, 1 or [`NA_INTEGER`].
    Logical(&'a [i32]),
    /// Integers.
    Integer(&'a [i32]),
    /// Doubles.
    Double(&'a [f64]),
    /// Complex numbers.
    Complex(&'a [Complex64]),
}

impl<'a> Slice<'a> {
    /// The elements' type.
    #[inline]
    pub fn ty(self) -> Type {
        match self {
            Slice::Logical(_) => Type::Logical,
            Slice::Integer(_) => Type::Integer,
            Slice::Double(_) => Type::Double,
            Slice::Complex(_) => Type::Complex,
        }
    }

    /// The number of elements.
    #[inline]
    pub fn len(self) -> usize {
        match self {
            Slice::Logical(x) | Slice::Integer(x) => x.len(),
            Slice::Double(x) => x.len(),
            Slice::Complex(x) => x.len(),
        }
    }

    /// Whether there are no elements.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// The element at `index`, if there is one.
    #[inline]
    pub fn get(self, index: usize) -> Option<Scalar> {
        Some(match self {
            Slice::Logical(x) => Scalar::Logical(*x.get(index)?),
            Slice::Integer(x) => Scalar::Integer(*x.get(index)?),
            Slice::Double(x) => Scalar::Double(*x.get(index)?),
            Slice::Complex(x) => Scalar::Complex(*x.get(index)?),
        })
    }

    #[inline]
    pub(crate) fn bytes(self) -> &'a [u8] {
        match self {
            Slice::Logical(x) | Slice::Integer(x) => bytemuck::cast_slice(x),
            Slice::Double(x) => bytemuck::cast_slice(x),
            Slice::Complex(x) => bytemuck::cast_slice(x),
        }
    }
}

/// A vector that a kernel made.
#[derive(Clone, Debug)]
pub enum Numbers {
    /// Each 0, 1 or [`NA_INTEGER`].
    Logical(Buffer<i32>),
    /// Integers.
    Integer(Buffer<i32>),
    /// Doubles.
    Double(Buffer<f64>),
    /// Complex numbers.
    Complex(Buffer<Complex64>),
}

impl Numbers {
    /// The elements, brought to the host first if need be.
    #[inline]
    pub fn host(&self) -> Result<Slice<'_>, crate::Error> {
        Ok(match self {
            Numbers::Logical(x) => Slice::Logical(x.host()?),
            Numbers::Integer(x) => Slice::Integer(x.host()?),
            Numbers::Double(x) => Slice::Double(x.host()?),
            Numbers::Complex(x) => Slice::Complex(x.host()?),
        })
    }
}
