//! Fills a block from an input that kernels cannot read in place: recycled, compact, or in single precision.

use std::slice::{from_raw_parts, from_raw_parts_mut};

use bytemuck::{cast_slice, cast_slice_mut};

use super::isa::{Isa, Supported, with_isa};
use crate::element::Data;
use crate::{Buffer, Complex64, Element, Error, Range, Scalar, Type, View};

/// Where an input's elements are.
#[derive(Clone, Copy)]
pub enum Origin {
    /// In memory, as kernels read them.
    Memory(*const u8),
    /// In memory, in single precision.
    Singles(*const u8),
    Integers(Range<i32>),
    Doubles(Range<f64>),
    Scalar(Scalar),
}

impl Origin {
    /// Valid for as long as the buffer is borrowed.
    pub fn of(data: Data) -> Result<Self, Error> {
        fn start<T: Element>(buffer: &Buffer<T>) -> Result<*const u8, Error> {
            Ok(buffer.host()?.as_ptr().cast())
        }
        Ok(match data {
            Data::Int(buffer) if let Some(range) = buffer.as_range() => Origin::Integers(range),
            Data::Double(buffer) if let Some(range) = buffer.as_range() => Origin::Doubles(range),
            Data::Int(buffer) => Origin::Memory(start(buffer)?),
            Data::Double(buffer) => Origin::Memory(start(buffer)?),
            Data::Complex(buffer) => Origin::Memory(start(buffer)?),
            Data::Single(buffer) => Origin::Singles(start(buffer)?),
            Data::ComplexSingle(buffer) => Origin::Singles(start(buffer)?),
        })
    }
}

#[derive(Clone, Copy)]
pub struct Load {
    pub origin: Origin,
    pub view: View,
    pub ty: Type,
}

impl Load {
    /// Writes the values at `len` positions from `position` on.
    ///
    /// # Safety
    /// The origin must hold the view, and `out` must be initialised and aligned room for those values.
    pub unsafe fn fill(&self, level: Supported, position: usize, out: *mut u8, len: usize) {
        // SAFETY: the caller's promises, at a supported level.
        unsafe {
            with_isa!(level, I => I::enter(#[inline(always)] |_| match self.ty {
                Type::Logical | Type::Integer => self.recycle::<i32>(position, from_raw_parts_mut(out.cast(), len)),
                Type::Double => self.recycle::<f64>(position, from_raw_parts_mut(out.cast(), len)),
                Type::Complex => self.recycle::<Complex64>(position, from_raw_parts_mut(out.cast(), len)),
            }))
        }
    }

    /// # Safety
    /// The origin must hold the view, in elements of type `T`.
    #[inline(always)]
    unsafe fn recycle<T: Element>(&self, position: usize, out: &mut [T]) {
        let View { offset, len: period, each } = self.view;
        let mut done = 0;
        // One cycle is read from the origin. The rest repeats it, in copies of doubling length.
        let cycle = period.saturating_mul(each).min(out.len());
        while done < cycle {
            let index = (position + done) / each % period;
            let count = if each == 1 { period - index } else { each - (position + done) % each }.min(cycle - done);
            let run = &mut out[done..done + count];
            // SAFETY: these elements lie within the view.
            unsafe { self.read(offset + index, &mut run[..if each == 1 { count } else { 1 }]) };
            if each > 1 {
                let repeated = run[0];
                run.fill(repeated);
            }
            done += count;
        }
        while done < out.len() {
            let count = done.min(out.len() - done);
            out.copy_within(..count, done);
            done += count;
        }
    }

    /// Reads consecutive elements of the origin.
    ///
    /// # Safety
    /// It must have them, of type `T`.
    #[inline(always)]
    unsafe fn read<T: Element>(&self, first: usize, out: &mut [T]) {
        match self.origin {
            Origin::Memory(start) => {
                // SAFETY: the caller's promise.
                out.copy_from_slice(unsafe { from_raw_parts(start.cast::<T>().add(first), out.len()) });
            }
            Origin::Singles(start) => {
                let parts: &mut [f64] = cast_slice_mut(out);
                let first = first * size_of::<T>() / size_of::<f64>();
                // SAFETY: the caller's promise.
                let singles = unsafe { from_raw_parts(start.cast::<f32>().add(first), parts.len()) };
                parts.iter_mut().zip(singles).for_each(|(part, &single)| *part = single.into());
            }
            Origin::Integers(range) => {
                let mut next = range.get(first);
                for int in cast_slice_mut(out) {
                    (*int, next) = (next, next.wrapping_add(range.step));
                }
            }
            Origin::Doubles(Range { start, step, .. }) => {
                // The same as `Range::get`, but AVX2 converts only 32-bit integers.
                let mut index = 0i32;
                for double in cast_slice_mut(out) {
                    (*double, index) = (start + step * (first as f64 + f64::from(index)), index.wrapping_add(1));
                }
            }
            Origin::Scalar(value) => out.copy_from_slice(cast_slice(value.as_slice().bytes())),
        }
    }
}
