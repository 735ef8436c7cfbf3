//! How each number of a column was written, in a byte.
//!
//! A column can turn out to be text at its last row, and then needs the text of all the numbers before. Keeping that
//! would take several times their memory, and a pipe cannot be read twice.

use super::pile::Pile;
use crate::library::prelude::*;
use crate::syntax::PlainDecimal;
use crate::value::decimal;

/// The count of decimals, with some flags. Counts above `MOST_DECIMALS` mean other things.
#[derive(Clone, Copy, PartialEq)]
pub struct Spelling(u8);

const MOST_DECIMALS: usize = 50;
const SCIENTIFIC: u8 = 64;
/// The decimal mark is not a point.
const OTHER_MARK: u8 = 128;
/// So many digits survive the trip through a double.
const SAFE_DIGITS: usize = 15;

impl Spelling {
    pub const WHOLE: Spelling = Spelling(0);
    pub const MISSING: Spelling = Spelling(59);
    pub const EMPTY: Spelling = Spelling(60);
    /// `TRUE` or `FALSE`.
    pub const WORD: Spelling = Spelling(61);
    /// `T` or `F`.
    pub const LETTER: Spelling = Spelling(62);
    /// None of these, so the text is kept.
    pub const ODD: Spelling = Spelling(63);

    #[inline]
    pub fn of_plain(number: PlainDecimal) -> Spelling {
        Spelling(number.places as u8)
    }

    /// Of text that reads as an integer.
    #[inline]
    pub fn of_integer(text: &str) -> Spelling {
        let is_plain = matches!(text.as_bytes(), [b'0'] | [b'1'..=b'9', ..] | [b'-', b'1'..=b'9', ..]);
        if is_plain { Spelling::WHOLE } else { Spelling::ODD }
    }

    /// Of text that reads as `x`, once any `other_mark` in it has been made a point.
    #[inline]
    pub fn of_double(text: &str, x: f64, has_other_mark: bool, scratch: &mut String) -> Spelling {
        let digits = |text: &[u8]| text.iter().take_while(|byte| byte.is_ascii_digit()).count();
        let unsigned = text.strip_prefix('-').unwrap_or(text).as_bytes();
        let whole = digits(unsigned);
        let decimals = unsigned[whole..].strip_prefix(b".").map_or(0, digits);
        let is_fixed = whole + decimals + usize::from(decimals > 0) == unsigned.len();
        if whole == 0 || (whole > 1 && unsigned[0] == b'0') || decimals > MOST_DECIMALS || !x.is_finite() {
            return Spelling::ODD;
        }
        let spelling = Spelling(decimals as u8 | if is_fixed { 0 } else { SCIENTIFIC });
        if !is_fixed || whole + decimals - usize::from(unsigned[0] == b'0') > SAFE_DIGITS {
            scratch.clear();
            spelling.write(scratch, x);
            if scratch != text {
                return Spelling::ODD;
            }
        }
        Spelling(spelling.0 | if has_other_mark { OTHER_MARK } else { 0 })
    }

    fn write(self, out: &mut String, x: f64) {
        let write = if self.0 & SCIENTIFIC == 0 { decimal::write_fixed } else { decimal::write_scientific };
        out.extend(x.is_sign_negative().then_some('-'));
        write(out, x, usize::from(self.0 % SCIENTIFIC));
    }
}

#[derive(Default)]
pub struct Spellings {
    pub each: Pile<Spelling>,
    /// The odd ones, each followed by a NUL.
    odd: Pile<u8>,
}

impl Spellings {
    #[inline]
    pub fn push(&mut self, spelling: Spelling, text: &str) -> Result<()> {
        if spelling == Spelling::ODD {
            text.bytes().chain([0]).try_for_each(|byte| self.odd.push(byte))?;
        }
        self.each.push(spelling)
    }

    /// The text that `numbers` were read from.
    pub fn restore(self, numbers: impl Iterator<Item = f64>, other_mark: char, out: &mut Pile<Str>) -> Result<()> {
        let odd = self.odd.into_vec()?;
        let (mut odd, mut text) = (odd.split(|&byte| byte == 0), String::new());
        let mut texts = self.each.drain().zip(numbers).map(|(spelling, x)| match spelling {
            Spelling::MISSING => Str::NA,
            Spelling::EMPTY => Str::EMPTY,
            Spelling::WORD => Str::new(if x == 0.0 { "FALSE" } else { "TRUE" }),
            Spelling::LETTER => Str::new(if x == 0.0 { "F" } else { "T" }),
            Spelling::ODD => Str::new(&String::from_utf8_lossy(odd.next().unwrap_or_default())),
            _ => {
                text.clear();
                spelling.write(&mut text, x);
                if spelling.0 & OTHER_MARK == 0 {
                    Str::new(&text)
                } else {
                    text.replace('.', &other_mark.to_string()).into()
                }
            }
        });
        texts.try_for_each(|text| out.push(text))
    }
}
