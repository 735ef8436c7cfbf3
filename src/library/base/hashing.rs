//! Finds equal elements. NA equals NA and NaN equals NaN, but not each other; 0 equals -0.
//!
//! Integers that lie close together index a table directly. Everything else is hashed.

use std::hash::{BuildHasher, Hash, Hasher};
use std::hint::black_box;

use rustc_hash::FxBuildHasher;

use super::identical::same;
use super::slots::Slots;
use crate::library::prelude::*;
use crate::value::{Convert, filled, is_na_real, poll, poll_at};

/// For each element of `x`, the position from one of its first match in `table`, or `absent`. Both are read as `ty`.
pub fn find(x: &Value, table: &Value, ty: Type, absent: i32) -> Result<Vec<i32>> {
    check_length(table)?;
    with_type!(ty, T => T::find(&x.cast(&mut Quietly)?, &table.cast(&mut Quietly)?, absent))
}

/// For each element of `x`, whether no equal one comes before it.
pub fn firsts(x: &Value) -> Result<Vec<Logical>> {
    check_length(x)?;
    with_elements!(x.elements()?, elements => Keyed::firsts(elements))
}

/// The position from zero of the first element that equals an earlier one.
pub fn first_repeat(x: &Value) -> Result<Option<usize>> {
    check_length(x)?;
    // Each stretch is eight times the last, so an early repeat is found early and none costs a seventh more.
    let stretches = (0..10).rev().map(|step| x.len() >> (3 * step));
    for len in stretches.filter(|&len| len >= x.len().min(32)) {
        let marks = with_elements!(x.elements()?, elements => Keyed::firsts(&elements[..len]))?;
        if let Some(at) = marks.iter().position(|&mark| mark == Logical::FALSE) {
            return Ok(Some(at));
        }
    }
    Ok(None)
}

/// The elements of a vector in kinds, which are numbered from one as they first appear.
pub struct Kinds {
    /// For each element, its kind.
    pub codes: Vec<i32>,
    /// For each kind, the position from one of its first element.
    pub firsts: Vec<i32>,
}

pub fn kinds(x: &Value) -> Result<Kinds> {
    check_length(x)?;
    with_elements!(x.elements()?, elements => Keyed::kinds(elements))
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

    fn kinds(xs: &[Self]) -> Result<Kinds> {
        kinds_by_key(xs)
    }
}

fn find_by_key<T: Keyed>(xs: &[T], table: &[T], absent: i32) -> Result<Vec<i32>> {
    let mut found = allocate(xs.len())?;
    if xs.len().min(table.len()) <= 4 {
        let position = |key| table.iter().position(|entry| entry.key() == key);
        found.extend(xs.iter().map(|x| position(x.key()).map_or(absent, |at| at as i32 + 1)));
        return poll().map(|()| found);
    }
    let mut known = Table::new(table)?;
    in_batches(table, &mut known, |known, at, hash| known.insert(at, hash).map(drop))?;
    in_batches(xs, &mut known, |known, at, hash| {
        found.push(known.probe(&xs[at], hash).map_or(absent, |at| at as i32 + 1));
        Ok(())
    })?;
    Ok(found)
}

fn firsts_by_key<T: Keyed>(xs: &[T]) -> Result<Vec<Logical>> {
    let mut firsts = allocate(xs.len())?;
    in_batches(xs, &mut Table::new(xs)?, |seen, at, hash| {
        seen.insert(at, hash).map(|earlier| firsts.push(earlier.is_none().into()))
    })?;
    Ok(firsts)
}

fn kinds_by_key<T: Keyed>(xs: &[T]) -> Result<Kinds> {
    let (mut codes, mut firsts) = (allocate::<i32>(xs.len())?, Vec::new());
    in_batches(xs, &mut Table::new(xs)?, |seen, at, hash| {
        let code = seen.insert(at, hash)?.map_or_else(
            || {
                firsts.push(at as i32 + 1);
                firsts.len() as i32
            },
            |earlier| codes[earlier],
        );
        codes.push(code);
        Ok(())
    })?;
    Ok(Kinds { codes, firsts })
}

/// Visits each position of `xs` with its hash. The slots of a whole batch are read first, so that their cache misses
/// overlap, which a general hash map cannot do.
#[inline]
fn in_batches<T: Keyed>(
    xs: &[T],
    table: &mut Table<T>,
    mut visit: impl FnMut(&mut Table<T>, usize, u32) -> Result<()>,
) -> Result<()> {
    const BATCH: usize = 64;
    let mut hashes = [0; BATCH];
    for (count, batch) in xs.chunks(BATCH).enumerate() {
        let hashes = &mut hashes[..batch.len()];
        for (hash, x) in hashes.iter_mut().zip(batch) {
            let whole = FxBuildHasher.hash_one(x.key());
            *hash = ((whole ^ whole >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32;
        }
        black_box(hashes.iter().fold(0, |all, &hash| all ^ table.slots[table.home(hash)].ordinal));
        hashes.iter().enumerate().try_for_each(|(at, &hash)| visit(table, count * BATCH + at, hash))?;
        // After the batch, since an interrupt makes the items of lists look unequal.
        poll()?;
    }
    Ok(())
}

/// The positions of the distinct ones among some elements, by open addressing. It is never more than half full.
struct Table<'a, T> {
    elements: &'a [T],
    slots: Vec<Slot>,
    used: usize,
}

#[derive(Clone, Copy, Default)]
struct Slot {
    hash: u32,
    /// A position from one, or zero if the slot is free.
    ordinal: u32,
}

impl<'a, T: Keyed> Table<'a, T> {
    fn new(elements: &'a [T]) -> Result<Table<'a, T>> {
        Ok(Table { elements, slots: filled(Slot::default(), 2 * elements.len().min(512) + 2)?, used: 0 })
    }

    #[inline]
    fn home(&self, hash: u32) -> usize {
        (hash as usize * self.slots.len()) >> 32
    }

    /// The position of an element equal to `x`, or else the free slot where one would go.
    #[inline]
    fn probe(&self, x: &T, hash: u32) -> Result<usize, usize> {
        let mut at = self.home(hash);
        while let Some(position) = (self.slots[at].ordinal as usize).checked_sub(1) {
            if self.slots[at].hash == hash && self.elements[position].key() == x.key() {
                return Ok(position);
            }
            at = if at + 1 == self.slots.len() { 0 } else { at + 1 };
        }
        Err(at)
    }

    /// Adds the element at `position`, unless an equal one is there. Then it gives the position of that.
    #[inline]
    fn insert(&mut self, position: usize, hash: u32) -> Result<Option<usize>> {
        let free = match self.probe(&self.elements[position], hash) {
            Ok(earlier) => return Ok(Some(earlier)),
            Err(free) => free,
        };
        self.slots[free] = Slot { hash, ordinal: position as u32 + 1 };
        self.used += 1;
        if 2 * self.used >= self.slots.len() {
            self.grow()?;
        }
        Ok(None)
    }

    #[cold]
    fn grow(&mut self) -> Result<()> {
        let larger = filled(Slot::default(), (16 * self.slots.len()).min(2 * self.elements.len() + 2))?;
        let taken = std::mem::replace(&mut self.slots, larger).into_iter().filter(|slot| slot.ordinal != 0);
        for (count, slot) in taken.enumerate() {
            poll_at(count)?;
            if let Err(free) = self.probe(&self.elements[slot.ordinal as usize - 1], slot.hash) {
                self.slots[free] = slot;
            }
        }
        Ok(())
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
        let (mut places, mut found) = (filled(absent, slots.count())?, allocate(xs.len())?);
        table.iter().enumerate().rev().for_each(|(at, &entry)| places[slots.of(entry)] = at as i32 + 1);
        found.extend(xs.iter().map(|&x| places[slots.of(x)]));
        Ok(found)
    }

    fn firsts(xs: &[i32]) -> Result<Vec<Logical>> {
        let Some(slots) = Slots::spanning(xs, xs.len()) else { return firsts_by_key(xs) };
        let (mut unseen, mut firsts) = (filled(true, slots.count())?, allocate(xs.len())?);
        firsts.extend(xs.iter().map(|&x| Logical::from(std::mem::take(&mut unseen[slots.of(x)]))));
        Ok(firsts)
    }

    fn kinds(xs: &[i32]) -> Result<Kinds> {
        let Some(slots) = Slots::spanning(xs, xs.len()) else { return kinds_by_key(xs) };
        let (mut known, mut codes, mut firsts) = (filled(0, slots.count())?, allocate(xs.len())?, Vec::new());
        codes.extend(xs.iter().enumerate().map(|(at, &x)| {
            let code = &mut known[slots.of(x)];
            if *code == 0 {
                firsts.push(at as i32 + 1);
                *code = firsts.len() as i32;
            }
            *code
        }));
        Ok(Kinds { codes, firsts })
    }
}

impl Keyed for Logical {
    type Key<'a> = i32;

    fn key(&self) -> i32 {
        self.0
    }

    fn kinds(xs: &[Logical]) -> Result<Kinds> {
        i32::kinds(bytemuck::cast_slice(xs))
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
        if self.is_nan() { f64::NAN.to_bits() | u64::from(is_na_real(*self)) } else { (self + 0.0).to_bits() }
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

    fn kinds(xs: &[f64]) -> Result<Kinds> {
        whole_numbers(xs)?.map_or_else(|| kinds_by_key(xs), |whole| i32::kinds(&whole))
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
