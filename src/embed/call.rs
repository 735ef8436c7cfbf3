//! Calling an R function from Rust.

use std::rc::Rc;

use super::{Error, Interpreter, Value};
use crate::eval::Context;
use crate::value::{self, Call};

/// An argument for [`Interpreter::call`]. Anything that converts into a [`Value`] is one without a name.
///
/// ```
/// let arguments = vec![vecr::Argument::from(2.567), vecr::named("digits", 1)];
/// assert_eq!(f64::try_from(vecr::Interpreter::new().call("round", arguments)?)?, 2.6);
/// # Ok::<(), vecr::Error>(())
/// ```
pub struct Argument(value::Argument);

impl<T: Into<Value>> From<T> for Argument {
    fn from(value: T) -> Argument {
        Argument(value.into().0.into())
    }
}

/// An argument with a name.
///
/// ```
/// let mean = vecr::Interpreter::new().call("mean", ([Some(1.0), None], vecr::named("na.rm", true)))?;
/// assert_eq!(f64::try_from(mean)?, 1.0);
/// # Ok::<(), vecr::Error>(())
/// ```
pub fn named(name: &str, value: impl Into<Value>) -> Argument {
    Argument(value::Argument::named(name, value.into().0))
}

/// The arguments of a call: a tuple of up to eight, or a `Vec` of any number.
///
/// ```
/// let mut r = vecr::Interpreter::new();
/// assert_eq!(r.call("rep", ("a", 3))?.len(), 3);
/// assert_eq!(r.call("list", vec![1, 2])?.len(), 2);
/// assert_eq!(r.call("list", (vec![1, 2],))?.len(), 1);
/// # Ok::<(), vecr::Error>(())
/// ```
pub trait Arguments {
    #[doc(hidden)]
    fn into_arguments(self) -> impl IntoIterator<Item = Argument>;
}

impl<T: Into<Argument>> Arguments for Vec<T> {
    fn into_arguments(self) -> impl IntoIterator<Item = Argument> {
        self.into_iter().map(Into::into)
    }
}

/// Invokes `$each` with each tail of a list of eight names and types.
macro_rules! for_each_arity {
    ($each:ident) => { for_each_arity!($each: a A, b B, c C, d D, e E, f F, g G, h H,); };
    ($each:ident:) => { $each!(); };
    ($each:ident: $first:ident $First:ident, $($name:ident $Type:ident,)*) => {
        $each!($first $First, $($name $Type,)*);
        for_each_arity!($each: $($name $Type,)*);
    };
}
pub(super) use for_each_arity;

macro_rules! tuple {
    ($($name:ident $Type:ident,)*) => {
        impl<$($Type: Into<Argument>),*> Arguments for ($($Type,)*) {
            fn into_arguments(self) -> impl IntoIterator<Item = Argument> {
                let ($($name,)*) = self;
                [$($name.into()),*]
            }
        }
    };
}
for_each_arity!(tuple);

impl Interpreter {
    /// Calls an R function, given by its name or as a value.
    ///
    /// ```
    /// let mut r = vecr::Interpreter::new();
    /// let hypotenuse = r.eval("function(a, b) sqrt(a^2 + b^2)")?;
    /// assert_eq!(f64::try_from(r.call(&hypotenuse, (3.0, 4.0))?)?, 5.0);
    /// assert_eq!(String::try_from(r.call("toupper", ("r",))?)?, "R");
    /// # Ok::<(), vecr::Error>(())
    /// ```
    pub fn call(&mut self, function: impl Into<Value>, arguments: impl Arguments) -> Result<Value, Error> {
        let Value(function) = function.into();
        let arguments: crate::eval::Arguments = arguments.into_arguments().into_iter().map(|given| given.0).collect();
        let name = function.as_name().cloned();
        // As with `do.call`, the call holds the values, which is where `match.call` looks for them.
        let shown = value::Value::symbol(name.clone().unwrap_or_else(|| "FUN".into()));
        let call = Rc::new(Call::new(shown, arguments.to_vec()));
        let apply = |cx: &mut Context| {
            let global = cx.env;
            let function = match &name {
                Some(name) if let Some(found) = cx.get_function(global, name)? => found,
                Some(name) => value::bail!("could not find function \"{name}\""),
                None => function,
            };
            cx.apply_as(cx.call, &function, arguments)
        };
        self.enter(|m| m.attempt(&m.global.clone(), &call, apply)).map(Value)
    }
}
