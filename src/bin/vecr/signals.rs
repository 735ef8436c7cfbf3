//! Ctrl-C, as the interpreter's interrupt flag.

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use signal_hook::consts::SIGINT;
use signal_hook::flag;

/// What a shell reports for a process that Ctrl-C ended.
pub const INTERRUPTED: i32 = 130;

/// With `may_exit`, a second Ctrl-C before the first has been noticed ends the process at once.
pub fn forward_control_c(interrupt: Arc<AtomicBool>, may_exit: bool) -> io::Result<()> {
    if may_exit {
        flag::register_conditional_shutdown(SIGINT, INTERRUPTED, interrupt.clone())?;
    }
    flag::register(SIGINT, interrupt)?;
    #[cfg(unix)]
    stop_restarting()?;
    Ok(())
}

/// signal-hook has system calls start over after its handler, so a script that waits for input would go on waiting.
#[cfg(unix)]
#[allow(unsafe_code)]
fn stop_restarting() -> nix::Result<()> {
    use nix::sys::signal::{SaFlags, SigAction, SigHandler, SigSet, Signal, sigaction};
    let usual = SigAction::new(SigHandler::SigDfl, SaFlags::empty(), SigSet::empty());
    // SAFETY: the only handler that this installs is the one that signal-hook has just installed.
    unsafe {
        let hooked = sigaction(Signal::SIGINT, &usual)?;
        let flags = hooked.flags() - SaFlags::SA_RESTART;
        sigaction(Signal::SIGINT, &SigAction::new(hooked.handler(), flags, hooked.mask())).map(drop)
    }
}
