//! Symbolic derivatives: the rules, and the arithmetic on code that keeps their results short.

use crate::library::base::parse::parse_one;
use crate::library::prelude::*;
use crate::value::{Call, with_stack};

/// The derivative of each function of `u`, and of `v` if it has a second argument.
/// Factors stand in the order in which GNU R prints them.
const RULES: &[(&str, usize, &str)] = &[
    ("(", 1, "du"),
    ("+", 1, "du"),
    ("-", 1, "-du"),
    ("+", 2, "du + dv"),
    ("-", 2, "du - dv"),
    ("*", 2, "du * v + u * dv"),
    ("/", 2, "du / v - u * dv / v^2"),
    ("^", 2, "u^(v - 1) * (v * du) + u^v * (log(u) * dv)"),
    ("exp", 1, "exp(u) * du"),
    ("expm1", 1, "exp(u) * du"),
    ("log", 1, "du / u"),
    ("log1p", 1, "du / (1 + u)"),
    ("log2", 1, "du / (u * log(2))"),
    ("log10", 1, "du / (u * log(10))"),
    ("sin", 1, "cos(u) * du"),
    ("cos", 1, "-(sin(u) * du)"),
    ("tan", 1, "du / cos(u)^2"),
    ("sinpi", 1, "cospi(u) * (pi * du)"),
    ("cospi", 1, "-(sinpi(u) * (pi * du))"),
    ("tanpi", 1, "pi * du / cospi(u)^2"),
    ("sinh", 1, "cosh(u) * du"),
    ("cosh", 1, "sinh(u) * du"),
    ("tanh", 1, "du / cosh(u)^2"),
    ("asin", 1, "du / sqrt(1 - u^2)"),
    ("acos", 1, "-(du / sqrt(1 - u^2))"),
    ("atan", 1, "du / (1 + u^2)"),
    ("pnorm", 1, "dnorm(u) * du"),
    ("dnorm", 1, "-(u * (dnorm(u) * du))"),
    ("gamma", 1, "du * (gamma(u) * digamma(u))"),
    ("lgamma", 1, "du * digamma(u)"),
    ("digamma", 1, "du * trigamma(u)"),
    ("trigamma", 1, "du * psigamma(u, 2L)"),
    ("psigamma", 1, "du * psigamma(u, 1L)"),
    ("psigamma", 2, "du * psigamma(u, v + 1L)"),
    ("factorial", 1, "du * (factorial(u) * digamma(u + 1L))"),
    ("lfactorial", 1, "du * digamma(u + 1L)"),
];

fn number(x: &Value) -> Option<f64> {
    x.copy_inline()?.first().ok()
}

fn is(x: &Value, constant: f64) -> bool {
    number(x) == Some(constant)
}

/// The `x` of `-x`.
fn negated(x: &Value) -> Option<Value> {
    let call = x.as_call().filter(|call| call.is_call_to("-"))?;
    if let [operand] = &call.arguments[..] { Some(operand.value.clone()) } else { None }
}

fn negate(x: Value) -> Value {
    if is(&x, 0.0) { x } else { negated(&x).unwrap_or_else(|| Value::call("-", [x])) }
}

/// `a op b`, without needless zeros and ones, and with signs moved to the front.
fn combine(op: &str, a: Value, b: Value) -> Value {
    match (op, negated(&a), negated(&b)) {
        ("+" | "-", ..) if is(&b, 0.0) => a,
        ("+", ..) if is(&a, 0.0) => b,
        ("-", ..) if is(&a, 0.0) => negate(b),
        ("+", Some(a), _) => combine("-", b, a),
        ("+", _, Some(b)) => combine("-", a, b),
        ("-", Some(a), _) => negate(combine("+", a, b)),
        ("-", _, Some(b)) => combine("+", a, b),
        ("^", ..) if is(&b, 0.0) => 1.0.into(),
        ("*" | "/" | "^", ..) if is(&a, 0.0) || (op == "*" && is(&b, 0.0)) => 0.0.into(),
        ("*", ..) if is(&a, 1.0) => b,
        ("^", ..) if is(&a, 1.0) => a,
        ("*" | "/" | "^", ..) if is(&b, 1.0) => a,
        ("*" | "/", Some(a), _) => negate(combine(op, a, b)),
        ("*" | "/", _, Some(b)) => negate(combine(op, a, b)),
        _ => Value::call(op, [a, b]),
    }
}

/// A rule, with its symbols replaced.
fn instantiate(rule: &Value, bindings: &[(&str, &Value)]) -> Value {
    let Some(call) = rule.as_call() else {
        let bound = bindings.iter().find(|(name, _)| rule.as_symbol().is_some_and(|symbol| symbol == *name));
        return bound.map_or(rule, |(_, value)| value).clone();
    };
    let operands: Vec<Value> = call.parts().skip(1).map(|part| instantiate(part, bindings)).collect();
    match (call.name().map_or("", Str::as_str), &operands[..]) {
        ("(", [x]) => x.clone(),
        ("-", [x]) => negate(x.clone()),
        (op @ ("+" | "-" | "*" | "/" | "^"), [a, b]) => combine(op, a.clone(), b.clone()),
        (function, _) => Value::call(function, operands),
    }
}

/// The derivative of `expression`, without the brackets that writing it out would take.
pub fn differentiate(cx: &mut Context, expression: &Value, variable: &Str) -> Result<Value> {
    let call = match expression.kind() {
        _ if variable.is_empty() => bail!("attempt to use zero-length variable name"),
        Kind::Symbol(name) => return Ok(f64::from(name == variable).into()),
        Kind::Call(call) => call,
        _ if expression.is_null() => return Ok(NA_REAL.into()),
        _ if expression.type_of().is_number() && !expression.is_factor() => return Ok(0.0.into()),
        _ => bail!("expression must not be type '{}'", expression.type_of()),
    };
    cx.poll()?;
    let name = crate::format::deparse_line(&call.function)?;
    let (name, operands) = (name.trim_matches('`'), Vec::from_iter(call.parts().skip(1)));
    let mut slope = |x: &Value| with_stack(|| differentiate(cx, x, variable));
    let power = |n: &Value, u: &Value, du: Value| {
        let lowered = combine("^", u.clone(), (number(n).unwrap_or(NA_REAL) - 1.0).into());
        combine("*", n.clone(), combine("*", du, lowered))
    };
    match (name, &operands[..], RULES.iter().find(|rule| (rule.0, rule.1) == (name, operands.len()))) {
        ("sqrt", [u], _) => Ok(power(&0.5.into(), u, slope(u)?)),
        ("^", [u, n], _) if number(n).is_some() => Ok(power(n, u, slope(u)?)),
        ("psigamma", [u, n], _) if let Some(n) = number(n) => {
            Ok(combine("*", slope(u)?, Value::call(name, [(*u).clone(), (n as i32).saturating_add(1).into()])))
        }
        (_, [u, rest @ ..], Some((.., rule))) => {
            let v = rest.first().unwrap_or(u);
            let (du, dv) = (slope(u)?, if rest.is_empty() { Value::NULL } else { slope(v)? });
            Ok(instantiate(&parse_one(rule, &mut Quietly)?, &[("u", u), ("v", v), ("du", &du), ("dv", &dv)]))
        }
        ("log", ..) => {
            bail!("only single-argument calls to log() are supported;\n  maybe use log(x,a) = log(x)/log(a)")
        }
        _ => bail!("Function '{name}' is not in the derivatives table"),
    }
}

/// How tightly a binary operator binds.
fn strength(call: &Call) -> Option<u8> {
    match call.name().filter(|_| call.arguments.len() == 2)?.as_str() {
        "+" | "-" => Some(0),
        "*" | "/" => Some(1),
        "^" => Some(2),
        _ => None,
    }
}

/// `x` with a call to `(` wherever one operator inside another needs it.
pub fn bracketed(cx: &mut Context, x: &Value) -> Result<Value> {
    let Some(call) = x.as_call() else { return Ok(x.clone()) };
    // Parts are shared, so a small tree can take long to walk.
    cx.poll()?;
    let mut arguments = call.arguments.clone();
    for (side, Argument { value, .. }) in arguments.iter_mut().enumerate() {
        let needs_them = match (strength(call), value.as_call().and_then(|inner| strength(inner))) {
            (Some(outer), Some(inner)) => inner < outer || (inner == outer && (side == 0) == (outer == 2)),
            _ => false,
        };
        let inner = with_stack(|| bracketed(cx, value))?;
        *value = if needs_them { Value::call("(", [inner]) } else { inner };
    }
    Ok(Call::new(call.function.clone(), arguments).into())
}

/// The code itself, or the first of an expression vector.
pub fn first_expression(code: Value) -> Result<Value> {
    if code.type_of() == Type::Expression { code.element(0) } else { Ok(code) }
}

/// The derivative of an expression with respect to the variable `name`, as a call.
///
/// It knows arithmetic, the elementary functions, the gamma family, `pnorm` and `dnorm`.
///
/// ```r
/// D(quote(x^3 + sin(a * x)), "x")
/// #> 3 * x^2 + cos(a * x) * a
/// ```
#[builtin("D(expr, name)")]
fn derivative(cx: &mut Context, code: Value, variable: Value) -> Result<Value> {
    let Some([variable, others @ ..]) = variable.as_strings() else { bail!("variable must be a character string") };
    if !others.is_empty() {
        cx.warn("only the first element is used as variable name")?;
    }
    let derivative = differentiate(cx, &first_expression(code)?, variable)?;
    bracketed(cx, &derivative)
}

builtins![derivative];
