//! Compares each function with pxfm, which rounds correctly, and with itself at each SIMD level.
//!
//! A result may be the correct one's neighbour, but only so often: with errors below `0.5 + e` ULP, a share of at
//! most about `e` is.

use std::f64::consts::{FRAC_PI_2, PI};

use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};

use super::*;
use crate::{Binary, Complex64, Engine, NA_REAL, Numbers, Options, Simd, Slice, Unary, is_na_real};

const SAMPLES: usize = 20_000;

/// Limits, branch points and thresholds, each tried with both signs and beside its two neighbours.
#[rustfmt::skip]
const EDGES: [f64; 28] = [
    0.0, 5e-324, 1e-310, f64::MIN_POSITIVE, 1e-200, 1e-17, two_to(-32), 0.5, 1.0, FRAC_PI_2, 2.0, 3.0, PI, 20.0, 40.0,
    708.0, 709.782712893384, 745.1332191019411, 746.0, 1074.0, two_to(20), two_to(52) + 1.0, two_to(53), 1e200,
    two_to(1021), f64::MAX, f64::INFINITY, f64::NAN,
];

fn edges() -> impl Iterator<Item = f64> + Clone {
    EDGES.into_iter().flat_map(|x| [x.next_down(), x, x.next_up()]).flat_map(|x| [x, -x])
}

/// Where an argument is drawn from.
#[derive(Clone, Copy, Debug)]
enum Domain {
    Between(f64, f64),
    /// Either sign, with a binary exponent in this range.
    Exponents(f64, f64),
    /// 1 plus such a number.
    NearOne,
}
use Domain::{Between, Exponents, NearOne};

const ANY: Domain = Exponents(-1074.0, 1024.0);
const MODERATE: Domain = Exponents(-60.0, 10.0);

impl Domain {
    fn draw(self, random: &mut TestRng) -> f64 {
        match self {
            Between(low, high) => random.random_range(low..high),
            Exponents(low, high) => random.random_range(low..high).exp2().copysign(random.random_range(-1.0..1.0)),
            NearOne => 1.0 + Exponents(-53.0, -4.0).draw(random),
        }
    }
}

/// Whether `got` is the neighbour of `correct` rather than equal to it. Panics if it is neither.
fn is_misrounded(got: f64, correct: f64, arguments: [f64; 2]) -> bool {
    if got.to_bits() == correct.to_bits() || (got.is_nan() && correct.is_nan()) {
        return false;
    }
    let neighbours = got.to_bits().abs_diff(correct.to_bits()) == 1 && got.is_finite() && correct.is_finite();
    assert!(neighbours, "{arguments:?} gave {got:e}, not {correct:e}");
    true
}

/// Checks a function at the edges, on NA, and over `domains`, in each of which `per_mille` results may be misrounded.
fn check(ours: fn(f64, f64) -> f64, correct: fn(f64, f64) -> f64, per_mille: usize, domains: &[[Domain; 2]]) {
    let misrounded = |&[x, y]: &[f64; 2]| is_misrounded(ours(x, y), correct(x, y), [x, y]);
    for pair in edges().flat_map(|x| edges().map(move |y| [x, y])) {
        misrounded(&pair);
    }
    for na in [NA_REAL, -NA_REAL, std::hint::black_box(NA_REAL) + 1.0] {
        assert!([0.3, f64::NAN].into_iter().all(|y| is_na_real(ours(na, y))));
        assert!(!is_na_real(ours(f64::NAN, na)));
    }
    let mut random = TestRng::deterministic_rng(RngAlgorithm::XorShift);
    for domain in domains {
        let count = (0..SAMPLES).map(|_| domain.map(|side| side.draw(&mut random))).filter(misrounded).count();
        assert!(count * 1000 <= per_mille * SAMPLES, "{count} of {SAMPLES} are misrounded in {domain:?}");
    }
}

macro_rules! accurate {
    ($($name:ident($($argument:ident),+) as $correct:ident, $per_mille:literal in $domains:expr;)*) => {$(
        mod $name {
            use super::*;

            #[test]
            fn is_accurate() {
                accurate!(@ $name($($argument),+), $correct, $per_mille, $domains)
            }
        }
    )*};
    (@ $name:ident($x:ident), $correct:ident, $per_mille:expr, $domains:expr) => {
        check(|x, _| $name(x), |x, _| pxfm::$correct(x), $per_mille, &$domains.map(|x| [x, ANY]))
    };
    (@ $name:ident($x:ident, $y:ident), $correct:ident, $per_mille:expr, $domains:expr) => {
        check($name, pxfm::$correct, $per_mille, &$domains)
    };
}

const EXPONENTS: [Domain; 5] = [Between(-1.0, 1.0), Between(-750.0, 750.0), Between(-746.0, -707.0), MODERATE, ANY];
const MAGNITUDES: [Domain; 4] = [Between(0.5, 2.0), Between(0.99, 1.01), NearOne, ANY];
const ANGLES: [Domain; 5] = [Between(-7.0, 7.0), Between(-0.05, 0.05), Between(-2e6, 2e6), MODERATE, ANY];
const SINES: [Domain; 3] = [Between(-1.0, 1.0), NearOne, ANY];
const POINTS: [[Domain; 2]; 4] = [[Between(-9.0, 9.0); 2], [MODERATE; 2], [ANY; 2], [Exponents(1015.0, 1024.0); 2]];

accurate! {
    exp(x) as f_exp, 1 in EXPONENTS;
    expm1(x) as f_expm1, 2 in EXPONENTS;
    tanh(x) as f_tanh, 2 in [Between(-3.0, 3.0), Between(-0.01, 0.01), MODERATE, ANY];
    log(x) as f_log, 1 in MAGNITUDES;
    log2(x) as f_log2, 1 in MAGNITUDES;
    log10(x) as f_log10, 1 in MAGNITUDES;
    log1p(x) as f_log1p, 1 in [Between(-1.0, 1.0), MODERATE, ANY];
    sin(x) as f_sin, 1 in ANGLES;
    cos(x) as f_cos, 1 in ANGLES;
    tan(x) as f_tan, 1 in ANGLES;
    asin(x) as f_asin, 16 in SINES;
    acos(x) as f_acos, 10 in SINES;
    atan(x) as f_atan, 1 in ANGLES;
    atan2(y, x) as f_atan2, 2 in POINTS;
    hypot(x, y) as f_hypot, 1 in POINTS;
    pow(x, y) as f_pow, 2 in [
        [Between(0.0, 10.0), Between(-10.0, 10.0)],
        [Between(0.99, 1.01), Between(-1e5, 1e5)],
        [Between(1.99, 2.01), Between(-1080.0, -1020.0)],
        [NearOne, Exponents(0.0, 64.0)],
        [ANY, Between(-1.5, 1.5)],
        [ANY, ANY],
    ];
}

#[test]
fn angles_next_to_a_right_angle_keep_their_digits() {
    // The last is the double closest of all to a multiple of pi / 2.
    let multiples = (1..700_000).map(|k| f64::from(k) * FRAC_PI_2).chain([6381956970095103.0 * two_to(797)]);
    let misrounded = multiples
        .filter(|&x| is_misrounded(sin(x), pxfm::f_sin(x), [x, 0.0]) | is_misrounded(cos(x), pxfm::f_cos(x), [x, 0.0]));
    assert!(misrounded.count() < 10);
}

#[test]
fn whole_powers_are_exact() {
    for base in -300i64..=300 {
        for (exponent, power) in (0..60).map_while(|exponent| Some((exponent, base.checked_pow(exponent)?))) {
            if power.unsigned_abs() <= 1 << 53 {
                assert_eq!(pow(base as f64, exponent.into()), power as f64);
            }
        }
        assert_eq!(pow((base * base) as f64, 0.5), base.abs() as f64);
        assert_eq!(hypot((3 * base) as f64, (4 * base) as f64), (5 * base.abs()) as f64);
    }
}

#[test]
fn powers_of_two_and_ten_round_trip() {
    for k in (-1074..1024).map(f64::from) {
        assert_eq!((pow(2.0, k), log2(k.exp2())), (k.exp2(), k));
    }
    for k in -307..=308 {
        let power: f64 = format!("1e{k}").parse().unwrap();
        assert_eq!(log10(power), f64::from(k));
        // 10^23 lies halfway between two doubles, and GNU R gives the upper one.
        assert_eq!(pow(10.0, k.into()), if k == 23 { power.next_up() } else { power });
    }
}

#[test]
fn every_simd_level_gives_the_scalar_bits() {
    use Unary::{Acos, Asin, Atan, Cos, Exp, Expm1, Log, Log1p, Log2, Log10, Sin, Tan, Tanh};

    // Shuffled, so that usual and rare lanes share registers.
    let mut random = TestRng::deterministic_rng(RngAlgorithm::XorShift);
    let special: Vec<f64> = edges().chain([NA_REAL, -NA_REAL]).collect();
    let domains = [Between(-1.0, 1.0), Between(-750.0, 750.0), NearOne, MODERATE, ANY];
    let mut draw = |_| match domains.get(random.random_range(0..=domains.len())) {
        Some(domain) => domain.draw(&mut random),
        None => special[random.random_range(0..special.len())],
    };
    let [x, y]: [Vec<f64>; 2] = [(); 2].map(|()| (0..SAMPLES).map(&mut draw).collect());
    let z: Vec<_> = x.iter().zip(&y).map(|(&re, &im)| Complex64::new(re, im)).collect();
    let (x, y) = (Slice::Double(&x), Slice::Double(&y));

    let results = |simd| {
        let engine = Engine::new(Options { simd: Some(simd), ..Options::default() });
        let unary = [Exp, Expm1, Tanh, Log, Log2, Log10, Log1p, Sin, Cos, Tan, Asin, Acos, Atan];
        let runs = (unary.into_iter().map(|op| engine.unary(op, x)))
            .chain([Binary::Power, Binary::Atan2].map(|op| engine.binary(op, x, y)))
            .chain([engine.unary(Unary::Mod, Slice::Complex(&z))]);
        runs.map(|run| significant_bits(&run.unwrap().0)).collect::<Vec<_>>()
    };
    let scalar = results(Simd::Scalar);
    for simd in Simd::available().skip(1) {
        let differing = results(simd).iter().zip(&scalar).position(|(got, expected)| got != expected);
        assert_eq!(differing, None, "at {simd}");
    }
}

/// Each number's bits, or for a NaN only whether it is NA.
fn significant_bits(numbers: &Numbers) -> Vec<Result<u64, bool>> {
    let Numbers::Double(buffer) = numbers else { panic!("the result is not double") };
    buffer.host().unwrap().iter().map(|&x| if x.is_nan() { Err(is_na_real(x)) } else { Ok(x.to_bits()) }).collect()
}

#[test]
fn na_on_the_right_survives() {
    assert!([pow, atan2, hypot].into_iter().all(|function| is_na_real(function(0.3, NA_REAL))));
}
