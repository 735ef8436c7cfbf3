//! Fisher scoring: iteratively reweighted least squares (Nelder and Wedderburn, 1972).

use super::family::Family;
use super::fit::Fit;
use super::least_squares::{LeastSquares, all_finite, combination, sum_of_squares};
use super::{part, unless_null};
use crate::library::base::algebra::qr::TOLERANCE;
use crate::library::prelude::*;
use crate::library::stats::sample::sum_pairs;

/// A response and its model, without the predictors. The vectors are equally long.
pub struct Scoring {
    pub family: Family,
    pub y: Vec<f64>,
    pub weights: Vec<f64>,
    pub offset: Vec<f64>,
    /// What `glm.control` gives.
    pub control: Value,
}

/// Where some coefficients lead.
pub struct Position {
    /// NA where aliased. There are none at a start from means.
    pub coefficients: Option<Vec<f64>>,
    pub predictor: Vec<f64>,
    pub means: Vec<f64>,
    pub deviance: f64,
}

pub struct Solution {
    pub position: Position,
    pub rank: usize,
    /// The response of the last weighted fit, and the roots of its weights.
    pub working: Vec<f64>,
    pub roots: Vec<f64>,
    pub iterations: i32,
    pub has_converged: bool,
    pub is_on_boundary: bool,
}

/// What a fit leaves on the scale of its linear predictor: all that Rao's score test needs of it.
pub struct Remainder {
    pub residuals: Vec<f64>,
    /// Of the working weights.
    pub roots: Vec<f64>,
}

impl Remainder {
    pub fn of_fit(fit: &Fit) -> Result<Remainder> {
        let roots = fit.by_row("weights", 1.0)?.into_iter().map(f64::sqrt).collect();
        Ok(Remainder { residuals: fit.by_row("residuals", 0.0)?, roots })
    }

    /// The sum of squares that the columns `x` of a larger model explain.
    pub fn score(&self, cx: &Context, x: &[f64]) -> Result<f64> {
        let fit = LeastSquares::in_brief(cx, x, &self.residuals, &self.roots, TOLERANCE)?;
        Ok(sum_of_squares(&fit.effects[..fit.qr.rank]))
    }
}

impl Scoring {
    /// For fitting other predictors to the response of a model. Also gives a linear predictor to start from.
    pub fn of_fit(cx: &mut Context, fit: &Fit) -> Result<(Scoring, Vec<f64>)> {
        let (family, weights) = (Family::read(&fit.part("family"))?, fit.by_row("prior.weights", 1.0)?);
        let mut y = fit.by_row("y", 0.0)?;
        if fit.part("y").is_null() {
            let slopes = family.slope.map(cx, &fit.by_row("linear.predictors", 0.0)?)?;
            let gaps = fit.by_row("residuals", 0.0)?.into_iter().zip(slopes).map(|(residual, slope)| residual * slope);
            // Rounding must not carry a zero or a one out of range.
            let snapped = |y: f64| if (y - y.round()).abs() < 1e-12 { y.round() } else { y };
            y = fit
                .by_row("fitted.values", 0.0)?
                .into_iter()
                .zip(gaps)
                .map(|(mean, gap)| snapped(mean + gap))
                .collect();
        }
        let [y, weights, _, means] = family.initialise(cx, y.into(), weights)?;
        let start = family.link.map(cx, &means)?;
        Ok((Scoring { family, y, weights, offset: fit.by_row("offset", 0.0)?, control: fit.part("control") }, start))
    }

    fn setting(&self, name: &str, default: f64) -> Result<f64> {
        unless_null(part(&self.control, name)).map_or(Ok(default), |given| given.first())
    }

    pub fn tolerance(&self) -> Result<f64> {
        Ok(TOLERANCE.min(self.setting("epsilon", 1e-8)? / 1000.0))
    }

    pub fn deviance(&self, cx: &mut Context, means: &[f64]) -> Result<f64> {
        let each = self.family.deviance.each(cx, &self.y, means, &self.weights)?;
        Ok(sum_pairs(&each, &each, &|deviance, _| deviance))
    }

    pub fn at_predictor(&self, cx: &mut Context, predictor: Vec<f64>) -> Result<Position> {
        let means = self.family.mean.map(cx, &predictor)?;
        Ok(Position { coefficients: None, deviance: self.deviance(cx, &means)?, predictor, means })
    }

    pub fn at_coefficients(&self, cx: &mut Context, x: &[f64], coefficients: Vec<f64>) -> Result<Position> {
        let mut predictor = combination(x, self.y.len(), &coefficients);
        predictor.iter_mut().zip(&self.offset).for_each(|(predictor, offset)| *predictor += offset);
        Ok(Position { coefficients: Some(coefficients), ..self.at_predictor(cx, predictor)? })
    }

    fn is_valid(&self, cx: &mut Context, position: &Position) -> Result<bool> {
        Ok(self.family.predictor_check.holds(cx, &position.predictor)?
            && self.family.mean_check.holds(cx, &position.means)?)
    }

    /// The working response, and the roots of the working weights.
    fn linearised(&self, cx: &mut Context, from: &Position) -> Result<(Vec<f64>, Vec<f64>)> {
        let (mut working, mut roots) =
            (self.family.slope.map(cx, &from.predictor)?, self.family.variance.map(cx, &from.means)?);
        for at in 0..self.y.len() {
            let (slope, weight) = (working[at], self.weights[at]);
            roots[at] = if weight > 0.0 { (weight * slope * slope / roots[at]).sqrt() } else { 0.0 };
            working[at] = (from.predictor[at] - self.offset[at]) + (self.y[at] - from.means[at]) / slope;
        }
        if !all_finite(&roots) {
            bail!("0s or NAs in V(mu)");
        }
        Ok((working, roots))
    }

    /// Halves the step from `last` until it ends at valid means with a finite deviance.
    fn retreat(&self, cx: &mut Context, x: &[f64], last: &Position, mut next: Position) -> Result<Position> {
        const MOST_HALVINGS: usize = 50;
        let Some(safe) = &last.coefficients else {
            bail!("no valid set of coefficients has been found: please supply starting values")
        };
        cx.warn(if next.deviance.is_finite() {
            "step size truncated: out of bounds"
        } else {
            "step size truncated due to divergence"
        })?;
        for _ in 0..MOST_HALVINGS {
            let halfway = next.coefficients.iter().flatten().zip(safe).map(|(far, safe)| (far + safe) / 2.0);
            next = self.at_coefficients(cx, x, halfway.collect())?;
            if next.deviance.is_finite() && self.is_valid(cx, &next)? {
                return Ok(next);
            }
        }
        bail!("inner loop 1; cannot correct step size")
    }

    pub fn solve(&self, cx: &mut Context, x: &[f64], mut position: Position) -> Result<Solution> {
        let (epsilon, most, traces) =
            (self.setting("epsilon", 1e-8)?, self.setting("maxit", 25.0)?, self.setting("trace", 0.0)?);
        if !self.is_valid(cx, &position)? || !all_finite(&position.predictor) {
            bail!("cannot find valid starting values: please specify some");
        }
        let (mut iterations, mut is_on_boundary) = (0, false);
        loop {
            cx.poll()?;
            iterations += 1;
            let (working, roots) = self.linearised(cx, &position)?;
            let step = LeastSquares::in_brief(cx, x, &working, &roots, self.tolerance()?)?;
            let mut next = self.at_coefficients(cx, x, step.coefficients())?;
            if traces != 0.0 {
                let deviance = super::report::formatted(cx, &[next.deviance], cx.notation().digits).concat();
                cx.output(&format!("Deviance = {deviance} Iterations - {iterations}\n"))?;
            }
            if !next.deviance.is_finite() || !self.is_valid(cx, &next)? {
                (next, is_on_boundary) = (self.retreat(cx, x, &position, next)?, true);
            }
            let has_converged = (next.deviance - position.deviance).abs() / (next.deviance.abs() + 0.1) < epsilon;
            position = next;
            if has_converged || f64::from(iterations) >= most.max(1.0) {
                let solution = Solution {
                    position,
                    rank: step.qr.rank,
                    working,
                    roots,
                    iterations,
                    has_converged,
                    is_on_boundary,
                };
                return self.warn_about(cx, &solution).map(|()| solution);
            }
        }
    }

    pub fn remainder(&self, cx: &mut Context, position: &Position, roots: Vec<f64>) -> Result<Remainder> {
        let mut residuals = self.family.slope.map(cx, &position.predictor)?;
        let gaps = self.y.iter().zip(&position.means).map(|(y, mean)| y - mean);
        residuals.iter_mut().zip(gaps).for_each(|(slope, gap)| *slope = gap / *slope);
        Ok(Remainder { residuals, roots })
    }

    /// Like `solve`, from a linear predictor.
    pub fn solve_from(&self, cx: &mut Context, x: &[f64], predictor: Vec<f64>) -> Result<Solution> {
        let start = self.at_predictor(cx, predictor)?;
        self.solve(cx, x, start)
    }

    fn warn_about(&self, cx: &mut Context, solution: &Solution) -> Result<()> {
        const NEAR: f64 = 10.0 * f64::EPSILON;
        let reaches = |name: &str, most: f64| {
            self.family.name == *name && solution.position.means.iter().any(|mean| !(NEAR..=most).contains(mean))
        };
        let faults = [
            (!solution.has_converged, "algorithm did not converge"),
            (solution.is_on_boundary, "algorithm stopped at boundary value"),
            (reaches("binomial", 1.0 - NEAR), "fitted probabilities numerically 0 or 1 occurred"),
            (reaches("poisson", f64::INFINITY), "fitted rates numerically 0 occurred"),
        ];
        faults.iter().filter(|(holds, _)| *holds).try_for_each(|(_, fault)| cx.warn(&format!("glm.fit: {fault}")))
    }
}
