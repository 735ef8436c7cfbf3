//! The element-wise tests for special values, and the conversions between numeric types. All of them fuse.

use vecr_kernel::Unary;

use crate::eval::{Keep, on_few};
use crate::library::prelude::*;
use crate::value::filled;

fn test(cx: &mut Context, op: Unary, x: Operand) -> Result<Operand> {
    let ty = x.type_of();
    let is_foregone = matches!(ty, Type::Logical | Type::Integer) && matches!(op, Unary::IsNan | Unary::IsInfinite);
    let Some(other) = x.ready().filter(|_| is_foregone || ty.to_kernel().is_none()) else {
        return cx.unary(op, x, Keep::Shape);
    };
    let answers: Value = match op {
        Unary::IsNa if ty <= Type::List => {
            with_elements!(other.elements()?, xs => xs.iter().map(|x| Logical::from(x.is_na())).collect())
        }
        Unary::IsNa => {
            cx.warn(&format!("is.na() applied to non-(list or vector) of type '{ty}'"))?;
            vec![Logical::FALSE; other.len()].into()
        }
        _ if ty.is_atomic() => filled(Logical::FALSE, other.len())?.into(),
        _ => bail!("default method not implemented for type '{ty}'"),
    };
    answers.with_attributes(other.attributes().shape()).map(Operand::new)
}

macro_rules! tests {
    ($($(#[$help:meta])* $function:ident = $op:ident as $usage:literal;)*) => {$(
        $(#[$help])*
        #[builtin($usage, primitive, generic, quick = |x| on_few(Unary::$op, x.first()?))]
        fn $function(cx: &mut Context, x: Operand) -> Result<Operand> {
            test(cx, Unary::$op, x)
        }
    )*};
}

tests! {
    /// Whether each element is NA or NaN.
    is_na = IsNa as "is.na(x)";
    /// Whether each element is NaN but not NA.
    is_nan = IsNan as "is.nan(x)";
    /// Whether each element is a number that is neither infinite nor missing.
    is_finite = IsFinite as "is.finite(x)";
    /// Whether each element is Inf or -Inf.
    is_infinite = IsInfinite as "is.infinite(x)";
}

/// Sets the elements that `value` selects to NA.
#[builtin("`is.na<-`(x, value)", generic)]
fn set_na(cx: &mut Context, x: Value, subscript: Value) -> Result<Value> {
    cx.call_base("[<-", [x.into(), subscript.into(), Argument::named("value", Logical::NA)])
}

fn convert(cx: &mut Context, op: Unary, to: Type, x: Option<Operand>) -> Result<Operand> {
    let x = x.unwrap_or(Operand::new(Value::NULL));
    match x.type_of() {
        Type::Integer if to == Type::Logical && x.is_factor() => {
            x.into_value(cx)?.labels()?.coerce_bare(to, cx).map(Operand::new)
        }
        from if from.is_real() => cx.unary(op, x, Keep::Nothing),
        _ => x.into_value(cx)?.coerce_bare(to, cx).map(Operand::new),
    }
}

fn quick_convert(op: Unary, arguments: &[Value]) -> Option<Value> {
    if let [x] = arguments { on_few(op, x) } else { None }
}

/// Converts to doubles, dropping all attributes. A string that is no number becomes NA, with a warning.
///
/// ```r
/// as.numeric(c("1.5", "1e3"))
/// #> [1]    1.5 1000.0
/// ```
#[builtin("as.double(x, ...)", primitive, generic, alias = "as.numeric", quick = |x| quick_convert(Unary::AsDouble, x))]
fn as_double(cx: &mut Context, x: Option<Operand>, _: SpareDots) -> Result<Operand> {
    convert(cx, Unary::AsDouble, Type::Double, x)
}

/// Converts to integers, truncating, and drops all attributes. A number that is too large becomes NA, with a warning.
#[builtin("as.integer(x, ...)", primitive, generic, quick = |x| quick_convert(Unary::AsInteger, x))]
fn as_integer(cx: &mut Context, x: Option<Operand>, _: SpareDots) -> Result<Operand> {
    convert(cx, Unary::AsInteger, Type::Integer, x)
}

/// Converts to truth values, dropping all attributes. Every number but zero is TRUE.
#[builtin("as.logical(x, ...)", primitive, generic, quick = |x| quick_convert(Unary::AsLogical, x))]
fn as_logical(cx: &mut Context, x: Option<Operand>, _: SpareDots) -> Result<Operand> {
    convert(cx, Unary::AsLogical, Type::Logical, x)
}

builtins![is_na, is_nan, is_finite, is_infinite, set_na, as_double, as_integer, as_logical];
