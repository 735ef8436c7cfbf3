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

/// Replaces each part `$x` of a tile. It is unrolled by hand so that `$part` is a constant, and so part of an address.
macro_rules! each_part {
    ($values:expr, |$x:ident, $part:ident| $new:expr) => {
        each_part!($values, |$x, $part| $new, 0 1 2 3)
    };
    ($values:expr, |$x:ident, $part:ident| $new:expr, $($number:literal)*) => {{$(
        if let Some(place) = $values.get_mut($number) {
            #[allow(dead_code)]
            const $part: usize = $number;
            let $x = *place;
            *place = $new;
        }
    )*}};
}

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
            End,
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

            /// Takes an operand for each of its operations, and tells whether the chain goes on.
            ///
            /// # Safety
            /// Each operand must be a scalar, or a vector that holds the tile, as its operation expects.
            #[inline(always)]
            unsafe fn apply<L: Native, const TILE: usize>(self, tile: &mut Tile<L, TILE>) -> bool {
                macro_rules! step {
                    (Square, $x:expr, $y:ident, $part:ident) => {{ let (x, _) = ($x, $y); x * x }};
                    (Negate, $x:expr, $y:ident, $part:ident) => {{ let _ = $y; -$x }};
                    (Abs, $x:expr, $y:ident, $part:ident) => {{ let _ = $y; $x.abs() }};
                    (Floor, $x:expr, $y:ident, $part:ident) => {{ let _ = $y; $x.floor() }};
                    $(
                        ($vector, $x:expr, $y:ident, $part:ident) => { $x.arithmetic_with_stored::<$part>(Arithmetic::$op, $y.vector) };
                        ($scalar, $x:expr, $y:ident, $part:ident) => { $x.arithmetic(Arithmetic::$op, $y.number()) };
                        ($left_vector, $x:expr, $y:ident, $part:ident) => { $y.part($part).arithmetic(Arithmetic::$op, $x) };
                        ($left_scalar, $x:expr, $y:ident, $part:ident) => { $y.number().arithmetic(Arithmetic::$op, $x) };
                    )*
                }
                macro_rules! single {
                    ($link:ident) => {{
                        let y = tile.next_operand();
                        each_part!(tile.values, |x, PART| step!($link, x, y, PART))
                    }};
                }
                // SAFETY: the caller's promise.
                unsafe {
                    match self {
                        Link::End => return false,
                        Link::Square => single!(Square),
                        Link::Negate => single!(Negate),
                        Link::Abs => single!(Abs),
                        Link::Floor => single!(Floor),
                        $(
                            Link::$vector => single!($vector),
                            Link::$scalar => single!($scalar),
                            Link::$left_vector => single!($left_vector),
                            Link::$left_scalar => single!($left_scalar),
                        )*
                        // Part by part, which keeps multipliers and adders busy together.
                        $(Link::$pair => {
                            let (y, z) = (tile.next_operand(), tile.next_operand());
                            each_part!(tile.values, |x, PART| step!($second, step!($first, x, y, PART), z, PART))
                        })*
                    }
                }
                true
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
    /// Ends with at least one [`Link::End`].
    links: [Link; MAX_LINKS + 1],
}

impl Links {
    /// From at most [`MAX_LINKS`] links of one operation each. Neighbours are paired where a link does both.
    pub fn new(singles: impl Iterator<Item = Link>) -> Self {
        let (mut singles, mut links, mut count) = (singles.peekable(), [Link::End; _], 0usize);
        let scales = singles.next_if(|first| matches!(first, Link::TimesScalar)).is_some();
        for link in singles.take(MAX_LINKS) {
            match count.checked_sub(1).and_then(|last| Link::followed_by(links[last], link)) {
                Some(pair) => links[count - 1] = pair,
                None => (links[count], count) = (link, count + 1),
            }
        }
        Self { scales, links }
    }
}

/// Carries `len` doubles from the first operand through the links, with the other operands in turn, into `out`.
///
/// # Safety
/// There must be an operand for each operation. Vectors must hold `len` doubles, and `out` have room for them; it may
/// be one of them.
pub unsafe fn run(level: Supported, links: &Links, operands: &[Stream], out: Out, len: usize) {
    let chain = Run { links, operands, out, len };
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
    links: &'a Links,
    operands: &'a [Stream],
    out: Out,
    len: usize,
}

impl Run<'_> {
    /// Runs whole tiles from `index` on, and tells how far they reached.
    ///
    /// # Safety
    /// As for [`run`].
    #[inline(always)]
    unsafe fn sweep<L: Native, const TILE: usize>(self, like: L, mut index: usize) -> usize {
        let Run { links, operands, out, len } = self;
        while index + TILE * L::WIDTH <= len {
            let mut tile = Tile { values: [like; TILE], index, operand: operands.as_ptr() };
            // SAFETY: the tile lies within `len`, and the links have an end.
            unsafe {
                let first = tile.next_operand();
                if links.scales {
                    tile.values = [tile.next_operand().number(); TILE];
                    each_part!(tile.values, |x, PART| x
                        .arithmetic_with_stored::<PART>(Arithmetic::Multiply, first.vector));
                } else {
                    each_part!(tile.values, |_x, PART| first.part(PART));
                }
                let mut link = links.links.as_ptr();
                while link.read().apply(&mut tile) {
                    link = link.add(1);
                }
                for (part, x) in tile.values.iter().enumerate() {
                    out.skip((index + part * L::WIDTH) * size_of::<f64>()).store(x.stored());
                }
            }
            index += TILE * L::WIDTH;
        }
        index
    }
}

/// The carried values from position `index` on, in at most four parts.
struct Tile<L, const TILE: usize> {
    values: [L; TILE],
    index: usize,
    /// That of the next operation.
    operand: *const Stream,
}

impl<L: Native, const TILE: usize> Tile<L, TILE> {
    /// # Safety
    /// There must be one.
    #[inline(always)]
    unsafe fn next_operand(&mut self) -> Operand<L> {
        // SAFETY: the caller's promise.
        let scalar = unsafe { self.operand.read() }.start.cast::<f64>();
        self.operand = self.operand.wrapping_add(1);
        Operand { like: self.values[0], scalar, vector: scalar.wrapping_add(self.index).cast() }
    }
}

/// Where an operand is if it is a scalar, and where its tile is if it is a vector.
#[derive(Clone, Copy)]
struct Operand<L: Native> {
    like: L,
    scalar: *const f64,
    vector: *const L::Doubles,
}

impl<L: Native> Operand<L> {
    /// # Safety
    /// It must be a scalar.
    #[inline(always)]
    unsafe fn number(self) -> L {
        // SAFETY: the caller's promise.
        self.like.splat(unsafe { self.scalar.read() })
    }

    /// # Safety
    /// It must be a vector that holds this part of the tile.
    #[inline(always)]
    unsafe fn part(self, part: usize) -> L {
        // SAFETY: the caller's promise.
        self.like.load(unsafe { self.vector.add(part).read() })
    }
}
