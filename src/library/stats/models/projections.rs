//! The parts of a response, or of a contrast, that lie in the space of each term of a linear model.

use super::anova::terms_of_effects;
use super::fit::Fit;
use super::least_squares::sum_of_squares;
use super::terms::Terms;
use super::{axis, doubles, named, unless_null};
use crate::library::base::arrays::{Axis, array, as_matrix};
use crate::library::prelude::*;

builtins![project, contrast_errors];

/// The projection of the weighted response on some columns of a design, after those before them.
pub struct Projection {
    /// The ordinal of their term, or 0 for the intercept.
    term: i32,
    df: usize,
    pub values: Vec<f64>,
}

/// One for each term that `is_wanted`, or for each of their columns.
pub fn projections(
    cx: &mut Context,
    fit: &Fit,
    by_column: bool,
    is_wanted: impl Fn(i32) -> bool,
) -> Result<Vec<Projection>> {
    let (qr, mut all) = (fit.decomposition(cx)?, Vec::<Projection>::new());
    if qr.rows != fit.rows {
        return Err(Error::unsupported("this for a fit with weights of zero"));
    }
    let effects = fit.by_row("effects", 0.0)?;
    // An effect at a time, which rounds as GNU R does.
    for (at, term) in terms_of_effects(cx, fit)?.into_iter().enumerate().filter(|(_, term)| is_wanted(*term)) {
        let mut values = vec![0.0; fit.rows];
        values[at] = effects[at];
        qr.reflect(cx, &mut values, fit.rank, false)?;
        match all.last_mut().filter(|last| last.term == term && !by_column) {
            Some(last) => {
                last.df += 1;
                last.values.iter_mut().zip(values).for_each(|(sum, share)| *sum += share);
            }
            None => all.push(Projection { term, df: 1, values }),
        }
    }
    Ok(all)
}

/// The variables of each column that `proj` gives by term.
fn members(terms: &Terms, shares: &[Projection], titles: &Value) -> Result<Value> {
    let of_term = |share: &Projection| match terms.terms.get((share.term as usize).wrapping_sub(1)) {
        Some(term) => Value::strings(terms.members(term)),
        None => "(Intercept)".into(),
    };
    let predictors = terms.variables.iter().skip(1).map(|variable| variable.label.as_str());
    let all = shares.iter().map(of_term).chain([Value::strings(predictors.chain(["Within"]))]);
    named(Value::list(all.take(titles.len()).collect()), titles)
}

/// A matrix of what each term of a linear model explains after those before it, and of the residuals. With `onedf`,
/// each coefficient has a column. A weighted fit gives them times the roots of the weights, unless `unweighted.scale`.
///
/// ```r
/// proj(lm(y ~ g, list(y = c(1, 3, 6, 10), g = gl(2, 2))))[4, ]
/// #> (Intercept)           g   Residuals
/// #>           5           3           2
/// ```
#[builtin("proj(object, onedf = FALSE, unweighted.scale = FALSE, ...)", generic)]
fn project(cx: &mut Context, fit: Fit, by_column: bool, is_unweighted: bool, _: SpareDots) -> Result<Value> {
    let (terms, shares) = (Terms::of(cx, &fit.value, None)?, projections(cx, &fit, by_column, |_| true)?);
    let labels = [vec!["(Intercept)".into()], terms.labels()].concat();
    let mut titles: Vec<Str> = match by_column {
        true => fit.triangle(cx)?.columns.iter().map(|&at| fit.names[at].clone()).collect(),
        false => shares.iter().map(|share| labels.get(share.term as usize).cloned().unwrap_or_default()).collect(),
    };
    let mut dfs = Vec::from_iter(shares.iter().map(|share| share.df as f64));
    let mut cells = Vec::from_iter(shares.iter().flat_map(|share| share.values.iter().copied()));
    if fit.df_residual > 0.0 {
        titles.push("Residuals".into());
        dfs.push(fit.df_residual);
        cells.extend(fit.weighted_residuals()?);
    }
    if is_unweighted {
        cells
            .iter_mut()
            .zip(fit.by_row("weights", 1.0)?.iter().cycle())
            .for_each(|(cell, weight)| *cell /= weight.sqrt());
    }
    let titles = Value::from(titles);
    let table = array(cells, &[axis(fit.rows, &fit.row_labels()), axis(titles.len(), &titles)])?
        .with_attribute("df", named(dfs, &titles)?)?
        .with_attribute("formula", terms.formula.code())?
        .with_attribute("onedf", by_column)?;
    if !fit.value.inherits("aov") {
        return Ok(table);
    }
    table
        .with_attribute("factors", members(&terms, &shares, &titles)?)?
        .with_attribute("call", fit.part("call"))?
        .with_attribute("t.factor", fit.part("terms").attribute("factors"))?
        .with_class(&["aovproj"])
}

/// The weight of each observation in a contrast of the means of some groups, each marked by a logical vector.
fn contrast_of_means(cx: &mut Context, groups: &[Value], weights: Option<Value>) -> Result<Value> {
    let weights = weights.map_or_else(
        || Ok([vec![-1.0, 1.0], vec![0.0; groups.len().saturating_sub(2)]].concat()),
        |given| doubles(&given),
    )?;
    if weights.len() != groups.len() {
        bail!("'coef' must have same length as 'contrast.obj'");
    } else if weights.iter().sum::<f64>().abs() > f64::EPSILON.sqrt() {
        bail!("'coef' must define a contrast, i.e., sum to 0");
    }
    let mut contrast = Value::from(0.0);
    for (marks, weight) in groups.iter().zip(weights) {
        if marks.type_of() != Type::Logical {
            bail!("each element of 'contrast.obj' must be logical");
        }
        let size: f64 = doubles(marks)?.iter().sum();
        let share = cx.call_base("*", [marks.clone(), (weight / size).into()])?;
        contrast = cx.call_base("+", [contrast, share])?;
    }
    Ok(contrast)
}

/// The standard errors of contrasts in an `aov` fit of one stratum. `contrast.obj` is a matrix with a weight for each
/// observation in each column, or a list of logical vectors that mark the groups whose means `coef` weighs.
#[builtin("se.contrast(object, contrast.obj, coef = c(-1, 1), data = NULL, ...)", generic)]
fn contrast_errors(
    cx: &mut Context,
    object: Value,
    given: Lazy,
    weights: Option<Value>,
    data: Option<Value>,
    _: SpareDots,
) -> Result<Value> {
    if !object.inherits("aov") {
        return Err(crate::eval::no_method("se.contrast", &object.dispatch_class()));
    }
    let (fit, home) = (Fit::new(object)?, cx.env);
    let given = match data {
        Some(data) => cx.eval(given.expression(), &super::frame::scope_of(Some(&data), home)?)?,
        None => given.force(cx)?,
    };
    let contrasts =
        if let Some(groups) = given.as_list() { contrast_of_means(cx, groups, weights)? } else { given.clone() };
    let ((matrix, rows, count), qr) = (as_matrix(cx, contrasts)?, fit.decomposition(cx)?);
    let mut cells = doubles(&matrix)?;
    if rows != qr.rows {
        bail!("a contrast must have a weight for each observation");
    } else if !cells.chunks(rows.max(1)).all(|own| own.iter().sum::<f64>().abs() < f64::EPSILON.sqrt()) {
        bail!("columns of 'contrast.obj' must define a contrast (sum to zero)");
    }
    qr.reflect(cx, &mut cells, fit.rank, true)?;
    let variance = fit.dispersion()?;
    let errors =
        Value::from_iter(cells.chunks(rows.max(1)).map(|own| (variance * sum_of_squares(&own[..fit.rank])).sqrt()));
    let numbered = || Value::strings((1..=count).map(|at| format!("Contrast {at}")));
    if given.as_list().is_some() {
        Ok(errors)
    } else {
        named(errors, &unless_null(Axis::of(&matrix, 1).labels).unwrap_or_else(numbered))
    }
}
