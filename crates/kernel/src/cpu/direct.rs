//! Calls one kernel on short vectors or single numbers, with none of a plan's set-up.

use std::mem::MaybeUninit;
use std::sync::LazyLock;

use super::Cpu;
use super::isa::Supported;
use super::kernel::{self, Constant, Stream};
use super::output::Fresh;
use crate::op::{Complex, Op, Operation, Port, Visitor};
use crate::{Buffer, Complex64, Element, Error, Flag, Numbers, Scalar, Slice, Type, Unary, try_vec};

impl Cpu {
    /// Casts and recycles the operands as `op` needs, and applies it.
    pub fn direct(&self, op: Op, operands: &[Slice]) -> Result<(Numbers, Option<Flag>), Error> {
        let (kernel, signature) = kernel::of_op(self.level, op).ok_or(Error::UNDEFINED)?;
        let lens = operands.iter().map(|operand| operand.len());
        let len = if lens.clone().any(|len| len == 0) { 0 } else { lens.max().unwrap_or(0) };
        let mut constants = [const { MaybeUninit::<Constant>::uninit() }; 3];
        let mut streams = [Stream::NONE; 3];
        for (place, (&operand, constant)) in operands.iter().zip(&mut constants).enumerate() {
            let ty = if let (Op::Select(_), 0) = (op, place) { Type::Logical } else { op.operand_type() };
            let fits = operand.ty() == ty || (operand.ty(), ty) == (Type::Logical, Type::Integer);
            streams[place] = if len == 0 || (fits && operand.len() == len) {
                Stream { start: operand.bytes().as_ptr(), stride: ty.size() }
            } else if let (Some(only), 1) = (operand.get(0), operand.len()) {
                constant.write(Constant::new(only.coerce(ty))).stream()
            } else {
                let fitted = if fits { recycled(operand, len)? } else { self.cast(operand, ty)? };
                let mut all = [operand; 3];
                all[..operands.len()].copy_from_slice(operands);
                all[place] = fitted.host()?;
                return self.direct(op, &all[..operands.len()]);
            };
        }
        let mut result = Fresh::new(signature.result, len, &self.pool)?;
        // SAFETY: each stream has `len` elements of the type `op` takes, and the kernel fills all of `result`.
        unsafe {
            let flagged = kernel(&streams, result.start(), len);
            Ok((result.finish(), signature.flag.filter(|_| flagged)))
        }
    }

    fn cast(&self, x: Slice, ty: Type) -> Result<Numbers, Error> {
        Ok(self.direct(Unary::cast(ty).typed(x.ty()), &[x])?.0)
    }
}

fn recycled(x: Slice, len: usize) -> Result<Numbers, Error> {
    fn cycle<T: Element>(x: &[T], len: usize) -> Result<Buffer<T>, Error> {
        let mut vec = try_vec(len)?;
        vec.extend(x.iter().cycle().take(len));
        Ok(vec.into())
    }
    Ok(match x {
        Slice::Logical(x) => Numbers::Logical(cycle(x, len)?),
        Slice::Integer(x) => Numbers::Integer(cycle(x, len)?),
        Slice::Double(x) => Numbers::Double(cycle(x, len)?),
        Slice::Complex(x) => Numbers::Complex(cycle(x, len)?),
    })
}

/// Applies `op` to operands of the types it takes, or gives `None` if it is not defined.
pub fn on_scalars(op: Op, operands: &[Scalar]) -> Option<(Scalar, Option<Flag>)> {
    static BEST: LazyLock<Supported> = LazyLock::new(|| Supported::new(None));
    let (kernel, signature) = kernel::of_op(*BEST, op)?;
    let mut cells = [Complex64::ZERO; 4];
    for (cell, operand) in cells.iter_mut().zip(operands) {
        *cell = match *operand {
            Scalar::Logical(x) | Scalar::Integer(x) => bytemuck::cast([x; 4]),
            Scalar::Double(x) => x.into(),
            Scalar::Complex(z) => z,
        };
    }
    let [a, b, c, out] = &mut cells;
    let streams = [a, b, c].map(|cell| Stream { start: std::ptr::from_ref(cell).cast(), stride: 0 });
    // SAFETY: each cell holds one element of any type.
    let flagged = unsafe { kernel(&streams, std::ptr::from_mut(out).cast(), 1) };
    let result = match signature.result {
        Type::Logical => Scalar::Logical(bytemuck::cast::<_, [i32; 4]>(*out)[0]),
        Type::Integer => Scalar::Integer(bytemuck::cast::<_, [i32; 4]>(*out)[0]),
        Type::Double => Scalar::Double(out.re),
        Type::Complex => Scalar::Complex(*out),
    };
    Some((result, signature.flag.filter(|_| flagged)))
}

/// Applies an operation from doubles to a double, in registers, and tells whether it flagged.
pub fn on_doubles(op: Op, x: f64, y: f64) -> (f64, bool) {
    struct Call(f64, f64);
    impl Visitor for Call {
        type Output = (f64, bool);

        #[inline(always)]
        fn visit<O: Operation>(self) -> (f64, bool) {
            if const { matches!((O::OP.operand_type(), O::SIGNATURE.result), (Type::Double, Type::Double)) } {
                // SAFETY: the caller of `visit` checked the processor.
                unsafe { in_registers::<O>(self.0, self.1) }
            } else {
                unreachable!("not an operation on doubles")
            }
        }
    }

    #[cfg(target_arch = "x86_64")]
    if !is_x86_feature_detected!("fma")
        && let Some((Scalar::Double(result), flag)) = on_scalars(op, &[x.into(), y.into()])
    {
        return (result, flag.is_some());
    }
    op.visit(Call(x, y)).expect("every operation is defined for doubles")
}

/// # Safety
/// An x86-64 processor must have fused multiply-add.
#[cfg_attr(target_arch = "x86_64", target_feature(enable = "fma"))]
unsafe fn in_registers<O: Operation>(x: f64, y: f64) -> (f64, bool) {
    let mut registers = Registers { operands: [x, y], result: (0.0, false) };
    O::apply(&mut registers);
    registers.result
}

struct Registers {
    operands: [f64; 2],
    result: (f64, bool),
}

impl Port<f64> for Registers {
    inline! {
        fn double(&self, operand: usize) -> f64 { self.operands[operand] }
        fn put_double(&mut self, result: f64) { self.result.0 = result }
        fn flag(&mut self, raised: bool) { self.result.1 = raised }
        fn int(&self, _: usize) -> i32 { unreachable!() }
        fn complex(&self, _: usize) -> Complex<f64> { unreachable!() }
        fn put_int(&mut self, _: i32) { unreachable!() }
        fn put_complex(&mut self, _: Complex<f64>) { unreachable!() }
        fn flag_int(&mut self, _: bool) { unreachable!() }
    }
}
