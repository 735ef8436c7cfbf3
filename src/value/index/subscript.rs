//! Turns one subscript of `[` into positions: by number, by exclusion, by truth or by name.

use rustc_hash::FxHashMap;

use super::invalid_subscript;
use super::positions::{NOWHERE, Positions, list};
use super::single::{ordinal, position_of};
use crate::value::{Data, Element, Elements, Logical, Result, Str, Value, bail};

/// The positions that `subscript` selects among `len` elements. They may lie past the end.
///
/// A name that `names` lacks is `NOWHERE`, unless there is a list of `added` names for it to join.
#[inline]
pub(super) fn resolve<'a>(
    subscript: &'a Value,
    len: usize,
    names: Option<&[Str]>,
    added: Option<&mut Vec<Str>>,
) -> Result<Positions<'a>> {
    match ordinal(subscript) {
        Some(at) => Ok(Positions::run(at..at + 1)),
        None if subscript.is_missing() => Ok(Positions::run(0..len)),
        None => resolve_vector(subscript, len, names, added),
    }
}

/// The positions that a `subscript` without names selects among `len` elements.
pub fn positions(subscript: &Value, len: usize) -> Result<Positions<'_>> {
    resolve(subscript, len, None, None)
}

fn resolve_vector<'a>(
    subscript: &'a Value,
    len: usize,
    names: Option<&[Str]>,
    added: Option<&mut Vec<Str>>,
) -> Result<Positions<'a>> {
    if let Some(positions) = by_range(subscript) {
        return Ok(positions);
    }
    match subscript.elements().map_err(|_| invalid_subscript(subscript))? {
        Elements::Logical(truths) => by_truth(truths, len),
        Elements::Integer(numbers) if numbers.iter().fold(true, |all, &number| all & (number > 0)) => {
            Ok(Positions::ordinals(numbers))
        }
        Elements::Integer(numbers) => by_number(numbers, len, |n| (!n.is_na()).then_some(n.into())),
        Elements::Double(numbers) => by_number(numbers, len, |x| x.is_finite().then_some(x as i64)),
        Elements::Character([name]) if let Some(at) = position_of(name, names.unwrap_or(&[])) => {
            Ok(Positions::run(at..at + 1))
        }
        Elements::Character(wanted) => by_name(wanted, len, names.unwrap_or(&[]), added),
        _ => Err(invalid_subscript(subscript)),
    }
}

/// A compact range of positive whole numbers.
#[inline]
fn by_range(subscript: &Value) -> Option<Positions<'static>> {
    let (start, step, len) = match &subscript.as_vector()?.data {
        Data::Integer(buffer) => buffer.as_range().map(|range| (range.start.into(), range.step.into(), range.len))?,
        Data::Double(buffer) => buffer.as_range().map(|range| (range.start, range.step, range.len))?,
        _ => return None,
    };
    let in_reach = |ordinal: f64| (1.0..1e15).contains(&ordinal) && ordinal == ordinal as i64 as f64;
    (len > 0 && in_reach(start) && in_reach(start + step * (len - 1) as f64) && step == step as i64 as f64)
        .then(|| Positions::stride(start as usize - 1, step as isize, len))
}

fn by_number<T: Copy>(numbers: &[T], len: usize, whole: impl Fn(T) -> Option<i64>) -> Result<Positions<'static>> {
    let (mut positions, mut negatives) = (list(numbers.len())?, 0);
    for &number in numbers {
        match whole(number) {
            Some(0) => {}
            Some(ordinal) => {
                negatives += usize::from(ordinal < 0);
                positions.push(ordinal.unsigned_abs() as usize - 1);
            }
            None => positions.push(NOWHERE),
        }
    }
    match negatives {
        0 => Ok(Positions::listed(positions)),
        _ if negatives == positions.len() => Ok(Positions::except(positions, len)),
        _ => bail!("only 0's may be mixed with negative subscripts"),
    }
}

fn by_truth(truths: &[Logical], len: usize) -> Result<Positions<'_>> {
    // NA is the only negative logical.
    if truths.is_empty() || (truths.len() >= len && truths.iter().fold(0, |any, truth| any | truth.0) >= 0) {
        return Ok(Positions::mask(truths));
    } else if truths == [Logical::TRUE] {
        return Ok(Positions::run(0..len));
    }
    let reach = len.max(truths.len());
    let selects = |truth: &Logical| *truth != Logical::FALSE;
    let mut positions = list(truths.iter().filter(|truth| selects(truth)).count() * reach.div_ceil(truths.len()))?;
    let selected = truths.iter().cycle().take(reach).enumerate().filter(|(_, truth)| selects(truth));
    positions.extend(selected.map(|(at, truth)| if truth.is_na() { NOWHERE } else { at }));
    Ok(Positions { reach, ..Positions::listed(positions) })
}

fn by_name(wanted: &[Str], len: usize, names: &[Str], mut added: Option<&mut Vec<Str>>) -> Result<Positions<'static>> {
    // Hashing a name costs about as much as comparing a dozen.
    let mut known: FxHashMap<&Str, usize> = FxHashMap::default();
    let hashed = wanted.len() > 12;
    if hashed {
        known.extend(names.iter().enumerate().map(|(at, name)| (name, at)).rev());
    }
    let mut positions = list(wanted.len())?;
    for name in wanted {
        let found = match known.get(name) {
            _ if name.is_na() || name.is_empty() => None,
            None if !hashed => position_of(name, names),
            found => found.copied(),
        };
        positions.push(match (found, added.as_deref_mut()) {
            (Some(at), _) => at,
            (None, None) => NOWHERE,
            (None, Some(added)) => {
                let at = len + added.len();
                added.push(name.clone());
                known.insert(name, at);
                at
            }
        });
    }
    Ok(Positions::listed(positions))
}
