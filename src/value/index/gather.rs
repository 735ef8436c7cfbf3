//! Copies the elements at some positions into a new vector. A position past the end gives NA.

use std::iter::repeat_n;

use vecr_kernel::{Buffer, Range};

use super::positions::{Form, Positions, strided};
use crate::value::{Data, Element, NAMES, Result, Value, allocate, with_elements};

/// The elements of `x` at `positions`, without attributes.
#[inline]
pub fn gather(x: &Value, positions: &Positions) -> Result<Value> {
    gather_at(x, positions, &[0])
}

/// The elements of `x` at `positions`, with their names.
pub fn gather_named(x: &Value, positions: &Positions) -> Result<Value> {
    let mut taken = gather(x, positions)?;
    if let Some(names) = x.names() {
        let names = take(names, positions, &[0])?.into();
        taken.edit_attributes(|attributes| attributes.set(NAMES, names))?;
    }
    Ok(taken)
}

/// The elements at `positions` from each of `offsets` in turn.
pub(super) fn gather_at(x: &Value, positions: &Positions, offsets: &[usize]) -> Result<Value> {
    Ok(match (x.as_vector().map(|vector| &vector.data), offsets) {
        _ if x.is_null() => Value::NULL,
        (_, &[offset])
            if let (1, Some((at, _))) = (positions.len, positions.as_stride())
                && x.type_of().is_atomic()
                && at.saturating_add(offset) < x.len() =>
        {
            x.element(at + offset)?
        }
        (Some(Data::Integer(buffer)), [0]) if let Some(range) = buffer.as_range() => {
            Data::Integer(from_range(range, positions, true)?).into()
        }
        (Some(Data::Double(buffer)), [0]) if let Some(range) = buffer.as_range() => {
            let exact = [range.start, range.step, range.get(range.len)].iter().all(|x| *x == *x as i32 as f64);
            Data::Double(from_range(range, positions, exact)?).into()
        }
        (Some(Data::Expression(items)), _) => Value::boxed(Data::Expression(take(items, positions, offsets)?)),
        _ => with_elements!(x.elements()?, elements => take(elements, positions, offsets)?.into()),
    })
}

/// Part of a compact range: itself compact if that is `exact` and the positions are evenly spaced.
fn from_range<T>(range: Range<T>, positions: &Positions, exact: bool) -> Result<Buffer<T>>
where
    T: Element + vecr_kernel::Element + std::ops::Neg<Output = T>,
{
    if let Some((start, step)) = positions.as_stride().filter(|_| exact && (1..=range.len).contains(&positions.reach)) {
        let distance = T::nth(T::default(), if step < 0 { -range.step } else { range.step }, step.unsigned_abs());
        return Ok(Buffer::range(range.get(start), distance, positions.len));
    }
    let mut taken = allocate(positions.len)?;
    positions.each(|at| taken.push(if at < range.len { range.get(at) } else { T::na() }));
    Ok(taken.into())
}

fn take<T: Element>(elements: &[T], positions: &Positions, offsets: &[usize]) -> Result<Vec<T>> {
    let mut taken = allocate(positions.len.saturating_mul(offsets.len()))?;
    for &offset in offsets {
        let elements = elements.get(offset..).unwrap_or(&[]);
        let read = |at: usize| elements.get(at).cloned().unwrap_or_else(T::na);
        match &positions.form {
            Form::Runs(runs) => {
                for run in runs {
                    let present = elements.get(run.start..run.end.min(elements.len())).unwrap_or(&[]);
                    taken.extend_from_slice(present);
                    taken.extend(repeat_n(T::na(), run.len() - present.len()));
                }
            }
            &Form::Stride { start, step } => taken.extend(strided(start, step, positions.len).map(read)),
            Form::Ordinals(ordinals) => taken.extend(ordinals.iter().map(|&ordinal| read(ordinal as usize - 1))),
            Form::Listed(listed) => taken.extend(listed.iter().copied().map(read)),
            Form::Mask(_) => positions.each(|at| taken.push(read(at))),
        }
    }
    Ok(taken)
}
