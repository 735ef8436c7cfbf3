//! R values as a host sees them.

use std::fmt;

use super::Error;
use crate::format::deparse_line;
use crate::value::{self, Element, Str};

/// Any R value. Cloning one is cheap, and it stays on its thread.
///
/// Make one with `From`, and read it with `TryFrom`:
///
/// | R | Rust |
/// |---|---|
/// | double, integer, logical, character, complex | `f64`, `i32`, `bool`, `String` or `&str`, [`Complex64`](crate::Complex64) |
/// | a vector of those | `Vec`, array or slice |
/// | `NA` | `None`, in an `Option` of those |
/// | raw | `Vec<u8>` |
/// | `NULL` | `()` |
/// | list | `Vec<Value>` |
/// | named list | pairs of a name and a value, `BTreeMap`, `HashMap` |
/// | matrix, data frame | [`Matrix`](crate::Matrix), [`DataFrame`](crate::DataFrame) |
///
/// A number reads as any type that holds it exactly, `i64` and `usize` included, but never as text or a `bool`. A
/// factor reads as its labels. Outside an `Option`, `NA` is a NaN in `f64` and `Complex64` and an error otherwise.
/// `i32::MIN` is R's integer `NA`.
///
/// Data can go from one interpreter to another. A function or an environment belongs to the one that made it.
///
/// ```
/// let mut r = vecr::Interpreter::new();
/// r.set("x", [Some(4.0), None]);
/// let roots: Vec<Option<f64>> = r.eval("sqrt(x)")?.try_into()?;
/// assert_eq!(roots, [Some(2.0), None]);
/// # Ok::<(), vecr::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Value(pub(super) value::Value);

impl Value {
    /// What `typeof` gives.
    ///
    /// ```
    /// assert_eq!(vecr::Value::from(1.5).type_name(), "double");
    /// ```
    pub fn type_name(&self) -> &'static str {
        self.0.type_of().name()
    }

    /// What `class` gives.
    ///
    /// ```
    /// assert_eq!(vecr::Value::from(1.5).classes(), ["numeric"]);
    /// ```
    pub fn classes(&self) -> Vec<String> {
        self.0.class().as_strings().unwrap_or_default().iter().map(Str::to_string).collect()
    }

    /// What `length` gives.
    ///
    /// ```
    /// assert_eq!(vecr::Value::from(["a", "b"]).len(), 2);
    /// ```
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether the length is zero.
    ///
    /// ```
    /// assert!(vecr::Value::from(Vec::<f64>::new()).is_empty());
    /// ```
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The elements of a double vector, without a copy.
    ///
    /// ```
    /// assert_eq!(vecr::Value::from(vec![1.0, 2.0]).as_doubles(), Some(&[1.0, 2.0][..]));
    /// assert_eq!(vecr::Value::from(vec![1, 2]).as_doubles(), None);
    /// ```
    pub fn as_doubles(&self) -> Option<&[f64]> {
        self.try_into().ok()
    }

    /// The elements of an integer vector, without a copy. `NA` is `i32::MIN`.
    ///
    /// ```
    /// assert_eq!(vecr::Value::from([Some(1), None]).as_integers(), Some(&[1, i32::MIN][..]));
    /// ```
    pub fn as_integers(&self) -> Option<&[i32]> {
        self.try_into().ok()
    }

    /// The elements of a logical vector, without a copy: 1, 0, and `i32::MIN` for `NA`.
    ///
    /// ```
    /// assert_eq!(vecr::Value::from([true, false]).as_logicals(), Some(&[1, 0][..]));
    /// ```
    pub fn as_logicals(&self) -> Option<&[i32]> {
        self.slice::<value::Logical>().map(bytemuck::cast_slice)
    }

    /// The element of a vector or the item of a list at `index`, counted from zero. A factor gives its label.
    ///
    /// ```
    /// let second = vecr::Value::from(["a", "b"]).at(1).unwrap();
    /// assert_eq!(String::try_from(second)?, "b");
    /// # Ok::<(), vecr::Error>(())
    /// ```
    pub fn at(&self, index: usize) -> Option<Value> {
        let element = self.0.element(index).ok()?;
        let Some(levels) = self.0.attribute(value::LEVELS).filter(|_| self.0.is_factor()) else {
            return Some(Value(element));
        };
        let label = levels.element((element.first::<i32>().ok()? as usize).wrapping_sub(1));
        Some(Value(label.unwrap_or_else(|_| Str::NA.into())))
    }

    /// The first element or item that has `name`.
    ///
    /// ```
    /// let fit = vecr::Interpreter::new().eval("list(slope = 2, intercept = -1)")?;
    /// assert_eq!(f64::try_from(fit.get("slope").unwrap())?, 2.0);
    /// # Ok::<(), vecr::Error>(())
    /// ```
    pub fn get(&self, name: &str) -> Option<Value> {
        self.at(self.0.names()?.iter().position(|own| own == name)?)
    }

    /// An attribute, such as `names`, `dim` or `levels`.
    ///
    /// ```
    /// let value = vecr::Interpreter::new().eval("c(a = 1, b = 2)")?;
    /// assert_eq!(Vec::<String>::try_from(value.attribute("names").unwrap())?, ["a", "b"]);
    /// # Ok::<(), vecr::Error>(())
    /// ```
    pub fn attribute(&self, name: &str) -> Option<Value> {
        let found = self.0.attribute(name)?;
        Some(Value(if name == value::frame::ROW_NAMES { value::frame::expand_row_names(found) } else { found }))
    }

    /// The value with an attribute set, under the rules of R's `attr<-`.
    ///
    /// ```
    /// let day = vecr::Value::from(20_000.0).with_attribute("class", "Date")?;
    /// assert_eq!(day.classes(), ["Date"]);
    /// assert!(day.with_attribute("dim", [2, 2]).is_err());
    /// # Ok::<(), vecr::Error>(())
    /// ```
    pub fn with_attribute(self, name: &str, value: impl Into<Value>) -> Result<Value, Error> {
        self.0.with_attribute(name, value.into().0).map(Value).map_err(Error::of_library)
    }

    pub(super) fn slice<T: Element>(&self) -> Option<&[T]> {
        (self.0.type_of() == T::TYPE && !self.0.is_factor()).then(|| T::downcast(self.0.elements().ok()?))?
    }

    /// Each element or item, as [`at`](Self::at) gives it.
    pub(super) fn items(&self) -> impl ExactSizeIterator<Item = Value> {
        (0..self.len()).map(|index| self.at(index).unwrap_or_default())
    }

    pub(super) fn mismatch(&self, wanted: &'static str) -> Error {
        let kind = match self.0.attribute(value::CLASS).and_then(|class| class.first::<Str>().ok()) {
            Some(class) => format!("class {class}"),
            None => format!("type {}", self.type_name()),
        };
        Error::Conversion { wanted, found: format!("of {kind} and length {}", self.len()) }
    }
}

impl AsRef<Value> for Value {
    fn as_ref(&self) -> &Value {
        self
    }
}

impl fmt::Debug for Value {
    /// As R code.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&deparse_line(&self.0).unwrap_or_else(|_| format!("<{}>", self.type_name())))
    }
}
