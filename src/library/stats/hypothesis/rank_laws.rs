//! The exact distributions of rank statistics, by counting arrangements.

use std::cell::RefCell;

use crate::library::prelude::*;
use crate::library::recycle::map_doubles;

builtins![dsignrank, psignrank, qsignrank, dwilcox, pwilcox, qwilcox];

/// Counting takes the cube of the first and the square of the second, and about a second at these.
const MOST_SIGNED_RANKS: usize = 1000;
const MOST_PAIRS: usize = 50_000;

/// The chances of 0, 1, 2 and so on, which are the same from either end.
#[derive(Default)]
pub struct Symmetric(Vec<f64>);

impl Symmetric {
    /// From the number of ways to get each value in the lower half of `0..=most`.
    fn from_half(mut ways: Vec<f64>, most: usize) -> Symmetric {
        (ways.len()..=most).for_each(|value| ways.push(ways[most - value]));
        let total: f64 = ways.iter().sum();
        Symmetric(ways.into_iter().map(|count| count / total).collect())
    }

    fn nothing_counted(most: usize) -> Vec<f64> {
        (0..=most / 2).map(|value| f64::from(value == 0)).collect()
    }

    /// The sum of a random subset of `1..=n`.
    pub fn signed_rank(n: usize) -> Result<Symmetric> {
        if n > MOST_SIGNED_RANKS {
            bail!("the exact signed rank distribution is limited to {MOST_SIGNED_RANKS} observations");
        }
        let most = n * (n + 1) / 2;
        let mut ways = Symmetric::nothing_counted(most);
        for rank in 1..=n {
            (rank..ways.len()).rev().for_each(|sum| ways[sum] += ways[sum - rank]);
        }
        // GNU R's 2^-n is a few bits off, which decides how a p-value such as 0.078125 prints.
        let drift = (-(n as f64) * std::f64::consts::LN_2).exp() * 2_f64.powi(n as i32);
        Ok(Symmetric(Symmetric::from_half(ways, most).0.into_iter().map(|chance| chance * drift).collect()))
    }

    /// How many of the pairs from two samples have the first sample's the greater: partitions that fit a box.
    pub fn rank_sum(m: usize, n: usize) -> Result<Symmetric> {
        let most = m.saturating_mul(n);
        if most > MOST_PAIRS {
            bail!("the exact rank sum distribution is limited to {MOST_PAIRS} pairs of observations");
        }
        // Row `parts` counts the partitions into at most that many parts, none above `size`.
        let mut rows = vec![Symmetric::nothing_counted(most); m.min(n) + 1];
        for size in 1..=m.max(n) {
            for parts in 1..rows.len() {
                let (earlier, later) = rows.split_at_mut(parts);
                let (fewer, row) = (&earlier[parts - 1], &mut later[0]);
                let len = row.len().min(parts * size + 1);
                row.copy_within(..len.saturating_sub(parts), parts.min(len));
                row[..parts.min(len)].fill(0.0);
                row[..len].iter_mut().zip(fewer).for_each(|(ways, fewer)| *ways += fewer);
            }
        }
        Ok(Symmetric::from_half(rows.swap_remove(m.min(n)), most))
    }

    /// The number of pairs out of order in a random permutation of `n`.
    pub fn inversions(n: usize) -> Result<Symmetric> {
        // Beyond this the number of permutations overflows.
        if n > 170 {
            bail!("the exact distribution of Kendall's tau is limited to 170 observations");
        }
        let most = n * n.saturating_sub(1) / 2;
        let mut ways = Symmetric::nothing_counted(most);
        for size in 2..=n {
            (0..ways.len())
                .rev()
                .for_each(|count| ways[count] = ways[count.saturating_sub(size - 1)..=count].iter().sum());
        }
        Ok(Symmetric::from_half(ways, most))
    }

    pub fn most(&self) -> f64 {
        self.0.len() as f64 - 1.0
    }

    pub fn at_most(&self, x: f64) -> f64 {
        if x >= self.most() { 1.0 } else { self.0.iter().take((x + 1.0 + 1e-7) as usize).fold(0.0, |sum, p| sum + p) }
    }

    /// The chances of at most, and of at least, the whole number `x`.
    pub fn tails(&self, x: f64) -> [f64; 2] {
        [self.at_most(x), self.at_most(self.most() - x)]
    }

    /// The least value that has a chance of `p` at or below it.
    pub fn quantile(&self, p: f64) -> f64 {
        let (slack, mut sum) = (10.0 * f64::EPSILON, 0.0);
        let reached = self.0.iter().position(|chance| {
            sum += chance;
            if p <= 0.5 { sum >= p - slack } else { sum > 1.0 - p + slack }
        });
        let reached = reached.unwrap_or(0) as f64;
        if p <= 0.5 || p == 1.0 { if p == 1.0 { self.most() } else { reached } } else { self.most() - reached }
    }
}

#[derive(Clone, Copy)]
enum Query {
    Density,
    Probability { is_lower: bool },
    Quantile { is_lower: bool },
}

impl Query {
    fn answer(self, law: &Symmetric, x: f64, is_log: bool) -> f64 {
        let chance = match self {
            Query::Density if x < 0.0 || (x - x.round()).abs() > 1e-7 => 0.0,
            Query::Density => law.0.get(x.round() as usize).copied().unwrap_or(0.0),
            Query::Probability { is_lower: true } => law.at_most(x),
            Query::Probability { is_lower: false } => law.at_most(law.most() - (x + 1e-7).floor() - 1.0),
            Query::Quantile { is_lower } => {
                let p = if is_log { x.exp() } else { x };
                return if (0.0..=1.0).contains(&p) {
                    law.quantile(if is_lower { p } else { 1.0 - p })
                } else {
                    f64::NAN
                };
            }
        };
        if is_log { chance.ln() } else { chance }
    }

    /// For one sample of `m`, or with `n` for two.
    fn map(self, cx: &mut Context, x: Value, m: Value, n: Option<Value>, is_log: bool) -> Result<Value> {
        let (is_signed, last, failure) =
            (n.is_none(), RefCell::new(([0; 2], Symmetric::default())), RefCell::new(None));
        let answers = map_doubles(cx, [&x, &m, &n.unwrap_or(1.into())], |[x, m, n]| {
            let (sizes, (known, law)) = ([m, n].map(|size| size.round() as usize), &mut *last.borrow_mut());
            if sizes.contains(&0) {
                return f64::NAN;
            } else if sizes != *known {
                let counted =
                    if is_signed { Symmetric::signed_rank(sizes[0]) } else { Symmetric::rank_sum(sizes[0], sizes[1]) };
                (*known, *law) = (
                    sizes,
                    counted.unwrap_or_else(|error| {
                        failure.replace(Some(error));
                        Symmetric::default()
                    }),
                );
            }
            // GNU R takes a fraction to the nearest signed rank sum, but down to a rank sum.
            let is_rounded = is_signed && matches!(self, Query::Probability { .. });
            self.answer(law, if is_rounded { (x + 1e-7).round() } else { x }, is_log)
        })?;
        failure.into_inner().map_or(Ok(answers), Err)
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
