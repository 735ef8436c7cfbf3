//! The coefficients of a model spelled out for every level of its factors.

use super::design::Design;
use super::fit::Fit;
use super::frame::ModelFrame;
use super::least_squares::combination;
use super::report::formatted;
use super::{doubles, labelled_matrix};
use crate::library::prelude::*;

use crate::value::index;

builtins![dummy_coefficients, print];

/// What the term at `at` adds for each combination of its levels, with each of its numbers at one.
fn spelled_out(cx: &mut Context, fit: &Fit, frame: &ModelFrame, at: usize) -> Result<Value> {
    let (term, mut levels) = (&frame.terms.terms[at], Vec::new());
    for &variable in term {
        levels.push(match &frame.columns[variable] {
            column if column.dim().is_some() => {
                return Err(Error::unsupported("dummy.coef() of a term that is a matrix"));
            }
            column if column.is_factor() || matches!(column.type_of(), Type::Character | Type::Logical) => {
                let distinct = cx.call_base("unique", [column.clone()])?;
                cx.call_base("sort", [distinct])?
            }
            _ => 1.0.into(),
        });
    }
    let grid = cx.call_base("expand.grid", levels)?;
    let (grid, mut columns) = (grid.as_list().unwrap_or_default(), Vec::new());
    let rows = grid.first().map_or(0, Value::len);
    for column in &frame.columns {
        let column =
            if column.as_strings().is_some() { cx.call_base("factor", [column.clone()])? } else { column.clone() };
        columns.push(crate::library::base::generic::select(cx, &column, vec![1; rows])?);
    }
    term.iter().zip(grid).for_each(|(&variable, column)| columns[variable] = column.clone());
    let cases = ModelFrame {
        terms: frame.terms.clone(),
        columns,
        names: frame.names.clone(),
        rows,
        row_names: None,
        omitted: Value::NULL,
    };
    let Design { cells, assign, .. } = fit.design_for(cx, &cases)?;
    let own = Vec::from_iter(
        fit.coefficients.iter().zip(assign).map(|(&x, of)| if of as usize == at + 1 { x } else { NA_REAL }),
    );
    let factors =
        Vec::from_iter(grid.iter().filter(|column| column.type_of() != Type::Double).cloned().map(Argument::from));
    let names = match factors.is_empty() {
        true => frame.terms.labels()[at].clone().into(),
        false => cx.call_base("paste", factors.into_iter().chain([Argument::named("sep", ":")]))?,
    };
    super::named(combination(&cells, rows, &own), &names)
}

/// The coefficients of a linear model by term, with one for every level of a factor whatever its contrasts.
#[builtin("dummy.coef(object, ...)", generic)]
fn dummy_coefficients(cx: &mut Context, fit: Fit, _: NoDots) -> Result<Value> {
    let (frame, mut terms) = (fit.design(cx)?.0, Vec::new());
    if frame.terms.has_intercept {
        terms.push((Str::new("(Intercept)"), index::subset(&fit.part("coefficients"), &[1.into()], true)?));
    }
    for (at, label) in frame.terms.labels().into_iter().enumerate() {
        terms.push((label, spelled_out(cx, &fit, &frame, at)?));
    }
    Value::record(terms).with_class(&["dummy_coef"])?.with_attribute("matrix", false)
}

/// Prints the coefficients of each term under its levels.
#[builtin("print.dummy_coef(x, ...)", invisible)]
fn print(cx: &mut Context, x: Value, _: SpareDots) -> Result<Value> {
    let (terms, mut titles, mut cells) = (x.as_list().unwrap_or_default(), Vec::<Str>::new(), Vec::<Str>::new());
    let width = terms.iter().map(Value::len).max().unwrap_or(0);

    for (label, term) in x.names().unwrap_or_default().iter().zip(terms) {
        let levels = term.names().filter(|levels| levels.len() > 1).map(<[Str]>::to_vec);
        let texts = formatted(cx, &doubles(term)?, cx.notation().digits).into_iter().map(Str::from).collect();
        for (row, line) in levels.into_iter().chain([texts]).enumerate() {
            titles.push(if row == 0 { format!("{label}:   ").into() } else { Str::EMPTY });
            cells.extend(line);
            cells.resize(titles.len() * width, Str::EMPTY);
        }
    }
    let table = cx.call_base("t", [labelled_matrix(cells, &vec![Str::EMPTY; width], &titles)?])?;
    cx.output("Full coefficients are \n")?;
    cx.call_base("print", [table.into(), Argument::named("quote", false), Argument::named("right", true)])
        .map(|_| x.clone())
}
