//! Least squares by the QR decomposition, on which every model here is fitted.

use vecr_linalg::{Qr, Reflections, Triangle};

use super::axis;
use super::tall::{StandIn, condensed, is_tall};
use crate::library::base::algebra::qr::TOLERANCE;
use crate::library::base::algebra::{abandonable, identity, steps};
use crate::library::base::arrays::array;
use crate::library::prelude::*;
use crate::library::stats::sample::sum_pairs;
use crate::value::index;

pub fn sum_of_squares(xs: &[f64]) -> f64 {
    sum_pairs(xs, xs, &|x, y| x * y)
}

pub fn all_finite(xs: &[f64]) -> bool {
    // Whole blocks, which vectorise where an early exit would not.
    xs.chunks(256).all(|block| block.iter().fold(true, |so_far, x| so_far & x.is_finite()))
}

/// `x %*% coefficients`, without the columns whose coefficient is NA.
pub fn combination(x: &[f64], rows: usize, coefficients: &[f64]) -> Vec<f64> {
    let mut sums = vec![0.0; rows];
    for (column, coefficient) in x.chunks(rows.max(1)).zip(coefficients).filter(|(_, own)| !own.is_nan()) {
        sums.iter_mut().zip(column).for_each(|(sum, cell)| *sum += cell * coefficient);
    }
    sums
}

/// The columns of `x` with each row times the root of its weight, and without the rows that have none.
pub fn weighted(x: &[f64], roots: &[f64]) -> Result<Vec<f64>> {
    let (mut cells, has_zeros) = (allocate(x.len())?, roots.contains(&0.0));
    for column in x.chunks(roots.len().max(1)) {
        let (pairs, product) = (column.iter().zip(roots), |(cell, root): (&f64, &f64)| cell * root);
        match has_zeros {
            true => cells.extend(pairs.filter(|(_, root)| **root != 0.0).map(product)),
            false => cells.extend(pairs.map(product)),
        }
    }
    Ok(cells)
}

pub struct LeastSquares {
    /// The decomposition, as `qr` stores it.
    pub cells: Vec<f64>,
    pub rows: usize,
    pub qr: Qr,
    /// Each response along the axes of Q.
    pub effects: Vec<f64>,
}

impl LeastSquares {
    pub fn new(cells: Vec<f64>, rows: usize, responses: Vec<f64>) -> Result<LeastSquares> {
        LeastSquares::with_tolerance(cells, rows, responses, TOLERANCE)
    }

    /// A column is aliased if less than `tolerance` of it is independent of those before it.
    pub fn with_tolerance(mut cells: Vec<f64>, rows: usize, mut effects: Vec<f64>, tolerance: f64) -> Result<Self> {
        if rows == 0 {
            bail!("0 (non-NA) cases");
        } else if let Some((name, _)) = [("x", &cells), ("y", &effects)].iter().find(|(_, xs)| !all_finite(xs)) {
            bail!("NA/NaN/Inf in '{name}'");
        }
        let columns = cells.len() / rows;
        let factorise = move || (Qr::new(&mut cells, [rows, columns], tolerance), cells);
        let (qr, cells) = abandonable(steps(rows, columns), factorise)?;
        Reflections { cells: &cells, rows, heads: &qr.heads[..qr.rank] }.apply(&mut effects, true);
        Ok(LeastSquares { cells, rows, qr, effects })
    }

    /// The fit of the rows that have some weight.
    pub fn weighted(cx: &Context, x: &[f64], y: &[f64], roots: &[f64], tolerance: f64) -> Result<LeastSquares> {
        let rows = roots.iter().filter(|&&root| root != 0.0).count();
        Ok(LeastSquares::complete(cx, weighted(x, roots)?, rows, weighted(y, roots)?, tolerance)?.0)
    }

    /// Like `with_tolerance`, but quicker on many rows. Also gives the residuals.
    pub fn complete(
        cx: &Context,
        mut x: Vec<f64>,
        rows: usize,
        mut y: Vec<f64>,
        tolerance: f64,
    ) -> Result<(Self, Vec<f64>)> {
        if y.len() != rows || !is_tall(rows, x.len() / rows.max(1) + 1) {
            let solution = LeastSquares::with_tolerance(x, rows, y, tolerance)?;
            let residuals = solution.residuals();
            return Ok((solution, residuals));
        }
        let stand_in = StandIn::new(cx, &Vec::from_iter(x.chunks(rows).chain([&y[..]])))?;
        let small = LeastSquares::of_last_column(stand_in.cells.clone(), stand_in.rows, tolerance)?;
        let (results, mut residuals) =
            ([&small.cells[..], &small.effects, &small.residuals()].concat(), vec![0.0; rows]);
        stand_in.expand(cx, &results, x.chunks_mut(rows).chain([&mut y[..], &mut residuals[..]]).collect())?;
        Ok((LeastSquares { cells: x, rows, qr: small.qr, effects: y }, residuals))
    }

    /// A fit that has the coefficients, rank and sum of squares of the weighted one, but perhaps fewer rows.
    pub fn in_brief(cx: &Context, x: &[f64], y: &[f64], roots: &[f64], tolerance: f64) -> Result<LeastSquares> {
        let columns = Vec::from_iter(x.chunks(y.len().max(1)).chain([y]));
        if !is_tall(y.len(), columns.len()) {
            return LeastSquares::weighted(cx, x, y, roots, tolerance);
        }
        let cells = condensed(cx, &columns, Some(roots))?;
        let rows = cells.len() / columns.len();
        LeastSquares::of_last_column(cells, rows, tolerance)
    }

    fn of_last_column(mut cells: Vec<f64>, rows: usize, tolerance: f64) -> Result<LeastSquares> {
        let response = cells.split_off(cells.len() - rows);
        LeastSquares::with_tolerance(cells, rows, response, tolerance)
    }

    pub fn reflections(&self) -> Reflections<'_> {
        Reflections { cells: &self.cells, rows: self.rows, heads: &self.qr.heads[..self.qr.rank] }
    }

    pub fn triangle(&self) -> Triangular {
        Triangular::new(&self.cells, self.rows, &self.qr)
    }

    /// For each response, in the order of the columns. That of an aliased column is NA.
    pub fn coefficients(&self) -> Vec<f64> {
        let (Qr { pivots, rank, .. }, mut all) = (&self.qr, Vec::new());
        for effects in self.effects.chunks(self.rows) {
            let (mut solved, mut coefficients) = (effects[..*rank].to_vec(), vec![NA_REAL; pivots.len()]);
            // A column at a time, which rounds as GNU R does: coefficients of decimal data often fall on a tie.
            for (at, column) in self.cells.chunks(self.rows).take(*rank).enumerate().rev() {
                let coefficient = solved[at] / column[at];
                solved[..at].iter_mut().zip(column).for_each(|(left, cell)| *left -= coefficient * cell);
                solved[at] = coefficient;
            }
            pivots.iter().zip(solved).for_each(|(&at, coefficient)| coefficients[at] = coefficient);
            all.extend(coefficients);
        }
        all
    }

    pub fn residuals(&self) -> Vec<f64> {
        let mut residuals = self.effects.clone();
        residuals.chunks_mut(self.rows).for_each(|column| column[..self.qr.rank].fill(0.0));
        self.reflections().apply(&mut residuals, false);
        residuals
    }

    /// Of the only response.
    pub fn residual_sum_of_squares(&self) -> f64 {
        sum_of_squares(&self.effects[self.qr.rank..])
    }

    /// The `names` of the columns that are not aliased, and then a blank for each other effect.
    pub fn effect_labels(&self, names: &[Str]) -> Value {
        let named = self.qr.pivots[..self.qr.rank].iter().filter_map(|&at| names.get(at).cloned());
        Value::strings(named.chain(std::iter::repeat_n(Str::EMPTY, self.rows - self.qr.rank)))
    }

    /// The object of class `qr`, with its fields in the given `order`, and the effects.
    pub fn into_parts(self, labels: &[Value; 2], tolerance: f64, order: [&str; 5]) -> Result<(Value, Vec<f64>)> {
        let Qr { heads, pivots, rank } = self.qr;
        let pivots = Value::from_iter(pivots.iter().map(|&at| at as i32 + 1));
        let titles = index::subset(&labels[1], std::slice::from_ref(&pivots), true)?;
        let compact = array(self.cells, &[axis(self.rows, &labels[0]), axis(pivots.len(), &titles)])?;
        let mut fields = [
            ("qr", compact),
            ("qraux", heads.into()),
            ("pivot", pivots),
            ("tol", tolerance.into()),
            ("rank", Value::count(rank)),
        ];
        fields.sort_by_key(|(name, _)| order.iter().position(|own| own == name));
        Ok((Value::record(fields).with_class(&["qr"])?, self.effects))
    }
}

/// The factor R of the columns that are not aliased, which is all that standard errors need.
#[derive(Default)]
pub struct Triangular {
    cells: Vec<f64>,
    /// The place in the design of each column.
    pub columns: Vec<usize>,
}

impl Triangular {
    pub fn new(compact: &[f64], rows: usize, qr: &Qr) -> Triangular {
        let cells = compact.chunks(rows.max(1)).take(qr.rank).flat_map(|column| &column[..qr.rank]).copied().collect();
        Triangular { cells, columns: qr.pivots[..qr.rank].to_vec() }
    }

    pub fn rank(&self) -> usize {
        self.columns.len()
    }

    pub fn r(&self) -> Triangle<'_> {
        Triangle::new(&self.cells, self.rank(), self.rank(), true)
    }

    /// The inverse of `X'X`.
    pub fn unscaled_covariance(&self) -> Result<Vec<f64>> {
        let mut inverse = identity(self.rank(), self.rank())?;
        self.r().transposed().solve(&mut inverse);
        let columns = inverse.chunks(self.rank().max(1));
        let products = |left| columns.clone().map(move |right| sum_pairs(left, right, &|x, y| x * y));
        Ok(columns.clone().flat_map(products).collect())
    }

    /// `x' (X'X)^-1 x` for each row `x` of a design.
    pub fn leverages(&self, design: &[f64], rows: usize) -> Vec<f64> {
        const BLOCK: usize = 512;
        let (mut leverages, mut block) = (Vec::with_capacity(rows), Vec::new());
        for start in (0..rows).step_by(BLOCK) {
            let cells_of = |row| self.columns.iter().map(move |column| design[column * rows + row]);
            block.clear();
            block.extend((start..rows.min(start + BLOCK)).flat_map(cells_of));
            self.r().transposed().solve(&mut block);
            leverages.extend(block.chunks(self.rank().max(1)).map(sum_of_squares));
        }
        leverages.resize(rows, 0.0);
        leverages
    }
}
