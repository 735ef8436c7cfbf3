//! The studentized range. Both of its integrands are smooth and die away fast, which suits the trapezoid rule.

use rustc_hash::FxHashMap;
use vecr_kernel::Unary;

use super::invert::halving_quantile;
use super::normal::standard_density;
use super::{POSITIVE, Scale, Size, Tail};
use crate::library::prelude::*;
use crate::library::recycle::{SEARCH, map_costly};
use crate::library::stats::on_double;

/// Terms this much smaller than the largest add nothing.
const NEGLIGIBLE: f64 = 1e-17;
/// Beyond this many degrees of freedom GNU R takes the spread as known.
const MOST_DF: f64 = 25_000.0;

/// The chance that the range of `means` standard normal values is within `width`: an integral over their midpoint.
fn range_within(means: f64, width: f64) -> f64 {
    if width > 12.5 + 2.0 * means.ln().sqrt() {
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

    fn below(&mut self, q: f64) -> f64 {
        let [means, df, ranges] = self.parameters;
        let within = |width: f64| range_within(means, width).powf(ranges);
        if df > MOST_DF || q == f64::INFINITY {
            return within(q);
        }
        let step = 0.5 / (df + 10.0 + (2.0 * means * ranges).min(150.0)).sqrt();
        let (log_q, mut sum, mut total) = (q.ln(), 0.0, 0.0);
        for direction in [1, -1] {
            let (mut node, mut chance) = ((log_q / step) as i64 + i64::from(direction > 0), 1.0);
            while let log_spread = node as f64 * step - log_q
                && let weight = (df * (log_spread - 0.5 * (2.0 * log_spread).exp_m1())).exp()
                && weight > NEGLIGIBLE
            {
                // Going down, the chances fall too, and soon only the total needs the weights.
                if direction > 0 || weight * chance > NEGLIGIBLE * sum {
                    chance = *self.at_nodes.entry(node).or_insert_with(|| within((node as f64 * step).exp()));
                    sum += weight * chance;
                }
                (total, node) = (total + weight, node + direction);
            }
        }
        sum / total
    }

    fn tail(&mut self, q: f64) -> Tail {
        Tail::lower(Size::Plain(self.below(q)))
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
