//! Parameter types for the options that GNU R reads in ways of its own, mostly lenient ones.
//!
//! A builtin unwraps them in its signature, as in `Leading(by_row): Leading<bool>`.

use super::argument::{FromArgument, Passing};
use crate::eval::Context;
use crate::value::{Error, Logical, Result, Type, Value, bail};

/// An option whose fault is an error only where the builtin comes to use it, with `?`.
impl<T: FromArgument> FromArgument for Result<T> {
    const PASSING: Passing = T::PASSING;

    fn from_value(cx: &mut Context, value: Value, name: &str) -> Result<Self> {
        put_off(T::from_value(cx, value, name))
    }

    #[inline(always)]
    fn read(cx: &mut Context, value: Value, name: &str, default: impl FnOnce() -> Option<Value>) -> Result<Self> {
        put_off(T::read(cx, value, name, default))
    }
}

/// A jump that has already started cannot wait.
#[inline(always)]
fn put_off<T>(read: Result<T>) -> Result<Result<T>> {
    match read {
        Err(error) if error.is_under_way() => Err(error),
        read => Ok(read),
    }
}

/// The first element, read as `T`. A value that has none, or is not atomic, reads as NA.
pub struct Leading<T>(pub T);

impl<T: FromArgument> FromArgument for Leading<T> {
    #[inline]
    fn from_value(cx: &mut Context, value: Value, name: &str) -> Result<Self> {
        T::from_value(cx, leading(value)?, name).map(Leading)
    }
}

#[inline]
fn leading(value: Value) -> Result<Value> {
    match if value.type_of().is_atomic() { value.len() } else { 0 } {
        0 => Ok(Logical::NA.into()),
        1 => Ok(value),
        _ => value.element(0),
    }
}

/// A number that GNU R computes with at once, so that text or a factor cannot stand for it.
pub struct Numeric<T>(pub T);

impl<T: FromArgument> FromArgument for Numeric<T> {
    #[inline]
    fn from_value(cx: &mut Context, value: Value, name: &str) -> Result<Self> {
        if !value.type_of().is_real() || value.is_factor() {
            bail!("'{name}' must be numeric");
        }
        T::from_value(cx, value, name).map(Numeric)
    }
}

/// The first element as an integer, or NA, with a warning if the conversion loses something.
pub struct AsInteger(pub i32);

impl FromArgument for AsInteger {
    #[inline]
    fn from_value(cx: &mut Context, value: Value, _: &str) -> Result<Self> {
        value.first_or_warn(cx).map(AsInteger)
    }
}

/// A flag that is on unless its first element reads as `FALSE`.
pub struct OnIfUnclear(pub bool);

impl FromArgument for OnIfUnclear {
    #[inline]
    fn from_value(_: &mut Context, value: Value, _: &str) -> Result<Self> {
        Ok(OnIfUnclear(value.first::<Logical>()?.get().unwrap_or(true)))
    }
}

/// A flag that is off unless its first element reads as `TRUE`.
pub struct OffIfUnclear(pub bool);

impl FromArgument for OffIfUnclear {
    #[inline]
    fn from_value(_: &mut Context, value: Value, _: &str) -> Result<Self> {
        Ok(OffIfUnclear(value.first::<Logical>()?.get().unwrap_or(false)))
    }
}

/// A flag that is on only where `isTRUE` would say so: not for `1`, nor for `"TRUE"`.
pub struct IsTrue(pub bool);

impl FromArgument for IsTrue {
    #[inline]
    fn from_value(_: &mut Context, value: Value, _: &str) -> Result<Self> {
        let is_one_logical = value.type_of() == Type::Logical && value.len() == 1;
        Ok(IsTrue(is_one_logical && value.first::<Logical>()?.get() == Some(true)))
    }
}

/// A flag that is on unless its first element, as an integer, is 0. The distributions read theirs so.
pub struct Nonzero(pub bool);

impl FromArgument for Nonzero {
    #[inline]
    fn from_value(cx: &mut Context, value: Value, _: &str) -> Result<Self> {
        let value = leading(value)?;
        let whole = if value.type_of() == Type::Logical { value.first()? } else { value.cast::<i32>(cx)?[0] };
        Ok(Nonzero(whole != 0))
    }
}

/// A flag that GNU R joins to another condition with `&&` or `||`. A number can stand for it, but not text, and NA or
/// an empty one is an error only where it decides.
#[derive(Clone, Copy)]
pub struct Clause(pub Logical);

impl Clause {
    pub fn and(self, other: bool) -> Result<bool> {
        if other { self.holds() } else { Ok(false) }
    }

    pub fn or(self, other: bool) -> Result<bool> {
        if other { Ok(true) } else { self.holds() }
    }

    pub fn holds(self) -> Result<bool> {
        self.0.get().ok_or_else(|| Error::new("missing value where TRUE/FALSE needed"))
    }
}

impl FromArgument for Clause {
    #[inline]
    fn from_value(_: &mut Context, value: Value, name: &str) -> Result<Self> {
        match value.len() {
            _ if !value.type_of().is_number() || value.is_factor() => Err(Error::invalid(name)),
            0 | 1 => value.first().map(Clause),
            len => bail!("'length = {len}' in coercion to 'logical(1)'"),
        }
    }
}
