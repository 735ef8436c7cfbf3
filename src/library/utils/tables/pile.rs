//! Elements that arrive one at a time, in a number that nobody knows.
//!
//! A vector that grows by copying leaves its old selves with the allocator, and reading from a pipe would take several
//! times the memory of the result. A pile adds blocks instead, and joins them once.

use vecr_kernel::release;

use crate::library::prelude::*;
use crate::value::make_space;

/// Up to this many elements are copied to grow.
const LEAST_BLOCK: usize = 1 << 16;
/// A new block is this part of all before it, so that blocks are few and the last one wastes little.
const GROWTH: usize = 8;

pub struct Pile<T> {
    full: Vec<Vec<T>>,
    last: Vec<T>,
}

impl<T> Default for Pile<T> {
    fn default() -> Pile<T> {
        Pile { full: Vec::new(), last: Vec::new() }
    }
}

impl<T> Pile<T> {
    pub fn len(&self) -> usize {
        self.full.iter().map(Vec::len).sum::<usize>() + self.last.len()
    }

    /// Makes room for `len` in all, in one block. It is only a guess, so lack of memory is no error yet.
    pub fn expect(&mut self, len: usize) {
        let more = len.saturating_sub(self.len());
        make_space(&mut self.last, more).ok();
    }

    #[inline]
    pub fn push(&mut self, element: T) -> Result<()> {
        if self.last.len() == self.last.capacity() {
            self.grow()?;
        }
        self.last.push(element);
        Ok(())
    }

    #[cold]
    fn grow(&mut self) -> Result<()> {
        if self.last.len() < LEAST_BLOCK {
            return make_space(&mut self.last, 1);
        }
        let block = allocate(LEAST_BLOCK.max(self.len() / GROWTH))?;
        self.full.push(std::mem::replace(&mut self.last, block));
        Ok(())
    }

    pub fn into_vec(mut self) -> Result<Vec<T>> {
        if self.full.is_empty() {
            if self.last.capacity() > 2 * self.last.len() {
                self.last.shrink_to_fit();
            }
            return Ok(self.last);
        }
        let mut all = allocate(self.len())?;
        for mut block in self.full.into_iter().chain([self.last]) {
            all.append(&mut block);
            release(block);
        }
        Ok(all)
    }

    pub fn drain(self) -> impl Iterator<Item = T> {
        self.full.into_iter().chain([self.last]).flatten()
    }
}
