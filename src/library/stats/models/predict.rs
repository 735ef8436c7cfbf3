//! Predictions from linear and generalised linear models.

use super::accessors::by_observation;
use super::design::Design;
use super::family::Family;
use super::fit::Fit;
use super::formula::{Formula, changed_call};
use super::frame::{ModelFrame, Request, scope_of};
use super::least_squares::combination;
use super::linear::Fields;
use super::missing_rows::padded;
use super::parameters::Quantity;
use super::terms::Terms;
use super::{axis, distribution, doubles, named, part, unless_null};
use crate::library::base::arrays::array;
use crate::library::choice::choice;
use crate::library::prelude::*;
use crate::library::stats::sample::mean;
use crate::value::index;

const POLICIES: [&str; 5] = ["warnif", "simple", "non-estim", "NA", "NAwarn"];
const ESTIMABLE_WITHIN: f64 = 1e-6;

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

    fn standard_errors(&self, cx: &mut Context, fit: &Fit, dispersion: f64) -> Result<Vec<f64>> {
        let leverages = fit.triangle(cx)?.leverages(&self.design.cells, self.design.rows);
        Ok(leverages.into_iter().map(|leverage| (leverage * dispersion).sqrt()).collect())
    }

    /// The places of the cases that reach where the data of the fit did not, by more than `tolerance` of their length.
    fn doubtful(&self, cx: &mut Context, fit: &Fit, tolerance: f64) -> Result<Vec<usize>> {
        let Design { cells, rows, .. } = &self.design;
        let mut reaches = vec![0.0; *rows];
        for direction in fit.blind_directions(cx)? {
            reaches.iter_mut().zip(combination(cells, *rows, &direction)).for_each(|(sum, own)| *sum += own * own);
        }
        let lengths = combination(&Vec::from_iter(cells.iter().map(|x| x * x)), *rows, &vec![1.0; fit.names.len()]);
        Ok((0..*rows).filter(|&at| reaches[at].sqrt() > tolerance * lengths[at].sqrt()).collect())
    }

    /// Does with the `values` of doubtful cases as `policy` says. Gives the attribute `non-estim` for them.
    fn flag_doubtful(
        &self,
        cx: &mut Context,
        fit: &Fit,
        values: &mut [f64],
        policy: &str,
        tolerance: f64,
    ) -> Result<Value> {
        const SUBJECT: &str = "prediction from rank-deficient fit";
        let doubtful = self.doubtful(cx, fit, tolerance)?;
        match policy {
            "simple" => {
                return cx.warn(&format!("{SUBJECT}; consider predict(., rankdeficient=\"NA\")")).map(|()| Value::NULL);
            }
            _ if doubtful.is_empty() && policy != "non-estim" => return Ok(Value::NULL),
            "warnif" => cx.warn(&format!("{SUBJECT}; attr(*, \"non-estim\") has doubtful cases"))?,
            "NAwarn" => cx.warn(&format!("{SUBJECT}: NAs produced for non-estimable cases"))?,
            _ => {}
        }
        if policy.starts_with("NA") {
            doubtful.iter().for_each(|&at| values[at] = NA_REAL);
            return Ok(Value::NULL);
        }
        let ordinals = Value::from_iter(doubtful.iter().map(|&at| at as i32 + 1));
        named(ordinals.clone(), &index::subset(&self.labels, &[ordinals], true)?)
    }

    /// Standard errors, which GNU R names only if they come from a matrix of several rows and columns.
    fn errors(&self, fit: &Fit, errors: Vec<f64>, can_be_named: bool) -> Result<Value> {
        let is_named = can_be_named && self.design.rows > 1 && fit.rank > 1;
        let errors = self.vector(errors)?;
        if is_named { Ok(errors) } else { errors.with_attributes(Default::default()) }
    }

    fn vector(&self, values: Vec<f64>) -> Result<Value> {
        padded(named(values, &self.labels)?, &self.omitted)
    }

    fn matrix(&self, cells: Vec<f64>, titles: Value) -> Result<Value> {
        let labels = if titles.is_empty() { &Value::NULL } else { &self.labels };
        padded(array(cells, &[axis(self.design.rows, labels), axis(titles.len(), &titles)])?, &self.omitted)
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

/// How far intervals reach.
struct Band {
    /// That of the lower limit.
    quantile: f64,
    /// The variance of a new observation: one for all, or one for each case.
    added: Vec<f64>,
}

impl Band {
    fn around(&self, values: &[f64], errors: &[f64]) -> [Vec<f64>; 2] {
        let spreads = errors.iter().zip(self.added.iter().cycle()).map(|(error, added)| (error * error + added).sqrt());
        let limits =
            values.iter().zip(spreads).map(|(x, spread)| (x + self.quantile * spread, x - self.quantile * spread));
        <(Vec<f64>, Vec<f64>)>::from_iter(limits).into()
    }
}

/// The weights of new observations, which a one-sided formula finds in `data`.
fn weights_for(cx: &mut Context, fit: &Fit, given: Value, data: Option<&Value>) -> Result<Value> {
    let Some(formula) = Formula::read(&given, cx.env) else { return Ok(given) };
    if formula.left.is_some() {
        bail!("'weights' as formula should be one-sided");
    }
    let scope = scope_of(data.or(Some(&fit.part("model"))), &formula.env)?;
    Ok(cx.eval(&formula.right, &scope)?)
}

/// The weights of new observations that have been given none.
fn assumed_weights(cx: &mut Context, fit: &Fit, is_new: bool) -> Result<Value> {
    let Some(own) = unless_null(fit.part("weights")) else { return Ok(1.0.into()) };
    if is_new {
        cx.warn("Assuming constant prediction variance even though model fit is weighted\n").map(|()| 1.0.into())
    } else {
        cx.warn("assuming prediction variance inversely proportional to weights used for fitting\n").map(|()| own)
    }
}

pub fn check_classes(fitted: &Value, supplied: &Value) -> Result<()> {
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
/// (`"prediction"`). `type = "terms"` gives the share of each term. `rankdeficient` says what becomes of new cases
/// that a fit with aliased coefficients cannot estimate.
///
/// ```r
/// predict(lm(y ~ x, list(x = 1:4, y = c(3, 5, 6, 9))), list(x = 10))
/// #>  1
/// #> 20
/// ```
#[builtin(
    "predict.lm(object, newdata = NULL, se.fit = FALSE, scale = NULL, df = Inf, interval = c('none', 'confidence', 'prediction'), level = 0.95, type = c('response', 'terms'), terms = NULL, na.action = na.pass, pred.var = res.var / weights, weights = 1, rankdeficient = c('warnif', 'simple', 'non-estim', 'NA', 'NAwarn'), tol = 1e-06, verbose = FALSE, ...)"
)]
fn predict_lm(
    cx: &mut Context,
    fit: Fit,
    data: Option<Value>,
    wants_errors: bool,
    scale: Result<Option<Quantity>>,
    df: Value,
    interval: Option<Value>,
    level: Result<Quantity>,
    kind: Option<Value>,
    terms: Option<Value>,
    na_action: Option<Value>,
    new_variance: Option<Value>,
    weights: Option<Value>,
    policy: Option<Value>,
    tolerance: Result<Quantity>,
    verbose: Result<Unsupported>,
    _: SpareDots,
) -> Result<Value> {
    let (interval, is_new) = (choice(interval, &["none", "confidence", "prediction"])?, data.is_some());
    let (policy, weights) =
        (choice(policy, &POLICIES)?, weights.map(|given| weights_for(cx, &fit, given, data.as_ref())).transpose()?);
    let (cases, is_plain) = (Cases::new(cx, &fit, data, na_action)?, !wants_errors && interval == "none");
    let (variance, df) = match if is_plain { None } else { Some(scale?) } {
        None => (f64::NAN, df),
        Some(Some(Quantity(scale))) => (scale * scale, df),
        Some(None) => (fit.residual_sum_of_squares()? / fit.df_residual, fit.part("df.residual")),
    };
    let with_scale = |fields: Fields| {
        Value::record(fields.into_iter().chain([("df", df.clone()), ("residual.scale", variance.sqrt().into())]))
    };
    let mut band = None;
    if interval != "none" {
        if interval == "prediction" && !is_new {
            cx.warn("predictions on current data refer to _future_ responses\n")?;
        }
        let is_assumed = interval == "prediction" && new_variance.is_none();
        let weights = match weights {
            None if is_assumed => assumed_weights(cx, &fit, is_new)?,
            given => given.unwrap_or(1.0.into()),
        };
        let added = match new_variance {
            _ if interval == "confidence" => vec![0.0],
            Some(given) => doubles(&given)?,
            None => doubles(&weights)?.iter().map(|weight| variance / weight).collect(),
        };
        if added.len() != 1 && added.len() != cases.design.rows {
            bail!("'weights' and 'pred.var' must have one element, or one for each prediction");
        }
        let quantile = distribution(cx, "qt", [((1.0 - level?.0) / 2.0).into(), df.clone()])?.pop().unwrap_or(NA_REAL);
        band = Some(Band { quantile, added });
    }

    if choice(kind, &["response", "terms"])? == "terms" {
        let [shares, errors] = cases.by_term(cx, &fit, terms, (!is_plain).then_some(variance))?;
        if is_plain {
            return Ok(shares);
        }
        let mut fields = vec![("fit", shares.clone()), ("se.fit", errors.clone())];
        if let Some(band) = band {
            let limits = band.around(&doubles(&shares)?, &doubles(&errors)?);
            for (name, limit) in ["lwr", "upr"].into_iter().zip(limits) {
                fields.push((name, Value::from(limit).with_attributes(shares.attributes().into_owned())?));
            }
        }
        return Ok(with_scale(fields));
    }

    let (mut values, mut doubtful) = (cases.linear_predictor(&fit)?, Value::NULL);
    if is_new && fit.rank < fit.names.len() {
        verbose?;
        doubtful = cases.flag_doubtful(cx, &fit, &mut values, policy, tolerance?.0)?;
    } else if policy == "non-estim" && band.is_none() {
        doubtful = Vec::<i32>::new().into();
    }
    let errors = if is_plain { Vec::new() } else { cases.standard_errors(cx, &fit, variance)? };
    let predictions = match band {
        None => cases.vector(values)?,
        Some(band) => {
            let [lower, upper] = band.around(&values, &errors);
            cases.matrix([values, lower, upper].concat(), Value::strings(["fit", "lwr", "upr"]))?
        }
    };
    let predictions = predictions.with_attribute("non-estim", doubtful)?;
    if !wants_errors {
        return Ok(predictions);
    }
    let errors = cases.errors(&fit, errors, is_new || !fit.part("weights").is_null())?;
    Ok(with_scale(vec![("fit", predictions), ("se.fit", errors)]))
}

/// Predictions from a generalised linear model, on the scale of its `"link"` or of its `"response"`.
#[builtin(
    "predict.glm(object, newdata = NULL, type = c('link', 'response', 'terms'), se.fit = FALSE, dispersion = NULL, terms = NULL, na.action = na.pass, ...)"
)]
fn predict_glm(
    cx: &mut Context,
    object: Value,
    data: Option<Value>,
    kind: Option<Value>,
    wants_errors: bool,
    dispersion: Result<Option<Quantity>>,
    terms: Option<Value>,
    na_action: Option<Value>,
    _: SpareDots,
) -> Result<Value> {
    let (kind, is_new) = (choice(kind, &["link", "response", "terms"])?, data.is_some());
    if !is_new && !wants_errors && kind != "terms" {
        return by_observation(cx, &object, if kind == "link" { "linear.predictors" } else { "fitted.values" });
    }
    let fit = Fit::new(object)?;
    let cases = Cases::new(cx, &fit, data, na_action)?;
    let dispersion =
        wants_errors.then(|| dispersion?.map_or_else(|| fit.dispersion(), |given| Ok(given.0))).transpose()?;
    let result = |[values, errors]: [Value; 2]| match dispersion {
        Some(dispersion) => {
            Value::record([("fit", values), ("se.fit", errors), ("residual.scale", dispersion.sqrt().into())])
        }
        None => values,
    };
    if kind == "terms" {
        return cases.by_term(cx, &fit, terms, dispersion).map(result);
    }
    let (family, mut linear, mut doubtful) =
        (Family::read(&fit.part("family"))?, cases.linear_predictor(&fit)?, Value::NULL);
    if is_new && fit.rank < fit.names.len() {
        doubtful = cases.flag_doubtful(cx, &fit, &mut linear, POLICIES[0], ESTIMABLE_WITHIN)?;
    }
    let predictions = cases.vector(if kind == "link" { linear.clone() } else { family.mean.map(cx, &linear)? })?;
    let predictions = predictions.with_attribute("non-estim", doubtful)?;
    let Some(dispersion) = dispersion else { return Ok(predictions) };
    let mut errors = cases.standard_errors(cx, &fit, dispersion)?;
    if kind == "response" {
        errors.iter_mut().zip(family.slope.map(cx, &linear)?).for_each(|(error, slope)| *error *= slope.abs());
    }
    let errors = if kind == "response" { cases.vector(errors)? } else { cases.errors(&fit, errors, true)? };
    Ok(result([predictions, errors]))
}

builtins![predict_lm, predict_glm];
