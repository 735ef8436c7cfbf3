//! Runs a plan into whole vectors.

use smallvec::SmallVec;

use super::cache::{CAN_STREAM, LINE, fence};
use super::load::Origin;
use super::output::{Delivery, Fresh};
use super::program::{BLOCK, Program, Root};
use super::{CACHE_BYTES, Cpu, Ran, Shared};
use crate::{Buffer, Element, Error, Node, Numbers, Plan};

/// A vector with room for a root's values.
#[derive(Clone, Copy)]
struct Output {
    root: Node,
    start: Shared<u8>,
    /// The bytes of an element as it is computed, and as it is stored.
    size: usize,
    stored_size: usize,
    delivery: Delivery,
}

impl Output {
    fn new(plan: &Plan, root: Node, start: *mut u8, stored_size: usize) -> Self {
        let size = plan.ty(root).size();
        let delivery = match stored_size < size {
            true => Delivery::Narrowed,
            // A line that was just read needs no second fetch, so streaming over it saves nothing.
            false if CAN_STREAM && plan.len() * size > CACHE_BYTES / 2 && !plan.reads_target() => Delivery::Streamed,
            false => Delivery::Cached,
        };
        Self { root, start: Shared(start), size, stored_size, delivery }
    }

    fn root(&self) -> Root {
        Root { node: self.root, home: (self.delivery == Delivery::Cached).then_some(self.start.0) }
    }
}

impl Cpu {
    pub fn map(&self, plan: &Plan, roots: &[Node], results: &mut [Numbers]) -> Result<Ran, Error> {
        let mut vectors = SmallVec::<[Fresh; 2]>::new();
        let mut outputs = SmallVec::<[Output; 2]>::new();
        for &root in roots {
            let mut vector = Fresh::new(plan.ty(root), plan.len(), &self.pool)?;
            outputs.push(Output::new(plan, root, vector.start(), plan.ty(root).size()));
            vectors.push(vector);
        }
        // SAFETY: the vectors are new, of the roots' types and the plan's length; a run that succeeds fills them.
        unsafe {
            let ran = self.fill(plan, &outputs, None)?;
            results.iter_mut().zip(vectors).for_each(|(result, vector)| *result = vector.finish());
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

    unsafe fn fill(&self, plan: &Plan, outputs: &[Output], target: Option<Origin>) -> Result<Ran, Error> {
        let len = plan.len();
        let mut program = Program::new(self.level);
        program.compile(plan, &outputs.iter().map(Output::root).collect::<SmallVec<[_; 2]>>(), target)?;

        let pace = Self::pace(len, program.bytes_read() + outputs.iter().map(|output| output.size).sum::<usize>());
        let streams = outputs.iter().any(|output| output.delivery == Delivery::Streamed);
        // Pieces start where the first output starts a cache line, apart from a few elements that go ahead.
        let head = match outputs.first() {
            Some(output) if len > 4 * BLOCK => output.start.0.addr().wrapping_neg() % LINE / output.stored_size,
            _ => 0,
        };
        let piece_len = (len / 64 / BLOCK).clamp(4, 32) * BLOCK;
        let work = len.saturating_mul(program.cost + outputs.len());
        let threads = self.share_out((len - head).div_ceil(piece_len), work, target.is_none(), &|piece, scratch| {
            let start = head + piece * piece_len;
            for positions in [0..if piece == 0 { head } else { 0 }, start..len.min(start + piece_len)] {
                // SAFETY: the piece is this thread's alone, and lies within each output.
                unsafe {
                    program.run(scratch, positions, pace, |block| {
                        for (index, output) in outputs.iter().enumerate() {
                            let to = output.start.at(block.position * output.stored_size);
                            output.delivery.copy(block.root(index), to, block.len * output.size);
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
