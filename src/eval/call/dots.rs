//! The Rust types that a builtin's `...` can have.

use std::ops::{Deref, DerefMut};

use super::Arguments;
use super::argument::{First, Passing};
use super::matching::Matching;
use crate::eval::Context;
use crate::value::{Argument, Result, Str, Value, bail};

pub trait FromDots: Sized {
    const PASSING: Passing = Passing::Evaluated;

    fn from_dots(cx: &mut Context, arguments: impl Iterator<Item = Argument>) -> Result<Self>;
}

/// The arguments in `...`, evaluated.
#[derive(Clone, Default)]
pub struct Dots(pub Arguments);

/// The arguments in `...`, as promises, constants or missing. They can be passed on to `apply` as they are.
#[derive(Clone, Default)]
pub struct LazyDots(pub Arguments);

/// The subscripts in `...`, of which any may be missing.
pub struct Subscripts(pub Arguments);

/// A `...` that GNU R passes on to something that vecr lacks. Anything in it is an error.
pub struct NoDots;

/// A `...` that only methods have a use for, as in `as.matrix(x, ncol = 2)`. The script goes on as it does in GNU R,
/// and its user is told, once, that the argument does nothing.
pub struct SpareDots;

/// `collect`, without the general machinery that costs more than a few arguments do.
#[inline(always)]
fn gather(arguments: impl Iterator<Item = Argument>) -> Arguments {
    let mut gathered = Arguments::new();
    arguments.for_each(|argument| gathered.push(argument));
    gathered
}

impl FromDots for Dots {
    #[inline]
    fn from_dots(_: &mut Context, arguments: impl Iterator<Item = Argument>) -> Result<Dots> {
        let arguments = gather(arguments);
        match arguments.iter().position(|argument| argument.value.is_missing()) {
            Some(at) => bail!("argument {} is empty", at + 1),
            None => Ok(Dots(arguments)),
        }
    }
}

impl FromDots for First<Dots> {
    const PASSING: Passing = Passing::First;

    fn from_dots(cx: &mut Context, arguments: impl Iterator<Item = Argument>) -> Result<Self> {
        Dots::from_dots(cx, arguments).map(First)
    }
}

impl FromDots for LazyDots {
    const PASSING: Passing = Passing::Lazy;

    #[inline]
    fn from_dots(_: &mut Context, arguments: impl Iterator<Item = Argument>) -> Result<LazyDots> {
        let arguments = gather(arguments);
        Ok(LazyDots(arguments))
    }
}

impl FromDots for Subscripts {
    const PASSING: Passing = Passing::Subscript;

    fn from_dots(_: &mut Context, arguments: impl Iterator<Item = Argument>) -> Result<Subscripts> {
        let arguments = gather(arguments);
        Ok(Subscripts(arguments))
    }
}

impl FromDots for NoDots {
    const PASSING: Passing = Passing::Lazy;

    #[inline]
    fn from_dots(_: &mut Context, arguments: impl Iterator<Item = Argument>) -> Result<NoDots> {
        let arguments = gather(arguments);
        if arguments.is_empty() { Ok(NoDots) } else { Matching::new(&[] as &[&str], &arguments).map(|_| NoDots) }
    }
}

impl FromDots for SpareDots {
    const PASSING: Passing = Passing::Lazy;

    #[inline]
    fn from_dots(cx: &mut Context, arguments: impl Iterator<Item = Argument>) -> Result<SpareDots> {
        for argument in arguments.filter(|argument| !argument.value.is_missing()) {
            remark_on(cx, argument.name)?;
        }
        Ok(SpareDots)
    }
}

#[cold]
fn remark_on(cx: &mut Context, name: Option<Str>) -> Result<()> {
    let call = cx.call;
    let argument = name.map_or("an extra argument".into(), |name| format!("the argument '{name}'"));
    let function = call.name().map_or(String::new(), |function| format!(" in {function}()"));
    Ok(cx.remark(&format!("{argument} has no effect{function}, here or in GNU R"), call)?)
}

macro_rules! argument_list {
    ($($list:ident),*) => {$(
        impl $list {
            pub fn values(&self) -> impl ExactSizeIterator<Item = &Value> + DoubleEndedIterator + Clone {
                self.0.iter().map(|argument| &argument.value)
            }
        }

        impl Deref for $list {
            type Target = Arguments;

            fn deref(&self) -> &Arguments {
                &self.0
            }
        }

        impl DerefMut for $list {
            fn deref_mut(&mut self) -> &mut Arguments {
                &mut self.0
            }
        }
    )*};
}
argument_list!(Dots, LazyDots);

impl Dots {
    /// What `list(...)` gives.
    pub fn into_list(self) -> Value {
        let names = Argument::names(&self);
        Value::list(self.0.into_iter().map(|argument| argument.value).collect()).with_names(names)
    }
}
