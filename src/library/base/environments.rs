//! Environments as values: making, finding and nesting them.

use std::rc::Rc;

use super::attributes::Bearer;
use super::search_path::{at_position, by_name};
use crate::library::prelude::*;
use crate::value::Listing;

/// A new environment with the named items of `list` as its variables.
pub fn environment_of(list: &Value, parent: &Env) -> Result<Env> {
    let fields = list.names().unwrap_or_default().iter().zip(list.as_list().unwrap_or_default());
    let env = Env::with_listing(parent, Listing::Latest { given: list.names().map_or(0, <[Str]>::len) });
    for (name, item) in fields {
        // Of two items with one name, the first counts.
        if !name.is_empty() && !env.has(name) {
            env.set(name, item.clone())?;
        }
    }
    Ok(env)
}

fn listing(is_hashed: bool, size: f64) -> Listing {
    match is_hashed {
        true if size >= 1.0 => Listing::Hashed { buckets: size as usize },
        true => Listing::USUAL,
        false => Listing::Latest { given: 0 },
    }
}

/// A new, empty environment. `hash` and `size` decide only the order in which `names` and `as.list` give its variables.
#[builtin("new.env(hash = TRUE, parent = parent.frame(), size = 29L)")]
fn new_env(
    cx: &mut Context,
    Nonzero(is_hashed): Nonzero,
    parent: Option<Value>,
    AsInteger(size): AsInteger,
) -> Result<Env> {
    match parent.as_ref().map_or(Some(cx.env), Value::as_environment) {
        Some(parent) => Ok(Env::with_listing(parent, listing(is_hashed, size.into()))),
        None => bail!("'enclos' must be an environment"),
    }
}

/// The environment that a function or formula was made in, or without an argument the current one.
#[builtin("environment(fun = NULL)")]
fn environment(cx: &mut Context, function: Option<Value>) -> Result<Value> {
    Ok(match &function {
        None => cx.env.clone().into(),
        Some(function) if let Some(closure) = function.as_closure() => closure.env.clone().into(),
        Some(function) if function.apparent_type() == Type::Closure => cx.base.clone().into(),
        Some(other) => other.attribute(".Environment").unwrap_or_default(),
    })
}

/// Gives a function or formula another environment.
#[builtin("`environment<-`(fun, value)", primitive)]
fn set_environment(Bearer(mut function): Bearer, value: Value) -> Result<Value> {
    match (function.kind_mut(), value.as_environment()) {
        (Kind::Closure(closure), Some(env)) => Rc::make_mut(closure).env = env.clone(),
        (Kind::Closure(_), None) => bail!("replacement object is not an environment"),
        (_, None) if !value.is_null() => bail!("replacement object is not an environment"),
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

/// The nearest of the global environment, the base one and `matchThisEnv` around `envir`.
#[builtin("topenv(envir = parent.frame(), matchThisEnv = NULL)")]
fn top_env(cx: &mut Context, env: Option<Value>, target: Value) -> Result<Env> {
    let mut ancestors = env.as_ref().and_then(Value::as_environment).unwrap_or(cx.env).ancestors();
    let is_top = |env: &Env| *env == cx.global || *env == cx.base || Some(env) == target.as_environment();
    Ok(ancestors.find(is_top).unwrap_or_else(|| cx.global.clone()))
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
    let name = |named: &Env| named.name().map(Value::from).or_else(|| env.attribute("name"));
    Ok(env.as_environment().and_then(name).unwrap_or("".into()))
}

/// What `as.environment` makes of `x`, which stands for one environment.
pub fn to_environment(cx: &mut Context, x: &Value) -> Result<Env> {
    match x.type_of() {
        _ if let Some(env) = x.as_environment() => Ok(env.clone()),
        Type::List => {
            let empty = cx.base.parent();
            list_to_env(cx, x.clone(), None, Ok(empty), None, None)
        }
        Type::Integer | Type::Double if x.len() == 1 => at_position(cx, x.first()?),
        Type::Character => by_name(cx, &x.first::<Str>()?),
        Type::Null => bail!("using 'as.environment(NULL)' is defunct"),
        _ => bail!("invalid object for 'as.environment'"),
    }
}

/// An environment with the items of a list, or one on the search path by its position or name.
#[builtin("as.environment(x)", primitive, generic)]
fn as_environment(cx: &mut Context, x: Value) -> Result<Value> {
    if matches!(x.type_of(), Type::Integer | Type::Double) && x.len() > 1 {
        let each = x
            .cast::<i32>(&mut Quietly)?
            .iter()
            .map(|&at| at_position(cx, at).map(Value::from))
            .collect::<Result<_>>()?;
        return Ok(Value::list(each));
    }
    to_environment(cx, &x).map(Value::from)
}

/// Sets a variable in `envir`, or in a new environment, for each item of a named list.
#[builtin("list2env(x, envir = NULL, parent = parent.frame(), hash = length(x) > 100, size = max(29L, length(x)))")]
fn list_to_env(
    cx: &mut Context,
    x: Value,
    env: Option<Env>,
    parent: Result<Option<Env>>,
    hash: Option<Nonzero>,
    size: Option<Leading<f64>>,
) -> Result<Env> {
    let Some(items) = x.as_list() else { bail!("first argument must be a named list") };
    let names = x.names().unwrap_or_default();
    if names.len() != items.len() {
        bail!("names(x) must be a character vector of the same length as x");
    } else if names.iter().any(|name| name.is_empty()) {
        bail!("attempt to use zero-length variable name");
    }
    let listing =
        listing(hash.map_or(items.len() > 100, |hash| hash.0), size.map_or(items.len().max(29) as f64, |size| size.0));
    let env = match env {
        Some(env) => env,
        None => Env::with_listing(parent?.as_ref().unwrap_or(cx.env), listing),
    };
    names.iter().zip(items).try_for_each(|(name, item)| cx.set(&env, name, item.clone()))?;
    Ok(env)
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
    list_to_env
];
