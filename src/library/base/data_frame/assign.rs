//! Replacing part of a data frame, which may add rows and add or remove columns.
//!
//! The evaluator writes existing cells in place (`value::index::cells`), and comes here for the rest.

use std::slice;

use super::convert::filled_names;
use super::rows::{Rows, without_repeats};
use super::{Frame, call_with, counted, dealt, has_duplicates, height, is_wide, reclassed, with_columns};
use crate::eval::Subscripts;
use crate::library::base::combine::join;
use crate::library::base::generic::{assign, select};
use crate::library::base::repeat::{cycle, recycle};
use crate::library::base::sequence::ordinals;
use crate::library::base::sets::positions;
use crate::library::base::subscripts::with_value;
use crate::library::base::types::has_na;
use crate::library::prelude::*;
use crate::value::frame::{ROW_NAMES, signed_count};
use crate::value::index::{self, Positions, gather};
use crate::value::{DIM, NAMES};

builtins![assign_subset, assign_element, assign_field];

/// Replaces the part of a data frame that `[` would select. A list gives an item to each column, and a vector fills
/// the part column by column. New names and numbers add rows or columns, and `NULL` removes columns.
///
/// ```r
/// d <- data.frame(n = 1, name = "a")
/// d[2, ] <- list(5, "b")
/// d
/// #>   n name
/// #> 1 1    a
/// #> 2 5    b
/// ```
#[builtin("`[<-.data.frame`(x, ..., value)")]
fn assign_subset(cx: &mut Context, x: Value, subscripts: Subscripts, value: Option<Value>) -> Result<Value> {
    let (subscripts, value) = with_value(subscripts, value)?;
    match &subscripts[..] {
        [cells] if cells.matrix_dim().is_some() => replace_cells(cx, &Frame::of_list(&x)?, cells, &value),
        [columns] => replace(cx, x, &Value::MISSING, columns, value),
        [rows, columns] => replace(cx, x, rows, columns, value),
        _ => bail!("need 1 or 2 subscripts"),
    }
}

/// Replaces, adds or removes one column of a data frame, or with two subscripts replaces one cell.
#[builtin("`[[<-.data.frame`(x, ..., value)")]
fn assign_element(cx: &mut Context, mut x: Value, subscripts: Subscripts, value: Option<Value>) -> Result<Value> {
    let (subscripts, value) = with_value(subscripts, value)?;
    let (row, which) = match &subscripts[..] {
        [which] if which.as_string().is_some_and(Str::is_na) => bail!("the name of a column must not be missing"),
        [which] => {
            let width = x.len();
            let mut x = with_column(cx, x, which, value)?;
            if x.len() > width {
                let names = filled_names(&Frame::of_list(&x)?.names, "V");
                name_new_columns(&mut x, &names[width..])?;
            }
            return Ok(x);
        }
        [row, which] if row.len() == 1 && which.len() == 1 => (row, slice::from_ref(which)),
        _ => bail!("only a single element should be replaced"),
    };
    let row = reach_rows(cx, &mut x, row, &Value::NULL)?;
    let column = index::extract(&x, which, true).ok().filter(|column| !column.is_null());
    let Some(column) = column else { bail!("replacing element in non-existent column: {}", which[0].first::<Str>()?) };
    let column = cx.call_base("[[<-", [column.into(), row.into(), Argument::named("value", value)])?;
    index::assign_element(&mut x, which, &column, cx)?;
    reclassed(x)
}

/// Replaces, adds or removes the column `name`. A short value is recycled.
#[builtin("`$<-.data.frame`(x, name, value)")]
fn assign_field(cx: &mut Context, x: Value, name: Lazy, value: Value) -> Result<Value> {
    let Some(name) = name.expression().as_name() else { return Err(Error::invalid("name")) };
    with_column(cx, x, &name.clone().into(), value)
}

/// `x[[which]] <- value`
pub fn with_column(cx: &mut Context, mut x: Value, which: &Value, value: Value) -> Result<Value> {
    let (rows, width) = (Frame::of_list(&x)?.rows, x.len());
    let is_number = which.as_strings().is_none();
    if is_number && which.first::<f64>()? >= width as f64 + 2.0 {
        bail!("new columns would leave holes after existing columns");
    }
    let column = if value.is_null() { value } else { fitted(cx, value, rows)? };
    index::assign_element(&mut x, slice::from_ref(which), &column, cx)?;
    if is_number && x.len() > width {
        name_new_columns(&mut x, &[numbered_name(width)])?;
    }
    reclassed(x)
}

/// `x[] <- columns`
pub fn with_new_columns(cx: &mut Context, x: Value, columns: Vec<Value>) -> Result<Value> {
    replace(cx, x, &Value::MISSING, &Value::MISSING, Value::list(columns))
}

fn numbered_name(at: usize) -> Str {
    format!("V{}", at + 1).into()
}

fn name_new_columns(x: &mut Value, added: &[Str]) -> Result<()> {
    let mut names = Frame::of_list(x)?.names.into_owned();
    let start = names.len() - added.len();
    names[start..].clone_from_slice(added);
    x.set_attribute(NAMES, without_repeats(names.into(), ".")?)
}

/// `value` as a column of `rows` rows.
fn fitted(cx: &mut Context, value: Value, rows: usize) -> Result<Value> {
    if !value.type_of().is_vector() {
        bail!("invalid type '{}' for a column of a data frame", value.type_of());
    }

    let own = height(&value);
    if own != rows
        && (own == 0
            || own > rows
            || !rows.is_multiple_of(own)
            || is_wide(&value)
            || value.dim().is_some_and(|dim| dim.len() > 2))
    {
        bail!("replacement has {}, data has {rows}", counted(own, "row"));
    }
    let value = match value.dim() {
        _ if own == rows => value,
        Some(_) => {
            let cells = value.with_attribute(DIM, Value::NULL)?;
            call_with(cx, "rep_len", &cells, &[Value::count(rows).into()])?
        }
        None => repeated(cx, &value, rows)?,
    };
    let loses_names = value.type_of().is_atomic() && value.names().is_some();
    if loses_names { value.with_attribute(NAMES, Value::NULL) } else { Ok(value) }
}

/// The rows of `column`, recycled or cut to `rows`.
pub fn repeated(cx: &mut Context, column: &Value, rows: usize) -> Result<Value> {
    if column.attributes().is_empty() {
        return recycle(column, rows);
    }
    Rows::new(&cycle(&ordinals(0..height(column)), 1, rows)?)?.of(cx, column)
}

fn replace(cx: &mut Context, mut x: Value, rows: &Value, columns: &Value, value: Value) -> Result<Value> {
    if columns.is_empty() && !columns.is_missing() {
        return Ok(x);
    }
    let (targets, added) = column_targets(&Frame::of_list(&x)?, columns, &value)?;
    let ordinals = (!rows.is_missing()).then(|| reach_rows(cx, &mut x, rows, &value)).transpose()?;
    if added.is_empty() && ordinals.as_ref().is_some_and(Value::is_empty) {
        // Not even the types of the columns change.
        return Ok(x);
    } else if has_duplicates(&targets.iter().map(|&at| at as i32).collect())? {
        bail!("duplicate subscripts for columns");
    }
    let (all_rows, width) = (Frame::of_list(&x)?.rows, x.len());
    let parts = shares(cx, value, ordinals.as_ref().map_or(all_rows, Value::len), targets.len())?;
    let mut doomed = Vec::new();
    for (&at, part) in targets.iter().zip(parts.iter().cycle()) {
        let column = match &ordinals {
            None if part.is_null() => {
                doomed.push(at as i32 + 1);
                continue;
            }
            None if part.is_empty() && !is_wide(part) => repeated(cx, part, all_rows)?,
            None => fitted(cx, part.clone(), all_rows)?,
            Some(ordinals) if at < width => with_rows(cx, x.element(at)?, ordinals, part)?,
            Some(_) if part.is_null() => bail!("replacement has length zero"),
            Some(ordinals) => {
                let blank = Rows::new(&recycle(&NA_INTEGER.into(), all_rows)?)?.of(cx, part)?;
                let blank = fitted(cx, blank, all_rows)?;
                with_rows(cx, blank, ordinals, part)?
            }
        };
        index::assign_subset(&mut x, &[Value::count(at + 1)], &Value::list(vec![column]), cx)?;
    }
    if x.len() > width {
        let kept = x.len() - width;
        name_new_columns(&mut x, &added[..kept])?;
    }
    if !doomed.is_empty() {
        doomed.retain(|&ordinal| ordinal as usize <= x.len());
        index::assign_subset(&mut x, &[doomed.into()], &Value::NULL, cx)?;
    }
    reclassed(x)
}

/// `column` with `part` in the given rows.
pub fn with_rows(cx: &mut Context, mut column: Value, ordinals: &Value, part: &Value) -> Result<Value> {
    if is_wide(&column) {
        let operands = [column, ordinals.clone(), Value::MISSING].map(Argument::from);
        return cx.call_base("[<-", operands.into_iter().chain([Argument::named("value", part.clone())]));
    } else if part.is_null() && !ordinals.is_empty() {
        bail!("replacement has length zero");
    }
    assign(cx, &mut column, ordinals.clone(), part.clone()).map(|()| column)
}

fn check_subscript(subscript: &Value) -> Result<()> {
    if has_na(subscript, false)? {
        bail!("missing values are not allowed in subscripted assignments of data frames");
    } else if subscript.is_factor() {
        bail!("a factor is not allowed in subscripted assignments of data frames");
    }
    Ok(())
}

/// Whether a zero stands among numbers, none of which is negative.
fn has_column_zero(subscript: &Value) -> Result<bool> {
    if !matches!(subscript.type_of(), Type::Integer | Type::Double) {
        return Ok(false);
    }
    Ok(subscript.cast::<i32>(&mut Quietly)?.iter().min() == Some(&0))
}

/// The places of the columns to replace, from zero, and the names of those among them that are new.
fn column_targets(frame: &Frame, subscript: &Value, value: &Value) -> Result<(Vec<usize>, Vec<Str>)> {
    let width = frame.columns.len();
    let (mut targets, mut added) = (Vec::new(), Vec::new());
    check_subscript(subscript)?;
    if let Some(names) = subscript.as_strings() {
        for (name, found) in names.iter().zip(positions(subscript, &frame.names.to_vec().into(), 0)?) {
            if name.is_empty() {
                bail!("column name \"\" cannot match any column");
            }
            targets.push(if found > 0 { found as usize - 1 } else { width + added.len() });
            added.extend((found == 0).then(|| name.clone()));
        }
    } else if has_column_zero(subscript)? {
        bail!("attempt to select less than one element");
    } else {
        index::positions(subscript, width)?.each(|at| targets.push(at));
        let new = || targets.iter().enumerate().filter(|&(_, &at)| at >= width);
        let mut places = Vec::from_iter(new().map(|(_, &at)| at));
        places.sort_unstable();
        for (at, (place, _)) in places.into_iter().zip(new()) {
            if at != width + added.len() {
                bail!("new columns would leave holes after existing columns");
            }
            let own = value.as_list().and(value.names()).and_then(|names| names.get(place));
            added.push(own.filter(|name| !name.is_empty()).cloned().unwrap_or_else(|| numbered_name(at)));
        }
    }
    Ok((targets, added))
}

/// The rows that `subscript` selects, from one, after adding to `x` those that it lacks.
fn reach_rows(cx: &mut Context, x: &mut Value, subscript: &Value, value: &Value) -> Result<Value> {
    let frame = Frame::of_list(x)?;
    let (mut wanted, mut added) = (Vec::new(), Value::NULL);
    check_subscript(subscript)?;
    if subscript.as_strings().is_some() {
        wanted = positions(subscript, &frame.row_labels()?, 0)?;
        added = select(cx, subscript, wanted.iter().map(|&at| Logical::from(at == 0)).collect::<Value>())?;
        wanted.iter_mut().filter(|at| **at == 0).zip(frame.rows as i32 + 1..).for_each(|(at, new)| *at = new);
    } else {
        index::positions(subscript, frame.rows)?
            .each(|at| wanted.push(i32::try_from(at.saturating_add(1)).unwrap_or(NA_INTEGER)));
        if wanted.contains(&NA_INTEGER) {
            bail!("a data frame can have at most 2^31 - 1 rows");
        }
    }
    let reach = wanted.iter().max().map_or(0, |&last| last as usize);
    if reach > frame.rows {
        if subscript.type_of() == Type::Logical {
            bail!("non-existent rows not allowed");
        } else if added.is_null() {
            let own = Frame::of(value).map(|value| value.row_names()).filter(|names| names.as_strings().is_some());
            added = own.filter(|own| own.len() == reach - frame.rows).unwrap_or_else(|| ordinals(frame.rows..reach));
        }
        *x = lengthened(cx, &frame, &added)?;
    }
    Ok(wanted.into())
}

/// `frame` with a row of NAs for each of the names `added`.
fn lengthened(cx: &mut Context, frame: &Frame, added: &Value) -> Result<Value> {
    let rows = frame.rows + added.len();
    let padded = || gather(&ordinals(0..frame.rows), &Positions::run(0..rows));
    let lengthen = |column: &Value| match column.attributes().is_empty() {
        true => gather(column, &Positions::run(0..rows)),
        false => Rows::new(&padded()?)?.of(cx, column),
    };
    let columns = frame.columns.iter().map(lengthen).collect::<Result<_>>()?;
    let is_numbered = frame.value.attribute(ROW_NAMES).is_some_and(|stored| signed_count(&stored).is_some());
    let names = match is_numbered && added.type_of() == Type::Integer {
        true => ordinals(0..rows),
        false => without_repeats(join(&[frame.row_names(), added.clone()], None, false, false)?, ".")?,
    };
    with_columns(frame, columns)?.with_attribute(ROW_NAMES, names)
}

/// What each of `width` columns gets of `value` for its `rows` rows. The shares are recycled.
fn shares(cx: &mut Context, value: Value, rows: usize, width: usize) -> Result<Vec<Value>> {
    match value.as_list().filter(|_| !value.inherits("POSIXlt")) {
        None if width == 0 && value.len() > 1 => cx.warn("non-empty data for no columns").map(|()| Vec::new()),
        _ if value.is_null() || width == 0 => Ok(vec![Value::NULL]),
        Some([]) => Ok(vec![Value::NULL]),
        Some(items) => {
            if items.len() > width {
                cx.warn(&format!("provided {} to replace {width} variables", counted(items.len(), "variable")))?;
            }
            items.iter().take(width).zip(1..).map(|(item, number)| share_of_item(cx, item, number, rows)).collect()
        }
        None if width == 1 && (value.is_empty() || (rows == 0 && value.len() == 1)) => Ok(vec![value]),
        None if width == 1 => Ok(vec![fitted(cx, value, rows)?]),
        None => {
            let (given, needed) = (value.len(), rows.saturating_mul(width));
            if given < needed && !needed.is_multiple_of(given) {
                bail!("replacement has {}, need {needed}", counted(given, "item"));
            } else if given > needed.max(1) {
                cx.warn(&format!("data length [{given}] is more than the {needed} cells to replace"))?;
            }
            dealt(value, rows, width)
        }
    }
}

fn share_of_item(cx: &mut Context, item: &Value, number: usize, rows: usize) -> Result<Value> {
    let own = height(item);
    let has = || format!("replacement element {number} has {}", counted(own, "row"));
    if own == rows || own == 0 || (own == 1 && rows == 0) {
        return Ok(item.clone());
    } else if is_wide(item) || !item.type_of().is_vector() || (own < rows && !rows.is_multiple_of(own)) {
        bail!("{}, need {rows}", has());
    } else if own > rows {
        cx.warn(&format!("{} to replace {rows} rows", has()))?;
    }
    repeated(cx, item, rows)
}

/// `x[cells] <- value`, where `cells` is a logical matrix of the shape of `x` or has a row and a column in each row.
fn replace_cells(cx: &mut Context, frame: &Frame, cells: &Value, value: &Value) -> Result<Value> {
    let (rows, width) = (frame.rows, frame.columns.len());
    // For each column, its rows and the places in `value` of what they get.
    let (mut targets, mut count) = (vec![(Vec::new(), Vec::new()); width], 0);
    let mut note = |row: usize, column: usize| {
        count += 1;
        targets[column].0.push(row as i32 + 1);
        targets[column].1.push(count);
    };
    match (cells.type_of(), cells.matrix_dim()) {
        (Type::Logical, Some(shape)) if shape == (rows, width) => {
            index::each_true(&cells.cast(cx)?, |at| note(at % rows, at / rows));
        }
        (Type::Integer | Type::Double, Some((len, 2))) => {
            let numbers = cells.cast::<i32>(cx)?;
            for (&row, &column) in numbers[..len].iter().zip(&numbers[len..]) {
                match [row, column].map(|ordinal| (ordinal as usize).wrapping_sub(1)) {
                    [row, column] if row < rows && column < width => note(row, column),
                    _ => return Err(Error::out_of_bounds()),
                }
            }
        }
        _ => bail!("unsupported matrix index in replacement"),
    }
    if count > 0 && !(count as usize).is_multiple_of(value.len()) {
        bail!("'value' is the wrong length");
    }
    let value = value.clone().with_attribute(DIM, Value::NULL)?;
    let mut columns = frame.columns.to_vec();
    for (column, (ordinals, places)) in columns.iter_mut().zip(targets).filter(|(_, (rows, _))| !rows.is_empty()) {
        let places = || places.iter().map(|place| (place - 1) % value.len() as i32 + 1).collect::<Value>();
        let part = if value.len() == 1 { value.clone() } else { select(cx, &value, places())? };
        assign(cx, column, ordinals.into(), part)?;
    }
    reclassed(with_columns(frame, columns)?)
}
