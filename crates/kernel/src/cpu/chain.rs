//! Runs a chain of cheap operations on doubles, each feeding the next, without leaving the registers.
//!
//! A kernel for each operation would spend its time loading and storing. Here a tile of elements stays in eight
//! registers while a jump table takes it from link to link; one jump for 32 elements hides behind the arithmetic.

use super::cache::Out;
use super::isa::{Isa, Native, Supported, with_isa};
use super::kernel::Stream;
use crate::lanes::Arithmetic;
use crate::op::Op;
use crate::{Binary, Type, Unary};

/// A longer run of operations becomes several chains.
pub const MAX_LINKS: usize = 12;

/// Which operand of a link is the value carried along the chain.
#[derive(Clone, Copy)]
pub enum Carried {
    Left,
    Right,
}

/// Each row is an operation, then its links with a vector and with a scalar on the right, and then on the left.
macro_rules! links {
    ($($op:ident: $vector:ident $scalar:ident $left_vector:ident $left_scalar:ident;)*) => {
        /// One operation on the carried value. Flat, so that choosing one takes a single jump.
        #[derive(Clone, Copy)]
        pub enum Link {
            Square,
            Negate,
            Abs,
            Floor,
            $($vector, $scalar, $left_vector, $left_scalar,)*
        }

        impl Link {
            /// The link for `op`, if there is one. It reads an operand if `op` has two.
            pub fn of(op: Op, carried: Carried, operand_is_scalar: bool) -> Option<Link> {
                Some(match (op, carried, operand_is_scalar) {
                    (Op::Unary(Unary::Negate, Type::Double), ..) => Link::Negate,
                    (Op::Unary(Unary::Abs, Type::Double), ..) => Link::Abs,
                    (Op::Unary(Unary::Floor, Type::Double), ..) => Link::Floor,
                    $(
                        (Op::Binary(Binary::$op, Type::Double), Carried::Left, false) => Link::$vector,
                        (Op::Binary(Binary::$op, Type::Double), Carried::Left, true) => Link::$scalar,
                        (Op::Binary(Binary::$op, Type::Double), Carried::Right, false) => Link::$left_vector,
                        (Op::Binary(Binary::$op, Type::Double), Carried::Right, true) => Link::$left_scalar,
                    )*
                    _ => return None,
                })
            }

            /// # Safety
            /// The operand must be a scalar, or a vector that holds the tile at `index`, as the link expects.
            #[inline(always)]
            unsafe fn apply<L: Native, const TILE: usize>(self, tile: &mut [L; TILE], operand: Stream, index: usize) {
                let (like, operand) = (tile[0], operand.start.cast::<f64>());
                macro_rules! each {
                    ($x:ident, $part:pat => $value:expr) => {
                        for ($part, $x) in tile.iter_mut().enumerate() {
                            *$x = $value;
                        }
                    };
                }
                // SAFETY: the caller's promise.
                unsafe {
                    match self {
                        Link::Square => each!(x, _ => *x * *x),
                        Link::Negate => each!(x, _ => -*x),
                        Link::Abs => each!(x, _ => x.abs()),
                        Link::Floor => each!(x, _ => x.floor()),
                        $(
                            Link::$vector => each!(x, part => x.arithmetic(Arithmetic::$op, load(like, operand, index, part))),
                            Link::$scalar => each!(x, _ => x.arithmetic(Arithmetic::$op, like.splat(*operand))),
                            Link::$left_vector => each!(x, part => load(like, operand, index, part).arithmetic(Arithmetic::$op, *x)),
                            Link::$left_scalar => each!(x, _ => like.splat(*operand).arithmetic(Arithmetic::$op, *x)),
                        )*
                    }
                }
            }
        }
    };
}

links! {
    Add: PlusVector PlusScalar VectorPlus ScalarPlus;
    Subtract: MinusVector MinusScalar VectorMinus ScalarMinus;
    Multiply: TimesVector TimesScalar VectorTimes ScalarTimes;
    Divide: OverVector OverScalar VectorOver ScalarOver;
}

/// Carries `len` doubles from `first` through the links, each with its operand, into `out`.
///
/// # Safety
/// `first` and the vector operands must hold `len` doubles, and `out` have room for them; it may be one of them.
pub unsafe fn run(level: Supported, first: Stream, links: &[Link], operands: &[Stream], out: Out, len: usize) {
    let chain = Chain { first: first.start.cast(), links, operands: &operands[..links.len()], out, len };
    // SAFETY: the caller's promises, at a supported level.
    unsafe {
        with_isa!(level, I => I::enter(#[inline(always)] |like| {
            let done = chain.sweep::<_, 4>(like, 0);
            let done = chain.sweep::<_, 1>(like, done);
            chain.sweep::<_, 1>(0.0, done);
        }))
    }
}

#[derive(Clone, Copy)]
struct Chain<'a> {
    first: *const f64,
    links: &'a [Link],
    operands: &'a [Stream],
    out: Out,
    len: usize,
}

impl Chain<'_> {
    /// Runs whole tiles from `index` on, and tells how far they reached.
    #[inline(always)]
    unsafe fn sweep<L: Native, const TILE: usize>(self, like: L, mut index: usize) -> usize {
        while index + TILE * L::WIDTH <= self.len {
            let mut tile = [like; TILE];
            // SAFETY: the tile lies within `len`.
            unsafe {
                for (part, x) in tile.iter_mut().enumerate() {
                    *x = load(like, self.first, index, part);
                }
                for (link, &operand) in self.links.iter().zip(self.operands) {
                    link.apply(&mut tile, operand, index);
                }
                for (part, x) in tile.iter().enumerate() {
                    self.out.skip((index + part * L::WIDTH) * size_of::<f64>()).store(x.stored());
                }
            }
            index += TILE * L::WIDTH;
        }
        index
    }
}

/// One register's worth of the tile at `index`.
#[inline(always)]
unsafe fn load<L: Native>(like: L, vector: *const f64, index: usize, part: usize) -> L {
    // SAFETY: the callers keep within the vector.
    like.load(unsafe { vector.add(index).cast::<L::Doubles>().add(part).read() })
}
