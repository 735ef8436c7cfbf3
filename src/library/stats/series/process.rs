//! An ARIMA process in state-space form, and the Kalman filter on it (Durbin and Koopman, 2001).

use crate::library::base::algebra::identity;
use crate::library::prelude::*;
use crate::library::stats::solve::nash::dot;
use crate::value::filled;

/// The most lags that a process may reach back. The filter's work grows with their square.
pub const MOST_LAGS: usize = 1000;

/// GNU R's ways to find the covariances of the first state. Both have the one answer that `Process::prior` gives.
pub const PRIORS: [&str; 2] = ["Gardner1980", "Rossignol2011"];

/// The sum of `weights` times the values that end `history`, latest first.
pub fn lagged(weights: &[f64], history: &[f64]) -> f64 {
    weights.iter().zip(history.iter().rev()).map(|(weight, x)| weight * x).sum()
}

/// The coefficients of an autoregression with these partial autocorrelations.
pub fn from_partials(partials: impl Iterator<Item = f64>) -> Vec<f64> {
    partials.fold(Vec::new(), lengthened)
}

/// The autoregression of one more lag, which has this partial autocorrelation.
fn lengthened(lower: Vec<f64>, partial: f64) -> Vec<f64> {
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

impl Process {
    /// How much of the state is stationary. The rest is the latest values of the series.
    fn memory(&self) -> usize {
        self.ar.len().max(self.ma.len() + 1)
    }

    pub fn state_len(&self) -> usize {
        self.memory() + self.sums.len()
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

    /// What an innovation adds to the differenced series at once, and at each later step.
    pub fn responses(&self, len: usize) -> Result<Vec<f64>> {
        let mut responses = allocate(len)?;
        for weight in [1.0].iter().chain(&self.ma).chain(std::iter::repeat(&0.0)).take(len) {
            responses.push(weight + lagged(&self.ar, &responses));
        }
        Ok(responses)
    }

    /// The state before any observation. The variance `diffuse` stands for knowing nothing of earlier values.
    pub fn prior(&self, diffuse: f64) -> Result<State> {
        let (memory, len, shock, lags) = (self.memory(), self.state_len(), self.shock(), self.autocovariances());
        let (mut ar, responses, mut cells) = (self.ar.clone(), self.responses(memory)?, filled(0.0, len * len)?);
        ar.resize(memory, 0.0);

        let first = Vec::from_iter((0..=memory).map(|at| dot(&ar[at..], &lags[1..]) + dot(&shock[at..], &responses)));
        for (i, j) in (0..memory).rev().flat_map(|i| (0..memory).map(move |j| (i, j))) {
            let later = if i.max(j) + 1 < memory { cells[(i + 1) * len + j + 1] } else { 0.0 };
            let crossed = ar[i] * first[j + 1] + ar[j] * first[i + 1];
            cells[i * len + j] = ar[i] * ar[j] * first[0] + crossed + later + shock[i] * shock[j];
        }
        (memory..len).for_each(|at| cells[at * (len + 1)] = diffuse);
        Ok(State { mean: vec![0.0; len], covariances: cells })
    }

    fn observed(&self, state: &[f64]) -> f64 {
        state[0] + dot(&self.sums, &state[self.memory()..])
    }

    fn shift(&self, state: &mut [f64]) {
        let (first, latest) = (state[0], self.observed(state));
        let (stationary, past) = state.split_at_mut(self.memory());
        stationary[0] = 0.0;
        stationary.rotate_left(1);
        stationary.iter_mut().zip(&self.ar).for_each(|(part, weight)| *part += weight * first);
        if let Some(oldest) = past.last_mut() {
            *oldest = latest;
            past.rotate_right(1);
        }
    }

    /// Takes in one observation, which may be missing. It gives what was expected, with its variance.
    pub fn observe(&self, state: &mut State, x: f64) -> (f64, f64) {
        let (len, cells) = (state.mean.len(), &mut state.covariances);
        let gains = Vec::from_iter(cells.chunks(len).map(|row| self.observed(row)));
        let (expected, variance) = (self.observed(&state.mean), self.observed(&gains));
        if !x.is_nan() {
            for ((mean, row), gain) in state.mean.iter_mut().zip(cells.chunks_mut(len)).zip(&gains) {
                let share = gain / variance;
                *mean += share * (x - expected);
                row.iter_mut().zip(&gains).for_each(|(cell, other)| *cell -= share * other);
            }
        }
        (expected, variance)
    }

    /// Moves the state on by one step.
    pub fn advance(&self, state: &mut State) {
        let (len, cells) = (state.mean.len(), &mut state.covariances);
        self.shift(&mut state.mean);
        cells.chunks_mut(len).for_each(|row| self.shift(row));
        (0..len).for_each(|i| (0..i).for_each(|j| cells.swap(i * len + j, j * len + i)));
        cells.chunks_mut(len).for_each(|row| self.shift(row));
        let shock = || [1.0].iter().chain(&self.ma);
        for (row, weight) in cells.chunks_mut(len).zip(shock()) {
            row.iter_mut().zip(shock()).for_each(|(cell, other)| *cell += weight * other);
        }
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
