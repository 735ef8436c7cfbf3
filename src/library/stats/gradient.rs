//! `deriv`: code that computes a value with its derivatives, and each common part once.

use indexmap::IndexMap;

use super::derivative::{bracketed, differentiate, first_expression};
use crate::format::deparse_line;
use crate::library::base::functions::{formals_of, make_function};
use crate::library::base::parse::parse_one;
use crate::library::prelude::*;
use crate::value::{Call, Data, with_stack};

/// The distinct calls in some expressions, innermost first.
struct Parts {
    tag: Str,
    /// By the name that stands for each: the call, in terms of earlier ones, and how often it is used.
    calls: IndexMap<Str, (Call, usize)>,
    names: IndexMap<String, Str>,
}

impl Parts {
    /// The name that stands for `x`, or `x` itself if it is no call.
    fn add(&mut self, cx: &mut Context, x: &Value) -> Result<Value> {
        let Some(call) = x.as_call() else { return Ok(x.clone()) };
        cx.poll()?;
        let operands = with_stack(|| call.parts().skip(1).map(|part| self.add(cx, part)).collect::<Result<Vec<_>>>())?;
        if let ([inner], true) = (&operands[..], call.is_call_to("(")) {
            return Ok(inner.clone());
        }
        let call = Call::new(call.function.clone(), operands.iter().cloned().map(Argument::from).collect());
        let (text, fresh) =
            (deparse_line(&call.clone().into())?, Str::from(format!("{}{}", self.tag, self.calls.len() + 1)));
        let name = self.names.entry(text).or_insert(fresh.clone()).clone();
        if name == fresh {
            operands.iter().for_each(|operand| self.count_use(operand));
            self.calls.insert(fresh, (call, 0));
        }
        Ok(Value::symbol(name))
    }

    fn count_use(&mut self, x: &Value) {
        if let Some((_, uses)) = x.as_symbol().and_then(|name| self.calls.get_mut(name)) {
            *uses += 1;
        }
    }

    fn add_result(&mut self, cx: &mut Context, x: &Value) -> Result<Value> {
        self.add(cx, x).inspect(|name| self.count_use(name))
    }

    /// `x`, with the parts that are used only once written in place.
    fn expand(&self, x: &Value) -> Value {
        match x.as_symbol().and_then(|name| self.calls.get(name)) {
            Some((call, 1)) => self.expand_call(call),
            _ => x.clone(),
        }
    }

    fn expand_call(&self, call: &Call) -> Value {
        let operands = with_stack(|| call.parts().skip(1).map(|part| self.expand(part).into()).collect());
        Call::new(call.function.clone(), operands).into()
    }
}

fn assign(target: Value, value: Value) -> Value {
    Value::call("<-", [target, value])
}

/// `array[, variables...]`
fn column(array: &str, variables: &[&Str]) -> Value {
    let subscripts = variables.iter().map(|&variable| variable.clone().into());
    Value::call("[", [Value::symbol(array), Value::MISSING].into_iter().chain(subscripts))
}

/// An array of zeros with a row for each value, and `order` more dimensions along the variables.
fn zeros(variables: &[Str], order: usize) -> Value {
    let along = |first: Value, each: Value| [first].into_iter().chain(std::iter::repeat_n(each, order));
    let dim = along(Value::call("length", [Value::symbol(".value")]), Value::count(variables.len()));
    let dimnames = along(Value::NULL, Value::call("c", variables.iter().cloned().map(Value::from)));
    Value::call("array", [0.0.into(), Value::call("c", dim), Value::call("list", dimnames)])
}

fn program(cx: &mut Context, expression: &Value, variables: &[Str], tag: Str, hessian: bool) -> Result<Value> {
    let mut parts = Parts { tag, calls: IndexMap::new(), names: IndexMap::new() };
    let (value, mut results) = (parts.add_result(cx, expression)?, Vec::new());
    for (at, x) in variables.iter().enumerate() {
        let slope = differentiate(cx, expression, x)?;
        results.push((vec![column(".grad", &[x])], parts.add_result(cx, &slope)?));
        for y in variables[at..].iter().filter(|_| hessian) {
            let mirrored = (x != y).then(|| column(".hessian", &[y, x]));
            let curvature = differentiate(cx, &slope, y)?;
            // GNU R leaves the array's zeros alone where the slope is a constant or a name.
            if slope.as_call().is_none() && curvature.type_of().is_real() && curvature.first::<f64>()? == 0.0 {
                continue;
            }
            let targets = [column(".hessian", &[x, y])].into_iter().chain(mirrored).collect();
            results.push((targets, parts.add_result(cx, &curvature)?));
        }
    }
    let mut lines = Vec::new();
    for (name, (call, _)) in parts.calls.iter().filter(|(_, (_, uses))| *uses > 1) {
        lines.push(assign(Value::symbol(name.clone()), bracketed(cx, &parts.expand_call(call))?));
    }
    lines.push(assign(Value::symbol(".value"), bracketed(cx, &parts.expand(&value))?));
    let arrays = &[(".grad", "gradient"), (".hessian", "hessian")][..1 + usize::from(hessian)];
    lines.extend(
        arrays.iter().zip(1..).map(|((array, _), order)| assign(Value::symbol(*array), zeros(variables, order))),
    );
    for (targets, result) in results {
        lines.push(
            targets.into_iter().rfold(bracketed(cx, &parts.expand(&result))?, |value, target| assign(target, value)),
        );
    }
    for (array, attribute) in arrays {
        lines.push(parse_one(&format!("attr(.value, '{attribute}') <- {array}"), cx)?);
    }
    Ok(Value::call("{", lines.into_iter().chain([Value::symbol(".value")])))
}

/// Code that computes an expression, or the right side of a formula, with the attribute `gradient`: a column of
/// derivatives for each variable in `namevec`. `hessian` adds the second derivatives.
///
/// The result is an expression vector, or a function if `function.arg` gives its parameters: as names, as a
/// function that has them, or as `TRUE` for `namevec`.
///
/// ```r
/// c(attr(deriv(~ x^2 * y, c("x", "y"), TRUE)(3, 2), "gradient"))
/// #> [1] 12  9
/// ```
#[builtin(r#"deriv(expr, namevec, function.arg = NULL, tag = ".expr", hessian = FALSE, ...)"#, generic)]
fn deriv(
    cx: &mut Context,
    code: Value,
    variables: Value,
    parameters: Value,
    tag: Str,
    OnIfUnclear(hessian): OnIfUnclear,
    _: SpareDots,
) -> Result<Value> {
    let Some(names @ [_, ..]) = variables.as_strings() else { bail!("invalid variable names") };
    if code.is_null() {
        return Err(Error::invalid("expr"));
    }
    let right_side = code.as_call().filter(|call| call.is_call_to("~")).and_then(|call| call.parts().last().cloned());
    let body = program(cx, &right_side.map_or_else(|| first_expression(code), Ok)?, names, tag, hessian)?;
    let without_defaults = |names: &[Str]| Value::record(names.iter().map(|name| (name.clone(), Value::MISSING)));
    let formals = match parameters.as_strings() {
        Some(names) => without_defaults(names),
        None if parameters.is_function() => formals_of(&parameters)?,
        None if parameters.type_of() == Type::Logical && parameters.first::<Logical>()? != Logical::FALSE => {
            without_defaults(names)
        }
        None => return Ok(Value::boxed(Data::Expression(vec![body]))),
    };
    make_function(&formals, body, cx.global.clone())
}

/// `deriv`, with the second derivatives unless told otherwise.
#[builtin("deriv3(expr, ..., hessian = TRUE)")]
fn deriv3(cx: &mut Context, code: Value, dots: Dots, hessian: Value) -> Result<Value> {
    cx.call_base("deriv", std::iter::once(code.into()).chain(dots.0).chain([Argument::named("hessian", hessian)]))
}

builtins![deriv, deriv3];
