//! `read.fwf`: tables whose fields have fixed widths.

use crate::library::base::connections::Origin;
use crate::library::base::files::Charset;
use crate::library::prelude::*;

builtins!(read_fwf);

/// The fields of a line. A negative width passes over that many characters, and a field past the end is NA.
fn cut<'a>(mut line: &'a str, widths: &[i32]) -> impl Iterator<Item = &'a str> {
    widths.iter().filter_map(move |&width| {
        let field;
        (field, line) =
            line.split_at(line.char_indices().nth(width.unsigned_abs() as usize).map_or(line.len(), |(at, _)| at));
        (width >= 0).then_some(if field.is_empty() { "NA" } else { field })
    })
}

/// Reads a table whose fields have the given `widths`. A negative one passes over characters, and a list has the
/// widths for each line of a record. The names in a header are parted by `sep`. Other arguments are `read.table`'s.
///
/// ```r
/// read.fwf(textConnection(c("12345", "67890")), c(2, -1, 2))$V2
/// #> [1] 45 90
/// ```
#[builtin(r#"read.fwf(file, widths, header = FALSE, sep = "\t", skip = 0L, row.names, col.names, n = -1L, fileEncoding = "", ...)"#)]
fn read_fwf(
    cx: &mut Context,
    file: Origin,
    widths: Value,
    has_header: bool,
    sep: Str,
    skip: usize,
    row_names: Option<Value>,
    names: Option<Value>,
    most: f64,
    charset: Charset,
    others: Dots,
) -> Result<Value> {
    let widths = widths.as_list().unwrap_or(std::slice::from_ref(&widths));
    let widths = widths.iter().map(|line| Ok(line.cast::<i32>(cx)?.into_owned())).collect::<Result<Vec<_>>>()?;
    if widths.is_empty() || widths.iter().flatten().any(Element::is_na) {
        return Err(Error::invalid("widths"));
    }
    let rows = file.read(cx, |cx, input| {
        input.prefer(charset);
        input.skip_lines(skip)?;
        let mut rows = Vec::from_iter(if has_header { input.line()?.map(Str::new) } else { None });
        let mut row = String::new();
        for (at, line_widths) in widths.iter().cycle().enumerate().take(super::limit(most).saturating_mul(widths.len()))
        {
            let Some(line) = input.line()? else { break };
            cut(line, line_widths).for_each(|field| row.extend([field, &sep]));
            if (at + 1) % widths.len() == 0 {
                rows.push(row.strip_suffix(&*sep).unwrap_or(&row).into());
                row.clear();
            }
            cx.poll()?;
        }
        if !row.is_empty() {
            cx.warn("last record incomplete, and discarded")?;
        }
        Ok(rows)
    })?;
    let fixed = [
        ("text", rows.into()),
        ("header", has_header.into()),
        ("sep", sep.into()),
        ("quote", "".into()),
        ("skip", 0.into()),
    ];
    let optional =
        [("row.names", row_names), ("col.names", names)].into_iter().filter_map(|(name, value)| Some((name, value?)));
    cx.call_base("read.table", optional.chain(fixed).map(|(name, value)| Argument::named(name, value)).chain(others.0))
}
