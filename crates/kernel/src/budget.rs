//! Counts the memory that one user of this crate holds, without owning the process's allocator.
//!
//! Whatever is made while a [`Budget`] is in force on a thread keeps a [`Charge`] against it, and dropping that gives
//! the bytes back: whoever drops it, and whenever. With no budget in force a charge is one test and a null pointer.

use std::cell::Cell;
use std::mem::ManuallyDrop;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::Error;

thread_local! {
    // Without destructors these need no check before each use, and still work while a thread ends.
    static IS_IN_FORCE: Cell<bool> = const { Cell::new(false) };
    static IN_FORCE: ManuallyDrop<Cell<Option<Rc<Budget>>>> = const { ManuallyDrop::new(Cell::new(None)) };
}

/// A number of bytes that may be held at once. Going over it raises an interrupt flag.
#[derive(Debug)]
pub struct Budget {
    /// The most that may be held.
    pub ceiling: Cell<usize>,
    /// Set on going over. The budget never clears it.
    pub was_exceeded: Cell<bool>,
    used: Cell<usize>,
    interrupt: Arc<AtomicBool>,
}

/// Puts back the budget that was in force before.
pub struct InForce(Option<Rc<Budget>>);

impl Budget {
    /// A budget with nothing used.
    pub fn new(ceiling: usize, interrupt: Arc<AtomicBool>) -> Rc<Budget> {
        Rc::new(Budget { ceiling: ceiling.into(), was_exceeded: false.into(), used: 0.into(), interrupt })
    }

    /// Has this thread charge `budget`, or none, until the result is dropped.
    #[inline]
    pub fn enforce(budget: Option<Rc<Budget>>) -> InForce {
        InForce(swap(budget))
    }

    /// The sum of the charges that are still held.
    pub fn used(&self) -> usize {
        self.used.get()
    }

    /// The bytes that are left.
    pub fn room(&self) -> usize {
        self.ceiling.get().saturating_sub(self.used())
    }

    /// Fails, as if interrupted, unless the budget in force has room for `bytes` more.
    #[inline]
    pub fn make_room(bytes: usize) -> Result<(), Error> {
        match Budget::in_force() {
            Some(budget) if bytes > budget.room() => {
                budget.exceed();
                Err(Error::Interrupted)
            }
            _ => Ok(()),
        }
    }

    #[inline]
    pub(crate) fn in_force() -> Option<Rc<Budget>> {
        IS_IN_FORCE.get().then(|| IN_FORCE.with(|budget| peek(budget, Option::clone)))?
    }

    #[cold]
    fn exceed(&self) {
        self.was_exceeded.set(true);
        self.interrupt.store(true, Ordering::SeqCst);
    }
}

#[inline]
fn swap(budget: Option<Rc<Budget>>) -> Option<Rc<Budget>> {
    IS_IN_FORCE.set(budget.is_some());
    IN_FORCE.with(|current| current.replace(budget))
}

fn peek<T: Default, R>(cell: &Cell<T>, read: impl FnOnce(&T) -> R) -> R {
    let contents = cell.take();
    let result = read(&contents);
    cell.set(contents);
    result
}

impl Drop for InForce {
    #[inline]
    fn drop(&mut self) {
        swap(self.0.take());
    }
}

/// The bytes that one object holds of a budget. Its clone charges as much again.
#[derive(Default)]
pub struct Charge(Cell<Option<Box<Entry>>>);

struct Entry {
    budget: Rc<Budget>,
    bytes: usize,
}

/// An entry itself, and an allocator's bookkeeping for it and for the object.
const OVERHEAD: usize = 48;

impl Entry {
    #[cold]
    #[inline(never)]
    fn new(bytes: usize) -> Option<Box<Entry>> {
        let budget = Budget::in_force()?;
        budget.used.update(|used| used + bytes + OVERHEAD);
        if budget.used() > budget.ceiling.get() {
            budget.exceed();
        }
        Some(Box::new(Entry { budget, bytes }))
    }
}

impl Drop for Entry {
    #[cold]
    #[inline(never)]
    fn drop(&mut self) {
        self.budget.used.update(|used| used - self.bytes - OVERHEAD);
    }
}

impl Charge {
    /// Charges the budget in force, if there is one.
    #[inline(always)]
    pub fn new(bytes: impl FnOnce() -> usize) -> Charge {
        Charge(Cell::new(if IS_IN_FORCE.get() { Entry::new(bytes()) } else { None }))
    }

    /// Charges the budget in force, if there is one, for the object's new size in place of its old.
    #[inline(always)]
    pub fn resize(&self, bytes: impl FnOnce() -> usize) {
        if IS_IN_FORCE.get() {
            drop(self.0.take());
            self.0.set(Entry::new(bytes()));
        }
    }
}

impl Clone for Charge {
    #[inline]
    fn clone(&self) -> Charge {
        Charge::new(|| peek(&self.0, |entry| entry.as_ref().map_or(0, |entry| entry.bytes)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Buffer, try_vec};

    #[test]
    fn a_charge_returns_to_its_own_budget_whenever_it_is_dropped() {
        let [outer, inner] = [(); 2].map(|()| Budget::new(1 << 20, Arc::default()));
        let in_force = Budget::enforce(Some(outer.clone()));
        let first = Charge::new(|| 1000);
        let nested = Budget::enforce(Some(inner.clone()));
        let second = first.clone();
        drop((first, nested));
        assert_eq!((outer.used(), inner.used()), (0, 1000 + OVERHEAD));
        drop(in_force);
        let _free = Charge::new(|| 1000);
        drop(second);
        assert_eq!((outer.used(), inner.used()), (0, 0));
    }

    #[test]
    fn what_is_held_leaves_no_room_for_more() {
        let budget = Budget::new(1 << 20, Arc::default());
        let _in_force = Budget::enforce(Some(budget.clone()));
        let range = Buffer::range(1.0, 1.0, 100_000);
        assert!(range.host().is_ok() && !budget.was_exceeded.get());
        assert_eq!(try_vec::<f64>(100_000), Err(Error::Interrupted));
        assert!(budget.was_exceeded.get() && budget.interrupt.load(Ordering::SeqCst));
        drop(range);
        assert!(try_vec::<f64>(100_000).is_ok());
    }
}
