//! The link functions and error distributions of generalised linear models, on numbers.

use std::f64::consts::{PI, TAU};

use super::distribution;
use crate::library::prelude::*;
use crate::library::stats::distribution::normal::{standard_density, standard_lower_quantile, standard_tail};

/// Means and slopes stay this far from their limits, so that working weights stay finite.
const TINY: f64 = f64::EPSILON;

pub struct Link {
    pub name: &'static str,
    pub link: fn(f64) -> f64,
    pub mean: fn(f64) -> f64,
    /// The derivative of the mean.
    pub slope: fn(f64) -> f64,
    pub is_valid: fn(f64) -> bool,
}

const IDENTITY: Link = Link { name: "identity", link: |mu| mu, mean: |eta| eta, slope: |_| 1.0, is_valid: |_| true };

fn at_least_tiny(x: f64) -> f64 {
    if x < TINY { TINY } else { x }
}

fn odds(eta: f64) -> f64 {
    if eta.abs() > 30.0 { TINY.powf(-eta.signum()) } else { eta.exp() }
}

fn is_positive(x: f64) -> bool {
    x.is_finite() && x > 0.0
}

/// In the order by which `make.link` numbers them.
pub static LINKS: [Link; 9] = [
    Link {
        name: "logit",
        link: |mu| (mu / (1.0 - mu)).ln(),
        mean: |eta| {
            let odds = odds(eta);
            odds / (1.0 + odds)
        },
        slope: |eta| {
            let odds = eta.exp();
            if eta.abs() > 30.0 { TINY } else { odds / ((1.0 + odds) * (1.0 + odds)) }
        },
        ..IDENTITY
    },
    Link {
        name: "probit",
        link: standard_lower_quantile,
        mean: |eta| standard_tail(eta).plain(true).clamp(TINY, 1.0 - TINY),
        slope: |eta| at_least_tiny(standard_density(eta).plain()),
        ..IDENTITY
    },
    Link {
        name: "cauchit",
        link: |mu| (PI * (mu - 0.5)).tan(),
        mean: |eta| (1.0_f64.atan2(-eta) / PI).clamp(TINY, 1.0 - TINY),
        slope: |eta| at_least_tiny(1.0 / (PI * (1.0 + eta * eta))),
        ..IDENTITY
    },
    Link {
        name: "cloglog",
        link: |mu| (-(1.0 - mu).ln()).ln(),
        mean: |eta| (-(-eta.exp()).exp_m1()).clamp(TINY, 1.0 - TINY),
        slope: |eta| at_least_tiny((eta - eta.exp()).exp()),
        ..IDENTITY
    },
    IDENTITY,
    Link {
        name: "log",
        link: f64::ln,
        mean: |eta| at_least_tiny(eta.exp()),
        slope: |eta| at_least_tiny(eta.exp()),
        ..IDENTITY
    },
    Link { name: "sqrt", link: f64::sqrt, mean: |eta| eta * eta, slope: |eta| 2.0 * eta, is_valid: is_positive },
    Link {
        name: "1/mu^2",
        link: |mu| 1.0 / (mu * mu),
        mean: |eta| 1.0 / eta.sqrt(),
        slope: |eta| -0.5 / eta.powf(1.5),
        is_valid: is_positive,
    },
    Link {
        name: "inverse",
        link: f64::recip,
        mean: f64::recip,
        slope: |eta| -1.0 / (eta * eta),
        is_valid: |eta| is_positive(eta.abs()),
    },
];

/// A fit, as a likelihood needs it. The slices are equally long.
pub struct Outcome<'a> {
    pub y: &'a [f64],
    pub trials: &'a [f64],
    pub means: &'a [f64],
    pub weights: &'a [f64],
    pub deviance: f64,
}

impl Outcome<'_> {
    /// The weighted sum of a log-density at `x`.
    fn total(&self, cx: &mut Context, density: &str, arguments: &[(&str, Value)]) -> Result<f64> {
        let arguments = arguments.iter().map(|(name, value)| Argument::named(name, value.clone()));
        let logs = cx.call_base(density, arguments.chain([Argument::named("log", true)]))?;
        Ok(logs.cast::<f64>(cx)?.iter().zip(self.weights).map(|(log, weight)| log * weight).sum())
    }

    fn weight(&self) -> f64 {
        self.weights.iter().sum()
    }
}

/// A distribution of errors.
pub struct Law {
    pub name: &'static str,
    /// How `quasi` names its variance.
    pub variance_name: &'static str,
    pub variance: fn(f64) -> f64,
    /// Of one observation of unit weight, from its mean.
    pub deviance: fn(f64, f64) -> f64,
    pub is_valid: fn(f64) -> bool,
    pub can_be_observed: fn(f64) -> bool,
    pub complaint: &'static str,
    /// The mean to start from, for an observation and its weight.
    pub start: fn(f64, f64) -> f64,
    /// Minus twice the log-likelihood, plus two if that estimates a dispersion.
    pub aic: fn(&mut Context, &Outcome) -> Result<f64>,
}

fn entropy(y: f64, mu: f64) -> f64 {
    if y > 0.0 { y * (y / mu).ln() } else { 0.0 }
}

fn binomial_aic(cx: &mut Context, fit: &Outcome) -> Result<f64> {
    let trials = if fit.trials.iter().any(|&count| count > 1.0) { fit.trials } else { fit.weights };
    if trials.iter().all(|&count| count == 1.0) {
        let log = |(&y, &mu): (&f64, &f64)| if y > 0.5 { mu } else { 1.0 - mu }.ln();
        return Ok(
            -2.0 * fit.y.iter().zip(fit.means).map(log).zip(fit.weights).map(|(log, weight)| log * weight).sum::<f64>()
        );
    }
    let sizes = trials.iter().map(|count| count.round_ties_even()).collect();
    let successes = trials.iter().zip(fit.y).map(|(count, y)| (count * y).round_ties_even()).collect();
    let logs = distribution(cx, "dbinom", [successes, sizes, fit.means.to_vec().into(), true.into()])?;
    let terms = logs.iter().zip(fit.weights).zip(trials).filter(|(_, count)| **count > 0.0);
    Ok(-2.0 * terms.map(|((log, weight), count)| weight / count * log).sum::<f64>())
}

pub static LAWS: [Law; 5] = [
    Law {
        name: "gaussian",
        variance_name: "constant",
        variance: |_| 1.0,
        deviance: |y, mu| (y - mu) * (y - mu),
        is_valid: |_| true,
        can_be_observed: |_| true,
        complaint: "",
        start: |y, _| y,
        aic: |_, fit| {
            let (count, logs) = (fit.y.len() as f64, fit.weights.iter().map(|weight| weight.ln()).sum::<f64>());
            Ok(count * ((TAU * fit.deviance / count).ln() + 1.0) + 2.0 - logs)
        },
    },
    Law {
        name: "binomial",
        variance_name: "mu(1-mu)",
        variance: |mu| mu * (1.0 - mu),
        deviance: |y, mu| 2.0 * (entropy(y, mu) + entropy(1.0 - y, 1.0 - mu)),
        is_valid: |mu| mu > 0.0 && mu < 1.0,
        can_be_observed: |y| (0.0..=1.0).contains(&y),
        complaint: "y values must be 0 <= y <= 1",
        start: |y, weight| (weight * y + 0.5) / (weight + 1.0),
        aic: binomial_aic,
    },
    Law {
        name: "poisson",
        variance_name: "mu",
        variance: |mu| mu,
        deviance: |y, mu| 2.0 * (entropy(y, mu) - (y - mu)),
        is_valid: is_positive,
        can_be_observed: |y| y >= 0.0,
        complaint: "negative values not allowed for the 'Poisson' family",
        start: |y, _| y + 0.1,
        aic: |cx, fit| {
            Ok(-2.0 * fit.total(cx, "dpois", &[("x", fit.y.to_vec().into()), ("lambda", fit.means.to_vec().into())])?)
        },
    },
    Law {
        name: "Gamma",
        variance_name: "mu^2",
        variance: |mu| mu * mu,
        deviance: |y, mu| -2.0 * (if y == 0.0 { 0.0 } else { (y / mu).ln() } - (y - mu) / mu),
        is_valid: is_positive,
        can_be_observed: is_positive,
        complaint: "non-positive values not allowed for the 'Gamma' family",
        start: |y, _| y,
        aic: |cx, fit| {
            let dispersion = fit.deviance / fit.weight();
            let scales = fit.means.iter().map(|mu| mu * dispersion).collect();
            let arguments = [("x", fit.y.to_vec().into()), ("shape", dispersion.recip().into()), ("scale", scales)];
            Ok(2.0 - 2.0 * fit.total(cx, "dgamma", &arguments)?)
        },
    },
    Law {
        name: "inverse.gaussian",
        variance_name: "mu^3",
        variance: |mu| mu * mu * mu,
        deviance: |y, mu| (y - mu) * (y - mu) / (y * mu * mu),
        is_valid: |_| true,
        can_be_observed: is_positive,
        complaint: "positive values only are allowed for the 'inverse.gaussian' family",
        start: |y, _| y,
        aic: |_, fit| {
            let logs: f64 = fit.y.iter().zip(fit.weights).map(|(y, weight)| y.ln() * weight).sum();
            Ok(fit.weight() * (1.0 + (TAU * fit.deviance / fit.weight()).ln()) + 3.0 * logs + 2.0)
        },
    },
];
