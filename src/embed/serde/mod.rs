//! Values in serde's data model: `write` makes them from it, and `read` gives them to it.

mod read;
mod write;

use std::fmt::Display;

use serde::de::DeserializeOwned;
use serde::{Serialize, de, ser};

use super::{Error, Value};

/// Converts Rust data into a value.
///
/// A struct or a map becomes a named list, a sequence of scalars of one kind a vector, any other sequence a list, and
/// `None` `NA`. A variant becomes its name, or a list of one item with that name. An integer beyond R's becomes a
/// double, or an error if that would round it.
///
/// [`Value`] itself implements `Deserialize` by the same rules, so it can be read from JSON or any such format.
///
/// ```
/// let mut r = vecr::Interpreter::new();
/// r.set("order", vecr::to_value(&std::collections::BTreeMap::from([("prices", [2.5, 4.0])]))?);
/// assert_eq!(f64::try_from(r.eval("sum(order$prices)")?)?, 6.5);
/// # Ok::<(), vecr::Error>(())
/// ```
pub fn to_value(data: &(impl Serialize + ?Sized)) -> Result<Value, Error> {
    data.serialize(write::Writer)
}

/// Converts a value into Rust data, as the inverse of [`to_value`].
///
/// A vector of length one reads as a scalar or as a sequence, and a data frame as a struct of columns or as a sequence
/// of rows, whichever the type asks for.
///
/// [`Value`] itself implements `Serialize`, with a vector of length one as a scalar and anything named as a map.
///
/// ```
/// let value = vecr::Interpreter::new().eval("list('total', c(1, NA))")?;
/// let (label, amounts): (String, Vec<Option<u8>>) = vecr::from_value(value)?;
/// assert_eq!((&label[..], &amounts[..]), ("total", &[Some(1), None][..]));
/// # Ok::<(), vecr::Error>(())
/// ```
pub fn from_value<T: DeserializeOwned>(value: Value) -> Result<T, Error> {
    T::deserialize(value)
}

impl ser::Error for Error {
    fn custom<T: Display>(message: T) -> Error {
        Error::Invalid(message.to_string())
    }
}

impl de::Error for Error {
    fn custom<T: Display>(message: T) -> Error {
        Error::Invalid(message.to_string())
    }
}
