//! Results for groups of rows as the cells of an array, and such an array as a data frame.

use super::rows::select_rows;
use super::{Frame, call_with, data_frame, height};
use crate::eval::FromArgument;
use crate::format::{deparse_line, text};
use crate::library::base::combine::join;
use crate::library::base::generic::{self, require_class, select};
use crate::library::base::groups::formula_factors;
use crate::library::base::sequence::ordinals;
use crate::library::base::strings::Text;
use crate::library::base::table::provide_dimnames;
use crate::library::prelude::*;
use crate::library::stats::results::matched_call;
use crate::value::DIMNAMES;

builtins![by, by_rows, print_by, array_to_frame];

/// An array of `FUN` of the rows of `data` in each cell, with a dimension for each factor in `INDICES`.
#[builtin("by(data, INDICES, FUN, ..., simplify = TRUE)", generic)]
fn by(
    cx: &mut Context,
    data: Value,
    indices: Lazy,
    function: Function,
    dots: LazyDots,
    simplify: Value,
) -> Result<Value> {
    let call = matched_call(cx, "by.default", &BUILTIN_BY[0]);
    if generic::dim(cx, &data)?.is_empty() {
        return by_groups(cx, data, indices, function, dots, simplify)?
            .with_attribute("call", call)?
            .with_class(&["by"]);
    }
    // GNU R shows a single factor of an array under the name of the parameter.
    let indices = Lazy(Value::forced(Value::symbol("INDICES"), indices.force(cx)?));
    let frame = cx.call_base("as.data.frame", [Value::forced(Value::symbol("data"), data)])?;
    by_rows(cx, frame, indices, function, dots, simplify)
}

/// `by` for the rows of a data frame.
#[builtin("by.data.frame(data, INDICES, FUN, ..., simplify = TRUE)")]
fn by_rows(
    cx: &mut Context,
    data: Value,
    indices: Lazy,
    function: Function,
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
    function: Function,
    mut dots: LazyDots,
    simplify: Value,
) -> Result<Value> {
    let factors = match indices.force(cx)? {
        factors if factors.as_list().is_some() || factors.inherits("formula") => formula_factors(cx, factors, &data)?,
        factor => Value::record([(deparse_line(indices.expression())?, factor)]),
    };
    if factors.as_list().unwrap_or_default().iter().any(|factor| height(factor) != height(&data)) {
        bail!("arguments must have same length");
    }
    dots.insert_many(0, [factors.into(), function.0.into()]);
    dots.push(Argument::named("simplify", simplify));
    call_with(cx, "tapply", &data, &dots)
}

/// Shows each cell of what `by` made under its levels, with the line `vsep` between cells.
#[builtin(r#"print.by(x, ..., vsep = strrep("-", 0.75 * getOption("width")))"#, invisible)]
fn print_by(cx: &mut Context, x: Value, dots: LazyDots, separator: Option<Value>) -> Result<Value> {
    let separator = match separator {
        None => "-".repeat(cx.print_options().width * 3 / 4) + " \n",
        Some(none) if none.is_null() => String::new(),
        Some(parts) if parts.type_of().is_atomic() => text::join(&parts.cast(cx)?, " ") + " \n",
        Some(_) => return Err(Error::invalid("vsep")),
    };
    let dimnames = x.attribute(DIMNAMES).unwrap_or_else(|| Value::list(Vec::new()));
    let factors = Frame::of_list(&dimnames)?;
    for at in 0..x.len() {
        let (mut heading, mut rest) = (if at > 0 { separator.clone() } else { String::new() }, at);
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
    response: Text,
    separator: Result<Str>,
    bases: Option<Value>,
    simplify: bool,
    allows_long: bool,
) -> Result<Value> {
    if x.inherits("data.frame") {
        bail!("'x' must be an array, and not a data frame");
    }
    let response = Str::from_value(cx, response.0, "responseName")?;
    let numbered =
        provide_dimnames(ordinals(0..x.len()).with_attributes(x.attributes().shape())?, separator, bases, Ok(true))?;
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
        (data_frame(vec![response], vec![cells.clone().with_names(x.names())], None)?, vec![1; cells.len()])
    };
    if heights.iter().all(|&height| height == 1) {
        return cx.call_base("cbind", [keys, values]);
    }
    let rows: Value = heights.iter().zip(1..).flat_map(|(&height, row)| std::iter::repeat_n(row, height)).collect();
    let keys = select_rows(cx, &keys, rows)?;
    cx.call_base("cbind", [keys, values])
}
