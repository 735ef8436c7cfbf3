//! Arithmetic, comparisons and summaries of data frames, column by column.

use super::assign::with_new_columns;
use super::build::Recipe;
use super::matrix::Flat;
use super::{Frame, call_with, data_frame, dealt, height, reclassed};
use crate::library::base::generic::require_class;
use crate::library::base::repeat::recycle;
use crate::library::prelude::*;
use crate::value::filled;
use crate::value::frame::ROW_NAMES;

builtins![operator, math, summary, rowsum];

/// Applies an operator to each column. The other operand is a data frame of the same size, a list with an item for each
/// column, or a vector that is recycled down the columns. Arithmetic gives a data frame, and the rest a matrix.
#[builtin("Ops.data.frame(e1, e2)")]
fn operator(cx: &mut Context, left: Value, right: Option<Value>) -> Result<Value> {
    let generic = cx.generic.clone();
    let operands: Vec<Value> = [left].into_iter().chain(right).collect();
    let result = column_by_column(cx, &generic, &operands, &[])?;
    let frame = Frame::of_list(&result)?;
    let flat = Flat::of(&frame)?;
    if matches!(generic.as_str(), "+" | "-" | "*" | "/" | "^" | "%%" | "%/%") {
        if flat.columns.iter().all(|column| height(column) == frame.rows) {
            return data_frame(flat.names, flat.columns, result.attribute(ROW_NAMES));
        }
        // An empty operand leaves no rows.
        let columns = flat.names.iter().zip(flat.columns).map(|(name, column)| Argument::new(Some(name), column));
        let recipe = Recipe { row_names: frame.chosen_row_names(), checks_names: false, ..Recipe::usual() };
        return recipe.build(cx, &Vec::from_iter(columns));
    } else if flat.columns.len() != frame.columns.len() {
        bail!("‘{generic}’ is not defined for a data frame with a matrix among its columns");
    }
    // An empty operand leaves nothing to fill the matrix with.
    let pad = |column: Value| if column.is_empty() { recycle(&column, frame.rows) } else { Ok(column) };
    flat.map(pad)?.into_matrix(frame.rows, frame.chosen_row_names())
}

/// A data frame of `function` of each column of the data frames among `operands`, and of its share of the others.
pub fn column_by_column(cx: &mut Context, function: &str, operands: &[Value], options: &[Argument]) -> Result<Value> {
    let frames: Vec<Frame> = operands.iter().filter_map(Frame::of).collect();
    let Some(model @ &Frame { rows, .. }) = frames.first() else { bail!("not a data frame") };
    let width = model.columns.len();
    if frames.iter().any(|frame| (frame.rows, frame.columns.len()) != (rows, width)) {
        bail!("‘{function}’ only defined for equally-sized data frames");
    }
    let mut shares = Vec::new();
    for operand in operands {
        shares.push(match operand.as_list() {
            Some(items) if items.len() == width || items.len() == 1 => items.to_vec(),
            Some(items) => bail!("list of length {} not meaningful", items.len()),
            None if operand.len() <= 1 => vec![operand.clone()],
            None if rows == 0 && width > 0 => {
                bail!("a data frame without rows has no place for {} values", operand.len())
            }
            None => dealt(operand.clone(), rows, width)?,
        });
    }
    let column = |at: usize| {
        let own = shares.iter().map(|shares| Argument::from(shares[at % shares.len()].clone()));
        cx.call_base(function, own.chain(options.iter().cloned()))
    };
    let columns = (0..width).map(column).collect::<Result<Vec<_>>>()?;
    data_frame(model.names.to_vec(), columns, model.value.attribute(ROW_NAMES))
}

fn is_numeric_alike(column: &Value) -> bool {
    (column.type_of().is_number() && !column.is_factor() && !column.inherits("Date") && !column.inherits("POSIXt"))
        || column.inherits("data.frame")
}

/// Applies a mathematical function to each column. All must be numeric or logical.
#[builtin("Math.data.frame(x, ...)")]
fn math(cx: &mut Context, x: Value, dots: LazyDots) -> Result<Value> {
    let (generic, frame) = (cx.generic.clone(), Frame::of_list(&x)?);
    let others = frame.names.iter().zip(frame.columns).filter(|(_, column)| !is_numeric_alike(column));
    let others: Vec<&str> = others.map(|(name, _)| name.as_str()).collect();
    if !others.is_empty() {
        bail!("non-numeric-alike variable(s) in data frame: {}", others.join(", "));
    }
    let columns = frame.columns.iter().map(|column| call_with(cx, &generic, column, &dots)).collect::<Result<_>>()?;
    with_new_columns(cx, x, columns)
}

/// Summarises all the cells of data frames, and the other arguments. All must be numeric or logical.
#[builtin("Summary.data.frame(..., na.rm = FALSE)")]
fn summary(cx: &mut Context, mut dots: Dots, na_rm: Value) -> Result<Value> {
    let generic = cx.generic.clone();
    for argument in dots.iter_mut() {
        argument.value = cx.call_base("as.matrix", [argument.value.take()])?;
        if !argument.value.type_of().is_number() {
            bail!("only defined on a data frame with all numeric-alike variables");
        }
    }
    cx.call_base(&generic, dots.0.into_iter().chain((!na_rm.is_empty()).then(|| Argument::named("na.rm", na_rm))))
}

/// A data frame of the sums of each column within each `group` of rows.
#[builtin("rowsum.data.frame(x, group, ...)")]
fn rowsum(cx: &mut Context, x: Value, group: Value, mut dots: LazyDots) -> Result<Value> {
    require_class(&x, "data.frame")?;
    dots.insert(0, group.into());
    let frame = Frame::of_list(&x)?;
    let sums = frame.columns.iter().map(|column| call_with(cx, "rowsum", column, &dots)).collect::<Result<Vec<_>>>()?;
    let model = match sums.first() {
        Some(first) => first.clone(),
        None => call_with(cx, "rowsum", &filled(0, frame.rows)?.into(), &dots)?,
    };
    let groups = model.dimnames(0).unwrap_or_default().to_vec().into();
    let column =
        |sums: Value| if sums.len() == height(&sums) { sums.coerce_bare(sums.type_of(), cx) } else { Ok(sums) };
    let columns = sums.into_iter().map(column).collect::<Result<_>>()?;
    reclassed(data_frame(frame.names.into_owned(), columns, Some(groups))?)
}
