//! Curves for `nls` that find their own starting values.
//!
//! Each is linear in some parameters. The others are tried on a grid that suits the range of the data.

use std::collections::HashMap;

use super::formula::{Formula, to_formula, variables_in};
use super::frame::{scope_of, usable_data};
use super::least_squares::{LeastSquares, all_finite};
use super::{doubles, named};
use crate::library::base::data_frame::data_frame;
use crate::library::base::functions::make_function;
use crate::library::base::parse::parse_one;
use crate::library::prelude::*;
use crate::value::{Call, DIMNAMES};

/// The steps of the grid along each parameter.
const STEPS: usize = 24;

/// The least and the greatest input.
type Range = [f64; 2];

struct Shape {
    usage: &'static str,
    /// R code in the names of the usage.
    code: &'static str,
    /// The parameters at a place in the unit square, with NaN for the linear ones.
    guess: fn(Range, [f64; 2]) -> Vec<f64>,
}

#[derive(Clone)]
struct Functions {
    plain: Value,
    with_gradient: Value,
}

/// By the usage of each curve.
#[derive(Default)]
struct MadeFunctions(HashMap<&'static str, Functions>);

const LINEAR: f64 = f64::NAN;

/// A place from a little before the data to a little after.
fn place([low, high]: Range, share: f64) -> f64 {
    low + (high - low) * (1.6 * share - 0.3)
}

/// A length from a hundredth of the range of the data to ten times it.
fn length([low, high]: Range, share: f64) -> f64 {
    (high - low) * 10.0_f64.powf(3.0 * share - 2.0)
}

fn log_rate(range: Range, share: f64) -> f64 {
    -length(range, share).ln()
}

impl Shape {
    /// That of the input, and then those of the parameters.
    fn names(&self) -> impl Iterator<Item = Str> {
        self.usage.split(['(', ',', ')']).skip(1).map(str::trim).filter(|name| !name.is_empty()).map(Str::new)
    }

    /// The functions of this curve, which are made on its first use.
    fn functions(&self, cx: &mut Context) -> Result<Functions> {
        if let Some(known) = cx.state::<MadeFunctions>().0.get(self.usage) {
            return Ok(known.clone());
        }
        let (code, names) = (parse_one(self.code, cx)?, Vec::from_iter(self.names()));
        let formals = Value::record(names.iter().map(|name| (name.clone(), Value::MISSING)));
        let program = cx.call_base("deriv", [code.clone(), names[1..].to_vec().into()])?.element(0)?;
        let [plain, with_gradient] = [code, program].map(|body| make_function(&formals, body, cx.base.clone()));
        let made = Functions { plain: plain?, with_gradient: with_gradient? };
        cx.state::<MadeFunctions>().0.insert(self.usage, made.clone());
        Ok(made)
    }

    /// The curve at the `arguments`, with its gradient if each parameter is written as a name.
    fn evaluate(&self, cx: &mut Context, arguments: &[Lazy]) -> Result<Value> {
        let values = arguments.iter().map(|own| own.force(cx)).collect::<Result<Vec<_>>>()?;
        let Functions { plain, with_gradient } = self.functions(cx)?;
        let written: Option<Vec<Str>> =
            arguments[1..].iter().map(|own| own.expression().as_symbol().cloned()).collect();
        let Some(written) = written else { return cx.apply(&plain, values) };
        let mut result = cx.apply(&with_gradient, values)?;
        // Taken out, so that its labels change without a copy of it.
        let gradient = Value::from(result.attribute("gradient"));
        result.set_attribute("gradient", Value::NULL)?;
        let labels = Value::list(vec![Value::NULL, written.into()]);
        result.with_attribute("gradient", gradient.with_attribute(DIMNAMES, labels)?)
    }

    /// The sum of squares, once the linear parameters have been fitted.
    fn complete(
        &self,
        cx: &mut Context,
        curve: &Value,
        parameters: &mut [f64],
        xs: &Value,
        ys: &[f64],
    ) -> Result<Option<f64>> {
        let linear = Vec::from_iter((0..parameters.len()).filter(|&at| parameters[at].is_nan()));
        let mut design = Vec::new();
        for &one in &linear {
            linear.iter().for_each(|&at| parameters[at] = f64::from(at == one));
            let arguments = [xs.clone()].into_iter().chain(parameters.iter().map(|&own| own.into()));
            design.extend(doubles(&cx.apply(curve, arguments)?)?);
        }
        if ys.is_empty() || !all_finite(&design) {
            return Ok(None);
        }
        let fit = LeastSquares::new(design, ys.len(), ys.to_vec())?;
        linear.iter().zip(fit.coefficients()).for_each(|(&at, coefficient)| parameters[at] = coefficient);
        Ok(all_finite(parameters).then(|| fit.residual_sum_of_squares()))
    }

    fn start(&self, cx: &mut Context, xs: &[f64], ys: &[f64]) -> Result<Vec<f64>> {
        let range = xs.iter().fold([f64::MAX, f64::MIN], |[low, high], &x| [low.min(x), high.max(x)]);
        let mut guesses =
            Vec::from_iter((0..STEPS * STEPS).map(|at| {
                (self.guess)(range, [at / STEPS, at % STEPS].map(|step| (step as f64 + 0.5) / STEPS as f64))
            }));
        guesses.dedup_by(|a, b| a.iter().zip(b).all(|(a, b)| a.to_bits() == b.to_bits()));
        let (curve, xs, mut best) = (self.functions(cx)?.plain, Value::from(xs.to_vec()), (f64::INFINITY, None));
        for mut guess in guesses {
            cx.poll()?;
            if let Some(squares) = self.complete(cx, &curve, &mut guess, &xs, ys)?.filter(|&squares| squares < best.0) {
                best = (squares, Some(guess));
            }
        }
        best.1.ok_or_else(|| Error::new("too few distinct input values to find starting values"))
    }
}

fn shape_of(call: &Call) -> Option<&'static Shape> {
    SHAPES.iter().find(|shape| shape.usage.split('(').next().is_some_and(|name| call.is_call_to(name)))
}

/// The starting values that the function of `call` finds, if `selfStart` made it.
fn by_own_function(cx: &mut Context, call: &Call, response: &Value, scope: &Env) -> Result<Option<Value>> {
    let found = call.function.as_symbol().map(|name| cx.get(scope, name)).transpose()?.flatten().unwrap_or_default();
    let Some(initial) = found.attribute("initial").filter(|_| found.inherits("selfStart")) else { return Ok(None) };
    let whole = Value::from(Call::clone(call));
    let matched = cx.call_base("match.call", [found, whole.clone()])?;
    let mut data = Vec::new();
    for name in variables_in(&Value::call("~", [response.clone(), whole])) {
        data.extend(cx.get(scope, &name)?.filter(|value| !value.is_function()).map(|value| (name, value)));
    }
    let parts = cx.call_base("as.list", [matched])?;
    let arguments = [("mCall", parts), ("data", Value::record(data)), ("LHS", response.clone())];
    Ok(Some(cx.apply(&initial, arguments.map(|(name, value)| Argument::named(name, value)))?))
}

/// A curve for `nls` that starts from what `initial(mCall, data, LHS)` gives. `model` is a function, or a formula in
/// its inputs and the `parameters`.
#[builtin("selfStart(model, initial, parameters = NULL, template = NULL)")]
fn self_start(
    cx: &mut Context,
    mut model: Value,
    initial: Value,
    parameters: Value,
    template: Option<Value>,
) -> Result<Value> {
    if let Some(formula) = Formula::read(&model, cx.env) {
        let inputs = cx.call_base("setdiff", [Value::strings(variables_in(&formula.right)), parameters.clone()])?;
        let usage = template.map_or_else(|| cx.call_base("c", [inputs, parameters.clone()]), Ok)?;
        model = cx.call_base("deriv", [formula.right, parameters.clone(), usage])?;
    }
    let (model, initial) = (cx.call_base("as.function", [model])?, cx.call_base("as.function", [initial])?);
    model.with_attribute("initial", initial)?.with_attribute("pnames", parameters)?.with_class(&["selfStart"])
}

/// The distinct values of `x` in order, and the mean of `y` at each. Both can be code or names to look up in `data`.
#[builtin("sortedXyData(x, y, data = NULL)")]
fn sorted_means(cx: &mut Context, x: Value, y: Value, data: Value) -> Result<Value> {
    let mut numbers = |given: Value| {
        let code = given.as_string().cloned().map_or(given.clone(), Value::symbol);
        let found = if code.type_of().is_atomic() { code } else { cx.call_base("eval", [code, data.clone()])? };
        cx.call_base("as.numeric", [found])
    };
    let (x, y) = (numbers(x)?, numbers(y)?);
    let means =
        cx.call_base("tapply", [y.into(), x.into(), Value::from("mean").into(), Argument::named("na.rm", true)])?;
    let places = Value::from(means.dimnames(0).map(<[Str]>::to_vec));
    let columns = vec![cx.call_base("as.numeric", [places])?, cx.call_base("as.vector", [means])?];
    let table = data_frame(vec!["x".into(), "y".into()], columns, None)?;
    cx.call_base("na.omit", [table])?.with_class(&["sortedXyData", "data.frame"])
}

/// Starting values for a formula whose right side is one of these curves, with a name for each parameter.
pub fn starting_values(cx: &mut Context, formula: &Formula, scope: &Env) -> Result<Option<Value>> {
    let (Some(call), Some(response)) = (formula.right.as_call(), &formula.left) else { return Ok(None) };
    let Some(shape) = shape_of(call) else {
        return by_own_function(cx, call, response, scope);
    };
    let names: Option<Vec<Str>> = call.arguments.iter().skip(1).map(|own| own.value.as_symbol().cloned()).collect();
    let Some(names) = names.filter(|names| names.len() == shape.usage.matches(',').count()) else {
        bail!("the parameters of {} must all be names", shape.usage)
    };
    let (xs, ys) = (doubles(&cx.eval(&call.arguments[0].value, scope)?)?, doubles(&cx.eval(response, scope)?)?);
    let (xs, ys): (Vec<_>, Vec<_>) = xs.into_iter().zip(ys).filter(|(x, y)| (x + y).is_finite()).unzip();
    named(shape.start(cx, &xs, &ys)?, &names.into()).map(Some)
}

/// The parameters that a self-starting curve such as `SSlogis` finds for `data`.
#[builtin("getInitial(object, data = NULL, ...)", generic)]
fn initial(cx: &mut Context, object: Value, data: Option<Value>, _: SpareDots) -> Result<Value> {
    let (formula, data) = (to_formula(cx, &object, cx.env)?, usable_data(cx, data)?);
    let Some(start) = starting_values(cx, &formula, &scope_of(data.as_ref(), &formula.env)?)? else {
        bail!("the formula has no self-starting curve")
    };
    if formula.right.as_call().and_then(|call| shape_of(call)).is_none() {
        return Ok(start);
    }
    let fit = cx.call_base("nls", [object, data.into(), start])?;
    cx.call_base("coef", [fit])
}

macro_rules! shapes {
    ($($(#[$help:meta])+ $function:ident($($parameter:ident),+) as $usage:literal, $code:literal, $guess:expr;)*) => {
        $(
            $(#[$help])+
            #[builtin($usage)]
            fn $function(cx: &mut Context, input: Lazy, $($parameter: Lazy),+) -> Result<Value> {
                Shape { usage: $usage, code: $code, guess: $guess }.evaluate(cx, &[input, $($parameter),+])
            }
        )*
        static SHAPES: &[Shape] = &[$(Shape { usage: $usage, code: $code, guess: $guess }),*];
        builtins![self_start, sorted_means, initial, $($function),*];
    };
}

shapes! {
    /// The Michaelis-Menten curve `Vm * input / (K + input)`, which starts `nls` by itself.
    michaelis_menten(most, half) as "SSmicmen(input, Vm, K)",
        "Vm * input / (K + input)",
        |range, [u, _]| vec![LINEAR, length(range, u)];
    /// The logistic curve `Asym / (1 + exp((xmid - input) / scal))`, which starts `nls` by itself.
    three_logistic(limit, middle, scale) as "SSlogis(input, Asym, xmid, scal)",
        "Asym / (1 + exp((xmid - input) / scal))",
        |range, [u, v]| vec![LINEAR, place(range, u), length(range, (v - 0.5).abs()).copysign(v - 0.5)];
    /// The logistic curve from `A` to `B`, which starts `nls` by itself.
    four_logistic(from, to, middle, scale) as "SSfpl(input, A, B, xmid, scal)",
        "A + (B - A) / (1 + exp((xmid - input) / scal))",
        |range, [u, v]| vec![LINEAR, LINEAR, place(range, u), length(range, v / 2.0)];
    /// The curve `Asym + (R0 - Asym) * exp(-exp(lrc) * input)`, which starts `nls` by itself.
    asymptote(limit, origin, rate) as "SSasymp(input, Asym, R0, lrc)",
        "Asym + (R0 - Asym) * exp(-exp(lrc) * input)",
        |range, [u, _]| vec![LINEAR, LINEAR, log_rate(range, u)];
    /// The curve `Asym * (1 - exp(-exp(lrc) * input))`, which starts `nls` by itself.
    asymptote_from_origin(limit, rate) as "SSasympOrig(input, Asym, lrc)",
        "Asym * (1 - exp(-exp(lrc) * input))",
        |range, [u, _]| vec![LINEAR, log_rate(range, u)];
    /// The curve `Asym * (1 - exp(-exp(lrc) * (input - c0)))`, which starts `nls` by itself.
    asymptote_with_offset(limit, rate, offset) as "SSasympOff(input, Asym, lrc, c0)",
        "Asym * (1 - exp(-exp(lrc) * (input - c0)))",
        |range, [u, v]| vec![LINEAR, log_rate(range, u), place(range, v - 0.5)];
    /// The Gompertz curve `Asym * exp(-b2 * b3^x)`, which starts `nls` by itself.
    gompertz(limit, shift, base) as "SSgompertz(x, Asym, b2, b3)",
        "Asym * exp(-b2 * b3^x)",
        |range, [u, v]| vec![LINEAR, (place(range, u) / length(range, v)).exp(), (-1.0 / length(range, v)).exp()];
    /// The Weibull curve `Asym - Drop * exp(-exp(lrc) * x^pwr)`, which starts `nls` by itself.
    weibull(limit, fall, rate, power) as "SSweibull(x, Asym, Drop, lrc, pwr)",
        "Asym - Drop * exp(-exp(lrc) * x^pwr)",
        |range, [u, v]| vec![LINEAR, LINEAR, 6.0 * v * log_rate(range, u), 6.0 * v];
    /// The sum of a quick and a slow exponential decay, which starts `nls` by itself.
    two_decays(first, quick, second, slow) as "SSbiexp(input, A1, lrc1, A2, lrc2)",
        "A1 * exp(-exp(lrc1) * input) + A2 * exp(-exp(lrc2) * input)",
        |range, [u, v]| vec![LINEAR, log_rate(range, u.min(v)), LINEAR, log_rate(range, u.max(v))];
}
