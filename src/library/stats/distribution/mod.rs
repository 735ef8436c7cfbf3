//! Probability distributions. Each is defined once, away from its edges: the limits of its support, both tails,
//! logarithms and parameters that leave only one value are dealt with here.

mod continuous;
mod discrete;
pub mod functions;
mod incomplete;
mod invert;
pub mod logistic;
mod mixture;
pub mod multinomial;
mod noncentral;
pub mod normal;
mod tail;
pub mod tukey;

pub use discrete::{binomial_upper_quantile, hypergeometric_term};
pub use functions::{gamma_scale, prob_or_mu};
pub use incomplete::poisson_term;
use tail::{Scale, Size, Tail};

use crate::library::base::special::is_nearly_whole;

const POSITIVE: [f64; 2] = [0.0, f64::INFINITY];
const REAL: [f64; 2] = [f64::NEG_INFINITY, f64::INFINITY];

trait Distribution {
    const IS_DISCRETE: bool = false;

    /// The least and the greatest value.
    fn support(&self) -> [f64; 2];
    /// The density or mass at a finite `x` of the support.
    fn density(&self, x: f64) -> Size;
    /// Either tail at an `x` that has some probability on both sides. The smaller gives the most digits.
    fn tail(&self, x: f64) -> Tail;
    /// The value that cuts off a tail of neither nothing nor all.
    fn quantile(&self, tail: Tail) -> f64;
}

/// What some parameters describe.
enum Law<D> {
    Proper(D),
    Certain(f64),
    /// One value, as the limit of laws with this support, whose ends stay its quantiles of 0 and 1.
    Limit(f64, [f64; 2]),
    Invalid,
}

impl<D: Distribution> Law<D> {
    fn proper_if(is_valid: bool, distribution: D) -> Law<D> {
        if is_valid { Law::Proper(distribution) } else { Law::Invalid }
    }

    #[inline]
    fn density(self, x: f64, log: bool) -> f64 {
        let x = if D::IS_DISCRETE && is_nearly_whole(x) { x.round() } else { x };
        let size = match self {
            Law::Invalid => return f64::NAN,
            Law::Certain(value) | Law::Limit(value, _) if x == value => {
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
            Law::Invalid => return f64::NAN,
            Law::Limit(_, [least, _]) if x == least && !D::IS_DISCRETE => nothing,
            Law::Certain(value) | Law::Limit(value, _) if x < value => nothing,
            Law::Certain(_) | Law::Limit(..) => all,
            Law::Proper(law) => match law.support() {
                [_, most] if x >= most => all,
                [least, _] if x < least || (x == least && !D::IS_DISCRETE) => nothing,
                _ => law.tail(x),
            },
        };
        tail.on(scale)
    }

    #[inline]
    fn quantile(self, p: f64, scale: Scale) -> f64 {
        match (self, Tail::read(p, scale)) {
            (Law::Invalid, _) | (_, None) => f64::NAN,
            (Law::Limit(_, support), Some(tail)) if tail.is_empty() => support[usize::from(!tail.is_lower)],
            (Law::Certain(value) | Law::Limit(value, _), _) => value,
            (Law::Proper(law), Some(tail)) if tail.is_empty() => law.support()[usize::from(!tail.is_lower)],
            (Law::Proper(law), Some(tail)) => law.quantile(tail),
        }
    }
}
