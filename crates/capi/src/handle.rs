//! Handles: numbers that C holds as pointers, and a table for each thread of what they stand for.
//!
//! Invariant: a handle is never dereferenced and its number never used again, so no handle, however wrong, is
//! undefined behaviour. Nor can a value reach another thread, where its reference counts would race.

use std::any::Any;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ffi::c_void;
use std::mem::ManuallyDrop;
use std::rc::Rc;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::status::{Failure, Outcome, VecrStatus, guard};

type Table = BTreeMap<usize, Rc<dyn Any>>;

thread_local! {
    // With no destructor: ending a session may call the host back, whose own thread may be half gone by then.
    static TABLE: ManuallyDrop<RefCell<Table>> = const { ManuallyDrop::new(RefCell::new(Table::new())) };
}

/// What a handle can stand for.
pub(crate) trait Object: Any {
    const NAME: &str;
}

pub(crate) fn bad_handle(wanted: &str) -> Box<Failure> {
    Failure::new(VecrStatus::VecrBadHandle, &format!("not a live handle of this thread to {wanted}"))
}

pub(crate) fn issue<T: Object>(object: T) -> *mut T {
    static NEXT: AtomicUsize = AtomicUsize::new(1);
    // Aligned, as C requires of a pointer.
    let number = NEXT.fetch_add(1, Ordering::Relaxed) << 4;
    TABLE.with(|table| table.borrow_mut().insert(number, Rc::new(object)));
    std::ptr::without_provenance_mut(number)
}

/// The object, which outlives its handle if a callback frees that meanwhile.
pub(crate) fn resolve<T: Object>(handle: *const T) -> Outcome<Rc<T>> {
    let found = TABLE.with(|table| table.borrow().get(&handle.addr()).cloned());
    found.and_then(|object| object.downcast().ok()).ok_or_else(|| bad_handle(T::NAME))
}

/// Frees an interpreter, a program or a value, in any order.
///
/// An interpreter first writes its open plots and files. It is freed even if that fails.
#[unsafe(no_mangle)]
pub extern "C" fn vecr_free(handle: *mut c_void) -> VecrStatus {
    guard(|| {
        let removed = TABLE.with(|table| {
            let mut table = table.borrow_mut();
            let removed = table.remove(&handle.addr());
            if table.is_empty() {
                // An emptied map keeps its last node.
                *table = Table::new();
            }
            removed
        });
        let object = removed.ok_or_else(|| bad_handle("anything"))?;
        object.downcast_ref::<crate::VecrInterpreter>().map_or(Ok(()), |r| r.close(handle.addr()))
    })
}
