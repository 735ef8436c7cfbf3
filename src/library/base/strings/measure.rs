//! The sizes of strings.

use super::{modelled_on, tabulate};
use crate::format::{text, to_strings};
use crate::library::prelude::*;
use crate::value::Attributes;
use crate::value::number::Notation;

#[inline]
pub fn characters(text: &Str) -> usize {
    if text.is_ascii() { text.len() } else { text.chars().count() }
}

/// Control characters take no column.
fn columns(text: &Str) -> usize {
    text.split(char::is_control).map(text::width).sum()
}

fn measure<T: Element>(cx: &mut Context, function: &str, x: &Value, of: impl Fn(&Str) -> T) -> Result<Value> {
    if x.is_factor() {
        bail!("'{function}()' requires a character vector");
    }
    let strings = match x.as_strings() {
        Some(strings) => strings.into(),
        None => to_strings(x, Notation { scipen: cx.options.integer("scipen"), ..Notation::default() })?,
    };
    tabulate(cx, strings.len(), |at| Ok(of(&strings[at])))
}

fn quick_nchar(arguments: &[Value]) -> Option<Value> {
    let [x] = arguments else { return None };
    let Kind::String(text) = x.kind() else { return None };
    (!text.is_na()).then(|| Value::count(characters(text)))
}

/// The size of each string: in `"chars"`, in `"bytes"`, or in columns of `"width"`.
///
/// NA has no size, except for its width of 2. `keepNA` chooses one or the other for every `type`.
///
/// ```r
/// nchar(c("one", "naïve", NA))
/// #> [1]  3  5 NA
/// ```
#[builtin("nchar(x, type = \"chars\", allowNA = FALSE, keepNA = NA)", quick = quick_nchar)]
fn nchar(
    cx: &mut Context,
    x: Value,
    unit: Str,
    _all_text_is_valid: Value,
    Leading(keep_na): Leading<Logical>,
) -> Result<Value> {
    let is = |name: &str| !unit.is_empty() && name.starts_with(&*unit);
    let size: fn(&Str) -> usize = match () {
        _ if is("chars") => characters,
        _ if is("bytes") => |text| text.len(),
        _ if is("width") => columns,
        _ => return Err(Error::invalid("type")),
    };
    let keep_na = keep_na.get().unwrap_or(!is("width"));
    let size =
        |text: &Str| if keep_na && text.is_na() { NA_INTEGER } else { size(text).try_into().unwrap_or(NA_INTEGER) };
    modelled_on(measure(cx, "nchar", &x, size)?, &x, Attributes::is_shape)
}

/// Whether each string has any characters. NA has, unless `keepNA`.
#[builtin("nzchar(x, keepNA = FALSE)", primitive)]
fn nzchar(cx: &mut Context, x: Value, Leading(keep_na): Leading<Logical>) -> Result<Value> {
    let keep_na = keep_na == Logical::TRUE;
    measure(cx, "nzchar", &x, |text| if keep_na && text.is_na() { Logical::NA } else { (*text != Str::EMPTY).into() })
}

builtins![nchar, nzchar];
