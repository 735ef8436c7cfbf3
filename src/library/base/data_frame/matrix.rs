//! The cells of a data frame as a matrix.

use super::convert::numbered_names;
use super::{Columns, Frame, matrix_column};
use crate::library::base::combine::join;
use crate::library::base::convert::plain;
use crate::library::base::factor::Coding;
use crate::library::base::time;
use crate::library::base::types::has_na;
use crate::library::prelude::*;
use crate::value::index::assign_subset;
use crate::value::{Attributes, DIMNAMES, step_into};

builtins![as_matrix, data_matrix, transpose, is_na, any_na];

/// The columns of a data frame, with each matrix or data frame among them replaced by its own columns.
#[derive(Default)]
pub struct Flat {
    pub names: Vec<Str>,
    pub columns: Vec<Value>,
}

impl Flat {
    pub fn of(frame: &Frame) -> Result<Flat> {
        let mut flat = Flat::default();
        for (name, column) in frame.names.iter().zip(frame.columns) {
            let inner = match (column.matrix_dim(), Frame::of(column)) {
                (Some(shape), _) => Flat::of_matrix(column, shape)?,
                (_, Some(inner)) => step_into(|| Flat::of(&inner))?,
                _ => Flat { names: vec![Str::EMPTY], columns: vec![column.clone()] },
            };
            match &inner.names[..] {
                [_] => flat.names.push(name.clone()),
                several if name.is_empty() => flat.names.extend_from_slice(several),
                several => flat.names.extend(several.iter().map(|own| format!("{name}.{own}").into())),
            }
            flat.columns.extend(inner.columns);
        }
        Ok(flat)
    }

    fn of_matrix(matrix: &Value, (rows, width): (usize, usize)) -> Result<Flat> {
        let names = matrix.dimnames(1).map_or_else(|| numbered_names("", width), <[Str]>::to_vec);
        let columns = (0..width).map(|at| matrix_column(matrix, rows, at));
        Ok(Flat { names, columns: columns.collect::<Result<_>>()? })
    }

    /// With each `POSIXlt` as one vector.
    pub fn atomic(self, cx: &mut Context) -> Result<Flat> {
        self.map(|column| time::atomic(cx, column))
    }

    /// Replaces each column by what `change` makes of it.
    pub fn map(self, change: impl FnMut(Value) -> Result<Value>) -> Result<Flat> {
        Ok(Flat { names: self.names, columns: self.columns.into_iter().map(change).collect::<Result<_>>()? })
    }

    /// The columns side by side, in the highest of their types.
    pub fn into_matrix(self, rows: usize, row_names: Option<Value>) -> Result<Value> {
        let flat =
            self.map(
                |column| if column.is_factor() { column.with_attributes(Attributes::default()) } else { Ok(column) },
            )?;
        let cells = match flat.columns.len() {
            0 => Vec::<Logical>::new().into(),
            _ => join(&flat.columns, None, false, false)?,
        };
        let dimnames = Value::list(vec![row_names.into(), flat.names.into()]);
        cells.with_dim(&[rows, flat.columns.len()])?.with_attribute(DIMNAMES, dimnames)
    }
}

/// `forced` is 1 for TRUE and 0 for FALSE.
fn row_names(frame: &Frame, forced: f64) -> Option<Value> {
    match forced {
        0.0 => None,
        1.0 => Some(frame.row_names()),
        _ => frame.chosen_row_names(),
    }
}

/// A data frame as a matrix. If any column is not numeric, all are written as strings.
///
/// The rows are named unless their names are automatic; `rownames.force` overrules that.
#[builtin("as.matrix.data.frame(x, rownames.force = NA, ...)")]
fn as_matrix(cx: &mut Context, x: Value, forced: f64, _: SpareDots) -> Result<Value> {
    if let Some(&[rows, _, ..]) = x.dim().filter(|_| x.type_of().is_number()) {
        // Called by name, as on a table, the method leaves only the numbers and the rows.
        let cells = cx.call_base("matrix", [plain(x.clone())?, rows.into()])?;
        return cells.with_attribute(DIMNAMES, Value::list(vec![Value::NULL; 2]));
    }
    let frame = Frame::of_list(&x)?;
    let whole = |column: &Value| match Frame::of(column) {
        Some(_) => step_into(|| as_matrix(cx, column.clone(), 0.0, SpareDots)),
        None => time::atomic(cx, column.clone()),
    };
    let mut columns = frame.columns.iter().map(whole).collect::<Result<Vec<_>>>()?;
    let is_text = |column: &Value| {
        column.type_of() == Type::Character
            || ["factor", "Date", "POSIXt", "difftime"].into_iter().any(|class| column.inherits(class))
    };
    let has_lists = columns.iter().any(|column| column.type_of().is_list());
    if columns.iter().any(is_text) {
        // A matrix among the columns is formatted as one.
        for column in columns.iter_mut().filter(|column| !has_lists || column.is_factor()) {
            *column = as_text(cx, column.clone())?.with_attributes(column.attributes().shape())?;
        }
    }
    let mut flat = Flat::of(&Frame { value: &x, columns: &columns, names: frame.names.clone(), rows: frame.rows })?;
    if frame.rows == 0 {
        flat = flat.map(|_| Ok(Vec::<Logical>::new().into()))?;
    }
    flat.into_matrix(frame.rows, row_names(&frame, forced))
}

fn as_text(cx: &mut Context, column: Value) -> Result<Value> {
    if column.is_factor() || matches!(column.type_of(), Type::Character | Type::Logical) {
        return column.labels();
    }
    let missing = cx.call_base("is.na", [column.clone()])?;
    let mut texts = cx.call_base("format", [column])?.labels()?;
    assign_subset(&mut texts, &[missing], &Str::NA.into(), cx).map(|()| texts)
}

/// A data frame as a numeric matrix, in which strings and factors are their codes.
#[builtin("data.matrix(frame, rownames.force = NA)")]
fn data_matrix(cx: &mut Context, x: Value, forced: Result<Leading<f64>>) -> Result<Value> {
    let Some(frame) = Frame::of(&x) else { return cx.call_base("as.matrix", [x]) };
    let flat = Flat::of(&frame)?.atomic(cx)?;
    let numbers = |column: Value| match column.type_of() {
        Type::Character => Ok(Coding::of(cx, &column)?.codes.into()),
        Type::Logical | Type::Integer => column.coerce_bare(Type::Integer, cx),
        _ => column.coerce_bare(Type::Double, cx),
    };
    flat.map(numbers)?.into_matrix(frame.rows, row_names(&frame, forced?.0))
}

/// The transpose of `as.matrix(x)`.
#[builtin("t.data.frame(x)")]
fn transpose(cx: &mut Context, x: Value) -> Result<Value> {
    if !x.is_object() {
        bail!("the argument must have a class");
    }
    let matrix = cx.call_base("as.matrix", [x])?;
    cx.call_base("t", [matrix])
}

/// A matrix that tells for each cell of a data frame whether it is missing.
#[builtin("is.na.data.frame(x)")]
fn is_na(cx: &mut Context, Columns(x): Columns) -> Result<Value> {
    let frame = Frame::of_list(&x)?;
    let marks =
        |(name, column): (&Str, &Value)| Ok(Argument::new(Some(name), cx.call_base("is.na", [column.clone()])?));
    let marks = frame.names.iter().zip(frame.columns).map(marks).collect::<Result<Vec<_>>>()?;
    let matrix = match marks.is_empty() {
        true => Value::from(Vec::<Logical>::new()).with_dim(&[frame.rows, 0])?,
        false => cx.call_base("cbind", marks)?,
    };
    match frame.chosen_row_names() {
        Some(names) => cx.call_base("rownames<-", [matrix, names]),
        None => Ok(matrix),
    }
}

/// Whether any cell of a data frame is missing.
#[builtin("anyNA.data.frame(x, recursive = FALSE)")]
fn any_na(cx: &mut Context, Columns(x): Columns, OffIfUnclear(recursive): OffIfUnclear) -> Result<bool> {
    for column in Frame::of_list(&x)?.columns {
        let is_incomplete = match column.type_of().is_atomic() && !column.is_object() {
            true => has_na(column, false)?,
            false => cx.call_base("anyNA", [column.clone(), recursive.into()])?.first::<Logical>()? == Logical::TRUE,
        };
        if is_incomplete {
            return Ok(true);
        }
    }
    Ok(false)
}
