//! Data frames.

use crate::library::prelude::*;
pub use crate::value::frame::Frame;
use crate::value::frame::{ROW_NAMES, automatic_row_names};

/// A data frame of `columns`, which must have equally many rows. Without `row_names` they are automatic.
pub fn data_frame(names: Vec<Str>, columns: Vec<Value>, row_names: Option<Value>) -> Result<Value> {
    let row_names = row_names.map_or_else(|| automatic_row_names(columns.first().map_or(0, height)), Ok)?;
    Value::list(columns).with_names(Some(names)).with_class(&["data.frame"])?.with_attribute(ROW_NAMES, row_names)
}

/// The number of rows that a column has.
pub fn height(column: &Value) -> usize {
    match (Frame::of(column), column.dim()) {
        (Some(frame), _) => frame.rows,
        (None, Some([rows, ..])) => *rows as usize,
        _ => column.len(),
    }
}
