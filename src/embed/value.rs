//! R values as a host sees them, and their conversions to and from Rust's types.

use std::fmt;

use num_complex::Complex64;

use super::Error;
use crate::format::deparse_line;
use crate::value::{self, Convert, Element, Logical, Quietly, Str, Type};

/// Any R value. Cloning one is cheap.
///
/// Make one with `From` and read it with `TryFrom`. The element types are `f64`, `i32`, `bool`, `String` and
/// [`Complex64`], alone or in a `Vec`. A number converts to a wider type, but never to a narrower one or to text.
/// NA is a NaN in `f64` and `Complex64`, and an error for the other types; `i32::MIN` becomes NA.
#[derive(Clone)]
pub struct Value(pub(super) value::Value);

impl Value {
    /// What `typeof` gives.
    pub fn type_name(&self) -> &'static str {
        self.0.type_of().name()
    }

    /// What `length` gives.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether the length is zero.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The elements of a double vector, without a copy.
    pub fn as_doubles(&self) -> Option<&[f64]> {
        f64::downcast(self.0.elements().ok()?)
    }

    fn mismatch(&self, wanted: &'static str) -> Error {
        Error::Conversion { wanted, found: format!("of type {} and length {}", self.type_name(), self.len()) }
    }

    fn read<E: Convert, T>(&self, wanted: &'static str, finish: impl Fn(&E) -> Option<T>) -> Result<Vec<T>, Error> {
        let own = self.0.type_of();
        let widens = own == E::TYPE || (own.is_number() && E::TYPE.is_number() && own < E::TYPE) || own == Type::Null;
        let elements =
            widens.then(|| self.0.cast::<E>(&mut Quietly).ok()).flatten().ok_or_else(|| self.mismatch(wanted))?;
        let missing = || Error::Conversion { wanted, found: "NA".into() };
        elements.iter().map(|element| finish(element).ok_or_else(missing)).collect()
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&deparse_line(&self.0).unwrap_or_else(|_| format!("<{}>", self.type_name())))
    }
}

macro_rules! conversions {
    ($($rust:ty as $element:ty, $one:literal, $many:literal, $finish:expr;)*) => {$(
        impl From<$rust> for Value {
            fn from(scalar: $rust) -> Value {
                Value(scalar.into())
            }
        }

        impl From<Vec<$rust>> for Value {
            /// Numbers move in without a copy.
            fn from(elements: Vec<$rust>) -> Value {
                Value(elements.into_iter().map(<$element>::from).collect())
            }
        }

        impl TryFrom<Value> for Vec<$rust> {
            type Error = Error;

            fn try_from(value: Value) -> Result<Self, Error> {
                value.read::<$element, _>($many, $finish)
            }
        }

        impl TryFrom<Value> for $rust {
            type Error = Error;

            fn try_from(value: Value) -> Result<Self, Error> {
                let single = (value.len() == 1).then(|| value.read::<$element, _>($one, $finish)).transpose()?;
                single.and_then(|mut single| single.pop()).ok_or_else(|| value.mismatch($one))
            }
        }
    )*};
}

conversions! {
    f64 as f64, "one number", "numbers", |&x| Some(x);
    i32 as i32, "one integer", "integers", |x| (!x.is_na()).then_some(*x);
    bool as Logical, "one truth value", "truth values", |x| x.get();
    Complex64 as Complex64, "one complex number", "complex numbers", |&z| Some(z);
    String as Str, "one string", "strings", |text| text.get().map(String::from);
}

impl From<&str> for Value {
    fn from(text: &str) -> Value {
        Value(text.into())
    }
}
