//! Tables of the means or effects in the cells of an analysis of variance.

use super::comparisons::{cells, factor_terms};
use super::fit::Fit;
use crate::library::base::arrays::{Axis, array};
use crate::library::choice::choice;
use crate::library::prelude::*;
use crate::library::stats::results::field;
use crate::library::stats::sample::mean;
use crate::value::index::subset;

builtins![replications, model_tables, print_tables];

const GRAND_MEAN: &str = "Grand mean";

/// For each term of an `aov` fit, its `"effects"` or its `"means"`, and the number of cases in each cell.
#[builtin("model.tables(x, type = 'effects', se = FALSE, cterms, ...)", generic)]
fn model_tables(
    cx: &mut Context,
    x: Value,
    kind: Option<Value>,
    with_errors: bool,
    _cterms: Unsupported,
    _: SpareDots,
) -> Result<Value> {
    if !x.inherits("aov") {
        return Err(crate::eval::no_method("model.tables", &x.dispatch_class()));
    }
    let (kind, fit) = (choice(kind, &["effects", "means"])?, Fit::new(x)?);
    let (frame, mut tables, mut sizes) = (fit.design(cx)?.0, Vec::new(), Vec::new());
    if kind == "means" {
        tables.push((Str::new(GRAND_MEAN), Value::from(mean(&fit.by_row("fitted.values", 0.0)?))));
    }
    let (names, mut even_sizes) = (cx.call_base("names", [fit.part("model")])?, Some(Vec::new()));
    for (label, term) in factor_terms(cx, &frame)? {
        let (cells, mut axes) = (cells(cx, &fit, &frame, &term, kind == "means")?, Vec::new());
        for &at in &term {
            let labels = Value::from(cx.call_base("as.factor", [frame.columns[at].clone()])?.attribute("levels"));
            let title = names.as_strings().and_then(|names| names.get(at)).cloned();
            axes.push(Axis { extent: labels.len(), labels, title });
        }
        let size = cells.first().map(|first| first.count).filter(|&size| cells.iter().all(|cell| cell.count == size));
        even_sizes = even_sizes.zip(size).map(|(earlier, size)| [earlier, vec![size as i32]].concat());
        sizes.push((label.clone(), array(cells.iter().map(|cell| cell.count as i32).collect::<Value>(), &axes)?));
        tables.push((
            label,
            array(cells.iter().map(|cell| cell.mean).collect::<Value>(), &axes)?.with_class(&["mtable"])?,
        ));
    }
    let sizes = Value::record(sizes);
    let sizes =
        even_sizes.map_or(sizes.clone(), |even| Value::from(even).with_names(sizes.names().map(<[Str]>::to_vec)));
    let mut fields = vec![("tables", Value::record(tables)), ("n", sizes.clone())];
    if with_errors && sizes.as_list().is_some() {
        cx.call_base("message", [Value::from("Design is unbalanced - use se.contrast() for se's")])?;
    } else if with_errors {
        let variance = fit.dispersion()? * if kind == "means" { 2.0 } else { 1.0 };
        let errors = sizes.cast::<f64>(cx)?.iter().map(|size| Value::from((variance / size).sqrt())).collect();
        fields.push(("se", Value::list(errors).with_names(sizes.names())));
    }
    let result = Value::record(fields);
    result.with_attribute("type", kind)?.with_class(&["tables_aov", "list.of"])
}

/// The number of cases in each cell of each term of factors: a vector, or a list if some term is unbalanced.
#[builtin("replications(formula, data = NULL)")]
fn replications(cx: &mut Context, formula: Value, data: Option<Value>) -> Result<Value> {
    let (frame, mut sizes) = (super::model_frame(cx, &formula, data, None, None)?, Vec::new());
    for (label, term) in factor_terms(cx, &frame)? {
        let counts =
            cx.call_base("table", term.iter().map(|&at| Argument::named(&frame.names[at], frame.columns[at].clone())))?;
        let distinct = cx.call_base("unique", [counts.coerce_bare(Type::Integer, &mut Quietly)?])?;
        sizes.push((label, if distinct.len() == 1 { distinct } else { counts }));
    }
    let is_balanced = sizes.iter().all(|(_, size)| size.len() == 1);
    if is_balanced { cx.call_base("unlist", [Value::record(sizes)]) } else { Ok(Value::record(sizes)) }
}

/// The texts of a table of several dimensions, with a row of `counts` under each of its own.
fn with_counts(cx: &mut Context, table: Value, counts: Value, digits: f64) -> Result<Value> {
    let mut axes = Vec::from_iter((0..table.dim().map_or(1, <[i32]>::len)).map(|at| Axis::of(&table, at)));
    axes[0].labels =
        Value::strings(table.dimnames(0).unwrap_or_default().iter().flat_map(|level| [level.clone(), "rep".into()]));
    axes[0].extent *= 2;
    let pairs = super::doubles(&table)?.into_iter().zip(super::doubles(&counts)?).flat_map(<[f64; 2]>::from);
    let rounded = cx.call_base("zapsmall", [array(Value::from_iter(pairs), &axes)?, digits.into()])?;
    cx.call_base("format", [rounded])
}

/// Prints each table, with the sizes of its cells if the design is unbalanced.
#[builtin("print.tables_aov(x, digits = 4L, ...)", invisible)]
fn print_tables(cx: &mut Context, x: Value, digits: f64, _: NoDots) -> Result<Value> {
    let (tables, sizes) = (field(&x, "tables")?, field(&x, "n")?);
    cx.output(&format!("Tables of {}\n", Value::from(x.attribute("type")).first::<Str>()?))?;
    for (label, table) in tables.names().unwrap_or_default().iter().zip(tables.as_list().unwrap_or_default()) {
        let table = table.clone().with_attributes(table.attributes().shape())?;
        let is_flat = table.dim().is_none_or(|dim| dim.len() == 1);
        if label == GRAND_MEAN {
            cx.output("Grand mean\n")?;
            cx.call_base("print", [table.with_names(Some([Str::new("")]))])?;
            continue;
        }
        cx.output(&format!("\n {label} \n"))?;
        if sizes.as_list().is_none() {
            let table = cx.call_base("zapsmall", [table, digits.into()])?;
            let shown = if is_flat { table } else { cx.call_base("format", [table])? };
            cx.call_base("print", [shown.into(), Argument::named("quote", false)])?;
        } else if is_flat {
            let counts = subset(&sizes, &[label.clone().into()], true)?.element(0)?;
            let shown = cx.call_base("rbind", [Argument::from(table), Argument::named("rep", counts)])?;
            cx.call_base("print", [shown.into(), Argument::named("digits", digits)])?;
        } else {
            let shown = with_counts(cx, table, super::part(&sizes, label), digits)?;
            cx.call_base("print", [shown.into(), Argument::named("quote", false)])?;
        }
    }
    if let Some(errors) = super::unless_null(super::part(&x, "se")) {
        let subject = if tables.names().is_some_and(|names| names.contains(&GRAND_MEAN.into())) {
            "for differences of means"
        } else {
            "of effects"
        };
        cx.output(&format!("\nStandard errors {subject}\n"))?;
        let errors = cx.call_base("unlist", [errors])?;
        let errors = cx.call_base("format", [errors.into(), Argument::named("digits", digits)])?;
        let shown = cx.call_base("rbind", [Argument::from(errors), Argument::named("replic.", sizes)])?;
        cx.call_base("print", [shown.into(), Argument::named("quote", false), Argument::named("right", true)])?;
    }
    Ok(x)
}
