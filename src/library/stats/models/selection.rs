//! What each single term would change if it were dropped from a model or added to it.

use std::collections::BTreeSet;

use super::anova::{Columns, p_values};
use super::design::Design;
use super::fit::Fit;
use super::formula::{Formula, to_formula};
use super::frame::{ModelFrame, Request};
use super::least_squares::LeastSquares;
use super::report::code_text;
use super::scoring::{Remainder, Scoring};
use super::tables::anova_table;
use super::terms::Terms;
use crate::library::base::algebra::qr::TOLERANCE;
use crate::library::choice::choice;
use crate::library::prelude::*;

/// A term, in a form that means the same in any model.
#[derive(Clone)]
pub struct Candidate {
    pub label: Str,
    pub code: Value,
    members: BTreeSet<String>,
}

impl PartialEq for Candidate {
    fn eq(&self, other: &Candidate) -> bool {
        self.members == other.members
    }
}

pub fn candidates(terms: &Terms) -> Vec<Candidate> {
    let candidate = |(term, label)| {
        let members = terms.members(term).into_iter().map(String::from).collect();
        Candidate { label, code: terms.term_code(term), members }
    };
    terms.terms.iter().zip(terms.labels()).map(candidate).collect()
}

/// The terms of a formula in which `.` is the model, or those that some strings spell.
pub fn scope_of(cx: &mut Context, model: &Terms, scope: &Value) -> Result<Vec<Candidate>> {
    let scope = if scope.as_strings().is_some_and(|labels| !labels.iter().any(|label| label.contains('~'))) {
        cx.call_base("reformulate", [scope.clone()])?
    } else {
        scope.clone()
    };
    Ok(candidates(&Terms::expanded(model.formula.updated(&to_formula(cx, &scope, cx.env)?)?, false)?))
}

/// The terms, other than those `kept`, that are part of no other.
pub fn droppable(present: &[Candidate], kept: &[Candidate]) -> Vec<Candidate> {
    let is_free =
        |term: &Candidate| present.iter().all(|other| other == term || !term.members.is_subset(&other.members));
    present.iter().filter(|term| is_free(term) && !kept.contains(term)).cloned().collect()
}

/// The terms of `scope` that are absent, but none of whose parts is.
pub fn addable(present: &[Candidate], scope: &[Candidate]) -> Vec<Candidate> {
    let absent = || scope.iter().filter(|term| !present.contains(term));
    absent()
        .filter(|term| absent().all(|other| other == *term || !other.members.is_subset(&term.members)))
        .cloned()
        .collect()
}

/// How models are judged: `scale` is a known variance, or 0, and `penalty` the price of a parameter.
#[derive(Clone, Copy)]
pub struct Criterion {
    pub scale: f64,
    pub penalty: f64,
}

impl Criterion {
    /// Minus twice the log-likelihood, but for a constant, of a model like `fit` that has another deviance.
    fn misfit(self, fit: &Fit, deviance: f64, dispersion: f64) -> f64 {
        let is_normal = super::part(&fit.part("family"), "family").as_string().is_none_or(|name| name == "gaussian");
        match fit.rows as f64 {
            _ if !is_normal => deviance / dispersion,
            rows if self.scale > 0.0 => deviance / self.scale - rows,
            rows => rows * (deviance / rows).ln(),
        }
    }

    pub fn of(self, fit: &Fit) -> Result<f64> {
        let misfit = match fit.is_glm() {
            true => fit.number("aic")? - 2.0 * fit.rank as f64,
            false => self.misfit(fit, fit.deviance()?, 1.0),
        };
        Ok(misfit + self.penalty * fit.rank as f64)
    }
}

/// A model that differs from another by one term, or by none.
pub struct Trial {
    pub label: Str,
    pub rank: usize,
    pub deviance: f64,
    /// Rao's statistic, where that is the test.
    score: f64,
}

/// The test that `given` names. Only a generalised linear model has Rao's.
pub fn test_for(fit: &Fit, given: Option<Value>) -> Result<&'static str> {
    let tests = ["none", "Chisq", "LRT", "F", "Rao"];
    choice(given, &tests[..tests.len() - usize::from(!fit.is_glm())])
}

/// Fits the response of `fit` by the terms that are `present`, with each of `changed` dropped or added in turn.
fn refit(
    cx: &mut Context,
    fit: &Fit,
    frame: &ModelFrame,
    changed: &[Candidate],
    present: &[Candidate],
    test: &str,
) -> Result<Vec<Trial>> {
    let (design, all) = (Design::new(cx, frame, &fit.part("contrasts"))?, candidates(&frame.terms));
    if design.rows != fit.rows {
        bail!("number of rows in use has changed: remove missing values?");
    }
    let scoring = fit.is_glm().then(|| Scoring::of_fit(cx, fit)).transpose()?;
    let roots = Vec::from_iter(fit.by_row("weights", 1.0)?.into_iter().map(f64::sqrt));
    let mut y = fit.by_row("fitted.values", 0.0)?;
    let rest = fit.by_row("residuals", 0.0)?.into_iter().zip(fit.by_row("offset", 0.0)?);
    y.iter_mut().zip(rest).for_each(|(y, (residual, offset))| *y += residual - offset);
    let trial = |change: &Candidate| {
        cx.poll()?;
        let is_in =
            |term: i32| term == 0 || present.contains(&all[term as usize - 1]) != (all[term as usize - 1] == *change);
        let columns = design.cells.chunks(fit.rows.max(1)).zip(&design.assign).filter(|(_, term)| is_in(**term));
        let x = Vec::from_iter(columns.map(|(column, _)| column)).concat();
        let label = change.label.clone();
        let Some((scoring, start)) = &scoring else {
            let end = LeastSquares::in_brief(cx, &x, &y, &roots, TOLERANCE)?;
            return Ok(Trial { label, rank: end.qr.rank, deviance: end.residual_sum_of_squares(), score: NA_REAL });
        };
        let end = scoring.solve_from(cx, &x, start.clone())?;
        let score = match test {
            "Rao" if present.contains(change) => {
                scoring.remainder(cx, &end.position, end.roots)?.score(cx, &design.cells)?
            }
            "Rao" => Remainder::of_fit(fit)?.score(cx, &x)?,
            _ => NA_REAL,
        };
        Ok(Trial { label, rank: end.rank, deviance: end.position.deviance, score })
    };
    changed.iter().map(trial).collect()
}

pub fn without_each(cx: &mut Context, fit: &Fit, dropped: &[Candidate], test: &str) -> Result<Vec<Trial>> {
    let frame = ModelFrame::of_fit(cx, &fit.value)?;
    refit(cx, fit, &frame, dropped, &candidates(&frame.terms), test)
}

pub fn with_each(cx: &mut Context, fit: &Fit, added: &[Candidate], test: &str) -> Result<Vec<Trial>> {
    let terms = Terms::of(cx, &fit.value, None)?;
    let right = added.iter().fold(terms.formula.right.clone(), |sum, term| Value::call("+", [sum, term.code.clone()]));
    let larger = Terms::expanded(Formula { right, ..terms.formula.clone() }, false)?;
    let frame = ModelFrame::as_called(cx, &fit.value, larger, Request::default())?;
    refit(cx, fit, &frame, added, &candidates(&terms), test)
}

/// The trials beside the model itself, which comes first.
pub struct Comparison<'a> {
    fit: &'a Fit,
    pub trials: Vec<Trial>,
    misfits: Vec<f64>,
    pub criteria: Vec<f64>,
    dispersion: f64,
    criterion: Criterion,
}

impl<'a> Comparison<'a> {
    pub fn new(fit: &'a Fit, mut trials: Vec<Trial>, criterion: Criterion) -> Result<Comparison<'a>> {
        trials.insert(0, Trial { label: "<none>".into(), rank: fit.rank, deviance: fit.deviance()?, score: NA_REAL });
        let dispersion = if criterion.scale > 0.0 { criterion.scale } else { fit.dispersion()? };
        let misfits = Vec::from_iter(trials.iter().map(|trial| criterion.misfit(fit, trial.deviance, dispersion)));
        let own = criterion.of(fit)?;
        let judged = |(trial, misfit): (&Trial, &f64)| {
            own + (misfit - misfits[0]) + criterion.penalty * (trial.rank as f64 - fit.rank as f64)
        };
        Ok(Comparison {
            fit,
            criteria: trials.iter().zip(&misfits).map(judged).collect(),
            trials,
            misfits,
            dispersion,
            criterion,
        })
    }

    /// NA for the model itself, and then something of each trial.
    fn column(&self, each: impl Fn(usize, &Trial) -> f64) -> Vec<f64> {
        [NA_REAL].into_iter().chain(self.trials.iter().enumerate().skip(1).map(|(at, trial)| each(at, trial))).collect()
    }

    pub fn columns(&self, cx: &mut Context, test: &str) -> Result<Columns> {
        let (fit, own) = (self.fit, self.trials[0].deviance);
        let dfs = self.column(|_, trial| trial.rank.abs_diff(fit.rank) as f64);
        let changes = self.column(|_, trial| (trial.deviance - own).abs());
        let deviances = self.trials.iter().map(|trial| trial.deviance).collect();
        let mut columns: Columns = match fit.is_glm() {
            true => vec![("Df", dfs.clone().into()), ("Deviance", deviances)],
            false => vec![("Df", dfs.clone().into()), ("Sum of Sq", changes.clone().into()), ("RSS", deviances)],
        };
        let title = if self.criterion.scale > 0.0 && !fit.is_glm() { "Cp" } else { "AIC" };
        columns.extend((!self.criteria[0].is_nan()).then(|| (title, self.criteria.clone().into())));
        match test {
            "none" => {}
            "Rao" => {
                let statistics = self.column(|_, trial| trial.score / self.dispersion);
                let title = if self.dispersion == 1.0 { "Rao score" } else { "scaled Rao sc." };
                columns
                    .extend([(title, statistics.clone().into()), ("Pr(>Chi)", p_values(cx, &statistics, &dfs, None)?)]);
            }
            "F" => {
                if fit.fixed_dispersion().is_some() {
                    let family = super::part(&fit.part("family"), "family").first::<Str>()?;
                    cx.warn(&format!("F test assumes 'quasi{family}' family"))?;
                }
                let left = |trial: &Trial| fit.observations() - trial.rank.max(fit.rank) as f64;
                let ratio = |at: usize, trial: &Trial| changes[at] / dfs[at] / (trial.deviance.min(own) / left(trial));
                let ratios = self.column(|at, trial| if dfs[at] > 0.0 { ratio(at, trial) } else { NA_REAL });
                let tails = p_values(cx, &ratios, &dfs, Some(self.column(|_, trial| left(trial)).into()))?;
                columns.extend([("F value", ratios.into()), ("Pr(>F)", tails)]);
            }
            _ => {
                let statistics = self.column(|at, _| (self.misfits[at] - self.misfits[0]).abs());
                let title = if self.dispersion == 1.0 { "LRT" } else { "scaled dev." };
                columns.extend(fit.is_glm().then(|| (title, statistics.clone().into())));
                columns.push(("Pr(>Chi)", p_values(cx, &statistics, &dfs, None)?));
            }
        }
        Ok(columns)
    }

    fn table(&self, cx: &mut Context, title: &str, test: &str) -> Result<Value> {
        let columns = self.columns(cx, test)?;
        let formula = code_text(&Terms::of(cx, &self.fit.value, None)?.formula.code(), "\n")?;
        let scale = super::report::formatted(cx, &[self.criterion.scale], cx.notation().digits).concat();
        let heading = [title, "\nModel:", &formula, &format!("\nscale:  {scale} \n")];
        let labels = self.trials.iter().map(|trial| trial.label.clone()).collect();
        anova_table(labels, columns, &heading[..3 + usize::from(self.criterion.scale > 0.0)])
    }
}

/// What dropping each term of `scope` from a model would do. By default those are the terms in no interaction.
#[builtin("drop1(object, scope, scale = 0, test = c('none', 'Chisq', 'LRT', 'Rao', 'F'), k = 2, ...)", generic)]
fn drop1(
    cx: &mut Context,
    fit: Fit,
    scope: Option<Value>,
    scale: f64,
    test: Option<Value>,
    penalty: f64,
    _: NoDots,
) -> Result<Value> {
    let terms = Terms::of(cx, &fit.value, None)?;
    let present = candidates(&terms);
    let dropped = scope.map_or_else(|| Ok(droppable(&present, &[])), |scope| scope_of(cx, &terms, &scope))?;
    if !dropped.iter().all(|term| present.contains(term)) {
        bail!("scope is not a subset of term labels");
    }
    let test = test_for(&fit, test)?;
    let trials = without_each(cx, &fit, &dropped, test)?;
    Comparison::new(&fit, trials, Criterion { scale, penalty })?.table(cx, "Single term deletions", test)
}

/// What adding each term of `scope` to a model would do.
#[builtin("add1(object, scope, scale = 0, test = c('none', 'Chisq', 'LRT', 'Rao', 'F'), k = 2, ...)", generic)]
fn add1(
    cx: &mut Context,
    fit: Fit,
    scope: Value,
    scale: f64,
    test: Option<Value>,
    penalty: f64,
    _: NoDots,
) -> Result<Value> {
    let terms = Terms::of(cx, &fit.value, None)?;
    let added = addable(&candidates(&terms), &scope_of(cx, &terms, &scope)?);
    if added.is_empty() {
        bail!("no terms in scope for adding to object");
    }
    let test = test_for(&fit, test)?;
    let trials = with_each(cx, &fit, &added, test)?;
    Comparison::new(&fit, trials, Criterion { scale, penalty })?.table(cx, "Single term additions", test)
}

/// The number of a model's coefficients, and its AIC as `step` computes it, with the penalty `k` for each.
#[builtin("extractAIC(fit, scale = 0, k = 2, ...)", generic)]
fn extract_aic(fit: Fit, scale: f64, penalty: f64, _: SpareDots) -> Result<Vec<f64>> {
    Ok(vec![fit.rank as f64, Criterion { scale, penalty }.of(&fit)?])
}

fn terms_in(cx: &mut Context, model: Value) -> Result<Vec<Candidate>> {
    let terms = cx.call_base("terms", [model])?;
    Ok(candidates(&Terms::of(cx, &terms, None)?))
}

/// The terms of one model, other than those of a second, that are in no interaction.
#[builtin("drop.scope(terms1, terms2)")]
fn drop_scope(cx: &mut Context, model: Value, lower: Option<Value>) -> Result<Vec<Str>> {
    let (present, kept) = (terms_in(cx, model)?, lower.map_or(Ok(Vec::new()), |lower| terms_in(cx, lower))?);
    if !kept.iter().all(|term| present.contains(term)) {
        bail!("lower scope has terms not included in model");
    }
    Ok(droppable(&present, &kept).into_iter().map(|term| term.label).collect())
}

/// The terms of a second model that the first lacks, but all of whose parts it has.
#[builtin("add.scope(terms1, terms2)")]
fn add_scope(cx: &mut Context, model: Value, upper: Value) -> Result<Vec<Str>> {
    let (present, all) = (terms_in(cx, model)?, terms_in(cx, upper)?);
    if !present.iter().all(|term| all.contains(term)) {
        bail!("upper scope has terms not included in model");
    }
    Ok(addable(&present, &all).into_iter().map(|term| term.label).collect())
}

builtins![drop_scope, add_scope, drop1, add1, extract_aic];
