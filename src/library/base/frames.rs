//! What a function can ask about its own call and its callers.

use std::rc::Rc;

use crate::eval::{Activation, Matching, Role};
use crate::library::prelude::*;
use crate::value::Call;

/// The functions in progress, outermost first. Frame number `n` is at index `n - 1`.
fn frames<'a>(cx: &'a Context) -> Vec<&'a Activation> {
    cx.calls.iter().filter(|activation| activation.role != Role::Builtin).collect()
}

/// The number of the frame that runs in `env`, or 0.
fn number_of(frames: &[&Activation], env: &Env) -> usize {
    frames.iter().rposition(|frame| *frame.env == *env).map_or(0, |index| index + 1)
}

/// The frame that `which` means: counted from the top level if positive, else back from the current one.
fn select<'a>(cx: &'a Context, which: i32) -> Result<Option<&'a Activation>> {
    if which == 0 {
        return Ok(cx.activation());
    }
    let frames = frames(cx);
    let number = if which > 0 { i64::from(which) } else { number_of(&frames, cx.env) as i64 + i64::from(which) };
    match usize::try_from(number) {
        Ok(number) if number <= frames.len() => Ok(number.checked_sub(1).map(|index| frames[index])),
        _ => bail!("not that many frames on the stack"),
    }
}

/// The environment from which the function running in `env` was called, `generations` times over.
pub fn caller_of(cx: &Context, generations: usize) -> Env {
    let (mut env, mut below) = (cx.env, &cx.calls[..]);
    for _ in 0..generations {
        let Some(at) = below.iter().rposition(|frame| *frame.env == *env && frame.role != Role::Builtin) else {
            return cx.global.clone();
        };
        (env, below) = (&below[at].caller, &below[..at]);
    }
    env.clone()
}

/// The environment from which the current function was called, or its caller's for `n = 2`, and so on.
#[builtin("parent.frame(n = 1)")]
fn parent_frame(cx: &mut Context, n: i32) -> Result<Env> {
    if n < 1 { Err(Error::new("invalid 'n' value")) } else { Ok(caller_of(cx, n as usize)) }
}

/// The call of the current function, or of another frame.
///
/// ```r
/// f <- function(x) sys.call()
/// f(1 + 2)
/// #> f(1 + 2)
/// ```
#[builtin("sys.call(which = 0L)")]
fn sys_call(cx: &mut Context, which: i32) -> Result<Option<Rc<Call>>> {
    Ok(select(cx, which)?.map(|frame| frame.call.clone()))
}

/// The current function, or that of another frame.
#[builtin("sys.function(which = 0L)")]
fn sys_function(cx: &mut Context, which: i32) -> Result<Option<Value>> {
    Ok(select(cx, which)?.map(|frame| frame.function()))
}

/// The environment of a frame. Frame 0 is the global environment.
#[builtin("sys.frame(which = 0L)")]
fn sys_frame(cx: &mut Context, which: i32) -> Result<Env> {
    Ok(select(cx, which)?.filter(|_| which != 0).map_or(&cx.global, |frame| &frame.env).clone())
}

/// The environment of the frame whose number an `envir` argument gives.
pub fn numbered_frame(cx: &mut Context, number: &Value) -> Result<Env> {
    if number.len() != 1 {
        bail!("invalid 'envir' argument of length {}", number.len());
    }
    sys_frame(cx, number.first()?)
}

/// The number of the current frame, or 0 at top level.
#[builtin("sys.nframe()")]
fn sys_nframe(cx: &mut Context) -> Result<Value> {
    Ok(Value::count(number_of(&frames(cx), cx.env)))
}

/// The number of the frame that called the current one, `n` times over.
#[builtin("sys.parent(n = 1L)")]
fn sys_parent(cx: &mut Context, n: usize) -> Result<Value> {
    Ok(Value::count(number_of(&frames(cx), &caller_of(cx, n))))
}

fn each_frame(cx: &Context, part: impl Fn(&Activation) -> Value) -> Value {
    let frames = frames(cx);
    Value::pairlist(frames[..number_of(&frames, cx.env)].iter().map(|frame| part(frame).into()))
}

/// The calls in progress, outermost first.
#[builtin("sys.calls()")]
fn sys_calls(cx: &mut Context) -> Result<Value> {
    Ok(each_frame(cx, |frame| frame.call.clone().into()))
}

/// The environments of the calls in progress, outermost first.
#[builtin("sys.frames()")]
fn sys_frames(cx: &mut Context) -> Result<Value> {
    Ok(each_frame(cx, |frame| frame.env.clone().into()))
}

/// For each frame, the number of the one that called it.
#[builtin("sys.parents()")]
fn sys_parents(cx: &mut Context) -> Result<Vec<i32>> {
    let frames = frames(cx);
    Ok((0..number_of(&frames, cx.env)).map(|at| number_of(&frames[..at], &frames[at].caller) as i32).collect())
}

/// The variable called `x` of the nearest caller that has one, no further back than frame `minframe`.
#[builtin("dynGet(x, ifnotfound = stop(), minframe = 1L, inherits = FALSE)")]
fn dyn_get(cx: &mut Context, x: Value, otherwise: Option<Lazy>, lowest: usize, inherits: bool) -> Result<Value> {
    let name = super::variables::variable_name(&x)?;
    let envs = [cx.global.clone()]
        .into_iter()
        .chain(frames(cx).iter().map(|frame| Env::clone(&frame.env)))
        .collect::<Vec<_>>();
    for env in envs.iter().skip(lowest).rev() {
        let found = if inherits { cx.get(env, name)? } else { cx.get_local(env, name)? };
        if let Some(value) = found.filter(|value| !value.is_missing()) {
            return Ok(value);
        }
    }
    otherwise.ok_or_else(|| Error::new(format!("‘{name}’ not found")))?.force(cx)
}

/// The arguments of `call`, with `...` replaced by what it stands for in `env`.
pub fn spliced(call: &Call, env: &Env) -> Vec<Argument> {
    let dots = env.dots().unwrap_or_default();
    let written = |(at, argument): (usize, &Argument)| match argument.value.expression().kind() {
        Kind::Symbol(_) | Kind::Call(_) => {
            Argument::new(argument.name.as_ref(), Value::symbol(format!("..{}", at + 1)))
        }
        _ => Argument::new(argument.name.as_ref(), argument.value.expression().clone()),
    };
    let expand = |argument: &Argument| match argument.value.as_symbol() {
        Some(name) if name == "..." => dots.iter().enumerate().map(written).collect(),
        _ => vec![argument.clone()],
    };
    call.arguments.iter().flat_map(expand).collect()
}

/// How many arguments the current function was given.
#[builtin("nargs()", primitive)]
fn nargs(cx: &mut Context) -> Result<Value> {
    Ok(cx.activation().map_or(0.into(), |frame| Value::count(spliced(&frame.call, &frame.caller).len())))
}

/// A call with its arguments under their full names and in the order of the parameters.
///
/// ```r
/// f <- function(first, second) match.call()
/// f(sec = 2, 1)
/// #> f(first = 1, second = 2)
/// ```
#[builtin(
    "match.call(definition = sys.function(sys.parent()), call = sys.call(sys.parent()), expand.dots = TRUE, envir = parent.frame(2L))"
)]
fn match_call(
    cx: &mut Context,
    function: Option<Value>,
    call: Option<Value>,
    expand_dots: bool,
    env: Option<Env>,
) -> Result<Call> {
    let frame = cx.calls.iter().rfind(|frame| *frame.env == *cx.env && frame.role == Role::Closure);
    let Some(function) = function.filter(|given| !given.is_null()).or(frame.map(|frame| frame.function())) else {
        bail!("match.call() was called from outside a function")
    };
    let call = call.or(frame.map(|frame| frame.call.clone().into())).unwrap_or_default();
    let Some(call) = call.as_call().filter(|_| function.apparent_type() == Type::Closure) else {
        return Err(Error::invalid(if call.as_call().is_some() { "definition" } else { "call" }));
    };
    let formals = super::functions::formals_of(&function)?;
    let parameters: Vec<&Str> = formals.names().unwrap_or_default().iter().collect();
    let arguments = spliced(call, &env.unwrap_or_else(|| caller_of(cx, 1)));
    let targets = Matching::new(&parameters, &arguments)?.0;
    let mut matched = Vec::new();
    for (index, &parameter) in parameters.iter().enumerate() {
        let given =
            arguments.iter().zip(&targets).filter(|(_, target)| **target == index).map(|(given, _)| given.clone());
        match parameter.as_str() {
            "..." if expand_dots => matched.extend(given),
            "..." => matched.extend(
                Some(Value::pairlist(given)).filter(|dots| !dots.is_null()).map(|dots| Argument::named("...", dots)),
            ),
            _ => matched.extend(
                given
                    .filter(|given| !given.value.is_missing())
                    .map(|given| Argument::new(Some(parameter), given.value)),
            ),
        }
    }
    Ok(Call::new(call.function.clone(), matched))
}

/// Whether the current function was called without a value for this parameter.
#[builtin("missing(x)", primitive)]
fn missing(cx: &mut Context, x: Lazy) -> Result<bool> {
    let Some(name) = x.expression().as_name() else { bail!("invalid use of 'missing'") };
    match (cx.env.binding(name), name.strip_prefix("..").and_then(|digits| digits.parse().ok())) {
        (_, Some(position)) => {
            Ok(cx.env.dots_element(position).map_or(true, |element| element.is_missing_argument(true)))
        }
        (Some(binding), _) => Ok(binding.is_missing_argument(true)),
        (None, _) => bail!("'missing({name})' did not find an argument"),
    }
}

/// Has `expr` evaluated when the current function ends, however it ends.
#[builtin("on.exit(expr = NULL, add = FALSE, after = TRUE)", primitive, invisible)]
fn on_exit(cx: &mut Context, expr: Lazy, add: bool, after: bool) -> Result<Value> {
    if let Some(number) = cx.frame_number() {
        let expressions = cx.calls[number].on_exit();
        expressions.retain(|_| add);
        expressions.insert(if after { expressions.len() } else { 0 }, expr.expression().clone());
    }
    Ok(Value::NULL)
}

/// The code that `on.exit` has set for the current function.
#[builtin("sys.on.exit()")]
fn sys_on_exit(cx: &mut Context) -> Result<Value> {
    let mut expressions = cx.frame_number().map(|number| cx.calls[number].on_exit().clone()).unwrap_or_default();
    Ok(if expressions.len() > 1 { Value::call("{", expressions) } else { expressions.pop().unwrap_or_default() })
}

/// In `on.exit` code, what the function is about to return. After an error, it is `default`.
#[builtin("returnValue(default = NULL)")]
fn return_value(cx: &mut Context, default: Value) -> Result<Value> {
    Ok(cx.calls.iter().rev().find_map(Activation::returning).cloned().unwrap_or(default))
}

fn dots(cx: &Context) -> Result<Rc<Vec<Argument>>> {
    cx.env.dots().ok_or_else(|| Error::new("incorrect context: the current call has no '...' to look in"))
}

/// How many arguments are in `...`. None is evaluated.
#[builtin("...length()", primitive)]
fn dots_length(cx: &mut Context) -> Result<Value> {
    Ok(Value::count(dots(cx)?.len()))
}

/// The names of the arguments in `...`. None is evaluated.
#[builtin("...names()", primitive)]
fn dots_names(cx: &mut Context) -> Result<Option<Vec<Str>>> {
    Ok(Argument::names(&dots(cx)?))
}

/// The value of one argument in `...`.
#[builtin("...elt(n)", primitive)]
fn dots_element(cx: &mut Context, n: usize) -> Result<Value> {
    Lazy(cx.env.dots_element(n)?).force(cx)
}

/// Warns that the arguments in `...` will be disregarded, if there are any. The warning shows the call `which.call`.
/// `allowed` has no effect in GNU R either.
#[builtin("chkDots(..., which.call = -1, allowed = NULL)", invisible)]
fn check_dots(cx: &mut Context, extra: LazyDots, which: Result<Leading<i32>>, _allowed: Lazy) -> Result<Value> {
    if extra.is_empty() {
        return Ok(Value::NULL);
    }
    let names = Vec::from_iter(Argument::names(&extra).unwrap_or_default().iter().map(|name| format!("‘{name}’")));
    // GNU R counts back from a frame of this function's own.
    let call = match which?.0 {
        0 => Some(cx.call.clone()),
        which => select(cx, which + i32::from(which < 0))?.map(|frame| frame.call.clone()),
    };
    let call = crate::format::deparse_line(&call.into())?;
    let plural = if extra.len() > 1 { "s" } else { "" };
    let message = format!("In {call} :\n extra argument{plural} {} will be disregarded", names.join(", "));
    cx.call_base("warning", [Argument::from(Value::from(message)), Argument::named("call.", false)])
}

/// Whether the current function was given an argument of this name, for a parameter or in `...`.
#[builtin("hasArg(name)")]
fn has_argument(cx: &mut Context, name: Lazy) -> Result<bool> {
    let name = &match name.expression() {
        written if let Some(name) = written.as_name() => name.clone(),
        constant if constant.type_of().is_atomic() => constant.first()?,
        _ => return Err(Error::invalid("name")),
    };
    Ok(match cx.env.binding(name) {
        Some(binding) => !binding.is_missing_argument(true),
        None => cx.env.dots().is_some_and(|dots| dots.iter().any(|argument| argument.is_named(name))),
    })
}

builtins![
    parent_frame,
    sys_call,
    sys_function,
    sys_frame,
    sys_nframe,
    sys_parent,
    sys_calls,
    sys_frames,
    nargs,
    match_call,
    missing,
    on_exit,
    dots_length,
    dots_names,
    dots_element,
    sys_parents,
    dyn_get,
    sys_on_exit,
    return_value,
    check_dots,
    has_argument
];
