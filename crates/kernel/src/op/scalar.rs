//! Operations on single numbers, for an interpreter's inner loop.
//!
//! With a constant operation, the cheap ones inline to an instruction or a few. The others call code compiled for
//! this processor, since a default x86-64 build has neither fused multiply-add nor rounding instructions.

use super::{Binary, Complex, Flag, Op, Unary, complex, double, elementary, integer, logical};
use crate::lanes::Vector;
use crate::{Complex64, Scalar, Type, cpu};

/// A result, and what to warn about.
type Flagged = (Scalar, Option<Flag>);

#[inline(always)]
fn flagged(result: Scalar, raised: bool, flag: Flag) -> Flagged {
    (result, raised.then_some(flag))
}

/// `z / w`. That of `num_complex` overflows on the way.
pub fn complex_quotient(z: Complex64, w: Complex64) -> Complex64 {
    let Complex { re, im } = complex::divide(Complex { re: z.re, im: z.im }, Complex { re: w.re, im: w.im });
    Complex64::new(re, im)
}

/// The principal square root. That of `num_complex` loses the smaller part near the real axis.
pub fn complex_sqrt(z: Complex64) -> Complex64 {
    let Complex { re, im } = elementary::sqrt(Complex { re: z.re, im: z.im });
    Complex64::new(re, im)
}

impl Binary {
    /// The operation on two doubles.
    #[inline(always)]
    pub fn on_doubles(self, x: f64, y: f64) -> Flagged {
        let compared = |holds| (Scalar::Logical(double::compare(x, y, holds)), None);
        let result = match self {
            Binary::Add => double::add(x, y),
            Binary::Subtract => double::subtract(x, y),
            Binary::Multiply => double::multiply(x, y),
            Binary::Divide => double::divide(x, y),
            Binary::Power if y == 2.0 => double::multiply(x, x),
            Binary::Less => return compared(x < y),
            Binary::LessEqual => return compared(x <= y),
            Binary::Greater => return compared(x > y),
            Binary::GreaterEqual => return compared(x >= y),
            Binary::Equal => return compared(x == y),
            Binary::NotEqual => return compared(x != y),
            Binary::And | Binary::Or => return self.on_ints(double::to_logical(x), double::to_logical(y)),
            _ => {
                let (result, raised) = cpu::binary_in_registers(self, x, y);
                return flagged(Scalar::Double(result), raised, Flag::ModulusAccuracy);
            }
        };
        (Scalar::Double(result), None)
    }

    /// The operation on two integers or logicals.
    #[inline(always)]
    pub fn on_ints(self, x: i32, y: i32) -> Flagged {
        let checked = |(result, raised)| flagged(Scalar::Integer(result), raised, Flag::IntegerOverflow);
        let compared = |holds| Scalar::Logical(integer::compare(x, y, holds));
        let result = match self {
            Binary::Add => return checked(integer::add(x, y)),
            Binary::Subtract => return checked(integer::add(x, integer::negate(y))),
            Binary::Multiply => return checked(integer::multiply::<f64>(x, y)),
            Binary::Divide => Scalar::Double(double::divide(double::from_integer(x), double::from_integer(y))),
            Binary::Modulo => Scalar::Integer(integer::divide::<f64>(x, y).modulo),
            Binary::FloorDivide => Scalar::Integer(integer::divide::<f64>(x, y).floor),
            Binary::Fmod => Scalar::Integer(integer::divide::<f64>(x, y).fmod),
            Binary::Less => compared(x < y),
            Binary::LessEqual => compared(x <= y),
            Binary::Greater => compared(x > y),
            Binary::GreaterEqual => compared(x >= y),
            Binary::Equal => compared(x == y),
            Binary::NotEqual => compared(x != y),
            Binary::And => Scalar::Logical(logical::and(integer::to_logical(x), integer::to_logical(y))),
            Binary::Or => Scalar::Logical(logical::or(integer::to_logical(x), integer::to_logical(y))),
            Binary::Pmin => Scalar::Integer(Vector::min(x, y)),
            Binary::Pmax => Scalar::Integer(integer::pmax(x, y)),
            Binary::PminNaRm => Scalar::Integer(integer::pmin_present(x, y)),
            Binary::PmaxNaRm => Scalar::Integer(Vector::max(x, y)),
            Binary::Power | Binary::Atan2 => {
                let (x, y) = (double::from_integer(x), double::from_integer(y));
                Scalar::Double(cpu::binary_in_registers(self, x, y).0)
            }
        };
        (result, None)
    }

    /// The operation on two numbers of any types, or `None` if it is not defined for them.
    pub fn on_scalars(self, x: Scalar, y: Scalar) -> Option<Flagged> {
        let op = self.typed(x.ty(), y.ty());
        cpu::on_scalars(op, &[x.coerce(op.operand_type()), y.coerce(op.operand_type())])
    }
}

impl Unary {
    /// The operation on a double.
    #[inline(always)]
    pub fn on_double(self, x: f64) -> Flagged {
        let truth = |holds| (Scalar::Logical(double::truth(x, holds)), None);
        let result = match self {
            Unary::Negate => Scalar::Double(-x),
            Unary::Abs => Scalar::Double(x.abs()),
            Unary::Sqrt => {
                let (root, raised) = double::sqrt(x);
                return flagged(Scalar::Double(root), raised, Flag::NanProduced);
            }
            Unary::IsNa => return truth(x.is_nan()),
            Unary::IsNan => return truth(double::is_plain_nan(x)),
            Unary::IsFinite => return truth(x.is_finite()),
            Unary::IsInfinite => return truth(x.is_infinite()),
            Unary::Not => Scalar::Logical(logical::not(double::to_logical(x))),
            Unary::AsLogical => Scalar::Logical(double::to_logical(x)),
            Unary::AsInteger => {
                let (int, raised) = double::to_integer(x);
                return flagged(Scalar::Integer(int), raised, Flag::IntegerRange);
            }
            Unary::AsDouble => Scalar::Double(x),
            Unary::AsComplex => Scalar::Complex(x.into()),
            _ => {
                let (result, raised) = cpu::unary_in_registers(self, x);
                return flagged(Scalar::Double(result), raised, Flag::NanProduced);
            }
        };
        (result, None)
    }

    /// The operation on an integer or logical.
    #[inline(always)]
    pub fn on_int(self, x: i32) -> Flagged {
        let result = match self {
            Unary::Negate => Scalar::Integer(integer::negate(x)),
            Unary::Abs => Scalar::Integer(integer::abs(x)),
            Unary::IsNa => Scalar::Logical(integer::is_na(x).into()),
            Unary::Not => Scalar::Logical(logical::not(integer::to_logical(x))),
            Unary::AsInteger => Scalar::Integer(x),
            _ => return self.on_double(double::from_integer(x)),
        };
        (result, None)
    }

    /// The operation on a number of any type, or `None` if it is not defined for it.
    pub fn on_scalar(self, x: Scalar) -> Option<Flagged> {
        match x {
            Scalar::Logical(x) | Scalar::Integer(x) => Some(self.on_int(x)),
            Scalar::Double(x) => Some(self.on_double(x)),
            Scalar::Complex(_) => {
                let op = self.typed(Type::Complex);
                cpu::on_scalars(op, &[x.coerce(op.operand_type())])
            }
        }
    }
}

impl Scalar {
    /// Casts to logical or to a higher type, which never flags.
    #[inline]
    pub(crate) fn coerce(self, ty: Type) -> Scalar {
        match (self, ty) {
            _ if self.ty() == ty => self,
            (Scalar::Logical(x) | Scalar::Integer(x), Type::Double) => Scalar::Double(double::from_integer(x)),
            (Scalar::Complex(_), _) => {
                cpu::on_scalars(Op::Unary(Unary::cast(ty), Type::Complex), &[self]).map_or(self, |cast| cast.0)
            }
            _ => Unary::cast(ty).on_scalar(self).map_or(self, |cast| cast.0),
        }
    }
}
