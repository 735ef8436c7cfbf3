//! Finding and removing repeated elements, or repeated rows of a matrix.

use super::arrays::{Axis, array};
use super::factor::with_levels_of;
use super::generic::{select, select_block};
use super::hashing::firsts;
use super::sets::{has_incomparables, membership};
use crate::library::prelude::*;
use crate::value::index::{Positions, gather, subset};
use crate::value::{Attributes, NAMES};

/// `x` without the elements that `duplicated` marks, and without names. A matrix loses whole rows.
///
/// ```r
/// unique(c(3, 1, 3, NA, NA))
/// #> [1]  3  1 NA
/// ```
#[builtin("unique(x, incomparables = FALSE, fromLast = FALSE, MARGIN = 1, ...)", generic)]
fn unique(
    cx: &mut Context,
    x: Value,
    incomparables: Value,
    Leading(from_last): Leading<bool>,
    margin: usize,
    _: NoDots,
) -> Result<Value> {
    let kept = originals(&x, &incomparables, from_last, margin, "unique")?;
    match x.dim() {
        Some(dim) if dim.len() > 1 || !x.is_object() => select_block(cx, &x, &slice_at(dim.len(), margin, kept.into())),
        _ => with_levels_of(&x, gather(&x, &Positions::mask(&kept))?),
    }
}

/// The distinct elements of `x`, of its class.
pub fn distinct(cx: &mut Context, x: &Value) -> Result<Value> {
    select(cx, x, firsts(x)?)?.with_attribute(NAMES, Value::NULL)
}

/// For each element of `x`, whether an equal one comes before it, or with `fromLast` after it.
///
/// What is in `incomparables` is never a duplicate. For an array the slices along `MARGIN` are compared.
#[builtin("duplicated(x, incomparables = FALSE, fromLast = FALSE, MARGIN = 1, ...)", generic)]
fn duplicated(
    x: Value,
    incomparables: Value,
    Leading(from_last): Leading<bool>,
    margin: usize,
    _: NoDots,
) -> Result<Value> {
    let mut marks = originals(&x, &incomparables, from_last, margin, "duplicated")?;
    marks.iter_mut().for_each(|mark| mark.0 ^= 1);
    let marks = Value::from(marks);
    match x.dim() {
        None => Ok(marks),
        Some(_) if marks.len() == x.len() => marks.with_attributes(x.attributes().shape()),
        Some(_) => array(marks, &[Axis::of(&x, margin - 1)]),
    }
}

/// The position of the first element that `duplicated` marks, or with `fromLast` of the last, or else 0.
#[builtin("anyDuplicated(x, incomparables = FALSE, fromLast = FALSE, MARGIN = 1, ...)", generic)]
fn any_duplicated(
    x: Value,
    incomparables: Value,
    Leading(from_last): Leading<bool>,
    margin: usize,
    _: SpareDots,
) -> Result<Value> {
    let marks = originals(&x, &incomparables, from_last, margin, "anyDuplicated")?;
    let is_repeat = |mark: &Logical| *mark == Logical::FALSE;
    let found = if from_last { marks.iter().rposition(is_repeat) } else { marks.iter().position(is_repeat) };
    Ok(Value::count(found.map_or(0, |at| at + 1)))
}

/// Whether each element or slice is the first, or the last, of its kind.
fn originals(x: &Value, incomparables: &Value, from_last: bool, margin: usize, asker: &str) -> Result<Vec<Logical>> {
    let items = match x.dim() {
        _ if !x.type_of().is_vector() && !x.is_null() => bail!("{asker}() applies only to vectors"),
        dim if !(1..=dim.map_or(1, <[i32]>::len)).contains(&margin) => bail!("MARGIN = {margin} is invalid for 'x'"),
        Some(dim @ [_, _, ..]) => {
            let slice = |at| {
                subset(x, &slice_at(dim.len(), margin, Value::from(at)), true)?.with_attributes(Attributes::default())
            };
            Value::list((1..=dim[margin - 1]).map(slice).collect::<Result<_>>()?)
        }
        _ => x.clone(),
    };
    let mut marks = match items.len() {
        len @ 1.. if from_last => firsts(&gather(&items, &Positions::stride(len - 1, -1, len))?)?,
        _ => firsts(&items)?,
    };
    if from_last {
        marks.reverse();
    }
    if has_incomparables(incomparables)? {
        marks.iter_mut().zip(membership(&items, incomparables, true)?).for_each(|(mark, barred)| mark.0 |= barred.0);
    }
    Ok(marks)
}

/// Subscripts that are empty but for dimension `margin`, which counts from one.
fn slice_at(rank: usize, margin: usize, subscript: Value) -> Vec<Value> {
    let mut subscripts = vec![Value::MISSING; rank];
    subscripts[margin - 1] = subscript;
    subscripts
}

builtins![unique, duplicated, any_duplicated];
