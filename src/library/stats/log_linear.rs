//! Log-linear models of a table, by iterative proportional fitting (Haberman, 1972).

use std::collections::BTreeSet;

use super::results::formatted;
use super::sample::numbers;
use crate::library::prelude::*;
use crate::value::{DIMNAMES, index};

builtins![loglin];

/// A model's terms are all the subsets of its margins, so their dimensions are limited.
const MOST_DIMENSIONS: usize = 16;

/// Some dimensions of a table, with the cell of their margin in which each of the table's cells lies.
struct Margin {
    extents: Vec<usize>,
    homes: Vec<usize>,
}

impl Margin {
    fn new(extents: &[usize], dimensions: &[usize]) -> Margin {
        let strides =
            Vec::from_iter(dimensions.iter().map(|&at| (extents[..at].iter().product::<usize>(), extents[at])));
        let home =
            |cell: usize| strides.iter().rfold(0, |home, (stride, extent)| home * extent + cell / stride % extent);
        let homes = (0..extents.iter().product::<usize>()).map(home).collect();
        Margin { extents: dimensions.iter().map(|&at| extents[at]).collect(), homes }
    }

    fn sums(&self, cells: &[f64]) -> Vec<f64> {
        let mut sums = vec![0.0; self.extents.iter().product()];
        self.homes.iter().zip(cells).for_each(|(&home, cell)| sums[home] += cell);
        sums
    }

    /// Scales `fit` to have the sums of `counts`, and gives the most by which one was off.
    fn adjust(&self, fit: &mut [f64], counts: &[f64]) -> f64 {
        let (had, due) = (self.sums(fit), self.sums(counts));
        for (cell, &home) in fit.iter_mut().zip(&self.homes) {
            *cell = if had[home] > 0.0 { *cell * due[home] / had[home] } else { 0.0 };
        }
        had.iter().zip(due).map(|(had, due)| (had - due).abs()).fold(0.0, f64::max)
    }
}

/// Every subset of a margin: by size, and then in the order of binary numbers.
fn terms(margins: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let mut sets = BTreeSet::from([(0, 0_u32)]);
    for all in margins.iter().map(|margin| margin.iter().fold(0_u32, |set, at| set | 1_u32 << at)) {
        sets.extend((1..=all).filter(|set| set & !all == 0).map(|set| (set.count_ones(), set)));
    }
    sets.into_iter().map(|(_, set)| (0..MOST_DIMENSIONS).filter(|at| set >> at & 1 == 1).collect()).collect()
}

/// The effect of each term on the logarithms of the `fit`, less those of the terms before it.
fn effects(table: &Value, extents: &[usize], terms: &[Vec<usize>], fit: &[f64]) -> Result<Value> {
    let (mut logs, levels) = (Vec::from_iter(fit.iter().map(|cell| cell.ln())), table.attribute(DIMNAMES));
    let title =
        |at: usize| levels.as_ref().and_then(Value::names).map_or((at + 1).to_string(), |names| names[at].to_string());
    let mut effects = Vec::new();
    for term in terms {
        crate::value::poll()?;
        let margin = Margin::new(extents, term);
        let sums = margin.sums(&logs);
        let means = Vec::from_iter(sums.iter().map(|sum| sum / (logs.len() / sums.len()) as f64));
        logs.iter_mut().zip(&margin.homes).for_each(|(log, &home)| *log -= means[home]);
        let (means, name) = (Value::from(means), Vec::from_iter(term.iter().map(|&at| title(at))).join("."));
        effects.push(match term[..] {
            [] => (String::from("(Intercept)"), means),
            [only] => (name, means.with_names(table.dimnames(only))),
            _ => {
                let chosen = [Value::from_iter(term.iter().map(|&at| at as i32 + 1))];
                let levels = levels.as_ref().map(|levels| index::subset(levels, &chosen, true)).transpose()?;
                (name, means.with_dim(&margin.extents)?.with_attribute(DIMNAMES, levels)?)
            }
        });
    }
    Ok(Value::record(effects))
}

/// Fits to a table the log-linear model that keeps each `margin` in a list, given by numbers or names. It gives the
/// likelihood ratio and Pearson statistics with their degrees of freedom, and on request the `fit` and `param`eters.
///
/// ```r
/// loglin(HairEyeColor, list(1:2, c(1, 3), 2:3), print = FALSE)$lrt
/// #> [1] 6.761258
/// ```
#[builtin(
    "loglin(table, margin, start = rep(1, length(table)), fit = FALSE, eps = 0.1, iter = 20L, param = FALSE, print = TRUE)"
)]
fn loglin(
    cx: &mut Context,
    table: Value,
    given: Value,
    start: Option<Value>,
    gives_fit: bool,
    tolerance: Value,
    AsInteger(most_rounds): AsInteger,
    gives_effects: bool,
    prints: bool,
) -> Result<Value> {
    let (extents, counts) =
        (Vec::from_iter(table.dim().unwrap_or_default().iter().map(|&n| n as usize)), numbers(cx, &table)?);
    let mut fit = start.map_or_else(|| Ok(vec![1.0; counts.len()]), |start| start.cast::<f64>(cx).map(Vec::from))?;
    if !(1..=MOST_DIMENSIONS).contains(&extents.len()) || counts.is_empty() {
        bail!("'table' must be an array with 1 to {MOST_DIMENSIONS} dimensions");
    } else if fit.len() != counts.len() || !fit.iter().chain(counts.iter()).all(|x| x.is_finite() && *x >= 0.0) {
        bail!("'table' and 'start' must have the same length, and no negative or missing cells");
    } else if most_rounds < 1 {
        bail!("'iter' must be positive");
    }
    let titles = table.attribute(DIMNAMES).and_then(|levels| levels.attribute("names"));
    let is_titled =
        titles.as_ref().and_then(Value::as_strings).is_some_and(|titles| titles.iter().all(|title| !title.is_empty()));
    let all = Value::range(1, 1, extents.len()).with_attribute("names", titles)?;
    let (mut margins, mut shown) = (Vec::new(), Vec::new());
    for margin in given.cast::<Value>(cx)?.iter() {
        let found = index::subset(&all, std::slice::from_ref(margin), true)?;
        let dimensions = Vec::from_iter(found.cast::<i32>(cx)?.iter().map(|&at| (at as usize).wrapping_sub(1)));
        let is_wrong = |(place, at): (usize, &usize)| *at >= extents.len() || dimensions[..place].contains(at);
        let is_plain =
            margin.as_strings().is_some() || (margin.type_of() > Type::Logical && margin.first::<f64>()? > 0.0);
        if given.is_factor() || !is_plain || dimensions.is_empty() || dimensions.iter().enumerate().any(is_wrong) {
            bail!("'margin' must contain names or numbers corresponding to 'table'");
        }
        margins.push(dimensions);
        shown.push(found.attribute("names").unwrap_or_default());
    }

    let terms = terms(&margins);
    let kept =
        Vec::from_iter((if margins.is_empty() { &terms } else { &margins }).iter().map(|it| Margin::new(&extents, it)));
    let share = counts.iter().sum::<f64>() / fit.iter().sum::<f64>();
    fit.iter_mut().for_each(|cell| *cell *= share);
    let tolerance: f64 = if tolerance.type_of().is_atomic() { tolerance.first_or_warn(cx)? } else { NA_REAL };
    let (mut rounds, mut deviation, is_close) = (0, f64::INFINITY, |deviation: f64| deviation < tolerance);
    while rounds < most_rounds && !is_close(deviation) {
        cx.poll()?;
        let worst = kept.iter().map(|margin| margin.adjust(&mut fit, &counts)).fold(0.0, f64::max);
        (rounds, deviation) = (rounds + 1, worst);
    }
    // One round only measures how far off the start was.
    if most_rounds > 1 && !margins.is_empty() && !is_close(deviation) {
        cx.warn("algorithm did not converge")?;
    }
    if prints {
        let deviation = formatted(cx, deviation.into(), None)?;
        let line = if margins.is_empty() {
            "0 iterations".into()
        } else {
            format!("{rounds} iterations: deviation {deviation} ")
        };
        cx.output(&(line + "\n"))?;
    }

    let cells = counts.iter().zip(&fit);
    let ratio: f64 =
        cells.clone().filter(|(seen, due)| *seen * *due > 0.0).map(|(seen, due)| seen * (seen / due).ln()).sum();
    let used: usize = terms.iter().map(|term| term.iter().map(|&at| extents[at] - 1).product::<usize>()).sum();
    let mut fields = vec![
        ("lrt", Value::from(2.0 * ratio)),
        ("pearson", cells.map(|(seen, due)| (seen - due).powi(2) / due).sum::<f64>().into()),
        ("df", ((counts.len() - used) as f64).into()),
        ("margin", if is_titled { Value::list(shown) } else { given }),
    ];
    if gives_fit {
        fields.push(("fit", Value::from(fit.clone()).with_attributes(table.attributes().into_owned())?));
    }
    if gives_effects {
        fields.push(("param", effects(&table, &extents, &terms, &fit)?));
    }
    Ok(Value::record(fields))
}
