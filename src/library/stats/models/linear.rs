//! Fitting linear models.

use super::design::{Design, chosen_contrasts};
use super::frame::{ModelFrame, Request};
use super::least_squares::{LeastSquares, combination};
use super::parameters::FormatDigits;
use super::report::{Report, model_digits};
use super::{axis, doubles, named, part};
use crate::eval::FromArgument;
use crate::library::base::arrays::{Axis, array};
use crate::library::base::format::Digits;
use crate::library::prelude::*;
use crate::library::stats::results::matched_call;
use crate::value::index;

pub type Fields = Vec<(&'static str, Value)>;

/// What is to be fitted.
pub struct Problem {
    pub design: Design,
    /// A vector, or a matrix of several.
    pub response: Value,
    pub weights: Option<Vec<f64>>,
    /// For each row, or for each cell of the response.
    pub offset: Option<Vec<f64>>,
    pub row_labels: Value,
    /// What the rows and the columns of the design came labelled with, if anything.
    pub design_labels: [Value; 2],
}

impl Problem {
    pub fn new(cx: &mut Context, frame: &ModelFrame, contrasts: &Value) -> Result<Problem> {
        let Some(response) = frame.response().cloned() else { bail!("the formula has no response") };
        let contrasts = chosen_contrasts(cx, frame, contrasts)?;
        let (design, row_labels) = (Design::new(cx, frame, &contrasts)?, frame.row_labels()?);
        Ok(Problem {
            weights: frame.extra("(weights)")?,
            offset: frame.offset()?,
            ..Problem::plain(design, response, row_labels)
        })
    }

    /// Without weights or an offset.
    pub fn plain(design: Design, response: Value, row_labels: Value) -> Problem {
        let design_labels = [row_labels.clone(), design.names.clone().into()];
        Problem { design, response, weights: None, offset: None, row_labels, design_labels }
    }

    /// From a matrix of predictors.
    pub fn of_matrix(x: &Value, response: Value, weights: Option<Value>, offset: Option<Value>) -> Result<Problem> {
        let Some((rows, columns)) = x.matrix_dim() else { bail!("'x' must be a matrix") };
        let (height, row_labels) = (Axis::of(&response, 0).extent, Axis::of(&response, 0).labels);
        let offset_fits = offset.as_ref().is_none_or(|offset| [rows, response.len()].contains(&offset.len()));
        if height != rows || !offset_fits || weights.as_ref().is_some_and(|weights| weights.len() != rows) {
            bail!("incompatible dimensions");
        } else if x.as_strings().is_some() || response.as_strings().is_some() {
            bail!("'x' and 'y' must be numeric, not text");
        }
        let numbered = || (1..=columns).map(|ordinal| format!("x{ordinal}").into()).collect();
        let assign = Value::from(x.attribute("assign")).cast(&mut Quietly)?.into_owned();
        let names = x.dimnames(1).map_or_else(numbered, <[Str]>::to_vec);
        let design = Design { cells: doubles(x)?, rows, names, assign, contrasts: Value::NULL };
        let [weights, offset] = [weights, offset].map(|given| given.as_ref().map(doubles).transpose());
        let design_labels = [0, 1].map(|at| Axis::of(x, at).labels);
        Ok(Problem { design, response, weights: weights?, offset: offset?, row_labels, design_labels })
    }

    /// The components that `lm.fit` gives.
    pub fn solve(self, cx: &mut Context, tolerance: f64, allows_aliasing: bool) -> Result<Fields> {
        let Problem { design, response, weights, offset, row_labels, mut design_labels } = self;
        let Design { cells, rows, names, assign, contrasts } = design;
        if response.is_factor() {
            bail!("the response of a linear model must be numeric, not a factor");
        } else if weights.iter().flatten().any(|weight| weight.is_nan() || *weight < 0.0) {
            bail!("missing or negative weights not allowed");
        }
        let observed = response.cast::<f64>(cx)?;
        let mut targets = observed.to_vec();
        targets.iter_mut().zip(offset.iter().flatten().cycle()).for_each(|(target, offset)| *target -= offset);
        let (solution, residuals) = match &weights {
            None => LeastSquares::complete(cx, cells, rows, targets, tolerance)?,
            Some(weights) => {
                let roots = Vec::from_iter(weights.iter().map(|weight| weight.sqrt()));
                let solution = LeastSquares::weighted(cx, &cells, &targets, &roots, tolerance)?;
                let coefficients = solution.coefficients();
                let explained = coefficients.chunks(names.len().max(1)).flat_map(|own| combination(&cells, rows, own));
                targets.iter_mut().zip(explained).for_each(|(target, explained)| *target -= explained);
                design_labels[0] = rows_with_weight(&design_labels[0], weights)?;
                (solution, targets)
            }
        };
        let (rank, used, coefficients) = (solution.qr.rank, solution.rows, solution.coefficients());
        if rank < names.len() && !allows_aliasing {
            bail!("singular fit encountered");
        }
        let shaped = |cells: Vec<f64>, extent: usize, labels: &Value| match response.matrix_dim() {
            Some((_, 2..)) => array(cells, &[axis(extent, labels), Axis::of(&response, 1).untitled()]),
            _ => named(cells, labels),
        };
        // Residuals in the class of a date or a table would mislead.
        let lends_attributes = !response.is_object() || response.inherits("ts") || response.inherits("difftime");
        let like_response = |cells: Vec<f64>, extent: usize, labels: &Value| {
            let attributes = response.attributes();
            let mut lent = attributes.iter().filter(|(name, _)| {
                lends_attributes && extent == rows && !["names", "dim", "dimnames"].contains(&name.as_str())
            });
            lent.try_fold(shaped(cells, extent, labels)?, |own, (name, value)| own.with_attribute(name, value.clone()))
        };
        let by_row = |cells: Vec<f64>| match (like_response(cells, rows, &row_labels)?, Axis::of(&response, 0).title) {
            (own, title @ Some(_)) if own.dim().is_some() => {
                array(own, &[Axis { title, ..axis(rows, &row_labels) }, Axis::of(&response, 1)])
            }
            (own, _) => Ok(own),
        };
        let fitted = observed.iter().zip(&residuals).map(|(observed, residual)| observed - residual).collect();
        if names.is_empty() {
            return Ok(vec![
                ("coefficients", shaped(coefficients, 0, &Value::NULL)?),
                ("residuals", by_row(residuals)?),
                ("fitted.values", by_row(fitted)?),
                ("weights", weights.into()),
                ("rank", Value::count(0)),
                ("df.residual", Value::count(used)),
            ]);
        }
        let (effect_labels, assign) =
            (solution.effect_labels(&names), Value::from((!assign.is_empty()).then_some(assign)));
        let (mut qr, effects) =
            solution.into_parts(&design_labels, tolerance, ["qr", "qraux", "pivot", "tol", "rank"])?;
        for (name, value) in [("assign", assign.clone()), ("contrasts", contrasts)].into_iter().filter(|_| used == rows)
        {
            qr.elements_mut::<Value>()?[0].set_attribute(name, value)?;
        }
        let mut fields = vec![
            ("coefficients", shaped(coefficients, names.len(), &names.into())?),
            ("residuals", by_row(residuals)?),
            ("effects", like_response(effects, used, &effect_labels)?),
            ("rank", Value::count(rank)),
            ("fitted.values", by_row(fitted)?),
            ("assign", assign),
            ("qr", qr),
            ("df.residual", Value::count(used - rank)),
        ];
        if let Some(weights) = weights {
            fields[2..5].rotate_right(1);
            fields.insert(4, ("weights", weights.into()));
        }
        Ok(fields)
    }
}

/// The rows of a vector or matrix whose weight is not zero.
pub fn rows_with_weight(x: &Value, weights: &[f64]) -> Result<Value> {
    if !weights.contains(&0.0) {
        return Ok(x.clone());
    }
    let subscripts = [weights.iter().map(|&weight| Logical::from(weight != 0.0)).collect(), Value::MISSING];
    index::subset(x, &subscripts[..1 + usize::from(x.matrix_dim().is_some())], false)
}

/// The model that `lm` gives for a frame.
pub fn linear_model(
    cx: &mut Context,
    frame: &ModelFrame,
    contrasts: &Value,
    call: Value,
    tolerance: f64,
    allows_aliasing: bool,
) -> Result<Value> {
    let problem = Problem::new(cx, frame, contrasts)?;
    let (offset, contrasts, stored) = (problem.offset.clone(), problem.design.contrasts.clone(), frame.to_value()?);
    let is_multiple = problem.response.matrix_dim().is_some_and(|(_, responses)| responses > 1);
    let mut fields = problem.solve(cx, tolerance, allows_aliasing)?;
    let others = [
        ("na.action", frame.omitted.clone()),
        ("offset", offset.into()),
        ("contrasts", contrasts),
        ("xlevels", frame.levels(cx)?),
        ("call", call),
        ("terms", stored.attribute("terms").into()),
        ("model", stored),
    ];
    fields.extend(others.into_iter().filter(|(_, value)| !value.is_null()));
    Value::record(fields).with_class(if is_multiple { &["mlm", "lm"] } else { &["lm"] })
}

/// Warns of arguments that least squares has no use for, such as the `family` of `glm`.
pub fn disregard(cx: &mut Context, extras: &LazyDots) -> Result<()> {
    let names = Vec::from_iter(extras.iter().map(|extra| format!("‘{}’", extra.name.as_deref().unwrap_or_default())));
    match names.len() {
        0 => Ok(()),
        count => cx.warn(&format!(
            "extra argument{} {} will be disregarded",
            if count == 1 { "" } else { "s" },
            names.join(", ")
        )),
    }
}

/// Warns of a `method` of least squares other than the only one.
pub fn check_method(cx: &mut Context, method: Value) -> Result<()> {
    let is_other = cx.call_base("!=", [method.clone(), "qr".into()])?;
    if !bool::from_value(cx, is_other, "method")? {
        return Ok(());
    }
    let name = cx.call_base("as.character", [method])?.first::<Str>()?;
    cx.warn(&format!("method = '{name}' is not supported. Using 'qr'"))
}

/// Adds the components `x` and `y` to a fit, and removes `model` and `qr`, as its arguments of those names ask.
pub fn keep_as_asked(cx: &mut Context, mut fit: Value, [model, x, y, qr]: [bool; 4]) -> Result<Value> {
    let mut changes = Vec::new();
    if x {
        changes.push(("x", cx.call_base("model.matrix", [fit.clone()])?));
    }
    if y == part(&fit, "y").is_null() {
        changes.push(("y", y.then(|| cx.call_base("model.response", [part(&fit, "model")])).transpose()?.into()));
    }
    changes.extend(
        [("model", model), ("qr", qr)].into_iter().filter(|(_, stays)| !stays).map(|(name, _)| (name, Value::NULL)),
    );
    changes.iter().try_for_each(|(name, value)| index::assign_field(&mut fit, &Str::new(name), value, cx))?;
    Ok(fit)
}

/// Fits a linear model by least squares.
///
/// The variables of `formula`, like `subset`, `weights` and `offset`, are looked for in `data` first. Rows with missing
/// values are dropped, and a column that depends on earlier ones gets NA for its coefficient.
///
/// ```r
/// coef(lm(y ~ x, list(x = 1:4, y = c(3, 5, 6, 9))))
/// #> (Intercept)           x
/// #>         1.0         1.9
/// ```
#[builtin(
    "lm(formula, data, subset, weights, na.action, method = 'qr', model = TRUE, x = FALSE, y = FALSE, qr = TRUE, singular.ok = TRUE, contrasts = NULL, offset, ..., tol = 1e-07)"
)]
fn lm(
    cx: &mut Context,
    formula: Value,
    data: Option<Value>,
    subset: Option<Lazy>,
    weights: Option<Lazy>,
    na_action: Option<Value>,
    method: Value,
    model: bool,
    x: bool,
    y: bool,
    qr: bool,
    allows_aliasing: bool,
    contrasts: Value,
    offset: Option<Lazy>,
    extras: LazyDots,
    tolerance: f64,
) -> Result<Value> {
    let data = data.or(formula.inherits("data.frame").then(|| formula.clone()));
    let request = Request { data, subset, na_action, drops_unused_levels: true, ..Request::default() };
    let frame = ModelFrame::of(cx, &formula, request.with_extra("weights", weights).with_extra("offset", offset))?;
    if method.as_string().is_some_and(|name| name == "model.frame") {
        return frame.to_value();
    }
    check_method(cx, method)?;
    disregard(cx, &extras)?;
    let fit = linear_model(cx, &frame, &contrasts, matched_call(cx, "lm", &BUILTIN_LM[0]), tolerance, allows_aliasing)?;
    keep_as_asked(cx, fit, [model, x, y, qr])
}

/// Prints the call and the coefficients of a linear model.
#[builtin("print.lm(x, digits = max(3, getOption('digits') - 3), ...)", invisible)]
fn print_lm(cx: &mut Context, x: Value, digits: Option<FormatDigits>, _: SpareDots) -> Result<Value> {
    let mut report = Report { digits: model_digits(cx, digits.map(Digits::from)), cx };
    report.call("\nCall:\n", &x)?;
    report.coefficients(&x)?;
    report.line("")?;
    Ok(x)
}

builtins![lm, print_lm];
