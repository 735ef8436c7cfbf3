//! Repetition as a step of a fused expression, which is how `outer` and `sweep` run in one pass.

use std::rc::Rc;

use super::Operand;
use crate::eval::call::native::Routing;
use crate::eval::{Context, Matched};
use crate::value::{Attributes, Kind, Pending, Result, Step, Value};

impl Context<'_> {
    /// Each element of `x` `each` times, recycled to `len`, if those are numbers and enough for a plan.
    pub fn repeated(&self, x: &Value, each: usize, len: usize, attributes: &Attributes) -> Option<Operand> {
        (x.type_of().is_number() && !x.is_empty() && len >= self.engine.min_plan_len()).then(|| {
            let pending = Pending::new(Step::Repeat(each), [x.clone()], x.type_of(), len, self.call);
            Operand(Value::new(Kind::Pending(Rc::new(Pending { attributes: attributes.clone(), ..pending }))))
        })
    }

    /// Calls a built-in operator on operands without a class, and leaves the result pending. Any other function
    /// gets their values.
    pub fn apply_fused(&mut self, function: &Value, [left, right]: [Operand; 2]) -> Result<Operand> {
        match function.kind() {
            Kind::Builtin(builtin) if function.is_operator() && !left.0.is_object() && !right.0.is_object() => {
                let (native, call, env) = (builtin.native(), self.call, self.env);
                let unnamed = [Value::NULL, Value::NULL].map(Into::into);
                let routing = Routing::new(native, &builtin.matching(&unnamed)?, &unnamed);
                let mut matched = Matched { values: &mut [left.0, right.0], routing: &routing };
                Ok(Operand(self.run_native(native, &mut matched, call, env)?))
            }
            _ => {
                let values = [left.into_value(self)?, right.into_value(self)?];
                self.apply(function, values).map(Operand)
            }
        }
    }
}

impl Value {
    /// Whether this is a built-in operator that takes two operands.
    pub fn is_operator(&self) -> bool {
        let Kind::Builtin(builtin) = self.kind() else { return false };
        builtin.native().group == Some("Ops") && builtin.native().parameters.len() == 2
    }
}
