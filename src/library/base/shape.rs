//! The length and dimensions of a value, and the names along them.

use super::data_frame::shape::with_row_names;
use super::generic;
use crate::library::prelude::*;
use crate::value::index::{Positions, assign_subset, gather};
use crate::value::{CLASS, DIM, DIMNAMES, LEVELS, NAMES, filled};

/// The number of elements in `x`.
#[builtin("length(x)", primitive, generic, quick = |x| (!x[0].is_object()).then(|| Value::count(x[0].len())))]
fn length(x: Value) -> Result<Value> {
    Ok(Value::count(x.len()))
}

/// Cuts `x` to `value` elements, or pads it with NA. Only names, and a factor's levels, are kept.
#[builtin("`length<-`(x, value)", primitive, generic)]
fn set_length(cx: &mut Context, mut x: Value, value: Value) -> Result<Value> {
    let len = match value.first::<f64>()? {
        _ if !x.type_of().is_vector() && !x.is_null() => bail!("cannot set length of non-(vector or list)"),
        _ if value.len() != 1 => bail!("wrong length for 'value' argument"),
        len @ 0.0..4.5e15 if matches!(value.type_of(), Type::Integer | Type::Double | Type::Character) => len as usize,
        _ => bail!("invalid value"),
    };
    if len == x.len() {
        return Ok(x);
    } else if x.is_null() {
        return cx.warn("length of NULL cannot be changed").map(|()| x);
    }
    let (old_len, is_factor) = (x.len(), x.is_factor());
    let mut names = super::attributes::names(x.clone())?;
    if x.as_vector().is_some_and(|vector| vector.data.is_compact()) {
        x = gather(&x, &Positions::run(0..len))?.with_attributes(x.attributes().into_owned())?;
    }
    let vector = x.vector_mut()?;
    vector.resize(len)?;
    vector.attributes = vector.attributes.filter(|name| is_factor && matches!(name, LEVELS | CLASS));
    if !names.is_null() {
        names.vector_mut()?.resize(len)?;
        names.elements_mut()?[old_len.min(len)..].fill(Str::EMPTY);
        vector.attributes.set(NAMES, names);
    }
    Ok(x)
}

/// The length of each item of `x`, in the shape of `x`.
#[builtin("lengths(x, use.names = TRUE)", generic)]
fn lengths(cx: &mut Context, x: Value, Leading(use_names): Leading<bool>) -> Result<Value> {
    let lengths = match x.as_list() {
        Some(items) => items.iter().map(|item| Ok(generic::length(cx, item)? as i32)).collect::<Result<_>>()?,
        None if x.type_of().is_atomic() || x.is_null() => filled(1, x.len())?,
        None => bail!("'x' must be a list or atomic vector"),
    };
    Value::from(lengths).with_attributes(x.attributes().shape().filter(|name| use_names || name == DIM))
}

/// The extents of an array, or `NULL`.
#[builtin("dim(x)", primitive, generic, quick = |x| (!x[0].is_object()).then(|| x[0].attribute(DIM).into()))]
fn dim(x: Value) -> Result<Value> {
    Ok(x.attribute(DIM).into())
}

/// Makes `x` an array of the extents in `value`, or with `NULL` a plain vector. Its names are dropped.
#[builtin("`dim<-`(x, value)", primitive, generic)]
fn set_dim(x: Value, value: Value) -> Result<Value> {
    let mut x = x.with_attribute(DIM, value)?;
    if x.attribute(NAMES).is_some() {
        x.edit_attributes(|attributes| attributes.set(NAMES, Value::NULL))?;
    }
    Ok(x)
}

/// The names along each dimension of an array, in a list, or `NULL`.
#[builtin("dimnames(x)", primitive, generic)]
fn dimnames(x: Value) -> Result<Value> {
    Ok(x.attribute(DIMNAMES).into())
}

/// Sets the names along each dimension of an array from the list `value`.
#[builtin("`dimnames<-`(x, value)", primitive, generic)]
fn set_dimnames(x: Value, value: Value) -> Result<Value> {
    x.with_attribute(DIMNAMES, value)
}

/// The number of rows of an array, or `NULL` for a plain vector.
#[builtin("nrow(x)", quick = |x| own_extent(&x[0], 0))]
fn nrow(cx: &mut Context, x: Value) -> Result<Value> {
    extent(cx, &x, 0)
}

/// The number of columns of an array, or `NULL` for a plain vector.
#[builtin("ncol(x)", quick = |x| own_extent(&x[0], 1))]
fn ncol(cx: &mut Context, x: Value) -> Result<Value> {
    extent(cx, &x, 1)
}

/// The number of rows, counting a plain vector as one column.
#[builtin("NROW(x)")]
fn any_nrow(cx: &mut Context, x: Value) -> Result<Value> {
    let rows = generic::dim(cx, &x)?.first().copied();
    rows.map_or_else(|| generic::length(cx, &x).map(Value::count), |rows| Ok(rows.into()))
}

/// The number of columns, counting a plain vector as one column.
#[builtin("NCOL(x)")]
fn any_ncol(cx: &mut Context, x: Value) -> Result<i32> {
    Ok(generic::dim(cx, &x)?.get(1).copied().unwrap_or(i32::from(!x.is_null())))
}

fn own_extent(x: &Value, axis: usize) -> Option<Value> {
    x.dim().filter(|_| !x.is_object())?.get(axis).map(|&extent| extent.into())
}

fn extent(cx: &mut Context, x: &Value, axis: usize) -> Result<Value> {
    let dim = generic::dim(cx, x)?;
    Ok(if dim.is_empty() { Value::NULL } else { dim.get(axis).copied().unwrap_or(NA_INTEGER).into() })
}

/// The names of the rows of an array. If it has none: `NULL`, or without `do.NULL` `prefix` and their numbers.
#[builtin("rownames(x, do.NULL = TRUE, prefix = \"row\")")]
fn rownames(cx: &mut Context, x: Value, do_null: Result<bool>, prefix: Value) -> Result<Value> {
    let names = names_along(cx, &x, 0)?;
    if !names.is_null() || do_null? {
        return Ok(names);
    }
    any_nrow(cx, x).and_then(|count| numbered(cx, prefix, count.first()?))
}

/// The names of the columns of an array. If it has none: `NULL`, or without `do.NULL` `prefix` and their numbers.
#[builtin("colnames(x, do.NULL = TRUE, prefix = \"col\")")]
fn colnames(cx: &mut Context, x: Value, do_null: Result<bool>, prefix: Value) -> Result<Value> {
    let names = names_along(cx, &x, 1)?;
    if !names.is_null() || do_null? {
        return Ok(names);
    }
    any_ncol(cx, x).and_then(|count| numbered(cx, prefix, count))
}

/// The names of the rows of a data frame or an array. What has no rows gives `NULL`, invisibly.
#[builtin("row.names(x)", generic, transparent)]
fn row_names(cx: &mut Context, x: Value) -> Result<Value> {
    let names = names_along(cx, &x, 0)?;
    cx.visible = !generic::dim(cx, &x)?.is_empty();
    Ok(names)
}

/// Names the rows of a data frame or an array.
#[builtin("`row.names<-`(x, value)", generic)]
fn set_row_names(cx: &mut Context, x: Value, value: Value) -> Result<Value> {
    set_rownames(cx, x, value)
}

/// Names the rows of an array.
#[builtin("`rownames<-`(x, value)")]
fn set_rownames(cx: &mut Context, x: Value, value: Value) -> Result<Value> {
    if x.inherits("data.frame") {
        return with_row_names(cx, x, value);
    }
    name_along(cx, x, 0, value, "attempt to set 'rownames' on an object with no dimensions")
}

/// Names the columns of an array.
#[builtin("`colnames<-`(x, value)")]
fn set_colnames(cx: &mut Context, x: Value, value: Value) -> Result<Value> {
    if x.inherits("data.frame") {
        return cx.call_base("names<-", [x, value]);
    }
    name_along(cx, x, 1, value, "attempt to set 'colnames' on an object with less than two dimensions")
}

fn all_dimnames(cx: &mut Context, x: &Value) -> Result<Value> {
    if x.is_object() { cx.call_base("dimnames", [x.clone()]) } else { dimnames(x.clone()) }
}

fn names_along(cx: &mut Context, x: &Value, axis: usize) -> Result<Value> {
    if axis == 1 && x.inherits("data.frame") {
        return super::attributes::names(x.clone());
    }
    let dimnames = all_dimnames(cx, x)?;
    if dimnames.is_null() { Ok(dimnames) } else { dimnames.element(axis) }
}

fn numbered(cx: &mut Context, prefix: Value, count: i32) -> Result<Value> {
    let numbers = Value::range(1, 1, count.max(0) as usize);
    cx.call_base("paste0", [prefix.into(), numbers.into(), Argument::named("recycle0", count <= 0)])
}

fn name_along(cx: &mut Context, x: Value, axis: usize, names: Value, too_flat: &str) -> Result<Value> {
    let (rank, mut dimnames) = (generic::dim(cx, &x)?.len(), all_dimnames(cx, &x)?);
    if dimnames.is_null() && names.is_null() {
        return Ok(x);
    } else if rank <= axis {
        bail!("{too_flat}");
    }
    let names = if names.type_of().is_list() { cx.call_base("as.character", [names])? } else { names };
    assign_subset(&mut dimnames, &[Value::count(axis + 1)], &Value::list(vec![names]), cx)?;
    if x.is_object() { cx.call_base("dimnames<-", [x, dimnames]) } else { set_dimnames(x, dimnames) }
}

builtins![
    length,
    set_length,
    lengths,
    dim,
    set_dim,
    dimnames,
    set_dimnames,
    nrow,
    ncol,
    any_nrow,
    any_ncol,
    rownames,
    row_names,
    set_row_names,
    colnames,
    set_rownames,
    set_colnames,
];
