//! What the coefficients of an ARMA process imply, and a test of whether a series has to be differenced first.

use super::process::{MOST_LAGS, Process, lagged, lengthened, partials_of_covariances};
use super::{Real, observations};
use crate::library::prelude::*;
use crate::library::stats::models::least_squares::{LeastSquares, all_finite};
use crate::library::stats::models::{doubles, labelled_matrix, named, part};
use crate::library::stats::sample::has_missing;
use crate::library::stats::solve::nash::dot;

builtins![autocorrelations, autoregressions, moving_average, phillips_perron];

fn process(cx: &mut Context, ar: Option<Value>, ma: Option<Value>) -> Result<Process> {
    let (ar, ma) = (Value::from(ar).cast(cx)?.into_owned(), Value::from(ma).cast(cx)?.into_owned());
    if ar.len().max(ma.len()) > MOST_LAGS {
        bail!("the model reaches back more than {MOST_LAGS} lags");
    }
    Ok(Process { ar, ma, sums: Vec::new() })
}

/// The autocorrelations of an ARMA process from lag 0, or its partial ones from lag 1.
///
/// ```r
/// ARMAacf(ar = 0.5, lag.max = 2)
/// #>    0    1    2
/// #> 1.00 0.50 0.25
/// ```
#[builtin("ARMAacf(ar = numeric(), ma = numeric(), lag.max = max(length(ar), length(ma) + 1), pacf = FALSE)")]
fn autocorrelations(
    cx: &mut Context,
    ar: Option<Value>,
    ma: Option<Value>,
    most: Option<Real>,
    is_partial: bool,
) -> Result<Value> {
    let (mut ar, ma) = (Value::from(ar), Value::from(ma));
    let len = match most {
        _ if ar.is_empty() && ma.is_empty() => bail!("empty model supplied"),
        Some(Real(most @ 0.0..)) => (most as usize).saturating_add(1),
        Some(_) => return Err(Error::invalid("lag.max")),
        None => ar.len().max(ma.len() + 1) + 1,
    };
    // Lag 1 and all the lags of a moving average are always given, but only those that were asked for have names.
    let (asked, len) = (len, len.max(if ar.is_empty() { ma.len() + 1 } else { 2 }));
    let is_one_lag = ar.len() == 1 && ma.is_empty();
    let with_lags = |cx: &mut Context, values| cx.call_base("names<-", [values, Value::range(0, 1, asked)]);
    if is_one_lag && len == 2 && !is_partial && ar.type_of().is_vector() {
        return cx.call_base("c", [1.0.into(), ar]).and_then(|values| with_lags(cx, values));
    }
    if !ar.is_empty() && !is_one_lag {
        // As in any arithmetic, dates and bytes are refused, and a factor is missing.
        ar = cx.call_base("-", [ar]).and_then(|negated| cx.call_base("-", [negated]))?;
    }
    if [&ar, &ma].iter().any(|own| !own.is_empty() && !own.type_of().is_real() && own.type_of() != Type::Raw) {
        bail!("'ar' and 'ma' must be numeric");
    }
    let process = process(cx, Some(ar), Some(ma))?;
    let mut lags = match process.ar[..] {
        // One lag has its correlations even where it has no variance.
        [only] if is_one_lag => vec![1.0, only],
        _ if process.is_unstable() => process.solved_autocovariances(cx)?,
        _ => process.autocovariances(),
    };
    if len > lags.len() && has_missing(&process.ar) {
        bail!("missing values in 'ar'");
    }
    crate::value::make_space(&mut lags, len)?;
    while lags.len() < len {
        lags.push(lagged(&process.ar, &lags));
    }
    let correlations = Vec::from_iter([1.0].into_iter().chain(lags[1..len].iter().map(|own| own / lags[0])));
    if is_partial {
        Ok(partials_of_covariances(cx, &correlations[..asked])?.into())
    } else {
        with_lags(cx, correlations.into())
    }
}

/// The autoregression of each order that has the autocorrelations `acf`, one in each row.
#[builtin("acf2AR(acf)")]
fn autoregressions(cx: &mut Context, correlations: Value) -> Result<Value> {
    let correlations = doubles(&correlations)?;
    let partials = partials_of_covariances(cx, &correlations)?;
    if !all_finite(&correlations) {
        bail!("'acf' must be finite");
    } else if !(1..=MOST_LAGS).contains(&partials.len()) {
        bail!("'acf' must reach from lag 0 to a lag from 1 to {MOST_LAGS}");
    }
    let orders = 1..=partials.len();
    let (mut cells, mut ar) = (vec![0.0; partials.len().pow(2)], Vec::new());
    for (row, &partial) in partials.iter().enumerate() {
        ar = lengthened(ar, partial);
        cells[row..].iter_mut().step_by(partials.len()).zip(&ar).for_each(|(cell, weight)| *cell = *weight);
    }
    let rows = Vec::from_iter(orders.clone().map(|order| Str::from(format!("ar({order})"))));
    labelled_matrix(Value::from(cells), &rows, &Vec::from_iter(orders.map(|lag| Str::from(lag.to_string()))))
}

/// The first coefficients of the endless moving average that an ARMA process is.
#[builtin("ARMAtoMA(ar = numeric(), ma = numeric(), lag.max)")]
fn moving_average(cx: &mut Context, ar: Option<Value>, ma: Option<Value>, most: Value) -> Result<Vec<f64>> {
    let Some(len @ 1..) = most.cast::<i32>(cx)?.first().copied() else { bail!("invalid value of lag.max") };
    Ok(process(cx, ar, ma)?.responses(len as usize + 1)?.split_off(1))
}

/// Fuller's (1976) quantiles of the t statistic of a unit root beside a trend, for each chance and length.
const QUANTILES: [(f64, [f64; 6]); 8] = [
    (0.01, [-4.38, -4.15, -4.04, -3.99, -3.98, -3.96]),
    (0.025, [-3.95, -3.80, -3.73, -3.69, -3.68, -3.66]),
    (0.05, [-3.60, -3.50, -3.45, -3.43, -3.42, -3.41]),
    (0.1, [-3.24, -3.18, -3.15, -3.13, -3.13, -3.12]),
    (0.9, [-1.14, -1.19, -1.22, -1.23, -1.24, -1.25]),
    (0.95, [-0.80, -0.87, -0.90, -0.92, -0.93, -0.94]),
    (0.975, [-0.50, -0.58, -0.62, -0.64, -0.65, -0.66]),
    (0.99, [-0.15, -0.24, -0.28, -0.31, -0.32, -0.33]),
];
const LENGTHS: [f64; 6] = [25.0, 50.0, 100.0, 250.0, 500.0, 1e5];

fn chance_below(cx: &mut Context, statistic: f64, len: f64) -> Result<f64> {
    let mut between = |xs: &[f64], ys: &[f64], x: f64| {
        let arguments = [Value::from(xs.to_vec()), ys.to_vec().into(), x.into()].map(Argument::from);
        part(&cx.call_base("approx", arguments.into_iter().chain([Argument::named("rule", 2)]))?, "y").first::<f64>()
    };
    let quantiles = QUANTILES.iter().map(|(_, row)| between(&LENGTHS, row, len)).collect::<Result<Vec<_>>>()?;
    between(&quantiles, &QUANTILES.map(|(chance, _)| chance), statistic)
}

/// The test of Phillips and Perron (1988) that a series has a unit root. The p-value is between 0.01 and 0.99.
#[builtin("PP.test(x, lshort = TRUE)")]
fn phillips_perron(cx: &mut Context, x: Lazy, is_short: bool) -> Result<Value> {
    let (name, x) = (crate::format::deparse_line(x.expression())?, x.force(cx)?);
    let (_, xs) = observations(cx, x, None)?;
    let (rows, count) = (xs.len() - 1, xs.len() as f64 - 1.0);
    let design = [vec![1.0; rows], (0..rows).map(|at| at as f64).collect(), xs[..rows].to_vec()].concat();
    let (fit, residuals) = LeastSquares::complete(cx, design, rows, xs[1..].to_vec(), 1e-7)?;
    if fit.qr.rank < 3 {
        bail!("singularities in regression");
    }
    let (pivots, squares) = ([0, 1, 2].map(|at| fit.cells[at * (rows + 1)].abs()), fit.residual_sum_of_squares());
    let t = (fit.coefficients()[2] - 1.0) * pivots[2] / (squares / (count - 3.0)).sqrt();
    let lags = (if is_short { 4.0 } else { 12.0 } * (count / 100.0).powf(0.25)) as usize;
    let shares =
        (1..=lags.min(rows)).map(|lag| (1.0 - lag as f64 / (lags + 1) as f64) * dot(&residuals, &residuals[lag..]));
    let (short_run, long_run) = (squares / count, (squares + 2.0 * shares.sum::<f64>()) / count);
    let correction = count.powi(3) / (48.0 * long_run).sqrt() / pivots.iter().product::<f64>() * (long_run - short_run);
    let statistic = (short_run / long_run).sqrt() * t - correction;
    Value::record([
        ("statistic", named(statistic, &"Dickey-Fuller".into())?),
        ("parameter", named(lags as f64, &"Truncation lag parameter".into())?),
        ("p.value", chance_below(cx, statistic, count)?.into()),
        ("method", "Phillips-Perron Unit Root Test".into()),
        ("data.name", name.into()),
    ])
    .with_class(&["htest"])
}
