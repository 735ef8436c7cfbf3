//! Fitting generalised linear models.

use super::family::Family;
use super::fit::Fit;
use super::frame::{ModelFrame, Request};
use super::least_squares::LeastSquares;
use super::linear::{Fields, Problem, keep_as_asked, rows_with_weight};
use super::missing_rows::padded;
use super::parameters::{Figures, is_one_number};
use super::report::Report;
use super::scoring::{Position, Remainder, Scoring, Solution};
use super::{doubles, named, part};
use crate::library::base::algebra::identity;
use crate::library::base::arrays::Axis;
use crate::library::choice::choice;
use crate::library::prelude::*;
use crate::library::stats::results::matched_call;
use crate::library::stats::sample::sum_pairs;

/// What a fit is given besides its data.
struct Settings {
    family: Family,
    control: Value,
    /// Where to start: the linear predictor, the coefficients or the means, whichever is the first to be given.
    starts: [Option<Vec<f64>>; 3],
    has_intercept: bool,
    allows_aliasing: bool,
}

fn starting_position(
    cx: &mut Context,
    scoring: &Scoring,
    x: &[f64],
    starts: [Option<Vec<f64>>; 3],
    usual: Vec<f64>,
) -> Result<Position> {
    let rows = usual.len();
    let predictor = match starts {
        [Some(predictor), ..] => predictor,
        [None, Some(coefficients), _] if coefficients.len() * rows == x.len() => {
            return scoring.at_coefficients(cx, x, coefficients);
        }
        [None, Some(_), _] => bail!("length of 'start' should equal {}", x.len() / rows.max(1)),
        [None, None, means] => scoring.family.link.map(cx, &means.unwrap_or(usual))?,
    };
    if predictor.len() == rows { scoring.at_predictor(cx, predictor) } else { bail!("incompatible dimensions") }
}

/// The deviance of the model that has only its intercept and offset.
fn null_deviance(cx: &mut Context, scoring: &Scoring, has_intercept: bool, fitted: &Position) -> Result<f64> {
    let Scoring { y, weights, offset, .. } = scoring;
    if !has_intercept {
        Ok(scoring.at_predictor(cx, offset.clone())?.deviance)
    } else if offset.iter().all(|&offset| offset == 0.0) {
        let mean = sum_pairs(y, weights, &|y, weight| y * weight) / sum_pairs(y, weights, &|_, weight| weight);
        scoring.deviance(cx, &vec![mean; y.len()])
    } else {
        Ok(scoring.solve_from(cx, &vec![1.0; y.len()], fitted.predictor.clone())?.position.deviance)
    }
}

/// The components that `glm.fit` gives.
fn solve(cx: &mut Context, problem: Problem, settings: Settings) -> Result<Fields> {
    let Problem { design, response, weights, offset, row_labels, design_labels: [design_rows, names] } = problem;
    let Settings { family, control, starts, has_intercept, allows_aliasing } = settings;
    if weights.iter().flatten().any(|&weight| weight < 0.0) {
        bail!("negative weights not allowed");
    } else if response.as_strings().is_some() {
        bail!("the response must be numeric, not text");
    } else if offset.as_ref().is_some_and(|offset| offset.len() != design.rows) {
        bail!("incompatible dimensions");
    }
    let response_type = if family.name.ends_with("binomial") { Type::Double } else { response.type_of() };
    let [y, weights, trials, means] =
        family.initialise(cx, response, weights.unwrap_or_else(|| vec![1.0; design.rows]))?;
    let scoring = Scoring { family, y, weights, offset: offset.unwrap_or_else(|| vec![0.0; design.rows]), control };
    let start = starting_position(cx, &scoring, &design.cells, starts, means)?;
    let Solution { position, rank, working, roots, iterations, has_converged, is_on_boundary } =
        scoring.solve(cx, &design.cells, start)?;
    let last_step = LeastSquares::weighted(cx, &design.cells, &working, &roots, scoring.tolerance()?)?;
    let null_deviance = null_deviance(cx, &scoring, has_intercept, &position)?;
    if rank < design.names.len() && !allows_aliasing {
        bail!("singular fit encountered");
    }
    let (effect_labels, is_empty) =
        (last_step.effect_labels(names.as_strings().unwrap_or_default()), design.names.is_empty());
    let labels = [rows_with_weight(&design_rows, &roots)?, names];
    let (qr, effects) = last_step.into_parts(&labels, scoring.tolerance()?, ["qr", "rank", "qraux", "pivot", "tol"])?;
    let Remainder { residuals, roots } = scoring.remainder(cx, &position, roots)?;
    let (Scoring { family, y, weights, .. }, Position { coefficients, predictor, means, deviance }) =
        (scoring, position);
    let used = weights.iter().filter(|&&weight| weight != 0.0).count() as i32;
    let by_row = |numbers: Vec<f64>| named(numbers, &row_labels);
    let (y, means, weights) = (by_row(y)?, by_row(means)?, by_row(weights)?);
    let outcome = [y.clone(), trials.into(), means.clone(), weights.clone(), deviance.into()];
    let aic = cx.apply(&part(&family.value, "aic"), outcome)?.first::<f64>()? + 2.0 * rank as f64;
    Ok(vec![
        ("coefficients", named(coefficients, &labels[1])?),
        ("residuals", by_row(residuals)?),
        ("fitted.values", means),
        (
            "effects",
            (!is_empty).then(|| Value::from(effects).with_attribute("names", effect_labels)).transpose()?.into(),
        ),
        ("R", (!is_empty).then(|| triangular_factor(cx, &qr)).transpose()?.into()),
        ("rank", Value::count(rank)),
        ("qr", (!is_empty).then_some(qr).into()),
        ("family", family.value),
        ("linear.predictors", by_row(predictor)?),
        ("deviance", deviance.into()),
        ("aic", aic.into()),
        ("null.deviance", null_deviance.into()),
        ("iter", if is_empty { 0 } else { iterations }.into()),
        ("weights", by_row(roots.into_iter().map(|root| root * root).collect())?),
        ("prior.weights", weights),
        ("df.residual", (used - rank as i32).into()),
        ("df.null", (used - i32::from(has_intercept)).into()),
        ("y", if response_type < Type::Double { y.coerce(response_type, cx)? } else { y }),
        ("converged", has_converged.into()),
        ("boundary", is_on_boundary.into()),
    ])
}

/// The square factor R. Rows that the data do not reach are those of the identity.
fn triangular_factor(cx: &mut Context, qr: &Value) -> Result<Value> {
    let r = cx.call_base("qr.R", [qr.clone()])?;
    let (Axis { extent: rows, .. }, Axis { extent, labels, .. }) = (Axis::of(&r, 0), Axis::of(&r, 1));
    let mut cells = identity(extent, extent)?;
    cells
        .chunks_mut(extent)
        .zip(doubles(&r)?.chunks(rows))
        .for_each(|(column, top)| column[..rows].copy_from_slice(top));
    Value::from(cells).with_dim(&[extent; 2])?.with_attribute("dimnames", Value::list(vec![labels; 2]))
}

/// When `glm` stops: at a relative change in deviance below `epsilon`, or after `maxit` iterations.
#[builtin("glm.control(epsilon = 1e-08, maxit = 25, trace = FALSE)")]
fn glm_control(cx: &mut Context, epsilon: Value, most: Value, trace: Value) -> Result<Value> {
    for (value, subject) in [(&epsilon, "value of 'epsilon'"), (&most, "maximum number of iterations")] {
        if !(is_one_number(cx, value)? && value.first::<f64>()? > 0.0) {
            bail!("{subject} must be > 0");
        }
    }
    Ok(Value::record([("epsilon", epsilon), ("maxit", most), ("trace", trace)]))
}

/// What the function `name` makes of a list of its arguments.
pub fn complete_control(cx: &mut Context, name: &str, given: &Value) -> Result<Value> {
    if given.as_list().is_none() && !given.is_null() {
        bail!("'control' must be a list");
    }
    let items = given.as_list().unwrap_or_default().iter().enumerate();
    cx.call_base(name, items.map(|(at, item)| Argument::new(given.names().map(|names| &names[at]), item.clone())))
}

/// Fits a generalised linear model by maximum likelihood.
///
/// `family` is a family such as `binomial(link = "probit")`, its function or its name. The data are read as by `lm`,
/// and `...` goes to `glm.control`.
///
/// ```r
/// exp(coef(glm(c(2, 4, 9, 15) ~ gl(2, 2), family = poisson)))
/// #> (Intercept)   gl(2, 2)2
/// #>           3           4
/// ```
#[builtin(
    "glm(formula, family = gaussian, data, weights, subset, na.action, start = NULL, etastart, mustart, offset, control = list(...), model = TRUE, method = 'glm.fit', x = FALSE, y = TRUE, singular.ok = TRUE, contrasts = NULL, ...)"
)]
fn glm(
    cx: &mut Context,
    formula: Value,
    family: Option<Value>,
    data: Option<Value>,
    weights: Option<Lazy>,
    subset: Option<Lazy>,
    na_action: Option<Value>,
    start: Option<Value>,
    predictor: Option<Lazy>,
    means: Option<Lazy>,
    offset: Option<Lazy>,
    control: Option<Value>,
    model: bool,
    method: Value,
    x: bool,
    y: bool,
    allows_aliasing: bool,
    contrasts: Value,
    dots: Dots,
) -> Result<Value> {
    let (family, control) =
        (Family::given(cx, family)?, complete_control(cx, "glm.control", &control.unwrap_or(dots.into_list()))?);
    let request = Request { data: data.clone(), subset, na_action, drops_unused_levels: true, ..Request::default() };
    let extras = [("weights", weights), ("offset", offset), ("etastart", predictor), ("mustart", means)];
    let request = extras.into_iter().fold(request, |request, (name, given)| request.with_extra(name, given));
    let frame = ModelFrame::of(cx, &formula, request)?;
    match super::parameters::function_name(&method) {
        Some("glm.fit") => {}
        Some("model.frame") => return frame.to_value(),
        _ => return Err(Error::unsupported("a 'method' of glm() other than \"glm.fit\"")),
    }
    let (problem, stored) = (Problem::new(cx, &frame, &contrasts)?, frame.to_value()?);
    let (offset, contrasts, terms) =
        (problem.offset.clone(), problem.design.contrasts.clone(), stored.attribute("terms"));
    let starts = [frame.extra("(etastart)")?, start.as_ref().map(doubles).transpose()?, frame.extra("(mustart)")?];
    let matrix = x.then(|| problem.design.clone().into_value(&problem.row_labels)).transpose()?;
    let has_intercept = frame.terms.has_intercept;
    let mut fields =
        solve(cx, problem, Settings { family, control: control.clone(), starts, has_intercept, allows_aliasing })?;
    fields.push(("model", stored));
    fields.extend((!frame.omitted.is_null()).then(|| ("na.action", frame.omitted.clone())));
    fields.extend(matrix.map(|matrix| ("x", matrix)));
    fields.extend([
        ("call", matched_call(cx, "glm", &BUILTIN_GLM[0])),
        ("formula", formula),
        ("terms", terms.into()),
        ("data", data.unwrap_or(frame.terms.formula.env.clone().into())),
        ("offset", offset.into()),
        ("control", control),
        ("method", method),
        ("contrasts", contrasts),
        ("xlevels", frame.levels(cx)?),
    ]);
    keep_as_asked(cx, Value::record(fields).with_class(&["glm", "lm"])?, [model, false, y, true])
}

/// The generalised linear fit of `y` by the columns of the matrix `x`.
#[builtin(
    "glm.fit(x, y, weights = NULL, start = NULL, etastart = NULL, mustart = NULL, offset = NULL, family = gaussian(), control = NULL, intercept = TRUE, singular.ok = TRUE)"
)]
fn glm_fit(
    cx: &mut Context,
    x: Value,
    y: Value,
    weights: Option<Value>,
    start: Option<Value>,
    predictor: Option<Value>,
    means: Option<Value>,
    offset: Option<Value>,
    family: Option<Value>,
    control: Value,
    has_intercept: bool,
    allows_aliasing: bool,
) -> Result<Value> {
    let x = cx.call_base("as.matrix", [x])?;
    let (family, control) = (Family::given(cx, family)?, complete_control(cx, "glm.control", &control)?);
    let [predictor, start, means] = [predictor, start, means].map(|given| given.as_ref().map(doubles).transpose());
    let settings = Settings { family, control, starts: [predictor?, start?, means?], has_intercept, allows_aliasing };
    solve(cx, Problem::of_matrix(&x, y, weights, offset)?, settings).map(Value::record)
}

/// The residuals of one kind, for the rows that were fitted.
pub fn residuals_of(cx: &mut Context, fit: &Fit, kind: &str) -> Result<Vec<f64>> {
    if kind == "working" {
        return fit.by_row("residuals", 0.0);
    }
    let (Scoring { family, y, weights, .. }, means) = (Scoring::of_fit(cx, fit)?.0, fit.by_row("fitted.values", 0.0)?);
    let gaps = y.iter().zip(&means).map(|(y, mean)| y - mean);
    Ok(match kind {
        "response" => gaps.collect(),
        "pearson" => {
            let variances = family.variance.map(cx, &means)?;
            gaps.zip(weights)
                .zip(variances)
                .map(|((gap, weight), variance)| gap * weight.sqrt() / variance.sqrt())
                .collect()
        }
        _ if fit.df_residual == 0.0 => vec![0.0; fit.rows],
        _ => {
            let deviances = family.deviance.each(cx, &y, &means, &weights)?;
            gaps.zip(deviances).map(|(gap, deviance)| deviance.max(0.0).sqrt().copysign(gap)).collect()
        }
    })
}

/// The residuals of a generalised linear model.
#[builtin("residuals.glm(object, type = c('deviance', 'pearson', 'working', 'response', 'partial'), ...)")]
fn residuals_glm(cx: &mut Context, fit: Fit, kind: Option<Value>, _: SpareDots) -> Result<Value> {
    let residuals = match choice(kind, &["deviance", "pearson", "working", "response", "partial"])? {
        "partial" => return super::accessors::partial_residuals(cx, fit.value),
        kind => residuals_of(cx, &fit, kind)?,
    };
    padded(fit.named_by_row(residuals)?, &fit.part("na.action"))
}

/// Prints the call, coefficients and deviances of a generalised linear model.
#[builtin("print.glm(x, digits = max(3, getOption('digits') - 3), ...)", invisible)]
fn print_glm(cx: &mut Context, fit: Fit, digits: Option<Figures>, _: SpareDots) -> Result<Value> {
    let digits = Figures::or_fewer(cx, digits, 3);
    let mut report = Report { digits: digits.whole(), cx };
    report.call("\nCall:  ", &fit.value)?;
    report.coefficients(&fit.value)?;
    let (total, left) = (fit.number("df.null")?, fit.df_residual);
    report.line(&format!("\nDegrees of Freedom: {total} Total (i.e. Null);  {left} Residual"))?;
    report.omitted_rows(&fit.value)?;
    let shown = |name| digits.significant(report.cx, fit.number(name).unwrap_or(NA_REAL));
    let [null, deviance, aic] = ["null.deviance", "deviance", "aic"].map(shown);
    report.line(&format!("Null Deviance:\t    {null} \nResidual Deviance: {deviance} \tAIC: {aic}"))?;
    Ok(fit.value)
}

builtins![glm_control, glm, glm_fit, residuals_glm, print_glm];
