//! Making formulas and changing them, and with them the calls that fitted models.

use std::rc::Rc;

use indexmap::IndexSet;

use super::expansion::{is_call_to, is_dot, joined};
use super::terms::{Terms, stored_terms};
use super::{part, unless_null};
use crate::eval::FromArgument;
use crate::format::{deparse_line, text};
use crate::library::base::parse::parse_one;
use crate::library::prelude::*;
use crate::value::{Call, with_stack};

#[derive(Clone)]
pub struct Formula {
    pub left: Option<Value>,
    pub right: Value,
    /// Where its variables are, unless they are in the data.
    pub env: Env,
}

impl Formula {
    /// Reads a call to `~`, which belongs to `env` unless it has an environment of its own.
    pub fn read(code: &Value, env: &Env) -> Option<Formula> {
        let (left, right) = match &code.as_call().filter(|call| call.is_call_to("~"))?.arguments[..] {
            [right] => (None, right),
            [left, right] => (unless_null(left.value.clone()), right),
            _ => return None,
        };
        let env = code.attribute(".Environment").as_ref().and_then(Value::as_environment).unwrap_or(env).clone();
        Some(Formula { left, right: right.value.clone(), env })
    }

    /// The bare call.
    pub fn code(&self) -> Value {
        Value::call("~", self.left.iter().chain([&self.right]).cloned())
    }

    pub fn to_value(&self) -> Result<Value> {
        as_formula_in(self.code(), &self.env)
    }

    /// `new`, in which a `.` stands for the same side of this formula, with each term written out.
    pub fn updated(&self, new: &Formula) -> Result<Formula> {
        let left = match (&new.left, &self.left) {
            (Some(new), Some(old)) => Some(replace_dots(new, old)),
            (new, old) => new.clone().or(old.clone()),
        };
        let formula = Formula { left, right: replace_dots(&new.right, &self.right), env: self.env.clone() };
        Ok(Terms::new(formula, None, false)?.simplified())
    }
}

fn as_formula_in(code: Value, env: &Env) -> Result<Value> {
    code.with_class(&["formula"])?.with_attribute(".Environment", env.clone())
}

fn replace_dots(code: &Value, replacement: &Value) -> Value {
    let Some(call) = code.as_call() else { return if is_dot(code) { replacement } else { code }.clone() };
    let replaced = |old: &Argument| Argument::new(old.name.as_ref(), replace_dots(&old.value, replacement));
    with_stack(|| Call::new(call.function.clone(), call.arguments.iter().map(replaced).collect()).into())
}

/// The names in `code` other than those of the functions that it calls, in order.
pub fn variables_in(code: &Value) -> IndexSet<Str> {
    let (mut names, mut waiting) = (IndexSet::new(), vec![code]);
    while let Some(code) = waiting.pop() {
        names.extend(code.as_symbol().cloned());
        waiting.extend(code.as_call().into_iter().flat_map(|call| call.arguments.iter().rev().map(|one| &one.value)));
    }
    names
}

/// The first of the `names`, explained by the others.
fn by_columns(names: Option<&[Str]>) -> Option<Value> {
    let mut names = names?.iter().cloned().map(Value::symbol);
    Some(Value::call("~", [names.next()?].into_iter().chain(joined("+", names))))
}

/// The formula that `x` is, spells or was fitted by. One that has no environment yet gets `env`.
pub fn to_formula(cx: &mut Context, x: &Value, env: &Env) -> Result<Formula> {
    let code = match x.as_strings() {
        Some(lines) => match parse_one(&text::join(lines, " "), cx)? {
            code if code.as_call().is_some() => code,
            _ => bail!("invalid formula {}: not a call", deparse_line(x)?),
        },
        None if let Some(terms) = stored_terms(x) => terms,
        None if let Some(code) = by_columns(x.names()).filter(|_| x.inherits("data.frame")) => code,
        None => {
            let stored = unless_null(part(x, "formula")).or(x.attribute("formula"));
            let written = || unless_null(part(&part(x, "call").as_call()?.to_list(), "formula"));
            stored.or_else(written).unwrap_or(x.clone())
        }
    };
    Formula::read(&code, env).ok_or_else(|| Error::new("invalid formula"))
}

/// The formula that a string spells, or that a model was fitted by.
///
/// ```r
/// formula(paste("y ~", "a + b"))
/// #> y ~ a + b
/// ```
#[builtin("formula(x, env = parent.frame(), ...)", generic)]
fn formula(cx: &mut Context, x: Value, env: Option<Value>, _: SpareDots) -> Result<Value> {
    // A model or a formula has its own environment.
    formula_in(cx, &x, env.filter(|_| !x.is_object() || x.as_strings().is_some()))
}

/// `formula` with the environment that a script gives it, which may be `NULL`.
fn placed(
    cx: &mut Context,
    env: Option<Value>,
    formula: impl FnOnce(&mut Context, &Env) -> Result<Value>,
) -> Result<Value> {
    let caller = cx.env;
    match env {
        None => formula(cx, caller),
        Some(none) if none.is_null() => formula(cx, caller)?.with_attribute(".Environment", none),
        Some(env) => Env::from_value(cx, env, "env").and_then(|env| formula(cx, &env)),
    }
}

fn formula_in(cx: &mut Context, x: &Value, env: Option<Value>) -> Result<Value> {
    placed(cx, env, |cx, env| match x.is_null() {
        true => as_formula_in(Value::list(Vec::new()), env),
        false => to_formula(cx, x, env)?.to_value(),
    })
}

/// The formula that explains the first column of a data frame by the others.
#[builtin("DF2formula(x, env = parent.frame())")]
fn formula_of_columns(cx: &mut Context, x: Value, env: Option<Value>) -> Result<Value> {
    let names = cx.call_base("names", [x])?;
    let Some(code) = by_columns(names.as_strings()) else {
        bail!("cannot create a formula from a zero-column data frame")
    };
    placed(cx, env, |_, env| as_formula_in(code, env))
}

/// `object` if it is a formula, or else what `formula` makes of it.
#[builtin("as.formula(object, env = parent.frame())")]
fn as_formula(cx: &mut Context, object: Value, env: Option<Value>) -> Result<Value> {
    if object.inherits("formula") { Ok(object) } else { formula_in(cx, &object, env) }
}

/// A formula of the terms that some strings spell.
///
/// ```r
/// reformulate(c("a", "log(b)"), response = "y")
/// #> y ~ a + log(b)
/// ```
#[builtin("reformulate(termlabels, response = NULL, intercept = TRUE, env = parent.frame())")]
fn reformulate(
    cx: &mut Context,
    labels: Value,
    left: Option<Value>,
    intercept: bool,
    env: Option<Env>,
) -> Result<Value> {
    let sum = match labels.as_strings() {
        None => bail!("'termlabels' must be a character vector"),
        Some([]) => i32::from(intercept).to_string(),
        Some(labels) => text::join(labels, "+") + if intercept { "" } else { " - 1" },
    };
    let left = match left.as_ref().and_then(Value::as_strings) {
        Some([name]) => Some(parse_one(name, cx).or_else(|_| {
            let advice = format!("Unparseable 'response' \"{name}\"; use is deprecated.  Use as.name(.) or `..`!");
            cx.warn(&advice).map(|()| Value::symbol(name.clone()))
        })?),
        Some(_) => bail!("'response' must be a character string"),
        None => left,
    };
    Formula { left, right: parse_one(&sum, cx)?, env: env.unwrap_or(cx.env.clone()) }.to_value()
}

/// Some parts of a formula, as a formula if they still begin with `~`.
#[builtin("`[.formula`(x, i)")]
fn subset_formula(cx: &mut Context, x: Value, subscript: Option<Value>) -> Result<Value> {
    let home = to_formula(cx, &x, cx.env)?.env;
    let code = crate::value::index::subset(
        &x.with_attributes(Default::default())?,
        &[subscript.unwrap_or(Value::MISSING)],
        true,
    )?;
    match code {
        none if none.is_empty() => as_formula_in(Value::list(Vec::new()), &home),
        code if is_call_to(&code, "~") => as_formula_in(code, &home),
        code => Ok(code),
    }
}

/// Changes a formula. In `new`, a `.` stands for what that side was.
///
/// ```r
/// update(y ~ a * b, log(.) ~ . - a:b + c)
/// #> log(y) ~ a + b + c
/// ```
#[builtin("update.formula(old, new, ...)")]
fn update_formula(cx: &mut Context, old: Value, new: Value, _: SpareDots) -> Result<Value> {
    to_formula(cx, &old, cx.env)?.updated(&to_formula(cx, &new, cx.env)?)?.to_value()
}

/// The call that made a fitted model.
#[builtin("getCall(x, ...)", generic)]
fn get_call(x: Value, _: SpareDots) -> Result<Value> {
    let stored = match x.as_environment() {
        Some(env) => env.binding(&"call".into()),
        None => unless_null(crate::library::stats::results::field(&x, "call")?),
    };
    Ok(stored.or(x.attribute("call")).into())
}

/// The call that made `fit`, changed as by `with_arguments`.
pub fn changed_call(fit: &Value, changes: impl IntoIterator<Item = Argument>) -> Result<Rc<Call>> {
    with_arguments(&get_call(fit.clone(), SpareDots)?, changes)
}

/// `call` with some arguments replaced or added. One that becomes `NULL` is removed.
pub fn with_arguments(call: &Value, changes: impl IntoIterator<Item = Argument>) -> Result<Rc<Call>> {
    let Some(call) = call.as_call() else { bail!("need an object with call component") };
    let mut arguments = call.arguments.clone();
    for change in changes {
        match arguments.iter().position(|old| old.name.is_some() && old.name == change.name) {
            Some(at) if change.value.is_null() => drop(arguments.remove(at)),
            Some(at) => arguments[at] = change,
            None => arguments.push(change),
        }
    }
    Ok(Rc::new(Call::new(call.function.clone(), arguments)))
}

/// Fits a model again, with a change to its formula and with the arguments in `...` in place of those that it had.
#[builtin("update(object, formula., ..., evaluate = TRUE)", generic)]
fn update(cx: &mut Context, fit: Value, change: Option<Value>, dots: LazyDots, evaluate: bool) -> Result<Value> {
    let mut changes = Vec::new();
    if let Some(change) = change {
        let old = cx.call_base("formula", [fit.clone()])?;
        changes.push(Argument::named("formula", update_formula(cx, old, change, SpareDots)?));
    }
    changes.extend(dots.iter().map(|dot| Argument::new(dot.name.as_ref(), dot.value.expression().clone())));
    let (call, env) = (changed_call(&fit, changes)?, cx.env);
    if evaluate { Ok(cx.eval_call_once(&call, env)?) } else { Ok(call.into()) }
}

/// Marks a term of a model whose coefficient is known to be one.
#[builtin("offset(object)")]
fn offset(object: Value) -> Result<Value> {
    Ok(object)
}

builtins![
    formula,
    formula_of_columns,
    as_formula,
    reformulate,
    subset_formula,
    update_formula,
    get_call,
    update,
    offset
];
