//! Choosing a model by AIC, one term at a time.

use super::anova::{Series, drops};
use super::fit::Fit;
use super::formula::{Formula, changed_call};
use super::report::{code_text, formatted};
use super::selection::{
    Candidate, Comparison, Criterion, addable, candidates, droppable, scope_of, test_for, with_each, without_each,
};
use super::tables::anova_table;
use super::terms::Terms;
use super::{part, unless_null};
use crate::library::base::data_frame::data_frame;
use crate::library::base::rounding::round_to;
use crate::library::choice::choice;
use crate::library::prelude::*;
use crate::value::index::{self, Positions};

struct Search {
    /// The terms that must stay, if any may go.
    lower: Option<Vec<Candidate>>,
    /// The terms that may come.
    upper: Vec<Candidate>,
    criterion: Criterion,
    traces: bool,
    /// The test to add to each table that is shown.
    test: &'static str,
    keep: Option<Value>,
}

impl Search {
    /// The operator and term of the best change, if any is better than none.
    fn best_change(&self, cx: &mut Context, fit: &Fit, terms: &Terms) -> Result<Option<(&'static str, Candidate)>> {
        let present = candidates(terms);
        let (dropped, added) =
            (self.lower.as_ref().map_or(Vec::new(), |kept| droppable(&present, kept)), addable(&present, &self.upper));
        let mut trials = without_each(cx, fit, &dropped, self.test)?;
        if let Some(idle) = trials.iter().rposition(|trial| trial.rank == fit.rank) {
            return Ok(Some(("-", dropped[idle].clone())));
        } else if !added.is_empty() {
            trials.extend(with_each(cx, fit, &added, self.test)?);
        } else if dropped.is_empty() {
            return Ok(None);
        }
        let mut changes = Vec::from_iter(
            dropped.into_iter().map(|term| ("-", term)).chain(added.into_iter().map(|term| ("+", term))),
        );
        trials
            .iter_mut()
            .zip(&changes)
            .for_each(|(trial, (sign, term))| trial.label = format!("{sign} {}", term.label).into());
        let comparison @ Comparison { trials, criteria, .. } = &Comparison::new(fit, trials, self.criterion)?;
        let mut order = Vec::from_iter((0..trials.len()).filter(|&at| at == 0 || trials[at].rank != fit.rank));
        order.sort_by(|&a, &b| criteria[a].total_cmp(&criteria[b]));
        if self.traces {
            let (mut columns, rows) = (comparison.columns(cx, self.test)?, Positions::listed(order.clone()));
            columns
                .iter_mut()
                .try_for_each(|(_, column)| index::gather(column, &rows).map(|sorted| *column = sorted))?;
            cx.call_base(
                "print",
                [anova_table(order.iter().map(|&at| trials[at].label.clone()).collect(), columns, &[])?],
            )?;
        }
        Ok(order[0].checked_sub(1).map(|at| changes.swap_remove(at)))
    }
}

/// The models that a search has been through.
#[derive(Default)]
struct Path {
    steps: Vec<String>,
    series: Series,
    criteria: Vec<f64>,
    formulas: Vec<String>,
    kept: Vec<Value>,
}

impl Path {
    fn arrive(&mut self, cx: &mut Context, search: &Search, step: String, fit: &Fit, terms: &Terms) -> Result<()> {
        let (criterion, formula) = (search.criterion.of(fit)?, code_text(&terms.formula.code(), "\n")?);
        if !criterion.is_finite() {
            bail!(
                "AIC is {} for this model, so 'step' cannot proceed",
                if criterion < 0.0 { "-infinity" } else { "not defined" }
            );
        } else if search.traces {
            let shown = formatted(cx, &[round_to(criterion, 2.0)], cx.notation().digits).concat();
            cx.output(&format!("{}:  AIC={shown}\n{formula}\n\n", if step.is_empty() { "Start" } else { "\nStep" }))?;
        }
        if let Some(keep) = &search.keep {
            self.kept.push(cx.apply(keep, [fit.value.clone(), criterion.into()])?);
        }
        self.steps.push(step);
        self.series.dfs.push(fit.df_residual);
        self.series.deviances.push(fit.deviance()?);
        self.criteria.push(criterion);
        self.formulas.push(formula);
        Ok(())
    }

    fn into_table(self) -> Result<Value> {
        let Path { steps, series: Series { dfs, deviances, .. }, criteria, formulas, .. } = self;
        let changes =
            [drops(&dfs).into_iter().map(|df| -df).collect(), drops(&deviances).into_iter().map(f64::abs).collect()];
        let steps = Value::strings(steps).with_class(&["AsIs"])?;
        let columns = [steps].into_iter().chain(changes).chain([dfs, deviances, criteria].map(Value::from)).collect();
        let names = ["Step", "Df", "Deviance", "Resid. Df", "Resid. Dev", "AIC"].map(Str::new);
        let title = "Stepwise Model Path \nAnalysis of Deviance Table";
        let heading = [title, "\nInitial Model:", &formulas[0], "\nFinal Model:", &formulas[formulas.len() - 1], "\n"];
        data_frame(names.into(), columns, None)?.with_attribute("heading", Value::strings(heading))
    }
}

/// Drops or adds the term that lowers a model's AIC most, until none does.
///
/// `scope` is the largest formula to consider, or a list of the `lower` and `upper` ones. Without it, the search only
/// goes backward unless `direction` is given. `k = log(n)` gives BIC. The function `keep` is called with each
/// model and its AIC, and what it gives becomes a column of the component `keep`.
#[builtin(
    "step(object, scope, scale = 0, direction = c('both', 'backward', 'forward'), trace = 1, keep = NULL, steps = 1000, k = 2, ..., test = c('none', 'Chisq', 'LRT', 'Rao', 'F'))"
)]
fn step(
    cx: &mut Context,
    mut fit: Fit,
    scope: Option<Value>,
    scale: f64,
    direction: Option<Value>,
    trace: f64,
    keep: Option<Value>,
    steps: usize,
    penalty: f64,
    _: SpareDots,
    test: Option<Value>,
) -> Result<Value> {
    let (is_backward_only, direction) =
        (scope.is_none() && direction.is_none(), choice(direction, &["both", "backward", "forward"])?);
    let (mut terms, env) = (Terms::of(cx, &fit.value, None)?, cx.env);
    let [lower, upper] = match scope {
        Some(both) if both.as_list().is_some() && !both.inherits("lm") => {
            ["lower", "upper"].map(|name| unless_null(part(&both, name)))
        }
        upper => [None, upper.or(Some(terms.formula.to_value()?))],
    };
    let [lower, upper] = [lower, upper].map(|scope| scope.map_or(Ok(Vec::new()), |scope| scope_of(cx, &terms, &scope)));
    let upper = if is_backward_only || direction == "backward" { Vec::new() } else { upper? };
    let search = Search {
        lower: (direction != "forward").then_some(lower?),
        upper,
        criterion: Criterion { scale, penalty },
        traces: trace > 0.0,
        test: test_for(&fit, test)?,
        keep,
    };
    let call = changed_call(&fit.value, [Argument::named("formula", terms.simplified().to_value()?)])?;
    index::assign_field(&mut fit.value, &"call".into(), &call.into(), cx)?;
    let mut path = Path::default();
    path.arrive(cx, &search, String::new(), &fit, &terms)?;
    for _ in 0..steps {
        let Some((sign, term)) = search.best_change(cx, &fit, &terms)? else { break };
        let change =
            Formula { left: None, right: Value::call(sign, [Value::symbol("."), term.code]), env: env.clone() };
        let call = changed_call(&fit.value, [Argument::named("formula", terms.formula.updated(&change)?.to_value()?)])?;
        let next = Fit::new(cx.eval_call_once(&call, env)?)?;
        if next.rows != fit.rows {
            bail!("number of rows in use has changed: remove missing values?");
        }
        (terms, fit) = (Terms::of(cx, &next.value, None)?, next);
        path.arrive(cx, &search, format!("{sign} {}", term.label), &fit, &terms)?;
    }
    if search.keep.is_some() {
        let kept = cx.call_base("cbind", std::mem::take(&mut path.kept))?;
        index::assign_field(&mut fit.value, &"keep".into(), &kept, cx)?;
    }
    index::assign_field(&mut fit.value, &"anova".into(), &path.into_table()?, cx)?;
    Ok(fit.value)
}

builtins![step];
