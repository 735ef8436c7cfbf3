//! `for`, `while`, `repeat`, `break` and `next`.

use super::assign::Target;
use super::control::test;
use super::guard::{Guard, check};
use super::lower::{Lowered, Use};
use super::{Body, Lowering, Node, boxed};
use crate::eval::{Eval, Flow, Jump, Machine, Unwind};
use crate::value::index::shortcut;
use crate::value::{Data, Env, Error, Type, Value};

/// Runs the body once, and says whether the loop goes on.
#[inline(always)]
fn iterate(body: &Body, m: &mut Machine, env: &Env) -> Flow<bool> {
    #[inline(never)]
    fn land(m: &mut Machine, env: &Env) -> Flow<bool> {
        let jump = m.jump.take_if(|jump| matches!(jump, Jump::Break(target) | Jump::Next(target) if target == env));
        jump.map(|jump| matches!(jump, Jump::Next(_))).ok_or(Unwind)
    }
    m.poll()?;
    if body.run(m, env).is_ok() { Ok(true) } else { land(m, env) }
}

struct For {
    guard: Guard,
    variable: Target,
    sequence: Box<dyn Node>,
    body: Body,
}

impl For {
    /// `element` gives those that it can without failing.
    #[inline(always)]
    fn each(
        &self,
        m: &mut Machine,
        env: &Env,
        sequence: &Value,
        note: impl Fn(usize),
        element: impl Fn(usize) -> Option<Value>,
    ) -> Flow<()> {
        for index in 0..sequence.len() {
            note(index);
            let element = match element(index) {
                Some(element) => element,
                None => sequence.element(index).map_err(|error| self.guard.raise(m, error))?,
            };
            self.variable.store(m, env, element, &self.guard.call)?;
            if !iterate(&self.body, m, env)? {
                break;
            }
        }
        Ok(())
    }

    /// `note` is told the number of each turn.
    #[inline(always)]
    fn over(&self, m: &mut Machine, env: &Env, sequence: &Value, note: impl Fn(usize)) -> Flow<()> {
        match sequence.as_vector().map(|vector| &vector.data) {
            _ if sequence.is_empty() => self.variable.store(m, env, Value::NULL, &self.guard.call),
            Some(Data::Integer(buffer)) if let Some(range) = buffer.as_range() => {
                self.each(m, env, sequence, note, |index| Some(range.get(index).into()))
            }
            data => self.each(m, env, sequence, note, |index| shortcut::read(data?, index, true)),
        }
    }

    #[inline(never)]
    fn with_progress(&self, m: &mut Machine, env: &Env, sequence: &Value) -> Flow<()> {
        let task = m.observers.progress.looping(&self.guard.call, Some(sequence.len() as u64));
        self.over(m, env, sequence, |turn| task.reach(turn))
    }
}

impl Node for For {
    fn eval(&self, m: &mut Machine, env: &Env) -> Eval {
        check!(self.guard, m, env);
        let sequence = self.sequence.eval(m, env)?;
        let sequence = match sequence.as_call() {
            Some(call) => call.to_list(),
            None if sequence.is_factor() => sequence.labels().map_err(|error| self.guard.raise(m, error))?,
            None if sequence.type_of() <= Type::Expression => sequence,
            None => return Err(self.guard.raise(m, Error::new("invalid for() loop sequence"))),
        };
        match m.observers.progress.follows_loop_in(env) {
            true => self.with_progress(m, env, &sequence),
            false => self.over(m, env, &sequence, |_| {}),
        }?;
        Ok(m.invisible_null())
    }
}

/// `while`, or without a condition `repeat`.
struct While {
    guard: Guard,
    condition: Option<Box<dyn Node>>,
    body: Body,
}

impl While {
    /// Takes one turn, and says whether the loop goes on.
    #[inline(always)]
    fn turn(&self, m: &mut Machine, env: &Env) -> Flow<bool> {
        Ok(match &self.condition {
            Some(condition) => test(&**condition, &self.guard, m, env)?,
            None => true,
        } && iterate(&self.body, m, env)?)
    }

    #[inline(never)]
    fn with_progress(&self, m: &mut Machine, env: &Env) -> Flow<()> {
        let (task, mut turns) = (m.observers.progress.looping(&self.guard.call, None), 0);
        while self.turn(m, env)? {
            turns += 1;
            task.reach(turns);
        }
        Ok(())
    }
}

impl Node for While {
    fn eval(&self, m: &mut Machine, env: &Env) -> Eval {
        check!(self.guard, m, env);
        if m.observers.progress.follows_loop_in(env) {
            self.with_progress(m, env)?;
        } else {
            while self.turn(m, env)? {}
        }
        Ok(m.invisible_null())
    }
}

struct LoopExit(Guard, fn(Env) -> Jump);

impl Node for LoopExit {
    fn eval(&self, m: &mut Machine, env: &Env) -> Eval {
        check!(self.0, m, env);
        Err(m.start_jump(self.1(env.clone())))
    }
}

impl Lowering<'_> {
    pub(super) fn for_loop(&mut self, guard: Guard) -> Lowered {
        let Some(variable) = guard.call.arguments[0].value.as_symbol().map(Target::new) else { return Err(guard) };
        let (sequence, body) =
            (self.argument(&guard.call, 1, Use::Value), self.argument_body(&guard.call, 2, Use::Value));
        Ok(boxed(For { guard, variable, sequence, body }))
    }

    pub(super) fn while_loop(&mut self, guard: Guard) -> Box<dyn Node> {
        let last = guard.call.arguments.len() - 1;
        let condition = (last == 1).then(|| self.argument(&guard.call, 0, Use::Value));
        let body = self.argument_body(&guard.call, last, Use::Value);
        boxed(While { guard, condition, body })
    }

    pub(super) fn loop_exit(&mut self, guard: Guard) -> Box<dyn Node> {
        let jump = if guard.builtin.name == "break" { Jump::Break } else { Jump::Next };
        boxed(LoopExit(guard, jump))
    }
}
