//! Fitting nonlinear models.
//!
//! A fit's `m` is a list of functions, as in GNU R. They share an environment, whose `results` its methods read.

use super::expansion::joined;
use super::formula::{Formula, to_formula, variables_in, with_arguments};
use super::frame::{ModelFrame, Request, scope_of, usable_data};
use super::gauss_newton::{Curve, Ending};
use super::generalised::complete_control;
use super::parameters::is_one_number;
use super::self_start::starting_values;
use super::terms::Terms;
use super::{doubles, named, part, present_fields, unless_null};
use crate::library::base::environments::environment_of;
use crate::library::base::parse::parse_one;
use crate::library::choice::choice;
use crate::library::prelude::*;
use crate::library::stats::results::matched_call;
use crate::value::index;

pub fn curve_of(code: Value, scope: Env, start: &Value, y: Vec<f64>, weights: Option<&Value>) -> Result<Curve> {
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
        is_central: false,
        is_partly_linear: false,
    })
}

/// When `nls` stops. `scaleOffset` lets it converge on data that have no noise.
#[builtin(
    "nls.control(maxiter = 50, tol = 1e-05, minFactor = 0.0009765625, printEval = FALSE, warnOnly = FALSE, scaleOffset = 0, nDcentral = FALSE)"
)]
fn nls_control(
    cx: &mut Context,
    most: Value,
    tolerance: Value,
    least_factor: Value,
    shows_trials: Value,
    only_warns: Value,
    floor: Value,
    is_central: Value,
) -> Result<Value> {
    for (name, value) in [("tol", &tolerance), ("minFactor", &least_factor), ("scaleOffset", &floor)] {
        if !is_one_number(cx, value)? {
            bail!("'{name}' must be one number");
        }
    }
    if tolerance.first::<f64>()?.partial_cmp(&0.0) != Some(std::cmp::Ordering::Greater) {
        bail!("'tol' must be positive");
    } else if is_central.type_of() != Type::Logical || !matches!(doubles(&is_central)?[..], [0.0 | 1.0]) {
        bail!("'nDcentral' must be TRUE or FALSE");
    }
    Ok(Value::record([
        ("maxiter", most),
        ("tol", tolerance),
        ("minFactor", least_factor),
        ("printEval", shows_trials),
        ("warnOnly", only_warns),
        ("scaleOffset", floor),
        ("nDcentral", is_central),
    ]))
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

/// The `results` that change with the parameters, for a curve that is set to where a search ended.
pub fn readings(cx: &mut Context, curve: &Curve, ending: &Ending) -> Result<[(&'static str, Value); 4]> {
    let fitted = cx.eval(&curve.code, &curve.scope)?;
    let pairs = curve.y.iter().zip(doubles(&fitted)?.into_iter().cycle());
    Ok([
        ("resid", pairs.zip(&curve.roots).map(|((y, fitted), root)| (y - fitted) * root).collect()),
        ("fitted", fitted),
        ("deviance", curve.deviance(cx, &ending.point)?.into()),
        ("conv", ending.offset.into()),
    ])
}

/// The component `m`: functions that read and move the `results` of a search, among which are the `others`.
fn model_functions(
    cx: &mut Context,
    mut curve: Curve,
    ending: &Ending,
    mut start: Value,
    others: [(&str, Value); 3],
) -> Result<Value> {
    const FUNCTIONS: &str = r#"{
        varying <- TRUE
        slopes <- function() .nls_gradient(results)[, varying, drop = FALSE]
        list(
            resid = function() results$resid, fitted = function() results$fitted, formula = function() results$formula,
            deviance = function() results$deviance, lhs = function() results$lhs,
            gradient = slopes, conv = function() results$conv, incr = function() qr.coef(qr(slopes()), results$resid),
            setVarying = function(vary = TRUE) {
                varying <<- if (is.character(vary)) match(vary, names(results$nonlinear)) else vary
            },
            setPars = function(newPars) {
                results <<- .nls_moved(results, replace(results$nonlinear, varying, unlist(newPars)))
                qr(slopes())$rank < length(newPars)
            },
            getPars = function() results$nonlinear[varying], getAllPars = function() results$parameters,
            getEnv = function() results$scope, trace = function() invisible(.nls_moved(results, trace = TRUE)),
            Rmat = function() qr.R(qr(slopes())),
            predict = function(newdata = list()) eval(results$code, as.list(newdata), results$scope)
        )
    }"#;
    let nonlinear = Value::from(ending.point.clone()).with_names(cx.call_base("unlist", [start.clone()])?.names());
    let mut parameters = nonlinear.clone();
    if curve.is_partly_linear {
        // From here on, the linear coefficients are parameters like any other.
        let (fit, names) = curve.linear_part(cx, &ending.point)?;
        let linear = named(fit.coefficients(), &names)?;
        curve.scope.set(&".lin".into(), linear.clone())?;
        index::assign_field(&mut start, &".lin".into(), &linear, cx)?;
        parameters = cx.call_base("c", [parameters.into(), Argument::named(".lin", linear)])?;
        let columns = Value::call("as.matrix", [curve.code]);
        curve.code = Value::call("as.vector", [Value::call("%*%", [columns, Value::symbol(".lin")])]);
        curve.is_partly_linear = false;
    }
    let readings = readings(cx, &curve, ending)?;
    let own = [
        ("lhs", curve.y.into()),
        ("nonlinear", nonlinear),
        ("parameters", parameters),
        ("code", curve.code),
        ("scope", curve.scope.into()),
        ("start", start),
    ];
    let results = Value::record(readings.into_iter().chain(own).chain(others));
    let home = environment_of(&Value::record([("results", results)]), &cx.base)?;
    let functions = parse_one(FUNCTIONS, cx)?;
    cx.eval(&functions, &home)?.with_class(&["nlsModel"])
}

/// The component `convInfo`.
fn convergence(ending: Ending, algorithm: &str) -> Value {
    let has_converged = ending.failure.is_none();
    let success = if algorithm == "port" { (4, "relative convergence (4)") } else { (0, "converged") };
    let (code, message) = ending.failure.unwrap_or((success.0, success.1.into()));
    Value::record([
        ("isConv", has_converged.into()),
        ("finIter", ending.iterations.into()),
        ("finTol", ending.offset.into()),
        ("stopCode", code.into()),
        ("stopMessage", message.into()),
    ])
}

/// Fits a nonlinear model by least squares, from the values in `start`: a named list or vector. Curves such as
/// `SSlogis` need none. The `"port"` algorithm is the usual one, kept between `lower` and `upper`. With `"plinear"`, the
/// right side gives columns whose coefficients need no starting values.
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
    given_control: Value,
    algorithm: Option<Value>,
    traces: bool,
    subset: Option<Lazy>,
    weights: Option<Lazy>,
    na_action: Option<Value>,
    keeps_frame: bool,
    lower: Value,
    upper: Value,
) -> Result<Value> {
    let (mut formula, data) = (to_formula(cx, &formula, cx.env)?, usable_data(cx, data)?);
    // `0 ~ residuals` is another way to write `~ residuals`.
    formula
        .left
        .take_if(|left| left.type_of().is_real() && left.len() == 1 && left.first().is_ok_and(|left: f64| left == 0.0));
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
    if algorithm != "port" && bounds.iter().flatten().any(|bound| bound.is_finite()) {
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
        complete_control(cx, "nls.control", &given_control)?,
    );
    curve.is_partly_linear = algorithm == "plinear";
    curve.is_central = doubles(&part(&control, "nDcentral"))? == [1.0];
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
    } else if is_self_starting && !curve.is_partly_linear {
        point = curve.minimise(cx, point, &all, &control, false)?.point;
    }
    let ending = curve.minimise(cx, point, &all, &control, traces)?;
    match &ending.failure {
        Some((_, reason)) if doubles(&part(&control, "warnOnly"))? == [1.0] => cx.warn(reason)?,
        Some((_, reason)) => bail!("{reason}"),
        None => {}
    }
    let weights = Value::from(frame.column("(weights)").cloned());
    let shown = Formula { left: formula.left.clone().or(Some(0.0.into())), ..formula.clone() }.to_value()?;
    let others = [("formula", shown), ("weights", weights.clone()), ("control", control.clone())];
    let functions = model_functions(cx, curve, &ending, start, others)?;
    let mut settled = vec![("algorithm", algorithm.into()), ("control", control.clone()), ("trace", traces.into())];
    settled.extend([("lower", lower), ("upper", upper)].into_iter().filter(|_| algorithm == "port"));
    let call = matched_call(cx, "nls", &BUILTIN_NLS[0]);
    let call =
        Value::from(with_arguments(&call, settled.into_iter().map(|(name, value)| Argument::named(name, value)))?);
    let predictors = variables_in(&formula.right).into_iter().filter(|name| frame.column(name).is_some());
    let classes = index::subset(&frame.terms.data_classes, &[Value::strings(predictors)], true)?;

    let data = unless_null(part(&call.as_call().map(|call| call.to_list()).into(), "data"));
    present_fields([
        ("m", functions),
        ("convInfo", convergence(ending, algorithm)),
        ("data", data.unwrap_or(Value::call("parent.frame", []))),
        ("call", call),
        ("na.action", frame.omitted.clone()),
        ("dataClasses", classes),
        ("model", keeps_frame.then(|| frame.to_value()).transpose()?.into()),
        ("weights", weights),
        ("control", unless_null(given_control).unwrap_or(control)),
    ])
    .with_class(&["nls"])
}

/// The value of `expr` in `rho`, with its derivatives in the variables that `theta` names as the attribute `gradient`.
#[builtin("numericDeriv(expr, theta, rho = parent.frame(), dir = 1, eps = NULL, central = FALSE)")]
fn numeric_derivative(
    cx: &mut Context,
    code: Value,
    names: Value,
    env: Option<Env>,
    _: Unsupported,
    _: Unsupported,
    is_central: bool,
) -> Result<Value> {
    let env = env.unwrap_or(cx.env.clone());
    let start =
        cx.call_base("mget", [names.into(), Value::from(env.clone()).into(), Argument::named("inherits", true)])?;
    if start.as_list().unwrap_or_default().iter().any(|own| own.type_of() != Type::Double) {
        bail!("the variables in 'theta' must be doubles");
    }
    let (value, point) =
        (cx.eval(&code, &env)?.coerce(Type::Double, cx)?, doubles(&cx.call_base("unlist", [start.clone()])?)?);
    let curve = Curve { is_central, ..curve_of(code, Env::new(&env), &start, vec![0.0; value.len()], None)? };
    value.with_attribute("gradient", curve.gradient(cx, &point)?)
}

builtins![nls_control, nls, numeric_derivative];
