//! Arithmetic, comparison and logic. A node is compiled for its operator and the shapes of its operands.

use std::marker::PhantomData;

use vecr_kernel::{Binary, Unary};

use super::guard::{Guard, check};
use super::lower::{Lowered, Use};
use super::{AnyInput, Input, Lowering, Node, boxed, specialise};
use crate::eval::vector::{
    on_bare_doubles, on_bare_vectors, on_few, on_lone_complex, on_plain_numbers, on_scalars, on_short_reals,
};
use crate::eval::{Eval, Machine, Operand};
use crate::value::{Env, Value};

trait Operator: 'static {
    const OP: Binary;
    const CHAINS: bool =
        matches!(Self::OP, Binary::Add | Binary::Subtract | Binary::Multiply | Binary::Divide | Binary::Power);
}

struct BinaryNode<O, L, R> {
    guard: Guard,
    left: L,
    right: R,
    usage: Use,
    operator: PhantomData<O>,
}

impl<O: Operator, L: Input, R: Input> BinaryNode<O, L, R> {
    /// Makes no call, so it needs no registers saved. It compiles to nothing unless both operands are leaves.
    #[inline(always)]
    fn on_leaves(&self, env: &Env) -> Option<Value> {
        let locals = env.locals();
        let (left, right) = (self.left.peek(&locals)?, self.right.peek(&locals)?);
        if self.guard.is_certain() { on_plain_numbers(O::OP, left, right) } else { None }
    }

    #[inline(never)]
    fn in_full(&self, m: &mut Machine, env: &Env) -> Eval {
        check!(self.guard, m, env);
        let left = self.left.get(m, env)?;
        let right = self.right.get(m, env)?;
        m.visible = true;
        match on_plain_numbers(O::OP, &left, &right) {
            Some(result) => {
                // Both are numbers, which own nothing.
                std::mem::forget((left, right));
                Ok(result)
            }
            None => on_vectors::<O>(&self.guard, self.usage, m, env, left, right),
        }
    }
}

impl<O: Operator, L: Input, R: Input> Node for BinaryNode<O, L, R> {
    fn glimpse(&self, _: &Machine, env: &Env) -> Option<Value> {
        self.on_leaves(env)
    }

    fn eval(&self, m: &mut Machine, env: &Env) -> Eval {
        m.visible = true;
        if let Some(result) = self.on_leaves(env) { Ok(result) } else { self.in_full(m, env) }
    }
}

#[inline(never)]
fn on_vectors<O: Operator>(
    guard: &Guard,
    usage: Use,
    m: &mut Machine,
    env: &Env,
    mut left: Value,
    mut right: Value,
) -> Eval {
    if m.has_shortcuts()
        && let Some(result) = on_short_reals(O::OP, &mut left, &mut right)
    {
        Ok(result)
    } else if O::CHAINS
        && let Some(result) = m.chain(O::OP, [&mut left, &mut right], usage == Use::Term, &guard.call)
    {
        usage.deliver(m, result)
    } else if let Some(result) = on_bare_doubles(m, O::OP, &mut left, &mut right) {
        Ok(result)
    } else if let Some(deferred) = m.defer_bare(O::OP, &mut left, &mut right, &guard.call) {
        usage.deliver(m, deferred?)
    } else if let Some(result) = on_scalars(O::OP, &left, &right)
        .or_else(|| on_lone_complex(O::OP, &mut left, &right))
        .or_else(|| on_bare_vectors(&m.engine, O::OP, &left, &right))
    {
        m.charge(&result);
        Ok(result)
    } else if left.is_object() || right.is_object() {
        guard.apply(m, env, [left, right])
    } else {
        let result = m.attempt(env, &guard.call, |cx| cx.operator(O::OP, Operand::new(left), Operand::new(right)))?;
        usage.deliver(m, result.into())
    }
}

struct UnaryNode {
    guard: Guard,
    op: Unary,
    operand: Box<dyn Node>,
    usage: Use,
}

impl Node for UnaryNode {
    fn eval(&self, m: &mut Machine, env: &Env) -> Eval {
        check!(self.guard, m, env);
        let operand = self.operand.eval(m, env)?;
        m.visible = true;
        // Naming the operation lets each arm compile to a few instructions.
        let scalar = if self.op == Unary::Not { on_few(Unary::Not, &operand) } else { on_few(Unary::Negate, &operand) };
        match scalar.filter(|_| m.has_shortcuts()) {
            Some(result) => Ok(result),
            None if operand.is_object() => self.guard.apply(m, env, [operand]),
            None => {
                let result =
                    m.attempt(env, &self.guard.call, |cx| cx.prefix_operator(self.op, Operand::new(operand)))?;
                self.usage.deliver(m, result.into())
            }
        }
    }
}

impl Lowering<'_> {
    pub(super) fn unary_operator(&mut self, guard: Guard, usage: Use) -> Lowered {
        let op = match guard.builtin.name {
            "-" => Unary::Negate,
            "!" => Unary::Not,
            _ => return Err(guard),
        };
        let operand = self.argument(&guard.call, 0, Use::Operand);
        Ok(boxed(UnaryNode { guard, op, operand, usage }))
    }

    pub(super) fn binary_operator(&mut self, guard: Guard, usage: Use) -> Lowered {
        macro_rules! by_name {
            ($($name:literal => $op:ident),*) => {
                match guard.builtin.name {
                    $($name => {
                        struct $op;
                        impl Operator for $op {
                            const OP: Binary = Binary::$op;
                        }
                        Ok(self.binary::<$op>(guard, usage))
                    })*
                    _ => Err(guard),
                }
            };
        }
        by_name!(
            "+" => Add, "-" => Subtract, "*" => Multiply, "/" => Divide, "^" => Power,
            "%%" => Modulo, "%/%" => FloorDivide, "&" => And, "|" => Or,
            "<" => Less, "<=" => LessEqual, ">" => Greater, ">=" => GreaterEqual, "==" => Equal, "!=" => NotEqual
        )
    }

    /// An operand without its parentheses, for which the operator's guard then answers.
    fn bare_operand(&mut self, operator: &mut Guard, side: usize, usage: Use) -> AnyInput {
        match self
            .plain_form(&operator.call.arguments[side].value, &["("])
            .filter(|inner| inner.call.arguments.len() == 1)
        {
            Some(inner) => {
                let operand = self.argument_input(&inner.call, 0, usage);
                operator.parentheses = Some(Box::new(inner));
                operand
            }
            None => self.argument_input(&operator.call, side, usage),
        }
    }

    fn binary<O: Operator>(&mut self, mut guard: Guard, usage: Use) -> Box<dyn Node> {
        let of_operands = if O::CHAINS { Use::Term } else { Use::Operand };
        let [left, right] = [0, 1].map(|side| self.bare_operand(&mut guard, side, of_operands));
        let operator = PhantomData::<O>;
        specialise!(left, left => specialise!(right, right => boxed(BinaryNode { guard, left, right, usage, operator })))
    }
}
