//! Indexing and replacement: `[`, `[[`, `$` and their assignment forms, without methods or environments.
//!
//! Subscripts become `Positions`, which `gather` reads through and `replace` writes through. A call is indexed as
//! the list of its parts. An empty subscript is `Value::MISSING`.
//!
//! Invariant: a replacement warns or fails before it changes anything, and works in place on an unshared value.

mod array;
pub mod cells;
mod gather;
mod line;
mod positions;
mod read;
mod replace;
pub mod shortcut;
mod single;
mod store;
mod subscript;

pub use gather::{gather, gather_named};
pub use positions::{Positions, bits_of, each_true};
pub use read::{extract, field, subset, subset_for_script};
pub use replace::{assign_element, assign_field, assign_subset, item_mut};
pub use subscript::positions;

use super::{Error, Value};

#[cold]
fn not_subsettable(x: &Value) -> Error {
    Error::classed(&["notSubsettableError"], format!("object of type '{}' is not subsettable", x.apparent_type()))
}

#[cold]
fn invalid_subscript(subscript: &Value) -> Error {
    Error::new(format!("invalid subscript type '{}'", subscript.apparent_type()))
}
