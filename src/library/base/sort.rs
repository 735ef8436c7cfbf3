//! Sorting, ordering and ranking.

use std::cmp::Ordering;

use super::attributes::names_by_method;
use super::factor::with_levels_of;
use super::generic::{length, select};
use super::omit::without_na;
use super::ordering::{self, Criterion, sorted_numbers};
use super::sequence::ordinals;
use super::types::has_na;
use crate::eval::FromArgument;
use crate::library::choice::choice;
use crate::library::prelude::*;
use crate::value::index::{Positions, gather_named};
use crate::value::{Attributes, CLASS, Collation, NAMES, filled};

/// The elements of `x` in increasing or `decreasing` order, with their names. Ties keep their order.
///
/// NA is dropped, or put last or first as `na.last` says. With `index.return` the result is a list of the values, `x`,
/// and of where they came from, `ix`. `partial` drops the names; all of `x` is sorted even so. Every `method` gives
/// the same order. As in GNU R, those three arguments apply only to a vector without a class.
///
/// ```r
/// sort(c(3, NA, 1, 2), decreasing = TRUE)
/// #> [1] 3 2 1
/// ```
#[builtin(
    "sort(x, decreasing = FALSE, na.last = NA, partial = NULL, method = NULL, index.return = FALSE, ...)",
    generic
)]
fn sort(
    cx: &mut Context,
    x: Value,
    #[gathers(decreasing, na_last, partial, method, index_return)] how: Sorting,
    _: NoDots,
) -> Result<Value> {
    if how.decreasing.type_of() != Type::Logical || how.decreasing.len() != 1 {
        bail!("'decreasing' must be a length-1 logical vector.\nDid you intend to set 'partial'?");
    } else if !x.is_object() {
        return sort_int(cx, x, how);
    }
    let ordinals = order_by(cx, [x.clone()], how.na_last.first()?, &how.decreasing, None)?;
    select(cx, &x, ordinals)
}

struct Sorting {
    decreasing: Value,
    na_last: Value,
    partial: Option<Value>,
    method: Option<Value>,
    index_return: Result<bool>,
}

/// Whether `x` is plain integers that are already in increasing order, if that is the order wanted.
fn needs_no_sorting(x: &Value, decreasing: &Value) -> Result<bool> {
    if x.type_of() != Type::Integer || x.is_object() || decreasing.first::<Logical>()? != Logical::FALSE {
        return Ok(false);
    }
    let integers = x.cast::<i32>(&mut Quietly)?;
    Ok(integers.first().is_some_and(|least| !least.is_na()) && integers.is_sorted())
}

/// `sort` without regard to a class, and with its arguments in another order.
#[builtin("sort.int(x, partial = NULL, na.last = NA, decreasing = FALSE, method = NULL, index.return = FALSE)")]
fn sort_int(
    cx: &mut Context,
    x: Value,
    #[gathers(partial, na_last, decreasing, method, index_return)] how: Sorting,
) -> Result<Value> {
    let Sorting { decreasing, na_last, partial, method, index_return } = how;
    let index_return = index_return?;
    if !index_return && partial.is_none() && needs_no_sorting(&x, &decreasing)? {
        return Ok(x.clone().with_attributes(Attributes::default())?.with_names(x.names()));
    }
    let na_last = match na_last.type_of() {
        _ if x.type_of() == Type::Character && na_last.len() > 1 => return Err(Error::invalid("na.last")),
        _ if !matches!(x.type_of(), Type::Integer | Type::Double) && !has_na(&x, false)? => Logical::NA,
        Type::Character => return Err(Error::invalid("na.last")),
        _ => Logical::from_value(cx, na_last, "na.last")?,
    };
    let radix = (choice(method, &["auto", "shell", "quick", "radix"])? == "radix").then(|| "radix".into());
    match x.type_of() {
        Type::Null => return Ok(x),
        Type::Raw => bail!("raw vectors cannot be sorted"),
        ty if !ty.is_atomic() => bail!("'x' must be atomic"),
        _ => {}
    }
    let outside = |at: &&f64| !(1.0..=x.len() as f64).contains(&at.trunc());
    if let Some(at) = Value::from(partial.clone()).cast::<f64>(cx)?.iter().find(outside) {
        bail!("'partial' index {at} outside bounds");
    }
    let x = if partial.is_some() { x.with_attributes(Attributes::default())? } else { x };
    let &[is_decreasing] = &directions(&decreasing)?[..] else {
        bail!("'decreasing' must be a length-1 logical vector")
    };
    if partial.is_some() && (is_decreasing || index_return) {
        bail!("unsupported options for partial sorting");
    }
    if (na_last.is_na() || !has_na(&x, false)?)
        && !(index_return || x.is_object() || x.names().is_some() || x.dim().is_some_and(|dim| dim.len() == 1))
        && let Some(sorted) = sorted_numbers(&cx.engine, &x, is_decreasing)?
    {
        return Ok(sorted);
    }
    let x = if index_return && na_last.is_na() { without_na(cx, &x)? } else { x };
    let ordinals = order_by(cx, [x.clone()], na_last, &decreasing, radix)?;
    let sorted = match x.dim() {
        Some([_]) => select(cx, &x, ordinals.clone())?,
        _ => with_levels_of(&x, gather_named(&x, &Positions::ordinals(&ordinals))?)?,
    };
    Ok(if index_return { Value::record([("x", sorted), ("ix", ordinals.into())]) } else { sorted })
}

/// The positions that put the first vector in order. Later vectors break ties, and then the original order does.
///
/// `decreasing` may have a value for each vector. NA comes last or first, or is dropped if `na.last` is NA.
///
/// ```r
/// order(c(2, 1, 2), c(9, 5, 7))
/// #> [1] 2 3 1
/// ```
#[builtin("order(..., na.last = TRUE, decreasing = FALSE, method = NULL)")]
fn order(
    cx: &mut Context,
    dots: Dots,
    Leading(na_last): Leading<Logical>,
    decreasing: Value,
    method: Option<Value>,
) -> Result<Value> {
    match &dots[..] {
        [] => return Ok(Value::NULL),
        [only] if needs_no_sorting(&only.value, &decreasing)? => return Ok(ordinals(0..only.value.len())),
        _ => {}
    }
    order_by(cx, dots.values().cloned(), na_last, &decreasing, method).map(Value::from)
}

/// `order` of one vector.
#[builtin("sort.list(x, partial = NULL, na.last = TRUE, decreasing = FALSE, method = NULL)")]
fn sort_list(
    cx: &mut Context,
    x: Value,
    _: Unsupported,
    na_last: Result<Logical>,
    decreasing: Value,
    method: Option<Value>,
) -> Result<Value> {
    if needs_no_sorting(&x, &decreasing)? {
        return Ok(ordinals(0..x.len()));
    }
    // A stable order is one of those that the quick method may give.
    let method = method.filter(|method| method.as_string().is_none_or(|name| name != "quick"));
    order_by(cx, [x], na_last?, &decreasing, method).map(Value::from)
}

fn directions(decreasing: &Value) -> Result<Vec<bool>> {
    let flags: Option<Vec<bool>> = decreasing.cast::<Logical>(&mut Quietly)?.iter().map(|flag| flag.get()).collect();
    flags.filter(|flags| !flags.is_empty()).ok_or_else(|| Error::new("'decreasing' elements must be TRUE or FALSE"))
}

/// `x`, or if it has a class what `xtfrm` makes of it.
fn sortable(cx: &mut Context, x: Value) -> Result<Value> {
    if x.is_object() { cx.call_base("xtfrm", [x]) } else { Ok(x) }
}

fn order_by(
    cx: &mut Context,
    vectors: impl IntoIterator<Item = Value>,
    na_last: Logical,
    decreasing: &Value,
    method: Option<Value>,
) -> Result<Vec<i32>> {
    let code_points = (choice(method, &["auto", "shell", "radix"])? == "radix").then(|| Collation::new("C"));
    let vectors = vectors.into_iter().map(|x| sortable(cx, x)).collect::<Result<Vec<_>>>()?;
    let mut criteria = Vec::new();
    for ((at, x), &decreasing) in vectors.iter().enumerate().zip(directions(decreasing)?.iter().cycle()) {
        if !x.type_of().is_vector() {
            bail!("argument {} is not a vector", at + 1);
        } else if vectors.len() == 1 && x.type_of() == Type::Raw && x.len() > 1 {
            bail!("raw vectors cannot be sorted");
        } else if x.len() != vectors[0].len() {
            bail!("argument lengths differ");
        }
        criteria.extend(Criterion::of(
            x,
            code_points.as_ref().unwrap_or(&cx.collation),
            decreasing,
            na_last != Logical::FALSE,
        )?);
    }
    let mut ordinals = ordering::order(&cx.engine, &vectors[0], &criteria)?;
    if na_last.is_na() && vectors.iter().any(|x| has_na(x, false).unwrap_or(true)) {
        ordinals.retain(|&ordinal| criteria.iter().all(|criterion| criterion.key(ordinal as usize - 1).is_some()));
    }
    Ok(ordinals)
}

/// The place of each element of `x` in sorted order.
///
/// Ties get the `"average"`, `"min"` or `"max"` of their places, or take them from the `"first"`, from the `"last"` or
/// at `"random"`. NA ranks last or first, is dropped if `na.last` is NA, and stays NA if it is `"keep"`.
///
/// ```r
/// rank(c(30, 10, 30))
/// #> [1] 2.5 1.0 2.5
/// ```
#[builtin("rank(x, na.last = TRUE, ties.method = c(\"average\", \"first\", \"last\", \"random\", \"max\", \"min\"))")]
fn rank(cx: &mut Context, x: Value, na_last: Value, ties_method: Option<Value>) -> Result<Value> {
    let method = choice(ties_method, &["average", "first", "last", "random", "max", "min"])?;
    if na_last.len() != 1 {
        return Err(Error::invalid("na.last"));
    } else if x.type_of() == Type::Raw {
        bail!("raw vectors cannot be sorted");
    }
    let keeps_na = na_last.as_string().is_some_and(|text| text == "keep");
    let na_last = if keeps_na { Logical::TRUE } else { na_last.first()? };
    let x = if na_last.is_na() { without_na(cx, &x)? } else { x };
    let keys = sortable(cx, x.clone())?;
    let criteria = Criterion::of(&keys, &cx.collation, false, na_last != Logical::FALSE)?;
    let mut ordinals = ordering::order(&cx.engine, &keys, &criteria)?;
    let is_na = |ordinal: i32| criteria[0].key(ordinal as usize - 1).is_none();
    let ties =
        |&a: &i32, &b: &i32| !is_na(a) && criteria.iter().all(|by| by.key(a as usize - 1) == by.key(b as usize - 1));

    let mut lots = Vec::new();
    if method == "random" {
        let drawn = cx.call_base("runif", [Value::count(ordinals.iter().filter(|&&at| !is_na(at)).count())])?;
        let drawn = drawn.cast::<f64>(cx)?;
        let mut drawn = drawn.iter().copied();
        lots.extend((1..=keys.len() as i32).map(|at| if is_na(at) { 0.0 } else { drawn.next().unwrap_or(0.0) }));
    }
    let (mut ranks, mut before) = (filled(NA_REAL, keys.len())?, 0);
    for tie in ordinals.chunk_by_mut(ties).filter(|tie| !(keeps_na && is_na(tie[0]))) {
        let (start, step) = match method {
            "average" => (before as f64 + (tie.len() + 1) as f64 / 2.0, 0.0),
            "min" => ((before + 1) as f64, 0.0),
            "max" => ((before + tie.len()) as f64, 0.0),
            "last" => ((before + tie.len()) as f64, -1.0),
            _ => ((before + 1) as f64, 1.0),
        };
        if !lots.is_empty() {
            tie.sort_by(|&a, &b| lots[a as usize - 1].total_cmp(&lots[b as usize - 1]));
        }
        tie.iter().enumerate().for_each(|(count, &ordinal)| ranks[ordinal as usize - 1] = start + step * count as f64);
        before += tie.len();
    }
    let ty = if method == "average" { Type::Double } else { Type::Integer };
    let names = names_by_method(cx, &x)?;
    Value::from(ranks).coerce(ty, cx)?.with_attribute(NAMES, names)
}

/// Numbers that sort as `x` does. A class that sorts in its own way has a method for this.
#[builtin("xtfrm(x)", primitive, generic)]
fn xtfrm(cx: &mut Context, x: Value) -> Result<Value> {
    match x.type_of() {
        _ if x.inherits("POSIXct") || x.inherits("difftime") => x.with_attributes(Attributes::default()),
        Type::Integer | Type::Double if !x.is_factor() => x.with_attribute(CLASS, Value::NULL),
        Type::Integer => x.with_attributes(Attributes::default()),
        Type::List if x.is_object() => ranks_by_methods(cx, &x).map(Value::from),
        _ => rank(cx, x.with_attributes(Attributes::default())?, "keep".into(), Some("min".into())),
    }
}

/// The lowest rank of each element of a classed list, whose methods for `[`, `==` and `>` put it in order.
fn ranks_by_methods(cx: &mut Context, x: &Value) -> Result<Vec<i32>> {
    let elements = (1..=length(cx, x)?).map(|at| select(cx, x, Value::count(at))).collect::<Result<Vec<_>>>()?;
    let mut holds = |operator: &str, a: usize, b: usize| {
        let answer = cx.call_base(operator, [elements[a].clone(), elements[b].clone()])?;
        bool::from_value(cx, answer, operator)
    };
    let sorted = merge_sort(&Vec::from_iter(0..elements.len()), &mut |a, b| holds(">", a, b))?;
    let mut ranks = filled(1, sorted.len())?;
    for (&[last, next], place) in sorted.array_windows().zip(2..) {
        ranks[next] = if holds("==", last, next)? { ranks[last] } else { place };
    }
    Ok(ranks)
}

/// Not the standard sort, whose comparison can neither fail nor contradict itself, as a script's can.
fn merge_sort(items: &[usize], is_after: &mut dyn FnMut(usize, usize) -> Result<bool>) -> Result<Vec<usize>> {
    if items.len() < 2 {
        return Ok(items.to_vec());
    }
    let (front, back) = items.split_at(items.len() / 2);
    let (front, back) = (merge_sort(front, is_after)?, merge_sort(back, is_after)?);
    let (mut merged, mut front, mut back) = (Vec::new(), &front[..], &back[..]);
    while let ([a, ..], [b, ..]) = (front, back) {
        merged.extend(if is_after(*a, *b)? { &mut back } else { &mut front }.split_off_first());
    }
    Ok([&merged, front, back].concat())
}

/// Whether some element of `x` is less than the one before it, or with `strictly` not greater. NA if `x` has any.
#[builtin("is.unsorted(x, na.rm = FALSE, strictly = FALSE)", generic)]
fn is_unsorted(cx: &mut Context, x: Value, na_rm: Result<Clause>, strictly: Result<Leading<bool>>) -> Result<Logical> {
    if x.len() <= 1 {
        return Ok(Logical::FALSE);
    } else if x.type_of() > Type::List {
        bail!("'x' must be a list or atomic vector");
    }
    let x = match na_rm?.0 {
        _ if !has_na(&x, false)? => x,
        na_rm if Clause(na_rm).holds()? => without_na(cx, &x)?,
        _ => return Ok(Logical::NA),
    };
    let least_step = if strictly?.0 { Ordering::Greater } else { Ordering::Equal };
    match x.type_of() {
        Type::List if x.is_object() => return is_unsorted_by_methods(cx, &x, least_step),
        Type::List => return Ok(if x.len() <= 1 { Logical::FALSE } else { Logical::NA }),
        _ => {}
    }
    let keys = sortable(cx, x)?;
    if let Some(strings) = keys.as_strings() {
        return Ok(strings.array_windows().any(|[last, next]| cx.collation.compare(next, last) < least_step).into());
    }
    let criteria = Criterion::of(&keys, &cx.collation, false, true)?;
    let step = |at: usize| criteria.iter().map(|by| by.key(at)).cmp(criteria.iter().map(|by| by.key(at - 1)));
    Ok((1..keys.len()).any(|at| step(at) < least_step).into())
}

fn is_unsorted_by_methods(cx: &mut Context, x: &Value, least_step: Ordering) -> Result<Logical> {
    let last = -(length(cx, x)? as f64);
    let neighbours = [select(cx, x, -1)?, select(cx, x, last)?];
    let rises = cx.call_base(if least_step == Ordering::Greater { ">" } else { ">=" }, neighbours)?;
    let is_sorted = cx.call_base("all", [rises])?;
    cx.call_base("!", [is_sorted])?.first()
}

builtins![sort, sort_int, order, sort_list, rank, xtfrm, is_unsorted];
