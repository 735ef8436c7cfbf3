//! Minimising within linear constraints, by the adaptive logarithmic barrier of Lange (2001).

use super::nash::{blend, dot};
use crate::library::base::functions::make_function;
use crate::library::prelude::*;
use crate::library::stats::models::least_squares::combination;
use crate::library::stats::models::{doubles, part};
use crate::value::index;

builtins![constrained, barrier];

/// The constraints `rows %*% theta >= limits`, and the point that the barrier is lowest at.
struct Barrier {
    rows: Vec<f64>,
    limits: Vec<f64>,
    anchor: Vec<f64>,
}

impl Barrier {
    fn slack(&self, point: &[f64]) -> Vec<f64> {
        blend(1.0, &combination(&self.rows, self.limits.len(), point), -1.0, &self.limits)
    }

    /// NaN outside the constraints.
    fn value(&self, point: &[f64]) -> f64 {
        let terms = self.slack(point).into_iter().zip(self.slack(&self.anchor)).zip(&self.limits);
        terms.map(|((now, before), limit)| before * now.ln() - (now + limit)).sum()
    }

    fn gradient(&self, point: &[f64]) -> Vec<f64> {
        let pulls = Vec::from_iter(
            self.slack(point).iter().zip(self.slack(&self.anchor)).map(|(now, before)| before / now - 1.0),
        );
        self.rows.chunks(pulls.len().max(1)).map(|column| dot(column, &pulls)).collect()
    }
}

/// Adds the barrier of `constrOptim` to a function, or its gradient to a gradient.
#[builtin(".barrier(problem, is_gradient, theta, ...)")]
fn barrier(cx: &mut Context, problem: Value, is_gradient: bool, theta: Value, dots: LazyDots) -> Result<Value> {
    let [rows, limits, anchor] = ["ui", "ci", "anchor"].map(|name| doubles(&part(&problem, name)));
    let (barrier, point, weight) = (
        Barrier { rows: rows?, limits: limits?, anchor: anchor? },
        doubles(&theta)?,
        part(&problem, "mu").first::<f64>()?,
    );
    let added = if is_gradient { barrier.gradient(&point) } else { vec![barrier.value(&point)] };
    if !is_gradient && added[0].is_nan() {
        return Ok(f64::NAN.into());
    }
    let own =
        cx.apply(&part(&problem, if is_gradient { "grad" } else { "f" }), [theta.into()].into_iter().chain(dots.0))?;
    Ok(blend(1.0, &doubles(&own)?, -weight, &added).into())
}

/// Minimises `f` by `optim` where `ui %*% theta >= ci`, from a point inside that region.
#[builtin(
    "constrOptim(theta, f, grad, ui, ci, mu = 1e-04, control = NULL, method = if (is.null(grad)) 'Nelder-Mead' else 'BFGS', outer.iterations = 100, outer.eps = 1e-05, ..., hessian = FALSE)"
)]
fn constrained(
    cx: &mut Context,
    mut theta: Value,
    function: Function,
    gradient: Option<Value>,
    rows: Value,
    limits: Value,
    weight: f64,
    control: Value,
    method: Option<Value>,
    most: usize,
    tolerance: f64,
    dots: LazyDots,
    hessian: Value,
) -> Result<Value> {
    let gradient = gradient.or(method.as_ref().map(|_| Value::NULL)).ok_or_else(|| Error::missing_argument("grad"))?;
    let (count, cells) = (rows.len() / theta.len().max(1), doubles(&rows)?);
    let limits = Vec::from_iter(doubles(&limits)?.into_iter().cycle().take(count));
    let mut barrier = Barrier { rows: cells, limits, anchor: doubles(&theta)? };
    if count * theta.len() != rows.len() || barrier.limits.len() != count || most == 0 {
        bail!("non-conformable arguments");
    } else if !barrier.slack(&barrier.anchor).iter().all(|&slack| slack > 0.0) {
        bail!("initial value is not in the interior of the feasible region");
    }
    let weight = if doubles(&part(&control, "fnscale"))?.iter().any(|&scale| scale < 0.0) { -weight } else { weight };
    let method = method.unwrap_or(if gradient.is_null() { "Nelder-Mead" } else { "BFGS" }.into());
    let value_at = |cx: &mut Context, theta: &Value| {
        cx.apply(&function, [theta.clone().into()].into_iter().chain(dots.iter().cloned()))?.first::<f64>()
    };
    let (mut value, mut counts, mut rounds) = (value_at(cx, &theta)?, Value::from(0.0), 0);
    let mut barred = value - weight * barrier.value(&barrier.anchor);
    let (mut result, trouble) = loop {
        rounds += 1;
        let scope = Env::new(&cx.base);
        let problem =
            [("f", function.0.clone()), ("grad", gradient.clone()), ("ui", rows.clone()), ("mu", weight.into())];
        scope.set(
            &"problem".into(),
            Value::record(
                problem.into_iter().chain([("ci", barrier.limits.clone().into()), ("anchor", theta.clone())]),
            ),
        )?;
        let [f, grad] = [false, true].map(|is_gradient| {
            let body = Value::call(
                ".barrier",
                [Value::symbol("problem"), is_gradient.into(), Value::symbol("theta"), Value::symbol("...")],
            );
            make_function(&Value::record([("theta", Value::MISSING), ("...", Value::MISSING)]), body, scope.clone())
        });
        let given = [("par", theta.clone()), ("fn", f?), ("gr", if gradient.is_null() { Value::NULL } else { grad? })];
        let options = [("method", method.clone()), ("control", control.clone()), ("hessian", hessian.clone())];
        let arguments = given.into_iter().chain(options).map(|(name, value)| Argument::named(name, value));
        let result = cx.call_base("optim", arguments.chain(dots.iter().cloned()))?;
        let before = std::mem::replace(&mut barred, part(&result, "value").first()?);
        if (barred - before).abs() < (1e-3 + barred.abs()) * tolerance {
            break (result, None);
        }
        (theta, counts) = (part(&result, "par"), cx.call_base("+", [counts, part(&result, "counts")])?);
        barrier.anchor = doubles(&theta)?;
        let before = std::mem::replace(&mut value, value_at(cx, &theta)?);
        if (value - before) * weight.signum() > 0.0 {
            let way = if weight > 0.0 { "increased" } else { "decreased" };
            break (result, Some((11.0, format!("Objective function {way} at outer iteration {rounds}"))));
        } else if rounds == most {
            break (result, Some((7.0, "Barrier algorithm ran out of iterations and did not converge".into())));
        }
    };
    let value = value_at(cx, &part(&result, "par"))?;
    let mut changes = vec![
        ("outer.iterations", Value::count(rounds)),
        ("counts", counts),
        ("value", value.into()),
        ("barrier.value", (barred - value).into()),
    ];
    changes.extend(
        trouble
            .into_iter()
            .flat_map(|(code, message)| [("convergence", Value::from(code)), ("message", message.into())]),
    );
    changes.iter().try_for_each(|(name, value)| index::assign_field(&mut result, &Str::new(name), value, cx))?;
    Ok(result)
}
