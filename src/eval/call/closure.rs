//! Calling a function written in R: its frame, its place on the call stack, and its exit.

use std::rc::Rc;

use super::dispatch::{DISPATCH_VARIABLES, Dispatch};
use super::lent::Lent;
use super::{Arguments, matching::Matching};
use crate::eval::lookup::DOTS;
use crate::eval::node::{Body, Guard, Lowering, Node, Use, survey, unexposed};
use crate::eval::{Eval, Flow, Jump, Machine};
use crate::value::{
    Argument, Call, Closure, Definition, Env, Error, Frames, Kind, Layout, Listing, Promise, Str, Thunk, Value,
};

/// A function in progress.
pub struct Activation {
    pub role: Role,
    function: Option<Lent<Rc<Closure>>>,
    pub call: Lent<Rc<Call>>,
    pub env: Lent<Env>,
    pub caller: Lent<Env>,
    pub(super) extras: Option<Box<Extras>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Closure,
    /// `eval`, which borrows an environment, and can be returned from; or a builtin that was given one to show.
    Eval,
    /// A builtin that shows in messages but has no environment of its own.
    Builtin,
}

/// What few calls need.
#[derive(Default)]
pub(super) struct Extras {
    on_exit: Vec<Value>,
    /// The function's value, while its `on.exit` code runs.
    returning: Option<Value>,
    /// The arguments as they were given, for a function that may hand them to a method.
    pub arguments: Option<Arguments>,
    pub dispatch: Option<Dispatch>,
}

impl Activation {
    /// The function, or `NULL` if it is not one written in R.
    pub fn function(&self) -> Value {
        self.function.as_deref().cloned().map_or(Value::NULL, |closure| Value::new(Kind::Closure(closure)))
    }

    /// The expressions to evaluate when the function ends.
    pub fn on_exit(&mut self) -> &mut Vec<Value> {
        &mut self.extras.get_or_insert_default().on_exit
    }

    /// What the function is about to return, if it has come to its `on.exit` code without an error.
    pub fn returning(&self) -> Option<&Value> {
        self.extras.as_ref()?.returning.as_ref()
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
    /// A bit for each parameter that may be given a value in place of a promise.
    unexposed: u64,
    /// The parameters and other variables that the body assigns to.
    assigned: Vec<Str>,
    body: Body,
    /// Whether it uses S3's `UseMethod`, `NextMethod` or `.Generic`.
    pub dispatches: bool,
    reads_generic: bool,
    /// Whether its body or a default looks at the frames of its callers.
    pub inspects_callers: bool,
    /// The call and the generic's name, if the body is nothing but `UseMethod("name")`.
    forwards: Option<(Guard, Str)>,
}

impl Lowered {
    #[inline(always)]
    pub fn of<'a>(definition: &'a Definition, m: &Machine) -> &'a Lowered {
        definition.lowered.get_or_init(|| Lowered::new(definition, m))
    }

    #[cold]
    fn new(definition: &Definition, m: &Machine) -> Lowered {
        let parameters: Box<[Str]> = definition.parameters.iter().map(|parameter| parameter.name.clone()).collect();
        let defaults_inspect =
            definition.parameters.iter().any(|parameter| survey(&parameter.default).inspects_callers);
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
        let generic = DISPATCH_VARIABLES.into_iter().filter(|_| survey.reads_generic).map(Str::new);
        Lowered {
            frames: Frames::new(Layout::new(
                &m.realm,
                parameters.iter().cloned().chain(survey.assigned.iter().cloned()).chain(generic),
                Listing::Latest { given: parameters.len() },
            )),
            fallbacks: definition.parameters.iter().map(|parameter| fallback(&parameter.default)).collect(),
            dots: parameters.iter().position(|name| *name == DOTS),
            body: Lowering::new(m).body(&definition.body, definition.location.clone(), Use::Result),
            dispatches: survey.dispatches || survey.reads_generic,
            unexposed: if survey.inspects_arguments { 0 } else { unexposed(&m.realm, definition) },
            reads_generic: survey.reads_generic,
            inspects_callers: survey.inspects_callers || defaults_inspect,
            assigned: survey.assigned,
            parameters,
            forwards: forwarding(&definition.body, m),
        }
    }

    /// Identifies the function, for as long as the interpreter lives.
    #[inline]
    pub fn id(&self) -> u64 {
        self.frames.id()
    }

    /// Whether `parameter` may be given the value of a harmless expression in place of a promise.
    pub fn takes_value(&self, parameter: usize) -> bool {
        self.unexposed.unbounded_shr(parameter as u32) & 1 == 1 && Some(parameter) != self.dots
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
            let result = self.within(Role::Closure, Some(closure), call, &frame, caller, |m| {
                m.deeper(|m| {
                    m.attempt(&frame, &guard.call, |cx| cx.call_method(generic, None, closure, arguments, call, caller))
                })
            });
            self.close(lowered, frame);
            return result;
        }
        let kept = lowered.dispatches.then(|| arguments.clone());
        let given = arguments.iter_mut().map(|Argument { name, value }| (&*name, value.take()));
        let frame = lowered.frame(&closure.env, matching.0.iter().copied().zip(given));
        if let Some(dispatch) = dispatch.as_ref().filter(|_| lowered.reads_generic) {
            for (name, value) in DISPATCH_VARIABLES.into_iter().zip(dispatch.variables(call)) {
                frame.set_regardless(&Str::new(name), value);
            }
        }
        let extras = kept.map(|kept| Box::new(Extras { arguments: Some(kept), dispatch, ..Extras::default() }));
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
        let result = self.within(
            Role::Closure,
            Some(closure),
            call,
            &frame,
            caller,
            #[inline(always)]
            |m| {
                if let Some(activation) = m.calls.last_mut().filter(|_| extras.is_some()) {
                    activation.extras = extras;
                }
                m.run_body(&lowered.body, &frame)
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
        self.within(Role::Eval, None, call, env, caller, |m| m.run_body(&*body, env))
    }

    /// Runs the body of the innermost function, and its `on.exit` code.
    #[inline(always)]
    fn run_body(&mut self, body: &(impl Node + ?Sized), env: &Env) -> Eval {
        let mut result = self.eval_deeper(body, env);
        if result.is_err() {
            result = self.catch_return(env);
        }
        if self.calls.last().is_some_and(|activation| activation.extras.is_some()) {
            result = self.run_on_exit(result, env);
        }
        result
    }

    /// Runs `body` with a function on the call stack.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub(in crate::eval) fn within<T>(
        &mut self,
        role: Role,
        function: Option<&Rc<Closure>>,
        call: &Rc<Call>,
        env: &Env,
        caller: &Env,
        body: impl FnOnce(&mut Machine) -> Flow<T>,
    ) -> Flow<T> {
        /// Takes the activation off the stack, even if a host's callback panics.
        struct Entered<'a>(&'a mut Machine);

        impl Drop for Entered<'_> {
            #[inline(always)]
            fn drop(&mut self) {
                if let Some(Activation { extras: Some(extras), .. }) = self.0.calls.pop() {
                    drop(extras);
                }
            }
        }

        self.poll()?;
        if self.calls.len() >= self.depth_limit {
            return Err(self.too_deep(call));
        }
        // With room known to be there, the activation is built in place instead of copied from the stack.
        while self.calls.len() == self.calls.capacity() {
            self.calls.reserve(1);
        }
        // SAFETY: these are plain handles, borrowed until this function returns, and by then `Entered` has removed
        // the copies. Nothing else takes an activation off the stack.
        let (function, call, env, caller) = unsafe {
            (function.map(|function| Lent::new(function)), Lent::new(call), Lent::new(env), Lent::new(caller))
        };
        self.calls.push(Activation { role, function, call, env, caller, extras: None });
        let entered = Entered(self);
        body(entered.0)
    }

    #[cold]
    fn too_deep(&mut self, call: &Rc<Call>) -> crate::eval::Unwind {
        if let Some(unwind) = self.halt_if_too_deep() {
            return unwind;
        }
        let classes = &["expressionStackOverflowError", "stackOverflowError"];
        let message = "evaluation nested too deeply: infinite recursion / options(expressions=)?";
        let limit = self.depth_limit;
        if limit > self.options.integer("expressions") as usize {
            // A handler of this very error has run out of room too, so no more of them can be called.
            let condition = crate::eval::condition(&[classes[0], classes[1], "error"], message, Value::NULL);
            return self.stop_without_calling(&condition, call.location());
        }
        self.allow_depth(SPARE_DEPTH);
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
            if let Some(extras) = self.calls.last_mut().and_then(|activation| activation.extras.as_mut()) {
                extras.returning = result.as_ref().ok().cloned();
            }
            result = self.finally(result, |m| m.eval(&expression, env).map(drop)).or_else(|_| self.catch_return(env));
        }
        result
    }

    /// How the argument `name` of the function running in `env` was written, if it may have been given as a value.
    pub fn written_argument(&self, env: &Env, name: &Str) -> Option<Value> {
        let activation =
            self.calls.iter().rfind(|activation| *activation.env == *env && activation.role == Role::Closure)?;
        let (lowered, arguments) =
            (Lowered::of(&activation.function.as_ref()?.definition, self), &activation.call.arguments);
        let parameter = lowered.parameters.iter().position(|parameter| parameter == name)?;
        let has_dots = arguments.iter().any(|argument| argument.value.as_symbol() == Some(&DOTS));
        if has_dots || !lowered.takes_value(parameter) || lowered.assigned.contains(name) {
            return None;
        }
        let place = lowered.matching(arguments).ok()?.0.iter().position(|&target| target == parameter)?;
        Some(arguments[place].value.clone())
    }

    /// The place in `calls` of the innermost function that runs in `env`.
    pub fn frame_of(&self, env: &Env) -> Option<usize> {
        self.calls.iter().rposition(|activation| *activation.env == *env && activation.role != Role::Builtin)
    }
}
