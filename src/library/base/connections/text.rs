//! Whole lines, read and written.

use super::{Destination, Origin};
use crate::library::base::files::Charset;
use crate::library::prelude::*;
use crate::value::make_space;

builtins!(read_lines, write_lines, push_back);

/// The lines of a file or a connection, or the next `n` of them. Unless `ok`, it is an error if there are fewer.
///
/// Lines may end in LF, CRLF or CR. `warn` tells of a last line that has no end. `encoding` names that of a file which
/// is not UTF-8.
///
/// ```r
/// readLines(textConnection("one\ntwo"))
/// #> [1] "one" "two"
/// ```
#[builtin("readLines(con = stdin(), n = -1L, ok = TRUE, warn = TRUE, encoding = 'unknown', skipNul = FALSE)")]
fn read_lines(
    cx: &mut Context,
    con: Option<Origin>,
    wanted: f64,
    allows_fewer: bool,
    warns: bool,
    charset: Charset,
    skips_nul: bool,
) -> Result<Vec<Str>> {
    if wanted.is_nan() {
        return Err(Error::invalid("n"));
    }
    Origin::file_or_text(cx, con, None)?.read(cx, |cx, input| {
        input.prefer(charset);
        input.skips_nul = skips_nul;
        let (mut lines, most) = (Vec::new(), if wanted < 0.0 { usize::MAX } else { wanted as usize });
        while lines.len() < most
            && let Some(line) = input.line()?
        {
            make_space(&mut lines, 1)?;
            lines.push(Str::new(line));
            cx.poll()?;
        }
        if warns && input.is_unfinished && !lines.is_empty() {
            cx.warn(&format!("incomplete final line found on '{}'", input.name))?;
        }
        if !allows_fewer && (lines.len() as f64) < wanted {
            bail!("too few lines read in readLines");
        }
        Ok(lines)
    })
}

/// Writes each string, followed by `sep`, to a file or a connection. All text is UTF-8, so `useBytes` changes nothing.
///
/// ```r
/// writeLines(c("one", "two"))
/// #> one
/// #> two
/// ```
#[builtin(r#"writeLines(text, con = stdout(), sep = "\n", useBytes = FALSE)"#, invisible)]
fn write_lines(cx: &mut Context, text: Value, con: Option<Destination>, sep: Str, _: bool) -> Result<Value> {
    let Some(lines) = text.as_strings() else { bail!("can only write character objects") };
    con.unwrap_or_default().write_lines(cx, lines, &sep, false)
}

/// Makes `data` the next lines that an open connection gives.
#[builtin("pushBack(data, connection, newLine = TRUE)", invisible)]
fn push_back(cx: &mut Context, data: Value, connection: Origin, ends_lines: bool) -> Result<Value> {
    let lines = data.as_strings().ok_or_else(|| Error::invalid("data"))?;
    if !connection.is_open() {
        bail!("can only push back on open readable connections");
    }
    let text = String::from_iter(lines.iter().flat_map(|line| [line.as_str(), if ends_lines { "\n" } else { "" }]));
    connection.read(cx, |_, input| {
        input.unread(&text);
        Ok(Value::NULL)
    })
}
