//! The methods of a nonlinear model.

use super::anova::{OF_VARIANCE, Series, drops, p_values};
use super::formula::to_formula;
use super::gauss_newton::Curve;

use super::likelihood::{log_likelihood_value, normal_log_likelihood};
use super::missing_rows::padded;
use super::nonlinear::{curve_of, readings};
use super::parameters::{Figures, FormatDigits};
use super::report::{Report, code_text, formatted, model_digits};
use super::summary::Estimates;
use super::tables::{anova_table, print_table};
use super::{doubles, part, unless_null};
use crate::eval::FromArgument;
use crate::library::base::environments::environment_of;
use crate::library::base::format::Digits;
use crate::library::choice::choice;
use crate::library::prelude::*;
use crate::value::index::assign_field;

/// A fitted model, read back.
pub struct Model {
    pub value: Value,
    /// What the functions of `m` read.
    results: Value,
    pub curve: Curve,
    pub point: Vec<f64>,
    pub squares: f64,
}

impl FromArgument for Model {
    fn from_value(cx: &mut Context, value: Value, name: &str) -> Result<Model> {
        let home = part(&part(&value, "m"), "getPars").as_closure().map(|closure| closure.env.clone());
        let results = home.and_then(|home| home.binding(&"results".into())).ok_or_else(|| Error::invalid(name))?;
        Model::new(cx, value, results)
    }
}

impl Model {
    fn new(cx: &mut Context, value: Value, results: Value) -> Result<Model> {
        let field = |name| part(&results, name);
        let (scope, y) = (Env::from_value(cx, field("scope"), "object")?, doubles(&field("lhs"))?);
        let curve = curve_of(field("code"), scope, &field("start"), y, unless_null(field("weights")).as_ref())?;
        let (point, squares) = (doubles(&field("parameters"))?, field("deviance").first()?);
        curve.set(&point)?;
        Ok(Model { value, results, curve, point, squares })
    }

    pub fn coefficients(&self) -> Value {
        part(&self.results, "parameters")
    }

    fn observations(&self) -> usize {
        self.curve.roots.iter().filter(|&&root| root > 0.0).count()
    }

    pub fn df(&self) -> f64 {
        self.observations() as f64 - self.point.len() as f64
    }

    pub fn estimates(&self, cx: &mut Context) -> Result<Estimates> {
        let (all, coefficients) = (Vec::from_iter(0..self.point.len()), self.coefficients());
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

impl Report<'_, '_> {
    fn convergence(&mut self, x: &Value) -> Result<()> {
        let field = |name| part(&part(x, "convInfo"), name);
        let algorithm = part(x, "call").as_call().map(|call| part(&call.to_list(), "algorithm"));
        if algorithm.as_ref().and_then(Value::as_string).is_some_and(|name| name == "port") {
            return self
                .line(&format!("\nAlgorithm \"port\", convergence message: {}", field("stopMessage").first::<Str>()?));
        }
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
fn print_nls(cx: &mut Context, model: Model, digits: Option<FormatDigits>, dots: Dots) -> Result<Value> {
    let (formula, data) = (
        crate::format::deparse_line(&to_formula(cx, &part(&model.results, "formula"), cx.env)?.code())?,
        code_text(&part(&model.value, "data"), "")?,
    );
    let mut report = Report { digits: model_digits(cx, digits.map(Digits::from)), cx };
    report.line(&format!("Nonlinear regression model\n  model: {formula}\n   data: {data}"))?;
    report.print(model.coefficients(), dots.0)?;
    let kind = if model.curve.roots.windows(2).any(|pair| pair[0] != pair[1]) { "weighted " } else { "" };
    report.line(&format!(
        " {kind}residual sum-of-squares: {}",
        formatted(report.cx, &[model.squares], report.digits).concat()
    ))?;
    report.convergence(&model.value).map(|()| model.value)
}

/// The tests of a nonlinear model's parameters, from its linear approximation.
#[builtin("summary.nls(object, correlation = FALSE, symbolic.cor = FALSE, ...)")]
fn summary_nls(cx: &mut Context, model: Model, correlation: bool, is_symbolic: Value, _: SpareDots) -> Result<Value> {
    let (estimates, variance) = (model.estimates(cx)?, model.squares / model.df());
    let table = estimates.tests(cx, estimates.errors(variance).into(), Some(model.df()))?;
    let own = [
        ("formula", part(&model.results, "formula")),
        ("residuals", part(&model.results, "resid")),
        ("sigma", variance.sqrt().into()),
        ("df", vec![model.point.len() as i32, model.df() as i32].into()),
        ("cov.unscaled", estimates.covariance(1.0)?),
    ];
    let copied = ["call", "convInfo", "control", "na.action"].map(|name| (name, part(&model.value, name)));
    let mut fields = [&own[..], &copied, &[("coefficients", table.clone()), ("parameters", table)]].concat();
    if correlation {
        fields.push(("correlation", estimates.correlation(cx, true)?));
        fields.extend(unless_null(is_symbolic).map(|flag| ("symbolic.cor", flag)));
    }
    Value::record(fields).with_class(&["summary.nls"])
}

/// Prints the summary of a nonlinear model.
#[builtin(
    "print.summary.nls(x, digits = max(3, getOption('digits') - 3), symbolic.cor = x$symbolic.cor, signif.stars = getOption('show.signif.stars'), ...)",
    invisible
)]
fn print_summary_nls(
    cx: &mut Context,
    x: Value,
    digits: Option<Figures>,
    is_symbolic: Option<IsTrue>,
    stars: Option<Value>,
    dots: Dots,
) -> Result<Value> {
    let (digits, df) = (Figures::or_fewer(cx, digits, 3), part(&x, "df").element(1)?.first::<i32>()?);
    cx.output(&format!("\nFormula: {}\n\nParameters:\n", code_text(&part(&x, "formula"), "\n")?))?;
    print_table(cx, part(&x, "coefficients"), &digits, stars, dots.0)?;
    let sigma = digits.significant(cx, part(&x, "sigma").first()?);
    let mut report = Report { cx, digits: digits.whole() };
    report.line(&format!("\nResidual standard error: {sigma} on {df} degrees of freedom"))?;
    report.correlation(&x, is_symbolic, "\nCorrelation of Parameter Estimates:")?;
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
    if others.is_empty() || !others.values().all(|other| other.inherits("nls") || other.inherits("lm")) {
        bail!("anova is only defined for sequences of \"nls\" objects");
    }
    let (series @ Series { dfs, deviances, .. }, formulas) =
        &Series::of_models(cx, &Vec::from_iter([&first].into_iter().chain(others.values()).cloned()))?;
    let (df_changes, changes) = (drops(dfs), drops(deviances));
    let larger = |at: usize| if df_changes[at] < 0.0 { at - 1 } else { at };
    let ratio = |at: usize| changes[at] / df_changes[at] / (deviances[larger(at)] / dfs[larger(at)]);
    let ratios = Vec::from_iter((0..dfs.len()).map(|at| if df_changes[at] == 0.0 { NA_REAL } else { ratio(at) }));
    let tails = p_values(cx, &ratios, &df_changes, Some((0..dfs.len()).map(|at| dfs[larger(at)]).collect()))?;
    let columns = vec![
        ("Res.Df", Value::from(dfs.clone()).coerce(Type::Integer, cx)?),
        ("Res.Sum Sq", deviances.clone().into()),
        ("Df", Value::from(df_changes).coerce(Type::Integer, cx)?),
        ("Sum Sq", changes.into()),
        ("F value", ratios.into()),
        ("Pr(>F)", tails),
    ];
    anova_table(series.ordinals(), columns, &[OF_VARIANCE, formulas])
}

/// Does the work of `m$gradient()`.
#[builtin(".nls_gradient(results)")]
fn gradient(cx: &mut Context, results: Value) -> Result<Value> {
    let model = Model::new(cx, Value::NULL, results)?;
    model.curve.gradient(cx, &model.point)
}

/// Does the work of `m$setPars()` and `m$trace()`: the `results` of a search that stays at `point`.
#[builtin(".nls_moved(results, point = results$nonlinear, trace = FALSE)")]
fn moved(cx: &mut Context, mut results: Value, point: Option<Value>, traces: bool) -> Result<Value> {
    let (model, mut control) = (Model::new(cx, Value::NULL, results.clone())?, part(&results, "control"));
    let point = point.unwrap_or(part(&results, "nonlinear"));
    if point.len() != model.point.len() {
        bail!("a model can be moved only if it is not partly linear, and by a value for each parameter");
    }
    assign_field(&mut control, &"maxiter".into(), &0.into(), cx)?;
    let ending = model.curve.minimise(cx, doubles(&point)?, &Vec::from_iter(0..point.len()), &control, traces)?;
    let place = [("nonlinear", point.clone()), ("parameters", point)];
    for (name, value) in readings(cx, &model.curve, &ending)?.into_iter().chain(place) {
        assign_field(&mut results, &name.into(), &value, cx)?;
    }
    Ok(results)
}

/// The residuals of a nonlinear model. The Pearson ones are weighted, and in units of their standard deviation.
#[builtin("residuals.nls(object, type = c('response', 'pearson'), ...)")]
fn residuals_nls(model: Model, kind: Option<Value>, _: SpareDots) -> Result<Value> {
    if choice(kind, &["response", "pearson"])? == "pearson" {
        let (weighted, sigma) = (doubles(&part(&model.results, "resid"))?, (model.squares / model.df()).sqrt());
        return model.by_row(weighted.iter().map(|residual| residual / sigma).collect(), "Standardized residuals");
    }
    let fitted = doubles(&part(&model.results, "fitted"))?;
    model.by_row(model.curve.y.iter().zip(fitted.iter().cycle()).map(|(y, fitted)| y - fitted).collect(), "Residuals")
}

/// The log-likelihood of a nonlinear model.
#[builtin("logLik.nls(object, REML = FALSE, ...)")]
fn log_likelihood_nls(model: Model, is_restricted: bool, _: SpareDots) -> Result<Value> {
    if is_restricted {
        bail!("cannot calculate REML log-likelihood for \"nls\" objects");
    }
    let weights = Vec::from_iter(model.curve.roots.iter().map(|root| root * root));
    let value = normal_log_likelihood(model.squares, &weights, 0);
    log_likelihood_value(value, model.observations(), Value::count(model.point.len() + 1))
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
        builtins![
            print_nls, summary_nls, print_summary_nls, predict_nls, anova_nls, gradient, moved, residuals_nls,
            log_likelihood_nls, $($function),*
        ];
    };
}

readers! {
    /// The parameters of a nonlinear model.
    coef_nls as "coef.nls(object, ...)" |_, model| Ok(model.coefficients());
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
}
