//! Runs plans on the processor: cuts the positions into pieces for threads, and pieces into blocks for kernels.
#![allow(unsafe_code)]

mod cache;
mod chain;
mod crew;
mod direct;
mod filter;
mod fuse;
mod isa;
mod kernel;
mod lines;
mod load;
mod map;
mod output;
mod program;
mod reduce;
mod sort;
mod special;
mod tally;

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::thread::available_parallelism;

use smallvec::SmallVec;

use crate::memory::Pool;
use crate::{Error, Flags, Options};
pub(crate) use chain::{Link, MAX_LINKS};
use crew::Crew;
pub(crate) use direct::{binary_in_registers, on_scalars, unary_in_registers};
pub use isa::Simd;
use isa::{Supported, with_lanes};
pub use lines::Lines;
use program::Scratch;

/// The work, in additions of doubles, that repays one more thread if it is awake: some 6 µs.
const WORK_PER_THREAD: usize = 40_000;
/// The work that repays waking threads even if no other run follows.
const WORK_TO_WAKE: usize = 400_000;

/// Below this work, taking over a piece that is in another core's cache costs more than waiting for that core.
const WORK_TO_BALANCE: usize = 800_000;
/// The work that the calling thread does before a helper has begun.
const HEAD_START: usize = 12_000;

/// A run that touches more than this is taken to miss the caches.
const CACHE_BYTES: usize = 12 << 20;

pub(crate) struct Cpu {
    level: Supported,
    /// Kept at hand, since finding one takes as long as running it on a few dozen elements.
    arithmetic: [kernel::Kernel; 4],
    /// Found on first use unless it was given, since asking the system reads several files.
    max_threads: OnceCell<usize>,
    crew: RefCell<Crew>,
    pool: Rc<Pool>,
    interrupt: Arc<AtomicBool>,
}

/// What a run reports besides its result.
pub(crate) struct Ran {
    pub flags: Flags,
    /// The threads it was offered to.
    pub threads: usize,
}

/// An output that threads write, each to its own elements.
#[derive(Clone, Copy)]
struct Shared<T>(*mut T);

// SAFETY: no two threads are given the same piece.
unsafe impl<T: Send> Sync for Shared<T> {}

impl<T> Shared<T> {
    fn at(self, index: usize) -> *mut T {
        self.0.wrapping_add(index)
    }
}

/// The next piece of one thread's share, on a cache line of its own.
#[repr(align(128))]
struct Turnstile(AtomicUsize);

impl Cpu {
    pub fn new(options: &Options) -> Self {
        let level = Supported::new(options.simd);
        Self {
            level,
            arithmetic: direct::arithmetic_kernels(level),
            max_threads: options.threads.map_or_else(OnceCell::new, |threads| threads.get().into()),
            crew: RefCell::default(),
            pool: Rc::default(),
            interrupt: Arc::clone(&options.interrupt),
        }
    }

    pub fn simd(&self) -> Simd {
        self.level.simd()
    }

    #[inline(always)]
    pub fn with_instructions<R>(&self, body: impl FnOnce() -> R) -> R {
        with_lanes!(self.level, |_| body())
    }

    /// Runs `jobs`, on as many threads as their `work` is worth.
    pub fn share<T: Send>(
        &self,
        jobs: impl Iterator<Item = T>,
        work: usize,
        run: impl Fn(T) + Sync,
    ) -> Result<(), Error> {
        let jobs: SmallVec<[_; 2]> = jobs.map(|job| Mutex::new(Some(job))).collect();
        let take = |at: usize| jobs[at].lock().ok()?.take();
        self.share_out(jobs.len(), work, true, &|at, _| take(at).map(&run).is_some()).map(drop)
    }

    /// Calls `run` for each piece until it returns false, and gives the number of threads that `work` was worth.
    ///
    /// Each thread starts on its own consecutive share, which is still in its cache from the last run, and in a long run
    /// then helps with the others'.
    fn share_out(
        &self,
        pieces: usize,
        work: usize,
        interruptible: bool,
        run: &(dyn Fn(usize, &mut Scratch) -> bool + Sync),
    ) -> Result<usize, Error> {
        let mut crew = self.crew.borrow_mut();
        let wanted = (work / WORK_PER_THREAD).min(pieces);
        let are_awake = wanted > 1 && crew.in_a_burst();
        let threads = match are_awake || (wanted > 1 && work >= WORK_TO_WAKE) {
            true => wanted.min(*self.max_threads.get_or_init(|| available_parallelism().map_or(1, usize::from))),
            false => 1,
        };
        let interrupt = &*self.interrupt;
        let interrupted = || interruptible && interrupt.load(Relaxed);
        if threads == 1 {
            for piece in 0..pieces {
                if interrupted() {
                    return Err(Error::Interrupted);
                }
                if !run(piece, &mut crew.scratch) {
                    break;
                }
            }
            return Ok(1);
        } else if are_awake && work < WORK_TO_BALANCE && !interrupted() {
            let each = (work - HEAD_START) / threads;
            let end = move |part: usize| ((HEAD_START + (part + 1) * each) * pieces + work / 2) / work;
            crew.run(threads, &move |part, scratch| {
                let start = part.checked_sub(1).map_or(0, end);
                (start..if part + 1 == threads { pieces } else { end(part) }).all(|piece| run(piece, scratch));
            });
            return Ok(threads);
        }
        let share = pieces.div_ceil(threads);
        let turnstiles: SmallVec<[_; 4]> = (0..threads).map(|thread| Turnstile((thread * share).into())).collect();
        let (abandoned, settled) = (AtomicBool::new(false), AtomicBool::new(false));
        crew.run(threads, &|thread, scratch| {
            for owner in (thread..threads).chain(0..thread) {
                while let piece = turnstiles[owner].0.fetch_add(1, Relaxed)
                    && piece < pieces.min((owner + 1) * share)
                    && !settled.load(Relaxed)
                {
                    if interrupted() {
                        return abandoned.store(true, Relaxed);
                    }
                    if !run(piece, scratch) {
                        settled.store(true, Relaxed);
                    }
                }
            }
        });
        if abandoned.into_inner() { Err(Error::Interrupted) } else { Ok(threads) }
    }
}
