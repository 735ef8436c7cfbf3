//! Inverse trigonometric functions. Each finds a small angle, then reflects it into place about a multiple of pi / 2.

use super::coefficients::{ASIN_SERIES, ATAN_SERIES, ATAN_TABLE, PI};
use super::hypot::safe_scale;
use super::wide::Wide;
use super::{Lanes, either, linear, nearest_whole, polynomial, unless_nan};

/// The arcsine.
#[inline(always)]
pub fn asin<L: Lanes>(x: L) -> L {
    let (steep, angle) = small_arcsine(x.abs());
    reflect(either(x, steep, 0.5, 0.0), either(x, steep, -2.0, 1.0), angle).copysign(x)
}

/// The arccosine.
#[inline(always)]
pub fn acos<L: Lanes>(x: L) -> L {
    let (steep, angle) = small_arcsine(x.abs());
    let half_turns = L::select(steep, either(x, x.lt(x.splat(0.0)), 1.0, 0.0), x.splat(0.5));
    reflect(half_turns, either(x, steep, 2.0, -1.0) * x.splat(1.0).copysign(x), angle)
}

/// The arctangent.
#[inline(always)]
pub fn atan<L: Lanes>(x: L) -> L {
    // Beyond 1e20 the result rounds to pi / 2.
    let (rise, run) = (x.abs().min(x.splat(1e20)), x.splat(1.0));
    let steep = rise.gt(run);
    let angle = small_arctangent(rise.min(run), rise.max(run));
    reflect(either(x, steep, 0.5, 0.0), either(x, steep, -1.0, 1.0), angle).copysign(x)
}

/// The angle of the point (`x`, `y`), from -pi to pi.
#[inline(always)]
pub fn atan2<L: Lanes>(y: L, x: L) -> L {
    let (rise, run, zero, one) = (y.abs(), x.abs(), x.splat(0.0), x.splat(1.0));
    let (short, long) = (rise.min(run), rise.max(run));
    let scale = safe_scale(long);
    let [short, long] = L::rare_each(
        long.eq(zero) | long.is_infinite(),
        [short * scale, long * scale],
        #[inline(always)]
        || [either(x, short.is_infinite(), 1.0, 0.0), one],
    );
    let (steep, direction) = (rise.gt(run), one.copysign(x));
    let half_turns = L::select(steep, x.splat(0.5), either(x, direction.lt(zero), 1.0, 0.0));
    let angle = reflect(half_turns, L::select(steep, -direction, direction), small_arctangent(short, long));
    unless_nan(y, x, angle.copysign(y))
}

/// `half_turns * pi + factor * angle`, where both multipliers are zero or powers of two.
#[inline(always)]
fn reflect<L: Lanes>(half_turns: L, factor: L, angle: Wide<L>) -> L {
    let sum = Wide::mul_add(factor, angle.head, half_turns * PI[0]);
    sum.head + factor.mul_add(angle.tail, half_turns.mul_add(factor.splat(PI[1]), sum.tail))
}

/// Whether `x` is above 1/2, and the arcsine of `sqrt((1 - x) / 2)` if so, else of `x`.
#[inline(always)]
fn small_arcsine<L: Lanes>(x: L) -> (L::Mask, Wide<L>) {
    let half = x.splat(0.5);
    let steep = x.gt(half);
    let square = (x * x).min((-x).mul_add(half, half));
    let sine = L::select(steep, square.sqrt(), x);
    let sine_tail = (-sine).mul_add(sine, square) / linear(sine, [f64::MIN_POSITIVE, 2.0]); // never 0 / 0
    let sine_tail = sine_tail.keep(steep);
    // The first term goes in last, so that it is rounded once.
    let [first, rest @ ..] = ASIN_SERIES;
    let excess = square.mul_add(x.splat(first), square * square * polynomial(square, rest));
    (steep, Wide { head: sine, tail: sine.mul_add(excess, sine_tail) })
}

/// `atan(short / long) = atan(c) + atan((short - c long) / (long + c short))`, for the table's nearest slope `c`.
#[inline(always)]
fn small_arctangent<L: Lanes>(short: L, long: L) -> Wide<L> {
    const ROWS: f64 = ATAN_TABLE.len() as f64;
    let (row, index) = nearest_whole((short / long).min(long.splat(1.0 - 1.0 / ROWS)), ROWS);
    let [head, tail] = L::lookup(&ATAN_TABLE, index.to_bits());
    let slope = row / ROWS;
    let rise = Wide { head: (-slope).mul_add(long, short), tail: long.splat(0.0) };
    let r = rise.over(Wide::mul_add(slope, short, long));
    let square = r.head * r.head;
    Wide::ordered_sum(head, r.head).plus((r.head * square).mul_add(polynomial(square, ATAN_SERIES), r.tail + tail))
}
