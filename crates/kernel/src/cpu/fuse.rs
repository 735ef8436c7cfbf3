//! Chooses a kernel for each step, and a faster one with the same bits where the steps allow it.
//!
//! Fast paths: two arithmetic operations in one loop; remainder and quotient by a constant without a division.

use std::marker::PhantomData;

use smallvec::SmallVec;

use super::isa::{Native, Supported};
use super::kernel::{self, Body, Cursor, Kernel, of_body};
use crate::lanes::Integer;
use crate::op::{Op, Port, double, integer, remainder};
use crate::plan::Source;
use crate::{Binary, Error, Node, Plan, Scalar, Type};

#[derive(Clone, Copy)]
pub struct Call {
    pub kernel: Kernel,
    pub operands: [Option<Node>; 3],
}

/// The calls for the operations in use, last first. One that another absorbs is left with no `uses`.
pub fn choose(level: Supported, plan: &Plan, uses: &mut [u32]) -> Result<SmallVec<[Call; 8]>, Error> {
    let mut calls = SmallVec::new();
    for (index, step) in plan.steps.iter().enumerate().rev() {
        if let (Source::Apply(op, nodes), 1..) = (step.source, uses[index]) {
            let call = chained(level, plan, op, nodes, uses).or_else(|| {
                let kernel =
                    by_constant(level, op, plan.constant(nodes[1])).or_else(|| Some(kernel::of_op(level, op)?.0))?;
                Some(Call { kernel, operands: std::array::from_fn(|place| step.operands().get(place).copied()) })
            });
            calls.push(call.ok_or(Error::UNDEFINED)?);
        }
    }
    Ok(calls)
}

fn by_constant(level: Supported, op: Op, divisor: Option<Scalar>) -> Option<Kernel> {
    Some(match (op, divisor?) {
        (Op::Binary(Binary::Modulo, _), Scalar::Double(y)) if remainder::has_reciprocal(y) => {
            of_body::<ModuloBy>(level)
        }
        (Op::Binary(Binary::Modulo, _), Scalar::Integer(2..)) => of_body::<DivideBy<true>>(level),
        (Op::Binary(Binary::FloorDivide, _), Scalar::Integer(2..)) => of_body::<DivideBy<false>>(level),
        _ => return None,
    })
}

/// `%%` by a constant double.
struct ModuloBy;

impl Body for ModuloBy {
    const RESULT: Type = Type::Double;
    type Prepared = f64;

    #[inline(always)]
    fn prepare(first: &Cursor<f64>) -> f64 {
        first.double(1).recip()
    }

    #[inline(always)]
    fn apply<L: Native>(cursor: &mut Cursor<L>, reciprocal: f64) {
        let x = cursor.double(0);
        let (result, doubtful) = remainder::modulo_by(x, cursor.double(1), x.splat(reciprocal));
        cursor.flag(doubtful);
        cursor.put_double(result);
    }
}

/// `%%` or `%/%` by a constant integer above 1: a product with its scaled reciprocal, rounded up, is exact for 31 bits.
struct DivideBy<const REMAINDER: bool>;

impl<const REMAINDER: bool> Body for DivideBy<REMAINDER> {
    const RESULT: Type = Type::Integer;
    /// The reciprocal, and the shift after taking the upper word.
    type Prepared = (u32, u32);

    #[inline(always)]
    fn prepare(first: &Cursor<f64>) -> (u32, u32) {
        let divisor = first.int(1) as u32;
        let shift = (divisor - 1).ilog2();
        ((1u64 << (32 + shift)).div_ceil(divisor.into()) as u32, shift)
    }

    #[inline(always)]
    fn apply<L: Native>(cursor: &mut Cursor<L>, (reciprocal, shift): (u32, u32)) {
        let x = cursor.int(0);
        // For a negative `x`, the floor of `x / y` is `!(!x / y)`.
        let sign = x >> 31;
        let floor = (L::multiply_high(x ^ sign, reciprocal) >> shift) ^ sign;
        let result = if REMAINDER { x.wrapping_sub(floor.wrapping_mul(cursor.int(1))) } else { floor };
        cursor.put_int(integer::na_where(integer::is_na(x), result));
    }
}

/// Merges an arithmetic operation with the one that computes its operand, if nothing else reads that.
fn chained(level: Supported, plan: &Plan, op: Op, [left, right, _]: [Node; 3], uses: &mut [u32]) -> Option<Call> {
    let Op::Binary(outer, Type::Double) = op else { return None };
    [(left, right, true), (right, left, false)].into_iter().find_map(|(middle, other, on_left)| {
        let (Source::Apply(Op::Binary(inner, Type::Double), [a, b, _]), 1) =
            (plan.steps[middle.index()].source, uses[middle.index()])
        else {
            return None;
        };
        let kernel = match inner {
            Binary::Add => chain::<Add>(level, outer, on_left),
            Binary::Subtract => chain::<Subtract>(level, outer, on_left),
            Binary::Multiply => chain::<Multiply>(level, outer, on_left),
            _ => None,
        }?;
        uses[middle.index()] = 0;
        Some(Call { kernel, operands: [a, b, other].map(Some) })
    })
}

fn chain<Inner: Arithmetic>(level: Supported, outer: Binary, on_left: bool) -> Option<Kernel> {
    Some(match (outer, on_left) {
        (Binary::Add, true) => of_body::<Chain<Inner, Add, true>>(level),
        (Binary::Add, false) => of_body::<Chain<Inner, Add, false>>(level),
        (Binary::Subtract, true) => of_body::<Chain<Inner, Subtract, true>>(level),
        (Binary::Subtract, false) => of_body::<Chain<Inner, Subtract, false>>(level),
        (Binary::Multiply, true) => of_body::<Chain<Inner, Multiply, true>>(level),
        (Binary::Multiply, false) => of_body::<Chain<Inner, Multiply, false>>(level),
        (Binary::Divide, true) => of_body::<Chain<Inner, Divide, true>>(level),
        _ => return None,
    })
}

trait Arithmetic {
    fn of<L: Native>(x: L, y: L) -> L;
}

macro_rules! arithmetic {
    ($($name:ident $function:ident),*) => {$(
        struct $name;

        impl Arithmetic for $name {
            #[inline(always)]
            fn of<L: Native>(x: L, y: L) -> L {
                double::$function(x, y)
            }
        }
    )*};
}
arithmetic!(Add add, Subtract subtract, Multiply multiply, Divide divide);

/// `Outer(Inner(a, b), c)`, or `Outer(c, Inner(a, b))`, with both roundings.
struct Chain<Inner, Outer, const ON_LEFT: bool>(PhantomData<(Inner, Outer)>);

impl<Inner: Arithmetic, Outer: Arithmetic, const ON_LEFT: bool> Body for Chain<Inner, Outer, ON_LEFT> {
    const RESULT: Type = Type::Double;
    type Prepared = ();

    fn prepare(_: &Cursor<f64>) {}

    #[inline(always)]
    fn apply<L: Native>(cursor: &mut Cursor<L>, (): ()) {
        let (inner, other) = (Inner::of(cursor.double(0), cursor.double(1)), cursor.double(2));
        cursor.put_double(if ON_LEFT { Outer::of(inner, other) } else { Outer::of(other, inner) });
    }
}
