//! Results for groups of rows as the cells of an array, and such an array as a data frame.

use super::assign::repeated;
use super::build::first_line;
use super::convert::{cell_keys, numbered_names};
use super::rows::select_rows;
use super::{call_with, data_frame, height};
use crate::library::base::combine::join;
use crate::library::base::generic::{self, require_class};
use crate::library::base::groups::{formula_factors, item};
use crate::library::base::strings::Text;
use crate::library::base::time::extent;
use crate::library::prelude::*;
use crate::library::stats::results::matched_call;
use crate::value::index::{Positions, gather};
use crate::value::{Call, DIMNAMES, NAMES};

builtins![by, by_rows, print_by, array_to_frame];

/// An array of `FUN` of the rows of `data` in each cell, with a dimension for each factor in `INDICES`.
#[builtin("by(data, INDICES, FUN, ..., simplify = TRUE)", generic)]
fn by(cx: &mut Context, data: Value, indices: Lazy, function: Value, dots: LazyDots, simplify: Value) -> Result<Value> {
    if generic::dim(cx, &data)?.is_empty() {
        let call = matched_call(cx, "by.default", &BUILTIN_BY[0]);
        // The items of a list are columns, of which a single one stands for itself.
        let data = match data.type_of() == Type::List && !data.is_object() {
            true => cx
                .call_base("as.data.frame", [data])
                .and_then(|frame| if frame.len() == 1 { frame.element(0) } else { Ok(frame) })?,
            false if data.type_of().is_atomic() => data.with_attribute(NAMES, Value::NULL)?,
            false => data,
        };
        return by_groups(cx, data, indices, function, dots, simplify)?
            .with_attribute("call", call)?
            .with_class(&["by"]);
    }
    // GNU R passes an array on as a data frame, so the result shows that call, and the names of its variables.
    let variable = |(name, code)| Argument::named(name, Value::symbol(code));
    let code = |(dot, number): (&Argument, usize)| {
        let code = dot.value.expression();
        let is_constant = code.as_call().is_none() && code.as_symbol().is_none();
        Argument::new(dot.name.as_ref(), if is_constant { code.clone() } else { Value::symbol(format!("..{number}")) })
    };
    let passed = [("data", "dd"), ("INDICES", "INDICES"), ("FUN", "FUN")].map(variable).into_iter();
    let passed = passed.chain(dots.iter().zip(1..).map(code)).chain([variable(("simplify", "simplify"))]).collect();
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
        factor => Value::record([(first_line(indices.expression())?, factor)]),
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
/// With `simplify`, cells that are data frames give rows and columns. Vectors give rows if they have no names and
/// `allowLong` holds, or else columns if they are equally long.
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
    let allows_long = simplify && allows_long?;
    let simplified = match cells.as_list() {
        Some(items @ [_, ..]) if simplify => simplified(cx, items, &response, allows_long)?,
        _ => None,
    };
    let Some((values, heights)) = simplified else {
        let column = repeated(cx, &cells.with_names(x.names()), height(&keys))?;
        return cx.call_base("cbind", [keys, data_frame(vec![response], vec![column], None)?]);
    };
    if heights.iter().all(|&height| height == 1) {
        return cx.call_base("cbind", [keys, values]);
    }
    let rows: Value = heights.iter().zip(1..).flat_map(|(&height, row)| std::iter::repeat_n(row, height)).collect();
    let keys = select_rows(cx, &keys, rows)?;
    cx.call_base("cbind", [keys, values])
}

/// The cells `items` as one data frame, and how many rows each has in it, if they are enough alike.
fn simplified(
    cx: &mut Context,
    items: &[Value],
    response: &Str,
    allows_long: bool,
) -> Result<Option<(Value, Vec<usize>)>> {
    let (names, width) = (items[0].names(), items[0].len());
    if items.iter().all(|item| item.inherits("data.frame") && item.names() == names) {
        return Ok(Some((cx.call_base("rbind", items.iter().cloned())?, items.iter().map(height).collect())));
    }
    let is_even = width > 0 && items.iter().all(|item| item.len() == width);
    if is_even && width > 1 && (names.is_some() || !allows_long) {
        let cells = join(items, None, false, false)?;
        let column = |at: usize| {
            let column =
                gather(&cells, &Positions::stride(at, width as isize, items.len()))?.with_dim(&[items.len()])?;
            column.with_attribute(DIMNAMES, names.map(|_| Value::list(vec![Value::NULL])))
        };
        let names = names.map_or_else(|| numbered_names(response, width), <[Str]>::to_vec);
        return Ok(Some((data_frame(names, (0..width).map(column).collect::<Result<_>>()?, None)?, Vec::new())));
    } else if (is_even && width == 1) || (allows_long && items.iter().all(|item| item.type_of().is_atomic())) {
        let column = cx.call_base("c", items.iter().cloned())?;
        return Ok(Some((
            data_frame(vec![response.clone()], vec![column], None)?,
            items.iter().map(Value::len).collect(),
        )));
    }
    Ok(None)
}
