//! The host's limits on an evaluation, and the halt that enforces them.
//!
//! Invariant: from a halt until the evaluation ends, the interrupt flag stays raised. No condition is signalled and
//! no cleanup code runs, and should a builtin drop the error, the next poll halts again.

use std::io;
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use vecr_kernel::{Budget, InForce};

use super::timer::Timer;
use super::{Jump, Machine, Unwind};

/// Why an evaluation was stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    Requested,
    Time,
    Memory,
    Depth,
}

/// Lets any thread halt an interpreter.
#[derive(Debug)]
pub struct Brake {
    /// What evaluators and kernels poll. Raised with no reason, it is R's Ctrl-C, which scripts may catch.
    flag: Arc<AtomicBool>,
    /// The lock also keeps the flag from being lowered just as a reason is given.
    reason: Mutex<Option<Halt>>,
}

impl Brake {
    pub fn pull(&self, reason: Halt) {
        let mut given = self.reason();
        given.get_or_insert(reason);
        self.flag.store(true, Ordering::Relaxed);
    }

    pub fn release(&self) -> Option<Halt> {
        let mut given = self.reason();
        given.take().inspect(|_| self.flag.store(false, Ordering::Relaxed))
    }

    fn reason(&self) -> MutexGuard<'_, Option<Halt>> {
        self.reason.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub struct Limiter {
    pub brake: Arc<Brake>,
    time: Option<Duration>,
    /// Started by the first evaluation that has a time limit.
    timer: Option<Timer>,
    memory: Option<Memory>,
    depth: usize,
}

struct Memory {
    limit: usize,
    budget: Rc<Budget>,
    /// Cycles are searched for when this much is used, so that garbage does not count against a script.
    next_search: usize,
}

impl Memory {
    /// A workspace that has filled the limit gets a little more, once, or no code could run to empty it.
    fn set_ceiling(&self) {
        let (used, grace, ceiling) = (self.budget.used(), self.limit / 16, &self.budget.ceiling);
        if used.saturating_add(grace) <= self.limit {
            ceiling.set(self.limit);
        } else if ceiling.get() == self.limit {
            ceiling.set(used + grace);
        }
    }

    fn plan_search(&mut self) {
        self.next_search = self.budget.used() + (self.budget.room() / 4).max(self.limit / 64);
    }
}

impl Limiter {
    pub(super) fn new(flag: Arc<AtomicBool>) -> Limiter {
        let brake = Arc::new(Brake { flag, reason: Mutex::default() });
        Limiter { brake, time: None, timer: None, memory: None, depth: usize::MAX }
    }

    #[inline]
    pub(super) fn wants_search(&self) -> bool {
        self.memory.as_ref().is_some_and(|memory| memory.budget.used() > memory.next_search)
    }

    pub(super) fn note_search(&mut self) {
        self.memory.iter_mut().for_each(Memory::plan_search);
    }

    /// A budget raises the flag without giving a reason.
    fn heed_budget(&self) {
        if self.memory.as_ref().is_some_and(|memory| memory.budget.was_exceeded.take()) {
            self.brake.pull(Halt::Memory);
        }
    }
}

impl Machine {
    pub fn set_limits(&mut self, time: Option<Duration>, memory: Option<usize>, depth: Option<usize>) {
        let budget = self.limiter.memory.take().map(|memory| memory.budget);
        self.limiter.memory = memory.map(|limit| {
            let budget = budget.unwrap_or_else(|| Budget::new(limit, self.interrupt_flag().clone()));
            budget.ceiling.set(limit);
            Memory { limit, budget, next_search: 0 }
        });
        self.limiter.note_search();
        (self.limiter.time, self.limiter.depth) = (time, depth.unwrap_or(usize::MAX));
        self.allow_depth(0);
    }

    /// Allows as many calls in progress as `options(expressions)` does and `spare` more, within the host's limit.
    pub fn allow_depth(&mut self, spare: usize) {
        self.depth_limit = (self.options.integer("expressions") as usize + spare).min(self.limiter.depth);
    }

    /// Puts the limits in force, until `end_evaluation`. It fails if no thread can be had to watch the time.
    #[inline]
    pub fn begin_evaluation(&mut self) -> io::Result<InForce> {
        let Limiter { brake, time, timer, memory, .. } = &mut self.limiter;
        if let Some(limit) = *time {
            match timer {
                Some(timer) => timer.arm(limit),
                None => timer.insert(Timer::start(brake.clone())?).arm(limit),
            }
        }
        let memory = memory.as_ref().inspect(|memory| memory.set_ceiling());
        Ok(Budget::enforce(memory.map(|memory| memory.budget.clone())))
    }

    /// Says why the evaluation was halted, if it was. That may be news, if nothing has polled since.
    #[inline]
    pub fn end_evaluation(&mut self) -> Option<Halt> {
        self.limiter.timer.iter().for_each(Timer::disarm);
        if !self.interrupt_flag().load(Ordering::Relaxed) {
            return None;
        }
        self.limiter.heed_budget();
        self.limiter.brake.release().inspect(|_| self.recover_from_halt())
    }

    /// Forgets what an evaluation that was cut short has left behind.
    #[cold]
    pub fn recover_from_halt(&mut self) {
        self.jump = None;
        self.handlers.truncate(self.global_handlers);
        self.restarts.clear();
        self.unsettled.clear();
        self.allow_depth(0);
        self.collect_cycles();
    }

    /// Starts a halt if that is why the interrupt flag is raised, and otherwise lowers the flag.
    pub(super) fn halt_if_due(&mut self) -> Option<Unwind> {
        self.limiter.heed_budget();
        let Brake { flag, .. } = &*self.limiter.brake;
        let reason = self.limiter.brake.reason();
        flag.store(reason.is_some(), Ordering::Relaxed);
        let halt = *reason;
        drop(reason);
        halt.map(|halt| self.start_jump(Jump::Halt(halt)))
    }

    pub(super) fn halt_if_too_deep(&mut self) -> Option<Unwind> {
        (self.calls.len() >= self.limiter.depth).then(|| {
            self.limiter.brake.pull(Halt::Depth);
            self.interrupted()
        })
    }
}
