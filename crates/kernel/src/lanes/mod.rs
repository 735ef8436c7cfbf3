//! The vocabulary in which every operation is written once.
//!
//! A [`Lanes`] value is some doubles worked on together: one `f64`, a SIMD register, or a variable of an OpenCL
//! kernel being written. Invariant: every primitive gives the same bits in each instance, a NaN's sign and quiet bit
//! aside. Nothing is contracted or reassociated; a fused multiply-add happens only through [`Lanes::mul_add`].
//!
//! Every function and closure over these traits must be `#[inline(always)]`. One that is left out of line is compiled
//! without the SIMD features of its caller, and runs some 25 times slower.

mod scalar;
mod simd;
#[cfg(target_arch = "x86_64")]
pub(crate) mod x86;

use std::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Neg, Not, Shl, Shr, Sub};

/// A truth value in each lane.
pub trait Mask:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
}

impl<M: Copy + BitAnd<Output = M> + BitOr<Output = M> + BitXor<Output = M> + Not<Output = M>> Mask for M {}

/// What doubles, integers and bit patterns share: constants, comparison and choice.
pub trait Vector: Copy {
    /// The type of one lane.
    type Element: Copy + Default;
    /// The result of a comparison.
    type Mask: Mask;

    /// `value` in every lane. `self` only names the instance.
    fn splat(self, value: Self::Element) -> Self;
    /// `self < other`; false for NaN, as are the other orderings.
    fn lt(self, other: Self) -> Self::Mask;
    /// `self <= other`.
    fn le(self, other: Self) -> Self::Mask;
    /// `self == other`.
    fn eq(self, other: Self) -> Self::Mask;
    /// `yes` in the lanes of `mask`, `no` in the others.
    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self;

    /// `self` in the lanes of `mask`, and zero in the others.
    #[inline(always)]
    fn keep(self, mask: Self::Mask) -> Self {
        Self::select(mask, self, self.splat(Default::default()))
    }

    /// Zero in the lanes of `mask`, and `self` in the others.
    #[inline(always)]
    fn clear(self, mask: Self::Mask) -> Self {
        self.keep(!mask)
    }

    /// `self > other`.
    #[inline(always)]
    fn gt(self, other: Self) -> Self::Mask {
        other.lt(self)
    }

    /// `self >= other`.
    #[inline(always)]
    fn ge(self, other: Self) -> Self::Mask {
        other.le(self)
    }

    /// `self != other`; true for NaN.
    #[inline(always)]
    fn ne(self, other: Self) -> Self::Mask {
        !self.eq(other)
    }

    /// The smaller; `self` when they are equal or either is NaN.
    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self::select(other.lt(self), other, self)
    }

    /// The larger; `self` when they are equal or either is NaN.
    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self::select(self.lt(other), other, self)
    }
}

/// Whole numbers: `i32` lanes, and the `u64` bit patterns of doubles.
///
/// `>>` and the orderings are signed for `i32` and unsigned for `u64`. A shift is by less than the lane's width.
pub trait Integer:
    Vector
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + BitAnd<Self::Element, Output = Self>
    + BitOr<Self::Element, Output = Self>
    + BitXor<Self::Element, Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// The sum, modulo the lane's width.
    fn wrapping_add(self, other: Self) -> Self;
    /// The difference, modulo the lane's width.
    fn wrapping_sub(self, other: Self) -> Self;
    /// The product, modulo the lane's width. Slow for `u64`.
    fn wrapping_mul(self, other: Self) -> Self;
}

/// One of the four operations.
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
}

impl Arithmetic {
    #[inline(always)]
    fn apply<L: Lanes>(self, x: L, y: L) -> L {
        match self {
            Arithmetic::Add => x + y,
            Arithmetic::Subtract => x - y,
            Arithmetic::Multiply => x * y,
            Arithmetic::Divide => x / y,
        }
    }
}

/// The mask of the integers that go with `L`.
pub type IntMask<L> = <<L as Lanes>::Int as Vector>::Mask;

/// Doubles, with IEEE 754 arithmetic rounded to nearest. An `f64` may stand on the right of an operator.
pub trait Lanes:
    Vector<Element = f64>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Add<f64, Output = Self>
    + Sub<f64, Output = Self>
    + Mul<f64, Output = Self>
    + Div<f64, Output = Self>
    + Neg<Output = Self>
{
    /// As many bit patterns.
    type Bits: Integer<Element = u64, Mask = Self::Mask>;
    /// As many integers or logicals.
    type Int: Integer<Element = i32>;

    /// Whether an operation on one NaN gives that NaN, as IEEE 754 recommends and processors do.
    const KEEPS_NAN_PAYLOAD: bool = false;

    /// `self * factor + addend`, rounded once.
    fn mul_add(self, factor: Self, addend: Self) -> Self;
    /// The square root.
    fn sqrt(self) -> Self;
    /// The magnitude.
    fn abs(self) -> Self;
    /// Rounds down.
    fn floor(self) -> Self;
    /// Rounds up.
    fn ceil(self) -> Self;
    /// Rounds towards zero.
    fn trunc(self) -> Self;
    /// Rounds to the nearest whole number, and halves to the even one.
    fn round_ties_even(self) -> Self;

    /// Reinterprets the doubles.
    fn to_bits(self) -> Self::Bits;
    /// Reinterprets the bit patterns.
    fn from_bits(bits: Self::Bits) -> Self;
    /// Truncates. A lane that is NaN or does not fit gets an unspecified value.
    fn to_int(self) -> Self::Int;
    /// Converts exactly, with no regard to NA.
    fn from_int(int: Self::Int) -> Self;
    /// The same truth values, for choosing among integers.
    fn to_int_mask(mask: Self::Mask) -> IntMask<Self>;
    /// The same truth values, for choosing among doubles.
    fn from_int_mask(mask: IntMask<Self>) -> Self::Mask;

    /// Each lane's row of `table`, by `index` modulo `ROWS`, which is a power of two. `N` is even.
    fn lookup<const ROWS: usize, const N: usize>(table: &'static [[f64; N]; ROWS], index: Self::Bits) -> [Self; N];

    /// [`rare`](Self::rare) for several values at once.
    fn rare_each<const N: usize>(mask: Self::Mask, usual: [Self; N], slow: impl FnOnce() -> [Self; N]) -> [Self; N];

    /// Replaces `state` by `step(state)` in each lane for as long as `unfinished(state)` holds there.
    ///
    /// `step` also runs on finished lanes, whose results are discarded. Every lane must finish, those that an
    /// enclosing [`rare`](Self::rare) leaves out too.
    fn repeat_while<const N: usize>(
        state: [Self; N],
        unfinished: impl Fn([Self; N]) -> Self::Mask,
        step: impl Fn([Self; N]) -> [Self; N],
    ) -> [Self; N];

    /// `slow()` in the lanes of `mask` and `usual` in the others. `slow` runs, on all lanes, only if one needs it.
    #[inline(always)]
    fn rare(mask: Self::Mask, usual: Self, slow: impl FnOnce() -> Self) -> Self {
        let [value] = Self::rare_each(
            mask,
            [usual],
            #[inline(always)]
            || [slow()],
        );
        value
    }

    /// `self op other`, with the NaN of `self` where both are NaN.
    ///
    /// Compilers commute operands and processors choose differently, so NA against NaN would otherwise vary.
    #[inline(always)]
    fn arithmetic(self, op: Arithmetic, other: Self) -> Self {
        op.apply(self, other.clear(self.is_nan()))
    }

    /// Whether either is NaN.
    #[inline(always)]
    fn unordered(self, other: Self) -> Self::Mask {
        self.is_nan() | other.is_nan()
    }

    /// `body()`, compiled once and not at each use. `self` only names the instance.
    #[inline(always)]
    fn out_of_line(self, body: impl FnOnce() -> Self) -> Self {
        body()
    }

    /// `value` in every lane of the integers. `self` only names the instance.
    #[inline(always)]
    fn splat_int(self, value: i32) -> Self::Int {
        self.to_int().splat(value)
    }

    /// `x / y` rounded towards zero, where `y` is not 0 and the quotient fits.
    #[inline(always)]
    fn truncated_quotient(x: Self::Int, y: Self::Int) -> Self::Int {
        (Self::from_int(x) / Self::from_int(y)).to_int()
    }

    /// Whether the lane is NA or another NaN.
    #[inline(always)]
    fn is_nan(self) -> Self::Mask {
        self.ne(self)
    }

    /// Whether the lane is neither infinite nor NaN.
    #[inline(always)]
    fn is_finite(self) -> Self::Mask {
        self.abs().lt(self.splat(f64::INFINITY))
    }

    /// Whether the lane is infinite, of either sign.
    #[inline(always)]
    fn is_infinite(self) -> Self::Mask {
        self.abs().eq(self.splat(f64::INFINITY))
    }

    /// The magnitude of `self` with the sign of `sign`.
    #[inline(always)]
    fn copysign(self, sign: Self) -> Self {
        Self::from_bits(self.abs().to_bits() | (sign.to_bits() & (1 << 63)))
    }
}
