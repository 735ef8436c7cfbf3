//! Reading a variable, or finding a function, through remembered slots.

use super::guard::{Guard, check};
use super::lower::Lowered;
use super::{Input, Node, boxed};
use crate::eval::lookup::suggestion;
use crate::eval::{Eval, Flow, Machine, Unwind};
use crate::value::{Env, Error, Kind, Locals, Location, SlotCache, Str, Value};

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

    /// The variable's value, if it is one of `locals` whose slot is remembered and it needs no forcing.
    #[inline(always)]
    pub fn local<'a>(&self, locals: &'a Locals) -> Option<&'a Value> {
        locals.get(&self.slots[0])
    }

    /// Remembers the slot that `local` needs.
    #[inline(always)]
    pub fn remember(&self, env: &Env) {
        self.slots[0].find(env, &self.text);
    }

    /// Offers `read` each binding of the name from `env` outwards, with its environment, until it takes one.
    #[inline(always)]
    pub fn search<T>(&self, env: &Env, read: impl Fn(&Value, &Env) -> Option<T>) -> Option<T> {
        if let found @ Some(_) = self.look(env, &self.slots[0], &read) {
            return found;
        }
        let parent = env.parent_ref();
        let parent = parent.as_ref()?;
        if let found @ Some(_) = self.look(parent, &self.slots[1], &read) {
            return found;
        }
        self.search_beyond(parent, read)
    }

    #[inline(always)]
    fn look<T>(&self, env: &Env, cache: &SlotCache, read: &impl Fn(&Value, &Env) -> Option<T>) -> Option<T> {
        let slot = cache.find(env, &self.text);
        (*read)(env.slots().get(slot)?.as_ref()?, env)
    }

    #[inline(never)]
    fn search_beyond<T>(&self, parent: &Env, read: impl Fn(&Value, &Env) -> Option<T>) -> Option<T> {
        let (mut env, mut caches, forgetful) = (parent.parent()?, self.slots[2..].iter(), SlotCache::default());
        loop {
            if let found @ Some(_) = self.look(&env, caches.next().unwrap_or(&forgetful), &read) {
                return found;
            }
            env = env.parent()?;
        }
    }

    /// The nearest function of this name.
    #[inline(always)]
    pub fn function(&self, m: &mut Machine, env: &Env) -> Flow<Option<Value>> {
        let found = self.search(
            env,
            #[inline(always)]
            |binding, _| match binding.settled().map(Value::kind) {
                Some(Kind::Closure(closure)) => Some(Value::new(Kind::Closure(closure.clone()))),
                Some(Kind::Builtin(builtin)) => Some((*builtin).into()),
                Some(_) => None,
                // Only forcing this promise can tell.
                None => Some(Value::MISSING),
            },
        );
        if found.as_ref().is_some_and(Value::is_missing) { m.get_function(env, &self.text) } else { Ok(found) }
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
        let Some(binding) = self.name.search(
            env,
            #[inline(always)]
            |binding, _| Some(binding.settled().unwrap_or(binding).clone()),
        ) else {
            return Err(self.fail(m, env, false));
        };
        if !matches!(binding.kind(), Kind::Promise(_) | Kind::Missing | Kind::Dots(_)) {
            return Ok(binding);
        } else if self.may_be_missing && binding.is_missing_argument(false) {
            return Ok(Value::MISSING);
        }
        if let Kind::Promise(promise) = binding.into_kind() {
            m.run_promise(&promise)
        } else {
            Err(self.fail(m, env, true))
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
    fn peek<'a>(&'a self, locals: &'a Locals) -> Option<&'a Value> {
        self.name.local(locals)
    }

    #[inline(always)]
    fn get(&self, m: &mut Machine, env: &Env) -> Eval {
        if let Some(number) = self.peek(&env.locals()).and_then(Value::copy_inline) {
            return Ok(number);
        }
        self.fetch(m, env)
    }

    #[inline(always)]
    fn get_vector(&self, m: &mut Machine, env: &Env) -> Eval {
        if let Some(Kind::Vector(vector)) = self.peek(&env.locals()).map(Value::kind) {
            return Ok(Value::new(Kind::Vector(vector.clone())));
        }
        self.fetch(m, env)
    }
}

impl Node for Variable {
    fn glimpse(&self, _: &Machine, env: &Env) -> Option<Value> {
        self.peek(&env.locals()).filter(|value| !matches!(value.kind(), Kind::Dots(_))).cloned()
    }

    fn eval(&self, m: &mut Machine, env: &Env) -> Eval {
        m.visible = true;
        self.get(m, env)
    }
}

/// `missing(name)`, with which many small functions begin.
struct IsMissing {
    guard: Guard,
    name: Str,
    slot: SlotCache,
}

impl Node for IsMissing {
    fn eval(&self, m: &mut Machine, env: &Env) -> Eval {
        check!(self.guard, m, env);
        let slot = self.slot.find(env, &self.name);
        let binding = env.slots().get(slot).cloned().flatten();
        m.visible = true;
        match binding {
            Some(binding) => Ok(binding.is_missing_argument(true).into()),
            None => Err(self.guard.raise(m, Error::new(format!("'missing({})' did not find an argument", self.name)))),
        }
    }
}

/// Gives the guard back unless the call names a parameter.
pub(super) fn is_missing(guard: Guard) -> Lowered {
    match guard.call.arguments[0].value.as_symbol().filter(|name| !name.starts_with("..")).cloned() {
        Some(name) => Ok(boxed(IsMissing { guard, name, slot: SlotCache::default() })),
        None => Err(guard),
    }
}

/// `..1`, `..2` and so on.
pub struct DotsElement {
    pub position: usize,
    /// As for a `Variable`.
    pub may_be_missing: bool,
    pub location: Option<Location>,
}

impl Node for DotsElement {
    fn eval(&self, m: &mut Machine, env: &Env) -> Eval {
        if self.may_be_missing && env.dot(self.position).is_some_and(|dot| dot.is_missing_argument(false)) {
            return Ok(Value::MISSING);
        }
        let element = env.dots_element(self.position).map_err(|error| m.raise_here(error, self.location.as_ref()))?;
        m.visible = true;
        m.force(element)
    }
}
