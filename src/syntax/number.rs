//! Reads a number as GNU R does.
//!
//! R works in 80 bits and then rounds again, so about one decimal in 3,000 gets a neighbour of the
//! nearest double. `str::parse` would give those scripts other answers.

use super::extended::Extended;

/// Exponents are capped here, far beyond what any run of digits could offset.
const EXPONENT_CAP: i64 = 1 << 40;

/// The value of a decimal (`-1.5e3`, `.5`) or hexadecimal (`0x1.8p1`) number, or of `Inf`,
/// `infinity` or `NaN` in any case, with an optional sign. Spaces and `NA` are left to the caller.
pub fn parse_double(text: &str) -> Option<f64> {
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
