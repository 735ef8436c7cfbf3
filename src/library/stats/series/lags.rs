//! Regressions of series on their past, for every order up to a highest.

use std::ops::Range;

use crate::library::prelude::*;
use crate::library::stats::models::least_squares::LeastSquares;

/// The terms are any intercept, then all the series at each lag in turn, and last the series themselves.
pub struct Lags<'a> {
    columns: &'a [Vec<f64>],
    most: usize,
    pub has_intercept: bool,
    /// For each term, the few rows that stand for all from `most` on, which every order shares.
    condensed: Option<Vec<Vec<f64>>>,
}

impl<'a> Lags<'a> {
    /// There is a column, and all are longer than `most`.
    pub fn new(cx: &mut Context, columns: &'a [Vec<f64>], most: usize, has_intercept: bool) -> Result<Lags<'a>> {
        let mut lags = Lags { columns, most, has_intercept, condensed: None };
        let (rows, width) = (columns[0].len() - most, lags.width(most + 1));
        if rows > 2 * width {
            let mut cells = allocate(rows.saturating_mul(width))?;
            (0..width).for_each(|term| lags.append(term, most..most + rows, &mut cells));
            let (fit, _) = LeastSquares::complete(cx, cells, rows, vec![0.0; rows], 1e-7)?;
            let upper = |term: usize| [&fit.cells[term * rows..][..=term], &vec![0.0; width - term - 1]].concat();
            lags.condensed = (fit.qr.rank == width).then(|| (0..width).map(upper).collect());
        }
        Ok(lags)
    }

    fn width(&self, order: usize) -> usize {
        usize::from(self.has_intercept) + order * self.columns.len()
    }

    fn append(&self, term: usize, times: Range<usize>, cells: &mut Vec<f64>) {
        let Some(at) = term.checked_sub(self.has_intercept.into()) else { return cells.extend(times.map(|_| 1.0)) };
        let lag = (at / self.columns.len() + 1) % (self.most + 1);
        cells.extend(&self.columns[at % self.columns.len()][times.start - lag..times.end - lag]);
    }

    /// The fit of one of the series on `order` lags, and the number of observations in it.
    pub fn regression(&self, series: usize, order: usize) -> Result<(LeastSquares, usize)> {
        let (len, shared) = (self.columns[0].len(), self.condensed.as_deref());
        let times = order..if shared.is_some() { self.most } else { len };
        let rows = times.len() + shared.map_or(0, <[_]>::len);
        let mut cells = allocate(rows.saturating_mul(self.width(order) + 1))?;
        for term in (0..self.width(order)).chain([self.width(self.most) + series]) {
            cells.extend(shared.map_or(&[][..], |all| &all[term]));
            self.append(term, times.clone(), &mut cells);
        }
        let response = cells.split_off(cells.len() - rows);
        Ok((LeastSquares::new(cells, rows, response)?, len - order))
    }
}
