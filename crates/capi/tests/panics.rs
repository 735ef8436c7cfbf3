//! No input is known to make vecr panic, so this tests the guard by itself.
#![allow(unsafe_code)]

// The variants carry their C names.
#[allow(dead_code, clippy::enum_variant_names)]
#[path = "../src/status.rs"]
mod status;

use std::ffi::CStr;

use status::{VecrStatus, guard, vecr_last_error};

#[test]
fn a_panic_becomes_a_status() {
    assert_eq!(guard(|| panic!("index {} is out of bounds", 3)), VecrStatus::VecrPanic);
    // SAFETY: there has just been an error, and no other since.
    let message = unsafe { CStr::from_ptr((*vecr_last_error()).message) };
    assert_eq!(message, c"a bug in vecr: index 3 is out of bounds");
}
