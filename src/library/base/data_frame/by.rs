//! Results for groups of rows as the cells of an array, and such an array as a data frame.

use super::assign::repeated;
use super::convert::cell_keys;
use super::rows::select_rows;
use super::{call_with, data_frame, height};
use crate::format::deparse_line;
use crate::library::base::combine::join;
use crate::library::base::generic::{self, require_class};
use crate::library::base::groups::{formula_factors, item};
use crate::library::base::strings::Text;
use crate::library::base::time::extent;
use crate::library::prelude::*;
use crate::library::stats::results::matched_call;
use crate::value::Call;

builtins![by, by_rows, print_by, array_to_frame];

/// An array of `FUN` of the rows of `data` in each cell, with a dimension for each factor in `INDICES`.
#[builtin("by(data, INDICES, FUN, ..., simplify = TRUE)", generic)]
fn by(cx: &mut Context, data: Value, indices: Lazy, function: Value, dots: LazyDots, simplify: Value) -> Result<Value> {
    if generic::dim(cx, &data)?.is_empty() {
        let call = matched_call(cx, "by.default", &BUILTIN_BY[0]);
        return by_groups(cx, data, indices, function, dots, simplify)?
            .with_attribute("call", call)?
            .with_class(&["by"]);
    }
    // GNU R passes an array on as a data frame, so the result shows that call, and the names of its variables.
    let variable = |(name, code)| Argument::named(name, Value::symbol(code));
    let code = |dot: &Argument| Argument { name: dot.name.clone(), value: dot.value.expression().clone() };
    let passed = [("data", "dd"), ("INDICES", "INDICES"), ("FUN", "FUN")].map(variable).into_iter();
    let passed = passed.chain(dots.iter().map(code)).chain([variable(("simplify", "simplify"))]).collect();
    let call = Value::new(Kind::Call(Call::new(Value::symbol("by.data.frame"), passed).into()));
    let indices = Lazy(Value::forced(Value::symbol("INDICES"), indices.force(cx)?));
    let frame = cx.call_base("as.data.frame", [Value::forced(Value::symbol("data"), data)])?;
    by_groups(cx, frame, indices, function, dots, simplify)?.with_attribute("call", call)?.with_class(&["by"])
}

/// `by` for the rows of a data frame.
#[builtin("by.data.frame(data, INDICES, FUN, ..., simplify = TRUE)")]
fn by_rows(
    cx: &mut Context,
    data: Value,
    indices: Lazy,
    function: Value,
    dots: LazyDots,
    simplify: Value,
) -> Result<Value> {
    require_class(&data, "data.frame")?;
    let call = matched_call(cx, "by.data.frame", &BUILTIN_BY[0]);
    by_groups(cx, data, indices, function, dots, simplify)?.with_attribute("call", call)?.with_class(&["by"])
}

fn by_groups(
    cx: &mut Context,
    data: Value,
    indices: Lazy,
    function: Value,
    mut dots: LazyDots,
    simplify: Value,
) -> Result<Value> {
    let factors = match indices.force(cx)? {
        factors if factors.as_list().is_some() || factors.inherits("formula") => formula_factors(cx, factors, &data)?,
        factor => Value::record([(deparse_line(indices.expression())?, factor)]),
    };
    if factors.as_list().unwrap_or_default().iter().any(|factor| extent(factor) != height(&data)) {
        bail!("arguments must have same length");
    } else if !function.is_function() && height(&data) > 0 {
        bail!("'FUN' must be a function");
    }
    dots.insert_many(0, [factors.into(), function.into()]);
    dots.push(Argument::named("simplify", simplify));
    call_with(cx, "tapply", &data, &dots)
}

/// Shows each cell of what `by` made under its levels, with the line `vsep` between cells.
#[builtin(r#"print.by(x, ..., vsep = strrep("-", 0.75 * getOption("width")))"#, invisible)]
fn print_by(cx: &mut Context, x: Value, dots: LazyDots, separator: Option<Value>) -> Result<Value> {
    let separator = separator.unwrap_or_else(|| "-".repeat(cx.print_options().width * 3 / 4).into());
    let (dim, dimnames) = (generic::dim(cx, &x)?, cx.call_base("dimnames", [x.clone()])?);
    for at in 0..x.len() {
        if at > 0 && !separator.is_null() {
            cx.call_base("cat", [separator.clone(), "\n".into()])?;
        }
        let mut rest = at;
        for (axis, (levels, &extent)) in dimnames.as_list().unwrap_or_default().iter().zip(&dim).enumerate() {
            let (name, extent) = (dimnames.names().map_or("", |names| &names[axis]), extent.max(1) as usize);
            let level = levels.as_strings().and_then(|levels| levels.get(rest % extent));
            cx.output(&format!("{name}: {}\n", level.map_or("", Str::as_str)))?;
            rest /= extent;
        }
        let cell = item(cx, &x, at)?;
        call_with(cx, "print", &cell, &dots)?;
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
    response: Text,
    separator: Result<Str>,
    bases: Option<Value>,
    simplify: bool,
    allows_long: Result<bool>,
) -> Result<Value> {
    let response = match &*response {
        [] => Str::NA,
        [name] => name.clone(),
        _ => return Err(Error::invalid("responseName")),
    };
    let keys = cell_keys(cx, &x, separator, bases, Ok(Clause(Logical::FALSE)))?;
    let keys = cx.call_base("data.frame", keys)?;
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
    } else if is_all(&|item| item.type_of().is_atomic()) && (is_all(&|item| item.len() == 1) || allows_long?) {
        (
            data_frame(vec![response], vec![join(items, None, false, false)?], None)?,
            items.iter().map(Value::len).collect(),
        )
    } else {
        let column = repeated(cx, &cells.clone().with_names(x.names()), height(&keys))?;
        (data_frame(vec![response], vec![column], None)?, Vec::new())
    };
    if heights.iter().all(|&height| height == 1) {
        return cx.call_base("cbind", [keys, values]);
    }
    let rows: Value = heights.iter().zip(1..).flat_map(|(&height, row)| std::iter::repeat_n(row, height)).collect();
    let keys = select_rows(cx, &keys, rows)?;
    cx.call_base("cbind", [keys, values])
}
