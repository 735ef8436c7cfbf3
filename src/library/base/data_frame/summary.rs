//! The summaries of the columns of a data frame or a matrix, side by side in one table.

use super::{Columns, Frame, call_with};
use crate::format::text::{self, Justify};
use crate::library::base::summary::summary_digits;
use crate::library::prelude::*;
use crate::value::DIMNAMES;

builtins![summary];

/// The digits that the figures keep until they are formatted.
const KEPT_DIGITS: i32 = 12;

/// One column of the table.
struct Entries {
    title: String,
    lines: Vec<Str>,
    /// What fills it below its lines.
    filler: Str,
}

/// A table with the `summary` of each column, to `digits` digits. A factor shows at most `maxsum` counts.
///
/// ```r
/// summary(data.frame(ok = c(TRUE, FALSE, TRUE)))
/// #>      ok
/// #>  Mode :logical
/// #>  FALSE:1
/// #>  TRUE :2
/// ```
#[builtin(r#"summary.data.frame(object, maxsum = 7L, digits = max(3L, getOption("digits") - 3L), ...)"#)]
fn summary(
    cx: &mut Context,
    Columns(object): Columns,
    most: Value,
    digits: Option<Value>,
    mut dots: LazyDots,
) -> Result<Value> {
    let digits = digits.unwrap_or_else(|| Value::count(summary_digits(cx)));
    let digits = (!digits.is_null()).then(|| Argument::named("digits", digits));
    dots.extend([Argument::named("maxsum", most), Argument::named("digits", KEPT_DIGITS)]);
    let (frame, mut columns) = (Frame::of_list(&object)?, Vec::new());
    if object.names().is_none() && !object.is_empty() {
        bail!("the columns to summarise must have names");
    }
    for (name, column) in frame.names.iter().zip(frame.columns) {
        let figures = call_with(cx, "summary", column, &dots)?;
        columns.push(match figures.matrix_dim() {
            Some((rows, _)) => of_table(cx, name, &figures, rows)?,
            None => of_figures(name, &call_with(cx, "format", &figures, digits.as_slice())?)?,
        });
    }
    let height = columns.iter().map(|column| column.lines.len()).max().unwrap_or(0);
    columns.iter_mut().for_each(|column| column.lines.resize(height, column.filler.clone()));
    let titles = Value::strings(columns.iter().map(|column| column.title.as_str()));
    let cells = Value::strings(columns.iter().flat_map(|column| column.lines.iter().cloned()));
    let dimnames = (!columns.is_empty()).then(|| Value::list(vec![vec![Str::EMPTY; height].into(), titles]));
    cells.with_dim(&[height, columns.len()])?.with_attribute(DIMNAMES, dimnames)?.with_class(&["table"])
}

/// Lines such as `Median :2.5`, under a name that is centred on their colons.
fn of_figures(name: &str, figures: &Value) -> Result<Entries> {
    let (labels, texts) = (figures.names().unwrap_or_default(), figures.cast::<Str>(&mut Quietly)?);
    let width = labels.iter().map(|label| text::width(label)).max().unwrap_or(0);
    let line = |(label, text): (&Str, &Str)| format!("{}:{text}  ", Justify::Left.padded(label, width)).into();
    let title = " ".repeat(width.saturating_sub(text::width(name).div_ceil(2))) + name;
    Ok(Entries { title, lines: labels.iter().zip(texts.iter()).map(line).collect(), filler: Str::NA })
}

/// The summary of a column that has columns of its own, which is a table already.
fn of_table(cx: &mut Context, name: &str, table: &Value, rows: usize) -> Result<Entries> {
    let cells = cx.call_base("format.default", [table.labels()?])?;
    let parts: Vec<&[Str]> = cells.as_strings().unwrap_or_default().chunks(rows.max(1)).collect();
    let title = |(own, part): (&Str, &&[Str])| {
        Justify::Centre.padded(&format!("{name}.{}", own.trim_start()), text::width(&part[0]))
    };
    let titles: Vec<String> = table.dimnames(1).unwrap_or_default().iter().zip(&parts).map(title).collect();
    let line = |row: usize| text::join(&Vec::from_iter(parts.iter().map(|part| part[row].clone())), "  ").into();
    let filler = "  ".repeat(parts.len().saturating_sub(1)).into();
    Ok(Entries { title: titles.join("  "), lines: (0..rows).map(line).collect(), filler })
}
