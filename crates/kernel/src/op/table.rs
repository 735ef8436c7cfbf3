//! Every operation on every type it is defined for. Back ends, type rules and warnings all read this one table.

use super::complex::{self, Complex};
use super::{Binary, EasyPower, Flag, Op, Signature, Unary, double, elementary, integer, logical, remainder};
use crate::lanes::{IntMask, Lanes, Vector};
use crate::{Type, math};

/// Where an operation finds its operands, counted from 0, and leaves its result.
pub(crate) trait Port<L: Lanes> {
    /// A logical or integer operand.
    fn int(&self, operand: usize) -> L::Int;
    fn double(&self, operand: usize) -> L;
    fn complex(&self, operand: usize) -> Complex<L>;

    fn put_int(&mut self, result: L::Int);
    fn put_double(&mut self, result: L);
    fn put_complex(&mut self, result: Complex<L>);

    /// Raises the operation's flag in these lanes.
    fn flag(&mut self, lanes: L::Mask);
    fn flag_int(&mut self, lanes: IntMask<L>);
}

/// A row of the table as a type, so that a back end can compile a loop around it.
pub(crate) trait Operation {
    const OP: Op;
    const SIGNATURE: Signature;

    /// Reads every operand, then writes the result once.
    fn apply<L: Lanes>(port: &mut impl Port<L>);
}

/// A closure that is generic over the row.
pub(crate) trait Visitor {
    type Output;

    fn visit<O: Operation>(self) -> Self::Output;
}

/// Each row is `Family::Name(operands: type) -> type, flag = value;`. A flagging value is `(result, lanes)`.
macro_rules! table {
    ($($family:ident $(::$name:ident)? ($($operand:ident),+: $ty:ident) -> $result:ident $(, $flag:ident)? = $value:expr;)*) => {
        impl Op {
            /// Calls `visitor` with this row, if the table has it.
            #[inline(always)]
            pub(crate) fn visit<V: Visitor>(self, visitor: V) -> Option<V::Output> {
                match self {
                    $(op!($family $($name)? $ty) => {
                        struct Row;
                        impl Operation for Row {
                            const OP: Op = op!($family $($name)? $ty);
                            const SIGNATURE: Signature = Signature { result: Type::$result, flag: flag!($($flag)?) };

                            #[inline(always)]
                            fn apply<L: Lanes>(port: &mut impl Port<L>) {
                                operands!(port, $ty, $($operand),+);
                                put!(port, $result, $value $(, $flag)?);
                            }
                        }
                        Some(visitor.visit::<Row>())
                    })*
                    _ => None,
                }
            }
        }
    };
}

#[rustfmt::skip]
macro_rules! op {
    (Power $name:ident $ty:ident) => { Op::Power(EasyPower::$name) };
    (Select $ty:ident) => { Op::Select(Type::$ty) };
    ($family:ident $name:ident $ty:ident) => { Op::$family($family::$name, Type::$ty) };
}

#[rustfmt::skip]
macro_rules! flag {
    () => { None };
    ($flag:ident) => { Some(Flag::$flag) };
}

#[rustfmt::skip]
macro_rules! operands {
    ($port:ident, Double, $at:literal) => { $port.double($at) };
    ($port:ident, Complex, $at:literal) => { $port.complex($at) };
    ($port:ident, $int:ident, $at:literal) => { $port.int($at) };
    ($port:ident, $ty:ident, $x:ident) => { let $x = operands!($port, $ty, 0); };
    ($port:ident, $ty:ident, $x:ident, $y:ident) => {
        let ($x, $y) = (operands!($port, $ty, 0), operands!($port, $ty, 1));
    };
    ($port:ident, $ty:ident, $test:ident, $x:ident, $y:ident) => {
        let ($test, $x, $y) = ($port.int(0), operands!($port, $ty, 1), operands!($port, $ty, 2));
    };
}

#[rustfmt::skip]
macro_rules! put {
    ($port:ident, Double, $value:expr) => { $port.put_double($value) };
    ($port:ident, Complex, $value:expr) => { $port.put_complex($value) };
    ($port:ident, $int:ident, $value:expr) => { $port.put_int($value) };
    ($port:ident, Integer, $value:expr, $flag:ident) => {
        let (result, lanes) = $value;
        $port.flag_int(lanes);
        $port.put_int(result);
    };
    ($port:ident, $ty:ident, $value:expr, $flag:ident) => {
        let (result, lanes) = $value;
        $port.flag(lanes);
        put!($port, $ty, result);
    };
}

table! {
    Unary::Not(x: Logical) -> Logical = logical::not(x);
    Binary::And(x, y: Logical) -> Logical = logical::and(x, y);
    Binary::Or(x, y: Logical) -> Logical = logical::or(x, y);
    Select(test, x, y: Logical) -> Logical = integer::select(test, x, y);

    Unary::Negate(x: Integer) -> Integer = integer::negate(x);
    Unary::Abs(x: Integer) -> Integer = integer::abs(x);
    Unary::IsNa(x: Integer) -> Logical = logical::from_mask(x, integer::is_na(x));
    Unary::AsLogical(x: Integer) -> Logical = integer::to_logical(x);
    Unary::AsInteger(x: Integer) -> Integer = x;
    Unary::AsDouble(x: Integer) -> Double = double::from_integer(x);
    Binary::Add(x, y: Integer) -> Integer, IntegerOverflow = integer::add(x, y);
    Binary::Subtract(x, y: Integer) -> Integer, IntegerOverflow = integer::add(x, integer::negate(y));
    Binary::Multiply(x, y: Integer) -> Integer, IntegerOverflow = integer::multiply::<L>(x, y);
    Binary::Modulo(x, y: Integer) -> Integer = integer::divide::<L>(x, y).modulo;
    Binary::FloorDivide(x, y: Integer) -> Integer = integer::divide::<L>(x, y).floor;
    Binary::Fmod(x, y: Integer) -> Integer = integer::divide::<L>(x, y).fmod;
    Binary::Less(x, y: Integer) -> Logical = integer::compare(x, y, x.lt(y));
    Binary::LessEqual(x, y: Integer) -> Logical = integer::compare(x, y, x.le(y));
    Binary::Greater(x, y: Integer) -> Logical = integer::compare(x, y, x.gt(y));
    Binary::GreaterEqual(x, y: Integer) -> Logical = integer::compare(x, y, x.ge(y));
    Binary::Equal(x, y: Integer) -> Logical = integer::compare(x, y, x.eq(y));
    Binary::NotEqual(x, y: Integer) -> Logical = integer::compare(x, y, x.ne(y));
    // NA is the least `i32`, so `min` keeps it and `max` drops it.
    Binary::Pmin(x, y: Integer) -> Integer = x.min(y);
    Binary::PmaxNaRm(x, y: Integer) -> Integer = x.max(y);
    Binary::Pmax(x, y: Integer) -> Integer = integer::pmax(x, y);
    Binary::PminNaRm(x, y: Integer) -> Integer = integer::pmin_present(x, y);
    Select(test, x, y: Integer) -> Integer = integer::select(test, x, y);

    Unary::Negate(x: Double) -> Double = -x;
    Unary::Abs(x: Double) -> Double = x.abs();
    Unary::Sign(x: Double) -> Double = double::sign(x);
    Unary::Floor(x: Double) -> Double = double::or_nan(x, x.floor());
    Unary::Ceiling(x: Double) -> Double = double::or_nan(x, x.ceil());
    Unary::Trunc(x: Double) -> Double = double::or_nan(x, x.trunc());
    Unary::Round(x: Double) -> Double = double::or_nan(x, x.round_ties_even());
    Unary::Fract(x: Double) -> Double = remainder::fract(x);
    Unary::Sqrt(x: Double) -> Double, NanProduced = double::sqrt(x);
    Unary::Exp(x: Double) -> Double = math::exp(x);
    Unary::Expm1(x: Double) -> Double = math::expm1(x);
    Unary::Log(x: Double) -> Double, NanProduced = (math::log(x), x.lt(x.splat(0.0)));
    Unary::Log2(x: Double) -> Double, NanProduced = (math::log2(x), x.lt(x.splat(0.0)));
    Unary::Log10(x: Double) -> Double, NanProduced = (math::log10(x), x.lt(x.splat(0.0)));
    Unary::Log1p(x: Double) -> Double, NanProduced = (math::log1p(x), x.lt(x.splat(-1.0)));
    Unary::Sin(x: Double) -> Double, NanProduced = (math::sin(x), x.is_infinite());
    Unary::Cos(x: Double) -> Double, NanProduced = (math::cos(x), x.is_infinite());
    Unary::Tan(x: Double) -> Double, NanProduced = (math::tan(x), x.is_infinite());
    Unary::Asin(x: Double) -> Double, NanProduced = (math::asin(x), x.abs().gt(x.splat(1.0)));
    Unary::Acos(x: Double) -> Double, NanProduced = (math::acos(x), x.abs().gt(x.splat(1.0)));
    Unary::Atan(x: Double) -> Double = math::atan(x);
    Unary::Tanh(x: Double) -> Double = math::tanh(x);
    Unary::Pnorm(x: Double) -> Double = math::pnorm(x);
    Unary::Qnorm(p: Double) -> Double, NanProduced = (math::qnorm(p), p.lt(p.splat(0.0)) | p.gt(p.splat(1.0)));
    Unary::IsNa(x: Double) -> Logical = double::truth(x, x.is_nan());
    Unary::IsNan(x: Double) -> Logical = double::truth(x, double::is_plain_nan(x));
    Unary::IsFinite(x: Double) -> Logical = double::truth(x, x.is_finite());
    Unary::IsInfinite(x: Double) -> Logical = double::truth(x, x.is_infinite());
    Unary::AsLogical(x: Double) -> Logical = double::to_logical(x);
    Unary::AsInteger(x: Double) -> Integer, IntegerRange = double::to_integer(x);
    Unary::AsDouble(x: Double) -> Double = x;
    Unary::AsComplex(x: Double) -> Complex = Complex::real(x);
    Unary::Re(x: Double) -> Double = x;
    Unary::Im(x: Double) -> Double = x.splat(0.0);
    Unary::Conj(x: Double) -> Double = x;
    Unary::Mod(x: Double) -> Double = x.abs();
    Unary::Arg(x: Double) -> Double = double::arg(x);
    Binary::Add(x, y: Double) -> Double = double::add(x, y);
    Binary::Subtract(x, y: Double) -> Double = double::subtract(x, y);
    Binary::Multiply(x, y: Double) -> Double = double::multiply(x, y);
    Binary::Divide(x, y: Double) -> Double = double::divide(x, y);
    Binary::Power(x, y: Double) -> Double = double::power(x, y);
    Binary::Modulo(x, y: Double) -> Double, ModulusAccuracy = remainder::modulo(x, y);
    Binary::FloorDivide(x, y: Double) -> Double = remainder::floor_divide(x, y);
    Binary::Fmod(x, y: Double) -> Double = remainder::fmod(x, y);
    Binary::Less(x, y: Double) -> Logical = double::compare(x, y, x.lt(y));
    Binary::LessEqual(x, y: Double) -> Logical = double::compare(x, y, x.le(y));
    Binary::Greater(x, y: Double) -> Logical = double::compare(x, y, x.gt(y));
    Binary::GreaterEqual(x, y: Double) -> Logical = double::compare(x, y, x.ge(y));
    Binary::Equal(x, y: Double) -> Logical = double::compare(x, y, x.eq(y));
    Binary::NotEqual(x, y: Double) -> Logical = double::compare(x, y, x.ne(y));
    Binary::Pmin(x, y: Double) -> Double = L::select(y.is_nan(), y, x.min(y));
    Binary::Pmax(x, y: Double) -> Double = L::select(y.is_nan(), y, x.max(y));
    Binary::PminNaRm(x, y: Double) -> Double = L::select(x.is_nan(), y, x.min(y));
    Binary::PmaxNaRm(x, y: Double) -> Double = L::select(x.is_nan(), y, x.max(y));
    Binary::Atan2(y, x: Double) -> Double = L::select(double::is_na(x), x, math::atan2(y, x));
    Select(test, x, y: Double) -> Double = double::select(test, x, y);
    Power::SquareRoot(x: Double) -> Double = EasyPower::SquareRoot.apply(x);
    Power::Reciprocal(x: Double) -> Double = EasyPower::Reciprocal.apply(x);
    Power::Cube(x: Double) -> Double = EasyPower::Cube.apply(x);
    Power::Fourth(x: Double) -> Double = EasyPower::Fourth.apply(x);

    Unary::Negate(z: Complex) -> Complex = Complex { re: -z.re, im: -z.im };
    Unary::Abs(z: Complex) -> Double = elementary::modulus(z);
    Unary::Round(z: Complex) -> Complex = complex::round(z);
    Unary::Sqrt(z: Complex) -> Complex = elementary::sqrt(z);
    Unary::Exp(z: Complex) -> Complex, NanProduced = complex::checked(z, elementary::exp(z));
    Unary::Log(z: Complex) -> Complex = complex::checked(z, elementary::log(z)).0;
    Unary::Log2(z: Complex) -> Complex = elementary::log_base(z, std::f64::consts::LN_2);
    Unary::Log10(z: Complex) -> Complex = elementary::log_base(z, std::f64::consts::LN_10);
    Unary::Sin(z: Complex) -> Complex, NanProduced = complex::checked(z, elementary::sin(z));
    Unary::Cos(z: Complex) -> Complex, NanProduced = complex::checked(z, elementary::cos(z));
    Unary::IsNa(z: Complex) -> Logical = double::truth(z.re, z.is_nan());
    Unary::IsNan(z: Complex) -> Logical = double::truth(z.re, double::is_plain_nan(z.re) | double::is_plain_nan(z.im));
    Unary::IsFinite(z: Complex) -> Logical = double::truth(z.re, z.is_finite());
    Unary::IsInfinite(z: Complex) -> Logical = double::truth(z.re, z.is_infinite());
    Unary::AsLogical(z: Complex) -> Logical = double::truth_or_na(z.re, !z.is_zero(), z.is_nan());
    Unary::AsDouble(z: Complex) -> Double, ImaginaryDiscarded = complex::to_double(z);
    Unary::AsComplex(z: Complex) -> Complex = z;
    Unary::Re(z: Complex) -> Double = z.re;
    Unary::Im(z: Complex) -> Double = z.im;
    Unary::Conj(z: Complex) -> Complex = Complex { re: z.re, im: -z.im };
    Unary::Mod(z: Complex) -> Double = elementary::modulus(z);
    Unary::Arg(z: Complex) -> Double = elementary::arg(z);
    Binary::Add(z, w: Complex) -> Complex = complex::add(z, w);
    Binary::Subtract(z, w: Complex) -> Complex = complex::subtract(z, w);
    Binary::Multiply(z, w: Complex) -> Complex = complex::multiply(z, w);
    Binary::Divide(z, w: Complex) -> Complex = complex::divide(z, w);
    Binary::Power(z, w: Complex) -> Complex = elementary::power(z, w);
    Binary::Fmod(z, w: Complex) -> Complex = complex::fmod(z, w);
    Binary::Equal(z, w: Complex) -> Logical = double::truth_or_na(z.re, z.eq(w), z.is_nan() | w.is_nan());
    Binary::NotEqual(z, w: Complex) -> Logical = double::truth_or_na(z.re, !z.eq(w), z.is_nan() | w.is_nan());
    Select(test, z, w: Complex) -> Complex = complex::select(test, z, w);
}
