//! Samples and permutations, with or without replacement and weights.

use rustc_hash::FxHashSet;

use super::stream::Sampler;
use super::{BATCH, Stream, in_batches, with_stream};
use crate::eval::{FromArgument, Numeric};
use crate::library::prelude::*;
use crate::value::filled;

/// Draws from `0..population` by rejection. A candidate is made of the top halves of one or more words.
#[derive(Clone, Copy)]
struct Candidates {
    words: usize,
    mask: u64,
}

impl Candidates {
    #[inline]
    fn below(population: u64) -> Candidates {
        let range = population.next_power_of_two();
        Candidates { words: range.ilog2() as usize / 16 + 1, mask: range - 1 }
    }

    #[inline(always)]
    fn join(self, words: impl Iterator<Item = u32>) -> u64 {
        words.fold(0, |candidate, word| candidate << 16 | u64::from(word >> 16)) & self.mask
    }
}

impl Stream<'_> {
    /// A whole number in `0..population`, which must not be empty.
    #[inline]
    pub fn index(&mut self, population: usize) -> usize {
        if self.sampler == Sampler::Rounding {
            return (self.uniform() * population as f64) as usize;
        }
        let candidates = Candidates::below(population as u64);
        loop {
            let candidate = candidates.join((0..candidates.words).map(|_| self.word())) as usize;
            if candidate < population {
                return candidate;
            }
        }
    }

    /// Makes `tries` candidates of `WORDS` words, and adds those that pass, counted from one, without a branch.
    fn try_positions<const WORDS: usize>(&mut self, population: i32, tries: usize, drawn: &mut Vec<i32>) {
        let (mut words, mut passed, mut count) = ([[0; WORDS]; BATCH], [0; BATCH], 0);
        self.fill(words[..tries].as_flattened_mut());
        let candidates = Candidates::below(population as u64);
        for words in &words[..tries] {
            let candidate = candidates.join(words.iter().copied()) as i32;
            passed[count % BATCH] = candidate.wrapping_add(1);
            count += usize::from(candidate < population);
        }
        drawn.extend_from_slice(&passed[..count]);
    }
}

/// `size` results of `index`, as positions in a population of this many.
fn positions(
    cx: &mut Context,
    population: usize,
    size: usize,
    mut index: impl FnMut(&mut Stream) -> usize,
) -> Result<Value> {
    Ok(match size {
        1 if population <= i32::MAX as usize => Value::count(with_stream(cx, index)? + 1),
        _ if population <= i32::MAX as usize => {
            in_batches(cx, size, |stream, drawn, wanted| drawn.extend((0..wanted).map(|_| index(stream) as i32 + 1)))?
                .into()
        }
        _ => {
            in_batches(cx, size, |stream, drawn, wanted| drawn.extend((0..wanted).map(|_| index(stream) as f64 + 1.0)))?
                .into()
        }
    })
}

fn with_replacement(cx: &mut Context, population: usize, size: usize) -> Result<Value> {
    let Some(short) = i32::try_from(population).ok().filter(|_| size >= 64) else {
        return positions(cx, population, size, |stream| stream.index(population));
    };
    let drawn = in_batches(cx, size, |stream, drawn, wanted| match Candidates::below(population as u64).words {
        1 if stream.sampler == Sampler::Rejection && wanted > 8 => stream.try_positions::<1>(short, wanted, drawn),
        2 if stream.sampler == Sampler::Rejection && wanted > 8 => stream.try_positions::<2>(short, wanted, drawn),
        _ => drawn.extend((0..wanted).map(|_| stream.index(population) as i32 + 1)),
    });
    drawn.map(Value::from)
}

/// Fisher and Yates's shuffle, stopped early: each draw's place is taken by the last that is left.
fn without_replacement(cx: &mut Context, population: usize, size: usize) -> Result<Value> {
    let mut left = population;
    if size > population / 32 && population <= u32::MAX as usize {
        let mut urn = allocate(population)?;
        urn.extend(0..population as u32);
        return positions(cx, population, size, |stream| urn.swap_remove(stream.index(urn.len())) as usize);
    }
    // A small sample should not cost a list of the whole population.
    let mut moved = rustc_hash::FxHashMap::default();
    moved.try_reserve(size).map_err(|_| Error::invalid("size"))?;
    positions(cx, population, size, |stream| {
        let place = stream.index(left);
        left -= 1;
        let last = moved.get(&left).copied().unwrap_or(left);
        moved.insert(place, last).unwrap_or(place)
    })
}

/// Draws again whenever a draw repeats, as R does for a small part of a large population.
fn without_repeats(cx: &mut Context, population: usize, size: usize) -> Result<Value> {
    let mut seen = FxHashSet::default();
    seen.try_reserve(size).map_err(|_| Error::invalid("size"))?;
    positions(cx, population, size, |stream| {
        std::iter::repeat_with(|| stream.index(population)).find(|&index| seen.insert(index)).unwrap_or_default()
    })
}

/// Weights scaled to sum to one, of which at least `needed` must be positive.
pub fn probabilities(cx: &mut Context, weights: &Value, needed: usize) -> Result<Vec<f64>> {
    let mut weights = weights.cast::<f64>(cx)?.into_owned();
    match weights.iter().find(|weight| !(0.0..f64::INFINITY).contains(*weight)) {
        Some(weight) if weight.is_finite() => bail!("negative probability"),
        Some(_) => bail!("NA in probability vector"),
        None if weights.iter().filter(|&&weight| weight > 0.0).count() < needed.max(1) => {
            bail!("too few positive probabilities")
        }
        None => {}
    }
    let total: f64 = weights.iter().sum();
    weights.iter_mut().for_each(|weight| *weight /= total);
    Ok(weights)
}

/// Each probability with its index, likeliest first. It is Williams's heapsort because the stream depends on
/// the order in which that leaves ties.
fn likeliest_first(probabilities: Vec<f64>) -> Vec<(f64, usize)> {
    fn sink(heap: &mut [(f64, usize)], mut parent: usize) {
        while let Some(first) = heap.get(2 * parent + 1) {
            let second_is_less = heap.get(2 * parent + 2).is_some_and(|second| second.0 < first.0);
            let child = 2 * parent + 1 + usize::from(second_is_less);
            if heap[parent].0 <= heap[child].0 {
                break;
            }
            heap.swap(parent, child);
            parent = child;
        }
    }
    let mut heap: Vec<_> = probabilities.into_iter().zip(0..).collect();
    (0..heap.len() / 2).rev().for_each(|parent| sink(&mut heap, parent));
    for end in (1..heap.len()).rev() {
        heap.swap(0, end);
        sink(&mut heap[..end], 0);
    }
    heap
}

/// Walker's alias method, in Ripley's arrangement (1987): for each cell, where its own share ends, and who has
/// the rest.
fn alias_table(probabilities: &[f64]) -> Result<Vec<(f64, usize)>> {
    let len = probabilities.len();
    let mut cells: Vec<_> = probabilities.iter().zip(0..).map(|(p, at)| (p * len as f64, at)).collect();
    // The poor stand before the rich, so a donor that becomes poor joins their queue by moving the border.
    let (mut queue, mut poor, mut border) = (filled(0, len)?, 0, len);
    for &(share, at) in &cells {
        if share < 1.0 {
            (queue[poor], poor) = (at, poor + 1);
        } else {
            (queue[border - 1], border) = (at, border - 1);
        }
    }
    for &receiver in queue[..len - 1].iter().take_while(|_| poor > 0) {
        let Some(&donor) = queue.get(border) else { break };
        cells[receiver].1 = donor;
        cells[donor].0 += cells[receiver].0 - 1.0;
        border += usize::from(cells[donor].0 < 1.0);
    }
    cells.iter_mut().zip(0..).for_each(|(cell, at)| cell.0 += f64::from(at));
    Ok(cells)
}

fn weighted(cx: &mut Context, weights: &Value, size: usize, replace: bool) -> Result<Value> {
    let probabilities = probabilities(cx, weights, if replace { 1 } else { size })?;
    let population = probabilities.len();
    let sizeable = probabilities.iter().filter(|&p| p * population as f64 > 0.1).count();
    if replace && sizeable > 200 {
        let cells = alias_table(&probabilities)?;
        return positions(cx, population, size, |stream| {
            let (cell, point) = if stream.sampler == Sampler::Rounding {
                let point = stream.uniform() * population as f64;
                (point as usize, point)
            } else {
                let cell = stream.index(population);
                (cell, stream.uniform() + cell as f64)
            };
            if point < cells[cell].0 { cell } else { cells[cell].1 }
        });
    }
    let mut items = likeliest_first(probabilities);
    if replace {
        (1..population).for_each(|at| items[at].0 += items[at - 1].0);
        return positions(cx, population, size, |stream| {
            let point = stream.uniform();
            items[items[..population - 1].partition_point(|item| item.0 < point)].1
        });
    }
    let mut mass_left = 1.0;
    positions(cx, population, size, |stream| {
        let (point, mut mass) = (mass_left * stream.uniform(), 0.0);
        let reached = items.iter().position(|item| {
            mass += item.0;
            point <= mass
        });
        let (probability, index) = items.remove(reached.unwrap_or(items.len() - 1));
        mass_left -= probability;
        index
    })
}

/// A random sample of `size` from `1:n`. `useHash` draws again on a repeat, which gives another stream.
#[builtin("sample.int(n, size = n, replace = FALSE, prob = NULL, useHash = (n > 1e7 && size <= n / 2))")]
fn sample_int(
    cx: &mut Context,
    Numeric(n): Numeric<f64>,
    size: Option<Value>,
    replace: bool,
    prob: Option<Value>,
    use_hash: Option<bool>,
) -> Result<Value> {
    // A flag in this place was meant for `replace`.
    if prob.is_none() && size.as_ref().is_some_and(|size| matches!(size.type_of(), Type::Logical | Type::Complex)) {
        return Err(Error::invalid("size"));
    }
    let size = size.map(|size| usize::from_value(cx, size, "size")).transpose()?;
    if !(0.0..=4.5e15).contains(&n) || (n == 0.0 && size > Some(0)) {
        bail!("invalid first argument");
    }
    let (population, size) = (n as usize, size.unwrap_or(n as usize));
    if prob.as_ref().is_some_and(|weights| weights.len() != population) {
        bail!("incorrect number of probabilities");
    } else if !replace && size as f64 > n {
        bail!("cannot take a sample larger than the population when 'replace = FALSE'");
    }
    match prob {
        _ if use_hash == Some(true) && (replace || prob.is_some()) => {
            bail!("'useHash' is for samples without replacement or weights")
        }
        Some(weights) => weighted(cx, &weights, size, replace),
        // A fraction of one item is still that item.
        None if replace || size < 2 => with_replacement(cx, population.max(1), size),
        None if !use_hash.unwrap_or(n > 1e7 && size <= population / 2) => without_replacement(cx, population, size),
        None if size <= population / 2 => without_repeats(cx, population, size),
        None => bail!("This algorithm is for size <= n/2"),
    }
}

/// A random sample of the elements of `x`, or of `1:x` if that is one number. By default it is a permutation.
///
/// ```r
/// set.seed(1)
/// sample(5)
/// #> [1] 1 4 3 5 2
/// ```
#[builtin("sample(x, size, replace = FALSE, prob = NULL)")]
fn sample(cx: &mut Context, x: Value, size: Option<Value>, replace: bool, prob: Option<Value>) -> Result<Value> {
    if x.len() == 1
        && matches!(x.type_of(), Type::Integer | Type::Double)
        && !x.is_factor()
        && (1.0..f64::INFINITY).contains(&x.first()?)
    {
        return sample_int(cx, Numeric(x.first()?), size, replace, prob, None);
    }
    let len = if x.is_object() { cx.call_base("length", [x.clone()])?.first()? } else { x.len() as f64 };
    let chosen = sample_int(cx, Numeric(len), size, replace, prob, None)?;
    if x.is_object() { cx.call_base("[", [x, chosen]) } else { crate::value::index::subset(&x, &[chosen], true) }
}

builtins![sample, sample_int];
