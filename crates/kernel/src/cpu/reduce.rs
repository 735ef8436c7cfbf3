//! Runs a plan into one partial state for each chunk of a fold.

use super::kernel::Stream;
use super::program::{BLOCK, Program, Terms};
use super::tally::{IntTally, with_tally};
use super::{Cpu, Ran, Shared};
use crate::fold::Pass;
use crate::fold::reducer::{CHUNK, Partial, Partials, Reducer};
use crate::{Error, Slice, Type, try_vec};

impl Cpu {
    pub fn reduce(&self, pass: Pass) -> Result<(Partials, Ran), Error> {
        let Pass { plan, reducer, values, mask, na_rm, counts, settles } = pass;
        let (level, len, ty) = (self.level, plan.len(), plan.ty(values));
        assert!(ty != Type::Complex);
        let mut program = Program::new(level);
        program.compile_masked(plan, values, mask)?;

        let chunks = len.div_ceil(CHUNK);
        let mut partials = Partials::new();
        if chunks > partials.inline_size() {
            partials = try_vec(chunks)?.into();
        }
        partials.resize(chunks, reducer.start());
        let slots = Shared(partials.as_mut_ptr());
        let block = if program.inputs.len() > 1 && program.is_memory_bound(len, 0) { BLOCK / 2 } else { BLOCK };
        let threads = self.share_out(chunks, len.saturating_mul(program.cost + 2), true, &|chunk, scratch| {
            let idle = Stream { start: std::ptr::from_ref(&chunk).cast(), stride: 0 };
            let unfetched = if program.fetches_ahead { &[] } else { &program.inputs[..] };
            let inputs = [0, 1].map(|at| unfetched.get(at).copied().unwrap_or(idle));
            let positions = chunk * CHUNK..len.min((chunk + 1) * CHUNK);
            // SAFETY: the chunk and its slot are this thread's alone, and each tally reads the values' type.
            unsafe {
                let partial = if ty == Type::Double {
                    with_tally!(reducer, na_rm, tally => {
                        tally.counts = counts;
                        program.run(scratch, positions, block, |block| {
                            let ahead = inputs.map(|input| input.skip(block.position + 2 * block.len));
                            tally.add(level, block.terms(), ahead);
                        });
                        tally.finish(level)
                    })
                } else {
                    let mut tally = IntTally::new(reducer, na_rm);
                    program.run(scratch, positions, if program.needs_no_blocks() { CHUNK } else { block }, |block| {
                        tally.add(level, block.terms())
                    });
                    tally.finish()
                };
                slots.at(chunk).write(partial);
                !settles.is_some_and(|settles| settles(&partial))
            }
        })?;
        Ok((partials, Ran { flags: program.flags(), threads }))
    }

    /// The state after at most a chunk of real numbers; `None` for complex ones.
    #[inline]
    pub fn reduce_slice(&self, x: Slice, reducer: Reducer, na_rm: bool) -> Option<Partial> {
        match x {
            Slice::Logical(values) | Slice::Integer(values) => {
                let mut tally = IntTally::new(reducer, na_rm);
                tally.add(self.level, Terms { values, mask: None });
                Some(tally.finish())
            }
            Slice::Double(values) if let Some(total) = reducer.reduce_row(values, na_rm) => Some(total),
            Slice::Double(values) => with_tally!(reducer, na_rm, tally => {
                let idle = Stream { start: values.as_ptr().cast(), stride: 0 };
                tally.add(self.level, Terms { values, mask: None }, [idle; 2]);
                Some(tally.finish(self.level))
            }),
            Slice::Complex(_) => None,
        }
    }
}
