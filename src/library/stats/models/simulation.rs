//! New responses drawn from a fitted model.

use super::fit::Fit;
use super::frame::ModelFrame;
use super::missing_rows::padded;
use super::{axis, distribution, part};
use crate::library::base::arrays::array;
use crate::library::base::data_frame::data_frame;
use crate::library::base::factor::make_factor;
use crate::library::prelude::*;

builtins![simulate];

const STATE: &str = ".Random.seed";

fn random_state(cx: &mut Context) -> Result<Value> {
    if cx.global.binding(&STATE.into()).is_none() {
        cx.call_base("runif", [Value::from(1)])?;
    }
    Ok(cx.global.binding(&STATE.into()).into())
}

/// Runs `body`, after which random numbers go on as if it had drawn none.
pub fn keeping_state<T>(cx: &mut Context, body: impl FnOnce(&mut Context) -> Result<T>) -> Result<T> {
    let (state, result) = (random_state(cx)?, body(cx));
    cx.global.set(&STATE.into(), state).and(result)
}

/// Successes, in the form that the model's `response` has.
fn as_response(successes: Vec<f64>, trials: &[f64], response: &Value) -> Result<Value> {
    if let Some(levels) = response.attribute("levels") {
        return make_factor(successes.iter().map(|&count| count as i32 + 1).collect(), levels, false);
    } else if response.dim().is_none() {
        return Ok(successes.iter().zip(trials).map(|(count, trials)| count / trials).collect());
    }
    let failures = successes.iter().zip(trials).map(|(count, trials)| trials - count).collect();
    let titles = Value::from(response.dimnames(1).map(<[Str]>::to_vec));
    array([successes, failures].concat(), &[axis(trials.len(), &Value::NULL), axis(2, &titles)])
}

fn draw(cx: &mut Context, fit: &Fit, count: usize) -> Result<Vec<Value>> {
    let family = part(&fit.part("family"), "family").as_string().cloned().unwrap_or("gaussian".into());
    let weights = fit.by_row(if fit.is_glm() { "prior.weights" } else { "weights" }, 1.0)?;
    let (rows, means, variance) =
        (Value::count(fit.rows), Value::from(fit.by_row("fitted.values", 0.0)?), fit.dispersion()?);
    let in_place = |values: Value| padded(values, &fit.part("na.action"));
    let spreads = match fit.part("weights").is_null() {
        true => variance.sqrt().into(),
        false => in_place(weights.iter().map(|weight| (variance / weight).sqrt()).collect())?,
    };
    let (response, mut columns) =
        (ModelFrame::of_fit(cx, &fit.value)?.response().cloned().unwrap_or_default(), allocate(count)?);
    for _ in 0..count {
        cx.poll()?;
        let column = match family.as_str() {
            "gaussian" => {
                // An error is drawn for each row that `na.exclude` took out too.
                let centres = in_place(means.clone())?;
                let errors =
                    cx.call_base("rnorm", [Value::count(centres.len()), 0.0.into(), Value::clone(&spreads)])?;
                cx.call_base("+", [centres, errors])?
            }
            "poisson" => in_place(cx.call_base("rpois", [rows.clone(), means.clone()])?)?,
            "binomial" if weights.iter().any(|weight| weight.fract() != 0.0) => {
                bail!("cannot simulate from non-integer prior.weights")
            }
            "binomial" => {
                let successes = distribution(cx, "rbinom", [rows.clone(), weights.clone().into(), means.clone()])?;
                in_place(as_response(successes, &weights, &response)?)?
            }
            _ => return Err(Error::unsupported(format_args!("simulating from the family '{family}'"))),
        };
        columns.push(column);
    }
    Ok(columns)
}

/// A data frame of `nsim` sets of responses drawn from a normal, binomial or Poisson model. With a `seed`, other
/// random numbers go on as if none had been drawn.
#[builtin("simulate(object, nsim = 1, seed = NULL, ...)", generic)]
fn simulate(cx: &mut Context, object: Value, count: usize, seed: Option<Value>, _: SpareDots) -> Result<Value> {
    if !object.inherits("lm") {
        return Err(crate::eval::no_method("simulate", &object.dispatch_class()));
    }
    let fit = Fit::new(object)?;
    let (columns, origin) = match seed {
        None => {
            let state = random_state(cx)?;
            (draw(cx, &fit, count)?, state)
        }
        Some(seed) => keeping_state(cx, |cx| {
            cx.call_base("set.seed", [seed.clone()])?;
            let kinds = cx.call_base("RNGkind", [] as [Value; 0])?;
            Ok((draw(cx, &fit, count)?, seed.with_attribute("kind", cx.call_base("as.list", [kinds])?)?))
        })?,
    };
    let rows = cx.call_base("fitted", [fit.value])?.attribute("names");
    data_frame((1..=count).map(|at| format!("sim_{at}").into()).collect(), columns, rows)?
        .with_attribute("seed", origin)
}
