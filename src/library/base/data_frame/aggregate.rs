//! Summarising the rows of a data frame in groups: `aggregate`, `by`, and their results as data frames.

use super::build::combinations;
use super::convert::filled_names;
use super::keys::row_kinds;
use super::rows::{Rows, select_rows};
use super::{Frame, call_with, data_frame, height, reclassed};
use crate::format::{deparse_line, text};
use crate::library::base::arrays::{Axis, array};
use crate::library::base::combine::{concatenate, join};
use crate::library::base::convert::plain;
use crate::library::base::factor::with_levels_of;
use crate::library::base::factor::{Coding, recode};
use crate::library::base::generic::select;
use crate::library::base::grouped::{Groups, cells};
use crate::library::base::hashing::Kinds;
use crate::library::base::sequence::ordinals;
use crate::library::base::sets::positions;
use crate::library::base::simplify::common_length;
use crate::library::base::strings::Text;
use crate::library::base::table::provide_dimnames;
use crate::library::base::time::atomic;
use crate::library::prelude::*;
use crate::library::stats::models::model_frame;
use crate::library::stats::results::matched_call;
use crate::value::index::{Positions, gather};
use crate::value::{DIMNAMES, filled};

builtins![aggregate, aggregate_formula, by, print_by, array_to_frame];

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

/// An array of `FUN` of the rows of `data` in each cell, with a dimension for each factor in `INDICES`.
#[builtin("by(data, INDICES, FUN, ..., simplify = TRUE)", generic, alias = "by.data.frame")]
fn by(
    cx: &mut Context,
    data: Value,
    indices: Lazy,
    function: Function,
    mut dots: LazyDots,
    simplify: bool,
) -> Result<Value> {
    let data = if data.matrix_dim().is_some() { cx.call_base("as.data.frame", [data])? } else { data };
    let method = if data.inherits("data.frame") { "by.data.frame" } else { "by.default" };
    let call = matched_call(cx, method, &BUILTIN_BY[0]);
    let factors = match indices.force(cx)? {
        factors if factors.as_list().is_some() || factors.inherits("formula") => factors,
        factor => Value::record([(deparse_line(indices.expression())?, factor)]),
    };
    dots.insert_many(0, [factors.into(), function.0.into()]);
    dots.push(Argument::named("simplify", simplify));
    call_with(cx, "tapply", &data, &dots)?.with_attribute("call", call)?.with_class(&["by"])
}

/// Shows each cell of what `by` made under its levels, with the line `vsep` between cells.
#[builtin(r#"print.by(x, ..., vsep = strrep("-", 0.75 * getOption("width")))"#, invisible)]
fn print_by(cx: &mut Context, x: Value, dots: LazyDots, separator: Option<Text>) -> Result<Value> {
    let separator =
        separator.map_or_else(|| "-".repeat(cx.print_options().width * 3 / 4), |parts| text::join(&parts, " "));
    let dimnames = x.attribute(DIMNAMES).unwrap_or_else(|| Value::list(Vec::new()));
    let factors = Frame::of_list(&dimnames)?;
    for at in 0..x.len() {
        let (mut heading, mut rest) = (if at > 0 { format!("{separator} \n") } else { String::new() }, at);
        for (name, levels) in factors.names.iter().zip(factors.columns).filter(|(_, levels)| !levels.is_empty()) {
            heading += &format!("{name}: {}\n", levels.element(rest % levels.len())?.first::<Str>()?);
            rest /= levels.len();
        }
        cx.output(&heading)?;
        call_with(cx, "print", &x.element(at)?, &dots)?;
    }
    Ok(x)
}

/// The cells of an array, such as `tapply` gives, in a data frame with a column for each dimension.
///
/// With `simplify`, cells that are data frames or named vectors give columns, and with `allowLong` others give rows.
#[builtin(r#"array2DF(x, responseName = "Value", sep = "", base = list(LETTERS), simplify = TRUE, allowLong = TRUE)"#)]
fn array_to_frame(
    cx: &mut Context,
    x: Value,
    response: Str,
    separator: Str,
    bases: Option<Value>,
    simplify: bool,
    allows_long: bool,
) -> Result<Value> {
    let numbered =
        provide_dimnames(ordinals(0..x.len()).with_attributes(x.attributes().shape())?, separator, bases, true)?;
    let keys = call_with(cx, "as.data.frame.table", &numbered, &[Argument::named("stringsAsFactors", false)])?;
    let keys = select(cx, &keys, -(keys.len() as i32))?;
    let cells = x.coerce_bare(x.type_of(), cx)?;
    let items = cells.as_list().filter(|_| simplify).unwrap_or_default();
    let is_all = |test: &dyn Fn(&Value) -> bool| {
        items.iter().any(|item| !item.is_null()) && items.iter().all(|item| item.is_null() || test(item))
    };
    let names = items.iter().find_map(Value::names);
    let (values, heights): (Value, Vec<usize>) = if is_all(&|item| item.inherits("data.frame")) {
        (cx.call_base("rbind", items.iter().cloned())?, items.iter().map(height).collect())
    } else if names.is_some() && is_all(&|item| item.type_of().is_atomic() && item.names() == names) {
        (cx.call_base("rbind", items.iter().cloned())?, items.iter().map(|item| item.len().min(1)).collect())
    } else if is_all(&|item| item.type_of().is_atomic() && (allows_long || item.len() == 1)) {
        (
            data_frame(vec![response], vec![join(items, None, false, false)?], None)?,
            items.iter().map(Value::len).collect(),
        )
    } else {
        (data_frame(vec![response], vec![cells.clone()], None)?, vec![1; cells.len()])
    };
    if heights.iter().all(|&height| height == 1) {
        return cx.call_base("cbind", [keys, values]);
    }
    let rows: Value = heights.iter().zip(1..).flat_map(|(&height, row)| std::iter::repeat_n(row, height)).collect();
    let keys = select_rows(cx, &keys, rows)?;
    cx.call_base("cbind", [keys, values])
}
