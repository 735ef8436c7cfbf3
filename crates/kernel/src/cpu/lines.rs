//! Folds each row or each column of a matrix, in one pass in the order of memory.
//!
//! A long column is folded as any vector is. Rows are folded side by side, one to a lane, a band at a time.

use std::array::from_fn;

use super::isa::{Supported, with_lanes};
use super::kernel::Stream;
use super::program::Terms;
use super::tally::{IntTally, with_tally};
use crate::fold::reducer::{CHUNK, LANES, Partial, Partials, Reducer, admit};
use crate::{Engine, Error, Fold, Folded, NA_INTEGER, NA_REAL, Scalar, Slice, Type, try_vec};

/// The rows whose accumulators stay in the first-level cache together.
const BAND: usize = 512;
/// The columns taken in between loading an accumulator and storing it.
const AT_ONCE: usize = 4;
/// What an element costs, in additions of doubles.
const WORK_PER_CELL: usize = 3;

/// The rows or the columns of a matrix that is stored column by column.
#[derive(Clone, Copy, Debug)]
pub struct Lines {
    /// How many there are.
    pub count: usize,
    /// The elements in each.
    pub len: usize,
    /// Whether they are its rows.
    pub are_rows: bool,
}

trait Cell: Copy + Sync {
    fn double(self) -> f64;
    fn tally(chunk: &[Self], level: Supported, reducer: Reducer, na_rm: bool) -> Partial;
}

impl Cell for f64 {
    #[inline(always)]
    fn double(self) -> f64 {
        self
    }

    fn tally(values: &[f64], level: Supported, reducer: Reducer, na_rm: bool) -> Partial {
        let next = Stream { start: values.as_ptr_range().end.cast(), stride: size_of::<f64>() };
        with_tally!(reducer, na_rm, tally => {
            tally.add(level, Terms { values, mask: None }, [next; 2]);
            tally.finish(level)
        })
    }
}

impl Cell for i32 {
    #[inline(always)]
    fn double(self) -> f64 {
        if self == NA_INTEGER { NA_REAL } else { self.into() }
    }

    fn tally(values: &[i32], level: Supported, reducer: Reducer, na_rm: bool) -> Partial {
        let mut tally = IntTally::new(reducer, na_rm);
        tally.add(level, Terms { values, mask: None });
        tally.finish()
    }
}

impl Engine {
    /// The [`Fold::Sum`], `Mean`, `Min` or `Max` of each line of the real matrix `cells`, as a double.
    ///
    /// Where no element is left to be an extreme, it is the infinity that any element would have beaten.
    pub fn fold_lines(&self, cells: Slice, lines: Lines, fold: Fold, na_rm: bool) -> Result<Vec<f64>, Error> {
        let is_supported = matches!(fold, Fold::Sum | Fold::Mean | Fold::Min | Fold::Max);
        match cells {
            _ if !is_supported || lines.count.saturating_mul(lines.len) > cells.len() => Err(Error::UNDEFINED),
            Slice::Logical(cells) | Slice::Integer(cells) => Job { cells, lines, fold, na_rm }.run(self),
            Slice::Double(cells) => Job { cells, lines, fold, na_rm }.run(self),
            Slice::Complex(_) => Err(Error::UNDEFINED),
        }
    }
}

struct Job<'a, T> {
    cells: &'a [T],
    lines: Lines,
    fold: Fold,
    na_rm: bool,
}

impl<T: Cell> Job<'_, T> {
    /// Marks a line that overflowed on the way. An answer that happens to be this NaN is only found again.
    const OVERFLOWED: u64 = u64::MAX;

    fn run(&self, engine: &Engine) -> Result<Vec<f64>, Error> {
        let (Lines { count, len, are_rows }, level) = (self.lines, engine.cpu.level);
        let mut answers = try_vec(count)?;
        answers.resize(count, 0.0);
        let piece = if are_rows { BAND } else { (4 * CHUNK).div_ceil(len.max(1)) };
        let pieces = answers.chunks_mut(piece).zip((0..).step_by(piece));
        engine.cpu.share(pieces, count * len * WORK_PER_CELL, |(answers, first)| {
            with_lanes!(level, |_| self.piece(level, first, answers))
        })?;
        for (line, answer) in answers.iter_mut().enumerate().filter(|(_, answer)| answer.to_bits() == Self::OVERFLOWED)
        {
            let elements = Vec::from_iter(self.elements(line));
            *answer = self.number(engine.fold_slice(Slice::Double(&elements), self.fold, false)?);
        }
        Ok(answers)
    }

    #[inline(always)]
    fn piece(&self, level: Supported, first: usize, answers: &mut [f64]) {
        // Spelled out, so that each loop is compiled without the tests.
        match (self.fold.reducer(), self.na_rm) {
            (Reducer::Sum, false) => self.piece_by(Reducer::Sum, false, level, first, answers),
            (Reducer::Sum, true) => self.piece_by(Reducer::Sum, true, level, first, answers),
            (_, false) => self.piece_by(Reducer::Extremes, false, level, first, answers),
            (_, true) => self.piece_by(Reducer::Extremes, true, level, first, answers),
        }
    }

    #[inline(always)]
    fn piece_by(&self, reducer: Reducer, na_rm: bool, level: Supported, first: usize, answers: &mut [f64]) {
        let (Lines { count, len, are_rows }, height) = (self.lines, answers.len());
        if are_rows && count >= 8 {
            let [a, b, c, ..] = reducer.start();
            let mut band = Band([[a; BAND], [b; BAND], [c; BAND]]);
            let part = |column: usize| &self.cells[column * count + first..][..height];
            for group in 0..len / AT_ONCE {
                band.absorb::<T, AT_ONCE>(reducer, na_rm, from_fn(|at| part(group * AT_ONCE + at)));
            }
            for column in len - len % AT_ONCE..len {
                band.absorb(reducer, na_rm, [part(column)]);
            }
            for (row, answer) in answers.iter_mut().enumerate() {
                *answer = self.conclude(band.state(row), first + row);
            }
            return;
        }
        for (answer, line) in answers.iter_mut().zip(first..) {
            let mut total = reducer.start();
            if are_rows || len < LANES {
                for x in self.line(line) {
                    total = reducer.absorb(total, admit(x, None, na_rm));
                }
            } else {
                let chunks = self.cells[line * len..][..len].chunks(CHUNK);
                total = reducer.merge_all(&Partials::from_iter(chunks.map(|x| T::tally(x, level, reducer, na_rm))));
            }
            *answer = self.conclude(total, line);
        }
    }

    #[inline(always)]
    fn line(&self, line: usize) -> impl Iterator<Item = f64> {
        let Lines { count, len, are_rows } = self.lines;
        let (start, step) = if are_rows { (line, count) } else { (line * len, 1) };
        (0..len).map(move |at| self.cells[start + at * step].double())
    }

    /// The elements of a line that count.
    fn elements(&self, line: usize) -> impl Iterator<Item = f64> {
        self.line(line).filter(|x| !(self.na_rm && x.is_nan()))
    }

    #[inline(always)]
    fn conclude(&self, total: Partial, line: usize) -> f64 {
        match self.fold.conclude(total, Type::Double, self.lines.len) {
            Some(folded) => self.number(folded),
            None => self.look_closer(total[2], line),
        }
    }

    /// Settles which NaN or which zero the answer is. `nan` is the accumulator in which extremes note a NaN.
    #[inline(never)]
    fn look_closer(&self, nan: f64, line: usize) -> f64 {
        let first = |wanted: fn(f64) -> bool| self.elements(line).find(|&x| wanted(x));
        let answer = match self.fold.reducer() {
            Reducer::Sum => first(f64::is_nan),
            _ if nan.is_nan() => first(crate::is_na_real).or(Some(f64::NAN)),
            _ => first(|x| x == 0.0),
        };
        answer.unwrap_or(f64::from_bits(Self::OVERFLOWED))
    }

    #[inline(always)]
    fn number(&self, folded: Folded) -> f64 {
        match folded {
            Folded::Value(Scalar::Double(x)) => x,
            _ if self.fold == Fold::Min => f64::INFINITY,
            _ => f64::NEG_INFINITY,
        }
    }
}

/// The states of a band of rows, for a reducer with three accumulators.
#[repr(align(64))]
struct Band([[f64; BAND]; 3]);

impl Band {
    #[inline(always)]
    fn state(&self, row: usize) -> Partial {
        let [a, b, c] = &self.0;
        [a[row], b[row], c[row], 0.0, 0.0]
    }

    /// Takes in the band's part of some columns. The loop is written for the compiler to vectorise.
    #[inline(always)]
    fn absorb<T: Cell, const N: usize>(&mut self, reducer: Reducer, na_rm: bool, parts: [&[T]; N]) {
        let height = parts[0].len().min(BAND);
        let parts: [_; N] = from_fn(|at| &parts[at][..height]);
        for row in 0..height {
            let mut state = self.state(row);
            for part in parts {
                state = reducer.absorb(state, admit(part[row].double(), None, na_rm));
            }
            let [a, b, c] = &mut self.0;
            [a[row], b[row], c[row], _, _] = state;
        }
    }
}
