//! R's syntax as functions, for scripts that call or pass on `if`, `{` and their like. The evaluator does the work.

use crate::library::prelude::*;
use crate::value::Call;

macro_rules! forms {
    ($($(#[$help:meta])* $function:ident = $name:literal as $usage:literal;)*) => {$(
        $(#[$help])*
        #[builtin($usage, primitive, transparent)]
        fn $function(cx: &mut Context, arguments: LazyDots) -> Result<Value> {
            cx.eval_form($name, &arguments)
        }
    )*};
}

forms! {
    /// Evaluates each expression in turn, and gives the value of the last.
    block = "{" as "`{`(...)";
    /// `for (name in sequence) body` evaluates the body for each element.
    for_loop = "for" as "`for`(...)";
    /// `while (condition) body` evaluates the body for as long as the condition holds.
    while_loop = "while" as "`while`(...)";
    /// `repeat body` evaluates the body until it reaches `break`.
    repeat_loop = "repeat" as "`repeat`(...)";
    /// Leaves the innermost loop.
    break_loop = "break" as "`break`(...)";
    /// Goes on to the next round of the innermost loop.
    next_round = "next" as "`next`(...)";
    /// Leaves the current function with a value, or `NULL`.
    return_value = "return" as "return(...)";
    /// `function(parameters) body` makes a function that remembers the environment around it.
    function = "function" as "`function`(...)";
    /// `name <- value` sets a variable, and `x[i] <- value` or `f(x) <- value` part of one.
    assign_left = "<-" as "`<-`(...)";
    /// The same as `<-`, outside the arguments of a call.
    assign_equals = "=" as "`=`(...)";
    /// Sets the nearest variable of that name outside the current function, or else a global one.
    assign_outer = "<<-" as "`<<-`(...)";
    /// "And" of two single truth values. The second is not evaluated if the first is FALSE.
    and_then = "&&" as "`&&`(...)";
    /// "Or" of two single truth values. The second is not evaluated if the first is TRUE.
    or_else = "||" as "`||`(...)";
    /// `switch(key, a = ..., b = ..., default)` evaluates the alternative that a string names or a number counts to.
    /// An empty alternative falls through to the next.
    ///
    /// ```r
    /// switch("b", a = , b = "early", "late")
    /// #> [1] "early"
    /// ```
    switch = "switch" as "switch(...)";
}

/// `if (condition) yes else no` evaluates one branch. The condition must be one TRUE or FALSE.
#[builtin("`if`(...)", primitive, transparent)]
fn branch(cx: &mut Context, mut arguments: LazyDots) -> Result<Value> {
    if arguments.len() == 1 {
        arguments.push(Value::NULL.into());
    }
    cx.eval_form("if", &arguments)
}

/// Gives its argument, visibly.
#[builtin("`(`(x)", primitive)]
fn parentheses(x: Value) -> Result<Value> {
    Ok(x)
}

/// Makes a formula: the call itself, unevaluated, with the environment that it was written in.
#[builtin("`~`(...)", primitive)]
fn formula(cx: &mut Context, sides: LazyDots) -> Result<Value> {
    if cx.call.attributes.get("class").is_some() {
        return Ok(cx.call.clone().into());
    }
    let sides = sides.iter().map(|side| Argument::new(side.name.as_ref(), side.value.expression().clone())).collect();
    Value::from(Call::new(Value::symbol("~"), sides))
        .with_class(&["formula"])?
        .with_attribute(".Environment", cx.env.clone())
}

/// Prints a formula, and its environment unless that is the global one.
#[builtin("print.formula(x, showEnv = !identical(environment(x), globalenv()), ...)", invisible)]
fn print_formula(cx: &mut Context, x: Value, show_env: Option<bool>, mut options: Dots) -> Result<Value> {
    let env = x.attribute(".Environment").unwrap_or_default();
    options.insert(0, x.clone().with_attributes(Default::default())?.into());
    cx.call_base("print", options.0)?;
    if show_env.unwrap_or(env.as_environment().is_none_or(|env| !env.is_global())) {
        cx.call_base("print", [env])?;
    }
    Ok(x)
}

/// Reads a slot of an S4 object, which vecr lacks.
#[builtin("`@`(...)", primitive, alias = "@<-")]
fn slot(_: LazyDots) -> Result<Value> {
    Err(Error::unsupported("S4 classes or their slots"))
}

builtins![
    block,
    branch,
    for_loop,
    while_loop,
    repeat_loop,
    break_loop,
    next_round,
    return_value,
    function,
    assign_left,
    assign_equals,
    assign_outer,
    and_then,
    or_else,
    switch,
    parentheses,
    formula,
    print_formula,
    slot
];
