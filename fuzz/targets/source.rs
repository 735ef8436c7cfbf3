//! Fuzzes the parser, the deparser and `vecr --check`.
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    vecr_fuzz::SOURCE.check(input);
    vecr::check("input.R", &String::from_utf8_lossy(input), |_| None);
});
