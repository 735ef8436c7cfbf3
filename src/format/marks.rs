//! Dresses numbers that are already text: marks between groups of digits, and stand-ins for zero.

use super::each_text;
use super::text::{self, Justify};
use crate::value::{Result, Str, Warn, bail};

/// What becomes of a field that the marks have made wider.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Preserve {
    /// The others grow to match it.
    Common,
    /// It gives up leading spaces.
    Individual,
    None,
}

/// A mark, and the number of digits between two of them.
#[derive(Clone)]
pub struct Grouping {
    mark: Str,
    interval: usize,
    /// Unless it is, it is an error once a number is long enough for a mark.
    is_valid: bool,
}

/// What stands in for zero.
#[derive(Clone)]
pub enum ZeroPrint {
    Text(Str),
    /// An error only once there is a zero.
    Invalid,
}

/// The arguments of `prettyNum`.
#[derive(Clone)]
pub struct Marks {
    pub big: Grouping,
    pub small: Grouping,
    pub input_decimal: Str,
    pub decimal: Str,
    pub zero_print: Option<ZeroPrint>,
    /// Whether `zero_print` replaces the whole field rather than fitting into it.
    pub replace_zero: bool,
    pub drop_trailing_zeros: bool,
    pub preserve: Preserve,
}

impl Marks {
    /// Whether they change no number.
    pub fn are_idle(&self) -> bool {
        !self.change_widths() && self.zero_print.is_none()
    }

    pub fn change_widths(&self) -> bool {
        let has_marks = !self.big.mark.is_empty() || !self.small.mark.is_empty() || self.decimal != self.input_decimal;
        has_marks || self.drop_trailing_zeros
    }

    pub fn apply(&self, numbers: Vec<Str>, warnings: &mut dyn Warn) -> Result<Vec<Str>> {
        if self.are_idle() {
            return Ok(numbers);
        }
        if matches!(self.zero_print, Some(ZeroPrint::Invalid)) && numbers.iter().any(|number| self.is_zero(number)) {
            bail!("'zero.print' must be character, logical or NULL");
        } else if !self.big.is_valid && numbers.iter().any(|number| self.needs_big_mark(number)) {
            bail!("'big.mark' must be a character string");
        }
        let (mut any_grew, mut any_cut) = (false, false);
        let mut dressed = each_text(numbers.iter(), |out, number| {
            self.write_marked(out, number);
            if let Some(ZeroPrint::Text(stand_in)) = self.zero_print.as_ref().filter(|_| self.is_zero(number)) {
                let zero = std::mem::take(out);
                any_cut |= !self.replace_zero && text::width(stand_in) > zero.len();
                return self.write_zero(out, &zero, stand_in);
            }
            let growth = text::width(out).saturating_sub(text::width(number));
            any_grew |= growth > 0;
            if self.preserve == Preserve::Individual {
                out.drain(..growth.min(out.len() - out.trim_start_matches(' ').len()));
            }
        })?;
        dressed.iter_mut().zip(&numbers).filter(|(_, number)| number.is_na()).for_each(|(text, _)| *text = Str::NA);
        if any_cut {
            warnings.warn("'zero.print' is truncated to fit into formatted zeros; consider 'replace=TRUE'")?;
        }
        if any_grew && self.preserve == Preserve::Common {
            let width = dressed.iter().map(|number| text::width(number)).max().unwrap_or(0);
            dressed = each_text(dressed.iter(), |out, number| Justify::Right.write(out, number, width))?;
        }
        Ok(dressed)
    }

    fn needs_big_mark(&self, number: &str) -> bool {
        let whole = number.split_once(&*self.input_decimal).map_or(number, |(whole, _)| whole);
        whole.split(|c: char| !c.is_ascii_digit()).any(|digits| digits.len() > self.big.interval)
    }

    fn is_zero(&self, number: &str) -> bool {
        number.trim().replace(&*self.input_decimal, ".").parse() == Ok(0.0)
    }

    /// The stand-in starts where the zero did, or earlier if it needs the room.
    fn write_zero(&self, out: &mut String, zero: &str, stand_in: &str) {
        if self.replace_zero {
            return out.push_str(stand_in);
        }
        let stand_in: String = stand_in.chars().take(zero.len()).collect();
        let spare = zero.len().saturating_sub(text::width(&stand_in));
        let before = zero.find('0').unwrap_or(0).min(spare);
        text::write_spaces(out, before);
        Justify::Left.write_padded(out, &stand_in, spare - before);
    }

    /// Takes each run of digits in turn, so that both parts of a complex number are marked.
    fn write_marked(&self, out: &mut String, number: &str) {
        let mut rest = number;
        while let Some(start) = rest.find(|c: char| c.is_ascii_digit()) {
            let (before, mut digits) = rest.split_at(start);
            (digits, rest) = digits.split_at(digits.bytes().take_while(u8::is_ascii_digit).count());
            if self.drop_trailing_zeros && (before, digits) == ("e+", "00") && number.contains(&*self.input_decimal) {
                continue;
            }
            let Some(before) = before.strip_suffix(&*self.input_decimal).filter(|rest| rest.len() < before.len())
            else {
                out.push_str(if self.drop_trailing_zeros && before.starts_with(['+', '-']) {
                    before.trim_end()
                } else {
                    before
                });
                self.big.write(out, digits, digits.len() % self.big.interval);
                continue;
            };
            out.push_str(before);
            if self.drop_trailing_zeros && !rest.starts_with('e') {
                digits = digits.trim_end_matches('0');
            }
            if !digits.is_empty() {
                out.push_str(&self.decimal);
                self.small.write(out, digits, 0);
            }
        }
        // A point with nothing after it is lost.
        out.push_str(if rest == &*self.input_decimal { "" } else { rest });
    }
}

impl Grouping {
    /// Without a mark, the interval does not matter.
    pub fn new(mark: Str, interval: Result<usize>) -> Result<Grouping> {
        let interval = if mark.is_empty() { 1 } else { interval? };
        if interval == 0 {
            bail!("the interval between marks must be positive");
        }
        Ok(Grouping { mark, interval, is_valid: true })
    }

    pub fn valid_if(self, is_valid: bool) -> Grouping {
        Grouping { is_valid, ..self }
    }

    /// Marks go `offset` digits from the start, and at each interval from there.
    fn write(&self, out: &mut String, digits: &str, offset: usize) {
        for (at, digit) in digits.chars().enumerate() {
            if at > 0 && at % self.interval == offset {
                out.push_str(&self.mark);
            }
            out.push(digit);
        }
    }
}
