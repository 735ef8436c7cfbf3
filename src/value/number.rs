//! One number as text, as coercion writes it.

use num_complex::Complex64;

use super::{NA_INTEGER, Str, is_na_real};

pub fn integer_to_str(x: i32) -> Str {
    if x == NA_INTEGER { Str::NA } else { x.to_string().into() }
}

/// Fifteen significant digits at most, in the narrower of fixed and scientific notation.
pub fn double_to_str(x: f64) -> Str {
    match x {
        _ if is_na_real(x) => return Str::NA,
        _ if x.is_nan() => return "NaN".into(),
        f64::INFINITY => return "Inf".into(),
        f64::NEG_INFINITY => return "-Inf".into(),
        0.0 => return "0".into(),
        _ => {}
    }
    let rounded = format!("{x:.14e}");
    let (mantissa, exponent) = rounded.split_once('e').expect("scientific notation has an exponent");
    let (mantissa, exponent) = (mantissa.trim_end_matches('0'), exponent.parse::<i32>().unwrap_or(0));
    let decimals = mantissa.split_once('.').map_or(0, |(_, decimals)| decimals.len() as i32);
    let scientific = format!("{}e{exponent:+03}", mantissa.trim_end_matches('.'));
    let fixed = format!("{x:.*}", (decimals - exponent).max(0) as usize);
    if fixed.len() <= scientific.len() { fixed.into() } else { scientific.into() }
}

pub fn complex_to_str(z: Complex64) -> Str {
    if is_na_real(z.re) || is_na_real(z.im) {
        return Str::NA;
    }
    format!("{}{}{}i", double_to_str(z.re), if z.im < 0.0 { '-' } else { '+' }, double_to_str(z.im.abs())).into()
}
