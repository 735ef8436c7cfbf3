//! Finding where a condition holds, and selecting or replacing there.

use super::data_frame::verbs::selection;
use super::generic::{assign, is_numeric, select};
use crate::library::prelude::*;
use crate::value::{DIM, DIMNAMES, index};

/// The positions at which `x` is `TRUE`, with their names.
///
/// For an array, `arr.ind` gives a row of subscripts for each, as `arrayInd` does.
///
/// ```r
/// which(c(FALSE, TRUE, NA, TRUE))
/// #> [1] 2 4
/// ```
#[builtin("which(x, arr.ind = FALSE, useNames = TRUE)")]
fn which(cx: &mut Context, x: Operand, arr_ind: Result<bool>, use_names: Result<bool>) -> Result<Value> {
    if x.type_of() != Type::Logical {
        bail!("argument to 'which' is not logical");
    }
    let attributes = x.attributes().shape();
    let positions = match x.ready() {
        Some(mask) if mask.len() < 16 * cx.engine.min_plan_len() => {
            let mut ordinals = Vec::with_capacity(mask.len());
            index::each_true(&mask.cast(cx)?, |at| ordinals.push(at as i32 + 1));
            ordinals.into()
        }
        _ => cx.which(x)?,
    };
    if let Some(dim) = attributes.get(DIM)
        && arr_ind?
    {
        return array_ind(cx, positions, dim.clone(), attributes.get(DIMNAMES).cloned().into(), use_names?);
    }
    let Some(names) = attributes.names() else { return Ok(positions) };
    let names: Vec<Str> = positions.cast::<i32>(cx)?.iter().map(|&at| names[at as usize - 1].clone()).collect();
    Ok(positions.with_names(Some(names)))
}

/// The subscripts of the cells at the positions `ind` in an array of extents `.dim`, a row for each.
///
/// With `useNames`, the rows and columns are named from `.dimnames`.
#[builtin("arrayInd(ind, .dim, .dimnames = NULL, useNames = FALSE)")]
fn array_ind(cx: &mut Context, ind: Value, dim: Value, dimnames: Value, use_names: bool) -> Result<Value> {
    for numbers in [&ind, &dim] {
        if !matches!(numbers.type_of(), Type::Null | Type::Logical) && !is_numeric(cx, numbers)? {
            bail!("non-numeric argument to binary operator");
        }
    }
    let (positions, dim) = (ind.cast::<f64>(cx)?, dim.cast::<f64>(cx)?);
    let (mut subscripts, mut stride) = (allocate(positions.len().saturating_mul(dim.len()))?, 1.0);
    for &extent in dim.iter() {
        let along = |position: &f64| ((position - 1.0) / stride).floor();
        subscripts.extend(positions.iter().map(along).map(|steps| steps - (steps / extent).floor() * extent + 1.0));
        stride *= extent;
    }
    let subscripts = Value::from(subscripts).coerce(Type::Integer, cx)?.with_dim(&[positions.len(), dim.len()])?;
    if !use_names {
        return Ok(subscripts);
    }
    let rows: Value = subscripts.cast::<i32>(cx)?.iter().copied().take(positions.len()).collect();
    let row_names = index::subset(&index::extract(&dimnames, &[1.into()], true)?, &[rows], true)?;
    let titles = match dimnames.names() {
        Some(titles) if titles.iter().any(|title| !title.is_empty()) => titles.to_vec().into(),
        _ if dim.len() == 2 => Value::strings(["row", "col"]),
        _ => Value::strings((1..=dim.len()).map(|axis| format!("dim{axis}"))),
    };
    subscripts.with_attribute(DIMNAMES, Value::list(vec![row_names, titles]))
}

/// A copy of `x` in which `x[list]` is `values`.
#[builtin("replace(x, list, values)")]
fn replace(cx: &mut Context, mut x: Value, list: Option<Value>, First(values): First) -> Result<Value> {
    assign(cx, &mut x, list.unwrap_or(Value::MISSING), values)?;
    Ok(x)
}

/// The mask with FALSE in place of NA.
fn certain(cx: &mut Context, mask: &Value) -> Result<Value> {
    if mask.type_of() != Type::Logical {
        bail!("'subset' must be logical");
    }
    Ok(mask.cast(cx)?.iter().map(|&truth: &Logical| Logical::from(truth == Logical::TRUE)).collect())
}

/// The elements of a vector for which `subset` is `TRUE` and not NA.
///
/// ```r
/// subset(1:3, c(TRUE, NA, TRUE))
/// #> [1] 1 3
/// ```
#[builtin("subset(x, subset, ...)", generic)]
fn subset(cx: &mut Context, x: Value, mask: Value, _: SpareDots) -> Result<Value> {
    let mask = certain(cx, &mask)?;
    select(cx, &x, mask)
}

/// The rows of a matrix for which `subset` is `TRUE`, and the columns in `select`, where names stand for numbers.
#[builtin("subset.matrix(x, subset, select, drop = FALSE, ...)")]
fn subset_matrix(
    cx: &mut Context,
    x: Value,
    mask: Option<Value>,
    columns: Option<Lazy>,
    drop: Value,
    _: SpareDots,
) -> Result<Value> {
    let rows = mask.map_or(Ok(Value::MISSING), |mask| certain(cx, &mask))?;
    let names = x.dimnames(1).unwrap_or_default();
    let columns = columns.map_or(Ok(Value::MISSING), |columns| selection(cx, names, &columns))?;
    cx.call_base("[", [x.into(), rows.into(), columns.into(), Argument::named("drop", drop)])
}

builtins![which, array_ind, replace, subset, subset_matrix];
