//! Threads that help with a run, if they get there in time.
//!
//! Waking a sleeping thread takes longer than a whole run over 1e5 elements. So helpers stay awake for a moment after
//! each run, and the caller starts at once and waits only for those that joined in, which a general pool cannot offer.

use std::hint::spin_loop;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr::{from_ref, null_mut, without_provenance_mut};
use std::sync::Arc;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicPtr};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::program::Scratch;

/// Long enough to span the interpreter's work between two vector statements of a loop.
const LINGER: Duration = Duration::from_micros(200);

/// A yield is a system call, during which a short run would be missed; but spinning for long starves other processes.
const SPIN: Duration = Duration::from_micros(20);

/// Does the part of some work that has this number, on any thread and with that thread's scratch.
pub type Job<'j> = &'j (dyn Fn(usize, &mut Scratch) + Sync);

const IDLE: *mut () = null_mut();
const BUSY: *mut () = without_provenance_mut(1);
const DISMISSED: *mut () = without_provenance_mut(2);

#[derive(Default)]
#[repr(align(128))]
struct Mailbox {
    /// One of the three states above, or a posted `*const Job`.
    state: AtomicPtr<()>,
    panicked: AtomicBool,
}

struct Helper {
    mailbox: Arc<Mailbox>,
    thread: JoinHandle<()>,
}

#[derive(Default)]
pub struct Crew {
    /// The calling thread's own.
    pub scratch: Scratch,
    helpers: Vec<Helper>,
    last_wanted: Option<Instant>,
}

impl Crew {
    /// Notes that help is wanted, and tells whether it last was so recently that helpers would have stayed awake.
    pub fn in_a_burst(&mut self) -> bool {
        let now = Instant::now();
        self.last_wanted.replace(now).is_some_and(|last| now - last < LINGER)
    }

    /// Runs each part of `job` once. Those after the first are offered to a helper each, and run here if not taken.
    pub fn run(&mut self, parts: usize, job: Job) {
        while self.helpers.len() + 1 < parts && self.hire() {}
        let helpers = &self.helpers[..self.helpers.len().min(parts - 1)];
        let posted = Posted { helpers, job: &job };
        for helper in helpers {
            helper.mailbox.state.store(from_ref(posted.job).cast_mut().cast(), Release);
            helper.thread.thread().unpark();
        }
        job(0, &mut self.scratch);
        for part in 1..parts {
            if helpers.get(part - 1).is_none_or(|helper| posted.withdraw_from(helper)) {
                job(part, &mut self.scratch);
            }
        }
        drop(posted);
        assert!(helpers.iter().all(|helper| !helper.mailbox.panicked.load(Relaxed)), "a kernel thread panicked");
    }

    /// False if the system has no thread to spare, which only makes the run slower.
    fn hire(&mut self) -> bool {
        let (mailbox, number) = (Arc::<Mailbox>::default(), self.helpers.len() + 1);
        let theirs = Arc::clone(&mailbox);
        let spawned = thread::Builder::new().name(format!("vecr-{number}")).spawn(move || serve(&theirs, number));
        spawned.map(|thread| self.helpers.push(Helper { mailbox, thread })).is_ok()
    }
}

impl Drop for Crew {
    fn drop(&mut self) {
        for Helper { mailbox, thread } in self.helpers.drain(..) {
            mailbox.state.store(DISMISSED, Release);
            thread.thread().unpark();
            // `serve` catches panics, so there is no failure to report.
            let _ = thread.join();
        }
    }
}

/// A job on offer. Dropping it withdraws the offer, and waits for the helpers that took it.
struct Posted<'j> {
    helpers: &'j [Helper],
    job: &'j Job<'j>,
}

impl Posted<'_> {
    /// False if the helper has taken it, or it was withdrawn before.
    fn withdraw_from(&self, helper: &Helper) -> bool {
        let (state, offer) = (&helper.mailbox.state, from_ref(self.job).cast_mut().cast());
        state.load(Relaxed) == offer && state.compare_exchange(offer, IDLE, Relaxed, Relaxed).is_ok()
    }
}

impl Drop for Posted<'_> {
    fn drop(&mut self) {
        for helper in self.helpers {
            if !self.withdraw_from(helper) {
                wait(|| helper.mailbox.state.load(Acquire) == IDLE, thread::yield_now);
            }
        }
    }
}

/// Waits until `ready`: first by spinning, then by yielding, and in the end by calling `rest`.
fn wait(ready: impl Fn() -> bool, rest: fn()) {
    let mut started = None;
    while (0..64).take_while(|_| !ready()).inspect(|_| spin_loop()).count() == 64 {
        match started.get_or_insert_with(Instant::now).elapsed() {
            waited if waited < SPIN => {}
            waited if waited < LINGER => thread::yield_now(),
            _ => rest(),
        }
    }
}

fn serve(mailbox: &Mailbox, number: usize) {
    let mut scratch = Scratch::default();
    loop {
        wait(|| mailbox.state.load(Relaxed) != IDLE, thread::park);
        match mailbox.state.load(Relaxed) {
            DISMISSED => return,
            IDLE => {}
            posted if mailbox.state.compare_exchange(posted, BUSY, Acquire, Relaxed).is_ok() => {
                // SAFETY: `Posted` keeps the job alive until the mailbox is idle again.
                let job = unsafe { posted.cast::<Job>().read() };
                mailbox.panicked.store(catch_unwind(AssertUnwindSafe(|| job(number, &mut scratch))).is_err(), Relaxed);
                mailbox.state.store(IDLE, Release);
            }
            _ => {}
        }
    }
}
