//! A function's calls of itself, and calls that take its place on the stack.

use std::rc::Rc;

use crate::eval::{Arguments, FromArgument, Jump, Role};
use crate::library::prelude::*;
use crate::value::Call;

/// Calls the current function again, whatever its name.
#[builtin("Recall(...)", transparent)]
fn recall(cx: &mut Context, arguments: LazyDots) -> Result<Value> {
    match cx.activation().map(|frame| frame.function()).filter(Value::is_function) {
        Some(function) => cx.apply_as(cx.call, &function, arguments.0),
        None => bail!("'Recall' called from outside a closure"),
    }
}

/// A call that is to be made in place of the function that asked for it.
struct TailCall {
    function: Value,
    arguments: Arguments,
    call: Rc<Call>,
}

/// The first `Tailcall` of a chain makes all the calls in a loop. Each later one only returns to it.
#[derive(Default)]
struct Trampoline {
    /// The place in `calls` of the function that the innermost loop has called.
    callee: Option<usize>,
    next: Option<TailCall>,
}

impl Trampoline {
    fn run(cx: &mut Context, first: TailCall) -> Result<Value> {
        let (place, mut tail) = (cx.calls.len(), first);
        let outer = cx.state::<Trampoline>().callee;
        let result = loop {
            cx.state::<Trampoline>().callee = tail.function.as_closure().map(|_| place);
            let result = cx.apply_as(&tail.call, &tail.function, tail.arguments);
            match cx.state::<Trampoline>().next.take() {
                Some(next) if result.is_ok() => tail = next,
                _ => break result,
            }
        };
        cx.state::<Trampoline>().callee = outer;
        result
    }
}

/// Leaves the current function with the value of a call of `FUN`. A chain of such calls does not deepen the stack.
///
/// ```r
/// count <- function(n, total = 0) if (force(total) >= n) total else Tailcall(count, n, total + 1)
/// count(1e4)
/// #> [1] 10000
/// ```
#[builtin("Tailcall(FUN, ...)", primitive, transparent)]
fn tail_call(cx: &mut Context, function: Lazy, arguments: LazyDots) -> Result<Value> {
    let written =
        arguments.iter().map(|argument| Argument::new(argument.name.as_ref(), argument.value.expression().clone()));
    let call = Rc::new(cx.call.rewritten(function.expression().clone(), written.collect()));
    let Function(function) = Function::read(cx, function.0, "FUN", || None)?;
    let (tail, own) = (TailCall { function, arguments: arguments.0, call }, cx.frame_number());
    let Some(own) = own.filter(|&own| cx.calls[own].role == Role::Closure) else { return Trampoline::run(cx, tail) };
    // Code that runs on the way out, such as that of `on.exit`, could make tail calls of its own.
    let is_last = own + 1 == cx.calls.len() && cx.calls[own].on_exit().is_empty();
    let value = if is_last && cx.state::<Trampoline>().callee == Some(own) {
        cx.state::<Trampoline>().next = Some(tail);
        Value::NULL
    } else {
        Trampoline::run(cx, tail)?
    };
    let env = cx.env.clone();
    Err(cx.start_jump(Jump::Return(env, value)).into())
}

builtins![recall, tail_call];
