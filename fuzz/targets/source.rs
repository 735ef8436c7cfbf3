//! Fuzzes the parser and the deparser.
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| _ = vecr_fuzz::SOURCE.check(input));
