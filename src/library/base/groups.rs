//! Splitting a vector into the groups that factors define, and applying a function to each.

use super::attributes::names;
use super::combine::join;
use super::factor::{Coding, make_factor};
use super::generic::{assign, length, select};
use super::intervals::count_codes;
use super::repeat::recycle;
use crate::eval::FromArgument;
use crate::library::prelude::*;
use crate::value::index::{Positions, assign_subset, gather_named};
use crate::value::{DIMNAMES, filled};

/// The codings of a factor, or of each in a list. Anything else is made a factor first.
fn codings(cx: &mut Context, factors: &Value) -> Result<Vec<Coding>> {
    factors.as_list().unwrap_or(std::slice::from_ref(factors)).iter().map(|x| Coding::of(cx, x)).collect()
}

/// The cell, from one, that each of `len` elements falls in, in an array with a dimension for each coding. The codes
/// are recycled. Also gives the number of cells.
pub fn cells<'a>(codings: impl IntoIterator<Item = &'a Coding>, len: usize) -> Result<(Vec<i32>, usize)> {
    let (mut cells, mut count) = (filled(1, len)?, 1_i32);
    for Coding { codes, levels } in codings {
        let stride = count;
        let Some(product) = count.checked_mul(levels.len() as i32) else {
            bail!("attempt to make a table with >= 2^31 elements")
        };
        count = product;
        for (cell, &code) in cells.iter_mut().zip(codes.iter().cycle()) {
            *cell = if cell.is_na() || code.is_na() { NA_INTEGER } else { *cell + (code - 1) * stride };
        }
    }
    Ok((cells, count as usize))
}

/// A level for each combination of the levels of `codings`. The first changes fastest, or the last if `lexical`.
fn combined(mut codings: Vec<Coding>, drop: bool, sep: &str, lexical: bool) -> Result<Coding> {
    if lexical {
        codings.reverse();
    }
    if codings.len() == 1 && !drop {
        return Ok(codings.remove(0));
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
    let Coding { codes, levels } = combined(codings(cx, &factors)?, drop, &sep, lex_order)?;
    make_factor(codes, levels, false)
}

/// Deals `items` out to `count` groups, as `codes` say. The codes are recycled.
fn deal<T>(codes: &[i32], count: usize, items: impl Iterator<Item = T>) -> Result<Vec<Vec<T>>> {
    let mut groups = allocate(count)?;
    groups.extend(count_codes(codes, count)?.into_iter().map(|size| Vec::with_capacity(size as usize)));
    for (item, &code) in items.zip(codes.iter().cycle()).filter(|(_, code)| !code.is_na()) {
        groups[code as usize - 1].push(item);
    }
    Ok(groups)
}

/// For each group, the positions from one of its members among `len` elements.
fn members(codes: &[i32], count: usize, len: usize) -> Result<Vec<Vec<i32>>> {
    deal(codes, count, (1..).take(len))
}

/// The part of `x` in each group.
fn parts(cx: &mut Context, x: &Value, codes: &[i32], count: usize) -> Result<Vec<Value>> {
    if x.is_object() || x.names().is_some() || x.type_of() > Type::List {
        let members = members(codes, count, length(cx, x)?)?;
        let part = |ordinals: Vec<i32>| match x.is_object() {
            true => select(cx, x, ordinals),
            false => gather_named(x, &Positions::ordinals(&ordinals)),
        };
        return members.into_iter().map(part).collect();
    }
    Ok(
        with_elements!(x.elements()?, xs => deal(codes, count, xs.iter().cloned())?.into_iter().map(Value::from).collect()),
    )
}

/// A list of the elements of `x` at each level of the factor `f`, or of the `interaction` of a list of factors.
///
/// ```r
/// split(1:4, c("a", "b"))$b
/// #> [1] 2 4
/// ```
#[builtin("split(x, f, drop = FALSE, sep = \".\", lex.order = FALSE, ...)", generic)]
fn split(cx: &mut Context, x: Value, f: Value, drop: bool, sep: Str, lex_order: bool, _: NoDots) -> Result<Value> {
    let Coding { codes, levels } = combined(codings(cx, &f)?, drop, &sep, lex_order)?;
    let len = length(cx, &x)?;
    if !x.type_of().is_vector() {
        bail!("first argument must be a vector");
    } else if codes.is_empty() && len > 0 {
        bail!("group length is 0 but data length > 0");
    } else if !len.is_multiple_of(codes.len()) {
        cx.warn("data length is not a multiple of split variable")?;
    }
    Ok(Value::list(parts(cx, &x, &codes, levels.len())?).with_names(levels.as_strings()))
}

/// Replaces each group that `split` would make by an item of the list `value`, which is recycled.
#[builtin("`split<-`(x, f, drop = FALSE, ..., value)", generic)]
fn set_split(cx: &mut Context, mut x: Value, f: Value, drop: bool, _: NoDots, value: Value) -> Result<Value> {
    let Coding { codes, levels } = combined(codings(cx, &f)?, drop, ".", false)?;
    for (at, ordinals) in members(&codes, levels.len(), length(cx, &x)?)?.into_iter().enumerate() {
        assign(cx, &mut x, ordinals.into(), value.element(at % value.len().max(1))?)?;
    }
    Ok(x)
}

/// The vector that `split` by `f` made into the list `value`.
#[builtin("unsplit(value, f, drop = FALSE)")]
fn unsplit(cx: &mut Context, value: Value, f: Value, drop: bool) -> Result<Value> {
    let len = f.as_list().and_then(<[Value]>::first).unwrap_or(&f).len();
    let blank = select(cx, &value.element(0)?, filled(NA_INTEGER, len)?)?;
    set_split(cx, blank, f, drop, NoDots, value)
}

/// `x` with each element replaced by `FUN` of its group, which the factors in `...` define.
///
/// ```r
/// ave(1:4, c("a", "a", "b", "b"))
/// #> [1] 1.5 1.5 3.5 3.5
/// ```
#[builtin("ave(x, ..., FUN = mean)")]
fn ave(cx: &mut Context, mut x: Value, dots: Dots, function: Option<Function>) -> Result<Value> {
    let function = function.map_or_else(|| Function::from_value(cx, "mean".into(), "FUN"), Ok)?;
    let factors = match &dots[..] {
        [] => 1.into(),
        [only] => only.value.clone(),
        _ => dots.into_list(),
    };
    let Coding { codes, levels } = combined(codings(cx, &factors)?, true, ".", false)?;
    let groups = parts(cx, &x, &codes, levels.len())?;
    for (group, ordinals) in groups.into_iter().zip(members(&codes, levels.len(), x.len())?) {
        let result = cx.apply(&function, [group])?;
        assign(cx, &mut x, ordinals.into(), result)?;
    }
    Ok(x)
}

/// An array of `FUN` of the elements of `X` in each cell, with a dimension for each factor in `INDEX`.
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
    index: Value,
    function: Option<Function>,
    dots: LazyDots,
    default: Value,
    simplify: bool,
) -> Result<Value> {
    let (codings, len) = (codings(cx, &index)?, length(cx, &x)?);
    if codings.is_empty() {
        bail!("'INDEX' is of length zero");
    } else if codings.iter().any(|coding| coding.codes.len() != len) {
        bail!("arguments must have same length");
    }
    let (codes, count) = cells(&codings, len)?;
    let Some(function) = function else { return Ok(codes.into()) };
    let (mut places, mut results) = (Vec::new(), Vec::new());
    let sizes = count_codes(&codes, count)?;
    for ((group, place), _) in
        parts(cx, &x, &codes, count)?.into_iter().zip(1..).zip(sizes).filter(|&(_, size)| size > 0)
    {
        results.push(cx.apply(&function, [group.into()].into_iter().chain(dots.iter().cloned()))?);
        places.push(place);
    }
    let (blank, results) = match simplify && results.iter().all(|result| result.len() == 1) {
        true => (default, join(&results, None, false, false)?),
        false => (Value::list(vec![Value::NULL]), Value::list(results)),
    };
    let mut array = recycle(&blank, count)?;
    assign_subset(&mut array, &[places.into()], &results, cx)?;
    let titles = if index.as_list().is_some() { names(index)? } else { Value::NULL };
    with_levels_along(array, &codings, titles.as_strings().map(<[Str]>::to_vec))
}

/// Makes `cells` an array with a dimension for each coding, named by its levels.
pub fn with_levels_along(cells: Value, codings: &[Coding], titles: Option<Vec<Str>>) -> Result<Value> {
    let dimnames = Value::list(codings.iter().map(|coding| coding.levels.clone()).collect()).with_names(titles);
    let extents: Vec<usize> = codings.iter().map(|coding| coding.levels.len()).collect();
    cells.with_dim(&extents)?.with_attribute(DIMNAMES, dimnames)
}

builtins![interaction, split, set_split, unsplit, ave, tapply];
