//! Confidence intervals for the coefficients of a model.

use super::fit::Fit;
use super::parameters::{Quantity, is_numeric};
use super::{axis, distribution, doubles};
use crate::library::base::arrays::array;
use crate::library::prelude::*;
use crate::value::{NAMES, index};

/// The coefficients that intervals are wanted for, and at what level.
pub struct Wanted {
    /// `None` for a name that the model lacks.
    pub places: Vec<Option<usize>>,
    labels: Value,
    pub tails: [f64; 2],
}

impl Wanted {
    pub fn new(cx: &mut Context, coefficients: &Value, chosen: Option<Value>, level: Quantity) -> Result<Wanted> {
        let all = Value::range(1, 1, coefficients.len()).with_names(coefficients.names());
        let ordinals = index::subset(&all, &[chosen.clone().unwrap_or(Value::MISSING)], true)?;
        let place = |&ordinal: &i32| (!ordinal.is_na()).then(|| ordinal as usize - 1);
        let labels = match chosen {
            Some(names) if names.as_strings().is_some() => names,
            Some(other) if other.is_object() && !is_numeric(cx, &other)? => other.labels()?,
            _ => ordinals.attribute(NAMES).into(),
        };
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

    pub fn table(
        &self,
        cx: &mut Context,
        unit: &str,
        mut limits: impl FnMut(&mut Context, usize) -> Result<[f64; 2]>,
    ) -> Result<Value> {
        let rows = self.places.iter().map(|place| place.map_or(Ok([NA_REAL; 2]), |at| limits(cx, at)));
        let (lower, upper): (Vec<_>, Vec<_>) =
            rows.collect::<Result<Vec<_>>>()?.into_iter().map(<(f64, f64)>::from).unzip();
        let options =
            [Argument::named("digits", 3), Argument::named("scientific", false), Argument::named("trim", true)];
        let percentages = Value::from(self.tails.map(|tail| 100.0 * tail).to_vec());
        let percentages = cx.call_base("format", [percentages.into()].into_iter().chain(options))?;
        let titles = cx.call_base("paste0", [percentages, unit.into()])?;
        array([lower, upper].concat(), &[axis(self.places.len(), &self.labels), axis(2, &titles)])
    }

    /// Like `table`, as profiles give it: a single row is a vector, and one without any limits has the type of NA.
    pub fn profiled(
        &self,
        cx: &mut Context,
        unit: &str,
        mut limits: impl FnMut(&mut Context, usize) -> Result<Option<[f64; 2]>>,
    ) -> Result<Value> {
        let mut kind = Type::Logical;
        let table = self
            .table(cx, unit, |cx, at| Ok(limits(cx, at)?.inspect(|_| kind = Type::Double).unwrap_or([NA_REAL; 2])))?;
        let table = table.coerce(kind, cx)?;
        cx.call_base("drop", [table])
    }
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
        (Wanted::new(cx, &coefficients, chosen, level)?, doubles(&coefficients)?, doubles(&covariance)?);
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

builtins![confint, confint_lm];
