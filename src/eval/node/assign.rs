//! Assignment to a variable.

use super::guard::{Guard, check};
use super::lower::{Invalid, Use};
use super::variable::Name;
use super::{Input, Lowering, Node, boxed, specialise};
use crate::eval::{Eval, Flow, Machine};
use crate::value::{Env, Result, SlotCache, Str, Value};

/// A variable to write to. Its slot is remembered only if no lock forbids writing there.
pub struct Target {
    pub name: Str,
    slot: SlotCache,
}

impl Target {
    pub fn new(name: &Str) -> Target {
        Target { name: name.clone(), slot: SlotCache::default() }
    }

    #[inline(always)]
    pub fn known_slot(&self, env: &Env) -> Option<usize> {
        self.slot.hit(env)
    }

    #[inline(always)]
    pub fn store(&self, env: &Env, value: Value) -> Result<()> {
        let slot = self.known_slot(env).map_or_else(|| self.find_slot(env), Ok)?;
        env.slots_mut()[slot] = Some(value);
        Ok(())
    }

    #[cold]
    fn find_slot(&self, env: &Env) -> Result<usize> {
        Ok(self.slot.remember(env, env.slot_to_write(&self.name)?))
    }
}

/// The environment that `<<-` writes to from `env`.
#[inline]
pub fn outer_home(name: &Name, m: &Machine, env: &Env) -> Env {
    let holder = env.parent_ref().as_ref().and_then(|parent| name.search(parent, |_, holder| Some(holder.clone())));
    holder.unwrap_or_else(|| m.global.clone())
}

struct Assign<V> {
    guard: Guard,
    target: Target,
    /// For `<<-`, the name to search for.
    outer: Option<Box<Name>>,
    value: V,
}

impl<V> Assign<V> {
    #[inline(always)]
    fn store(&self, m: &mut Machine, env: &Env, value: Value) -> Flow<()> {
        let stored = match &self.outer {
            None => self.target.store(env, value),
            Some(name) => self.store_outside(name, m, env, value),
        };
        stored.map_err(|error| m.raise_here(error, self.guard.call.location()))
    }

    #[inline(never)]
    fn store_outside(&self, name: &Name, m: &Machine, env: &Env, value: Value) -> Result<()> {
        self.target.store(&outer_home(name, m, env), value)
    }
}

impl<V: Input> Node for Assign<V> {
    fn eval(&self, m: &mut Machine, env: &Env) -> Eval {
        check!(self.guard, m, env);
        let value = self.value.get(m, env)?;
        self.store(m, env, value.clone())?;
        m.visible = false;
        Ok(value)
    }

    fn run(&self, m: &mut Machine, env: &Env) -> Flow<()> {
        check!(run self.guard, m, env);
        let value = self.value.get(m, env)?;
        self.store(m, env, value)
    }
}

impl Lowering<'_> {
    pub(super) fn assignment(&mut self, guard: Guard) -> Box<dyn Node> {
        let (is_outer, target) = (guard.builtin.name == "<<-", &guard.call.arguments[0].value);
        match target.as_name() {
            Some(name) if name.is_empty() => boxed(Invalid(guard, "attempt to use zero-length variable name")),
            Some(name) => {
                let (target, outer) = (Target::new(name), is_outer.then(|| Box::new(Name::new(name))));
                specialise!(self.argument_input(&guard.call, 1, Use::Value), value => boxed(Assign { guard, target, outer, value }))
            }
            None if target.as_call().is_some() => self.replacement(guard, is_outer),
            None => boxed(Invalid(guard, "invalid (do_set) left-hand side to assignment")),
        }
    }
}
