//! The correctly rounded decimal digits of a finite double, as C's `%f` and `%e` give them.
//!
//! Fast path: one exact 128-bit product or quotient covers everyday numbers. The standard library,
//! which needs big integers for a number as plain as 1.5, takes the rest.

use std::fmt::Write;

/// The most digits that the fast path handles.
const WORD_DIGITS: usize = 18;

const POWERS_OF_FIVE: [u64; 28] = {
    let (mut powers, mut at) = ([1; 28], 1);
    while at < powers.len() {
        powers[at] = 5 * powers[at - 1];
        at += 1;
    }
    powers
};

fn power_of_ten(power: usize) -> u64 {
    POWERS_OF_FIVE[power] << power
}

/// `|x| * 10^power` rounded to a whole number, ties to even, if that is within easy reach.
#[inline]
fn scaled(x: f64, power: i32) -> Option<u64> {
    let fives = u128::from(*POWERS_OF_FIVE.get(power.unsigned_abs() as usize)?);
    if x == 0.0 {
        return Some(0);
    }
    let significand = u128::from(x.to_bits() & ((1 << 52) - 1) | (1 << 52));
    let twos = (x.to_bits() >> 52 & 0x7FF) as i32 - 1075 + power;
    let shift = |value: u128, by: u32| (by < value.leading_zeros()).then(|| value << by);
    let (whole, remainder, divisor) = match (power >= 0, twos >= 0) {
        (true, true) => (shift(significand * fives, twos as u32)?, 0, 1),
        (true, false) => {
            let (product, divisor) = (significand * fives, shift(1, twos.unsigned_abs())?);
            (product >> -twos, product & (divisor - 1), divisor)
        }
        (false, _) => {
            let (dividend, divisor) = (shift(significand, twos.max(0) as u32)?, shift(fives, (-twos).max(0) as u32)?);
            (dividend / divisor, dividend % divisor, divisor)
        }
    };
    u64::try_from(whole + u128::from(2 * remainder + (whole & 1) > divisor)).ok()
}

/// `|x|` rounded to exactly `count` digits, and the power of ten of the first.
#[inline]
fn leading_digits(x: f64, count: usize) -> Option<(u64, i32)> {
    if x == 0.0 || count > WORD_DIGITS {
        return None;
    }
    // 1233 / 4096 is near enough to log10(2) that this is the true exponent or one less.
    let mut exponent = (((x.to_bits() >> 52 & 0x7FF) as i32 - 1023) * 1233) >> 12;
    loop {
        let digits = scaled(x, count as i32 - 1 - exponent)?;
        if digits < power_of_ten(count) {
            return Some((digits, exponent));
        }
        exponent += 1;
    }
}

/// What is left of a number after rounding to some significant digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rounded {
    /// How many digits there are without trailing zeros; at least one.
    pub significant: usize,
    /// The power of ten of the first digit.
    pub exponent: i32,
}

impl Rounded {
    #[inline]
    pub fn new(x: f64, digits: usize) -> Rounded {
        if x == 0.0 {
            return Rounded { significant: 1, exponent: 0 };
        }
        let Some((mut leading, exponent)) = leading_digits(x, digits) else {
            let (mantissa, exponent) = exact_scientific(x, digits - 1);
            return Rounded { significant: mantissa.replace('.', "").trim_end_matches('0').len(), exponent };
        };
        let mut significant = digits;
        for (zeros, unit) in [(16, 10_u64.pow(16)), (8, 100_000_000), (4, 10_000), (2, 100), (1, 10)] {
            if leading.is_multiple_of(unit) {
                (leading, significant) = (leading / unit, significant - zeros);
            }
        }
        Rounded { significant, exponent }
    }

    /// How many of the digits follow the point in fixed notation.
    #[inline]
    pub fn decimals(self) -> usize {
        (self.significant as i32 - 1 - self.exponent).max(0) as usize
    }
}

fn exact_scientific(x: f64, decimals: usize) -> (String, i32) {
    let mut text = format!("{:.decimals$e}", x.abs());
    let at = text.find('e').expect("scientific notation has an exponent");
    let exponent = text[at + 1..].parse().expect("an exponent is a small integer");
    text.truncate(at);
    (text, exponent)
}

#[inline]
pub fn write_integer(out: &mut String, x: impl itoa::Integer) {
    out.push_str(itoa::Buffer::new().format(x));
}

/// Writes `digits` with a point before the last `decimals` of them.
#[inline]
fn write_with_point(out: &mut String, digits: u64, decimals: usize) {
    let mut buffer = itoa::Buffer::new();
    let digits = buffer.format(digits);
    let (whole, fraction) = digits.split_at(digits.len().saturating_sub(decimals));
    out.push_str(if whole.is_empty() { "0" } else { whole });
    if decimals > 0 {
        out.push('.');
        out.extend(std::iter::repeat_n('0', decimals - fraction.len()));
        out.push_str(fraction);
    }
}

/// Writes `|x|` as `%.{decimals}f` does.
#[inline]
pub fn write_fixed(out: &mut String, x: f64, decimals: usize) {
    match scaled(x, decimals as i32) {
        Some(digits) => write_with_point(out, digits, decimals),
        None => write!(out, "{:.decimals$}", x.abs()).expect("a string takes any text"),
    }
}

/// Writes `|x|` as `%.{decimals}e` does.
pub fn write_scientific(out: &mut String, x: f64, decimals: usize) {
    let exponent = if let Some((digits, exponent)) = leading_digits(x, decimals + 1) {
        write_with_point(out, digits, decimals);
        exponent
    } else {
        let (mantissa, exponent) = exact_scientific(x, decimals);
        out.push_str(&mantissa);
        exponent
    };
    out.push_str(if exponent < 0 { "e-" } else { "e+" });
    out.push_str(if exponent.abs() < 10 { "0" } else { "" });
    write_integer(out, exponent.abs());
}

/// Writes `|x|` as `%a` does, or as `%.{places}a`.
pub fn write_hexadecimal(out: &mut String, x: f64, places: Option<usize>) {
    let field = (x.to_bits() >> 52 & 0x7FF) as i32;
    let exponent = if x == 0.0 { 0 } else { field.max(1) - 1023 };
    let mut significand = x.to_bits() & ((1 << 52) - 1) | u64::from(field > 0) << 52;
    if let Some(places @ ..13) = places {
        let lost = 52 - 4 * places;
        significand = (significand + (1 << (lost - 1)) - 1 + (significand >> lost & 1)) >> lost << lost;
    }
    let digits = format!("{significand:014x}");
    let (whole, fraction) = digits.split_at(1);
    let fraction = format!("{:0<1$}", fraction.trim_end_matches('0'), places.unwrap_or(0));
    let point = if fraction.is_empty() { "" } else { "." };
    out.push_str(&format!("0x{whole}{point}{fraction}p{exponent:+}"));
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// Short decimals and binary fractions bring the ties and near ties; the rest, the extremes.
    fn doubles() -> impl Strategy<Value = f64> {
        use proptest::num::f64::{NORMAL, SUBNORMAL, ZERO};
        prop_oneof![
            (0..100_000, -30..40).prop_map(|(digits, power)| f64::from(digits) * 10_f64.powi(power)),
            (0..1000, -20..20).prop_map(|(digits, power)| f64::from(digits) * 2_f64.powi(power)),
            (1..16_i32, -9..9).prop_map(|(nines, power)| (1.0 - 10_f64.powi(-nines)) * 10_f64.powi(power)),
            NORMAL | SUBNORMAL | ZERO,
        ]
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 5000, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn fast_digits_equal_the_standard_librarys(x in doubles(), decimals in 0..30_usize) {
            let (mut fixed, mut scientific) = (String::new(), String::new());
            write_fixed(&mut fixed, x, decimals);
            prop_assert_eq!(fixed, format!("{:.decimals$}", x.abs()));

            write_scientific(&mut scientific, x, decimals);
            let (mantissa, exponent) = exact_scientific(x, decimals);
            prop_assert_eq!(scientific, format!("{mantissa}e{exponent:+03}"));

            let significant = mantissa.replace('.', "").trim_end_matches('0').len().max(1);
            prop_assert_eq!(Rounded::new(x, decimals + 1), Rounded { significant, exponent });
        }
    }
}
