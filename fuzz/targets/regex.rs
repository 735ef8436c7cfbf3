//! Fuzzes the translation of regular expressions.
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    vecr_fuzz::REGEX.check(input);
});
