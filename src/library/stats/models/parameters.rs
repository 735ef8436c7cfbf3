//! How the options that several models share are read.

use crate::eval::FromArgument;
use crate::library::base::format::Digits;
use crate::library::prelude::*;
use crate::library::stats::sample::{has_missing, numbers};

/// One number that goes into arithmetic, and so cannot be given as text.
#[derive(Clone, Copy)]
pub struct Quantity(pub f64);

impl FromArgument for Quantity {
    fn from_value(cx: &mut Context, value: Value, name: &str) -> Result<Quantity> {
        match numbers(cx, &value).as_deref() {
            Ok(&[only]) => Ok(Quantity(only)),
            _ => Err(Error::invalid(name)),
        }
    }
}

/// The `digits` of a report that rounds to them.
#[derive(Clone, Copy)]
pub struct Figures(pub Digits);

impl FromArgument for Figures {
    fn from_value(cx: &mut Context, value: Value, name: &str) -> Result<Figures> {
        if value.is_null() || numbers(cx, &value).map_or(true, |all| has_missing(&all)) {
            return Err(Error::invalid(name));
        }
        Digits::from_value(cx, value, name).map(Figures)
    }
}

impl From<Figures> for Digits {
    fn from(Figures(digits): Figures) -> Digits {
        digits
    }
}

/// The `digits` of a report that only formats with them. `NULL` stands for the session's.
pub struct FormatDigits(pub Digits);

impl FromArgument for FormatDigits {
    fn from_value(cx: &mut Context, value: Value, name: &str) -> Result<FormatDigits> {
        if value.is_null() {
            return Ok(FormatDigits(Digits(cx.notation().digits)));
        }
        let value = if value.type_of() == Type::Complex { value.coerce(Type::Integer, cx)? } else { value };
        Digits::from_value(cx, value, name).map(FormatDigits)
    }
}

impl From<FormatDigits> for Digits {
    fn from(FormatDigits(digits): FormatDigits) -> Digits {
        digits
    }
}

/// The name of a builtin that is given as itself, or the string that is given for a function.
pub fn function_name(given: &Value) -> Option<&str> {
    if let Kind::Builtin(builtin) = given.kind() { Some(builtin.name) } else { given.as_string().map(Str::as_str) }
}

/// `flag && matters`, for a flag that may be NA where it makes no difference.
pub fn applies(cx: &mut Context, flag: Value, name: &str, matters: bool) -> Result<bool> {
    let both = cx.call_base("&&", [flag, matters.into()])?;
    bool::from_value(cx, both, name)
}

/// Whether `value` is one number, as `is.numeric` counts them.
pub fn is_one_number(cx: &mut Context, value: &Value) -> Result<bool> {
    Ok(value.len() == 1 && is_numeric(cx, value)?)
}

pub fn is_numeric(cx: &mut Context, value: &Value) -> Result<bool> {
    Ok(cx.call_base("is.numeric", [value.clone()])?.first::<Logical>()? == Logical::TRUE)
}
