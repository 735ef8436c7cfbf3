//! Writing text as it is: `cat`, `writeLines`, and the places that they write to.

use std::fs::OpenOptions;
use std::io::Write;

use crate::eval::FromArgument;
use crate::format::write_element;
use crate::library::prelude::*;

builtins!(cat, write_lines, stdout, stderr, write, flush_console);

/// Long output goes out in pieces of about this many bytes.
const PIECE_BYTES: usize = 64 << 10;

/// A `file` or `con` argument.
#[derive(Default)]
pub enum Destination {
    #[default]
    Output,
    Messages,
    File(Str),
}

impl FromArgument for Destination {
    fn from_value(_: &mut Context, value: Value, _: &str) -> Result<Destination> {
        match value.as_string().map(Str::get) {
            Some(Some("")) => Ok(Destination::Output),
            Some(Some(command)) if command.starts_with('|') => Err(Error::unsupported("writing to a pipe")),
            Some(Some(path)) => Ok(Destination::File(path.into())),
            _ if value.inherits("connection") && value.first::<i32>()? == 1 => Ok(Destination::Output),
            _ if value.inherits("connection") && value.first::<i32>()? == 2 => Ok(Destination::Messages),
            _ => bail!("invalid connection"),
        }
    }
}

/// Text on its way to a destination.
pub struct Writer {
    destination: Destination,
    append: bool,
    pub text: String,
}

impl Destination {
    pub fn writer(self, append: bool) -> Writer {
        Writer { destination: self, append, text: String::with_capacity(128) }
    }

    pub fn write_lines(self, cx: &mut Context, lines: &[impl AsRef<str>], end: &str, append: bool) -> Result<Value> {
        let mut out = self.writer(append);
        for line in lines {
            out.text.extend([line.as_ref(), end]);
            out.flush_if_long(cx)?;
        }
        out.flush(cx).map(|()| Value::NULL)
    }
}

impl Writer {
    #[inline]
    fn flush_if_long(&mut self, cx: &mut Context) -> Result<()> {
        if self.text.len() < PIECE_BYTES { Ok(()) } else { self.flush(cx).and_then(|()| Ok(cx.poll()?)) }
    }

    fn flush(&mut self, cx: &mut Context) -> Result<()> {
        match &self.destination {
            Destination::Output => cx.output(&self.text)?,
            Destination::Messages => cx.message(&self.text)?,
            Destination::File(path) => {
                let file = OpenOptions::new()
                    .create(true)
                    .write(true)
                    .append(self.append)
                    .truncate(!self.append)
                    .open(cx.gate.path(path, crate::eval::Access::Write)?);
                let mut file = match file {
                    Ok(file) => file,
                    Err(cause) => {
                        cx.warn(&format!("cannot open file '{path}': {cause}"))?;
                        bail!("cannot open the connection");
                    }
                };
                file.write_all(self.text.as_bytes())
                    .map_err(|cause| Error::new(format!("cannot write to '{path}': {cause}")))?;
                self.append = true;
            }
        }
        self.text.clear();
        Ok(())
    }
}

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
/// option) and starts them with `labels`. `file` is a path, `stdout()` or `stderr()`.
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
    append: bool,
) -> Result<Value> {
    let Some(separators) = sep.as_strings() else { bail!("invalid 'sep' specification") };
    let Some(labels) = labels.as_strings().or(labels.is_null().then_some(&[])) else {
        return Err(Error::invalid("labels"));
    };
    let mut filler = fill_width(cx, &fill)?.map(|width| Filler { width, labels, lines: 0, column: 0 });
    let separator = |turn: usize| if separators.is_empty() { "" } else { separators[turn % separators.len()].as_str() };
    let (notation, mut out, mut turn) = (cx.notation(), file.writer(append), 0);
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
                out.flush(cx)?;
                bail!("argument {} (type '{}') cannot be handled by 'cat'", position + 1, value.type_of());
            }
            let start = out.text.len();
            write_element(&mut out.text, value.elements()?, at, notation);
            if let Some(filler) = &mut filler {
                filler.place(&mut out.text, start, separator(turn.saturating_sub(1)));
            }
            out.flush_if_long(cx)?;
        }
    }
    if filler.is_some() || separators.iter().any(|separator| separator.contains('\n')) {
        out.text.push('\n');
    }
    out.flush(cx).map(|()| Value::NULL)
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

/// Writes each string, followed by `sep`, to a path, `stdout()` or `stderr()`.
///
/// ```r
/// writeLines(c("one", "two"))
/// #> one
/// #> two
/// ```
#[builtin(r#"writeLines(text, con = stdout(), sep = "\n", useBytes = FALSE)"#, invisible)]
fn write_lines(cx: &mut Context, text: Value, con: Option<Destination>, sep: Str, _: Unsupported) -> Result<Value> {
    let Some(lines) = text.as_strings() else { bail!("can only write character objects") };
    con.unwrap_or_default().write_lines(cx, lines, &sep, false)
}

/// The connection to standard output, where printed values go.
#[builtin("stdout()")]
fn stdout() -> Result<Value> {
    terminal(1)
}

/// The connection to standard error, where messages and warnings go.
#[builtin("stderr()")]
fn stderr() -> Result<Value> {
    terminal(2)
}

fn terminal(number: i32) -> Result<Value> {
    Value::from(number).with_class(&["terminal", "connection"])
}

/// Writes the elements of `x` in lines of `ncolumns`, to a path, or with `""` to standard output.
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
    cat(cx, Dots([x.into()].into_iter().collect()), file, separators.into(), false.into(), Value::NULL, append)
}

/// Does nothing, since output never waits in a buffer.
#[builtin("flush.console()", invisible)]
fn flush_console() -> Result<Value> {
    Ok(Value::NULL)
}
