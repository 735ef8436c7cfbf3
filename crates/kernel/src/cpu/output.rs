//! Where results go: new vectors that are not yet filled, and the ways a block is copied out.

use std::rc::Rc;

use super::cache;
use crate::memory::Pool;
use crate::{Buffer, Complex64, Element, Error, Numbers, Type, try_vec};

/// A vector of `len` elements that are yet to be written.
pub struct Fresh<'p> {
    room: Room,
    len: usize,
    /// Where the vector came from, if it is large.
    pool: Option<&'p Rc<Pool>>,
}

enum Room {
    Logical(Vec<i32>),
    Integer(Vec<i32>),
    Double(Vec<f64>),
    Complex(Vec<Complex64>),
}

impl<'p> Fresh<'p> {
    #[inline(always)]
    pub fn new(ty: Type, len: usize, pool: &'p Rc<Pool>) -> Result<Self, Error> {
        #[inline(always)]
        fn room<T: Element>(len: usize, pool: Option<&Rc<Pool>>) -> Result<Vec<T>, Error> {
            pool.map_or_else(|| try_vec(len), |pool| pool.take(len))
        }
        let pool = (len.saturating_mul(ty.size()) >= Pool::MIN_BYTES).then_some(pool);
        let room = match ty {
            Type::Logical => Room::Logical(room(len, pool)?),
            Type::Integer => Room::Integer(room(len, pool)?),
            Type::Double => Room::Double(room(len, pool)?),
            Type::Complex => Room::Complex(room(len, pool)?),
        };
        Ok(Self { room, len, pool })
    }

    #[inline(always)]
    pub fn start(&mut self) -> *mut u8 {
        match &mut self.room {
            Room::Logical(vec) | Room::Integer(vec) => vec.as_mut_ptr().cast(),
            Room::Double(vec) => vec.as_mut_ptr().cast(),
            Room::Complex(vec) => vec.as_mut_ptr().cast(),
        }
    }

    /// # Safety
    /// Every element must have been written.
    #[inline(always)]
    pub unsafe fn finish(self) -> Numbers {
        #[inline(always)]
        fn buffer<T: Element>(mut vec: Vec<T>, len: usize, pool: Option<&Rc<Pool>>) -> Buffer<T> {
            // SAFETY: the vector was made with room for `len` elements, and the caller of `finish` wrote them.
            unsafe { vec.set_len(len) };
            match pool {
                Some(pool) => Buffer::pooled(vec, pool),
                None => vec.into(),
            }
        }
        match self.room {
            Room::Logical(vec) => Numbers::Logical(buffer(vec, self.len, self.pool)),
            Room::Integer(vec) => Numbers::Integer(buffer(vec, self.len, self.pool)),
            Room::Double(vec) => Numbers::Double(buffer(vec, self.len, self.pool)),
            Room::Complex(vec) => Numbers::Complex(buffer(vec, self.len, self.pool)),
        }
    }
}

/// How a root's values reach their vector.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Delivery {
    /// The last kernel writes them there, or failing that they are copied.
    Cached,
    /// They are copied past the caches, which saves reading each line before it is overwritten.
    Streamed,
    /// They are rounded to single precision.
    Narrowed,
}

impl Delivery {
    /// Copies `bytes` bytes of values. After [`Streamed`](Self::Streamed), the thread must call [`cache::fence`].
    ///
    /// # Safety
    /// `from` must hold that many, and `to` have room for them as delivered. They are equal or do not overlap.
    #[inline]
    pub unsafe fn copy(self, from: *const u8, to: *mut u8, bytes: usize) {
        // SAFETY: the caller's promises.
        unsafe {
            match self {
                Delivery::Cached if from == to => {}
                Delivery::Cached => to.copy_from_nonoverlapping(from, bytes),
                Delivery::Streamed => cache::stream(from, to, bytes),
                Delivery::Narrowed => {
                    for index in 0..bytes / size_of::<f64>() {
                        to.cast::<f32>().add(index).write(from.cast::<f64>().add(index).read() as f32);
                    }
                }
            }
        }
    }
}
