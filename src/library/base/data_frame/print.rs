//! Data frames as text: each column is formatted by its own method, and the result is printed as a matrix.

use super::matrix::Flat;
use super::rows::Rows;
use super::{Columns, Frame, call_with, counted, data_frame, height, is_wide};
use crate::eval::FromArgument;
use crate::format::text::{self, Justify};
use crate::library::base::generic::select;
use crate::library::base::sequence::ordinals;
use crate::library::prelude::*;
use crate::value::frame::ROW_NAMES;
use crate::value::{CLASS, DIM, DIMNAMES, NAMES, filled};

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
        let texts = if height(&texts) == frame.rows {
            texts
        } else {
            cx.warn("corrupt data frame: columns will be truncated or padded with NAs")?;
            Rows::new(&ordinals(0..frame.rows))?.of(cx, &texts)?
        };
        if is_wide(&texts) { Ok(texts) } else { texts.labels()?.with_class(&["AsIs"]) }
    };
    let columns = frame.columns.iter().map(&mut format).collect::<Result<Vec<_>>>()?;
    // A matrix or data frame of one column shows the name of that.
    let name = |(name, column): (&Str, &Value)| match Frame::of(column).and(column.names()).or(column.dimnames(1)) {
        Some([own]) => own.clone(),
        _ => name.clone(),
    };
    let names = frame.names.iter().zip(&columns).map(name).collect();
    Flat::of(&Frame { value: frame.value, columns: &columns, names, rows: frame.rows })
}

/// A data frame of strings: `format` of each column, with the arguments in `...`.
#[builtin("format.data.frame(x, ...)")]
fn format(cx: &mut Context, Columns(x): Columns, dots: Dots) -> Result<Value> {
    let frame = Frame::of_list(&x)?;
    let Flat { names, columns } = formatted(cx, &frame, dots.0.into_vec())?;
    let row_names = if columns.is_empty() { frame.row_names() } else { frame.row_labels()? };
    data_frame(names, columns, None)?.with_attribute(ROW_NAMES, x.attribute(ROW_NAMES).and(Some(row_names)))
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
    max: Result<Option<usize>>,
) -> Result<Value> {
    let Columns(x) = Columns::from_value(cx, given.clone(), "x")?;
    let frame = Frame::of_list(&x)?;
    if frame.columns.is_empty() {
        cx.output(&format!("data frame with 0 columns and {}\n", counted(frame.rows, "row")))?;
        return Ok(given);
    } else if frame.rows == 0 {
        call_with(cx, "print.default", &x.attribute(NAMES).into(), &[Argument::named("quote", false)])?;
        cx.output("<0 rows> (or 0-length row.names)\n")?;
        return Ok(given);
    }
    let rows = frame.rows.min(max?.unwrap_or(cx.print_options().max) / frame.columns.len());
    let shown = if rows < frame.rows { Rows::new(&ordinals(0..rows))?.of_frame(cx, &frame)? } else { x.clone() };
    let shown = Frame::of_list(&shown)?;
    let labels = match (row_names.type_of(), row_names.first::<Logical>()?) {
        _ if row_names.is_empty() => Value::NULL,
        (Type::Logical, Logical::FALSE) => filled(Str::EMPTY, rows)?.into(),
        (Type::Logical, Logical::TRUE) => shown.row_labels()?,
        _ => row_names,
    };
    let style = vec![Argument::named("digits", digits), Argument::named("na.encode", false)];
    let matrix = formatted(cx, &shown, style)?.map(|texts| texts.labels())?.into_matrix(rows, Some(labels))?;
    dots.extend([Argument::named("quote", quote), Argument::named("right", right)]);
    dots.push(Argument::named("max", Value::count(matrix.len().max(1))));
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

/// Formats a value that `I` has marked. Each item of a list is cut to `width` characters.
#[builtin("format.AsIs(x, width = 12L, ...)")]
fn format_as_is(cx: &mut Context, x: Value, width: Value, dots: LazyDots) -> Result<Value> {
    let inner = without_as_is(&x)?;
    if inner.is_object() || inner.as_strings().is_some() || inner.is_null() {
        return call_with(cx, "format", &inner, &dots);
    }
    let limit = if width.is_null() || inner.is_empty() { 12.0 } else { f64::from_value(cx, width, "width")? };
    if limit.is_nan() || limit < 0.0 {
        bail!("'width' must be positive");
    }
    let limit = if limit == 0.0 { f64::INFINITY } else { limit };
    let mut abridge = |item: &Value| {
        let flat = cx.call_base("unlist", [item.clone()])?;
        let mut texts = Vec::new();
        for at in (0..flat.len()).take(limit.max(SHORTEST_CUT) as usize) {
            let element = select(cx, &flat, Value::count(at + 1))?;
            texts.push(call_with(cx, "format", &element, &dots)?.first::<Str>()?);
        }
        let whole = text::join(&texts, ", ");
        let kept = limit.max(SHORTEST_CUT) as usize - "....".len();
        Ok(if text::width(&whole) as f64 > limit { format!("{}....", text::truncate(&whole, kept)) } else { whole })
    };
    let texts = inner.cast::<Value>(&mut Quietly)?.iter().map(&mut abridge).collect::<Result<Vec<_>>>()?;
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
