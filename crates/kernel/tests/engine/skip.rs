//! Skips device tests where there is no OpenCL, unless `VECR_REQUIRE_OPENCL` is set. The unit tests share it.

use std::io::{Write, stderr};

use super::{Backend, Engine, Options};

pub fn no_device() -> bool {
    let engine = Engine::new(Options { backend: Backend::OpenCl, ..Options::default() });
    let Err(error) = engine.open_device() else { return false };
    assert!(std::env::var_os("VECR_REQUIRE_OPENCL").is_none(), "VECR_REQUIRE_OPENCL is set, but {error}");
    // Not `eprintln`, which the test harness would hide.
    stderr().write_all(format!("skipped a device test: {error}\n").as_bytes()).unwrap();
    true
}
