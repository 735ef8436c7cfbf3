//! Fitting ARIMA models, by conditional least squares and by maximum likelihood.

use std::f64::consts::TAU;

use super::Span;
use super::process::{MOST_LAGS, Process, State, from_partials, lagged, partials};
use crate::format::deparse_line;
use crate::library::base::arrays::{Axis, array};
use crate::library::choice::choice;
use crate::library::prelude::*;
use crate::library::stats::results::{field, formatted, matched_call};
use crate::library::stats::sample::{has_missing, mean, numbers};
use crate::library::stats::solve::optim::Objective;

builtins![arima, print, coef, vcov, log_likelihood];

/// The lag coefficients of the product of two lag polynomials, each one plus `sign` times its terms.
fn product(plain: &[f64], seasonal: &[f64], period: usize, sign: f64) -> Vec<f64> {
    let mut terms = [plain, &vec![0.0; seasonal.len() * period]].concat();
    for (lag, weight) in (1..).map(|season| season * period).zip(seasonal) {
        terms[lag - 1] += weight;
        terms[lag..].iter_mut().zip(plain).for_each(|(term, other)| *term += sign * weight * other);
    }
    terms
}

/// Reflects the roots of a moving average out of the unit circle, which leaves its autocorrelations as they were.
fn make_invertible(cx: &mut Context, ma: &mut [f64]) -> Result<()> {
    let roots = cx.call_base("polyroot", [Value::from([&[1.0], &*ma].concat())])?.cast::<Complex64>(cx)?.into_owned();
    if roots.iter().any(|root| root.norm() < 1.0) {
        let mut terms = vec![Complex64::from(1.0)];
        for inverse in roots.iter().map(|root| if root.norm() < 1.0 { *root } else { root.inv() }) {
            terms.push(0.0.into());
            for at in (1..terms.len()).rev() {
                let shifted = terms[at - 1] * inverse;
                terms[at] -= shifted;
            }
        }
        ma.iter_mut().zip(&terms[1..]).for_each(|(weight, term)| *weight = term.re);
    }
    Ok(())
}

/// A series and the orders of its model. Coefficients come in the four blocks of `counts`, and then any mean.
struct Model<'a> {
    xs: &'a [f64],
    /// AR, MA, seasonal AR and seasonal MA.
    counts: [usize; 4],
    period: usize,
    sums: Vec<f64>,
}

/// How well some coefficients fit.
struct Errors {
    residuals: Vec<f64>,
    variance: f64,
    /// Minus the log-likelihood per observation, without its constant.
    loss: f64,
    state: State,
}

impl Model<'_> {
    fn block(&self, which: usize) -> std::ops::Range<usize> {
        self.counts[..which].iter().sum()..self.counts[..=which].iter().sum()
    }

    fn process(&self, coefficients: &[f64]) -> (Process, f64) {
        let [ar, ma] = [(0, -1.0), (1, 1.0)].map(|(which, sign)| {
            product(&coefficients[self.block(which)], &coefficients[self.block(which + 2)], self.period, sign)
        });
        (Process { ar, ma, sums: self.sums.clone() }, coefficients.get(self.block(3).end).copied().unwrap_or(0.0))
    }

    /// Maps any numbers to coefficients whose autoregressions are stationary (Jones, 1980).
    fn constrained(&self, free: &[f64]) -> Vec<f64> {
        let mut coefficients = free.to_vec();
        for block in [self.block(0), self.block(2)] {
            coefficients[block.clone()].copy_from_slice(&from_partials(free[block].iter().map(|x| x.tanh())));
        }
        coefficients
    }

    fn exact(&self, cx: &mut Context, coefficients: &[f64]) -> Result<Errors> {
        let (process, centre) = self.process(coefficients);
        let (mut state, mut residuals, [mut count, mut squares, mut logs]) = (process.prior()?, Vec::new(), [0.0; 3]);
        for x in self.xs.iter().map(|x| x - centre) {
            cx.poll()?;
            let (expected, variance) = process.step(&mut state, x);
            residuals.push((x - expected) / variance.sqrt());
            // The first values of a differenced series only fix its level.
            if !x.is_nan() && variance < 1e4 {
                [count, squares, logs] =
                    [count + 1.0, squares + (x - expected).powi(2) / variance, logs + variance.ln()];
            }
        }
        Ok(Errors { residuals, variance: squares / count, loss: 0.5 * ((squares / count).ln() + logs / count), state })
    }

    /// The residuals and their variance, taking as zero the innovations before the first that can be computed.
    fn conditional(&self, cx: &mut Context, coefficients: &[f64]) -> Result<(Vec<f64>, f64)> {
        cx.poll()?;
        let (process, centre) = self.process(coefficients);
        let changes =
            Vec::from_iter((0..self.xs.len()).map(|at| self.xs[at] - centre - lagged(&self.sums, &self.xs[..at])));
        let skipped = self.xs.len().min(self.sums.len() + process.ar.len());
        let mut residuals = vec![0.0; skipped];
        for (at, change) in changes.iter().enumerate().skip(skipped) {
            residuals.push(change - lagged(&process.ar, &changes[..at]) - lagged(&process.ma, &residuals));
        }
        let squares = Vec::from_iter(residuals[skipped..].iter().filter(|x| !x.is_nan()).map(|x| x * x));
        Ok((residuals, mean(&squares)))
    }

    /// The coefficients, their covariances times the number of observations, and `optim`'s code.
    fn estimate(
        &self,
        cx: &mut Context,
        method: &str,
        mut point: Vec<f64>,
        scales: &[f64],
    ) -> Result<(Vec<f64>, Value, i32)> {
        let len = point.len();
        if len == 0 {
            return Ok((point, Vec::<f64>::new().into(), 0));
        } else if method != "ML" {
            let loss = |cx: &mut Context, point: &[f64]| Ok(0.5 * self.conditional(cx, point)?.1.ln());
            let found = Objective::of_loss(cx, &loss, scales).descend(&point)?;
            if method == "CSS" {
                let hessian = Objective::of_loss(cx, &loss, scales).curvature(&found.point)?;
                return Ok((found.point, cx.call_base("solve", [hessian])?, found.code));
            } else if found.code == 0 {
                point = found.point;
            }
        }
        for block in [self.block(0), self.block(2)] {
            let free = Vec::from_iter(partials(&point[block.clone()]).into_iter().map(f64::atanh));
            if !free.iter().all(|x| x.is_finite()) {
                bail!("non-stationary AR part from CSS");
            }
            point[block].copy_from_slice(&free);
        }
        let invert = |cx: &mut Context, point: &mut [f64]| {
            [1, 3].into_iter().try_for_each(|which| make_invertible(cx, &mut point[self.block(which)]))
        };
        let loss = |cx: &mut Context, point: &[f64]| Ok(self.exact(cx, &self.constrained(point))?.loss);
        invert(cx, &mut point)?;
        let mut found = Objective::of_loss(cx, &loss, scales).descend(&point)?;
        invert(cx, &mut found.point)?;
        let hessian = Objective::of_loss(cx, &loss, scales).curvature(&found.point)?;
        let coefficients = self.constrained(&found.point);
        let slopes = (0..len).flat_map(|at| {
            let mut probe = found.point.clone();
            probe[at] += 1e-3;
            self.constrained(&probe).into_iter().zip(&coefficients).map(|(moved, still)| (moved - still) / 1e-3)
        });
        let slopes = slopes.collect::<Value>().with_dim(&[len, len])?;
        let inverse = cx.call_base("solve", [hessian])?;
        let half = cx.call_base("%*%", [slopes.clone(), inverse])?;
        Ok((coefficients, cx.call_base("tcrossprod", [half, slopes])?, found.code))
    }
}

fn read_order(cx: &mut Context, order: Option<Value>, name: &str) -> Result<[usize; 3]> {
    let Some(order) = order else { return Ok([0; 3]) };
    match *numbers(cx, &order)? {
        [p, d, q] if p >= 0.0 && d >= 0.0 && q >= 0.0 => Ok([p, d, q].map(|it| (it as usize).min(MOST_LAGS + 1))),
        _ => bail!("'{name}' must be a non-negative numeric vector of length 3"),
    }
}

/// Fits a model with `order = c(p, d, q)`: autoregressive terms, differences and moving-average terms. `seasonal` is
/// another such order, or a list of it and its `period`. `"CSS-ML"` starts maximum likelihood from least squares.
///
/// ```r
/// round(coef(arima(lh, c(1, 0, 0)))[["ar1"]], 2)
/// #> [1] 0.57
/// ```
#[builtin(
    "arima(x, order = c(0L, 0L, 0L), seasonal = list(order = c(0L, 0L, 0L), period = NA), xreg = NULL, include.mean = TRUE, transform.pars = TRUE, fixed = NULL, init = NULL, method = c('CSS-ML', 'ML', 'CSS'))"
)]
fn arima(
    cx: &mut Context,
    x: Lazy,
    order: Option<Value>,
    mut seasonal: Option<Value>,
    _xreg: Unsupported,
    wants_mean: bool,
    _transform: Unsupported,
    _fixed: Unsupported,
    _init: Unsupported,
    method: Option<Value>,
) -> Result<Value> {
    let (call, name, x) = (matched_call(cx, "arima", &BUILTIN_ARIMA[0]), deparse_line(x.expression())?, x.force(cx)?);
    let (span, xs, mut period) = (Span::of(&x)?, numbers(cx, &x)?, NA_REAL);
    if let Some(list) = seasonal.take_if(|seasonal| seasonal.as_list().is_some()) {
        period = field(&list, "period")?.cast::<f64>(cx)?.first().copied().unwrap_or(NA_REAL);
        seasonal = Some(field(&list, "order")?);
    }
    let period = (if period >= 1.0 { period } else { span.frequency }).clamp(1.0, 1e9) as usize;
    let ([p, d, q], [sp, sd, sq]) = (read_order(cx, order, "order")?, read_order(cx, seasonal, "seasonal")?);
    let known = Vec::from_iter(xs.iter().copied().filter(|x| !x.is_nan()));
    if xs.len() != span.len {
        bail!("only implemented for univariate time series");
    } else if p.max(q) + d + (sp.max(sq) + sd) * period > MOST_LAGS {
        bail!("the model reaches back more than {MOST_LAGS} lags");
    } else if known.len() <= d + sd * period {
        bail!("too few non-missing observations");
    }
    let lags = std::iter::repeat_n(1, d).chain(std::iter::repeat_n(period, sd));
    let sums = lags.fold(Vec::new(), |sums, lag| product(&sums, &[1.0], lag, -1.0));
    let (used, model) = (known.len() - sums.len(), Model { xs: &xs, counts: [p, q, sp, sq], period, sums });
    let blocks = ["ar", "ma", "sar", "sma"].into_iter().zip(model.counts);
    let mut names =
        Vec::from_iter(blocks.flat_map(|(stem, count)| (1..=count).map(move |at| Str::from(format!("{stem}{at}")))));
    let (mut start, mut scales) = (vec![0.0; names.len()], vec![1.0; names.len()]);
    if wants_mean && d + sd == 0 {
        names.push("intercept".into());
        start.push(mean(&known));
        scales.push(10.0 * cx.call_base("sd", [Value::from(known)])?.first::<f64>()? / (used as f64).sqrt());
    }
    let method = choice(method, &["CSS-ML", "ML", "CSS"])?;
    let method = if method == "CSS-ML" && has_missing(&xs) { "ML" } else { method };
    let (coefficients, covariances, code) = model.estimate(cx, method, start, &scales)?;
    if code > 0 {
        cx.warn(&format!("possible convergence problem: optim gave code = {code}"))?;
    }

    let (mut errors, (process, _)) = (model.exact(cx, &coefficients)?, model.process(&coefficients));
    if method == "CSS" {
        (errors.residuals, errors.variance) = model.conditional(cx, &coefficients)?;
        errors.loss = 0.5 * errors.variance.ln();
    }
    let deviance = used as f64 * (2.0 * errors.loss + 1.0 + TAU.ln());
    let covariances: Value = covariances.cast::<f64>(cx)?.iter().map(|it| it / used as f64).collect();
    let State { mean: expected, covariances: spread } = errors.state;
    let parts = [("phi", process.ar), ("theta", process.ma), ("Delta", process.sums), ("an", expected), ("Pn", spread)];
    let axis = || Axis::labelled(names.len(), Some(&names));
    Value::record([
        ("coef", Value::from(coefficients).with_names((!names.is_empty()).then(|| names.clone()))),
        ("sigma2", errors.variance.into()),
        ("var.coef", if names.is_empty() { covariances } else { array(covariances, &[axis(), axis()])? }),
        ("mask", names.iter().map(|_| Logical::from(true)).collect()),
        ("loglik", (-0.5 * deviance).into()),
        ("aic", if method == "CSS" { Logical::NA.into() } else { (deviance + 2.0 * names.len() as f64 + 2.0).into() }),
        ("arma", [p, q, sp, sq, period, d, sd].iter().map(|&it| it as i32).collect()),
        ("residuals", span.mark(errors.residuals.into())?),
        ("call", call),
        ("series", Str::from(name).into()),
        ("code", code.into()),
        ("nobs", Value::count(used)),
        ("model", Value::record(parts.map(|(name, part)| (name, Value::from(part))))),
    ])
    .with_class(&["Arima"])
}

/// Shows the coefficients, their standard errors, and how well they fit.
#[builtin("print.Arima(x, digits = NULL, se = TRUE, ...)", invisible)]
fn print(cx: &mut Context, x: Value, digits: Option<f64>, with_errors: bool, _: NoDots) -> Result<Value> {
    let digits = digits.unwrap_or((cx.notation().digits as f64 - 3.0).max(3.0));
    let lines = cx.call_base("deparse", [field(&x, "call")?, 75.into()])?;
    let lines = Vec::from_iter(lines.as_strings().unwrap_or_default().iter().map(Str::as_str));
    cx.output(&format!("\nCall:\n{}\n\n", lines.join("\n")))?;
    let mut table = field(&x, "coef")?;
    if table.names().is_some() {
        if with_errors {
            let variances = cx.call_base("diag", [field(&x, "var.coef")?])?;
            let errors = Argument::named("s.e.", cx.call_base("sqrt", [variances])?);
            table = cx.call_base("rbind", [Argument::from(table), errors])?;
        }
        let table = cx.call_base("round", [table, digits.into()])?;
        cx.output("Coefficients:\n")?;
        cx.call_base("print", [table.into(), Argument::named("print.gap", 2)])?;
    }
    let mut rounded = |name| {
        let number = cx.call_base("round", [field(&x, name)?, 2.into()])?;
        formatted(cx, number, None)
    };
    let fit = match (rounded("loglik")?, rounded("aic")?) {
        (likelihood, aic) if aic == "NA" => format!("part log likelihood = {likelihood}"),
        (likelihood, aic) => format!("log likelihood = {likelihood},  aic = {aic}"),
    };
    let variance = formatted(cx, field(&x, "sigma2")?, Some(digits))?;
    cx.output(&format!("\nsigma^2 estimated as {variance}:  {fit}\n")).map(|()| x)
}

/// The coefficients of an ARIMA fit.
#[builtin("coef.Arima(object, ...)")]
fn coef(object: Value, _: NoDots) -> Result<Value> {
    field(&object, "coef")
}

/// The covariances of an ARIMA fit's coefficients.
#[builtin("vcov.Arima(object, ...)")]
fn vcov(object: Value, _: NoDots) -> Result<Value> {
    field(&object, "var.coef")
}

/// The log-likelihood of an ARIMA fit, which is `NA` after least squares.
#[builtin("logLik.Arima(object, ...)")]
fn log_likelihood(object: Value, _: NoDots) -> Result<Value> {
    if field(&object, "aic")?.first::<f64>()?.is_nan() {
        return Value::from(Logical::NA).with_class(&["logLik"]);
    }
    let value = field(&object, "loglik")?.with_attribute("df", field(&object, "coef")?.len() as f64 + 1.0)?;
    value.with_attribute("nobs", field(&object, "nobs")?)?.with_class(&["logLik"])
}
