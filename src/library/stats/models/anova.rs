//! Analyses of variance and of deviance: of the terms of a model in turn, or of a series of models.

use super::fit::Fit;
use super::least_squares::sum_of_squares;
use super::report::code_text;
use super::scoring::{Remainder, Scoring};
use super::tables::anova_table;
use super::terms::{Terms, stored_terms};
use super::{component, distribution, doubles, part};
use crate::library::choice::choice;
use crate::library::prelude::*;

pub type Columns = Vec<(&'static str, Value)>;

/// A row of an analysis of variance.
pub struct Source {
    /// The ordinal of its term, 0 for the intercept, or `None` for the residuals.
    pub term: Option<i32>,
    pub label: Str,
    pub df: usize,
    /// The effects or residuals that it consists of.
    pub parts: Vec<f64>,
    pub squares: f64,
}

impl Source {
    pub fn new(cx: &mut Context, term: Option<i32>, label: Str, df: usize, parts: Vec<f64>) -> Result<Source> {
        // By `sum`, whose last bit decides how a tie prints.
        let squares = cx.call_base("sum", [Value::from_iter(parts.iter().map(|part| part * part))])?.first()?;
        Ok(Source { term, label, df, parts, squares })
    }
}

/// The term of each column that is not aliased, in the order of the effects.
pub fn terms_of_effects(cx: &mut Context, fit: &Fit) -> Result<Vec<i32>> {
    let assign = fit.part("assign").cast::<i32>(cx)?.into_owned();
    fit.triangle(cx)?
        .columns
        .iter()
        .map(|&at| assign.get(at).copied().ok_or_else(|| Error::invalid("object")))
        .collect()
}

/// What each term explains after those before it, and then what is left.
pub fn sources(cx: &mut Context, fit: &Fit) -> Result<Vec<Source>> {
    let (labels, effects) = (Terms::of(cx, &fit.value, None)?.labels(), fit.part("effects"));
    let pairs = Vec::from_iter(terms_of_effects(cx, fit)?.into_iter().zip(effects.cast::<f64>(cx)?.iter().copied()));
    let mut sources = Vec::new();
    for own in pairs.chunk_by(|a, b| a.0 == b.0) {
        let label = labels.get((own[0].0 as usize).wrapping_sub(1)).cloned().unwrap_or("(Intercept)".into());
        sources.push(Source::new(
            cx,
            Some(own[0].0),
            label,
            own.len(),
            own.iter().map(|(_, effect)| *effect).collect(),
        )?);
    }
    sources.push(Source::new(cx, None, "Residuals".into(), fit.df_residual as usize, fit.weighted_residuals()?)?);
    Ok(sources)
}

/// The upper tails of F or, without `df_error`, of chi-squared. A row with no degrees of freedom has NA.
pub fn p_values(cx: &mut Context, statistics: &[f64], dfs: &[f64], df_error: Option<Value>) -> Result<Value> {
    let dfs = dfs.iter().map(|&df| if df == 0.0 { NA_REAL } else { df.abs() }).collect();
    let statistics = statistics.to_vec().into();
    Ok(Value::from(match df_error {
        Some(df_error) => distribution(cx, "pf", [statistics, dfs, df_error, Value::MISSING, false.into()])?,
        None => distribution(cx, "pchisq", [statistics, dfs, Value::MISSING, false.into()])?,
    }))
}

/// The sums of squares, with F tests if the last source is the residuals.
pub fn variance_columns(cx: &mut Context, sources: &[Source]) -> Result<Columns> {
    let dfs = Vec::from_iter(sources.iter().map(|source| source.df as f64));
    let means = Vec::from_iter(sources.iter().map(|source| source.squares / source.df as f64));
    let mut columns = vec![
        ("Df", sources.iter().map(|source| source.df as i32).collect()),
        ("Sum Sq", sources.iter().map(|source| source.squares).collect()),
        ("Mean Sq", means.clone().into()),
    ];
    if let Some(error @ Source { term: None, .. }) = sources.last() {
        let (others, variance) = (&means[..means.len() - 1], means[means.len() - 1]);
        let ratios = Vec::from_iter(others.iter().map(|mean| mean / variance).chain([NA_REAL]));
        let tails = p_values(cx, &ratios, &dfs, Some(Value::count(error.df)))?;
        columns.extend([("F value", ratios.into()), ("Pr(>F)", tails)]);
    }
    Ok(columns)
}

/// The residual degrees of freedom and deviances of a series of models.
#[derive(Default)]
pub struct Series {
    pub dfs: Vec<f64>,
    pub deviances: Vec<f64>,
    /// Rao's statistic for each step from one to the next, where it is wanted.
    pub scores: Vec<f64>,
}

/// How much each is less than the one before.
pub fn drops(xs: &[f64]) -> Vec<f64> {
    [NA_REAL].into_iter().chain(xs.windows(2).map(|pair| pair[0] - pair[1])).collect()
}

impl Series {
    /// Also gives the heading that lists their formulas.
    pub fn of_models(cx: &mut Context, models: &[Value]) -> Result<(Series, String)> {
        let (mut series, mut lines, width) = (Series::default(), Vec::new(), models.len().to_string().len());
        for (model, ordinal) in models.iter().zip(1..) {
            series.dfs.push(cx.call_base("df.residual", [model.clone()])?.first()?);
            series.deviances.push(cx.call_base("deviance", [model.clone()])?.first()?);
            let formula = code_text(&cx.call_base("formula", [model.clone()])?, "\n")?;
            lines.push(format!("Model {ordinal:>width$}: {formula}"));
        }
        Ok((series, lines.join("\n")))
    }

    pub fn ordinals(&self) -> Vec<Str> {
        (1..=self.dfs.len()).map(|ordinal| ordinal.to_string().into()).collect()
    }

    /// The place of the model with the most parameters.
    pub fn largest(&self) -> usize {
        (0..self.dfs.len()).min_by(|&a, &b| self.dfs[a].total_cmp(&self.dfs[b])).unwrap_or(0)
    }

    /// The test of each model against the one before.
    fn tests(&self, cx: &mut Context, test: &str, scale: Value, df_scale: f64, rows: f64) -> Result<Columns> {
        let dfs = drops(&self.dfs);
        let mut by_scale = |operator: &str, numbers: Vec<f64>| {
            let mut results = doubles(&cx.call_base(operator, [numbers.into(), scale.clone()])?)?;
            if results.len() > dfs.len() {
                bail!("there are more dispersions than models");
            }
            results.resize(dfs.len(), NA_REAL);
            Ok(results)
        };
        let mut scaled = |changes: Vec<f64>, divisor: fn(f64) -> f64| -> Result<Vec<f64>> {
            let ratios = by_scale("/", changes.iter().zip(&dfs).map(|(change, &df)| change / divisor(df)).collect())?;
            Ok(ratios
                .iter()
                .zip(&dfs)
                .map(|(&ratio, &df)| if df == 0.0 || ratio < 0.0 { NA_REAL } else { ratio })
                .collect())
        };
        Ok(match test {
            "Rao" => {
                let scores = [&[NA_REAL], &self.scores[..]].concat();
                let statistics = scaled(scores.clone(), f64::signum)?;
                vec![("Rao", scores.into()), ("Pr(>Chi)", p_values(cx, &statistics, &dfs, None)?)]
            }
            "F" => {
                let ratios = scaled(drops(&self.deviances), |df| df)?;
                vec![("F", ratios.clone().into()), ("Pr(>F)", p_values(cx, &ratios, &dfs, Some(df_scale.into()))?)]
            }
            "Cp" => {
                let penalties = by_scale("*", self.dfs.iter().map(|df| 2.0 * (rows - df)).collect())?;
                vec![(
                    "Cp",
                    self.deviances.iter().zip(penalties).map(|(deviance, penalty)| deviance + penalty).collect(),
                )]
            }
            "none" => Vec::new(),
            _ => {
                let statistics = scaled(drops(&self.deviances), f64::signum)?;
                vec![("Pr(>Chi)", p_values(cx, &statistics, &dfs, None)?)]
            }
        })
    }
}

/// The test that `given` names. `NULL` and `FALSE` ask for none.
fn test_named(given: Value, tests: &[&'static str]) -> Result<&'static str> {
    let is_off = given.is_null() || (given.type_of() == Type::Logical && doubles(&given)? == [0.0]);
    if is_off { Ok("none") } else { choice(Some(given), tests) }
}

fn response_of(cx: &mut Context, model: &Value) -> Result<Str> {
    if component(cx, model, "call")?.is_null() && stored_terms(model).is_none() {
        return Ok("NULL".into());
    }
    let terms = Terms::of(cx, model, None)?;
    Ok(terms.variables.first().map(|response| response.name().clone()).unwrap_or_default())
}

/// The models that have the response of the first, which must all have as many rows.
fn comparable(cx: &mut Context, first: &Fit, others: &Dots) -> Result<Vec<Value>> {
    let (response, mut models) = (response_of(cx, &first.value)?, vec![first.value.clone()]);
    for other in others.values() {
        match response_of(cx, other)? {
            own if own != response => {
                cx.warn(&format!("models with response ‘\"{own}\"’ removed because response differs from model 1"))?;
            }
            _ if part(other, "residuals").len() != first.rows => {
                bail!("models were not all fitted to the same size of dataset")
            }
            _ => models.push(other.clone()),
        }
    }
    Ok(models)
}

pub const OF_VARIANCE: &str = "Analysis of Variance Table\n";

/// F tests of the terms of a linear model, each after those before it; or of several models, each against the last.
#[builtin("anova.lm(object, ..., scale = 0, test = 'F')")]
fn anova_lm(cx: &mut Context, fit: Fit, others: Dots, scale: Result<f64>, test: Value) -> Result<Value> {
    let models = comparable(cx, &fit, &others)?;
    if models.len() == 1 {
        let mut sources = sources(cx, &fit)?;
        sources.retain(|source| source.term != Some(0));
        if fit.deviance()? < 1e-10 * sum_of_squares(&doubles(&fit.part("fitted.values"))?) {
            cx.warn("ANOVA F-tests on an essentially perfect fit are unreliable")?;
        }
        let (labels, response) =
            (sources.iter().map(|source| source.label.clone()).collect(), response_of(cx, &fit.value)?);
        return anova_table(labels, variance_columns(cx, &sources)?, &[OF_VARIANCE, &format!("Response: {response}")]);
    }
    let (series @ Series { dfs, deviances, .. }, formulas) = &Series::of_models(cx, &models)?;
    let columns =
        [("Res.Df", dfs.clone()), ("RSS", deviances.clone()), ("Df", drops(dfs)), ("Sum of Sq", drops(deviances))];
    let (mut columns, largest) =
        (Columns::from(columns.map(|(title, column)| (title, column.into()))), series.largest());
    let (test, scale) = (test_named(test, &["F", "Chisq", "LRT", "Cp"])?, scale?);
    let scale = if scale > 0.0 { scale } else { deviances[largest] / dfs[largest] };
    columns.extend(series.tests(cx, test, scale.into(), dfs[largest], fit.rows as f64)?);
    anova_table(series.ordinals(), columns, &[OF_VARIANCE, formulas])
}

/// The models of none of a fit's terms, of its first, of its first two and so on, with their labels.
fn growing(cx: &mut Context, fit: &Fit, with_scores: bool) -> Result<(Series, Vec<Str>)> {
    let ((frame, design), (scoring, start)) = (fit.design(cx)?, Scoring::of_fit(cx, fit)?);
    let (dfs, deviances) = (vec![fit.number("df.null")?], vec![fit.number("null.deviance")?]);
    let (mut series, labels) = (Series { dfs, deviances, scores: Vec::new() }, frame.terms.labels());
    let up_to = |term: i32| &design.cells[..design.assign.partition_point(|&own| own <= term) * design.rows];
    for term in i32::from(!with_scores)..labels.len() as i32 {
        let solution = scoring.solve_from(cx, up_to(term), start.clone())?;
        if term > 0 {
            series.dfs.push(fit.observations() - solution.rank as f64);
            series.deviances.push(solution.position.deviance);
        }
        if with_scores {
            series.scores.push(scoring.remainder(cx, &solution.position, solution.roots)?.score(cx, up_to(term + 1))?);
        }
    }
    if !labels.is_empty() {
        series.dfs.push(fit.df_residual);
        series.deviances.push(fit.deviance()?);
    }
    Ok((series, [vec!["NULL".into()], labels].concat()))
}

/// Rao's statistic for a step from one model to another, negative if that is the smaller.
fn score_between(cx: &mut Context, from: &Value, to: &Value) -> Result<f64> {
    let (from, to) = (Fit::new(from.clone())?, Fit::new(to.clone())?);
    let (sign, smaller, larger) = if from.rank <= to.rank { (1.0, from, to) } else { (-1.0, to, from) };
    let design = larger.design(cx)?.1;
    Ok(sign * Remainder::of_fit(&smaller)?.score(cx, &design.cells)?)
}

/// The analysis of deviance of a generalised linear model's terms, each after those before it, or of several models.
///
/// `test` is `"Chisq"` (or `"LRT"`), `"Rao"`, `"F"` or `"Cp"`. By default it is F if the dispersion is estimated,
/// chi-squared if it is known, and none if the family does not say.
#[builtin("anova.glm(object, ..., dispersion = NULL, test = NULL)")]
fn anova_glm(
    cx: &mut Context,
    fit: Fit,
    mut others: Dots,
    dispersion: Option<Value>,
    test: Option<Value>,
) -> Result<Value> {
    const TITLE: &str = "Analysis of Deviance Table\n";
    let given = others.len();
    others.retain(|other| other.name.is_none());
    if others.len() < given {
        cx.warn("named arguments to 'anova.glm' other than 'dispersion' and 'test' are dropped")?;
    }
    others.retain(|other| other.value.inherits("glm"));
    let test = test.map(|test| test_named(test, &["Chisq", "LRT", "Rao", "F", "Cp"])).transpose()?;
    let (models, with_scores) = (comparable(cx, &fit, &others)?, test == Some("Rao"));
    let (series, labels, heading, largest) = if models.len() == 1 {
        let ((series, labels), response) = (growing(cx, &fit, with_scores)?, response_of(cx, &fit.value)?);
        let [family, link] = ["family", "link"].map(|name| part(&fit.part("family"), name).first().unwrap_or(Str::NA));
        let order = "Terms added sequentially (first to last)";
        let heading = format!("{TITLE}\nModel: {family}, link: {link}\n\nResponse: {response}\n\n{order}\n\n");
        (series, labels, vec![heading], fit)
    } else {
        let (mut series, formulas) = Series::of_models(cx, &models)?;
        if with_scores {
            series.scores =
                models.windows(2).map(|pair| score_between(cx, &pair[0], &pair[1])).collect::<Result<_>>()?;
        }
        let (labels, largest) = (series.ordinals(), Fit::new(models[series.largest()].clone())?);
        (series, labels, vec![TITLE.into(), formulas], largest)
    };
    let Series { dfs, deviances, .. } = &series;
    let columns = [
        ("Resid. Df", dfs.clone()),
        ("Resid. Dev", deviances.clone()),
        ("Df", drops(dfs)),
        ("Deviance", drops(deviances)),
    ];
    let mut columns = Columns::from(columns.map(|(title, column)| (title, column.into())));
    if models.len() == 1 {
        columns.rotate_left(2);
        for at in [0, 2] {
            columns[at].1 = columns[at].1.coerce(Type::Integer, cx)?;
        }
    }
    let is_fixed = largest.fixed_dispersion().is_some();
    let is_estimated = !part(&largest.part("family"), "dispersion").is_null();
    let test = test.or(if is_fixed || dispersion.is_some() { Some("Chisq") } else { is_estimated.then_some("F") });
    if test == Some("F") && is_fixed {
        cx.warn("using F test with a fixed dispersion is inappropriate")?;
    }
    if let Some(test) = test {
        let df_scale = if is_fixed { f64::INFINITY } else { largest.df_residual };
        let scale = match dispersion {
            Some(given) => given,
            // A class of fits can have a `summary` method that knows its dispersion.
            None => part(&cx.call_base("summary", [largest.value.clone()])?, "dispersion"),
        };
        columns.extend(series.tests(cx, test, scale, df_scale, largest.rows as f64)?);
    }
    anova_table(labels, columns, &Vec::from_iter(heading.iter().map(String::as_str)))
}

builtins![anova_lm, anova_glm];
