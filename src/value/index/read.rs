//! Reading: `x[...]`, `x[[...]]` and `x$name`.

use super::array::{Axes, by_coordinates, cell, narrow};
use super::gather::{gather_at, gather_named};
use super::line::Line;
use super::not_subsettable;
use super::single::{Access, descend, locate, partial_position_of};
use super::subscript::resolve;
use crate::value::{CLASS, Call, DIM, DIMNAMES, Error, NAMES, Result, Str, Type, Value, Warn, bail};

/// `x[subscripts, drop = drop]`
pub fn subset(x: &Value, subscripts: &[Value], drop: bool) -> Result<Value> {
    match Line::of(x, subscripts) {
        Some(line) if drop && x.type_of() != Type::Expression => line.read(x),
        _ => subset_in_general(x, subscripts, drop),
    }
}

/// `subset` as a script calls it, which may warn, and in which `x[]` loses any class but that of a factor.
#[inline]
pub fn subset_for_script(x: &Value, subscripts: &mut [Value], drop: bool, sink: &mut dyn Warn) -> Result<Value> {
    let is_whole = subscripts.len() <= 1 && subscripts.iter().all(Value::is_missing);
    if is_whole && x.type_of().is_vector() && !x.is_factor() {
        return x.clone().without_pairs()?.with_attribute(CLASS, Value::NULL);
    }
    narrow(subscripts, sink)?;
    subset(x, subscripts, drop)
}

#[inline(never)]
fn subset_in_general(x: &Value, subscripts: &[Value], drop: bool) -> Result<Value> {
    match subscripts {
        _ if !x.type_of().is_vector() => match x.as_call() {
            Some(call) => Ok(Call::from_list(&subset(&call.to_list(), subscripts, drop)?).into()),
            None if x.is_null() => Ok(Value::NULL),
            None => Err(not_subsettable(x)),
        },
        [] => Ok(x.clone()),
        [subscript] if subscript.is_missing() => Ok(x.clone()),
        [subscript] => {
            let taken = match by_coordinates(x, subscript)? {
                Some(cells) => gather_named(x, &cells)?,
                None => gather_named(x, &resolve(subscript, x.len(), x.names(), None)?)?,
            };
            let stays_array = x.dim().is_some_and(|dim| dim.len() == 1) && (taken.len() > 1 || !drop);
            if stays_array { as_one_dimension(x, taken) } else { Ok(taken) }
        }
        _ => {
            let Some(dim) = x.dim().filter(|dim| dim.len() == subscripts.len()) else {
                bail!("incorrect number of dimensions")
            };
            let axes = Axes::resolve(x, dim, subscripts)?;
            axes.shape(x, axes.with_cells(dim, |rows, offsets| gather_at(x, rows, offsets))?, drop)
        }
    }
}

/// Makes what was `taken` from the one-dimensional array `x` such an array too.
fn as_one_dimension(x: &Value, mut taken: Value) -> Result<Value> {
    let titles = |of: &str| x.attribute(of).and_then(|attribute| attribute.names().map(<[Str]>::to_vec));
    let dim = Value::count(taken.len()).with_names(titles(DIM));
    taken.edit_attributes(|attributes| {
        let labels = attributes.remove(NAMES).map(|names| if names.is_empty() { Value::NULL } else { names });
        let dimnames = labels
            .or(x.attribute(DIMNAMES).map(|_| Value::NULL))
            .map(|labels| Value::list(vec![labels]).with_names(titles(DIMNAMES)));
        attributes.set(DIM, dim);
        attributes.set(DIMNAMES, dimnames.into());
    })?;
    Ok(taken)
}

/// `x[[subscripts, exact = exact]]`
pub fn extract(x: &Value, subscripts: &[Value], exact: bool) -> Result<Value> {
    let access = if exact { Access::Read } else { Access::ReadPartial };
    match subscripts {
        _ if !x.type_of().is_vector() => match x.as_call() {
            Some(call) => extract(&call.to_list(), subscripts, exact),
            None if x.is_null() => Ok(Value::NULL),
            None => Err(not_subsettable(x)),
        },
        [] => extract(x, &[Value::MISSING], exact),
        [path] if path.len() > 1 && path.type_of().is_vector() => {
            let (_, inner, last) = descend(x, path, access)?;
            extract(&inner, &[last], exact)
        }
        [subscript] => match locate(subscript, x.len(), x.names(), access)? {
            Some(at) => x.element(at),
            None if x.type_of().is_list() => Ok(Value::NULL),
            None => Err(Error::out_of_bounds()),
        },
        _ => match x.dim().filter(|dim| dim.len() == subscripts.len()) {
            Some(dim) => x.element(cell(x, dim, subscripts, access)?.ok_or_else(Error::out_of_bounds)?),
            None => bail!("incorrect number of subscripts"),
        },
    }
}

/// `x$name`
#[inline]
pub fn field(x: &Value, name: &Str) -> Result<Value> {
    match (x.as_list(), x.as_call()) {
        (Some(items), _) => Ok(partial_position_of(name, x.names().unwrap_or(&[])).map(|at| items[at].clone()).into()),
        (_, Some(call)) => field(&call.to_list(), name),
        _ if x.is_null() => Ok(Value::NULL),
        _ if x.type_of().is_atomic() => bail!("$ operator is invalid for atomic vectors"),
        _ => Err(not_subsettable(x)),
    }
}
