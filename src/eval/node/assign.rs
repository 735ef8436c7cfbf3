//! Assignment to a variable.

use super::guard::{Guard, check};
use super::lower::{Invalid, Use};
use super::variable::Name;
use super::{AnyInput, Input, Lowering, Node, boxed};
use crate::eval::{Eval, Flow, Machine};
use crate::value::{Call, Env, SlotCache, Str, Value};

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

    /// An error points at `call`.
    #[inline(always)]
    pub fn store(&self, m: &mut Machine, env: &Env, value: Value, call: &Call) -> Flow<()> {
        let Some(slot) = self.known_slot(env) else { return self.store_anew(m, env, value, call) };
        env.replace(slot, value);
        Ok(())
    }

    #[cold]
    fn store_anew(&self, m: &mut Machine, env: &Env, value: Value, call: &Call) -> Flow<()> {
        match env.slot_to_write(&self.name) {
            Ok(slot) => {
                env.replace(self.slot.remember(env, slot), value);
                Ok(())
            }
            Err(_) => m.set(env, &self.name, value).map_err(|error| m.raise_here(error, call.location())),
        }
    }
}

/// The environment that `<<-` writes to from `env`.
#[inline]
pub fn outer_home(name: &Name, m: &Machine, env: &Env) -> Env {
    let holder = env.parent_ref().as_ref().and_then(|parent| name.search(parent, |_, holder| Some(holder.clone())));
    holder.unwrap_or_else(|| m.global.clone())
}

/// `name <- value`.
pub struct Assign {
    guard: Guard,
    target: Target,
    value: AnyInput,
}

impl Assign {
    #[inline(always)]
    fn store(&self, m: &mut Machine, home: &Env, value: Value) -> Flow<()> {
        self.target.store(m, home, value, &self.guard.call)
    }
}

impl Node for Assign {
    #[inline(never)]
    fn eval(&self, m: &mut Machine, env: &Env) -> Eval {
        check!(self.guard, m, env);
        let value = self.value.get(m, env)?;
        self.store(m, env, value.clone())?;
        m.visible = false;
        Ok(value)
    }

    #[inline(always)]
    fn run(&self, m: &mut Machine, env: &Env) -> Flow<()> {
        check!(run self.guard, m, env);
        let value = self.value.get(m, env)?;
        self.store(m, env, value)
    }
}

/// `name <<- value`.
struct AssignOuter(Assign, Name);

impl Node for AssignOuter {
    fn eval(&self, m: &mut Machine, env: &Env) -> Eval {
        let AssignOuter(assign, name) = self;
        check!(assign.guard, m, env);
        let value = assign.value.get(m, env)?;
        assign.store(m, &outer_home(name, m, env), value.clone())?;
        m.visible = false;
        Ok(value)
    }
}

impl Lowering<'_> {
    /// Gives the guard back unless the call assigns to a name.
    pub(super) fn local_assignment(&mut self, guard: Guard) -> Result<Assign, Guard> {
        let [target, _] = &guard.call.arguments[..] else { return Err(guard) };
        let Some(target) = target.value.as_name().filter(|name| !name.is_empty()).map(Target::new) else {
            return Err(guard);
        };
        Ok(Assign { value: self.argument_input(&guard.call, 1, Use::Value), guard, target })
    }

    pub(super) fn assignment(&mut self, guard: Guard) -> Box<dyn Node> {
        let is_outer = guard.builtin.name == "<<-";
        match self.local_assignment(guard) {
            Ok(assign) if is_outer => {
                let name = Name::new(&assign.target.name);
                boxed(AssignOuter(assign, name))
            }
            Ok(assign) => boxed(assign),
            Err(guard) if guard.call.arguments[0].value.as_call().is_some() => self.replacement(guard, is_outer),
            Err(guard) => boxed(Invalid(guard, "invalid (do_set) left-hand side to assignment")),
        }
    }
}
