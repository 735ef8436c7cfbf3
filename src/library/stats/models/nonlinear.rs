//! `nls` and its methods.
//!
//! A fit's `m` is a list of functions, as in GNU R. They share an environment, whose variables the methods here read.

use super::accessors::{log_likelihood_value, normal_log_likelihood};
use super::anova::{Series, drops, p_values};
use super::expansion::joined;
use super::formula::{Formula, to_formula, variables_in};
use super::frame::{ModelFrame, Request, scope_of, usable_data};
use super::gauss_newton::{Curve, Ending};
use super::generalised::complete_control;
use super::intervals::{PROFILING, Wanted, crossings};
use super::missing_rows::padded;
use super::report::{Report, code_text, formatted, model_digits};
use super::self_start::starting_values;
use super::summary::Estimates;
use super::tables::{Layout, anova_table};
use super::terms::Terms;
use super::{doubles, part, present_fields, unless_null};
use crate::eval::FromArgument;
use crate::library::base::environments::environment_of;
use crate::library::base::format::Digits;
use crate::library::base::functions::make_function;
use crate::library::choice::choice;
use crate::library::prelude::*;
use crate::library::stats::results::matched_call;

/// A fitted model, read back.
struct Model {
    value: Value,
    /// A list of what the functions of `m` give.
    results: Value,
    curve: Curve,
    point: Vec<f64>,
    squares: f64,
}

impl FromArgument for Model {
    fn from_value(cx: &mut Context, value: Value, name: &str) -> Result<Model> {
        let home = part(&part(&value, "m"), "getPars").as_closure().map(|closure| closure.env.clone());
        let results = home.and_then(|home| home.binding(&"results".into())).ok_or_else(|| Error::invalid(name))?;
        let (formula, scope) =
            (to_formula(cx, &part(&results, "formula"), cx.env)?, Env::from_value(cx, part(&results, "getEnv"), name)?);
        let (y, start) = (doubles(&part(&results, "lhs"))?, part(&results, "start"));
        let curve = curve_of(formula.right, scope, &start, y, unless_null(part(&value, "weights")).as_ref())?;
        let (point, squares) = (doubles(&part(&results, "getPars"))?, part(&results, "deviance").first()?);
        curve.set(&point)?;
        Ok(Model { value, results, curve, point, squares })
    }
}

fn curve_of(code: Value, scope: Env, start: &Value, y: Vec<f64>, weights: Option<&Value>) -> Result<Curve> {
    let lengths = start.as_list().unwrap_or_default().iter().map(Value::len);
    let mut roots = Vec::from_iter(weights.map_or(Ok(Vec::new()), doubles)?.into_iter().map(f64::sqrt));
    roots.resize(y.len(), 1.0);
    if roots.iter().any(|root| root.is_nan()) {
        bail!("missing or negative weights not allowed");
    }
    Ok(Curve {
        code,
        scope,
        parameters: start.names().unwrap_or_default().iter().cloned().zip(lengths).collect(),
        y,
        roots,
        bounds: Vec::new(),
    })
}

impl Model {
    fn observations(&self) -> usize {
        self.curve.roots.iter().filter(|&&root| root > 0.0).count()
    }

    fn df(&self) -> f64 {
        self.observations() as f64 - self.point.len() as f64
    }

    fn estimates(&self, cx: &mut Context) -> Result<Estimates> {
        let (all, coefficients) = (Vec::from_iter(0..self.point.len()), part(&self.results, "getPars"));
        let triangle = self.curve.linearised(cx, &self.point, &all)?.triangle();
        match coefficients.names() {
            Some(names) if triangle.rank() == all.len() => Estimates::new(&triangle, &self.point, names),
            _ => bail!("singular gradient"),
        }
    }

    fn by_row(&self, values: Value, label: &str) -> Result<Value> {
        padded(values, &part(&self.value, "na.action"))?.with_attribute("label", label)
    }
}

/// When `nls` stops. `scaleOffset` lets it converge on data that have no noise.
#[builtin(
    "nls.control(maxiter = 50, tol = 1e-05, minFactor = 0.0009765625, printEval = FALSE, warnOnly = FALSE, scaleOffset = 0, nDcentral = FALSE)"
)]
fn nls_control(
    most: f64,
    tolerance: f64,
    least_factor: f64,
    _: Unsupported,
    only_warns: bool,
    floor: f64,
    _: Unsupported,
) -> Result<Value> {
    let numbers =
        [("maxiter", most), ("tol", tolerance), ("minFactor", least_factor)].map(|(name, x)| (name, x.into()));
    let others = [
        ("printEval", false.into()),
        ("warnOnly", only_warns.into()),
        ("scaleOffset", floor.into()),
        ("nDcentral", false.into()),
    ];
    Ok(Value::record(numbers.into_iter().chain(others)))
}

/// The rows to fit of the variables of `formula` that are as long as its response.
fn observed(cx: &mut Context, formula: &Formula, start: &Value, request: Request) -> Result<ModelFrame> {
    let (scope, mut columns) = (scope_of(request.data.as_ref(), &formula.env)?, Vec::new());
    for name in variables_in(&formula.code()).into_iter().filter(|name| part(start, name).is_null()) {
        let Some(value) = cx.get(&scope, &name)? else { bail!("parameters without starting value in 'data': {name}") };
        columns.push((name, value));
    }
    let height = crate::library::base::data_frame::height;
    let rows = height(&cx.eval(formula.left.as_ref().unwrap_or(&formula.right), &environment_of(start, &scope)?)?);
    columns.retain(|(_, value)| height(value) == rows && value.type_of().is_atomic());
    let right = joined("+", columns.into_iter().map(|(name, _)| Value::symbol(name))).into();
    ModelFrame::new(cx, Terms::expanded(Formula { left: None, right, env: formula.env.clone() }, false)?, request)
}

/// One for each name in `formula` that is no variable.
fn ones(cx: &mut Context, formula: &Formula, scope: &Env) -> Result<Value> {
    let mut names = Vec::new();
    for name in variables_in(&formula.code()) {
        names.extend(cx.get(scope, &name)?.is_none_or(|value| value.is_function()).then_some(name));
    }
    let quoted = Vec::from_iter(names.iter().map(|name| format!("‘{name}’"))).join(", ");
    cx.warn(&format!("No starting values specified for some parameters.\nInitializing {quoted} to '1.'.\nConsider specifying 'start' or using a selfStart model"))?;
    Ok(Value::record(names.into_iter().map(|name| (name, Value::from(1.0)))))
}

/// Fits a nonlinear model by least squares, from the values in `start`: a named list or vector. Curves such as
/// `SSlogis` need none. The `"port"` algorithm is the usual one, kept between `lower` and `upper`.
///
/// ```r
/// x <- 1:6; y <- c(2.7, 3.6, 5.0, 6.6, 9.0, 12.1)
/// round(coef(nls(y ~ a * exp(b * x), start = c(a = 1, b = 0.5))), 2)
/// #>   a   b
/// #> 2.0 0.3
/// ```
#[builtin(
    "nls(formula, data = NULL, start, control = NULL, algorithm = c('default', 'plinear', 'port'), trace = FALSE, subset, weights, na.action, model = FALSE, lower = -Inf, upper = Inf)"
)]
fn nls(
    cx: &mut Context,
    formula: Value,
    data: Option<Value>,
    start: Option<Value>,
    control: Value,
    algorithm: Option<Value>,
    traces: bool,
    subset: Option<Lazy>,
    weights: Option<Lazy>,
    na_action: Option<Value>,
    _: Unsupported,
    lower: Value,
    upper: Value,
) -> Result<Value> {
    let (formula, data) = (to_formula(cx, &formula, cx.env)?, usable_data(cx, data)?);
    let scope = Env::new(&scope_of(data.as_ref(), &formula.env)?);
    let found = if start.is_none() { starting_values(cx, &formula, &scope)? } else { None };
    let is_self_starting = found.is_some();
    let start = start.or(found).map_or_else(|| ones(cx, &formula, &scope), Ok)?;
    if start.names().is_none() {
        bail!("'start' must name the parameters and give their starting values");
    }
    let start = cx.call_base("as.list", [start])?;
    let (mut bounds, algorithm) =
        ([doubles(&lower)?, doubles(&upper)?], choice(algorithm, &["default", "plinear", "port"])?);
    if algorithm == "plinear" {
        return Err(Error::unsupported("the algorithm \"plinear\" of nls()"));
    } else if algorithm != "port" && bounds.iter().flatten().any(|bound| bound.is_finite()) {
        cx.warn("upper and lower bounds ignored unless algorithm = \"port\"")?;
        bounds = Default::default();
    }
    let frame = observed(
        cx,
        &formula,
        &start,
        Request { data, subset, na_action, ..Request::default() }.with_extra("weights", weights),
    )?;
    frame.names.iter().zip(&frame.columns).try_for_each(|(name, column)| scope.set(name, column.clone()))?;
    let y = formula.left.as_ref().map_or(Ok(vec![0.0; frame.rows]), |left| doubles(&cx.eval(left, &scope)?))?;
    let (mut curve, control) = (
        curve_of(formula.right.clone(), scope, &start, y, frame.column("(weights)"))?,
        complete_control(cx, "nls.control", &control)?,
    );
    let flat = cx.call_base("unlist", [start.clone()])?;
    let (mut point, all) = (doubles(&flat)?, Vec::from_iter(0..flat.len()));
    curve.bounds = bounds[0]
        .iter()
        .cycle()
        .zip(bounds[1].iter().cycle())
        .map(|(&low, &high)| [low, high])
        .take(all.len())
        .collect();
    if point.iter().zip(&curve.bounds).any(|(x, [low, high])| x < low || x > high) {
        bail!("Convergence failure: initial par violates constraints");
    } else if is_self_starting {
        point = curve.minimise(cx, point, &all, &control, false)?.point;
    }
    let Ending { point, squares, iterations, offset, failure } = curve.minimise(cx, point, &all, &control, traces)?;
    match &failure {
        Some((_, reason)) if doubles(&part(&control, "warnOnly"))? == [1.0] => cx.warn(reason)?,
        Some((_, reason)) => bail!("{reason}"),
        None => {}
    }
    let fitted = cx.eval(&curve.code, &curve.scope)?;
    let residuals = curve
        .y
        .iter()
        .zip(doubles(&fitted)?.into_iter().cycle())
        .zip(&curve.roots)
        .map(|((y, fitted), root)| (y - fitted) * root);
    let results = Value::record([
        ("resid", residuals.collect()),
        ("fitted", fitted),
        ("formula", formula.to_value()?),
        ("deviance", squares.into()),
        ("lhs", curve.y.into()),
        ("getPars", Value::from(point).with_names(flat.names())),
        ("getEnv", curve.scope.into()),
        ("start", start),
    ]);
    let home = environment_of(&Value::record([("results", results.clone())]), &cx.base)?;
    let getter = |name: &Str| {
        let body = Value::call("$", [Value::symbol("results"), Value::symbol(name.clone())]);
        Ok((name.clone(), make_function(&Value::NULL, body, home.clone())?))
    };
    let getters = results.names().unwrap_or_default().iter().map(getter).collect::<Result<Vec<_>>>()?;
    let (call, (code, message)) =
        (matched_call(cx, "nls", &BUILTIN_NLS[0]), failure.unwrap_or((0, "converged".into())));
    let ending = [
        ("isConv", (code == 0).into()),
        ("finIter", iterations.into()),
        ("finTol", offset.into()),
        ("stopCode", code.into()),
        ("stopMessage", message.into()),
    ];
    let data = unless_null(part(&call.as_call().map(|call| call.to_list()).into(), "data"));
    present_fields([
        ("m", Value::record(getters).with_class(&["nlsModel"])?),
        ("convInfo", Value::record(ending)),
        ("data", data.unwrap_or(Value::call("parent.frame", []))),
        ("call", call),
        ("na.action", frame.omitted.clone()),
        ("weights", frame.column("(weights)").cloned().into()),
        ("control", control),
    ])
    .with_class(&["nls"])
}

impl Report<'_, '_> {
    fn convergence(&mut self, x: &Value) -> Result<()> {
        let field = |name| part(&part(x, "convInfo"), name);
        let (has_converged, count) = (doubles(&field("isConv"))? == [1.0], field("finIter").first::<i32>()?);
        let offset = formatted(self.cx, &doubles(&field("finTol"))?, self.digits).concat();
        let end = if has_converged { "to convergence" } else { "till stop" };
        self.line(&format!("\nNumber of iterations {end}: {count} \nAchieved convergence tolerance: {offset}"))?;
        if has_converged {
            Ok(())
        } else {
            self.line(&format!("Reason stopped: {}", field("stopMessage").first::<Str>()?))
        }
    }
}

/// Prints a nonlinear model.
#[builtin("print.nls(x, digits = max(3, getOption('digits') - 3), ...)", invisible)]
fn print_nls(cx: &mut Context, model: Model, digits: Option<Digits>, _: NoDots) -> Result<Value> {
    let (formula, data) = (
        crate::format::deparse_line(&to_formula(cx, &part(&model.results, "formula"), cx.env)?.code())?,
        code_text(&part(&model.value, "data"), "")?,
    );
    let mut report = Report { digits: model_digits(cx, digits), cx };
    report.line(&format!("Nonlinear regression model\n  model: {formula}\n   data: {data}"))?;
    report.print(part(&model.results, "getPars"), [])?;
    let kind = if model.curve.roots.windows(2).any(|pair| pair[0] != pair[1]) { "weighted " } else { "" };
    report.line(&format!(
        " {kind}residual sum-of-squares: {}",
        formatted(report.cx, &[model.squares], report.digits).concat()
    ))?;
    report.convergence(&model.value).map(|()| model.value)
}

/// The tests of a nonlinear model's parameters, from its linear approximation.
#[builtin("summary.nls(object, ...)")]
fn summary_nls(cx: &mut Context, model: Model, _: NoDots) -> Result<Value> {
    let (estimates, variance) = (model.estimates(cx)?, model.squares / model.df());
    let table = estimates.tests(cx, variance, Some(model.df()))?;
    let own = [
        ("formula", part(&model.results, "formula")),
        ("residuals", part(&model.results, "resid")),
        ("sigma", variance.sqrt().into()),
        ("df", vec![model.point.len() as i32, model.df() as i32].into()),
        ("cov.unscaled", estimates.covariance(1.0)?),
    ];
    let copied = ["call", "convInfo", "control", "na.action"].map(|name| (name, part(&model.value, name)));
    Value::record(own.into_iter().chain(copied).chain([("coefficients", table.clone()), ("parameters", table)]))
        .with_class(&["summary.nls"])
}

/// Prints the summary of a nonlinear model.
#[builtin(
    "print.summary.nls(x, digits = max(3, getOption('digits') - 3), signif.stars = getOption('show.signif.stars'), ...)",
    invisible
)]
fn print_summary_nls(
    cx: &mut Context,
    x: Value,
    digits: Option<Digits>,
    stars: Option<bool>,
    _: NoDots,
) -> Result<Value> {
    let (digits, df) = (model_digits(cx, digits), part(&x, "df").element(1)?.first::<i32>()?);
    cx.output(&format!("\nFormula: {}\n\nParameters:\n", code_text(&part(&x, "formula"), "\n")?))?;
    Layout::new(cx, digits, stars).print(cx, part(&x, "coefficients"))?;
    let mut report = Report { cx, digits };
    let sigma = report.significant(part(&x, "sigma").first()?, digits);
    report.line(&format!("\nResidual standard error: {sigma} on {df} degrees of freedom"))?;
    report.convergence(&x)?;
    report.omitted_rows(&x)?;
    report.line("").map(|()| x)
}

/// The values of a nonlinear model for `newdata`, or else for the rows that it was fitted to.
#[builtin("predict.nls(object, newdata = NULL, ...)")]
fn predict_nls(cx: &mut Context, model: Model, data: Option<Value>, _: SpareDots) -> Result<Value> {
    let Some(data) = data else {
        return padded(doubles(&part(&model.results, "fitted"))?.into(), &part(&model.value, "na.action"));
    };
    let scope = environment_of(&cx.call_base("as.list", [data])?, &model.curve.scope)?;
    Ok(cx.eval(&model.curve.code, &scope)?)
}

/// F tests of each of several nonlinear models against the one before.
#[builtin("anova.nls(object, ...)")]
fn anova_nls(cx: &mut Context, first: Value, others: Dots) -> Result<Value> {
    if others.is_empty() {
        bail!("anova is only defined for sequences of \"nls\" objects");
    }
    let (series @ Series { dfs, deviances }, formulas) =
        &Series::of_models(cx, &Vec::from_iter([&first].into_iter().chain(others.values()).cloned()))?;
    let (df_changes, changes) = (drops(dfs), drops(deviances));
    let larger = |at: usize| if df_changes[at] < 0.0 { at - 1 } else { at };
    let ratio = |at: usize| changes[at] / df_changes[at] / (deviances[larger(at)] / dfs[larger(at)]);
    let ratios = Vec::from_iter((0..dfs.len()).map(|at| if df_changes[at] == 0.0 { NA_REAL } else { ratio(at) }));
    let tails = p_values(cx, &ratios, &df_changes, Some((0..dfs.len()).map(|at| dfs[larger(at)]).collect()))?;
    let columns = [
        ("Res.Df", dfs.clone()),
        ("Res.Sum Sq", deviances.clone()),
        ("Df", df_changes),
        ("Sum Sq", changes),
        ("F value", ratios),
    ];
    let columns = columns.into_iter().map(|(title, column)| (title, column.into())).chain([("Pr(>F)", tails)]);
    anova_table(series.ordinals(), columns.collect(), &["Analysis of Variance Table\n", formulas])
}

/// Confidence intervals for the parameters of a nonlinear model, from the profile of its sum of squares.
#[builtin("confint.nls(object, parm, level = 0.95, ...)")]
fn confint_nls(cx: &mut Context, model: Model, chosen: Option<Value>, level: f64, _: SpareDots) -> Result<Value> {
    const MOST_STEPS: usize = 100;
    cx.call_base("message", [Value::from(PROFILING)])?;
    let (wanted, variance) =
        (Wanted::new(&part(&model.results, "getPars"), chosen, level)?, model.squares / model.df());
    let (errors, reach, cutoffs) =
        (model.estimates(cx)?.errors(variance), wanted.reach(cx, model.df())?, wanted.cutoffs(cx, model.df())?);
    let table = wanted.table(cx, "%", |cx, at| {
        let (free, mut profile) =
            (Vec::from_iter((0..errors.len()).filter(|&other| other != at)), vec![(model.point[at], 0.0)]);
        for sign in [-1.0, 1.0] {
            let (mut last, mut last_root, mut next) = (model.point.clone(), 0.0, model.point.clone());
            next[at] += sign * reach / 5.0 * errors[at];
            for _ in 0..MOST_STEPS {
                let end = model.curve.minimise(cx, next, &free, &part(&model.value, "control"), false)?;
                let root = ((end.squares - model.squares) / variance).sqrt();
                if end.failure.is_some() || root.is_nan() || (root - last_root).abs() < 0.1 {
                    break;
                }
                profile.push((end.point[at], sign * root));
                let stride = reach / 5.0 / (root - last_root).abs();
                next = end.point.iter().zip(&last).map(|(now, before)| now + (now - before) * stride).collect();
                (last, last_root) = (end.point, root);
                if root > reach {
                    break;
                }
            }
        }
        crossings(cx, profile, &cutoffs)
    })?;
    cx.call_base("drop", [table])
}

macro_rules! readers {
    ($($(#[$help:meta])+ $function:ident as $usage:literal |$cx:pat_param, $model:ident| $body:expr;)*) => {
        $(
            $(#[$help])+
            #[builtin($usage)]
            fn $function($cx: &mut Context, $model: Model, _: SpareDots) -> Result<Value> {
                $body
            }
        )*
        builtins![nls_control, nls, print_nls, summary_nls, print_summary_nls, predict_nls, anova_nls, confint_nls, $($function),*];
    };
}

readers! {
    /// The parameters of a nonlinear model.
    coef_nls as "coef.nls(object, ...)" |_, model| Ok(part(&model.results, "getPars"));
    /// The formula of a nonlinear model.
    formula_nls as "formula.nls(x, ...)" |_, model| Ok(part(&model.results, "formula"));
    /// The residual sum of squares of a nonlinear model.
    deviance_nls as "deviance.nls(object, ...)" |_, model| Ok(model.squares.into());
    /// The residual degrees of freedom of a nonlinear model.
    df_residual_nls as "df.residual.nls(object, ...)" |_, model| Ok((model.df() as i32).into());
    /// The number of observations of a nonlinear model.
    nobs_nls as "nobs.nls(object, ...)" |_, model| Ok(Value::count(model.observations()));
    /// The covariance of a nonlinear model's parameters.
    vcov_nls as "vcov.nls(object, ...)" |cx, model| model.estimates(cx)?.covariance(model.squares / model.df());
    /// The fitted values of a nonlinear model.
    fitted_nls as "fitted.nls(object, ...)" |_, model| model.by_row(doubles(&part(&model.results, "fitted"))?.into(), "Fitted values");
    /// The residuals of a nonlinear model.
    residuals_nls as "residuals.nls(object, ...)" |_, model| {
        let fitted = doubles(&part(&model.results, "fitted"))?;
        model.by_row(model.curve.y.iter().zip(fitted.iter().cycle()).map(|(y, fitted)| y - fitted).collect(), "Residuals")
    };
    /// The log-likelihood of a nonlinear model.
    log_likelihood_nls as "logLik.nls(object, ...)" |_, model| {
        let value = normal_log_likelihood(model.squares, &Vec::from_iter(model.curve.roots.iter().map(|root| root * root)), 0);
        log_likelihood_value(value, model.observations(), Value::count(model.point.len() + 1))
    };
}
