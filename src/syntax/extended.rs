//! Non-negative numbers with the 64-bit significand of the x87, in which GNU R reads decimals.

use std::ops::{Div, Mul};

/// `significand * 2^exponent`. The significand is zero or has its top bit set.
#[derive(Clone, Copy)]
pub struct Extended {
    significand: u64,
    exponent: i64,
}

impl Extended {
    /// `exact * 2^exponent`, rounded to nearest, ties to even.
    #[inline]
    pub fn new(exact: u128, exponent: i64) -> Self {
        if exact == 0 {
            return Self { significand: 0, exponent: 0 };
        }
        let zeros = exact.leading_zeros();
        let rounded = round_off(exact << zeros, 64);
        let carry = (rounded >> 64) as u32;
        Self { significand: (rounded >> carry) as u64, exponent: exponent + 64 + i64::from(carry) - i64::from(zeros) }
    }

    /// `self + digit`, for a whole `self`.
    pub fn plus_digit(self, digit: u32) -> Self {
        let (significand, digit) = (u128::from(self.significand), u128::from(digit));
        match self.exponent {
            ..=0 => Self::new((significand >> -self.exponent) + digit, 0),
            1..64 => Self::new((significand << self.exponent) + digit, 0),
            _ => self,
        }
    }

    /// By repeated squaring, with a rounding at each step.
    #[inline]
    pub fn power_of_ten(mut power: u64) -> Self {
        // Up to 10^19 nothing is rounded.
        if power < 20 {
            return Self::new(10_u64.pow(power as u32).into(), 0);
        }
        let (mut product, mut square) = (Self::new(1, 0), Self::new(10, 0));
        while power > 0 {
            if power & 1 == 1 {
                product = product * square;
            }
            square = square * square;
            power >>= 1;
        }
        product
    }

    #[inline]
    pub fn to_f64(self) -> f64 {
        let leading = self.exponent + 63;
        if self.significand == 0 || leading < -1075 {
            return 0.0;
        }
        // R overflows as soon as the largest double is passed, before any rounding.
        if (leading, self.significand) > (1023, u64::MAX << 11) {
            return f64::INFINITY;
        }
        let subnormal_shift = (-1022 - leading).max(0);
        let significand = round_off(self.significand.into(), 11 + subnormal_shift as u32) as u64;
        // The significand's leading bit, or a carry past it, adds itself to the exponent field.
        f64::from_bits((((leading + subnormal_shift + 1022) as u64) << 52) + significand)
    }
}

/// `value / 2^bits`, rounded to nearest, ties to even.
#[inline]
fn round_off(value: u128, bits: u32) -> u128 {
    let (kept, lost, half) = (value >> bits, value & ((1 << bits) - 1), 1 << (bits - 1));
    kept + u128::from(lost + (kept & 1) > half)
}

impl Mul for Extended {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self::new(u128::from(self.significand) * u128::from(other.significand), self.exponent + other.exponent)
    }
}

impl Div for Extended {
    type Output = Self;

    #[inline]
    fn div(self, other: Self) -> Self {
        // With a quotient of exactly 64 bits, this is one machine division.
        let shift = 63 + u32::from(self.significand < other.significand);
        let (dividend, divisor) = (u128::from(self.significand) << shift, u128::from(other.significand));
        let quotient = dividend / divisor;
        let twice_left = 2 * (dividend - quotient * divisor);
        let rounded = quotient + u128::from(twice_left + (quotient & 1) > divisor);
        Self::new(rounded, self.exponent - other.exponent - i64::from(shift))
    }
}
