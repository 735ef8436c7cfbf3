//! Discrete Fourier transforms of any length.

use num_complex::Complex64;
use rustfft::{FftDirection, FftPlannerScalar};

use crate::{Error, zeros};

/// Transforms, and keeps the tables that recent lengths needed.
pub struct Fourier {
    planner: FftPlannerScalar<f64>,
    lengths: Vec<usize>,
}

impl Default for Fourier {
    fn default() -> Self {
        Self { planner: FftPlannerScalar::new(), lengths: Vec::new() }
    }
}

impl Fourier {
    /// The planner never forgets a table by itself.
    const MOST_LENGTHS: usize = 8;

    /// Transforms each line of `len` elements that lie `stride` apart. The inverse is not divided by `len`.
    pub fn transform(
        &mut self,
        cells: &mut [Complex64],
        len: usize,
        stride: usize,
        inverse: bool,
    ) -> Result<(), Error> {
        if cells.is_empty() || len == 1 {
            return Ok(());
        }
        if !self.lengths.contains(&len) {
            if self.lengths.len() == Self::MOST_LENGTHS {
                *self = Self::default();
            }
            self.lengths.push(len);
        }
        let plan = self.planner.plan_fft(len, if inverse { FftDirection::Inverse } else { FftDirection::Forward });
        let mut scratch = zeros(plan.get_inplace_scratch_len(), 1)?;
        if stride == 1 {
            plan.process_with_scratch(cells, &mut scratch);
            return Ok(());
        }
        // Neighbouring lines share cache lines, so they are gathered together.
        const BAND: usize = 8;
        let mut lines = zeros(len, BAND.min(stride))?;
        for block in cells.chunks_exact_mut(len * stride) {
            for first in (0..stride).step_by(BAND) {
                let lines = &mut lines[..len * BAND.min(stride - first)];
                exchange(lines, &mut block[first..], len, stride);
                plan.process_with_scratch(lines, &mut scratch);
                exchange(lines, &mut block[first..], len, stride);
            }
        }
        Ok(())
    }
}

/// Swaps consecutive `lines` with the first strided ones of `block`.
fn exchange(lines: &mut [Complex64], block: &mut [Complex64], len: usize, stride: usize) {
    for (at, across) in block.chunks_mut(stride).enumerate() {
        lines[at..].iter_mut().step_by(len).zip(across).for_each(|(a, b)| std::mem::swap(a, b));
    }
}
