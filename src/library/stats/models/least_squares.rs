//! Least squares by the QR decomposition, on which every model here is fitted.

use vecr_linalg::{Qr, Reflections};

use crate::library::prelude::*;

/// A column is aliased if less than this share of it is independent of those before it.
pub const TOLERANCE: f64 = 1e-7;

pub struct LeastSquares {
    /// The decomposition, as `qr` stores it.
    pub cells: Vec<f64>,
    pub rows: usize,
    pub qr: Qr,
    /// Each response along the axes of Q.
    pub effects: Vec<f64>,
}

impl LeastSquares {
    pub fn new(mut cells: Vec<f64>, rows: usize, mut effects: Vec<f64>) -> Result<LeastSquares> {
        let columns = cells.len() / rows.max(1);
        let qr = Qr::new(&mut cells, [rows, columns], TOLERANCE);
        Reflections { cells: &cells, rows, heads: &qr.heads[..qr.rank] }.apply(&mut effects, true);
        Ok(LeastSquares { cells, rows, qr, effects })
    }

    pub fn reflections(&self) -> Reflections<'_> {
        Reflections { cells: &self.cells, rows: self.rows, heads: &self.qr.heads[..self.qr.rank] }
    }
}
