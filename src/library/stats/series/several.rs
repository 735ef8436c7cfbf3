//! Autoregressions of several series, each on the past of all.

use super::Span;
use super::autoregression::{Selection, least_squares};
use super::lags::Lags;
use super::square::{Square, stacked};
use crate::library::prelude::*;
use crate::library::stats::models::{doubles, named, part};
use crate::library::stats::sample::sum_pairs;
use crate::library::stats::solve::nash::blend;
use crate::value::DIMNAMES;

/// The fit of one order.
#[derive(Clone)]
pub struct Candidate {
    /// For each lag, with a row for each series that is explained.
    weights: Vec<Square>,
    variance: Square,
    intercepts: Option<Vec<f64>>,
    /// Of least squares: the standard errors in each equation, with that of any intercept first.
    errors: Vec<Vec<f64>>,
}

/// What `weights` expect after the rows of `history`.
fn expected(weights: &[Square], intercepts: &[f64], history: &[Vec<f64>]) -> Vec<f64> {
    let terms = weights.iter().zip(history.iter().rev()).map(|(own, row)| own.apply(row));
    terms.fold(intercepts.to_vec(), |sum, term| blend(1.0, &sum, 1.0, &term))
}

fn transposed(lines: &[Vec<f64>]) -> Vec<Vec<f64>> {
    (0..lines.first().map_or(0, Vec::len)).map(|at| lines.iter().map(|line| line[at]).collect()).collect()
}

/// The sums of the products of each column with each as it was `lag` steps before, over the columns' length.
fn covariances(columns: &[Vec<f64>], lag: usize) -> Square {
    let len = columns[0].len();
    Square::from_fn(columns.len(), |i, j| {
        sum_pairs(&columns[i][lag..], &columns[j][..len - lag], &|a, b| a * b) / len as f64
    })
}

/// The Yule-Walker fit of each order up to `most`, by Whittle's (1963) recursion.
pub fn yule_walker(cx: &mut Context, columns: &[Vec<f64>], most: usize) -> Result<Vec<Candidate>> {
    let mut lags = vec![covariances(columns, 0)];
    let first = Candidate { weights: Vec::new(), variance: lags[0].clone(), intercepts: None, errors: Vec::new() };
    let (mut backward, mut all) = (first.clone(), vec![first]);
    for order in 1..=most {
        lags.push(covariances(columns, order));
        let forward = &all[order - 1];
        let explained = forward.weights.iter().zip(lags[..order].iter().rev());
        let left = explained.fold(lags[order].clone(), |left, (weight, lag)| left.plus(-1.0, &weight.times(lag)));
        let next = forward.lengthened(cx, &backward, &left)?;
        backward = backward.lengthened(cx, forward, &left.transposed())?;
        all.push(next);
    }
    Ok(all)
}

/// The last weights of each of `fits` that has any, as an array.
pub fn partials(fits: &[Candidate], names: &Value) -> Result<Value> {
    let last = Vec::from_iter(fits.iter().filter_map(|fit| fit.weights.last().cloned()));
    by_lag(&last, fits[0].variance.side, names)
}

fn by_lag(squares: &[Square], side: usize, names: &Value) -> Result<Value> {
    let lags = Value::range(1, 1, squares.len()).labels()?;
    stacked(squares, side)?.with_attribute(DIMNAMES, Value::list(vec![lags, names.clone(), names.clone()]))
}

/// For each lag, its terms in each of `equations`, which start with `skipped` others.
fn lag_terms(equations: &[Vec<f64>], skipped: usize) -> Vec<Square> {
    let (side, starts) = (equations.len(), (skipped..equations[0].len()).step_by(equations.len()));
    starts.map(|start| Square::from_fn(side, |i, j| equations[i][start + j])).collect()
}

impl Candidate {
    /// With one more lag. `other` runs the other way in time, and `left` is the covariances of their misses.
    fn lengthened(&self, cx: &mut Context, other: &Candidate, left: &Square) -> Result<Candidate> {
        cx.poll()?;
        let last = left.times(&other.variance.inverse(cx)?);
        let pairs = self.weights.iter().zip(other.weights.iter().rev());
        let weights = pairs.map(|(own, mirror)| own.plus(-1.0, &last.times(mirror))).chain([last.clone()]).collect();
        let variance = self.variance.plus(-1.0, &last.times(&left.transposed()));
        Ok(Candidate { weights, variance, intercepts: None, errors: Vec::new() })
    }

    /// `None` if the lags depend on one another.
    fn by_least_squares(columns: &[Vec<f64>], lags: &Lags, order: usize) -> Result<Option<Candidate>> {
        let fits = (0..columns.len()).map(|series| least_squares(lags, series, order));
        let Some(fits) = fits.collect::<Result<Option<Vec<_>>>>()? else { return Ok(None) };
        let mut fit = Candidate {
            weights: lag_terms(&Vec::from_iter(fits.iter().map(|own| own.ar.clone())), 0),
            variance: covariances(columns, 0),
            intercepts: fits.iter().map(|own| own.intercept).collect(),
            errors: fits.into_iter().map(|own| own.errors).collect(),
        };
        fit.variance = covariances(&fit.misses(columns), 0);
        Ok(Some(fit))
    }

    /// A column for each series, from the first observation that has enough before it.
    fn misses(&self, columns: &[Vec<f64>]) -> Vec<Vec<f64>> {
        let (rows, intercepts) = (transposed(columns), self.intercepts.clone().unwrap_or(vec![0.0; columns.len()]));
        let miss = |at: usize| blend(1.0, &rows[at], -1.0, &expected(&self.weights, &intercepts, &rows[..at]));
        transposed(&Vec::from_iter((self.weights.len()..rows.len()).map(miss)))
    }
}

/// The fields of an `ar` fit that differ with several series. `columns` are those of `x`, less their `levels`.
/// With `intercept` the method is least squares, and otherwise Yule-Walker.
pub fn fit(
    cx: &mut Context,
    x: &Value,
    (columns, levels): (&[Vec<f64>], Vec<f64>),
    selection: Selection,
    intercept: Option<bool>,
) -> Result<Vec<(&'static str, Value)>> {
    let (side, count, names) = (columns.len(), columns[0].len() as f64, super::column_names(x));
    let (mut candidates, partial) = match intercept {
        Some(intercept) => {
            let lags = Lags::new(cx, columns, selection.most, intercept)?;
            (selection.each(cx, |_, order| Candidate::by_least_squares(columns, &lags, order))?, None)
        }
        None => {
            let all = yule_walker(cx, columns, selection.most)?;
            (all.clone(), Some(partials(&all, &names)?))
        }
    };
    let mut criteria = Vec::new();
    for Candidate { weights, variance, .. } in &candidates {
        let size = part(&cx.call_base("determinant", [variance.to_value()?])?, "modulus").first::<f64>()?;
        criteria.push(count * size + 2.0 * (weights.len() * side * side) as f64);
    }
    let (at, excesses) = selection.choose(&criteria)?;
    let chosen = candidates.swap_remove(at);
    let order = chosen.weights.len();
    let growth = if intercept.is_some() { 1.0 } else { count / (count - (side * (order + 1)) as f64) };
    let variance = Square::from_fn(side, |i, j| growth * chosen.variance.at(i, j)).to_value()?;
    let padded = chosen.misses(columns).into_iter().flat_map(|own| std::iter::repeat_n(NA_REAL, order).chain(own));
    let mut fields = vec![
        ("order", Value::count(order)),
        ("ar", by_lag(&chosen.weights, side, &names)?),
        ("var.pred", variance.with_attribute(DIMNAMES, Value::list(vec![names.clone(); 2]))?),
        ("x.mean", named(levels, &names)?),
        ("aic", excesses),
        ("partialacf", partial.into()),
        ("resid", Value::from_iter(padded).with_attributes(x.attributes().into_owned())?),
    ];
    if let Some(intercept) = intercept {
        let of_intercepts = Value::from_iter(chosen.errors.iter().map(|own| if intercept { own[0] } else { 0.0 }));
        let of_weights = by_lag(&lag_terms(&chosen.errors, intercept.into()), side, &names)?;
        fields.push(("x.intercept", chosen.intercepts.map(|own| named(own, &names)).transpose()?.into()));
        fields.push(("asy.se.coef", Value::record([("x.mean", named(of_intercepts, &names)?), ("ar", of_weights)])));
    }
    Ok(fields)
}

/// Prints the weights lag by lag, any intercepts, and the covariances of the misses.
pub fn print(cx: &mut Context, fit: &Value, digits: usize) -> Result<()> {
    let weights = cx.call_base("aperm", [part(fit, "ar"), vec![2, 3, 1].into()])?;
    let shown = [("ar", weights), ("x.intercept", part(fit, "x.intercept")), ("var.pred", part(fit, "var.pred"))];
    let shown = crate::library::stats::models::present_fields(shown);
    cx.call_base("print", [shown.into(), Argument::named("digits", Value::count(digits))]).map(drop)
}

/// The `len` rows that `fit` expects after `data`.
pub fn forecasts(fit: &Value, data: &Value, len: usize) -> Result<Value> {
    let (levels, cells, past) = (doubles(&part(fit, "x.mean"))?, doubles(&part(fit, "ar"))?, Span::given_to(data)?);
    let (side, order) = (levels.len(), cells.len() / levels.len().pow(2));
    if data.len() != side * past.len || past.len < order {
        bail!("'newdata' must have the series of the fit, and be as long as its order");
    }
    crate::value::check_room::<f64>(len.saturating_mul(side))?;
    let weights =
        Vec::from_iter((0..order).map(|lag| Square::from_fn(side, |i, j| cells[(j * side + i) * order + lag])));
    let (mut intercepts, columns) = (doubles(&part(fit, "x.intercept"))?, doubles(data)?);
    intercepts.resize(side, 0.0);
    let row = |at: usize| (0..side).map(|own| columns[own * past.len + at] - levels[own]).collect();
    let mut rows = Vec::from_iter((past.len - order..past.len).map(row));
    (0..len).for_each(|_| rows.push(expected(&weights, &intercepts, &rows)));
    let rows = Vec::from_iter(rows[order..].iter().flat_map(|row| blend(1.0, row, 1.0, &levels)));
    let names = Value::list(vec![Value::NULL, part(fit, "x.mean").attribute("names").into()]);
    past.part(past.len as f64, len)
        .mark(super::state_space::by_row(&rows, side, side)?.with_attribute(DIMNAMES, names)?)
}
