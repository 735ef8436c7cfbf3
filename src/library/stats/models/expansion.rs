//! The algebra of model formulas (Wilkinson and Rogers, 1973): from the right side of one to a set of terms.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use crate::format::{Control, DeparseOptions, deparse};
use crate::library::prelude::*;
use crate::value::step_into;

/// Each `*` can double the terms, and a model's table of them grows with their square.
const MOST_TERMS: usize = 10_000;

const OPERATORS: [&str; 8] = ["+", "-", ":", "*", "/", "^", "%in%", "("];

/// The variables that interact in a term, by their places in ascending order.
pub type Term = SmallVec<[usize; 4]>;

type Sum = IndexSet<Term, FxBuildHasher>;

/// How a variable is written in the labels of terms.
pub fn label_of(variable: &Value) -> Result<Str> {
    let options =
        DeparseOptions { width_cutoff: usize::MAX, backtick: true, control: Control::NONE, ..Default::default() };
    Ok(deparse(variable, &options)?.iter().map(|line| line.trim()).collect::<Vec<_>>().join(" ").into())
}

pub fn is_call_to(code: &Value, name: &str) -> bool {
    code.as_call().is_some_and(|call| call.is_call_to(name))
}

pub fn is_dot(code: &Value) -> bool {
    code.as_symbol().is_some_and(|name| name == ".")
}

/// The operands with `operator` between them, if there are any.
pub fn joined(operator: &str, operands: impl IntoIterator<Item = Value>) -> Option<Value> {
    operands.into_iter().reduce(|left, right| Value::call(operator, [left, right]))
}

/// A right side with the `sum` of some variables in place of each `.` that is a term.
pub fn with_dot_as(code: &Value, sum: &dyn Fn() -> Result<Value>, needs_brackets: bool) -> Result<Value> {
    match code.as_call() {
        None if is_dot(code) => {
            sum().map(|sum| if needs_brackets && sum.as_call().is_some() { Value::call("(", [sum]) } else { sum })
        }
        Some(call) if OPERATORS.iter().any(|operator| call.is_call_to(operator)) => step_into(|| {
            let operands = call.arguments.iter().enumerate().map(|(at, operand)| {
                let is_safe = call.is_call_to("(") || (call.is_call_to("+") && at == 0);
                with_dot_as(&operand.value, sum, !is_safe).map(Argument::from)
            });
            Ok(call.rewritten(call.function.clone(), operands.collect::<Result<_>>()?).into())
        }),
        _ => Ok(code.clone()),
    }
}

/// What has been met so far in a formula, besides its terms.
pub struct Expansion {
    /// By label, in order of appearance.
    pub variables: IndexMap<Str, Value, FxBuildHasher>,
    pub has_intercept: bool,
}

impl Expansion {
    pub fn new() -> Expansion {
        Expansion { variables: IndexMap::default(), has_intercept: true }
    }

    pub fn place_of(&mut self, variable: &Value) -> Result<usize> {
        Ok(self.variables.insert_full(label_of(variable)?, variable.clone()).0)
    }

    pub fn terms(&mut self, right_side: &Value) -> Result<Vec<Term>> {
        Ok(self.expand(right_side, false)?.into_iter().collect())
    }

    fn expand(&mut self, code: &Value, is_removed: bool) -> Result<Sum> {
        let sum = match code.kind() {
            Kind::Null => Sum::default(),
            Kind::Call(call) if let Some(operator) = OPERATORS.iter().find(|operator| call.is_call_to(operator)) => {
                step_into(|| self.operation(operator, &call.arguments, is_removed))?
            }
            Kind::Call(_) | Kind::Symbol(_) => Sum::from_iter([Term::from_slice(&[self.place_of(code)?])]),
            _ => {
                self.has_intercept = match number(code) {
                    Some(0.0) => is_removed,
                    Some(1.0) => !is_removed,
                    _ => bail!("invalid model formula in ExtractVars"),
                };
                Sum::default()
            }
        };
        within_limit(sum)
    }

    fn operation(&mut self, operator: &str, operands: &[Argument], is_removed: bool) -> Result<Sum> {
        let (left, right) = match (operator, operands) {
            ("(" | "+", [only]) => return self.expand(&only.value, is_removed),
            ("-", [only]) => return self.expand(&only.value, !is_removed).map(|_| Sum::default()),
            (_, [left, right]) => (&left.value, &right.value),
            _ => bail!("invalid model formula"),
        };
        let mut left = self.expand(left, is_removed)?;
        if operator == "^" {
            return power(left, right);
        }
        let right = self.expand(right, is_removed != (operator == "-"))?;
        match operator {
            "+" => left.extend(right),
            "-" => left.retain(|term| !right.contains(term)),
            ":" => left = interactions(&left, &right)?,
            "%in%" => left = interactions(&left, &merged(&right))?,
            _ if left.is_empty() => {}
            "/" => left.extend(interactions(&merged(&left), &right)?),
            _ => {
                let crossed = interactions(&left, &right)?;
                left.extend(right.into_iter().chain(crossed));
            }
        }
        Ok(left)
    }
}

fn number(code: &Value) -> Option<f64> {
    code.first().ok().filter(|_| code.type_of().is_real() && code.len() == 1)
}

fn within_limit(sum: Sum) -> Result<Sum> {
    if sum.len() > MOST_TERMS { bail!("a model formula can have at most {MOST_TERMS} terms") } else { Ok(sum) }
}

fn union<'a>(terms: impl IntoIterator<Item = &'a Term>) -> Term {
    let mut union: Term = terms.into_iter().flatten().copied().collect();
    union.sort_unstable();
    union.dedup();
    union
}

/// The one term in which all the variables of `sum` interact.
fn merged(sum: &Sum) -> Sum {
    Sum::from_iter([union(sum)])
}

fn interactions(left: &Sum, right: &Sum) -> Result<Sum> {
    left.iter().try_fold(Sum::default(), |mut sum, left| {
        sum.extend(right.iter().map(|right| union([left, right])));
        within_limit(sum)
    })
}

fn power(base: Sum, exponent: &Value) -> Result<Sum> {
    let Some(exponent) = number(exponent).filter(|&exponent| exponent >= 2.0) else {
        bail!("invalid power in formula")
    };
    (1..base.len().min(exponent as usize)).try_fold(base.clone(), |sum, _| interactions(&base, &sum))
}
