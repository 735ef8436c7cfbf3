//! Calling a function written in R: its frame, its place on the call stack, and its exit.

use std::rc::Rc;

use super::dispatch::Dispatch;
use super::{Arguments, matching::Matching};
use crate::eval::lookup::DOTS;
use crate::eval::node::{Body, Guard, Lowering, Node, Use, survey};
use crate::eval::{Eval, Flow, Jump, Machine};
use crate::value::{Argument, Call, Closure, Definition, Env, Error, Frames, Kind, Layout, Promise, Str, Thunk, Value};

/// A function in progress.
pub struct Activation {
    pub role: Role,
    function: Option<Rc<Closure>>,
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
    /// The function, or `NULL` if it is not one written in R.
    pub fn function(&self) -> Value {
        self.function.clone().map_or(Value::NULL, |closure| Value::new(Kind::Closure(closure)))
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
    frames: Frames,
    parameters: Box<[Str]>,
    fallbacks: Box<[Fallback]>,
    dots: Option<usize>,
    body: Body,
    /// Whether it uses S3's `UseMethod`, `NextMethod` or `.Generic`.
    pub dispatches: bool,
    /// The call and the generic's name, if the body is nothing but `UseMethod("name")`.
    forwards: Option<(Guard, Str)>,
}

const GENERIC: &str = ".Generic";

impl Lowered {
    #[inline(always)]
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
            _ => Fallback::Shared(
                Promise::forced(Thunk::new(default.clone(), None), default.clone()).into_default().into(),
            ),
        };
        let generic = survey.reads_generic.then(|| Str::new(GENERIC));
        Lowered {
            frames: Frames::new(Layout::new(
                &m.realm,
                parameters.iter().cloned().chain(survey.assigned).chain(generic),
            )),
            fallbacks: definition.parameters.iter().map(|parameter| fallback(&parameter.default)).collect(),
            dots: parameters.iter().position(|name| *name == DOTS),
            body: Lowering::new(m).body(&definition.body, definition.location.clone(), Use::Result),
            dispatches: survey.dispatches || survey.reads_generic,
            parameters,
            forwards: forwarding(&definition.body, m),
        }
    }

    /// Identifies the function, for as long as the interpreter lives.
    #[inline]
    pub fn id(&self) -> u64 {
        self.frames.id()
    }

    pub fn matching(&self, arguments: &[Argument]) -> crate::value::Result<Matching> {
        Matching::new(&self.parameters, arguments)
    }

    /// A frame with the parameters bound. `arguments` come with the index of their parameter.
    #[inline(always)]
    pub fn frame<'a>(&self, parent: &Env, arguments: impl Iterator<Item = (usize, (&'a Option<Str>, Value))>) -> Env {
        let frame = self.frames.open(parent);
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
                Fallback::Expression(thunk) => Promise::waiting(thunk.clone(), frame.clone()).into_default().into(),
            });
        }
    }
}

fn forwarding(body: &Value, m: &Machine) -> Option<(Guard, Str)> {
    let in_braces = body.as_call().filter(|call| call.is_call_to("{") && call.arguments.len() == 1);
    let guard = Lowering::new(m).plain_form(in_braces.map_or(body, |call| &call.arguments[0].value), &["UseMethod"])?;
    let [generic] = &guard.call.arguments[..] else { return None };
    let generic = generic.value.as_string()?.clone();
    Some((guard, generic))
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
        if let Some((guard, generic)) = lowered.forwards.as_ref().filter(|(guard, _)| guard.is_certain()) {
            // Nothing can read this function's parameters, so they are left unbound.
            let frame = lowered.frames.open(&closure.env);
            self.enter(Role::Closure, Some(closure), call, &frame, caller)?;
            let result = self.deeper(|m| {
                m.attempt(&frame, &guard.call, |cx| cx.call_method(generic, None, closure, arguments, call, caller))
            });
            self.calls.pop();
            self.close(lowered, frame);
            return result;
        }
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
        let result = self.enter(Role::Closure, Some(closure), call, &frame, caller).and_then(
            #[inline(always)]
            |()| {
                if let Some(activation) = self.calls.last_mut().filter(|_| extras.is_some()) {
                    activation.extras = extras;
                }
                self.run_entered(&lowered.body, &frame)
            },
        );
        self.close(lowered, frame);
        result
    }

    #[inline(always)]
    fn close(&mut self, lowered: &Lowered, frame: Env) {
        if lowered.frames.close(frame) {
            self.charge_environment();
        }
    }

    /// What `eval` does: like a call, it can be returned from and can have `on.exit` code.
    pub fn eval_as_function(&mut self, expression: &Value, env: &Env, call: &Rc<Call>, caller: &Env) -> Eval {
        let body = self.lower_once(expression);
        self.enter(Role::Eval, None, call, env, caller)?;
        self.run_entered(&*body, env)
    }

    /// Runs the body of the innermost function, and ends that.
    #[inline(always)]
    fn run_entered(&mut self, body: &(impl Node + ?Sized), env: &Env) -> Eval {
        let mut result = self.eval_deeper(body, env);
        if result.is_err() {
            result = self.catch_return(env);
        }
        if self.calls.last().is_some_and(|activation| activation.extras.is_some()) {
            result = self.run_on_exit(result, env);
        }
        // Taken apart so that each field's drop is inline.
        if let Some(Activation { function, call, env, caller, extras, .. }) = self.calls.pop() {
            drop(function);
            drop(call);
            drop(env);
            drop(caller);
            if extras.is_some() {
                drop(extras);
            }
        }
        result
    }

    /// Puts a function on the call stack. The caller takes it off again.
    #[inline(always)]
    pub(in crate::eval) fn enter(
        &mut self,
        role: Role,
        function: Option<&Rc<Closure>>,
        call: &Rc<Call>,
        env: &Env,
        caller: &Env,
    ) -> Flow<()> {
        self.poll()?;
        if self.calls.len() >= self.depth_limit {
            return Err(self.too_deep(call));
        }
        // With room known to be there, the activation is built in place instead of copied from the stack.
        while self.calls.len() == self.calls.capacity() {
            self.calls.reserve(1);
        }
        let (function, call, env, caller) = (function.cloned(), call.clone(), env.clone(), caller.clone());
        self.calls.push(Activation { role, function, call, env, caller, extras: None });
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
