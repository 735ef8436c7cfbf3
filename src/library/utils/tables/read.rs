//! `read.table` and its kin: text as a data frame, in one pass.

use super::column::{Column, LOSSES, Rules};
use super::fields::{Record, Splitter};
use super::layout::{HEAD_RECORDS, Layout, Wishes, find_separator};
use super::{decimal_mark, limit};
use crate::library::base::connections::Origin;
use crate::library::base::data_frame::data_frame;
use crate::library::base::files::{Charset, Input};
use crate::library::base::strings::{Text, recycled};
use crate::library::choice::choose;
use crate::library::prelude::*;
use crate::value::frame::automatic_row_names;

builtins!(read_table, read_csv, read_csv2, read_delim, read_delim2);

/// After this many rows, the share of the file that they took tells how many there are.
const SAMPLE_ROWS: usize = 1000;

/// The records of a table.
struct Records<'a> {
    input: &'a mut Input,
    splitter: Splitter,
    skips_blanks: bool,
}

impl Records<'_> {
    #[inline]
    fn next(&mut self, record: &mut Record) -> Result<bool> {
        while self.splitter.read(self.input, record, usize::MAX)? {
            if !(self.skips_blanks && record.is_blank()) {
                return Ok(true);
            }
            crate::value::poll_at(record.line)?;
        }
        Ok(false)
    }

    /// The first `count`. A header loses the blanks around its names, whatever `strip.white` says.
    fn head(&mut self, count: usize, has_header: bool) -> Result<Vec<Record>> {
        let (mut head, mut record, strips) = (Vec::new(), Record::default(), self.splitter.strips.clone());
        if has_header {
            self.splitter.strips = vec![true];
        }
        while head.len() < count && self.next(&mut record)? {
            head.push(record.clone());
            self.splitter.strips.clone_from(&strips);
        }
        Ok(head)
    }
}

/// The class that `colClasses` gives to each of `names`, or NA.
fn classes_of(cx: &mut Context, given: &Value, names: &[Str]) -> Result<Vec<Str>> {
    let classes = given.cast::<Str>(cx)?;
    let Some(chosen) = given.names() else {
        if classes.len() > names.len() {
            cx.warn(&format!("cols = {} != length(data) = {}", names.len(), classes.len()))?;
        }
        return Ok((0..names.len())
            .map(|at| if classes.is_empty() { Str::NA } else { recycled(&classes, at).clone() })
            .collect());
    };
    if !chosen.iter().all(|name| names.contains(name)) {
        cx.warn("not all columns named in 'colClasses' exist")?;
    }
    Ok(names
        .iter()
        .map(|name| chosen.iter().position(|own| own == name).map_or(Str::NA, |at| classes[at].clone()))
        .collect())
}

/// The type that a column is read as, and the function that then gives it its class.
type Recipe = (Option<Type>, Option<&'static str>);

fn recipe(class: &Str) -> Result<Recipe> {
    Ok(match class.get() {
        None => (None, None),
        Some("NULL") => (Some(Type::Null), None),
        Some("real") => (Some(Type::Double), None),
        Some("factor") => (Some(Type::Character), Some("as.factor")),
        Some("Date") => (Some(Type::Character), Some("as.Date")),
        Some("POSIXct") => (Some(Type::Character), Some("as.POSIXct")),
        Some(mode) if let Some(kind) = Type::of_vector_mode(mode).filter(|kind| kind.is_atomic()) => (Some(kind), None),
        Some(other) => bail!("no method or default for coercing “character” to “{other}”"),
    })
}

/// Which of `names` an `as.is` argument keeps as strings.
fn kept_as_is(as_is: &Value, names: &[Str]) -> Result<Vec<bool>> {
    let positions = 0..names.len();
    Ok(match as_is.elements()? {
        Elements::Logical(flags @ [_, ..]) => positions.map(|at| *recycled(flags, at) == Logical::TRUE).collect(),
        Elements::Character(chosen) => names.iter().map(|name| chosen.contains(name)).collect(),
        _ => {
            let chosen = as_is.cast::<f64>(&mut Quietly)?;
            if !chosen.iter().all(|at| (1.0..=names.len() as f64).contains(at)) {
                bail!("invalid numeric 'as.is' expression");
            }
            positions.map(|at| chosen.contains(&(at as f64 + 1.0))).collect()
        }
    })
}

/// Fails if numbers have both decimal marks, so that a point may as well group thousands.
fn check_marks(columns: &[Column], name: &str) -> Result<()> {
    let first =
        |mark: usize| columns.iter().filter_map(|column| column.marks[mark].as_ref()).min_by_key(|(line, _)| line);
    if let (Some((line, point)), Some((other_line, comma))) = (first(0), first(1)) {
        bail!(
            "line {line} of '{name}' has {point} and line {other_line} has {comma}; name the decimal mark with dec ="
        );
    }
    Ok(())
}

/// The columns that have been read. One that is left out is `NULL`.
struct Table {
    names: Vec<Str>,
    columns: Vec<Value>,
    rows: usize,
}

impl Table {
    /// The row names that a `row.names` argument gives, or takes out of the columns.
    fn take_row_names(&mut self, cx: &mut Context, given: Value) -> Result<Value> {
        let position = match given.as_strings() {
            _ if given.is_null() => return automatic_row_names(self.rows),
            Some([name]) => self.names.iter().position(|own| own == name),
            None if given.len() == 1 && matches!(given.type_of(), Type::Integer | Type::Double) => {
                Some((given.first::<f64>()? as usize).wrapping_sub(1))
            }
            None if !given.is_factor() => bail!("invalid 'row.names' specification"),
            _ => return checked_row_names(cx, given, self.rows),
        };
        match position.and_then(|at| self.columns.get_mut(at)).filter(|column| !column.is_null()) {
            Some(column) => checked_row_names(cx, column.take(), self.rows),
            None => Err(Error::out_of_bounds().hint("'row.names' is not one of the columns".to_owned())),
        }
    }

    fn into_frame(mut self, cx: &mut Context, row_names: Value) -> Result<Value> {
        let row_names = self.take_row_names(cx, row_names)?;
        let (names, columns) = self.names.into_iter().zip(self.columns).filter(|(_, column)| !column.is_null()).unzip();
        data_frame(names, columns, Some(row_names))
    }
}

fn checked_row_names(cx: &mut Context, names: Value, rows: usize) -> Result<Value> {
    let names = if names.type_of() == Type::Integer && !names.is_object() { names } else { Text::new(cx, names)?.0 };
    let repeat = cx.call_base("anyDuplicated", [names.clone()])?.first::<i32>()?;
    if repeat > 0 {
        let hint = format!("row {repeat} repeats a name; with row.names = NULL the names stay a column");
        return Err(Error::new("duplicate 'row.names' are not allowed").hint(hint));
    } else if cx.call_base("anyNA", [names.clone()])?.first::<Logical>()? == Logical::TRUE {
        bail!("missing values in 'row.names' are not allowed");
    } else if names.len() != rows {
        bail!("invalid 'row.names' length");
    }
    Ok(names)
}

/// Reads rows into `columns`, starting with those in `head`, and counts them.
fn read_rows(
    records: &mut Records,
    head: Vec<Record>,
    (layout, wishes): (&Layout, &Wishes),
    columns: &mut [Column],
    rules: &mut Rules,
    most: usize,
) -> Result<usize> {
    let (mut head, mut record, mut rows) = (head.into_iter().skip(layout.header_records), Record::default(), 0);
    while rows < most && (head.next().map(|early| record = early).is_some() || records.next(&mut record)?) {
        (rows, rules.line) = (rows + 1, record.line);
        layout.check(&record, rows, &records.input.name, wishes)?;
        for (at, column) in columns.iter_mut().enumerate() {
            column.push(record.field(at), rules)?;
        }
        if rows == SAMPLE_ROWS
            && let Some(share) = records.input.progress()
        {
            columns.iter_mut().for_each(|column| column.expect(most.min((1.1 * rows as f64 / share) as usize)));
        }
        crate::value::poll_at(rows)?;
    }
    Ok(rows)
}

/// Reads a table from a file, a connection or `text`, as a data frame. Each column gets the narrowest type that fits
/// it, unless `colClasses` names one: an atomic type, `"factor"`, `"Date"`, `"POSIXct"`, or `"NULL"` to leave it out.
///
/// Fields are parted by blanks, or by `sep`; `NA_character_` means as for `read.csv`. A header that is one field short
/// makes the first column the row names, and `row.names` can choose another. `skip` passes over lines at the top, and
/// `fill` pads short rows. A title above the header, a row that is too long, an open quote and text that is not in the
/// `fileEncoding` are errors that name their line.
///
/// ```r
/// read.table(text = "x y\n1 2.5\n3 NA", header = TRUE)$y
/// #> [1] 2.5  NA
/// ```
#[builtin(
    r##"read.table(file, header = FALSE, sep = "", quote = "\"'", dec = ".", numerals = "allow.loss", row.names,
       col.names, as.is = !stringsAsFactors, tryLogical = TRUE, na.strings = "NA", colClasses = NA, nrows = -1,
       skip = 0, check.names = TRUE, fill = !blank.lines.skip, strip.white = FALSE, blank.lines.skip = TRUE,
       comment.char = "#", allowEscapes = FALSE, flush = FALSE, stringsAsFactors = FALSE, fileEncoding = "",
       encoding = "unknown", text, skipNul = FALSE)"##
)]
fn read_table(
    cx: &mut Context,
    file: Option<Origin>,
    header: Option<bool>,
    sep: Str,
    quotes: Value,
    dec: Option<Str>,
    numerals: Value,
    row_names: Option<Value>,
    names: Option<Text>,
    as_is: Option<Value>,
    tries_logical: bool,
    markers: Text,
    classes: Value,
    most_rows: f64,
    skip: Option<f64>,
    checks_names: bool,
    fills: Option<bool>,
    strips: Value,
    skips_blanks: bool,
    comment: Str,
    allows_escapes: bool,
    flushes: bool,
    makes_factors: bool,
    file_charset: Charset,
    charset: Charset,
    text: Option<Text>,
    skips_nul: bool,
) -> Result<Value> {
    if file.is_none() && text.is_none() {
        return Err(Error::missing_argument("file"));
    }
    let wishes = Wishes {
        header,
        names: names.map(|names| names.to_vec()),
        leaves_separator: sep.is_na(),
        mentions_row_names: row_names.is_some(),
        skips_nothing: skip == Some(0.0),
        fills: fills.unwrap_or(!skips_blanks),
        flushes,
    };
    let splitter = Splitter::new(&if sep.is_na() { ",".into() } else { sep }, &quotes, &comment, allows_escapes)?;
    let (mut splitter, most_rows) = (splitter.stripping(&strips)?, limit(most_rows));
    Origin::file_or_text(cx, file, text)?.read(cx, |cx, input| {
        input.prefer(file_charset.or(charset));
        input.skips_nul = skips_nul;
        input.skip_lines(skip.unwrap_or(0.0) as usize)?;
        if wishes.leaves_separator {
            splitter = splitter.clone().with_separator(Some(find_separator(input, &splitter)?));
        }
        let has_either_mark = wishes.leaves_separator && dec.is_none() && splitter.separator() == Some(b';');
        let mark = dec.as_ref().map_or(Ok(if has_either_mark { ',' } else { '.' }), decimal_mark)?;
        let mut rules = Rules::new(&markers, mark);
        (rules.loss, rules.tries_logical) = (choose(&numerals, LOSSES)?, tries_logical);
        rules.allows_point |= has_either_mark;

        let (mut records, has_header) = (Records { input, splitter, skips_blanks }, header == Some(true));
        let head = records.head(HEAD_RECORDS.min(most_rows.saturating_add(has_header.into())), has_header)?;
        let layout = Layout::new(cx, &records.input.name, &head, &records.splitter, &wishes)?;
        let mut names = Value::from(layout.names.clone());
        if checks_names {
            names = cx.call_base("make.names", [names, true.into()])?;
        }
        let names = [&[Str::new("row.names")][..layout.has_row_names.into()], &names.cast::<Str>(cx)?].concat();
        let mut recipes = classes_of(cx, &classes, &names)?.iter().map(recipe).collect::<Result<Vec<_>>>()?;
        if layout.has_row_names {
            recipes[0].0.get_or_insert(Type::Character);
        }
        let as_is = kept_as_is(&as_is.unwrap_or((!makes_factors).into()), &names)?;

        let mut columns: Vec<Column> = recipes.iter().map(|(kind, _)| Column::new(*kind)).collect();
        let rows = read_rows(&mut records, head, (&layout, &wishes), &mut columns, &mut rules, most_rows)?;
        check_marks(&columns, &records.input.name)?;
        let finish = |((column, (kind, maker)), as_is): ((Column, Recipe), bool)| {
            let values = column.finish(cx)?;
            let is_factor = kind.is_none() && !as_is && values.type_of() == Type::Character;
            match maker.or(is_factor.then_some("as.factor")) {
                Some(maker) => cx.call_base(maker, [values]),
                None => Ok(values),
            }
        };
        let columns: Vec<Value> = columns.into_iter().zip(recipes).zip(as_is).map(finish).collect::<Result<_>>()?;
        let own_row_names = (layout.has_row_names && !columns[0].is_null()).then(|| Value::from(1));
        Table { names, columns, rows }.into_frame(cx, row_names.or(own_row_names).into())
    })
}

/// Defines `read.table` with other defaults.
macro_rules! variant {
    ($(#[doc = $help:literal])* $name:ident, $signature:literal, sep: $sep:expr, dec: $dec:expr) => {
        $(#[doc = $help])*
        #[builtin($signature)]
        fn $name(
            cx: &mut Context,
            file: Option<Value>,
            header: Value,
            sep: Option<Value>,
            quote: Value,
            dec: Option<Value>,
            fill: Value,
            comment: Value,
            others: Dots,
        ) -> Result<Value> {
            let (sep, dec) = (sep.unwrap_or(Str::from($sep).into()), dec.or($dec.map(|dec: &str| dec.into())));
            let fixed = [("header", header), ("sep", sep), ("quote", quote), ("fill", fill), ("comment.char", comment)];
            let optional = [("file", file), ("dec", dec)].into_iter().filter_map(|(name, value)| Some((name, value?)));
            let named = optional.chain(fixed).map(|(name, value)| Argument::named(name, value));
            cx.call_base("read.table", named.chain(others.0))
        }
    };
}

variant! {
    /// `read.table` for a file with a header and commas.
    ///
    /// If `sep` is not given and the header has semicolons or tabs but no comma, those part the fields. With semicolons
    /// the decimal mark may be a comma too.
    ///
    /// ```r
    /// read.csv(text = "item;price\ntea;2,50")$price
    /// #> [1] 2.5
    /// ```
    read_csv, r#"read.csv(file, header = TRUE, sep = ",", quote = "\"", dec = ".", fill = TRUE, comment.char = "", ...)"#,
    sep: Str::NA, dec: None
}

variant! {
    /// `read.table` for a file with a header, semicolons and decimal commas.
    read_csv2, r#"read.csv2(file, header = TRUE, sep = ";", quote = "\"", dec = ",", fill = TRUE, comment.char = "", ...)"#,
    sep: ";", dec: Some(",")
}

variant! {
    /// `read.table` for a file with a header and tabs.
    read_delim, r#"read.delim(file, header = TRUE, sep = "\t", quote = "\"", dec = ".", fill = TRUE, comment.char = "", ...)"#,
    sep: "\t", dec: None
}

variant! {
    /// `read.table` for a file with a header, tabs and decimal commas.
    read_delim2, r#"read.delim2(file, header = TRUE, sep = "\t", quote = "\"", dec = ",", fill = TRUE, comment.char = "", ...)"#,
    sep: "\t", dec: Some(",")
}
