//! Principal components from the eigenvectors of a covariance matrix, and how their loadings print.

use super::components::{disregard, importance, on_formula, variables};
use crate::eval::FromArgument;
use crate::library::base::arrays::{Axis, array};
use crate::library::base::generic::select_block;
use crate::library::base::rounding::round_to_significant;
use crate::library::prelude::*;
use crate::library::stats::hypothesis::samples::Source;
use crate::library::stats::models::parameters::applies;
use crate::library::stats::results::{field, matched_call};
use crate::value::index::assign_field;

builtins![princomp, princomp_formula, print_components, summary, print_summary, loadings, print_loadings];

/// The covariances, the centre if it is known, and the number of observations. What is `given` comes before `x`.
fn moments(cx: &mut Context, x: Option<&Value>, given: Option<Value>) -> Result<(Value, Option<Value>, Value)> {
    match (x, given) {
        (_, Some(given)) if given.as_list().is_some() => {
            let [spread, count] = [field(&given, "cov")?, field(&given, "n.obs")?];
            if spread.is_null() || count.is_null() {
                bail!("'covmat' is not a valid covariance list");
            }
            Ok((spread, Some(field(&given, "center")?).filter(|centre| !centre.is_null()), count))
        }
        (_, Some(given)) if given.matrix_dim().is_some() => {
            if x.is_some() {
                cx.warn("both 'x' and 'covmat' were supplied: 'x' will be ignored")?;
            }
            Ok((given, None, Logical::NA.into()))
        }
        (Some(x), None) => {
            let (rows, columns) = x.matrix_dim().unwrap_or_default();
            if rows < columns {
                bail!("'princomp' can only be used with more units than variables");
            }
            let unbiased = cx.call_base("cov", [x.clone()])?;
            let spread = cx.call_base("*", [unbiased, (1.0 - 1.0 / rows as f64).into()])?;
            Ok((spread, Some(cx.call_base("colMeans", [x.clone()])?), Value::count(rows)))
        }
        _ => bail!("give either 'x', or a 'covmat' that is a matrix or a list as from cov.wt()"),
    }
}

/// The principal components of the columns of `x`, or of the covariances `covmat`, or with `cor` of the correlations.
/// Unlike `prcomp`, it divides variances by the number of rows. With `fix_sign`, no first loading is negative.
///
/// ```r
/// unname(princomp(cbind(1:4, c(2, 1, 4, 3)))$sdev)
/// #> [1] 1.4142136 0.7071068
/// ```
#[builtin("princomp(x, cor = FALSE, scores = TRUE, covmat = NULL, subset, fix_sign = TRUE, ...)", generic)]
fn princomp(
    cx: &mut Context,
    x: Option<Value>,
    is_scaled: bool,
    wants_scores: Value,
    covariances: Option<Value>,
    rows: Option<Value>,
    fixes_sign: bool,
    dots: LazyDots,
) -> Result<Value> {
    disregard(cx, dots)?;
    let call = matched_call(cx, "princomp", &BUILTIN_PRINCOMP[0]);
    let mut x = x.map(|x| cx.call_base("as.matrix", [x])).transpose()?;
    if let Some((x, rows)) = x.as_mut().zip(rows) {
        *x = select_block(cx, x, &[rows, Value::MISSING])?;
    }
    let (mut spread, centre, count) = moments(cx, x.as_ref(), covariances)?;
    let variances = cx.call_base("diag", [spread.clone()])?;
    let scale =
        cx.call_base("^", [variances, if is_scaled { 0.5 } else { 0.0 }.into()])?.with_names(spread.dimnames(1));
    if scale.cast::<f64>(cx)?.iter().any(|&it| it == 0.0 || it.is_nan()) {
        bail!("cannot use 'cor = TRUE' with a constant variable");
    } else if is_scaled {
        spread = cx.call_base("cov2cor", [spread])?;
    }
    let eigen = cx.call_base("eigen", [spread.clone().into(), Argument::named("symmetric", true)])?;
    let variances = field(&eigen, "values")?.cast::<f64>(cx)?.into_owned();
    if variances.iter().any(|&it| it < -9.0 * f64::EPSILON * variances[0]) {
        bail!("covariance matrix is not non-negative definite");
    }
    let (len, mut vectors) = (variances.len(), field(&eigen, "vectors")?.cast::<f64>(cx)?.into_owned());
    for vector in vectors.chunks_mut(len.max(1)).filter(|vector| fixes_sign && vector[0] < 0.0) {
        vector.iter_mut().for_each(|it| *it = -*it);
    }
    let names = Vec::from_iter((1..=len).map(|at| Str::from(format!("Comp.{at}"))));
    let variables = x.as_ref().unwrap_or(&spread).dimnames(1);
    if variables.is_some_and(|variables| variables.len() != len) {
        bail!("'x' and 'covmat' must have the same variables");
    }
    let vectors = array(vectors, &[Axis::labelled(len, variables), Axis::labelled(len, Some(&names))])?;
    let wants_scores = applies(cx, wants_scores, "scores", x.is_some() && centre.is_some())?;
    let scores = match x.zip(centre.clone()).filter(|_| wants_scores) {
        Some((x, centre)) => {
            let scaled = cx.call_base("scale", [x, centre, scale.clone()])?;
            cx.call_base("%*%", [scaled, vectors.clone()])?
        }
        None => Value::NULL,
    };
    let fields = [
        ("sdev", variances.iter().map(|it| it.max(0.0).sqrt()).collect::<Value>().with_names(Some(names))),
        ("loadings", vectors.with_class(&["loadings"])?),
        ("center", centre.unwrap_or_else(|| vec![NA_REAL; len].into())),
        ("scale", scale),
        ("n.obs", count),
        ("scores", scores),
        ("call", call),
    ];
    Value::record(fields).with_class(&["princomp"])
}

/// `princomp` on the variables of a formula such as `~ a + b`.
#[builtin("princomp.formula(formula, data = NULL, subset, na.action, ...)")]
fn princomp_formula(
    cx: &mut Context,
    formula: Value,
    #[gathers(data, subset, na_action)] source: Source,
    dots: LazyDots,
) -> Result<Value> {
    let call = matched_call(cx, "princomp", &BUILTIN_PRINCOMP_FORMULA[0]);
    let data = variables(cx, &formula, source)?;
    on_formula(cx, ["princomp.default", "scores"], call, data, dots)
}

/// Shows the call and the standard deviations.
#[builtin("print.princomp(x, ...)", invisible)]
fn print_components(cx: &mut Context, x: Value, dots: Dots) -> Result<Value> {
    cx.output("Call:\n")?;
    cx.call_base("dput", [field(&x, "call")?.into(), Argument::named("control", Value::NULL)])?;
    cx.output("\nStandard deviations:\n")?;
    cx.call_base("print", std::iter::once(field(&x, "sdev")?.into()).chain(dots.0))?;
    let (variables, rows) = (field(&x, "scale")?.len(), field(&x, "n.obs")?.first::<Str>()?);
    cx.output(&format!("\n {variables}  variables and  {rows} observations.\n")).map(|()| x)
}

/// Makes `object` print the importance of its components, and perhaps the loadings that reach `cutoff`.
#[builtin("summary.princomp(object, loadings = FALSE, cutoff = 0.1, ...)")]
fn summary(cx: &mut Context, mut object: Value, with_loadings: Value, cutoff: Value, _: SpareDots) -> Result<Value> {
    assign_field(&mut object, &"cutoff".into(), &cutoff, cx)?;
    assign_field(&mut object, &"print.loadings".into(), &with_loadings, cx)?;
    object.with_class(&["summary.princomp"])
}

/// Shows the share of the variance that each component explains.
#[builtin("print.summary.princomp(x, digits = 3L, loadings = x$print.loadings, cutoff = x$cutoff, ...)", invisible)]
fn print_summary(
    cx: &mut Context,
    x: Value,
    digits: Value,
    with_loadings: Option<Value>,
    cutoff: Option<Value>,
    dots: Dots,
) -> Result<Value> {
    let deviations = field(&x, "sdev")?;
    let Some(names) = deviations.names() else { return Err(Error::invalid("x")) };
    let table = importance(&deviations.cast::<f64>(cx)?, names, |share| share)?;
    cx.output("Importance of components:\n")?;
    cx.call_base("print", [table])?;
    let with_loadings = with_loadings.map_or_else(|| field(&x, "print.loadings"), Ok)?;
    if bool::from_value(cx, with_loadings, "loadings")? {
        let cutoff = cutoff.map_or_else(|| field(&x, "cutoff"), Ok)?;
        show_large(cx, &field(&x, "loadings")?, digits, cutoff, dots)?;
    }
    Ok(x)
}

/// The loadings of a `princomp` fit.
#[builtin("loadings(x, ...)")]
fn loadings(cx: &mut Context, x: Value, _: SpareDots) -> Result<Value> {
    cx.field(&x, &"loadings".into())
}

/// Prints loadings, with blanks for those below `cutoff`.
fn show_large(cx: &mut Context, loadings: &Value, digits: Value, cutoff: Value, dots: Dots) -> Result<()> {
    cx.output("\nLoadings:\n")?;
    let plain = loadings.clone().with_attributes(loadings.attributes().shape())?;
    let is_small = cx.call_base("abs", [plain.clone()]).and_then(|sizes| cx.call_base("<", [sizes, cutoff]))?;
    let mut texts = cx.call_base("round", [plain, digits]).and_then(|rounded| cx.call_base("format", [rounded]))?;
    for (text, &is_small) in texts.elements_mut::<Str>()?.iter_mut().zip(is_small.cast::<Logical>(cx)?.iter()) {
        if is_small == Logical::TRUE {
            *text = " ".repeat(text.len()).into();
        }
    }
    cx.call_base("print", [texts.into(), Argument::named("quote", false)].into_iter().chain(dots.0)).map(drop)
}

/// The rows in the order of the column of their largest loading. Those that have none of a half come last.
fn by_main_column(loadings: &Value, rows: usize) -> Result<Value> {
    let (cells, mut order) = (loadings.cast::<f64>(&mut Quietly)?, Vec::from_iter(1..=rows as i32));
    order.sort_by_key(|&row| {
        let sizes = cells[row as usize - 1..].iter().step_by(rows).map(|it| it.abs()).enumerate();
        sizes
            .filter(|(_, size)| *size >= 0.5)
            .min_by(|a, b| b.1.total_cmp(&a.1))
            .map_or(usize::MAX, |(column, _)| column)
    });
    crate::value::index::subset(loadings, &[order.into(), Value::MISSING], false)
}

/// Shows the loadings that reach `cutoff`, and the sums of their squares.
#[builtin("print.loadings(x, digits = 3L, cutoff = 0.1, sort = FALSE, ...)", invisible)]
fn print_loadings(cx: &mut Context, x: Value, digits: Value, cutoff: Value, sorts: bool, dots: Dots) -> Result<Value> {
    let Some((rows @ 1.., columns)) = x.matrix_dim() else { return Err(Error::invalid("x")) };
    let shown = if sorts { by_main_column(&x, rows)? } else { x.clone() };
    show_large(cx, &shown, digits.clone(), cutoff, dots)?;
    let (titles, mut so_far) = (["SS loadings", "Proportion Var", "Cumulative Var"].map(Str::new), 0.0);
    let (cells, shown) = (x.cast::<f64>(cx)?, if columns > 1 { 3 } else { 2 });
    let figures = cells.chunks(rows).flat_map(|column| {
        // The last bits of a unit vector's length must not decide how a share such as 1/16 is rounded.
        let squares = round_to_significant(column.iter().map(|it| it * it).sum(), 14.0);
        so_far += squares / rows as f64;
        [squares, squares / rows as f64, so_far].into_iter().take(shown)
    });
    let axes = [Axis::labelled(shown, Some(&titles[..shown])), Axis::labelled(columns, x.dimnames(1))];
    let table = cx.call_base("round", [array(figures.collect::<Value>(), &axes)?, digits])?;
    cx.output("\n")?;
    cx.call_base("print", [table]).map(|_| x.clone())
}
