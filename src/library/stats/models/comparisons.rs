//! Tukey's honest significant differences between the levels of factors.

use super::fit::Fit;
use super::frame::ModelFrame;
use super::least_squares::sum_of_squares;
use super::parameters::Figures;
use super::projections::projections;
use super::report::Report;
use super::terms::Term;
use super::{distribution, doubles, labelled_matrix, unless_null};
use crate::library::base::factor::Coding;
use crate::library::prelude::*;

/// A level, or a combination of levels.
pub(super) struct Cell {
    label: String,
    pub mean: f64,
    pub count: f64,
}

/// The mean in each cell of a term of what it explains, alone or with its margins.
pub(super) fn cells(
    cx: &mut Context,
    fit: &Fit,
    frame: &ModelFrame,
    term: &Term,
    with_margins: bool,
) -> Result<Vec<Cell>> {
    let weights = unless_null(fit.part("weights")).map(|_| fit.by_row("weights", 1.0)).transpose()?;
    let is_margin = |owner: i32| {
        let own = frame.terms.terms.get((owner as usize).wrapping_sub(1));
        if with_margins { own.is_none_or(|own| own.iter().all(|at| term.contains(at))) } else { own == Some(term) }
    };
    // By `rowSums` and `mean`, which round as GNU R does: means often fall on a tie.
    let shares = projections(cx, fit, false, is_margin)?;
    let cells = Value::from_iter(shares.iter().flat_map(|share| share.values.iter().copied()));
    let explained = doubles(&cx.call_base("rowSums", [cells.with_dim(&[fit.rows, shares.len()])?])?)?;
    let factors = term.iter().map(|&at| frame.columns[at].clone().into());
    let Coding { codes, levels } =
        Coding::of_factor(&cx.call_base("interaction", factors.chain([Argument::named("sep", ":")]))?)?;
    let mut groups = vec![Vec::new(); levels.len()];
    for (row, code) in codes.iter().enumerate().filter(|(_, code)| !code.is_na()) {
        groups[*code as usize - 1].push(row);
    }
    let cell = |(label, rows): (&Str, Vec<usize>)| {
        let mean = match &weights {
            _ if rows.is_empty() => NA_REAL,
            None => cx.call_base("mean", [Value::from_iter(rows.iter().map(|&row| explained[row]))])?.first()?,
            Some(weights) => {
                rows.iter().map(|&row| explained[row] * weights[row].sqrt()).sum::<f64>()
                    / rows.iter().map(|&row| weights[row]).sum::<f64>()
            }
        };
        let count = rows.len() as f64;
        Ok(Cell { label: label.to_string(), mean, count })
    };
    levels.as_strings().unwrap_or_default().iter().zip(groups).map(cell).collect()
}

/// The terms that hold only factors, with their labels.
pub(super) fn factor_terms(cx: &mut Context, frame: &ModelFrame) -> Result<Vec<(Str, Term)>> {
    let is_factor = |&at: &usize| frame.columns[at].is_factor() || frame.columns[at].type_of() == Type::Character;
    let terms = frame.terms.labels().into_iter().zip(frame.terms.terms.iter().cloned());
    let (terms, others): (Vec<_>, Vec<_>) = terms.partition(|(_, term)| term.iter().all(is_factor));
    others.iter().try_for_each(|(label, _)| cx.warn(&format!("non-factors ignored: {label}")))?;
    Ok(terms)
}

fn differences(cx: &mut Context, fit: &Fit, cells: &[Cell], level: f64) -> Result<Value> {
    let (count, df) = (Value::count(cells.len()), Value::from(fit.df_residual));
    // Cells are counted without their weights, so the residuals are too.
    let variance = sum_of_squares(&fit.by_row("residuals", 0.0)?) / fit.df_residual;
    let reach = distribution(cx, "qtukey", [level.into(), count.clone(), df.clone()])?[0];
    let mut pairs = allocate(cells.len().saturating_mul(cells.len()) / 2)?;
    pairs.extend(
        cells.iter().enumerate().flat_map(|(at, first)| cells[at + 1..].iter().map(move |second| (first, second))),
    );
    let column = |each: &dyn Fn(f64, f64) -> f64| {
        Vec::from_iter(
            pairs.iter().map(|(a, b)| each(b.mean - a.mean, (variance / 2.0 * (1.0 / a.count + 1.0 / b.count)).sqrt())),
        )
    };
    let ranges = column(&|gap, error| gap.abs() / error).into();
    let tails = distribution(cx, "ptukey", [ranges, count, df, 1.into(), false.into()])?;
    let table = [
        column(&|gap, _| gap),
        column(&|gap, error| gap - reach * error),
        column(&|gap, error| gap + reach * error),
        tails,
    ];
    let labels = Vec::from_iter(pairs.iter().map(|(first, second)| format!("{}-{}", second.label, first.label).into()));
    labelled_matrix(table.concat(), &labels, &["diff", "lwr", "upr", "p adj"].map(Str::new))
}

/// The differences between the means of all pairs of levels of the terms `which` of an `aov` fit, with intervals and
/// p-values that allow for their number. If `ordered`, the levels are sorted by mean first.
#[builtin("TukeyHSD(x, which, ordered = FALSE, conf.level = 0.95, ...)", generic)]
fn tukey(cx: &mut Context, x: Value, which: Option<Value>, ordered: bool, level: f64, _: SpareDots) -> Result<Value> {
    if !x.inherits("aov") {
        return Err(crate::eval::no_method("TukeyHSD", &x.dispatch_class()));
    }
    let fit = Fit::new(x)?;
    let frame = fit.design(cx)?.0;
    let mut terms = factor_terms(cx, &frame)?;
    if terms.is_empty() {
        bail!("no factors in the fitted model");
    }
    if let Some(which) = which {
        let ordinals = Value::range(1, 1, terms.len())
            .with_names(Some(Vec::from_iter(terms.iter().map(|(label, _)| label.clone()))));
        let chosen = crate::value::index::subset(&ordinals, &[which], true)?;
        terms = chosen
            .cast::<i32>(cx)?
            .iter()
            .filter_map(|&ordinal| terms.get((ordinal as usize).wrapping_sub(1)).cloned())
            .collect();
    }
    if terms.is_empty() {
        bail!("'which' specified no factors");
    }
    let mut tables = Vec::new();
    for (label, term) in terms {
        let mut cells = cells(cx, &fit, &frame, &term, true)?;
        if ordered {
            cells.sort_by(|a, b| a.mean.total_cmp(&b.mean));
        }
        tables.push((label, differences(cx, &fit, &cells, level)?));
    }
    let result =
        Value::record(tables).with_class(&["TukeyHSD", "multicomp"])?.with_attribute("orig.call", fit.part("call"))?;
    result.with_attribute("conf.level", level)?.with_attribute("ordered", ordered)
}

/// Prints Tukey's comparisons.
#[builtin("print.TukeyHSD(x, digits = getOption('digits'), ...)", invisible)]
fn print_tukey(cx: &mut Context, x: Value, digits: Option<Figures>, dots: Dots) -> Result<Value> {
    let (attribute, digits) = (|name| Value::from(x.attribute(name)), Figures::or_fewer(cx, digits, 0));
    let level = super::report::formatted(cx, &[100.0 * attribute("conf.level").first::<f64>()?], 2).concat();
    let mut report = Report { cx, digits: digits.whole() };
    report.line(&format!("  Tukey multiple comparisons of means\n    {level}% family-wise confidence level"))?;
    if doubles(&attribute("ordered"))? == [1.0] {
        report.line("    factor levels have been ordered")?;
    }
    report.line(&format!("\nFit: {}\n", crate::format::deparse_line(&attribute("orig.call"))?))?;
    let mut tables = x.clone().with_attributes(x.attributes().shape())?;
    for table in tables.elements_mut::<Value>()? {
        let (first_p, cells) = (table.len() / 4 * 3, table.elements_mut::<f64>()?);
        let p_values = &mut cells[first_p..];
        let rounded = doubles(&report.cx.call_base("round", [p_values.to_vec().into(), digits.to_value()])?)?;
        if rounded.len() != p_values.len() {
            return Err(Error::invalid("digits"));
        }
        p_values.copy_from_slice(&rounded);
    }
    report.print(tables, dots.0).map(|()| x.clone())
}

builtins![tukey, print_tukey];
