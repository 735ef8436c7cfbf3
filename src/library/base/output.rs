//! Writing the elements of vectors as they are: `cat` and `write`.

use super::connections::Destination;
use crate::format::write_element;
use crate::library::prelude::*;

builtins!(cat, write, flush_console);

/// Breaks `cat`'s output into lines. Like GNU R, it counts bytes.
struct Filler<'a> {
    width: usize,
    labels: &'a [Str],
    lines: usize,
    column: usize,
}

impl Filler<'_> {
    /// Starts a line before the item just written at `start`, if it is the first or does not fit.
    fn place(&mut self, out: &mut String, start: usize, separator: &str) {
        let needed = out.len() - start + separator.len();
        if self.lines == 0 || self.column + needed > self.width {
            let label = self.labels.get(self.lines % self.labels.len().max(1));
            let label = label.map_or(String::new(), |label| format!("{label} "));
            out.insert_str(start, &format!("{}{label}", if self.lines > 0 { "\n" } else { "" }));
            (self.lines, self.column) = (self.lines + 1, label.len());
        }
        self.column += needed;
    }
}

/// Writes the elements of its arguments, with `sep` between them and no quotes.
///
/// Each number is shown by itself, to `getOption("digits")` digits. The strings of `sep` are used in turn; if
/// one holds a newline, so does the end of the output. `fill` breaks lines at that width (`TRUE` for the `width`
/// option) and starts them with `labels`. `file` is a path or a connection.
///
/// ```r
/// cat("pi is", pi, "\n")
/// #> pi is 3.141593
/// ```
#[builtin(r#"cat(..., file = "", sep = " ", fill = FALSE, labels = NULL, append = FALSE)"#, invisible)]
fn cat(
    cx: &mut Context,
    dots: Dots,
    file: Destination,
    sep: Value,
    fill: Value,
    labels: Value,
    Leading(append): Leading<bool>,
) -> Result<Value> {
    let Some(separators) = sep.as_strings() else { bail!("invalid 'sep' specification") };
    let Some(labels) = labels.as_strings().or(labels.is_null().then_some(&[])) else {
        return Err(Error::invalid("labels"));
    };
    let mut filler = fill_width(cx, &fill)?.map(|width| Filler { width, labels, lines: 0, column: 0 });
    let separator = |turn: usize| if separators.is_empty() { "" } else { separators[turn % separators.len()].as_str() };
    let (notation, mut out, mut turn) = (cx.notation(), file.writer(cx, append)?, 0);
    for (position, value) in dots.values().enumerate().filter(|(_, value)| !value.is_null()) {
        let name = value.as_symbol().cloned().map(Value::from);
        let value = name.as_ref().unwrap_or(value);
        // An empty vector takes a turn too.
        for at in 0..value.len().max(1) {
            if position > 0 || at > 0 {
                out.text.push_str(separator(turn));
                turn += 1;
            }
            if value.is_empty() && value.type_of().is_vector() {
                continue;
            } else if !value.type_of().is_atomic() {
                out.send(cx)?;
                bail!("argument {} (type '{}') cannot be handled by 'cat'", position + 1, value.type_of());
            }
            let start = out.text.len();
            write_element(&mut out.text, value.elements()?, at, notation);
            if let Some(filler) = &mut filler {
                filler.place(&mut out.text, start, separator(turn.saturating_sub(1)));
            }
            out.send_if_long(cx)?;
        }
    }
    if filler.is_some() || separators.iter().any(|separator| separator.contains('\n')) {
        out.text.push('\n');
    }
    out.finish_and_flush(cx)
}

fn fill_width(cx: &mut Context, fill: &Value) -> Result<Option<usize>> {
    if fill.len() != 1 || !fill.type_of().is_real() {
        return Err(Error::invalid("fill"));
    }
    match (fill.type_of(), fill.first::<i32>()?) {
        (Type::Logical, truth) => Ok((truth == 1).then(|| cx.print_options().width)),
        (_, width @ 1..) => Ok(Some(width as usize)),
        _ => cx.warn("non-positive 'fill' argument will be ignored").map(|()| None),
    }
}

/// Writes the elements of `x` in lines of `ncolumns`, to a path or a connection, or with `""` to standard output.
///
/// ```r
/// write(1:4, "", ncolumns = 2)
/// #> 1 2
/// #> 3 4
/// ```
#[builtin("write(x, file = 'data', ncolumns = if (is.character(x)) 1 else 5, append = FALSE, sep = ' ')", invisible)]
fn write(
    cx: &mut Context,
    x: Value,
    file: Destination,
    columns: Option<usize>,
    append: bool,
    sep: Str,
) -> Result<Value> {
    let columns = columns.unwrap_or(if x.as_strings().is_some() { 1 } else { 5 });
    let mut separators = vec![sep; columns.min(x.len()).saturating_sub(1)];
    separators.push("\n".into());
    cat(cx, Dots([x.into()].into_iter().collect()), file, separators.into(), false.into(), Value::NULL, Leading(append))
}

/// Does nothing, since output never waits in a buffer.
#[builtin("flush.console()", invisible)]
fn flush_console() -> Result<Value> {
    Ok(Value::NULL)
}
