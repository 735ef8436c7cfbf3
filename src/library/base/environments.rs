//! Environments as values: making, finding, nesting and locking them.

use std::rc::Rc;

use crate::library::prelude::*;

/// A new environment with the named items of `list` as its variables.
pub fn environment_of(list: &Value, parent: &Env) -> Result<Env> {
    let env = Env::new(parent);
    let fields = list.names().unwrap_or_default().iter().zip(list.as_list().unwrap_or_default());
    // Of two items with one name, the first counts.
    fields.rev().filter(|(name, _)| !name.is_empty()).try_for_each(|(name, item)| env.set(name, item.clone()))?;
    Ok(env)
}

/// A new, empty environment. All environments are hashed and grow as needed, whatever `hash` and `size` say.
#[builtin("new.env(hash = TRUE, parent = parent.frame(), size = 29L)")]
fn new_env(cx: &mut Context, _hash: bool, parent: Option<Value>, _size: f64) -> Result<Env> {
    match parent.as_ref().map_or(Some(cx.env), Value::as_environment) {
        Some(parent) => Ok(Env::new(parent)),
        None => bail!("'enclos' must be an environment"),
    }
}

/// The environment that a function or formula was made in, or without an argument the current one.
#[builtin("environment(fun = NULL)")]
fn environment(cx: &mut Context, function: Option<Value>) -> Result<Value> {
    Ok(match &function {
        None => cx.env.clone().into(),
        Some(function) if let Some(closure) = function.as_closure() => closure.env.clone().into(),
        Some(other) => other.attribute(".Environment").unwrap_or_default(),
    })
}

/// Gives a function or formula another environment.
#[builtin("`environment<-`(fun, value)", primitive)]
fn set_environment(mut function: Value, value: Value) -> Result<Value> {
    match (function.kind_mut(), value.as_environment()) {
        (Kind::Closure(closure), Some(env)) => Rc::make_mut(closure).env = env.clone(),
        (Kind::Closure(_), None) => bail!("replacement object is not an environment"),
        _ => function.set_attribute(".Environment", value)?,
    }
    Ok(function)
}

/// The environment of top-level variables.
#[builtin("globalenv()", primitive)]
fn global_env(cx: &mut Context) -> Result<Env> {
    Ok(cx.global.clone())
}

/// The environment of the builtins, of every package.
#[builtin("baseenv()", primitive)]
fn base_env(cx: &mut Context) -> Result<Env> {
    Ok(cx.base.clone())
}

/// The environment that encloses all others and holds nothing.
#[builtin("emptyenv()", primitive)]
fn empty_env(cx: &mut Context) -> Result<Option<Env>> {
    Ok(cx.base.parent())
}

/// The global environment, or the base one if `envir` lies outside it.
#[builtin("topenv(envir = parent.frame(), matchThisEnv)")]
fn top_env(cx: &mut Context, env: Option<Env>, _: Unsupported) -> Result<Env> {
    let mut ancestors = env.as_ref().unwrap_or(cx.env).ancestors();
    Ok(ancestors.find(|env| *env == cx.global || *env == cx.base).unwrap_or_else(|| cx.global.clone()))
}

/// The environment that encloses `env`.
#[builtin("parent.env(env)")]
fn parent_env(env: Value) -> Result<Env> {
    let Some(env) = env.as_environment() else { bail!("argument is not an environment") };
    env.parent().ok_or_else(|| Error::new("the empty environment has no parent"))
}

/// Puts `env` inside another environment.
#[builtin("`parent.env<-`(env, value)")]
fn set_parent_env(env: Env, parent: Env) -> Result<Env> {
    if env.name().is_some() {
        bail!("can not set the parent environment of {}", env.name().unwrap_or_default());
    } else if parent.ancestors().any(|ancestor| ancestor == env) {
        bail!("cycles in parent chains are not allowed");
    }
    env.set_parent(parent);
    Ok(env)
}

/// The name of a standard environment, or of one with a "name" attribute.
#[builtin("environmentName(env)")]
fn environment_name(env: Value) -> Result<Value> {
    Ok(match env.as_environment() {
        Some(named) => named.name().map(Value::from).or_else(|| env.attribute("name")).unwrap_or("".into()),
        None => Vec::<Str>::new().into(),
    })
}

/// What `as.environment` makes of `x`.
pub fn to_environment(cx: &Context, x: &Value) -> Result<Env> {
    match (x.kind(), x.first::<Str>()?.as_str()) {
        (Kind::Environment(env), _) => Ok(env.clone()),
        _ if x.type_of() == Type::List => environment_of(x, &cx.base.parent().unwrap_or_else(|| cx.base.clone())),
        (_, "-1") => Ok(cx.env.clone()),
        (_, "1" | ".GlobalEnv") => Ok(cx.global.clone()),
        (_, "package:base" | "package:stats" | "package:utils") => Ok(cx.base.clone()),
        (Kind::Null, _) => bail!("using 'as.environment(NULL)' is defunct"),
        (Kind::String(name), _) => bail!("no item called \"{name}\" on the search list"),
        _ => bail!("invalid object for 'as.environment'"),
    }
}

/// An environment with the items of a list, or one on the search path by its position or name.
#[builtin("as.environment(x)", primitive, generic)]
fn as_environment(cx: &mut Context, x: Value) -> Result<Env> {
    to_environment(cx, &x)
}

/// Sets a variable in `envir`, or in a new environment, for each item of a named list.
#[builtin("list2env(x, envir = NULL, parent = parent.frame(), hash, size)")]
fn list_to_env(
    cx: &mut Context,
    x: Value,
    env: Option<Env>,
    parent: Option<Env>,
    _hash: Option<bool>,
    _size: Option<f64>,
) -> Result<Env> {
    let Some(items) = x.as_list() else { bail!("first argument must be a named list") };
    let names = x.names().unwrap_or_default();
    if names.len() != items.len() {
        bail!("names(x) must be a character vector of the same length as x");
    } else if names.iter().any(|name| name.is_empty()) {
        bail!("attempt to use zero-length variable name");
    }
    let env = env.unwrap_or_else(|| Env::new(parent.as_ref().unwrap_or(cx.env)));
    names.iter().zip(items).try_for_each(|(name, item)| env.set(name, item.clone()))?;
    Ok(env)
}

/// Forbids adding variables to `env` or removing them, and with `bindings` changing them too.
#[builtin("lockEnvironment(env, bindings = FALSE)", invisible)]
fn lock_environment(env: Env, bindings: bool) -> Result<Value> {
    env.lock();
    env.names().iter().filter(|_| bindings).try_for_each(|name| env.set_binding_locked(name, true))?;
    Ok(Value::NULL)
}

/// Whether variables can no longer be added to `env`.
#[builtin("environmentIsLocked(env)")]
fn environment_is_locked(env: Env) -> Result<bool> {
    Ok(env.is_locked())
}

fn symbol_name(symbol: &Value) -> Result<&Str> {
    symbol.as_name().ok_or_else(|| Error::new("not a symbol"))
}

/// Forbids changing one variable.
#[builtin("lockBinding(sym, env)", invisible)]
fn lock_binding(symbol: Value, env: Env) -> Result<Value> {
    env.set_binding_locked(symbol_name(&symbol)?, true).map(|()| Value::NULL)
}

/// Allows a locked variable to be changed again.
#[builtin("unlockBinding(sym, env)", invisible)]
fn unlock_binding(symbol: Value, env: Env) -> Result<Value> {
    env.set_binding_locked(symbol_name(&symbol)?, false).map(|()| Value::NULL)
}

/// Whether a variable is locked.
#[builtin("bindingIsLocked(sym, env)")]
fn binding_is_locked(symbol: Value, env: Env) -> Result<bool> {
    let name = symbol_name(&symbol)?;
    if env.has(name) { Ok(env.is_binding_locked(name)) } else { bail!("no binding for \"{name}\"") }
}

builtins![
    new_env,
    environment,
    set_environment,
    global_env,
    base_env,
    empty_env,
    top_env,
    parent_env,
    set_parent_env,
    environment_name,
    as_environment,
    list_to_env,
    lock_environment,
    environment_is_locked,
    lock_binding,
    unlock_binding,
    binding_is_locked
];
