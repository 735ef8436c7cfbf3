//! Breaking text into lines.

use super::{Text, check_size};
use crate::format::text::{width, write_spaces};
use crate::library::prelude::*;

struct Layout {
    width: f64,
    indent: usize,
    exdent: usize,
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

    fn wrap(&mut self, text: &str) -> Vec<Str> {
        let (mut lines, mut line, mut used, mut rest) = (Vec::new(), String::new(), 0, text);
        while let Some(start) = rest.find(|c| !BLANKS.contains(&c)) {
            let (gap, word) = (&rest[..start], rest[start..].split(BLANKS).next().unwrap_or_default());
            rest = &rest[start + word.len()..];
            if gap.matches('\n').count() > 1 {
                self.finish(&mut line, &mut lines);
                self.finish(&mut line, &mut lines);
            }
            let mut spaces = if gap.len() > 1 && ends_sentence(&line) { 2 } else { 1 };
            if line.is_empty() {
                (used, spaces) = (0, self.indent);
            } else if !self.has_room(used + spaces + width(word)) {
                self.finish(&mut line, &mut lines);
                (used, spaces) = (0, self.exdent);
            }
            write_spaces(&mut line, spaces);
            line.push_str(word);
            used += spaces + width(word);
        }
        if line.is_empty() {
            // A text with no words gets no prefix either.
            return vec![Str::EMPTY];
        }
        self.finish(&mut line, &mut lines);
        lines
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
    width: Option<f64>,
    indent: usize,
    exdent: usize,
    prefix: Text,
    simplify: bool,
    initial: Option<Text>,
) -> Result<Value> {
    check_size(indent.max(exdent))?;
    let width = width.unwrap_or_else(|| 0.9 * f64::from(cx.options.integer("width")));
    if width.is_nan() {
        return Err(Error::invalid("width"));
    }
    let prefix = prefix.single(cx, "prefix")?.clone();
    let initial = initial.map(|initial| initial.single(cx, "initial").cloned()).transpose()?;
    let mut layout = Layout { width, indent, exdent, prefix, initial };
    let wrapped = x.iter().map(|text| layout.wrap(text));
    Ok(if simplify { wrapped.flatten().collect() } else { Value::list(wrapped.map(Value::from).collect()) })
}

builtins![strwrap];
