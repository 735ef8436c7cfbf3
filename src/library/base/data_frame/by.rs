//! Results for groups of rows as the cells of an array, and such an array as a data frame.

use super::rows::select_rows;
use super::{Frame, call_with, data_frame, height};
use crate::format::{deparse_line, text};
use crate::library::base::combine::join;
use crate::library::base::generic::select;
use crate::library::base::sequence::ordinals;
use crate::library::base::strings::Text;
use crate::library::base::table::provide_dimnames;
use crate::library::prelude::*;
use crate::library::stats::results::matched_call;
use crate::value::DIMNAMES;

builtins![by, print_by, array_to_frame];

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
