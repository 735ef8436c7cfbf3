//! Calls one kernel or one chain on short vectors or single numbers, with none of a plan's set-up.

use std::mem::MaybeUninit;
use std::sync::LazyLock;
#[cfg(target_arch = "x86_64")]
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::Cpu;
use super::cache::Out;
use super::chain::{self, Link, Links, MAX_LINKS};
use super::isa::Supported;
use super::kernel::{self, Constant, Kernel, MAX_OPERANDS, Stream};
use super::output::filled;
use crate::lanes::Arithmetic;
use crate::op::{Complex, Op, Operation, Port, Visitor, remainder};
use crate::{
    Binary, Buffer, Carried, Chain, Complex64, Element, Error, Flag, Numbers, Scalar, Slice, Type, Unary, try_vec,
};

impl Cpu {
    /// Casts and recycles the operands as `op` needs, and applies it.
    pub fn direct<const N: usize>(&self, op: Op, operands: [Slice; N]) -> Result<(Numbers, Option<Flag>), Error> {
        let (kernel, signature) = kernel::of_op(self.level, op).ok_or(Error::UNDEFINED)?;
        let lens = operands.map(Slice::len);
        let len = if lens.contains(&0) { 0 } else { lens.into_iter().fold(0, usize::max) };
        let mut constants = [const { MaybeUninit::<Constant>::uninit() }; N];
        let mut streams = [Stream::NONE; MAX_OPERANDS];
        for (place, constant) in constants.iter_mut().enumerate() {
            let (operand, ty) = (&operands[place], op.type_of_operand(place));
            streams[place] = if len == 0 || (lens[place] == len && operand.ty().serves_as(ty)) {
                Stream { start: operand.bytes().as_ptr(), stride: ty.size() }
            } else if let (Some(only), 1) = (operand.get(0), lens[place]) {
                constant.write(Constant::new(only.coerce(ty))).stream()
            } else {
                return self.direct_after_fitting(op, operands, place, len);
            };
        }
        let mut flagged = false;
        // SAFETY: each stream has `len` elements of the type `op` takes, and the kernel writes as many results.
        let result = unsafe {
            filled(signature.result, len, &self.pool, |out| flagged = kernel(&streams, Out::new(out, false), len))?
        };
        Ok((result, signature.flag.filter(|_| flagged)))
    }

    /// One of the four operations, where each operand has `len` elements or one.
    #[inline(always)]
    pub fn arithmetic(&self, op: Arithmetic, operands: [&[f64]; 2], len: usize) -> Vec<f64> {
        let mut result = Vec::with_capacity(len);
        // SAFETY: the kernel writes all that the vector has room for.
        unsafe {
            self.arithmetic_into(op, operands.map(Some), result.as_mut_ptr(), len);
            result.set_len(len);
        }
        result
    }

    /// As [`arithmetic`](Self::arithmetic), written over `target`, for which an operand of `None` stands.
    #[inline(always)]
    pub fn update(&self, op: Arithmetic, operands: [Option<&[f64]>; 2], target: &mut [f64]) {
        // SAFETY: the target is initialised, and borrowed apart from the other operands.
        unsafe { self.arithmetic_into(op, operands, target.as_mut_ptr(), target.len()) }
    }

    /// # Safety
    /// `out` must have room for `len` doubles, and hold them if an operand is `None`.
    #[inline(always)]
    unsafe fn arithmetic_into(&self, op: Arithmetic, operands: [Option<&[f64]>; 2], out: *mut f64, len: usize) {
        let mut constants = [const { MaybeUninit::<Constant>::uninit() }; 2];
        let mut streams = [Stream::NONE; MAX_OPERANDS];
        for (place, constant) in constants.iter_mut().enumerate() {
            streams[place] = match operands[place] {
                None => Stream { start: out.cast(), stride: size_of::<f64>() },
                Some(&[only]) => constant.write(Constant::new(only.into())).stream(),
                Some(vector) => Stream { start: vector[..len].as_ptr().cast(), stride: size_of::<f64>() },
            };
        }
        // SAFETY: each stream has `len` doubles or repeats one, and only `out` itself overlaps `out`.
        unsafe { self.arithmetic[op as usize](&streams, Out::new(out.cast(), false), len) };
    }

    /// See [`Engine::chain`](crate::Engine::chain).
    pub fn chain(&self, chain: &Chain, operands: &mut dyn Iterator<Item = &[f64]>) -> Vec<f64> {
        let mut operand = || operands.next().expect("an operand for each operation");
        let (first, mut reciprocals) = (operand(), [0.0; MAX_LINKS]);
        let stream = |doubles: &[f64]| Stream { start: doubles.as_ptr().cast(), stride: size_of::<f64>() };
        let mut streams = [stream(first); Chain::MAX_OPERANDS];
        let places = chain.operations().iter().zip(&mut streams[1..]).zip(&mut reciprocals);
        let links = Links::new(places.map(|((&(mut op, carried), place), spare)| {
            let mut other = operand();
            if let (Binary::Divide, Carried::Left, &[divisor]) = (op, carried, other)
                && let Some(reciprocal) = remainder::exact_reciprocal(divisor)
            {
                *spare = reciprocal;
                (op, other) = (Binary::Multiply, std::slice::from_ref(spare));
            }
            let number = if let &[number] = other { Some(number) } else { None };
            *place = stream(if number.is_some() { other } else { &other[..first.len()] });
            Link::of(Op::Binary(op, Type::Double), carried, number).expect("the operands that the chain was built for")
        }));
        let mut result = Vec::<f64>::with_capacity(first.len());
        // SAFETY: each link has a number or a vector of this length, as it expects, and the chain writes as many.
        unsafe {
            chain::run(self.level, &links, &streams, Out::new(result.as_mut_ptr().cast(), false), first.len());
            result.set_len(first.len());
        }
        result
    }

    /// Casts or recycles one operand, and tries again.
    #[inline(never)]
    fn direct_after_fitting<const N: usize>(
        &self,
        op: Op,
        operands: [Slice; N],
        place: usize,
        len: usize,
    ) -> Result<(Numbers, Option<Flag>), Error> {
        let (operand, ty) = (operands[place], op.type_of_operand(place));
        let fitted = match operand.ty().serves_as(ty) {
            true => recycled(operand, len)?,
            false => self.direct(Unary::cast(ty).typed(operand.ty()), [operand])?.0,
        };
        let mut operands = operands;
        operands[place] = fitted.host()?;
        self.direct(op, operands)
    }
}

/// The kernels of the four operations on doubles, in the order of [`Arithmetic`].
pub fn arithmetic_kernels(level: Supported) -> [Kernel; 4] {
    [Binary::Add, Binary::Subtract, Binary::Multiply, Binary::Divide]
        .map(|op| kernel::of_op(level, Op::Binary(op, Type::Double)).expect("defined for doubles").0)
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
    let mut cells = [Complex64::ZERO; MAX_OPERANDS];
    for (cell, operand) in cells.iter_mut().zip(operands) {
        *cell = match *operand {
            Scalar::Logical(x) | Scalar::Integer(x) => bytemuck::cast([x; 4]),
            Scalar::Double(x) => x.into(),
            Scalar::Complex(z) => z,
        };
    }
    let streams = cells.each_ref().map(|cell| Stream { start: std::ptr::from_ref(cell).cast(), stride: 0 });
    let out = &mut Complex64::default();
    // SAFETY: each cell holds one element of any type.
    let flagged = unsafe { kernel(&streams, Out::new(std::ptr::from_mut(out).cast(), false), 1) };
    let result = match signature.result {
        Type::Logical => Scalar::Logical(bytemuck::cast::<_, [i32; 4]>(*out)[0]),
        Type::Integer => Scalar::Integer(bytemuck::cast::<_, [i32; 4]>(*out)[0]),
        Type::Double => Scalar::Double(out.re),
        Type::Complex => Scalar::Complex(*out),
    };
    Some((result, signature.flag.filter(|_| flagged)))
}

/// Applies an operation from a double to a double, and tells whether it flagged.
pub fn unary_in_registers(op: Unary, x: f64) -> (f64, bool) {
    on_doubles(Op::Unary(op, Type::Double), x, x)
}

/// Applies an operation from two doubles to a double, and tells whether it flagged.
pub fn binary_in_registers(op: Binary, x: f64, y: f64) -> (f64, bool) {
    on_doubles(Op::Binary(op, Type::Double), x, y)
}

#[inline(always)]
fn on_doubles(op: Op, x: f64, y: f64) -> (f64, bool) {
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
    if !HAS_FMA.load(Relaxed) {
        return on_doubles_unprepared(op, x, y);
    }
    op.visit(Call(x, y)).expect("every operation is defined for doubles")
}

/// Set by the first call. Detecting in line would make every call save registers for a slow path.
#[cfg(target_arch = "x86_64")]
static HAS_FMA: AtomicBool = AtomicBool::new(false);

#[cfg(target_arch = "x86_64")]
#[cold]
#[inline(never)]
fn on_doubles_unprepared(op: Op, x: f64, y: f64) -> (f64, bool) {
    HAS_FMA.store(is_x86_feature_detected!("fma"), Relaxed);
    match on_scalars(op, &[x.into(), y.into()]) {
        Some((Scalar::Double(result), flag)) => (result, flag.is_some()),
        _ => unreachable!("not an operation on doubles"),
    }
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
