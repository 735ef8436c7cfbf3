//! Series brought together on the times that they cover.

use super::{FUZZ, Real, Span, rows, values};
use crate::format::deparse_line;

use crate::library::base::combine::join;
use crate::library::prelude::*;
use crate::library::stats::sample::unframed;
use crate::value::{CLASS, DIMNAMES};

builtins![union, intersect, bind_columns, operator];

/// The times that any or all of the series among `parts` cover, and each part at those times. Other parts recycle.
pub fn aligned(cx: &mut Context, parts: &[Value], is_union: bool) -> Result<Option<(Span, Vec<Value>)>> {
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
            own if span.is_some() => rows(cx, part, own.step(common.start).round(), 1.0, common.len),
            Span { len: 1, .. } => rows(cx, part, 0.0, 0.0, common.len),
            _ => bail!("non-time series not of the correct length"),
        });
    if common.len == 0 { Ok(None) } else { Ok(Some((common, fitted.collect::<Result<_>>()?))) }
}

/// The column names of `part`, which is called `label`.
fn titles(part: &Value, label: &str) -> Vec<Str> {
    match part.matrix_dim() {
        None | Some((_, 1)) => vec![label.into()],
        Some((_, columns)) => {
            let own = |at: usize| part.dimnames(1).map_or(format!("Series {}", at + 1), |names| names[at].to_string());
            (0..columns).map(|at| format!("{label}.{}", own(at)).into()).collect()
        }
    }
}

/// The columns of `parts` as a data frame, in which those that were vectors are series.
fn framed(cx: &mut Context, span: Span, parts: Vec<Value>, names: Vec<Str>) -> Result<Value> {
    let columns = parts.into_iter().map(|part| if part.matrix_dim().is_some() { Ok(part) } else { span.mark(part) });
    let frame = cx.call_base("data.frame", columns.collect::<Result<Vec<_>>>()?)?;
    let names = cx.call_base("make.names", [Value::from(names), true.into()])?;
    frame.with_attribute("names", names)
}

/// A lone vector has the same column name in GNU R, whatever the script calls it.
fn framed_alone(cx: &mut Context, part: Value) -> Result<Value> {
    let title = Value::call("[[", [Value::symbol("sers"), 1.into()]);
    cx.call_base("as.data.frame", [Value::forced(title, part)])
}

fn bind(cx: &mut Context, dots: &LazyDots, is_union: bool, as_frame: Result<bool>) -> Result<Value> {
    let (mut parts, mut labels) = (Vec::new(), Vec::new());
    for Argument { name, value } in dots.iter() {
        let part = cx.force(value.clone())?;
        if !part.is_null() {
            let label = name.as_ref().map_or_else(|| deparse_line(value.expression()), |name| Ok(name.to_string()))?;
            labels.push(label);
            parts.push(part);
        }
    }
    match &parts[..] {
        [] => return Ok(Value::NULL),
        [only] => return if as_frame? { framed_alone(cx, only.clone()) } else { Ok(only.clone()) },
        _ => {}
    }
    let parts = parts.into_iter().map(|part| unframed(cx, part)).collect::<Result<Vec<_>>>()?;
    if parts.iter().any(|part| !part.type_of().is_vector() || part.dim().is_some_and(|dim| dim.len() > 2)) {
        bail!("a time series must be a vector or a matrix");
    }
    let names = Vec::from_iter(parts.iter().zip(&labels).flat_map(|(part, label)| titles(part, label)));
    let Some((span, parts)) = aligned(cx, &parts, is_union)? else { return disjoint(cx) };
    if as_frame? {
        return framed(cx, span, parts, names);
    }
    let cells = join(&parts, None, false, false)?.with_dim(&[span.len, names.len()])?;
    span.mark(cells.with_attribute(DIMNAMES, Value::list(vec![Value::NULL, names.into()]))?)
}

fn disjoint(cx: &mut Context) -> Result<Value> {
    cx.warn("non-intersecting series").map(|()| Value::NULL)
}

/// Series side by side, over all the times that any covers.
#[builtin("ts.union(..., dframe = FALSE)")]
fn union(cx: &mut Context, dots: LazyDots, as_frame: Result<bool>) -> Result<Value> {
    bind(cx, &dots, true, as_frame)
}

/// Series side by side, over the times that all cover.
#[builtin("ts.intersect(..., dframe = FALSE)")]
fn intersect(cx: &mut Context, dots: LazyDots, as_frame: Result<bool>) -> Result<Value> {
    bind(cx, &dots, false, as_frame)
}

/// The same as `ts.union`.
#[builtin("cbind.ts(..., deparse.level = 1)")]
fn bind_columns(cx: &mut Context, dots: LazyDots, Real(level): Real) -> Result<Value> {
    if level != 1.0 {
        return Err(Error::unsupported("a 'deparse.level' other than 1 for time series"));
    }
    bind(cx, &dots, true, Ok(false))
}

/// An operator on two series works on the times that both cover.
#[builtin("Ops.ts(e1, e2)")]
fn operator(cx: &mut Context, left: Lazy, right: Option<Lazy>) -> Result<Value> {
    let (generic, written) = (cx.generic.clone(), Vec::from_iter([left].into_iter().chain(right)));
    let mut operands = written.iter().map(|lazy| lazy.force(cx)).collect::<Result<Vec<_>>>()?;
    let Some(at) = operands.iter().position(|x| x.inherits("ts")) else { bail!("no time series supplied") };
    let (mut span, class) = (Span::of(&operands[at])?, operands[at].attribute(CLASS));
    if operands.len() == 2 && operands.iter().all(|x| x.inherits("ts")) {
        let Some(common) = aligned(cx, &operands, false)? else { return disjoint(cx) };
        (span, operands) = common;
        for (operand, lazy) in operands.iter_mut().zip(&written).filter(|(operand, _)| operand.matrix_dim().is_some()) {
            let names = titles(operand, &deparse_line(lazy.expression())?);
            operand.set_attribute(DIMNAMES, Value::list(vec![Value::NULL, names.into()]))?;
        }
    } else {
        operands[at] = values(&operands[at])?;
    }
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
    span.mark(result)?.with_attribute(CLASS, class)
}
