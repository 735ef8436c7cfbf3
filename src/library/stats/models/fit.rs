//! Reading a linear or generalised linear model from its list of components.

use super::design::Design;
use super::frame::ModelFrame;
use super::least_squares::{Triangular, sum_of_squares};
use super::{doubles, named, part, unless_null};
use crate::eval::FromArgument;
use crate::library::base::algebra::qr::Decomposition;
use crate::library::prelude::*;
use crate::library::stats::sample::sum_pairs;
use crate::value::NAMES;

pub const NO_DECOMPOSITION: &str = "lm object does not have a proper 'qr' component";
const DAMAGED: &str = "the components of the fitted model do not agree";

/// Invariant: there is one response, and the coefficients have names.
pub struct Fit {
    pub value: Value,
    pub coefficients: Vec<f64>,
    pub names: Vec<Str>,
    pub rows: usize,
    pub rank: usize,
    pub df_residual: f64,
}

impl FromArgument for Fit {
    fn from_value(_: &mut Context, value: Value, _: &str) -> Result<Fit> {
        Fit::new(value)
    }
}

impl Fit {
    pub fn new(value: Value) -> Result<Fit> {
        let (estimates, rows) = (part(&value, "coefficients"), part(&value, "residuals").len());
        if estimates.matrix_dim().is_some() {
            return Err(Error::unsupported("this for a model of several responses"));
        }
        if part(&value, "rank").is_null() {
            bail!(
                "need a linear or generalised linear model of one stratum, not an object of class {}",
                value.dispatch_class().first::<Str>()?
            );
        }
        let (coefficients, names) = (doubles(&estimates)?, estimates.names().unwrap_or_default().to_vec());
        let (rank, df_residual) = (part(&value, "rank").first::<i32>()? as usize, part(&value, "df.residual").first()?);
        if names.len() != coefficients.len() || rank > names.len() {
            bail!("{DAMAGED}");
        }
        Ok(Fit { value, coefficients, names, rows, rank, df_residual })
    }

    pub fn part(&self, name: &str) -> Value {
        part(&self.value, name)
    }

    pub fn number(&self, name: &str) -> Result<f64> {
        self.part(name).first()
    }

    pub fn is_glm(&self) -> bool {
        self.value.inherits("glm")
    }

    /// A component that has a number for each row, or else `absent` for each.
    pub fn by_row(&self, name: &str, absent: f64) -> Result<Vec<f64>> {
        let numbers = unless_null(self.part(name)).map_or_else(|| Ok(vec![absent; self.rows]), |x| doubles(&x))?;
        if numbers.len() == self.rows { Ok(numbers) } else { bail!("{DAMAGED}") }
    }

    pub fn row_labels(&self) -> Value {
        self.part("residuals").attribute(NAMES).into()
    }

    pub fn named_by_row(&self, numbers: Vec<f64>) -> Result<Value> {
        named(numbers, &self.row_labels())
    }

    /// The rows that have some weight.
    pub fn observations(&self) -> f64 {
        self.df_residual + self.rank as f64
    }

    /// The residuals times the roots of their weights.
    pub fn weighted_residuals(&self) -> Result<Vec<f64>> {
        let mut residuals = self.by_row("residuals", 0.0)?;
        if !self.part("weights").is_null() {
            residuals.iter_mut().zip(self.by_row("weights", 1.0)?).for_each(|(x, weight)| *x *= weight.sqrt());
        }
        Ok(residuals)
    }

    pub fn residual_sum_of_squares(&self) -> Result<f64> {
        let term = |residual, weight| if weight > 0.0 { weight * residual * residual } else { 0.0 };
        Ok(sum_pairs(&self.by_row("residuals", 0.0)?, &self.by_row("weights", 1.0)?, &term))
    }

    pub fn deviance(&self) -> Result<f64> {
        if self.is_glm() { self.number("deviance") } else { self.residual_sum_of_squares() }
    }

    /// The dispersion, if the model's family does not leave it to be estimated.
    pub fn fixed_dispersion(&self) -> Option<f64> {
        part(&self.part("family"), "dispersion").first().ok().filter(|dispersion: &f64| !dispersion.is_nan())
    }

    /// For a linear model, the variance of its errors.
    pub fn dispersion(&self) -> Result<f64> {
        match self.fixed_dispersion() {
            Some(dispersion) => Ok(dispersion),
            None if self.df_residual > 0.0 => Ok(self.residual_sum_of_squares()? / self.df_residual),
            None => Ok(f64::NAN),
        }
    }

    pub fn decomposition(&self, cx: &mut Context) -> Result<Decomposition> {
        let found = Decomposition::read(cx, &self.part("qr"), NO_DECOMPOSITION)?;
        if (found.columns, found.qr.rank) == (self.names.len(), self.rank) { Ok(found) } else { bail!("{DAMAGED}") }
    }

    pub fn triangle(&self, cx: &mut Context) -> Result<Triangular> {
        if self.rank == 0 {
            return Ok(Triangular::default());
        }
        let Decomposition { compact, rows, qr, .. } = self.decomposition(cx)?;
        Ok(Triangular::new(&compact.cast(cx)?, rows, &qr))
    }

    /// For each aliased column, its place and its coefficients on the columns that are not aliased.
    pub fn dependencies(&self, cx: &mut Context) -> Result<Vec<(usize, Vec<f64>)>> {
        if self.rank == self.names.len() {
            return Ok(Vec::new());
        }
        let (triangle, decomposition) = (self.triangle(cx)?, self.decomposition(cx)?);
        let (r, pivots) = (decomposition.r(self.rank)?, &decomposition.qr.pivots);
        let dependency = |place: usize| {
            let mut shares = r[place * self.rank..][..self.rank].to_vec();
            triangle.r().solve(&mut shares);
            (pivots[place], shares)
        };
        Ok((self.rank..pivots.len()).map(dependency).collect())
    }

    /// For each aliased column, a combination of the columns that the data cannot tell from zero, of unit length.
    pub fn blind_directions(&self, cx: &mut Context) -> Result<Vec<Vec<f64>>> {
        let known = self.triangle(cx)?.columns;
        let direction = |(aliased, shares): (usize, Vec<f64>)| {
            let (length, mut direction) = ((1.0 + sum_of_squares(&shares)).sqrt(), vec![0.0; self.names.len()]);
            known.iter().zip(shares).for_each(|(&at, share)| direction[at] = share / length);
            direction[aliased] = -1.0 / length;
            direction
        };
        Ok(self.dependencies(cx)?.into_iter().map(direction).collect())
    }

    /// The matrix that the model was fitted to, with its frame.
    pub fn design(&self, cx: &mut Context) -> Result<(ModelFrame, Design)> {
        let frame = ModelFrame::of_fit(cx, &self.value)?;
        let design = self.design_for(cx, &frame)?;
        if frame.rows == self.rows { Ok((frame, design)) } else { bail!("{DAMAGED}") }
    }

    pub fn design_for(&self, cx: &mut Context, frame: &ModelFrame) -> Result<Design> {
        let design = Design::new(cx, frame, &self.part("contrasts"))?;
        if design.names.len() == self.names.len() { Ok(design) } else { bail!("non-conformable arguments") }
    }
}
