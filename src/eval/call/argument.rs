//! The Rust types that a builtin's parameters can have, and how each is read from R.
//!
//! `bool`, `f64`, `i32`, `usize` and `Str` take exactly one element, and are checked on entry. `lenient` has the types
//! for where GNU R is less strict, and `dots` those for `...`.

use std::ops::Deref;

use crate::eval::{Context, Machine};
use crate::value::{Env, Error, Kind, Logical, NA_INTEGER, Result, Str, Type, Value, bail};

/// In what state an argument reaches the builtin.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Passing {
    Evaluated,
    /// Evaluated before the other arguments.
    First,
    /// Evaluated, except that a parameter of the caller that is missing stays missing.
    Subscript,
    /// Evaluated, but possibly a vector operation that has not run yet.
    Fused,
    /// A promise, or a constant.
    Lazy,
    /// Evaluated, and refused unless it is the default.
    Unsupported,
}

impl Passing {
    /// For `#[gathers]`, which knows a field's name but not its type.
    pub const fn of_field<Group, T: FromArgument>(_: fn(&Group) -> &T) -> Passing {
        T::PASSING
    }
}

pub trait FromArgument: Sized {
    const PASSING: Passing = Passing::Evaluated;

    /// `name` is the parameter's, for messages.
    fn from_value(cx: &mut Context, value: Value, name: &str) -> Result<Self>;

    /// The first step of reading, for a type that needs the argument's expression as well as its value.
    #[inline(always)]
    fn prepare(_: &mut Context, argument: Value) -> Result<Value> {
        Ok(argument)
    }

    /// Reads an argument that may be absent. `default` is the signature's, if that is a constant.
    #[inline(always)]
    fn read(cx: &mut Context, value: Value, name: &str, default: impl FnOnce() -> Option<Value>) -> Result<Self> {
        let value = Self::prepare(cx, value)?;
        let value = if value.is_missing() { default().ok_or_else(|| Error::missing_argument(name))? } else { value };
        Self::from_value(cx, value, name)
    }
}

impl<T: FromArgument> FromArgument for Option<T> {
    const PASSING: Passing = T::PASSING;

    #[inline]
    fn from_value(cx: &mut Context, value: Value, name: &str) -> Result<Self> {
        T::from_value(cx, value, name).map(Some)
    }

    #[inline(always)]
    fn read(cx: &mut Context, value: Value, name: &str, default: impl FnOnce() -> Option<Value>) -> Result<Self> {
        let value = T::prepare(cx, value)?;
        let is_absent = value.is_missing() || (value.is_null() && default().is_some_and(|default| default.is_null()));
        if is_absent { Ok(None) } else { Self::from_value(cx, value, name) }
    }
}

impl FromArgument for Value {
    #[inline]
    fn from_value(_: &mut Context, value: Value, _: &str) -> Result<Value> {
        Ok(value)
    }
}

/// An argument that GNU R evaluates before the others, which shows when several of them draw random numbers.
pub struct First<T = Value>(pub T);

impl<T: FromArgument> FromArgument for First<T> {
    const PASSING: Passing = Passing::First;

    fn from_value(cx: &mut Context, value: Value, name: &str) -> Result<Self> {
        T::from_value(cx, value, name).map(First)
    }

    #[inline(always)]
    fn read(cx: &mut Context, value: Value, name: &str, default: impl FnOnce() -> Option<Value>) -> Result<Self> {
        T::read(cx, value, name, default).map(First)
    }
}

/// TRUE, FALSE or NA.
impl FromArgument for Logical {
    #[inline]
    fn from_value(_: &mut Context, value: Value, name: &str) -> Result<Logical> {
        match value.len() {
            1 if value.type_of().is_atomic() => value.first(),
            len @ 2.. if value.type_of().is_atomic() => bail!("'length = {len}' in coercion to 'logical(1)'"),
            _ => Err(Error::invalid(name)),
        }
    }
}

impl FromArgument for bool {
    #[inline]
    fn from_value(cx: &mut Context, value: Value, name: &str) -> Result<bool> {
        Logical::from_value(cx, value, name)?.get().ok_or_else(|| Error::invalid(name))
    }
}

/// One number, which may be NA.
impl FromArgument for f64 {
    #[inline]
    fn from_value(_: &mut Context, value: Value, name: &str) -> Result<f64> {
        if value.len() == 1 && value.type_of().is_atomic() { value.first() } else { Err(Error::invalid(name)) }
    }
}

/// One number that is not NA, truncated.
impl FromArgument for i32 {
    #[inline]
    fn from_value(cx: &mut Context, value: Value, name: &str) -> Result<i32> {
        let whole = Value::from(f64::from_value(cx, value, name)?).first::<i32>()?;
        if whole == NA_INTEGER { Err(Error::invalid(name)) } else { Ok(whole) }
    }
}

/// A count: one finite number that is not negative, truncated. It is at most 2^52, R's longest vector.
impl FromArgument for usize {
    #[inline]
    fn from_value(cx: &mut Context, value: Value, name: &str) -> Result<usize> {
        let count = f64::from_value(cx, value, name)?;
        if count > -1.0 && count <= (1_u64 << 52) as f64 { Ok(count as usize) } else { Err(Error::invalid(name)) }
    }
}

/// One string, which may be NA.
impl FromArgument for Str {
    fn from_value(_: &mut Context, value: Value, name: &str) -> Result<Str> {
        value.as_string().cloned().ok_or_else(|| Error::invalid(name))
    }
}

impl FromArgument for Env {
    fn from_value(_: &mut Context, value: Value, name: &str) -> Result<Env> {
        value.as_environment().cloned().ok_or_else(|| Error::invalid(name))
    }
}

/// A function, given as itself or by name, as `match.fun` allows.
pub struct Function(pub Value);

impl FromArgument for Function {
    const PASSING: Passing = Passing::Lazy;

    /// A variable that hides a function, as one called `c` or `max` often does, still names that function.
    fn prepare(cx: &mut Context, argument: Value) -> Result<Value> {
        let value = cx.force(argument.clone())?;
        let is_usable = value.is_function() || value.as_name().is_some() || value.is_null();
        Ok(if is_usable || argument.expression().as_symbol().is_none() { value } else { argument.expression().clone() })
    }

    fn from_value(cx: &mut Context, value: Value, name: &str) -> Result<Function> {
        let env = cx.env;
        match value.as_name() {
            _ if value.is_function() => Ok(Function(value)),
            Some(name) => match cx.get_function(env, name)? {
                Some(function) => Ok(Function(function)),
                None => bail!("object '{name}' of mode 'function' was not found"),
            },
            None => bail!("'{name}' is not a function, character or symbol"),
        }
    }
}

impl Deref for Function {
    type Target = Value;

    fn deref(&self) -> &Value {
        &self.0
    }
}

/// An argument that is evaluated only on request.
#[derive(Clone)]
pub struct Lazy(pub Value);

impl Lazy {
    pub fn force(&self, m: &mut Machine) -> Result<Value> {
        Ok(m.force(self.0.clone())?)
    }

    pub fn expression(&self) -> &Value {
        self.0.expression()
    }

    /// Where the expression was written, unless it is a constant or has been forced.
    pub fn env(&self) -> Option<Env> {
        if let Kind::Promise(promise) = self.0.kind() { promise.env() } else { None }
    }
}

impl FromArgument for Lazy {
    const PASSING: Passing = Passing::Lazy;

    fn from_value(_: &mut Context, value: Value, _: &str) -> Result<Lazy> {
        Ok(Lazy(value))
    }
}

/// A parameter that GNU R has and vecr lacks. Anything but its default is an error that names it.
pub struct Unsupported;

impl FromArgument for Unsupported {
    const PASSING: Passing = Passing::Unsupported;

    fn from_value(cx: &mut Context, _: Value, name: &str) -> Result<Unsupported> {
        let function = cx.call.name().map_or(String::new(), |function| format!(" of {function}()"));
        Err(Error::unsupported(format_args!("the '{name}' argument{function}")))
    }

    fn read(cx: &mut Context, value: Value, name: &str, default: impl FnOnce() -> Option<Value>) -> Result<Self> {
        let text = |value: &Value| value.first::<Str>().ok().filter(|_| value.type_of() <= Type::Character);
        let is_default = |default: Value| value.len() == default.len() && text(&value) == text(&default);
        if value.is_missing() || default().is_some_and(is_default) {
            Ok(Unsupported)
        } else {
            Self::from_value(cx, value, name)
        }
    }
}
