//! The frames that functions such as `lapply` have in GNU R, made only for a callee that could tell them missing.

use std::rc::Rc;

use super::closure::{Lowered, Role};
use crate::eval::Context;
use crate::eval::lookup::DOTS;
use crate::value::{Argument, Call, Kind, Result, Value};

impl Context<'_> {
    /// Whether `function` looks at its callers, as with `parent.frame()`. Those that it calls are not asked.
    #[inline]
    pub fn is_inspected_by(&self, function: &Value) -> bool {
        function.as_closure().is_some_and(|closure| Lowered::of(&closure.definition, self).inspects_callers)
    }

    /// Runs `body`, which calls `callee`. For a closure that is in a new frame for the current call, which stays empty
    /// unless the closure might look there for `variables` and `...`.
    pub fn in_frame_for<T>(
        &mut self,
        callee: &Value,
        variables: &[(&str, &Value)],
        dots: &[Argument],
        body: impl FnOnce(&mut Context) -> Result<T>,
    ) -> Result<T> {
        if callee.as_closure().is_none() {
            return body(self);
        }
        let (frame, caller, call) = (self.library_frames.open(&self.global), self.env, self.call);
        if self.is_inspected_by(callee) {
            variables.iter().try_for_each(|&(name, value)| frame.set(&name.into(), value.clone()))?;
            let dots = if dots.is_empty() { Value::MISSING } else { Value::new(Kind::Dots(Rc::new(dots.to_vec()))) };
            frame.set(&DOTS, dots)?;
        }
        let result = self.machine.within(Role::Eval, None, call, &frame, caller, |m| m.attempt(&frame, call, body));
        if self.library_frames.close(frame) {
            self.charge_environment();
        }
        Ok(result?)
    }

    /// Like `in_frame_for`, as if the current builtin made the call `inner(...)` from its frame.
    pub fn through_frame_for<T>(
        &mut self,
        callee: &Value,
        inner: &str,
        variables: &[(&str, &Value)],
        dots: &[Argument],
        body: impl FnOnce(&mut Context) -> Result<T>,
    ) -> Result<T> {
        if callee.as_closure().is_none() {
            return body(self);
        }
        let passed = variables.iter().map(|(name, _)| Argument::named(name, Value::symbol(*name)));
        let call: Rc<Call> =
            Rc::new(self.call.rewritten(Value::symbol(inner), passed.chain([Value::symbol(DOTS).into()]).collect()));
        self.in_frame_for(callee, variables, dots, |cx| {
            let frame = cx.env;
            Ok(cx.machine.attempt(frame, &call, body)?)
        })
    }
}
