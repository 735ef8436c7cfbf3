//! Summarising the rows of a data frame in groups, as another data frame.

use super::build::combinations;
use super::convert::filled_names;
use super::keys::row_kinds;
use super::rows::Rows;
use super::{Frame, call_with, data_frame, reclassed};
use crate::library::base::arrays::{Axis, array};
use crate::library::base::combine::{concatenate, join};
use crate::library::base::convert::plain;
use crate::library::base::factor::{Coding, recode, with_levels_of};
use crate::library::base::grouped::{Groups, cells};
use crate::library::base::hashing::Kinds;
use crate::library::base::sets::positions;
use crate::library::base::simplify::common_length;
use crate::library::base::time::atomic;
use crate::library::prelude::*;
use crate::library::stats::models::model_frame;
use crate::value::filled;
use crate::value::index::{Positions, gather};

builtins![aggregate, aggregate_formula];

/// A data frame with a row for each combination of the factors in the list `by`, and in it `FUN` of that part of each
/// column of `x`. `by` may be a formula.
///
/// Results of equal length make a vector or a matrix unless `simplify` is FALSE. Combinations that do not occur are
/// left out unless `drop` is FALSE.
///
/// ```r
/// aggregate(c(1, 2, 6), list(group = c("a", "b", "a")), mean)
/// #>   group   x
/// #> 1     a 3.5
/// #> 2     b 2.0
/// ```
#[builtin("aggregate(x, by, FUN, ..., simplify = TRUE, drop = TRUE)", generic, alias = "aggregate.data.frame")]
fn aggregate(
    cx: &mut Context,
    x: Value,
    by: Value,
    function: Function,
    mut dots: LazyDots,
    simplify: bool,
    drop: bool,
) -> Result<Value> {
    if by.inherits("formula") {
        dots.extend([Argument::named("data", x), Argument::named("FUN", function.0)]);
        dots.extend([Argument::named("simplify", simplify), Argument::named("drop", drop)]);
        return call_with(cx, "aggregate.formula", &by, &dots);
    }
    let x = cx.call_base("as.data.frame", [Value::forced(Value::symbol("x"), x)])?;
    let Ok(by) = Frame::of_list(&by) else { bail!("'by' must be a list") };
    let keys = (filled_names(&by.names, "Group."), by.columns.to_vec());
    Aggregation { function: &function, arguments: &dots, simplify, drop }.run(cx, &Frame::of_list(&x)?, keys)
}

/// `aggregate` of what is on the left of a formula by what is on its right. `cbind` puts several variables on the
/// left, and `.` stands for all the others. Rows with a missing value are dropped, or as `na.action` says.
///
/// ```r
/// aggregate(mpg ~ am, mtcars, median)
/// #>   am  mpg
/// #> 1  0 17.3
/// #> 2  1 22.8
/// ```
#[builtin("aggregate.formula(x, data, FUN, ..., subset, na.action = na.omit, simplify = TRUE, drop = TRUE)")]
fn aggregate_formula(
    cx: &mut Context,
    formula: Value,
    data: Option<Value>,
    function: Function,
    dots: LazyDots,
    subset: Option<Lazy>,
    na_action: Option<Value>,
    simplify: bool,
    drop: bool,
) -> Result<Value> {
    let data = data
        .map(|data| if data.matrix_dim().is_some() { cx.call_base("as.data.frame", [data]) } else { Ok(data) })
        .transpose()?;
    let formula = with_left_dot_expanded(cx, formula, data.as_ref())?;
    let mut model = model_frame(cx, &formula, data, subset, Some(na_action.unwrap_or("na.omit".into())))?;
    let keys = (model.names.split_off(1), model.columns.split_off(1));
    let responses = match model.columns[0].matrix_dim() {
        Some(_) => cx.call_base("as.data.frame.matrix", model.columns)?,
        None => data_frame(model.names, model.columns, None)?,
    };
    Aggregation { function: &function, arguments: &dots, simplify, drop }.run(cx, &Frame::of_list(&responses)?, keys)
}

/// `. ~ g` as `cbind(x, y) ~ g`.
fn with_left_dot_expanded(cx: &mut Context, formula: Value, data: Option<&Value>) -> Result<Value> {
    let Some([left, right]) = formula.as_call().map(|call| &call.arguments[..]) else {
        bail!("'formula' must have both left and right hand sides")
    };
    let (Some(names), true) = (data.and_then(Value::names), left.value.as_symbol().is_some_and(|name| name == "."))
    else {
        return Ok(formula);
    };
    let used = cx.call_base("all.vars", [right.value.clone()])?;
    let others = names.iter().filter(|name| !used.as_strings().unwrap_or_default().contains(name));
    let left = Value::call("cbind", others.cloned().map(Value::symbol));
    Value::call("~", [left, right.value.clone()]).with_attributes(formula.attributes().into_owned())
}

struct Aggregation<'a> {
    function: &'a Value,
    arguments: &'a [Argument],
    simplify: bool,
    drop: bool,
}

impl Aggregation<'_> {
    fn run(&self, cx: &mut Context, x: &Frame, (mut names, keys): (Vec<Str>, Vec<Value>)) -> Result<Value> {
        let keys = keys.into_iter().map(|key| atomic(cx, key)).collect::<Result<Vec<_>>>()?;
        if x.rows == 0 {
            bail!("no rows to aggregate");
        } else if keys.iter().any(|key| key.len() != x.rows) {
            bail!("arguments must have same length");
        }
        let codings = keys.iter().map(|key| Coding::of(cx, key)).collect::<Result<Vec<_>>>()?;
        let (groups, mut columns) = if self.drop {
            occurring(cx, &keys, codings, x.rows)?
        } else {
            all_combinations(cx, &keys, codings, x.rows)?
        };
        let places = (!self.drop).then(|| groups.places());
        for column in x.columns {
            let results = self.summarise(cx, &groups, column)?;
            columns.push(if let Some(places) = &places { Rows::new(places)?.of(cx, &results)? } else { results });
        }
        names.extend_from_slice(&x.names);
        reclassed(data_frame(names, columns, None)?)
    }

    /// A row for each group that has members.
    fn summarise(&self, cx: &mut Context, groups: &Groups, column: &Value) -> Result<Value> {
        let results = groups.apply(cx, column, self.function, self.arguments)?;
        match common_length(cx, &results)?.filter(|_| self.simplify) {
            Some(1) if results[0].is_object() && results[0].dim().is_none() && results[0].type_of().is_atomic() => {
                concatenate(cx, &results)
            }
            Some(1) => join(&results, None, false, false),
            Some(len @ 2..) if !results[0].inherits("data.frame") => {
                let cells = plain(join(&results, None, false, false)?)?;
                let by_column = array(cells, &[Axis::labelled(len, results[0].names()), Axis::plain(results.len())])?;
                cx.call_base("t", [by_column])
            }
            _ => Ok(Value::list(results)),
        }
    }
}

/// The combinations of `keys` that occur, in order with the first changing fastest, and the keys of each.
fn occurring(cx: &mut Context, keys: &[Value], codings: Vec<Coding>, rows: usize) -> Result<(Groups, Vec<Value>)> {
    let codes: Vec<Value> = codings.into_iter().map(|coding| coding.codes.into()).collect();
    let Kinds { codes: kind_of_row, firsts } = row_kinds(&codes, rows)?;
    let criteria = codes.iter().rev().map(|codes| gather(codes, &Positions::ordinals(&firsts)).map(Argument::from));
    let criteria = criteria.chain([Ok(Argument::named("na.last", Logical::NA))]).collect::<Result<Vec<_>>>()?;
    let order = if keys.is_empty() { vec![1] } else { cx.call_base("order", criteria)?.cast(cx)?.into_owned() };
    let mut group_of_kind = filled(NA_INTEGER, firsts.len())?;
    order.iter().zip(1..).for_each(|(&kind, group)| group_of_kind[kind as usize - 1] = group);
    let groups = Groups::new(recode(kind_of_row, &group_of_kind), order.len())?;
    Ok((groups, Rows::new(&recode(order, &firsts).into())?.of_each(cx, keys)?))
}

/// Like `occurring`, for all combinations of the values that each key has.
fn all_combinations(
    cx: &mut Context,
    keys: &[Value],
    codings: Vec<Coding>,
    rows: usize,
) -> Result<(Groups, Vec<Value>)> {
    let mut values = Vec::new();
    for (key, coding) in keys.iter().zip(&codings) {
        let all: Value = (1..=coding.levels.len() as i32).collect();
        values.push(match key.is_factor() {
            true => with_levels_of(key, all)?,
            false => {
                let examples = positions(&all, &coding.codes.clone().into(), NA_INTEGER)?;
                Rows::new(&examples.into())?.of(cx, key)?
            }
        });
    }
    let (codes, count) = cells(&codings, rows)?;
    Ok((Groups::new(codes, count)?, combinations(cx, &values, false)?))
}
