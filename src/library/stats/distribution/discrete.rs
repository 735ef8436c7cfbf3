//! The discrete distributions.

use super::incomplete::{
    beta_tail, binomial_term, gamma_tail, log_of, nearly_normal_hypergeometric_tail, poisson_term, sum_of_products,
};
use super::invert::whole_quantile;
use super::normal::standard_quantile;
use super::{Distribution, Law, POSITIVE, Scale, Size, Tail};
use crate::library::base::special::is_nearly_whole;

fn is_count(x: f64) -> bool {
    x >= 0.0 && is_nearly_whole(x)
}

/// The normal approximation to a quantile.
fn normal_guess(tail: Tail, mean: f64, variance: f64) -> f64 {
    (mean + variance.sqrt() * standard_quantile(tail)).round()
}

pub struct Binomial {
    size: f64,
    prob: f64,
}

impl Binomial {
    pub(super) fn law(size: f64, prob: f64) -> Law<Self> {
        match size.round() {
            _ if !(0.0..=1.0).contains(&prob) => Law::Invalid,
            f64::INFINITY => Law::Certain(if prob == 0.0 { 0.0 } else { size }),
            _ if !is_count(size) => Law::Invalid,
            size if size == 0.0 || prob == 0.0 || prob == 1.0 => Law::Limit(size * prob, [0.0, size]),
            size => Law::Proper(Self { size, prob }),
        }
    }
}

pub fn binomial_upper_quantile(p: f64, size: f64, prob: f64) -> f64 {
    Binomial::law(size, prob).quantile(p, Scale { is_lower: false, is_log: false })
}

impl Distribution for Binomial {
    const IS_DISCRETE: bool = true;

    fn support(&self) -> [f64; 2] {
        [0.0, self.size]
    }

    fn density(&self, x: f64) -> Size {
        binomial_term(x, self.size - x, self.prob, 1.0 - self.prob)
    }

    fn tail(&self, x: f64) -> Tail {
        beta_tail(x + 1.0, self.size - x, self.prob, 1.0 - self.prob).flipped()
    }

    fn quantile(&self, tail: Tail) -> f64 {
        let mean = self.size * self.prob;
        normal_guess(tail, mean, mean * (1.0 - self.prob))
    }
}

pub struct Poisson(f64);

impl Poisson {
    pub(super) fn law(mean: f64) -> Law<Self> {
        if mean == 0.0 || mean == f64::INFINITY { Law::Certain(mean) } else { Law::proper_if(mean > 0.0, Self(mean)) }
    }
}

impl Distribution for Poisson {
    const IS_DISCRETE: bool = true;

    fn support(&self) -> [f64; 2] {
        POSITIVE
    }

    fn density(&self, x: f64) -> Size {
        poisson_term(x, self.0)
    }

    fn tail(&self, x: f64) -> Tail {
        gamma_tail(x + 1.0, self.0).flipped()
    }

    fn quantile(&self, tail: Tail) -> f64 {
        normal_guess(tail, self.0, self.0)
    }
}

/// With size 1, it is the geometric distribution.
pub struct NegativeBinomial {
    size: f64,
    success: f64,
    failure: f64,
}

impl NegativeBinomial {
    /// `given` is the mean, or else the probability of success.
    pub(super) fn law(size: f64, given: f64, is_mean: bool) -> Law<Self> {
        // With a given mean, a larger size makes no difference.
        let size = if is_mean { size.min(1e100) } else { size };
        let (success, failure) =
            if is_mean { (size / (size + given), given / (size + given)) } else { (given, 1.0 - given) };
        match () {
            () if size < 0.0 || given < 0.0 || failure < 0.0 || (!is_mean && given == 0.0) => Law::Invalid,
            () if size == 0.0 || failure == 0.0 => Law::Certain(0.0),
            () if size == f64::INFINITY && success > 0.0 => Law::Certain(f64::INFINITY),
            () => Law::proper_if(success > 0.0, Self { size, success, failure }),
        }
    }
}

impl Distribution for NegativeBinomial {
    const IS_DISCRETE: bool = true;

    fn support(&self) -> [f64; 2] {
        POSITIVE
    }

    fn density(&self, x: f64) -> Size {
        match self.size {
            1.0 => binomial_term(0.0, x, self.success, self.failure).times(self.success),
            size => binomial_term(size, x, self.success, self.failure).times(size / (size + x)),
        }
    }

    fn tail(&self, x: f64) -> Tail {
        match self.size {
            1.0 => Tail::upper(binomial_term(0.0, x + 1.0, self.success, self.failure)),
            size => beta_tail(size, x + 1.0, self.success, self.failure),
        }
    }

    fn quantile(&self, tail: Tail) -> f64 {
        if self.size == 1.0 {
            // The closed form decides, unless rounding could have moved it across a whole number.
            let trials = tail.ln(false) / log_of(self.failure, self.success);
            let (failures, margin) = (trials.floor(), 1e-9 * trials + 1e-15 / (tail.size.plain() * self.success));
            let is_clear = trials - failures > margin && failures + 1.0 - trials > margin;
            return if is_clear { failures } else { whole_quantile(self, tail, failures) };
        }
        let mean = self.size * self.failure / self.success;
        normal_guess(tail, mean, mean / self.success)
    }

    fn guesses_quantiles(&self) -> bool {
        self.size != 1.0
    }
}

pub struct Hypergeometric {
    white: f64,
    black: f64,
    drawn: f64,
}

impl Hypergeometric {
    pub(super) fn law([white, black, drawn]: [f64; 3]) -> Law<Self> {
        let is_valid = [white, black, drawn, white + black - drawn].into_iter().all(is_count);
        let law = Self { white: white.round(), black: black.round(), drawn: drawn.round() };
        match law.support() {
            [least, most] if is_valid && least == most => Law::Certain(most),
            _ => Law::proper_if(is_valid, law),
        }
    }
}

/// The probability of `x` white balls among `drawn`: a quotient of binomial terms, in which their `p` cancels.
pub fn hypergeometric_term(x: f64, white: f64, black: f64, drawn: f64) -> Size {
    let total = white + black;
    let term = |taken: f64, of: f64| binomial_term(taken, of - taken, drawn / total, (total - drawn) / total);
    let (of_white, of_black, of_all) = (term(x, white), term(drawn - x, black), term(drawn, total));
    Size::or_log(of_white.plain() * of_black.plain() / of_all.plain(), || of_white.ln() + of_black.ln() - of_all.ln())
}

impl Distribution for Hypergeometric {
    const IS_DISCRETE: bool = true;

    fn support(&self) -> [f64; 2] {
        [(self.drawn - self.black).max(0.0), self.drawn.min(self.white)]
    }

    fn density(&self, x: f64) -> Size {
        hypergeometric_term(x, self.white, self.black, self.drawn)
    }

    fn tail(&self, x: f64) -> Tail {
        let Self { white, black, drawn } = *self;
        if let Some(tail) = nearly_normal_hypergeometric_tail(x, white, black, drawn) {
            return tail;
        }
        // Many white balls are few black ones, so the sum can always run down, away from the mode.
        let is_lower = (x + 0.5) * (white + black) <= drawn * white;
        let (x, white, black) = if is_lower { (x, white, black) } else { (drawn - x - 1.0, black, white) };
        let down_from = |x: f64| x * (black - drawn + x) / ((drawn - x + 1.0) * (white - x + 1.0));
        let sum = sum_of_products(|step| down_from(x + 1.0 - step));
        Tail { is_lower, size: hypergeometric_term(x, white, black, drawn).times(sum) }
    }

    fn quantile(&self, tail: Tail) -> f64 {
        let (total, share) = (self.white + self.black, self.white / (self.white + self.black));
        normal_guess(tail, self.drawn * share, self.drawn * share * (1.0 - share) * (1.0 - self.drawn / total))
    }
}
