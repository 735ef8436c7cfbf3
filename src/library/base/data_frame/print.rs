//! Data frames as text: each column is formatted by its own method, and the result is printed as a matrix.

use super::matrix::Flat;
use super::rows::Rows;
use super::{Frame, call_with, counted, data_frame, height};
use crate::format::text::{self, Justify};
use crate::library::base::sequence::ordinals;
use crate::library::prelude::*;
use crate::value::{CLASS, DIM, DIMNAMES, filled};

builtins![format, print, format_as_is, print_as_is];

/// The columns of `frame` as strings. `arguments` go to `format`.
fn formatted(cx: &mut Context, frame: &Frame, mut arguments: Vec<Argument>) -> Result<Flat> {
    if !arguments.iter().any(|argument| argument.name.as_ref().is_some_and(|name| name.starts_with("just"))) {
        arguments.push(Argument::named("justify", "none"));
    }
    let mut format = |column: &Value| {
        let texts = call_with(cx, "format", column, &arguments)?;
        if height(&texts) == frame.rows {
            return Ok(texts);
        }
        cx.warn("corrupt data frame: columns will be truncated or padded with NAs")?;
        Rows::new(&ordinals(0..frame.rows))?.of(cx, &texts)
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
fn format(cx: &mut Context, x: Value, dots: Dots) -> Result<Value> {
    let frame = Frame::of_list(&x)?;
    let has_matrix = frame.columns.iter().any(|column| column.matrix_dim().is_some());
    let as_is = |texts: Value| if has_matrix { texts.labels() } else { texts.labels()?.with_class(&["AsIs"]) };
    let Flat { names, columns } = formatted(cx, &frame, dots.0.into_vec())?.map(as_is)?;
    data_frame(names, columns, Some(frame.row_labels()?))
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
    x: Value,
    mut dots: LazyDots,
    digits: Option<Value>,
    quote: bool,
    right: bool,
    row_names: Value,
    max: Option<usize>,
) -> Result<Value> {
    let frame = Frame::of_list(&x)?;
    if frame.columns.is_empty() {
        cx.output(&format!("data frame with 0 columns and {}\n", counted(frame.rows, "row")))?;
        return Ok(x);
    } else if frame.rows == 0 {
        call_with(cx, "print.default", &frame.names.to_vec().into(), &[Argument::named("quote", false)])?;
        cx.output("<0 rows> (or 0-length row.names)\n")?;
        return Ok(x);
    }
    let rows = frame.rows.min(max.unwrap_or(cx.print_options().max) / frame.columns.len());
    let shown = if rows < frame.rows { Rows::new(&ordinals(0..rows))?.of_frame(cx, &frame)? } else { x.clone() };
    let shown = Frame::of_list(&shown)?;
    let labels = match (row_names.type_of(), row_names.first::<Logical>()?) {
        (Type::Logical, Logical::FALSE) => filled(Str::EMPTY, rows)?.into(),
        (Type::Logical, _) => shown.row_labels()?,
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
    Ok(x)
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
    if inner.is_object() || inner.as_strings().is_some() {
        return call_with(cx, "format", &inner, &dots);
    }
    let width = if width.is_null() { 12 } else { width.first::<f64>()?.max(6.0) as usize };
    let mut abridge = |item: &Value| {
        let flat = cx.call_base("unlist", [item.clone()])?;
        let mut texts = Vec::new();
        for element in flat.cast::<Value>(cx)?.iter().take(width) {
            texts.push(call_with(cx, "format.default", element, &dots)?.first::<Str>()?);
        }
        let whole = text::join(&texts, ", ");

        Ok(if text::width(&whole) > width { format!("{}....", text::truncate(&whole, width - 4)) } else { whole })
    };
    let texts = inner.cast::<Value>(&mut Quietly)?.iter().map(&mut abridge).collect::<Result<Vec<_>>>()?;
    let widest = texts.iter().map(|text| text::width(text)).max().unwrap_or(0);
    let texts = Value::strings(texts.iter().map(|text| Justify::Right.padded(text, widest)));
    texts.with_attributes(x.attributes().filter(|name| matches!(name, DIM | DIMNAMES)))
}

/// Shows a value that `I` has marked, without the mark.
#[builtin("print.AsIs(x, ...)", invisible)]
fn print_as_is(cx: &mut Context, x: Value, dots: LazyDots) -> Result<Value> {
    call_with(cx, "print", &without_as_is(&x)?, &dots)
}
