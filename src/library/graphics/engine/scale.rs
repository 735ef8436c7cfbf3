//! One axis of a plot: the range of data that it spans, and where its ticks go.

use crate::library::base::tidy::Breaks;
use crate::library::graphics::prelude::*;

#[derive(Clone, Copy)]
pub struct Scale {
    /// The values at the two edges, or their logarithms: half of `par("usr")`. Finite and different.
    pub edges: [f64; 2],
    pub is_log: bool,
    /// `par("xaxp")`: the first and last tick, and how many intervals. On a logarithmic axis that is negative, or
    /// else says how many ticks a decade has.
    pub ticks: [f64; 3],
}

/// How far past the data an ordinary axis reaches, as a share of their range.
const EXTENSION: f64 = 0.04;
const MOST_TICKS: f64 = 1e5;

/// The first and last round number between `low` and `high`, and how many intervals there are.
fn round_ticks(low: f64, high: f64, intervals: usize) -> Result<[f64; 3]> {
    let mut ticks =
        Breaks { intervals, least_intervals: 1, shrink: 0.25, bias: [0.8, 1.7] }.cover(f64::MIN_POSITIVE, low, high)?;
    let slack = 1e-10 * (high - low);
    ticks.retain(|tick| (low - slack..=high + slack).contains(tick));
    Ok(match ticks[..] {
        [first, .., last] => [first, last, ticks.len() as f64 - 1.0],
        _ => [low, high, 1.0],
    })
}

impl Scale {
    pub const UNIT: Scale = Scale { edges: [0.0, 1.0], is_log: false, ticks: [0.0, 1.0, 5.0] };

    /// The scale that shows finite `limits`, with room around them if `extends`.
    pub fn showing(limits: [f64; 2], is_log: bool, extends: bool, intervals: i32) -> Result<Scale> {
        let [mut from, mut to] = if is_log { limits.map(|limit| limit.log10().max(-307.0)) } else { limits };
        let size = from.abs().max(to.abs());
        if (to - from).abs() <= 16.0 * f64::EPSILON * size {
            let reach = if size == 0.0 { 1.0 } else { size * if from == to { 0.4 } else { 0.01 } };
            (from, to) = (from - reach, to + reach);
        }
        let (room, most) =
            (if extends { EXTENSION * to - EXTENSION * from } else { 0.0 }, if is_log { 308.0 } else { f64::MAX });
        Scale::between([from - room, to + room].map(|edge| edge.clamp(-most, most)), is_log, intervals)
    }

    pub fn between(edges: [f64; 2], is_log: bool, intervals: i32) -> Result<Scale> {
        let ([low, high], intervals) = (extent(&edges), intervals as usize);
        let reach = if high - low > 1.0 && high.floor() <= low.ceil() { 0.5 } else { 0.0 };
        let [first, last] = [(low - reach).ceil(), (high + reach).floor()];
        let mut ticks = match last - first {
            _ if !is_log => round_ticks(low, high, intervals)?,
            ..=0.0 => {
                let [first, last, count] = round_ticks(power(low), power(high), intervals)?;
                [first, last, -count]
            }
            decades => [power(first), power(last), (5.0 - decades).clamp(1.0, 3.0)],
        };
        if edges[0] > edges[1] {
            ticks.swap(0, 1);
        }
        Ok(Scale { edges, is_log, ticks })
    }

    /// Where `value` is, from 0 at one edge to 1 at the other. Halves keep the differences finite.
    #[inline]
    pub fn share(&self, value: f64) -> f64 {
        let [from, to] = self.edges.map(|edge| 0.5 * edge);
        (0.5 * if self.is_log { value.log10() } else { value } - from) / (to - from)
    }

    pub fn value(&self, share: f64) -> f64 {
        let value = (1.0 - share) * self.edges[0] + share * self.edges[1];
        if self.is_log { power(value) } else { value }
    }

    pub fn shows(&self, value: f64) -> bool {
        (-1e-7..=1.0 + 1e-7).contains(&self.share(value))
    }

    /// The values at the ticks. A logarithmic axis skips decades to have about `intervals`.
    pub fn tick_values(&self, intervals: i32) -> Result<Vec<f64>> {
        let [from, to, kind] = self.ticks;
        if !self.is_log || kind < 0.0 {
            let mut values = grid(from, to, kind.abs().min(MOST_TICKS) as usize + 1)?;
            values.iter_mut().filter(|value| value.abs() < 1e-9 * (to - from).abs()).for_each(|value| *value = 0.0);
            return Ok(values);
        }
        let [first, last] = extent(&[from, to]).map(|tick| tick.log10().round().clamp(-330.0, 330.0) as i32);
        let multiples: &[f64] = [&[1.0][..], &[1.0, 5.0], &[1.0, 2.0, 5.0]][(kind as usize).clamp(1, 3) - 1];
        let stride = if multiples.len() == 1 { ((last - first) / intervals.max(1)).max(1) } else { 1 };
        let decades = (first - stride..=last + 2 * stride).step_by(stride as usize).map(|decade| power(decade.into()));
        let values = decades.flat_map(|decade| multiples.iter().map(move |multiple| multiple * decade));
        Ok(values.filter(|&value| self.shows(value)).collect())
    }
}

fn power(exponent: f64) -> f64 {
    10_f64.powf(exponent).min(f64::MAX)
}
