//! Predictions from linear and generalised linear models.

use super::design::Design;
use super::family::Family;
use super::fit::Fit;
use super::formula::changed_call;
use super::frame::{ModelFrame, Request};
use super::least_squares::combination;
use super::missing_rows::padded;
use super::terms::Terms;
use super::{axis, distribution, doubles, named, part, unless_null};
use crate::library::base::arrays::array;
use crate::library::choice::choice;
use crate::library::prelude::*;
use crate::library::stats::sample::mean;
use crate::value::index;

/// The rows to predict for.
struct Cases {
    frame: ModelFrame,
    design: Design,
    labels: Value,
    /// The rows of the fit to put back, if these are its own.
    omitted: Value,
}

impl Cases {
    fn new(cx: &mut Context, fit: &Fit, data: Option<Value>, na_action: Option<Value>) -> Result<Cases> {
        if data.is_none() {
            let (frame, design) = fit.design(cx)?;
            return Ok(Cases { frame, design, labels: fit.row_labels(), omitted: fit.part("na.action") });
        }
        let terms = Terms::of(cx, &fit.value, None)?.without_response();
        let (fitted_classes, na_action) = (terms.data_classes.clone(), na_action.or(Some("na.pass".into())));
        let offset = unless_null(part(&changed_call(&fit.value, [])?.to_list(), "offset")).map(Lazy);
        let given_rows = data.as_ref().filter(|data| data.inherits("data.frame")).map(crate::library::height);
        let request = Request { data, na_action, levels: fit.part("xlevels"), ..Request::default() };
        let frame = ModelFrame::new(cx, terms, request.with_extra("offset", offset))?;
        let found = frame.rows + frame.omitted.len();
        if let Some(given) = given_rows.filter(|&given| given != found) {
            let rows = |count: usize| format!("{count} row{}", if count == 1 { "" } else { "s" });
            cx.warn(&format!("'newdata' had {} but variables found have {}", rows(given), rows(found)))?;
        }
        check_classes(&fitted_classes, &frame.terms.data_classes)?;
        Ok(Cases { design: fit.design_for(cx, &frame)?, labels: frame.row_labels()?, frame, omitted: Value::NULL })
    }

    fn linear_predictor(&self, fit: &Fit) -> Result<Vec<f64>> {
        let mut values = combination(&self.design.cells, self.design.rows, &fit.coefficients);
        values.iter_mut().zip(self.frame.offset()?.into_iter().flatten()).for_each(|(value, offset)| *value += offset);
        Ok(values)
    }

    fn variances(&self, cx: &mut Context, fit: &Fit, dispersion: f64) -> Result<Vec<f64>> {
        let leverages = fit.triangle(cx)?.leverages(&self.design.cells, self.design.rows);
        Ok(leverages.into_iter().map(|leverage| leverage * dispersion).collect())
    }

    fn vector(&self, values: Vec<f64>) -> Result<Value> {
        padded(named(values, &self.labels)?, &self.omitted)
    }

    fn matrix(&self, cells: Vec<f64>, titles: Value) -> Result<Value> {
        padded(array(cells, &[axis(self.design.rows, &self.labels), axis(titles.len(), &titles)])?, &self.omitted)
    }

    /// What each term adds, around its mean in the fit if there is an intercept. With a `dispersion`, also the
    /// standard errors of that.
    fn by_term(
        &self,
        cx: &mut Context,
        fit: &Fit,
        chosen: Option<Value>,
        dispersion: Option<f64>,
    ) -> Result<[Value; 2]> {
        let (Design { cells, rows, assign, .. }, labels) = (&self.design, Value::from(self.frame.terms.labels()));
        let centre = |column| if self.frame.terms.has_intercept { mean(column) } else { 0.0 };
        let (fitted, triangle) = (fit.design(cx)?.1, fit.triangle(cx)?);
        let centres = Vec::from_iter(fitted.cells.chunks(fit.rows.max(1)).map(centre));
        let terms = index::subset(
            &named(Value::range(1, 1, labels.len()), &labels)?,
            &[chosen.unwrap_or(Value::MISSING)],
            true,
        )?;
        let (mut shares, mut errors) = (Vec::new(), Vec::new());
        for &term in terms.cast::<i32>(cx)?.iter() {
            if term.is_na() {
                return Err(Error::out_of_bounds());
            }
            let columns = cells.chunks((*rows).max(1)).zip(assign.iter().zip(&centres));
            let own = Vec::from_iter(columns.flat_map(|(column, (&of, centre))| {
                column.iter().map(move |x| if of == term { x - centre } else { 0.0 })
            }));
            shares.extend(combination(&own, *rows, &fit.coefficients));
            if let Some(dispersion) = dispersion {
                errors.extend(triangle.leverages(&own, *rows).iter().map(|leverage| (leverage * dispersion).sqrt()));
            }
        }
        let titles = Value::from(terms.attribute("names"));
        let shares = self
            .matrix(shares, titles.clone())?
            .with_attribute("constant", combination(&centres, 1, &fit.coefficients))?;
        Ok([shares, dispersion.map(|_| self.matrix(errors, titles)).transpose()?.into()])
    }
}

fn check_classes(fitted: &Value, supplied: &Value) -> Result<()> {
    let is_categorical = |class: &Str| matches!(class.as_str(), "factor" | "ordered" | "character");
    for (name, new) in supplied.names().unwrap_or_default().iter().zip(supplied.as_strings().unwrap_or_default()) {
        let at = fitted.names().and_then(|names| names.iter().position(|own| own == name));
        let Some(old) = at.and_then(|at| fitted.as_strings()?.get(at)) else { continue };
        if old != new && !(is_categorical(old) && is_categorical(new)) {
            bail!("variable '{name}' was fitted with type \"{old}\" but type \"{new}\" was supplied");
        }
    }
    Ok(())
}

/// Predictions from a linear model, for `newdata` or else for the rows that it was fitted to.
///
/// `interval` adds limits for the mean (`"confidence"`) or for a new observation of the given `weights`
/// (`"prediction"`). `type = "terms"` gives the share of each term.
///
/// ```r
/// predict(lm(y ~ x, list(x = 1:4, y = c(3, 5, 6, 9))), list(x = 10))
/// #>  1
/// #> 20
/// ```
#[builtin(
    "predict.lm(object, newdata = NULL, se.fit = FALSE, scale = NULL, df = Inf, interval = c('none', 'confidence', 'prediction'), level = 0.95, type = c('response', 'terms'), terms = NULL, na.action = na.pass, pred.var = res.var / weights, weights = 1, rankdeficient, tol = 1e-06, verbose = FALSE, ...)"
)]
fn predict_lm(
    cx: &mut Context,
    fit: Fit,
    data: Option<Value>,
    wants_errors: bool,
    scale: Option<f64>,
    df: f64,
    interval: Option<Value>,
    level: f64,
    kind: Option<Value>,
    terms: Option<Value>,
    na_action: Option<Value>,
    new_variance: Option<Value>,
    weights: Option<Value>,
    _rank_deficient: Unsupported,
    _tolerance: Unsupported,
    _verbose: Unsupported,
    _: SpareDots,
) -> Result<Value> {
    let (interval, is_new) = (choice(interval, &["none", "confidence", "prediction"])?, data.is_some());
    let (cases, is_plain) = (Cases::new(cx, &fit, data, na_action)?, !wants_errors && interval == "none");
    let variance = match scale {
        Some(scale) => scale * scale,
        None if is_plain => f64::NAN,
        None => fit.residual_sum_of_squares()? / fit.df_residual,
    };
    let df = if scale.is_some() { df.into() } else { fit.part("df.residual") };
    let with_errors = |[values, errors]: [Value; 2]| {
        Value::record([
            ("fit", values),
            ("se.fit", errors),
            ("df", df.clone()),
            ("residual.scale", variance.sqrt().into()),
        ])
    };
    match choice(kind, &["response", "terms"])? {
        "terms" if is_plain => return cases.by_term(cx, &fit, terms, None).map(|[shares, _]| shares),
        "terms" if interval == "none" => return cases.by_term(cx, &fit, terms, Some(variance)).map(with_errors),
        "terms" => return Err(Error::unsupported("intervals for the terms of a prediction")),
        _ if is_new && fit.rank < fit.names.len() => {
            cx.warn("prediction from a rank-deficient fit may be misleading")?
        }
        _ => {}
    }
    let values = cases.linear_predictor(&fit)?;
    if is_plain {
        return cases.vector(values);
    }

    let variances = cases.variances(cx, &fit, variance)?;
    let predictions = if interval == "none" {
        cases.vector(values)?
    } else {
        let weights = weights.or_else(|| unless_null(fit.part("weights")).filter(|_| !is_new)).unwrap_or(1.0.into());
        let added = match new_variance {
            _ if interval == "confidence" => vec![0.0],
            Some(given) => doubles(&given)?,
            None => doubles(&weights)?.iter().map(|weight| variance / weight).collect(),
        };
        if added.len() != 1 && added.len() != values.len() {
            bail!("'weights' and 'pred.var' must have one element, or one for each prediction");
        } else if interval == "prediction" && !is_new {
            cx.warn("predictions on current data refer to _future_ responses\n")?;
        }
        let quantile = distribution(cx, "qt", [((1.0 - level) / 2.0).into(), df.clone()])?.pop().unwrap_or(NA_REAL);
        let reaches = variances.iter().zip(added.iter().cycle()).map(|(own, added)| quantile * (own + added).sqrt());
        let (lower, upper) = values.iter().zip(reaches).map(|(value, reach)| (value + reach, value - reach)).unzip();
        cases.matrix([values, lower, upper].concat(), Value::strings(["fit", "lwr", "upr"]))?
    };
    if !wants_errors {
        return Ok(predictions);
    }
    let errors = cases.vector(variances.into_iter().map(f64::sqrt).collect())?;
    let is_named = is_new && cases.design.rows > 1 || !is_new && !fit.part("weights").is_null();
    let errors = if is_named { errors } else { errors.with_attributes(Default::default())? };
    Ok(with_errors([predictions, errors]))
}

/// Predictions from a generalised linear model, on the scale of its `"link"` or of its `"response"`.
#[builtin(
    "predict.glm(object, newdata = NULL, type = c('link', 'response', 'terms'), se.fit = FALSE, dispersion = NULL, terms = NULL, na.action = na.pass, ...)"
)]
fn predict_glm(
    cx: &mut Context,
    fit: Fit,
    data: Option<Value>,
    kind: Option<Value>,
    wants_errors: bool,
    dispersion: Option<f64>,
    terms: Option<Value>,
    na_action: Option<Value>,
    _: SpareDots,
) -> Result<Value> {
    let (kind, cases) = (choice(kind, &["link", "response", "terms"])?, Cases::new(cx, &fit, data, na_action)?);
    let dispersion = wants_errors.then(|| dispersion.map_or_else(|| fit.dispersion(), Ok)).transpose()?;
    let result = |[values, errors]: [Value; 2]| match dispersion {
        Some(dispersion) => {
            Value::record([("fit", values), ("se.fit", errors), ("residual.scale", dispersion.sqrt().into())])
        }
        None => values,
    };
    if kind == "terms" {
        return cases.by_term(cx, &fit, terms, dispersion).map(result);
    }
    let (family, linear) = (Family::read(&fit.part("family"))?, cases.linear_predictor(&fit)?);
    let predictions = cases.vector(if kind == "link" { linear.clone() } else { family.mean.map(cx, &linear)? })?;
    let Some(dispersion) = dispersion else { return Ok(predictions) };
    let mut errors = Vec::from_iter(cases.variances(cx, &fit, dispersion)?.into_iter().map(f64::sqrt));
    if kind == "response" {
        errors.iter_mut().zip(family.slope.map(cx, &linear)?).for_each(|(error, slope)| *error *= slope.abs());
    }
    let is_named = kind == "response" || cases.design.rows > 1;
    let errors = if is_named { cases.vector(errors)? } else { errors.into() };
    Ok(result([predictions, errors]))
}

builtins![predict_lm, predict_glm];
