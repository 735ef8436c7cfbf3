//! Principal components from the eigenvectors of a covariance matrix, and how their loadings print.

use super::components::{importance, variables};
use crate::library::base::arrays::{Axis, array};
use crate::library::prelude::*;
use crate::library::stats::hypothesis::samples::Source;
use crate::library::stats::results::{field, matched_call};
use crate::value::index::assign_field;

builtins![princomp, princomp_formula, print_components, summary, print_summary, loadings, print_loadings];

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
    wants_scores: bool,
    covariances: Option<Value>,
    _subset: Unsupported,
    fixes_sign: bool,
    _: SpareDots,
) -> Result<Value> {
    let call = matched_call(cx, "princomp", &BUILTIN_PRINCOMP[0]);
    let x = x.map(|x| cx.call_base("as.matrix", [x])).transpose()?;
    let (mut spread, centre, count) = match (&x, covariances) {
        (None, Some(given)) if given.matrix_dim().is_some() => (given, None, Value::from(Logical::NA)),
        (Some(x), None) => {
            let (rows, columns) = x.matrix_dim().unwrap_or_default();
            if rows < columns {
                bail!("'princomp' can only be used with more units than variables");
            }
            let unbiased = cx.call_base("cov", [x.clone()])?;
            let spread = cx.call_base("*", [unbiased, (1.0 - 1.0 / rows as f64).into()])?;
            (spread, Some(cx.call_base("colMeans", [x.clone()])?), Value::count(rows))
        }
        _ => bail!("give either 'x' or a matrix 'covmat'"),
    };
    let variances = cx.call_base("diag", [spread.clone()])?;
    let scale = cx.call_base("^", [variances, if is_scaled { 0.5 } else { 0.0 }.into()])?;
    if scale.cast::<f64>(cx)?.contains(&0.0) {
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
    let vectors = array(vectors, &[Axis::labelled(len, spread.dimnames(1)), Axis::labelled(len, Some(&names))])?;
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
    let matrix = variables(cx, &formula, source)?;
    let mut result = cx.call_base("princomp.default", std::iter::once(matrix.into()).chain(dots.0))?;
    assign_field(&mut result, &"call".into(), &call, cx).map(|_| result)
}

/// Shows the call and the standard deviations.
#[builtin("print.princomp(x, ...)", invisible)]
fn print_components(cx: &mut Context, x: Value, dots: Dots) -> Result<Value> {
    cx.output("Call:\n")?;
    cx.call_base("print", [field(&x, "call")?])?;
    cx.output("\nStandard deviations:\n")?;
    cx.call_base("print", std::iter::once(field(&x, "sdev")?.into()).chain(dots.0))?;
    let (variables, rows) = (field(&x, "scale")?.len(), field(&x, "n.obs")?.first::<Str>()?);
    cx.output(&format!("\n {variables}  variables and  {rows} observations.\n")).map(|()| x)
}

/// Makes `object` print the importance of its components, and perhaps the loadings that reach `cutoff`.
#[builtin("summary.princomp(object, loadings = FALSE, cutoff = 0.1, ...)")]
fn summary(cx: &mut Context, mut object: Value, with_loadings: bool, cutoff: f64, _: SpareDots) -> Result<Value> {
    assign_field(&mut object, &"cutoff".into(), &cutoff.into(), cx)?;
    assign_field(&mut object, &"print.loadings".into(), &with_loadings.into(), cx)?;
    object.with_class(&["summary.princomp"])
}

/// Shows the share of the variance that each component explains.
#[builtin("print.summary.princomp(x, digits = 3L, loadings = x$print.loadings, cutoff = x$cutoff, ...)", invisible)]
fn print_summary(
    cx: &mut Context,
    x: Value,
    digits: f64,
    with_loadings: Option<bool>,
    cutoff: Option<f64>,
    _: NoDots,
) -> Result<Value> {
    let deviations = field(&x, "sdev")?;
    let Some(names) = deviations.names() else { return Err(Error::invalid("x")) };
    let table = importance(&deviations.cast::<f64>(cx)?, names, |share| share)?;
    cx.output("Importance of components:\n")?;
    cx.call_base("print", [table])?;
    if with_loadings.unwrap_or(field(&x, "print.loadings")?.first::<Logical>()?.get() == Some(true)) {
        show_large(cx, &field(&x, "loadings")?, digits, cutoff.unwrap_or(field(&x, "cutoff")?.first()?))?;
    }
    Ok(x)
}

/// The loadings of a `princomp` fit.
#[builtin("loadings(x, ...)")]
fn loadings(x: Value, _: SpareDots) -> Result<Value> {
    field(&x, "loadings")
}

/// Prints loadings, with blanks for those below `cutoff`.
fn show_large(cx: &mut Context, loadings: &Value, digits: f64, cutoff: f64) -> Result<()> {
    let plain = loadings.clone().with_attributes(loadings.attributes().shape())?;
    let rounded = cx.call_base("round", [plain, digits.into()])?;
    let mut texts = cx.call_base("format", [rounded])?;
    for (text, loading) in texts.elements_mut::<Str>()?.iter_mut().zip(loadings.cast::<f64>(cx)?.iter()) {
        if loading.abs() < cutoff {
            *text = " ".repeat(text.len()).into();
        }
    }
    cx.output("\nLoadings:\n")?;
    cx.call_base("print", [texts.into(), Argument::named("quote", false)]).map(drop)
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
fn print_loadings(cx: &mut Context, x: Value, digits: f64, cutoff: f64, sorts: bool, _: NoDots) -> Result<Value> {
    let Some((rows @ 1.., columns)) = x.matrix_dim() else { return Err(Error::invalid("x")) };
    let shown = if sorts { by_main_column(&x, rows)? } else { x.clone() };
    show_large(cx, &shown, digits, cutoff)?;
    let (titles, mut so_far) = (["SS loadings", "Proportion Var", "Cumulative Var"].map(Str::new), 0.0);
    let (cells, shown) = (x.cast::<f64>(cx)?, if columns > 1 { 3 } else { 2 });
    let figures = cells.chunks(rows).flat_map(|column| {
        let squares = column.iter().map(|it| it * it).sum::<f64>();
        so_far += squares / rows as f64;
        [squares, squares / rows as f64, so_far].into_iter().take(shown)
    });
    let axes = [Axis::labelled(shown, Some(&titles[..shown])), Axis::labelled(columns, x.dimnames(1))];
    let table = cx.call_base("round", [array(figures.collect::<Value>(), &axes)?, digits.into()])?;
    cx.output("\n")?;
    cx.call_base("print", [table]).map(|_| x.clone())
}
