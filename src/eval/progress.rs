//! How far a long task has come, kept where another thread can read it.
//!
//! Only the outermost task counts. The interpreter never reads a clock for a step, and never draws.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use crate::value::{Call, Env, Location};

#[derive(Clone)]
pub enum Work {
    Loop(Location),
    Reading(String),
}

#[derive(Clone)]
pub struct Undertaking {
    pub work: Work,
    /// In turns of the loop, or in bytes.
    pub total: Option<u64>,
    pub started: Instant,
}

#[derive(Default)]
pub struct Gauge {
    /// Whether there is an undertaking, for inner loops to find out without the lock.
    is_busy: AtomicBool,
    undertaking: Mutex<Option<Undertaking>>,
    done: AtomicU64,
}

impl Gauge {
    /// The task in progress, and how much of it is done.
    pub fn read(&self) -> Option<(Undertaking, u64)> {
        self.undertaking().clone().map(|undertaking| (undertaking, self.done.load(Relaxed)))
    }

    fn undertaking(&self) -> MutexGuard<'_, Option<Undertaking>> {
        self.undertaking.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn reset(&self, undertaking: Option<Undertaking>) {
        self.is_busy.store(undertaking.is_some(), Relaxed);
        self.done.store(0, Relaxed);
        *self.undertaking() = undertaking;
    }
}

/// There is a gauge only if the host watches it.
#[derive(Default)]
pub struct Progress(Option<Arc<Gauge>>);

impl Progress {
    pub fn watch(&mut self) -> Arc<Gauge> {
        self.0.get_or_insert_default().clone()
    }

    /// Stops counting for good, since a bar would cover what a person types.
    pub fn retire(&mut self) {
        self.0.take().iter().for_each(|gauge| gauge.reset(None));
    }

    /// Starts to count the bytes that are read from a file.
    pub fn reading(&self, path: &str, total: u64) -> Task {
        self.start(Some(total), || Some(Work::Reading(path.into())))
    }

    /// Whether the turns of a loop that starts now in `env` should be counted.
    #[inline(always)]
    pub(super) fn follows_loop_in(&self, env: &Env) -> bool {
        self.idle_gauge().is_some() && env.is_global()
    }

    pub(super) fn looping(&self, call: &Call, total: Option<u64>) -> Task {
        self.start(total, || call.location().cloned().map(Work::Loop))
    }

    #[inline(always)]
    fn idle_gauge(&self) -> Option<&Arc<Gauge>> {
        self.0.as_ref().filter(|gauge| !gauge.is_busy.load(Relaxed))
    }

    fn start(&self, total: Option<u64>, work: impl FnOnce() -> Option<Work>) -> Task {
        Task(self.idle_gauge().and_then(|gauge| {
            gauge.reset(Some(Undertaking { work: work()?, total, started: Instant::now() }));
            Some(gauge.clone())
        }))
    }
}

/// Work in progress, which ends when this is dropped.
pub struct Task(Option<Arc<Gauge>>);

impl Task {
    /// Adds to what is done, from any thread.
    pub fn advance(&self, steps: u64) {
        self.0.iter().for_each(|gauge| _ = gauge.done.fetch_add(steps, Relaxed));
    }

    /// Says what is done, for the price of a plain store.
    #[inline(always)]
    pub(super) fn reach(&self, done: usize) {
        self.0.iter().for_each(|gauge| gauge.done.store(done as u64, Relaxed));
    }
}

impl Drop for Task {
    fn drop(&mut self) {
        self.0.iter().for_each(|gauge| gauge.reset(None));
    }
}
