//! Data frames as text: each column is formatted by its own method, and the result is printed as a matrix.

use super::convert::{as_two_way, own_row_names};
use super::matrix::Flat;
use super::rows::Rows;
use super::{Columns, Frame, call_with, counted, data_frame, height, is_wide};
use crate::eval::{FromArgument, Numeric};
use crate::format::text::{self, Justify};
use crate::library::base::attributes::names;
use crate::library::base::generic::{length, select};
use crate::library::base::sequence::ordinals;
use crate::library::prelude::*;
use crate::value::frame::{ROW_NAMES, row_count};
use crate::value::index::{Positions, gather};
use crate::value::{CLASS, DIM, DIMNAMES, filled};

builtins![format, print, format_as_is, print_as_is];

/// What is cut to fit still takes this many columns.
const SHORTEST_CUT: f64 = 6.0;

/// The columns of `frame` as strings. `arguments` go to `format`.
fn formatted(cx: &mut Context, frame: &Frame, mut arguments: Vec<Argument>) -> Result<Flat> {
    if !arguments.iter().any(|argument| argument.name.as_ref().is_some_and(|name| name.starts_with("just"))) {
        arguments.push(Argument::named("justify", "none"));
    }
    let mut format = |column: &Value| {
        let texts = call_with(cx, "format", column, &arguments)?;
        let can_pad = !texts.inherits("data.frame") && texts.dim().is_none_or(|dim| dim.len() <= 2);
        let texts = as_two_way(cx, texts)?;
        let texts = if height(&texts) == frame.rows {
            texts
        } else if height(&texts) < frame.rows && !can_pad {
            bail!("corrupt data frame: a column has too few rows");
        } else {
            cx.warn("corrupt data frame: columns will be truncated or padded with NAs")?;
            Rows::new(&gather(&ordinals(0..height(&texts)), &Positions::run(0..frame.rows))?)?.of(cx, &texts)?
        };
        if is_wide(&texts) { Ok(texts) } else { texts.labels()?.with_class(&["AsIs"]) }
    };
    let columns = frame.columns.iter().map(&mut format).collect::<Result<Vec<_>>>()?;
    // A matrix or data frame of one column shows the name of that.
    let name = |(name, column): (&Str, &Value)| match Frame::of(column).and(column.names()).or(column.dimnames(1)) {
        Some([own]) if !own.is_empty() => own.clone(),
        _ => name.clone(),
    };
    let names = frame.names.iter().zip(&columns).map(name).collect();
    Flat::of(&Frame { value: frame.value, columns: &columns, names, rows: frame.rows })
}

/// A data frame of strings: `format` of each column, with the arguments in `...`.
#[builtin("format.data.frame(x, ...)")]
fn format(cx: &mut Context, given: Value, dots: Dots) -> Result<Value> {
    if given.is_empty() {
        return Ok(given);
    }
    let row_names = own_row_names(&given)?;
    let Columns(x) = Columns::from_value(cx, given, "x")?;
    let frame = Frame::of_list(&x)?;
    let Flat { names, columns } = formatted(cx, &frame, dots.0.into_vec())?;
    data_frame(names, columns, None)?.with_attribute(ROW_NAMES, row_names)
}

/// Shows a data frame as a table, with at most `digits` significant digits and `max` cells.
///
/// `row.names` is whether to show them, or others to show. `quote`, `right` and `...` are as for a matrix.
///
/// ```r
/// print(data.frame(name = c("pi", "e"), value = c(pi, exp(1))), digits = 3, row.names = FALSE)
/// #>  name value
/// #>    pi  3.14
/// #>     e  2.72
/// ```
#[builtin(
    "print.data.frame(x, ..., digits = NULL, quote = FALSE, right = TRUE, row.names = TRUE, max = NULL)",
    invisible
)]
fn print(
    cx: &mut Context,
    given: Value,
    mut dots: LazyDots,
    digits: Option<Value>,
    quote: Value,
    right: Value,
    row_names: Value,
    max: Result<Option<Numeric<usize>>>,
) -> Result<Value> {
    let all_rows = row_count(&given.attributes());
    if given.is_empty() {
        cx.output(&format!("data frame with 0 columns and {}\n", counted(all_rows, "row")))?;
        return Ok(given);
    } else if all_rows == 0 {
        call_with(cx, "print.default", &names(given.clone())?, &[Argument::named("quote", false)])?;
        cx.output("<0 rows> (or 0-length row.names)\n")?;
        return Ok(given);
    }
    let frame = Frame::of_list(&given)?;
    let max = max?.map_or(cx.print_options().max, |Numeric(max)| max);
    let rows = frame.rows.min(max / frame.columns.len());
    let shown = if rows < frame.rows { Rows::new(&ordinals(0..rows))?.of_frame(cx, &frame)? } else { given.clone() };
    let shown = Frame::of_list(&shown)?;
    let labels = match (row_names.type_of(), row_names.first::<Logical>()?) {
        _ if row_names.len() != 1 => row_names,
        (Type::Logical, Logical::FALSE) => filled(Str::EMPTY, rows)?.into(),
        (Type::Logical, Logical::TRUE) => shown.row_labels()?,
        _ => row_names,
    };
    let style = vec![Argument::named("digits", digits), Argument::named("na.encode", false)];
    let matrix = formatted(cx, &shown, style)?.map(|texts| texts.labels())?.into_matrix(rows, Some(labels))?;
    dots.extend([Argument::named("quote", quote), Argument::named("right", right)]);
    dots.push(Argument::named("max", Value::count(max)));
    call_with(cx, "print.default", &matrix, &dots)?;
    if rows < frame.rows {
        cx.output(&format!(" [ reached 'max' / getOption(\"max.print\") -- omitted {} rows ]\n", frame.rows - rows))?;
    }
    Ok(given)
}

fn without_as_is(x: &Value) -> Result<Value> {
    let classes = x.attribute(CLASS).unwrap_or_default();
    let others = classes.as_strings().unwrap_or_default().iter().filter(|class| *class != "AsIs");
    x.clone().with_attribute(CLASS, others.cloned().collect::<Value>())
}

/// Formats a value that `I` has marked. Strings and matrices are formatted as usual. Of anything else, each element is
/// written as by `toString`, and cut to `width` characters.
#[builtin("format.AsIs(x, width = 12L, ...)")]
fn format_as_is(cx: &mut Context, x: Value, width: Value, dots: LazyDots) -> Result<Value> {
    let inner = without_as_is(&x)?;
    if inner.inherits("data.frame") {
        return call_with(cx, "format", &inner, &dots);
    } else if inner.as_strings().is_some() || inner.is_null() || (is_wide(&inner) && inner.type_of().is_atomic()) {
        return call_with(cx, "format.default", &inner, &dots);
    }
    let width = if width.is_null() { 12.into() } else { width };
    // An element takes a character at least, so the rest of a long item need not be written.
    let most =
        width.first::<f64>().ok().filter(|&width| width > 0.0).map_or(f64::INFINITY, |width| width.max(SHORTEST_CUT));
    let items = cx.call_base("as.list", [inner])?;
    let mut abridge = |item: &Value| {
        let start =
            if length(cx, item)? as f64 > most { select(cx, item, ordinals(0..most as usize))? } else { item.clone() };
        call_with(cx, "toString", &start, &[Argument::named("width", width.clone())])?.first::<Str>()
    };
    let texts = items.cast::<Value>(&mut Quietly)?.iter().map(&mut abridge).collect::<Result<Vec<_>>>()?;
    let widest = texts.iter().map(|text| text::width(text)).max().unwrap_or(0);
    let texts = Value::strings(texts.iter().map(|text| Justify::Right.padded(text, widest)));
    texts.with_attributes(x.attributes().filter(|name| matches!(name, DIM | DIMNAMES)))
}

/// Shows a value that `I` has marked, and gives it, without the mark.
#[builtin("print.AsIs(x, ...)", invisible)]
fn print_as_is(cx: &mut Context, x: Value, dots: LazyDots) -> Result<Value> {
    if !x.is_object() {
        bail!("the argument must have a class");
    }
    call_with(cx, "print", &without_as_is(&x)?, &dots)
}
