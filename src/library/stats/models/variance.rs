//! `aov`: linear models seen as analyses of variance, in one stratum of error or in several.

use super::anova::{Source, sources, variance_columns};
use super::design::Design;
use super::expansion::is_call_to;
use super::fit::Fit;
use super::formula::Formula;
use super::frame::{ModelFrame, Request, usable_data};
use super::least_squares::{LeastSquares, sum_of_squares};
use super::linear::{Problem, keep_as_asked, linear_model};
use super::parameters::{Figures, applies};
use super::report::{Report, code_text, formatted};
use super::responses::responses;
use super::splitting::Split;
use super::tables::{anova_table, print_anova, zapped};
use super::terms::Terms;
use super::{doubles, labelled_matrix, part, present_fields, unless_null};
use crate::eval::FromArgument;
use crate::format::text::{self, Justify};
use crate::library::base::algebra::qr::TOLERANCE;
use crate::library::prelude::*;
use crate::library::stats::results::matched_call;

/// Fits a linear model, to be printed and summarised as an analysis of variance.
///
/// A term such as `Error(subject / time)` splits the analysis into strata, as repeated measures and split plots need.
#[builtin(
    "aov(formula, data = NULL, projections = FALSE, qr = TRUE, contrasts = NULL, subset, weights, na.action, offset)"
)]
fn aov(
    cx: &mut Context,
    formula: Value,
    data: Option<Value>,
    keeps_projections: bool,
    keeps_qr: bool,
    contrasts: Value,
    subset: Option<Lazy>,
    weights: Option<Lazy>,
    na_action: Option<Value>,
    offset: Option<Lazy>,
) -> Result<Value> {
    let (call, data) = (matched_call(cx, "aov", &BUILTIN_AOV[0]), usable_data(cx, data)?);
    let terms = Terms::of(cx, &formula, data.as_ref())?;
    let request = Request { data, subset, na_action, drops_unused_levels: true, ..Request::default() };
    let errors =
        Vec::from_iter(terms.variables.iter().map(|own| own.code.clone()).filter(|code| is_call_to(code, "Error")));
    match &errors[..] {
        [] => {
            let frame =
                ModelFrame::of(cx, &formula, request.with_extra("weights", weights).with_extra("offset", offset))?;
            let fit = linear_model(cx, &frame, &contrasts, call, TOLERANCE, true)?;
            let fit = keep_as_asked(cx, fit, [true, false, false, keeps_qr])?;
            let classes: &[&str] = if fit.inherits("mlm") { &["maov", "aov", "mlm", "lm"] } else { &["aov", "lm"] };
            fit.with_class(classes)
        }
        _ if weights.is_some() => bail!("weights are not supported in a multistratum aov() fit"),
        // GNU R keeps them only for strata.
        _ if keeps_projections => Err(Error::unsupported("'projections' in a multistratum aov() fit")),
        [error] => in_strata(cx, &terms.formula, error, request.with_extra("offset", offset), &contrasts, call),
        _ => bail!("there are {} Error terms: only 1 is allowed", errors.len()),
    }
}

/// Rotates the data into the spaces that the terms of `error` span, and fits the other terms in each.
fn in_strata(
    cx: &mut Context,
    formula: &Formula,
    error: &Value,
    request: Request,
    contrasts: &Value,
    call: Value,
) -> Result<Value> {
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
        let labelled = Value::range(rows.start as i32 + 1, 1, rows.len()).labels()?;
        let problem = Problem::plain(own, y[rows].to_vec().into(), labelled);
        let fields = problem.solve(cx, TOLERANCE, true)?.into_iter().chain([("terms", frame.terms.to_value()?)]);
        fits.push((labels[stratum[0]].clone(), present_fields(fields).with_class(&["aov", "lm"])?));
    }
    let whole = cx.call_base("terms", [formula.to_value()?, "Error".into()])?;
    let strata = Value::record(fits).with_class(&["aovlist", "listof"])?.with_attribute("call", call)?;
    strata
        .with_attribute("terms", whole)?
        .with_attribute("contrasts", design.contrasts)?
        .with_attribute("xlevels", frame.levels(cx)?)
}

/// The sources of variation, without residuals that have no degrees of freedom.
fn shown_sources(cx: &mut Context, fit: &Fit, intercept: &Value) -> Result<Vec<Source>> {
    let without = cx.call_base("!", [intercept.clone()])?;
    let with_intercept =
        !applies(cx, without, "intercept", fit.names.first().is_some_and(|first| first == "(Intercept)"))?;
    Ok(sources(cx, fit)?
        .into_iter()
        .filter(|source| source.df > 0 && (with_intercept || source.term != Some(0)))
        .collect())
}

/// Whether the columns that were fitted are orthogonal.
fn is_balanced(cx: &mut Context, fit: &Fit, tolerance: Value) -> Result<bool> {
    let qr = fit.decomposition(cx)?;
    let (height, mut sums) = (fit.rank, [0.0; 2]);
    qr.r(height)?
        .iter()
        .take(height * height)
        .enumerate()
        .for_each(|(at, cell)| sums[usize::from(at % height == at / height)] += cell.abs());
    let is_small = cx.call_base("<=", [(sums[0] / sums[1]).into(), tolerance])?;
    bool::from_value(cx, is_small, "tol")
}

/// Prints the sums of squares of an analysis of variance.
#[builtin("print.aov(x, intercept = FALSE, tol = sqrt(.Machine$double.eps), ...)", invisible)]
fn print_aov(cx: &mut Context, x: Value, intercept: Value, tolerance: Option<Value>, _: SpareDots) -> Result<Value> {
    let (fits, digits) = (responses(cx, &x)?, cx.notation().digits);
    let (mut squares, mut sigmas, mut titles) = (Vec::new(), Vec::new(), Vec::<Str>::new());
    for ((name, fit), ordinal) in fits.iter().zip(1..) {
        squares.extend(shown_sources(cx, fit, &intercept)?.iter().map(|source| source.squares));
        sigmas.extend(formatted(cx, &[fit.dispersion()?.sqrt()], digits));
        titles.push(if fits.len() == 1 {
            "Sum of Squares".into()
        } else {
            name.clone().unwrap_or(format!("resp {ordinal}").into())
        });
    }
    titles.push("Deg. of Freedom".into());
    let fit = &fits[0].1;
    let sources = shown_sources(cx, fit, &intercept)?;
    let texts = formatted(cx, &zapped(&squares, digits as f64), digits)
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
        let state = if is_balanced(report.cx, fit, tolerance.unwrap_or(f64::EPSILON.sqrt().into()))? {
            "are balanced"
        } else {
            "may be unbalanced"
        };
        report.line(&format!("Estimated effects {state}"))?;
    }
    super::missing_rows::note_on(&fit.part("na.action")).map_or(Ok(()), |note| report.line(&note))?;
    Ok(x)
}

/// A list of the analysis of variance of each response. `split` names, for a factor, groups of its contrasts to test,
/// and with `expand.split` its interactions are split by them too.
#[builtin("summary.aov(object, intercept = FALSE, split, expand.split = TRUE, keep.zero.df = TRUE, ...)")]
fn summary_aov(
    cx: &mut Context,
    object: Value,
    intercept: Value,
    split: Option<Value>,
    expands: Result<bool>,
    keeps_empty: bool,
    _: SpareDots,
) -> Result<Value> {
    let split = split.map(|groups| Split::new(groups, expands?)).transpose()?;
    let (mut names, mut tables) = (Vec::<Str>::new(), Vec::new());
    for ((name, fit), ordinal) in responses(cx, &object)?.into_iter().zip(1..) {
        let mut sources = shown_sources(cx, &fit, &intercept)?;
        if let Some(split) = &split {
            let terms = Terms::of(cx, &fit.value, None)?.labels();
            sources = split.apply(cx, sources, &terms)?;
        }
        sources.retain(|source| keeps_empty || source.df > 0);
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

/// Prints the table of an analysis of variance. It has no correlations for `symbolic.cor` to apply to.
#[builtin(
    "print.summary.aov(x, digits = max(3, getOption('digits') - 3), symbolic.cor = FALSE, signif.stars = getOption('show.signif.stars'), ...)",
    invisible
)]
fn print_summary_aov(
    cx: &mut Context,
    x: Value,
    digits: Option<Figures>,
    _symbolic: Lazy,
    stars: Option<Value>,
    dots: Dots,
) -> Result<Value> {
    if x.len() == 1 {
        let digits = Figures::or_fewer(cx, digits, 3);
        print_anova(cx, x.element(0)?, Some(digits), stars, dots)?;
    } else {
        cx.call_base("print.listof", [x.clone()])?;
    }
    if let Some(note) = super::missing_rows::note_on(&x.attribute("na.action").into()) {
        cx.output(&format!("{note}\n"))?;
    }
    Ok(x)
}

pub fn strata_of(x: &Value) -> impl Iterator<Item = (&Str, &Value)> {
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

/// Prints each stratum of an analysis of variance.
#[builtin("print.aovlist(x, ...)", invisible)]
fn print_strata(cx: &mut Context, x: Value, dots: Dots) -> Result<Value> {
    cx.output(&format!("\nCall:\n{}\n", code_text(&x.attribute("call").into(), "\n")?))?;
    if let Some(mean) = doubles(&part(&part(&x, "(Intercept)"), "coefficients"))?.first() {
        let mean = formatted(cx, &[*mean], cx.notation().digits).concat();
        cx.output(&format!("\nGrand Mean: {mean}\n"))?;
    }
    for ((name, fit), ordinal) in strata_of(&x).zip(1..) {
        cx.output(&format!("\nStratum {ordinal}: {name}\n"))?;
        cx.call_base("print", [fit.clone().into()].into_iter().chain(dots.iter().cloned()))?;
    }
    Ok(x)
}

/// The table of each stratum of an analysis of variance.
#[builtin("summary.aovlist(object, ...)")]
fn summary_strata(cx: &mut Context, x: Value, dots: Dots) -> Result<Value> {
    let summary = |(name, fit): (&Str, &Value)| {
        let own = cx.call_base("summary", [fit.clone().into()].into_iter().chain(dots.iter().cloned()))?;
        Ok((format!("Error: {name}"), own))
    };
    Value::record(strata_of(&x).map(summary).collect::<Result<Vec<_>>>()?).with_class(&["summary.aovlist"])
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
    aov,
    print_aov,
    summary_aov,
    print_summary_aov,
    print_strata,
    summary_strata,
    print_summary_strata
];
