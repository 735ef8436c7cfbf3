//! Probability distributions. Each is defined once, away from its edges: the limits of its support, both tails,
//! logarithms and parameters that leave only one value are dealt with here.

mod continuous;
mod discrete;
pub mod functions;
mod incomplete;
mod invert;
pub mod logistic;
mod memo;
mod mixture;
pub mod multinomial;
mod noncentral;
pub mod normal;
mod tail;
pub mod tukey;

pub use discrete::{binomial_upper_quantile, hypergeometric_term};
pub use functions::{gamma_scale, prob_or_mu, reciprocal};
pub use incomplete::poisson_term;
use invert::whole_quantile;
use tail::{Scale, Size, Tail};

use crate::eval::FromArgument;
use crate::library::base::special::is_nearly_whole;
use crate::library::prelude::*;

const POSITIVE: [f64; 2] = [0.0, f64::INFINITY];
const REAL: [f64; 2] = [f64::NEG_INFINITY, f64::INFINITY];

/// Reads `log`, `lower.tail` or `log.p`, which GNU R does not look at if one of the `numbers` is empty.
#[inline]
fn flag(cx: &mut Context, flag: Value, numbers: &[&Value]) -> Result<bool> {
    Ok(!numbers.iter().any(|number| number.is_empty()) && Nonzero::from_value(cx, flag, "flag")?.0)
}

impl Scale {
    #[inline]
    fn read(cx: &mut Context, [lower_tail, log_p]: [Value; 2], numbers: &[&Value]) -> Result<Scale> {
        Ok(Scale { is_lower: flag(cx, lower_tail, numbers)?, is_log: flag(cx, log_p, numbers)? })
    }
}

trait Distribution {
    const IS_DISCRETE: bool = false;

    /// The least and the greatest value.
    fn support(&self) -> [f64; 2];
    /// The density or mass at a finite `x` of the support.
    fn density(&self, x: f64) -> Size;
    /// Either tail at an `x` that has some probability on both sides. The smaller gives the most digits.
    fn tail(&self, x: f64) -> Tail;
    /// The value that cuts off a tail of neither nothing nor all, or with `guesses_quantiles` one near it.
    fn quantile(&self, tail: Tail) -> f64;

    /// Whether `quantile` only says where to start a search among the whole numbers.
    fn guesses_quantiles(&self) -> bool {
        Self::IS_DISCRETE
    }

    /// The probability of the least value itself, for a law that is otherwise continuous.
    fn mass_of_least(&self) -> Size {
        Size::Plain(0.0)
    }

    /// Whether an infinite `x` meets an infinite parameter, so that the answer has no limit.
    fn is_undefined_at(&self, _x: f64) -> bool {
        false
    }
}

/// What some parameters describe.
enum Law<D> {
    Proper(D),
    Certain(f64),
    /// One value, as the limit of laws with this support, whose ends stay its quantiles of 0 and 1.
    Limit(f64, [f64; 2]),
    /// Invalid, but for what follows from the support that the whole family has.
    Within([f64; 2]),
    Invalid,
}

impl<D: Distribution> Law<D> {
    fn proper_if(is_valid: bool, distribution: D) -> Law<D> {
        if is_valid { Law::Proper(distribution) } else { Law::Invalid }
    }

    /// The same law, which is known to span `support` even if it is invalid or has only one value.
    #[inline]
    fn spanning(self, support: [f64; 2]) -> Law<D> {
        match self {
            Law::Invalid => Law::Within(support),
            Law::Certain(value) => Law::Limit(value, support),
            law => law,
        }
    }

    #[inline]
    fn density(self, x: f64, log: bool) -> f64 {
        let x = if D::IS_DISCRETE && x > 0.0 && is_nearly_whole(x) { x.round() } else { x };
        let size = match self {
            Law::Invalid | Law::Within(_) => return f64::NAN,
            Law::Proper(law) if law.is_undefined_at(x) => return f64::NAN,
            Law::Certain(value) | Law::Limit(value, _) if x == value && x.is_finite() => {
                Size::Plain(if D::IS_DISCRETE { 1.0 } else { f64::INFINITY })
            }
            Law::Proper(law)
                if let [least, most] = law.support()
                    && (least..=most).contains(&x)
                    && x.is_finite()
                    && (!D::IS_DISCRETE || x.fract() == 0.0) =>
            {
                law.density(x)
            }
            _ => Size::Plain(0.0),
        };
        if log { size.ln() } else { size.plain() }
    }

    #[inline]
    fn probability(self, x: f64, scale: Scale) -> f64 {
        let x = if D::IS_DISCRETE { (x + 1e-7).floor() } else { x };
        let (nothing, all) = (Tail::lower(Size::Plain(0.0)), Tail::upper(Size::Plain(0.0)));
        let tail = match self {
            Law::Within([least, _]) if x <= least => nothing,
            Law::Within([_, most]) if x >= most => all,
            Law::Invalid | Law::Within(_) => return f64::NAN,
            Law::Limit(_, [least, _]) if x == least && !D::IS_DISCRETE => nothing,
            Law::Certain(value) | Law::Limit(value, _) if x < value => nothing,
            Law::Certain(_) | Law::Limit(..) => all,
            Law::Proper(law) => match law.support() {
                _ if law.is_undefined_at(x) => return f64::NAN,
                [_, most] if x >= most => all,
                [least, _] if x < least => nothing,
                [least, _] if x == least && !D::IS_DISCRETE => Tail::lower(law.mass_of_least()),
                _ => law.tail(x),
            },
        };
        tail.on(scale)
    }

    #[inline]
    fn quantile(self, p: f64, scale: Scale) -> f64 {
        match (self, Tail::read(p, scale)) {
            (Law::Limit(_, support) | Law::Within(support), Some(tail)) if tail.is_empty() => {
                support[usize::from(!tail.is_lower)]
            }
            (Law::Invalid | Law::Within(_), _) | (_, None) => f64::NAN,
            (Law::Certain(value) | Law::Limit(value, _), _) => value,
            (Law::Proper(law), Some(tail)) if tail.is_empty() => law.support()[usize::from(!tail.is_lower)],
            (Law::Proper(law), Some(tail)) if law.guesses_quantiles() => whole_quantile(&law, tail, law.quantile(tail)),
            (Law::Proper(law), Some(tail)) => law.quantile(tail),
        }
    }
}
