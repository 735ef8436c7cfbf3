//! Choosing and changing the rows and columns of a data frame, with its columns as variables.

use std::collections::HashSet;

use super::rows::select_rows;
use super::{Frame, call_with, pass_over};
use crate::library::base::environments::environment_of;
use crate::library::base::evaluation::eval;
use crate::library::base::generic::{assign, require_class, select};
use crate::library::base::groups::formula_factors;
use crate::library::prelude::*;
use crate::value::filled;

builtins![subset, transform, transform_frame, within, sort_by, sort_rows_by, droplevels, xtfrm];

/// The value of `code` where the items of `list` are variables.
pub fn among(cx: &mut Context, list: &Value, code: &Lazy) -> Result<Value> {
    eval(cx, code.expression().clone(), Some(list.clone()), None)
}

/// The value of a `select` argument, in which each of `names` stands for its number.
pub fn selection(cx: &mut Context, names: &[Str], code: &Lazy) -> Result<Value> {
    among(cx, &Value::record(names.iter().cloned().zip((1..).map(Value::from))), code)
}

/// The rows of a data frame for which `subset` is TRUE, and the columns in `select`.
///
/// In `subset` the columns are variables; in `select` their names stand for their numbers.
///
/// ```r
/// subset(mtcars, mpg > 33, select = c(mpg, hp:drat))
/// #>                 mpg hp drat
/// #> Toyota Corolla 33.9 65 4.22
/// ```
#[builtin("subset.data.frame(x, subset, select, drop = FALSE, ...)")]
fn subset(
    cx: &mut Context,
    x: Value,
    test: Option<Lazy>,
    columns: Option<Lazy>,
    drop: bool,
    extras: LazyDots,
) -> Result<Value> {
    if !extras.is_empty() {
        cx.call_base("chkDots", extras.0.into_iter().chain([Argument::named("which.call", 0)]))?;
    }
    let rows = match test.filter(|test| !test.0.is_missing_argument(false)) {
        None => filled(Logical::TRUE, Frame::of_list(&x)?.rows)?.into(),
        Some(test) => match among(cx, &x, &test)? {
            mask if mask.type_of() != Type::Logical => bail!("'subset' must be logical"),
            mask => {
                mask.cast(cx)?.iter().map(|&truth: &Logical| Logical::from(truth == Logical::TRUE)).collect::<Value>()
            }
        },
    };
    let columns = match columns.filter(|columns| !columns.0.is_missing_argument(false)) {
        Some(columns) => selection(cx, &Frame::of_list(&x)?.names, &columns)?,
        None => Value::range(1, 1, x.len()),
    };
    cx.call_base("[", [x.into(), rows.into(), columns.into(), Argument::named("drop", drop)])
}

/// What `transform` makes of the data frame of `_data`.
#[builtin("transform(`_data`, ...)", generic)]
fn transform(cx: &mut Context, data: Value, dots: LazyDots) -> Result<Value> {
    let frame = cx.call_base("as.data.frame", [Value::forced(Value::symbol("_data"), data)])?;
    transform_frame(cx, frame, dots)
}

/// A data frame with the named columns replaced or added. In their code, the columns that it had are variables.
///
/// ```r
/// transform(data.frame(cm = 150), m = cm / 100)
/// #>    cm   m
/// #> 1 150 1.5
/// ```
#[builtin("transform.data.frame(`_data`, ...)")]
fn transform_frame(cx: &mut Context, old: Value, dots: LazyDots) -> Result<Value> {
    let known: HashSet<&Str> = old.names().unwrap_or_default().iter().collect();
    let (mut x, mut replaced, mut added) = (old.clone(), Vec::new(), Vec::new());
    let has_names = dots.iter().any(|argument| argument.name.is_some());
    let code = dots.values().map(|value| value.expression().clone());
    let values = eval(cx, Value::call("list", code), Some(old.clone()), None)?;
    for (Argument { name, .. }, value) in dots.0.into_iter().zip(values.as_list().unwrap_or_default().iter().cloned()) {
        match name {
            Some(name) if known.contains(&name) => replaced.push((name, value)),
            name if has_names => added.push(Argument { name, value }),
            _ => pass_over(cx, value.into())?,
        }
    }
    if !replaced.is_empty() {
        let (names, columns): (Vec<Str>, _) = replaced.into_iter().unzip();
        assign(cx, &mut x, names.into(), Value::list(columns))?;
    }
    if added.is_empty() { Ok(x) } else { call_with(cx, "cbind.data.frame", &x, &added) }
}

/// A data frame with the changes that `expr` makes to its columns, which it sees as variables. New ones come last, the
/// latest first.
#[builtin("within.data.frame(data, expr, ...)")]
fn within(cx: &mut Context, mut data: Value, expr: Lazy, _: SpareDots) -> Result<Value> {
    require_class(&data, "data.frame")?;
    let env = environment_of(&data, cx.env)?;
    eval(cx, expr.expression().clone(), Some(env.clone().into()), None)?;
    let old = data.names().unwrap_or_default();
    let known: HashSet<&Str> = old.iter().collect();
    let added = env.names().into_iter().rev().filter(|name| !known.contains(name));
    let names = Vec::from_iter(old.iter().cloned().chain(added).filter(|name| !name.is_empty()));
    let columns = names.iter().map(|name| cx.get_local(&env, name).map(Option::unwrap_or_default));
    let columns = Value::list(columns.collect::<Result<_, _>>()?);
    assign(cx, &mut data, names.into(), columns).map(|()| data)
}

/// A vector in the order of `y`. The arguments in `...` go to `order`.
#[builtin("sort_by(x, y, ...)", generic)]
fn sort_by(cx: &mut Context, x: Value, y: Value, dots: LazyDots) -> Result<Value> {
    let order = call_with(cx, "order", &y, &dots)?;
    select(cx, &x, order)
}

/// The rows of a data frame in the order of `y`, which may be a list of keys or a formula such as `~ a + b`.
#[builtin("sort_by.data.frame(x, y, ...)")]
fn sort_rows_by(cx: &mut Context, x: Value, y: Value, dots: LazyDots) -> Result<Value> {
    let keys = formula_factors(cx, y, &x)?;
    let keys = keys.as_list().unwrap_or(std::slice::from_ref(&keys)).iter().cloned().map(Argument::from);
    let order = cx.call_base("order", keys.chain(dots.0))?;
    select_rows(cx, &x, order)
}

/// A data frame whose factors, but for the columns in `except`, have no unused levels.
#[builtin("droplevels.data.frame(x, except = NULL, ...)")]
fn droplevels(cx: &mut Context, mut x: Value, except: Option<Value>, dots: LazyDots) -> Result<Value> {
    let columns = cx.call_base("as.list", [x.clone()])?;
    let is_factor = |column: &Value| Logical::from(column.is_factor());
    let mut chosen =
        columns.as_list().unwrap_or_default().iter().map(is_factor).collect::<Value>().with_names(x.names());
    if let Some(except) = except {
        assign(cx, &mut chosen, except, false.into())?;
    }
    let factors = select(cx, &x, chosen.clone()).and_then(|factors| cx.call_base("as.list", [factors]))?;
    let dropped = factors.as_list().unwrap_or_default().iter().map(|factor| call_with(cx, "droplevels", factor, &dots));
    let dropped = Value::list(dropped.collect::<Result<_>>()?);
    assign(cx, &mut x, chosen, dropped).map(|()| x)
}

/// A data frame has no order of its own: use `sort_by`, or `order` of its columns.
#[builtin("xtfrm.data.frame(x)")]
fn xtfrm(_: Value) -> Result<Value> {
    Err(Error::new("cannot xtfrm data frames").hint("give order() a column, or use sort_by()".to_string()))
}
