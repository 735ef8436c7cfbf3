//! Establishing handlers and restarts.

use std::rc::Rc;

use super::conditions::call_and_message;
use super::functions::make_function;
use crate::eval::{Action, Aftermath, Arguments, Flow, Jump, Machine, Unwind};
use crate::library::prelude::*;
use crate::value::Call;

/// The calls that GNU R's own frames show in messages, which scripts print.
struct InnerCalls {
    guarded: Rc<Call>,
    handler: Rc<Call>,
}

impl Default for InnerCalls {
    fn default() -> InnerCalls {
        let symbols = |names: &[&str]| names.iter().map(|&name| Value::symbol(name)).collect::<Vec<_>>();
        let call = |function, arguments: Vec<Value>| {
            Rc::new(Call::new(function, arguments.into_iter().map(Into::into).collect()))
        };
        let body = Value::call("return", symbols(&["expr"]));
        InnerCalls {
            guarded: call(
                Value::symbol("doTryCatch"),
                [vec![body], symbols(&["name", "parentenv", "handler"])].concat(),
            ),
            handler: call(Value::call("[[", [Value::symbol("value"), 3.into()]), symbols(&["cond"])),
        }
    }
}

fn force(expression: &Option<Lazy>, m: &mut Machine) -> Flow<Value> {
    expression.as_ref().map_or(Ok(Value::NULL), |expression| m.force(expression.0.clone()))
}

/// The arguments that have a name, with it.
fn by_name(arguments: &Dots) -> impl Iterator<Item = (Str, &Value)> {
    arguments.iter().filter_map(|argument| Some((argument.name.clone()?, &argument.value)))
}

fn check_classes(handlers: &Dots) -> Result<()> {
    if !handlers.is_empty() && handlers.iter().all(|handler| handler.name.is_none()) {
        bail!("condition handlers must be specified with a condition class");
    }
    Ok(())
}

/// Evaluates `expr`. If it signals a condition of a class that an argument is named after, leaves it and gives
/// what that argument, a function, makes of the condition. `finally` is evaluated last, whatever happened.
///
/// ```r
/// tryCatch(sqrt(-1), warning = function(w) "no root")
/// #> [1] "no root"
/// ```
#[builtin("tryCatch(expr, ..., finally)", transparent)]
fn try_catch(cx: &mut Context, expr: Option<Lazy>, handlers: Dots, finally: Option<Lazy>) -> Result<Value> {
    check_classes(&handlers)?;
    let (env, site) = (cx.env, cx.call);
    let handlers: Vec<(Str, &Value)> = by_name(&handlers).collect();
    let result = cx.attempt(env, site, |cx| catch_with(cx, &expr, &handlers));
    Ok(cx.finally(result, |m| force(&finally, m).map(drop))?)
}

/// Each handler runs under those listed after it, so they are established one inside another.
fn catch_with(cx: &mut Context, expr: &Option<Lazy>, handlers: &[(Str, &Value)]) -> Result<Value> {
    let (env, site) = (cx.env, cx.call);
    let Some(((class, handler), inner)) = handlers.split_last() else {
        let call = cx.state::<InnerCalls>().guarded.clone();
        return cx.as_function(call, |cx| Ok(force(expr, cx)?));
    };
    let body = |m: &mut Machine| crate::value::with_stack(|| m.attempt(env, site, |cx| catch_with(cx, expr, inner)));
    cx.with_handlers([(class.clone(), Action::Exit)], body)?.or_else(|(_, condition)| {
        let call = cx.state::<InnerCalls>().handler.clone();
        cx.apply_as(&call, handler, [condition])
    })
}

/// Evaluates `expr`. After an error it gives the message, invisibly and with class "try-error", and shows it
/// unless `silent`.
#[builtin("try(expr, silent = FALSE, outFile = stderr())", transparent)]
fn try_expression(cx: &mut Context, expr: Lazy, silent: Result<bool>, _: Unsupported) -> Result<Value> {
    let attempt = |cx: &mut Context| Ok(cx.with_handlers([("error".into(), Action::Exit)], |m| m.force(expr.0))?);
    let error = match cx.as_function(cx.call.clone(), attempt)? {
        Ok(value) => return Ok(value),
        Err((_, error)) => error,
    };
    let text = Str::from(match call_and_message(cx, &error)? {
        (None, message) => format!("Error : {message}\n"),
        (Some(call), message) => {
            let width = call.chars().count() + message.lines().next().map_or(0, |line| line.chars().count());
            format!("Error in {call} : {}{message}\n", if width > 61 { "\n  " } else { "" })
        }
    });
    if !silent? {
        cx.message(&text)?;
    }
    cx.state::<Aftermath>().error_message = text.clone();
    cx.visible = false;
    Value::from(text).with_class(&["try-error"])?.with_attribute("condition", error)
}

/// The text of the last error that `try` caught, or that nothing did.
#[builtin("geterrmessage()")]
fn last_error(cx: &mut Context) -> Result<Str> {
    Ok(cx.state::<Aftermath>().error_message.clone())
}

fn under(cx: &mut Context, handlers: impl IntoIterator<Item = (Str, Action)>, expr: Option<Lazy>) -> Result<Value> {
    // Only an exiting handler gives `Err`, and there is none here.
    cx.as_function(cx.call.clone(), |cx| Ok(cx.with_handlers(handlers, |m| force(&expr, m))?.unwrap_or_default()))
}

/// Evaluates `expr`, calling each named argument on conditions of that class where they are signalled.
/// Evaluation then goes on, unless the handler invokes a restart.
#[builtin("withCallingHandlers(expr, ...)", transparent)]
fn with_calling_handlers(cx: &mut Context, expr: Option<Lazy>, handlers: Dots) -> Result<Value> {
    check_classes(&handlers)?;
    under(cx, calling(&handlers), expr)
}

/// What `globalCallingHandlers` has established, the first to be tried first.
#[derive(Default)]
struct GlobalHandlers(Dots);

/// Establishes calling handlers, given as named arguments or a list of them, for the rest of the session. `NULL`
/// removes them all and gives them, invisibly. Without arguments it lists them.
#[builtin("globalCallingHandlers(...)", transparent)]
fn global_calling_handlers(cx: &mut Context, given: Dots) -> Result<Value> {
    let old = cx.state::<GlobalHandlers>().0.clone();
    let (handlers, result) = match &given[..] {
        [] => return Ok(old.into_list()),
        [Argument { name: None, value }] if value.is_null() => (Dots::default(), old.clone().into_list()),
        [Argument { name: None, value }] if value.as_list().is_some() => {
            (Dots(value.cells().chain(old.iter().cloned()).collect()), Value::NULL)
        }
        _ => (Dots(given.iter().chain(old.iter()).cloned().collect()), Value::NULL),
    };
    if handlers.iter().any(|handler| handler.name.is_none()) {
        bail!("condition handlers must be specified with a condition class");
    } else if !handlers.values().all(Value::is_function) {
        bail!("condition handlers must be functions");
    } else if !cx.replace_global_handlers(calling(&handlers)) {
        bail!("should not be called with handlers on the stack");
    }
    cx.state::<GlobalHandlers>().0 = handlers;
    cx.visible = false;
    Ok(result)
}

fn calling(handlers: &Dots) -> impl Iterator<Item = (Str, Action)> {
    by_name(handlers).map(|(class, handler)| (class, Action::Call(handler.clone())))
}

fn muffle(cx: &mut Context, expr: Lazy, classes: &Value, restart: &'static str) -> Result<Value> {
    let classes = classes.as_strings().unwrap_or_default();
    under(cx, classes.iter().map(|class| (class.clone(), Action::Muffle(restart))), Some(expr))
}

/// Evaluates `expr` without its warnings.
#[builtin("suppressWarnings(expr, classes = \"warning\")", transparent)]
fn suppress_warnings(cx: &mut Context, expr: Lazy, classes: Value) -> Result<Value> {
    muffle(cx, expr, &classes, "muffleWarning")
}

/// Evaluates `expr` without its messages.
#[builtin("suppressMessages(expr, classes = \"message\")", transparent)]
fn suppress_messages(cx: &mut Context, expr: Lazy, classes: Value) -> Result<Value> {
    muffle(cx, expr, &classes, "muffleMessage")
}

/// Evaluates `expr` without the messages that packages give when loaded.
#[builtin("suppressPackageStartupMessages(expr)", transparent)]
fn suppress_startup_messages(cx: &mut Context, expr: Lazy) -> Result<Value> {
    muffle(cx, expr, &"packageStartupMessage".into(), "muffleMessage")
}

/// Evaluates `expr` with each named argument, a function, as a restart. Invoking one leaves `expr` and gives
/// that function's value.
#[builtin("withRestarts(expr, ...)", transparent)]
fn with_restarts(cx: &mut Context, expr: Option<Lazy>, restarts: Dots) -> Result<Value> {
    fn establish(cx: &mut Context, expr: &Option<Lazy>, restarts: &[(Str, &Value)]) -> Result<Value> {
        let (env, site) = (cx.env, cx.call);
        let Some(((name, function), inner)) = restarts.split_last() else { return Ok(force(expr, cx)?) };
        if !function.is_function() {
            return Err(Error::unsupported("restarts that are not functions"));
        }
        let body = |m: &mut Machine| crate::value::with_stack(|| m.attempt(env, site, |cx| establish(cx, expr, inner)));
        cx.with_restart(name, body)?.or_else(|arguments| cx.apply(function, *arguments))
    }
    establish(cx, &expr, &by_name(&restarts).collect::<Vec<_>>())
}

fn restart_object((place, name): (usize, &Str)) -> Result<Value> {
    Value::record([("name", name.clone().into()), ("exit", Value::count(place))]).with_class(&["restart"])
}

/// The name of a restart given by name or as an object, and its place if it is established.
fn locate(cx: &mut Context, restart: &Value) -> Result<(Str, Option<usize>)> {
    match (restart.as_string(), restart.as_list()) {
        (Some(name), _) => Ok((name.clone(), cx.find_restart(name))),
        (_, Some([name, place])) if restart.inherits("restart") => {
            let (name, place) = (name.first::<Str>()?, place.first::<i32>()? as usize);
            let is_established = cx.restarts().any(|found| found == (place, &name));
            Ok((name, is_established.then_some(place)))
        }
        _ => bail!("bad restart"),
    }
}

fn jump_to(cx: &mut Context, restart: usize, arguments: Arguments) -> Unwind {
    cx.start_jump(Jump::Restart { restart, arguments: Box::new(arguments) })
}

/// Jumps to a restart, given by name or as an object.
#[builtin("invokeRestart(r, ...)")]
fn invoke_restart(cx: &mut Context, restart: Value, arguments: Dots) -> Result<Value> {
    match locate(cx, &restart)? {
        (_, Some(place)) => Err(jump_to(cx, place, arguments.0).into()),
        (name, None) => bail!("no 'restart' '{name}' found"),
    }
}

/// Jumps to a restart if it is established, and otherwise does nothing.
#[builtin("tryInvokeRestart(r, ...)", invisible)]
fn try_invoke_restart(cx: &mut Context, restart: Value, arguments: Dots) -> Result<Value> {
    locate(cx, &restart)?.1.map_or(Ok(Value::NULL), |place| Err(jump_to(cx, place, arguments.0).into()))
}

/// The established restarts, innermost first. Every restart applies to every condition.
#[builtin("computeRestarts(cond = NULL)")]
fn compute_restarts(cx: &mut Context, _condition: Value) -> Result<Value> {
    cx.restarts().map(restart_object).collect::<Result<_>>().map(Value::list)
}

/// The innermost restart called `name`, or `NULL`.
#[builtin("findRestart(name, cond = NULL)")]
fn find_restart(cx: &mut Context, name: Str, _condition: Value) -> Result<Option<Value>> {
    cx.restarts().find(|(_, own)| **own == name).map(restart_object).transpose()
}

/// Whether `x` is a restart.
#[builtin("isRestart(x)")]
fn is_restart(x: Value) -> Result<bool> {
    Ok(x.inherits("restart"))
}

/// Calls `fun` with a function that leaves it at once, with the value that it is given.
///
/// ```r
/// callCC(function(exit) { for (i in 1:9) if (i^2 > 20) exit(i); NA })
/// #> [1] 5
/// ```
#[builtin("callCC(fun)")]
fn call_with_exit(cx: &mut Context, function: Function) -> Result<Value> {
    const NAME: &str = "callCC";
    let (env, site) = (cx.env, cx.call);
    let jump =
        Value::call("invokeRestart", [restart_object((cx.restarts().count(), &Str::new(NAME)))?, Value::symbol("v")]);
    let exit = make_function(&Value::record([("v", Value::MISSING)]), jump, cx.base.clone())?;
    let ending = cx.with_restart(NAME, |m| m.attempt(env, site, |cx| cx.apply(&function, [exit])))?;
    Ok(ending.unwrap_or_else(|mut given| given.pop().map(|argument| argument.value).unwrap_or_default()))
}

builtins![
    try_catch,
    try_expression,
    last_error,
    with_calling_handlers,
    global_calling_handlers,
    suppress_warnings,
    suppress_messages,
    suppress_startup_messages,
    with_restarts,
    invoke_restart,
    try_invoke_restart,
    compute_restarts,
    find_restart,
    is_restart,
    call_with_exit
];
