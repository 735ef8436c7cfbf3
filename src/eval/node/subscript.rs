//! Reading with `[`, `[[` and `$`.

use super::guard::{Guard, Handler, check};
use super::lower::{Lowered, Use};
use super::position::{self, Position};
use super::{AnyInput, Input, Lowering, Node, boxed};
use crate::eval::{Eval, Machine};
use crate::value::index::{self, cells, shortcut};
use crate::value::{Data, Env, Kind, SlotCache, Str, Value};

/// Whether a classed value can be indexed as if it had no class, because nothing defines a method.
#[inline(always)]
pub(super) fn has_no_method(guard: &Guard, m: &Machine, object: &Value) -> bool {
    guard.handler(m, object) == Handler::Builtin
}

struct Subscript<X, const N: usize> {
    site: Site,
    object: X,
    subscripts: [Position; N],
}

struct Site {
    guard: Guard,
    /// `[[` instead of `[`.
    extracts: bool,
    usage: Use,
}

impl Site {
    #[inline(never)]
    fn select(&self, m: &mut Machine, env: &Env, object: Value, subscripts: &mut [Value]) -> Eval {
        if let (Some(holder), [key], true) = (object.as_environment(), &*subscripts, self.extracts)
            && let Kind::String(name) = key.kind()
            && has_no_method(&self.guard, m, &object)
            && let Some(binding) = holder.binding(name)
        {
            return m.force(binding).map(Value::into_data).inspect(|_| m.visible = true);
        }
        if let Some(part) = shortcut::part(&object, subscripts, self.extracts) {
            return Ok(part);
        }
        let handler = self.guard.handler(m, &object);
        if handler == Handler::DataFrame
            && let Some(part) = cells::read(&object, subscripts, self.extracts)
        {
            return Ok(part);
        }
        if handler != Handler::Builtin
            && let Some(method) = m.method_for(self.guard.builtin.native(), &object, env)?
        {
            let arguments = self.guard.with_values(m, env, [object].into_iter().chain(subscripts.iter().cloned()))?;
            return m.apply_chosen(method, arguments, &self.guard.call, env);
        }
        if let [subscript] = subscripts
            && !self.extracts
            && let Some(part) = m.fused_subset(&object, subscript, self.usage.takes_pending(), &self.guard.call)?
        {
            return self.usage.deliver(m, part);
        }
        for subscript in subscripts.iter_mut() {
            *subscript = m.resolve(subscript.take())?;
        }
        let part = m.attempt(env, &self.guard.call, |cx| match self.extracts {
            true => cx.extract(&object, subscripts, true),
            false => index::subset_for_script(&object, subscripts, true, cx),
        })?;
        m.charge(&part);
        Ok(part)
    }
}

impl<X: Input, const N: usize> Subscript<X, N> {
    #[inline(always)]
    fn on_leaves(&self, env: &Env) -> Option<Value> {
        let locals = env.locals();
        let (offsets, object) = (position::offsets(&self.subscripts, &locals)?, self.object.peek(&locals)?);
        if self.site.guard.is_certain() { shortcut::element(object, offsets, self.site.extracts) } else { None }
    }

    #[inline(never)]
    fn in_full(&self, m: &mut Machine, env: &Env) -> Eval {
        check!(self.site.guard, m, env);
        let object = self.object.get_vector(m, env)?;
        let known = position::offsets(&self.subscripts, &env.locals());
        if let Some(element) = known.and_then(|offsets| shortcut::element(&object, offsets, self.site.extracts)) {
            m.visible = true;
            object.discard();
            return Ok(element);
        }
        let mut subscripts = position::evaluate(&self.subscripts, m, env)?;
        m.visible = true;
        match shortcut::offsets(&subscripts).and_then(|offsets| shortcut::element(&object, offsets, self.site.extracts))
        {
            Some(element) => {
                object.discard();
                Ok(element)
            }
            None => self.site.select(m, env, object, &mut subscripts),
        }
    }
}

impl<X: Input, const N: usize> Node for Subscript<X, N> {
    fn glimpse(&self, _: &Machine, env: &Env) -> Option<Value> {
        self.on_leaves(env)
    }

    fn eval(&self, m: &mut Machine, env: &Env) -> Eval {
        m.visible = true;
        if let Some(element) = self.on_leaves(env) { Ok(element) } else { self.in_full(m, env) }
    }
}

struct Field<X> {
    guard: Guard,
    object: X,
    name: Str,
    /// For when the object is an environment.
    slot: SlotCache,
}

impl<X: Input> Field<X> {
    #[inline(always)]
    fn item(&self, m: &Machine, object: &Value) -> Option<Value> {
        let item = match object.kind() {
            Kind::Vector(vector) if let Data::List(items) = &vector.data => {
                items.get(shortcut::named(vector, &self.name)?)?.clone()
            }
            Kind::Environment(holder) => {
                let slot = self.slot.find(holder, &self.name);
                holder.slots().get(slot)?.as_ref()?.settled()?.to_data()
            }
            _ => return None,
        };
        has_no_method(&self.guard, m, object).then_some(item)
    }

    #[inline(never)]
    fn in_full(&self, m: &mut Machine, env: &Env) -> Eval {
        check!(self.guard, m, env);
        let object = self.object.get_vector(m, env)?;
        m.visible = true;
        self.item(m, &object).map_or_else(|| self.select(m, env, object), Ok)
    }

    #[inline(never)]
    fn select(&self, m: &mut Machine, env: &Env, object: Value) -> Eval {
        if !has_no_method(&self.guard, m, &object)
            && let Some(method) = m.method_for(self.guard.builtin.native(), &object, env)?
        {
            let mut arguments = self.guard.with_values(m, env, [object])?;
            arguments[1].value = self.name.clone().into();
            return m.apply_chosen(method, arguments, &self.guard.call, env);
        }
        let value = m.attempt(env, &self.guard.call, |cx| cx.field(&object, &self.name));
        m.visible = true;
        value
    }
}

impl<X: Input> Node for Field<X> {
    #[inline(always)]
    fn glimpse(&self, m: &Machine, env: &Env) -> Option<Value> {
        if self.guard.is_certain() { self.item(m, self.object.peek(&env.locals())?) } else { None }
    }

    fn eval(&self, m: &mut Machine, env: &Env) -> Eval {
        m.visible = true;
        if let Some(item) = self.glimpse(m, env) { Ok(item) } else { self.in_full(m, env) }
    }
}

/// Like `specialise`, for an object to index, which is seldom a constant.
macro_rules! specialise_object {
    ($input:expr, $name:ident => $body:expr) => {
        match $input {
            AnyInput::Variable($name) => $body,
            other => {
                let $name = other.into_node();
                $body
            }
        }
    };
}

impl Lowering<'_> {
    pub(super) fn subscript(&mut self, guard: Guard, usage: Use) -> Box<dyn Node> {
        let call = guard.call.clone();
        let site = Site { extracts: guard.builtin.name == "[[", guard, usage };
        specialise_object!(self.argument_input(&call, 0, Use::Argument), object => match call.arguments.len() {
            2 => boxed(Subscript { site, object, subscripts: [self.position(&call, 1, Use::Subscript)] }),
            _ => boxed(Subscript { site, object, subscripts: [1, 2].map(|index| self.position(&call, index, Use::Optional)) }),
        })
    }

    pub(super) fn field(&mut self, guard: Guard) -> Lowered {
        let Some(name) = guard.call.arguments[1].value.as_name().cloned() else { return Err(guard) };
        Ok(
            specialise_object!(self.argument_input(&guard.call, 0, Use::Argument), object => boxed(Field { guard, object, name, slot: SlotCache::default() })),
        )
    }
}
