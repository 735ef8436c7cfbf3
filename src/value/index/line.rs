//! A short cut for the subscripts that loops are full of: `x[2:3]`, `m[i, ]`, `m[, j]` and `m[i, a:b]`.
//!
//! It takes only what can neither fail nor touch an attribute, and leaves the rest to the general path.

use super::positions::strided;
use super::single::ordinal;
use crate::value::{Data, Element, Kind, Result, Value, allocate, with_elements};

/// Evenly spaced positions, of which there is at least one, all inside the vector.
#[derive(Clone, Copy)]
pub(super) struct Line {
    start: usize,
    step: isize,
    len: usize,
}

impl Line {
    /// What `subscripts` select from `x`, if that is a line and `x` has no attribute but a matrix's `dim`.
    #[inline(always)]
    pub fn of(x: &Value, subscripts: &[Value]) -> Option<Line> {
        let vector = x.as_vector().filter(|vector| !vector.data.is_compact())?;
        match (subscripts, vector.attributes.iter().len()) {
            ([subscript], 0) => Line::along(subscript, vector.data.len()),
            ([rows, columns], 1) if let &[height, width] = vector.attributes.dim()? => {
                let (rows, columns) = (Line::along(rows, height as usize)?, Line::along(columns, width as usize)?);
                let start = rows.start + columns.start * height as usize;
                match (rows.len, columns.len) {
                    (_, 1) => Some(Line { start, ..rows }),
                    (1, len) => Some(Line { start, step: columns.step * height as isize, len }),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    #[inline(always)]
    fn along(subscript: &Value, extent: usize) -> Option<Line> {
        let (start, step, len) = match subscript.kind() {
            Kind::Missing => (0, 1, extent),
            Kind::Vector(vector) if let Data::Integer(buffer) = &vector.data => {
                let range = buffer.as_range()?;
                (usize::try_from(range.start).ok()?.checked_sub(1)?, range.step as isize, range.len)
            }
            _ => (ordinal(subscript)?, 1, 1),
        };
        let last = start.checked_add_signed(step * len.checked_sub(1)? as isize)?;
        (start.max(last) < extent).then_some(Line { start, step, len })
    }

    /// `x` must be an atomic vector or a list.
    #[inline]
    pub fn read(self, x: &Value) -> Result<Value> {
        with_elements!(x.elements()?, elements => self.take(elements))
    }

    #[inline]
    fn take<T: Element>(self, elements: &[T]) -> Result<Value> {
        let mut taken = allocate(self.len)?;
        if self.step == 1 {
            taken.extend_from_slice(&elements[self.start..][..self.len]);
        } else {
            taken.extend(strided(self.start, self.step, self.len).map(|at| elements[at].clone()));
        }
        Ok(taken.into())
    }

    /// Whether `value` is of the type of `x`, and has one element or one for each position.
    #[inline]
    pub fn takes(self, x: &Value, value: &Value) -> bool {
        x.type_of() == value.type_of() && [1, self.len].contains(&value.len())
    }

    #[inline]
    pub fn write(self, x: &mut Value, value: &Value) -> Result<()> {
        with_elements!(value.elements()?, source => self.put(&mut x.vector_mut()?.data, source))
    }

    #[inline]
    fn put<T: Element>(self, data: &mut Data, source: &[T]) -> Result<()> {
        let target = T::downcast_mut(data)?.expect("`takes` compared the types");
        match (self.step, source) {
            (1, [lone]) => target[self.start..][..self.len].fill(lone.clone()),
            (1, _) => target[self.start..][..self.len].clone_from_slice(source),
            (step, [lone]) => strided(self.start, step, self.len).for_each(|at| target[at] = lone.clone()),
            (step, _) => strided(self.start, step, self.len).zip(source).for_each(|(at, new)| target[at] = new.clone()),
        }
        Ok(())
    }
}
