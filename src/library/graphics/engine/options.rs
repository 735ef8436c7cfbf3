//! The `...` of a graphics builtin: graphical parameters, and the arguments that all charts share.

use std::ops::Index;

use crate::eval::{FromDots, Passing};
use crate::library::graphics::prelude::*;
use crate::value::filled;

/// The arguments that are not parameters, but may be given to any builtin that has a use for them.
pub const SHARED: [&str; 16] = [
    "angle",
    "asp",
    "axes",
    "border",
    "density",
    "frame.plot",
    "log",
    "main",
    "panel.first",
    "panel.last",
    "sub",
    "type",
    "xlab",
    "xlim",
    "ylab",
    "ylim",
];

/// Values that repeat for as long as they are needed. There is at least one.
#[derive(Clone)]
pub struct Cycle<T>(Vec<T>);

impl<T> Cycle<T> {
    pub fn new(values: Vec<T>, if_none: T) -> Cycle<T> {
        Cycle(if values.is_empty() { vec![if_none] } else { values })
    }

    pub fn values(&self) -> &[T] {
        &self.0
    }
}

impl<T> Index<usize> for Cycle<T> {
    type Output = T;

    #[inline]
    fn index(&self, at: usize) -> &T {
        match &self.0[..] {
            [only] => only,
            all => all.get(at).unwrap_or_else(|| &all[at % all.len()]),
        }
    }
}

/// Named and evaluated, except for the panels, which stay promises until there is a plot to draw them on.
#[derive(Clone, Default)]
pub struct Options(pub Vec<(Str, Value)>);

impl FromDots for Options {
    const PASSING: Passing = Passing::Lazy;

    fn from_dots(cx: &mut Context, arguments: impl Iterator<Item = Argument>) -> Result<Options> {
        Options::read(cx, arguments, &[])
    }
}

/// The one of `known` that `name` is short for, or else `name`.
pub fn in_full(name: Str, known: &[&str]) -> Str {
    let mut starting = known.iter().copied().filter(|shared| shared.starts_with(&*name));
    starting.next().filter(|_| starting.next().is_none()).map_or(name, Str::new)
}

impl Options {
    /// Arguments without a name take those of `positions` that no other has.
    pub fn read(
        cx: &mut Context,
        arguments: impl IntoIterator<Item = Argument>,
        positions: &[&str],
    ) -> Result<Options> {
        let given = arguments.into_iter().filter(|argument| !argument.value.is_missing());
        let arguments =
            Vec::from_iter(given.map(|argument| (argument.name.map(|name| in_full(name, &SHARED)), argument.value)));
        let is_free = |position: &&&str| !arguments.iter().any(|(name, _)| name.as_deref() == Some(**position));
        let mut free = positions.iter().filter(is_free).map(|&position| Str::new(position));
        let mut options = Options::default();
        for (name, value) in &arguments {
            let Some(name) = name.clone().or_else(|| free.next()) else {
                bail!("unused argument ({})", crate::format::deparse_line(value.expression())?);
            };
            let value = if name.starts_with("panel.") { value.clone() } else { cx.force(value.clone())? };
            options.0.push((name, value));
        }
        Ok(options)
    }

    /// The named members of a list.
    pub fn listed(list: &Value) -> Options {
        Options(
            list.names().unwrap_or_default().iter().cloned().zip(list.as_list().unwrap_or_default().to_vec()).collect(),
        )
    }

    /// `NULL` counts as absent.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.0.iter().find(|(own, _)| own == name).map(|(_, value)| value).filter(|value| !value.is_null())
    }

    pub fn take(&mut self, name: &str) -> Option<Value> {
        let at = self.0.iter().position(|(own, _)| own == name)?;
        Some(self.0.remove(at).1).filter(|value| !value.is_null())
    }

    pub fn with(mut self, name: &str, value: impl Into<Value>) -> Options {
        self.take(name);
        self.0.push((name.into(), value.into()));
        self
    }

    /// Supplies a default.
    pub fn or(self, name: &str, value: impl Into<Value>) -> Options {
        if self.get(name).is_some() { self } else { self.with(name, value) }
    }

    /// Supplies a default that stands only if the argument is not there at all: `main = NULL` asks for no title.
    pub fn unless_given(self, name: &str, value: impl Into<Value>) -> Options {
        if self.0.iter().any(|(own, _)| own == name) { self } else { self.with(name, value) }
    }

    pub fn flag(&self, name: &str, default: bool) -> Result<bool> {
        self.get(name).map_or(Ok(default), |value| value.first::<Logical>()?.get().ok_or_else(|| Error::invalid(name)))
    }

    pub fn cycle<T>(&self, name: &str, default: T, read: impl FnOnce(&Value) -> Result<Vec<T>>) -> Result<Cycle<T>> {
        Ok(Cycle::new(self.get(name).map(read).transpose()?.unwrap_or_default(), default))
    }

    pub fn numbers(&self, name: &str, default: f64) -> Result<Cycle<f64>> {
        self.cycle(name, default, |value| Ok(value.cast(&mut Quietly)?.into_owned()))
    }

    /// For each axis, whether `log` names it.
    pub fn logarithmic(&self) -> Result<[bool; 2]> {
        let Some(value) = self.get("log") else { return Ok([false; 2]) };
        match value.as_string() {
            Some(axes) if axes.chars().all(|axis| "xy".contains(axis)) => {
                Ok(['x', 'y'].map(|axis| axes.contains(axis)))
            }
            Some(axes) => bail!("invalid \"log={axes}\" specification"),
            None => bail!("\"log=\" specification must be character"),
        }
    }

    /// The options of each of `count` series, which take turns at the values of `names`.
    pub fn dealt(&self, names: &[&str], count: usize) -> Result<Vec<Options>> {
        let mut dealt = filled(self.clone(), count)?;
        for (at, options) in dealt.iter_mut().enumerate() {
            for (_, value) in options.0.iter_mut().filter(|(name, value)| names.contains(&&**name) && value.len() > 1) {
                *value = value.element(at % value.len())?;
            }
        }
        Ok(dealt)
    }

    /// Calls `function` with `arguments` and then these.
    pub fn pass(
        self,
        cx: &mut Context,
        function: &str,
        arguments: impl IntoIterator<Item = impl Into<Argument>>,
    ) -> Result<Value> {
        cx.call_base(function, arguments.into_iter().map(Into::into).chain(self.into_arguments()))
    }

    pub fn into_arguments(self) -> impl Iterator<Item = Argument> {
        self.0.into_iter().map(|(name, value)| Argument { name: Some(name), value })
    }
}
