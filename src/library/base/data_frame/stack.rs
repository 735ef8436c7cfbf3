//! Several vectors as one column of values and one of their names, and back.

use std::iter::repeat_n;

use super::convert::column_of;
use super::verbs::selection;
use super::{Frame, data_frame};
use crate::library::base::arrays::is_bare_vector;
use crate::library::base::combine::join;
use crate::library::base::convert::plain;
use crate::library::base::evaluation::eval;
use crate::library::base::factor::relabelled;
use crate::library::base::generic::select_block;
use crate::library::prelude::*;
use crate::library::stats::models::formula::{Formula, to_formula};

builtins![stack, stack_columns, unstack];

/// What `stack` makes of the columns of a data frame. `select` picks some of them, as in `subset`.
#[builtin("stack.data.frame(x, select, drop = FALSE, ...)")]
fn stack_columns(cx: &mut Context, mut x: Value, chosen: Option<Lazy>, drop: bool, dots: SpareDots) -> Result<Value> {
    if let Some(chosen) = chosen {
        let chosen = selection(cx, &Frame::of_list(&x)?.names, &chosen)?;
        x = select_block(cx, &x, &[Value::MISSING, chosen])?;
    }
    stack(cx, x, drop, dots)
}

/// A data frame of the `values` of the named vectors in `x`, and a factor `ind` that tells which each came from.
///
/// `drop` leaves out the levels of empty ones.
#[builtin("stack(x, drop = FALSE, ...)", generic)]
fn stack(cx: &mut Context, x: Value, drop: bool, _: SpareDots) -> Result<Value> {
    let list = cx.call_base("as.list", [x])?;
    if list.names().is_none() {
        bail!("the vectors to stack must have names");
    }
    let Frame { columns, names, .. } = Frame::of_list(&list)?;
    let (names, vectors): (Vec<Str>, Vec<Value>) =
        names.iter().cloned().zip(columns.iter().cloned()).filter(|(_, column)| is_bare_vector(column)).unzip();
    if vectors.is_empty() {
        bail!("no vector columns were selected");
    } else if vectors.len() < columns.len() {
        cx.warn("non-vector columns will be ignored")?;
    }
    let codes = vectors.iter().zip(1..).flat_map(|(vector, code)| repeat_n(code, vector.len())).collect();
    let origins = relabelled(codes, &names.into(), false)?;
    let origins = if drop { cx.call_base("droplevels", [origins])? } else { origins };
    let (values, row_names) = column_of(join(&vectors, None, true, true)?)?;
    if values.len() != origins.len() {
        bail!("arguments imply differing number of rows: {}, {}", values.len(), origins.len());
    }
    data_frame(vec!["values".into(), "ind".into()], vec![values, origins], row_names)
}

/// The left of the formula `form` split by its right, which by default are the first two columns of `x`. It is a data
/// frame if the parts are equally long, and otherwise a list.
#[builtin("unstack(x, form, ...)", generic)]
fn unstack(cx: &mut Context, x: Value, form: Option<Value>, _: SpareDots) -> Result<Value> {
    let [values, groups] = match (form, x.as_list()) {
        (Some(form), _) if let Formula { left: Some(left), right, .. } = to_formula(cx, &form, cx.env)? => {
            [eval(cx, left, Some(x.clone()), None)?, eval(cx, right, Some(x), None)?]
        }
        (None, Some([values, groups, ..])) if x.inherits("data.frame") => [values.clone(), groups.clone()],
        _ => bail!("'form' must be a two-sided formula"),
    };
    let parts = cx.call_base("split", [plain(values)?, groups])?;
    let lengths = Vec::from_iter(parts.as_list().unwrap_or_default().iter().map(Value::len));
    let is_even = lengths.len() > 1 && lengths.iter().all(|&len| len == lengths[0]);
    if is_even { cx.call_base("as.data.frame", [parts]) } else { Ok(parts) }
}
