//! Code as data: making calls and expressions, and listing the names in them.

use indexmap::IndexSet;

use super::evaluation::eval;
use crate::library::prelude::*;
use crate::value::{Attributes, Call, Data, step_into};

/// The arguments as they were written, in a vector of the kind that `wrap` makes.
fn as_written(dots: &LazyDots, wrap: fn(Vec<Value>) -> Data) -> Value {
    let expressions = dots.values().map(|value| value.expression().to_data()).collect();
    Value::boxed(wrap(expressions)).with_names(Argument::names(dots))
}

/// A vector of its arguments, unevaluated.
///
/// ```r
/// eval(expression(x <- 2, x * 3))
/// #> [1] 6
/// ```
#[builtin("expression(...)", primitive)]
fn expression(dots: LazyDots) -> Result<Value> {
    Ok(as_written(&dots, Data::Expression))
}

/// A list of its arguments, unevaluated. An empty one, as in `alist(x = )`, is a parameter without a default.
#[builtin("alist(...)")]
fn alist(dots: LazyDots) -> Result<Value> {
    Ok(as_written(&dots, Data::List))
}

/// A pairlist of its arguments: the kind of list that `formals` gives. An empty one is `NULL`.
#[builtin("pairlist(...)")]
fn pairlist(dots: Dots) -> Result<Value> {
    Ok(Value::pairlist(dots.0))
}

/// A pairlist of the elements of a vector.
#[builtin("as.pairlist(x)")]
pub fn as_pairlist(x: Value) -> Result<Value> {
    if x.type_of() > Type::Expression {
        bail!("cannot coerce type '{}' to vector of type 'pairlist'", x.type_of());
    }
    let mut pairs = Value::pairlist(Value::list(x.cast(&mut Quietly)?.into_owned()).with_names(x.names()).cells());
    if x.type_of() == Type::List && !x.is_empty() && !x.inherits("data.frame") {
        for (name, value) in x.attributes().iter().filter(|(name, _)| !Attributes::is_shape(name)) {
            pairs.set_attribute(name, value.clone())?;
        }
    }
    Ok(pairs)
}

/// A call to the function called `name`, with the values of the other arguments.
///
/// ```r
/// call("round", 2 + 0.5, digits = quote(n))
/// #> round(2.5, digits = n)
/// ```
#[builtin("call(...)", primitive)]
fn call(mut dots: Dots) -> Result<Value> {
    // Taken by position, so that an argument called `n` or `name` goes into the call.
    let Some(name) = dots.first().and_then(|first| first.value.as_string()).cloned() else {
        bail!("first argument must be a character string")
    };
    if name.is_empty() {
        bail!("attempt to use zero-length variable name");
    } else if let Some(given) = dots[0].name.as_ref().filter(|given| !"name".starts_with(given.as_str())) {
        bail!("supplied argument name '{given}' does not match 'name'");
    }
    Ok(Call::new(Value::symbol(name), dots.drain(1..).collect()).into())
}

/// The items of a list as arguments. A name that is NA becomes the text "NA".
pub fn as_arguments(list: &Value) -> impl Iterator<Item = Argument> {
    let is_na = |at: usize| list.names().is_some_and(|names| names[at].is_na());
    list.cells().enumerate().map(move |(at, cell)| if is_na(at) { Argument::named("NA", cell.value) } else { cell })
}

/// The call whose function is the first item of a list, and whose arguments are the rest.
#[builtin("as.call(x)", primitive, generic)]
fn as_call(x: Value) -> Result<Value> {
    match x.type_of() {
        Type::Language => Ok(x),
        _ if let Some([function, ..]) = x.as_list() => {
            Ok(Call::new(function.clone(), as_arguments(&x).skip(1).collect()).into())
        }
        Type::List | Type::Expression => bail!("invalid length 0 argument"),
        Type::Character => bail!("as.call(<character>) not feasible; consider str2lang(<char.>)"),
        _ => bail!("invalid argument list"),
    }
}

/// Quotes an expression, except that each `.(x)` in it gives way to the value of `x`.
///
/// With `splice`, an argument `..(x)` gives way to as many arguments as `x` has elements.
///
/// ```r
/// n <- 3
/// bquote(x + .(n))
/// #> x + 3
/// ```
#[builtin("bquote(expr, where = parent.frame(), splice = FALSE)")]
fn bquote(cx: &mut Context, expr: Option<Lazy>, scope: Option<Value>, splice: Result<bool>) -> Result<Value> {
    let Some(expr) = expr else { return Ok(Value::MISSING.into_data()) };
    let scope = scope.map(|scope| cx.call_base("as.environment", [scope])).transpose()?;
    let splice = expr.expression().as_call().is_some() && splice?;
    Template { scope, splice }.fill(cx, expr.expression())
}

struct Template {
    scope: Option<Value>,
    splice: bool,
}

impl Template {
    /// The value of `x`, if `part` is `marker(x)`.
    fn unquote(&self, cx: &mut Context, part: &Value, marker: &str) -> Result<Option<Value>> {
        let marked = part.as_call().filter(|call| call.is_call_to(marker)).and_then(|call| call.arguments.first());
        marked.map(|argument| eval(cx, argument.value.clone(), self.scope.clone(), None)).transpose()
    }

    fn fill(&self, cx: &mut Context, part: &Value) -> Result<Value> {
        step_into(|| match part.as_call() {
            _ if let Some(value) = self.unquote(cx, part, ".")? => Ok(value),
            Some(call) if self.splice && call.is_call_to("..") => bail!("can only splice inside a call"),
            Some(call) => self.fill_call(cx, call),
            // The parameters of a function.
            _ if part.is_pairlist() => {
                let filled = part.cells().map(|cell| Ok(Argument { value: self.fill(cx, &cell.value)?, ..cell }));
                filled.collect::<Result<Vec<_>>>().map(Value::pairlist)
            }
            _ => Ok(part.clone()),
        })
    }

    fn fill_call(&self, cx: &mut Context, call: &Call) -> Result<Value> {
        let (function, mut arguments) = (self.fill(cx, &call.function)?, Vec::new());
        for Argument { name, value } in &call.arguments {
            if self.splice
                && let Some(spliced) = self.unquote(cx, value, "..")?
            {
                for at in 0..spliced.len() {
                    arguments.push(Argument::new(spliced.names().map(|names| &names[at]), spliced.element(at)?));
                }
            } else {
                arguments.push(Argument::new(name.as_ref(), self.fill(cx, value)?));
            }
        }
        Ok(call.rewritten(function, arguments).into())
    }
}

/// The names in a call or an expression vector, in the order written.
///
/// ```r
/// all.names(quote(a + f(b, a)))
/// #> [1] "+" "a" "f" "b" "a"
/// ```
#[builtin("all.names(expr, functions = TRUE, max.names = -1L, unique = FALSE)")]
fn all_names(
    expr: Value,
    OffIfUnclear(functions): OffIfUnclear,
    AsInteger(most): AsInteger,
    OnIfUnclear(unique): OnIfUnclear,
) -> Result<Value> {
    let (mut names, mut waiting) = (Vec::new(), vec![&expr]);
    while let Some(part) = waiting.pop() {
        match part.kind() {
            Kind::Symbol(name) => names.push(name.clone()),
            Kind::Call(call) => {
                waiting.extend(call.arguments.iter().rev().map(|argument| &argument.value));
                waiting.extend(functions.then_some(&call.function));
            }
            _ if part.type_of() == Type::Expression => waiting.extend(part.as_list().unwrap_or_default().iter().rev()),
            _ => {}
        }
    }
    if unique {
        names = names.into_iter().collect::<IndexSet<_>>().into_iter().collect();
    }
    names.truncate(if most == -1 { usize::MAX } else { most.max(0) as usize });
    Ok(names.into())
}

/// The variables in a call or an expression vector, each once.
#[builtin("all.vars(expr, functions = FALSE, max.names = -1L, unique = TRUE)")]
fn all_vars(expr: Value, functions: OffIfUnclear, most: AsInteger, unique: OnIfUnclear) -> Result<Value> {
    all_names(expr, functions, most, unique)
}

/// The call that quotes `cl`, so that evaluating it gives `cl` back.
#[builtin("enquote(cl)")]
fn enquote(code: Value) -> Result<Call> {
    Ok(Call::new(Value::call("::", [Value::symbol("base"), Value::symbol("quote")]), vec![code.into()]))
}

builtins![expression, alist, pairlist, as_pairlist, call, as_call, bquote, all_names, all_vars, enquote];
