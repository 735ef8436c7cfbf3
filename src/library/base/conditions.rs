//! Making, reading and signalling conditions.

use super::locale::Domain;
use crate::eval::{condition, no_method};
use crate::format::{DeparseOptions, deparse, deparse_line};
use crate::library::prelude::*;

/// The arguments as `as.character` gives them, run together.
fn paste_all(cx: &mut Context, parts: &Dots) -> Result<String> {
    let mut message = String::new();
    for part in parts.values() {
        let strings = cx.call_base("as.character", [part.clone()])?;
        message.extend(strings.as_strings().unwrap_or_default().iter().map(Str::as_str));
    }
    Ok(message)
}

/// The condition that was given, or else a new one whose message is the arguments and `ending`.
fn given_or_new(cx: &mut Context, parts: &Dots, classes: &[&str], ending: &str, call: Value) -> Result<Value> {
    match parts.values().next() {
        Some(given) if parts.len() == 1 && given.inherits("condition") => Ok(given.clone()),
        _ => Ok(condition(classes, paste_all(cx, parts)? + ending, call)),
    }
}

/// Signals an error. The arguments are pasted into its message, or are one condition object.
/// Messages are never translated, so `domain` has no bearing.
///
/// ```r
/// tryCatch(stop("code ", 7), error = conditionMessage)
/// #> [1] "code 7"
/// ```
#[builtin("stop(..., call. = TRUE, domain = NULL)")]
fn stop(cx: &mut Context, parts: Dots, OnIfUnclear(with_call): OnIfUnclear, _: Domain) -> Result<Value> {
    let (blamed, site) = (if with_call { cx.current_call() } else { Value::NULL }, cx.call);
    let error = given_or_new(cx, &parts, &["simpleError", "error"], "", blamed)?;
    cx.as_function(site.clone(), |cx| Err(cx.stop(&error, site.location(), None).into()))
}

/// Signals a warning, which is shown when the top-level statement ends, or at once if `immediate.` is TRUE.
/// Its call and its message are never joined on a line, so `noBreaks.` has no bearing.
#[builtin("warning(..., call. = TRUE, immediate. = FALSE, noBreaks. = FALSE, domain = NULL)", invisible)]
fn warning(
    cx: &mut Context,
    parts: Dots,
    OnIfUnclear(with_call): OnIfUnclear,
    OffIfUnclear(immediate): OffIfUnclear,
    _no_breaks: Value,
    _: Domain,
) -> Result<Value> {
    let (blamed, site) = (if with_call { cx.current_call() } else { Value::NULL }, cx.call);
    let warning = given_or_new(cx, &parts, &["simpleWarning", "warning"], "", blamed)?;
    cx.warning(&warning, site.location())?;
    if immediate {
        cx.flush_warnings()?;
    }
    cx.field(&warning, &"message".into())
}

fn send(cx: &mut Context, parts: &Dots, classes: &[&str], ends_line: bool) -> Result<Value> {
    let call = cx.call.clone().into();
    let message = given_or_new(cx, parts, classes, if ends_line { "\n" } else { "" }, call)?;
    if cx.with_restart("muffleMessage", |m| m.signal(&message))?.is_ok() {
        let text = cx.call_base("conditionMessage", [message])?;
        cx.message(&text.first::<Str>()?)?;
    }
    Ok(Value::NULL)
}

/// Signals a message, which goes to standard error unless a handler takes it.
#[builtin("message(..., domain = NULL, appendLF = TRUE)", invisible)]
fn message(cx: &mut Context, parts: Dots, _: Domain, append_newline: bool) -> Result<Value> {
    send(cx, &parts, &["simpleMessage", "message"], append_newline)
}

/// A message that `suppressPackageStartupMessages` can silence.
#[builtin("packageStartupMessage(..., domain = NULL, appendLF = TRUE)", invisible)]
fn startup_message(cx: &mut Context, parts: Dots, _: Domain, append_newline: bool) -> Result<Value> {
    send(cx, &parts, &["packageStartupMessage", "simpleMessage", "message"], append_newline)
}

/// Offers a condition to the handlers, and gives `NULL` if none of them exits.
#[builtin("signalCondition(cond)")]
fn signal_condition(cx: &mut Context, condition: Value) -> Result<Value> {
    cx.signal(&condition)?;
    Ok(Value::NULL)
}

/// An error object, to signal later.
#[builtin("simpleError(message, call = NULL)")]
fn simple_error(cx: &mut Context, message: Value, call: Value) -> Result<Value> {
    Ok(condition(&["simpleError", "error"], cx.call_base("as.character", [message])?, call))
}

/// A warning object, to signal later.
#[builtin("simpleWarning(message, call = NULL)")]
fn simple_warning(cx: &mut Context, message: Value, call: Value) -> Result<Value> {
    Ok(condition(&["simpleWarning", "warning"], cx.call_base("as.character", [message])?, call))
}

/// A message object, to signal later.
#[builtin("simpleMessage(message, call = NULL)")]
fn simple_message(message: Value, call: Value) -> Result<Value> {
    Ok(condition(&["simpleMessage", "message"], message, call))
}

/// A condition object of no further kind.
#[builtin("simpleCondition(message, call = NULL)")]
fn simple_condition(cx: &mut Context, message: Value, call: Value) -> Result<Value> {
    Ok(condition(&["simpleCondition"], cx.call_base("as.character", [message])?, call))
}

fn custom(
    cx: &mut Context,
    kind: &str,
    message: Value,
    mut fields: Dots,
    class: Option<Value>,
    call: Value,
) -> Result<Value> {
    fields.insert(0, Argument::named("message", cx.call_base("as.character", [message])?));
    fields.insert(1, Argument::named("call", call));
    let class = cx.call_base("c", [class.unwrap_or_default(), Value::strings([kind, "condition"])])?;
    fields.into_list().with_attribute("class", class)
}

/// An error object with classes and fields of your own.
#[builtin("errorCondition(message, ..., class = character(), call = NULL)")]
fn error_condition(cx: &mut Context, message: Value, fields: Dots, class: Option<Value>, call: Value) -> Result<Value> {
    custom(cx, "error", message, fields, class, call)
}

/// A warning object with classes and fields of your own.
#[builtin("warningCondition(message, ..., class = character(), call = NULL)")]
fn warning_condition(
    cx: &mut Context,
    message: Value,
    fields: Dots,
    class: Option<Value>,
    call: Value,
) -> Result<Value> {
    custom(cx, "warning", message, fields, class, call)
}

fn field(cx: &mut Context, condition: &Value, name: &str, generic: &str) -> Result<Value> {
    match condition.inherits("condition") {
        true => cx.field(condition, &name.into()),
        false => Err(no_method(generic, &condition.dispatch_class())),
    }
}

/// A condition's message.
#[builtin("conditionMessage(c)", generic)]
fn condition_message(cx: &mut Context, condition: Value) -> Result<Value> {
    field(cx, &condition, "message", "conditionMessage")
}

/// The call that a condition blames, or `NULL`.
#[builtin("conditionCall(c)", generic)]
fn condition_call(cx: &mut Context, condition: Value) -> Result<Value> {
    field(cx, &condition, "call", "conditionCall")
}

/// The first line of the call that a condition blames, and its message.
pub fn call_and_message(cx: &mut Context, condition: &Value) -> Result<(Option<String>, Str)> {
    let message = cx.call_base("conditionMessage", [condition.clone()])?.first()?;
    let call = Some(cx.call_base("conditionCall", [condition.clone()])?).filter(|call| !call.is_null());
    let lines = call.map(|call| deparse(&call, &DeparseOptions::default())).transpose()?;
    Ok((lines.and_then(|lines| lines.into_iter().next()), message))
}

/// A condition as a line of text, with its class and call.
#[builtin("as.character.condition(x, ...)", alias = "as.character.error")]
fn condition_text(cx: &mut Context, x: Value, _: SpareDots) -> Result<String> {
    let kind = if x.inherits("error") { "Error".into() } else { x.class().first::<Str>()? };
    Ok(match call_and_message(cx, &x)? {
        (Some(call), message) => format!("{kind} in {call}: {message}\n"),
        (None, message) => format!("{kind}: {message}\n"),
    })
}

fn complaint(cx: &mut Context, expression: &Value, value: &Value) -> Result<String> {
    let mut text = deparse(expression, &DeparseOptions::default())?;
    let text = text.swap_remove(0) + if text.is_empty() { "" } else { " ..." };
    let compares = |name: &Str| name.starts_with("all.equal");
    match expression.as_call().filter(|call| call.name().is_some_and(compares) && call.arguments.len() >= 2) {
        Some(call) => {
            let (left, right) = (deparse_line(&call.arguments[0].value)?, deparse_line(&call.arguments[1].value)?);
            let reasons = value.cast::<Str>(cx)?;
            let shown =
                Vec::from_iter(reasons.iter().take(3).map(Str::as_str).chain((reasons.len() > 3).then_some("....")));
            Ok(format!("{left} and {right} are not equal:\n  {}", shown.join("\n  ")))
        }
        None if value.type_of() == Type::Logical && value.len() > 1 => Ok(text + " are not all TRUE"),
        None => Ok(text + " is not TRUE"),
    }
}

/// Signals an error at the first argument that is not all TRUE. A name, if given, is the message.
///
/// ```r
/// tryCatch(stopifnot(1 < 2, 2 < 1), error = conditionMessage)
/// #> [1] "2 < 1 is not TRUE"
/// ```
#[builtin("stopifnot(..., exprs, exprObject, local = TRUE)", invisible)]
fn stopifnot(
    cx: &mut Context,
    mut claims: LazyDots,
    block: Option<Lazy>,
    _: Unsupported,
    _: Unsupported,
) -> Result<Value> {
    if let Some(block) = block {
        let statements = block.expression().as_call().filter(|call| call.is_call_to("{")).map(|call| &call.arguments);
        let delay = |statement: &Argument| Value::delayed(statement.value.clone(), cx.env).into();
        claims.extend(
            statements.map_or(vec![block.0.clone().into()], |statements| statements.iter().map(delay).collect()),
        );
    }
    for Argument { name, value: claim } in claims.0 {
        let value = cx.force(claim.clone())?;
        if value.type_of() != Type::Logical || value.cast::<Logical>(cx)?.iter().any(|&truth| truth != Logical::TRUE) {
            let message =
                name.map_or_else(|| complaint(cx, claim.expression(), &value), |name| Ok(name.to_string()))?;
            let blamed = cx.activation().map(|activation| activation.call.clone());
            let (error, site) = (condition(&["simpleError", "error"], message, blamed.into()), cx.call);
            return Err(cx.stop(&error, site.location(), None).into());
        }
    }
    Ok(Value::NULL)
}

builtins![
    stop,
    warning,
    message,
    startup_message,
    signal_condition,
    simple_error,
    simple_warning,
    simple_message,
    simple_condition,
    error_condition,
    warning_condition,
    condition_message,
    condition_call,
    condition_text,
    stopifnot
];
