//! Between R's values and the kernel's numbers.

use vecr_kernel::{self as kernel, Flag, Numbers, Scalar, Slice};

use crate::value::{Data, Elements, Logical, Result, Type, Value, bail};

impl Type {
    /// `NULL` counts as an empty logical vector.
    #[inline]
    pub fn to_kernel(self) -> Option<kernel::Type> {
        Some(match self {
            Type::Null | Type::Logical => kernel::Type::Logical,
            Type::Integer => kernel::Type::Integer,
            Type::Double => kernel::Type::Double,
            Type::Complex => kernel::Type::Complex,
            _ => return None,
        })
    }
}

impl From<kernel::Type> for Type {
    #[inline]
    fn from(ty: kernel::Type) -> Type {
        match ty {
            kernel::Type::Logical => Type::Logical,
            kernel::Type::Integer => Type::Integer,
            kernel::Type::Double => Type::Double,
            kernel::Type::Complex => Type::Complex,
        }
    }
}

impl From<Scalar> for Value {
    #[inline(always)]
    fn from(scalar: Scalar) -> Value {
        match scalar {
            Scalar::Logical(x) => Logical(x).into(),
            Scalar::Integer(x) => x.into(),
            Scalar::Double(x) => x.into(),
            Scalar::Complex(z) => z.into(),
        }
    }
}

impl From<Numbers> for Value {
    #[inline]
    fn from(numbers: Numbers) -> Value {
        Value::from(match numbers {
            Numbers::Logical(buffer) => Data::Logical(buffer),
            Numbers::Integer(buffer) => Data::Integer(buffer),
            Numbers::Double(buffer) => Data::Double(buffer),
            Numbers::Complex(buffer) => Data::Complex(buffer),
        })
    }
}

#[inline]
pub fn slice(value: &Value) -> Result<Slice<'_>> {
    Ok(match value.elements()? {
        Elements::Logical(xs) => Slice::Logical(bytemuck::cast_slice(xs)),
        Elements::Integer(xs) => Slice::Integer(xs),
        Elements::Double(xs) => Slice::Double(xs),
        Elements::Complex(zs) => Slice::Complex(zs),
        _ => bail!("invalid 'type' ({}) of argument", value.type_of()),
    })
}

pub fn warning_for(flag: Flag) -> &'static str {
    match flag {
        Flag::IntegerOverflow => "NAs produced by integer overflow",
        Flag::NanProduced => "NaNs produced",
        Flag::ModulusAccuracy => "probable complete loss of accuracy in modulus",
        Flag::IntegerRange => "NAs introduced by coercion to integer range",
        Flag::ImaginaryDiscarded => "imaginary parts discarded in coercion",
    }
}
