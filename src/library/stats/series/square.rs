//! The small square matrices of state-space models and of autoregressions of several series.

use crate::library::prelude::*;
use crate::library::stats::models::doubles;
use crate::library::stats::solve::nash::blend;

/// Column by column. It has at least one.
#[derive(Clone)]
pub struct Square {
    pub side: usize,
    pub cells: Vec<f64>,
}

impl Square {
    pub fn from_fn(side: usize, mut cell: impl FnMut(usize, usize) -> f64) -> Square {
        Square { side, cells: (0..side * side).map(|at| cell(at % side, at / side)).collect() }
    }

    pub fn outer(column: &[f64], row: &[f64]) -> Square {
        Square::from_fn(column.len(), |i, j| column[i] * row[j])
    }

    pub fn read(value: &Value, side: usize) -> Result<Square> {
        if side == 0 || value.len() != side * side {
            bail!("the parts of the model do not agree in size");
        }
        Ok(Square { side, cells: doubles(value)? })
    }

    pub fn at(&self, row: usize, column: usize) -> f64 {
        self.cells[column * self.side + row]
    }

    pub fn transposed(&self) -> Square {
        Square::from_fn(self.side, |i, j| self.at(j, i))
    }

    /// The product with a column.
    pub fn apply(&self, column: &[f64]) -> Vec<f64> {
        (0..self.side).map(|row| column.iter().enumerate().map(|(at, x)| self.at(row, at) * x).sum()).collect()
    }

    pub fn times(&self, right: &Square) -> Square {
        Square { side: self.side, cells: right.cells.chunks(self.side).flat_map(|column| self.apply(column)).collect() }
    }

    /// The covariances of this matrix times a vector that has the covariances `inner`.
    pub fn around(&self, inner: &Square) -> Square {
        self.times(inner).times(&self.transposed())
    }

    /// `around`, with the terms added one by one to `start`.
    pub fn around_onto(&self, start: &Square, inner: &Square) -> Square {
        let half = self.times(inner);
        let cell = |i, j| (0..self.side).fold(start.at(i, j), |sum, at| sum + half.at(i, at) * self.at(j, at));
        Square::from_fn(self.side, cell)
    }

    /// The sum with `weight` times `other`.
    pub fn plus(&self, weight: f64, other: &Square) -> Square {
        Square { side: self.side, cells: blend(1.0, &self.cells, weight, &other.cells) }
    }

    pub fn inverse(&self, cx: &mut Context) -> Result<Square> {
        Square::read(&cx.call_base("solve", [self.to_value()?])?, self.side)
    }

    pub fn to_value(&self) -> Result<Value> {
        Value::from(self.cells.clone()).with_dim(&[self.side; 2])
    }
}

/// An array whose first subscript runs through `squares`.
pub fn stacked(squares: &[Square], side: usize) -> Result<Value> {
    let cells = (0..side * side).flat_map(|at| squares.iter().map(move |square| square.cells[at]));
    Value::from_iter(cells).with_dim(&[squares.len(), side, side])
}
