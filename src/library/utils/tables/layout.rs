//! How a table is laid out, as its first lines show: its separator, header, width and row names.
//!
//! Where GNU R would take a title for the header, or a row that is too long for one with a name, this is an error.

use super::fields::{Record, Splitter};
use crate::library::base::files::Input;
use crate::library::prelude::*;
use crate::syntax::parse_double;

/// As many records as GNU R looks at.
pub const HEAD_RECORDS: usize = 5;

/// What spreadsheets put in place of commas.
const OTHER_SEPARATORS: [u8; 2] = [b';', b'\t'];

/// The separator of a file that should have commas. It is another if the first line has that and no comma.
pub fn find_separator(input: &mut Input, commas: &Splitter) -> Result<u8> {
    let (mut read, mut lines) = (String::new(), Vec::new());
    while lines.len() < 2
        && let Some(line) = input.line()?
    {
        // Excel's way to name the separator.
        if let (true, &[b's', b'e', b'p', b'=', separator]) = (read.is_empty(), line.as_bytes()) {
            return Ok(separator);
        }
        read.extend([line, "\n"]);
        match commas.fields_of(line) {
            fields if lines.is_empty() && fields.len() > 1 => break,
            fields if fields.is_blank() => {}
            _ => lines.push(line.to_owned()),
        }
    }
    input.unread(&read);
    let width = |separator: u8| {
        let splitter = commas.clone().with_separator(Some(separator));
        // A line with no field that ends is inside quotes, and tells nothing.
        lines.iter().map(|line| splitter.fields_of(line).len()).filter(|&width| width > 0).min().unwrap_or(0)
    };
    Ok(OTHER_SEPARATORS.into_iter().filter(|&other| width(other) > 1).max_by_key(|&other| width(other)).unwrap_or(b','))
}

/// What the arguments say of the layout.
pub struct Wishes {
    pub header: Option<bool>,
    pub names: Option<Vec<Str>>,
    /// Whether `find_separator` is to choose it.
    pub leaves_separator: bool,
    pub mentions_row_names: bool,
    /// Whether the script vouches that nothing stands above the header.
    pub skips_nothing: bool,
    pub fills: bool,
    /// Whether to drop the fields past the last column.
    pub flushes: bool,
}

pub struct Layout {
    /// One for each column but that of the row names.
    pub names: Vec<Str>,
    /// Whether each row starts with its name.
    pub has_row_names: bool,
    /// How many of the first records are no data.
    pub header_records: usize,
    first_line: usize,
}

fn is_number(field: &str) -> bool {
    parse_double(&field.trim_ascii().replace(',', ".")).is_some()
}

fn is_word(field: &str) -> bool {
    !matches!(field.trim_ascii(), "" | "NA" | "TRUE" | "FALSE") && !is_number(field)
}

/// Whether the first of `rows` is all words, and a later one as wide has a number.
fn start_with_header(rows: &[Record]) -> bool {
    let [first, later @ ..] = rows else { return false };
    let is_data = |row: &Record| row.len() == first.len() && row.fields().any(is_number);
    first.len() > 1 && first.fields().all(is_word) && later.iter().any(is_data)
}

/// The line of the true header, if `first` is a title that the widths alone do not give away.
fn header_under(first: &Record, rows: &[Record], is_spaced: bool) -> Option<usize> {
    let rows = &rows[rows.iter().take_while(|row| row.fits(1)).count()..];
    let next = rows.first()?;
    // A spreadsheet pads a title with separators.
    let is_padded =
        first.len() > 1 && first.fits(1) && is_word(next.field(0)) && (first.len() > 2 || is_word(next.field(1)));
    let has_gaps = first.fields().skip(1).zip(next.fields().skip(1)).any(|(name, _)| name.is_empty());
    let is_named = |row: &Record| (row.starts_quoted || (is_spaced && first.len() > 1)) && row.len() == first.len() + 1;
    let is_unlike = has_gaps || (rows.iter().all(|row| row.len() != first.len()) && !rows.iter().all(is_named));
    (is_padded || (is_unlike && start_with_header(rows))).then_some(next.line)
}

/// The line of the true header, if a title has hidden that the table has another separator.
fn header_with_other_separator(head: &[Record], splitter: &Splitter) -> Option<usize> {
    OTHER_SEPARATORS.into_iter().find_map(|separator| {
        let splitter = splitter.clone().with_separator(Some(separator));
        let resplit = |row: &Record| {
            let mut fields = splitter.fields_of(&Vec::from_iter(row.fields()).join(","));
            fields.line = row.line;
            fields
        };
        let rows: Vec<Record> = head.iter().map(resplit).collect();
        let table = rows.iter().position(|row| row.len() > 1).filter(|&at| at > 0)?;
        start_with_header(&rows[table..]).then(|| rows[table].line)
    })
}

/// Whether `rows` have names that `header` has no title for.
fn are_named(rows: &[Record], width: usize, header: &Record, is_spaced: bool, wishes: &Wishes) -> bool {
    let Some(first) = rows.first().filter(|first| first.len() == width + 1) else { return false };
    let may_be_ragged = wishes.mentions_row_names || is_spaced;
    // One field is most often a title, unless it all looks as `write.table` or `print` leaves it.
    let signs = usize::from(header.starts_quoted) + usize::from(!first.fields().all(is_word)) + usize::from(is_spaced);
    (may_be_ragged || rows.iter().all(|row| row.len() > width)) && (width > 1 || signs > 1 || wishes.mentions_row_names)
}

impl Layout {
    /// From the first records.
    pub fn new(cx: &mut Context, name: &str, head: &[Record], splitter: &Splitter, wishes: &Wishes) -> Result<Layout> {
        let Some((first, rows)) = head.split_first() else {
            let Some(names) = wishes.names.clone() else { bail!("no lines available in input") };
            return Ok(Layout { names, has_row_names: false, header_records: 0, first_line: 1 });
        };
        let widest = head.iter().map(Record::len).max().unwrap_or(0);
        let is_spaced = splitter.separator().is_none();
        let has_header = wishes.header.unwrap_or(widest == first.len() + 1);
        let names = match &wishes.names {
            Some(names) => names.clone(),
            None if wishes.header == Some(true) => first.fields().map(Str::new).collect(),
            None if has_header => first.fields().map(|name| name.trim_ascii().into()).collect(),
            None => (1..=widest).map(|number| format!("V{number}").into()).collect(),
        };
        if has_header && names.len() != first.len() {
            cx.warn("header and 'col.names' are of different lengths")?;
        }
        if wishes.names.is_none() && !wishes.skips_nothing {
            let hidden =
                || header_with_other_separator(head, splitter).filter(|_| wishes.leaves_separator && first.len() == 1);
            let table = &head[head.iter().position(|row| row.len() == widest).unwrap_or(0)..];
            // Without a header, a title shows only as a row that is too short.
            let is_short =
                first.len() < widest && !wishes.fills && (first.fields().all(is_word) || start_with_header(table));
            let below = match has_header {
                true => hidden().or_else(|| header_under(first, rows, is_spaced)),
                false => is_short.then(|| table[0].line),
            };
            if let Some(line) = below {
                bail!(
                    "line {} of '{name}' seems to be a title, above a table on line {line}; use skip = {}",
                    first.line,
                    line - 1
                );
            }
        }
        let has_row_names = has_header && are_named(rows, names.len(), first, is_spaced, wishes);
        Ok(Layout { names, has_row_names, header_records: has_header.into(), first_line: first.line })
    }

    pub fn width(&self) -> usize {
        self.names.len() + usize::from(self.has_row_names)
    }

    /// Fails unless `record` has the fields of a row. `row` counts from one.
    #[inline]
    pub fn check(&self, record: &Record, row: usize, name: &str, wishes: &Wishes) -> Result<()> {
        let width = self.width();
        if record.len() < width && !wishes.fills {
            let hint = format!("line {} of '{name}' has {}; fill = TRUE pads short rows", record.line, record.len());
            return Err(Error::new(format!("line {row} did not have {width} elements")).hint(hint));
        } else if record.fits(width) || wishes.flushes {
            return Ok(());
        }
        let (line, count, first) = (record.line, record.len(), self.first_line);
        let fault = format!("line {line} of '{name}' has {count} fields, more than the {width} of the table");
        if line > first && (row == 1 || width == 1) {
            bail!("{fault}; if line {first} is a title, use skip = {}", line - 1);
        }
        Err(Error::new(fault).hint("a field that holds the separator must be in quotes".to_owned()))
    }
}
