//! Fuzzes the reader of saved values.
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    vecr_fuzz::RDS.check(input);
});
