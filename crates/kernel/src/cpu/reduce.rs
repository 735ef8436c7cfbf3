//! Runs a plan into one partial state for each chunk of a fold.

use super::program::{Program, Terms};
use super::tally::{IntTally, with_tally};
use super::{Cpu, Ran, Shared};
use crate::fold::Pass;
use crate::fold::reducer::{CHUNK, Partial, Partials, Reducer};
use crate::{Error, Slice, Type, try_vec};

impl Cpu {
    pub fn reduce(&self, pass: Pass) -> Result<(Partials, Ran), Error> {
        let Pass { plan, reducer, values, mask, na_rm, settles } = pass;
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
        let pace = Self::pace(len, program.bytes_read());
        let threads = self.share_out(chunks, len.saturating_mul(program.cost + 2), true, &|chunk, scratch| {
            let positions = chunk * CHUNK..len.min((chunk + 1) * CHUNK);
            // SAFETY: the chunk and its slot are this thread's alone, and each tally reads the values' type.
            unsafe {
                let partial = if ty == Type::Double {
                    with_tally!(reducer, na_rm, tally => {
                        program.run(scratch, positions, pace, |block| tally.add(level, block.terms()));
                        tally.finish(level)
                    })
                } else {
                    let mut tally = IntTally::new(reducer, na_rm);
                    program.run(scratch, positions, pace, |block| tally.add(level, block.terms()));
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
            Slice::Double(values) => with_tally!(reducer, na_rm, tally => {
                tally.add(self.level, Terms { values, mask: None });
                Some(tally.finish(self.level))
            }),
            Slice::Complex(_) => None,
        }
    }
}
