//! Reading a data frame: a list of columns whose `row.names` attribute tells how many rows there are.
//!
//! As in GNU R, the row names `1:n` are kept as `c(NA, n)`, or as `c(NA, -n)` if they are automatic, which means that
//! nobody chose them. A script can forge the class, so nothing here assumes that the columns are as long as that.

use std::borrow::Cow;

use super::{Attributes, Element, Elements, NA_INTEGER, Result, Str, Type, Value, bail};

pub const ROW_NAMES: &str = "row.names";

/// A view of a data frame that copies nothing.
pub struct Frame<'a> {
    pub value: &'a Value,
    pub columns: &'a [Value],
    /// One for each column.
    pub names: Cow<'a, [Str]>,
    pub rows: usize,
}

impl<'a> Frame<'a> {
    /// `None` unless `value` is a list of class `data.frame`.
    pub fn of(value: &'a Value) -> Option<Frame<'a>> {
        Frame::of_list(value).ok().filter(|_| value.inherits("data.frame"))
    }

    /// Any list as a data frame, which is how a method reads what it is given.
    pub fn of_list(value: &'a Value) -> Result<Frame<'a>> {
        let Some(columns) = value.as_list() else { bail!("not a data frame") };
        let names = value.names().map_or_else(|| vec![Str::EMPTY; columns.len()].into(), Cow::from);
        Ok(Frame { value, columns, names, rows: row_count(&value.attributes()) })
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.names.iter().position(|own| own == name)
    }

    pub fn column(&self, name: &str) -> Option<&'a Value> {
        self.position(name).map(|at| &self.columns[at])
    }

    /// Integers or strings, one for each row.
    pub fn row_names(&self) -> Value {
        self.value.attribute(ROW_NAMES).map_or_else(|| Value::range(1, 1, 0), bare_row_names)
    }

    /// The row names as strings.
    pub fn row_labels(&self) -> Result<Value> {
        self.row_names().labels()
    }

    /// The row names, unless they are automatic.
    pub fn chosen_row_names(&self) -> Option<Value> {
        let stored = self.value.attribute(ROW_NAMES).filter(|_| self.rows > 0)?;
        signed_count(&stored).is_none_or(i32::is_positive).then(|| bare_row_names(stored))
    }
}

/// The `n` of row names in the form `c(NA, n)`.
pub fn signed_count(stored: &Value) -> Option<i32> {
    match (stored.len() == 2).then(|| stored.elements().ok())?? {
        Elements::Integer(&[NA_INTEGER, count]) if !count.is_na() => Some(count),
        _ => None,
    }
}

/// The number of rows of a data frame with these attributes.
#[inline]
pub fn row_count(attributes: &Attributes) -> usize {
    let count = |stored| signed_count(stored).map_or(Value::len(stored), |count| count.unsigned_abs() as usize);
    attributes.get(ROW_NAMES).map_or(0, count)
}

/// The attribute as it is stored.
pub(super) fn checked_row_names(given: Value) -> Result<Value> {
    let is_sequence = || {
        Ok::<_, super::Error>(match given.as_vector().map(|vector| &vector.data) {
            Some(super::Data::Integer(buffer)) => match buffer.as_range() {
                Some(range) => range.start == 1 && range.step == 1,
                None => buffer.host()?.iter().copied().eq(1..=given.len() as i32),
            },
            _ => false,
        })
    };
    match given.type_of() {
        Type::Integer if given.is_factor() => bail!("row names must be 'character' or 'integer', not a factor"),
        Type::Integer if given.len() > 2 && is_sequence()? => Ok(vec![NA_INTEGER, given.len() as i32].into()),
        Type::Integer | Type::Character => Ok(given),
        Type::Double if given.len() == 2 && given.first::<f64>()?.is_nan() => {
            given.coerce_bare(Type::Integer, &mut super::Quietly)
        }
        other => bail!("row names must be 'character' or 'integer', not '{other}'"),
    }
}

/// The attribute as a script reads it.
pub fn expand_row_names(stored: Value) -> Value {
    signed_count(&stored).map_or(stored, |count| Value::range(1, 1, count.unsigned_abs() as usize))
}

/// The names alone, without any attributes that they were given with.
fn bare_row_names(stored: Value) -> Value {
    let names = expand_row_names(stored);
    if names.attributes().is_empty() { names } else { names.with_attributes(Attributes::default()).unwrap_or_default() }
}

/// The attribute for `rows` rows whose names nobody chose.
pub fn automatic_row_names(rows: usize) -> Result<Value> {
    match i32::try_from(rows) {
        Ok(0) => Ok(Value::range(1, 1, 0)),
        Ok(rows) => Ok(vec![NA_INTEGER, -rows].into()),
        Err(_) => bail!("a data frame can have at most 2^31 - 1 rows"),
    }
}
