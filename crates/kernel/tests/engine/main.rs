//! Tests of the engine through its public interface, in one binary so that they build quickly.

mod device;
mod folds;
mod identity;
mod lines;
mod plans;
mod skip;
mod values;

use std::num::NonZeroUsize;

use proptest::test_runner::{Config, RngSeed};
use vecr_kernel::{Backend, Engine, Options, Scalar, Simd, Slice, is_na_real};

/// Every way to run a plan on this machine. All must agree.
fn engines() -> Vec<(String, Engine)> {
    let settings = Simd::available().flat_map(|simd| [(simd, 1), (simd, 3)]);
    let engine = |(simd, threads)| {
        let options = Options { simd: Some(simd), threads: NonZeroUsize::new(threads), ..Options::default() };
        (format!("{simd} on {threads} threads"), Engine::new(options))
    };
    settings.map(engine).collect()
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1954), failure_persistence: None, ..Config::default() }
}

fn scalars(slice: Slice) -> Vec<Scalar> {
    (0..).map_while(|index| slice.get(index)).collect()
}

/// Equal in type and bits, where a NaN is only NA or not.
fn same(a: Scalar, b: Scalar) -> bool {
    let alike =
        |a: f64, b: f64| a.to_bits() == b.to_bits() || (a.is_nan() && b.is_nan() && is_na_real(a) == is_na_real(b));
    match (a, b) {
        (Scalar::Double(a), Scalar::Double(b)) => alike(a, b),
        (Scalar::Complex(a), Scalar::Complex(b)) => alike(a.re, b.re) && alike(a.im, b.im),
        _ => a == b,
    }
}
