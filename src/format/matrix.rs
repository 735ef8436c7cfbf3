//! Prints matrices in blocks of columns, and higher arrays as a series of matrices.

use std::ops::Range;

use super::text::{self, Justify};
use super::{Cells, Console, PrintOptions, omitted};
use crate::value::{DIMNAMES, Result, Str, Type, Value};

/// Prints a vector that has two or more dimensions.
pub fn print_array(array: &Value, dim: &[i32], options: &PrintOptions, console: &mut dyn Console) -> Result<()> {
    let extents: Vec<usize> = dim.iter().map(|&extent| extent as usize).collect();
    let dimnames = array.attribute(DIMNAMES);
    let titles = dimnames.as_ref().and_then(Value::names);
    let whole = Window { rows: extents[0], columns: extents[1] };
    let mut printer = Printer { array, whole, titles, options, console };
    match extents[..] {
        [0, 0] => printer.console.write("<0 x 0 matrix>\n"),
        [_, _] => printer.matrix(),
        _ => printer.slices(&extents),
    }
}

/// The top left corner of a matrix.
#[derive(Clone, Copy)]
struct Window {
    rows: usize,
    columns: usize,
}

impl Window {
    fn entries(self) -> usize {
        self.rows * self.columns
    }

    /// As many whole rows as `entries` allows, or else a part of the first. The labels of an empty matrix count too.
    fn limited_to(self, entries: usize) -> Window {
        Window { rows: (entries / self.columns.max(1)).max(1).min(self.rows), columns: self.columns.min(entries) }
    }

    /// What lies outside `shown`, in words.
    fn beyond(self, shown: Window, conjunction: &str) -> Option<String> {
        let parts = [counted(self.rows - shown.rows, "row"), counted(self.columns - shown.columns, "column")];
        parts.into_iter().flatten().reduce(|rows, columns| format!("{rows}{conjunction}{columns}"))
    }
}

fn counted(count: usize, noun: &str) -> Option<String> {
    (count > 0).then(|| format!("{count} {noun}{}", if count == 1 { "" } else { "s" }))
}

/// A column ready to print: its label, already padded, and its cells.
struct Column {
    label: String,
    cells: Cells,
}

struct Printer<'a> {
    array: &'a Value,
    whole: Window,
    /// The names of the dimensions.
    titles: Option<&'a [Str]>,
    options: &'a PrintOptions,
    console: &'a mut dyn Console,
}

impl Printer<'_> {
    fn matrix(&mut self) -> Result<()> {
        let shown = self.whole.limited_to(self.options.max);
        self.slice(Some(0), shown)?;
        self.whole.beyond(shown, " and ").map_or(Ok(()), |rest| self.console.write(&(omitted(&rest) + "\n")))
    }

    fn slices(&mut self, extents: &[usize]) -> Result<()> {
        let count = extents[2..].iter().fold(1, |count: usize, &extent| count.saturating_mul(extent));
        if count == 0 {
            let shape: Vec<_> = extents.iter().map(usize::to_string).collect();
            self.console.write(&format!("<{} array of {}>\n", shape.join(" x "), self.array.type_of()))?;
            self.slice(None, self.whole.limited_to(self.options.max))?;
            return self.console.write("\n");
        }
        let size = self.whole.entries();
        let shown_count = count.min(self.options.max.div_ceil(size.max(1)));
        let mut shown = self.whole;
        for index in 0..shown_count {
            shown = self.whole.limited_to(self.options.max - index * size);
            self.console.write(&self.heading(index, extents))?;
            self.slice(Some(index * size), shown)?;
            self.console.write("\n")?;
        }
        let rest = counted(count - shown_count, "slice").or_else(|| self.whole.beyond(shown, " "));
        rest.map_or(Ok(()), |rest| self.console.write(&(omitted(&rest) + " \n")))
    }

    /// Such as `, , 2, sex = male`.
    fn heading(&self, mut index: usize, extents: &[usize]) -> String {
        let mut heading = String::from(", ");
        for (dimension, &extent) in extents.iter().enumerate().skip(2) {
            let at = index % extent;
            index /= extent;
            heading += &match (self.array.dimnames(dimension), self.titles) {
                (Some(names), Some(titles)) => format!(", {} = {}", titles[dimension], names[at]),
                (Some(names), None) => format!(", {}", names[at]),
                (None, _) => format!(", {}", at + 1),
            };
        }
        heading + "\n\n"
    }

    /// Prints the matrix whose elements begin at `start`; without one, only its labels.
    fn slice(&mut self, start: Option<usize>, shown: Window) -> Result<()> {
        let margin = self.margin(shown.rows);
        let columns = (0..shown.columns).map(|column| {
            let first = start.map(|start| start + column * self.whole.rows);
            self.column(column, first.map_or(0..0, |first| first..first + self.whole.rows), shown.rows)
        });
        let columns = columns.collect::<Result<Vec<_>>>()?;
        let mut rest = &columns[..];
        loop {
            let mut used = margin.width;
            let fitting = rest.iter().take_while(|column| {
                used += self.options.gap + column.cells.width;
                used < self.options.width
            });
            let block;
            (block, rest) = rest.split_at(fitting.count().max(1).min(rest.len()));
            self.block(&margin, block)?;
            if rest.is_empty() {
                return Ok(());
            }
        }
    }

    /// The row labels, padded, and indented under their title if there is one.
    fn margin(&self, rows: usize) -> Cells {
        let (labels, justify) = match self.array.dimnames(0) {
            Some(names) => (Cells::labels(names, self.options), Justify::Left),
            None => {
                let indices = (1..=rows).map(|row| format!("[{row},]").into()).collect();
                (Cells::of(indices, format!("[{},]", self.whole.rows + 1).len()), Justify::Right)
            }
        };
        let indent = self.titles.map_or(0, |titles| text::width(&titles[0]).saturating_sub(labels.width).max(2));
        let padded = labels.texts[..rows].iter().map(|label| {
            let mut padded = " ".repeat(indent);
            justify.write(&mut padded, label, labels.width);
            padded.into()
        });
        Cells { texts: padded.collect(), width: indent + labels.width }
    }

    /// The rows that are not shown still count towards the format.
    fn column(&self, column: usize, range: Range<usize>, shown_rows: usize) -> Result<Column> {
        crate::value::poll()?;
        let mut cells = Cells::new(self.array.elements()?, range, self.options)?;
        cells.texts.truncate(shown_rows);
        cells.texts.shrink_to_fit();
        let (text, justify) = match self.array.dimnames(1) {
            Some(names) => (Cells::labels(&names[column..=column], self.options).texts.remove(0), self.justify()),
            None => {
                (format!("[,{}]", column + 1).into(), if self.holds_text() { Justify::Left } else { Justify::Right })
            }
        };
        cells.width = cells.width.max(text::width(&text));
        let mut label = " ".repeat(self.options.gap);
        justify.write(&mut label, &text, cells.width);
        Ok(Column { label, cells })
    }

    fn holds_text(&self) -> bool {
        self.array.type_of() >= Type::Character
    }

    fn justify(&self) -> Justify {
        if self.holds_text() && !self.options.right { Justify::Left } else { Justify::Right }
    }

    fn block(&mut self, margin: &Cells, columns: &[Column]) -> Result<()> {
        let mut line = " ".repeat(margin.width);
        if let Some([row_title, column_title, ..]) = self.titles {
            line += &format!("{column_title}\n");
            Justify::Left.write(&mut line, row_title, margin.width);
        }
        line.extend(columns.iter().map(|column| column.label.as_str()));
        self.console.write(&(line + "\n"))?;
        let justify = self.justify();
        for (row, label) in margin.texts.iter().enumerate() {
            let mut line = label.to_string();
            for Column { cells, .. } in columns.iter().filter(|column| !column.cells.texts.is_empty()) {
                text::write_spaces(&mut line, self.options.gap);
                justify.write(&mut line, &cells.texts[row], cells.width);
            }
            self.console.write(&(line + "\n"))?;
        }
        Ok(())
    }
}
