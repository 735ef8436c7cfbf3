//! The points at which tests make the driver fail. Outside tests they do nothing.

/// A driver call that can be made to fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Call {
    List,
    Build,
    Allocate,
    Write,
    Launch,
    Read,
}

#[cfg(not(test))]
pub(super) fn strike(_: Call) -> Result<(), i32> {
    Ok(())
}

#[cfg(not(test))]
pub(super) fn disguise(device: super::DeviceInfo) -> super::DeviceInfo {
    device
}

#[cfg(not(test))]
pub(super) fn miscompile(source: String) -> String {
    source
}

#[cfg(test)]
pub(crate) use injected::*;

#[cfg(test)]
mod injected {
    use std::cell::{Cell, RefCell};

    use super::Call;
    use crate::DeviceInfo;

    thread_local! {
        static FAILURES: RefCell<Vec<(Call, i32)>> = const { RefCell::new(Vec::new()) };
        static DISGUISE: Cell<fn(&mut DeviceInfo)> = const { Cell::new(|_| ()) };
        static COMPILER_BUG: Cell<(&str, &str)> = const { Cell::new(("", "")) };
    }

    /// Makes the next `times` calls of this kind, on this thread, return the error `code`.
    pub fn fail(call: Call, code: i32, times: usize) {
        FAILURES.with_borrow_mut(|failures| failures.extend(vec![(call, code); times]));
    }

    /// Withdraws the failures that have not struck, and counts them.
    pub fn heal() -> usize {
        FAILURES.take().len()
    }

    /// Changes what this thread is told of every device.
    pub fn pretend(change: fn(&mut DeviceInfo)) {
        DISGUISE.set(change);
    }

    /// Makes this thread's compiler read `wrong` wherever a kernel says `right`.
    pub fn misread(right: &'static str, wrong: &'static str) {
        COMPILER_BUG.set((right, wrong));
    }

    pub fn miscompile(source: String) -> String {
        let (right, wrong) = COMPILER_BUG.get();
        source.replace(right, wrong)
    }

    pub fn strike(call: Call) -> Result<(), i32> {
        FAILURES.with_borrow_mut(|failures| match failures.iter().position(|failure| failure.0 == call) {
            Some(index) => Err(failures.remove(index).1),
            None => Ok(()),
        })
    }

    pub fn disguise(mut device: DeviceInfo) -> DeviceInfo {
        DISGUISE.get()(&mut device);
        device
    }
}
