//! What the classed results of statistical functions need: the call that made them, and fields as text.

use std::rc::Rc;

use crate::library::prelude::*;
use crate::value::{Builtin, Call};

pub fn field(list: &Value, name: &str) -> Result<Value> {
    crate::value::index::field(list, &Str::new(name))
}

/// What `format` makes of the numbers, with spaces between.
pub fn formatted(cx: &mut Context, numbers: Value, digits: Option<f64>) -> Result<String> {
    let digits = digits.map(|digits| Argument::named("digits", digits));
    let texts = cx.call_base("format", std::iter::once(numbers.into()).chain(digits))?;
    Ok(texts.as_strings().unwrap_or_default().iter().map(Str::as_str).collect::<Vec<_>>().join(" "))
}

/// The call to `builtin` that is running, as `match.call` shows it, under the function name `name`.
pub fn matched_call(cx: &Context, name: &str, builtin: &'static Builtin) -> Value {
    let (native, mut arguments) = (builtin.native(), cx.call.arguments.clone());
    if let Ok(matching) = builtin.matching(&arguments) {
        let mut placed: Vec<_> = matching.0.into_iter().zip(arguments).collect();
        placed.sort_by_key(|&(parameter, _)| parameter);
        let named = |(parameter, argument): (usize, Argument)| match native.parameters[parameter] {
            "..." => argument,
            name => Argument::named(name, argument.value),
        };
        arguments = placed.into_iter().map(named).collect();
    }
    Value::new(Kind::Call(Rc::new(Call::new(Value::symbol(name), arguments))))
}
