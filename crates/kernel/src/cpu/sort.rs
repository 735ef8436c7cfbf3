//! Sorts 64-bit keys by distribution: into about as many buckets as there are keys, by their leading bits.
//!
//! A long input is first split into wide buckets, chunk by chunk, so that all later work stays in the cache and
//! threads can share it.

use super::Cpu;
use crate::{Engine, Error, try_vec};

/// Up to this many keys, comparing them is faster.
const FEW: usize = 24;
const CHUNK: usize = 1 << 16;
/// The most leading bits that one round takes, and how many a chunk is split by.
const MOST_BITS: u32 = 14;
const CHUNK_BITS: u32 = 11;
/// What one round costs for each key, in additions of doubles.
const WORK_PER_KEY: usize = 16;

impl Engine {
    /// Sorts `keys` into ascending order.
    pub fn sort(&self, keys: &mut [u64]) -> Result<(), Error> {
        if keys.is_sorted() {
            Ok(())
        } else if keys.len() <= FEW || keys.len() > u32::MAX as usize {
            keys.sort_unstable();
            Ok(())
        } else if keys.len() <= CHUNK {
            sort_into(&mut keys.to_vec(), keys);
            Ok(())
        } else {
            self.cpu.sort_long(keys)
        }
    }
}

impl Cpu {
    fn sort_long(&self, keys: &mut [u64]) -> Result<(), Error> {
        let (len, digit) = (keys.len(), Digit::spanning(keys, CHUNK_BITS));
        let mut split = self.pool.take(len)?;
        split.resize(len, 0);
        let mut ends = try_vec(len.div_ceil(CHUNK))?;
        ends.resize(len.div_ceil(CHUNK), Vec::new());
        let chunks = keys.chunks(CHUNK).zip(split.chunks_mut(CHUNK)).zip(&mut ends);
        self.share(chunks, len * WORK_PER_KEY, |((chunk, split), ends)| *ends = digit.distribute(chunk, split).0)?;

        let pieces = |bucket: usize| {
            let start = move |ends: &[u32]| bucket.checked_sub(1).map_or(0, |previous| ends[previous] as usize);
            split.chunks(CHUNK).zip(&ends).map(move |(chunk, ends)| &chunk[start(ends)..ends[bucket] as usize])
        };
        let mut rest = keys;
        let buckets = (0..digit.buckets)
            .filter_map(|bucket| Some((bucket, rest.split_off_mut(..pieces(bucket).map(<[u64]>::len).sum())?)));
        self.share(buckets, len * WORK_PER_KEY, |(bucket, keys)| {
            let mut gathered = Vec::with_capacity(keys.len());
            pieces(bucket).for_each(|piece| gathered.extend_from_slice(piece));
            sort_into(&mut gathered, keys);
        })?;
        self.pool.give(split);
        Ok(())
    }
}

/// The leading bits of a key's distance from the least.
#[derive(Clone, Copy)]
struct Digit {
    least: u64,
    shift: u32,
    buckets: usize,
}

impl Digit {
    fn spanning(keys: &[u64], bits: u32) -> Digit {
        let (least, most) = keys.iter().fold((u64::MAX, 0), |(least, most), &key| (least.min(key), most.max(key)));
        let shift = (u64::BITS - (most - least).leading_zeros()).saturating_sub(bits);
        Digit { least, shift, buckets: ((most - least) >> shift) as usize + 1 }
    }

    /// Copies `keys` to `out` bucket by bucket. Gives the end of each bucket, and the size of the largest.
    fn distribute(self, keys: &[u64], out: &mut [u64]) -> (Vec<u32>, u32) {
        let bucket = |key: u64| ((key - self.least) >> self.shift) as usize;
        let mut next = vec![0; self.buckets];
        keys.iter().for_each(|&key| next[bucket(key)] += 1);
        let largest = next.iter().copied().fold(0, u32::max);
        next.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
        for &key in keys {
            let place = &mut next[bucket(key)];
            out[*place as usize] = key;
            *place += 1;
        }
        (next, largest)
    }
}

/// Writes the keys in `source` to `out` in order. `source` is left as scratch.
fn sort_into(source: &mut [u64], out: &mut [u64]) {
    if source.len() <= FEW {
        out.copy_from_slice(source);
        return out.sort_unstable();
    }
    let digit = Digit::spanning(source, MOST_BITS.min(source.len().ilog2() + 1));
    let (ends, largest) = digit.distribute(source, out);
    if digit.shift == 0 {
        return;
    } else if largest as usize > FEW {
        let buckets = [0].iter().chain(&ends).zip(&ends).map(|(&start, &end)| start as usize..end as usize);
        for bucket in buckets.filter(|bucket| bucket.len() > FEW) {
            let scratch = &mut source[..bucket.len()];
            scratch.copy_from_slice(&out[bucket.clone()]);
            sort_into(scratch, &mut out[bucket]);
        }
    }
    settle(out);
}

/// An insertion sort for keys that are all near their places. The three largest so far are carried along without
/// branches, so only a key that must go back further is mispredicted.
fn settle(keys: &mut [u64]) {
    const CARRIED: usize = 3;
    let mut largest = [keys[0], keys[1], keys[2]];
    largest.sort_unstable();
    for done in 0..keys.len() - CARRIED {
        let mut key = keys[done + CARRIED];
        for carried in largest.iter_mut().rev() {
            (key, *carried) = (key.min(*carried), key.max(*carried));
        }
        let mut place = done;
        while place > 0 && keys[place - 1] > key {
            keys[place] = keys[place - 1];
            place -= 1;
        }
        keys[place] = key;
    }
    let tail = keys.len() - CARRIED;
    keys[tail..].copy_from_slice(&largest);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_a_comparison_sort_however_the_keys_are_spread() {
        let spreads: [fn(u64) -> u64; 5] = [|x| x, |x| x >> 61, |x| x >> (x % 64), |x| x << 60 | x >> 58, |x| x >> 45];
        for len in [0, 1, FEW, FEW + 1, 1000, CHUNK, CHUNK + 1, 3 * CHUNK + 7] {
            for spread in spreads {
                let scrambled = (1..=len as u64).map(|at| at.wrapping_mul(at).wrapping_mul(0x9e37_79b9_7f4a_7c15));
                let mut keys: Vec<u64> = scrambled.map(spread).collect();
                let mut wanted = keys.clone();
                wanted.sort_unstable();
                Engine::default().sort(&mut keys).unwrap();
                assert!(keys == wanted, "{len} keys");
            }
        }
    }
}
