//! Numbers as R writes them: with the fewest digits that will do, in the narrower notation.

use num_complex::Complex64;

use super::decimal::{self, Rounded};
use super::{NA_INTEGER, Str, is_na_real};

/// The options `digits`, `scipen` and `OutDec`.
#[derive(Clone, Copy, Debug)]
pub struct Notation {
    /// The most significant digits to show, at least one.
    pub digits: usize,
    /// How much wider than scientific notation fixed notation may be.
    pub scipen: i32,
    pub decimal_mark: char,
}

impl Default for Notation {
    fn default() -> Notation {
        Notation { digits: 7, scipen: 0, decimal_mark: '.' }
    }
}

impl Notation {
    /// With the digits of `as.character` and `deparse`.
    pub fn precise(self) -> Notation {
        Notation { digits: 15, ..self }
    }

    /// Writes one number in the form that suits it alone.
    #[inline]
    pub fn write(self, out: &mut String, x: f64) {
        // Whole numbers are common, and below 100,000 never shorter in scientific notation.
        if x.abs() < 1e5 && f64::from(x as i32) == x && self.scipen >= 0 && self.digits >= 5 {
            return decimal::write_integer(out, x as i32);
        }
        Form::new([x], self, 0).write(out, x);
    }

    pub fn write_complex(self, out: &mut String, z: Complex64) {
        if is_na_complex(z) {
            return out.push_str("NA");
        }
        self.write(out, z.re);
        out.push(imaginary_sign(z));
        self.write(out, z.im.abs());
        out.push('i');
    }
}

pub fn is_na_complex(z: Complex64) -> bool {
    is_na_real(z.re) || is_na_real(z.im)
}

pub fn imaginary_sign(z: Complex64) -> char {
    if z.im < 0.0 { '-' } else { '+' }
}

/// The name of a double that has no digits.
#[inline]
pub fn special_name(x: f64) -> Option<&'static str> {
    match x {
        _ if x.is_finite() => None,
        f64::INFINITY => Some("Inf"),
        f64::NEG_INFINITY => Some("-Inf"),
        _ => Some(if is_na_real(x) { "NA" } else { "NaN" }),
    }
}

/// The notation and the decimals that some numbers share.
#[derive(Clone, Copy, Debug)]
pub struct Form {
    /// Of the widest finite number.
    pub width: usize,
    decimals: usize,
    scientific: bool,
    decimal_mark: char,
}

impl Form {
    /// Shows each of `numbers` to the digits of `notation`, and if fixed, to `least_decimals`.
    #[inline]
    pub fn new(numbers: impl IntoIterator<Item = f64>, notation: Notation, least_decimals: usize) -> Form {
        let (mut sign, mut whole, mut decimals, mut significant, mut exponent_digits) = (0, 0, 0, 1, 2);
        for x in numbers.into_iter().filter(|x| x.is_finite()) {
            let rounded = Rounded::new(x, notation.digits);
            let own_sign = usize::from(x < 0.0);
            sign = sign.max(own_sign);
            whole = whole.max(own_sign + whole_digits(x, rounded, notation.digits));
            decimals = decimals.max(rounded.decimals());
            significant = significant.max(rounded.significant);
            exponent_digits = exponent_digits.max(2 + usize::from(rounded.exponent.abs() >= 100));
        }
        let with_point = |decimals: usize| decimals + usize::from(decimals > 0);
        let scientific_width = sign + 1 + with_point(significant - 1) + "e+".len() + exponent_digits;
        let excess = (whole + with_point(decimals)) as i64 - scientific_width as i64;
        let scientific = excess > notation.scipen.into();
        let decimals = if scientific { significant - 1 } else { decimals.max(least_decimals) };
        let width = match (whole, scientific) {
            (0, _) => 0,
            (_, true) => scientific_width,
            (_, false) => whole + with_point(decimals),
        };
        Form { width, decimals, scientific, decimal_mark: notation.decimal_mark }
    }

    /// Writes `x` without padding.
    #[inline]
    pub fn write(&self, out: &mut String, x: f64) {
        if let Some(name) = special_name(x) {
            return out.push_str(name);
        }
        let start = out.len();
        if x < 0.0 {
            out.push('-');
        }
        if self.scientific {
            decimal::write_scientific(out, x, self.decimals);
        } else {
            decimal::write_fixed(out, x, self.decimals);
        }
        if self.decimal_mark != '.'
            && let Some(point) = out[start..].find('.')
        {
            out.replace_range(start + point..=start + point, self.decimal_mark.encode_utf8(&mut [0; 4]));
        }
    }
}

/// The digits before the point. Rounding 9997 to three digits gains one, which fixed notation does not show.
#[inline]
fn whole_digits(x: f64, Rounded { significant, exponent }: Rounded, digits: usize) -> usize {
    let gained = significant == 1 && (1..=22).contains(&exponent) && {
        let half_of_last_place = 0.5 / 10_f64.powi((digits as i32 - exponent).max(0));
        x.abs() < 10_f64.powi(exponent) - half_of_last_place
    };
    exponent.max(0) as usize + 1 - usize::from(gained)
}

pub fn integer_to_str(x: i32) -> Str {
    if x == NA_INTEGER { Str::NA } else { itoa::Buffer::new().format(x).into() }
}

pub fn double_to_str(x: f64) -> Str {
    if is_na_real(x) { Str::NA } else { coerced(|notation, out| notation.write(out, x)) }
}

pub fn complex_to_str(z: Complex64) -> Str {
    if is_na_complex(z) { Str::NA } else { coerced(|notation, out| notation.write_complex(out, z)) }
}

fn coerced(write: impl FnOnce(Notation, &mut String)) -> Str {
    let mut text = String::with_capacity(24);
    write(Notation::default().precise(), &mut text);
    text.into()
}
