//! Subscripts of matrices and arrays: which cells they select, and the shape of the result.

use smallvec::{SmallVec, smallvec};

use super::gather;
use super::positions::{List, NOWHERE, Positions, list};
use super::single::{Access, locate};
use super::subscript::resolve;
use crate::value::{DIM, DIMNAMES, Element, Error, NA_INTEGER, NAMES, Quietly, Result, Str, Type, Value, Warn, bail};

/// The positions along each dimension.
pub(super) struct Axes<'a>(SmallVec<[Positions<'a>; 2]>);

impl<'a> Axes<'a> {
    /// There must be a subscript for each of the extents in `dim`.
    #[inline]
    pub fn resolve(x: &Value, dim: &[i32], subscripts: &'a [Value]) -> Result<Axes<'a>> {
        let mut axes = SmallVec::new();
        for (axis, (subscript, &extent)) in subscripts.iter().zip(dim).enumerate() {
            axes.push(along(x, axis, extent as usize, subscript)?);
        }
        Ok(Axes(axes))
    }

    pub fn has_na(&self) -> bool {
        self.0.iter().any(|axis| axis.has_na)
    }

    /// The number of cells. One too large to count is too large to allocate.
    pub fn len(&self) -> usize {
        self.0.iter().fold(1, |cells, axis| axis.len.saturating_mul(cells))
    }

    /// Calls `walk` with positions and the offsets at which to apply them, which together cover the cells in order.
    #[inline]
    pub fn with_cells<R>(&self, dim: &[i32], walk: impl FnOnce(&Positions, &[usize]) -> Result<R>) -> Result<R> {
        let (rows, height) = (&self.0[0], dim[0] as usize);
        let lone_row = rows.as_stride().filter(|_| rows.len == 1).map(|(row, _)| row);
        if let (Some(row), [_, columns]) = (lone_row, &self.0[..])
            && let Some((start, step)) = columns.as_stride()
        {
            return walk(&Positions::stride(row + start * height, step * height as isize, columns.len), &[0]);
        } else if self.len() == 0 {
            return walk(rows, &[]);
        }
        let (mut offsets, mut stride): (List, _) = (smallvec![0], height);
        for (axis, &extent) in self.0.iter().zip(dim).skip(1) {
            let mut wider = list(offsets.len().saturating_mul(axis.len))?;
            // Saturating keeps `NOWHERE` nowhere.
            let shift = |at: usize| if at == NOWHERE { NOWHERE } else { at * stride };
            axis.each(|at| offsets.iter().for_each(|offset| wider.push(offset.saturating_add(shift(at)))));
            (offsets, stride) = (wider, stride * extent as usize);
        }
        walk(rows, &offsets)
    }

    /// Gives the selected cells of `x` their `dim` and `dimnames`, or their names if one dimension is left.
    #[inline]
    pub fn shape(&self, x: &Value, mut cells: Value, drop: bool) -> Result<Value> {
        let all = 0..self.0.len();
        let kept: List = all.clone().filter(|&axis| !drop || self.0[axis].len != 1).collect();
        let dimnames = x.attribute(DIMNAMES);
        let labels = |axis: usize| match dimnames.as_ref().and_then(Value::as_list) {
            Some(labels) if self.0[axis].len > 0 => gather(&labels[axis], &self.0[axis]),
            _ => Ok(Value::NULL),
        };
        if drop && kept.len() <= 1 {
            // A single cell is named only if there is no doubt as to which dimension names it.
            let mut named = all.filter(|&axis| dimnames.is_some() && x.dimnames(axis).is_some());
            let axis = kept.first().copied().or_else(|| named.next().filter(|_| named.next().is_none()));
            let names = axis.map_or(Ok(Value::NULL), labels)?;
            if !names.is_null() {
                cells.edit_attributes(|attributes| attributes.set(NAMES, names))?;
            }
            return Ok(cells);
        }
        let titles = |of: Option<Value>| {
            of?.names().map(|titles| kept.iter().map(|&axis| titles[axis].clone()).collect::<Vec<_>>())
        };
        let dim: Value = kept.iter().map(|&axis| self.0[axis].len as i32).collect();
        let labels = kept.iter().map(|&axis| labels(axis)).collect::<Result<Vec<_>>>()?;
        let has_labels = dimnames.is_some() && (kept.len() == self.0.len() || !labels.iter().all(Value::is_null));
        let dimnames = has_labels.then(|| Value::list(labels).with_names(titles(dimnames.clone())));
        cells.edit_attributes(|attributes| {
            attributes.set(DIM, dim.with_names(titles(x.attribute(DIM))));
            attributes.set(DIMNAMES, dimnames.into());
        })?;
        Ok(cells)
    }
}

/// An array's subscripts are integers, so a number beyond their range becomes NA, with a warning.
#[inline]
pub fn narrow(subscripts: &mut [Value], sink: &mut dyn Warn) -> Result<()> {
    let is_beyond = |number: f64| number.abs() >= -f64::from(NA_INTEGER);
    let rank = subscripts.len();
    for subscript in subscripts.iter_mut().filter(|subscript| rank > 1 && subscript.type_of() == Type::Double) {
        if subscript.cast::<f64>(sink)?.iter().copied().any(is_beyond) {
            *subscript = subscript.coerce(Type::Integer, sink)?;
        }
    }
    Ok(())
}

#[inline]
fn along<'a>(x: &Value, axis: usize, extent: usize, subscript: &'a Value) -> Result<Positions<'a>> {
    let by_name = subscript.type_of() == Type::Character;
    if subscript.type_of() == Type::Logical && subscript.len() > extent {
        bail!("(subscript) logical subscript too long");
    }
    let positions = resolve(subscript, extent, if by_name { labels(x, axis)? } else { None }, None)?;
    if positions.reach > extent || (by_name && positions.has_na) { Err(Error::out_of_bounds()) } else { Ok(positions) }
}

fn labels(x: &Value, axis: usize) -> Result<Option<&[Str]>> {
    if x.attribute(DIMNAMES).is_none() {
        bail!("no 'dimnames' attribute for array");
    }
    Ok(x.dimnames(axis))
}

/// The position of `x[[i, j, ...]]`, if it is inside the array.
pub(super) fn cell(x: &Value, dim: &[i32], subscripts: &[Value], access: Access) -> Result<Option<usize>> {
    let mut cell = 0;
    for (axis, (subscript, &extent)) in subscripts.iter().zip(dim).enumerate().rev() {
        // A negative number picks the other of two, but not when an array is read.
        let choices = if access == Access::Write { extent as usize } else { 0 };
        match locate(subscript, choices, x.dimnames(axis), access)? {
            Some(at) if at < extent as usize => cell = cell * extent as usize + at,
            _ => return Ok(None),
        }
    }
    Ok(Some(cell))
}

/// The cells that the rows of `subscript` name, if it is a matrix with a column for each dimension of `x`.
#[inline]
pub(super) fn by_coordinates(x: &Value, subscript: &Value) -> Result<Option<Positions<'static>>> {
    match (subscript.matrix_dim(), subscript.type_of()) {
        (Some((count, rank)), Type::Integer | Type::Double | Type::Character)
            if let Some(dim) = x.dim().filter(|dim| dim.len() == rank) =>
        {
            coordinates_to_cells(x, dim, subscript, count).map(Some)
        }
        _ => Ok(None),
    }
}

fn coordinates_to_cells(x: &Value, dim: &[i32], subscript: &Value, count: usize) -> Result<Positions<'static>> {
    let mut numbered = Vec::new();
    for (axis, column) in subscript.as_strings().unwrap_or(&[]).chunks(count.max(1)).enumerate() {
        resolve(&column.to_vec().into(), dim[axis] as usize, labels(x, axis)?, None)?.each(|at| {
            let absent = if column[numbered.len() % count].is_na() { i32::na() } else { i32::MAX };
            numbered.push(if at == NOWHERE { absent } else { at as i32 + 1 });
        });
    }
    let coordinates = if numbered.is_empty() { subscript.cast::<i32>(&mut Quietly)? } else { numbered.into() };
    let mut cells = list(count)?;
    'rows: for row in 0..count {
        let (mut cell, mut stride) = (0, 1);
        for (axis, &extent) in dim.iter().enumerate() {
            match coordinates[row + axis * count] {
                0 => continue 'rows,
                ordinal if ordinal.is_na() => {
                    cell = NOWHERE;
                    break;
                }
                ..0 => bail!("negative values are not allowed in a matrix subscript"),
                ordinal if ordinal > extent => return Err(Error::out_of_bounds()),
                ordinal => cell += (ordinal as usize - 1) * stride,
            }
            stride *= extent as usize;
        }
        cells.push(cell);
    }
    Ok(Positions::listed(cells))
}
