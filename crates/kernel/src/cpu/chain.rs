//! Runs a chain of cheap operations on doubles, each feeding the next, without leaving the registers.
//!
//! A kernel for each operation would spend its time loading and storing. Here a tile of 32 elements stays in
//! registers while a jump table takes it from link to link. A tile of 56 measured slower.

use super::cache::Out;
use super::isa::{Isa, Native, Supported, with_isa};
use super::kernel::Stream;
use crate::lanes::Arithmetic;
use crate::op::Op;
use crate::{Binary, Carried, Type, Unary};

/// A longer run of operations becomes several chains.
pub const MAX_LINKS: usize = 12;

/// A row of the first kind is an operation, then its links with a vector and with a scalar on the right, and then on
/// the left. One of the second kind is a link that does the work of two.
macro_rules! links {
    (
        { $($op:ident: $vector:ident $scalar:ident $left_vector:ident $left_scalar:ident;)* }
        { $($pair:ident = $first:ident, $second:ident;)* }
    ) => {
        /// What to do to the carried value. Flat, so that choosing takes a single jump.
        #[derive(Clone, Copy)]
        pub enum Link {
            Square,
            Negate,
            Abs,
            Floor,
            $($vector, $scalar, $left_vector, $left_scalar,)*
            $($pair,)*
        }

        impl Link {
            /// The link for `op`, if there is one. Its other operand, if it has one, is `number` or else a vector.
            #[inline(always)]
            pub fn of(op: Op, carried: Carried, number: Option<f64>) -> Option<Link> {
                // Only between two NaNs does the order of a sum or a product show.
                let commutes = number.is_some() && matches!(op, Op::Binary(Binary::Add | Binary::Multiply, _));
                Some(match (op, if commutes { Carried::Left } else { carried }, number.is_some()) {
                    _ if number.is_some_and(f64::is_nan) => return None,
                    (Op::Binary(Binary::Power, Type::Double), Carried::Left, _) if number == Some(2.0) => Link::Square,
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

            fn followed_by(self, next: Link) -> Option<Link> {
                match (self, next) {
                    $((Link::$first, Link::$second) => Some(Link::$pair),)*
                    _ => None,
                }
            }

            /// Takes an operand for each of its operations.
            ///
            /// # Safety
            /// Each operand must be a scalar, or a vector that holds the tile, as its operation expects.
            #[inline(always)]
            unsafe fn apply<L: Native, const TILE: usize>(self, tile: &mut Tile<L, TILE>) {
                macro_rules! step {
                    (Square) => { tile.each(#[inline(always)] |x, _, _| x * x) };
                    $(
                        ($vector) => { tile.each(#[inline(always)] |x, _, y| x.arithmetic_with_stored(Arithmetic::$op, &*y)) };
                        ($scalar) => { tile.each(#[inline(always)] |x, y, _| x.arithmetic(Arithmetic::$op, x.splat(*y))) };
                    )*
                }
                // SAFETY: the caller's promise.
                unsafe {
                    match self {
                        Link::Square => step!(Square),
                        Link::Negate => tile.each(#[inline(always)] |x, _, _| -x),
                        Link::Abs => tile.each(#[inline(always)] |x, _, _| x.abs()),
                        Link::Floor => tile.each(#[inline(always)] |x, _, _| x.floor()),
                        $(
                            Link::$vector => step!($vector),
                            Link::$scalar => step!($scalar),
                            Link::$left_vector => tile.each(#[inline(always)] |x, _, y| x.load(*y).arithmetic(Arithmetic::$op, x)),
                            Link::$left_scalar => tile.each(#[inline(always)] |x, y, _| x.splat(*y).arithmetic(Arithmetic::$op, x)),
                        )*
                        $(Link::$pair => {
                            step!($first);
                            step!($second);
                        })*
                    }
                }
            }
        }
    };
}

links! {
    {
        Add: PlusVector PlusScalar VectorPlus ScalarPlus;
        Subtract: MinusVector MinusScalar VectorMinus ScalarMinus;
        Multiply: TimesVector TimesScalar VectorTimes ScalarTimes;
        Divide: OverVector OverScalar VectorOver ScalarOver;
    }
    {
        TimesVectorPlusVector = TimesVector, PlusVector;
        TimesVectorPlusScalar = TimesVector, PlusScalar;
        TimesVectorMinusVector = TimesVector, MinusVector;
        TimesVectorMinusScalar = TimesVector, MinusScalar;
        TimesScalarPlusVector = TimesScalar, PlusVector;
        TimesScalarPlusScalar = TimesScalar, PlusScalar;
        TimesScalarMinusVector = TimesScalar, MinusVector;
        TimesScalarMinusScalar = TimesScalar, MinusScalar;
        MinusVectorSquared = MinusVector, Square;
        MinusScalarSquared = MinusScalar, Square;
    }
}

#[derive(Clone, Copy)]
pub struct Links {
    /// Whether the first operation is a product with a scalar, which then comes with the load at no cost.
    scales: bool,
    links: [Link; MAX_LINKS],
    count: u8,
}

impl Links {
    /// From at most [`MAX_LINKS`] links of one operation each. Neighbours are paired where a link does both.
    pub fn new(singles: impl Iterator<Item = Link>) -> Self {
        let (mut singles, mut links, mut count) = (singles.peekable(), [Link::Square; _], 0usize);
        let scales = singles.next_if(|first| matches!(first, Link::TimesScalar)).is_some();
        for link in singles {
            match count.checked_sub(1).and_then(|last| Link::followed_by(links[last], link)) {
                Some(pair) => links[count - 1] = pair,
                None => (links[count], count) = (link, count + 1),
            }
        }
        Self { scales, links, count: count as u8 }
    }
}

/// Carries `len` doubles from the first operand through the links, with the other operands in turn, into `out`.
///
/// # Safety
/// There must be an operand for each operation. Vectors must hold `len` doubles, and `out` have room for them; it may
/// be one of them.
pub unsafe fn run(level: Supported, links: &Links, operands: &[Stream], out: Out, len: usize) {
    let chain = Run { scales: links.scales, links: &links.links[..links.count.into()], operands, out, len };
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
struct Run<'a> {
    scales: bool,
    links: &'a [Link],
    operands: &'a [Stream],
    out: Out,
    len: usize,
}

impl Run<'_> {
    /// Runs whole tiles from `index` on, and tells how far they reached.
    #[inline(always)]
    unsafe fn sweep<L: Native, const TILE: usize>(self, like: L, mut index: usize) -> usize {
        while index + TILE * L::WIDTH <= self.len {
            let mut tile = Tile { values: [like; TILE], index, operand: self.operands.as_ptr() };
            // SAFETY: the tile lies within `len`.
            unsafe {
                if self.scales {
                    let factor = like.splat(tile.operand.add(1).read().start.cast::<f64>().read());
                    tile.each(
                        #[inline(always)]
                        |_, _, first| factor.arithmetic_with_stored(Arithmetic::Multiply, &*first),
                    );
                    tile.operand = tile.operand.add(1);
                } else {
                    tile.each(
                        #[inline(always)]
                        |_, _, first| like.load(*first),
                    );
                }
                for link in self.links {
                    link.apply(&mut tile);
                }
                for (part, x) in tile.values.iter().enumerate() {
                    self.out.skip((index + part * L::WIDTH) * size_of::<f64>()).store(x.stored());
                }
            }
            index += TILE * L::WIDTH;
        }
        index
    }
}

/// The carried values from position `index` on.
struct Tile<L, const TILE: usize> {
    values: [L; TILE],
    index: usize,
    /// That of the next operation.
    operand: *const Stream,
}

impl<L: Native, const TILE: usize> Tile<L, TILE> {
    /// Does the next operation. `step` is told where its operand is if that is a scalar, and where if it is a vector.
    ///
    /// # Safety
    /// There must be a next operand.
    #[inline(always)]
    unsafe fn each(&mut self, step: impl Fn(L, *const f64, *const L::Doubles) -> L) {
        // SAFETY: the caller's promise.
        let start = unsafe { self.operand.read() }.start.cast::<f64>();
        for (part, x) in self.values.iter_mut().enumerate() {
            *x = step(*x, start, start.wrapping_add(self.index + part * L::WIDTH).cast());
        }
        self.operand = self.operand.wrapping_add(1);
    }
}
