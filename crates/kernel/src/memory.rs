//! Gets memory for vectors: fallibly, in huge pages, and from a pool of recently dropped ones.

use std::any::Any;
use std::cell::{Cell, RefCell};

use crate::{Budget, Error};

/// Below this size an allocation neither fails in practice nor can fill a huge page.
const LARGE_BYTES: usize = 4 << 20;

/// An empty vector with room for `capacity` elements, or an error where `Vec::with_capacity` would abort.
#[inline]
pub fn try_vec<T>(capacity: usize) -> Result<Vec<T>, Error> {
    if capacity <= 4096 / size_of::<T>().max(1) { Ok(Vec::with_capacity(capacity)) } else { reserve(capacity) }
}

fn reserve<T>(capacity: usize) -> Result<Vec<T>, Error> {
    let bytes = capacity as u128 * size_of::<T>() as u128;
    Budget::make_room(usize::try_from(bytes).unwrap_or(usize::MAX))?;
    let large = bytes >= LARGE_BYTES as u128;
    let mut vec = Vec::new();
    // An overcommitting allocator grants terabytes, and the process is killed when it touches them.
    if (large && bytes > system::memory() as u128) || vec.try_reserve_exact(capacity).is_err() {
        return Err(Error::OutOfMemory { bytes });
    }
    if large {
        system::prefer_huge_pages(vec.spare_capacity_mut());
    }
    Ok(vec)
}

/// Frees a vector, and gives its pages back to the system at once. An allocator would keep them for a while.
pub fn release<T>(mut vec: Vec<T>) {
    vec.clear();
    system::discard(vec.spare_capacity_mut());
}

/// Recently dropped vectors. Writing to one costs a fifth of faulting in fresh pages.
#[derive(Default)]
pub(crate) struct Pool {
    /// Oldest first.
    spares: RefCell<Vec<Spare>>,
    /// That of the budget under which a vector was last taken. It may come back under none.
    ceiling: Cell<Option<usize>>,
}

struct Spare {
    bytes: usize,
    vec: Box<dyn Any>,
}

impl Pool {
    /// Allocators recycle smaller blocks well by themselves.
    pub const MIN_BYTES: usize = 128 << 10;
    const MAX_SPARES: usize = 4;

    /// An empty vector with room for `capacity` elements and little more.
    pub fn take<T: 'static>(&self, capacity: usize) -> Result<Vec<T>, Error> {
        self.ceiling.set(Budget::in_force().map(|budget| budget.ceiling.get()));
        let mut spares = self.spares.borrow_mut();
        let fits = |vec: &Vec<T>| vec.capacity().checked_sub(capacity).is_some_and(|slack| slack <= capacity / 8);
        let newest = spares.iter().rposition(|spare| spare.vec.downcast_ref().is_some_and(fits));
        if let Some(vec) = newest.and_then(|index| spares.remove(index).vec.downcast().ok()) {
            return Ok(*vec);
        }
        try_vec(capacity).or_else(|_| {
            spares.clear();
            try_vec(capacity)
        })
    }

    /// Keeps `vec` for a later [`take`](Self::take). The pool holds at most an eighth of the memory that may be used.
    pub fn give<T: 'static>(&self, mut vec: Vec<T>) {
        vec.clear();
        let mut spares = self.spares.borrow_mut();
        spares.push(Spare { bytes: vec.capacity() * size_of::<T>(), vec: Box::new(vec) });
        let limit = system::memory().min(self.ceiling.get().unwrap_or(usize::MAX)) / 8;
        while spares.len() > Self::MAX_SPARES || spares.iter().map(|spare| spare.bytes).sum::<usize>() > limit {
            spares.remove(0);
        }
    }
}

#[cfg(unix)]
#[allow(unsafe_code)]
mod system {
    use std::mem::MaybeUninit;
    use std::sync::LazyLock;

    fn page_size() -> usize {
        // SAFETY: `sysconf` only reads a system constant.
        unsafe { libc::sysconf(libc::_SC_PAGESIZE) as usize }
    }

    /// Physical memory in bytes.
    pub fn memory() -> usize {
        // SAFETY: as above. Failure is -1, which saturates to no limit.
        static PAGES: LazyLock<usize> = LazyLock::new(|| unsafe { libc::sysconf(libc::_SC_PHYS_PAGES) as usize });
        PAGES.saturating_mul(page_size())
    }

    #[cfg(target_os = "linux")]
    pub fn prefer_huge_pages<T>(memory: &mut [T]) {
        let start = memory.as_mut_ptr().cast::<u8>();
        let skipped = start.align_offset(page_size());
        // SAFETY: the pages hold this allocation, and the advice changes no contents. A refusal costs only speed.
        unsafe { libc::madvise(start.add(skipped).cast(), size_of_val(memory) - skipped, libc::MADV_HUGEPAGE) };
    }

    #[cfg(not(target_os = "linux"))]
    pub fn prefer_huge_pages<T>(_: &mut [T]) {}

    pub fn discard<T>(memory: &mut [MaybeUninit<T>]) {
        let start = memory.as_mut_ptr().cast::<u8>();
        let skipped = start.align_offset(page_size());
        let len = size_of_val(memory).saturating_sub(skipped) / page_size() * page_size();
        if len > 0 {
            // SAFETY: these whole pages lie inside `memory`, whose contents may be anything. A refusal costs only memory.
            unsafe { libc::madvise(start.add(skipped).cast(), len, libc::MADV_DONTNEED) };
        }
    }
}

/// Windows commits memory when it is allocated, so the allocator's refusal is enough.
#[cfg(not(unix))]
mod system {
    pub fn memory() -> usize {
        usize::MAX
    }

    pub fn prefer_huge_pages<T>(_: &mut [T]) {}

    pub fn discard<T>(_: &mut [T]) {}
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn refuses_more_than_the_machine_has() {
        assert_eq!(try_vec::<f64>(1 << 47), Err(Error::OutOfMemory { bytes: 1 << 50 }));
        assert!(try_vec::<f64>(usize::MAX).is_err());
    }

    #[test]
    fn the_pool_reuses_a_close_fit_and_stays_bounded() {
        let pool = Pool::default();
        let vec = pool.take::<f64>(100_000).unwrap();
        let address = vec.as_ptr();
        pool.give(vec);
        let [half, close] = [50_000, 99_000].map(|len| pool.take::<f64>(len).unwrap());
        assert_ne!(half.as_ptr(), address);
        assert_eq!(close.as_ptr(), address);
        (0..10).for_each(|_| pool.give(vec![0; 100_000]));
        assert_eq!(pool.spares.borrow().len(), Pool::MAX_SPARES);
    }
}
