//! What a builtin sees of the interpreter.

use std::ops::{Deref, DerefMut};
use std::rc::Rc;

use super::{Activation, Machine, Role, condition};
use crate::value::{Argument, Call, Env, Result, Str, Value, Warn, bail};

/// The machine, with the call being run and the environment that it stands in.
pub struct Context<'a> {
    pub(super) machine: &'a mut Machine,
    pub env: &'a Env,
    pub call: &'a Rc<Call>,
}

impl Context<'_> {
    /// Calls `function` on values, as `FUN(...)`.
    pub fn apply(
        &mut self,
        function: &Value,
        arguments: impl IntoIterator<Item = impl Into<Argument>>,
    ) -> Result<Value> {
        let call = self.machine.state::<AnonymousCall>().0.clone();
        self.apply_as(&call, function, arguments)
    }

    /// Calls `function` on values. Messages and `sys.call` show `call`.
    pub fn apply_as(
        &mut self,
        call: &Rc<Call>,
        function: &Value,
        arguments: impl IntoIterator<Item = impl Into<Argument>>,
    ) -> Result<Value> {
        Ok(self.machine.apply(function, arguments.into_iter().map(Into::into).collect(), call, self.env)?)
    }

    /// Calls the library's function `name`, which dispatches to a script's methods if it is generic.
    pub fn call_base(&mut self, name: &str, arguments: impl IntoIterator<Item = impl Into<Argument>>) -> Result<Value> {
        let Some(function) = self.base.binding(&Str::new(name)) else { bail!("could not find function \"{name}\"") };
        self.apply_as(self.call, &function, arguments)
    }

    /// The place in `calls` of the function whose body this call stands in.
    pub fn frame_number(&self) -> Option<usize> {
        self.frame_of(self.env)
    }

    /// The function whose body this call stands in.
    pub fn activation(&self) -> Option<&Activation> {
        self.frame_number().map(|number| &self.calls[number])
    }

    /// Runs `body` as if in a function called as `call`, for builtins that are R functions in GNU R and so show
    /// in its messages.
    pub fn as_function<T>(&mut self, call: Rc<Call>, body: impl FnOnce(&mut Context) -> Result<T>) -> Result<T> {
        let (env, site) = (self.env, self.call);
        Ok(self.machine.within(Role::Builtin, None, &call, env, env, |m| m.attempt(env, site, body))?)
    }
}

struct AnonymousCall(Rc<Call>);

impl Default for AnonymousCall {
    fn default() -> AnonymousCall {
        AnonymousCall(Rc::new(Call::new(Value::symbol("FUN"), vec![Value::symbol("...").into()])))
    }
}

impl Machine {
    pub fn context<'a>(&'a mut self, env: &'a Env, call: &'a Rc<Call>) -> Context<'a> {
        Context { machine: self, env, call }
    }

    /// Runs library code for `call`, and signals its error if it fails.
    #[inline]
    pub fn attempt<T>(
        &mut self,
        env: &Env,
        call: &Rc<Call>,
        body: impl FnOnce(&mut Context) -> Result<T>,
    ) -> super::Flow<T> {
        body(&mut self.context(env, call)).map_err(|error| self.raise(error, call))
    }
}

impl Warn for Context<'_> {
    fn warn(&mut self, message: &str) -> Result<()> {
        Ok(self.machine.warn_about(message, self.call)?)
    }

    fn warn_of_loss(&mut self, message: &str) -> Result<()> {
        let warning = condition(&["simpleWarning", "warning"], message, self.current_call());
        Ok(self.machine.warning(&warning, self.call.location())?)
    }
}

impl Deref for Context<'_> {
    type Target = Machine;

    #[inline]
    fn deref(&self) -> &Machine {
        self.machine
    }
}

impl DerefMut for Context<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Machine {
        self.machine
    }
}
