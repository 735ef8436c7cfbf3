//! Prints an atomic vector across lines, under its indices or its names.

use super::text::{self, Justify};
use super::{Cells, Console, PrintOptions, omitted};
use crate::value::{DIMNAMES, Result, Str, Type, Value, with_type};

pub fn print_vector(vector: &Value, options: &PrintOptions, console: &mut dyn Console) -> Result<()> {
    if vector.is_empty() {
        let named = if vector.names().is_some() { "named " } else { "" };
        return console.write(&format!("{named}{}(0)\n", empty_name(vector.type_of())));
    }
    let shown = shown_entries(vector.len(), options);
    let cells = Cells::new(first_elements(vector, shown)?.elements()?, 0..shown, options)?;
    match vector.names() {
        Some(names) => {
            if let Some([title]) = vector.attribute(DIMNAMES).as_ref().and_then(Value::names) {
                console.write(&format!("{title}\n"))?;
            }
            print_named(&cells, &Cells::labels(&names[..shown], options), vector.type_of(), options, console)?;
        }
        None => {
            let on_left = vector.type_of() == Type::Character && !options.right;
            print_indexed(&cells, if on_left { Justify::Left } else { Justify::Right }, options, console)?;
        }
    }
    note_omitted_entries(vector.len() - shown, console)
}

/// The function that makes an empty vector of this type.
pub fn empty_name(kind: Type) -> &'static str {
    if kind == Type::Double { "numeric" } else { kind.name() }
}

/// A note in place of one entry would save nothing.
pub fn shown_entries(len: usize, options: &PrintOptions) -> usize {
    if len - 1 <= options.max { len } else { options.max }
}

pub fn note_omitted_entries(count: usize, console: &mut dyn Console) -> Result<()> {
    if count == 0 { Ok(()) } else { console.write(&(omitted(&format!("{count} entries")) + "\n")) }
}

/// The start of an atomic vector, without attributes. A long range is not expanded for it.
pub fn first_elements(vector: &Value, count: usize) -> Result<Value> {
    with_type!(vector.type_of(), T => (0..count).map(|at| vector.element(at)?.first::<T>()).collect())
}

fn print_indexed(cells: &Cells, justify: Justify, options: &PrintOptions, console: &mut dyn Console) -> Result<()> {
    if cells.texts.is_empty() {
        return console.write(" [1]\n");
    }
    let label_width = format!("[{}]", cells.texts.len()).len();
    let per_line = (options.width.saturating_sub(label_width) / (cells.width + options.gap).max(1)).max(1);
    for (row, texts) in cells.texts.chunks(per_line).enumerate() {
        let mut line = format!("{:>label_width$}", format!("[{}]", row * per_line + 1));
        for text in texts {
            text::write_spaces(&mut line, options.gap);
            justify.write(&mut line, text, cells.width);
        }
        console.write(&(line + "\n"))?;
    }
    Ok(())
}

fn print_named(
    cells: &Cells,
    names: &Cells,
    kind: Type,
    options: &PrintOptions,
    console: &mut dyn Console,
) -> Result<()> {
    let (width, gap) = (cells.width.max(names.width), " ".repeat(options.gap));
    let per_line = (options.width / (width + options.gap).max(1)).max(1);
    let line = |texts: &[Str], width: &dyn Fn(&Str) -> usize| {
        texts.iter().map(|text| Justify::Right.padded(text, width(text))).collect::<Vec<_>>().join(&gap)
    };
    // GNU R does not widen complex numbers to fit under their names, nor end their line with a gap.
    let is_complex = kind == Type::Complex;
    let value_width = |text: &Str| if is_complex && text.ends_with('i') { cells.width } else { width };
    let end = if is_complex { "" } else { &gap };
    names.texts.chunks(per_line).zip(cells.texts.chunks(per_line)).try_for_each(|(names, texts)| {
        console.write(&format!("{}{gap}\n{}{end}\n", line(names, &|_| width), line(texts, &value_width)))
    })
}
