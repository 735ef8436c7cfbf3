//! The small square matrices of state-space models and of autoregressions of several series.

use crate::library::prelude::*;
use crate::library::stats::models::doubles;
use crate::library::stats::solve::nash::blend;

/// Does `work` for matrices of this `side`. A small one is a constant there, so that the loops over it unroll.
#[inline(always)]
pub fn unrolled<T>(side: usize, work: impl FnOnce(usize) -> T) -> T {
    match side {
        1 => work(1),
        2 => work(2),
        3 => work(3),
        4 => work(4),
        5 => work(5),
        _ => work(side),
    }
}

/// Sets `product` to that of the cells of a `square` with one or more `columns`.
#[inline(always)]
pub fn multiply(product: &mut [f64], square: &[f64], columns: &[f64], side: usize) {
    let square = &square[..side * side];
    for (sums, column) in product.chunks_exact_mut(side).zip(columns.chunks_exact(side)) {
        sums.fill(0.0);
        for (at, weight) in column.iter().enumerate() {
            sums.iter_mut().zip(&square[at * side..]).for_each(|(sum, cell)| *sum += cell * weight);
        }
    }
}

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

    /// The product with one or more columns.
    pub fn apply(&self, columns: &[f64]) -> Vec<f64> {
        let mut product = vec![0.0; columns.len()];
        multiply(&mut product, &self.cells, columns, self.side);
        product
    }

    pub fn times(&self, right: &Square) -> Square {
        Square { side: self.side, cells: self.apply(&right.cells) }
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
