//! Calling a function written in R: its frame, its place on the call stack, and its exit.

use std::cell::RefCell;
use std::rc::Rc;

use super::dispatch::Dispatch;
use super::{Arguments, matching::Matching};
use crate::eval::lookup::DOTS;
use crate::eval::node::{Lowering, Node, survey};
use crate::eval::{Eval, Flow, Jump, Machine};
use crate::value::{
    Argument, Call, Closure, Definition, Env, Error, Kind, Layout, Promise, PromiseState, Str, Thunk, Value,
};

/// A function in progress.
pub struct Activation {
    pub role: Role,
    pub function: Value,
    pub call: Rc<Call>,
    pub env: Env,
    pub caller: Env,
    pub(super) extras: Option<Box<Extras>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Closure,
    /// `eval`, which borrows an environment, and can be returned from.
    Eval,
    /// A builtin that shows in messages but has no environment of its own.
    Builtin,
}

/// What few calls need.
#[derive(Default)]
pub(super) struct Extras {
    on_exit: Vec<Value>,
    /// The arguments as they were given, for a function that may hand them to a method.
    pub arguments: Option<Arguments>,
    pub dispatch: Option<Dispatch>,
}

impl Activation {
    #[inline]
    pub fn new(role: Role, function: Value, call: Rc<Call>, env: Env, caller: Env) -> Activation {
        Activation { role, function, call, env, caller, extras: None }
    }

    /// The expressions to evaluate when the function ends.
    pub fn on_exit(&mut self) -> &mut Vec<Value> {
        &mut self.extras.get_or_insert_default().on_exit
    }
}

/// What a parameter is bound to when no argument is given.
enum Fallback {
    /// A constant default, or missing.
    Shared(Value),
    Expression(Rc<Thunk>),
}

/// A function's definition, ready to run.
pub struct Lowered {
    /// The parameters come first, in order.
    layout: Rc<Layout>,
    parameters: Box<[Str]>,
    fallbacks: Box<[Fallback]>,
    dots: Option<usize>,
    body: Box<dyn Node>,
    /// Whether it uses S3's `UseMethod`, `NextMethod` or `.Generic`.
    pub dispatches: bool,
    spare_frames: RefCell<Vec<Env>>,
}

const MOST_SPARE_FRAMES: usize = 64;
const GENERIC: &str = ".Generic";

impl Lowered {
    #[inline]
    pub fn of<'a>(definition: &'a Definition, m: &Machine) -> &'a Lowered {
        definition.lowered.get_or_init(|| Lowered::new(definition, m))
    }

    #[cold]
    fn new(definition: &Definition, m: &Machine) -> Lowered {
        let parameters: Box<[Str]> = definition.parameters.iter().map(|parameter| parameter.name.clone()).collect();
        let survey = survey(&definition.body);
        let fallback = |default: &Value| match default.kind() {
            Kind::Missing => Fallback::Shared(Value::MISSING),
            Kind::Symbol(_) | Kind::Call(_) => {
                Fallback::Expression(Thunk::new(default.clone(), definition.location.clone()))
            }
            _ => Fallback::Shared(default_promise(
                Thunk::new(default.clone(), None),
                PromiseState::Forced(default.clone()),
            )),
        };
        let generic = survey.reads_generic.then(|| Str::new(GENERIC));
        Lowered {
            layout: Layout::new(&m.realm, parameters.iter().cloned().chain(survey.assigned).chain(generic)),
            fallbacks: definition.parameters.iter().map(|parameter| fallback(&parameter.default)).collect(),
            dots: parameters.iter().position(|name| *name == DOTS),
            body: Lowering::new(m).body(definition),
            dispatches: survey.dispatches || survey.reads_generic,
            parameters,
            spare_frames: RefCell::default(),
        }
    }

    /// Identifies the function, for as long as the interpreter lives.
    #[inline]
    pub fn id(&self) -> u64 {
        self.layout.id()
    }

    pub fn matching(&self, arguments: &[Argument]) -> crate::value::Result<Matching> {
        Matching::new(&self.parameters, arguments)
    }

    /// A frame with the parameters bound. `arguments` come with the index of their parameter.
    #[inline(always)]
    pub fn frame<'a>(&self, parent: &Env, arguments: impl Iterator<Item = (usize, (&'a Option<Str>, Value))>) -> Env {
        let frame = self.spare_frames.borrow_mut().pop().unwrap_or_else(|| Env::frame(&self.layout));
        frame.set_parent(parent.clone());
        let mut slots = frame.slots_mut();
        let (mut dots, mut bound) = (Vec::new(), 0);
        for (parameter, (name, value)) in arguments {
            if Some(parameter) == self.dots {
                dots.push(Argument { name: name.clone(), value });
            } else if !value.is_missing() {
                slots[parameter] = Some(value);
                bound += 1;
            }
        }
        if bound < self.parameters.len() {
            self.bind_rest(&mut slots, &frame, dots);
        }
        drop(slots);
        frame
    }

    fn bind_rest(&self, slots: &mut [Option<Value>], frame: &Env, dots: Vec<Argument>) {
        if let Some(parameter) = self.dots.filter(|_| !dots.is_empty()) {
            slots[parameter] = Some(Value::new(Kind::Dots(Rc::new(dots))));
        }
        for (slot, fallback) in slots.iter_mut().zip(&self.fallbacks).filter(|(slot, _)| slot.is_none()) {
            *slot = Some(match fallback {
                Fallback::Shared(value) => value.clone(),
                Fallback::Expression(thunk) => default_promise(thunk.clone(), PromiseState::Waiting(frame.clone())),
            });
        }
    }

    /// Recycles the frame of a call that has ended, unless something still holds it.
    #[inline(always)]
    fn release(&self, frame: Env, m: &mut Machine) {
        if frame.owners() > 1 && !frame.is_held_only_by_itself() {
            frame.track();
            m.charge_environment();
        } else if frame.reset(&self.layout) {
            let mut spare = self.spare_frames.borrow_mut();
            if spare.len() < MOST_SPARE_FRAMES {
                spare.push(frame);
            }
        }
    }
}

fn default_promise(thunk: Rc<Thunk>, state: PromiseState) -> Value {
    Value::new(Kind::Promise(Rc::new(Promise { thunk, is_default: true, state: state.into() })))
}

/// Calls beyond `options(expressions)` that handlers of the resulting error may make.
const SPARE_DEPTH: usize = 500;

impl Machine {
    pub(super) fn apply_closure(
        &mut self,
        closure: &Rc<Closure>,
        mut arguments: Arguments,
        call: &Rc<Call>,
        caller: &Env,
        dispatch: Option<Dispatch>,
    ) -> Eval {
        let lowered = Lowered::of(&closure.definition, self);
        let matching = lowered.matching(&arguments).map_err(|error| self.raise(error, call))?;
        let kept = lowered.dispatches.then(|| arguments.clone());
        let given = arguments.iter_mut().map(|Argument { name, value }| (&*name, value.take()));
        let frame = lowered.frame(&closure.env, matching.0.iter().copied().zip(given));
        if let Some(dispatch) = dispatch.as_ref().filter(|_| lowered.dispatches) {
            let name = Str::new(GENERIC);
            if frame.has_slot(&name) {
                frame.set(&name, dispatch.generic.clone().into()).map_err(|error| self.raise(error, call))?;
            }
        }
        let extras = kept.map(|kept| Box::new(Extras { arguments: Some(kept), dispatch, on_exit: Vec::new() }));
        self.run_closure(closure, lowered, frame, call, caller, extras)
    }

    /// Runs a function that needs no extras in a frame that is already bound.
    #[inline(always)]
    pub fn run_bound(
        &mut self,
        closure: &Rc<Closure>,
        lowered: &Lowered,
        frame: Env,
        call: &Rc<Call>,
        caller: &Env,
    ) -> Eval {
        self.run_closure(closure, lowered, frame, call, caller, None)
    }

    #[inline(always)]
    fn run_closure(
        &mut self,
        closure: &Rc<Closure>,
        lowered: &Lowered,
        frame: Env,
        call: &Rc<Call>,
        caller: &Env,
        extras: Option<Box<Extras>>,
    ) -> Eval {
        let function = Value::new(Kind::Closure(closure.clone()));
        let activation = Activation::new(Role::Closure, function, call.clone(), frame.clone(), caller.clone());
        let result = self.run_activation(Activation { extras, ..activation }, &*lowered.body, &frame);
        lowered.release(frame, self);
        result
    }

    /// What `eval` does: like a call, it can be returned from and can have `on.exit` code.
    pub fn eval_as_function(&mut self, expression: &Value, env: &Env, call: &Rc<Call>, caller: &Env) -> Eval {
        let body = self.lower_once(expression);
        self.run_activation(
            Activation::new(Role::Eval, Value::NULL, call.clone(), env.clone(), caller.clone()),
            &*body,
            env,
        )
    }

    #[inline(always)]
    fn run_activation(&mut self, activation: Activation, body: &dyn Node, env: &Env) -> Eval {
        self.enter(activation)?;
        let mut result = self.deeper(|m| body.eval(m, env)).or_else(|_| self.catch_return(env));
        if self.calls.last().is_some_and(|activation| activation.extras.is_some()) {
            result = self.run_on_exit(result, env);
        }
        self.calls.pop();
        result
    }

    #[inline(always)]
    pub(in crate::eval) fn enter(&mut self, activation: Activation) -> Flow<()> {
        self.poll()?;
        if self.calls.len() >= self.depth_limit {
            return Err(self.too_deep(&activation.call));
        }
        self.calls.push(activation);
        Ok(())
    }

    #[cold]
    fn too_deep(&mut self, call: &Rc<Call>) -> crate::eval::Unwind {
        let classes = &["expressionStackOverflowError", "stackOverflowError"];
        let message = "evaluation nested too deeply: infinite recursion / options(expressions=)?";
        let limit = self.depth_limit;
        if limit > self.options.integer("expressions") as usize {
            // A handler of this very error has run out of room too, so no more of them can be called.
            let condition = crate::eval::condition(&[classes[0], classes[1], "error"], message, Value::NULL);
            return self.stop_without_calling(&condition, call.location());
        }
        self.depth_limit += SPARE_DEPTH;
        let unwind = self.raise_here(Error::classed(classes, message), call.location());
        self.depth_limit = limit;
        unwind
    }

    fn catch_return(&mut self, env: &Env) -> Eval {
        match self.jump.take_if(|jump| matches!(jump, Jump::Return(target, _) if target == env)) {
            Some(Jump::Return(_, value)) => Ok(value),
            _ => Err(crate::eval::Unwind),
        }
    }

    #[inline(never)]
    fn run_on_exit(&mut self, mut result: Eval, env: &Env) -> Eval {
        let expressions = self.calls.last_mut().map(|activation| std::mem::take(activation.on_exit()));
        for expression in expressions.unwrap_or_default() {
            result = self.finally(result, |m| m.eval(&expression, env).map(drop)).or_else(|_| self.catch_return(env));
        }
        result
    }

    /// The place in `calls` of the innermost function that runs in `env`.
    pub fn frame_of(&self, env: &Env) -> Option<usize> {
        self.calls.iter().rposition(|activation| activation.env == *env && activation.role != Role::Builtin)
    }
}
