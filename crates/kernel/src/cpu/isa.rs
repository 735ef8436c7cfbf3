//! The instruction sets that kernels are compiled for, and how lanes move to and from memory in each.

use std::fmt;
use std::str::FromStr;

use fearless_simd::{Bytes, Level, SimdBase, SimdFrom, SimdMask, f64x8, i32x8, u64x4};

use crate::Error;
#[cfg(target_arch = "x86_64")]
use crate::lanes::x86;
use crate::lanes::{Arithmetic, IntMask, Lanes};
use crate::op::Complex;

/// An instruction set. Those without fused multiply-add are left out: emulating it is slower than scalar code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Simd {
    /// No SIMD.
    Scalar,
    /// 64-bit Arm.
    Neon,
    /// x86-64 with AVX2 and FMA.
    Avx2,
    /// x86-64 with AVX-512, from Ice Lake and Zen 4.
    Avx512,
}

impl Simd {
    const NAMES: [(Simd, &str); 4] =
        [(Simd::Scalar, "scalar"), (Simd::Neon, "neon"), (Simd::Avx2, "avx2"), (Simd::Avx512, "avx512")];

    /// The levels this processor has, worst first.
    pub fn available() -> impl Iterator<Item = Simd> {
        Self::NAMES.into_iter().map(|(simd, _)| simd).filter(|simd| simd.is_available())
    }

    fn is_available(self) -> bool {
        match self {
            Simd::Scalar => true,
            #[cfg(target_arch = "aarch64")]
            Simd::Neon => Level::new().as_neon().is_some(),
            #[cfg(target_arch = "x86_64")]
            Simd::Avx2 => Level::new().as_avx2().is_some(),
            #[cfg(target_arch = "x86_64")]
            Simd::Avx512 => Level::new().as_avx512().is_some(),
            _ => false,
        }
    }
}

impl fmt::Display for Simd {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(Self::NAMES[*self as usize].1)
    }
}

impl FromStr for Simd {
    type Err = Error;

    /// Accepts only a level that this processor has.
    fn from_str(name: &str) -> Result<Self, Error> {
        match Self::NAMES.into_iter().find(|(_, known)| *known == name) {
            Some((simd, _)) if simd.is_available() => Ok(simd),
            Some(_) => Err(Error::Invalid("this processor lacks that SIMD level")),
            None => Err(Error::Invalid("the SIMD levels are scalar, neon, avx2 and avx512")),
        }
    }
}

/// A level that this processor has, which makes it sound to run the code compiled for it.
#[derive(Clone, Copy)]
pub struct Supported(Simd);

impl Supported {
    pub fn new(wanted: Option<Simd>) -> Self {
        Self(wanted.filter(|simd| simd.is_available()).or_else(|| Simd::available().last()).unwrap_or(Simd::Scalar))
    }

    #[inline(always)]
    pub fn simd(self) -> Simd {
        self.0
    }
}

/// Evaluates `$body` with `$isa` naming the [`Isa`] of a [`Supported`] level.
macro_rules! with_isa {
    ($level:expr, $isa:ident => $body:expr) => {
        match $level.simd() {
            #[cfg(target_arch = "aarch64")]
            $crate::Simd::Neon => {
                type $isa = fearless_simd::aarch64::Neon;
                $body
            }
            #[cfg(target_arch = "x86_64")]
            $crate::Simd::Avx2 => {
                type $isa = fearless_simd::x86::Avx2;
                $body
            }
            #[cfg(target_arch = "x86_64")]
            $crate::Simd::Avx512 => {
                type $isa = fearless_simd::x86::Avx512;
                $body
            }
            _ => {
                type $isa = $crate::cpu::isa::Baseline;
                $body
            }
        }
    };
}
pub(super) use with_isa;

/// Evaluates `$body` with the instructions of a [`Supported`] level, and `$like` bound to its lanes.
macro_rules! with_lanes {
    ($level:expr, |$like:pat_param| $body:expr) => {
        $crate::cpu::isa::with_isa!($level, I => {
            // SAFETY: the level is supported.
            unsafe { <I as $crate::cpu::isa::Isa>::enter(#[inline(always)] |$like| $body) }
        })
    };
}
pub(super) use with_lanes;

/// An instruction set, as a type to compile kernels for.
pub trait Isa {
    /// Its widest lanes.
    type Wide: Native;
    /// The set whose scalar code takes the elements that do not fill those lanes.
    type Tail: Isa;

    /// Runs `body`, compiled for this set. It receives zero lanes, which name the instance.
    ///
    /// # Safety
    /// The processor must have the set.
    unsafe fn enter<R>(body: impl FnOnce(Self::Wide) -> R) -> R;
}

/// What every processor of the target has.
pub struct Baseline;

impl Isa for Baseline {
    type Wide = f64;
    type Tail = Self;

    #[inline(always)]
    unsafe fn enter<R>(body: impl FnOnce(f64) -> R) -> R {
        body(0.0)
    }
}

macro_rules! isa {
    ($($arch:literal, $token:ty, $tail:ty;)*) => {$(
        #[cfg(target_arch = $arch)]
        impl Isa for $token {
            type Wide = f64x8<Self>;
            type Tail = $tail;

            #[inline(always)]
            unsafe fn enter<R>(body: impl FnOnce(f64x8<Self>) -> R) -> R {
                // SAFETY: the caller's promise.
                let simd = unsafe { Self::assume_supported() };
                fearless_simd::Simd::vectorize(simd, #[inline(always)] move || body(f64x8::simd_from(simd, 0.0)))
            }
        }
    )*};
}

isa! {
    "aarch64", fearless_simd::aarch64::Neon, Baseline;
    "x86_64", fearless_simd::x86::Avx2, fearless_simd::x86::Avx2;
    "x86_64", fearless_simd::x86::Avx512, fearless_simd::x86::Avx2;
}

/// Lanes that live in this processor's registers. Where they are loaded, `self` only names the instance.
pub trait Native: Lanes {
    /// The number of lanes.
    const WIDTH: usize;
    /// The doubles as they lie in memory.
    type Doubles: Copy;
    /// The integers as they lie in memory.
    type Ints: Copy;

    fn load(self, doubles: Self::Doubles) -> Self;
    fn load_int(self, ints: Self::Ints) -> Self::Int;
    fn load_complex(self, interleaved: [Self::Doubles; 2]) -> Complex<Self>;
    fn stored(self) -> Self::Doubles;
    fn stored_int(ints: Self::Int) -> Self::Ints;
    fn stored_complex(z: Complex<Self>) -> [Self::Doubles; 2];
    fn any(mask: Self::Mask) -> bool;
    fn any_int(mask: IntMask<Self>) -> bool;
    fn count(mask: IntMask<Self>) -> usize;
    /// Moves the lanes of `mask` to the front.
    fn compress(self, mask: Self::Mask) -> Self;
    fn compress_int(ints: Self::Int, mask: IntMask<Self>) -> Self::Int;
    /// Each unsigned product, shifted right by `32 + shift`.
    fn multiply_high(x: Self::Int, factor: u32, shift: u32) -> Self::Int;
    /// Swaps the odd lanes of the first with the even lanes of the second. That separates the parts of complex numbers
    /// far more cheaply than [`load_complex`](Self::load_complex), though out of order, and also puts them back.
    fn exchange(pair: [Self; 2]) -> [Self; 2];

    /// [`Lanes::arithmetic`] with a right operand that is in memory, at `others[PART]`.
    ///
    /// # Safety
    /// That must be readable.
    #[inline(always)]
    unsafe fn arithmetic_with_stored<const PART: usize>(self, op: Arithmetic, others: *const Self::Doubles) -> Self {
        // SAFETY: the caller's promise.
        self.arithmetic(op, self.load(unsafe { others.add(PART).read() }))
    }
}

impl Native for f64 {
    const WIDTH: usize = 1;
    type Doubles = f64;
    type Ints = i32;

    inline! {
        fn load(self, double: f64) -> f64 { double }
        fn load_int(self, int: i32) -> i32 { int }
        fn load_complex(self, [re, im]: [f64; 2]) -> Complex<f64> { Complex { re, im } }
        fn stored(self) -> f64 { self }
        fn stored_int(int: i32) -> i32 { int }
        fn stored_complex(z: Complex<f64>) -> [f64; 2] { [z.re, z.im] }
        fn any(mask: bool) -> bool { mask }
        fn any_int(mask: bool) -> bool { mask }
        fn count(mask: bool) -> usize { mask.into() }
        fn compress(self, _: bool) -> f64 { self }
        fn compress_int(int: i32, _: bool) -> i32 { int }
        fn multiply_high(x: i32, factor: u32, shift: u32) -> i32 { ((x as u64 * factor as u64) >> 32 >> shift) as i32 }
        fn exchange(pair: [f64; 2]) -> [f64; 2] { pair }
    }
}

impl<S: fearless_simd::Simd> Native for f64x8<S> {
    const WIDTH: usize = 8;
    type Doubles = [f64; 8];
    type Ints = [i32; 8];

    inline! {
        fn load(self, doubles: [f64; 8]) -> Self { Self::simd_from(self.simd, doubles) }
        fn load_int(self, ints: [i32; 8]) -> i32x8<S> { i32x8::simd_from(self.simd, ints) }
        fn stored(self) -> [f64; 8] { *self }
        fn stored_int(ints: i32x8<S>) -> [i32; 8] { *ints }
        fn any(mask: Self::Mask) -> bool { mask.any_true() }
        fn any_int(mask: IntMask<Self>) -> bool { mask.any_true() }
        fn count(mask: IntMask<Self>) -> usize { mask.to_bitmask().count_ones() as usize }
        fn compress(self, mask: Self::Mask) -> Self { SimdBase::compress(self, mask) }
        fn compress_int(ints: i32x8<S>, mask: IntMask<Self>) -> i32x8<S> { ints.compress(mask) }
    }

    #[inline(always)]
    fn load_complex(self, [first, second]: [[f64; 8]; 2]) -> Complex<Self> {
        let (re, im) = self.load(first).deinterleave(self.load(second));
        Complex { re, im }
    }

    #[inline(always)]
    fn stored_complex(z: Complex<Self>) -> [[f64; 8]; 2] {
        let (first, second) = z.re.interleave(z.im);
        [*first, *second]
    }

    #[inline(always)]
    fn multiply_high(x: i32x8<S>, factor: u32, shift: u32) -> i32x8<S> {
        let (pairs, factor, low_word): (u64x4<S>, _, _) = (x.bitcast(), u64::from(factor), u64::from(u32::MAX));
        let (even, odd) = ((pairs & low_word) * factor, (pairs >> 32) * factor);
        ((even >> (32 + shift)) | ((odd >> shift) & !low_word)).bitcast()
    }

    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    unsafe fn arithmetic_with_stored<const PART: usize>(self, op: Arithmetic, others: *const [f64; 8]) -> Self {
        // SAFETY: the caller's promise.
        unsafe {
            match x86::arithmetic_with_stored::<_, PART>(self, op, others) {
                Some(result) => result,
                None => self.arithmetic(op, self.load(others.add(PART).read())),
            }
        }
    }

    #[inline(always)]
    fn exchange([first, second]: [Self; 2]) -> [Self; 2] {
        #[cfg(target_arch = "x86_64")]
        if let Some(exchanged) = x86::exchange(first, second) {
            return exchanged;
        }
        let ([a, b, c, d, e, f, g, h], [i, j, k, l, m, n, o, p]) = (*first, *second);
        [first.load([a, i, c, k, e, m, g, o]), first.load([b, j, d, l, f, n, h, p])]
    }
}
