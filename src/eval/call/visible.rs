//! The frames that functions such as `lapply` have in GNU R, made only for a callee that could tell them missing.

use std::rc::Rc;

use super::closure::{Lowered, Role};
use crate::eval::Context;
use crate::eval::lookup::DOTS;
use crate::value::{Argument, Call, Env, Kind, Result, Value};

impl Context<'_> {
    /// Whether `function` looks at its callers, as with `parent.frame()`. Those that it calls are not asked.
    #[inline]
    pub fn is_inspected_by(&self, function: &Value) -> bool {
        function.as_closure().is_some_and(|closure| Lowered::of(&closure.definition, self).inspects_callers)
    }

    /// Runs `body` in a new frame for the current call, with `variables` and `...` for its callees to find.
    pub fn in_visible_frame<T>(
        &mut self,
        variables: &[(&str, &Value)],
        dots: &[Argument],
        body: impl FnOnce(&mut Context) -> Result<T>,
    ) -> Result<T> {
        let (frame, caller, call) = (Env::new(&self.global), self.env, self.call);
        self.charge(&frame.clone().into());
        variables.iter().try_for_each(|&(name, value)| frame.set(&name.into(), value.clone()))?;
        frame.set(
            &DOTS,
            if dots.is_empty() { Value::MISSING } else { Value::new(Kind::Dots(Rc::new(dots.to_vec()))) },
        )?;
        Ok(self.machine.within(Role::Eval, None, call, &frame, caller, |m| m.attempt(&frame, call, body))?)
    }

    /// Runs `body` as if the current builtin had a frame and made the call `inner(...)` from there.
    pub fn through_visible_frame<T>(
        &mut self,
        inner: &str,
        variables: &[(&str, &Value)],
        dots: &[Argument],
        body: impl FnOnce(&mut Context) -> Result<T>,
    ) -> Result<T> {
        let passed = variables.iter().map(|(name, _)| Argument::named(name, Value::symbol(*name)));
        let call: Rc<Call> =
            Rc::new(self.call.rewritten(Value::symbol(inner), passed.chain([Value::symbol(DOTS).into()]).collect()));
        self.in_visible_frame(variables, dots, |cx| {
            let frame = cx.env;
            Ok(cx.machine.attempt(frame, &call, body)?)
        })
    }
}
