//! Confidence intervals for the coefficients of a model.

use super::fit::Fit;
use super::parameters::Quantity;
use super::report::formatted;
use super::scoring::Scoring;
use super::summary::Estimates;
use super::{axis, distribution, doubles, part};
use crate::library::base::arrays::array;
use crate::library::prelude::*;
use crate::value::{NAMES, index};

pub const PROFILING: &str = "Waiting for profiling to be done...";

/// The coefficients that intervals are wanted for, and at what level.
pub struct Wanted {
    /// `None` for a name that the model lacks.
    pub places: Vec<Option<usize>>,
    labels: Value,
    pub tails: [f64; 2],
}

impl Wanted {
    pub fn new(coefficients: &Value, chosen: Option<Value>, level: Quantity) -> Result<Wanted> {
        let all = Value::range(1, 1, coefficients.len()).with_names(coefficients.names());
        let ordinals = index::subset(&all, &[chosen.clone().unwrap_or(Value::MISSING)], true)?;
        let place = |&ordinal: &i32| (!ordinal.is_na()).then(|| ordinal as usize - 1);
        let labels = chosen.filter(|chosen| chosen.as_strings().is_some()).or(ordinals.attribute(NAMES)).into();
        let tail = (1.0 - level.0) / 2.0;
        Ok(Wanted {
            places: ordinals.cast(&mut Quietly)?.iter().map(place).collect(),
            labels,
            tails: [tail, 1.0 - tail],
        })
    }

    /// Leaves out those that the model lacks.
    pub fn known(mut self) -> Result<Wanted> {
        self.labels =
            index::subset(&self.labels, &[self.places.iter().map(|own| Logical::from(own.is_some())).collect()], true)?;
        self.places.retain(Option::is_some);
        Ok(self)
    }

    /// The quantiles of t on `df` degrees of freedom, which may be infinite, that leave out the tails.
    pub fn cutoffs(&self, cx: &mut Context, df: f64) -> Result<Vec<f64>> {
        distribution(cx, "qt", [self.tails.to_vec().into(), df.into()])
    }

    /// How far a profile reaches, in standard errors: to a quarter of the tails.
    pub fn reach(&self, cx: &mut Context, df: f64) -> Result<f64> {
        if !(self.places.is_empty() || (self.tails[0] > 0.0 && self.tails[0] <= 0.5)) {
            bail!("'level' must be between 0 and 1");
        }
        Ok(-distribution(cx, "qt", [(self.tails[0] / 4.0).into(), df.into()])?[0])
    }

    pub fn table(
        &self,
        cx: &mut Context,
        unit: &str,
        mut limits: impl FnMut(&mut Context, usize) -> Result<[f64; 2]>,
    ) -> Result<Value> {
        let rows = self.places.iter().map(|place| place.map_or(Ok([NA_REAL; 2]), |at| limits(cx, at)));
        let (lower, upper): (Vec<_>, Vec<_>) =
            rows.collect::<Result<Vec<_>>>()?.into_iter().map(<(f64, f64)>::from).unzip();
        let percentages = formatted(cx, &self.tails.map(|tail| 100.0 * tail), 3);
        let titles = Value::strings(percentages.iter().map(|percentage| format!("{}{unit}", percentage.trim())));
        array([lower, upper].concat(), &[axis(self.places.len(), &self.labels), axis(2, &titles)])
    }

    /// Like `table`, as profiles give it: a single row is a vector, and no row at all has the type of NA.
    pub fn profiled(
        &self,
        cx: &mut Context,
        unit: &str,
        limits: impl FnMut(&mut Context, usize) -> Result<[f64; 2]>,
    ) -> Result<Value> {
        let table = self.table(cx, unit, limits)?;
        if table.is_empty() { table.coerce(Type::Logical, cx) } else { cx.call_base("drop", [table]) }
    }
}

/// Where a profile, as pairs of a coefficient and its signed root deviance, reaches the `cutoffs`.
pub fn crossings(cx: &mut Context, profile: Vec<(f64, f64)>, cutoffs: &[f64]) -> Result<[f64; 2]> {
    let (coefficients, roots): (Vec<_>, Vec<_>) = profile.into_iter().unzip();
    let curve = cx.call_base("spline", [Value::from(coefficients), roots.into()])?;
    let found = cx.call_base("approx", [part(&curve, "y"), part(&curve, "x"), cutoffs.to_vec().into()])?;
    doubles(&part(&found, "y"))?.try_into().map_err(|_| Error::invalid("level"))
}

fn with_covariance(cx: &mut Context, object: Value) -> Result<[Value; 2]> {
    Ok([cx.call_base("coef", [object.clone()])?, cx.call_base("vcov", [object])?])
}

pub fn symmetric(
    cx: &mut Context,
    [coefficients, covariance]: [Value; 2],
    chosen: Option<Value>,
    level: Quantity,
    df: f64,
) -> Result<Value> {
    let (wanted, estimates, cells) =
        (Wanted::new(&coefficients, chosen, level)?, doubles(&coefficients)?, doubles(&covariance)?);
    let cutoffs = wanted.cutoffs(cx, df)?;
    wanted.table(cx, " %", |_, at| {
        let variance = cells.get(at * (estimates.len() + 1)).ok_or_else(Error::out_of_bounds)?;
        Ok([0, 1].map(|side| estimates[at] + cutoffs[side] * variance.sqrt()))
    })
}

/// Confidence intervals for the coefficients that `parm` names or numbers. By default they take the estimates for
/// normal, and need only `coef` and `vcov`.
#[builtin("confint(object, parm, level = 0.95, ...)", generic)]
fn confint(cx: &mut Context, object: Value, chosen: Option<Value>, level: Quantity, _: SpareDots) -> Result<Value> {
    let estimates = with_covariance(cx, object)?;
    symmetric(cx, estimates, chosen, level, f64::INFINITY)
}

/// Confidence intervals for the coefficients of a linear model, from the t distribution.
#[builtin("confint.lm(object, parm, level = 0.95, ...)")]
fn confint_lm(cx: &mut Context, fit: Fit, chosen: Option<Value>, level: Quantity, _: SpareDots) -> Result<Value> {
    let estimates = with_covariance(cx, fit.value)?;
    symmetric(cx, estimates, chosen, level, fit.df_residual)
}

/// Confidence intervals for the coefficients of a generalised linear model, from the profile of its likelihood.
#[builtin("confint.glm(object, parm, level = 0.95, ...)")]
fn confint_glm(cx: &mut Context, fit: Fit, chosen: Option<Value>, level: Quantity, _: NoDots) -> Result<Value> {
    const MOST_STEPS: i32 = 9;
    cx.call_base("message", [Value::from(PROFILING)])?;
    let count = chosen.as_ref().map_or(0, Value::len);
    let (wanted, design) = (Wanted::new(&fit.part("coefficients"), chosen, level)?, fit.design(cx)?.1);
    if wanted.places.contains(&None) || (count > 0 && wanted.places.is_empty()) {
        bail!("'parm' must name or number coefficients of the model");
    }
    let (mut scoring, known) = (Scoring::of_fit(cx, &fit)?.0, fit.triangle(cx)?.columns);
    let (dispersion, best, offset) = (fit.dispersion()?, fit.deviance()?, scoring.offset.clone());
    let errors = Estimates::of(cx, &fit)?.errors(dispersion);
    let reach = wanted.reach(cx, if fit.fixed_dispersion().is_some() { f64::INFINITY } else { fit.df_residual })?;
    let (cutoffs, column) =
        (wanted.cutoffs(cx, f64::INFINITY)?, |at: usize| &design.cells[at * fit.rows..][..fit.rows]);
    wanted.profiled(cx, " %", |cx, at| {
        let Some(error) = known.iter().position(|&own| own == at).map(|place| errors[place]) else {
            return Ok([NA_REAL; 2]);
        };
        let others = Vec::from_iter(known.iter().filter(|&&own| own != at).flat_map(|&own| column(own)).copied());
        let mut profile = vec![(fit.coefficients[at], 0.0)];
        for sign in [-1.0, 1.0] {
            let mut predictor = fit.by_row("linear.predictors", 0.0)?;
            for step in 1..=MOST_STEPS {
                let held = fit.coefficients[at] + sign * f64::from(step) * (reach / 5.0) * error;
                scoring.offset = offset.iter().zip(column(at)).map(|(offset, x)| offset + x * held).collect();
                let position = scoring.solve_from(cx, &others, predictor)?.position;
                let excess = (position.deviance - best) / dispersion;
                if excess < -1e-3 {
                    bail!("profiling has found a better solution, so original fit had not converged");
                }
                profile.push((held, sign * excess.max(0.0).sqrt()));
                predictor = position.predictor;
                if excess >= reach * reach {
                    break;
                }
            }
        }
        crossings(cx, profile, &cutoffs)
    })
}

builtins![confint, confint_lm, confint_glm];
