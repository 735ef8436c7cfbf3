//! Single cells of data frames, factors and dates, read and written as their methods would, but where they lie.
//!
//! Each function declines, having changed nothing, whatever needs more.

use std::slice;

use smallvec::SmallVec;

use super::replace::assign_subset;
use super::shortcut::{locate, shifted_offset};
use crate::value::frame::row_count;
use crate::value::{CLASS, LEVELS, Quietly, Type, Value, Vector};

/// `frame[row, column]`, `frame[, column]` or `frame[[column]]`. `extracts` means `[[`.
pub fn read(frame: &Value, subscripts: &[Value], extracts: bool) -> Option<Value> {
    let column = |subscript| frame.as_list()?.get(locate(frame.as_vector()?, slice::from_ref(subscript))?);
    match subscripts {
        [which] if extracts => column(which).cloned(),
        [row, which] if row.is_missing() && !extracts => column(which).cloned(),
        [row, which] => {
            let column = column(which).filter(|column| column.type_of().is_atomic())?;
            column.element(shifted_offset(row, 0).filter(|_| column.attributes().is_empty())?).ok()
        }
        _ => None,
    }
}

/// `frame[row, columns] <- value`, with one element of `value` for each column.
pub fn assign(frame: &mut Value, subscripts: &[Value], value: &Value) -> Option<()> {
    let ([row, which], Some(vector), Some(columns)) = (subscripts, frame.as_vector(), frame.as_list()) else {
        return None;
    };
    let at = shifted_offset(row, 0).filter(|&at| at < row_count(&vector.attributes))?;
    if let Some(column) = locate(vector, slice::from_ref(which)) {
        let element = storable(columns.get(column)?, at, value)?;
        return store(&mut frame.elements_mut::<Value>().ok()?[column], row, &element);
    }
    if !which.is_missing() || value.len() != columns.len() || (value.is_object() && value.as_list().is_none()) {
        return None;
    }
    let element = |(place, column)| storable(column, at, &value.element(place).ok()?);
    let elements = columns.iter().enumerate().map(element).collect::<Option<SmallVec<[Value; 8]>>>()?;
    let columns = frame.elements_mut::<Value>().ok()?;
    columns.iter_mut().zip(elements).try_for_each(|(column, element)| store(column, row, &element))
}

/// `x[at] <- value` for a vector with a class.
pub fn assign_classed(x: &mut Value, subscripts: &[Value], value: &Value) -> Option<()> {
    let [at] = subscripts else { return None };
    let element = storable(x, shifted_offset(at, 0)?, value)?;
    store(x, at, &element)
}

fn store(column: &mut Value, at: &Value, element: &Value) -> Option<()> {
    assign_subset(column, slice::from_ref(at), element, &mut Quietly).ok()
}

/// What the element `at` of `column` becomes, if the column can take the one element `value` as it is.
fn storable(column: &Value, at: usize, value: &Value) -> Option<Value> {
    let is_ordinary = |x: &Value| (Type::Logical..=Type::Character).contains(&x.type_of());
    if at >= column.len() || column.dim().is_some() || !is_ordinary(column) || value.len() != 1 || !is_ordinary(value) {
        return None;
    }
    match (column.as_vector().filter(|_| column.is_object()), value.as_vector()) {
        (None, _) => (!value.is_object()).then(|| value.clone()),
        (Some(vector), None) if column.is_factor() => {
            let (levels, label) = (vector.attributes.get(LEVELS)?.as_strings()?, value.as_string()?);
            levels.iter().position(|level| level == label).map(|code| Value::count(code + 1))
        }
        (Some(vector), Some(element)) if means_the_same(vector, element) => value.element(0).ok(),
        _ => None,
    }
}

/// Whether the two have the same class, levels, units and time zone, so that equal numbers stand for equal values.
fn means_the_same(column: &Vector, element: &Vector) -> bool {
    let [own, other] = [column, element].map(|vector| &vector.attributes);
    let agrees = |name, value: &Value| {
        value.as_strings().is_some_and(|strings| other.get(name).and_then(Value::as_strings) == Some(strings))
    };
    other.get(CLASS).is_some()
        && own.iter().len() == other.iter().len()
        && own.iter().all(|(name, value)| agrees(name.as_str(), value))
}
