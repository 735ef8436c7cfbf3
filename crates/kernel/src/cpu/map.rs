//! Runs a plan into whole vectors.

use smallvec::SmallVec;

use super::cache::{LINE, fence};
use super::load::Origin;
use super::output::Fresh;
use super::program::{BLOCK, Program, Root};
use super::{CACHE_BYTES, Cpu, Ran, Shared, WORK_PER_THREAD};
use crate::{Buffer, Element, Error, Node, Numbers, Plan};

/// A vector with room for a root's values.
#[derive(Clone, Copy)]
struct Output {
    root: Node,
    start: Shared<u8>,
    /// The bytes of an element as it is computed, and as it is stored.
    size: usize,
    stored_size: usize,
    streams: bool,
}

impl Output {
    fn new(plan: &Plan, root: Node, start: *mut u8, stored_size: usize) -> Self {
        // A line that was just read needs no second fetch, so streaming over it saves nothing.
        let streams = plan.len() * stored_size > CACHE_BYTES / 2 && !plan.reads_target();
        Self { root, start: Shared(start), size: plan.ty(root).size(), stored_size, streams }
    }

    fn root(&self) -> Root {
        Root { node: self.root, home: (self.stored_size == self.size).then_some(self.start.0), streams: self.streams }
    }

    /// Copies a block's values here, or rounds them to single precision, unless a kernel wrote them here already.
    ///
    /// # Safety
    /// `from` must hold `len` of the root's values, and the positions must be the caller's alone.
    #[inline(always)]
    unsafe fn deliver(&self, from: *const u8, position: usize, len: usize) {
        let to = self.start.at(position * self.stored_size);
        // SAFETY: the caller's promises.
        unsafe {
            if self.stored_size < self.size {
                for part in 0..len * self.size / size_of::<f64>() {
                    to.cast::<f32>().add(part).write(from.cast::<f64>().add(part).read() as f32);
                }
            } else if from != to {
                to.copy_from_nonoverlapping(from, len * self.size);
            }
        }
    }
}

impl Cpu {
    pub fn map(&self, plan: &Plan, roots: &[Node], results: &mut [Numbers]) -> Result<Ran, Error> {
        let mut vectors = SmallVec::<[Fresh; 2]>::new();
        let mut outputs = SmallVec::<[Output; 2]>::new();
        for &root in roots {
            let vector = Fresh::new(plan.ty(root), plan.len(), &self.pool)?;
            outputs.push(Output::new(plan, root, vector.start, plan.ty(root).size()));
            vectors.push(vector);
        }
        // SAFETY: the vectors are new, of the roots' types and the plan's length; a run that succeeds fills them.
        unsafe {
            let ran = self.fill(plan, &outputs, None)?;
            for (result, vector) in results.iter_mut().zip(vectors) {
                *result = vector.finish()?;
            }
            Ok(ran)
        }
    }

    /// `target` has the plan's length, and the type of `root` and of [`Plan::target`].
    pub fn overwrite<T: Element>(&self, plan: &Plan, root: Node, target: &mut Buffer<T>) -> Result<Ran, Error> {
        assert!(target.len() == plan.len() && plan.ty(root).size() == T::TYPE.size());
        let start: *mut u8 = target.host_mut()?.as_mut_ptr().cast();
        let origin = if size_of::<T>() < T::TYPE.size() { Origin::Singles(start) } else { Origin::Memory(start) };
        // SAFETY: checked above. The one root is the last step, so each block is read before it is overwritten.
        unsafe { self.fill(plan, &[Output::new(plan, root, start, size_of::<T>())], Some(origin)) }
    }

    /// # Safety
    /// Each output must have room for its root's values, and a target must hold the plan's length.
    unsafe fn fill(&self, plan: &Plan, outputs: &[Output], target: Option<Origin>) -> Result<Ran, Error> {
        let len = plan.len();
        let mut program = Program::new(self.level);
        program.compile(plan, &outputs.iter().map(Output::root).collect::<SmallVec<[_; 2]>>(), target)?;

        let written = outputs.iter().map(|output| output.size).sum();
        let block = match program.len() {
            1 if program.needs_no_blocks() && outputs.len() == 1 => len,
            2.. if program.is_memory_bound(len, written) => BLOCK / 4,
            _ => BLOCK,
        };
        let streams = outputs.iter().any(|output| output.streams);
        // Pieces start where the first output starts a cache line, apart from a few elements that go ahead.
        let head = match outputs.first() {
            Some(output) if len > 4 * BLOCK => output.start.0.addr().wrapping_neg() % LINE / output.stored_size,
            _ => 0,
        };
        let work = len.saturating_mul(program.cost + outputs.len());
        let piece_len = if work < 2 * WORK_PER_THREAD { 32 } else { (len / 32 / BLOCK).clamp(2, 32) } * BLOCK;
        let threads = self.share_out((len - head).div_ceil(piece_len), work, target.is_none(), &|piece, scratch| {
            let start = head + piece * piece_len;
            for positions in
                (piece == 0 && head > 0).then_some(0..head).into_iter().chain(Some(start..len.min(start + piece_len)))
            {
                // SAFETY: the piece is this thread's alone, and lies within each output.
                unsafe {
                    program.run(scratch, positions, block, |block| {
                        for (output, values) in outputs.iter().zip(block.roots) {
                            output.deliver(values.start, block.position, block.len);
                        }
                    });
                }
            }
            if streams {
                fence();
            }
            true
        })?;
        Ok(Ran { flags: program.flags(), threads })
    }
}
