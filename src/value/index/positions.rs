//! The places that a subscript selects, counted from zero, in whichever form is cheapest to walk.

use std::ops::Range;

use smallvec::{SmallVec, smallvec};

use crate::value::{Logical, Result, allocate};

/// The position of an NA subscript. It is past the end of any vector, so reading there gives NA.
pub const NOWHERE: usize = usize::MAX;

pub(super) type List = SmallVec<[usize; 6]>;

/// An empty list with room for `capacity` positions.
#[inline]
pub(super) fn list(capacity: usize) -> Result<List> {
    let small = List::new();
    Ok(if capacity <= small.inline_size() { small } else { List::from_vec(allocate(capacity)?) })
}

pub struct Positions<'a> {
    pub(super) form: Form<'a>,
    pub(super) len: usize,
    /// The length of the shortest vector that has every position.
    pub(super) reach: usize,
    pub(super) has_na: bool,
}

pub(super) enum Form<'a> {
    /// Ascending, and copied as slices.
    Runs(SmallVec<[Range<usize>; 2]>),
    Stride {
        start: usize,
        step: isize,
    },
    /// Has no NA.
    Mask(&'a [Logical]),
    /// Counted from one, and all positive.
    Ordinals(&'a [i32]),
    Listed(List),
}

impl<'a> Positions<'a> {
    #[inline]
    pub fn run(run: Range<usize>) -> Positions<'a> {
        let reach = if run.is_empty() { 0 } else { run.end };
        Positions { len: run.len(), reach, has_na: false, form: Form::Runs(smallvec![run]) }
    }

    /// `len` positions that are `step` apart. None may be negative.
    #[inline]
    pub fn stride(start: usize, step: isize, len: usize) -> Positions<'a> {
        if step == 1 || len <= 1 {
            return Positions::run(start..start + len);
        }
        let reach = start + step.max(0) as usize * (len - 1) + 1;
        Positions { form: Form::Stride { start, step }, len, reach, has_na: false }
    }

    /// Where `mask`, which has no NA, is true.
    pub fn mask(mask: &'a [Logical]) -> Positions<'a> {
        let len = mask.iter().map(|truth| usize::from(truth.0 != 0)).sum();
        Positions { form: Form::Mask(mask), len, reach: mask.len(), has_na: false }
    }

    /// Positions counted from one, as `order` gives them.
    pub fn ordinals(ordinals: &'a [i32]) -> Positions<'a> {
        let reach = ordinals.iter().copied().max().unwrap_or(0) as usize;
        Positions { form: Form::Ordinals(ordinals), len: ordinals.len(), reach, has_na: false }
    }

    pub fn listed(positions: impl Into<List>) -> Positions<'a> {
        let positions: List = positions.into();
        let reach = positions.iter().map(|at| at.wrapping_add(1)).max().unwrap_or(0);
        Positions { len: positions.len(), reach, has_na: positions.contains(&NOWHERE), form: Form::Listed(positions) }
    }

    /// Everything below `len` but `excluded`.
    pub fn except(excluded: impl Into<List>, len: usize) -> Positions<'a> {
        let mut excluded: List = excluded.into();
        excluded.sort_unstable();
        let (mut runs, mut start) = (SmallVec::<[Range<usize>; 2]>::new(), 0);
        for end in excluded.into_iter().take_while(|&at| at < len).chain([len]) {
            if start < end {
                runs.push(start..end);
            }
            start = end + 1;
        }
        Positions { len: runs.iter().map(Range::len).sum(), reach: len, has_na: false, form: Form::Runs(runs) }
    }

    /// The start and step, if the positions are known to be evenly spaced.
    #[inline]
    pub(super) fn as_stride(&self) -> Option<(usize, isize)> {
        match &self.form {
            Form::Runs(runs) if let [run] = &runs[..] => Some((run.start, 1)),
            &Form::Stride { start, step } => Some((start, step)),
            _ => None,
        }
    }

    #[inline]
    pub fn each(&self, mut visit: impl FnMut(usize)) {
        match &self.form {
            Form::Runs(runs) => runs.iter().cloned().flatten().for_each(visit),
            &Form::Stride { start, step } => strided(start, step, self.len).for_each(visit),
            Form::Mask(mask) => each_true(mask, visit),
            Form::Ordinals(ordinals) => ordinals.iter().for_each(|&ordinal| visit(ordinal as usize - 1)),
            Form::Listed(positions) => positions.iter().copied().for_each(visit),
        }
    }

    pub(super) fn to_list(&self) -> Result<List> {
        let mut positions = list(self.len)?;
        self.each(|at| positions.push(at));
        Ok(positions)
    }
}

#[inline]
pub(super) fn strided(start: usize, step: isize, len: usize) -> impl Iterator<Item = usize> {
    (0..len as isize).map(move |count| start.wrapping_add_signed(count * step))
}

/// A bit for each of `truths`, which are 0 or 1.
#[inline]
pub fn bits_of(truths: &[u8; 64]) -> u64 {
    // The product moves the low bit of each byte into the top byte.
    let pack = |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    truths.as_chunks().0.iter().rev().fold(0, |bits, eight| bits << 8 | pack(eight))
}

/// Visits each position at which `mask` is true.
#[inline]
pub fn each_true(mask: &[Logical], mut visit: impl FnMut(usize)) {
    // A branch on each element of a random mask is mispredicted half the time; walking set bits is not.
    let mut walk = |start: usize, chunk: &[Logical]| {
        let mut bytes = [0; 64];
        bytes.iter_mut().zip(chunk).for_each(|(byte, &truth)| *byte = u8::from(truth == Logical::TRUE));
        let mut bits = bits_of(&bytes);
        while bits != 0 {
            visit(start + bits.trailing_zeros() as usize);
            bits &= bits - 1;
        }
    };
    let (chunks, rest) = mask.as_chunks::<64>();
    chunks.iter().enumerate().for_each(|(count, chunk)| walk(64 * count, chunk));
    walk(64 * chunks.len(), rest);
}
