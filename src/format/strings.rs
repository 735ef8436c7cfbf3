//! Any value as strings, each element by itself: what `as.character`, `paste` and `cat` show.

use std::borrow::Cow;

use super::cells::is_missing;
use super::{Control, DeparseOptions, deparse};
use crate::value::number::Notation;
use crate::value::{Convert, Elements, NA_INTEGER, Quietly, Result, Str, Type, Value, allocate, decimal};

/// What `as.character` gives without a method. Of `notation`, the digits do not count.
pub fn to_strings(value: &Value, notation: Notation) -> Result<Cow<'_, [Str]>> {
    let notation = notation.precise();
    if let Some(call) = value.as_call() {
        let function = call.name().cloned().map_or_else(|| item_text(&call.function, notation), Ok);
        return [function].into_iter().chain(call.parts().skip(1).map(|part| item_text(part, notation))).collect();
    }
    if !matches!(value.type_of(), Type::Double | Type::Complex | Type::List | Type::Expression) {
        return value.cast(&mut Quietly);
    }
    let elements = value.elements()?;
    if let Elements::List(items) = elements {
        return items.iter().map(|item| item_text(item, notation)).collect();
    }
    let mut strings = each_text(0..value.len(), |out, at| write_element(out, elements, at, notation))?;
    (0..strings.len()).filter(|&at| is_missing(elements, at)).for_each(|at| strings[at] = Str::NA);
    Ok(strings.into())
}

fn item_text(item: &Value, notation: Notation) -> Result<Str> {
    if let Some(text) = item.as_string() {
        return Ok(text.clone());
    }
    let control = Control { nice_names: true, ..Control::NONE };
    let options = DeparseOptions { width_cutoff: 500, control, scipen: notation.scipen, ..DeparseOptions::default() };
    Ok(deparse(item, &options)?.join("\n").into())
}

/// A string for each item, all written in one buffer that is used again and again.
#[inline]
pub fn each_text<T>(
    items: impl ExactSizeIterator<Item = T>,
    mut write: impl FnMut(&mut String, T),
) -> Result<Vec<Str>> {
    let (mut strings, mut text) = (allocate(items.len())?, String::new());
    for item in items {
        crate::value::poll_at(strings.len())?;
        text.clear();
        write(&mut text, item);
        crate::value::make_room(text.len())?;
        strings.push(Str::new(&text));
    }
    Ok(strings)
}

/// Writes one element of an atomic vector, with `NA` for a missing one.
#[inline]
pub fn write_element(out: &mut String, elements: Elements, at: usize, notation: Notation) {
    match elements {
        Elements::Character(strings) => out.push_str(&strings[at]),
        Elements::Integer(xs) if xs[at] == NA_INTEGER => out.push_str("NA"),
        Elements::Integer(xs) => decimal::write_integer(out, xs[at]),
        Elements::Double(xs) => notation.write(out, xs[at]),
        Elements::Complex(zs) => notation.write_complex(out, zs[at]),
        Elements::Logical(xs) => out.push_str(&Str::from_logical(xs[at], &mut Default::default())),
        Elements::Raw(bytes) => out.push_str(&Str::from_raw(bytes[at], &mut Default::default())),
        Elements::List(_) => unreachable!("the items of a list are deparsed first"),
    }
}
