//! Fuzzes the formats of `sprintf`.
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    vecr_fuzz::SPRINTF.check(input);
});
