//! Reading a variable, or finding a function, through remembered slots.

use super::{Input, Node};
use crate::eval::lookup::suggestion;
use crate::eval::{Eval, Flow, Machine, Unwind};
use crate::value::{Env, Error, Kind, Location, SlotCache, Str, Value};

/// How many environments up a search remembers its way.
const REMEMBERED: usize = 4;

/// A name, and where it was last seen in an environment and those around it.
pub struct Name {
    pub text: Str,
    slots: [SlotCache; REMEMBERED],
}

impl Name {
    pub fn new(text: &Str) -> Name {
        Name { text: text.clone(), slots: Default::default() }
    }

    /// Gives `read` the binding in `env` itself, if its slot is already known.
    #[inline(always)]
    pub fn peek<T>(&self, env: &Env, read: impl FnOnce(&Value) -> Option<T>) -> Option<T> {
        read(env.slots().get(self.slots[0].hit(env)?)?.as_ref()?)
    }

    /// Offers `read` each binding of the name from `env` outwards, with its environment, until it takes one.
    #[inline(always)]
    pub fn search<T>(&self, env: &Env, read: impl Fn(&Value, &Env) -> Option<T>) -> Option<T> {
        let look = |env: &Env, cache: &SlotCache| {
            let slot = cache.find(env, &self.text);
            read(env.slots().get(slot)?.as_ref()?, env)
        };
        look(env, &self.slots[0]).or_else(|| {
            let parent = env.parent_ref();
            let parent = parent.as_ref()?;
            look(parent, &self.slots[1]).or_else(|| {
                let fresh = SlotCache::default();
                let mut beyond = parent.parent()?.ancestors().zip(2..);
                beyond.find_map(|(env, depth)| look(&env, self.slots.get(depth).unwrap_or(&fresh)))
            })
        })
    }

    /// The nearest function of this name.
    #[inline(always)]
    pub fn function(&self, m: &mut Machine, env: &Env) -> Flow<Option<Value>> {
        let settled = self.search(env, |binding, _| match binding.kind() {
            Kind::Closure(closure) => Some(Some(Value::new(Kind::Closure(closure.clone())))),
            Kind::Builtin(builtin) => Some(Some((*builtin).into())),
            Kind::Promise(promise) => match promise.value() {
                Some(value) => value.is_function().then_some(Some(value)),
                None => Some(None),
            },
            _ => None,
        });
        match settled {
            Some(None) => m.get_function(env, &self.text),
            found => Ok(found.flatten()),
        }
    }
}

pub struct Variable {
    pub name: Name,
    /// Whether a missing argument reads as missing, as in a subscript, instead of being an error.
    may_be_missing: bool,
    location: Option<Location>,
}

impl Variable {
    pub fn new(name: &Str, location: Option<Location>, may_be_missing: bool) -> Variable {
        Variable { name: Name::new(name), may_be_missing, location }
    }

    #[inline(never)]
    fn fetch(&self, m: &mut Machine, env: &Env) -> Eval {
        let found = self.name.search(env, |binding, _| {
            Some(match binding.kind() {
                Kind::Promise(promise) => promise.value().ok_or_else(|| Some(promise.clone())),
                Kind::Missing | Kind::Dots(_) => Err(None),
                _ => Ok(binding.clone()),
            })
        });
        match found {
            Some(Ok(value)) => Ok(value),
            Some(Err(Some(promise)))
                if self.may_be_missing && Value::new(Kind::Promise(promise.clone())).is_missing_argument(false) =>
            {
                Ok(Value::MISSING)
            }
            Some(Err(Some(promise))) => m.run_promise(&promise),
            Some(Err(None)) if self.may_be_missing => Ok(Value::MISSING),
            _ => Err(self.fail(m, env, found.is_some())),
        }
    }

    #[cold]
    fn fail(&self, m: &mut Machine, env: &Env, is_bound: bool) -> Unwind {
        let name = &self.name.text;
        let error = match is_bound {
            _ if name == "..." => Error::new("'...' used in an incorrect context"),
            true => Error::missing_argument(name),
            false if let Some(reason) = m.hint(|| m.realm.library.why_absent(name)) => {
                Error::new(format!("object '{name}' not found")).hint(format!("vecr does not support {reason}"))
            }
            false => Error::new(format!("object '{name}' not found")).hint(m.hint(|| suggestion(name, env))),
        };
        m.raise_here(error, self.location.as_ref())
    }
}

impl Input for Variable {
    #[inline(always)]
    fn get(&self, m: &mut Machine, env: &Env) -> Eval {
        self.name.peek(env, Value::copy_inline).map_or_else(|| self.fetch(m, env), Ok)
    }

    #[inline(always)]
    fn get_vector(&self, m: &mut Machine, env: &Env) -> Eval {
        let share = |value: &Value| {
            if let Kind::Vector(vector) = value.kind() { Some(Value::new(Kind::Vector(vector.clone()))) } else { None }
        };
        self.name.peek(env, share).map_or_else(|| self.fetch(m, env), Ok)
    }
}

impl Node for Variable {
    fn eval(&self, m: &mut Machine, env: &Env) -> Eval {
        m.visible = true;
        self.get(m, env)
    }
}

/// `..1`, `..2` and so on.
pub struct DotsElement {
    pub position: usize,
    pub location: Option<Location>,
}

impl Node for DotsElement {
    fn eval(&self, m: &mut Machine, env: &Env) -> Eval {
        let element = env.dots_element(self.position).map_err(|error| m.raise_here(error, self.location.as_ref()))?;
        m.visible = true;
        m.force(element)
    }
}
