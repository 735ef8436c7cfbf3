//! Prints any value: picks its layout, and walks through lists and attributes.

use super::matrix::print_array;
use super::vector::{note_omitted_entries, print_vector, shown_entries};
use super::{Console, Control, DeparseOptions, PrintOptions, check_depth, deparse, deparse_line, text};
use crate::syntax::is_syntactic_name;
use crate::value::frame::{ROW_NAMES, expand_row_names};
use crate::value::{Attributes, CLASS, DIM, DIMNAMES, Env, Kind, LEVELS, NAMES, Result, Str, Type, Value, with_stack};

/// The most bytes in a path such as `$a[[2]]$b`. Deeper steps show as `$...`.
const LONGEST_PATH: usize = 256;

/// What `print.default` does: the class of `value` itself plays no part.
pub fn print(value: &Value, options: &PrintOptions, console: &mut dyn Console) -> Result<()> {
    Printer { options, console, path: String::new(), depth: 0 }.value(value)
}

/// Such as `<environment: R_GlobalEnv>`.
pub fn environment_label(env: &Env) -> String {
    match env.name() {
        Some(name) => format!("<environment: {name}>"),
        None => format!("<environment: {:#x}>", env.address()),
    }
}

struct Printer<'a> {
    options: &'a PrintOptions,
    console: &'a mut dyn Console,
    /// The way from the outermost value to this one.
    path: String,
    depth: usize,
}

impl Printer<'_> {
    fn value(&mut self, value: &Value) -> Result<()> {
        match value.kind() {
            Kind::Null => self.line("NULL"),
            Kind::Environment(env) => self.line(&environment_label(env)),
            Kind::Builtin(_) => {
                let header = parameter_list(value)?.map(|parameters| format!("function {parameters}  "));
                self.line(&(header.unwrap_or_default() + &deparse_line(value)?))
            }
            Kind::Closure(closure) => {
                self.code(value)?;
                if closure.env.is_global() { Ok(()) } else { self.line(&environment_label(&closure.env)) }
            }
            _ if !value.type_of().is_vector() || value.type_of() == Type::Expression => self.code(value),
            _ if let Some(dim @ [_, _, ..]) = value.dim() => print_array(value, dim, self.options, self.console),
            _ if let Some(items) = value.as_list() => self.list(items, value.names()),
            _ => print_vector(value, self.options, self.console),
        }?;
        self.attributes(value)
    }

    fn line(&mut self, text: &str) -> Result<()> {
        self.console.write(&format!("{text}\n"))
    }

    fn code(&mut self, value: &Value) -> Result<()> {
        // A missing name shows as the name "NA".
        let names = value.names().filter(|_| value.as_list().is_some());
        let names = names.map(|names| Vec::from_iter(names.iter().map(|name| Str::new(name))));
        let bare = value.clone().with_attributes(Attributes::default())?;
        let bare = if names.is_some() { bare.with_names(names) } else { bare };
        let control = Control { show_attributes: value.as_call().is_none(), ..Control::DEFAULT };
        let options = DeparseOptions { scipen: self.options.notation.scipen, control, ..DeparseOptions::default() };
        self.line(&deparse(&bare, &options)?.join("\n"))
    }

    fn list(&mut self, items: &[Value], names: Option<&[Str]>) -> Result<()> {
        if items.is_empty() {
            return self.line(if names.is_some() { "named list()" } else { "list()" });
        }
        let shown = shown_entries(items.len(), self.options);
        for (at, item) in items[..shown].iter().enumerate() {
            let step = match names.map(|names| names[at].get()) {
                None | Some(Some("")) => format!("[[{}]]", at + 1),
                Some(None) => "$<NA>".into(),
                Some(Some(name)) if is_syntactic_name(name) => format!("${name}"),
                Some(Some(name)) => format!("$`{}`", text::escape(name, None)),
            };
            self.part(&step, item)?;
            self.line("")?;
        }
        note_omitted_entries(items.len() - shown, self.console)
    }

    fn attributes(&mut self, value: &Value) -> Result<()> {
        let is_shown = |name: &str| match name {
            DIM | DIMNAMES | "comment" | "srcref" => false,
            NAMES => value.dim().is_some_and(|dim| dim.len() > 1) && !value.inherits("table"),
            LEVELS | CLASS => !value.is_factor(),
            ROW_NAMES => !value.inherits("data.frame"),
            _ => true,
        };
        // After a list's item the path starts afresh; after another attribute it goes on.
        let outer = (!self.path.ends_with(')')).then(|| std::mem::take(&mut self.path));
        for (name, attribute) in value.attributes().iter().filter(|(name, _)| is_shown(name)) {
            let attribute = &if name == ROW_NAMES { expand_row_names(attribute.clone()) } else { attribute.clone() };
            self.part(&format!("attr(,\"{}\")", text::escape(name, None)), attribute)?;
        }
        if let Some(outer) = outer {
            self.path = outer;
        }
        Ok(())
    }

    /// Prints an item or an attribute under its path.
    fn part(&mut self, step: &str, part: &Value) -> Result<()> {
        let outer = self.path.len();
        match outer + step.len() {
            ..=LONGEST_PATH => self.path += step,
            _ if outer <= LONGEST_PATH => self.path += "$...",
            _ => {}
        }
        self.console.write(&format!("{}\n", self.path))?;
        self.depth += 1;
        check_depth(self.depth)?;
        with_stack(|| if part.is_object() { self.console.print_object(part) } else { self.value(part) })?;
        self.depth -= 1;
        self.path.truncate(outer);
        Ok(())
    }
}

/// Such as `(x, y = 2)`.
pub fn parameter_list(function: &Value) -> Result<Option<String>> {
    if let Kind::Builtin(builtin) = function.kind() {
        let usage = builtin.signature;
        let name_end = usage.strip_prefix('`').and_then(|quoted| quoted.find('`')).unwrap_or(0) + 1;
        return Ok(usage[name_end..].find('(').map(|start| usage[name_end + start..].into()));
    }
    let Some(closure) = function.as_closure() else { return Ok(None) };
    let header = deparse_line(&Value::call("function", [closure.definition.formals(), Value::MISSING]))?;
    Ok(header.strip_prefix("function").map(String::from))
}
