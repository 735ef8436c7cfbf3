//! Joining two data frames on their keys.
//!
//! The keys of both become integers, so the join itself is a counting sort, whatever their types and number.

use super::bind::stacked;
use super::keys::row_kinds;
use super::rows::Rows;
use super::{Frame, data_frame, has_duplicates, reclassed};
use crate::eval::FromArgument;
use crate::library::base::combine::join;
use crate::library::base::factor::recode;
use crate::library::base::hashing::{Kinds, kinds};
use crate::library::base::intervals::count_codes;
use crate::library::base::repeat::cycle;
use crate::library::base::sequence::ordinals;
use crate::library::base::sets::{membership, positions};
use crate::library::base::time::atomic;
use crate::library::base::types::has_na;
use crate::library::prelude::*;
use crate::value::frame::{ROW_NAMES, automatic_row_names};
use crate::value::index::{Positions, gather};
use crate::value::{Attributes, filled, poll};

builtins![merge];

/// One of the two data frames, with its keys apart from its other columns.
#[derive(Default)]
struct Side {
    rows: usize,
    key_names: Vec<Str>,
    keys: Vec<Value>,
    names: Vec<Str>,
    columns: Vec<Value>,
}

impl Side {
    /// `by` gives the keys by name, by number or by truth. 0 and `"row.names"` mean the row names.
    fn new(frame: &Frame, by: &Value) -> Result<Side> {
        let width = frame.columns.len();
        let mut places: Vec<i32> = match by.type_of() {
            Type::Null => Vec::new(),
            Type::Logical if by.len() == width && !has_na(by, false)? => (1..)
                .zip(by.cast::<Logical>(&mut Quietly)?.iter())
                .filter(|(_, is)| is.0 == 1)
                .map(|(at, _)| at)
                .collect(),
            Type::Logical => bail!("'by' must match number of columns"),
            Type::Integer | Type::Double => {
                let is_place = |at: f64| at == 0.0 || (1.0..=width as f64).contains(&at);
                by.cast(&mut Quietly)?.iter().map(|&at| if is_place(at) { at as i32 } else { -1 }).collect()
            }
            Type::Character => {
                let known = Value::strings(std::iter::once("row.names".into()).chain(frame.names.iter().cloned()));
                let is_unique = |name: &Str| frame.names.iter().filter(|own| *own == name).count() <= 1;
                let found = positions(by, &known, 0)?.into_iter().zip(by.as_strings().unwrap_or_default());
                found.map(|(at, name)| if is_unique(name) { at - 1 } else { -1 }).collect()
            }
            _ => bail!("'by' must specify one or more columns as numbers, names or logical"),
        };
        if let Some(count @ 1..) = Some(places.iter().filter(|&&at| at as usize > width).count()) {
            match count {
                _ if by.type_of() != Type::Character => bail!("'by' must match numbers of columns"),
                1 => bail!("'by' must specify a uniquely valid column"),
                _ => bail!("'by' must specify uniquely valid columns"),
            }
        }
        places.dedup();
        let mut side = Side { rows: frame.rows, ..Side::default() };
        for &place in &places {
            let (name, key) = match (place as usize).checked_sub(1) {
                Some(at) => (frame.names[at].clone(), frame.columns[at].clone()),
                None => ("Row.names".into(), frame.row_labels()?),
            };
            side.key_names.push(name);
            side.keys.push(key);
        }
        for at in (0..width).filter(|&at| !places.contains(&(at as i32 + 1))) {
            side.names.push(frame.names[at].clone());
            side.columns.push(frame.columns[at].clone());
        }
        Ok(side)
    }
}

/// The rows of `x` and `y` side by side, wherever the columns `by` agree. Without such columns, all pairs of rows.
///
/// `all.x` and `all.y` also keep the rows without a partner, with NA beside them. The result is sorted by its keys
/// unless `sort` is FALSE. Other columns that both have get `suffixes`. Keys among `incomparables` match nothing.
///
/// ```r
/// merge(data.frame(id = 1:2, a = c("p", "q")), data.frame(id = 2:3, b = c(5, 6)), all.x = TRUE)
/// #>   id a  b
/// #> 1  1 p NA
/// #> 2  2 q  5
/// ```
#[builtin(
    r#"merge(x, y, by = intersect(names(x), names(y)), by.x = by, by.y = by, all = FALSE, all.x = all, all.y = all, sort = TRUE, suffixes = c(".x", ".y"), no.dups = TRUE, incomparables = NULL, ...)"#,
    generic,
    alias = "merge.data.frame"
)]
fn merge(
    cx: &mut Context,
    x: Value,
    y: Value,
    by: Option<Value>,
    by_x: Option<Value>,
    by_y: Option<Value>,
    all: Value,
    all_x: Option<Value>,
    all_y: Option<Value>,
    sort: Result<bool>,
    suffixes: Option<Value>,
    avoids_key_names: Result<Clause>,
    incomparables: Option<Value>,
    _: SpareDots,
) -> Result<Value> {
    let mut framed = |value: Value, name| cx.call_base("as.data.frame", [Value::forced(Value::symbol(name), value)]);
    let (x, y) = (framed(x, "x")?, framed(y, "y")?);
    let (x, y) = (Frame::of_list(&x)?, Frame::of_list(&y)?);
    let by = by.unwrap_or_else(|| x.names.iter().filter(|name| y.names.contains(name)).cloned().collect());
    let (x, y) = (Side::new(&x, by_x.as_ref().unwrap_or(&by))?, Side::new(&y, by_y.as_ref().unwrap_or(&by))?);
    if x.keys.len() != y.keys.len() {
        bail!("'by.x' and 'by.y' specify different numbers of columns");
    }
    let suffixes = suffixes.unwrap_or_else(|| Value::strings([".x", ".y"]));
    let suffixed = |name: &Str, clashes: bool, side: usize| match suffixes.as_strings() {
        _ if !clashes => Ok(name.clone()),
        Some(both @ [_, _]) => Ok(Str::from(format!("{name}{}", both[side]))),
        _ => Err(Error::invalid("suffixes")),
    };
    let avoids_key_names =
        !x.keys.is_empty() && avoids_key_names?.and(y.names.iter().any(|name| x.key_names.contains(name)))?;
    let clashes_in_y = |name| x.names.contains(name) || (avoids_key_names && x.key_names.contains(name));
    let x_names = x.names.iter().map(|name| suffixed(name, y.names.contains(name), 0));
    let y_names = y.names.iter().map(|name| suffixed(name, clashes_in_y(name), 1));
    let names = x.key_names.iter().cloned().map(Ok).chain(x_names).chain(y_names).collect::<Result<Vec<_>>>()?;
    if !x.keys.is_empty() && has_duplicates(&names.clone().into())? {
        cx.warn("column names are duplicated in the result")?;
    }

    if x.keys.is_empty() && (x.rows == 0 || y.rows == 0) {
        return no_pairs(cx, [&x, &y], &names);
    }

    let sort = !x.keys.is_empty() && sort?;
    let (mut columns, pairs) = match x.keys.is_empty() {
        true => (Vec::new(), all_pairs(x.rows, y.rows)?),
        false => {
            let mut keeps = |own: Option<Value>, name| bool::from_value(cx, own.unwrap_or_else(|| all.clone()), name);
            let keeps = [keeps(all_x, "all.x")?, keeps(all_y, "all.y")?];
            Join { x: &x, y: &y, keeps, sort, incomparables }.run(cx)?
        }
    };
    columns.extend(Rows::new(&pairs[0])?.of_each(cx, &x.columns)?);
    columns.extend(Rows::new(&pairs[1])?.of_each(cx, &y.columns)?);
    let merged = data_frame(names, columns, Some(automatic_row_names(pairs[0].len())?))?;
    if sort { reclassed(merged) } else { Ok(merged) }
}

/// Where a side has no rows, GNU R binds `x[FALSE, ]` and `y[FALSE, ]`, of which a single column is a bare vector.
fn no_pairs(cx: &mut Context, sides: [&Side; 2], names: &[Str]) -> Result<Value> {
    let (x_names, y_names) = names.split_at(sides[0].columns.len());
    let mut parts = Vec::new();
    for (side, names, variable) in [(sides[0], x_names, "x"), (sides[1], y_names, "y")] {
        let frame = data_frame(names.to_vec(), side.columns.clone(), None)?;
        let code = Value::call("[", [Value::symbol(variable), false.into(), Value::MISSING]);
        parts.push(Value::forced(code, cx.call_base("[", [frame, ordinals(0..0), Value::MISSING])?));
    }
    cx.call_base("cbind", parts)?.with_attribute(ROW_NAMES, automatic_row_names(0)?)
}

fn all_pairs(x_rows: usize, y_rows: usize) -> Result<[Value; 2]> {
    let rows = x_rows.saturating_mul(y_rows);
    automatic_row_names(rows)?;
    Ok([cycle(&ordinals(0..x_rows), 1, rows)?, cycle(&ordinals(0..y_rows), x_rows.max(1), rows)?])
}

struct Join<'a> {
    x: &'a Side,
    y: &'a Side,
    /// For each side, whether rows without a partner are kept.
    keeps: [bool; 2],
    sort: bool,
    incomparables: Option<Value>,
}

impl Join<'_> {
    /// The key columns of the result, and for each side the row that each of its rows comes from.
    fn run(&self, cx: &mut Context) -> Result<(Vec<Value>, [Value; 2])> {
        let Join { x, y, .. } = *self;
        let both = x.keys.iter().zip(&y.keys).map(|(x, y)| comparable(cx, x, y)).collect::<Result<Vec<_>>>()?;
        let Kinds { mut codes, firsts } = row_kinds(&both, x.rows + y.rows)?;
        if let Some(incomparables) = &self.incomparables {
            let [key] = &both[..] else { bail!("'incomparables' is supported only for merging on a single column") };
            codes
                .iter_mut()
                .zip(membership(key, incomparables, true)?)
                .for_each(|(code, barred)| *code *= 1 - barred.0);
        }
        let (x_codes, y_codes) = codes.split_at(x.rows);
        let mut pairs = pair_rows(x_codes, y_codes, firsts.len(), self.keeps)?;

        let from_y = pairs[0].iter().any(i32::is_na);
        let source = |(&x_row, &y_row): (&i32, &i32)| if x_row.is_na() { y_row + x.rows as i32 } else { x_row };
        let sources: Value = pairs[0].iter().zip(&pairs[1]).map(source).collect();
        let rows = Rows::new(&sources)?;
        let mut keys = Vec::new();
        for (x_key, y_key) in x.keys.iter().zip(&y.keys) {
            let whole = if from_y { stacked(cx, x_key, &[x_key.clone(), y_key.clone()])? } else { x_key.clone() };
            keys.push(rows.of(cx, &whole)?);
        }
        if self.sort {
            // An inner join sorts what was compared: labels instead of levels, and several keys as text.
            let criteria = match (self.keeps, both.len()) {
                ([false, false], 1) => rows.of_each(cx, &both)?,
                ([false, false], _) => both
                    .iter()
                    .map(|key| text_ranks(cx, key).and_then(|ranks| rows.of(cx, &ranks)))
                    .collect::<Result<_>>()?,
                _ => keys.clone(),
            };
            let order = cx.call_base("order", criteria)?;
            keys = Rows::new(&order)?.of_each(cx, &keys)?;
            let order = order.cast::<i32>(cx)?;
            pairs = pairs.map(|rows| recode(order.to_vec(), &rows));
        }
        Ok((keys, pairs.map(Value::from)))
    }
}

/// The keys of `x` and then those of `y`, in one vector whose equal elements are the keys that match.
fn comparable(cx: &mut Context, x: &Value, y: &Value) -> Result<Value> {
    let has_text = [x, y].iter().any(|key| key.is_factor() || key.as_strings().is_some());
    let mut bare = |key: &Value| match key.is_object() && has_text {
        true => cx.call_base("as.character", [key.clone()]),
        false => atomic(cx, key.clone())?.with_attributes(Attributes::default()),
    };
    join(&[bare(x)?, bare(y)?], None, false, false)
}

/// Numbers that sort as `key` does when it is written as text.
fn text_ranks(cx: &mut Context, key: &Value) -> Result<Value> {
    let Kinds { codes, firsts } = kinds(key)?;
    let texts = cx.call_base("paste", [gather(key, &Positions::ordinals(&firsts))?])?;
    let ranks = cx.call_base("xtfrm", [texts])?;
    Ok(recode(codes, &ranks.cast(cx)?).into())
}

/// The rows of each side, from one, that pair up, and then those without a partner that `keeps` asks for.
///
/// Codes run from 1 to `count` in order of first appearance, and 0 matches nothing.
fn pair_rows(x: &[i32], y: &[i32], count: usize, keeps: [bool; 2]) -> Result<[Vec<i32>; 2]> {
    let sizes = [count_codes(x, count)?, count_codes(y, count)?];
    let group_sizes =
        || sizes[0].iter().zip(&sizes[1]).map(|(&x, &y)| (x as usize, y as usize)).filter(|(x, y)| x * y > 0);
    let [x, y] = [(x, 1), (y, 0)].map(|(codes, other): (&[i32], usize)| {
        let matches = |code: i32| code > 0 && sizes[other][code as usize - 1] > 0;
        Vec::from_iter(codes.iter().map(|&code| if matches(code) { code } else { 0 }))
    });
    let (x, y) = (rows_by_code(&x, count)?, rows_by_code(&y, count)?);
    let (x_matched, y_matched) = group_sizes().fold((0, 0), |(x, y), (more_x, more_y)| (x + more_x, y + more_y));
    let ((x_alone, mut x), (y_alone, mut y)) = (x.split_at(x.len() - x_matched), y.split_at(y.len() - y_matched));
    let (x_alone, y_alone) = (if keeps[0] { x_alone } else { &[] }, if keeps[1] { y_alone } else { &[] });
    let total = group_sizes().map(|(x, y)| x * y).sum::<usize>() + x_alone.len() + y_alone.len();
    automatic_row_names(total)?;
    let [mut from_x, mut from_y] = [allocate(total)?, allocate(total)?];
    for (x_size, y_size) in group_sizes() {
        let (x_rows, y_rows);
        ((x_rows, x), (y_rows, y)) = (x.split_at(x_size), y.split_at(y_size));
        for &x_row in x_rows {
            from_x.extend(std::iter::repeat_n(x_row, y_size));
            from_y.extend(y_rows.iter().copied());
        }
    }
    from_x.extend_from_slice(x_alone);
    from_y.resize(from_x.len(), NA_INTEGER);
    from_y.extend_from_slice(y_alone);
    from_x.resize(total, NA_INTEGER);
    Ok([from_x, from_y])
}

/// The rows, from one, in the order of their codes, which are at most `count`.
///
/// Scripts see the order of rows with equal keys. In GNU R it is that which Shell's sort leaves with Knuth's gaps
/// 1, 4, 13, …, so that sort is used unless all codes differ.
fn rows_by_code(codes: &[i32], count: usize) -> Result<Vec<i32>> {
    let mut rows = filled(0, count + 1)?;
    if codes.iter().zip(1..).all(|(&code, row)| std::mem::replace(&mut rows[code as usize], row) == 0) {
        rows.retain(|&row| row > 0);
        return Ok(rows);
    }
    let mut entries: Vec<(i32, i32)> = codes.iter().copied().zip(1..).collect();
    let gaps = std::iter::successors(Some(1), |&gap| (gap <= codes.len() / 9).then_some(3 * gap + 1));
    for gap in Vec::from_iter(gaps).into_iter().rev() {
        poll()?;
        for start in gap..entries.len() {
            let (entry, mut at) = (entries[start], start);
            while at >= gap && entries[at - gap].0 > entry.0 {
                entries[at] = entries[at - gap];
                at -= gap;
            }
            entries[at] = entry;
        }
    }
    Ok(entries.into_iter().map(|(_, row)| row).collect())
}
