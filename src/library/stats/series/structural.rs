//! Harvey's (1989) structural models, in which a level, a slope and seasons each wander at random.

use std::f64::consts::TAU;

use super::process::MOST_LAGS;
use super::square::Square;
use super::state_space::{Model, by_row, mean_terms, standardised};
use super::{Span, check_numeric};
use crate::format::deparse_line;
use crate::library::base::format::Digits;
use crate::library::choice::choice;
use crate::library::prelude::*;
use crate::library::stats::models::report::{Report, model_digits};
use crate::library::stats::models::{doubles, part};
use crate::library::stats::results::matched_call;
use crate::library::stats::sample::numbers;
use crate::library::stats::solve::optim::Search;
use crate::value::{DIMNAMES, NAMES};

builtins![structural, print, fitted, smoothed, predict];

/// The parts that wander. Each is also the name of its variance.
const PARTS: [&str; 3] = ["level", "slope", "seas"];

/// A model with `side` states: the level, the slope, and the latest seasons, which add up to about zero over a period.
/// It starts at `first` with all covariances `vague`. `variances` are those of the parts and then of the noise.
fn model(side: usize, first: f64, vague: f64, variances: &[f64]) -> Model {
    let (shocks, noise) = variances.split_at(variances.len() - 1);
    let moves = |row: usize, column: usize| match (row, column) {
        (0, 0 | 1) | (1, 1) => 1.0,
        (2, 2..) => -1.0,
        _ => f64::from(row > 2 && column + 1 == row),
    };
    Model {
        weights: (0..side).map(|at| f64::from(at == 0 || at == 2)).collect(),
        mean: (0..side).map(|at| if at == 0 { first } else { 0.0 }).collect(),
        covariances: Square::from_fn(side, |_, _| vague),
        moves: Square::from_fn(side, moves),
        shocks: Square::from_fn(side, |i, j| shocks.get(i).copied().filter(|_| i == j).unwrap_or(0.0)),
        noise: noise[0],
        predicted: Square::from_fn(side, |_, _| 0.0),
    }
}

/// The parts among `states`, as series.
fn parts(span: Span, states: &[f64], side: usize) -> Result<Value> {
    let titles = Value::strings(["level", "slope", "sea"].into_iter().take(side));
    span.mark(by_row(states, side, titles.len())?.with_attribute(DIMNAMES, Value::list(vec![Value::NULL, titles]))?)
}

/// Fits the variances of a wandering `"level"`, of that and a slope (`"trend"`), or of those and seasons (`"BSM"`, the
/// default for a seasonal series), and that of the noise. `fixed` holds a number or NA for each.
///
/// ```r
/// round(StructTS(Nile, "level")$coef, -1)
/// #>   level epsilon
/// #>    1470   15100
/// ```
#[builtin("StructTS(x, type = c('level', 'trend', 'BSM'), init = NULL, fixed = NULL, optim.control = NULL)")]
fn structural(
    cx: &mut Context,
    x: Lazy,
    kind: Option<Value>,
    init: Option<Value>,
    fixed: Option<Value>,
    control: Option<Value>,
) -> Result<Value> {
    let (call, name) = (matched_call(cx, "StructTS", &BUILTIN_STRUCTURAL[0]), deparse_line(x.expression())?);
    let x = x.force(cx).and_then(|x| cx.call_base("as.ts", [x]))?;
    check_numeric(&x)?;
    let (span, xs) = (Span::of(&x)?, numbers(cx, &x)?);
    let kind = kind.unwrap_or(if span.frequency > 1.0 { "BSM" } else { "trend" }.into());
    let side = match choice(Some(kind), &["level", "trend", "BSM"])? {
        "level" => 1,
        "trend" => 2,
        _ if (2.0..MOST_LAGS as f64).contains(&span.frequency) => span.frequency as usize + 1,
        _ => bail!("frequency must be from 2 to {MOST_LAGS} for BSM"),
    };
    if xs.len() != span.len || xs[0].is_nan() {
        bail!("'x' must be one series, whose first value is not missing");
    }
    let names = Vec::from_iter(PARTS.into_iter().take(side).chain(["epsilon"]).map(Str::new));
    let spread = cx.call_base("var", [x.clone().into(), Argument::named("na.rm", true)])?;
    // The search counts variances in hundredths of that of the series.
    let unit = spread.first::<f64>()? / 100.0;
    let [init, fixed] = [(init, unit), (fixed, NA_REAL)]
        .map(|(given, usual)| given.as_ref().map_or(Ok(vec![usual; names.len()]), doubles));
    let (init, fixed) = (init?, fixed?);
    let start = Vec::from_iter(init.iter().zip(&fixed).filter(|(_, own)| own.is_nan()).map(|(guess, _)| guess / unit));
    if init.len() != names.len() || fixed.len() != names.len() || start.is_empty() {
        bail!("'init' and 'fixed' must have {} values, and not all be fixed", names.len());
    }
    let variances = |point: &[f64]| {
        let mut free = point.iter().map(|own| own * unit);
        Vec::from_iter(fixed.iter().map(|&own| if own.is_nan() { free.next().unwrap_or(own) } else { own }))
    };
    let fresh = |point: &[f64]| model(side, xs[0], 1e6 * unit, &variances(point));
    let loss = |cx: &mut Context, point: &[f64]| {
        // Without any variance there is no likelihood, and the search needs a finite value.
        if variances(point).iter().all(|&own| own == 0.0) {
            return Ok(1000.0);
        }
        Ok(0.5 * mean_terms(&fresh(point).filter(cx, &xs, -1, |_| ())?).iter().sum::<f64>())
    };
    let search =
        Search { method: "L-BFGS-B", scales: vec![1.0; start.len()], control, bounds: Some([0.0, f64::INFINITY]) };
    let found = search.minimum(cx, &loss, None, &start)?;
    if found.code > 0 {
        cx.warn(&format!("possible convergence problem: 'optim' gave code = {}", found.code))?;
    }

    let (mut last, mut states, count) = (fresh(&found.point), Vec::new(), xs.len() as f64);
    let surprises = last.filter(cx, &xs, -1, |model| states.extend_from_slice(&model.mean))?;
    let (kernel, known) = (-count * loss(cx, &found.point)?, xs.iter().filter(|x| !x.is_nan()).count());
    let kept = x.attributes().filter(|name| ![NAMES, "dim", DIMNAMES].contains(&name));
    Value::record([
        ("coef", Value::from(variances(&found.point)).with_names(Some(names))),
        ("loglik", (kernel - 0.5 * known as f64 * TAU.ln()).into()),
        ("loglik0", (kernel + count * TAU.ln()).into()),
        ("data", Value::from(xs.to_vec()).with_attributes(kept)?),
        ("residuals", span.mark(standardised(&surprises))?),
        ("fitted", parts(span, &states, side)?),
        ("call", call),
        ("series", name.into()),
        ("code", found.code.into()),
        ("model", last.to_value()?),
        ("model0", fresh(&found.point).to_value()?),
        ("xtsp", span.tsp()),
    ])
    .with_class(&["StructTS"])
}

/// Prints the variances of a structural model.
#[builtin("print.StructTS(x, digits = max(3, getOption('digits') - 3), ...)", invisible)]
fn print(cx: &mut Context, x: Value, digits: Option<Digits>, dots: Dots) -> Result<Value> {
    let call = super::wide_call(&x)?;
    let mut report = Report { digits: model_digits(cx, digits), cx };
    report.line(&format!("\nCall:\n{call}\n\nVariances:"))?;
    report.print(part(&x, "coef"), [Argument::named("print.gap", 2)].into_iter().chain(dots.0)).map(|()| x)
}

/// The parts of a structural model at each time, given the observations up to then.
#[builtin("fitted.StructTS(object, ...)")]
fn fitted(object: Value, _: SpareDots) -> Result<Value> {
    Ok(part(&object, "fitted"))
}

/// The parts of a structural model at each time, given all the observations.
#[builtin("tsSmooth(object, ...)", generic)]
fn smoothed(cx: &mut Context, object: Value, _: SpareDots) -> Result<Value> {
    let (model, x) = (Model::read(&part(&object, "model0"))?, part(&object, "data"));
    let (side, (states, _)) = (model.mean.len(), model.smoothed(cx, &doubles(&x)?, -1)?);
    parts(Span::of(&x)?, &states, side)
}

/// Forecasts the next `n.ahead` values, with their standard errors.
#[builtin("predict.StructTS(object, n.ahead = 1L, ...)")]
fn predict(cx: &mut Context, object: Value, len: usize, _: SpareDots) -> Result<Value> {
    let (past, [values, variances]) =
        (Span::of(&part(&object, "data"))?, Model::read(&part(&object, "model"))?.forecasts(cx, len)?);
    let (span, errors) = (past.part(past.len as f64, len), variances.into_iter().map(f64::sqrt).collect());
    Ok(Value::record([("pred", span.mark(values.into())?), ("se", span.mark(errors)?)]))
}
