//! Quantiles of distributions that have no formula for them.

use super::{Distribution, Size, Tail};

/// The positive quantile of a continuous distribution, starting from `guess`.
///
/// Newton's method on the logarithms of both value and tail, where tails are nearly straight. A step that leaves
/// the bracket gives way to halving the doubles in it, which ends within 64 rounds.
pub fn positive_quantile(law: &impl Distribution, target: Tail, guess: f64) -> f64 {
    let (mut low, mut high, mut x) = (0.0_f64, law.support()[1], guess);
    let log_target = target.size.ln();
    for round in 0.. {
        if !(low < x && x < high) {
            x = f64::from_bits(low.to_bits().midpoint(high.to_bits()));
            if x == low {
                return if low == 0.0 { low } else { high };
            }
        }
        let log_tail = law.tail(x).ln(target.is_lower);
        let shortfall = target.signed(log_tail - log_target);
        *(if shortfall > 0.0 { &mut low } else { &mut high }) = x;
        let step = shortfall * (log_tail - law.density(x).ln() - x.ln()).exp();
        if step.abs() < 1e-9 && shortfall.abs() < 1e-7 {
            return x + x * step;
        }
        x = if round < 40 { x * step.exp() } else { f64::NAN };
    }
    x
}

/// The least whole number with `target` at or below it, searched for outwards from a whole `guess`.
pub fn whole_quantile(law: &impl Distribution, target: Tail, guess: f64) -> f64 {
    // A probability that was computed at a whole number must lead back to it, despite rounding. It may have
    // come here as the complement of one near 1.
    let slack = match target.size {
        Size::Plain(p) if !target.is_lower && (1.0 - (1.0 - p)) == p => f64::EPSILON / 2.0 / p,
        _ => 0.0,
    };
    let log_target = target.size.ln();
    let slack = slack.min(0.1) + 16.0 * f64::EPSILON * (1.0 - log_target);
    let [least, most] = law.support();
    let is_enough =
        |x: f64| x >= most || (x >= least && target.signed(law.tail(x).ln(target.is_lower) - log_target) <= slack);

    let guess = guess.max(least).min(most);
    // A shorter one would not move a huge guess.
    let first_stride = (guess.min(f64::MAX) * f64::EPSILON).floor().max(1.0);
    let (mut low, mut high, mut stride) = (guess - first_stride, guess, first_stride);
    while !is_enough(high) {
        (low, high, stride) = (high, most.min(high + stride), 2.0 * stride);
    }
    while high <= guess && low.is_finite() && is_enough(low) {
        (low, high, stride) = (low - stride, low, 2.0 * stride);
    }
    while let middle = low.midpoint(high).floor()
        && low < middle
        && middle < high
    {
        *(if is_enough(middle) { &mut high } else { &mut low }) = middle;
    }
    high + 0.0
}

/// The quantile in `[low, high]` of a distribution known only by its tails, by halving the doubles between them.
pub fn halving_quantile(mut tail: impl FnMut(f64) -> Tail, target: Tail, [low, high]: [f64; 2]) -> f64 {
    // Doubles are in the order of their bits, once the negative ones are reversed. This is its own inverse.
    let reorder = |bits: i64| bits ^ ((bits >> 63) & i64::MAX);
    let value = |rank: i64| f64::from_bits(reorder(rank) as u64);
    let [mut low, mut high] = [low, high].map(|x| reorder(x.to_bits() as i64));
    while low + 1 < high {
        let middle = low.midpoint(high);
        let shortfall = target.signed(tail(value(middle)).ln(target.is_lower) - target.size.ln());
        *(if shortfall > 0.0 { &mut low } else { &mut high }) = middle;
    }
    value(high)
}
