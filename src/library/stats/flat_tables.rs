//! Tables of many factors, laid out in two dimensions.

use super::models::model_frame;
use crate::format::text;
use crate::library::base::data_frame::build::combinations;
use crate::library::base::generic::require_class;
use crate::library::prelude::*;
use crate::value::{Attributes, DIM, DIMNAMES, index};

/// The attributes that hold the factors of the rows, and of the columns.
pub const SIDES: [&str; 2] = ["row.vars", "col.vars"];

/// The dimensions, from 1, that `chosen` gives by number or by name.
fn dimensions(cx: &mut Context, chosen: &Value, levels: &Value, name: &str) -> Result<Vec<i32>> {
    let all = Value::range(1, 1, levels.len()).with_names(levels.names());
    let found = index::subset(&all, std::slice::from_ref(chosen), true)?.cast::<i32>(cx)?.into_owned();
    let is_outside = |number: &f64| !(1.0..=levels.len() as f64).contains(number);
    let is_beyond = chosen.type_of().is_real() && chosen.cast::<f64>(cx)?.iter().any(is_outside);
    if found.contains(&NA_INTEGER) || found.len() != chosen.len() || is_beyond || chosen.is_factor() {
        bail!("incorrect specification for '{name}'");
    }
    Ok(found)
}

/// A table, or the table of some factors, as a matrix. By default the last factor makes the columns.
///
/// An array of one dimension is counted as any vector is. Values in `exclude` are not counted.
#[builtin("ftable(..., exclude = c(NA, NaN), row.vars = NULL, col.vars = NULL)")]
fn ftable(
    cx: &mut Context,
    mut dots: LazyDots,
    exclude: Option<Value>,
    down: Option<Value>,
    across: Option<Value>,
) -> Result<Value> {
    let exclude = exclude.map(|exclude| Argument::named("exclude", exclude));
    let lead = dots.iter().find(|argument| argument.name.is_none() || argument.is_named("formula"));
    let [lead, first] = [lead, dots.first()].map(|argument| argument.map(|it| Lazy(it.value.clone())));
    if lead.map(|lead| lead.force(cx)).transpose()?.is_some_and(|lead| lead.inherits("formula")) {
        return cx.call_base("ftable.formula", dots.0.into_iter().chain(exclude));
    }
    let first = first.map(|first| first.force(cx)).transpose()?.unwrap_or_default();
    let table = if first.dim().is_some_and(|dim| dim.len() > 1) {
        first
    } else {
        if first.as_list().is_some() {
            dots.0 = [Value::forced(Value::symbol("x"), first).into()].into_iter().collect();
        }
        cx.call_base("table", dots.0.into_iter().chain(exclude))?
    };
    let table = cx.call_base("as.table", [table])?;
    let levels = table.attribute(DIMNAMES).unwrap_or_default();
    let others = |taken: &[i32]| Vec::from_iter((1..=levels.len() as i32).filter(|at| !taken.contains(at)));
    let down = down.map(|down| dimensions(cx, &down, &levels, "row.vars")).transpose()?;
    let across = match (across, &down) {
        (Some(across), _) => dimensions(cx, &across, &levels, "col.vars")?,
        (None, Some(down)) => others(down),
        (None, None) => vec![levels.len() as i32],
    };
    let down = down.unwrap_or_else(|| others(&across));
    let order: Value = down.iter().rev().chain(across.iter().rev()).copied().collect();
    let arrange = if order.len() == levels.len() { "aperm" } else { "marginSums" };
    let counts = cx.call_base(arrange, [table, order])?.with_attributes(Attributes::default())?;
    let (down, across) =
        (index::subset(&levels, &[down.into()], true)?, index::subset(&levels, &[across.into()], true)?);
    let extents = [&down, &across].map(|side| side.as_list().unwrap_or_default().iter().map(Value::len).product());
    counts
        .with_dim(&extents)?
        .with_class(&["ftable"])?
        .with_attribute("row.vars", down)?
        .with_attribute("col.vars", across)
}

/// The flat table of a table, or of variables: the left of `a ~ b + c` makes the columns, and its right the rows.
///
/// For a table, `.` stands for its other factors. For variables, `subset` and `na.action` are as for a model.
#[builtin("ftable.formula(formula, data = NULL, subset, na.action, ...)")]
fn of_formula(
    cx: &mut Context,
    formula: Value,
    data: Option<Value>,
    subset: Option<Lazy>,
    na_action: Option<Value>,
    dots: LazyDots,
) -> Result<Value> {
    let Some([left, right]) = formula.as_call().map(|call| &call.arguments[..]) else {
        bail!("'formula' must have both left and right hand sides")
    };
    let [left, right] = [left, right].map(|side| side.value.clone());
    let is_dot = |side: &Value| side.as_symbol().is_some_and(|name| name == ".");
    let one_sided = |side: Value| Value::call("~", [side]).with_attributes(formula.attributes().into_owned());
    let mut factors = |side: &Value| -> Result<Value> {
        let terms =
            cx.call_base("terms", [one_sided(side.clone())?.into(), Argument::named("allowDotAsName", true)])?;
        if Value::from(terms.attribute("order")).cast::<i32>(cx)?.iter().any(|&order| order > 1) {
            bail!("interactions are not allowed");
        }
        let variables = cx.call_base("as.character", [Value::from(terms.attribute("variables"))])?;
        index::subset(&variables, &[(-1).into()], true)
    };
    let (down, across, mut arguments) = (factors(&right)?, factors(&left)?, Vec::<Argument>::new());
    if let Some(table) = data
        .clone()
        .filter(|data| data.inherits("table") || data.dim().is_some_and(|dim| dim.len() > 2) || data.inherits("ftable"))
    {
        arguments.push(table.into());
        let sides = SIDES.into_iter().zip([(right, down), (left, across)]).filter(|(_, (side, _))| !is_dot(side));
        arguments.extend(sides.map(|(name, (_, factors))| Argument::named(name, factors)));
    } else if is_dot(&left) || is_dot(&right) {
        bail!("cannot use dots in formula with given data");
    } else {
        let data = data
            .map(|data| if data.matrix_dim().is_some() { cx.call_base("as.data.frame", [data]) } else { Ok(data) })
            .transpose()?;
        let model = model_frame(cx, &one_sided(Value::call("+", [right, left]))?, data, subset, na_action)?;
        arguments.push(Value::list(model.columns).with_names(Some(model.names)).into());
        arguments.push(Argument::named("row.vars", Value::range(1, 1, down.len())));
    }
    cx.call_base("ftable", arguments.into_iter().chain(dots.0))
}

/// The table that a flat table lays out.
#[builtin("as.table.ftable(x, ...)")]
fn as_table(cx: &mut Context, x: Value, _: SpareDots) -> Result<Value> {
    let sides = SIDES.map(|name| Value::from(x.attribute(name)));
    let (split, levels) = (sides[0].len() as i32, cx.call_base("c", sides)?);
    // On each side the last factor changes fastest. Reversing them undoes itself.
    let order: Value = (1..=split).rev().chain((split + 1..=levels.len() as i32).rev()).collect();
    let stored = index::subset(&levels, std::slice::from_ref(&order), true)?;
    let extents = Vec::from_iter(stored.as_list().unwrap_or_default().iter().map(Value::len));
    let cells = x.with_attributes(Attributes::default())?.with_dim(&extents)?;
    let (table, dim) = (cx.call_base("aperm", [cells, order])?, cx.call_base("lengths", [levels.clone()])?);
    table.with_attribute(DIM, dim)?.with_attribute(DIMNAMES, levels)?.with_class(&["table"])
}

/// A flat table as a matrix, with the levels of each row and column joined by `sep`.
#[builtin(r#"as.matrix.ftable(x, sep = "_", ...)"#)]
fn as_matrix(cx: &mut Context, x: Value, Leading(separator): Leading<Str>, _: SpareDots) -> Result<Value> {
    require_class(&x, "ftable")?;
    let (mut titles, mut labels) = (Vec::new(), Vec::new());
    for side in SIDES.map(|name| Value::from(x.attribute(name))) {
        let slowest_last = Vec::from_iter(side.as_list().unwrap_or_default().iter().rev().cloned());
        let levels = combinations(cx, &slowest_last, false)?.into_iter().rev().map(Argument::from);
        labels.push(cx.call_base("paste", levels.chain([Argument::named("sep", separator.clone())]))?);
        titles.push(Str::from(text::join(side.names().unwrap_or_default(), &separator)));
    }
    x.clone()
        .with_attributes(x.attributes().shape())?
        .with_attribute(DIMNAMES, Value::list(labels).with_names(Some(titles)))
}

builtins![ftable, of_formula, as_table, as_matrix];
