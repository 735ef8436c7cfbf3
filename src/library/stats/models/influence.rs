//! How much each observation bears on a linear or generalised linear model.

use super::fit::Fit;
use super::generalised::residuals_of;
use super::least_squares::{LeastSquares, combination, sum_of_squares};
use super::linear::{Fields, rows_with_weight};
use super::missing_rows::padded;
use super::summary::Estimates;
use super::{axis, doubles, part, present_fields};
use crate::library::base::arrays::{Axis, array, as_matrix};
use crate::library::choice::choice;
use crate::library::prelude::*;
use crate::value::is_na_real;

struct Influence {
    fit: Fit,
    /// The design, whose rows are not weighted.
    x: Vec<f64>,
    weights: Vec<f64>,
    leverages: Vec<f64>,
    /// Weighted, or those of the deviance.
    residuals: Vec<f64>,
}

impl Influence {
    fn new(cx: &mut Context, fit: Fit) -> Result<Influence> {
        let (x, weights) = (fit.design(cx)?.1.cells, fit.by_row("weights", 1.0)?);
        let mut leverages = fit.triangle(cx)?.leverages(&x, fit.rows);
        for (leverage, weight) in leverages.iter_mut().zip(&weights) {
            *leverage = if *leverage * weight > 1.0 - 100.0 * f64::EPSILON { 1.0 } else { *leverage * weight };
        }
        let residuals = if fit.is_glm() { residuals_of(cx, &fit, "deviance")? } else { fit.weighted_residuals()? };
        Ok(Influence { fit, x, weights, leverages, residuals })
    }

    fn pearson(&self, cx: &mut Context) -> Result<Vec<f64>> {
        if self.fit.is_glm() { residuals_of(cx, &self.fit, "pearson") } else { Ok(self.residuals.clone()) }
    }

    /// A residual as it would be if its row had been left out of the fit.
    fn deleted(&self, at: usize) -> f64 {
        if self.leverages[at] < 1.0 { self.residuals[at] / (1.0 - self.leverages[at]) } else { 0.0 }
    }

    /// The residual standard deviation without each row in turn.
    fn sigmas(&self) -> Vec<f64> {
        let (total, df) = (sum_of_squares(&self.residuals), self.fit.df_residual - 1.0);
        (0..self.fit.rows).map(|at| ((total - self.residuals[at] * self.deleted(at)) / df).sqrt()).collect()
    }

    /// A measure for each row that has some weight, from its place and leverage. What is infinite becomes NaN.
    fn measure(&self, each: impl Fn(usize, f64) -> f64) -> Result<Value> {
        let values = self.leverages.iter().enumerate().map(|(at, &leverage)| each(at, leverage));
        let values = self.fit.named_by_row(values.map(|x| if x.is_infinite() { f64::NAN } else { x }).collect())?;
        padded(rows_with_weight(&values, &self.weights)?, &self.fit.part("na.action"))
    }

    /// Like `measure`, for one that divides by what the leverage leaves.
    fn scaled(&self, each: impl Fn(usize, f64) -> f64) -> Result<Value> {
        self.measure(|at, leverage| if leverage < 1.0 { each(at, leverage) } else { f64::NAN })
    }

    fn hat(&self) -> Result<Value> {
        self.filling_gaps(self.measure(|_, leverage| leverage)?, 0.0)
    }

    /// A measure with `filler` for the rows that `na.exclude` took out, whose absence changes nothing.
    fn filling_gaps(&self, mut measure: Value, filler: f64) -> Result<Value> {
        if self.fit.part("na.action").inherits("exclude") {
            measure.elements_mut::<f64>()?.iter_mut().filter(|x| is_na_real(**x)).for_each(|gap| *gap = filler);
        }
        Ok(measure)
    }

    /// The change in each coefficient that each row makes, in standard errors if `is_scaled`.
    fn changes(&self, cx: &mut Context, is_scaled: bool) -> Result<Value> {
        let (known, estimates, rows) = (self.fit.triangle(cx)?.columns, Estimates::of(cx, &self.fit)?, self.fit.rows);
        let (sigmas, mut cells) = (self.sigmas(), Vec::new());
        for (unscaled, error) in estimates.unscaled.chunks(known.len().max(1)).zip(estimates.errors(1.0)) {
            let mut direction = vec![NA_REAL; self.fit.names.len()];
            known.iter().zip(unscaled).for_each(|(&at, &share)| direction[at] = share);
            cells.extend(combination(&self.x, rows, &direction).iter().enumerate().map(|(at, pull)| {
                pull * self.weights[at].sqrt() * self.deleted(at) / if is_scaled { sigmas[at] * error } else { 1.0 }
            }));
        }
        let all = array(cells, &[axis(rows, &self.fit.row_labels()), axis(known.len(), &estimates.names.into())])?;
        self.filling_gaps(padded(rows_with_weight(&all, &self.weights)?, &self.fit.part("na.action"))?, 0.0)
    }

    fn fields(&self, cx: &mut Context, with_coefficients: bool, title: &'static str) -> Result<Fields> {
        let (sigmas, whole) = (self.sigmas(), (sum_of_squares(&self.residuals) / self.fit.df_residual).sqrt());
        Ok(vec![
            ("hat", self.hat()?),
            ("coefficients", with_coefficients.then(|| self.changes(cx, false)).transpose()?.into()),
            ("sigma", self.filling_gaps(self.measure(|at, _| sigmas[at])?, whole)?),
            (title, self.measure(|at, _| self.residuals[at])?),
        ])
    }
}

/// The leverage of each observation: the diagonal of the hat matrix.
#[builtin("hatvalues(model, ...)", generic)]
fn hatvalues(cx: &mut Context, model: Value, _: NoDots) -> Result<Value> {
    let (_, fit) = super::responses::responses(cx, &model)?.swap_remove(0);
    Influence::new(cx, fit)?.hat()
}

/// The residuals, each divided by its standard error. Those of `type = "predictive"` come from leaving the row out.
#[builtin("rstandard(model, type = c('sd.1', 'predictive', 'deviance', 'pearson'), ...)", generic)]
fn rstandard(cx: &mut Context, fit: Fit, kind: Option<Value>, _: NoDots) -> Result<Value> {
    let kind = choice(kind, &["sd.1", "predictive", "deviance", "pearson"])?;
    let (dispersion, influence) = (fit.dispersion()?, Influence::new(cx, fit)?);
    let residuals = if kind == "pearson" { influence.pearson(cx)? } else { influence.residuals.clone() };
    influence
        .scaled(|at, h| residuals[at] / if kind == "predictive" { 1.0 - h } else { (dispersion * (1.0 - h)).sqrt() })
}

/// The residuals, each divided by a standard error that is estimated without it.
#[builtin("rstudent(model, ...)", generic)]
fn rstudent(cx: &mut Context, fit: Fit, _: NoDots) -> Result<Value> {
    let (is_fixed, influence) = (fit.fixed_dispersion().is_some(), Influence::new(cx, fit)?);
    let (own, pearson, sigmas) = (&influence.residuals, influence.pearson(cx)?, influence.sigmas());
    influence.scaled(|at, h| {
        let size = (own[at] * own[at] + h * pearson[at] * pearson[at] / (1.0 - h)).sqrt();
        size.copysign(own[at]) / if is_fixed { 1.0 } else { sigmas[at] }
    })
}

/// Cook's distance: how far the coefficients move when each observation is left out.
#[builtin("cooks.distance(model, ...)", generic)]
fn cooks_distance(cx: &mut Context, fit: Fit, _: NoDots) -> Result<Value> {
    let (scale, influence) = (fit.dispersion()? * fit.rank as f64, Influence::new(cx, fit)?);
    let residuals = influence.pearson(cx)?;
    influence.scaled(|at, h| (residuals[at] / (1.0 - h)).powi(2) * h / scale)
}

/// How far each fitted value moves, in standard errors, when its observation is left out.
#[builtin("dffits(model)")]
fn dffits(cx: &mut Context, fit: Fit) -> Result<Value> {
    let influence = Influence::new(cx, fit)?;
    let sigmas = influence.sigmas();
    influence.scaled(|at, h| influence.deleted(at) * h.sqrt() / sigmas[at])
}

/// How the determinant of the coefficients' covariance changes when each observation is left out.
#[builtin("covratio(model)")]
fn covratio(cx: &mut Context, fit: Fit) -> Result<Value> {
    let influence = Influence::new(cx, fit)?;
    let (sigmas, variance) = (influence.sigmas(), sum_of_squares(&influence.residuals) / influence.fit.df_residual);
    influence.scaled(|at, h| (sigmas[at] * sigmas[at] / variance).powf(influence.fit.rank as f64) / (1.0 - h))
}

/// The change in each coefficient that each observation makes.
#[builtin("dfbeta(model, ...)", generic)]
fn dfbeta(cx: &mut Context, fit: Fit, _: NoDots) -> Result<Value> {
    Influence::new(cx, fit)?.changes(cx, false)
}

/// The change in each coefficient that each observation makes, in standard errors.
#[builtin("dfbetas(model, ...)", generic)]
fn dfbetas(cx: &mut Context, fit: Fit, _: NoDots) -> Result<Value> {
    Influence::new(cx, fit)?.changes(cx, true)
}

/// For each observation: its leverage, its effect on the coefficients, the residual standard deviation without it,
/// and its weighted residual.
#[builtin("lm.influence(model, do.coef = TRUE)")]
fn lm_influence(cx: &mut Context, fit: Fit, with_coefficients: bool) -> Result<Value> {
    Ok(present_fields(Influence::new(cx, fit)?.fields(cx, with_coefficients, "wt.res")?))
}

/// What `lm.influence` gives, and for a generalised linear model its Pearson residuals too.
#[builtin("influence(model, do.coef = TRUE, ...)", generic)]
fn influence(cx: &mut Context, fit: Fit, with_coefficients: bool, _: SpareDots) -> Result<Value> {
    if !fit.is_glm() {
        return lm_influence(cx, fit, with_coefficients);
    }
    let influence = Influence::new(cx, fit)?;
    let (fields, pearson) = (influence.fields(cx, with_coefficients, "dev.res")?, influence.pearson(cx)?);
    Ok(present_fields(fields.into_iter().chain([("pear.res", influence.measure(|at, _| pearson[at])?)])))
}

/// The leverage of each row of a matrix of predictors.
#[builtin("hat(x, intercept = TRUE)")]
fn hat(cx: &mut Context, x: Value, has_intercept: Result<bool>) -> Result<Vec<f64>> {
    if x.inherits("qr") {
        let q = cx.call_base("qr.Q", [x.clone()])?;
        let (rows, mut cells) = (Axis::of(&q, 0).extent, doubles(&q)?);
        cells.iter_mut().for_each(|cell| *cell *= *cell);
        return Ok(combination(&cells, rows, &vec![1.0; part(&x, "rank").first::<i32>()?.max(0) as usize]));
    }
    let x = match has_intercept? {
        true => cx.call_base("cbind", [1.0.into(), x])?,
        false if x.dim().is_none() && !x.inherits("data.frame") => bail!("without an intercept, 'x' must be a matrix"),
        false => x,
    };
    let (x, rows, _) = as_matrix(cx, x)?;
    let cells = x.cast::<f64>(cx)?;
    if rows == 0 {
        return Ok(Vec::new());
    }
    Ok(LeastSquares::new(cells.to_vec(), rows, Vec::new())?.triangle().leverages(&cells, rows))
}

builtins![
    hat,
    hatvalues,
    rstandard,
    rstudent,
    cooks_distance,
    dffits,
    covratio,
    dfbeta,
    dfbetas,
    lm_influence,
    influence
];
