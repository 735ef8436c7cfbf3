//! Kernels that give the bits of one or two rows of the table in fewer instructions, for particular operands.

use super::isa::Native;
use super::kernel::{Body, Cursor};
use crate::lanes::{Integer, Vector};
use crate::op::{Port, integer, logical, remainder};
use crate::{Binary, NA_REAL, Type};

/// `%%` by a positive constant double.
pub struct ModuloBy;

impl Body for ModuloBy {
    const RESULT: Type = Type::Double;
    /// The divisor and its reciprocal.
    type Prepared = [f64; 2];

    #[inline(always)]
    fn apply<L: Native>(cursor: &mut Cursor<L>, [y, reciprocal]: [f64; 2]) {
        let x = cursor.double(0);
        // `abs` lets the compiler drop the steps for a negative divisor.
        let (result, doubtful) = remainder::modulo_by(x, x.splat(y).abs(), x.splat(reciprocal));
        cursor.flag(doubtful);
        cursor.put_double(result);
    }
}

/// `%%` or `%/%` by a constant integer above 1: a product with its scaled reciprocal, rounded up, is exact for 31 bits.
pub struct DivideBy<const REMAINDER: bool>;

/// The divisor, its reciprocal, and the shift beyond 32 that undoes the scale.
pub fn reciprocal(divisor: u32) -> [u32; 3] {
    let shift = (divisor - 1).ilog2();
    [divisor, (1u64 << (32 + shift)).div_ceil(divisor.into()) as u32, shift]
}

impl<const REMAINDER: bool> Body for DivideBy<REMAINDER> {
    const RESULT: Type = Type::Integer;
    type Prepared = [u32; 3];

    #[inline(always)]
    fn apply<L: Native>(cursor: &mut Cursor<L>, [divisor, reciprocal, shift]: [u32; 3]) {
        let x = cursor.int(0);
        // For a negative `x`, the floor of `x / y` is `!(!x / y)`.
        let sign = x >> 31;
        let floor = L::multiply_high(x ^ sign, reciprocal, shift) ^ sign;
        let result = if REMAINDER { x.wrapping_sub(floor.wrapping_mul(x.splat(divisor as i32))) } else { floor };
        cursor.put_int(integer::na_where(integer::is_na(x), result));
    }
}

/// `x %% divisor == remainder`, or `!=`, for constant integers.
///
/// Multiplying by the inverse of an odd divisor, modulo 2^32, takes its multiples to their quotients and all other
/// numbers beyond those. The divisor's power of two is a test of the low bits.
pub struct Congruent<const EQUAL: bool, const EVEN: bool>;

/// The inverse, the offset that makes the least quotient `i32::MIN`, the greatest then, the low bits and their value.
pub fn congruence(divisor: i32, remainder: i32) -> [i32; 5] {
    let (odd, low_bits) = (divisor >> divisor.trailing_zeros(), (1 << divisor.trailing_zeros()) - 1);
    // Each step of Newton's method doubles the correct bits, from three.
    let inverse =
        (0..4).fold(odd, |inverse: i32, _| inverse.wrapping_mul(2i32.wrapping_sub(odd.wrapping_mul(inverse))));
    let [below, above] = [i32::MIN, i32::MAX].map(|end| (i64::from(end) - i64::from(remainder)).abs() / i64::from(odd));
    let offset = i32::MIN.wrapping_add(below as i32).wrapping_sub(remainder.wrapping_mul(inverse));
    [inverse, offset, (i64::from(i32::MIN) + below + above) as i32, low_bits, remainder & low_bits]
}

impl<const EQUAL: bool, const EVEN: bool> Body for Congruent<EQUAL, EVEN> {
    const RESULT: Type = Type::Logical;
    type Prepared = [i32; 5];

    #[inline(always)]
    fn apply<L: Native>(cursor: &mut Cursor<L>, [inverse, offset, greatest, low_bits, low_value]: [i32; 5]) {
        let x = cursor.int(0);
        let quotient = x.wrapping_mul(x.splat(inverse)).wrapping_add(x.splat(offset));
        let divides = !quotient.gt(x.splat(greatest));
        let equal = if EVEN { (x & low_bits).eq(x.splat(low_value)) & divides } else { divides };
        cursor.put_int(logical::from_masks(x, if EQUAL { equal } else { !equal }, integer::is_na(x)));
    }
}

/// `ifelse(a < b, yes, no)` on doubles, or with `<=` or `==`, which spares packing the test into integers and back.
pub struct Choose<const COMPARISON: u8>;

impl<const COMPARISON: u8> Body for Choose<COMPARISON> {
    const RESULT: Type = Type::Double;
    type Prepared = ();

    #[inline(always)]
    fn apply<L: Native>(cursor: &mut Cursor<L>, (): ()) {
        let (a, b) = (cursor.double(0), cursor.double(1));
        let holds = match COMPARISON {
            _ if COMPARISON == Binary::Less as u8 => a.lt(b),
            _ if COMPARISON == Binary::LessEqual as u8 => a.le(b),
            _ => a.eq(b),
        };
        let chosen = L::select(holds, cursor.double(2), cursor.double(3));
        cursor.put_double(L::select(a.unordered(b), a.splat(NA_REAL), chosen));
    }
}
