//! S3 dispatch as scripts ask for it.

use crate::library::prelude::*;

/// Hands the current call to the method `generic.class` for the first class of `object` that has one, or else
/// to `generic.default`. `object` is the first argument unless given.
///
/// ```r
/// area <- function(shape) UseMethod("area")
/// area.square <- function(shape) shape$side^2
/// area(structure(list(side = 3), class = "square"))
/// #> [1] 9
/// ```
#[builtin("UseMethod(generic, object = first)", primitive, transparent)]
fn use_method(cx: &mut Context, generic: Value, object: Option<Value>) -> Result<Value> {
    let Some(generic) = generic.as_string() else { bail!("'generic' argument must be a character string") };
    cx.use_method(generic.clone(), object)
}

/// Inside a method, calls the method for the next class, with the same arguments and any given here. The
/// classes are those that were dispatched on, so `object` has no bearing, as in GNU R. Nor has
/// `generic`, unless the method was called by name.
#[builtin("NextMethod(generic = NULL, object = NULL, ...)", transparent)]
fn next_method(cx: &mut Context, generic: Value, _object: Lazy, extra: LazyDots) -> Result<Value> {
    cx.next_method(generic.as_string().cloned(), extra.0)
}

/// Makes `method` the method of `generic` for `class`, without giving it a visible name.
#[builtin(".S3method(generic, class, method)", invisible)]
fn s3_method(cx: &mut Context, generic: Str, class: Str, method: Function) -> Result<Value> {
    cx.methods.set(&format!("{generic}.{class}").into(), method.clone()).map(|()| method.0)
}

/// Like `.S3method`. There is one registry, so `envir` has no bearing.
#[builtin("registerS3method(genname, class, method, envir = parent.frame())", invisible)]
fn register_s3_method(
    cx: &mut Context,
    generic: Str,
    class: Str,
    method: Function,
    _env: Option<Env>,
) -> Result<Value> {
    s3_method(cx, generic, class, method).map(|_| Value::NULL)
}

/// A parameter that only methods have a use for.
type Unread = Option<Lazy>;

/// When the operands of an operator have different methods, `mx` and `my`, it asks this generic about each operand
/// `x` in turn. `TRUE` chooses `mx`. By default neither is chosen.
#[builtin("chooseOpsMethod(x, y, mx, my, cl, reverse)", generic)]
fn choose_method(_x: Value, _y: Unread, _mx: Unread, _my: Unread, _call: Unread, _reverse: Unread) -> Result<bool> {
    Ok(false)
}

builtins![choose_method, use_method, next_method, s3_method, register_s3_method];
