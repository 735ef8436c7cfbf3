//! The element-wise operations: their names, and the types they take and give.
//!
//! What each one computes is in `table`, once for every back end.

pub(crate) mod complex;
pub(crate) mod double;
mod elementary;
pub(crate) mod integer;
pub(crate) mod logical;
pub(crate) mod remainder;
mod scalar;
mod table;

use std::fmt;

use crate::Type;
pub(crate) use complex::Complex;
pub(crate) use double::EasyPower;
pub use scalar::{complex_quotient, complex_sqrt};
pub(crate) use table::{Operation, Port, Visitor};

/// An operation on one vector. Most are named after R's function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Unary {
    Negate,
    Not,
    Abs,
    Sign,
    Sqrt,
    Floor,
    Ceiling,
    Trunc,
    /// To a whole number, and halves to the even one.
    Round,
    /// `x - floor(x)`, but below 1; a zero of the same sign for zero and infinity.
    Fract,
    Exp,
    Expm1,
    Log,
    Log2,
    Log10,
    Log1p,
    Sin,
    Cos,
    Tan,
    Asin,
    Acos,
    Atan,
    Tanh,
    /// The standard normal distribution function.
    Pnorm,
    /// The inverse of [`Pnorm`](Self::Pnorm).
    Qnorm,
    IsNa,
    IsNan,
    IsFinite,
    IsInfinite,
    AsLogical,
    /// Not defined for complex numbers, which can warn twice: take [`AsDouble`](Self::AsDouble) first.
    AsInteger,
    AsDouble,
    AsComplex,
    Re,
    Im,
    Conj,
    Mod,
    Arg,
}

/// An operation on two vectors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    /// `%%`: the remainder with the sign of the divisor.
    Modulo,
    /// `%/%`: the floor of the exact quotient.
    FloorDivide,
    /// The remainder with the sign of the dividend.
    Fmod,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    Equal,
    NotEqual,
    And,
    Or,
    Pmin,
    Pmax,
    PminNaRm,
    PmaxNaRm,
    Atan2,
}

/// Something R warns about. An operation on given types can raise at most one kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Flag {
    /// "NAs produced by integer overflow"
    IntegerOverflow,
    /// "NaNs produced"
    NanProduced,
    /// "probable complete loss of accuracy in modulus"
    ModulusAccuracy,
    /// "NAs introduced by coercion to integer range"
    IntegerRange,
    /// "imaginary parts discarded in coercion"
    ImaginaryDiscarded,
}

impl Unary {
    /// The type of the result, or `None` if the operation is not defined for `operand`.
    #[inline]
    pub fn result_type(self, operand: Type) -> Option<Type> {
        Some(self.typed(operand).signature()?.result)
    }

    /// Whether some operand of this type raises a [`Flag`].
    #[inline]
    pub fn can_flag(self, operand: Type) -> bool {
        self.typed(operand).flag().is_some()
    }

    /// The cast to `ty`.
    #[inline]
    pub fn cast(ty: Type) -> Unary {
        match ty {
            Type::Logical => Unary::AsLogical,
            Type::Integer => Unary::AsInteger,
            Type::Double => Unary::AsDouble,
            Type::Complex => Unary::AsComplex,
        }
    }

    /// The operation on the type that `operand` is first cast to.
    #[inline]
    pub(crate) fn typed(self, operand: Type) -> Op {
        use Unary::*;
        let ty = match self {
            Not => Type::Logical,
            Negate | Abs | IsNa | AsLogical | AsInteger | AsDouble => operand.max(Type::Integer),
            _ => operand.max(Type::Double),
        };
        Op::Unary(self, ty)
    }
}

impl Binary {
    /// The type of the result, or `None` if the operation is not defined for these operands.
    #[inline]
    pub fn result_type(self, left: Type, right: Type) -> Option<Type> {
        Some(self.typed(left, right).signature()?.result)
    }

    /// Whether some operands of these types raise a [`Flag`].
    #[inline]
    pub fn can_flag(self, left: Type, right: Type) -> bool {
        self.typed(left, right).flag().is_some()
    }

    /// The operation on the type that both operands are first cast to.
    #[inline]
    pub(crate) fn typed(self, left: Type, right: Type) -> Op {
        use Binary::*;
        let ty = match self {
            And | Or => Type::Logical,
            Divide | Power | Atan2 => left.max(right).max(Type::Double),
            _ => left.max(right).max(Type::Integer),
        };
        Op::Binary(self, ty)
    }
}

/// An operation together with the type of its operands: one row of the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Op {
    Unary(Unary, Type),
    Binary(Binary, Type),
    /// `ifelse`: a logical test, and two branches of this type.
    Select(Type),
    /// A double to a power known when the plan was built.
    Power(EasyPower),
}

/// What an [`Op`] gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Signature {
    pub result: Type,
    pub flag: Option<Flag>,
}

impl Op {
    /// The number of operands.
    #[inline]
    pub const fn arity(self) -> usize {
        match self {
            Op::Unary(..) | Op::Power(_) => 1,
            Op::Binary(..) => 2,
            Op::Select(_) => 3,
        }
    }

    /// The type of the operands, apart from the test of a selection.
    #[inline]
    pub const fn operand_type(self) -> Type {
        match self {
            Op::Unary(_, ty) | Op::Binary(_, ty) | Op::Select(ty) => ty,
            Op::Power(_) => Type::Double,
        }
    }

    /// The type of the operand at `place`, counted from 0.
    #[inline]
    pub const fn type_of_operand(self, place: usize) -> Type {
        if let (Op::Select(_), 0) = (self, place) { Type::Logical } else { self.operand_type() }
    }

    /// `None` if the table has no such row.
    pub fn signature(self) -> Option<Signature> {
        struct Ask;
        impl Visitor for Ask {
            type Output = Signature;
            fn visit<O: Operation>(self) -> Signature {
                O::SIGNATURE
            }
        }
        self.visit(Ask)
    }

    /// What it can raise.
    pub fn flag(self) -> Option<Flag> {
        self.signature()?.flag
    }

    /// Roughly the time for one element, in additions of doubles.
    pub fn cost(self) -> usize {
        use {Binary::*, Unary::*};
        let real = match self {
            Op::Binary(Power | Atan2, _) | Op::Unary(Pnorm | Qnorm, _) => 24,
            Op::Unary(Exp | Expm1 | Log | Log2 | Log10 | Log1p | Sin | Cos | Tan | Asin | Acos | Atan | Tanh, _) => 12,
            Op::Unary(Abs | Mod | Arg, Type::Complex) | Op::Unary(Sqrt, _) => 4,
            Op::Binary(Divide | Modulo | FloorDivide | Fmod, _) | Op::Power(_) => 3,
            _ => 1,
        };
        if self.operand_type() == Type::Complex { 4 * real } else { real }
    }
}

impl fmt::Display for Op {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Op::Unary(name, _) => write!(f, "{name:?}"),
            Op::Binary(name, _) => write!(f, "{name:?}"),
            Op::Power(name) => write!(f, "{name:?}"),
            Op::Select(_) => f.write_str("Select"),
        }
    }
}
