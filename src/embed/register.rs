//! Making a Rust closure an R function.

use std::fmt::Display;
use std::rc::Rc;

use super::call::for_each_arity;
use super::program::Parser;
use super::{Error, Interpreter, Value};
use crate::library::HostFunctions;
use crate::value::{self, Argument, Definition, Parameter, Str};

/// What a registered closure may return: anything that converts into a [`Value`], or a `Result` of it.
///
/// ```
/// let mut r = vecr::Interpreter::new();
/// r.register("parse_port(text)", |text: String| text.parse::<u16>().map(i32::from))?;
/// let message = r.eval("tryCatch(parse_port('http'), error = conditionMessage)")?;
/// assert_eq!(String::try_from(message)?, "invalid digit found in string");
/// # Ok::<(), vecr::Error>(())
/// ```
pub trait Outcome {
    #[doc(hidden)]
    fn into_result(self) -> Result<Value, String>;
}

impl<T: Into<Value>> Outcome for T {
    fn into_result(self) -> Result<Value, String> {
        Ok(self.into())
    }
}

impl<T: Into<Value>, E: Display> Outcome for Result<T, E> {
    fn into_result(self) -> Result<Value, String> {
        self.map(Into::into).map_err(|error| error.to_string())
    }
}

/// A closure that can be [registered](Interpreter::register): one of up to eight parameters, each of a type with
/// `TryFrom<Value>`, that returns an [`Outcome`].
///
/// ```
/// fn add<P>(r: &mut vecr::Interpreter, function: impl vecr::Function<P>) -> Result<(), vecr::Error> {
///     r.register("plug_in(x)", function)
/// }
/// add(&mut vecr::Interpreter::new(), f64::cbrt)?;
/// # Ok::<(), vecr::Error>(())
/// ```
pub trait Function<Parameters>: 'static {
    #[doc(hidden)]
    const ARITY: usize;

    #[doc(hidden)]
    fn invoke(&mut self, arguments: &mut Given) -> Result<Value, String>;
}

/// The arguments of one call, with the names of their parameters.
pub struct Given<'a>(std::iter::Zip<std::slice::Iter<'a, Str>, std::slice::IterMut<'a, Argument>>);

impl Given<'_> {
    fn next<T: TryFrom<Value, Error: Display>>(&mut self) -> Result<T, String> {
        let (name, argument) = self.0.next().ok_or("too few arguments")?;
        Value(argument.value.take()).try_into().map_err(|error| format!("invalid '{name}' argument: {error}"))
    }
}

macro_rules! function {
    ($($name:ident $Type:ident,)*) => {
        impl<T, R, $($Type),*> Function<($($Type,)*)> for T
        where
            T: FnMut($($Type),*) -> R + 'static,
            R: Outcome,
            $($Type: TryFrom<Value, Error: Display>,)*
        {
            const ARITY: usize = <[&str]>::len(&[$(stringify!($name)),*]);

            fn invoke(&mut self, _arguments: &mut Given) -> Result<Value, String> {
                self($(_arguments.next::<$Type>()?),*).into_result()
            }
        }
    };
}
for_each_arity!(function);

/// The function `function(parameters) .Host("name", parameters)`, with `...` gathered into a list.
fn wrapper(name: &Str, formals: &value::Value) -> value::Result<Definition> {
    let mut definition = Definition::new(formals, value::Value::NULL)?;
    let passed = definition.parameters.iter().map(|Parameter { name, .. }| match value::Value::symbol(name.clone()) {
        dots if name == "..." => value::Value::call("list", [dots]),
        symbol => symbol,
    });
    definition.body = value::Value::call(".Host", [name.clone().into()].into_iter().chain(passed));
    Ok(definition)
}

impl Interpreter {
    /// Defines a global R function that runs a Rust closure.
    ///
    /// `signature` is written as in R's help pages, and arguments are matched to it by R's rules. The closure gets
    /// one for each parameter, and a list for `...`. An argument of the wrong type, or an `Err`, is an R error. A
    /// panic passes through the script and goes on in the host. Registering a name again replaces its closure.
    ///
    /// ```
    /// let mut r = vecr::Interpreter::new();
    /// r.register("clamp(x, low = 0, high = 1)", |x: Vec<f64>, low: f64, high: f64| {
    ///     x.into_iter().map(|x| x.max(low).min(high)).collect::<Vec<_>>()
    /// })?;
    /// assert_eq!(r.eval("clamp(c(-1, 3, 9), high = 5)")?.as_doubles(), Some(&[0.0, 3.0, 5.0][..]));
    /// # Ok::<(), vecr::Error>(())
    /// ```
    pub fn register<P, F: Function<P>>(&mut self, signature: &str, mut function: F) -> Result<(), Error> {
        let (name, formals) = self.parse_signature(signature)?;
        let definition = wrapper(&name, &formals).map_err(Error::of_library)?;
        let parameters: Vec<Str> = definition.parameters.iter().map(|parameter| parameter.name.clone()).collect();
        if parameters.len() != F::ARITY {
            let (named, taken) = (parameters.len(), F::ARITY);
            return Err(Error::Invalid(format!("`{signature}` has {named} parameters, but its closure takes {taken}")));
        }
        let invoke = move |arguments: &mut [Argument]| {
            function.invoke(&mut Given(parameters.iter().zip(arguments))).map(|value| value.0)
        };
        let m = &mut self.machine;
        m.state::<HostFunctions>().0.insert(name.clone(), Box::new(invoke));
        m.global.set_regardless(&name, value::Value::closure(Rc::new(definition), m.base.clone()));
        Ok(())
    }

    /// The name in `signature`, and its parameters as `formals` gives them.
    fn parse_signature(&mut self, signature: &str) -> Result<(Str, value::Value), Error> {
        let malformed = || Error::Invalid(format!("`{signature}` is not a signature such as `f(x, n = 1)`"));
        let (name, parameters) = signature.split_once('(').ok_or_else(malformed)?;
        let code = format!("{name} <- function({parameters} NULL");
        let mut parser = Parser::new("<signature>", &code);
        let (assignment, _) = parser.next(&mut self.machine)?.ok_or_else(malformed)?;
        let parts = || {
            let [name, function] = &assignment.as_call()?.arguments[..] else { return None };
            let [formals, body, _] = &function.value.as_call()?.arguments[..] else { return None };
            body.value.is_null().then_some((name.value.as_name()?.clone(), formals.value.clone()))
        };
        let is_alone = parser.next(&mut self.machine)?.is_none();
        parts().filter(|_| is_alone).ok_or_else(malformed)
    }
}
