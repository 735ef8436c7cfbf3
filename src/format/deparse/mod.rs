//! Turns a value back into R code: `code` writes calls and functions, `data` writes vectors.

mod code;
mod data;
mod lines;

use super::{check_depth, text};
use crate::value::number::Notation;
use crate::value::{Kind, Result, Value, with_stack};
use lines::Lines;

/// The choices of `deparse(control = )`.
#[derive(Clone, Copy, Debug)]
pub struct Control {
    /// `1L` rather than `1`.
    pub keep_integer: bool,
    /// `NA_real_` rather than `NA`, where nothing else shows the type.
    pub keep_na: bool,
    /// `c(a = 1)` rather than a `names` attribute.
    pub nice_names: bool,
    pub show_attributes: bool,
    /// `quote(x)` rather than `x`.
    pub quote_expressions: bool,
    /// Seventeen digits rather than fifteen.
    pub digits17: bool,
    pub hex_numeric: bool,
}

impl Control {
    pub const NONE: Control = Control {
        keep_integer: false,
        keep_na: false,
        nice_names: false,
        show_attributes: false,
        quote_expressions: false,
        digits17: false,
        hex_numeric: false,
    };
    pub const DEFAULT: Control =
        Control { keep_integer: true, keep_na: true, nice_names: true, show_attributes: true, ..Control::NONE };
}

#[derive(Clone, Copy, Debug)]
pub struct DeparseOptions {
    /// A line that is longer than this, in bytes, ends at the next chance.
    pub width_cutoff: usize,
    /// Whether odd names get backticks.
    pub backtick: bool,
    pub control: Control,
    pub max_lines: usize,
    pub scipen: i32,
}

impl Default for DeparseOptions {
    fn default() -> DeparseOptions {
        DeparseOptions { width_cutoff: 60, backtick: true, control: Control::DEFAULT, max_lines: usize::MAX, scipen: 0 }
    }
}

pub fn deparse(value: &Value, options: &DeparseOptions) -> Result<Vec<String>> {
    let mut deparser = Deparser {
        out: Lines::new(options.width_cutoff, options.max_lines),
        control: options.control,
        backtick: options.backtick,
        notation: Notation { scipen: options.scipen, ..Notation::default() }.precise(),
        depth: 0,
        in_braces: false,
        in_primitive: false,
    };
    deparser.value(value)?;
    Ok(deparser.out.finish())
}

/// A value in one line, for a message.
pub fn deparse_line(value: &Value) -> Result<String> {
    let lines = deparse(value, &DeparseOptions { width_cutoff: usize::MAX, ..DeparseOptions::default() })?;
    Ok(lines.iter().map(|line| line.trim()).collect::<Vec<_>>().join(" "))
}

struct Deparser {
    out: Lines,
    control: Control,
    backtick: bool,
    notation: Notation,
    depth: usize,
    /// Within braces an `if` is spread over lines, unless it is also within a call of a primitive.
    in_braces: bool,
    in_primitive: bool,
}

impl Deparser {
    fn value(&mut self, value: &Value) -> Result<()> {
        self.nested(|this| match value.kind() {
            Kind::Symbol(name) if name.is_empty() => Ok(()),
            Kind::Symbol(_) | Kind::Call(_) if this.control.quote_expressions && !value.inherits("formula") => {
                this.out.write("quote(");
                this.unquoted(|this| this.value(value))?;
                this.write(")")
            }
            Kind::Null => this.write("NULL"),
            Kind::Missing => Ok(()),
            Kind::Symbol(name) if this.backtick => this.write(&text::quote_name(name, '`')),
            Kind::Symbol(name) => this.write(name),
            Kind::Call(call) => this.call(call, None),
            Kind::Closure(closure) => this.with_attributes(value, false, |this| this.closure(&closure.definition)),
            Kind::Builtin(builtin) => this.write(&format!(".Primitive(\"{}\")", builtin.name)),
            Kind::Environment(_) => this.write("<environment>"),
            Kind::Promise(_) => this.unquoted(|this| this.value(value.expression())),
            Kind::Dots(_) => this.write("<...>"),
            _ => this.vector(value),
        })
    }

    fn write(&mut self, text: &str) -> Result<()> {
        self.out.write(text);
        Ok(())
    }

    /// Every step into a part of a value comes through here.
    fn nested(&mut self, write: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        if self.out.is_full() {
            return Ok(());
        }
        self.depth += 1;
        check_depth(self.depth)?;
        self.check_size()?;
        with_stack(|| write(self))?;
        self.depth -= 1;
        Ok(())
    }

    /// A value that shares its parts can be small, and its text vast.
    fn check_size(&self) -> Result<()> {
        crate::value::poll().and_then(|()| crate::value::make_room(self.out.bytes))
    }

    /// Writes what is code already, and so needs no `quote`.
    fn unquoted(&mut self, write: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let outer = std::mem::replace(&mut self.control.quote_expressions, false);
        write(self)?;
        self.control.quote_expressions = outer;
        Ok(())
    }

    /// Writes `items` between commas. Any lines after the first are indented.
    fn separated<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Self, T) -> Result<()>,
    ) -> Result<()> {
        let indent = self.out.indent;
        for (at, item) in items.into_iter().enumerate() {
            if at > 0 {
                self.out.write(", ");
                self.out.break_if_long(indent + 1);
                // An empty argument starts its line too.
                self.out.write("");
            }
            if self.out.is_full() {
                break;
            }
            self.check_size()?;
            write(self, item)?;
        }
        self.out.indent = indent;
        Ok(())
    }

    /// Writes the name of an argument or a parameter.
    fn name(&mut self, name: &str) {
        self.out.write(&text::quote_name(name, if self.backtick { '`' } else { '"' }));
    }

    /// Writes `name = `, if there is a name.
    fn tag(&mut self, name: &str) {
        if !name.is_empty() {
            self.name(name);
            self.out.write(" = ");
        }
    }
}
