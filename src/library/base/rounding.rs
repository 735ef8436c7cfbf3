//! Rounding, and what it leaves over.

use vecr_kernel::{Binary, Unary};

use super::math::{fused, kernel_functions, numeric};
use crate::eval::{Keep, on_few, on_scalars};
use crate::library::prelude::*;
use crate::library::recycle::{map_complex_pairs, map_doubles};

kernel_functions! {
    /// The largest whole number that is not greater.
    floor = Floor as "floor(x)";
    /// The smallest whole number that is not less.
    ceiling = Ceiling as "ceiling(x)";
}

/// The whole part, rounding towards zero.
#[builtin("trunc(x, ...)", primitive, group = "Math", quick = |x| on_few(Unary::Trunc, x.first().filter(|_| x.len() == 1)?))]
fn trunc(cx: &mut Context, x: Operand, _: SpareDots) -> Result<Operand> {
    fused(cx, Unary::Trunc, x, None)
}

/// The decimal digits that a double always keeps.
const SAFE_DIGITS: f64 = f64::DIGITS as f64;

/// `10^exponent` for a whole exponent, as two factors so that neither overflows.
fn power_of_ten(exponent: f64) -> (f64, f64) {
    match exponent as i32 {
        exact @ 0..=18 => (10_i64.pow(exact as u32) as f64, 1.0),
        large @ f64::MAX_10_EXP.. => (10_f64.powi(f64::MAX_10_EXP), 10_f64.powi(large - f64::MAX_10_EXP)),
        other => (10_f64.powi(other), 1.0),
    }
}

/// A number of decimal places to round to.
#[derive(Clone, Copy)]
struct Places {
    digits: f64,
    scale: f64,
    rest: f64,
}

impl Places {
    fn new(digits: f64) -> Places {
        let digits = (digits + 0.5).floor();
        let (scale, rest) = power_of_ten(digits);
        Places { digits, scale, rest }
    }

    /// Of the two doubles nearest the decimal neighbours of `x`, the nearer; at a tie, the even one.
    ///
    /// It has no branches, so that a loop over it vectorises.
    #[inline(always)]
    fn round(self, x: f64) -> f64 {
        let (Places { digits, scale, rest }, size) = (self, x.abs());
        let binary_exponent = f64::from((size.to_bits() >> 52) as i32 - 1023);
        let is_too_fine = digits + (binary_exponent + 0.5) * std::f64::consts::LOG10_2 > SAFE_DIGITS;
        let scaled = size * scale * rest;
        let (down, up) = (scaled.floor() / scale / rest, scaled.ceil() / scale / rest);
        let is_even = (scaled / 2.0).floor() * 2.0 == scaled.floor();
        let is_down = (size - down < up - size) | ((size - down == up - size) & is_even);
        let nearer = if is_down { down } else { up };
        let rounded = if digits < -f64::from(f64::MAX_10_EXP) { 0.0 } else { nearer };
        if !x.is_finite() | (x == 0.0) | is_too_fine { x } else { rounded.copysign(x) }
    }
}

pub fn round_to(x: f64, digits: f64) -> f64 {
    Places::new(digits).round(x)
}

/// `round` of real numbers, all to the same places.
fn round_all(cx: &mut Context, mut x: Value, places: Places) -> Result<Value> {
    for block in x.elements_mut::<f64>()?.chunks_mut(1 << 16) {
        cx.poll()?;
        cx.engine.with_instructions(
            #[inline(always)]
            move || {
                for x in block {
                    *x = places.round(*x);
                }
            },
        );
    }
    Ok(x)
}

pub fn round_to_significant(x: f64, digits: f64) -> f64 {
    if digits.is_nan() {
        return digits;
    } else if !x.is_finite() || x == 0.0 || digits > 22.0 {
        return x;
    }
    let decimals = digits.round().max(1.0) - 1.0 - x.abs().log10().floor();
    let (scale, rest) = power_of_ten(decimals.abs());
    match decimals >= 0.0 {
        true => (x * scale * rest).round_ties_even() / scale / rest,
        false => Some((x / scale).round_ties_even() * scale).filter(|rounded| rounded.is_finite()).unwrap_or(x),
    }
}

/// `real` of each number and its `digits`. Both parts of a complex number are rounded to the places that `decimals` finds.
fn to_digits(
    cx: &mut Context,
    [x, digits]: [&Value; 2],
    real: impl Fn(f64, f64) -> f64 + Sync,
    decimals: impl Fn(Complex64, f64) -> f64,
) -> Result<Value> {
    if digits.is_empty() {
        bail!("invalid second argument of length 0");
    } else if x.type_of() != Type::Complex {
        return map_doubles(cx, [x, digits], |[x, digits]| real(x, digits));
    }
    let digits = digits.coerce(Type::Complex, cx)?;
    map_complex_pairs(cx, [x, &digits], |z, digits| match decimals(z, digits.re) {
        _ if digits.is_nan() => Complex64::na(),
        decimals => Complex64::new(round_to(z.re, decimals), round_to(z.im, decimals)),
    })
}

fn quick_round(arguments: &[Value]) -> Option<Value> {
    let number = |value: &Value| value.copy_inline()?.first::<f64>().ok().filter(|x| !x.is_nan());
    match arguments {
        [x] => on_few(Unary::Round, x),
        [x, digits] => Some(round_to(number(x)?, number(digits)?).into()),
        _ => None,
    }
}

/// Rounds to `digits` decimal places, or to tens and hundreds if that is negative. A half goes to the even side.
///
/// ```r
/// round(c(0.5, 1.5, 2.567), c(0, 0, 1))
/// #> [1] 0.0 2.0 2.6
/// ```
#[builtin("round(x, digits = 0, ...)", primitive, group = "Math", quick = quick_round)]
fn round(cx: &mut Context, x: Operand, digits: Value, _: NoDots) -> Result<Operand> {
    let x = numeric(cx, x)?;
    let lone = digits.copy_inline().map(|digits| digits.first::<f64>()).transpose()?;
    let lone = lone.filter(|digits| !digits.is_nan() && x.type_of() != Type::Complex);
    if lone == Some(0.0) {
        return fused(cx, Unary::Round, x, None);
    }
    let x = x.into_value(cx)?;
    let rounded = match lone {
        Some(digits) => round_all(cx, x, Places::new(digits)),
        None => to_digits(cx, [&x, &digits], round_to, |_, digits| digits),
    };
    rounded.map(Operand::new)
}

/// Rounds to `digits` significant digits. The larger part of a complex number sets the scale of both.
///
/// ```r
/// signif(123456, 2)
/// #> [1] 120000
/// ```
#[builtin("signif(x, digits = 6)", primitive, group = "Math")]
fn signif(cx: &mut Context, x: Value, digits: Value) -> Result<Value> {
    let decimals = |z: Complex64, digits: f64| digits.max(1.0) - 1.0 - z.re.abs().max(z.im.abs()).log10().floor();
    to_digits(cx, [&x, &digits], round_to_significant, decimals)
}

/// The exact remainder of a division that rounds towards zero, so it has the sign of `x`. For complex numbers it
/// is `x - y * trunc(x / y)`, truncating each part. GNU R has no such function.
///
/// ```r
/// fmod(c(7, -7), 3)
/// #> [1]  1 -1
/// ```
#[builtin("fmod(x, y)", quick = |xs| on_scalars(Binary::Fmod, xs.first()?, xs.get(1)?))]
fn fmod(cx: &mut Context, x: Operand, y: Operand) -> Result<Operand> {
    let (x, y) = (numeric(cx, x)?, numeric(cx, y)?);
    cx.recycled(Binary::Fmod, x, y, Keep::All)
}

/// How far each element is above its floor: at least 0, and always less than 1. Zeros and infinities give a zero
/// of their sign. With `floor = TRUE` it gives a list of that and the floor, from one pass. GNU R has no such
/// function.
///
/// ```r
/// fract(c(2.75, -2.75))
/// #> [1] 0.75 0.25
/// ```
#[builtin("fract(x, floor = FALSE)")]
fn fract(cx: &mut Context, x: Operand, with_floor: bool) -> Result<Operand> {
    if !with_floor || x.type_of() == Type::Complex {
        return fused(cx, Unary::Fract, x, None);
    }
    let x = numeric(cx, x)?;
    let [fraction, floor] = cx.unary_pair([Unary::Fract, Unary::Floor], x)?;
    Ok(Operand::new(Value::record([("fract", fraction), ("floor", floor)])))
}

builtins![floor, ceiling, trunc, round, signif, fmod, fract];
