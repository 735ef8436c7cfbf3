//! The studentized range. Both of its integrands are smooth and die away fast, which suits the trapezoid rule.

use std::f64::consts::PI;

use rustc_hash::FxHashMap;
use vecr_kernel::Unary;

use super::invert::halving_quantile;
use super::normal::standard_density;
use super::{POSITIVE, Scale, Size, Tail};
use crate::library::base::special::stirling_error;
use crate::library::prelude::*;
use crate::library::recycle::{SEARCH, map_costly};
use crate::library::stats::on_double;

/// Terms this much smaller than the largest add nothing.
const NEGLIGIBLE: f64 = 1e-17;
/// Beyond this many degrees of freedom GNU R takes the spread as known.
const MOST_DF: f64 = 25_000.0;

/// Beyond this width, the chances of all pairs of values to be further apart add up to something negligible.
fn widest_range(means: f64) -> f64 {
    2.0 * (37.0 + 2.0 * means.ln()).sqrt()
}

/// The chance that the range of `means` standard normal values is within `width`: an integral over their midpoint.
fn range_within(means: f64, width: f64) -> f64 {
    if width > widest_range(means) {
        return 1.0;
    }
    let (step, half) = ((0.7 / means.sqrt()).max(0.125), 0.5 * width);
    let height = |middle: f64| {
        let between = on_double(Unary::Pnorm, half - middle) - on_double(Unary::Pnorm, -half - middle);
        let ends = standard_density(middle - half).plain() + standard_density(middle + half).plain();
        ends * between.max(0.0).powf(means - 1.0)
    };
    let mut sum = 0.5 * height(0.0);
    for term in (1..200).map(|node| height(f64::from(node) * step)) {
        sum += term;
        if term <= NEGLIGIBLE * sum {
            break;
        }
    }
    (means * step * sum).min(1.0)
}

/// The largest of `ranges` ranges of `means` normal values each, over an estimate of their spread.
#[derive(Default)]
struct StudentizedRange {
    parameters: [f64; 3],
    /// The outer integral is over the logarithm of the range. Its nodes do not move with `q`, so one search or one
    /// vector shares the inner integrals.
    at_nodes: FxHashMap<i64, f64>,
}

impl StudentizedRange {
    /// This distribution with the given parameters, if they are valid.
    fn with(&mut self, parameters @ [means, df, ranges]: [f64; 3]) -> Option<&mut Self> {
        if parameters != self.parameters {
            self.parameters = parameters;
            self.at_nodes.clear();
        }
        (df >= 2.0 && (2.0..f64::INFINITY).contains(&means) && ranges >= 1.0).then_some(self)
    }

    fn within(&self, width: f64) -> f64 {
        let [means, _, ranges] = self.parameters;
        range_within(means, width).powf(ranges)
    }

    /// The distance between nodes.
    fn step(&self) -> f64 {
        let [means, df, ranges] = self.parameters;
        0.5 / (df + 10.0 + (2.0 * means * ranges).min(150.0)).sqrt()
    }

    fn within_node(&mut self, node: i64) -> f64 {
        if let Some(&known) = self.at_nodes.get(&node) {
            return known;
        }
        let chance = self.within((node as f64 * self.step()).exp());
        self.at_nodes.insert(node, chance);
        chance
    }

    /// Sums the tail that is likely the smaller, over the nodes that add to it.
    fn tail(&mut self, q: f64) -> Tail {
        let [means, df, _] = self.parameters;
        if df > MOST_DF || q == f64::INFINITY {
            return Tail::lower(Size::Plain(self.within(q)));
        }
        let (step, log_q) = (self.step(), q.ln());
        // Past the widest range, nothing adds to the upper tail.
        let middle = (log_q.min(widest_range(means).ln() + step) / step).floor() as i64;
        let weighted = |node: i64| {
            let log_spread = node as f64 * step - log_q;
            Some((node, (df * (log_spread - 0.5 * (2.0 * log_spread).exp_m1())).exp())).filter(|it| it.1 > NEGLIGIBLE)
        };
        let mut chance = self.within_node(middle);
        let (is_lower, mut sum) = (chance < 0.5, 0.0);
        let on_side = |chance: f64| if is_lower { chance } else { 1.0 - chance };
        for (node, weight) in (middle + 1..).map_while(weighted) {
            match on_side(self.within_node(node)) {
                0.0 if !is_lower => break,
                share => sum += weight * share,
            }
        }
        // Going down, the chances fall too, and soon only an upper tail has anything to gain.
        for (node, weight) in (i64::MIN..=middle).rev().map_while(weighted) {
            chance = match weight * chance > NEGLIGIBLE * sum {
                true => self.within_node(node),
                false if is_lower => break,
                false => 0.0,
            };
            sum += weight * on_side(chance);
        }
        // All the weights add up to a gamma function, of which Stirling's formula leaves this.
        let total = (PI / df).sqrt() * stirling_error(0.5 * df).exp() / step;
        Tail { is_lower, size: Size::Plain((sum / total).min(1.0)) }
    }

    fn quantile(&mut self, target: Tail) -> f64 {
        if target.is_empty() {
            POSITIVE[usize::from(!target.is_lower)]
        } else {
            halving_quantile(|q| self.tail(q), target, POSITIVE)
        }
    }
}

/// The arguments that follow the first.
struct Parameters {
    nmeans: Value,
    df: Value,
    nranges: Value,
    lower_tail: Value,
    log_p: Value,
}

impl Parameters {
    /// `answer` gets no distribution where the parameters are not valid.
    fn map(
        self,
        cx: &mut Context,
        x: Value,
        answer: fn(Option<&mut StudentizedRange>, f64, Scale) -> f64,
    ) -> Result<Value> {
        let numbers = [&x, &self.nmeans, &self.df, &self.nranges];
        let scale = Scale::read(cx, [self.lower_tail, self.log_p], &numbers)?;
        map_costly(cx, numbers, SEARCH, || {
            let mut law = StudentizedRange::default();
            move |[x, parameters @ ..]: [f64; 4]| answer(law.with(parameters), x, scale)
        })
    }
}

/// The distribution function of the range of `nmeans` normal values, over their estimated standard deviation.
#[builtin("ptukey(q, nmeans, df, nranges = 1, lower.tail = TRUE, log.p = FALSE)")]
fn ptukey(
    cx: &mut Context,
    q: Value,
    #[gathers(nmeans, df, nranges, lower_tail, log_p)] given: Parameters,
) -> Result<Value> {
    given.map(cx, q, |law, q, scale| match law {
        _ if q <= 0.0 => Tail::lower(Size::Plain(0.0)).on(scale),
        law => law.map_or(f64::NAN, |law| law.tail(q).on(scale)),
    })
}

/// The quantiles of the studentized range.
#[builtin("qtukey(p, nmeans, df, nranges = 1, lower.tail = TRUE, log.p = FALSE)")]
fn qtukey(
    cx: &mut Context,
    p: Value,
    #[gathers(nmeans, df, nranges, lower_tail, log_p)] given: Parameters,
) -> Result<Value> {
    given.map(cx, p, |law, p, scale| law.zip(Tail::read(p, scale)).map_or(f64::NAN, |(law, tail)| law.quantile(tail)))
}

builtins![ptukey, qtukey];
