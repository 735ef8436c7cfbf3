//! Strings as the items of a list, each after a bullet or a number.

use super::roman;
use crate::eval::{FromArgument, Numeric};
use crate::format::text::{self, Justify};
use crate::library::base::format::field_width;
use crate::library::base::generic::assign;
use crate::library::base::strings::Text;
use crate::library::choice::choose;
use crate::library::prelude::*;
use crate::value::filled;
use crate::value::number::double_to_str;

builtins![unordered, ordered];

/// Where the items of a list stand on their lines.
struct Margins {
    offset: Value,
    width: Option<Value>,
}

impl Margins {
    fn lines(self, cx: &mut Context, items: &[Str], labels: Value) -> Result<Vec<Str>> {
        let offset = if self.offset.is_empty() && self.offset.type_of() <= Type::Double {
            0
        } else {
            Numeric::<usize>::from_value(cx, self.offset, "offset")?.0
        };
        let labels = if labels.is_empty() { Str::EMPTY.into() } else { Text::new(cx, labels)?.0 };
        let widest = labels.as_strings().unwrap_or_default().iter().map(|label| text::width(label)).max();
        let indent = field_width(offset + widest.unwrap_or(0))?;
        let width = self.width.unwrap_or_else(|| (0.9 * cx.print_options().width as f64).into());
        let width = cx.call_base("-", [width, Value::count(indent + 1)])?;
        let mut recycled = Value::from(filled(Str::EMPTY, items.len())?);
        assign(cx, &mut recycled, true.into(), labels)?;
        let mut lines = Vec::new();
        for (item, label) in items.iter().zip(recycled.as_strings().unwrap_or_default()) {
            let wrapped = cx.call_base("strwrap", [Value::from(item.clone()), width.clone()])?;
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
fn unordered(cx: &mut Context, x: Text, label: Value, #[gathers(offset, width)] margins: Margins) -> Result<Vec<Str>> {
    if x.is_empty() {
        return Ok(Vec::new());
    }
    let labels = cx.call_base("format", [label.into(), Argument::named("justify", "right")])?;
    margins.lines(cx, &x, labels)
}

/// Like `formatUL`, with the items numbered from `start`, in the `type` `"1"`, `"A"`, `"a"`, `"I"` or `"i"`.
#[builtin(r#"formatOL(x, type = "arabic", offset = 0, start = 1, width = 0.9 * getOption("width"))"#)]
fn ordered(
    cx: &mut Context,
    x: Text,
    style: Value,
    #[gathers(offset, width)] margins: Margins,
    Leading(start): Leading<f64>,
) -> Result<Vec<Str>> {
    if x.is_empty() {
        return Ok(Vec::new());
    } else if !start.is_finite() {
        return Err(Error::invalid("start"));
    }
    let style = if style.is_null() { "arabic".into() } else { style };
    let tokens = [("1", '1'), ("A", 'A'), ("a", 'a'), ("I", 'I'), ("i", 'i')];
    let words = [("arabic", '1'), ("Alph", 'A'), ("alph", 'a'), ("Roman", 'I'), ("roman", 'i')];
    let style = choose(&style, &[tokens, words].concat())?;
    let label = |number: f64| {
        let label = match style.to_ascii_uppercase() {
            'A' => ('A'..='Z').nth((number as usize).wrapping_sub(1)).map(String::from),
            'I' => roman::spell(number as i32).get().map(String::from),
            _ if f64::from(number as i32) == number => Some((number as i32).to_string()),
            _ => Some(double_to_str(number).to_string()),
        };
        let label = label.ok_or_else(|| Error::new(format!("this type of list has no item number {number}")))?;
        Ok(Str::from(if style.is_lowercase() { label.to_lowercase() } else { label } + "."))
    };
    let labels = (0..x.len()).map(|at| label(start + at as f64)).collect::<Result<Value>>()?;
    margins.lines(cx, &x, labels)
}
