//! Assignment to part of a value: `x[i] <- v`, `x$a[i] <- v`, `names(x)[2] <- v`.
//!
//! The ways below are tried in turn, each dearer and more general than the one before:
//! 1. one number into a local vector, without leaving the node;
//! 2. a chain of `[`, `[[` and `$` in place, as long as no R code has to run (see `in_place`);
//! 3. R's rule, which calls a getter and a setter for each step.

use std::rc::Rc;

use smallvec::SmallVec;

use super::assign::{Target, outer_home};
use super::call::{ArgumentList, Callee};
use super::exposure::is_inert;
use super::guard::{Guard, check};
use super::in_place::{self, Access, Place};
use super::lower::{Invalid, Use};
use super::position::{self, Position};
use super::variable::Variable;
use super::{AnyInput, Input, Lowering, Node, boxed};
use crate::eval::{Eval, Flow, Machine};
use crate::value::index::shortcut;
use crate::value::{Argument, Call, Env, Kind, Promise, Str, Thunk, Value};

/// One call on the way from the variable to the part, such as `$a` or `names()`.
struct Step {
    /// The call with `*tmp*` as its first argument, and the same for the setter.
    calls: [Rc<Call>; 2],
    functions: [Callee; 2],
    /// Those after the first.
    arguments: ArgumentList,
}

struct Replace {
    guard: Guard,
    is_outer: bool,
    target: Target,
    variable: Variable,
    value: AnyInput,
    value_text: Rc<Thunk>,
    /// From the variable inwards.
    steps: Box<[Step]>,
    /// The same steps, if each is a plain `[`, `[[`, `$`, `names` or `attr`.
    accesses: Option<Box<[Access]>>,
}

impl Replace {
    fn plain_accesses(&self, m: &Machine, env: &Env) -> Option<&[Access]> {
        let accesses = self.accesses.as_deref()?;
        for access in accesses {
            if !access.holds(m, env) {
                return None;
            }
        }
        Some(accesses)
    }

    /// Finishes the assignment, given the subscripts of all plain accesses if they have been evaluated.
    #[inline(never)]
    fn finish(&self, m: &mut Machine, env: &Env, value: &Value, mut subscripts: Option<&mut [Value]>) -> Flow<()> {
        let outer = self.is_outer.then(|| outer_home(&self.variable.name, m, env));
        let home = outer.as_ref().unwrap_or(env);
        if let (Some(accesses), Some(subscripts), Some(slot)) =
            (&self.accesses, &subscripts, self.target.known_slot(home))
            && in_place::assign_simply(m, home, slot, accesses, subscripts, value).is_some()
        {
            return Ok(());
        }
        let is_bound = |slot: usize| {
            home.slots()[slot].as_ref().is_some_and(|value| !matches!(value.kind(), Kind::Promise(_) | Kind::Missing))
        };
        if !self.target.known_slot(home).is_some_and(is_bound) && home.active_function(&self.target.name).is_none() {
            let current = self.variable.get(m, home)?;
            self.store(m, home, current)?;
        }
        if let (Some(accesses), Some(subscripts), Some(slot)) =
            (&self.accesses, &mut subscripts, self.target.known_slot(home))
            && (Place { accesses, subscripts, env }).assign_in_slot(m, home, slot, value)?
        {
            return Ok(());
        }
        let current = self.variable.get(m, home)?;
        let changed = self.by_calls(m, env, current, value, subscripts.as_deref())?;
        self.store(m, home, changed)
    }

    fn store(&self, m: &mut Machine, home: &Env, value: Value) -> Flow<()> {
        self.target.store(m, home, value, &self.guard.call)
    }

    fn by_calls(&self, m: &mut Machine, env: &Env, whole: Value, value: &Value, evaluated: Option<&[Value]>) -> Eval {
        let mut evaluated = evaluated.map(<[Value]>::iter);
        let mut levels = Vec::with_capacity(self.steps.len());
        let mut container = whole;
        for (at, step) in self.steps.iter().enumerate() {
            let mut arguments = step.arguments.promises(m, env, &step.calls[0])?;
            if let (Some(evaluated), Some(accesses)) = (&mut evaluated, &self.accesses) {
                for (argument, subscript) in arguments.iter_mut().zip(evaluated.take(accesses[at].subscripts().len())) {
                    match subscript.is_missing() {
                        true => argument.value = Value::MISSING,
                        false => argument.value.fulfil(m.resolve(subscript.clone())?),
                    }
                }
            }
            arguments.insert(0, Value::forced(step.calls[0].arguments[0].value.clone(), container.take()).into());
            if at + 1 < self.steps.len() {
                let getter = step.functions[0].find(m, env, &step.calls[0])?;
                container = m.apply(&getter, arguments.clone(), &step.calls[0], env)?;
            }
            levels.push(arguments);
        }
        let mut part = value.clone();
        for (step, mut arguments) in self.steps.iter().zip(levels).rev() {
            arguments.push(Argument::named("value", Promise::forced(self.value_text.clone(), part)));
            let setter = step.functions[1].find(m, env, &step.calls[1])?;
            // R blames a builtin's complaint on the assignment as written.
            let call = if setter.as_closure().is_some() { &step.calls[1] } else { &self.guard.call };
            part = m.apply(&setter, arguments, call, env)?;
        }
        Ok(part)
    }
}

impl Node for Replace {
    #[inline(never)]
    fn eval(&self, m: &mut Machine, env: &Env) -> Eval {
        check!(self.guard, m, env);
        let value = self.value.get(m, env)?;
        let mut subscripts = SmallVec::<[Value; 4]>::new();
        let accesses = self.plain_accesses(m, env);
        for access in accesses.unwrap_or_default() {
            for subscript in access.subscripts() {
                subscripts.push(subscript.get(m, env)?);
            }
        }
        self.finish(m, env, &value, accesses.map(|_| &mut subscripts[..]))?;
        m.visible = false;
        Ok(value)
    }
}

/// `x[i] <- v` or `x[i, j] <- v` on a local variable, and the same with `[[`.
struct ReplaceCell<const N: usize> {
    general: Replace,
    setter: Guard,
    subscripts: [Position; N],
}

impl<const N: usize> ReplaceCell<N> {
    #[inline(always)]
    fn is_certain(&self) -> bool {
        self.general.guard.is_certain() && self.setter.is_certain()
    }

    #[inline(always)]
    fn overwrite(&self, env: &Env, offsets: [usize; N], value: &Value) -> Option<()> {
        shortcut::overwrite(env.slots_mut().get_mut(self.general.target.known_slot(env)?)?.as_mut()?, offsets, value)
    }

    #[inline(always)]
    fn overwrite_at_leaves(&self, env: &Env, value: &Value) -> Option<()> {
        let offsets = position::offsets(&self.subscripts, &env.locals())?;
        self.overwrite(env, offsets, value)
    }

    /// Makes no call, so it needs no registers saved.
    #[inline(always)]
    fn on_leaves(&self, env: &Env) -> Option<()> {
        let number = self.general.value.peek(&env.locals())?.copy_inline()?;
        if self.is_certain() { self.overwrite_at_leaves(env, &number) } else { None }
    }

    #[inline(never)]
    fn store_anyhow(&self, m: &mut Machine, env: &Env, value: Value) -> Eval {
        let mut subscripts = position::evaluate(&self.subscripts, m, env)?;
        if shortcut::offsets(&subscripts).and_then(|offsets| self.overwrite(env, offsets, &value)).is_none() {
            self.general.finish(m, env, &value, Some(&mut subscripts))?;
        }
        m.visible = false;
        Ok(value)
    }
}

impl<const N: usize> Node for ReplaceCell<N> {
    #[inline(never)]
    fn eval(&self, m: &mut Machine, env: &Env) -> Eval {
        if !self.is_certain() {
            return self.general.eval(m, env);
        }
        let value = self.general.value.get(m, env)?;
        m.visible = false;
        if self.overwrite_at_leaves(env, &value).is_some() { Ok(value) } else { self.store_anyhow(m, env, value) }
    }

    fn run(&self, m: &mut Machine, env: &Env) -> Flow<()> {
        if self.on_leaves(env).is_some() { Ok(()) } else { self.eval(m, env).map(drop) }
    }
}

/// `f` as `f<-`, and `pkg::f` as ``pkg::`f<-` ``.
fn setter_of(getter: &Value) -> Option<Value> {
    match getter.as_call() {
        Some(call) if call.is_call_to("::") || call.is_call_to(":::") => {
            let [package, name] = &call.arguments[..] else { return None };
            Some(call.rewritten(call.function.clone(), vec![package.clone(), setter_of(&name.value)?.into()]).into())
        }
        _ => Some(Value::symbol(format!("{}<-", getter.as_name()?))),
    }
}

impl Lowering<'_> {
    fn step(&mut self, call: &Call, value: &Value) -> Option<Step> {
        let mut arguments = call.arguments.clone();
        arguments[0] = Value::symbol("*tmp*").into();
        if let ([_, field], true) = (&mut arguments[..], call.is_call_to("$")) {
            field.value = field.value.as_name().cloned().map_or(field.value.clone(), Value::from);
        }
        let getter = Rc::new(call.rewritten(call.function.clone(), arguments.clone()));
        arguments.push(Argument::named("value", value.clone()));
        let calls = [getter, Rc::new(call.rewritten(setter_of(&call.function)?, arguments))];
        let functions = calls.each_ref().map(|call| Callee::new(self, &call.function, call));
        Some(Step { arguments: ArgumentList::new(&calls[0], 1), calls, functions })
    }

    /// The variable at the root of `target`, and the calls around it from the inside out.
    fn path(target: &Value) -> Result<(Str, Vec<&Rc<Call>>), &'static str> {
        let calls: Vec<_> =
            std::iter::successors(target.as_call(), |call| call.arguments.first()?.value.as_call()).collect();
        let root =
            calls.last().and_then(|call| call.arguments.first()).ok_or("invalid (NULL) left side of assignment")?;
        let name = root.value.as_name().ok_or("target of assignment expands to non-language object")?;
        Ok((name.clone(), calls.into_iter().rev().collect()))
    }

    pub(super) fn replacement(&mut self, guard: Guard, is_outer: bool) -> Box<dyn Node> {
        let assignment = guard.call.clone();
        let (name, calls) = match Lowering::path(&assignment.arguments[0].value) {
            Ok(path) => path,
            Err(message) => return boxed(Invalid(guard, message)),
        };
        let value_text = &assignment.arguments[1].value;
        let Some(steps) = calls.iter().map(|call| self.step(call, value_text)).collect::<Option<Box<[Step]>>>() else {
            return boxed(Invalid(guard, "invalid function in complex assignment"));
        };
        let accesses: Option<Box<[Access]>> =
            calls.iter().zip(&steps).map(|(call, step)| self.access(call, &step.calls)).collect();
        let cell = match accesses.as_deref() {
            // The subscripts are lowered a second time, which for nested assignments would double at each level.
            Some([only])
                if only.is_subscript()
                    && !is_outer
                    && calls[0].parts().skip(2).all(|subscript| is_inert(self.realm, subscript)) =>
            {
                self.guard(&steps[0].calls[1]).map(|setter| (only.subscripts().len(), setter))
            }
            _ => None,
        };
        let general = Replace {
            is_outer,
            target: Target::new(&name),
            variable: Variable::new(&name, calls[0].argument_location(0), false),
            value: self.argument_input(&assignment, 1, Use::Value),
            value_text: Thunk::new(value_text.clone(), None),
            guard,
            steps,
            accesses,
        };
        match cell {
            Some((1, setter)) => {
                boxed(ReplaceCell { general, setter, subscripts: [self.position(calls[0], 1, Use::Subscript)] })
            }
            Some((2, setter)) => boxed(ReplaceCell {
                general,
                setter,
                subscripts: [1, 2].map(|index| self.position(calls[0], index, Use::Optional)),
            }),
            _ => boxed(general),
        }
    }
}
