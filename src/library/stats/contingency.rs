//! Contingency tables: making one from a formula, and testing its factors for independence.

use super::models::model_frame;
use super::results::{fewer_digits, field, formatted, matched_call};
use crate::eval::FromArgument;
use crate::library::base::data_frame::assign::repeated;
use crate::library::base::data_frame::convert::numbered_names;
use crate::library::base::evaluation::eval;
use crate::library::base::factor::{Coding, make_factor};
use crate::library::base::generic::require_class;
use crate::library::prelude::*;

/// The table of the factors on the right of `formula`: of counts, or of the sums of what is on its left.
///
/// `subset` and `na.action` choose the rows, as for a model, and `na.rm` goes to `sum`. `addNA` makes NA a level where
/// it occurs, and values in `exclude` are no levels.
///
/// ```r
/// xtabs(breaks ~ wool, warpbreaks)
/// #> wool
/// #>   A   B
/// #> 838 682
/// ```
#[builtin(
    "xtabs(formula = ~., data = parent.frame(), subset, sparse = FALSE, na.action, na.rm = FALSE, addNA = FALSE, \
     exclude = if (!addNA) c(NA, NaN), drop.unused.levels = FALSE)"
)]
fn xtabs(
    cx: &mut Context,
    formula: Option<Value>,
    data: Option<Value>,
    subset: Option<Lazy>,
    _: Unsupported,
    na_action: Option<Value>,
    na_rm: bool,
    adds_na: bool,
    exclude: Option<Value>,
    drops_unused: bool,
) -> Result<Value> {
    let formula = formula.map_or_else(|| eval(cx, Value::call("~", [Value::symbol(".")]), None, None), Ok)?;
    let data = data.or_else(|| formula.inherits("data.frame").then(|| formula.clone()));
    let formula = if formula.inherits("data.frame") { cx.call_base("formula", [formula])? } else { formula };
    let mut model = model_frame(cx, &formula, data, subset, Some(na_action.into()))?;
    let weights = model.terms.has_response.then(|| (model.names.remove(0), model.columns.remove(0)).1);
    let exclude = exclude.unwrap_or_else(|| if adds_na { Value::NULL } else { vec![NA_REAL, f64::NAN].into() });
    let mut factor = |x: &Value| {
        let coding = if x.is_factor() { Coding::of_factor(x)? } else { Coding::new(cx, x, None, &exclude)? };
        let coding = if adds_na { coding.with_na_level(false)? } else { coding };
        let Coding { codes, levels } = if drops_unused { coding.without_unused()? } else { coding };
        make_factor(codes, levels, false)
    };
    let mut factors = model.columns.iter().map(&mut factor).collect::<Result<Vec<_>>>()?;
    if let Some((matrix, (rows, columns))) = weights.as_ref().and_then(|matrix| Some((matrix, matrix.matrix_dim()?))) {
        // The columns are the levels of one more factor.
        factors = factors.iter().map(|factor| repeated(cx, factor, rows * columns)).collect::<Result<_>>()?;
        let levels = matrix.dimnames(1).map_or_else(|| numbered_names("", columns), <[Str]>::to_vec);
        let codes = (1..=columns as i32).flat_map(|code| std::iter::repeat_n(code, rows)).collect();
        factors.push(make_factor(codes, levels.into(), false)?);
        model.names.push(Str::EMPTY);
    }
    let factors = Value::list(factors).with_names(Some(model.names));
    let table = match weights {
        Some(weights) => {
            let options = [Argument::named("na.rm", na_rm), Argument::named("default", 0)];
            cx.call_base("tapply", [weights, factors, "sum".into()].map(Argument::from).into_iter().chain(options))?
        }
        None => cx.call_base("table", [factors])?,
    };
    table.with_class(&["xtabs", "table"])?.with_attribute("call", matched_call(cx, "xtabs", &BUILTIN_XTABS[0]))
}

/// Shows the table without the call that made it.
#[builtin(r#"print.xtabs(x, na.print = "", ...)"#, invisible)]
fn print_xtabs(cx: &mut Context, x: Value, na_print: Value, mut dots: LazyDots) -> Result<Value> {
    dots.push(Argument::named("na.print", na_print));
    dots.insert(0, x.clone().with_attribute("call", Value::NULL)?.into());
    cx.call_base("print.table", dots.0).map(|_| x)
}

/// The numbers of cases and factors in a table, and Pearson's test that the factors are independent.
#[builtin("summary.table(object, ...)")]
fn summary_table(cx: &mut Context, table: Value, _: SpareDots) -> Result<Value> {
    require_class(&table, "table")?;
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
            (
                "approx.ok",
                if total.is_nan() { Logical::NA } else { expected.iter().all(|&due| due >= 5.0).into() }.into(),
            ),
            ("p.value", cx.call_base("pchisq", upper)?),
            ("call", table.attribute("call").into()),
        ]);
    }
    Value::record(fields).with_class(&["summary.table"])
}

/// Shows the summary of a table.
#[builtin("print.summary.table(x, digits = max(1, getOption('digits') - 3), ...)", invisible)]
fn print_table_summary(cx: &mut Context, x: Value, digits: Option<Value>, _: SpareDots) -> Result<Value> {
    require_class(&x, "summary.table")?;
    if let Some(call) = Some(field(&x, "call")?).filter(|call| !call.is_null()) {
        cx.output("Call: ")?;
        cx.call_base("print", [call])?;
    }
    let (cases, factors) = (formatted(cx, field(&x, "n.cases")?, None)?, field(&x, "n.vars")?.first::<i32>()?);
    cx.output(&format!("Number of cases in table: {cases} \nNumber of factors: {factors} \n"))?;
    if factors > 1 {
        let (digits, statistic) = (digits.map_or_else(|| fewer_digits(cx, None, 3, 1), Ok)?, field(&x, "statistic")?);
        let decimals = cx.call_base("-", [digits.clone(), statistic.first::<f64>()?.log10().into()])?;
        let decimals = cx.call_base("max", [0.0.into(), decimals])?;
        let statistic = cx.call_base("round", [statistic, decimals])?;
        let statistic = formatted(cx, statistic, None)?;
        let df = formatted(cx, field(&x, "parameter")?, None)?;
        let p = cx.call_base("format.pval", [field(&x, "p.value")?, digits, 0.0.into()])?.first::<Str>()?;
        cx.output(&format!(
            "Test for independence of all factors:\n\tChisq = {statistic}, df = {df}, p-value = {p}\n"
        ))?;
        if !bool::from_value(cx, field(&x, "approx.ok")?, "x$approx.ok")? {
            cx.output("\tChi-squared approximation may be incorrect\n")?;
        }
    }
    Ok(x)
}

builtins![xtabs, print_xtabs, summary_table, print_table_summary];
