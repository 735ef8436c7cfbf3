//! The parts of a function: reading them, and making a function from them.

use std::rc::Rc;

use super::parse::parse_one;
use super::strings::partial::partial_matches;
use super::variables::variable_name;
use crate::library::prelude::*;
use crate::value::{Builtin, Definition};

pub fn make_function(formals: &Value, body: Value, env: Env) -> Result<Value> {
    if body.type_of() > Type::Language {
        bail!("invalid body for function");
    }
    Ok(Value::closure(Rc::new(Definition::new(formals, body)?), env))
}

/// A builtin's parameters, read from its signature.
fn signature_of(builtin: &Builtin) -> Result<Value> {
    let after_name = builtin.signature.strip_prefix('`').and_then(|rest| rest.split_once('`'));
    let usage = after_name.map_or(builtin.signature, |(_, usage)| usage);
    let parameters = usage.trim_start_matches(|c| c != '(');
    let function = parse_one(&format!("function{parameters} NULL"), &mut Quietly)?;
    Ok(function.as_call().map(|call| call.arguments[0].value.clone()).into())
}

/// What `formals` gives for a function.
pub fn formals_of(function: &Value) -> Result<Value> {
    match function.kind() {
        Kind::Closure(closure) => Ok(closure.definition.formals()),
        Kind::Builtin(builtin) if !builtin.is_primitive => signature_of(builtin),
        _ => Ok(Value::NULL),
    }
}

/// The function whose body the current call stands in.
fn enclosing_function(cx: &Context) -> Value {
    let mut own = cx.calls.iter().rev().filter(|frame| *frame.env == *cx.env && frame.function().is_function());
    own.next().map(|frame| frame.function()).into()
}

/// A function given as itself, by name, or not at all, which means the enclosing one.
pub fn subject(cx: &mut Context, function: Option<Value>, env: Result<Option<Env>>) -> Result<Value> {
    let Some(function) = function else { return Ok(enclosing_function(cx)) };
    if function.type_of() == Type::Character {
        let name = variable_name(&function)?;
        let env = env?.unwrap_or_else(|| cx.env.clone());
        let found = cx.get_function(&env, name)?;
        return found.ok_or_else(|| Error::new(format!("object '{name}' of mode 'function' was not found")));
    } else if !function.is_function() {
        cx.warn("argument is not a function")?;
    }
    Ok(function)
}

/// A pairlist of a function's defaults, named by its parameters. A primitive gives `NULL`.
///
/// ```r
/// formals(function(x, n = 2) x^n)$n
/// #> [1] 2
/// ```
#[builtin("formals(fun = sys.function(sys.parent()), envir = parent.frame())")]
fn formals(cx: &mut Context, function: Option<Value>, env: Result<Option<Env>>) -> Result<Value> {
    formals_of(&subject(cx, function, env)?)
}

/// The names of a function's parameters.
#[builtin("formalArgs(def)")]
fn formal_args(cx: &mut Context, function: Value) -> Result<Value> {
    Ok(formals(cx, Some(function), Ok(None))?.names().map(<[Str]>::to_vec).into())
}

/// The code of a function. One of the library's has none, and gives `NULL`.
#[builtin("body(fun = sys.function(sys.parent()))")]
fn body(cx: &mut Context, function: Option<Value>) -> Result<Value> {
    Ok(subject(cx, function, Ok(None))?.as_closure().map(|closure| closure.definition.body.clone()).into())
}

/// A function with the same parameters and no code, which shows how to call it.
#[builtin("args(name)")]
fn args(cx: &mut Context, function: Value) -> Result<Value> {
    let function = if function.as_string().is_some() { subject(cx, Some(function), Ok(None))? } else { function };
    let formals = match function.kind() {
        Kind::Closure(closure) => closure.definition.formals(),
        Kind::Builtin(builtin) => signature_of(builtin)?,
        _ => return Ok(Value::NULL),
    };
    make_function(&formals, Value::NULL, cx.global.clone())
}

/// The parameters, body and environment of a function that is about to have one of them replaced.
fn parts(cx: &mut Context, function: &Value, env: Option<Env>) -> Result<(Value, Value, Env)> {
    let mut named = function.clone();
    if !function.is_function() {
        cx.warn("'fun' is not a function")?;
        named = subject(cx, Some(named), Ok(None))?;
    }
    let env = env.or_else(|| function.as_closure().map(|closure| closure.env.clone()));
    let (formals, body) = match named.as_closure() {
        Some(closure) => (closure.definition.formals(), closure.definition.body.clone()),
        None if named.apparent_type() == Type::Closure => {
            return Err(Error::unsupported("changing the parts of a library function"));
        }
        None => (Value::NULL, Value::NULL),
    };
    Ok((formals, body, env.ok_or_else(|| Error::new("use of NULL environment is defunct"))?))
}

/// Gives a function other parameters: a named list of defaults, as `alist` makes.
#[builtin("`formals<-`(fun, envir = environment(fun), value)")]
fn set_formals(cx: &mut Context, function: Value, env: Option<Env>, value: Value) -> Result<Value> {
    let (_, body, env) = parts(cx, &function, env)?;
    make_function(&value.coerce(Type::List, cx)?, body, env)
}

/// Gives a function other code.
///
/// ```r
/// f <- function(x) x
/// body(f) <- quote(x^2)
/// f(3)
/// #> [1] 9
/// ```
#[builtin("`body<-`(fun, envir = environment(fun), value)")]
fn set_body(cx: &mut Context, function: Value, env: Option<Env>, value: Value) -> Result<Value> {
    let (formals, _, env) = parts(cx, &function, env)?;
    let is_vector = value.type_of() == Type::Expression;
    if is_vector && value.len() > 1 {
        cx.warn("using the first element of 'value' of type \"expression\"")?;
    }
    make_function(&formals, if is_vector { value.element(0)? } else { value }, env)
}

/// The function whose body is the last item of a list, and whose parameters are the others.
///
/// ```r
/// as.function(alist(a = , b = 2, a + b))(1)
/// #> [1] 3
/// ```
#[builtin("as.function(x, envir = parent.frame(), ...)", generic)]
fn as_function(cx: &mut Context, x: Value, env: Result<Option<Env>>, _: SpareDots) -> Result<Value> {
    let (body, defaults) = match x.as_list().map(<[Value]>::split_last) {
        _ if x.is_function() => return Ok(x),
        Some(Some(parts)) => parts,
        Some(None) => bail!("argument must have length at least 1"),
        None => bail!("list argument expected"),
    };
    let formals = Value::list(defaults.to_vec()).with_names(x.names().map(|names| &names[..defaults.len()]));
    make_function(&formals, body.clone(), env?.unwrap_or_else(|| cx.env.clone()))
}

/// The primitive function called `name`.
#[builtin(".Primitive(name)", primitive)]
fn primitive(cx: &mut Context, name: Str) -> Result<Value> {
    cx.base.binding(&name).filter(Value::is_primitive).ok_or_else(|| Error::new("no such primitive function"))
}

/// The one of `choices` that `arg` is, or is the start of. `several.ok` allows more than one.
///
/// Without `choices`, `arg` is a parameter whose default lists them. If it was left at that, the first is chosen.
///
/// ```r
/// f <- function(type = c("linear", "cubic")) match.arg(type)
/// c(f(), f("cu"))
/// #> [1] "linear" "cubic"
/// ```
#[builtin("match.arg(arg, choices, several.ok = FALSE)")]
fn match_arg(cx: &mut Context, arg: Lazy, choices: Option<Value>, several_ok: bool) -> Result<Value> {
    let choices = match choices {
        Some(choices) => choices,
        None => default_of(cx, arg.expression())?,
    };
    let (arg, names) = (arg.force(cx)?, choices.cast::<Str>(cx)?);
    let positions = match arg.as_strings() {
        None if !arg.is_null() => bail!("'arg' must be NULL or a character vector"),
        Some([]) if several_ok => bail!("'arg' must be of length >= 1"),
        Some(given) if several_ok || (given.len() == 1 && *given != *names) => partial_matches(given, &names, true),
        Some(given) if *given != *names => bail!("'arg' must be of length 1"),
        _ => vec![Some(0)],
    };
    let chosen: Value = positions.into_iter().flatten().map(|at| at as f64 + 1.0).collect();
    if chosen.is_empty() {
        return Err(crate::library::choice::not_one_of(names.iter().map(Str::as_str)));
    }
    super::generic::select(cx, &choices, chosen)
}

/// The value of the default of the enclosing function's `parameter`.
fn default_of(cx: &mut Context, parameter: &Value) -> Result<Value> {
    let (function, env) = (enclosing_function(cx), cx.env);
    let parameters = function.as_closure().map_or(&[][..], |closure| &closure.definition.parameters);
    match parameters.iter().find(|own| Some(&own.name) == parameter.as_symbol()) {
        Some(own) if !own.default.is_missing() => Ok(cx.eval(&own.default, env)?),
        _ => Err(Error::missing_argument("choices")),
    }
}

builtins![formals, formal_args, body, args, set_formals, set_body, as_function, primitive, match_arg];
