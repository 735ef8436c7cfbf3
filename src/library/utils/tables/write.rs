//! `write.table` and its kin: data frames and matrices as delimited text.

use super::decimal_mark;
use crate::format::write_element;
use crate::library::base::connections::Destination;
use crate::library::base::data_frame::Frame;
use crate::library::base::files::Charset;
use crate::library::base::strings::Text;
use crate::library::choice::choice;
use crate::library::prelude::*;
use crate::value::number::Notation;

builtins!(write_table, write_csv, write_csv2);

/// A column: the elements of an atomic vector from `start` on.
struct Column {
    values: Value,
    start: usize,
    /// Whether it is in quotes by default.
    is_text: bool,
}

/// A data frame or a matrix, as columns that are long enough.
struct Table {
    columns: Vec<Column>,
    rows: usize,
    titles: Vec<Str>,
    row_names: Value,
}

fn is_text(column: &Value) -> bool {
    column.type_of() == Type::Character || column.is_factor()
}

/// Strings in place of a vector that has a class or holds other values.
fn atomic(cx: &mut Context, values: &Value) -> Result<Value> {
    let is_plain = values.type_of().is_atomic() && (!values.is_object() || values.dim().is_some());
    if is_plain { Ok(values.clone()) } else { Ok(Text::new(cx, values.clone())?.0) }
}

impl Table {
    fn new(cx: &mut Context, x: Value) -> Result<Table> {
        let table = match (Frame::of(&x), x.matrix_dim()) {
            (Some(frame), _) => Table::of_frame(cx, &frame)?,
            (None, Some(extents)) => Table::of_matrix(cx, &x, extents)?,
            (None, None) => {
                let frame = cx.call_base("data.frame", [Value::forced(Value::symbol("x"), x)])?;
                Table::of_frame(cx, &Frame::of_list(&frame)?)?
            }
        };
        match table.columns.iter().position(|column| column.values.len() < column.start + table.rows) {
            Some(at) => bail!("corrupt data frame -- length of column {} does not match nrows", at + 1),
            None => Ok(table),
        }
    }

    fn of_matrix(cx: &mut Context, x: &Value, (rows, width): (usize, usize)) -> Result<Table> {
        let (values, numbered) = (atomic(cx, x)?, || (1..=width).map(|at| format!("V{at}").into()).collect());
        Ok(Table {
            columns: (0..width)
                .map(|at| Column { values: values.clone(), start: at * rows, is_text: is_text(x) })
                .collect(),
            rows,
            titles: x.dimnames(1).map_or_else(numbered, <[Str]>::to_vec),
            row_names: x.dimnames(0).map_or_else(|| Value::range(1, 1, rows), |names| names.to_vec().into()),
        })
    }

    fn of_frame(cx: &mut Context, frame: &Frame) -> Result<Table> {
        let width = |column: &Value| {
            Frame::of(column).map_or(column.matrix_dim().map_or(1, |dim| dim.1), |inner| inner.columns.len())
        };
        if frame.columns.iter().any(|column| width(column) != 1 || Frame::of(column).is_some()) {
            let matrix = cx.call_base("as.matrix", [frame.value.clone()])?;
            let mut table = Table::of_matrix(cx, &matrix, matrix.matrix_dim().unwrap_or_default())?;
            let kinds = frame.columns.iter().flat_map(|column| std::iter::repeat_n(is_text(column), width(column)));
            table.columns.iter_mut().zip(kinds).for_each(|(column, is_text)| column.is_text = is_text);
            return Ok(table);
        }
        let column = |values: &Value| Ok(Column { values: atomic(cx, values)?, start: 0, is_text: is_text(values) });
        let columns = frame.columns.iter().map(column).collect::<Result<_>>()?;
        Ok(Table { columns, rows: frame.rows, titles: frame.names.to_vec(), row_names: frame.row_names() })
    }
}

/// How cells are written.
struct Style<'a> {
    notation: Notation,
    missing: &'a str,
    /// What stands for a quote inside quotes.
    inner_quote: &'a str,
}

impl Style<'_> {
    #[inline]
    fn write_text(&self, out: &mut String, text: &str, is_quoted: bool) {
        if !is_quoted {
            return out.push_str(text);
        }
        out.push('"');
        if text.bytes().any(|byte| byte == b'"') {
            out.push_str(&text.replace('"', self.inner_quote))
        } else {
            out.push_str(text)
        }
        out.push('"');
    }

    #[inline]
    fn write(&self, out: &mut String, elements: Elements, at: usize, is_quoted: bool) {
        match elements {
            _ if with_elements!(elements, xs => xs[at].is_na()) => out.push_str(self.missing),
            Elements::Character(strings) => self.write_text(out, &strings[at], is_quoted),
            _ => write_element(out, elements, at, self.notation),
        }
    }
}

/// The labels that a `row.names` or `col.names` argument gives or asks for.
fn labels(given: &Value, own: Value, name: &str) -> Result<Option<Value>> {
    match given.type_of() {
        Type::Logical if given.len() == 1 => Ok((given.first::<Logical>()? != Logical::FALSE).then_some(own)),
        _ if given.len() == own.len() => given.labels().map(Some),
        _ => bail!("invalid '{name}' specification"),
    }
}

/// Writes a data frame or a matrix, a line for each row. A failure leaves the old file as it was.
///
/// Numbers have 15 significant digits. `quote` puts text in quotes, or the columns at the given positions, and
/// `qmethod` says whether a quote inside is escaped or doubled. `col.names = NA` puts an empty title over the row names.
///
/// ```r
/// write.table(diag(2), sep = ";")
/// #> "V1";"V2"
/// #> "1";1;0
/// #> "2";0;1
/// ```
#[builtin(
    r#"write.table(x, file = "", append = FALSE, quote = TRUE, sep = " ", eol = "\n", na = "NA", dec = ".",
       row.names = TRUE, col.names = TRUE, qmethod = "escape", fileEncoding = "")"#,
    invisible
)]
fn write_table(
    cx: &mut Context,
    x: Value,
    file: Destination,
    append: Clause,
    quote: Value,
    Leading(sep): Leading<Str>,
    Leading(eol): Leading<Str>,
    Leading(missing): Leading<Str>,
    Leading(dec): Leading<Str>,
    row_names: Value,
    column_names: Value,
    quoting: Value,
    charset: Result<Charset>,
) -> Result<Value> {
    let is_matrix = x.matrix_dim().is_some();
    let Table { columns, rows, titles, row_names: own_row_names } = Table::new(cx, x)?;
    let notation = Notation { decimal_mark: decimal_mark(&dec)?, ..cx.notation().precise() };
    let style = Style {
        notation,
        missing: &missing,
        inner_quote: if choice(Some(quoting), &["escape", "double"])? == "escape" { "\\\"" } else { "\"\"" },
    };
    let (quotes_labels, chosen) = match quote.elements()? {
        Elements::Logical(&[flag]) => (flag == Logical::TRUE, None),
        Elements::Integer(_) | Elements::Double(_) => (true, Some(quote.cast::<i32>(cx)?)),
        _ => bail!("invalid 'quote' specification"),
    };
    if chosen.iter().any(|chosen| chosen.iter().any(|&at| at < 0 || at as usize > columns.len())) {
        bail!("invalid numbers in 'quote'");
    }
    let row_names = labels(&row_names, own_row_names, "row.names")?;
    let has_corner = column_names.type_of() == Type::Logical && column_names.first::<Logical>()? == Logical::NA;
    if has_corner && row_names.is_none() {
        bail!("'col.names = NA' makes no sense when 'row.names = FALSE'");
    }
    let titles = labels(&column_names, titles.into(), "col.names")?.filter(|titles| !(is_matrix && titles.is_empty()));
    if append.and(titles.is_some())? {
        cx.warn("appending column names to file")?;
    }

    // Anything but a path is open already, in its own way.
    let (append, charset) = match file {
        Destination::File(_) => (append.holds()?, charset?),
        _ => (append.0 == Logical::TRUE, Charset::default()),
    };
    let mut out = file.writer_with(cx, append, charset, None)?;
    if let Some(titles) = titles.as_ref().and_then(Value::as_strings) {
        let starts_blank = has_corner || titles.is_empty();
        for (at, title) in starts_blank.then_some("").into_iter().chain(titles.iter().map(Str::as_str)).enumerate() {
            out.text.push_str(if at > 0 { &sep } else { "" });
            style.write_text(&mut out.text, title, quotes_labels);
        }
        out.text.push_str(&eol);
    }
    let is_quoted =
        |number, column: &Column| chosen.as_ref().map_or(quotes_labels && column.is_text, |all| all.contains(&number));
    let cells = (1..)
        .zip(&columns)
        .map(|(number, column)| Ok((column.values.elements()?, column.start, is_quoted(number, column))));
    let (cells, row_names) = (cells.collect::<Result<Vec<_>>>()?, row_names.as_ref().map(Value::elements).transpose()?);
    for row in 0..rows {
        match row_names {
            Some(Elements::Character(names)) => style.write_text(&mut out.text, &names[row], quotes_labels),
            Some(Elements::Integer(numbers)) => {
                style.write_text(&mut out.text, itoa::Buffer::new().format(numbers[row]), quotes_labels);
            }
            Some(_) => bail!("invalid 'row.names' specification"),
            None => {}
        }
        out.text.push_str(if row_names.is_some() { &sep } else { "" });
        for (at, &(elements, start, is_quoted)) in cells.iter().enumerate() {
            if at > 0 {
                out.text.push_str(&sep);
            }
            style.write(&mut out.text, elements, start + row, is_quoted);
        }
        out.text.push_str(&eol);
        out.send_if_long(cx)?;
    }
    out.finish(cx)
}

/// `write.table` as spreadsheets read it. Like GNU R, it refuses to change what makes it so, with a warning.
fn write_for_spreadsheet(cx: &mut Context, mut given: Dots, sep: &str, dec: &str) -> Result<Value> {
    for name in ["append", "col.names", "sep", "dec", "qmethod"] {
        if let Some(at) = given.iter().position(|argument| argument.is_named(name)) {
            given.remove(at);
            cx.warn(&format!("attempt to set '{name}' ignored"))?;
        }
    }
    let is_for_rows = |name: &Str| "row.names".starts_with(name.as_str());
    let row_names = given.iter().find(|argument| argument.name.as_ref().is_some_and(is_for_rows));
    let lacks_row_names =
        row_names.is_some_and(|given| matches!(given.value.elements(), Ok(Elements::Logical([Logical::FALSE]))));
    let titles = if lacks_row_names { Logical::TRUE } else { Logical::NA };
    let fixed =
        [("sep", sep.into()), ("dec", dec.into()), ("qmethod", "double".into()), ("col.names", Value::from(titles))];
    cx.call_base("write.table", given.0.into_iter().chain(fixed.map(|(name, value)| Argument::named(name, value))))
}

/// `write.table` with commas, doubled quotes and a title for every column.
///
/// ```r
/// write.csv(cbind(n = 1:2, half = c(0.5, 1)), row.names = FALSE)
/// #> "n","half"
/// #> 1,0.5
/// #> 2,1
/// ```
#[builtin("write.csv(...)", invisible)]
fn write_csv(cx: &mut Context, dots: Dots) -> Result<Value> {
    write_for_spreadsheet(cx, dots, ",", ".")
}

/// `write.csv` with semicolons and decimal commas.
#[builtin("write.csv2(...)", invisible)]
fn write_csv2(cx: &mut Context, dots: Dots) -> Result<Value> {
    write_for_spreadsheet(cx, dots, ";", ",")
}
