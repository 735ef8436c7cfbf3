//! Tables of the means or effects in the cells of an analysis of variance.

use super::anova::sources;
use super::comparisons::{cells, factor_terms};
use super::fit::Fit;
use super::formula::changed_call;
use super::linear::Fields;
use super::terms::Terms;
use super::variance::strata_of;
use super::{labelled_matrix, part, unless_null};
use crate::library::base::arrays::{Axis, array};
use crate::library::choice::choice;
use crate::library::prelude::*;
use crate::library::stats::results::field;

use crate::value::index::subset;

builtins![replications, model_tables, tables_of_strata, print_tables];

const GRAND_MEAN: &str = "Grand mean";

/// The tables of the terms of a fit that hold only factors, and the sizes of their cells.
struct Tables {
    kind: &'static str,
    tables: Vec<(Str, Value)>,
    /// One number for each term, or a list of tables if the design is unbalanced.
    sizes: Value,
}

impl Tables {
    fn new(cx: &mut Context, fit: &Fit, kind: Option<Value>, chosen: Option<Value>) -> Result<Tables> {
        let kind = choice(kind, &["effects", "means"])?;
        let (frame, mut tables, mut sizes, mut even_sizes) =
            (fit.design(cx)?.0, Vec::new(), Vec::new(), Some(Vec::new()));
        let (mut terms, estimable) = (factor_terms(cx, &frame)?, sources(cx, fit)?);
        terms.retain(|(label, _)| estimable.iter().any(|source| source.label == *label));
        if let Some(chosen) = chosen {
            let chosen = chosen.cast::<Str>(cx)?;
            if !chosen.iter().all(|name| terms.iter().any(|(label, _)| label == name)) {
                bail!("'cterms' argument must match terms in model object");
            }
            terms.retain(|(label, _)| chosen.contains(label));
        }
        if kind == "means" {
            let weights = unless_null(fit.part("weights")).unwrap_or(Value::MISSING);
            tables.push((Str::new(GRAND_MEAN), cx.call_base("weighted.mean", [fit.part("fitted.values"), weights])?));
        }
        for (label, term) in terms {
            let (cells, mut axes) = (cells(cx, fit, &frame, &term, kind == "means")?, Vec::new());
            for &at in &term {
                let labels = Value::from(cx.call_base("as.factor", [frame.columns[at].clone()])?.attribute("levels"));
                axes.push(Axis { extent: labels.len(), labels, title: Some(frame.names[at].clone()) });
            }
            let size =
                cells.first().map(|first| first.count).filter(|&size| cells.iter().all(|cell| cell.count == size));
            even_sizes = even_sizes.zip(size).map(|(earlier, size)| [earlier, vec![size as i32]].concat());
            sizes.push((label.clone(), array(Value::from_iter(cells.iter().map(|cell| cell.count)), &axes)?));
            let means = array(Value::from_iter(cells.iter().map(|cell| cell.mean)), &axes)?;
            tables.push((label, means.with_class(&["mtable"])?));
        }
        let sizes = Value::record(sizes);
        let sizes = match even_sizes {
            _ if sizes.is_empty() => Value::NULL,
            Some(even) => Value::from(even).with_names(sizes.names()),
            None => sizes,
        };
        Ok(Tables { kind, tables, sizes })
    }

    fn is_balanced(&self) -> bool {
        self.sizes.as_list().is_none()
    }

    fn into_value(self, errors: Option<Value>) -> Result<Value> {
        let mut fields: Fields = vec![("tables", Value::record(self.tables)), ("n", self.sizes)];
        fields
            .extend(errors.map(|errors| errors.with_attribute("type", self.kind)).transpose()?.map(|own| ("se", own)));
        Value::record(fields).with_attribute("type", self.kind)?.with_class(&["tables_aov", "list.of"])
    }
}

/// For each term of an `aov` fit, or those in `cterms`, its `"effects"` or its `"means"`, and the number of cases in
/// each cell.
#[builtin("model.tables(x, type = 'effects', se = FALSE, cterms, ...)", generic)]
fn model_tables(
    cx: &mut Context,
    x: Value,
    kind: Option<Value>,
    with_errors: bool,
    chosen: Option<Value>,
    _: SpareDots,
) -> Result<Value> {
    if !x.inherits("aov") {
        return Err(crate::eval::no_method("model.tables", &x.dispatch_class()));
    }
    let fit = Fit::new(x)?;
    let tables = Tables::new(cx, &fit, kind, chosen)?;
    if with_errors && !tables.is_balanced() {
        cx.call_base("message", [Value::from("Design is unbalanced - use se.contrast() for se's")])?;
    }
    if !with_errors || !tables.is_balanced() {
        return tables.into_value(None);
    }
    let (variance, sizes) = (fit.dispersion()?, super::doubles(&tables.sizes)?);
    let of_difference = |size: &f64| {
        let label = [Str::from(size.to_string())];
        labelled_matrix((2.0 * variance / size).sqrt(), &label, &label)
    };
    let errors = match tables.kind {
        "means" => Value::list(sizes.iter().map(of_difference).collect::<Result<_>>()?),
        _ => sizes.iter().map(|size| (variance / size).sqrt()).collect(),
    };
    let errors = errors.with_names(tables.sizes.names()).with_class(&["mtable"])?;
    tables.into_value(Some(errors))
}

/// The tables of a balanced design with strata. The standard error of an effect comes from the last stratum that has it.
#[builtin("model.tables.aovlist(x, type = 'effects', se = FALSE, ...)")]
fn tables_of_strata(cx: &mut Context, x: Value, kind: Option<Value>, with_errors: bool, _: SpareDots) -> Result<Value> {
    let formula = Terms::of(cx, &x.element(0)?, None)?.formula;
    let call = changed_call(&x, [Argument::named("formula", formula.to_value()?)])?;
    let pooled = Fit::new(cx.eval_call_once(&call, &formula.env)?)?;
    let (mut tables, mut homes, mut errors) = (Tables::new(cx, &pooled, kind, None)?, Vec::new(), Vec::new());
    if !tables.is_balanced() {
        return Err(Error::unsupported("model.tables() of an unbalanced design with strata"));
    }
    for (name, fit) in strata_of(&x) {
        let fit = Fit::new(fit.clone())?;
        let variance = fit.dispersion()?;
        homes.extend(sources(cx, &fit)?.into_iter().map(|source| (source.label, name, variance)));
    }
    for (label, table) in &mut tables.tables {
        let Some((_, stratum, variance)) = homes.iter().rfind(|(own, ..)| own == label) else { continue };
        table.set_attribute("strata", Value::from((*stratum).clone()).with_names(Some([label.clone()])))?;
        let size = subset(&tables.sizes, &[label.clone().into()], true)?.first::<f64>()?;
        errors.push(Value::from((variance / size).sqrt()).with_class(&["mtable"])?);
    }
    if with_errors && tables.kind == "means" {
        cx.warn("SEs for type 'means' are not yet implemented")?;
    }
    let errors =
        (with_errors && tables.kind == "effects").then(|| Value::list(errors).with_names(tables.sizes.names()));
    tables.into_value(errors)
}

/// The number of cases in each cell of each term of factors: a vector, or a list if some term is unbalanced.
#[builtin("replications(formula, data = NULL)")]
fn replications(cx: &mut Context, formula: Value, data: Option<Value>) -> Result<Value> {
    let (formula, data) = match data {
        None if formula.inherits("data.frame") => (Value::call("~", [Value::symbol(".")]), Some(formula)),
        data => (formula, data),
    };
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
fn with_counts(cx: &mut Context, table: Value, counts: Value, digits: Value) -> Result<Value> {
    let mut axes = Vec::from_iter((0..table.dim().map_or(1, <[i32]>::len)).map(|at| Axis::of(&table, at)));
    axes[0].labels =
        Value::strings(table.dimnames(0).unwrap_or_default().iter().flat_map(|level| [level.clone(), "rep".into()]));
    axes[0].extent *= 2;
    let pairs = super::doubles(&table)?.into_iter().zip(super::doubles(&counts)?).flat_map(<[f64; 2]>::from);
    let rounded = cx.call_base("zapsmall", [array(Value::from_iter(pairs), &axes)?, digits])?;
    cx.call_base("format", [rounded])
}

/// Prints each table, with the sizes of its cells if the design is unbalanced. The arguments in `...` go to `print`.
#[builtin("print.tables_aov(x, digits = 4L, ...)", invisible)]
fn print_tables(cx: &mut Context, x: Value, digits: Value, dots: Dots) -> Result<Value> {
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
        let unquoted = dots.iter().all(|dot| !dot.is_named("quote")).then(|| Argument::named("quote", false));
        let (shown, option) = if sizes.as_list().is_none() {
            let table = cx.call_base("zapsmall", [table, digits.clone()])?;
            (cx.call_base("format", [table])?, unquoted)
        } else if is_flat {
            let counts = subset(&sizes, &[label.clone().into()], true)?.element(0)?;
            let shown = cx.call_base("rbind", [Argument::from(table), Argument::named("rep", counts)])?;
            (shown, Some(Argument::named("digits", digits.clone())))
        } else {
            (with_counts(cx, table, part(&sizes, label), digits.clone())?, unquoted)
        };
        cx.call_base("print", [shown.into()].into_iter().chain(option).chain(dots.iter().cloned()))?;
    }
    if let Some(errors) = unless_null(part(&x, "se")) {
        let subject = if tables.names().is_some_and(|names| names.contains(&GRAND_MEAN.into())) {
            "for differences of means"
        } else {
            "of effects"
        };
        cx.output(&format!("\nStandard errors {subject}\n"))?;
        let errors = cx.call_base("c", [errors.into(), Argument::named("recursive", true)])?;
        let errors = cx.call_base("format", [errors.into(), Argument::named("digits", digits.clone())])?;
        let sizes = cx.call_base("format", [sizes])?;
        let shown = cx.call_base("rbind", [Argument::from(errors), Argument::named("replic.", sizes)])?;
        cx.call_base("print", [shown.into(), Argument::named("quote", false), Argument::named("right", true)])?;
    }
    Ok(x)
}
