//! Matrices and vectors as delimited text.

use crate::format::write_element;
use crate::library::base::output::Destination;
use crate::library::choice::choice;
use crate::library::prelude::*;

/// The labels that a `row.names` or `col.names` argument gives or asks for.
fn labels(given: &Value, own: Option<&[Str]>, prefix: &str, count: usize, name: &str) -> Result<Option<Vec<Str>>> {
    Ok(match given.as_strings() {
        Some(labels) if labels.len() == count => Some(labels.to_vec()),
        Some(_) => bail!("invalid '{name}' specification"),
        None if given.first::<Logical>()? == Logical::FALSE => None,
        None => Some(own.map_or_else(|| (1..=count).map(|at| format!("{prefix}{at}").into()).collect(), <[_]>::to_vec)),
    })
}

/// Writes a matrix or vector, a line for each row. `col.names = NA` puts an empty title over the row names.
///
/// ```r
/// write.table(diag(2), sep = ";")
/// #> "V1";"V2"
/// #> "1";1;0
/// #> "2";0;1
/// ```
#[builtin(
    r#"write.table(x, file = "", append = FALSE, quote = TRUE, sep = " ", eol = "\n", na = "NA", dec = ".",
       row.names = TRUE, col.names = TRUE, qmethod = c("escape", "double"))"#,
    invisible
)]
fn write_table(
    cx: &mut Context,
    x: Value,
    file: Destination,
    append: bool,
    quote: bool,
    sep: Str,
    eol: Str,
    na: Str,
    dec: Str,
    row_names: Value,
    column_names: Value,
    quoting: Option<Value>,
) -> Result<Value> {
    if !x.type_of().is_atomic() || (x.matrix_dim().is_none() && (x.is_object() || x.dim().is_some())) {
        return Err(Error::unsupported("writing a table of anything but a matrix or a plain vector"));
    }
    let inner_quote = if choice(quoting, &["escape", "double"])? == "escape" { "\\\"" } else { "\"\"" };
    let quoted = |text: &Str| if quote { format!("\"{}\"", text.replace('"', inner_quote)) } else { text.to_string() };
    let ((rows, columns), vector_title) = (x.matrix_dim().unwrap_or((x.len(), 1)), [Str::new("x")]);
    let titles = if x.dim().is_some() { x.dimnames(1) } else { Some(&vector_title[..]) };
    let row_labels = labels(&row_names, x.dimnames(0).or(x.names()), "", rows, "row.names")?;
    let mut lines = Vec::new();
    if let Some(mut titles) = labels(&column_names, titles, "V", columns, "col.names")? {
        if row_labels.is_some()
            && column_names.as_strings().is_none()
            && column_names.first::<Logical>()? == Logical::NA
        {
            titles.insert(0, Str::EMPTY);
        }
        lines.push(Vec::from_iter(titles.iter().map(quoted)).join(&sep));
    }
    let (missing, notation, elements) = (cx.call_base("is.na", [x.clone()])?, cx.notation().precise(), x.elements()?);
    let missing = missing.cast::<Logical>(cx)?;
    let cell = |at: usize| match x.as_strings() {
        _ if missing.get(at) == Some(&Logical::TRUE) => na.to_string(),
        Some(strings) => quoted(&strings[at]),
        None => {
            let mut text = String::new();
            write_element(&mut text, elements, at, notation);
            text.replace('.', &dec)
        }
    };
    for row in 0..rows {
        cx.poll()?;
        let label = row_labels.iter().map(|labels| quoted(&labels[row]));
        lines.push(Vec::from_iter(label.chain((0..columns).map(|column| cell(column * rows + row)))).join(&sep));
    }
    file.write_lines(cx, &lines, &eol, append)
}

/// `write.table` with commas, doubled quotes and a title for every column.
#[builtin("write.csv(...)", invisible)]
fn write_csv(cx: &mut Context, dots: Dots) -> Result<Value> {
    let fixed = [("sep", ",".into()), ("qmethod", "double".into()), ("col.names", Value::from(Logical::NA))];
    cx.call_base("write.table", dots.0.into_iter().chain(fixed.map(|(name, value)| Argument::named(name, value))))
}

builtins![write_table, write_csv];
