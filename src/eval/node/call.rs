//! A call to a function that is not known until it runs.

use std::cell::RefCell;
use std::rc::Rc;

use super::lower::Use;
use super::variable::Name;
use super::{Lowering, Node};
use crate::eval::call::closure::Lowered;
use crate::eval::lookup::{DOTS, suggestion};
use crate::eval::{Arguments, Eval, Flow, Machine, Matching, Unwind};
use crate::value::{Argument, Call, Closure, Env, Error, Kind, PromiseState, Str, Thunk, Value};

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

    #[inline(always)]
    pub fn promise(&self, env: &Env) -> Value {
        match self {
            Written::Constant(value) => value.clone(),
            Written::Expression(thunk) => Value::promise(thunk.clone(), PromiseState::Waiting(env.clone())),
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
    /// How the arguments matched the closure called last, and that closure's id.
    matched: RefCell<(u64, Matching)>,
}

impl GeneralCall {
    pub fn new(lowering: &mut Lowering, call: &Rc<Call>) -> GeneralCall {
        GeneralCall {
            callee: Callee::new(lowering, &call.function, call),
            arguments: ArgumentList::new(call, 0),
            call: call.clone(),
            matched: RefCell::new((0, Matching(Default::default()))),
        }
    }

    /// Binds the promises straight into the frame, with no list of arguments in between.
    #[inline(always)]
    fn call_directly(&self, m: &mut Machine, env: &Env, closure: &Rc<Closure>, lowered: &Lowered) -> Eval {
        if self.matched.borrow().0 != lowered.id() {
            self.rematch(m, lowered)?;
        }
        let matched = self.matched.borrow();
        let arguments = self.arguments.written.iter().map(|(name, written)| (name, written.promise(env)));
        let frame = lowered.frame(&closure.env, matched.1.0.iter().copied().zip(arguments));
        drop(matched);
        m.run_bound(closure, lowered, frame, &self.call, env)
    }

    #[cold]
    fn rematch(&self, m: &mut Machine, lowered: &Lowered) -> Flow<()> {
        let matching = lowered.matching(&self.call.arguments).map_err(|error| m.raise(error, &self.call))?;
        self.matched.replace((lowered.id(), matching));
        Ok(())
    }

    #[inline(never)]
    fn call_with_list(&self, m: &mut Machine, env: &Env, function: &Value) -> Eval {
        let arguments = self.arguments.promises(m, env, &self.call)?;
        m.apply(function, arguments, &self.call, env)
    }
}

impl Node for GeneralCall {
    fn eval(&self, m: &mut Machine, env: &Env) -> Eval {
        m.settle()?;
        let function = self.callee.find(m, env, &self.call)?;
        if let Some(closure) = function.as_closure().filter(|_| !self.arguments.has_dots) {
            let lowered = Lowered::of(&closure.definition, m);
            if !lowered.dispatches {
                return self.call_directly(m, env, closure, lowered);
            }
        }
        self.call_with_list(m, env, &function)
    }
}
