//! Calling one function many times, as `lapply` does: arguments are matched once, and their promises used again.

use std::rc::Rc;

use smallvec::SmallVec;

use super::closure::Lowered;
use super::native::Prepared;
use super::{Arguments, matching::Matching};
use crate::eval::Context;
use crate::value::{Argument, Call, Kind, Result, Value};

/// A call whose first arguments change from one time to the next.
pub struct Repeated {
    function: Value,
    call: Rc<Call>,
    arguments: Arguments,
    /// Known after the first call, for a closure that needs nothing but its frame.
    matching: Option<Matching>,
    /// The same for a builtin.
    prepared: Option<Prepared>,
}

impl Repeated {
    /// `call` is what messages show. Its first `varying` arguments are what `substitute` shows for the values
    /// given each time, and `fixed` follow them.
    pub fn new(function: &Value, call: Rc<Call>, varying: usize, fixed: &[Argument]) -> Repeated {
        let promise =
            |shown: &Argument| Argument::new(shown.name.as_ref(), Value::forced(shown.value.clone(), Value::NULL));
        let arguments = call.arguments[..varying].iter().map(promise).chain(fixed.iter().cloned()).collect();
        Repeated { function: function.clone(), call, arguments, matching: None, prepared: None }
    }

    /// The call `FUN(X[[i]], ...)`.
    pub fn on_elements(function: &Value, fixed: &[Argument]) -> Repeated {
        let element = Value::call("[[", [Value::symbol("X"), Value::symbol("i")]);
        let call = Call::new(Value::symbol("FUN"), vec![element.into(), Value::symbol("...").into()]);
        Repeated::new(function, Rc::new(call), 1, fixed)
    }

    /// Gives the argument at `position` its value for the next `run`.
    #[inline]
    pub fn set(&mut self, position: usize, value: Value) {
        self.arguments[position].value.fulfil(value);
    }

    #[inline]
    pub fn call<const N: usize>(&mut self, cx: &mut Context, values: [Value; N]) -> Result<Value> {
        values.into_iter().enumerate().for_each(|(position, value)| self.set(position, value));
        self.run(cx)
    }

    #[inline]
    pub fn run(&mut self, cx: &mut Context) -> Result<Value> {
        let (Some(closure), Some(matching)) = (self.function.as_closure(), &self.matching) else {
            return self.run_unmatched(cx);
        };
        let lowered = Lowered::of(&closure.definition, cx);
        let arguments = self.arguments.iter().map(|argument| (&argument.name, argument.value.clone()));
        let frame = lowered.frame(&closure.env, matching.0.iter().copied().zip(arguments));
        Ok(cx.machine.run_bound(closure, lowered, frame, &self.call, cx.env)?)
    }

    #[inline(never)]
    fn run_unmatched(&mut self, cx: &mut Context) -> Result<Value> {
        cx.poll()?;
        if let Some(result) = self.run_quickly() {
            cx.charge(&result);
            return Ok(result);
        }
        let env = cx.env;
        match (self.function.kind(), &self.prepared) {
            (_, Some(prepared)) => {
                if let Some(method) = cx.method_for_builtin(prepared.native, &self.arguments, &self.call, env)? {
                    return Ok(cx.apply_chosen(method, self.arguments.clone(), &self.call, env)?);
                }
                let values = self.arguments.iter().map(|argument| argument.value.clone()).collect();
                return Ok(cx.deeper(|m| m.run_prepared(prepared, values, &self.call, env))?);
            }
            (Kind::Builtin(builtin), None) => self.prepared = Prepared::new(builtin, &self.arguments).ok(),
            (Kind::Closure(closure), None) => {
                let lowered = Lowered::of(&closure.definition, cx);
                self.matching = lowered.matching(&self.arguments).ok().filter(|_| !lowered.dispatches);
            }
            _ => {}
        }
        Ok(cx.machine.apply(&self.function, self.arguments.clone(), &self.call, env)?)
    }

    /// Tries a builtin's shortcut.
    fn run_quickly(&self) -> Option<Value> {
        let Kind::Builtin(builtin) = self.function.kind() else { return None };
        let native = builtin.native();
        let quick =
            native.quick.filter(|_| native.dots.is_some() || self.arguments.len() <= native.parameters.len())?;
        let known = |argument: &Argument| match argument.value.kind() {
            _ if argument.name.is_some() => None,
            Kind::Promise(promise) => promise.value().cloned(),
            Kind::Missing => None,
            _ => Some(argument.value.clone()),
        };
        quick(&self.arguments.iter().map(known).collect::<Option<SmallVec<[Value; 4]>>>()?)
    }
}
