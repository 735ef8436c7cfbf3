//! Replacement: `x[...] <- value`, `x[[...]] <- value` and `x$name <- value`.

use std::slice;

use smallvec::SmallVec;

use super::array::{Axes, by_coordinates, cell, narrow};
use super::line::Line;
use super::not_subsettable;
use super::positions::{NOWHERE, Positions};
use super::single::{Access, descend, locate, ordinal, position_of};
use super::store::{delete, drop_shape, prepare, scatter, store};
use super::subscript::resolve;
use crate::value::{Call, DIM, Error, Quietly, Result, Str, Type, Value, Warn, bail, with_stack};

const NA_SUBSCRIPT: &str = "NAs are not allowed in subscripted assignments";
const UNEVEN: &str = "number of items to replace is not a multiple of replacement length";

/// `x[subscripts] <- value`
pub fn assign_subset(x: &mut Value, subscripts: &[Value], value: &Value, sink: &mut dyn Warn) -> Result<()> {
    match Line::of(x, subscripts) {
        Some(line) if line.takes(x, value) => line.write(x, value),
        _ => assign_in_general(x, subscripts, value, sink),
    }
}

#[inline(never)]
fn assign_in_general(x: &mut Value, subscripts: &[Value], value: &Value, sink: &mut dyn Warn) -> Result<()> {
    if !x.type_of().is_vector() {
        return through_vector(x, value.type_of(), value.is_empty(), |x| assign_subset(x, subscripts, value, sink));
    }
    if x.is_pairlist() {
        *x = x.clone().without_pairs()?;
    }
    let ty = common_type(x, value)?;
    if !value.type_of().is_vector() && !value.is_null() {
        if value.is_function() {
            bail!("cannot coerce type '{}' to vector of type 'list'", value.type_of());
        }
        return assign_subset(x, subscripts, &value.coerce_bare(Type::List, sink)?, sink);
    }
    match subscripts {
        _ if x.is_empty() && value.is_empty() && (value.type_of() == x.type_of() || value.type_of().is_list()) => {
            Ok(())
        }
        [] => assign_subset(x, &[Value::MISSING], value, sink),
        [subscript] => {
            let mut added = Vec::new();
            let positions = match by_coordinates(x, subscript)? {
                Some(cells) => cells,
                None => resolve(subscript, x.len(), x.names(), Some(&mut added))?,
            };
            if value.is_null() && ty.is_list() {
                return delete(x, &positions, if added.is_empty() { positions.reach } else { 0 });
            } else if !fits(value, positions.len, positions.has_na)? {
                sink.warn(UNEVEN)?;
            }
            scatter(x, ty, &positions, &[0], &added, value)?;
            let is_by_name = subscript.type_of() == Type::Character && subscript.matrix_dim().is_none();
            if is_by_name && x.dim().is_some() { drop_shape(x) } else { Ok(()) }
        }
        _ => {
            let Some(dim) = x.attribute(DIM).filter(|dim| dim.len() == subscripts.len()) else {
                bail!("incorrect number of subscripts{}", if subscripts.len() == 2 { " on matrix" } else { "" })
            };
            let dim = dim.cast::<i32>(sink)?;
            let mut subscripts: SmallVec<[Value; 3]> = subscripts.iter().cloned().collect();
            narrow(&mut subscripts, sink)?;
            let axes = Axes::resolve(x, &dim, &subscripts)?;
            if axes.has_na() && (value.len() > 1 || value.is_null()) {
                bail!("{NA_SUBSCRIPT}");
            } else if (value.is_null() && axes.len() > 0) || !fits(value, axes.len(), false)? {
                bail!("{UNEVEN}");
            }
            axes.with_cells(&dim, |rows, offsets| scatter(x, ty, rows, offsets, &[], value))
        }
    }
}

/// Whether `value` recycles evenly over `count` places.
#[inline]
fn fits(value: &Value, count: usize, has_na: bool) -> Result<bool> {
    match value.len() {
        1 => Ok(true),
        _ if count == 0 => Ok(true),
        0 => bail!("replacement has length zero"),
        _ if has_na => bail!("{NA_SUBSCRIPT}"),
        len => Ok(count == len || count.is_multiple_of(len)),
    }
}

/// The type that the vector `x` must have to hold the elements of `value`.
#[inline]
fn common_type(x: &Value, value: &Value) -> Result<Type> {
    match (x.type_of(), value.type_of()) {
        (own, other) if own == other || own.is_list() || other == Type::Null => Ok(own),
        (_, other) if other.is_list() => Ok(other),
        (own, other) if own != Type::Raw && other != Type::Raw && other.is_atomic() => Ok(own.max(other)),
        (own, other) => bail!("incompatible types (from {own} to {other}) in subassignment type fix"),
    }
}

/// Applies `assign` to the vector that stands for `x`: the parts of a call, or for `NULL` an empty vector of type
/// `start`. `NULL` stays as it is if there is `nothing` to store.
#[cold]
fn through_vector(
    x: &mut Value,
    start: Type,
    nothing: bool,
    assign: impl FnOnce(&mut Value) -> Result<()>,
) -> Result<()> {
    let mut vector = match x.as_call() {
        Some(call) => call.to_list(),
        None if x.is_null() && nothing => return Ok(()),
        None if x.is_null() => x.coerce_bare(start.min(Type::Expression), &mut Quietly)?,
        None => return Err(not_subsettable(x)),
    };
    assign(&mut vector)?;
    *x = match x.as_call() {
        Some(_) if vector.is_empty() => Value::NULL,
        Some(call) => Value::from(Call::from_list(&vector)).with_attributes(call.attributes.clone())?,
        None => vector,
    };
    Ok(())
}

/// `x[[subscripts]] <- value`
pub fn assign_element(x: &mut Value, subscripts: &[Value], value: &Value, sink: &mut dyn Warn) -> Result<()> {
    let ty = match (x.type_of().is_list(), value.len()) {
        _ if !x.type_of().is_vector() => {
            return through_vector(x, Type::List, value.is_null(), |x| assign_element(x, subscripts, value, sink));
        }
        (true, _) => x.type_of(),
        (false, 0) => bail!("replacement has length zero"),
        (false, 1) => common_type(x, value)?,
        (false, _) => bail!("more elements supplied than there are to replace"),
    };
    let outside = || Error::classed(&["subscriptOutOfBoundsError"], "[[ ]] subscript out of bounds");
    match subscripts {
        [] => assign_element(x, &[Value::MISSING], value, sink),
        [path] if path.len() > 1 && path.type_of().is_vector() => {
            let (passed, _, last) = descend(x, path, Access::Write)?;
            assign_within(x, &passed, &last, value, sink)
        }
        [subscript] => match (locate(subscript, x.len(), x.names(), Access::Write)?, subscript.as_name()) {
            (at, _) if value.is_null() => delete_one(x, at),
            (Some(at), _) => store(x, ty, at, &[], value),
            (None, Some(name)) => store(x, ty, x.len(), slice::from_ref(name), value),
            (None, None) => Err(outside()),
        },
        _ => match x.dim().filter(|dim| dim.len() == subscripts.len()) {
            None => bail!("[[ ]] improper number of subscripts"),
            Some(_) if value.is_null() => bail!("incompatible types (from {ty} to NULL) in [[ assignment"),
            Some(dim) => {
                let at = cell(x, dim, subscripts, Access::Write)?.ok_or_else(outside)?;
                store(x, ty, at, &[], value)
            }
        },
    }
}

/// `x[[c(passed, last)]] <- value`, where the positions `passed` are known to exist.
fn assign_within(x: &mut Value, passed: &[usize], last: &Value, value: &Value, sink: &mut dyn Warn) -> Result<()> {
    match passed {
        [] => assign_element(x, slice::from_ref(last), value, sink),
        _ if x.as_call().is_some() => {
            through_vector(x, Type::List, false, |parts| assign_within(parts, passed, last, value, sink))
        }
        [at, rest @ ..] => with_stack(|| assign_within(&mut x.elements_mut::<Value>()?[*at], rest, last, value, sink)),
    }
}

fn delete_one(x: &mut Value, at: Option<usize>) -> Result<()> {
    match at.unwrap_or(NOWHERE) {
        at if at < x.len() => delete(x, &Positions::run(at..at + 1), 0),
        _ => Ok(()),
    }
}

/// `x$name <- value`
pub fn assign_field(x: &mut Value, name: &Str, value: &Value, sink: &mut dyn Warn) -> Result<()> {
    if !x.type_of().is_vector() {
        return through_vector(x, Type::List, value.is_null(), |x| assign_field(x, name, value, sink));
    } else if x.type_of().is_atomic() {
        sink.warn("Coercing LHS to a list")?;
    }
    let at = position_of(name, x.names().unwrap_or(&[]));
    // An expression vector stays one unless it grows.
    if x.type_of() != Type::List && (x.type_of() != Type::Expression || (at.is_none() && !value.is_null())) {
        prepare(x, Type::List, 0, &[])?;
    }
    match at {
        at if value.is_null() => delete_one(x, at),
        Some(at) => store(x, x.type_of(), at, &[], value),
        None => store(x, x.type_of(), x.len(), slice::from_ref(name), value),
    }
}

/// The item of the list `x` that one position or exact name selects, if there is one, for changing in place.
#[inline]
pub fn item_mut<'a>(x: &'a mut Value, subscript: &Value) -> Result<Option<&'a mut Value>> {
    match ordinal(subscript).or_else(|| position_of(subscript.as_name()?, x.names()?)) {
        Some(at) if x.as_list().is_some_and(|items| at < items.len()) => Ok(Some(&mut x.elements_mut::<Value>()?[at])),
        _ => Ok(None),
    }
}
