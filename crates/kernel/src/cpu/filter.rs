//! Runs a plan into the values that a mask selects.

use std::mem::MaybeUninit;
use std::ops::Range;

use bytemuck::cast_slice;

use super::output::Fresh;
use super::program::{BLOCK, Block, Program, Terms};
use super::{Cpu, Ran, Relaxed, Shared};
use crate::fold::reducer::CHUNK;
use crate::{Complex64, Element, Error, NA_INTEGER, NA_REAL, Node, Numbers, Plan, Type, try_vec};

impl Cpu {
    /// `counts` tells how many elements the mask selects in each chunk.
    pub fn filter(&self, plan: &Plan, values: Node, mask: Node, counts: &[usize]) -> Result<(Numbers, Ran), Error> {
        let (len, ty) = (plan.len(), plan.ty(values));
        let mut program = Program::new(self.level);
        program.compile_masked(plan, values, Some(mask))?;
        let mut starts = try_vec(counts.len() + 1)?;
        starts.push(0);
        counts.iter().for_each(|count| starts.push(starts[starts.len() - 1] + count));
        let mut result = Fresh::new(ty, starts[counts.len()], &self.pool)?;
        let out = Shared(result.start());

        let pace = Self::pace(len, program.bytes_read());
        let threads = self.share_out(counts.len(), len.saturating_mul(program.cost + 4), true, &|chunk, scratch| {
            let (mut next, end) = (starts[chunk] * ty.size(), starts[chunk + 1] * ty.size());
            // SAFETY: the chunk and its part of the result are this thread's alone.
            unsafe {
                program.run(scratch, chunk * CHUNK..len.min((chunk + 1) * CHUNK), pace, |block| {
                    with_selected(block, ty, &mut |bytes| {
                        assert!(bytes.len() <= end - next);
                        out.at(next).copy_from_nonoverlapping(bytes.as_ptr(), bytes.len());
                        next += bytes.len();
                    });
                });
            }
            assert_eq!(next, end, "the mask changed between two passes");
            true
        })?;
        // SAFETY: every chunk filled its part.
        Ok((unsafe { result.finish() }, Ran { flags: program.flags(), threads }))
    }

    /// The selected values at a few positions. `T` is the type of `values`.
    pub fn elements<T: Element>(
        &self,
        plan: &Plan,
        values: Node,
        mask: Option<Node>,
        positions: Range<usize>,
    ) -> Result<Vec<T>, Error> {
        assert!(positions.end <= plan.len());
        if self.interrupt.load(Relaxed) {
            return Err(Error::Interrupted);
        }
        let mut program = Program::new(self.level);
        program.compile_masked(plan, values, mask)?;
        let mut elements = Vec::with_capacity(positions.len());
        // SAFETY: the positions are within the plan, and the type is that of the values.
        unsafe {
            program.run(&mut self.crew.borrow_mut().scratch, positions, Self::pace(0, 0), |block| {
                with_selected(block, plan.ty(values), &mut |bytes| elements.extend_from_slice(cast_slice(bytes)));
            });
        }
        Ok(elements)
    }
}

/// Shows `consume` the block's selected values, which must be of type `ty`.
unsafe fn with_selected(block: Block, ty: Type, consume: &mut dyn FnMut(&[u8])) {
    // SAFETY: the caller's promise.
    unsafe {
        match ty {
            Type::Logical | Type::Integer => pack(block.terms(), NA_INTEGER, consume),
            Type::Double => pack(block.terms(), NA_REAL, consume),
            Type::Complex => pack(block.terms(), Complex64::new(NA_REAL, NA_REAL), consume),
        }
    }
}

fn pack<T: Element>(Terms { values, mask }: Terms<T>, na: T, consume: &mut dyn FnMut(&[u8])) {
    let Some(mask) = mask else { return consume(cast_slice(values)) };
    let mut packed = [const { MaybeUninit::<T>::uninit() }; BLOCK];
    let mut count = 0;
    // Every value is written and only the count depends on the mask, so no branch is mispredicted.
    for (&x, &selected) in values.iter().zip(mask) {
        packed[count % BLOCK].write(x);
        count += usize::from(selected != 0);
    }
    // SAFETY: the first `count` were written.
    let packed = unsafe { packed[..count].assume_init_mut() };
    if mask.iter().fold(0, |all, &selected| all | selected) < 0 {
        let selecting = mask.iter().filter(|&&selected| selected != 0);
        packed.iter_mut().zip(selecting).filter(|(_, selected)| **selected < 0).for_each(|(x, _)| *x = na);
    }
    consume(cast_slice(packed));
}
