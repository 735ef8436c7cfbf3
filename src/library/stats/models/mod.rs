//! Statistical models.
//!
//! A formula becomes [`Terms`](terms::Terms), which with data become a [`ModelFrame`](frame::ModelFrame), which becomes a
//! [`Design`](design::Design) to fit. A fit is a list with GNU R's components. Its methods read that list afresh, since
//! a script may have changed or forged it.

pub mod accessors;
pub mod aliases;
pub mod anova;
pub mod comparisons;
pub mod contrasts;
pub mod design;
pub mod dummies;
mod expansion;
pub mod family;
mod fit;
pub mod formula;
pub(super) mod frame;
pub mod frame_functions;
mod gauss_newton;
pub mod generalised;
pub mod influence;
pub mod intervals;
pub(super) mod least_squares;
pub mod likelihood;
pub mod linear;
mod links;
pub mod manova;
pub mod matrix_fit;
pub mod mean_tables;
pub mod missing_rows;
pub mod nonlinear;
pub mod nonlinear_methods;
pub mod outliers;
pub mod parameters;
pub mod polynomial;
pub mod predict;
pub mod profiles;
pub mod projections;
pub(super) mod report;
pub mod responses;
mod scoring;
pub mod selection;
pub mod self_start;
pub mod simulation;
pub mod sphericity;
mod splitting;
pub mod stepwise;
pub mod summary;
pub mod symbols;
pub mod tables;
mod tall;
pub mod terms;
pub mod variance;

pub use frame::model_frame;

use crate::library::base::arrays::{Axis, array};
use crate::library::prelude::*;
use crate::value::NAMES;

/// The component of a list that has exactly this name, or `NULL`.
pub(super) fn part(list: &Value, name: &str) -> Value {
    let at = list.names().and_then(|names| names.iter().position(|own| own == name));
    at.and_then(|at| list.as_list()?.get(at).cloned()).into()
}

/// `object$name`, for a model of any kind: it may be an environment, or have a method for `$`.
fn component(cx: &mut Context, object: &Value, name: &str) -> Result<Value> {
    cx.call_base("$", [object.clone(), name.into()])
}

pub(super) fn unless_null(value: Value) -> Option<Value> {
    (!value.is_null()).then_some(value)
}

pub(super) fn doubles(x: &Value) -> Result<Vec<f64>> {
    let mut copy = allocate(x.len())?;
    x.append_to(&mut copy, &mut Quietly)?;
    Ok(copy)
}

/// A list of the fields that are not `NULL`.
pub(super) fn present_fields<'a>(fields: impl IntoIterator<Item = (&'a str, Value)>) -> Value {
    Value::record(fields.into_iter().filter(|(_, value)| !value.is_null()))
}

/// A vector that shares `names`, if they suit it: a fit has several with a name for each of its rows.
pub(super) fn named(elements: impl Into<Value>, names: &Value) -> Result<Value> {
    let mut vector = elements.into();
    if names.as_strings().is_some_and(|names| names.len() == vector.len() && !names.is_empty()) {
        vector.edit_attributes(|attributes| attributes.set(NAMES, names.clone()))?;
    }
    Ok(vector)
}

/// A dimension that shares `labels`, if they suit it.
pub(super) fn axis(extent: usize, labels: &Value) -> Axis {
    let suit = labels.as_strings().is_some_and(|labels| labels.len() == extent);
    Axis { extent, labels: if suit { labels.clone() } else { Value::NULL }, title: None }
}

/// A matrix with a name for each row and column.
pub(super) fn labelled_matrix(cells: impl Into<Value>, rows: &[Str], columns: &[Str]) -> Result<Value> {
    array(cells, &[rows, columns].map(|labels| Axis::labelled(labels.len(), Some(labels))))
}

/// The values of one of the library's distribution functions.
pub(super) fn distribution<const N: usize>(cx: &mut Context, name: &str, arguments: [Value; N]) -> Result<Vec<f64>> {
    doubles(&cx.call_base(name, arguments)?)
}
