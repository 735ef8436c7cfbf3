//! Contingency tables: making one from a formula, and testing its factors for independence.

use super::results::{field, formatted, matched_call};
use crate::library::base::evaluation::eval;
use crate::library::prelude::*;

/// The operands of `a + b + c`.
fn terms(mut sum: &Value) -> Vec<&Value> {
    let mut terms = Vec::new();
    while let Some([rest, last]) = sum.as_call().filter(|call| call.is_call_to("+")).map(|call| &call.arguments[..]) {
        terms.push(&last.value);
        sum = &rest.value;
    }
    terms.into_iter().chain([sum]).rev().collect()
}

/// The table of the factors on the right of `formula`: of counts, or of the sums of the vector on its left.
#[builtin("xtabs(formula, data = parent.frame())")]
fn xtabs(cx: &mut Context, formula: Value, data: Option<Value>) -> Result<Value> {
    let sides = formula.as_call().filter(|call| call.is_call_to("~")).and_then(|call| call.arguments.split_last());
    let Some((right, left)) = sides else { bail!("'formula' missing or incorrect") };
    let home = formula.attribute(".Environment");
    let value_of = |cx: &mut Context, term: &Value| eval(cx, term.clone(), data.clone().or(home.clone()), home.clone());
    let mut factors = Vec::new();
    for term in terms(&right.value) {
        factors.push((cx.call_base("deparse1", [term.clone()])?.first::<Str>()?, value_of(cx, term)?));
    }
    let table = match left {
        [weights] => {
            let arguments = [value_of(cx, &weights.value)?, Value::record(factors), "sum".into()].map(Argument::from);
            cx.call_base("tapply", arguments.into_iter().chain([Argument::named("default", 0)]))?
        }
        _ => cx.call_base("table", [Value::record(factors)])?,
    };
    table.with_class(&["xtabs", "table"])?.with_attribute("call", matched_call(cx, "xtabs", &BUILTIN_XTABS[0]))
}

/// Shows the table without the call that made it.
#[builtin("print.xtabs(x, ...)", invisible)]
fn print_xtabs(cx: &mut Context, x: Value, mut dots: Dots) -> Result<Value> {
    dots.insert(0, x.clone().with_attribute("call", Value::NULL)?.into());
    cx.call_base("print.table", dots.0).map(|_| x)
}

/// The numbers of cases and factors in a table, and Pearson's test that the factors are independent.
#[builtin("summary.table(object, ...)")]
fn summary_table(cx: &mut Context, table: Value, _: NoDots) -> Result<Value> {
    let extents = Vec::from_iter(table.dim().unwrap_or_default().iter().map(|&extent| extent as usize));
    let (counts, cases) = (table.cast::<f64>(cx)?, cx.call_base("sum", [table.clone()])?);
    let mut fields = vec![("n.vars", Value::count(extents.len())), ("n.cases", cases.clone())];
    if extents.len() > 1 {
        let total = cases.first::<f64>()?;
        let (mut expected, mut stride) = (vec![total; counts.len()], 1);
        for &extent in &extents {
            let (mut margin, level) = (vec![0.0; extent], |at: usize| at / stride % extent);
            counts.iter().enumerate().for_each(|(at, count)| margin[level(at)] += count);
            expected.iter_mut().enumerate().for_each(|(at, cell)| *cell *= margin[level(at)] / total);
            stride *= extent;
        }
        let statistic: f64 = counts.iter().zip(&expected).map(|(seen, due)| (seen - due).powi(2) / due).sum();
        let df = counts.len() as f64 - 1.0 - extents.iter().map(|&extent| extent as f64 - 1.0).sum::<f64>();
        let upper = [Value::from(statistic).into(), Value::from(df).into(), Argument::named("lower.tail", false)];
        fields.extend([
            ("statistic", statistic.into()),
            ("parameter", df.into()),
            ("approx.ok", expected.iter().all(|&due| due >= 5.0).into()),
            ("p.value", cx.call_base("pchisq", upper)?),
            ("call", table.attribute("call").into()),
        ]);
    }
    Value::record(fields).with_class(&["summary.table"])
}

/// Shows the summary of a table.
#[builtin("print.summary.table(x, digits = max(1, getOption('digits') - 3), ...)", invisible)]
fn print_table_summary(cx: &mut Context, x: Value, digits: Option<f64>, _: NoDots) -> Result<Value> {
    let digits = digits.unwrap_or((cx.notation().digits as f64 - 3.0).max(1.0));
    if let Some(call) = Some(field(&x, "call")?).filter(|call| !call.is_null()) {
        cx.output("Call: ")?;
        cx.call_base("print", [call])?;
    }
    let (cases, factors) = (formatted(cx, field(&x, "n.cases")?, None)?, field(&x, "n.vars")?.first::<i32>()?);
    cx.output(&format!("Number of cases in table: {cases} \nNumber of factors: {factors} \n"))?;
    if factors > 1 {
        let statistic = field(&x, "statistic")?;
        let decimals = (digits - statistic.first::<f64>()?.log10()).max(0.0);
        let statistic = cx.call_base("round", [statistic, decimals.into()])?;
        let statistic = formatted(cx, statistic, None)?;
        let df = formatted(cx, field(&x, "parameter")?, None)?;
        let p = cx.call_base("format.pval", [field(&x, "p.value")?, digits.into(), 0.0.into()])?.first::<Str>()?;
        cx.output(&format!(
            "Test for independence of all factors:\n\tChisq = {statistic}, df = {df}, p-value = {p}\n"
        ))?;
        if field(&x, "approx.ok")?.first::<Logical>()? != Logical::TRUE {
            cx.output("\tChi-squared approximation may be incorrect\n")?;
        }
    }
    Ok(x)
}

builtins![xtabs, print_xtabs, summary_table, print_table_summary];
