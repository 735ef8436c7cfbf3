//! Runs plans. Every run passes through [`Engine::execute`], [`Engine::overwrite`] or [`Engine::reduce`].

use std::fmt::Arguments;
use std::num::NonZeroUsize;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crate::cpu::{Cpu, Ran};
use crate::dispatch::{Dispatcher, Placed};
use crate::fold::reducer::{CHUNK, Partials, Reducer};
use crate::fold::{Inquiry, Pass};
use crate::lanes::Arithmetic;
use crate::log::Log;
use crate::op::Op;
use crate::opencl::Job;
use crate::plan::Source;
use crate::{
    Backend, Binary, Buffer, Chain, Element, Error, Flag, Flags, Fold, Folded, Node, Numbers, Plan, Simd, Slice,
    Transfers, Type, Unary, try_vec,
};

/// How an [`Engine`] runs plans. No choice here changes a result.
#[derive(Clone, Debug)]
pub struct Options {
    /// Where plans run.
    pub backend: Backend,
    /// An OpenCL device, by its index in [`devices`](crate::devices) or part of its name; by default, the best.
    pub device: Option<String>,
    /// The shortest plan that [`Backend::OpenCl`] sends to the device; by default, 1000 elements.
    pub opencl_min: usize,
    /// A folder in which to keep built OpenCL kernels between runs; by default, none.
    pub cache_dir: Option<PathBuf>,
    /// The most threads to use; by default, one for each core.
    pub threads: Option<NonZeroUsize>,
    /// The instructions to use; by default, and in place of any that the processor lacks, the best that it has.
    pub simd: Option<Simd>,
    /// Whether to describe each run for [`Engine::take_log`].
    pub explain: bool,
    /// While this is set, runs stop early with [`Error::Interrupted`]. The engine never clears it.
    pub interrupt: Arc<AtomicBool>,
}

impl Default for Options {
    fn default() -> Self {
        let (backend, device, cache_dir, threads, simd, explain, interrupt) = Default::default();
        Self { backend, device, opencl_min: 1000, cache_dir, threads, simd, explain, interrupt }
    }
}

/// Runs plans, and owns the threads, the device and the spare memory for it. None is started until a plan needs it.
///
/// A run has finished when its call returns, on a device too, so a clock can be read at any time.
pub struct Engine {
    pub(crate) cpu: Cpu,
    dispatcher: Dispatcher,
    log: Log,
}

impl Default for Engine {
    fn default() -> Self {
        Self::new(Options::default())
    }
}

impl Engine {
    /// An engine with these options.
    pub fn new(options: Options) -> Self {
        let log = Log::new(options.explain);
        Self { cpu: Cpu::new(&options), dispatcher: Dispatcher::new(options, log.clone()), log }
    }

    /// Opens the device now if the options insist on one, so that a missing one is reported before any work.
    pub fn open_device(&self) -> Result<(), Error> {
        self.dispatcher.validate(&self.cpu)
    }

    /// How often vectors have crossed to and from the device.
    pub fn transfers(&self) -> Transfers {
        self.dispatcher.transfers()
    }

    /// The length from which a [`Plan`] beats one direct call for each operation.
    #[inline]
    pub fn min_plan_len(&self) -> usize {
        self.dispatcher.min_len().min(2048)
    }

    /// A line for each run and transfer since the last call, if [`Options::explain`] is set.
    pub fn take_log(&self) -> Vec<String> {
        self.log.take()
    }

    /// The values of `root`.
    pub fn map(&self, plan: &Plan, root: Node) -> Result<(Numbers, Flags), Error> {
        let ([numbers], flags) = self.map_many(plan, [root])?;
        Ok((numbers, flags))
    }

    /// The values of several steps, in one pass.
    pub fn map_many<const N: usize>(&self, plan: &Plan, roots: [Node; N]) -> Result<([Numbers; N], Flags), Error> {
        let mut results = roots.map(|_| Numbers::Integer(Buffer::default()));
        let flags = self.execute(plan, &roots, &mut results)?;
        Ok((results, flags))
    }

    /// Writes the values of `root` over `target`, which has the plan's length and which [`Plan::target`] reads.
    ///
    /// It cannot be interrupted, so the target is never left half written.
    pub fn map_into<T: Element>(&self, plan: &Plan, root: Node, target: &mut Buffer<T>) -> Result<Flags, Error> {
        let fits = |ty: Type| ty.max(Type::Integer) == T::TYPE;
        let misread = plan.steps.iter().any(|step| matches!(step.source, Source::Target) && !fits(step.ty));
        if target.len() != plan.len() || !fits(plan.ty(root)) || misread {
            return Err(Error::Invalid("the target's type or length is not the plan's"));
        }
        self.overwrite(plan, root, target)
    }

    /// Folds the values of `root`, or those that `mask` selects: a true mask selects the value, and an NA mask an NA.
    pub fn fold(
        &self,
        plan: &Plan,
        root: Node,
        fold: Fold,
        na_rm: bool,
        mask: Option<Node>,
    ) -> Result<(Folded, Flags), Error> {
        Inquiry { engine: self, plan, values: root, mask, na_rm }.fold(fold)
    }

    /// R's `root[mask]`, for a logical `mask`.
    pub fn filter(&self, plan: &Plan, root: Node, mask: Node) -> Result<(Numbers, Flags), Error> {
        if plan.ty(mask) != Type::Logical {
            return Err(Error::UNDEFINED);
        }
        self.compact(plan, root, mask)
    }

    /// R's `which(mask)`: the positions of true, counted from 1, as doubles if the plan is too long for integers.
    pub fn which(&self, plan: &Plan, mask: Node) -> Result<(Numbers, Flags), Error> {
        let len = plan.len();
        let (short, long) = (Buffer::range(1, 1, len.min(i32::MAX as usize)), Buffer::range(1.0, 1.0, len));
        let mut plan = plan.clone();
        let positions = if short.len() == len { plan.input(&short) } else { plan.input(&long) };
        let (mask, zero) = (plan.coerce(mask, Type::Logical)?, plan.scalar(0));
        let without_na = plan.binary(Binary::PmaxNaRm, mask, zero)?;
        self.compact(&plan, positions, without_na)
    }

    /// Runs `jobs` on the engine's threads: on as many as their `work`, counted in additions of doubles, is worth.
    pub fn share<T: Send>(
        &self,
        jobs: impl Iterator<Item = T>,
        work: usize,
        run: impl Fn(T) + Sync,
    ) -> Result<(), Error> {
        self.cpu.share(jobs, work, run)
    }

    /// Runs `body` with this engine's instructions, fused multiply-add among them. That reaches only code that is
    /// inlined, so `body` must be `#[inline(always)]`.
    #[inline(always)]
    pub fn with_instructions<R>(&self, body: impl FnOnce() -> R) -> R {
        self.cpu.with_instructions(body)
    }

    /// One operation on a short vector, without a plan.
    #[inline]
    pub fn unary(&self, op: Unary, x: Slice) -> Result<(Numbers, Option<Flag>), Error> {
        self.cpu.direct(op.typed(x.ty()), [x])
    }

    /// One operation on short vectors, without a plan. The shorter is recycled, and an empty one empties the result.
    #[inline]
    pub fn binary(&self, op: Binary, x: Slice, y: Slice) -> Result<(Numbers, Option<Flag>), Error> {
        match (op, x, y) {
            (Binary::Power, Slice::Double(_), Slice::Double([2.0])) => self.binary(Binary::Multiply, x, x),
            _ => self.cpu.direct(op.typed(x.ty(), y.ty()), [x, y]),
        }
    }

    /// [`binary`](Self::binary) at less cost, for doubles of which each has `len` elements or one.
    ///
    /// # Panics
    /// If an operand has too few.
    #[inline(always)]
    pub fn arithmetic(&self, op: Arithmetic, operands: [&[f64]; 2], len: usize) -> Vec<f64> {
        self.cpu.arithmetic(op, operands, len)
    }

    /// [`arithmetic`](Self::arithmetic) written over `target`, for which an operand of `None` stands.
    #[inline(always)]
    pub fn update(&self, op: Arithmetic, operands: [Option<&[f64]>; 2], target: &mut [f64]) {
        self.cpu.update(op, operands, target);
    }

    /// Whether a [`Chain`] over `len` elements is best run by [`chain`](Self::chain), which the log does not show.
    #[inline]
    pub fn has_chains(&self, len: usize) -> bool {
        Chain::LENGTHS.contains(&len) && len < self.dispatcher.min_len() && !self.log.is_enabled()
    }

    /// Runs a chain on the CPU, without a plan.
    ///
    /// # Panics
    /// Unless the operands are those that the chain was built for, with each vector as long as the first.
    pub fn chain<'a>(&self, chain: &Chain, mut operands: impl Iterator<Item = &'a [f64]>) -> Vec<f64> {
        self.cpu.chain(chain, &mut operands)
    }

    /// [`Plan::select`] on short vectors, without a plan, recycled as in [`binary`](Self::binary).
    pub fn select(&self, test: Slice, yes: Slice, no: Slice) -> Result<Numbers, Error> {
        Ok(self.cpu.direct(Op::Select(yes.ty().max(no.ty())), [test, yes, no])?.0)
    }

    /// Folds a short vector, usually without a plan.
    pub fn fold_slice(&self, x: Slice, fold: Fold, na_rm: bool) -> Result<Folded, Error> {
        let (ty, na_rm) = (fold.operand_type(x.ty()), na_rm || fold.is_position());
        if ty != x.ty() {
            return self.fold_slice(self.unary(Unary::cast(ty), x)?.0.host()?, fold, na_rm);
        }
        if x.len() <= CHUNK
            && let Some(total) = self.cpu.reduce_slice(x, fold.reducer(), na_rm)
        {
            if let Some(folded) = fold.conclude(total, ty, x.len()) {
                return Ok(folded);
            }
            if fold.reducer() == Reducer::Extremes {
                return fold.locate_extremes(total, |_, wanted| {
                    Ok(match x {
                        Slice::Double(x) => x.iter().copied().enumerate().find(|&(_, x)| wanted(x)),
                        Slice::Logical(x) | Slice::Integer(x) => {
                            x.iter().map(|&x| x.into()).enumerate().find(|&(_, x)| wanted(x))
                        }
                        Slice::Complex(_) => None,
                    })
                });
            }
        }
        let (copy, _) = self.unary(Unary::cast(x.ty()), x)?;
        let mut plan = Plan::new(x.len());
        let values = plan.numbers(&copy);
        Ok(self.fold(&plan, values, fold, na_rm, None)?.0)
    }

    #[cfg(all(test, feature = "opencl"))]
    pub(crate) fn parts(&self) -> (&Dispatcher, &Cpu) {
        (&self.dispatcher, &self.cpu)
    }

    /// How many elements a logical `mask` selects in each chunk.
    pub(crate) fn selected_per_chunk(&self, plan: &Plan, mask: Node) -> Result<Vec<usize>, Error> {
        let pass =
            Pass { plan, reducer: Reducer::Sum, values: mask, mask: None, na_rm: true, counts: true, settles: None };
        let (partials, _) = self.cpu.reduce(pass)?;
        let mut counts = try_vec(partials.len())?;
        counts.extend(partials.iter().map(|[trues, _, missing, ..]| (trues + missing) as usize));
        Ok(counts)
    }

    /// The selected values at some positions, the first of which begins a chunk.
    pub(crate) fn elements<T: Element>(
        &self,
        plan: &Plan,
        values: Node,
        mask: Option<Node>,
        positions: Range<usize>,
    ) -> Result<Vec<T>, Error> {
        let job = Job::map(plan, &[values, mask.unwrap_or(values)]).at(positions.clone());
        if job.bytes_off_host() > 0
            && let Some((pair, _)) = self.pair_on_device(&job, format_args!("{values} at {positions:?}"))?
        {
            let mut plan = Plan::new(positions.len());
            let [values, selected] = pair.each_ref().map(|numbers| plan.numbers(numbers));
            return self.cpu.elements(&plan, values, mask.and(Some(selected)), 0..positions.len());
        }
        self.cpu.elements(plan, values, mask, positions)
    }

    /// A device computes the values and the mask. Packing them is the host's work, since the host needs the length.
    fn compact(&self, plan: &Plan, root: Node, mask: Node) -> Result<(Numbers, Flags), Error> {
        let pack = |plan: &Plan, root, mask| -> Result<_, Error> {
            let (numbers, ran) = self.cpu.filter(plan, root, mask, &self.selected_per_chunk(plan, mask)?)?;
            Ok((numbers, self.ran_on_cpu(plan, format_args!("{root}[{mask}]"), ran)))
        };
        let job = Job::map(plan, &[root, mask]);
        if (self.dispatcher.is_forced() || job.bytes_off_host() > 0)
            && let Some((pair, flags)) = self.pair_on_device(&job, format_args!("{root} and {mask}"))?
        {
            let mut plan = Plan::new(plan.len());
            let [root, mask] = pair.each_ref().map(|numbers| plan.numbers(numbers));
            return Ok((pack(&plan, root, mask)?.0, flags));
        }
        pack(plan, root, mask)
    }

    fn pair_on_device(&self, job: &Job, ending: Arguments) -> Result<Option<([Numbers; 2], Flags)>, Error> {
        let mut pair = [(); 2].map(|()| Numbers::Integer(Buffer::default()));
        Ok(match self.dispatcher.place(&self.cpu, job, |task| task.map(&mut pair))? {
            Placed::Device(flags) => Some((pair, self.ran_on_device(job.plan, ending, flags))),
            Placed::Cpu(_) => None,
        })
    }

    /// Computes each root into the result at the same place.
    fn execute(&self, plan: &Plan, roots: &[Node], results: &mut [Numbers]) -> Result<Flags, Error> {
        let ending = format_args!("map");
        Ok(match self.dispatcher.place(&self.cpu, &Job::map(plan, roots), |task| task.map(results))? {
            Placed::Device(flags) => self.ran_on_device(plan, ending, flags),
            Placed::Cpu(_stopwatch) => self.ran_on_cpu(plan, ending, self.cpu.map(plan, roots, results)?),
        })
    }

    fn overwrite<T: Element>(&self, plan: &Plan, root: Node, target: &mut Buffer<T>) -> Result<Flags, Error> {
        let ending = format_args!("overwrite");
        let placed = self.dispatcher.place(&self.cpu, &Job::replace(plan, root, target), |task| task.replacement())?;
        Ok(match placed {
            Placed::Device((replacement, flags)) => {
                *target = replacement;
                self.ran_on_device(plan, ending, flags)
            }
            Placed::Cpu(_stopwatch) => self.ran_on_cpu(plan, ending, self.cpu.overwrite(plan, root, target)?),
        })
    }

    pub(crate) fn reduce(&self, pass: Pass) -> Result<(Partials, Flags), Error> {
        let ending = format_args!("{pass}");
        Ok(match self.dispatcher.place(&self.cpu, &Job::reduce(pass), |task| task.reduce(pass.reducer))? {
            Placed::Device((partials, flags)) => (partials, self.ran_on_device(pass.plan, ending, flags)),
            Placed::Cpu(_stopwatch) => {
                let (partials, ran) = self.cpu.reduce(pass)?;
                (partials, self.ran_on_cpu(pass.plan, ending, ran))
            }
        })
    }

    fn ran_on_cpu(&self, plan: &Plan, ending: Arguments, Ran { flags, threads }: Ran) -> Flags {
        let (simd, plural, len) = (self.cpu.simd(), if threads == 1 { "" } else { "s" }, plan.len());
        self.log.line(format_args!("cpu ({simd}, {threads} thread{plural}): {len} elements: {plan}; {ending}"));
        flags
    }

    fn ran_on_device(&self, plan: &Plan, ending: Arguments, flags: Flags) -> Flags {
        self.log.line(format_args!("opencl: {} elements: {plan}; {ending}", plan.len()));
        flags
    }
}
