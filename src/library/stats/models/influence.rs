//! How much each observation bears on a linear or generalised linear model.

use super::fit::Fit;
use super::generalised::residuals_of;
use super::least_squares::{LeastSquares, combination, sum_of_squares};
use super::linear::{Fields, rows_with_weight};
use super::missing_rows::padded;
use super::parameters::Quantity;
use super::summary::Estimates;
use super::{axis, doubles, part, present_fields, unless_null};
use crate::library::base::algebra::identity;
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
    /// The residual standard deviation without each row in turn.
    sigmas: Vec<f64>,
    /// What `influence` gave, if the script passes that in.
    given: Value,
}

impl Influence {
    fn new(cx: &mut Context, fit: Fit, given: Option<Value>) -> Result<Influence> {
        let (x, weights) = (fit.design(cx)?.1.cells, fit.by_row("weights", 1.0)?);
        let mut leverages = fit.triangle(cx)?.leverages(&x, fit.rows);
        for (leverage, weight) in leverages.iter_mut().zip(&weights) {
            *leverage = if *leverage * weight > 1.0 - 100.0 * f64::EPSILON { 1.0 } else { *leverage * weight };
        }
        let residuals = if fit.is_glm() { residuals_of(cx, &fit, "deviance")? } else { fit.weighted_residuals()? };
        let mut own = Influence { fit, x, weights, leverages, residuals, sigmas: Vec::new(), given: Value::NULL };
        let (total, df) = (sum_of_squares(&own.residuals), own.fit.df_residual - 1.0);
        own.sigmas = (0..own.fit.rows).map(|at| ((total - own.residuals[at] * own.deleted(at)) / df).sqrt()).collect();
        if let Some(given) = given {
            own.leverages = own.by_row(&part(&given, "hat"), "infl")?;
            own.sigmas = own.by_row(&part(&given, "sigma"), "infl")?;
            own.residuals =
                own.by_row(&unless_null(part(&given, "dev.res")).unwrap_or(part(&given, "wt.res")), "infl")?;
            own.given = given;
        }
        Ok(own)
    }

    /// The reverse of `measure`.
    fn by_row(&self, measure: &Value, name: &str) -> Result<Vec<f64>> {
        let (places, mut values) = (doubles(&self.measure(|at, _| at as f64)?)?, vec![0.0; self.fit.rows]);
        if measure.len() != places.len() {
            bail!("'{name}' must have a value for each observation");
        }
        places
            .iter()
            .zip(doubles(measure)?)
            .filter(|(at, _)| !at.is_nan())
            .for_each(|(&at, x)| values[at as usize] = x);
        Ok(values)
    }

    /// With the residuals that an argument `res` gives, if any.
    fn with_residuals(mut self, given: Option<Value>) -> Result<Influence> {
        if let Some(given) = given {
            self.residuals = self.by_row(&given, "res")?;
        }
        Ok(self)
    }

    fn pearson(&self, cx: &mut Context) -> Result<Vec<f64>> {
        match unless_null(part(&self.given, "pear.res")) {
            Some(given) => self.by_row(&given, "infl"),
            None if self.fit.is_glm() => residuals_of(cx, &self.fit, "pearson"),
            None => Ok(self.residuals.clone()),
        }
    }

    /// A residual as it would be if its row had been left out of the fit.
    fn deleted(&self, at: usize) -> f64 {
        if self.leverages[at] < 1.0 { self.residuals[at] / (1.0 - self.leverages[at]) } else { 0.0 }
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

    /// The change in each coefficient that each row makes.
    fn changes(&self, cx: &mut Context, estimates: &Estimates) -> Result<Value> {
        if let Some(given) = unless_null(part(&self.given, "coefficients")) {
            return Ok(given);
        }
        let (known, rows, mut cells) = (self.fit.triangle(cx)?.columns, self.fit.rows, Vec::new());
        for unscaled in estimates.unscaled.chunks(known.len().max(1)) {
            let mut direction = vec![NA_REAL; self.fit.names.len()];
            known.iter().zip(unscaled).for_each(|(&at, &share)| direction[at] = share);
            let pulls = combination(&self.x, rows, &direction).into_iter().enumerate();
            cells.extend(pulls.map(|(at, pull)| pull * self.weights[at].sqrt() * self.deleted(at)));
        }
        let all =
            array(cells, &[axis(rows, &self.fit.row_labels()), axis(known.len(), &estimates.names.clone().into())])?;
        self.filling_gaps(padded(rows_with_weight(&all, &self.weights)?, &self.fit.part("na.action"))?, 0.0)
    }

    fn shown_sigmas(&self) -> Result<Value> {
        self.filling_gaps(
            self.measure(|at, _| self.sigmas[at])?,
            (sum_of_squares(&self.residuals) / self.fit.df_residual).sqrt(),
        )
    }

    fn fields(&self, cx: &mut Context, with_coefficients: bool, title: &'static str) -> Result<Fields> {
        let estimates = with_coefficients.then(|| Estimates::of(cx, &self.fit)).transpose()?;
        Ok(vec![
            ("hat", self.hat()?),
            ("coefficients", estimates.map(|own| self.changes(cx, &own)).transpose()?.into()),
            ("sigma", self.shown_sigmas()?),
            (title, self.measure(|at, _| self.residuals[at])?),
        ])
    }
}

/// The leverage of each observation: the diagonal of the hat matrix.
///
/// Here and in the other measures of influence, `infl` is what `influence` gives for the model.
#[builtin("hatvalues(model, infl, ...)", generic)]
fn hatvalues(cx: &mut Context, model: Value, given: Option<Value>, _: SpareDots) -> Result<Value> {
    let (_, fit) = super::responses::responses(cx, &model)?.swap_remove(0);
    Influence::new(cx, fit, given)?.hat()
}

/// The residuals, each divided by its standard error. Those of `type = "predictive"` come from leaving the row out.
#[builtin("rstandard(model, infl, sd, type = c('sd.1', 'predictive', 'deviance', 'pearson'), ...)", generic)]
fn rstandard(
    cx: &mut Context,
    fit: Fit,
    given: Option<Value>,
    sd: Option<Quantity>,
    kind: Option<Value>,
    _: SpareDots,
) -> Result<Value> {
    let kind = choice(kind, &["sd.1", "predictive", "deviance", "pearson"])?;
    let (sd, influence) = (sd.map_or(fit.dispersion()?.sqrt(), |sd| sd.0), Influence::new(cx, fit, given)?);
    let residuals = if kind == "pearson" { influence.pearson(cx)? } else { influence.residuals.clone() };
    influence.scaled(|at, h| residuals[at] / if kind == "predictive" { 1.0 - h } else { sd * (1.0 - h).sqrt() })
}

/// The residuals, each divided by a standard error that is estimated without it.
#[builtin("rstudent(model, infl, res, ...)", generic)]
fn rstudent(cx: &mut Context, fit: Fit, given: Option<Value>, residuals: Option<Value>, _: SpareDots) -> Result<Value> {
    let is_fixed = fit.fixed_dispersion().is_some();
    let influence @ Influence { residuals: own, sigmas, .. } =
        &Influence::new(cx, fit, given)?.with_residuals(residuals)?;
    let pearson = influence.pearson(cx)?;
    influence.scaled(|at, h| {
        let size = (own[at] * own[at] + h * pearson[at] * pearson[at] / (1.0 - h)).sqrt();
        size.copysign(own[at]) / if is_fixed { 1.0 } else { sigmas[at] }
    })
}

/// Cook's distance: how far the coefficients move when each observation is left out.
#[builtin("cooks.distance(model, infl, res, sd, hat, ..., dispersion = sd^2)", generic)]
fn cooks_distance(
    cx: &mut Context,
    fit: Fit,
    given: Option<Value>,
    residuals: Option<Value>,
    sd: Option<Quantity>,
    hat: Option<Value>,
    _: SpareDots,
    dispersion: Option<Quantity>,
) -> Result<Value> {
    let dispersion = dispersion.map(|given| given.0).or(sd.map(|sd| sd.0 * sd.0)).unwrap_or(fit.dispersion()?);
    let (scale, mut influence) = (dispersion * fit.rank as f64, Influence::new(cx, fit, given)?);
    if let Some(hat) = hat {
        influence.leverages = influence.by_row(&hat, "hat")?;
    }
    let residuals = residuals.map_or_else(|| influence.pearson(cx), |given| influence.by_row(&given, "res"))?;
    influence.scaled(|at, h| (residuals[at] / (1.0 - h)).powi(2) * h / scale)
}

/// How far each fitted value moves, in standard errors, when its observation is left out.
#[builtin("dffits(model, infl, res)")]
fn dffits(cx: &mut Context, fit: Fit, given: Option<Value>, residuals: Option<Value>) -> Result<Value> {
    let influence = Influence::new(cx, fit, given)?.with_residuals(residuals)?;
    influence.scaled(|at, h| influence.deleted(at) * h.sqrt() / influence.sigmas[at])
}

/// How the determinant of the coefficients' covariance changes when each observation is left out.
#[builtin("covratio(model, infl, res)")]
fn covratio(cx: &mut Context, fit: Fit, given: Option<Value>, residuals: Option<Value>) -> Result<Value> {
    let influence @ Influence { fit, residuals, sigmas, .. } =
        &Influence::new(cx, fit, given)?.with_residuals(residuals)?;
    influence.scaled(|at, h| {
        let squared = (residuals[at] / sigmas[at]).powi(2) / (1.0 - h);
        (fit.df_residual / (fit.df_residual - 1.0 + squared)).powf(fit.rank as f64) / (1.0 - h)
    })
}

/// The change in each coefficient that each observation makes.
#[builtin("dfbeta(model, infl, ...)", generic)]
fn dfbeta(cx: &mut Context, fit: Fit, given: Option<Value>, _: SpareDots) -> Result<Value> {
    let estimates = Estimates::of(cx, &fit)?;
    Influence::new(cx, fit, given)?.changes(cx, &estimates)
}

/// The change in each coefficient that each observation makes, in standard errors.
#[builtin("dfbetas(model, infl, ...)", generic)]
fn dfbetas(cx: &mut Context, fit: Fit, given: Option<Value>, _: SpareDots) -> Result<Value> {
    let (estimates, influence) = (Estimates::of(cx, &fit)?, Influence::new(cx, fit, given)?);
    let (changes, sigmas) = (influence.changes(cx, &estimates)?, doubles(&influence.shown_sigmas()?)?);
    let errors = estimates.errors(1.0).into_iter().flat_map(|error| sigmas.iter().map(move |sigma| sigma * error));
    cx.call_base("/", [changes, errors.collect()])
}

/// For each observation: its leverage, its effect on the coefficients, the residual standard deviation without it,
/// and its weighted residual.
#[builtin("lm.influence(model, do.coef = TRUE)")]
fn lm_influence(cx: &mut Context, fit: Fit, with_coefficients: bool) -> Result<Value> {
    Ok(present_fields(Influence::new(cx, fit, None)?.fields(cx, with_coefficients, "wt.res")?))
}

/// What `lm.influence` gives, and for a generalised linear model its Pearson residuals too.
#[builtin("influence(model, do.coef = TRUE, ...)", generic)]
fn influence(cx: &mut Context, fit: Fit, with_coefficients: bool, _: SpareDots) -> Result<Value> {
    if !fit.is_glm() {
        return lm_influence(cx, fit, with_coefficients);
    }
    let influence = Influence::new(cx, fit, None)?;
    let (fields, pearson) = (influence.fields(cx, with_coefficients, "dev.res")?, influence.pearson(cx)?);
    Ok(present_fields(fields.into_iter().chain([("pear.res", influence.measure(|at, _| pearson[at])?)])))
}

/// Of each row of a matrix, within its first `columns`.
fn squared_lengths(mut cells: Vec<f64>, rows: usize, columns: usize) -> Vec<f64> {
    cells.iter_mut().for_each(|cell| *cell *= *cell);
    combination(&cells, rows, &vec![1.0; columns])
}

/// The leverage of each row of a matrix of predictors.
#[builtin("hat(x, intercept = TRUE)")]
fn hat(cx: &mut Context, x: Value, has_intercept: Result<bool>) -> Result<Vec<f64>> {
    if x.inherits("qr") {
        let q = cx.call_base("qr.Q", [x.clone()])?;
        return Ok(squared_lengths(
            doubles(&q)?,
            Axis::of(&q, 0).extent,
            part(&x, "rank").first::<i32>()?.max(0) as usize,
        ));
    }
    let x = match has_intercept? {
        true => cx.call_base("cbind", [1.0.into(), x])?,
        false if !matches!(x.dim(), Some([_] | [_, _])) && !x.inherits("data.frame") => {
            bail!("without an intercept, 'x' must be a matrix")
        }
        false => x,
    };
    let (x, rows, _) = as_matrix(cx, x)?;
    if x.type_of() == Type::Complex {
        bail!("'x' must not be complex");
    }
    let cells = x.cast::<f64>(cx)?;
    if rows == 0 {
        return Ok(Vec::new());
    }
    let fit = LeastSquares::new(cells.into_owned(), rows, Vec::new())?;
    let mut q = identity(rows, fit.qr.rank)?;
    fit.reflections().apply(&mut q, false);
    Ok(squared_lengths(q, rows, fit.qr.rank))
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
