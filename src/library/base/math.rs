//! Elementary functions. Those that the kernel has take part in fused expressions.

use vecr_kernel::{Binary, Unary};

use super::math_complex as complex;
use crate::eval::{Keep, on_few};
use crate::library::prelude::*;
use crate::library::recycle::{map_complex, map_doubles};
use crate::value::is_na_real;

/// The argument of a mathematical function, or R's error.
pub fn numeric(cx: &Context, x: Operand) -> Result<Operand> {
    match cx.call.name() {
        Some(function) if x.is_factor() => bail!("‘{function}’ not meaningful for factors"),
        _ if x.type_of().is_number() => Ok(x),
        _ => bail!("non-numeric argument to mathematical function"),
    }
}

type OnComplex = fn(Complex64) -> Complex64;

/// `op`, or `on_complex` for a complex argument if there is one.
pub fn fused(cx: &mut Context, op: Unary, x: Operand, on_complex: Option<OnComplex>) -> Result<Operand> {
    let x = numeric(cx, x)?;
    match on_complex.filter(|_| x.type_of() == Type::Complex) {
        Some(function) => x.into_value(cx).and_then(|z| map_complex(cx, &z, function)).map(Operand::new),
        None => cx.unary(op, x, Keep::All),
    }
}

macro_rules! kernel_functions {
    ($($(#[$help:meta])* $function:ident = $op:ident as $usage:literal $(or $on_complex:expr)?;)*) => {$(
        $(#[$help])*
        #[builtin($usage, primitive, group = "Math", quick = |x| $crate::eval::on_few(Unary::$op, x.first()?))]
        fn $function(cx: &mut Context, x: Operand) -> Result<Operand> {
            $crate::library::base::math::fused(cx, Unary::$op, x, None::<fn(Complex64) -> Complex64>$(.or(Some($on_complex)))?)
        }
    )*};
}
pub(super) use kernel_functions;

kernel_functions! {
    /// The absolute value, or the modulus of a complex number.
    abs = Abs as "abs(x)";
    /// -1, 0 or 1, by the sign of each element.
    sign = Sign as "sign(x)";
    /// The square root. That of a negative real number is NaN, with a warning.
    sqrt = Sqrt as "sqrt(x)";
    /// e to the power of each element.
    exp = Exp as "exp(x)";
    /// `exp(x) - 1`, accurate near zero.
    expm1 = Expm1 as "expm1(x)";
    /// `log(1 + x)`, accurate near zero.
    log1p = Log1p as "log1p(x)";
    /// The sine of an angle in radians.
    sin = Sin as "sin(x)";
    /// The cosine of an angle in radians.
    cos = Cos as "cos(x)";
    /// The tangent of an angle in radians.
    tan = Tan as "tan(x)" or complex::tan;
    /// The angle, from -pi/2 to pi/2, with this sine.
    asin = Asin as "asin(x)" or complex::asin;
    /// The angle, from 0 to pi, with this cosine.
    acos = Acos as "acos(x)" or complex::acos;
    /// The angle, from -pi/2 to pi/2, with this tangent.
    atan = Atan as "atan(x)" or complex::atan;
    /// The hyperbolic tangent.
    tanh = Tanh as "tanh(x)" or complex::tanh;
}

macro_rules! scalar_functions {
    ($($(#[$help:meta])* $function:ident as $usage:literal = $on_double:expr $(, $on_complex:expr)?;)*) => {$(
        $(#[$help])*
        #[builtin($usage, primitive, group = "Math")]
        fn $function(cx: &mut Context, x: Value) -> Result<Value> {
            $(if x.type_of() == Type::Complex {
                return map_complex(cx, &x, $on_complex);
            })?
            let on_double: fn(f64) -> f64 = $on_double;
            map_doubles(cx, [&x], |[x]| on_double(x))
        }
    )*};
}

scalar_functions! {
    /// The hyperbolic sine.
    sinh as "sinh(x)" = pxfm::f_sinh, Complex64::sinh;
    /// The hyperbolic cosine.
    cosh as "cosh(x)" = pxfm::f_cosh, Complex64::cosh;
    /// The inverse of `sinh`.
    asinh as "asinh(x)" = pxfm::f_asinh, complex::asinh;
    /// The inverse of `cosh`.
    acosh as "acosh(x)" = pxfm::f_acosh, complex::acosh;
    /// The inverse of `tanh`.
    atanh as "atanh(x)" = pxfm::f_atanh, complex::atanh;
    /// `sin(pi * x)`, exact at whole and half numbers.
    sinpi as "sinpi(x)" = |x| pxfm::f_sinpi(x) + 0.0;
    /// `cos(pi * x)`, exact at whole and half numbers.
    cospi as "cospi(x)" = |x| pxfm::f_cospi(x) + 0.0;
    /// `tan(pi * x)`, exact at multiples of a quarter, and NaN at the poles.
    tanpi as "tanpi(x)" = |x: f64| match x.fract().abs() {
        0.0 => 0.0,
        0.5 => f64::NAN,
        _ => pxfm::f_tanpi(x),
    };
}

/// `op` is the logarithm of a real number to this `base`.
fn to_base(cx: &mut Context, x: Operand, op: Unary, base: f64) -> Result<Operand> {
    if x.type_of() == Type::Complex { complex_log(cx, x, base.into()) } else { fused(cx, op, x, None) }
}

/// The logarithm to base 2.
#[builtin("log2(x)", primitive, group = "Math", quick = |x| on_few(Unary::Log2, x.first()?))]
fn log2(cx: &mut Context, x: Operand) -> Result<Operand> {
    to_base(cx, x, Unary::Log2, 2.0)
}

/// The logarithm to base 10.
#[builtin("log10(x)", primitive, group = "Math", quick = |x| on_few(Unary::Log10, x.first()?))]
fn log10(cx: &mut Context, x: Operand) -> Result<Operand> {
    to_base(cx, x, Unary::Log10, 10.0)
}

fn complex_log(cx: &mut Context, x: Operand, base: Value) -> Result<Operand> {
    let x = x.into_value(cx)?;
    of_complex_ratio(cx, [x, base], Some(Unary::Log), |ratio, _| ratio)
}

/// A function of two arguments, of which one is complex, that comes from their ratio, or that of their `step`s.
/// `finish` gets each ratio and the second argument.
fn of_complex_ratio(
    cx: &mut Context,
    [top, bottom]: [Value; 2],
    step: Option<Unary>,
    finish: impl Fn(Complex64, Complex64) -> Complex64,
) -> Result<Operand> {
    let (top, bottom) = (top.coerce(Type::Complex, cx)?, bottom.coerce(Type::Complex, cx)?);
    if top.is_empty() || bottom.is_empty() {
        return Ok(Operand::new(Vec::<Complex64>::new()));
    }
    let mut stepped = |z: &Value| match step {
        Some(op) => cx.unary(op, Operand::new(z.clone()), Keep::All),
        None => Ok(Operand::new(z.clone())),
    };
    let (above, below) = (stepped(&top)?, stepped(&bottom)?);
    let mut results = recycled_silently(cx, Binary::Divide, above, below)?.into_value(cx)?;
    let (top, bottom, mut made_nan) = (top.cast::<Complex64>(cx)?, bottom.cast::<Complex64>(cx)?, false);
    let is_missing = |z: &Complex64| is_na_real(z.re) && is_na_real(z.im);
    for (result, (a, b)) in
        results.elements_mut::<Complex64>()?.iter_mut().zip(top.iter().cycle().zip(bottom.iter().cycle()))
    {
        // GNU R keeps NA apart from NaN only where both arguments are NA.
        if is_missing(a) && is_missing(b) {
            *result = Complex64::na();
        } else if a.is_nan() || b.is_nan() {
            *result = Complex64::new(f64::NAN, f64::NAN);
        } else {
            *result = finish(*result, *b);
            made_nan |= result.is_nan();
        }
    }
    if made_nan {
        cx.warn("NaNs produced")?;
    }
    Ok(Operand::new(results))
}

/// The natural logarithm, or that to another base.
///
/// ```r
/// log(c(8, 81), base = c(2, 3))
/// #> [1] 3 4
/// ```
#[builtin("log(x, base = exp(1))", primitive, group = "Math", alias = "logb", quick = |x| on_few(Unary::Log, x.first().filter(|_| x.len() == 1)?))]
fn log(cx: &mut Context, x: Operand, base: Option<Value>) -> Result<Operand> {
    let Some(base) = base else { return fused(cx, Unary::Log, x, None) };
    if [x.type_of(), base.type_of()].contains(&Type::Complex) {
        return complex_log(cx, x, base);
    }
    // The usual bases have functions of their own, which are exact at whole powers.
    match base.copy_inline().map(|base| base.first::<f64>()).transpose()? {
        Some(2.0) => log2(cx, x),
        Some(10.0) => log10(cx, x),
        // With such a base the quotient makes no NaN of its own, so the steps can fuse.
        lone if lone.is_some_and(|base| base > 0.0 && base != 1.0 && base.is_finite()) => {
            let (numerator, denominator) =
                (fused(cx, Unary::Log, x, None)?, fused(cx, Unary::Log, Operand::new(base), None)?);
            recycled_silently(cx, Binary::Divide, numerator, denominator)
        }
        _ => {
            let x = numeric(cx, x)?.into_value(cx)?;
            let logarithms = map_doubles(cx, [&x, &base], |[x, base]| match base {
                2.0 => pxfm::f_log2(x),
                10.0 => pxfm::f_log10(x),
                _ => pxfm::f_log(x) / pxfm::f_log(base),
            });
            logarithms.map(Operand::new)
        }
    }
}

/// A function of two arguments, which unlike an operator recycles without a warning.
fn recycled_silently(cx: &mut Context, op: Binary, mut x: Operand, mut y: Operand) -> Result<Operand> {
    let (x_len, y_len) = (x.len(cx)?, y.len(cx)?);
    let len = if x_len.min(y_len) == 0 { 0 } else { x_len.max(y_len) };
    let attributes = match len {
        _ if x_len == len => x.attributes().clone(),
        0 => Default::default(),
        _ => y.attributes().clone(),
    };
    cx.binary(op, [x, y], len, attributes)
}

/// The angle of the point (`x`, `y`), from -pi to pi.
#[builtin("atan2(y, x)")]
fn atan2(cx: &mut Context, y: Operand, x: Operand) -> Result<Operand> {
    if [y.type_of(), x.type_of()].contains(&Type::Complex) {
        let arguments = [y.into_value(cx)?, x.into_value(cx)?];
        return of_complex_ratio(cx, arguments, None, complex::angle);
    }
    let (y, x) = (numeric(cx, y)?, numeric(cx, x)?);
    recycled_silently(cx, Binary::Atan2, y, x)
}

macro_rules! complex_parts {
    ($($(#[$help:meta])* $function:ident = $op:ident as $usage:literal;)*) => {$(
        $(#[$help])*
        #[builtin($usage, primitive, group = "Complex", quick = |z| on_few(Unary::$op, z.first()?))]
        fn $function(cx: &mut Context, z: Operand) -> Result<Operand> {
            if z.type_of().is_number() && !z.is_factor() { cx.unary(Unary::$op, z, Keep::All) } else { bail!("non-numeric argument to function") }
        }
    )*};
}

complex_parts! {
    /// The real part.
    real_part = Re as "Re(z)";
    /// The imaginary part.
    imaginary_part = Im as "Im(z)";
    /// The complex conjugate.
    conjugate = Conj as "Conj(z)";
    /// The distance from zero.
    modulus = Mod as "Mod(z)";
    /// The angle from the positive real axis, from -pi to pi.
    argument = Arg as "Arg(z)";
}

builtins![
    abs,
    sign,
    sqrt,
    exp,
    expm1,
    log2,
    log10,
    log1p,
    sin,
    cos,
    tan,
    asin,
    acos,
    atan,
    tanh,
    sinh,
    cosh,
    asinh,
    acosh,
    atanh,
    sinpi,
    cospi,
    tanpi,
    log,
    atan2,
    real_part,
    imaginary_part,
    conjugate,
    modulus,
    argument
];
