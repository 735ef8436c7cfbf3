//! The Kalman filter and smoother of any linear model of one series (Durbin and Koopman, 2001).
//!
//! No step allocates. The order of the filter's arithmetic is part of its answer, as in `process.rs`.

use super::square::{Square, multiply, unrolled};
use crate::library::prelude::*;
use crate::library::stats::models::{doubles, part};
use crate::library::stats::solve::nash::{dot, dot_onto};
use crate::value::check_room;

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
}

/// The sums, over the observations, that make up a likelihood.
#[derive(Default)]
pub struct Tally {
    count: f64,
    squares: f64,
    logs: f64,
}

impl Tally {
    #[inline]
    pub fn add(&mut self, &Surprise { miss, variance }: &Surprise) {
        if !miss.is_nan() {
            self.count += 1.0;
            self.squares += miss * miss / variance;
            self.logs += variance.ln();
        }
    }

    /// The means of the squared standardised misses and of the logarithms of their variances.
    pub fn means(&self) -> [f64; 2] {
        [self.squares / self.count, self.logs / self.count]
    }
}

pub fn mean_terms(surprises: &[Surprise]) -> [f64; 2] {
    let mut tally = Tally::default();
    surprises.iter().for_each(|surprise| tally.add(surprise));
    tally.means()
}

pub fn standardised(surprises: &[Surprise]) -> Value {
    surprises.iter().map(|own| if own.miss.is_nan() { NA_REAL } else { own.miss / own.variance.sqrt() }).collect()
}

/// A matrix of the first `count` parts of each of `states`, which follow one another and have `width` parts.
pub fn by_row(states: &[f64], width: usize, count: usize) -> Result<Value> {
    let (rows, mut cells) = (states.len() / width, allocate::<f64>(states.len() / width * count)?);
    (0..count).for_each(|at| cells.extend(states.iter().skip(at).step_by(width)));
    Value::from(cells).with_dim(&[rows, count])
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

    /// Takes in all of `ys`, predicting covariances after the one at `last_given`. `record` sees each new state.
    pub fn filter(
        &mut self,
        cx: &mut Context,
        ys: &[f64],
        last_given: i32,
        mut record: impl FnMut(&Model),
    ) -> Result<Vec<Surprise>> {
        check_room::<f64>(ys.len().saturating_mul(self.mean.len()))?;
        let (mut filter, mut surprises) = (Filter::new(self), allocate(ys.len())?);
        for (&y, at) in ys.iter().zip(0_i64..) {
            cx.poll()?;
            surprises.push(filter.step(y, at > last_given.into()));
            record(filter.model);
        }
        Ok(surprises)
    }

    /// The mean and the covariances of each state in turn, given all of `ys`.
    pub fn smoothed(mut self, cx: &mut Context, ys: &[f64], last_given: i32) -> Result<(Vec<f64>, Vec<f64>)> {
        let (side, area) = (self.mean.len(), self.moves.cells.len());
        let (mut means, mut spreads) = (self.mean.clone(), allocate(ys.len().saturating_mul(area))?);
        let surprises = self.filter(cx, ys, last_given, |model| {
            means.extend_from_slice(&model.mean);
            spreads.extend_from_slice(&model.predicted.cells);
        })?;
        means.truncate(ys.len() * side);
        let mut hindsight = Hindsight::new(&self);
        for ((mean, spread), surprise) in means.chunks_mut(side).zip(spreads.chunks_mut(area)).zip(surprises).rev() {
            cx.poll()?;
            unrolled(
                side,
                #[inline(always)]
                |side| {
                    hindsight.take_in(surprise, spread, side);
                    hindsight.revise(mean, spread, side);
                },
            );
        }
        Ok((means, spreads))
    }

    /// The next `len` values that are expected, and their variances.
    pub fn forecasts(&mut self, cx: &mut Context, len: usize) -> Result<[Vec<f64>; 2]> {
        let (mut filter, mut values, mut variances) = (Filter::new(self), allocate(len)?, allocate(len)?);
        for _ in 0..len {
            cx.poll()?;
            variances.push(filter.step(NA_REAL, true).variance);
            values.push(dot(&filter.model.weights, &filter.model.mean));
        }
        Ok([values, variances])
    }
}

/// A model on its way forwards through a series.
struct Filter<'a> {
    model: &'a mut Model,
    /// The row, column and value of each cell of `moves` that is not zero. In the usual models few are.
    terms: Vec<(usize, usize, f64)>,
    /// The covariances of the state with an observation, and the variance of that.
    gains: Vec<f64>,
    variance: f64,
    /// Once a step leaves the covariances as they were, to the last digit, so do all until a value is missing.
    is_steady: bool,
    spare_column: Vec<f64>,
    spare_square: Vec<f64>,
}

impl<'a> Filter<'a> {
    fn new(model: &'a mut Model) -> Filter<'a> {
        let Square { side, cells } = &model.moves;
        let terms = cells.iter().enumerate().filter(|(_, cell)| **cell != 0.0);
        Filter {
            terms: terms.map(|(at, &cell)| (at % side, at / side, cell)).collect(),
            gains: vec![0.0; *side],
            variance: 0.0,
            is_steady: false,
            spare_column: vec![0.0; *side],
            spare_square: vec![0.0; cells.len()],
            model,
        }
    }

    /// Moves the covariances on by one step.
    #[inline(always)]
    fn predict(&mut self, side: usize) {
        let (Model { covariances, shocks, predicted, .. }, area) = (&mut *self.model, side * side);
        let half = &mut self.spare_square[..area];
        half.fill(0.0);
        for &(row, column, weight) in &self.terms {
            for start in (0..side).map(|at| at * side) {
                half[start + row] += weight * covariances.cells[start + column];
            }
        }
        predicted.cells[..area].copy_from_slice(&shocks.cells);
        for &(row, column, weight) in &self.terms {
            let sums = predicted.cells[row * side..][..side].iter_mut();
            sums.zip(&half[column * side..][..side]).for_each(|(sum, cell)| *sum += cell * weight);
        }
    }

    /// Narrows the predicted covariances by an observation, if there `is_one`. Says whether they end as they were.
    #[inline(always)]
    fn narrow(&mut self, is_one: bool, side: usize) -> bool {
        let Model { weights, covariances, noise, predicted, .. } = &mut *self.model;
        let (gains, narrowed) = (&mut self.gains[..side], &mut self.spare_square[..side * side]);
        multiply(gains, &predicted.cells, &weights[..side], side);
        self.variance = dot_onto(*noise, &weights[..side], gains);
        narrowed.copy_from_slice(&predicted.cells);
        if is_one {
            for (column, gain) in narrowed.chunks_exact_mut(side).zip(&*gains) {
                column.iter_mut().zip(&*gains).for_each(|(cell, other)| *cell -= other * gain / self.variance);
            }
        }
        std::mem::swap(&mut covariances.cells, &mut self.spare_square);
        covariances.cells == self.spare_square
    }

    /// Moves on by one step and takes in `y`. Unless it `predicts`, the covariances in between are the ones at hand.
    fn step(&mut self, y: f64, predicts: bool) -> Surprise {
        unrolled(
            self.gains.len(),
            #[inline(always)]
            |side| self.step_of_side(y, predicts, side),
        )
    }

    #[inline(always)]
    fn step_of_side(&mut self, y: f64, predicts: bool, side: usize) -> Surprise {
        let is_seen = !y.is_nan();
        if !(self.is_steady && is_seen) {
            if predicts {
                self.predict(side);
            }
            self.is_steady = self.narrow(is_seen, side) && is_seen && predicts;
        }
        let Model { weights, mean, moves, .. } = &mut *self.model;
        let moved = &mut self.spare_column[..side];
        multiply(moved, &moves.cells, &mean[..side], side);
        let miss = -dot_onto(-y, &weights[..side], moved);
        if is_seen {
            moved.iter_mut().zip(&self.gains[..side]).for_each(|(part, gain)| *part += gain * miss / self.variance);
        }
        mean.copy_from_slice(moved);
        Surprise { miss, variance: self.variance }
    }
}

/// What the later observations say of a state, on the way back through a series.
struct Hindsight<'a> {
    model: &'a Model,
    pull: Vec<f64>,
    /// The covariances of `pull`.
    precision: Vec<f64>,
    spare_columns: [Vec<f64>; 2],
    spare_squares: [Vec<f64>; 3],
}

impl<'a> Hindsight<'a> {
    fn new(model: &'a Model) -> Hindsight<'a> {
        let (pull, precision) = (vec![0.0; model.mean.len()], vec![0.0; model.moves.cells.len()]);
        let spare_columns = std::array::from_fn(|_| pull.clone());
        Hindsight { model, spare_columns, spare_squares: std::array::from_fn(|_| precision.clone()), pull, precision }
    }

    /// Steps back over an observation, whose state was predicted with the covariances `spread`.
    #[inline(always)]
    fn take_in(&mut self, Surprise { miss, variance }: Surprise, spread: &[f64], side: usize) {
        let Model { weights, moves, .. } = self.model;
        let ([gains, moved], [forth, back, half]) = (&mut self.spare_columns, &mut self.spare_squares);
        let [trust, miss] = if miss.is_nan() { [0.0; 2] } else { [1.0 / variance, miss] };

        multiply(gains, spread, weights, side);
        multiply(moved, &moves.cells, gains, side);
        for j in 0..side {
            for i in 0..side {
                let cell = moves.cells[j * side + i] - trust * (moved[i] * weights[j]);
                (forth[j * side + i], back[i * side + j]) = (cell, cell);
            }
        }
        multiply(moved, back, &self.pull, side);
        (0..side).for_each(|at| self.pull[at] = moved[at] + trust * miss * weights[at]);
        multiply(half, back, &self.precision, side);
        multiply(&mut self.precision, half, forth, side);
        for (column, weight) in self.precision.chunks_exact_mut(side).zip(weights) {
            column.iter_mut().zip(&weights[..side]).for_each(|(cell, other)| *cell += trust * (other * weight));
        }
    }

    /// Turns the `mean` of the state before, and the predicted `spread` of this one, into what is known of this one.
    #[inline(always)]
    fn revise(&mut self, mean: &mut [f64], spread: &mut [f64], side: usize) {
        let ([moved, shift], [half, loss, _]) = (&mut self.spare_columns, &mut self.spare_squares);
        multiply(moved, &self.model.moves.cells, mean, side);
        multiply(shift, spread, &self.pull, side);
        (0..side).for_each(|at| mean[at] = moved[at] + shift[at]);
        multiply(half, spread, &self.precision, side);
        multiply(loss, half, spread, side);
        spread.iter_mut().zip(loss).for_each(|(cell, lost)| *cell -= *lost);
    }
}
