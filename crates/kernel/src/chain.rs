//! A run of `+ - * /` and squares of doubles, each feeding the next.
//!
//! Building and compiling a plan takes as long as a cubic on a few thousand elements. A chain grows by one operation
//! at a time, needs no compiling, and joins a plan if there turns out to be one.

use std::ops::RangeInclusive;

use crate::cpu::{Link, MAX_LINKS};
use crate::op::Op;
use crate::{Binary, Error, Node, Plan, Type};

/// Which operand of an operation is the value carried along a chain.
#[derive(Clone, Copy, Debug)]
pub enum Carried {
    /// As in `x - 1`.
    Left,
    /// As in `1 - x`.
    Right,
}

/// The operations alone. Their operands are the vector that is carried, and then one for each of them.
#[derive(Clone, Copy, Debug)]
pub struct Chain {
    operations: [(Binary, Carried); MAX_LINKS],
    count: u8,
}

impl Chain {
    /// A chain with no operation.
    pub const EMPTY: Chain = Chain { operations: [(Binary::Add, Carried::Left); MAX_LINKS], count: 0 };
    /// The most operands that a chain has.
    pub const MAX_OPERANDS: usize = MAX_LINKS + 1;
    /// Below these a pass for each operation is as quick, and above them a plan's threads pay.
    pub(crate) const LENGTHS: RangeInclusive<usize> = 512..=16_000;

    /// Adds `op`, with `number` or else a vector as its other operand, unless the chain is full or has no such link.
    #[inline(always)]
    pub fn push(&mut self, op: Binary, carried: Carried, number: Option<f64>) -> Option<()> {
        Link::of(Op::Binary(op, Type::Double), carried, number)?;
        *self.operations.get_mut(usize::from(self.count))? = (op, carried);
        self.count += 1;
        Some(())
    }

    pub(crate) fn operations(&self) -> &[(Binary, Carried)] {
        &self.operations[..self.count.into()]
    }
}

impl Plan<'_> {
    /// Adds the operations of `chain`.
    pub fn chain(&mut self, chain: &Chain, first: Node, others: &[Node]) -> Result<Node, Error> {
        chain.operations().iter().zip(others).try_fold(first, |x, (&(op, carried), &other)| match carried {
            Carried::Left => self.binary(op, x, other),
            Carried::Right => self.binary(op, other, x),
        })
    }
}
