//! Compiles each operation into a loop over a run of elements.
//!
//! One loop serves every mix of vector and scalar operands: a scalar is a stream that does not advance.

use std::marker::PhantomData;

use bytemuck::{Pod, Zeroable};

use super::cache::Out;
use super::isa::{Isa, Native, Supported, with_isa};
use crate::lanes::{IntMask, Vector};
use crate::op::{Complex, Op, Operation, Port, Signature, Visitor};
use crate::{Binary, Complex64, Scalar, Type};

/// The most that any kernel reads: a comparison's two, and two branches.
pub const MAX_OPERANDS: usize = 4;

/// Consecutive elements of one type, or one [`Constant`].
#[derive(Clone, Copy)]
pub struct Stream {
    pub start: *const u8,
    /// The bytes from one element to the next; 0 for a constant.
    pub stride: usize,
}

impl Stream {
    /// Stands for an operand that the operation does not have.
    pub const NONE: Stream = Stream { start: std::ptr::null(), stride: 0 };

    #[inline(always)]
    pub fn skip(self, elements: usize) -> Self {
        Self { start: self.start.wrapping_add(elements.wrapping_mul(self.stride)), ..self }
    }
}

/// A scalar, repeated to fill the widest lanes.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub union Constant {
    ints: [i32; 8],
    doubles: [f64; 8],
    complexes: [Complex64; 8],
}

impl Constant {
    #[inline(always)]
    pub fn new(value: Scalar) -> Self {
        match value {
            Scalar::Logical(x) | Scalar::Integer(x) => Self { ints: [x; 8] },
            Scalar::Double(x) => Self { doubles: [x; 8] },
            Scalar::Complex(z) => Self { complexes: [z; 8] },
        }
    }

    /// Holds a kernel's [`Body::Prepared`].
    pub fn prepared<T: Pod>(value: T) -> Self {
        let mut doubles = [0.0; 8];
        bytemuck::bytes_of_mut(&mut doubles)[..size_of::<T>()].copy_from_slice(bytemuck::bytes_of(&value));
        Self { doubles }
    }

    #[inline(always)]
    pub fn stream(&self) -> Stream {
        Stream { start: std::ptr::from_ref(self).cast(), stride: 0 }
    }
}

/// Applies an operation to `len` elements, and tells whether any flagged.
///
/// # Safety
/// Each operand must hold `len` elements of the type the operation takes, and `out` must have room for its results.
/// `out` may be an operand of its own size, but may not overlap one otherwise.
pub type Kernel = unsafe fn(operands: &[Stream; MAX_OPERANDS], out: Out, len: usize) -> bool;

/// What a loop does at each position: a row of the table, or something only this back end has.
pub trait Body {
    const RESULT: Type;
    const PARTS: Parts = Parts::InOrder;
    /// Numbers that are the same at every position, read once from the second operand.
    type Prepared: Pod;

    fn apply<L: Native>(cursor: &mut Cursor<L>, prepared: Self::Prepared);
}

/// How much sorting the parts of complex numbers need on their way into lanes and out.
#[derive(Clone, Copy)]
pub enum Parts {
    InOrder,
    /// Every operand and the result are complex, so the order of the lanes does not matter.
    InAnyOrder,
    /// Both parts get the same treatment, so they need not be told apart.
    Mixed,
}

struct Row<O>(PhantomData<O>);

impl<O: Operation> Body for Row<O> {
    const RESULT: Type = O::SIGNATURE.result;
    const PARTS: Parts = match (O::OP, Self::RESULT) {
        (Op::Binary(Binary::Add | Binary::Subtract, _), _) => Parts::Mixed,
        (Op::Unary(_, Type::Complex) | Op::Binary(_, Type::Complex), Type::Complex) => Parts::InAnyOrder,
        _ => Parts::InOrder,
    };
    type Prepared = ();

    #[inline(always)]
    fn apply<L: Native>(cursor: &mut Cursor<L>, (): ()) {
        O::apply(cursor);
    }
}

/// The kernel of a row of the table.
pub fn of_op(level: Supported, op: Op) -> Option<(Kernel, Signature)> {
    struct Find(Supported);
    impl Visitor for Find {
        type Output = (Kernel, Signature);
        fn visit<O: Operation>(self) -> Self::Output {
            (of_body::<Row<O>>(self.0), O::SIGNATURE)
        }
    }
    op.visit(Find(level))
}

#[inline]
pub fn of_body<B: Body>(level: Supported) -> Kernel {
    with_isa!(level, I => if const { <I as Isa>::Wide::WIDTH == 1 } { narrow::<I, B> } else { wide::<I, B> })
}

/// # Safety
/// As for [`Kernel`], at a supported level.
unsafe fn wide<I: Isa, B: Body>(operands: &[Stream; MAX_OPERANDS], out: Out, len: usize) -> bool {
    let whole = len - len % I::Wide::WIDTH;
    if whole == 0 {
        // SAFETY: as below.
        return unsafe { narrow::<I::Tail, B>(operands, out, len) };
    }
    // SAFETY: the promises of `Kernel`, which is only made for a supported level.
    unsafe {
        let flagged = I::enter(
            #[inline(always)]
            move |like| sweep::<_, B>(like, operands, out, whole),
        );
        if whole == len {
            return flagged;
        }
        let rest = skip(*operands, whole);
        flagged | narrow::<I::Tail, B>(&rest, out.skip(whole * B::RESULT.size()), len - whole)
    }
}

/// # Safety
/// As for [`wide`].
#[inline(never)]
unsafe fn narrow<I: Isa, B: Body>(operands: &[Stream; MAX_OPERANDS], out: Out, len: usize) -> bool {
    // SAFETY: as in `wide`.
    unsafe {
        len > 0
            && I::enter(
                #[inline(always)]
                move |_| sweep::<_, B>(0.0, operands, out, len),
            )
    }
}

/// The loop itself, over a positive multiple of the lanes' width.
///
/// # Safety
/// As for [`Kernel`].
#[inline(always)]
unsafe fn sweep<L: Native, B: Body>(like: L, operands: &[Stream; MAX_OPERANDS], out: Out, len: usize) -> bool {
    let int_flags = like.splat_int(0).lt(like.splat_int(0));
    let flags = L::from_int_mask(int_flags);
    let mut cursor = Cursor { like, operands: *operands, out, flags, int_flags, parts: B::PARTS };
    let prepared = if size_of::<B::Prepared>() == 0 { Zeroable::zeroed() } else { cursor.read(1) };
    let end = out.start.wrapping_add(len.wrapping_mul(B::RESULT.size()));
    while cursor.out.start != end {
        B::apply(&mut cursor, prepared);
        cursor.operands = skip(cursor.operands, L::WIDTH);
        cursor.out = cursor.out.skip(L::WIDTH * B::RESULT.size());
    }
    L::any(cursor.flags) | L::any_int(cursor.int_flags)
}

#[inline(always)]
fn skip([a, b, c, d]: [Stream; MAX_OPERANDS], elements: usize) -> [Stream; MAX_OPERANDS] {
    [a.skip(elements), b.skip(elements), c.skip(elements), d.skip(elements)]
}

/// A position in a kernel's streams. Only `sweep` makes one, so the promises of [`Kernel`] hold for it.
pub struct Cursor<L: Native> {
    like: L,
    operands: [Stream; MAX_OPERANDS],
    out: Out,
    flags: L::Mask,
    int_flags: IntMask<L>,
    parts: Parts,
}

impl<L: Native> Cursor<L> {
    #[inline(always)]
    fn read<T: Copy>(&self, operand: usize) -> T {
        // SAFETY: the operand has a full set of lanes here, of the type that the operation reads.
        unsafe { self.operands[operand].start.cast::<T>().read() }
    }

    #[inline(always)]
    fn write<T: Copy>(&mut self, result: T) {
        // SAFETY: there is room here for a full set of lanes of the operation's result.
        unsafe { self.out.store(result) }
    }
}

impl<L: Native> Port<L> for Cursor<L> {
    inline! {
        fn int(&self, operand: usize) -> L::Int { self.like.load_int(self.read(operand)) }
        fn double(&self, operand: usize) -> L { self.like.load(self.read(operand)) }
        fn put_int(&mut self, result: L::Int) { self.write(L::stored_int(result)) }
        fn put_double(&mut self, result: L) { self.write(result.stored()) }
        fn flag(&mut self, lanes: L::Mask) { self.flags = self.flags | lanes }
        fn flag_int(&mut self, lanes: IntMask<L>) { self.int_flags = self.int_flags | lanes }
    }

    #[inline(always)]
    fn complex(&self, operand: usize) -> Complex<L> {
        let [first, second] = self.read(operand);
        let [re, im] = match self.parts {
            Parts::InOrder => return self.like.load_complex([first, second]),
            Parts::InAnyOrder => L::exchange([self.like.load(first), self.like.load(second)]),
            Parts::Mixed => [self.like.load(first), self.like.load(second)],
        };
        Complex { re, im }
    }

    #[inline(always)]
    fn put_complex(&mut self, result: Complex<L>) {
        let [first, second] = match self.parts {
            Parts::InOrder => return self.write(L::stored_complex(result)),
            Parts::InAnyOrder => L::exchange([result.re, result.im]),
            Parts::Mixed => [result.re, result.im],
        };
        self.write([first.stored(), second.stored()]);
    }
}
