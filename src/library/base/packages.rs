//! The standard packages, which are always attached, and the refusal of all others.

use crate::library::prelude::*;

/// The packages that GNU R attaches at the start. What vecr has of them is always attached.
pub const STANDARD_PACKAGES: [&str; 7] = ["stats", "graphics", "grDevices", "utils", "datasets", "methods", "base"];

fn package_name(cx: &mut Context, package: &Lazy, is_string: bool) -> Result<Str> {
    let name = if is_string { package.force(cx)? } else { package.expression().clone() };
    name.as_name().cloned().ok_or_else(|| Error::new("invalid package name"))
}

fn no_such_package(name: &str) -> String {
    format!("there is no package called ‘{name}’: vecr has only GNU R's standard packages")
}

pub fn has_package(name: &str) -> bool {
    STANDARD_PACKAGES.contains(&name) || matches!(name, "compiler" | "parallel" | "splines" | "tools")
}

pub fn check_package(name: &str) -> Result<()> {
    match has_package(name) {
        true => Ok(()),
        false => Err(Error::classed(&["packageNotFoundError"], no_such_package(name))),
    }
}

/// Checks that a package is one of the standard ones, which are always attached. That prints nothing and masks
/// nothing, whatever `quietly` and `warn.conflicts` say.
#[builtin("library(package, character.only = FALSE, quietly = FALSE, warn.conflicts = TRUE)", invisible)]
fn library(cx: &mut Context, package: Lazy, is_string: bool, _quietly: bool, _warn_conflicts: bool) -> Result<Value> {
    check_package(&package_name(cx, &package, is_string)?)?;
    Ok(Value::strings(STANDARD_PACKAGES))
}

/// Like `library`, but gives FALSE and a warning for a package that is not there.
#[builtin("require(package, character.only = FALSE, quietly = FALSE, warn.conflicts = TRUE)", invisible)]
fn require(cx: &mut Context, package: Lazy, is_string: bool, quietly: bool, _warn_conflicts: bool) -> Result<bool> {
    let name = package_name(cx, &package, is_string)?;
    let is_there = check_package(&name).is_ok();
    if !is_there && !quietly {
        cx.warn(&no_such_package(&name))?;
    }
    Ok(is_there)
}

/// Whether a package is one of the standard ones.
#[builtin("requireNamespace(package, quietly = FALSE)", invisible)]
fn require_namespace(cx: &mut Context, package: Lazy, quietly: bool) -> Result<bool> {
    require(cx, package, true, quietly, false)
}

/// A function or variable of a standard package, even if the script has one of the same name.
#[builtin("`::`(pkg, name)", primitive, alias = ":::")]
fn from_package(cx: &mut Context, package: Lazy, name: Lazy) -> Result<Value> {
    let (package, name) = (package_name(cx, &package, false)?, package_name(cx, &name, false)?);
    check_package(&package)?;
    cx.base.binding(&name).ok_or_else(|| match cx.realm.library.why_absent(&name) {
        Some(reason) => Error::unsupported(reason),
        None => Error::new(format!("'{name}' is not an exported object from 'namespace:{package}'")),
    })
}

/// The environment of a standard package, which is `baseenv()` for them all.
#[builtin("getNamespace(name)", alias = "asNamespace", alias = "loadNamespace")]
fn namespace(cx: &mut Context, name: Str) -> Result<Env> {
    check_package(&name).map(|()| cx.base.clone())
}

/// What `ns::name` gives, for names in strings.
#[builtin("getExportedValue(ns, name)")]
fn exported_value(cx: &mut Context, package: Value, name: Value) -> Result<Value> {
    let package = if package.as_environment() == Some(&cx.base) { "base".into() } else { package };
    from_package(cx, Lazy(package), Lazy(name))
}

/// Whether a package is one of those that are always attached.
#[builtin("isNamespaceLoaded(name)")]
fn is_namespace_loaded(cx: &mut Context, name: Value) -> Result<bool> {
    Ok(super::convert::as_symbol(cx, name)?.as_symbol().is_some_and(|name| STANDARD_PACKAGES.contains(&name.as_str())))
}

/// The packages that are always attached.
#[builtin("loadedNamespaces()")]
fn loaded_namespaces() -> Result<Value> {
    Ok(Value::strings(STANDARD_PACKAGES))
}

builtins![
    loaded_namespaces,
    library,
    require,
    require_namespace,
    from_package,
    exported_value,
    namespace,
    is_namespace_loaded
];
