//! Printing the results of tests.

use crate::format::text::{self, Justify};
use crate::library::base::generic::select;
use crate::library::prelude::*;
use crate::library::stats::results::{fewer_digits, field, formatted, formatted_to};

builtins![print_test, print_pairwise, print_power];

fn words(cx: &mut Context, x: &Value, name: &str) -> Result<String> {
    Ok(text::join(&field(x, name)?.cast::<Str>(cx)?, " "))
}

fn wrapped(cx: &mut Context, paragraphs: Value, prefix: Value) -> Result<String> {
    let lines = cx.call_base("strwrap", [paragraphs.into(), Argument::named("prefix", prefix)])?;
    Ok(text::join(lines.as_strings().unwrap_or_default(), "\n"))
}

/// "t = 2.6047, df = 11.887, p-value = 0.02318"
fn figures(cx: &mut Context, test: &Value, digits: Option<&Value>) -> Result<String> {
    let mut figures = Vec::new();
    for numbers in [field(test, "statistic")?, field(test, "parameter")?].into_iter().filter(|it| !it.is_null()) {
        let digits = fewer_digits(cx, digits, 2, 1)?;
        let texts = cx.call_base("format", [numbers.clone().into(), Argument::named("digits", digits)])?;
        for (at, text) in texts.as_strings().unwrap_or_default().iter().enumerate() {
            figures
                .push(format!("{} = {text}", numbers.names().and_then(|names| names.get(at)).map_or("", Str::as_str)));
        }
    }
    let p = field(test, "p.value")?;
    if !p.is_null() {
        if p.len() != 1 {
            bail!("a test must have one p-value");
        }
        let digits = fewer_digits(cx, digits, 3, 1)?;
        let p = cx.call_base("format.pval", [p, digits])?.first::<Str>()?;
        figures.push(format!("p-value {}{p}", if p.starts_with('<') { "" } else { "= " }));
    }
    Ok(figures.join(", "))
}

/// Shows the result of a test: its statistic, p-value, hypothesis, confidence interval and estimates.
#[builtin(r#"print.htest(x, digits = getOption("digits"), prefix = "\t", ...)"#, invisible)]
fn print_test(cx: &mut Context, x: Value, digits: Option<Value>, prefix: Value, dots: LazyDots) -> Result<Value> {
    let list = |cx: &mut Context, title: &str, numbers: Value| {
        cx.output(title)?;
        cx.call_base(
            "print",
            [numbers.into(), Argument::named("digits", digits.clone())].into_iter().chain(dots.iter().cloned()),
        )
    };
    let method = wrapped(cx, field(&x, "method")?, prefix)?;
    let (data, alternative) =
        (text::join(&field(&x, "data.name")?.cast::<Str>(cx)?, ""), words(cx, &x, "alternative")?);
    cx.output(&format!("\n{method}\n\ndata:  {data}\n"))?;
    let figures = figures(cx, &x, digits.as_ref()).and_then(|figures| wrapped(cx, figures.into(), "".into()))?;
    cx.output(&format!("{figures}\n"))?;
    match field(&x, "null.value")? {
        _ if alternative.is_empty() => {}
        null if null.len() == 1 => {
            let relation = match alternative.as_str() {
                "less" => "less than",
                "greater" => "greater than",
                _ => "not equal to",
            };
            let (name, value) = (text::join(null.names().unwrap_or_default(), ""), formatted(cx, null, None)?);
            cx.output(&format!("alternative hypothesis: true {name} is {relation} {value}\n"))?;
        }
        null => {
            cx.output(&format!("alternative hypothesis: {alternative}\n"))?;
            if !null.is_null() {
                list(cx, "null values:\n", null)?;
            }
        }
    }
    let interval = field(&x, "conf.int")?;
    if !interval.is_null() {
        let level = cx.call_base("*", [100.0.into(), Value::from(interval.attribute("conf.level"))])?;
        let level = text::join(&cx.call_base("format", [level])?.cast::<Str>(cx)?, "");
        let ends = select(cx, &interval, vec![1, 2]).and_then(|ends| formatted_to(cx, ends, digits.clone().into()))?;
        cx.output(&format!("{level} percent confidence interval:\n {ends}\n"))?;
    }
    let estimates = field(&x, "estimate")?;
    if !estimates.is_null() {
        list(cx, "sample estimates:\n", estimates)?;
    }
    cx.output("\n").map(|()| x)
}

/// Shows the p-values of pairwise comparisons as a triangle.
#[builtin("print.pairwise.htest(x, digits = max(1L, getOption('digits') - 5L), ...)", invisible)]
fn print_pairwise(cx: &mut Context, x: Value, digits: Option<Value>, dots: LazyDots) -> Result<Value> {
    let digits = digits.map_or_else(|| fewer_digits(cx, None, 5, 1), Ok)?;
    let (method, data, p) = (words(cx, &x, "method")?, words(cx, &x, "data.name")?, field(&x, "p.value")?);
    let method = if method.is_empty() { method } else { method + " " };
    cx.output(&format!("\n\tPairwise comparisons using {method}\n\ndata:  {data} \n\n"))?;
    let texts = cx.call_base("format.pval", [p.clone().into(), digits.into(), Argument::named("na.form", "-")])?;
    let table = texts.with_attributes(p.attributes().shape())?;
    cx.call_base("print", [table.into(), Argument::named("quote", false)].into_iter().chain(dots.0))?;
    let adjustment = words(cx, &x, "p.adjust.method")?;
    cx.output(&format!("\nP value adjustment method: {adjustment} \n")).map(|()| x)
}

/// Shows a power calculation, a line for each quantity.
#[builtin("print.power.htest(x, digits = NULL, ...)", invisible)]
fn print_power(cx: &mut Context, x: Value, digits: Option<Value>, _: SpareDots) -> Result<Value> {
    let mut out = format!("\n     {} \n\n", words(cx, &x, "method")?);
    for (name, value) in x.names().unwrap_or_default().iter().zip(x.as_list().unwrap_or_default()) {
        if !matches!(name.as_str(), "method" | "note") {
            let value = formatted_to(cx, value.clone(), digits.clone().into())?
                .split_whitespace()
                .collect::<Vec<_>>()
                .join(", ");
            out += &format!("{} = {value}\n", Justify::Right.padded(name, 15));
        }
    }
    let note = words(cx, &x, "note")?;
    cx.output(&if note.is_empty() { out + "\n" } else { format!("{out}\nNOTE: {note}\n\n") }).map(|()| x)
}
