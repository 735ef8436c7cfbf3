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
    let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, places) = read_digits(digits, 10)?;
    let power = read_exponent(exponent)? - places;
    let scale = Extended::power_of_ten(power.unsigned_abs());
    Some(if power < 0 { whole / scale } else { whole * scale }.to_f64())
}

fn hexadecimal(text: &str) -> Option<f64> {
    let (digits, exponent) = text.split_once(['p', 'P']).unwrap_or((text, "0"));
    let (whole, places) = read_digits(digits, 16)?;
    Some((whole * Extended::new(1, read_exponent(exponent)? - 4 * places)).to_f64())
}

/// The digits as a whole number, and how many of them follow the point.
fn read_digits(text: &str, radix: u32) -> Option<(Extended, i64)> {
    let (before, after) = text.split_once('.').unwrap_or((text, ""));
    if before.is_empty() && after.is_empty() {
        return None;
    }
    let mut digits = before.bytes().chain(after.bytes()).map(|byte| char::from(byte).to_digit(radix));
    // Sixteen digits of either radix fit 64 bits, so they need no rounding.
    let head = digits.by_ref().take(16).try_fold(0, |sum, digit| Some(sum * u64::from(radix) + u64::from(digit?)))?;
    let base = Extended::new(radix.into(), 0);
    let whole = digits.try_fold(Extended::new(head.into(), 0), |sum, digit| Some((sum * base).plus_digit(digit?)))?;
    Some((whole, after.len() as i64))
}

fn read_exponent(text: &str) -> Option<i64> {
    let (negative, digits) = split_sign(text);
    let size = digits.chars().try_fold(0, |sum, c| Some((sum * 10 + i64::from(c.to_digit(10)?)).min(EXPONENT_CAP)))?;
    (!digits.is_empty()).then_some(if negative { -size } else { size })
}
