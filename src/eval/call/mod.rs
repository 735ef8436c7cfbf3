//! Applying a function to its arguments.

pub mod argument;
pub mod closure;
pub mod dispatch;
pub mod dots;
pub mod lenient;
mod lent;
pub mod matching;
pub mod native;
pub mod repeated;
mod visible;

use std::rc::Rc;

use smallvec::SmallVec;

use self::dispatch::Dispatch;
use super::{Eval, Machine};
use crate::value::{Argument, Call, Env, Error, Kind, Value};

/// Arguments in the order given. Each value may be a promise, or missing.
pub type Arguments = SmallVec<[Argument; 4]>;

impl Machine {
    /// Calls `function` from `caller`. Messages and `sys.call` show `call`.
    #[inline]
    pub fn apply(&mut self, function: &Value, arguments: Arguments, call: &Rc<Call>, caller: &Env) -> Eval {
        self.apply_method(function, arguments, call, caller, None)
    }

    /// Like `apply`, for a function that `dispatch` chose. A builtin chosen that way does not dispatch again.
    fn apply_method(
        &mut self,
        function: &Value,
        arguments: Arguments,
        call: &Rc<Call>,
        caller: &Env,
        dispatch: Option<Dispatch>,
    ) -> Eval {
        match function.kind() {
            Kind::Closure(closure) => self.apply_closure(closure, arguments, call, caller, dispatch),
            Kind::Builtin(builtin) => {
                let is_default = dispatch.as_ref().is_some_and(|dispatch| dispatch.generic == *builtin.generic_name());
                // It is put back, since this call may be an argument of another method, as in `max(day, day + 1)`.
                let outer = dispatch.map(|dispatch| std::mem::replace(&mut self.generic, dispatch.generic));
                let result = self.deeper(|m| m.apply_builtin(builtin, arguments, call, caller, !is_default));
                if let Some(outer) = outer {
                    self.generic = outer;
                }
                result
            }
            _ => Err(self.raise_here(Error::new("attempt to apply non-function"), call.location())),
        }
    }
}
