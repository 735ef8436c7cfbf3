//! Reading part of a data frame with `[` and `[[`.

use std::slice;

use super::rows::{Rows, row_ordinals, without_repeats};
use super::{Frame, is_wide};
use crate::eval::{FromArgument, Subscripts};
use crate::library::base::generic::select;
use crate::library::base::subscripts::list;
use crate::library::prelude::*;
use crate::value::frame::ROW_NAMES;
use crate::value::{CLASS, DIM, NAMES, index};

builtins![subset, extract];

/// Part of a data frame: `x[rows, columns]`, `x[columns]`, or with a matrix the cells that it selects.
///
/// With two subscripts, one column becomes a vector unless `drop` is FALSE; with `drop = TRUE` one row becomes a list.
/// A row that does not exist is all NA.
///
/// ```r
/// d <- data.frame(n = 1:3, even = c(FALSE, TRUE, FALSE))
/// d[d$n > 1, ]
/// #>   n  even
/// #> 2 2  TRUE
/// #> 3 3 FALSE
/// ```
#[builtin("`[.data.frame`(x, ..., drop = length(columns) == 1)")]
fn subset(cx: &mut Context, x: Value, subscripts: Subscripts, drop: Result<Option<bool>>) -> Result<Value> {
    let subscripts = list(subscripts);
    if subscripts.len() < 2 && !matches!(drop, Ok(None)) {
        cx.warn("'drop' argument will be ignored")?;
    }
    match &subscripts[..] {
        [rows, columns] => block(cx, &x, rows, columns, drop?),
        [rows, columns, third] => {
            let drop = (!third.is_missing()).then(|| bool::from_value(cx, third.clone(), "drop")).transpose()?;
            block(cx, &x, rows, columns, drop)
        }
        [cells] if cells.matrix_dim().is_some() => {
            let matrix = cx.call_base("as.matrix", [x])?;
            select(cx, &matrix, cells.clone())
        }
        [columns] if !columns.is_missing() => as_frame(defined(bare_columns(&x, columns)?)?, &x, [ROW_NAMES, CLASS]),
        [] | [_] => Ok(x),
        _ => bail!("incorrect number of dimensions"),
    }
}

fn block(cx: &mut Context, x: &Value, rows: &Value, columns: &Value, drop: Option<bool>) -> Result<Value> {
    let frame = Frame::of_list(x)?;
    let ordinals = (!rows.is_missing()).then(|| row_ordinals(&frame, rows)).transpose()?;
    let chosen = if columns.is_missing() { x.clone() } else { bare_columns(x, columns)? };
    let matrix = chosen.as_list().and_then(|columns| columns.iter().find(|column| column.matrix_dim().is_some()));
    if let Some(matrix) = matrix.filter(|_| ordinals.is_some() && rows.as_strings().is_none()) {
        // Past its last row a matrix gives an error, where a vector gives NA.
        index::subset(matrix, &[rows.clone(), Value::NULL], false)?;
    }
    let rows = ordinals.as_ref().map(Rows::new).transpose()?;
    if let (Some([only]), None | Some(true)) = (chosen.as_list(), drop) {
        return match rows {
            Some(rows) => rows.of(cx, only),
            None => defined(chosen)?.element(0),
        };
    }
    let narrow = if columns.is_missing() { chosen } else { as_frame(defined(chosen)?, x, [CLASS, ROW_NAMES])? };
    let part = match rows {
        Some(rows) => rows.of_frame(cx, &Frame::of_list(&narrow)?)?,
        None => narrow,
    };
    if drop == Some(true) && !part.is_empty() && Frame::of_list(&part)?.rows == 1 {
        return part.with_attribute(CLASS, Value::NULL)?.with_attribute(ROW_NAMES, Value::NULL);
    }
    Ok(part)
}

/// The selected columns in a list, in which `NULL` stands for one that does not exist.
fn bare_columns(x: &Value, subscript: &Value) -> Result<Value> {
    let subscript = subscript.clone().with_attribute(DIM, Value::NULL)?;
    index::subset(x, slice::from_ref(&subscript), true)
}

fn defined(columns: Value) -> Result<Value> {
    if columns.as_list().is_none_or(|columns| columns.iter().any(Value::is_null)) {
        bail!("undefined columns selected");
    }
    Ok(columns)
}

/// `columns` with distinct names, and the given attributes of `model`.
fn as_frame(mut columns: Value, model: &Value, attributes: [&str; 2]) -> Result<Value> {
    if let Some(names) = columns.attribute(NAMES) {
        columns.set_attribute(NAMES, without_repeats(names, ".")?)?;
    }
    attributes.into_iter().try_fold(columns, |columns, name| columns.with_attribute(name, model.attribute(name)))
}

/// One column of a data frame, or with two subscripts one cell.
#[builtin("`[[.data.frame`(x, ..., exact = TRUE)")]
fn extract(cx: &mut Context, x: Value, subscripts: Subscripts, exact: Logical) -> Result<Value> {
    let (subscripts, exact) = (list(subscripts), exact == Logical::TRUE);
    let (row, column) = match &subscripts[..] {
        _ if subscripts.is_empty() || subscripts.iter().any(Value::is_missing) => bail!("a subscript is missing"),
        [row, column] => (row, column),
        [cell] if cell.matrix_dim().is_some() => {
            return index::extract(&cx.call_base("as.matrix", [x])?, &subscripts, exact);
        }
        _ => return index::extract(&x, &subscripts, exact),
    };
    let column = index::extract(&x, slice::from_ref(column), exact)?;
    let row = if row.as_strings().is_some() { row_ordinals(&Frame::of_list(&x)?, row)? } else { row.clone() };
    if is_wide(&column) { index::extract(&column, &[row], true) } else { cx.call_base("[[", [column, row]) }
}
