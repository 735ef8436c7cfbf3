//! Two primitives that AVX2 has as one instruction, where portable code takes three.
#![allow(unsafe_code)]

use std::arch::asm;
use std::arch::x86_64::{__m256d, _CMP_UNORD_Q, _mm256_cmp_pd};

use fearless_simd::{Level, Simd, SimdFrom, f64x8, mask64x8};

use super::Arithmetic;

/// Of two NaNs, x86 gives the first operand. Assembly keeps the compiler from swapping them, and `{vex3}` the
/// assembler, which would do so for a shorter encoding.
#[inline(always)]
pub fn arithmetic<S: Simd>(x: f64x8<S>, op: Arithmetic, y: f64x8<S>) -> Option<f64x8<S>> {
    #[inline]
    #[target_feature(enable = "avx")]
    fn half(x: __m256d, op: Arithmetic, y: __m256d) -> __m256d {
        macro_rules! instruction {
            ($name:literal) => {{
                let result;
                // SAFETY: the instruction touches only the registers named.
                unsafe {
                    asm!(
                        concat!("{{vex3}} ", $name, " {}, {}, {}"),
                        lateout(ymm_reg) result, in(ymm_reg) x, in(ymm_reg) y,
                        options(pure, nomem, nostack, preserves_flags),
                    );
                }
                result
            }};
        }
        match op {
            Arithmetic::Add => instruction!("vaddpd"),
            Arithmetic::Subtract => instruction!("vsubpd"),
            Arithmetic::Multiply => instruction!("vmulpd"),
            Arithmetic::Divide => instruction!("vdivpd"),
        }
    }

    let ([x_low, x_high], [y_low, y_high]) = (halves(x)?, halves(y)?);
    // SAFETY: `halves` found AVX2.
    let lanes: [f64; 8] = bytemuck::cast(unsafe { [half(x_low, op, y_low), half(x_high, op, y_high)] });
    Some(f64x8::simd_from(x.simd, lanes))
}

#[inline(always)]
pub fn unordered<S: Simd>(x: f64x8<S>, y: f64x8<S>) -> Option<mask64x8<S>> {
    let ([x_low, x_high], [y_low, y_high]) = (halves(x)?, halves(y)?);
    // SAFETY: `halves` found AVX2.
    let lanes: [i64; 8] = bytemuck::cast(unsafe {
        [_mm256_cmp_pd::<_CMP_UNORD_Q>(x_low, y_low), _mm256_cmp_pd::<_CMP_UNORD_Q>(x_high, y_high)]
    });
    Some(mask64x8::simd_from(x.simd, lanes))
}

/// The two registers of `x`, if its level is AVX2, which is known when compiling.
#[inline(always)]
fn halves<S: Simd>(x: f64x8<S>) -> Option<[__m256d; 2]> {
    matches!(x.simd.level(), Level::Avx2(_)).then_some(bytemuck::cast(*x))
}
