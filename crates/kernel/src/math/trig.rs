//! Sine, cosine and tangent: `x = a + r`, where `a` is a whole number of 256ths of a turn.
//!
//! The table spans the full circle, so there are no quadrants to tell apart. The cosine is the sine a quarter of a
//! turn further on.

use super::coefficients::{COS_SERIES, PI, SIN_SERIES, SINE_STEP, SINE_TABLE, TURNS_TABLE};
use super::wide::Wide;
use super::{Lanes, nearest_whole, polynomial, two_to};
use crate::lanes::{Integer, Vector};

const STEPS_PER_TURN: f64 = SINE_TABLE.len() as f64;

/// The sine.
#[inline(always)]
pub fn sin<L: Lanes>(x: L) -> L {
    let (index, r) = reduce(x);
    sine_of_sum(L::lookup(&SINE_TABLE, index), r).rounded()
}

/// The cosine.
#[inline(always)]
pub fn cos<L: Lanes>(x: L) -> L {
    let (index, r) = reduce(x);
    sine_of_sum(quarter_turn_on(L::lookup(&SINE_TABLE, index)), r).rounded()
}

/// The tangent.
#[inline(always)]
pub fn tan<L: Lanes>(x: L) -> L {
    let (index, r) = reduce(x);
    let row = L::lookup(&SINE_TABLE, index);
    let ratio = sine_of_sum(row, r).over(sine_of_sum(quarter_turn_on(row), r).normalized());
    ratio.rounded().copysign(ratio.head)
}

#[inline(always)]
fn quarter_turn_on<L: Lanes>([sin, sin_tail, cos, cos_tail]: [L; 4]) -> [L; 4] {
    [cos, cos_tail, -sin, -sin_tail]
}

/// `sin(a + r) = sin(a) + cos(a) r + sin(a) (cos(r) - 1) + cos(a) (sin(r) - r)`, from the table's row for `a`.
#[inline(always)]
fn sine_of_sum<L: Lanes>([sin, sin_tail, cos, cos_tail]: [L; 4], r: Wide<L>) -> Wide<L> {
    let square = r.head * r.head;
    let curve = sin.mul_add(polynomial(square, COS_SERIES), cos * r.head * polynomial(square, SIN_SERIES));
    let tails = cos.mul_add(r.tail, cos_tail.mul_add(r.head, sin_tail));
    // `Wide::mul_add`, but negated twice so that a vanishing tail is -0, and sin(-0) stays -0.
    let head = cos.mul_add(r.head, sin);
    let excess = (-cos).mul_add(r.head, head - sin);
    Wide { head, tail: -(excess - square.mul_add(curve, tails)) }
}

/// The table's index for `a`, and `r`, which stays accurate where `x` is all but a multiple of pi / 2.
#[inline(always)]
fn reduce<L: Lanes>(x: L) -> (L::Bits, Wide<L>) {
    let (steps, index) = nearest_whole(x, 1.0 / SINE_STEP[0]);
    let r = Wide::mul_add(steps, x.splat(-SINE_STEP[1]), steps.mul_add(x.splat(-SINE_STEP[0]), x));
    let [index, head, tail] = L::rare_each(
        x.abs().gt(x.splat(two_to(20))),
        [index, r.head, steps.mul_add(x.splat(-SINE_STEP[2]), r.tail)],
        #[inline(always)]
        || reduce_huge(x),
    );
    (index.to_bits(), Wide { head, tail })
}

/// Payne and Hanek's reduction: multiplies by only those digits of 1 / 2pi that bear on the fraction of a turn.
#[inline(always)]
fn reduce_huge<L: Lanes>(x: L) -> [L; 3] {
    // The top seven bits of the exponent choose the digits. Without them `x` is a whole number below 2^68.
    let bits = x.to_bits();
    let [first, second, third, fourth] = L::lookup(&TURNS_TABLE, bits >> 56);
    let whole = L::from_bits((bits & !(0x7f << 56)).wrapping_add(bits.splat(two_to(52).to_bits())));
    let whole = L::select(x.is_finite(), whole, x.splat(f64::NAN));
    let (first, second, third) =
        (Wide::product(whole, first), Wide::product(whole, second), Wide::product(whole, third));

    let turns = Wide::sum(fraction(fraction(first.head) + fraction(first.tail)), fraction(second.head));
    let (steps, index) = nearest_whole(turns.head, STEPS_PER_TURN);
    let mut rest = Wide { head: turns.head - steps / STEPS_PER_TURN, tail: whole.mul_add(fourth, third.tail) };
    for term in [turns.tail, second.tail, third.head] {
        rest = Wide::sum(rest.head, term).plus(rest.tail);
    }

    let (turn, turn_tail) = (x.splat(2.0 * PI[0]), 2.0 * PI[1]);
    let r = Wide::product(rest.head, turn).plus(rest.tail.mul_add(turn, rest.head * turn_tail));
    [index, r.head, r.tail]
}

#[inline(always)]
fn fraction<L: Lanes>(turns: L) -> L {
    turns - turns.round_ties_even()
}
