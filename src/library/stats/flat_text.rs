//! Flat tables as text: the counts under and beside the levels of their factors.

use super::flat_tables::SIDES;
use crate::eval::FromArgument;
use crate::format::text::{self, Justify};
use crate::library::base::arrays::Axis;
use crate::library::base::connections::Destination;
use crate::library::choice::choice;
use crate::library::prelude::*;
use crate::value::{Attributes, DIMNAMES};

builtins![format, write, print, head, tail];

/// A factor's name, and its label for each row or column: a level where that starts, and blanks while it lasts.
struct Heading {
    name: Str,
    unquoted_name: Str,
    labels: Vec<Str>,
}

fn headings(side: &Value, count: usize, quote: bool) -> Result<Vec<Heading>> {
    let quoted = |text: &Str| if quote { format!("\"{text}\"").into() } else { Str::new(text) };
    let (mut headings, mut span) = (Vec::new(), count);
    for (at, levels) in side.as_list().unwrap_or_default().iter().enumerate() {
        let levels = levels.cast::<Str>(&mut Quietly)?;
        span = (span / levels.len().max(1)).max(1);
        let level = |at: usize| levels.get(at / span % levels.len().max(1)).filter(|_| at.is_multiple_of(span));
        let name = side.names().map_or(Str::EMPTY, |names| names[at].clone());
        let labels = (0..count).map(|at| level(at).map_or(Str::EMPTY, quoted)).collect();
        headings.push(Heading { name: quoted(&name), unquoted_name: name, labels });
    }
    Ok(headings)
}

/// The arguments of `format.ftable` that say where the headings go.
struct Layout {
    method: Option<Value>,
    lsep: Result<Str>,
    justify: Option<Value>,
}

impl Layout {
    /// The columns of text, each padded to one width.
    fn columns(self, cx: &mut Context, down: Vec<Heading>, across: &[Heading], cells: &[Str]) -> Result<Vec<Vec<Str>>> {
        let method = choice(self.method, &["non.compact", "row.compact", "col.compact", "compact"])?;
        let shares_line = matches!(method, "row.compact" | "compact") && !across.is_empty();
        let shares_column = matches!(method, "col.compact" | "compact") && !down.is_empty();
        let (head, width) = (across.len() + usize::from(!shares_line), across.first().map_or(1, |it| it.labels.len()));
        let rows = cells.len() / width.max(1);
        let column = |mut top: Vec<Str>, body: &[Str]| {
            top.resize(head, Str::EMPTY);
            top.extend_from_slice(body);
            top.resize(head + rows, Str::EMPTY);
            top
        };

        let corner =
            down.last().zip(across.last()).map(|(row, column)| [row, column].map(|it| it.unquoted_name.clone()));
        let titled = |Heading { name, labels, .. }| column([vec![Str::EMPTY; head - 1], vec![name]].concat(), &labels);
        let mut columns: Vec<Vec<Str>> = down.into_iter().map(titled).collect();
        let mut names: Vec<Str> = across.iter().map(|heading| heading.name.clone()).collect();
        match columns.last_mut().filter(|_| shares_column) {
            Some(last) => {
                if let Some((name, [left, right])) = names.last_mut().zip(corner).filter(|_| shares_line) {
                    *name = format!("{left}{}{right}", self.lsep?).into();
                }
                last[..names.len()].clone_from_slice(&names);
            }
            None => columns.push(column(names, &[])),
        }
        let labelling = columns.len();
        for (at, cells) in cells.chunks(rows.max(1)).enumerate() {
            columns.push(column(across.iter().map(|heading| heading.labels[at].clone()).collect(), cells));
        }

        let sides = self.justify.unwrap_or_else(|| Value::strings(["left", "right"]));
        for (at, column) in columns.iter_mut().enumerate() {
            let side = sides.element(usize::from(at >= labelling && sides.len() > 1))?;
            let justify = Justify::from_value(cx, side, "justify")?;
            let widest = column.iter().map(|entry| text::width(entry)).max().unwrap_or(0);
            column.iter_mut().for_each(|entry| *entry = justify.padded(entry, widest).into());
        }
        Ok(columns)
    }
}

/// A matrix of strings with the levels and the counts of a flat table. The arguments in `...` go to `format`.
///
/// `method` may save the line that names the factors of the rows, the column that names the others, or both, in which
/// case `lsep` stands between two names. `justify` aligns the labels of the rows, and the rest.
#[builtin(
    r#"format.ftable(x, quote = TRUE, digits = getOption("digits"), method = c("non.compact", "row.compact", "col.compact", "compact"), lsep = " | ", justify = c("left", "right"), ...)"#
)]
fn format(
    cx: &mut Context,
    x: Value,
    quote: bool,
    digits: Option<Value>,
    #[gathers(method, lsep, justify)] layout: Layout,
    mut dots: LazyDots,
) -> Result<Value> {
    let shape = x.matrix_dim().filter(|_| x.inherits("ftable"));
    let Some((rows @ 1.., width @ 1..)) = shape else { bail!("'x' must be an \"ftable\" object with cells") };
    let [down, across] = SIDES.map(|name| Value::from(x.attribute(name)));
    dots.insert(0, x.with_attributes(Attributes::default())?.into());
    dots.extend(digits.map(|digits| Argument::named("digits", digits)));
    let cells = cx.call_base("format", dots.0)?;
    let (down, across) = (headings(&down, rows, quote)?, headings(&across, width, quote)?);
    let columns = layout.columns(cx, down, &across, cells.as_strings().unwrap_or_default())?;
    Value::from(columns.concat()).with_dim(&[columns[0].len(), columns.len()])
}

/// Writes what `format` makes of a flat table, with `sep` between the columns.
#[builtin(
    r#"write.ftable(x, file = "", quote = TRUE, append = FALSE, digits = getOption("digits"), sep = " ", ...)"#,
    invisible
)]
fn write(
    cx: &mut Context,
    x: Value,
    file: Destination,
    quote: Value,
    append: bool,
    digits: Option<Value>,
    separator: Str,
    mut dots: LazyDots,
) -> Result<Value> {
    dots.insert_many(0, [x.clone().into(), Argument::named("quote", quote)]);
    dots.extend(digits.map(|digits| Argument::named("digits", digits)));
    let matrix = cx.call_base("format.ftable", dots.0)?;
    let (cells, (rows, _)) = (matrix.as_strings().unwrap_or_default(), matrix.matrix_dim().unwrap_or_default());
    let line = |row: usize| text::join(&Vec::from_iter(cells[row..].iter().step_by(rows).cloned()), &separator);
    file.write_lines(cx, &Vec::from_iter((0..rows).map(line)), "\n", append).map(|_| x)
}

/// Shows a flat table. The arguments in `...` go to `write.ftable`.
#[builtin("print.ftable(x, digits = getOption('digits'), ...)", invisible)]
fn print(cx: &mut Context, x: Value, digits: Option<Value>, mut dots: LazyDots) -> Result<Value> {
    dots.insert_many(0, [x.into(), Argument::named("quote", false)]);
    dots.extend(digits.map(|digits| Argument::named("digits", digits)));
    cx.call_base("write.ftable", dots.0)
}

/// The headings and the first `n` rows of a flat table, as text.
#[builtin("head.ftable(x, n = 6L, ...)")]
fn head(cx: &mut Context, x: Value, n: Value, _: SpareDots) -> Result<Value> {
    let (rows, text) = (Axis::of(&x, 0).extent, bare_text(cx, x, false)?);
    let n = cx.call_base("+", [n, Value::count(Axis::of(&text, 0).extent - rows)])?;
    cx.call_base("head.matrix", [text, n])
}

/// The last `n` rows of a flat table, as text, and with `keepnums` their numbers.
#[builtin("tail.ftable(x, n = 6L, keepnums = FALSE, ...)")]
fn tail(cx: &mut Context, x: Value, n: Value, keeps_numbers: bool, dots: LazyDots) -> Result<Value> {
    let text = bare_text(cx, x, keeps_numbers)?;
    cx.call_base("tail.matrix", [text, n, keeps_numbers.into()].map(Argument::from).into_iter().chain(dots.0))
}

/// The text of a flat table, to be printed without quotes of its own and, unless `is_numbered`, without labels.
fn bare_text(cx: &mut Context, x: Value, is_numbered: bool) -> Result<Value> {
    let text = cx.call_base("format.ftable", [x])?;
    let blanks = <[usize; 2]>::from(text.matrix_dim().unwrap_or_default()).map(|len| vec![Str::EMPTY; len].into());
    text.with_attribute(DIMNAMES, (!is_numbered).then(|| Value::list(blanks.to_vec())))?.with_class(&["noquote"])
}
