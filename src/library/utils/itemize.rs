//! Strings as the items of a list, each after a bullet or a number.

use super::roman;
use crate::format::text::{self, Justify};
use crate::library::base::format::field_width;
use crate::library::base::strings::Text;
use crate::library::choice::choose;
use crate::library::prelude::*;

builtins![unordered, ordered];

/// Where the items of a list stand on their lines.
struct Margins {
    offset: Leading<usize>,
    width: Option<Leading<f64>>,
}

impl Margins {
    fn lines(self, cx: &mut Context, items: &[Str], labels: &[Str]) -> Result<Vec<Str>> {
        let indent = field_width(self.offset.0 + labels.iter().map(|label| text::width(label)).max().unwrap_or(0))?;
        let width = self.width.map_or(0.9 * cx.print_options().width as f64, |width| width.0) - indent as f64 - 1.0;
        let mut lines = Vec::new();
        for (item, label) in items.iter().zip(labels.iter().cycle()) {
            let wrapped = cx.call_base("strwrap", [Value::from(item.clone()), width.into()])?;
            for (at, line) in wrapped.as_strings().unwrap_or_default().iter().enumerate() {
                lines
                    .push(format!("{} {line}", Justify::Right.padded(if at == 0 { label } else { "" }, indent)).into());
            }
        }
        Ok(lines)
    }
}

/// The lines of a list whose items follow `label`, after `offset` blanks, and are wrapped at `width`.
///
/// ```r
/// formatUL(c("salt", "pepper"))
/// #> [1] "* salt"   "* pepper"
/// ```
#[builtin(r#"formatUL(x, label = "*", offset = 0, width = 0.9 * getOption("width"))"#)]
fn unordered(cx: &mut Context, x: Text, label: Text, #[gathers(offset, width)] margins: Margins) -> Result<Vec<Str>> {
    let blank = [Str::EMPTY];
    margins.lines(cx, &x, if label.is_empty() { &blank } else { &label })
}

/// Like `formatUL`, with the items numbered from `start`, in the `type` `"1"`, `"A"`, `"a"`, `"I"` or `"i"`.
#[builtin(r#"formatOL(x, type = "arabic", offset = 0, start = 1, width = 0.9 * getOption("width"))"#)]
fn ordered(
    cx: &mut Context,
    x: Text,
    style: Value,
    #[gathers(offset, width)] margins: Margins,
    start: i32,
) -> Result<Vec<Str>> {
    let tokens = [("1", '1'), ("A", 'A'), ("a", 'a'), ("I", 'I'), ("i", 'i')];
    let words = [("arabic", '1'), ("Alph", 'A'), ("alph", 'a'), ("Roman", 'I'), ("roman", 'i')];
    let style = choose(&style, &[tokens, words].concat())?;
    let label = |number: i32| {
        let label = match style.to_ascii_uppercase() {
            'A' => ('A'..='Z').nth((number as usize).wrapping_sub(1)).map(String::from),
            'I' => roman::spell(number).get().map(String::from),
            _ => Some(number.to_string()),
        };
        let label = label.ok_or_else(|| Error::new(format!("this type of list has no item number {number}")))?;
        Ok(Str::from(if style.is_lowercase() { label.to_lowercase() } else { label } + "."))
    };
    let labels = (0..x.len()).map(|at| label(start.saturating_add(at as i32))).collect::<Result<Vec<_>>>()?;
    margins.lines(cx, &x, &labels)
}
