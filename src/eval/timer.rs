//! A thread that halts an evaluation at its deadline.
//!
//! Reading the clock in each loop would cost more than most loops do, and would not reach a kernel. Setting a
//! deadline wakes the thread only if it would otherwise sleep past it, so a run of short evaluations makes no system
//! call, and an idle interpreter takes no time.

use std::io;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::{Brake, Halt};

pub(super) struct Timer {
    shared: Arc<Shared>,
    thread: Option<JoinHandle<()>>,
}

#[derive(Default)]
struct Shared {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    deadline: Option<Instant>,
    /// When the thread will next look by itself.
    next_look: Option<Instant>,
    is_dismissed: bool,
}

impl Shared {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn watch(&self, brake: &Brake) {
        let mut state = self.state();
        while !state.is_dismissed {
            let now = Instant::now();
            if state.deadline.take_if(|deadline| *deadline <= now).is_some() {
                brake.pull(Halt::Time);
            }
            state.next_look = state.deadline.or(state.next_look.filter(|look| *look > now));
            state = match state.next_look {
                Some(look) => self.changed.wait_timeout(state, look - now).unwrap_or_else(PoisonError::into_inner).0,
                None => self.changed.wait(state).unwrap_or_else(PoisonError::into_inner),
            };
        }
    }
}

impl Timer {
    pub fn start(brake: Arc<Brake>) -> io::Result<Timer> {
        let shared = Arc::<Shared>::default();
        let theirs = shared.clone();
        let thread = thread::Builder::new().name("vecr-timer".into()).spawn(move || theirs.watch(&brake))?;
        Ok(Timer { shared, thread: Some(thread) })
    }

    pub fn arm(&self, limit: Duration) {
        let mut state = self.shared.state();
        state.deadline = Instant::now().checked_add(limit);
        if state.deadline.is_some_and(|deadline| state.next_look.is_none_or(|look| look > deadline)) {
            state.next_look = state.deadline;
            self.shared.changed.notify_one();
        }
    }

    /// Once this returns, the brake is not pulled.
    pub fn disarm(&self) {
        self.shared.state().deadline = None;
    }
}

impl Drop for Timer {
    fn drop(&mut self) {
        self.shared.state().is_dismissed = true;
        self.shared.changed.notify_one();
        self.thread.take().map(JoinHandle::join);
    }
}
