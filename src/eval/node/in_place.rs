//! Changes part of a variable where it lies, through a chain of `[`, `[[`, `$`, `names` and `attr`.
//!
//! `assign_simply` walks to one element through the slot itself. For other subscripts, `Place` lifts the value
//! out of its slot and puts it back whatever happens. No R code may see the empty slot: anything that needs a
//! method, a warning or an error declines, having changed nothing, and is left to the general rule.

use std::rc::Rc;

use super::guard::{Guard, Handler};
use super::lower::Use;
use super::subscript::has_no_method;
use super::{AnyInput, Lowering};
use crate::eval::access::variable_name;
use crate::eval::lookup::DOTS;
use crate::eval::{Flow, Machine};
use crate::value::index::{cells, shortcut};
use crate::value::{Call, Data, Env, Error, Kind, NAMES, Result, SlotCache, Str, Value, Warn, index, with_stack};

enum Selector {
    Subset(Box<[AnyInput]>),
    Element(Box<[AnyInput]>),
    Field(Str),
    Names,
    Attribute([AnyInput; 1]),
}

pub struct Access {
    selector: Selector,
    /// For the getter and the setter.
    guards: [Guard; 2],
    /// For a field of an environment. It is remembered only if it can be written to.
    slot: SlotCache,
}

impl Access {
    #[inline(always)]
    pub fn holds(&self, m: &Machine, env: &Env) -> bool {
        self.guards[0].holds(m, env) && self.guards[1].holds(m, env)
    }

    pub fn subscripts(&self) -> &[AnyInput] {
        match &self.selector {
            Selector::Subset(subscripts) | Selector::Element(subscripts) => subscripts,
            Selector::Attribute(name) => name,
            Selector::Field(_) | Selector::Names => &[],
        }
    }

    pub fn is_subscript(&self) -> bool {
        matches!(self.selector, Selector::Subset(_) | Selector::Element(_))
    }

    fn has_method(&self, m: &mut Machine, env: &Env, object: &Value) -> Flow<bool> {
        for guard in &self.guards {
            if !has_no_method(guard, m, object) && m.method_for(guard.builtin.native(), object, env)?.is_some() {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// Assigns one element, or one row or column, through unshared lists and environments. Declines all else.
#[inline]
pub fn assign_simply(
    m: &Machine,
    home: &Env,
    slot: usize,
    mut accesses: &[Access],
    mut subscripts: &[Value],
    value: &Value,
) -> Option<()> {
    let mut slots = home.slots_mut();
    let mut container = slots.get_mut(slot)?.as_mut()?;
    // A column of a data frame, or a vector of names, must keep its length.
    let mut may_grow = true;
    loop {
        let access = accesses.split_off_first()?;
        let own = subscripts.split_off(..access.subscripts().len())?;
        let setter = access.guards[1].handler(m, container);
        match (setter, &access.selector, accesses) {
            (Handler::Builtin, Selector::Subset(_), []) if !may_grow && own.len() == 1 => {
                return cells::assign_within(container, own, value);
            }
            (Handler::Builtin, _, []) => {}
            (Handler::DataFrame, _, []) if access.is_subscript() => return cells::assign(container, own, value),
            (Handler::Library, Selector::Subset(_), []) => return cells::assign_within(container, own, value),
            (Handler::Builtin | Handler::DataFrame, _, [_, ..])
                if matches!(access.guards[0].handler(m, container), Handler::Builtin | Handler::DataFrame) => {}
            _ => return None,
        }
        if !may_grow && accesses.is_empty() && !access.is_subscript() {
            return None;
        }
        if let (Some(holder), Selector::Field(name)) = (container.as_environment().cloned(), &access.selector) {
            drop(slots);
            let slot = access
                .slot
                .hit(&holder)
                .or_else(|| writable_slot(&holder, name).map(|slot| access.slot.remember(&holder, slot)))?;
            return match accesses {
                [] => {
                    holder.replace(slot, value.clone());
                    Some(())
                }
                _ => with_stack(|| assign_simply(m, &holder, slot, accesses, subscripts, value)),
            };
        }
        if let (Some(holder), Selector::Element(_), [key], []) =
            (container.as_environment().cloned(), &access.selector, own, accesses)
        {
            drop(slots);
            return holder.set(key.as_string().filter(|name| !name.is_empty())?, value.clone()).ok();
        }
        if let (Selector::Attribute(_), [name], []) = (&access.selector, own, accesses) {
            let name = name.as_string()?.get().filter(|_| container.is_unique())?;
            return container.set_attribute(name, value.clone()).ok();
        }
        let vector = shortcut::unshared(container)?;
        let (at, extracts) = match &access.selector {
            Selector::Field(name) => (shortcut::named(vector, name).filter(|_| vector.data.type_of().is_list()), true),
            Selector::Element(_) => (shortcut::locate(vector, own), true),
            Selector::Subset(_) => (shortcut::locate(vector, own), false),
            Selector::Names if !accesses.is_empty() => {
                (container, may_grow) = (vector.attributes.get_mut(NAMES)?, false);
                continue;
            }
            Selector::Names | Selector::Attribute(_) => return None,
        };
        if accesses.is_empty() {
            return match at {
                Some(at) if !may_grow && at >= vector.data.len() => None,
                Some(at) => shortcut::store(vector, at, value, extracts),
                None if extracts => None,
                None => shortcut::store_line(vector, own, value),
            };
        }
        let (Data::List(items), true) = (&mut vector.data, extracts) else { return None };
        (container, may_grow) = (items.get_mut(at?)?, setter == Handler::Builtin);
    }
}

struct Decline;

impl Warn for Decline {
    fn warn(&mut self, _: &str) -> Result<()> {
        Err(Error::UNWINDING)
    }
}

/// The way to a part of a value. `subscripts` are those of all the accesses, in order.
pub struct Place<'a> {
    pub accesses: &'a [Access],
    pub subscripts: &'a mut [Value],
    pub env: &'a Env,
}

impl Place<'_> {
    /// Says whether it did the assignment.
    pub fn assign_in_slot(mut self, m: &mut Machine, home: &Env, slot: usize, value: &Value) -> Flow<bool> {
        if let ([Access { selector: Selector::Subset(_), guards, .. }], [mask]) = (self.accesses, &mut *self.subscripts)
        {
            let current = home.slots()[slot].clone().unwrap_or_default();
            if let Some(changed) = m.fused_replacement(current, mask, value, &guards[1].call, self.env)? {
                home.slots_mut()[slot] = Some(changed);
                return Ok(true);
            }
        }
        for subscript in self.subscripts.iter_mut().filter(|subscript| subscript.is_pending()) {
            *subscript = m.resolve(subscript.take())?;
        }
        self.assign_lifted(m, home, slot, value)
    }

    fn assign_lifted(&mut self, m: &mut Machine, home: &Env, slot: usize, value: &Value) -> Flow<bool> {
        let Some(mut whole) = home.slots_mut().get_mut(slot).and_then(Option::as_mut).map(Value::take) else {
            return Ok(false);
        };
        let was_shared = !whole.is_unique();
        let done = self.assign(m, &mut whole, value);
        if was_shared {
            m.charge(&whole);
        }
        if let Some(place) = home.slots_mut().get_mut(slot) {
            *place = Some(whole);
        }
        done
    }

    fn assign(&mut self, m: &mut Machine, container: &mut Value, value: &Value) -> Flow<bool> {
        let Some((access, rest)) = self.accesses.split_first() else { return Ok(false) };
        if access.has_method(m, self.env, container)? {
            return Ok(false);
        }
        let (own, later) = self.subscripts.split_at_mut(access.subscripts().len());
        if rest.is_empty() {
            let assigned = match (&access.selector, container.as_environment()) {
                (Selector::Field(name), Some(holder)) => holder.set(name, value.clone()),
                (Selector::Element(_), Some(holder)) => {
                    variable_name(own, "subscript").and_then(|name| holder.set(name, value.clone()))
                }
                (Selector::Subset(_), _) => index::assign_subset(container, own, value, &mut Decline),
                (Selector::Element(_), _) => index::assign_element(container, own, value, &mut Decline),
                (Selector::Field(name), _) => index::assign_field(container, name, value, &mut Decline),
                (Selector::Names | Selector::Attribute(_), _) => return Ok(false),
            };
            return Ok(assigned.is_ok());
        }
        let key = match (&access.selector, &*own) {
            (Selector::Field(name), _) => name.clone().into(),
            (Selector::Element(_), [key]) => key.clone(),
            _ => return Ok(false),
        };
        let mut inner = Place { accesses: rest, subscripts: later, env: self.env };
        with_stack(|| match container.as_environment() {
            Some(holder) => match key.as_string().and_then(|name| writable_slot(holder, name)) {
                Some(slot) => inner.assign_lifted(m, holder, slot, value),
                None => Ok(false),
            },
            None => match index::item_mut(container, &key) {
                Ok(Some(item)) => inner.assign(m, item, value),
                _ => Ok(false),
            },
        })
    }
}

/// The slot of a variable that has an evaluated value and no lock.
fn writable_slot(env: &Env, name: &Str) -> Option<usize> {
    let is_evaluated = !matches!(env.binding(name)?.kind(), Kind::Promise(_) | Kind::Missing);
    env.slot_to_write(name).ok().filter(|_| is_evaluated)
}

impl Lowering<'_> {
    /// `call` as an access, if it is a plain one. `rewritten` are its getter's and its setter's calls.
    pub(super) fn access(&mut self, call: &Call, rewritten: &[Rc<Call>; 2]) -> Option<Access> {
        if call.arguments.iter().any(|argument| argument.name.is_some() || argument.value.as_symbol() == Some(&DOTS)) {
            return None;
        }
        let guards = [self.guard(&rewritten[0])?, self.guard(&rewritten[1])?];
        let mut subscripts =
            || (1..call.arguments.len()).map(|index| self.argument_input(call, index, Use::Subscript)).collect();
        let selector = match (guards[0].builtin.name, &call.arguments[..]) {
            ("[", _) => Selector::Subset(subscripts()),
            ("[[", _) => Selector::Element(subscripts()),
            ("$", [_, name]) => Selector::Field(name.value.as_name()?.clone()),
            ("names", [_]) => Selector::Names,
            ("attr", [_, _]) => Selector::Attribute([self.argument_input(call, 1, Use::Argument)]),
            _ => return None,
        };
        Some(Access { selector, guards, slot: SlotCache::default() })
    }
}
