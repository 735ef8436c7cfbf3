//! The exact distributions of rank statistics, by counting arrangements.

use std::f64::consts::LN_2;

use rustc_hash::FxHashMap;

use crate::library::base::special::log_beta;
use crate::library::prelude::*;
use crate::library::recycle::map_in_turn;

builtins![dsignrank, psignrank, qsignrank, dwilcox, pwilcox, qwilcox];

/// Counting takes the cube of the first and the square of the second, and up to a second at these.
const MOST_SIGNED_RANKS: usize = 1000;
const MOST_PAIRS: usize = 50_000;
/// The numbers below this have fewer than 2^126 partitions, and are quickly counted whatever the sizes.
const SHORT_TAIL: usize = 1024;

/// The ways to get each value below `len` before anything is counted.
fn nothing_counted(len: usize) -> Vec<f64> {
    (0..len).map(|value| f64::from(value == 0)).collect()
}

/// How many subsets of `1..=n` have each sum below `len`.
fn subset_sums(n: usize, len: usize) -> Vec<f64> {
    let mut ways = nothing_counted(len);
    for rank in 1..=n.min(len) {
        // From the top down, in stretches that do not overlap their sources, which vectorise.
        let mut end = len.min(rank * (rank + 1) / 2 + 1);
        while end > rank {
            let start = rank.max(end - rank);
            let (sources, sums) = ways[start - rank..end].split_at_mut(rank);
            sums.iter_mut().zip(sources).for_each(|(sum, source)| *sum += *source);
            end = start;
        }
    }
    ways
}

/// How many partitions of each number below `len` fit a box of `m` by `n`.
fn boxed_partitions(m: usize, n: usize, len: usize) -> Vec<f64> {
    let (fewer, more) = (m.min(n).min(len), m.max(n).min(len));

    // The generating function is the product of `(1 - q^(more + k)) / (1 - q^k)`. Its subtractions are exact in
    // whole numbers, so it serves while the counts fit them.
    if len <= SHORT_TAIL || (1..=fewer).map(|k| ((more + k) as f64 / k as f64).log2()).sum::<f64>() < 126.0 {
        let mut ways = Vec::from_iter((0..len).map(|value| i128::from(value == 0)));
        for k in 1..=fewer {
            (more + k..len).rev().for_each(|sum| ways[sum] -= ways[sum - more - k]);
            (k..len).for_each(|sum| ways[sum] += ways[sum - k]);
        }
        return ways.into_iter().map(|count| count as f64).collect();
    }
    // Row `parts` counts the partitions into at most that many parts, none above `size`.
    let mut rows = vec![nothing_counted(len); fewer + 1];
    for size in 1..=more {
        for parts in 1..rows.len() {
            let (earlier, later) = rows.split_at_mut(parts);
            let (shorter, row) = (&earlier[parts - 1], &mut later[0]);
            let len = len.min(parts * size + 1);
            row.copy_within(..len.saturating_sub(parts), parts.min(len));
            row[..parts.min(len)].fill(0.0);
            row[..len].iter_mut().zip(shorter).for_each(|(ways, shorter)| *ways += shorter);
        }
    }
    rows.swap_remove(fewer)
}

/// The chances of 0, 1, 2 and so on up to `most`, which are the same from either end. A low tail has only the first.
pub struct Symmetric {
    most: f64,
    chances: Vec<f64>,
    running_sums: Vec<f64>,
}

impl Symmetric {
    fn new(chances: Vec<f64>, most: f64) -> Symmetric {
        let running_sums = chances.iter().scan(0.0, |sum, chance| Some(*sum + chance).inspect(|&next| *sum = next));
        Symmetric { most, running_sums: running_sums.collect(), chances }
    }

    /// From the number of ways to get each value in the lower half of `0..=most`. The chances add up to `all`.
    fn from_half(mut ways: Vec<f64>, most: usize, all: f64) -> Symmetric {
        (ways.len()..=most).for_each(|value| ways.push(ways[most - value]));
        let total: f64 = ways.iter().sum();
        Symmetric::new(ways.into_iter().map(|count| count / total * all).collect(), most as f64)
    }

    /// From the number of ways to get each of the lowest values, and the logarithm of the number of all ways.
    fn low_tail(ways: Vec<f64>, log_total: f64) -> Symmetric {
        Symmetric::new(ways.into_iter().map(|count| (count.ln() - log_total).exp()).collect(), f64::INFINITY)
    }

    /// The sum of a random subset of `1..=n`.
    pub fn signed_rank(n: usize) -> Result<Symmetric> {
        if n > MOST_SIGNED_RANKS {
            bail!("the exact signed rank distribution is limited to {MOST_SIGNED_RANKS} observations");
        }
        let most = n * (n + 1) / 2;
        // GNU R's 2^-n is a few bits off, which decides how a p-value such as 0.078125 prints.
        let drift = (-(n as f64) * LN_2).exp() * 2_f64.powi(n as i32);
        Ok(Symmetric::from_half(subset_sums(n, most / 2 + 1), most, drift))
    }

    /// How many of the pairs from two samples have the first sample's the greater.
    pub fn rank_sum(m: usize, n: usize) -> Result<Symmetric> {
        let most = m.saturating_mul(n);
        if most > MOST_PAIRS {
            bail!("the exact rank sum distribution is limited to {MOST_PAIRS} pairs of observations");
        }
        Ok(Symmetric::from_half(boxed_partitions(m, n, most / 2 + 1), most, 1.0))
    }

    /// The number of pairs out of order in a random permutation of `n`.
    pub fn inversions(n: usize) -> Result<Symmetric> {
        // Beyond this the number of permutations overflows.
        if n > 170 {
            bail!("the exact distribution of Kendall's tau is limited to 170 observations");
        }
        let most = n * n.saturating_sub(1) / 2;
        let mut ways = nothing_counted(most / 2 + 1);
        for size in 2..=n {
            (0..ways.len())
                .rev()
                .for_each(|count| ways[count] = ways[count.saturating_sub(size - 1)..=count].iter().sum());
        }
        Ok(Symmetric::from_half(ways, most, 1.0))
    }

    pub fn at_most(&self, x: f64) -> f64 {
        match x + 1e-7 {
            ..0.0 => 0.0,
            x if x >= self.most => 1.0,
            x => self.running_sums[x as usize],
        }
    }

    /// The chances of at most, and of at least, the whole number `x`.
    pub fn tails(&self, x: f64) -> [f64; 2] {
        [self.at_most(x), self.at_most(self.most - x)]
    }

    /// The least value that has a chance of `p` at or below it.
    pub fn quantile(&self, p: f64) -> f64 {
        let slack = 10.0 * f64::EPSILON;
        match p {
            1.0 => self.most,
            ..=0.5 => self.running_sums.partition_point(|&sum| sum < p - slack) as f64,
            _ => self.most - self.running_sums.partition_point(|&sum| sum <= 1.0 - p + slack) as f64,
        }
    }
}

#[derive(Clone, Copy)]
enum Query {
    Density,
    Probability { is_lower: bool },
    Quantile { is_lower: bool },
}

/// The laws of the sizes in one call. Recycled sizes come round again, so they are kept while they take little room.
#[derive(Default)]
struct Laws {
    is_signed: bool,
    counted: Vec<Symmetric>,
    places: FxHashMap<Request, usize>,
    /// The last request and its place, which spare most elements the search.
    latest: (Request, usize),
    room: usize,
}

/// The bits of two sizes, of which neither is zero, and the length of the low tail if that is enough.
type Request = ([u64; 2], Option<usize>);

impl Laws {
    #[inline]
    fn of(&mut self, sizes: [f64; 2], tail: Option<usize>) -> Result<&Symmetric> {
        let request = (sizes.map(f64::to_bits), tail);
        if self.latest.0 != request {
            self.latest = (request, self.places.get(&request).copied().map_or_else(|| self.count(request), Ok)?);
        }
        Ok(&self.counted[self.latest.1])
    }

    /// A law that has the chances up to `x`. Far out in the tail, those take much less counting than all of them.
    #[inline]
    fn up_to(&mut self, sizes @ [m, n]: [f64; 2], most: f64, x: f64) -> Result<&Symmetric> {
        let tail = (x.clamp(127.0, MOST_PAIRS as f64) as usize + 1).next_power_of_two();
        let is_countable = if self.is_signed {
            m <= MOST_SIGNED_RANKS as f64
        } else {
            tail <= SHORT_TAIL || m.min(tail as f64) * n.min(tail as f64) <= MOST_PAIRS as f64
        };
        self.of(sizes, (is_countable && x < tail as f64 && 8.0 * (tail as f64) < most).then_some(tail))
    }

    #[cold]
    fn count(&mut self, request @ (sizes, tail): Request) -> Result<usize> {
        const MOST_ROOM: usize = 4_000_000;
        if self.room > MOST_ROOM {
            *self = Laws { is_signed: self.is_signed, ..Laws::default() };
        }
        let [m, n] = sizes.map(f64::from_bits);
        let law = match tail {
            None if self.is_signed => Symmetric::signed_rank(m as usize)?,
            None => Symmetric::rank_sum(m as usize, n as usize)?,
            Some(len) if self.is_signed => Symmetric::low_tail(subset_sums(m as usize, len), m * LN_2),
            Some(len) => {
                let log_total = -(m + n + 1.0).ln() - log_beta(m + 1.0, n + 1.0);
                Symmetric::low_tail(boxed_partitions(m as usize, n as usize, len), log_total)
            }
        };
        self.room += law.chances.len();
        self.places.insert(request, self.counted.len());
        self.counted.push(law);
        Ok(self.counted.len() - 1)
    }
}

impl Query {
    /// Counts the law only where the answer depends on it.
    #[inline]
    fn answer(self, laws: &mut Laws, [x, m, n]: [f64; 3], is_log: bool) -> Result<f64> {
        let [m, n] = [m, n].map(f64::round_ties_even);
        if m.min(n) < 1.0 || ((m + n).is_infinite() && !matches!(self, Query::Density)) {
            return Ok(f64::NAN);
        }
        let (sizes, most) = ([m, n], if laws.is_signed { m * (m + 1.0) / 2.0 } else { m * n });
        let chance = match self {
            Query::Density => match x.round_ties_even() {
                whole if (x - whole).abs() > 1e-7 || !(0.0..=most).contains(&whole) || most.is_infinite() => 0.0,
                whole => {
                    let near = whole.min(most - whole);
                    laws.up_to(sizes, most, near)?.chances[near as usize]
                }
            },
            Query::Probability { is_lower } => {
                // GNU R takes a fraction to the nearest signed rank sum, but down to a rank sum.
                let whole = if laws.is_signed { (x + 1e-7).round() } else { (x + 1e-7).floor() };
                // The law is symmetric, so each tail can be counted from the end that it is nearer.
                let (end, is_complement) =
                    if 2.0 * whole < most { (whole, !is_lower) } else { (most - whole - 1.0, is_lower) };
                let near = if end >= 0.0 { laws.up_to(sizes, most, end)?.at_most(end) } else { 0.0 };
                if is_complement { 1.0 - near } else { near }
            }
            Query::Quantile { is_lower } => {
                return Ok(match if is_log { x.exp() } else { x } {
                    _ if is_log && x > 0.0 => f64::NAN,
                    p @ (0.0 | 1.0) => most * if is_lower { p } else { 1.0 - p },
                    p @ 0.0..=1.0 => laws.of(sizes, None)?.quantile(if is_lower { p } else { 1.0 - p }),
                    _ => f64::NAN,
                });
            }
        };
        Ok(if is_log { chance.ln() } else { chance })
    }

    /// For one sample of `m`, or with `n` for two.
    fn map(self, cx: &mut Context, x: Value, m: Value, n: Option<Value>, is_log: bool) -> Result<Value> {
        let mut laws = Laws { is_signed: n.is_none(), ..Laws::default() };
        map_in_turn(cx, [&x, &m, &n.unwrap_or(1.into())], |numbers| self.answer(&mut laws, numbers, is_log))
    }
}

/// The probability that Wilcoxon's signed rank statistic for `n` observations is `x`.
#[builtin("dsignrank(x, n, log = FALSE)")]
fn dsignrank(cx: &mut Context, x: Value, n: Value, Nonzero(is_log): Nonzero) -> Result<Value> {
    Query::Density.map(cx, x, n, None, is_log)
}

/// The probability of a signed rank statistic up to `q`, or beyond it.
#[builtin("psignrank(q, n, lower.tail = TRUE, log.p = FALSE)")]
fn psignrank(
    cx: &mut Context,
    q: Value,
    n: Value,
    Nonzero(is_lower): Nonzero,
    Nonzero(is_log): Nonzero,
) -> Result<Value> {
    Query::Probability { is_lower }.map(cx, q, n, None, is_log)
}

/// The quantiles of the signed rank statistic.
#[builtin("qsignrank(p, n, lower.tail = TRUE, log.p = FALSE)")]
fn qsignrank(
    cx: &mut Context,
    p: Value,
    n: Value,
    Nonzero(is_lower): Nonzero,
    Nonzero(is_log): Nonzero,
) -> Result<Value> {
    Query::Quantile { is_lower }.map(cx, p, n, None, is_log)
}

/// The probability that Wilcoxon's rank sum statistic for samples of `m` and `n` is `x`.
#[builtin("dwilcox(x, m, n, log = FALSE)")]
fn dwilcox(cx: &mut Context, x: Value, m: Value, n: Value, Nonzero(is_log): Nonzero) -> Result<Value> {
    Query::Density.map(cx, x, m, Some(n), is_log)
}

/// The probability of a rank sum statistic up to `q`, or beyond it.
#[builtin("pwilcox(q, m, n, lower.tail = TRUE, log.p = FALSE)")]
fn pwilcox(
    cx: &mut Context,
    q: Value,
    m: Value,
    n: Value,
    Nonzero(is_lower): Nonzero,
    Nonzero(is_log): Nonzero,
) -> Result<Value> {
    Query::Probability { is_lower }.map(cx, q, m, Some(n), is_log)
}

/// The quantiles of the rank sum statistic.
#[builtin("qwilcox(p, m, n, lower.tail = TRUE, log.p = FALSE)")]
fn qwilcox(
    cx: &mut Context,
    p: Value,
    m: Value,
    n: Value,
    Nonzero(is_lower): Nonzero,
    Nonzero(is_log): Nonzero,
) -> Result<Value> {
    Query::Quantile { is_lower }.map(cx, p, m, Some(n), is_log)
}
