//! What the classed results of statistical functions need: the call that made them, and fields as text.

use std::rc::Rc;

use crate::library::base::frames::spliced;
use crate::library::prelude::*;
use crate::value::{Builtin, Call};

pub fn field(list: &Value, name: &str) -> Result<Value> {
    crate::value::index::field(list, &Str::new(name))
}

/// What `format` makes of the numbers, with spaces between.
pub fn formatted(cx: &mut Context, numbers: Value, digits: Option<f64>) -> Result<String> {
    formatted_to(cx, numbers, digits.into())
}

/// `formatted`, to the `digits` that a script gave a print method, which `format` checks.
pub fn formatted_to(cx: &mut Context, numbers: Value, digits: Value) -> Result<String> {
    let texts = cx.call_base("format", [numbers.into(), Argument::named("digits", digits)])?;
    Ok(texts.as_strings().unwrap_or_default().iter().map(Str::as_str).collect::<Vec<_>>().join(" "))
}

/// `max(least, digits - fewer)`, for figures that are shown with fewer digits than the rest.
pub fn fewer_digits(cx: &mut Context, digits: Option<&Value>, fewer: i32, least: i32) -> Result<Value> {
    let digits = digits.cloned().unwrap_or_else(|| Value::count(cx.notation().digits));
    let left = cx.call_base("-", [digits, fewer.into()])?;
    cx.call_base("max", [least.into(), left])
}

/// The call to `builtin` that is running, as `match.call` shows it, under the function name `name`.
pub fn matched_call(cx: &Context, name: &str, builtin: &'static Builtin) -> Value {
    let (native, mut arguments) = (builtin.native(), spliced(cx.call, cx.env));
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
