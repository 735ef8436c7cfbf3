//! Folding, filtering and searching with a function, and making functions from functions.

use std::rc::Rc;

use super::combine::{join, unlist};
use super::functions::{formals_of, make_function, subject};
use super::generic::select;
use super::mapping::{iterable, map, mapply};
use super::simplify::{Simplify, common_length};
use crate::eval::{FromArgument, Repeated};
use crate::format::deparse_line;
use crate::library::prelude::*;
use crate::value::Call;

/// The positions in a vector of length `len`, from one end or the other.
fn positions(len: usize, from_right: bool) -> impl Iterator<Item = usize> {
    (0..len).map(move |at| if from_right { len - 1 - at } else { at })
}

/// The call `f(shown...)`.
fn call_of_f<const N: usize>(function: &Value, shown: [Value; N]) -> Repeated {
    Repeated::new(function, Rc::new(Call::new(Value::symbol("f"), shown.map(Argument::from).into())), N, &[])
}

fn shown_element() -> Value {
    Value::call("[[", [Value::symbol("x"), Value::symbol("i")])
}

/// Combines the elements of `x` two at a time, from the left or the `right`, starting from `init` if it is given.
///
/// `accumulate` gives every step: in a list, or with `simplify` in a vector if each is one element.
///
/// ```r
/// Reduce(`+`, 1:4, accumulate = TRUE)
/// #> [1]  1  3  6 10
/// ```
#[builtin("Reduce(f, x, init, right = FALSE, accumulate = FALSE, simplify = TRUE)")]
fn reduce(
    cx: &mut Context,
    function: Result<Function>,
    x: Value,
    init: Option<Value>,
    right: Result<bool>,
    accumulate: Result<bool>,
    simplify: Result<Clause>,
) -> Result<Value> {
    let x = iterable(cx, &x)?;
    if x.is_empty() {
        return Ok(init.into());
    }
    let (function, right, accumulate) = (function?, right?, accumulate?);
    let mut positions = positions(x.len(), right);
    let total = init.map_or_else(|| x.element(positions.next().unwrap_or(0)), Ok);
    let (mut total, mut steps) = (total?, allocate(if accumulate { x.len() + 1 } else { 0 })?);
    let in_order = |total, element| if right { [element, total] } else { [total, element] };
    let mut call = call_of_f(&function, in_order(Value::symbol("init"), shown_element()));
    for at in positions {
        steps.extend(accumulate.then(|| total.clone()));
        total = call.call(cx, in_order(total, x.element(at)?))?;
    }
    if !accumulate {
        return Ok(total);
    }
    steps.push(total);
    if right {
        steps.reverse();
    }
    if simplify?.and(common_length(cx, &steps)? == Some(1))? {
        join(&steps, None, false, true)
    } else {
        Ok(Value::list(steps))
    }
}

/// The elements of `x` for which `f` is true.
///
/// ```r
/// Filter(function(x) x > 1, c(1, 2, NA, 3))
/// #> [1] 2 3
/// ```
#[builtin("Filter(f, x)")]
fn filter(cx: &mut Context, function: Function, x: Value) -> Result<Value> {
    let elements = iterable(cx, &x)?;
    let answers = unlist(Value::list(map(cx, &elements, &function, &[])?), true, false)?;
    let answers = if answers.is_factor() { answers.labels()? } else { answers };
    let answers = answers.cast::<Logical>(cx)?;
    let chosen = answers.iter().zip(1..).filter(|(answer, _)| answer.get() == Some(true));
    select(cx, &x, chosen.map(|(_, position): (_, usize)| position as f64).collect::<Value>())
}

fn search(cx: &mut Context, function: &Value, x: &Value, right: bool) -> Result<Option<usize>> {
    let mut call = call_of_f(function, [shown_element()]);
    for at in positions(x.len(), right) {
        let answer = call.call(cx, [x.element(at)?])?;
        if Clause(Logical::from_value(cx, answer, "f")?).holds()? {
            return Ok(Some(at));
        }
    }
    Ok(None)
}

/// The position of the first element for which `f` is true, or with `right` of the last.
#[builtin("Position(f, x, right = FALSE, nomatch = NA_integer_)")]
fn position(cx: &mut Context, function: Function, x: Value, right: bool, nomatch: Option<Value>) -> Result<Value> {
    let x = iterable(cx, &x)?;
    Ok(search(cx, &function, &x, right)?.map(|at| Value::count(at + 1)).or(nomatch).unwrap_or(NA_INTEGER.into()))
}

/// The first element for which `f` is true, or with `right` the last.
#[builtin("Find(f, x, right = FALSE, nomatch = NULL)")]
fn find(cx: &mut Context, function: Function, x: Value, right: bool, nomatch: Value) -> Result<Value> {
    let x = iterable(cx, &x)?;
    search(cx, &function, &x, right)?.map_or(Ok(nomatch), |at| x.element(at))
}

/// A function given as itself or by name. A name is looked up where the current function was called.
#[builtin("match.fun(FUN, descend = TRUE)")]
fn match_fun(cx: &mut Context, function: Lazy, descend: Result<bool>) -> Result<Value> {
    let (value, env) = (function.force(cx)?, super::frames::caller_of(cx, 1));
    // A variable that hides a function of the same name, as `c` often does, still names that function.
    let written = || function.expression().as_symbol().and_then(|name| cx.env.binding(name));
    let name = match value.as_name() {
        _ if value.is_function() => return Ok(value),
        Some(name) => name.clone(),
        None => {
            let written = written().unwrap_or(function.0.clone());
            let Some(name) = written.expression().as_symbol() else {
                bail!("'{}' is not a function, character or symbol", deparse_line(written.expression())?)
            };
            name.clone()
        }
    };
    match if descend? { cx.get_function(&env, &name)? } else { cx.get(&env, &name)? } {
        Some(function) if function.is_function() => Ok(function),
        Some(_) => bail!("found non-function '{name}'"),
        None => bail!("object '{name}' of mode 'function' was not found"),
    }
}

/// A function that gives the opposite of `f`.
#[builtin("Negate(f)")]
fn negate(cx: &mut Context, function: Function) -> Result<Value> {
    let env = Env::new(&cx.base);
    env.set(&"f".into(), function.0)?;
    let body = Value::call("!", [Value::call("f", [Value::symbol("...")])]);
    make_function(&Value::record([("...", Value::MISSING)]), body, env)
}

/// A function with the parameters of `FUN` that calls it through `mapply`, over the arguments in `vectorize.args`.
///
/// ```r
/// sign_word <- Vectorize(function(x) if (x < 0) "minus" else "plus")
/// sign_word(c(-1, 2))
/// #> [1] "minus" "plus"
/// ```
#[builtin("Vectorize(FUN, vectorize.args = arg.names, SIMPLIFY = TRUE, USE.NAMES = TRUE)")]
fn vectorize(
    cx: &mut Context,
    function: Value,
    over: Option<Value>,
    simplify: Value,
    use_names: Value,
) -> Result<Value> {
    let formals = formals_of(&subject(cx, Some(function.clone()), Ok(None))?)?;
    let parameters: Vec<Str> =
        formals.names().unwrap_or_default().iter().filter(|name| *name != "...").cloned().collect();
    let over = over.map_or_else(|| Ok(parameters.clone()), |over| over.cast::<Str>(cx).map(Vec::from))?;
    if over.is_empty() {
        return Ok(function);
    } else if !over.iter().all(|name| parameters.contains(name)) {
        bail!("must specify names of formal arguments for 'vectorize'");
    }
    let env = Env::new(&cx.base);
    env.set(&".FUN".into(), function)?;
    let arguments = [Value::symbol(".FUN"), over.into(), simplify, use_names];
    make_function(&formals, Value::call(".mapply_given", arguments), env)
}

/// The body of a function made by `Vectorize`: `mapply` over the arguments that it was given.
#[builtin(".mapply_given(FUN, vectorize.args, SIMPLIFY, USE.NAMES)")]
fn mapply_given(
    cx: &mut Context,
    function: Function,
    over: Value,
    simplify: Simplify,
    use_names: Clause,
) -> Result<Value> {
    let (mut varying, mut fixed) = (Dots::default(), Dots::default());
    for name in formals_of(&function)?.names().unwrap_or_default() {
        let Some(given) = cx.env.binding(name).filter(|binding| !binding.is_missing_argument(true)) else { continue };
        if let Kind::Dots(dots) = given.kind() {
            fixed.extend(dots.iter().cloned());
        } else if over.as_strings().is_some_and(|over| over.contains(name)) {
            varying.push(Argument::new(Some(name), given));
        } else {
            fixed.push(Argument::new(Some(name), given));
        }
    }
    for argument in varying.iter_mut().chain(fixed.iter_mut()) {
        argument.value = cx.force(argument.value.take())?;
    }
    mapply(cx, function, varying, fixed.into_list(), simplify, use_names)
}

builtins![reduce, filter, position, find, match_fun, negate, vectorize, mapply_given];
