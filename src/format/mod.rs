//! Values as R prints and deparses them.
//!
//! Nothing here runs R code: a value with a class goes back to the caller through `Console`.

mod cells;
mod conversion;
mod deparse;
mod marks;
mod matrix;
mod print;
mod strings;
pub mod text;
mod vector;

pub use cells::{Cells, complex_texts};
pub use conversion::Conversion;
pub use deparse::{Control, DeparseOptions, deparse, deparse_line};
pub use marks::{Grouping, Marks, Preserve, ZeroPrint};
pub use print::{environment_label, parameter_list, print};
pub use strings::{each_text, to_strings, write_element};
pub use vector::first_elements;

use crate::syntax::MAX_DEPTH;
use crate::value::number::Notation;
use crate::value::{Result, Str, Value, bail};

/// Where printed text goes, and who prints the values that have a class.
pub trait Console {
    fn write(&mut self, text: &str) -> Result<()>;
    fn print_object(&mut self, object: &Value) -> Result<()>;
}

/// The arguments of `print.default`, and the options that stand in for them.
#[derive(Clone, Debug)]
pub struct PrintOptions {
    pub notation: Notation,
    /// Of a line, in columns.
    pub width: usize,
    /// The most entries to show.
    pub max: usize,
    pub quote: bool,
    /// Whether strings are aligned on the right.
    pub right: bool,
    pub na_print: Option<Str>,
    /// The spaces between columns.
    pub gap: usize,
}

impl Default for PrintOptions {
    fn default() -> PrintOptions {
        let notation = Notation::default();
        PrintOptions { notation, width: 80, max: 99_999, quote: true, right: false, na_print: None, gap: 1 }
    }
}

/// Indentation makes text grow with the square of the depth, and an environment can be its own attribute.
fn check_depth(depth: usize) -> Result<()> {
    if depth > MAX_DEPTH {
        bail!("a value nested more than {MAX_DEPTH} levels deep cannot be shown");
    }
    Ok(())
}

/// The note that ends a print cut short by `max`.
fn omitted(what: &str) -> String {
    format!(" [ reached 'max' / getOption(\"max.print\") -- omitted {what} ]")
}
