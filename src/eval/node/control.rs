//! Blocks, branches, `return` and `function`.

use std::rc::Rc;

use super::guard::{Guard, check};
use super::lower::{Lowered, Use};
use super::{AnyInput, Body, Constant, Input, Lowering, Node, boxed};
use crate::eval::{Eval, Flow, Jump, Machine, Role};
use crate::value::{Definition, Env, Error, Kind, Logical, Result, Str, Type, Value, bail};

struct Parentheses(Guard, Box<dyn Node>);

impl Node for Parentheses {
    fn eval(&self, m: &mut Machine, env: &Env) -> Eval {
        check!(self.0, m, env);
        let value = self.1.eval(m, env);
        m.visible = true;
        value
    }
}

/// Evaluates the condition of an `if` or a `while`.
#[inline(always)]
pub(super) fn test(condition: &dyn Node, guard: &Guard, m: &mut Machine, env: &Env) -> Flow<bool> {
    #[inline(never)]
    fn truth(value: Value) -> Result<bool> {
        match value.first::<Logical>()?.get() {
            _ if value.len() > 1 => {
                let hint = "use any() or all() to make one condition, or ifelse() to choose element by element";
                Err(Error::new("the condition has length > 1").hint(hint.to_owned()))
            }
            Some(truth) => Ok(truth),
            None if value.is_empty() => bail!("argument is of length zero"),
            None if value.type_of() == Type::Logical => bail!("missing value where TRUE/FALSE needed"),
            None => bail!("argument is not interpretable as logical"),
        }
    }
    let value = condition.eval(m, env)?;
    if let Kind::Logical(word) = *value.kind()
        && word.int() >= 0
    {
        return Ok(word.int() != 0);
    }
    truth(value).map_err(|error| m.raise_at_argument(error, &guard.call, 0))
}

struct If {
    guard: Guard,
    condition: Box<dyn Node>,
    then: Body,
    otherwise: Option<Body>,
}

impl If {
    #[inline(always)]
    fn choose(&self, m: &mut Machine, env: &Env) -> Flow<Option<&Body>> {
        Ok(if test(&*self.condition, &self.guard, m, env)? { Some(&self.then) } else { self.otherwise.as_ref() })
    }
}

impl Node for If {
    fn eval(&self, m: &mut Machine, env: &Env) -> Eval {
        check!(self.guard, m, env);
        match self.choose(m, env)? {
            Some(branch) => branch.eval(m, env),
            None => Ok(m.invisible_null()),
        }
    }

    fn run(&self, m: &mut Machine, env: &Env) -> Flow<()> {
        check!(run self.guard, m, env);
        if let Some(branch) = self.choose(m, env)? { branch.run(m, env) } else { Ok(()) }
    }
}

/// `&&` or `||`.
struct ShortCircuit {
    guard: Guard,
    /// The value of one side that settles the result.
    decisive: Logical,
    sides: [Box<dyn Node>; 2],
}

impl ShortCircuit {
    #[inline(always)]
    fn side(&self, side: usize, m: &mut Machine, env: &Env) -> Flow<Logical> {
        let value = self.sides[side].eval(m, env)?;
        match value.kind() {
            Kind::Logical(word) => Ok(Logical(word.int())),
            _ => self.coerce(value, side).map_err(|error| m.raise_at_argument(error, &self.guard.call, side)),
        }
    }

    #[inline(never)]
    fn coerce(&self, value: Value, side: usize) -> Result<Logical> {
        let (operator, side) = (self.guard.builtin.name, ["x", "y"][side]);
        match value.len() {
            _ if !value.type_of().is_number() || value.is_factor() => {
                bail!("invalid '{side}' type in 'x {operator} y'")
            }
            0 | 1 => value.first(),
            len => Err(Error::new(format!("'length = {len}' in coercion to 'logical(1)'"))
                .hint(format!("`{}` works element by element", &operator[1..]))),
        }
    }
}

impl Node for ShortCircuit {
    fn eval(&self, m: &mut Machine, env: &Env) -> Eval {
        check!(self.guard, m, env);
        let left = self.side(0, m, env)?;
        let right = if left == self.decisive { left } else { self.side(1, m, env)? };
        m.visible = true;
        Ok(if left == Logical::NA && right != self.decisive { left } else { right }.into())
    }
}

struct Switch {
    guard: Guard,
    selector: AnyInput,
    /// An alternative without code falls through to the next.
    alternatives: Box<[(Option<Str>, Option<Body>)]>,
    has_two_defaults: bool,
}

impl Switch {
    fn choose(&self, selector: &Value, warn: &mut dyn crate::value::Warn) -> Result<Option<&Body>> {
        if !selector.type_of().is_vector() || selector.len() != 1 {
            bail!("EXPR must be a length 1 vector");
        } else if self.alternatives.is_empty() {
            warn.warn("'switch' with no alternatives")?;
        }
        let Some(key) = selector.as_string() else {
            if selector.is_factor() {
                warn.warn("EXPR is a \"factor\", treated as integer.\n Consider using 'switch(as.character( * ), ...)' instead.")?;
            }
            return match self.alternatives.get((selector.first_or_warn::<i32>(warn)? as usize).wrapping_sub(1)) {
                Some((_, None)) => bail!("empty alternative in numeric switch"),
                chosen => Ok(chosen.and_then(|(_, code)| code.as_ref())),
            };
        };
        if self.has_two_defaults {
            bail!("duplicate 'switch' defaults");
        }
        Ok(self.named(&Str::new(key)))
    }

    #[inline(always)]
    fn named(&self, key: &Str) -> Option<&Body> {
        let position = |wanted: Option<&Str>| self.alternatives.iter().position(|(name, _)| name.as_ref() == wanted);
        let start = position(Some(key)).or_else(|| position(None))?;
        self.alternatives[start..].iter().find_map(|(_, code)| code.as_ref())
    }
}

impl Node for Switch {
    fn eval(&self, m: &mut Machine, env: &Env) -> Eval {
        check!(self.guard, m, env);
        let selector = self.selector.get(m, env)?;
        let chosen = match selector.kind() {
            Kind::String(key) if !key.is_na() && !self.has_two_defaults && !self.alternatives.is_empty() => {
                self.named(key)
            }
            _ => m.attempt(env, &self.guard.call, |cx| self.choose(&selector, cx))?,
        };
        match chosen {
            Some(code) => code.eval(m, env),
            None => Ok(m.invisible_null()),
        }
    }
}

struct Return {
    guard: Guard,
    value: AnyInput,
    /// Whether the function would end here anyway.
    is_last: bool,
}

impl Node for Return {
    fn eval(&self, m: &mut Machine, env: &Env) -> Eval {
        check!(self.guard, m, env);
        m.visible = true;
        let value = self.value.get(m, env)?;
        if self.is_last {
            Ok(value)
        } else if m.calls.iter().rev().any(|activation| *activation.env == *env && activation.role != Role::Builtin) {
            Err(m.start_jump(Jump::Return(env.clone(), value)))
        } else {
            Err(m
                .raise_here(Error::new("no function to return from, jumping to top level"), self.guard.call.location()))
        }
    }
}

struct Function(Guard, Rc<Definition>);

impl Node for Function {
    fn eval(&self, m: &mut Machine, env: &Env) -> Eval {
        check!(self.0, m, env);
        m.visible = true;
        Ok(Value::closure(self.1.clone(), env.clone()))
    }
}

impl Lowering<'_> {
    pub(super) fn parentheses(&mut self, guard: Guard, usage: Use) -> Box<dyn Node> {
        let usage = match usage {
            Use::Result => Use::Value,
            Use::Optional => Use::Argument,
            Use::Subscript => Use::Operand,
            other => other,
        };
        let inner = self.argument(&guard.call, 0, usage);
        boxed(Parentheses(guard, inner))
    }

    pub(super) fn branch(&mut self, guard: Guard, usage: Use) -> Box<dyn Node> {
        let condition = self.argument(&guard.call, 0, Use::Value);
        let then = self.argument_body(&guard.call, 1, usage.of_branch());
        let otherwise =
            (guard.call.arguments.len() == 3).then(|| self.argument_body(&guard.call, 2, usage.of_branch()));
        boxed(If { guard, condition, then, otherwise })
    }

    pub(super) fn short_circuit(&mut self, guard: Guard) -> Box<dyn Node> {
        let sides = [0, 1].map(|side| self.argument(&guard.call, side, Use::Value));
        boxed(ShortCircuit { decisive: (guard.builtin.name == "||").into(), guard, sides })
    }

    pub(super) fn switch(&mut self, guard: Guard, usage: Use) -> Box<dyn Node> {
        let selector = self.argument_input(&guard.call, 0, Use::Value);
        let alternatives = guard.call.arguments.iter().enumerate().skip(1).map(|(index, argument)| {
            let code =
                (!argument.value.is_missing()).then(|| self.argument_body(&guard.call, index, usage.of_branch()));
            (argument.name.clone(), code)
        });
        let alternatives = alternatives.collect();
        let has_two_defaults = guard.call.arguments[1..].iter().filter(|argument| argument.name.is_none()).count() > 1;
        boxed(Switch { guard, selector, alternatives, has_two_defaults })
    }

    pub(super) fn return_form(&mut self, guard: Guard, usage: Use) -> Box<dyn Node> {
        let value = match guard.call.arguments.len() {
            0 => AnyInput::Constant(Constant(Value::NULL)),
            _ => self.argument_input(&guard.call, 0, usage.of_branch()),
        };
        boxed(Return { guard, value, is_last: usage == Use::Result })
    }

    pub(super) fn function(&mut self, guard: Guard) -> Lowered {
        let call = &guard.call;
        let Ok(definition) = Definition::new(&call.arguments[0].value, call.arguments[1].value.clone()) else {
            return Err(guard);
        };
        let definition = Definition { location: call.argument_location(1), ..definition };
        Ok(boxed(Function(guard, Rc::new(definition))))
    }
}
