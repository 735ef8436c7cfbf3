//! Testing elements for special values, which fuses, and marking them missing.

use vecr_kernel::Unary;

use super::types::has_na;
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

/// Whether `is.na` is true for any element of `x`, or with `recursive` of any vector inside it.
#[builtin("anyNA(x, recursive = FALSE)", primitive, generic)]
fn any_na(cx: &mut Context, x: Value, recursive: Result<bool>) -> Result<bool> {
    let recursive = x.type_of().is_list() && recursive?;
    match x.type_of() {
        ty if x.is_object() && !recursive && (ty.is_list() || cx.has_method(&BUILTIN_IS_NA[0], &x)?) => {
            let missing = cx.call_base("is.na", [x])?;
            Ok(missing.cast::<i32>(cx)?.contains(&1))
        }
        ty if ty <= Type::Expression => has_na(&x, recursive),
        ty => bail!("anyNA() applied to non-(list or vector) of type '{ty}'"),
    }
}

/// Sets the elements that `value` selects to NA.
#[builtin("`is.na<-`(x, value)", generic)]
fn set_na(cx: &mut Context, x: Value, subscript: Option<Value>) -> Result<Value> {
    let subscript = subscript.unwrap_or(Value::MISSING);
    cx.call_base("[<-", [x.into(), subscript.into(), Argument::named("value", Logical::NA)])
}

builtins![is_na, is_nan, is_finite, is_infinite, any_na, set_na];
