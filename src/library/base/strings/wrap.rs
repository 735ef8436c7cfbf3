//! Breaking text into lines.

use super::{Text, repeated};
use crate::eval::FromArgument;
use crate::format::text::{width, write_spaces};
use crate::library::base::types::holds_numbers;
use crate::library::prelude::*;

/// A count of blanks. One that is NA is an error only once a line starts with it.
#[derive(Clone, Copy)]
struct Margin(Option<usize>);

impl FromArgument for Margin {
    fn from_value(cx: &mut Context, value: Value, name: &str) -> Result<Margin> {
        if value.type_of() > Type::Complex || value.type_of() == Type::Raw || value.is_object() {
            return Err(Error::invalid(name));
        }
        let counts = value.cast::<i32>(cx)?;
        if counts.iter().any(|&count| count < 0 && !count.is_na()) {
            return Err(Error::invalid(name));
        }
        Ok(Margin(counts.first().map_or(Some(0), |&count| count.try_into().ok())))
    }
}

impl Margin {
    fn blanks(self, name: &str) -> Result<String> {
        repeated(" ", self.0.ok_or_else(|| Error::invalid(name))?)
    }
}

/// What a line starts with: one string, or none.
struct Prefix(Str);

impl FromArgument for Prefix {
    fn from_value(cx: &mut Context, value: Value, name: &str) -> Result<Prefix> {
        match &*Text::new(cx, value)? {
            [] => Ok(Prefix(Str::EMPTY)),
            [text] => Ok(Prefix(text.clone())),
            _ => Err(Error::invalid(name)),
        }
    }
}

struct Layout {
    width: f64,
    indent: Margin,
    exdent: Margin,
    prefix: Str,
    /// Takes the place of the prefix on the very first line.
    initial: Option<Str>,
}

const BLANKS: [char; 3] = [' ', '\t', '\n'];

fn ends_sentence(line: &str) -> bool {
    line.strip_suffix([')', '"', '\'']).unwrap_or(line).ends_with(['.', '?', '!'])
}

impl Layout {
    /// Moves `line` to `lines`, after its prefix.
    fn finish(&mut self, line: &mut String, lines: &mut Vec<Str>) {
        lines.push(format!("{}{line}", self.initial.take().as_ref().unwrap_or(&self.prefix)).into());
        line.clear();
    }

    fn has_room(&self, columns: usize) -> bool {
        // A tab takes no room, as `nchar` counts it.
        let prefix = self.initial.as_ref().unwrap_or(&self.prefix).trim_matches(char::is_control);
        (width(prefix) + columns + 1) as f64 <= self.width
    }

    fn wrap(&mut self, text: &str) -> Result<Vec<Str>> {
        let (mut lines, mut line, mut used, mut rest) = (Vec::new(), String::new(), 0, text);
        while let Some(start) = rest.find(|c| !BLANKS.contains(&c)) {
            let (gap, word) = (&rest[..start], rest[start..].split(BLANKS).next().unwrap_or_default());
            rest = &rest[start + word.len()..];
            if gap.matches('\n').count() > 1 {
                self.finish(&mut line, &mut lines);
                self.finish(&mut line, &mut lines);
            }
            let spaces = if gap.len() > 1 && ends_sentence(&line) { 2 } else { 1 };
            if line.is_empty() {
                line.push_str(&self.indent.blanks("indent")?);
                used = line.len();
            } else if self.has_room(used + spaces + width(word)) {
                write_spaces(&mut line, spaces);
                used += spaces;
            } else {
                self.finish(&mut line, &mut lines);
                line.push_str(&self.exdent.blanks("exdent")?);
                used = line.len();
            }
            line.push_str(word);
            used += width(word);
        }
        if line.is_empty() {
            // A text with no words gets no prefix either.
            return Ok(vec![Str::EMPTY]);
        }
        self.finish(&mut line, &mut lines);
        Ok(lines)
    }
}

/// Breaks text into lines narrower than `width`. An empty line ends a paragraph.
///
/// A paragraph's first line is indented by `indent` and the others by `exdent`. Each line starts with `prefix`,
/// or the very first with `initial`. Without `simplify`, the result is a list with the lines of each string.
///
/// ```r
/// strwrap("one two three four", 10)
/// #> [1] "one two" "three"   "four"
/// ```
#[builtin(
    r#"strwrap(x, width = 0.9 * getOption("width"), indent = 0, exdent = 0, prefix = "", simplify = TRUE, initial = prefix)"#
)]
fn strwrap(
    cx: &mut Context,
    x: Text,
    width: Option<Value>,
    indent: Value,
    exdent: Result<Margin>,
    prefix: Result<Prefix>,
    simplify: bool,
    initial: Result<Option<Prefix>>,
) -> Result<Value> {
    let mut wrapped = Vec::new();
    if !x.is_empty() {
        if indent.len() > 1 {
            return Err(Error::invalid("indent"));
        }
        let (indent, exdent) = (Margin::from_value(cx, indent, "indent")?, exdent?);
        let width = width.unwrap_or_else(|| (0.9 * f64::from(cx.options.integer("width"))).into());
        let widths = width.cast::<f64>(cx)?;
        if !(holds_numbers(&width) || width.type_of() <= Type::Logical) || widths.iter().any(f64::is_na) {
            return Err(Error::invalid("width"));
        }
        // Without a single width, no two words share a line.
        let width = if let [only] = *widths { only } else { 0.0 };
        let mut layout = Layout { width, indent, exdent, prefix: prefix?.0, initial: initial?.map(|it| it.0) };
        wrapped = x.iter().map(|text| layout.wrap(text)).collect::<Result<_>>()?;
    }
    Ok(if simplify { wrapped.concat().into() } else { Value::list(wrapped.into_iter().map(Value::from).collect()) })
}

builtins![strwrap];
