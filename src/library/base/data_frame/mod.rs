//! Data frames.
//!
//! A column is a vector, a matrix or another data frame. One with a class is reached only through generic functions,
//! so dates and a script's own classes need no code here.

pub mod aggregate;
pub mod assign;
pub mod bind;
pub mod build;
pub mod by;
pub mod convert;
pub mod keys;
pub mod matrix;
pub mod merge;
pub mod operators;
pub mod print;
pub mod reshape;
pub mod rows;
pub mod select;
pub mod shape;
pub mod stack;
pub mod summary;
pub mod verbs;

use super::convert::plain;
use super::hashing::firsts;
use super::repeat::recycle;
use crate::eval::{FromArgument, FromDots};
use crate::library::prelude::*;
use crate::value::CLASS;
pub use crate::value::frame::Frame;
use crate::value::frame::{ROW_NAMES, automatic_row_names};
use crate::value::index::{Positions, gather};

/// The first argument of a method that goes through the columns. Called by name on a value that is no list, the method
/// takes each element for a column.
pub struct Columns(pub Value);

impl FromArgument for Columns {
    #[inline]
    fn from_value(cx: &mut Context, value: Value, _: &str) -> Result<Columns> {
        Ok(Columns(if value.type_of() == Type::List { value } else { cx.call_base("as.list", [value])? }))
    }
}

/// A data frame of `columns`, which must have equally many rows. Without `row_names` they are automatic.
pub fn data_frame(names: Vec<Str>, columns: Vec<Value>, row_names: Option<Value>) -> Result<Value> {
    let row_names = row_names.map_or_else(|| automatic_row_names(columns.first().map_or(0, height)), Ok)?;
    Value::list(columns).with_names(Some(names)).with_class(&["data.frame"])?.with_attribute(ROW_NAMES, row_names)
}

/// The number of rows that a column has.
pub fn height(column: &Value) -> usize {
    match (column.dim(), Frame::of(column)) {
        (Some([rows, ..]), _) => *rows as usize,
        (_, Some(frame)) => frame.rows,
        _ => super::time::extent(column),
    }
}

/// Whether a column is a matrix or a data frame, whose rows take two subscripts.
fn is_wide(column: &Value) -> bool {
    column.matrix_dim().is_some() || column.inherits("data.frame")
}

/// Sets the attribute `name` after all others. GNU R's order of attributes shows in `dput` and `attributes`.
fn set_last(frame: &mut Value, name: &str, value: Value) -> Result<()> {
    frame.edit_attributes(|attributes| drop(attributes.remove(name)))?;
    frame.set_attribute(name, value)
}

/// `frame` with its class as its last attribute.
fn reclassed(mut frame: Value) -> Result<Value> {
    let class = frame.attribute(CLASS).into();
    set_last(&mut frame, CLASS, class)?;
    Ok(frame)
}

/// `frame` with other columns of the same names, and all its attributes.
fn with_columns(frame: &Frame, columns: Vec<Value>) -> Result<Value> {
    Value::list(columns).with_attributes(frame.value.attributes().into_owned())
}

/// The elements of `cells`, recycled down `width` columns of `rows` rows.
fn dealt(cells: Value, rows: usize, width: usize) -> Result<Vec<Value>> {
    let cells = recycle(&plain(cells)?, rows.saturating_mul(width))?;
    (0..width).map(|at| matrix_column(&cells, rows, at)).collect()
}

fn matrix_column(matrix: &Value, rows: usize, at: usize) -> Result<Value> {
    gather(matrix, &Positions::run(at * rows..(at + 1) * rows))
}

fn has_duplicates(x: &Value) -> Result<bool> {
    Ok(x.len() > 1 && firsts(x)?.contains(&Logical::FALSE))
}

/// "1 row", "2 rows".
fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `function(x, ...)`, by its method.
fn call_with(cx: &mut Context, function: &str, x: &Value, arguments: &[Argument]) -> Result<Value> {
    cx.call_base(function, [x.clone().into()].into_iter().chain(arguments.iter().cloned()))
}

/// Tells the user of an argument that GNU R passes over in silence.
fn pass_over(cx: &mut Context, argument: Argument) -> Result<()> {
    SpareDots::from_dots(cx, [argument].into_iter()).map(drop)
}
