//! The subscripts that loops use most, served without resolving them in general.
//!
//! Each function declines, having changed nothing, whatever needs more: a type change, NA, an error, a class.

use std::iter::StepBy;
use std::ops::Range;
use std::rc::Rc;

use crate::value::{Attributes, CLASS, Data, Element, Kind, Logical, Str, Value, Vector, with_elements};

/// The offset that one number plus `shift` selects, if that is positive. It may be past the end.
#[inline(always)]
pub fn shifted_offset(subscript: &Value, shift: i32) -> Option<usize> {
    let position = match subscript.kind() {
        Kind::Integer(word) => i64::from(word.int()) + i64::from(shift),
        // NaN becomes 0.
        Kind::Double(word) => (word.double() + f64::from(shift)) as i64,
        _ => return None,
    };
    if position > 0 { Some(position as usize - 1) } else { None }
}

#[inline(always)]
fn offset(subscript: &Value) -> Option<usize> {
    shifted_offset(subscript, 0)
}

#[inline(always)]
pub fn offsets<const N: usize>(subscripts: &[Value; N]) -> Option<[usize; N]> {
    let mut offsets = [0; N];
    for at in 0..N {
        offsets[at] = offset(&subscripts[at])?;
    }
    Some(offsets)
}

/// The offset of the one element that an offset, or those of a row and a column, select.
#[inline(always)]
fn cell(attributes: &Attributes, offsets: &[usize]) -> Option<usize> {
    match *offsets {
        [offset] => Some(offset),
        [row, column] => {
            let &[rows, columns] = attributes.dim()? else { return None };
            (row < rows as usize && column < columns as usize).then(|| row + column * rows as usize)
        }
        _ => None,
    }
}

/// The offset of the first element called `name`.
#[inline(always)]
pub fn named(vector: &Vector, name: &Str) -> Option<usize> {
    let names = vector.attributes.names().filter(|_| !name.is_na() && *name != Str::EMPTY)?;
    names.iter().position(|own| own == name)
}

/// The offset of the one element that any plain subscript selects.
#[inline]
pub fn locate(vector: &Vector, subscripts: &[Value]) -> Option<usize> {
    match subscripts {
        [only] if let Kind::String(name) = only.kind() => named(vector, name),
        [only] => offset(only),
        [row, column] => cell(&vector.attributes, &[offset(row)?, offset(column)?]),
        _ => None,
    }
}

/// The element at `at`, if it is in host memory and makes a value without an allocation.
#[inline(always)]
pub fn read(data: &Data, at: usize, extracts: bool) -> Option<Value> {
    if let Data::Double(buffer) = data {
        return Some((*buffer.on_host()?.get(at)?).into());
    }
    Some(match data {
        Data::Integer(buffer) => (*buffer.on_host()?.get(at)?).into(),
        Data::Logical(buffer) => Logical(*buffer.on_host()?.get(at)?).into(),
        Data::Character(strings) => strings.get(at)?.clone().into(),
        Data::List(items) if extracts => items.get(at)?.clone(),
        _ => return None,
    })
}

/// One element by number, where it would carry no attribute. `extracts` means `[[` instead of `[`.
#[inline(always)]
pub fn element<const N: usize>(x: &Value, offsets: [usize; N], extracts: bool) -> Option<Value> {
    let Vector { data, attributes, .. } = x.as_vector()?;
    let at = cell(attributes, &offsets)?;
    let sheds_attributes = match attributes.iter().len() {
        0 => true,
        _ if extracts => attributes.get(CLASS).is_none(),
        // With two subscripts, `cell` has seen that this one is `dim`.
        1 => N == 2 || attributes.dim().is_some_and(|dim| dim.len() > 1),
        _ => false,
    };
    if sheds_attributes { read(data, at, extracts) } else { None }
}

/// The offsets of `[row, ]` or `[, column]` in a matrix.
fn line(attributes: &Attributes, subscripts: &[Value]) -> Option<StepBy<Range<usize>>> {
    let (&[rows, columns], [row, column]) = (attributes.dim()?, subscripts) else { return None };
    let (rows, columns) = (rows as usize, columns as usize);
    if column.is_missing() {
        offset(row).filter(|&row| row < rows).map(|row| (row..rows * columns).step_by(rows))
    } else {
        let column = offset(column).filter(|&column| column < columns && row.is_missing())?;
        Some((column * rows..(column + 1) * rows).step_by(1))
    }
}

/// Longer parts are worth the general way's checks on memory, and its faster copying.
const SHORT: usize = 64;

/// A small part of a vector that has no class: an element by name, a row, a column, or what a mask keeps.
pub fn part(x: &Value, subscripts: &[Value], extracts: bool) -> Option<Value> {
    fn masked<T: Element>(elements: &[T], mask: &[Logical]) -> Value {
        let mut kept = Vec::with_capacity(elements.len());
        kept.extend(elements.iter().zip(mask).filter(|(_, keep)| **keep == Logical::TRUE).map(|(x, _)| x.clone()));
        kept.into()
    }
    let vector = x.as_vector().filter(|vector| vector.attributes.get(CLASS).is_none())?;
    let elements = || vector.data.elements().ok().filter(|_| !matches!(vector.data, Data::Expression(_)));
    match (subscripts, vector.attributes.iter().len()) {
        _ if extracts => read(&vector.data, locate(vector, subscripts)?, true),
        ([mask], 0) if x.len() <= SHORT && mask.type_of() == Logical::TYPE && mask.len() == x.len() => {
            let mask = Logical::downcast(mask.elements().ok()?).filter(|mask| !mask.contains(&Logical::NA))?;
            Some(with_elements!(elements()?, elements => masked(elements, mask)))
        }
        ([_], 1) if let Some(names) = vector.attributes.get(crate::value::NAMES) => {
            let at = locate(vector, subscripts)?;
            Some(read(&vector.data, at, false)?.with_names(Some([names.as_strings()?[at].clone()])))
        }
        ([_, _], 1) => {
            let offsets = line(&vector.attributes, subscripts).filter(|offsets| offsets.len() <= SHORT)?;
            Some(with_elements!(elements()?, elements => offsets.map(|at| Clone::clone(&elements[at])).collect()))
        }
        _ => None,
    }
}

/// The vector, if it can be changed where it lies.
#[inline(always)]
pub fn unshared(x: &mut Value) -> Option<&mut Vector> {
    if let Kind::Vector(vector) = x.kind_mut() { Rc::get_mut(vector) } else { None }
}

#[inline(always)]
fn write_number(data: &mut Data, at: usize, value: &Value) -> Option<()> {
    match (data, value.kind()) {
        (Data::Double(buffer), Kind::Double(word)) => *buffer.on_host_mut()?.get_mut(at)? = word.double(),
        (Data::Double(buffer), Kind::Integer(word)) => *buffer.on_host_mut()?.get_mut(at)? = word.int_as_double(),
        (Data::Integer(buffer), Kind::Integer(word)) | (Data::Logical(buffer), Kind::Logical(word)) => {
            *buffer.on_host_mut()?.get_mut(at)? = word.int();
        }
        _ => return None,
    }
    Some(())
}

/// Overwrites one number, chosen by number, in a vector that has no class.
#[inline(always)]
pub fn overwrite<const N: usize>(x: &mut Value, offsets: [usize; N], value: &Value) -> Option<()> {
    let Vector { data, attributes, .. } = unshared(x)?;
    if attributes.is_empty() || attributes.get(CLASS).is_none() {
        write_number(data, cell(attributes, &offsets)?, value)
    } else {
        None
    }
}

/// Stores `value` as the element at `at`, which may be just past the end of a vector without attributes.
#[inline]
pub fn store(vector: &mut Vector, at: usize, value: &Value, extracts: bool) -> Option<()> {
    if write_number(&mut vector.data, at, value).is_some() {
        return Some(());
    }
    let fits = match (&vector.data, value.kind()) {
        (Data::List(_), _) => !value.is_null() && (extracts || value.copy_inline().is_some()),
        (Data::Double(_), Kind::Double(_) | Kind::Integer(_)) | (Data::Character(_), Kind::String(_)) => true,
        (data, Kind::Integer(_) | Kind::Logical(_)) => data.type_of() == value.type_of(),
        _ => false,
    };
    if fits && at == vector.data.len() && vector.attributes.is_empty() {
        vector.resize(at + 1).ok()?;
    }
    match (&mut vector.data, value.kind()) {
        (Data::List(items), _) if fits => *items.get_mut(at)? = value.clone(),
        (Data::Character(strings), Kind::String(text)) => *strings.get_mut(at)? = text.clone(),
        (data, _) => return write_number(data, at, value),
    }
    Some(())
}

/// Overwrites a row or column of doubles with as many doubles.
pub fn store_line(vector: &mut Vector, subscripts: &[Value], value: &Value) -> Option<()> {
    let offsets = line(&vector.attributes, subscripts)?;
    let (Data::Double(target), Data::Double(source)) = (&mut vector.data, &value.as_vector()?.data) else {
        return None;
    };
    let (target, source) = (target.on_host_mut()?, source.on_host().filter(|source| source.len() == offsets.len())?);
    offsets.zip(source).for_each(|(at, &x)| target[at] = x);
    Some(())
}
