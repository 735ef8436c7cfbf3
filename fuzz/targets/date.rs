//! Fuzzes the formats of dates and times.
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    vecr_fuzz::DATE.check(input);
});
