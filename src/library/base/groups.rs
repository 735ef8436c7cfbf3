//! Splitting a vector into the groups that factors define, and applying a function to each.

use super::attributes::names;
use super::combine::join;
use super::data_frame::Frame;
use super::data_frame::assign::with_rows;
use super::data_frame::rows::select_rows;
use super::data_frame::shape::with_row_names;
use super::factor::{Coding, make_factor};
use super::generic::{assign, length, select};
use super::grouped::{Groups, cells, into_cells};
use super::repeat::recycle;
use super::sequence::ordinals;
use crate::eval::FromArgument;
use crate::library::prelude::*;
use crate::library::stats::models::model_frame;
use crate::value::index::{Positions, assign_subset, gather};
use crate::value::{DIMNAMES, filled};

/// The codings of a factor, or of each in a list. Anything else is made a factor first.
fn codings(cx: &mut Context, factors: &Value) -> Result<Vec<Coding>> {
    factors.as_list().unwrap_or(std::slice::from_ref(factors)).iter().map(|x| Coding::of(cx, x)).collect()
}

/// `factors`, or if that is a formula such as `~ a + b`, the list of its variables among the columns of `x`.
pub fn formula_factors(cx: &mut Context, factors: Value, x: &Value) -> Result<Value> {
    if !factors.inherits("formula") {
        return Ok(factors);
    }
    let model = model_frame(cx, &factors, Some(x.clone()), None, Some(Value::NULL))?;
    Ok(Value::list(model.columns).with_names(Some(model.names)))
}

/// The number of rows of a data frame, or of elements of anything else.
fn cases(cx: &mut Context, x: &Value) -> Result<usize> {
    Frame::of(x).map_or_else(|| length(cx, x), |frame| Ok(frame.rows))
}

/// The groups of `len` elements, over which the codes are recycled, and their names.
fn groups_of(cx: &mut Context, coding: Coding, len: usize) -> Result<(Groups, Value)> {
    if coding.codes.is_empty() && len > 0 {
        bail!("group length is 0 but data length > 0");
    } else if !len.is_multiple_of(coding.codes.len()) {
        cx.warn("data length is not a multiple of split variable")?;
    }
    let levels = coding.levels.clone();
    let (codes, count) = into_cells(&mut [coding], len)?;
    Ok((Groups::new(codes, count)?, levels))
}

/// A level for each combination of the levels of `codings`. The first changes fastest, or the last if `lexical`.
fn combined(mut codings: Vec<Coding>, drop: bool, sep: &str, lexical: bool) -> Result<Coding> {
    if lexical {
        codings.reverse();
    }
    if codings.len() == 1 {
        return if drop { codings.remove(0).without_unused() } else { Ok(codings.remove(0)) };
    }
    let lengths = codings.iter().map(|coding| coding.codes.len());
    let len = if lengths.clone().any(|len| len == 0) { 0 } else { lengths.max().unwrap_or(0) };
    let Some(first) = codings.first() else { bail!("No factors specified") };
    let (codes, _) = cells(&codings, len)?;
    let mut levels = first.levels.cast::<Str>(&mut Quietly)?.into_owned();
    for coding in &codings[1..] {
        let mut longer = allocate(levels.len() * coding.levels.len())?;
        for slow in coding.levels.cast::<Str>(&mut Quietly)?.iter() {
            let name = |fast: &Str| if lexical { format!("{slow}{sep}{fast}") } else { format!("{fast}{sep}{slow}") };
            longer.extend(levels.iter().map(name).map(Str::from));
        }
        levels = longer;
    }
    let coding = Coding { codes, levels: levels.into() };
    if drop { coding.without_unused() } else { Ok(coding) }
}

/// A factor with a level for each combination of the levels of the given factors, or of those in one list.
///
/// `drop` leaves out those that do not occur. The first factor changes fastest, or with `lex.order` the last.
#[builtin("interaction(..., drop = FALSE, sep = \".\", lex.order = FALSE)")]
fn interaction(cx: &mut Context, dots: Dots, drop: bool, sep: Str, lex_order: bool) -> Result<Value> {
    let factors = if let [only] = &dots[..] { only.value.clone() } else { dots.into_list() };
    let codings = codings(cx, &factors)?;
    let shares = Vec::from_iter(codings.iter().map(|coding| coding.codes.len()));
    let Coding { codes, levels } = combined(codings, drop, &sep, lex_order)?;
    if !shares.into_iter().all(|len| codes.len().is_multiple_of(len)) {
        cx.warn("longer object length is not a multiple of shorter object length")?;
    }
    make_factor(codes, levels, false)
}

/// A list of the elements of `x`, or the rows of a data frame, at each level of the factor `f`.
///
/// A list of factors stands for their `interaction`, and so does a formula such as `~ a + b` for a data frame.
///
/// ```r
/// split(1:4, c("a", "b"))$b
/// #> [1] 2 4
/// ```
#[builtin("split(x, f, drop = FALSE, sep = \".\", lex.order = FALSE, ...)", generic)]
fn split(cx: &mut Context, x: Value, f: Value, drop: bool, sep: Str, lex_order: bool, _: SpareDots) -> Result<Value> {
    let f = formula_factors(cx, f, &x)?;
    let (coding, len) = (combined(codings(cx, &f)?, drop, &sep, lex_order)?, cases(cx, &x)?);
    if !x.type_of().is_vector() {
        bail!("first argument must be a vector");
    }
    let (groups, levels) = groups_of(cx, coding, len)?;
    Ok(Value::list(groups.parts(cx, &x)?).with_names(levels.as_strings()))
}

/// Like `split`, but it takes the rows of a matrix too.
#[builtin("split.data.frame(x, f, ...)")]
fn split_rows(cx: &mut Context, x: Value, f: Value, dots: LazyDots) -> Result<Value> {
    let Some((rows, _)) = x.matrix_dim() else {
        return cx.call_base("split.default", [x.into(), f.into()].into_iter().chain(dots.0));
    };
    let mut parts = cx.call_base("split", [ordinals(0..rows).into(), f.into()].into_iter().chain(dots.0))?;
    for part in parts.elements_mut::<Value>()? {
        *part = select_rows(cx, &x, part.take())?;
    }
    Ok(parts)
}

/// Replaces each group that `split` would make by an item of the list `value`, which is recycled.
#[builtin("`split<-`(x, f, drop = FALSE, ..., value)", generic)]
fn set_split(cx: &mut Context, mut x: Value, f: Value, drop: bool, _: SpareDots, value: Value) -> Result<Value> {
    let f = formula_factors(cx, f, &x)?;
    let (coding, len) = (combined(codings(cx, &f)?, drop, ".", false)?, cases(cx, &x)?);
    let (groups, _) = groups_of(cx, coding, len)?;
    for (at, ordinals) in groups.members()?.into_iter().enumerate() {
        let part = value.element(at % value.len().max(1))?;
        match x.inherits("data.frame") {
            true => x = with_rows(cx, x, &ordinals.into(), &part)?,
            false => assign(cx, &mut x, ordinals.into(), part)?,
        }
    }
    Ok(x)
}

/// The vector or data frame that `split` by `f` made into the list `value`.
#[builtin("unsplit(value, f, drop = FALSE)")]
fn unsplit(cx: &mut Context, value: Value, f: Value, drop: bool) -> Result<Value> {
    let (len, first) = (f.as_list().and_then(<[Value]>::first).unwrap_or(&f).len(), value.element(0)?);
    if !first.inherits("data.frame") {
        let blank = select(cx, &first, filled(NA_INTEGER, len)?)?;
        return set_split(cx, blank, f, drop, SpareDots, value);
    }
    let parts = value.as_list().unwrap_or_default().iter().map(Frame::of_list).collect::<Result<Vec<_>>>()?;
    let mut before = 0;
    let places = parts.iter().map(|part| {
        before += part.rows;
        ordinals(before - part.rows..before)
    });
    let places = unsplit(cx, Value::list(places.collect()), f, drop)?;
    let labels = join(&parts.iter().map(Frame::row_labels).collect::<Result<Vec<_>>>()?, None, false, false)?;
    let all = parts.iter().map(|part| Argument::from(part.value.clone()));
    let all = cx.call_base("rbind.data.frame", all.chain([Argument::named("make.row.names", false)]))?;
    let (frame, labels) = (select_rows(cx, &all, places.clone())?, select(cx, &labels, places)?);
    with_row_names(cx, frame, labels)
}

/// `x` with each element replaced by `FUN` of its group, which the factors in `...` define.
///
/// ```r
/// ave(1:4, c("a", "a", "b", "b"))
/// #> [1] 1.5 1.5 3.5 3.5
/// ```
#[builtin("ave(x, ..., FUN = mean)")]
fn ave(cx: &mut Context, mut x: Value, First(dots): First<Dots>, function: Option<Function>) -> Result<Value> {
    let function = function.map_or_else(|| Function::from_value(cx, "mean".into(), "FUN"), Ok)?;
    let factors = match &dots[..] {
        [] => {
            let result = cx.apply(&function, [x.clone()])?;
            return assign(cx, &mut x, Value::MISSING, result).map(|()| x);
        }
        [only] => only.value.clone(),
        _ => dots.into_list(),
    };
    let coding = combined(codings(cx, &factors)?, true, ".", false)?;
    let (groups, _) = groups_of(cx, coding, x.len())?;
    let results = groups.apply(cx, &x, &function, &[])?;
    let is_single = |result: &Value| result.copy_inline().is_some();
    if !x.is_empty() && results.iter().all(is_single) && !groups.codes().contains(&NA_INTEGER) {
        let spread = gather(&join(&results, None, false, false)?, &Positions::ordinals(groups.codes()))?;
        return assign(cx, &mut x, Value::MISSING, spread).map(|()| x);
    }
    for (result, ordinals) in
        results.into_iter().zip(groups.members()?.into_iter().filter(|members| !members.is_empty()))
    {
        assign(cx, &mut x, ordinals.into(), result)?;
    }
    Ok(x)
}

/// An array of `FUN` of the elements or rows of `X` in each cell, with a dimension for each factor in `INDEX`.
///
/// If every result is one element and `simplify` holds, empty cells are `default`; otherwise the array is a list.
/// Without `FUN`, the result is the cell of each element.
///
/// ```r
/// tapply(1:4, c("a", "b", "a", "b"), sum)
/// #> a b
/// #> 4 6
/// ```
#[builtin("tapply(X, INDEX, FUN = NULL, ..., default = NA, simplify = TRUE)")]
fn tapply(
    cx: &mut Context,
    x: Value,
    First(index): First,
    function: Option<Function>,
    dots: LazyDots,
    default: Value,
    simplify: bool,
) -> Result<Value> {
    let index = formula_factors(cx, index, &x)?;
    let (mut codings, len) = (codings(cx, &index)?, cases(cx, &x)?);
    if codings.is_empty() {
        bail!("'INDEX' is of length zero");
    } else if codings.iter().any(|coding| coding.codes.len() != len) {
        bail!("arguments must have same length");
    }
    let (codes, count) = into_cells(&mut codings, len)?;
    let Some(function) = function else { return Ok(codes.into()) };
    let groups = Groups::new(codes, count)?;
    let results = groups.apply(cx, &x, &function, &dots)?;
    let has_members: Value =
        groups.places().cast::<i32>(cx)?.iter().map(|place| Logical::from(!place.is_na())).collect();
    let (blank, results) = match simplify && results.iter().all(|result| result.len() == 1) {
        true => (default, join(&results, None, false, false)?),
        false => (Value::list(vec![Value::NULL]), Value::list(results)),
    };
    let mut array = recycle(&blank, count)?;
    assign_subset(&mut array, &[has_members], &results, cx)?;
    let titles = if index.as_list().is_some() { names(index)? } else { Value::NULL };
    with_levels_along(array, &codings, titles.as_strings().map(<[Str]>::to_vec))
}

/// Makes `cells` an array with a dimension for each coding, named by its levels.
pub fn with_levels_along(cells: Value, codings: &[Coding], titles: Option<Vec<Str>>) -> Result<Value> {
    let dimnames = Value::list(codings.iter().map(|coding| coding.levels.clone()).collect()).with_names(titles);
    let extents: Vec<usize> = codings.iter().map(|coding| coding.levels.len()).collect();
    cells.with_dim(&extents)?.with_attribute(DIMNAMES, dimnames)
}

builtins![interaction, split, split_rows, set_split, unsplit, ave, tapply];
