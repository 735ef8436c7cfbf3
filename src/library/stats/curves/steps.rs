//! Step functions, and the empirical distribution function.

use super::Knots;
use super::linear::Joining;
use crate::eval::Clause;
use crate::library::prelude::*;
use crate::library::stats::results::formatted;
use crate::library::stats::sample::coerced;

fn classed(cx: &Context, function: Value, classes: &[&str]) -> Result<Value> {
    function.with_class(classes)?.with_attribute("call", Value::new(Kind::Call(cx.call.clone())))
}

fn field(function: &Value, name: &str) -> Result<Value> {
    let found = function.as_closure().and_then(|closure| closure.env.binding(&Str::new(name)));
    found.ok_or_else(|| Error::new("not a step function"))
}

/// The function that jumps at `x` from one of the heights `y` to the next. At a jump it has the new height, or the
/// old one if `right`.
#[builtin("stepfun(x, y, f = as.numeric(right), ties = 'ordered', right = FALSE)")]
fn stepfun(cx: &mut Context, x: Value, y: Value, f: Option<f64>, ties: Value, right: bool) -> Result<Value> {
    let heights = y.cast::<f64>(cx)?;
    if !x.cast::<f64>(cx)?.is_sorted() {
        bail!("stepfun: 'x' must be ordered increasingly");
    } else if x.is_empty() {
        bail!("'x' must have length >= 1");
    } else if heights.len() != x.len() + 1 {
        bail!("'y' must be one longer than 'x'");
    }
    let at_jumps = heights[usize::from(!right)..][..x.len()].to_vec();
    let outside = [heights[0], heights[x.len()]];
    let knots = Knots::read(cx, x, Some(at_jumps.into()), Some(ties), Clause(Logical::TRUE))?;
    let joining = Joining::steps(&knots, f.unwrap_or(f64::from(right)), outside)?;
    classed(cx, joining.function(cx, knots)?, &["stepfun", "function"])
}

/// The function that gives the share of `x` at or below a value.
///
/// ```r
/// ecdf(c(1, 2, 2, 5))(2)
/// #> [1] 0.75
/// ```
#[builtin("ecdf(x)")]
fn ecdf(cx: &mut Context, x: Value) -> Result<Value> {
    if x.type_of() == Type::Raw {
        bail!("raw vectors cannot be sorted");
    }
    let bare = Value::from(if x.is_factor() { x.cast(cx) } else { coerced(cx, &x) }?.into_owned());
    let sorted = cx.call_base("sort", [bare])?;
    if sorted.is_empty() {
        bail!("'x' must have 1 or more non-missing values");
    }
    let (mut knots, mut count) = (Knots::default(), 0);
    for tied in sorted.cast::<f64>(cx)?.chunk_by(|a, b| a == b) {
        count += tied.len();
        knots.x.push(tied[0]);
        knots.y.push(count as f64 / sorted.len() as f64);
    }
    let function = Joining { step: Some(0.0), outside: [0.0, 1.0] }.function(cx, knots)?;
    function.as_closure().map(|closure| closure.env.set(&Str::new("nobs"), Value::count(count))).transpose()?;
    classed(cx, function, &["ecdf", "stepfun", "function"])
}

/// Where a step function jumps.
#[builtin("knots(Fn, ...)", generic)]
fn knots(function: Value, _: SpareDots) -> Result<Value> {
    field(&function, "x")
}

/// The quantiles of the sample that an empirical distribution function was made from.
#[builtin("quantile.ecdf(x, ...)")]
fn quantile_ecdf(cx: &mut Context, x: Value, dots: Dots) -> Result<Value> {
    let (values, shares, count) = (field(&x, "x")?, field(&x, "y")?, field(&x, "nobs")?.first::<f64>()?);
    let mut sample = allocate(count as usize)?;
    for (&value, share) in values.cast::<f64>(cx)?.iter().zip(&*shares.cast::<f64>(cx)?) {
        sample.resize((share.min(1.0) * count).round() as usize, value);
    }
    cx.call_base("quantile", std::iter::once(Value::from(sample).into()).chain(dots.0))
}

/// The numbers, or the first three and the last two of more than five.
fn abridged(cx: &mut Context, numbers: &[f64], digits: Option<&Value>) -> Result<String> {
    let digits = digits.cloned().unwrap_or_else(|| (cx.options.integer("digits") - 2).into());
    let mut listed = |numbers: &[f64]| -> Result<String> {
        let texts =
            cx.call_base("formatC", [Value::from(numbers.to_vec()).into(), Argument::named("digits", digits.clone())])?;
        Ok(texts.as_strings().unwrap_or_default().iter().map(Str::as_str).collect::<Vec<_>>().join(", "))
    };
    match numbers.len() {
        ..=5 => listed(numbers),
        len => Ok(format!("{},  ..., {}", listed(&numbers[..3])?, listed(&numbers[len - 2..])?)),
    }
}

fn describe(cx: &mut Context, function: &Value, title: &str, digits: Option<&Value>, dots: LazyDots) -> Result<()> {
    let (call, jumps) = (Value::from(function.attribute("call")), field(function, "x")?);
    cx.output(&format!("{title}\nCall: "))?;
    cx.call_base("print", std::iter::once(call.into()).chain(dots.0))?;
    let listed = abridged(cx, &jumps.cast(&mut Quietly)?, digits)?;
    cx.output(&format!(" x[1:{}] = {listed}\n", jumps.len()))
}

/// Shows where an empirical distribution function jumps.
#[builtin("print.ecdf(x, digits = getOption('digits') - 2L, ...)", invisible)]
fn print_ecdf(cx: &mut Context, x: Value, digits: Option<Value>, dots: LazyDots) -> Result<Value> {
    describe(cx, &x, "Empirical CDF ", digits.as_ref(), dots).map(|()| x)
}

fn plateaus(cx: &mut Context, function: &Value) -> Result<Vec<f64>> {
    let mut heights = vec![field(function, "yleft")?.first()?];
    field(function, "y")?.append_to(&mut heights, cx).map(|()| heights)
}

/// Whether `x` is a step function.
#[builtin("is.stepfun(x)")]
fn is_stepfun(x: Value) -> Result<bool> {
    Ok(x.is_function() && x.inherits("stepfun"))
}

/// `x` as a step function, if it is one or its class has a method.
#[builtin("as.stepfun(x, ...)", generic)]
fn as_stepfun(x: Value, _: SpareDots) -> Result<Value> {
    if is_stepfun(x.clone())? { Ok(x) } else { bail!("no 'as.stepfun' method available for 'x'") }
}

/// Prints a step function's jumps and heights, or their summaries if there are more than six jumps.
#[builtin("summary.stepfun(object, ...)", invisible)]
fn summary_stepfun(cx: &mut Context, x: Value, _: SpareDots) -> Result<Value> {
    let (jumps, heights, share) = (field(&x, "x")?, plateaus(cx, &x)?, formatted(cx, field(&x, "f")?, None)?);
    let (count, is_long) = (jumps.len(), jumps.len() > 6);
    let (how, gap) = if is_long { ("with summary", "\n") } else { ("at", "  ") };
    for (title, values) in [
        (format!("Step function with continuity 'f'= {share} ,  {count} knots"), jumps),
        (format!("{gap}and\t{} plateau levels (y)", count + 1), heights.into()),
    ] {
        let shown = if is_long { cx.call_base("summary", [values])? } else { values };
        cx.output(&format!("{title} {how}\n"))?;
        cx.call_base("print", [shown])?;
    }
    Ok(Value::NULL)
}

/// Shows a step function's jumps and heights.
#[builtin("print.stepfun(x, digits = getOption('digits') - 2, ...)", invisible)]
fn print_stepfun(cx: &mut Context, x: Value, digits: Option<Value>, dots: LazyDots) -> Result<Value> {
    describe(cx, &x, "Step function", digits.as_ref(), dots)?;
    let heights = plateaus(cx, &x)?;
    let listed = abridged(cx, &heights, digits.as_ref())?;
    cx.output(&format!("{} plateau levels = {listed}\n", heights.len())).map(|()| x)
}

/// The summary of the distinct values of an empirical distribution function.
#[builtin("summary.ecdf(object, ...)")]
fn summary_ecdf(cx: &mut Context, x: Value, dots: LazyDots) -> Result<Value> {
    let values = field(&x, "x")?;
    let header = format!("Empirical CDF:\t  {} unique values with summary\n", values.len());
    cx.call_base("summary", [values.into()].into_iter().chain(dots.0))?
        .with_attribute("header", header)?
        .with_class(&["summary.ecdf"])
}

/// Prints the summary of an empirical distribution function.
#[builtin("print.summary.ecdf(x, ...)", invisible)]
fn print_summary_ecdf(cx: &mut Context, x: Value, dots: Dots) -> Result<Value> {
    cx.output(&Value::from(x.attribute("header")).first::<Str>()?)?;
    let figures = x.clone().with_attribute("header", Value::NULL)?.with_class(&["summaryDefault", "table"])?;
    cx.call_base("print", [figures.into()].into_iter().chain(dots.0)).map(|_| x)
}

builtins![
    summary_ecdf,
    print_summary_ecdf,
    stepfun,
    ecdf,
    knots,
    quantile_ecdf,
    print_ecdf,
    print_stepfun,
    is_stepfun,
    as_stepfun,
    summary_stepfun
];
