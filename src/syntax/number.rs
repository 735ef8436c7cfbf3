//! Reads a number as GNU R does.
//!
//! R works in 80 bits and then rounds again, so about one decimal in 3,000 gets a neighbour of the
//! nearest double. `str::parse` would give those scripts other answers.

use super::extended::Extended;

/// Exponents are capped here, far beyond what any run of digits could offset.
const EXPONENT_CAP: i64 = 1 << 40;

const POWERS_OF_TEN: [u64; 18] = {
    let (mut powers, mut at) = ([1; 18], 1);
    while at < powers.len() {
        powers[at] = 10 * powers[at - 1];
        at += 1;
    }
    powers
};

/// The value of a decimal (`-1.5e3`, `.5`) or hexadecimal (`0x1.8p1`) number, or of `Inf`,
/// `infinity` or `NaN` in any case, with an optional sign. Spaces and `NA` are left to the caller.
pub fn parse_double(text: &str) -> Option<f64> {
    PlainDecimal::read(text).map(PlainDecimal::value).or_else(|| any_number(text))
}

/// A number as data mostly has it: at most 15 significant digits, perhaps a minus and a point, and no zeros in front.
#[derive(Clone, Copy)]
pub struct PlainDecimal {
    pub is_negative: bool,
    /// The digits, as a whole number.
    pub digits: u64,
    /// How many of them follow the point.
    pub places: usize,
}

impl PlainDecimal {
    #[inline]
    pub fn read(text: &str) -> Option<PlainDecimal> {
        let unsigned = text.strip_prefix('-').unwrap_or(text).as_bytes();
        // So few digits cannot overflow.
        if !matches!(unsigned, [b'1'..=b'9', ..] | [b'0'] | [b'0', b'.', ..]) || unsigned.len() > 19 {
            return None;
        }
        let (mut digits, mut places) = (0, 0);
        for (at, &byte) in unsigned.iter().enumerate() {
            match byte.wrapping_sub(b'0') {
                digit @ ..10 => digits = 10 * digits + u64::from(digit),
                _ if byte == b'.' && places == 0 && at + 1 < unsigned.len() => places = unsigned.len() - at - 1,
                _ => return None,
            }
        }
        (digits < POWERS_OF_TEN[15]).then_some(PlainDecimal {
            is_negative: unsigned.len() < text.len(),
            digits,
            places,
        })
    }

    /// One division of doubles gives R's answer, unless the quotient is so near a tie that 80 bits would round to it.
    #[inline]
    pub fn value(self) -> f64 {
        let scale = POWERS_OF_TEN[self.places];
        let mut quotient = self.digits as i64 as f64 / scale as i64 as f64;
        // A quotient stays 1 / 5^places of half a unit away from any tie, and 80 bits move it by at most 1 / 2^11.
        if self.places > 4 && self.digits > 0 {
            let bits = quotient.to_bits();
            let (significand, shift) = (bits & ((1 << 52) - 1) | 1 << 52, 1075 - (bits >> 52) as u32);
            // The remainder is below `scale`, so the bits that overflow cancel.
            let remainder = self.digits.unbounded_shl(shift).wrapping_sub(significand.wrapping_mul(scale)) as i64;
            if remainder.unsigned_abs() >= scale / 2 - scale / 2048 || significand == 1 << 52 {
                quotient = (Extended::new(self.digits.into(), 0) / Extended::new(scale.into(), 0)).to_f64();
            }
        }
        if self.is_negative { -quotient } else { quotient }
    }
}

fn any_number(text: &str) -> Option<f64> {
    let (negative, text) = split_sign(text);
    let magnitude = match text.as_bytes() {
        [b'0', b'x' | b'X', ..] => hexadecimal(&text[2..])?,
        [b'i' | b'I' | b'n' | b'N', ..] => text.parse().ok()?,
        _ => decimal(text)?,
    };
    Some(if negative { -magnitude } else { magnitude })
}

fn split_sign(text: &str) -> (bool, &str) {
    (text.starts_with('-'), text.strip_prefix(['+', '-']).unwrap_or(text))
}

fn decimal(text: &str) -> Option<f64> {
    let (whole, places, exponent) = read_parts::<10>(text, b'e')?;
    let power = exponent - places;
    let scale = Extended::power_of_ten(power.unsigned_abs());
    Some(if power < 0 { whole / scale } else { whole * scale }.to_f64())
}

fn hexadecimal(text: &str) -> Option<f64> {
    let (whole, places, exponent) = read_parts::<16>(text, b'p')?;
    Some((whole * Extended::new(1, exponent - 4 * places)).to_f64())
}

/// The digits as a whole number, how many of them follow the point, and the exponent after `letter`.
#[inline]
fn read_parts<const RADIX: u32>(text: &str, letter: u8) -> Option<(Extended, i64, i64)> {
    let (mut exact, mut rounded, mut point, mut end) = (0_u64, None, None, text.len());
    for (at, byte) in text.bytes().enumerate() {
        match char::from(byte).to_digit(RADIX) {
            // What fits 64 bits needs no rounding.
            Some(digit) if exact < u64::MAX / u64::from(RADIX) => exact = exact * u64::from(RADIX) + u64::from(digit),
            Some(digit) => {
                let sum = rounded.unwrap_or_else(|| Extended::new(exact.into(), 0));
                rounded = Some((sum * Extended::new(RADIX.into(), 0)).plus_digit(digit));
            }
            None if byte == b'.' && point.is_none() => point = Some(at),
            None if byte.to_ascii_lowercase() == letter => {
                end = at;
                break;
            }
            None => return None,
        }
    }
    let exponent = text.get(end + 1..).map_or(Some(0), read_exponent)?;
    let whole = rounded.unwrap_or_else(|| Extended::new(exact.into(), 0));
    (end > usize::from(point.is_some())).then_some((whole, point.map_or(0, |at| end - at - 1) as i64, exponent))
}

fn read_exponent(text: &str) -> Option<i64> {
    let (negative, digits) = split_sign(text);
    let size = digits.chars().try_fold(0, |sum, c| Some((sum * 10 + i64::from(c.to_digit(10)?)).min(EXPONENT_CAP)))?;
    (!digits.is_empty()).then_some(if negative { -size } else { size })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plain_decimals_read_as_any_other_number() {
        let mut double_roundings = 0;
        for count in 0..100_000_u64 {
            let digits = count.wrapping_mul(0x9e37_79b9_7f4a_7c15) % POWERS_OF_TEN[1 + count as usize % 15];
            let places = 1 + count as usize % 17;
            let text = format!("{}.{:0places$}", digits / POWERS_OF_TEN[places], digits % POWERS_OF_TEN[places]);
            let value = PlainDecimal::read(&text).map(PlainDecimal::value);
            assert_eq!(value, any_number(&text), "{text}");
            double_roundings += usize::from(value != text.parse().ok());
        }
        assert!(double_roundings > 0);
    }
}
