//! `scan` and `count.fields`: fields without a table around them.

use super::column::{Column, Rules};
use super::fields::{Record, Splitter};
use super::{decimal_mark, limit};
use crate::eval::InlineData;
use crate::library::base::connections::Origin;
use crate::library::base::files::{Charset, Input};
use crate::library::base::strings::Text;
use crate::library::prelude::*;

builtins!(scan, count_fields);

/// Deals fields to columns in turn.
struct Scanner {
    splitter: Splitter,
    rules: Rules,
    columns: Vec<Column>,
    is_list: bool,
    most_fields: usize,
    most_lines: usize,
    /// Whether to drop what a line has after its first record.
    flushes: bool,
    fills: bool,
    skips_blanks: bool,
    spans_lines: bool,
    /// Whether an empty line ends the data, as at the prompt or in a script.
    is_typed: bool,
}

impl Scanner {
    /// Gives the count of fields.
    fn run(&mut self, input: &mut Input) -> Result<usize> {
        let (mut record, mut count, width, start) = (Record::default(), 0, self.columns.len(), input.lines_read);
        while count < self.most_fields && input.lines_read - start < self.most_lines {
            // Records are counted only at the ends of lines.
            let most = if self.is_list || self.flushes { usize::MAX } else { self.most_fields - count };
            if !self.splitter.read(input, &mut record, most)? {
                break;
            }
            crate::value::poll_at(record.line)?;
            self.rules.line = record.line;
            let mut len = record.len();
            if len <= 1 && record.field(0).is_empty() && count.is_multiple_of(width) {
                len = match self.is_typed {
                    true => break,
                    false => usize::from(!self.skips_blanks),
                };
            } else if self.is_list
                && len > 1
                && record.field(len - 1).is_empty()
                && (count + len - 1).is_multiple_of(width)
            {
                len -= 1;
            }
            let len = if self.flushes { len.min(width - count % width) } else { len };
            for at in 0..if self.fills { (count + len).next_multiple_of(width) - count } else { len } {
                self.columns[if width == 1 { 0 } else { count % width }].push(record.field(at), &mut self.rules)?;
                count += 1;
            }
            if !count.is_multiple_of(width) && !self.spans_lines {
                bail!("line {} did not have {width} elements", record.line - start);
            }
        }
        Ok(count)
    }
}

/// The fields of a file, a connection or `text`, as a vector of the type of `what`.
///
/// If `what` is a list, fields are dealt to its items in turn, and a `NULL` item drops its share. Fields are parted
/// by blanks, or by the character `sep`. `n` limits the fields, `nmax` the records and `nlines` the lines. `flush`
/// drops the rest of a line after one record, and `fill` pads a record that its line leaves short.
///
/// With neither `file` nor `text` it reads the next lines of the script, up to an empty one, or if there are none,
/// standard input.
///
/// ```r
/// scan(text = "1 2.5 4", quiet = TRUE)
/// #> [1] 1.0 2.5 4.0
/// scan(text = "a 1 b 2", what = list(key = "", value = 0), quiet = TRUE)$value
/// #> [1] 1 2
/// ```
#[builtin(
    r#"scan(file = "", what = double(), nmax = -1, n = -1, sep = "", quote = if (sep == "\n") "" else "'\"", dec = ".",
       skip = 0, nlines = 0, na.strings = "NA", flush = FALSE, fill = FALSE, strip.white = FALSE, quiet = FALSE,
       blank.lines.skip = TRUE, multi.line = TRUE, comment.char = "", allowEscapes = FALSE, fileEncoding = "",
       encoding = "unknown", text, skipNul = FALSE)"#
)]
fn scan(
    cx: &mut Context,
    file: Option<Origin>,
    what: Option<Value>,
    Leading(most_records): Leading<f64>,
    Leading(most_fields): Leading<f64>,
    sep: Value,
    quotes: Option<Value>,
    Leading(dec): Leading<Str>,
    Leading(skip): Leading<f64>,
    Leading(most_lines): Leading<f64>,
    markers: Text,
    OnIfUnclear(flushes): OnIfUnclear,
    OnIfUnclear(fills): OnIfUnclear,
    strips: Value,
    OffIfUnclear(is_quiet): OffIfUnclear,
    OnIfUnclear(skips_blanks): OnIfUnclear,
    OnIfUnclear(spans_lines): OnIfUnclear,
    comment: Str,
    allows_escapes: bool,
    file_charset: Result<Charset>,
    charset: Charset,
    text: Option<Value>,
    skips_nul: bool,
) -> Result<Value> {
    if text.as_ref().is_some_and(|text| text.as_strings().is_none()) {
        return Err(Error::invalid("text"));
    } else if strips.type_of() != Type::Logical {
        return Err(Error::invalid("strip.white"));
    } else if most_records >= 0.0 && most_fields > 0.0 {
        bail!("either specify 'nmax' or 'n', but not both.");
    }
    let (what, sep) = (what.unwrap_or(0.0.into()), if sep.is_empty() { Str::EMPTY } else { sep.first()? });
    let models = what.as_list().unwrap_or(std::slice::from_ref(&what));
    if what.is_null() || models.is_empty() || !models.iter().all(|model| model.type_of() <= Type::Character) {
        return Err(Error::invalid("what"));
    }
    let quotes = quotes.unwrap_or(if sep == *"\n" { "" } else { "'\"" }.into());
    let may_be_inline = file.is_none() && text.is_none() && !cx.is_interactive;
    let inline = cx.state::<InlineData>().unread().filter(|_| may_be_inline).map(Str::new);
    let file_charset = if file.is_some() { file_charset? } else { file_charset.unwrap_or_default() };
    let (is_inline, width) = (inline.is_some(), models.len());
    let origin = Origin::file_or_text(cx, file, text.or(inline.map(Value::from)).map(Text))?;
    let mut scanner = Scanner {
        splitter: Splitter::new(&sep, &quotes, &comment, allows_escapes)?.stripping(&strips)?,
        rules: Rules::new(&markers, decimal_mark(&dec)?),
        columns: models.iter().map(|model| Column::new(Some(model.type_of()))).collect(),
        is_list: what.as_list().is_some(),
        most_fields: limit(most_fields).min(limit(most_records).saturating_mul(width)),
        most_lines: limit(most_lines),
        flushes,
        fills,
        skips_blanks,
        spans_lines,
        is_typed: is_inline || (cx.is_interactive && origin.is_terminal(cx)),
    };
    let count = origin.read(cx, |cx, input| {
        input.prefer(file_charset.or(charset));
        input.skips_nul = skips_nul;
        input.skip_lines(skip as usize)?;
        let count = scanner.run(input);
        if is_inline {
            cx.state::<InlineData>().consume(input.lines_read.max(scanner.rules.line));
        }
        count
    })?;
    if !count.is_multiple_of(width) {
        cx.warn("number of items read is not a multiple of the number of columns")?;
        scanner.columns[count % width..].iter_mut().try_for_each(Column::push_missing)?;
    }
    if !is_quiet {
        let (count, unit) = (count.div_ceil(width), if scanner.is_list { "record" } else { "item" });
        cx.message(&format!("Read {count} {unit}{}\n", if count == 1 { "" } else { "s" }))?;
    }
    let mut vectors = scanner.columns.into_iter().map(|column| column.finish(cx)).collect::<Result<Vec<_>>>()?;
    Ok(if scanner.is_list { Value::list(vectors).with_names(what.names()) } else { vectors.remove(0) })
}

/// The number of fields on each line. A line that ends inside quotes has NA, and the next counts the whole record.
///
/// ```r
/// count.fields(textConnection(c("a,b", "1,2,3")), sep = ",")
/// #> [1] 2 3
/// ```
#[builtin(r##"count.fields(file, sep = "", quote = "\"'", skip = 0, blank.lines.skip = TRUE, comment.char = "#")"##)]
fn count_fields(
    cx: &mut Context,
    file: Origin,
    sep: Str,
    quotes: Value,
    skip: usize,
    skips_blanks: bool,
    comment: Str,
) -> Result<Value> {
    let splitter = Splitter::new(&sep, &quotes, &comment, false)?;
    file.read(cx, |cx, input| {
        input.skip_lines(skip)?;
        let (mut record, mut counts) = (Record::default(), Vec::new());
        while splitter.read(input, &mut record, usize::MAX)? {
            counts.extend((record.line..input.lines_read).map(|_| NA_INTEGER));
            counts.extend(Some(record.len() as i32).filter(|&count| count > 0 || !skips_blanks));
            cx.poll()?;
        }
        Ok(if counts.is_empty() { Value::NULL } else { counts.into() })
    })
}
