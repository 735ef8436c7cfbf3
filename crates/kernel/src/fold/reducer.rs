//! The four reductions that back ends run, and from which every fold is derived.
//!
//! Invariant: the order of operations is fixed. Element `i` goes to lane `i % LANES` of its chunk of [`CHUNK`]. Lane
//! `j` then merges with lane `j + 16`, `j + 8` and so on down to lane 0, and chunks merge in [`Reducer::merge_all`].

use smallvec::SmallVec;

use crate::NA_REAL;
use crate::lanes::{Lanes, Vector};
use crate::math::{Wide, two_to};
use crate::op::integer;

/// The elements that give one [`Partial`].
pub(crate) const CHUNK: usize = 8192;
/// The independent accumulators within a chunk.
pub(crate) const LANES: usize = 32;

/// A reducer's accumulators; it uses the first [`Reducer::width`].
pub(crate) type State<L> = [L; 5];
/// The state after a chunk, or after all of them.
pub(crate) type Partial = State<f64>;
/// The state after each chunk.
pub(crate) type Partials = SmallVec<[Partial; 4]>;

/// A reduction of doubles. Integers are reduced as the doubles they convert to, which is exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Reducer {
    /// A compensated sum: head, tail, and the number of elements left out.
    Sum,
    /// As `Sum`, then the head and tail of the sum of squares.
    Moments,
    /// The least and greatest number, and a NaN if there was one. The sign of a zero is unspecified.
    Extremes,
    /// The head, tail and binary exponent of the finite factors other than zero, and the product of the others.
    Product,
}

/// An element as a fold sees it, and whether it counts; `None` when every element does.
#[inline(always)]
pub(crate) fn admit<L: Lanes>(x: L, mask: Option<L::Int>, na_rm: bool) -> (L, Option<L::Mask>) {
    match (mask, na_rm) {
        (None, false) => (x, None),
        (None, true) => (x, Some(x.eq(x))),
        (Some(mask), true) => (x, Some(x.eq(x) & L::from_int_mask(mask.gt(mask.splat(0))))),
        (Some(mask), false) => {
            let x = L::select(L::from_int_mask(integer::is_na(mask)), x.splat(NA_REAL), x);
            (x, Some(L::from_int_mask(mask.ne(mask.splat(0)))))
        }
    }
}

impl Reducer {
    pub const ALL: [Reducer; 4] = [Reducer::Sum, Reducer::Moments, Reducer::Extremes, Reducer::Product];

    /// The number of accumulators in use.
    #[inline(always)]
    pub const fn width(self) -> usize {
        match self {
            Reducer::Sum | Reducer::Extremes => 3,
            Reducer::Product => 4,
            Reducer::Moments => 5,
        }
    }

    /// The state before any element. Merging with it changes no result.
    #[inline(always)]
    pub const fn start(self) -> Partial {
        match self {
            Reducer::Sum | Reducer::Moments => [0.0; 5],
            Reducer::Extremes => [f64::INFINITY, f64::NEG_INFINITY, 0.0, 0.0, 0.0],
            Reducer::Product => [1.0, 0.0, 0.0, 1.0, 0.0],
        }
    }

    /// Takes in one element, as [`admit`] gave it.
    #[inline(always)]
    pub fn absorb<L: Lanes>(self, state: State<L>, term: (L, Option<L::Mask>)) -> State<L> {
        self.absorb_by(state, term, Wide::sum)
    }

    /// [`absorb`](Self::absorb), with another way to the bits of [`Wide::sum`].
    #[inline(always)]
    pub fn absorb_by<L: Lanes>(
        self,
        state: State<L>,
        term: (L, Option<L::Mask>),
        exact_sum: impl Fn(L, L) -> Wide<L>,
    ) -> State<L> {
        let ([a, b, c, d, e], (x, counts)) = (state, term);
        let one = x.splat(1.0);
        match self {
            Reducer::Sum | Reducer::Moments => {
                let (x, left_out) = match counts {
                    Some(counts) => (x.keep(counts), c + one.clear(counts)),
                    None => (x, c),
                };
                let sum = exact_sum(a, x).plus(b);
                if matches!(self, Reducer::Sum) {
                    return [sum.head, sum.tail, left_out, d, e];
                }
                let square = Wide::product(x, x);
                let squares = unsigned_sum(d, square.head).plus(square.tail).plus(e);
                [sum.head, sum.tail, left_out, squares.head, squares.tail]
            }
            Reducer::Extremes => {
                let (x, is_nan) = match counts {
                    Some(counts) => (L::select(counts, x, x.splat(f64::NAN)), x.is_nan() & counts),
                    None => (x, x.is_nan()),
                };
                let all_ones = x.to_bits().splat(u64::MAX);
                [a.min(x), b.max(x), L::from_bits(c.to_bits() | all_ones.keep(is_nan)), d, e]
            }
            Reducer::Product => {
                let x = if let Some(counts) = counts { L::select(counts, x, one) } else { x };
                let ordinary = x.is_finite() & x.ne(x.splat(0.0));
                let tiny = ordinary & x.abs().lt(x.splat(f64::MIN_POSITIVE));
                let (factor, exponent) = split(L::select(ordinary, L::select(tiny, x * two_to(64), x), one));
                // A lane's 256 factors, each below 2, cannot overflow the head.
                let product = Wide::product(a, factor);
                let exponent = c + exponent - x.splat(64.0).keep(tiny);
                [product.head, b.mul_add(factor, product.tail), exponent, d * L::select(ordinary, one, x), e]
            }
        }
    }

    /// The state after the elements of both.
    #[inline(always)]
    pub fn merge<L: Lanes>(self, [a, b, c, d, e]: State<L>, other: State<L>) -> State<L> {
        match self {
            Reducer::Sum | Reducer::Moments => {
                let sum = Wide::sum(a, other[0]).plus(b + other[1]);
                if matches!(self, Reducer::Sum) {
                    return [sum.head, sum.tail, c + other[2], d, e];
                }
                let squares = Wide::sum(d, other[3]).plus(e + other[4]);
                [sum.head, sum.tail, c + other[2], squares.head, squares.tail]
            }
            Reducer::Extremes => [a.min(other[0]), b.max(other[1]), c + other[2], d, e],
            Reducer::Product => {
                let product = Wide::product(a, other[0]).plus(a * other[1] + b * other[0]);
                let (head, exponent) = split(product.head);
                [head, product.tail * (head / product.head), c + other[2] + exponent, d * other[3], e]
            }
        }
    }

    /// The state after at most one element for each lane, found without a back end if the reducer is a common one.
    #[inline]
    pub fn reduce_row(self, row: &[f64], na_rm: bool) -> Option<Partial> {
        let absorb = |state, &x| Reducer::Extremes.absorb(state, admit(x, None, na_rm));
        match (self, row.len()) {
            (Reducer::Sum, ..=4) => Some(sum_row::<4>(row, na_rm)),
            (Reducer::Sum, ..=8) => Some(sum_row::<8>(row, na_rm)),
            (Reducer::Sum, ..=16) => Some(sum_row::<16>(row, na_rm)),
            (Reducer::Sum, ..=LANES) => Some(sum_row::<LANES>(row, na_rm)),
            (Reducer::Extremes, ..=LANES) => Some(row.iter().fold(self.start(), absorb)),
            _ => None,
        }
    }

    /// Merges the chunks' states in a balanced tree.
    pub fn merge_all(self, partials: &[Partial]) -> Partial {
        match partials {
            [] => self.start(),
            [only] => *only,
            _ => {
                let (left, right) = partials.split_at(partials.len() / 2);
                self.merge(self.merge_all(left), self.merge_all(right))
            }
        }
    }
}

/// The tree of merges over the first `N` lanes; the others hold the start state.
fn sum_row<const N: usize>(row: &[f64], na_rm: bool) -> Partial {
    let (mut heads, mut tails, mut left_out) = ([0.0; N], [0.0; N], 0u32);
    for (lane, head) in heads.iter_mut().enumerate() {
        let x = row.get(lane).copied().unwrap_or(0.0);
        (*head, left_out) = if na_rm && x.is_nan() { (0.0, left_out + 1) } else { (x, left_out) };
    }
    for level in (0..N.ilog2()).rev() {
        for lane in 0..1 << level {
            let [low, high] = [lane, lane + (1 << level)].map(|lane| [heads[lane], tails[lane], 0.0, 0.0, 0.0]);
            [heads[lane], tails[lane], _, _, _] = Reducer::Sum.merge(low, high);
        }
    }
    [heads[0], tails[0], left_out.into(), 0.0, 0.0]
}

/// [`Wide::sum`] in half the additions, for numbers whose order by value is their order by magnitude.
#[inline(always)]
pub(crate) fn unsigned_sum<L: Lanes>(a: L, b: L) -> Wide<L> {
    let head = a + b;
    Wide { head, tail: a.min(b) - (head - a.max(b)) }
}

/// [`Wide::sum`] with three subtractions as products by `minus_one`, for processors whose multipliers would stand idle.
#[inline(always)]
pub(crate) fn spread_sum<L: Lanes>(a: L, b: L, minus_one: L) -> Wide<L> {
    let head = a + b;
    let from_b = a.mul_add(minus_one, head);
    Wide { head, tail: (a - from_b.mul_add(minus_one, head)) + from_b.mul_add(minus_one, b) }
}

/// A normal number as a factor of magnitude in [1, 2), and a power of two.
#[inline(always)]
fn split<L: Lanes>(x: L) -> (L, L) {
    let (bits, exponent_field) = (x.to_bits(), f64::INFINITY.to_bits());
    let biased = L::from_bits(((bits & exponent_field) >> 52) | two_to(52).to_bits());
    (L::from_bits((bits & !exponent_field) | 1f64.to_bits()), biased - (two_to(52) + 1023.0))
}
