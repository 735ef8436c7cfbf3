//! How the options that several models share are read.

use super::report::formatted;
use crate::eval::FromArgument;
use crate::library::base::format::Digits;
use crate::library::base::rounding::round_to_significant;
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

/// The `digits` of a report that rounds to them. Formatting takes the whole part of the first, and rounding takes them all
/// as they are.
#[derive(Clone)]
pub struct Figures(Vec<f64>);

impl FromArgument for Figures {
    fn from_value(cx: &mut Context, value: Value, name: &str) -> Result<Figures> {
        let all = numbers(cx, &value).map_err(|_| Error::invalid(name))?.into_owned();
        Digits::from_value(cx, value, name).map(|_| Figures(all))
    }
}

impl Figures {
    /// Those that were `given`, or else `fewer` than other values get, but at least three.
    pub fn or_fewer(cx: &Context, given: Option<Figures>, fewer: usize) -> Figures {
        given.unwrap_or_else(|| Figures(vec![cx.notation().digits.saturating_sub(fewer).max(3) as f64]))
    }

    pub fn first(&self) -> f64 {
        self.0[0]
    }

    pub fn whole(&self) -> usize {
        self.first() as usize
    }

    pub fn range(&self) -> Result<[f64; 2]> {
        if has_missing(&self.0) {
            return Err(Error::invalid("digits"));
        }
        Ok([f64::min, f64::max].map(|pick| self.0.iter().copied().fold(self.first(), pick)))
    }

    pub fn to_value(&self) -> Value {
        self.0.clone().into()
    }

    /// What `format(signif(x, digits))` gives, with spaces between.
    pub fn significant(&self, cx: &Context, x: f64) -> String {
        let to_digits = |&digits: &f64| if digits.is_nan() { digits } else { round_to_significant(x, digits) };
        let rounded = Vec::from_iter(self.0.iter().map(to_digits));
        formatted(cx, &rounded, cx.notation().digits).join(" ")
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
