//! Fuzzes the readers of tables.
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    vecr_fuzz::TABLE.check(input);
});
