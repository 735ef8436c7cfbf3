//! Variables that are not plainly read and written: locked ones and active ones.

use crate::library::prelude::*;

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
    symbol.as_symbol().or_else(|| symbol.as_strings()?.first()).ok_or_else(|| Error::new("not a symbol"))
}

fn bound_name<'a>(symbol: &'a Value, env: &Env) -> Result<&'a Str> {
    let name = symbol_name(symbol)?;
    if env.has(name) { Ok(name) } else { bail!("no binding for \"{name}\"") }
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
    Ok(env.is_binding_locked(bound_name(&symbol, &env)?))
}

/// Makes a variable that calls `fun`: with no argument when it is read, and with the value when it is assigned to.
///
/// ```r
/// n <- 0
/// makeActiveBinding("ticket", function() n <<- n + 1, environment())
/// c(ticket, ticket)
/// #> [1] 1 2
/// ```
#[builtin("makeActiveBinding(sym, fun, env)", invisible)]
fn make_active_binding(cx: &mut Context, symbol: Value, function: Value, env: Env) -> Result<Value> {
    if !function.is_function() {
        bail!("not a function");
    }
    cx.realm.may_hide_code.set(true);
    env.set_active(symbol_name(&symbol)?, function).map(|()| Value::NULL)
}

/// Whether a variable was made by `makeActiveBinding`.
#[builtin("bindingIsActive(sym, env)")]
fn binding_is_active(symbol: Value, env: Env) -> Result<bool> {
    Ok(env.active_function(bound_name(&symbol, &env)?).is_some())
}

/// The function that `makeActiveBinding` was given for a variable.
#[builtin("activeBindingFunction(sym, env)")]
fn active_binding_function(symbol: Value, env: Env) -> Result<Value> {
    let name = bound_name(&symbol, &env)?;
    env.active_function(name).ok_or_else(|| Error::new(format!("no active binding for \"{name}\"")))
}

builtins![
    lock_environment,
    environment_is_locked,
    lock_binding,
    unlock_binding,
    binding_is_locked,
    make_active_binding,
    binding_is_active,
    active_binding_function
];
