//! The first or last part of a vector or an array.

use std::ops::Range;

use crate::library::base::generic::{dim, is_numeric, length, select, select_block};
use crate::library::base::sequence::ordinals;
use crate::library::prelude::*;
use crate::value::DIMNAMES;

/// The first `n` elements or rows of `x`, or if `n` is negative all but the last `-n`.
///
/// For an array, `n` may have a number for each dimension; NA keeps all of it.
///
/// ```r
/// head(1:5, -2)
/// #> [1] 1 2 3
/// ```
#[builtin("head(x, n = 6L, ...)", generic)]
fn head(cx: &mut Context, x: Value, n: Value, _: SpareDots) -> Result<Value> {
    let x = numbered_lines(cx, x, &n)?;
    let parts = parts(cx, &x, &n, |count, _| 0..count as usize)?;
    cut(cx, &x, &parts)
}

/// `head` along the dimensions of `x`. A vector has none, and stays whole.
#[builtin("head.matrix(x, n = 6L, ...)")]
fn head_of_array(cx: &mut Context, x: Value, n: Value, dots: SpareDots) -> Result<Value> {
    if dim(cx, &x)?.is_empty() { whole(cx, &x, &n) } else { head(cx, x, n, dots) }
}

/// Whether `tail` labels the lines of a matrix, under its two names.
struct Numbering {
    keepnums: Option<Result<Clause>>,
    addrownums: Option<Result<Clause>>,
}

/// The last `n` elements or rows of `x`, or if `n` is negative all but the first `-n`.
///
/// With `keepnums`, the rows and columns of a matrix that have no names are labelled by their places in `x`.
/// `addrownums` is its deprecated name.
#[builtin("tail(x, n = 6L, keepnums = TRUE, addrownums, ...)", generic)]
fn tail(
    cx: &mut Context,
    x: Value,
    n: Value,
    #[gathers(keepnums, addrownums)] numbering: Numbering,
    dots: SpareDots,
) -> Result<Value> {
    if !dim(cx, &x)?.is_empty() {
        return tail_of_array(cx, x, n, numbering, dots);
    }
    let x = numbered_lines(cx, x, &n)?;
    let parts = parts(cx, &x, &n, last)?;
    cut(cx, &x, &parts)
}

/// `tail` along the dimensions of `x`. A vector has none, and stays whole.
#[builtin("tail.matrix(x, n = 6L, keepnums = TRUE, addrownums, ...)")]
fn tail_of_array(
    cx: &mut Context,
    x: Value,
    n: Value,
    #[gathers(keepnums, addrownums)] numbering: Numbering,
    _: SpareDots,
) -> Result<Value> {
    if numbering.addrownums.is_some() {
        cx.warn("tail(., addrownums = V) is deprecated.\nUse tail(., keepnums = V) instead.\n")?;
    }
    let rank = dim(cx, &x)?.len();
    let keeps_numbers =
        numbering.keepnums.or(numbering.addrownums).unwrap_or(Ok(Clause(Logical::TRUE)))?.and(rank > 1)?;
    if rank == 0 {
        return whole(cx, &x, &n);
    }
    let parts = parts(cx, &x, &n, last)?;
    let tail = cut(cx, &x, &parts)?;
    if !keeps_numbers || tail.dim().is_none_or(|dim| dim.len() < 2) {
        return Ok(tail);
    }
    let mut dimnames = tail.attribute(DIMNAMES).unwrap_or_else(|| Value::list(vec![Value::NULL; parts.len()]));
    for (axis, (labels, part)) in dimnames.elements_mut::<Value>()?.iter_mut().zip(parts).enumerate() {
        let label = |at: usize| match axis {
            0 => format!("[{},]", at + 1),
            1 => format!("[,{}]", at + 1),
            _ => (at + 1).to_string(),
        };
        if let Some(part) = part.filter(|_| labels.is_null()) {
            let width = if axis == 0 { label(part.end.saturating_sub(1)).len() } else { 0 };
            *labels = Value::strings(part.map(|at| format!("{:>width$}", label(at))));
        }
    }
    tail.with_attribute(DIMNAMES, dimnames)
}

/// The last `count` of `len` positions.
fn last(count: f64, len: usize) -> Range<usize> {
    len - count.ceil() as usize..len
}

/// `x[]`, if `n` is valid.
fn whole(cx: &mut Context, x: &Value, n: &Value) -> Result<Value> {
    parts(cx, x, n, last)?;
    if x.type_of().is_vector() && !x.is_object() { Ok(x.clone()) } else { select(cx, x, Value::MISSING) }
}

/// `x`, or if that is a function, a column of the numbered lines of its code.
fn numbered_lines(cx: &mut Context, x: Value, n: &Value) -> Result<Value> {
    if !x.is_function() {
        return Ok(x);
    } else if n.len() > 1 {
        bail!("invalid 'n' - must have length one when dim(x) is NULL, got {}", n.len());
    }
    let lines = cx.call_base("deparse", [x])?;
    let (count, titles) = (lines.len(), Value::list(vec![ordinals(0..lines.len()).labels()?, "".into()]));
    lines.with_dim(&[count, 1])?.with_attribute(DIMNAMES, titles)?.with_class(&["noquote"])
}

/// For each dimension that `n` limits, the positions that `place` picks given how many to keep and how many there are.
fn parts(
    cx: &mut Context,
    x: &Value,
    n: &Value,
    place: impl Fn(f64, usize) -> Range<usize>,
) -> Result<Vec<Option<Range<usize>>>> {
    if n.type_of() != Type::Logical && !is_numeric(cx, n)? {
        bail!("invalid 'n' - must be numeric, possibly NA.");
    }
    let (dim, counts) = (dim(cx, x)?, n.cast::<f64>(cx)?);
    if counts.iter().all(|count| count.is_nan()) {
        bail!("invalid 'n' - must contain at least one non-missing element, got none.");
    } else if dim.is_empty() && counts.len() > 1 {
        bail!("invalid 'n' - must have length one when dim(x) is NULL, got {}", counts.len());
    } else if counts.len() > dim.len().max(1) {
        bail!("invalid 'n' - length(n) must be <= length(dim(x)), got {} > {}", counts.len(), dim.len());
    }
    let extents = if dim.is_empty() { vec![length(cx, x)?] } else { dim.iter().map(|&n| n as usize).collect() };
    let part = |(axis, &len): (usize, &usize)| {
        let count = *counts.get(axis).filter(|count| !count.is_nan())?;
        Some(place(if count < 0.0 { len as f64 + count } else { count }.clamp(0.0, len as f64), len))
    };
    Ok(extents.iter().enumerate().map(part).collect())
}

fn cut(cx: &mut Context, x: &Value, parts: &[Option<Range<usize>>]) -> Result<Value> {
    let subscripts: Vec<Value> = parts.iter().map(|part| part.clone().map_or(Value::MISSING, ordinals)).collect();
    match &subscripts[..] {
        [only] if x.dim().is_none() => select(cx, x, only.clone()),
        _ => select_block(cx, x, &subscripts),
    }
}

builtins![head, head_of_array, tail, tail_of_array];
