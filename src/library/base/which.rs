//! Finding where a condition holds, and selecting or replacing there.

use super::data_frame::verbs::selection;
use super::generic::{assign, select};
use crate::library::prelude::*;
use crate::value::{DIM, DIMNAMES, NAMES, index};

/// The positions at which `x` is `TRUE`, with their names.
///
/// For an array, `arr.ind` gives a row of subscripts for each, as `arrayInd` does.
///
/// ```r
/// which(c(FALSE, TRUE, NA, TRUE))
/// #> [1] 2 4
/// ```
#[builtin("which(x, arr.ind = FALSE, useNames = TRUE)")]
fn which(cx: &mut Context, x: Operand, arr_ind: bool, use_names: bool) -> Result<Value> {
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
    match (attributes.get(DIM), attributes.names()) {
        (Some(dim), _) if arr_ind => {
            array_ind(cx, positions, dim.clone(), attributes.get(DIMNAMES).cloned().into(), use_names)
        }
        (_, Some(names)) => {
            let names = attributes.get(NAMES).cloned().unwrap_or_else(|| names.to_vec().into());
            let names = index::subset(&names, std::slice::from_ref(&positions), true)?;
            Ok(positions.with_names(names.as_strings()))
        }
        _ => Ok(positions),
    }
}

/// The subscripts of the cells at the positions `ind` in an array of extents `.dim`, a row for each.
///
/// With `useNames`, the rows and columns are named from `.dimnames`.
#[builtin("arrayInd(ind, .dim, .dimnames = NULL, useNames = FALSE)")]
fn array_ind(cx: &mut Context, ind: Value, dim: Value, dimnames: Value, use_names: bool) -> Result<Value> {
    let (positions, dim) = (ind.cast::<f64>(cx)?, dim.cast::<f64>(cx)?);
    let (mut subscripts, mut stride) = (allocate(positions.len().saturating_mul(dim.len()))?, 1.0);
    for &extent in dim.iter() {
        let along = |position: &f64| ((position - 1.0) / stride).floor().rem_euclid(extent) + 1.0;
        subscripts.extend(positions.iter().map(along).map(|at| if at.is_nan() { i32::na() } else { at as i32 }));
        stride *= extent;
    }
    let rows = Value::from(subscripts[..positions.len().min(subscripts.len())].to_vec());
    let subscripts = Value::from(subscripts).with_dim(&[positions.len(), dim.len()])?;
    if !use_names {
        return Ok(subscripts);
    }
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
fn replace(cx: &mut Context, mut x: Value, list: Value, First(values): First) -> Result<Value> {
    assign(cx, &mut x, list, values)?;
    Ok(x)
}

/// The elements of a vector, or the rows of a matrix, for which `subset` is `TRUE` and not NA.
///
/// `select` picks a matrix's columns. In it, their names stand for their numbers.
///
/// ```r
/// subset(1:3, c(TRUE, NA, TRUE))
/// #> [1] 1 3
/// ```
#[builtin("subset(x, subset, select, drop = FALSE, ...)", generic)]
fn subset(
    cx: &mut Context,
    x: Value,
    mask: Option<Value>,
    columns: Option<Lazy>,
    drop: bool,
    _: NoDots,
) -> Result<Value> {
    let rows = match mask {
        None => Value::MISSING,
        Some(mask) if mask.type_of() != Type::Logical => bail!("'subset' must be logical"),
        Some(mask) => mask.cast(cx)?.iter().map(|&truth: &Logical| Logical::from(truth == Logical::TRUE)).collect(),
    };
    let columns = match (x.matrix_dim(), columns) {
        (None, None) => return select(cx, &x, rows),
        (None, Some(_)) => bail!("'select' needs a matrix"),
        (Some(_), None) => Value::MISSING,
        (Some(_), Some(columns)) => selection(cx, x.dimnames(1).unwrap_or_default(), &columns)?,
    };
    cx.call_base("[", [x.into(), rows.into(), columns.into(), Argument::named("drop", drop)])
}

builtins![which, array_ind, replace, subset];
