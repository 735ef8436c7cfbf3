//! Accumulates one chunk of a fold, block by block.

use std::hint::black_box;

use super::cache::prefetch;
use super::isa::{Native, Supported, with_lanes};
use super::kernel::Stream;
use super::program::Terms;
use crate::NA_INTEGER;
use crate::fold::reducer::{LANES, Partial, Reducer, State, admit, spread_sum, unsigned_sum};
use crate::lanes::Vector;
use crate::math::Wide;

/// The accumulators of a chunk of doubles, as a row of lanes each, for the reducer with this index.
#[repr(C, align(64))]
pub struct DoubleTally<const REDUCER: usize> {
    rows: State<[f64; LANES]>,
    na_rm: bool,
    /// Whether the number of elements left out matters.
    pub counts: bool,
    /// Whether it is a sum in which no element so far had its sign bit set.
    unsigned: bool,
    /// The elements taken so far.
    count: usize,
}

/// The block after next of two inputs, to prefetch while this one is tallied. The next would arrive too late.
///
/// A tally is slow enough, and its order irregular enough, that the processor's own prefetcher falls behind.
pub type Ahead = [Stream; 2];

/// Evaluates `$body` with `$tally` a new [`DoubleTally`] compiled for `$reducer`.
macro_rules! with_tally {
    ($reducer:expr, $na_rm:expr, $tally:ident => $body:expr) => {
        with_tally!($reducer, $na_rm, $tally, $body, Sum Moments Extremes Product)
    };
    ($reducer:expr, $na_rm:expr, $tally:ident, $body:expr, $($name:ident)*) => {
        match $reducer {
            $(Reducer::$name => {
                let mut $tally = $crate::cpu::tally::DoubleTally::<{ Reducer::$name as usize }>::new($na_rm);
                $body
            })*
        }
    };
}
pub(super) use with_tally;

impl<const REDUCER: usize> DoubleTally<REDUCER> {
    const REDUCER: Reducer = Reducer::ALL[REDUCER];
    /// Whether the result is the same in any order, so that one register's worth of lanes is enough.
    const ANY_ORDER: bool = matches!(Self::REDUCER, Reducer::Extremes);
    const SUMS: bool = matches!(Self::REDUCER, Reducer::Sum | Reducer::Moments);

    #[inline(always)]
    pub fn new(na_rm: bool) -> Self {
        let [a, b, c, d, e] = Self::REDUCER.start();
        let rows = [[a; LANES], [b; LANES], [c; LANES], [d; LANES], [e; LANES]];
        Self { rows, na_rm, counts: true, unsigned: Self::SUMS, count: 0 }
    }

    /// Takes in the next block. All but the last must be a multiple of [`LANES`] long.
    pub fn add(&mut self, level: Supported, terms: Terms<f64>, ahead: Ahead) {
        with_lanes!(level, |like| self.add_here(like, terms, ahead));
        self.count += terms.values.len();
    }

    /// Merges the lanes.
    pub fn finish(&mut self, level: Supported) -> Partial {
        with_lanes!(level, |like| self.finish_here(like))
    }

    #[inline(always)]
    fn lanes<L: Native>() -> usize {
        if Self::ANY_ORDER { L::WIDTH } else { LANES }
    }

    #[inline(always)]
    fn add_here<L: Native>(&mut self, like: L, Terms { values, mask }: Terms<f64>, mut ahead: Ahead) {
        let whole = &values[..values.len() - values.len() % L::WIDTH];
        // One register's worth of lanes at a time, which keeps their state in registers.
        let mut lane = 0;
        while lane < Self::lanes::<L>().min(whole.len()) {
            let sweep = Sweep { like, values: whole, lane, state: self.state(like, lane) };
            // Spelled out, so that each loop is compiled without the tests.
            let state = match (mask, self.na_rm, Self::SUMS && self.unsigned) {
                (None, true, true) if !self.counts => {
                    sweep.uncounted(Self::sweep::<L, true>(sweep, None, true, &mut ahead))
                }
                (None, false, true) => Self::sweep::<L, true>(sweep, None, false, &mut ahead),
                (None, true, true) => Self::sweep::<L, true>(sweep, None, true, &mut ahead),
                (None, false, false) => Self::sweep::<L, false>(sweep, None, false, &mut ahead),
                (None, true, false) => Self::sweep::<L, false>(sweep, None, true, &mut ahead),
                (Some(mask), na_rm, _) => Self::sweep::<L, false>(sweep, Some(mask), na_rm, &mut ahead),
            };
            match state {
                Some(state) => {
                    self.set_state(lane, state);
                    lane += L::WIDTH;
                }
                None => self.unsigned = false,
            }
        }
        for index in whole.len()..values.len() {
            let term = admit(values[index], mask.map(|mask| mask[index]), self.na_rm);
            let lane = index % Self::lanes::<L>();
            self.set_state(lane, Self::REDUCER.absorb(self.state(0.0, lane), term));
        }
    }

    /// The state after those lanes' elements; `None` if they were taken to be `UNSIGNED` and are not.
    #[inline(always)]
    fn sweep<L: Native, const UNSIGNED: bool>(
        Sweep { like, values, lane: mut index, mut state }: Sweep<L>,
        mask: Option<&[i32]>,
        na_rm: bool,
        ahead: &mut Ahead,
    ) -> Option<State<L>> {
        assert!(mask.is_none_or(|mask| mask.len() >= values.len()));
        // Hidden, or the compiler would turn the products by it back into subtractions.
        let (mut signs, minus_one) = (like.to_bits().splat(0), like.splat(black_box(-1.0)));
        while index < values.len() {
            for input in &mut *ahead {
                prefetch(input.start);
                *input = input.skip(L::WIDTH);
            }
            // SAFETY: the index and the length are both multiples of the width, and the mask is as long.
            let term = unsafe {
                let x = like.load(read(values, index));
                match mask {
                    Some(mask) => admit(x, Some(like.load_int(read(mask, index))), na_rm),
                    None => admit(x, None, na_rm),
                }
            };
            signs = signs | term.0.to_bits();
            state = Self::REDUCER.absorb_by(
                state,
                term,
                #[inline(always)]
                |a, b| match (UNSIGNED, L::WIDTH) {
                    (true, _) => unsigned_sum(a, b),
                    (false, 1) => Wide::sum(a, b),
                    (false, _) => spread_sum(a, b, minus_one),
                },
            );
            index = index.wrapping_add(Self::lanes::<L>());
        }
        if UNSIGNED && L::any((signs >> 63).ne(signs.splat(0))) { None } else { Some(state) }
    }

    #[inline(always)]
    fn finish_here<L: Native>(&mut self, like: L) -> Partial {
        let mut half = Self::lanes::<L>() / 2;
        while half > 0 {
            // Lanes that took no element are skipped, which is most of the work for a short vector.
            let merging = self.count.saturating_sub(half).min(half);
            if half >= L::WIDTH {
                self.merge(like, half, merging)
            } else {
                self.merge(0.0, half, merging)
            }
            half /= 2;
        }
        self.state(0.0, 0)
    }

    #[inline(always)]
    fn merge<L: Native>(&mut self, like: L, distance: usize, count: usize) {
        let mut lane = 0;
        while lane < count {
            self.set_state(lane, Self::REDUCER.merge(self.state(like, lane), self.state(like, lane + distance)));
            lane += L::WIDTH;
        }
    }

    #[inline(always)]
    fn state<L: Native>(&self, like: L, lane: usize) -> State<L> {
        let mut state = [like; _];
        for (value, row) in state.iter_mut().zip(&self.rows[..Self::REDUCER.width()]) {
            // SAFETY: the slice is as long as the lanes.
            *value = like.load(unsafe { read(&row[lane..lane + L::WIDTH], 0) });
        }
        state
    }

    #[inline(always)]
    fn set_state<L: Native>(&mut self, lane: usize, state: State<L>) {
        for (value, row) in state.iter().zip(&mut self.rows[..Self::REDUCER.width()]) {
            // SAFETY: the slice is as long as the lanes.
            unsafe { row[lane..lane + L::WIDTH].as_mut_ptr().cast::<L::Doubles>().write(value.stored()) };
        }
    }
}

/// A run down a block for the lanes from `lane` on.
#[derive(Clone, Copy)]
struct Sweep<'a, L> {
    like: L,
    values: &'a [f64],
    lane: usize,
    state: State<L>,
}

impl<L: Native> Sweep<'_, L> {
    /// The state of a sum with the count from before the sweep, which lets the compiler drop the counting.
    #[inline(always)]
    fn uncounted(self, after: Option<State<L>>) -> Option<State<L>> {
        let [head, tail, _, d, e] = after?;
        Some([head, tail, self.state[2], d, e])
    }
}

/// # Safety
/// `Group` must be made of elements, and lie within the slice from `index` on.
#[inline(always)]
unsafe fn read<T, Group>(elements: &[T], index: usize) -> Group {
    // SAFETY: the caller's promise.
    unsafe { elements.as_ptr().add(index).cast::<Group>().read() }
}

/// What `Sum` or `Extremes` would make of a chunk of integers, found in integer lanes. Order does not matter here.
pub struct IntTally {
    reducer: Reducer,
    na_rm: bool,
    sum: i64,
    /// One less than the least: NA is the least integer, so one less wraps round to the greatest.
    below_min: i32,
    max: i32,
    missing: u32,
    unselected: u32,
}

impl IntTally {
    #[inline(always)]
    pub fn new(reducer: Reducer, na_rm: bool) -> Self {
        Self { reducer, na_rm, sum: 0, below_min: i32::MAX, max: NA_INTEGER, missing: 0, unselected: 0 }
    }

    /// Takes in at most a chunk.
    pub fn add(&mut self, level: Supported, terms: Terms<i32>) {
        with_lanes!(level, |_| self.add_here(terms));
    }

    #[inline(always)]
    fn add_here(&mut self, Terms { values, mask }: Terms<i32>) {
        let masked = |(&x, &mask)| (if mask > 0 { x } else { NA_INTEGER }, mask == 0);
        match mask {
            None => self.add_each(values.iter().map(|&x| (x, false))),
            Some(mask) => self.add_each(values.iter().zip(mask).map(masked)),
        }
    }

    /// An unselected element comes as NA. The loops are written for the compiler to vectorise in 32-bit lanes.
    #[inline(always)]
    fn add_each(&mut self, terms: impl Iterator<Item = (i32, bool)>) {
        let (mut absent, mut unselected) = (0u32, 0u32);
        let mut count = |x, left_out| {
            absent = absent.wrapping_add(u32::from(x == NA_INTEGER));
            unselected = unselected.wrapping_add(u32::from(left_out));
        };
        if self.reducer == Reducer::Sum {
            // The sum of the high halves fits, and with the sum modulo 2^32 it gives that of the low halves.
            let (mut wrapped, mut high) = (0i32, 0i32);
            for (x, left_out) in terms {
                (wrapped, high) = (wrapped.wrapping_add(x), high.wrapping_add(x >> 16));
                count(x, left_out);
            }
            let sum = (i64::from(high) << 16) + i64::from(wrapped.wrapping_sub(high << 16));
            self.sum += sum - i64::from(absent) * i64::from(NA_INTEGER);
        } else {
            let (mut below_min, mut max) = (self.below_min, self.max);
            for (x, left_out) in terms {
                (below_min, max) = (Ord::min(below_min, x.wrapping_sub(1)), Ord::max(max, x));
                count(x, left_out);
            }
            (self.below_min, self.max) = (below_min, max);
        }
        self.missing += absent - unselected;
        self.unselected += unselected;
    }

    #[inline(always)]
    pub fn finish(&self) -> Partial {
        let nan = if self.missing > 0 && !self.na_rm { f64::NAN } else { 0.0 };
        match self.reducer {
            Reducer::Sum => [self.sum as f64 + nan, 0.0, (self.missing + self.unselected).into(), 0.0, 0.0],
            _ if self.max == NA_INTEGER => [f64::INFINITY, f64::NEG_INFINITY, nan, 0.0, 0.0],
            _ => [f64::from(self.below_min) + 1.0, self.max.into(), nan, 0.0, 0.0],
        }
    }
}
