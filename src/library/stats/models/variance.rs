//! `aov`: linear models seen as analyses of variance, in one stratum of error or in several.

use super::anova::{Source, sources, variance_columns};
use super::design::Design;
use super::expansion::is_call_to;
use super::fit::Fit;
use super::formula::Formula;
use super::frame::{ModelFrame, Request, usable_data};
use super::least_squares::{LeastSquares, sum_of_squares};
use super::linear::{Problem, linear_model};
use super::report::{Report, code_text, formatted};
use super::responses::responses;
use super::tables::{anova_table, print_anova, zapped};
use super::terms::Terms;
use super::{doubles, labelled_matrix, part, present_fields, unless_null};
use crate::format::text::{self, Justify};
use crate::library::base::algebra::qr::TOLERANCE;
use crate::library::base::format::Digits;
use crate::library::prelude::*;
use crate::library::stats::results::matched_call;
use crate::value::index;

/// Fits a linear model, to be printed and summarised as an analysis of variance.
///
/// A term such as `Error(subject / time)` splits the analysis into strata, as repeated measures and split plots need.
#[builtin("aov(formula, data = NULL, projections = FALSE, qr = TRUE, contrasts = NULL, subset, weights, na.action)")]
fn aov(
    cx: &mut Context,
    formula: Value,
    data: Option<Value>,
    _: Unsupported,
    _: Unsupported,
    contrasts: Value,
    subset: Option<Lazy>,
    weights: Option<Lazy>,
    na_action: Option<Value>,
) -> Result<Value> {
    let (call, data) = (matched_call(cx, "aov", &BUILTIN_AOV[0]), usable_data(cx, data)?);
    let terms = Terms::of(cx, &formula, data.as_ref())?;
    let request = Request { data, subset, na_action, drops_unused_levels: true, ..Request::default() };
    let errors =
        Vec::from_iter(terms.variables.iter().map(|own| own.code.clone()).filter(|code| is_call_to(code, "Error")));
    match &errors[..] {
        [] => {
            let frame = ModelFrame::new(cx, terms, request.with_extra("weights", weights))?;
            let fit = linear_model(cx, &frame, &contrasts, call, true)?;
            let classes: &[&str] = if fit.inherits("mlm") { &["maov", "aov", "mlm", "lm"] } else { &["aov", "lm"] };
            fit.with_class(classes)
        }
        _ if weights.is_some() => bail!("weights are not supported in a multistratum aov() fit"),
        [error] => in_strata(cx, &terms.formula, error, request, &contrasts)?.with_attribute("call", call),
        _ => bail!("there are {} Error terms: only 1 is allowed", errors.len()),
    }
}

/// Rotates the data into the spaces that the terms of `error` span, and fits the other terms in each.
fn in_strata(cx: &mut Context, formula: &Formula, error: &Value, request: Request, contrasts: &Value) -> Result<Value> {
    let terms_of = |right: Value| Terms::expanded(Formula { right, ..formula.clone() }, false);
    let grouping = error.as_call().and_then(|call| call.parts().nth(1).cloned()).unwrap_or_default();
    let treatments = terms_of(terms_of(Value::call("-", [formula.right.clone(), error.clone()]))?.simplified().right)?;
    let all = terms_of(Value::call("+", [treatments.formula.right.clone(), grouping.clone()]))?;
    let stored = ModelFrame::new(cx, all, request)?.to_value()?;
    let (groups, frame) = (ModelFrame::read(terms_of(grouping)?, &stored)?, ModelFrame::read(treatments, &stored)?);
    let (Problem { design, response, offset, .. }, spaces) =
        (Problem::new(cx, &frame, contrasts)?, Design::new(cx, &groups, &Value::NULL)?);
    if offset.is_some() || response.len() != frame.rows || response.is_factor() {
        return Err(Error::unsupported("Error() with an offset, or with other than one numeric response"));
    }
    let rotated = LeastSquares::new(spaces.cells, frame.rows, [doubles(&response)?, design.cells].concat())?;
    let labels = [vec!["(Intercept)".into()], groups.terms.labels(), vec!["Within".into()]].concat();
    let mut strata = Vec::from_iter(rotated.qr.pivots[..rotated.qr.rank].iter().map(|&at| spaces.assign[at] as usize));
    if strata.len() < spaces.assign.len() {
        cx.warn("Error() model is singular")?;
    }
    strata.resize(frame.rows, labels.len() - 1);
    let ((y, x), mut fits, mut start) = (rotated.effects.split_at(frame.rows), Vec::new(), 0);
    for stratum in strata.chunk_by(|a, b| a == b) {
        let (rows, mut own) = (start..start + stratum.len(), Design { rows: stratum.len(), ..Design::default() });
        for (at, column) in x.chunks(frame.rows).enumerate() {
            if sum_of_squares(&column[rows.clone()]) > TOLERANCE * TOLERANCE * sum_of_squares(column) {
                own.cells.extend(&column[rows.clone()]);
                own.names.push(design.names[at].clone());
                own.assign.push(design.assign[at]);
            }
        }
        start = rows.end;
        let problem = Problem {
            design: own,
            response: y[rows].to_vec().into(),
            weights: None,
            offset: None,
            row_labels: Value::NULL,
        };
        let fields = problem.solve(cx, TOLERANCE, true)?.into_iter().chain([("terms", frame.terms.to_value()?)]);
        fits.push((labels[stratum[0]].clone(), present_fields(fields).with_class(&["aov", "lm"])?));
    }
    Value::record(fits).with_class(&["aovlist", "listof"])
}

/// The sources of variation, without residuals that have no degrees of freedom.
fn shown_sources(cx: &mut Context, fit: &Fit, with_intercept: bool) -> Result<Vec<Source>> {
    Ok(sources(cx, fit)?
        .into_iter()
        .filter(|source| source.df > 0 && (with_intercept || source.term != Some(0)))
        .collect())
}

/// Whether the columns that were fitted are orthogonal.
fn is_balanced(cx: &mut Context, fit: &Fit) -> Result<bool> {
    let qr = fit.decomposition(cx)?;
    let (height, mut sums) = (fit.rank, [0.0; 2]);
    qr.r(height)?
        .iter()
        .take(height * height)
        .enumerate()
        .for_each(|(at, cell)| sums[usize::from(at % height == at / height)] += cell.abs());
    Ok(sums[0] <= f64::EPSILON.sqrt() * sums[1])
}

/// Prints the sums of squares of an analysis of variance.
#[builtin("print.aov(x, digits = getOption('digits'), ...)", invisible)]
fn print_aov(cx: &mut Context, x: Value, digits: Option<Digits>, _: NoDots) -> Result<Value> {
    let (fits, digits) = (responses(cx, &x)?, Digits::apply(digits, cx.notation()).digits);
    let (mut squares, mut sigmas, mut titles) = (Vec::new(), Vec::new(), Vec::<Str>::new());
    for ((name, fit), ordinal) in fits.iter().zip(1..) {
        squares.extend(shown_sources(cx, fit, false)?.iter().map(|source| source.squares));
        sigmas.extend(formatted(cx, &[fit.dispersion()?.sqrt()], digits));
        titles.push(if fits.len() == 1 {
            "Sum of Squares".into()
        } else {
            name.clone().unwrap_or(format!("resp {ordinal}").into())
        });
    }
    titles.push("Deg. of Freedom".into());
    let fit = &fits[0].1;
    let sources = shown_sources(cx, fit, false)?;
    let texts = formatted(cx, &zapped(&squares, digits), digits)
        .into_iter()
        .chain(sources.iter().map(|source| source.df.to_string()));
    let labels = Vec::from_iter(sources.iter().map(|source| source.label.clone()));
    let table = cx.call_base("t", [labelled_matrix(Value::strings(texts), &labels, &titles)?])?;
    let sigma = format!("error{}: {}", if fits.len() == 1 { "" } else { "s" }, sigmas.join(" "));
    let mut report = Report { cx, digits };
    if let Some(call) = unless_null(part(&x, "call")) {
        report.line(&format!("Call:\n   {}", code_text(&call, "\n")?))?;
    }
    report.line("\nTerms:")?;
    report.print(table, [Argument::named("quote", false), Argument::named("right", true)])?;
    report.line(&if fit.df_residual > 0.0 { format!("\nResidual standard {sigma}") } else { String::new() })?;
    if sources.iter().any(|source| source.term.is_some()) {
        if fit.rank < fit.names.len() {
            report.line(&format!("{} out of {} effects not estimable", fit.names.len() - fit.rank, fit.names.len()))?;
        }
        let state = if is_balanced(report.cx, fit)? { "are balanced" } else { "may be unbalanced" };
        report.line(&format!("Estimated effects {state}"))?;
    }
    super::missing_rows::note_on(&fit.part("na.action")).map_or(Ok(()), |note| report.line(&note))?;
    Ok(x)
}

/// Follows each term that has a factor in `split` with rows for some of its degrees of freedom.
fn split_up(cx: &mut Context, sources: Vec<Source>, split: &Value) -> Result<Vec<Source>> {
    let mut all = Vec::new();
    for source in sources {
        let (members, mut rows) = (Vec::from_iter(source.label.split(':').map(|name| part(split, name))), Vec::new());
        let split_members = Vec::from_iter(members.iter().filter(|pieces| !pieces.is_null()));
        if let [pieces] = split_members[..] {
            let items = pieces.as_list().unwrap_or_default();
            if members.len() > 1 && doubles(&cx.call_base("unlist", [pieces.clone()])?)?.len() != source.df {
                return Err(Error::unsupported("splitting an interaction with a factor of more than two levels"));
            }
            for (at, chosen) in items.iter().enumerate() {
                let parts = doubles(&index::subset(&source.parts.clone().into(), std::slice::from_ref(chosen), true)?)?;
                let name = pieces.names().map_or_else(|| format!("C{}", at + 1), |names| names[at].to_string());
                rows.push(Source::new(
                    cx,
                    source.term,
                    format!("  {}: {name}", source.label).into(),
                    parts.len(),
                    parts,
                )?);
            }
        } else if split_members.len() > 1 {
            return Err(Error::unsupported("splitting two factors of one interaction"));
        }
        all.push(source);
        all.extend(rows);
    }
    Ok(all)
}

/// A list of the analysis of variance of each response. `split` names, for a factor, groups of its contrasts to test.
#[builtin("summary.aov(object, intercept = FALSE, split = NULL, ...)")]
fn summary_aov(cx: &mut Context, object: Value, with_intercept: bool, split: Value, _: NoDots) -> Result<Value> {
    let (mut names, mut tables) = (Vec::<Str>::new(), Vec::new());
    for ((name, fit), ordinal) in responses(cx, &object)?.into_iter().zip(1..) {
        let sources = shown_sources(cx, &fit, with_intercept)?;
        if !split.names().unwrap_or_default().iter().all(|name| sources.iter().any(|source| source.label == *name)) {
            bail!("unknown name in the 'split' list");
        }
        let sources = split_up(cx, sources, &split)?;
        let least = if fit.names.first().is_some_and(|first| first == "(Intercept)") { "(Intercept)".len() } else { 0 };
        let width = sources.iter().map(|source| text::width(&source.label)).fold(least, usize::max);
        let labels = sources.iter().map(|source| Justify::Left.padded(&source.label, width).into()).collect();
        let mut columns = variance_columns(cx, &sources)?;
        columns[0].1 = columns[0].1.coerce(Type::Double, cx)?;
        tables.push(anova_table(labels, columns, &[])?);
        names.push(format!(" Response {}", name.unwrap_or(ordinal.to_string().into())).into());
    }
    let summary =
        Value::list(tables).with_names((names.len() > 1).then_some(names)).with_class(&["summary.aov", "listof"])?;
    summary.with_attribute("na.action", part(&object, "na.action"))
}

/// Prints the table of an analysis of variance.
#[builtin(
    "print.summary.aov(x, digits = max(3, getOption('digits') - 3), signif.stars = getOption('show.signif.stars'), ...)",
    invisible
)]
fn print_summary_aov(
    cx: &mut Context,
    x: Value,
    digits: Option<Digits>,
    stars: Option<bool>,
    _: NoDots,
) -> Result<Value> {
    if x.len() == 1 {
        print_anova(cx, x.element(0)?, Some(Digits(super::report::model_digits(cx, digits))), stars, true, NoDots)?;
    } else {
        cx.call_base("print.listof", [x.clone()])?;
    }
    if let Some(note) = super::missing_rows::note_on(&x.attribute("na.action").into()) {
        cx.output(&format!("{note}\n"))?;
    }
    Ok(x)
}

fn strata_of(x: &Value) -> impl Iterator<Item = (&Str, &Value)> {
    x.names().unwrap_or_default().iter().zip(x.as_list().unwrap_or_default()).filter(|(name, _)| *name != "(Intercept)")
}

/// The coefficients of each model in a list, for those that have any.
#[builtin("coef.listof(object, ...)")]
fn coefficients_of_each(cx: &mut Context, x: Value, _: SpareDots) -> Result<Value> {
    let mut each = Vec::new();
    for (name, fit) in x.names().unwrap_or_default().iter().zip(x.as_list().unwrap_or_default()) {
        each.extend(unless_null(cx.call_base("coef", [fit.clone()])?).map(|own| (name.clone(), own)));
    }
    Value::record(each).with_class(&["listof"])
}

/// The tables of the same model without its strata, which are those of a balanced design.
#[builtin("model.tables.aovlist(x, type = 'effects', se = FALSE, ...)")]
fn tables_of_strata(cx: &mut Context, x: Value, kind: Value, _: Unsupported, _: SpareDots) -> Result<Value> {
    let formula = Terms::of(cx, &x.element(0)?, None)?.formula;
    let call = super::formula::changed_call(&x, [Argument::named("formula", formula.to_value()?)])?;
    let fit = cx.eval_call_once(&call, &formula.env)?;
    let tables = cx.call_base("model.tables", [fit, kind])?;
    match part(&tables, "n").as_list() {
        Some(_) => Err(Error::unsupported("model.tables() of an unbalanced design with strata")),
        None => Ok(tables),
    }
}

/// Prints each stratum of an analysis of variance.
#[builtin("print.aovlist(x, ...)", invisible)]
fn print_strata(cx: &mut Context, x: Value, _: NoDots) -> Result<Value> {
    cx.output(&format!("\nCall:\n{}\n", code_text(&x.attribute("call").into(), "\n")?))?;
    if let Some(mean) = doubles(&part(&part(&x, "(Intercept)"), "coefficients"))?.first() {
        let mean = formatted(cx, &[*mean], cx.notation().digits).concat();
        cx.output(&format!("\nGrand Mean: {mean}\n"))?;
    }
    for ((name, fit), ordinal) in strata_of(&x).zip(1..) {
        cx.output(&format!("\nStratum {ordinal}: {name}\n"))?;
        cx.call_base("print", [fit.clone()])?;
    }
    Ok(x)
}

/// The table of each stratum of an analysis of variance.
#[builtin("summary.aovlist(object, ...)")]
fn summary_strata(cx: &mut Context, x: Value, _: SpareDots) -> Result<Value> {
    let summaries =
        strata_of(&x).map(|(name, fit)| Ok((format!("Error: {name}"), cx.call_base("summary", [fit.clone()])?)));
    Value::record(summaries.collect::<Result<Vec<_>>>()?).with_class(&["summary.aovlist"])
}

/// Prints the table of each stratum of an analysis of variance.
#[builtin("print.summary.aovlist(x, ...)", invisible)]
fn print_summary_strata(cx: &mut Context, x: Value, dots: Dots) -> Result<Value> {
    for (name, summary) in strata_of(&x) {
        cx.output(&format!("\n{name}\n"))?;
        cx.call_base("print", [summary.clone().into()].into_iter().chain(dots.iter().cloned()))?;
    }
    Ok(x)
}

builtins![
    coefficients_of_each,
    tables_of_strata,
    aov,
    print_aov,
    summary_aov,
    print_summary_aov,
    print_strata,
    summary_strata,
    print_summary_strata
];
