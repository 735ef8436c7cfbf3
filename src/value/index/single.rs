//! Turns one subscript of `[[` or `$` into the one position that it selects.

use super::invalid_subscript;
use crate::value::{Element, Error, Kind, Result, Str, Type, Value, bail};

/// How a subscript is used. R's rules, and its messages, differ a little between them.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Access {
    Read,
    /// Also accepts the start of a name.
    ReadPartial,
    Write,
}

/// The position of an unboxed positive number, which is most subscripts.
#[inline(always)]
pub(super) fn ordinal(subscript: &Value) -> Option<usize> {
    match subscript.kind() {
        Kind::Integer(word) if word.int() > 0 => Some(word.int() as usize - 1),
        Kind::Double(word) if (1.0..1e18).contains(&word.double()) => Some(word.double() as i64 as usize - 1),
        _ => None,
    }
}

/// The first exact match. NA and the empty string match nothing.
#[inline]
pub(super) fn position_of(name: &Str, names: &[Str]) -> Option<usize> {
    if name.is_na() || *name == Str::EMPTY { None } else { names.iter().position(|own| own == name) }
}

/// The first exact match, or else the only name that starts with `name`.
#[inline]
pub(super) fn partial_position_of(name: &Str, names: &[Str]) -> Option<usize> {
    position_of(name, names).or_else(|| {
        let start = name.get().filter(|start| !start.is_empty())?;
        let mut matches = (0..names.len()).filter(|&at| names[at].get().is_some_and(|own| own.starts_with(start)));
        matches.next().filter(|_| matches.next().is_none())
    })
}

/// The position among `len` elements, which may be past the end; `None` for NA or a name that is not there.
#[inline]
pub(super) fn locate(subscript: &Value, len: usize, names: Option<&[Str]>, access: Access) -> Result<Option<usize>> {
    match (ordinal(subscript), subscript.as_name()) {
        (Some(at), _) => Ok(Some(at)),
        (_, Some(name)) if access == Access::ReadPartial => Ok(partial_position_of(name, names.unwrap_or(&[]))),
        (_, Some(name)) => Ok(position_of(name, names.unwrap_or(&[]))),
        _ => locate_number(subscript, len, access == Access::Write),
    }
}

fn locate_number(subscript: &Value, len: usize, writing: bool) -> Result<Option<usize>> {
    let routine = if writing { "OneIndex" } else { "get1index" };
    match subscript.len() {
        _ if subscript.is_missing() => return Err(Error::classed(&["MissingSubscriptError"], "missing subscript")),
        0 => bail!("attempt to select less than one element in {routine}"),
        1 if subscript.type_of().is_real() => {}
        1 => return Err(invalid_subscript(subscript)),
        _ => bail!("attempt to select more than one element in {routine}"),
    }
    let number = subscript.first::<f64>()?.trunc();
    let is_double = subscript.type_of() == Type::Double;
    let amount = if number == 0.0 || len < 2 { "less" } else { "more" };
    match number {
        _ if number.is_na() && (is_double || !writing) => Ok(None),
        1.0.. => Ok(Some(number.min(1e18) as usize - 1)),
        -2.0..0.0 if len == 2 => Ok(Some((2.0 + number) as usize)),
        ..0.0 if is_double && !writing => bail!("invalid negative subscript in get1index <real>"),
        _ if is_double => bail!("attempt to select {amount} than one element in {routine} <real>"),
        _ => bail!("attempt to select {amount} than one element in integerOneIndex"),
    }
}

/// The positions of the lists that `x[[path]]` passes through, and the last subscript with what it applies to.
pub(super) fn descend(x: &Value, path: &Value, access: Access) -> Result<(Vec<usize>, Value, Value)> {
    if x.type_of().is_atomic() {
        bail!("attempt to select more than one element in vectorIndex");
    } else if !path.type_of().is_atomic() {
        return Err(invalid_subscript(path));
    }
    let (mut passed, mut inner) = (Vec::new(), x.clone());
    for level in 1..path.len() {
        let list = inner.as_call().map_or_else(|| inner.clone(), |call| call.to_list());
        let Some(items) = list.as_list() else { bail!("recursive indexing failed at level {level}\n") };
        let at = locate(&path.element(level - 1)?, items.len(), list.names(), access)?;
        let Some(at) = at.filter(|&at| at < items.len()) else { bail!("no such index at level {level}\n") };
        passed.push(at);
        inner = items[at].clone();
    }
    Ok((passed, inner, path.element(path.len() - 1)?))
}
