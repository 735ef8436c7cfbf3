//! Finding S3 methods by name.

use crate::library::prelude::*;

/// The method of the generic `f` for `class`. If there is none, `optional` gives `NULL` instead of an error.
#[builtin("getS3method(f, class, optional = FALSE, envir = parent.frame())")]
fn get_method(cx: &mut Context, generic: Str, class: Str, optional: bool, env: Option<Env>) -> Result<Value> {
    let (name, env) = (Str::from(format!("{generic}.{class}")), env.unwrap_or_else(|| cx.env.clone()));
    match cx.get_function(&env, &name)?.or_else(|| cx.methods.binding(&name)) {
        None if !optional && cx.get_function(&env, &generic)?.is_none() => {
            bail!("no function '{generic}' could be found")
        }
        None if !optional => bail!("S3 method '{name}' not found"),
        method => Ok(method.into()),
    }
}

/// The names of the methods of a generic, or of those for a `class`.
#[builtin("methods(generic.function, class)")]
fn methods(cx: &mut Context, generic: Option<Lazy>, class: Option<Lazy>) -> Result<Value> {
    let mut name_of = |given: &Lazy| {
        let value = given.force(cx)?;
        value.as_string().or(given.expression().as_symbol()).cloned().ok_or_else(|| Error::invalid("generic.function"))
    };
    let (start, end) = match (&generic, &class) {
        (Some(generic), _) => (format!("{}.", name_of(generic)?), String::new()),
        (None, Some(class)) => (String::new(), format!(".{}", name_of(class)?)),
        (None, None) => bail!("must supply 'generic.function' or 'class'"),
    };
    let (env, mut found) = (cx.env, Vec::new());
    for name in env.ancestors().chain([cx.methods.clone()]).flat_map(|env| env.names()) {
        let Some(rest) = name.strip_prefix(&start).and_then(|rest| rest.strip_suffix(&end)) else { continue };
        let has_generic = generic.is_some() || cx.get_function(env, &rest.into())?.is_some();
        if has_generic && (cx.methods.has(&name) || cx.get_function(env, &name)?.is_some()) {
            found.push(name);
        }
    }
    cx.collation.sort(&mut found)?;
    found.dedup();
    Value::from(found).with_attribute("byclass", Str::from(end))?.with_class(&["MethodsFunction"])
}

/// Prints what `methods` found. For a class, it shows only the generics.
#[builtin("print.MethodsFunction(x, ...)", invisible)]
fn print_methods(cx: &mut Context, x: Value, _: NoDots) -> Result<Value> {
    if x.is_empty() {
        return cx.output("no methods found\n").map(|()| x);
    }
    let end = Value::from(x.attribute("byclass")).first::<Str>()?;
    let names = Value::strings(x.cast::<Str>(cx)?.iter().map(|name| name.strip_suffix(end.as_str()).unwrap_or(name)));
    cx.call_base("print", [names.into(), Argument::named("quote", false)])?;
    cx.output("see '?methods' for accessing help and source code\n").map(|()| x)
}

builtins![get_method, methods, print_methods];
