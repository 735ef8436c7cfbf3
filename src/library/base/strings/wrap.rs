//! Breaking text into lines.

use super::{Text, check_size};
use crate::eval::FromArgument;
use crate::format::text::{width, write_spaces};
use crate::library::prelude::*;

struct Layout {
    /// Absent if it is no single number, which matters only once there are two words to fit.
    width: Option<f64>,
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

    fn has_room(&self, columns: usize) -> Result<bool> {
        // A tab takes no room, as `nchar` counts it.
        let prefix = self.initial.as_ref().unwrap_or(&self.prefix).trim_matches(char::is_control);
        Ok((width(prefix) + columns + 1) as f64 <= self.width.ok_or_else(|| Error::invalid("width"))?)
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
            let mut spaces = if gap.len() > 1 && ends_sentence(&line) { 2 } else { 1 };
            if line.is_empty() {
                (used, spaces) = (0, self.indent);
            } else if !self.has_room(used + spaces + width(word))? {
                self.finish(&mut line, &mut lines);
                (used, spaces) = (0, self.exdent);
            }
            write_spaces(&mut line, spaces);
            line.push_str(word);
            used += spaces + width(word);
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
    indent: Result<usize>,
    exdent: Result<Leading<usize>>,
    prefix: Text,
    simplify: bool,
    initial: Option<Text>,
) -> Result<Value> {
    let mut wrapped = Vec::new();
    if !x.is_empty() {
        let (indent, exdent) = (indent?, exdent?.0);
        check_size(indent.max(exdent))?;
        crate::value::check_room::<u8>(indent.max(exdent))?;
        let width = width.unwrap_or_else(|| (0.9 * f64::from(cx.options.integer("width"))).into());
        let widths = width.cast::<f64>(cx)?;
        if !(width.type_of().is_real() || width.is_null()) || widths.first().is_some_and(f64::is_na) {
            return Err(Error::invalid("width"));
        }
        let prefix = Str::from_value(cx, prefix.0, "prefix")?;
        let initial = initial.map(|initial| Str::from_value(cx, initial.0, "initial")).transpose()?;
        let width = widths.first().copied().filter(|_| widths.len() == 1);
        let mut layout = Layout { width, indent, exdent, prefix, initial };
        wrapped = x.iter().map(|text| layout.wrap(text)).collect::<Result<_>>()?;
    }
    Ok(if simplify { wrapped.concat().into() } else { Value::list(wrapped.into_iter().map(Value::from).collect()) })
}

builtins![strwrap];
