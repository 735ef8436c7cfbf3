//! Stops a driver from taking the process's signals.
//!
//! Drivers built on LLVM, PoCL among them, install its handlers when their devices are first listed. Ctrl-C would then
//! end the process where it should interrupt a script.

#![allow(unsafe_code)]

use std::mem::zeroed;
use std::ptr::{null, null_mut};

use libc::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, c_int, sigaction};

/// The signals that come from outside. A driver may need those that its own code raises, such as `SIGFPE`.
const KEPT: [c_int; 6] = [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2];

/// Puts the handlers back when dropped.
pub(super) struct Handlers([sigaction; KEPT.len()]);

impl Handlers {
    pub fn save() -> Self {
        // SAFETY: zeros are a valid action, and without a new action the call only reads.
        Self(KEPT.map(|signal| unsafe {
            let mut action = zeroed();
            sigaction(signal, null(), &mut action);
            action
        }))
    }
}

impl Drop for Handlers {
    fn drop(&mut self) {
        for (signal, action) in KEPT.into_iter().zip(&self.0) {
            // SAFETY: this is the action that the process itself had installed.
            unsafe { sigaction(signal, action, null_mut()) };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::opencl::tests::no_device;

    #[test]
    fn opening_a_device_installs_no_handler() {
        if !no_device() {
            assert!(
                Handlers::save().0.iter().all(|action| [libc::SIG_DFL, libc::SIG_IGN].contains(&action.sa_sigaction))
            );
        }
    }
}
