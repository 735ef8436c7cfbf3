//! Changes a vector once a replacement has been checked: widens it, grows it, writes to it, or deletes from it.

use std::borrow::Cow;

use super::positions::{Form, Positions};
use crate::value::{
    Complex64, Convert, DIM, DIMNAMES, Data, Element, NAMES, Quietly, Result, Str, Type, Value, Vector, bail, filled,
    is_na_real, with_type,
};

/// R's limit on the length of a vector.
const LONGEST: usize = 1 << 52;

/// Makes `x` of type `ty`, and at least `len` long. Its last new elements are named `added`.
#[inline]
pub(super) fn prepare(x: &mut Value, ty: Type, len: usize, added: &[Str]) -> Result<()> {
    if x.type_of() != ty {
        let mut wider = match x.type_of().is_atomic() && ty.is_list() {
            true => x.coerce_bare(ty, &mut Quietly)?.with_names(x.names()),
            false => x.coerce(ty, &mut Quietly)?,
        };
        grow(&mut wider, len, added)?;
        *x = wider;
    }
    grow(x, len, added)
}

#[inline]
fn grow(x: &mut Value, len: usize, added: &[Str]) -> Result<()> {
    let old_len = x.len();
    if len <= old_len {
        return Ok(());
    } else if len > LONGEST {
        bail!("vector is too large");
    }
    let vector = x.vector_mut()?;
    vector.resize(len)?;
    if !(vector.attributes.is_empty() && added.is_empty()) {
        grow_names(vector, old_len, added).or_else(|error| vector.resize(old_len).and(Err(error)))?;
        flatten(vector);
    }
    Ok(())
}

fn grow_names(vector: &mut Vector, old_len: usize, added: &[Str]) -> Result<()> {
    let len = vector.data.len();
    if vector.attributes.get(NAMES).is_none() {
        let names = match vector.attributes.names() {
            Some(labels) => labels.to_vec(),
            None if added.is_empty() => return Ok(()),
            None => filled(Str::EMPTY, old_len)?,
        };
        vector.attributes.set(NAMES, names.into());
    }
    if let Some(names) = vector.attributes.get_mut(NAMES) {
        names.vector_mut()?.resize(len)?;
        let (blank, named) = names.elements_mut::<Str>()?[old_len..].split_at_mut(len - old_len - added.len());
        blank.fill(Str::EMPTY);
        named.clone_from_slice(added);
    }
    Ok(())
}

/// Makes an array a plain vector, which keeps the names of a single dimension.
pub(super) fn drop_shape(x: &mut Value) -> Result<()> {
    let names = x.names().map(<[Str]>::to_vec);
    let vector = x.vector_mut()?;
    vector.attributes.set(NAMES, names.into());
    flatten(vector);
    Ok(())
}

/// An array whose length changes becomes a plain vector. As in GNU R, its names then lead its attributes.
fn flatten(vector: &mut Vector) {
    vector.attributes.move_to_front(NAMES);
    vector.attributes.remove(DIM);
    vector.attributes.remove(DIMNAMES);
}

/// Stores `value` as the element at `at`, which may be past the end, of a vector of type `ty`.
#[inline]
pub(super) fn store(x: &mut Value, ty: Type, at: usize, added: &[Str], value: &Value) -> Result<()> {
    if !ty.is_list() {
        return scatter(x, ty, &Positions::run(at..at + 1), &[0], added, value);
    }
    prepare(x, ty, at + 1, added)?;
    x.elements_mut::<Value>()?[at] = value.clone();
    Ok(())
}

/// Recycles `value` over `positions` from each of `offsets` in turn, in a vector of type `ty`.
#[inline]
pub(super) fn scatter(
    x: &mut Value,
    ty: Type,
    positions: &Positions,
    offsets: &[usize],
    added: &[Str],
    value: &Value,
) -> Result<()> {
    if ty == Type::Complex && value.type_of().is_real() {
        return scatter_as::<Complex64>(x, ty, positions, offsets, added, &as_stored_complex(value)?);
    }
    with_type!(ty, T => scatter_as::<T>(x, ty, positions, offsets, added, value))
}

/// Unlike `as.complex`, a replacement makes both parts of an NA missing.
fn as_stored_complex(reals: &Value) -> Result<Value> {
    let widened = |&x: &f64| if is_na_real(x) { Complex64::na() } else { Complex64::from(x) };
    Ok(reals.cast::<f64>(&mut Quietly)?.iter().map(widened).collect())
}

fn scatter_as<T: Convert>(
    x: &mut Value,
    ty: Type,
    positions: &Positions,
    offsets: &[usize],
    added: &[Str],
    value: &Value,
) -> Result<()> {
    let lone;
    let source = if value.copy_inline().is_some() {
        lone = [value.first::<T>()?];
        Cow::Borrowed(&lone[..])
    } else {
        value.cast::<T>(&mut Quietly)?
    };
    prepare(x, ty, if offsets == [0] { positions.reach } else { 0 }, added)?;
    if positions.len > 0 {
        let (target, mut next) = (x.elements_mut::<T>()?, 0);
        for &offset in offsets {
            next = write(target.get_mut(offset..).unwrap_or(&mut []), positions, &source, next);
        }
    }
    Ok(())
}

/// Writes `source`, recycled, starting with its element `next`. Returns the one to go on with.
#[inline]
fn write<T: Element>(target: &mut [T], positions: &Positions, source: &[T], mut next: usize) -> usize {
    match (&positions.form, source) {
        // An NA subscript of a later dimension selects nothing.
        _ if target.is_empty() => {}
        (Form::Runs(runs), [lone]) => runs.iter().for_each(|run| target[run.clone()].fill(lone.clone())),
        (Form::Runs(runs), _) => {
            for run in runs {
                let mut rest = &mut target[run.clone()];
                while let Some(part) = rest.split_off_mut(..rest.len().min(source.len() - next))
                    && !part.is_empty()
                {
                    part.clone_from_slice(&source[next..][..part.len()]);
                    next = if next + part.len() == source.len() { 0 } else { next + part.len() };
                }
            }
        }
        _ => positions.each(|at| {
            if let Some(place) = target.get_mut(at) {
                *place = source[next].clone();
            }
            next = if next + 1 == source.len() { 0 } else { next + 1 };
        }),
    }
    next
}

/// Removes the items at `positions` from the list `x`, after growing it to `reach` as R does.
pub(super) fn delete(x: &mut Value, positions: &Positions, reach: usize) -> Result<()> {
    fn remove<T>(elements: &mut Vec<T>, doomed: &[usize]) {
        let mut doomed = doomed.iter().peekable();
        let mut at = doomed.peek().map_or(0, |&&first| first);
        let taken = elements.extract_if(at.., |_| {
            at += 1;
            doomed.next_if_eq(&&(at - 1)).is_some()
        });
        taken.for_each(drop);
    }
    let mut doomed = positions.to_list()?;
    grow(x, reach, &[])?;
    doomed.retain(|at| *at < x.len());
    doomed.sort_unstable();
    doomed.dedup();
    if doomed.is_empty() {
        return Ok(());
    }
    let vector = x.vector_mut()?;
    if let Some(names) = vector.attributes.get_mut(NAMES)
        && let Data::Character(names) = &mut names.vector_mut()?.data
    {
        remove(names, &doomed);
    }
    if let Data::List(items) | Data::Expression(items) | Data::Pairlist(items) = &mut vector.data {
        remove(items, &doomed);
    }
    flatten(vector);
    if x.is_pairlist() && x.is_empty() {
        *x = Value::NULL;
    }
    Ok(())
}
