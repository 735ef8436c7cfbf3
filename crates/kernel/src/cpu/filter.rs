//! Runs a plan into the values that a mask selects.

use std::mem::MaybeUninit;
use std::ops::Range;

use bytemuck::cast_slice;

use super::isa::{Isa, Native, Supported, with_isa};
use super::output::Fresh;
use super::program::{BLOCK, Block, Program, Terms};
use super::{Cpu, Ran, Relaxed, Shared};
use crate::fold::reducer::CHUNK;
use crate::lanes::Vector;
use crate::{Complex64, Element, Error, NA_INTEGER, NA_REAL, Node, Numbers, Plan, Type, try_vec};

impl Cpu {
    /// `counts` tells how many elements the mask selects in each chunk.
    pub fn filter(&self, plan: &Plan, values: Node, mask: Node, counts: &[usize]) -> Result<(Numbers, Ran), Error> {
        let (level, len, ty) = (self.level, plan.len(), plan.ty(values));
        let mut program = Program::new(self.level);
        program.compile_masked(plan, values, Some(mask))?;
        let mut starts = try_vec(counts.len() + 1)?;
        starts.push(0);
        counts.iter().for_each(|count| starts.push(starts[starts.len() - 1] + count));
        let result = Fresh::new(ty, starts[counts.len()], &self.pool)?;
        let out = Shared(result.start);

        let block = if program.is_memory_bound(len, 0) { BLOCK / 2 } else { BLOCK };
        let threads = self.share_out(counts.len(), len.saturating_mul(program.cost + 4), true, &|chunk, scratch| {
            let (mut next, end) = (starts[chunk] * ty.size(), starts[chunk + 1] * ty.size());
            // SAFETY: the chunk and its part of the result are this thread's alone.
            unsafe {
                program.run(scratch, chunk * CHUNK..len.min((chunk + 1) * CHUNK), block, |block| {
                    with_selected(level, block, ty, &mut |bytes| {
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
        Ok((unsafe { result.finish()? }, Ran { flags: program.flags(), threads }))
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
            program.run(&mut self.crew.borrow_mut().scratch, positions, BLOCK, |block| {
                with_selected(self.level, block, plan.ty(values), &mut |bytes| {
                    elements.extend_from_slice(cast_slice(bytes))
                });
            });
        }
        Ok(elements)
    }
}

/// Shows `consume` the block's selected values, which must be of type `ty`.
unsafe fn with_selected(level: Supported, block: Block, ty: Type, consume: &mut dyn FnMut(&[u8])) {
    // SAFETY: the caller's promise, at a supported level.
    unsafe {
        with_isa!(level, I => I::enter(#[inline(always)] |like| match ty {
            Type::Logical | Type::Integer => pack(like, block.terms(), NA_INTEGER, consume),
            Type::Double => pack(like, block.terms(), NA_REAL, consume),
            Type::Complex => pack(like, block.terms(), Complex64::new(NA_REAL, NA_REAL), consume),
        }))
    }
}

#[inline(always)]
fn pack<L: Native, T: Element>(like: L, Terms { values, mask }: Terms<T>, na: T, consume: &mut dyn FnMut(&[u8])) {
    let Some(mask) = mask else { return consume(cast_slice(values)) };
    assert!(values.len() == mask.len() && values.len() <= BLOCK);
    let mut room = [const { MaybeUninit::<T>::uninit() }; BLOCK];
    let (packed, mut count) = (room.as_mut_ptr().cast::<T>(), 0);
    let whole = if T::TYPE == Type::Complex { 0 } else { values.len() - values.len() % L::WIDTH };
    // Every value is written and only the count depends on the mask, so no branch is mispredicted.
    // SAFETY: reads stay within `values`, and writes do not get ahead of them. The first `count` end up written.
    let packed = unsafe {
        for index in (0..whole).step_by(L::WIDTH) {
            let selectors = like.load_int(mask.as_ptr().add(index).cast::<L::Ints>().read());
            let selected = selectors.ne(selectors.splat(0));
            let (from, to) = (values.as_ptr().add(index), packed.add(count));
            if T::TYPE == Type::Double {
                let x = like.load(from.cast::<L::Doubles>().read());
                to.cast::<L::Doubles>().write(x.compress(L::from_int_mask(selected)).stored());
            } else {
                let x = like.load_int(from.cast::<L::Ints>().read());
                to.cast::<L::Ints>().write(L::stored_int(L::compress_int(x, selected)));
            }
            count += L::count(selected);
        }
        for (&x, &selector) in values[whole..].iter().zip(&mask[whole..]) {
            packed.add(count).write(x);
            count += usize::from(selector != 0);
        }
        std::slice::from_raw_parts_mut(packed, count)
    };
    if mask.iter().fold(0, |all, &selector| all | selector) < 0 {
        let selecting = mask.iter().filter(|&&selector| selector != 0);
        packed.iter_mut().zip(selecting).filter(|(_, selector)| **selector < 0).for_each(|(x, _)| *x = na);
    }
    consume(cast_slice(packed));
}
