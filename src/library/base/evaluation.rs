//! Holding back evaluation, and asking for it.

use std::rc::Rc;

use super::environments::environment_of;
use super::frames::{caller_of, numbered_frame};
use super::language::as_arguments;
use crate::library::prelude::*;
use crate::value::with_stack;

/// Its argument, unevaluated.
#[builtin("quote(expr)", primitive, alias = "Quote")]
fn quote(expr: Option<Lazy>) -> Result<Value> {
    Ok(expr.as_ref().map_or(&Value::MISSING, Lazy::expression).to_data())
}

fn substitute_in(cx: &Context, expression: &Value, env: &Env) -> Value {
    let is_dots = |argument: &Argument| argument.value.as_symbol().is_some_and(|name| name == "...");
    match expression.kind() {
        Kind::Symbol(name) => match env.binding(name) {
            Some(binding) => match binding.kind() {
                Kind::Dots(dots) => dots[0].value.expression().clone(),
                Kind::Missing if name == "..." => Value::NULL,
                Kind::Promise(_) | Kind::Missing => binding.expression().to_data(),
                _ => cx.written_argument(env, name).unwrap_or(binding),
            },
            None => expression.clone(),
        },
        Kind::Call(call) if call.is_call_to("...") && env.has(&"...".into()) => {
            let written = |dot: &Argument| Argument::new(dot.name.as_ref(), dot.value.expression().clone());
            Value::pairlist(env.dots().unwrap_or_default().iter().map(written))
        }
        Kind::Call(call) => with_stack(|| {
            let mut arguments = Vec::with_capacity(call.arguments.len());
            for argument in &call.arguments {
                match env.binding(&"...".into()).filter(|_| is_dots(argument)).map(Value::into_kind) {
                    Some(Kind::Dots(dots)) => {
                        arguments.extend(
                            dots.iter().map(|dot| Argument::new(dot.name.as_ref(), dot.value.expression().clone())),
                        );
                    }
                    Some(Kind::Missing) => {}
                    _ => arguments.push(Argument::new(argument.name.as_ref(), substitute_in(cx, &argument.value, env))),
                }
            }
            let mut substituted = call.rewritten(substitute_in(cx, &call.function, env), arguments);
            (substituted.first_name, substituted.attributes) = (call.first_name.clone(), call.attributes.clone());
            substituted.into()
        }),
        _ => expression.clone(),
    }
}

/// An expression with each variable of `env` replaced: an argument by the expression that it was given as, and
/// any other variable by its value. Global variables are left alone.
///
/// ```r
/// label <- function(x) substitute(x)
/// label(a + b)
/// #> a + b
/// ```
#[builtin("substitute(expr, env = environment())", primitive)]
fn substitute(cx: &mut Context, expr: Option<Lazy>, env: Option<Value>) -> Result<Value> {
    let (expression, env) = (quote(expr)?, env.unwrap_or_else(|| cx.env.clone().into()));
    match env.as_environment() {
        Some(env) if env.is_global() => Ok(expression),
        Some(env) => Ok(substitute_in(cx, &expression, env)),
        None if env.type_of() == Type::List || env.is_null() => {
            Ok(substitute_in(cx, &expression, &environment_of(&env, &cx.base)?))
        }
        None => bail!("invalid environment specified"),
    }
}

fn evaluate(cx: &mut Context, expression: &Value, env: &Env) -> Result<Value> {
    let (call, caller) = (cx.call, cx.env);
    if expression.as_call().is_some() && !env.ancestors().any(|ancestor| ancestor == cx.base) {
        cx.realm.mask_all();
    }
    let code = match expression.as_list().filter(|_| expression.type_of() == Type::Expression) {
        None => expression.clone(),
        // A new block would be lowered anew each time.
        Some([only]) => only.clone(),
        Some(statements) => Value::call("{", statements.iter().cloned()),
    };
    Ok(cx.eval_as_function(&code, env, call, caller)?)
}

/// Evaluates an expression in an environment, or among the items of a list that `enclos` encloses.
///
/// ```r
/// eval(quote(a * 2), list(a = 21))
/// #> [1] 42
/// ```
#[builtin("eval(expr, envir = parent.frame(), enclos = parent.frame())", transparent)]
pub fn eval(cx: &mut Context, expression: Value, env: Option<Value>, enclosure: Option<Value>) -> Result<Value> {
    let enclosure = match &enclosure {
        None => cx.env,
        Some(enclosure) if enclosure.is_null() => &cx.base,
        Some(enclosure) => enclosure.as_environment().ok_or_else(|| Error::invalid("enclos"))?,
    };
    let env = match &env {
        None => cx.env.clone(),
        Some(env) if let Some(env) = env.as_environment() => env.clone(),
        Some(list) if list.type_of() == Type::List || list.is_null() => environment_of(list, enclosure)?,
        Some(number) if matches!(number.type_of(), Type::Integer | Type::Double) => numbered_frame(cx, number)?,
        Some(other) => bail!("invalid 'envir' argument of type '{}'", other.type_of()),
    };
    evaluate(cx, &expression, &env)
}

/// `eval` of its first argument as written.
#[builtin("evalq(expr, envir = parent.frame(), enclos = parent.frame())", transparent)]
fn evalq(cx: &mut Context, expr: Lazy, env: Option<Value>, enclosure: Option<Value>) -> Result<Value> {
    eval(cx, expr.expression().clone(), env, enclosure)
}

/// Evaluates an expression where the current function was called.
#[builtin("eval.parent(expr, n = 1)", transparent)]
fn eval_parent(cx: &mut Context, expression: Value, n: usize) -> Result<Value> {
    evaluate(cx, &expression, &caller_of(cx, n))
}

/// Evaluates code in a new environment, so that its variables stay its own.
#[builtin("local(expr, envir = new.env())", transparent)]
fn local(cx: &mut Context, expr: Lazy, env: Option<Value>) -> Result<Value> {
    let env = env.unwrap_or_else(|| Env::new(cx.env).into());
    cx.charge(&env);
    evalq(cx, expr, Some(env), None)
}

/// Evaluates code among the items of a list.
#[builtin("with(data, expr, ...)", generic, transparent)]
fn with(cx: &mut Context, data: Value, expr: Lazy, _: SpareDots) -> Result<Value> {
    evalq(cx, expr, Some(data), None)
}

/// Calls a function, given as itself or by name, with the items of a list as its arguments.
///
/// ```r
/// do.call(max, list(3, 9, NA, na.rm = TRUE))
/// #> [1] 9
/// ```
#[builtin("do.call(what, args, quote = FALSE, envir = parent.frame())", transparent)]
fn do_call(cx: &mut Context, what: Value, arguments: Value, quote: bool, env: Option<Env>) -> Result<Value> {
    let function = match what.as_name() {
        Some(name) => Value::symbol(name.clone()),
        None if what.is_function() => what,
        None => bail!("'what' must be a function or character string"),
    };
    if arguments.as_list().is_none() && !arguments.is_null() {
        bail!("second argument must be a list");
    }
    let quoted =
        |cell: Argument| if quote { Argument { value: Value::call("quote", [cell.value]), ..cell } } else { cell };
    let call = Rc::new(cx.call.rewritten(function, as_arguments(&arguments).map(quoted).collect()));
    let env = env.as_ref().unwrap_or(cx.env);
    Ok(cx.eval_call_once(&call, env)?)
}

/// Calls `FUN` with its first `n` arguments already evaluated.
#[builtin("forceAndCall(n, FUN, ...)", primitive, transparent)]
fn force_and_call(cx: &mut Context, AsInteger(n): AsInteger, function: Value, arguments: LazyDots) -> Result<Value> {
    for argument in arguments.values().take(n.max(0) as usize) {
        cx.force(argument.clone())?;
    }
    cx.apply(&function, arguments.0)
}

/// Its argument, which is not printed at top level.
#[builtin("invisible(x = NULL)", primitive, invisible)]
fn invisible(x: Value) -> Result<Value> {
    Ok(x)
}

/// Its argument, evaluated now. `force` is the name to use where that is the point.
#[builtin("identity(x)", alias = "force", transparent)]
fn identity(cx: &mut Context, x: Lazy) -> Result<Value> {
    x.force(cx)
}

/// The value of `x`, and whether it would be printed at top level.
#[builtin("withVisible(x)")]
fn with_visible(cx: &mut Context, x: Lazy) -> Result<Value> {
    Ok(Value::record([("value", x.force(cx)?), ("visible", cx.visible.into())]))
}

/// The list `data` with the changes that `expr` makes to its items, which it sees as variables.
#[builtin("within(data, expr, ...)", generic)]
fn within(cx: &mut Context, mut data: Value, expr: Lazy, _: SpareDots) -> Result<Value> {
    if data.type_of() != Type::List {
        return Err(crate::eval::no_method("within", &data.dispatch_class()));
    }
    let env = environment_of(&data, cx.env)?;
    evalq(cx, expr, Some(env.clone().into()), None)?;
    let old = data.names().unwrap_or_default().to_vec();
    for name in old.into_iter().chain(env.listed_names()?).filter(|name| !name.is_empty()) {
        let item = env.binding(&name).map_or(Value::NULL, |item| Value::list(vec![item]));
        crate::value::index::assign_subset(&mut data, &[name.into()], &item, cx)?;
    }
    Ok(data)
}

builtins![
    quote,
    substitute,
    eval,
    evalq,
    eval_parent,
    local,
    with,
    do_call,
    invisible,
    identity,
    with_visible,
    within,
    force_and_call
];
