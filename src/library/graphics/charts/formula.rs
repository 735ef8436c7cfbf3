//! Charts of the variables that a formula or a data frame names.

use crate::library::base::data_frame::data_frame;
use crate::library::base::generic::select;
use crate::library::graphics::engine::coordinates::columns;
use crate::library::graphics::engine::view::oriented;
use crate::library::graphics::prelude::*;
use crate::library::stats::models::model_frame;

type Variables = Vec<(Str, Value)>;

/// The formula's variables, response first. `subset` leaves the options, and thins them and the variables alike.
pub fn variables(cx: &mut Context, formula: &Value, data: Option<Value>, options: &mut Options) -> Result<Variables> {
    let keep_all = cx.base.binding(&Str::new("na.pass"));
    let frame = model_frame(cx, formula, data, None, keep_all)?;
    let mut variables = Vec::from_iter(frame.names.into_iter().zip(frame.columns));
    if let Some(subset) = options.take("subset") {
        let rows = variables.first().map_or(0, |(_, column)| column.len());
        for (_, value) in variables.iter_mut().chain(&mut options.0).filter(|(_, value)| value.len() == rows) {
            *value = select(cx, value, subset.clone())?;
        }
    }
    Ok(variables)
}

/// As `variables`, with the other arguments evaluated among the columns of `data` too.
pub fn read(
    cx: &mut Context,
    formula: &Value,
    data: Option<Value>,
    mut dots: LazyDots,
) -> Result<(Variables, Options)> {
    let data = data
        .map(|data| if data.dim().is_some() { cx.call_base("as.data.frame", [data]) } else { Ok(data) })
        .transpose()?;
    for argument in
        dots.iter_mut().filter(|argument| !argument.name.as_ref().is_some_and(|name| name.starts_with("panel.")))
    {
        let lazy = Lazy(argument.value.clone());
        if let (Some(data), Some(env)) = (data.clone().filter(|data| data.as_list().is_some()), lazy.env()) {
            argument.value = cx.call_base("eval", [lazy.expression().clone(), data, env.into()])?;
        }
    }
    let mut options = Options::read(cx, dots.0, &[])?;
    Ok((variables(cx, formula, data, &mut options)?, options))
}

fn has_response(formula: &Value) -> bool {
    formula.as_call().is_some_and(|call| call.arguments.len() == 2)
}

fn framed(variables: Variables) -> Result<Value> {
    let (names, columns) = variables.into_iter().unzip();
    data_frame(names, columns, None)
}

fn plot_pair(
    cx: &mut Context,
    (x_name, x): (Str, Value),
    (y_name, y): (Str, Value),
    options: Options,
) -> Result<Value> {
    let mut discrete =
        |values: Value| if values.as_strings().is_some() { cx.call_base("factor", [values]) } else { Ok(values) };
    let (x, y) = (discrete(x)?, discrete(y)?);
    let [xlab, ylab] = oriented([x_name, y_name], options.flag("horizontal", false)?);
    let function = if y.is_factor() && !x.is_object() { "spineplot" } else { "plot" };
    options.or("xlab", xlab).or("ylab", ylab).pass(cx, function, [x, y]).map(|_| Value::NULL)
}

/// Plots the response against each other variable. Other arguments, and `subset`, may name columns of `data`.
#[builtin("plot.formula(formula, data = NULL, ...)", invisible)]
fn plot_formula(cx: &mut Context, formula: Value, data: Option<Value>, dots: LazyDots) -> Result<Value> {
    let (variables, options) = read(cx, &formula, data, dots)?;
    match &variables[..] {
        [response, others @ ..] if has_response(&formula) && !others.is_empty() => {
            others
                .iter()
                .try_for_each(|other| plot_pair(cx, other.clone(), response.clone(), options.clone()).map(drop))?;
            Ok(Value::NULL)
        }
        _ => plot_data_frame(cx, framed(variables)?, options),
    }
}

/// Plots one column as a strip, two against each other, and more in pairs.
#[builtin("plot.data.frame(x, ...)", invisible)]
fn plot_data_frame(cx: &mut Context, x: Value, options: Options) -> Result<Value> {
    match (x.names().unwrap_or_default(), x.as_list().unwrap_or_default()) {
        (_, [only]) => options.pass(cx, if only.is_factor() { "plot" } else { "stripchart" }, [only.clone()]),
        ([x_name, y_name], [x, y]) => plot_pair(cx, (x_name.clone(), x.clone()), (y_name.clone(), y.clone()), options),
        _ => options.pass(cx, "pairs", [x.clone()]),
    }
}

fn add(cx: &mut Context, function: &str, formula: &Value, data: Option<Value>, dots: LazyDots) -> Result<Value> {
    let (variables, options) = read(cx, formula, data, dots)?;
    let [(_, y), (_, x)] = &variables[..] else { bail!("cannot handle more than one 'x' coordinate") };
    options.pass(cx, function, [x.clone(), y.clone()])
}

fn titled(cx: &mut Context, function: &str, formula: &Value, data: Option<Value>, dots: LazyDots) -> Result<Value> {
    let (variables, options) = read(cx, formula, data, dots)?;
    let [(ylab, y), (xlab, x)] = &variables[..] else { bail!("'formula' should specify exactly two variables") };
    options.or("xlab", xlab.clone()).or("ylab", ylab.clone()).pass(cx, function, [x.clone(), y.clone()])
}

/// Adds the points of `y ~ x`.
#[builtin("points.formula(formula, data = NULL, ...)", invisible)]
fn points_formula(cx: &mut Context, formula: Value, data: Option<Value>, dots: LazyDots) -> Result<Value> {
    add(cx, "points", &formula, data, dots)
}

/// Adds a line through the points of `y ~ x`.
#[builtin("lines.formula(formula, data = NULL, ...)", invisible)]
fn lines_formula(cx: &mut Context, formula: Value, data: Option<Value>, dots: LazyDots) -> Result<Value> {
    add(cx, "lines", &formula, data, dots)
}

/// Draws `y ~ x` as `spineplot` does.
#[builtin("spineplot.formula(formula, data = NULL, ...)", invisible)]
fn spineplot_formula(cx: &mut Context, formula: Value, data: Option<Value>, dots: LazyDots) -> Result<Value> {
    titled(cx, "spineplot", &formula, data, dots)
}

/// Draws `y ~ x` as `cdplot` does.
#[builtin("cdplot.formula(formula, data = NULL, ...)", invisible)]
fn cdplot_formula(cx: &mut Context, formula: Value, data: Option<Value>, dots: LazyDots) -> Result<Value> {
    titled(cx, "cdplot", &formula, data, dots)
}

/// Draws `y ~ x` as `sunflowerplot` does.
#[builtin("sunflowerplot.formula(formula, data = NULL, ...)", invisible)]
fn sunflowerplot_formula(cx: &mut Context, formula: Value, data: Option<Value>, dots: LazyDots) -> Result<Value> {
    titled(cx, "sunflowerplot", &formula, data, dots)
}

/// Adds labels at the points of `y ~ x`.
#[builtin("text.formula(formula, data = NULL, ...)", invisible)]
fn text_formula(cx: &mut Context, formula: Value, data: Option<Value>, dots: LazyDots) -> Result<Value> {
    add(cx, "text", &formula, data, dots)
}

/// Plots the variables of `~ a + b + c` in pairs.
#[builtin("pairs.formula(formula, data = NULL, ...)", invisible)]
fn pairs_formula(cx: &mut Context, formula: Value, data: Option<Value>, dots: LazyDots) -> Result<Value> {
    let (variables, options) = read(cx, &formula, data, dots)?;
    options.pass(cx, "pairs", [framed(variables)?])
}

/// The response and the list of the other variables, with their names as the titles of the axes.
fn grouped(
    cx: &mut Context,
    formula: &Value,
    data: Option<Value>,
    dots: LazyDots,
    is_turned: impl Fn(&Options) -> Result<bool>,
) -> Result<(Value, Value, Options)> {
    let (variables, options) = read(cx, formula, data, dots)?;
    let Some(((name, response), factors)) = variables.split_first().filter(|_| has_response(formula)) else {
        bail!("'formula' missing or incorrect");
    };
    let groups = Vec::from_iter(factors.iter().map(|(name, _)| name.as_str())).join(" : ");
    let [xlab, ylab] = oriented([groups.into(), name.clone()], is_turned(&options)?);
    let factors = if factors.is_empty() {
        vec![vec![1; response.len()].into()]
    } else {
        factors.iter().map(|factor| factor.1.clone()).collect()
    };
    Ok((response.clone(), Value::list(factors), options.or("xlab", xlab).or("ylab", ylab)))
}

/// Draws a box of `y` for each group of `y ~ a + b`.
#[builtin("boxplot.formula(formula, data = NULL, ..., drop = FALSE, sep = '.', lex.order = FALSE)", transparent)]
fn boxplot_formula(
    cx: &mut Context,
    formula: Value,
    data: Option<Value>,
    dots: LazyDots,
    drop: Value,
    sep: Value,
    is_lexical: Value,
) -> Result<Value> {
    let (response, factors, options) = grouped(cx, &formula, data, dots, |options| options.flag("horizontal", false))?;
    let groups = Options::default().with("drop", drop).with("sep", sep).with("lex.order", is_lexical).pass(
        cx,
        "split",
        [response, factors],
    )?;
    options.pass(cx, "boxplot", [groups])
}

/// Draws a strip of `y` for each group of `y ~ a + b`.
#[builtin("stripchart.formula(x, data = NULL, ...)", invisible)]
fn stripchart_formula(cx: &mut Context, formula: Value, data: Option<Value>, dots: LazyDots) -> Result<Value> {
    let (response, factors, options) =
        grouped(cx, &formula, data, dots, |options| Ok(!options.flag("vertical", false)?))?;
    let groups = cx.call_base("split", [response, factors])?;
    options.pass(cx, "stripchart", [groups])
}

/// Draws a bar of height `y` for each group of `y ~ a`, `y ~ a + b` or `cbind(y, z) ~ a`.
#[builtin("barplot.formula(formula, data = NULL, ...)", transparent)]
fn barplot_formula(cx: &mut Context, formula: Value, data: Option<Value>, dots: LazyDots) -> Result<Value> {
    let (response, factors, options) = grouped(cx, &formula, data, dots, |options| options.flag("horiz", false))?;
    let (responses, names) = columns(cx, &response)?;
    let mut sums = Vec::new();
    for (at, own) in responses.into_iter().enumerate() {
        let value = cx.call_base("tapply", [own, factors.clone(), "sum".into()])?;
        sums.push(Argument { name: names.as_ref().map(|names| names[at].clone()), value });
    }
    let heights = if sums.len() == 1 { sums.remove(0).value } else { cx.call_base("rbind", sums)? };
    options.pass(cx, "barplot", [heights])
}

builtins![
    spineplot_formula,
    cdplot_formula,
    sunflowerplot_formula,
    plot_formula,
    plot_data_frame,
    points_formula,
    lines_formula,
    text_formula,
    pairs_formula,
    boxplot_formula,
    stripchart_formula,
    barplot_formula
];
