//! Making matrices and arrays, and rearranging their dimensions.

use super::convert::plain;
use super::repeat::recycle;
use crate::eval::FromArgument;
use crate::library::prelude::*;
use crate::value::{Attributes, CLASS, DIM, DIMNAMES, NAMES, index};

/// A matrix of the elements of `data`, recycled, filled by column or `byrow`.
///
/// An extent that is not given is as large as `data` needs.
///
/// ```r
/// matrix(1:4, nrow = 2, byrow = TRUE)
/// #>      [,1] [,2]
/// #> [1,]    1    2
/// #> [2,]    3    4
/// ```
#[builtin("matrix(data = NA, nrow = 1, ncol = 1, byrow = FALSE, dimnames = NULL)")]
fn matrix(
    cx: &mut Context,
    data: Value,
    nrow: Option<Value>,
    ncol: Option<Value>,
    Leading(byrow): Leading<bool>,
    dimnames: Value,
) -> Result<Value> {
    let data = contents(data)?;
    let len = data.len();
    let other = |extent: usize| match extent {
        0 if len > 0 => bail!("data is too long"),
        _ => Ok(len.div_ceil(extent.max(1))),
    };
    let (rows, columns) = match (extent(nrow, "nrow")?, extent(ncol, "ncol")?) {
        (Some(rows), Some(columns)) => (rows, columns),
        (Some(rows), None) => (rows, other(rows)?),
        (None, Some(columns)) => (other(columns)?, columns),
        (None, None) => (len, 1),
    };
    if let Some(complaint) = misfit(len, rows, columns) {
        cx.warn(&complaint)?;
    }
    let cells = fill(data, rows * columns)?;
    let cells = if byrow && len > 1 { transposed(&cells, columns, rows)? } else { cells };
    with_dimnames(cells.with_dim(&[rows, columns])?, dimnames)
}

/// Anything empty stands for none.
fn with_dimnames(array: Value, dimnames: Value) -> Result<Value> {
    if dimnames.is_empty() { Ok(array) } else { array.with_attribute(DIMNAMES, dimnames) }
}

/// A matrix of zeros, or a vector of them if `nc` is 1.
#[builtin("mat.or.vec(nr, nc)")]
fn mat_or_vec(cx: &mut Context, rows: Value, columns: Value) -> Result<Value> {
    if f64::from_value(cx, columns.clone(), "nc")? == 1.0 {
        return cx.call_base("numeric", [rows]);
    }
    matrix(cx, 0.0.into(), Some(rows), Some(columns), Leading(false), Value::NULL)
}

/// A number of rows or columns, from the argument called `name`.
pub fn extent(given: Option<Value>, name: &str) -> Result<Option<usize>> {
    let Some(given) = given else { return Ok(None) };
    match given.first::<i32>()? {
        _ if !given.type_of().is_real() || given.is_factor() => bail!("non-numeric matrix extent"),
        extent if extent.is_na() => bail!("invalid '{name}' value (too large or NA)"),
        ..0 => bail!("invalid '{name}' value (< 0)"),
        extent => Ok(Some(extent as usize)),
    }
}

/// The warning for `len` elements that do not fill the matrix a whole number of times.
fn misfit(len: usize, rows: usize, columns: usize) -> Option<String> {
    let cells = rows * columns;
    let uneven = |extent: usize| !len.is_multiple_of(extent) && !extent.is_multiple_of(len);
    let complaint =
        |of, extent| format!("data length [{len}] is not a sub-multiple or multiple of the number of {of} [{extent}]");
    match cells {
        _ if len <= 1 => None,
        0 => Some("non-empty data for zero-extent matrix".into()),
        _ if cells.is_multiple_of(len) => None,
        _ if uneven(rows) => Some(complaint("rows", rows)),
        _ if uneven(columns) => Some(complaint("columns", columns)),
        _ => Some(format!("data length differs from size of matrix: [{len} != {rows} x {columns}]")),
    }
}

/// An array of the extents in `dim`, of the elements of `data`, recycled. The first subscript moves fastest.
#[builtin("array(data = NA, dim = length(data), dimnames = NULL)")]
fn array(cx: &mut Context, data: Value, dim: Option<Value>, dimnames: Value) -> Result<Value> {
    let data = contents(data)?;
    let dim = dim.unwrap_or_else(|| Value::count(data.len())).coerce(Type::Integer, cx)?;
    let cells =
        dim.cast::<i32>(cx)?.iter().try_fold(1, |cells, &n| Some(usize::try_from(n).ok()?.saturating_mul(cells)));
    match cells {
        _ if dim.is_empty() => bail!("'dims' cannot be of length 0"),
        None => bail!("negative length vectors are not allowed"),
        Some(cells) => {
            // Unlike `dim<-`, this leaves the extents all their own attributes.
            let mut attributes = Attributes::default();
            attributes.set(DIM, dim);
            with_dimnames(fill(data, cells)?.with_attributes(attributes)?, dimnames)
        }
    }
}

fn contents(data: Value) -> Result<Value> {
    match plain(data)? {
        data if data.type_of().is_vector() => data.with_attributes(Attributes::default()),
        other => bail!("'data' must be of a vector type, was '{}'", other.type_of()),
    }
}

fn fill(data: Value, cells: usize) -> Result<Value> {
    if data.len() == cells { Ok(data) } else { recycle(&data, cells) }
}

/// `x` if it is a matrix, or else a matrix with `x` as its one column.
#[builtin("as.matrix(x, ...)", generic)]
pub fn as_matrix(x: Value, _: SpareDots) -> Result<Value> {
    if x.matrix_dim().is_some() {
        return Ok(x);
    }
    let (rows, dimnames) = (x.len(), x.names().map(|names| Value::list(vec![names.to_vec().into(), Value::NULL])));
    let mark = x.attribute(CLASS).filter(|_| x.inherits("noquote"));
    contents(x)?.with_dim(&[rows, 1])?.with_attribute(DIMNAMES, dimnames)?.with_attribute(CLASS, mark)
}

/// `x` if it is an array, or else `x` as an array of one dimension.
#[builtin("as.array(x, ...)", generic)]
pub fn as_array(x: Value, _: SpareDots) -> Result<Value> {
    if x.dim().is_some() {
        return Ok(x);
    }
    if x.inherits("data.frame") {
        bail!("a data frame cannot be made an array of one dimension");
    }
    let (len, names) = (x.len(), x.attribute(NAMES));
    x.with_attribute(NAMES, Value::NULL)?.with_dim(&[len])?.with_attribute(NAMES, names)
}

/// The transpose of a matrix. A vector counts as one column, and so gives one row.
#[builtin("t(x)", generic)]
fn t(x: Value) -> Result<Value> {
    let (rows, columns) = match x.matrix_dim() {
        Some(extents) => extents,
        None if x.type_of().is_vector() && x.dim().is_none_or(|dim| dim.len() == 1) => (x.len(), 1),
        None => bail!("argument is not a matrix"),
    };
    let swapped = |pair: Value| -> Result<Value> {
        let swapped = index::gather_named(&pair, &index::Positions::stride(1, -1, 2))?;
        let titles = swapped.names().map(|titles| titles.iter().map(|title| title.get().unwrap_or_default().into()));
        Ok(swapped.clone().with_names(titles.map(Vec::from_iter)))
    };
    let dimnames = x.attribute(DIMNAMES).or_else(|| x.attribute(NAMES).map(|names| Value::list(vec![names])));
    let dim = Value::from(vec![rows as i32, columns as i32]);
    let dim = swapped(x.attribute(DIM).filter(|dim| dim.len() == 2).unwrap_or(dim))?;
    let mut attributes = Attributes::default();
    attributes.set(DIM, dim);
    attributes.set(DIMNAMES, dimnames.map(swapped).transpose()?.into());
    for (name, value) in x.attributes().iter().filter(|(name, _)| !Attributes::is_shape(name)) {
        attributes.set(name, value.clone());
    }
    if rows == 1 || columns == 1 { x } else { transposed(&x, rows, columns)? }.with_attributes(attributes)
}

/// The cells of a matrix of `rows` and `columns`, row by row.
fn transposed(x: &Value, rows: usize, columns: usize) -> Result<Value> {
    fn transpose<T: Element>(cells: &[T], rows: usize, columns: usize) -> Result<Vec<T>> {
        // A band of the result is written from start to end, so that it stays in the cache while it fills.
        const BAND: usize = 16;
        let mut out = allocate(cells.len())?;
        for top in (0..rows).step_by(BAND) {
            let (start, height) = (out.len(), BAND.min(rows - top));
            out.resize(start + height * columns, T::default());
            for (column, cells) in cells.chunks_exact(rows).enumerate() {
                let places = out[start + column..].iter_mut().step_by(columns);
                places.zip(&cells[top..top + height]).for_each(|(place, cell)| *place = cell.clone());
            }
        }
        Ok(out)
    }
    with_elements!(x.elements()?, cells => Value::from(transpose(cells, rows, columns)?))
        .coerce(x.type_of(), &mut Quietly)
}

/// `x` without those of its dimensions that have an extent of one.
#[builtin("drop(x)")]
fn drop(x: Value) -> Result<Value> {
    let Some(rank) = x.dim().filter(|dim| dim.contains(&1)).map(<[i32]>::len) else { return Ok(x) };
    let whole = if rank == 1 { vec![1.into()] } else { vec![Value::MISSING; rank] };
    let dropped = index::subset(&x, &whole, true)?;
    let mut attributes = x.attributes().filter(|name| !Attributes::is_shape(name));
    dropped.attributes().iter().for_each(|(name, value)| attributes.set(name, value.clone()));
    dropped.with_attributes(attributes)
}

builtins![matrix, mat_or_vec, array, as_matrix, as_array, t, drop];
