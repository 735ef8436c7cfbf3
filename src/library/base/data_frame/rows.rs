//! Taking the same rows from every column.

use super::{Frame, has_duplicates, is_wide, reclassed, with_columns};
use crate::library::base::factor::with_levels_of;
use crate::library::base::generic::{select, select_block};
use crate::library::base::sets::positions;
use crate::library::base::strings::names::make_distinct;
use crate::library::base::strings::partial::partial_matches;
use crate::library::base::types::has_na;
use crate::library::prelude::*;
use crate::value::CLASS;
use crate::value::frame::ROW_NAMES;
use crate::value::index::{self, Positions, gather, gather_named};

/// Some rows, resolved once for all columns.
pub struct Rows<'a> {
    /// Integers from one. NA stands for a row of NAs.
    ordinals: &'a Value,
    positions: Positions<'a>,
}

impl<'a> Rows<'a> {
    pub fn new(ordinals: &'a Value) -> Result<Rows<'a>> {
        Ok(Rows { ordinals, positions: index::positions(ordinals, 0)? })
    }

    pub fn of(&self, cx: &mut Context, column: &Value) -> Result<Value> {
        let is_plain_factor = || column.is_factor() && column.attribute(CLASS).is_some_and(|class| class.len() == 1);
        if is_wide(column) {
            select_block(cx, column, &[self.ordinals.clone(), Value::MISSING])
        } else if column.type_of().is_vector() && column.dim().is_none() && (!column.is_object() || is_plain_factor()) {
            with_levels_of(column, gather_named(column, &self.positions)?)
        } else {
            select(cx, column, self.ordinals.clone())
        }
    }

    pub fn of_each<'c>(&self, cx: &mut Context, columns: impl IntoIterator<Item = &'c Value>) -> Result<Vec<Value>> {
        columns.into_iter().map(|column| self.of(cx, column)).collect()
    }

    /// These rows of `frame`, with their names and its other attributes.
    pub fn of_frame(&self, cx: &mut Context, frame: &Frame) -> Result<Value> {
        let columns = self.of_each(cx, frame.columns)?;
        let mut taken = with_columns(frame, columns)?;
        taken.set_attribute(ROW_NAMES, self.names(frame)?)?;
        reclassed(taken)
    }

    /// A row that is taken again, or does not exist, gets a number after its name.
    fn names(&self, frame: &Frame) -> Result<Value> {
        let names = match frame.chosen_row_names() {
            Some(names) => gather(&names, &self.positions)?,
            None => self.ordinals.clone(),
        };

        let ascends = || Ok::<_, Error>(self.ordinals.cast::<i32>(&mut Quietly)?.is_sorted_by(|a, b| a < b));
        if !has_na(&names, false)? && (is_range(self.ordinals) || ascends()? || !has_duplicates(self.ordinals)?) {
            return Ok(names);
        }
        distinct_labels(&names, ".")
    }
}

fn is_range(ordinals: &Value) -> bool {
    ordinals.as_vector().is_some_and(|vector| vector.data.is_compact())
}

/// `names` as strings, with a number after each repeat.
fn distinct_labels(names: &Value, separator: &str) -> Result<Value> {
    let label = |name: &Str| if name.is_na() { Str::short("NA") } else { name.clone() };
    let mut labels: Vec<Str> = names.cast::<Str>(&mut Quietly)?.iter().map(label).collect();
    make_distinct(&mut labels, 0..names.len(), separator)?;
    Ok(labels.into())
}

/// `names` as they are, unless one is repeated.
pub fn without_repeats(names: Value, separator: &str) -> Result<Value> {
    if has_duplicates(&names)? { distinct_labels(&names, separator) } else { Ok(names) }
}

/// The rows of `frame` that `subscript` selects, from one. A name may be the start of a row's.
pub fn row_ordinals(frame: &Frame, subscript: &Value) -> Result<Value> {
    // As `order` and `which` give them, they need no copy.
    if subscript.len() > 1
        && subscript.attributes().is_empty()
        && !is_range(subscript)
        && let Ok(Elements::Integer(ordinals)) = subscript.elements()
        && ordinals.iter().fold(true, |all, &ordinal| all & ((ordinal as usize).wrapping_sub(1) < frame.rows))
    {
        return Ok(subscript.clone());
    }
    let Some(names) = subscript.as_strings() else {
        return index::subset(&Value::range(1, 1, frame.rows), std::slice::from_ref(subscript), true);
    };
    let labels = frame.row_labels()?;
    let mut found = positions(subscript, &labels, NA_INTEGER)?;
    let unmatched = found.iter_mut().zip(names.iter().cloned()).filter(|(at, name)| at.is_na() && !name.is_na());
    let (ordinals, starts): (Vec<_>, Vec<_>) = unmatched.unzip();
    if !starts.is_empty() {
        let partial = partial_matches(&starts, labels.as_strings().unwrap_or_default(), true);
        for (ordinal, at) in ordinals.into_iter().zip(partial) {
            *ordinal = at.map_or(NA_INTEGER, |at| at as i32 + 1);
        }
    }
    Ok(found.into())
}

/// `x[subscript, , drop = FALSE]`, by the method of `x`.
pub fn select_rows(cx: &mut Context, x: &Value, subscript: impl Into<Value>) -> Result<Value> {
    select_block(cx, x, &[subscript.into(), Value::MISSING])
}
