//! A call to a function that is not known until it runs.

use std::cell::Cell;
use std::rc::Rc;

use super::exposure::is_inert;
use super::lower::Use;
use super::variable::Name;
use super::{Lowering, Node, ThunkCode};
use crate::eval::call::closure::Lowered;
use crate::eval::lookup::{DOTS, suggestion};
use crate::eval::{Arguments, Eval, Flow, Machine, Unwind};
use crate::value::{Argument, Call, Env, Error, Kind, Str, Thunk, Value};

/// An argument as written.
pub enum Written {
    /// A constant needs no promise, and neither does an empty argument.
    Constant(Value),
    Expression(Rc<Thunk>),
    Dots,
}

impl Written {
    pub fn new(call: &Call, index: usize) -> Written {
        let expression = &call.arguments[index].value;
        match expression.kind() {
            Kind::Symbol(name) if *name == DOTS => Written::Dots,
            Kind::Symbol(_) | Kind::Call(_) => {
                Written::Expression(Thunk::new(expression.clone(), call.argument_location(index)))
            }
            _ => Written::Constant(expression.clone()),
        }
    }

    /// The value that forcing its promise would give.
    #[inline]
    pub fn eval(&self, m: &mut Machine, env: &Env) -> Eval {
        let Written::Expression(thunk) = self else { return Ok(self.promise(env)) };
        m.settle()?;
        let code = ThunkCode::value(thunk, m);
        m.eval_deeper(code, env)
    }

    /// The value if that comes at no cost and with no effect, which spares making and forcing a promise.
    #[inline(always)]
    fn value_or_promise(&self, m: &Machine, env: &Env) -> Value {
        if let Written::Expression(thunk) = self
            && let Some(value) = ThunkCode::value(thunk, m).glimpse(m, env)
            && !value.is_missing()
        {
            return value;
        }
        self.promise(env)
    }

    #[inline(always)]
    pub fn promise(&self, env: &Env) -> Value {
        match self {
            Written::Constant(value) => value.clone(),
            Written::Expression(thunk) => Value::waiting(thunk, env),
            Written::Dots => Value::symbol(DOTS),
        }
    }
}

pub struct ArgumentList {
    written: Box<[(Option<Str>, Written)]>,
    has_dots: bool,
}

impl ArgumentList {
    /// The arguments of `call` from `start` on.
    pub fn new(call: &Call, start: usize) -> ArgumentList {
        let written = |index: usize| (call.arguments[index].name.clone(), Written::new(call, index));
        let written: Box<[_]> = (start..call.arguments.len()).map(written).collect();
        ArgumentList { has_dots: written.iter().any(|(_, written)| matches!(written, Written::Dots)), written }
    }

    /// The arguments for a call from `env`, with `...` spliced in.
    pub fn promises(&self, m: &mut Machine, env: &Env, call: &Rc<Call>) -> Flow<Arguments> {
        let mut arguments = Arguments::with_capacity(self.written.len());
        for (name, written) in &self.written {
            match written {
                Written::Dots => {
                    let outside = || Error::new("'...' used in an incorrect context");
                    let dots = env.dots().ok_or_else(|| m.raise_here(outside(), call.location()))?;
                    arguments.extend(dots.iter().cloned());
                }
                _ => arguments.push(Argument { name: name.clone(), value: written.promise(env) }),
            }
        }
        Ok(arguments)
    }
}

pub enum Callee {
    Named(Name),
    Computed(Box<dyn Node>),
}

impl Callee {
    pub fn new(lowering: &mut Lowering, function: &Value, call: &Call) -> Callee {
        match function.as_name() {
            Some(name) => Callee::Named(Name::new(name)),
            None => Callee::Computed(lowering.node(function, call.location().cloned(), Use::Value)),
        }
    }

    #[inline(always)]
    pub fn find(&self, m: &mut Machine, env: &Env, call: &Rc<Call>) -> Eval {
        match self {
            Callee::Named(name) => name.function(m, env)?.ok_or_else(|| no_such_function(m, env, &name.text, call)),
            Callee::Computed(node) => node.eval(m, env),
        }
    }
}

#[cold]
fn no_such_function(m: &mut Machine, env: &Env, name: &Str, call: &Rc<Call>) -> Unwind {
    let error = match m.realm.library.why_absent(name) {
        Some(reason) => Error::unsupported(reason),
        None => Error::new(format!("could not find function \"{name}\"")).hint(m.hint(|| suggestion(name, env))),
    };
    m.raise(error, call)
}

pub struct GeneralCall {
    call: Rc<Call>,
    callee: Callee,
    pub arguments: ArgumentList,
    /// The id of the closure called last.
    matched: Cell<u64>,
    /// For each argument, its parameter in that closure, and whether it may be read early.
    targets: Box<[Cell<(usize, bool)>]>,
}

impl GeneralCall {
    pub fn new(lowering: &mut Lowering, call: &Rc<Call>) -> GeneralCall {
        GeneralCall {
            callee: Callee::new(lowering, &call.function, call),
            arguments: ArgumentList::new(call, 0),
            call: call.clone(),
            matched: Cell::new(0),
            targets: vec![Cell::new((0, false)); call.arguments.len()].into(),
        }
    }

    /// Says whether the promises can go straight into the closure's frame, with no list of arguments in between.
    #[cold]
    fn rematch(&self, m: &Machine, lowered: &Lowered) -> bool {
        let is_direct = !self.arguments.has_dots && !lowered.dispatches;
        let Some(Ok(matching)) = is_direct.then(|| lowered.matching(&self.call.arguments)) else { return false };
        let are_inert = self.call.parts().skip(1).all(|argument| is_inert(&m.realm, argument));
        for (target, parameter) in self.targets.iter().zip(matching.0) {
            target.set((parameter, are_inert && lowered.takes_value(parameter)));
        }
        self.matched.set(lowered.id());
        true
    }

    #[inline(never)]
    fn call_with_list(&self, m: &mut Machine, env: &Env, function: Value) -> Eval {
        let arguments = self.arguments.promises(m, env, &self.call)?;
        m.apply(&function, arguments, &self.call, env)
    }
}

impl Node for GeneralCall {
    fn eval(&self, m: &mut Machine, env: &Env) -> Eval {
        m.settle()?;
        let closure = match self.callee.find(m, env, &self.call)?.into_kind() {
            Kind::Closure(closure) => closure,
            other => return self.call_with_list(m, env, Value::new(other)),
        };
        let lowered = Lowered::of(&closure.definition, m);
        if self.matched.get() != lowered.id() && !self.rematch(m, lowered) {
            return self.call_with_list(m, env, Value::new(Kind::Closure(closure)));
        }
        let arguments = self.arguments.written.iter().zip(&self.targets);
        let is_all_in_sight = !m.realm.may_hide_code.get();
        let frame = lowered.frame(
            &closure.env,
            arguments.map(
                #[inline(always)]
                |((name, written), target)| {
                    let (parameter, may_be_early) = target.get();
                    let may_be_early = may_be_early && is_all_in_sight;
                    (
                        parameter,
                        (name, if may_be_early { written.value_or_promise(m, env) } else { written.promise(env) }),
                    )
                },
            ),
        );
        m.run_bound(&closure, lowered, frame, &self.call, env)
    }
}
