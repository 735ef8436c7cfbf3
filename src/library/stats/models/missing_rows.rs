//! What becomes of the rows of a model's data that have missing values.

use super::{part, unless_null};
use crate::eval::FromArgument;
use crate::library::prelude::*;
use crate::library::stats::sample::has_missing;
use crate::value::{filled, index};

/// An `na.action`. The standard ones are done here, without a data frame to pass to them.
pub enum Action {
    Pass,
    Fail,
    /// With the class of the note that says which rows went.
    Drop(&'static str),
    Call(Value),
}

impl Action {
    pub fn new(cx: &mut Context, given: Option<Value>) -> Result<Action> {
        let Some(given) = unless_null(given.unwrap_or_else(|| cx.options.get("na.action"))) else {
            return Ok(Action::Pass);
        };
        Ok(match super::parameters::function_name(&given) {
            Some("na.pass") => Action::Pass,
            Some("na.fail") => Action::Fail,
            Some("na.omit") => Action::Drop("omit"),
            Some("na.exclude") => Action::Drop("exclude"),
            _ => Action::Call(Function::from_value(cx, given, "na.action")?.0),
        })
    }
}

/// The ordinals of the rows in which any of the atomic `columns` has a missing value.
pub fn incomplete_rows(columns: &[Value], rows: usize) -> Result<Vec<i32>> {
    let mut is_incomplete = Vec::new();
    for column in columns {
        let elements = column.elements()?;
        if matches!(elements, Elements::Double(numbers) if !has_missing(numbers)) {
            continue;
        }
        with_elements!(elements, cells => for (at, _) in cells.iter().enumerate().filter(|(_, cell)| cell.is_na()) {
            is_incomplete.resize(rows, false);
            is_incomplete[at % rows] = true;
        });
    }
    Ok((1..).zip(is_incomplete).filter_map(|(ordinal, is_incomplete)| is_incomplete.then_some(ordinal)).collect())
}

/// A vector or matrix with a row of NA put back for each that `na.exclude` took out.
pub fn padded(x: Value, omitted: &Value) -> Result<Value> {
    if !omitted.inherits("exclude") || x.is_null() {
        return Ok(x);
    }
    let (kept, gaps) = (x.matrix_dim().map_or(x.len(), |(rows, _)| rows), omitted.cast::<i32>(&mut Quietly)?);
    let mut ordinals = filled(0, kept + gaps.len())?;
    for &gap in gaps.iter() {
        *ordinals.get_mut((gap as usize).wrapping_sub(1)).ok_or_else(|| Error::invalid("omit"))? = NA_INTEGER;
    }
    ordinals.iter_mut().filter(|ordinal| **ordinal == 0).zip(1..).for_each(|(ordinal, row)| *ordinal = row);
    let relabelled = |labels: Option<&[Str]>| -> Option<Vec<Str>> {
        let mut labels = labels?.to_vec();
        gaps.iter().zip(omitted.names()?).for_each(|(&gap, name)| labels[gap as usize - 1] = name.clone());
        Some(labels)
    };
    if x.matrix_dim().is_none() {
        let padded = index::subset(&x, &[ordinals.into()], true)?;
        let names = relabelled(padded.names());
        return Ok(padded.with_names(names));
    }
    let padded = index::subset(&x, &[ordinals.into(), Value::MISSING], false)?;
    let dimnames = vec![relabelled(padded.dimnames(0)).into(), padded.dimnames(1).map(<[Str]>::to_vec).into()];
    padded.with_attribute("dimnames", Value::list(dimnames))
}

/// Says how many rows were dropped, if any were.
pub fn note_on(omitted: &Value) -> Option<String> {
    let count = omitted.len();
    (count > 0).then(|| format!("{count} observation{} deleted due to missingness", if count == 1 { "" } else { "s" }))
}

/// `object` as it is: the `na.action` that keeps missing values.
#[builtin("na.pass(object, ...)")]
fn na_pass(object: Value, _: SpareDots) -> Result<Value> {
    Ok(object)
}

/// Like `na.omit`, except that the residuals and predictions of a model get NA for the rows that were dropped.
#[builtin("na.exclude(object, ...)", generic)]
fn na_exclude(cx: &mut Context, object: Value, _: SpareDots) -> Result<Value> {
    let complete = cx.call_base("na.omit", [object])?;
    match complete.attribute("na.action") {
        Some(omitted) => complete.with_attribute("na.action", omitted.with_class(&["exclude"])?),
        None => Ok(complete),
    }
}

/// The rows that were dropped for their missing values.
#[builtin("na.action(object, ...)", generic)]
fn na_action(object: Value, _: SpareDots) -> Result<Value> {
    Ok(object.attribute("na.action").unwrap_or_else(|| part(&object, "na.action")))
}

/// A sentence on the rows that `na.action` gives.
#[builtin("naprint(x, ...)", generic)]
fn naprint(x: Value, _: SpareDots) -> Result<String> {
    Ok(note_on(&x).filter(|_| x.inherits("omit") || x.inherits("exclude")).unwrap_or_default())
}

/// `x` with NA for each row that `na.exclude` dropped.
#[builtin("naresid(omit, x, ...)", alias = "napredict")]
fn naresid(omitted: Value, x: Value, _: SpareDots) -> Result<Value> {
    padded(x, &omitted)
}

builtins![na_pass, na_exclude, na_action, naprint, naresid];
