//! One conversion of C's `printf`, such as `%-8.3f`.

use std::fmt::Write;

use super::text::Justify;
use crate::value::decimal::{self, Rounded};
use crate::value::{NA_INTEGER, number};

#[derive(Clone, Copy, Debug, Default)]
pub struct Conversion {
    pub left: bool,
    pub plus: bool,
    pub space: bool,
    pub zeros: bool,
    /// The `#` flag: keep the point and trailing zeros, or mark the radix.
    pub alternate: bool,
    /// In bytes, as in GNU R.
    pub width: usize,
    pub precision: Option<usize>,
    pub letter: char,
}

impl Conversion {
    /// The greatest width or precision of a number.
    pub const WIDEST: usize = 8192;

    /// Whether `flag` is one.
    pub fn set_flag(&mut self, flag: char) -> bool {
        *match flag {
            '-' => &mut self.left,
            '+' => &mut self.plus,
            ' ' => &mut self.space,
            '0' => &mut self.zeros,
            '#' => &mut self.alternate,
            _ => return false,
        } = true;
        true
    }

    /// A negative width aligns on the left.
    pub fn set_width(&mut self, width: i32) {
        self.left |= width < 0;
        self.width = width.unsigned_abs() as usize;
    }

    pub fn justify(&self) -> Justify {
        if self.left { Justify::Left } else { Justify::Right }
    }

    /// For `s`: cuts and pads the text that `write` gives.
    #[inline]
    pub fn write_text(&self, out: &mut String, write: impl FnOnce(&mut String)) {
        let start = out.len();
        write(out);
        if let Some(most) = self.precision {
            out.truncate(out.floor_char_boundary(start + most));
        }
        self.pad(out, start, None);
    }

    /// For `d`, `i`, `o`, `x` and `X`.
    #[inline]
    pub fn write_integer(&self, out: &mut String, x: i32) {
        if x == NA_INTEGER {
            return self.write_text(out, |out| out.push_str("NA"));
        }
        let start = out.len();
        out.push_str(match self.letter {
            'd' | 'i' => self.sign(x < 0),
            'x' if self.alternate && x != 0 => "0x",
            'X' if self.alternate && x != 0 => "0X",
            _ => "",
        });
        let digits = out.len();
        match self.letter {
            _ if x == 0 && self.precision == Some(0) => {}
            'o' => write!(out, "{x:o}").expect("a string takes any text"),
            'x' => write!(out, "{x:x}").expect("a string takes any text"),
            'X' => write!(out, "{x:X}").expect("a string takes any text"),
            _ => decimal::write_integer(out, x.unsigned_abs()),
        }
        if let Some(least) = self.precision {
            insert_run(out, digits, ZEROS, least.saturating_sub(out.len() - digits));
        }
        if self.alternate && self.letter == 'o' && !out[digits..].starts_with('0') {
            out.insert(digits, '0');
        }
        self.pad(out, start, self.precision.is_none().then_some(digits));
    }

    /// For `f`, `e`, `g` and `a`, and their capitals.
    #[inline]
    pub fn write_double(&self, out: &mut String, x: f64) {
        let start = out.len();
        if let Some(name) = number::special_name(x) {
            out.push_str(if x == f64::INFINITY || (x.is_nan() && self.space) { self.sign(false) } else { "" });
            out.push_str(name);
            return self.pad(out, start, None);
        }
        out.push_str(self.sign(x.is_sign_negative()));
        let digits = out.len();
        let precision = self.precision.unwrap_or(6);
        match self.letter {
            'f' => decimal::write_fixed(out, x, precision),
            'e' | 'E' => decimal::write_scientific(out, x, precision),
            'g' | 'G' => self.write_general(out, x, precision.max(1)),
            _ => decimal::write_hexadecimal(out, x, self.precision),
        }
        if self.alternate && !out[digits..].contains('.') {
            let exponent = out[digits..].rfind(['e', 'p']).map_or(out.len(), |at| digits + at);
            out.insert(exponent, '.');
        }
        if self.letter.is_ascii_uppercase() {
            out[digits..].make_ascii_uppercase();
        }
        let radix_mark = if matches!(self.letter, 'a' | 'A') { "0x".len() } else { 0 };
        self.pad(out, start, Some(digits + radix_mark));
    }

    fn write_general(&self, out: &mut String, x: f64, digits: usize) {
        let rounded = Rounded::new(x, digits);
        let shown = if self.alternate { Rounded { significant: digits, ..rounded } } else { rounded };
        if (-4..digits as i32).contains(&shown.exponent) {
            decimal::write_fixed(out, x, shown.decimals());
        } else {
            decimal::write_scientific(out, x, shown.significant - 1);
        }
    }

    fn sign(&self, negative: bool) -> &'static str {
        match (negative, self.plus, self.space) {
            (true, ..) => "-",
            (_, true, _) => "+",
            (.., true) => " ",
            _ => "",
        }
    }

    /// Widens the field that begins at `start`. Zeros may go only where its `digits` begin.
    #[inline]
    fn pad(&self, out: &mut String, start: usize, digits: Option<usize>) {
        let missing = self.width.saturating_sub(out.len() - start);
        match digits {
            _ if missing == 0 => {}
            _ if self.left => insert_run(out, out.len(), SPACES, missing),
            Some(digits) if self.zeros => insert_run(out, digits, ZEROS, missing),
            _ => insert_run(out, start, SPACES, missing),
        }
    }
}

const SPACES: &str = "                                ";
const ZEROS: &str = "00000000000000000000000000000000";

/// Inserts `count` of the character that `run` repeats. The usual short padding allocates nothing.
#[inline]
fn insert_run(out: &mut String, at: usize, run: &str, count: usize) {
    match run.get(..count) {
        Some(padding) => out.insert_str(at, padding),
        None => out.insert_str(at, &run[..1].repeat(count)),
    }
}
