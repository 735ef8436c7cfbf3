//! The environments between the global one and the library.

use super::environments::environment_of;
use super::packages::{STANDARD_PACKAGES, has_package};
use crate::library::prelude::*;

fn attached(cx: &Context) -> impl Iterator<Item = (Env, Str)> {
    let name = |env: &Env| env.attributes().get("name")?.as_string().cloned();
    cx.global.ancestors().skip(1).map_while(move |env| name(&env).map(|name| (env, name)))
}

/// The environment at a position of the search path. Each standard package has one, though they are all the library.
pub fn at_position(cx: &Context, position: i32) -> Result<Env> {
    let packages = STANDARD_PACKAGES.iter().map(|_| cx.base.clone());
    let mut path = [cx.global.clone()].into_iter().chain(attached(cx).map(|(env, _)| env)).chain(packages);
    match position {
        -1 => Ok(cx.env.clone()),
        1.. if let Some(env) = path.nth(position as usize - 1) => Ok(env),
        _ => Err(Error::invalid("pos")),
    }
}

/// The environment on the search path that has this name.
pub fn by_name(cx: &Context, name: &Str) -> Result<Env> {
    match attached(cx).find(|(_, own)| own == name) {
        Some((env, _)) => Ok(env),
        None if name == ".GlobalEnv" => Ok(cx.global.clone()),
        None if name.strip_prefix("package:").is_some_and(has_package) => Ok(cx.base.clone()),
        None => bail!("no item called \"{name}\" on the search list"),
    }
}

fn label(cx: &mut Context, argument: &Lazy) -> Result<Str> {
    match argument.expression().as_name() {
        Some(name) => Ok(name.clone()),
        None => cx.call_base("deparse1", [argument.expression().clone()])?.first(),
    }
}

/// Makes copies of the items of a list, or of the variables of an environment, visible wherever no variable hides
/// them. With `warn.conflicts`, a message names those that a global variable hides.
///
/// ```r
/// settings <- list(rate = 0.5)
/// attach(settings); rate; detach(settings)
/// #> [1] 0.5
/// ```
#[builtin("attach(what, pos = 2, name = deparse1(substitute(what)), warn.conflicts = TRUE)", invisible)]
fn attach(cx: &mut Context, what: Lazy, _: Unsupported, name: Option<Str>, tell_conflicts: bool) -> Result<Value> {
    let name = name.map_or_else(|| label(cx, &what), Ok)?;
    let what = what.force(cx)?;
    if !what.is_null() && what.as_list().is_none() && what.as_environment().is_none() {
        bail!("'attach' only works for lists, data frames and environments");
    }
    let items = cx.call_base("as.list", [what])?;
    let env = environment_of(&items, &cx.global.parent().unwrap_or_else(|| cx.base.clone()))?;
    env.edit_attributes(|attributes| attributes.set("name", name.into()));
    let hidden: Vec<Str> = env.names().into_iter().filter(|name| cx.global.has(name)).collect();
    if tell_conflicts && !hidden.is_empty() {
        let names = Vec::from_iter(hidden.iter().map(Str::as_str)).join(", ");
        cx.call_base("message", [Value::from(Str::from(format!("Masked by .GlobalEnv: {names}")))])?;
    }
    cx.global.set_parent(env.clone());
    Ok(env.into())
}

/// Undoes the `attach` of `name`, or else the latest one.
#[builtin("detach(name, pos = 2, unload = FALSE, character.only = FALSE)", invisible)]
fn detach(cx: &mut Context, name: Option<Lazy>, _: Unsupported, _: Unsupported, is_string: bool) -> Result<Value> {
    let wanted = name.map(|name| if is_string { name.force(cx)?.first() } else { label(cx, &name) }).transpose()?;
    let mut child = cx.global.clone();
    for (env, name) in attached(cx) {
        if let Some(parent) = env.parent().filter(|_| wanted.as_ref().is_none_or(|wanted| *wanted == name)) {
            child.set_parent(parent);
            return Ok(env.into());
        }
        child = env;
    }
    Err(Error::invalid("name"))
}

/// The names of the environments in which a global name is looked for.
#[builtin("search()")]
fn search(cx: &mut Context) -> Result<Value> {
    let names = attached(cx).map(|(_, name)| name);
    let packages = STANDARD_PACKAGES.map(|package| Str::from(format!("package:{package}")));
    Ok([Str::new(".GlobalEnv")].into_iter().chain(names).chain(packages).collect())
}

builtins![attach, detach, search];
