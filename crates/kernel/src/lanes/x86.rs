//! Primitives that AVX2 or AVX-512 has as one instruction, where portable code takes several.
#![allow(unsafe_code)]

use std::arch::asm;
use std::arch::x86_64::{__m256d, __m512d, _CMP_UNORD_Q, _mm256_cmp_pd};
use std::mem::transmute;

use fearless_simd::{Level, Simd, SimdFrom, f64x8, mask64x8};

use super::Arithmetic;

/// The instruction for `$op`, after `$prefix`, from a register `$x` of `$class` and the operand that `$right` spells.
macro_rules! instruction {
    ($prefix:literal, $op:expr, $class:ident, $x:expr, $right:literal, $($rest:tt)*) => {{
        let result;
        match $op {
            Arithmetic::Add => asm!(concat!($prefix, "vaddpd {}, {}, ", $right), lateout($class) result, in($class) $x, $($rest)*),
            Arithmetic::Subtract => asm!(concat!($prefix, "vsubpd {}, {}, ", $right), lateout($class) result, in($class) $x, $($rest)*),
            Arithmetic::Multiply => asm!(concat!($prefix, "vmulpd {}, {}, ", $right), lateout($class) result, in($class) $x, $($rest)*),
            Arithmetic::Divide => asm!(concat!($prefix, "vdivpd {}, {}, ", $right), lateout($class) result, in($class) $x, $($rest)*),
        }
        result
    }};
}

/// Of two NaNs, x86 gives the first operand. Assembly keeps the compiler from swapping them, and `{vex3}` the
/// assembler, which would do so for a shorter encoding.
#[inline(always)]
pub fn arithmetic<S: Simd>(x: f64x8<S>, op: Arithmetic, y: f64x8<S>) -> Option<f64x8<S>> {
    #[inline]
    #[target_feature(enable = "avx")]
    fn half(x: __m256d, op: Arithmetic, y: __m256d) -> __m256d {
        // SAFETY: the instruction touches only the registers named.
        unsafe {
            instruction!("{{vex3}} ", op, ymm_reg, x, "{}", in(ymm_reg) y, options(pure, nomem, nostack, preserves_flags))
        }
    }

    #[inline]
    #[target_feature(enable = "avx512f")]
    fn all(x: __m512d, op: Arithmetic, y: __m512d) -> __m512d {
        // SAFETY: as above.
        unsafe { instruction!("", op, zmm_reg, x, "{}", in(zmm_reg) y, options(pure, nomem, nostack, preserves_flags)) }
    }

    if let Some((left, right)) = whole(x).zip(whole(y)) {
        // SAFETY: `whole` found AVX-512.
        return Some(lanes(x, unsafe { transmute::<__m512d, [f64; 8]>(all(left, op, right)) }));
    }
    let ([x_low, x_high], [y_low, y_high]) = (halves(x)?, halves(y)?);
    // SAFETY: `halves` found AVX2.
    Some(lanes(x, unsafe { [half(x_low, op, y_low), half(x_high, op, y_high)] }))
}

/// [`arithmetic`], with no instruction spent on loading `y[PART]` or on finding its address.
///
/// # Safety
/// That must be readable.
#[inline(always)]
pub unsafe fn arithmetic_with_stored<S: Simd, const PART: usize>(
    x: f64x8<S>,
    op: Arithmetic,
    y: *const [f64; 8],
) -> Option<f64x8<S>> {
    #[inline]
    #[target_feature(enable = "avx")]
    unsafe fn half<const PART: usize, const HALF: usize>(x: __m256d, op: Arithmetic, y: *const [f64; 8]) -> __m256d {
        // SAFETY: the instruction reads half of `y[PART]`, and touches only the registers named.
        unsafe {
            instruction!(
                "", op, ymm_reg, x, "[{} + {}]", in(reg) y, const 64 * PART + 32 * HALF,
                options(pure, readonly, nostack, preserves_flags)
            )
        }
    }

    let [low, high] = halves(x)?;
    // SAFETY: the caller's promise, and `halves` found AVX2.
    Some(lanes(x, unsafe { [half::<PART, 0>(low, op, y), half::<PART, 1>(high, op, y)] }))
}

/// The even lanes of `x` and `y` in turn, and then the odd ones. Given a shuffle that it can see through, the compiler
/// loads each element by itself.
#[inline(always)]
pub fn exchange<S: Simd>(x: f64x8<S>, y: f64x8<S>) -> Option<[f64x8<S>; 2]> {
    #[inline]
    #[target_feature(enable = "avx")]
    fn half(x: __m256d, y: __m256d) -> [__m256d; 2] {
        let (even, odd);
        // SAFETY: the instructions touch only the registers named.
        unsafe {
            asm!(
                "vunpcklpd {even}, {x}, {y}",
                "vunpckhpd {odd}, {x}, {y}",
                even = out(ymm_reg) even, odd = lateout(ymm_reg) odd, x = in(ymm_reg) x, y = in(ymm_reg) y,
                options(pure, nomem, nostack, preserves_flags),
            );
        }
        [even, odd]
    }

    let ([x_low, x_high], [y_low, y_high]) = (halves(x)?, halves(y)?);
    // SAFETY: `halves` found AVX2.
    let (low, high) = unsafe { (half(x_low, y_low), half(x_high, y_high)) };
    Some([lanes(x, [low[0], high[0]]), lanes(x, [low[1], high[1]])])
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

/// The one register of `x`, if its level is AVX-512.
#[inline(always)]
fn whole<S: Simd>(x: f64x8<S>) -> Option<__m512d> {
    // SAFETY: any eight doubles are a register's worth.
    matches!(x.simd.level(), Level::Avx512(_)).then_some(unsafe { transmute::<[f64; 8], __m512d>(*x) })
}

/// The lanes that `registers` hold. `like` only names the instance.
#[inline(always)]
fn lanes<S: Simd>(like: f64x8<S>, registers: impl bytemuck::Pod) -> f64x8<S> {
    f64x8::simd_from(like.simd, bytemuck::cast::<_, [f64; 8]>(registers))
}
