//! Cells of data frames, factors and dates, read and written as their methods would, but where they lie.
//!
//! Each function declines, having changed nothing, whatever needs more.

use std::slice;

use smallvec::SmallVec;

use super::replace::assign_subset;
use super::shortcut::{locate, shifted_offset};
use super::subscript::resolve;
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

/// `frame[rows, columns] <- value`, where all of them exist. Several columns get an item of `value` each.
pub fn assign(frame: &mut Value, subscripts: &[Value], value: &Value) -> Option<()> {
    let ([rows, which], Some(vector), Some(columns)) = (subscripts, frame.as_vector(), frame.as_list()) else {
        return None;
    };
    let extent = Extent::of(rows, row_count(&vector.attributes))?;
    if let Some(at) = locate(vector, slice::from_ref(which)) {
        let part = storable(columns.get(at)?, extent, value)?;
        return store(&mut frame.elements_mut::<Value>().ok()?[at], rows, &part);
    }
    let is_shared_out = value.as_list().is_some() || (extent.count == 1 && !value.is_object());
    if !is_shared_out || which.is_pending() || value.inherits("POSIXlt") {
        return None;
    }
    let places = resolve(which, columns.len(), frame.names(), None).and_then(|places| places.to_list()).ok()?;
    if places.len() != value.len() || (1..places.len()).any(|at| places[..at].contains(&places[at])) {
        return None;
    }
    let part = |(item, &at): (usize, &usize)| storable(columns.get(at)?, extent, &value.element(item).ok()?);
    let parts = places.iter().enumerate().map(part).collect::<Option<SmallVec<[Value; 8]>>>()?;
    let columns = frame.elements_mut::<Value>().ok()?;
    places.into_iter().zip(parts).try_for_each(|(at, part)| store(&mut columns[at], rows, &part))
}

/// `x[subscript] <- value`, where `x` keeps its length and may have a class.
pub fn assign_within(x: &mut Value, subscripts: &[Value], value: &Value) -> Option<()> {
    let [subscript] = subscripts else { return None };
    let part = storable(x, Extent::of(subscript, x.len())?, value)?;
    store(x, subscript, &part)
}

/// How many elements a subscript selects, and how long a vector must be to have them.
#[derive(Clone, Copy)]
struct Extent {
    count: usize,
    reach: usize,
}

impl Extent {
    /// `None` unless `subscript` selects some of `len` elements by number or by truth, and nothing else.
    #[inline]
    fn of(subscript: &Value, len: usize) -> Option<Extent> {
        if let Some(at) = shifted_offset(subscript, 0) {
            return (at < len).then_some(Extent { count: 1, reach: at + 1 });
        } else if subscript.is_pending() || !subscript.type_of().is_real() {
            return None;
        }
        let places = resolve(subscript, len, None, None).ok().filter(|places| !places.has_na && places.reach <= len)?;
        (places.len > 0).then_some(Extent { count: places.len, reach: places.reach })
    }
}

fn store(column: &mut Value, rows: &Value, part: &Value) -> Option<()> {
    assign_subset(column, slice::from_ref(rows), part, &mut Quietly).ok()
}

/// What to put in that `extent` of `column`, if the column can take `value` as it is.
fn storable(column: &Value, extent: Extent, value: &Value) -> Option<Value> {
    let is_ordinary = |x: &Value| (Type::Logical..=Type::Character).contains(&x.type_of()) && x.dim().is_none();
    let fits = extent.reach <= column.len() && (value.len() == 1 || value.len() == extent.count);
    if !(fits && is_ordinary(column) && is_ordinary(value)) {
        return None;
    }
    match (column.as_vector().filter(|_| column.is_object()), value.as_vector()) {
        (None, _) => (!value.is_object()).then(|| value.clone()),
        (Some(vector), None) if column.is_factor() => {
            let (levels, label) = (vector.attributes.get(LEVELS)?.as_strings()?, value.as_string()?);
            levels.iter().position(|level| level == label).map(|code| Value::count(code + 1))
        }
        (Some(vector), Some(part)) if means_the_same(vector, part) => Some(value.clone()),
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
