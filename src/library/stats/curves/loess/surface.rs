//! Polynomials fitted around points by tricube weights, and the surface that they make.

use std::rc::Rc;

use vecr_linalg::symmetric_eigen;

use super::cells::{Cells, MOST_AXES, Point, Share};
use crate::library::prelude::*;
use crate::library::stats::solve::nash::dot;
use crate::value::filled;

const MOST_TERMS: usize = (MOST_AXES + 1) * (MOST_AXES + 2) / 2;
type Terms = [f64; MOST_TERMS];

/// Observations and how to smooth them. There is at least one, all are finite, and the vectors are equally long.
#[derive(Clone)]
pub struct Sample {
    pub points: Vec<Point>,
    pub axes: usize,
    pub y: Vec<f64>,
    pub weights: Vec<f64>,
    pub span: f64,
    pub degree: usize,
    /// The share of a neighbourhood that a cell may hold. Without cells, each point has its own polynomial.
    pub cell: Option<f64>,
}

/// The polynomial around one point.
struct Local {
    centre: Point,
    radius: f64,
    /// For the height and each slope, how it depends on an observation's weighted terms.
    rows: Vec<Terms>,
    fits: Vec<f64>,
    is_singular: bool,
}

impl Sample {
    pub fn terms(&self) -> usize {
        [1, self.axes + 1, (self.axes + 1) * (self.axes + 2) / 2][self.degree]
    }

    /// The weight and terms of an observation that is within `radius` of `centre`.
    #[inline(always)]
    fn seen_from(&self, at: usize, centre: &Point, radius: f64, axes: usize) -> Option<(f64, Terms)> {
        let offsets: Point = std::array::from_fn(|axis| self.points[at][axis] - centre[axis]);
        let square: f64 = offsets[..axes].iter().map(|offset| offset * offset).sum();
        if square >= radius * radius {
            return None;
        }
        let (mut terms, mut next) = ([1.0; MOST_TERMS], 1 + axes);
        for axis in 0..axes {
            terms[1 + axis] = offsets[axis] / radius;
            for other in 0..=axis {
                (terms[next], next) = (terms[1 + axis] * terms[1 + other], next + 1);
            }
        }
        Some((self.weights[at] * (1.0 - (square.sqrt() / radius).powi(3)).powi(3), terms))
    }

    /// How far the neighbourhood of `centre` reaches.
    fn radius(&self, centre: Point) -> f64 {
        let square =
            |point: &Point| point.iter().zip(centre).map(|(x, middle)| (x - middle) * (x - middle)).sum::<f64>();
        let mut squares = Vec::from_iter(self.points.iter().map(square));
        let neighbours = ((squares.len() as f64 * self.span + 1e-5) as usize).clamp(1, squares.len());
        (*squares.select_nth_unstable_by(neighbours - 1, f64::total_cmp).1 * self.span.max(1.0)).sqrt()
    }

    /// The weighted products of `count` terms with each other, and with the response.
    #[inline(always)]
    fn normal_equations(&self, centre: &Point, radius: f64, axes: usize, count: usize) -> (Vec<f64>, Vec<f64>) {
        let (mut products, mut sides) = (vec![0.0; count * count], vec![0.0; count]);
        for (at, y) in self.y.iter().enumerate() {
            let Some((weight, terms)) = self.seen_from(at, centre, radius, axes) else { continue };
            for (row, term) in terms[..count].iter().enumerate() {
                (0..count).for_each(|column| products[row * count + column] += weight * term * terms[column]);
                sides[row] += weight * term * y;
            }
        }
        (products, sides)
    }

    fn around(&self, cx: &mut Context, centre: Point, radius: f64) -> Result<Local> {
        cx.poll()?;
        let count = self.terms();
        // With constants, the loops of the usual cases unroll.
        let (mut products, sides) = match (self.axes, count) {
            (1, 2) => self.normal_equations(&centre, radius, 1, 2),
            (1, 3) => self.normal_equations(&centre, radius, 1, 3),
            (axes, _) => self.normal_equations(&centre, radius, axes, count),
        };
        if !products[0].is_normal() || !products.iter().all(|cell| cell.is_finite()) {
            bail!("span too small: a neighbourhood has no weight");
        }

        // The inverse, or the pseudoinverse if too few neighbours differ, with each term scaled to one.
        let sizes =
            Vec::from_iter(products.iter().step_by(count + 1).map(|&own| if own > 0.0 { own.sqrt() } else { 1.0 }));
        products.iter_mut().enumerate().for_each(|(at, cell)| *cell /= sizes[at / count] * sizes[at % count]);
        let eigen = symmetric_eigen(products, count, true)?;
        let kept =
            Vec::from_iter(eigen.values.iter().zip(eigen.vectors.chunks(count)).filter(|(value, _)| **value > 1e-13));
        let inverse = |i: usize, j: usize| {
            kept.iter().map(|(value, vector)| vector[i] * vector[j] / *value).sum::<f64>() / (sizes[i] * sizes[j])
        };
        let cell =
            |i: usize, j: usize| if i.max(j) < count { inverse(i, j) / if i == 0 { 1.0 } else { radius } } else { 0.0 };
        let rows: Vec<Terms> = (0..=self.axes).map(|i| std::array::from_fn(|j| cell(i, j))).collect();
        Ok(Local {
            centre,
            radius,
            fits: rows.iter().map(|row| dot(row, &sides)).collect(),
            rows,
            is_singular: kept.len() < count,
        })
    }

    /// How much the height or a slope of `local` rises with the response at `at`.
    fn pull(&self, local: &Local, part: usize, at: usize) -> f64 {
        self.seen_from(at, &local.centre, local.radius, self.axes)
            .map_or(0.0, |(weight, terms)| weight * dot(&local.rows[part][..self.terms()], &terms))
    }
}

/// A smooth surface, ready to be read at certain points.
pub struct Surface<'a> {
    sample: &'a Sample,
    points: &'a [Point],
    cells: Option<Rc<Cells>>,
    /// At each corner of the cells, or else at each of the points.
    locals: Vec<Local>,
}

impl<'a> Surface<'a> {
    /// With cells, the `points` must be within the range of the sample.
    pub fn new(cx: &mut Context, sample: &'a Sample, points: &'a [Point]) -> Result<Surface<'a>> {
        let most = sample.cell.map(|share| (sample.y.len() as f64 * sample.span * share) as usize);
        let cells = most.map(|most| Cells::new(cx, sample.points.clone(), sample.axes, most)).transpose()?;
        let centres = cells.as_ref().map_or(points, |cells| &cells.corners[..]);
        let locals =
            centres.iter().map(|&centre| sample.around(cx, centre, sample.radius(centre))).collect::<Result<_>>()?;
        Ok(Surface { sample, points, cells: cells.map(Rc::new), locals })
    }

    /// The surface of a sample that differs only in its responses or weights, and so has the same neighbourhoods.
    pub fn refitted(&self, cx: &mut Context, sample: &'a Sample) -> Result<Surface<'a>> {
        let locals = self.locals.iter().map(|local| sample.around(cx, local.centre, local.radius));
        Ok(Surface { sample, points: self.points, cells: self.cells.clone(), locals: locals.collect::<Result<_>>()? })
    }

    pub fn is_singular(&self) -> bool {
        self.locals.iter().any(|local| local.is_singular)
    }

    /// The `kd` of a fit, which a direct surface lacks.
    pub fn tree(&self) -> Option<Value> {
        let fits = || self.locals.iter().flat_map(|local| &local.fits).copied().collect();
        self.cells.as_ref().map(|cells| cells.to_value(self.sample.y.len(), fits()))
    }

    fn at_each(&self, mut read: impl FnMut(usize, &[Share]) -> f64) -> Vec<f64> {
        let mut shares = vec![(0, 0, 1.0)];
        let one = |(at, point): (usize, &Point)| {
            match &self.cells {
                Some(cells) => cells.blend(point, &mut shares),
                None => shares[0].0 = at,
            }
            read(at, &shares)
        };
        self.points.iter().enumerate().map(one).collect()
    }

    pub fn heights(&self) -> Vec<f64> {
        self.at_each(|_, shares| shares.iter().map(|&(local, part, share)| share * self.locals[local].fits[part]).sum())
    }

    /// The sum of the leverages. The points must be those of the sample.
    pub fn trace(&self) -> f64 {
        let pull = |at: usize, &(local, part, share): &Share| share * self.sample.pull(&self.locals[local], part, at);
        self.at_each(|at, shares| shares.iter().map(|share| pull(at, share)).sum()).iter().sum()
    }

    /// The variance of each height, if that of an observation is one over its entry in `weights`.
    pub fn variances(&self, cx: &mut Context, weights: &[f64]) -> Result<Vec<f64>> {
        let (sample, parts) = (self.sample, self.sample.axes + 1);
        let weighted = || weights.iter().enumerate().filter(|(_, weight)| **weight > 0.0);
        if self.cells.is_none() {
            let one = |local: &Local| {
                cx.poll()?;
                Ok(weighted().map(|(at, weight)| sample.pull(local, 0, at).powi(2) / weight).sum::<f64>())
            };
            return self.locals.iter().map(one).collect();
        }
        let len = self.locals.len() * parts;
        let (mut covariances, mut pulls) = (filled(0.0, len.saturating_mul(len))?, Vec::new());
        for (at, weight) in weighted() {
            cx.poll()?;
            pulls.clear();
            pulls.extend(
                (0..len)
                    .map(|own| (own, sample.pull(&self.locals[own / parts], own % parts, at)))
                    .filter(|own| own.1 != 0.0),
            );
            for &(row, pull) in &pulls {
                pulls.iter().for_each(|&(column, other)| covariances[row * len + column] += pull / weight * other);
            }
        }
        let product = |a: &Share, b: &Share| a.2 * b.2 * covariances[(a.0 * parts + a.1) * len + b.0 * parts + b.1];
        Ok(self.at_each(|_, shares| shares.iter().map(|a| shares.iter().map(|b| product(a, b)).sum::<f64>()).sum()))
    }
}
