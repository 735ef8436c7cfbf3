//! Puts elements in order. Every type is reduced to unsigned keys that sort as its elements do.
//!
//! Invariant: ties keep their original order.

use std::borrow::Cow;

use vecr_kernel::Engine;

use super::hashing::{check_length, find, firsts};
use crate::library::prelude::*;
use crate::value::index::{Positions, gather};
use crate::value::{Collation, with_stack};

/// The numbers that one vector is ordered by.
enum Numbers<'a> {
    Integers(Cow<'a, [i32]>),
    Doubles(Cow<'a, [f64]>),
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
            Elements::List(_) => bail!("unimplemented type '{}' in 'orderVector1'\n", x.type_of()),
            _ => vec![Numbers::Integers(x.cast(&mut Quietly)?)],
        };
        let flip = if decreasing { u64::MAX } else { 0 };
        Ok(numbers.into_iter().map(|numbers| Criterion { numbers, flip, na_last }).collect())
    }

    /// `None` for NA.
    #[inline]
    pub fn key(&self, at: usize) -> Option<u64> {
        match &self.numbers {
            Numbers::Integers(xs) => (!xs[at].is_na()).then(|| integer_key(xs[at]) ^ self.flip),
            Numbers::Doubles(xs) => (!xs[at].is_nan()).then(|| double_key(xs[at] + 0.0) ^ self.flip),
        }
    }
}

const SIGN: u64 = 1 << 63;

fn integer_key(x: i32) -> u64 {
    x as u64 ^ SIGN
}

fn double_key(x: f64) -> u64 {
    x.to_bits() ^ ((x.to_bits() as i64 >> 63) as u64 | SIGN)
}

fn double_of(key: u64) -> f64 {
    f64::from_bits(key ^ ((!key as i64 >> 63) as u64 | SIGN))
}

/// Where each string stands among the distinct ones, which are all that must be compared.
fn collation_ranks(strings: &Value, collation: &Collation) -> Result<Vec<i32>> {
    let mut distinct = gather(strings, &Positions::mask(&firsts(strings)?))?.cast::<Str>(&mut Quietly)?.into_owned();
    distinct.retain(|text| !text.is_na());
    collation.sort(&mut distinct);
    find(strings, &distinct.into(), Type::Character, NA_INTEGER)
}

/// The positions from one that put `x` in increasing order, with NA last.
pub fn order_of(cx: &Context, x: &Value) -> Result<Vec<i32>> {
    order(&cx.engine, x, &Criterion::of(x, &cx.collation, false, true)?)
}

/// The positions from one in `x` in the order of the first criterion, with ties broken by the next.
pub fn order(engine: &Engine, x: &Value, criteria: &[Criterion]) -> Result<Vec<i32>> {
    check_length(x)?;
    let mut entries = allocate(x.len())?;
    entries.extend(0..x.len() as u64);
    let position_bits = usize::BITS - x.len().leading_zeros();
    Arranger { engine, position_bits }.arrange(&mut entries, criteria)?;
    let mut ordinals = allocate(x.len())?;
    ordinals.extend(entries.iter().map(|entry| (entry & ((1 << position_bits) - 1)) as i32 + 1));
    Ok(ordinals)
}

/// Sorts entries that hold a position in their low bits, and above it as much of its key as fits.
struct Arranger<'a> {
    engine: &'a Engine,
    position_bits: u32,
}

impl Arranger<'_> {
    fn arrange(&self, entries: &mut [u64], criteria: &[Criterion]) -> Result<()> {
        let [criterion, later @ ..] = criteria else { return Ok(()) };
        let (bits, position) = (self.position_bits, |entry: u64| entry & ((1 << self.position_bits) - 1));
        let keys = entries.iter().filter_map(|&entry| criterion.key(position(entry) as usize));
        let (least, most) = keys.fold((u64::MAX, 0), |(least, most), key| (least.min(key), most.max(key)));
        // One bit is kept back, to make room for NA at either end.
        let span = most.saturating_sub(least);
        let shift = (bits + 1).saturating_sub(span.leading_zeros());
        let na = if criterion.na_last { (span >> shift) + 2 } else { 0 };
        for entry in entries.iter_mut() {
            let key = criterion.key(position(*entry) as usize).map_or(na, |key| ((key - least) >> shift) + 1);
            *entry = key << bits | position(*entry);
        }
        self.engine.sort(entries)?;

        // Keys that were cut short may only seem to tie, and are compared again within their narrower span.
        let next = if shift > 0 { criteria } else { later };
        if next.is_empty() {
            return Ok(());
        }
        let ties = entries.chunk_by_mut(|a, b| a >> bits == b >> bits).filter(|tie| tie.len() > 1);
        with_stack(|| ties.into_iter().try_for_each(|tie| self.arrange(tie, next)))
    }
}

/// The numbers of `x` in order, without NA and attributes, unless sorting them as keys would lose something.
pub fn sorted_numbers(engine: &Engine, x: &Value, decreasing: bool) -> Result<Option<Value>> {
    fn through_keys<T: Element + Copy>(
        engine: &Engine,
        xs: &[T],
        key: impl Fn(T) -> u64,
        of: impl Fn(u64) -> T,
    ) -> Result<Value> {
        let mut keys = allocate(xs.len())?;
        if xs.iter().fold(false, |any, x| any | x.is_na()) {
            keys.extend(xs.iter().filter(|x| !x.is_na()).map(|&x| key(x)));
        } else {
            keys.extend(xs.iter().map(|&x| key(x)));
        }
        engine.sort(&mut keys)?;
        Ok(keys.into_iter().map(of).collect())
    }
    let flip = if decreasing { u64::MAX } else { 0 };
    match x.elements()? {
        Elements::Integer(xs) => {
            through_keys(engine, xs, |x| integer_key(x) ^ flip, |key| (key ^ flip) as i32).map(Some)
        }
        // The two zeros tie, and so must keep their order.
        Elements::Double(xs) if !xs.iter().fold(false, |any, x| any | (x.to_bits() == SIGN)) => {
            through_keys(engine, xs, |x| double_key(x) ^ flip, |key| double_of(key ^ flip)).map(Some)
        }
        _ => Ok(None),
    }
}
