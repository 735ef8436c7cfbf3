//! Strings, and what the functions on them share. All text is UTF-8, and positions count characters.

pub mod measure;
pub mod partial;

use crate::library::prelude::*;

/// An argument that is made character, as by `as.character`, unless it is already.
pub struct Text(pub Value);

impl crate::eval::FromArgument for Text {
    #[inline]
    fn from_value(cx: &mut Context, value: Value, _: &str) -> Result<Text> {
        Ok(Text(if value.type_of() == Type::Character { value } else { cx.call_base("as.character", [value])? }))
    }
}

impl std::ops::Deref for Text {
    type Target = [Str];

    #[inline]
    fn deref(&self) -> &[Str] {
        self.0.as_strings().unwrap_or_default()
    }
}

/// The vector of `make` of each position below `len`. One element is made without allocating.
#[inline]
pub fn tabulate<T: Element>(cx: &mut Context, len: usize, mut make: impl FnMut(usize) -> Result<T>) -> Result<Value> {
    if len == 1 && T::TYPE.is_atomic() {
        return Ok(make(0)?.into_value());
    }
    let mut results = allocate(len)?;
    for at in 0..len {
        cx.poll()?;
        results.push(make(at)?);
    }
    Ok(results.into())
}

/// `result`, with those attributes of `model` whose name passes `keep`.
#[inline]
pub fn modelled_on(result: Value, model: &Value, keep: fn(&str) -> bool) -> Result<Value> {
    match model.as_vector() {
        Some(vector) if !vector.attributes.is_empty() => result.with_attributes(vector.attributes.filter(keep)),
        _ => Ok(result),
    }
}
