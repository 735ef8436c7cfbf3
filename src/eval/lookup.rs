//! Finding what a name means, and forcing the promises on the way.

use std::rc::Rc;

use super::node::ThunkCode;
use super::{Eval, Flow, Machine};
use crate::value::{Argument, Call, Env, Error, Kind, Promise, Result, Str, Value, bail};

pub const DOTS: Str = Str::short("...");

/// The `n` of a name `..n`.
pub(super) fn dots_position(name: &str) -> Option<usize> {
    name.strip_prefix("..").filter(|digits| digits.bytes().all(|byte| byte.is_ascii_digit()))?.parse().ok()
}

impl Machine {
    /// The value itself, or that of the promise it is.
    #[inline]
    pub fn force(&mut self, value: Value) -> Eval {
        match value.kind() {
            Kind::Promise(promise) => self.force_promise(promise),
            _ => Ok(value),
        }
    }

    #[inline]
    fn force_promise(&mut self, promise: &Promise) -> Eval {
        promise.value().map_or_else(|| self.run_promise(promise), |value| Ok(value.clone()))
    }

    #[inline(never)]
    pub(super) fn run_promise(&mut self, promise: &Promise) -> Eval {
        // Reading a variable is not R code; if that one is a promise too, it comes here itself.
        if !self.unsettled.is_empty() && promise.thunk.expression.as_call().is_some() {
            self.settle()?;
        }
        let Some(env) = promise.begin() else { return Err(self.circular_promise(promise)) };
        let code = ThunkCode::value(&promise.thunk, self);
        let result = self.eval_deeper(code, &env);
        promise.end(env, result.as_ref().ok());
        result
    }

    #[cold]
    fn circular_promise(&mut self, promise: &Promise) -> super::Unwind {
        let message = "promise already under evaluation: recursive default argument reference or earlier problems?";
        self.raise_here(Error::new(message), promise.thunk.location.as_ref())
    }

    /// The value of `name` in `env` alone.
    pub fn get_local(&mut self, env: &Env, name: &Str) -> Flow<Option<Value>> {
        env.binding(name).map(|binding| self.force(binding)).transpose()
    }

    /// The value of `name` in `env` or the nearest environment around it that has one.
    pub fn get(&mut self, env: &Env, name: &Str) -> Flow<Option<Value>> {
        env.ancestors().find_map(|env| env.binding(name)).map(|binding| self.force(binding)).transpose()
    }

    /// Sets a variable of `env`, or hands `value` to the function of an active binding.
    pub fn set(&mut self, env: &Env, name: &Str, value: Value) -> Result<()> {
        let Some(function) = env.active_function(name).filter(|_| !env.is_binding_locked(name)) else {
            return env.set(name, value);
        };
        let call = Rc::new(Call::new(function.clone(), vec![Value::symbol("value").into()]));
        self.apply(&function, [Argument::from(value)].into_iter().collect(), &call, env)?;
        Ok(())
    }

    /// The nearest function called `name`. Other values of that name are passed over.
    pub fn get_function(&mut self, env: &Env, name: &Str) -> Flow<Option<Value>> {
        for env in env.ancestors() {
            if let Some(function) = self.get_local(&env, name)?.filter(Value::is_function) {
                return Ok(Some(function));
            }
        }
        Ok(None)
    }
}

impl Env {
    /// The arguments that `...` stands for here, or `None` outside any function that has it.
    pub fn dots(&self) -> Option<Rc<Vec<Argument>>> {
        self.ancestors().find_map(|env| env.binding(&DOTS)).map(|dots| match dots.into_kind() {
            Kind::Dots(arguments) => arguments,
            _ => Rc::default(),
        })
    }

    /// The argument that `..position` stands for here, unevaluated.
    /// What `..position` is bound to.
    pub(super) fn dot(&self, position: usize) -> Option<Value> {
        Some(self.dots()?.get(position.checked_sub(1)?)?.value.clone())
    }

    pub fn dots_element(&self, position: usize) -> Result<Value> {
        let Some(dots) = self.dots() else { bail!("..{position} used in an incorrect context, no ... to look in") };
        match dots.get(position.wrapping_sub(1)) {
            Some(argument) if argument.value.is_missing() => Err(Error::missing_argument(&format!("..{position}"))),
            Some(argument) => Ok(argument.value.clone()),
            None if position == 0 => bail!("indexing '...' with non-positive index 0"),
            None => {
                bail!("the ... list contains fewer than {position} element{}", if position == 1 { "" } else { "s" })
            }
        }
    }
}

impl Value {
    /// Whether this binding is an argument that was not given, here or by a caller that passed it on.
    /// `defaults_count` says whether one that fell back on its own default is such an argument.
    pub fn is_missing_argument(&self, defaults_count: bool) -> bool {
        if !matches!(self.kind(), Kind::Promise(_)) {
            return self.is_missing();
        }
        let mut binding = self.clone();
        // The bound ends a chain of promises that leads back to itself.
        for step in 0..u16::MAX {
            let Kind::Promise(promise) = binding.kind() else { return binding.is_missing() };
            if promise.is_default {
                return defaults_count && step == 0;
            }
            let bound = |name: &Str, env: Env| dots_position(name).map_or_else(|| env.binding(name), |at| env.dot(at));
            match promise.thunk.expression.as_symbol().and_then(|name| bound(name, promise.env()?)) {
                Some(passed_on) => binding = passed_on,
                None => return false,
            }
        }
        false
    }
}

/// The visible name most like `name`, as a hint for a misspelling.
pub fn suggestion(name: &str, env: &Env) -> Option<String> {
    let allowed = (name.chars().count() / 3).min(2);
    let distance = |other: &Str| match other.len().abs_diff(name.len()) > allowed {
        true => usize::MAX,
        false => strsim::osa_distance(&other.to_lowercase(), &name.to_lowercase()),
    };
    let candidates = env.ancestors().flat_map(|env| env.names()).filter(|other| other != name);
    let nearest = candidates.min_by_key(distance).filter(|other| distance(other) <= allowed)?;
    Some(format!("did you mean `{nearest}`?"))
}
