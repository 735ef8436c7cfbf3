//! Fitting ARIMA models, by conditional least squares and by maximum likelihood.

use std::f64::consts::TAU;

use super::process::{Errors, MOST_LAGS, PRIORS, Process, from_partials, less_lagged, partials};
use super::{Span, check_numeric};
use crate::format::deparse_line;
use crate::library::base::arrays::{Axis, array, as_matrix};
use crate::library::choice::choice;
use crate::library::prelude::*;
use crate::library::stats::models::doubles;
use crate::library::stats::models::least_squares::{LeastSquares, combination};
use crate::library::stats::results::{field, formatted, formatted_to, matched_call};
use crate::library::stats::sample::{has_missing, numbers};
use crate::library::stats::solve::nash::blend;
use crate::library::stats::solve::optim::{METHODS, Search};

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

/// A series and the orders of its model. Coefficients come in the four blocks of `counts`, and then those of the regressors.
struct Model<'a> {
    xs: &'a [f64],
    /// AR, MA, seasonal AR and seasonal MA.
    counts: [usize; 4],
    period: usize,
    sums: Vec<f64>,
    /// Column by column. A mean is a column of ones.
    regressors: Vec<f64>,
    /// NA for each coefficient that is to be estimated.
    fixed: Vec<f64>,
    /// Whether the search for the greatest likelihood keeps the autoregressions stationary.
    transforms: bool,
    /// How many differences least squares takes as given, at least.
    given: usize,
    /// The variance, in innovations, of the values before the first.
    diffuse: f64,
}

impl Model<'_> {
    fn block(&self, which: usize) -> std::ops::Range<usize> {
        self.counts[..which].iter().sum()..self.counts[..=which].iter().sum()
    }

    /// Also gives what the regressors leave of the series.
    fn process(&self, coefficients: &[f64]) -> (Process, Vec<f64>) {
        let [ar, ma] = [(0, -1.0), (1, 1.0)].map(|(which, sign)| {
            product(&coefficients[self.block(which)], &coefficients[self.block(which + 2)], self.period, sign)
        });
        let explained = combination(&self.regressors, self.xs.len(), &coefficients[self.block(3).end..]);
        (Process { ar, ma, sums: self.sums.clone() }, blend(1.0, self.xs, -1.0, &explained))
    }

    /// All coefficients, from those that are estimated.
    fn completed(&self, free: &[f64]) -> Vec<f64> {
        let mut free = free.iter().copied();
        self.fixed.iter().map(|&own| if own.is_nan() { free.next().unwrap_or(own) } else { own }).collect()
    }

    fn only_free(&self, all: &[f64]) -> Vec<f64> {
        all.iter().zip(&self.fixed).filter(|(_, fixed)| fixed.is_nan()).map(|(own, _)| *own).collect()
    }

    fn differenced(&self, xs: &[f64]) -> Vec<f64> {
        (0..xs.len()).map(|at| less_lagged(xs[at], &self.sums, &xs[..at])).collect()
    }

    /// The coefficients of the regressors and their standard errors, by least squares on the differences.
    fn regression(&self) -> Result<[Vec<f64>; 2]> {
        let columns =
            Vec::from_iter(self.regressors.chunks(self.xs.len()).chain([self.xs]).map(|own| self.differenced(own)));
        let rows =
            Vec::from_iter((self.sums.len()..self.xs.len()).filter(|&at| columns.iter().all(|own| !own[at].is_nan())));
        let mut cells = Vec::from_iter(columns.iter().flat_map(|own| rows.iter().map(|&at| own[at])));
        let (count, response) = (columns.len() - 1, cells.split_off(cells.len() - rows.len()));
        let fit = LeastSquares::new(cells, rows.len(), response)?;
        if fit.qr.rank < count {
            bail!("the columns of 'xreg' depend on one another, or on the mean");
        }
        let (unscaled, variance) =
            (fit.triangle().unscaled_covariance()?, fit.residual_sum_of_squares() / (rows.len() - count) as f64);
        Ok([fit.coefficients(), unscaled.iter().step_by(count + 1).map(|own| (own * variance).sqrt()).collect()])
    }

    /// Makes the regressors orthogonal, which the search needs if they are alike, unless one is fixed. Gives the
    /// matrix that takes the new coefficients to the old.
    fn rotate(&mut self, cx: &mut Context) -> Result<Option<Value>> {
        let own = &self.fixed[self.block(3).end..];
        if own.len() < 2 || !own.iter().all(|own| own.is_nan()) {
            return Ok(None);
        }
        let matrix = Value::from(self.regressors.clone()).with_dim(&[self.xs.len(), own.len()])?;
        let complete = cx.call_base("na.omit", [matrix.clone()])?;
        let rotation = field(&cx.call_base("svd", [complete, 0.into()])?, "v")?;
        self.regressors = doubles(&cx.call_base("%*%", [matrix, rotation.clone()])?)?;
        Ok(Some(rotation))
    }

    /// Maps any numbers to coefficients whose autoregressions are stationary (Jones, 1980).
    fn constrained(&self, free: &[f64]) -> Vec<f64> {
        let mut coefficients = self.completed(free);
        for block in [0, 2].into_iter().filter(|_| self.transforms).map(|which| self.block(which)) {
            let stationary = from_partials(coefficients[block.clone()].iter().map(|x| x.tanh()));
            coefficients[block].copy_from_slice(&stationary);
        }
        coefficients
    }

    fn exact(&self, cx: &mut Context, coefficients: &[f64]) -> Result<Errors> {
        let (process, xs) = self.process(coefficients);
        // The first values of a differenced series only fix its level.
        process.errors(cx, &xs, self.diffuse, 1e4)
    }

    fn skipped(&self, process: &Process) -> usize {
        self.sums.len() + process.ar.len().max(self.given)
    }

    /// The residuals and their variance, taking as zero the innovations before the first that can be computed.
    fn conditional(&self, cx: &mut Context, coefficients: &[f64]) -> Result<(Vec<f64>, f64)> {
        cx.poll()?;
        let (process, xs) = self.process(coefficients);
        let changes = self.differenced(&xs);
        let skipped = self.xs.len().min(self.skipped(&process));
        let mut residuals = vec![0.0; skipped];
        for (at, &change) in changes.iter().enumerate().skip(skipped) {
            residuals.push(less_lagged(less_lagged(change, &process.ar, &changes[..at]), &process.ma, &residuals));
        }
        let squares = || residuals[skipped..].iter().filter(|x| !x.is_nan()).map(|x| x * x);
        let variance = squares().sum::<f64>() / squares().count() as f64;
        Ok((residuals, variance))
    }

    /// Reflects the moving averages in which nothing is fixed.
    fn make_invertible(&self, cx: &mut Context, free: &[f64]) -> Result<Vec<f64>> {
        let mut all = self.completed(free);
        for block in [self.block(1), self.block(3)] {
            if self.transforms && self.fixed[block.clone()].iter().all(|own| own.is_nan()) {
                make_invertible(cx, &mut all[block])?;
            }
        }
        Ok(self.only_free(&all))
    }

    /// All coefficients, the covariances of the free ones times the number of observations, and `optim`'s code.
    fn estimate(
        &self,
        cx: &mut Context,
        method: &str,
        mut point: Vec<f64>,
        search: &Search,
    ) -> Result<(Vec<f64>, Value, i32)> {
        let len = point.len();
        if len == 0 {
            return Ok((self.fixed.clone(), Vec::<f64>::new().into(), 0));
        } else if method != "ML" {
            let loss = |cx: &mut Context, point: &[f64]| Ok(0.5 * self.conditional(cx, &self.completed(point))?.1.ln());
            let found = search.minimum(cx, &loss, None, &point)?;
            if method == "CSS" {
                let hessian = search.curvature(cx, &loss, &found.point)?;
                return Ok((self.completed(&found.point), cx.call_base("solve", [hessian])?, found.code));
            } else if found.code == 0 {
                point = found.point;
            }
        }
        let mut all = self.completed(&point);
        for block in [self.block(0), self.block(2)] {
            let free = Vec::from_iter(partials(&all[block.clone()]).into_iter().map(f64::atanh));
            if !free.iter().all(|x| x.is_finite()) {
                bail!("non-stationary AR part from CSS");
            } else if self.transforms {
                all[block].copy_from_slice(&free);
            }
        }
        let loss = |cx: &mut Context, point: &[f64]| Ok(self.exact(cx, &self.constrained(point))?.loss);
        let start = self.make_invertible(cx, &self.only_free(&all))?;
        let found = search.minimum(cx, &loss, None, &start)?;
        let point = self.make_invertible(cx, &found.point)?;
        let (hessian, coefficients) = (search.curvature(cx, &loss, &point)?, self.constrained(&point));
        let slopes = (0..len).flat_map(|at| {
            let mut probe = point.clone();
            probe[at] += 1e-3;
            self.only_free(&blend(1e3, &self.constrained(&probe), -1e3, &coefficients))
        });
        let (slopes, inverse) = (slopes.collect::<Value>().with_dim(&[len, len])?, cx.call_base("solve", [hessian])?);
        Ok((coefficients, mapped(cx, slopes, inverse)?, found.code))
    }
}

/// The covariances of `map` times a vector that has these.
fn mapped(cx: &mut Context, map: Value, covariances: Value) -> Result<Value> {
    let half = cx.call_base("%*%", [map.clone(), covariances])?;
    cx.call_base("tcrossprod", [half, map])
}

/// Takes the last coefficients back through `rotation`, and gives the covariances that go with them.
fn unrotate(cx: &mut Context, rotation: &Value, coefficients: &mut [f64], covariances: Value) -> Result<Value> {
    let (cells, count, len) = (doubles(rotation)?, rotation.len().isqrt(), covariances.len().isqrt());
    let (first, mut map) = (coefficients.len() - count, crate::library::base::algebra::identity(len, len)?);
    let original = combination(&cells, count, &coefficients[first..]);
    coefficients[first..].copy_from_slice(&original);
    for (column, own) in map.chunks_mut(len).skip(len - count).zip(cells.chunks(count)) {
        column[len - count..].copy_from_slice(own);
    }
    mapped(cx, Value::from(map).with_dim(&[len, len])?, covariances)
}

/// The columns of `xreg`, each with its name.
fn read_regressors(cx: &mut Context, given: Option<Lazy>, rows: usize) -> Result<(Vec<f64>, Vec<Str>)> {
    let Some(given) = given else { return Ok(Default::default()) };
    let (label, value) = (deparse_line(given.expression())?, given.force(cx)?);
    if value.is_null() {
        return Ok(Default::default());
    }
    let (matrix, height, count) = as_matrix(cx, value)?;
    if height != rows {
        bail!("lengths of 'x' and 'xreg' do not match");
    }
    let numbered =
        || (1..=count).map(|at| if count == 1 { label.clone() } else { format!("{label}{at}") }.into()).collect();
    Ok((numbers(cx, &matrix)?.into_owned(), matrix.dimnames(1).map_or_else(numbered, <[Str]>::to_vec)))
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
/// `xreg` adds regressors, and `fixed` holds a number or NA for each coefficient.
///
/// ```r
/// round(coef(arima(lh, c(1, 0, 0)))[["ar1"]], 2)
/// #> [1] 0.57
/// ```
#[builtin(
    "arima(x, order = c(0L, 0L, 0L), seasonal = list(order = c(0L, 0L, 0L), period = NA), xreg = NULL, include.mean = TRUE, transform.pars = TRUE, fixed = NULL, init = NULL, method = c('CSS-ML', 'ML', 'CSS'), n.cond, SSinit = c('Gardner1980', 'Rossignol2011'), optim.method = 'BFGS', optim.control = NULL, kappa = 1e6)"
)]
fn arima(
    cx: &mut Context,
    x: Lazy,
    order: Option<Value>,
    mut seasonal: Option<Value>,
    xreg: Option<Lazy>,
    wants_mean: bool,
    transforms: Result<bool>,
    fixed: Option<Value>,
    init: Option<Value>,
    method: Option<Value>,
    given: Option<Value>,
    prior: Option<Value>,
    optimiser: Value,
    control: Option<Value>,
    diffuse: Result<f64>,
) -> Result<Value> {
    let (call, name, x) = (matched_call(cx, "arima", &BUILTIN_ARIMA[0]), deparse_line(x.expression())?, x.force(cx)?);
    let x = cx.call_base("as.ts", [x])?;
    check_numeric(&x)?;
    let (span, xs, mut period) = (Span::of(&x)?, numbers(cx, &x)?, NA_REAL);
    if let Some(list) = seasonal.take_if(|seasonal| seasonal.as_list().is_some()) {
        period = field(&list, "period")?.cast::<f64>(cx)?.first().copied().unwrap_or(NA_REAL);
        seasonal = Some(field(&list, "order")?);
    }
    let period = (if period >= 1.0 { period } else { span.frequency }).clamp(1.0, 1e9) as usize;
    let ([p, d, q], [sp, sd, sq]) = (read_order(cx, order, "order")?, read_order(cx, seasonal, "seasonal")?);

    if xs.len() != span.len {
        bail!("only implemented for univariate time series");
    } else if p.max(q) + d + (sp.max(sq) + sd) * period > MOST_LAGS {
        bail!("the model reaches back more than {MOST_LAGS} lags");
    }
    let lags = std::iter::repeat_n(1, d).chain(std::iter::repeat_n(period, sd));
    let sums = lags.fold(Vec::new(), |sums, lag| product(&sums, &[1.0], lag, -1.0));
    let counts = [p, q, sp, sq];
    let blocks = ["ar", "ma", "sar", "sma"].into_iter().zip(counts);
    let mut names =
        Vec::from_iter(blocks.flat_map(|(stem, count)| (1..=count).map(move |at| Str::from(format!("{stem}{at}")))));
    let (terms, (mut regressors, titles)) = (names.len(), read_regressors(cx, xreg, xs.len())?);
    let is_known = |&at: &usize| regressors.iter().skip(at).step_by(xs.len()).chain([&xs[at]]).all(|x| !x.is_nan());
    let used = (0..xs.len()).filter(is_known).count().saturating_sub(sums.len());
    if used == 0 {
        bail!("too few non-missing observations");
    } else if wants_mean && d + sd == 0 {
        names.push("intercept".into());
        regressors = [vec![1.0; xs.len()], regressors].concat();
    }
    names.extend(titles);
    let mask_names = fixed.as_ref().and_then(Value::names).map(<[Str]>::to_vec);
    let [fixed, init] = [fixed, init].map(|given| given.as_ref().map_or(Ok(vec![NA_REAL; names.len()]), doubles));
    let (method, _) = (choice(method, &["CSS-ML", "ML", "CSS"])?, choice(prior, &PRIORS)?);
    let method = if method == "CSS-ML" && (has_missing(&xs) || has_missing(&regressors)) { "ML" } else { method };
    let given = match given.filter(|_| method != "ML") {
        Some(given) => cx.call_base("max", [given, 0.into()])?.first::<f64>()?.min(xs.len() as f64) as usize,
        None => 0,
    };
    let (fixed, init, diffuse) = (fixed?, init?, if sums.is_empty() { 0.0 } else { diffuse? });
    let transforms = (terms > 0 || has_missing(&fixed)) && transforms?;
    let mut model = Model { xs: &xs, counts, period, sums, regressors, fixed, transforms, given, diffuse };
    if model.fixed.len() != names.len() || init.len() != names.len() {
        bail!("wrong length for 'fixed' or 'init'");
    } else if transforms
        && has_missing(&model.fixed)
        && [0, 2].into_iter().any(|which| model.fixed[model.block(which)].iter().any(|own| !own.is_nan()))
    {
        cx.warn("some AR parameters were fixed: setting transform.pars = FALSE")?;
        model.transforms = false;
    }
    let rotation = if init[terms..].iter().all(|own| own.is_nan()) { model.rotate(cx)? } else { None };
    let [slopes, errors] = if names.len() > terms { model.regression()? } else { Default::default() };
    let usual = std::iter::repeat_n(0.0, terms).chain(slopes);
    let start =
        Vec::from_iter(init.iter().zip(usual).map(|(&given, usual)| if given.is_nan() { usual } else { given }));
    let scales = Vec::from_iter(std::iter::repeat_n(1.0, terms).chain(errors.iter().map(|error| 10.0 * error)));
    let optimiser = choice(Some(optimiser).filter(|_| has_missing(&model.fixed)), &METHODS)?;
    if control.as_ref().is_some_and(|control| control.as_list().is_none()) {
        cx.warn("Coercing LHS to a list")?;
    }
    let search = Search { method: optimiser, scales: model.only_free(&scales), control, bounds: None };
    let (mut coefficients, mut covariances, code) = model.estimate(cx, method, model.only_free(&start), &search)?;
    if code > 0 {
        cx.warn(&format!("possible convergence problem: optim gave code = {code}"))?;
    }

    let (mut errors, (process, _)) = (model.exact(cx, &coefficients)?, model.process(&coefficients));
    if method == "CSS" {
        (errors.residuals, errors.variance) = model.conditional(cx, &coefficients)?;
        errors.loss = 0.5 * errors.variance.ln();
    }
    if let Some(rotation) = rotation {
        covariances = unrotate(cx, &rotation, &mut coefficients, covariances)?;
    }
    let free =
        Vec::from_iter(names.iter().zip(&model.fixed).filter(|(_, own)| own.is_nan()).map(|(name, _)| name.clone()));
    let skipped = match method {
        "CSS" => Value::from(model.skipped(&process) as f64),
        "ML" => 0.0.into(),
        _ => 0.into(),
    };
    let mask = Value::from_iter(model.fixed.iter().map(|own| Logical::from(own.is_nan())));
    let deviance = used as f64 * (2.0 * errors.loss + 1.0 + TAU.ln());
    let covariances: Value = covariances.cast::<f64>(cx)?.iter().map(|it| it / used as f64).collect();
    let axis = || Axis::labelled(free.len(), Some(&free));
    Value::record([
        ("coef", Value::from(coefficients).with_names((!names.is_empty()).then(|| names.clone()))),
        ("sigma2", errors.variance.into()),
        ("var.coef", if free.is_empty() { covariances } else { array(covariances, &[axis(), axis()])? }),
        ("mask", mask.with_names(mask_names)),
        ("loglik", (-0.5 * deviance).into()),
        ("aic", if method == "CSS" { Logical::NA.into() } else { (deviance + 2.0 * free.len() as f64 + 2.0).into() }),
        ("arma", [p, q, sp, sq, period, d, sd].iter().map(|&it| it as i32).collect()),
        ("residuals", span.mark(errors.residuals.into())?),
        ("call", call),
        ("series", Str::from(name).into()),
        ("code", if free.is_empty() && method != "CSS" { 0.0.into() } else { code.into() }),
        ("n.cond", skipped),
        ("nobs", Value::count(used)),
        ("model", process.to_value(errors.state, errors.predicted)?),
    ])
    .with_class(&["Arima"])
}

/// Shows the coefficients, their standard errors, and how well they fit.
#[builtin("print.Arima(x, digits = max(3, getOption('digits') - 3), se = TRUE, ...)", invisible)]
fn print(cx: &mut Context, x: Value, digits: Option<Value>, with_errors: bool, _: SpareDots) -> Result<Value> {
    let digits = digits.unwrap_or((cx.notation().digits as f64 - 3.0).max(3.0).into());
    cx.output(&format!("\nCall:\n{}\n\n", super::wide_call(&x)?))?;
    if field(&x, "coef")?.names().is_some() {
        let rounded = cx.call_base("round", [field(&x, "coef")?, digits.clone()])?;
        let mut table = cx.call_base("c", [rounded])?;
        if with_errors && !field(&x, "var.coef")?.is_empty() {
            let variances = cx.call_base("diag", [field(&x, "var.coef")?])?;
            let found =
                cx.call_base("sqrt", [variances]).and_then(|all| cx.call_base("round", [all, digits.clone()]))?;
            let mut errors = Value::from(vec![0.0; table.len()]);
            crate::value::index::assign_subset(&mut errors, &[field(&x, "mask")?], &found, cx)?;
            table = cx.call_base("rbind", [Argument::from(table), Argument::named("s.e.", errors)])?;
        }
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
    let variance = formatted_to(cx, field(&x, "sigma2")?, digits)?;
    cx.output(&format!("\nsigma^2 estimated as {variance}:  {fit}\n")).map(|()| x)
}

/// The coefficients of an ARIMA fit.
#[builtin("coef.Arima(object, ...)")]
fn coef(object: Value, _: SpareDots) -> Result<Value> {
    field(&object, "coef")
}

/// The covariances of an ARIMA fit's coefficients.
#[builtin("vcov.Arima(object, ...)")]
fn vcov(object: Value, _: SpareDots) -> Result<Value> {
    field(&object, "var.coef")
}

/// The log-likelihood of an ARIMA fit, which is `NA` after least squares.
#[builtin("logLik.Arima(object, ...)")]
fn log_likelihood(object: Value, _: SpareDots) -> Result<Value> {
    if field(&object, "aic")?.first::<f64>()?.is_nan() {
        return Value::from(Logical::NA).with_class(&["logLik"]);
    }
    let value =
        field(&object, "loglik")?.with_attribute("df", doubles(&field(&object, "mask")?)?.iter().sum::<f64>() + 1.0)?;
    value.with_attribute("nobs", field(&object, "nobs")?)?.with_class(&["logLik"])
}
