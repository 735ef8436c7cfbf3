//! Telling which rows are equal, by giving each one integer.

use super::matrix::Flat;
use super::rows::select_rows;
use super::{Columns, Frame, call_with, height};
use crate::library::base::hashing::{Kinds, kinds};
use crate::library::base::identical::same;
use crate::library::prelude::*;
use crate::value::filled;

builtins![duplicated, any_duplicated, unique];

/// Which of `rows` rows are equal in all of `columns`.
pub fn row_kinds(columns: &[Value], rows: usize) -> Result<Kinds> {
    if columns.iter().any(|column| column.len() != rows) {
        bail!("arguments must have same length");
    }
    let Some((first, others)) = columns.split_first() else { return kinds(&filled(1, rows)?.into()) };
    others.iter().try_fold(kinds(first)?, |so_far, column| {
        if so_far.firsts.len() == rows {
            return Ok(so_far);
        }
        let next = kinds(column)?;
        let (count, pairs) = (next.firsts.len(), so_far.codes.iter().zip(&next.codes));
        kinds(&match i32::try_from(so_far.firsts.len() * count) {
            Ok(_) => pairs.map(|(old, new)| (old - 1) * count as i32 + new).collect(),
            Err(_) => pairs.map(|(&old, &new)| Complex64::new(old.into(), new.into())).collect(),
        })
    })
}

fn refuse_incomparables(incomparables: &Value) -> Result<()> {
    match same(incomparables, &false.into())? {
        true => Ok(()),
        false => Err(Error::unsupported("'incomparables' for the rows of a data frame")),
    }
}

/// `function` of a vector that has equal elements where `x` has equal rows.
fn by_rows(cx: &mut Context, function: &str, x: &Value, incomparables: &Value, from_last: Value) -> Result<Value> {
    refuse_incomparables(incomparables)?;
    let frame = Frame::of_list(x)?;
    let rows = frame.columns.first().map_or(frame.rows, height);
    let codes = Value::from(row_kinds(&Flat::of(&frame)?.atomic(cx)?.columns, rows)?.codes);
    cx.call_base(function, [codes.into(), Argument::named("fromLast", from_last)])
}

/// For each row, whether an equal one comes before it, or with `fromLast` after it.
#[builtin("duplicated.data.frame(x, incomparables = FALSE, fromLast = FALSE, ...)")]
fn duplicated(
    cx: &mut Context,
    Columns(x): Columns,
    incomparables: Value,
    from_last: Value,
    _: SpareDots,
) -> Result<Value> {
    // Without columns, GNU R keeps the first row whichever end it starts from.
    by_rows(cx, "duplicated", &x, &incomparables, if x.is_empty() { false.into() } else { from_last })
}

/// The number of the first row that `duplicated` marks, or 0 if there is none, or no column.
#[builtin("anyDuplicated.data.frame(x, incomparables = FALSE, fromLast = FALSE, ...)")]
fn any_duplicated(
    cx: &mut Context,
    Columns(x): Columns,
    incomparables: Value,
    from_last: Value,
    _: SpareDots,
) -> Result<Value> {
    let found = by_rows(cx, "anyDuplicated", &x, &incomparables, from_last)?;
    Ok(if x.is_empty() { 0.into() } else { found })
}

/// A data frame without the rows that `duplicated` marks.
#[builtin("unique.data.frame(x, incomparables = FALSE, fromLast = FALSE, ...)")]
fn unique(cx: &mut Context, x: Value, incomparables: Value, from_last: Value, mut dots: LazyDots) -> Result<Value> {
    refuse_incomparables(&incomparables)?;
    dots.push(Argument::named("fromLast", from_last));
    let repeats = call_with(cx, "duplicated", &x, &dots)?;
    let kept = cx.call_base("!", [repeats])?;
    select_rows(cx, &x, kept)
}
