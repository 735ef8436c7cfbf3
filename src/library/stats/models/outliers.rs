//! All measures of influence in one table, marked where they pass the limits of Belsley, Kuh and Welsch (1980).

use super::fit::Fit;
use super::report::code_text;
use super::{distribution, doubles, labelled_matrix, part};
use crate::library::prelude::*;
use crate::value::index;

builtins![measures, print, summary];

/// For each observation: `dfbetas`, `dffits`, `covratio`, Cook's distance and leverage, and which of them are large.
#[builtin("influence.measures(model)")]
fn measures(cx: &mut Context, fit: Fit) -> Result<Value> {
    let changes = cx.call_base("dfbetas", [fit.value.clone()])?;
    let (rank, left) = (fit.rank as f64, fit.df_residual);
    let typical = distribution(cx, "qf", [0.5.into(), rank.into(), left.into()])?[0];
    let names = changes
        .dimnames(1)
        .unwrap_or_default()
        .iter()
        .map(|name| if name == "(Intercept)" { "1_" } else { name.as_str() });
    let names = cx.call_base("abbreviate", [Value::strings(names)])?;
    let mut titles =
        Vec::from_iter(names.as_strings().unwrap_or_default().iter().map(|name| Str::from(format!("dfb.{name}"))));
    let mut cells = doubles(&changes)?;
    let mut marks = Vec::from_iter(cells.iter().map(|change| Logical::from(change.abs() > 1.0)));
    for (title, function, usual, limit) in [
        ("dffit", "dffits", 0.0, 3.0 * (rank / left).sqrt()),
        ("cov.r", "covratio", 1.0, 3.0 * rank / left),
        ("cook.d", "cooks.distance", 0.0, typical),
        ("hat", "hatvalues", 0.0, 3.0 * rank / fit.observations()),
    ] {
        let values = doubles(&cx.call_base(function, [fit.value.clone()])?)?;
        marks.extend(values.iter().map(|value| Logical::from((value - usual).abs() > limit)));
        cells.extend(values);
        titles.push(title.into());
    }
    let rows = changes.dimnames(0).unwrap_or_default();
    let tables =
        [("infmat", labelled_matrix(cells, rows, &titles)?), ("is.inf", labelled_matrix(marks, rows, &titles)?)];
    Value::record(tables.into_iter().chain([("call", fit.part("call"))])).with_class(&["infl"])
}

/// Prints a heading, and gives whether each row has a mark.
fn begin(cx: &mut Context, x: &Value, title: &str) -> Result<Value> {
    cx.output(&format!("{title} of\n\t {} :\n", code_text(&part(x, "call"), " ")?))?;
    cx.call_base("apply", [part(x, "is.inf"), 1.into(), "any".into()])
}

/// Prints the measures of influence, with a star for each row in which one is large.
#[builtin("print.infl(x, digits = max(3, getOption('digits') - 4), ...)", invisible)]
fn print(cx: &mut Context, x: Value, digits: Option<f64>, _: SpareDots) -> Result<Value> {
    let is_marked = begin(cx, &x, "Influence measures")?;
    let stars = cx.call_base("ifelse", [is_marked, "*".into(), " ".into()])?;
    let table = cx.call_base("data.frame", [part(&x, "infmat").into(), Argument::named("inf", stars)])?;
    let digits = digits.unwrap_or((cx.notation().digits as f64 - 4.0).max(3.0));
    cx.output("\n")?;
    cx.call_base("print", [table.into(), Argument::named("digits", digits)]).map(|_| x)
}

/// Prints, and gives, the rows in which some measure of influence is large.
#[builtin("summary.infl(object, digits = max(2, getOption('digits') - 5), ...)", transparent)]
fn summary(cx: &mut Context, x: Value, digits: Option<f64>, _: SpareDots) -> Result<Value> {
    let is_marked = begin(cx, &x, "Potentially influential observations")?;
    let [values, marks] =
        ["infmat", "is.inf"].map(|name| index::subset(&part(&x, name), &[is_marked.clone(), Value::MISSING], false));
    let values = values?;
    if values.is_empty() {
        cx.output("NONE\n")?;
        cx.visible = true;
        return Ok(Vec::<f64>::new().into());
    }
    let digits = digits.unwrap_or((cx.notation().digits as f64 - 5.0).max(2.0));
    let rounded = cx.call_base("round", [values.clone(), digits.into()])?;
    let pieces = [cx.call_base("format", [rounded])?, cx.call_base("ifelse", [marks?, "_*".into(), "".into()])?];
    let table = cx.call_base("paste0", pieces)?.with_attributes(values.attributes().shape())?;
    cx.output("\n")?;
    cx.call_base("print", [table.into(), Argument::named("quote", false)])?;
    cx.visible = false;
    Ok(values)
}
