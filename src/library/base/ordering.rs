//! Puts elements in order. Every type is reduced to unsigned keys that sort as its elements do.
//!
//! Invariant: ties keep their original order.

use std::borrow::Cow;
use std::iter::repeat_n;

use vecr_kernel::Engine;

use super::hashing::{check_length, find, firsts};
use super::slots::Slots;
use crate::library::prelude::*;
use crate::value::index::{Positions, gather};
use crate::value::{Collation, filled, with_stack};

/// The numbers that one vector is ordered by.
enum Numbers<'a> {
    Integers(Cow<'a, [i32]>),
    Doubles(Cow<'a, [f64]>),
}

/// Evaluates `$body` with `$slice` bound to the numbers of a criterion, whatever their type.
macro_rules! with_numbers {
    ($criterion:expr, $slice:ident => $body:expr) => {
        match &$criterion.numbers {
            Numbers::Integers($slice) => $body,
            Numbers::Doubles($slice) => $body,
        }
    };
}

/// One vector to order by, and in which direction.
pub struct Criterion<'a> {
    numbers: Numbers<'a>,
    /// All ones if the order is decreasing.
    flip: u64,
    na_last: bool,
}

impl<'a> Criterion<'a> {
    /// A complex vector gives two.
    pub fn of(x: &'a Value, collation: &Collation, decreasing: bool, na_last: bool) -> Result<Vec<Criterion<'a>>> {
        let numbers = match x.elements()? {
            Elements::Double(xs) => vec![Numbers::Doubles(xs.into())],
            Elements::Complex(zs) => {
                let parts =
                    |part: fn(&Complex64) -> f64| zs.iter().map(move |z| if z.is_nan() { NA_REAL } else { part(z) });
                vec![Numbers::Doubles(parts(|z| z.re).collect()), Numbers::Doubles(parts(|z| z.im).collect())]
            }
            Elements::Character(_) => vec![Numbers::Integers(collation_ranks(x, collation)?.into())],
            Elements::List([]) => vec![Numbers::Integers(Cow::default())],
            Elements::List(_) => bail!("unimplemented type '{}' in 'orderVector1'\n", x.type_of()),
            _ => vec![Numbers::Integers(x.cast(&mut Quietly)?)],
        };
        let flip = if decreasing { u64::MAX } else { 0 };
        Ok(numbers.into_iter().map(|numbers| Criterion { numbers, flip, na_last }).collect())
    }

    /// `None` for NA.
    #[inline]
    pub fn key(&self, at: usize) -> Option<u64> {
        with_numbers!(self, xs => xs[at].key(self.flip))
    }

    /// The least key and the greatest.
    fn bounds(&self) -> (u64, u64) {
        let widen = |(least, most): (u64, u64), key: u64| (least.min(key), most.max(key));
        let (least, most) =
            with_numbers!(self, xs => xs.iter().filter_map(|x| x.key(self.flip)).fold((u64::MAX, 0), widen));
        (least.min(most), most)
    }
}

const SIGN: u64 = 1 << 63;

trait Number: Element + Copy {
    /// Bits that sort as the numbers do.
    fn bits(self) -> u64;

    #[inline]
    fn key(self, flip: u64) -> Option<u64> {
        (!self.is_na()).then(|| self.bits() ^ flip)
    }
}

impl Number for i32 {
    #[inline]
    fn bits(self) -> u64 {
        self as u64 ^ SIGN
    }
}

impl Number for f64 {
    #[inline]
    fn bits(self) -> u64 {
        // Adding zero makes the two zeros one.
        let bits = (self + 0.0).to_bits();
        bits ^ ((bits as i64 >> 63) as u64 | SIGN)
    }
}

fn double_of(key: u64) -> f64 {
    f64::from_bits(key ^ ((!key as i64 >> 63) as u64 | SIGN))
}

/// Where each string stands among the distinct ones, which are all that must be compared.
fn collation_ranks(strings: &Value, collation: &Collation) -> Result<Vec<i32>> {
    let mut distinct = gather(strings, &Positions::mask(&firsts(strings)?))?.cast::<Str>(&mut Quietly)?.into_owned();
    distinct.retain(|text| !text.is_na());
    collation.sort(&mut distinct)?;
    find(strings, &distinct.into(), Type::Character, NA_INTEGER)
}

/// The positions from one that put `x` in increasing order, with NA last.
pub fn order_of(cx: &Context, x: &Value) -> Result<Vec<i32>> {
    order(&cx.engine, x, &Criterion::of(x, &cx.collation, false, true)?)
}

/// The positions from one in `x` in the order of the first criterion, with ties broken by the next.
pub fn order(engine: &Engine, x: &Value, criteria: &[Criterion]) -> Result<Vec<i32>> {
    check_length(x)?;
    if let [only] = criteria
        && let Numbers::Integers(xs) = &only.numbers
        && let Some(ordinals) = order_by_counting(xs, only.flip != 0, only.na_last)?
    {
        return Ok(ordinals);
    }
    let (len, bits) = (x.len(), usize::BITS - x.len().leading_zeros());
    let packings: Vec<_> = criteria.iter().map(|criterion| Packing::new(criterion, criterion.bounds(), bits)).collect();
    let (first, mut entries) = (packings[0], allocate(len)?);
    with_numbers!(first.criterion, xs => entries.extend(xs.iter().zip(0..).map(|(&x, at)| first.entry(x, at))));
    arrange(engine, &mut entries, first, &packings[1..])?;
    let mut ordinals = allocate(len)?;
    ordinals.extend(entries.iter().map(|&entry| first.position(entry) as i32 + 1));
    Ok(ordinals)
}

/// How often each integer occurs, if the counts are few and stay in the cache.
fn count_each(xs: &[i32]) -> Result<Option<(Slots, Vec<u32>)>> {
    const MOST_COUNTS: usize = 1 << 17;
    let slots = Slots::spanning(xs, xs.len()).filter(|slots| slots.count() <= MOST_COUNTS.min(2 * xs.len()));
    let Some(slots) = slots else { return Ok(None) };
    let mut counts = filled(0, slots.count())?;
    xs.iter().for_each(|&x| counts[slots.of(x)] += 1);
    Ok(Some((slots, counts)))
}

fn order_by_counting(xs: &[i32], decreasing: bool, na_last: bool) -> Result<Option<Vec<i32>>> {
    let Some((slots, mut next)) = count_each(xs)? else { return Ok(None) };
    let na_if = |wanted: bool| wanted.then_some(NA_INTEGER).into_iter();
    let in_order = na_if(!na_last).chain(slots.integers(decreasing)).chain(na_if(na_last));
    in_order.fold(0, |start, x| start + std::mem::replace(&mut next[slots.of(x)], start));
    let mut ordinals = filled(0, xs.len())?;
    for (at, &x) in xs.iter().enumerate() {
        let place = &mut next[slots.of(x)];
        ordinals[*place as usize] = at as i32 + 1;
        *place += 1;
    }
    Ok(Some(ordinals))
}

fn sort_by_counting(xs: &[i32], decreasing: bool) -> Result<Option<Value>> {
    let Some((slots, counts)) = count_each(xs)? else { return Ok(None) };
    let mut sorted = allocate(xs.len())?;
    slots.integers(decreasing).for_each(|x| sorted.extend(repeat_n(x, counts[slots.of(x)] as usize)));
    Ok(Some(sorted.into()))
}

/// How to make an entry that holds a position in its low `bits`, and above it as much of the key as fits.
#[derive(Clone, Copy)]
struct Packing<'a> {
    criterion: &'a Criterion<'a>,
    bits: u32,
    least: u64,
    /// How many bits of the key are cut off.
    shift: u32,
    /// What stands for NA, just outside the keys, which start at one.
    na: u64,
}

impl<'a> Packing<'a> {
    fn new(criterion: &'a Criterion, (least, most): (u64, u64), bits: u32) -> Packing<'a> {
        let shift = (bits + 1).saturating_sub((most - least).leading_zeros());
        let beyond = ((most - least) >> shift) + 2;
        Packing { criterion, bits, least, shift, na: if criterion.na_last { beyond } else { 0 } }
    }

    #[inline]
    fn key(self, x: impl Number) -> u64 {
        x.key(self.criterion.flip).map_or(self.na, |key| ((key - self.least) >> self.shift) + 1)
    }

    #[inline]
    fn entry(self, x: impl Number, position: u64) -> u64 {
        self.key(x) << self.bits | position
    }

    #[inline]
    fn position(self, entry: u64) -> u64 {
        entry & ((1 << self.bits) - 1)
    }

    /// A packing of the bits that were cut off the keys that tie with `entry`, if there are any.
    fn finer(self, entry: u64) -> Option<Packing<'a>> {
        let key = Some(entry >> self.bits).filter(|&key| self.shift > 0 && key != self.na)?;
        let least = self.least + ((key - 1) << self.shift);
        Some(Packing::new(self.criterion, (least, least.saturating_add((1 << self.shift) - 1)), self.bits))
    }
}

/// Sorts entries made by `packing`, and then each run of ties by the rest of its keys and by the `later` ones.
fn arrange(engine: &Engine, entries: &mut [u64], packing: Packing, later: &[Packing]) -> Result<()> {
    engine.sort(entries)?;
    if packing.shift == 0 && later.is_empty() {
        return Ok(());
    }
    for tie in entries.chunk_by_mut(|a, b| (a ^ b) >> packing.bits == 0).filter(|tie| tie.len() > 1) {
        let (next, later) = match (packing.finer(tie[0]), later) {
            (Some(finer), _) => (finer, later),
            (None, [next, later @ ..]) => (*next, later),
            (None, []) => continue,
        };
        with_numbers!(next.criterion, xs => for entry in tie.iter_mut() {
            *entry = next.entry(xs[next.position(*entry) as usize], next.position(*entry));
        });
        with_stack(|| arrange(engine, tie, next, later))?;
    }
    Ok(())
}

/// The numbers of `x` in order, without NA and attributes, unless sorting them as keys would lose something.
pub fn sorted_numbers(engine: &Engine, x: &Value, decreasing: bool) -> Result<Option<Value>> {
    fn through_keys<T: Number>(engine: &Engine, xs: &[T], flip: u64, number: impl Fn(u64) -> T) -> Result<Value> {
        let mut keys = allocate(xs.len())?;
        keys.extend(xs.iter().filter_map(|x| x.key(flip)));
        engine.sort(&mut keys)?;
        Ok(keys.into_iter().map(|key| number(key ^ flip)).collect())
    }
    let flip = if decreasing { u64::MAX } else { 0 };
    match x.elements()? {
        Elements::Integer(xs)
            if check_length(x).is_ok()
                && let Some(sorted) = sort_by_counting(xs, decreasing)? =>
        {
            Ok(Some(sorted))
        }
        Elements::Integer(xs) => through_keys(engine, xs, flip, |bits| bits as i32).map(Some),
        // A key does not tell -0 from 0.
        Elements::Double(xs) if !xs.iter().fold(false, |any, x| any | (x.to_bits() == SIGN)) => {
            through_keys(engine, xs, flip, double_of).map(Some)
        }
        _ => Ok(None),
    }
}
