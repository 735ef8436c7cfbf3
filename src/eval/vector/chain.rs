//! Gathers arithmetic on doubles of middling length into one pending `Chain`, which runs without a plan.
//!
//! Invariant: a chain's operands are numbers and vectors of its length, on the host and without attributes.

use std::rc::Rc;

use vecr_kernel::{Binary, Carried, Chain};

use super::fusion::waiting;
use super::short::bare_doubles;
use crate::eval::Machine;
use crate::value::{Attributes, Call, Data, Kind, Pending, Step, Type, Value};

#[inline(always)]
fn number(value: &Value) -> Option<f64> {
    match value.kind() {
        Kind::Double(word) => Some(word.double()),
        Kind::Integer(word) => Some(word.int_as_double()),
        _ => None,
    }
}

impl Machine {
    /// Adds an operator to the chain that an operand is, or starts one. Takes the operands only if it does.
    ///
    /// A chain that is too short for a plan stays pending only for a parent that may extend it: `is_term`.
    #[inline(always)]
    pub fn chain(
        &mut self,
        op: Binary,
        [left, right]: [&mut Value; 2],
        is_term: bool,
        call: &Rc<Call>,
    ) -> Option<Value> {
        let (carried, side, other) = match number(left).is_some() || (right.is_pending() && !left.is_pending()) {
            true => (right, Carried::Right, left),
            false => (left, Carried::Left, right),
        };
        let (len, number) = (carried.len(), number(other));
        let is_short = len < self.engine.min_plan_len();
        if !self.engine.has_chains(len) || (is_short && !is_term && !carried.is_pending()) {
            return None;
        }
        if is_short && let Some(result) = waiting(other).and_then(|other| self.run_chain(other)) {
            *other = result;
        }
        if number.is_none() && bare_doubles(other)?.len() != len {
            return None;
        }
        let mut operand = || number.map_or_else(|| other.take(), Value::from);
        let chain = if let Kind::Pending(pending) = carried.kind_mut() {
            let pending = Rc::get_mut(pending).filter(|pending| pending.result.get().is_none())?;
            let Step::Chain(chain) = &mut pending.step else { return None };
            chain.push(op, side, number)?;
            pending.extend(operand());
            carried.take()
        } else {
            let mut chain = Chain::EMPTY;
            bare_doubles(carried).and(chain.push(op, side, number))?;
            let pending = Pending::new(Step::Chain(chain), [carried.take(), operand()], Type::Double, len, call);
            Value::new(Kind::Pending(Rc::new(pending)))
        };
        if is_short && !is_term { self.run_chain(waiting(&chain)?) } else { Some(chain) }
    }

    /// The result of `pending`, if it is a chain.
    pub(super) fn run_chain(&mut self, pending: &Pending) -> Option<Value> {
        let Step::Chain(chain) = &pending.step else { return None };
        let doubles = self.engine.chain(chain, pending.operands.iter().filter_map(bare_doubles));
        let result = Value::from_parts(Data::Double(doubles.into()), Attributes::default());
        self.charge(&result);
        Some(result)
    }
}

impl Pending {
    #[inline(always)]
    fn extend(&mut self, operand: Value) {
        if self.operands.len() == self.operands.capacity() {
            self.operands.grow(Chain::MAX_OPERANDS);
        }
        self.operands.push(operand);
        self.size += 1;
    }
}
