//! `apply`: calling a function on each slice of an array, and putting the results together.

use vecr_kernel::{Fold, Lines};

use super::margins::fold_lines;
use super::slices::Slices;
use super::{Axis, array, dropped_shape, margin_axes, unframed};
use crate::eval::Repeated;
use crate::library::base::combine::join;
use crate::library::prelude::*;
use crate::value::{Call, NAMES, filled};

/// Calls `FUN` on each slice of the array `X` along the dimensions in `MARGIN`: 1 for rows, 2 for columns.
///
/// Results of one length make a vector or an array, whose first dimension runs along each result. Other results,
/// and all of them unless `simplify`, make a list.
///
/// ```r
/// apply(matrix(1:6, nrow = 2), 1, max)
/// #> [1] 5 6
/// ```
#[builtin("apply(X, MARGIN, FUN, ..., simplify = TRUE)")]
fn apply(
    cx: &mut Context,
    x: Value,
    margin: Value,
    function: Function,
    dots: LazyDots,
    IsTrue(simplify): IsTrue,
) -> Result<Value> {
    let x = unframed(cx, x)?;
    let x = if x.is_factor() { x.labels()?.with_attributes(x.attributes().shape())? } else { x };
    let margin = margin_axes(&x, &margin)?;
    let kept = Axis::chosen(&x, &margin);
    if simplify && let Some(folded) = folded(cx, &x, &margin, &function, &dots)? {
        return folded.with_attributes(dropped_shape(&kept)?);
    }

    let slices = Slices::new(&x, &margin)?;
    let spanned = Axis::chosen(&x, &slices.spanned);
    let attributes = dropped_shape(&spanned)?;
    let shown = Value::call("[", [Value::symbol("newX"), Value::MISSING, Value::symbol("i")]);
    let shown = Call::new(Value::symbol("FUN"), vec![shown.into(), Value::symbol("...").into()]);
    let mut repeated = Repeated::new(&function, shown.into(), 1, &dots);
    let mut call = |cx: &mut Context, slice: Value| {
        cx.poll()?;
        repeated.call(cx, [slice.with_attributes(attributes.clone())?])
    };
    if slices.starts.is_empty() {
        // A slice of zeros shows what type the results would have had.
        let sample = call(cx, with_type!(x.type_of(), T => filled(T::default(), slices.slice_len())?.into()))?;
        let none = with_type!(sample.type_of(), T => Value::from(Vec::<T>::new()));
        return if sample.is_null() { Ok(sample) } else { none.with_attributes(dropped_shape(&kept)?) };
    }
    let mut results = allocate(slices.starts.len())?;
    for &start in &slices.starts {
        results.push(call(cx, slices.gather(&[start])?)?);
    }
    let is_alike = |result: &Value| result.len() == results[0].len();
    if simplify && (results[0].type_of().is_atomic() || results[0].is_null()) && results.iter().all(is_alike) {
        simplified(&results, &spanned, kept)
    } else {
        Value::list(results).with_attributes(dropped_shape(&kept)?)
    }
}

/// Results of one length as a vector or an array.
fn simplified(results: &[Value], spanned: &[Axis], mut kept: Vec<Axis>) -> Result<Value> {
    let (cells, first) = (join(results, None, false, false)?, &results[0]);
    match (first.len(), &kept[..]) {
        (len, _) if len == 0 || cells.len() != len * results.len() => return Ok(cells),
        (1, [only]) => return cells.with_attribute(NAMES, only.labels.clone()),
        (1, _) => {}
        (len, _) => {
            let mut along = Axis::labelled(len, first.names());
            if !along.labels.is_empty() && results.iter().any(|result| result.names() != first.names()) {
                along.labels = Value::NULL;
            }
            if let [only] = spanned
                && only.labels.len() == along.labels.len()
            {
                along.title = only.title.clone();
            }
            kept.insert(0, along);
        }
    }
    array(if cells.is_factor() { cells.labels()? } else { cells }, &kept)
}

/// All the results from one pass of the kernel, if `function` is one of its folds and `x` a matrix of numbers.
fn folded(cx: &mut Context, x: &Value, margin: &[usize], function: &Value, dots: &LazyDots) -> Result<Option<Value>> {
    let (Kind::Builtin(builtin), Some((rows, columns)), &[axis]) = (function.kind(), x.matrix_dim(), margin) else {
        return Ok(None);
    };
    let fold = match builtin.name {
        _ if !x.type_of().is_real() || x.is_empty() => return Ok(None),
        "sum" => Fold::Sum,
        "min" => Fold::Min,
        "max" => Fold::Max,
        "mean" if !cx.has_method(builtin, &x.element(0)?)? => Fold::Mean,
        _ => return Ok(None),
    };
    let na_rm = match &dots[..] {
        [] => Some(false),
        [only] if only.is_named("na.rm") && only.value.expression().type_of() == Type::Logical => {
            Some(only.value.expression())
                .filter(|flag| flag.len() == 1)
                .and_then(|flag| flag.first::<Logical>().ok()?.get())
        }
        _ => None,
    };
    let Some(na_rm) = na_rm else { return Ok(None) };
    let (count, len) = if axis == 0 { (rows, columns) } else { (columns, rows) };
    let answers = fold_lines(cx, x, Lines { count, len, are_rows: axis == 0 }, fold, na_rm)?;

    // An empty line warns, and a large sum of integers changes the type. The function itself sees to both.
    let is_whole = x.type_of() != Type::Double && fold != Fold::Mean;
    let limit = match fold {
        _ if is_whole => i32::MAX.into(),
        Fold::Min | Fold::Max if na_rm => f64::MAX,
        _ => f64::INFINITY,
    };
    if answers.iter().any(|answer| answer.abs() > limit) {
        return Ok(None);
    }
    Value::from(answers).coerce(if is_whole { Type::Integer } else { Type::Double }, cx).map(Some)
}

builtins![apply];
