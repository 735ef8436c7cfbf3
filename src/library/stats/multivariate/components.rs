//! Principal components, from the singular values of the centred data.

use crate::eval::FromDots;
use crate::library::base::arrays::{Axis, array};
use crate::library::base::rounding::round_to;
use crate::library::base::sequence::ordinals;
use crate::library::prelude::*;
use crate::library::stats::hypothesis::samples::Source;
use crate::library::stats::results::{fewer_digits, field, matched_call};
use crate::value::DIMNAMES;
use crate::value::index::{assign_field, subset};

builtins![prcomp, prcomp_formula, print_components, summary, print_summary, predict];

fn component_names(count: usize) -> Vec<Str> {
    (1..=count).map(|at| format!("PC{at}").into()).collect()
}

/// The principal components of the columns of `x`, after `scale(x, center, scale.)`. At most `rank.` are kept, and
/// none whose standard deviation is below `tol` times the first's. The sign of each is arbitrary.
///
/// ```r
/// prcomp(cbind(1:4, c(2, 1, 4, 3)))$sdev
/// #> [1] 1.6329932 0.8164966
/// ```
#[builtin("prcomp(x, retx = TRUE, center = TRUE, scale. = FALSE, tol = NULL, rank. = NULL, ...)", generic)]
fn prcomp(
    cx: &mut Context,
    x: Value,
    wants_scores: bool,
    centre: Value,
    scale: Value,
    tolerance: Option<f64>,
    rank: Option<i32>,
    dots: LazyDots,
) -> Result<Value> {
    disregard(cx, dots)?;
    let x = cx.call_base("as.matrix", [x])?;
    if !x.type_of().is_real() {
        bail!("'x' must be numeric");
    }
    let x = cx.call_base("scale", [x, centre, scale])?;
    let [centre, scale] = ["scaled:center", "scaled:scale"].map(|name| x.attribute(name));
    if Value::from(scale.clone()).cast::<f64>(cx)?.contains(&0.0) {
        bail!("cannot rescale a constant/zero column to unit variance");
    }
    let svd = cx.call_base("svd", [x.clone().into(), Argument::named("nu", 0)])?;
    let divisor = (x.matrix_dim().unwrap_or_default().0 as f64 - 1.0).max(1.0).sqrt();
    let deviations: Vec<f64> = field(&svd, "d")?.cast::<f64>(cx)?.iter().map(|d| d / divisor).collect();
    let large =
        deviations.iter().filter(|&&it| tolerance.is_none_or(|tolerance| it > deviations[0] * tolerance)).count();
    let kept = rank.map_or(large, |rank| large.min(rank.max(0) as usize));
    if kept == 0 {
        bail!("'tol' and 'rank.' must leave a component");
    }
    let labels = Value::list(vec![x.dimnames(1).map(<[Str]>::to_vec).into(), component_names(kept).into()]);
    let rotation =
        subset(&field(&svd, "v")?, &[Value::MISSING, ordinals(0..kept)], false)?.with_attribute(DIMNAMES, labels)?;
    let scores = wants_scores.then(|| cx.call_base("%*%", [x, rotation.clone()])).transpose()?;
    let [centre, scale] = [centre, scale].map(|used| used.unwrap_or(false.into()));
    let fields = [("sdev", deviations.into()), ("rotation", rotation), ("center", centre), ("scale", scale)];
    Value::record(fields.into_iter().chain(scores.map(|scores| ("x", scores)))).with_class(&["prcomp"])
}

/// The variables of a formula without a response, as a matrix, and the record of the rows that were left out.
pub(super) fn variables(cx: &mut Context, formula: &Value, source: Source) -> Result<(Value, Value)> {
    let frame = source.model_frame(cx, formula)?;
    if formula.len() == 3 {
        bail!("response not allowed in formula");
    }
    let omitted = frame.attribute("na.action").into();
    Ok((cx.call_base("as.matrix", [frame.into(), Argument::named("rownames.force", true)])?, omitted))
}

/// Runs the default `method` on the variables of a formula. After `na.exclude`, its `scores` get their rows back.
pub(super) fn on_formula(
    cx: &mut Context,
    [method, scores]: [&str; 2],
    call: Value,
    (matrix, omitted): (Value, Value),
    dots: LazyDots,
) -> Result<Value> {
    let mut result = cx.call_base(method, std::iter::once(matrix.into()).chain(dots.0))?;
    let padded = match field(&result, scores)? {
        found if found.is_null() => found,
        found => cx.call_base("napredict", [omitted.clone(), found])?,
    };
    for (name, value) in [("call", call), ("na.action", omitted), (scores, padded)] {
        if !value.is_null() {
            assign_field(&mut result, &name.into(), &value, cx)?;
        }
    }
    Ok(result)
}

/// `prcomp` on the variables of a formula such as `~ a + b`.
#[builtin("prcomp.formula(formula, data = NULL, subset, na.action, ...)")]
fn prcomp_formula(
    cx: &mut Context,
    formula: Value,
    #[gathers(data, subset, na_action)] source: Source,
    dots: LazyDots,
) -> Result<Value> {
    let (call, data) = (matched_call(cx, "prcomp", &BUILTIN_PRCOMP_FORMULA[0]), variables(cx, &formula, source)?);
    on_formula(cx, ["prcomp.default", "x"], call, data, dots)
}

/// Shows the standard deviations and the rotation.
#[builtin("print.prcomp(x, print.x = FALSE, ...)", invisible)]
fn print_components(cx: &mut Context, x: Value, with_scores: bool, dots: Dots) -> Result<Value> {
    let (deviations, rotation) = (field(&x, "sdev")?, field(&x, "rotation")?);
    let (rows, columns) = rotation.matrix_dim().unwrap_or_default();
    let sections = [
        (format!("Standard deviations (1, .., p={}):\n", deviations.len()), deviations),
        (format!("\nRotation (n x k) = ({rows} x {columns}):\n"), rotation),
        ("\nRotated variables:\n".into(), if with_scores { field(&x, "x")? } else { Value::NULL }),
    ];
    for (title, numbers) in sections.into_iter().filter(|(_, numbers)| !numbers.is_null()) {
        cx.output(&title)?;
        cx.call_base("print", std::iter::once(numbers.into()).chain(dots.iter().cloned()))?;
    }
    Ok(x)
}

/// Each component's standard deviation, and its share of the variance after `round`, alone and with those before.
pub(super) fn importance(deviations: &[f64], names: &[Str], round: fn(f64) -> f64) -> Result<Value> {
    let (total, mut so_far) = (deviations.iter().map(|it| it * it).sum::<f64>(), 0.0);
    let figures = deviations.iter().flat_map(|&it| {
        so_far += it * it / total;
        [it, round(it * it / total), round(so_far)]
    });
    let titles = ["Standard deviation", "Proportion of Variance", "Cumulative Proportion"].map(Str::new);
    array(
        figures.collect::<Value>(),
        &[Axis::labelled(3, Some(&titles)), Axis::labelled(deviations.len(), Some(names))],
    )
}

pub(super) fn disregard(cx: &mut Context, dots: LazyDots) -> Result<()> {
    cx.call_base("chkDots", dots.0.into_iter().chain([Argument::named("which.call", 0)])).map(drop)
}

/// Adds the `importance` of the components: the share of the variance that each explains.
#[builtin("summary.prcomp(object, ...)")]
fn summary(cx: &mut Context, mut object: Value, dots: LazyDots) -> Result<Value> {
    disregard(cx, dots)?;
    let deviations = field(&object, "sdev")?.cast::<f64>(cx)?.into_owned();
    let mut names = component_names(field(&object, "rotation")?.matrix_dim().unwrap_or_default().1);
    names.resize(deviations.len(), Str::EMPTY);
    let table = importance(&deviations, &names, |share| round_to(share, 5.0))?;
    assign_field(&mut object, &"importance".into(), &table, cx)?;
    object.with_class(&["summary.prcomp"])
}

/// Shows the importance of the components that were kept.
#[builtin("print.summary.prcomp(x, digits = max(3L, getOption('digits') - 3L), ...)", invisible)]
fn print_summary(cx: &mut Context, x: Value, digits: Option<Value>, dots: Dots) -> Result<Value> {
    let (kept, all) = (field(&x, "rotation")?.matrix_dim().unwrap_or_default().1, field(&x, "sdev")?.len());
    let which = if kept < all { format!("first k={kept} (out of {all}) ") } else { String::new() };
    cx.output(&format!("Importance of {which}components:\n"))?;
    let table = subset(&field(&x, "importance")?, &[Value::MISSING, ordinals(0..kept)], false)?;
    let digits = digits.map_or_else(|| fewer_digits(cx, None, 3, 3), Ok)?;
    cx.call_base("print", [table.into(), Argument::named("digits", digits)].into_iter().chain(dots.0)).map(|_| x)
}

/// The scores of `newdata`, whose columns are found by name, or else those of the original data.
#[builtin("predict.prcomp(object, newdata, ...)", alias = "predict.princomp")]
fn predict(cx: &mut Context, object: Value, data: Option<Value>, dots: LazyDots) -> Result<Value> {
    if object.inherits("princomp") {
        SpareDots::from_dots(cx, dots.0.into_iter())?;
    } else {
        disregard(cx, dots)?;
    }
    let [rotation, scores] = if object.inherits("princomp") { ["loadings", "scores"] } else { ["rotation", "x"] };
    let (rotation, scores) = (field(&object, rotation)?, field(&object, scores)?);
    let Some(mut data) = data else {
        return if scores.is_null() { bail!("no scores are available: refit with 'retx=TRUE'") } else { Ok(scores) };
    };
    if cx.call_base("dim", [data.clone()])?.len() != 2 {
        bail!("'newdata' must be a matrix or data frame");
    } else if let Some(names) = rotation.dimnames(0) {
        let columns = cx.call_base("colnames", [data.clone()])?;
        if !names.iter().all(|name| columns.as_strings().unwrap_or_default().contains(name)) {
            bail!("'newdata' does not have named columns matching one or more of the original columns");
        }
        data = crate::library::base::generic::select_block(cx, &data, &[Value::MISSING, names.to_vec().into()])?;
    }
    let scaled = cx.call_base("scale", [data, field(&object, "center")?, field(&object, "scale")?])?;
    cx.call_base("%*%", [scaled, rotation])
}
