//! What a function's body reveals before it runs.

use crate::eval::call::dispatch::DISPATCH_VARIABLES;
use crate::value::{Kind, Str, Value};

#[derive(Default)]
pub struct Survey {
    /// The variables that it assigns to, in the order written. Only speed depends on finding them all.
    pub assigned: Vec<Str>,
    /// Whether it mentions `UseMethod` or `NextMethod`.
    pub dispatches: bool,
    /// Whether it mentions `.Generic` or `.Method`.
    pub reads_generic: bool,
    /// Whether it mentions a function that reads how arguments were written.
    pub inspects_arguments: bool,
    /// Whether it mentions a function that looks at the frames of its callers.
    pub inspects_callers: bool,
}

const CALLER_INSPECTORS: [&str; 10] = [
    "parent.frame",
    "eval.parent",
    "dynGet",
    "match.call",
    "sys.call",
    "sys.calls",
    "sys.frame",
    "sys.frames",
    "sys.nframe",
    "sys.parent",
];

pub fn survey(body: &Value) -> Survey {
    let mut survey = Survey::default();
    // Each expression, and whether its assignments belong to a function defined inside this one.
    let mut unseen = vec![(body, false)];
    while let Some((expression, is_nested)) = unseen.pop() {
        match expression.kind() {
            Kind::Symbol(name) | Kind::String(name) => {
                survey.dispatches |= name == "UseMethod" || name == "NextMethod";
                survey.inspects_arguments |= name == "substitute" || name == "environment";
                survey.inspects_callers |= CALLER_INSPECTORS.contains(&name.as_str());
                survey.reads_generic |= DISPATCH_VARIABLES.contains(&name.as_str());
            }
            Kind::Call(call) => {
                let name = call.name().map_or("", Str::as_str);
                if matches!(name, "<-" | "=" | "for") && !is_nested {
                    survey.assigned.extend(call.arguments.first().and_then(|target| assigned_name(&target.value)));
                }
                let first = unseen.len();
                unseen.extend(call.parts().map(|part| (part, is_nested || name == "function")));
                unseen[first..].reverse();
            }
            _ => {}
        }
    }
    survey
}

/// The variable of `x`, or of `f(g(x))`.
fn assigned_name(mut target: &Value) -> Option<Str> {
    while let Some(call) = target.as_call() {
        target = &call.arguments.first()?.value;
    }
    target.as_name().cloned()
}
