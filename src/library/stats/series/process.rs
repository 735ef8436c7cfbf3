//! An ARIMA process in state-space form, and the Kalman filter on it (Durbin and Koopman, 2001).
//!
//! The order of the filter's arithmetic is part of its answer: a search magnifies the last digits of a likelihood.

use super::state_space::{Surprise, Tally};
use crate::library::base::algebra::identity;
use crate::library::prelude::*;
use crate::library::stats::models::doubles;
use crate::library::stats::models::least_squares::all_finite;
use crate::library::stats::solve::nash::{dot, dot_onto};
use crate::value::filled;

/// The most lags that a process may reach back. The filter's work grows with their square.
pub const MOST_LAGS: usize = 1000;

/// GNU R's ways to find the covariances of the first state. Both have the one answer that `Process::prior` gives.
pub const PRIORS: [&str; 2] = ["Gardner1980", "Rossignol2011"];

/// The sum of `weights` times the values that end `history`, latest first.
pub fn lagged(weights: &[f64], history: &[f64]) -> f64 {
    weights.iter().zip(history.iter().rev()).map(|(weight, x)| weight * x).sum()
}

/// What is left of `x` when the terms of `lagged` are taken from it one by one.
pub fn less_lagged(x: f64, weights: &[f64], history: &[f64]) -> f64 {
    weights.iter().zip(history.iter().rev()).fold(x, |left, (weight, x)| left - weight * x)
}

/// The coefficients of an autoregression with these partial autocorrelations.
pub fn from_partials(partials: impl Iterator<Item = f64>) -> Vec<f64> {
    partials.fold(Vec::new(), lengthened)
}

/// The autoregression of one more lag, which has this partial autocorrelation.
pub fn lengthened(lower: Vec<f64>, partial: f64) -> Vec<f64> {
    lower.iter().zip(lower.iter().rev()).map(|(a, b)| a - partial * b).chain([partial]).collect()
}

/// The partial autocorrelations of an autoregression. It is stationary if all are between -1 and 1.
pub fn partials(ar: &[f64]) -> Vec<f64> {
    let (mut ar, mut found) = (ar.to_vec(), Vec::new());
    while let Some(last) = ar.pop() {
        ar = ar.iter().zip(ar.iter().rev()).map(|(a, b)| (a + last * b) / (1.0 - last * last)).collect();
        found.push(last);
    }
    found.reverse();
    found
}

/// Partial autocorrelations from the autocovariances at lags 0, 1, 2 and so on, by the Durbin-Levinson recursion.
pub fn partials_of_covariances(cx: &mut Context, covariances: &[f64]) -> Result<Vec<f64>> {
    let (mut ar, mut partials) = (Vec::new(), Vec::new());
    for lag in 1..covariances.len() {
        cx.poll()?;
        let last =
            (covariances[lag] - lagged(&ar, &covariances[..lag])) / (covariances[0] - dot(&ar, &covariances[1..]));
        ar = lengthened(ar, last);
        partials.push(last);
    }
    Ok(partials)
}

/// Adds each of some columns times its weight to `sum`. Most weights of a seasonal process are zero.
fn add_multiples<'a>(sum: &mut [f64], terms: impl IntoIterator<Item = (&'a f64, &'a [f64])>) {
    for (weight, column) in terms.into_iter().filter(|(weight, _)| **weight != 0.0) {
        sum.iter_mut().zip(column).for_each(|(cell, x)| *cell += weight * x);
    }
}

/// The lag coefficients of a process: autoregressive, moving-average, and those that undo its differencing.
pub struct Process {
    pub ar: Vec<f64>,
    pub ma: Vec<f64>,
    pub sums: Vec<f64>,
}

/// What is known of the state: its mean, and its covariances in units of the innovations' variance.
pub struct State {
    pub mean: Vec<f64>,
    pub covariances: Vec<f64>,
}

/// How well a process fits a series.
pub struct Errors {
    pub residuals: Vec<f64>,
    pub variance: f64,
    /// Minus the log-likelihood per observation, without its constant.
    pub loss: f64,
    /// After the last observation.
    pub state: State,
    /// The covariances of the state just before that.
    pub predicted: Vec<f64>,
}

impl Process {
    /// How much of the state is stationary. The rest is the latest values of the series.
    pub fn memory(&self) -> usize {
        self.ar.len().max(self.ma.len() + 1)
    }

    pub fn state_len(&self) -> usize {
        self.memory() + self.sums.len()
    }

    /// What the first part of the state adds to each stationary one at the next step.
    fn pull(&self) -> Vec<f64> {
        self.ar.iter().copied().chain(std::iter::repeat(0.0)).take(self.memory()).collect()
    }

    /// What an innovation adds to each stationary part of the state.
    fn shock(&self) -> Vec<f64> {
        [1.0].iter().chain(&self.ma).copied().chain(std::iter::repeat(0.0)).take(self.memory()).collect()
    }

    /// The autocovariances of the differenced series, from lag 0 to `memory`.
    pub fn autocovariances(&self) -> Vec<f64> {
        let (partials, shock, mut pure) = (partials(&self.ar), self.shock(), Vec::new());
        let mut variance = 1.0 / partials.iter().map(|partial| 1.0 - partial * partial).product::<f64>();
        pure.push(variance);
        for (order, partial) in partials.iter().enumerate() {
            pure.push(lagged(&from_partials(partials[..order].iter().copied()), &pure) + partial * variance);
            variance *= 1.0 - partial * partial;
        }
        while pure.len() <= 2 * shock.len() {
            pure.push(lagged(&self.ar, &pure));
        }
        let overlaps = Vec::from_iter((0..shock.len()).map(|lag| dot(&shock, &shock[lag..])));
        let at = |lag: usize| {
            let sides = (1..shock.len()).map(|shift| overlaps[shift] * (pure[lag + shift] + pure[lag.abs_diff(shift)]));
            overlaps[0] * pure[lag] + sides.sum::<f64>()
        };
        (0..=shock.len()).map(at).collect()
    }

    /// `autocovariances` by solving their equations, which also holds up where the process is not stationary. A unit
    /// root is an error.
    pub fn solved_autocovariances(&self, cx: &mut Context) -> Result<Vec<f64>> {
        let (side, shock) = (self.memory() + 1, self.shock());
        let (mut cells, responses) = (identity(side, side)?, self.responses(side)?);
        for (row, (weight, lag)) in (0..side).flat_map(|row| self.ar.iter().zip(1..).map(move |term| (row, term))) {
            cells[row.abs_diff(lag) * side + row] -= weight;
        }
        let shares = Value::from_iter((0..side).map(|lag| dot_onto(0.0, &shock[lag..], &responses)));
        doubles(&cx.call_base("solve", [Value::from(cells).with_dim(&[side, side])?, shares])?)
    }

    /// Whether the autoregression has finite weights that make it grow without bound.
    pub fn is_unstable(&self) -> bool {
        all_finite(&self.ar) && !partials(&self.ar).iter().all(|partial| partial.abs() < 1.0)
    }

    /// What an innovation adds to the differenced series at once, and at each later step.
    pub fn responses(&self, len: usize) -> Result<Vec<f64>> {
        let mut responses = allocate(len)?;
        for weight in [1.0].iter().chain(&self.ma).chain(std::iter::repeat(&0.0)).take(len) {
            responses.push(self.ar.iter().zip(responses.iter().rev()).fold(*weight, |sum, (own, x)| sum + own * x));
        }
        Ok(responses)
    }

    /// The state before any observation. The variance `diffuse` stands for knowing nothing of earlier values.
    pub fn prior(&self, diffuse: f64) -> Result<State> {
        let (ar, shock, memory) = (self.pull(), self.shock(), self.memory());
        let (lags, responses) = (self.autocovariances(), self.responses(memory)?);
        let first = (0..=memory).map(|at| dot(&ar[at..], &lags[1..]) + dot(&shock[at..], &responses));
        self.prior_from(&Vec::from_iter(first), diffuse)
    }

    /// `prior` with no `diffuse`, by solving for the covariances that a step leaves as they are. Where the process is not
    /// stationary, the way through its autocovariances loses most digits. `tolerance` is the least `rcond` to accept.
    pub fn solved_prior(&self, cx: &mut Context, tolerance: f64) -> Result<State> {
        let (ar, shock, memory) = (self.pull(), self.shock(), self.memory());
        let mut cells = identity(memory, memory + 1)?;
        for (row, at) in (0..memory).flat_map(|row| (0..memory - row).map(move |at| (row, at))) {
            cells[row] -= ar[at] * ar[row + at];
            cells[(row + at + 1) * memory + row] -= ar[at];
            cells[(at + 1) * memory + row] -= ar[row + at];
        }
        cells.truncate(memory * memory);
        let equations = Value::from(cells).with_dim(&[memory, memory])?;
        if cx.call_base("rcond", [equations.clone()])?.first::<f64>()? <= tolerance {
            bail!("no covariances fit the first state: a unit root of 'phi' belongs in 'Delta'");
        }
        let shares = Value::from_iter((0..memory).map(|lag| dot(&shock, &shock[lag..])));
        let first = doubles(&cx.call_base("solve", [equations.into(), shares.into(), Argument::named("tol", 0.0)])?)?;
        let mut state = self.prior_from(&[&first[..], &[0.0]].concat(), 0.0)?;
        for (at, &cell) in first.iter().enumerate() {
            (state.covariances[at], state.covariances[at * self.state_len()]) = (cell, cell);
        }
        Ok(state)
    }

    /// `prior`, given the covariances of the first part of the state with each stationary one, and then a zero.
    fn prior_from(&self, first: &[f64], diffuse: f64) -> Result<State> {
        let (ar, shock, memory, len) = (self.pull(), self.shock(), self.memory(), self.state_len());
        let mut cells = filled(0.0, len * len)?;

        for (i, j) in (0..memory).rev().flat_map(|i| (0..memory).map(move |j| (i, j))) {
            let later = if i.max(j) + 1 < memory { cells[(i + 1) * len + j + 1] } else { 0.0 };
            let crossed = ar[i] * first[j + 1] + ar[j] * first[i + 1];
            cells[i * len + j] = ar[i] * ar[j] * first[0] + crossed + later + shock[i] * shock[j];
        }
        (memory..len).for_each(|at| cells[at * (len + 1)] = diffuse);
        Ok(State { mean: vec![0.0; len], covariances: cells })
    }

    fn observed(&self, state: &[f64]) -> f64 {
        dot_onto(state[0], &self.sums, &state[self.memory()..])
    }

    fn shift(&self, state: &mut [f64]) {
        let (first, latest) = (state[0], self.observed(state));
        let (stationary, past) = state.split_at_mut(self.memory());
        stationary[0] = 0.0;
        stationary.rotate_left(1);
        add_multiples(stationary, [(&first, &self.ar[..])]);
        if let Some(oldest) = past.last_mut() {
            *oldest = latest;
            past.rotate_right(1);
        }
    }

    /// The covariances of the state with an observation, given its own.
    fn gains(&self, cells: &[f64]) -> Vec<f64> {
        let len = self.state_len();
        let mut gains = cells[..len].to_vec();
        add_multiples(&mut gains, self.sums.iter().zip(cells.chunks(len).skip(self.memory())));
        gains
    }

    /// Moves the covariances of the state on by one step: `shift` within each column, and then among the columns.
    fn spread(&self, cells: &mut [f64]) {
        let (len, memory) = (self.state_len(), self.memory());
        cells.chunks_mut(len).for_each(|column| self.shift(column));
        let (first, latest) = (cells[..len].to_vec(), self.gains(cells));
        let (stationary, past) = cells.split_at_mut(memory * len);
        stationary.copy_within(len.., 0);
        stationary[(memory - 1) * len..].fill(0.0);
        if let Some(kept) = past.len().checked_sub(len) {
            past.copy_within(..kept, len);
            past[..len].copy_from_slice(&latest);
        }
        let shock = std::iter::once(&1.0).chain(&self.ma);
        for (column, weight) in stationary.chunks_mut(len).zip(&self.ar) {
            add_multiples(column, [(weight, &first[..])]);
        }
        for (column, weight) in stationary.chunks_mut(len).zip(shock) {
            column[0] += weight;
            add_multiples(&mut column[1..], [(weight, &self.ma[..])]);
        }
    }

    /// Moves the state on by one step. It gives the value that is then expected, with its variance.
    pub fn forecast(&self, state: &mut State) -> (f64, f64) {
        self.shift(&mut state.mean);
        self.spread(&mut state.covariances);
        (self.observed(&state.mean), self.observed(&self.gains(&state.covariances)))
    }

    /// Takes in `xs`, of which any may be missing. `record` sees by how much each was missed, and the variance of that.
    /// It gives the covariances before the last.
    fn filter(
        &self,
        cx: &mut Context,
        State { mean, covariances }: &mut State,
        xs: &[f64],
        mut record: impl FnMut(f64, f64),
    ) -> Result<Vec<f64>> {
        let (mut predicted, mut gains, mut variance) = (covariances.clone(), Vec::new(), 0.0);
        // Once the covariances repeat to the last digit, they stay so until a value is missing.
        let mut is_steady = false;
        for (at, &x) in xs.iter().enumerate() {
            cx.poll()?;
            if at > 0 {
                self.shift(mean);
            }
            if !is_steady || x.is_nan() {
                if at > 0 {
                    self.spread(covariances);
                    is_steady = !(x + xs[at - 1]).is_nan() && predicted == *covariances;
                    predicted.copy_from_slice(covariances);
                }
                gains = self.gains(covariances);
                variance = self.observed(&gains);
                for (column, gain) in covariances.chunks_mut(gains.len()).zip(&gains).filter(|_| !x.is_nan()) {
                    column.iter_mut().zip(&gains).for_each(|(cell, other)| *cell -= gain * other / variance);
                }
            }
            let miss = -dot_onto(mean[0] - x, &self.sums, &mean[self.memory()..]);
            if !x.is_nan() {
                mean.iter_mut().zip(&gains).for_each(|(part, gain)| *part += gain * miss / variance);
            }
            record(miss, variance);
        }
        Ok(predicted)
    }

    /// How well the process fits `xs`, from the `prior` with `diffuse`. A miss whose variance reaches `vague` does not
    /// count.
    pub fn errors(&self, cx: &mut Context, xs: &[f64], diffuse: f64, vague: f64) -> Result<Errors> {
        let (mut state, mut residuals) = (self.prior(diffuse)?, allocate(xs.len())?);
        let mut tally = Tally::default();
        let predicted = self.filter(cx, &mut state, xs, |miss, variance| {
            residuals.push(miss / variance.sqrt());
            if variance < vague {
                tally.add(&Surprise { miss, variance });
            }
        })?;
        let [variance, logarithm] = tally.means();
        Ok(Errors { residuals, variance, loss: 0.5 * (variance.ln() + logarithm), state, predicted })
    }

    /// The list that the Kalman functions take. `predicted` is the covariances before the last observation.
    pub fn to_value(&self, state: State, predicted: Vec<f64>) -> Result<Value> {
        let (len, mut shock, mut moves) =
            (self.state_len(), self.shock(), identity(self.state_len(), self.state_len())?);
        let weights = Value::from_iter(moves.chunks(len).map(|unit| self.observed(unit)));
        moves.chunks_mut(len).for_each(|unit| self.shift(unit));
        let (ma, square) = (shock[1..].to_vec(), |cells: Vec<f64>| Value::from(cells).with_dim(&[len, len]));
        shock.resize(len, 0.0);
        Ok(Value::record([
            ("phi", self.ar.clone().into()),
            ("theta", ma.into()),
            ("Delta", self.sums.clone().into()),
            ("Z", weights),
            ("a", state.mean.into()),
            ("P", square(state.covariances)?),
            ("T", square(moves)?),
            ("V", square(shock.iter().flat_map(|a| shock.iter().map(move |b| a * b)).collect())?),
            ("h", 0.0.into()),
            ("Pn", square(predicted)?),
        ]))
    }
}
