//! Rewrites `x |> f(y)` as `f(x, y)`, and fills the placeholder `_`.

use super::{Expr, ExprKind, Precedence, SyntaxError};

/// A bare `_`. In backticks it is an ordinary name, with a longer span.
pub fn is_placeholder(expr: &Expr) -> bool {
    expr.as_symbol() == Some("_") && expr.span.range().len() == 1
}

pub fn expand(input: Expr, mut call: Expr) -> Result<Expr, SyntaxError> {
    let (input_span, call_span) = (input.span, call.span);
    let refuse = |message: &str| Err(SyntaxError::new(message, call_span));
    if let Some(head) = extraction_head(&mut call).filter(|head| is_placeholder(head)) {
        *head = input;
        return Ok(call.through(input_span));
    }
    let ExprKind::Call { function, arguments } = &mut call.kind else {
        return match call.kind {
            ExprKind::Function { .. } => refuse("function 'function' not supported in RHS call of a pipe"),
            _ => refuse("The pipe operator requires a function call as RHS"),
        };
    };
    if is_placeholder(function) {
        return refuse("pipe placeholder cannot be used in the RHS function");
    }
    let mut placeholders = arguments.iter_mut().filter(|argument| argument.value.as_ref().is_some_and(is_placeholder));
    match (placeholders.next(), placeholders.next()) {
        (Some(first), _) if first.name.is_none() => {
            return refuse("pipe placeholder can only be used as a named argument");
        }
        (Some(_), Some(_)) => return refuse("pipe placeholder may only appear once"),
        (Some(only), None) => only.value = Some(input),
        (None, _) => match function.as_symbol().filter(|name| is_syntax(name)) {
            Some(name) => return refuse(&format!("function '{name}' not supported in RHS call of a pipe")),
            None => arguments.insert(0, input.into()),
        },
    }
    Ok(call.through(input_span))
}

/// The `x` of a chain such as `x$a[1]`.
fn extraction_head(mut expr: &mut Expr) -> Option<&mut Expr> {
    let extracts = |expr: &Expr| match &expr.kind {
        ExprKind::Call { function, .. } => matches!(function.as_symbol(), Some("$" | "@" | "[" | "[[")),
        _ => false,
    };
    while extracts(expr) {
        let ExprKind::Call { arguments, .. } = &mut expr.kind else { break };
        expr = arguments.first_mut()?.value.as_mut()?;
        if !extracts(expr) {
            return Some(expr);
        }
    }
    None
}

/// Whether a call of `name` is a form of the language, into which nothing can be piped.
fn is_syntax(name: &str) -> bool {
    match name {
        "(" | "{" | "[" | "[[" | "!" | "%%" | "%/%" | "%*%" => true,
        "if" | "for" | "while" | "repeat" | "break" | "next" | "function" | "return" => true,
        _ => name != ":=" && !name.starts_with('%') && Precedence::of_infix(name).is_some(),
    }
}
