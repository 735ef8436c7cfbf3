//! Element-wise operations and folds on R values.
//!
//! `rules` and `comparison` apply R's rules for types, recycling and attributes. `scalar` and `short` serve
//! single numbers and tiny vectors, and `chain` plain arithmetic on middling ones. For the rest, `fusion` gathers the
//! operations of one expression as `Pending` values and hands them to the kernel as one plan.

mod chain;
mod comparison;
mod convert;
mod fusion;
mod repeat;
mod rules;
mod scalar;
mod short;
mod subset;

use std::ops::Deref;

use smallvec::SmallVec;

pub use self::convert::slice;
pub use self::rules::Keep;
pub use self::scalar::{on_plain_numbers, on_scalars};
pub use self::short::{each_of_few, on_bare_doubles, on_bare_vectors, on_few, on_lone_complex, on_short_reals};
use super::{Context, FromArgument, FromDots, Machine, Passing};
use crate::value::{Argument, Attributes, Result, Type, Value, bail};

/// A value that may be an operation that has not run yet. Its elements are reached only through the
/// `Context`, which fuses with it or runs it.
#[derive(Clone)]
pub struct Operand(Value);

impl Operand {
    #[inline]
    pub fn new(value: impl Into<Value>) -> Operand {
        Operand(value.into())
    }

    #[inline]
    pub fn type_of(&self) -> Type {
        self.0.type_of()
    }

    /// The value, unless it is pending.
    #[inline]
    pub fn ready(&self) -> Option<&Value> {
        (!self.0.is_pending()).then_some(&self.0)
    }

    pub fn attributes(&self) -> impl Deref<Target = Attributes> {
        self.0.attributes()
    }

    pub fn is_factor(&self) -> bool {
        self.0.is_object() && self.0.is_factor()
    }

    /// The length. A masked subset has to run to know its own.
    #[inline]
    pub fn len(&mut self, m: &mut Machine) -> Result<usize> {
        m.fix_length(&mut self.0)?;
        Ok(self.0.len())
    }

    /// The value, computed now if it is pending.
    #[inline]
    pub fn into_value(self, m: &mut Machine) -> Result<Value> {
        Ok(m.resolve(self.0)?)
    }
}

/// A builtin may return a pending result, which the evaluator runs or fuses further.
impl From<Operand> for Value {
    #[inline]
    fn from(operand: Operand) -> Value {
        operand.0
    }
}

impl FromArgument for Operand {
    const PASSING: Passing = Passing::Fused;

    #[inline]
    fn from_value(_: &mut Context, value: Value, _: &str) -> Result<Operand> {
        Ok(Operand(value))
    }
}

/// The arguments in `...` as operands, without their names.
pub struct Operands(pub SmallVec<[Operand; 4]>);

impl FromDots for Operands {
    const PASSING: Passing = Passing::Fused;

    #[inline]
    fn from_dots(_: &mut Context, arguments: impl Iterator<Item = Argument>) -> Result<Operands> {
        let mut operands = SmallVec::new();
        for Argument { value, .. } in arguments {
            if value.is_missing() {
                bail!("argument {} is empty", operands.len() + 1);
            }
            operands.push(Operand(value));
        }
        Ok(Operands(operands))
    }
}
