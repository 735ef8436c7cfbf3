//! Running an ARIMA process forwards: forecasts from a fit, and simulated series.

use super::Span;
use super::process::{MOST_LAGS, Process, State, lagged};
use crate::eval::FromArgument;
use crate::library::base::arrays::as_matrix;
use crate::library::prelude::*;
use crate::library::stats::models::least_squares::combination;
use crate::library::stats::results::field;
use crate::library::stats::sample::numbers;
use crate::value::filled;

builtins![predict, simulate];

fn numeric_field(cx: &mut Context, list: &Value, name: &str) -> Result<Vec<f64>> {
    Ok(numbers(cx, &field(list, name)?)?.into_owned())
}

/// What the mean and the `regressors` add to each of `len` forecasts. With a mean, `steps` must be just that number.
fn explained(
    cx: &mut Context,
    fit: &Value,
    coefficients: &Value,
    regressors: Option<Value>,
    steps: &Value,
    len: usize,
) -> Result<Vec<f64>> {
    let terms = numeric_field(cx, fit, "arma")?.iter().take(4).sum::<f64>() as usize;
    let has_mean = coefficients.names().and_then(|names| names.get(terms)).is_some_and(|name| name == "intercept");
    let slopes = Vec::from_iter(numbers(cx, coefficients)?.iter().skip(terms).copied());
    let mut cells = if has_mean { filled(1.0, usize::from_value(cx, steps.clone(), "n.ahead")?)? } else { Vec::new() };
    let (given, rows, count) = regressors.map_or(Ok((Value::NULL, len, 0)), |given| as_matrix(cx, given))?;
    if count + usize::from(has_mean) != slopes.len() {
        bail!("'xreg' and 'newxreg' have different numbers of columns");
    } else if rows == 0 || !len.is_multiple_of(rows) {
        bail!("'newxreg' must have a row for each step");
    }
    numbers(cx, &given)?.chunks(rows).for_each(|column| cells.extend(column.iter().cycle().take(len)));
    crate::value::check_room::<f64>(len)?;
    Ok(combination(&cells, len, &slopes))
}

/// Forecasts the next `n.ahead` values, with their standard errors if `se.fit`.
#[builtin("predict.Arima(object, n.ahead = max(1, NROW(newxreg)), newxreg = NULL, se.fit = TRUE, ...)")]
fn predict(
    cx: &mut Context,
    object: Value,
    steps: Option<Value>,
    regressors: Option<Value>,
    with_errors: bool,
    _: SpareDots,
) -> Result<Value> {
    let steps = steps.unwrap_or_else(|| Value::count(regressors.as_ref().map_or(1, crate::library::height)));
    let len = steps.cast::<i32>(cx)?.first().map_or(0, |&first| first.max(0) as usize);
    let (model, coefficients) = (field(&object, "model")?, field(&object, "coef")?);
    let [ar, ma, sums, mean, covariances] =
        ["phi", "theta", "Delta", "a", "P"].map(|name| numeric_field(cx, &model, name));
    let (process, mut state) =
        (Process { ar: ar?, ma: ma?, sums: sums? }, State { mean: mean?, covariances: covariances? });
    if state.mean.len() != process.state_len() || state.covariances.len() != state.mean.len().pow(2) {
        return Err(Error::invalid("object"));
    } else if len == 0 {
        return Err(Error::invalid("n.ahead"));
    }
    let centres = explained(cx, &object, &coefficients, regressors, &steps, len)?;
    let (scale, past) = (field(&object, "sigma2")?.first::<f64>()?, Span::of(&field(&object, "residuals")?)?);
    let (mut values, mut errors, span) = (allocate(len)?, allocate(len)?, past.part(past.len as f64, len));
    for centre in centres {
        cx.poll()?;
        let (expected, variance) = process.forecast(&mut state);
        values.push(centre + expected);
        errors.push((scale * variance).sqrt());
    }
    let values = span.mark(values.into())?;
    Ok(if with_errors { Value::record([("pred", values), ("se", span.mark(errors.into())?)]) } else { values })
}

/// How many steps an autoregression takes to forget its start.
fn settling_time(cx: &mut Context, ar: &[f64]) -> Result<usize> {
    let terms: Value = [1.0].into_iter().chain(ar.iter().map(|weight| -weight)).collect();
    let roots = cx.call_base("polyroot", [terms])?;
    let nearest = roots.cast::<Complex64>(cx)?.iter().map(|root| root.norm()).fold(f64::INFINITY, f64::min);
    if nearest <= 1.0 {
        bail!("'ar' part of model is not stationary");
    }
    Ok((6.0 / nearest.ln()).ceil() as usize)
}

/// Simulates `n` values of the process that `model` describes by its `ar`, `ma` and `order`, after `n.start` that are
/// dropped. `rand.gen(n, ...)` draws the innovations that are not given.
///
/// ```r
/// c(arima.sim(list(ar = 0.5), 3, innov = c(1, 0, 0), n.start = 1, start.innov = 0))
/// #> [1] 1.00 0.50 0.25
/// ```
#[builtin(
    "arima.sim(model, n, rand.gen = rnorm, innov = rand.gen(n, ...), n.start = NA, start.innov = rand.gen(n.start, ...), ...)"
)]
fn simulate(
    cx: &mut Context,
    model: Value,
    len: usize,
    generator: Option<Value>,
    innovations: Option<Lazy>,
    warm_up: f64,
    first_innovations: Option<Lazy>,
    dots: LazyDots,
) -> Result<Value> {
    if model.as_list().is_none() {
        bail!("'model' must be list");
    } else if len == 0 {
        bail!("'n' must be strictly positive");
    }
    let (ar, ma) = (numeric_field(cx, &model, "ar")?, numeric_field(cx, &model, "ma")?);
    let differences = match numeric_field(cx, &model, "order")?[..] {
        [] => 0,
        [p, _, q] if p != ar.len() as f64 || q != ma.len() as f64 => bail!("'order' disagrees with 'ar' or 'ma'"),
        [_, d, _] if d.fract() == 0.0 && (0.0..=MOST_LAGS as f64).contains(&d) => d as usize,
        _ => return Err(Error::invalid("order")),
    };
    let (lags, settling) = (ar.len() + ma.len(), settling_time(cx, &ar)?);
    let (warm_up, mut shocks) = (if warm_up.is_nan() { lags + settling } else { warm_up as usize }, Vec::new());
    if warm_up < lags {
        bail!("burn-in 'n.start' must be as long as 'ar + ma'");
    }
    for (given, count) in [(first_innovations, warm_up), (innovations, len)] {
        let arguments = std::iter::once(Argument::from(Value::count(count))).chain(dots.iter().cloned());
        let drawn = match (given, &generator) {
            (Some(given), _) => given.force(cx)?,
            (None, Some(generator)) => cx.apply(generator, arguments)?,
            (None, None) => cx.call_base("rnorm", arguments)?,
        };
        let drawn = numbers(cx, &drawn)?;
        shocks.extend_from_slice(drawn.get(..count).ok_or_else(|| Error::new(format!("need {count} innovations")))?);
    }
    let mut xs = allocate(shocks.len() + differences)?;
    for (at, shock) in shocks.iter().enumerate() {
        xs.push(if at < ma.len() { 0.0 } else { shock + lagged(&ma, &shocks[..at]) + lagged(&ar, &xs) });
    }
    xs.drain(..warm_up);
    for _ in 0..differences {
        xs.insert(0, 0.0);
        (1..xs.len()).for_each(|at| xs[at] += xs[at - 1]);
    }
    Span { start: 1.0, len: xs.len(), frequency: 1.0 }.mark(xs.into())
}
