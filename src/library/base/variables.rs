//! Reading, setting, listing and removing variables by name.

use super::environments::to_environment;
use super::frames::numbered_frame;
use crate::eval::FromArgument;
use crate::library::prelude::*;

/// The environment in `envir`, or else the one that `pos` names, or else the caller's.
fn place(cx: &mut Context, env: Option<Env>, position: Option<Value>) -> Result<Env> {
    match (env, position) {
        (Some(env), _) => Ok(env),
        (_, Some(position)) => to_environment(cx, &position),
        (None, None) => Ok(cx.env.clone()),
    }
}

/// An environment, given as itself or by the number of its frame.
struct Scope(Env);

impl FromArgument for Scope {
    fn from_value(cx: &mut Context, value: Value, name: &str) -> Result<Scope> {
        match value.type_of() {
            Type::Integer | Type::Double => numbered_frame(cx, &value.first::<i32>()?.into()).map(Scope),
            _ => Env::from_value(cx, value, name).map(Scope),
        }
    }
}

pub fn variable_name(x: &Value) -> Result<&Str> {
    match x.as_name() {
        None if x.len() > 1 && x.type_of() == Type::Character => bail!("first argument has length > 1"),
        name => name.filter(|name| !name.is_empty()).ok_or_else(|| Error::new("invalid first argument")),
    }
}

/// The name of a variable to set, for which the first of several strings will do.
fn target_name(x: &Value) -> Result<Str> {
    variable_name(&x.element(0).unwrap_or_default()).cloned()
}

fn search(env: &Env, inherits: bool) -> impl Iterator<Item = Env> + use<> {
    env.ancestors().take(if inherits { usize::MAX } else { 1 })
}

/// The nearest variable called `name` whose value has the given mode.
fn find(cx: &mut Context, env: &Env, name: &Str, mode: &str, inherits: bool) -> Result<Option<Value>> {
    let mode = match mode {
        "integer" | "double" => "numeric",
        "any" | "function" | "closure" | "builtin" | "special" | "environment" | "symbol" | "name" | "language"
        | "NULL" | "pairlist" | "S4" => mode,
        _ if Type::of_vector_mode(mode).is_some() => mode,
        _ => bail!("invalid 'mode' argument '{mode}'"),
    };
    for env in search(env, inherits) {
        match cx.get_local(&env, name)? {
            Some(value)
                if mode == "any" || mode == value.apparent_type().mode() || mode == value.apparent_type().name() =>
            {
                return Ok(Some(value));
            }
            _ => {}
        }
    }
    Ok(None)
}

fn given(value: Value, name: &Str) -> Result<Value> {
    if value.is_missing() { Err(Error::missing_argument(name)) } else { Ok(value) }
}

/// The value of the variable whose name is the string `x`.
///
/// ```r
/// assign("v1", 7); get(paste0("v", 1))
/// #> [1] 7
/// ```
#[builtin("get(x, pos = -1L, envir = as.environment(pos), mode = \"any\", inherits = TRUE)")]
fn get(
    cx: &mut Context,
    x: Value,
    position: Option<Value>,
    scope: Option<Scope>,
    mode: Str,
    Leading(inherits): Leading<bool>,
) -> Result<Value> {
    let (name, env) = (variable_name(&x)?, place(cx, scope.map(|scope| scope.0), position)?);
    match find(cx, &env, name, &mode, inherits)? {
        Some(value) => given(value, name),
        None if mode == *"any" => bail!("object '{name}' not found"),
        None => bail!("object '{name}' of mode '{mode}' was not found"),
    }
}

/// Like `get`, but gives `ifnotfound` instead of an error.
#[builtin("get0(x, envir = pos.to.env(-1L), mode = \"any\", inherits = TRUE, ifnotfound = NULL)")]
fn get_or(
    cx: &mut Context,
    x: Value,
    scope: Option<Scope>,
    mode: Str,
    Leading(inherits): Leading<bool>,
    otherwise: Value,
) -> Result<Value> {
    let env = place(cx, scope.map(|scope| scope.0), None)?;
    let name = variable_name(&x)?;
    find(cx, &env, name, &mode, inherits)?.map_or(Ok(otherwise), |value| given(value, name))
}

/// The values of several variables, as a named list.
#[builtin("mget(x, envir = as.environment(-1L), mode = \"any\", ifnotfound, inherits = FALSE)")]
fn get_many(
    cx: &mut Context,
    x: Value,
    env: Option<Env>,
    mode: Str,
    otherwise: Option<Value>,
    Leading(inherits): Leading<bool>,
) -> Result<Value> {
    let (Some(names), env) = (x.as_strings(), place(cx, env, None)?) else { bail!("invalid first argument") };
    let otherwise = otherwise.unwrap_or_default();
    let otherwise = otherwise.cast::<Value>(cx)?;
    if otherwise.len() > 1 && otherwise.len() != names.len() {
        bail!("wrong length for 'ifnotfound' argument");
    }
    let values = names.iter().enumerate().map(|(at, name)| match find(cx, &env, name, &mode, inherits)? {
        Some(value) => Ok(value.into_data()),
        None if otherwise.is_empty() => bail!("value for ‘{name}’ not found"),
        None if otherwise[at % otherwise.len()].is_function() => {
            cx.apply(&otherwise[at % otherwise.len()], [Value::from(name.clone())])
        }
        None => Ok(otherwise[at % otherwise.len()].clone()),
    });
    Ok(Value::list(values.collect::<Result<_>>()?).with_names(Some(names)))
}

/// Whether there is a variable whose name is the string `x`.
#[builtin("exists(x, where = -1, envir = as.environment(where), frame, mode = \"any\", inherits = TRUE)")]
fn exists(
    cx: &mut Context,
    x: Value,
    position: Option<Value>,
    scope: Option<Scope>,
    frame: Option<Result<Scope>>,
    mode: Str,
    Leading(inherits): Leading<bool>,
) -> Result<bool> {
    let scope = scope.map(Ok).or(frame).transpose()?;
    let (name, env) = (variable_name(&x)?, place(cx, scope.map(|scope| scope.0), position)?);
    match mode.as_str() {
        "any" => Ok(search(&env, inherits).any(|env| env.has(name))),
        _ => Ok(find(cx, &env, name, &mode, inherits)?.is_some()),
    }
}

/// Sets the variable whose name is the string `x`. `immediate` has no effect in GNU R either.
#[builtin("assign(x, value, pos = -1, envir = as.environment(pos), inherits = FALSE, immediate = TRUE)", invisible)]
fn assign(
    cx: &mut Context,
    x: Value,
    value: Value,
    position: Option<Value>,
    env: Option<Env>,
    Leading(inherits): Leading<bool>,
    _immediate: Value,
) -> Result<Value> {
    if x.len() > 1 && x.type_of() == Type::Character {
        cx.warn("only the first element is used as variable name")?;
    }
    let (name, env) = (&target_name(&x)?, place(cx, env, position)?);
    let home =
        if inherits { env.ancestors().find(|env| env.has(name)).unwrap_or_else(|| cx.global.clone()) } else { env };
    cx.set(&home, name, value.clone()).map(|()| value)
}

/// Sets a variable to an expression that is evaluated when the variable is first read.
#[builtin("delayedAssign(x, value, eval.env = parent.frame(1), assign.env = parent.frame(1))", invisible)]
fn delayed_assign(
    cx: &mut Context,
    x: Value,
    value: Lazy,
    evaluate_in: Option<Env>,
    home: Option<Env>,
) -> Result<Value> {
    cx.realm.may_hide_code.set(true);
    let name = target_name(&x)?;
    let promise = Value::delayed(value.expression().clone(), evaluate_in.as_ref().unwrap_or(cx.env));
    home.as_ref().unwrap_or(cx.env).set(&name, promise).map(|()| Value::NULL)
}

/// Removes variables, named by symbols, by strings or in `list`.
#[builtin(
    "rm(..., list = character(), pos = -1, envir = as.environment(pos), inherits = FALSE)",
    invisible,
    alias = "remove"
)]
fn remove(
    cx: &mut Context,
    written: LazyDots,
    listed: Option<Value>,
    position: Option<Value>,
    env: Option<Env>,
    inherits: bool,
) -> Result<Value> {
    let written: Option<Vec<&Str>> = written.values().map(|name| name.expression().as_name()).collect();
    let Some(written) = written else { bail!("... must contain names or character strings") };
    let (listed, env) = (listed.unwrap_or_default(), place(cx, env, position)?);
    let Some(listed) = listed.as_strings().or(listed.is_null().then_some(&[])) else { bail!("invalid first argument") };
    for name in listed.iter().chain(written) {
        match search(&env, inherits).find(|env| env.has(name)) {
            _ if name.is_empty() => bail!("attempt to use zero-length variable name"),
            Some(home) => _ = home.remove(name)?,
            None => cx.warn(&format!("object '{name}' not found"))?,
        }
    }
    Ok(Value::NULL)
}

/// The names of an environment's variables. Those that start with a dot count only with `all`.
pub fn variable_names(cx: &Context, env: &Env, all: bool, sorted: bool) -> Result<Vec<Str>> {
    let mut names = if sorted { env.names() } else { env.listed_names()? };
    names.retain(|name| all || !name.starts_with('.'));
    if sorted {
        cx.collation.sort(&mut names)?;
    }
    Ok(names)
}

/// The names of the variables in an environment, or those that match a regular expression.
#[builtin(
    "ls(name, pos = -1L, envir = as.environment(pos), all.names = FALSE, pattern, sorted = TRUE)",
    alias = "objects"
)]
fn list_names(
    cx: &mut Context,
    name: Option<Value>,
    position: Option<Value>,
    env: Option<Env>,
    OffIfUnclear(all): OffIfUnclear,
    pattern: Option<Value>,
    OffIfUnclear(sorted): OffIfUnclear,
) -> Result<Value> {
    let env = place(cx, env, name.or(position))?;
    let names = Value::from(variable_names(cx, &env, all, sorted)?);
    match pattern {
        Some(pattern) => cx.call_base("grep", [pattern.into(), names.into(), Argument::named("value", true)]),
        None => Ok(names),
    }
}

/// The variables of an environment, as a named list.
#[builtin("as.list.environment(x, all.names = FALSE, sorted = FALSE, ...)")]
pub fn environment_to_list(
    cx: &mut Context,
    env: Env,
    all: OffIfUnclear,
    sorted: OffIfUnclear,
    _: SpareDots,
) -> Result<Value> {
    let names = variable_names(cx, &env, all.0, sorted.0)?;
    let values = names
        .iter()
        .map(|name| Ok(cx.get_local(&env, name)?.unwrap_or_default().into_data()))
        .collect::<Result<Vec<_>>>()?;
    Ok(Value::list(values).with_names((!names.is_empty()).then_some(names)))
}

builtins![get, get_or, get_many, exists, assign, delayed_assign, remove, list_names, environment_to_list];
