//! The allocator, and when it starts to get huge pages.
//!
//! mimalloc asks Linux for them, which long vectors need. Starting up touches a little of three of them, which would
//! clear and hold 6 MB for 0.4 MB of data, so they are put off until the script begins.

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Ends the delay. The heap that is in use by now keeps its small pages.
pub fn allow_huge_pages() {
    #[cfg(target_os = "linux")]
    linux::end_delay();
}

#[cfg(target_os = "linux")]
mod linux {
    use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

    use nix::sys::prctl::{get_thp_disable, set_thp_disable};

    /// False if the process came with huge pages turned off, which then stands.
    static IS_DELAYED: AtomicBool = AtomicBool::new(false);

    // Rust's runtime allocates before `main`.
    // SAFETY: the loader calls each function in this section, and this one only makes two system calls.
    #[allow(unsafe_code)]
    #[unsafe(link_section = ".preinit_array")]
    #[used]
    static AT_LOAD: extern "C" fn() = delay;

    extern "C" fn delay() {
        IS_DELAYED.store(get_thp_disable() == Ok(false) && set_thp_disable(true).is_ok(), Relaxed);
    }

    pub fn end_delay() {
        if IS_DELAYED.swap(false, Relaxed) {
            set_thp_disable(false).ok();
        }
    }
}
