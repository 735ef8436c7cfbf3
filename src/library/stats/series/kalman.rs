//! The Kalman filter and smoother of any linear model of one series (Durbin and Koopman, 2001).

use super::process::{MOST_LAGS, Process, State};
use super::square::{Square, stacked};
use crate::library::choice::choice;
use crate::library::prelude::*;
use crate::library::stats::models::{doubles, part};
use crate::library::stats::sample::{has_missing, numbers};
use crate::library::stats::solve::nash::{blend, dot, dot_onto};
use crate::value::{check_room, index};

builtins![make_arima, likelihood, run, smooth, forecast];

/// The state moves by `moves` and gains `shocks`. An observation is `weights` times the state, plus `noise`.
#[derive(Clone)]
pub struct Model {
    pub weights: Vec<f64>,
    pub mean: Vec<f64>,
    pub covariances: Square,
    pub moves: Square,
    pub shocks: Square,
    pub noise: f64,
    /// The covariances of the state before the latest observation.
    pub predicted: Square,
}

/// How an observation differed from its forecast. `miss` is NA if there was none.
pub struct Surprise {
    pub miss: f64,
    pub variance: f64,
    /// The covariances of the state with the observation.
    gains: Vec<f64>,
}

/// The means, over the observations, of the squared standardised misses and of the logarithms of their variances.
pub fn mean_terms(surprises: &[Surprise]) -> [f64; 2] {
    let seen = || surprises.iter().filter(|own| !own.miss.is_nan());
    let sums = [seen().map(|own| own.miss * own.miss / own.variance).sum(), seen().map(|own| own.variance.ln()).sum()];
    sums.map(|sum: f64| sum / seen().count() as f64)
}

pub fn standardised(surprises: &[Surprise]) -> Value {
    surprises.iter().map(|own| if own.miss.is_nan() { NA_REAL } else { own.miss / own.variance.sqrt() }).collect()
}

/// A matrix of the first `count` parts of each of `states`.
pub fn by_row(states: &[Vec<f64>], count: usize) -> Result<Value> {
    Value::from_iter((0..count).flat_map(|at| states.iter().map(move |state| state[at])))
        .with_dim(&[states.len(), count])
}

impl Model {
    pub fn read(list: &Value) -> Result<Model> {
        let (weights, mean) = (doubles(&part(list, "Z"))?, doubles(&part(list, "a"))?);
        let square = |name| Square::read(&part(list, name), mean.len());
        if weights.len() != mean.len() || part(list, "h").len() != 1 {
            bail!("the parts of the model do not agree in size");
        }
        let (covariances, moves, shocks, predicted) = (square("P")?, square("T")?, square("V")?, square("Pn")?);
        Ok(Model { weights, mean, covariances, moves, shocks, noise: part(list, "h").first()?, predicted })
    }

    pub fn to_value(&self) -> Result<Value> {
        Ok(Value::record([
            ("Z", self.weights.clone().into()),
            ("a", self.mean.clone().into()),
            ("P", self.covariances.to_value()?),
            ("T", self.moves.to_value()?),
            ("V", self.shocks.to_value()?),
            ("h", self.noise.into()),
            ("Pn", self.predicted.to_value()?),
        ]))
    }

    /// `result`, with the `list` that this was read from as it now stands, if `is_wanted`.
    fn attached(&self, cx: &mut Context, result: Value, mut list: Value, is_wanted: bool) -> Result<Value> {
        if !is_wanted {
            return Ok(result);
        }
        let now = self.to_value()?;
        for name in ["a", "P", "Pn"] {
            index::assign_field(&mut list, &name.into(), &part(&now, name), cx)?;
        }
        result.with_attribute("mod", list)
    }

    /// Moves on by one step and takes in `y`. Unless it `predicts`, the covariances in between are the ones at hand.
    fn step(&mut self, y: f64, predicts: bool) -> Surprise {
        self.mean = self.moves.apply(&self.mean);
        if predicts {
            self.predicted = self.moves.around_onto(&self.shocks, &self.covariances);
        }
        let gains = self.predicted.apply(&self.weights);
        let (miss, variance) = (-dot_onto(-y, &self.weights, &self.mean), dot_onto(self.noise, &self.weights, &gains));
        if y.is_nan() {
            self.covariances = self.predicted.clone();
        } else {
            self.mean.iter_mut().zip(&gains).for_each(|(part, gain)| *part += gain * miss / variance);
            self.covariances =
                Square::from_fn(gains.len(), |i, j| self.predicted.at(i, j) - gains[i] * gains[j] / variance);
        }
        Surprise { miss, variance, gains }
    }

    /// Takes in all of `ys`, predicting covariances after the one at `last_given`. `record` sees each new state.
    pub fn filter(
        &mut self,
        cx: &mut Context,
        ys: &[f64],
        last_given: i32,
        mut record: impl FnMut(&Model),
    ) -> Result<Vec<Surprise>> {
        check_room::<f64>(ys.len().saturating_mul(self.mean.len()))?;
        let one = |(&y, at): (&f64, i64)| {
            cx.poll()?;
            let surprise = self.step(y, at > last_given.into());
            record(self);
            Ok(surprise)
        };
        ys.iter().zip(0..).map(one).collect()
    }

    /// The mean and covariances of each state, given all of `ys`.
    pub fn smoothed(mut self, cx: &mut Context, ys: &[f64], last_given: i32) -> Result<(Vec<Vec<f64>>, Vec<Square>)> {
        let (side, mut before) = (self.mean.len(), self.mean.clone());
        let (mut means, mut spreads) = (Vec::new(), Vec::new());
        check_room::<f64>(ys.len().saturating_mul(self.moves.cells.len()))?;
        let surprises = self.filter(cx, ys, last_given, |model| {
            means.push(model.moves.apply(&std::mem::replace(&mut before, model.mean.clone())));
            spreads.push(model.predicted.clone());
        })?;
        // What the later observations say of the state, and the covariances of that.
        let (mut pull, mut precision) = (vec![0.0; side], Square::from_fn(side, |_, _| 0.0));
        for ((mean, spread), own) in means.iter_mut().zip(&mut spreads).zip(surprises).rev() {
            cx.poll()?;
            let [weight, miss] = if own.miss.is_nan() { [0.0; 2] } else { [1.0 / own.variance, own.miss] };
            let back =
                self.moves.plus(-weight, &Square::outer(&self.moves.apply(&own.gains), &self.weights)).transposed();
            pull = blend(1.0, &back.apply(&pull), weight * miss, &self.weights);
            precision = back.around(&precision).plus(weight, &Square::outer(&self.weights, &self.weights));
            *mean = blend(1.0, mean, 1.0, &spread.apply(&pull));
            *spread = spread.plus(-1.0, &spread.around(&precision));
        }
        Ok((means, spreads))
    }

    /// The next `len` values that are expected, and their variances.
    pub fn forecasts(&mut self, cx: &mut Context, len: usize) -> Result<[Vec<f64>; 2]> {
        let (mut values, mut variances) = (allocate(len)?, allocate(len)?);
        for _ in 0..len {
            cx.poll()?;
            variances.push(self.step(NA_REAL, true).variance);
            values.push(dot(&self.weights, &self.mean));
        }
        Ok([values, variances])
    }
}

/// The state-space model of an ARIMA process, before any observation. `Delta` undoes its differencing.
#[builtin("makeARIMA(phi, theta, Delta, kappa = 1e6, SSinit = c('Gardner1980', 'Rossignol2011'))")]
fn make_arima(
    cx: &mut Context,
    ar: Value,
    mut ma: Value,
    sums: Value,
    diffuse: Value,
    prior: Option<Value>,
) -> Result<Value> {
    if ar.len().max(ma.len()) + sums.len() > MOST_LAGS {
        bail!("the model reaches back more than {MOST_LAGS} lags");
    } else if ma.len() + 1 < ar.len() {
        let padding = vec![0.0; ar.len() - 1 - ma.len()];
        ma = cx.call_base("c", [ma, padding.into()])?;
    }
    let weights = if ma.is_empty() {
        numbers(cx, &ma).and_then(|_| numbers(cx, &ar))?.into_owned()
    } else if [&ar, &ma].iter().all(|own| own.type_of() == Type::Double) {
        choice(prior, &super::process::PRIORS)?;
        doubles(&ar)?
    } else {
        bail!("'phi' and 'theta' must be of type double");
    };
    let process = Process { ar: weights, ma: doubles(&ma)?, sums: vec![0.0; sums.len()] };
    for (name, _) in [("phi", &process.ar), ("theta", &process.ma)].into_iter().filter(|(_, own)| has_missing(own)) {
        cx.warn(&format!("NAs in '{name}'"))?;
    }
    let is_solved = process.memory() > 1 && process.is_unstable();
    let lags = if is_solved { process.solved_autocovariances(cx)? } else { process.autocovariances() };
    let State { mean, covariances } = process.prior_with(&lags, 0.0)?;
    let mut model = process.to_value(State { mean, covariances: vec![0.0; covariances.len()] }, covariances)?;

    // The arguments go into the model as they are, with their types and names.
    let (memory, len) = (process.memory(), process.state_len());
    let stationary = Value::from_iter((0..memory).map(|at| f64::from(at == 0)));
    let observed = cx.call_base("c", [stationary, sums.clone()])?;
    let [mut moves, mut predicted] = ["T", "Pn"].map(|name| part(&model, name));
    if len > memory {
        index::assign_subset(&mut moves, &[Value::count(memory + 1), Value::MISSING], &observed, cx)?;
        let diagonal = (memory..len).map(|at| (at * (len + 1) + 1) as f64).collect();
        index::assign_subset(&mut predicted, &[diagonal], &diffuse, cx)?;
    }
    for (name, own) in [("phi", ar), ("theta", ma), ("Delta", sums), ("Z", observed), ("T", moves), ("Pn", predicted)] {
        index::assign_subset(&mut model, &[name.into()], &Value::list(vec![own]), cx)?;
    }
    Ok(model)
}

fn concentrated(surprises: &[Surprise]) -> [f64; 2] {
    let [square, logarithm] = mean_terms(surprises);
    [0.5 * (square.ln() + logarithm), square]
}

/// Minus the log-likelihood per observation, without its constant, at the best scale `s2`. With `update`, the
/// attribute `mod` is the model after `y`.
#[builtin("KalmanLike(y, mod, nit = 0L, update = FALSE)")]
fn likelihood(cx: &mut Context, y: Value, list: Value, last_given: i32, updates: bool) -> Result<Value> {
    let (mut model, ys) = (Model::read(&list)?, y.cast(cx)?);
    let [loss, scale] = concentrated(&model.filter(cx, &ys, last_given, |_| ())?);
    model.attached(cx, Value::record([("Lik", Value::from(loss)), ("s2", scale.into())]), list, updates)
}

/// Like `KalmanLike`, with the standardised residuals and the state after each observation.
#[builtin("KalmanRun(y, mod, nit = 0L, update = FALSE)")]
fn run(cx: &mut Context, y: Value, list: Value, last_given: i32, updates: bool) -> Result<Value> {
    let (mut model, ys, mut states) = (Model::read(&list)?, y.cast(cx)?, Vec::new());
    let surprises = model.filter(cx, &ys, last_given, |model| states.push(model.mean.clone()))?;
    let result = Value::record([
        ("values", Value::from(concentrated(&surprises).to_vec()).with_names(Some(["Lik", "s2"].map(Str::new)))),
        ("resid", standardised(&surprises)),
        ("states", by_row(&states, model.mean.len())?),
    ]);
    model.attached(cx, result, list, updates)
}

/// The state at each time and its covariances, given all of `y`.
#[builtin("KalmanSmooth(y, mod, nit = 0L)")]
fn smooth(cx: &mut Context, y: Value, list: Value, last_given: i32) -> Result<Value> {
    let (model, ys) = (Model::read(&list)?, y.cast(cx)?);
    let (side, (means, spreads)) = (model.mean.len(), model.smoothed(cx, &ys, last_given)?);
    Ok(Value::record([("smooth", by_row(&means, side)?), ("var", stacked(&spreads, side)?)]))
}

/// The next values that a state-space model expects, and their variances.
#[builtin("KalmanForecast(n.ahead = 10L, mod, update = FALSE)")]
fn forecast(cx: &mut Context, len: usize, list: Value, updates: bool) -> Result<Value> {
    let mut model = Model::read(&list)?;
    let predicted = model.predicted.clone();
    let [values, variances] = model.forecasts(cx, len)?;
    let result = Value::record([("pred", Value::from(values)), ("var", variances.into())]);
    Model { predicted, ..model }.attached(cx, result, list, updates)
}
