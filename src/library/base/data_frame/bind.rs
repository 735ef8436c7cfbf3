//! Binding data frames one above the other. Each column is joined once, however many pieces there are.

use super::assign::with_rows;
use super::build::Recipe;
use super::rows::{Rows, without_repeats};
use super::{Frame, call_with, data_frame, height, is_wide, reclassed, with_columns};
use crate::library::base::combine::{concatenate, join};
use crate::library::base::factor::{Coding, make_factor};
use crate::library::base::identical::same;
use crate::library::base::omit::without_na;
use crate::library::base::repeat::recycle;
use crate::library::base::sequence::ordinals;
use crate::library::base::sets::positions;
use crate::library::base::unique::distinct;
use crate::library::prelude::*;
use crate::value::frame::{ROW_NAMES, automatic_row_names};
use crate::value::{Attributes, DIMNAMES, LEVELS, NAMES};

builtins![rbind];

/// An argument that has rows to add.
struct Piece {
    tag: Option<Str>,
    value: Value,
    rows: usize,
    is_frame: bool,
}

/// The rows of the given data frames, matrices, lists and vectors, in a data frame like the first.
///
/// Columns are matched by name, and a factor gains the levels of later data frames. Pieces without rows play no part.
/// The rows keep their names, after that of their argument, unless `make.row.names` is FALSE. Levels in
/// `factor.exclude` become NA, unless that is TRUE. `deparse.level` has no bearing on the names.
///
/// ```r
/// rbind(data.frame(n = 1, name = "a"), list(2, "b"))
/// #>   n name
/// #> 1 1    a
/// #> 2 2    b
/// ```
#[builtin(
    "rbind.data.frame(..., deparse.level = 1, make.row.names = TRUE, stringsAsFactors = FALSE, factor.exclude = TRUE)"
)]
fn rbind(
    cx: &mut Context,
    dots: Dots,
    _deparse_level: Lazy,
    names_rows: bool,
    makes_factors: Value,
    excluded: Value,
) -> Result<Value> {
    let mut pieces = Vec::with_capacity(dots.len());
    for Argument { name, value } in dots.0.into_iter().filter(|argument| !argument.value.is_empty()) {
        let value = match value.matrix_dim() {
            Some(_) => {
                call_with(cx, "as.data.frame", &value, &[Argument::named("stringsAsFactors", makes_factors.clone())])?
            }
            None => value,
        };
        let frame_rows = Frame::of(&value).map(|frame| frame.rows);
        let rows = frame_rows.unwrap_or_else(|| value.as_list().and_then(<[Value]>::first).map_or(1, height));
        pieces.push(Piece { tag: name, rows, is_frame: frame_rows.is_some(), value });
    }
    let Some(first) = pieces.first().map(|piece| piece.value.clone()) else {
        return reclassed(data_frame(Vec::new(), Vec::new(), None)?);
    };
    pieces.retain(|piece| piece.rows > 0);
    let bound = match pieces.iter().find(|piece| piece.is_frame) {
        Some(model) => like_frame(cx, &Frame::of_list(&model.value)?, &pieces, &excluded)?,
        None if pieces.is_empty() => return Ok(first),
        None => from_scratch(cx, &pieces, makes_factors)?,
    };
    let rows = pieces.iter().map(|piece| piece.rows).sum();
    let names = if names_rows { row_names(&pieces)? } else { None };
    reclassed(bound.with_attribute(ROW_NAMES, names.map_or_else(|| automatic_row_names(rows), Ok)?)?)
}

/// For each of the columns `names`, its part of each piece.
fn dealt_parts(cx: &mut Context, pieces: &[Piece], names: &[Str]) -> Result<Vec<Vec<Value>>> {
    let mut parts = vec![Vec::with_capacity(pieces.len()); names.len()];
    for (piece, number) in pieces.iter().zip(1..) {
        piece.deal(cx, names, number, &mut parts)?;
    }
    Ok(parts)
}

fn like_frame(cx: &mut Context, model: &Frame, pieces: &[Piece], excluded: &Value) -> Result<Value> {
    let mut columns = Vec::with_capacity(model.columns.len());
    for (like, parts) in model.columns.iter().zip(dealt_parts(cx, pieces, &model.names)?) {
        cx.poll()?;
        columns.push(if like.is_factor() {
            let gains_levels = pieces.iter().map(|piece| piece.is_frame);
            without_levels(stacked_factor(cx, like, &parts, gains_levels)?, excluded)
        } else {
            stacked(cx, like, &parts)
        }?);
    }
    with_columns(model, columns)
}

/// Where no piece is a data frame, the first list with names gives those of the columns, and no column has a class.
fn from_scratch(cx: &mut Context, pieces: &[Piece], makes_factors: Value) -> Result<Value> {
    let width = pieces.iter().map(|piece| piece.value.len()).max().unwrap_or(0);
    let names = pieces.iter().find_map(|piece| piece.value.as_list().and(piece.value.names()));
    let names = names.map_or_else(|| vec![Str::EMPTY; width], <[Str]>::to_vec);
    let column = |(name, parts): (&Str, Vec<Value>)| {
        let bare = |part: Value| if part.is_factor() { part.labels() } else { Ok(part) };
        let parts = parts.into_iter().map(bare).collect::<Result<Vec<_>>>()?;
        Ok(Argument::new(Some(name), join(&parts, None, false, false)?))
    };
    let columns = names.iter().zip(dealt_parts(cx, pieces, &names)?).map(column).collect::<Result<Vec<_>>>()?;
    Recipe { makes_factors, ..Recipe::usual() }.build(cx, &columns)
}

fn without_levels(factor: Value, excluded: &Value) -> Result<Value> {
    if excluded.type_of() == Type::Logical && excluded.first::<Logical>()? == Logical::TRUE {
        return Ok(factor);
    }
    Coding::of_factor(&factor)?.without(excluded)?.replacing(&factor)
}

impl Piece {
    /// Adds its part of each of the columns `wanted` to `parts`.
    fn deal(&self, cx: &mut Context, wanted: &[Str], number: usize, parts: &mut [Vec<Value>]) -> Result<()> {
        let (width, len) = (parts.len(), self.value.len());
        let Some(items) = self.value.as_list() else {
            if !width.is_multiple_of(len) {
                cx.warn(&format!(
                    "number of columns of result, {width}, is not a multiple of vector length {len} of arg {number}"
                ))?;
            }
            return parts
                .iter_mut()
                .enumerate()
                .try_for_each(|(at, parts)| self.value.element(at % len).map(|cell| parts.push(cell)));
        };
        if len != width {
            bail!("numbers of columns of arguments do not match");
        } else if !self.is_frame && items.iter().any(|item| height(item) != self.rows) {
            bail!("invalid list argument: all variables should have the same length");
        }
        match self.value.attribute(NAMES).filter(|names| names.as_strings() != Some(wanted)) {
            None => parts.iter_mut().zip(items).for_each(|(parts, item)| parts.push(item.clone())),
            Some(names) => {
                for (parts, found) in parts.iter_mut().zip(positions(&wanted.to_vec().into(), &names, 0)?) {
                    let item = items.get((found as usize).wrapping_sub(1));
                    parts.push(item.ok_or_else(|| Error::new("names do not match previous names"))?.clone());
                }
            }
        }
        Ok(())
    }
}

/// `parts` end to end, as a column of the same kind as `like`.
pub fn stacked(cx: &mut Context, like: &Value, parts: &[Value]) -> Result<Value> {
    if like.is_factor() {
        return stacked_factor(cx, like, parts, std::iter::repeat(true));
    } else if is_wide(like) {
        let bound = cx.call_base("rbind", parts.iter().cloned())?;
        // GNU R sets the row names of a matrix, even to none.
        let is_bare = bound.dim().is_some() && bound.attribute(DIMNAMES).is_none();
        return if is_bare { bound.with_attribute(DIMNAMES, Value::list(vec![Value::NULL; 2])) } else { Ok(bound) };
    } else if like.is_object() && like.type_of().is_list() && !like.inherits("AsIs") {
        return concatenate(cx, parts);
    }
    let is_raw = |column: &Value| column.type_of() == Type::Raw;
    if like.type_of().is_atomic() && parts.iter().any(|part| is_raw(part) != is_raw(like)) {
        bail!("incompatible types: raw values cannot share a column with others");
    }
    let kind = like.attributes().filter(|name| !Attributes::is_shape(name));
    let is_alike = |part: &Value| {
        kind.iter().all(|(name, own)| part.attribute(name).is_some_and(|other| same(own, &other).unwrap_or(false)))
    };
    let mut converted = Vec::with_capacity(parts.len());
    for part in parts {
        converted.push(if like.is_object() && !is_alike(part) {
            let blank = Rows::new(&recycle(&NA_INTEGER.into(), part.len())?)?.of(cx, like)?;
            with_rows(cx, blank, &ordinals(0..part.len()), part)?
        } else if part.is_factor() {
            part.labels()?
        } else {
            part.clone()
        });
    }
    join(&converted, None, false, false)?.with_attributes(kind)
}

/// The factor of `parts`, with the levels of `like` and then those of the parts that `gains_levels` marks.
fn stacked_factor(
    cx: &mut Context,
    like: &Value,
    parts: &[Value],
    gains_levels: impl Iterator<Item = bool>,
) -> Result<Value> {
    let own = Value::from(like.attribute(LEVELS));
    let has_own_levels =
        |part: &Value| part.attribute(LEVELS).is_some_and(|levels| same(&levels, &own).unwrap_or(false));
    let mut offered = vec![own.clone()];
    for (part, _) in parts.iter().zip(gains_levels).filter(|(part, gains)| *gains && !has_own_levels(part)) {
        match part.attribute(LEVELS) {
            Some(levels) => offered.push(levels),
            None if part.as_strings().is_some() => offered.push(without_na(cx, &part.labels()?)?),
            None => {}
        }
    }
    let levels = distinct(cx, &join(&offered, None, false, false)?)?;
    // Parts with other levels are matched in one go, so that the levels are hashed once.
    let foreign = parts.iter().filter(|part| !has_own_levels(part)).map(Value::labels).collect::<Result<Vec<_>>>()?;
    let labels = join(&foreign, None, false, false)?;
    let found = positions(&labels, &levels, NA_INTEGER)?;
    if found.iter().zip(labels.as_strings().unwrap_or_default()).any(|(code, label)| code.is_na() && !label.is_na()) {
        cx.warn("invalid factor level, NA generated")?;
    }
    let (mut codes, mut found) = (allocate(parts.iter().map(Value::len).sum())?, found.into_iter());
    for part in parts {
        match has_own_levels(part) {
            true => codes.extend_from_slice(&part.cast::<i32>(cx)?),
            false => codes.extend(found.by_ref().take(part.len())),
        }
    }
    make_factor(
        codes,
        levels,
        parts.iter().all(|part| part.inherits("ordered") || !part.is_factor()) && like.inherits("ordered"),
    )
}

/// `None` if they are automatic: if no list or data frame has a name, and each numbers its rows from one.
fn row_names(pieces: &[Piece]) -> Result<Option<Value>> {
    let (mut all, mut before, mut is_automatic) = (Vec::new(), 0, true);
    for piece in pieces {
        let chosen = Frame::of(&piece.value).and_then(|frame| frame.chosen_row_names());
        let is_counted = |names: &Value| matches!(names.elements(), Ok(Elements::Integer(numbers)) if numbers.iter().copied().eq(1..=piece.rows as i32));
        is_automatic &=
            (piece.tag.is_none() || piece.value.as_list().is_none()) && chosen.as_ref().is_none_or(is_counted);
        let own = || chosen.clone().unwrap_or_else(|| ordinals(0..piece.rows));
        all.push(match &piece.tag {
            Some(tag) if piece.rows == 1 => tag.clone().into(),
            Some(tag) => Value::strings(own().cast::<Str>(&mut Quietly)?.iter().map(|name| format!("{tag}.{name}"))),
            None if is_automatic || piece.value.as_list().is_none() => ordinals(before..before + piece.rows),
            None => own(),
        });
        before += piece.rows;
    }
    if is_automatic { Ok(None) } else { without_repeats(join(&all, None, false, false)?, "").map(Some) }
}
