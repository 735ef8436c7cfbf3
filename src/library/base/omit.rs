//! Leaving out the elements or rows that have missing values.

use super::data_frame::matrix::Flat;
use super::data_frame::rows::select_rows;
use super::data_frame::{Frame, height};
use super::generic::{select, select_block};
use super::sequence::ordinals;
use crate::library::prelude::*;
use crate::value::filled;
use crate::value::frame::ROW_NAMES;
use crate::value::index::{Positions, each_true, gather};

/// `object` without its missing elements, or a matrix or data frame without the rows that have any.
///
/// The attribute `na.action` of the result tells where they were.
#[builtin("na.omit(object, ...)", generic)]
fn na_omit(cx: &mut Context, object: Value, _: SpareDots) -> Result<Value> {
    let frame = Frame::of(&object);
    if (frame.is_none() && (!object.type_of().is_atomic() || object.type_of() == Type::Raw))
        || object.dim().is_some_and(|dim| dim.len() > 2)
    {
        return Ok(object);
    }
    let kept = complete_cases(cx, Dots([object.clone().into()].into_iter().collect()))?;
    let dropped: Vec<Logical> = kept.iter().map(|kept| Logical(kept.0 ^ 1)).collect();
    let mut places = Vec::new();
    each_true(&dropped, |at| places.push(at as i32 + 1));
    if places.is_empty() {
        // The rows that remain are chosen ones, so their numbers become their names, as `as.matrix` shows.
        return match frame.filter(|frame| frame.chosen_row_names().is_none()) {
            Some(frame) => object.clone().with_attribute(ROW_NAMES, ordinals(0..frame.rows)),
            None => Ok(object),
        };
    }
    if let Some(frame) = frame {
        let labels = gather(&frame.row_names(), &Positions::ordinals(&places))?.labels()?;
        let places = Value::from(places).with_names(labels.as_strings()).with_class(&["omit"])?;
        return select_rows(cx, &object, kept)?.with_attribute("na.action", places);
    }
    let (rest, labels, ty) = match object.matrix_dim() {
        Some(_) => (select_block(cx, &object, &[kept.into(), Value::MISSING])?, object.dimnames(0), Type::Double),
        None => (select(cx, &object, kept)?, object.names(), Type::Integer),
    };
    let labels = gather(&labels.map(<[Str]>::to_vec).into(), &Positions::ordinals(&places))?;
    let places = Value::from(places).coerce(ty, cx)?.with_names(labels.as_strings());
    rest.with_attribute("na.action", places.with_class(&["omit"])?)
}

/// `object`, or an error if it has a missing value.
#[builtin("na.fail(object, ...)", generic)]
fn na_fail(cx: &mut Context, object: Value, _: SpareDots) -> Result<Value> {
    let complete = complete_cases(cx, Dots([object.clone().into()].into_iter().collect()))?;
    if complete.contains(&Logical::FALSE) { bail!("missing values in object") } else { Ok(object) }
}

/// For each row of the given vectors, matrices and data frames, whether none has a missing value there.
#[builtin("complete.cases(...)")]
fn complete_cases(cx: &mut Context, dots: Dots) -> Result<Vec<Logical>> {
    let (mut columns, mut rows) = (Vec::new(), None);
    for x in dots.values().filter(|x| !x.is_null()) {
        match Frame::of(x) {
            Some(frame) => {
                rows.get_or_insert(frame.rows);
                columns.extend(Flat::of(&frame)?.atomic(cx)?.columns);
            }
            None if x.dim().is_some_and(|dim| dim.len() > 2) => columns.push(x.coerce_bare(x.type_of(), cx)?),
            None => columns.extend_from_slice(x.as_list().unwrap_or(std::slice::from_ref(x))),
        }
    }
    let Some(rows) = rows.or(columns.first().map(height)) else { bail!("no input has determined the number of cases") };
    let mut complete = filled(Logical::TRUE, rows)?;
    for x in &columns {
        if !x.type_of().is_vector() || x.type_of() == Type::Raw {
            bail!("invalid 'type' ({}) of argument", x.type_of());
        } else if height(x) != rows {
            bail!("not all arguments have the same length");
        }
        with_elements!(x.elements()?, elements => for column in elements.chunks(rows.max(1)) {
            complete.iter_mut().zip(column).for_each(|(complete, cell)| complete.0 &= i32::from(!cell.is_na()));
        });
    }
    Ok(complete)
}

/// `x[!is.na(x)]`
pub fn without_na(cx: &mut Context, x: &Value) -> Result<Value> {
    let present: Value = with_elements!(x.elements()?, xs => xs.iter().map(|x| Logical::from(!x.is_na())).collect());
    select(cx, x, present)
}

builtins![na_omit, na_fail, complete_cases];
