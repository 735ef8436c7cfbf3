//! Finds equal elements. NA equals NA and NaN equals NaN, but not each other; 0 equals -0.
//!
//! Integers that lie close together index a table directly. Everything else is hashed.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHashMap;

use super::identical::same;
use crate::library::prelude::*;
use crate::value::{Convert, filled, is_na_real};

/// For each element of `x`, the position from one of its first match in `table`, or `absent`. Both are read as `ty`.
pub fn find(x: &Value, table: &Value, ty: Type, absent: i32) -> Result<Vec<i32>> {
    check_length(table)?;
    with_type!(ty, T => T::find(&x.cast(&mut Quietly)?, &table.cast(&mut Quietly)?, absent))
}

/// For each element of `x`, whether no equal one comes before it.
pub fn firsts(x: &Value) -> Result<Vec<Logical>> {
    with_elements!(x.elements()?, elements => Keyed::firsts(elements))
}

/// Positions are integers.
pub fn check_length(x: &Value) -> Result<()> {
    if i32::try_from(x.len()).is_ok() { Ok(()) } else { Err(Error::unsupported("positions beyond 2^31 - 1 here")) }
}

trait Keyed: Convert {
    type Key<'a>: Hash + Eq;

    fn key(&self) -> Self::Key<'_>;

    fn find(xs: &[Self], table: &[Self], absent: i32) -> Result<Vec<i32>> {
        find_by_key(xs, table, absent)
    }

    fn firsts(xs: &[Self]) -> Result<Vec<Logical>> {
        firsts_by_key(xs)
    }
}

fn find_by_key<T: Keyed>(xs: &[T], table: &[T], absent: i32) -> Result<Vec<i32>> {
    let mut found = allocate(xs.len())?;
    if xs.len().min(table.len()) <= 4 {
        let position = |key| table.iter().position(|entry| entry.key() == key);
        found.extend(xs.iter().map(|x| position(x.key()).map_or(absent, |at| at as i32 + 1)));
        return Ok(found);
    }
    let mut places = FxHashMap::default();
    for (entry, place) in table.iter().zip(1..) {
        make_room(&mut places)?;
        places.entry(entry.key()).or_insert(place);
    }
    found.extend(xs.iter().map(|x| places.get(&x.key()).copied().unwrap_or(absent)));
    Ok(found)
}

fn firsts_by_key<T: Keyed>(xs: &[T]) -> Result<Vec<Logical>> {
    let (mut firsts, mut seen) = (allocate(xs.len())?, FxHashMap::default());
    for x in xs {
        make_room(&mut seen)?;
        firsts.push(seen.insert(x.key(), ()).is_none().into());
    }
    Ok(firsts)
}

/// Grows a full map eightfold, which spares most of the rehashing that doubling would do.
#[inline]
fn make_room<K: Hash + Eq, V>(map: &mut FxHashMap<K, V>) -> Result<()> {
    let more = if map.len() < 1 << 18 { 7 * map.len() + 14 } else { 1 };
    if map.len() == map.capacity() && map.try_reserve(more).is_err() {
        return Err(Error::new("cannot allocate a hash table"));
    }
    Ok(())
}

/// A numbering of the integers between some bounds. NA and the integers outside get a slot each.
#[derive(Clone, Copy)]
struct Slots {
    least: i32,
    span: usize,
}

impl Slots {
    /// `None` if there would be many more slots than `uses`.
    fn spanning(xs: &[i32], uses: usize) -> Option<Slots> {
        // Subtracting one takes NA from the bottom of the range to the top.
        let (below, most) =
            xs.iter().fold((i32::MAX - 1, -i32::MAX), |(low, high), &x| (low.min(x.wrapping_sub(1)), high.max(x)));
        let span = (i64::from(most) - i64::from(below)).max(0) as usize;
        (uses > 16 && span <= 8 * uses).then_some(Slots { least: below + 1, span })
    }

    fn len(self) -> usize {
        self.span + 2
    }

    #[inline]
    fn of(self, x: i32) -> usize {
        if x == NA_INTEGER { self.span + 1 } else { (x.wrapping_sub(self.least) as u32 as usize).min(self.span) }
    }
}

impl Keyed for i32 {
    type Key<'a> = i32;

    fn key(&self) -> i32 {
        *self
    }

    fn find(xs: &[i32], table: &[i32], absent: i32) -> Result<Vec<i32>> {
        let slots = (xs.len() > 4).then(|| Slots::spanning(table, xs.len() + table.len())).flatten();
        let Some(slots) = slots else { return find_by_key(xs, table, absent) };
        let (mut places, mut found) = (filled(absent, slots.len())?, allocate(xs.len())?);
        table.iter().enumerate().rev().for_each(|(at, &entry)| places[slots.of(entry)] = at as i32 + 1);
        found.extend(xs.iter().map(|&x| places[slots.of(x)]));
        Ok(found)
    }

    fn firsts(xs: &[i32]) -> Result<Vec<Logical>> {
        let Some(slots) = Slots::spanning(xs, xs.len()) else { return firsts_by_key(xs) };
        let (mut unseen, mut firsts) = (filled(true, slots.len())?, allocate(xs.len())?);
        firsts.extend(xs.iter().map(|&x| Logical::from(std::mem::take(&mut unseen[slots.of(x)]))));
        Ok(firsts)
    }
}

impl Keyed for Logical {
    type Key<'a> = i32;

    fn key(&self) -> i32 {
        self.0
    }
}

impl Keyed for u8 {
    type Key<'a> = u8;

    fn key(&self) -> u8 {
        *self
    }
}

impl Keyed for f64 {
    type Key<'a> = u64;

    #[inline]
    fn key(&self) -> u64 {
        let bits =
            if self.is_nan() { f64::NAN.to_bits() | u64::from(is_na_real(*self)) } else { (self + 0.0).to_bits() };
        // Round numbers differ only in their high bits, which a multiplying hash would not spread.
        bits ^ bits >> 32
    }

    fn find(xs: &[f64], table: &[f64], absent: i32) -> Result<Vec<i32>> {
        let whole = if xs.len() > 4 { whole_numbers(table)? } else { None };
        match (whole.as_ref().map(|_| whole_numbers(xs)).transpose()?.flatten(), whole) {
            (Some(xs), Some(table)) => i32::find(&xs, &table, absent),
            _ => find_by_key(xs, table, absent),
        }
    }

    fn firsts(xs: &[f64]) -> Result<Vec<Logical>> {
        whole_numbers(xs)?.map_or_else(|| firsts_by_key(xs), |whole| i32::firsts(&whole))
    }
}

/// The same numbers as integers, if they all are.
fn whole_numbers(xs: &[f64]) -> Result<Option<Vec<i32>>> {
    if !xs.iter().all(|&x| f64::from(x as i32) == x && x as i32 != NA_INTEGER) {
        return Ok(None);
    }
    let mut whole = allocate(xs.len())?;
    whole.extend(xs.iter().map(|&x| x as i32));
    Ok(Some(whole))
}

impl Keyed for Complex64 {
    type Key<'a> = Option<(u64, u64)>;

    fn key(&self) -> Option<(u64, u64)> {
        (!is_na_real(self.re) && !is_na_real(self.im)).then(|| (self.re.key(), self.im.key()))
    }
}

impl Keyed for Str {
    type Key<'a> = &'a Str;

    fn key(&self) -> &Str {
        self
    }
}

impl Keyed for Value {
    type Key<'a> = Item<'a>;

    fn key(&self) -> Item<'_> {
        Item(self, 3)
    }
}

/// An item of a list, with how many levels of it to hash. Items are equal if they are identical.
struct Item<'a>(&'a Value, u8);

impl Hash for Item<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let &Item(value, depth) = self;
        (value.type_of(), value.len(), value.as_symbol()).hash(state);
        match (value.as_list(), value.elements()) {
            (Some(items), _) => items.iter().filter(|_| depth > 0).for_each(|item| Item(item, depth - 1).hash(state)),
            (None, Ok(elements)) => with_elements!(elements, xs => xs.iter().for_each(|x| x.key().hash(state))),
            (None, Err(_)) => {}
        }
    }
}

impl PartialEq for Item<'_> {
    fn eq(&self, other: &Self) -> bool {
        same(self.0, other.0).unwrap_or(false)
    }
}

impl Eq for Item<'_> {}
