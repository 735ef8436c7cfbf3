//! Parts of a time series, and series brought together on the times that they cover.

use super::{FUZZ, Span, read_time, rows, values};
use crate::eval::Subscripts;
use crate::format::deparse_line;
use crate::library::base::arrays::{Axis, array};
use crate::library::base::combine::join;
use crate::library::base::subscripts::{list, with_value};
use crate::library::prelude::*;
use crate::value::{DIMNAMES, index};

builtins![
    window,
    set_window,
    head,
    tail,
    subset,
    assign,
    lag,
    diff,
    undo_diff,
    transpose,
    na_omit,
    longest_complete,
    union,
    intersect,
    operator
];

/// The steps at which a window of `span` starts and ends.
fn limits(span: Span, start: Option<Value>, end: Option<Value>) -> Result<[f64; 2]> {
    let step = |time: Option<Value>, name| {
        time.map(|time| read_time(&time, span.frequency, name).map(|time| span.step(time))).transpose()
    };
    let (first, last) = (step(start, "start")?.unwrap_or(0.0), step(end, "end")?.unwrap_or(span.len as f64 - 1.0));
    Ok([(first - FUZZ).ceil(), (last + FUZZ).floor()])
}

/// The part of a series from `start` to `end`, thinned to a lower `frequency` if one is given. With `extend`, times
/// outside the series are NA.
#[builtin("window(x, start = NULL, end = NULL, frequency = NULL, deltat = NULL, extend = FALSE, ...)", generic)]
fn window(
    cx: &mut Context,
    x: Value,
    start: Option<Value>,
    end: Option<Value>,
    frequency: Option<f64>,
    interval: Option<f64>,
    extends: bool,
    _: NoDots,
) -> Result<Value> {
    let span = Span::of(&x)?;
    let mut stride = span.frequency / frequency.or(interval.map(f64::recip)).unwrap_or(span.frequency);
    if !(stride > 0.5 && (stride - stride.round()).abs() < FUZZ) {
        cx.warn("'frequency' not changed")?;
        stride = 1.0;
    }
    let (stride, [mut first, mut last]) = (stride.round(), limits(span, start, end)?);
    if first < 0.0 && !extends {
        first = cx.warn("'start' value not changed").map(|()| 0.0)?;
    }
    if last >= span.len as f64 && !extends {
        last = cx.warn("'end' value not changed").map(|()| span.len as f64 - 1.0)?;
    }
    if first > last {
        bail!("'start' cannot be after 'end'");
    }
    let len = (((last - first) / stride) as usize).saturating_add(1);
    Span { frequency: span.frequency / stride, ..span.part(first, len) }.mark_like(&x, rows(&x, first, stride, len)?)
}

/// Replaces the part of a series from `start` to `end`, and lengthens the series if that lies outside it.
#[builtin("`window<-`(x, start = NULL, end = NULL, ..., value)", generic)]
fn set_window(
    cx: &mut Context,
    x: Value,
    start: Option<Value>,
    end: Option<Value>,
    _: SpareDots,
    value: Value,
) -> Result<Value> {
    let span = Span::of(&x)?;
    let [first, last] = limits(span, start, end)?;
    let (from, to) = (first.min(0.0), last.max(span.len as f64 - 1.0));
    if first > last {
        bail!("'start' cannot be after 'end'");
    } else if to - from >= span.len as f64 {
        cx.warn("extending time series when replacing values")?;
    }
    let len = (to - from + 1.0) as usize;
    let (mut all, places) =
        (rows(&x, from, 1.0, len)?, cx.call_base(":", [first - from + 1.0, last - from + 1.0].map(Value::from))?);
    index::assign_subset(
        &mut all,
        &[places, Value::MISSING][..if x.matrix_dim().is_some() { 2 } else { 1 }],
        &value,
        cx,
    )?;
    span.part(from, len).mark_like(&x, all)
}

fn end_part(x: &Value, n: f64, is_last: bool) -> Result<Value> {
    let span = Span::of(x)?;
    let len = if n < 0.0 { span.len.saturating_sub(-n as usize) } else { span.len.min(n as usize) };
    let first = if is_last { (span.len - len) as f64 } else { 0.0 };
    let part = rows(x, first, 1.0, len)?;
    if len == 0 { Ok(part) } else { span.part(first, len).mark(part) }
}

/// The first `n` observations, with their times.
#[builtin("head.ts(x, n = 6L, ...)")]
fn head(x: Value, n: f64, _: SpareDots) -> Result<Value> {
    end_part(&x, n, false)
}

/// The last `n` observations, with their times.
#[builtin("tail.ts(x, n = 6L, ...)")]
fn tail(x: Value, n: f64, _: SpareDots) -> Result<Value> {
    end_part(&x, n, true)
}

/// Whole columns are still series. Any other part has no times.
#[builtin("`[.ts`(x, ..., drop = TRUE)")]
fn subset(x: Value, subscripts: Subscripts, drop: bool) -> Result<Value> {
    let (subscripts, span) = (list(subscripts), Span::of(&x));
    let part = index::subset(&x, &subscripts, drop)?;
    match &subscripts[..] {
        [rows, _] if rows.is_missing() && !part.is_empty() && x.dim().is_some_and(|dim| dim[0] > 1) => span?.mark(part),
        _ => Ok(part),
    }
}

/// Replaces observations. A series cannot grow this way.
#[builtin("`[<-.ts`(x, ..., value)")]
fn assign(cx: &mut Context, mut x: Value, subscripts: Subscripts, value: Option<Value>) -> Result<Value> {
    let ((subscripts, value), len) = (with_value(subscripts, value)?, x.len());
    index::assign_subset(&mut x, &subscripts, &value, cx)?;
    if x.len() == len { Ok(x) } else { bail!("only replacement of elements is allowed") }
}

/// The same observations, `k` steps earlier.
#[builtin("lag(x, k = 1, ...)", generic)]
fn lag(cx: &mut Context, x: Value, k: f64, _: SpareDots) -> Result<Value> {
    if !k.is_finite() {
        return Err(Error::invalid("k"));
    } else if k.fract() != 0.0 {
        cx.warn("'k' is not an integer")?;
    }
    let span = Span::of(&x)?;
    x.with_attribute(super::TSP, span.part(-k.round(), span.len).tsp())
}

/// Differences, each at the time of its later observation.
#[builtin("diff.ts(x, ...)")]
fn diff(cx: &mut Context, x: Value, dots: Dots) -> Result<Value> {
    let (span, differences) = (Span::of(&x)?, cx.call_base("diff", std::iter::once(values(&x)?.into()).chain(dots.0))?);
    match Span::of(&differences)?.len {
        0 => Ok(differences),
        len => span.part(span.len as f64 - len as f64, len).mark(differences),
    }
}

/// Undoes `diff`, from the first values `xi`.
#[builtin("diffinv(x, lag = 1, differences = 1, xi, ...)", generic)]
fn undo_diff(
    cx: &mut Context,
    x: Value,
    lag: usize,
    times: usize,
    first: Option<Value>,
    _: SpareDots,
) -> Result<Value> {
    let (span, added) = (Span::of(&x)?, lag.saturating_mul(times));
    let mut first = first.map_or_else(|| crate::value::filled(0.0, added), |first| Ok(first.cast(cx)?.into_owned()))?;
    if x.dim().is_some() {
        return Err(Error::unsupported("diffinv() of a matrix"));
    } else if added == 0 || first.len() != added {
        bail!("'lag' and 'differences' must be positive, and 'xi' as long as their product");
    }
    // Each block of `lag` becomes the start of one more difference.
    for start in (lag..added).step_by(lag) {
        cx.poll()?;
        (start..added).rev().for_each(|at| first[at] -= first[at - lag]);
    }
    first.extend_from_slice(&x.cast::<f64>(cx)?);
    for start in (1..=times).rev().map(|block| block * lag) {
        cx.poll()?;
        (start..first.len()).for_each(|at| first[at] += first[at - lag]);
    }
    if x.inherits("ts") { span.part(-(added as f64), first.len()).mark(first.into()) } else { Ok(first.into()) }
}

/// The transpose, which has no times.
#[builtin("t.ts(x)")]
fn transpose(cx: &mut Context, x: Value) -> Result<Value> {
    cx.call_base("t", [values(&x)?])
}

/// A series without the missing values at its ends. One in its midst is an error.
#[builtin("na.omit.ts(object, ...)")]
fn na_omit(cx: &mut Context, x: Value, _: SpareDots) -> Result<Value> {
    let (span, complete) = (Span::of(&x)?, cx.call_base("complete.cases", [values(&x)?])?);
    let complete = complete.cast::<i32>(cx)?;
    let (Some(first), len) = (complete.iter().position(|&it| it == 1), complete.iter().filter(|&&it| it == 1).count())
    else {
        bail!("all times contain an NA")
    };
    if complete[first..first + len].contains(&0) {
        bail!("time series contains internal NAs");
    } else if len == span.len {
        return Ok(x);
    }
    let omitted: Value = (1..)
        .zip(&*complete)
        .filter(|(_, is_complete)| **is_complete == 0)
        .map(|(at, _)| at)
        .collect::<Vec<i32>>()
        .into();
    span.part(first as f64, len)
        .mark(rows(&x, first as f64, 1.0, len)?.with_attribute("na.action", omitted.with_class(&["omit"])?)?)
}

/// The first of the longest stretches of a series that have no missing values.
#[builtin("na.contiguous(object, ...)", generic)]
fn longest_complete(cx: &mut Context, x: Value, _: SpareDots) -> Result<Value> {
    let (span, complete) = (Span::of(&x)?, cx.call_base("complete.cases", [values(&x)?])?);
    let (mut kept, mut start) = (0..0, 0);
    for (at, &is_complete) in complete.cast::<i32>(cx)?.iter().enumerate() {
        start = if is_complete == 1 { start } else { at + 1 };
        kept = if at + 1 - start > kept.len() { start..at + 1 } else { kept };
    }
    if kept.is_empty() {
        bail!("all times contain an NA");
    } else if kept.len() == span.len {
        return Ok(x);
    }
    let omitted = Value::from_iter((0..span.len).filter(|at| !kept.contains(at)).map(|at| at as i32 + 1))
        .with_class(&["omit"])?;
    let part = rows(&x, kept.start as f64, 1.0, kept.len())?.with_attribute("na.action", omitted)?;
    span.part(kept.start as f64, kept.len()).mark_like(&x, part)
}

/// The times that any or all of the series among `parts` cover, and each part at those times. Other parts recycle.
pub fn aligned(parts: &[Value], is_union: bool) -> Result<Option<(Span, Vec<Value>)>> {
    let spans = parts
        .iter()
        .map(|part| part.attribute(super::TSP).map(|_| Span::of(part)).transpose())
        .collect::<Result<Vec<_>>>()?;
    let Some(&base) = spans.iter().flatten().next() else { bail!("no time series supplied") };
    let (mut first, mut end) = (0.0_f64, base.len as f64);
    for span in spans.iter().flatten() {
        let step = base.step(span.start);
        if (span.frequency - base.frequency).abs() > FUZZ {
            bail!("not all series have the same frequency");
        } else if (step - step.round()).abs() > FUZZ * base.frequency {
            bail!("not all series have the same phase");
        }
        let (from, to) = (step.round(), step.round() + span.len as f64);
        (first, end) = if is_union { (first.min(from), end.max(to)) } else { (first.max(from), end.min(to)) };
    }
    let common = base.part(first, (end - first) as usize);
    let fitted =
        parts.iter().zip(spans).map(|(part, span)| match span.unwrap_or(Span { len: Span::of(part)?.len, ..common }) {
            own if own.len == common.len && own.step(common.start).round() == 0.0 => values(part),
            own if span.is_some() => rows(part, own.step(common.start).round(), 1.0, common.len),
            Span { len: 1, .. } => rows(part, 0.0, 0.0, common.len),
            _ => bail!("non-time series not of the correct length"),
        });
    if common.len == 0 { Ok(None) } else { Ok(Some((common, fitted.collect::<Result<_>>()?))) }
}

/// The column names of `part`, which is called `label`.
fn titles(part: &Value, label: &str) -> Vec<Str> {
    match part.matrix_dim() {
        None | Some((_, 1)) => vec![label.into()],
        Some((_, columns)) => {
            let own = |at: usize| part.dimnames(1).map_or((at + 1).to_string(), |names| names[at].to_string());
            (0..columns).map(|at| format!("{label}.{}", own(at)).into()).collect()
        }
    }
}

fn bind(cx: &mut Context, dots: &LazyDots, is_union: bool, as_frame: bool) -> Result<Value> {
    let (mut parts, mut names) = (Vec::new(), Vec::new());
    for Argument { name, value } in dots.iter() {
        let part = cx.force(value.clone())?;
        if !part.is_null() {
            names.extend(titles(
                &part,
                &name.as_ref().map_or_else(|| deparse_line(value.expression()), |name| Ok(name.to_string()))?,
            ));
            parts.push(part);
        }
    }
    if let [only] = &parts[..] {
        return Ok(only.clone());
    }
    let Some((span, parts)) = aligned(&parts, is_union)? else {
        return cx.warn("non-intersecting series").map(|()| Value::NULL);
    };
    let axes = [Axis::plain(span.len), Axis::labelled(names.len(), Some(&names))];
    let matrix = array(join(&parts, None, false, false)?, &axes)?;
    if as_frame { cx.call_base("as.data.frame", [matrix]) } else { span.mark(matrix) }
}

/// Series side by side, over all the times that any covers.
#[builtin("ts.union(..., dframe = FALSE)", alias = "cbind.ts")]
fn union(cx: &mut Context, dots: LazyDots, as_frame: bool) -> Result<Value> {
    bind(cx, &dots, true, as_frame)
}

/// Series side by side, over the times that all cover.
#[builtin("ts.intersect(..., dframe = FALSE)")]
fn intersect(cx: &mut Context, dots: LazyDots, as_frame: bool) -> Result<Value> {
    bind(cx, &dots, false, as_frame)
}

/// An operator on two series works on the times that both cover.
#[builtin("Ops.ts(e1, e2)")]
fn operator(cx: &mut Context, left: Lazy, right: Option<Lazy>) -> Result<Value> {
    let generic = cx.generic.clone();
    let mut operands =
        [Some(&left), right.as_ref()].into_iter().flatten().map(|lazy| lazy.force(cx)).collect::<Result<Vec<_>>>()?;
    let span = if operands.iter().all(|x| x.inherits("ts")) {
        let Some((span, parts)) = aligned(&operands, false)? else { bail!("non-intersecting series") };
        operands = parts;
        if operands.len() == 2 && operands[0].matrix_dim().is_some_and(|(_, columns)| columns > 1) {
            let names = titles(&operands[0], &deparse_line(left.expression())?);
            operands[0].set_attribute(DIMNAMES, Value::list(vec![Value::NULL, names.into()]))?;
        }
        span
    } else {
        let Some(series) = operands.iter_mut().find(|x| x.inherits("ts")) else { bail!("no time series supplied") };
        let span = Span::of(series)?;
        *series = values(series)?;
        span
    };
    // One series goes with each column of several.
    if operands.iter().filter_map(Value::matrix_dim).any(|(_, columns)| columns > 1) {
        for single in operands.iter_mut().filter(|x| x.matrix_dim() == Some((span.len, 1))) {
            single.set_attribute("dim", Value::NULL)?;
        }
    }
    let result = cx.call_base(&generic, operands)?;
    if Span::of(&result)?.len != span.len {
        bail!("time-series/vector length mismatch");
    }
    span.mark(result)
}
