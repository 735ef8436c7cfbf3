//! A vector's elements, in whichever forms they currently have.
//!
//! Invariant: a buffer has at least one form, and all its forms hold the same elements.

use std::cell::{OnceCell, RefCell};
use std::fmt;
use std::rc::{Rc, Weak};

use crate::memory::Pool;
use crate::opencl::Resident;
use crate::{Charge, Element, Error, try_vec};

/// An arithmetic sequence.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range<T> {
    /// The first element.
    pub start: T,
    /// The distance from each element to the next.
    pub step: T,
    /// The number of elements.
    pub len: usize,
}

impl<T: Element> Range<T> {
    /// The element at `index`, counted from 0.
    #[inline]
    pub fn get(&self, index: usize) -> T {
        T::nth(self.start, self.step, index)
    }
}

/// The elements of one vector: a `Vec`, a compact range, or a copy on a device.
pub struct Buffer<T: Element> {
    host: OnceCell<Vec<T>>,
    /// Boxed, so that the common plain vector stays four words.
    extra: OnceCell<Box<Extra<T>>>,
}

/// What a buffer may have beside its host vector.
struct Extra<T> {
    range: Option<Range<T>>,
    device: RefCell<Option<Resident>>,
    /// Where the host vector goes when the buffer is dropped.
    pool: Weak<Pool>,
    /// For a host vector made by reading, of which the owner does not hear.
    charge: Charge,
}

impl<T> Default for Extra<T> {
    fn default() -> Self {
        Self { range: None, device: RefCell::default(), pool: Weak::new(), charge: Charge::default() }
    }
}

impl<T> Extra<T> {
    /// Whether there is a form that a write to the host vector would outdate.
    #[inline]
    fn has_form(&self) -> bool {
        self.range.is_some() || self.device.borrow().is_some()
    }

    fn drop_forms(&mut self) {
        self.range = None;
        self.device.take();
    }
}

impl<T: Element> Buffer<T> {
    /// `len` elements from `start` in steps of `step`, which take no memory until the host reads them.
    ///
    /// No element may be NA, or overflow.
    pub fn range(start: T, step: T, len: usize) -> Self {
        let extra = Extra { range: Some(Range { start, step, len }), ..Extra::default() };
        Self { host: OnceCell::new(), extra: Box::new(extra).into() }
    }

    /// A buffer whose vector returns to `pool`.
    pub(crate) fn pooled(vec: Vec<T>, pool: &Rc<Pool>) -> Self {
        Self { host: vec.into(), extra: Box::new(Extra { pool: Rc::downgrade(pool), ..Extra::default() }).into() }
    }

    /// A buffer whose only form is on a device.
    pub(crate) fn on_device(resident: Resident) -> Self {
        let buffer = Self { host: OnceCell::new(), extra: OnceCell::new() };
        buffer.set_resident(resident);
        buffer
    }

    pub(crate) fn resident(&self) -> Option<Resident> {
        self.extra.get()?.device.borrow().clone()
    }

    pub(crate) fn set_resident(&self, resident: Resident) {
        self.extra.get_or_init(Box::default).device.replace(Some(resident));
    }

    /// The number of elements.
    #[inline]
    pub fn len(&self) -> usize {
        match self.host.get() {
            Some(vec) => vec.len(),
            None => self.len_elsewhere(),
        }
    }

    /// The bytes that the host vector takes.
    pub fn host_bytes(&self) -> usize {
        self.host.get().map_or(0, Vec::capacity) * size_of::<T>()
    }

    /// Whether there are no elements.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The sequence this buffer was made from, unless it has been written to since.
    #[inline]
    pub fn as_range(&self) -> Option<Range<T>> {
        self.extra.get()?.range
    }

    /// The elements, if reading them takes no work.
    #[inline]
    pub fn on_host(&self) -> Option<&[T]> {
        self.host.get().map(Vec::as_slice)
    }

    /// The vector, if it is the only form.
    #[inline(always)]
    pub fn on_host_mut(&mut self) -> Option<&mut Vec<T>> {
        if self.extra.get().is_some_and(|extra| extra.has_form()) { None } else { self.host.get_mut() }
    }

    /// The elements, brought to the host first if need be.
    #[inline]
    pub fn host(&self) -> Result<&[T], Error> {
        match self.host.get() {
            Some(vec) => Ok(vec),
            None => self.bring_to_host(),
        }
    }

    /// The vector, for writing. The other forms are dropped.
    #[inline]
    pub fn host_mut(&mut self) -> Result<&mut Vec<T>, Error> {
        self.host()?;
        if let Some(extra) = self.extra.get_mut() {
            extra.drop_forms();
        }
        Ok(self.host.get_mut().expect("the elements were just brought to the host"))
    }

    /// The elements as a vector, without a copy if they are on the host.
    pub fn into_vec(mut self) -> Result<Vec<T>, Error> {
        self.host()?;
        Ok(self.host.take().unwrap_or_default())
    }

    /// A copy, or an error where `clone` would abort for want of memory.
    pub fn try_clone(&self) -> Result<Self, Error> {
        if self.as_range().is_some() || self.on_host().is_none() {
            return Ok(self.clone());
        }
        let elements = self.host()?;
        let mut copy = try_vec(elements.len())?;
        copy.extend_from_slice(elements);
        Ok(copy.into())
    }

    fn len_elsewhere(&self) -> usize {
        match self.as_range() {
            Some(range) => range.len,
            None => self.resident().map_or(0, |resident| resident.bytes() / size_of::<T>()),
        }
    }

    #[cold]
    fn bring_to_host(&self) -> Result<&[T], Error> {
        let mut vec = try_vec(self.len())?;
        if let Some(range) = self.as_range() {
            vec.extend((0..range.len).map(|index| range.get(index)));
        } else if let Some(resident) = self.resident() {
            resident.read_into(&mut vec)?;
        }
        self.extra.get().inspect(|extra| extra.charge.resize(|| size_of_val(&vec[..])));
        Ok(self.host.get_or_init(|| vec))
    }
}

impl<T: Element> From<Vec<T>> for Buffer<T> {
    #[inline]
    fn from(vec: Vec<T>) -> Self {
        Self { host: vec.into(), extra: OnceCell::new() }
    }
}

impl<T: Element> Default for Buffer<T> {
    fn default() -> Self {
        Vec::new().into()
    }
}

impl<T: Element> Clone for Buffer<T> {
    fn clone(&self) -> Self {
        match (self.as_range(), self.resident()) {
            (Some(Range { start, step, len }), _) => Self::range(start, step, len),
            (None, Some(resident)) if self.on_host().is_none() => Self::on_device(resident),
            _ => Self { host: self.host.clone(), extra: OnceCell::new() },
        }
    }
}

impl<T: Element> Drop for Buffer<T> {
    #[inline]
    fn drop(&mut self) {
        if let Some(pool) = self.extra.get().and_then(|extra| extra.pool.upgrade())
            && let Some(vec) = self.host.take()
        {
            pool.give(vec);
        }
    }
}

impl<T: Element> fmt::Debug for Buffer<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Buffer").field("host", &self.on_host()).field("range", &self.as_range()).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_is_compact_until_read_and_gone_once_written() {
        let mut buffer = Buffer::range(5, -2, 3);
        assert_eq!((buffer.len(), buffer.on_host()), (3, None));
        assert_eq!(buffer.host().unwrap(), [5, 3, 1]);
        assert!(buffer.on_host_mut().is_none());
        buffer.host_mut().unwrap().push(9);
        assert_eq!((buffer.len(), buffer.as_range()), (4, None));
    }

    #[test]
    fn reading_a_huge_range_is_an_error() {
        assert!(Buffer::range(1.0, 1.0, 1 << 50).host().is_err());
    }
}
