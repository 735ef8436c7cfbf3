//! Joining values into strings. Numbers are written straight into the result, never as strings of their own.

use smallvec::SmallVec;

use super::strings::LONGEST_STRING;
use crate::eval::{FromArgument, Numeric};
use crate::format::{text, to_strings, write_element};
use crate::library::prelude::*;

builtins!(paste, paste0, to_string);

/// An atomic vector whose elements, once written, are what `as.character` gives for `value`.
pub fn writable(cx: &mut Context, value: &Value) -> Result<Value> {
    let value = if value.is_object() { cx.call_base("as.character", [value.clone()])? } else { value.clone() };
    if value.type_of().is_atomic() || value.is_null() {
        return Ok(value);
    }
    Ok(to_strings(&value, cx.notation())?.into_owned().into())
}

fn join(cx: &mut Context, dots: &Dots, separator: &str, collapse: Option<&str>, recycle0: bool) -> Result<Value> {
    let vectors = dots.values().map(|value| writable(cx, value)).collect::<Result<SmallVec<[_; 8]>>>()?;
    let is_void = recycle0 && vectors.iter().any(Value::is_empty);
    let rows = vectors.iter().map(Value::len).max().filter(|_| !is_void).unwrap_or(0);
    let columns = vectors.iter().map(|vector| Ok((vector.elements()?, (0..vector.len()).cycle())));
    let mut columns = columns.collect::<Result<SmallVec<[_; 8]>>>()?;
    let (notation, mut text) = (cx.notation().precise(), String::with_capacity(64));
    let mut results = allocate(if collapse.is_some() { 1 } else { rows })?;
    for row in 0..rows {
        cx.poll()?;
        text.push_str(collapse.filter(|_| row > 0).unwrap_or(""));
        for (position, (elements, places)) in columns.iter_mut().enumerate() {
            text.push_str(if position > 0 { separator } else { "" });
            if let Some(at) = places.next() {
                write_element(&mut text, *elements, at, notation);
            }
            if text.len() > LONGEST_STRING {
                bail!("result would exceed 2^31-1 bytes");
            }
            crate::value::make_room(text.len())?;
        }
        if collapse.is_none() {
            results.push(Str::new(&text));
            text.clear();
        }
    }
    results.extend(collapse.map(|_| Str::new(&text)));
    Ok(results.into())
}

fn first_text(value: &Value) -> Option<&str> {
    value.as_strings()?.first()?.get()
}

fn collapser(collapse: &Value) -> Result<Option<&str>> {
    if collapse.is_null() { Ok(None) } else { first_text(collapse).map(Some).ok_or_else(|| Error::invalid("collapse")) }
}

/// Joins its arguments element by element, as strings, with `sep` between them. Shorter ones are recycled.
///
/// `collapse` joins the results into one string. An empty argument counts as `""`, unless `recycle0` makes the
/// result empty too.
///
/// ```r
/// paste(c("x", "y"), 1:2, sep = "=", collapse = ", ")
/// #> [1] "x=1, y=2"
/// ```
#[builtin(r#"paste(..., sep = " ", collapse = NULL, recycle0 = FALSE)"#)]
fn paste(cx: &mut Context, dots: Dots, sep: Value, collapse: Value, recycle0: bool) -> Result<Value> {
    let Some(separator) = first_text(&sep) else { bail!("invalid separator") };
    join(cx, &dots, separator, collapser(&collapse)?, recycle0)
}

/// `paste` with nothing between the arguments.
///
/// ```r
/// paste0("x", 1:3)
/// #> [1] "x1" "x2" "x3"
/// ```
#[builtin("paste0(..., collapse = NULL, recycle0 = FALSE)")]
fn paste0(cx: &mut Context, dots: Dots, collapse: Value, recycle0: bool) -> Result<Value> {
    join(cx, &dots, "", collapser(&collapse)?, recycle0)
}

/// The elements in one string, between commas. If that is wider than `width`, dots replace its end.
///
/// ```r
/// toString(1:10, width = 12)
/// #> [1] "1, 2, 3,...."
/// ```
#[builtin("toString(x, width = NULL, ...)", generic)]
fn to_string(cx: &mut Context, x: Value, width: Option<Value>, _for_methods: LazyDots) -> Result<Value> {
    let joined: Str = join(cx, &Dots([x.into()].into_iter().collect()), "", Some(", "), false)?.first()?;
    let Some(width) = width else { return Ok(joined.into()) };
    let mut is_below = |bound: usize| {
        let answer = cx.call_base("<", [width.clone(), Value::count(bound)])?;
        bool::from_value(cx, answer, "width")
    };
    if is_below(0)? {
        bail!("'width' must be positive");
    } else if !is_below(text::width(&joined))? || width.first::<f64>()? == 0.0 {
        return Ok(joined.into());
    }
    let width = Numeric::<usize>::from_value(cx, width, "width")?.0;
    Ok(format!("{}....", text::truncate(&joined, width.max(6) - "....".len())).into())
}
