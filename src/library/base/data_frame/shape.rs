//! The extents of a data frame, and the names along them.

use super::{Frame, has_duplicates};
use crate::library::base::types::has_na;
use crate::library::prelude::*;
use crate::value::NAMES;
use crate::value::frame::{ROW_NAMES, automatic_row_names, row_count};

builtins![is_data_frame, dim, dimnames, set_dimnames, row_names_info, set_row_names];

/// Whether `x` is a data frame.
#[builtin("is.data.frame(x)")]
fn is_data_frame(x: Value) -> Result<bool> {
    Ok(x.inherits("data.frame"))
}

/// The numbers of rows and of columns.
#[builtin("dim.data.frame(x)")]
fn dim(x: Value) -> Result<Vec<i32>> {
    Ok(vec![row_count(&x.attributes()) as i32, x.len() as i32])
}

/// The names of the rows and of the columns, in a list.
#[builtin("dimnames.data.frame(x)")]
fn dimnames(x: Value) -> Result<Value> {
    let rows =
        Frame::of(&x).map_or_else(|| Ok(x.dimnames(0).map(<[Str]>::to_vec).into()), |frame| frame.row_labels())?;
    Ok(Value::list(vec![rows, x.names().map(<[Str]>::to_vec).into()]))
}

/// Sets the names of the rows and of the columns from a list of the two.
#[builtin("`dimnames<-.data.frame`(x, value)")]
fn set_dimnames(cx: &mut Context, x: Value, value: Value) -> Result<Value> {
    match value.as_list() {
        Some([rows, columns]) if rows.len() == Frame::of_list(&x)?.rows && columns.len() == x.len() => {
            with_row_names(cx, x, rows.labels()?)?.with_attribute(NAMES, columns.clone())
        }
        _ => bail!("invalid 'dimnames' given for data frame"),
    }
}

/// The number of rows, negative if their names are automatic. `type` 0 gives the names as stored, and 2 the number.
#[builtin(".row_names_info(x, type = 1L)")]
fn row_names_info(x: Value, kind: i32) -> Result<Value> {
    let (rows, is_chosen) = Frame::of(&x).map_or((0, true), |frame| (frame.rows, frame.chosen_row_names().is_some()));
    match kind {
        0 => Ok(x.attribute(ROW_NAMES).into()),
        1 if !is_chosen => Ok((-(rows as i32)).into()),
        1 | 2 => Ok(Value::count(rows)),
        _ => Err(Error::invalid("type")),
    }
}

/// The `row.names` attribute of `n` rows with automatic names.
#[builtin(".set_row_names(n)")]
fn set_row_names(n: usize) -> Result<Value> {
    automatic_row_names(n)
}

/// `names` as integers or strings.
pub fn as_row_names(cx: &mut Context, names: Value) -> Result<Value> {
    if names.type_of() == Type::Integer && !names.is_object() {
        Ok(names)
    } else {
        cx.call_base("as.character", [names])
    }
}

/// `rownames(x) <- names`
pub fn with_row_names(cx: &mut Context, x: Value, names: Value) -> Result<Value> {
    let rows = Frame::of_list(&x)?.rows;
    if names.is_null() {
        return x.with_attribute(ROW_NAMES, automatic_row_names(rows)?);
    }
    let names = as_row_names(cx, names)?;
    if names.len() != rows && !(x.is_empty() && rows == 0) {
        bail!("invalid 'row.names' length");
    } else if has_duplicates(&names)? {
        let repeats = repeats(cx, &names)?;
        let (plural, quoted) = (if repeats.len() > 1 { "s" } else { "" }, repeats.join("’, ‘"));
        cx.warn(&format!("non-unique value{plural} when setting 'row.names': ‘{quoted}’"))?;
        bail!("duplicate 'row.names' are not allowed");
    } else if has_na(&names, false)? {
        bail!("missing values in 'row.names' are not allowed");
    }
    x.with_attribute(ROW_NAMES, names)
}

/// The names that occur more than once.
pub fn repeats(cx: &mut Context, names: &Value) -> Result<Vec<String>> {
    let marks = cx.call_base("duplicated", [names.clone()])?;
    let repeats = cx.call_base("[", [names.clone(), marks])?;
    Ok(cx.call_base("unique", [repeats])?.cast::<Str>(cx)?.iter().map(Str::to_string).collect())
}
