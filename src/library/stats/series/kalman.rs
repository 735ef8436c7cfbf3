//! The functions that make a state-space model, and run the Kalman filter on one.

use super::process::{MOST_LAGS, PRIORS, Process, State};
use super::state_space::{Model, Surprise, by_row, mean_terms, standardised};
use crate::library::choice::choice;
use crate::library::prelude::*;
use crate::library::stats::models::{doubles, part};
use crate::library::stats::sample::{has_missing, numbers};
use crate::value::index;

builtins![make_arima, likelihood, run, smooth, forecast];

/// `result`, with the `list` that `model` was read from as it now stands, if `is_wanted`.
fn attached(cx: &mut Context, model: &Model, result: Value, mut list: Value, is_wanted: bool) -> Result<Value> {
    if !is_wanted {
        return Ok(result);
    }
    let now = model.to_value()?;
    for name in ["a", "P", "Pn"] {
        index::assign_field(&mut list, &name.into(), &part(&now, name), cx)?;
    }
    result.with_attribute("mod", list)
}

/// The state-space model of an ARIMA process, before any observation. `Delta` undoes its differencing.
/// `"Rossignol2011"` refuses a process whose equations are singular to within `tol`.
#[builtin(
    "makeARIMA(phi, theta, Delta, kappa = 1e6, SSinit = c('Gardner1980', 'Rossignol2011'), tol = 2.220446049250313e-16)"
)]
fn make_arima(
    cx: &mut Context,
    ar: Value,
    mut ma: Value,
    sums: Value,
    diffuse: Value,
    prior: Option<Value>,
    tolerance: Result<f64>,
) -> Result<Value> {
    if ar.len().max(ma.len()) + sums.len() > MOST_LAGS {
        bail!("the model reaches back more than {MOST_LAGS} lags");
    } else if ma.len() + 1 < ar.len() {
        let padding = vec![0.0; ar.len() - 1 - ma.len()];
        ma = cx.call_base("c", [ma, padding.into()])?;
    }
    let (weights, prior) = if ma.is_empty() {
        (numbers(cx, &ma).and_then(|_| numbers(cx, &ar))?.into_owned(), PRIORS[0])
    } else if [&ar, &ma].iter().all(|own| own.type_of() == Type::Double) {
        (doubles(&ar)?, choice(prior, &PRIORS)?)
    } else {
        bail!("'phi' and 'theta' must be of type double");
    };
    let process = Process { ar: weights, ma: doubles(&ma)?, sums: vec![0.0; sums.len()] };
    for (name, _) in [("phi", &process.ar), ("theta", &process.ma)].into_iter().filter(|(_, own)| has_missing(own)) {
        cx.warn(&format!("NAs in '{name}'"))?;
    }
    let is_solved = process.memory() > 1 && process.is_unstable();
    let tolerance = if prior == "Rossignol2011" { tolerance? } else { 0.0 };
    let State { mean, covariances } =
        if is_solved { process.solved_prior(cx, tolerance)? } else { process.prior(0.0)? };
    let mut model = process.to_value(State { mean, covariances: vec![0.0; covariances.len()] }, covariances)?;

    // The arguments go into the model as they are, with their types and names.
    let (memory, len) = (process.memory(), process.state_len());
    let stationary = Value::from_iter((0..memory).map(|at| f64::from(at == 0)));
    let observed = cx.call_base("c", [stationary, sums.clone()])?;
    let shock = cx.call_base("c", [1.0.into(), ma.clone(), vec![0.0; sums.len()].into()])?;
    let shocks = cx.call_base("outer", [shock.clone(), shock])?;
    let [mut moves, mut predicted] = ["T", "Pn"].map(|name| part(&model, name));
    if len > memory {
        index::assign_subset(&mut moves, &[Value::count(memory + 1), Value::MISSING], &observed, cx)?;
        let diagonal = (memory..len).map(|at| (at * (len + 1) + 1) as f64).collect();
        index::assign_subset(&mut predicted, &[diagonal], &diffuse, cx)?;
    }
    let given = [("phi", ar), ("theta", ma), ("Delta", sums)];
    for (name, own) in given.into_iter().chain([("Z", observed), ("T", moves), ("V", shocks), ("Pn", predicted)]) {
        index::assign_subset(&mut model, &[name.into()], &Value::list(vec![own]), cx)?;
    }
    Ok(model)
}

fn concentrated(surprises: &[Surprise]) -> [f64; 2] {
    let [square, logarithm] = mean_terms(surprises);
    [0.5 * (square.ln() + logarithm), square]
}

/// Minus the log-likelihood per observation, without its constant, at the best scale `s2`. With `update`, the
/// attribute `mod` is the model after `y`.
#[builtin("KalmanLike(y, mod, nit = 0L, update = FALSE)")]
fn likelihood(cx: &mut Context, y: Value, list: Value, last_given: i32, updates: bool) -> Result<Value> {
    let (mut model, ys) = (Model::read(&list)?, y.cast(cx)?);
    let [loss, scale] = concentrated(&model.filter(cx, &ys, last_given, |_| ())?);
    attached(cx, &model, Value::record([("Lik", Value::from(loss)), ("s2", scale.into())]), list, updates)
}

/// Like `KalmanLike`, with the standardised residuals and the state after each observation.
#[builtin("KalmanRun(y, mod, nit = 0L, update = FALSE)")]
fn run(cx: &mut Context, y: Value, list: Value, last_given: i32, updates: bool) -> Result<Value> {
    let (mut model, ys, mut states) = (Model::read(&list)?, y.cast(cx)?, Vec::new());
    let surprises = model.filter(cx, &ys, last_given, |model| states.extend_from_slice(&model.mean))?;
    let result = Value::record([
        ("values", Value::from(concentrated(&surprises).to_vec()).with_names(Some(["Lik", "s2"].map(Str::new)))),
        ("resid", standardised(&surprises)),
        ("states", by_row(&states, model.mean.len(), model.mean.len())?),
    ]);
    attached(cx, &model, result, list, updates)
}

/// The state at each time and its covariances, given all of `y`.
#[builtin("KalmanSmooth(y, mod, nit = 0L)")]
fn smooth(cx: &mut Context, y: Value, list: Value, last_given: i32) -> Result<Value> {
    let (model, ys) = (Model::read(&list)?, y.cast(cx)?);
    let (side, (means, spreads)) = (model.mean.len(), model.smoothed(cx, &ys, last_given)?);
    let spreads = by_row(&spreads, side * side, side * side)?.with_dim(&[ys.len(), side, side])?;
    Ok(Value::record([("smooth", by_row(&means, side, side)?), ("var", spreads)]))
}

/// The next values that a state-space model expects, and their variances.
#[builtin("KalmanForecast(n.ahead = 10L, mod, update = FALSE)")]
fn forecast(cx: &mut Context, len: usize, list: Value, updates: bool) -> Result<Value> {
    let mut model = Model::read(&list)?;
    let predicted = model.predicted.clone();
    let [values, variances] = model.forecasts(cx, len)?;
    let result = Value::record([("pred", Value::from(values)), ("var", variances.into())]);
    attached(cx, &Model { predicted, ..model }, result, list, updates)
}
